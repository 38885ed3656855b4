"""A step is attempted until it returns, is refused, is given up as unknown, or is stopped."""

import json

from saga.dsl.outcomes import STOPPED, Raised, Reply, Returned
from saga.dsl.ports import Act
from saga.dsl.steps import Invocation
from saga.errors import DefinitionError, Refused
from saga.journal import records as r
from saga.journal.fold import Fold, Slot
from saga.machine.calls import CallOperation, Failure, Result
from saga.machine.draft import Draft
from saga.machine.operation import RESOLVED, WAITING, Mismatch, shown
from saga.values.exceptions import describe, rebuild
from saga.values.values import Call, Values


def step_operation(act: Act, position: str, values: Values) -> "StepOperation":
    return StepOperation(act, position, values, action=act.action, call=act.freeze(values))


class StepOperation(CallOperation[Act], kw_only=True):
    call: Call

    @property
    def _settled(self) -> bool:
        return self.effect.plan.mode != "plain"

    def __str__(self) -> str:
        return shown(self.action.name, self.call.text)

    def match(self, slot: Slot) -> None:
        entered, plan = slot.entered, self.effect.plan
        mode = plan.mode
        undo = self.effect.frozen_undo
        same_step = entered.mode != "builtin" and entered.name == self.action.name
        if not (same_step and self.call.matches(entered.args)):
            raise Mismatch
        # Once it has returned, it no longer matters whether it was settled.
        harmless = isinstance(slot.outcome, r.Done) and "pivot" not in (mode, entered.mode)
        if mode != entered.mode and not harmless:
            raise Mismatch(f"it was entered as a {entered.mode} step, and is now a {mode} one")
        # Another function may take over an undo, which is one way to fix it. Other data may not.
        if (undo is None) != (entered.undo is None) or not (
            undo is None or undo.matches(entered.undo_args)
        ):
            was = shown(entered.undo, entered.undo_args) if entered.undo else "none"
            now = shown(plan.undo.name, undo.text) if plan.undo and undo else "none"
            raise Mismatch(f"its undo was {was}, and is now {now}")
        self.called = True

    def recall(self, outcome: r.Outcome, slot: Slot) -> Reply:
        if slot.left_effect(outcome):
            self.effect.entered = slot.rank
        if isinstance(outcome, r.Done):
            return Returned(self.values.load_result(self.effect.step.fn, outcome.result))
        if isinstance(outcome, r.Failed):
            where = f"step {self.action.name} (position {self.position})"
            return Raised(rebuild(outcome.error, self.action.refusals), where)
        return STOPPED

    def holds_back(self, fold: Fold, now: float) -> bool:
        if not self.called:
            return self.effect.scope.halted or fold.unwinding
        slot, ttl = fold.slots[self.position], self.action.key_ttl
        expired = ttl is not None and now - slot.key_since >= ttl
        return bool(slot.resolve) or self._stops(fold) or expired

    def _stops(self, fold: Fold) -> bool:
        return self.halted(fold) and not (self.called and self._settled)

    def _instead_of_attempt(self, draft: Draft) -> Reply | None:
        slot = draft.fold.slots.get(self.position)
        if slot and slot.resolve:
            self.phase = RESOLVED
            return None
        if self._stops(draft.fold):
            draft.add(stopped := r.Stopped(draft.now, self.position, self.called))
            return self.recall(stopped, slot) if slot else STOPPED
        if self._settled:
            self.phase, self.until = WAITING, None
            return None
        assert slot is not None
        last = rebuild(slot.error, self.action.refusals) if slot.error else None
        error = last or TimeoutError(self._why_expired())
        return self._fail(draft, Failure(error, describe(error)))

    def _propose_instead(self, draft: Draft) -> r.Record | None:
        if self.phase is RESOLVED:
            return draft.add(self._answer_by_hand(draft))
        if self.phase is WAITING:
            stuck = draft.stuck("expired", self._why_expired(), self.position)
            return stuck and draft.add(stuck)
        return None

    def _why_expired(self) -> str:
        return (
            f"the outcome of {self.action.name} has been unknown for longer than its key_ttl, so"
            " its service may have forgotten the key, and would act twice on a repeat"
        )

    def _answer_by_hand(self, draft: Draft) -> r.Record:
        resolve = draft.fold.slots[self.position].resolve
        assert resolve is not None
        if resolve.result is None:
            note = self.values.load(resolve.note, str, "The note") if resolve.note else None
            refusal = Refused(note or "refused by a person")
            return r.Failed(draft.now, self.position, describe(refusal), refused=True)
        try:
            self.values.load_result(self.effect.step.fn, resolve.result)
        except DefinitionError as misfit:
            why = f"the result that was given by hand does not fit. {misfit}"
            return r.Stuck(draft.now, "step", json.dumps(why), self.position)
        return r.Done(draft.now, self.position, resolve.result)

    def _intent(self, draft: Draft, attempt: int) -> r.Record:
        if self.position in draft.fold.slots:
            return r.Again(draft.now, self.position, attempt)
        plan, undo = self.effect.plan, self.effect.frozen_undo
        return r.Entered(
            draft.now,
            self.position,
            plan.action.name,
            self.call.text,
            plan.undo.name if plan.undo else None,
            undo.text if undo else "{}",
            plan.mode,
        )

    def _invocation(self, draft: Draft) -> Invocation:
        args, kwargs = self.call.fresh()
        return Invocation(self.effect.step.fn, args, kwargs)

    def _is_unwanted(self, fold: Fold) -> bool:
        return bool(fold.slots[self.position].resolve) or (fold.unwinding and not self._settled)

    def _store(self, value: object) -> Result | Failure:
        act = self.effect
        try:
            return Result(*self.values.dump_result(act.step.fn, value, act.plan.signature))
        except DefinitionError as unstorable:
            return Failure(unstorable, describe(unstorable), hopeless=True)

    def _take(self, draft: Draft, outcome: Result | Failure) -> Reply | None:
        if type(outcome) is Result:
            draft.add(r.Done(draft.now, self.position, outcome.text))
            self.effect.entered = draft.fold.slots[self.position].rank
            return Returned(outcome.value)
        spent = outcome.hopeless or self._is_spent(draft.fold)
        if outcome.refused or (spent and not self._settled and not self.halted(draft.fold)):
            return self._fail(draft, outcome)
        self._back_off(draft, outcome)
        if spent and self._settled:
            self._call_a_person(draft, outcome)
        return None

    def _fail(self, draft: Draft, failure: Failure) -> Reply:
        draft.add(failed := r.Failed(draft.now, self.position, failure.text, failure.refused))
        reply = self.recall(failed, draft.fold.slots[self.position])
        assert isinstance(reply, Raised)
        reply.original = failure.error
        return reply
