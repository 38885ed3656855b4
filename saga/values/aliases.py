"""An object that stands in two places of a stored value comes back as two objects.

That is harmless, unless the body changes it in one place and looks for the change in the other.
"""

from collections import deque
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from saga.errors import DefinitionError
from saga.values.functions import reach_of
from saga.values.layouts import layout_of
from saga.values.signatures import qualified_name
from saga.values.snapshots import Snapshot
from saga.values.trees import LEAVES


def check_aliases(body: Any, values: dict[str, Any], snapshots: Collection[Snapshot]) -> None:
    """Refuse an object that the body can reach in two ways, if it sets and reads a field of it."""
    reach = reach_of(body)
    changed = {name for name in reach.rewritten for it in snapshots if f'"{name}":' in it.text}
    ways: dict[int, str] = {}
    for label, value in values.items() if changed else ():
        for way, each, fields in _objects_in(value, label, reach.words(object)):
            if not changed.isdisjoint(fields) and ways.setdefault(id(each), way) != way:
                raise DefinitionError(
                    f"One {type(each).__name__} is both in `{ways[id(each)]}` and in `{way}`, and"
                    f" {qualified_name(body)} changes it. It would be stored as two objects, so a"
                    " change to one would not show in the other. Keep it in one place, and put its"
                    " id or a copy in the other."
                )


def _objects_in(
    value: Any, way: str, words: set[str]
) -> Iterator[tuple[str, Any, Mapping[Any, Any]]]:
    """Yield each object or dict with its fields. Of an object's, follow only these `words`."""
    if isinstance(value, dict):
        fields = value
    elif isinstance(value, list | tuple | deque):
        fields = dict(enumerate(value))
    elif layout := layout_of(type(value)):
        fields = {name: getattr(value, name, None) for name in layout.hints if name in words}
    else:
        return
    yield way, value, fields
    for key, each in fields.items():
        if type(each) not in LEAVES:
            yield from _objects_in(each, f"{way}.{key}" if key in words else way, words)
