"""Spares the node, and a service that is down, the retries of thousands of stuck sagas.

Of the sagas that are stuck on one function, a few stay in memory and retry at their own pace. The
others rest in the journal, in a queue of that function's, and cost nothing. A trickle of those is
tried too, since the few may be stuck for reasons of their own. While the trickle is far behind,
it is all that is tried. Each stuck call that the service answers brings two more out of the queue.
So a recovery drains it fast, and a failure stops that.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from saga.journal.store import Row

KEPT = 8
TRICKLE, LONGEST_PAUSE = 5, 5.0
"""While the service fails, so many are tried at a time, since together they share their writes.

The pause is a second, or as long as the first in the queue is overdue, up to so many seconds.
"""
AT_ONCE = 64
"""The most that have come out of one queue, and not had their answer yet."""


@dataclass(slots=True)
class Outage:
    """The sagas that are stuck on one function, as this node knows them."""

    kept: set[str] = field(default_factory=set)
    trying: set[str] = field(default_factory=set)
    may_keep: int = KEPT
    credit: int = 0
    has_queue: bool = False
    next_due: float = -math.inf
    """When the backoff of the first in the queue is over. None is tried before its own is."""
    next_trickle: float = -math.inf
    pause_ends: float = -math.inf

    @property
    def vacancies(self) -> int:
        """How many may come out of the queue without waiting for the trickle."""
        for_memory = self.may_keep - len(self.kept) - len(self.trying)
        return max(0, min(max(self.credit, for_memory), AT_ONCE - len(self.trying)))

    @property
    def next_look(self) -> float:
        if not self.has_queue or len(self.trying) >= AT_ONCE:
            return math.inf
        return min(self.next_trickle, self.next_due if self.vacancies else math.inf)

    def fill_vacancies(self, rows: Sequence[Row], now: float) -> list[Row]:
        """Choose among the first of the queue by `wake`."""
        due = [row for row in rows if row.due <= now]
        self.next_due = rows[len(due)].due if len(due) < len(rows) else now
        self.credit = max(0, self.credit - len(due)) if rows else 0
        self.has_queue = bool(rows)
        self.may_keep = self.may_keep if rows else KEPT
        return due

    def trickle(self, rows: Sequence[Row], now: float) -> list[Row]:
        """Choose among the first of the queue by `urgent`, which is the time of their turn."""
        turns = [row.urgent or now for row in rows]
        first = min(turns, default=now)
        self.pause_ends = now + min(max(1, now - first), LONGEST_PAUSE)
        self.next_trickle = max(self.pause_ends, first)
        self.may_keep = KEPT if now - first < LONGEST_PAUSE else 0
        self.has_queue = bool(rows)
        return [row for row, turn in zip(rows, turns, strict=True) if turn <= now]


class Outages:
    def __init__(self, on_change: Callable[[], None]) -> None:
        self.by_function: defaultdict[str, Outage] = defaultdict(Outage)
        self._of_saga: dict[str, Outage] = {}
        self._on_change = on_change

    def found(self, functions: Iterable[str], now: float) -> None:
        """Learn that some sagas rest in these functions' queues."""
        for function in functions:
            outage = self.by_function[function]
            outage.has_queue = True
            outage.next_due = min(outage.next_due, now + 1)
            outage.next_trickle = min(outage.next_trickle, max(now + 1, outage.pause_ends))

    def start_afresh(self) -> None:
        """A node that has just opened may have the fix, and may be a script that closes at once."""
        for outage in self.by_function.values():
            outage.credit = AT_ONCE

    @property
    def next_look(self) -> float:
        return min((outage.next_look for outage in self.by_function.values()), default=math.inf)

    def tries(self, function: str, saga_id: str) -> None:
        outage = self._of_saga[saga_id] = self.by_function[function]
        outage.trying.add(saga_id)

    def keeps(self, function: str, saga_id: str) -> bool:
        """Say whether a saga whose attempt has failed may stay in memory."""
        outage = self.by_function[function]
        if saga_id in outage.kept and outage.may_keep:
            return True
        self.forget(saga_id)
        if len(outage.kept) >= outage.may_keep:
            return False
        self._of_saga[saga_id] = outage
        outage.kept.add(saga_id)
        return True

    def answered(self, function: str, saga_id: str) -> None:
        outage = self.by_function[function]
        if outage.has_queue:
            outage.credit = min(outage.credit + 2, AT_ONCE)
            self._on_change()
        self.forget(saga_id)

    def forget(self, saga_id: str) -> None:
        if outage := self._of_saga.pop(saga_id, None):
            outage.kept.discard(saga_id)
            outage.trying.discard(saga_id)
            if outage.has_queue and (outage.vacancies or len(outage.trying) == AT_ONCE - 1):
                self._on_change()
