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
from tests.simulation.programs import (
    ATTEMPTS,
    LIMIT,
    TIMEOUT,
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
    """Its sagas take one argument, the number of a body. `main(0)` runs the first scenario."""

    def __init__(self, scenario, service):
        self.service = service
        self.sagas = [self.as_saga, self.as_limited_saga, self.as_pipeline]
        self.bodies = []
        self.main, _ = self.add(scenario)

    def add(self, scenario):
        """Give the saga and the argument that run one more scenario."""
        number = len(self.bodies)
        self.bodies.append(scenario.body)
        self.bodies += [item.body for item in walk(scenario.body) if isinstance(item, Nested)]
        if scenario.pipeline:
            return self.as_pipeline, number
        return self.as_limited_saga if scenario.limited else self.as_saga, number

    @saga(limit=LIMIT)
    async def as_limited_saga(self, body: int) -> list:
        return await self._block(self.bodies[body])

    @saga
    async def as_saga(self, body: int) -> list:
        return await self._block(self.bodies[body])

    @pipeline
    async def as_pipeline(self, body: int) -> list:
        return await self._block(self.bodies[body])

    @idempotent(retry=RETRY)
    async def do(self, name: str) -> str:
        return await self.service.do(name)

    @idempotent(retry=RETRY, limit=LIMIT)
    async def do_limited(self, name: str) -> str:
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
        built = step(self.do_limited if item.limited else self.do, item.name)
        if item.conduct.needs_timeout:
            built = built.timeout(TIMEOUT)
        if item.mode != "plain":
            built = built.pivot() if item.mode == "pivot" else built.settle()
        if item.undo == "result":
            return built.undo(self.undo_result)
        return built.undo(self.undo, item.name) if item.undo else built


def _is_bare(branch):
    """It is given to `together` as it is, with no helper coroutine around it."""
    return len(branch) == 1 and isinstance(branch[0], Step | Nested | Sleep | Receive)
