"""The sagas that one step, or one undo, has called. It is part of the fold.

    called ──▶ running ──▶ left ──▶ stopping ──▶ done, failed or cancelled

A link is on disk before its child is, and stays open until the parent's log says how the child
ended. Any of the states between may be skipped.
"""

import math

from msgspec import Struct, field

from saga.journal.records import Called, Heard
from saga.journal.store import FINISHED


class Link(Struct, gc=False):
    called: Called
    generation: int = 0
    """How many failed children it has taken the place of."""
    heard: Heard | None = None
    left: bool = False
    """The step's own code stopped waiting for it."""
    waited: float = 0.0
    """For how long it had waited by then."""
    superseded: bool = False
    """The attempt that saw it fail has failed too, so no code has gone on from its failure."""
    passed: bool = False
    """The step went on from its failure to a new saga."""

    @property
    def state(self) -> str:
        return self.heard.state if self.heard else "called"

    @property
    def ended(self) -> bool:
        return self.state in FINISHED

    @property
    def committed(self) -> bool:
        return self.heard is not None and self.heard.own and self.heard.state == "done"

    @property
    def may_commit(self) -> bool:
        """Whether it is the step's own, and has committed or still can."""
        if self.called.how == "join" or (self.heard and not self.heard.own):
            return False
        return self.state not in ("failed", "cancelled")

    @property
    def had_effect(self) -> bool:
        detached = self.called.how in ("start", "transaction")
        return detached or self.committed or bool(self.heard and self.heard.remains)

    @property
    def must_be_rejoined(self) -> bool:
        """A start in a transaction may have been rolled back, or be skipped by a barrier."""
        wanted = self.may_commit and not self.left
        return (wanted or self.had_effect) and self.called.how != "transaction"

    @property
    def is_undone(self) -> bool:
        return self.state in ("failed", "cancelled") and not self.had_effect


class Family(Struct, gc=False):
    links: list[Link] = field(default_factory=list)
    by_work: dict[tuple[str, int], Link] = field(default_factory=dict)
    by_id: dict[str, Link] = field(default_factory=dict)
    open: dict[str, Link] = field(default_factory=dict)
    _awaited: set[str] = field(default_factory=set)
    _failed: list[Link] = field(default_factory=list)
    """Those that failed, or were left, since the last was called."""
    _keyed: bool = False
    _resumed: float = 0.0

    def key_since(self, first_call: float) -> float:
        """A step that has only waited for sagas cannot have shown its key to any service."""
        return math.inf if self._awaited and not self._keyed else max(first_call, self._resumed)

    def call(self, called: Called) -> None:
        before = self.by_work.get(work := (called.args, called.nth))
        link = Link(called, before.generation + 1 if before else 0)
        self.by_work[work] = self.by_id[called.id] = link
        self.links.append(link)
        for failed in () if before else self._failed:
            failed.passed = True
        self._failed.clear()
        if (called.keyed or before) and not self._keyed:
            self._keyed, self._resumed = True, called.at if self._awaited else self._resumed
        if called.how in ("await", "join"):
            self.open[called.id] = link
            self._awaited.add(called.id)

    def is_news(self, heard: Heard) -> bool:
        link = self.open.get(heard.id)
        if link is None or _closes(heard):
            return link is not None
        return _ORDER.index(heard.state) > _ORDER.index(link.state)

    def hear(self, heard: Heard) -> None:
        link = self.open[heard.id]
        link.heard = heard
        if heard.state in ("left", "failed", "cancelled") and not link.left:
            self._failed.append(link)
        if heard.state == "left":
            link.left, link.waited = True, heard.at - link.called.at
        if heard.state != "running" and heard.id in self._awaited:
            self._awaited.remove(heard.id)
            self._resumed = self._resumed if self._keyed else heard.at
        if _closes(heard):
            del self.open[heard.id]

    def start_over(self, *, everything: bool = False, only: tuple[str, ...] | None = None) -> None:
        """Let the next attempt call fresh sagas in place of those that have failed."""
        links = self.links if everything else self._failed
        if only is not None:
            named = set(only)
            links = [link for link in self.links if link.called.id in named and not link.passed]
        for link in links:
            link.superseded = link.left or link.is_undone
        self._failed.clear()


_ORDER = ("called", "running", "left", "stopping")


def _closes(heard: Heard) -> bool:
    return heard.state in FINISHED or (heard.state == "left" and not heard.own)
