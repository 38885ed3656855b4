"""The one way to watch, or stand between, a runtime and the calls that it makes."""

from collections.abc import Sequence
from typing import Any

from saga.journal.fold import Fold
from saga.journal.journal import Journal
from saga.journal.records import Record
from saga.runtime.invoker import Attempt, Proceed


class Observer:
    """Does nothing. Traces and the testing kit override what they need."""

    def opened(self, journal: Journal) -> None:
        """Learn that the journal is open. No saga has been recovered yet."""

    def trace(self) -> str | None:
        """Give what a new saga's head should keep of its caller's context."""
        return None

    def wrote(self, saga_id: str, fold: Fold, records: Sequence[Record]) -> None:
        """Learn of this node's writes that begin, claim, mark, abort, stick or end a saga."""

    def left(self, saga_id: str, fold: Fold, *, closing: bool) -> None:
        """Learn that this node no longer runs the saga, whether or not it has ended."""

    async def around(self, attempt: Attempt, proceed: Proceed) -> Any:
        """Make one attempt of a step or an undo, in its task."""
        return await proceed()
