"""Steps and undos: a place at the limiter, an intent on disk, the call, the backoff.

A step is attempted until it returns, is refused, is given up as unknown, or is stopped. An undo is
attempted until it succeeds. A person may answer for either.

Whether a call may be made is decided by `holds_back` alone. It is asked before the intent is
written, and again just before the function is called.
"""

import json
from functools import partial
from typing import Any, Self, TypeVar, final

from saga.dsl.actions import Action
from saga.dsl.context import Current
from saga.dsl.fit import mentions_unknown
from saga.dsl.outcomes import NOTHING, STOPPED, Raised, Reply, Returned, Unknown
from saga.dsl.policy import LONGEST
from saga.dsl.ports import Act, Effect, Undo
from saga.dsl.steps import Invocation
from saga.errors import Cancelled, DefinitionError, Refused
from saga.journal import records as r
from saga.journal.fold import Fold, Slot
from saga.journal.sharing import Sharing, expanded
from saga.machine.commands import WITHHELD, Command, CutShort, Interrupt, Invoke, Report, TimedOut
from saga.machine.operation import (
    BACKOFF,
    FINISHED,
    QUEUED,
    READY,
    RESOLVED,
    RUNNING,
    STUCK,
    WAITING,
    Draft,
    Mismatch,
    Operation,
)
from saga.opaque import Opaque
from saga.values.calls import CLOSURE, Call
from saga.values.codecs import Codec
from saga.values.exceptions import summary
from saga.values.lineage import classes_near
from saga.values.matching import Difference, Stale
from saga.values.recorder import Recorder
from saga.values.trees import displayed, from_json
from saga.values.values import result

E = TypeVar("E", bound=Effect)

RECORDED_ATTEMPTS = 16
"""Later attempts are recorded only at powers of two, so that a stuck saga's log stays small."""

HUNG_AFTER = 300.0
"""An undo that has no timeout shows as stuck once an attempt has taken so many seconds."""

Result = tuple[str, Any]
"""The text of what a call returned, and the copy of it that a replay would see."""


@final
class Failure(Opaque):
    error: BaseException
    text: str
    refused: bool = False
    hopeless: bool = False
    """Another attempt would fail in the same way."""


