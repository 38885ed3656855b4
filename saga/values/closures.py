"""Finds the body's variables that a step's or an undo's function can see. They count as arguments.

A function is refused here, before its step, if it reads what the body is seen to assign again. A
change that the code does not show is caught later, by `variables.py`.
"""

import inspect
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from enum import Enum
from functools import cached_property, lru_cache, partial, reduce
from itertools import filterfalse, starmap
from types import (
    BuiltinMethodType,
    CodeType,
    FrameType,
    FunctionType,
    MemberDescriptorType,
    MethodType,
)
from typing import Any, Protocol

from saga.errors import DefinitionError
from saga.opaque import Opaque
from saga.values import flow
from saga.values.bytecode import TAKING, statements
from saga.values.flow import LAST, WHOLE, Part
from saga.values.functions import DRAWING, Reach, code_of, reach_of_call, unwrapped, words_of
from saga.values.hints import closure_of
from saga.values.layouts import layout_of
from saga.values.masking import is_secret_name
from saga.values.signatures import ANYTHING, qualified_name, signature_of
from saga.values.trees import LEAVES
from saga.values.variables import EMPTY, Variable, is_blank, outline

_PASS_IT = (
    "Pass the value as an argument, as in `.undo(fn, value)`. For the step's own result, write"
    " `.settle().undo(lambda result: ...)`."
)


class Place(Protocol):
    """Where a body waits for a step."""

    in_branch: bool
    body: Any

    def frames(self) -> Iterable[FrameType]: ...

    def objects(self) -> Iterable[object]: ...


def locals_of(frame: FrameType) -> dict[str, Any]:
    """Give a frame's own variables, without its `self` and those of the functions around it."""
    outer = (*frame.f_code.co_freevars, "self", "cls")
    return {name: value for name, value in frame.f_locals.items() if name not in outer}


def note_where_the_result_goes(variables: list[Variable], place: Place) -> None:
    """Tell each of an undo's variables where in it the body will put the step's result."""
    for frame in place.frames():
        use, held = flow.use_of_result(frame.f_code, frame.f_lasti), frame.f_locals
        for variable in variables:
            variable.filled |= {each.name for each in use.places} - {...}
            for each in use.at_once:
                if each.is_part and held.get(each.root.value, EMPTY) is variable.value:
                    variable.awaited |= {each.key}
                elif each.kind == "variable" and each.name == variable.name:
                    variable.awaited |= {each.name}


def parts_read(fn: FunctionType, name: str) -> list[Part]:
    """Give what a function reads of a variable. In `refs[key]`, it looks up what `key` holds."""
    parts = []
    for how, key in flow.parts_read(fn.__code__, name):
        if how == "[?":
            known = closure_of(fn) | signature_of(fn).defaults
            key = reduce(lambda it, part: getattr(it, part, None), key[1:], known.get(key[0]))
        is_end = type(key) is int and key < 0
        parts.append(WHOLE if key is None or is_end else (how[:1], key))
    return parts


