"""Walks over many sagas with only a few of them in memory."""

from collections.abc import AsyncIterator

from msgspec.structs import replace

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
    size = 4
    async for rows in row_pages(store, replace(query, limit=PAGE_SAGAS)):
        while rows:
            ids, rows = [row.id for row in rows[:size]], rows[size:]
            found = await store.read(ids)
            weight = sum(len(line) for lines in found.values() for line in lines)
            size = max(1, min(2 * size, PAGE_SAGAS, len(ids) * PAGE_BYTES // weight))
            yield {saga_id: found[saga_id] for saga_id in ids}
