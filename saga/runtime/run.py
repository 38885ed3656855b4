"""The one way to run a saga: from the top, with recorded steps answered from the fold.

A new saga is the case of no records. Nothing here has an effect or writes, so a replay that does
not match has called nothing, and a deploy can be checked by replaying.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextvars import copy_context
from typing import Any

from saga.dsl import guards, ports
from saga.dsl.body import Body
from saga.dsl.declare import Saga
from saga.dsl.outcomes import STOPPED, Reply
from saga.dsl.program import Program
from saga.dsl.scope import Scope
from saga.errors import DefinitionError
from saga.journal import records as r
from saga.journal.fold import Fold, Slot
from saga.runtime.jobs.ending import AbortJob, CommitJob, ConcludeJob
from saga.runtime.jobs.job import Job, Mismatch, shown
from saga.runtime.jobs.step import step_job
from saga.runtime.jobs.undo import UndoJob, undo_job
from saga.runtime.jobs.wait import WaitJob
from saga.values.exceptions import Named, named_in
from saga.values.values import Call, Values

_JOBS: dict[type, Callable[[Any, str, Values], Job[Any]]] = {
    ports.Act: step_job,
    ports.Undo: undo_job,
    ports.Wait: WaitJob,
    ports.Commit: CommitJob,
    ports.Abort: AbortJob,
    ports.Conclude: ConcludeJob,
}


class Run:
    """A saga's guards, and the jobs that they wait for. It is their port."""

    __slots__ = ("_max_steps", "_program", "_saga", "_values", "asked", "missing", "waiting")

    def __init__(self, saga: Saga[..., Any], values: Values, max_steps: int) -> None:
        self.waiting: dict[str, Job[Any]] = {}
        self.asked: list[Job[Any]] = []
        """The waiting jobs that no one has taken up yet."""
        self.missing: Sequence[Named] = ()
        """The classes of recorded errors for which the body was given a base class."""
        self._saga = saga
        self._values = values
        self._max_steps = max_steps
        self._program = Program(self, max_steps)

    def ask(self, effect: ports.Effect) -> None:
        position = effect.position
        job = self.waiting[position] = _JOBS[type(effect)](effect, position, self._values)
        self.asked.append(job)

    def halt(self, effect: ports.Effect) -> None:
        self.waiting[effect.position].nudge()

    def answer(self, job: Job[Any], reply: Reply) -> None:
        del self.waiting[job.position]
        self._program.answer(job.effect, reply)

    def close(self) -> None:
        self._program.close()

    def start(self, call: Call, loop: asyncio.AbstractEventLoop) -> None:
        """Run the body from the top, as far as its first jobs."""
        definition = self._saga.definition
        args, kwargs = call.fresh()
        body = Body(definition.name, self._saga.fn(*args, **kwargs), copy_context(), loop)
        program = self._program
        program.advance(guards.whole_saga(Scope(program, body, definition.forward_only)))

    async def replay(self, fold: Fold) -> None:
        """Start, and answer what the journal holds. Raises Mismatch with both sides named."""
        if fold.locked:
            raise Mismatch(fold.locked)
        errors = [each.error for each in fold.history if type(each) is r.Failed]
        classes = {named for error in errors for named in named_in(error)}
        while True:
            self.missing = [named for named in classes if not named.is_loaded()]
            try:
                await self._replay(fold)
            except Mismatch:
                if not self.misled():
                    raise
            else:
                if not self.misled():
                    return
            self.close()
            self.waiting.clear()
            self.asked.clear()
            self._program = Program(self, self._max_steps)

    def misled(self) -> bool:
        """Whether a class that was `missing` has been loaded since, as by a lazy import.

        The body's `except` or `isinstance` has then missed its error, so it must start again.
        """
        return any(named.is_loaded() for named in self.missing)

    async def _replay(self, fold: Fold) -> None:
        assert fold.head is not None
        if fold.head.forward_only != self._saga.definition.forward_only:
            raise Mismatch("It began as a saga and is now a pipeline, or the reverse.")
        try:
            call = self._values.load_call(self._saga.fn, fold.head.args)
            self.start(call, asyncio.get_running_loop())
            matched: set[str] = set()
            for count, outcome in enumerate(list(fold.history), 1):
                self._recall(outcome, fold, matched)
                if count % 1000 == 0:
                    self.asked.clear()
                    await asyncio.sleep(0)
        except DefinitionError as unloadable:
            raise Mismatch(str(unloadable)) from None
        for position, slot in fold.slots.items():
            if position not in matched:
                self._expect(slot, fold, undo=False)
            if slot.undo_begun and not slot.undone:
                self._expect(slot, fold, undo=True)
        self.asked[:] = self.waiting.values()

    def _recall(self, outcome: r.Outcome, fold: Fold, matched: set[str]) -> None:
        slot = fold.slots.get(outcome.position)
        if isinstance(outcome, r.Stopped):
            job = self.waiting.get(outcome.position)
            superseded = slot is not None and slot.outcome is not outcome
            if job is None or superseded or not job.halted(fold):
                return None  # what stopped it has since been mended
            if slot is None:
                return self.answer(job, STOPPED)
        assert slot is not None
        job = self._expect(slot, fold, undo=isinstance(outcome, r.Undone))
        matched.add(outcome.position)
        self.answer(job, job.recall(outcome, slot))
        return None

    def _expect(self, slot: Slot, fold: Fold, *, undo: bool) -> Job[Any]:
        entered = slot.entered
        if undo and fold.abort:
            self._go_no_further(entered.position, fold)
        job = self.waiting.get(entered.position)
        try:
            if job is None or isinstance(job, UndoJob) != undo:
                raise Mismatch
            job.match(slot)
        except Mismatch as difference:
            held = shown(entered.name, entered.args) if not entered.signal else entered.name
            asked = job or next(iter(self.waiting.values()), "nothing")
            raise Mismatch(
                f"At position {entered.position} the journal holds {'the undo of ' * undo}{held}"
                f"{entered.signal and f'({entered.signal!r})'}, but "
                f"{str(difference) or f'the code asks for {asked}'}."
                " Serve the code that it began with, and give new code a new version=."
            ) from None
        return job

    def _go_no_further(self, position: str, fold: Fold) -> None:
        """After an abort a replay only rebuilds guards, whatever the body would do now."""
        while position not in self.waiting:
            unrecorded = [
                job
                for job in self.waiting.values()
                if job.position not in fold.slots and not isinstance(job, ConcludeJob)
            ]
            if not unrecorded:
                return
            for job in unrecorded:
                self.answer(job, STOPPED)
