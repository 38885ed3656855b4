"""The service's side of keys over HTTP, for Starlette and FastAPI.

Every response must say what the barrier did, whatever the handler made of that. Starlette gives
neither a dependency nor an exception handler a hand in a response that it did not make, and an app
that forgot a middleware would lose refunds unseen. So importing this module wraps
`Starlette.__call__`. It changes a response only if a barrier was given a key from `read_key`.
"""

import hashlib
import re
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import wraps
from typing import Any
from uuid import UUID

from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import Message, Receive, Scope, Send

from saga.dsl.footprint import Footprint
from saga.errors import DefinitionError, Refused
from saga.participant.keys import (
    KEY_HEADER,
    OUTCOME_HEADER,
    SKIP_HEADER,
    STEP_HEADER,
    UNDO_PARAMETER,
    Key,
    digest,
    marked_as_undo,
)
from saga.participant.rules import KeyReused, ReplyPurged, Unpaired, finality

__all__ = ["exception_handlers", "read_key"]

_LONGEST_KEY = 255
_HANDLING = "saga.handling"
# A refusal raised outside the barrier speaks for this request alone, not for earlier ones.
_REFUSALS = {True: "refused", False: "unknown", None: "rejected"}
_STEP = re.compile(rf'"([0-9a-f]{{32}})"({UNDO_PARAMETER})?')


async def read_key(request: Request, *, client: str | int | UUID) -> Key:
    """The key to give to `barrier`, or a 400 where the request has none.

    `client` is who sent the request, as your authentication knows them. Each client has keys of
    its own, so it must stay the same from a step to its undo: an account's id, not its token.
    """
    if type(client) is bool or not isinstance(client, str | int | UUID) or not str(client).strip():
        raise DefinitionError(
            f"read_key was given an empty client, or one of type {type(client).__name__}. "
            "Pass the id of the authenticated caller, as a str, an int or a UUID."
        )
    if _HANDLING not in request.scope:
        raise DefinitionError(
            "read_key cannot label the response to this request. Serve it from a Starlette or "
            "FastAPI app, and import saga.participant.server before that app starts."
        )
    key = _read_header(request)
    step, undo = _read_step(request, key)
    target = request.method, request.scope["path"], request.scope["query_string"].hex()
    return Key(
        id=digest("request", str(client), key),
        step=digest("step", str(client), step),
        undo=undo,
        fingerprint=digest(step, undo, *target, await _content(request)),
        handling=request.scope[_HANDLING],
    )


def _read_header(request: Request) -> str:
    values = request.headers.getlist(KEY_HEADER)
    key = values[0].strip() if len(values) == 1 else ""
    # The draft has it in quotes, and most clients send it bare.
    if len(key) > 1 and key[0] == key[-1] == '"':
        key = re.sub(r'\\(["\\])', r"\1", key[1:-1])
    if not key.strip() or len(key) > _LONGEST_KEY:
        raise HTTPException(
            400,
            f"This request needs one {KEY_HEADER} header, of 1 to {_LONGEST_KEY} characters: "
            "a new UUID for each request, and the same one for its repeats.",
        )
    return key


def _read_step(request: Request, key: str) -> tuple[str, bool]:
    values = request.headers.getlist(STEP_HEADER)
    if not values:
        if key == marked_as_undo(key):
            raise Unpaired(
                f"This undo has no {STEP_HEADER} header, so it would run even if its step had not."
                ' Give the client of both event_hooks={"request": [send_key]}.'
            )
        # Sent without the hook. If the key is `current().key`, it names its step by itself.
        step_key = key.removesuffix(".undo")
        return digest(step_key), step_key != key
    match = _STEP.fullmatch(",".join(values).strip())
    if match is None:
        raise HTTPException(
            400,
            f"{STEP_HEADER} must be 32 lower-case hex digits in double quotes, "
            f"followed in an undo by {UNDO_PARAMETER}.",
        )
    return match[1], match[2] is not None


async def _content(request: Request) -> object:
    kind = request.headers.get("Content-Type", "").partition(";")[0].strip().lower()
    if kind not in ("application/x-www-form-urlencoded", "multipart/form-data"):
        return hashlib.sha256(await request.body()).hexdigest()
    # By its fields: FastAPI has consumed a form's bytes, and a boundary is new on each attempt.
    fields: list[object] = []
    for name, value in (await request.form()).multi_items():
        if isinstance(value, str):
            fields.append((name, value))
            continue
        await value.seek(0)
        content = hashlib.sha256()
        while chunk := await value.read(1 << 20):
            content.update(chunk)
        await value.seek(0)
        fields.append((name, value.filename, content.hexdigest()))
    return fields


async def _answer(request: Request, error: Exception) -> Response:
    if isinstance(error, Refused):
        # Not 409 or 422, which the draft takes for a request in flight and a key used again.
        status, title, outcome = 403, "Forbidden", _REFUSALS[finality(error)]
    elif isinstance(error, KeyReused | Unpaired):
        status, title, outcome = 422, "Unprocessable Content", "unknown"
    else:
        status, title, outcome = 410, "Gone", "unknown"
    return JSONResponse(
        {"title": title, "status": status, "detail": str(error)},
        status,
        {OUTCOME_HEADER: outcome},
        "application/problem+json",
    )


async def _answer_skip(request: Request, error: Exception) -> Response:
    """An undo's handler has returned, and the None of a skip does not fit its return type."""
    if not request.scope.get(_HANDLING, Footprint()).skipped:
        raise error
    return JSONResponse(None)


def _label(start: Message, handling: Footprint, scope: Scope) -> None:
    error, status = handling.barrier_error, start["status"]
    if status >= 400 and handling.had_effect:
        outcome = "unknown"
    elif status < 500 and isinstance(error, Refused) and not handling.ran:
        outcome = _REFUSALS[finality(error)]
    elif status >= 400:
        outcome = ""
    elif handling.mistake or handling.awaits_barrier or handling.hidden_error():
        outcome = "unknown"
    else:
        outcome = "done" if handling.ran else "skipped" if handling.skipped else ""
    if outcome:
        start.setdefault("headers", [])
        MutableHeaders(scope=start)[OUTCOME_HEADER] = outcome
    if outcome == "skipped" and SKIP_HEADER in Headers(scope=scope):
        start["status"] = 409  # So that a caller which reads only the status is not misled.


_serve = Starlette.__call__


@wraps(_serve)
async def _serve_and_label(self: Starlette, scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] != "http" or _HANDLING in scope:  # as in an app that another has mounted
        await _serve(self, scope, receive, send)
        return
    handling = scope[_HANDLING] = Footprint()

    async def send_labelled(message: Message) -> None:
        if message["type"] == "http.response.start":
            _label(message, handling, scope)
        await send(message)

    await _serve(self, scope, receive, send_labelled)


Starlette.__call__ = _serve_and_label  # type: ignore[method-assign]

exception_handlers: dict[Any, Callable[[Request, Any], Coroutine[Any, Any, Response]]] = (
    dict.fromkeys([Refused, KeyReused, ReplyPurged, Unpaired], _answer)
)
"""For `FastAPI(exception_handlers=...)` or `Starlette(exception_handlers=...)`."""

with suppress(ImportError):
    from fastapi.exceptions import ResponseValidationError

    exception_handlers[ResponseValidationError] = _answer_skip
