"""How the objects of one class are taken apart into rows, and put together with none of its code.

A row is a dict of an object's fields. Each method takes many objects at once, so that its loops
run in C. Everything goes by `type(value)`, since a proxy can answer `isinstance` as it likes.
"""

import builtins
import dataclasses
import re
import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from itertools import repeat
from operator import attrgetter, contains, setitem
from typing import Any, TypeVar
from weakref import WeakSet

import msgspec

from saga.errors import DefinitionError
from saga.opaque import Opaque
from saga.values.hints import annotations_of
from saga.values.trees import EXTRA, FIELDS, HIDDEN, SECRET, UNSET, VALUE, Unstorable

C = TypeVar("C", bound=type)
Row = dict[str, Any]

SECRET_NAME = re.compile(
    r"passw|pwd|secret|token|credential|authorization|cookie|(api|access|private).?key", re.I
)

_attributes: Callable[[Any], Row] = attrgetter("__dict__")
assign = object.__setattr__
run_through = any
"""Runs through a `map` of calls that give None."""


class Aside(Opaque):
    """A part that must stay out of the journal. A step's copy of the object still has it."""

    value: Any
    why: str


class Layout:
    """For a dataclass, whose fields are plain attributes. Other kinds of class differ from it."""

    def __init__(self, kind: Any) -> None:
        self.kind = kind
        self.defaults: dict[str, Callable[[], Any]] = {}
        self.generated: set[str] = set()
        """The fields that may get another value each time, such as by `default_factory=uuid4`."""
        self.excluded: list[str] = []
        self.hints: dict[str, Any] = {}
        """By field, as written."""
        self._read_fields()

    def rows(self, values: list[Any]) -> list[Row]:
        """They may be the objects' own dicts, so they are only to be read."""
        if self.has_slots:
            rows = [{n: getattr(v, n) for n in self.hints if hasattr(v, n)} for v in values]
            for row, value in zip(rows, values, strict=True):
                row.update(getattr(value, "__dict__", ()))
        else:
            rows = [*map(_attributes, values)]
        if not self.hints.keys() >= set().union(*rows):
            rows = [*map(dict.copy, rows)]
            for row in rows:
                self._hide(row, {name: row.pop(name) for name in [*row] if name not in self.hints})
        return rows

    def build(self, rows: list[Row]) -> list[Any]:
        """The rows are used up."""
        values = [*map(object.__new__, repeat(self.kind, len(rows)))]
        if self.has_slots or _any_has(rows, HIDDEN):
            for value, row in zip(values, rows, strict=True):
                row |= _unhidden(row)
                run_through(map(assign, repeat(value), row, row.values()))
        else:
            run_through(map(assign, values, repeat("__dict__"), rows))
        return values

    def write(self, rows: list[Row]) -> list[Row]:
        """Give the trees of rows whose fields are trees already."""
        return rows

    def complete(self, row: Row) -> Row:
        """Fit a stored row to the class as it is now."""
        if row.keys() == self.hints.keys():
            return row
        gone = [name for name in row if name not in self.hints and name[0] != "$"]
        for name in self.hints:
            if name in row:
                continue
            if gone and name not in self.excluded:
                raise Unstorable(f"{self.kind.__name__}.{gone[0]} may have been renamed to {name}")
            if name in self.defaults:
                row[name] = self.defaults[name]()
                row[UNSET] = f"{row.get(UNSET, '')} {name}"
            elif name not in self.generated:
                raise Unstorable(f"{self.kind.__name__}.{name} is missing, and has no default")
        if not isinstance(self, ModelLayout):
            row.pop(UNSET, None)
        return {name: row[name] for name in (*self.hints, UNSET, EXTRA, HIDDEN) if name in row}

    def is_generated(self, value: Any, name: str) -> bool:
        """Whether the class, and not its caller, may have chosen this field of this object."""
        return name in self.generated

    def _read_fields(self) -> None:
        for field in dataclasses.fields(self.kind):
            default, factory = field.default, field.default_factory
            if type(default).__name__ == "FieldInfo":  # of a pydantic dataclass
                info = self.kind.__pydantic_fields__[field.name]
                default = dataclasses.MISSING if info.is_required() else info.default
                factory = info.default_factory or dataclasses.MISSING
            self._add(field.name, field.type, default, factory, dataclasses.MISSING)
            if not field.init:
                self.generated.add(field.name)

    def _add(self, name: str, hint: Any, default: Any, factory: Any, missing: object) -> None:
        self.hints[name] = hint
        if factory is not missing:
            self.defaults[name] = factory
            if not isinstance(factory, type):  # `list` gives the same each time
                self.generated.add(name)
        elif default is not missing:
            self.defaults[name] = lambda: default

    @cached_property
    def has_slots(self) -> bool:
        return any(vars(base).get("__slots__") for base in self.kind.__mro__)

    def _hide(self, row: Row, attributes: Row) -> None:
        """Keep what an object holds beside its fields, apart from its caches."""
        kind, has_a_secret = self.kind, any(map(is_secret, map(type, row.values())))
        if hidden := {
            name: Aside(item, f"{kind.__name__}.{name} may be a secret")
            if has_a_secret or SECRET_NAME.search(name)
            else item
            for name, item in attributes.items()
            if name != "__orig_class__"
            and not isinstance(getattr(kind, name, None), cached_property)
        }:
            row[HIDDEN] = hidden


