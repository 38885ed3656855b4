"""What a machine asks of its driver, and how the driver reports back."""

import math
from collections.abc import Callable
from enum import Enum, auto
from typing import Protocol, final

from saga.dsl.actions import Action
from saga.dsl.context import Current
from saga.dsl.outcomes import Raised, Returned
from saga.dsl.policy import Rate
from saga.dsl.steps import Invocation
from saga.journal.bids import Bid
from saga.journal.fold import Fold
from saga.journal.records import Booked, Called, Head, Span
from saga.opaque import Opaque


@final
class Invoke(Opaque):
    """Make one attempt of a step or an undo, and report it to `Machine.finished`."""

    current: Current
    action: Action
    prepare: Callable[[], Invocation]
    """Copies the arguments. Made as late as can be, most copies die before the collector runs."""
    announced: bool
    """Its intent has just landed. If not, no write has shown that the fold is up to date."""
    sees_through: bool
    """It is an undo or a settled step, and so is never given up."""


@final
class Interrupt(Opaque):
    """The attempt in flight at this position is no longer wanted."""

    position: str
    gently: bool
    """Give it some time to finish, since its result would make its undo easier."""
    answered: bool = False
    """A person has answered for it, so the saga goes on even if the attempt does not end."""


@final
class Recall(Opaque):
    """Cancel a child that is no longer wanted, and have its end written to this saga's log."""

    called: Called


@final
class Acquire(Opaque):
    """Ask the ledgers for the keys of one `lock`, and give the `Standing` to `Machine.answered`."""

    position: str
    bids: list[Bid]
    head: Head
    waits: bool
    searches: bool
    """If it has to wait, look for a deadlock."""
    late: Span | None = None


class Standing(Enum):
    HOLDS = auto()
    NEAR = auto()
    FAR_BACK = auto()


@final
class AskTurn(Opaque):
    """Ask for a `Turn` of a rate, and give that to `Machine.answered`."""

    position: str
    rate: Rate
    undo: bool
    booked: Booked | None
    deadline: float
    missed: "Turn | None"
    """Its last turn, if that ran out before the call."""
    latest: float = math.inf
    """A later turn would hardly let its saga finish in time."""
    last_chance: float = math.inf
    """From then on, nor would a turn that it got at once."""


@final
class Turn(Opaque):
    at: float
    until: float | None = None
    """A call may begin up to then. If there is no such time, it must ask again `at`."""
    delay: float | None = None
    """It has booked that time, and this was the ledger's delay."""


Command = Invoke | Interrupt | Recall | Acquire | AskTurn

PARKED = object()
"""What a step that is a saga returns once its child has promised to report its end."""


@final
class TimedOut(Opaque):
    """The attempt took too long, and raised this error when it was cancelled."""

    error: BaseException


class CutShort(Enum):
    """An attempt gave no answer, and its service is not to blame."""

    WITHHELD = auto()
    """The function was never called."""
    INTERRUPTED = auto()
    OUTAGE = auto()
    """It waited for another saga while the journal was down."""


WITHHELD = CutShort.WITHHELD

Report = Returned | Raised | TimedOut | CutShort


class Places(Protocol):
    """The limiters, as one saga sees them.

    They are asked while a write is drafted, and not by a command after it, so that a call which
    finds room needs no write of its own.
    """

    def admit(self, position: str, action: Action, fold: Fold, undo: bool) -> bool:
        """Take a place for a call, or else queue for one until `Machine.admitted`."""

    def vacate(self, position: str) -> None:
        """Give up this call's place, or its place in the queue, if it has either."""