class CallOperation(Operation[E], kw_only=True):
    action: Action
    is_undo: bool = False
    called: bool = False
    """Its service may have seen its key."""
    _unrecorded: int = 0
    """How many more attempts it has had than the fold counts."""
    _outcome: Result | Failure | None = None
    _current: Current | None = None
    """Of the latest attempt."""
    _had_effect: bool = False
    """The library saw one of its attempts have an effect."""

    def holds_back(self, fold: Fold, now: float) -> bool:
        """Whether something must be dealt with in place of a further attempt."""
        return self._is_unwanted(fold)

    def advance(self, draft: Draft) -> Reply | None:
        if self.phase is RUNNING:
            return None
        if outcome := self._outcome:
            self._outcome = None
            if reply := self._take(draft, outcome):
                return reply
        fold, position = draft.fold, self.position
        if self.holds_back(fold, draft.now):
            draft.places.vacate(position)
            if position not in fold.slots or not fold.slots[position].resolve:
                return self._stop(draft)
            self.phase = RESOLVED
        elif self.until is not None and draft.now < self.until and position not in fold.hurried:
            self.phase = STUCK if position in fold.stuck else BACKOFF
        elif draft.places.admit(position, self.action, fold, self.is_undo):
            self.phase, self.until = READY, None
        else:
            self.phase, self.until = QUEUED, None
        return None

    def propose(self, draft: Draft) -> r.Record | None:
        if self.phase is not READY:
            return draft.add(self._by_hand(draft)) if self.phase is RESOLVED else None
        attempt = self._attempts(draft.fold) + 1 if self.position in draft.fold.slots else 1
        recorded = attempt <= RECORDED_ATTEMPTS or attempt.bit_count() == 1
        if recorded or self.position in draft.fold.hurried:
            return draft.add(self._intent(draft, attempt))
        return None

    def landed(self, draft: Draft) -> Command | None:
        fold, position, intent = draft.fold, self.position, self.proposal
        if self.phase is READY:
            assert fold.head is not None
            self.phase = RUNNING
            self._unrecorded = 0 if intent else self._unrecorded + 1
            attempt = 1 if type(intent) is r.Entered else self._attempts(fold)
            current = self._current = Current(
                draft.saga_id, position, fold.head.caller, attempt, self.is_undo, self.called
            )
            prepare = partial(self._invocation, draft)
            return Invoke(current, self.action, prepare, intent is not None)
        if self.phase is RUNNING and self._is_unwanted(fold):
            return Interrupt(position, gently=not self.is_undo)
        if self.phase is RESOLVED:  # the person's answer did not fit, so attempts go on
            self.until = draft.now
        return None

    def finish(self, report: Report) -> None:
        """Learn how the attempt ended. What it gave is stored now, before anything can alter it."""
        self.phase, self.until = FINISHED, None
        if self._current and self._current.footprint.had_effect:
            self._had_effect = True
        if type(report) is Returned:
            self._outcome = self._store(report.value)
        elif type(report) is Raised:
            refused = isinstance(report.error, self.action.refusals)
            self._outcome = Failure(report.error, self._describe(report.error), refused)
        elif type(report) is TimedOut:
            action = self.action
            late = TimeoutError(f"{action.name} took more than {action.timeout:g} seconds")
            late.__context__ = report.error
            self._outcome = Failure(late, self._describe(late))
        elif report is not CutShort.INTERRUPTED:
            self._unrecorded -= 1
        self.called = self.called or report is not WITHHELD

    @property
    def _near(self) -> tuple[type, ...]:
        """The classes that its function has at hand."""
        return ()

    def _describe(self, error: BaseException) -> str:
        return self.recorder.describe(error, self._near)

    def _is_unwanted(self, fold: Fold) -> bool:
        """Whether an attempt in flight should be interrupted."""
        return fold.slots[self.position].resolve is not None

    def _attempts(self, fold: Fold) -> int:
        if (slot := fold.slots.get(self.position)) is None:
            return 0
        return (slot.undo_attempts if self.is_undo else slot.attempts) + self._unrecorded

    def _is_spent(self, fold: Fold) -> bool:
        return self._attempts(fold) >= self.action.retry.attempts

    def _back_off(self, draft: Draft, failure: Failure) -> None:
        if self.position in draft.fold.in_flight:  # which an unrecorded attempt never is
            draft.add(r.Erred(draft.now, self.position, failure.text))
        delay = self.action.retry.delay(self._attempts(draft.fold), draft.random)
        asked = getattr(failure.error, "retry_after", None)
        if isinstance(asked, int | float) and delay < asked < LONGEST:
            delay = asked
        self.until = draft.now + delay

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


