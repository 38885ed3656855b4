"""How a runtime calls for a person: the `on_stuck` callback, and a warning of unserved sagas.

It also keeps errors' secrets out of every log line.
"""

import asyncio
import inspect
import logging
import traceback
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

import anyio
import anyio.to_thread

from saga.admin.stats import stats_of
from saga.admin.status import describe_stuck, status_of
from saga.dsl.actions import is_async
from saga.errors import DefinitionError, StoreUnavailable
from saga.exits import pass_on_exit
from saga.journal.fold import Fold
from saga.journal.journal import Journal
from saga.journal.records import Alerted, Claim, Record, Stuck
from saga.journal.store import Kind, Store
from saga.runtime import django_connections
from saga.runtime.invoker import context_outside_steps
from saga.runtime.observers import Observer
from saga.status import Status
from saga.values.exceptions import mask_quoting
from saga.values.signatures import inspected

logger = logging.getLogger("saga")

OnStuck = Callable[[Status], object]
_Alert = tuple[str, int]
"""A saga's id, and its fold's `unalerted`."""

AT_ONCE = 8
BACKLOG = 10_000
CALL_SECONDS = 60.0
CLOSING_SECONDS = 5.0
LONGEST_PAUSE = 600.0
NAMED_A_MINUTE = 10


def _mask_traceback(record: logging.LogRecord) -> bool:
    """A handler that has the exception formats it anew, so one with a secret goes as text alone."""
    if record.exc_info and (error := record.exc_info[1]) is not None:
        text = "".join(traceback.format_exception(error)).rstrip()
        if (masked := mask_quoting(error, text)) != text:
            record.exc_info, record.exc_text = None, masked
    return True


logger.addFilter(_mask_traceback)


def warn_of_unread_signals(saga_id: str, fold: Fold) -> None:
    """Their values are left out, since those may be private."""
    if (unread := fold.unread) and fold.head:
        named = ", ".join(f"{signal.name!r} (key {signal.key!r})" for signal in unread[:10])
        logger.warning(
            "Saga %s (%r) ended as %s, and never read %d of its signals: %s. See its status.",
            *(fold.head.name, saga_id, fold.state, len(unread), named),
        )


