"""Notices that an open journal is no longer what the next process would find at its path.

SQLite goes on committing to files that have lost their names, and to a WAL whose database has been
overwritten. The first shows in the inodes. The second shows in the main file read without its WAL:
only checkpoints write to it, and none takes it back to an earlier state.
"""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from saga.errors import StoreUnavailable


class Place:
    def __init__(self, path: Path, connect: Callable[[str], sqlite3.Connection]) -> None:
        """`path` is as it was given, since a symlink may come to lead elsewhere."""
        self._path, self._connect = str(path), connect
        self._names = [f"{os.path.realpath(path)}{suffix}" for suffix in ("-wal", "-shm")]
        self._inodes = [_inode(name) for name in self._names]
        self._file = os.stat(path)
        self._progress = (0, 0)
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
        """Call it under the write lock, so that no node checkpoints meanwhile."""
        file = os.stat(self._path)
        try:
            with closing(self._connect("mode=ro&immutable=1")) as main:
                main.execute("PRAGMA writable_schema = ON")  # As in `JournalFile._inspect`.
                [(schema,)] = main.execute("PRAGMA schema_version")
                [(key,)] = main.execute("SELECT coalesce(max(key), 0) FROM sagas")
            # The last checkpoint may have gone unseen. A new connection has no cache to hide that.
            with closing(self._connect("mode=ro")) as whole:
                saga_id, length = self.last_write
                [(found,)] = whole.execute("SELECT total(length) FROM sagas WHERE id=?", [saga_id])
        except sqlite3.DatabaseError as error:
            raise self.gone() from error
        # A copy that SQLite made has a schema version of its own. A plain one lacks later sagas.
        [(live_schema,)] = live.execute("PRAGMA schema_version")
        last_schema, last_key = self._progress
        if not last_schema <= schema <= live_schema or key < last_key or found < length:
            raise self.gone()
        self._file, self._progress = file, (schema, key)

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
