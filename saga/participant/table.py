"""The barrier's one table. Its SQL is in `table.sql`."""

import re
import time
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from saga.errors import DefinitionError
from saga.journal.stores.queries import load_queries
from saga.participant.databases import Database, Rows

SQL = load_queries(Path(__file__).with_name("table.sql"))


class State(StrEnum):
    STARTED = "started"  # Only inside the transaction that made the row.
    DONE = "done"
    REFUSED = "refused"  # Of a step: it had no effect, and is closed.
    UNDONE = "undone"  # Of a step: it had an effect, and its undo has come.
    IDLE = "idle"  # Of a step: its work has declined by its result, and has written nothing.
    UNSURE = "unsure"  # Of a step: its work could have written, has not, and has not said why.
    VOID = "void"  # Of a step: it had written nothing, and its undo has come.
    BROKEN = "broken"  # Work ended the transaction or was cut in two, so nobody knows what it left.


class Row(NamedTuple):
    state: State
    fingerprint: str
    reply: str | None


async def exists(db: Database) -> bool:
    """Look for the table, and note in `db` where it is."""
    found = await db.execute(SQL[f"locate_in_{db.dialect}"])
    if len(found) > 1 and not (found := [row for row in found if row[2]]):
        raise DefinitionError(
            "This database has a saga_barrier table in several schemas, and none of them is on the"
            " search_path. Put the right schema on it, or merge the tables into one."
        )
    db.place, schema, _ = found[0] if found else ("", "", None)
    db.table = _table_in(schema)
    return bool(found)


async def create(db: Database) -> None:
    if db.dialect == "postgresql":
        await db.execute(SQL["one_creator_in_postgresql"])
        if await exists(db):
            return
        [(schema,)] = await db.execute(SQL["home_in_postgresql"])
        db.table = _table_in(schema)
    await _run(db, "create_table")
    await _run(db, "create_index")


async def lock(db: Database, digest: str, fingerprint: str = "") -> Row:
    """Hold a row until the transaction ends. One that was not there comes back as STARTED."""
    [row] = await _run(db, "lock", digest=digest, fingerprint=fingerprint, now=_now())
    # sqlite3 gives bytes where the connection's text_factory says so.
    state, fingerprint, reply = (v.decode() if isinstance(v, bytes) else v for v in row)
    return Row(State(state), fingerprint, reply)


async def write(db: Database, step: str, step_state: State, id: str, row: Row) -> None:
    await _run(
        db,
        "write",
        step=step,
        step_state=step_state.value,
        id=id,
        state=row.state.value,
        fingerprint=row.fingerprint,
        reply=row.reply,
        now=_now(),
    )


async def changes(db: Database) -> Rows:
    """Give a value that changes whenever this transaction writes a row or alters the schema."""
    return await db.execute(SQL[f"changes_in_{db.dialect}"])


async def drop_some_replies(db: Database, before: float) -> int:
    return len(await _run(db, "purge", before=int(before * 1000)))


async def _run(db: Database, query: str, **values: object) -> Rows:
    return await db.execute(SQL[query].format(table=db.table), **values)


def _table_in(schema: str) -> str:
    if not schema:
        return "saga_barrier"
    # In escapes, since a driver would take a colon or a percent sign for a placeholder.
    name = re.sub(r"[^\w -]", lambda odd: f"\\+{ord(odd[0]):06X}", schema)
    return f'{"" if name == schema else "U&"}"{name}".saga_barrier'


def _now() -> int:
    return int(time.time() * 1000)
