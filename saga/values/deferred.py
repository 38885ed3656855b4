"""A step that is not awaited where it is built, as in a list for `together`.

The body may change its data before it awaits the step, or may never await it. So the run notes such
a step as it is built. The ordinary `await step(...)` needs none of this.
"""

import sys
from collections.abc import Iterator
from contextlib import suppress
from contextvars import ContextVar
from traceback import walk_stack
from types import FrameType
from typing import Any, Protocol
from weakref import ref

from msgspec import field

from saga.errors import DefinitionError
from saga.opaque import Opaque
from saga.values.closures import Place
from saga.values.signatures import qualified_name
from saga.values.snapshots import Snapshot, Watch
from saga.values.trees import LEAVES
from saga.values.variables import Adopted, Variable, changes, outline

Sight = tuple[Any, Snapshot, Watch]
"""A value, its snapshot, and what tells whether it has changed since."""
Written = Any
"""A step or its undo, as the body wrote it: a function, `args` and `kwargs`."""


class Run(Protocol):
    """The `Recorder`, which imports this file."""

    unawaited: dict["Deferred", None]
    dropped: "Deferred | None"
    adopted: Adopted
    legacy: bool

    def check_all_was_awaited(self) -> None: ...

    def sight(self, value: Any) -> Sight | None: ...

    def remember(self, sight: Sight) -> None: ...

    def watch(self, fn: Any, place: Place) -> list[Variable]: ...


running_body: ContextVar[Run | None] = ContextVar("saga.running_body", default=None)


class Deferred(Opaque):
    """A step that has been built and not yet awaited, with its data as it was then."""

    _what: Any
    """The step's function, or the name of a coroutine or a wait that was dropped."""
    _line: int | None = None
    _step: "ref[Any] | None" = None
    _data: dict[tuple[bool, int], Sight] = field(default_factory=dict)
    """By whether it is the undo's, and the identity of the argument."""
    _variables: list[Variable] = field(default_factory=list)
    was_awaited: bool = False
    is_in_force: bool = False
    """It has been awaited, and has neither failed nor been undone."""

    def __str__(self) -> str:
        if self._step is None:
            return str(self._what)
        return f"step({qualified_name(self._what)}) of line {self._line}"

    @classmethod
    def of(cls, step: Written, frame: FrameType) -> "Deferred | None":
        if (run := running_body.get()) is None:
            return None
        deferred = cls(step.fn, frame.f_lineno, ref(step, _freed))
        deferred.keep(step, is_undo=False)
        run.unawaited[deferred] = None
        return deferred

    def keep(self, call: Written, *, is_undo: bool) -> None:
        """Note the arguments and the variables of the step, or of its undo, as they are now."""
        if (run := running_body.get()) is None:
            return
        self._variables += run.watch(call.fn, _HERE)
        for value in (*call.args, *call.kwargs.values()):
            if type(value) in LEAVES:
                continue
            self._variables += run.watch(value, _HERE) if callable(value) else ()
            sight = self._data.get((False, id(value)))
            with suppress(Exception):  # It will be refused when the step is awaited.
                if sight := sight if sight and sight[2]() else run.sight(value):
                    self._data[is_undo, id(value)] = sight

    def take_effect(self) -> None:
        """A body may take it for a task, which gives its result again. But it would act again."""
        if self.is_in_force:
            raise DefinitionError(
                f"{self} is awaited again, and would act a second time. Keep its result in a"
                " variable. If it should act twice, call step(...) twice."
            )
        self.is_in_force = True

    def restore(self, run: Run, step: Written, undo: Written | None) -> None:
        """Give a step that is now awaited the arguments that it was built with."""
        run.unawaited.pop(self, None)
        self.was_awaited = not run.legacy
        self._step = self._step and ref(step)  # From now on it may be freed unnoticed.
        for variable in self._variables:
            if variable.has_changed(run.adopted):
                raise DefinitionError(
                    f"{self} reads `{variable.name}`, which was assigned again or changed"
                    " since the step was built. Pass the value to the step as an argument."
                )
        for call in filter(None, (step, undo)) if self._data else ():
            values = [*call.args, *call.kwargs.values()]
            for at, value in enumerate(values):
                if not (sight := self._data.get((call is undo, id(value)))):
                    continue
                if sight[2]():
                    run.remember(sight)
                elif changes(outline(was := sight[1].copy()), outline(value), run.adopted):
                    values[at] = was
            count = len(call.args)
            call.args = (*values[:count],)
            call.kwargs = dict(zip(call.kwargs, values[count:], strict=True))

    @property
    def is_held(self) -> bool:
        return bool(self._step and self._step())


def _freed(step: "ref[Any]") -> None:
    if (run := running_body.get()) and not run.dropped:
        run.dropped = next((each for each in run.unawaited if each._step is step), None)


def note_dropped(run: Run, name: str) -> None:
    """Note a coroutine or a wait that the body has let go of, and so can never await."""
    run.dropped = Deferred(name)
    run.unawaited[run.dropped] = None


def excuse_held_steps() -> None:
    """Forget the steps that the body still holds. An error or a race kept it from them."""
    if run := running_body.get():
        run.unawaited = {each: None for each in run.unawaited if not each.is_held}


class _Here:
    """The place of a body that is running."""

    in_branch = False
    body: Any = None

    def frames(self) -> Iterator[FrameType]:
        for frame, _ in walk_stack(sys._getframe()):
            if frame.f_globals.get("__name__") == "saga.dsl.body":
                return
            if frame.f_globals.get("__package__") not in ("saga.values", "saga.dsl"):
                yield frame

    def objects(self) -> tuple[()]:
        return ()


_HERE = _Here()
