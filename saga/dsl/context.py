"""What a step or an undo can know about the call that it is in."""

import os
import time
from collections.abc import Hashable
from contextvars import ContextVar

from saga.errors import DefinitionError


class Current:
    """One attempt of a step or an undo. `key` is the same on every attempt and every node."""

    __slots__ = ("_ordinals", "attempt", "caller", "key", "saga_id", "step_key")

    def __init__(
        self, saga_id: str, position: str, *, caller: str | None, attempt: int, undo: bool
    ) -> None:
        self.saga_id = saga_id
        self.caller = caller
        self.attempt = attempt
        self.step_key = f"{saga_id}#{position}"
        self.key = f"{self.step_key}.undo" if undo else self.step_key
        self._ordinals: dict[Hashable, int] = {}

    def ordinal(self, what: Hashable) -> int:
        """Count from 0 how often this attempt has asked about `what`."""
        ordinal = self._ordinals[what] = self._ordinals.get(what, -1) + 1
        return ordinal

    def __repr__(self) -> str:
        return f"Current(key={self.key!r}, attempt={self.attempt})"


running: ContextVar[Current | None] = ContextVar("saga.running", default=None)


def current() -> Current:
    """Get the key and the attempt of the step or undo that is running."""
    if attempt := running.get():
        return attempt
    raise DefinitionError(
        "current() was called outside a step or an undo. Call it in an @idempotent function."
    )


def fresh_id() -> str:
    """Make an id that sorts by time, which keeps a store's index of ids cheap to grow."""
    return f"{time.time_ns() // 1_000_000:012x}{os.urandom(10).hex()}"
