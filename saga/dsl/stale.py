"""Refuses a step whose undo reads a place that will be filled where the undo can't see it.

The body may store the step's result there, the step may write to its own copy, or a later round may
overwrite it. An undo's arguments are as they were on entry. What its function closes over or
carries shows the result only in place of a blank. Anything else may mean the old value or the new.
"""

import inspect
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from types import FrameType, MethodType
from typing import Any

from saga.errors import DefinitionError
from saga.values import flow
from saga.values.calls import Call
from saga.values.closures import Place
from saga.values.flow import WHOLE, Part, Path
from saga.values.functions import code_of, words_of
from saga.values.masking import is_secret_name
from saga.values.signatures import qualified_name
from saga.values.variables import is_blank

_DUMPS = {"model_dump", "model_dump_json", "asdict", "astuple", "vars", "__dict__", "to_builtins"}
_UNKNOWN: Any = object()
_TAKE_IT = "To use the step's result, write `.settle().undo(lambda result: ...)`."


def check_result(step: Call, undo: Call, place: Place, *, takes_result: bool) -> None:
    """Look at where the body puts what it awaits, and outwards for as long as that is returned."""
    for frame in _inside_out(place):
        use = flow.use_of_result(frame.f_code, frame.f_lasti)
        _check_globals(step, undo, frame, use)
        for path in use.stores if not takes_result else ():
            holders, keys, old = _follow(path, frame.f_locals)
            is_update = path in use.read_beside
            means_the_old = is_update or _is_reverse(step, undo, old)
            is_passed = path in use.read_by_undo and (path in use.at_once or is_blank(old))
            readers = _readers(undo, holders, keys, or_whole=True)
            if (is_passed and not means_the_old) or any(
                (is_update or not is_blank(old)) if is_live else not means_the_old
                for is_live in readers
            ):
                raise DefinitionError(
                    f"The undo {qualified_name(undo.fn)} reads `{_spelled(path)}`, which is"
                    " assigned again or changed with the step's result, so it is unclear which"
                    f" value is meant. {_TAKE_IT} To use the old value, copy it to a variable of"
                    " its own before the step, and pass that."
                )
        if not use.is_returned:
            return


def check_copies(step: Call, undo: Call, writes: Sequence[Path]) -> None:
    """`writes` are the places in its parameters to which the step's code assigns."""
    given = dict(_given(step.bound)) | dict(_given(step))
    for path in writes:
        holders, keys, _ = _follow(path, given)
        if [*_readers(undo, holders, keys, or_whole=False)]:
            raise DefinitionError(
                f"{qualified_name(step.fn)} sets `{_spelled(path)}` in its own copy, which its undo"
                f" reads and would never see. Have the step return the data. {_TAKE_IT}"
            )


def attribute_handed_over(step: Any, undo: Any) -> str | None:
    """Give what a method sets in its `self` for another method, its undo, to read."""
    if type(step) is type(undo) is MethodType and step.__self__ is undo.__self__:
        setter, reader = code_of(step), code_of(undo)
        name = flow.attribute_written(setter) if setter else None
        if name and reader and reader.co_argcount and not is_secret_name(name):
            return name if (".", name) in flow.parts_read(reader, reader.co_varnames[0]) else None
    return None


def check_service(step: Call, name: str, earlier: dict[tuple[int, str], object]) -> None:
    """`earlier` has the objects whose attributes this run's undos already count on."""
    owner = step.fn.__self__  # type: ignore[attr-defined]
    if (id(owner), name) in earlier:
        raise DefinitionError(
            f"{qualified_name(step.fn)} would overwrite `self.{name}`, which the undo of an earlier"
            f" step reads. Have the step return the data. {_TAKE_IT}"
        )
    earlier[id(owner), name] = owner


def _check_globals(step: Call, undo: Call, frame: FrameType, use: flow.Use) -> None:
    """A token or a count is meant to be the latest. What a step took or gave is that step's own."""
    for path in use.globals_in_a_loop:
        code = code_of(undo.fn)
        if code and path in flow.places_read(code) and not is_secret_name(_spelled(path)):
            value = _follow(path, frame.f_globals)[2]
            if path in use.stores or any(value is each for _, each in _given(step)):
                raise DefinitionError(
                    f"The undo {qualified_name(undo.fn)} reads `{_spelled(path)}`, which each round"
                    " of the loop overwrites. Pass the value as an argument, as in"
                    f" `.undo(fn, value)`. {_TAKE_IT}"
                )


