"""Turns a program into real sagas, whose steps call a service."""

from saga import (
    Retry,
    Unknown,
    idempotent,
    pipeline,
    receive,
    saga,
    sleep,
    step,
    together,
)
from tests.properties.programs import (
    ATTEMPTS,
    Nested,
    Raise,
    Receive,
    Sleep,
    Step,
    Together,
    Try,
    walk,
)

RETRY = Retry(attempts=ATTEMPTS, first=0.05, cap=2)


class Interpreter:
    def __init__(self, scenario, service):
        self.service = service
        nested = [item.body for item in walk(scenario.body) if isinstance(item, Nested)]
        self.bodies = [scenario.body, *nested]
        self.main = self.as_pipeline if scenario.pipeline else self.as_saga

    @saga
    async def as_saga(self, body: int) -> list:
        return await self._block(self.bodies[body])

    @pipeline
    async def as_pipeline(self, body: int) -> list:
        return await self._block(self.bodies[body])

    @idempotent(retry=RETRY)
    async def do(self, name: str) -> str:
        return await self.service.do(name)

    @idempotent(retry=RETRY)
    async def undo(self, name: str) -> None:
        await self.service.undo(name)

    @idempotent(retry=RETRY)
    async def undo_result(self, result: str | Unknown) -> None:
        await self.service.undo_result(result)

    async def _block(self, block):
        return [await self._item(item) for item in block]

    async def _item(self, item):
        match item:
            case Raise(name):
                raise ValueError(name)
            case Try(body, handler):
                try:
                    return await self._block(body)
                except Exception:
                    return ["caught", await self._block(handler)]
            case Together(branches, limit):
                results = await together(*map(self._branch, branches), limit=limit)
                return [[r] if _is_bare(b) else r for b, r in zip(branches, results, strict=True)]
        return await self._request(item)

    def _branch(self, branch):
        return self._request(branch[0]) if _is_bare(branch) else self._block(branch)

    def _request(self, item):
        match item:
            case Sleep(seconds):
                return sleep(seconds)
            case Receive(name, sent):
                return receive(name, str, timeout=None if sent else 2)
            case Nested(body, forward):
                return (self.as_pipeline if forward else self.as_saga)(self.bodies.index(body))
        built = step(self.do, item.name)
        if {"hangs", "late"} & {item.conduct.then, *item.conduct.first}:
            built = built.timeout(60)
        if item.mode != "plain":
            built = built.pivot() if item.mode == "pivot" else built.settle()
        if item.undo == "result":
            return built.undo(self.undo_result)
        return built.undo(self.undo, item.name) if item.undo else built


def _is_bare(branch):
    """It is given to `together` as it is, with no helper coroutine around it."""
    return len(branch) == 1 and isinstance(branch[0], Step | Nested | Sleep | Receive)
