"""Refuses the changes of a barrier's work that its transaction would not hold.

A write through another connection outlives a rollback, and a repeat makes it again. A change to an
ORM object that nothing flushes is recorded as done and never written. Django's execute wrappers
and SQLAlchemy's events show both. psycopg and asyncpg have no such hook, so their methods that run
SQL are wrapped. Each library is watched only if the app has imported it.
"""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from contextvars import ContextVar
from functools import cache, wraps
from inspect import iscoroutinefunction
from itertools import product
from traceback import walk_stack
from typing import Any

from saga.dsl.binding import bound
from saga.errors import DefinitionError
from saga.participant.databases import Database
from saga.participant.django_connection import django_connections

_WRITE = re.compile(r"\s*(INSERT|UPDATE|DELETE|MERGE|REPLACE)\b", re.IGNORECASE)
_BYSTANDERS = ("logging.", "structlog.", "loguru.", "django.core.cache.")
"""A log or a cache may be kept in another database, and is no part of the work."""
_LOG_ENTRY = re.compile(
    r"\s*INSERT\s+INTO\s+[^\s(]*(?<![a-z])(audit|log|auditlog)s?(?![a-z])", re.I
)
_DRIVERS = {
    "psycopg": (("Cursor", "AsyncCursor"), ("execute", "executemany")),
    "asyncpg": (("Connection",), ("execute", "executemany", "fetch", "fetchrow", "fetchval")),
}
"""Their classes, and the methods of those whose first argument is SQL."""
_ELSEWHERE = (
    "The barrier's work writes through another connection than the barrier's, where a repeat would"
    " write again and a refusal would roll nothing back. Give barrier the connection or session"
    " that the work uses, or make that write a step of its own."
)
_UNFLUSHED = (
    "The barrier's work changed ORM objects that its commit would not flush, and nothing was kept."
    " Give barrier the session, and load the objects from that session inside the work."
)


class Watch:
    """Looks on while the work of one barrier runs. `given` is what the user passed as `db`."""

    def __init__(self, database: Database, given: Any) -> None:
        self._database, self._given = database, getattr(given, "sync_session", given)
        self._is_on = self._has_written = self._has_strayed = self._has_dropped = False
        self._sessions: set[Any] = set()

    def over_barrier(self) -> AbstractContextManager[None]:
        """A barrier that is called in another's work takes over, for its own statements too."""
        return bound(_watch, self)

    @contextmanager
    def over_work(self, work: Callable[[], Any]) -> Iterator[None]:
        unchanged = []
        if sys.modules.get("sqlalchemy"):
            _listen_to_sqlalchemy()
            unchanged = [state for state in _objects_seen_by(work) if not state.modified]
        for driver in filter(sys.modules.get, _DRIVERS):
            _wrap_driver(driver)
        self._is_on = True
        try:
            with ExitStack() as wrappers:
                for connection in django_connections():
                    wrappers.enter_context(connection.execute_wrapper(_django_executes))
                yield
        finally:
            self._is_on = False
        if self._has_strayed:  # The work has caught the error.
            raise DefinitionError(_ELSEWHERE)
        others = (each for each in self._sessions if each is not self._given)
        if self._has_dropped or any(map(_has_changes, others)) or self._is_in_vain(unchanged):
            raise DefinitionError(_UNFLUSHED)

    def _is_in_vain(self, objects: list[Any]) -> bool:
        """Whether it changed one of these and wrote nothing. A write may be that object's merge."""
        if not (self._database.is_sqlalchemy and any(state.modified for state in objects)):
            return False
        return not (self._has_written or _has_changes(self._given))

    def see_statement(self, sql: object, driver: object) -> None:
        if not (self._is_on and _WRITE.match(str(sql))):
            return
        modules = (str(f.f_globals.get("__name__")) + "." for f, _ in walk_stack(sys._getframe()))
        if _is_same_connection(driver, self._database.driver):
            self._has_written = True
        elif not (_LOG_ENTRY.match(str(sql)) or any(it.startswith(_BYSTANDERS) for it in modules)):
            self._has_strayed = True
            raise DefinitionError(_ELSEWHERE)

    def see_session(self, session: Any) -> None:
        if self._is_on:
            self._sessions.add(session)

    def see_dropped_change(self) -> None:
        self._has_dropped |= self._is_on and not sys.exception()


