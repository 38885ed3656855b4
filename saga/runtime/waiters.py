"""Those who wait for a saga on this node, wherever it runs."""

import asyncio
import logging
import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, Literal, Self

from saga.admin.links import is_started_by
from saga.admin.status import absent, status_of
from saga.dsl.declare import Saga
from saga.errors import IdConflict, Pending, SagaEnded, StoreUnavailable
from saga.journal.fold import Fold
from saga.journal.journal import Journal
from saga.journal.records import Head, Marker
from saga.journal.saga_log import nothing
from saga.journal.store import Kind, Row
from saga.opaque import NOT_YET, Opaque, often_set
from saga.runtime import verdict
from saga.runtime.invoker import Attempt
from saga.status import State, Status
from saga.values.calls import Call
from saga.values.matching import Difference
from saga.values.values import Values

logger = logging.getLogger("saga")

Until = Literal["started", "verdict", "child", "end", "news"]
"""A caller has its `verdict` before the undos are done. A step waits for its `child` to end."""

LOOK_AGAIN = 0.5


@often_set
class Waiter(Opaque):
    """A context manager around one wait. `future` gets the answer."""

    _all: "Waiters"
    id: str
    _saga: Saga[..., Any] | None
    _until: Until
    step: Attempt | None
    """The step that waits, if one does."""
    _limit: float | None = None
    """When it has waited long enough."""
    _head: Head | None = None
    _call: Call | None = None
    """These two are the saga that it asks for, unless it only joins."""
    future: "asyncio.Future[Any]" = NOT_YET
    first: bool = False
    """This very call made the saga."""
    is_own: bool = False
    """Its step made the saga, in this attempt or an earlier one."""
    known_length: int = 0
    known_at: float = 0.0
    ended: Fold | None = None
    """The saga, if it was its end that answered."""
    _timer: asyncio.TimerHandle | None = None
    _overdue: bool = False
    _round: int = 1

    def __enter__(self) -> Self:
        self.future = self._all.journal.clock.loop.create_future()
        self._all.by_id.setdefault(self.id, {})[self] = None
        if self.step:
            self._all.in_steps[self] = None
            self.step.waits_for_sagas(1)
        return self

    def __exit__(self, *_: object) -> None:
        others = self._all.by_id[self.id]
        del others[self]
        if not others:
            del self._all.by_id[self.id]
        if self.step:
            del self._all.in_steps[self]
            self.step.waits_for_sagas(-1)
            if self.future.done() and not self.future.cancelled():
                self.future.exception()  # A step may leave by another error, with this one unread.
        if self._timer:
            self._timer.cancel()
        if self.step and not (self.future.cancel() or self.future.cancelled()):
            self.future.exception()  # which its step may have left unread

    def birth(self, fold: Fold) -> Head | None:
        """Decide between making the saga and joining it."""
        self.first = fold.length == 0
        return self._head if self.first else None

    def see(self, fold: Fold, original: BaseException | None) -> None:
        """Answer, if this durable fold allows it."""
        if self.known_length and not fold.length:
            lost = f"The journal has lost saga {self.id!r}, whose steps may have had effects."
            logger.error("%s Check those, and any locks that it held.", lost)
            self.fail(StoreUnavailable(lost, self.id))
        if self.future.done() or (fold.length == 0 and self._head):
            return
        try:
            if not self.known_length:
                self._meet(fold)
            elif fold.rounds and self._head and fold.round != self._round:
                self._set_limit(fold)
            self.known_length, self.known_at = fold.length, fold.updated
            self._judge(fold, original if self.first else None)
        except Exception as error:
            self.fail(error)

    def has_news(self, row: Row) -> bool:
        """Whether the log must be read. A caller with no deadline need not follow each step."""
        is_patient = self._until != "news" and self.step is None and self._limit is None
        if is_patient and row.state == "running" and row.urgent is None and self.known_length > 0:
            return False
        return self.known_length < row.length

    def forget_length(self) -> None:
        """Its saga's log may have become shorter."""
        self.known_length = -1 if self.known_length else 0

    def suffer(self, error: StoreUnavailable, *, for_long: bool) -> None:
        """Learn of an outage, which is sat out while there is time."""
        if for_long or (self._limit is not None and self._all.journal.clock.now() >= self._limit):
            self.fail(StoreUnavailable(str(error), self.id))

    def dismiss(self) -> None:
        self.fail(Pending(f"The runtime closed before saga {self.id!r} ended.", self.id))

    def free_its_thread(self) -> None:
        """A step that waits in a thread cannot be cancelled out of its wait."""
        if self.step and self.step.in_thread:
            self.step.write_off()
            self.dismiss()

    def fail(self, error: Exception) -> None:
        if not self.future.done():
            self.future.set_exception(error)

    def _meet(self, fold: Fold) -> None:
        if self.step:
            self.is_own = is_started_by(self.step.address, self.id, fold)
        if self._head and self._call and not self.first and not _rejoins(self._head, fold):
            check_same(self.id, fold, self._head, self._call)
        self._set_limit(fold)

    def _set_limit(self, fold: Fold) -> None:
        if fold.head is None or self._until == "started":
            return
        if fold.rounds and self._head:  # A saga's declared deadline is for each round.
            self._round, self._overdue = fold.round, False
            is_bounded = self._head.own_deadline and self._limit is not None
            self._limit = self._head.deadline if is_bounded else None
            if self._timer:
                self._timer.cancel()
        deadline = fold.head.deadline if self._head else None
        own = self._limit
        if own is not None and (deadline is None or own < deadline):
            # A joiner's deadline, like a handle's timeout, bounds the wait and not the saga.
            pending = Pending(f"Saga {self.id!r} has not ended yet, and goes on.", self.id)
            self._at(own, lambda: self.fail(pending))
        elif deadline is not None:
            self._limit = deadline
            self._at(deadline, self._expire)

    def _judge(self, fold: Fold, original: BaseException | None) -> None:
        head, end = fold.head, fold.end
        if end and not fold.locked:
            self.ended = fold
        if head is None or fold.purged:
            self.fail(absent(self.id, fold))
        elif self._until == "started":
            self.future.set_result(None)
        elif fold.locked:
            self.fail(StoreUnavailable(f"Saga {self.id!r} cannot be read. {fold.locked}", self.id))
        elif end and end.state == "done":
            called = self._saga if self._saga and self._saga.definition.name == head.name else None
            saga = self._all.sagas.get((head.name, head.version), called)
            self.future.set_result(verdict.result(fold, self._all.values, saga))
        elif end:
            self.fail(verdict.failure(self.id, fold, original, to_step=self.step is not None))
        elif fold.loss and self.step is None:
            self.fail(verdict.pending(self.id, fold))
        elif self._until == "verdict" and (
            error := verdict.early(self.id, fold, original, overdue=self._overdue)
        ):
            self.fail(error)

    def _expire(self) -> None:
        timed = self._round

        def mark(fold: Fold) -> Marker | None:
            if fold.round != timed:
                return None
            self._overdue = True
            return fold.mark(self._all.journal.clock.now(), "deadline")

        self._all.journal.writer.log(self.id).note(mark)

    def _at(self, time: float, action: Any) -> None:
        clock = self._all.journal.clock
        if self._timer:
            self._timer.cancel()
        self._timer = clock.loop.call_later(time - clock.now(), action)


