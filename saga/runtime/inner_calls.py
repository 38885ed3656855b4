"""Keeps a function to its `limit` where the code of another step, or of an undo, calls it.

Such a call queues with the function's own steps, from whichever thread or loop it is made. If its
caller already has a place at that limiter, as in a recursion, it takes turns in that place. Two
functions that call each other can still block each other, which `gridlock.py` finds.
"""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar

from saga.dsl.actions import Action
from saga.dsl.body import current_loop
from saga.errors import Cancelled
from saga.runtime.driver import Driver, Stay
from saga.runtime.invoker import Attempt, running_attempt
from saga.runtime.limiter import Applicant, Entrant, Limiter

LOOK_EVERY = 0.1
"""How often a thread that waits looks whether its step is still wanted."""

_innermost: "ContextVar[InnerCall | None]" = ContextVar("saga.inner_call", default=None)


class InnerCalls:
    def __init__(self, driver: Driver) -> None:
        self.driver = driver
        self.waiting: dict[InnerCall, None] = {}

    def place_for(self, action: Action) -> "InnerCall | None":
        attempt = running_attempt()
        return InnerCall(self, attempt, action) if attempt else None


class InnerCall(Applicant):
    """A context manager around one call. Its limiters are touched only on the runtime's loop."""

    limiter: Limiter

    def __init__(self, calls: InnerCalls, attempt: Attempt, action: Action) -> None:
        assert isinstance(attempt.parent, Stay)
        self._calls, self._attempt, self.stay = calls, attempt, attempt.parent
        self._action, self._outer = action, _innermost.get()
        self._loop = calls.driver.invoker.loop
        self._wake: Callable[[], object] | None = None
        self._for_recursion: Limiter | None = None

    async def __aenter__(self) -> None:
        loop, admitted = asyncio.get_running_loop(), asyncio.Event()
        self._ask(lambda: _call_on(loop, admitted.set))
        try:
            await admitted.wait()
        except BaseException:
            self.__exit__()
            raise

    async def __aexit__(self, *_: object) -> None:
        self.__exit__()

    def __enter__(self) -> None:
        admitted, attempt = threading.Event(), self._attempt
        self._ask(admitted.set)
        if current_loop() is self._loop:  # To wait would stop those that it waits for.
            if admitted.is_set():
                return
            self.__exit__()
            raise BlockingIOError(
                f"{self._action.name} is at its limit, and cannot wait for a place on the event"
                " loop. Make it a step of its own or an `async def`, or call it in a thread."
            )
        while not (admitted.wait(LOOK_EVERY) or attempt.is_unwanted):
            pass
        if attempt.is_unwanted:  # By now another process may be undoing this step.
            self.__exit__()
            attempt.write_off()
            raise Cancelled(f"This step was given up while it waited to call {self._action.name}.")

    def __exit__(self, *_: object) -> None:
        if self._wake:
            _innermost.set(self._outer)
            _call_on(self._loop, self._leave)

    def admitted(self, position: str | None) -> None:
        assert self._wake is not None
        self._attempt.hold((self, None), self.limiter)
        self._stop_waiting()
        self._wake()

    def holds_a_lock(self) -> bool:
        return self.stay.holds_a_lock()

    def stand_by(self) -> None:
        """Leave its saga's place on the node to others, such as the saga that it queues behind."""
        if self.stay.ticket.pool == "forward":
            self.stay.ticket.stand_by()

    def holds_up(self) -> dict[Entrant, Limiter]:
        """Give the places that stay taken for as long as it waits."""
        places, outer = self.stay.ticket.places_of(self._attempt.current.position), self._outer
        while outer:
            places[outer, None], outer = outer.limiter, outer._outer
        return places

    def _ask(self, wake: Callable[[], object]) -> None:
        self._wake = wake
        _innermost.set(self)
        _call_on(self._loop, self._enter)

    def _enter(self) -> None:
        driver, attempt = self._calls.driver, self._attempt
        self.limiter = self._choose_limiter()
        if self.limiter.enter((self, None), attempt.priority, driver.admission.now()):
            return self.admitted(None)
        self._calls.waiting[self] = None
        attempt.places_awaited += 1
        self.stand_by()
        return driver.contention.set()

    def _choose_limiter(self) -> Limiter:
        function, attempt, outer = self._action.identity, self._attempt, self._outer
        while outer and outer._action.identity != function:
            outer = outer._outer
        if outer:
            outer._for_recursion = outer._for_recursion or Limiter(1)
            return outer._for_recursion
        if attempt.action.limit and function in (attempt.action.counts_as, attempt.action.identity):
            attempt.own_place = attempt.own_place or Limiter(1)
            return attempt.own_place
        assert self._action.limit is not None
        return self._calls.driver.admission.limiter(function, self._action.limit)

    def _stop_waiting(self) -> None:
        if self in self._calls.waiting:
            del self._calls.waiting[self]
            self._attempt.places_awaited -= 1
            ticket = self.stay.ticket
            if ticket.pool == "waiting" and ticket.admission.room("forward") > 0:
                ticket.come_back()

    def _leave(self) -> None:
        self._stop_waiting()
        self._attempt.let_go((self, None))
        self.limiter.leave((self, None))


def _call_on(loop: asyncio.AbstractEventLoop, work: Callable[[], object]) -> None:
    if current_loop() is loop:
        work()
    else:
        with suppress(RuntimeError):  # The loop has closed, and its limiters are of no concern.
            loop.call_soon_threadsafe(work)
