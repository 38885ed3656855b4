"""Refuses a step if its undo, or the body, counts on a change that it will never see.

A step works on copies, and an undo's arguments are as they were when the step was entered. What the
undo closes over shows the step's result, but only in place of a blank. So each of these is wrong:

    o.ref = await step(pay, o).undo(refund, o)    the undo reads `ref`          check_result
    await step(pay, o).undo(refund, o)            `pay` sets `o.ref`            check_copies
    await step(pay, o).undo(refund, o)            `refund` has `if o.paid:`,    check_conditions
    o.paid = True                                 and so would do nothing
    await step(api.pay).undo(api.refund)          `pay` sets `self.ref`         check_service
    await step(pay, o).undo(refund, o)            `pay` calls `tenant.set`      check_context

Those are found in the bytecode, before the step. `check_arguments` looks again before the undo, for
what the code did not show.
"""

import inspect
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from contextvars import ContextVar
from enum import Enum
from functools import partial
from types import FrameType, FunctionType, MethodType
from typing import Any

from saga.errors import DefinitionError
from saga.values import flow
from saga.values.calls import Call
from saga.values.closures import Place
from saga.values.flow import ANYWHERE, DUMPS, WHOLE, Part, Path
from saga.values.functions import (
    code_of,
    names_through,
    places_filled,
    reach_of_call,
    unwrapped,
    words_of,
)
from saga.values.layouts import layout_of
from saga.values.masking import is_secret_name
from saga.values.signatures import qualified_name
from saga.values.trees import from_json, from_tree
from saga.values.variables import changes, holds_result, is_blank, leaves, outline

_UNKNOWN: Any = object()
_TAKE_IT = "To use the step's result, write `.settle().undo(lambda result: ...)`."


def check_result(step: Call, undo: Call, place: Place, *, takes_result: bool) -> tuple[str, ...]:
    """Refuse a step whose result the body puts where the undo would not find it.

    If a helper returns the result, its caller is looked at too. If the result replaces the undo's
    argument, give the empty fields that the undo reads of the old one.
    """
    blanks: tuple[str, ...] = ()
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
        for (name,) in use.replaced if not takes_result else ():
            blanks += _check_replaced(step, undo, name, frame.f_locals.get(name))
        if not use.is_returned:
            break
    return blanks


def _check_replaced(step: Call, undo: Call, name: str, old: Any) -> tuple[str, ...]:
    """In `o = await step(f, o).undo(g, o)`, the undo gets the old `o`, which may lack an id."""
    if step.fn == undo.fn or type(old) is list:  # which has no fields, and may be long
        return ()
    if type(fields := outline(old, room=1)) is not dict:
        return ()
    words = words_of(undo.fn, type(old))
    if isinstance(old, dict):  # Its keys may be missing, too.
        fields = dict.fromkeys(_parts_read(undo, old)) | fields
    empty = [key for key in words & fields.keys() if is_blank(fields[key])]
    blanks = tuple(key for key in empty if [*_readers(undo, [old], [key], or_whole=False)])
    copied = _parts_read(step, old)  # A field that the step reads may just be carried over.
    for key in blanks:
        if key not in copied and reach_of_call(step.fn).sets(key):
            raise DefinitionError(
                f"The undo {qualified_name(undo.fn)} reads `{key}` of the old `{name}`, where it is"
                f" empty, and only the step's result has it. {_TAKE_IT} To use the old value, copy"
                " it to a variable of its own before the step, and pass that."
            )
    return blanks


def _parts_read(call: Call, value: Any) -> list[Any]:
    """Give the fields and the fixed keys that a function reads of one of its arguments."""
    code, labels = code_of(call.fn), [label for label, each in _given(call) if each is value]
    parts = (part for label in labels if code for part in flow.parts_read(code, label))
    return [key for how, key in parts if how in (".", "[")]