def _inside_out(place: Any) -> Iterator[FrameType]:
    while place:
        yield from reversed(place.body.frames())
        place = place.parent


def _given(call: Call | None) -> Iterator[tuple[str, Any]]:
    if call:
        labels = call.labels or call.signature.positional
        yield from zip(labels, (*call.args, *call.kwargs.values()), strict=False)


def _is_reverse(step: Call, undo: Call, old: Any) -> bool:
    """Whether the undo is the step's own call, with the old value in place of one argument."""
    pairs = zip(_given(step), _given(undo), strict=False)
    others = [ours for (_, theirs), (_, ours) in pairs if ours is not theirs]
    return step.fn == undo.fn and len(others) <= 1 and all(each is old for each in others)


def _follow(path: Path, variables: Mapping[str, Any]) -> tuple[list[Any], list[Any], Any]:
    """Give the objects on the way to a place, the key into each, and what the place holds."""
    holders, keys = [], []
    found: Any = path[1] if path[0] is None else variables.get(path[0])
    for key in path[1:] if path[0] else ():
        holders.append(found)
        try:
            if type(key) is str:
                keys.append(key)
                found = getattr(found, key, None)
            else:
                keys.append(_follow(key, variables)[2] if key[0] != "" else _UNKNOWN)
                found = found.get(keys[-1]) if isinstance(found, dict) else found[keys[-1]]
        except Exception:
            found = None
    return holders, keys, found


def _readers(undo: Call, holders: list[Any], keys: list[Any], *, or_whole: bool) -> Iterator[bool]:
    """For each way in which the undo reads the place, say if it is by the body's own object."""
    if keys and keys[-1] is _UNKNOWN and not isinstance(holders[-1], dict | list | set | deque):
        return  # such as a session's `add`
    for at, holder in enumerate(holders):
        reads = partial(_reads, holder, keys[at:], or_whole)
        for each in undo.variables:
            if each.value is holder and reads(each.reader or undo.fn, each.name, each.parts):
                yield True
        for call in filter(None, (undo, undo.bound)):
            for label, value in _given(call):
                if value is holder and label in call.snapshots and reads(call.fn, label, None):
                    yield call is not undo


def _reads(
    value: Any, keys: list[Any], or_whole: bool, fn: Any, name: str, parts: Sequence[Part] | None
) -> bool:
    """An undo that passes the object on is judged by the words in its code and its helpers'."""
    code, first, last = code_of(fn), keys[0], keys[-1]
    if parts is None:
        parts = flow.parts_read(code, name) if code and name in code.co_varnames else [WHOLE]
    if code and (name, *keys) in {_plain(path) for path in flow.places_written(code)}:
        return False  # It sets the place for itself.
    is_named = any(key == first for how, key in parts if how)
    if not is_named and all(_is_one_field(value, part, first) for part in parts):
        return False
    if first is _UNKNOWN and isinstance(value, dict) and value and not or_whole:
        return any(how == "[" for how, _ in parts)  # A step may add to a request as it sends it.
    if type(last) is not str or (is_named and len(keys) == 1):
        return is_named or type(first) is not str or first in words_of(fn, type(value))
    is_dumped = isinstance(value, dict) or not _DUMPS.isdisjoint(code.co_names if code else ())
    return (or_whole and is_dumped) or last in words_of(fn, type(value))


def _is_one_field(value: Any, part: Part, written: Any) -> bool:
    if part[0] == ".":
        found = inspect.getattr_static(type(value), part[1], None)
        return not (callable(found) or isinstance(found, property))
    is_filled = isinstance(value, dict) and part[0] == "[" and not is_blank(value.get(part[1]))
    return part[0] == "[" and (is_filled or written is not _UNKNOWN)


def _plain(path: Path) -> tuple[Any, ...]:
    return tuple(k if type(k) is str else k[1] if k[0] is None else _UNKNOWN for k in path)


def _spelled(path: Path) -> str:
    if not path[0]:
        return repr(path[1]) if path[0] is None else "..."
    keys = (f".{key}" if type(key) is str else f"[{_spelled(key)}]" for key in path[1:])
    return str(path[0]) + "".join(keys)