def _any_has(rows: list[Row], key: str) -> bool:
    return any(map(contains, rows, repeat(key)))


def _unhidden(row: Row) -> Row:
    return {k: v.value if type(v) is Aside else v for k, v in row.pop(HIDDEN, {}).items()}


class ModelLayout(Layout):
    """For a pydantic model. It sets the four attributes that `model_construct` does."""

    _SLOTS = ("__pydantic_fields_set__", "__pydantic_extra__", "__pydantic_private__")

    def rows(self, values: list[Any]) -> list[Row]:
        rows, fields = [*map(_attributes, values)], len(self.hints) * len(values)
        if self.is_unusual or sum(map(len, rows)) != fields:
            rows = [*map(dict.copy, rows)]
            for row, value in zip(rows, values, strict=True):
                self._add_unusual(row, value)
        if self.is_unusual or sum(map(len, map(_fields_set, values))) != fields:
            rows, were_set = [*map(dict.copy, rows)], map(frozenset, map(_fields_set, values))
            run_through(map(setitem, rows, repeat(UNSET), map(self.unset, were_set)))
        return rows

    def build(self, rows: list[Row]) -> list[Any]:
        values = [*map(object.__new__, repeat(self.kind, len(rows)))]
        unset = map(dict.pop, rows, repeat(UNSET), repeat(""))
        set_fields, set_extra, set_private = self.setters
        run_through(map(set_fields, values, map(set.copy, map(self.were_set, unset))))
        run_through(map(set_extra, values, repeat(None)))
        run_through(map(set_private, values, repeat(None)))
        if self.is_unusual or _any_has(rows, HIDDEN):
            run_through(map(self._restore_unusual, rows, values))
        run_through(map(assign, values, repeat("__dict__"), rows))
        return values

    def complete(self, row: Row) -> Row:
        if VALUE in row:
            row["root"] = row.pop(VALUE)
        return super().complete(row)

    def write(self, rows: list[Row]) -> list[Row]:
        for row in rows if self.kind.__pydantic_root_model__ else ():
            row[VALUE] = row.pop("root")
        for row in rows if UNSET in rows[0] else ():
            if not row[UNSET]:  # The text of an object does not depend on its neighbours.
                del row[UNSET]
        return rows

    def is_generated(self, value: Any, name: str) -> bool:
        return name in self.generated and name not in value.model_fields_set

    def _read_fields(self) -> None:
        kind, fields = self.kind, self.kind.model_fields
        for name, field in fields.items():
            self._add(name, field.annotation, None, field.default_factory, None)
            if not field.is_required():
                get = partial(field.get_default, call_default_factory=True, validated_data={})
                self.defaults[name] = get
        self._private = getattr(kind, "__private_attributes__", {})  # BaseModel itself has none.
        self.excluded = [name for name, field in fields.items() if field.exclude]
        self._allows_extra = kind.model_config.get("extra") == "allow"
        self.is_unusual = bool(self.excluded or self._allows_extra or self._private)
        base = vars(sys.modules["pydantic.main"].BaseModel)
        self.setters = [base[slot].__set__ for slot in self._SLOTS]
        names = set(fields)
        self.unset = lru_cache(256)(lambda were_set: " ".join(sorted(names - were_set)))
        self.were_set = lru_cache(256)(lambda unset: names.difference(unset.split()))

    def _add_unusual(self, row: Row, value: Any) -> None:
        attributes = {name: row.pop(name) for name in [*row] if name not in self.hints}
        self._hide(row, attributes | (value.__pydantic_private__ or {}))
        if value.model_extra:
            row[EXTRA] = value.model_extra
        for name in row.keys() & self.excluded:
            if name in self.defaults and row[name] == self.defaults[name]():
                del row[name]
            else:
                row[name] = Aside(row[name], f"{self.kind.__name__}.{name} is excluded")

    def _restore_unusual(self, row: Row, value: Any) -> None:
        _, set_extra, set_private = self.setters
        hidden, extra = _unhidden(row), row.pop(EXTRA, {})
        if declared := self._private:
            given = {name: hidden.pop(name) for name in [*hidden] if name in declared}
            added = {name: declared[name].get_default() for name in declared.keys() - given}
            known = {k: v for k, v in added.items() if type(v).__name__ != "PydanticUndefinedType"}
            set_private(value, known | given)
        if self._allows_extra:
            set_extra(value, extra)
            value.model_fields_set.update(extra)
        for name in self.excluded:
            row[name] = row[name] if name in row else self.defaults[name]()
            row[name] = row[name].value if type(row[name]) is Aside else row[name]
        row |= hidden


