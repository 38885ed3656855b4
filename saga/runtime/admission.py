"""Flow control: how many calls of a function, and how many sagas, are at work on a node."""

from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable
from typing import Literal, Protocol

from msgspec import field

from saga.dsl.actions import Action
from saga.dsl.declare import Definition
from saga.journal.fold import Fold
from saga.journal.store import Kind
from saga.opaque import Opaque

Priority = Literal["undo", "child", "step"]
Pool = Literal["forward", "urgent", "aside"]

THREADS = 256
"""The default cap on calls in flight of one plain `def` function."""


def priority_of(fold: Fold, undo: bool) -> Priority:
    """A saga that a step awaits may use the places that such steps lend."""
    return "child" if fold.awaited else "undo" if undo else "step"


class Applicant(Protocol):
    """A saga that runs here, as admission sees it."""

    def admitted(self, position: str | None) -> None:
        """Learn that there is room for this call, or with None, for the saga as a whole."""

    def turned_away(self) -> None:
        """Learn that it must wait for room in the journal."""


Entrant = tuple[Applicant, str | None]


class Limiter:
    """Admits calls of one function: undos first, then each sort in its order of arrival.

    A call that waits for a saga of its own lends its place to such sagas, so none can deadlock.
    """

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._inside: set[Entrant] = set()
        self._lent = 0
        self._queues: dict[Priority, OrderedDict[Entrant, None]] = {
            "undo": OrderedDict(),
            "child": OrderedDict(),
            "step": OrderedDict(),
        }

    def enter(self, entrant: Entrant, priority: Priority) -> bool:
        """Get in, or queue. One that is in several queues gets in by the first that reaches it."""
        if entrant not in self._inside and not self._has_room(priority):
            self._queues[priority][entrant] = None
            return False
        self._inside.add(entrant)
        return True

    def leave(self, entrant: Entrant) -> None:
        for queue in self._queues.values():
            queue.pop(entrant, None)
        self._inside.discard(entrant)
        self._admit()

    def lend(self, places: int) -> None:
        self._lent += places
        self._admit()

    def _has_room(self, priority: Priority) -> bool:
        return len(self._inside) < self._limit + (self._lent if priority == "child" else 0)

    def _admit(self) -> None:
        for priority, queue in self._queues.items():
            while queue and self._has_room(priority):
                (applicant, position), _ = queue.popitem(last=False)
                self._inside.add((applicant, position))
                applicant.admitted(position)


class Admission:
    """A node's limiters, and its pools of places for sagas. The rest wait in the journal.

    Work that goes `forward`, undos and deadlines (`urgent`), and stuck sagas between their attempts
    (`aside`) each have a pool as large as the node's limit, so that none starves another.
    """

    def __init__(self, limit: int, on_room: Callable[[str], None]) -> None:
        self.crowded: set[Kind] = set()
        """Kinds of which some wait for room, so that a new one must wait behind them."""
        self.on_room = on_room
        self._limit = limit
        self._taken: dict[Pool, int] = {"forward": 0, "urgent": 0, "aside": 0}
        self._forward: Counter[Definition] = Counter()
        self._limiters: dict[tuple[Hashable, int], Limiter] = {}

    def limiter(self, of: Hashable, limit: int) -> Limiter:
        if (of, limit) not in self._limiters:
            self._limiters[of, limit] = Limiter(limit)
        return self._limiters[of, limit]

    def room(self, pool: Pool, definition: Definition | None = None) -> int:
        room = self._limit - self._taken[pool]
        if pool == "forward" and definition and definition.limit:
            room = min(room, definition.limit - self._forward[definition])
        return room

    def admits(self, definition: Definition) -> bool:
        if self.crowded and definition.kind in self.crowded:
            return False
        return self.room("forward", definition) > 0

    def count(self, definition: Definition, pool: Pool, change: int) -> None:
        self._taken[pool] += change
        if pool == "forward" and definition.limit:
            self._forward[definition] += change


class Ticket(Opaque):
    """The places that one saga holds or queues for."""

    admission: Admission
    saga_id: str
    definition: Definition
    _applicant: Applicant
    pool: Pool | None = None
    _limiters: dict[str | None, Limiter] = field(default_factory=dict)
    """By position. Under None is the one at which the saga as a whole takes its turn."""

    def take(self, pool: Pool | None) -> None:
        """A saga that a step awaits works in that step's place, and so is given no pool."""
        self.pool = pool
        if pool:
            self.admission.count(self.definition, pool, 1)
        elif limit := self.definition.limit:
            self._limiters[None] = self.admission.limiter(self.definition, limit)
            self._limiters[None].enter((self._applicant, None), "child")

    def move(self, pool: Pool | None) -> None:
        if self.pool:
            self.admission.count(self.definition, self.pool, -1)
        else:
            self.vacate(None)
        self.pool = None
        if pool:
            self.take(pool)
        self.admission.on_room(self.saga_id)

    def make_way(self) -> None:
        """It waits for another saga, which any node would take up in the pool for urgent work."""
        if self.pool == "urgent":
            self.move("aside")

    def give_back(self) -> None:
        for position in [*self._limiters]:
            self.vacate(position)
        self.move(None)
        del self._applicant  # which refers back here, and would leave both to the collector

    def admit(self, position: str, action: Action, fold: Fold, undo: bool) -> bool:
        if self.pool != "forward" and not undo and not self._may_go_forward(position, fold):
            return False
        if not (action.limit or action.blocks):
            return True
        limiter = self.admission.limiter(action.identity, action.limit or THREADS)
        self._limiters[position] = limiter
        return limiter.enter((self._applicant, position), priority_of(fold, undo))

    def vacate(self, position: str | None) -> None:
        if self._limiters and (limiter := self._limiters.pop(position, None)):
            limiter.leave((self._applicant, position))

    def limiters_of(self, position: str) -> list[Limiter]:
        """Give the limiters at which this call takes up a place."""
        return [self._limiters[at] for at in (position, None) if at in self._limiters]

    def _may_go_forward(self, position: str, fold: Fold) -> bool:
        """Before a step, find room for a saga that came in by another way."""
        if fold.awaited and self.pool and position not in fold.stuck:
            self.move(None)
            self.take(None)
        if self.pool is None:
            turn = self._limiters.get(None)
            return turn is None or turn.enter((self._applicant, None), "child")
        if fold.unwinding or fold.undoing or position in fold.stuck:
            return True
        if not self.admission.admits(self.definition):
            self._applicant.turned_away()
            return False
        self.move("forward")
        return True
