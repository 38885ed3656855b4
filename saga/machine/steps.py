"""A step is attempted until it returns, is refused, is given up as unknown, or is stopped.

A person may answer for it.
"""

import json
from operator import attrgetter

import msgspec

from saga.dsl.actions import can_reach_barrier
from saga.dsl.outcomes import STOPPED, Raised, Reply, Returned
from saga.dsl.ports import Act
from saga.dsl.slips.copies import LostOnTheUndo, check_changes
from saga.dsl.steps import Invocation
from saga.errors import DefinitionError, Refused
from saga.journal import records as r
from saga.journal.fold import Fold
from saga.journal.sharing import Sharing, expanded
from saga.journal.slots import Slot
from saga.machine.attempts import CallOperation, Failure, Result
from saga.machine.operation import (
    RUNNING,
    WAITING,
    Draft,
    Mismatch,
)
from saga.machine.reviews import check_stop, check_work
from saga.opaque import often_set
from saga.values.by_hand import accept
from saga.values.calls import CLOSURE, Call
from saga.values.codecs import Codec
from saga.values.lineage import classes_near
from saga.values.matching import Difference, Stale
from saga.values.trees import displayed, from_json
from saga.values.values import result

_DISPUTED = (
    "it was resolved as refused, but an attempt that was in flight then returned, and no undo can"
    " take that back. Retry it to go on with that result, or take its effect back by hand and"
    " resolve it as refused with a new note"
)
_DRAWN = ". An id or a time that the body draws must come from `await new_id()` or `await now()`"


