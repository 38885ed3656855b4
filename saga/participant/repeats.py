"""Keeps a repeated step or undo from sending the same write under a new key.

A key that is drawn on each attempt, or that comes from a path which is, makes a service act twice.
Its text cannot show that, and a repeat may rightly get further than earlier attempts did. But a key
that two attempts both produce is not drawn. So a doubtful write is put on trial: it is held back,
the attempt fails, and the write is sent if the next attempt asks for it again.

What attempts have sent is kept only in this process, because a record of each request would cost
a sync. After a restart, a key is in doubt unless it is made of the call's arguments and of
literals in the code that sends it.
"""

import re
import sys
from collections import OrderedDict, defaultdict
from dataclasses import dataclass, field
from itertools import takewhile
from traceback import walk_stack
from types import FrameType
from typing import NamedTuple

import httpx

from saga.dsl.context import Current
from saga.participant import messages
from saga.participant.keys import KEY_HEADER

_MOST_HISTORIES = 20_000
_MOST_TRIALS = 2
_KEY_NAME = r"(?:idempoten[a-z]*[-_]?(?:key|token)|paypal-request-id)"
_KEY_HEADER = re.compile(_KEY_NAME, re.I)
_KEY_FIELD = re.compile(rf'{_KEY_NAME}(?:"\s*:\s*+(?!null)"?|=)([^"&,}}]+)'.encode(), re.I)
_WORD = re.compile(r"[^\W_]+")
_RUNNERS = ("asyncio", "saga.runtime")

Site = int
"""Stands for the chain of calls, in the user's code, that sends a write."""
Route = tuple[str, bytes]
"""A write's key, and the host that it goes to."""


class Write(NamedTuple):
    site: Site
    fingerprint: object


