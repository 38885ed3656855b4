"""A saga as people and programs read it."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal

from saga.admin.remains import listed, remains_of
from saga.errors import NoSuchSaga
from saga.journal import records as r
from saga.journal.cipher import is_sealed
from saga.journal.fold import Fold, Slot, State
from saga.journal.sharing import expanded
from saga.values.exceptions import summary
from saga.values.trees import displayed, from_json

StepState = Literal["running", "done", "refused", "unknown", "stopped", "undoing", "undone"]

ENCRYPTED = "(encrypted)"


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
    at: datetime
    position: str | None
    answer: Literal["undone", "result", "refused", "end"]
    result: Any
    note: str | None


@dataclass(frozen=True)
class UnreadSignal:
    at: datetime
    name: str
    key: str
    value: Any


@dataclass(frozen=True)
class LockStatus:
    key: str
    held: bool
    """If not, the saga waits for it."""
    holders: list[str]
    """The ids of the sagas that hold it."""


@dataclass(frozen=True)
class Status:
    id: str
    name: str
    version: str
    state: State
    args: Any
    result: Any
    """Typed where the saga's code is at hand, else plain data."""
    error: str | None
    """Why it does not commit, and what it is stuck on."""
    stuck_on: str | None
    steps: list[StepStatus]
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


def status_of(saga_id: str, fold: Fold) -> Status:
    head = fold.head
    if head is None or fold.purged:
        raise absent(saga_id, fold)
    return Status(
        id=saga_id,
        name=head.name,
        version=head.version,
        state=fold.state,
        args=plain(arguments(fold, head.args)),
        result=plain(fold.end.result) if fold.end else None,
        error=error_of(fold),
        stuck_on=stuck_on(fold),
        steps=[_step(saga_id, fold, slot) for slot in fold.slots.values()],
        resolves=[
            Resolution(when(x.at), x.position or None, x.answer, plain(x.result), plain(x.note))
            for x in fold.resolves
        ],
        unread_signals=[
            UnreadSignal(when(x.at), x.name, x.key, plain(x.value)) for x in fold.unread
        ],
        caller=head.caller,
        tags=dict(head.tags or ()),
        created=when(head.at),
        starts=None if head.starts is None else when(head.starts),
        updated=when(fold.updated),
        deadline=None if head.deadline is None else when(head.deadline),
        owner=fold.owner,
        parent=parent_of(fold),
        children=[*dict.fromkeys(id for family in fold.families.values() for id in family.by_id)],
        remains=remains_of(fold),
        turns=turns_of(fold),
    )


def turns_of(fold: Fold) -> dict[str, datetime]:
    booked = fold.bookings.values() if fold.bookings and not fold.end else ()
    return {x.name: when(x.until) for x in sorted(booked, key=lambda x: -x.until)}


def parent_of(fold: Fold) -> str | None:
    key = fold.head.called_by if fold.head else None
    return key and key.rpartition("#")[0]


def children_of(fold: Fold, position: str) -> list[str]:
    families = (fold.families.get(by) for by in (position, f"{position}.undo"))
    return [saga_id for family in families if family for saga_id in family.by_id]


def absent(saga_id: str, fold: Fold) -> NoSuchSaga:
    if fold.purged:
        return NoSuchSaga(
            f"Saga {saga_id!r} ended as {fold.purged.state}, and was purged.", saga_id
        )
    return NoSuchSaga(f"The journal holds no saga {saga_id!r}. Check the id and the URL.", saga_id)


def stuck_on(fold: Fold) -> str | None:
    if fold.held and not fold.end:
        return "its import: confirm that the source ran nothing after the export."
    why = " And on ".join(describe_stuck(fold, stuck) for stuck in fold.stuck.values())
    return f"{why.rstrip('.')}. {plain(fold.misfit.why)}" if why and fold.misfit else why or None


def describe_stuck(fold: Fold, stuck: r.Stuck, *, with_reason: bool = True) -> str:
    if not stuck.position:
        what = "crashes" if stuck.cause == "crashes" else "its code"
    else:
        slot = fold.slots[stuck.position]
        entered = slot.entered
        undo = f"the undo {entered.undo} of " if slot.undo_begun else ""
        what = f"{undo}step {entered.name} (position {stuck.position})"
    return f"{what}: {plain(stuck.why) if with_reason else 'see its status'}"


def error_of(fold: Fold) -> str | None:
    parts = []
    if fold.marker and fold.marker.reason == "deadline":
        parts.append("Timeout: the deadline passed")
    elif fold.marker:
        parts.append("Cancelled: it was cancelled")
    if fold.abort and fold.abort.error:
        parts.append(f"{error_text(fold.abort.error)}")
    if fold.unwinding and (remains := remains_of(fold)):
        parts.append(f"These effects may stay: {listed(remains)}")
    if why := stuck_on(fold):
        parts.append(f"Stuck on {why}")
    return "; ".join(parts) or None


def plain(text: str | None) -> Any:
    if text is None:
        return None
    return ENCRYPTED if is_sealed(text) else displayed(from_json(text))


def arguments(fold: Fold, text: str) -> str:
    """Give a call's arguments in full, and without what is recorded beside them."""
    return text if is_sealed(text) else expanded(fold, text, marks=False)


def error_text(text: str | None) -> str | None:
    if text is None:
        return None
    return ENCRYPTED if is_sealed(text) else summary(text)


def when(at: float) -> datetime:
    return datetime.fromtimestamp(at, UTC)


def _step(saga_id: str, fold: Fold, slot: Slot) -> StepStatus:
    entered, outcome = slot.entered, slot.outcome
    return StepStatus(
        position=entered.position,
        name=entered.name,
        key=f"{saga_id}#{entered.position}",
        state=step_state(slot),
        attempts=slot.attempts,
        args={"name": entered.signal} if entered.signal else plain(arguments(fold, entered.args)),
        result=plain(outcome.result) if isinstance(outcome, r.Done) else None,
        error=None if isinstance(outcome, r.Done) else error_text(slot.error),
        undo=entered.undo,
        undo_args=plain(arguments(fold, entered.undo_args)) if entered.undo else None,
        undo_attempts=slot.undo_attempts,
        undo_error=error_text(slot.undo_error),
        children=children_of(fold, entered.position) if fold.families else [],
    )


def step_state(slot: Slot) -> StepState:
    if slot.undo_begun:
        return "undone" if slot.undone else "undoing"
    match slot.outcome:
        case None:
            return "running"
        case r.Done():
            return "done"
        case r.Failed(refused=True):
            return "refused"
        case r.Stopped(called=False):
            return "stopped"
        case _:
            return "stopped" if slot.entered.mode == "builtin" else "unknown"
