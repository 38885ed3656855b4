"""Reads httpx's requests and responses. Nothing here knows of sagas.

httpx tells a hook neither which client is sending nor on whose behalf, so those two facts come
from the frame of `Client.send` on the stack. Nor has it a hook for a send that raises, so that
method is wrapped.
"""

import hashlib
import inspect
import sys
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import wraps
from itertools import islice, pairwise, takewhile
from traceback import walk_stack, walk_tb
from types import FrameType
from typing import Any

import httpx

from saga.participant.keys import OUTCOME_HEADER

READ_ONLY: dict[str, Any] = {"saga.read_only": True}
"""Marks a request that changes nothing: `client.post("/search", extensions=READ_ONLY)`."""

_READS = {"GET", "HEAD", "OPTIONS", "TRACE"}
_SENDS = [inspect.unwrap(each.send).__code__ for each in (httpx.Client, httpx.AsyncClient)]
_LONGEST_WAIT = 24 * 60 * 60.0


def path_of(request: httpx.Request) -> str:
    return request.url.raw_path.partition(b"?")[0].decode()


def describe(request: httpx.Request) -> str:
    """Name a request without its query or its user, which may hold secrets."""
    return f"{request.method} {request.url.netloc.decode()}{path_of(request)}"


def only_reads(request: httpx.Request) -> bool:
    return request.method in _READS or is_optional(request)


def is_optional(request: httpx.Request) -> bool:
    return READ_ONLY.keys() <= request.extensions.keys()


def body_of(request: httpx.Request) -> bytes | None:
    """Give None for a stream, which cannot be read twice."""
    try:
        return request.content
    except httpx.RequestNotRead:
        return None


def fingerprint(request: httpx.Request) -> object:
    """Give a value that is equal for identical requests. A stream's equals no other."""
    body = body_of(request)
    return object() if body is None else (str(request.url), hashlib.sha256(body).digest())


def _stack() -> Iterator[FrameType]:
    return (frame for frame, _ in walk_stack(sys._getframe(1)))


def sending_client() -> httpx.Client | httpx.AsyncClient | None:
    return next((frame.f_locals["self"] for frame in _stack() if frame.f_code in _SENDS), None)


def is_for_auth(request: httpx.Request) -> bool:
    """Whether an `httpx.Auth` sends it, to get a token for another request."""
    frames = [*_stack()]
    if any(frame.f_code.co_name.endswith("auth_flow") for frame in frames):
        return True
    given = (frame.f_locals["request"] for frame in frames if frame.f_code in _SENDS)
    # Paths are compared, since an Auth may also send a signed copy of the request it was given.
    return _last_segment(next(given, request)) != _last_segment(request)


def watch_sends(
    admit: Callable[[Any, httpx.Request], None],
    note: Callable[[httpx.Request, httpx.Response | BaseException], None],
) -> None:
    send, send_async = httpx.Client.send, httpx.AsyncClient.send

    @wraps(send)
    def watched(self: Any, request: httpx.Request, **options: Any) -> httpx.Response:
        admit(self, request)
        try:
            response = send(self, request, **options)
        except BaseException as error:
            note(request, error)
            raise
        note(request, response)
        return response

    @wraps(send_async)
    async def watched_async(self: Any, request: httpx.Request, **options: Any) -> httpx.Response:
        admit(self, request)
        try:
            response = await send_async(self, request, **options)
        except BaseException as error:
            note(request, error)
            raise
        note(request, response)
        return response

    httpx.Client.send, httpx.AsyncClient.send = watched, watched_async  # type: ignore[method-assign]


def failed_sends(
    errors: Iterable[BaseException],
) -> Iterator[tuple[BaseException, httpx.Request, list[FrameType]]]:
    """Give each error that came out of a client, with its request and the frames of its callers."""
    for error in errors:
        # One error that is raised again and again keeps the frames of all earlier times.
        frames = [frame for frame, _ in islice(walk_tb(error.__traceback__), 200)]
        if send := next((frame for frame in frames if frame.f_code in _SENDS), None):
            yield error, send.f_locals["request"], frames[: frames.index(send)]


def redirects_to(response: httpx.Response) -> list[httpx.Response]:
    """Give each answer to one request, in order. `history` also has an auth flow's exchanges."""
    hops = takewhile(lambda hop: hop.has_redirect_location, reversed(response.history))
    return [response, *hops][::-1]


def answer_in(chain: list[httpx.Response], legacy: bool) -> httpx.Response:
    """Find the answer to the request itself. What follows a redirect may be a login page."""
    if only_reads(chain[0].request):
        return chain[-1]
    by_a_barrier = OUTCOME_HEADER in chain[-1].headers
    for hop, then in pairwise(chain):
        # Another host, a version's prefix or a final slash leaves it the same request.
        is_same = _last_segment(hop.request) == _last_segment(then.request) or by_a_barrier
        if hop.request.method != then.request.method or not (is_same or legacy):
            return hop
    return chain[-1]


def _last_segment(request: httpx.Request) -> str:
    return request.url.path.rstrip("/").rpartition("/")[2]


def challenges(response: httpx.Response) -> int:
    """Count the 401s after which an `httpx.Auth` sent this request again."""
    request = response.request
    return sum(hop.status_code == 401 and hop.request is request for hop in response.history)


def detail(response: httpx.Response) -> str:
    """Get a barrier's message. No other body goes into an error, since the journal keeps errors."""
    is_problem = response.headers.get("Content-Type") == "application/problem+json"
    if not (is_problem and OUTCOME_HEADER in response.headers):
        return ""
    try:
        return str(response.json()["detail"])[:1000]
    except (httpx.ResponseNotRead, ValueError, LookupError, TypeError):
        return ""


def retry_after(response: httpx.Response) -> float:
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
