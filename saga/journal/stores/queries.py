"""Loads the SQL that the stores run, which lives in `sql/` so that it can be read by itself."""

import re
from pathlib import Path

_HEADING = re.compile(r"^-- name: (\w+)[ \t]*$", re.MULTILINE)


def load_queries(filename: str) -> dict[str, str]:
    """Split a file of `sql/` into the queries that follow its `-- name: x` lines."""
    text = (Path(__file__).with_name("sql") / filename).read_text(encoding="utf-8")
    _preamble, *parts = _HEADING.split(text)
    return {name: query.strip() for name, query in zip(parts[::2], parts[1::2], strict=True)}
