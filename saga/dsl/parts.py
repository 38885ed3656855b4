"""A part is a branch, or a nested saga with a deadline: a scope that may be stopped and dropped.

The body is never told what a dropped part had read, so that part gives its signals back. But it may
have put one where the body can see it, as in a list that it was given. Such a signal stays read, or
it would count twice. So once a part has asked for a signal, what it was given and what it closes
over are compared around each stretch of its code. An assignment of an equal value shows no change,
so that is looked for in the code. `journal/signals.py` looks at its steps.
"""

import gc
from collections.abc import Iterator
from types import CellType, CoroutineType, FunctionType
from typing import Any

from msgspec import field

from saga.dsl.body import Body, Request
from saga.dsl.builtins import Together
from saga.dsl.outcomes import Raised, Returned
from saga.opaque import Opaque
from saga.values.access import Walk
from saga.values.contents import is_changed
from saga.values.flow import stretch_after
from saga.values.recorder import Recorder


class Part(Opaque):
    position: str
    shared: list[Any]
    """What it was given, and what it closes over."""
    receives: list[str] = field(default_factory=list)
    """Where it has asked for a signal since it last changed any of that, other than in cleanup."""
    collects: set[str] = field(default_factory=set)
    """The signals that it stores as they come. A repeat stays read, even if it changes no set."""


def shared_with(branch: object) -> Iterator[Any]:
    """Yield what a branch is given and closes over. Once it has begun, it holds its own too."""
    if isinstance(branch, Together):
        branch = branch.branches
    if type(branch) in (CoroutineType, tuple):
        held = gc.get_referents(branch)
        closed_over = {id(x) for f in held if type(f) is FunctionType for x in f.__closure__ or ()}
        for each in held:
            is_own_variable = type(each) is CellType and id(each) not in closed_over
            yield from shared_with((*gc.get_referents(each),) if is_own_variable else each)
    else:
        yield branch


class PartBody(Body, kw_only=True):
    """The body of a part, or of any scope inside one."""

    parts: tuple[Part, ...]
    recorder: Recorder
    _signal: str = ""
    """The name that it waits for, if it does."""

    def note_receive(self, position: str, signal: str) -> None:
        self._signal = signal
        for part in self.parts:
            part.receives.append(position)

    def resume(self, reply: Returned | Raised) -> Request[Any] | Returned | Raised:
        name, self._signal = self._signal if type(reply) is Returned else "", ""
        for part in self.parts if name else ():
            if name in part.collects:
                part.receives.clear()
        look = self.recorder.contents
        watched = [
            (each, look(each.shared)) for each in self.parts if each.receives and each.shared
        ]
        storing = [each for each, before in watched if name and self._stores_into(before)]
        request = super().resume(reply)
        for part, before in watched:
            if part in storing or is_changed(before, look(part.shared)):
                part.receives.clear()
                part.collects.add(name)
        return request

    def _stores_into(self, shared: list[Any]) -> bool:
        """Whether the code that gets a signal assigns to one of these before its next wait."""
        *callers, frame = self.frames()
        code, lines = frame.f_code, stretch_after(frame.f_code, frame.f_lasti)
        own = (name for each in callers for name in each.f_code.co_cellvars)
        outer = self.recorder.variables_of(code, self.frames).difference(own)
        if CellType in map(type, shared) and any(line.assigned & outer for line in lines):
            return True
        writes = (it for it in Walk().through(frame, lines).accesses if it.how == "write")
        holders = (it.holder for it in writes if any(it.holder is each for each in shared))
        return any(len(self.recorder.contents([each])) > 2 for each in holders)  # as no resource's