class Closures(Opaque):
    """Looks at the functions of one step, or of its undo, at the place where the body waits."""

    _reach: Reach
    _place: Place
    _given: Collection[type]
    """The classes that the body got from the journal."""
    _is_undo: bool

    def variables(self, function: Any, *, with_arguments: bool) -> Iterator[Variable]:
        """`with_arguments` also yields a partial's arguments and a lambda's defaults."""
        reach = self._reach
        for depth, layer in enumerate(unwrapped(function)):
            kind, with_arguments = type(layer), with_arguments or depth > 0
            if kind is partial and with_arguments and layer not in reach.partials:
                yield from starmap(Variable, ANYTHING.bind(layer.args, layer.keywords).items())
            elif kind is MethodType and type(layer.__self__) in self._given:
                yield Variable("self", layer.__self__, self._check_method(layer), layer)
            elif kind is BuiltinMethodType and type(layer.__self__) in (list, dict, set):
                for _, name in self._holders_of(layer.__self__):
                    yield Variable(name, layer.__self__)
            elif kind is FunctionType:
                if (own := reach.variables_of(code := layer.__code__, self._place.frames)) is None:
                    continue
                for name, value in signature_of(layer).defaults.items() if with_arguments else ():
                    yield Variable(name, value, parts_read(layer, name))
                for name, cell in zip(code.co_freevars, layer.__closure__ or (), strict=True):
                    if name in own:
                        value = None if cell == EMPTY else cell.cell_contents
                        parts = self._check(layer, name, value)
                        if name not in ("self", "cls") and not self._is_service(type(value)):
                            yield Variable(name, value, parts, layer, cell)

    def _is_service(self, kind: type) -> bool:
        """Whether it is a dataclass or a model from outside the body, with steps as methods."""
        if not layout_of(kind) or kind in self._given or kind in self._reach.classes:
            return False
        return any(hasattr(fn, "__saga_action__") for _, fn in _methods(kind))

    def check_self(self, method: MethodType, step: Any) -> None:
        """Refuse a method of an object that the body makes, if a replay's object would differ."""
        owner, code = method.__self__, code_of(step)
        kind, start = type(owner), code_of(inspect.getattr_static(type(owner), "__init__"))
        attribute = None
        if code and not self._is_undo:
            attribute = flow.attribute_written(code)
        elif code and getattr(step, "__self__", None) is owner:  # The undo has the step's `self`.
            for name in flow.attributes_changed(code) & words_of(method, kind):
                is_own = id(held := getattr(owner, name, None)) not in self._reach.outside
                if is_own and name[0] != "_" and isinstance(held, list | dict | set):
                    attribute = name
        if attribute:
            what, why = f"{qualified_name(step)} sets `self.{attribute}`", "would lack it"
        elif start and not layout_of(kind) and DRAWING.intersection(start.co_names):
            what, why = f"{qualified_name(method)} has a `self` that draws an id", "would differ"
        else:
            self._check_method(method)
            return
        fix = "Have the step return the data" if attribute else "Give it `await new_id()`"
        raise DefinitionError(
            f"{what}, and the body makes a new {kind.__name__} on each replay, which {why}. {fix}."
            " If no outcome depends on it, mark the class with `resource`."
        )

    def self_of(self, method: MethodType, step: Any, made: frozenset[type]) -> Variable:
        """Watch a method's `self`, and the objects of the `made` classes that it holds."""
        owner, kept = method.__self__, _kept_by_calls(made, code_of(method), code_of(step))
        names = words_of(method, type(owner)) - kept
        state = partial(_state, owner, names, made, self._reach.outside)
        return Variable("self", owner, [(".", name) for name in names], state=state)

    def given_to_self(self, method: MethodType) -> dict[str, Any]:
        """Give the attributes that it reads, and that were given to its object's constructor.

        A list or a dict there may be the app's own, which steps change. So only leaves count.
        """
        owner = method.__self__
        kind: type = type(owner)
        if id(owner) in self._reach.outside or kind in self._given:
            return {}
        names = _set_from_parameters(kind) & words_of(method, kind)
        names -= _kept_by_calls(frozenset([kind]), code_of(method))
        held = ((name, getattr(owner, name, None)) for name in sorted(names))
        return {name: it for name, it in held if type(it) in LEAVES or isinstance(it, Enum)}

    def closables(self, call: Any, step: Any, seen: Callable[[], list[Any]]) -> Iterator[Variable]:
        """Yield the closable objects that the body has made and may change, if a call uses them.

        `seen` lists all that the call is given or closes over.

        Such an object is most often a client, whose steps change it as they like. So only those of
        its attributes count that the body itself changes, and not one that holds a secret.
        """
        reach = self._reach
        held = {
            id(each): (name, each)
            for frame in (self._place.frames() if reach.closables else ())
            for name, each in locals_of(frame).items()
            if type(each) in reach.closables and reach.makes(each)
        }
        for name, owner in held.values():
            if self._is_undo and self._is_closed_first(owner) and any(it is owner for it in seen()):
                raise DefinitionError(
                    f"The undo {qualified_name(call)} uses `{name}`, which will be closed by then:"
                    " undos run after the body has left its `with`. Open the client inside the"
                    " undo, or once for the whole program."
                )
            read, by_step = (words_of(fn, type(owner)) for fn in (call, step))
            changed = reach.attributes_changed(self._place.frames, other_than=read | by_step)
            names = set(filterfalse(is_secret_name, read & changed))
            if names and any(each is owner for each in seen()):
                parts = [(".", each) for each in sorted(names)]
                for frame, holder in self._holders_of(owner) if self._is_undo else ():
                    self._check_parts(call, holder, owner, parts, [frame])
                state = partial(_state, owner, names, reach.made, reach.outside)
                yield Variable(name, owner, parts, state=state)

    def _is_closed_first(self, owner: Any) -> bool:
        """Only a class that says whether it is closed is known to be of no use afterwards."""
        says = (inspect.getattr_static(type(owner), it, None) for it in ("closed", "is_closed"))
        return any(type(each) is property for each in says) and any(
            flow.is_opened_by_with(frame.f_code, name) for frame, name in self._holders_of(owner)
        )

    def check_context(self, fn: Any) -> None:
        """Refuse a function that reads a context variable which the body has set."""
        context = self._place.body.context
        for each in self._reach.context_variables if self._reach.sets_context else ():
            if context.get(each, EMPTY) is not each.get(EMPTY):
                reach = reach_of_call(fn)
                if each in reach.context_variables and not reach.sets_context:
                    raise DefinitionError(
                        f"{qualified_name(fn)} reads the context variable {each.name!r}, which the"
                        " body has set, but steps and undos do not run in the body's context. Pass"
                        " the value as an argument."
                    )

    def _check_method(self, method: MethodType) -> Sequence[Part]:
        """Give what a method reads of its `self`. Refuse an undo if the body will change that."""
        owner, code = method.__self__, code_of(method)
        parts = flow.parts_read(code, code.co_varnames[0]) if code and code.co_argcount else [WHOLE]
        for frame, name in self._holders_of(owner) if self._is_undo else ():
            self._check_parts(method, name, owner, parts, [frame])
        return parts

    def _holders_of(self, value: Any) -> Iterator[tuple[FrameType, str]]:
        for frame in self._place.frames():
            yield from ((frame, name) for name, each in locals_of(frame).items() if each is value)

    def _check(self, fn: FunctionType, name: str, value: Any) -> list[Part]:
        """Give what a function reads of a variable. Refuse it if the body will change that."""
        parts, holds_items = parts_read(fn, name), isinstance(value, list | dict | set | deque)
        parts = [each for each in parts if not (holds_items and each in _ONLY_ADDING)]
        if not (self._is_undo or self._place.in_branch):
            return parts  # It is called before the body goes on.
        family = [fn.__code__]  # The function, and those around it, out to the variable's own.
        while name not in family[-1].co_cellvars and (maker := self._reach.maker_of(family[-1])):
            family.append(maker)
        frames = [each for each in self._place.frames() if each.f_code in family[1:]]
        waits = tuple(each.f_lasti for each in frames if each.f_code is family[-1])
        if len(family) > 1 and flow.shares_between_rounds(family[-1], name, family[-2], waits):
            raise _assigned_again(fn, name)
        if self._is_undo:
            if holds_items and any(how == "." and key in TAKING for how, key in parts):
                raise DefinitionError(
                    f"{qualified_name(fn)} takes an item out of `{name}`, so a repeat of it would"
                    f" get another. {_PASS_IT}"
                )
            reads_all = isinstance(value, list | set) and any(how != "[" for how, _ in parts)
            self._check_parts(fn, name, value, [None, *([LAST] if reads_all else parts)], frames)
        return parts

    def _check_parts(
        self, fn: Any, name: str, value: Any, parts: Sequence[Part | None], frames: list[FrameType]
    ) -> None:
        """Refuse a function if one of these parts is assigned later. None means the variable."""
        for part in parts:
            if part is None or (part != WHOLE and type(part[1]) in LEAVES):
                blank = is_blank(_part_of(value, part))
                for frame in frames:
                    if flow.is_assigned_ahead(frame.f_code, frame.f_lasti, name, part, blank):
                        raise _assigned_again(fn, name + _spelled(part))


