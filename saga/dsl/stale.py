"""Stops a step if its undo, or the body, counts on a change that it will never see.

A step works on copies, and an undo's arguments are as they were when the step was entered. What the
undo closes over shows the step's result, but only in place of a blank. So there are three mistakes,
and each is a write that misses its reader:

    1. o.ref = await step(pay, o).undo(refund, o)    the body writes, and the undo reads a copy
    2. await step(pay, o).undo(refund, o)            `pay` sets `o.ref`, in a copy of its own
    3. o = await step(pay, o).undo(refund, o)        the write goes to another object, and `refund`
                                                     needs `o.ref`, or tests `o.status == "paid"`

Each is looked for twice. Before the step, a `Walk` of the code foresees the write, and the step is
refused. For what the code did not show, the objects themselves are compared: the step's copies once
it has returned, and the undo's arguments before it is called.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from enum import Enum
from functools import partial
from itertools import takewhile
from operator import attrgetter, is_not
from types import FrameType, MethodType
from typing import Any, Literal

from saga.dsl.actions import Plan
from saga.dsl.rehearsal import missed_by
from saga.errors import DefinitionError
from saga.opaque import Opaque
from saga.values import flow
from saga.values.access import ANY, DUMPS, SEQUENCES, Access, Walk
from saga.values.bytecode import REMOVED, statements
from saga.values.calls import Call
from saga.values.closures import Place
from saga.values.functions import Reach, code_of, unwrapped, words_of
from saga.values.layouts import layout_of
from saga.values.masking import is_a_login
from saga.values.signatures import qualified_name
from saga.values.snapshots import Snapshot
from saga.values.trees import LEAVES, displayed, from_json
from saga.values.variables import changes, holds_result, is_blank, leaves, once_each, outline

IsResource = Callable[[type], bool]
Field = tuple[Any, ...]
"""The label of one of the undo's arguments, and the keys that lead into it."""

_TAKE_IT = "To use the step's result, write `.settle().undo(lambda result: ...)`."
_COPY_IT = "To use the old value, copy it to a variable of its own before the step, and pass that."
_CLOCKS = ("time", "monotonic", "perf_counter", "now")
_SITE = attrgetter("f_code", "f_lasti")

Foreseen = tuple[Sequence[str], bool]
"""The labels of an undo's arguments that its step's result replaces in the body, and whether the
undo reads a place in which the body puts that result."""


def foresee(step: Call, undo: Call, place: Place, plan: Plan, is_stored: bool) -> Foreseen:
    """Refuse the first and the third mistake. Most places in a body are looked at only once."""
    given = step.args + undo.args
    if step.kwargs or undo.kwargs:
        given += *step.kwargs.values(), *undo.kwargs.values()
    here = (*map(_SITE, place.frames()), *map(type, given))
    found: Foreseen | None = plan.foreseen.get(here)
    if found:
        return found
    with _one_walk_each(step, undo):
        return _foresee(step, undo, place, plan, is_stored, here)


def _foresee(
    step: Call, undo: Call, place: Place, plan: Plan, is_stored: bool, here: object
) -> Foreseen:
    takes_it = plan.undo_takes_result
    replaced = _check_result(step, undo, place, takes_result=takes_it) if is_stored else []
    if plan.undo_may_idle and _may_lack_a_value(undo):
        _check_conditions(step, undo, place, plan)
    may_see_it = bool(is_stored or undo.variables or undo.bound) and not takes_it
    found = replaced, may_see_it and _finds_the_result(undo, place)
    # Another closure of the same code may call other helpers.
    is_closure = plan.undo_carries or undo.functions or undo.variables
    if here not in plan.foreseen and (not is_closure or (takes_it and not plan.undo_may_idle)):
        asks_the_step = replaced or plan.undo_may_idle
        if _walk(undo).is_typical and (not asks_the_step or _walk(step).is_typical):
            varies = _depends_on_data(step, undo, place, replaced, may_idle=plan.undo_may_idle)
            plan.foreseen[here] = None if varies else found
    return found