@often_set
class StepOperation(CallOperation[Act], kw_only=True):
    call: Call
    _accepted: tuple[str, str] | None = None
    """A result as a person gave it, and as it is stored now that it is known to fit."""
    _copies: tuple[object, ...] = ()
    """The arguments of the latest attempt, if it may change them."""

    @property
    def _settled(self) -> bool:
        return self.effect.plan.mode != "plain"

    @property
    def _has_undo(self) -> bool:
        return self.effect.plan.undo is not None

    @property
    def _expected(self) -> tuple[Codec, str]:
        fn = self.effect.step.fn
        return self.effect.plan.signature.codec(fn, "return"), result(fn)

    @property
    def _near(self) -> tuple[type, ...]:
        return *self.action.refusals, *classes_near(self.effect.step.fn, self.effect.step.args)

    @property
    def _given(self) -> Call | None:
        return self.call

    @property
    def _barrier(self) -> bool:
        return self._used_barrier and not self._unguarded

    @property
    def _repeated(self) -> bool:
        return bool(self._current and self._current.is_repeat and self._current.footprint.unkeyed)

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
        if entered.child != self.action.child:
            raise Mismatch("the code has changed whether that is a saga, or whether it is awaited")
        if not is_same(entered.function, act.step.fn, strict=not self.action.is_named):
            raise Mismatch(f"that was {entered.function}, and the code asks for {plan.function}")
        if plan.has_inferred_mode and entered.mode != "pivot":
            plan = act.plan = msgspec.structs.replace(plan, mode=entered.mode)
        # Once it has returned or was refused, it no longer matters whether it was settled.
        answered = isinstance(slot.outcome, r.Done) or slot.is_refused
        harmless = answered and "pivot" not in (plan.mode, entered.mode)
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
        self.called = self._unguarded = True  # Nobody here saw where its earlier attempts went.
        self._had_effect, self._is_unsent = slot.had_effect, slot.unsent

    def _compare_arguments(self, entered: r.Entered, fold: Fold) -> bool:
        """Raise Mismatch, or say whether a generated value was put back."""
        undo, scope = self.effect.plan.undo, self.effect.scope
        is_rewritten = undo and entered.undo == "<lambda>" != undo.name
        sides = (
            ("its", self.call, entered.args, None),
            (
                "its undo's",
                self.effect.frozen_undo,
                entered.undo_args,
                self.call if is_rewritten else None,
            ),
        )
        for whose, call, text, step in sides:
            try:
                if call and self.recorder.compare(call, expanded(fold, text), scope, step):
                    return True
            except Difference as difference:
                hint = _DRAWN if self.recorder.may_draw else ""
                raise Mismatch(f"in {whose} arguments, {difference}{hint}") from difference
        return False

    def recall(self, outcome: r.Outcome, slot: Slot) -> Reply:
        if slot.left_effect(outcome):
            self.effect.entered = slot
        if isinstance(outcome, r.Done):
            self.effect.is_recalled = True
            return Returned(self.recorder.load(outcome.result, *self._expected))
        if isinstance(outcome, r.Failed):
            where = f"step {self.action.name} (position {self.position})"
            error = self.recorder.rebuild(outcome.error, self._near)
            return Raised(error, where, text=outcome.error)
        return STOPPED

    def holds_back(self, fold: Fold, now: float) -> bool:
        if not self.called:
            return (self.effect.scope.halted or fold.unwinding) and self.halted(fold)
        return self._stops(fold) or self._is_disputed(fold) or super().holds_back(fold, now)

    def is_given_up(self, fold: Fold) -> bool:
        goes_on = self._settled and self.phase is RUNNING  # though this may be its first attempt
        return super().is_given_up(fold) or (self._stops(fold) and not goes_on)

    def _is_failing(self, fold: Fold, now: float) -> bool:
        if self._outcome:
            return type(self._outcome) is Failure and self._is_final(fold, self._outcome)
        return not self._must_finish(fold) and now >= self._key_expires(fold)

    def _is_final(self, fold: Fold, failure: Failure) -> bool:
        spent = (failure.hopeless or self._is_spent(fold)) and not failure.beyond_undo
        return failure.refused or (spent and not self._must_finish(fold) and not self.halted(fold))

    def _must_finish(self, fold: Fold) -> bool:
        """Whether it may not be given up: it is settled, or it cleans up after a stop."""
        after_a_stop = self.effect.scope.halted or fold.unwinding
        return self._must_answer(fold) or (after_a_stop and not self.halted(fold))

    def _must_answer(self, fold: Fold) -> bool:
        slot = fold.slots.get(self.position)
        return self._settled or (slot is not None and slot.must_answer)

    def _stops(self, fold: Fold) -> bool:
        return self.halted(fold) and not (
            self.called and (self._must_answer(fold) or self._waits_for_a_retry(fold))
        )

    def _stop(self, draft: Draft) -> Reply | None:
        slot = draft.fold.slots.get(self.position)
        if self._stops(draft.fold):
            check_stop(self.effect)
            stopped = r.Stopped(draft.now, self.position, self.called, barrier=self._barrier)
            stopped.repeated, stopped.sent_to = self._repeated, self._sent_to
            draft.add(stopped)
            return self.recall(stopped, slot) if slot else STOPPED
        assert slot is not None
        if self._is_disputed(draft.fold):
            self._await_a_person(draft, "disputed", _DISPUTED)
            return None
        if self._waits_for_a_retry(draft.fold):
            self.phase, self.until = WAITING, None
            return None
        why = self._why_expired(draft.fold)
        if self._must_finish(draft.fold):
            self._await_a_person(draft, "expired", why)
            return None
        text = (self.recorder.legacy and slot.error) or self._describe(TimeoutError(why))
        return self._fail(draft, Failure(self.recorder.rebuild(text, self._near), text))

    def check_answer(self, draft: Draft) -> bool:
        """Take back a result that a person has given, if it does not fit. Say if it did so."""
        slot = draft.fold.slots.get(self.position)
        if slot is None or slot.resolve is None or slot.resolve.result is None:
            return False
        if self._accepted is None or self._accepted[0] != slot.resolve.result:
            given = slot.resolve.result
            try:
                self._accepted = given, accept(self.recorder.values, given, *self._expected)
            except DefinitionError as misfit:
                why = f"The result that was given by hand does not fit, and was dropped. {misfit}"
                draft.add(r.Stuck(draft.now, "misfit", json.dumps(why), self.position))
                return True
        return False

    def _by_hand(self, draft: Draft) -> r.Record:
        fold, position, barrier = draft.fold, self.position, self._barrier
        slot = fold.slots[position]
        assert slot.resolve is not None
        if slot.resolve.result is not None:
            assert self._accepted is not None
            return r.Done(draft.now, position, self._accepted[1], barrier=barrier, unsent=True)
        if slot.late and (self.effect.plan.undo is None or fold.pivot not in (None, position)):
            return r.Stuck(draft.now, "disputed", json.dumps(_DISPUTED), position)
        note = displayed(from_json(slot.resolve.note)) if slot.resolve.note else None
        refusal = self._describe(Refused(note or "refused by a person"))
        # A plain step is answered for because it hangs, so it may act yet. Its undo prevents that.
        may_act = not (self._settled or self.action.child or slot.uncalled)
        after_effect = self._has_acted(fold) or may_act
        return r.Failed(draft.now, position, refusal, True, after_effect, barrier=barrier)

    def _has_acted(self, fold: Fold) -> bool:
        """Whether the library has seen an effect of it."""
        slot, family = fold.slots[self.position], self._family(fold)
        if self._had_effect or slot.had_effect or slot.late:
            return True
        return family is not None and any(link.had_effect for link in family.links)

    def _sent_nothing(self, fold: Fold) -> bool:
        """Whether it has returned with no effect, as far as can be told.

        A step that the library saw nothing of may have written behind its back. It is trusted only
        if its code has a way to a barrier, which this call did not take.
        """
        assert self._current is not None
        footprint = self._current.footprint
        is_trusted = self._used_barrier or (
            footprint.requests is None and can_reach_barrier(self.action, self.effect.step.fn)
        )
        return is_trusted and not (self._unguarded or footprint.calls or self._has_acted(fold))

    def _is_disputed(self, fold: Fold) -> bool:
        return self.position in fold.stuck and fold.stuck[self.position].cause == "disputed"

    def _intent(self, draft: Draft, attempt: int) -> r.Record:
        if self.position in draft.fold.slots:
            return r.Again(draft.now, self.position, attempt)
        plan, undo = self.effect.plan, self.effect.frozen_undo
        args, undo_args = self.call.scalar_text, undo.scalar_text if undo else "{}"
        if args is None or undo_args is None:
            sharing = draft.sharing = draft.sharing or Sharing(draft.fold)
            written = attrgetter("parts") if self.recorder.legacy else Call.stamped_parts
            parts = written(self.call)
            is_alike = undo and undo.snapshots and undo.snapshots is self.call.snapshots
            undo_parts = parts if is_alike else written(undo) if undo else {}
            shared = sharing.texts(self.position, parts, undo_parts)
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
            child=plan.action.child,
            cleanup=draft.fold.unwinding and not self.halted(draft.fold),
            key_ways=plan.key_ways,
        )

    def _key_ways(self, slot: Slot) -> tuple[int, int]:
        return slot.entered.key_ways, self.effect.plan.key_ways

    def withhold(self, draft: Draft) -> None:
        if self.position not in draft.fold.slots:
            entered = msgspec.json.encode(self._intent(draft, 1)).decode()
            is_pivot = self.effect.plan.mode == "pivot"
            draft.add(r.Withheld(draft.now, self.position, self.action.name, entered, is_pivot))

    def _invocation(self, draft: Draft) -> Invocation:
        invocation = Invocation(*self.call.fresh())
        if self.effect.may_change_copies:
            self._copies = (*invocation.args, *invocation.kwargs.values())
        return invocation

    def _is_unwanted(self, fold: Fold) -> bool:
        scope = self.effect.scope
        cannot_wait = fold.unwinding or scope.overdue or (scope.halted and self._has_left(fold))
        return super()._is_unwanted(fold) or (cannot_wait and not self._must_finish(fold))

    def _has_left(self, fold: Fold) -> bool:
        """Whether it may still wait for a saga that it joined, unseen by a search for deadlocks."""
        family = self._family(fold)
        return family is not None and any(x.state == "left" for x in family.links)

    def _store(self, value: object) -> Result | Failure:
        act = self.effect
        try:
            if CLOSURE in self.call.marks and not act.scope.in_branch:
                self.recorder.check_variables(self.call, act.scope)
            stored = self.recorder.store_result(act.step.fn, act.plan.signature, value)
            if copies := self._copies:
                self._copies = ()
                reach = self.recorder.reach
                check_changes(self.call, act.reader, act.scope, copies, stored[0], reach)
            return stored
        except LostOnTheUndo as lost:
            return Failure(
                lost, self._describe(DefinitionError(str(lost))), hopeless=True, beyond_undo=True
            )
        except DefinitionError as unstorable:
            return Failure(unstorable, self._describe(unstorable), hopeless=True)

    def _take(self, draft: Draft, outcome: Result | Failure) -> Reply | None:
        if type(outcome) is not Failure:
            unsent = self.effect.plan.undo is not None and self._sent_nothing(draft.fold)
            done = r.Done(draft.now, self.position, outcome[0], (), self._barrier, unsent)
            if self._sent_to:
                assert self._current is not None
                try:
                    done.sent_to = self._sent_to
                    done.work = check_work(self._current, draft.fold, self.action.name)
                except DefinitionError as error:  # Its undo would take back the other step's work.
                    text = self._describe(error)
                    return self._take(draft, Failure(error, text, hopeless=True, beyond_undo=True))
            if draft.fold.families and (family := self._family(draft.fold)):
                done.locked_until = max(
                    x.heard.locked_until if x.heard else 0 for x in family.links
                )
            draft.add(done)
            self.effect.entered = draft.fold.slots[self.position]
            return Returned(outcome[1])
        if self._is_final(draft.fold, outcome):
            return self._fail(draft, outcome)
        self._back_off(draft, outcome)
        spent = outcome.hopeless or self._is_spent(draft.fold)
        if outcome.beyond_undo or (spent and not self._stops(draft.fold)):
            is_lost = type(outcome.error) is LostOnTheUndo
            self._report_failure(draft, "copy" if is_lost else "step", outcome)
        return None

    def _fail(self, draft: Draft, failure: Failure) -> Reply:
        after_effect = failure.refused and self._has_acted(draft.fold)
        failed = r.Failed(draft.now, self.position, failure.text, failure.refused, after_effect)
        failed.barrier, failed.repeated = self._barrier, self._repeated
        failed.sent_to = self._sent_to
        draft.add(failed)
        reply = self.recall(failed, draft.fold.slots[self.position])
        assert isinstance(reply, Raised)
        reply.original = failure.error
        return reply
