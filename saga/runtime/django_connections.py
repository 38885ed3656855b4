"""Looks after the database connections that Django opens for steps.

Django gives each thread a connection of its own, and closes it only at the edges of a request. A
step is in no request. Left alone, each worker thread would keep a connection, dead or alive, and a
burst of steps would take all that the server has. So a plain `def` is treated as a request is: what
it opened is closed when it ends. And only so many may be connected at once. A step queues as it
first connects, so one that never uses the database never waits.

Async steps reach the ORM through asgiref, which runs all such calls in one thread. They get one of
their own, since the process's may be blocked by a caller that waits for their saga.
"""

import logging
import sys
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import cache, partial
from itertools import count
from typing import Any, Protocol, TypeVar
from weakref import WeakSet

from saga.dsl import policy
from saga.errors import Cancelled, DefinitionError
from saga.runtime.limiter import Applicant, Entrant, Limiter, Priority

T = TypeVar("T")

STEP_CONNECTIONS = 16
"""With its journal's five, four processes stay within the 100 of a default PostgreSQL."""

LOOK_EVERY = 0.25
WARN_AFTER = 30.0

logger = logging.getLogger("saga")


class Borrower(Protocol):
    """The attempt that a thread works for."""

    connection_limiter: Limiter | None
    is_unwanted: bool

    @property
    def priority(self) -> Priority: ...
    @property
    def holds_others_up(self) -> bool: ...
    def write_off(self) -> None: ...


def is_loaded() -> bool:
    return "django.db" in sys.modules


def as_a_request(call: Callable[[], T], attempt: Borrower | None = None) -> T:
    """Make a call in this worker thread. An attempt's call also takes its turn to connect."""
    from django.conf import settings
    from django.db import connections

    if not settings.configured:  # Some library has imported Django, and the app does not use it.
        return call()
    with ExitStack() as stack:
        if attempt:
            given = getattr(settings, "SAGA", {}).get("STEP_CONNECTIONS", STEP_CONNECTIONS)
            with _making:
                turn = _Turn(_limiter(policy.count(given, "STEP_CONNECTIONS")), attempt)
            stack.callback(turn.give_back)
        for connection in connections.all():
            stack.callback(_close, connection)
            if attempt:  # Django has no signal for the moment before it connects.
                connection.connect = partial(turn.connect, connection.connect)
                stack.callback(delattr, connection, "connect")
        result = call()
        if any(map(_is_uncommitted, connections.all())):
            raise DefinitionError(
                "A function returned with a Django transaction still open, so what it wrote there"
                " is rolled back. Leave autocommit on, and use `with transaction.atomic():`."
            )
        return result


def _is_uncommitted(connection: Any) -> bool:
    driver = connection.connection
    if connection.in_atomic_block or driver is None:
        return bool(connection.in_atomic_block)
    if connection.vendor == "postgresql" and not driver.closed:
        return bool(driver.info.transaction_status)
    # Where the driver cannot say, there may be a transaction whenever autocommit is off.
    return bool(getattr(driver, "in_transaction", not connection.autocommit))


def _close(connection: Any) -> None:
    from django.db import Error, connections

    with suppress(Error):  # The call's own outcome stands.
        connection.close()
    if connection.in_atomic_block:  # Django would refuse to connect it again.
        del connections[connection.alias]


class _SharedLimiter(Limiter):
    """One for the whole process, so it is used from several threads."""

    def __init__(self, limit: int) -> None:
        super().__init__(limit)
        self._lock = threading.Lock()

    def enter(self, entrant: Entrant, priority: Priority, since: float = 0.0) -> bool:
        with self._lock:
            return super().enter(entrant, priority, since)

    def leave(self, entrant: Entrant) -> None:
        with self._lock:
            super().leave(entrant)

    def lend(self, places: int) -> None:
        with self._lock:
            super().lend(places)


_limiter = cache(_SharedLimiter)
_making = threading.Lock()


class _Turn(Applicant):
    """One place serves all of a thread's databases. With one for each, two steps could deadlock."""

    def __init__(self, limiter: Limiter, attempt: Borrower) -> None:
        self._limiter = limiter
        self._attempt = attempt
        self._admitted = threading.Event()

    def connect(self, connect: Callable[[], None]) -> None:
        for looks in count():
            # It may use a place that is lent, once a step or a lock's queue waits for its saga.
            priority = "child" if self._attempt.holds_others_up else self._attempt.priority
            if self._limiter.enter((self, None), priority):
                break
            self._admitted.wait(LOOK_EVERY)
            if self._attempt.is_unwanted:  # By now another process may be undoing this step.
                self._attempt.write_off()
                raise Cancelled("This step was given up while it waited for a database connection.")
            if looks == WARN_AFTER / LOOK_EVERY:
                logger.warning(
                    "A step has waited %d s for a database connection, since other steps hold all"
                    " that SAGA['STEP_CONNECTIONS'] in Django's settings allows",
                    WARN_AFTER,
                )
        self._attempt.connection_limiter = self._limiter
        connect()

    def give_back(self) -> None:
        self._limiter.leave((self, None))

    def admitted(self, position: str | None) -> None:
        self._admitted.set()


class _StepsThread(threading.local):
    is_current = False


steps_thread = _StepsThread()
steps_executor = ThreadPoolExecutor(
    1, "saga-orm", partial(setattr, steps_thread, "is_current", True)
)


def use_steps_thread() -> None:
    """Have `sync_to_async` use that thread in this context, and in its copies."""
    from asgiref.sync import SyncToAsync, ThreadSensitiveContext

    SyncToAsync.thread_sensitive_context.set(context := ThreadSensitiveContext())
    SyncToAsync.context_to_thread_executor[context] = steps_executor


class HealthChecks:
    """An async step reaches the database through threads that outlive it, such as `steps_thread`.

    Only its own thread may close a connection. So before each attempt, those that have had an error
    are told to test themselves at their next use, as Django's CONN_HEALTH_CHECKS has them do.
    """

    def __init__(self) -> None:
        from django.db.backends.signals import connection_created

        connection_created.connect(_note_connection)

    async def around(self, attempt: object, proceed: Callable[[], Awaitable[T]]) -> T:
        with _noting:
            suspects = [each for each in _connected if each.errors_occurred]
        for connection in suspects:
            if not connection.in_atomic_block:
                connection.health_check_enabled, connection.health_check_done = True, False
        return await proceed()


_connected: WeakSet[Any] = WeakSet()
_noting = threading.Lock()


def _note_connection(connection: Any, **_: object) -> None:
    with _noting:
        _connected.add(connection)
