"""The caller's side of keys over HTTP, for httpx: send the key, and judge the answer."""

import inspect
from collections.abc import Awaitable, Callable, Collection, Generator
from contextlib import suppress
from contextvars import Context
from types import FrameType
from typing import Any

import httpx

from saga.dsl.context import Current, current, reviewers, running
from saga.dsl.footprint import Footprint
from saga.errors import DefinitionError, Refused
from saga.participant import messages
from saga.participant.keys import (
    KEY_HEADER,
    OUTCOME_HEADER,
    SKIP_HEADER,
    STEP_HEADER,
    UNDO_PARAMETER,
    marked_as_undo,
)
from saga.participant.messages import READ_ONLY, describe, only_reads
from saga.participant.repeats import keys_in, senders
from saga.participant.traffic import (
    NEVER_SENT,
    NO_VERDICT,
    Stamp,
    Traffic,
    key_of,
    lock,
    named_digest,
    named_key,
    of_attempts,
    stamp_of,
    traffic_of,
)
from saga.values.exceptions import causes_of

__all__ = ["READ_ONLY", "check", "request_key", "send_key"]

Answers = Collection[int] | Callable[[httpx.Response], object]
"""Some statuses, or a test of the response."""

# A transport or a proxy may repeat a PUT or a DELETE unseen, and these are what the repeat gets.
_AFTER_A_COPY = {404, 410, 412}
_CARRIERS = ("httpx", __package__)
_UNHOOKED = "saga.unhooked"


class _Finished:
    """AsyncClient awaits what a hook returns, and Client ignores it, so one hook serves both."""

    def __await__(self) -> Generator[Any, None, None]:
        yield from ()


def request_key(*name: str | int) -> str:
    """This step's or undo's key, and a name for one of its requests, in the shape of a UUID."""
    context = current()
    key = named_key(context, *name)
    if context.undo and context.namespace:  # A saga of format 1 has none, and keeps its keys.
        key = marked_as_undo(key)
    with lock:
        traffic = traffic_of(context)
        if key not in traffic.named:
            traffic.named[key] = repr(name)
            traffic.requests[key] = False  # An SDK may send it, and the library never see that.
    if helper := context.footprint.helper:
        helper.uses_key([(key,)])
    return key


def send_key(request: httpx.Request) -> Awaitable[None]:
    """A request hook: `httpx.AsyncClient(event_hooks={"request": [send_key]})`.

    The key comes from the step's key, the method and the path. The order of requests, the host,
    the query and the body can all differ on the next attempt, so none of them has a part in it.
    """
    context, stamp = running.get(), stamp_of(request)
    has_own_key = KEY_HEADER in request.headers and not (stamp and stamp.is_derived)
    legacy = context is not None and context.footprint.legacy
    is_new = not (has_own_key or stamp)
    if is_new and (only_reads(request) or (not legacy and messages.is_for_auth(request))):
        return _Finished()
    if context is None:
        if has_own_key:
            return _Finished()
        raise DefinitionError(
            f"{describe(request)} is outside a step, so send_key has no key for it. Send it from "
            f"an @idempotent function, or give it an {KEY_HEADER} header. From a step, start "
            "threads with asyncio.to_thread, which takes the key along."
        )
    with lock:
        traffic = traffic_of(context)
        if stamp is None or stamp.traffic is not traffic:
            stamp = traffic.stamp(request, context, has_own_key)
        traffic.note_send(stamp, request)
        client = None if legacy else messages.sending_client()
        if client and _see_answer not in (hooks := client.event_hooks)["response"]:
            hooks["response"] = [_see_answer, *hooks["response"]]  # Others may be reading the old.
    request.extensions["saga"] = stamp
    request.headers[KEY_HEADER] = stamp.key
    step = named_digest(context, traffic.step_key)
    request.headers[STEP_HEADER] = f'"{step}"{UNDO_PARAMETER if context.undo else ""}'
    if context.footprint.must_run and not context.footprint.ran:
        request.headers[SKIP_HEADER] = "unexpected"
    return _Finished()


def _see_answer(response: httpx.Response) -> Awaitable[None]:
    """A response hook, which `send_key` adds because its caller may forget `check`."""
    context, stamp = running.get(), stamp_of(response.request)
    if stamp and context and not (context.footprint.legacy or only_reads(response.request)):
        with lock:
            stamp.traffic.note_arrival(stamp, response)
    return _Finished()


