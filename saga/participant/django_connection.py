"""The barrier on Django's connection.

Django keeps its own account of whether a transaction is open, and the ORM goes by that. So the
transaction is an `atomic` block, and only the barrier's own statements go straight to the driver.
"""

import sys
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from typing import Any

from saga.dsl.django import this_threads
from saga.errors import DefinitionError
from saga.participant.databases import Database, Rows, adapt, replicated


def django_connections() -> list[Any]:
    """Give this thread's connection for each alias, if the app uses Django. None is opened."""
    if "django.db" not in sys.modules:
        return []
    from django.conf import settings
    from django.db import connections

    return connections.all() if settings.configured else []


def of_django(db: object) -> Database | None:
    """Adapt Django's connection, or the driver's connection that is inside it."""
    if "django.db" not in sys.modules:
        return None
    from django.db.backends.base.base import BaseDatabaseWrapper

    db = this_threads(db)
    for connection in django_connections():
        if db is connection or (db is not None and db is connection.connection):
            return _Django(connection)
    if isinstance(db, BaseDatabaseWrapper):
        raise DefinitionError(
            "barrier was given another thread's Django connection, which the work would not use."
            " Give it django.db.connection, or look up connections[alias] in the step itself."
        )
    return None


class _Django(Database):
    blocking = True

    def __init__(self, connection: Any) -> None:
        self._connection = connection
        self.dialect = connection.vendor
        if self.dialect not in ("sqlite", "postgresql"):
            raise DefinitionError(f"barrier works on SQLite and PostgreSQL, not {self.dialect}.")

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[None]:
        from django.db.transaction import atomic

        connection = self._connection
        if connection.in_atomic_block or not connection.get_autocommit():
            raise DefinitionError(
                "barrier was called inside atomic(), or with autocommit off, and needs to begin its"
                " own transaction. Move atomic() into the work. Under ATOMIC_REQUESTS, mark the"
                " view with @transaction.non_atomic_requests. In a test, use TransactionTestCase"
                " or django_db(transaction=True)."
            )
        with ExitStack() as past_the_commit, atomic(connection.alias):
            self.driver = connection.connection
            past_the_commit.enter_context(replicated(self.driver))
            self._inner = adapt(self.driver)
            if self.dialect == "sqlite":  # Django has begun without the write lock.
                await self.execute("COMMIT")
            await self._begin_durably()
            yield
            # Make the on_commit callbacks robust. They run after the commit, so a refusal that one
            # raised would hide an effect.
            connection.run_on_commit = [(ids, fn, True) for ids, fn, _ in connection.run_on_commit]

    async def execute(self, sql: str, **values: object) -> Rows:
        # The driver's connection may be back in a pool by now, and serving another thread.
        if self._connection.closed_in_transaction:
            raise DefinitionError("The barrier's work closed its connection, and nothing was kept.")
        return await self._inner.execute(sql, **values)

    async def _leave_savepoint(self, keep: bool) -> None:
        connection = self._connection
        if keep and connection.get_rollback():
            raise DefinitionError(
                "The barrier's work returned after set_rollback(True), or after it caught a"
                " database error, and nothing was kept. Raise Refused to say no. To go on after an"
                " error, put the statement in an atomic() of its own, and catch outside that."
            )
        await super()._leave_savepoint(keep)
        if not keep:
            connection.set_rollback(False)
            connection.run_on_commit = []