def check_arguments(step: Call, undo: Call, result: str, blanks: Sequence[str]) -> None:
    """Raise if the step's result has filled a blank in an argument that the undo is about to get.

    A part of the result that the step only echoes does not count, since the body had it before.
    """
    tree = from_json(result) if blanks else None
    filled = [key for key in blanks if type(tree) is dict and not is_blank(tree.get(key))]
    for label, live, key in _needed_but_empty(undo):
        returned = from_json(result)
        if type(returned) is dict and from_tree(returned.get(key)) and _is_given(step, live):
            filled.append(f"{label}.{key}")
    for label, live, key, wanted in _mismatched(step, undo):
        returned = from_json(result) if _is_given(step, live) else None
        if type(returned) is dict and returned.get(key) in [*wanted, *wanted.values()]:
            filled.append(f"{label}.{key}")
    for label, live, key in _unmet(step, undo):
        if not is_blank(outline(live, room=1).get(key)):
            filled.append(f"{label}.{key}")
    for label, live in _given(undo) if result != "null" else ():
        if label not in undo.snapshots:
            continue
        entry = undo.snapshots[label].copy()
        with suppress(Exception):
            if (entry == live) is True:  # which is far quicker than an outline
                continue
        for path, was, now in changes(outline(entry), outline(live), {}):
            is_result = path and is_blank(was) and holds_result(now, result)
            is_echo = is_result and leaves(now) <= leaves(outline(step.fresh()[1:]))
            if is_result and not is_echo and _reads(live, [*path], False, undo.fn, label, None):
                filled.append(".".join(map(str, (label, *path))))
    if filled:
        raise DefinitionError(
            f"The undo {qualified_name(undo.fn)} reads `{filled[0]}`, which was set only after"
            " the undo was given it. It is unclear which value is meant, so resolve it by hand."
            f" {_TAKE_IT}"
        )


def check_conditions(step: Call, undo: Call, place: Place) -> None:
    """Refuse an undo that does nothing without a value which is there only after the step."""
    if name := _known_only_to_the_result(step, undo, place):
        raise DefinitionError(
            f"The undo {qualified_name(undo.fn)} does nothing without `{name}`, which is empty in"
            f" what it is given, so it would never undo its step. {_TAKE_IT}"
        )
    needs = [(*each, "") for each in _unmet(step, undo)]
    needs += [(*each[:3], word) for each in _mismatched(step, undo) for word in each[3]]
    for label, live, key, word in needs:
        code = code_of(step.fn) if word and _is_given(step, live) else None
        is_set = code is not None and key in flow.set_with(code, word, flow.statements(code))
        for frame in _inside_out(place):
            if is_set or key in flow.set_after(frame.f_code, frame.f_lasti, word):
                raise DefinitionError(
                    f"The undo {qualified_name(undo.fn)} does nothing unless `{key}` is"
                    f" {word or 'set'} in its `{label}`, but it gets its arguments as they were"
                    f" before the step. Have it do without that field. {_TAKE_IT}"
                )
            if not flow.use_of_result(frame.f_code, frame.f_lasti).is_returned:
                break


def _mismatched(step: Call, undo: Call) -> Iterator[tuple[str, Any, str, dict[str, Any]]]:
    """Yield each field whose value leaves the undo idle, and that the step takes no account of.

    With it go the values for which the undo would act, by the words that its code has for them.
    """
    code, given = code_of(undo.fn), dict(_given(undo))
    for label, key, paths in flow.idle_unless_equal(code) if code else ():
        entry = outline(undo.snapshots[label].copy(), room=1) if label in undo.snapshots else None
        if type(entry) is not dict or key not in entry:
            continue
        wanted = {it[-1]: _follow(it, _globals_of(undo.fn))[2] for it in paths}
        if not all(isinstance(it, str | int | Enum) for it in wanted.values()):
            continue
        live, old = given[label], entry[key]
        is_read = key in names_through(type(live), reach_of_call(step.fn).read)
        is_heeded = any(
            (type(it) is type(old) and it == old) or (is_read and it is live)
            for _, it in _given(step)
        )
        if not (is_heeded or old in [*wanted.values()]):
            yield label, live, key, {k: v for k, v in wanted.items() if k and type(k) is str}


def _globals_of(fn: Any) -> Mapping[str, Any]:
    return getattr([*unwrapped(fn)][-1], "__globals__", {})


