"""A call's side of its `rate`. It asks for a turn once it has its place, and before its intent.

So waiting spends no attempt, and a step that never gets a turn has nothing to undo.
"""

import math

from saga.dsl.policy import Rate
from saga.journal import records as r
from saga.journal.rates import ledger_of
from saga.machine.commands import AskTurn, Turn
from saga.machine.operation import Draft
from saga.opaque import Opaque


class Pacing(Opaque):
    _rate: Rate
    _position: str
    _name: str
    _undo: bool
    turn: Turn | None = None
    is_asking: bool = False

    def has_turn(self, now: float) -> bool:
        return self.turn is not None and now <= (self.turn.until or -math.inf)

    def hear(self, turn: Turn) -> None:
        self.turn, self.is_asking = turn, False

    def called(self) -> None:
        self.turn = None

    def comes_back(self, draft: Draft) -> float:
        """Say when to ask. A new booking goes into the log, since the saga may be evicted."""
        turn, booked = self.turn, draft.fold.booking(self._position)
        if turn and turn.delay is not None and not (booked and booked.until == turn.at):
            made = r.Booked(draft.now, self._position, self._name, turn.at, turn.delay)
            made.ledger, made.gap = (
                ledger_of(self._rate.key or ""),
                self._rate.per / self._rate.count,
            )
            draft.add(made)
        if turn:
            return -math.inf if turn.until else turn.at
        return booked.until if booked else -math.inf

    def ask(self, draft: Draft, may_be_stopped: bool) -> AskTurn | None:
        if self.is_asking:
            return None
        fold, turn = draft.fold, self.turn
        missed = turn if turn and turn.until else None
        self.turn, self.is_asking = None, True
        booked = fold.booking(self._position)
        if missed:  # It keeps its place at the head of the line.
            booked = r.Booked(draft.now, self._position, self._name, -math.inf)
        can_end = may_be_stopped and fold.can_turn_back
        ends_by = fold.head.ends_by if fold.head and can_end else math.inf
        deadline = ends_by if ends_by > draft.now else math.inf
        # Undos that keep failing would otherwise take every turn.
        goes_first = self._undo and self._position not in fold.stuck
        return AskTurn(self._position, self._rate, goes_first, booked, deadline, missed)
