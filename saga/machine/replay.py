"""The one way to run a saga: from the top, with recorded steps answered from the fold.

A new saga is the case of no records. Nothing here has an effect or writes. So a replay that does
not match has called nothing, and a deploy can be checked by replaying.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from msgspec import field

from saga.dsl import guards, ports
from saga.dsl.body import Body
from saga.dsl.declare import Saga
from saga.dsl.outcomes import STOPPED, Reply, Returned
from saga.dsl.parts import Part
from saga.dsl.program import Program
from saga.dsl.scope import Scope
from saga.dsl.slips.bodies import check_body
from saga.errors import DefinitionError
from saga.journal import records as r
from saga.journal.fold import Fold
from saga.journal.rounds import path_of
from saga.journal.secrets import without_secrets_of
from saga.journal.slots import Slot
from saga.machine.children import operation_for
from saga.machine.deadlines import DeadlineOperation
from saga.machine.endings import AbortOperation, ConcludeOperation, commit
from saga.machine.locks import LockOperation, locks_of
from saga.machine.operation import ANSWERED, Mismatch, Operation
from saga.machine.publishing import PublishOperation
from saga.machine.races import DecideOperation, RacingWait
from saga.machine.steps import StepOperation
from saga.machine.undos import UndoOperation
from saga.machine.waits import WaitOperation
from saga.opaque import Opaque, often_set
from saga.values.recorder import Recorder

STRETCH = 1000

_WAITS: dict[str, type[WaitOperation]] = {"lock": LockOperation, "publish": PublishOperation}


def _wait(wait: ports.Wait, position: str, recorder: Recorder) -> WaitOperation:
    kind = _WAITS.get(wait.builtin.name, WaitOperation)
    if wait.scope.in_race and wait.builtin.name in ("sleep", "receive"):
        kind = RacingWait
    return kind.of(wait, position, recorder)


_OPERATIONS: dict[type, Callable[[Any, str, Recorder], Operation[Any]]] = {
    ports.Act: operation_for,
    ports.Undo: UndoOperation.of,
    ports.Wait: _wait,
    ports.Deadline: DeadlineOperation,
    ports.Decide: DecideOperation,
    ports.Commit: commit,
    ports.Abort: AbortOperation,
    ports.Conclude: ConcludeOperation,
}


@often_set
class Run(Opaque):
    """One run of a saga's guards, and the operations that they wait for. It is their port."""

    saga: Saga[..., Any]
    recorder: Recorder
    _max_steps: int
    _loop: Any
    """The event loop that runs around the body, if any. The body only hides and restores it."""
    operations: dict[str, Operation[Any]] = field(default_factory=dict)
    """By position. An ending has the empty one."""
    ready: list[Operation[Any]] = field(default_factory=list)
    """Those that the next write must look at. The other branches of a wide fork cost nothing."""
    closed_scopes: list[tuple[str, bool]] | None = None
    """The positions of those whose keys the next write must let go, and whether each is undone."""
    given_back: tuple[tuple[str, Sequence[Part]], ...] = ()
    """Likewise the scopes, each with those of its parts whose signals may return to the inbox."""
    _program: Program | None = None
    _replayed: Fold | None = None

    def start(
        self, fold: Fold, args: tuple[Any, ...], kwargs: dict[str, Any], path: str = ""
    ) -> None:
        """Run the body from the top, as far as its first operations."""
        definition, head = self.saga.definition, fold.head
        assert head is not None
        context = self.recorder.begin(args, kwargs)
        try:
            if not (fold.slots or self.recorder.legacy):
                check_body(self.saga.fn, self.recorder.reach)
            coroutine = self.saga.fn(*args, **kwargs)
        except Exception as error:  # Or a decorator's wrapper does not take these arguments.
            coroutine = _raising(error)
        body = Body(definition.name, coroutine, context, self._loop)
        program = self._program = Program(self, self._max_steps, self.recorder.legacy)
        program.settles, program.shares_keys = head.settles, head.under_lock
        forward_only = definition.forward_only
        scope = Scope(program, body, forward_only, not forward_only, None, path)
        if reversal := fold.reversal:
            self.recorder.stand_in_for(reversal.of)
            program.advance(guards.reversal(scope, locks_of(reversal, scope)))
        elif fold.marker and not (fold.slots or fold.history or fold.withheld or fold.bookings):
            program.advance(guards.never_begun(scope))
        else:
            program.advance(guards.whole_saga(scope))

    def ask(self, effect: ports.Effect) -> None:
        operation = _OPERATIONS[type(effect)](effect, effect.position, self.recorder)
        self.operations[effect.position] = operation
        self.ready.append(operation)
        if self._replayed and self.recorder.generated and isinstance(operation, StepOperation):
            # Its generated values are put back now, before another branch can read them.
            with suppress(Mismatch):
                if slot := self._replayed.slots.get(effect.position):
                    operation.match(slot, self._replayed)

    def reconsider(self, effect: ports.Effect) -> None:
        self.ready.append(self.operations[effect.position])

    def withdraw(self, effect: ports.Effect) -> None:
        operation = self.operations.pop(effect.position)
        operation.phase, operation.until = ANSWERED, None

    def closed(self, position: str, *, is_undone: bool) -> None:
        self.closed_scopes = self.closed_scopes or []
        self.closed_scopes.append((position, is_undone))

    def give_back(self, position: str, parts: Sequence[Part]) -> None:
        if not self.recorder.legacy:
            self.given_back += ((position, parts),)

    def answer(self, operation: Operation[Any], reply: Reply) -> None:
        assert self._program is not None
        operation.phase = ANSWERED
        if self.recorder.generated and type(reply) is Returned:
            self.recorder.hear(reply.value)
        del self.operations[operation.position]
        self._program.answer(operation.effect, reply)

    def close(self) -> None:
        """Drop the bodies, and all that they wait for."""
        if program := self._program:
            self._program = None
            program.close()
        self.operations.clear()
        self.ready.clear()

    def replay(self, fold: Fold) -> Iterator[None]:
        """Start, and go to where the fold is, or raise Mismatch with both sides named.

        It yields after each `STRETCH` outcomes, so that a long log does not hold up other work.
        """
        if fold.locked:
            raise Mismatch(fold.locked)
        while True:
            self.recorder.errors = None
            try:
                yield from self._once(fold)
            except Mismatch as mismatch:
                if not self._must_start_again():
                    raise Mismatch(without_secrets_of(fold, str(mismatch))) from None
            else:
                if not self._must_start_again():
                    return
            self.close()

    def _must_start_again(self) -> bool:
        """A body that loads a class as it names it, as by a lazy import, has missed its error."""
        if (errors := self.recorder.errors) is None:
            return False
        if errors.is_outdated():
            return True
        if errors.trouble:
            raise Mismatch(errors.trouble) from None
        return False

    def _once(self, fold: Fold) -> Iterator[None]:
        assert fold.head is not None
        if fold.head.forward_only != self.saga.definition.forward_only:
            raise Mismatch("It began as a saga and is now a pipeline, or the reverse.")
        matched: set[str] = set()
        self._replayed = fold
        try:
            self.recorder.legacy = fold.head.format == 1
            self.start(
                fold,
                *self.recorder.load_arguments(fold.head.args),
                path_of(fold.reversal.round if fold.reversal else fold.round),
            )
            for count, outcome in enumerate(list(fold.history), 1):
                self.ready.clear()
                if isinstance(outcome, r.Expired):
                    self._expire(outcome.position)
                elif self._recall(fold, outcome):
                    matched.add(outcome.position)
                if count % STRETCH == 0:
                    yield
        except DefinitionError as unloadable:
            raise Mismatch(str(unloadable)) from None
        for position, slot in fold.slots.items():
            if position not in matched:
                self._expect(fold, slot, undo=False)
            if slot.undo_begun and not slot.undone:
                self._expect(fold, slot, undo=True)
        self.ready, self._replayed = [*self.operations.values()], None
        for operation in self.ready if self.recorder.adopted else ():
            if isinstance(operation, StepOperation) and not operation.called:
                operation.freeze()  # It may have been asked for before a value was put back.

    def _expire(self, position: str) -> None:
        deadline = self.operations.get(position)
        if not isinstance(deadline, DeadlineOperation):
            raise Mismatch(
                f"At position {position} the journal holds a nested saga that passed its deadline,"
                " but the code has no deadline there. Serve the code that it began with, and give"
                " new code a new version=."
            )
        self.answer(deadline, deadline.timeout())

    def _recall(self, fold: Fold, outcome: r.Outcome) -> bool:
        """Give the guards a recorded outcome, and say whether its slot was matched."""
        slot = fold.slots.get(outcome.position)
        if isinstance(outcome, r.Stopped):
            operation = self.operations.get(outcome.position)
            superseded = slot is not None and slot.outcome is not outcome
            if operation is None or superseded or not operation.halted(fold):
                return False  # the code that stopped it has since been fixed
            if slot is None:
                self.answer(operation, STOPPED)
                return False
        assert slot is not None
        operation = self._expect(fold, slot, undo=isinstance(outcome, r.Undone))
        self.answer(operation, operation.recall(outcome, slot))
        return True

    def _expect(self, fold: Fold, slot: Slot, *, undo: bool) -> Operation[Any]:
        entered = slot.entered
        if undo and fold.abort:
            self._go_no_further(fold, entered.position)
        operation = self.operations.get(entered.position)
        try:
            if operation is None or isinstance(operation, UndoOperation) != undo:
                raise Mismatch
            operation.match(slot, fold)
        except Mismatch as difference:
            held = f"{'the undo of ' * undo}{entered.name}"
            asked = operation or next(iter(self.operations.values()), "nothing")
            elsewhere = f" at position {at}" if (at := getattr(asked, "position", "")) else ""
            raise Mismatch(
                f"At position {entered.position} the journal holds {held}"
                f"{entered.signal and f'({entered.signal!r})'}, but "
                f"{str(difference) or f'the code asks for {asked}{elsewhere}'}."
                " Serve the code that it began with, and give new code a new version=."
            ) from None
        return operation

    def _go_no_further(self, fold: Fold, position: str) -> None:
        """After an abort a replay only rebuilds guards, whatever the body would do now."""
        while position not in self.operations:
            asked = (each for at, each in self.operations.items() if at not in fold.slots)
            unrecorded = [each for each in asked if not isinstance(each, ConcludeOperation)]
            if not unrecorded:
                return
            for operation in unrecorded:
                self.answer(operation, STOPPED)


async def _raising(error: Exception) -> None:
    raise error
