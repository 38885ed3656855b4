"""Values as trees that JSON can hold.

What JSON lacks is an object with one key that starts with `$`, such as `{"$decimal": "9.50"}`,
so the standard types come back with no annotation's help. A dataclass or a model is an object of
its fields, and an enum member is its value. An annotation brings those back. Where it
cannot tell which class is meant, the tree says so: `{"$as": ["Refund", {"cents": 5}]}`.
"""

import math
from base64 import b64decode, b64encode
from collections import deque
from collections.abc import Callable, Mapping
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from typing import Any
from uuid import UUID

import msgspec.json

from saga.values.shapes import (
    MAPPINGS,
    Unstorable,
    fields_of,
    has_fields,
    is_named_tuple,
    layout_of,
)

UNSET = "$unset"  # The fields that an object's class filled in by itself.
AS = "$as"
INT_BITS = 2000  # Python may refuse to print a longer int in decimal.

to_json = msgspec.json.Encoder().encode
from_json = msgspec.json.Decoder().decode


class TooLarge(Exception):
    """A value is past the size or the depth limit."""


def past_the_limit(max_bytes: int) -> TooLarge:
    return TooLarge(f"it takes more than the limit of {max_bytes:,} bytes")


class Fields(dict[str, Any]):
    """An object's fields on their way to its class. It can sit in a set, or be a key."""

    __hash__ = object.__hash__  # type: ignore[assignment]


def _write_clock(value: datetime | time) -> str:
    text = value.isoformat() + ("[fold]" if value.fold else "")
    zone = value.tzinfo
    if type(zone).__name__ == "ZoneInfo" and (key := getattr(zone, "key", None)):
        return f"{text}[{key}]"
    if zone is not None and zone.utcoffset(None) is None:
        raise Unstorable("a time zone is neither a ZoneInfo nor a fixed offset")
    return text


def _read_clock(kind: type[datetime] | type[time], text: str) -> datetime | time:
    stamp, *marks = text.replace("]", "").split("[")
    value = kind.fromisoformat(stamp)
    for mark in marks:
        from zoneinfo import ZoneInfo

        value = value.replace(fold=1) if mark == "fold" else value.replace(tzinfo=ZoneInfo(mark))
    return value


def _unescape(text: str) -> str:
    return text.encode().decode("unicode_escape")


