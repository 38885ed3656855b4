"""The write that a machine is putting together, and the facts that have yet to land."""

import json
from collections.abc import Sequence
from random import Random
from typing import Any, TypeVar

from msgspec import field

from saga.dsl.declare import Saga
from saga.dsl.outcomes import Raised
from saga.journal import records as r
from saga.journal.fold import Fold
from saga.machine.commands import Places
from saga.opaque import Opaque
from saga.values.exceptions import describe

R = TypeVar("R", bound=r.Record)


class Draft(Opaque):
    """All that an operation may look at or write to. Each record goes into the fold at once."""

    saga_id: str
    saga: Saga[..., Any]
    fold: Fold
    places: Places
    random: Random
    now: float = 0.0
    amended: bool = False
    """The write begins with records of others, which may yet be turned down."""
    records: list[r.Record] = field(default_factory=list)
    original: BaseException | None = None
    """The very exception that failed the saga, for its first caller."""
    facts: int = 0
    """So many of the first records are facts, which must be written again if the write loses."""
    postponed: Sequence[r.Record] = ()
    """Facts for the next write."""

    def add(self, record: R) -> R:
        self.fold.apply(record)
        self.records.append(record)
        return record

    def postpone(self, fact: r.Record | None) -> None:
        if fact:
            self.postponed = (*self.postponed, fact)

    def add_postponed(self) -> None:
        facts, self.postponed = self.postponed, ()
        for fact in facts:
            if self._is_news(fact):
                self.add(fact)

    def lose(self, fold: Fold) -> None:
        self.postponed = (*self.records[: self.facts], *self.postponed)
        self.fold, self.facts = fold, 0

    def abort(self, cause: Raised | None) -> None:
        if self.fold.abort:
            return
        if cause is None:
            self.add(r.Abort(self.now))
        else:
            self.original = cause.original or cause.error
            self.add(r.Abort(self.now, describe(cause.error), cause.where))

    def stuck(self, cause: r.Cause, why: str, position: str = "") -> r.Stuck | None:
        """Make a call for a person, unless one was called for this already or has just answered."""
        stuck = r.Stuck(self.now, cause, json.dumps(why), position)
        return stuck if self._is_news(stuck) else None

    def _is_news(self, fact: r.Record) -> bool:
        """Others may write a marker too, and a person may answer before being called again."""
        fold = self.fold
        if type(fact) is r.Marker:
            return fold.can_mark
        if type(fact) is not r.Stuck:
            return True
        known = fold.stuck.get(fact.position)
        if known and known.cause == fact.cause and (fact.position or known.why == fact.why):
            return False
        return not (fact.position and fold.slots[fact.position].resolve)
