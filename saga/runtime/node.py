"""One open runtime: its journal, lease, executors and waiters, and how they are shut down."""

import asyncio
import logging
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from contextvars import Context, copy_context
from dataclasses import dataclass
from typing import Any

import anyio

from saga.dsl.actions import Action
from saga.dsl.context import fresh_id, running
from saga.dsl.declare import Saga
from saga.errors import StoreUnavailable
from saga.journal import store as stored
from saga.journal.cipher import Cipher
from saga.journal.journal import Journal
from saga.journal.records import Record, Stuck
from saga.journal.saga_log import SagaLog
from saga.journal.values import Values
from saga.journal.writer import Listener
from saga.runtime.executor import Executor
from saga.runtime.gates import Gate, Lane, Lanes
from saga.runtime.lease import Lease
from saga.runtime.news import News
from saga.runtime.observe import Observer
from saga.runtime.recovery import Recovery
from saga.runtime.status import describe_stuck
from saga.runtime.waiters import Waiters

logger = logging.getLogger("saga")

THREADS = 256
"""The default cap on calls in flight of one plain `def` function."""


@dataclass(frozen=True)
class Settings:
    name: str
    runs_sagas: bool
    lease: float
    grace: float
    step_grace: float
    limit: int
    max_steps: int
    max_id_length: int