def _known_only_to_the_result(step: Call, undo: Call, place: Place) -> str | None:
    """Name what the undo needs, if the step sets it without reading it, or if nothing passes it."""
    code, given = code_of(undo.fn), dict(_given(undo))
    fields = [(live, key) for _, live, key in _needed_but_empty(undo)]
    for label in (label for label, key in flow.idle_without(code) if not key) if code else ():
        if label not in given:
            wrappers = sum(
                "__wrapped__" in getattr(it, "__dict__", ()) for it in unwrapped(undo.fn)
            )
            is_decorated = wrappers > hasattr(undo.fn, "__saga_action__")  # which may pass it
            if undo.signature.defaults.get(label, ...) is None and not is_decorated:
                return label
        elif _is_empty(given[label]):  # as in `.undo(refund, order.ref)`
            frame = next(_inside_out(place))
            for path in flow.use_of_result(frame.f_code, frame.f_lasti).read_by_undo:
                holders, keys, value = _follow(path, frame.f_locals)
                fields += [(holders[-1], keys[-1])] if holders and value is given[label] else ()
    for holder, key in fields:
        is_ignored = _is_given(step, holder) and key not in _parts_read(step, holder)
        if is_ignored and type(key) is str and _sets(step.fn, key):
            return key
    return None


def _sets(fn: Any, key: str) -> bool:
    """Whether its own code gives a field of this name a value, also in a new object."""
    code = code_of(fn)
    keywords = (each for each in code.co_consts if type(each) is tuple) if code else ()
    lines = flow.statements(code) if code else ()
    is_set = any(key in line.targets or key in line.keys_of_a_new_dict() for line in lines)
    return is_set or any(key in each for each in keywords)


def _needed_but_empty(undo: Call) -> Iterator[tuple[str, Any, str]]:
    """Yield each argument with an empty field without which the undo does nothing."""
    code, given = code_of(undo.fn), dict(_given(undo))
    for label, key in flow.idle_without(code) if code else ():
        if key and label in undo.snapshots:
            live, entry = given[label], outline(undo.snapshots[label].copy(), room=1)
            is_field = type(entry) is dict and (key in entry or isinstance(live, dict))
            if is_field and _is_empty(entry.get(key)):
                yield label, live, key


def _unmet(step: Call, undo: Call) -> Iterator[tuple[str, Any, str]]:
    """Yield those of these fields that are blank, and that the step takes no account of."""
    for label, live, key in _needed_but_empty(undo):
        is_heeded = any(
            is_blank(each) or (each is live and _reads(live, [key], False, step.fn, name, None))
            for name, each in _given(step)
        )
        if is_blank(outline(undo.snapshots[label].copy(), room=1).get(key)) and not is_heeded:
            yield label, live, key


def _is_empty(value: Any) -> bool:
    return is_blank(value) or (isinstance(value, list | tuple | set | dict) and not value)


def _is_given(call: Call, value: Any) -> bool:
    return any(each is value for _, each in _given(call))


def check_copies(step: Call, undo: Call | None, writes: Sequence[Path], place: Place) -> None:
    """`writes` are the places in its parameters to which the step's code assigns."""
    given = dict(_given(step.bound)) | dict(_given(step))
    copied = {*step.snapshots, *(step.bound.snapshots if step.bound else ())}
    for path in writes:
        holders, keys, _ = _follow(path, given)
        if undo and [*_readers(undo, holders, keys, or_whole=False)]:
            reader, fix = "its undo", _TAKE_IT
        elif path[0] in copied and _is_missed_by_the_body(step, path, holders, keys, place):
            reader, fix = "the body or a later step", "Or set it in the body, after the step."
        else:
            continue
        raise DefinitionError(
            f"{qualified_name(step.fn)} sets `{_spelled(path)}` in its own copy, which {reader}"
            f" reads and would never see. Have the step return the data. {fix}"
        )


