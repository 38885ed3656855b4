"""One run of a saga's guards, as a machine that answers move.

Nothing here waits. The guards run until each strand of them has asked the port for an effect, and
go on when one is answered. So the order of answers decides everything, and a replay that gives
them in the journal's order rebuilds the very state of the first run, whatever branches share.
"""

from collections.abc import Coroutine, Generator, Iterable
from typing import Any

from saga.dsl.outcomes import STOPPED, Reply
from saga.dsl.ports import Effect, Port
from saga.errors import DefinitionError

Strand = Coroutine[Any, Any, None]


class Fork:
    """Awaiting it runs these strands side by side, until all have ended."""

    def __init__(self, strands: Iterable[Strand]) -> None:
        self.strands = list(strands)
        self.running = len(self.strands)

    def __await__(self) -> Generator["Fork", None, None]:
        if self.strands:
            yield self


class Program:
    __slots__ = ("_blocked", "_forks", "_ready", "fault", "pivoted", "port", "steps_left")

    def __init__(self, port: Port, max_steps: int) -> None:
        self.port = port
        self.steps_left = max_steps
        self.pivoted = False
        self.fault: DefinitionError | None = None
        """A mistake in the saga's code, which no body may catch."""
        self._ready: list[tuple[Strand, Reply | None]] = []
        self._blocked: dict[Effect, Strand] = {}
        self._forks: dict[Strand, tuple[Fork, Strand]] = {}

    def start(self, strand: Strand) -> None:
        self._run(strand, None)

    def answer(self, effect: Effect, reply: Reply) -> None:
        effect.scope.waiting_on = None
        self._run(self._blocked.pop(effect), reply)

    def close(self) -> None:
        """Drop every strand, and with them the bodies."""
        del self.port  # which refers back here, and would leave both to the collector
        if not (self._blocked or self._ready):
            return
        strands = [*self._blocked.values(), *(strand for strand, _ in self._ready)]
        for strand, (_, parent) in reversed(self._forks.items()):
            strands += (strand, parent)
        for strand in strands:
            strand.close()
        self._blocked.clear()
        self._ready.clear()
        self._forks.clear()

    def _run(self, strand: Strand, reply: Reply | None) -> None:
        while True:
            try:
                asked = strand.send(reply)
            except StopIteration:
                self._join(strand)
            else:
                if type(asked) is Fork:
                    self._forks.update(dict.fromkeys(asked.strands, (asked, strand)))
                    self._ready += [(child, None) for child in reversed(asked.strands)]
                else:
                    self._ask(strand, asked)
            if not self._ready:
                return
            strand, reply = self._ready.pop()

    def _ask(self, strand: Strand, effect: Effect) -> None:
        self._blocked[effect] = strand
        try:
            self.port.ask(effect)
        except DefinitionError as error:
            effect.scope.fail(effect.scope.body.mistake(str(error)))
            self._ready.append((self._blocked.pop(effect), STOPPED))
        else:
            effect.scope.waiting_on = effect

    def _join(self, strand: Strand) -> None:
        if strand in self._forks:
            fork, parent = self._forks.pop(strand)
            fork.running -= 1
            if not fork.running:
                self._ready.append((parent, None))
