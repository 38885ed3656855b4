"""A saga as people and programs read it."""

from datetime import UTC, datetime

from saga.admin.display import Display, arguments, error_text, plain
from saga.errors import NoSuchSaga
from saga.journal import records as r
from saga.journal.fold import Fold
from saga.journal.remains import listed, remains_of
from saga.journal.slots import Slot
from saga.status import (
    NextCall,
    PauseStatus,
    Resolution,
    Status,
    StepState,
    StepStatus,
    UnreadSignal,
)


def status_of(saga_id: str, fold: Fold) -> Status:
    head = fold.head
    if head is None or fold.purged:
        raise absent(saga_id, fold)
    display = Display(fold)
    return Status(
        id=saga_id,
        name=head.name,
        version=head.version,
        state=fold.state,
        round=fold.round,
        cancel_kept=fold.late_cancel and not fold.end,
        args=display.shown(arguments(fold, head.args)),
        result=plain(fold.end.result) if fold.end else None,
        error=error_of(fold),
        stuck_on=stuck_on(fold),
        steps=[_step(saga_id, fold, slot, display) for slot in fold.slots.values()],
        published={name: plain(x.value) for name, x in (fold.published or {}).items()},
        resolves=[_resolution(fold, x, display) for x in fold.resolves],
        unread_signals=[
            UnreadSignal(when(x.at), x.name, x.key, plain(display.sent(x))) for x in fold.unread
        ],
        caller=head.caller,
        tags=dict(head.tags or ()),
        created=when((fold.first or head).at),
        starts=None if head.starts is None else when(head.starts),
        updated=when(fold.updated),
        deadline=None if head.deadline is None else when(head.deadline),
        owner=fold.owner,
        parent=parent_of(fold),
        children=[*dict.fromkeys(id for family in fold.families.values() for id in family.by_id)],
        remains=remains_of(fold),
        reverses=fold.reversal.of if fold.reversal else None,
        reversal=fold.reversed_by,
        turns=turns_of(fold),
        pause=pause_of(saga_id, fold),
        misfit=plain(fold.misfit.why) if fold.misfit and not fold.end else None,
    )


def keyed_by(saga_id: str, fold: Fold) -> str:
    """Give the id in its steps' keys. A reversal and a past round use the original saga's."""
    return fold.reversal.of if fold.reversal else fold.round_of or saga_id


def pause_of(saga_id: str, fold: Fold) -> PauseStatus | None:
    if fold.paused is None:
        return None
    calls, display = [], Display(fold)
    for at, undo in next_calls(fold).items() if fold.is_quiet else ():
        entered = fold.slot_at(at).entered
        name, args = (
            (entered.undo or "", entered.undo_args) if undo else (entered.name, entered.args)
        )
        key = f"{keyed_by(saga_id, fold)}#{at}{'.undo' * undo}"
        calls.append(NextCall(at, name, undo, key, display.shown(arguments(fold, args))))
    has_children = any(family.open for family in fold.families.values())
    return PauseStatus(when(fold.paused.at), has_children or not fold.is_quiet, calls)


def next_calls(fold: Fold) -> dict[str, bool]:
    """Give, by position, whether each call that a paused saga has before it is an undo."""
    begun = {
        at: slot.undo_begun
        for at, slot in fold.slots.items()
        if slot.entered.mode != "builtin" and not (slot.undone or slot.resolve)
        if slot.undo_begun or slot.outcome is None
    }
    return begun | {at: call.value is None for at, call in (fold.withheld or {}).items()}


def awaits_check(fold: Fold, resolve: r.Resolve) -> bool:
    slot = fold.slots.get(resolve.position)
    return (
        resolve.answer == "result" and slot is not None and slot.resolve == resolve and not fold.end
    )


def _resolution(fold: Fold, x: r.Resolve, display: Display) -> Resolution:
    data = plain(display.sent(x)), display.shown(x.note)
    return Resolution(when(x.at), x.position or None, x.answer, *data, not awaits_check(fold, x))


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
    if fold.loss and not fold.end:
        return (
            f"its journal, which may have lost writes: {fold.loss}. Confirm that it got no further."
        )
    if fold.held and not fold.end:
        return "its import: confirm that the source ran nothing after the export."
    why = " And on ".join(describe_stuck(fold, stuck) for stuck in fold.stuck.values())
    return f"{why.rstrip('.')}. {plain(fold.misfit.why)}" if why and fold.misfit else why or None


def describe_stuck(fold: Fold, stuck: r.Stuck, *, with_reason: bool = True) -> str:
    if not stuck.position:
        what = "crashes or stalls" if stuck.cause == "crashes" else "its code"
    else:
        slot = fold.slots[stuck.position]
        entered = slot.entered
        undo = f"the undo {entered.undo} of " if slot.undo_begun else ""
        what = f"{undo}step {entered.name} (position {stuck.position})"
    if not with_reason:
        return f"{what}: see its status"
    why, more = why_stuck(fold, stuck), _why_no_fresh_child(fold, stuck.position)
    return f"{what}: {why.rstrip('.')}. {more}" if more else f"{what}: {why}"


def _why_no_fresh_child(fold: Fold, position: str) -> str:
    is_undo = position and fold.slots[position].undo_begun
    family = fold.families.get(f"{position}.undo" if is_undo else position)
    heard = family.links[-1].heard if family else None
    if heard is None or heard.state == "done" or not heard.remains:
        return ""
    return (
        f"Its child {heard.id!r} has ended so. A retry starts no other, which would repeat"
        f" {listed([*heard.remains])}. Do the rest of its work by hand, and resolve the call"
    )


def why_stuck(fold: Fold, stuck: r.Stuck) -> str:
    """Give the latest error. A saga goes stuck once, and later attempts may fail differently."""
    slot = fold.slots[stuck.position] if stuck.cause in ("undo", "step") else None
    is_later = slot is not None and slot.erred_at > stuck.at
    return (slot and is_later and error_text(slot.last_error)) or str(plain(stuck.why))


def error_of(fold: Fold) -> str | None:
    parts = []
    if fold.marker and fold.marker.reason == "deadline":
        parts.append("Timeout: the deadline passed")
    elif fold.marker:
        parts.append("Cancelled: it was cancelled")
    if fold.abort and fold.abort.error:
        parts.append(f"{error_text(fold.abort.error)}")
    if fold.unwinding and not fold.reversal and (remains := remains_of(fold)):
        parts.append(f"These effects may stay: {listed(remains)}")
    if why := stuck_on(fold):
        parts.append(f"Stuck on {why}")
    return "; ".join(parts) or None


def when(at: float) -> datetime:
    return datetime.fromtimestamp(at, UTC)


def _step(saga_id: str, fold: Fold, slot: Slot, display: Display) -> StepStatus:
    entered, outcome, shown = slot.entered, slot.outcome, display.shown
    return StepStatus(
        position=entered.position,
        name=entered.name,
        key=f"{keyed_by(saga_id, fold)}#{entered.position}",
        state=step_state(slot),
        attempts=slot.attempts,
        args={"name": entered.signal} if entered.signal else shown(display.arguments(entered)),
        result=shown(outcome.result, entered.signal) if isinstance(outcome, r.Done) else None,
        error=None if isinstance(outcome, r.Done) else error_text(slot.error),
        undo=entered.undo,
        undo_args=shown(arguments(fold, entered.undo_args)) if entered.undo else None,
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
            is_known = slot.entered.mode == "builtin" or slot.entered.child == "await"
            return "stopped" if is_known else "unknown"