def _is_missed_by_the_body(
    step: Call, path: Path, holders: list[Any], keys: list[Any], place: Place
) -> bool:
    """Whether the body goes on to read a place that only the step's copy has filled."""
    holder, key, code = holders[-1], keys[-1], code_of(step.fn)
    is_left = False
    if code and path[0] in step.snapshots and flow.is_left_for_the_caller(code, path):
        roots = holders[0], step.snapshots[path[0]].copy()
        ours, its = (_objects_at(path[:-1], {path[0]: root}) for root in roots)
        if is_left := bool(ours and its) and ours[0] is not its[0]:  # A resource is not copied.
            holder = ours[0]  # If it changes each item, the first stands for all.
    is_addition = type(key) is not str  # An empty collection is passed for the step to fill.
    is_left &= not is_addition or isinstance(holder, list | dict | set | deque)
    if (is_addition and not is_left and holder not in ([], {}, set())) or _returns(step.fn, path):
        return False
    frames = [*_inside_out(place)]
    if holder is None or any(_fills(frame, type(holder), key) for frame in frames):
        return False
    for frame in frames:
        variables = frame.f_locals
        if is_left and _is_read_by_a_later_step(frame, holders, keys):
            return True
        for line, read in flow.reads_ahead(frame.f_code, frame.f_lasti):
            if is_addition:
                is_read, way = not (line.awaits or "step" in line.words), read
            elif isinstance(holder, dict):
                is_read, way = key in line.words, read
            else:
                is_read = type(read[-1]) is str and key in names_through(
                    type(holder), read[1:][-1:]
                )
                way = read[:-1]
            is_used = line.awaits or line.branches or line.keeps_a_value
            if is_read and is_used and any(each is holder for each in _objects_at(way, variables)):
                return True
    return False


def _is_read_by_a_later_step(frame: FrameType, holders: list[Any], keys: list[Any]) -> bool:
    for name, number, way in flow.steps_ahead(frame.f_code, frame.f_lasti):
        fn = frame.f_locals.get(name) or frame.f_globals.get(name)
        code = code_of(fn) if type(fn) is FunctionType else None
        label = code.co_varnames[number] if code and number < code.co_argcount else None
        passed = _objects_at(way, frame.f_locals)
        for at, holder in enumerate(holders):
            is_passed = holder is not None and any(each is holder for each in passed)
            if label and is_passed and _reads(holder, keys[at:], False, fn, label, None):
                return True
    return False


def _returns(fn: Any, path: Path) -> bool:
    """Whether a function gives back the object that has this place, or what it put there."""
    for line in flow.statements(code) if (code := code_of(fn)) else ():
        if line.returns_a_value:
            ways = ((path[0], *keys) for keys in line.paths_from(path[0]))
            if any(way[:2] == _plain(path)[: len(way[:2])] for way in ways):
                return True
    return False


def _fills(frame: FrameType, kind: type, key: Any) -> bool:
    """Whether the code that is still to run sets this field too, itself or through a helper."""
    for line in flow.statements_ahead(frame.f_code, frame.f_lasti):
        if key in line.targets or line.words & {"setattr", "update"}:
            return True
        if type(key) is not str and (line.words & flow.ADDING or ... in line.targets):
            return True
        for word in line.words | line.loaded if "step" not in line.words else ():
            helper = frame.f_locals.get(word) or frame.f_globals.get(word)
            helper = helper if callable(helper) else inspect.getattr_static(kind, word, None)
            filled = places_filled(helper) if type(helper) is FunctionType else ()
            if any(_plain(each)[-1] == key for each in filled):
                return True
    return False


def _objects_at(path: Path, variables: Mapping[str, Any]) -> list[Any]:
    """Follow fields, fixed keys and loops. Unlike `_follow`, this runs no property."""
    found = [variables.get(path[0])]
    for key in path[1:]:
        holders, found = found, []
        for each in holders:
            if key == ANYWHERE:
                found += each if isinstance(each, list | tuple | deque) else ()
            elif isinstance(each, dict):
                found += [each.get(key[1])] if type(key) is tuple and key[0] is None else ()
            elif key in getattr(layout_of(type(each)), "hints", ()):
                found.append(getattr(each, key, None))
    return found


