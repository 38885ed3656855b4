"""What code would read and write of certain live objects, if it were run.

A `Walk` goes through a function's statements with its variables bound to real objects, and runs
none of the user's code. It looks into fields and items, and follows helpers, methods and properties
with the objects that they would be given. So a place is known by its object and its key, however
the code spells it. Each term stands for a list of the values that it may have.

The walk takes both ways out of a test. It is a guess in two respects: the first items of a list
stand for all, and of code that it can't follow it knows only which objects that is given whole.
"""

import inspect
import operator
import sys
from collections import Counter, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from contextvars import ContextVar
from enum import Enum
from functools import cached_property, partial
from itertools import islice
from types import (
    CodeType,
    FrameType,
    FunctionType,
    MemberDescriptorType,
    MethodDescriptorType,
    MethodType,
    ModuleType,
    WrapperDescriptorType,
)
from typing import Any, Literal, Self
from weakref import WeakValueDictionary

from saga.opaque import Opaque
from saga.values.bytecode import ADDING, UNSEEN, Statement, Term, statement_at, statements
from saga.values.hints import closure_of
from saga.values.layouts import layout_of
from saga.values.trees import LEAVES

ANY: Any = ...
"""A value or a key that the code does not show."""
DUMPS = {"model_dump", "model_dump_json", "asdict", "astuple", "vars", "__dict__", "to_builtins"}
SEQUENCES = (list, tuple, deque, set, frozenset)

_SAMPLE, _DEEPEST, _MOST_STATEMENTS = 8, 10, 3000
_SAME_ITEMS = {"enumerate", "zip", "sorted", "reversed", "list", "tuple", "iter", "values", "items"}
_HARMLESS = _SAME_ITEMS | {"len", "sum", "str", "repr", "isinstance"}
_CALL_AT_ONCE = {"sorted", "sort", "min", "max", "map", "filter"}
_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "is": operator.is_,
    "is not": operator.is_not,
    "in": lambda one, many: one in many,
    "not in": lambda one, many: one not in many,
}

Values = list[Any]
Variables = dict[str, Values]


class Access(Opaque):
    """One use of `holder[key]` or `holder.key`.

    "whole" uses the holder as it is, and "dump" takes all its fields. "name" gives a value to a
    field of that name in some new object, as a keyword or in a dict. "context" calls the method
    `key` of a context variable.
    """

    how: Literal["read", "write", "whole", "dump", "name", "context"]
    way: list[tuple[Any, Any]]
    """Each object from a variable down to the holder, with the key into it."""
    values: Values
    """What is written, or the default of a `get`."""
    place: Term = UNSEEN
    line: Statement | None = None
    """The statement that it comes of, in the function where the walk began."""
    inner: Statement | None = None
    """The one that has it, which may be in a helper."""
    is_handed_on: bool = False
    """It is in a function that the code passes to another, as to `step`."""

    @property
    def holder(self) -> Any:
        return self.way[-1][0]

    @property
    def key(self) -> Any:
        return self.way[-1][1]

    def goes_through(self, value: Any) -> bool:
        return any(each is value for each, _ in self.way)


