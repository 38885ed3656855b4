"""Sagas that share accounts, a rate, a saga that several join, and a schedule.

A deposit reads a balance and writes it back, and its undo writes the old one. So the balances come
out right only if locks keep sagas, branches and children apart, and undos come in the right order.
"""

import asyncio
import json
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count

from saga import (
    Cron,
    Rate,
    Refused,
    current,
    first,
    idempotent,
    lock,
    saga,
    sleep,
    step,
    together,
)
from tests.simulation import people
from tests.simulation.database import EPOCH
from tests.simulation.faults import FAULTS, at_boundaries

JOINED = "bank-joined"
RATE = Rate(2, per=1.5, key="texts")
CRON = "*/3 46 1 9 9 *"
TICKS = [EPOCH + 2 + 3 * n for n in range(6)]
"""All that `CRON` has in the year in which a run begins."""


@dataclass(frozen=True)
class Trade:
    """Each body is a list of moves, which `Bank._move` gives their meaning."""

    bodies: tuple[list, ...]
    limits: dict[str, int]
    faults: tuple[tuple[int, str], ...] = ()
    missed: str | None = None
    """That of its schedule, if it has one."""
    remote_caller: bool = False
    deadline: float | None = None

    @classmethod
    def drawn(cls, random):
        choice, amounts = random.choice, (2**n for n in count())
        limits = {key: choice([1, 1, 2]) for key in choice(["a", "ab", "abc"])}
        extras = choice([[], [], ["join"], ["text", "text"]])
        # A loan leaves the key free until it is undone, so a cycle of two keys could be all undos.
        child = choice(["child", "loan", "loan"]) if limits == {"a": 1} else "child"
        extras += ["loan"] * 3 * (child == "loan")

        def body(keys, depth, held=()):
            moves, held = [], {*held}
            for _ in range(choice([1, 2] if depth else [1, 2, 3])):
                key = choice(keys)
                kinds = ["deposit"] * 4 + ["sleep", *extras]
                match choice(kinds + ["together", "first", "try", child] * (depth < 2)):
                    case "deposit":
                        alike = [other for other in keys if limits[other] == limits[key]]
                        taken = choice([[key], [key], alike])
                        moves += [["lock", taken, choice([None] * 5 + [0, 1])]]
                        moves += [["deposit", key, next(amounts)]]
                    case "together":
                        moves += [["together", *(body(keys, depth + 1, held) for _ in "12")]]
                    case "first":
                        moves += [["first", *(body(keys, depth + 1) for _ in "12")]]
                    case "try":
                        moves += [["try", body(keys, depth + 1)]]
                    case "child":
                        # Whatever may undo a child's deposit must have the key until then.
                        moves += [["lock", [key], None]] * (key not in held)
                        held.add(key)
                        kids = [["child", body([key], depth + 1)] for _ in range(choice([1, 2]))]
                        moves += [["together", *([each] for each in kids)]] if kids[1:] else kids
                    case "loan":
                        moves += [["loan", key, next(amounts)], ["sleep", choice([0.01, 2.5])]]
                    case kind:
                        moves += [[kind, choice([0.01, 0.4, 2.5]) if kind == "sleep" else None]]
            return moves + [["fail"]] * (random.random() < 0.15)

        faults = ["crash", "failed write", "late write", "cancel", *FAULTS]
        return cls(
            tuple(body([*limits], 0) for _ in range(choice([2, 3, 4]))),
            limits,
            tuple((random.randint(1, 40), choice(faults)) for _ in range(choice([1, 4, 8]))),
            missed=choice([None, None, None, None, "latest", "all"]),
            remote_caller=choice([False, True]),
            deadline=choice([None, None, None, 6]),
        )


class Customer(people.Client):
    """One of the bank's sagas. To faults and callers it looks like a `Case`."""

    def __init__(self, world, bank, saga_id, body):
        super().__init__(world, saga_id, bank.trade)
        self.saga, self.argument, self.next_boundary = bank.visit, body, bank.next_boundary


