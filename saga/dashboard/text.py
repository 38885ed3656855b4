"""The templates, and how stored text, times and values read in them."""

import re
from typing import Any
from urllib.parse import quote

import jinja2
import msgspec
from jinja2.runtime import Context
from markupsafe import Markup, escape

from saga.admin.display import ENCRYPTED, arguments, error_text, plain
from saga.admin.stats import is_unserved
from saga.admin.status import describe_stuck, when
from saga.admin.text import counted, escaped
from saga.journal.cipher import is_sealed
from saga.status import State
from saga.values.trees import MASK, SECRET, from_json, to_json

LONGEST_VALUE = 2000


def render(name: str, **values: Any) -> str:
    return _templates.get_template(f"{name}.html").render(page=name, **values)


def clip(text: str, longest: int = 600) -> str:
    return text if len(text) <= longest else text[:longest] + "…"


@jinja2.pass_context
def value(page: Context, text: str, name: str = "") -> str:
    """Show stored JSON, with its credentials masked. A large value is cut, and not laid out."""
    if is_sealed(text):
        return ENCRYPTED
    text = page["saga"].display.masked(text, name)
    if f'"{SECRET}"' in text:
        text = to_json(_without_secrets(from_json(text))).decode()
    if len(text) > LONGEST_VALUE:
        return f"{clip(text, LONGEST_VALUE)}\n({len(text):,} characters in all)"
    return clip(msgspec.json.format(text, indent=0 if len(text) < 100 else 2), 2 * LONGEST_VALUE)


def _without_secrets(tree: Any) -> Any:
    if type(tree) is dict:
        return MASK if SECRET in tree else {k: _without_secrets(v) for k, v in tree.items()}
    return [*map(_without_secrets, tree)] if type(tree) is list else tree


def label(text: str) -> str:
    """Put an id or a name on one line."""
    return escaped(clip(text))


def duration(seconds: float) -> str:
    seconds = abs(seconds)
    if seconds < 0.9995:
        return f"{seconds * 1000:.0f} ms"
    for unit, size, most in (("s", 1, 60), ("min", 60, 60), ("h", 3600, 24)):
        if round(seconds / size) < most:
            return f"{seconds / size:.2g} {unit}"
    return f"{round(seconds / 86400, 1):g} d"


def ago(at: float, now: float) -> str:
    if abs(now - at) < 1:
        return "just now"
    span = duration(round(now - at))
    return f"{span} ago" if at < now else f"in {span}"


def moment(at: float) -> str:
    try:
        return when(at).isoformat(" ", "milliseconds").replace("+00:00", " UTC")
    except (OverflowError, ValueError, OSError):
        return "after the year 9999"


def clock(at: float, now: float, *, exact: bool = False) -> str:
    """A time to match against a service's log. Today's date is left out."""
    text = moment(at).removeprefix(moment(now)[:11])
    return text if exact else re.sub(r"\.\d+", "", text)


def _shown(output: object) -> object:
    is_text = isinstance(output, str) and not isinstance(output, Markup)
    return escaped(str(output), keep="\n\t") if is_text else output


_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("saga.dashboard"),
    autoescape=True,
    finalize=_shown,
    undefined=jinja2.StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals.update(
    State=State, is_unserved=is_unserved, describe_stuck=describe_stuck, arguments=arguments
)
_templates.filters.update(
    ago=ago,
    clip=clip,
    clock=clock,
    counted=counted,
    duration=duration,
    error=lambda text: clip(error_text(text) or ""),
    plain=plain,
    label=label,
    moment=moment,
    number="{:,}".format,
    quoted=lambda text: quote(text, safe=""),
    value=value,
    verbatim=escape,  # for a form's field, which must send back what it was given
)
