"""One open runtime: its journal, lease, executors and waiters, and the news between them."""

import asyncio
import logging
import math
from collections.abc import Callable, Sequence
from contextvars import Context, copy_context
from dataclasses import dataclass
from typing import Any

import anyio

from saga.admin.status import describe_stuck
from saga.dsl.context import running
from saga.dsl.declare import Saga
from saga.environment import Environment
from saga.errors import StoreUnavailable
from saga.journal import store as stored
from saga.journal.cipher import Cipher
from saga.journal.journal import Journal
from saga.journal.records import Record, Stuck
from saga.journal.saga_log import SagaLog
from saga.journal.writer import Listener
from saga.runtime.closing import Closing
from saga.runtime.executor import Executor
from saga.runtime.gates import Gates, Lane, Lanes
from saga.runtime.lease import Lease
from saga.runtime.news import News
from saga.runtime.observe import Observer
from saga.runtime.recovery import Recovery
from saga.runtime.run import Run
from saga.runtime.waiters import Waiters
from saga.values.values import Values

logger = logging.getLogger("saga")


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
    closing: Closing | None = None
    closed = False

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
        self.sagas = sagas
        self.settings = settings
        self.values = values
        self.observers = observers
        self.journal = Journal(store, cipher, self, environment)
        self.loop, self.now = self.journal.clock.loop, self.journal.clock.now
        self.context = copy_context()
        """What steps run in: that of whoever opened the runtime, never a caller's."""
        self.context.run(running.set, None)
        self.own_context: Context = self.context.copy()
        self.threads = anyio.CapacityLimiter(math.inf)
        self.executors: dict[str, Executor] = {}
        self.waiters = Waiters()
        self.lanes = Lanes(settings.limit)
        self.gates = Gates()
        self.recovery = Recovery(self)
        self.news = News(self)
        self._sentinel: asyncio.Task[None] | None = None

    async def open(self) -> None:
        journal, settings = self.journal, self.settings
        await journal.open("create")
        kinds = list(self.sagas) if settings.runs_sagas else []
        identity = stored.Node(self.id, settings.name, kinds, self.now())
        self.lease = Lease(journal, identity, settings.lease)
        await self.lease.acquire()
        self._sentinel = journal.keep(self._crash_with_the_loop)
        journal.keep(self.lease.keep)
        journal.keep(self.news.keep_listening)
        journal.keep(self.news.keep_delivering)
        for observer in self.observers:
            observer.opened(self)
        if kinds:
            await self.recovery.first_round()
            journal.keep(self.recovery.keep_claiming)
            journal.keep(self.recovery.keep_sweeping)

    @property
    def dying(self) -> bool:
        return self.closed or bool(self._sentinel and self._sentinel.cancelling())

    # Executors

    def execute(self, saga: Saga[..., Any], log: SagaLog, lane: Lane | None) -> Executor:
        assert log.id not in self.executors
        run = Run(saga, self.values, self.settings.max_steps)
        executor = Executor(self, saga, log, lane, run, self.now, self.lease.term)
        log.holder = self.executors[log.id] = executor
        self.lanes.move(saga.definition, None, lane)
        if lane is None and saga.definition.limit:
            # A saga that a step awaits takes no room in a lane, and keeps to its limit here.
            executor.gate = self.gates[saga.definition, saga.definition.limit]
            executor.gate.join(executor, "child")
        return executor

    def resume(
        self, saga: Saga[..., Any], row: stored.Row, lane: Lane | None
    ) -> "asyncio.Future[Any]":
        log = self.journal.writer.log(row.id)
        log.refresh(row.length)
        return self.execute(saga, log, lane).resume(row.length)

    def move(self, executor: Executor, lane: Lane | None) -> None:
        self.lanes.move(executor.saga.definition, executor.lane, lane)
        executor.lane = lane
        if executor.gate:
            executor.gate.leave(executor)
            executor.gate = None
        self.recovery.freed(executor.log.id)

    def finished(self, executor: Executor) -> None:
        log = executor.log
        del self.executors[log.id]
        self.move(executor, None)
        for observer in self.observers:
            _shielded(observer.left, log.id, log.fold)
        if log.fold.end is None and not self.closed:
            self.recovery.left_unfinished(executor)
            if log.id in self.waiters.by_id:
                self.news.look_soon()
        if self.closing:
            self.closing.finished(executor)

    def step_grace(self) -> float:
        """How long a step that is no longer wanted may go on. Closing leaves its undo time too."""
        grace = self.settings.step_grace
        return grace if self.closing is None else min(grace, (self.closing.ends - self.now()) / 2)

    # What the journal tells

    def changed(self, log: SagaLog, written: Sequence[Record]) -> None:
        fold, executor = log.fold, self.executors.get(log.id)
        for waiter in self.waiters.by_id.get(log.id, ()):
            waiter.see(fold, executor.original if executor else None)
        if executor:
            executor.look_again()
        elif fold.head and not fold.end:
            self.recovery.consider(log, fresh_news=bool(written))
            if fold.owner and log.id in self.waiters.by_id:
                self.news.look_soon()
        if fold.stuck:
            for record in written:
                if isinstance(record, Stuck) and fold.head:
                    private = self.journal.codec.encrypts and not fold.locked
                    what = describe_stuck(fold, record, with_reason=not private)
                    logger.warning("Saga %s (%r) is stuck on %r", fold.head.name, log.id, what)
        for observer in self.observers if written else ():
            _shielded(observer.wrote, log.id, fold, written)

    def failing(self, log: SagaLog, error: StoreUnavailable, *, for_long: bool) -> None:
        for waiter in self.waiters.by_id.get(log.id, ()):
            waiter.suffer(error, for_long=for_long)

    def stalled(self, error: StoreUnavailable) -> None:
        for waiter in self.waiters:
            waiter.suffer(error, for_long=False)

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
                self.closing = Closing(self)
                await self.closing.run()
        finally:
            self.crash()
            await self.journal.close()

    def crash(self) -> None:
        """Stop at once and write nothing more, as a process that dies would."""
        if self.closed:
            return
        self.closed = True
        self.stop_work()
        for waiter in self.waiters:
            if waiter.step:  # later, so that a step of this node is cancelled first
                self.loop.call_later(0.001, waiter.dismiss)
            elif waiter.known_length:
                waiter.dismiss()
        self.journal.halt()

    def stop_work(self) -> None:
        for executor in self.executors.values():
            executor.quit(wake=self.now())
        for waiter in self.waiters.in_steps:
            waiter.free_its_thread()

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
