"""This process's one runtime, and the calls that reach it from blocking code."""

import asyncio
import threading
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from contextvars import Context
from dataclasses import replace
from functools import partial
from typing import Any, ParamSpec, TypeVar

from asgiref.sync import SyncToAsync
from django.conf import settings
from django.db import connection, connections

from saga.blocking import Portal
from saga.django import conf
from saga.django.testing import after_each_test
from saga.dsl.body import current_loop
from saga.dsl.declare import Saga
from saga.dsl.ports import Handle
from saga.environment import SYSTEM
from saga.errors import DefinitionError, NoSuchSaga
from saga.journal.stores import store_for
from saga.runtime.callers import SagaHandle
from saga.runtime.django_connections import steps_executor, steps_thread
from saga.runtime.invoker import running_attempt
from saga.runtime.runtime import Runtime
from saga.values.signatures import name_of

P = ParamSpec("P")
R = TypeVar("R")

_portal: Portal | None = None
_opening = threading.Lock()
_worker: tuple[Runtime, asyncio.AbstractEventLoop] | None = None
"""Set under `manage.py saga serve`, whose runtime is on the main thread and needs no portal."""


def runtime() -> Runtime:
    """Get this process's runtime. The first use opens it, and it then starts to recover."""
    return _worker[0] if _worker else _open_portal().runtime


def call(fn: Callable[P, Awaitable[R]], /, *args: P.args, **kwargs: P.kwargs) -> R:
    """Do `await fn(*args, **kwargs)`, for a saga or for a method of the runtime or of a handle."""
    if getattr(fn, "__func__", None) is Saga.start:
        return start(fn.__self__, *args, **kwargs)  # type: ignore[attr-defined, return-value]
    if isinstance(fn, Saga):
        _refuse_in_a_transaction(fn)
    if steps_thread.is_current and (isinstance(fn, Saga) or name_of(fn) == "result"):
        raise DefinitionError(
            "call() would block the one thread in which async steps use the ORM, and so the saga"
            " that it waits for. Await the saga in the step, or make the step a plain `def`."
        )
    try:
        return _await(partial(fn, *args, **kwargs))
    except NoSuchSaga as error:
        if _in_a_transaction(connection):
            error.args = (
                f"{error} If this thread's open transaction started it, it exists only once that"
                " commits: wait for it after atomic(), or in transaction.on_commit().",
                *error.args[1:],
            )
        raise


def start(saga: Saga[P, R], /, *args: P.args, **kwargs: P.kwargs) -> Handle[R]:
    """Start a saga durably. Inside `atomic()`, it runs if and only if that commits."""
    if not isinstance(saga, Saga):
        raise DefinitionError(f"start was given {saga!r}. Write start(checkout, order).")
    if saga.settings.transaction is None and _in_a_transaction(connection):
        saga = saga.options(transaction=connection)
    if saga.settings.transaction is None:
        _refuse_in_a_transaction(saga)
    elif conf.is_testing():
        return _start_on_commit(saga, args, kwargs)
    return _await(partial(saga.start, *args, **kwargs))


def end_test() -> None:
    """Stop this test's sagas, and give the next test a new journal."""
    global _portal
    if _portal:
        _portal.close()
        _portal = None
    conf.tests_ended += 1
    # Async code leaves connections in these threads, and the database could not be dropped.
    if settings.configured:
        for thread in SyncToAsync.single_thread_executor, steps_executor:
            thread.submit(connections.close_all).result()


@asynccontextmanager
async def worker() -> AsyncIterator[Runtime]:
    global _worker
    _worker = conf.new_runtime(runs_sagas=True), asyncio.get_running_loop()
    try:
        yield _worker[0]
    finally:
        _worker = None


def _open_portal() -> Portal:
    global _portal
    with _opening:
        if _portal is None:
            if conf.is_testing():
                after_each_test(end_test)
            # Steps inherit the context in which it opens, and must get nothing of this request's.
            _portal = Context().run(Portal(conf.new_runtime()).open)
        return _portal


def _await(fn: Callable[[], Awaitable[R]]) -> R:
    if current_loop():
        raise DefinitionError(
            "saga.django blocks, and was called from async code. In an async view, write"
            " `await sync_to_async(call)(checkout, order)`. In a step, `await checkout(order)`."
        )
    # A step's sagas go to the runtime that runs the step, which in a test may be a sandbox.
    attempt = running_attempt()
    task = attempt.task if attempt else None
    if loop := task.get_loop() if task else _worker and _worker[1]:

        async def run() -> R:
            return await fn()

        return asyncio.run_coroutine_threadsafe(run(), loop).result()
    return _open_portal().call(fn)


def _in_a_transaction(db: Any) -> bool:
    return bool(db.in_atomic_block or (db.connection is not None and not db.autocommit))


def _refuse_in_a_transaction(saga: Saga[..., Any]) -> None:
    if any(map(_in_a_transaction, connections.all(initialized_only=True))):
        raise DefinitionError(
            f"{saga.definition.name} would run while this thread has a transaction open. Its steps"
            " would not see what that wrote, and a rollback would not undo them. Call it after"
            " atomic(), or use start(), which joins the default database's transaction. Under"
            " ATOMIC_REQUESTS, mark the view with @transaction.non_atomic_requests. In a test, use"
            " TransactionTestCase or django_db(transaction=True)."
        )


def _start_on_commit(saga: Saga[..., R], args: Any, kwargs: Any) -> Handle[R]:
    """A test's journal is in memory, where no transaction can write."""
    if not (label := store_for(conf.real_url()).label).startswith("postgresql:"):
        raise DefinitionError(
            f"A start inside a transaction needs the journal in the app's PostgreSQL database, not"
            f" in {label}. Start the saga after the commit, or move the journal."
        )
    saga_id, db = saga.settings.id or SYSTEM.new_id(), saga.settings.transaction
    settings = replace(saga.settings, id=saga_id, transaction=None)
    later: Saga[..., R] = Saga(saga.fn, saga.definition, settings)
    (db if hasattr(db, "on_commit") else connection).on_commit(
        lambda: start(later, *args, **kwargs)
    )
    return SagaHandle(runtime().node.driver, saga_id, saga)