_ONLY_ADDING = [(".", "append"), (".", "add"), (".", "extend")]
"""A function that only adds to a collection, such as a log, does not depend on what is in it."""


def _assigned_again(fn: Any, what: str) -> DefinitionError:
    return DefinitionError(
        f"{qualified_name(fn)} reads `{what}`, which is assigned again or changed before the"
        f" function is called, so it is unclear which value is meant. {_PASS_IT}"
    )


def _spelled(part: Part | None) -> str:
    if part is None or part == LAST:
        return ""
    return f".{part[1]}" if part[0] == "." else f"[{part[1]!r}]"


def _part_of(value: Any, part: Part | None) -> Any:
    if part is None:
        return value
    if part[0] == ".":
        return getattr(value, part[1], None)
    return value.get(part[1]) if type(value) is dict else None


def _methods(kind: type) -> list[tuple[str, Any]]:
    parts = (each for base in kind.__mro__ for each in vars(base).items())
    found = ((name, each.fget if type(each) is property else each) for name, each in parts)
    return [(name, each) for name, each in found if type(each) is FunctionType]


@lru_cache(maxsize=1024)
def _kept_by_calls(kinds: frozenset[type], *calls: CodeType | None) -> set[str]:
    """Give the attributes that only steps and undos change, such as a token or a cache."""
    methods = [(name, fn, code_of(fn)) for kind in kinds for name, fn in _methods(kind)]
    steps = (code for _, fn, code in methods if hasattr(fn, "__saga_action__"))
    for code in (called := [*filter(None, (*calls, *steps))]):  # which grows
        called += {c for name, _, c in methods if c and name in code.co_names and c not in called}
    others = (c for name, _, c in methods if c and c not in called and "init" not in name)
    changed = set[str]().union(*map(flow.attributes_changed, called))
    return changed.difference(*map(flow.attributes_changed, others))


