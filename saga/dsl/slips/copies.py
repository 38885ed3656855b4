"""A step changes its own copy of an argument, and its undo or the body counts on that change.

await step(pay, o).undo(refund, o)    `pay` sets `o.ref`
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile
from operator import is_not
from typing import Any, Literal

from saga.dsl.slips.habits import Habits
from saga.dsl.slips.walks import (
    TAKE_IT,
    Field,
    copied_for,
    dotted,
    has_as_default,
    inside_out,
    is_empty,
    meets,
    one_walk_each,
    reads_of,
    site_of,
    value_at,
    walk_of,
    way_into,
)
from saga.errors import DefinitionError
from saga.values import flow
from saga.values.access import ANY, DUMPS, Access, Walk
from saga.values.bytecode import REMOVED
from saga.values.calls import Call
from saga.values.closures import Place
from saga.values.functions import Reach, code_of, unwrapped, words_of
from saga.values.layouts import layout_of
from saga.values.signatures import qualified_name
from saga.values.snapshots import Snapshot
from saga.values.trees import LEAVES
from saga.values.variables import changes, holds_result, is_blank, once_each, outline

IsResource = Callable[[type], bool]


class LostOnTheUndo(DefinitionError):
    """The undo counts on a change that the step has made, so it must not be called."""


def check_copies(
    step: Call, undo: Call | None, place: Place, is_resource: IsResource, habits: Habits
) -> bool:
    """Say whether the step's copies must be looked at again once it has returned."""
    kinds = (*map(type, step.args), *map(type, step.kwargs.values()))
    here = kinds, undo and code_of(undo.fn), *map(site_of, place.frames())
    if (may_change := habits.lets_go.get(here)) is not None:
        return may_change
    with one_walk_each(undo):
        may_change, holds_for = _check_copies(step, undo, place, is_resource)
    if holds_for:
        habits.lets_go[kinds if holds_for == "every place" else here] = may_change
    return may_change


def _check_copies(
    step: Call, undo: Call | None, place: Place, is_resource: IsResource
) -> tuple[bool, Literal["every place", "this place", None]]:
    """Also say for which other calls, with arguments of these classes, the answer holds."""
    walk, copied = walk_of(step), copied_for(step) + copied_for(step.bound)
    writes = [it for it in walk.accesses if it.how == "write" and _is_in(it, copied, is_resource)]
    is_typical = walk.is_typical
    if writes and undo:
        is_typical &= walk_of(undo).is_typical and not _has_helpers_of_its_own(undo)
    for write in writes:
        if undo and reads_of(undo, write):
            raise DefinitionError(_lost(step, write.place, "its undo", TAKE_IT))
        earlier = {*map(id, takewhile(partial(is_not, write), walk.accesses))}
        uses = [
            each
            for each in walk.accesses
            if each.inner is not write.inner
            if (each.how == "read" and meets(each, write) and id(each) not in earlier)
            or (each.how in ("whole", "dump") and write.goes_through(each.holder))
        ]
        if not any(each.line and each.line.kind == "return" for each in uses):
            is_left = not (uses or ((code := code_of(step.fn)) and flow.returns_a_value(code)))
            _check_ahead(step, place, write, write.place, is_left=is_left)
            is_typical &= all(key is not ANY for _, key in write.way)
    may_change = _has_helpers_of_its_own(step) or any(map(walk.may_change, copied))
    return may_change, ("this place" if writes else "every place") if is_typical else None


def _has_helpers_of_its_own(call: Call) -> bool:
    """Another closure of the same code may call other helpers."""
    return bool(call.functions or getattr([*unwrapped(call.fn)][-1], "__closure__", None))


