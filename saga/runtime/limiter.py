"""Caps the calls of one function that are in flight on a node."""

import asyncio
import math
from collections.abc import Callable, Set
from itertools import count
from typing import Literal, Protocol, get_args

from sortedcontainers import SortedDict

from saga.journal.clock import Clock

Priority = Literal["undo", "child", "step"]

LOOK_AGAIN = 0.25
"""How often a door looks whether those that it turned down still have a deadline ahead."""
CATCH_UP = 0.05
"""A door makes up for so many seconds in which no one went in, since timers ring late."""


class Applicant(Protocol):
    def admitted(self, position: str | None) -> None:
        """Learn that there is room for this call, or with None, for the saga as a whole."""

    def is_late(self) -> bool:
        """Whether it could hardly meet its deadline any more, if it were let in now."""
        return False

    def is_hopeless(self) -> bool:
        """Whether it could not, even with luck."""
        return False

    def holds_a_lock(self) -> bool:
        """Whether it, or a saga that waits for it, may hold one."""
        return False


Entrant = tuple[Applicant, str | None]
_Turn = tuple[float, int]


class Limiter:
    """Admits undos first. Within each priority, the one that has waited longest goes next.

    A step that is late goes only when no other waits, since its work would most likely be undone.
    A call that waits for a saga of its own lends its place to such sagas, so none can deadlock.
    """

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._inside: set[Entrant] = set()
        self._aside: set[Entrant] = set()
        """Calls in flight that hold no place, since they await a saga that needs a person."""
        self._lent = 0
        self._queues: dict[Priority, SortedDict[_Turn, Entrant]] = {
            priority: SortedDict() for priority in get_args(Priority)
        }
        self._turns: dict[Entrant, _Turn] = {}
        """Of all who wait."""
        self._late: dict[Priority, dict[Entrant, None]] = {each: {} for each in self._queues}
        """Those who wait and were passed over, in the order of that."""
        self._arrivals = count()

    def enter(self, entrant: Entrant, priority: Priority, since: float = 0.0) -> bool:
        """Get in, or queue as one that has waited `since` then.

        One that is in several queues gets in by the first that reaches it.
        """
        if entrant in self._inside or self._has_room(priority):
            self._let_in(entrant)
            return True
        turn = self._turns.setdefault(entrant, (since, next(self._arrivals)))
        self._queues[priority][turn] = entrant
        return False

    def leave(self, entrant: Entrant) -> None:
        self._unqueue(entrant)
        self._inside.discard(entrant)
        self._aside.discard(entrant)
        if self._turns:
            self._admit()

    def lend(self, places: int) -> None:
        self._lent += places
        self._admit()

    def take_back(self, entrant: Entrant) -> None:
        """End the loan of this one's place. If that is in use, it is first in line for the next."""
        self._lent -= 1
        if entrant in self._inside and len(self._inside) > self._limit:
            self._inside.remove(entrant)
            self.enter(entrant, "step", -math.inf)

    def is_blocked(self, blocked: Set[Entrant]) -> bool:
        return self._inside <= blocked

    def set_aside(self, entrant: Entrant) -> None:
        """Give a call's place to others, until it enters again. It has lent that place so far."""
        if self._turns and entrant in self._inside:
            self._inside.remove(entrant)
            self._aside.add(entrant)
            self._admit()

    def is_aside(self, entrant: Entrant) -> bool:
        return entrant in self._aside

    @property
    def waiting(self) -> list[Entrant]:
        return [*self._turns]

    @property
    def has_queue(self) -> bool:
        return bool(self._turns)

    @property
    def has_children(self) -> bool:
        """Whether a saga that some call awaits is in its queue."""
        return bool(self._queues["child"] or self._late["child"])

    def call_in(self, entrant: Entrant) -> None:
        """Let one in that waits, whether or not there is room."""
        self._let_in(entrant)
        entrant[0].admitted(entrant[1])

    def _has_room(self, priority: Priority) -> bool:
        lent = max(0, self._lent - len(self._aside)) if priority == "child" else 0
        return len(self._inside) < self._limit + lent

    def _admit(self) -> None:
        for priority, queue in self._queues.items():
            late = self._late[priority]
            while late and self._has_room(priority) and not next(iter(late))[0].is_late():
                self.call_in(next(iter(late)))  # Its deadline has passed, and has not stopped it.
            while queue and self._has_room(priority):
                _, entrant = queue.popitem(0)
                if priority != "undo" and entrant[0].is_late():
                    late[entrant] = None
                else:
                    self.call_in(entrant)
        for priority, late in self._late.items():
            # The youngest has the best chance.
            while late and self._has_room(priority) and self._is_worth_a_try(next(reversed(late))):
                self.call_in(next(reversed(late)))

    def _is_worth_a_try(self, late: Entrant) -> bool:
        return True

    def _let_in(self, entrant: Entrant) -> None:
        self._unqueue(entrant)
        self._aside.discard(entrant)
        self._inside.add(entrant)

    def _unqueue(self, entrant: Entrant) -> None:
        if turn := self._turns.pop(entrant, None):
            for priority, queue in self._queues.items():
                queue.pop(turn, None)
                self._late[priority].pop(entrant, None)


class Door(Limiter):
    """Lets in one at a time, with a gap between them that depends on whether there is a line."""

    def __init__(self, clock: Clock, gap: Callable[[bool], float]) -> None:
        super().__init__(0)
        self._clock, self._gap = clock, gap
        self._opens = -math.inf
        self._timer: asyncio.TimerHandle | None = None

    def enter(self, entrant: Entrant, priority: Priority, since: float = 0.0) -> bool:
        if entrant in self._inside or super().enter(entrant, priority, since):
            return True
        self._set_timer()
        return False

    def _has_room(self, priority: Priority) -> bool:
        return self._clock.now() >= self._opens

    def _let_in(self, entrant: Entrant) -> None:
        gap = self._gap(self.has_queue)
        self._opens = max(self._opens, self._clock.now() - max(gap, CATCH_UP)) + gap
        super()._let_in(entrant)

    def _is_worth_a_try(self, late: Entrant) -> bool:
        return not late[0].is_hopeless()

    def _set_timer(self) -> None:
        if self.has_queue and not self._timer:
            wait = self._opens - self._clock.now()
            self._timer = self._clock.loop.call_later(wait if wait > 0 else LOOK_AGAIN, self._ring)

    def _ring(self) -> None:
        self._timer = None
        self._admit()
        self._set_timer()
