"""A saga that goes on in rounds, with its service, its people and its judge.

It also has what holds across rounds: tags, a late start, signals' keys and published values. Its
log here keeps every record that has landed, though the store drops those of finished rounds.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from saga import (
    Cancelled,
    Refused,
    SagaEnded,
    continue_as,
    current,
    idempotent,
    lock,
    publish,
    receive,
    saga,
    sleep,
    step,
)
from tests.simulation import people
from tests.simulation.faults import FAULTS, at_boundaries

ID = "series"
TAGS = {"tenant": "t1"}


@dataclass(frozen=True)
class Rounds:
    count: int
    pivots: bool = False
    locks: bool = False
    fails_in: int | None = None
    starts_after: float = 0
    faults: tuple[tuple[int, str], ...] = ()
    remote_caller: bool = False
    deadline = None

    @classmethod
    def drawn(cls, random):
        choice = random.choice
        faults = ["crash", "failed write", "late write", "cancel", *FAULTS]
        return cls(
            choice([2, 3, 5]),
            pivots=choice([False, True]),
            locks=choice([False, True]),
            fails_in=choice([None, None, None, 2]),
            starts_after=choice([0, 0, 3]),
            faults=tuple((random.randint(1, 20), choice(faults)) for _ in range(choice([1, 4, 8]))),
            remote_caller=choice([False, True]),
        )


class Series(people.Client):
    argument, prefixes = 1, (ID, "$saga/")

    def __init__(self, world, rounds):
        super().__init__(world, ID, rounds)
        self.starts = world.database.now() + rounds.starts_after
        self.saga = self.series.options(tags=TAGS, at=datetime.fromtimestamp(self.starts, UTC))
        self.sagas, self.next_boundary = [self.series], at_boundaries(rounds.faults)
        self._effects, self._closed = {}, set()

    @saga
    async def series(self, number: int, heard: tuple[int, ...] = ()) -> tuple[int, ...]:
        if self.scenario.locks:
            await lock("series")
        await step(self.do, f"hold {number}").undo(self.undo)
        await publish("round", number)
        heard = (*heard, await receive("tick", int))
        if number == self.scenario.fails_in:
            raise Refused("at last")
        if self.scenario.pivots:
            await step(self.do, f"pivot {number}").pivot()
            await sleep(0.3)
        if number == self.scenario.count:
            return heard
        return await continue_as(self.series, number + 1, heard)

    @idempotent
    async def do(self, name: str) -> None:
        database, key = self._world.database, current().key
        self.expect(database.now() + database.clock_error >= self.starts, "it started early")
        self.expect(current().tags == TAGS, f"{name} has the tags {current().tags}")
        await self._world.boundary(ID)
        if key not in self._closed:
            self.note(f"{name} takes effect")
            self.expect(self._effects.setdefault(key, name) == name, f"{name} has an old key")
        await self._world.boundary(ID)

    @idempotent
    async def undo(self) -> None:
        self._closed.add(current().step_key)
        self.note(f"{self._effects.pop(current().step_key, 'nothing')} is undone")

    def people(self):
        caller = self._world.random.choice([people.call, people.start])
        return caller(self._world, self), self._send_ticks(), self._watch()

    async def _send_ticks(self):
        """Send each in order, and now and then repeat the key of one that a round has read."""
        world = self._world
        await self.log.until("head")
        for tick in range(1, self.scenario.count + 1):
            await asyncio.sleep(world.random.choice([0, 0, 0.3, 2]))
            for sent in tick, world.random.randint(1, tick):
                with suppress(SagaEnded):
                    await people.insist(
                        world, lambda runtime, n=sent: runtime.signal(ID, "tick", n, key=str(n))
                    )

    async def _watch(self):
        async def watch(runtime):
            with suppress(SagaEnded):
                number = await runtime.handle(ID).published("round", int)
                self.expect(0 < number <= len(self.log.all("published")), f"{number} was not said")
            seen = [status async for status in runtime.handle(ID).watch()]
            numbers = [status.round for status in seen]
            self.expect(numbers == sorted(numbers), f"a watcher saw the rounds {numbers}")
            self.expect(self.log.ended, "a watch ended before the saga")

        await self.log.until("head")
        await people.insist(self._world, watch)
        found = await people.insist(self._world, lambda runtime: runtime.list(tags=TAGS))
        self.expect([status.id for status in found] == [ID], "it is not found by its tags")

    def judge(self):
        log, rounds, expect = self.log, self.scenario, self.expect
        if not log.ended:
            return expect(False, "it never ended")
        state, continued = log.first("end")["state"], len(log.all("continued"))
        kinds = ("hold", "pivot")[: 1 + rounds.pivots]
        kept = [f"{kind} {n + 1}" for n in range(continued + (state == "done")) for kind in kinds]
        expect(sorted(self._effects.values()) == sorted(kept), f"it left {self._effects}")
        for number in range(1, continued + 1):
            copies = self._world.database.logs[f"{ID}#round-{number}"]
            expect(len(copies) == 1, f"round {number} was not kept")
        if late := log.first("latecancel"):
            later = [r for r in log[log.index(late) :] if r["is"] == "continued"]
            entered = later and any(r["is"] == "entered" for r in log[log.index(later[0]) :])
            expect(not entered, "it began a round after a cancel")
        if state == "cancelled":
            expect(self.cancel_asked or self.abandoned, "no one cancelled it")
        else:
            last = rounds.count if state == "done" else rounds.fails_in
            expect(continued + 1 == last and not self.cancel_won, f"it ended as {state}")
        for outcome in self.told:
            is_true = {
                "done": outcome == (*range(1, rounds.count + 1),),
                "failed": isinstance(outcome, Refused),
                "cancelled": isinstance(outcome, Cancelled),
            }
            expect(is_true[state], f"a caller got {outcome!r}, and it ended as {state}")
        return None

    def case_for(self, saga_id):
        return self
