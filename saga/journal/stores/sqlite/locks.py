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

# The gate's file holds a counter of notifications, then when the writer who has waited longest
# began to wait, and when it last tried.
_BELL = struct.Struct("Q")
_WAITER = struct.Struct("dd")
_SIZE = _BELL.size + _WAITER.size
_HUNGRY = 0.025
_ABSENT = 0.02


class Gate:
    """Lets one connection at a time write or checkpoint.

    SQLite's own lock leaves checkpoints out, and in most of its releases a checkpoint that meets
    a write can corrupt the file. That lock is not fair either, and this one is.
    """

    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, exist_ok=True)
        path = folder / "gate"
        # The map keeps a copy of its descriptor, so the lock gets one of its own.
        with open(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+b") as file:
            if path.stat().st_size < _SIZE:
                file.truncate(_SIZE)
            self._shared = mmap.mmap(file.fileno(), _SIZE)
        self._descriptor = os.open(path, os.O_RDWR)
        self._heard = self._rings()
        self.patience = PATIENCE

    def __enter__(self) -> None:
        began = now = time.monotonic()
        while True:
            # A place in the queue lapses unless it is kept up, so a frozen waiter holds up nobody.
            first, tried = _WAITER.unpack_from(self._shared, _BELL.size)
            behind = first < began and abs(now - tried) < _ABSENT
            must_yield = behind and now - first > _HUNGRY
            if not must_yield and lock_descriptor(self._descriptor, blocking=False):
                if first == began:
                    _WAITER.pack_into(self._shared, _BELL.size, 0, 0)
                return
            if not behind:
                _WAITER.pack_into(self._shared, _BELL.size, began, now)
            if now - began > self.patience:
                raise TimeoutError(f"locked for over {self.patience:g} s")
            time.sleep(0.002 if behind or now - began > 1 else 0.0001)
            now = time.monotonic()

    def __exit__(self, *_: object) -> None:
        unlock_descriptor(self._descriptor)

    def ring(self) -> None:
        """Tell the others that there is news. Call it inside the gate, after the commit."""
        rings = self._rings()
        _BELL.pack_into(self._shared, 0, rings + 1)
        if self._heard == rings:
            self._heard = rings + 1

    def rang(self) -> bool:
        """Say whether another store rang since the last call. It makes no system call."""
        heard, self._heard = self._heard, self._rings()
        return heard != self._heard

    def _rings(self) -> int:
        rings: int = _BELL.unpack_from(self._shared)[0]
        return rings

    def close(self) -> None:
        self._shared.close()
        os.close(self._descriptor)


class NodeLocks:
    """A file for each node, locked for as long as its process lives.

    Files are made and removed only inside the gate, so that no sweep can fall between the making
    of a file and its locking.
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
    """Probe a lock without making its file. When in doubt, the lease decides."""
    try:
        with path.open("rb", buffering=0) as file:
            if not lock_descriptor(file.fileno(), blocking=False):
                return True
            unlock_descriptor(file.fileno())
    except OSError as error:
        return not isinstance(error, FileNotFoundError)
    return False
