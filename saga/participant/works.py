"""What the code of a barrier's work shows of the ways in which it can end."""

import re
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from types import FunctionType, MethodType
from typing import Any, NamedTuple

from saga.dsl.actions import functions_near, named_by
from saga.participant.table import State
from saga.values.access import is_the_apps
from saga.values.bytecode import statements
from saga.values.flow import may_give_a_result, places_written
from saga.values.functions import code_of, nested_in
from saga.values.hints import closure_of

_WRITE = re.compile(
    r"\s*(INSERT\s.{0,20}INTO|UPDATE\s.{1,200}\sSET|DELETE\s+FROM)\s|\w{1,200}__[gl]te?$",
    re.I | re.S,
)
"""In SQL, or the condition of one of Django's updates."""

_known: dict[tuple[object, ...], bool] = {}


class Work(NamedTuple):
    run: Callable[[], Awaitable[Any]]
    may_decline: bool
    """If not, there is no need to watch whether it writes, which is slow among many tables."""
    can_write: bool
    """Its code can write here. So if it writes nothing it may have declined."""
    counts_rows: bool

    @classmethod
    def of(cls, run: Callable[[], Awaitable[Any]], fn: object) -> "Work":
        if (can_write := _known.get(kind := (*_kind_of(fn, depth=3),))) is None:
            if len(_known) > 4096:
                _known.clear()
            can_write = _known[kind] = _can_write(fn)
        code = code_of(fn)
        counts_rows = code is not None and "rowcount" in code.co_names
        return cls(run, can_write or may_give_a_result(code), can_write, counts_rows)

    def state_without_writes(self, result: object) -> State | None:
        """Say what becomes of its step if it has written nothing. None if that is done anyway."""
        is_zero = type(result) is int and not result
        if _declines(result) or (is_zero and self.counts_rows):
            return State.IDLE
        return State.UNSURE if self.can_write or is_zero else None


def _declines(result: object) -> bool:
    if isinstance(result, dict):
        return bool(result.get("error")) or any(each is False for each in result.values())
    return result is False


def _kind_of(fn: object, depth: int) -> Iterator[object]:
    """One wrapper may serve many kinds of work, and close over their functions or their SQL."""
    held = [*closure_of(fn).values()] if depth and type(fn) is FunctionType else []
    yield code_of(fn), _has_a_write(held)
    for each in held:
        if type(each) in (FunctionType, MethodType, partial):
            yield from _kind_of(each, depth - 1)


def _has_a_write(values: list[object]) -> bool:
    groups = (each[:8] if type(each) is tuple else [each] for each in values)
    return any(type(each) is str and _WRITE.match(each) for group in groups for each in group)


def _can_write(fn: object) -> bool:
    near = [fn, *(it for it in functions_near(fn, 3) if is_the_apps(str(it.__module__)))]
    codes = (inner for each in near if (code := code_of(each)) for inner in nested_in(code))
    literals = [each for code in codes for each in code.co_consts]
    if _has_a_write(literals + [each for user in near for each in named_by(user)]):
        return True
    # A field that is always set may as well be a client's as an ORM object's.
    own = code_of(fn)
    is_branched = own and any(line.kind == "test" for line in statements(own))
    return bool(own and is_branched and any(place.kind == "." for place in places_written(own)))
