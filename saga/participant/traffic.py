"""What one attempt of a step or an undo has sent over HTTP, and what came of each request.

`client.py` tells it of each request and answer. It passes on to the attempt's footprint what the
engine must know, and says whether a rejection can count as the whole step's refusal.
"""

import json
import re
import sys
import threading
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple
from urllib.parse import unquote_plus
from uuid import UUID
from weakref import WeakKeyDictionary

import httpx

from saga.dsl.context import Current
from saga.dsl.footprint import Footprint, Helper, KeyedWrite, is_unexpected
from saga.dsl.key_shapes import Way, is_new_way
from saga.errors import DefinitionError, Refused
from saga.participant import messages
from saga.participant.keys import KEY_HEADER, OUTCOME_HEADER, digest
from saga.participant.messages import describe, fingerprint, only_reads
from saga.participant.repeats import History, Route, Write, keys_in, senders
from saga.values.exceptions import causes_of

NO_VERDICT = {408, 409, 425, 429, 460, 499}
"""Timed out, in flight, too early, too many, and two ways for a proxy to say the client left."""
NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.ProxyError)

_TURNED_DOWN = {400, 401, 402, 403, 422, 429}
_TELLS_NOTHING = {0, 401, 403, 408, 429, *range(500, 600)}
_BY_A_BARRIER = {"done", "skipped", "refused", "unknown"}
_NAMES_A_KEY = re.compile(r"idempoten|paypal-request-id", re.IGNORECASE)
_KEY_REUSED = re.compile(
    rb'idempoten[^"]{0,60}(error|reuse|mismatch|already|conflict|different|same param)', re.I
)
_CHANGED = (
    "The request has changed since an earlier attempt sent its key, and that one may have acted."
    " Put back the code that sent it, and pass a time or an id to the step from `await now()` or"
    " `await new_id()`. Or look the key up at the service, and resolve the call."
)
_NAME_EACH = (
    'Name each one: headers={"Idempotency-Key": request_key("a name that every attempt gives it")}.'
)
_LET_IT_FAIL = "Let that request's error propagate, so that it is repeated."
_IF_OPTIONAL = (
    "If that request may be lost, as a metric may, send it with extensions=READ_ONLY, or from a"
    " plain step of its own."
)
_IF_FOUND = "If a lookup has shown that it acted, call saga.participant.allow_skip()."
_NO_KEY = (
    "so its outcome is unknown and a repeat would act again. Give the client"
    ' event_hooks={"request": [send_key]}, or put request_key() where the API takes its key.'
    " If the request only reads, send it with extensions=READ_ONLY."
)

lock = threading.RLock()
"""An attempt's threads share its traffic."""


class Stamp(NamedTuple):
    """Kept in a write's `extensions`, which httpx copies to its redirects."""

    traffic: "Traffic"
    key: str
    helper: Helper | None
    is_derived: bool = False
    """`send_key` made the key, from the method and the path."""
    is_hooked: bool = True
    """It went through `send_key`. Otherwise the attempt may have sent others unseen."""
    is_keyed: bool = True


@dataclass
class _Try:
    """The latest send of a write to one host."""

    name: str
    traits: set[object]
    """Its path, and a digest of any body."""
    lines: list[tuple[object, int]]
    """The code and line of each call that led to it, the outermost first."""
    is_first: bool
    """No earlier send, by this attempt or another, can have acted."""
    fate: Literal["in flight", "unknown", "void", "answered"] = "in flight"
    """It is void if it cannot have acted: it never left, or it was turned down."""
    status: int = 0

    def may_replace(self, other: "_Try") -> bool:
        """Whether this looks like another way to do the same work, and not like further work."""
        # Where the two chains of calls first part, only straight-line code is in one function.
        pairs = zip(self.lines, other.lines, strict=False)
        is_loop = next((ours[0] is not its[0] for ours, its in pairs if ours != its), True)
        return bool(sys.exception() or is_loop or self.traits & other.traits)


class _End(NamedTuple):
    """How the latest send of a request ended."""

    name: str
    host: bytes
    status: int
    """It is 0 if there was no answer."""
    retry_after: float | None = None


def _route(stamp: Stamp, request: httpx.Request) -> Route:
    return stamp.key, request.url.netloc


