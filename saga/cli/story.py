"""One saga as `saga status` tells it: what happened, and what to type next."""

from collections.abc import Iterator
from datetime import datetime

from saga.admin.cancelling import KEPT, KEPT_IN_A_PAUSE
from saga.admin.display import Display
from saga.admin.resolve import questions
from saga.cli.output import Table, age, brief, in_our_terms, quoted, say, shown_id
from saga.journal.fold import Fold
from saga.journal.remains import listed
from saga.journal.rounds import ROUND_ID, round_id
from saga.status import LockStatus, PauseStatus, State, Status, StepStatus

LATEST_STEPS = 40

_ANSWERS = {
    "undone": ("If you have done the undo {0.undo} by hand:", '--note "what you did"'),
    "result": ("If {0.name} did take effect, give its result:", "--result JSON"),
    "refused": ("If {0.name} had no effect, and never will:", "--refused"),
}
_SAFE_IF = {
    "expired": "the service still knows the key",
    "unkeyed": "the call that sent no key had no effect",
}


def tell(status: Status, fold: Fold, now: float) -> None:
    def moment(at: datetime | None) -> str | None:
        if at is None:
            return None
        gap = now - at.timestamp()
        return (
            f"{at:%Y-%m-%d %H:%M:%S} UTC ({f'{age(gap)} ago' if gap >= 0 else f'in {age(-gap)}'})"
        )

    # A status keeps these two whole for programs. A terminal gets them with credentials masked.
    display = Display(fold)
    result = display.shown(fold.end.result) if fold.end else None
    published = display.published()
    facts = {
        "Saga": shown_id(status.id),
        "Name": f"{status.name} v{status.version}",
        "State": status.state.value,
        "Paused": status.pause and f"{moment(status.pause.since)}. {in_flight(status.pause)}",
        "Round": _round(status),
        "Cancel": status.cancel_kept and (KEPT_IN_A_PAUSE if status.pause else KEPT),
        "Error": status.error and in_our_terms(brief(status.error, 2000)),
        "Dropped": None if status.stuck_on else status.misfit,
        "Arguments": brief(status.args) if status.args else None,
        "Result": None if result is None else brief(result),
        "Published": brief(published) if published else None,
        "Began": moment(status.created),
        "Starts": moment(status.starts),
        "Updated": moment(status.updated),
        "Deadline": moment(status.deadline),
        "Caller": status.caller,
        "Tags": ", ".join(quoted(f"{name}={value}") for name, value in status.tags.items()),
        "Node": status.owner,
        "Holds": listed([held_key(lock) for lock in status.locks if lock.held]),
        "Waits for": listed(
            [
                f"{brief(lock.key)}, held by {listed([*map(shown_id, lock.holders)]) or 'no one'}"
                for lock in status.locks
                if not lock.held
            ]
        ),
        "Rate": listed(
            [f"{name} has its turn at {moment(at)}" for name, at in status.turns.items()]
        ),
        "Held up by": listed([f"its paused child {shown_id(id)}" for id in status.paused_children]),
        "Parent": status.parent and shown_id(status.parent),
        "Reverses": status.reverses and shown_id(status.reverses),
        "Reversal": status.reversal and shown_id(status.reversal),
        "Remains": None if status.error else listed(status.remains),
    }
    for label, fact in facts.items():
        if fact:
            say(f"{label:<11}{fact}", "red" if fact == State.STUCK and label == "State" else None)

    first_recent = len(status.steps) - LATEST_STEPS
    steps = [
        step
        for index, step in enumerate(status.steps)
        if index >= first_recent or step.state in ("running", "undoing")
    ]
    if steps:
        say()
    if left_out := len(status.steps) - len(steps):
        say(f"({left_out:,} earlier steps are left out. --json has them all.)")
    Table("AT", "STEP", "STATE", "TRIES", "KEY").add(
        [[s.position, s.name, s.state, str(s.attempts), shown_id(s.key), *_lines(s)] for s in steps]
    )
    if status.pause and status.pause.next:
        say()
    for call in status.pause.next if status.pause else ():
        what = f"{'the undo' if call.undo else 'step'} {call.name} {brief(call.args or {})}"
        say(f"Next at position {call.position}: {what}, with the key {shown_id(call.key)}")
    if status.resolves:
        say()
    for resolve in status.resolves:
        where = f" at position {resolve.position}" if resolve.position else ""
        note = f": {brief(resolve.note)}" if resolve.note else ""
        answer = resolve.answer if resolve.checked else "a result that awaits its check"
        say(f"Resolved by hand ({answer}){where}, {moment(resolve.at)}{note}")
    if status.unread_signals:
        say()
    for signal in status.unread_signals:
        what = f"{quoted(signal.name)} (key {quoted(signal.key)}), {moment(signal.at)}"
        say(f"Unread signal {what}: {brief(signal.value)}", "yellow")


