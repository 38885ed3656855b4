"""How a request is told from its repeats, and paired with the rest of its step."""

import hashlib
import json
from dataclasses import dataclass, field

from saga.dsl.footprint import Footprint
from saga.errors import DefinitionError

KEY_HEADER = "Idempotency-Key"
STEP_HEADER = "Saga-Step"
OUTCOME_HEADER = "Saga-Outcome"
SKIP_HEADER = "Saga-Skip"
"""Sent by an undo that must not be skipped, so that a skip is not answered as a success."""
UNDO_PARAMETER = ";undo"


def digest(*parts: object) -> str:
    """32 hex digits. JSON keeps the parts apart, whatever characters they hold."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


def marked_as_undo(uuid: str) -> str:
    """End it in a digest of its start, by which a service knows an undo that names no step."""
    return uuid[:24] + digest("undo", uuid[:24])[:12]


@dataclass(frozen=True, slots=True)
class Key:
    """One request, as the barrier sees it. `saga.participant.server.read_key` makes it."""

    id: str
    """The same for a request and its repeats."""
    step: str
    """The same for all the requests of a step and of its undo. Store it with what they change."""
    undo: bool
    fingerprint: str = ""
    """What a repeat must agree with."""
    handling: Footprint | None = field(default=None, compare=False, repr=False)
    """For the library's own use: what barriers have done for the handler of the request."""


def as_key(key: Key | str) -> Key:
    if isinstance(key, Key):
        return key
    if not isinstance(key, str) or not key.strip():
        raise DefinitionError(
            f"barrier was given {key!r} as its key. Pass the text of the caller's `current().key`."
        )
    # A step's key ends in its position, so only an undo's can end like this.
    step = key.removesuffix(".undo")
    return Key(id=digest("request", key), step=digest("step", step), undo=step != key)
