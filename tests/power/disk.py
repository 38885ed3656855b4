"""Replays the shim's trace, to tell what a power cut at any moment would have left."""

from collections import defaultdict
from dataclasses import dataclass


class File:
    def __init__(self):
        self.synced = b""
        self.pending = []
        """Each is an offset, and the bytes to write there or None to truncate."""

    def with_pending(self, share):
        """Give its content if this share of the bytes that wait for a sync reached the disk."""
        content = bytearray(self.synced)
        budget = int(share * sum(len(data or b"") for _, data in self.pending))
        for offset, data in self.pending if share else ():
            content.extend(bytes(max(0, offset - len(content))))
            if data is None:
                del content[offset:]
                continue
            content[offset : offset + min(budget, len(data))] = data[:budget]
            if (budget := budget - len(data)) < 0:
                break
        return bytes(content)


class Disk:
    """Nothing is durable until it is synced: neither a file's bytes nor its name.

    A failed sync loses its bytes, as on Linux: they can still be read, and no later sync writes
    them. With `failed_syncs_land` they reach the disk in spite of the error.
    """

    def __init__(self, failed_syncs_land=False):
        self._failed_syncs_land = failed_syncs_land
        self._files = defaultdict(File)
        self._names = self._synced_names = {}

    def synced(self):
        return {name: file.synced for name, file in self._synced_names.items()}

    def torn(self):
        """The disk got ahead by itself: it has the latest names, and half of the unsynced bytes."""
        return {name: file.with_pending(0.5) for name, file in self._names.items()}

    def write(self, inode, offset, data):
        self._files[inode].pending.append((offset, bytes.fromhex(data)))

    def truncate(self, inode, size):
        self._files[inode].pending.append((size, None))

    def sync(self, inode):
        file = self._files[inode]
        file.synced, file.pending = file.with_pending(1), []

    def failed_sync(self, inode):
        if self._failed_syncs_land:
            self.sync(inode)
        file = self._files[inode]
        file.pending = [(size, data) for size, data in file.pending if data is None]

    def names(self, inodes):
        self._names = {name: self._files[inode] for name, inode in inodes.items()}

    def sync_names(self, inodes):
        self.names(inodes)
        self._synced_names = self._names

    def gone(self, inode):
        self._files.pop(inode, None)

    def fault(self):
        pass


@dataclass
class Cut:
    where: str
    files: dict[str, bytes]
    seen: list
    """What had happened in the outside world by then."""


def cuts(trace, disk):
    """Cut the power just before each sync, in the middle of it, just after it, and at the end."""
    seen = []
    for number, (kind, *details) in enumerate(trace):
        if kind == "world":
            seen = [*seen, details]
            continue
        is_sync = kind in ("sync", "sync_names", "failed_sync")
        if is_sync:
            yield Cut(f"before event {number}", disk.synced(), seen)
            yield Cut(f"during event {number}", disk.torn(), seen)
        getattr(disk, kind)(*details)
        if is_sync:
            yield Cut(f"after event {number}", disk.synced(), seen)
    yield Cut("at the end", disk.synced(), seen)


def distinct(cuts):
    last = []
    for cut in cuts:
        if (cut.files, cut.seen) not in last:
            last = [*last[-2:], (cut.files, cut.seen)]
            yield cut