def _depends_on_data(
    step: Call, undo: Call, place: Place, replaced: list[str], *, may_idle: bool
) -> bool:
    """Whether the step or the body sets anything that the undo may read, given other values."""
    reads = [each for each in _walk(undo).accesses if each.how == "read"]
    fields = [(undo.given[at], key) for at in replaced for key in _fields_read(undo, at, None)]
    fields += [(each.holder, each.key) for each in reads if may_idle]
    for frame, use in _receivers(place):
        passed = use.read_by_undo
        if use.globals_in_a_loop or any(
            each in passed and each not in use.read_beside for each in use.places
        ):
            return True
        for term in passed if may_idle else ():
            fields += [(each.holder, each.key) for each in Walk().place(frame, term)[0]]
        body = Walk(everywhere=True).through(frame, dict.fromkeys(use.lines + use.next_lines))
        if any(_named(body, *each) for each in fields):
            return True
        for write in (each for each in body.accesses if each.how == "write"):
            alike = [each for each in reads if type(each.holder) is type(write.holder)]
            if _reads(undo, write, or_whole=True) or any(
                each.key == write.key or ANY in (each.place.key, write.place.key) for each in alike
            ):
                return True
    left = [each for label, each in undo.signature.defaults.items() if label not in undo.given]
    return (may_idle and any(it is None for it in left)) or any(_set_by(step, *it) for it in fields)


# Whether a read meets a write


def _meets(use: Access, write: Access) -> bool:
    """Whether these two name one place. An unknown key may be any that is still blank."""
    if use.holder is not write.holder or use.how not in ("read", "write"):
        return False
    if write.key is ANY and isinstance(use.holder, dict) and use.key is not ANY:
        return is_blank(use.holder.get(use.key))
    return ANY in (use.key, write.key) or use.key == write.key


def _reads(call: Call, write: Access, *, or_whole: bool = False) -> list[Access]:
    """Give the ways in which a call reads what is written, unless it sets that for itself.

    If it passes the object on, it is judged by the names in its code. With `or_whole`, to dump the
    object or to pass a dict on counts as reading every field.
    """
    found, holder = _walk(call).accesses, write.holder
    if any(it.how == "write" and _meets(it, write) and it.key == write.key for it in found):
        return []

    def takes_it(whole: Access) -> bool:
        if write.key is ANY:  # A step may add to a request as it sends it.
            return or_whole or not (isinstance(holder, dict) and holder)
        is_dumped = whole.how == "dump" or isinstance(whole.holder, dict)
        return (or_whole and is_dumped) or write.key in words_of(call.fn, type(holder))

    return [
        each
        for each in found
        if (each.how == "read" and _meets(each, write) and not _has_as_default(each, write))
        or (each.how in ("whole", "dump") and write.goes_through(each.holder) and takes_it(each))
    ]


def _has_as_default(read: Access, write: Access) -> bool:
    """`get("currency", "usd")` misses nothing of a `setdefault("currency", "usd")`."""
    is_missing = isinstance(read.holder, dict) and read.key not in read.holder
    return is_missing and ANY not in write.values and read.values == write.values


# 1. The body puts the step's result where the undo looks


