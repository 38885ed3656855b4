"""A value as it was at one moment: the source of its text, and of any number of copies.

Real data is mostly many things of one type: the lines of an order, the rows of a table. So a value
is surveyed a column at a time. All the lists that stand side by side make one column, all the
`Line`s in those lists the next, and so on down. Python does a little for each column, and `map`
does the rest in C.

A column keeps a shallow copy of each of its containers, as a row. Immutable items stay in the rows.
The places of the others are holes, which a copy or a tree fills from the columns below.
"""

from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, date, datetime, time, timedelta, timezone
from decimal import Decimal
from enum import Enum
from itertools import chain, compress, count, repeat
from operator import is_, setitem
from typing import Any
from uuid import UUID

from saga.opaque import Opaque
from saga.values.layouts import Aside, Layout, each, is_secret, layout_of
from saga.values.sets import SETS, STABLE
from saga.values.trees import (
    CLASS,
    LEAVES,
    MEMBER,
    VALUE,
    TooLarge,
    Unstorable,
    are_json,
    are_plain_keys,
    from_json,
    leaf_trees,
    to_json,
)

flatten = chain.from_iterable
Convert = Callable[[Any], Any]


class NoForm(Unstorable):
    """Part of a value is not data, though a serializer of the user's may know what to do."""


class Container(Opaque):
    """How one type of container is taken apart into rows, like a `Layout`."""

    rows: Callable[[list[Any]], list[Any]]
    build: Callable[[list[Any]], list[Any]]
    write: Callable[[list[Any]], list[Any]]


def _lists(values: list[Any]) -> list[Any]:
    return [*map(list, values)]


def _same(rows: list[Any]) -> list[Any]:
    return rows


def _pairs(row: list[Any]) -> list[tuple[Any, Any]]:
    return [*zip(row[::2], row[1::2], strict=True)]


def _dict_tree(row: list[Any]) -> Any:
    plain = all(type(key) is str and key[:1] != "$" for key in row[::2])
    return dict(_pairs(row)) if plain else {"$dict": [*map(list, _pairs(row))]}


def _group(kind: Any, *, in_order: bool) -> Container:
    tag = f"${kind.__name__}"
    return Container(
        _lists,
        lambda rows: [*map(kind, rows)],
        lambda rows: [{tag: row if in_order else sorted(row, key=to_json)} for row in rows],
    )


_DICTS = Container(lambda values: [*map(dict.copy, values)], _same, _same)
_PAIRS = Container(
    lambda values: [[*flatten(value.items())] for value in values],
    lambda rows: [dict(_pairs(row)) for row in rows],
    lambda rows: [*map(_dict_tree, rows)],
)
_ALONE = Container(lambda values: [values[:]], lambda rows: rows[0], lambda rows: rows[0])
_CONTAINERS: dict[type, Container] = {
    list: Container(_lists, _same, _same),
    tuple: _group(tuple, in_order=True),
}
_CONTAINERS |= {kind: _group(base, in_order=False) for kind, base in SETS.items()}

Form = Container | Layout
Sighting = tuple[Form, list[Any], list[Any], list[Any]]
"""Live objects of one form, with their rows and the items of those as they once were."""


def _items(rows: list[Any]) -> list[Any]:
    return [*flatten(map(dict.values, rows) if type(rows[0]) is dict else rows)]


def _sighting(form: Form, values: list[Any]) -> Sighting:
    return form, values, (rows := form.rows(values)), _items(rows)


def unchanged(sightings: list[Sighting]) -> bool:
    """Whether these objects still hold the very same items. Equal is not enough: 1 == 1.0."""
    for form, values, rows, items in sightings:
        now = form.rows(values)
        if not (all(map(is_, _items(now), items)) and now == rows):
            return False
    return True


class Holes(Opaque):
    """Where the items of one type are in a column's rows."""

    at: list[int]
    keys: list[Any]
    values: list[Any]

    @classmethod
    def of(cls, kind: type, rows: list[Any], items: list[Any]) -> "Holes":
        mask = [*map(is_, map(type, items), repeat(kind))]
        keys: Iterable[Any] = rows if type(rows[0]) is dict else map(range, map(len, rows))
        at = flatten(map(repeat, count(), map(len, rows)))
        return cls(
            [*compress(at, mask)], [*compress(flatten(keys), mask)], [*compress(items, mask)]
        )

    def fill(self, rows: list[Any], values: Iterable[Any]) -> None:
        each(map(setitem, map(rows.__getitem__, self.at), self.keys, values))


class Column(Opaque):
    form: Form
    name: str | None
    """What its objects' class is called in their trees."""
    rows: list[Any]
    items: list[Any]
    leaves: set[type]
    below: list[tuple[Holes, "Column"]]

    def copy(self, sightings: list[Sighting] | None = None) -> list[Any]:
        """Make new objects. With `sightings`, they are for a body, and are added to it."""
        rows = [*map(type(self.rows[0]).copy, self.rows)]
        for holes, column in self.below:
            holes.fill(rows, column.copy(sightings))
        values = self.form.build(rows)
        if sightings is not None:
            if stable := STABLE.get(type(values[0])):
                values = [*map(stable, values)]
            sightings.append(_sighting(self.form, values))
        return values


