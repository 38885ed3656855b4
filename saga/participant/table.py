"""The barrier's one table. Its SQL is in `table.sql`."""

import time
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from saga.journal.stores.queries import load_queries
from saga.participant.databases import Database

SQL = load_queries(Path(__file__).with_name("table.sql"))


class State(StrEnum):
    STARTED = "started"  # Only inside the transaction that made the row.
    DONE = "done"
    REFUSED = "refused"  # Of a step: it had no effect, and is closed.
    UNDONE = "undone"  # Of a step: it had an effect, and its undo has come.
    BROKEN = "broken"  # Work ended the transaction itself, so nobody knows what it left.


class Row(NamedTuple):
    state: State
    fingerprint: str
    reply: str | None


async def exists(db: Database) -> bool:
    """Look for the table, and note in `db.place` where it is."""
    found = await db.execute(SQL[f"locate_in_{db.dialect}"])
    db.place = found[0][0] if found else ""
    return bool(found)


async def create(db: Database) -> None:
    if db.dialect == "postgresql":
        await db.execute(SQL["one_creator_in_postgresql"])
        if await exists(db):
            return
    await db.execute(SQL["create_table"])
    await db.execute(SQL["create_index"])


async def lock(db: Database, digest: str, fingerprint: str = "") -> Row:
    """Hold a row until the transaction ends. One that was not there comes back as STARTED."""
    [row] = await db.execute(SQL["lock"], digest=digest, fingerprint=fingerprint, now=_now())
    # sqlite3 gives bytes where the connection's text_factory says so.
    state, fingerprint, reply = (v.decode() if isinstance(v, bytes) else v for v in row)
    return Row(State(state), fingerprint, reply)


async def write(db: Database, step: str, step_state: State, id: str, row: Row) -> None:
    await db.execute(
        SQL["write"],
        step=step,
        step_state=step_state.value,
        id=id,
        state=row.state.value,
        fingerprint=row.fingerprint,
        reply=row.reply,
        now=_now(),
    )


async def drop_some_replies(db: Database, before: float) -> int:
    return len(await db.execute(SQL["purge"], before=int(before * 1000)))


def _now() -> int:
    return int(time.time() * 1000)
