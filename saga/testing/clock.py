"""Virtual time: it jumps to the next timer, but only when that can cut nothing short.

A user's call that is not asleep may be waiting for a socket or a thread. While there is one, time
passes at its usual speed, so a timeout fires only if it would in production. While code runs, time
stands still, so neither a slow machine nor a debugger makes a deadline pass.
"""

import asyncio
import heapq
import inspect
import math
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from contextvars import Context, ContextVar, copy_context
from dataclasses import dataclass
from itertools import count, islice
from traceback import walk_stack
from typing import Any, TypeVar

from saga.dsl.policy import LONGEST
from saga.testing.hooks import Callback, Hooks, timeline

T = TypeVar("T")

NEVER = LONGEST / 4
"""A timer that is further off, such as the renewal of a sandbox's lease, does not fire."""

PATIENCE = 10.0
"""After so many real seconds, a call that waits on something unseen is taken to hang."""

FREE_NAPS = 10
"""A call that sleeps more often may be polling something real, so each sleep takes a `SLICE`."""

SLICE = 0.02


class Timer:
    def __init__(self, when: float, callback: Callback, args: Any, context: Context) -> None:
        self._when, self._callback, self._args = when, callback, args
        self._cancelled = False
        self.context = context
        self.pending = True

    def when(self) -> float:
        return self._when

    def cancel(self) -> None:
        self._cancelled, self.pending = True, False

    def cancelled(self) -> bool:
        return self._cancelled

    def fire(self) -> None:
        if self.pending:
            self.pending = False
            self._callback(*self._args)


@dataclass(eq=False)
class Call:
    """A user's function at work."""

    task: object
    waits_for_saga: Callable[[], bool]
    awake_at: float
    """The real time from which it may be waiting on something unseen."""
    nap: Timer | None = None
    naps: int = 0

    def is_busy(self, real_now: float) -> bool:
        if self.nap and self.nap.pending:
            return self.naps > FREE_NAPS and real_now < self.awake_at + SLICE
        if self.waits_for_saga():
            self.awake_at = real_now
            return False
        return real_now < self.awake_at + PATIENCE


_call: ContextVar[Call | None] = ContextVar("saga.testing.call", default=None)
_SLEEP = asyncio.sleep.__code__


def _is_set_by_sleep() -> bool:
    return any(frame.f_code is _SLEEP for frame, _ in islice(walk_stack(inspect.currentframe()), 5))


