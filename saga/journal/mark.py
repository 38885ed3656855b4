"""The last write that this machine has seen in a journal, kept where no restore of that reaches.

The file is mapped into memory, so that a write costs no system call and outlives its process. It is
never synced. A power cut can leave it older than the journal, or spoilt, which proves nothing.
"""

import hashlib
import logging
import mmap
import os
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, repeat
from pathlib import Path
from zlib import crc32

from msgspec import Struct, json

logger = logging.getLogger("saga")

SLOT, SLOTS = 4096, 4
"""The first is for the journal that is there now, and the others for those that were before it."""
SIZE = SLOT * SLOTS


class Sighting(Struct, array_like=True, frozen=True, gc=False):
    """A saga's log was this long, with a last record of this time."""

    id: str
    length: int
    at: float


class Seen(Struct, array_like=True, gc=False):
    first_id: str
    first_created: float
    """The journal's first saga, by id and time, tells it from another at the same place."""
    last: Sighting


class Mark:
    """If no folder can hold its file, it reads as empty and ignores writes."""

    def __init__(self, place: str | None) -> None:
        self._map: mmap.mmap | None = None
        if place is None:
            return
        name = hashlib.sha256(os.fsencode(place)).hexdigest()[:32]
        for folder in _folders(place):
            with suppress(OSError, ValueError):
                self._map = _mapped(folder, name)
                return
        logger.warning(
            "A restore of the journal %s would go unnoticed, since no folder can keep its mark."
            " Set XDG_STATE_HOME to one that this user may write to.",
            place,
        )

    def read(self) -> list[Seen]:
        found = []
        for start in range(0, SIZE, SLOT):
            line = self._map[start : start + SLOT].partition(b"\n")[0] if self._map else b""
            checksum, _, text = line.partition(b" ")
            if text and checksum == b"%08x" % crc32(text):
                found.append(json.decode(text, type=Seen))
        return found

    def keep(self, present: Seen | None, earlier: list[Seen]) -> None:
        """Write every slot. Earlier journals are kept, since one may be restored from a backup."""
        for slot, seen in zip(range(SLOTS), chain([present], earlier, repeat(None)), strict=False):
            self.write(seen, slot * SLOT)

    def write(self, seen: Seen | None, start: int = 0) -> None:
        if self._map is not None:
            text = json.encode(seen) if seen else b""
            line = b"%08x %b\n" % (crc32(text), text)
            if len(line) <= SLOT:  # If it does not fit, the older mark stays, and is still true.
                self._map[start : start + len(line)] = line

    def close(self) -> None:
        if self._map is not None:
            self._map.close()
        self._map = None


def _folders(place: str) -> Iterator[Path]:
    if os.path.isabs(given := os.environ.get("XDG_STATE_HOME", "")):
        yield Path(given, "saga")
    temporary = None
    with suppress(OSError):
        temporary = Path(tempfile.gettempdir()).resolve()
    # The journals that tests make in the temporary folder must leave nothing in the home folder.
    home = os.path.expanduser("~")
    if os.path.isabs(home) and not (temporary and Path(place).is_relative_to(temporary)):
        yield Path(home, ".local", "state", "saga")
    if temporary:
        yield temporary / f"saga-{os.getuid()}"


def _mapped(folder: Path, name: str) -> mmap.mmap:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if folder.lstat().st_uid != os.getuid():
        raise PermissionError(f"{folder} is another user's")
    with open(os.open(folder / name, os.O_RDWR | os.O_CREAT, 0o600), "r+b", buffering=0) as file:
        # Real bytes and no hole, since a full disk would answer a write to a hole with SIGBUS.
        if os.fstat(file.fileno()).st_size < SIZE:
            file.write(bytes(SIZE))
        return mmap.mmap(file.fileno(), SIZE)
