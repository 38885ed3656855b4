"""Turns a medley's scripts into real sagas, whose steps call its `Shop`.

A body gives a list of what it has kept, such as "deed3", "lock a", "script 2" or "heard word-5". A
round passes that list to the next, so the journal shows what each commit claims.
"""

import asyncio
from contextlib import suppress
from datetime import datetime, timedelta

from saga import (
    Cancelled,
    CompensationFailed,
    Cron,
    IdConflict,
    Refused,
    Timeout,
    continue_as,
    first,
    idempotent,
    lock,
    now,
    pipeline,
    publish,
    receive,
    saga,
    sleep,
    step,
    together,
)
from tests.simulation.bank import RATE
from tests.simulation.interpreter import RETRY

FORESEEN = (
    Refused,
    TimeoutError,
    ConnectionError,
    Timeout,
    Cancelled,
    IdConflict,
    CompensationFailed,
)
HELPERS = "together", "first", "try", "finally", "start", "fail"
CRON = "42-46/2 46 1 9 9 *"
"""Three ticks, in the first seconds of a run."""


class Sagas:
    def __init__(self, medley, shop):
        self._medley, self._shop = medley, shop
        self.served = [self.plain, self.limited, self.hurried, self.forward]
        self.served += [self.tick] * (medley.ticking is not None)

    def of(self, script, number=0):
        return getattr(self, self._medley.scripts[script].rounds[number].saga)

    @saga
    async def plain(self, script: int, number: int = 0, kept: str = "") -> list[str]:
        return await self._round(script, number)

    @saga(limit=1)
    async def limited(self, script: int, number: int = 0, kept: str = "") -> list[str]:
        return await self._round(script, number)

    @saga(deadline=3)
    async def hurried(self, script: int, number: int = 0, kept: str = "") -> list[str]:
        return await self._round(script, number)

    @pipeline
    async def forward(self, script: int, number: int = 0, kept: str = "") -> list[str]:
        return await self._round(script, number)

    @saga(schedule=Cron(CRON, missed="all"))
    async def tick(self, tick: datetime) -> list[str]:
        return await continue_as(self.of(self._medley.ticking), self._medley.ticking)

    @saga
    async def nested(self, moves: list, held: tuple[str, ...]) -> list[str]:
        return await self._block(moves, held)

    @idempotent(retry=RETRY)
    async def do(self, name: str, conduct: str, held: tuple[str, ...]) -> None:
        await self._shop.do(name, conduct, held)

    @idempotent(retry=RETRY, limit=1)
    async def do_limited(self, name: str, conduct: str, held: tuple[str, ...]) -> None:
        await self._shop.do(name, conduct, held)

    @idempotent(retry=RETRY, rate=RATE)
    async def do_rated(self, name: str, conduct: str, held: tuple[str, ...]) -> None:
        self._shop.count_turn()
        await self._shop.do(name, conduct, held)

    @idempotent(retry=RETRY, limit=2)
    async def call(self, script: int, patience: float | None) -> None:
        async with asyncio.timeout(patience):
            await self._child(script)(script)

    @idempotent(retry=RETRY)
    async def join(self, script: int, by_handle: bool) -> None:
        shared = self.of(script).options(id=f"mix-shared-{script}")
        if not by_handle:
            await shared(script)
            return
        handle = await shared.start(script)
        await asyncio.sleep(0.1)
        await handle.result()

    @idempotent(retry=RETRY)
    async def undo(self) -> None:
        await self._shop.undo()

    @idempotent(retry=RETRY, rate=RATE)
    async def undo_rated(self) -> None:
        self._shop.count_turn()
        await self._shop.undo()

    @idempotent(retry=RETRY)
    async def undo_by_saga(self, script: int) -> None:
        await self._child(script)(script)
        await self._shop.undo()

    @idempotent(retry=RETRY)
    async def undo_by_reversal(self) -> None:
        await self._shop.reverse_child()
        await self._shop.undo()

    def _child(self, script):
        return self.of(script).options(**self._deadline_of(script))

    def _deadline_of(self, script):
        """`deadline=None` would lift the one that each round of the saga has."""
        deadline = self._medley.scripts[script].deadline
        return {"deadline": deadline} if deadline else {}

    async def _round(self, script, number):
        cleanup = self._medley.scripts[script].rounds[number].cleanup or []
        try:
            return await self._go_on(script, number)
        finally:
            await self._block(cleanup, ())

    async def _go_on(self, script, number):
        rounds = self._medley.scripts[script].rounds
        kept = await self._block(rounds[number].moves, ())
        if number + 1 == len(rounds):
            return kept
        following = self.of(script, number + 1)
        if after := rounds[number + 1].after:
            following = following.options(at=await now() + timedelta(seconds=after))
        return await continue_as(following, script, number + 1, ",".join(kept))

    async def _block(self, moves, held):
        kept = []
        for move in moves:
            taken = {each.removeprefix("lock ") for each in kept if each.startswith("lock ")}
            kept += await self._move(move, (*sorted({*held, *taken}),))
        return kept

    async def _move(self, move, held):
        match move:
            case ["together", branches, limit]:
                results = await together(*(self._branch(x, held) for x in branches), limit=limit)
                return [x for pair in zip(branches, results, strict=True) for x in _kept(*pair)]
            case ["first", branches, seconds]:
                branches = [*branches, [["sleep", seconds]]] if seconds else branches
                index, result = await first(*(self._branch(each, held) for each in branches))
                return _kept(branches[index], result)
            case ["try", inner]:
                with suppress(*FORESEEN):
                    return await self._move(inner, held)
                return []
            case ["finally", moves, cleanup]:
                try:
                    kept = await self._block(moves, held)
                finally:
                    cleaned = await self._block(cleanup, held)
                return kept + cleaned
            case ["start", script]:
                await self._child(script).start(script)
                return [f"script {script}"]
            case ["fail"]:
                raise Refused("as planned")
        return _kept([move], await self._request(move, held))

    def _branch(self, moves, held):
        return self._request(moves[0], held) if _is_bare(moves) else self._block(moves, held)

    def _request(self, move, held):
        match move:
            case ["step", name, function, conduct, mode, undo]:
                built = _in_mode(step(getattr(self, function), name, conduct, held * undo), mode)
                undoes = self.undo_rated if function == "do_rated" else self.undo
                return built.undo(undoes) if undo else built
            case ["lock", keys, limit, timeout]:
                return lock(*keys, limit=limit, timeout=timeout)
            case ["sleep", seconds]:
                return sleep(seconds)
            case ["receive", name, timeout]:
                return receive(name, str, timeout=timeout)
            case ["publish", value]:
                return publish("news", value)
            case ["nested", moves, deadline]:
                return self.nested.options(deadline=deadline)(moves, held)
            case ["child", script, mode, undo]:
                built, deadline = step(self.of(script), script), self._deadline_of(script)
                return self._with_undo(_in_mode(built.options(**deadline), mode), undo)
            case ["call", script, mode, patience, undo]:
                return self._with_undo(_in_mode(step(self.call, script, patience), mode), undo)
        _, script, way = move
        if way != "as a step":
            return step(self.join, script, way == "by its handle")
        return step(self.of(script), script).options(id=f"mix-shared-{script}")

    def _with_undo(self, built, undo):
        if isinstance(undo, int):
            return built.undo(self.undo_by_saga, undo)
        undoes = {"forget": self.undo, "reverse": self.undo_by_reversal}
        return built.undo(undoes[undo]) if undo else built


def _in_mode(built, mode):
    """By name, since a race refuses two children whose shared code could reach a pivot."""
    return built if mode == "plain" else getattr(built, mode)()


def _is_bare(moves):
    """It is given to `together` or `first` as it is, with no helper coroutine around it."""
    return len(moves) == 1 and moves[0][0] not in HELPERS


def _kept(moves, result):
    match moves if _is_bare(moves) else None:
        case None | [["nested", *_]]:
            return result
        case [["step", name, *_]]:
            return [name]
        case [["lock", keys, *_]]:
            return [f"lock {key}" for key in keys]
        case [["receive", *_]]:
            return [f"heard {result}"]
        case [["child" | "call" | "join", script, *_]]:
            return [f"script {script}"]
    return []
