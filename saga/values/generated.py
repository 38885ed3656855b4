"""Guards the values that a class makes up, as by `default_factory=uuid4`.

A replay makes another, and the recorded one is put back when the object reaches its step. Whatever
the body took from the value before that would stay as the replay made it. So a step is refused if
the body's code reads the field too soon, or if the value shows in another variable, or in a call
that lacks its object. In case that misses something, the other variables that were worked out from
the object are recorded by digest, so that a replay in which they differ is stuck.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from inspect import CO_COROUTINE
from itertools import islice, takewhile
from types import FunctionType
from typing import Any
from uuid import UUID

from msgspec import field

from saga.errors import DefinitionError
from saga.opaque import Opaque
from saga.values.calls import Call
from saga.values.closures import Place, locals_of
from saga.values.flow import Statement, leading_up_to, statements
from saga.values.functions import Reach, drawn_fields, generated_fields, is_generated, unwrapped
from saga.values.layouts import ModelLayout, is_secret, layout_of
from saga.values.masking import without_passwords
from saga.values.signatures import qualified_name
from saga.values.snapshots import Snapshot
from saga.values.trees import Clocks, to_json
from saga.values.variables import Adopted

SAMPLE = 8
"""A body treats the many objects of a list alike, so only the first are traced."""

SHORT = 200
"""In a longer text, the start of an id might turn up by chance."""

Take = Callable[[Any], Snapshot | None]

_SPELLINGS = (str, lambda id: id.hex + "", lambda id: id.hex[:8], lambda moment: moment.isoformat())


def swapper(adopted: Adopted, *, in_text: bool) -> Callable[[Any], Any]:
    """Put right a call that was built with a generated value before that was put back.

    Text may only look as if it held one, so `in_text` is for a call that its record will confirm.
    """
    spellings = []
    for pair in islice(reversed(adopted.values()), 2 * SAMPLE if in_text else 0):
        for spell in _SPELLINGS:
            with suppress(AttributeError, TypeError):
                old, new = map(spell, pair)
                spellings += [(old, new)] * (len(old) >= 8)

    def swap(leaf: Any) -> Any:
        is_text = type(leaf) is str
        if id(leaf) in adopted and not (is_text and len(leaf) < 2):  # which Python shares
            return adopted[id(leaf)][1]
        for old, new in spellings if is_text else ():
            leaf = leaf.replace(old, new)
        return leaf

    return swap


def _is_rare(value: Any) -> bool:
    """Whether it looks drawn or counted. A factory may as well give a constant."""
    if type(value) is str:
        return len(value) >= 16 or (len(value) >= 6 and any(map(str.isdigit, value)))
    is_a_timestamp = type(value) in (int, float) and value > 10**9
    return is_a_timestamp or isinstance(value, UUID | Clocks.datetime)


def _shows(value: Any, text: str, objects: Iterable[Any] = ()) -> bool:
    """Whether a value is one of these objects, or stands in a text beyond any fair chance."""
    traces = [value] if type(value) is str and len(value) >= 16 else []
    if isinstance(value, UUID):
        traces = [value.hex[:8]] if value.version == 4 and len(text) < SHORT else [value.hex]
        traces.append(str(value))
    return any(each is value for each in objects) or any(trace in text for trace in traces)


def _other_holders(
    owner: Any, value: Any, values: dict[str, Any], variables: dict[str, Snapshot], take: Take
) -> Iterator[str]:
    """Name the variables in which putting the value back into its owner would not be enough."""
    for label, table in values.items() if isinstance(owner, Hashable) else ():
        if isinstance(table, dict | set | frozenset) and any(key is owner for key in table):
            yield f"A key of `{label}`"
    whole = take(owner)
    for label, part in variables.items():
        if _shows(
            value, part.text.replace(whole.text, "") if whole else part.text, [values[label]]
        ):
            yield f"The variable `{label}`"


def _is_passed(owner: Any, value: Any, calls: list[Call], take: Take) -> bool:
    """Whether a value stands in a call as it is, beside its object, where it can be put right."""
    text, whole = " ".join(call.text for call in calls), take(owner)
    text = text.replace(whole.text, "") if whole else text
    spelled = value.isoformat()[:26] if isinstance(value, Clocks.datetime) else str(value)
    is_self = any(getattr(call.fn, "__self__", None) is owner for call in calls)
    closures = (each.value for call in calls for each in call.variables)
    return is_self or spelled in text or _shows(value, text, closures)


class _Field(Opaque):
    """Looks for code that reads one field of one object."""

    owner: Any
    name: str

    def is_read(self, label: str, held: Any, scope: Any, line: Statement, room: int = 4) -> bool:
        """`held` is in the variable `label`, and `scope` has the code's globals."""
        if label not in line.loaded:
            return False
        helpers = [(scope.get(called), at, held) for called, at in line.calls_with(label)]
        for path in line.paths_from(label):
            found = held
            for key in path:
                if found is self.owner and self.name in (key, *line.keys):
                    return True
                part = getattr(type(found), key, None) if type(key) is str else None
                helpers.append((getattr(part, "fget", part), 0, found))
                found = _item(found, key)
        if held is not self.owner and not line.awaits and self.name in line.read_from_items():
            return True
        return room > 0 and any(
            self.is_read(fn.__code__.co_varnames[at], given, fn.__globals__, each, room - 1)
            for fn, at, given in helpers
            if type(fn) is FunctionType and at < fn.__code__.co_argcount
            if not fn.__code__.co_flags & CO_COROUTINE
            for each in statements(fn.__code__)
            if each.keeps_a_value
        )


