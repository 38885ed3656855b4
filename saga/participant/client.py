"""The caller's side of keys over HTTP, for httpx: send the key, and read the answer."""

import hashlib
import inspect
import json
import re
import sys
import threading
from collections import Counter, OrderedDict
from collections.abc import Awaitable, Callable, Collection, Generator, Iterable, Iterator
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from itertools import islice, pairwise, takewhile
from traceback import walk_stack, walk_tb
from types import FrameType
from typing import Any, NamedTuple
from urllib.parse import unquote_plus
from uuid import UUID
from weakref import WeakKeyDictionary

import httpx

from saga.dsl.context import Current, current, reviewers, running
from saga.dsl.footprint import Footprint, Helper, causes_of
from saga.errors import DefinitionError, Refused
from saga.participant.keys import (
    KEY_HEADER,
    OUTCOME_HEADER,
    SKIP_HEADER,
    STEP_HEADER,
    UNDO_PARAMETER,
    digest,
    marked_as_undo,
)

__all__ = ["READ_ONLY", "check", "request_key", "send_key"]

READ_ONLY: dict[str, Any] = {"saga.read_only": True}
"""Marks a request that changes nothing: `client.post("/search", extensions=READ_ONLY)`."""

Answers = Collection[int] | Callable[[httpx.Response], object]
"""Some statuses, or a test of the response."""

_READS = {"GET", "HEAD", "OPTIONS", "TRACE"}
# Timed out, in flight, too early, too many, and a proxy's word that the client left.
_NO_VERDICT = {408, 409, 425, 429, 460, 499}
# A transport or a proxy may repeat a PUT or a DELETE unseen, and these are what the repeat gets.
_AFTER_A_COPY = {404, 410, 412}
_BY_A_BARRIER = {"done", "skipped", "refused", "unknown"}
_NAMES_A_KEY = re.compile(r"idempoten|paypal-request-id", re.IGNORECASE)
_SENDS = [inspect.unwrap(each.send).__code__ for each in (httpx.Client, httpx.AsyncClient)]
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.ProxyError)
_MAY_BE_DRAWN = re.compile(r"[0-9a-f]{8}-[0-9a-f-]{27}|(?=[a-z]*\d)[a-z0-9]{10,}", re.IGNORECASE)
_MOST_SHOWN = 20_000
_LONGEST_WAIT = 24 * 60 * 60.0
_NAME_EACH = (
    'Name each one: headers={"Idempotency-Key": request_key("a name that every attempt gives it")}.'
)
_NO_KEY = (
    "carried no key, so its outcome is unknown and a repeat would act again. Give the client"
    ' event_hooks={"request": [send_key]}, or put request_key() where the API takes its key.'
    " If the request only reads, send it with extensions=READ_ONLY."
)


@dataclass(eq=False)
class _Traffic:
    """What one attempt has sent, by key. Its threads share it."""

    footprint: Footprint
    requests: dict[str, bool]
    ignored: dict[str, str]
    """These two are the footprint's."""
    named: set[str] = field(default_factory=set)
    """What `request_key` has given out."""
    sends: Counter[str] = field(default_factory=Counter)
    contents: dict[str, object] = field(default_factory=dict)
    successes: dict[str, "_Stamp"] = field(default_factory=dict)
    failures: dict[str, httpx.Response] = field(default_factory=dict)
    """The answers that are in `ignored`."""
    unknown: dict[str, str] = field(default_factory=dict)
    """The writes that have no answer, or one that says nothing of their effect."""
    refused: bool = False
    keeps_keys: bool = False
    """It has sent a key of its own that an earlier attempt had too."""


class _Stamp(NamedTuple):
    """Left on a write, and copied by httpx to its redirects."""

    traffic: _Traffic
    key: str
    derived: bool
    helper: Helper | None
    hooked: bool = True
    """If not, `check` left it, and nothing has counted what else was sent."""
    keyed: bool = True


class _Unread(httpx.Response):
    """A failed write of a step, until its code reads the status, and so takes charge of it."""

    def __getattribute__(self, name: str) -> Any:
        if name == "status_code" and not any(_sends_on_the_stack()):
            self.__class__ = httpx.Response  # type: ignore[assignment]
            stamp: _Stamp = self.request.extensions["saga"]
            stamp.traffic.ignored.pop(stamp.key, None)
        return httpx.Response.__getattribute__(self, name)


