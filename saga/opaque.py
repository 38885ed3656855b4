"""A base for the engine's own objects, which a Struct builds faster than a class can."""

from typing import Any, TypeVar

from msgspec import Struct

S = TypeVar("S", bound=type[Struct])

NOT_YET: Any = None
"""The default of a field that is set just after its object is made."""


class Opaque(Struct, eq=False):
    """Compares and prints as a plain object does.

    Error trackers print every local. A Struct's fields would lead them all over the engine, which
    takes seconds, and to users' data.
    """

    __repr__ = object.__repr__

    def __rich_repr__(self) -> None:  # type: ignore[override]
        """Have rich use the repr too."""


def often_set(kind: S) -> S:
    """Have a Struct's fields set as plain slots, which is several times as quick.

    The hook that this removes lets the collector ignore a Struct until it is given a container. So
    use it only on one that is made with a container, or that has `gc=False`.
    """
    kind.__setattr__, kind.__delattr__ = object.__setattr__, object.__delattr__  # type: ignore[method-assign]
    return kind
