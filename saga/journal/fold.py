"""The fold: a saga's records in, its state out. No I/O.

    running ──marker or abort──▶ compensating ──▶ cancelled (if marked) or failed
       └──────commit───────────▶ done

`stuck` is shown in place of either unfinished state while something needs a person, and `paused`
in place of all three while a person has stopped the saga's calls.

The marker is shut out by an abort, by the end, and by a pivot that is entered and not refused. In
turn it shuts out the commit and every new step but cleanup. Writers decide on a fold and append
only if the log is still that long, so of two records that exclude each other, one lands.
"""

import math
from collections.abc import Callable, Container, Iterable
from copy import copy, deepcopy
from itertools import takewhile
from typing import Any, Literal

from msgspec import field, json

from saga.journal import records as r
from saga.journal.bids import Bids, around, not_granted
from saga.journal.family import Family
from saga.journal.ledger import KIND, Ledger, folded
from saga.journal.locks import Locks
from saga.journal.races import Arrivals
from saga.journal.rates import Pace
from saga.journal.rounds import OUTLASTS_A_ROUND, Rounds
from saga.journal.schedules import Schedules
from saga.journal.slots import Displaced, Slot
from saga.journal.store import PURGED, QUEUE, ROUND, Row, labels_for
from saga.opaque import Opaque, often_set
from saga.status import State


class IllegalRecord(Exception):
    def __init__(self, record: r.Record) -> None:
        super().__init__(f"a record of kind {type(record).__name__} cannot follow those before it")


_UNBORN, _UNFINISHED, _FINISHED, _PURGED, _LEDGER = range(5)

REPORT_AFTER = 2.0
"""How many seconds the node that ends a child has to tell its parent, before others do."""
ALERT_AFTER = 60.0
"""Likewise, for its `on_stuck` to return. The time doubles with each claim that does not help."""


