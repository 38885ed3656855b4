"""A value as it was at one moment: the source of its text, and of any number of copies."""

import sys
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, time, timedelta, timezone
from decimal import Decimal
from enum import Enum
from functools import lru_cache, partial
from itertools import repeat
from operator import attrgetter, is_, setitem
from types import MappingProxyType
from typing import Any
from uuid import UUID

from saga.opaque import Opaque
from saga.values.columns import (
    ALONE,
    AS_ROWS,
    CONTAINERS,
    PAIRS,
    Column,
    Form,
    Sighting,
    Strip,
    copied,
    flatten,
    items_of,
    strips_of,
    unchanged,
)
from saga.values.layouts import Aside, Layout, Wrapper, derives, is_secret, layout_of, run_through
from saga.values.trees import (
    CLASS,
    LEAVES,
    VALUE,
    Clocks,
    TooLarge,
    Unstorable,
    are_json,
    are_plain_keys,
    from_json,
    leaf_trees,
    member_tree,
    to_json,
)

Convert = Callable[[Any], Any]
Watch = Callable[[], bool]
"""Says whether a live value is still as its snapshot has it."""

SHORT = 64
"""One text may stand in very many places, so one of this length is counted before it is written."""


class NoForm(Unstorable):
    """Part of a value is not data, though a serializer of the user's may know what to do."""


class Survey:
    """One trip through a value that must come back from its text alone.

    `name_of` gives the name by which a class will be found again, or None if it will not be.
    `serializer` gives a layout for what only pydantic can take apart.
    """

    inert = (LEAVES | {dict, list}) - {Clocks.datetime, time}
    """The types that are never converted."""

    def __init__(
        self,
        limits: "Limits",
        name_of: Callable[[type], str | None],
        serializer: Callable[[type], Layout | None],
    ) -> None:
        self.names: dict[type, str] = {}
        self.is_ordinary = True
        self.sightings: dict[Column, Sighting] = {}
        self._limits, self._room = limits, limits.max_bytes
        self._name_of, self.serializer = name_of, serializer

    def snapshot(self, value: Any, form: Form | None = None) -> "Snapshot":
        self.is_ordinary = form is None
        column = self._column(form, None, [value], 0) if form else self.take(value)
        data = to_json(self.trees(column)[0])
        if len(data) > self._limits.max_bytes:
            raise self._limits.too_large()
        classes = {name: kind for kind, name in self.names.items()}
        return Surveyed(
            data.decode(), len(data), classes, self.is_ordinary, column=column, survey=self
        )

    def watch(self) -> Watch:
        return partial(unchanged, [*self.sightings.values()])

    def take(self, value: Any) -> "Column":
        """Survey a value, as a column of one."""
        kind = type(value)
        if kind in LEAVES or self._conversion(kind) or self._is_leaf(kind):
            return self._column(ALONE, None, [value], 0)
        return self._below(kind, [value], 1)

    def trees(self, column: Column, owners: dict[int, Any] | None = None) -> list[Any]:
        """Write a column. `owners` gets the live object of each tree, by the tree's id."""
        written = [(strip, self.trees(below, owners)) for strip, below in column.below]
        for strip in column.leaves:
            if not are_json(strip.kind, strip.values):
                written.append((strip, self._leaf_trees(strip.kind, strip.values)))
        rows = copied(column.rows) if written or isinstance(column.form, Layout) else column.rows
        for strip, parts in written:
            strip.fill(rows, parts)
        trees = column.form.write(rows)
        if column.name:
            run_through(map(setitem, trees, repeat(CLASS), repeat(column.name)))
        if owners is not None and (column.name or column.form is AS_ROWS):
            owners.update(zip(map(id, trees), self.sightings[column][1], strict=True))
        return trees

    def _column(self, form: Form, name: str | None, values: list[Any], depth: int) -> Column:
        if depth > self._limits.max_depth:
            limit = self._limits.max_depth
            raise TooLarge(f"it nests deeper than the limit of {limit}, or contains itself")
        rows = form.rows(values)
        self._spend(sum(map(len, rows)) + len(rows))
        column = Column(form, name, rows := copied(rows), items_of(rows), [], [])
        self.sightings[column] = form, values, rows, column.items
        strips = strips_of(rows, column.items)
        if [each for each in strips if each.kind not in self.inert and self._convert(each, rows)]:
            column.items = items_of(rows)
            strips = strips_of(rows, column.items)
        for strip in strips:
            if (kind := strip.kind) in LEAVES or self._is_leaf(kind):
                column.leaves.append(strip)
                if kind is str or kind is bytes:
                    self._spend(sum(map(len, strip.values)))
            else:
                column.below.append((strip, self._below(kind, strip.values, depth + 1)))
        return column

    def _convert(self, strip: Strip, rows: list[Any]) -> bool:
        """Say whether any item had to be replaced by its plain form."""
        if not (convert := self._conversion(strip.kind)):
            return False
        strip.fill(rows, converted := [*map(convert, strip.values)])
        return not all(map(is_, converted, strip.values))

    def _below(self, kind: type, values: list[Any], depth: int) -> Column:
        if kind is dict:
            # In the set, a key such as a StrEnum's member could hide behind an equal string.
            are_text = set(map(type, flatten(values))) <= {str}
            plain = are_text and are_plain_keys(keys := set().union(*values))
            if plain and max(map(len, keys), default=0) >= SHORT:
                self._spend(sum(map(len, flatten(values))))
            return self._column(AS_ROWS if plain else PAIRS, None, values, depth)
        if container := CONTAINERS.get(kind):
            return self._column(container, None, values, depth)
        name = self._named(kind)
        if is_secret(kind) or scalar_layout(kind):
            self.is_ordinary = False
        try:
            if kind is Aside:
                raise NoForm(f"{values[0].why}, so it is stored only by a Runtime that has keys=")
            if is_secret(kind) and not self._limits.secrets:
                raise Unstorable(f"a {kind.__name__} is stored only by a Runtime that has keys=")
            if name and (layout := layout_of(kind) or scalar_layout(kind)):
                return self._column(layout, name, values, depth)
            raise self._no_form(kind)
        except NoForm as no_form:
            if name and (serializer := self.serializer(kind)):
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
        if kind is Clocks.datetime or kind is time:
            return with_plain_zone
        if kind is dict or kind in CONTAINERS:
            return None
        if kind is Aside and self._limits.secrets:
            self.is_ordinary = False
            return attrgetter("value")
        has_form = issubclass(kind, Enum) or layout_of(kind) or scalar_layout(kind)
        if self._name_of(kind) and (has_form or self.serializer(kind)):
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
        return member_tree(member, value, self.names[type(member)])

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
    classes: Mapping[str, type] = MappingProxyType({})
    """By the names that its text gives them."""
    is_ordinary: bool = True
    """The survey of a step's argument would write the same data."""
    functions: Sequence[Any] = ()
    generated: Sequence[Any] = ()
    """These two are as the survey of a step's argument found them."""
    digest: str | None = None
    stamped: str | None = None
    """Its text as a step's argument, with each credential hidden, once that is known."""
    _spare: tuple[Any, Watch | None] | None = None

    def copy(self) -> Any:
        raise NotImplementedError

    def is_like(self, value: Any) -> bool:
        """Whether a value is surely equal to it."""
        try:
            return (self.copy() == value) is True
        except Exception:
            return False

    def keep_a_copy(self) -> Any:
        """Make the copy for a body ahead of time, and lend it."""
        self._spare = self._copy_for_body()
        return self._spare[0]

    def take_the_copy(self) -> tuple[Any, Watch | None]:
        spare, self._spare = self._spare, None
        return spare or self._copy_for_body()

    def tree(self, owners: dict[int, Any] | None = None) -> Any:
        return from_json(self.text)

    def _copy_for_body(self) -> tuple[Any, Watch | None]:
        return self.copy(), None


