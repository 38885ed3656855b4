"""The threads in which plain `def` steps and undos are called.

They are anyio's, so that a step can reach the loop by `anyio.from_thread`. But handing a call to
anyio costs more than all else that is done for a step. So a thread that has made one call waits a
while for another, and the calls that have ended wake the loop once between them.
"""

import asyncio
import math
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context, copy_context
from queue import Empty, SimpleQueue
from typing import Any

import anyio

from saga.dsl.outcomes import Raised, Returned

LINGER = 1.0
"""A thread goes back to anyio once it has had no call for so many seconds."""


class _Answer(asyncio.Future[None]):
    outcome: Returned | Raised

    def take(self) -> Any:
        """Keep nothing: a coroutine in the result shows as never awaited only once it is freed."""
        try:
            if isinstance(self.outcome, Raised):
                raise self.outcome.error
            return self.outcome.value
        finally:
            del self.outcome

    def cancel(self, msg: object = None) -> bool:
        """A thread cannot be stopped, so a task that waits for it is cancelled once it ends."""
        return False


_Job = tuple[_Answer, Context, Callable[[], Any]]


class Threads:
    """No call waits for another: there are as many threads as calls."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._idle: deque[None] = deque()
        """A token for each waiting thread that no job is meant for. Taking one is atomic."""
        self._ended: deque[_Answer] = deque()
        self._is_told = False
        self._linger = LINGER
        self._hosts: dict[asyncio.Task[None], list[_Job]] = {}
        """The task that borrows each thread, and its first job until that has begun."""

    async def call(self, fn: Callable[[], Any]) -> Any:
        """Call it in a copy of this context."""
        answer = _Answer(loop=self._loop)
        job = answer, copy_context(), fn
        try:
            self._idle.pop()
        except IndexError:
            host = self._loop.create_task(self._host(first := [job]), context=Context())
            self._hosts[host] = first
            host.add_done_callback(self._host_left)
        else:
            self._jobs.put(job)
        await answer
        return answer.take()

    def close(self) -> None:
        """Let each thread go as soon as it is free."""
        self._linger = 0
        with suppress(IndexError):
            while True:
                self._jobs.put(self._idle.pop())
        for host in self._hosts:
            host.cancel()

    async def _host(self, first: list[_Job]) -> None:
        limiter = anyio.CapacityLimiter(math.inf)
        await anyio.to_thread.run_sync(self._serve, first, abandon_on_cancel=True, limiter=limiter)

    def _host_left(self, host: asyncio.Task[None]) -> None:
        """Fail its job if that has not begun, as when the system has no thread to give."""
        error = None if host.cancelled() else host.exception()
        if job := _take(self._hosts.pop(host)):
            job[0].outcome = Raised(error or asyncio.CancelledError())
            job[0].set_result(None)

    def _serve(self, first: list[_Job]) -> None:
        goes_on = self._run(_take(first))
        while goes_on:
            goes_on = self._run(self._next())

    def _next(self) -> _Job | None:
        while True:
            try:
                return self._jobs.get(timeout=self._linger)
            except Empty:
                with suppress(IndexError):  # With no token left, a job is on its way.
                    return self._idle.pop()

    def _run(self, job: _Job | None) -> bool:
        if job is None:
            return False
        answer, context, fn = job
        try:
            answer.outcome = Returned(context.run(fn))
        except BaseException as error:
            answer.outcome = Raised(error)
        self._idle.append(None)
        self._ended.append(answer)
        if not self._is_told:
            self._is_told = True
            with suppress(RuntimeError):  # The loop has closed, so nobody is waiting.
                self._loop.call_soon_threadsafe(self._deliver)
        return True

    def _deliver(self) -> None:
        self._is_told = False
        while self._ended:
            self._ended.popleft().set_result(None)


def _take(first: list[_Job]) -> _Job | None:
    """Of the thread and the loop, only one gets it."""
    with suppress(IndexError):
        return first.pop()
    return None
