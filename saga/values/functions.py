"""What a saga's body can reach: which functions are its own, and which the program still has.

A lambda that the body makes carries the body's data, which must be the same on a replay. A function
from outside it carries the app's clients and settings, which may change. Python does not say when a
function was made. So one counts as the body's if its code is nested in the body, or in a helper
that the body names, directly or through other helpers.
"""

import inspect
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from contextvars import ContextVar
from functools import cached_property, lru_cache, partial
from itertools import chain, islice
from types import CodeType, FrameType, FunctionType, MethodType, ModuleType
from typing import Any
from weakref import WeakKeyDictionary, WeakSet

from saga.values import flow
from saga.values.access import is_the_apps, package_of
from saga.values.bytecode import Term, statements
from saga.values.flow import compared_by_identity, flowing_from
from saga.values.hints import closure_of
from saga.values.layouts import CLOSERS, is_closable, is_marked, layout_of
from saga.values.signatures import signature_of

MOST_OBJECTS = 2000
"""How many functions, classes and other objects are followed from one body."""
MOST_ITEMS = 100
"""How many items of one collection are followed, and how many decorators of one function."""

DRAWING = {"uuid1", "uuid4", "uuid7", "token_hex", "token_urlsafe", "urandom"}
_CHANCE = DRAWING | {
    "now",
    "utcnow",
    "today",
    "time",
    "time_ns",
    "randint",
    "randrange",
    "choice",
    "choices",
}
_IN_NO_ORDER = {"sorted", "len", "set", "frozenset"}

Frames = Callable[[], Iterable[FrameType]]


def identity_of(fn: Any) -> str:
    """Name a function fully, as in `shop:Stripe.charge`. A method goes by its object's class."""
    while type(fn) is partial:
        fn = fn.func
    if type(fn) is MethodType:
        kind = fn.__self__ if isinstance(fn.__self__, type) else type(fn.__self__)
        return f"{kind.__module__}:{kind.__qualname__}.{getattr(fn, '__name__', '')}"
    if is_lambda(fn):
        return _identity_of_code(fn.__module__, fn.__code__)
    named = fn if isinstance(getattr(fn, "__qualname__", None), str) else type(fn)
    return f"{named.__module__}:{named.__qualname__}"


def _identity_of_code(module: str, code: CodeType) -> str:
    uses = f"({' '.join(code.co_names + code.co_freevars)})" if code.co_name == "<lambda>" else ""
    return f"{module}:{code.co_qualname}{uses}"


def class_in(identity: str) -> str:
    """Give the `Stripe` of `shop:Stripe.charge`."""
    return identity.partition(":")[2].rpartition("<locals>.")[2].rpartition(".")[0]


def unwrapped(fn: Any) -> Iterator[Any]:
    """Yield a callable, and then each that it passes its calls on to."""
    for _ in range(MOST_ITEMS):
        yield fn
        if type(fn) is partial:
            fn = fn.func
        elif type(fn) in (MethodType, staticmethod, classmethod):
            fn = fn.__func__
        elif (fn := getattr(fn, "__dict__", {}).get("__wrapped__")) is None:
            return


def code_of(fn: Any) -> CodeType | None:
    """Give the code that runs at last when this is called."""
    return getattr([*unwrapped(fn)][-1], "__code__", None)


def may_carry_data(fn: Any) -> bool:
    """Whether it is a partial or a method of data, or has a closure, defaults or literals."""
    for layer in unwrapped(fn):
        if type(layer) is partial or (
            type(layer) is MethodType and layout_of(type(layer.__self__))
        ):
            return True
        if is_lambda(layer) and (flow.literals_in(layer.__code__) or [*defaults_left_by(layer)]):
            return True
        if type(layer) is FunctionType and layer.__code__.co_flags & inspect.CO_NESTED:
            is_ours = layer.__globals__.get("__package__") == "saga.dsl"
            if not is_ours and (layer.__closure__ or layer.__defaults__ or layer.__kwdefaults__):
                return True
    return False


