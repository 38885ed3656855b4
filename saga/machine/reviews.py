"""What an attempt's code gives is not always its outcome: the library may have seen more."""

from itertools import islice
from traceback import walk_tb

from saga.dsl.actions import named_by, names_a_barrier
from saga.dsl.cleanup import Level
from saga.dsl.context import Current, reviewers
from saga.dsl.footprint import Footprint
from saga.dsl.outcomes import Raised, Returned
from saga.dsl.ports import Act
from saga.errors import Refused
from saga.journal.fold import Fold
from saga.journal.records import Done
from saga.journal.slots import Slot
from saga.machine.commands import CutShort, Report, TimedOut
from saga.machine.operation import DeadEnd
from saga.values.digests import digest
from saga.values.exceptions import causes_of

_NO_REPLY = {"ReadTimeout", "ReadTimeoutError", "ServerDisconnectedError", "JSONDecodeError"}
"""These tell of a lost or garbled reply, but are not a `TimeoutError` or a `ConnectionError`."""
_IF_ONCE = " If once is enough, call saga.participant.allow_skip() in it."
_PRIVATE = "#"
"""Marks the digest of writes whose keys no other step can have."""
_MOST_CARRIED = 20


def reviewed(current: Current, report: Report) -> Report:
    """Look again at an attempt that did not return, or that has used HTTP."""
    if type(report) is CutShort:
        current.footprint.left_behind = True
    elif not current.footprint.legacy:
        error = report.error if isinstance(report, Raised | TimedOut) else None
        has_result = type(report) is Returned and report.value is not None
        for review in reviewers:
            if verdict := review(current, error, has_result):
                return Raised(verdict)
    return report


def broken_call(current: Current, refusal: BaseException) -> str | None:
    """Find a lost reply or a 5xx behind the refusal of an attempt that used its key.

    This is for SDKs. Over httpx, the library sees for itself which requests had no answer.
    """
    footprint = current.footprint
    if footprint.is_unguarded and not footprint.has_sent:
        keys, direct = (current.own_key, *(footprint.requests or ())), [*causes_of(refusal)]
        for cause in causes_of(refusal, or_context=True):
            # httpx's `request` is a property that may raise, and aiohttp has `request_info`.
            held = map(vars(cause).get, ("request", "_request", "request_info"))
            method = getattr(next(filter(None, held), None), "method", None)
            if method in ("POST", "PUT", "PATCH", "DELETE"):
                direct += causes_of(cause, or_context=True)
            is_broken = isinstance(cause, TimeoutError | ConnectionError)
            is_broken &= not isinstance(cause, ConnectionRefusedError)
            is_broken |= type(cause).__name__ in _NO_REPLY
            is_broken |= method != "GET" and _is_server_error(cause)
            if is_broken and (cause in direct or _was_given(keys, cause)):
                return f"the call that ended in {type(cause).__name__}"
    return None


def _is_server_error(error: BaseException) -> bool:
    """Read the status where httpx, requests, aiohttp, urllib, Stripe and boto3 keep it."""
    response = getattr(error, "response", None)
    holders = (response,) if isinstance(error, Refused) else (response, error)
    names = "status_code", "status", "http_status"
    statuses = [getattr(holder, name, None) for holder in holders for name in names]
    if isinstance(response, dict):
        statuses.append(response.get("ResponseMetadata", {}).get("HTTPStatusCode"))
    return any(isinstance(status, int) and 500 <= status < 600 for status in statuses)


def _was_given(keys: tuple[str, ...], error: BaseException) -> bool:
    """Whether the call that failed holds a key. The first frame is the one that caught it."""
    for frame, _ in islice(walk_tb(error.__traceback__), 1, None):
        for value in frame.f_locals.values():
            texts = value.values() if type(value) is dict else [value]
            if any(key in text for text in texts if type(text) is str for key in keys):
                return True
    return False


def went_elsewhere(undo: Footprint) -> bool:
    """Whether an undo found nothing to undo, but only at hosts to which its step never wrote."""
    found_nothing, hosts = undo.skipped or undo.found_nothing, undo.sought_at
    is_skipped = found_nothing and not (undo.ran or undo.may_skip or undo.legacy)
    return bool(is_skipped and hosts and undo.sent_to) and undo.sent_to.isdisjoint(hosts)


def check_work(current: Current, fold: Fold, name: str) -> str:
    """Give a digest of a call's writes, if all had keys of its own making. Raise if not new."""
    footprint, writes = current.footprint, current.footprint.work
    if not (writes and all(it.digest for it in writes)) or footprint.loose_keys or footprint.calls:
        return ""
    is_private = any(it.has_steps_key for it in writes)
    headers = _digest({it.header or it.digest for it in writes})
    work = f"{_PRIVATE * is_private}{headers} {_digest({it.digest for it in writes})}"
    slots = [fold.slots[current.position]] if is_private else fold.slots.values()
    twins = (it for it in slots if work in (getattr(it.outcome, "work", ""), it.undo_work))
    own = fold.slots[current.position].entered
    may_repeat = not (current.undo or own.undo or own.mode == "pivot")
    if may_repeat:  # The very same call may be one that makes sure of something, or asks again.
        twins = (it for it in twins if (it.entered.name, it.entered.args) != (own.name, own.args))
    twin = next((_name_of_call(slot, is_undo=slot.undo_work == work) for slot in twins), "")
    if fold.rounds and work in fold.rounds.latest.work:
        twin = "a step of an earlier round"
    if current.undo:
        outcome = fold.slots[current.position].outcome
        has_its_headers = type(outcome) is Done and headers in outcome.work
        twin = "its step" if has_its_headers or all(it.is_steps_request for it in writes) else twin
    may_skip = current.undo or may_repeat
    if twin and not (may_skip and footprint.may_skip):
        raise footprint.wrote_unkeyed(
            f"{name} sent the same keys as {twin}, so the service may have taken it for a repeat"
            " and done nothing. If so, leave the key to send_key or use request_key(), and retry."
            f" Or see to its work, and resolve it.{_IF_ONCE * may_skip}"
        )
    return work


def work_to_carry(fold: Fold) -> tuple[str, ...]:
    """Give the latest digests with which a later round could clash."""
    outcomes = (slot.outcome for slot in fold.slots.values())
    new = [it.work for it in outcomes if type(it) is Done and it.work[:1] not in ("", _PRIVATE)]
    return (*(fold.rounds.latest.work if fold.rounds else ()), *new)[-_MOST_CARRIED:]


def _digest(parts: set[str]) -> str:
    return digest(repr(sorted(parts)))[:12]


def _name_of_call(slot: Slot, *, is_undo: bool) -> str:
    return f"{'the undo of ' * is_undo}{slot.entered.name} (position {slot.entered.position})"


def has_forgotten(undo: Footprint, fn: object) -> bool:
    """Whether an undo has done nothing, and may have looked for its step's effect in memory."""
    is_idle = undo.is_blind and undo.requests is None
    has_memory = is_idle and any(isinstance(each, dict | list | set) for each in named_by(fn))
    return has_memory and names_a_barrier(fn, depth=4)


def check_stop(act: Act) -> None:
    """Stopping a pivot in cleanup would skip the rest of that, and passing it would commit."""
    is_cleanup = act.step.is_pivot and not act.scope.is_stopped(unwinding=True)
    if is_cleanup and act.cleanup_level is Level.CERTAIN:
        why = (
            f"it was stopped and must be undone, but its cleanup asks for the pivot {act.step}."
            " Deploy code that moves the pivot out of the cleanup, or has .settle() in its place."
        )
        raise DeadEnd(str(act.scope.body.mistake(why)))
