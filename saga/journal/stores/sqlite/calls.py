"""The SQLite store's calls that block. Writes run on one thread, and reads on another."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from math import nan
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from msgspec import json, structs

from saga.journal.store import Access, Append, Kind, Node, Query, Row, Starts
from saga.journal.stores.base import COMMON, leading_labels
from saga.journal.stores.queries import load_queries
from saga.journal.stores.search import condition
from saga.journal.stores.sqlite.file import JournalFile

T = TypeVar("T")

SQL = load_queries(Path(__file__).with_name("queries.sql"))

# Few enough that a statement of each size stays cached, and under any build's limit on parameters.
PER_STATEMENT = 64
# A cached statement keeps a copy of its last parameters, so large batches all share one statement,
# which is filled up with empty rows. In a huge batch, each write has a statement to itself.
LARGE, HUGE = 256 << 10, 8 << 20
FILTERS = ("prefix", "created_before", "created_after", "updated_before")
COLUMNS = len(Row.__struct_fields__) + 2
NEWLINE = bytearray(b"\n")
LAST_KEY = 2**63 - 1


class Calls:
    def __init__(self, file: JournalFile, under_way: Callable[[], None]) -> None:
        self._file = file
        self._under_way = under_way
        self._lost: list[str] = []

    def open_writer(self, access: Access) -> None:
        self._file.open_writer(access)
        if access != "read":
            self._file.writer.create_function("lost", 1, self._lost.append)

    def append(self, batch: "Packed") -> list[str]:
        db, lost = self._file.writer, self._lost
        lost.clear()
        with self._file.lock:
            # A lone statement is its own transaction, and takes the write lock first too.
            with db:
                if batch.purges or batch.labels or len(batch.statements) > 1:
                    db.execute("BEGIN IMMEDIATE")
                for sql, values in batch.statements:
                    self._under_way()
                    db.execute(sql, values)
                for write in batch.purges:
                    if write.row.id not in lost:
                        db.execute(SQL["purge"], {"id": write.row.id, "expected": write.expected})
                        db.execute(SQL["drop_labels"], {"id": write.row.id})
                if batch.labels:
                    won = {id: batch.labels[id] for id in batch.labels.keys() - lost}
                    db.execute(SQL["add_labels"], (as_json(won),))
            if batch.notify:
                self._file.lock.notify()
        if batch.last and batch.last[0] not in lost:
            self._file.place.last_write = batch.last
        return lost.copy()

    def renew(self, node: Node, lease: float) -> bool:
        db, now = self._file.writer, self._file.clock.now
        with self._file.lock:
            was_held = self._file.nodes.hold(node.id)
            before = db.execute(SQL["lease"], (node.id,)).fetchall()
            values = (node.id, node.name, as_json(node.kinds), node.started, now(), lease)
            db.execute(SQL["renew"], values)
        # Other nodes saw the old lease until the commit, so it must still be valid after that.
        return was_held and any(expires > now() for (expires,) in before)

    def forget(self, node_id: str, listed: bool) -> None:
        with self._file.lock:
            self._file.writer.execute(SQL["strike_off" if listed else "forget"], (node_id,))
            self._file.nodes.sweep()
            self._file.lock.notify()

    def select(self, sql: str, values: Sequence[object] | dict[str, Any]) -> list[Any]:
        return self._file.reader.execute(sql, values).fetchall()

    def select_ids(self, name: str, ids: set[str]) -> list[Any]:
        return [
            found
            for part in _parts(list(ids), PER_STATEMENT)
            for found in self.select(SQL[name].format(values=_marks(len(part))), part)
        ]

    def due(self, time: str, kinds: list[Kind], asked: dict[str, Any]) -> list[Any]:
        names = {name for (name,) in self.select(SQL["names_due"].format(time=time), asked)}
        served = as_json({kind for kind in kinds if kind[0] in names})
        return self.select(SQL["due"].format(time=time), asked | {"kinds": served}) if names else []

    def next_due(self, after: float) -> float | None:
        sql = SQL["next_due"].replace("{names_due}", SQL["names_due"])
        asked = {"owner": None, "after": after}
        found = (self.select(sql.format(time=time), asked)[0][0] for time in ("wake", "urgent"))
        return min((float(each) for each in found if each is not None), default=None)

    def read_from(self, starts: Starts) -> list[Any]:
        asked = ({"id": saga_id, "start": start} for saga_id, start in starts.items())
        return [write for each in asked for write in self.select(SQL["read_from"], each)]

    def find(self, query: Query) -> list[Any]:
        values = structs.asdict(query)
        values.update(states=as_json(list(query.states)), low=0, high=LAST_KEY)
        if query.after is not None:
            if not (last := self.select(SQL["key"], (query.after,))):
                return []
            values["high" if query.newest_first else "low"] = last[0][0]
        direction = "DESC" if query.newest_first else "ASC"
        # The ids with a rare prefix are quick to sort. Those with a common one soon fill a page,
        # once the search has got to where they begin.
        rare = query.prefix and not self.select(SQL["prefix_is_common"], values)
        near = SQL["prefix_is_near"].format(direction=direction)
        if query.prefix and not rare and query.after is None and not self.select(near, values):
            [(values["low"], values["high"])] = self.select(SQL["prefix_span"], values)
        sql = SQL["find_by_prefix" if rare else "find_by_state"]
        filters = [SQL[f"filter_{name}"] for name in FILTERS if values[name] is not None]
        if query.search:
            filters.append(
                condition(query.search, SQL["holds_ascii"], SQL["holds_unicode"], values)
            )
        leaders: Sequence[int] = ()
        if labels := [*query.labels]:
            asked = {"labels": as_json(labels), "common": COMMON}
            [(rarest, count)] = self.select(SQL["rarest_label"], asked)
            if not (rare and count == COMMON):
                leaders = leading_labels(query, rarest, count)
            filters += (
                SQL["filter_label"].format(n=n) for n in range(len(labels)) if n not in leaders
            )
            values.update((f"label{n}", label) for n, label in enumerate(labels))
        holders = " INTERSECT ".join(SQL["holders"].format(n=n) for n in leaders)
        sql = SQL["find_by_label"] if holders else sql
        sql = sql.format(holders=holders, filters="\n".join(filters), direction=direction)
        return self.select(sql, values)

    def nodes(self, seen_column: str) -> list[Node]:
        now = self._file.clock.now()  # First, so that a slow read cannot make a lease look spent.
        found = self.select(SQL["nodes"].format(seen=seen_column), ())
        return [
            Node(
                node_id,
                name,
                json.decode(kinds, type=list[Kind]),
                started,
                expires,
                alive=expires > now and self._file.nodes.is_held(node_id),
                seen=seen,
            )
            for node_id, name, kinds, started, expires, seen in found
        ]


class Packed(NamedTuple):
    statements: list[tuple[str, list[Any]]]
    purges: list[Append]
    labels: dict[str, Sequence[str]]
    notify: bool
    last: tuple[str, int] | None


def pack(batch: Sequence[Append]) -> Packed:
    """Make a batch into rows of the `appends` view, while it is still in this core's cache.

    sqlite3 searches for an adapter for each None, bool and bytes, which is slow. So those go as
    NaN, which SQLite binds as NULL, as int and as bytearray.
    """
    values: list[Any] = []
    purges, labels, notify, size = [], {}, False, 0
    for write in batch:
        row, records = write.row, NEWLINE.join(write.records)
        values += (
            row.id,
            row.name,
            row.version,
            row.state,
            row.length,
            row.created,
            row.updated,
            nan if row.owner is None else row.owner,
            nan if row.wake is None else row.wake,
            nan if row.urgent is None else row.urgent,
            1 if row.mail else 0,
            row.unread,
            row.length - len(write.records),
            records,
        )
        size += len(records)
        if write.notify:
            notify = True
        if write.purge:
            purges.append(write)
        if write.labels:
            labels[row.id] = write.labels
    if LARGE <= size < HUGE:
        values += [nan] * (-len(batch) % PER_STATEMENT * COLUMNS)
    parts = _parts(values, COLUMNS * (PER_STATEMENT if size < HUGE else 1))
    statements = [(_append_sql(len(part) // COLUMNS), part) for part in parts]
    return Packed(statements, purges, labels, notify, (row.id, row.length) if batch else None)


@cache
def _append_sql(writes: int) -> str:
    one = f"({_marks(COLUMNS)})"
    return SQL["append"].format(values=",".join([one] * writes))


def _marks(count: int) -> str:
    return ",".join("?" * count)


def _parts(items: list[T], size: int) -> Iterator[list[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def as_json(value: object) -> str:
    return json.encode(value).decode()
