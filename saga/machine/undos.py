"""An undo is attempted until it succeeds, or a person has done it."""

from saga.dsl.fit import mentions_unknown
from saga.dsl.outcomes import NOTHING, Reply, Unknown
from saga.dsl.ports import Undo
from saga.dsl.steps import Invocation
from saga.errors import Cancelled
from saga.journal import records as r
from saga.journal.fold import Fold, Slot
from saga.machine.calls import CallOperation, Failure, Result
from saga.machine.commands import Command, Invoke
from saga.machine.draft import Draft
from saga.machine.operation import READY, RESOLVED, RUNNING
from saga.values.exceptions import rebuild
from saga.values.values import Values

HUNG_AFTER = 300.0
"""An undo that has no timeout shows as stuck once an attempt has taken so many seconds."""

_SUCCESS = Result("null", None)


def undo_operation(undo: Undo, position: str, values: Values) -> "UndoOperation":
    action = undo.act.plan.undo
    assert action is not None
    return UndoOperation(undo, position, values, action=action)


class UndoOperation(CallOperation[Undo]):
    is_undo = True

    def __str__(self) -> str:
        return f"the undo {self.action.name}"

    def match(self, slot: Slot) -> None:
        self.called = True  # its name and arguments were matched with its step

    def recall(self, outcome: r.Outcome, slot: Slot) -> Reply:
        return NOTHING

    def advance(self, draft: Draft) -> Reply | None:
        if self.phase is RUNNING and self.until is not None and draft.now >= self.until:
            self.until = None
            why = f"it has not returned for {HUNG_AFTER:g} seconds, and has no timeout"
            if hung := draft.stuck("undo", why, self.position):
                draft.add(hung)
        reply = super().advance(draft)
        if self.phase is READY and draft.fold.marker:
            # The body will never be told of the error that this undo is for, so record it now.
            draft.abort(self.effect.cause)
        return reply

    def landed(self, draft: Draft) -> Command | None:
        command = super().landed(draft)
        if type(command) is Invoke and self.action.timeout is None:
            self.until = draft.now + HUNG_AFTER
        return command

    def holds_back(self, fold: Fold, now: float) -> bool:
        return self._is_unwanted(fold)

    def _is_unwanted(self, fold: Fold) -> bool:
        resolve = fold.slots[self.position].resolve
        return resolve is not None and resolve.answer == "undone"

    def _instead_of_attempt(self, draft: Draft) -> None:
        self.phase = RESOLVED

    def _propose_instead(self, draft: Draft) -> r.Record | None:
        resolved = self.phase is RESOLVED
        return draft.add(r.Undone(draft.now, self.position)) if resolved else None

    def _intent(self, draft: Draft, attempt: int) -> r.Record:
        return r.Undoing(draft.now, self.position, attempt)

    def _invocation(self, draft: Draft) -> Invocation:
        act = self.effect.act
        assert act.step.undo_call and act.frozen_undo
        fn = act.step.undo_call.fn
        args, kwargs = act.frozen_undo.fresh()
        if not act.plan.undo_takes_result:
            return Invocation(fn, args, kwargs)
        slot, action, result = draft.fold.slots[self.position], act.plan.action, None
        if isinstance(slot.outcome, r.Done):
            result = self.values.load_result(act.step.fn, slot.outcome.result)
        else:
            stopped = Cancelled(f"{action.name} was stopped before it gave a result", draft.saga_id)
            error = rebuild(slot.error, action.refusals) if slot.error else stopped
            result = Unknown(f"{draft.saga_id}#{self.position}", error, mentions_unknown(fn))
        return Invocation(fn, (result, *args), kwargs)

    def _store(self, value: object) -> Result:
        return _SUCCESS

    def _take(self, draft: Draft, outcome: Result | Failure) -> Reply | None:
        if type(outcome) is Result:
            draft.add(r.Undone(draft.now, self.position))
            return NOTHING
        self._back_off(draft, outcome)
        if self._is_spent(draft.fold):
            # A body may be waiting to catch its step's error, but cannot go on past a stuck undo.
            draft.abort(self.effect.cause)
            self._call_a_person(draft, outcome)
        return None
