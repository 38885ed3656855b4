"""What a value is made of: its fields, a copy of it, and whether another is the same.

Everything here goes by `type(value)`, never `isinstance`, which a mock or a proxy can answer as
it pleases.
"""

import builtins
import copy
import dataclasses
import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from functools import cached_property, lru_cache
from typing import Any, TypeVar
from uuid import UUID

from msgspec import Struct

T = TypeVar("T")

_FROZENDICT = getattr(builtins, "frozendict", dict)  # from Python 3.15
MAPPINGS = frozenset({dict, OrderedDict, defaultdict, Counter, _FROZENDICT})
IMMUTABLE = frozenset(
    {type(None), bool, int, float, str, bytes, Decimal, UUID, date, datetime, time, timedelta}
)
NO_DEFAULT: Any = object()
_COLLECTIONS = frozenset({list, tuple, set, frozenset})
_assign = object.__setattr__


class Unstorable(Exception):
    """A value would not come back equal. The text says why, and never quotes the value."""


def _once_a_class(fn: Callable[[Any], T]) -> Callable[[type], T]:
    return lru_cache(maxsize=1024)(fn)


def _derives(kind: type, module: str, base: str) -> bool:
    """Test for a base without importing its module. If that is not loaded, nothing derives."""
    return issubclass(kind, getattr(sys.modules.get(module), base, ()))


@_once_a_class
def is_model(kind: type) -> bool:
    return _derives(kind, "pydantic.main", "BaseModel")


@_once_a_class
def is_root_model(kind: type) -> bool:
    return _derives(kind, "pydantic.root_model", "RootModel")


def is_validation_error(kind: type) -> bool:
    return _derives(kind, "pydantic_core", "ValidationError")


def is_named_tuple(kind: type) -> bool:
    return issubclass(kind, tuple) and hasattr(kind, "_fields")


@_once_a_class
def has_fields(kind: type) -> bool:
    return hasattr(kind, "__dataclass_fields__") or is_model(kind)


@_once_a_class
def is_object(kind: type) -> bool:
    """Whether it is a dataclass, a model or an enum, whose tree does not show its class."""
    return has_fields(kind) or issubclass(kind, Enum)


def is_secret(kind: type) -> bool:
    return hasattr(kind, "get_secret_value")


def class_name(kind: Any) -> str:
    """Without the type arguments that a generic model has in its name."""
    return str(getattr(kind, "__name__", "")).partition("[")[0]


class Layout(Struct):
    """What is stored of each object of one dataclass or model."""

    names: tuple[str, ...]
    """All its declared fields but the excluded ones."""
    filled: tuple[str, ...] = ()
    """Those that a dataclass's constructor does not take."""
    is_model: bool = False
    is_root: bool = False


@_once_a_class
def layout_of(kind: Any) -> Layout:
    if is_model(kind):
        names = [name for name, field in kind.model_fields.items() if not field.exclude]
        return Layout(tuple(names), (), True, is_root_model(kind))
    fields = dataclasses.fields(kind)
    filled = sorted(field.name for field in fields if not field.init)
    return Layout(tuple(field.name for field in fields), tuple(filled))


def fields_of(value: Any) -> dict[str, Any]:
    """The stored fields of a dataclass or model."""
    layout = layout_of(type(value))
    if not layout.is_model:
        return {name: getattr(value, name) for name in layout.names}
    # Pydantic documents this attribute. Its property, `model_extra`, is too slow for every walk.
    state, extra = vars(value), value.__pydantic_extra__
    fields = {name: state[name] for name in layout.names}
    return fields | extra if extra else fields


def hidden_in(value: Any, fields: dict[str, Any]) -> dict[str, Any]:
    """What a dataclass or model holds beside its stored fields and its caches."""
    kind = type(value)
    state = getattr(value, "__dict__", {})
    if layout_of(kind).is_model and value.__pydantic_private__:  # It has no public accessor.
        state = state | value.__pydantic_private__
    if state.keys() <= fields.keys():
        return {}
    return {
        name: item
        for name, item in state.items()
        if name not in fields
        and name != "__orig_class__"
        and not isinstance(getattr(kind, name, None), cached_property)
    }


def default_of(kind: Any, name: str) -> Any:
    # Not `model_fields`, which a pydantic dataclass lacks.
    if field := getattr(kind, "__pydantic_fields__", {}).get(name):
        with suppress(ValueError):  # Its factory wants the other fields.
            if not field.is_required():
                return field.get_default(call_default_factory=True)
    elif field := getattr(kind, "__dataclass_fields__", {}).get(name):
        if field.default_factory is not dataclasses.MISSING:
            return field.default_factory()
        if field.default is not dataclasses.MISSING:
            return field.default
    return NO_DEFAULT