@dataclass
class History:
    """What this process has seen the attempts of one step or undo send."""

    is_partial: bool
    """Some attempts may have been made elsewhere."""
    sent: dict[str, Write] = field(default_factory=dict)
    """By key."""
    unrepeated: dict[str, Write] = field(default_factory=dict)
    """Those of earlier attempts that the latest has not sent."""
    held: set[str] = field(default_factory=set)
    """The keys that have been on trial."""
    trials: defaultdict[Site, set[int]] = field(default_factory=lambda: defaultdict(set))
    """The attempts in which a write from each site was on trial."""
    steady: set[Site] = field(default_factory=set)
    """The sites from which two attempts have sent one key, so that a loop needs only one trial."""
    reached: set[Route] = field(default_factory=set)
    """The writes that may have acted."""
    barred: set[Route] = field(default_factory=set)
    """Those that never left, while a write that took their place has an unknown outcome."""
    is_holding: bool = False
    """The latest attempt has had a write held back."""
    words: set[str] | None = None
    """Those in the call's arguments."""

    @classmethod
    def of(cls, context: Current) -> "History":
        """Get it for a new attempt."""
        if not context.footprint.repeats:
            return cls(is_partial=False)
        history = _histories.get(_name(context)) or cls(is_partial=True)
        history.is_partial |= context.footprint.is_resumed
        history.unrepeated, history.is_holding = dict(history.sent), False
        history.keep(context)
        return history

    def keep(self, context: Current) -> None:
        """Remember it for the next attempt."""
        self.words = None
        _histories[_name(context)] = self
        _histories.move_to_end(_name(context))
        if len(_histories) > _MOST_HISTORIES:
            _histories.popitem(last=False)

    def admit(self, request: httpx.Request, context: Current, source: str, named: bool) -> None:
        """Note a write that is about to be sent, or raise.

        `source` is the text that its key was made from. A `named` key is from `request_key`.
        """
        frames, footprint = senders(), context.footprint
        site = hash(tuple((frame.f_code.co_filename, frame.f_lineno) for frame in frames))
        write = Write(site, messages.fingerprint(request))
        if self.is_holding:  # The code has caught the error of another write, and gone on.
            self.held.add(source)
            raise footprint.spoil(f"{messages.describe(request)} follows one that was held back.")
        if footprint.repeats:
            is_literal = self._is_literal(source, context, frames)
            is_twin = not named and self.has_twin(source, write)
            may_pass = not is_twin and len(self.trials[site]) <= _MOST_TRIALS
            if may_pass and source in self.held:
                self.steady.add(site)
            elif source in self.unrepeated:
                # A site that sends a literal may send a drawn key as well.
                self.steady.update(() if is_literal else [site])
            elif source not in self.sent and (is_twin or self._doubts(site, is_literal)):
                raise self._hold_back(request, context, source, site)
        self.note(source, write)

    def note(self, source: str, write: Write) -> None:
        self.sent[source] = write
        self.unrepeated.pop(source, None)

    def has_twin(self, source: str, write: Write) -> bool:
        """Whether an earlier attempt sent the very same request under another key."""
        earlier = () if source in self.sent else self.unrepeated.values()
        return any(each.fingerprint == write.fingerprint for each in earlier)

    def _doubts(self, site: Site, is_literal: bool) -> bool:
        """Whether a new key from this site may stand for a write of an earlier attempt."""
        if site in self.steady:
            return False
        if any(each.site == site for each in self.unrepeated.values()):
            return True
        return not is_literal and (self.is_partial or bool(self.unrepeated))

    def _is_literal(self, source: str, context: Current, frames: list[FrameType]) -> bool:
        if self.words is None:
            given = repr((context.own_key, context.tags, context.footprint.repeats))
            self.words = {*_WORD.findall(given), *_WORD.findall(given.replace("-", ""))}
        client = messages.sending_client()
        written = [client and client.base_url.path, *(each.f_code.co_consts for each in frames)]
        for frame in frames:  # A global may be drawn as its module loads, but a base URL is not.
            named = map(frame.f_globals.get, frame.f_code.co_names)
            written += [each for each in named if type(each) is str and "/" in each]
        known = self.words | {*_WORD.findall(repr(written))}
        if source[:1] != "/":  # A key may count the attempts, whatever else has the number.
            known -= {str(context.attempt), str(context.attempt - 1)}
        return known.issuperset(_WORD.findall(source.replace(context.own_key, " ")))

    def _hold_back(
        self, request: httpx.Request, context: Current, source: str, site: Site
    ) -> Exception:
        self.held.add(source)
        self.trials[site].add(context.attempt)
        self.is_holding = True
        footprint = context.footprint
        footprint.on_trial = not footprint.mistake and len(self.trials[site]) <= _MOST_TRIALS
        why = (
            "is not known from an earlier attempt. The next attempt will send it if it is the same"
            if footprint.on_trial
            else "differs between attempts, so the service would act twice"
        )
        return footprint.spoil(
            f"{messages.describe(request)} was held back: its key or its path {why}. Leave"
            f" {KEY_HEADER} to send_key or use request_key(), and pass a new id to the step from"
            " `await new_id()`."
        )


_histories: OrderedDict[tuple[str | None, str], History] = OrderedDict()


def keys_in(request: httpx.Request) -> list[str]:
    """Give the idempotency keys that the caller has put in its headers or its body."""
    in_body = _KEY_FIELD.findall(messages.body_of(request) or b"")
    in_headers = [value for name, value in request.headers.items() if _KEY_HEADER.search(name)]
    return [key.strip('"') for key in in_headers] + [key.decode("latin-1") for key in in_body]


def _name(context: Current) -> tuple[str | None, str]:
    return context.namespace, context.own_key


def senders() -> list[FrameType]:
    """Give the frames of the user's code, out to the start of the attempt's task or thread."""
    frames = (
        (frame, str(frame.f_globals.get("__name__"))) for frame, _ in walk_stack(sys._getframe())
    )
    inside = takewhile(lambda each: not each[1].startswith(_RUNNERS), frames)
    return [frame for frame, module in inside if module.partition(".")[0] not in ("saga", "httpx")]
