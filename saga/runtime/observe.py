"""The one way to watch, or stand between, a runtime and the calls that it makes."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, Any

from saga.journal.fold import Fold
from saga.journal.records import Record

if TYPE_CHECKING:
    from saga.runtime.attempts import Attempt


class Observer:
    """Does nothing. Traces and the testing kit override what they need."""

    def trace(self) -> str | None:
        """Give what a new saga's head should keep of its caller's context."""
        return None

    def wrote(self, saga_id: str, fold: Fold, records: Sequence[Record]) -> None:
        """Learn of this node's writes that begin, claim, mark, abort, stick or end a saga."""

    async def around(self, attempt: "Attempt", proceed: Callable[[], Awaitable[Any]]) -> Any:
        """Make one attempt of a step or an undo, in its context."""
        return await proceed()