class Node(Listener):
    closing: float | None = None
    """Once it is closing, when its grace ends."""
    closed = False

    def __init__(
        self,
        store: stored.Store,
        sagas: dict[stored.Kind, Saga[..., Any]],
        settings: Settings,
        values: Values,
        cipher: Cipher | None,
        observers: Sequence[Observer],
    ) -> None:
        self.id = f"{settings.name}/{fresh_id()[-12:]}"
        self.sagas = sagas
        self.settings = settings
        self.values = values
        self.observers = observers
        self.journal = Journal(store, values, cipher, self)
        self.loop, self.now = self.journal.clock.loop, self.journal.clock.now
        self.context = copy_context()
        """What steps run in: that of whoever opened the runtime, never a caller's."""
        self.context.run(running.set, None)
        self.own_context: Context = self.context.copy()
        self.threads = anyio.CapacityLimiter(math.inf)
        self.executors: dict[str, Executor] = {}
        self.waiters = Waiters()
        self.lanes = Lanes(settings.limit)
        self.recovery = Recovery(self)
        self.news = News(self)
        self._gates: dict[tuple[str, int], Gate] = {}
        self._drained = asyncio.Event()
        self._left_behind: list[str] = []
        self._sentinel: asyncio.Task[None] | None = None

    async def open(self) -> None:
        journal, settings = self.journal, self.settings
        await journal.open("create")
        kinds = list(self.sagas) if settings.runs_sagas else []
        identity = stored.Node(self.id, settings.name, kinds, self.now())
        self.lease = Lease(journal, identity, settings.lease)
        await self.lease.acquire()
        self._sentinel = journal.keep(self._crash_with_the_loop())
        journal.keep(self.lease.keep())
        journal.keep(self.news.keep_listening())
        journal.keep(self.news.keep_delivering())
        for observer in self.observers:
            observer.opened(self)
        if kinds:
            await self.recovery.first_round()
            journal.keep(self.recovery.keep_claiming())
            journal.keep(self.recovery.keep_sweeping())

    @property
    def dying(self) -> bool:
        return self.closed or bool(self._sentinel and self._sentinel.cancelling())

    # Executors

    def execute(self, saga: Saga[..., Any], log: SagaLog, lane: Lane | None) -> Executor:
        executor = self.executors[log.id] = Executor(self, saga, log, lane)
        self.lanes.count(lane, saga.definition, 1)
        return executor

    def resume(
        self, saga: Saga[..., Any], row: stored.Row, lane: Lane | None
    ) -> "asyncio.Future[Any]":
        log = self.journal.writer.log(row.id)
        log.refresh(row.length)
        return self.execute(saga, log, lane).resume(row.length)

    def step_aside(self, executor: Executor) -> bool:
        """Free a stuck saga's place for others, if there is room for it to stay in memory."""
        if executor.lane != "aside":
            if self.lanes.room("aside") <= 0:
                return False
            self._leave_lane(executor)
            executor.lane = "aside"
            self.lanes.count("aside", executor.saga.definition, 1)
        return True

    def finished(self, executor: Executor) -> None:
        del self.executors[executor.id]
        self._leave_lane(executor)
        for observer in self.observers:
            _shielded(observer.left, executor.id, executor.fold)
        if executor.fold.end is None and not self.closed:
            self._left_unfinished(executor)
        if self.closing and not self.executors:
            self._drained.set()

    def gate_for(self, action: Action) -> Gate:
        limit = action.limit or THREADS
        if (key := (action.identity, limit)) not in self._gates:
            self._gates[key] = Gate(limit)
        return self._gates[key]

    def step_grace(self) -> float:
        """How long a step that is no longer wanted may go on. Closing leaves its undo time too."""
        grace = self.settings.step_grace
        return grace if self.closing is None else min(grace, (self.closing - self.now()) / 2)

    def _leave_lane(self, executor: Executor) -> None:
        self.lanes.count(executor.lane, executor.saga.definition, -1)
        self.recovery.freed(executor.id)

    def _left_unfinished(self, executor: Executor) -> None:
        fold = executor.fold
        if self.closing and executor.owner:
            self._left_behind.append(executor.id)
        if executor.id in self.waiters.by_id:
            self.news.look_soon()
        if "" in fold.stuck:
            self.recovery.tried(executor.id)
        if executor.owner is None:
            self.recovery.poke()
        if fold.head:
            unheard_news = executor.owner is None or fold.news_at != executor.news_at
            self._needs_executor(executor.log, adopt=unheard_news)

    def _needs_executor(self, log: SagaLog, *, adopt: bool) -> None:
        row = log.fold.row(log.id)
        saga = self.sagas.get((row.name, row.version)) if self.settings.runs_sagas else None
        times = [time for time in (row.wake, row.urgent) if time is not None]
        if saga is None or not times:
            return
        # Straight away, so that a program which exits on a Timeout has started the undos.
        undo_now = adopt and row.owner is None and log.fold.unwinding and min(times) <= self.now()
        if undo_now and self.lanes.room("urgent") > 0 and not self._past_grace():
            self.resume(saga, row, "urgent")
        elif row.owner is None or self.waiters.in_steps:
            self.recovery.expect(min(times))

    # What the journal tells

    def changed(self, log: SagaLog, written: Sequence[Record]) -> None:
        fold, executor = log.fold, self.executors.get(log.id)
        for waiter in self.waiters.by_id.get(log.id, ()):
            waiter.see(fold, executor.original if executor else None)
        if executor:
            executor.look_again()
        elif fold.head and not fold.end:
            self._needs_executor(log, adopt=bool(written))
            if fold.owner and log.id in self.waiters.by_id:
                self.news.look_soon()
        if fold.stuck:
            for record in written:
                if isinstance(record, Stuck) and fold.head:
                    private = self.journal.wire.encrypts and not fold.locked
                    what = describe_stuck(fold, record, with_reason=not private)
                    logger.warning("Saga %s (%r) is stuck on %r", fold.head.name, log.id, what)
        for observer in self.observers if written else ():
            _shielded(observer.wrote, log.id, fold, written)

    def failing(self, log: SagaLog, error: StoreUnavailable, *, for_long: bool) -> None:
        for waiter in self.waiters.by_id.get(log.id, ()):
            waiter.suffer(error, for_long=for_long)

    def lost(self, log: SagaLog, error: StoreUnavailable) -> None:
        self.failing(log, error, for_long=True)
        if error.saga_id and not self.closed:
            logger.error("%s", error)
            self.recovery.skip(log.id)
        if (executor := self.executors.get(log.id)) and executor.log is log:
            executor.quit(wake=None)

    # Closing

    async def close(self) -> None:
        """Let running sagas finish for the grace, then leave the rest to the next process."""
        try:
            if not self.closed:
                await self._drain()
                await self._sign_off()
        finally:
            self.crash()
            await self.journal.close()

    def crash(self) -> None:
        """Stop at once and write nothing more, as a process that dies would."""
        if self.closed:
            return
        self.closed = True
        self._stop_work()
        for waiter in self.waiters:
            if waiter.step is None and waiter.known_length:
                waiter.dismiss()
        self.journal.halt()

    def _stop_work(self) -> None:
        for executor in self.executors.values():
            executor.quit(wake=self.now())
        for waiter in self.waiters.in_steps:
            if waiter.step and waiter.step.in_thread:  # it cannot be cancelled out of its wait
                waiter.step.write_off()
                waiter.dismiss()

    async def _drain(self) -> None:
        self.closing = self.now() + self.settings.grace
        for executor in list(self.executors.values()):
            executor.wind_down()
        await self._until_idle(self.settings.grace)
        left = math.inf
        # A thread cannot be stopped, and must not run on beside the next owner's undo.
        while len(self.executors) < left or any(e.in_thread for e in self.executors.values()):
            left = len(self.executors)
            self._stop_work()
            if await self._until_idle(2):
                break

    async def _until_idle(self, seconds: float) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not self.closed and (self.executors or not self.journal.writer.idle):
                    self._drained.clear()
                    await (self._drained.wait() if self.executors else asyncio.sleep(0.001))
                return True
        return False

    async def _sign_off(self) -> None:
        self.crash()
        with suppress(StoreUnavailable, TimeoutError):
            async with asyncio.timeout(2):
                await self.journal.store.forget(self.id)
        if self._left_behind:
            logger.log(
                logging.WARNING if self._past_grace() else logging.INFO,
                "Closed with %d unfinished sagas left for the next process, such as %r",
                len(self._left_behind),
                self._left_behind[:10],
            )

    def _past_grace(self) -> bool:
        return self.closing is not None and self.now() >= self.closing

    async def _crash_with_the_loop(self) -> None:
        """If the loop is torn down around an open runtime, no task may wait for another."""
        try:
            await asyncio.Future()
        finally:
            self.crash()


def _shielded(callback: Callable[..., object], *args: object) -> None:
    try:
        callback(*args)
    except Exception:
        logger.exception("An observer failed")
