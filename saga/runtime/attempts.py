"""One call of a user's step or undo: its context, its thread and its interruption."""

import asyncio
import inspect
import math
import types
from collections.abc import Callable, Coroutine, Generator
from contextlib import suppress
from contextvars import Context
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

import anyio.to_thread

from saga.dsl.actions import is_async
from saga.dsl.context import Current, running
from saga.dsl.outcomes import Raised, Returned
from saga.dsl.steps import Invocation

if TYPE_CHECKING:
    from saga.runtime.gates import Gate
    from saga.runtime.jobs.calls import CallJob

Interruption = Literal["timeout", "stop", "quit"]

_PLAIN = frozenset({type(None), bool, int, float, str, bytes, tuple, list, dict})

INSIST_AFTER = 5.0
"""A call that swallows its cancellation is cancelled again after so many seconds."""


class Attempt(Current):
    """It runs in its executor's own task, since a task for each would cost more than the rest."""

    in_thread = False
    sagas_called = 0
    _due = math.inf
    _reason: Interruption = "timeout"
    _cancels = 0

    def __init__(self, job: "CallJob[Any]", call: Invocation, gate: "Gate | None") -> None:
        executor = self.executor = job.executor
        self.saga_id = executor.id
        self.position = job.position
        self.caller = executor.head.caller
        self.attempt = job.attempts
        self.undo = job.is_undo
        self.is_repeat = job.called
        self.name = job.action.name
        self.call = call
        self.gate, self._saga_gate = gate, executor.gate
        self.over = False
        self._job, self._task = job, job.task
        self._timer: asyncio.TimerHandle | None = None
        self._children = 0

    @property
    def interrupted(self) -> Interruption | None:
        """Why it was cancelled, if it was."""
        return self._reason if self._cancels else None

    def again(self, call: Invocation) -> "Attempt":
        """Make a stray copy of it, as a network might, to be run by the current task."""
        stray = Attempt(self._job, call, None)
        stray.attempt, stray._task = self.attempt, asyncio.current_task() or self._task
        return stray

    def interrupt_in(self, seconds: float, reason: Interruption) -> None:
        """Cancel the call then, unless that is to happen sooner. A thread is never cancelled."""
        loop = self.executor.loop
        due = loop.time() + seconds
        if due < self._due and not self._cancels:
            self._due, self._reason = due, reason
            self._set_timer(seconds)

    def write_off(self) -> None:
        """Count an error that it raises from now on as the shutdown's doing, and not its own."""
        self._reason = "quit"
        self._cancels += 1

    def leave_to_the_next(self, saga_id: str, cancel: Callable[[], None]) -> None:
        """Let a saga that it called go on, unless no further attempt comes to join it."""
        self._job.orphans = self._job.orphans or {}
        self._job.orphans.setdefault(saga_id, cancel)

    def waits_for_sagas(self, change: int) -> None:
        before, self._children = self._children, self._children + change
        if not self.over and bool(before) != bool(self._children):
            self._lend(change)

    async def run(self) -> Returned | Raised:
        node = self.executor.node
        context = node.context.copy()
        context.run(running.set, self)
        proceed: Callable[[], Coroutine[Any, Any, Any]] = self._invoke
        for observer in node.observers:
            proceed = partial(observer.around, self, proceed)
        outcome: Returned | Raised
        try:
            outcome = Returned(await _within(context, proceed()))
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            if asyncio.current_task(node.loop) is not self._task:
                raise  # the collector is closing this coroutine
            # Even SystemExit or a stray CancelledError is no more than this attempt's failure.
            outcome = Raised(error)
        finally:
            if self._timer:
                self._timer.cancel()
            if self._children:
                self._lend(-1)
            self.over = True
        if self._task.cancelling():
            await _absorb_cancellation(self._task)
        return outcome

    async def _invoke(self) -> Any:
        call = self.call
        if is_async(call.fn):
            result = await call.fn(*call.args, **call.kwargs)
        else:
            result = await self._in_a_thread(partial(call.fn, *call.args, **call.kwargs))
        while type(result) not in _PLAIN and inspect.isawaitable(result):
            result = await result
        return result

    async def _in_a_thread(self, call: Callable[[], Any]) -> Any:
        self.in_thread = True
        try:
            return await anyio.to_thread.run_sync(call, limiter=self.executor.node.threads)
        finally:
            self.in_thread = False
            if self._timer:  # it may have gone off unheard, and an awaitable may follow
                self._set_timer(max(0, self._due - self.executor.loop.time()))

    def _lend(self, places: int) -> None:
        for gate in filter(None, (self.gate, self._saga_gate)):
            gate.lend(places)

    def _set_timer(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self.executor.loop.call_later(seconds, self._interrupt)

    def _interrupt(self) -> None:
        if not self.in_thread:
            self._cancels += 1
            self._task.cancel()
            self._set_timer(INSIST_AFTER)


@types.coroutine
def _within(context: Context, coroutine: Coroutine[Any, Any, Any]) -> Generator[Any, Any, Any]:
    """Await a coroutine in a context of its own, so that one step's variables reach no other."""
    resume: Callable[[Any], Any] = coroutine.send
    value: Any = None
    while True:
        try:
            waited_for = context.run(resume, value)
        except StopIteration as end:
            return end.value
        try:
            resume, value = coroutine.send, (yield waited_for)
        except BaseException as error:
            resume, value = coroutine.throw, error


async def _absorb_cancellation(task: "asyncio.Task[Any]") -> None:
    """Keep a cancellation that was meant for the call from hitting what the task does next."""
    while task.uncancel():
        pass
    with suppress(asyncio.CancelledError):
        await asyncio.sleep(0)