class Clock:
    """Time jumps only while someone waits for it: in `run`, or while `awaited` returns True."""

    def __init__(self, awaited: Callable[[], bool]) -> None:
        self._loop = asyncio.get_running_loop()
        self._hooks = Hooks.join(self)
        self.now = self._hooks.real_time()
        self.calls: set[Call] = set()
        self.context = copy_context()
        self.context.run(timeline.set, self)
        self.context.run(_call.set, None)
        self.jumps = 0
        self._awaited = awaited
        self._timers: list[tuple[float, int, Timer]] = []
        self._order = count()
        self._goals: dict[asyncio.Future[bool], Callable[[], bool]] = {}
        self._stirred = False
        self._alarm = self._loop.create_future()
        self._pump = Context().run(self._loop.create_task, self._keep_time())
        self._pump.add_done_callback(self._abandon_goals)

    async def close(self) -> None:
        """Hand what is left, such as a connection pool's timers, back to the loop."""
        self._pump.cancel()
        self._hooks.leave(self)
        for when, _, timer in self._timers:
            if timer.pending:
                self._hooks.real_timer(when - self.now, timer.fire, (), timer.context)
        await asyncio.wait([self._pump])

    def spawn(self, work: Coroutine[Any, Any, T]) -> "asyncio.Task[T]":
        """Start a task in virtual time."""
        return self._loop.create_task(work, context=self.context.copy())

    async def run(self, until: Callable[[], bool]) -> bool:
        """Let time jump until this holds at a quiet moment. False if nothing more can happen."""
        if self._pump.done():
            self._pump.result()
        reached = self._loop.create_future()
        self._goals[reached] = until
        self._wake()
        try:
            return bool(await reached)
        finally:
            self._goals.pop(reached, None)

    async def finish(self, work: Coroutine[Any, Any, T]) -> T:
        """Do this in virtual time."""
        task = self.spawn(work)
        try:
            await self.run(task.done)
            return await task
        finally:
            task.cancel()

    @contextmanager
    def calling(self, waits_for_saga: Callable[[], bool] = bool) -> Iterator[None]:
        """Mark the running task as being in a user's function."""
        call = Call(asyncio.current_task(), waits_for_saga, self._hooks.real_time())
        self.calls.add(call)
        _call.set(call)
        try:
            yield
        finally:
            _call.set(None)
            self.calls.remove(call)

    @property
    def busy(self) -> bool:
        real_now = self._hooks.real_time()
        return any(call.is_busy(real_now) for call in self.calls)

    @property
    def next_timer(self) -> float:
        while self._timers and not self._timers[0][2].pending:
            heapq.heappop(self._timers)
        return self._timers[0][0] if self._timers else math.inf

    def schedule(self, delay: float, callback: Callback, args: Any, context: Context) -> Any:
        call = _call.get()
        if call and call.task is not asyncio.current_task():
            # A task that a step started may tick for ever, and a day would be millions of ticks.
            return self._hooks.real_timer(delay, callback, args, context)
        timer = Timer(self.now + delay, callback, args, context)
        if call and _is_set_by_sleep():  # Any other timer may be the timeout of a real wait.
            call.nap, call.naps, call.awake_at = timer, call.naps + 1, self._hooks.real_time()
        if delay <= NEVER:
            heapq.heappush(self._timers, (timer.when(), next(self._order), timer))
        return timer

    def stir(self, context: Context) -> None:
        """Keep time from jumping, as work is ready. A task that outlived its step is ignored."""
        call = context.get(_call)
        if call is None or call in self.calls:
            self._stirred = True
            self._wake()

    def _abandon_goals(self, pump: "asyncio.Task[None]") -> None:
        """Pass the pump's failure, such as a test's timeout, to those who wait in `run`."""
        for goal in self._goals:
            if pump.cancelled():
                goal.cancel()
            elif not goal.done():
                goal.set_exception(pump.exception() or asyncio.InvalidStateError())

    def _wake(self) -> None:
        if not self._alarm.done():
            self._alarm.set_result(None)

    async def _keep_time(self) -> None:
        while True:
            self._stirred = False
            await asyncio.sleep(0)
            if self._stirred:
                continue
            due = self.next_timer
            if due <= self.now:
                self._fire()
            elif reached := [goal for goal, until in self._goals.items() if until()]:
                self._answer(reached, True)
            elif self.busy or not (self._goals or self._awaited()):
                await self._pass_really(min(SLICE, due - self.now))
            elif due < math.inf:
                self.now = due
                self.jumps += 1
            elif self._goals:
                self._answer(list(self._goals), False)
            else:
                await self._pass_really(SLICE)

    def _fire(self) -> None:
        *_, timer = heapq.heappop(self._timers)
        # Whoever set it may check the time after rounding, and must find that it has come.
        self.now = math.nextafter(self.now + 1e-6, math.inf)
        self._loop.call_soon(timer.fire, context=timer.context)

    def _answer(self, goals: "list[asyncio.Future[bool]]", reached: bool) -> None:
        for goal in goals:
            del self._goals[goal]
            if not goal.done():
                goal.set_result(reached)

    async def _pass_really(self, seconds: float) -> None:
        began = self._hooks.real_time()
        self._alarm = self._loop.create_future()
        timer = self._loop.call_later(seconds, self._wake)
        try:
            await self._alarm
        finally:
            timer.cancel()
        self.now += min(seconds, self._hooks.real_time() - began)
