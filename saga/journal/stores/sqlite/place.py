"""Notices that an open journal is no longer what the next process would find at its path.

SQLite goes on committing to files that have lost their names, and to a WAL whose database has been
overwritten. The first shows in the inodes. The second shows in the main file read without its WAL:
only checkpoints write to it, and none takes it back to an earlier state. But one that a reader
holds up leaves pages of mixed ages, so sagas that seem to be missing are sought with the WAL too.
"""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from saga.errors import StoreUnavailable

SAMPLE = 2000
"""How many of the sagas that seem to be missing are looked for."""

_LAST_KEY = "SELECT coalesce(max(key), 0) FROM sagas"


class Place:
    def __init__(self, path: Path, connect: Callable[[str], sqlite3.Connection]) -> None:
        """`path` is as it was given, since a symlink may come to lead elsewhere."""
        self._path, self._connect = str(path), connect
        self._names = [f"{os.path.realpath(path)}{suffix}" for suffix in ("-wal", "-shm")]
        self._inodes = [_inode(name) for name in self._names]
        self._file = os.stat(path)
        self._progress = (0, 0)
        """The schema version and the last saga's key, as last seen in the main file alone."""
        self.last_write = ("", 0)
        """A saga's id, and the length that this process gave its log."""

    def is_untouched(self) -> bool:
        """Look quickly. If the main file has been written to, only `verify` can tell by what."""
        try:
            now, then = os.stat(self._path), self._file
        except FileNotFoundError:
            raise self.gone() from None
        if not os.path.samestat(now, then) or [*map(_inode, self._names)] != self._inodes:
            raise self.gone()
        return now.st_mtime_ns == then.st_mtime_ns and now.st_size == then.st_size

    def verify(self, live: sqlite3.Connection) -> None:
        """Raise if the main file was overwritten. Hold the write lock, to keep checkpoints out."""
        file, (last_schema, last_key), key = os.stat(self._path), self._progress, 0
        try:
            with closing(self._connect("mode=ro&immutable=1")) as main:
                main.execute("PRAGMA writable_schema = ON")  # As in `JournalFile._inspect`.
                [(schema,)] = main.execute("PRAGMA schema_version")
                with suppress(sqlite3.DatabaseError):
                    [(key,)] = main.execute(_LAST_KEY)
            # The last checkpoint may have gone unseen. A new connection has no cache to hide that.
            with closing(self._connect("mode=ro")) as whole:
                saga_id, length = self.last_write
                [(found,)] = whole.execute("SELECT total(length) FROM sagas WHERE id=?", [saga_id])
                doubted = range(max(key, last_key - SAMPLE), last_key)  # Keys have no gaps.
                [(kept,)] = whole.execute(
                    "SELECT count(*) FROM sagas WHERE key > ? AND key <= ?",
                    [doubted.start, doubted.stop],
                )
            [(live_schema,)] = live.execute("PRAGMA schema_version")
            [(live_key,)] = live.execute(_LAST_KEY)
        except sqlite3.DatabaseError as error:
            raise self.gone() from error
        # A copy that SQLite made has a schema version of its own. A plain one lacks later sagas.
        if not last_schema <= schema <= live_schema or kept < len(doubted) or found < length:
            raise self.gone()
        self._file, self._progress = file, (schema, max(last_key, min(key, live_key)))

    def gone(self) -> StoreUnavailable:
        return StoreUnavailable(
            f"Another program deleted or replaced {self._path}, or its -wal or -shm file, while it"
            " was open. Put it back, or restart to go on from the file as it is now."
        )


def _inode(name: str) -> tuple[int, int] | None:
    try:
        found = os.stat(name)
    except FileNotFoundError:
        return None
    return found.st_dev, found.st_ino