def _check_result(step: Call, undo: Call, place: Place, *, takes_result: bool) -> list[str]:
    """Give the labels of the undo's arguments that the result replaces."""
    replaced: list[str] = []
    for frame, use in _receivers(place):
        _check_globals(step, undo, frame, use)
        for term in use.places if not takes_result else ():
            writes, old = Walk().place(frame, term)
            is_update = term in use.read_beside
            is_passed = term in use.read_by_undo
            if is_passed and is_update and not term.is_part and step.fn != undo.fn:
                replaced += [label for label, each in undo.given.items() if each is old]
            means_the_old = is_update or _is_reverse(step, undo, old)
            misses = is_passed and not means_the_old and (term in use.at_once or is_blank(old))
            for read in (it for each in writes for it in _reads(undo, each, or_whole=True)):
                live = (*(it.value for it in undo.variables), *_copied(undo.bound))
                if any(map(read.goes_through, live)):
                    misses |= is_update or not is_blank(old)
                misses |= not means_the_old and any(map(read.goes_through, _copied(undo)))
            if misses:
                raise DefinitionError(
                    f"The undo {qualified_name(undo.fn)} reads `{term}`, which is assigned again or"
                    " changed with the step's result, so it is unclear which value is meant."
                    f" {_TAKE_IT} {_COPY_IT}"
                )
    for label in replaced:
        for key in _fields_read(undo, label, old := undo.given[label]):
            if _set_by(step, old, key):
                raise DefinitionError(
                    f"The undo {qualified_name(undo.fn)} reads `{key}` of the old `{label}`, where"
                    f" it is empty, and only the step's result has it. {_TAKE_IT} {_COPY_IT}"
                )
    return replaced


def _finds_the_result(undo: Call, place: Place) -> bool:
    """Whether the undo reads a variable, or a part of a live object, that is given the result."""
    closed_over = {each.name for each in undo.variables if each.cell is not None}
    for frame, use in _receivers(place):
        shared = closed_over.intersection(frame.f_code.co_cellvars + frame.f_code.co_freevars)
        if any(shared & line.assigned for line in use.lines):
            return True
        lines = use.lines if any(it.target.is_part or it.calls for it in use.lines) else ()
        for write in Walk(everywhere=True).through(frame, lines).accesses if lines else ():
            is_stored = write.how == "write" and not write.is_handed_on
            for read in _reads(undo, write, or_whole=True) if is_stored else ():
                if not any(map(read.goes_through, _copied(undo))):
                    return True
    return False


def _fields_read(undo: Call, label: str, blank_in: Any) -> list[str]:
    """Name the fields that it reads of an argument, leaving out those that `blank_in` has."""
    old = undo.given[label]
    if type(old) is list or type(fields := outline(old, room=1)) is not dict:  # It may be long.
        return []
    named = (each.key for each in _walk(undo).accesses if each.holder is old)
    keys = [*fields, *(named if isinstance(old, dict) else ())]  # Its keys may be missing, too.
    blanks = {key for key in keys if type(key) is str and is_blank(_at(blank_in, (key,)))}
    return [key for key in sorted(blanks) if _reads(undo, Access("write", [(old, key)], [ANY]))]


def _is_reverse(step: Call, undo: Call, old: Any) -> bool:
    """Whether the undo is the step's own call, with the old value in place of one argument."""
    pairs = zip(step.given.values(), undo.given.values(), strict=False)
    others = [ours for theirs, ours in pairs if ours is not theirs]
    return step.fn == undo.fn and len(others) <= 1 and all(each is old for each in others)


def _check_globals(step: Call, undo: Call, frame: FrameType, use: flow.Use) -> None:
    """Refuse an undo that reads a global in which each round of a loop puts its own step's data.

    Other data there, such as a token or a count, is meant to be the latest.
    """
    for term in use.globals_in_a_loop if (code := code_of(undo.fn)) else ():
        is_own = term in use.places or _is_given(step, Walk().place(frame, term)[1])
        if is_own and code and term in flow.terms_in(code) and not is_a_login(str(term)):
            raise DefinitionError(
                f"The undo {qualified_name(undo.fn)} reads `{term}`, which each round of the loop"
                f" overwrites. Pass the value as an argument, as in `.undo(fn, value)`. {_TAKE_IT}"
            )


# 2. The step writes to its copy


class Habits(Opaque):
    """What walks have shown of a step's code. Most steps write nothing, and are walked once."""

    context: list[Any]
    """The context variables that it leaves set."""
    cleared: set[object]
    """The places in bodies after which nothing reads those."""
    lets_go: dict[tuple[object, ...], bool]
    """Whether it may change its arguments unseen, by their classes. If it is seen to change them,
    also by its undo and its place in a body."""
    may_fill_a_cache: bool = True


