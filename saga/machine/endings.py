"""How a saga ends: it commits, or it aborts and concludes once the undos are done."""

import json
from collections.abc import Collection

from saga.dsl.outcomes import NOTHING, STOPPED, Raised, Reply
from saga.dsl.ports import Abort, Commit, Conclude
from saga.dsl.rounds import NextRound
from saga.errors import DefinitionError
from saga.journal import records as r
from saga.journal.family import Link
from saga.journal.fold import Fold
from saga.journal.remains import remains_of
from saga.journal.secrets import secrets_of, slices_with
from saga.machine.operation import READY, DeadEnd, Draft, Operation
from saga.machine.reviews import work_to_carry
from saga.values.exceptions import describe, summary
from saga.values.recorder import Recorder


class CommitOperation(Operation[Commit]):
    _result: str | None = None

    def __str__(self) -> str:
        return "the commit"

    def advance(self, draft: Draft) -> Reply | None:
        if self._result is None:
            try:
                self._result = self._store()
            except DefinitionError as unstorable:
                return Raised(unstorable)
        return STOPPED if draft.fold.unwinding else None

    def propose(self, draft: Draft) -> r.Record:
        assert self._result is not None
        return draft.add(r.End(draft.now, "done", self._result))

    def _store(self) -> str:
        return self.recorder.store_ending(self.effect.result)


class ContinueOperation(CommitOperation):
    """Commits a round. What it stores is the arguments of the next."""

    def propose(self, draft: Draft) -> r.Continued:
        fold, saga, now = draft.fold, self.effect.result.saga, draft.now
        assert fold.head is not None and self._result is not None
        definition, starts = saga.definition, saga.settings.at
        continued = r.Continued(
            now, fold.round + 1, definition.name, definition.version, self._result
        )
        continued.starts = starts
        if fold.head.own_deadline:
            continued.deadline = fold.head.deadline
        elif definition.deadline is not None:
            continued.deadline = (starts or now) + definition.deadline
        continued.forward_only = definition.forward_only
        continued.must_finish = fold.must_finish and definition.forward_only
        continued.work = work_to_carry(fold)
        continued.secrets_at = slices_with(draft.secrets(), self._result)
        return draft.add(continued)

    def _store(self) -> str:
        asked, recorder = self.effect.result, self.recorder
        recorder.check_all_was_awaited()
        args = (*map(recorder.as_recorded, asked.args),)
        kwargs = {name: recorder.as_recorded(value) for name, value in asked.kwargs.items()}
        return recorder.values.saga_call(asked.saga.fn, args, kwargs).text


def commit(effect: Commit, position: str, recorder: Recorder) -> CommitOperation:
    kind = ContinueOperation if type(effect.result) is NextRound else CommitOperation
    return kind(effect, position, recorder)


class AbortOperation(Operation[Abort]):
    def __str__(self) -> str:
        return self._end(())

    def _end(self, secrets: Collection[str]) -> str:
        cause = self.effect.cause
        return f"an end by {summary(describe(cause.error, given=secrets))}" if cause else "an end"

    @property
    def too_late(self) -> bool:
        return self.effect.scope.program.pivots > 0

    def advance(self, draft: Draft) -> Reply:
        cause = self.effect.cause
        if self.too_late:
            where = f", which came from {cause.where}" if cause and cause.where else ""
            raise DeadEnd(
                "the pivot has passed, so nothing can be undone, but the body asks for"
                f" {self._end(secrets_of(draft.fold)).rstrip('.')}{where}. Deploy code that goes on"
                " from there, or resolve it."
            )
        draft.abort(cause, self.recorder)
        return NOTHING


class ConcludeOperation(Operation[Conclude]):
    def __str__(self) -> str:
        return "the end"

    def unwanted_children(self, fold: Fold, now: float) -> list[Link]:
        of_steps = (family for by, family in fold.families.items() if by in fold.slots)
        return [link for family in of_steps for link in family.open.values()]

    def advance(self, draft: Draft) -> None:
        if not self._sees_children_out(draft):
            self.phase, self.until = READY, None

    def propose(self, draft: Draft) -> r.End | None:
        if self.phase is not READY:
            return None
        if draft.fold.reversal:
            return draft.add(r.End(draft.now, "done", json.dumps(remains_of(draft.fold))))
        return draft.add(r.End(draft.now, "cancelled" if draft.fold.marker else "failed"))