def clone(value: Any) -> Any:
    """A copy of a value that `to_tree` accepts. It runs no constructor and no validator."""
    kind = type(value)
    if kind in IMMUTABLE or issubclass(kind, Enum):
        return value
    if has_fields(kind):
        return _clone_fields(value)
    if kind in _COLLECTIONS:
        return kind([item if type(item) in IMMUTABLE else clone(item) for item in value])
    if kind in MAPPINGS:
        items = {clone(key): clone(item) for key, item in value.items()}
        return defaultdict(value.default_factory, items) if kind is defaultdict else kind(items)
    if kind is deque:
        return deque(map(clone, value), value.maxlen)
    if is_named_tuple(kind):
        return tuple.__new__(kind, map(clone, value))
    return copy.deepcopy(value)


def _clone_fields(value: Any) -> Any:
    kind: Any = type(value)
    fields = fields_of(value)
    hidden = hidden_in(value, fields)
    if kind.__eq__ is object.__eq__ or not IMMUTABLE.issuperset(map(type, hidden.values())):
        raise Unstorable(f"a {kind.__name__} has an identity or a state beyond its fields")
    if not layout_of(kind).is_model:
        twin = object.__new__(kind)
        for name, item in (fields | hidden).items():
            _assign(twin, name, item if type(item) in IMMUTABLE else clone(item))
        return twin
    twin = kind.__copy__(value)
    state, extra = vars(twin), twin.model_extra or {}
    for name, item in fields.items():
        (extra if name in extra else state)[name] = item if type(item) in IMMUTABLE else clone(item)
    for name in state.keys() - fields.keys() - hidden.keys():
        del state[name]  # A cache, which the original must not share.
    return twin


def difference(value: Any, back: Any) -> str | None:
    """How `back` differs from `value` in type or content at any depth, or None if it does not."""
    if value is back:
        return None
    kind = type(value)
    if kind is not type(back):
        if kind is int and type(back) is float and value == back:
            return None
        return f"a value of type {kind.__name__} would come back as {type(back).__name__}"
    if has_fields(kind):
        return _field_difference(value, back)
    if kind in (list, tuple, deque) or is_named_tuple(kind):
        if len(value) != len(back) or (kind is deque and value.maxlen != back.maxlen):
            return _changed(kind)
        pairs = list(zip(value, back, strict=True))
    elif kind in (set, frozenset) or kind in MAPPINGS:
        twins = {key: key for key in back}
        if twins.keys() != set(value):
            return _changed(kind)
        if kind is defaultdict and value.default_factory is not back.default_factory:
            return _changed(kind)
        pairs = [(key, twins[key]) for key in value]
        if kind in MAPPINGS:
            pairs += [(item, back[key]) for key, item in value.items()]
    else:
        return None if _essence(value) == _essence(back) else _changed(kind)
    for ours, theirs in pairs:
        if ours is not theirs and (found := difference(ours, theirs)):
            return found
    return None


def _changed(kind: type) -> str:
    return f"a value of type {kind.__name__} would come back changed"


def _field_difference(value: Any, back: Any) -> str | None:
    ours, theirs = fields_of(value), fields_of(back)
    ours |= hidden_in(value, ours)
    theirs |= hidden_in(back, theirs)
    for name in ours | theirs:
        if name not in ours or name not in theirs:
            return f"{type(value).__name__}.{name} would not come back"
        if ours[name] is not theirs[name] and (found := difference(ours[name], theirs[name])):
            return found if ", in " in found else f"{found}, in {type(value).__name__}.{name}"
    return None


def _essence(value: Any) -> Any:
    """What must be equal, for the types whose `==` overlooks something or fails on itself."""
    kind = type(value)
    if kind in (float, Decimal):
        return str(value)
    if kind in (datetime, time):
        return value.isoformat(), value.fold, getattr(value.tzinfo, "key", None)
    return value


def subclasses(root: type) -> Iterator[Any]:
    """Every loaded class below `root`. Of two with one base, the newer comes later."""
    queue, seen = [root], set()
    for parent in queue:
        children: list[type] = type.__subclasses__(parent)
        for child in children:
            if id(child) not in seen:
                seen.add(id(child))
                queue.append(child)
                yield child
