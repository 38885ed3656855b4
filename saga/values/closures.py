"""The variables of a body that a step's or an undo's function can see. They count as arguments.

Python gives a closure the variable, and not its value. Its author may count on either, so where the
two differ nothing is guessed. A function is refused if it reads what the body is seen to assign
again, and an undo fails if it reads what has changed in a way that could be meant for it or not.
A blank may be filled in, as in `ref = await step(...).undo(lambda: cancel(ref))`.
"""

import inspect
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import starmap
from types import BuiltinMethodType, CellType, FrameType, FunctionType, MethodType
from typing import Any, Protocol

from saga.errors import DefinitionError
from saga.opaque import Opaque
from saga.values.flow import (
    KEYED,
    LAST,
    WHOLE,
    Part,
    assignments_ahead,
    attribute_assigned_after,
    attribute_written,
    attributes_assigned,
    parts_read,
    shares_between_rounds,
)
from saga.values.functions import Reach, code_of, unwrapped
from saga.values.layouts import Aside, Wrapper, assign, layout_of
from saga.values.signatures import ANYTHING, qualified_name, signature_of
from saga.values.snapshots import Snapshot
from saga.values.trees import LEAVES, UNSET

_EMPTY = CellType()
_GAINED = object()
_DRAWING = {"uuid1", "uuid4", "uuid7", "token_hex", "token_urlsafe", "urandom"}
_TAKING = {(".", name) for name in ("pop", "popleft", "popitem")}
_PASS_IT = (
    "Pass the value as an argument, as in `.undo(fn, value)`. For the step's own result, write"
    " `.settle().undo(lambda result: ...)`."
)


class Place(Protocol):
    """Where a body waits for a step."""

    in_branch: bool

    def frames(self) -> Iterable[FrameType]: ...

    def objects(self) -> Iterable[object]: ...


def locals_of(frame: FrameType) -> dict[str, Any]:
    outer = (*frame.f_code.co_freevars, "self", "cls")
    return {name: value for name, value in frame.f_locals.items() if name not in outer}


class Variable(Opaque):
    name: str
    value: Any
    parts: Sequence[Part] = (WHOLE,)
    """What the function reads of it."""
    reader: Any = None
    """The function, if it closes over the variable. It may then be written for the later data."""

    awaited: str | None = None
    """The attribute to which the body assigns the step's result."""

    def as_meant(self, entry: Any) -> Any:
        """Choose between the live value and a copy of it as it was on `entry`."""
        live, parts = self.value, self.parts
        if type(live) in LEAVES:
            return entry  # in which a generated value has been put back
        if self.awaited and layout_of(type(live)) and _is_blank(getattr(entry, self.awaited, 0)):
            assign(entry, self.awaited, getattr(live, self.awaited))
        fields = _fields(entry)
        if all(how == "[" if type(live) is dict else key in fields for how, key in parts):
            now = _fields(live)
            pairs = ((fields.get(key), now.get(key)) for _, key in parts)
            if all(_is_blank(was) or was in ([], {}) or not _changes(was, it) for was, it in pairs):
                return live
        elif not (changes := _changes(entry, live)):
            return live
        elif _GAINED not in changes:
            if changes.isdisjoint(self._words()):
                return entry
        elif changes == {_GAINED} and isinstance(live, dict | list | set):
            # What began empty is there to be filled. Otherwise later steps might be counted twice.
            picks_items = all(how[:1] == "[" or key == "get" for how, key in parts)
            if picks_items or not entry:
                return live
        raise DefinitionError(
            f"The undo reads `{self.name}`, which the body has changed since the step, so it is"
            " unclear which data is meant. Deploy a body that copies what the undo needs to a new"
            " variable before the step, or resolve it by hand."
        )

    def _words(self) -> set[str]:
        return Reach(self.reader, into_steps=True).words(type(self.value)) if self.reader else set()


def settings_of(undo: MethodType, step: Any) -> dict[str, Any]:
    """Give the plain attributes of its `self` that an undo names, and only a body would set."""
    owner = undo.__self__
    codes = [code for code in map(code_of, (undo, step)) if code]
    names = {*codes[0].co_names} if codes else set()
    for code in codes:  # which grows by the methods that they call
        names -= attributes_assigned(code)
        parts = (inspect.getattr_static(type(owner), name, None) for name in code.co_names)
        codes += {each for each in map(code_of, parts) if each and each not in codes}
    state = getattr(owner, "__dict__", {}).items()
    return {name: value for name, value in state if name in names and type(value) in LEAVES}


