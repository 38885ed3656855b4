"""Writes to the journal through the application's own connection, inside its transaction."""

import sys
from typing import Any

import psycopg
from anyio import to_thread
from psycopg.pq import TransactionStatus
from psycopg.rows import scalar_row

from saga.errors import DefinitionError, StoreUnavailable
from saga.journal.stores.postgres.schema import Identity
from saga.journal.stores.postgres.statements import Sql


async def append_within(
    transaction: object, packed: tuple[str, str], sql: Sql, journal: Identity, label: str
) -> str:
    """Write one `Append`, packed as its row and its records.

    Gives the id of the app's transaction, or "" if the write lost the comparison.
    """
    try:
        # Checked first, because calling a function that is not there would abort the transaction.
        if await _ask(transaction, sql["can_append_within"], (journal.database,)):
            won = await _ask(transaction, sql["append_within"], (*packed, journal.id))
            if won is not None:
                return str(won)
    except _failures() as error:
        cause = getattr(error, "orig", None) or error
        diagnosis = getattr(cause, "diag", None)
        # The cause stays, so that the app can retry its transaction by the SQLSTATE.
        raise StoreUnavailable(
            f"The journal {label} could not be written in the app's transaction:"
            f" {getattr(diagnosis, 'message_primary', None) or cause}"
        ) from cause
    raise DefinitionError(
        f"transaction= is a connection to another database than that of the journal, {label}."
        " Keep the journal in the app's database, or start the saga after the commit."
    )


async def _ask(transaction: Any, query: str, values: tuple[str, ...]) -> Any:
    if _is(transaction, "django.db.backends.base.base", "BaseDatabaseWrapper"):
        if transaction.vendor != "postgresql":
            return False
        if transaction.connection is None:
            raise _no_transaction()
        transaction = transaction.connection
    if isinstance(transaction, psycopg.AsyncConnection):
        _require_transaction(transaction)
        async with psycopg.AsyncCursor(transaction, row_factory=scalar_row) as cursor:
            await cursor.execute(query.encode(), values, prepare=False)
            return await cursor.fetchone()
    if isinstance(transaction, psycopg.Connection):
        return await to_thread.run_sync(_ask_psycopg, transaction, query, values)
    if _is(transaction, "sqlalchemy.ext.asyncio", "AsyncConnection", "AsyncSession"):
        return await transaction.run_sync(_ask_sqlalchemy, query, values)
    if _is(transaction, "sqlalchemy", "Connection") or _is(
        transaction, "sqlalchemy.orm", "Session"
    ):
        return await to_thread.run_sync(_ask_sqlalchemy, transaction, query, values)
    raise DefinitionError(
        "transaction= takes a psycopg 3 or Django connection, or a SQLAlchemy connection or"
        f" session, not {type(transaction).__name__}. Pass the one with the open transaction."
    )


def _ask_psycopg(connection: psycopg.Connection[Any], query: str, values: tuple[str, ...]) -> Any:
    _require_transaction(connection)
    with psycopg.Cursor(connection, row_factory=scalar_row) as cursor:
        return cursor.execute(query.encode(), values, prepare=False).fetchone()


def _ask_sqlalchemy(given: Any, query: str, values: tuple[str, ...]) -> Any:
    from sqlalchemy import Connection, text

    connection = given if isinstance(given, Connection) else given.connection()
    if connection.dialect.name != "postgresql":
        return False
    if getattr(connection.connection.dbapi_connection, "autocommit", False):
        raise _no_transaction()
    named = {f"value{number}": value for number, value in enumerate(values)}
    # Drivers differ in their placeholders. The space keeps a name apart from the cast after it.
    return connection.scalar(text(query % tuple(f":{name} " for name in named)), named)


def _require_transaction(connection: psycopg.BaseConnection[Any]) -> None:
    if connection.autocommit and connection.info.transaction_status == TransactionStatus.IDLE:
        raise _no_transaction()


def _no_transaction() -> DefinitionError:
    return DefinitionError(
        "transaction= is a connection in autocommit mode with no transaction open, so the saga"
        " would start at once. Open a transaction on it first, or leave transaction= out."
    )


def _is(value: object, module: str, *classes: str) -> bool:
    """Like `isinstance`, but imports nothing: an app that has the object has loaded its module."""
    loaded = sys.modules.get(module)
    return loaded is not None and isinstance(value, tuple(getattr(loaded, c) for c in classes))


def _failures() -> tuple[type[Exception], ...]:
    sqlalchemy = sys.modules.get("sqlalchemy.exc")
    return (psycopg.Error, sqlalchemy.SQLAlchemyError) if sqlalchemy else (psycopg.Error,)
