"""Export and import, in the line format. Records travel as stored, so sealed text stays sealed.

A copy can be older than the truth, and a saga that goes on from a stale copy may undo what has
since committed. So in the file and in the new journal, every unfinished saga ends in a hold.
Likewise, a schedule starts none of the ticks from before the import until a person has confirmed.

A move retires the old journal first, so that no node which still has its URL can run them too.
"""

import asyncio
from collections.abc import AsyncIterator, Collection
from contextlib import aclosing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from saga.admin.client import amend
from saga.admin.locks import restore, with_holders
from saga.admin.scan import PAGE_BYTES, PAGE_SAGAS, folds_of, log_pages, row_pages
from saga.admin.stats import schedules_of
from saga.admin.status import status_of
from saga.errors import DefinitionError
from saga.journal.codec import RecordCodec
from saga.journal.fold import Fold, lock_entries
from saga.journal.journal import Journal
from saga.journal.ledger import PREFIX
from saga.journal.lines import EXPORT_HEADER, Encoder, read_appends
from saga.journal.records import Carried, Compacted, Hold, Queued, Ticked
from saga.journal.schedules import LOG, NAME, Schedules
from saga.journal.standing import REOPENED, STANDING, Inquiry, Standing
from saga.journal.store import FINISHED, PURGED, ROUND, UNFINISHED, Append, Query, Store
from saga.status import LockStatus, State

NAMED_CONFLICTS = 20

Kept = dict[str, list[LockStatus]]
"""The sagas that stay held, each with the keys that had more holders than their limit."""

_codec = RecordCodec(None)


@dataclass
class Tally:
    """What an export or an import has done so far."""

    finished: int = 0
    held: int = 0
    tombstones: int = 0
    already_there: int = 0
    conflicts: int = 0
    conflict_ids: list[str] = field(default_factory=list)
    """The first few."""
    schedules: bool = False

    @property
    def seen(self) -> int:
        return self.finished + self.held + self.tombstones + self.already_there + self.conflicts

    def add(self, copy: Append) -> None:
        self.finished += copy.row.state in FINISHED
        self.held += copy.row.state in UNFINISHED
        self.tombstones += copy.row.state == PURGED


async def export(store: Store, tally: Tally) -> AsyncIterator[bytes]:
    """Yield the bytes of an export. Each saga is whole, as it was when its turn came."""
    encoder, now = Encoder(), await store.now()
    yield EXPORT_HEADER
    if schedules := await schedules_of(store):  # first, so that each tick in them has its saga
        is_move = Standing.of(await store.read([STANDING])).retired
        schedules = [replace(x, moved_at=is_move * (x.moved_at or x.through)) for x in schedules]
        yield b"".join(encoder.encode([_ledger_of(schedules, now)]))
    async for logs in log_pages(store, Query(states=(*UNFINISHED, *FINISHED, ROUND, PURGED))):
        batch = [
            _copy(saga_id, lines, now)
            for saga_id, lines in logs.items()
            if not saga_id.startswith(PREFIX)
        ]
        for copy in batch:
            tally.add(copy)
        yield b"".join(encoder.encode(batch))
    yield encoder.seal()


async def retire(journal: Journal) -> None:
    await check_stopped(journal.store)
    await journal.witness.amend(partial(replace, retired=True))


async def check_stopped(store: Store) -> None:
    if alive := sorted({node.name for node in await store.nodes() if node.alive}):
        raise DefinitionError(
            f"These nodes still have the journal open, and would go on after a move:"
            f" {', '.join(alive)}. Stop them, and run this again."
        )


async def reopen(store: Store) -> bool:
    """Take a move back, and say whether there was one. The sagas are held as after a restore."""
    origin, now = await store.origin(), await store.now()
    while (standing := Standing.of(await store.read_durably([STANDING]))).retired:
        standing.retired, standing.inquiry = False, Inquiry(now, REOPENED, {}, proven=True)
        batch = [standing.revised(origin, now)]
        for lines in (await store.read_durably([LOG])).values():
            fold = _codec.fold(LOG, lines)
            doubted = [
                replace(x, doubted=now, moved_at=x.through) for x in await schedules_of(store)
            ]
            fold.apply(whole := Compacted(now, fold.length + 1, [*doubted]))
            batch.append(Append(fold.row(LOG), _codec.lines(LOG, [whole]), purge=True))
        if not await store.append(batch):
            return True
    return False


async def read_export(path: Path, now: float) -> AsyncIterator[list[Append]]:
    """Yield an export's sagas in batches. Their rows come from the fold, not from the file."""
    batch: dict[str, Append] = {}
    weight = 0
    async with aclosing(read_appends(path)) as reads:
        async for read in reads:
            if read.expected or read.row.id in batch:
                raise DefinitionError(
                    f"{path} is a line log, not an export."
                    f" Make one from it first: saga export --url log://{path} FILE"
                )
            if read.row.id == LOG:
                ledger: Any = _codec.fold(LOG, read.records).ledger
                batch[LOG] = _ledger_of(ledger.entries(), now)
            else:
                batch[read.row.id] = _copy(read.row.id, read.records, now)
            weight += sum(map(len, read.records))
            if len(batch) >= PAGE_SAGAS or weight >= PAGE_BYTES:
                yield list(batch.values())
                batch, weight = {}, 0
    if batch:
        yield list(batch.values())


