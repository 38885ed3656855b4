"""Walks that write more, or less, than what an annotation needs to bring a value back."""

from datetime import datetime, time
from decimal import Decimal
from typing import Any

from saga.values.shapes import Unstorable, class_name, is_object, is_secret
from saga.values.trees import AS, Walk

MASK = "**********"


class NamingWalk(Walk):
    """Names the class of each object that is not inside another."""

    _inside = False

    def to_tree(self, value: Any) -> Any:
        if self._inside or not is_object(type(value)):
            return super().to_tree(value)
        self._inside = True
        try:
            return {AS: [class_name(type(value)), super().to_tree(value)]}
        finally:
            self._inside = False


class LooseWalk(Walk):
    """For a step's arguments, whose tree is compared and never loaded.

    A secret or a subclass of a scalar gets a placeholder, so the data around it is still compared.
    """

    def to_tree(self, value: Any) -> Any:
        try:
            return super().to_tree(value)
        except Unstorable:
            if (placeholder := _placeholder(value)) is None:
                raise
            return super().to_tree(placeholder)


class LooseNamingWalk(NamingWalk, LooseWalk):
    pass


def _placeholder(value: Any) -> Any:
    kind: Any = type(value)
    if is_secret(kind):
        return MASK
    if issubclass(kind, datetime | time):
        return value.isoformat()
    for base, plain in _SCALARS.items():
        if issubclass(kind, base):
            # One with a repr of its own may have it to keep itself out of logs.
            return plain(value) if kind.__repr__ is base.__repr__ else MASK
    return None


_SCALARS: dict[type, Any] = {str: str.__str__, int: int, float: float, Decimal: Decimal}
