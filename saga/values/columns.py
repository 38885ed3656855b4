"""Many objects of one type, side by side: the unit in which values are copied and written.

Real data is mostly many things of one type: the lines of an order, the rows of a table. All the
lists that stand side by side make one column, all the `Line`s in those lists the next, and so on
down. Python does a little for each column, and `map` does the rest in C.

A column keeps a shallow copy of each of its objects, as a row. Immutable items stay in the rows.
The others are replaced, in each copy, from the columns below.
"""

from collections.abc import Callable, Iterable
from itertools import accumulate, chain, compress, count, pairwise, repeat, starmap
from operator import is_, setitem
from typing import Any

from saga.opaque import Opaque
from saga.values.layouts import Layout, run_through
from saga.values.sets import SETS, STABLE
from saga.values.trees import to_json

flatten = chain.from_iterable

WIDEST_RECORD = 32
"""A few dicts with more keys than this are taken for tables, whose items are alike."""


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


AS_ROWS = Container(_same, _same, _same)
PAIRS = Container(
    lambda values: [[*flatten(value.items())] for value in values],
    lambda rows: [dict(_pairs(row)) for row in rows],
    lambda rows: [*map(_dict_tree, rows)],
)
ALONE = Container(lambda values: [values], lambda rows: rows[0], lambda rows: rows[0])
CONTAINERS: dict[type, Container] = {
    list: AS_ROWS,
    tuple: _group(tuple, in_order=True),
    bytearray: Container(
        lambda values: [[bytes(value)] for value in values],
        lambda rows: [bytearray(data) for [data] in rows],
        lambda rows: [{"$bytearray": tree["$bytes"]} for [tree] in rows],
    ),
}
CONTAINERS |= {kind: _group(base, in_order=False) for kind, base in SETS.items()}

Form = Container | Layout
Sighting = tuple[Form, list[Any], list[Any], list[Any]]
"""Live objects of one form, with their rows and the items of those as they once were."""


def items_of(rows: list[Any]) -> list[Any]:
    return [*flatten(map(dict.values, rows) if type(rows[0]) is dict else rows)]


def copied(rows: list[Any]) -> list[Any]:
    return [*map(type(rows[0]).copy, rows)]


def unchanged(sightings: list[Sighting]) -> bool:
    """Whether these objects still hold the very same items. Equal is not enough: 1 == 1.0."""
    for form, values, rows, items in sightings:
        now = form.rows(values)
        if not (all(map(is_, items_of(now), items)) and now == rows):
            return False
    return True


class Strip(Opaque):
    """Items of one type. As it stands, they are one field of every row."""

    kind: type
    values: list[Any]
    keys: Any

    def fill(self, rows: list[Any], values: list[Any]) -> None:
        """Put other values in the places of these."""
        run_through(map(setitem, rows, repeat(self.keys), values))


class _Whole(Strip):
    def fill(self, rows: list[Any], values: list[Any]) -> None:
        rows[:] = map(values.__getitem__, self.keys)


class _Scattered(Strip):
    at: list[int]

    def fill(self, rows: list[Any], values: list[Any]) -> None:
        run_through(map(setitem, map(rows.__getitem__, self.at), self.keys, values))


def strips_of(rows: list[Any], items: list[Any]) -> list[Strip]:
    first, height = rows[0], len(rows)
    width, are_dicts = len(first), type(first) is dict
    if are_dicts and width <= max(WIDEST_RECORD, height):
        if height == 1:
            return [Strip(type(item), [item], key) for key, item in first.items()]
        if len(items) == width * height and [*flatten(rows)] == [*first] * height:
            strips = []
            for index, key in enumerate(first):
                if len(kinds := set(map(type, field := items[index::width]))) == 1:
                    strips.append(Strip(kinds.pop(), field, key))
                else:
                    strips += _scattered(kinds, field, [key] * height, range(height))
            return strips
    kinds, lengths = set(map(type, items)), [*map(len, rows)]
    if len(kinds) == 1 and not are_dicts:
        bounds = pairwise(accumulate(lengths, initial=0))
        return [_Whole(kinds.pop(), items, [*starmap(slice, bounds)])]
    keys = [*flatten(rows if are_dicts else map(range, lengths))]
    return _scattered(kinds, items, keys, [*flatten(map(repeat, count(), lengths))])


def _scattered(
    kinds: set[type], items: list[Any], keys: list[Any], at: Iterable[int]
) -> list[Strip]:
    strips: list[Strip] = []
    types = [*map(type, items)]
    for kind in kinds - {type(None), bool}:  # which are always left as they are
        mask = [*map(is_, types, repeat(kind))]
        found = [*compress(items, mask)], [*compress(keys, mask)], [*compress(at, mask)]
        strips.append(_Scattered(kind, *found))
    return strips


class Column(Opaque):
    form: Form
    name: str | None
    """What its objects' class is called in their trees."""
    rows: list[Any]
    items: list[Any]
    leaves: list[Strip]
    below: list[tuple[Strip, "Column"]]

    def copy(self, sightings: list[Sighting] | None = None) -> list[Any]:
        """Make new objects. With `sightings`, they are for a body, and are added to it."""
        form, rows = self.form, copied(self.rows)
        for strip, column in self.below:
            strip.fill(rows, column.copy(sightings))
        values = form.build(rows)
        if sightings is None:
            return values
        if stable := STABLE.get(type(values[0])):
            values = [*map(stable, values)]
        if stable or self.below:
            rows = copied(form.rows(values))
            sightings.append((form, values, rows, items_of(rows)))
        else:
            sightings.append((form, values, self.rows, self.items))
        return values
