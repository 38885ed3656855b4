"""What the page's buttons do. Each names its target, so one from a stale page does nothing."""

import hashlib
from dataclasses import replace
from functools import partial
from typing import Any, Literal, TypeVar

import msgspec
from starlette.requests import Request

from saga.admin.cancelling import cancel_and_explain
from saga.admin.client import Client
from saga.admin.text import typed_json
from saga.errors import DefinitionError
from saga.journal.fold import Fold

T = TypeVar("T")

LARGEST_BODY = 2**20
AWAITS_CHECK = "Your result awaits its check by a node, and is dropped if it does not fit."


class Action(msgspec.Struct, forbid_unknown_fields=True):
    do: Literal["cancel", "retry", "pause", "resume", "undone", "result", "refused", "end"]
    position: str = ""
    seen: str = ""
    """The `situation` that the page showed."""
    note: str = ""
    result: str = ""
    end: str = ""


def situation(fold: Fold) -> str:
    """Give a digest of what a saga waits for. It does not change with one more failed attempt."""
    stuck = sorted((position, why.cause) for position, why in fold.stuck.items())
    calls = [(slot.undo_begun, slot.undone) for slot in fold.slots.values()]
    counts = fold.round, len(fold.resolves), len(fold.history)
    facts = (fold.state.value, fold.held, stuck, calls, counts)
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


async def read(request: Request, shape: type[T]) -> T:
    # No HTML form can send this type. That stops cross-site forms in browsers that send no Origin.
    if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
        raise DefinitionError("An action is sent as application/json. Turn JavaScript on.")
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > LARGEST_BODY:
            raise DefinitionError("That is over 1 MiB of text. Use the `saga` command.")
    try:
        return msgspec.json.decode(body, type=shape)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise DefinitionError(f"The action could not be read: {error}.") from None


async def perform(client: Client, saga_id: str, action: Action) -> str:
    """Carry an action out, and say what came of it."""
    if action.do == "pause":
        if await client.pause(saga_id):
            return "Paused. It will start no call."
        raise DefinitionError("The saga is paused already, or has ended.")
    if action.do == "resume":
        if await client.resume(saga_id):
            return "Resumed."
        raise DefinitionError("The saga is no longer paused.")
    if action.do == "cancel":
        outcome, text = await cancel_and_explain(client, saga_id)
        if outcome == "too late":
            raise DefinitionError(f"The saga {text}")
        return f"The saga {text}"
    if action.do in ("retry", "end"):
        client = replace(client, precondition=partial(_require_unchanged, action.seen))
    elif not action.position:
        raise DefinitionError("An answer must name the position that it is for.")
    if action.do == "retry":
        await client.retry(saga_id)
        return "Asked for another attempt now."

    answer: dict[str, Any] = {"note": action.note.strip() or None}
    if action.do == "result" or (action.do == "end" and action.result.strip()):
        answer["result"] = typed_json(action.result, "The result")
    if action.do == "end":
        await client.resolve(saga_id, end=action.end, **answer)
        return f"Ended as {action.end}."
    refused = action.do == "refused"
    if await client.resolve(saga_id, position=action.position, refused=refused, **answer):
        return f"Recorded your answer for position {action.position}."
    return AWAITS_CHECK


def _require_unchanged(seen: str, fold: Fold) -> None:
    """A retry or an end names no position, so from a stale page it could hit another problem."""
    if situation(fold) != seen:
        raise DefinitionError(
            "The saga has moved on since this page was drawn, so nothing was done. Look again."
        )