def check_changes(
    step: Call, undo: Call | None, place: Place, copies: Sequence[Any], result: str, reach: Reach
) -> None:
    """Compare the `copies` that an attempt was given with what they were."""
    for (label, live), copy in zip(step.given.items(), copies, strict=False):
        if label not in step.snapshots or _keeps_what_is_read(live, copy, undo, reach):
            continue
        if step.snapshots[label].is_like(copy):
            continue
        before, after = outline(step.snapshots[label].copy()), outline(copy, once_each())
        # The first item of a list stands for all, as it does in a walk.
        found = {
            (*(0 if type(key) is int else key for key in path),): (path, now)
            for path, _, now in changes(before, after, {})
            if not is_blank(now)
        }
        alike = {k: now for k, (path, now) in found.items() if not _has_moved(before, after, path)}
        for keys, now in alike.items():
            write, spelled = Access("write", way_into(live, keys), [now]), dotted((label, *keys))
            if write.way and undo and reads_of(undo, write):
                raise LostOnTheUndo(_lost(step, spelled, "its undo", TAKE_IT))
            if write.way and not _returns(result, step.snapshots[label], now):
                _check_ahead(step, place, write, spelled, is_left=False)


def _keeps_what_is_read(live: Any, copy: Any, undo: Call | None, reach: Reach) -> bool:
    """A quick test, for an object of which the body and the undo name only fields like its id."""
    if undo and _has_helpers_of_its_own(undo):
        return False
    if (fields := _fields_named(type(live), undo and undo.fn, reach)) is None:
        return False
    ours, theirs = vars(live), vars(copy)
    for name in fields:
        if type(value := ours.get(name)) not in LEAVES or theirs.get(name) is not value:
            return False
    return len(ours) == len(theirs)


def _fields_named(kind: type, undo: Any, reach: Reach) -> list[str] | None:
    key = kind, code_of(undo), type(getattr(undo, "__self__", None))
    if key not in reach.fields_named:
        layout, words = layout_of(kind), reach.words(kind)
        words = words | words_of(undo, kind) if undo else words
        is_known = layout and kind.__dictoffset__ and words.isdisjoint({"getattr", *DUMPS})
        reach.fields_named[key] = [*words & layout.hints.keys()] if layout and is_known else None
    return reach.fields_named[key]


def _has_moved(before: Any, after: Any, path: Field) -> bool:
    """Whether a change in an outline only comes of an item's new place, as after a sort."""
    at = next((at for at, key in enumerate(path) if type(key) is int), None)
    return (
        at is not None and value_at(after, path[: at + 1]) in value_at(before, path[:at]).values()
    )


def _returns(result: str, given: Snapshot, value: Any) -> bool:
    """Whether a result has the changed value, or may be the changed object."""
    is_alike = result[0] == given.text[0] in "[{"
    return is_alike or holds_result(value, result)


def _check_ahead(
    step: Call, place: Place, write: Access, spelled: object, *, is_left: bool
) -> None:
    """`is_left`: the step makes no use of its change, which can then only be for what follows."""
    old = write.holder if write.key is ANY else value_at(write.holder, (write.key,))
    if not (is_left or is_empty(old)) and any(key is ANY for _, key in write.way):
        return  # It may add to a collection, or alter its items, as it sends them.
    ahead = [each for frame in inside_out(place) for each in Walk().ahead(frame).accesses]
    sets = [
        each
        for each in ahead
        if each.how == "write" and (meets(each, write) or each.key == write.key is not ANY)
    ]
    if not all(each.is_handed_on for each in sets):
        return  # The body sets it too.
    for each in ahead:
        is_whole = each.how == "whole" and write.key is ANY and each.holder is write.holder
        is_read = each.how == "read" and meets(each, write) and not has_as_default(each, write)
        counts = not each.is_handed_on or (is_left and all(it.line is not each.line for it in sets))
        if (is_whole or is_read) and counts:
            fix = "Or set it in the body, after the step."
            raise DefinitionError(_lost(step, spelled, "the body or a later step", fix))


def _lost(step: Call, place: object, reader: str, fix: str) -> str:
    return (
        f"{qualified_name(step.fn)} sets `{place}` in its own copy, which {reader} reads and would"
        f" never see. Have the step return the data. {fix}"
    )


def _is_in(write: Access, copied: list[Any], is_resource: IsResource) -> bool:
    """Whether a write may be meant for others, and goes to a copy, which no resource is.

    A private attribute is most often a cache. A step that takes items out only works through them.
    """
    holders = [each for each, _ in write.way]
    is_private = write.inner is not write.line and str(write.key).startswith("_")
    is_data = not any(is_resource(type(each)) for each in holders)
    is_taking = write.inner is not None and (write.place, REMOVED) in write.inner.writes
    return is_data and not (is_private or is_taking) and any(map(write.goes_through, copied))
