"""An undo needs a value that is there only after its step, and does nothing without it.

o = await step(pay, o).undo(refund, o)    `refund` needs `o.ref`, or tests `o.status == "paid"`
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum
from typing import Any

from saga.dsl.actions import Plan
from saga.dsl.slips.rehearsal import missed_by
from saga.dsl.slips.results import fields_read
from saga.dsl.slips.walks import (
    TAKE_IT,
    Field,
    copied_for,
    dotted,
    heeds,
    is_empty,
    is_given,
    reads_of,
    receivers_at,
    set_by,
    value_at,
    values_named,
    walk_of,
    way_into,
)
from saga.errors import DefinitionError
from saga.values.access import ANY, Access, Walk
from saga.values.calls import Call
from saga.values.closures import Place
from saga.values.functions import unwrapped
from saga.values.signatures import qualified_name
from saga.values.trees import displayed, from_json
from saga.values.variables import changes, holds_result, is_blank, leaves, once_each, outline


def may_lack_a_value(undo: Call) -> bool:
    values = (*undo.given.values(), *undo.signature.defaults.values())
    return not undo.scalar_text or any(map(is_blank, values))


def check_conditions(step: Call, undo: Call, place: Place, plan: Plan) -> None:
    """Refuse an undo that would do nothing."""
    given = undo.given
    if (walk := walk_of(undo, given, {})).acts or not walk.has_tested:
        _check_flags(step, undo, place)
        plan.undo_may_idle = walk.has_tested
        return
    for field in _idle_on(undo, given):
        holder, old = value_at(given, field[:-1]), value_at(given, field)
        values = set_by(step, holder, field[-1])
        for frame, use in receivers_at(place) if not heeds(step, holder, field[-1], old) else ():
            values += values_named(Walk().through(frame, use.next_lines), holder, field[-1])
        if any(_wakes(undo, field, it) for it in values if it is not ANY or is_empty(old)):
            raise DefinitionError(
                f"The undo {qualified_name(undo.fn)} does nothing unless `{field[-1]}` changes in"
                f" its `{field[0]}`, but it gets its arguments as they were before the step. Have"
                f" it do without that field. {TAKE_IT}"
            )
    if name := _missing_argument(step, undo, place):
        raise DefinitionError(
            f"The undo {qualified_name(undo.fn)} does nothing without `{name}`, which is empty in"
            f" what it is given, so it would never undo its step. {TAKE_IT}"
        )
    _check_flags(step, undo, place)


def _check_flags(step: Call, undo: Call, place: Place) -> None:
    """Refuse an undo that would skip work for want of a flag that the body is about to set."""
    for frame, use in receivers_at(place) if undo.snapshots else ():
        flags = {
            (id(each.holder), each.key): each.place
            for each in Walk().through(frame, use.next_lines).accesses
            if each.how == "write" and each.key is not ANY and not all(map(is_blank, each.values))
            if is_blank(value_at(each.holder, (each.key,)))
            if any(map(each.goes_through, copied_for(undo)))
            if not heeds(step, each.holder, each.key, False)
        }
        if flag := missed_by(undo, flags, {}, only_tests=True):
            raise DefinitionError(
                f"The undo {qualified_name(undo.fn)} skips work unless `{flag}` is set, but it gets"
                f" its arguments as they were before the step. Have it do without that. {TAKE_IT}"
            )


def _idle_on(undo: Call, given: dict[str, Any]) -> list[Field]:
    """Give the fields of these arguments whose values leave the undo idle."""
    walk = walk_of(undo, given, {})
    read = {
        (label, *(key for _, key in each.way))
        for each in (() if walk.acts else walk.accesses)
        for label in undo.snapshots
        if each.how == "read" and each.way[0][0] is given[label]
    }
    return [it for it in sorted(read, key=repr) if ANY not in it and _wakes(undo, it, ANY, given)]


def _missing_argument(step: Call, undo: Call, place: Place) -> str | None:
    """Name a parameter that nothing passes, or the empty field in `.undo(refund, order.ref)`."""
    given = undo.given
    wrappers = sum("__wrapped__" in getattr(it, "__dict__", ()) for it in unwrapped(undo.fn))
    is_decorated = wrappers > hasattr(undo.fn, "__saga_action__")  # which may pass it
    for label, default in undo.signature.defaults.items() if not is_decorated else ():
        if default is None and label not in given and _wakes(undo, (label,), ANY):
            return label
    frame, use = next(receivers_at(place))
    for term in filter(lambda it: it.is_part, use.read_by_undo):
        writes, value = Walk().place(frame, term)
        labels = [label for label, each in given.items() if each is value and is_empty(value)]
        for write in writes if any(_wakes(undo, (label,), ANY) for label in labels) else ():
            if set_by(step, write.holder, write.key):
                return str(write.key)
    return None


def _wakes(undo: Call, field: Field, value: Any, given: dict[str, Any] | None = None) -> bool:
    """Whether an idle undo may act if this field had this value."""
    given = given or undo.given
    if not field[1:]:
        return walk_of(undo, given | {field[0]: value}, {}).acts
    return walk_of(undo, given, {(id(value_at(given, field[:-1])), field[-1]): value}).acts


def check_arguments(
    step: Call, undo: Call, result: str, replaced: Sequence[str], *, may_idle: bool
) -> None:
    """Raise if the undo is about to miss a value that its step or the body has set since."""
    missed = [
        *(_set_since(step, undo, result, replaced) if replaced or may_idle else ()),
        *_given_the_result(step, undo, result),
    ]
    if missed:
        raise DefinitionError(
            f"The undo {qualified_name(undo.fn)} reads `{dotted(missed[0])}`, which was set only"
            " after the undo was given it. It is unclear which value is meant, so resolve it by"
            f" hand. {TAKE_IT}"
        )


def _set_since(step: Call, undo: Call, result: str, replaced: Sequence[str]) -> Iterator[Field]:
    """Yield each field that the undo lacks, and that has a value in the result or in the body."""
    live, returned = undo.given, displayed(from_json(result))
    entry = live | {label: each.copy() for label, each in undo.snapshots.items()}
    blanks = ((at, key) for at in replaced for key in fields_read(undo, at, entry[at]))
    yield from (field for field in blanks if not is_blank(value_at(returned, field[1:])))
    for field in _idle_on(undo, entry):
        old, new = value_at(entry, field), value_at(returned, field[1:])
        with suppress(ValueError):
            new = type(old)(new) if isinstance(old, Enum) else new
        is_heeded = heeds(step, value_at(live, field[:-1]), field[-1], old)
        values = [] if is_heeded else [value_at(live, field)]
        if is_given(step, live[field[0]]) and (is_empty(old) or not is_heeded):
            values += [] if is_empty(new) else [new]
        if any(_wakes(undo, field, each, entry) for each in values):
            yield field


def _given_the_result(step: Call, undo: Call, result: str) -> Iterator[Field]:
    """Yield each blank in the body's objects that now holds the result, if the undo reads it."""
    for label, live in undo.given.items() if result != "null" else ():
        if label not in undo.snapshots or undo.snapshots[label].is_like(live):
            continue
        before = outline(undo.snapshots[label].copy())
        for keys, was, now in changes(before, outline(live, once_each()), {}):
            is_result = keys and is_blank(was) and holds_result(now, result)
            # A part of the result that the step only echoes was the body's before.
            if is_result and not leaves(now) <= leaves(outline(step.fresh()[1:])):
                write = Access("write", way_into(live, keys), [now])
                if write.way and reads_of(undo, write):
                    yield label, *keys
