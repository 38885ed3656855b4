"""Spares the node, and a service that is down, the retries of thousands of stuck sagas.

Of the sagas that are stuck on one function, a few stay in memory and retry at their own pace. The
others rest in the journal, in a queue of that function's, and cost nothing. A trickle of those is
tried too, since the few may be stuck for reasons of their own. Each stuck call that the service
answers brings two more out of the queue. So a recovery drains it fast, and a failure stops that.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from saga.journal.store import Row

KEPT = 8
TRICKLE = 2
"""How many are tried each second while the service fails."""
AT_ONCE = 64
"""The most that have come out of one queue, and not had their answer yet."""


@dataclass(slots=True)
class Outage:
    """The sagas that are stuck on one function, as this node knows them."""

    kept: set[str] = field(default_factory=set)
    trying: set[str] = field(default_factory=set)
    credit: int = 0
    has_queue: bool = False
    next_try: float = -math.inf

    @property
    def vacancies(self) -> int:
        """How many may come out of the queue before their time."""
        for_memory = KEPT - len(self.kept) - len(self.trying)
        return max(0, min(max(self.credit, for_memory), AT_ONCE - len(self.trying)))

    def wanted(self, now: float) -> int:
        trickles = now >= self.next_try and len(self.trying) < AT_ONCE
        return self.vacancies + TRICKLE * trickles if self.has_queue else 0

    def choose(self, rows: Sequence[Row], now: float) -> list[Row]:
        """Choose among the first of the queue, of which as many as were `wanted` were read."""
        early, trickle = rows[: self.vacancies], rows[self.vacancies :]
        due = [row for row in trickle if row.due <= now]
        if trickle:
            self.next_try = now + 1 if due else trickle[0].due
        self.credit = max(0, self.credit - len(early)) if rows else 0
        self.has_queue = bool(rows)
        return [*early, *due]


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
            outage.next_try = min(outage.next_try, now + 1)

    def start_afresh(self) -> None:
        """A node that has just opened may have the fix, and may be a script that closes at once."""
        for outage in self.by_function.values():
            outage.credit = AT_ONCE

    def next_try(self, now: float) -> float:
        queues = (outage for outage in self.by_function.values() if outage.has_queue)
        return min((max(outage.next_try, now + 0.5) for outage in queues), default=math.inf)

    def tries(self, function: str, saga_id: str) -> None:
        outage = self._of_saga[saga_id] = self.by_function[function]
        outage.trying.add(saga_id)

    def keeps(self, function: str, saga_id: str) -> bool:
        """Say whether a saga whose attempt has failed may stay in memory."""
        outage = self.by_function[function]
        if saga_id not in outage.kept:
            self.forget(saga_id)
            if len(outage.kept) >= KEPT:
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
            if outage.has_queue and outage.vacancies:
                self._on_change()
