"""The SQL for one schema, and the making and checking of that schema."""

from pathlib import Path
from typing import NamedTuple

from psycopg import DataError
from psycopg.adapt import PyFormat, Transformer
from psycopg.sql import quote

from saga.errors import StoreUnavailable
from saga.journal.store import FORMAT, Access, Row
from saga.journal.stores.postgres.address import Address
from saga.journal.stores.postgres.connection import Link, Rejected
from saga.journal.stores.queries import load_queries

SCHEMA_FILE = Path(__file__).with_name("schema.sql")


class Identity(NamedTuple):
    """Tells one journal from another."""

    id: str
    database: str

    @property
    def channel(self) -> str:
        return "saga_" + self.id.replace("-", "")


class Sql:
    """The named queries, aimed at one schema."""

    def __init__(self, schema: str) -> None:
        self._schema = schema
        row = ", ".join(Row.__struct_fields__)
        self._queries = {
            name: self._aim(query).replace("{row}", row)
            for name, query in load_queries(SCHEMA_FILE.with_name("queries.sql")).items()
        }

    def __getitem__(self, name: str) -> str:
        return self._queries[name]

    def reading(self, query: str, /, **values: object) -> str:
        return self["reading"] + _bind(query, values)

    def writing(self, query: str, /, **values: object) -> str:
        return self["writing"] + _bind(query, values)

    def creation(self) -> str:
        return self._aim(SCHEMA_FILE.read_text(encoding="utf-8"))

    def _aim(self, text: str) -> str:
        return text.replace('"saga"', f'"{self._schema}"')


def _bind(query: str, values: dict[str, object]) -> str:
    try:
        return "\n" + query % {name: _literal(value) for name, value in values.items()}
    except (DataError, UnicodeError) as error:
        raise StoreUnavailable(f"PostgreSQL cannot take this text: {error}") from None


def _literal(value: object) -> str:
    """Quote a value for a UTF-8 session, whatever its `standard_conforming_strings`.

    `quote` gets no text: with no connection, libpq escapes by the encoding of whichever one in the
    process reported last, and that may be the app's.
    """
    if not isinstance(value, str | list):
        return quote(value)
    text = bytes(Transformer().get_dumper(value, PyFormat.TEXT).dump(value) or b"").decode()
    return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'"


async def open_schema(link: Link, sql: Sql, address: Address, access: Access) -> Identity:
    """Find the journal, or make it where that is allowed and nothing else is in the way."""
    if not await _exists(link, sql, address):
        if access != "create":
            raise StoreUnavailable(
                f"There is no journal at {address.label}. Check the database and ?schema= in the"
                " URL, or open a Runtime on it first."
            )
        try:
            await link.run(sql.creation())
        except Rejected as error:
            if not await _exists(link, sql, address):  # If it does, another node was quicker.
                raise StoreUnavailable(
                    f"{error}. Its schema could not be created: let this role create it, or have"
                    f" {SCHEMA_FILE} applied by hand."
                ) from None
    found = await link.run(sql.reading(sql["identity"]))
    if len(found) != 1:
        raise _foreign(address)
    [(version, journal_id, database)] = found
    if version != FORMAT:
        raise StoreUnavailable(
            f"The journal {address.label} has format {version}, and this release of saga knows"
            f" only format {FORMAT}. Upgrade saga."
        )
    return Identity(journal_id, database)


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


def _foreign(address: Address) -> StoreUnavailable:
    return StoreUnavailable(
        f"The schema {address.schema} in {address.label} is not a saga journal, and was left as it"
        " is. Name another with ?schema= in the URL."
    )
