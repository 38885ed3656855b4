"""Does for the machines what they cannot: it tells the time, sets timers and makes calls.

Data flows one way. An input goes to a saga's machine, and marks its log dirty. The journal's writer
asks the holders of all dirty logs to propose, makes one append, and tells each `landed` or `lost`.
The commands that then come out start tasks, whose results are inputs.

The driver decides nothing about a saga. Its one rule is that a call is made only under the lease in
which the saga was claimed, and on a fold that the store has just confirmed.
"""

import asyncio
import logging
import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, Protocol, TypeVar

from msgspec import field

from saga.dsl.context import Current
from saga.dsl.declare import Saga
from saga.dsl.outcomes import Raised, Returned
from saga.errors import StoreUnavailable
from saga.journal.fold import Fold, IllegalRecord
from saga.journal.journal import Journal
from saga.journal.records import Claim, Head, Record
from saga.journal.saga_log import Decision, SagaLog, nothing
from saga.journal.store import Row
from saga.machine.commands import CutShort, Interrupt, Invoke, Report, TimedOut
from saga.machine.draft import Draft
from saga.machine.machine import OVER, Machine, Status
from saga.machine.run import Run
from saga.opaque import Opaque
from saga.runtime import eviction
from saga.runtime.admission import Admission, Pool, Ticket
from saga.runtime.invoker import Attempt, Invoker, Orphans
from saga.runtime.lifecycle import Settings
from saga.runtime.membership import Lease
from saga.runtime.waiters import Waiters
from saga.values.values import Call, Values

logger = logging.getLogger("saga")

T = TypeVar("T")

_NOT_YET: Any = None


class Supervisor(Protocol):
    def left(self, stay: "Stay") -> None:
        """Learn that a saga no longer runs here."""

    def crash(self) -> None: ...


class Driver(Opaque):
    journal: Journal
    lease: Lease
    invoker: Invoker
    admission: Admission
    waiters: Waiters
    values: Values
    settings: Settings
    supervisor: Supervisor
    stays: dict[str, "Stay"] = field(default_factory=dict)

    def begin(
        self, saga: Saga[..., Any], log: SagaLog, head: Head, call: Call, pool: Pool | None
    ) -> None:
        """Start a saga whose head is queued. That, its claim and its first intent share a write."""
        stay = self._new_stay(saga, log, pool)
        log.note(stay.claim(lambda fold: fold.head is head, head.at))
        stay.tell(stay.machine.begin, call)

    def resume(self, saga: Saga[..., Any], row: Row, pool: Pool | None) -> SagaLog:
        """Take up a saga, unless its log has grown since it was found to need that."""
        log = self.journal.writer.log(row.id)
        log.refresh(row.length)
        log.note(self._new_stay(saga, log, pool).claim(lambda fold: fold.length == row.length))
        return log

    def refresh(self, rows: Iterable[Row]) -> None:
        """Have each saga that runs here read its log, if its row shows that this has grown."""
        for row in rows:
            if (stay := self.stays.get(row.id)) and row.length > stay.log.fold.length:
                stay.log.refresh(row.length)

    def _new_stay(self, saga: Saga[..., Any], log: SagaLog, pool: Pool | None) -> "Stay":
        assert log.id not in self.stays
        stay = log.holder = self.stays[log.id] = Stay(self, log, self.lease.term)
        stay.ticket = Ticket(self.admission, log.id, saga.definition, stay)
        stay.machine = Machine(
            self.lease.node_id,
            Run(saga, self.values, self.settings.max_steps, self.invoker.loop),
            Draft(log.id, saga, log.fold, stay.ticket, self.journal.environment.random),
        )
        stay.ticket.take(pool)
        return stay