def _see_send(client: Any, request: httpx.Request) -> None:
    """Without the hook, a write is watched if it has the step's key, or a key and a `check`."""
    context = running.get()
    if not context or context.footprint.legacy or only_reads(request):
        return
    with lock:
        if traffic := of_attempts.get(context):
            traffic.note_write(request)
        if send_key in client.event_hooks["request"] or not (keys := keys_in(request)):
            return
        step_key, named = f"{context.saga_id}#{context.position}", traffic.named if traffic else ()
        uses_check = _would_check(senders()[::-1])
        if uses_check or any(step_key in it or it in named for it in keys):
            traffic, key = traffic_of(context), key_of(request)
            if uses_check:
                traffic.admit(request, context, key)
            if key not in traffic.ended and not traffic.sends[key]:
                traffic.hold_back(describe(request))
            request.extensions[_UNHOOKED] = Stamp(traffic, key, None, is_hooked=False)


def _see_end(request: httpx.Request, end: httpx.Response | BaseException) -> None:
    unhooked, context = request.extensions.pop(_UNHOOKED, None), running.get()
    if request.method == "GET" and context and not context.footprint.legacy:
        with lock:
            status = end.status_code if isinstance(end, httpx.Response) else 0
            if context.undo or context.footprint.repeats or context in of_attempts:
                traffic_of(context).note_lookup(request, status)
    if isinstance(end, httpx.Response):
        if unhooked:
            with lock:
                unhooked.traffic.note_certainty(unhooked, end)
        return
    with suppress(AttributeError, RuntimeError):  # It may be a redirect's, or an Auth's copy's.
        request = end.request  # type: ignore[attr-defined]
    if isinstance(request, httpx.Request) and (stamp := unhooked or stamp_of(request)):
        with lock:
            stamp.traffic.note_failure(stamp, request, end)


messages.watch_sends(_see_send, _see_end)


def check(
    response: httpx.Response, *, refusals: Answers = (), done: Answers = ()
) -> httpx.Response:
    """Return a success. Raise `Refused` where no outcome is in doubt, else HTTPStatusError.

    `refusals` are the answers that this API stores under the key, as many do a declined card's
    402. They hold on a repeat too, where another 4xx says nothing of the earlier attempts. `done`
    are the answers that mean the work is done already, as a 404 to an undo's DELETE does. Each is
    some statuses, or a function of the response.
    """
    if inspect.iscoroutine(response):
        response.close()
        raise DefinitionError(
            "check was given a request that was never awaited, so it was not sent. "
            "Write `check(await client.post(...))`."
        )
    context = running.get()
    legacy = context is not None and context.footprint.legacy
    chain = messages.redirects_to(response)
    request, answer = chain[0].request, messages.answer_in(chain, legacy)
    outcome = answer.headers.get(OUTCOME_HEADER)
    with lock:
        stamp = traffic_of(context).note_checked(request, outcome) if context else None

    declined = outcome != "skipped" and not answer.is_redirect and _is_among(answer, refusals)
    if outcome in ("done", "skipped"):
        succeeded = not declined
    elif legacy and answer is not response and answer.status_code == 303:
        succeeded = response.is_success
    elif outcome in ("refused", "unknown") and answer.is_success and not legacy:
        succeeded = _is_among(answer, done) and not declined  # Its handler caught the error.
    else:
        is_done = answer.is_success or (outcome is None and _is_among(answer, done))
        succeeded = is_done and not declined
    if stamp:
        stamp.traffic.note_certainty(stamp, answer, doubted=not (succeeded or declined))
    if succeeded:
        is_write = (stamp or KEY_HEADER in request.headers) and not only_reads(request)
        if context and is_write and outcome != "refused":
            context.footprint.had_effect = True
            context.footprint.passed = (*context.footprint.passed[-2:], describe(request))
        if stamp:
            stamp.traffic.note_success(stamp, request, is_absent=answer.status_code in (404, 410))
        return response

    said = f"{describe(request)} answered {answer.status_code} {answer.reason_phrase}".strip()
    if answer is not response:
        said += f", which led to {describe(response.request)}"
    if answer.is_success and not declined:
        said += ", but its barrier kept no work"
        if context:
            context.footprint.may_hide_effect = True
    may_refuse = declined or answer.is_client_error or outcome == "refused"
    changed = stamp.traffic.why_changed(stamp, answer, declined) if stamp else ""
    error: Exception
    if may_refuse and not changed and _is_refusal(answer, stamp, declined):
        error = Refused(messages.detail(answer) or said)
    else:
        why = f"{said}, and the outcome is unknown. {changed or messages.detail(answer)}".strip()
        error = httpx.HTTPStatusError(why, request=request, response=response)
        vars(error)["retry_after"] = messages.retry_after(response)
    if stamp:
        stamp.traffic.note_raised(stamp, response, error)
    raise error