@often_set
class Fold(Opaque, gc=False):
    length: int = 0
    dropped: int = 0
    """How many of those records were of earlier rounds, and are gone."""
    last: r.Record | None = None
    head: r.Head | None = None
    marker: r.Marker | None = None
    abort: r.Abort | None = None
    end: r.End | None = None
    purged: r.Purged | None = None
    reversal: r.Reversal | None = None
    """Set if it is one. It unwinds from the start, and ends as done."""
    reversed_by: str | None = None
    unwinding: bool = False
    """There is a marker or an abort, so it will never commit."""

    slots: dict[str, Slot] = field(default_factory=dict)
    history: list[r.Outcome | r.Expired] = field(default_factory=list)
    in_flight: dict[str, None] = field(default_factory=dict)
    """The positions whose last intent, of a step or an undo, has no outcome."""
    undoing: int = 0
    pivot: str | None = None
    """The position of a pivot that was entered, and not refused."""
    _pivots: tuple[Slot, ...] = ()
    deadlines: dict[str, float] = field(default_factory=dict)
    """When each nested saga that has a deadline is due, by its position."""
    _next_deadline: float | None = None
    """The first of those that may pass while it has no owner."""
    last_refusals: dict[str, None] = field(default_factory=dict)
    """The positions that were refused, and that nothing has been entered or undone after."""

    owner: str | None = None
    epoch: int = 0
    wake: float | None = None
    rest: r.Release | None = None
    """What put it in the queue of a function that it is stuck on, until a claim or news comes."""
    backoffs: dict[str, float] | None = None
    """Those of the last release, which hold for the next owner."""
    deaths: int = 0
    """How many owners in a row were lost with no progress."""
    orphaned: bool = False
    """The last claim took it from an owner that had not let go."""
    handed_over: bool = False
    """It has not stayed with the node that was called."""

    stuck: dict[str, r.Stuck] = field(default_factory=dict)
    unalerted: int = 0
    """The length of the log at its last `Stuck`, until an `on_stuck` has been told of that."""
    _alerts: bool = False
    _stuck_at: float = 0.0
    held: bool = False
    loss: str = ""
    """Why the journal may have lost some of its records, while it is held for that."""
    resolves: tuple[r.Resolve, ...] = ()
    misfit: r.Stuck | None = None
    """Why the last answer was taken back, until another comes or the trouble changes."""
    inbox: dict[str, dict[str, r.Signal]] = field(default_factory=dict)
    """The signals that no `receive` has taken, by name and key."""
    passed_over: frozenset[tuple[str, str]] = frozenset()
    """The name and the key of each that a `receive` has left there, to take a later one."""
    signal_keys: set[tuple[str, str]] = field(default_factory=set)
    """The name and the key of each signal that it was ever sent."""
    arrivals: Arrivals | None = None
    hurried: dict[str, float] = field(default_factory=dict)
    """By position, the time for which a person has asked for the next attempt."""
    paused: r.Pause | None = None
    is_quiet: bool = False
    """It is paused, and has been without an owner since, so no attempt is in flight."""
    withheld: dict[str, r.Withheld] | None = None
    """By position, the calls that it would have begun next, until they are answered for."""
    families: dict[str, Family] = field(default_factory=dict)
    """The sagas that were called, by the position of the step, or that and `.undo`."""
    watchers: dict[str, bool] = field(default_factory=dict)
    """The keys of the calls that have waited for it, and whether each is owed a report."""
    awaited: bool = False
    """A step waits for it, and holds a place meanwhile."""
    must_finish: bool = False
    """A pipeline or an undo's child has entered a step with no undo. Only a cancel stops it."""
    unwound: set[str] | None = None
    """The positions of the scopes that were undone while the saga went on."""
    bookings: dict[str, r.Booked] | None = None
    """By position, the calls that wait for a turn of their rate."""
    published: dict[str, r.Published] | None = None
    rounds: Rounds | None = None
    round_of: str | None = None
    """Set if the log keeps a finished round of the saga with this id."""
    late_cancel: bool = False
    unused_bookings: tuple[r.Booked, ...] = ()
    bids: Bids | None = None
    ledger: Ledger | None = None
    """Its state, if the log is not a saga's."""
    locked: str | None = None
    """Why some of its data could not be decrypted."""
    _phase: int = _UNBORN

    @classmethod
    def of(cls, records: Iterable[r.Record]) -> "Fold":
        fold = cls()
        for record in records:
            fold.apply(record)
        return fold

    def without(self, lost: Iterable[r.Record], before: "Fold") -> "Fold | None":
        """Give a copy of `before`, the fold without the last records. This one is used up.

        Copying what grows with the log would take too long, so those parts are taken from here and
        put right. That is done only for the records of steps and signals. Otherwise, give None.
        """
        for record in lost:
            if type(record) is r.Signal and self.arrivals and before.arrivals:
                self.signal_keys.remove((record.name, record.key))
                self.arrivals.forget(record, before.arrivals)
            elif type(record) is not r.Entered and type(record) is not r.Done:
                return None
            elif slot := before.slots.get(record.position):
                self.slots[record.position] = copy(slot)
            else:
                self.slots.pop(record.position, None)
        del self.history[len(before.history) :]
        grown = "slots", "history", "signal_keys", "arrivals"
        copies = {
            id(part): getattr(self, name) for name in grown if (part := getattr(before, name))
        }
        copies |= {id(pivot): self.slots[pivot.entered.position] for pivot in before._pivots}
        copies |= {id(unread): unread.copy() for unread in before.inbox.values()}
        return deepcopy(before, copies)

    def apply(self, record: r.Record) -> None:
        self.length += 1
        self.last = record
        try:
            _TRANSITIONS[self._phase][type(record)](self, record)
        except KeyError:  # it has no place in this phase, or names a position that it cannot
            raise IllegalRecord(record) from None

    @property
    def state(self) -> State:
        return State(self._state())

    def _state(self) -> str:
        if self.end:
            return self.end.state
        if self.stuck or self.held or self.paused:
            return "paused" if self.paused and not self.held else "stuck"
        return "compensating" if self.unwinding else "running"

    @property
    def updated(self) -> float:
        return self.last.at if self.last else 0.0

    @property
    def round(self) -> int:
        return self.rounds.latest.round if self.rounds else 1

    @property
    def first(self) -> r.Head | None:
        """The head of its first round."""
        return self.rounds.first if self.rounds else self.head

    @property
    def is_between_rounds(self) -> bool:
        """Its log still holds the round before. Without the key to that, it cannot be moved."""
        if self.rounds is None or self.rounds.is_carried:
            return False
        return not (self.end or self.held or self.locked)

    @property
    def can_mark(self) -> bool:
        return not (self.unwinding or self.end or self.pivot or self.head is None)

    @property
    def ended_by_hand(self) -> bool:
        return any(resolve.answer == "end" for resolve in self.resolves[-2:])

    @property
    def unread(self) -> list[r.Signal]:
        signals = (signal for named in self.inbox.values() for signal in named.values())
        return sorted(signals, key=lambda signal: signal.at)

    @property
    def unaccounted(self) -> list[r.Signal]:
        """The unread signals that no person has dealt with, less the mere repeats.

        One with no key is taken for a repeat if a signal of the same name and value was read.
        """
        if not (unread := self.unread) or any(x.answer == "signals" for x in self.resolves[-1:]):
            return []
        read = {(x.name, x.value) for x in self.arrivals or () if x.key not in self.inbox[x.name]}
        return [x for x in unread if not (x.drawn and (x.name, x.value) in read)]

    def withholds(self, position: str) -> bool:
        return self.withheld is not None and position in self.withheld

    @property
    def withholds_pivot(self) -> bool:
        """A person may be doing its pivot by hand, so no cancel or deadline can be promised."""
        return self.withheld is not None and any(call.pivot for call in self.withheld.values())

    def slot_at(self, position: str) -> Slot:
        """Give a position's slot, or the one that its withheld step would get."""
        if slot := self.slots.get(position):
            return slot
        step = (self.withheld or {})[position]
        if step.value is None or self.locked:
            return Slot(r.Entered(step.at, position, step.name), self.length, step.at)
        return Slot(json.decode(step.value, type=r.Entered), self.length, step.at)

    def has_pivot_within(self, position: str) -> bool:
        """Whether the nested saga at this position has entered a pivot that was not refused."""
        inside = (each for each in self._pivots if each.entered.position.startswith(f"{position}."))
        return any(not pivot.is_refused for pivot in inside)

    def mark(self, now: float, reason: Literal["deadline", "cancel"]) -> r.Marker | None:
        if reason == "deadline" and (self.must_finish or self.held or self.paused):
            return None
        return r.Marker(now, reason) if self.can_mark else None

    def cancel(self, now: float) -> r.Marker | r.LateCancel | None:
        if self.pivot or self.withholds_pivot:
            return None if self.end or self.late_cancel else r.LateCancel(now)
        return self.mark(now, "cancel")

    def kept_cancel(self, now: float) -> r.Marker | None:
        """Give what must come before a resume, if no one has done the withheld pivot by hand."""
        return self.mark(now, "cancel") if self.late_cancel and self.withholds_pivot else None

    def abandon(self, now: float) -> r.Marker | r.LateCancel | None:
        """Cancel it because its caller has gone."""
        return None if self.must_finish else self.cancel(now)

    @property
    def owes_reports(self) -> bool:
        return self.end is not None and not self.purged and any(self.watchers.values())

    @property
    def owes_word(self) -> bool:
        """Whether some other log has yet to be told of its end, or of a key that it has let go."""
        return self.owes_reports or (self.bids is not None and self.bids.owes)

    def lend_to(self, child: r.Head, saga_id: str, position: str) -> None:
        """Name those from whom a child of this step may borrow. A sibling may yet take a key."""
        assert self.head is not None
        locks = bool(self.bids and self.bids.live)
        own = around(saga_id, position) if locks or "." in position else ()
        child.lenders = (*own, *self.head.lenders)
        child.under_lock |= locks or self.head.under_lock

    @property
    def can_turn_back(self) -> bool:
        return not (self.pivot or self.must_finish or self.unwinding)

    @property
    def moved(self) -> bool:
        return type(self.last) is r.Compacted and self.last.moved

    @property
    def labels(self) -> list[str]:
        head = None if self.purged or self.round_of else self.head
        return labels_for(head.tags, head.caller) if head else []

    def row(self, saga_id: str) -> Row:
        if self._phase == _LEDGER:
            due = math.inf if self.ledger is None or self.moved else self.ledger.due
            urgent = due if due < math.inf else None
            return Row(saga_id, *KIND, PURGED, self.length, 0, self.updated, urgent=urgent)
        if gone := self.purged:
            return Row(saga_id, gone.name, gone.version, PURGED, self.length, gone.created, gone.at)
        head, last = self.head, self.last
        assert head is not None and last is not None
        owner, wake, urgent = self.owner, None, None
        if not (self.end or self.held):
            # While it is owned these stay the same, so that a step's write moves no index entry.
            wake = head.at if owner else self.wake
            if head.starts and wake is not None and not (owner or self.unwinding):
                wake = max(wake, head.starts)
            if self.unwinding or self.undoing:
                urgent = wake
            elif not (self.pivot or self.must_finish or self.paused):
                urgent = head.deadline
            if not owner and self._next_deadline and not self.paused:
                urgent = min(urgent or math.inf, self._next_deadline)
            if self.awaited and wake is not None:
                urgent = wake if urgent is None else min(urgent, wake)
            if self.bids and self.bids.owes and not owner:
                urgent = min(urgent or math.inf, last.at + REPORT_AFTER)
            elif self.rest:
                owner, urgent = QUEUE + self.rest.queue, self.rest.turn
            if self.stuck and self.unalerted and self._alerts and not self.owner:
                again = last.at + max(ALERT_AFTER, last.at - self._stuck_at)
                urgent = min(urgent or math.inf, again)
        elif (self.watchers or self.bids) and self.end and self.owes_word:
            urgent = last.at + REPORT_AFTER
        return Row(
            saga_id,
            head.name,
            head.version,
            ROUND if self.round_of else self._state(),
            self.length,
            self.rounds.first.at if self.rounds else head.at,
            last.at,
            owner,
            wake,
            urgent,
            type(last) in r.NEWS and owner is not None,
            len(self.unaccounted) if self.inbox and (self.end or self.unwinding) else 0,
        )

    # Transitions

    def _head(self, head: r.Head) -> None:
        self.head, self.wake, self._phase = head, head.at, _UNFINISHED
        if head.awaited or head.from_step:
            self.awaited = True

    def _claim(self, claim: r.Claim) -> None:
        if claim.epoch <= self.epoch or self.held:
            raise IllegalRecord(claim)
        self.rest = None
        self.orphaned = self.owner not in (None, claim.node)
        self.deaths += self.orphaned
        self.handed_over = self.head is None or claim.at != self.head.at or self.epoch > 0
        if claim.node != self.owner:
            for by, family in self.families.items():
                if family.open:  # an attempt that was only waiting is not spent
                    self._refund_attempt(by.removesuffix(".undo"))
            self.in_flight.clear()
        self.owner, self.epoch, self._alerts = claim.node, claim.epoch, claim.alerts

    def _release(self, release: r.Release) -> None:
        self.owner, self.wake, self.is_quiet = None, release.wake, self.paused is not None
        self.rest = release if release.queue else None
        self.backoffs = release.backoffs
        if self.deadlines:  # One that comes before it is to wake is of a nested saga that is over.
            soonest = max(release.at, release.wake or math.inf)
            dues = (due for due in self.deadlines.values() if due >= soonest)
            self._next_deadline = min(dues, default=None)
        for position in [*self.in_flight]:  # an attempt that a shutdown cut short is not spent
            self._refund_attempt(position)

    def _refund_attempt(self, position: str) -> None:
        if position in self.in_flight:
            del self.in_flight[position]
            slot = self.slots[position]
            if slot.undo_begun:
                slot.undo_attempts -= 1
            else:
                slot.attempts -= 1

    def _entered(self, entered: r.Entered) -> None:
        is_shut_out = self.unwinding and not (entered.cleanup or self.withholds(entered.position))
        if entered.position in self.slots or is_shut_out:
            raise IllegalRecord(entered)
        self.slots[entered.position] = Slot(entered, self.length, entered.at)
        self.last_refusals.clear()
        if entered.mode != "builtin":
            self.in_flight[entered.position] = None
            if self.bookings:
                self._use_booking(entered.position)
            if (head := self.head) and (head.forward_only or (head.settles and not entered.undo)):
                # No fresh saga could take the place of an undo's child from here on.
                self.must_finish |= head.forward_only or (head.called_by or "").endswith(".undo")
        if entered.mode == "pivot":
            self._pivots += (self.slots[entered.position],)
            self.pivot = self.pivot or entered.position
        if self.stuck or self.deaths:
            self._progress()

    def _deadline(self, deadline: r.Deadline) -> None:
        if deadline.position in self.deadlines:
            raise IllegalRecord(deadline)
        self.deadlines[deadline.position] = deadline.due

    def _expired(self, expired: r.Expired) -> None:
        if expired.position not in self.deadlines or self.has_pivot_within(expired.position):
            raise IllegalRecord(expired)
        self.history.append(expired)
        self.last_refusals.clear()

    def _again(self, again: r.Again) -> None:
        slot = self.slots[again.position]
        if slot.undo_begun:
            raise IllegalRecord(again)
        slot.attempts, slot.doubted, slot.uncalled = again.attempt, True, False
        slot.unsent = False
        self._attempt(again)

    def _undoing(self, undoing: r.Undoing) -> None:
        slot = self.slots[undoing.position]
        behind_a_pivot = any(p.rank >= slot.rank and not p.is_refused for p in self._pivots)
        if slot.outcome is None or slot.undone or behind_a_pivot:
            raise IllegalRecord(undoing)
        self.last_refusals.clear()  # A result in place of one would now build on what is undone.
        if not slot.undo_begun:
            self.undoing += 1
            slot.key_since, slot.may_outlive_key = undoing.at, False
            slot.undo_key_ways = undoing.key_ways
        slot.undo_begun, slot.undo_attempts = True, undoing.attempt
        self._attempt(undoing)

    def _attempt(self, intent: r.Again | r.Undoing) -> None:
        self.in_flight[intent.position] = None
        if not intent.afterwards:
            self._use_booking(intent.position)
            self.hurried.pop(intent.position, None)

    def _withheld(self, withheld: r.Withheld) -> None:
        self.withheld = self.withheld or {}
        self.withheld[withheld.position] = withheld

    def _erred(self, erred: r.Erred) -> None:
        slot = self.slots[erred.position]
        self.in_flight.pop(erred.position, None)
        slot.errors, slot.erred_at, slot.retry_at = slot.errors + 1, erred.at, erred.until
        if slot.undo_begun:
            slot.undo_error = erred.error
        else:
            slot.error, slot.doubted, slot.unsent = erred.error, True, erred.unsent
        if family := self.families.get(erred.position + ".undo" * slot.undo_begun):
            family.start_over(only=erred.failed_by)
        self._progress()

    def _booked(self, booked: r.Booked) -> None:
        self.bookings = self.bookings or {}
        self.bookings[booked.position] = booked
        self.deaths = 0

    def booking(self, position: str) -> r.Booked | None:
        """Give the booking for the next attempt at this position, if it has one."""
        return self.bookings.get(position) if self.bookings else None

    def _use_booking(self, position: str) -> None:
        if self.bookings:
            self.bookings.pop(position, None)

    def _bid(self, bid: r.Bid) -> None:
        if bid.position not in self.slots:
            raise IllegalRecord(bid)
        self.bids = self.bids or Bids()
        self.bids.make(bid, self.place)

    @property
    def place(self) -> int:
        """Numbers its last record, in the same way in a copy of a round as in the saga's log."""
        return (self.round - 1 << 28) + self.length - self.dropped

    def _granted(self, granted: r.Granted) -> None:
        (self.bids or Bids()).grant(granted)
        if self.bids and any(self.slots[at].outcome is None for at in self.bids.live):
            self._news(granted)

    def _deadlocked(self, deadlocked: r.Deadlocked) -> None:
        (self.bids or Bids()).doom(deadlocked)
        self._news(deadlocked)

    def _unwound(self, unwound: r.Unwound) -> None:
        self.unwound = self.unwound or set()
        self.unwound.add(unwound.position)
        (self.bids or Bids()).drop(unwound.position)

    def _lent(self, lent: r.Lent) -> None:
        self.bids = self.bids or Bids()
        self.bids.lend(lent)

    def _passed(self, passed: r.Passed) -> None:
        (self.bids or Bids()).pass_on(passed.branch)

    def _vacated(self, vacated: r.Vacated) -> None:
        if self.bids is None:
            raise IllegalRecord(vacated)
        self.bids.forget(vacated.bids)

    def _enter_in_ledger(self, record: r.Entry | r.Compacted) -> None:
        self.ledger, self._phase = folded(self.ledger, record, _SORTS), _LEDGER
        if type(record) is r.Compacted:
            self.length = record.length

    def _acted(self, acted: r.Acted) -> None:
        self.slots[acted.position].had_effect = True

    def _called(self, called: r.Called) -> None:
        self.families.setdefault(called.by, Family()).call(called)
        self.deaths = 0

    def _heard(self, heard: r.Heard) -> None:
        family = self.families[heard.by]
        family.hear(heard)
        if heard.state == "running":
            self._refund_attempt(heard.by)
        if not family.open:
            position = heard.by.removesuffix(".undo")
            if position in self.stuck and self.stuck[position].cause == "waiting":
                del self.stuck[position]
            self._news(heard)

    def _awaited(self, awaited: r.Awaited) -> None:
        self.watchers[awaited.by] = awaited.wants_report or self.watchers.get(awaited.by, False)
        self.awaited |= awaited.in_its_place

    def _reported(self, reported: r.Reported) -> None:
        if not self.owes_reports:
            raise IllegalRecord(reported)
        self.watchers = dict.fromkeys(self.watchers, False)

    def _done(self, done: r.Done) -> None:
        slot = self._settle(done)
        for key in done.signals:
            self._take_signal(slot.entered.signal, key)

    def _take_signal(self, name: str, key: str) -> None:
        inbox = self.inbox.get(name, {})
        if earlier := [(name, other) for other in takewhile(key.__ne__, inbox)]:
            self.passed_over = self.passed_over.union(earlier)
        inbox.pop(key, None)
        if self.stuck and not inbox:  # What did not fit one branch was meant for another.
            for position, stuck in list(self.stuck.items()):
                if stuck.cause == "signal" and self.slots[position].entered.signal == name:
                    del self.stuck[position]

    def _unread(self, unread: r.Unread) -> None:
        slot = self.slots[unread.position]
        if slot.undone or type(slot.outcome) is not r.Done or self.arrivals is None:
            raise IllegalRecord(unread)
        slot.undo_begun = slot.undone = True
        name = slot.entered.signal
        for key in slot.outcome.signals:
            self.inbox[name] = self.arrivals.put_back(name, key, self.inbox[name])

    def _failed(self, failed: r.Failed) -> None:
        slot = self._settle(failed)
        if not failed.refused and slot.entered.mode in ("settled", "pivot"):
            raise IllegalRecord(failed)
        slot.error = failed.error
        if failed.refused:
            self.last_refusals[failed.position] = None
            if self.pivot == failed.position:
                self.pivot = None

    def _stopped(self, stopped: r.Stopped) -> None:
        if booked := self.booking(stopped.position):
            self.unused_bookings += (booked,)
            self._use_booking(stopped.position)
        if stopped.position in self.slots:
            if stopped.called and self.slots[stopped.position].entered.mode != "plain":
                raise IllegalRecord(stopped)
            self._settle(stopped)
        else:
            self.history.append(stopped)

    def _undone(self, undone: r.Undone) -> None:
        slot = self.slots[undone.position]
        if slot.undone or not slot.undo_begun:
            raise IllegalRecord(undone)
        slot.undone, slot.undo_work = True, undone.work
        self.undoing -= 1
        self._close(slot, undone)

    def _abort(self, abort: r.Abort) -> None:
        if self.abort or self.pivot:
            raise IllegalRecord(abort)
        self.abort, self.unwinding = abort, True

    def _reversal(self, reversal: r.Reversal) -> None:
        self._abort(r.Abort(reversal.at))
        self.reversal = reversal

    def _reversed(self, link: r.Reversed) -> None:
        if self.state is not State.DONE:
            raise IllegalRecord(link)
        self.reversed_by = link.by

    def _alerted(self, _: r.Alerted) -> None:
        self.unalerted = 0

    def _stuck(self, stuck: r.Stuck) -> None:
        if self._alerts:
            self.unalerted, self._stuck_at = self.length, stuck.at
        if stuck.cause == "copy":
            self.slots[stuck.position].must_answer = True
        if stuck.cause == "misfit":
            self._take_back_answer(stuck)
            return
        self.stuck[stuck.position], self.misfit = stuck, None
        if stuck.position:
            slot = self.slots[stuck.position]
            slot.resolve = None
            if stuck.cause != "signal":
                slot.note_question()

    def _take_back_answer(self, misfit: r.Stuck) -> None:
        slot = self.slots[misfit.position]
        if slot.resolve is None or (before := slot.displaced) is None:
            raise IllegalRecord(misfit)
        self.resolves = tuple(each for each in self.resolves if each is not slot.resolve)
        slot.resolve, self.misfit = None, misfit
        self.stuck.update((stuck.position, stuck) for stuck in before.stuck)
        self.paused = self.paused or before.pause  # or the step that was done by hand is called
        if before.refusal:
            slot.outcome = before.refusal
            self.history.insert(before.index, before.refusal)
            self.last_refusals[misfit.position] = None

    def _late(self, late: r.Late) -> None:
        self.slots[late.position].late = late.result

    def _published(self, published: r.Published) -> None:
        self.published = self.published or {}
        self.published[published.name] = published

    def _unstuck(self, _: r.Unstuck) -> None:
        self._progress()

    def _end(self, end: r.End) -> None:
        if end.state == "done" and not self.reversal:
            legal = not self.unwinding
        else:
            legal = self.ended_by_hand or (self.abort is not None and not self.undoing)
        if not legal:
            raise IllegalRecord(end)
        self.end, self.owner, self.paused, self.withheld = end, None, None, None
        if self.bids:
            self.bids.drop("")
        self.stuck.clear()
        self._phase = _FINISHED

    def _continued(self, continued: r.Continued) -> None:
        if self.unwinding or self.first is None:
            raise IllegalRecord(continued)
        is_cancelled, keys = self.late_cancel, self.rounds.signal_keys if self.rounds else ()
        self.rounds = Rounds(self.first, continued, signal_keys=keys)
        self._reset(OUTLASTS_A_ROUND)
        self._head(self.rounds.head)
        self.must_finish = continued.must_finish
        if self.bids:
            self.bids.drop("")
        if is_cancelled:
            self._marker(r.Marker(continued.at, "cancel"))

    def _carried(self, carried: r.Carried) -> None:
        if self.length > 1:
            self._reset({"locked"})
        self.length = 0  # So a copy of a round gives each record the `place` that it had.
        for record in carried.records:
            self.apply(record)
        self.length, self.dropped, self.last = carried.length, carried.length - 1, carried
        self.epoch, self.passed_over = carried.epoch, carried.passed_over
        self.signal_keys.update((name, key) for name, key, _ in carried.signal_keys)
        if self.rounds:
            self.rounds.is_carried, self.rounds.signal_keys = True, carried.signal_keys
        if carried.round_of:  # What it had not read, or still owed, has gone on with the saga.
            self.round_of, self.inbox, self.watchers, self.bids = carried.round_of, {}, {}, None

    def _reset(self, kept: Container[str]) -> None:
        empty = Fold()
        for name in self.__struct_fields__:
            if name not in kept:
                setattr(self, name, getattr(empty, name))

    def _latecancel(self, _: r.LateCancel) -> None:
        self.late_cancel = True

    def _marker(self, marker: r.Marker) -> None:
        if not self.can_mark:
            raise IllegalRecord(marker)
        self.marker, self.unwinding, self.late_cancel = marker, True, False
        self._news(marker)

    def _signal(self, signal: r.Signal) -> None:
        if (signal.name, signal.key) in self.signal_keys:
            raise IllegalRecord(signal)
        self.signal_keys.add((signal.name, signal.key))
        self.inbox.setdefault(signal.name, {})[signal.key] = signal
        self.arrivals = self.arrivals or Arrivals()
        self.arrivals.add(signal)
        self._news(signal)

    def _resolve(self, resolve: r.Resolve) -> None:
        if (resolve.answer == "signals") != (self.end is not None):
            raise IllegalRecord(resolve)
        self.resolves += (resolve,)
        if resolve.answer not in ("end", "signals"):
            slot, self.misfit = self.slots[resolve.position], None
            slot.note_question()
            if self.withheld and (withheld := self.withheld.pop(resolve.position, None)):
                self._refund_attempt(resolve.position)  # Its intent was written only for this.
                slot.uncalled = withheld.value is not None
            before = Displaced([], self.paused)
            answered = [resolve.position]
            if resolve.answer == "result" and isinstance(slot.outcome, r.Failed):
                # Past the pivot, a person's result takes the place of the last refusal.
                del self.last_refusals[resolve.position]
                before.refusal, before.index = slot.outcome, self.history.index(slot.outcome)
                del self.history[before.index]
                slot.outcome = None
                answered.append("")
            before.stuck = [self.stuck.pop(at) for at in answered if at in self.stuck]
            slot.resolve, slot.displaced = resolve, before
            if resolve.answer == "refused" and any(x.cause == "disputed" for x in before.stuck):
                slot.late = None  # the person has seen that result, and taken its effect back
        self._news(resolve)

    def _retried(self, retried: r.Retried) -> None:
        meant = self.slots if retried.positions is None else retried.positions
        open_calls = (at for at in meant if self.slots[at].is_open)
        for position in open_calls:
            self.slots[position].may_outlive_key &= position in self.hurried
            self.hurried[position] = retried.due or -math.inf
        for stuck in list(self.stuck.values()):
            if stuck.cause in retried.overrides and stuck.position in meant:
                del self.stuck[stuck.position]
                if stuck.cause in ("expired", "unkeyed"):
                    self.slots[stuck.position].may_outlive_key = True
        for by, family in self.families.items():
            if by.removesuffix(".undo") in meant:
                family.start_over(everything=True)
        self._news(retried, retried.due)

    def _pause(self, pause: r.Pause) -> None:
        self.paused, self.withheld = pause if pause.paused else None, None
        self.is_quiet = pause.paused and self.owner is None
        if pause.paused and self.bookings:
            self.unused_bookings, self.bookings = (*self.bookings.values(),), None
        self._news(pause, pause.due)

    def _hold(self, hold: r.Hold) -> None:
        self.held, self.loss, self.owner = hold.held, hold.loss, None
        self._news(hold)

    def _purged(self, purged: r.Purged) -> None:
        self.purged, self.length, self._phase = purged, purged.length, _PURGED
        self.end = r.End(purged.at, purged.state)

    def _settle(self, outcome: r.Done | r.Failed | r.Stopped) -> Slot:
        slot = self.slots[outcome.position]
        # What was only stopped may go on, if fixed code no longer stops it.
        if slot.outcome and (slot.undo_begun or not isinstance(slot.outcome, r.Stopped)):
            raise IllegalRecord(outcome)
        slot.outcome, slot.outcome_rank = outcome, self.length
        self._close(slot, outcome)
        return slot

    def _close(self, slot: Slot, outcome: r.Outcome) -> None:
        slot.resolve = None
        self.in_flight.pop(outcome.position, None)
        self.history.append(outcome)
        if self.stuck or self.deaths:
            self.stuck.pop(outcome.position, None)
            self._progress()

    def _progress(self) -> None:
        self.deaths = 0
        self.stuck.pop("", None)

    def _news(self, record: r.Record, due: float | None = None) -> None:
        if self.rest:  # Its time may be long past, and would undo the spacing of a bulk retry.
            self.rest = self.wake = None
        self.wake = min(due or record.at, math.inf if self.wake is None else self.wake)


