"""What a value is made of: its fields, a copy of it, and whether another is the same.

Everything here goes by `type(value)`, never `isinstance`, which a mock or a proxy can answer as
it pleases.
"""

import copy
import dataclasses
import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from functools import cached_property, lru_cache
from typing import Any
from uuid import UUID

MAPPINGS = frozenset({dict, OrderedDict, defaultdict, Counter})
IMMUTABLE = frozenset(
    {type(None), bool, int, float, str, bytes, Decimal, UUID, date, datetime, time, timedelta}
)
NO_DEFAULT: Any = object()


class Unstorable(Exception):
    """A value would not come back equal. The text says why, and never quotes the value."""


def is_model(kind: type) -> bool:
    pydantic = sys.modules.get("pydantic.main")
    return pydantic is not None and issubclass(kind, getattr(pydantic, "BaseModel", ()))


def is_named_tuple(kind: type) -> bool:
    return issubclass(kind, tuple) and hasattr(kind, "_fields")


def has_fields(kind: type) -> bool:
    return hasattr(kind, "__dataclass_fields__") or is_model(kind)


def is_object(kind: type) -> bool:
    """Whether its tree could as well be that of another class."""
    return has_fields(kind) or issubclass(kind, Enum)


def is_secret(kind: type) -> bool:
    return hasattr(kind, "get_secret_value")


def class_name(kind: Any) -> str:
    """Without the type arguments that a generic model has in its name."""
    return str(getattr(kind, "__name__", "")).partition("[")[0]


def fields_of(value: Any) -> dict[str, Any]:
    """The fields of a dataclass or model that are stored: all but the excluded ones."""
    kind: Any = type(value)
    if is_model(kind):
        state, declared = vars(value), kind.__pydantic_fields__.items()
        fields = {name: state[name] for name, field in declared if not field.exclude}
        return fields | (value.__pydantic_extra__ or {})
    return {name: getattr(value, name) for name in dataclass_fields(kind)[0]}


@lru_cache(maxsize=1024)
def dataclass_fields(kind: Any) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The names of all its fields, and of those that its constructor does not take."""
    fields = dataclasses.fields(kind)
    return tuple(f.name for f in fields), tuple(f.name for f in fields if not f.init)


def hidden_in(value: Any, fields: dict[str, Any]) -> dict[str, Any]:
    """What a dataclass or model holds beside its stored fields and its caches."""
    kind = type(value)
    state = getattr(value, "__dict__", {})
    if is_model(kind):
        state = state | (value.__pydantic_private__ or {})
    return {
        name: item
        for name, item in state.items()
        if name not in fields
        and name != "__orig_class__"
        and not isinstance(getattr(kind, name, None), cached_property)
    }


def default_of(kind: Any, name: str) -> Any:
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
    if kind in (list, tuple, set, frozenset):
        return kind([clone(item) for item in value])
    if kind is deque:
        return deque([clone(item) for item in value], value.maxlen)
    if kind in MAPPINGS:
        twin = defaultdict(value.default_factory) if kind is defaultdict else kind()
        for key, item in value.items():
            twin[clone(key)] = clone(item)
        return twin
    if is_named_tuple(kind):
        return tuple.__new__(kind, [clone(item) for item in value])
    return _clone_fields(value) if has_fields(kind) else copy.deepcopy(value)


def _clone_fields(value: Any) -> Any:
    kind: Any = type(value)
    fields = fields_of(value)
    hidden = hidden_in(value, fields)
    if kind.__eq__ is object.__eq__ or any(type(x) not in IMMUTABLE for x in hidden.values()):
        raise Unstorable(f"a {kind.__name__} has an identity or a state beyond its fields")
    if is_model(kind):
        twin = copy.copy(value)
        extra = twin.__pydantic_extra__ or {}
        for name, item in fields.items():
            (extra if name in extra else vars(twin))[name] = clone(item)
        for name in vars(twin).keys() - fields.keys() - hidden.keys():
            del vars(twin)[name]  # A cache, which the original must not share.
        return twin
    twin = object.__new__(kind)
    for name, item in (fields | hidden).items():
        object.__setattr__(twin, name, clone(item))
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
    changed = f"a value of type {kind.__name__} would come back changed"
    if kind in (list, tuple, deque) or is_named_tuple(kind):
        if len(value) != len(back) or (kind is deque and value.maxlen != back.maxlen):
            return changed
        pairs = list(zip(value, back, strict=True))
    elif kind in (set, frozenset) or kind in MAPPINGS:
        twins = {key: key for key in back}
        if twins.keys() != set(value):
            return changed
        if kind is defaultdict and value.default_factory is not back.default_factory:
            return changed
        pairs = [(key, twins[key]) for key in value]
        if kind in MAPPINGS:
            pairs += [(item, back[key]) for key, item in value.items()]
    elif has_fields(kind):
        return _field_difference(value, back)
    else:
        return None if _essence(value) == _essence(back) else changed
    for pair in pairs:
        if found := difference(*pair):
            return found
    return None


def _field_difference(value: Any, back: Any) -> str | None:
    ours, theirs = fields_of(value), fields_of(back)
    ours |= hidden_in(value, ours)
    theirs |= hidden_in(back, theirs)
    for name in ours | theirs:
        if name not in ours or name not in theirs:
            return f"{type(value).__name__}.{name} would not come back"
        if found := difference(ours[name], theirs[name]):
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
