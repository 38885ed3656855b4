"""Makes a file's name durable, which syncing the file itself does not."""

import os
from collections.abc import Callable
from pathlib import Path


def sync_folder(path: Path, sync: Callable[[int], None] = os.fsync) -> None:
    folder = os.open(path, os.O_RDONLY)
    try:
        sync(folder)
    finally:
        os.close(folder)