class Survey:
    """One trip through a value that must come back from its text alone.

    `name_of` gives the name by which a class will be found again, or None if it will not be.
    `serializer` gives a layout for what only pydantic can take apart.
    """

    inert = LEAVES - {datetime, time}
    """The types that need no closer look."""

    def __init__(
        self,
        limits: "Limits",
        name_of: Callable[[type], str | None],
        serializer: Callable[[type], Layout | None],
    ) -> None:
        self.names: dict[type, str] = {}
        self.sightings: dict[Column, Sighting] = {}
        self._limits, self._room = limits, limits.max_bytes
        self._name_of, self._serializer = name_of, serializer

    def snapshot(self, value: Any, form: Form | None = None) -> "Snapshot":
        column = self._column(form, None, [value], 0) if form else self.take(value)
        data = to_json(self.trees(column)[0])
        if len(data) > self._limits.max_bytes:
            raise self._limits.too_large()
        classes = {name: kind for kind, name in self.names.items()}
        return Snapshot(data.decode(), len(data), column, classes, self)

    def take(self, value: Any) -> "Column":
        """Survey a value, as a column of one."""
        kind = type(value)
        if kind in LEAVES or self._conversion(kind) or self._is_leaf(kind):
            return self._column(_ALONE, None, [value], 0)
        return self._below(kind, [value], 1)

    def trees(self, column: Column, owners: dict[int, Any] | None = None) -> list[Any]:
        """Write a column. `owners` gets the live object of each tree, by the tree's id."""
        rows, items = [*map(type(column.rows[0]).copy, column.rows)], column.items
        spend = self._spend if owners is None else int
        for kind in column.leaves - _AS_THEY_ARE:
            values = [*filter(kind.__instancecheck__, items)] if kind in _MOSTLY_JSON else None
            if kind is str or kind is bytes:
                spend(sum(map(len, values or filter(bytes.__instancecheck__, items))))
            if values is None or not are_json(kind, values):
                holes = Holes.of(kind, rows, items)
                holes.fill(rows, self._leaf_trees(kind, holes.values))
        for holes, below in column.below:
            holes.fill(rows, self.trees(below, owners))
        trees = column.form.write(rows)
        if column.name:
            each(map(setitem, trees, repeat(CLASS), repeat(column.name)))
            if owners is not None:
                owners.update(zip(map(id, trees), self.sightings[column][1], strict=True))
        return trees

    def _column(self, form: Form, name: str | None, values: list[Any], depth: int) -> Column:
        if depth > self._limits.max_depth:
            limit = self._limits.max_depth
            raise TooLarge(f"it nests deeper than the limit of {limit}, or contains itself")
        rows = form.rows(values)
        self._spend(sum(map(len, rows)) + len(rows))
        items = _items(rows)
        kinds = set(map(type, items))
        column = Column(form, name, rows, items, kinds, [])
        self.sightings[column] = form, values, rows, items
        if not kinds <= self.inert:
            self._look_closer(column, depth + 1)
        return column

    def _look_closer(self, column: Column, depth: int) -> None:
        rows = column.rows
        for kind in column.leaves - self.inert:
            if convert := self._conversion(kind):
                holes = Holes.of(kind, rows, column.items)
                if not all(map(is_, converted := [*map(convert, holes.values)], holes.values)):
                    holes.fill(rows, converted)
                    column.items = _items(rows)
                    column.leaves = set(map(type, column.items))
        for kind in column.leaves - LEAVES:
            if not self._is_leaf(kind):
                column.leaves.remove(kind)
                holes = Holes.of(kind, rows, column.items)
                column.below.append((holes, self._below(kind, holes.values, depth)))

    def _below(self, kind: type, values: list[Any], depth: int) -> Column:
        if kind is dict:
            plain = are_plain_keys(set().union(*values))
            return self._column(_DICTS if plain else _PAIRS, None, values, depth)
        if container := _CONTAINERS.get(kind):
            return self._column(container, None, values, depth)
        name = self._named(kind)
        try:
            if kind is Aside:
                raise NoForm(values[0].why)
            if is_secret(kind) and not self._limits.secrets:
                raise Unstorable(f"a {kind.__name__} is stored only by a Runtime that has keys=")
            if name and (layout := layout_of(kind)):
                return self._column(layout, name, values, depth)
            raise self._no_form(kind)
        except NoForm as no_form:
            if name and (serializer := self._serializer(kind)):
                try:
                    return self._column(serializer, name, values, depth)
                except Unstorable:
                    pass
            raise no_form from None

    def _no_form(self, kind: type) -> Unstorable:
        if hasattr(kind, "__next__"):
            return Unstorable(f"a {kind.__name__} can be read only once")
        if layout_of(kind) or issubclass(kind, Enum):
            return NoForm(f"its annotation does not lead to the class {kind.__name__}")
        return NoForm(f"a value of type {kind.__name__} is not data")

    def _named(self, kind: type) -> str | None:
        if name := self._name_of(kind):
            self.names[kind] = name
        return name

    def _conversion(self, kind: type) -> Convert | None:
        """How to make a subclass of a plain type into that type, unless its class will be kept."""
        if kind is datetime or kind is time:
            return _with_plain_zone
        if kind is dict or kind in _CONTAINERS:
            return None
        has_form = issubclass(kind, Enum) or layout_of(kind)
        if self._name_of(kind) and (has_form or self._serializer(kind)):
            return None
        return plain_conversion(kind)

    def _is_leaf(self, kind: type) -> bool:
        return issubclass(kind, Enum) and self._named(kind) is not None

    def _leaf_trees(self, kind: type, values: list[Any]) -> list[Any]:
        if kind in LEAVES:
            return leaf_trees(kind, values)
        trees = {member: self._member_tree(member) for member in set(values)}
        return [*map(trees.__getitem__, values)]

    def _member_tree(self, member: Enum) -> Any:
        try:
            [value] = self.trees(self.take(member.value))
        except Unstorable:  # its name is enough
            value = None
        return {VALUE: value, MEMBER: member.name, CLASS: self.names[type(member)]}

    def _spend(self, size: int) -> None:
        self._room -= size
        if self._room < 0:
            raise self._limits.too_large()


