"""The app's entry in Django's registry. It opens nothing, so `migrate` runs no saga."""

import logging
import threading

from django.apps import AppConfig
from django.core.signals import request_started
from django.db.backends.signals import connection_created

from saga.django import calls, conf, testing
from saga.errors import SagaError

logger = logging.getLogger("saga")


class SagaConfig(AppConfig):  # type: ignore[misc]
    name = "saga.django"
    label = "saga"

    def ready(self) -> None:
        conf.given()  # A misspelt key stops the app as it starts, and not at its first saga.
        connection_created.connect(_watch_tests)
        request_started.connect(_recover)


def _recover(**_: object) -> None:
    """Open the runtime at a process's first request, so that a crash's sagas need not wait.

    That takes a thread of its own, since the request must not wait for the journal or fail with it.
    """
    if request_started.disconnect(_recover) and conf.given().get("SAGAS") and not conf.is_testing():
        threading.Thread(target=_open, name="saga-opener").start()


def _open() -> None:
    try:
        calls.runtime()
    except SagaError as error:
        logger.warning("Could not open the runtime, and will try again at its first use. %s", error)


def _watch_tests(connection: object, **_: object) -> None:
    """Tests begin long after the app is ready, so this is asked at each new connection."""
    if conf.is_testing():
        testing.after_each_test(calls.end_test)
        testing.check_connection(connection)