def stamp_of(request: httpx.Request) -> Stamp | None:
    return request.extensions.get("saga")


def _is_gone(response: httpx.Response) -> bool:
    return response.request.method == "DELETE" and response.status_code in (404, 410)


def key_of(request: httpx.Request) -> str:
    """Tell a write that has not been through the hook from the attempt's others."""
    return request.headers.get(KEY_HEADER) or describe(request) + str(fingerprint(request))


def named_digest(context: Current, *parts: object) -> str:
    return digest([context.namespace], *parts) if context.namespace else digest(*parts)


def named_key(context: Current, *name: str | int) -> str:
    key = context.key
    context.footprint.loose_keys -= 1  # This read is accounted for, in `Footprint.requests`.
    return str(UUID(named_digest(context, key, *name), version=4))


class Traffic:
    """Its tables are by idempotency key. It must not hold `Current`, its key in `of_attempts`."""

    def __init__(self, context: Current) -> None:
        self.footprint = footprint = context.footprint
        self.is_repeat, self.is_undo = context.is_repeat, context.undo
        self.step_key = f"{context.saga_id}#{context.position}"
        self.history = History.of(context)
        self.requests: dict[str, bool] = {}
        footprint.requests = self.requests
        self.ignored: dict[str, httpx.Response] = {}
        """The failed answers to its writes that its code has not looked at."""
        self.raised: dict[str, Exception] = {}
        """What `check` has raised for its writes, where its code has made nothing of the answer."""
        self.rejected: dict[str, httpx.Response] = {}
        """The 4xx answers to writes that an earlier attempt may have made."""
        self.changed: set[str] = set()
        """The writes that differ from an earlier attempt's under the same key."""
        self.named: dict[str, str] = {}
        """The keys that `request_key` has given out, with their names."""
        self.sends: Counter[str] = Counter()
        self.fingerprints: dict[str, object] = {}
        self.successes: dict[str, Stamp] = {}
        self.unknown: dict[str, str] = {}
        """The writes that have no answer, or one that says nothing of their effect."""
        self.tries: dict[Route, _Try] = {}
        self.ended: dict[str, _End] = {}
        """The writes that have ended, unless it has since looked them up or replaced them."""
        self.unseen_work = 0
        """What `_count_unseen_work` gave when a write last ended."""
        footprint.hold_back = self.hold_back
        self.stand_ins: dict[Route, Route] = {}
        """For a write that never left, the one that took its place."""
        self.holding: Exception | None = None
        """Why it may begin no more writes, and must be repeated."""
        self.may_have_fallen_back = False
        """It began its latest write after another had ended, and before any had succeeded."""
        self.refusal: Literal["stored", "passing"] | None = None
        """Set once it is refused with no undo to follow. A repeat would meet a stored one too."""
        self.asked: set[bytes] = set()
        """The hosts that have answered a GET since its last write, and may have told its fate."""
        self.in_passing: dict[str, _End] = {}
        """The writes that it may have looked up, but by a GET that no error had prompted."""
        self.unanswered: dict[httpx.URL, _End] = {}
        """The GETs that have failed, by which it may have sought an earlier effect."""
        self.last_lookup: httpx.URL | None = None

    def stamp(self, request: httpx.Request, context: Current, has_own_key: bool) -> Stamp:
        """Choose the key of a request that this attempt has not seen before."""
        footprint, path = self.footprint, messages.path_of(request)
        if has_own_key:
            key = request.headers[KEY_HEADER]
        else:
            request.headers.pop(KEY_HEADER, None)  # Another attempt may have sent this object.
            key = f'"{named_key(context, request.method, path)}"'
            if self._differs(key, request):
                raise footprint.spoil(
                    f"This step sends two different requests to {request.method} {path}, and the"
                    " next attempt could not tell which had which key. The second was not sent."
                    f" {_NAME_EACH}"
                )
        self.admit(request, context, key)
        if footprint.loose_keys or self.named:
            self._claim_keys(request)
        return Stamp(self, key, footprint.helper, is_derived=not has_own_key)

    def admit(self, request: httpx.Request, context: Current, key: str) -> None:
        """Raise if an earlier attempt may have sent this write under another key."""
        footprint = self.footprint
        if not footprint.in_saga or footprint.legacy or only_reads(request):
            return
        keys = keys_in(request)
        source = " ".join(self.named.get(each, each) for each in keys) or messages.path_of(request)
        is_named = not self.named.keys().isdisjoint(keys)
        way = Way.STEPS_KEY if self.step_key in source else Way.OWN if keys else Way.HOOK
        earlier = self.history.sent.get(source)
        if not (self.sends or earlier) and is_new_way(
            Way.NAMED if is_named else way, *footprint.key_ways
        ):
            raise footprint.wrote_unkeyed(
                f"{describe(request)} was held back: the code has changed how it makes its key"
                " since an attempt that may have acted, so the service could act twice. Resolve"
                " the call if the service shows that it has acted. If it has not, or once the old"
                " code is back, retry it.",
                beyond_undo=True,
            )
        if earlier and messages.body_of(request) and earlier.fingerprint != fingerprint(request):
            self.changed.add(key)
        self.history.admit(request, context, source, is_named)

    def note_send(self, stamp: Stamp, request: httpx.Request) -> None:
        footprint, route = self.footprint, _route(stamp, request)
        if stamp.key not in self.sends:
            if self.refusal:
                self._check_may_follow_refusal(request)
            footprint.goes_on()
        if not only_reads(request):
            earlier, history = self.tries.get(route), self.history
            is_new = not (history.is_partial or route in history.reached)
            lines: Any = [(frame.f_code, frame.f_lineno) for frame in reversed(senders())]
            traits = {request.url.path, hash(messages.body_of(request) or route)}
            is_first = earlier.fate == "void" if earlier else is_new
            latest = _Try(describe(request), traits, lines, is_first)
            if not (earlier or self.is_undo) and (footprint.has_undo or footprint.is_settled):
                self._check_is_no_fallback(route, latest)
            if not earlier:
                # A line that goes on after a success sends one of several items.
                done = (it for (key, _), it in self.tries.items() if key in self.successes)
                if self._owed() and not any(it.lines == lines for it in done):
                    self.hold_back(latest.name)
                ended = (it.fate != "in flight" for it in self.tries.values())
                self.may_have_fallen_back = not self.successes and (
                    any(ended) or any(history.barred)
                )
            self.tries[route], self.unknown[stamp.key] = latest, describe(request)
            footprint.has_sent = footprint.may_have_written = True
            self.asked.clear()
            self.ended.pop(stamp.key, None)
        self.sends[stamp.key] += 1
        self.requests.setdefault(stamp.key, False)
        footprint.sent_to |= {request.url.netloc.decode()}
        if route in self.history.barred:
            raise httpx.ConnectError(
                f"{describe(request)} was held back, since an earlier attempt could not reach it"
                " and fell back on a write that may have acted.",
                request=request,
            )

    def note_failure(self, stamp: Stamp, request: httpx.Request, error: BaseException) -> None:
        """Note that a send has raised, which its caller may hide."""
        if (latest := self.tries.get(_route(stamp, request))) and latest.fate == "in flight":
            is_void = latest.is_first and isinstance(error, NEVER_SENT)
            self._set_fate(stamp, request, "void" if is_void else "unknown")
            if is_void and self.sends.total() == 1:
                self.footprint.sent_to = frozenset()
        elif not (stamp.is_hooked or isinstance(error, Refused)) and (
            self.is_undo or self.footprint.repeats or not isinstance(error, NEVER_SENT)
        ):
            self.unknown[stamp.key] = describe(request)
            self._set_fate(stamp, request, "unknown")

    def note_lookup(self, request: httpx.Request, status: int) -> None:
        """Note how a GET has ended. Its status is 0 if there was no answer."""
        url, host, sought_at = request.url, request.url.netloc, self.footprint.sought_at
        may_be_search = self.is_undo and (host.decode() in sought_at or not sought_at)
        may_be_search |= bool(self.footprint.repeats and not (self.is_undo or self.sends))
        self.last_lookup = url
        if 200 <= status < 300 or status in (404, 410):
            self.asked.add(host)
            self.unanswered.pop(url, None)
            found = {
                key: self.ended.pop(key) for key, it in [*self.ended.items()] if it.host == host
            }
            self.in_passing |= {} if sys.exception() else found
            if found and not self.ended:
                self.unseen_work = self._count_unseen_work()
        elif may_be_search and status in _TELLS_NOTHING and not messages.is_optional(request):
            self.unanswered[url] = _End(describe(request), host, status)
            self.unseen_work = self._count_unseen_work()

    def note_write(self, request: httpx.Request) -> None:
        """It acts on what its lookups have told it, or does without one that has just failed.

        A repeat may not, since that lookup may be all that keeps it from acting twice. Nor may an
        undo, which would miss what it sought, unless it is about to log in again.
        """
        self.in_passing.clear()
        lookup = self.last_lookup and self.unanswered.get(self.last_lookup)
        if self.last_lookup and lookup and lookup.host == request.url.netloc:
            if self.footprint.repeats or lookup.status != 401:
                self.hold_back(describe(request))
            del self.unanswered[self.last_lookup]
        elif not self.is_undo:
            self.unanswered.clear()

    def hold_back(self, work: str) -> None:
        """Raise if a request is owed. Its repeat would do again what a fallback had done."""
        self.in_passing.clear()
        if not self.holding and (owed := self._owed()):
            self.holding = DefinitionError(
                f"{work} was held back, since {owed.name} has failed. {_LET_IT_FAIL} {_IF_OPTIONAL}"
            )
            vars(self.holding)["retry_after"] = owed.retry_after
        if self.holding:
            raise self.holding

    def hand_on(self, context: Current) -> None:
        """Leave to the next attempt what it must know of this one."""
        history, fates = self.history, {route: it.fate for route, it in self.tries.items()}
        history.reached.update(route for route, fate in fates.items() if fate != "void")
        history.barred -= self.stand_ins.keys()
        for route, by in self.stand_ins.items():
            if fates.get(by) == "unknown" or by[0] in self.successes:
                history.barred.add(route)
        history.keep(context)

    def note_arrival(self, stamp: Stamp, response: httpx.Response) -> None:
        """Note the answer to a write before the caller sees it, in case it never calls `check`."""
        outcome = response.headers.get(OUTCOME_HEADER)
        self.note_certainty(stamp, response)
        if self.is_undo:
            _note_outcome(self.footprint, outcome)
        self.rejected.pop(stamp.key, None)
        if response.is_client_error and outcome is None and self._is_repeat(stamp, response):
            self.rejected[stamp.key] = response
        has_failed = not response.is_success if self.is_undo else response.is_error
        has_failed &= not (self.is_undo and _is_gone(response) and self._is_repeat(stamp, response))
        if outcome in ("done", "skipped") or not (has_failed or outcome in _BY_A_BARRIER):
            self.ignored.pop(stamp.key, None)
        else:
            self.ignored[stamp.key] = response
            # A step may judge a failure by its status, but a 2xx would tell it nothing.
            if has_failed and not self.is_undo and type(response) is httpx.Response:
                response.__class__ = _Unread

    def note_checked(self, request: httpx.Request, outcome: str | None) -> Stamp | None:
        """Note a request whose answer `check` was given. Raise for a write that had no key."""
        footprint, stamp, lack = self.footprint, stamp_of(request), "carried no key"
        if not (stamp or footprint.legacy or only_reads(request) or messages.is_for_auth(request)):
            key = key_of(request)
            is_keyed, keys = self._claim_keys(request), keys_in(request)
            source, write = " ".join(keys), Write(0, fingerprint(request))
            if keys and self.named.keys().isdisjoint(keys) and source not in self.history.sent:
                if self.history.has_twin(source, write):
                    is_keyed, lack = False, "carried another key than on an earlier attempt"
                self.history.note(source, write)
            stamp = Stamp(self, key, footprint.helper, is_hooked=False, is_keyed=is_keyed)
            request.extensions["saga"] = stamp
            self.sends[key] += 1
        _note_outcome(footprint, outcome)
        if stamp:
            self.requests[stamp.key] = outcome in _BY_A_BARRIER
            self.ignored.pop(stamp.key, None)
            self.raised.pop(stamp.key, None)
            if not stamp.is_keyed and request.method in ("POST", "PATCH"):
                twice = " This was a repeat, so it may have acted more than once." * self.is_repeat
                raise footprint.wrote_unkeyed(f"{describe(request)} {lack}, {_NO_KEY}{twice}")
        return stamp

    def note_certainty(self, stamp: Stamp, answer: httpx.Response, doubted: bool = False) -> None:
        """A 5xx leaves a write's outcome unknown, and so does a 4xx that only postpones a repeat.

        The step's code may know what a 409 means, so that counts only if `check` has `doubted` it.
        """
        status, request = answer.status_code, answer.request
        is_postponed = self.is_repeat and status in NO_VERDICT and (status != 409 or doubted)
        is_answered = answer.headers.get(OUTCOME_HEADER) in ("done", "skipped", "refused")
        if (status >= 500 or is_postponed) and not (is_answered or only_reads(request)):
            self.unknown[stamp.key] = describe(request)
            self._set_fate(stamp, request, "unknown", status)
        else:
            self.unknown.pop(stamp.key, None)
            if latest := self.tries.get(_route(stamp, request)):
                latest.status = status
            is_void = latest and latest.is_first and status in _TURNED_DOWN
            is_void = is_void and OUTCOME_HEADER not in answer.headers
            self._set_fate(stamp, request, "void" if is_void else "answered", status)

    def note_raised(self, stamp: Stamp, response: httpx.Response, error: Exception) -> None:
        """Note what `check` raises, unless code that catches it may rightly take it for done."""
        status, request = response.status_code, response.request
        is_there = status in (409, 412) and not self.is_undo
        if isinstance(error, Refused):
            self.rejected.pop(stamp.key, None)
        if not (_is_gone(response) or is_there or only_reads(request) or self.footprint.legacy):
            self.raised[stamp.key] = error
            if (status == 409 or status not in NO_VERDICT) and type(response) is httpx.Response:
                response.__class__ = _Unread

    def why_changed(self, stamp: Stamp | None, answer: httpx.Response, declined: bool) -> str:
        """Explain a rejection that is of the key's reuse, and says nothing of the work."""
        if not (stamp and answer.status_code in (400, 409, 422) and self._is_repeat(stamp, answer)):
            return ""
        is_changed = stamp.key in self.changed and not declined
        is_said = _KEY_REUSED.search(vars(answer).get("_content", b"")[:10_000])
        return _CHANGED if is_said or is_changed else ""

    def false_verdict(self) -> Exception | None:
        """Find a rejection that the code may have taken for the outcome of an earlier attempt."""
        for answer in self.rejected.values():
            said = f"{describe(answer.request)} answered {answer.status_code} to a repeat."
            if why := self.why_changed(stamp_of(answer.request), answer, declined=False):
                return DefinitionError(f"{said} {why}")
            if answer.status_code == 401:
                return ConnectionError(f"{said} That says nothing of an earlier attempt's write.")
        return None

    def note_success(self, stamp: Stamp, request: httpx.Request, *, is_absent: bool) -> None:
        """Raise if the key has served two pieces of work, one of which the service dropped."""
        if self.is_undo and not self.footprint.legacy:
            self._note_search(request, is_absent)
        before, self.successes[stamp.key] = self.successes.get(stamp.key), stamp
        self.rejected.pop(stamp.key, None)
        self.ended.pop(stamp.key, None)
        if not (only_reads(request) or self.footprint.legacy):
            self._note_work(stamp, request)
        if stamp.is_derived:
            is_same_call = stamp.helper and before and stamp.helper.repeats(before.helper)
            if before and before is not stamp and not is_same_call:
                raise self.footprint.spoil(
                    f"This step sent {describe(request)} twice, and the service took the second for"
                    f" a repeat of the first. Are they meant to be two? {_NAME_EACH}"
                )
            return
        is_comparable = not (only_reads(request) or messages.body_of(request) is None)
        use = f"{stamp.key} {describe(request)}"
        if is_comparable and not self.footprint.legacy and self._differs(use, request):
            raise self.footprint.spoil(
                f"This step sent two different requests to {describe(request)} under one key, so"
                f" the service may have taken the second for a repeat of the first. {_NAME_EACH}"
            )

    def accepts_refusal(self, response: httpx.Response, stamp: Stamp | None, stored: bool) -> bool:
        """Whether a rejected request never had an effect, and each other one's outcome is known.

        An answer that the service has `stored` under the key speaks for earlier attempts too.
        """
        footprint = self.footprint
        others = self.sends.keys() - self._void_keys() - {stamp and stamp.key}
        is_known = not (others - self.successes.keys() if footprint.undo_follows else others)
        if stamp is None:
            is_known, is_first = is_known and only_reads(response.request), not self.is_repeat
        elif not stamp.is_hooked:
            # A key that the attempt took for something else may be on its way to a service.
            has_unseen = footprint.loose_keys or self.requests.keys() - self.sends.keys()
            is_known, is_first = is_known and not has_unseen, False
        else:
            answers = len(messages.redirects_to(response))
            answers += 0 if footprint.legacy else messages.challenges(response)
            is_first = not self.is_repeat and self.sends[stamp.key] <= answers
        is_refusal = is_known and (stored or is_first)
        if is_refusal and not footprint.undo_follows:
            self.refusal = "stored" if stored and self.refusal != "passing" else "passing"
            if stamp:
                self._set_fate(stamp, response.request, "void")
        return is_refusal

    def hidden_failure(self, has_result: bool) -> Exception | None:
        """Give the failure past which it has returned, if any."""
        has_gone_on = self._count_unseen_work() > self.unseen_work
        if not self.in_passing or has_result or has_gone_on or self.footprint.may_skip:
            lost = self._lost_write(has_result) or self._skipped_request()
            return lost or (None if has_result or has_gone_on else self._turned_away())
        # Nothing has followed the lookup, so a repeat is safe, and it may have been for a log line.
        self.ended |= self.in_passing
        self.asked.clear()
        lost = self._lost_write(has_result) or self._skipped_request()
        if type(lost) is ConnectionError:
            lost.args = (f"{lost} {_IF_FOUND}",)
        return lost

    def _lost_write(self, has_result: bool) -> Exception | None:
        """Give the failure past which it has returned, if that write was no optional one.

        A write is needed if none has succeeded, or if all are the items of one loop. But a step
        that has a result may be telling its body which have failed.
        """
        footprint, raised = self.footprint, self.raised
        has_more = footprint.answered or footprint.calls or self.requests.keys() - self.sends.keys()
        is_silent = not (has_result or has_more)
        failed = [*self.unknown, *(raised if is_silent else ())]
        is_checked = footprint.used_barrier and not (is_silent and raised)
        knows_none = self.sends.keys() == {*failed} and not is_checked
        is_loop = is_silent and not self.may_have_fallen_back and self._is_one_loop()
        if self.holding or self.asked or footprint.loose_keys or not (knows_none or is_loop):
            return self.holding
        for key in failed:
            if isinstance(error := raised.get(key), Refused):
                if knows_none and is_unexpected(error):
                    return error
            elif key not in self.successes:
                lost = ConnectionError(
                    f"{error or f'The outcome of {self.unknown[key]} is unknown.'} The code that"
                    f" sent it returned all the same. {_LET_IT_FAIL} If an answer means that the"
                    " work is done, list it in check's done=."
                )
                vars(lost)["retry_after"] = getattr(error, "retry_after", None)
                return lost
        return None

    def _turned_away(self) -> Exception | None:
        """These answers mean "not now", so code that has no other write can't have finished."""
        footprint, ends = self.footprint, [*self.ended.values()]
        if self.successes or footprint.answered or footprint.may_skip or self.asked or not ends:
            return None
        if any(end.status not in (401, 408, 429) for end in ends):
            return None
        return ConnectionError(
            f"{ends[-1].name} answered {ends[-1].status}, and the code that sent it returned all"
            f" the same. Pass the response to check(), and let its error propagate. {_IF_OPTIONAL}"
        )

    def _skipped_request(self) -> Exception | None:
        """Give the failure past which it has returned, whatever else it has done.

        A refund that failed beside a mail that was sent looks just like the reverse.
        """
        if not (owed := self._owed()):
            return None
        said = f"{owed.name} has failed, and the code that sent it went on."
        if self._count_unseen_work() > self.unseen_work:
            return self.footprint.wrote_unkeyed(
                f"{said} It then used a key or called a saga, perhaps in that request's place, so a"
                f" repeat could do the work twice. {_LET_IT_FAIL} {_IF_OPTIONAL}"
            )
        lost = ConnectionError(f"{said} {_LET_IT_FAIL} {_IF_OPTIONAL}")
        vars(lost)["retry_after"] = owed.retry_after
        return lost

    def unknown_writes(self, error: BaseException) -> Iterator[str]:
        """Name the writes that may have had an effect, now that the attempt has raised this."""
        for each, request, _ in messages.failed_sends(causes_of(error, or_context=True)):
            is_unseen = not (stamp_of(request) or only_reads(request))
            may_act = self.footprint.repeats or not isinstance(each, NEVER_SENT)
            is_lost = is_unseen and may_act and isinstance(each, httpx.TransportError)
            if is_lost and self._claim_keys(request):
                yield describe(request)
        # A repeat that reached nobody has not learnt what became of an earlier attempt's write.
        void = self._void_keys() if self.refusal or not self.footprint.repeats else ()
        yield from (write for key, write in self.unknown.items() if key not in void)

    def _owed(self) -> _End | None:
        """Find a failed request without which an undo, a settled step or a pivot is not done."""
        failed = (*self.unknown, *self.raised, *self.ignored) if self.footprint.is_settled else ()
        for key in failed:
            error = self.raised.get(key)
            if key in self.ended and key not in self.successes and not isinstance(error, Refused):
                is_put_off = self.ended[key].status in (408, 429)
                if key in self.unknown or is_put_off or (error and is_unexpected(error)):
                    return self.ended[key]._replace(retry_after=getattr(error, "retry_after", None))
        return None if self.footprint.may_skip else next(iter(self.unanswered.values()), None)

    def _count_unseen_work(self) -> int:
        footprint = self.footprint
        return footprint.loose_keys + len(self.named) + sum((footprint.calls or {}).values())

    def _is_repeat(self, stamp: Stamp, answer: httpx.Response) -> bool:
        """Whether an earlier attempt may have made this write."""
        latest = self.tries.get(_route(stamp, answer.request))
        return bool(self.footprint.repeats) and not (latest and latest.is_first)

    def _is_one_loop(self) -> bool:
        """Whether all of its writes came from one line, and went to one host."""
        places = {(host, *each.lines) for (_, host), each in self.tries.items()}
        return len(places) == 1 and len(self.tries) == len(self.sends)

    def _note_work(self, stamp: Stamp, request: httpx.Request) -> None:
        """Keys that the caller makes up, unlike the library's, may be another call's too."""
        footprint, keys = self.footprint, keys_in(request)
        footprint.sent_to |= {request.url.netloc.decode()}
        is_ours = stamp.is_derived or not self.named.keys().isdisjoint(keys)
        is_shareable = keys and request.method == "POST" and not is_ours
        header = request.headers.get(KEY_HEADER, "").strip('"')
        work = KeyedWrite(
            digest(describe(request), keys) if is_shareable else "",
            digest(request.url.host, header) if header else "",
            has_steps_key=any(self.step_key in it for it in keys),
            is_steps_request=header == self.step_key,
        )
        footprint.work = footprint.work | {work}

    def _set_fate(self, stamp: Stamp, request: httpx.Request, fate: Any, status: int = 0) -> None:
        self.ended[stamp.key] = _End(describe(request), request.url.netloc, status)
        self.unseen_work = self._count_unseen_work()
        if latest := self.tries.get(_route(stamp, request)):
            latest.fate = fate
            tries = reversed(self.tries.values())
            self.footprint.may_have_written = any(each.fate != "void" for each in tries)

    def _void_keys(self) -> set[str]:
        acted = {key for (key, _), each in self.tries.items() if each.fate != "void"}
        return {key for key, _ in self.tries} - acted

    def _check_may_follow_refusal(self, request: httpx.Request) -> None:
        """Only the code that handles a refusal may write on, and only if a repeat would too."""
        handled = sys.exception()
        why = (
            f"{describe(request)} follows a refusal in the same step, and a refused step is not"
            " undone, so it was not sent. Catch Refused in the body, and send it from another step."
        )
        if not isinstance(handled, Refused) or self.footprint.legacy:
            raise DefinitionError(why)
        if self.refusal != "stored":
            handled.add_note(f"{why} Or list the answer in check's refusals=.")
            raise handled

    def _check_is_no_fallback(self, route: Route, latest: _Try) -> None:
        """A write that takes the place of one which may have acted would do the work twice."""
        if self.holding:
            raise self.holding
        tries = self.tries.items() if self.unknown or self.raised else ()
        # A line that has gone on after a success sends one of several items.
        items = [each.lines for (key, _), each in tries if key in self.successes]
        for (key, host), earlier in tries:
            has_failed = key in self.unknown and earlier.fate in ("unknown", "void")
            is_open = host not in self.asked and earlier.lines not in items
            # A loop that goes on at a busy service may be one of items, or one of fallbacks.
            # Once it has gone on, neither a repeat nor a success would be right for both.
            is_busy = earlier.status == 429 and key in self.raised
            is_busy |= has_failed and earlier.fate == "void" and earlier.name == latest.name
            is_next = is_busy and (host, earlier.lines) == (route[1], latest.lines)
            is_fallback = is_open and has_failed and latest.may_replace(earlier)
            if is_fallback and earlier.fate == "unknown":
                raise DefinitionError(
                    f"{latest.name} was held back, since {earlier.name} may have acted."
                    f" {_LET_IT_FAIL}"
                )
            if is_open and is_next and self._is_one_loop():
                self.footprint.unknown_write = earlier.name  # so that no refusal ends the step
                self.holding = DefinitionError(
                    f"{latest.name} was held back, since {earlier.name} was turned away."
                    f" {_LET_IT_FAIL}"
                )
                vars(self.holding)["retry_after"] = getattr(self.raised.get(key), "retry_after", 0)
                raise self.holding
            if is_fallback or (is_open and is_busy and latest.may_replace(earlier)):
                self.stand_ins[key, host] = route
                self.ended.pop(key, None)

    def _note_search(self, request: httpx.Request, is_absent: bool) -> None:
        """An undo may take "not found" for success only if it has looked in the right place."""
        footprint, own_keys = self.footprint, (f"{self.step_key}.undo", *self.named)
        footprint.found_nothing = is_absent and (footprint.found_nothing or not self.successes)
        is_own = request.method == "DELETE" and any(key in request.url.path for key in own_keys)
        if is_absent and is_own:
            raise footprint.spoil(
                f"{describe(request)} found nothing under the undo's own key, which is not its"
                " step's. Use current().step_key, or have the step return the id."
            )

    def _differs(self, key: str, request: httpx.Request) -> bool:
        return self.fingerprints.setdefault(key, new := fingerprint(request)) != new

    def _claim_keys(self, request: httpx.Request) -> bool:
        """Note which of the attempt's keys went into this request, and say if it has any key."""
        footprint, key = self.footprint, self.step_key
        if (content := messages.body_of(request)) is None:  # A stream may hold any of them.
            return footprint.read_key or any(map(_NAMES_A_KEY.search, request.headers))
        body = content.decode(errors="replace")
        text = " ".join([str(request.url), *request.headers.values(), body])
        uses = max(
            text.count(key), text.count(json.dumps(key)[1:-1]), unquote_plus(text).count(key)
        )
        footprint.loose_keys = max(footprint.loose_keys - uses, 0)
        named = [each for each in self.named if each in text]
        for each in named:
            if each not in self.sends:
                self.requests.pop(each, None)
        return bool(uses or named or _NAMES_A_KEY.search(" ".join([*request.headers, body])))


of_attempts: WeakKeyDictionary[Current, Traffic] = WeakKeyDictionary()


def traffic_of(context: Current) -> Traffic:
    with lock:
        return of_attempts.get(context) or of_attempts.setdefault(context, Traffic(context))


class _Unread(httpx.Response):
    """The failed answer to a write. Code that reads its status takes charge of it.

    Once `check` has raised an error for it, so does code that reads its body.
    """

    def __getattribute__(self, name: str) -> Any:
        is_read = name in ("status_code", "content") and not messages.sending_client()
        if is_read and (stamp := stamp_of(self.request)):
            stamp.traffic.raised.pop(stamp.key, None)
            if name == "status_code":
                self.__class__ = httpx.Response  # type: ignore[assignment]
                stamp.traffic.ignored.pop(stamp.key, None)
        return httpx.Response.__getattribute__(self, name)


def _note_outcome(footprint: Footprint, outcome: str | None) -> None:
    footprint.used_barrier |= outcome in _BY_A_BARRIER
    footprint.ran |= outcome == "done"
    footprint.skipped |= outcome == "skipped"
