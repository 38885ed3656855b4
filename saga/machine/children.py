"""A step that is a saga.

Its attempt starts or joins the child, as any step that calls a saga does. But it has no other work,
so it need not stay in memory: it parks until the child's end is in the log, and the next attempt
fetches the outcome. And that outcome is never unknown, since the child's own log holds it.
"""

import json
from typing import Any

from saga.dsl.outcomes import Reply, Returned
from saga.dsl.policy import check_first_retry
from saga.dsl.ports import Act
from saga.dsl.steps import Invocation
from saga.errors import DefinitionError, IdConflict
from saga.journal.fold import Fold
from saga.machine.attempts import Failure, Result
from saga.machine.commands import PARKED, CutShort, Report
from saga.machine.operation import Draft
from saga.machine.steps import StepOperation
from saga.values.codecs import Codec, codec_for
from saga.values.recorder import Recorder


def operation_for(act: Act, position: str, recorder: Recorder) -> StepOperation:
    if act.step.overrides and not recorder.legacy:
        check_first_retry(act.action.retry, act.action.key_ttl)
    kind = _KINDS[act.action.child]
    return kind(act, position, recorder, action=act.action, call=act.admit(recorder))


class ChildOperation(StepOperation):
    def finish(self, report: Report) -> None:
        parked = type(report) is Returned and report.value is PARKED
        super().finish(CutShort.INTERRUPTED if parked else report)

    def _invocation(self, draft: Draft) -> Invocation:
        return Invocation(self.effect.step.child, *self.call.fresh()[1:])

    def _take(self, draft: Draft, outcome: Result | Failure) -> Reply | None:
        is_hopeless = type(outcome) is Failure and outcome.hopeless
        family = self._family(draft.fold) if is_hopeless else None
        heard = family.links[-1].heard if family else None
        if heard and heard.by_hand and heard.state == "done":
            error = DefinitionError(
                f"Its child {heard.id!r} was ended by hand with no result that fits this step."
                " Resolve the step with the result that the child would have given."
            )
            outcome = Failure(error, self._describe(error), hopeless=True)
        return super()._take(draft, outcome)

    def _stops(self, fold: Fold) -> bool:
        """A child that commits all the same gives its result, which the undo may need."""
        return super()._stops(fold) and not self._has_acted(fold)

    def _has_acted(self, fold: Fold) -> bool:
        family = self._family(fold)
        return family is not None and family.links[-1].committed

    def _is_unwanted(self, fold: Fold) -> bool:
        return self.is_given_up(fold)

    def _is_final(self, fold: Fold, failure: Failure) -> bool:
        family = self._family(fold)
        heard = family.links[-1].heard if family else None
        if heard and heard.state == "cancelled" and self._stops(fold):
            failure.refused = False  # Its parent called it back, so the step counts as stopped.
        elif heard and heard.state in ("failed", "cancelled"):
            failure.refused = not (self._settled and heard.outage)
        elif family:
            failure.refused = isinstance(failure.error, IdConflict) and not (heard and heard.own)
        else:  # It never began. Past the pivot that is better fixed by a deploy than raised.
            can_turn_back = not (fold.pivot or fold.must_finish)
            failure.refused = can_turn_back and isinstance(failure.error, DefinitionError)
        return failure.refused


class StartOperation(ChildOperation):
    """`await bill.start(...)` in a body. Its result is the child's id."""

    @property
    def _expected(self) -> tuple[Codec, str]:
        return codec_for(str), f"The id of {self.action.name}"

    def _invocation(self, draft: Draft) -> Invocation:
        return Invocation(self.effect.step.child.start, *self.call.fresh()[1:])

    def _store(self, value: Any) -> Result:
        return json.dumps(value.id), value.id


_KINDS = {None: StepOperation, "await": ChildOperation, "start": StartOperation}