class Walk:
    """With `assumed`, a test whose outcome is known goes only that way.

    It maps places, as an object's id and a key, to the values that they are to be taken to have.
    Unless `everywhere` is set, a helper is followed only if it is given data of the walk's own.
    """

    goes_past_acts = False
    """Whether it does so with `assumed`, where the question is mostly if the code acts at all."""

    def __init__(
        self, assumed: Mapping[tuple[int, Any], Any] | None = None, *, everywhere: bool = False
    ) -> None:
        self.accesses: list[Access] = []
        self.acts = False
        """It does something other than to read and to log."""
        self._writes_blindly = False
        """It writes to an object that it has lost track of."""
        self._let_out: list[list[tuple[Any, Any]]] = []
        self.has_tested = False
        self.is_typical = True
        """It has looked into no empty place, so other objects of these classes would fare alike."""
        self._assumed, self._room, self._is_handed_on = assumed, _MOST_STATEMENTS, False
        self._holders: dict[int, tuple[Any, Any, Any]] = {}
        self._lines: list[Statement] = []
        self._globals: Mapping[str, Any] = {}
        self._package, self._everywhere = "", everywhere
        self._outside: set[int] = set()
        """The objects that it has found in globals."""

    def call(self, fn: Any, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Self:
        given, named = [[each] for each in args], {k: [each] for k, each in kwargs.items()}
        if (result := self._follow(fn, given, named)) is None:
            self._let_go([*args, *kwargs.values()])
        self._use(result or [])
        return self

    def ahead(self, frame: FrameType) -> Self:
        """Go on from where a frame waits."""
        start = statement_at(frame.f_code, frame.f_lasti)
        self._run(start.next, self._enter(frame))
        return self

    def through(self, frame: FrameType, lines: Iterable[Statement]) -> Self:
        """Take some of a frame's statements in turn, with what its variables hold now."""
        variables = self._enter(frame)
        for line in lines:
            known = {name: variables.get(name, []) for name in line.assigned}
            self._statement(line, variables)
            variables |= {name: _union(was, variables[name]) for name, was in known.items()}
        return self

    def place(self, frame: FrameType, term: Term) -> tuple[list[Access], Any]:
        """Give the writes that an assignment to this term would be, and what it holds now."""
        variables = self._enter(frame)
        old = (
            None
            if term.is_part and term.key is ANY and term.value
            else self._value(term, variables)[0]
        )
        self.accesses = []
        if term.is_part:
            self._write(term, [ANY], variables)
        return [each for each in self.accesses if each.how == "write"], None if old is ANY else old

    def place_of(self, term: Term, variables: Variables) -> tuple[Any, Any]:
        """Give the object that a term looks into, and the key. A global is in its module's dict."""
        if not term.is_part:
            return (self._globals, term.value) if term.kind == "global" else (ANY, ANY)
        holder, key = (self._value(each, variables)[0] for each in term.parts[:2])
        if type(holder) not in LEAVES and (term.kind != ".") != is_collection(holder):
            return ANY, ANY  # such as a method of a list, or the `get` of a client
        return holder, key if type(key) in LEAVES else ANY

    def may_change(self, value: Any) -> bool:
        """Whether it has lost sight of an object or of a part, so that other code may change it."""
        is_let_out = any(each is value for way in self._let_out for each, _ in way)
        return is_let_out or self._writes_blindly or self._room <= 0

    def _enter(self, frame: FrameType) -> Variables:
        self._globals = frame.f_globals
        self._package = package_of(frame.f_globals.get("__name__"))
        return {name: [value] for name, value in frame.f_locals.items()}

    def _run(self, starts: list[Statement], variables: Variables) -> Values:
        """Take each statement again as long as its variables gain values, up to a few times."""
        queue, visits = deque((each, variables) for each in starts), Counter[Statement]()
        known: dict[Statement, Variables] = {}
        returned: Values = []
        stops_at_an_act = self._assumed is not None and not self.goes_past_acts
        while queue and self._room > 0 and not (self.acts and stops_at_an_act):
            line, variables = queue.popleft()
            if (before := known.get(line)) is not None:
                variables = before | {k: _union(before.get(k, []), v) for k, v in variables.items()}
                if visits[line] > 3 or (
                    variables.keys() == before.keys()
                    and all(len(variables[name]) == len(before[name]) for name in before)
                ):
                    continue
            known[line], visits[line], self._room = variables, visits[line] + 1, self._room - 1
            values = self._statement(
                line, variables := dict(variables) if line.assigned else variables
            )
            returned += values if line.kind == "return" else ()
            queue += ((each, variables) for each in self._ways_on(line, values))
        if queue:
            self.acts = True
        return returned or [ANY]

    def _ways_on(self, line: Statement, values: Values) -> list[Statement]:
        if self._assumed is None or len(line.next) != 2 or not _is_plain(values):
            return line.next
        if line.kind == "loop" and values[0]:
            return line.next
        return [line.next[values[0] is None if line.tests_for_none else not values[0]]]

    def _statement(self, line: Statement, variables: Variables) -> Values:
        if line.only_logs:
            return []
        self._lines.append(line)
        self.has_tested |= line.kind in ("test", "loop")
        values = self._value(line.value, variables)
        for place, term in line.writes:
            if place.kind == "variable":
                variables[place.value] = values
                continue
            self.acts, new = True, values if term is line.value else self._value(term, variables)
            self._let_go(new)
            if place.is_part:
                self._write(place, new, variables)
        if line.kind == "keep":
            self._let_go(values)
        elif line.kind in ("test", "raise") or (line.kind == "return" and not self._lines[1:]):
            self._use(values)
        self.acts |= line.kind == "raise" or (line.kind == "wait" and line.value.kind != "call")
        if line.kind == "wait":
            variables[f".{line.offset}"] = values
        self._lines.pop()
        return values

    def _write(self, place: Term, values: Values, variables: Variables) -> None:
        owners, keys = (self._value(each, variables) for each in place.parts)
        for owner, key in ((owner, key) for owner in owners for key in _as_keys(keys)):
            self._writes_blindly |= owner is ANY
            is_kept = place.value == "setdefault" and _is(owner, dict) and key in owner
            # The `add` of a session, say, puts nothing in a place that could be read.
            if not (is_kept or (place.value and not is_collection(owner))):
                self._note("write", owner, key, values, place)
            self.is_typical &= not is_kept

    def _value(self, term: Term, variables: Variables) -> Values:
        kind = term.kind
        if kind == "constant":
            return [term.value]
        if kind in ("variable", "result"):
            return variables.get(term.value or f".{term.offset}") or [ANY]
        if kind == "global":
            self._outside.add(id(found := self._globals.get(term.value, ANY)))
            return [found]
        if kind == "call":
            return self._call(term, variables)
        parts = [self._value(each, variables) for each in term.parts]
        if term.is_part:
            places = ((owner, key) for owner in parts[0] for key in _as_keys(parts[1]))
            return _union([], [it for each in places for it in self._read(term, *each, parts[2:])])
        found = [each for part in parts for each in part]
        if kind == "either":
            return found
        if kind == "unpack":
            return [it for each in found for it in (_items(each) if type(each) is list else [each])]
        if codes := [each for each in found if type(each) is CodeType]:
            return codes[:1]  # a function, with its closure
        (self._use if kind in ("compare", "not", "format", "list") else self._let_go)(found)
        for keys, values in zip(parts[::2], parts[1::2], strict=True) if kind == "dict" else ():
            self._note("name", ANY, _as_keys(keys)[0], values)
        if kind in ("compare", "not") and all(map(_is_plain, parts)):
            with suppress(Exception):
                return [_COMPARISONS[term.value](*found) if term.value else not found[0]]
        return [found if kind == "list" and found else ANY]

    def _read(self, term: Term, owner: Any, key: Any, default: list[Values]) -> Values:
        self.is_typical &= owner is not None
        if term.kind == "get" and not _is(owner, dict):
            [method] = self._read(Term(".", None, term.parts), owner, "get", [])[:1]
            return self._invoke("get", [method], [[key], *default], {}, [owner])
        if owner is ANY or type(owner) in LEAVES:
            return [ANY]
        if term.kind == ".":
            found = inspect.getattr_static(owner, key, ANY) if type(key) is str else ANY
            if _is(found, (property, cached_property)):
                getter = getattr(found, "fget", None) or getattr(found, "func", None)
                self._note("read", owner, key, [], term)
                return self._follow(getter, [[owner]], {}) or [ANY]
            if type(found) in (staticmethod, classmethod):
                return [found.__get__(None, owner if _is(owner, type) else type(owner))]
            if type(found) is FunctionType and inspect.getattr_static(type(owner), key, 0) is found:
                return [MethodType(found, owner)]
            if type(found) is MemberDescriptorType or type(found).__name__ == "_tuplegetter":
                found = getattr(owner, key, ANY)
            if key == "__dict__":
                self._let_out.append(self._way(owner, ANY))
                self._note("dump", owner, ANY, [])
            if _is(found, (MethodDescriptorType, WrapperDescriptorType)):
                if type(owner) is ContextVar:
                    self._note("context", owner, key, [], term)
                return [ANY]
            values = [found]
        elif key is ANY and term.parts[1] is not UNSEEN:  # It is some item, and not each.
            self._let_out.append(self._way(owner, ANY))
            values = [ANY]
        elif key is ANY:
            values = _items(owner)
            self.is_typical &= bool(values)
        else:
            values = [ANY]
            with suppress(LookupError, TypeError):
                if _is(owner, dict):
                    missing = (default or [[None]])[0] if term.kind == "get" else [ANY]
                    values = [dict.__getitem__(owner, key)] if key in owner else missing
                elif _is(owner, (list, tuple, deque)):
                    values = [owner[key]]
        self._note("read", owner, key, default[0] if default else [], term)
        if self._assumed and (id(owner), key) in self._assumed:
            return [self._assumed[id(owner), key]]
        self._note_parts(owner, key, values)
        return values or [ANY]

    def _note_parts(self, owner: Any, key: Any, values: Values) -> None:
        for each in filter(_is_object, values):
            if not any(each is it for it, _ in self._way(owner, key)):
                self._holders.setdefault(id(each), (owner, key, each))

    def _call(self, term: Term, variables: Variables) -> Values:
        fn, *terms = term.parts
        given = [self._value(each, variables) for each in terms]
        count = len(given) - len(term.value or ())
        args, kwargs = given[:count], dict(zip(term.value or (), given[count:], strict=True))
        owners = self._value(fn.parts[0], variables) if fn.kind == "." else []
        if fn.kind == ".":
            fns = [each for owner in owners for each in self._read(fn, owner, fn.key, [])]
        else:
            fns = self._value(fn, variables)
        flat = [each for values in given for each in values]
        for code in (each for each in flat if type(each) is CodeType):  # as the `key` of a sort
            items = [item for each in (*owners, *flat) for item in _items(each)]
            self._nested(
                code, [items] * bool(items), variables, is_handed_on=term.name not in _CALL_AT_ONCE
            )
        if type(fns[0]) is CodeType:  # a comprehension, or a function that is defined in the code
            return self._nested(fns[0], args, variables, is_handed_on=False)
        return self._invoke(term.name, [ANY] if term.value is None else fns, args, kwargs, owners)

    def _invoke(
        self, name: Any, fns: Values, args: list[Values], kwargs: Variables, owners: Values
    ) -> Values:
        results = [self._follow(each, args, kwargs) for each in fns]
        if None not in results:
            return [each for result in results for each in result or ()]
        self._act(name, args, kwargs)
        owners = [it for it in owners if not (name in ADDING and is_collection(it))]
        given = [*owners, *(each for values in (*args, *kwargs.values()) for each in values)]
        if args and type(handed := args[0][0]) in (FunctionType, MethodType, partial):
            was, self._is_handed_on = self._is_handed_on, True
            is_followed = self._follow(handed, args[1:], kwargs) is not None
            self._is_handed_on = was
            given = [] if is_followed else given
        for each in given if name in DUMPS else ():
            included = (kwargs.get("include") or [ANY])[0]
            for key in included if type(included) in (list, frozenset) else [ANY]:
                self._note("dump" if key is ANY else "read", each, key, [])
        if name not in DUMPS or name == "vars":
            (self._use if name in _HARMLESS else self._let_go)(given)
        items = []
        for each in given if name in _SAME_ITEMS else ():
            items += (found := _items(each))
            self._note_parts(each, ANY, found)
            self.is_typical &= bool(found) or not is_collection(each)
        return [items or ANY]

    def _act(self, name: Any, args: list[Values], kwargs: Variables) -> None:
        """Note a call that it can't follow."""
        self.acts = True
        for key, values in kwargs.items():
            self._note("name", ANY, key, values)

    def _nested(
        self, code: CodeType, args: list[Values], variables: Variables, *, is_handed_on: bool
    ) -> Values:
        if len(self._lines) > _DEEPEST:
            return [ANY]
        inner = {name: variables[name] for name in code.co_freevars if name in variables}
        inner |= zip(code.co_varnames[: code.co_argcount], args, strict=False)
        was, self._is_handed_on = self._is_handed_on, self._is_handed_on or is_handed_on
        values = self._run(statements(code)[0].next, inner)
        self._is_handed_on = was
        return values

    def _follow(self, fn: Any, args: list[Values], kwargs: Variables) -> Values | None:
        """Walk a function of the program, and give what it returns. None if it is no such one."""
        for _ in range(_DEEPEST):
            if type(fn) is partial:
                args = [*([each] for each in fn.args), *args]
                fn, kwargs = fn.func, {k: [each] for k, each in fn.keywords.items()} | kwargs
            elif type(fn) is MethodType:
                fn, args = fn.__func__, [[fn.__self__], *args]
            elif type(fn) is FunctionType:
                fn = vars(fn).get("__wrapped__", fn)
        if type(fn) is not FunctionType or len(self._lines) > _DEEPEST:
            return None
        code, package = fn.__code__, package_of(fn.__module__)
        self._package = self._package or package
        is_a_library = package != self._package and "-packages" in code.co_filename
        names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        if is_a_library or not is_the_apps(package) or len(args) > code.co_argcount:
            return None
        if any(line in statements(code) for line in self._lines) or kwargs.keys() - names:
            return None
        defaults = zip(names[: code.co_argcount][::-1], (fn.__defaults__ or ())[::-1], strict=False)
        known = closure_of(fn) | dict(defaults) | (fn.__kwdefaults__ or {})
        variables = {k: [v] for k, v in known.items()} | dict(zip(names, args, strict=False))
        given = (each for values in (*variables.values(), *kwargs.values()) for each in values)
        if self._lines and not (self._everywhere or any(map(self._may_lead_to_data, given))):
            return None
        outer, self._globals = self._globals, fn.__globals__
        values = self._run(statements(code)[0].next, variables | kwargs)
        self._globals = outer
        return values

    def _may_lead_to_data(self, value: Any) -> bool:
        if _is(value, (FunctionType, MethodType, partial, CodeType)):
            return True
        is_data = is_collection(value) or layout_of(type(value))
        return bool(is_data) and id(self._way(value, ANY)[0][0]) not in self._outside

    def _let_go(self, values: Values) -> None:
        for each in filter(_is_object, values):
            self._let_out += (self._way(it, ANY) for it in (each, *_items(each)))
        self._use(values)

    def _use(self, values: Values) -> None:
        for each in filter(_is_object, values):
            self._note("whole", each, ANY, [])

    def _note(self, how: Any, holder: Any, key: Any, values: Values, place: Term = UNSEEN) -> None:
        line, inner = (self._lines[0], self._lines[-1]) if self._lines else (None, None)
        way = self._way(holder, key)
        self.accesses.append(Access(how, way, values, place, line, inner, self._is_handed_on))

    def _way(self, holder: Any, key: Any) -> list[tuple[Any, Any]]:
        way = [(holder, key)]
        while outer := self._holders.get(id(way[0][0])):
            way.insert(0, outer[:2])
        return way


def package_of(module: object) -> str:
    return str(module).partition(".")[0]


def is_the_apps(module: str, *too: str) -> bool:
    """Whether a module is neither saga's nor the standard library's, or is in one of `too`."""
    package = package_of(module)
    return package in too or (package != "saga" and package not in sys.stdlib_module_names)


def is_collection(value: Any) -> bool:
    return _is(value, (dict, *SEQUENCES)) or is_a_cache(value)


def is_a_cache(value: Any) -> bool:
    """Whether it is a mapping in memory that is no dict. Another mapping may do I/O."""
    is_bounded = package_of(type(value).__module__) == "cachetools" and _is(value, Mapping)
    return is_bounded or _is(value, WeakValueDictionary)


def _is(value: Any, kinds: Any) -> bool:
    """`isinstance` would wake a lazy proxy."""
    return issubclass(type(value), kinds)


def _is_object(value: Any) -> bool:
    """Whether it may have parts that can change."""
    inert = (type, Enum, ModuleType, FunctionType, CodeType)
    return value is not ANY and type(value) not in LEAVES and not _is(value, inert)


def _is_plain(values: Values) -> bool:
    """Whether the value is known, and can be tested with none of the user's code."""
    if len(values) != 1 or type(value := values[0]) in LEAVES or _is(value, Enum):
        return len(values) == 1
    return type(value) in (dict, *SEQUENCES) and not any(each is ANY for each in _items(value))


def _as_keys(values: Values) -> Values:
    return [each if type(each) in LEAVES or _is(each, Enum) else ANY for each in values]


def _items(value: Any) -> Values:
    if _is(value, dict):
        return [*islice(dict.values(value), _SAMPLE)]
    base: Any = next((each for each in SEQUENCES if _is(value, each)), None)
    return [*islice(base.__iter__(value), _SAMPLE)] if base else []


def _union(one: Values, other: Values) -> Values:
    return [*{id(each): each for each in (*one, *other)}.values()][: 2 * _SAMPLE]