_traffic: WeakKeyDictionary[Current, _Traffic] = WeakKeyDictionary()
_shown: OrderedDict[str, bool] = OrderedDict()
"""The latest keys that steps chose themselves, and that look drawn."""
_lock = threading.Lock()


class _Finished:
    """AsyncClient awaits what a hook returns, and Client ignores it, so one hook serves both."""

    def __await__(self) -> Generator[Any, None, None]:
        yield from ()


def request_key(*name: str | int) -> str:
    """This step's or undo's key, and a name for one of its requests, in the shape of a UUID."""
    context = current()
    key = _named_key(context, *name)
    if context.undo and context.namespace:  # A saga of format 1 has none, and keeps its keys.
        key = marked_as_undo(key)
    with _lock:
        traffic = _traffic_of(context)
        if key not in traffic.named:
            traffic.named.add(key)
            traffic.requests[key] = False  # An SDK may send it, and the library never see that.
    if helper := context.footprint.helper:
        helper.uses_key([(key,)])
    return key


def send_key(request: httpx.Request) -> Awaitable[None]:
    """A request hook: `httpx.AsyncClient(event_hooks={"request": [send_key]})`.

    The key comes from the step's key, the method and the path. The order of requests, the host,
    the query and the body can all differ on the next attempt, so none of them has a part in it.
    """
    context = running.get()
    stamp: _Stamp | None = request.extensions.get("saga")
    own = KEY_HEADER in request.headers and not (stamp and stamp.derived)
    legacy = context is not None and context.footprint.legacy
    if not (own or stamp) and (_only_reads(request) or (not legacy and _is_for_auth(request))):
        return _Finished()
    if context is None:
        if own:
            return _Finished()
        raise DefinitionError(
            f"{_describe(request)} is outside a step, so send_key has no key for it. Send it from "
            f"an @idempotent function, or give it an {KEY_HEADER} header. From a step, start "
            "threads with asyncio.to_thread, which takes the key along."
        )
    footprint = context.footprint
    with _lock:
        traffic = _traffic_of(context)
        if stamp is None or stamp.traffic is not traffic:
            key = request.headers[KEY_HEADER] if own else _derive(request, context, traffic)
            if own and not (legacy or _only_reads(request)):
                _check_is_kept(key, request, context, traffic)
            stamp = _Stamp(traffic, key, not own, footprint.helper)
            if footprint.loose_keys or traffic.named:
                _claim_keys(request, context, traffic)
        if traffic.refused and stamp.key not in traffic.sends:
            raise DefinitionError(
                f"{_describe(request)} follows a refusal in the same step, and a refused step is "
                "not undone. Catch Refused in the saga's body, and send this from another step."
            )
        if stamp.key not in traffic.sends:
            footprint.goes_on()
        if not _only_reads(request):
            footprint.has_sent, traffic.unknown[stamp.key] = True, _describe(request)
        traffic.sends[stamp.key] += 1
        traffic.requests.setdefault(stamp.key, False)
        footprint.sent_to |= {request.url.netloc.decode()}
        if not legacy:
            _watch_answers()
    request.extensions["saga"] = stamp
    request.headers[KEY_HEADER] = stamp.key
    step = _digest(context, f"{context.saga_id}#{context.position}")
    request.headers[STEP_HEADER] = f'"{step}"{UNDO_PARAMETER if context.undo else ""}'
    if footprint.must_run and not footprint.ran:
        request.headers[SKIP_HEADER] = "unexpected"
    return _Finished()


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
    chain = _redirects_to(response)
    request, answer = chain[0].request, _answer_in(chain, legacy)
    outcome = answer.headers.get(OUTCOME_HEADER)
    stamp = _note_answer(request, outcome, context) if context else None

    declined = outcome != "skipped" and not answer.is_redirect and _is_among(answer, refusals)
    if outcome in ("done", "skipped"):
        succeeded = not declined
    elif legacy and answer is not response and answer.status_code == 303:
        succeeded = response.is_success
    else:
        is_done = answer.is_success or (outcome is None and _is_among(answer, done))
        succeeded = is_done and not declined
    if stamp and context:
        _note_certainty(stamp, answer, context, is_doubted=not (succeeded or declined))
    if succeeded:
        _note_success(stamp, request)
        return response

    said = f"{_describe(request)} answered {answer.status_code} {answer.reason_phrase}".strip()
    if answer is not response:
        said += f", which led to {_describe(response.request)}"
    if (declined or answer.is_client_error) and _is_refusal(answer, stamp, declined):
        raise Refused(_detail(answer) or said)
    error = httpx.HTTPStatusError(
        f"{said}, and the outcome is unknown. {_detail(answer)}".strip(),
        request=request,
        response=response,
    )
    vars(error)["retry_after"] = _retry_after(response)
    raise error


