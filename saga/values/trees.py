"""Values as trees that JSON can hold. A tree says what it is, with no annotation's help.

What JSON lacks is an object with one key that starts with `$`, such as `{"$decimal": "9.50"}`. An
object of a user's class is its fields and its class's name: `{"cents": 5, "$class": "Refund"}`. An
enum member has its name as well as its value. A dict with any other key than plain text is a list
of pairs, so users' data is never taken for a tag.

Format 1 named no class, except as `{"$as": [name, tree]}`, and kept only an enum member's value.
"""

import math
from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from operator import itemgetter
from typing import Any
from uuid import UUID

import msgspec.json

CLASS, VALUE, MEMBER, FIELDS = "$class", "$value", "$member", "$fields"
UNSET = "$unset"  # The fields that a model filled in by itself.
EXTRA = "$extra"  # What a model was given beside its fields.
HIDDEN = "$hidden"  # An object's private and undeclared attributes.
SECRET = "$secret"
SERIALIZED = "$serialized"  # What only its own serializer and validator can bring back.
RESOURCE = "$resource"
AS = "$as"
MASK = "**********"
MASKED = "\u2039masked\u203a"
"""Stands for a secret in a stored error. No step may be given it."""
INT_BITS = 2000  # Python may refuse to print a longer int in decimal.

BRANCHES = frozenset({list, dict})

to_json = msgspec.json.Encoder().encode
from_json = msgspec.json.Decoder().decode


class Clocks:
    """The real classes. freezegun puts fakes in their place, in every module's globals."""

    date: Any = next(each for each in date.__mro__ if each.__module__ == "datetime")
    datetime: Any = next(each for each in datetime.__mro__ if each.__module__ == "datetime")


class Unstorable(Exception):
    """A value would not come back as it was. The text says why, and never quotes the value."""

    is_misfit = False


class TooLarge(Exception):
    """A value is past the size or the depth limit."""


class Fields(dict[str, Any]):
    """An object's fields as plain data. It can sit in a set, or be a key."""

    __hash__ = object.__hash__  # type: ignore[assignment]


def _write_clock(value: datetime | time) -> str:
    text = value.isoformat() + ("[fold]" if value.fold else "")
    key = type(value.tzinfo).__name__ == "ZoneInfo" and getattr(value.tzinfo, "key", None)
    return f"{text}[{key}]" if key else text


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
    (Decimal, "$decimal", str, Decimal),
    (UUID, "$uuid", str, UUID),
    (Clocks.date, "$date", Clocks.date.isoformat, Clocks.date.fromisoformat),
    (Clocks.datetime, "$datetime", _write_clock, lambda text: _read_clock(Clocks.datetime, text)),
    (time, "$time", _write_clock, lambda text: _read_clock(time, text)),
    (
        timedelta,
        "$microseconds",
        lambda span: str(span // timedelta.resolution),
        lambda text: timedelta(microseconds=int(text)),
    ),
]
WRITERS = {kind: (tag, write) for kind, tag, write, _ in _LEAVES}
_READERS = {tag: read for _, tag, _, read in _LEAVES}
_READERS["$bytearray"] = lambda text: bytearray(b64decode(text))

SCALARS = frozenset({type(None), bool, int, float, str})
LEAVES = SCALARS.union(WRITERS)
"""The immutable types that hold no other value."""


def is_unicode(text: str) -> bool:
    try:
        return text.isascii() or bool(text.encode())
    except UnicodeEncodeError:  # A lone surrogate, as in an undecodable file name.
        return False


def are_json(kind: type, values: list[Any]) -> bool:
    """Whether these leaves, all of one type, are their own trees."""
    if kind is str:
        return all(map(str.isascii, values)) or all(map(is_unicode, values))
    if kind is int:
        return max(map(int.bit_length, values)) <= INT_BITS
    return math.isfinite(sum(values)) if kind is float else kind in SCALARS


def leaf_trees(kind: type, values: list[Any]) -> list[Any]:
    tag, write = WRITERS[kind]
    if kind in SCALARS:
        return [each if are_json(kind, [each]) else {tag: write(each)} for each in values]
    return [{tag: text} for text in map(write, values)]


def member_tree(member: Enum, value: Any, class_name: str) -> dict[str, Any]:
    return {VALUE: value, MEMBER: member.name, CLASS: class_name}


def are_plain_keys(keys: set[Any] | dict[Any, Any]) -> bool:
    return all(type(key) is str and key[:1] != "$" and is_unicode(key) for key in keys)


def unnamed(tree: Any) -> tuple[str | None, Any]:
    """Give the class that a tree names, if any, and the tree of its plain data."""
    if type(tree) is not dict:
        return None, tree
    if AS in tree:
        return tree[AS][0], tree[AS][1]
    name = tree.get(CLASS)
    for tag in VALUE, SECRET, SERIALIZED:
        if tag in tree:
            return name, tree[tag]
    if name is None and UNSET not in tree:
        return None, tree
    fields = {key: part for key, part in tree.items() if key[:1] != "$" or key == "$tuple"}
    extra = tree.get(EXTRA, {})
    return name, fields if "$dict" in extra else fields | extra


def short(name: str) -> str:
    """A class's name without its module, and without a generic model's type arguments."""
    return name.partition("[")[0].rpartition(":")[2].rpartition(".")[2]


class Reader:
    """Gives the value of a tree, with each object as a dict of its fields."""

    groups: dict[str, Callable[[list[Any]], Any]] = {  # noqa: RUF012
        "$tuple": tuple,
        "$set": set,
        "$frozenset": frozenset,
    }

    def read(self, tree: Any, mapping: type = dict) -> Any:
        if type(tree) is list:
            return self.read_all(tree, mapping)
        if type(tree) is not dict:
            return tree
        if len(tree) == 1:
            [(tag, body)] = tree.items()
            if tag in _READERS:
                return _READERS[tag](body)
            if tag in self.groups:
                return self.groups[tag](self.read_all(body, mapping if tag == "$tuple" else Fields))
            if tag == "$dict":
                return mapping({self.read(key, Fields): self.read(item) for key, item in body})
            if tag == RESOURCE:
                return f"<{body}>"
        if CLASS in tree or AS in tree or UNSET in tree or SERIALIZED in tree:
            return self.read_object(tree, mapping)
        return mapping({k: self.read(v) if type(v) in BRANCHES else v for k, v in tree.items()})

    def read_all(self, trees: list[Any], mapping: type) -> list[Any]:
        if trees and type(trees[0]) is dict and (tag := next(iter(trees[0]), "")) in _READERS:
            with suppress(KeyError, TypeError):  # Others are of another type.
                return [*map(_READERS[tag], map(itemgetter(tag), trees))]
        return [self.read(each, mapping) if type(each) in BRANCHES else each for each in trees]

    def read_object(self, tree: dict[str, Any], mapping: type) -> Any:
        return self.read(unnamed(tree)[1], mapping)


class _Display(Reader):
    def read_object(self, tree: dict[str, Any], mapping: type) -> Any:
        return MASK if SECRET in tree else super().read_object(tree, mapping)


from_tree = Reader().read
displayed = _Display().read
"""Like `from_tree`, with a mask in place of each secret."""