_fields_set = attrgetter("__pydantic_fields_set__")


class StructLayout(Layout):
    def rows(self, values: list[Any]) -> list[Row]:
        return [*map(msgspec.structs.asdict, values)]

    def build(self, rows: list[Row]) -> list[Any]:
        kind = self.kind
        if not hasattr(kind, "__post_init__"):
            return [kind(**row) for row in rows]
        values = [self._twin(**row) for row in rows]
        run_through(map(vars(object)["__class__"].__set__, values, repeat(kind)))
        return values

    def _read_fields(self) -> None:
        kind = self.kind
        defaults = zip(kind.__struct_fields__[::-1], kind.__struct_defaults__[::-1], strict=False)
        self.hints = dict.fromkeys(kind.__struct_fields__)
        for name, default in defaults:
            factory = getattr(default, "factory", msgspec.NODEFAULT)
            self._add(name, None, default, factory, msgspec.NODEFAULT)
        self.hints |= {name: annotations_of(kind).get(name, Any) for name in self.hints}

    @cached_property
    def _twin(self) -> Any:
        """Only a constructor can make a Struct, so this subclass has an empty `__post_init__`."""
        namespace = {"__post_init__": lambda _: None}
        return msgspec.defstruct("Twin", [], bases=(self.kind,), namespace=namespace)


class NamedTupleLayout(Layout):
    def rows(self, values: list[Any]) -> list[Row]:
        return [*map(dict, map(zip, repeat(self.hints), values))]

    def build(self, rows: list[Row]) -> list[Any]:
        return [*map(tuple.__new__, repeat(self.kind), map(dict.values, rows))]

    def write(self, rows: list[Row]) -> list[Row]:
        return [{"$tuple": [*row.values()], FIELDS: " ".join(row)} for row in rows]

    def complete(self, row: Row) -> Row:
        fields = super().complete(dict(zip(row[FIELDS].split(), row["$tuple"], strict=True)))
        return {name: fields[name] for name in self.hints}

    def _read_fields(self) -> None:
        hints, missing = annotations_of(self.kind), object()
        for name in self.kind._fields:
            default = self.kind._field_defaults.get(name, missing)
            self._add(name, hints.get(name, Any), default, missing, missing)