def lock_entries(saga_id: str, fold: Fold) -> list[r.Queued]:
    """Give the entries that put a saga's locks into a journal that lacks them."""
    entries: list[r.Queued] = []
    for position, bids in fold.bids.live.items() if fold.bids else ():
        assert fold.head is not None
        asked = [x.queued(x.made.at, key, saga_id, fold.head) for x in bids for key in x.made.keys]
        held = len(asked) - (0 if fold.slots[position].outcome else len(not_granted(bids)))
        for entry in asked[:held]:
            entry.holds = True
        entries += asked[: held + 1]
    return entries


def _by_kind(*kinds: type) -> dict[type, Callable[[Fold, Any], None]]:
    return {kind: getattr(Fold, f"_{kind.__name__.lower()}") for kind in kinds}


_SORTS: dict[type, type[Ledger]] = {
    kind: sort for sort in (Locks, Pace, Schedules) for kind in sort.entry_kinds
}
_OF_LEDGERS: dict[type, Callable[[Fold, Any], None]] = dict.fromkeys(
    (*_SORTS, r.Compacted), Fold._enter_in_ledger
)

_TRANSITIONS = (
    _by_kind(r.Head, r.Purged, r.Carried) | _OF_LEDGERS,
    _by_kind(*set(r.Record.__subclasses__()) - {r.Head, r.Purged, r.Reported, *_OF_LEDGERS}),
    _by_kind(r.Purged, r.Awaited, r.Reported, r.Vacated, r.Reversed, r.Resolve),
    _by_kind(r.Purged),
    _OF_LEDGERS,
)
"""For each phase, the records that may come next."""
