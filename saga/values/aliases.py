"""An object that stands in two places of a stored value comes back as two objects.

That is harmless, unless the body changes it in one place and looks for the change in the other.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

from saga.errors import DefinitionError
from saga.values.functions import reach_of
from saga.values.layouts import Wrapper, layout_of
from saga.values.signatures import qualified_name
from saga.values.snapshots import Snapshot
from saga.values.trees import LEAVES


def check_aliases(body: Any, values: dict[str, Any], snapshots: Iterable[Snapshot]) -> None:
    """Refuse an object that the body can reach in two ways, if it sets and reads a field of it."""
    kinds = [kind for snapshot in snapshots for kind in snapshot.classes.values()]
    if not (kinds and (fields := reach_of(body).rewritten)):
        return
    changed = {kind for kind in kinds if fields & getattr(layout_of(kind), "hints", {}).keys()}
    ways: dict[int, str] = {}
    for label, value in values.items() if changed else ():
        for way, each in _objects_in(value, label, reach_of(body).words(object)):
            if type(each) in changed and ways.setdefault(id(each), way) != way:
                raise DefinitionError(
                    f"One {type(each).__name__} is both in `{ways[id(each)]}` and in `{way}`, and"
                    f" {qualified_name(body)} changes it. It would be stored as two objects, so a"
                    " change to one would not show in the other. Keep it in one place, and put its"
                    " id or a copy in the other."
                )


def _objects_in(value: Any, way: str, words: set[str]) -> Iterator[tuple[str, Any]]:
    """Go through collections, and through the fields that these words name."""
    kind = type(value)
    if kind in LEAVES:
        return
    if (layout := layout_of(kind)) and not isinstance(layout, Wrapper):
        yield way, value
        for name in layout.hints:
            if name in words:
                yield from _objects_in(getattr(value, name, None), f"{way}.{name}", words)
    elif isinstance(value, dict | list | tuple | deque):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _objects_in(each, way, words)
