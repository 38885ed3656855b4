"""What becomes of a saga that is not at work: it stays, steps aside, or is evicted.

One that is evicted holds no task and no memory, and costs a replay when it wakes. A loop would pay
that at every turn, for a log that gets ever longer. So a saga that keeps waking stays in a cache of
bounded size, until its log is twice as long as it was at its last replay.
"""

import math
from collections.abc import Sequence

import msgspec

from saga.journal.fold import Fold
from saga.journal.records import Record
from saga.machine.attempts import CallOperation
from saga.machine.machine import AT_ONCE, IDLE, Machine
from saga.machine.operation import Phase
from saga.runtime.admission import Ticket
from saga.runtime.lifecycle import Lifecycle
from saga.runtime.outages import Outages

SHORT_WAIT = 1.0
NEAR_DEADLINE = 5.0
"""One with less time left stays. Under overload most time out, and evicting each is costly."""

OFTEN = 8
"""A saga that was claimed so many times is taken to keep waking."""
CACHE_BYTES = 16 << 20
LEAST_BYTES = 16 << 10
"""These two count a saga by the size that its log may reach in the cache."""
STALE_AFTER = 3600.0
"""One that has not woken for so many seconds gives way, if the cache is full."""


def linger(fold: Fold) -> float:
    """Give long logs more time in memory, so that replays stay a small share of the work."""
    return min((fold.length - fold.dropped) / 1000, SHORT_WAIT)


def _ends_soon(fold: Fold, now: float) -> bool:
    assert fold.head is not None
    return fold.can_turn_back and now < fold.head.ends_by < now + NEAR_DEADLINE


class Eviction:
    def __init__(self, lifecycle: Lifecycle, outages: Outages) -> None:
        self._lifecycle, self._outages = lifecycle, outages
        self._cached: dict[str, tuple[int, float]] = {}
        """Each one's size, and when it last went idle. That which did so first comes first."""
        self._bytes = 0
        self._is_full = False

    def consider(self, machine: Machine, ticket: Ticket, log: Sequence[Record], now: float) -> None:
        operations = machine.operations.values()
        phases = {operation.phase for operation in operations}
        is_idle = machine.status is IDLE and machine.wake != AT_ONCE
        at_work = not (is_idle and phases.isdisjoint((Phase.QUEUED, Phase.ASKING, Phase.RECALLING)))
        wake = min((each.until for each in operations if each.until is not None), default=None)

        if self._lifecycle.closing:
            in_time = at_work or (wake is not None and wake < self._lifecycle.grace_ends)
            if not at_work and phases == {Phase.WAITING}:
                machine.leave(wake)
            elif Phase.STUCK in phases or (at_work and machine.fold.stuck) or not in_time:
                self._lifecycle.parked.add(ticket.saga_id)
                machine.hand_over(now)
        elif at_work or Phase.BACKOFF in phases:
            if is_idle and phases.isdisjoint((Phase.ASKING, Phase.RECALLING)):
                ticket.stand_by()
        elif Phase.STUCK in phases:
            self._consider_the_stuck(machine, ticket, now)
        elif machine.fold.paused:
            machine.suspend(wake)
        else:
            others_wait = ticket.definition.kind in ticket.admission.crowded
            if wake is not None and wake <= now + SHORT_WAIT and not others_wait:
                return
            if _ends_soon(machine.fold, now) or self._caches(machine, ticket.saga_id, log, now):
                ticket.move("aside")
            else:
                machine.suspend(wake)

    def forget(self, saga_id: str) -> None:
        self._outages.forget(saga_id)
        if self._cached and saga_id in self._cached:
            self._bytes -= self._cached.pop(saga_id)[0]

    def stalest(self, now: float) -> str | None:
        """Name a saga that should be considered again, since its place in the cache is wanted."""
        if self._is_full and self._cached:
            self._is_full = False
            saga_id, (_, since) = next(iter(self._cached.items()))
            return saga_id if now - since > STALE_AFTER else None
        return None

    def _consider_the_stuck(self, machine: Machine, ticket: Ticket, now: float) -> None:
        fold, operations = machine.fold, machine.operations.values()
        failing = (each for each in operations if each.phase is Phase.STUCK)
        stuck = min(failing, key=lambda each: each.until or 0)
        assert isinstance(stuck, CallOperation) and stuck.until is not None and fold.head
        others = [each for each in operations if each.phase is not Phase.STUCK]
        times = [each.until for each in others if each.until is not None]
        if others and fold.can_turn_back and fold.head.deadline:
            times.append(fold.head.deadline)
        if stuck.position in fold.hurried:
            times.append(stuck.until)
        # An eviction adds records, so the pauses grow, and the log with their logarithm.
        retry = max(stuck.until, now + (now - fold.stuck[stuck.position].at) / 2)
        if self._outages.keeps(stuck.action.name, ticket.saga_id):
            ticket.move("aside")
        elif (needed := min(times, default=math.inf)) < math.inf:
            machine.leave(min(retry, needed))
        else:
            machine.leave(stuck.until, queue=(stuck.action.name, retry))

    def _caches(self, machine: Machine, saga_id: str, log: Sequence[Record], now: float) -> bool:
        fold = machine.fold
        known = self._cached.get(saga_id)
        self.forget(saga_id)
        has_doubled = fold.length - fold.dropped > 2 * machine.replayed
        is_stale = now - fold.updated > STALE_AFTER
        if fold.epoch < OFTEN or has_doubled or is_stale or fold.deaths or fold.stuck:
            return False
        size = known[0] if known else max(LEAST_BYTES, 2 * len(msgspec.json.encode(log)))
        self._is_full = self._bytes + size > CACHE_BYTES
        if self._is_full:
            return False
        self._cached[saga_id] = size, fold.updated
        self._bytes += size
        return True
