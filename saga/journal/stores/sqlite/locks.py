"""What the processes on one SQLite journal share beside it, in the folder `<journal>-locks`."""

import hashlib
import mmap
import os
import struct
import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, lock_descriptor, unlock_descriptor

PATIENCE = 30.0
"""Seconds to wait for another process, which may have been stopped in mid-write."""

# The lock's file is mapped into memory. It holds a counter of notifications, and then two times of
# the writer that has waited longest: when it began to wait, and when it last tried.
_COUNTER = struct.Struct("Q")
_WAITER = struct.Struct("dd")
_SIZE = _COUNTER.size + _WAITER.size
_HUNGRY = 0.025  # Once a writer has waited this long, later ones let it go first.
_ABSENT = 0.02  # A waiter that has not tried for this long loses its place: it may be frozen.


class WriteLock:
    """Lets one connection at a time write or checkpoint.

    SQLite's own lock leaves checkpoints out, and in most of its releases a checkpoint that meets
    a write can corrupt the file. That lock is not fair either, and this one is.
    """

    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, exist_ok=True)
        path = folder / "gate"  # Every release must lock the same file, so this name stays.
        # The map keeps a copy of its descriptor, so the lock gets one of its own.
        with open(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+b") as file:
            if path.stat().st_size < _SIZE:
                file.truncate(_SIZE)
            self._shared = mmap.mmap(file.fileno(), _SIZE)
        self._descriptor = os.open(path, os.O_RDWR)
        self._seen = self._count()
        self.patience = PATIENCE

    def __enter__(self) -> None:
        began = now = time.monotonic()
        while True:
            first, tried = _WAITER.unpack_from(self._shared, _COUNTER.size)
            behind = first < began and abs(now - tried) < _ABSENT
            must_yield = behind and now - first > _HUNGRY
            if not must_yield and lock_descriptor(self._descriptor, blocking=False):
                if first == began:
                    _WAITER.pack_into(self._shared, _COUNTER.size, 0, 0)
                return
            if not behind:
                _WAITER.pack_into(self._shared, _COUNTER.size, began, now)
            if now - began > self.patience:
                raise TimeoutError(f"locked for over {self.patience:g} s")
            time.sleep(0.002 if behind or now - began > 1 else 0.0001)
            now = time.monotonic()

    def __exit__(self, *_: object) -> None:
        unlock_descriptor(self._descriptor)

    def notify(self) -> None:
        """Tell other stores to look at the journal. Call it under the lock, after the commit."""
        count = self._count()
        _COUNTER.pack_into(self._shared, 0, count + 1)
        if self._seen == count:
            self._seen = count + 1

    def was_notified(self) -> bool:
        """Say whether another store notified since the last call. It makes no system call."""
        seen, self._seen = self._seen, self._count()
        return seen != self._seen

    def _count(self) -> int:
        count: int = _COUNTER.unpack_from(self._shared)[0]
        return count

    def close(self) -> None:
        self._shared.close()
        os.close(self._descriptor)


class NodeLocks:
    """A file for each node, locked for as long as its process lives.

    Files are made and removed only under the write lock, so that `sweep` cannot remove a file that
    has been made but not yet locked.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._held: dict[str, FileLock] = {}

    def is_held(self, node_id: str) -> bool:
        return _is_locked(self._path(node_id))

    def hold(self, node_id: str) -> bool:
        """Hold the node's lock, and say whether it was held already."""
        path = self._path(node_id)
        if node_id in self._held and path.exists():
            return True
        if removed := self._held.pop(node_id, None):
            removed.release()
        self.sweep()
        lock = FileLock(path, mode=0o600, thread_local=False, fallback_to_soft=False)
        lock.acquire(timeout=1, poll_interval=0.005)  # Someone may be probing it.
        self._held[node_id] = lock
        return False

    def others(self) -> dict[str, bool]:
        """Say of each other node's file whether it is locked."""
        own = {os.path.basename(lock.lock_file) for lock in [*self._held.values()]}
        with suppress(OSError):
            names = (x for x in os.listdir(self._folder) if x.endswith(".node") and x not in own)
            return {name: _is_locked(self._folder / name) for name in names}
        return {}

    def release(self) -> None:
        while self._held:
            self._held.popitem()[1].release()

    def sweep(self) -> None:
        """Remove the files of dead nodes."""
        for path in self._folder.glob("*.node"):
            if not _is_locked(path):
                with suppress(OSError):
                    path.unlink()

    def _path(self, node_id: str) -> Path:
        return self._folder / f"{hashlib.sha256(node_id.encode()).hexdigest()[:32]}.node"


def _is_locked(path: Path) -> bool:
    """Probe a lock without making its file. If that fails, say yes, so that the lease decides."""
    try:
        with path.open("rb", buffering=0) as file:
            if not lock_descriptor(file.fileno(), blocking=False):
                return True
            unlock_descriptor(file.fileno())
    except OSError as error:
        return not isinstance(error, FileNotFoundError)
    return False
