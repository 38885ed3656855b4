"""The sets that a body is given. They iterate in the same order in every process.

A plain set of strings does not, so a replay of a loop over one would ask for its steps in another
order. Steps and callers get plain sets.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import astuple, is_dataclass
from enum import Enum
from typing import Any


def _rank(member: Any) -> Any:
    """Order any two members, by nothing that differs between processes."""
    if isinstance(member, frozenset):
        return "frozenset", sorted(map(_rank, member))
    if isinstance(member, Enum):
        return type(member).__name__, [("", str(member.name))]
    if isinstance(member, tuple):
        return "tuple", [*map(_rank, member)]
    if is_dataclass(member) or hasattr(member, "__pydantic_fields_set__"):
        fields = vars(member).values() if hasattr(member, "__dict__") else astuple(member)
        return type(member).__name__, [*map(_rank, fields)]
    return f"{type(member).__name__} ", repr(member)


class _InOrder:
    __slots__ = ()
    _base: Any

    def __iter__(self) -> Iterator[Any]:
        members = [*self._base.__iter__(self)]
        if len(kinds := set(map(type, members))) == 1 and kinds <= {str, int, bytes}:
            with suppress(TypeError):
                return iter(sorted(members))
        return iter(sorted(members, key=lambda member: repr(_rank(member))))

    def __repr__(self) -> str:
        inside = ", ".join(map(repr, self))
        if self._base is set and inside:
            return f"{{{inside}}}"
        return f"{self._base.__name__}({inside and f'{{{inside}}}'})"


class StableSet(_InOrder, set[Any]):
    _base = set

    def pop(self) -> Any:
        for first in self:
            self.remove(first)
            return first
        raise KeyError("pop from an empty set")


class StableFrozenSet(_InOrder, frozenset[Any]):
    _base = frozenset


STABLE: dict[type, type] = {set: StableSet, frozenset: StableFrozenSet}
SETS: dict[type, type] = {kind: base for base, stable in STABLE.items() for kind in (base, stable)}


def _staying_stable(method: Callable[..., Any]) -> Callable[..., Any]:
    def derive(*sets: Any) -> Any:
        made = method(*sets)
        return made if made is NotImplemented else STABLE[type(made)](made)

    return derive


_DERIVING = "copy union intersection difference symmetric_difference"
_OPERATORS = [f"__{side}{name}__" for name in ("or", "and", "sub", "xor") for side in ("", "r")]
for _base, _stable in STABLE.items():
    for _name in (*_DERIVING.split(), *_OPERATORS):
        setattr(_stable, _name, _staying_stable(getattr(_base, _name)))
