"""Reads a PostgreSQL URL. No label or error message made here can hold its password."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import unquote

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from saga.errors import DefinitionError

_DEFAULTS = {
    "fallback_application_name": "saga",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "keepalives_count": "3",
}


@dataclass(frozen=True)
class Address:
    label: str
    schema: str
    conninfo: str = field(repr=False)


def parse(url: str) -> Address:
    """Split off `?schema=`, and leave the rest to libpq."""
    _scheme, _, rest = url.strip().partition("://")
    login, at, place = rest.rpartition("@")
    # libpq would read part of a password with @ or / as the host or database, and show it.
    if re.search(r"[@/]|\?.*=", login):
        raise _malformed()
    place, _, query = place.partition("?")
    schema, options = "saga", []
    for option in filter(None, query.split("&")):
        name, _, value = option.partition("=")
        if name.lower() == "schema":
            schema = unquote(value).strip().lower()
        else:
            options.append(option)
    if not re.fullmatch(r"(?!pg_)[a-z_][a-z0-9_]{0,62}", schema):
        raise DefinitionError(
            "?schema= in the PostgreSQL URL takes up to 63 letters, digits and underscores, and"
            " cannot start with a digit or with pg_."
        )

    settings = None
    with suppress(psycopg.Error, UnicodeError):  # These quote the URL, so they are not chained.
        parsed = conninfo_to_dict(f"postgresql://{login}{at}{place}?{'&'.join(options)}")
        settings = {name: str(value) for name, value in parsed.items()}
    if settings is None or not re.fullmatch(r"[0-9,]*", settings.get("port", "")):
        raise _malformed()

    user = f"{settings['user']}@" if "user" in settings else ""
    port = f":{settings['port']}" if "port" in settings else ""
    label = f"postgresql://{user}{settings.get('host', '')}{port}/{settings.get('dbname', '')}"
    if schema != "saga":
        label += f"?schema={schema}"
    # libpq looks at the environment only for what the connection string leaves out.
    settings.setdefault("connect_timeout", os.environ.get("PGCONNECT_TIMEOUT") or "5")
    conninfo = make_conninfo("", **{**_DEFAULTS, **settings, "client_encoding": "UTF8"})
    return Address(label, schema, conninfo)


def _malformed() -> DefinitionError:
    return DefinitionError(
        "The PostgreSQL URL cannot be read, and is not shown since it may hold a password. Write it"
        " as postgresql://user:password@host:5432/database, with only libpq's options and schema="
        " after a ?. In a name or password, write @ as %40, / as %2F, ? as %3F and % as %25."
    )
