"""Reads the SAGA setting."""

import os
import sys
from typing import Any
from urllib.parse import quote, urlencode

from django.conf import settings
from django.db import connection
from django.utils.module_loading import import_string

from saga.errors import DefinitionError
from saga.runtime.runtime import Runtime

KEYS = ("SAGAS", "URL", "OPTIONS", "STEP_CONNECTIONS", "AUTHORIZE")


def given() -> dict[str, Any]:
    found = getattr(settings, "SAGA", {})
    if not isinstance(found, dict) or not set(found) <= set(KEYS):
        raise DefinitionError(f"The SAGA setting must be a dict, with keys from {', '.join(KEYS)}.")
    return found


def loaded(value: Any) -> Any:
    """Settings are read before models can be imported, so code is named there by a dotted path."""
    return import_string(value) if isinstance(value, str) else value


def options() -> dict[str, Any]:
    return dict(given().get("OPTIONS", {}))


def new_runtime(**overrides: Any) -> Runtime:
    named = given().get("SAGAS", [])
    sagas: list[Any] = []
    for found in map(loaded, [named] if isinstance(named, str) else named):
        sagas += found if isinstance(found, list | tuple) else [found]
    chosen = options() | {"on_stuck": loaded(options().get("on_stuck"))}
    if is_testing():  # No worker can reach a journal in memory.
        chosen |= {"runs_sagas": True, "grace": 0}
    return Runtime(url(), sagas, **chosen | overrides)


def url() -> Any:
    return f"memory://django-test-{tests_ended}" if is_testing() else real_url()


def real_url() -> Any:
    if "URL" in given():
        return given()["URL"]
    if connection.vendor != "postgresql":
        raise DefinitionError(
            "The default database is not PostgreSQL, so the journal needs a place of its own."
            " Set SAGA['URL'], for example to BASE_DIR / 'sagas.db'."
        )
    from psycopg.pq import Conninfo

    known = {option.keyword.decode() for option in Conninfo.get_defaults()}
    parts = {k: v for k, v in connection.get_connection_params().items() if k in known}
    if role := connection.settings_dict["OPTIONS"].get("assume_role"):
        escaped = role.replace("\\", "\\\\").replace(" ", "\\ ")
        parts["options"] = f"{parts.get('options', '')} -c role={escaped}"
    present = {name: value for name, value in parts.items() if value is not None}
    return f"postgresql://?{urlencode(present, quote_via=quote)}"


tests_ended = 0


def is_testing() -> bool:
    """Whether Django's test environment is set up, which only its private state shows for sure.

    The database keeps its real name if no test asks for one, and `mail.outbox` also exists in an
    app that uses the in-memory mail backend.
    """
    state = getattr(sys.modules.get("django.test.utils"), "_TestState", None)
    # pytest-django sets the test environment up only after it has imported the tests.
    under_pytest = "pytest_django" in sys.modules and "PYTEST_VERSION" in os.environ
    return under_pytest or hasattr(state, "saved_data")
