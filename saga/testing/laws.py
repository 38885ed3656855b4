"""Says what is wrong, from what really reached the services in a run that went wrong."""

from collections.abc import Sequence

from saga.admin.status import error_of
from saga.journal.fold import Fold
from saga.testing.faults import Fault, Place
from saga.testing.injector import MOST_ROUNDS
from saga.testing.runs import Run

NOT_REVERSED = (
    "A reversal runs the undos alone: no `except` or `finally` of the body, and with None for"
    " current().cause. Have them take back all that the saga did. If no one is to reverse it, say"
    " so with skip='reversal'."
)


def broken_by(fault: Fault, run: Run) -> str:
    """Name the law, given that this run's undos work when nothing else goes wrong."""
    place = run.places.get(fault.step)
    stuck = run.fold.stuck.get("")
    if stuck and stuck.cause == "code":
        return (
            "A body must ask for the same steps when it is replayed. Let it read nothing that"
            " can change, except through a step."
        )
    if any(stuck.cause == "expired" for stuck in run.fold.stuck.values()):
        return (
            "Law 1 holds only while a service remembers the key, and this call outlasts its"
            " key_ttl. If its key is remembered for longer, say so with @idempotent(key_ttl=...)."
        )
    if place and fault.kind == "late step":
        return (
            "Law 3 is broken: a step that arrives after its undo, or after its refusal, has no"
            f" effect. The service of {place.label} accepted it. Have it remember the key of each"
            " step that it undid or refused. If it is a third party's API, which cannot, accept"
            " that risk with skip='late step'."
        )
    if place and place.undo_returns and place.undo_arrivals > 1:
        return (
            f"Law 2 is broken: an undo can be repeated. {place.undo}, the undo of {place.label},"
            " is not idempotent. Have its service act once for each current().key."
        )
    if place and place.arrivals > 1 and fault.to_step not in (None, "lost request"):
        return (
            f"Law 1 is broken: a step can be repeated under its key. {place.label} is not"
            " idempotent. Have its service act once for each current().key, and give a repeat the"
            " first reply."
        )
    if place and place.undo_arrivals and not place.returns:
        return (
            f"Law 2 is broken: an undo is harmless when its step never ran. {place.undo}, the undo"
            f" of {place.label}, {'did harm' if place.undo_returns else 'keeps failing'}. Have it"
            " do nothing when its service finds no effect under current().step_key."
        )
    if place and place.undo_arrivals:
        return (
            f"An undo is incomplete: {place.undo} does not take back {place.label} when the"
            " step's result is Unknown. Have it find the effect by current().step_key."
        )
    if run.fold.end is None:
        return "A saga must be able to end, whichever way its body goes after a fault."
    return f"A saga ends fully done or fully undone, and a fault at {fault.step} left it neither."


def not_undone(suspects: Sequence[Place]) -> str:
    """Blame the steps that stay done though nothing but the saga's failure befell them."""
    failing = [place for place in suspects if place.undo_arrivals and not place.undo_returns]
    if failing:
        return f"An undo keeps failing: {failing[0].undo}, the undo of {failing[0].label}."
    if bare := [place.label for place in suspects if place.undo is None]:
        return (
            f"An undo is missing: {' or '.join(bare)} has an effect, and nothing takes it back."
            " Give it an .undo(...), or make it the .pivot() if it cannot be undone."
        )
    undos = " or ".join(f"{place.undo} does not take back {place.label}" for place in suspects)
    return (
        f"An undo is incomplete: {undos}. If what stays is only history, such as a fee or a"
        " table of keys, leave it out of observe."
    )


def why_not_done(fold: Fold) -> str:
    if fold.round > MOST_ROUNDS:
        return f"It had not ended after {MOST_ROUNDS} rounds. Give it fewer to do, or signals=."
    if fold.end or fold.stuck:
        return f"The saga is {fold.state}. {error_of(fold)}"
    waits = [slot.entered for slot in fold.slots.values() if slot.outcome is None]
    for entered in waits:
        if entered.signal:
            return (
                f"The saga waits for ever for the signal {entered.signal!r}."
                f" Send it with signals={{{entered.signal!r}: ...}}."
            )
    names = ", ".join(f"{entered.name}#{entered.position}" for entered in waits)
    return f"The saga waits for ever in {names or 'an undo'}."
