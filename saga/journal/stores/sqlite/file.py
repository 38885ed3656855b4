"""Opens and closes a journal's file, and refuses one that is not a journal.

Only SQLite may open that file: closing any other descriptor of it drops this process's locks.
"""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from saga.errors import StoreUnavailable
from saga.journal.disk import require_one_name, sync_folder
from saga.journal.store import FORMAT, Access
from saga.journal.stores.machine_clock import MachineClock
from saga.journal.stores.migration import must_migrate, require_known, still_in_use
from saga.journal.stores.queries import load_queries
from saga.journal.stores.sqlite.locks import PATIENCE, NodeLocks, WriteLock
from saga.journal.stores.sqlite.place import Place

APPLICATION_ID = int.from_bytes(b"SAGA")
SCHEMA = load_queries(Path(__file__).with_name("schema.sql"))

_open: set["JournalFile"] = set()
_inherited: set[Path] = set()


class JournalFile:
    """One store's two connections and its locks. Each connection is used by a single thread."""

    reader: sqlite3.Connection
    writer: sqlite3.Connection
    lock: WriteLock
    nodes: NodeLocks
    place: Place

    def __init__(self, path: Path, clock: MachineClock) -> None:
        self.path = self._given = path
        self.clock = clock
        self._unlocked = False
        """It is read without locks, since its folder is read-only and nobody has it open."""

    def open_writer(self, access: Access) -> None:
        """Check the file and, unless it is only to be read, get ready to write."""
        # SQLite follows links, so every name of the file must lead to the same locks.
        self.path = Path(os.path.realpath(self.path))
        self._inspect(access)
        folder = self.path.with_name(f"{self.path.name}-locks")
        self.nodes = NodeLocks(folder)
        _open.add(self)
        if access == "read":
            return
        self.lock = WriteLock(folder)
        with self.lock:
            with suppress(FileExistsError):
                self.path.touch(mode=0o600, exist_ok=False)
            self.clock.share(folder / "clock")
            self.writer = self._connect("mode=rw")
            self.writer.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
            self._rewrite_wal()
            if self.writer.execute("PRAGMA page_count").fetchone() == (0,):
                self._create()
            if must_migrate(str(self.path), self._format(self.writer), access):
                self._migrate()
            self.writer.executescript(SCHEMA["writer"])
            if self.writer.execute("PRAGMA journal_mode").fetchone() != ("wal",):
                raise StoreUnavailable(
                    f"{self.path} cannot use SQLite's WAL mode. Keep the journal on a local disk."
                )
            self.writer.execute("PRAGMA user_version").fetchall()  # The first read makes the WAL.
            sync_folder(self.path.parent)  # SQLite syncs it too, but ignores a failure.
            self.place = Place(self._given, self._connect)
            self.place.verify(self.writer)

    def open_reader(self) -> int:
        """Get ready to read, and give the journal's format."""
        # SQLite reads a WAL by way of the -shm file, and cannot make one in a read-only folder.
        can_share = os.path.exists(f"{self.path}-shm") or os.access(self.path.parent, os.W_OK)
        if can_share:
            self.reader = self._connect("mode=ro")  # It never checkpoints, even on closing.
        elif os.path.exists(f"{self.path}-wal"):
            self.reader = self._connect("mode=ro&vfs=unix-none")
            self.reader.execute("PRAGMA locking_mode = EXCLUSIVE")  # Indexes the WAL in memory.
        else:
            self.reader = self._connect("mode=ro&immutable=1")
        self._unlocked = not can_share
        found = self._format(self.reader)
        if not hasattr(self, "place"):
            self.place = Place(self._given, self._connect)
        return found

    def check_read(self) -> None:
        """Refuse what was read from a file that has gone, or that changed with no lock held."""
        if not self.place.is_untouched() and self._unlocked:
            raise self.place.gone()

    def verify(self) -> None:
        with self.lock:
            self.place.verify(self.writer)

    def close_reader(self) -> None:
        if hasattr(self, "reader"):
            self.reader.close()

    def close_writer(self) -> None:
        if hasattr(self, "writer"):
            self.nodes.release()
            self.lock.patience = 1
            with suppress(OSError), self.lock:
                self.nodes.sweep()
                self.lock.notify()
                self.writer.close()
            # If the lock timed out, its holder has the file open, so this close cannot checkpoint.
            self.writer.close()
        _open.discard(self)
        self.clock.close()
        if hasattr(self, "lock"):
            self.lock.close()

    def _connect(self, options: str) -> sqlite3.Connection:
        return sqlite3.connect(
            f"{self.path.as_uri()}?{options}",
            uri=True,
            timeout=PATIENCE,
            isolation_level=None,
            cached_statements=256,
        )

    def _rewrite_wal(self) -> None:
        """Make the WAL durable as it reads now, before anything is built on it.

        A writer that died on a failed sync leaves a commit that can be read but never reaches the
        disk, and a power cut would then drop every commit after it. SQLite locks nothing in this
        file, so it is safe to open. Its write lock keeps out programs that know nothing of ours,
        such as Litestream, whose commit could otherwise be overwritten with the bytes before it.
        """
        self.writer.execute("BEGIN IMMEDIATE")
        with suppress(FileNotFoundError), open(f"{self.path}-wal", "r+b") as wal:
            while block := os.pread(wal.fileno(), 1 << 20, wal.tell()):
                wal.write(block)
            wal.flush()
            os.fsync(wal.fileno())
        self.writer.execute("ROLLBACK")

    def _create(self) -> None:
        """Write the schema before WAL mode begins, so that `_inspect` finds it without the WAL."""
        self.path.chmod(0o600)  # It may have been there, empty. SQLite's side files copy its mode.
        self.writer.executescript(
            f"BEGIN IMMEDIATE; PRAGMA application_id = {APPLICATION_ID};"
            f" PRAGMA user_version = {FORMAT}; {SCHEMA['schema']} {SCHEMA['unread']} COMMIT"
        )

    def _migrate(self) -> None:
        """Call it under the write lock, which a node of any version needs in order to register."""
        leased = self.writer.execute(SCHEMA["leased"], (self.clock.now(),)).fetchall()
        if alive := [node for (node,) in leased if self.nodes.is_held(node)]:
            raise still_in_use(str(self.path), alive)
        self.writer.executescript(
            f"BEGIN IMMEDIATE; {SCHEMA['migration']} {SCHEMA['unread']} COMMIT"
        )

    def _inspect(self, access: Access) -> None:
        """Refuse what is not ours, before anything is locked, recovered or made beside it."""
        path = self.path
        if sqlite3.sqlite_version_info < (3, 35):
            raise StoreUnavailable(
                f"The journal needs SQLite 3.35 or later, and this Python has"
                f" {sqlite3.sqlite_version}. Use a newer build of Python, or a log:// journal."
            )
        if path in _inherited:
            raise StoreUnavailable(
                f"This process was forked while {path} was open, so SQLite cannot lock it here."
                " Open the runtime after forking, or start processes with the 'spawn' method."
            )
        if not path.parent.is_dir():
            raise StoreUnavailable(
                f"The journal's folder {path.parent} does not exist. Create it, or fix the path."
            )
        if path.exists() and not path.is_file():
            raise StoreUnavailable(
                f"{path} is a directory or a device. Name a file, such as 'sagas.db' in a folder."
            )
        require_one_name(path)
        if path.exists() and path.stat().st_size:
            with closing(self._connect("mode=ro&immutable=1")) as header:
                # During a checkpoint the header may count more pages than the file has yet.
                # Without this pragma, SQLite would report that as corruption.
                header.execute("PRAGMA writable_schema = ON")
                self._format(header)
        elif access != "create":
            raise StoreUnavailable(
                f"There is no journal at {path}. Check the path; a Runtime makes it on first use."
            )

    def _format(self, connection: sqlite3.Connection) -> int:
        """Get the journal's format, or refuse a file that this version cannot read."""
        try:
            (application,) = connection.execute("PRAGMA application_id").fetchone()
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_NOTADB:
                raise
            application = None
        if application != APPLICATION_ID:
            raise StoreUnavailable(
                f"{self.path} is not a SQLite journal of sagas, and was left as it is."
                " Give the journal a file of its own, or put log:// before a line log's path."
            )
        found: int = connection.execute("PRAGMA user_version").fetchone()[0]
        require_known(str(self.path), found)
        return found


def unavailable(path: Path, error: sqlite3.Error | OSError) -> StoreUnavailable:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # The low byte is the primary code.
    if code == sqlite3.SQLITE_BUSY or isinstance(error, TimeoutError):
        fix = "Resume or end the process that holds its lock."
    elif code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        fix = "Restore it from a backup."
    else:
        fix = "Check that its disk has room, and that this user may write to it and its folder."
    return StoreUnavailable(f"The journal {path} is unavailable ({error}). {fix}")


def _disown_after_fork() -> None:
    """Keep a forked child from closing its parent's connections, or keeping its write lock."""
    while _open:
        import ctypes

        file = _open.pop()
        _inherited.add(file.path)
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(file))  # Never collected, not even at exit.
        if hasattr(file, "lock"):
            file.lock.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown_after_fork)
