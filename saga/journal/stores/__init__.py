"""The stores, and the URLs that name them. A store's module is imported only when it is used.

A URL may hold a password, so no error message here quotes a URL that could not be parsed.
"""

import os
import re
import sys
from pathlib import Path

from saga.errors import DefinitionError
from saga.journal.store import Store

_FORMS = (
    "Give a file's path such as 'sagas.db', or a URL that starts with sqlite:///,"
    " postgresql://, log:// or memory://."
)
_URL = re.compile(r"([a-z][a-z0-9]*)(?:\+\w+)?://(.*)", re.IGNORECASE | re.DOTALL)
_BROKEN_URL = re.compile(
    r".*://|(sqlite3?|postgres(ql)?|log|memory|file)(\+\w+)?(:|//)|[^/:]+:[^\\]*@", re.IGNORECASE
)
_LIBPQ = re.compile(r"(^|[\s;])(host|hostaddr|port|dbname|user|password|service)\s*=", re.I)
_QUOTE = "[\"'`\u2018\u2019\u201c\u201d]"
# Each is a legal name for a file, so the app would run, on a journal that no other machine shares.
_MISTAKES = {
    rf"^{_QUOTE}|{_QUOTE}$": "still has its quotes on. Remove them",
    r"\$[{(A-Za-z_]|%[A-Za-z_]\w{2,}%|\{.*\}": "holds a variable that was not expanded",
    r"^[A-Z_]+=|^[A-Z_]+_URL$": "holds a variable's name. Give only its value",
    r"^(None|null|undefined)$": "comes from a setting that is not set",
    r"^([^/]+:\d+|localhost|\d+(\.\d+){3})($|[/?])": (
        "looks like a server's address. Write it as postgresql://USER@HOST:PORT/DATABASE"
    ),
}


def store_for(url: str | os.PathLike[str]) -> Store:
    """Make the store that a path or URL names. It is not opened yet.

    As in SQLAlchemy, `sqlite:///sagas.db` is relative and `sqlite:////var/sagas.db` is absolute.
    `sqlite:///var/sagas.db` is taken as absolute where only that reading fits what is on disk, and
    is refused where both do.
    """
    text = os.fspath(url) if isinstance(url, os.PathLike) else url
    if not isinstance(text, str):
        raise DefinitionError(f"The journal's URL is of type {type(text).__name__}. {_FORMS}")
    text = text.strip()
    match = _URL.fullmatch(text)
    scheme, rest = (match[1].lower(), match[2]) if match else ("sqlite", text)
    if sys.platform == "win32" and scheme != "memory":
        raise DefinitionError(
            "A durable journal needs Linux, macOS or WSL. On Windows itself only memory:// works."
        )
    match scheme:
        case "sqlite" | "sqlite3":
            from saga.journal.stores.sqlite.store import SqliteStore

            return SqliteStore(_sqlite_path(rest) if match else _path(rest))
        case "postgresql" | "postgres":
            return _postgres(f"postgresql://{rest}")
        case "log":
            from saga.journal.stores.log.store import LogStore

            return LogStore(_path(rest))
        case "memory":
            from saga.journal.stores.memory import MemoryStore

            return MemoryStore(rest)
    raise DefinitionError(f"There is no journal store for {scheme}:// URLs. {_FORMS}")


def _postgres(url: str) -> Store:
    try:
        from saga.journal.stores.postgres.store import PostgresStore
    except ModuleNotFoundError as error:
        if error.name != "psycopg":
            raise
        raise DefinitionError(
            f"A PostgreSQL journal needs {error.name}. Install saga with its `postgres` extra."
        ) from None
    return PostgresStore(url)


def _path(text: str) -> Path:
    """Make the path absolute now, so that a later change of directory cannot move the journal."""
    if not text:
        raise DefinitionError(f"The journal's path is empty. {_FORMS}")
    if text.lower() == ":memory:":
        raise DefinitionError(
            "':memory:' names no file. Use memory:// for a journal that ends with its process."
        )
    if _LIBPQ.search(text):
        raise DefinitionError(
            "The journal's URL looks like a list of connection settings."
            " Write it as postgresql://USER:PASSWORD@HOST:PORT/DATABASE."
        )
    for pattern, mistake in _MISTAKES.items():
        if re.search(pattern, text) and not text.startswith("./") and not _in_folder(text):
            raise _mistaken(text, mistake)
    if _BROKEN_URL.match(text) or not text.isprintable():
        raise DefinitionError(f"The journal's URL is neither a path nor a whole URL. {_FORMS}")
    try:
        return Path(text).expanduser().absolute()
    except RuntimeError:
        raise DefinitionError(
            f"The home folder in the journal's path {text} is unknown. Write the path in full."
        ) from None


def _in_folder(text: str) -> bool:
    """Say whether all that is odd about a path is in the name of a folder that exists."""
    folder, name = os.path.split(text)
    return os.path.isdir(folder) and not any(re.search(pattern, name) for pattern in _MISTAKES)


def _mistaken(text: str, mistake: str) -> DefinitionError:
    if os.path.exists(text):
        fix = "A file of that very name exists, and may hold sagas: stop its nodes and rename it."
    else:
        fix = _FORMS
    return DefinitionError(f"The journal's URL {mistake}. {fix}")


def _sqlite_path(rest: str) -> Path:
    if "?" in rest:
        raise DefinitionError("A sqlite:// URL takes no options. Remove the '?' and what follows.")
    tail = rest.removeprefix("/")
    relative = _path(tail)
    if tail == rest or tail.startswith(("/", "~", "./", "../")):
        return relative
    # Someone who writes f"sqlite://{absolute_path}" also gets three slashes. A wrong guess would
    # start an empty journal and abandon the real one's sagas, so what exists on disk decides.
    absolute = Path(rest)
    fitting = [path for path in (relative, absolute) if os.path.exists(path)]
    if not fitting and "/" in tail:
        fitting = [path for path in (relative, absolute) if os.path.isdir(path.parent)]
    if len({os.path.realpath(path) for path in fitting}) > 1:
        raise DefinitionError(
            f"sqlite://{rest} could mean {relative} or {absolute}."
            f" Write sqlite:///./{tail} for the first, or sqlite:///{rest} for the second."
        )
    return fitting[0] if fitting else relative
