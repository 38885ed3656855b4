"""Finds the sagas that need an owner, and claims as many as this node has room for.

Those are the ones with no owner whose time has come, those of nodes that are dead, and those that
this node owns and is not running. It sleeps until one of them is due, or something changes.
"""

import asyncio
import logging
import math
from collections import OrderedDict
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from saga.dsl.declare import Definition, Saga
from saga.errors import StoreUnavailable
from saga.journal.ledger import KIND
from saga.journal.records import Granted, Head, Release
from saga.journal.saga_log import Receipt, SagaLog, nothing
from saga.journal.store import QUEUE, UNFINISHED, Kind, Row
from saga.machine.machine import Status
from saga.runtime.admission import Pool
from saga.runtime.driver import Driver, Stay
from saga.runtime.lifecycle import Lifecycle
from saga.runtime.membership import FailureDetector
from saga.runtime.new_code import NewCode
from saga.runtime.outages import TRICKLE

logger = logging.getLogger("saga")

PAGE = 256
LOOK_AHEAD = 64
"""How far past the first in line it looks for sagas that can still meet their deadlines."""
RAMP, RAMP_SECONDS = 1000, 0.5
"""A backlog ramps up: so many more sagas start each time so long passes, or as others finish."""


class Claims:
    def __init__(
        self, driver: Driver, sagas: Mapping[Kind, Saga[..., Any]], lifecycle: Lifecycle
    ) -> None:
        self._driver, self._admission, self._lease = driver, driver.admission, driver.lease
        self._outages = driver.outages
        self._sagas = sagas
        self._lifecycle = lifecycle
        self._store, self._now = driver.journal.store, driver.journal.clock.now
        self._loop = driver.journal.clock.loop
        self._poked = asyncio.Event()
        self._next_round = math.inf
        self._detector = FailureDetector(driver.journal, driver.lease)
        self._ramp: OrderedDict[str, float] = OrderedDict()
        """The sagas that were claimed lately, and until when each counts for the ramp."""
        self._wants_room = False
        """The last round left some in line, so a place that is freed calls for another."""
        self._is_busy = False
        """The last round claimed something, so the next is likely to."""
        self._queueing = 0
        """How many new sagas are on their way into that line."""
        self._damaged: set[str] = set()
        self._landing: dict[str, Receipt] = {}
        """The claims and put-offs that are being written."""
        self._heads: dict[str, Head | None] = {}
        """Of the children at the front of the line, so that each log is read only once."""
        self._at_their_limit: set[Kind] = set()
        """Kinds that have had less room than the node. Each is asked for by itself."""
        self.new_code = NewCode(self._store, sagas, self._claim_and_wait)

    def consider(self, log: SagaLog, *, at_once: bool) -> None:
        """Learn of an unfinished saga that does not run here.

        With `at_once`, one that must be undone is taken up before anything else can happen, so
        that a program which exits on a Timeout has started the undos. So is one that has just got a
        lock, since others wait for that.
        """
        if log.fold.is_between_rounds:
            self._driver.courier.turn_over(log.id)
            return
        row, now = log.fold.row(log.id), self._now()
        if (saga := self._sagas.get((row.name, row.version))) is None:
            return
        if row.queue:
            self._outages.found([row.queue], now)
            if self._outages.next_look < self._next_round:
                self._poked.set()
            return
        presses = log.fold.unwinding or type(log.fold.last) is Granted
        take_now = at_once and row.owner is None and presses and row.due <= now
        if take_now and now < self._lifecycle.grace_ends and self._admission.room("urgent") > 0:
            self._driver.resume(saga, row, "urgent")
        elif row.due < self._next_round and (row.owner is None or self._driver.waiters.in_steps):
            self._poked.set()

    def left_unfinished(self, stay: Stay) -> None:
        log, fold = stay.log, stay.log.fold
        if fold.head and (fold.held or "" in fold.stuck or (fold.stuck and fold.wake is None)):
            self.new_code.has_failed(fold.head.name, log.id)
        if stay.machine.status is Status.FENCED:  # so the saga is not as it was listed
            self._poked.set()
        if fold.head:
            self.consider(log, at_once=log.id not in self._lifecycle.parked)

    def poke(self) -> None:
        self._poked.set()

    def suspect_deaths(self) -> None:
        self._detector.suspect()
        self._poked.set()

    def queue(self, born: Receipt, crowded: Kind | None) -> None:
        """Learn of a new saga that is left in the journal, to wait for its turn."""

        def landed(_: object) -> None:
            self._queueing -= 1
            born.exception()  # its caller is told by its waiter

        self._queueing += 1
        born.add_done_callback(landed)
        if crowded:
            self._admission.crowded.add(crowded)

    def freed(self, saga_id: str) -> None:
        self._ramp.pop(saga_id, None)
        if self._wants_room:
            self._poked.set()

    def skip(self, saga_id: str) -> None:
        self._damaged.add(saga_id)

    async def first_round(self) -> None:
        """Claim before the runtime counts as open, so that even closing at once finishes sagas."""
        await self._round()
        await self._let_writes_land()
        self._outages.start_afresh()
        await self._retry_the_stuck()
        await self.new_code.look()

    async def keep_claiming(self) -> None:
        while True:
            self._poked.clear()
            self._next_round = math.inf
            try:
                self._next_round = await self._round()
            except StoreUnavailable as error:
                logger.debug("Could not look for sagas to resume: %s", error)
                self._next_round = self._now() + 0.25
            wait = self._next_round - self._now()
            timer = self._loop.call_later(wait, self._poked.set) if wait < math.inf else None
            try:
                await self._poked.wait()
            finally:
                if timer:
                    timer.cancel()

    async def keep_sweeping(self) -> None:
        """Now and then, look for what no write announces."""
        while True:
            await asyncio.sleep(self._lease.seconds)
            with suppress(StoreUnavailable):
                await self._find_strays()
                await self._detector.bury()
            self._driver.journal.writer.drop_unused(self._lease.seconds)
            self._driver.suspect_gridlock()
            self.suspect_deaths()

    async def _round(self) -> float:
        """Claim what is due, and give the time of the next round."""
        now = self._now()
        if not self._lease.holds(self._lease.term):
            return now + min(0.1, self._lease.seconds / 10)
        if now >= self._detector.next_look:
            await self._detector.look()
            self._outages.found(self._detector.queues, now)
        if self._lifecycle.closing:
            await self._claim_awaited()
            return min(self._detector.next_look, await self._store.next_due(now) or math.inf)
        if len(self._landing) > PAGE:
            await self._let_writes_land()
        self._wants_room = False
        await self._retry_the_stuck()
        next_look = min(self._detector.next_look, max(self._outages.next_look, now + 0.02))
        was_busy, self._is_busy = self._is_busy, False
        if not (was_busy or self._detector.dead or self._admission.crowded):
            first = await self._store.next_due(0) or math.inf
            if first > self._now():  # as it mostly is, so an idle node asks no more than this
                return min(next_look, first)
        await self._claim_urgent_work()
        await self._claim_ordinary_work()
        if self._wants_room:
            self._driver.suspect_gridlock()
        ramp_opens = next(iter(self._ramp.values()), math.inf) if self._wants_room else math.inf
        return min(next_look, ramp_opens, await self._store.next_due(now) or math.inf)

    async def _retry_the_stuck(self) -> None:
        for function, outage in [*self._outages.by_function.items()]:
            if outage.next_look > self._now():
                continue
            first = partial(self._due, QUEUE + function, self._sagas, until=math.inf)
            if outage.vacancies and outage.next_due <= self._now():
                rows = await first(outage.vacancies, urgent=False)
                await self._claim_and_wait(outage.fill_vacancies(rows, self._now()))
            if outage.next_trickle <= self._now():
                rows = await first(TRICKLE, urgent=True)
                await self._claim_and_wait(outage.trickle(rows, self._now()))

    async def _claim_urgent_work(self) -> None:
        for owner in (*self._detector.dead, None):
            room = self._room("urgent")
            rows = await self._due(owner, [*self._sagas, KIND], room, urgent=True)
            claimed = self._claim(rows, "urgent")
            if len(rows) == room:
                return self._come_back("urgent", None, at_once=claimed)
        return None

    async def _claim_ordinary_work(self) -> None:
        for kind in sorted(self._at_their_limit):
            await self._claim_kinds([kind], self._sagas[kind].definition)
        self._at_their_limit &= self._admission.crowded
        if others := [kind for kind in self._sagas if kind not in self._at_their_limit]:
            await self._claim_kinds(others, None)

    async def _claim_kinds(self, kinds: Collection[Kind], definition: Definition | None) -> None:
        """Fill the room that these kinds have, and note whether some of their sagas still wait."""
        crowded, room_for = self._admission.crowded, partial(self._admission.room, "forward")
        for owner in (*self._detector.dead, None):
            room = self._room("forward", definition)
            rows = await self._due(owner, kinds, room and room + LOOK_AHEAD, urgent=False)
            in_time = await self._pass_over_the_late(rows, room)
            claimed = self._claim(in_time[:room], "forward")
            if len(rows) >= room:
                if room_for(definition) <= 0:
                    crowded.update(kinds)
                self._come_back("forward", definition, at_once=claimed or not in_time)
                return
        # Nothing more is due, but new sagas may be on their way into the journal's queue. Only if
        # there is room for all of those may later ones start without queueing.
        for kind in crowded.intersection(kinds):
            if room_for(self._sagas[kind].definition) > self._queueing:
                crowded.remove(kind)
        self._wants_room |= bool(crowded)

    async def _pass_over_the_late(self, rows: list[Row], room: int) -> list[Row]:
        """Put off those that could not finish in time, unless no other wants the room."""
        if len(rows) <= room:
            return rows
        late, now = [], self._now()
        for row, head in zip(rows, await self._heads_of(rows), strict=True):
            if head and self._admission.forecast.is_too_late_to_begin(head, now):
                late.append((row, head.ends_by))
        if len(rows) < room + LOOK_AHEAD and (spare := room - len(rows) + len(late)) > 0:
            del late[-spare:]
        for row, until in late:
            self._put_off(row, until)
        return [row for row in rows if row.id not in self._landing]

    async def _heads_of(self, rows: list[Row]) -> list[Head | None]:
        """Give the head of each that has not begun. Only a child's must be read from its log."""
        known, has_parents = self._heads, self._admission.forecast.has_parents
        if unread := [row.id for row in rows if row.id not in known and has_parents(row)]:
            for saga_id, fold in (await self._driver.journal.folds(unread)).items():
                known[saga_id] = None if fold.slots or not fold.can_turn_back else fold.head
        self._heads = {row.id: known[row.id] for row in rows if row.id in known}
        return [known.get(row.id) or _head_in(row) for row in rows]

    def _put_off(self, row: Row, until: float) -> None:
        """Take a saga out of the line, until a deadline ends it."""
        release, log = Release(self._now(), until), self._driver.journal.writer.log(row.id)
        self._follow(row.id, log.write(lambda fold: release if fold.length == row.length else None))

    def _follow(self, saga_id: str, write: Receipt) -> None:
        """Leave a saga out of each list until this lands, so that no round need wait for it."""

        def landed(_: object) -> None:
            if self._landing.get(saga_id) is write:
                del self._landing[saga_id]
            is_put_off = not (write.cancelled() or write.exception()) and write.result()
            if not (is_put_off or saga_id in self._driver.stays):
                self._poked.set()  # It may still be due.

        self._landing[saga_id] = write
        write.add_done_callback(landed)

    async def _let_writes_land(self) -> None:
        await asyncio.gather(*self._landing.values(), return_exceptions=True)

    async def _due(
        self,
        owner: str | None,
        kinds: Collection[Kind],
        count: int,
        *,
        urgent: bool,
        until: float | None = None,
    ) -> list[Row]:
        """List the first sagas that are due, but for those that are damaged or being written to."""
        if not count:
            return []
        left_out = self._damaged.union(self._landing)
        limit, until = count + len(left_out), until or self._now()
        rows = await self._store.due(owner, kinds, urgent=urgent, until=until, limit=limit)
        return [row for row in rows if row.id not in left_out][:count]

    def _room(self, pool: Pool, definition: Definition | None = None) -> int:
        now = self._now()
        while self._ramp and next(iter(self._ramp.values())) <= now:
            self._ramp.popitem(last=False)
        return max(0, min(PAGE, RAMP - len(self._ramp), self._admission.room(pool, definition)))

    def _come_back(self, pool: Pool, definition: Definition | None, *, at_once: bool) -> None:
        """More may be due. A page of which none could be claimed stays the same for a while."""
        self._wants_room = True
        if self._room(pool, definition):
            self._loop.call_later(0 if at_once else 0.02, self._poked.set)

    def _claim(self, rows: Iterable[Row], pool: Pool | None) -> bool:
        driver, claimed = self._driver, False
        for row in rows:
            if row.state not in UNFINISHED:
                self._pass_word_on(row)
                continue
            saga = self._sagas.get((row.name, row.version))
            if saga is None or row.id in driver.stays or row.id in self._damaged:
                continue
            if driver.courier.is_turning_over(row.id):
                self._loop.call_later(0.02, self._poked.set)
                continue
            if pool and (self._lifecycle.closing or self._admission.room(pool) <= 0):
                self._poked.set()
                break
            if pool and self._admission.room(pool, saga.definition) <= 0:
                self._at_their_limit.add(saga.definition.kind)
                self._admission.crowded.add(saga.definition.kind)
                self._poked.set()
                continue
            if row.queue:
                self._outages.tries(row.queue, row.id)
            self._ramp[row.id] = self._now() + RAMP_SECONDS
            self._follow(row.id, driver.resume(saga, row, pool).write(nothing))
            claimed = True
            self._is_busy |= not row.queue
        return claimed

    async def _claim_and_wait(self, rows: Iterable[Row], pool: Pool | None = "urgent") -> None:
        self._claim(rows, pool)
        await self._let_writes_land()

    def _pass_word_on(self, row: Row) -> None:
        """A ledger, or a saga that has ended, is due while it has word for another log."""
        if row.urgent is not None:
            if (row.name, row.version) == KIND:
                self._driver.courier.tend(row.id, row.length)
            else:
                self._driver.courier.pass_on(row.id)

    async def _claim_awaited(self) -> None:
        """While closing, take up no saga but those that the last steps wait for."""
        awaited = {waiter.id for waiter in self._driver.waiters.in_steps}
        if ids := sorted(awaited.difference(self._driver.stays)):
            now, unserved = self._now(), (None, *self._detector.dead)
            rows = await self._store.rows(ids)
            for row in rows:
                self._park_parents(row)
            due = (row for row in rows if row.owner in unserved and row.due <= now)
            parked = self._lifecycle.parked
            await self._claim_and_wait((row for row in due if row.id not in parked), None)

    def _park_parents(self, row: Row) -> None:
        """A close does not wait for steps that await this saga, if it sleeps through the grace."""
        parked = self._lifecycle.parked
        due = row.due < self._lifecycle.grace_ends and row.id not in parked and not row.owner
        if due or row.node or row.state not in UNFINISHED:
            return
        for waiter in self._driver.waiters.by_id.get(row.id, ()):
            step = waiter.step
            parent = step and step.task and self._driver.stays.get(step.saga_id)
            if parent and len(parent.machine.operations) == 1 and not parent.log.fold.unwinding:
                parked.add(parent.log.id)
                parent.stop()
                waiter.free_its_thread()

    async def _find_strays(self) -> None:
        """A claim whose write was given up for lost may have landed all the same."""
        stays = self._driver.stays
        rows = await self._store.due(
            self._lease.node_id,
            self._sagas,
            urgent=False,
            until=self._now(),
            limit=len(stays) + PAGE,
        )
        await self._claim_and_wait(rows)
        # The reverse: a takeover, or an end by hand, leaves no mail for the last owner.
        unlisted = stays.keys() - {row.id for row in rows}
        self._driver.refresh(await self._store.rows(sorted(unlisted)))


def _head_in(row: Row) -> Head | None:
    """Give what a row shows of a saga that has not begun. Until then, `urgent` is its deadline."""
    is_known = row.length == 1 and row.urgent != row.wake
    return Head(row.created, row.name, row.version, "", row.urgent) if is_known else None