def _review(context: Current, error: BaseException | None) -> Exception | None:
    """Do for an attempt that has ended what `check` had no chance to do."""
    footprint, traffic = context.footprint, _traffic.get(context)
    if error is None:
        if context.undo or not (traffic and traffic.ignored):
            return None
        # Its code has run on past the failure, so a key that it has used elsewhere may have acted.
        footprint.had_effect |= footprint.used_barrier or bool(footprint.loose_keys)
        (inside := Context()).run(running.set, context)
        try:
            inside.run(check, traffic.failures[next(iter(traffic.ignored))])
        except (Refused, httpx.HTTPStatusError) as verdict:
            verdict.add_note("The step did not look at this answer. Pass each one to check().")
            return verdict
        return None
    footprint.unknown_write = next(_unknown_writes(context, error), None)
    for each, request, frames in _failed_sends(causes_of(error)):
        if isinstance(each, _NEVER_SENT):
            if traffic and traffic.sends.total() == 1 and "saga" in request.extensions:
                footprint.sent_to = frozenset()
        elif request.method in ("POST", "PATCH") and _would_check(frames):
            with suppress(DefinitionError):  # which the footprint keeps
                _note_answer(request, None, context)
    return None


reviewers.append(_review)


def _failed_sends(
    errors: Iterable[BaseException],
) -> Iterator[tuple[BaseException, httpx.Request, list[FrameType]]]:
    """Give each error that came out of a client, with its request and the frames of its callers."""
    for error in errors:
        # One error that is raised again and again keeps the frames of all earlier times.
        frames = [frame for frame, _ in islice(walk_tb(error.__traceback__), 200)]
        if send := next((frame for frame in frames if frame.f_code in _SENDS), None):
            yield error, send.f_locals["request"], frames[: frames.index(send)]


def _unknown_writes(context: Current, error: BaseException) -> Iterator[str]:
    """Name the writes of a failed attempt that may have had an effect which it knows nothing of."""
    traffic = _traffic.get(context)
    unknown = dict(traffic.unknown) if traffic else {}
    for each, request, _ in _failed_sends(causes_of(error, or_context=True)):
        stamp: _Stamp | None = request.extensions.get("saga")
        is_unseen = isinstance(each, httpx.TransportError) and not (stamp or _only_reads(request))
        if isinstance(each, _NEVER_SENT) and not context.footprint.repeats:
            if stamp and stamp.traffic.sends[stamp.key] == 1:
                unknown.pop(stamp.key, None)
        elif is_unseen and _claim_keys(request, context, _traffic_of(context)):
            yield _describe(request)
    yield from unknown.values()


def _note_certainty(
    stamp: _Stamp, answer: httpx.Response, context: Current, *, is_doubted: bool = False
) -> None:
    """A 4xx is for the step's code to judge, but for one that puts a repeat off until later."""
    status, request = answer.status_code, answer.request
    is_put_off = context.is_repeat and status in _NO_VERDICT and (status != 409 or is_doubted)
    is_answered = answer.headers.get(OUTCOME_HEADER) in ("done", "skipped", "refused")
    if (status >= 500 or is_put_off) and not (is_answered or _only_reads(request)):
        stamp.traffic.unknown[stamp.key] = _describe(request)
    else:
        stamp.traffic.unknown.pop(stamp.key, None)


