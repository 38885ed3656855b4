"""Does for the machines what they cannot: it tells the time, sets timers and makes calls.

Data flows one way. An input goes to a saga's machine, and marks its log dirty. The journal's writer
asks the holders of all dirty logs to propose, makes one append, and tells each `landed` or `lost`.
The commands that then come out start tasks, whose results are inputs.

What becomes of a saga is the machine's to decide. The driver adds one rule: a call is made only
under the lease in which the saga was claimed, and on a fold that the store has just confirmed.
"""

import asyncio
import logging
import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from contextvars import Context
from typing import Any, Protocol

from msgspec import field

from saga.dsl.actions import Action
from saga.dsl.context import Current
from saga.dsl.declare import Saga
from saga.dsl.outcomes import Raised, Returned
from saga.errors import StoreUnavailable
from saga.journal.clock import Clock
from saga.journal.fold import Fold, IllegalRecord
from saga.journal.journal import Journal
from saga.journal.records import Called, Claim, Head, Record
from saga.journal.saga_log import SagaLog, nothing
from saga.journal.store import Row
from saga.machine.attempts import CallOperation
from saga.machine.commands import (
    WITHHELD,
    Acquire,
    AskTurn,
    CutShort,
    Interrupt,
    Invoke,
    Recall,
    Report,
    Standing,
    TimedOut,
    Turn,
)
from saga.machine.machine import AT_ONCE, IDLE, LEAVING, OVER, WORKING, Machine
from saga.machine.operation import Draft
from saga.machine.replay import Run
from saga.opaque import NOT_YET, Opaque, often_set
from saga.runtime.admission import Admission, Pool, Ticket
from saga.runtime.courier import Courier
from saga.runtime.eviction import Eviction, linger
from saga.runtime.invoker import INSIST_AFTER, Attempt, Invoker
from saga.runtime.lifecycle import Settings
from saga.runtime.membership import Lease
from saga.runtime.outages import Outages
from saga.runtime.waiters import Waiters
from saga.values.calls import Call
from saga.values.recorder import Recorder
from saga.values.values import Values

logger = logging.getLogger("saga")

LEEWAY = 1.0
"""So many seconds after a call should have ended, it is taken not to end."""


class Supervisor(Protocol):
    def left(self, stay: "Stay") -> None:
        """Learn that a saga no longer runs here."""

    def crash(self) -> None: ...


class Driver(Opaque):
    journal: Journal
    lease: Lease
    invoker: Invoker
    admission: Admission
    outages: Outages
    eviction: Eviction
    waiters: Waiters
    courier: Courier
    values: Values
    settings: Settings
    supervisor: Supervisor
    alerts: bool
    stays: dict[str, "Stay"] = field(default_factory=dict)
    contention: asyncio.Event = field(default_factory=asyncio.Event)

    def suspect_gridlock(self) -> None:
        if self.waiters.in_steps:
            self.contention.set()

    def begin(
        self, saga: Saga[..., Any], log: SagaLog, head: Head, call: Call, pool: Pool | None
    ) -> "Stay":
        """Start a saga whose head is queued. That, its claim and its first intent share a write."""
        stay = self._new_stay(saga, log, pool)
        log.note(lambda fold: stay.claim(fold, fold.head is head, head.at))
        stay.machine.begin(call)
        return stay

    def resume(self, saga: Saga[..., Any], row: Row, pool: Pool | None) -> SagaLog:
        """Take up a saga, unless its log has grown since it was found to need that."""
        log = self.journal.writer.log(row.id)
        stay = self._new_stay(saga, log, pool)
        if self.invoker.loop.get_task_factory():  # The context is ready before the claim lands.
            self.invoker.context_for_a_body().add_done_callback(stay.take_context)
        log.refresh(row.length)
        log.note(lambda fold: stay.claim(fold, fold.length == row.length))
        return log

    def refresh(self, rows: Iterable[Row]) -> None:
        """Have each saga that runs here read its log, if its row shows that this has grown."""
        for row in rows:
            if (stay := self.stays.get(row.id)) and row.length > stay.log.fold.length:
                stay.log.refresh(row.length)

    def _new_stay(self, saga: Saga[..., Any], log: SagaLog, pool: Pool | None) -> "Stay":
        assert log.id not in self.stays
        stay = Stay(self, log, self.lease.term, self.journal.clock, self.invoker.context)
        log.holder = self.stays[log.id] = stay
        stay.ticket = Ticket(self.admission, log.id, saga.definition, stay)
        recorder = Recorder(self.values, saga.fn, log.id)
        run = Run(saga, recorder, self.settings.max_steps, self.invoker.loop)
        draft = Draft(log.id, log.fold, stay.ticket, self.journal.environment.random)
        stay.machine = Machine(self.lease.node_id, run, draft)
        stay.ticket.take(pool)
        return stay