_LEAVES: list[tuple[type, str, Callable[[Any], str], Callable[[str], Any]]] = [
    (int, "$int", hex, lambda text: int(text, 16)),
    (float, "$float", repr, float),
    (str, "$str", lambda s: s.encode("unicode_escape").decode(), _unescape),
    (bytes, "$bytes", lambda data: b64encode(data).decode(), b64decode),
    (bytearray, "$bytearray", lambda d: b64encode(d).decode(), lambda s: bytearray(b64decode(s))),
    (Decimal, "$decimal", str, Decimal),
    (UUID, "$uuid", str, UUID),
    (date, "$date", date.isoformat, date.fromisoformat),
    (datetime, "$datetime", _write_clock, lambda text: _read_clock(datetime, text)),
    (time, "$time", _write_clock, lambda text: _read_clock(time, text)),
    (
        timedelta,
        "$microseconds",
        lambda span: str(span // timedelta.resolution),
        lambda text: timedelta(microseconds=int(text)),
    ),
]
_WRITERS = {kind: (tag, write) for kind, tag, write, _ in _LEAVES}
_READERS = {tag: read for _, tag, _, read in _LEAVES}
_CONTAINERS = MAPPINGS | {list, tuple, set, frozenset, deque}
_BRANCHES = frozenset({list, dict})
_GROUPS: dict[str, type] = {"$tuple": tuple, "$set": set, "$frozenset": frozenset}


def _is_unicode(text: str) -> bool:
    try:
        return text.isascii() or bool(text.encode())
    except UnicodeEncodeError:  # A lone surrogate, as in an undecodable file name.
        return False


def unnamed(tree: Any) -> tuple[str | None, Any]:
    """The class that a tree names, if any, and the rest of it."""
    name, rest = tree[AS] if type(tree) is dict and AS in tree else (None, tree)
    return name, rest


def has_plain_keys(mapping: Any) -> bool:
    return all(type(key) is str and key[:1] != "$" and _is_unicode(key) for key in mapping)


def rank(tree: Any) -> bytes:
    """Orders the members of a set alike in every process, and after they gain a field."""
    return msgspec.json.encode(tree, order="sorted").replace(b"}", b",")


class Walk:
    """One trip through values, which stops as soon as it is certain to pass a limit.

    `other` gives the tree of a value of any other type. Without it only values that need no
    annotation are accepted.
    """

    def __init__(self, max_bytes: int, max_depth: int, other: Callable[[Any], Any] | None) -> None:
        self.room = self.max_bytes = max_bytes
        self.max_depth = max_depth
        self._other = other
        self._path: set[int] = set()
        self.objects: list[Any] = []  # The dataclasses and models that it has met.

    def spend(self, size: int) -> None:
        self.room -= size
        if self.room < 0:
            raise past_the_limit(self.max_bytes)

    def to_tree(self, value: Any) -> Any:
        kind = type(value)
        if kind is str:
            self.spend(len(value) + 2)
            if _is_unicode(value):
                return value
        elif kind is int:
            self.spend(value.bit_length() // 4 or 1)
            if value.bit_length() <= INT_BITS:
                return value
        elif value is None or kind is bool or (kind is float and math.isfinite(value)):
            self.spend(3)
            return value
        elif kind in _WRITERS:
            self.spend(len(value) if kind in (bytes, bytearray) else 10)
        else:
            return self._descend(kind, value)
        tag, write = _WRITERS[kind]
        return {tag: write(value)}

    def _descend(self, kind: type, value: Any) -> Any:
        by_fields = has_fields(kind)
        if self._other is None:
            if kind not in (list, dict, tuple, set, frozenset):
                raise Unstorable(f"a {kind.__name__} is not plain data")
        elif issubclass(kind, Enum):
            return self.to_tree(value.value)
        elif not (by_fields or kind in _CONTAINERS or is_named_tuple(kind)):
            return self.to_tree(self._other(value))
        path, place = self._path, id(value)
        if place in path:
            raise Unstorable(f"a {kind.__name__} contains itself")
        if len(path) >= self.max_depth:
            raise TooLarge(f"it nests deeper than the limit of {self.max_depth}")
        path.add(place)
        try:
            return self._object(kind, value) if by_fields else self._container(kind, value)
        finally:
            path.remove(place)

    def _container(self, kind: type, value: Any) -> Any:
        self.spend(len(value) or 1)
        if kind in MAPPINGS:
            if has_plain_keys(value):
                return self._by_name(value)
            return {"$dict": [[self.to_tree(k), self.to_tree(v)] for k, v in value.items()]}
        members = [self.to_tree(member) for member in value]
        if kind is list or kind is deque:
            return members
        if kind is set or kind is frozenset:
            return {f"${kind.__name__}": sorted(members, key=rank)}
        return {"$tuple": members}

    def _object(self, kind: type, value: Any) -> Any:
        self.objects.append(value)
        layout, fields = layout_of(kind), fields_of(value)
        if layout.is_root:
            return self.to_tree(fields["root"])
        tree = self._by_name(fields)
        if layout.is_model:
            if not has_plain_keys(fields):
                return {"$dict": [[self.to_tree(name), item] for name, item in tree.items()]}
            if unset := fields.keys() - value.model_fields_set:
                tree[UNSET] = sorted(unset)
        elif layout.filled:
            tree[UNSET] = list(layout.filled)
        return tree

    def _by_name(self, parts: Mapping[str, Any]) -> dict[str, Any]:
        tree = {}
        self.spend(1)
        for name, part in parts.items():
            self.room -= len(name) + 2
            tree[name] = self.to_tree(part)
        return tree


def from_tree(tree: Any, mapping: type = dict) -> Any:
    """The value of a tree, with the fields of each object in a dict. It shares nothing mutable."""
    if type(tree) is list:
        return [from_tree(item, mapping) for item in tree]
    if type(tree) is not dict:
        return tree
    if len(tree) == 1:
        [(tag, body)] = tree.items()
        if tag in _READERS:
            return _READERS[tag](body)
        if tag in _GROUPS:
            inner = mapping if tag == "$tuple" else Fields
            return _GROUPS[tag]([from_tree(item, inner) for item in body])
        if tag == AS:
            return from_tree(body[1], mapping)
        if tag == "$dict":
            return mapping({from_tree(key, Fields): from_tree(item) for key, item in body})
    fields = mapping()
    for name, item in tree.items():
        if name != UNSET:
            fields[name] = from_tree(item) if type(item) in _BRANCHES else item
    return fields
