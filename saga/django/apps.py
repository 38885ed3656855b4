"""The app's entry in Django's registry. It opens nothing, so `migrate` runs no saga."""

from django.apps import AppConfig
from django.db.backends.signals import connection_created

from saga.django import calls, conf, testing


class SagaConfig(AppConfig):  # type: ignore[misc]
    name = "saga.django"
    label = "saga"

    def ready(self) -> None:
        conf.given()  # A misspelt key stops the app as it starts, and not at its first saga.
        connection_created.connect(_watch_tests)


def _watch_tests(connection: object, **_: object) -> None:
    """Tests begin long after the app is ready, so this is asked at each new connection."""
    if conf.is_testing():
        testing.after_each_test(calls.end_test)
        testing.check_connection(connection)
