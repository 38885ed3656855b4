"""`continue_as`: a saga goes on in a new round, with an empty history.

Awaiting it only gives the body something to return. So the body's `finally` and `async with` blocks
end as they always do, and their steps are part of the round that is committed.
"""

from dataclasses import dataclass
from typing import Any, ParamSpec, TypeVar

from saga.dsl.body import Request
from saga.dsl.steps import Declared

P = ParamSpec("P")
R = TypeVar("R")

NOT_RETURNED = "the round ends with continue_as(), so write `return await continue_as(...)`."


@dataclass(slots=True)
class NextRound(Request[R]):
    saga: Any
    args: tuple[Any, ...]
    kwargs: dict[str, Any]

    def __repr__(self) -> str:
        return "continue_as()"


def continue_as(saga: Declared[P, R], /, *args: P.args, **kwargs: P.kwargs) -> Request[R]:
    """Commit the round so far, and begin again as this saga under the same id.

    Write `return await continue_as(...)`.
    """
    return NextRound(saga, args, kwargs)