class Stay(Opaque):
    """One saga on this node, from its claim until it ends or is released."""

    _driver: Driver
    log: SagaLog
    _term: int
    """The term of the node's lease in which it claimed the saga."""
    machine: Machine = _NOT_YET
    ticket: Ticket = _NOT_YET
    attempts: dict[str, Attempt] = field(default_factory=dict)
    _tasks: dict[str, asyncio.Task[None]] = field(default_factory=dict)
    """Only to keep them alive: the event loop does not."""
    _orphans: Orphans = field(default_factory=dict)
    _wake: float = math.inf
    _wake_timer: asyncio.TimerHandle | None = None
    _eviction_timer: asyncio.TimerHandle | None = None

    def claim(self, wanted: Callable[[Fold], bool], at: float | None = None) -> Decision:
        def claim(fold: Fold) -> Claim | None:
            if not wanted(fold) or fold.end or fold.held:
                self.machine.fence()
                return None
            return Claim(at or self._now(), self._driver.lease.node_id, fold.epoch + 1)

        return claim

    def tell(self, method: Callable[..., T], *args: object) -> T | None:
        """Call the machine. Users' code runs in there, so it gets the runtime's own context."""
        driver = self._driver
        try:
            return driver.invoker.context.run(method, *args)
        except IllegalRecord:
            raise  # the fold is spoilt, so the writer must abandon the log
        except (Exception, asyncio.CancelledError):
            logger.exception("The machine of saga %r failed, and it will be resumed", self.log.id)
            self.machine.give_up(self._now() + driver.lease.seconds)
            return None
        except BaseException:
            driver.supervisor.crash()
            raise

    # What the log asks and tells

    def propose(self, amended: bool) -> list[Record]:
        self.tell(self.machine.propose, self._now(), amended)
        if self._orphans:
            self._cancel_orphans()
        return self.machine.draft.records

    def landed(self) -> None:
        machine = self.machine
        for command in self.tell(machine.landed, self._now()) or ():
            if type(command) is Invoke:
                self._invoke(command)
            else:
                self._interrupt(command)
        if self._orphans:
            self._cancel_orphans()
        self._follow_status()
        if machine.status is Status.IDLE and self._eviction_timer is None:
            closing = self._driver.invoker.lifecycle.closing
            delay = 0 if closing else eviction.linger(machine.fold)
            self._eviction_timer = self._driver.invoker.loop.call_later(delay, self._evict_if_idle)

    def lost(self, fold: Fold) -> None:
        was_ours = self.log.exists and self.machine.fold.owner == self._driver.lease.node_id
        if was_ours and fold.epoch > self.machine.fold.epoch and self.machine.status not in OVER:
            logger.warning("Saga %r was taken over, so this node lets go of it", self.log.id)
        self.machine.lost(fold)

    def abandoned(self) -> None:
        self.machine.fence()
        self._follow_status()

    # What admission asks and tells

    def admitted(self, position: str | None) -> None:
        self.machine.admitted(position)
        if self.machine.dirty:
            self.log.touch()

    def turned_away(self) -> None:
        self.machine.leave(self._now())

    def is_awaited_by_a_step(self) -> bool:
        return self._driver.waiters.awaited_by_a_step(self.log.id)

    # What a close does

    @property
    def in_thread(self) -> bool:
        return any(attempt.in_thread for attempt in self.attempts.values())

    def wind_down(self) -> None:
        """Go on only while there is work that can be finished within the grace."""
        if self._eviction_timer:
            self._eviction_timer.cancel()
            self._eviction_timer = None
        self._consider_evicting()
        if self.machine.status not in OVER:
            self.machine.reconsider()  # since calls that are no longer wanted now get less time
            self.log.touch()

    def stop(self) -> None:
        """Cut its calls short, and leave it due for whoever comes next."""
        self.machine.leave(self._now())
        self._follow_status()

    # Calls

    def _invoke(self, command: Invoke) -> None:
        invoker, position, fold = self._driver.invoker, command.position, self.machine.fold
        assert fold.head is not None
        current = Current(
            self.log.id,
            position,
            fold.head.caller,
            command.attempt,
            command.undo,
            command.is_repeat,
        )
        lenders = self.ticket.lenders(position)
        attempt = self.attempts[position] = Attempt(
            invoker, current, command.action, command.call, fold, lenders, self._orphans
        )
        task = invoker.spawn(self._attempt(attempt, position, command.announced))
        if not task.done():
            self._tasks[position] = task

    async def _attempt(self, attempt: Attempt, position: str, announced: bool) -> None:
        driver, machine = self._driver, self.machine
        report: Report = CutShort.WITHHELD
        try:
            if not announced:
                await self._catch_up()
            if not driver.lease.holds(self._term):
                await self._claim_again()
            if machine.may_call(position, self._now()):
                outages = driver.journal.writer.failures
                report = await attempt.run()
                if type(report) is not Returned:
                    report = _blame(attempt, report, driver.journal.writer.failures > outages)
        except (StoreUnavailable, asyncio.CancelledError):
            pass  # it could not get ready, and the machine will ask again if there is any point
        except KeyboardInterrupt:
            driver.supervisor.crash()
            raise
        del self.attempts[position]
        self._tasks.pop(position, None)
        self.tell(machine.finished, position, report)
        if machine.status in OVER:
            self._follow_status()
        else:
            self.log.touch()

    async def _catch_up(self) -> None:
        """Do what a write would: learn of others' records, and whether the saga is still ours."""
        log = self.log
        with suppress(StoreUnavailable):
            rows = await self._driver.journal.store.rows([log.id])
            if not log.busy and [row.length for row in rows] == [log.fold.length]:
                return
        if self.machine.status is Status.WORKING:
            log.stale = True
            await log.write(nothing)

    async def _claim_again(self) -> None:
        """Another node may have the saga by now, which only a new claim can rule out."""
        lease = self._driver.lease
        while self.machine.status is Status.WORKING and not lease.holds(self._term):
            if lease.holds(term := lease.term):
                await self.log.write(self.claim(lambda fold: fold.owner == lease.node_id))
                self._term = term
            else:
                await asyncio.sleep(min(0.05, lease.seconds / 10))

    def _interrupt(self, command: Interrupt) -> None:
        driver = self._driver
        # While closing, half of the time that is left is kept for the step's undo.
        left = (driver.invoker.lifecycle.grace_ends - self._now()) / 2
        grace = min(driver.settings.step_grace, left) if command.gently else 0
        self.attempts[command.position].interrupt_in(grace, "stop")

    def _cancel_orphans(self) -> None:
        for position, saga_id in [*self._orphans]:
            if self.machine.gave_up_on(position):
                self._orphans.pop((position, saga_id))()

    # Timers, and the end of the stay

    def _follow_status(self) -> None:
        machine = self.machine
        if machine.status is Status.LEAVING or machine.status in OVER:
            for attempt in self.attempts.values():
                attempt.interrupt_in(0, "quit")
            self._set_timer(math.inf)
            if machine.status in OVER and not self.attempts:
                return self._end()
        elif (wake := machine.wake) != self._wake:
            self._set_timer(wake)
        return self.log.touch() if machine.dirty else None

    def _set_timer(self, wake: float) -> None:
        if self._wake_timer:
            self._wake_timer.cancel()
        self._wake, self._wake_timer = wake, None
        if wake < math.inf:
            self._wake_timer = self._driver.invoker.loop.call_later(wake - self._now(), self._ring)

    def _ring(self) -> None:
        self._wake = math.inf
        self.log.touch()

    def _evict_if_idle(self) -> None:
        self._eviction_timer = None
        if self.machine.status is Status.IDLE and not self.log.busy:
            self._consider_evicting()

    def _consider_evicting(self) -> None:
        eviction.consider(self.machine, self.ticket, self._driver.invoker.lifecycle, self._now())
        self._follow_status()

    def _end(self) -> None:
        if self.log.holder is not self:
            return
        if self._eviction_timer:
            self._eviction_timer.cancel()
        self.tell(self.machine.close)
        self.log.let_go()
        del self._driver.stays[self.log.id]
        self.ticket.give_back()
        self._driver.supervisor.left(self)

    def _now(self) -> float:
        return self._driver.journal.clock.now()


def _blame(attempt: Attempt, raised: Raised, outage: bool) -> Report:
    """Tell the errors that the runtime caused from those of the function itself."""
    interrupted = attempt.interrupted
    if outage and interrupted != "quit" and isinstance(raised.error, StoreUnavailable):
        return CutShort.OUTAGE
    if interrupted == "timeout":
        return TimedOut(raised.error)
    return CutShort.INTERRUPTED if interrupted else raised