async def land(store: Store, batch: list[Append], tally: Tally) -> list[Queued]:
    """Add the sagas whose ids are new, and give their locks. Nothing stored is changed."""
    locks: list[Queued] = []
    lost = set(await store.append(batch))
    present = await store.read(lost) if lost else {}
    for copy in batch:
        if (saga_id := copy.row.id) == LOG:  # A journal that has schedules keeps its own.
            tally.schedules = saga_id not in lost
        elif saga_id not in lost:
            tally.add(copy)
            locks += _locks_of(copy, copy.records)
        elif saga_id in present and _covers(present[saga_id], copy):
            tally.already_there += 1
            locks += _locks_of(copy, present[saga_id])
        else:
            tally.conflicts += 1
            if len(tally.conflict_ids) < NAMED_CONFLICTS:
                tally.conflict_ids.append(saga_id)
    return locks


async def confirm(
    journal: Journal, ids: Collection[str], kept: Kept | None = None, *, force: bool = False
) -> int:
    """Let held sagas go on, and say how many. One whose lock did not keep others out is `kept`."""
    kept = {} if kept is None else kept
    holders = {
        saga_id: fold
        async for saga_id, fold in folds_of(journal, [*ids])
        if isinstance(fold, Fold) and fold.held and fold.bids and not fold.end
    }
    # An import that was cut short has not put their keys into the ledgers.
    await restore(journal, [x for each in holders.items() for x in lock_entries(*each) if x.holds])
    for saga_id, fold in () if force else holders.items():
        status = await with_holders(journal, status_of(saga_id, fold), fold)
        if shared := [lock for lock in status.locks if lock.overlaps]:
            kept[saga_id] = shared

    def free(fold: Fold) -> Hold | None:
        return Hold(journal.clock.now(), held=False) if fold.held and not fold.end else None

    freed = await asyncio.gather(
        *(amend(journal, saga_id, free) for saga_id in ids if saga_id not in kept)
    )
    return sum(record is not None for record in freed)


async def confirm_all(journal: Journal, kept: Kept | None = None) -> AsyncIterator[int]:
    """Confirm every held saga, and yield how many at each batch."""
    await journal.witness.settle()  # It may be the first to notice that the journal went back.
    for known in await schedules_of(journal.store):
        await journal.ledgers.change(NAME, Schedules, partial(_trusted, known.name))
    async for rows in row_pages(journal.store, Query(states=[State.STUCK.value], limit=100)):
        yield await confirm(journal, [row.id for row in rows], kept)


def _trusted(name: str, schedules: Schedules) -> tuple[Ticked | None, None]:
    known = schedules.by_name[name]
    trusted = replace(known, through=known.moved_at or known.through, doubted=0.0, moved_at=0.0)
    return trusted if known.doubted else None, None


def _ledger_of(schedules: list[Ticked], now: float) -> Append:
    whole = Compacted(now, 1, [replace(each, doubted=now) for each in schedules])
    return Append(Fold.of([whole]).row(LOG), _codec.lines(LOG, [whole]))


def _locks_of(copy: Append, lines: list[bytes]) -> list[Queued]:
    """An export has no ledgers of locks, so they are rebuilt from its sagas."""
    if copy.row.state not in UNFINISHED:
        return []
    return lock_entries(copy.row.id, _codec.fold(copy.row.id, lines))


def _copy(saga_id: str, lines: list[bytes], now: float) -> Append:
    """Make the one append that puts this saga into a journal that lacks it."""
    fold = _codec.fold(saga_id, lines := _from_the_start(saga_id, lines))
    if fold.purged:
        # A new id's log starts at length 0, so the tombstone forgets the records it replaced.
        alone = replace(fold.purged, length=1)
        fold, lines = Fold.of([alone]), _codec.lines(saga_id, [alone])
    elif not (fold.end or fold.held):
        fold.apply(hold := Hold(now, held=True))
        lines = [*lines, *_codec.lines(saga_id, [hold])]
    return Append(fold.row(saga_id), lines, labels=fold.labels)


def _from_the_start(saga_id: str, lines: list[bytes]) -> list[bytes]:
    """Renumber a later round's log from 1, since in the new journal no records come before it."""
    _, [first] = _codec.read(saga_id, lines[:1])
    if type(first) is not Carried:
        return lines
    return [*_codec.lines(saga_id, [replace(first, length=1)]), *lines[1:]]


def _covers(present: list[bytes], copy: Append) -> bool:
    """Whether the journal's saga is the copy's, as far on or further."""
    saga_id = copy.row.id
    if present == copy.records:
        return True
    ours = _codec.fold(saga_id, present)
    theirs, records = _codec.read(saga_id, copy.records)
    if ours.purged or theirs.purged:
        row = ours.row(saga_id)
        same = (row.name, row.created) == (copy.row.name, copy.row.created)
        return same and (theirs.end is None or ours.state is theirs.state)
    if ours.round > theirs.round:
        return ours.row(saga_id).created == copy.row.created
    history = copy.records[:-1] if isinstance(records[-1], Hold) else copy.records
    return _from_the_start(saga_id, present)[: len(history)] == history
