"""What the three services have in common: a SQLite file each, and the barrier."""

import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing
from typing import Annotated, Any

from fastapi import Depends, Request

from saga.participant import Key, barrier
from saga.participant.server import read_key


async def key_of(request: Request) -> Key:
    # These services listen on loopback, for one caller. Yours take `client` from authentication.
    return await read_key(request, client="storefront")


RequestKey = Annotated[Key, Depends(key_of)]


class Database:
    def __init__(self, path: str, schema: str) -> None:
        self._path = path
        self._turn = threading.Lock()  # Handlers run in threads, and SQLite has one writer.
        self._db = sqlite3.connect(path, check_same_thread=False)
        self._db.executescript(f"PRAGMA journal_mode = WAL; BEGIN; {schema}; COMMIT")

    def once(self, key: Key, work: Callable[[sqlite3.Connection], Any]) -> Any:
        """Do the work in one transaction: never twice, and never after its undo."""
        with self._turn:
            return barrier(self._db, key, lambda: work(self._db))

    def read(self, query: str) -> dict[Any, Any]:
        with closing(sqlite3.connect(self._path)) as db:
            return dict(db.execute(query))
