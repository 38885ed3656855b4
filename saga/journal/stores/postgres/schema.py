"""Finds the journal's schema, checks it, and creates or migrates it if that is needed."""

import asyncio
import logging
import re
from pathlib import Path
from typing import NamedTuple

from saga.errors import StoreUnavailable
from saga.journal.store import FORMAT, Access
from saga.journal.stores.migration import must_migrate, still_in_use
from saga.journal.stores.postgres.address import Address
from saga.journal.stores.postgres.connection import Link, Rejected
from saga.journal.stores.postgres.statements import Sql

logger = logging.getLogger("saga")

SCHEMA_FILE = Path(__file__).with_name("schema.sql")
MIGRATION_FILE = Path(__file__).with_name("migration.sql")
INSUFFICIENT_PRIVILEGE = "42501"

LONGEST_WAIT = 30.0
"""The most seconds that a migration waits for an old node's lease to run out."""


class Identity(NamedTuple):
    """Tells one journal from another."""

    id: str
    database: str
    format: int

    @property
    def channel(self) -> str:
        return "saga_" + self.id.replace("-", "")


async def open_schema(link: Link, sql: Sql, address: Address, access: Access) -> Identity:
    """Find the journal, or make it where that is allowed and nothing else is in the way."""
    if not await _exists(link, sql, address):
        if access != "create":
            raise StoreUnavailable(
                f"There is no journal at {address.label}. Check the database and ?schema= in the"
                " URL, or open a Runtime on it first."
            )
        try:
            await link.run(sql.in_schema(_script(SCHEMA_FILE)))
        except Rejected as error:
            if not await _exists(link, sql, address):  # If it does, another node was quicker.
                raise StoreUnavailable(
                    f"{error}. Its schema could not be created: let this role create it, or have"
                    f" {SCHEMA_FILE} applied by hand."
                ) from None
    found = await link.run(sql.reading(sql["identity"]))
    if len(found) != 1:
        raise _foreign(address)
    [(version, journal_id, database, syncs)] = found
    if access == "create" and not syncs:
        logger.warning(
            "The server of the journal %s has fsync=off. A power cut can lose or corrupt sagas"
            " whose steps have had their effects. Set fsync=on.",
            address.label,
        )
    if must_migrate(address.label, version, access):
        await _migrate(link, sql, address)
        version = FORMAT
    return Identity(journal_id, database, version)


async def _migrate(link: Link, sql: Sql, address: Address) -> None:
    # A node that died where the server could not see it, as behind a pooler, looks alive for the
    # rest of its lease. Only a renewal tells a live one from it.
    leases: dict[str, float] = {}
    while alive := await link.run(sql.reading(sql["old_nodes"])):
        for node, expires, left in alive:
            if leases.setdefault(node, expires) != expires or left > LONGEST_WAIT:
                users = [f"{node} (its lease has {left:.0f} s left)" for node, _, left in alive]
                raise still_in_use(address.label, users)
        await asyncio.sleep(0.1)
    try:
        await link.run(sql.in_schema(_script(MIGRATION_FILE)))
    except Rejected as error:
        fix = "Try again."
        if error.sqlstate == INSUFFICIENT_PRIVILEGE:
            fix = f"Run `saga migrate` as the schema's owner, or have {MIGRATION_FILE} applied."
        raise StoreUnavailable(f"{error}. It was not migrated to format {FORMAT}. {fix}") from None


async def _exists(link: Link, sql: Sql, address: Address) -> bool:
    [(version, encoding, ours, occupied)] = await link.run(sql["inspect"])
    if version < 13:
        raise StoreUnavailable(f"{address.label} is PostgreSQL {version}. Use 13 or later.")
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise StoreUnavailable(
            f"The database of {address.label} is encoded as {encoding}, which cannot hold all text."
            " Keep the journal in a database with ENCODING 'UTF8'."
        )
    if occupied and not ours:
        raise _foreign(address)
    return bool(ours)


def _script(path: Path) -> str:
    """Read a file that is written for psql, and include what psql would."""
    text = path.read_text(encoding="utf-8")
    return re.sub(r"(?m)^\\ir (\S+)$", lambda line: _script(path.with_name(line[1])), text)


def _foreign(address: Address) -> StoreUnavailable:
    return StoreUnavailable(
        f"The schema {address.schema} in {address.label} is not a saga journal, and was left as it"
        " is. Name another with ?schema= in the URL."
    )
