"""What reaches the terminal. Stored text is never read as markup, and never cut or wrapped here."""

import json
import logging
import math
import shlex
import sys
import time
from base64 import b64encode
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from datetime import date, timedelta
from datetime import time as time_of_day
from typing import Any

import click

from saga.admin.text import counted, escaped

WIDEST_PADDING = 40
PROGRESS_LINE_SECONDS = 10

_COLOURS = {
    "stuck": "red",
    "unserved": "red",
    "dead": "red",
    "compensating": "yellow",
    "paused": "yellow",
    "undoing": "yellow",
    "unknown": "yellow",
    "running": "cyan",
    "done": "green",
    "alive": "green",
}


def quoted(word: str) -> str:
    """Write a word so that it can be pasted into a shell."""
    if word.isprintable():
        return shlex.quote(word)
    plain = (chr(b) if 32 <= b < 127 and b not in b"'\\!" else f"\\x{b:02x}" for b in word.encode())
    return f"$'{''.join(plain)}'"


def shown_id(saga_id: str) -> str:
    """Quote an id only if the eye could not tell where it ends or what it holds."""
    return saga_id if saga_id.isprintable() and " " not in saga_id else quoted(saga_id)


def say(text: str = "", colour: str | None = None) -> None:
    click.secho(escaped(text), fg=colour)


def warn(message: str) -> None:
    click.echo(f"saga: {escaped(in_our_terms(message))}", err=True)


def in_our_terms(message: str) -> str:
    return message.replace("Pass it as keys=.", "Put it in SAGA_KEYS, or give --keys-file.")


def age(seconds: float) -> str:
    for unit, size in (("d", 86_400), ("h", 3600), ("m", 60)):
        if seconds >= 2 * size:
            return f"{seconds // size:.0f}{unit}"
    return f"{max(seconds, 0) // 1:.0f}s"


def as_json(value: object) -> str:
    """Write strict JSON in ASCII, which no terminal acts on."""
    return json.dumps(_jsonable(value), allow_nan=False)


def brief(value: object, longest: int = 400) -> str:
    text = value if isinstance(value, str) else json.dumps(_jsonable(value), ensure_ascii=False)
    return text if len(text) <= longest else f"{text[:longest]}... (--json has it all)"


def _jsonable(value: Any) -> Any:
    match value:
        case None | str():
            return value
        case int():
            return value if value.bit_length() < 2000 else hex(value)
        case float():
            return value if math.isfinite(value) else str(value)
        case Mapping():
            return {
                key if isinstance(key := _jsonable(raw), str) else json.dumps(key): _jsonable(item)
                for raw, item in value.items()
            }
        case list() | tuple() | deque():
            return [_jsonable(item) for item in value]
        case set() | frozenset():
            return sorted(map(_jsonable, value), key=repr)
        case bytes() | bytearray():
            return b64encode(value).decode()
        case date() | time_of_day():
            return value.isoformat()
        case timedelta():
            return value.total_seconds()
        case _ if is_dataclass(value):
            return {field.name: _jsonable(getattr(value, field.name)) for field in fields(value)}
    return str(value)


class JsonArray:
    """One array, printed as it grows. If the command fails it stays open, and so does not parse."""

    def __init__(self) -> None:
        self._empty = True

    def add(self, items: Iterable[object]) -> None:
        if text := ",\n ".join(map(as_json, items)):
            click.echo(("[" if self._empty else ",\n ") + text, nl=False)
            self._empty = False

    def close(self) -> None:
        click.echo("[]" if self._empty else "]")


class Table:
    """Columns that are printed a page at a time. A long cell pushes its own row aside."""

    def __init__(self, *titles: str, coloured: Sequence[str] = ("STATE",)) -> None:
        self._titles = titles
        self._coloured = [title in coloured for title in titles]
        self._widths = list(map(len, titles))
        self.started = False

    def add(self, rows: Sequence[Sequence[str]]) -> None:
        """Print rows. Cells beyond the last title go on indented lines below their row."""
        from rich.cells import cell_len

        rows = [list(map(escaped, row)) for row in rows]
        for column, known in enumerate(self._widths):
            fitting = (n for row in rows if (n := cell_len(row[column])) <= WIDEST_PADDING)
            self._widths[column] = max([known, *fitting])

        def line(row: Sequence[str]) -> str:
            cells = (
                (click.style(cell, fg=_COLOURS[cell]) if coloured and cell in _COLOURS else cell)
                + " " * (width - cell_len(cell))
                for cell, width, coloured in zip(row, self._widths, self._coloured, strict=False)
            )
            return "\n    ".join(["  ".join(cells).rstrip(), *row[len(self._widths) :]])

        if rows and not self.started:
            self.started = True
            click.secho(line(self._titles), bold=True)
        if rows:
            click.echo("\n".join(map(line, rows)))


@contextmanager
def progress(verb: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Show on stderr how many sagas are done: a bar on a terminal, else a line now and then."""
    if sys.stderr.isatty():
        from rich import progress as bars
        from rich.console import Console

        with bars.Progress(
            "{task.description}",
            bars.BarColumn(),
            "{task.completed:,} sagas",
            bars.TimeElapsedColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        ) as bar:
            task = bar.add_task(verb, total=total)
            yield lambda done: bar.update(task, completed=done)
        return
    last = time.monotonic()

    def now_and_then(done: int) -> None:
        nonlocal last
        if time.monotonic() - last >= PROGRESS_LINE_SECONDS:
            last = time.monotonic()
            click.echo(f"{verb}: {counted(done, 'saga')} so far", err=True)

    yield now_and_then


class SafeFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return "\n    ".join(map(escaped, super().format(record).split("\n")))