class Limits(Opaque):
    max_bytes: int
    max_depth: int
    secrets: bool = False
    """Secrets may be stored, since the journal is encrypted."""

    def too_large(self) -> TooLarge:
        return TooLarge(f"it takes more than the limit of {self.max_bytes:,} bytes")


class Snapshot(Opaque):
    text: str
    size: int
    _column: Column
    classes: dict[str, type]
    """By the names that its text gives them."""
    _survey: Survey
    functions: Sequence[Any] = ()
    generated: Sequence[Any] = ()
    """These two are as the survey of a step's argument found them."""
    digest: str | None = None
    _spare: tuple[Any, list[Sighting]] | None = None

    def copy(self) -> Any:
        return self._column.copy()[0]

    def keep_a_copy(self) -> Any:
        """Make the copy for a body ahead of time, and lend it."""
        self._survey.sightings.clear()  # The original is no longer needed.
        self._spare = self.take_the_copy()
        return self._spare[0]

    def take_the_copy(self) -> tuple[Any, list[Sighting]]:
        spare, self._spare = self._spare, None
        sightings: list[Sighting] = []
        return spare or (self._column.copy(sightings)[0], sightings)

    def tree(self, owners: dict[int, Any] | None = None) -> Any:
        if owners is None or not self._survey.sightings:
            return from_json(self.text)
        return self._survey.trees(self._column, owners)[0]


_AS_THEY_ARE = {type(None), bool}
_MOSTLY_JSON = {str, int, float}


def _with_plain_zone(value: Any) -> Any:
    """Only a ZoneInfo and a fixed offset can be stored, so any other zone becomes an offset."""
    zone = value.tzinfo
    if zone is None or zone is UTC or (type(zone).__name__ == "ZoneInfo" and zone.key):
        return value
    offset = value.utcoffset()
    return value.replace(tzinfo=None if offset is None else timezone(offset) if offset else UTC)


def _plain_text(value: str) -> str:
    text = str.__str__(value)
    if type(value).__repr__ is not str.__repr__ and repr(text)[1:-1] not in repr(value):
        raise Unstorable(f"a {type(value).__name__} hides its text, so it may be a secret")
    return text


_PLAIN: dict[type, Convert] = {
    str: _plain_text,
    int: int.__int__,
    float: float.__float__,
    bytes: lambda value: bytes(memoryview(value)),
    bytearray: bytes,
    Decimal: Decimal,
    UUID: lambda value: UUID(int=value.int),
    datetime: lambda v: _with_plain_zone(datetime.combine(datetime.date(v), datetime.timetz(v))),
    date: lambda value: date(value.year, value.month, value.day),
    time: lambda value: _with_plain_zone(datetime.combine(date.min, value).timetz()),
    timedelta: lambda value: timedelta(value.days, value.seconds, value.microseconds),
    **{kind: kind for kind in (dict, list, tuple, set, frozenset)},
}


def plain_conversion(kind: type) -> Convert | None:
    if kind.__module__ == "numpy" and hasattr(kind, "item") and not hasattr(kind, "__len__"):
        return kind.item  # type: ignore[no-any-return]
    return next((convert for base, convert in _PLAIN.items() if issubclass(kind, base)), None)
