"""What walks have shown of a step's own code, which is kept for its next call."""

from typing import Any

from saga.opaque import Opaque
from saga.values.access import Access, Walk
from saga.values.functions import code_of


class Habits(Opaque):
    """What walks have shown of a step's code. Most steps write nothing, and are walked once."""

    context: list[Any]
    """The context variables that it leaves set."""
    cleared: set[object]
    """The places in bodies after which nothing reads those."""
    lets_go: dict[tuple[object, ...], bool]
    """Whether it may change its arguments unseen, by their classes. If it is seen to change them,
    also by its undo and its place in a body."""
    may_fill_a_cache: bool = True


_habits: dict[object, Habits] = {}


def habits_of(fn: Any, *, is_saga: bool) -> Habits:
    code = code_of(fn)
    key = code, code and code.co_filename, type(getattr(fn, "__self__", fn))
    if (habits := _habits.get(key)) is None:
        uses = [] if is_saga else Walk(everywhere=True).call(fn, (), {}).accesses
        left = variables_using(uses, "set") - variables_using(uses, "reset")
        if len(_habits) > 4096:
            _habits.clear()
        habits = _habits[key] = Habits([*left], set(), {})
    return habits


def variables_using(uses: list[Access], method: str) -> set[Any]:
    return {each.holder for each in uses if each.how == "context" and each.key == method}
