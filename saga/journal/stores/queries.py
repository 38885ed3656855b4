"""Loads the SQL that the stores run, which lives in .sql files so that a DBA can read it."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from saga.journal.store import Logs, Starts

_HEADING = re.compile(r"^-- name: (\w+)[ \t]*$", re.MULTILINE)


def logs_from(writes: Iterable[tuple[str, int, bytes]], starts: Starts) -> Logs:
    """Join the writes of each saga, which come with the number of the records before them."""
    logs: Logs = {}
    for saga_id, before, lines in writes:
        unwanted = max(0, starts.get(saga_id, 0) - before)
        logs.setdefault(saga_id, []).extend(lines.split(b"\n")[unwanted:])
    return logs


@cache
def load_queries(path: Path) -> dict[str, str]:
    """Split a file into the queries that follow its `-- name: x` lines."""
    _preamble, *parts = _HEADING.split(path.read_text(encoding="utf-8"))
    return {name: query.strip() for name, query in zip(parts[::2], parts[1::2], strict=True)}
