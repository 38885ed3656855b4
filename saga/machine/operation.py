"""An operation is an effect that the guards have asked for, and that has no answer yet.

It is a step, an undo, a wait or an ending. A replay uses `match` and `recall` on it. A machine
takes it through `advance`, `propose` and `landed`, once for each write that may concern it.

    READY ──intent lands──▶ RUNNING ──▶ FINISHED ──▶ ANSWERED
     ▲  ▲                                  │
     │  └─── QUEUED ◀─── BACKOFF, STUCK ◀──┘
     └── WAITING, RESOLVED
"""

from enum import Enum, auto
from typing import Generic, TypeVar

from saga.dsl.outcomes import Reply
from saga.dsl.ports import Effect
from saga.journal.fold import Fold, Slot
from saga.journal.records import Outcome, Record
from saga.machine.commands import Command
from saga.machine.draft import Draft
from saga.opaque import Opaque
from saga.values.values import Values

E = TypeVar("E", bound=Effect)


class Phase(Enum):
    READY = auto()
    QUEUED = auto()
    """It waits for a place at a limiter."""
    RUNNING = auto()
    FINISHED = auto()
    """An attempt has ended, and the next write will say how."""
    BACKOFF = auto()
    STUCK = auto()
    """It backs off like any other, but its attempts are spent and a person was called."""
    WAITING = auto()
    """It makes no attempts. Only a time, a signal or a person can move it."""
    RESOLVED = auto()
    """A person has answered for it, and the next write will say so."""
    ANSWERED = auto()


# In Python 3.11 `Phase.READY` takes ten times as long as a plain name, and these are used a lot.
READY, QUEUED, RUNNING, FINISHED, BACKOFF, STUCK, WAITING, RESOLVED, ANSWERED = Phase


class Mismatch(Exception):
    """The code asks for something else than the journal holds."""


class Operation(Opaque, Generic[E]):
    effect: E
    position: str
    values: Values
    phase: Phase = READY
    until: float | None = None
    """When it must be looked at again, if nothing else has come up by then."""
    proposal: Record | None = None
    """What `propose` gave for the write that is under way."""

    def match(self, slot: Slot) -> None:
        """Take on what the journal holds at its position, or raise Mismatch."""
        raise NotImplementedError

    def recall(self, outcome: Outcome, slot: Slot) -> Reply:
        """Give the reply that a recorded outcome stands for."""
        raise NotImplementedError

    def advance(self, draft: Draft) -> Reply | None:
        """Add its facts. If one of them is its outcome, give the reply for the guards."""
        raise NotImplementedError

    def propose(self, draft: Draft) -> Record | None:
        """Add its proposals and give the last. It changes nothing here, as the write may lose."""
        return None

    def landed(self, draft: Draft) -> Command | None:
        """Act on its proposal that is now durable, unless that was its outcome."""
        return None

    def halted(self, fold: Fold) -> bool:
        return self.effect.scope.halted or fold.unwinding

    def heeds(self, fold: Fold) -> bool:
        """Whether what others have added to this fold may concern it."""
        return True


def shown(name: str, arguments: str) -> str:
    """Write a call for a person, from its stored arguments."""
    inside = arguments[1:-1]
    return f"{name}({inside[:500]}{'...' if len(inside) > 500 else ''})"