def _check_is_kept(key: str, request: httpx.Request, context: Current, traffic: _Traffic) -> None:
    """Hold back a repeat's write whose key may have been drawn afresh, as by `uuid4()`.

    A key that was stored somewhere looks the same, and a restart forgets what was sent. So this is
    an ordinary failure: if the next attempt shows the same key, it is sent.
    """
    footprint = context.footprint
    if key.strip('"') in traffic.named or footprint.loose_keys or traffic.keeps_keys:
        return
    if not (drawn := _MAY_BE_DRAWN.findall(key)):
        return
    was_shown = _shown.pop(key, False)
    _shown[key] = True
    if len(_shown) > _MOST_SHOWN:
        _shown.popitem(last=False)
    if not footprint.repeats:
        return
    traffic.keeps_keys = was_shown
    given = repr((context.saga_id, context.tags, footprint.repeats)).replace("-", "")
    if not (was_shown or all(each.replace("-", "") in given for each in drawn)):
        traffic.unknown[key] = f"an earlier attempt's {_describe(request)}"
        raise DefinitionError(
            f"{_describe(request)} was not sent: its {KEY_HEADER} may be new on each attempt, so"
            " the service would act twice. Check what the first attempt did, and leave that header"
            " to send_key, or set it to request_key()."
        )


def _would_check(frames: list[FrameType]) -> bool:
    """Whether the code that sent a request uses `check`. An SDK may have keys of its own."""
    callers = [each for each in frames if each.f_globals.get("__package__") != "httpx"][-2:]
    return any(f.f_globals.get(name) is check for f in callers for name in f.f_code.co_names)


def _sends_on_the_stack() -> Iterator[FrameType]:
    return (frame for frame, _ in walk_stack(sys._getframe(1)) if frame.f_code in _SENDS)


def _traffic_of(context: Current) -> _Traffic:
    if (traffic := _traffic.get(context)) is None:
        footprint = context.footprint
        footprint.requests, footprint.ignored = {}, {}
        traffic = _traffic[context] = _Traffic(footprint, footprint.requests, footprint.ignored)
    return traffic


def _digest(context: Current, *parts: object) -> str:
    return digest([context.namespace], *parts) if context.namespace else digest(*parts)


def _named_key(context: Current, *name: str | int) -> str:
    key = context.key
    context.footprint.loose_keys -= 1  # What is made of it here is followed in `requests`.
    return str(UUID(_digest(context, key, *name), version=4))


def _only_reads(request: httpx.Request) -> bool:
    return request.method in _READS or READ_ONLY.keys() <= request.extensions.keys()


def _is_for_auth(request: httpx.Request) -> bool:
    """Whether an `httpx.Auth` sends it, to get a token for another request.

    httpx passes such a request through the same hooks with no mark, so only the stack can tell.
    """
    frames = [frame for frame, _ in walk_stack(sys._getframe(1))]
    if any(frame.f_code.co_name.endswith("auth_flow") for frame in frames):
        return True
    given = (frame.f_locals["request"] for frame in frames if frame.f_code in _SENDS)
    # By its path, since an Auth may also send a signed copy of the request that it was given.
    return _endpoint(next(given, request)) != _endpoint(request)


def _claim_keys(request: httpx.Request, context: Current, traffic: _Traffic) -> bool:
    """Note which of the attempt's keys went into this request, and say whether it has any key."""
    try:
        body = request.content.decode(errors="replace")
    except httpx.RequestNotRead:  # A stream cannot be searched, so it may hold any of them.
        return context.footprint.read_key or any(map(_NAMES_A_KEY.search, request.headers))
    text = " ".join([str(request.url), *request.headers.values(), body])
    key = f"{context.saga_id}#{context.position}"
    uses = max(text.count(key), text.count(json.dumps(key)[1:-1]), unquote_plus(text).count(key))
    context.footprint.loose_keys = max(context.footprint.loose_keys - uses, 0)
    named = [each for each in traffic.named if each in text]
    for each in named:
        if each not in traffic.sends:
            traffic.requests.pop(each, None)
    return bool(uses or named or _NAMES_A_KEY.search(" ".join([*request.headers, body])))


def _note_answer(request: httpx.Request, outcome: str | None, context: Current) -> _Stamp | None:
    """Tell the footprint of a request and its answer. Give a write's stamp."""
    footprint = context.footprint
    stamp: _Stamp | None = request.extensions.get("saga")
    with _lock:
        traffic = _traffic_of(context)
        if not (stamp or footprint.legacy or _only_reads(request) or _is_for_auth(request)):
            key = request.headers.get(KEY_HEADER) or _describe(request) + str(_content(request))
            keyed = _claim_keys(request, context, traffic)
            stamp = _Stamp(traffic, key, False, footprint.helper, hooked=False, keyed=keyed)
            request.extensions["saga"] = stamp
            traffic.sends[key] += 1
        if stamp:
            traffic.requests[stamp.key] = outcome in _BY_A_BARRIER
            traffic.ignored.pop(stamp.key, None)
    _note_outcome(footprint, outcome)
    if stamp and not stamp.keyed and request.method in ("POST", "PATCH"):
        twice = " This was a repeat, so it may have acted more than once." * context.is_repeat
        raise footprint.wrote_unkeyed(f"{_describe(request)} {_NO_KEY}{twice}")
    return stamp


