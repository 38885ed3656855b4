"""Flow control: which sagas are at work on a node, and which places each of them holds."""

from collections import Counter
from collections.abc import Callable, Hashable
from typing import Literal, Protocol

from msgspec import field

from saga.dsl.actions import Action
from saga.dsl.declare import Definition
from saga.journal.clock import Clock
from saga.journal.fold import Fold
from saga.journal.store import Kind
from saga.opaque import Opaque
from saga.runtime.forecast import Forecast, first_step
from saga.runtime.limiter import Applicant, Door, Entrant, Limiter, Priority

Pool = Literal["forward", "waiting", "urgent", "aside"]

THREADS = 256
"""The default cap on calls in flight of one plain `def` function."""


def priority_of(fold: Fold, undo: bool) -> Priority:
    """A saga that a step awaits may use the places that such steps lend."""
    return "child" if fold.awaited else "undo" if undo else "step"


class Resident(Applicant, Protocol):
    """A saga that runs here, as admission sees it."""

    def turned_away(self) -> None:
        """Learn that it must wait for room in the journal."""


class Admission:
    """A node's limiters, and its pools of places for sagas. The rest wait in the journal.

    Each pool is as large as the node's limit, so that none starves another:

    - `forward` is for ordinary work.
    - `waiting` is for those of them that only queue for a function, or back off. They still count
      for their kind's limit. A kind that has more than its share here starts no more.
    - `urgent` is for undos and deadlines.
    - `aside` is for sagas that are in memory only to save a replay.
    """

    def __init__(self, limit: int, clock: Clock, on_room: Callable[[str], None]) -> None:
        self.crowded: set[Kind] = set()
        """Kinds of which some wait for room, so that a new one must wait behind them."""
        self.returning: dict[str, Ticket] = {}
        """The `waiting` sagas whose turn has come while `forward` was full."""
        self.forecast = Forecast()
        self.now = clock.now
        self._clock, self._on_room = clock, on_room
        self._doors: dict[Kind, Door] = {}
        self._limit = limit
        self._taken: dict[Pool, int] = {"forward": 0, "waiting": 0, "urgent": 0, "aside": 0}
        self._at_work: Counter[Definition] = Counter()
        self._waiting: Counter[Definition] = Counter()
        self._limiters: dict[tuple[Hashable, int], Limiter] = {}

    def limiter(self, of: Hashable, limit: int) -> Limiter:
        if (of, limit) not in self._limiters:
            self._limiters[of, limit] = Limiter(limit)
        return self._limiters[of, limit]

    def door(self, kind: Kind) -> Door | None:
        """Give the line in which a saga must wait before its first step, if its kind has one."""

        def gap(has_line: bool) -> float:
            return self.forecast.gap(kind, self.now(), has_line=has_line)

        door = self._doors.get(kind)
        if (door and door.has_queue) or gap(False):
            return door or self._doors.setdefault(kind, Door(self._clock, gap))
        return None

    def room(self, pool: Pool, definition: Definition | None = None) -> int:
        room = self._limit - self._taken[pool]
        if pool == "forward" and definition:
            if definition.limit:
                room = min(room, definition.limit - self._at_work[definition])
            if self._waiting and definition in self._waiting:
                room = min(room, self._limit // len(self._waiting) - self._waiting[definition])
        return room

    @property
    def is_contended(self) -> bool:
        queues = (limiter.has_queue for limiter in self._limiters.values())
        return bool(self.crowded or self.returning or any(queues))

    def admits(self, definition: Definition) -> bool:
        if self.crowded and definition.kind in self.crowded:
            return False
        return self.room("forward", definition) > 0

    def count(self, definition: Definition, pool: Pool, change: int) -> None:
        self._taken[pool] += change
        if definition.limit and pool in ("forward", "waiting"):
            self._at_work[definition] += change
        if pool == "waiting":
            self._waiting[definition] += change
            if not self._waiting[definition]:
                del self._waiting[definition]

    def freed(self, saga_id: str) -> None:
        while self.returning and self.room("forward") > 0:
            next(iter(self.returning.values())).come_back()
        self._on_room(saga_id)


class Ticket(Opaque):
    """The places that one saga holds or queues for."""

    admission: Admission
    saga_id: str
    definition: Definition
    _resident: Resident
    pool: Pool | None = None
    _limiters: dict[str | None, Limiter] = field(default_factory=dict)
    """By position. Under None is the one at which the saga as a whole takes its turn."""
    _lent: dict[str, Limiter] | None = None
    """Its places at limiters while it is `returning`, since those at work may need them."""
    _door: Door | None = None

    def take(self, pool: Pool | None) -> None:
        """A saga that a step awaits works in that step's place, and so is given no pool."""
        self.pool = pool
        if self.definition.limit:
            self.admission.forecast.capped.add(self.definition.name)
        if pool:
            self.admission.count(self.definition, pool, 1)
        elif limit := self.definition.limit:
            self._limiters[None] = self.admission.limiter(self.definition, limit)
            self._limiters[None].enter((self._resident, None), "child")

    def move(self, pool: Pool | None) -> None:
        if self.pool:
            self.admission.count(self.definition, self.pool, -1)
            if self.pool == "waiting":
                self._stop_returning()
        else:
            self.vacate(None)
        self.pool = None
        if pool:
            self.take(pool)
        self.admission.freed(self.saga_id)

    def make_way(self) -> None:
        """It waits for another saga, which any node would take up in the pool for urgent work."""
        if self.pool == "urgent":
            self.move("aside")

    def stand_by(self) -> None:
        """It only waits for its next attempt, so another saga may work meanwhile."""
        if self.pool == "forward":
            self.move("waiting")
        elif self.admission.room("aside") > 0:
            self.make_way()

    def come_back(self) -> None:
        self.admission.count(self.definition, "waiting", -1)
        self._stop_returning()
        self.take("forward")
        self._resident.admitted(None)

    def give_back(self) -> None:
        for position in [*self._limiters]:
            self.vacate(position)
        if self._door:
            self._door.leave((self._resident, None))
        self.move(None)
        del self._resident  # which refers back here, and would leave both to the collector

    def admit(self, position: str, action: Action, fold: Fold, undo: bool) -> bool:
        if self.pool != "forward" and not undo and not self._may_go_forward(position, fold):
            return False
        if self.admission.forecast.has_queues and not self._may_begin(fold):
            return False
        if self._lent and self.admission.room("forward") > 0:
            self._stop_returning()
        if action.limit or action.blocks:
            function = action.counts_as or action.identity
            limiter = self.admission.limiter(function, action.limit or THREADS)
            self._limiters[position] = limiter
            # A saga with a deadline keeps its rank from step to step, so that it can meet that.
            since = fold.head.at if fold.head and fold.head.is_timed else self.admission.now()
            if not limiter.enter((self._resident, position), priority_of(fold, undo), since):
                self.admission.forecast.capped.add(action.name)
                return False
        return self.pool != "waiting" or undo or self._return_to_work(position)

    def vacate(self, position: str | None) -> None:
        if self._limiters and (limiter := self._limiters.pop(position, None)):
            if self._lent and self._lent.pop(position or "", None):
                limiter.lend(-1)
            limiter.leave((self._resident, position))

    def places_of(self, position: str) -> dict[Entrant, Limiter]:
        """Give the places that this call takes up."""
        held = (at for at in (position, None) if at in self._limiters)
        return {(self._resident, at): self._limiters[at] for at in held}

    def _may_begin(self, fold: Fold) -> bool:
        """One that has had an effect, or that holds a key or a turn, does not wait at the door."""
        head = fold.head
        if not (head and head.is_timed and fold.can_turn_back) or fold.bids or fold.bookings:
            return True
        if first_step(fold):
            return True
        self._door = self._door or self.admission.door(self.definition.kind)
        return self._door is None or self._door.enter((self._resident, None), "step", head.at)

    def _return_to_work(self, position: str) -> bool:
        if self.admission.room("forward") > 0:
            self.move("forward")
            return True
        self.admission.returning[self.saga_id] = self
        self._lent = self._lent or {}
        if position in self._limiters and position not in self._lent:
            self._lent[position] = self._limiters[position]
            self._lent[position].lend(1)
        return False

    def _stop_returning(self) -> None:
        self.admission.returning.pop(self.saga_id, None)
        lent, self._lent = self._lent or {}, None
        for position, limiter in lent.items():
            limiter.take_back((self._resident, position))

    def _may_go_forward(self, position: str, fold: Fold) -> bool:
        """Before a step, find room for a saga that came in by another way."""
        if fold.awaited and self.pool and position not in fold.stuck:
            self.move(None)
            self.take(None)
        if self.pool is None:
            turn = self._limiters.get(None)
            return turn is None or turn.enter((self._resident, None), "child")
        if self.pool == "waiting" or fold.unwinding or fold.undoing or position in fold.stuck:
            return True
        if not self.admission.admits(self.definition):
            self._resident.turned_away()
            return False
        self.move("forward")
        return True
