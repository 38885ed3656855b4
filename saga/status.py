"""What a saga's status holds. `admin/status.py` reads one from a fold."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any, Literal

StepState = Literal["running", "done", "refused", "unknown", "stopped", "undoing", "undone"]


class State(StrEnum):
    """A saga ends as done, failed or cancelled. Stuck is not an end, but asks for a person."""

    RUNNING = "running"
    COMPENSATING = "compensating"
    STUCK = "stuck"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"
    PAUSED = "paused"


@dataclass(frozen=True)
class StepStatus:
    """Its `args`, `result` and `undo_args` are plain data, with objects as dicts."""

    position: str
    name: str
    key: str
    state: StepState
    attempts: int
    args: Any
    result: Any
    error: str | None
    undo: str | None
    undo_args: Any
    undo_attempts: int
    undo_error: str | None
    children: list[str]
    """The ids of the sagas that it, or its undo, has called."""


@dataclass(frozen=True)
class Resolution:
    """An answer that a person gave with `resolve`."""

    at: datetime
    position: str | None
    answer: Literal["undone", "result", "refused", "end", "signals"]
    result: Any
    note: str | None
    checked: bool = True
    """False while its result waits for a node to check it against the step's type."""


@dataclass(frozen=True)
class NextCall:
    """The step or undo that a paused saga would call next."""

    position: str
    name: str
    undo: bool
    key: str
    args: Any


@dataclass(frozen=True)
class PauseStatus:
    """How a paused saga stands."""

    since: datetime
    in_flight: bool
    """A call that began before the pause, or a child, may still be under way."""
    next: list[NextCall]
    """The steps or undos that `resolve` can answer for, and that `resume` would call."""


@dataclass(frozen=True)
class UnreadSignal:
    """A signal that no `receive` has taken."""

    at: datetime
    name: str
    key: str
    value: Any


@dataclass(frozen=True)
class LockStatus:
    """A key that the saga holds, or waits for."""

    key: str
    held: bool
    """If not, the saga waits for it."""
    holders: list[str]
    """The ids of the sagas that hold it."""
    overlaps: list[str] = field(default_factory=list)
    """Up to ten that hold or held it too, beyond its limit, after an import or a restore."""


@dataclass(frozen=True)
class Status:
    """How far a saga had got when it was read."""

    id: str
    name: str
    version: str
    state: State
    round: int
    """From 1. The name, the version, the arguments and the steps are this round's."""
    cancel_kept: bool
    """A cancel came after the pivot, so this round finishes and no further one begins."""
    args: Any
    result: Any
    """Typed where the saga's code is at hand, else plain data."""
    error: str | None
    """Why it does not commit, and what it is stuck on."""
    stuck_on: str | None
    steps: list[StepStatus]
    published: dict[str, Any]
    """The latest value under each name, as plain data."""
    resolves: list[Resolution]
    unread_signals: list[UnreadSignal]
    """Those that were accepted, and that no `receive` has taken."""
    caller: str | None
    tags: dict[str, str]
    created: datetime
    starts: datetime | None
    """The time that it was given as `at=`."""
    updated: datetime
    deadline: datetime | None
    owner: str | None
    parent: str | None
    """The id of the saga that started it."""
    children: list[str]
    remains: list[str]
    """The steps whose effects may stay, though they are no part of a commit."""
    turns: dict[str, datetime] = field(default_factory=dict)
    """The functions whose `rate` it waits for, and when each turn is due."""
    locks: list[LockStatus] = field(default_factory=list)
    reverses: str | None = None
    """The id of the saga whose undos it runs."""
    reversal: str | None = None
    """The id of the saga that runs its undos."""
    pause: PauseStatus | None = None
    paused_children: list[str] = field(default_factory=list)
    """The ids of the children that it waits for, and that are paused."""
    misfit: str | None = None
    """Why the last result that a person gave was dropped."""


@dataclass(frozen=True)
class Cause:
    """What some sagas are stuck on. `name=`, `stuck_on=` and `error=` select them."""

    saga: str
    function: str | None
    """The step's or the undo's. None if the trouble is the whole saga's, such as its code."""
    kind: str
    """The error's class, with its HTTP status if it names one, or a phrase such as "hangs"."""
    retries: bool
    """They are tried again by themselves. If not, they need a person."""
    count: int
    error: str
    """The latest one."""
    example: str
    """The id of the saga that had that error."""
    since: datetime
    next_attempt: datetime | None


@dataclass(frozen=True)
class Tally:
    """What a bulk action did, or would do."""

    count: int
    skipped: dict[str, int]
    """By reason, how many sagas matched and were left alone."""
    seconds: float
    """Over how long their next attempts are spread."""
