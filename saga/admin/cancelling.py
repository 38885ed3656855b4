"""What the command and the dashboard tell an operator who cancels a saga."""

from typing import Literal

from saga.admin.client import Client
from saga.journal.remains import listed, remains_of

KEPT = "kept: it will end in place of any further round"
KEPT_IN_A_PAUSE = "kept: on resume it is undone, unless its pivot was entered or answered for"

Outcome = Literal["cancelled", "kept", "too late"]
"""A cancel is kept if it stops nothing now, but will on resume or after the present round."""


async def cancel_and_explain(client: Client, saga_id: str) -> tuple[Outcome, str]:
    """The text is the rest of a sentence whose subject is the saga."""
    is_cancelled = await client.cancel(saga_id)
    fold = await client.journal.fold(saga_id)
    if is_cancelled:
        text = "is cancelled: it will not commit."
        if remains := remains_of(fold):
            text += f" These effects may stay: {listed(remains)}."
        if fold.paused:
            text += " Its undos wait until it is resumed."
        return "cancelled", text
    outcome: Outcome = "too late"
    if fold.end:
        why = f"it has ended as {fold.end.state}, so it is too late"
    elif fold.withholds_pivot:
        outcome, why = "kept", f"it is paused before its pivot. The cancel is {KEPT_IN_A_PAUSE}"
    elif fold.unwinding:
        why = "it is already compensating"
    else:
        outcome = "kept" if fold.rounds else "too late"
        why = "it has entered its pivot, and goes on. If it has rounds, it will begin no other"
    return outcome, f"was not cancelled: {why}."