def _is_among(response: httpx.Response, answers: Answers) -> bool:
    """A server's error says nothing of the work, and its body is seldom what a test expects."""
    if response.is_server_error:
        return False
    return bool(answers(response)) if callable(answers) else response.status_code in answers


def _is_refusal(response: httpx.Response, stamp: Stamp | None, declined: bool) -> bool:
    context, request = running.get(), response.request
    if context is not None and context.undo:
        return False
    footprint = context.footprint if context else Footprint(in_saga=False)
    outcome = response.headers.get(OUTCOME_HEADER)
    if (response.status_code, outcome) == (403, "unknown") and footprint.undo_follows:
        outcome = "refused"  # A barrier answers so where it knows of the step's earlier effect.
    is_keyed = stamp.is_keyed if stamp else KEY_HEADER in request.headers
    stored = outcome == "refused" or (is_keyed and declined)
    may_be_copy = request.method in ("PUT", "DELETE") and not footprint.legacy
    unclear = NO_VERDICT | _AFTER_A_COPY if may_be_copy else NO_VERDICT
    if outcome == "unknown" or not (stored or declined or response.status_code not in unclear):
        return False
    with lock:
        return traffic_of(context).accepts_refusal(response, stamp, stored) if context else stored


def _review(context: Current, error: BaseException | None, has_result: bool) -> Exception | None:
    """Look at an attempt that has ended, and give the error that it should have raised, if any."""
    footprint = context.footprint
    causes = causes_of(error, or_context=True) if error else ()
    if context not in of_attempts and not any(messages.failed_sends(causes)):
        return None
    traffic = traffic_of(context)
    if error is None:
        verdict = _overlooked(context, traffic, has_result)
    elif verdict := None if isinstance(error, httpx.HTTPError) else traffic.false_verdict():
        verdict.__context__ = error
    if not (failure := error or verdict):
        return None
    with lock:
        traffic.hand_on(context)
        footprint.unknown_write = next(traffic.unknown_writes(failure), footprint.unknown_write)
        for each, request, frames in messages.failed_sends(causes_of(failure)):
            is_unsent = isinstance(each, (*NEVER_SENT, DefinitionError, Refused))  # or held back
            if request.method in ("POST", "PATCH") and not is_unsent and _would_check(frames):
                with suppress(DefinitionError):  # The footprint keeps this error.
                    traffic.note_checked(request, None)
    return verdict


reviewers.append(_review)


def _overlooked(context: Current, traffic: Traffic, has_result: bool) -> Exception | None:
    """Find a failure past which an attempt has returned."""
    footprint, ignored = context.footprint, next(iter(traffic.ignored.values()), None)
    if ignored and context.undo:
        return DefinitionError(
            f"{describe(ignored.request)} answered {ignored.status_code}, and the undo returned all"
            " the same. Pass the response to check(), with done= for an answer that means the work"
            " is done already."
        )
    if ignored:
        # Its code has run on past the failure, so a key that it has used elsewhere may have acted.
        footprint.had_effect |= footprint.used_barrier or bool(footprint.loose_keys)
        (inside := Context()).run(running.set, context)
        try:
            inside.run(check, ignored)
        except (Refused, httpx.HTTPStatusError) as verdict:
            verdict.add_note("The step did not look at this answer. Pass each one to check().")
            return verdict
    elif footprint.has_undo or footprint.is_settled:
        return traffic.hidden_failure(has_result)
    return None


def _would_check(frames: list[FrameType]) -> bool:
    """Whether the code that sent a request uses `check`. An SDK may have keys of its own."""
    callers = [it for it in frames if it.f_globals.get("__package__") not in _CARRIERS][-2:]
    return any(f.f_globals.get(name) is check for f in callers for name in f.f_code.co_names)
