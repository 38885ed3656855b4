"""Lists all that some objects hold, so that two such lists show whether code has changed them."""

import gc
from array import array
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, partial
from io import BytesIO, StringIO
from logging import Logger
from operator import length_hint
from random import Random
from types import BuiltinMethodType, CellType, FunctionType, MethodType, ModuleType, TracebackType
from typing import Any

from saga.opaque import Opaque
from saga.values.functions import reach_of
from saga.values.layouts import is_marked
from saga.values.trees import LEAVES

_HOLDERS = (list, tuple, set, frozenset, deque, CellType, MethodType, BuiltinMethodType, partial)
_NEVER_OPENED = (Opaque, TracebackType, Logger, ModuleType)
_ITERATORS_IN_C = ("builtins", "itertools", "collections", "_collections")


def contents(roots: Iterable[Any], body: Any, is_resource: Callable[[type], bool]) -> list[Any]:
    """What outlasts the saga is left out: its resources, and what the body itself closes over.

    An object that the body has made is opened even if it would pass for a resource.
    """
    found, seen, reach = [*roots], _cells_behind(body), reach_of(body)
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
        elif issubclass(kind, type):  # Under private names, libraries keep caches in a class.
            attributes = vars(value).items() if reach.makes(value) else ()
            parts = [each for name, each in attributes if name[0] != "_"]
        elif issubclass(kind, _NEVER_OPENED) or is_marked(kind):
            pass
        elif not is_closed(kind) or reach.makes(value):
            # Asking for `__dict__` may create it and so change the referents. It comes first.
            parts = [getattr(value, "__dict__", None), *gc.get_referents(value), _state_in_c(value)]
        found += len(parts), *parts
    return found


def _state_in_c(value: Any) -> bytes | int | None:
    """Give what an object keeps in plain memory, which the garbage collector does not list."""
    kind = type(value)
    with suppress(TypeError, ValueError):  # It is closed, or no buffer after all.
        if issubclass(kind, StringIO | BytesIO):
            return ascii((value.getvalue(), value.tell())).encode()
        if issubclass(kind, Random):
            return hash(Random.getstate(value)[1])
        if issubclass(kind, bytearray | array) or hasattr(kind, "__array_interface__"):
            return bytes(memoryview(value))
        if hasattr(kind, "__next__") and kind.__module__ in _ITERATORS_IN_C:
            return repr(value).encode() if kind.__name__ == "count" else length_hint(value)
    return None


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
