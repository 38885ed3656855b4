"""The floor: n + 1 group commits for n steps, and nothing else.

There is no index or comparison, and only the order is encoded. A thread commits, so that the event
loop stays free.
"""

import asyncio
import os
import queue
import sqlite3
import threading
from contextlib import asynccontextmanager, closing, contextmanager

from bench.errors import expect
from bench.work import work


class GroupCommit:
    """What queues during one commit goes into the next."""

    def __init__(self, commit):
        self._commit, self._loop = commit, asyncio.get_running_loop()
        self._lines, self._futures, self._busy = [], [], False
        self._batches = queue.SimpleQueue()
        threading.Thread(target=self._keep_committing, daemon=True).start()

    def write(self, line):
        future = self._loop.create_future()
        self._lines.append(line)
        self._futures.append(future)
        if not self._busy:
            self._busy = True
            self._loop.call_soon(self._send)
        return future

    def _send(self):
        self._busy = bool(self._lines)
        if self._busy:
            self._batches.put((self._lines, self._futures))
            self._lines, self._futures = [], []

    def _keep_committing(self):
        while True:
            lines, futures = self._batches.get()
            try:
                self._commit(lines)
            except Exception as error:
                self._loop.call_soon_threadsafe(futures[0].set_exception, error)
            else:
                self._loop.call_soon_threadsafe(self._landed, futures)

    def _landed(self, futures):
        for future in futures:
            future.set_result(None)
        self._loop.call_soon(self._send)  # After those callers, so that their next lines go in.


@asynccontextmanager
async def opened(url):
    store = _log if url.startswith("log:") else _postgres if url.startswith("postgres") else _sqlite
    with store(url) as (commit, count):
        write = GroupCommit(commit).write

        async def call(number):
            result, cart = number, work.cart(number)
            text = cart if type(cart) is int else cart.model_dump_json()
            await write(f"{number} begun {text} {work.payload}")
            for _ in range(work.steps):
                returned = work.act()
                await write(f"{number} done {returned}")
                result += returned == work.payload
            work.finished(number, result)

        yield call
        expect("Lines stored", count(), work.sagas * (work.steps + 1))


@contextmanager
def _log(url):
    sync = getattr(os, "fdatasync", os.fsync)
    with open(url.removeprefix("log://"), "x+b") as file:

        def commit(lines):
            file.write("\n".join([*lines, ""]).encode())
            file.flush()
            sync(file)

        def count():
            file.seek(0)
            return sum(1 for _ in file)

        yield commit, count


@contextmanager
def _sqlite(path):
    with closing(sqlite3.connect(path, isolation_level=None, check_same_thread=False)) as db:
        db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
            " CREATE TABLE lines (line TEXT)"
        )
        expect("SQLite's synchronous", db.execute("PRAGMA synchronous").fetchone(), (2,))

        def commit(lines):
            db.execute("INSERT INTO lines VALUES " + ",".join(["(?)"] * len(lines)), lines)

        yield commit, lambda: db.execute("SELECT count(*) FROM lines").fetchone()[0]


@contextmanager
def _postgres(url):
    from bench.stores import connect, parse

    table = f"{parse(url).schema}.lines"
    insert = f"INSERT INTO {table} SELECT unnest(string_to_array(%s, chr(10)))"
    with connect(url) as connection, connection.cursor() as cursor:
        cursor.execute(f"CREATE TABLE {table} (line text)")
        yield (
            lambda lines: cursor.execute(insert, ["\n".join(lines)]),
            lambda: cursor.execute(f"SELECT count(*) FROM {table}").fetchone()[0],
        )