@often_set
class Stay(Opaque):
    """One saga on this node, from its claim until it ends or is released."""

    _driver: Driver
    log: SagaLog
    _term: int
    """The term of the node's lease in which it claimed the saga."""
    _clock: Clock
    _context: Context
    """The one that the body and users' validators expect to be in."""
    machine: Machine = NOT_YET
    ticket: Ticket = NOT_YET
    attempts: dict[str, Attempt] = field(default_factory=dict)
    _epoch: int = 0
    """That of its claim, once this has landed."""
    _interrupted: bool = False
    """Its attempts have been told that it is leaving. No more will begin."""
    _wake: float = math.inf
    _wake_timer: asyncio.TimerHandle | None = None
    _eviction_timer: asyncio.TimerHandle | None = None

    def claim(self, fold: Fold, wanted: bool, at: float | None = None) -> Claim | None:
        if not wanted or fold.end or fold.held or (fold.rounds and fold.is_between_rounds):
            self.machine.fence()
            return None
        if fold.owner and fold.owner != self._driver.lease.node_id:
            self._driver.journal.witness.took_from.add(fold.owner)
        driver = self._driver
        return Claim(at or self._clock.now(), driver.lease.node_id, fold.epoch + 1, driver.alerts)

    def take_context(self, made: asyncio.Task[Context]) -> None:
        if not made.cancelled():
            self._context = made.result()

    # What the log asks and tells

    def propose(self, others: Sequence[Record]) -> list[Record]:
        try:
            self._context.run(self.machine.advance, self._clock.now(), others)
            self._context.run(self.machine.propose, self._clock.now())
        except BaseException as error:
            self._survive(error)
        return self.machine.draft.records

    def landed(self) -> None:
        machine, self._epoch = self.machine, self.log.fold.epoch
        if self._driver.waiters.for_changes:
            self._driver.waiters.show(self.log.id, self.log.fold)
        try:
            commands = self._context.run(machine.landed, self._clock.now())
        except BaseException as error:
            commands = []
            self._survive(error)
        for command in commands:
            if type(command) is Invoke:
                self._invoke(command)
            elif type(command) is Interrupt:
                self._interrupt(command)
            elif type(command) is Recall:
                self.recall(command.called)
            else:
                self._ask_a_ledger(command)
        if machine.status is not WORKING or machine.wake != self._wake:
            self._follow_status()

    def lost(self, fold: Fold) -> None:
        is_taken = 0 < self._epoch < fold.epoch and fold.owner != self._driver.lease.node_id
        if is_taken and self.machine.status not in OVER:
            logger.warning("Saga %r was taken over, so this node lets go of it", self.log.id)
        self.machine.lost(fold)

    def abandoned(self) -> None:
        self.machine.fence()
        self._follow_status()

    # What admission asks and tells

    def admitted(self, position: str | None) -> None:
        self.machine.admitted(position)
        if self.machine.wake == AT_ONCE and self.machine.status not in OVER:
            self.log.touch()

    def is_late(self) -> bool:
        late = self._driver.admission.forecast.lateness(self.machine.fold)
        return late is not None and late[0] < self._clock.now() < late[1]

    def is_hopeless(self) -> bool:
        return self._driver.admission.forecast.is_hopeless(self.machine.fold, self._clock.now())

    def holds_a_lock(self) -> bool:
        fold = self.machine.fold
        return bool((fold.bids and fold.bids.live) or (fold.head and fold.head.lenders))

    def turned_away(self) -> None:
        self.machine.leave(self._clock.now())

    # What an attempt that calls sagas asks and tells

    @property
    def journal(self) -> Journal:
        return self._driver.journal

    @property
    def fold(self) -> Fold:
        return self.log.fold

    def wants(self, current: Current, fold: Fold) -> bool:
        return fold is self.machine.fold and self.machine.wants(current.position, current.undo)

    def secrets(self, current: Current) -> set[str]:
        return self.machine.secrets(current.position)

    def recall(self, called: Called) -> None:
        self._driver.courier.recall(self.log.id, called)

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
        self.machine.hand_over(self._clock.now())
        self._follow_status()

    def _ask_a_ledger(self, command: Acquire | AskTurn) -> None:
        machine = self.machine
        if (operation := machine.operations.get(command.position)) is None:
            return

        def is_live() -> bool:
            return machine.operations.get(command.position) is operation

        def tell(answer: Standing | Turn) -> None:
            if is_live() and machine.status not in OVER:
                machine.answered(operation, answer)
                self.log.touch()

        forecast = self._driver.admission.forecast
        if isinstance(command, Acquire):
            command.late = forecast.lateness(machine.fold)
        elif isinstance(operation, CallOperation):
            forecast.capped.add(operation.action.name)
            paced = self._driver.courier.pacer.functions[command.rate.key]
            paced.add(operation.action.name)
            if command.deadline < math.inf:
                forecast.bound(command, machine.fold, self._clock.now(), paced)
        self._driver.courier.ask(self.log.id, command, is_live, tell)

    def look_for_deadlock(self, *then: Callable[[], None]) -> None:
        self._driver.courier.look_for_deadlock(self.log.id, *then)

    # Calls

    def _invoke(self, command: Invoke) -> None:
        invoker, position = self._driver.invoker, command.current.position
        attempt = self.attempts[position] = Attempt(
            invoker, command.current, command.action, command.prepare, command.sees_through, self
        )
        # An eager factory runs it at once, perhaps to its end.
        work = self._attempt(attempt, position, command.announced)
        try:
            invoker.loop.create_task(work, context=invoker.context.copy())
        except Exception as error:
            work.close()
            self._survive(error)
            self._report(position, WITHHELD)

    async def _attempt(self, attempt: Attempt, position: str, announced: bool) -> None:
        driver, machine = self._driver, self.machine
        report: Report | None = None
        alarm = None
        try:
            if not announced:
                await self._catch_up()
            if not driver.lease.holds(self._term):
                await self._claim_again()
            if machine.may_call(position, self._clock.now()):
                outages = driver.journal.writer.failures
                if attempt.action.timeout is not None:
                    alarm = self._set_alarm(attempt, attempt.action.timeout)
                report = await attempt.run()
                if type(report) is not Returned:
                    report = _blame(attempt, report, driver.journal.writer.failures > outages)
        except (StoreUnavailable, asyncio.CancelledError):
            pass  # it could not get ready, and the machine will ask again if there is any point
        except (Exception, KeyboardInterrupt, SystemExit) as error:
            self._survive(error)
        if alarm:
            alarm.cancel()
        if self.attempts.get(position) is attempt:  # or else the saga has gone on without it
            self._report(position, report or WITHHELD)

    def _set_alarm(self, attempt: Attempt, timeout: float) -> asyncio.TimerHandle:
        """A timeout stops neither a thread nor a call that swallows each of its cancellations."""

        def ring() -> None:
            position = attempt.current.position
            if self.attempts.get(position) is attempt and self.machine.status not in OVER:
                self.machine.overran(position)
                self.log.touch()

        leeway = LEEWAY if attempt.action.blocks else INSIST_AFTER + LEEWAY
        # The leeway counts from the timeout's real time, which a pause of the process puts off.
        call_later = self._driver.invoker.loop.call_later
        return call_later(timeout, call_later, leeway, ring)

    def _go_on_without(self, attempt: Attempt, grace: float) -> None:
        """Wait only so long for an attempt that a person has answered for."""

        def go_on() -> None:
            if self.attempts.get(attempt.current.position) is attempt:
                logger.warning("A person has answered, so %r is left behind", attempt.current)
                attempt.abandon()
                self._report(attempt.current.position, CutShort.INTERRUPTED)

        self._driver.invoker.loop.call_later(grace + LEEWAY, go_on)

    def _report(self, position: str, report: Report) -> None:
        action = self.attempts.pop(position).action
        if position in self.log.fold.stuck and _is_an_answer(report, action):
            self._driver.outages.answered(action.name, self.log.id)
        try:
            self._context.run(self.machine.finished, position, report)
        except BaseException as error:
            self._survive(error)
        if self.machine.status not in OVER:
            self.log.touch()
        elif not self.attempts:
            self._end()

    async def _catch_up(self) -> None:
        """Do what a write would: learn of others' records, and whether the saga is still ours."""
        log = self.log
        with suppress(StoreUnavailable):
            rows = await self._driver.journal.store.rows([log.id])
            if not log.busy and [row.length for row in rows] == [log.fold.length]:
                return
        if self.machine.status is WORKING:
            log.stale = True
            await log.write(nothing)

    async def _claim_again(self) -> None:
        """Another node may have the saga by now, which only a new claim can rule out."""
        lease = self._driver.lease
        while self.machine.status is WORKING and not lease.holds(self._term):
            if lease.holds(term := lease.term):
                await self.log.write(lambda fold: self.claim(fold, fold.owner == lease.node_id))
                self._term = term
            else:
                await asyncio.sleep(min(0.05, lease.seconds / 10))

    def _interrupt(self, command: Interrupt) -> None:
        driver = self._driver
        # While closing, half of the time that is left is kept for the step's undo.
        left = (driver.invoker.lifecycle.grace_ends - self._clock.now()) / 2
        grace = min(driver.settings.step_grace, left) if command.gently else 0
        attempt = self.attempts[command.position]
        attempt.interrupt_in(grace, "stop")
        if command.answered:
            self._go_on_without(attempt, grace)

    # Timers, and the end of the stay

    def _follow_status(self) -> None:
        machine, driver = self.machine, self._driver
        if not self._interrupted and (machine.status is LEAVING or machine.status in OVER):
            self._interrupted = True
            for attempt in self.attempts.values():
                attempt.interrupt_in(0, "quit")
        if self._interrupted and machine.fold.resolves:  # The machine gives no more commands.
            for position, attempt in self.attempts.items():
                slot = machine.fold.slots.get(position)  # which a later round lacks
                if machine.fold.ended_by_hand or (slot and slot.resolve):
                    self._go_on_without(attempt, 0)
        if machine.status in OVER:
            if not self.attempts:
                self._end()
            return
        if machine.status is IDLE and self._eviction_timer is None:
            delay = 0 if driver.invoker.lifecycle.closing else linger(machine.fold)
            self._eviction_timer = driver.invoker.loop.call_later(delay, self._evict_if_idle)
        if machine.wake == AT_ONCE:
            self.log.touch()
        elif machine.wake != self._wake:
            if self._wake_timer:
                self._wake_timer.cancel()
            self._wake = machine.wake
            if self._wake < math.inf:
                delay = self._wake - self._clock.now()
                self._wake_timer = driver.invoker.loop.call_later(delay, self._ring)

    def _ring(self) -> None:
        self._wake = math.inf
        self.log.touch()

    def _evict_if_idle(self) -> None:
        self._eviction_timer = None
        if self.machine.status is IDLE and not self.log.busy:
            self._consider_evicting()

    def _consider_evicting(self) -> None:
        eviction, now = self._driver.eviction, self._clock.now()
        eviction.consider(self.machine, self.ticket, self.log.known, now)
        self._driver.suspect_gridlock()
        if self.machine.status is LEAVING:
            self._follow_status()
            if stalest := eviction.stalest(now):
                self._driver.stays[stalest]._evict_if_idle()

    def _end(self) -> None:
        if self.log.holder is not self:
            return
        for timer in self._wake_timer, self._eviction_timer:
            if timer:
                timer.cancel()
        self._context.run(self.machine.close)
        self.machine.draft.original = None  # Its traceback leads back here.
        self.log.let_go()
        del self._driver.stays[self.log.id]
        self._driver.eviction.forget(self.log.id)
        self.ticket.give_back()
        self._driver.supervisor.left(self)

    def _survive(self, error: BaseException) -> None:
        """Deal with an error out of the machine, in which users' bodies and validators run."""
        if isinstance(error, IllegalRecord):
            raise error  # the fold is spoilt, so the writer must abandon the log
        if not isinstance(error, Exception | asyncio.CancelledError):
            self._driver.supervisor.crash()
            raise error
        logger.error("Saga %r failed here, and will be resumed", self.log.id, exc_info=error)
        self.machine.give_up(self._clock.now() + self._driver.lease.seconds)


def _is_an_answer(report: Report, action: Action) -> bool:
    is_refusal = type(report) is Raised and isinstance(report.error, action.refusals)
    return is_refusal or type(report) is Returned


def _blame(attempt: Attempt, raised: Raised, outage: bool) -> Report:
    """Tell the errors that the runtime caused from those of the function itself."""
    interrupted = attempt.interrupted
    if outage and interrupted != "quit" and isinstance(raised.error, StoreUnavailable):
        return CutShort.OUTAGE
    if interrupted == "timeout":
        return TimedOut(raised.error)
    return CutShort.INTERRUPTED if interrupted else raised
