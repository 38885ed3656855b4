"""One saga's log as this process sees it: its fold, and what waits to be appended.

A write has two parts. First come the decisions of anyone who cancels, signals or claims the saga:
functions from the fold to the record that should come next. Then comes what the saga's holder, if
it runs here, proposes. Both are asked only when the write is formed. If the store then says that
the log has grown, it is read again and they are asked again. So every record was decided on exactly
the records before it.
"""

import asyncio
import logging
from collections.abc import Callable, Sequence
from typing import Protocol

from msgspec import field

from saga.errors import SagaError, StoreUnavailable
from saga.journal.codec import RecordCodec, opens_a_log
from saga.journal.fold import Fold
from saga.journal.records import NOTABLE, Carried, Compacted, Purged, Record
from saga.journal.store import Append
from saga.opaque import Opaque, often_set

logger = logging.getLogger("saga")

LONG = 16
"""Of a log that has so many records, only those that are new are read."""

Decision = Callable[[Fold], Record | None]
Receipt = asyncio.Future[Record | None]


class Holder(Protocol):
    """What runs the saga in this process."""

    def propose(self, others: Sequence[Record]) -> list[Record]:
        """Apply its records to the fold, and give them. `others` come before them."""

    def landed(self) -> None:
        """Learn that what it proposed is durable."""

    def lost(self, fold: Fold) -> None:
        """Learn that the log was read again, and holds nothing of the write that was under way."""

    def abandoned(self) -> None:
        """Learn that nothing more can be written to this log."""


class Listener:
    """Hears what happens to logs. This one does nothing about it."""

    def changed(self, log: "SagaLog", written: Sequence[Record]) -> None:
        """The fold is durable, and someone may care. `written` is what this process just added."""

    def failing(self, log: "SagaLog", error: StoreUnavailable, *, for_long: bool) -> None:
        """The store has failed this log, and will be tried again."""

    def stalled(self, error: StoreUnavailable) -> None:
        """The store neither answers nor fails."""

    def abandoned(self, log: "SagaLog", error: StoreUnavailable) -> None:
        """Nothing more can be written to this log."""

    def went_back(self) -> None:
        """The journal has lost writes, and the sagas that this may concern are held."""


class Scheduler(Protocol):
    """The writer, as a log sees it."""

    loop: asyncio.AbstractEventLoop
    codec: RecordCodec
    listener: Listener

    def schedule(self, log: "SagaLog") -> None: ...

    def retire(self, log: "SagaLog") -> None: ...

    def doubt(self) -> None: ...


class Known(list[Record]):
    """A saga's durable records. It is only ever added to."""

    _fold: Fold | None = None
    _folded = 0

    def fold(self) -> Fold:
        """Give their fold, which is kept, and so must not be changed."""
        self._fold = self._fold or Fold()
        for record in self[self._folded :]:
            self._fold.apply(record)
        self._folded = len(self)
        return self._fold


