"""What steps and undos share: a place at the limiter, an intent on disk, the call, the backoff.

Whether a call may be made is decided by `holds_back` and `_is_paused` alone. They are asked before
the intent is written, and again just before the function is called.
"""

import math
import re
from collections.abc import Iterable
from functools import partial
from typing import Any, TypeVar, final

from saga.dsl.actions import Action, names_a_barrier
from saga.dsl.context import Current
from saga.dsl.outcomes import Raised, Reply, Returned
from saga.dsl.policy import LONGEST, Rate
from saga.dsl.ports import Effect
from saga.dsl.steps import Invocation
from saga.errors import DefinitionError
from saga.journal import records as r
from saga.journal.family import Family, Link
from saga.journal.fold import Fold
from saga.journal.slots import Slot
from saga.machine.commands import (
    WITHHELD,
    Command,
    CutShort,
    Interrupt,
    Invoke,
    Report,
    TimedOut,
    Turn,
)
from saga.machine.operation import (
    ASKING,
    BACKOFF,
    FINISHED,
    HUNG_AFTER,
    QUEUED,
    READY,
    RECALLING,
    RESOLVED,
    RUNNING,
    STUCK,
    WAITING,
    Draft,
    Operation,
)
from saga.machine.pacing import Pacing
from saga.machine.reviews import broken_call, reviewed
from saga.opaque import Opaque
from saga.values.calls import Call
from saga.values.exceptions import summary

E = TypeVar("E", bound=Effect)

RECORDED_ATTEMPTS = 16
"""Later attempts are recorded only at powers of two, so that a stuck saga's log stays small.

One that a person asked for is recorded too, and so is one that ends in a new way.
"""
RECORDED_ERRORS = 48
"""After so many, a service is taken to flap, and only some changes of its error are recorded."""

AFTER_WRITES = "What counted as its effect: "
"""Begins a note on a refusal, which is thus stored for an undo that must explain itself."""

_INCIDENTAL = re.compile(r"\b(?![1-5]\d\d\b)[\w-]*\d[\w.:-]*")
"""A time or a request's id in an error's message: any word with a digit, but an HTTP status."""

Result = tuple[str, Any]
"""The text of what a call returned, and the copy of it that a replay would see."""


@final
class Failure(Opaque):
    error: BaseException
    text: str
    refused: bool = False
    hopeless: bool = False
    """Another attempt would fail in the same way."""
    beyond_undo: bool = False
    """The step's undo would not take back all that it did."""