_habits: dict[object, Habits] = {}


def habits_of(fn: Any, *, is_saga: bool) -> Habits:
    code = code_of(fn)
    key = code, code and code.co_filename, type(getattr(fn, "__self__", fn))
    if (habits := _habits.get(key)) is None:
        uses = [] if is_saga else Walk(everywhere=True).call(fn, (), {}).accesses
        left = _using(uses, "set") - _using(uses, "reset")
        if len(_habits) > 4096:
            _habits.clear()
        habits = _habits[key] = Habits([*left], set(), {})
    return habits


def check_copies(
    step: Call, undo: Call | None, place: Place, is_resource: IsResource, habits: Habits
) -> bool:
    """Say whether the step's copies must be looked at again once it has returned."""
    kinds = (*map(type, step.args), *map(type, step.kwargs.values()))
    here = kinds, undo and code_of(undo.fn), *map(_SITE, place.frames())
    if (may_change := habits.lets_go.get(here)) is not None:
        return may_change
    with _one_walk_each(undo):
        may_change, holds_for = _check_copies(step, undo, place, is_resource)
    if holds_for:
        habits.lets_go[kinds if holds_for == "every place" else here] = may_change
    return may_change


def _check_copies(
    step: Call, undo: Call | None, place: Place, is_resource: IsResource
) -> tuple[bool, Literal["every place", "this place", None]]:
    """Also say for which other calls, with arguments of these classes, the answer holds."""
    walk, copied = _walk(step), _copied(step) + _copied(step.bound)
    writes = [it for it in walk.accesses if it.how == "write" and _is_in(it, copied, is_resource)]
    is_typical = walk.is_typical
    if writes and undo:
        is_typical &= _walk(undo).is_typical and not (undo.functions or undo.variables)
    for write in writes:
        if undo and _reads(undo, write):
            raise DefinitionError(_lost(step, write.place, "its undo", _TAKE_IT))
        earlier = {*map(id, takewhile(partial(is_not, write), walk.accesses))}
        uses = [
            each
            for each in walk.accesses
            if each.inner is not write.inner
            if (each.how == "read" and _meets(each, write) and id(each) not in earlier)
            or (each.how in ("whole", "dump") and write.goes_through(each.holder))
        ]
        if not any(each.line and each.line.kind == "return" for each in uses):
            is_left = not (uses or ((code := code_of(step.fn)) and flow.returns_a_value(code)))
            _check_ahead(step, place, write, write.place, is_left=is_left)
            is_typical &= all(key is not ANY for _, key in write.way)
    # Another closure of the same code may call other helpers.
    is_closure = bool(getattr([*unwrapped(step.fn)][-1], "__closure__", None))
    may_change = is_closure or any(map(walk.may_change, copied))
    return may_change, ("this place" if writes else "every place") if is_typical else None


class LostOnTheUndo(DefinitionError):
    """The undo counts on a change that the step has made, so it must not be called."""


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
            write, spelled = Access("write", _way_into(live, keys), [now]), _spelled((label, *keys))
            if write.way and undo and _reads(undo, write):
                raise LostOnTheUndo(_lost(step, spelled, "its undo", _TAKE_IT))
            if write.way and not _returns(result, step.snapshots[label], now):
                _check_ahead(step, place, write, spelled, is_left=False)


def _keeps_what_is_read(live: Any, copy: Any, undo: Call | None, reach: Reach) -> bool:
    """A quick test, for an object of which the body and the undo name only fields like its id."""
    if undo and (undo.functions or undo.variables):  # Another closure may read other fields.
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
    return at is not None and _at(after, path[: at + 1]) in _at(before, path[:at]).values()