class Bank:
    prefixes = ("bank", "latest_tick@", "every_tick@", "$saga/")

    def __init__(self, world, trade):
        self.trade, self._world, self._logs = trade, world, world.database.logs
        ticking = {"latest": [self.latest_tick], "all": [self.every_tick], None: []}
        self.sagas = [self.visit, self.loan, self.joined, *ticking[trade.missed]]
        self.next_boundary = at_boundaries(trade.faults)
        self._customers = [
            Customer(world, self, f"bank-{n}", body) for n, body in enumerate(trade.bodies)
        ]
        self._balances = Counter()
        self._standing = defaultdict(dict)
        """By account's key: the step keys of the writes that are not undone, with their sagas."""
        self._spent = set()
        self._texts = []
        self._ticks = defaultdict(set)

    # The sagas

    @saga
    async def visit(self, moves: list) -> list:
        """Give each deposit that is kept: its key, the balance before, and the amount."""
        return await self._block(moves)

    @saga
    async def loan(self, key: str, amount: int) -> list:
        """A child that takes the key for itself alone. Its undo is the opposite loan."""
        await lock(key, limit=self.trade.limits[key])
        before = await step(self.read, key)
        await step(self.write, key, before + amount, False).undo(self.restore, key, before)
        return [[key, before, amount]]

    @saga
    async def joined(self) -> list:
        await lock("a", limit=self.trade.limits["a"])
        await sleep(0.4)
        return []

    @saga(schedule=Cron(CRON, missed="latest"))
    async def latest_tick(self, tick: datetime) -> None:
        await step(self.report, tick)

    @saga(schedule=Cron(CRON, missed="all"))
    async def every_tick(self, tick: datetime) -> None:
        await step(self.report, tick)

    async def _block(self, moves):
        return [kept for move in moves for kept in await self._move(move) or ()]

    async def _move(self, move):
        match move:
            case ["lock", keys, timeout]:
                await lock(*keys, limit=self.trade.limits[keys[0]], timeout=timeout)
            case ["deposit", key, amount]:
                before = await step(self.read, key)
                await step(self.write, key, before + amount).undo(self.restore, key, before)
                return [[key, before, amount]]
            case ["together", *branches]:
                return [x for kept in await together(*map(self._block, branches)) for x in kept]
            case ["first", *branches]:
                return (await first(*map(self._block, branches)))[1]
            case ["try", body]:
                with suppress(Refused, TimeoutError):
                    return await self.visit(body)
            case ["child", body]:
                return await step(self.visit, body).undo(self.take_back)
            case ["loan", key, amount]:
                return await step(self.loan, key, amount).undo(self.loan, key, -amount)
            case ["join", _]:
                return await step(self.joined).options(id=JOINED)
            case ["text", _]:
                await step(self.text).undo(self.text)
            case ["sleep", seconds]:
                await sleep(seconds)
            case ["fail"]:
                raise Refused("as planned")
        return None

    # The service

    @idempotent
    async def read(self, key: str) -> int:
        await self._travel()
        return self._balances[self._account(key)]

    @idempotent
    async def write(self, key: str, balance: int, stands: bool = True) -> None:
        await self._travel()
        if self._is_new():
            self._set(key, balance)
            if stands:
                self._standing[key][current().key] = current().saga_id
        await self._travel()

    @idempotent
    async def restore(self, key: str, balance: int) -> None:
        await self._travel()
        self._spent.add(current().step_key)
        if self._is_new():
            self._set(key, balance)
            self._standing[key].pop(current().step_key, None)
        await self._travel()

    @idempotent
    async def take_back(self, kept: list) -> None:
        await self._travel()
        if kept and self._is_new():
            key, before, _ = min(kept)
            self._set(key, before)
            inside, standing = f"{current().step_key}/", self._standing[key]
            self._standing[key] = {k: v for k, v in standing.items() if not k.startswith(inside)}

    @idempotent(rate=RATE)
    async def text(self) -> None:
        world = self._world
        self._note("sends a text")
        # No one can help a pause that falls between the check of a turn and the call.
        if world.now - world.running_process.loop.paused_until > 0.001:
            self._texts.append(world.now)
        await self._travel()

    @idempotent
    async def report(self, tick: datetime) -> None:
        database = self._world.database
        self._expect(database.now() + database.clock_error >= tick.timestamp(), "a tick is early")
        self._ticks[tick.timestamp()].add(current().key)
        await self._travel()

    async def _travel(self):
        await self._world.boundary(current().saga_id)
        await asyncio.sleep(self._world.random.choice([0, 0, 0.02]))

    def _is_new(self):
        is_new = current().key not in self._spent
        self._spent.add(current().key)
        return is_new

    def _account(self, key):
        """Those who hold a key at once, under its limit, each have an account of their own."""
        return key, _root(current().saga_id) if self.trade.limits[key] > 1 else ""

    def _set(self, key, balance):
        self._note(f"sets {key} to {balance}")
        self._balances[self._account(key)] = balance
        roots = {*map(_root, self._standing[key].values())}
        inside = {_root(current().saga_id), *(x for x in roots if not self._logs[x].ended)}
        self._expect(len(inside) <= self.trade.limits[key], f"{sorted(inside)} all use {key}")

    # What the world asks

    def case_for(self, saga_id):
        own = (each for each in self._customers if each.id == _root(saga_id))
        return next(own, self._world.random.choice(self._customers))

    def people(self):
        choice = self._world.random.choice
        calls = [choice([people.call, people.start])(self._world, x) for x in self._customers]
        return [*calls, self._see_ticks_through()] if self.trade.missed else calls

    async def _see_ticks_through(self):
        await self._world.serving(works=True)
        database = self._world.database
        due = [tick for tick in TICKS if tick > database.now() + database.clock_error]
        for tick in due[-1:] if self.trade.missed == "latest" else due:
            instant = f"{datetime.fromtimestamp(tick, UTC):%Y-%m-%dT%H:%M:%SZ}"
            await self._logs[f"{self.sagas[-1].definition.name}@{instant}"].until("end")
            self._expect(tick in self._ticks, f"the tick at {instant} did not run")

    def judge(self):
        expect, expected = self._expect, Counter()
        for customer in self._customers:
            if not (end := customer.log.first("end")):
                return expect(False, f"{customer.id} never ended")
            kept = json.loads(end["result"]) if end["state"] == "done" else []
            for key, _, amount in kept:
                expected[key, customer.id if self.trade.limits[key] > 1 else ""] += amount
            for told in customer.told:
                is_true = told == kept if end["state"] == "done" else isinstance(told, Exception)
                expect(is_true, f"the caller of {customer.id} got {told!r}")
        expect(self._balances == expected, f"the balances are {self._balances}, not {expected}")
        for saga_id, log in self._logs.items():
            if saga_id.startswith("bank"):
                self._had_cause(saga_id, log)
        period = RATE.per - 2 * self._world.database.clock_error
        for earlier, later in zip(self._texts, self._texts[RATE.count :], strict=False):
            expect(later - earlier >= period, f"the rate was exceeded at {later:.3f}")
        for tick, keys in self._ticks.items():
            expect(tick in TICKS and len(keys) == 1, f"the tick at {tick} ran as {sorted(keys)}")
        return None

    def _had_cause(self, saga_id, log):
        """With one key and no join or loan, all waits run down a family, so none is a deadlock."""
        moves = str(self.trade.bodies)
        can_deadlock = len(self.trade.limits) > 1 or "join" in moves or "loan" in moves
        self._expect(can_deadlock or not log.first("deadlocked"), f"{saga_id} was in no deadlock")
        for stuck in log.all("stuck"):
            self._expect(stuck["cause"] == "crashes", f"{saga_id} was stuck: {stuck['why']}")
        for failed in log.all("failed"):
            entered = log.at(failed["position"], "entered")[0]
            if entered["name"] == "lock" and "for ever" not in failed["error"]:
                is_late = failed["at"] >= entered.get("wake", float("inf"))
                self._expect(is_late, f"a lock of {saga_id} gave up early")

    def _note(self, what):
        self._world.trace.note("bank", f"{current().key} {what}")

    def _expect(self, holds, wrong):
        if not holds:
            self._world.trace.wrong("bank", wrong)


def _root(saga_id):
    return saga_id.partition("#")[0]