class StuckLog:
    """Names the first few sagas that get stuck on one thing in a minute, and counts the rest."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._counts: Counter[tuple[str, str]] = Counter()
        self._timer: asyncio.TimerHandle | None = None

    def report(self, saga_id: str, fold: Fold, stuck: Stuck) -> None:
        assert fold.head is not None
        what = describe_stuck(fold, stuck, with_reason=False)
        cause = fold.head.name, what.partition(" (position")[0].partition(": see")[0]
        self._counts[cause] += 1
        self._timer = self._timer or self._journal.clock.loop.call_later(60, self.sum_up)
        if self._counts[cause] <= NAMED_A_MINUTE:
            if fold.locked or not (self._journal.codec.encrypts or stuck.cause == "code"):
                what = describe_stuck(fold, stuck)
            logger.warning("Saga %s (%r) is stuck on %r", fold.head.name, saga_id, what)

    def sum_up(self) -> None:
        if self._timer:
            self._timer.cancel()
        counts, self._counts, self._timer = self._counts, Counter(), None
        for (name, what), count in counts.items():
            if count > NAMED_A_MINUTE:
                logger.warning(
                    "%d more sagas of %s got stuck on %r in the last minute. See `saga stuck`.",
                    *(count - NAMED_A_MINUTE, name, what),
                )


class StuckAlerts(Observer):
    """Calls `on_stuck` in tasks of its own, so that no saga waits for it or sees it fail.

    A saga's log says whether a call has returned. Until then its row stays due, and whoever claims
    it calls again. That covers a crash, and a backlog that is too long to keep in memory.
    """

    def __init__(self, callback: OnStuck) -> None:
        if not callable(callback):
            raise DefinitionError(f"on_stuck= is {callback!r}. Give a function of one Status.")
        if signature := inspected(callback):
            try:
                signature.bind(None)
            except TypeError as misfit:
                raise DefinitionError(
                    f"on_stuck= cannot be called with one Status: {misfit}. Give it one parameter."
                ) from None
        self._callback = callback
        self._calls: set[asyncio.Task[None]] = set()
        self._owed: dict[_Alert, asyncio.TimerHandle | None] = {}
        """Those that this node is delivering, with the timer of any that waits to be repeated."""

    def opened(self, journal: Journal) -> None:
        self._journal = journal
        self._context = context_outside_steps()
        self._turns = asyncio.Semaphore(AT_ONCE)
        self._threads = anyio.CapacityLimiter(AT_ONCE)
        self._owed.clear()

    def wrote(self, saga_id: str, fold: Fold, records: Sequence[Record]) -> None:
        alert = saga_id, fold.unalerted
        if not (fold.stuck and fold.unalerted) or alert in self._owed:
            return
        if len(self._owed) < BACKLOG and any(type(each) in (Stuck, Claim) for each in records):
            self._start(alert, status_of(saga_id, fold), 0)

    async def finish(self, grace: float) -> None:
        """Give the calls that are under way a moment, so that a program which exits has alerted."""
        calls, self._calls = self._calls, set()
        try:
            if calls:
                await asyncio.wait(calls, timeout=min(CLOSING_SECONDS, grace))
        finally:
            for timer in filter(None, self._owed.values()):
                timer.cancel()
            if cut := sum(call.cancel() for call in calls):
                logger.warning("Closed with %d calls of on_stuck unfinished", cut)

    def _start(self, alert: _Alert, status: Status | None, failures: int) -> None:
        self._owed[alert] = None
        work = self._deliver(alert, status, failures)
        call = asyncio.create_task(work, context=self._context.copy())
        self._calls.add(call)
        call.add_done_callback(self._calls.discard)

    async def _deliver(self, alert: _Alert, status: Status | None, failures: int) -> None:
        journal, (saga_id, which) = self._journal, alert

        def is_owed(fold: Fold) -> bool:
            return bool(fold.stuck) and fold.unalerted == which

        try:
            if status is None:
                fold = await journal.fold(saga_id)
                status = status_of(saga_id, fold) if is_owed(fold) else None
            if status:
                await self._call(status)
        except (Exception, SystemExit) as error:
            pass_on_exit(error)
            level = logging.DEBUG if failures else logging.ERROR
            logger.log(
                level, "on_stuck failed for saga %r, and is repeated", saga_id, exc_info=True
            )
            pause = min(2 ** min(failures, 30), LONGEST_PAUSE)
            again = partial(self._repeat, alert, failures + 1)
            self._owed[alert] = journal.clock.loop.call_later(pause, again)
            return
        with suppress(StoreUnavailable):
            if not journal.halted:
                log, alerted = journal.writer.log(saga_id), Alerted(journal.clock.now())
                await log.write(lambda fold: alerted if is_owed(fold) else None)
        self._owed.pop(alert, None)

    def _repeat(self, alert: _Alert, failures: int) -> None:
        if not self._journal.halted:
            self._start(alert, None, failures)

    async def _call(self, status: Status) -> None:
        async with self._turns, asyncio.timeout(CALL_SECONDS):
            if is_async(self._callback):
                answer = self._callback(status)
            else:
                call = partial(self._callback, status)
                if django_connections.is_loaded():
                    call = partial(django_connections.as_a_request, call)
                answer = await anyio.to_thread.run_sync(
                    call, abandon_on_cancel=True, limiter=self._threads
                )
            if inspect.isawaitable(answer):
                await answer


class UnservedWarning:
    """Warns once of each name and version that has unfinished sagas and no live node."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._warned: set[Kind] = set()

    async def look(self) -> None:
        try:
            stats = await stats_of(self._store)
        except StoreUnavailable as error:
            logger.debug("Could not look for unserved sagas: %s", error)
            return
        unserved = stats.unserved_kinds
        for kind in sorted(unserved.keys() - self._warned):
            logger.warning(
                "No live node serves the saga %r of version %r, so its unfinished sagas (%d) wait."
                " Start a runtime that has it in sagas=. After a rename, keep the old name=.",
                *kind,
                unserved[kind],
            )
        self._warned = set(unserved)

    async def keep_looking(self, every: float) -> None:
        while True:
            await asyncio.sleep(every)
            await self.look()