def _since_assigned(label: str, lines: list[Statement]) -> list[Statement]:
    """Give those that keep a value. One that builds a step is judged when that is awaited."""
    since = takewhile(lambda each: label not in each.assigned - each.loaded, reversed(lines))
    return [it for it in since if it.keeps_a_value and not (it.awaits or "step" in it.words)]


def _item(owner: Any, key: Any) -> Any:
    with suppress(Exception):
        layout = layout_of(type(owner))
        return (layout.rows([owner])[0] if layout else owner.copy())[key]
    return None


class Generated(Opaque):
    """What one run knows of them."""

    reach: Reach
    heard: list[str] = field(default_factory=list)
    """The text of what the body has had from the journal, which is the same on every run."""
    recorded: dict[int, Any] = field(default_factory=dict)
    """The objects that a step has been given, by identity."""
    _last: list[Any] = field(default_factory=list)
    """Those that were new to the latest step and its undo."""
    _places: set[object] = field(default_factory=set)

    def check(self, call: Call, step: Call | None, place: Place, take: Take) -> dict[str, Snapshot]:
        """Refuse a step, or the undo of `step`, or give the variables to record.

        Each line of the body is looked at once in a run.
        """
        passed = self._new(each for part in call.all_snapshots for each in part.generated)
        self.recorded |= passed
        self._last = [*passed.values(), *(self._last if step else ())]
        frames = [*place.frames()]
        here = bool(step), *((id(frame.f_code), frame.f_lasti) for frame in frames)
        if here in self._places or not (passed or self.reach.generates):
            return {}
        self._places.add(here)
        what, made_up = qualified_name(call.fn), [*self._made_up(passed.values())]
        derived: dict[str, Snapshot] = {}
        selves = [getattr(layer, "__self__", layer) for layer in unwrapped(call.fn)]
        selves = [each for each in selves if id(each) not in self.recorded]
        held = [item for each in selves for item in getattr(each, "__dict__", {}).values()]
        for owner, name, value in self._made_up(self._last):
            if _shows(value, "", held):
                self._refuse(f"The `self` of {what}", owner, name, value)
        for frame in frames:
            values = locals_of(frame)
            variables = {k: snapshot for k, v in values.items() if (snapshot := take(v))}
            left_out = self._new(each for part in variables.values() for each in part.generated)
            for owner, name, value in self._made_up(left_out.values()):
                if _shows(value, call.text, (*call.args, *call.kwargs.values(), *held)):
                    self._refuse(what, owner, name, value)
            for owner, name, value in made_up:
                for holder in _other_holders(owner, value, values, variables, take):
                    self._refuse(holder, owner, name, value)
            holders = {k for k, v in variables.items() if passed.keys() & {*map(id, v.generated)}}
            lines = (each.variables for each in statements(frame.f_code))
            near = {k for names in lines if names & holders for k in names}
            derived |= {
                k: part for k, part in variables.items() if k in near and not part.generated
            }
        objects = [*place.objects()] if made_up else []
        text = " ".join(each for each in objects if type(each) is str)
        for owner, name, value in made_up:
            if _shows(value, text, objects):
                self._refuse(f"The expression around {what}", owner, name, value)
        self._check_all_are_recorded(made_up)
        return derived

    def check_uses(self, calls: list[Call], place: Place, take: Take) -> None:
        """Refuse a step before which the body has worked something out from a generated field."""
        frames = [*place.frames()]
        here = None, *((id(frame.f_code), frame.f_lasti) for frame in frames)
        if here in self._places or not self.reach.generates:
            return
        self._places.add(here)
        last = {*map(id, self._last)}
        for frame in frames:
            *before, now = leading_up_to(frame.f_code, frame.f_lasti)
            for label, held in locals_of(frame).items():
                objects = snapshot.generated if (snapshot := take(held)) else ()
                new = (it for it in objects if id(it) in last or id(it) not in self.recorded)
                for owner, name, value in self._made_up(new):
                    # In a `together`, another branch may be what passes it.
                    is_passed = "together" in now.words or _is_passed(owner, value, calls, take)
                    is_read = partial(_Field(owner, name).is_read, label, held, frame.f_globals)
                    if any(map(is_read, _since_assigned(label, before) + [now] * (not is_passed))):
                        self._refuse(frame.f_code.co_qualname, owner, name, value)

    def check_variable(self, what: str, variable: Snapshot) -> None:
        for owner, name, value in self._made_up(self._new(variable.generated).values()):
            self._refuse(what, owner, name, value)

    def check_shown(self, what: str, shown: Any, text: str, place: Place, take: Take) -> None:
        """Refuse a value that holds a field of an object which no step has been given yet."""
        variables = (take(each) for frame in place.frames() for each in locals_of(frame).values())
        left_out = self._new(each for part in variables if part for each in part.generated)
        for owner, name, value in self._made_up(left_out.values()):
            if _shows(value, text, [shown]):
                self._refuse(what, owner, name, value)

    def _check_all_are_recorded(self, made_up: Iterable[tuple[Any, str, Any]]) -> None:
        for owner, name, value in made_up:
            kind, is_masked = type(owner), is_secret(type(getattr(owner, name)))
            is_masked = is_masked or (type(value) is str and without_passwords(value) != value)
            is_left_out = is_masked or name in getattr(layout_of(kind), "excluded", ())
            if is_left_out and kind in self.reach.classes and not self._is_heard(value):
                raise DefinitionError(
                    f"{kind.__name__}.{name} is generated, and is a secret or excluded, so it is"
                    " not recorded and a replay would have another. Make it inside a step, or from"
                    " `await new_id()`, and pass it to the class."
                )

    def _refuse(self, what: str, owner: Any, name: str, value: Any) -> None:
        latest = set(map(id, self._last))
        earlier = (each for key, each in self.recorded.items() if key not in latest)
        is_copied = any(getattr(each, name, None) == value for each in earlier)
        if not (is_copied or self._is_heard(value)):
            kind = type(owner).__name__
            raise DefinitionError(
                f"{what} uses {kind}.{name}, which a replay would generate anew. It can be put back"
                f" only in the {kind} itself, so give that to a step as an argument before you use"
                f" the field. Or write `{kind}({name}=...)`, from `await new_id()` or `now()`."
            )

    def _is_heard(self, value: Any) -> bool:
        """Whether it may have come from the journal."""
        text = value.isoformat()[:26] if isinstance(value, Clocks.datetime) else str(value)
        spellings = text, to_json(text).decode(), f"{text[:8]}-{text[8:12]}-{text[12:16]}"
        found = (each in heard for heard in self.heard for each in spellings)
        return not self.reach.generates or any(found)

    def _new(self, owners: Iterable[Any]) -> dict[int, Any]:
        return {id(each): each for each in owners if id(each) not in self.recorded}

    def _made_up(self, owners: Iterable[Any]) -> Iterator[tuple[Any, str, Any]]:
        for owner in islice(owners, SAMPLE):
            kind: type = type(owner)
            # Only a model knows which fields it was given, unless its own code sets them too.
            is_model = type(layout_of(kind)) is ModelLayout
            given = self.reach.keywords & (
                drawn_fields(kind) if is_model else generated_fields(kind)
            )
            for name in sorted(generated_fields(kind) - given):
                value: Any = getattr(owner, name, None)
                value = value.get_secret_value() if is_secret(type(value)) else value
                if is_generated(owner, name) and _is_rare(value):
                    yield owner, name, value
