"""Copies what is kept of each saga into a new file, a little at a time, while writes go on.

Sagas are copied in the order of their numbers, each as one append. A write to a saga that is
already copied is repeated in the new file. Other writes are picked up when their saga is copied.
"""

import os
import stat
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from saga.journal.lines import SEALED_HEADER
from saga.journal.store import Append
from saga.journal.stores.index import Index
from saga.journal.stores.log.file import LogFile
from saga.journal.stores.thread import Worker

STEP_SAGAS = 256
STEP_BYTES = 1024 * 1024
LEAST_DEAD_BYTES = 32 * 1024


def worth_compacting(file: LogFile) -> bool:
    return file.places.dead >= max(LEAST_DEAD_BYTES, file.end / 3)


def draft_of(log: Path) -> Path:
    return Path(f"{log}.compacting")


class Compaction:
    def __init__(self, old: LogFile, index: Index, worker: Worker) -> None:
        self.new = LogFile(draft_of(old.path), worker)
        self._old = old
        self._index = index
        self._worker = worker
        self._copied = 0
        self._missed: list[Append] = []

    def note(self, batch: Sequence[Append]) -> None:
        """Remember those of a durable batch's writes whose sagas are already copied."""
        for write in batch:
            if self._index.numbers[write.row.id] < self._copied:
                self._missed.append(
                    replace(write, row=replace(write.row), records=write.records[:])
                )

    async def copy_most(self) -> None:
        """Copy the sagas that there are now. The rest is left for `finish`."""
        await self._worker.call(self._create)
        await self.new.append_raw(SEALED_HEADER)
        await self._catch_up()
        await self._catch_up()  # What came in meanwhile, so that writers wait for less.

    async def finish(self) -> None:
        """Copy the rest and take the log's name. No write may run, and `trim` must follow."""
        await self._catch_up()
        await self.new.seal()
        await self._worker.call(self._rename)

    def abandon(self) -> None:
        self.new.close()
        draft_of(self._old.path).unlink(missing_ok=True)

    async def _catch_up(self) -> None:
        goal = len(self._index)
        while self._copied < goal:
            numbers = self._next_step(goal)
            index = self._index
            copies = [Append(index.row(n), [], labels=index.labels.of.get(n, ())) for n in numbers]
            self._copied = numbers.stop
            for copy, log in zip(copies, await self._old.read(numbers), strict=True):
                copy.records = log
            await self._write(copies)
            await self._repeat_missed()
        await self._repeat_missed()

    def _next_step(self, goal: int) -> range:
        stop, weight = self._copied, 0
        while stop < min(goal, self._copied + STEP_SAGAS) and weight < STEP_BYTES:
            weight += sum(size for _, size in self._old.places.spans(stop))
            stop += 1
        return range(self._copied, stop)

    async def _repeat_missed(self) -> None:
        missed, self._missed = self._missed, []
        for start in range(0, len(missed), STEP_SAGAS):
            await self._write(missed[start : start + STEP_SAGAS])

    async def _write(self, batch: list[Append]) -> None:
        for write, offset, size in await self.new.append(batch):
            self.new.places.add(self._index.numbers[write.row.id], offset, size, write.purge)

    def _create(self) -> None:
        self.new.path.unlink(missing_ok=True)
        self.new.open(os.O_RDWR | os.O_CREAT | os.O_EXCL)
        old = os.fstat(self._old.fd)
        # A purge run by root must leave the log to the app that owns it.
        with suppress(PermissionError):
            os.fchown(self.new.fd, old.st_uid, old.st_gid)
        os.fchmod(self.new.fd, stat.S_IMODE(old.st_mode))

    def _rename(self) -> None:
        self._old.check_in_place()
        self.new.path = self.new.path.replace(self._old.path)
