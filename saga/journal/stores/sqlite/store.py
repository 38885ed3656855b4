"""The SQLite store.

One thread writes and another reads, each with its own connection, so no read waits for a sync.
"""

import asyncio
import math
import os
import sqlite3
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple

from saga.errors import StoreUnavailable
from saga.journal.store import WHOLE, Access, Append, Count, Kind, Logs, Node, Query, Row, Starts
from saga.journal.stores import search
from saga.journal.stores.base import BaseStore
from saga.journal.stores.machine_clock import MachineClock
from saga.journal.stores.queries import logs_from
from saga.journal.stores.sqlite.calls import SQL, Calls, as_json, pack
from saga.journal.stores.sqlite.file import JournalFile, unavailable
from saga.journal.stores.thread import WORTH_OVERLAP, Worker

T = TypeVar("T")
Args = TypeVarTuple("Args")

LOOK_SOON, LOOK_EVERY = 0.001, 0.03
"""The pause between looks grows from one to the other, as the last notification gets older."""
LOOK_WHEN_ALONE = 0.12
"""It grows to this while there is no other node, since only a person's command can notify."""
ROLL_CALL = 0.45
"""Seconds between looks at the nodes' locks, since a death sends no word."""
LONGEST_SILENCE = 2.0


class SqliteStore(BaseStore):
    overlaps = True

    def __init__(self, path: Path) -> None:
        self.path = path
        self.label = str(path)
        self.place = os.path.realpath(path)
        self._listening = False
        self._last_notified = -math.inf
        self._others: dict[str, bool] = {}
        self._next_roll_call = -math.inf
        self._clock = MachineClock()
        self.local_time = self._clock.now

    async def open(self, access: Access) -> None:
        self._file = JournalFile(self.path, self._clock)
        self._writer, self._reader = Worker("saga-sqlite-writer"), Worker("saga-sqlite-reader")
        self._pid = os.getpid()
        self._calls = Calls(self._file, self._writer.under_way)
        self._access = access
        try:
            with self._disk_errors():
                await self._writer.call(self._calls.open_writer, access)
                self.format = await self._reader.call(self._file.open_reader)
        except BaseException:
            await self.close()
            raise
        self._listening = access != "read"

    async def close(self) -> None:
        access, self._access, self._listening = self._access, None, False
        if access is None or self._pid != os.getpid():
            return
        try:
            await self._reader.close(self._file.close_reader)
        finally:  # The writer goes last, since the last to close folds the WAL into the file.
            await self._writer.close(self._file.close_writer)

    async def now(self) -> float:
        return self._clock.now()

    async def append(self, batch: Sequence[Append]) -> Collection[str]:
        overlap = len(batch) >= WORTH_OVERLAP
        return await self._write(self._calls.append, pack(batch), overlap=overlap)

    async def read(self, ids: Collection[str]) -> dict[str, list[bytes]]:
        writes = await self._read(self._calls.select_ids, "read", set(ids))
        return logs_from(((saga_id, 0, records) for saga_id, records in writes), WHOLE)

    async def read_durably(self, ids: Collection[str], starts: Starts = WHOLE) -> Logs:
        whole = [saga_id for saga_id in ids if saga_id not in starts]
        logs = await self.read(whole) if whole else {}
        if starts:
            logs |= logs_from(await self._read(self._calls.read_from, starts), starts)
        return logs

    async def rows(self, ids: Collection[str]) -> list[Row]:
        return _rows(await self._read(self._calls.select_ids, "rows", set(ids)))

    async def find(self, query: Query) -> list[Row]:
        if query.labels and self.format == 1:
            return []
        parts = await search.parts(query, self._following) if self.format > 1 else [query]
        return _rows(search.merged(query, [await self._read(self._calls.find, x) for x in parts]))

    async def _following(self, texts: list[str]) -> list[str | None]:
        return [
            label for (label,) in await self._select(SQL["following_labels"], texts=as_json(texts))
        ]

    async def counts(self) -> list[Count]:
        sql = SQL["counts"].format(unread=SQL["unread"] if self.format > 1 else "0")
        return [Count(*found) for found in await self._select(sql)]

    async def due(
        self, owner: str | None, kinds: Collection[Kind], *, urgent: bool, until: float, limit: int
    ) -> list[Row]:
        asked = {"owner": owner, "until": until, "limit": limit}
        return _rows(
            await self._read(self._calls.due, "urgent" if urgent else "wake", [*kinds], asked)
        )

    async def next_due(self, after: float) -> float | None:
        return await self._read(self._calls.next_due, after)

    async def mail(self, owner: str) -> list[Row]:
        return _rows(await self._select(SQL["mail"], owner=owner))

    async def owners(self) -> list[str]:
        return [owner for (owner,) in await self._select(SQL["owners"])]

    async def changed(self) -> None:
        # Plain callbacks, since waking a task at each look would double an idle node's work.
        loop = asyncio.get_running_loop()
        notified: asyncio.Future[None] = loop.create_future()
        end = loop.time() + LONGEST_SILENCE

        def look() -> None:
            if notified.done():
                return
            if self._listening and self._file.lock.was_notified():
                self._last_notified = loop.time()
                notified.set_result(None)
            elif loop.time() >= end or self._has_a_node_come_or_gone(loop.time()):
                notified.set_result(None)
            else:
                look_later()

        def look_later() -> None:
            most = LOOK_EVERY if any(self._others.values()) else LOOK_WHEN_ALONE
            loop.call_later(min(LOOK_SOON + (loop.time() - self._last_notified) / 16, most), look)

        look_later()
        await notified

    def _has_a_node_come_or_gone(self, now: float) -> bool:
        if now < self._next_roll_call or not self._listening:
            return False
        self._next_roll_call = now + ROLL_CALL
        before, self._others = self._others, self._file.nodes.others()
        return before != self._others

    async def renew(self, node: Node, lease: float) -> bool:
        return await self._write(self._calls.renew, node, lease)

    async def forget(self, node_id: str, *, listed: bool = False) -> None:
        await self._write(self._calls.forget, node_id, listed)

    async def nodes(self) -> list[Node]:
        return await self._read(self._calls.nodes, "seen" if self.format > 1 else "expires")

    async def _select(self, sql: str, **values: object) -> list[Any]:
        return await self._read(self._calls.select, sql, values)

    async def _read(self, fn: Callable[[*Args], T], *args: *Args) -> T:
        self._require_open()
        with self._disk_errors():
            found = await self._reader.call(fn, *args)
            self._file.check_read()
        return found

    async def _write(self, fn: Callable[[*Args], T], *args: *Args, overlap: bool = False) -> T:
        self._require_open(to_write=True)
        call = self._writer.overlap if overlap else self._writer.call
        # Checked here, since on the writer's thread each system call would wait for the GIL.
        with self._disk_errors():
            if not self._file.place.is_untouched():
                await self._writer.call(self._file.verify)
            return await call(fn, *args)

    def _require_open(self, *, to_write: bool = False) -> None:
        if self._access is None or self._pid != os.getpid():
            raise StoreUnavailable(
                f"The journal {self.label} is not open in this process."
                " Use it inside `async with Runtime(...)`, entered after any fork."
            )
        super()._require_open(to_write=to_write)

    @contextmanager
    def _disk_errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise unavailable(self.path, error) from error


def _rows(found: list[Any]) -> list[Row]:
    rows = [Row(*columns[1:]) for columns in found]
    for row in rows:
        row.mail = bool(row.mail)
    return rows
