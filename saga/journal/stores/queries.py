"""Loads the SQL that the stores run, which lives in .sql files so that a DBA can read it."""

import re
from pathlib import Path

_HEADING = re.compile(r"^-- name: (\w+)[ \t]*$", re.MULTILINE)


def load_queries(path: Path) -> dict[str, str]:
    """Split a file into the queries that follow its `-- name: x` lines."""
    _preamble, *parts = _HEADING.split(path.read_text(encoding="utf-8"))
    return {name: query.strip() for name, query in zip(parts[::2], parts[1::2], strict=True)}
