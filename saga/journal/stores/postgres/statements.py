"""Turns the named queries of `queries.sql` into statements with bound parameters."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from psycopg import DataError
from psycopg.abc import Buffer
from psycopg.adapt import PyFormat, Transformer

from saga.errors import StoreUnavailable
from saga.journal.store import FORMAT, Row
from saga.journal.stores.queries import load_queries

_PLACEHOLDER = re.compile(r"%\((\w+)\)s")


class Statement(NamedTuple):
    """The arguments of libpq's `PQsendQueryParams`, in its order."""

    sql: bytes
    values: Sequence[Buffer | None]
    """A list, as psycopg 3.2 demands."""
    types: Sequence[int] | None = None
    formats: Sequence[int] | None = None


class Sql:
    """The named queries, for one schema."""

    def __init__(self, schema: str, format: int = FORMAT) -> None:
        self._schema = schema
        self._dumper = Transformer()  # With no connection it writes UTF-8, which ours all use.
        unread = "unread" if format > 1 else "0"  # Format 1 has no such column.
        row = ", ".join(Row.__struct_fields__).replace("unread", unread)
        seen = "seen" if format > 1 else "expires"
        self._queries = {
            name: self.in_schema(query)
            .replace("{row}", row)
            .replace("{unread}", unread)
            .replace("{seen}", seen)
            for name, query in load_queries(Path(__file__).with_name("queries.sql")).items()
        }
        self._reading = self._bind(self["reading"], {})
        self._writing = self._bind(self["writing"], {})

    def __getitem__(self, name: str) -> str:
        return self._queries[name]

    def in_schema(self, text: str) -> str:
        """An identifier cannot be bound. `address.parse` allows no name that needs escaping."""
        return text.replace('"saga"', f'"{self._schema}"')

    def reading(self, query: str, /, **values: object) -> list[Statement]:
        return self._reading + self._bind(query, values)

    def writing(self, query: str, /, **values: object) -> list[Statement]:
        return self._writing + self._bind(query, values)

    def _bind(self, query: str, values: dict[str, object]) -> list[Statement]:
        statements = []
        for sql, names in _numbered(query):
            wanted = [values[name] for name in names]
            try:
                dumped = self._dumper.dump_sequence(wanted, [PyFormat.TEXT] * len(wanted))
            except (DataError, UnicodeError) as error:
                raise StoreUnavailable(f"PostgreSQL cannot take this text: {error}") from None
            statements.append(Statement(sql, dumped, self._dumper.types))
        return statements


@cache
def _numbered(query: str) -> list[tuple[bytes, list[str]]]:
    """Split a query into statements with `$n` placeholders, each with its parameters' names."""
    statements = []
    for sql in query.split(";\n"):
        names = list(dict.fromkeys(_PLACEHOLDER.findall(sql)))
        numbers = {name: f"${number}" for number, name in enumerate(names, 1)}
        statements.append(((sql % numbers).encode(), names))
    return statements
