"""One run of a saga's guards, and the operations that they wait for. It is their port."""

from collections.abc import Callable, Sequence
from contextvars import copy_context
from typing import Any

from msgspec import field

from saga.dsl import guards, ports
from saga.dsl.body import Body
from saga.dsl.declare import Saga
from saga.dsl.outcomes import Reply
from saga.dsl.program import Program
from saga.dsl.scope import Scope
from saga.machine.endings import AbortOperation, CommitOperation, ConcludeOperation
from saga.machine.operation import ANSWERED, Operation
from saga.machine.steps import step_operation
from saga.machine.undos import undo_operation
from saga.machine.waits import WaitOperation
from saga.opaque import Opaque
from saga.values.exceptions import Named
from saga.values.values import Call, Values

_OPERATIONS: dict[type, Callable[[Any, str, Values], Operation[Any]]] = {
    ports.Act: step_operation,
    ports.Undo: undo_operation,
    ports.Wait: WaitOperation,
    ports.Commit: CommitOperation,
    ports.Abort: AbortOperation,
    ports.Conclude: ConcludeOperation,
}


class Run(Opaque):
    saga: Saga[..., Any]
    values: Values
    _max_steps: int
    _loop: Any
    """The event loop that runs around the body, if any. The body only hides and restores it."""
    operations: dict[str, Operation[Any]] = field(default_factory=dict)
    """By position. An ending has the empty one."""
    ready: list[Operation[Any]] = field(default_factory=list)
    """Those that must be looked at for the next write, so that a wide fork costs no more."""
    missing: Sequence[Named] = ()
    """The classes of recorded errors for which the body was given a base class."""
    _program: Program | None = None

    def start(self, call: Call) -> None:
        """Run the body from the top, as far as its first operations."""
        definition = self.saga.definition
        args, kwargs = call.fresh()
        body = Body(definition.name, self.saga.fn(*args, **kwargs), copy_context(), self._loop)
        program = self._program = Program(self, self._max_steps)
        program.advance(guards.whole_saga(Scope(program, body, definition.forward_only)))

    def ask(self, effect: ports.Effect) -> None:
        operation = _OPERATIONS[type(effect)](effect, effect.position, self.values)
        self.operations[effect.position] = operation
        self.ready.append(operation)

    def halt(self, effect: ports.Effect) -> None:
        self.ready.append(self.operations[effect.position])

    def answer(self, operation: Operation[Any], reply: Reply) -> None:
        assert self._program is not None
        operation.phase = ANSWERED
        del self.operations[operation.position]
        self._program.answer(operation.effect, reply)

    def misled(self) -> bool:
        """Whether a class that was `missing` has been loaded since, as by a lazy import.

        The body's `except` or `isinstance` has then missed its error, so it must start again.
        """
        return any(named.is_loaded() for named in self.missing)

    def close(self) -> None:
        """Drop the bodies, and all that they wait for."""
        if program := self._program:
            self._program = None
            program.close()
        self.operations.clear()
        self.ready.clear()
