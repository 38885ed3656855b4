"""The one way to watch, or stand between, a runtime and the calls that it makes."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, Any

from saga.journal.fold import Fold
from saga.journal.records import Record

if TYPE_CHECKING:
    from saga.runtime.attempts import Attempt
    from saga.runtime.node import Node


class Observer:
    """Does nothing. Traces and the testing kit override what they need."""

    def opened(self, node: "Node") -> None:
        """Learn that the journal is open. No saga has been recovered yet."""

    def trace(self) -> str | None:
        """Give what a new saga's head should keep of its caller's context."""
        return None

    def wrote(self, saga_id: str, fold: Fold, records: Sequence[Record]) -> None:
        """Learn of this node's writes that begin, claim, mark, abort, stick or end a saga."""

    def left(self, saga_id: str, fold: Fold) -> None:
        """Learn that this node no longer runs the saga, whether or not it has ended."""

    async def around(self, attempt: "Attempt", proceed: Callable[[], Awaitable[Any]]) -> Any:
        """Make one attempt of a step or an undo, in its context."""
        return await proceed()