@lru_cache(maxsize=1024)
def _set_from_parameters(kind: type) -> set[str]:
    """Another attribute may be a clock's reading or a client, which differs on each run."""
    if layout := layout_of(kind):
        return layout.hints.keys() - layout.generated
    names = set()
    for code in (code_of(fn) for name, fn in _methods(kind) if name == "__init__"):
        given = {*code.co_varnames[1 : code.co_argcount + code.co_kwonlyargcount]} if code else ()
        for line in statements(code) if code else ():
            if line.target.kind == "." and not line.loaded.isdisjoint(given) and not line.calls:
                names.add(line.target.key)
    return names or {each.name for each in getattr(kind, "__attrs_attrs__", ()) if each.init}


@lru_cache(maxsize=1024)
def _slots_of(kind: type) -> list[str]:
    parts = (each for base in kind.__mro__ for each in vars(base).items())
    return [name for name, each in parts if type(each) is MemberDescriptorType]


def _state(owner: Any, names: set[str], made: Collection[type], outside: Collection[int]) -> Any:
    """Outline the attributes of these names, in an object and in its parts that are `made`."""
    seen = set()

    def opened(value: Any) -> dict[str, Any] | None:
        kind: type = type(value)
        if id(value) in outside or id(value) in seen:
            return {}
        if value is not owner and (kind not in made or layout_of(kind)):
            return None
        seen.add(id(value))
        held = {*getattr(value, "__dict__", ()), *_slots_of(kind)}
        parts = ((name, inspect.getattr_static(kind, name, None)) for name in names & held)
        return {k: getattr(value, k, None) for k, it in parts if type(it) is not cached_property}

    return outline(owner, opened, 8)