_watch: ContextVar[Watch | None] = ContextVar("saga.watch", default=None)


def _django_executes(execute: Any, sql: str, params: Any, many: bool, context: Any) -> Any:
    if watch := _watch.get():
        watch.see_statement(sql, context["connection"].connection)
    return execute(sql, params, many, context)


def _is_same_connection(one: Any, other: Any) -> bool:
    """asyncpg's pool lends a proxy in place of the connection."""
    if type(one).__module__.startswith("asyncpg") and type(other).__name__ == "PoolConnectionProxy":
        return one.get_settings() is other.get_settings()
    return one is other


@cache
def _wrap_driver(name: str) -> None:
    for label, method in product(*_DRIVERS[name]):
        kind = getattr(sys.modules[name], label)
        setattr(kind, method, _watched(getattr(kind, method)))


def _watched(method: Any) -> Any:
    def see(owner: Any, query: object = "", *_: Any, **__: Any) -> None:
        if watch := _watch.get():
            watch.see_statement(query, getattr(owner, "connection", owner))

    def run(*args: Any, **kwargs: Any) -> Any:
        see(*args, **kwargs)
        return method(*args, **kwargs)

    async def run_async(*args: Any, **kwargs: Any) -> Any:
        return await run(*args, **kwargs)

    return wraps(method)(run_async if iscoroutinefunction(method) else run)


@cache
def _listen_to_sqlalchemy() -> None:
    from sqlalchemy import event, inspect
    from sqlalchemy.engine import Engine
    from sqlalchemy.orm import Session

    close = Session.close.__code__

    @event.listens_for(Engine, "before_cursor_execute")
    def executes(connection: Any, _cursor: Any, sql: str, *_: Any) -> None:
        if watch := _watch.get():
            watch.see_statement(sql, connection.connection.driver_connection)

    @event.listens_for(Session, "after_transaction_create")
    @event.listens_for(Session, "before_attach")
    def is_used(session: Any, _: Any) -> None:
        if watch := _watch.get():
            watch.see_session(session)

    def closing_session() -> Any:
        frames = (frame for frame, _ in walk_stack(sys._getframe()))
        return next((it.f_locals["self"] for it in frames if it.f_code is close), None)

    @event.listens_for(Session, "pending_to_transient")
    @event.listens_for(Session, "persistent_to_detached")
    def lets_go(session: Any, instance: Any) -> None:
        if (watch := _watch.get()) and (state := inspect(instance)).modified:
            is_change = not state.key or any(each.history.has_changes() for each in state.attrs)
            if is_change and closing_session():
                watch.see_dropped_change()

    @event.listens_for(Engine, "rollback_savepoint")
    def keep_joined_writes(connection: Any, name: str, _: Any) -> None:
        """A session that joins a transaction leaves its writes to that, as it closes.

        But under the barrier's savepoint it would make one of its own, and roll that back.
        """
        session = _watch.get() and closing_session()
        if session and session.join_transaction_mode == "conditional_savepoint":
            connection.exec_driver_sql(f"RELEASE SAVEPOINT {name}")
            connection.exec_driver_sql(f"SAVEPOINT {name}")


def _objects_seen_by(work: Callable[[], Any]) -> Iterator[Any]:
    """Give SQLAlchemy's state of each mapped object that the work closes over."""
    from sqlalchemy import inspect
    from sqlalchemy.orm import Mapper

    for cell in getattr(work, "__closure__", None) or ():
        with suppress(ValueError):  # The variable has no value yet.
            # To inspect an engine would connect, and an async connection would raise.
            if isinstance(inspect(type(cell.cell_contents), raiseerr=False), Mapper):
                yield inspect(cell.cell_contents)


def _has_changes(session: Any) -> bool:
    return any(getattr(session, part, None) for part in ("new", "dirty", "deleted"))
