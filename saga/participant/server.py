"""The service's side of keys over HTTP, for Starlette and FastAPI."""

import hashlib
import re
from collections.abc import Callable, Coroutine
from typing import Any
from uuid import UUID

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from saga.errors import DefinitionError, Refused
from saga.participant.keys import (
    KEY_HEADER,
    OUTCOME_HEADER,
    STEP_HEADER,
    UNDO_PARAMETER,
    Key,
    digest,
)
from saga.participant.rules import KeyReused, ReplyPurged, finality

__all__ = ["exception_handlers", "read_key"]

_LONGEST_KEY = 255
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
    key = _read_header(request)
    step, undo = _read_step(request, key)
    target = request.method, request.scope["path"], request.scope["query_string"].hex()
    return Key(
        id=digest("request", str(client), key),
        step=digest("step", str(client), step),
        undo=undo,
        fingerprint=digest(step, undo, *target, await _content(request)),
        answered=request.scope.setdefault("saga.answered", set()),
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
    elif isinstance(error, KeyReused):
        status, title, outcome = 422, "Unprocessable Content", "unknown"
    else:
        status, title, outcome = 410, "Gone", "unknown"
    return JSONResponse(
        {"title": title, "status": status, "detail": str(error)},
        status,
        {OUTCOME_HEADER: outcome},
        "application/problem+json",
    )


exception_handlers: dict[Any, Callable[[Request, Any], Coroutine[Any, Any, Response]]] = (
    dict.fromkeys([Refused, KeyReused, ReplyPurged], _answer)
)
"""For `FastAPI(exception_handlers=...)` or `Starlette(exception_handlers=...)`."""
