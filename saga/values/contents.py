"""Lists all that some objects hold, so that two such lists show whether code has changed them."""

import gc
from collections import deque
from collections.abc import Callable, Iterable
from functools import cache, partial
from types import BuiltinMethodType, CellType, FunctionType, MethodType, TracebackType
from typing import Any

from saga.opaque import Opaque
from saga.values.trees import LEAVES

_HOLDERS = (list, tuple, set, frozenset, deque, CellType, MethodType, BuiltinMethodType, partial)


def contents(roots: Iterable[Any], body: Any, is_resource: Callable[[type], bool]) -> list[Any]:
    """What the saga's own function closes over outlasts the saga, and so is left out."""
    found, seen = [*roots], _cells_behind(body)
    is_closed: Callable[[type], bool] = cache(is_resource)
    for value in found:  # which grows
        if (kind := type(value)) in LEAVES or id(value) in seen:
            continue
        seen.add(id(value))
        parts: list[Any] = []
        if issubclass(kind, dict):
            parts = [*value, *value.values()]
        elif kind is FunctionType:
            parts = [*(value.__closure__ or ()), *(value.__defaults__ or ())]
        elif issubclass(kind, _HOLDERS):
            parts = gc.get_referents(value)
        elif kind is bytearray:
            parts = [bytes(value)]
        elif not (issubclass(kind, (Opaque, TracebackType)) or is_closed(kind)):
            # Asking for `__dict__` may create it and so change the referents. It comes first.
            parts = [getattr(value, "__dict__", None), *gc.get_referents(value)]
        found += len(parts), *parts
    return found


def is_changed(before: list[Any], after: list[Any]) -> bool:
    return len(before) != len(after) or any(
        was is not now and not (type(was) is type(now) in (int, bytes) and was == now)
        for was, now in zip(before, after, strict=True)
    )


def _cells_behind(body: Any) -> set[int]:
    cells: set[int] = set()
    for fn in (functions := [body]):
        for cell in (fn.__closure__ or ()) if type(fn) in (FunctionType, MethodType) else ():
            if id(cell) not in cells:
                cells.add(id(cell))
                functions += gc.get_referents(cell)
    return cells
