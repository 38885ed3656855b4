"""One open runtime. It wires the parts together, and passes on what one must tell another."""

import asyncio
import logging
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from saga.admin import encryption
from saga.dsl.actions import place_for, wait_for_turn
from saga.dsl.context import Current, finders
from saga.dsl.declare import Saga, home_host
from saga.environment import Environment
from saga.errors import StoreUnavailable
from saga.journal import store as stored
from saga.journal.cipher import Cipher
from saga.journal.journal import Journal
from saga.journal.records import Abort, End, Record, Stuck, Unwound
from saga.journal.saga_log import Listener, SagaLog, nothing
from saga.runtime.admission import Admission
from saga.runtime.alerts import StuckAlerts, StuckLog, warn_of_unread_signals
from saga.runtime.callers import Callers
from saga.runtime.claims import Claims
from saga.runtime.closing import SIGN_OFF_SECONDS, Closing
from saga.runtime.courier import Courier
from saga.runtime.driver import Driver, Stay
from saga.runtime.eviction import Eviction
from saga.runtime.gridlock import Gridlock
from saga.runtime.inner_calls import InnerCalls
from saga.runtime.invoker import Invoker
from saga.runtime.lifecycle import Lifecycle, Settings
from saga.runtime.membership import Lease
from saga.runtime.notifications import Notifications
from saga.runtime.observers import Observer
from saga.runtime.outages import Outages
from saga.runtime.scheduler import Scheduler
from saga.runtime.waiters import Waiters
from saga.values.values import Values

logger = logging.getLogger("saga")


