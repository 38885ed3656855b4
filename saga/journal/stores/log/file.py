"""One open file of the line log, and where each saga's lines are in it."""

import fcntl
import os
import stat
import sys
from array import array
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path

import aiofiles

from saga.errors import StoreUnavailable
from saga.journal.disk import sync_folder
from saga.journal.lines import HEADER_LIMIT, HEADERS, Encoder, Scanner, check_header, records_in
from saga.journal.store import Append
from saga.journal.stores.index import Index
from saga.journal.stores.thread import WORTH_OVERLAP, Worker

Span = tuple[int, int]
"""An offset and a size."""


class Places:
    """For each saga, by its number in the index, a chain of the spans that its appends fill."""

    def __init__(self) -> None:
        self.dead = 0
        """How many bytes hold purged records, which compaction would drop."""
        self._latest = array("q")
        self._links = array("q")
        """Three entries for each append: its offset, its size, and the link before it or -1."""

    def add(self, number: int, offset: int, size: int, purge: bool) -> None:
        if number == len(self._latest):
            self._latest.append(-1)
        before = self._latest[number]
        if purge:
            self.dead += sum(size for _, size in self.spans(number))
            before = -1
        self._latest[number] = len(self._links)
        self._links.fromlist([offset, size, before])

    def spans(self, number: int) -> list[Span]:
        spans = []
        link = self._latest[number]
        while link >= 0:
            offset, size, link = self._links[link : link + 3]
            spans.append((offset, size))
        return spans[::-1]


class LogFile:
    """The descriptor is opened, written and closed on the worker, whose jobs run in order."""

    def __init__(self, path: Path, worker: Worker) -> None:
        self.path = path
        self.places = Places()
        self.fd = -1
        self.end = 0
        """The size of the whole writes. Nothing past it is ever shown or built upon."""
        self._lines = 1
        self._worker = worker

    def open(self, flags: int) -> None:
        # Without O_NONBLOCK, a named pipe would keep the call waiting for ever.
        self.fd = os.open(self.path, flags | os.O_NONBLOCK, 0o600)
        self._identity = os.fstat(self.fd)
        if not stat.S_ISREG(self._identity.st_mode):
            raise StoreUnavailable(f"{self.path} is not a file. Give the path of the log itself.")

    def close(self) -> None:
        fd, self.fd = self.fd, -1
        if fd >= 0:
            os.close(fd)

    def scanner(self) -> Scanner | None:
        """Check the header. None means that a crash came before the header was whole."""
        start = os.pread(self.fd, HEADER_LIMIT, 0)
        for header in HEADERS:
            begun = len(start) <= len(header) and header.startswith(start.rstrip(b"\0"))
            if begun and start != header:
                return None
        return Scanner(self.path, check_header(self.path, start))

    async def load(self, scanner: Scanner, index: Index) -> None:
        """Take in the writes that the scanner has not yet seen."""
        async with aiofiles.open(self.fd, "rb", closefd=False) as file:
            async for write in scanner.scan(file):
                for append, offset, size in write:
                    self.places.add(index.put(append), offset, size, append.purge)
        self.end, self._lines = scanner.end, scanner.lines

    async def append(self, batch: Sequence[Append]) -> Iterator[tuple[Append, int, int]]:
        """Write and sync, and give each append's offset and size, for `places`."""
        encoder = Encoder(self._lines)
        encoded = encoder.encode(batch)
        call = self._worker.overlap if len(batch) >= WORTH_OVERLAP else self._worker.call
        await call(self.write, b"".join(encoded), self.end)
        sizes = list(map(len, encoded))
        offsets = list(accumulate(sizes, initial=self.end))
        self.end, self._lines = offsets.pop(), encoder.lines
        return zip(batch, offsets, sizes, strict=True)

    async def seal(self) -> None:
        encoder = Encoder(self._lines)
        await self.append_raw(encoder.seal())
        self._lines = encoder.lines

    async def append_raw(self, data: bytes) -> None:
        await self._worker.call(self.write, data, self.end)
        self.end += len(data)

    def write(self, data: bytes, offset: int) -> None:
        rest = memoryview(data)
        while rest:
            written = os.pwrite(self.fd, rest, offset)
            rest, offset = rest[written:], offset + written
        self._worker.under_way()
        _sync(self.fd)

    def trim(self) -> None:
        """Make it durable that the file has this name, and ends with its last whole write."""
        os.ftruncate(self.fd, self.end)
        _sync(self.fd)
        sync_folder(self.path.parent, lambda folder: _sync(folder, metadata=True))

    def size_at_path(self, link: Path | None = None) -> int | None:
        """Get the file's size. None if its name has gone to another file."""
        named = os.stat(link or self.path)
        return named.st_size if os.path.samestat(named, self._identity) else None

    def check_in_place(self, link: Path | None = None) -> None:
        """Refuse to go on with a file that the next process would not find as it was written."""
        if self.size_at_path(link) != self.end:
            raise StoreUnavailable(
                f"Another program replaced or changed {self.path} while it was open. Put it back,"
                " or restart to go on from the file as it is now."
            )

    async def read(self, numbers: Sequence[int]) -> list[list[bytes]]:
        """Get the records that these sagas have at the moment of the call."""
        return await self._worker.call(self._read, [self.places.spans(n) for n in numbers])

    def _read(self, sagas: list[list[Span]]) -> list[list[bytes]]:
        return [[record for span in spans for record in self._records(*span)] for spans in sagas]

    def _records(self, offset: int, size: int) -> list[bytes]:
        lines = os.pread(self.fd, size, offset)
        records = records_in(lines)
        if records is None or len(lines) != size:
            raise StoreUnavailable(
                f"{self.path} has changed near byte {offset} since it was opened. Open it again to"
                " have it checked."
            )
        return records


def _sync(fd: int, *, metadata: bool = False) -> None:
    if sys.platform == "darwin":
        fcntl.fcntl(fd, fcntl.F_FULLFSYNC)  # There, fsync leaves the data in the drive's cache.
    elif metadata:
        os.fsync(fd)
    else:
        os.fdatasync(fd)
