"""The caller's side of keys over HTTP, for httpx: send the key, and read the answer."""

import hashlib
import inspect
import threading
from collections import Counter
from collections.abc import Awaitable, Collection, Generator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from itertools import takewhile
from typing import Any, NamedTuple
from uuid import UUID
from weakref import WeakKeyDictionary

import httpx

from saga.dsl.context import Current, current, running
from saga.dsl.footprint import Footprint, Helper
from saga.errors import DefinitionError, Refused
from saga.participant.keys import KEY_HEADER, OUTCOME_HEADER, STEP_HEADER, UNDO_PARAMETER, digest

__all__ = ["check", "request_key", "send_key"]

_READS = {"GET", "HEAD", "OPTIONS", "TRACE"}
# Timed out, in flight, too early, too many, and a proxy's word that the client left.
_NO_VERDICT = {408, 409, 425, 429, 460, 499}
_BY_A_BARRIER = {"done", "refused", "unknown"}
_LONGEST_WAIT = 24 * 60 * 60.0
_NAME_EACH = (
    'Name each one: headers={"Idempotency-Key": request_key("a name that every attempt gives it")}.'
)


@dataclass(eq=False)
class _Traffic:
    """What one attempt has sent, by key. Its threads share it."""

    footprint: Footprint
    sends: Counter[str] = field(default_factory=Counter)
    contents: dict[str, object] = field(default_factory=dict)
    successes: dict[str, "_Stamp"] = field(default_factory=dict)
    refused: bool = False


class _Stamp(NamedTuple):
    """Left on a request, and copied by httpx to its redirects."""

    traffic: _Traffic
    key: str
    derived: bool
    helper: Helper | None


_traffic: WeakKeyDictionary[Current, _Traffic] = WeakKeyDictionary()
_lock = threading.Lock()


class _Finished:
    """AsyncClient awaits what a hook returns, and Client ignores it, so one hook serves both."""

    def __await__(self) -> Generator[Any, None, None]:
        yield from ()


def request_key(*name: str | int) -> str:
    """This step's or undo's key, and a name for one of its requests, in the shape of a UUID."""
    key = _named_key(*name)
    if helper := current().footprint.helper:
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
    if not own and not stamp and request.method in _READS:
        return _Finished()
    if context is None:
        if own:
            return _Finished()
        raise DefinitionError(
            f"{_describe(request)} is outside a step, so send_key has no key for it. Send it from "
            f"an @idempotent function, or give it an {KEY_HEADER} header. From a step, start "
            "threads with asyncio.to_thread, which takes the key along."
        )
    with _lock:
        traffic = _traffic_of(context)
        if stamp is None or stamp.traffic is not traffic:
            key = request.headers[KEY_HEADER] if own else _derive(request, traffic)
            stamp = _Stamp(traffic, key, not own, context.footprint.helper)
        if traffic.refused and stamp.key not in traffic.sends:
            raise DefinitionError(
                f"{_describe(request)} follows a refusal in the same step, and a refused step is "
                "not undone. Catch Refused in the saga's body, and send this from another step."
            )
        if stamp.key not in traffic.sends:
            context.footprint.goes_on()
        context.footprint.has_sent |= request.method not in _READS
        traffic.sends[stamp.key] += 1
    request.extensions["saga"] = stamp
    request.headers[KEY_HEADER] = stamp.key
    undo = UNDO_PARAMETER if context.undo else ""
    request.headers[STEP_HEADER] = f'"{digest(context.step_key)}"{undo}'
    return _Finished()


