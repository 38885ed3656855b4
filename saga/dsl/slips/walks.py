"""What the checks share: walks of a call, the frames that wait for it, and ways into its data."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from operator import attrgetter
from types import FrameType
from typing import Any

from saga.values import flow
from saga.values.access import ANY, SEQUENCES, Access, Walk
from saga.values.calls import Call
from saga.values.closures import Place
from saga.values.functions import words_of
from saga.values.variables import is_blank

Field = tuple[Any, ...]
"""The label of one of the undo's arguments, and the keys that lead into it."""

TAKE_IT = "To use the step's result, write `.settle().undo(lambda result: ...)`."

site_of = attrgetter("f_code", "f_lasti")

_walks: dict[Call | None, Walk | None] = {}
"""Of the calls that are being checked just now."""


def walk_of(
    call: Call, given: dict[str, Any] | None = None, assumed: Any = None, everywhere: bool = False
) -> Walk:
    """With `given`, those are its arguments."""
    is_kept = not (given or everywhere) and call in _walks
    if not (walk := _walks[call] if is_kept else None):
        walk = Walk(assumed, everywhere=everywhere).call(call.fn, *call.spread(given))
    if is_kept:
        _walks[call] = walk
    return walk


@contextmanager
def one_walk_each(*calls: Call | None) -> Iterator[None]:
    """A walk holds only until the body goes on, and may change what it has looked at."""
    _walks.update(dict.fromkeys(filter(None, calls)))
    try:
        yield
    finally:
        for call in calls:
            _walks.pop(call, None)


def meets(use: Access, write: Access) -> bool:
    """Whether these two name one place. An unknown key may be any that is still blank."""
    if use.holder is not write.holder or use.how not in ("read", "write"):
        return False
    if write.key is ANY and isinstance(use.holder, dict) and use.key is not ANY:
        return is_blank(use.holder.get(use.key))
    return ANY in (use.key, write.key) or use.key == write.key


def reads_of(call: Call, write: Access, *, or_whole: bool = False) -> list[Access]:
    """Give the ways in which a call reads what is written, unless it sets that for itself.

    If it passes the object on, it is judged by the names in its code. With `or_whole`, to dump the
    object or to pass a dict on counts as reading every field.
    """
    found, holder = walk_of(call).accesses, write.holder
    if any(it.how == "write" and meets(it, write) and it.key == write.key for it in found):
        return []

    def takes_it(whole: Access) -> bool:
        if write.key is ANY:  # A step may add to a request as it sends it.
            return or_whole or not (isinstance(holder, dict) and holder)
        is_dumped = whole.how == "dump" or isinstance(whole.holder, dict)
        return (or_whole and is_dumped) or write.key in words_of(call.fn, type(holder))

    return [
        each
        for each in found
        if (each.how == "read" and meets(each, write) and not has_as_default(each, write))
        or (each.how in ("whole", "dump") and write.goes_through(each.holder) and takes_it(each))
    ]


def has_as_default(read: Access, write: Access) -> bool:
    """`get("currency", "usd")` misses nothing of a `setdefault("currency", "usd")`."""
    is_missing = isinstance(read.holder, dict) and read.key not in read.holder
    return is_missing and ANY not in write.values and read.values == write.values


def set_by(step: Call, holder: Any, key: Any) -> list[Any]:
    """Give the values that a step gives to a field of its argument, or of an object like it.

    A field that it reads may just be carried over.
    """
    walk = walk_of(step)
    uses = [each for each in walk.accesses if each.holder is holder]
    if not (uses or is_given(step, holder)) or any(
        it.how == "read" and it.key == key for it in uses
    ):
        return []
    return values_named(walk, holder, key)


def values_named(walk: Walk, holder: Any, key: Any) -> list[Any]:
    found = (it for it in walk.accesses if it.how in ("write", "name") and it.key == key)
    return [value for it in found if it.holder is holder or it.holder is ANY for value in it.values]


def heeds(step: Call, holder: Any, key: Any, old: Any) -> bool:
    """A step that reads the field, or is given its value, may do nothing in just the same case."""
    is_same = is_blank if is_blank(old) else lambda it: type(it) is type(old) and it == old
    field = Access("write", [(holder, key)], [ANY])
    return any(map(is_same, step.given.values())) or bool(reads_of(step, field))


def copied_for(call: Call | None) -> list[Any]:
    return [each for label, each in call.given.items() if label in call.snapshots] if call else []


def is_given(call: Call, value: Any) -> bool:
    return any(each is value for each in call.given.values())


def value_at(value: Any, keys: Field) -> Any:
    for key in keys:
        if isinstance(value, list | tuple) and type(key) is int:
            value = value[key] if -len(value) <= key < len(value) else None
        else:
            value = value.get(key) if isinstance(value, dict) else getattr(value, str(key), None)
    return value


def way_into(value: Any, keys: Sequence[Any]) -> list[tuple[Any, Any]]:
    way = []
    for key in keys:
        if isinstance(value, SEQUENCES) and not hasattr(value, "_fields"):
            key, inner = ANY, next(iter(value), None)
        else:
            inner = value.get(key) if isinstance(value, dict) else getattr(value, str(key), None)
        way.append((value, key))
        if (value := inner) is None:
            break
    return [] if way and str(way[-1][1]).startswith(("_", "$")) else way


def is_empty(value: Any) -> bool:
    return is_blank(value) or (isinstance(value, (dict, *SEQUENCES)) and not value)


def dotted(field: Field) -> str:
    return ".".join(map(str, field))


def inside_out(place: Any) -> Iterator[FrameType]:
    """Yield the frame that waits for the step, then its caller's, and so on out to the body."""
    while place:
        yield from reversed(place.body.frames())
        place = place.parent


def receivers_at(place: Place) -> Iterator[tuple[FrameType, flow.Use]]:
    """Yield the frame that gets the step's result, and each to which that is returned."""
    for frame in inside_out(place):
        yield frame, (use := flow.use_of_result(frame.f_code, frame.f_lasti))
        if not use.is_returned:
            return