def check_service(step: Any, undo: Any) -> None:
    """Refuse a method that sets something in its `self` for another method, its undo, to read."""
    if not (type(step) is type(undo) is MethodType and step.__self__ is undo.__self__):
        return
    setter, reader = code_of(step), code_of(undo)
    name = flow.attribute_written(setter) if setter else None
    if not (name and reader and reader.co_argcount) or is_secret_name(name):
        return
    is_read = (".", name) in flow.parts_read(reader, reader.co_varnames[0])
    if is_read and not flow.is_only_logged(reader, name):
        raise DefinitionError(
            f"{qualified_name(step)} sets `self.{name}` for its undo to read, but another step or"
            f" saga would overwrite that, and a restart lose it. Return the data. {_TAKE_IT}"
        )


def check_context(step: Any, undo: Any) -> None:
    """Refuse a step that sets a context variable for its undo, or for whatever comes next."""
    for name, is_last in flow.globals_set(code).items() if (code := code_of(step)) else ():
        if type(variable := _globals_of(step).get(name)) is not ContextVar:
            continue
        reach = undo and reach_of_call(undo)
        is_read = reach and variable in reach.context_variables and not reach.sets_context
        if is_last or (is_read and not reach.only_logs(name)):
            raise DefinitionError(
                f"{qualified_name(step)} sets the context variable {variable.name!r}, but its undo"
                " and later steps do not run in its context. Pass them the value as an argument."
            )


def _check_globals(step: Call, undo: Call, frame: FrameType, use: flow.Use) -> None:
    """Refuse an undo that reads a global in which each round of a loop puts its own step's data.

    Other data there, such as a token or a count, is meant to be the latest.
    """
    for path in use.globals_in_a_loop:
        code = code_of(undo.fn)
        if code and path in flow.places_read(code) and not is_secret_name(_spelled(path)):
            value = _follow(path, frame.f_globals)[2]
            if path in use.stores or _is_given(step, value):
                raise DefinitionError(
                    f"The undo {qualified_name(undo.fn)} reads `{_spelled(path)}`, which each round"
                    " of the loop overwrites. Pass the value as an argument, as in"
                    f" `.undo(fn, value)`. {_TAKE_IT}"
                )


def _inside_out(place: Any) -> Iterator[FrameType]:
    """Yield the frame that waits for the step, then its caller's, and so on out to the body."""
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
    """Yield for each way in which the undo reads a place: True if live, and False if in a copy."""
    if keys and keys[-1] is _UNKNOWN and not isinstance(holders[-1], dict | list | set | deque):
        return  # The `add` of a session, say, puts nothing in a place that could be read.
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
    """Whether a function reads the place to which `keys` lead, in its variable `name`.

    If it passes the object on, it is judged by the names in its code and its helpers'. With
    `or_whole`, to dump the object or to pass a dict on counts as reading every field.
    """
    code, first, last = code_of(fn), keys[0], keys[-1]
    if parts is None:
        parts = flow.parts_read(code, name) if code and name in code.co_varnames else [WHOLE]
    if (name, *keys) in map(_plain, places_filled(fn)):
        return False  # It sets the place for itself.
    if code and flow.is_only_logged(code, first):
        parts = [each for each in parts if each[1] != first]
    is_named = any(key == first for how, key in parts if how)
    if not is_named and all(_is_one_field(value, part, first) for part in parts):
        return False
    if first is _UNKNOWN and isinstance(value, dict) and value and not or_whole:
        return any(how == "[" for how, _ in parts)  # A step may add to a request as it sends it.
    if type(last) is not str or (is_named and len(keys) == 1):
        return is_named or type(first) is not str or first in words_of(fn, type(value))
    is_dumped = isinstance(value, dict) or not DUMPS.isdisjoint(code.co_names if code else ())
    is_dumped &= not (code and flow.dumps_without(code, first))
    return (or_whole and is_dumped) or last in words_of(fn, type(value))


def _is_one_field(value: Any, part: Part, written: Any) -> bool:
    """Whether reading this part can reach no other, as a method or a property could."""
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
