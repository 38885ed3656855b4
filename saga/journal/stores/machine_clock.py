"""The time of a journal that is a file: this machine's wall clock, kept from going back.

A step forward is followed at once, so that no deadline is set by the old time and judged by the
new. After a step back this clock runs on, a little slow, until the wall clock catches up.
The latest time is kept in a small file, so that all processes agree, and so does the next to start.
"""

import fcntl
import logging
import mmap
import os
import time
from contextlib import suppress
from pathlib import Path

logger = logging.getLogger("saga")

SLOW = 11 / 12
"""Its speed while it is ahead of the wall clock."""
FAR_AHEAD = 86_400
"""A stored time this many seconds ahead came from a broken clock, and is dropped at a restart."""
_SIZE = 8


class MachineClock:
    def __init__(self) -> None:
        self._latest = memoryview(bytearray(_SIZE)).cast("d")
        self._origin = -float("inf")
        self._descriptor = -1

    def now(self) -> float:
        """Any thread may call it. If two race, the stored time is at worst a moment older."""
        run, latest = time.monotonic() * SLOW, self._latest
        now = time.time()
        if now < self._origin + run:
            now = self._origin + run
        if now < latest[0]:
            now = latest[0]
        self._origin, latest[0] = now - run, now
        return now

    def share(self, path: Path) -> None:
        """Keep time with the other writers of the journal. Call it under the journal's lock."""
        self._descriptor = descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
        while (size := os.fstat(descriptor).st_size) < _SIZE:
            # On a full disk, a hole would be a SIGBUS later.
            os.pwrite(descriptor, bytes(_SIZE - size), size)
        latest = memoryview(mmap.mmap(descriptor, _SIZE)).cast("d")
        with suppress(BlockingIOError):  # Each process that has the file open holds a shared lock.
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if latest[0] > time.time() + FAR_AHEAD:
                latest[0] = 0.0
        fcntl.flock(descriptor, fcntl.LOCK_SH)
        self._latest = latest
        if (ahead := self.now() - time.time()) > 60:
            logger.warning(
                "This machine's clock was set back, so the journal's time is %.0f s ahead of it."
                " That wears off. To end it now, stop every node and delete %s.",
                ahead,
                path,
            )

    def close(self) -> None:
        self._latest = memoryview(bytearray(self._latest)).cast("d")  # This also ends the map.
        descriptor, self._descriptor = self._descriptor, -1
        if descriptor >= 0:
            os.close(descriptor)
