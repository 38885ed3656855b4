"""Runs an undo until it succeeds, or a person has done it."""

from saga.dsl.fit import mentions_unknown
from saga.dsl.outcomes import NOTHING, Reply, Returned, Unknown
from saga.dsl.ports import Undo
from saga.dsl.steps import Invocation
from saga.errors import Cancelled
from saga.journal import records as r
from saga.journal.fold import Fold, Slot
from saga.runtime.attempts import Attempt
from saga.runtime.jobs.calls import CallJob
from saga.values.exceptions import describe, rebuild, summary
from saga.values.values import Values


def undo_job(undo: Undo, position: str, values: Values) -> "UndoJob":
    call, action = undo.act.step.undo_call, undo.act.plan.undo
    assert call and action
    return UndoJob(undo, position, values, action=action, fn=call.fn)


class UndoJob(CallJob[Undo]):
    is_undo = True

    def __str__(self) -> str:
        return f"the undo {self.action.name}"

    def match(self, slot: Slot) -> None:
        """It was matched with its step."""

    def recall(self, outcome: r.Outcome, slot: Slot) -> Reply:
        return NOTHING

    async def perform(self) -> Reply:
        executor, action = self.executor, self.action
        slot = executor.fold.slots[self.position]
        self.attempts, self.called = slot.undo_attempts, slot.undo_begun
        while not self.holds_back(executor.fold):
            if executor.fold.abort is None:
                executor.abort(self.effect.cause, only_if_marked=True)
            outcome = await self.attempt()
            if outcome is None:
                continue
            if type(outcome) is Returned:
                break
            text = describe(outcome.error)
            self.note_failure(text)
            spent = self.attempts >= action.retry.attempts
            if spent:
                executor.abort(self.effect.cause)
                executor.stick("undo", summary(text), self.position)
            await self.back_off(outcome.error, stuck=spent)
        executor.note(r.Undone(executor.now(), self.position))
        return NOTHING

    def holds_back(self, fold: Fold) -> bool:
        resolve = fold.slots[self.position].resolve
        return resolve is not None and resolve.answer == "undone"

    def intent(self, fold: Fold) -> r.Record | None:
        if self.holds_back(fold):
            return None
        return r.Undoing(self.executor.now(), self.position, self.attempts + 1)

    def invocation(self) -> Invocation:
        act = self.effect.act
        assert act.frozen_undo
        args, kwargs = act.frozen_undo.fresh()
        if act.plan.undo_takes_result:
            args = (self._result(self.executor.fold.slots[self.position]), *args)
        return Invocation(self.fn, args, kwargs)

    def reconsider(self, attempt: Attempt, fold: Fold) -> None:
        if self.holds_back(fold):
            attempt.interrupt_in(0, "stop")

    def _result(self, slot: Slot) -> object:
        act = self.effect.act
        if isinstance(slot.outcome, r.Done):
            return self.values.load_result(act.step.fn, slot.outcome.result)
        saga_id = self.executor.id
        if slot.error:
            error = rebuild(slot.error, act.plan.action.refusals)
        else:
            error = Cancelled(
                f"{act.plan.action.name} was stopped before it gave a result", saga_id
            )
        return Unknown(f"{saga_id}#{self.position}", error, mentions_unknown(self.fn))