def defaults_left_by(fn: Any) -> Iterator[tuple[Any, set[str]]]:
    """Yield each function of its package that a lambda calls, and the parameters that it omits."""
    variables = closure_of(fn)

    def look_up(term: Term) -> Any:
        if term.kind == ".":
            return inspect.getattr_static(look_up(term.parts[0]), str(term.key), None)
        return variables.get(term.name, fn.__globals__.get(term.name))

    for call in flow.calls_in(fn.__code__):
        called, named = look_up(term := call.parts[0]), call.keywords
        owner = look_up(term.parts[0]) if term.kind == "." else None
        is_bound = type(called) is FunctionType and not isinstance(owner, ModuleType | type | None)
        called = called.__func__ if type(called) is staticmethod else called
        is_ours = package_of(getattr(called, "__module__", "")) == package_of(fn.__module__)
        if type(called) is FunctionType and is_ours and call.value is not None:
            signature = signature_of(called, skip=is_bound)
            given = {*named, *signature.positional[: len(call.parts) - 1 - len(named)]}
            if left := signature.defaults.keys() - given:
                yield called, left


def is_lambda(fn: Any) -> bool:
    return type(fn) is FunctionType and fn.__name__ == "<lambda>"


def nested_in(code: CodeType) -> list[CodeType]:
    """Give this code, and that of each function within it, at any depth."""
    found = [code]
    for outer in found:
        found += [each for each in outer.co_consts if type(each) is CodeType]
    return found