def assigned_next(place: Place) -> str | None:
    found = (attribute_assigned_after(each.f_code, each.f_lasti) for each in place.frames())
    return next(filter(None, found), None)


class Closures(Opaque):
    _reach: Reach
    _place: Place
    _given: Collection[type]
    """The classes that the body got from the journal."""
    _is_undo: bool

    def variables(self, function: Any, *, with_arguments: bool) -> Iterator[Variable]:
        reach = self._reach
        for depth, layer in enumerate(unwrapped(function)):
            kind, with_arguments = type(layer), with_arguments or depth > 0
            if kind is partial and with_arguments and layer not in reach.partials:
                yield from starmap(Variable, ANYTHING.bind(layer.args, layer.keywords).items())
            elif kind is MethodType and type(layer.__self__) in self._given:
                parts = self._check_method(layer)
                yield Variable("self", layer.__self__, parts, layer, assigned_next(self._place))
            elif kind is BuiltinMethodType and type(layer.__self__) in (list, dict, set):
                for _, name in self._holders_of(layer.__self__):
                    yield Variable(name, layer.__self__)
            elif kind is FunctionType:
                if (own := reach.variables_of(code := layer.__code__, self._place.frames)) is None:
                    continue
                for name, value in signature_of(layer).defaults.items() if with_arguments else ():
                    yield Variable(name, value, parts_read(code, name))
                for name, cell in zip(code.co_freevars, layer.__closure__ or (), strict=True):
                    if name in own and name not in ("self", "cls"):
                        value = None if cell == _EMPTY else cell.cell_contents
                        self._check(layer, name, value)
                        if cell != _EMPTY and not self._is_service(type(value)):
                            yield Variable(
                                name,
                                value,
                                parts_read(code, name),
                                layer,
                                assigned_next(self._place),
                            )

    def _is_service(self, kind: type) -> bool:
        """Whether its methods are steps, and the body neither makes nor is given such objects."""
        methods = (each for base in kind.__mro__ for each in vars(base).values())
        if not layout_of(kind) or kind in self._given or kind in self._reach.classes:
            return False
        return any(type(fn) is FunctionType and hasattr(fn, "__saga_action__") for fn in methods)

    def check_self(self, method: MethodType) -> None:
        """Refuse a method of an object that the body makes, if a replay's object would differ."""
        kind, code = type(method.__self__), code_of(method)
        start = code_of(inspect.getattr_static(kind, "__init__"))
        if not self._is_undo and code and (attribute := attribute_written(code)):
            why = f"sets `self.{attribute}`", "would lack it. Have the step return the data"
        elif start and not layout_of(kind) and _DRAWING.intersection(start.co_names):
            why = "has a `self` that draws an id", "would have another. Give it `await new_id()`"
        else:
            self._check_method(method)
            return
        raise DefinitionError(
            f"{qualified_name(method)} {why[0]}, and the body makes a new {kind.__name__} on each"
            f" replay, which {why[1]}. If no outcome depends on it, mark the class with `resource`."
        )

    def _check_method(self, method: MethodType) -> Sequence[Part]:
        """Give what it reads of its `self`."""
        owner, code = method.__self__, code_of(method)
        parts = parts_read(code, code.co_varnames[0]) if code and code.co_argcount else [WHOLE]
        for frame, name in self._holders_of(owner) if self._is_undo else ():
            self._check_parts(method, name, owner, parts, [frame])
        return parts

    def _holders_of(self, value: Any) -> Iterator[tuple[FrameType, str]]:
        for frame in self._place.frames():
            yield from ((frame, name) for name, each in locals_of(frame).items() if each is value)

    def _check(self, fn: FunctionType, name: str, value: Any) -> None:
        if not (self._is_undo or self._place.in_branch):
            return  # It is called before the body goes on.
        family = [fn.__code__]
        while name not in family[-1].co_cellvars and (maker := self._reach.maker_of(family[-1])):
            family.append(maker)
        frames = [each for each in self._place.frames() if each.f_code in family[1:]]
        waits = tuple(each.f_lasti for each in frames if each.f_code is family[-1])
        if len(family) > 1 and shares_between_rounds(family[-1], name, family[-2], waits):
            raise _assigned_again(fn, name)
        if self._is_undo:
            parts = parts_read(fn.__code__, name)
            if _TAKING.intersection(parts) and isinstance(value, list | dict | set | deque):
                raise DefinitionError(
                    f"{qualified_name(fn)} takes an item out of `{name}`, so a repeat of it would"
                    f" get another. {_PASS_IT}"
                )
            self._check_parts(fn, name, value, [None, *parts], frames)

    def _check_parts(
        self, fn: Any, name: str, value: Any, parts: Sequence[Part | None], frames: list[FrameType]
    ) -> None:
        for part in parts:
            if part not in (WHOLE, KEYED):
                ahead = sum(assignments_ahead(f.f_code, f.f_lasti, name, part) for f in frames)
                if ahead and ahead > _is_blank(_part_of(value, part)):
                    raise _assigned_again(fn, name + (_spelled(part) if part else ""))


