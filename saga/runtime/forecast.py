"""How long each kind of saga has lately needed, so that overload does not make all of them late.

If a full service always took the saga that has waited longest, each would start just before its
deadline, use the service, and be undone. So a saga that has less time left than its kind needs is
passed over in favour of one that can still finish. One with no deadline never is.
"""

import math
from collections import deque
from collections.abc import Container
from itertools import islice

from saga.journal.fold import Fold
from saga.journal.records import Head
from saga.journal.store import Kind, Row
from saga.machine.commands import AskTurn

SAMPLES = 32
STAGES = 16
"""A saga's stage is the number of steps and waits that it has entered, up to this many."""
MARGIN = 1.5
UNKNOWN_TURNS = 4
"""How many turns of a rate a kind is taken to need, until one of its sagas has committed."""
SCOUTS = 4
"""Until then, so many at a time are taken to need just one, or the kind might never find out."""


class Forecast:
    def __init__(self) -> None:
        self._times: dict[Kind, deque[list[float]]] = {}
        """For each of the latest commits, how long it took from each stage on."""
        self._calls: dict[Kind, list[str]] = {}
        """What the latest commit called at each stage."""
        self._needs: dict[Kind, dict[int, float]] = {}
        self._scouts: dict[Kind, list[float]] = {}
        """Their deadlines."""

    def learn(self, head: Head, fold: Fold) -> None:
        """Learn from a saga that had a deadline, and has committed."""
        kind = head.name, head.version
        entered = [slot.entered for slot in islice(fold.slots.values(), STAGES)]
        # A deadline has no hold on what comes after the pivot.
        safe = fold.slots[fold.pivot].entered.at if fold.pivot else fold.updated
        times = self._times.setdefault(kind, deque(maxlen=SAMPLES))
        times.append([safe - each.at for each in entered])
        self._calls[kind] = [each.name for each in entered]
        self._needs.pop(kind, None)

    def _need(self, kind: Kind, stage: int) -> float:
        """Give what nine in ten needed from this stage on, with a margin."""
        needs = self._needs.setdefault(kind, {})
        if (stage := min(stage, STAGES)) not in needs:
            times = sorted(each[stage] for each in self._times.get(kind, ()) if stage < len(each))
            needs[stage] = MARGIN * max(0, times[len(times) * 9 // 10]) if times else 0
        return needs[stage]

    def is_too_late_to_begin(self, row: Row, now: float) -> bool:
        """Judge a saga in the journal. Until it has begun, `urgent` is its deadline."""
        if row.length > 1 or row.urgent is None or row.urgent == row.wake:
            return False
        return row.urgent - now < self._bounded(
            (row.name, row.version), 0, row.urgent - row.created
        )

    def is_late(self, fold: Fold, now: float) -> bool:
        """Judge a saga that is queued for a step."""
        head = fold.head
        if not (head and head.deadline and fold.can_turn_back):
            return False
        left, kind = head.deadline - now, (head.name, head.version)
        if left >= self._bounded(kind, len(fold.slots), head.deadline - head.at):
            return False
        # One that is under way has more to lose, so it gives way only if the queue made it late.
        steps = (slot.entered for slot in fold.slots.values() if slot.entered.mode != "builtin")
        return now - max((each.at for each in steps), default=-math.inf) > left

    def bound(self, asked: AskTurn, fold: Fold, now: float, paced: Container[str]) -> None:
        """Say by when a saga's first turn of a rate must come. `paced` are the rate's functions.

        Each of its later turns will have to wait as long again, or longer if the line grows.
        """
        assert fold.head is not None
        deadline = asked.deadline
        if any(slot.entered.name in paced for slot in fold.slots.values()):
            return
        kind, stage = (fold.head.name, fold.head.version), len(fold.slots)
        if (calls := self._calls.get(kind)) is None:
            scouts = self._scouts[kind] = [due for due in self._scouts.get(kind, ()) if due > now]
            turns = 1 if len(scouts) < SCOUTS else UNKNOWN_TURNS
            scouts += [deadline] if turns == 1 else []
        else:
            turns = sum(name in paced for name in calls[stage:])
        spare = deadline - now - self._bounded(kind, stage, deadline - fold.head.at)
        asked.last_chance = now + spare
        asked.latest = now + spare / (1 + MARGIN * max(0, turns - 1))

    def _bounded(self, kind: Kind, stage: int, allowed: float) -> float:
        """A quick saga is given time for a hiccup, and one that has only just come is in time."""
        return min(max(self._need(kind, stage), 0.05 * allowed), 0.9 * allowed)
