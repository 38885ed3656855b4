"""Guards the values that a class makes up, as by `default_factory=uuid4`.

A replay makes another, and the recorded one is put back when the object reaches its step. Whatever
the body took from the value before that would stay as the replay made it. So a step is refused if
the value shows in another variable, or in a call that lacks its object. Other variables that were
worked out from the object are recorded by digest, so that a replay in which they differ is stuck.
"""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from itertools import islice
from typing import Any
from uuid import UUID

from msgspec import field

from saga.errors import DefinitionError
from saga.opaque import Opaque
from saga.values.calls import Call
from saga.values.closures import Place, locals_of
from saga.values.flow import statements
from saga.values.functions import Reach, unwrapped
from saga.values.layouts import ModelLayout, layout_of
from saga.values.signatures import qualified_name
from saga.values.snapshots import Snapshot

SAMPLE = 8
"""A body treats the many objects of a list alike, so only the first are traced."""

Take = Callable[[Any], Snapshot | None]


def _trace(value: Any) -> str | None:
    """Give a text that is found only where this value has been, if it is rare enough."""
    if type(value) is UUID:
        return value.hex[:8] if value.version == 4 else str(value)
    if type(value) is datetime and value.microsecond:
        return f"{value:%M:%S.%f}"
    return value if type(value) is str and len(value) >= 16 else None


class Generated(Opaque):
    """What one run knows of them."""

    reach: Reach
    heard: list[str] = field(default_factory=list)
    """The text of what the body has had from the journal, which is the same on every run."""
    recorded: dict[int, Any] = field(default_factory=dict)
    """The objects that a step has been given, by identity."""
    _places: set[object] = field(default_factory=set)

    def check(self, call: Call, place: Place, take: Take, *, is_undo: bool) -> dict[str, Snapshot]:
        """Refuse a call, or give the variables to record. Each line is looked at once in a run."""
        passed = self._new(each for part in call.all_snapshots for each in part.generated)
        self.recorded |= passed
        frames = [*place.frames()]
        here = is_undo, *((id(frame.f_code), frame.f_lasti) for frame in frames)
        if here in self._places or not (passed or self.reach.generates):
            return {}
        self._places.add(here)
        derived: dict[str, Snapshot] = {}
        owners = [getattr(layer, "__self__", None) for layer in unwrapped(call.fn)]
        for frame in frames:
            taken = {name: take(value) for name, value in locals_of(frame).items()}
            variables = {name: snapshot for name, snapshot in taken.items() if snapshot}
            left_out = self._new(each for held in variables.values() for each in held.generated)
            for owner, name, trace in self._traces(left_out.values()):
                if trace in call.text or any(owner is each for each in owners):
                    self._refuse(qualified_name(call.fn), owner, name, trace)
            for owner, name, trace in self._traces(passed.values()):
                for label, held in variables.items():
                    if trace in held.text and not held.generated:
                        self._refuse(f"The variable `{label}`", owner, name, trace)
            holders = {k for k, v in variables.items() if passed.keys() & {*map(id, v.generated)}}
            near = {k for names in statements(frame.f_code) if names & holders for k in names}
            derived |= {k: v for k, v in variables.items() if k in near and not v.generated}
        return derived

    def check_variable(self, what: str, variable: Snapshot) -> None:
        for owner, name, trace in self._traces(self._new(variable.generated).values()):
            self._refuse(what, owner, name, trace)

    def _refuse(self, what: str, owner: Any, name: str, trace: str) -> None:
        if not self.reach.generates or any(trace in text for text in self.heard):
            return  # It may have come from the journal.
        kind = type(owner).__name__
        raise DefinitionError(
            f"{what} has {kind}.{name}, which a replay would generate anew. It can be put back only"
            f" in the {kind} itself, so give that to a step as an argument before you use the"
            f" field. Or write `{kind}({name}=...)`, with a value from `await new_id()` or `now()`."
        )

    def _new(self, owners: Iterable[Any]) -> dict[int, Any]:
        return {id(each): each for each in owners if id(each) not in self.recorded}

    def _traces(self, owners: Iterable[Any]) -> Iterator[tuple[Any, str, str]]:
        for owner in islice(owners, SAMPLE):
            layout = layout_of(type(owner))
            assert layout is not None
            # Only a model knows which fields it was given.
            given = () if type(layout) is ModelLayout else self.reach.keywords
            for name in sorted(layout.generated.difference(given)):
                if layout.is_generated(owner, name) and (trace := _trace(getattr(owner, name, 0))):
                    yield owner, name, trace