def _returns(result: str, given: Snapshot, value: Any) -> bool:
    """Whether a result has the changed value, or may be the changed object."""
    is_alike = result[0] == given.text[0] in "[{"
    return is_alike or holds_result(value, result)


def _check_ahead(
    step: Call, place: Place, write: Access, spelled: object, *, is_left: bool
) -> None:
    """`is_left`: the step makes no use of its change, which can then only be for what follows."""
    old = write.holder if write.key is ANY else _at(write.holder, (write.key,))
    if not (is_left or _is_empty(old)) and any(key is ANY for _, key in write.way):
        return  # It may add to a collection, or alter its items, as it sends them.
    ahead = [each for frame in _inside_out(place) for each in Walk().ahead(frame).accesses]
    sets = [
        each
        for each in ahead
        if each.how == "write" and (_meets(each, write) or each.key == write.key is not ANY)
    ]
    if not all(each.is_handed_on for each in sets):
        return  # The body sets it too.
    for each in ahead:
        is_whole = each.how == "whole" and write.key is ANY and each.holder is write.holder
        is_read = each.how == "read" and _meets(each, write) and not _has_as_default(each, write)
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


def _way_into(value: Any, keys: Sequence[Any]) -> list[tuple[Any, Any]]:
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


def check_context(step: Call, undo: Call | None, place: Place, habits: Habits) -> None:
    """An attempt has a copy of the context too, so nothing else sees the variables it sets."""
    here = undo and code_of(undo.fn), *map(_SITE, place.frames())
    if here in habits.cleared:
        return
    walks = (Walk(everywhere=True).ahead(frame) for frame in _inside_out(place))
    ahead = [each for walk in walks for each in walk.accesses if each.how == "context"]
    own = _using([each for each in ahead if not each.is_handed_on], "set")
    readers = [[it for it in ahead if it.line is line] for line in {it.line for it in ahead}]
    missed = {each for uses in readers for each in _only_read(uses) - own}
    missed |= _only_read(_walk(undo, everywhere=True).accesses) if undo else set()
    # What it sets to a value of its own as its very last act can't be meant for itself.
    missed |= _using([*filter(_is_last_act, _walk(step).accesses)], "set")
    for variable in missed.intersection(habits.context):
        raise DefinitionError(
            f"{qualified_name(step.fn)} sets the context variable {variable.name!r}, but its undo,"
            " the body and later steps do not run in its context. Pass them the value as data."
        )
    habits.cleared.add(here)


def _using(uses: list[Access], method: str) -> set[Any]:
    return {each.holder for each in uses if each.how == "context" and each.key == method}


def _only_read(uses: list[Access]) -> set[Any]:
    return _using(uses, "get") - _using(uses, "set")


def _is_last_act(use: Access) -> bool:
    if not (line := use.line) or line is not use.inner or line.kind != "drop":
        return False
    ends = all(each.kind == "return" and not each.returns_a_value for each in line.next)
    return ends and line.value.parts[-1].kind != "constant"


def check_service(step: Any, undo: Any) -> None:
    """Refuse a method that sets something in its `self` for another method, its undo, to read."""
    if not (type(step) is type(undo) is MethodType and step.__self__ is undo.__self__):
        return
    setter, reader = code_of(step), code_of(undo)
    name = flow.attribute_written(setter) if setter else None
    if not (setter and name and reader and reader.co_argcount) or is_a_login(name):
        return
    is_read = (".", name) in flow.parts_read(reader, reader.co_varnames[0])
    # The time of the latest call is meant to be any saga's.
    is_a_time = any(
        line.target.key == name and line.value.name in _CLOCKS for line in statements(setter)
    )
    if is_read and not (is_a_time or flow.is_only_logged(reader, name)):
        raise DefinitionError(
            f"{qualified_name(step)} sets `self.{name}` for its undo to read, but another step or"
            f" saga would overwrite that, and a restart lose it. Return the data. {_TAKE_IT}"
        )


# 3. The undo needs a value that is there only after the step