class Reach:
    """All that a function can get to by the names in its code, and in the code that those lead to.

    It is found once, and runs none of the user's code. The standard library is not followed, nor
    are `@idempotent` functions, unless `into_steps` is set.
    """

    def __init__(self, body: Any, *, into_steps: bool = False) -> None:
        self._into_steps = into_steps
        self.partials: WeakSet[Any] = WeakSet()
        """The partials that were made outside the body."""
        self.classes: set[type] = set()
        """The classes that it names."""
        self.keywords: set[str] = set()
        """The keywords by which it may pass arguments."""
        self._codes: list[CodeType] = []
        self._makers: dict[int, CodeType] = {}
        self._identities: set[str] = set()
        self._names: set[str] = set()
        self._own: dict[int, tuple[CodeType, frozenset[str] | None]] = {}
        queue: list[tuple[Any, tuple[str, ...]]] = [(body, ())]
        seen: dict[tuple[int, tuple[str, ...]], object] = {}
        for found, names in islice(queue, MOST_OBJECTS):  # which grows
            key = id(found), () if type(found) is FunctionType else names
            if key not in seen:
                seen[key] = found
                queue += self._look_at(found, names)
                if issubclass(type(found), type):
                    self._names.add(found.__name__)
                    self.classes.add(found)
        self.generates = any(map(generated_fields, self.classes))
        """Whether it names a class that makes up a field's value."""
        self.draws = (
            not _CHANCE.isdisjoint(self._names - {"now"}) or {"datetime", "now"} <= self._names
        )
        """Whether it may draw an id or read a clock by itself."""
        self.made = self.classes.difference(map(type, seen.values()))
        """The classes that it names and reaches no object of, so that it must make any itself."""
        self.outside = {id(each) for each in seen.values() if type(each) is not MethodType}
        """The objects that were there before it ran, by identity."""
        self.dumped = {*chain.from_iterable(map(_taken_from_a_dump, self._codes))}
        """The keys of a `model_dump()` whose values it may go through in their order."""
        self.closables = {
            kind
            for kind in self.made
            if (is_closable(kind) or is_marked(kind))
            if is_the_apps(kind.__module__) and not layout_of(kind)
        }
        """Those of `made` whose objects a step is given as they are, with no copy or record."""
        self.context_variables = [each for each in seen.values() if type(each) is ContextVar]
        self.sets_context = bool(self.context_variables) and "set" in self._names
        self.needs_review = bool(
            self.generates or self.dumped or self.closables or self.sets_context
        )
        """Whether any of its steps may be at fault, and not only those that have closures."""
        self.mistake: str | None = None
        """What `dsl/slips/bodies.py` has found wrong with it, once that has looked."""
        self.fields_named: dict[object, list[str] | None] = {}
        """By class and undo, as `dsl/slips/copies.py` has found them."""
        self._words: dict[type, set[str]] = {}
        # botocore's `exceptions.from_code("Name")` gives a class that the code does not name.
        self._may_name_any = len(queue) > MOST_OBJECTS or "from_code" in self._names

    def words(self, kind: type) -> set[str]:
        """Give the attributes and keys that it may read of an object, through its methods too."""
        if kind not in self._words:
            texts = {each for code in self._codes for each in code.co_consts if type(each) is str}
            self._words[kind] = texts | names_through(kind, self._names)
        return self._words[kind]

    def makes(self, value: Any) -> bool:
        """Whether the body, or a constructor that it calls, may have made this object."""
        if id(value) in self.outside:
            return False
        if isinstance(value, type):
            return "<locals>" in value.__qualname__
        return type(value).__name__ in self._constructors

    @cached_property
    def _constructors(self) -> set[str]:
        starts = (code_of(inspect.getattr_static(kind, "__init__")) for kind in self.made)
        return self._names.union(*map(names_in, starts))

    def attributes_changed(self, frames: Frames, other_than: set[str]) -> set[str]:
        """Give the attributes that these frames change, themselves or by what they call.

        A function does not count if it is in `other_than`, or is only named, as an undo is.
        """
        left_out = {"__init__", *CLOSERS, *other_than}
        for code in (running := [frame.f_code for frame in frames()]):  # which grows
            called = {call.name for call in flow.calls_in(code)} - left_out
            running += [it for it in self._codes if it.co_name in called and it not in running]
        return set[str]().union(*map(flow.attributes_changed, running))

    @cached_property
    def rewritten(self) -> set[str]:
        """The attributes and fixed keys that it both assigns and reads."""
        read = {each.key for code in self._codes for each in flow.terms_in(code)}
        written = {each.key for code in self._codes for each in flow.places_written(code)}
        return {name for name in read & written if type(name) is str}

    def tells_apart(self, name: str) -> bool:
        """Whether it may ask if the type of an object `is` the class of this name."""
        found = (compared_by_identity(code) for code in self._codes if self.mentions(name))
        return not {name, ""}.isdisjoint(chain.from_iterable(found))

    def names(self, name: str) -> bool:
        """Whether this name stands in the code of the body or a helper."""
        return name in self._names

    def mentions(self, name: str) -> bool:
        """Whether the body or a helper may refer to a class of this name."""
        return self._may_name_any or name in self._names

    def variables_of(self, code: CodeType, frames: Frames) -> frozenset[str] | None:
        """Give the free variables that belong to the body, or None if the function does not."""
        if id(code) not in self._own:
            for running in frames():  # a helper that the body found by no name
                self._add_nested(running.f_code)
            self._own.setdefault(id(code), (code, None))
        return self._own[id(code)][1]

    def maker_of(self, code: CodeType) -> CodeType | None:
        """Give the code in which a nested function is defined."""
        return self._makers.get(id(code))

    def has_another(self, identity: str, fn: Any) -> bool:
        """Whether the program has a function of this identity, other than `fn`."""
        module, _, path = identity.partition(":")
        found: Any = sys.modules.get(module)
        for name in path.split("."):
            found = found and inspect.getattr_static(found, name, None)
        if found is None:
            return identity in self._identities
        return class_in(identity) != class_in(identity_of(fn)) or _place(found) != _place(fn)

    def _add_nested(self, outer: CodeType) -> None:
        for maker in (nested := nested_in(outer)):
            self._makers |= {id(each): maker for each in maker.co_consts if type(each) is CodeType}
            tuples = (each for each in maker.co_consts if type(each) is tuple)
            self.keywords.update(word for each in tuples for word in each if type(word) is str)
        self._codes += nested
        for code in nested[1:]:
            known = self._own.get(id(code), (code, None))[1] or frozenset()
            self._own[id(code)] = code, known.union(set(code.co_freevars) - set(outer.co_freevars))

    def _look_at(self, found: Any, names: tuple[str, ...]) -> list[tuple[Any, tuple[str, ...]]]:
        """Give the objects that this one leads to. `names` are those of the code that found it."""
        kind, inside = type(found), []
        if kind is FunctionType:
            return self._look_into(found)
        if kind is MethodType:
            self._identities.add(identity_of(found))
            names = names_in(code_of(found))
            inside = [found.__func__, found.__self__]
        elif kind is partial:
            self.partials.add(found)
            inside = [found.func]
        elif kind in (dict, list, tuple):
            inside = [*islice(found.values() if kind is dict else found, MOST_ITEMS)]
        elif kind is ModuleType:
            inside = [*map(vars(found).get, names)] if is_the_apps(found.__name__) else []
        elif is_the_apps(str(found.__module__ if kind is type else kind.__module__), "saga"):
            for name in (*names, "__wrapped__"):
                part = inspect.getattr_static(found, name, None)
                part = part.__func__ if type(part) in (staticmethod, classmethod) else part
                of_class = type(part) is FunctionType and name not in getattr(found, "__dict__", ())
                inside.append(MethodType(part, found) if of_class else part)
        return [(part, names) for part in inside if part is not None]

    def _look_into(self, fn: FunctionType) -> list[tuple[Any, tuple[str, ...]]]:
        self._identities.add(identity_of(fn))
        is_step = hasattr(fn, "__saga_action__") and not self._into_steps
        if is_step or not is_the_apps(str(fn.__module__)):
            return []  # A step runs outside the body, and hands it nothing but data.
        self._add_nested(fn.__code__)
        self._identities.update(_identity_of_code(fn.__module__, c) for c in nested_in(fn.__code__))
        self._names.update(names := names_in(fn.__code__))
        inside = [*map(fn.__globals__.get, names), vars(fn).get("__wrapped__")]
        inside += closure_of(fn).values()
        return [(part, names) for part in inside if part is not None]


