"""Turns a program into real sagas, whose steps call a service."""

from contextlib import asynccontextmanager
from datetime import timedelta

from saga import (
    Retry,
    Unknown,
    first,
    idempotent,
    new_id,
    now,
    pipeline,
    receive,
    saga,
    sleep,
    step,
    together,
)
from tests.simulation.programs import (
    ATTEMPTS,
    KEY_TTL,
    LIMIT,
    TIMEOUT,
    Finally,
    Nested,
    Race,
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
        self._numbers = {}
        self.add(scenario)
        self.main = self.saga_for(scenario)

    def add(self, owner):
        """Number the body of a scenario or of a nested saga, and all the bodies in it."""
        if id(owner) in self._numbers:
            return
        self._numbers[id(owner)] = len(self.bodies), owner
        self.bodies.append(owner.body)
        for item in walk(owner.body):
            if isinstance(item, Nested):
                self.add(item)
            elif isinstance(item, Step):
                for call in item.calls + item.undo_calls:
                    self.add(call.scenario)

    def number(self, owner):
        return self._numbers[id(owner)][0]

    def saga_for(self, scenario):
        if scenario.pipeline:
            return self.as_pipeline
        return self.as_limited_saga if scenario.limited else self.as_saga

    def child(self, call):
        return self.saga_for(call.scenario).options(**self._options(call))

    def _options(self, call):
        given = f"child-{self.number(call.scenario)}" if call.has_id else None
        return {"id": given, "deadline": call.scenario.deadline}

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

    @idempotent(retry=RETRY)
    async def undo_bare_result(self, result):
        await self.service.undo_result(result)

    @idempotent(retry=RETRY)
    async def do_stamped(self, name: str, stamp: str) -> str:
        return await self.service.do(name, stamp)

    @idempotent(retry=RETRY, key_ttl=KEY_TTL)
    async def do_forgetful(self, name: str) -> str:
        return await self.service.do(name)

    @idempotent(retry=RETRY, key_ttl=KEY_TTL)
    async def undo_forgetful(self, name: str) -> None:
        await self.service.undo(name)

    @asynccontextmanager
    async def _cleaning_up(self, cleanup):
        try:
            yield
        finally:
            await self._request(cleanup)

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
            case Race(branches):
                index, result = await first(*map(self._branch, branches))
                return [index, [result] if _is_bare(branches[index]) else result]
            case Finally(body, cleanup, in_context=True):
                async with self._cleaning_up(cleanup):
                    return await self._block(body)
            case Finally(body, cleanup):
                try:
                    return await self._block(body)
                finally:
                    await self._request(cleanup)
            case Sleep(seconds, until=True):
                return await sleep(await now() + timedelta(seconds=seconds))
            case Step(name, stamped=True):
                stamp = f"{await new_id()} at {await now()}"
                return await self._finish(step(self.do_stamped, name, stamp), item)
            case Step(name, is_saga="start", calls=[call]):
                handle = await self.child(call).start(self.number(call.scenario))
                return handle.id and f"did {name}"
        return await self._request(item)

    def _branch(self, branch):
        return self._request(branch[0]) if _is_bare(branch) else self._block(branch)

    def _request(self, item):
        match item:
            case Sleep(seconds):
                return sleep(seconds)
            case Receive(name, sent):
                return receive(name, str, timeout=None if sent else 2)
            case Nested(_, forward, deadline):
                nested = self.as_pipeline if forward else self.as_saga.options(deadline=deadline)
                return nested(self.number(item))
            case Step(is_saga="await", calls=[call]):
                built = step(self.saga_for(call.scenario), self.number(call.scenario))
                return self._finish(built.options(**self._options(call)), item)
            case Step(forgetful=True):
                return self._finish(step(self.do_forgetful, item.name), item)
        return self._finish(step(self.do_limited if item.limited else self.do, item.name), item)

    def _finish(self, built, item):
        if item.conduct.needs_timeout:
            built = built.timeout(TIMEOUT)
        if item.mode != "plain":
            built = built.pivot() if item.mode == "pivot" else built.settle()
        if item.undo == "result":
            return built.undo(self.undo_result)
        if item.undo == "bare result":
            return built.undo(self.undo_bare_result)
        undo = self.undo_forgetful if item.forgetful else self.undo
        return built.undo(undo, item.name) if item.undo else built


def _is_bare(branch):
    """It is given to `together` as it is, with no helper coroutine around it."""
    match branch:
        case [Step(stamped=True) | Step(is_saga="start") | Sleep(until=True)]:
            return False
    return len(branch) == 1 and isinstance(branch[0], Step | Nested | Sleep | Receive)