def _check_flags(step: Call, undo: Call, place: Place) -> None:
    """Refuse an undo that would skip work for want of a flag that the body is about to set."""
    for frame, use in _receivers(place) if undo.snapshots else ():
        flags = {
            (id(each.holder), each.key): each.place
            for each in Walk().through(frame, use.next_lines).accesses
            if each.how == "write" and each.key is not ANY and not all(map(is_blank, each.values))
            if is_blank(_at(each.holder, (each.key,)))
            if any(map(each.goes_through, _copied(undo)))
            if not _heeds(step, each.holder, each.key, False)
        }
        if flag := missed_by(undo, flags, {}, only_tests=True):
            raise DefinitionError(
                f"The undo {qualified_name(undo.fn)} skips work unless `{flag}` is set, but it gets"
                f" its arguments as they were before the step. Have it do without that. {_TAKE_IT}"
            )


def _may_lack_a_value(undo: Call) -> bool:
    values = (*undo.given.values(), *undo.signature.defaults.values())
    return not undo.scalar_text or any(map(is_blank, values))


def _check_conditions(step: Call, undo: Call, place: Place, plan: Plan) -> None:
    """Refuse an undo that would do nothing."""
    given = undo.given
    if (walk := _walk(undo, given, {})).acts or not walk.has_tested:
        _check_flags(step, undo, place)
        plan.undo_may_idle = walk.has_tested
        return
    for field in _idle_on(undo, given):
        holder, old = _at(given, field[:-1]), _at(given, field)
        values = _set_by(step, holder, field[-1])
        for frame, use in _receivers(place) if not _heeds(step, holder, field[-1], old) else ():
            values += _named(Walk().through(frame, use.next_lines), holder, field[-1])
        if any(_wakes(undo, field, it) for it in values if it is not ANY or _is_empty(old)):
            raise DefinitionError(
                f"The undo {qualified_name(undo.fn)} does nothing unless `{field[-1]}` changes in"
                f" its `{field[0]}`, but it gets its arguments as they were before the step. Have"
                f" it do without that field. {_TAKE_IT}"
            )
    if name := _missing_argument(step, undo, place):
        raise DefinitionError(
            f"The undo {qualified_name(undo.fn)} does nothing without `{name}`, which is empty in"
            f" what it is given, so it would never undo its step. {_TAKE_IT}"
        )
    _check_flags(step, undo, place)


def _idle_on(undo: Call, given: dict[str, Any]) -> list[Field]:
    """Give the fields of these arguments whose values leave the undo idle."""
    walk = _walk(undo, given, {})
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
    frame, use = next(_receivers(place))
    for term in filter(lambda it: it.is_part, use.read_by_undo):
        writes, value = Walk().place(frame, term)
        labels = [label for label, each in given.items() if each is value and _is_empty(value)]
        for write in writes if any(_wakes(undo, (label,), ANY) for label in labels) else ():
            if _set_by(step, write.holder, write.key):
                return str(write.key)
    return None


def _wakes(undo: Call, field: Field, value: Any, given: dict[str, Any] | None = None) -> bool:
    """Whether an idle undo may act if this field had this value."""
    given = given or undo.given
    if not field[1:]:
        return _walk(undo, given | {field[0]: value}, {}).acts
    return _walk(undo, given, {(id(_at(given, field[:-1])), field[-1]): value}).acts


def _set_by(step: Call, holder: Any, key: Any) -> list[Any]:
    """Give the values that a step gives to a field of its argument, or of an object like it.

    A field that it reads may just be carried over.
    """
    walk = _walk(step)
    uses = [each for each in walk.accesses if each.holder is holder]
    if not (uses or _is_given(step, holder)) or any(
        it.how == "read" and it.key == key for it in uses
    ):
        return []
    return _named(walk, holder, key)


