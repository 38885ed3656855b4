"""Durations, states and JSON values, as people type them."""

import re
import sys
from collections.abc import Callable, Sequence
from typing import Any

import click

from saga.admin.selection import state_named
from saga.admin.text import typed_json
from saga.dsl import policy
from saga.errors import DefinitionError
from saga.journal.store import FINISHED, UNFINISHED
from saga.status import State

VALUE_BYTES = 16 << 20

_UNITS = {
    spelling: seconds
    for spellings, seconds in {
        "s sec secs second seconds": 1,
        "m min mins minute minutes": 60,
        "h hr hrs hour hours": 3600,
        "d day days": 86_400,
        "w week weeks": 604_800,
    }.items()
    for spelling in spellings.split()
}
_PART = re.compile(r"([0-9]+(?:\.[0-9]+)?)\s*([A-Za-z]+)\s*")


def duration(_: click.Context, option: click.Parameter, text: str | None) -> float | None:
    """Refuse a bare number and `M`. Read as seconds or minutes, they could purge far too much."""
    if text is None:
        return None
    text = text.strip()
    if text == "0":
        return 0.0
    parts = _PART.findall(text) if 0 < len(text) < 100 and not _PART.sub("", text) else []
    if not parts or any(unit == "M" or unit.lower() not in _UNITS for _, unit in parts):
        raise DefinitionError(
            f"{option.opts[0]} is {text!r}. Give a number and its unit: 90s, 15m, 12h, 30d or 2w."
        )
    total = sum(float(number) * _UNITS[unit.lower()] for number, unit in parts)
    return policy.seconds(total, option.opts[0])


def states(_: click.Context, __: click.Parameter, texts: Sequence[str]) -> list[str]:
    groups = {"unfinished": UNFINISHED, "finished": FINISHED, "canceled": ("cancelled",)}
    words = [word for text in texts for word in text.lower().replace(",", " ").split() or [text]]
    return sorted({state for w in words for state in groups.get(w) or [state_named(w).value]})


def label(_: click.Context, option: click.Parameter, text: str | None) -> str | None:
    """An empty filter, as from an unset variable, must not match everything."""
    return None if text is None else policy.text(text, option.opts[0], 65_536)


def tags(_: click.Context, option: click.Parameter, texts: Sequence[str]) -> list[str]:
    """Give the label of each `name=value`."""
    for text in texts:
        name, equals, value = text.partition("=")
        if not equals:
            raise DefinitionError(f"{option.opts[0]} is {text!r}. Give a name=value.")
        policy.tags({name: value})
    return list(texts)


def _once(read: Callable[..., Any]) -> dict[str, Any]:
    """click would keep the last of a repeated option, and so select other sagas than were meant."""

    def only(context: click.Context, option: click.Parameter, texts: Sequence[str]) -> Any:
        if len(set(texts)) > 1:
            raise DefinitionError(f"{option.opts[0]} takes one value. Run the command for each.")
        return read(context, option, texts[0] if texts else None)

    return {"multiple": True, "callback": only}


def filters(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options that make a `Selection`."""
    in_words = f"{', '.join(State)}, unfinished or finished. Commas part several."
    options = [
        click.option("--state", "states", multiple=True, callback=states, help=in_words),
        click.option("--name", **_once(label), help="Only sagas of this name."),
        click.option("--prefix", **_once(label), help="Only ids that start like this."),
        click.option("--search", **_once(label), help="Part of an id, or a tag's value. Any case."),
        click.option(
            "--tag",
            "labels",
            metavar="NAME=VALUE",
            multiple=True,
            callback=tags,
            help="Only sagas with this tag. Repeat it to ask for several.",
        ),
        click.option(
            "--stuck-on", metavar="FUNCTION", **_once(label), help="This step's or undo's function."
        ),
        click.option("--error", metavar="KIND", **_once(label), help="As `saga stuck` shows it."),
        click.option("--older-than", metavar="AGE", **_once(duration), help="Such as 15m."),
        click.option("--newer-than", metavar="AGE", **_once(duration), help="Such as 2d."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def json_value(text: str, what: str) -> Any:
    """Read JSON from an argument, or from stdin if that is `-`."""
    data = sys.stdin.buffer.read(VALUE_BYTES + 1) if text == "-" else text
    if len(data) > VALUE_BYTES:
        raise DefinitionError(f"{what} is over {VALUE_BYTES >> 20} MiB. Send an id in its place.")
    return typed_json(data, what)