def _note_outcome(footprint: Footprint, outcome: str | None) -> None:
    footprint.used_barrier |= outcome in _BY_A_BARRIER
    footprint.ran |= outcome == "done"
    footprint.skipped |= outcome == "skipped"


def _watch_answers() -> None:
    """Add a response hook to the client that is sending, since its caller may forget `check`.

    A request hook is not given its client, so only the stack can tell which that is.
    """
    if send := next(_sends_on_the_stack(), None):
        hooks = send.f_locals["self"].event_hooks
        if _see_answer not in hooks["response"]:  # A new list, as others may be reading the old.
            hooks["response"] = [_see_answer, *hooks["response"]]


def _see_answer(response: httpx.Response) -> Awaitable[None]:
    request, outcome = response.request, response.headers.get(OUTCOME_HEADER)
    stamp: _Stamp | None = request.extensions.get("saga")
    context = running.get()
    if not (stamp and context) or context.footprint.legacy or _only_reads(request):
        return _Finished()
    traffic = stamp.traffic
    has_failed = not response.is_success if context.undo else response.is_error
    with _lock:
        _note_certainty(stamp, response, context)
        if context.undo:
            _note_outcome(traffic.footprint, outcome)
        if not has_failed or outcome in ("done", "skipped"):
            traffic.ignored.pop(stamp.key, None)
        elif context.undo or type(response) is httpx.Response:
            traffic.ignored[stamp.key] = f"{_describe(request)} answered {response.status_code}"
            if not context.undo:
                traffic.failures[stamp.key], response.__class__ = response, _Unread
    return _Finished()


def _answer_in(chain: list[httpx.Response], legacy: bool) -> httpx.Response:
    """Find the answer to the request itself. Past a redirect, it may be that of a login page."""
    if _only_reads(chain[0].request):
        return chain[-1]
    by_a_barrier = OUTCOME_HEADER in chain[-1].headers
    for hop, then in pairwise(chain):
        # Another host, a version's prefix or a final slash leaves it the same request.
        is_same = _endpoint(hop.request) == _endpoint(then.request) or by_a_barrier
        if hop.request.method != then.request.method or not (is_same or legacy):
            return hop
    return chain[-1]


def _endpoint(request: httpx.Request) -> str:
    return request.url.path.rstrip("/").rpartition("/")[2]


def _is_among(response: httpx.Response, answers: Answers) -> bool:
    """A server's error says nothing of the work, and its body is seldom what a test expects."""
    if response.is_server_error:
        return False
    return bool(answers(response)) if callable(answers) else response.status_code in answers


def _derive(request: httpx.Request, context: Current, traffic: _Traffic) -> str:
    path = request.url.raw_path.partition(b"?")[0].decode("ascii")
    key = f'"{_named_key(context, request.method, path)}"'
    content = _content(request)
    if traffic.contents.setdefault(key, content) != content:
        raise traffic.footprint.spoil(
            f"This step sends two different requests to {request.method} {path}, and the next "
            f"attempt could not tell which had which key. The second was not sent. {_NAME_EACH}"
        )
    return key


def _content(request: httpx.Request) -> object:
    try:
        return str(request.url), hashlib.sha256(request.content).digest()
    except httpx.RequestNotRead:
        return object()  # A stream cannot be compared, so it never counts as a repeat.


def _redirects_to(response: httpx.Response) -> list[httpx.Response]:
    """Each answer to one request. The history also has the exchanges of an auth flow."""
    hops = takewhile(lambda hop: hop.has_redirect_location, reversed(response.history))
    return [response, *hops][::-1]


def _note_success(stamp: _Stamp | None, request: httpx.Request) -> None:
    context = running.get()
    if context and (stamp or KEY_HEADER in request.headers) and not _only_reads(request):
        context.footprint.had_effect = True
    if stamp is None:
        return
    before, stamp.traffic.successes[stamp.key] = stamp.traffic.successes.get(stamp.key), stamp
    if not stamp.derived:
        _check_own_key(stamp, request)
    if before is None or before is stamp or not stamp.derived:
        return
    if not (stamp.helper and stamp.helper.repeats(before.helper)):
        raise stamp.traffic.footprint.spoil(
            f"This step sent {_describe(request)} twice, and the service took the second for a "
            f"repeat of the first. Are they meant to be two? {_NAME_EACH}"
        )


