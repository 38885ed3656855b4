"""The deadline of a nested saga.

It takes no position of its own, so it changes no key. Its start and its expiry are both facts. The
expiry has a place among the outcomes, so a replay halts the nested saga at the very same point.

Like a saga's own deadline, it is shut out by a pivot that is entered and not refused.
"""

from saga.dsl.outcomes import Raised, Reply
from saga.dsl.ports import Deadline
from saga.journal import records as r
from saga.journal.fold import Fold
from saga.machine.operation import WAITING, Draft, Operation


class DeadlineOperation(Operation[Deadline]):
    def __str__(self) -> str:
        return f"the nested saga {self.effect.name}"

    def advance(self, draft: Draft) -> Reply | None:
        fold, position = draft.fold, self.position
        self.phase, self.until = WAITING, None
        if fold.has_pivot_within(position):
            return None
        if position not in fold.deadlines:
            draft.add(r.Deadline(draft.now, position, draft.now + self.effect.seconds))
        if fold.withholds_pivot:
            return None
        if draft.now < fold.deadlines[position]:
            self.until = fold.deadlines[position]
            return None
        draft.add(r.Expired(draft.now, position))
        return self.timeout()

    def timeout(self) -> Raised:
        error = TimeoutError(f"The nested saga {self.effect.name} passed its deadline")
        return Raised(error, f"{self} (position {self.position})")

    def heeds(self, fold: Fold) -> bool:
        return self.until is None  # as when a pause withholds a pivot
