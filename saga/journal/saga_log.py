"""One saga's log as this process sees it: its fold, and what waits to be appended.

Writers queue decisions, not records: functions from the fold to the record that should come next.
They are called when the write is formed. If the store then says that the log has grown, it is read
again and they are called again, so every record was decided on exactly the records before it.
"""

import asyncio
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from saga.errors import SagaError, StoreUnavailable
from saga.journal.fold import Fold
from saga.journal.records import Record
from saga.journal.store import Append

if TYPE_CHECKING:
    from saga.journal.writer import Writer

Decision = Callable[[Fold], Record | None]


class Fenced(Exception):
    """The writer no longer owns the saga."""


class Holder(Protocol):
    """An executor. What it writes counts only while its node owns the saga."""

    owner: str | None
    """Its node, once it has claimed the saga."""


_Entry = tuple[Decision | Record, "asyncio.Future[Any] | None", Holder | None]


class SagaLog:
    __slots__ = (
        "_decided",
        "_presumed",
        "_records",
        "_seen_length",
        "_told_at",
        "_waiting",
        "busy",
        "exists",
        "failing_since",
        "fold",
        "holder",
        "id",
        "sent",
        "stale",
        "writer",
    )

    def __init__(self, writer: "Writer", saga_id: str, *, presumed_new: bool) -> None:
        self.writer = writer
        self.id = saga_id
        self.fold = Fold()
        """While a write is under way, this is ahead of the store."""
        self.holder: Holder | None = None
        self.stale = not presumed_new
        self.exists = False
        self._presumed = presumed_new
        self.busy = False
        self.sent: Append | None = None
        self.failing_since: float | None = None
        self._waiting: list[_Entry] = []
        self._decided: list[tuple[_Entry, Record | Exception | None]] = []
        self._records: list[Record] = []
        self._told_at = self._seen_length = 0

    def write(
        self, decision: Decision | Record, holder: Holder | None = None
    ) -> "asyncio.Future[Record | None]":
        """Queue a decision. The future gives its record, if any, once that is durable."""
        future: asyncio.Future[Record | None] = asyncio.Future(loop=self.writer.loop)
        self.note(decision, holder, future)
        return future

    def note(
        self,
        decision: Decision | Record,
        holder: Holder | None = None,
        future: "asyncio.Future[Any] | None" = None,
    ) -> None:
        """Queue a decision that no one need wait for. It lands before anything queued later."""
        self._waiting.append((decision, future, holder))
        if not self.busy:
            self.busy = True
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
        fold, records = self.fold, self._records
        for entry in self._waiting:
            decision, _, holder = entry
            made: Record | Exception | None
            if holder and (holder.owner is None or holder.owner != fold.owner):
                made = Fenced()
            else:
                try:
                    made = decision(fold) if callable(decision) else decision
                except SagaError as refusal:
                    made = refusal
            if isinstance(made, Record):
                fold.apply(made)
                records.append(made)
            self._decided.append((entry, made))
        self._waiting = []
        if not records:
            # With no write there is no comparison, to show that a presumption was wrong.
            self.stale = self._presumed
            return None
        row = fold.row(self.id)
        notable = fold.notable_at > fold.length - len(records)
        up_for_claim = row.owner is None and row.wake is not None
        notify = up_for_claim or (notable and (fold.handed_over or self.holder is None))
        lines = self.writer.wire.lines(self.id, records, fold.locked is not None)
        self.sent = Append(row, lines, notify, fold.purged is not None)
        return self.sent

    def landed(self) -> None:
        """The fold is durable: tell those who wait, and go on."""
        decided, records = self._decided, self._records
        self._decided, self._records = [], []
        self.sent = self.failing_since = None
        self.exists, self._presumed = self.fold.length > 0, False
        tell = self.fold.notable_at != self._told_at
        for (_, future, holder), made in decided:
            tell = tell or holder is None
            if future and not future.done():
                if isinstance(made, Exception):
                    future.set_exception(made)
                else:
                    future.set_result(made)
        if tell:
            self._told_at = self.fold.notable_at
            self.writer.tell(self, records)
        self._go_on()

    def reloaded(self, lines: Sequence[bytes]) -> None:
        sent = self.sent
        if sent and self.failing_since is not None:
            start = 0 if sent.purge else sent.expected
            if lines[start : start + len(sent.records)] == sent.records:
                # A write that was reported as failed had landed after all.
                self.stale = len(lines) > start + len(sent.records)
                return self.landed()
        self.fold = self.writer.wire.fold(self.id, lines)
        self.stale = self.stale and self.fold.length < self._seen_length
        self._waiting[:0] = [entry for entry, _ in self._decided]
        self._decided, self._records = [], []
        self.sent = self.failing_since = None
        self.exists, self._presumed = self.fold.length > 0, False
        self._told_at = -1
        return self.writer.schedule(self)

    def give_up_waiting(self, error: StoreUnavailable) -> None:
        """Free all but the executor from an outage. What was sent may still land."""
        for _, future, holder in self._entries():
            if holder is None and future and not future.done():
                future.set_exception(StoreUnavailable(str(error), self.id))

    def abandon(self, error: StoreUnavailable) -> None:
        """Write nothing more. The next to ask for this saga's log gets a new one."""
        self.give_up_waiting(error)
        for _, future, _ in self._entries():
            if future and not future.done():
                future.set_exception(Fenced())
        self._decided, self._waiting, self._records = [], [], []
        self.sent, self.busy, self.stale = None, False, True
        if self.holder:
            self.holder.owner = None
        self.writer.retire(self)
        self.writer.listener.lost(self, error)

    def _entries(self) -> list[_Entry]:
        return [entry for entry, _ in self._decided] + self._waiting

    def _go_on(self) -> None:
        if self._waiting or self.stale:
            self.writer.schedule(self)
        else:
            self.busy = False
            if self.holder is None:
                self.writer.retire(self)