class Surveyed(Snapshot, kw_only=True):
    column: Column
    survey: Survey

    def copy(self) -> Any:
        return self.column.copy()[0]

    def tree(self, owners: dict[int, Any] | None = None) -> Any:
        if owners is None or not self.survey.sightings:
            return from_json(self.text)
        return self.survey.trees(self.column, owners)[0]

    def _copy_for_body(self) -> tuple[Any, Watch]:
        self.survey.sightings.clear()  # The original is no longer needed.
        sightings: list[Sighting] = []
        return self.column.copy(sightings)[0], partial(unchanged, sightings)


class Scalar(Snapshot):
    """A leaf such as a number or a short string, which needs no survey and no copy."""

    value: Any = None

    def copy(self) -> Any:
        return self.value


def with_plain_zone(value: Any) -> Any:
    """Only a ZoneInfo and a fixed offset can be stored, so any other zone becomes an offset."""
    zone = value.tzinfo
    if zone is None or zone is UTC or (type(zone).__name__ == "ZoneInfo" and zone.key):
        return value
    if derives(type(zone), "zoneinfo", "ZoneInfo") and zone.key:  # such as pendulum's
        return value.replace(tzinfo=sys.modules["zoneinfo"].ZoneInfo(zone.key))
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
    Decimal: Decimal,
    UUID: lambda value: UUID(int=value.int),
    Clocks.datetime: lambda v: with_plain_zone(
        Clocks.datetime.combine(v, Clocks.datetime.timetz(v))
    ),
    Clocks.date: lambda value: Clocks.date(value.year, value.month, value.day),
    time: lambda value: with_plain_zone(Clocks.datetime.combine(Clocks.date.min, value).timetz()),
    timedelta: lambda value: timedelta(value.days, value.seconds, value.microseconds),
    **{kind: kind for kind in (dict, list, tuple, set, frozenset, bytearray)},
}


def _scalar_layout(kind: Any) -> Layout | None:
    """For a subclass of a number, a string or a time, where an annotation names it."""
    base: Any = next((each for each in _PLAIN if each in kind.__mro__[1:]), None)
    if base not in LEAVES - {UUID} or hasattr(kind, "__get_pydantic_core_schema__"):
        return None
    if issubclass(base, kind):  # It poses as its base, as a frozen clock's classes do.
        return None

    def make(plain: Any) -> Any:
        builder, parts = plain.__reduce_ex__(4)[:2]
        return base.__new__(kind, *(parts if builder is base else parts[1:]))

    try:
        make(getattr(base, "min", None) or base())
    except TypeError:  # It is an extension type, which only its own constructor can make.
        return None
    return Wrapper(kind, lambda value: {VALUE: _PLAIN[base](value)}, make)


scalar_layout: Callable[[type], Layout | None] = lru_cache(1024)(_scalar_layout)


def plain_conversion(kind: type) -> Convert | None:
    if kind.__module__ == "numpy" and hasattr(kind, "item") and not hasattr(kind, "__len__"):
        return kind.item  # type: ignore[no-any-return]
    return next((convert for base, convert in _PLAIN.items() if issubclass(kind, base)), None)
