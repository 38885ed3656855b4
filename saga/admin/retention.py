"""Replaces the records of sagas that ended long ago by tombstones.

Each saga is one append, so a purge that dies leaves it whole or gone. A saga that a step called is
kept while that step may be repeated: the repeat would find a tombstone in place of its answer, and
its own saga would fail with the called one's effects left standing. One that is being reversed is
kept too, and so is the child of a committed saga that is still there, whose reversal may need it.
"""

import asyncio
import logging
import math
from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass
from functools import partial

from saga.admin.scan import log_pages
from saga.errors import StoreUnavailable
from saga.journal.codec import NewerRecord
from saga.journal.fold import Fold
from saga.journal.journal import Journal
from saga.journal.records import Purged
from saga.journal.rounds import path_of, round_at, round_id
from saga.journal.store import FINISHED, ROUND, UNFINISHED, Query, Store

logger = logging.getLogger("saga")

PURGEABLE = (*FINISHED, ROUND)

CLOCK_SLACK = 60.0
"""How far the nodes' readings of the store's clock are allowed to disagree."""


@dataclass
class Swept:
    purged: int = 0
    needed: int = 0
    """Old enough, but kept for a saga that may call them again, or reverse them."""
    unread: int = 0
    """Kept until a person has dealt with their unread signals."""
    damaged: int = 0
    newer: int = 0
    """Written by a newer version, and so left alone."""


async def purge(
    journal: Journal,
    age: float,
    *,
    name: str | None = None,
    states: Collection[str] = PURGEABLE,
    dry_run: bool = False,
) -> AsyncIterator[Swept]:
    """Purge what ended more than `age` seconds ago, and yield the totals after each batch."""
    store, swept = journal.store, Swept()
    before = await store.now() - age
    began = [count.oldest for count in await store.counts() if count.oldest is not None]
    oldest_unfinished = min(began, default=math.inf)
    query = Query(states=states, name=name, created_before=before, updated_before=before)
    as_if_purged: set[str] = set()
    async for logs in log_pages(store, query):
        folds = _readable(journal, logs, swept)
        swept.unread += sum(map(_owes_an_account, folds.values()))
        left = {id: x for id, x in folds.items() if _tombstone(x, 0) and not _owes_an_account(x)}
        while left:  # once for each generation
            needed = await _needed(store, left, oldest_unfinished, before, as_if_purged)
            if not (ripe := {id: left.pop(id) for id in [*left] if id not in needed}):
                break
            swept.purged += len(ripe) if dry_run else await _bury(journal, ripe)
            keepers = (id for id, fold in ripe.items() if fold.families or fold.reversed_by)
            as_if_purged.update(keepers if dry_run else ())
        swept.needed += len(left)
        yield swept


async def keep_purging(journal: Journal, keep: float, names: Collection[str | None]) -> None:
    """Purge now, and then rarely, since a search by age may read the index of all that is kept."""
    loop = journal.clock.loop
    while True:
        try:
            resumed = loop.time()
            for name in sorted(names, key=str):
                async for _ in purge(journal, keep, name=name):
                    # As long a pause as the batch took, so that live sagas get most of the store.
                    await asyncio.sleep(loop.time() - resumed)
                    resumed = loop.time()
        except StoreUnavailable as error:
            logger.warning("Could not purge old sagas, and will try later. %s", error)
        await asyncio.sleep(min(max(keep / 10, 1), 3600))


def _owes_an_account(fold: Fold) -> bool:
    """An unread signal may stand for a payment, of which the saga holds the only record.

    The sagas that format 1 finished are in no count of those, so no one would come for them.
    """
    return bool(fold.head and fold.head.format > 1 and fold.unaccounted)


def _tombstone(fold: Fold, now: float) -> Purged | None:
    head, end = fold.head, fold.end
    if head is None or end is None or fold.purged or fold.owes_word:
        return None
    return Purged(now, head.name, head.version, (fold.first or head).at, end.state, fold.length + 1)


async def _bury(journal: Journal, ripe: dict[str, Fold]) -> int:
    def bury(seen: Fold, fold: Fold) -> Purged | None:
        is_unchanged = fold.reversed_by == seen.reversed_by
        return _tombstone(fold, journal.clock.now()) if is_unchanged else None

    writes = [journal.writer.log(id).write(partial(bury, seen)) for id, seen in ripe.items()]
    return sum(record is not None for record in await asyncio.gather(*writes))


def _readable(journal: Journal, logs: dict[str, list[bytes]], swept: Swept) -> dict[str, Fold]:
    folds = {}
    for saga_id, lines in logs.items():
        try:
            folds[saga_id] = journal.codec.fold(saga_id, lines)
        except StoreUnavailable as error:
            logger.warning("%s It was not purged.", error)
            if isinstance(error, NewerRecord):
                swept.newer += 1
            else:
                swept.damaged += 1
    return folds


async def _needed(
    store: Store, folds: dict[str, Fold], oldest_unfinished: float, before: float, gone: set[str]
) -> set[str]:
    """Find the sagas that another may yet call from a step or an undo, or reverse."""
    parents = {saga_id: _parents_of(fold) for saga_id, fold in folds.items()}
    asked = {log for each in parents.values() for parent in each for log in parent or ()}
    rows = await store.rows(asked) if asked else []
    states = {row.id: row.state for row in rows}
    committed = {row.id: row.updated for row in rows if row.state == "done" and row.id not in gone}

    def is_needed(child: str, parent: tuple[str, str] | None) -> bool:
        if parent and parent[0] in states:
            # Two sagas may have joined each other, so one that only joined lets go as it ages.
            since = -math.inf if parent[0] == _starter_of(folds[child]) else before
            may_reverse = parent[0] in committed and committed[parent[0]] >= since
            return (states[parent[0]] in UNFINISHED or may_reverse) and parent[1] not in states
        if parent and parent[0] == folds[child].reversed_by:  # Its reversal has no log yet.
            return True
        # Format 1 names no parent, so it may be any saga that began earlier.
        head = folds[child].head
        return head is not None and oldest_unfinished <= head.at + CLOCK_SLACK

    return {child for child, each in parents.items() if any(is_needed(child, p) for p in each)}


def _starter_of(fold: Fold) -> str:
    if fold.reversal:
        return fold.reversal.of
    return ((fold.head.called_by if fold.head else None) or "").rpartition("#")[0]


def _parents_of(fold: Fold) -> list[tuple[str, str] | None]:
    """List the sagas that may call this one again. None stands for a caller that is not named.

    Each comes as its id, and the id of the log that keeps the calling round once that is over.
    """
    keys: list[str | None] = [*fold.watchers]
    if fold.head and (fold.head.called_by or fold.head.from_step) and not fold.round_of:
        keys.append(fold.head.called_by)
    if fold.reversed_by:
        keys.append(f"{fold.reversed_by}#")
    if fold.reversal:  # Whoever may ask to reverse the original again must find it.
        keys.append(f"{fold.reversal.of}#{path_of(fold.reversal.round)}")
    calls = (key.rpartition("#") if key else None for key in keys)
    return [call and (call[0], round_id(call[0], round_at(call[2]))) for call in calls]