class CallOperation(Operation[E], kw_only=True):
    action: Action
    is_undo: bool = False
    called: bool = False
    """Its service may have seen its key."""
    _unrecorded: int = 0
    """How many more attempts it has had than the fold counts."""
    _outcome: Result | Failure | None = None
    _current: Current | None = None
    _intent_landed: r.Record | None = None
    _began: float = 0.0
    """These three are of the latest attempt."""
    _had_effect: bool = False
    """The library saw one of its attempts have an effect."""
    _used_barrier: bool = False
    _unguarded: bool = False
    """It may have dealt with a service that has no barrier."""
    _sent_to: tuple[str, ...] = ()
    _may_have_sent: bool = False
    """An attempt has left a write in doubt, or was made before this run."""
    _is_resumed: bool = False
    _is_unsent: bool = True
    """No attempt so far can have written anything, as far as the library sees."""
    _trials: int = 0
    """How many attempts failed only on a suspicion. The retry policy does not count those."""
    _pacing: Pacing | None = None
    _hang: str | None = None
    """Why the attempt in flight is taken to hang, if it is."""

    def holds_back(self, fold: Fold, now: float) -> bool:
        """Whether something must be dealt with in place of a further attempt."""
        if self._is_unwanted(fold) or (fold.stuck and self._waits_for_a_retry(fold)):
            return True
        return self.called and now >= self._key_expires(fold)

    def may_call(self, fold: Fold, now: float) -> bool:
        if self._pacing and not self._pacing.has_turn(now):
            return False
        if fold.paused and self._is_paused(fold):
            return False
        # After so long a pause another node may have made the call, and its key may be forgotten.
        intent, ttl = self._intent_landed, self.action.key_ttl
        return not ((intent and ttl and now - intent.at >= ttl) or self.holds_back(fold, now))

    def is_given_up(self, fold: Fold) -> bool:
        """Whether it is to end with no further attempt, whatever the one in flight may give."""
        return (slot := fold.slots.get(self.position)) is not None and slot.resolve is not None

    def unwanted_children(self, fold: Fold, now: float) -> Iterable[Link]:
        if not ((family := self._family(fold)) and family.open):
            return ()
        if self.is_given_up(fold) or (self.phase is not RUNNING and self._is_failing(fold, now)):
            return family.open.values()
        # One that a task of its own still waits for goes on, until the step is to be undone.
        has_returned = self._outcome is not None and type(self._outcome) is not Failure
        return [link for link in family.open.values() if link.left] if has_returned else ()

    def advance(self, draft: Draft) -> Reply | None:
        if self.phase is RUNNING:
            if self.until is not None and draft.now >= self.until:
                self._show_hang(draft)
            return None
        if draft.fold.families and self._waits_on_children(draft):
            return None
        fold, position = draft.fold, self.position
        if outcome := self._outcome:
            self._outcome = None
            if type(outcome) is Failure and (secrets := draft.secrets()):
                outcome.text = self._describe(outcome.error, secrets)
            if self._unrecorded and not self._intent_landed and self._is_news(fold, outcome):
                self._record_afterwards(draft)
            if fold.resolves and fold.slots[position].resolve:  # The person's answer stands.
                if type(outcome) is not Failure and not self.is_undo:
                    draft.add(r.Late(draft.now, position, outcome[0]))
            elif reply := self._take(draft, outcome):
                return reply
        if self._had_effect and not (self.is_undo or fold.slots[position].had_effect):
            draft.add(r.Acted(draft.now, position))  # the refusal may come on another node
        if fold.paused and self._is_paused(fold) and self._awaits_resume(fold):
            draft.places.vacate(position)
            self.phase, self.until = WAITING, None
        elif self.holds_back(fold, draft.now):
            draft.places.vacate(position)
            if position not in fold.slots or not fold.slots[position].resolve:
                return self._stop(draft)
            self.phase = RESOLVED
        elif self.until is not None and draft.now < self._hurry(fold, self.until):
            if self.phase is not WAITING:  # for a turn of its rate
                self.phase = STUCK if position in fold.stuck else BACKOFF
        elif self.action.rate:
            self._pace(draft, self.action.rate)
        elif draft.places.admit(position, self.action, fold, self.is_undo):
            self.phase, self.until = READY, None
        else:
            self.phase, self.until = QUEUED, None
        return None

    def _hurry(self, fold: Fold, until: float) -> float:
        self.until = min(until, fold.hurried.get(self.position, until))
        return self.until

    def _is_paused(self, fold: Fold) -> bool:
        """A step that is a saga may still fetch the outcome of a child that has ended."""
        family = self._family(fold) if self.action.child else None
        return not (family and family.links[-1].ended and not family.links[-1].superseded)

    def _awaits_resume(self, fold: Fold) -> bool:
        """A call that a person may be doing by hand is not stopped, so that they can say so."""
        if slot := fold.slots.get(self.position):
            return slot.resolve is None
        return fold.withholds(self.position) or not self.is_given_up(fold)

    def _is_news(self, fold: Fold, outcome: Result | Failure) -> bool:
        """Whether an attempt that was not announced has ended in a way that must be recorded."""
        if type(outcome) is not Failure or self._is_final(fold, outcome):
            return True
        slot = fold.slots[self.position]
        if slot.errors >= RECORDED_ERRORS and self._unrecorded * 16 < self._attempts(fold):
            return False
        return slot.last_error is None or _gist(slot.last_error) != _gist(outcome.text)

    def _record_afterwards(self, draft: Draft) -> None:
        kind = r.Undoing if self.is_undo else r.Again
        draft.add(kind(self._began, self.position, self._attempts(draft.fold), afterwards=True))
        self._unrecorded = 0

    def _is_final(self, fold: Fold, failure: Failure) -> bool:
        """Whether no attempt is to follow this failure."""
        return False

    def _pace(self, draft: Draft, rate: Rate) -> None:
        position, action = self.position, self.action
        pacing = self._pacing = self._pacing or Pacing(rate, position, action.name, self.is_undo)
        self.until = None
        if (comes_back := pacing.comes_back(draft)) > draft.now:
            draft.places.vacate(position)
            self.phase, self.until = WAITING, comes_back
        elif not draft.places.admit(position, action, draft.fold, self.is_undo):
            self.phase = QUEUED
        else:
            self.phase = READY if pacing.has_turn(draft.now) else ASKING

    def hear(self, turn: Turn) -> None:
        assert self._pacing is not None
        self._pacing.hear(turn)

    def propose(self, draft: Draft) -> r.Record | None:
        if self.phase is not READY:
            return draft.add(self._by_hand(draft)) if self.phase is RESOLVED else None
        attempt = self._attempts(draft.fold) + 1 if self.position in draft.fold.slots else 1
        recorded = attempt <= RECORDED_ATTEMPTS or attempt.bit_count() == 1
        if recorded or self.position in draft.fold.hurried or self._family(draft.fold):
            return draft.add(self._intent(draft, attempt))
        return None

    def landed(self, draft: Draft) -> Command | None:
        fold, position, intent = draft.fold, self.position, self.proposal
        if self.phase is READY:
            head = fold.head
            assert head is not None
            self.phase, self._intent_landed, self._began = RUNNING, intent, draft.now
            self._unrecorded = 0 if intent else self._unrecorded + 1
            attempt = 1 if type(intent) is r.Entered else self._attempts(fold)
            if self.called and not (self._current or self._is_unsent):
                self._may_have_sent = self._is_resumed = True
            current = self._current = Current(
                draft.saga_id, position, head.caller, attempt, self.is_undo, self.called, head.tags
            )
            settled = self._settled
            if self.recorder.legacy:
                current.footprint.legacy = True
            else:
                current.namespace = head.namespace or head.name
                current.footprint.has_undo = self._has_undo
                current.footprint.is_settled = settled
                if head.keyless_undo:
                    current.footprint.works_for_undo = not (self.is_undo or self._has_undo)
            prepare = partial(self._repeat if self.called else self._invocation, draft)
            if self.is_undo or fold.unwinding or head.deadline or self.effect.scope.halted:
                self._watch(draft)
            return Invoke(current, self.action, prepare, intent is not None, settled)
        if self.phase is RUNNING:
            self._watch(draft)
            if resolve := fold.slots[position].resolve:
                # Only after a refusal does it matter whether the attempt has had an effect.
                return Interrupt(position, resolve.answer == "refused" and not self._hang, True)
            if self._is_unwanted(fold):
                return Interrupt(position, gently=not self.is_undo)
        elif self.phase is ASKING and self._pacing:
            return self._pacing.ask(draft, may_be_stopped=not self._settled)
        elif self.phase is RESOLVED:  # the answer led to no outcome, so it is looked at again
            self.until = draft.now
        return None

    def _repeat(self, draft: Draft) -> Invocation:
        call = self._invocation(draft)
        if self._current and (self._sent_to or self._may_have_sent) and not self.recorder.legacy:
            self._current.footprint.repeats = call.args, call.kwargs
            self._current.footprint.is_resumed = self._is_resumed
            if not (slot := draft.fold.slots[self.position]).may_outlive_key:
                self._current.footprint.key_ways = self._key_ways(slot)
        return call

    def overrun(self) -> None:
        if not self.recorder.legacy:
            self._hang = f"it is past its timeout of {self.action.timeout:g} seconds, and goes on"
            self.until = -math.inf

    def finish(self, report: Report) -> None:
        """Learn how the attempt ended. What it gave is stored now, before anything can alter it."""
        self.phase, self.until, self._hang = FINISHED, None, None
        assert self._current is not None
        footprint = self._current.footprint
        # A result may tell the body of the failure, and a plain step with no undo may be optional.
        if footprint.barrier_error and type(report) is Returned and report.value is None:
            hidden = footprint.hidden_error() if self._has_undo or self._settled else None
            report = Raised(hidden) if hidden else report
        if type(report) is not Returned or footprint.requests is not None:
            report = reviewed(self._current, report)
            self._sent_to = (*sorted(footprint.sent_to.union(self._sent_to)),)
            self._may_have_sent |= bool(footprint.unknown_write) or footprint.may_have_written
            is_doubted = self._may_have_sent or footprint.loose_keys or footprint.used_barrier
            self._is_unsent &= not (is_doubted or footprint.had_effect or footprint.calls)
        # A child's refusal passes through a step, and says nothing of what that did with its key.
        if footprint.had_effect or (footprint.calls and footprint.read_key):
            self._had_effect = True
        if footprint.used_barrier:
            self._used_barrier = True
        # An attempt that returned has done all of the work, so the earlier ones add nothing.
        earlier = self._unguarded and type(report) is not Returned
        self._unguarded = earlier or footprint.is_unguarded
        if footprint.mistake:
            mistake = DefinitionError(footprint.mistake)
            text = self._describe(mistake)
            self._trials += footprint.on_trial
            hopeless, beyond_undo = not footprint.on_trial, footprint.beyond_undo
            self._outcome = Failure(mistake, text, hopeless=hopeless, beyond_undo=beyond_undo)
        elif type(report) is Returned:
            self._outcome = self._store(report.value)
        elif type(report) is Raised:
            refusal = self._refusal_in(report.error)
            error = report.error if refusal is None else refusal
            if refusal is not None and (write := self._write_in_doubt(refusal)):
                why, refusal = f"This is no refusal: {write} may have acted.", None
                error.add_note(why)
                if self._settled:  # A person will read this, and no body will.
                    error = RuntimeError(f"{summary(self._describe(error))}. {why}")
            elif footprint.may_hide_effect or (
                error is not report.error and footprint.is_unguarded
            ):
                # Another task of the group may have acted. A plain step's undo is harmless if not.
                self._had_effect |= self._has_undo and not self._settled
            if refusal is not None and footprint.passed and self._settled and self._has_undo:
                error.add_note(AFTER_WRITES + ", ".join(footprint.passed))
            self._outcome = Failure(error, self._describe(error), refusal is not None)
        elif type(report) is TimedOut:
            action = self.action
            late = TimeoutError(f"{action.name} took more than {action.timeout:g} seconds")
            late.__context__ = report.error
            self._outcome = Failure(late, self._describe(late))
        elif report is not CutShort.INTERRUPTED:
            self._unrecorded -= 1
        if report is not WITHHELD:
            self.called = True
            if self._pacing:
                self._pacing.called()

    @property
    def _settled(self) -> bool:
        return True

    @property
    def _has_undo(self) -> bool:
        return False

    def _write_in_doubt(self, refusal: BaseException) -> str | None:
        """Name what may have had an effect, although the attempt has raised a refusal."""
        if self._current is None or self.is_undo or self.recorder.legacy:
            return None
        footprint = self._current.footprint
        # A step that is not settled, or was seen to have an effect, gets its undo in any case.
        is_open = self._settled and (
            not self._has_undo if self._had_effect else self._may_have_sent
        )
        has_asked = footprint.read_key or footprint.requests or footprint.used_barrier
        if is_open and not (has_asked or (self._had_effect and footprint.calls)):
            is_seen = self._sent_to or self._had_effect or not self._is_resumed
            if is_seen or names_a_barrier(self._given and self._given.fn, depth=6):
                return "an earlier attempt, whose write this one did not repeat,"
        return footprint.unknown_write or broken_call(self._current, refusal)

    def _refusal_in(self, error: BaseException) -> BaseException | None:
        """A task group wraps what its tasks raise. If all of that is refusals, the first counts."""
        if isinstance(error, self.action.refusals):
            return error
        if not isinstance(error, BaseExceptionGroup) or self.recorder.legacy:
            return None
        refusals = [self._refusal_in(each) for each in error.exceptions]
        return None if any(each is None for each in refusals) else refusals[0]

    def _family(self, fold: Fold) -> Family | None:
        return fold.families.get(self.position + ".undo" * self.is_undo)

    def _waits_on_children(self, draft: Draft) -> bool:
        """A call ends only after its children have, so that its undo never runs beside them."""
        fold = draft.fold
        family = self._family(fold) or Family()
        if self._outcome and not self.is_given_up(fold) and (doubt := self._doubt(family)):
            self._outcome = None
            draft.add(r.Erred(draft.now, self.position, self._describe(DefinitionError(doubt))))
            draft.call_a_person("child", doubt, self.position)
        if self._sees_children_out(draft):
            if self._outcome:  # which is only in memory, so the saga must not be evicted
                self.phase = RECALLING
        elif self._is_parked(fold, family) and not self.holds_back(fold, draft.now):
            self.phase, self.until = WAITING, None
            for link in family.open.values():
                self._watch_child(draft, link, max(link.called.at, _overdue_since(fold)))
        else:
            if self.phase is WAITING or self.phase is RECALLING:
                self.until = None
            return False
        draft.places.vacate(self.position)
        return True

    def _doubt(self, family: Family) -> str | None:
        """Say why the attempt may have done other work than an earlier one, if it may."""
        assert self._current is not None
        footprint = self._current.footprint
        if footprint.doubt or type(self._outcome) is Failure or self.recorder.legacy:
            return footprint.doubt
        for (work, nth), link in family.by_work.items():
            if link.committed and link.called.id in footprint.left:
                return (
                    f"it stopped waiting for the saga {link.called.id!r} and returned, and that"
                    " saga has committed all the same"
                )
            if link.must_be_rejoined and not footprint.has_called(work, nth):
                return (
                    f"it returned without calling the saga {link.called.name} ({link.called.id!r})"
                    " as an earlier attempt did, so it may have done that work twice. Have each"
                    " attempt call the same sagas with the same arguments"
                )
        return None

    def _is_parked(self, fold: Fold, family: Family) -> bool:
        if (stuck := fold.stuck.get(self.position)) and stuck.cause == "child":
            return True
        return not self._outcome and any(link.state == "running" for link in family.open.values())

    def _is_failing(self, fold: Fold, now: float) -> bool:
        """Whether it would be recorded as failed now, but for its children."""
        return False

    @property
    def _near(self) -> tuple[type, ...]:
        """The classes that its function has at hand."""
        return ()

    @property
    def _given(self) -> Call | None:
        raise NotImplementedError

    def _describe(self, error: BaseException, secrets: Iterable[str] = ()) -> str:
        return self.recorder.describe(error, self._near, {*self.secrets(), *secrets})

    def secrets(self) -> set[str]:
        return self._given.secrets() if self._given else set()

    def _is_unwanted(self, fold: Fold) -> bool:
        """Whether an attempt in flight should be interrupted."""
        return fold.slots[self.position].resolve is not None

    def _watch(self, draft: Draft) -> None:
        """Start to time the attempt in flight, once it holds the saga up."""
        fold = draft.fold
        assert fold.head is not None
        if self.recorder.legacy:
            holds_up = self.is_undo and self.action.timeout is None
        else:
            overdue = fold.head.deadline is not None and draft.now >= fold.head.deadline
            holds_up = self.is_undo or overdue or fold.unwinding or self.effect.scope.halted
        if (holds_up or fold.paused) and self.until is None and not self._hang:
            self.until = draft.now + HUNG_AFTER

    def _show_hang(self, draft: Draft) -> None:
        self.until = None
        self._hang = self._hang or f"it has not returned for {HUNG_AFTER:g} seconds"
        if (family := self._family(draft.fold)) and family.open:
            self._hang = f"it waits for the saga {next(iter(family.open))!r}. See that one's status"
        if self.position not in draft.fold.stuck:
            cause: r.Cause = "undo" if self.is_undo else "step"
            draft.call_a_person(cause, self._hang, self.position, hangs=True)

    def _attempts(self, fold: Fold) -> int:
        if (slot := fold.slots.get(self.position)) is None:
            return 0
        return (slot.undo_attempts if self.is_undo else slot.attempts) + self._unrecorded

    def _is_spent(self, fold: Fold) -> bool:
        on_trial = self._current is not None and self._current.footprint.on_trial
        return self._attempts(fold) - self._trials >= self.action.retry.attempts and not on_trial

    def _back_off(self, draft: Draft, failure: Failure) -> None:
        delay = self.action.retry.delay(self._attempts(draft.fold), draft.random)
        asked = getattr(failure.error, "retry_after", None)
        if isinstance(asked, int | float) and delay < asked < LONGEST:
            delay = asked
        self.until = min(draft.now + delay, self._key_expires(draft.fold))
        if self.position in draft.fold.in_flight:  # which an unrecorded attempt never is
            erred = r.Erred(draft.now, self.position, failure.text, until=self.until)
            # A later attempt that went unrecorded would make this untrue.
            is_followed = self._attempts(draft.fold) < RECORDED_ATTEMPTS
            erred.unsent = self._is_unsent and is_followed and not self.is_undo
            if self._current and self._family(draft.fold):
                erred.failed_by = self._current.footprint.failed_by(failure.error)
            draft.add(erred)

    def _report_failure(self, draft: Draft, cause: r.Cause, failure: Failure) -> None:
        """Call a person. Attempts go on meanwhile, unless each would have an effect of its own."""
        unkeyed = self._current is not None and self._current.footprint.unkeyed
        draft.call_a_person("unkeyed" if unkeyed else cause, summary(failure.text), self.position)

    def _waits_for_a_retry(self, fold: Fold) -> bool:
        stuck = fold.stuck.get(self.position)
        return stuck is not None and stuck.cause in ("unkeyed", "copy")

    def _key_expires(self, fold: Fold) -> float:
        """Say from when a repeat may count as a new call."""
        slot, family = fold.slots[self.position], self._family(fold)
        if slot.may_outlive_key and (self.position in fold.hurried or self.phase is RUNNING):
            return math.inf
        since = family.key_since(slot.key_since) if family else slot.key_since
        return math.inf if (ttl := self._key_ttl(slot)) is None else since + ttl

    def _key_ttl(self, slot: Slot) -> float | None:
        return self.action.key_ttl

    def _why_expired(self, fold: Fold, why: str | None = None) -> str:
        error = fold.slots[self.position].last_error
        why = why or (
            f"the outcome of {self.action.name} has been unknown for longer than its key_ttl, so"
            " its service may have forgotten the key, and would act twice on a repeat"
        )
        return f"{why}. Its last error was {summary(error)}" if error else why

    def _await_a_person(self, draft: Draft, cause: r.Cause, why: str) -> None:
        """Make no further attempt until a person answers for it, or asks for one."""
        self.phase, self.until = WAITING, None
        draft.call_a_person(cause, why, self.position)

    def _key_ways(self, slot: Slot) -> tuple[int, int]:
        """Those of the code that made the first attempt, and those of today's."""
        raise NotImplementedError

    def _stop(self, draft: Draft) -> Reply | None:
        """Deal with whatever holds it back, other than a person's answer."""
        raise NotImplementedError

    def _by_hand(self, draft: Draft) -> r.Record:
        """Make the record that a person's answer leads to."""
        raise NotImplementedError

    def _intent(self, draft: Draft, attempt: int) -> r.Record:
        raise NotImplementedError

    def _invocation(self, draft: Draft) -> Invocation:
        """Make the call, with new copies of its arguments."""
        raise NotImplementedError

    def _store(self, value: object) -> Result | Failure:
        return "null", None

    def _take(self, draft: Draft, outcome: Result | Failure) -> Reply | None:
        """Record how an attempt ended."""
        raise NotImplementedError


def _gist(error: str) -> str:
    return _INCIDENTAL.sub("", summary(error)[:1000])


def _overdue_since(fold: Fold) -> float:
    turned = fold.marker or fold.abort
    return turned.at if turned else (fold.head and fold.head.deadline) or math.inf
