"""The part that is left to pydantic, which runs users' validators.

It reads data from outside, such as a signal's JSON, and the values of format 1. It also stores the
rare type that has no fields to take apart: a path, a URL or a class with its own serializer.
"""

import sys
from collections import deque
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from enum import Enum
from functools import lru_cache
from typing import TYPE_CHECKING, Any, get_args

import msgspec

from saga.values.hints import is_union, local_classes
from saga.values.layouts import Layout, ModelLayout, Wrapper, derives, is_marked, layout_of
from saga.values.trees import (
    AS,
    LEAVES,
    SERIALIZED,
    UNSET,
    TooLarge,
    Unstorable,
    from_tree,
    short,
    unnamed,
)

if TYPE_CHECKING:
    from pydantic import TypeAdapter


def validate(annotation: Any, tree: Any, around: Any = None) -> Any:
    """Read a tree as the annotated type. An object never becomes one of another name.

    `around` is the tree's value, if it holds objects that are valid already and are to be kept.
    """
    name, plain = unnamed(tree)
    members = get_args(annotation) if name and is_union(annotation) else ()
    annotation = next((m for m in members if getattr(m, "__name__", "") == name), annotation)
    if annotation is Any or annotation is object:
        return from_tree(tree)
    if (adapter := _adapter(annotation)) is None:
        return msgspec.convert(from_tree(tree), annotation, strict=False)
    # Even a strict model must accept a dict for a dataclass, and a value for an enum.
    data = from_tree(plain) if around is None or name else around
    value = adapter.validate_python(data, strict=False, by_alias=True, by_name=True)
    _restore(value, tree)
    return value


def check_constraints(annotation: Any, value: Any) -> None:
    if adapter := _adapter(annotation):
        adapter.validate_python(value, strict=False)


def serialize(annotation: Any, value: Any) -> dict[str, Any]:
    """Give the plain data that is known to validate as this value."""
    with suppress(Exception):
        if adapter := _adapter(annotation):
            plain = adapter.dump_python(
                value, mode="json", by_alias=True, round_trip=True, warnings=False
            )
            back = adapter.validate_python(plain, strict=False)
            if type(back) is type(value) and back is not plain and back == value:
                return {SERIALIZED: plain}
    raise Unstorable(f"a value of type {type(value).__name__} would not come back equal")


def deserialize(annotation: Any, plain: Any) -> Any:
    """The reverse of `serialize`. The data is no tree, so a key such as `$set` is only a key."""
    return validate(annotation, None, around=plain)


@lru_cache(maxsize=1024)
def serializer(kind: Any) -> Layout | None:
    has_schema = hasattr(kind, "__get_pydantic_core_schema__")
    has_items = issubclass(kind, Collection | Iterator) and not has_schema
    if has_items or is_marked(kind) or not can_serialize(kind):
        return None
    return Wrapper(kind, lambda value: serialize(kind, value), lambda data: deserialize(kind, data))


def can_serialize(annotation: Any) -> bool:
    with suppress(Exception):
        if adapter := _adapter(annotation):
            adapter.json_schema(mode="serialization")  # which raises if it has no JSON form
            return True
    return False


def is_pseudo_type(kind: Any) -> bool:
    """Whether it only stands for a rule, as `FutureDatetime` does, and has no instances."""
    is_pydantics = getattr(kind, "__module__", "").startswith("pydantic.")
    return is_pydantics and kind.__bases__ == (object,) and "__init__" not in vars(kind)


def cause_of(error: Any) -> str:
    """Why a value failed, without pydantic's or a validator's message, which may quote it."""
    if isinstance(error, Unstorable | TooLarge):
        return str(error)
    if derives(type(error), "pydantic_core", "ValidationError"):
        first = error.errors()[0]
        # Other parts of a location may be the keys of a dict, which are data.
        field = f" {first['loc'][-1]}" if first["type"] == "missing" and first["loc"] else ""
        return f"it does not fit {error.title} ({first['type']}{field})"
    if type(error) is NameError:
        return f"an annotation names {error.name}, which is not imported"
    return f"converting it raised {type(error).__name__}"


def _restore(value: Any, tree: Any) -> None:
    """Apply what pydantic ignores in a tree: the names of classes, and which fields were unset."""
    if type(tree) not in (dict, list):
        return None
    kind, layout = type(value), layout_of(type(value))
    name, plain = unnamed(tree)
    is_object = issubclass(kind, Enum) or (layout and not isinstance(layout, Wrapper))
    if name and is_object and short(name) != short(kind.__name__):
        raise Unstorable(f"a value of type {short(name)} would come back as {kind.__name__}")
    if getattr(kind, "__pydantic_root_model__", False):
        return _restore(value.root, plain)
    if type(plain) is dict:
        plain = plain.get("$tuple") or plain
    pairs: Any = ()
    if type(plain) is list and issubclass(kind, list | tuple | deque):
        pairs = zip(value, plain, strict=False)
    elif type(plain) is dict and isinstance(value, Mapping):
        items = [item for _, item in plain["$dict"]] if "$dict" in plain else map(plain.get, value)
        pairs = zip(value.values(), items, strict=False)
    elif type(plain) is dict and layout:
        _restore_unset(value, layout, tree[AS][1] if AS in tree else tree)
        pairs = [(getattr(value, name, None), plain.get(name)) for name in layout.hints]
    for pair in pairs:
        _restore(*pair)
    return None


def _restore_unset(value: Any, layout: Layout, tree: dict[str, Any]) -> None:
    unset = tree.get(UNSET, ())
    if isinstance(layout, ModelLayout):
        value.model_fields_set.difference_update(unset.split() if type(unset) is str else unset)
        return
    for name in unset:  # A dataclass has just computed its `init=False` fields anew.
        stored = from_tree(tree[name])
        if type(stored) in LEAVES and type(stored) is type(getattr(value, name, ...)):
            object.__setattr__(value, name, stored)


def _adapter(annotation: Any) -> "TypeAdapter[Any] | None":
    try:
        return _cached_adapter(annotation, repr(annotation))
    except TypeError:  # Unhashable metadata in `Annotated`.
        return _cached_adapter.__wrapped__(annotation, "")


@lru_cache(maxsize=1024)
def _cached_adapter(annotation: Any, spelling: str) -> "TypeAdapter[Any] | None":
    from pydantic import TypeAdapter

    with suppress(Exception), _any_typed_dict():  # A class's own schema hook may raise.
        adapter: TypeAdapter[Any] = TypeAdapter(annotation)
        if not adapter.pydantic_complete:
            adapter.rebuild(_types_namespace=_neighbours(annotation))
        return adapter
    return None


def _neighbours(annotation: Any) -> dict[str, type]:
    """Give the local classes that its forward references may name."""
    names = local_classes(annotation)
    for part in get_args(annotation):
        names |= _neighbours(part)
    return names


@contextmanager
def _any_typed_dict() -> Iterator[None]:
    """Let pydantic take `typing.TypedDict` on Python 3.11.

    It declines because inherited settings are out of its sight there, which is harmless here. It
    has no public switch for this, so a test fails if the private one goes.
    """
    if sys.version_info >= (3, 12):
        yield
        return
    from pydantic._internal import _generate_schema

    switches = vars(_generate_schema)
    before = switches.get("_SUPPORTS_TYPEDDICT")
    switches["_SUPPORTS_TYPEDDICT"] = True
    try:
        yield
    finally:
        if not before:
            switches["_SUPPORTS_TYPEDDICT"] = before
