"""The waits in a race, and the record of how a race has ended.

After a suspension or an outage, several waits of one race may be over at once, and the one that
was over first must win. So each of their outcomes is a proposal, and a write takes them in the
order in which they came about. A signal that another node wrote in time makes a sleep's write lose.
"""

import json
from collections.abc import Iterable

from saga.dsl.outcomes import NOTHING, Reply
from saga.dsl.parts import Part
from saga.dsl.ports import Decide
from saga.journal import records as r
from saga.journal.fold import Fold
from saga.journal.races import NAME, is_race
from saga.journal.signals import unused_receives
from saga.journal.slots import Slot
from saga.machine.operation import LAST, Draft, Mismatch, Operation
from saga.machine.waits import WaitOperation


class RacingWait(WaitOperation):
    """A `sleep` or a `receive` in a branch of a race."""

    def advance(self, draft: Draft) -> Reply | None:
        draft.has_races = True
        return super().advance(draft)

    def turn(self, draft: Draft) -> tuple[float, float]:
        builtin, slot = self.effect.builtin, draft.fold.slots.get(self.position)
        wake = slot.entered.wake if slot else builtin.ends(draft.now)
        if builtin.signal and isinstance(found := self._first_signal(draft, wake), r.Done):
            assert draft.fold.arrivals is not None
            return draft.fold.arrivals.turn(builtin.signal, *found.signals)
        return LAST if wake is None else (wake, LAST[1])

    def propose(self, draft: Draft) -> r.Record | None:
        outcome = super().propose(draft)
        if self.effect.builtin.signal:
            return outcome
        slept = super()._fact(draft, draft.fold.slots[self.position])
        return slept and draft.add(slept)

    def _fact(self, draft: Draft, slot: Slot) -> None:
        return None


def give_back(draft: Draft, parts: Iterable[Part]) -> None:
    for part in () if draft.fold.reversal else parts:  # which replays the steps, and has no inbox
        for position in unused_receives(draft.fold.slots, part.position, part.receives):
            draft.add(r.Unread(draft.now, position))


class DecideOperation(Operation[Decide]):
    """Enters a race that is over as a wait whose result is the winner's index."""

    def __str__(self) -> str:
        return "the end of a first()"

    def match(self, slot: Slot, fold: Fold) -> None:
        if not is_race(slot):
            raise Mismatch
        if not (isinstance(slot.outcome, r.Done) and slot.outcome.result == self._result):
            raise Mismatch("the code gives that race another winner")

    def recall(self, outcome: r.Outcome, slot: Slot) -> Reply:
        if self.effect.losers:  # A `receive` beside the race may be waiting for their signals.
            self.effect.scope.program.reconsider_waits()
        return NOTHING

    def advance(self, draft: Draft) -> None:
        return None

    def propose(self, draft: Draft) -> r.Done:
        now, fold = draft.now, draft.fold
        draft.add(r.Entered(now, self.position, NAME, mode="builtin", cleanup=fold.unwinding))
        give_back(draft, self.effect.losers)
        return draft.add(r.Done(now, self.position, self._result))

    @property
    def _result(self) -> str:
        return json.dumps(self.effect.winner)