def _check_own_key(stamp: _Stamp, request: httpx.Request) -> None:
    """A key that the caller chose may have gone to one endpoint for two pieces of work."""
    traffic, content = stamp.traffic, _content(request)
    if _only_reads(request) or traffic.footprint.legacy or type(content) is not tuple:
        return
    if traffic.contents.setdefault(f"{stamp.key} {_describe(request)}", content) != content:
        raise traffic.footprint.spoil(
            f"This step sent two different requests to {_describe(request)} under one key, so the"
            f" service may have taken the second for a repeat of the first. {_NAME_EACH}"
        )


def _is_refusal(response: httpx.Response, stamp: _Stamp | None, declined: bool) -> bool:
    """Whether this request never had an effect, and the outcome of each other one is known.

    If one of those had an effect, the step's undo will run. If none had, it will not, so the
    attempt may then send nothing new.
    """
    context = running.get()
    if context is not None and context.undo:
        return False
    footprint = context.footprint if context else Footprint(in_saga=False)
    undo_follows = footprint.had_effect and footprint.in_saga and not footprint.legacy
    outcome = response.headers.get(OUTCOME_HEADER)
    if (response.status_code, outcome) == (403, "unknown") and undo_follows:
        outcome = "refused"  # A barrier answers so where it knows of the step's earlier effect.
    request = response.request
    keyed = stamp.keyed if stamp else KEY_HEADER in request.headers
    stored = outcome == "refused" or (keyed and declined)
    may_be_copy = request.method in ("PUT", "DELETE") and not footprint.legacy
    unclear = _NO_VERDICT | _AFTER_A_COPY if may_be_copy else _NO_VERDICT
    if outcome == "unknown" or not (stored or declined or response.status_code not in unclear):
        return False
    if context is None:
        return stored
    with _lock:
        traffic = _traffic_of(context)
        others = traffic.sends.keys() - {stamp and stamp.key}
        known = not (others - traffic.successes.keys() if undo_follows else others)
        if stamp is None:
            known, first = known and _only_reads(request), not context.is_repeat
        elif not stamp.hooked:
            # Each key that the attempt has taken for something else may be on its way to a service.
            unseen = footprint.loose_keys or traffic.requests.keys() - traffic.sends.keys()
            known, first = known and not unseen, False
        else:
            seen = len(_redirects_to(response)) + (not footprint.legacy and _challenges(response))
            first = not context.is_repeat and traffic.sends[stamp.key] <= seen
        refused = known and (stored or first)
        traffic.refused |= refused and not undo_follows
    return refused


def _challenges(response: httpx.Response) -> int:
    """Count the 401s after which an `httpx.Auth` sent this request again."""
    request = response.request
    return sum(hop.status_code == 401 and hop.request is request for hop in response.history)


def _detail(response: httpx.Response) -> str:
    """Get a barrier's message. No other body goes into an error, as the journal keeps errors."""
    is_problem = response.headers.get("Content-Type") == "application/problem+json"
    if not (is_problem and OUTCOME_HEADER in response.headers):
        return ""
    try:
        return str(response.json()["detail"])[:1000]
    except (httpx.ResponseNotRead, ValueError, LookupError, TypeError):
        return ""


def _retry_after(response: httpx.Response) -> float:
    text = response.headers.get("Retry-After", "").strip()
    if text.isascii() and text.replace(".", "", 1).isdigit():
        return min(float(text), _LONGEST_WAIT)
    # By the server's own clock where it gives one, since ours may be off.
    now = _date(response.headers.get("Date", "")) or datetime.now(UTC)
    return min(max(((_date(text) or now) - now).total_seconds(), 0.0), _LONGEST_WAIT)


def _date(text: str) -> datetime | None:
    try:
        date = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return date if date.tzinfo else date.replace(tzinfo=UTC)


def _describe(request: httpx.Request) -> str:
    """Without the query or the user, which may hold secrets."""
    url = request.url
    return f"{request.method} {url.netloc.decode()}{url.raw_path.partition(b'?')[0].decode()}"