class StepOperation(CallOperation[Act], kw_only=True):
    call: Call

    @classmethod
    def of(cls, act: Act, position: str, recorder: Recorder) -> Self:
        return cls(act, position, recorder, action=act.action, call=act.freeze(recorder))

    @property
    def _settled(self) -> bool:
        return self.effect.plan.mode != "plain"

    @property
    def _expected(self) -> tuple[Codec, str]:
        fn = self.effect.step.fn
        return self.effect.plan.signature.codec(fn, "return"), result(fn)

    @property
    def _near(self) -> tuple[type, ...]:
        return *self.action.refusals, *classes_near(self.effect.step.fn, self.effect.step.args)

    def __str__(self) -> str:
        return self.action.name

    def freeze(self) -> None:
        self.call = self.effect.freeze(self.recorder)

    def match(self, slot: Slot, fold: Fold) -> None:
        if self.called:  # It was matched as it was asked for.
            return
        entered, act, is_same = slot.entered, self.effect, self.recorder.is_same_function
        plan, undo = act.plan, act.step.undo_call
        if entered.mode == "builtin" or entered.name != self.action.name:
            raise Mismatch
        if not is_same(entered.function, act.step.fn, strict=not self.action.is_named):
            raise Mismatch(f"that was {entered.function}, and the code asks for {plan.function}")
        # Once it has returned, it no longer matters whether it was settled.
        harmless = isinstance(slot.outcome, r.Done) and "pivot" not in (plan.mode, entered.mode)
        if plan.mode != entered.mode and not harmless:
            raise Mismatch(f"it was entered as a {entered.mode} step, and is now a {plan.mode} one")
        # An undo that is gone may give way to another, which is one way to fix it.
        if (undo is None) != (entered.undo is None) or (
            undo and not is_same(entered.undo_function, undo.fn, strict=False)
        ):
            was = entered.undo_function or entered.undo
            raise Mismatch(f"its undo was {was}, and is now {plan.undo_function}")
        try:
            adopted = self._compare_arguments(entered, fold)
        except Mismatch as mismatch:
            if not self.recorder.adopted or isinstance(mismatch.__cause__, Stale):
                raise
            adopted = True
        for _ in range(3):  # Putting a value back changes the step's arguments, or the undo's.
            if adopted:
                with self.recorder.matching():
                    self.freeze()
                adopted = self._compare_arguments(entered, fold)
        if adopted:
            raise Mismatch("one object now stands where several with generated fields stood")
        self.called = True

    def _compare_arguments(self, entered: r.Entered, fold: Fold) -> bool:
        """Raise Mismatch, or say whether a generated value was put back."""
        sides = (
            ("its", self.call, entered.args),
            ("its undo's", self.effect.frozen_undo, entered.undo_args),
        )
        for whose, call, text in sides:
            try:
                if call and self.recorder.compare(call, expanded(fold, text)):
                    return True
            except Difference as difference:
                raise Mismatch(f"in {whose} arguments, {difference}") from difference
        return False

    def recall(self, outcome: r.Outcome, slot: Slot) -> Reply:
        if slot.left_effect(outcome):
            self.effect.entered = slot.rank
        if isinstance(outcome, r.Done):
            return Returned(self.recorder.load(outcome.result, *self._expected))
        if isinstance(outcome, r.Failed):
            where = f"step {self.action.name} (position {self.position})"
            return Raised(self.recorder.rebuild(outcome.error, self._near), where)
        return STOPPED

    def holds_back(self, fold: Fold, now: float) -> bool:
        if not self.called:
            return self.effect.scope.halted or fold.unwinding
        slot, ttl = fold.slots[self.position], self.action.key_ttl
        expired = ttl is not None and now - slot.key_since >= ttl
        return bool(slot.resolve) or self._stops(fold) or expired

    def _stops(self, fold: Fold) -> bool:
        return self.halted(fold) and not (self.called and self._settled)

    def _stop(self, draft: Draft) -> Reply | None:
        slot = draft.fold.slots.get(self.position)
        if self._stops(draft.fold):
            draft.add(stopped := r.Stopped(draft.now, self.position, self.called))
            return self.recall(stopped, slot) if slot else STOPPED
        why = (
            f"the outcome of {self.action.name} has been unknown for longer than its key_ttl, so"
            " its service may have forgotten the key, and would act twice on a repeat"
        )
        if self._settled:
            self.phase, self.until = WAITING, None
            draft.call_a_person("expired", why, self.position)
            return None
        assert slot is not None
        text = slot.error or self._describe(TimeoutError(why))
        return self._fail(draft, Failure(self.recorder.rebuild(text, self._near), text))

    def _by_hand(self, draft: Draft) -> r.Record:
        resolve = draft.fold.slots[self.position].resolve
        assert resolve is not None
        if resolve.result is None:
            note = displayed(from_json(resolve.note)) if resolve.note else None
            refusal = Refused(note or "refused by a person")
            return r.Failed(draft.now, self.position, self._describe(refusal), refused=True)
        try:
            valid = self.recorder.values.accept(resolve.result, *self._expected)
        except DefinitionError as misfit:
            why = f"the result that was given by hand does not fit. {misfit}"
            return r.Stuck(draft.now, "step", json.dumps(why), self.position)
        return r.Done(draft.now, self.position, valid)

    def _intent(self, draft: Draft, attempt: int) -> r.Record:
        if self.position in draft.fold.slots:
            return r.Again(draft.now, self.position, attempt)
        plan, undo = self.effect.plan, self.effect.frozen_undo
        args, undo_args = self.call.scalar_text, undo.scalar_text if undo else "{}"
        if args is None or undo_args is None:
            sharing = draft.sharing = draft.sharing or Sharing(draft.fold)
            parts = self.call.parts, undo.parts if undo else {}
            shared = sharing.texts(self.position, *parts)
            args, undo_args = args or shared[0], undo_args or shared[1]
        return r.Entered(
            draft.now,
            self.position,
            plan.action.name,
            args,
            plan.undo.name if plan.undo else None,
            undo_args,
            plan.mode,
            function=plan.function,
            undo_function=plan.undo_function,
        )

    def _invocation(self, draft: Draft) -> Invocation:
        return Invocation(*self.call.fresh())

    def _is_unwanted(self, fold: Fold) -> bool:
        return super()._is_unwanted(fold) or (fold.unwinding and not self._settled)

    def _store(self, value: object) -> Result | Failure:
        act = self.effect
        try:
            if CLOSURE in self.call.marks and not act.scope.in_branch:
                self.recorder.check_variables(self.call, act.scope)
            return self.recorder.store_result(act.step.fn, act.plan.signature, value)
        except DefinitionError as unstorable:
            return Failure(unstorable, self._describe(unstorable), hopeless=True)

    def _take(self, draft: Draft, outcome: Result | Failure) -> Reply | None:
        if type(outcome) is not Failure:
            draft.add(r.Done(draft.now, self.position, outcome[0]))
            self.effect.entered = draft.fold.slots[self.position].rank
            return Returned(outcome[1])
        spent = outcome.hopeless or self._is_spent(draft.fold)
        if outcome.refused or (spent and not self._settled and not self.halted(draft.fold)):
            return self._fail(draft, outcome)
        self._back_off(draft, outcome)
        if spent and self._settled:
            draft.call_a_person("step", summary(outcome.text), self.position)
        return None

    def _fail(self, draft: Draft, failure: Failure) -> Reply:
        after_effect = failure.refused and self._had_effect
        failed = r.Failed(draft.now, self.position, failure.text, failure.refused, after_effect)
        draft.add(failed)
        reply = self.recall(failed, draft.fold.slots[self.position])
        assert isinstance(reply, Raised)
        reply.original = failure.error
        return reply