class ValueWaiter(Waiter, kw_only=True):
    """Waits for the text of a published value."""

    name: str

    def _judge(self, fold: Fold, original: BaseException | None) -> None:
        if fold.head is None or fold.purged or fold.locked:
            super()._judge(fold, None)
        elif fold.published and self.name in fold.published:
            self.future.set_result(fold.published[self.name].value)
        elif fold.end:
            why = f"has ended as {fold.end.state}, and did not publish {self.name!r}"
            self.fail(SagaEnded(f"Saga {self.id!r} {why}. See its status.", self.id))
        elif fold.loss:
            super()._judge(fold, None)


class ChangeWaiter(Waiter, kw_only=True):
    """Waits for the log to grow, by any record at all, and gives its length."""

    length: int

    def __enter__(self) -> Self:
        self._all.for_changes.add(self)
        return super().__enter__()

    def __exit__(self, *_: object) -> None:
        self._all.for_changes.remove(self)
        super().__exit__()

    def _judge(self, fold: Fold, original: BaseException | None) -> None:
        if fold.head is None or fold.purged:
            self.fail(absent(self.id, fold))
        elif fold.length > self.length or (fold.loss and fold.length != self.length):
            self.future.set_result(fold.length)
        elif fold.owner is None and (due := fold.row(self.id).due) < math.inf:
            # The node that takes it up will tell no other of that.
            journal = self._all.journal
            then = max(due, journal.clock.now()) + LOOK_AGAIN
            self._at(then, lambda: journal.writer.log(self.id).note(nothing))


class Waiters:
    def __init__(
        self, journal: Journal, sagas: Mapping[Kind, Saga[..., Any]], values: Values
    ) -> None:
        self.journal, self.sagas, self.values = journal, sagas, values
        self.by_id: dict[str, dict[Waiter, None]] = {}
        self.in_steps: dict[Waiter, None] = {}
        self.for_changes: set[Waiter] = set()

    def show(self, saga_id: str, fold: Fold) -> None:
        """Pass on a durable write that is of interest only to those who watch the saga."""
        for waiter in self.by_id.get(saga_id, ()):
            if waiter in self.for_changes:
                waiter.see(fold, None)

    def status_of(self, saga_id: str, fold: Fold) -> Status:
        status = status_of(saga_id, fold)
        saga = self.sagas.get((status.name, status.version))
        if saga and status.state is State.DONE and not fold.locked:
            return replace(status, result=verdict.result(fold, self.values, saga))
        return status

    def __iter__(self) -> Iterator[Waiter]:
        return (waiter for waiters in self.by_id.values() for waiter in waiters)


def _rejoins(head: Head, fold: Fold) -> bool:
    """A step's own child was matched by its link, which allows for generated fields."""
    is_own = head.called_by and fold.head and fold.head.called_by == head.called_by
    return bool(is_own) and head.format > 1


def check_same(saga_id: str, fold: Fold, head: Head, call: Call) -> None:
    """Raise unless a second call with this id asks for what the first did."""
    if fold.purged or (first := fold.first) is None:
        raise IdConflict(f"{absent(saga_id, fold)} It cannot run again: use a new id.", saga_id)
    if fold.reversal:
        problem = "a reversal"
    elif first.name != head.name:
        problem = f"the saga {first.name}, not of {head.name}"
    elif fold.locked:
        raise StoreUnavailable(f"Saga {saga_id!r} cannot be read. {fold.locked}", saga_id)
    else:
        try:
            return call.compare(first.args, legacy=first.format == 1)
        except Difference as difference:  # which is not quoted, since the call may be a stranger's
            problem = f"a call of {head.name} with other arguments, such as `{difference.path}`"
    raise IdConflict(f"{saga_id!r} is the id of {problem}. Use a new id for new work.", saga_id)
