"""Writes how a saga ends."""

from __future__ import annotations  # or each closure would evaluate its own anew

from saga.dsl.outcomes import NOTHING, STOPPED, Raised, Reply
from saga.dsl.ports import Abort, Commit, Conclude
from saga.errors import DefinitionError
from saga.journal import records as r
from saga.journal.fold import Fold
from saga.runtime.jobs.job import Job
from saga.values.exceptions import describe, summary


class CommitJob(Job[Commit]):
    def __str__(self) -> str:
        return "the commit"

    async def perform(self) -> Reply:
        executor = self.executor
        try:
            result, _ = self.values.dump_result(executor.saga.fn, self.effect.result)
        except DefinitionError as unstorable:
            return Raised(unstorable)

        def commit(fold: Fold) -> r.Record | None:
            now = executor.now()
            if marker := fold.mark_if_overdue(now):
                return marker
            return None if fold.unwinding else r.End(now, "done", result)

        return NOTHING if type(await executor.log.write(commit, executor)) is r.End else STOPPED


class AbortJob(Job[Abort]):
    def __str__(self) -> str:
        cause = self.effect.cause
        return f"an end by {summary(describe(cause.error))}" if cause else "an end"

    async def perform(self) -> Reply:
        if not self.effect.scope.program.pivoted:
            self.executor.abort(self.effect.cause)
            return NOTHING
        cause = self.effect.cause
        where = f" from {cause.where}" if cause and cause.where else ""
        why = (
            f"the pivot has passed, so nothing can be undone, but the body asks for {self}{where}."
            " Deploy code that goes on from there, or resolve it."
        )
        return self.executor.await_other_code("body", why)


class ConcludeJob(Job[Conclude]):
    def __str__(self) -> str:
        return "the end"

    async def perform(self) -> Reply:
        now = self.executor.now
        await self.executor.write(
            lambda fold: r.End(now(), "cancelled" if fold.marker else "failed")
        )
        return NOTHING
