"""What every job can do: be matched against the journal, be performed, and wait."""

import asyncio
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from saga.dsl.outcomes import Reply
from saga.dsl.ports import Effect
from saga.journal.fold import Fold, Slot
from saga.journal.records import Outcome
from saga.opaque import Opaque
from saga.values.values import Values

if TYPE_CHECKING:
    from saga.runtime.executor import Executor

E = TypeVar("E", bound=Effect)

Pause = Literal["waiting", "backoff", "stuck"]

_NOT_YET: Any = None


class Mismatch(Exception):
    """The code asks for something else than the journal holds."""


class Quit(Exception):
    """The executor is letting the saga go."""


class Job(Opaque, Generic[E]):
    effect: E
    position: str
    values: Values
    executor: "Executor" = _NOT_YET
    task: "asyncio.Task[Any]" = _NOT_YET
    """These two are set once it is live. A replay needs neither."""
    pause: Pause | None = None
    until: float | None = None
    _alarm: "asyncio.Future[None] | None" = None

    def match(self, slot: Slot) -> None:
        """Raise Mismatch unless this is what the journal holds at its position."""
        raise NotImplementedError

    def recall(self, outcome: Outcome, slot: Slot) -> Reply:
        """Give the reply that a recorded outcome stands for."""
        raise NotImplementedError

    async def perform(self) -> Reply:
        """Do it and note its outcome, with no wait between that and returning.

        The guards then get their replies in the order of the journal.
        """
        raise NotImplementedError

    def halted(self, fold: Fold) -> bool:
        return self.effect.scope.halted or fold.unwinding

    def heeds(self, fold: Fold) -> bool:
        """Whether the news in this fold may concern it."""
        return True

    @property
    def nudged(self) -> bool:
        """It is about to wake."""
        return self._alarm is not None and self._alarm.done()

    def nudge(self) -> None:
        """Have it look again at what it waits for."""
        if self._alarm and not self._alarm.done():
            self._alarm.set_result(None)

    async def rest(self, until: float | None = None, pause: Pause | None = None) -> None:
        """Wait for that time or a nudge. With `pause`, it does not count as being at work."""
        executor = self.executor
        if executor.quitting:
            raise Quit
        self._alarm = executor.loop.create_future()
        timer = None
        if until is not None:
            timer = executor.loop.call_later(until - executor.now(), self.nudge)
        self.pause, self.until = pause, until
        executor.paused += pause is not None
        executor.consider_resting()
        try:
            await self._alarm
        finally:
            executor.paused -= pause is not None
            self.pause = self._alarm = None
            if timer:
                timer.cancel()
        if executor.quitting:
            raise Quit


def shown(name: str, arguments: str) -> str:
    """Write a call for a person, from its stored arguments."""
    inside = arguments[1:-1]
    return f"{name}({inside[:500]}{'...' if len(inside) > 500 else ''})"