def _named(walk: Walk, holder: Any, key: Any) -> list[Any]:
    found = (it for it in walk.accesses if it.how in ("write", "name") and it.key == key)
    return [value for it in found if it.holder is holder or it.holder is ANY for value in it.values]


def _heeds(step: Call, holder: Any, key: Any, old: Any) -> bool:
    """A step that reads the field, or is given its value, may do nothing in just the same case."""
    is_same = is_blank if is_blank(old) else lambda it: type(it) is type(old) and it == old
    field = Access("write", [(holder, key)], [ANY])
    return any(map(is_same, step.given.values())) or bool(_reads(step, field))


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
            f"The undo {qualified_name(undo.fn)} reads `{_spelled(missed[0])}`, which was set only"
            " after the undo was given it. It is unclear which value is meant, so resolve it by"
            f" hand. {_TAKE_IT}"
        )


def _set_since(step: Call, undo: Call, result: str, replaced: Sequence[str]) -> Iterator[Field]:
    """Yield each field that the undo lacks, and that has a value in the result or in the body."""
    live, returned = undo.given, displayed(from_json(result))
    entry = live | {label: each.copy() for label, each in undo.snapshots.items()}
    blanks = ((at, key) for at in replaced for key in _fields_read(undo, at, entry[at]))
    yield from (field for field in blanks if not is_blank(_at(returned, field[1:])))
    for field in _idle_on(undo, entry):
        old, new = _at(entry, field), _at(returned, field[1:])
        with suppress(ValueError):
            new = type(old)(new) if isinstance(old, Enum) else new
        is_heeded = _heeds(step, _at(live, field[:-1]), field[-1], old)
        values = [] if is_heeded else [_at(live, field)]
        if _is_given(step, live[field[0]]) and (_is_empty(old) or not is_heeded):
            values += [] if _is_empty(new) else [new]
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
                write = Access("write", _way_into(live, keys), [now])
                if write.way and _reads(undo, write):
                    yield label, *keys


# Calls and frames


def _walk(
    call: Call, given: dict[str, Any] | None = None, assumed: Any = None, everywhere: bool = False
) -> Walk:
    is_kept = not (given or everywhere) and call in _walks
    if not (walk := _walks[call] if is_kept else None):
        walk = Walk(assumed, everywhere=everywhere).call(call.fn, *call.spread(given))
    if is_kept:
        _walks[call] = walk
    return walk


_walks: dict[Call | None, Walk | None] = {}


@contextmanager
def _one_walk_each(*calls: Call | None) -> Iterator[None]:
    """A walk holds only until the body goes on, and may change what it has looked at."""
    _walks.update(dict.fromkeys(filter(None, calls)))
    try:
        yield
    finally:
        for call in calls:
            _walks.pop(call, None)


def _copied(call: Call | None) -> list[Any]:
    return [each for label, each in call.given.items() if label in call.snapshots] if call else []


def _is_given(call: Call, value: Any) -> bool:
    return any(each is value for each in call.given.values())


def _at(value: Any, keys: Field) -> Any:
    for key in keys:
        if isinstance(value, list | tuple) and type(key) is int:
            value = value[key] if -len(value) <= key < len(value) else None
        else:
            value = value.get(key) if isinstance(value, dict) else getattr(value, str(key), None)
    return value


def _is_empty(value: Any) -> bool:
    return is_blank(value) or (isinstance(value, (dict, *SEQUENCES)) and not value)


def _spelled(field: Field) -> str:
    return ".".join(map(str, field))


def _inside_out(place: Any) -> Iterator[FrameType]:
    """Yield the frame that waits for the step, then its caller's, and so on out to the body."""
    while place:
        yield from reversed(place.body.frames())
        place = place.parent


def _receivers(place: Place) -> Iterator[tuple[FrameType, flow.Use]]:
    """Yield the frame that gets the step's result, and each to which that is returned."""
    for frame in _inside_out(place):
        yield frame, (use := flow.use_of_result(frame.f_code, frame.f_lasti))
        if not use.is_returned:
            return