class Wrapper(Layout):
    """For a class that is made from plain data by a function that is not the user's."""

    def __init__(self, kind: Any, open: Callable[[Any], Row], make: Callable[..., Any]) -> None:
        super().__init__(kind)
        self._open, self._make = open, make

    def rows(self, values: list[Any]) -> list[Row]:
        return [*map(self._open, values)]

    def build(self, rows: list[Row]) -> list[Any]:
        return [self._make(*row.values()) for row in rows]

    def complete(self, row: Row) -> Row:
        return row

    def _read_fields(self) -> None:
        pass


_FACTORIES = {kind.__name__: kind for kind in (list, set, dict, int, float, str)}
_FACTORY_NAMES = {kind: name for name, kind in _FACTORIES.items()}
_WRAPPED: dict[type, type] = {OrderedDict: dict, Counter: dict}
if hasattr(builtins, "frozendict"):  # from Python 3.15
    _WRAPPED[vars(builtins)["frozendict"]] = dict


def _open_defaultdict(value: Any) -> Row:
    factory = value.default_factory
    return {VALUE: dict(value), "$with": _FACTORY_NAMES.get(factory, factory)}


_resources: WeakSet[type] = WeakSet()


def resource(kind: C) -> C:
    """Mark a class, and its subclasses, as a client or a service and not as data.

    A step is given such an object itself. It is not stored, copied or compared.
    """
    if not isinstance(kind, type):
        raise DefinitionError(
            f"resource() was given a {type(kind).__name__}. Give it the class, not an object of it."
        )
    if kind.__module__ == "builtins":
        raise DefinitionError(
            f"Every {kind.__name__} would go unrecorded. Mark a class of your own."
        )
    _resources.add(kind)
    _layouts.cache_clear()
    return kind


CLOSERS = ("close", "aclose", "dispose", "__enter__", "__aenter__")


def is_closable(kind: type) -> bool:
    """An iterator does not count, since a second attempt would find it empty."""
    return defines(kind, *CLOSERS) and not defines(kind, "__next__", "__anext__")


def defines(kind: type, *names: str) -> bool:
    return any(name in vars(base) for base in kind.__mro__ for name in names)


def is_marked(kind: type) -> bool:
    return bool(_resources) and any(base in _resources for base in kind.__mro__)


def _layout_of(kind: Any) -> Layout | None:
    if is_marked(kind):
        return None
    if derives(kind, "pydantic.main", "BaseModel"):
        return ModelLayout(kind)
    if hasattr(kind, "__dataclass_fields__") and not issubclass(kind, BaseException | dict | list):
        return Layout(kind)
    if issubclass(kind, msgspec.Struct):
        return StructLayout(kind)
    if issubclass(kind, tuple) and hasattr(kind, "_fields"):
        return NamedTupleLayout(kind)
    if kind is msgspec.UnsetType:
        return Wrapper(kind, lambda _: {VALUE: None}, lambda _: msgspec.UNSET)
    if is_secret(kind):
        return Wrapper(kind, lambda value: {SECRET: value.get_secret_value()}, kind)
    if kind is deque:
        return Wrapper(kind, lambda value: {VALUE: [*value], "$with": value.maxlen}, deque)
    if kind is defaultdict:
        return Wrapper(kind, _open_defaultdict, lambda v, f: defaultdict(_FACTORIES.get(f, f), v))
    if base := _WRAPPED.get(kind):
        return Wrapper(kind, lambda value: {VALUE: base(value)}, kind)
    return None


_layouts = lru_cache(maxsize=4096)(_layout_of)
layout_of: Callable[[type], Layout | None] = _layouts


def derives(kind: type, module: str, base: str) -> bool:
    """Test for a base without importing its module. If that is not loaded, nothing derives."""
    return issubclass(kind, getattr(sys.modules.get(module), base, ()))


def is_secret(kind: type) -> bool:
    return hasattr(kind, "get_secret_value")
