"""Brings trees back as the types that annotations name. The one module that uses pydantic."""

import re
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, get_args, get_origin

from saga.values.hints import is_alias, is_union, local_classes
from saga.values.restoring import restore
from saga.values.shapes import Unstorable, difference, is_object, is_secret, is_validation_error
from saga.values.trees import AS, UNSET, TooLarge, Walk, from_tree, to_json, unnamed

if TYPE_CHECKING:
    from pydantic import TypeAdapter

SCALARS = frozenset({type(None), bool, int, float, str})
_MARKS = re.compile(f"{re.escape(AS)}|{re.escape(UNSET)}".encode())


class Codec:
    """Stores and loads the values of one annotation. `flaw` says why there is no usable one."""

    def __init__(self, annotation: Any, flaw: str = "") -> None:
        self.annotation = annotation = type(None) if annotation is None else annotation
        self.flaw = flaw
        self._open = annotation is Any or annotation is object
        self._members = get_args(annotation) if is_union(annotation) else (annotation,)
        # The types that come back as they are, with no need to ask pydantic.
        self.scalars = SCALARS if self._open else {k for k in SCALARS if k in self._members}
        self._classes = _classes_in(annotation)
        self._has_choice = _has_choice(annotation)

    def leaves_open(self, kind: type) -> bool:
        """Whether the annotation allows a value of this type and, with the same tree, another."""
        if kind in self._classes or not is_object(kind):
            return self._has_choice
        return not self._open

    @cached_property
    def adapter(self) -> "TypeAdapter[Any] | None":
        if self._open:
            return None
        from pydantic import TypeAdapter

        with suppress(Exception), _any_typed_dict():  # A class's own schema hook may raise.
            adapter: TypeAdapter[Any] = TypeAdapter(self.annotation)
            if not adapter.pydantic_complete:
                adapter.rebuild(_types_namespace=_neighbours(self.annotation))
            return adapter
        self.flaw = "its annotation names a type that pydantic cannot find or build"
        return None

    def store(self, value: Any, walk: Walk) -> tuple[Any, Any]:
        """A tree that is known to come back as `value`, and the copy that it came back as."""
        room, failure = walk.room, None
        for write in (self._by_fields, self._by_member, self._by_serializer):
            walk.room = room
            try:
                tree = write(value, walk)
                back = self.load(tree)
                if found := difference(value, back):
                    raise Unstorable(found)
            except TooLarge:
                raise
            except Exception as error:
                failure = failure or cause_of(error)
            else:
                return tree, back
        raise Unstorable(f"{failure}, and {self.flaw}" if self.flaw else failure)

    def _by_fields(self, value: Any, walk: Walk) -> Any:
        return walk.to_tree(value)

    def _by_member(self, value: Any, walk: Walk) -> Any:
        """For the members of a union that look alike."""
        if len(self._members) == 1 or type(value) not in self._members:
            raise Unstorable
        return {AS: [type(value).__name__, walk.to_tree(value)]}

    def _by_serializer(self, value: Any, walk: Walk) -> Any:
        """For a type whose validators expect what its serializers give."""
        if self.adapter is None:
            raise Unstorable
        # Pydantic must not meet a secret, a stream or a cycle that lies behind an unknown type.
        Walk(walk.room, walk.max_depth, _refuse_untouchable).to_tree(value)
        return walk.to_tree(_serialize(self.adapter, value))

    def load(self, tree: Any) -> Any:
        if type(tree) in self.scalars:
            return tree
        if type(tree) is dict and AS in tree:
            name, rest = unnamed(tree)
            for member in self._members:
                if getattr(member, "__name__", None) == name:
                    return codec_for(member).load(rest)
        if self.adapter is None:
            return from_tree(tree)
        # Even a strict model must accept a dict for a dataclass, and a value for an enum.
        value = self.adapter.validate_python(
            from_tree(tree), strict=False, by_alias=True, by_name=True
        )
        if type(tree) in (dict, list) and _MARKS.search(to_json(tree)):
            restore(value, tree)
        return value


def _classes_in(annotation: Any) -> set[type]:
    """The dataclasses, models and enums that an annotation names, at any depth."""
    origin = get_origin(annotation) or annotation
    own = {origin} if isinstance(origin, type) and is_object(origin) else set()
    return own.union(*map(_classes_in, get_args(annotation)))


def _has_choice(annotation: Any) -> bool:
    if is_alias(annotation):  # It may be recursive, so it is not entered.
        return True
    here = is_union(annotation) and len(_classes_in(annotation)) > 1
    return here or any(map(_has_choice, get_args(annotation)))


def codec_for(annotation: Any) -> Codec:
    try:
        # `A | B` equals `B | A`, but may load another class, so the spelling is part of the key.
        return _cached(annotation, "" if type(annotation) is type else repr(annotation))
    except TypeError:  # Unhashable metadata in `Annotated`.
        return Codec(annotation)


@lru_cache(maxsize=1024)
def _cached(annotation: Any, spelling: str) -> Codec:
    return Codec(annotation)


def other_tree(value: Any) -> Any:
    """The JSON form of a path, a URL or any other single value that pydantic can bring back."""
    _refuse_untouchable(value)
    kind = type(value)
    if hasattr(kind, "__get_pydantic_core_schema__") or not issubclass(kind, Collection):
        with suppress(Exception):
            if adapter := codec_for(kind).adapter:
                plain = _serialize(adapter, value)
                if plain is not value and not difference(value, adapter.validate_python(plain)):
                    return plain
    raise Unstorable(f"a value of type {kind.__name__} has no JSON form")


def _refuse_untouchable(value: Any) -> None:
    kind = type(value)
    if is_secret(kind) or issubclass(kind, Iterator):
        raise Unstorable(f"a {kind.__name__} is never stored")


def _serialize(adapter: "TypeAdapter[Any]", value: Any) -> Any:
    return adapter.dump_python(value, mode="json", by_alias=True, round_trip=True, warnings=False)


def cause_of(error: Any) -> str:
    """Why a value failed, without pydantic's or a validator's message, which may quote it."""
    if isinstance(error, Unstorable | TooLarge):
        return str(error)
    if is_validation_error(type(error)):
        first = error.errors()[0]
        # Other parts of a location may be the keys of a dict, which are data.
        field = f" {first['loc'][-1]}" if first["type"] == "missing" and first["loc"] else ""
        return f"it does not fit {error.title} ({first['type']}{field})"
    return f"converting it raised {type(error).__name__}"


def _neighbours(annotation: Any) -> dict[str, type]:
    names = local_classes(annotation)
    for part in get_args(annotation):
        names |= _neighbours(part)
    return names


@contextmanager
def _any_typed_dict() -> Iterator[None]:
    """Let pydantic take `typing.TypedDict` on Python 3.11.

    It declines because inherited settings are out of its sight there. That is harmless here, as
    every value is checked to come back equal. The switch is private, so a test holds it.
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
