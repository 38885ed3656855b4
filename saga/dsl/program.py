"""Schedules the guards of one run of a saga, with no event loop.

A strand is a generator from `guards.py`. A saga has one, and a `together` forks more. Each strand
runs until it asks the port for an effect, and goes on when that effect is answered. So the order of
answers decides everything, and a replay that gives them in the journal's order rebuilds the exact
state of the first run, even if its branches share variables.
"""

from collections.abc import Generator
from typing import Any, TypeVar, final

from msgspec import field

from saga.dsl.outcomes import NOTHING, Reply
from saga.dsl.ports import Effect, Origin, Port, Wait
from saga.errors import DefinitionError
from saga.opaque import Opaque, often_set

T = TypeVar("T")

Strand = Generator["Effect | Fork", Reply, T]


@final
class Fork:
    """Yielding it runs these strands side by side, until all have ended."""

    def __init__(self, strands: list[Strand[None]]) -> None:
        self.strands = strands
        self.running = len(strands)


@often_set
class Program(Opaque):
    port: Port
    steps_left: int
    legacy: bool
    """The saga began in format 1, and keeps the rules of that."""
    pivots: int = 0
    """How many have returned."""
    settles: bool = False
    """It must succeed, by itself or through a fresh saga that takes its place if it fails."""
    is_irreplaceable: bool = False
    """It has come to a step with no undo, which such a saga would repeat. So all are settled."""
    keys: set[str] | None = None
    """Those that it has asked `lock` for."""
    shares_keys: bool = False
    """Two of its branches may have used one key."""
    children_lock: bool = False
    branches: dict[str, bool] = field(default_factory=dict)
    """The positions of those that have neither ended nor been undone, and whether each races."""
    fault: DefinitionError | None = None
    """A mistake in the saga's code, which no body may catch."""
    _ready: list[tuple[Strand[None], Any]] = field(default_factory=list)
    _forks: dict[Strand[None], tuple[Fork, Strand[None]]] = field(default_factory=dict)
    _blocked: dict[Origin, tuple[Effect, Strand[None]]] = field(default_factory=dict)

    @property
    def cleans_up(self) -> bool:
        """Whether stopped bodies clean up. After a mistake past the pivot, fixed code goes on."""
        return not (self.legacy or (self.fault and self.pivots))

    @property
    def undoes_at_once(self) -> bool:
        """Format 1 promised an order across branches, and those that share a key rely on one."""
        return not (self.legacy or self.shares_keys or (self.keys and self.children_lock))

    def note_lock(self, keys: tuple[str, ...], *, in_branch: bool) -> None:
        self.keys = self.keys or set()
        self.shares_keys |= in_branch and not self.keys.isdisjoint(keys)
        self.keys.update(keys)

    def answer(self, effect: Effect, reply: Reply) -> None:
        self.advance(self._blocked.pop(effect.scope)[1], reply)

    def reconsider(self, scope: Origin) -> None:
        if blocked := self._blocked.get(scope):
            self.port.reconsider(blocked[0])

    def reconsider_waits(self) -> None:
        for effect, _ in self._blocked.values():
            if type(effect) is Wait:
                self.port.reconsider(effect)

    def undone(self, position: str) -> None:
        self.branches.pop(position, None)
        self.port.closed(position, is_undone=True)

    def branch_ended(self, position: str) -> None:
        del self.branches[position]
        if self.keys:
            self.port.closed(position, is_undone=False)

    def withdraw(self, effect: Effect) -> None:
        """Take back an effect, unless it has been answered, and let its strand go on."""
        if blocked := self._blocked.pop(effect.scope, None):
            self.port.withdraw(effect)
            self._ready.append((blocked[1], NOTHING))

    def advance(self, strand: Strand[None], reply: Any = None) -> None:
        """Run a strand, and those that it starts or frees, until each waits or has ended."""
        while True:
            try:
                asked = strand.send(reply)
            except StopIteration:
                if self._forks:
                    self._join(strand)
            else:
                if type(asked) is Fork:
                    self._fork(strand, asked)
                else:
                    try:
                        self.port.ask(asked)
                    except DefinitionError as error:
                        self._ready.append((strand, asked.scope.reject(error)))
                    else:
                        self._blocked[asked.scope] = asked, strand
            if not self._ready:
                return
            strand, reply = self._ready.pop()

    def close(self) -> None:
        """Drop every strand, and with them the bodies."""
        del self.port  # The port refers back here, and a cycle would wait for the collector.
        if not (self._blocked or self._ready):
            return
        strands = [each for _, each in self._blocked.values()] + [each for each, _ in self._ready]
        for strand, (_, parent) in reversed(self._forks.items()):
            strands += (strand, parent)
        for strand in strands:
            strand.close()
        self._blocked.clear()
        self._ready.clear()
        self._forks.clear()

    def _fork(self, parent: Strand[None], fork: Fork) -> None:
        self._forks.update(dict.fromkeys(fork.strands, (fork, parent)))
        self._ready += [(strand, None) for strand in fork.strands[::-1] or [parent]]

    def _join(self, strand: Strand[None]) -> None:
        fork, parent = self._forks.pop(strand)
        fork.running -= 1
        if not fork.running:
            self._ready.append((parent, None))
