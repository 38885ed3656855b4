"""Keeps tests apart. Django has no signal for a test's end, so this wraps what it calls then."""

import threading
from collections.abc import Callable
from functools import cache, wraps
from typing import Any
from weakref import WeakSet

from django.db import connections

from saga.dsl.declare import pinned_host
from saga.errors import DefinitionError
from saga.runtime.invoker import running_attempt

_connected: WeakSet[Any] = WeakSet()
_noting = threading.Lock()


def check_connection(connection: Any) -> None:
    """Refuse a step, `reset` or `observe` its own connection during a TestCase's transaction.

    Only a private flag tells that transaction from one that the app has opened.
    """
    with _noting:
        _connected.add(connection)
        in_a_case = any(block._from_testcase for db in _connected for block in db.atomic_blocks)
    if in_a_case and (running_attempt() or pinned_host.get()):
        raise DefinitionError(
            "This test runs in a transaction, and steps have connections of their own. They would"
            " not see its rows, and theirs would stay for later tests. Use TransactionTestCase or"
            " django_db(transaction=True)."
        )


@cache
def after_each_test(end: Callable[[], None]) -> None:
    """Have `end` called before Django empties the database, and perhaps more than once."""
    from django.test import SimpleTestCase, TransactionTestCase

    for case in SimpleTestCase, TransactionTestCase:
        _precede(case, "_post_teardown", lambda _: end())
    _precede(TransactionTestCase, "_fixture_teardown", _empty_barriers)


def _precede(case: type, name: str, first: Callable[[Any], None]) -> None:
    @wraps(method := getattr(case, name))
    def both(test: object) -> None:
        try:
            first(test)
        finally:
            method(test)

    setattr(case, name, both)


def _empty_barriers(test: Any) -> None:
    """Django empties only its models' tables. The next test's step would be taken for a repeat."""
    for db in connections.all():
        is_used = test.databases == "__all__" or db.alias in test.databases
        is_mirror = db.settings_dict["TEST"]["MIRROR"]
        if is_used and not is_mirror and "saga_barrier" in db.introspection.table_names():
            with db.cursor() as cursor:
                cursor.execute("DELETE FROM saga_barrier")