_calls: dict[tuple[CodeType | None, type], Reach] = {}


def reach_of_call(fn: Any) -> Reach:
    """Give what a step or an undo can reach."""
    # Each closure of one code may lead to other functions.
    if type(fn) is not MethodType and getattr([*unwrapped(fn)][-1], "__closure__", True):
        return Reach(fn, into_steps=True)
    if (key := (code_of(fn), type(getattr(fn, "__self__", None)))) not in _calls:
        _calls[key] = Reach(fn, into_steps=True)
    return _calls[key]


def words_of(fn: Any, kind: type) -> set[str]:
    return reach_of_call(fn).words(kind)


def names_through(kind: type, names: Iterable[str]) -> set[str]:
    """Give these names, with those that the methods and properties among them use in turn."""
    for name in (found := [*names]):  # which grows
        part = inspect.getattr_static(kind, name, None)
        code = getattr(getattr(part, "fget", part), "__code__", None)
        found += [each for each in names_in(code) if each not in found]
    return {*found}


@lru_cache(maxsize=1024)
def generated_fields(kind: type) -> frozenset[str]:
    """Give the fields that may get another value each time that an object of it is made."""
    with suppress(Exception):  # Its annotations may not be ready.
        if layout := layout_of(kind):
            return frozenset(layout.generated | drawn_fields(kind))
    return frozenset()


@lru_cache(maxsize=1024)
def drawn_fields(kind: type) -> frozenset[str]:
    """Give the fields that a hook such as `__post_init__` draws, or works out from a drawn one."""
    layout, found = layout_of(kind), set[str]()
    decorators = getattr(getattr(kind, "__pydantic_decorators__", None), "model_validators", ())
    names = ("__post_init__", "model_post_init", *decorators)
    hooks = (vars(base).get(name) for base in kind.__mro__[::-1] for name in names)
    for hook in ([*unwrapped(each)][-1] for each in hooks if layout):
        if layout and type(hook) is FunctionType:
            sources = _CHANCE | (layout.generated & layout.defaults.keys()) | found
            for name in hook.__code__.co_names:
                helper = hook.__globals__.get(name) or inspect.getattr_static(kind, name, None)
                used = {*names_in(code_of(helper) if callable(helper) else None)}
                sources |= {name} if used & _CHANCE else set()
            lines = statements(hook.__code__)
            for each in flowing_from([it for it in lines if it.words & sources], lines):
                found |= {place.key for place, _ in each.writes} & layout.hints.keys()
    return frozenset(found)


def _taken_from_a_dump(code: CodeType) -> Iterator[str]:
    """Yield the keys that it reads from a `model_dump()`, unless it sorts what it finds there."""
    if "model_dump" in code.co_names:
        lines = statements(code)
        dumps = [each for each in lines if "model_dump" in each.words and "json" not in each.words]
        for each in flowing_from(dumps, lines):
            if each.words.isdisjoint(_IN_NO_ORDER):
                yield from (it.key for it in each.terms if it.kind == "[" and it.key is not ...)


def is_generated(owner: Any, name: str) -> bool:
    """Whether the class, and not its caller, may have chosen this field of this object."""
    kind: type = type(owner)
    layout = layout_of(kind)
    return name in drawn_fields(kind) or bool(layout and layout.is_generated(owner, name))


def names_in(code: CodeType | None) -> tuple[str, ...]:
    return tuple({name: 0 for each in nested_in(code) for name in each.co_names}) if code else ()


def _place(fn: Any) -> object:
    code = code_of(fn)
    return (code.co_filename, code.co_firstlineno) if code else id([*unwrapped(fn)][-1])


_reaches: WeakKeyDictionary[Any, Reach] = WeakKeyDictionary()


def reach_of(body: Any) -> Reach:
    key = body.__func__ if type(body) is MethodType else body
    if (reach := _reaches.get(key)) is None:
        reach = _reaches[key] = Reach(body)
    return reach