class Node(Listener):
    def __init__(
        self,
        store: stored.Store,
        sagas: dict[stored.Kind, Saga[..., Any]],
        settings: Settings,
        values: Values,
        cipher: Cipher | None,
        observers: Sequence[Observer],
        environment: Environment,
    ) -> None:
        self.id = f"{settings.name}/{environment.new_id()[-12:]}"
        self.grace = settings.grace
        self._observers = observers
        self._served = served = sagas if settings.runs_sagas else {}
        self.lifecycle = lifecycle = Lifecycle()
        self.journal = journal = Journal(store, cipher, self, environment)
        identity = stored.Node(self.id, settings.name, list(served), 0)
        self.lease = lease = Lease(journal, identity, settings.lease)
        self.waiters = waiters = Waiters(journal, sagas, values)
        invoker = Invoker(observers, lifecycle)
        admission = Admission(settings.limit, journal.clock, lambda id: self.claims.freed(id))
        outages = Outages(lambda: self.claims.poke())
        self.driver = Driver(
            journal,
            lease,
            invoker,
            admission,
            outages,
            Eviction(lifecycle, outages),
            waiters,
            Courier(journal),
            values,
            settings,
            self,
            any(isinstance(observer, StuckAlerts) for observer in observers),
        )
        self.claims: Claims = Claims(self.driver, served, lifecycle)
        names = {name for name, _ in sagas}
        self.callers = Callers(
            store.label, self.driver, journal, self.claims, sagas, observers, lifecycle, names
        )
        invoker.context.run(home_host.set, self.callers)
        invoker.context.run(wait_for_turn.set, self.driver.courier.pacer.wait)
        self._inner_calls = InnerCalls(self.driver)
        invoker.context.run(place_for.set, self._inner_calls.place_for)
        self._notifications = Notifications(self.driver, self.claims.suspect_deaths)
        self._stuck_log = StuckLog(journal)
        self._closing = Closing(self.driver, self.claims, lifecycle)

    async def open(self) -> None:
        journal = self.journal
        await journal.open("create")
        Courier.open_journals.append(journal)
        if journal.witness.origin.standbys and not journal.witness.origin.synchronous:
            logger.warning(
                "The journal %s has only asynchronous standbys. A failover can lose its last"
                " writes, and unfinished sagas are then held for a person. To avoid that, set"
                " synchronous_standby_names.",
                journal.store.label,
            )
        await self._check_keys()
        await self.lease.acquire()
        finders.append(self._attempt_at)
        self.lifecycle.sentinel = journal.keep(self._crash_with_the_loop)
        journal.keep(self.lease.keep)
        journal.keep(self._notifications.keep_listening)
        journal.keep(self._notifications.keep_delivering)
        for observer in self._observers:
            observer.opened(journal)
        if self._served:
            await self.claims.first_round()
            journal.keep(self.claims.keep_claiming)
            journal.keep(self.claims.keep_sweeping)
            journal.keep(Gridlock(self.driver, self._inner_calls).keep_looking)
            journal.keep(self.claims.new_code.keep_trying, self.lease.seconds)
            await Scheduler(journal, self.callers, self.id, self._served.values()).open()

    async def _check_keys(self) -> None:
        journal, callers = self.journal, self.callers
        if journal.codec.encrypts:
            await encryption.declare(journal, callers.names)
        elif not self.driver.settings.plain_text:
            callers.needing_keys = await encryption.needing_keys(journal, callers.names)
            if refused := sorted(callers.names.intersection(callers.needing_keys)):
                logger.error("%s It starts none of them.", encryption.no_keys(", ".join(refused)))

    def _attempt_at(self, saga_id: str, position: str) -> Current | None:
        """Any thread may ask."""
        stay = self.driver.stays.get(saga_id)
        attempt = stay.attempts.get(position) if stay else None
        return attempt.current if attempt else None

    # What the driver tells

    def left(self, stay: Stay) -> None:
        log, lifecycle = stay.log, self.lifecycle
        closing = lifecycle.closing or lifecycle.closed
        for observer in self._observers:
            _shielded(observer.left, log.id, log.fold, closing=closing)
        if log.fold.end is None and not lifecycle.closed:
            self.claims.left_unfinished(stay)
            if log.fold.paused:
                self.driver.courier.give_back_bookings(log.fold)
            if log.id in self.waiters.by_id:
                self._notifications.look_soon()
        elif (head := log.fold.head) and head.is_timed:
            self.driver.admission.forecast.learn(head, log.fold)
        if closing:
            self._closing.left(stay)

    # What the journal tells

    def changed(self, log: SagaLog, written: Sequence[Record]) -> None:
        fold, stay = log.fold, self.driver.stays.get(log.id)
        for waiter in self.waiters.by_id.get(log.id, ()):
            waiter.see(fold, stay.machine.draft.original if stay else None)
        if not stay and fold.head and not fold.end:
            self.claims.consider(log, at_once=bool(written))
            if fold.owner and log.id in self.waiters.by_id:
                self._notifications.look_soon()
            elif log.id in self.waiters.by_id:
                self.driver.suspect_gridlock()
        if (fold.watchers or fold.bids) and written:
            self.driver.courier.pass_on(log.id, fold)
        elif fold.ledger is not None and written and fold.ledger.due < math.inf:
            self.driver.courier.tend(log.id, 0, fold.ledger)
        if fold.unused_bookings and any(type(x) in (Abort, Unwound) for x in written):
            self.driver.courier.give_back_bookings(fold)
        if fold.stuck:
            for record in written:
                if isinstance(record, Stuck) and fold.head:
                    self._stuck_log.report(log.id, fold, record)
        if fold.inbox and fold.end and any(isinstance(record, End) for record in written):
            warn_of_unread_signals(log.id, fold)
        for observer in self._observers if written else ():
            _shielded(observer.wrote, log.id, fold, written)

    def failing(self, log: SagaLog, error: StoreUnavailable, *, for_long: bool) -> None:
        for waiter in self.waiters.by_id.get(log.id, ()):
            waiter.suffer(error, for_long=for_long)

    def stalled(self, error: StoreUnavailable) -> None:
        for waiter in self.waiters:
            waiter.suffer(error, for_long=False)

    def abandoned(self, log: SagaLog, error: StoreUnavailable) -> None:
        self.failing(log, error, for_long=True)
        if error.saga_id and not self.lifecycle.closed:
            logger.error("%s", error)
            self.claims.skip(log.id)

    def went_back(self) -> None:
        for waiter in self.waiters:
            waiter.forget_length()
        for saga_id in [*self.waiters.by_id, *self.driver.stays]:
            log = self.journal.writer.log(saga_id)
            log.stale = True
            log.note(nothing)

    # Closing

    async def close(self) -> None:
        """Let running sagas finish for the grace, then leave the rest to the next process."""
        try:
            if not self.lifecycle.closed:
                await self._closing.drain(self.grace)
                self.crash()
                with suppress(StoreUnavailable, TimeoutError):
                    async with asyncio.timeout(SIGN_OFF_SECONDS):
                        await self.journal.store.forget(self.id)
        finally:
            self.crash()
            await self.journal.close()

    def crash(self) -> None:
        """Stop at once and write nothing more, as a process that dies would."""
        if self.lifecycle.closed:
            return
        self.lifecycle.closed = True
        with suppress(ValueError):  # It never got as far as opening.
            Courier.open_journals.remove(self.journal)
            finders.remove(self._attempt_at)
        self._closing.stop_work()
        self.driver.invoker.threads.close()
        self._stuck_log.sum_up()
        for waiter in self.waiters:
            if waiter.step:  # later, so that a step of this node is cancelled first
                self.journal.clock.loop.call_later(0.001, waiter.dismiss)
            elif waiter.known_length:
                waiter.dismiss()
        self.journal.halt()

    async def _crash_with_the_loop(self) -> None:
        """If the loop is torn down around an open runtime, no task may wait for another."""
        try:
            await asyncio.Future()
        finally:
            self.crash()


def _shielded(callback: Callable[..., object], *args: object, **kwargs: object) -> None:
    try:
        callback(*args, **kwargs)
    except Exception:
        logger.exception("An observer failed")
