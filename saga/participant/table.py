"""The barrier's one table, in SQL that SQLite and PostgreSQL both accept."""

import time
from enum import StrEnum
from typing import NamedTuple

from saga.participant.databases import Database

_CREATE = (
    """CREATE TABLE IF NOT EXISTS saga_barrier (
        digest TEXT PRIMARY KEY,
        state TEXT NOT NULL,
        fingerprint TEXT NOT NULL,
        reply TEXT,
        written BIGINT NOT NULL
    )""",
    """CREATE INDEX IF NOT EXISTS saga_barrier_replies
        ON saga_barrier (written) WHERE reply IS NOT NULL""",
)
_LOCATE = {
    "sqlite": """
        SELECT (SELECT file FROM pragma_database_list WHERE name = 'main')
        FROM sqlite_master WHERE name = 'saga_barrier'""",
    "postgresql": """
        SELECT concat_ws(' ', pg_postmaster_start_time(), current_database(), CAST(found AS oid))
        FROM to_regclass('saga_barrier') AS found WHERE found IS NOT NULL""",
}
# IF NOT EXISTS does not see a table that another transaction is still creating.
_ONE_CREATOR = "SELECT pg_advisory_xact_lock(hashtext('saga_barrier'))"

# Rows are only ever reached by upserts. An upsert sees the newest row or fails, at every isolation
# level, and takes none of the predicate locks by which unrelated keys would abort each other.
_LOCK = """
    INSERT INTO saga_barrier VALUES (:digest, 'started', :fingerprint, NULL, :now)
    ON CONFLICT (digest) DO UPDATE
    SET state = CASE saga_barrier.state WHEN 'started' THEN 'broken' ELSE saga_barrier.state END,
        written = excluded.written
    RETURNING state, fingerprint, reply"""
_WRITE = """
    INSERT INTO saga_barrier
    VALUES (:step, :step_state, '', NULL, :now), (:id, :state, :fingerprint, :reply, :now)
    ON CONFLICT (digest) DO UPDATE SET state = excluded.state, reply = excluded.reply"""
_PURGE = """
    UPDATE saga_barrier SET reply = NULL WHERE written < :before AND digest IN (
        SELECT digest FROM saga_barrier WHERE reply IS NOT NULL AND written < :before LIMIT 1000
    ) RETURNING digest"""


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
    found = await db.execute(_LOCATE[db.dialect])
    db.place = found[0][0] if found else ""
    return bool(found)


async def create(db: Database) -> None:
    if db.dialect == "postgresql":
        await db.execute(_ONE_CREATOR)
        if await exists(db):
            return
    for statement in _CREATE:
        await db.execute(statement)


async def lock(db: Database, digest: str, fingerprint: str = "") -> Row:
    """Hold a row until the transaction ends. One that was not there comes back as STARTED."""
    [row] = await db.execute(_LOCK, digest=digest, fingerprint=fingerprint, now=_now())
    # sqlite3 gives bytes where the connection's text_factory says so.
    state, fingerprint, reply = (v.decode() if isinstance(v, bytes) else v for v in row)
    return Row(State(state), fingerprint, reply)


async def write(db: Database, step: str, step_state: State, id: str, row: Row) -> None:
    await db.execute(
        _WRITE,
        step=step,
        step_state=step_state.value,
        id=id,
        state=row.state.value,
        fingerprint=row.fingerprint,
        reply=row.reply,
        now=_now(),
    )


async def drop_some_replies(db: Database, before: float) -> int:
    return len(await db.execute(_PURGE, before=int(before * 1000)))


def _now() -> int:
    return int(time.time() * 1000)
