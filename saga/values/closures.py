"""The variables of a body that a step's or an undo's function can see. They count as arguments.

Python gives a closure the variable, and not its value. So a function is refused if it reads what
the body will assign again, and an undo is shown an object that changed in other ways as it once
was. A blank may be filled in, as in `ref = await step(...).undo(lambda: cancel(ref))`.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import partial
from operator import is_
from types import BuiltinMethodType, CellType, FrameType, FunctionType, MethodType
from typing import Any, Protocol

from saga.errors import DefinitionError
from saga.opaque import Opaque
from saga.values.flow import LAST, Part, assignments_ahead, parts_read, shares_between_rounds
from saga.values.functions import Reach, unwrapped
from saga.values.layouts import Wrapper, layout_of
from saga.values.signatures import ANYTHING, qualified_name, signature_of
from saga.values.snapshots import Snapshot
from saga.values.trees import LEAVES, UNSET

_EMPTY = CellType()


class Place(Protocol):
    """Where a body waits for a step."""

    in_branch: bool

    def frames(self) -> Iterable[FrameType]: ...

    def objects(self) -> Iterable[object]: ...


def locals_of(frame: FrameType) -> dict[str, Any]:
    outer = (*frame.f_code.co_freevars, "self", "cls")
    return {name: value for name, value in frame.f_locals.items() if name not in outer}


class Closures(Opaque):
    _reach: Reach
    _place: Place
    _given: Collection[type]
    """The classes that the body got from the journal."""
    _is_undo: bool

    def variables(self, function: Any, *, with_arguments: bool) -> Iterator[tuple[str, Any]]:
        reach = self._reach
        for depth, layer in enumerate(unwrapped(function)):
            kind, with_arguments = type(layer), with_arguments or depth > 0
            if kind is partial and with_arguments and layer not in reach.partials:
                yield from ANYTHING.bind(layer.args, layer.keywords).items()
            elif kind is MethodType and type(layer.__self__) in self._given:
                yield "self", layer.__self__
            elif kind is BuiltinMethodType and type(layer.__self__) in (list, dict, set):
                found = (each for f in self._place.frames() for each in locals_of(f).items())
                yield from (each for each in found if each[1] is layer.__self__)
            elif kind is FunctionType:
                if (own := reach.variables_of(layer.__code__, self._place.frames)) is None:
                    continue
                if with_arguments:
                    yield from signature_of(layer).defaults.items()
                cells = zip(layer.__code__.co_freevars, layer.__closure__ or (), strict=True)
                for name, cell in cells:
                    if name in own and name not in ("self", "cls"):
                        self._check(layer, name, cell)
                        yield from [(name, cell.cell_contents)] if cell != _EMPTY else ()

    def _check(self, fn: FunctionType, name: str, cell: CellType) -> None:
        if not (self._is_undo or self._place.in_branch):
            return  # It is called before the body goes on.
        family = [fn.__code__]
        while name not in family[-1].co_cellvars and (maker := self._reach.maker_of(family[-1])):
            family.append(maker)
        frames = [each for each in self._place.frames() if each.f_code in family[1:]]
        waits = tuple(each.f_lasti for each in frames if each.f_code is family[-1])
        changing = name
        if len(family) < 2 or not shares_between_rounds(family[-1], name, family[-2], waits):
            value = None if cell == _EMPTY else cell.cell_contents
            for part in (None, *parts_read(fn.__code__, name)) if self._is_undo else ():
                ahead = sum(assignments_ahead(f.f_code, f.f_lasti, name, part) for f in frames)
                if ahead > _is_blank(_part_of(value, part)):
                    changing += _spelled(part) if part else ""
                    break
            else:
                return
        raise DefinitionError(
            f"{qualified_name(fn)} reads `{changing}`, which is assigned again before the function"
            " is called, so it is unclear which value is meant. Pass the value as an argument, as"
            " in `.undo(fn, value)`. For the step's own result, write `.undo(lambda result: ...)`."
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


def as_on_entry(functions: list[Any], variables: Iterable[tuple[Any, Snapshot]]) -> list[Any]:
    """Give functions that see none of what has since been overwritten in these objects."""
    shown = {id(live): kept(snapshot.copy(), live) for live, snapshot in variables}
    overwritten = {key: value for key, value in shown.items() if id(value) != key}
    return [_rebound(overwritten, each) for each in functions] if overwritten else functions


def kept(entry: Any, live: Any) -> Any:
    """Give `live` itself if it has only gained, and else `entry` with its blanks filled in."""
    kind = type(entry)
    if entry is live or _is_blank(entry):
        return live
    if kind in LEAVES and not entry and live != entry:
        raise DefinitionError(
            f"An undo can see a field that was {entry!r} on entry, and has been changed since. It"
            " is unclear which value is meant. Give the undo its data as an argument."
        )
    if kind is set:
        return live if isinstance(live, set) and entry <= live else entry
    if type(live) is not kind:
        return entry
    if kind is dict:
        parts = {key: kept(v, live[key]) if key in live else v for key, v in entry.items()}
        return live if all(k in live and v is live[k] for k, v in parts.items()) else live | parts
    if kind in (list, tuple) and len(live) >= len(entry):
        if all(map(is_, items := [*map(kept, entry, live)], live)):
            return live
        return kind(items) if len(live) == len(entry) else entry
    if (layout := layout_of(kind)) and not isinstance(layout, Wrapper):
        was, now = layout.rows([entry, live])
        row = kept({name: item for name, item in was.items() if name != UNSET}, now)
        return live if row is now else layout.build([row])[0]
    return live if entry == live else entry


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