@often_set
class SagaLog(Opaque):
    writer: Scheduler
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
    """It is with the writer, which is reading or writing it, or soon will."""
    sent: Append | None = None
    failing_since: float | None = None
    known: Known = field(default_factory=Known)
    """Kept to be put back if the journal loses them. The fold shares most."""
    earlier: tuple[Fold, Known] | None = None
    """The fold and the records that it had when it was last in memory."""
    _start: int = 0
    """From which record it is being read."""
    _must_read_all: bool = False
    refuted: bool = False
    """The journal has lost some of them, and they cannot be put back."""
    _dirty: bool = False
    """Another write must be formed after the one that is under way."""
    _waiting: list[tuple[Decision | Record, Receipt | None]] = field(default_factory=list)
    _seen_length: int = 0
    _noteworthy: bool = False
    """The listener must be told once the fold is durable."""

    # The write that is under way
    _decided: Sequence[tuple[Decision | Record, Receipt | None]] = ()
    _answers: Sequence[tuple[Receipt, Record | SagaError | None]] = ()
    _proposer: Holder | None = None
    _records: Sequence[Record] = ()

    def write(self, decision: Decision | Record) -> Receipt:
        """Queue a decision. The future gives its record, if any, once that is durable."""
        receipt: Receipt = self.writer.loop.create_future()
        self._waiting.append((decision, receipt))
        self.touch()
        return receipt

    def note(self, decision: Decision | Record) -> None:
        """Queue a decision that no one waits for. It lands before anything queued later."""
        self._waiting.append((decision, None))
        self.touch()

    def touch(self) -> None:
        """Have the holder asked for a write."""
        self._dirty = True
        if not self.busy:
            self.writer.schedule(self)

    def refresh(self, length: int) -> None:
        """Read what others have written, if the log is known to be longer than it is here.

        A write that is under way counts as landed: if it loses, the log is read anyway.
        """
        self._seen_length = max(self._seen_length, length)
        self.stale = self.stale or self.fold.length < length
        self.note(nothing)

    def refute(self) -> None:
        self.refuted = self.stale = True
        self.touch()

    def let_go(self) -> None:
        self.holder = self._proposer = None
        if not self.busy:
            self.writer.retire(self)

    # What the writer calls

    def decide(self) -> Append | None:
        """Form the next write, or find that there is nothing to write."""
        fold, holder = self.fold, self.holder
        pivot, self._dirty, self._proposer = fold.pivot, False, holder
        if self._waiting:
            records = self._ask_decisions()
            records += holder.propose(records) if holder else ()
        else:
            records = holder.propose(()) if holder else []
        self._records = records
        if not records:
            # With no write there is no comparison, to show that a presumption was wrong.
            self.stale = self._presumed
            return None
        row = fold.row(self.id)
        notify = fold.owner is None and row.wake is not None
        if fold.pivot != pivot or not NOTABLE.isdisjoint(map(type, records)):
            self._noteworthy = True
            notify = notify or fold.handed_over or holder is None
        lines = self.writer.codec.lines(self.id, records, fold.locked is not None)
        sent = self.sent = Append(row, lines, notify)
        if self._decided:  # A holder neither begins a log nor drops records.
            if fold.purged or type(records[0]) is Carried:
                sent.purge = True
            elif fold.head is None:
                sent.purge = Compacted in map(type, records)
            head = fold.head
            if head and (head.tags or head.caller) and (sent.purge or not sent.expected):
                sent.labels = fold.labels
        return sent

    def landed(self) -> None:
        """The fold is durable: tell those who wait, and go on."""
        self.sent = None
        if self.fold.head:
            if self.fold.rounds and self._records and type(self._records[0]) is Carried:
                self.known = Known()
            self.known += self._records
        if self.failing_since is not None or not self.exists:
            self._heard_from_the_store()
        if self._noteworthy:
            self._tell_others()
        if self._proposer:
            self._proposer.landed()
        if self._dirty or self.stale:
            self.writer.schedule(self)
        else:
            self.busy = False
            if self.holder is None:
                self.writer.retire(self)

    def start_of_read(self) -> int:
        """Say which record to read from. The last that is known shows if the rest follows on."""
        known = self.earlier[1] if self.earlier else self.known
        in_doubt = self._must_read_all or self.failing_since is not None
        self._start = 0 if in_doubt or len(known) < LONG else _dropped(known) + len(known) - 1
        return self._start

    def reloaded(self, lines: Sequence[bytes]) -> None:
        if self.refuted:
            raise StoreUnavailable(
                f"The journal has lost writes of saga {self.id!r}. See `saga status` for it."
            )
        earlier, self.earlier = self.earlier, None
        if self._start and not (lines and opens_a_log(lines[0])):
            fold, stored = earlier or (self.fold, self.known)
            if not (lines and self.writer.codec.is_line_of(lines[0], stored[-1])):
                self.stale = self._must_read_all = True
                return self.writer.schedule(self)
            if self.sent:  # The fold holds the write that has lost.
                locked = fold.locked
                fold = fold.without(self._records, stored.fold()) or Fold.of(stored)
                fold.locked = locked
            stored += self.writer.codec.read(self.id, lines[1:], fold)[1]
        else:
            fold, records = self.writer.codec.read(self.id, lines)
            stored = Known(records)
            if not follows(stored, self.known):
                self.stale = True  # It is read again once it has been written back, or refuted.
                self.writer.doubt()
                return self.writer.schedule(self)
        self._must_read_all = False
        sent = self.sent
        if sent and self.failing_since is not None:
            start = sent.expected - (fold.length - len(lines))  # since some may have been dropped
            if start >= 0 and lines[start : start + len(sent.records)] == sent.records:
                # A write that was reported as failed had landed after all.
                self.stale = len(lines) > start + len(sent.records)
                return self.landed()
        self.fold, self.known = fold, stored if fold.head else Known()
        self.stale = self.stale and self.fold.length < self._seen_length
        self._waiting[:0] = self._decided
        self.sent, self._decided, self._answers, self._noteworthy = None, (), (), True
        if self.holder:
            self.holder.lost(self.fold)
        self._heard_from_the_store()
        return self.writer.schedule(self)

    def give_up_waiting(self, error: StoreUnavailable) -> None:
        """Free all but the holder from an outage. What was sent may still land."""
        for _, receipt in (*self._decided, *self._waiting):
            if receipt and not receipt.done():
                receipt.set_exception(StoreUnavailable(str(error), self.id))

    def abandon(self, error: StoreUnavailable) -> None:
        """Write nothing more. The next to ask for this saga's log gets a new one."""
        self.give_up_waiting(error)
        self._decided, self._waiting = (), []
        self.sent, self.busy, self.stale = None, False, True
        self.writer.retire(self)
        self.writer.listener.abandoned(self, error)
        if self.holder:
            self.holder.abandoned()

    def _ask_decisions(self) -> list[Record]:
        fold = self.fold
        records: list[Record] = []
        answers: list[tuple[Receipt, Record | SagaError | None]] = []
        self._decided, self._waiting = self._waiting, []
        self._answers, self._noteworthy = answers, True
        for index, (decision, receipt) in enumerate(self._decided):
            answer: Record | SagaError | None
            try:
                answer = decision(fold) if callable(decision) else decision
            except SagaError as refusal:
                answer = refusal
            if records and isinstance(answer, Carried | Purged):
                # It must be the first that the log keeps, so it waits for the next write.
                self._waiting[:0], self._decided = self._decided[index:], self._decided[:index]
                self._dirty = True
                break
            if isinstance(answer, Record):
                fold.apply(answer)
                records.append(answer)
            if receipt is not None:
                answers.append((receipt, answer))
        return records

    def _tell_others(self) -> None:
        for receipt, answer in self._answers:
            if receipt.done():
                continue
            if isinstance(answer, SagaError):
                receipt.set_exception(answer)
            else:
                receipt.set_result(answer)
        self._decided, self._answers, self._noteworthy = (), (), False
        try:
            self.writer.listener.changed(self, self._records)
        except Exception:  # the rest of its batch must still go on
            logger.exception("Could not pass on what happened to saga %r", self.id)

    def _heard_from_the_store(self) -> None:
        self.exists, self._presumed, self.failing_since = self.fold.length > 0, False, None


def agree(one: Sequence[Record], other: Sequence[Record]) -> bool:
    """Whether two logs of a saga are the same as far as the shorter goes."""
    pairs = zip(one, other, strict=False)
    same_start = _dropped(one) == _dropped(other)
    return same_start and all(a.at == b.at and type(a) is type(b) for a, b in pairs)


def follows(stored: Sequence[Record], known: Sequence[Record]) -> bool:
    """Whether a stored log has all that is known, or has since been purged."""
    purged = bool(stored) and type(stored[0]) is Purged
    if _dropped(stored) > _dropped(known):  # A later round has taken their place.
        return _dropped(stored) >= _dropped(known) + len(known)
    return purged or (len(stored) >= len(known) and agree(stored, known))


def _dropped(records: Sequence[Record]) -> int:
    first = records[0] if records else None
    return first.length - 1 if isinstance(first, Carried) else 0


def nothing(_: Fold) -> None:
    """The decision of one who only wants to see the log as it is."""
