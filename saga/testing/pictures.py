"""What `observe` returned, copied at once, and written so that two runs can be compared.

Every run has its own keys, ids and times. Those that two clean runs do not share are masked.
"""

import dataclasses
import re
import sqlite3
import sys
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence, Set, ValuesView
from datetime import UTC, datetime
from decimal import Decimal
from enum import Enum
from typing import Any, Literal, NamedTuple

_VOLATILE = re.compile(
    r"(?P<time>\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?)"
    r"|(?P<id>[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{16,})",
    re.IGNORECASE,
)
_SHOWN = 300


class Group(NamedTuple):
    form: str
    items: "list[Picture]"
    order: Literal["fixed", "arrival", "none"]
    joint: str = ", "


Picture = Group | str


def picture(value: Any, outer: tuple[int, ...] = ()) -> Picture:
    if id(value) in outer:
        return "..."
    inner = (*outer, id(value))

    def each(items: Iterable[Any]) -> list[Picture]:
        return [picture(item, inner) for item in items]

    match value:
        case str() | bytes() | bytearray() | Enum() | int() | None:
            return repr(value)
        case float():
            # Adding an amount and taking it away again leaves dust.
            return f"{round(value, 9) + 0.0:.14g}"
        case Decimal():
            return format(value + 0, "f").rstrip("0").rstrip(".") if value % 1 else str(int(value))
        case datetime():
            return value.isoformat()
        case Mapping():
            pairs: list[Picture] = [Group("%s", each(p), "fixed", ": ") for p in _entries(value)]
            return Group("{%s}", pairs, "none")
        case Set() | ValuesView():
            return Group("{%s}", each(value), "none")
        case list() | deque():
            return Group("[%s]", each(value), "arrival")
        case Sequence() | sqlite3.Row():
            return Group("(%s)", each(value), "fixed")
    query_set: Any = getattr(sys.modules.get("django.db.models"), "QuerySet", ())
    if isinstance(value, query_set):
        return Group("[%s]", each(value.all()), "arrival" if value.ordered else "none")
    if (fields := _fields(value)) is None:
        return repr(value)
    named: list[Picture] = [Group(f"{n}=%s", each([v]), "fixed") for n, v in sorted(fields.items())]
    return Group(f"{type(value).__name__}(%s)", named, "fixed")


def _entries(mapping: Mapping[Any, Any]) -> Iterable[tuple[Any, Any]]:
    """In a mapping with a default, merely looking at a key can add it."""
    if isinstance(mapping, Counter):
        return [(key, value) for key, value in mapping.items() if value]
    if isinstance(mapping, defaultdict) and isinstance(mapping.default_factory, type):
        default = picture(mapping.default_factory())
        return [(key, value) for key, value in mapping.items() if picture(value) != default]
    return mapping.items()


def _fields(value: Any) -> dict[str, Any] | None:
    if dataclasses.is_dataclass(value):
        return {f.name: getattr(value, f.name) for f in dataclasses.fields(value) if f.compare}
    if isinstance(value, Iterable) and iter(value) is value:
        return {"items": list(value)}
    if repr(value) == object.__repr__(value):
        slots = [name for cls in type(value).__mro__ for name in vars(cls).get("__slots__", ())]
        held = {name: getattr(value, name, None) for name in slots if not name.startswith("__")}
        return held | getattr(value, "__dict__", {})
    return getattr(value, "__dict__", None) or None


class Lens:
    """Writes pictures as text. With `any_order`, the order of a list is no difference."""

    def __init__(
        self, starts: Sequence[Picture], ends: Sequence[Picture], *, any_order: bool
    ) -> None:
        self._any_order = any_order
        # Two runs in one second can read the same time from the wall clock.
        today = (f"{datetime.now():%F}", f"{datetime.now(UTC):%F}")
        self._stable = {t for t in _shared(starts) | _shared(ends) if not t.startswith(today)}

    def __call__(self, seen: Picture) -> str:
        if isinstance(seen, str):
            return _VOLATILE.sub(lambda m: m[0] if m[0] in self._stable else _mask(m), seen)
        items = [self(item) for item in seen.items]
        if seen.order == "none" or (seen.order == "arrival" and self._any_order):
            items.sort()
        return seen.form % seen.joint.join(items)


def masked(text: str) -> str:
    return _VOLATILE.sub(_mask, text)


def contrast(expected: str, found: str) -> str:
    """Show both, from shortly before where they part."""
    pairs = enumerate(zip(expected, found, strict=False))
    same = next((i for i, (a, b) in pairs if a != b), min(len(expected), len(found)))
    start = 0 if max(len(expected), len(found)) <= _SHOWN else max(0, same - _SHOWN // 3)

    def cut(text: str) -> str:
        end = start + _SHOWN
        return f"{'...' * bool(start)}{text[start:end]}{'...' * (len(text) > end)}"

    return f"  expected: {cut(expected)}\n  observed: {cut(found)}"


def _mask(match: re.Match[str]) -> str:
    return "<time>" if match["time"] else "<id>"


def _shared(pictures: Sequence[Picture]) -> set[str]:
    return set.intersection(*({m[0] for m in _VOLATILE.finditer(repr(p))} for p in pictures))
