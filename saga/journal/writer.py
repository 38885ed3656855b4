"""Group commit: the writes of all sagas share one transaction and one sync.

There is no timer. What queued during the last write goes into the next. A write that fails has an
unknown outcome, so the very same bytes are sent again: either they land now, or they lose the
comparison, and the log is read to see whether that was to themselves.
"""

import asyncio
import logging
from collections import OrderedDict, deque
from collections.abc import Awaitable, Callable
from contextvars import copy_context
from functools import partial
from random import Random
from typing import TypeVar

from saga.errors import StoreUnavailable
from saga.journal.codec import RecordCodec
from saga.journal.fold import Fold
from saga.journal.saga_log import LONG, Known, Listener, SagaLog
from saga.journal.store import Store
from saga.journal.witness import Witness

logger = logging.getLogger("saga")

T = TypeVar("T")

PATIENCE = 10.0
"""How many seconds of outage a caller sits out. A saga that has begun waits for ever."""

STALL = 1.0
"""A store that has not answered after twice so many seconds is not waited for past a deadline."""

BATCH_SAGAS = 1000
BATCH_BYTES = 32 << 20
LEAST_SPLIT = 16
READ_SAGAS = 256
KEPT_LOGS = 32


class Writer:
    def __init__(
        self, store: Store, witness: Witness, codec: RecordCodec, listener: Listener, random: Random
    ) -> None:
        self.loop = asyncio.get_running_loop()
        self.codec = codec
        self._random = random
        self.listener = listener
        self._store = store
        self._witness = witness
        self._logs = witness.logs
        self._ledgers: dict[str, tuple[Fold, float]] = {}
        """As each was when it was last used, and when. A write shows if it has grown since."""
        self._long_logs: OrderedDict[str, tuple[Fold, Known]] = OrderedDict()
        """The latest that have left memory, so that a stream of signals need not read them all."""
        self._ready: deque[SagaLog] = deque()
        self._batch: list[SagaLog] = []
        self._size = 0
        """These two are the next write, as far as it is formed."""
        self._works_ahead = False
        self._context = copy_context()
        self._unread: deque[SagaLog] = deque()
        self._doubted: list[SagaLog] = []
        self._to_write = asyncio.Event()
        self._to_read = asyncio.Event()
        self._to_repeat = asyncio.Event()
        self._appending = asyncio.Lock()
        self._unanswered: dict[object, tuple[float, bool]] = {}
        self._watchdog: asyncio.TimerHandle | None = None
        """One timer serves all calls of the store, since nearly all are answered in time."""
        self._held_up: dict[SagaLog, float] = {}
        """Since when each log has waited for a store that does not answer."""
        self._outage = False
        self.failures = 0
        """How often the store has failed or stalled."""
        self._closed: StoreUnavailable | None = None

    def log(self, saga_id: str, *, presumed_new: bool = False) -> SagaLog:
        """Get a saga's log, to be written to at once. One process has one for each saga."""
        log = self._logs.get(saga_id)
        if log is None:
            log = SagaLog(self, saga_id, Fold(), not presumed_new, presumed_new)
            self._logs[saga_id] = log
            if not presumed_new and (kept := self._ledgers.pop(saga_id, None)):
                log.fold, log.stale, log.exists = kept[0], False, True
            if not presumed_new and self._long_logs:
                log.earlier = self._long_logs.pop(saga_id, None)
        return log

    def knows(self, saga_id: str) -> bool:
        return saga_id in self._logs

    @property
    def idle(self) -> bool:
        return not self._logs

    def retire(self, log: SagaLog) -> None:
        if self._logs.get(log.id) is log:
            del self._logs[log.id]
            if log.fold.head is None and not (log.stale or log.fold.purged) and log.exists:
                self._ledgers[log.id] = log.fold, self.loop.time()
            elif len(log.known) >= LONG and not (log.stale or log.fold.end):
                self._long_logs[log.id] = log.fold, log.known
                if len(self._long_logs) > KEPT_LOGS:
                    self._long_logs.popitem(last=False)

    def drop_unused(self, unused_for: float) -> None:
        since = self.loop.time() - unused_for
        self._ledgers = {id: kept for id, kept in self._ledgers.items() if kept[1] > since}
        self._long_logs.clear()

    def doubt(self) -> None:
        self._witness.doubt()

    def schedule(self, log: SagaLog) -> None:
        log.busy = True
        if self._closed:
            log.abandon(self._closed)
        elif log.stale:
            self._read_again(log)
        else:
            if not self._ready:
                self._to_write.set()
                if self._works_ahead:
                    self._form_soon()
            self._ready.append(log)

    def close(self, why: StoreUnavailable) -> None:
        self._closed = why
        if self._watchdog:
            self._watchdog.cancel()
        for log in list(self._logs.values()):
            log.abandon(why)

    async def keep_writing(self) -> None:
        time = self.loop.time
        sent, landed, forming = time(), time(), 0.0
        while True:
            waited = not (self._ready or self._batch)
            if not self._batch:
                await self._to_write.wait()
            most = BATCH_SAGAS
            # When all sagas share every write, this process idles while the store writes, and the
            # store while this process works. Split into two groups, one is written while the other
            # is worked on. That pays if a write takes less time than the work between two writes.
            if waited and self._store.overlaps and landed - sent < time() - landed + forming:
                most = min(most, max(LEAST_SPLIT, len(self._ready) // 2))
            async with self._appending:
                began = time()
                self._form(most)
                batch, self._batch, self._size, sent = self._batch, [], 0, time()
                forming = sent - began
                # Bodies run as a write is formed, so that too is done while the store works.
                self._works_ahead = self._store.overlaps and (not waited or most < BATCH_SAGAS)
                if self._works_ahead and self._ready:
                    self._form_soon()
                await self._append(batch)
                landed, self._works_ahead = time(), False

    async def keep_reading(self) -> None:
        while await self._to_read.wait():
            logs = [self._unread.popleft() for _ in range(min(len(self._unread), READ_SAGAS))]
            if not self._unread:
                self._to_read.clear()
            for log in logs:
                log.stale = False
            starts = {log.id: start for log in logs if (start := log.start_of_read())}
            try:
                found = await self._watch(self._witness.read([log.id for log in logs], starts))
            except Exception as error:
                for log in self._failed(logs, error):
                    self._read_again(log)
                await asyncio.sleep(0.1)
                continue
            for log in logs:
                self._held_up.pop(log, None)
                if log.sent and not (log.sent.expected or log.id in found or log.refuted):
                    held = f"An open transaction is starting saga {log.id!r}. End it first."
                    self._repeat([log], StoreUnavailable(held))
                    continue
                self._tell(log, partial(SagaLog.reloaded, lines=found.get(log.id, [])))

    async def keep_repeating(self) -> None:
        """Repeat failed writes, in ever smaller and other company, so a bad one fails alone."""
        width, pause = BATCH_SAGAS, 0.0
        while await self._to_repeat.wait():
            await asyncio.sleep(pause)
            self._random.shuffle(self._doubted)
            while self._doubted:
                logs, self._doubted = self._doubted[:width], self._doubted[width:]
                async with self._appending:
                    landed = await self._append(logs)
                if not landed:
                    width, pause = max(1, len(logs) // 2), min(0.5, pause * 2 + 0.002)
                    break
                width, pause = min(BATCH_SAGAS, width * 2), 0.01
            else:
                self._to_repeat.clear()

    def _form_soon(self) -> None:
        self.loop.call_soon(self._form, BATCH_SAGAS, context=self._context)

    def _form(self, most: int) -> None:
        batch = self._batch
        while self._ready and len(batch) < most and self._size < BATCH_BYTES and not self._closed:
            log = self._ready.popleft()
            if log.stale:
                self._read_again(log)
                continue
            try:
                write = log.decide()
            except Exception as error:
                logger.exception("Saga %r made a record that its journal cannot take", log.id)
                log.abandon(StoreUnavailable(f"The journal refused a record: {error}", log.id))
                continue
            if write:
                batch.append(log)
                self._size += sum(map(len, write.records))
            elif log.stale:
                self._read_again(log)
            else:
                self._tell(log, SagaLog.landed)
        if not self._ready:
            self._to_write.clear()

    async def _append(self, logs: list[SagaLog]) -> bool:
        if not logs:
            return True
        try:
            lost = await self._watch(self._witness.append(logs))
        except Exception as error:
            self._repeat(logs, error)
            return False
        self._held_up.clear()
        if self._outage and not self._doubted:
            self._outage = False
            logger.info("The journal %s works again", self._store.label)
        for log in logs:
            if log.id in lost:
                self._read_again(log)
            else:
                self._tell(log, SagaLog.landed)
        return True

    def _tell(self, log: SagaLog, tell: Callable[[SagaLog], None]) -> None:
        """Whatever goes wrong for one saga, the rest of its batch must be told too."""
        try:
            tell(log)
        except StoreUnavailable as damage:
            self.failures += log.refuted
            log.abandon(damage)
        except Exception as error:
            logger.exception("Saga %r failed here, and will be resumed", log.id)
            log.abandon(StoreUnavailable(f"The runtime failed on saga {log.id!r}: {error!r}"))

    async def _watch(self, answer: Awaitable[T]) -> T:
        due, _ = self._unanswered[answer] = self.loop.time() + STALL, False
        self._watchdog = self._watchdog or self.loop.call_at(due, self._look_for_stalls, due)
        try:
            return await answer
        finally:
            del self._unanswered[answer]

    def _look_for_stalls(self, at: float) -> None:
        self._watchdog = None
        for answer, (due, late) in [*self._unanswered.items()]:
            if due <= at:
                self._unanswered[answer] = self.loop.time() + STALL, True
                self._free_the_held_up(at)
                if late:  # not the first time, when it may be the loop that was held up
                    self.failures += 1
                    why = f"The journal {self._store.label} does not answer. It may be locked."
                    self.listener.stalled(StoreUnavailable(why))
        if self._unanswered:
            due, _ = min(self._unanswered.values())
            self._watchdog = self.loop.call_at(due, self._look_for_stalls, due)

    def _free_the_held_up(self, at: float) -> None:
        """A store may take longer to fail than a caller waits, and later writes queue behind."""
        busy = (log for log in self._logs.values() if log.busy)
        self._held_up = {log: self._held_up.get(log, at - STALL) for log in busy}
        for log in [log for log, since in self._held_up.items() if at - since >= PATIENCE]:
            why = f"The journal {self._store.label} has not answered for {PATIENCE:g} s."
            self.listener.failing(log, StoreUnavailable(why), for_long=True)
            log.give_up_waiting(StoreUnavailable(why))

    def _repeat(self, logs: list[SagaLog], error: Exception) -> None:
        self._doubted += self._failed(logs, error)
        self._to_repeat.set()

    def _read_again(self, log: SagaLog) -> None:
        self._unread.append(log)
        self._to_read.set()

    def _failed(self, logs: list[SagaLog], cause: Exception) -> list[SagaLog]:
        """Tell everyone of a failure, and give the logs that are worth trying again."""
        error = (
            cause
            if isinstance(cause, StoreUnavailable)
            else StoreUnavailable(f"The journal {self._store.label} failed: {cause!r}")
        )
        if not self._outage:
            self._outage = True
            logger.warning("Sagas wait for their journal. %s", error)
        now, kept = self.loop.time(), []
        self.failures += 1
        for log in logs:
            if log.failing_since is None:
                log.failing_since = self._held_up.get(log, now)
            for_long = now - log.failing_since >= PATIENCE
            self.listener.failing(log, error, for_long=for_long)
            if not for_long:
                kept.append(log)
            elif log.exists and log.holder:
                log.give_up_waiting(error)
                kept.append(log)
            else:
                log.abandon(error)
        return kept
