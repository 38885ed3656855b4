"""A node's settings, and how far it is along the way from open to closed."""

import asyncio
import math
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Settings:
    name: str
    runs_sagas: bool
    lease: float
    grace: float
    step_grace: float
    limit: int
    max_steps: int
    max_id_length: int
    plain_text: bool = False
    """It was told to write plain text, even for sagas that others encrypt."""


@dataclass(repr=False)
class Lifecycle:
    grace_ends: float = math.inf
    """By the store's clock. It is set when an orderly close begins."""
    closed: bool = False
    parked: set[str] = field(default_factory=set)
    """Sagas that a close has left due for the next process. This one must not claim them again."""
    sentinel: asyncio.Task[None] | None = None
    """A task that nothing cancels but the end of the node, or of the event loop."""

    @property
    def closing(self) -> bool:
        return self.grace_ends < math.inf

    @property
    def dying(self) -> bool:
        """Whether a cancellation now means that the process is going, and not that a call is."""
        return self.closed or bool(self.sentinel and self.sentinel.cancelling())