def _assigned_again(fn: Any, what: str) -> DefinitionError:
    return DefinitionError(
        f"{qualified_name(fn)} reads `{what}`, which is assigned again before the function is"
        f" called, so it is unclear which value is meant. {_PASS_IT}"
    )


def _spelled(part: Part) -> str:
    return f".{part[1]}" if part[0] == "." else f"[{part[1]!r}]"


def _part_of(value: Any, part: Part | None) -> Any:
    if part is None:
        return value
    if part == LAST:
        return None  # It may be the one that the step is about to give.
    if part[0] == ".":
        return getattr(value, part[1], None)
    return value.get(part[1]) if type(value) is dict else None


def _is_blank(value: Any) -> bool:
    return value is None or value is False


def _fields(value: Any) -> dict[Any, Any]:
    if (layout := layout_of(type(value))) and not isinstance(layout, Wrapper):
        return {name: item for name, item in layout.rows([value])[0].items() if name != UNSET}
    return value if type(value) is dict else {}


def _changes(entry: Any, live: Any, name: Any = None) -> set[Any]:
    """Give the name of each field that was overwritten, and `_GAINED` if anything was added."""
    kind = type(entry)
    if entry is live or kind is Aside:
        return set()
    if _is_blank(entry) or (kind is set and isinstance(live, set) and entry < live):
        return {_GAINED}
    if type(live) is kind and (was := dict(enumerate(entry)) if kind is list else _fields(entry)):
        now = dict(enumerate(live)) if kind is list else _fields(live)
        names = dict.fromkeys(was, name) if kind is list else {key: key for key in was}
        found = (_changes(was[k], now[k], names[k]) if k in now else {names[k]} for k in was)
        return set().union(*found, [_GAINED] * bool(now.keys() - was.keys()))
    return set() if entry == live else {_GAINED if entry in ([], {}) else name}


def as_meant(functions: list[Any], variables: Iterable[tuple[Variable, Snapshot]]) -> list[Any]:
    """Give functions that see each variable as `Variable.as_meant` chooses."""
    chosen = ((each.value, each.as_meant(snapshot.copy())) for each, snapshot in variables)
    shown = {id(live): meant for live, meant in chosen if meant is not live}
    return [_rebound(shown, each) for each in functions] if shown else functions


def _rebound(shown: dict[int, Any], value: Any) -> Any:
    kind, rebound = type(value), partial(_rebound, shown)
    if id(value) in shown:
        return shown[id(value)]
    if kind is MethodType:
        return MethodType(rebound(value.__func__), rebound(value.__self__))
    if kind is partial:
        keywords = {name: rebound(each) for name, each in value.keywords.items()}
        return partial(rebound(value.func), *map(rebound, value.args), **keywords)
    if kind is not FunctionType or not value.__closure__:
        return value
    shown[id(value)] = value  # It may close over itself.
    cells = [
        cell
        if cell == _EMPTY or (new := rebound(cell.cell_contents)) is cell.cell_contents
        else CellType(new)
        for cell in value.__closure__
    ]
    twin = FunctionType(value.__code__, value.__globals__, None, value.__defaults__, (*cells,))
    twin.__kwdefaults__, twin.__dict__ = value.__kwdefaults__, vars(value)
    shown[id(value)] = twin
    return twin
