"""Keeps a runtime whose keys were forgotten from writing its app's sagas in plain text.

Apps may share a journal, and only some may encrypt. So the journal keeps the names of the sagas
that were given to runtimes with keys. They are looked up once, as a runtime opens, so that the
old nodes go on working during the deploy that brings the keys. But on a new journal, the runtime
that lacks them may only have been the first to open, so there it follows what others add.
"""

from collections.abc import Collection

from msgspec.structs import replace

from saga.admin.scan import folds_of
from saga.journal.fold import Fold
from saga.journal.journal import Journal
from saga.journal.store import Query


async def declare(journal: Journal, names: Collection[str]) -> None:
    await journal.witness.amend(lambda x: replace(x, encrypted=sorted({*x.encrypted, *names})))


async def needing_keys(journal: Journal, own_names: Collection[str]) -> set[str]:
    """Give the names that a runtime with no keys may not start. Its own go all together."""
    rows = await journal.store.find(Query(newest_first=True, limit=8))
    if not (rows or journal.witness.encrypted):
        return journal.witness.encrypted
    names = {*journal.witness.encrypted}
    # A journal that was imported or migrated shows it only by its sagas.
    short = {row.id: row.name for row in rows if row.length < 1000}  # A long log is slow to fold.
    async for saga_id, fold in folds_of(journal, [*short] if journal.store.place else []):
        if isinstance(fold, Fold) and fold.locked:
            names.add(short[saga_id])
    return names if names.isdisjoint(own_names) else names.union(own_names)


def no_keys(name: str) -> str:
    return (
        f"This runtime has no keys=, so it would write {name} in plain text, though that app's"
        " sagas are encrypted. Give it the other nodes' keys=, or keys=False if that is meant."
    )
