"""Flow control: how many calls of a function, and how many sagas, are at work on a node."""

from collections import Counter, OrderedDict
from collections.abc import Hashable
from typing import Literal, Protocol

from saga.dsl.declare import Definition
from saga.journal.store import Kind

Priority = Literal["undo", "child", "step"]
Lane = Literal["forward", "urgent", "aside"]


class Entrant(Protocol):
    def nudge(self) -> None: ...


class Gate:
    """Admits calls of one function: undos first, then each sort in its order of arrival.

    A call that waits for a saga of its own lends its place to such sagas, so none can deadlock.
    """

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.inside: set[Entrant] = set()
        self._lent = 0
        self._queues: dict[Priority, OrderedDict[Entrant, None]] = {
            "undo": OrderedDict(),
            "child": OrderedDict(),
            "step": OrderedDict(),
        }

    def join(self, entrant: Entrant, priority: Priority) -> None:
        """Queue up. One that is in several queues gets in by the first that reaches it."""
        self._queues[priority][entrant] = None
        self._admit()

    def leave(self, entrant: Entrant) -> None:
        for queue in self._queues.values():
            queue.pop(entrant, None)
        self.inside.discard(entrant)
        self._admit()

    def lend(self, places: int) -> None:
        self._lent += places
        self._admit()

    def _admit(self) -> None:
        for priority, queue in self._queues.items():
            places = self.limit + (self._lent if priority == "child" else 0)
            while queue and len(self.inside) < places:
                entrant, _ = queue.popitem(last=False)
                self.inside.add(entrant)
                entrant.nudge()


class Gates(dict[tuple[Hashable, int], Gate]):
    """A node's gates, by what they admit and their limit. Each is made when it is first needed."""

    def __missing__(self, key: tuple[Hashable, int]) -> Gate:
        gate = self[key] = Gate(limit=key[1])
        return gate


class Lanes:
    """Counts the executors of a node. Sagas for which there is no room wait in the journal.

    Work that goes forward, undos and deadlines (`urgent`), and stuck sagas between their attempts
    (`aside`) each have the whole limit, so that none starves another.
    """

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.crowded: set[Kind] = set()
        """Kinds of which some wait for room, so that a new one must wait behind them."""
        self._taken: dict[Lane, int] = {"forward": 0, "urgent": 0, "aside": 0}
        self._forward: Counter[Definition] = Counter()

    def room(self, lane: Lane, definition: Definition | None = None) -> int:
        room = self.limit - self._taken[lane]
        if lane == "forward" and definition and definition.limit:
            room = min(room, definition.limit - self._forward[definition])
        return room

    def admits(self, definition: Definition) -> bool:
        if self.crowded and definition.kind in self.crowded:
            return False
        return self.room("forward", definition) > 0

    def move(self, definition: Definition, out_of: Lane | None, into: Lane | None) -> None:
        if out_of:
            self._taken[out_of] -= 1
        if into:
            self._taken[into] += 1
        if definition.limit:
            self._forward[definition] += (into == "forward") - (out_of == "forward")
