"""A base for the engine's own objects, which a Struct builds faster than a class can."""

from typing import Any

from msgspec import Struct

NOT_YET: Any = None
"""The default of a field that is set just after its object is made."""


class Opaque(Struct, eq=False):
    """Compares and prints as a plain object does.

    Error trackers print every local. A Struct's fields would lead them all over the engine, which
    takes seconds, and to users' data.

    Setting a Struct's field takes ten times as long as setting a slot. So the few objects that
    change with every write are dataclasses with slots, and no repr.
    """

    __repr__ = object.__repr__

    def __rich_repr__(self) -> None:  # type: ignore[override]
        """Have rich use the repr too."""