def check(response: httpx.Response, *, refusals: Collection[int] = ()) -> httpx.Response:
    """Return a success. Raise `Refused` where no outcome is in doubt, else HTTPStatusError.

    `refusals` are the statuses that this API stores under the key, as many do a declined card's
    402. They hold on a repeat too, where another 4xx says nothing of the earlier attempts.
    """
    if inspect.iscoroutine(response):
        response.close()
        raise DefinitionError(
            "check was given a request that was never awaited, so it was not sent. "
            "Write `check(await client.post(...))`."
        )
    if (attempt := running.get()) and response.headers.get(OUTCOME_HEADER) in _BY_A_BARRIER:
        attempt.footprint.used_barrier = True
    chain = _redirects_to(response)
    request = chain[0].request
    stamp: _Stamp | None = request.extensions.get("saga")
    # A 301 or a 302 turns a POST into a GET, whose answer says nothing of the POST. A 303 does
    # too, but says that the POST was carried out.
    same_method = [hop for hop in chain if hop.request.method == request.method]
    diverted = len(same_method) < len(chain)
    said = f"{_describe(request)} answered {response.status_code} {response.reason_phrase}".strip()
    if diverted:
        said += f" to the GET that a {same_method[-1].status_code} made of it"

    if response.is_success and (not diverted or same_method[-1].status_code == 303):
        _note_success(stamp, request)
        return response
    if response.is_client_error and not diverted and _is_refusal(response, stamp, refusals):
        raise Refused(_detail(response) or said)
    error = httpx.HTTPStatusError(
        f"{said}, and the outcome is unknown. {_detail(response)}".strip(),
        request=request,
        response=response,
    )
    vars(error)["retry_after"] = _retry_after(response)
    raise error


def _traffic_of(context: Current) -> _Traffic:
    return _traffic.setdefault(context, _Traffic(context.footprint))


def _named_key(*name: str | int) -> str:
    return str(UUID(digest(current().key, *name), version=4))


def _derive(request: httpx.Request, traffic: _Traffic) -> str:
    path = request.url.raw_path.partition(b"?")[0].decode("ascii")
    key = f'"{_named_key(request.method, path)}"'
    try:
        content: object = (str(request.url), hashlib.sha256(request.content).digest())
    except httpx.RequestNotRead:
        content = object()  # A stream cannot be compared, so it never counts as a repeat.
    if traffic.contents.setdefault(key, content) != content:
        raise traffic.footprint.spoil(
            f"This step sends two different requests to {request.method} {path}, and the next "
            f"attempt could not tell which had which key. The second was not sent. {_NAME_EACH}"
        )
    return key


def _redirects_to(response: httpx.Response) -> list[httpx.Response]:
    """Each answer to one request. The history also has the exchanges of an auth flow."""
    hops = takewhile(lambda hop: hop.has_redirect_location, reversed(response.history))
    return [response, *hops][::-1]


def _note_success(stamp: _Stamp | None, request: httpx.Request) -> None:
    if (
        (context := running.get())
        and KEY_HEADER in request.headers
        and request.method not in _READS
    ):
        context.footprint.had_effect = True
    if stamp is None:
        return
    before, stamp.traffic.successes[stamp.key] = stamp.traffic.successes.get(stamp.key), stamp
    if before is None or before is stamp or not stamp.derived:
        return
    if not (stamp.helper and stamp.helper.repeats(before.helper)):
        raise stamp.traffic.footprint.spoil(
            f"This step sent {_describe(request)} twice, and the service took the second for a "
            f"repeat of the first. Are they meant to be two? {_NAME_EACH}"
        )


def _is_refusal(response: httpx.Response, stamp: _Stamp | None, refusals: Collection[int]) -> bool:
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
    keyed = stamp is not None or KEY_HEADER in response.request.headers
    stored = outcome == "refused" or (keyed and response.status_code in refusals)
    clear = response.status_code in refusals or response.status_code not in _NO_VERDICT
    if outcome == "unknown" or not (stored or clear):
        return False
    if context is None:
        return stored
    with _lock:
        traffic = _traffic_of(context)
        others = traffic.sends.keys() - {stamp and stamp.key}
        known = not (others - traffic.successes.keys() if undo_follows else others)
        if stamp is None:
            # Without the hook, nothing has counted what else was sent.
            known = known and response.request.method in _READS
            first = not context.is_repeat
        else:
            first = not context.is_repeat and traffic.sends[stamp.key] <= len(
                _redirects_to(response)
            )
        refused = known and (stored or first)
        traffic.refused |= refused and not undo_follows
    return refused


def _detail(response: httpx.Response) -> str:
    """Get a barrier's message. No other body goes into an error, as the journal keeps errors."""
    try:
        return str(response.json()["detail"])[:1000] if OUTCOME_HEADER in response.headers else ""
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
