"""What a saga is stuck on, in terms that many sagas can have in common."""

import re
from typing import NamedTuple

from saga.admin.status import stuck_on, why_stuck
from saga.journal import records as r
from saga.journal.fold import Fold

LONGEST_ERROR = 1000

_KINDS = {
    "expired": "past its key_ttl",
    "disputed": "disputed",
    "unkeyed": "sent no key",
    "copy": "its undo would miss a change",
    "child": "other children",
    "waiting": "waits for a saga",
    "signal": "a signal does not fit",
    "code": "code",
    "body": "body",
    "crashes": "crashes or stalls",
}
_CLASS = re.compile(r"\w+(?=:|$)")
_STATUS = re.compile(
    r"(?i:(?:^\w+:|http(?:/[\d.]+)?|status|code|error|answered|returned|got)\W{1,3})([45]\d\d)\b"
    r"|(?<![\w.-])([45]\d\d) [A-Z]"
)
"""Finds an HTTP status in a message. To group by any number would split sagas by order id."""


class Trouble(NamedTuple):
    function: str | None
    kind: str
    retries: bool
    error: str
    since: float = 0.0
    latest: float = 0.0
    """When that error was recorded."""
    retry_at: float = 0.0
    """When the attempt after it was planned."""


def troubles_of(fold: Fold) -> list[Trouble]:
    if fold.held and not fold.end:
        return [Trouble(None, "held", False, stuck_on(fold) or "", fold.updated, fold.updated)]
    return [_trouble(fold, stuck) for stuck in fold.stuck.values()]


def _trouble(fold: Fold, stuck: r.Stuck) -> Trouble:
    why, slot = why_stuck(fold, stuck)[:LONGEST_ERROR], fold.slots.get(stuck.position)
    if slot is None:
        return Trouble(None, _KINDS[stuck.cause], stuck.cause == "crashes", why, stuck.at, stuck.at)
    function = slot.entered.undo if slot.undo_begun else slot.entered.name
    if stuck.cause in _KINDS:
        kind, retries = _KINDS[stuck.cause], False
    elif stuck.hangs and slot.erred_at <= stuck.at:
        kind, retries = "hangs", False
    else:
        kind, retries = _kind_of(why), True
    retry_at = min(slot.retry_at, fold.hurried.get(stuck.position, slot.retry_at))
    return Trouble(function, kind, retries, why, stuck.at, max(stuck.at, slot.erred_at), retry_at)


def _kind_of(error: str) -> str:
    name, status = _CLASS.match(error), _STATUS.search(error)
    kind = name[0] if name else error[:40].strip()
    return f"{kind} {status[1] or status[2]}" if status else kind
