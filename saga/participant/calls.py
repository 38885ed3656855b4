"""`barrier` and `purge`: awaited where the connection is async, and plain calls where it is not."""

import inspect
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import ExitStack
from datetime import timedelta
from typing import Any, Protocol, TypeVar, overload

from saga.dsl import unawaited
from saga.dsl.context import Current, attempt_with, current, running
from saga.dsl.django import this_threads
from saga.dsl.footprint import Footprint
from saga.dsl.policy import seconds
from saga.dsl.slips.hand_offs import check_hand_offs
from saga.errors import DefinitionError
from saga.participant import rules
from saga.participant.databases import Database, adapt, resolved
from saga.participant.django_connection import of_django
from saga.participant.keys import Key, as_key
from saga.participant.strays import Watch
from saga.participant.works import Work

T = TypeVar("T")


# By shape, so that the types hold whichever of the libraries are installed.
class AsyncConnection(Protocol):
    async def commit(self) -> None: ...


class AsyncpgConnection(Protocol):
    def is_in_transaction(self) -> bool: ...


class Connection(Protocol):
    def commit(self) -> None: ...


_in_use: dict[int, Database] = {}


@overload
def barrier(
    db: AsyncConnection | AsyncpgConnection,
    key: Key | str,
    work: Callable[[], Awaitable[T]],
    *,
    returns: object = ...,
) -> Coroutine[Any, Any, T]: ...
@overload
def barrier(
    db: Connection, key: Key | str, work: Callable[[], T], *, returns: object = ...
) -> T: ...
def barrier(db: object, key: Key | str, work: Callable[[], Any], *, returns: object = Any) -> Any:
    """Run `work` at most once for `key`, a step's or an undo's, in a transaction on `db`.

    A repeat gets the first result, which is plain JSON unless `returns` names its type. `Refused`
    rolls a step's work back and is final; any other exception leaves no trace. An undo whose step
    had no effect does nothing and returns None. A step that comes after its undo is `Refused`.
    """
    database, request = of_django(db) or adapt(db), as_key(key)
    caller = running.get() or (attempt_with(key) if isinstance(key, str) else None)
    if not callable(work):
        _discard(work)
        mistake = (
            f"barrier was given a {type(work).__name__} as its work, which is not a function. "
            "Write `lambda: take(...)`, so that the barrier decides whether it runs."
        )
        if caller is None or request.handling or inspect.iscoroutine(work):
            raise DefinitionError(mistake)
        mistake += " The work has run outside the barrier, so see to its effect by hand."
        raise caller.footprint.wrote_unkeyed(mistake, beyond_undo=True)
    if caller and isinstance(key, str) and _breaks_the_pair(key, caller):
        raise caller.footprint.spoil(
            f"barrier was given the key {key!r}, by which it cannot pair a step with its undo, so"
            " the work did not run. Pass `current().key` as it is, in the step and in the undo,"
            " and put all the work for one database into one call."
        )

    watch, is_legacy = Watch(database, db), bool(caller and caller.footprint.legacy)

    async def run_work() -> Any:
        with ExitStack() as checks:
            if not is_legacy:
                check_hand_offs(work, is_undo=request.undo)
                checks.enter_context(watch.over_work(work))
                checks.enter_context(unawaited.refused_in("The barrier's work"))
            result = work()
            if database.blocking and inspect.isawaitable(result):
                _discard(result)
                raise DefinitionError(
                    "barrier was given async work and a blocking connection. "
                    "Make the work a plain function, or use an async connection."
                )
            return await resolved(result)

    async def cross() -> Any:
        # Under an in-process transport an HTTP handler shares its caller's context. The caller must
        # still learn what happened only from the response, which may be lost.
        footprint = request.handling or (caller.footprint if caller else Footprint())
        footprint.barrier_error, footprint.awaits_barrier = None, False
        try:
            with watch.over_barrier():
                guarded = Work.of(run_work, work)
                return await rules.cross(database, request, guarded, returns, caller, footprint)
        except Exception as error:
            footprint.barrier_error = error
            raise

    if request.handling:
        request.handling.awaits_barrier = True
    return _run(db, database, cross)


def _breaks_the_pair(key: str, caller: Current) -> bool:
    """A step and its undo could each derive a key in their own way, and would then never meet."""
    footprint = caller.footprint
    if key == caller.own_key or footprint.legacy or not (caller.undo or footprint.has_undo):
        return False
    is_derived = f"{caller.saga_id}#{caller.position}" in key or key in (footprint.requests or ())
    return is_derived or key.endswith(".undo") != caller.undo


def allow_skip() -> None:
    """Say, in an undo, that it may rightly run no barrier's work although its step returned."""
    footprint = current().footprint
    footprint.must_run, footprint.may_skip = False, True


@overload
def purge(
    db: AsyncConnection | AsyncpgConnection, *, older_than: float | timedelta
) -> Coroutine[Any, Any, int]: ...
@overload
def purge(db: Connection, *, older_than: float | timedelta) -> int: ...
def purge(db: object, *, older_than: float | timedelta) -> Any:
    """Drop the replies that nobody has asked for in so long, and count them.

    Each key's digest and state stay, so no work is ever repeated and no undo is skipped.
    """
    age = seconds(older_than, "The older_than of purge")
    database = of_django(db) or adapt(db)
    return _run(db, database, lambda: rules.purge(database, age))


def _run(db: object, database: Database, job: Callable[[], Awaitable[Any]]) -> Any:
    db = this_threads(db)

    async def alone() -> Any:
        # Two callers could both find no transaction open, and then end each other's.
        if _in_use.setdefault(id(db), database) is not database:
            raise DefinitionError(
                "barrier was given a connection that another barrier is using. "
                "Give each thread or task its own, or share it under a lock, "
                "and do not call barrier inside its own work."
            )
        try:
            return await job()
        finally:
            del _in_use[id(db)]

    coroutine = alone()
    if not database.blocking:
        return coroutine
    try:
        coroutine.send(None)
    except StopIteration as finished:
        return finished.value
    raise AssertionError("a blocking connection cannot suspend")


def _discard(value: object) -> None:
    if inspect.iscoroutine(value):
        value.close()
