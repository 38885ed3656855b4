"""Caps the calls of one function that are in flight on a node."""

import math
from collections.abc import Set
from itertools import count
from typing import Literal, Protocol, get_args

from sortedcontainers import SortedDict

Priority = Literal["undo", "child", "step"]


class Applicant(Protocol):
    def admitted(self, position: str | None) -> None:
        """Learn that there is room for this call, or with None, for the saga as a whole."""

    def is_late(self) -> bool:
        """Whether it could hardly meet its deadline any more, if it were let in now."""

    def holds_a_lock(self) -> bool:
        """Whether it, or a saga that waits for it, may hold one."""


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
        self._lent = 0
        self._queues: dict[Priority, SortedDict[_Turn, Entrant]] = {
            priority: SortedDict() for priority in get_args(Priority)
        }
        self._turns: dict[Entrant, _Turn] = {}
        """Of all who wait."""
        self._late: dict[Entrant, None] = {}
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

    @property
    def waiting(self) -> list[Applicant]:
        return [applicant for applicant, _ in self._turns]

    @property
    def has_queue(self) -> bool:
        return bool(self._turns)

    def let_in_a_holder(self) -> None:
        for applicant, position in self._turns:
            if applicant.holds_a_lock():
                self._let_in((applicant, position))
                return applicant.admitted(position)
        return None

    def _has_room(self, priority: Priority) -> bool:
        return len(self._inside) < self._limit + (self._lent if priority == "child" else 0)

    def _admit(self) -> None:
        for priority, queue in self._queues.items():
            while queue and self._has_room(priority):
                _, (applicant, position) = queue.popitem(0)
                if priority == "step" and applicant.is_late():
                    self._late[applicant, position] = None
                else:
                    self._let_in((applicant, position))
                    applicant.admitted(position)
        while self._late and self._has_room("step"):
            applicant, position = next(reversed(self._late))  # The youngest has the best chance.
            self._let_in((applicant, position))
            applicant.admitted(position)

    def _let_in(self, entrant: Entrant) -> None:
        self._unqueue(entrant)
        self._inside.add(entrant)

    def _unqueue(self, entrant: Entrant) -> None:
        if turn := self._turns.pop(entrant, None):
            self._late.pop(entrant, None)
            for queue in self._queues.values():
                queue.pop(turn, None)
