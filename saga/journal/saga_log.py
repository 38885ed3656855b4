"""One saga's log as this process sees it: its fold, and what waits to be appended.

Writers queue decisions, not records: functions from the fold to the record that should come next.
They are called when the write is formed. If the store then says that the log has grown, it is read
again and they are called again, so every record was decided on exactly the records before it.
"""

import asyncio
import logging
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from msgspec import field

from saga.errors import SagaError, StoreUnavailable
from saga.journal.fold import Fold
from saga.journal.records import Record
from saga.journal.store import Append
from saga.opaque import Opaque

if TYPE_CHECKING:
    from saga.journal.writer import Writer

logger = logging.getLogger("saga")

Decision = Callable[[Fold], Record | None]


class Fenced(Exception):
    """The writer no longer owns the saga."""


class Holder(Protocol):
    """An executor. What it writes counts only while its node owns the saga."""

    owner: str | None
    """Its node, once it has claimed the saga."""


_Entry = tuple[Decision | Record, "asyncio.Future[Any] | None", Holder | None]
_Answer = tuple["asyncio.Future[Any]", Record | None, Exception | None]


class SagaLog(Opaque):
    writer: "Writer"
    id: str
    fold: Fold
    """While a write is under way, this is ahead of the store."""
    stale: bool
    """It must be read before anything is decided."""
    _presumed: bool
    """It is taken for new, which only a write or a read can confirm."""
    exists: bool = False
    holder: Holder | None = None
    busy: bool = False
    sent: Append | None = None
    failing_since: float | None = None
    _waiting: list[_Entry] = field(default_factory=list)
    _decided: Sequence[_Entry] = ()
    _answers: Sequence[_Answer] = ()
    _records: Sequence[Record] = ()
    _told_at: int = 0
    _seen_length: int = 0

    def write(
        self, decision: Decision | Record, holder: Holder | None = None
    ) -> "asyncio.Future[Record | None]":
        """Queue a decision. The future gives its record, if any, once that is durable."""
        future: asyncio.Future[Record | None] = asyncio.Future(loop=self.writer.loop)
        self._waiting.append((decision, future, holder))
        if not self.busy:
            self.writer.schedule(self)
        return future

    def note(self, decision: Decision | Record, holder: Holder | None = None) -> None:
        """Queue a decision that no one waits for. It lands before anything queued later."""
        self._waiting.append((decision, None, holder))
        if not self.busy:
            self.writer.schedule(self)

    def refresh(self, length: int) -> None:
        """Read what others have written, if the log is known to be longer than it is here.

        A write that is under way counts as landed: if it loses, the log is read anyway.
        """
        self._seen_length = max(self._seen_length, length)
        self.stale = self.stale or self.fold.length < length
        self.note(lambda _: None)

    def let_go(self) -> None:
        self.holder = None
        if not self.busy:
            self.writer.retire(self)

    # What the writer calls

    def decide(self) -> Append | None:
        """Form the next write, or find that there is nothing to write."""
        fold = self.fold
        before = fold.length
        records = self._records = []
        answers = self._answers = []
        decided = self._decided = self._waiting
        self._waiting = []
        for decision, future, holder in decided:
            try:
                if holder is None:
                    self._told_at = -1
                elif holder.owner != fold.owner or holder.owner is None:
                    raise Fenced
                record = decision(fold) if callable(decision) else decision
            except (SagaError, Fenced) as refusal:
                if future is not None:
                    answers.append((future, None, refusal))
                continue
            if record is not None:
                fold.apply(record)
                records.append(record)
            if future is not None:
                answers.append((future, record, None))
        if not records:
            # With no write there is no comparison, to show that a presumption was wrong.
            self.stale = self._presumed
            return None
        row = fold.row(self.id)
        notify = (row.owner is None and row.wake is not None) or (
            fold.notable_at > before and (fold.handed_over or self.holder is None)
        )
        lines = self.writer.codec.lines(self.id, records, fold.locked is not None)
        sent = self.sent = Append(row, lines, notify, fold.purged is not None)
        return sent

    def landed(self) -> None:
        """The fold is durable: tell those who wait, and go on."""
        self.sent, self._decided = None, ()
        if self.failing_since is not None or not self.exists:
            self._heard_from_the_store()
        for future, record, refusal in self._answers:
            if future.done():
                continue
            if refusal is None:
                future.set_result(record)
            else:
                future.set_exception(refusal)
        if self._told_at != self.fold.notable_at:
            self._told_at = self.fold.notable_at
            try:
                self.writer.listener.changed(self, self._records)
            except Exception:  # the rest of its batch must still go on
                logger.exception("Could not pass on the news of saga %r", self.id)
        if self._waiting or self.stale:
            self.writer.schedule(self)
        else:
            self.busy = False
            if self.holder is None:
                self.writer.retire(self)

    def reloaded(self, lines: Sequence[bytes]) -> None:
        sent = self.sent
        if sent and self.failing_since is not None:
            start = 0 if sent.purge else sent.expected
            if lines[start : start + len(sent.records)] == sent.records:
                # A write that was reported as failed had landed after all.
                self.stale = len(lines) > start + len(sent.records)
                return self.landed()
        self.fold = self.writer.codec.fold(self.id, lines)
        self.stale = self.stale and self.fold.length < self._seen_length
        self._waiting[:0] = self._decided
        self.sent, self._decided = None, ()
        self._heard_from_the_store()
        self._told_at = -1
        return self.writer.schedule(self)

    def give_up_waiting(self, error: StoreUnavailable) -> None:
        """Free all but the executor from an outage. What was sent may still land."""
        for _, future, holder in (*self._decided, *self._waiting):
            if holder is None and future and not future.done():
                future.set_exception(StoreUnavailable(str(error), self.id))

    def abandon(self, error: StoreUnavailable) -> None:
        """Write nothing more. The next to ask for this saga's log gets a new one."""
        self.give_up_waiting(error)
        for _, future, _ in (*self._decided, *self._waiting):
            if future and not future.done():
                future.set_exception(Fenced())
        self._decided, self._waiting = (), []
        self.sent, self.busy, self.stale = None, False, True
        if self.holder:
            self.holder.owner = None
        self.writer.retire(self)
        self.writer.listener.lost(self, error)

    def _heard_from_the_store(self) -> None:
        self.exists, self._presumed, self.failing_since = self.fold.length > 0, False, None
