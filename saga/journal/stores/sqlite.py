"""The SQLite store, for any number of processes on one machine.

One thread writes and another reads, each with its own connection, so no read waits for a sync.
"""

import asyncio
import os
import sqlite3
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple

from msgspec import json, structs

from saga.errors import StoreUnavailable
from saga.journal.store import (
    PURGED,
    UNFINISHED,
    Access,
    Append,
    Count,
    Kind,
    Node,
    Query,
    Row,
    Store,
)
from saga.journal.stores.queries import load_queries
from saga.journal.stores.sqlite_file import JournalFile
from saga.journal.stores.thread import Worker

T = TypeVar("T")
Args = TypeVarTuple("Args")

SQL = load_queries("sqlite.sql")

# Few enough that a statement of each size stays cached, and under any build's limit on parameters.
PER_STATEMENT = 64
# A cached statement keeps a copy of its last parameters, so large ones all go through the same.
LARGE = 256 * 1024
LAST_KEY = 2**63 - 1
LISTEN_EVERY = 0.02
LONGEST_SILENCE = 0.48


class SqliteStore(Store):
    def __init__(self, path: Path) -> None:
        self.path = path
        self.label = str(path)
        self._access: Access | None = None

    async def open(self, access: Access) -> None:
        self._file = JournalFile(self.path)
        self._writer, self._reader = Worker("saga-sqlite-writer"), Worker("saga-sqlite-reader")
        self._pid = os.getpid()
        self._lost: list[str] = []
        self._access = access
        try:
            await self._call(self._writer, self._open_writer, access)
            await self._call(self._reader, self._file.open_reader)
        except BaseException:
            await self.close()
            raise

    async def close(self) -> None:
        access, self._access = self._access, None
        if access is None or self._pid != os.getpid():
            return
        try:
            await self._reader.close(self._file.close_reader)
        finally:  # The writer goes last, since the last to close folds the WAL into the file.
            await self._writer.close(self._file.close_writer)

    async def now(self) -> float:
        return time.time()

    async def append(self, batch: Sequence[Append]) -> Collection[str]:
        return await self._write(self._append, batch)

    async def read(self, ids: Collection[str]) -> dict[str, list[bytes]]:
        logs: dict[str, list[bytes]] = {}
        for saga_id, records in await self._read(self._select_ids, "read", set(ids)):
            logs.setdefault(saga_id, []).extend(records.split(b"\n"))
        return logs

    async def rows(self, ids: Collection[str]) -> list[Row]:
        return _rows(await self._read(self._select_ids, "rows", set(ids)))

    async def find(self, query: Query) -> list[Row]:
        return _rows(await self._read(self._find, query))

    async def counts(self) -> list[Count]:
        values = {"unfinished": _json(UNFINISHED), "purged": PURGED}
        return [Count(*found) for found in await self._read(self._select, SQL["counts"], values)]

    async def due(
        self, owner: str | None, kinds: Collection[Kind], *, urgent: bool, until: float, limit: int
    ) -> list[Row]:
        sql = SQL["due"].format(time="urgent" if urgent else "wake")
        values = {"owner": owner, "kinds": _json(set(kinds)), "until": until, "limit": limit}
        return _rows(await self._read(self._select, sql, values))

    async def next_due(self, after: float) -> float | None:
        [(earliest,)] = await self._read(self._select, SQL["next_due"], {"after": after})
        return None if earliest is None else float(earliest)

    async def mail(self, owner: str) -> list[Row]:
        return _rows(await self._read(self._select, SQL["mail"], (owner,)))

    async def owners(self) -> list[str]:
        return [owner for (owner,) in await self._read(self._select, SQL["owners"], ())]

    async def changed(self) -> None:
        loop = asyncio.get_running_loop()
        end = loop.time() + LONGEST_SILENCE
        while loop.time() < end:
            await asyncio.sleep(LISTEN_EVERY)
            if self._access in ("create", "write") and self._file.gate.rang():
                return

    async def renew(self, node: Node, lease: float) -> bool:
        return await self._write(self._renew, node, lease)

    async def forget(self, node_id: str) -> None:
        await self._write(self._forget, node_id)

    async def nodes(self) -> list[Node]:
        return await self._read(self._nodes)

    async def _read(self, fn: Callable[[*Args], T], *args: *Args) -> T:
        self._require_open()
        return await self._call(self._reader, fn, *args)

    async def _write(self, fn: Callable[[*Args], T], *args: *Args) -> T:
        self._require_open()
        if self._access == "read":
            raise StoreUnavailable(f"The journal {self.label} is open for reading only.")
        return await self._call(self._writer, fn, *args)

    def _require_open(self) -> None:
        if self._access is None or self._pid != os.getpid():
            raise StoreUnavailable(
                f"The journal {self.label} is not open in this process."
                " Use it inside `async with Runtime(...)`, entered after any fork."
            )

    async def _call(self, worker: Worker, fn: Callable[[*Args], T], *args: *Args) -> T:
        try:
            return await worker.call(fn, *args)
        except (sqlite3.Error, OSError) as error:
            raise StoreUnavailable(f"The journal {self.label} is unavailable: {error}.") from error

    # On the writer's thread.

    def _open_writer(self, access: Access) -> None:
        self._file.open_writer(access)
        if access != "read":
            self._file.writer.create_function("lost", 1, self._lost.append)

    def _append(self, batch: Sequence[Append]) -> list[str]:
        db, lost = self._file.writer, self._lost
        lost.clear()
        writes: list[tuple[Any, ...]] = [
            (*structs.astuple(write.row), write.expected, b"\n".join(write.records))
            for write in batch
        ]
        size = PER_STATEMENT if sum(len(write[-1]) for write in writes) < LARGE else 1
        purges = [write for write in batch if write.purge]
        with self._file.gate:
            with db:
                # A lone statement is its own transaction, and takes the write lock first too.
                if purges or len(writes) > size:
                    db.execute("BEGIN IMMEDIATE")
                for part in _parts(writes, size):
                    db.execute(_append_sql(len(part)), [v for write in part for v in write])
                for write in purges:
                    if write.row.id not in lost:
                        db.execute(SQL["purge"], {"id": write.row.id, "expected": write.expected})
            if any(write.notify for write in batch):
                self._file.gate.ring()
        return lost.copy()

    def _renew(self, node: Node, lease: float) -> bool:
        db = self._file.writer
        with self._file.gate:
            was_held = self._file.nodes.hold(node.id)
            before = db.execute(SQL["lease"], (node.id,)).fetchall()
            values = (node.id, node.name, _json(node.kinds), node.started, time.time() + lease)
            db.execute(SQL["renew"], values)
        # Others saw the old lease until the commit, so that is how long it had to last.
        return was_held and any(expires > time.time() for (expires,) in before)

    def _forget(self, node_id: str) -> None:
        with self._file.gate:
            self._file.writer.execute(SQL["forget"], (node_id,))
            self._file.nodes.sweep()
            self._file.gate.ring()

    # On the reader's thread.

    def _select(self, sql: str, values: Sequence[object] | dict[str, Any]) -> list[Any]:
        return self._file.reader.execute(sql, values).fetchall()

    def _select_ids(self, name: str, ids: set[str]) -> list[Any]:
        return [
            found
            for part in _parts(list(ids), PER_STATEMENT)
            for found in self._select(SQL[name].format(values=_marks(len(part))), part)
        ]

    def _find(self, query: Query) -> list[Any]:
        values = structs.asdict(query)
        values.update(states=_json(list(query.states)), low=0, high=LAST_KEY)
        if query.after is not None:
            if not (last := self._select(SQL["key"], (query.after,))):
                return []
            values["high" if query.newest_first else "low"] = last[0][0]
        # The ids with a rare prefix are quick to sort. Those with a common one soon fill a page.
        rare = query.prefix and not self._select(SQL["prefix_is_common"], values)
        sql = SQL["find_by_prefix" if rare else "find_by_state"]
        direction = "DESC" if query.newest_first else "ASC"
        return self._select(sql.format(filters=SQL["filters"], direction=direction), values)

    def _nodes(self) -> list[Node]:
        now = time.time()  # Taken first, so that a slow read cannot make a lease look spent.
        return [
            Node(
                node_id,
                name,
                json.decode(kinds, type=list[Kind]),
                started,
                expires,
                alive=expires > now and self._file.nodes.is_held(node_id),
            )
            for node_id, name, kinds, started, expires in self._select(SQL["nodes"], ())
        ]


@cache
def _append_sql(writes: int) -> str:
    one = f"({_marks(len(Row.__struct_fields__) + 2)})"
    return SQL["append"].format(values=",".join([one] * writes))


def _marks(count: int) -> str:
    return ",".join("?" * count)


def _parts(items: list[T], size: int) -> Iterator[list[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def _json(value: object) -> str:
    return json.encode(value).decode()


def _rows(found: list[Any]) -> list[Row]:
    rows = [Row(*columns[1:]) for columns in found]
    for row in rows:
        row.mail = bool(row.mail)
    return rows
