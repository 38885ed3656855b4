"""The line log's store.

The file holds the records and the rows, in the format of `saga.journal.lines`. Memory holds only
an index, which is rebuilt on opening, and updated once a write is durable.
"""

import asyncio
import logging
import os
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import filelock

from saga.errors import StoreUnavailable
from saga.journal.disk import require_one_name
from saga.journal.lines import HEADER, Scanner
from saga.journal.store import FORMAT, Access, Append, HasAWriter, Node
from saga.journal.stores.index import Index
from saga.journal.stores.indexed import IndexedStore, Leases, compare
from saga.journal.stores.log.compaction import Compaction, draft_of, worth_compacting
from saga.journal.stores.log.file import LogFile
from saga.journal.stores.log.nodes import NodesFile
from saga.journal.stores.machine_clock import MachineClock
from saga.journal.stores.migration import must_migrate, still_in_use
from saga.journal.stores.thread import Worker

logger = logging.getLogger("saga")

COMPACTION_RETRY = 60.0


class LogStore(IndexedStore):
    overlaps = True

    def __init__(self, path: Path) -> None:
        self.label = f"log://{path}"
        # Every way to spell the path must lead to one lock, and compaction must not replace a link.
        self._path = Path(os.path.realpath(path))
        self.place = str(self._path)
        self._given = path
        self._clock = MachineClock()
        self.local_time = self._clock.now

    async def open(self, access: Access) -> None:
        self._worker = Worker()
        self._file = LogFile(self._path, self._worker)
        self._rows = Index()
        self._scanner: Scanner | None = None
        self._nodes_file = NodesFile(self._path)
        self._leases = Leases()
        self._lock: filelock.BaseFileLock | None = None
        self._turn = asyncio.Lock()
        """Held while the file is appended to, trimmed, replaced or read to its end."""
        self._needs_repair = False
        """The file may hold a failed write, or its name may not be durable."""
        self._wrote = False
        self._compaction: Compaction | None = None
        self._compactor: asyncio.Task[None] | None = None
        self._compact_from = 0.0
        try:
            with self._disk_errors():
                await (self._follow() if access == "read" else self._take_over(access))
        except BaseException:
            await self._worker.close(self._close_files)
            raise
        self._access = access
        if access != "read":
            self._compact_if_worth_it()

    async def close(self) -> None:
        if self._access is None:
            return
        self._access = None
        try:
            # A program that opens the log only to purge it would otherwise never free any space.
            if self._compactor is not None and not self._compactor.done():
                await self._compactor
            async with self._turn:  # A call that is under way gets to finish.
                await self._seal()
        finally:
            await self._worker.close(self._close_files)

    async def now(self) -> float:
        self._require_open()
        return self._clock.now()

    async def append(self, batch: Sequence[Append]) -> Collection[str]:
        async with self._turn:
            self._require_open(to_write=True)
            won, lost = compare(self._rows, batch)
            with self._disk_errors():
                if self._needs_repair:
                    await self._repair()
                if won:
                    await self._write(won)
        return lost

    async def read(self, ids: Collection[str]) -> dict[str, list[bytes]]:
        numbers = (await self._index()).known(ids)
        with self._disk_errors():
            return dict(zip(numbers, await self._file.read(list(numbers.values())), strict=True))

    async def changed(self) -> None:
        if self._access == "read":
            await asyncio.sleep(0.25)  # The writer does not notify readers.
        else:
            await asyncio.Event().wait()

    async def renew(self, node: Node, lease: float) -> bool:
        self._require_open(to_write=True)
        was_alive = self._leases.renew(node, lease, await self.now())
        await self._publish_nodes()
        return was_alive

    async def forget(self, node_id: str, *, listed: bool = False) -> None:
        self._require_open(to_write=True)
        self._leases.forget(node_id, listed)
        await self._publish_nodes()

    async def nodes(self) -> list[Node]:
        now = await self.now()
        if self._access == "read":
            with self._disk_errors():
                self._leases = await self._worker.call(self._nodes_file.load)
        return self._leases.at(now)

    async def _index(self) -> Index:
        self._require_open()
        if self._access == "read" or self._needs_repair:
            async with self._turn:
                self._require_open()
                with self._disk_errors():
                    if self._access == "read":
                        await self._follow()
                    elif self._needs_repair:
                        # The index omits the failed write. Unless it is cut from the file before
                        # anyone is told so, a crash could bring it back.
                        await self._repair()
        return self._rows

    async def _write(self, batch: list[Append]) -> None:
        file, put = self._file, self._rows.put
        file.check_in_place(self._given)
        try:
            placed = await file.append(batch)
        except BaseException as error:
            self._needs_repair = True
            if isinstance(error, OSError):
                with suppress(OSError):
                    await self._repair()
            raise
        self._wrote = True
        for write, offset, size in placed:
            file.places.add(put(write), offset, size, write.purge)
        if self._compaction is not None:
            self._compaction.note(batch)
        self._compact_if_worth_it()

    async def _seal(self) -> None:
        """Mark the last write whole, so that later damage to it is not taken for a torn write."""
        if self._wrote and not self._needs_repair:
            with suppress(OSError, StoreUnavailable):  # The log is valid without a seal.
                self._file.check_in_place()
                await self._file.seal()

    async def _repair(self) -> None:
        # After a failed sync, a second one can succeed though the data is lost. So cut it off.
        await self._worker.call(self._file.trim)
        self._needs_repair = False

    async def _take_over(self, access: Access) -> None:
        scanner = await self._worker.call(self._open_to_write, access)
        await self._file.load(scanner, self._rows)
        await self._worker.call(self._settle, scanner)

    def _open_to_write(self, access: Access) -> Scanner:
        require_one_name(self._path)
        # A first look, so that no lock file is left beside a file that is not ours.
        is_old = False
        if access != "create" or self._path.exists():
            self._file.open(os.O_RDWR)
            if scanner := self._file.scanner():
                if scanner.is_export:  # It lacks the ledgers that keep locks.
                    raise StoreUnavailable(
                        f"{self._path} is an export, which can only be read. Run `saga import` to"
                        " copy it into a journal."
                    )
                is_old = must_migrate(self.label, scanner.format, access)
            elif access != "create":
                raise self._missing()
            self._file.close()
        elif not self._path.parent.is_dir():
            raise self._missing()
        self._lock = filelock.FileLock(
            f"{self._path}.lock", mode=0o600, thread_local=False, fallback_to_soft=False
        )
        try:
            self._lock.acquire(blocking=False)
        except filelock.Timeout:
            if is_old:
                raise still_in_use(self.label, ["another writer"]) from None
            raise HasAWriter(
                f"{self.label} is already open for writing, and a line log has one writer at a"
                " time. Stop the other one, or use SQLite, which several processes can share."
            ) from None
        self._clock.share(Path(f"{self._path}.clock"))
        self._file.open(os.O_RDWR | os.O_CREAT)
        if scanner := self._file.scanner():
            return scanner
        with suppress(PermissionError):  # The file may have been there already, empty.
            os.fchmod(self._file.fd, 0o600)
        self._file.write(HEADER, 0)
        return Scanner(self._path, HEADER)

    def _settle(self, scanner: Scanner) -> None:
        """Make what was read durable, before anything is built on it."""
        file = self._file
        # The last writer may have died after a failed sync. That leaves pages which can be read
        # but count as clean, so only writing them again gets them to the disk.
        file.write(os.pread(file.fd, scanner.end - scanner.start, scanner.start), scanner.start)
        self._migrate()
        file.trim()
        if scanner.torn:
            logger.warning("%s: dropped a torn write from line %d", self.label, scanner.lines + 1)
        draft_of(self._path).unlink(missing_ok=True)
        self._leases = self._nodes_file.load()
        self._leases.bury(self._leases.nodes)

    def _migrate(self) -> None:
        """Put this format in the header, whether that is sealed or not.

        No checksum covers it, and one digit changes, which cannot tear. It is written even if it
        reads right, since the last writer's sync of it may have failed.
        """
        self._file.write(HEADER.rstrip(), 0)
        self.format = FORMAT

    async def _follow(self) -> None:
        """Read what the writer has added, or start over if it replaced or cut the file."""
        scanner, self._scanner = self._scanner, None
        size = None if scanner is None else await self._worker.call(self._size_if_same, scanner)
        if scanner is None or size is None:
            old, self._file, self._rows = self._file, LogFile(self._path, self._worker), Index()
            scanner = await self._worker.call(self._open_to_read, old)
        if size != scanner.end:
            await self._file.load(scanner, self._rows)
        self._scanner = scanner

    def _size_if_same(self, scanner: Scanner) -> int | None:
        # The writer takes back a write whose sync fails, and we may have read it by then.
        line = scanner.last_line
        same = os.pread(self._file.fd, len(line), scanner.end - len(line)) == line
        return self._file.size_at_path() if same else None

    def _open_to_read(self, old: LogFile) -> Scanner:
        old.close()
        self._file.open(os.O_RDONLY)
        if scanner := self._file.scanner():
            self.format = scanner.format
            return scanner
        raise self._missing()

    def _compact_if_worth_it(self) -> None:
        if not worth_compacting(self._file) or self._access is None:
            return
        idle = self._compactor is None or self._compactor.done()
        if idle and time.monotonic() >= self._compact_from:
            self._compactor = asyncio.create_task(self._compact(), name="saga compaction")

    async def _compact(self) -> None:
        try:
            while worth_compacting(self._file):
                await self._compact_once()
        except (OSError, StoreUnavailable) as error:
            self._compact_from = time.monotonic() + COMPACTION_RETRY
            logger.warning("%s: could not compact, and will try later: %s", self.label, error)

    async def _compact_once(self) -> None:
        old = self._file
        self._compaction = compaction = Compaction(old, self._rows, self._worker)
        try:
            await compaction.copy_most()
            async with self._turn:
                await compaction.finish()
                self._file, self._needs_repair = compaction.new, True
                await self._worker.call(old.close)
                await self._repair()
        finally:
            self._compaction = None
            if self._file is old:
                await self._worker.call(compaction.abandon)

    async def _publish_nodes(self) -> None:
        with self._disk_errors():
            await self._worker.call(self._nodes_file.publish, list(self._leases.nodes.values()))

    def _close_files(self) -> None:
        with suppress(OSError):  # Every write was synced, so an error here tells nothing new.
            self._file.close()
        self._nodes_file.close()
        self._clock.close()
        if self._lock is not None:
            self._lock.release()

    @contextmanager
    def _disk_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if isinstance(error, FileNotFoundError) and not self._path.exists():
                raise self._missing() from error
            raise StoreUnavailable(f"Cannot use the journal {self.label}: {error}.") from error

    def _missing(self) -> StoreUnavailable:
        if not self._path.parent.is_dir():
            return StoreUnavailable(
                f"The folder {self._path.parent} does not exist, so it cannot hold the journal"
                f" {self.label}. Make the folder, or check the path."
            )
        return StoreUnavailable(
            f"There is no journal at {self.label}. Check the path; a Runtime makes a new one."
        )