class UndoOperation(CallOperation[Undo]):
    @classmethod
    def of(cls, undo: Undo, position: str, recorder: Recorder) -> Self:
        assert undo.act.plan.undo is not None
        return cls(undo, position, recorder, action=undo.act.plan.undo, is_undo=True)

    def __str__(self) -> str:
        return f"the undo {self.action.name}"

    def match(self, slot: Slot, fold: Fold) -> None:
        self.called = True  # its name and arguments were matched with its step

    def recall(self, outcome: r.Outcome, slot: Slot) -> Reply:
        return NOTHING

    def advance(self, draft: Draft) -> Reply | None:
        if self.phase is RUNNING and self.until is not None and draft.now >= self.until:
            self.until = None
            why = f"it has not returned for {HUNG_AFTER:g} seconds, and has no timeout"
            draft.call_a_person("undo", why, self.position)
        reply = super().advance(draft)
        if self.phase is READY and draft.fold.marker:
            # The body will never be told of the error that this undo is for, so record it now.
            draft.abort(self.effect.cause, self.recorder)
        return reply

    def landed(self, draft: Draft) -> Command | None:
        command = super().landed(draft)
        if type(command) is Invoke and self.action.timeout is None:
            self.until = draft.now + HUNG_AFTER
        return command

    def _by_hand(self, draft: Draft) -> r.Record:
        return r.Undone(draft.now, self.position)

    def _intent(self, draft: Draft, attempt: int) -> r.Record:
        return r.Undoing(draft.now, self.position, attempt)

    def _invocation(self, draft: Draft) -> Invocation:
        act = self.effect.act
        assert act.frozen_undo is not None
        fn, args, kwargs = act.frozen_undo.fresh()
        if not act.plan.undo_takes_result:
            return Invocation(fn, args, kwargs)
        slot, action = draft.fold.slots[self.position], act.plan.action
        if isinstance(slot.outcome, r.Done):
            values, legacy = self.recorder.values, self.recorder.legacy
            given = values.load_result(act.step.fn, slot.outcome.result, legacy=legacy)
        else:
            stopped = Cancelled(f"{action.name} was stopped before it gave a result", draft.saga_id)
            rebuild = self.recorder.rebuild_for_undo
            error = rebuild(slot.error, action.refusals) if slot.error else stopped
            given = Unknown(f"{draft.saga_id}#{self.position}", error, mentions_unknown(fn))
        return Invocation(fn, (given, *args), kwargs)

    def _take(self, draft: Draft, outcome: Result | Failure) -> Reply | None:
        if type(outcome) is not Failure:
            draft.add(r.Undone(draft.now, self.position))
            return NOTHING
        self._back_off(draft, outcome)
        if self._is_spent(draft.fold):
            # A body may be waiting to catch its step's error, but cannot go on past a stuck undo.
            draft.abort(self.effect.cause, self.recorder)
            draft.call_a_person("undo", summary(outcome.text), self.position)
        return None