def advise(status: Status, fold: Fold, *, unserved: bool, url: str | None) -> None:
    if unserved:
        say()
        say(f"No live node serves {status.name} v{status.version}: it waits for one.", "red")
    if status.state not in (State.STUCK, State.PAUSED) and not (fold.end and fold.unaccounted):
        return
    say()
    journal = "" if url is None else f"--url {'URL' if _may_hold_secret(url) else quoted(url)}"
    for reason, verb, options, *more in _choices(status, fold):
        operands = [status.id, *more]
        words = [*map(quoted, operands), options, journal]
        if any(operand.startswith("-") for operand in operands):
            words = [options, journal, "--", *map(quoted, operands)]
        say(reason)
        say(f"    saga {verb} {' '.join(filter(None, words))}", "cyan")


def in_flight(pause: PauseStatus) -> str:
    if pause.in_flight:
        return "A call or a child may still be in flight, so do nothing by hand yet."
    return "No call is in flight."


def _round(status: Status) -> str | None:
    if status.round == 1:
        return None
    before = round_id(ROUND_ID.sub("", status.id), status.round - 1)
    return f"{status.round:,} (the one before is {shown_id(before)})"


def _lines(step: StepStatus) -> Iterator[str]:
    if step.args:
        yield f"given       {brief(step.args)}"
    if step.result is not None:
        yield f"returned    {brief(step.result)}"
    if step.error:
        yield f"raised      {brief(step.error)}"
    if step.children:
        yield f"called      {listed([*map(shown_id, step.children)])}"
    if step.undo:
        tries = f", tries: {step.undo_attempts}" if step.undo_attempts else ""
        yield f"undo        {step.undo} {brief(step.undo_args or {})}{tries}"
    if step.undo_error:
        yield f"undo raised {brief(step.undo_error)}"


def repeat_is_safe_if(fold: Fold) -> str:
    """Say what a person must make sure of before a retry, if it could act twice."""
    causes = {stuck.cause for stuck in fold.stuck.values()}
    return " and ".join(condition for cause, condition in _SAFE_IF.items() if cause in causes)


def held_key(lock: LockStatus) -> str:
    """Name a key that the saga holds, and any that have held it too, beyond its limit."""
    if not lock.overlaps:
        return brief(lock.key)
    now = [shown_id(id) for id in lock.overlaps if id in lock.holders]
    gone = [shown_id(id) for id in lock.overlaps if id not in lock.holders]
    parts = [f"is also held by {listed(now)}, beyond its limit"] if now else []
    parts += [f"was also held by {listed(gone)}, so their work overlapped"] if gone else []
    return f"{brief(lock.key)} {', and '.join(parts)}"


def _choices(status: Status, fold: Fold) -> Iterator[tuple[str, ...]]:
    """Yield each thing an operator can do: when, the command, its options, further operands."""
    if fold.end:
        yield "Once you have dealt with its unread signals:", "resolve", '--note "what you did"'
        return
    if fold.loss:
        yield "If its services show that it got no further than this:", "confirm", ""
    elif fold.held:
        yield "If the journal it came from ran nothing after the export:", "confirm", ""
    else:
        causes = {stuck.cause for stuck in fold.stuck.values()}
        if fold.paused:
            yield "To let it go on:", "resume", ""
        elif condition := repeat_is_safe_if(fold):
            yield f"If {condition}, so a repeat is safe:", "retry", ""
        elif causes == {"child"}:
            yield "Once each attempt of the step calls the same sagas:", "retry", ""
        elif causes & {"code", "body"}:
            yield "It goes on once fitting code serves it. To try the live code now:", "retry", ""
        elif causes != {"signal"}:
            yield "Once the cause is fixed, to try again now:", "retry", ""
        for position, stuck in fold.stuck.items():
            if stuck.cause == "signal":
                name = fold.slots[position].entered.signal
                yield "To send a signal that fits:", "signal", "", name, "JSON"
        open_to = questions(fold)
        for position, answers in open_to.items():
            where = f" --position {position}"  # so that a command which is run twice does no harm
            for reason, options in map(_ANSWERS.__getitem__, answers):
                yield reason.format(fold.slot_at(position).entered), "resolve", options + where
        if open_to or fold.paused:
            return
    if not fold.unwinding:
        yield "If you have completed all of it by hand:", "resolve", '--end done --note "why"'
    ending = "done" if fold.reversal else "cancelled" if fold.marker else "failed"
    yield "If you have undone all of it by hand:", "resolve", f'--end {ending} --note "why"'


def _may_hold_secret(url: str) -> bool:
    return "@" in url or "password" in url.lower()
