"""What the file stores need of a file's name: that it is durable, and the only one."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from saga.errors import StoreUnavailable


def sync_folder(path: Path, sync: Callable[[int], None] = os.fsync) -> None:
    """Make a file's name durable, which syncing the file itself does not."""
    folder = os.open(path, os.O_RDONLY)
    try:
        sync(folder)
    finally:
        os.close(folder)


def require_one_name(path: Path) -> None:
    """A journal's locks are beside it, so a process that used another name would not see them."""
    if path.is_file() and path.stat().st_nlink > 1:
        raise StoreUnavailable(
            f"{path} has a second hard link, through which a saga could run twice. Remove the other"
            " name, or use a copy. To share the journal, use a symlink or mount its folder."
        )
    if os.fsencode(path) in _mount_points():
        raise StoreUnavailable(
            f"{path} is itself a mount point, so the files that the journal keeps beside it would"
            " be neither shared nor kept. Mount its folder instead, as in `-v ./data:/data`."
        )


def _mount_points() -> list[bytes]:
    """`os.path.ismount` misses a bind mount within one file system. Only Linux has such mounts."""
    try:
        mounts = Path("/proc/self/mountinfo").read_bytes().split(b"\n")
    except OSError:
        return []
    points = [mount.split(b" ")[4] for mount in mounts if mount]
    return [re.sub(rb"\\([0-7]{3})", lambda code: bytes([int(code[1], 8)]), p) for p in points]
