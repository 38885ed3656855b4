"""Walks over many sagas with only a few of them in memory."""

import asyncio
from collections.abc import AsyncIterator

from msgspec.structs import replace

from saga.errors import StoreUnavailable
from saga.journal.fold import Fold
from saga.journal.journal import Journal
from saga.journal.store import Query, Row, Store

PAGE_SAGAS = 500
PAGE_BYTES = 4 << 20


async def row_pages(store: Store, query: Query) -> AsyncIterator[list[Row]]:
    """Yield every row that matches, `query.limit` at a time."""
    while rows := await store.find(query):
        yield rows
        if len(rows) < query.limit:
            return
        query = replace(query, after=rows[-1].id)


async def log_pages(store: Store, query: Query) -> AsyncIterator[dict[str, list[bytes]]]:
    """Yield the stored lines of every saga that matches, in order: fewer at once if they are big.

    A saga may have moved on since its row matched.
    """
    async for rows in row_pages(store, replace(query, limit=PAGE_SAGAS)):
        async for logs in _logs_of(store, [row.id for row in rows]):
            yield logs


async def folds_of(
    journal: Journal, ids: list[str]
) -> AsyncIterator[tuple[str, Fold | StoreUnavailable]]:
    """Yield each saga's fold, or why it has none: a damaged saga must not hide the others."""
    async for logs in _logs_of(journal.store, ids):
        for saga_id, lines in logs.items():
            try:
                yield saga_id, journal.codec.fold(saga_id, lines)
            except StoreUnavailable as damage:
                yield saga_id, damage
        await asyncio.sleep(0)  # A store in memory never waits, and leases must be renewed.


async def _logs_of(store: Store, left: list[str]) -> AsyncIterator[dict[str, list[bytes]]]:
    """Read in batches of about `PAGE_BYTES`, each sized by the weight of the one before."""
    size = 4
    while left:
        ids, left = left[:size], left[size:]
        found = await store.read(ids)
        weight = sum(len(line) for lines in found.values() for line in lines)
        size = max(1, min(8 * size, PAGE_SAGAS, len(ids) * PAGE_BYTES // weight))
        yield {saga_id: found[saga_id] for saga_id in ids}
