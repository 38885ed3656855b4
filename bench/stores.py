"""Where journals go. Each gets a new folder or schema, which is removed afterwards.

So a user's own store lends its disk or its server, and what it holds is never opened.
"""

import secrets
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import psycopg

from bench.errors import Failed
from bench.machine import file_system
from saga.journal.stores import store_for
from saga.journal.stores.postgres.address import parse

TITLES = {"sqlite": "SQLite", "postgres": "PostgreSQL", "log": "line log"}
_KINDS = {"SqliteStore": "sqlite", "PostgresStore": "postgres", "LogStore": "log"}


@dataclass(frozen=True)
class Store:
    kind: str
    own: str | None = field(default=None, repr=False)
    """The user's folder or PostgreSQL URL."""

    def __str__(self):
        return TITLES[self.kind]


def store_named(text):
    """Read a kind of store, or any URL or path that `Runtime` takes."""
    word = text.strip().lower().replace("postgresql", "postgres")
    if word in TITLES:
        return Store(word)
    if word.isalnum() and not Path(text.strip()).exists():
        raise Failed(f"{text!r} is no store. Give {', '.join(TITLES)}, a URL, or a path.")
    found = store_for(text)
    kind = _KINDS.get(type(found).__name__)
    if kind is None:
        raise Failed(f"{found.label} syncs nothing. Give a store that is on a disk.")
    if kind == "postgres":
        return Store(kind, text.strip())
    path = Path(found.label.removeprefix("log://"))
    folder = path if path.is_dir() else path.parent
    if not folder.is_dir():
        raise Failed(f"The folder {folder} does not exist. Create it, or mend the path.")
    return Store(kind, str(folder))


def require_disk(folder):
    if (kind := file_system(folder)) in ("tmpfs", "ramfs"):
        raise Failed(
            f"{folder} is on {kind}, where a sync does nothing."
            " Name a folder on a disk, with TMPDIR or --store."
        )


@contextmanager
def new_file(kind, folder):
    require_disk(folder or tempfile.gettempdir())
    with tempfile.TemporaryDirectory(prefix="saga-bench-", dir=folder) as made:
        yield f"log://{made}/sagas.log" if kind == "log" else f"{made}/sagas.db"


@contextmanager
def new_schema(url):
    name = f"saga_bench_{secrets.token_hex(8)}"
    with connect(url) as connection:
        connection.execute(f"CREATE SCHEMA {name}")
    try:
        yield f"{url}{'&' if '?' in url else '?'}schema={name}"
    finally:
        with connect(url) as connection:
            connection.execute(f"DROP SCHEMA {name} CASCADE")


def connect(url):
    """Connect, and refuse a server that would answer before a commit is on its disk."""
    address = parse(url)
    try:
        connection = psycopg.connect(address.conninfo, autocommit=True, prepare_threshold=None)
    except psycopg.OperationalError as error:
        raise Failed(f"Could not connect to {address.label}: {error}") from None
    for setting in ("fsync", "synchronous_commit"):
        if connection.execute(f"SHOW {setting}").fetchone() == ("off",):
            connection.close()
            raise Failed(f"{address.label} has {setting} off. Turn it on, so that syncs are real.")
    return connection
