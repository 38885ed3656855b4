"""One async interface to every kind of connection. On a blocking one, it never suspends."""

import inspect
import re
import sqlite3
import sys
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from typing import Any

from saga.errors import DefinitionError

Rows = Sequence[Sequence[Any]]

# EXTRA is FULL in WAL mode. With a rollback journal it also syncs the journal's removal.
_SQLITE_BEGIN = (
    "PRAGMA synchronous = EXTRA",
    *(["PRAGMA fullfsync = ON"] if sys.platform == "darwin" else []),
    "BEGIN IMMEDIATE",
)
# By default PostgreSQL waits for a lock for ever, as behind a frozen node's transaction.
_POSTGRES_BEGIN = """
    SELECT CASE WHEN current_setting('synchronous_commit') IN ('off', 'local')
            THEN set_config('synchronous_commit', 'on', true) END,
        CASE WHEN current_setting('lock_timeout') = '0'
            THEN set_config('lock_timeout', '1min', true) END"""


class TransactionEnded(Exception):
    """The savepoint is gone: what ran inside it committed or rolled back."""


class Database(ABC):
    blocking: bool
    dialect: str
    place = ""
    """Identifies this database's barrier table. It is empty for a database in memory."""
    table = "saga_barrier"
    """The name by which SQL reaches that table."""
    driver: object = None
    """The driver's own connection. Nothing else identifies a database in memory."""
    is_sqlalchemy = False

    @abstractmethod
    def transaction(self) -> AbstractAsyncContextManager[None]:
        """A transaction whose commit is durable. It rejects a connection that has one open."""

    @abstractmethod
    async def execute(self, sql: str, **values: object) -> Rows: ...

    async def savepoint(self) -> None:
        await self.execute("SAVEPOINT saga_work")

    async def leave_savepoint(self, *, keep: bool) -> None:
        try:
            await self._leave_savepoint(keep)
        except Exception as error:
            no_savepoint = (
                _sqlstate(error) in ("3B001", "25P01")
                if self.dialect == "postgresql"
                else getattr(_driver_error(error), "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR
            )
            if no_savepoint:
                raise TransactionEnded from error
            raise

    async def _leave_savepoint(self, keep: bool) -> None:
        await self.execute(f"{'RELEASE' if keep else 'ROLLBACK TO'} SAVEPOINT saga_work")

    async def _begin_durably(self) -> None:
        if self.dialect == "sqlite" and sqlite3.sqlite_version_info < (3, 35):  # For RETURNING.
            raise DefinitionError(
                f"barrier needs SQLite 3.35 or later, and this Python has {sqlite3.sqlite_version}."
                " Use a Python that is built with a newer one."
            )
        for statement in _SQLITE_BEGIN if self.dialect == "sqlite" else [_POSTGRES_BEGIN]:
            await self.execute(statement)


class _Sqlite(Database):
    blocking = True
    dialect = "sqlite"

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = self.driver = connection

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[None]:
        if getattr(self._connection, "autocommit", None) is False:
            raise DefinitionError(
                "barrier was given a sqlite3 connection with autocommit=False, which always has a "
                "transaction open. Connect with autocommit=True, or leave the argument out."
            )
        _reject_open(self._connection.in_transaction)
        # In SQL, since the connection's own commit() does nothing under autocommit=True.
        try:
            await self._begin_durably()
            yield
            await self.execute("COMMIT")
        finally:
            if self._connection.in_transaction:
                await self.execute("ROLLBACK")

    async def execute(self, sql: str, **values: object) -> Rows:
        cursor = self._connection.cursor()
        cursor.row_factory = None
        return cursor.execute(sql, values).fetchall()


class _Psycopg(Database):
    dialect = "postgresql"

    def __init__(self, connection: Any) -> None:
        import psycopg

        self._connection = self.driver = connection
        self.blocking = isinstance(connection, psycopg.Connection)
        # Not connection.cursor(), whose placeholders and rows are the user's choice.
        cursor: Any = psycopg.Cursor if self.blocking else psycopg.AsyncCursor
        self._cursor = cursor(connection, row_factory=psycopg.rows.tuple_row)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[None]:
        _reject_open(self._connection.info.transaction_status.name not in ("IDLE", "UNKNOWN"))
        # Inside this block psycopg forbids commit() and rollback().
        block = self._connection.transaction()
        finished = False
        with replicated(self._connection):
            async with _as_async(block) if self.blocking else block:
                await self._begin_durably()
                yield
                finished = True
        if not finished:
            raise DefinitionError(
                "The barrier's work raised psycopg.Rollback, and nothing was kept. "
                "Raise Refused to say no, or any other exception to fail."
            )

    async def execute(self, sql: str, **values: object) -> Rows:
        query = re.sub(r":(\w+)", r"%(\1)s", sql)
        await resolved(self._cursor.execute(query, values or None, prepare=False))
        return await resolved(self._cursor.fetchall()) if self._cursor.description else []


class _Asyncpg(Database):
    blocking = False
    dialect = "postgresql"

    def __init__(self, connection: Any) -> None:
        self._connection = self.driver = connection

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[None]:
        _reject_open(self._connection.is_in_transaction())
        async with self._connection.transaction():
            await self._begin_durably()
            yield

    async def execute(self, sql: str, **values: object) -> Rows:
        query = re.sub(r":(\w+)", lambda name: f"${[*values].index(name[1]) + 1}", sql)
        return [tuple(row) for row in await self._connection.fetch(query, *values.values())]


class _Alchemy(Database):
    """A Connection or a Session, or the async wrapper of either."""

    is_sqlalchemy = True

    def __init__(self, db: Any) -> None:
        self._db = db
        self.blocking = not hasattr(db, "run_sync")

    async def _call(self, fn: Callable[[Any], Any]) -> Any:
        return fn(self._db) if self.blocking else await self._db.run_sync(fn)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[None]:
        # A session may be bound to a connection, whose transaction it would only join.
        for holder in (self._db, getattr(self._db, "bind", None)):
            _reject_open(hasattr(holder, "in_transaction") and holder.in_transaction())  # type: ignore[union-attr]
        try:
            await self._call(self._begin)
            await self._begin_durably()
            yield
            with replicated(self.driver):
                await resolved(self._db.commit())
        except BaseException:
            await self._call(self._roll_back)
            raise

    def _begin(self, db: Any) -> None:
        self._pooled = None
        self._root = db.begin()
        connection = db.connection() if hasattr(db, "get_bind") else db
        self.dialect = connection.dialect.name
        if self.dialect not in ("sqlite", "postgresql"):
            raise DefinitionError(f"barrier works on SQLite and PostgreSQL, not {self.dialect}.")
        self._pooled = connection.connection
        driver = self.driver = self._pooled.driver_connection
        # aiosqlite does not pass on the `autocommit` of the connection that it wraps.
        modes = (self._pooled.dbapi_connection, getattr(driver, "_conn", None))
        if any(getattr(mode, "autocommit", None) is True for mode in modes):
            raise DefinitionError(
                "barrier was given a SQLAlchemy connection in autocommit mode, where it cannot "
                "commit or roll back. Use an engine without AUTOCOMMIT."
            )
        # By default sqlite3 has not begun yet, and a SAVEPOINT would be a transaction of its own.
        # An engine that does begin has an empty one without the write lock, so that one is ended.
        if self.dialect == "sqlite" and driver.in_transaction:
            connection.exec_driver_sql("COMMIT")

    def _roll_back(self, db: Any) -> None:
        db.rollback()
        # After a failed COMMIT SQLAlchemy sends no ROLLBACK, yet SQLite's transaction is open.
        if self._pooled is not None and self._pooled.is_valid:
            self._pooled.rollback()

    async def execute(self, sql: str, **values: object) -> Rows:
        from sqlalchemy import text

        result = await resolved(self._db.execute(text(sql), values))
        return result.all() if result.returns_rows else []

    async def savepoint(self) -> None:
        # SQLAlchemy's own, so that a session flushes or forgets its objects along with it.
        self._nested = await self._call(lambda db: db.begin_nested())

    async def _leave_savepoint(self, keep: bool) -> None:
        if await self._call(lambda db: db.get_transaction()) is not self._root:
            raise TransactionEnded
        await self._call(lambda _: self._nested.commit() if keep else self._nested.rollback())


def adapt(db: object) -> Database:
    if isinstance(db, sqlite3.Connection):
        return _Sqlite(db)
    # By name, so that no library is imported which the caller has not imported already.
    kinds = {(cls.__module__.partition(".")[0], cls.__name__) for cls in type(db).__mro__}
    if kinds & {("psycopg", "Connection"), ("psycopg", "AsyncConnection")}:
        return _Psycopg(db)
    if kinds & {("asyncpg", "Connection"), ("asyncpg", "PoolConnectionProxy")}:
        return _Asyncpg(db)
    names = ("Connection", "Session", "AsyncConnection", "AsyncSession")
    if kinds & {("sqlalchemy", name) for name in names}:
        return _Alchemy(db)
    raise DefinitionError(
        f"barrier cannot use a {type(db).__module__}.{type(db).__qualname__}. Give it the "
        "connection that the work uses: sqlite3's, psycopg 3's, asyncpg's, or a SQLAlchemy "
        "connection or session. From a pool or an engine, take one first."
    )


def lost_a_race(error: Exception) -> bool:
    """Whether PostgreSQL asks for the transaction to be run again, on a newer snapshot."""
    return _sqlstate(error) == "40001"


async def resolved(value: Any) -> Any:
    return await value if inspect.isawaitable(value) else value


def _driver_error(error: Exception) -> object:
    return getattr(error, "orig", error)


@contextmanager
def replicated(connection: Any) -> Iterator[None]:
    """A commit whose wait for the standby was cancelled succeeds, with only a warning."""
    if not hasattr(connection, "add_notice_handler"):
        yield
        return
    sources: list[str] = []

    def note(warning: Any) -> None:
        sources.append(warning.source_function)

    connection.add_notice_handler(note)
    try:
        yield
    finally:
        connection.remove_notice_handler(note)
    if "SyncRepWaitForLSN" in sources:
        raise ConnectionError("The commit's wait for the standby was cancelled. Call again.")


def _sqlstate(error: Exception) -> object:
    cause = _driver_error(error)
    fields = next(iter(getattr(cause, "args", ())), None)
    if isinstance(fields, dict):  # pg8000 passes on the server's message as it came.
        return fields.get("C")
    return getattr(cause, "sqlstate", None) or getattr(cause, "pgcode", None)  # psycopg2's name


def _reject_open(is_open: bool) -> None:
    if is_open:
        raise DefinitionError(
            "barrier was given a connection with a transaction open, and needs to begin its own. "
            "Move the earlier statements into the work, or commit them first (a SELECT too)."
        )


@asynccontextmanager
async def _as_async(block: Any) -> AsyncIterator[None]:
    with block:
        yield
