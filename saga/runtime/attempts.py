"""One call of a user's step or undo: its context, its thread and its interruption."""

import asyncio
import inspect
import math
import types
from collections.abc import Awaitable, Callable, Coroutine, Generator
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
    from saga.runtime.executor import Executor
    from saga.runtime.gates import Gate

Interruption = Literal["timeout", "stop", "quit"]

INSIST_AFTER = 5.0
"""A call that swallows its cancellation is cancelled again after so many seconds."""


class Attempt(Current):
    """It runs in its executor's own task, since a task for each would cost more than the rest."""

    gate: "Gate | None" = None
    in_thread = False
    over = False
    sagas_called = 0
    _timer: asyncio.TimerHandle | None = None
    _due = math.inf
    _reason: Interruption = "timeout"
    _cancels = 0
    _children = 0

    def __init__(self, executor: "Executor", position: str, name: str, call: Invocation) -> None:
        self.saga_id = executor.id
        self.position = position
        self.caller = executor.head.caller
        self.executor = executor
        self.name = name
        self.call = call
        self._task = asyncio.current_task(executor.loop)

    @property
    def interrupted(self) -> Interruption | None:
        """Why it was cancelled, if it was."""
        return self._reason if self._cancels else None

    def interrupt_in(self, seconds: float, reason: Interruption) -> None:
        """Cancel the call then, unless that is to happen sooner. A thread is never cancelled."""
        loop = self.executor.loop
        due = loop.time() + seconds
        if due < self._due and not self._cancels:
            self._due, self._reason = due, reason
            self._set_timer(seconds)

    def waits_for_sagas(self, change: int) -> None:
        before, self._children = self._children, self._children + change
        if self.gate and not self.over and bool(before) != bool(self._children):
            self.gate.lend(change)

    async def run(self) -> Returned | Raised:
        node, task = self.executor.node, self._task
        assert task is not None
        context = node.context.copy()
        context.run(running.set, self)
        proceed: Callable[[], Coroutine[Any, Any, Any]] = self._invoke
        for observer in node.observers:
            proceed = partial(observer.around, self, proceed)
        outcome: Returned | Raised
        try:
            outcome = Returned(await _within(context, proceed()))
        except (KeyboardInterrupt, GeneratorExit):
            raise
        except BaseException as error:
            # Even SystemExit or a stray CancelledError is no more than this attempt's failure.
            outcome = Raised(error)
        finally:
            if self._timer:
                self._timer.cancel()
            if self._children and self.gate:
                self.gate.lend(-1)
            self.over = True
        if task.cancelling():
            await _absorb_cancellation(task)
        return outcome

    async def _invoke(self) -> Any:
        fn, args, kwargs = self.call
        if is_async(fn):
            result = await fn(*args, **kwargs)
        else:
            self.in_thread = True
            try:
                threads = self.executor.node.threads
                result = await anyio.to_thread.run_sync(
                    partial(fn, *args, **kwargs), limiter=threads
                )
            finally:
                self.in_thread = False
            if self._timer:
                self._set_timer(max(0, self._due - self.executor.loop.time()))
        while result is not None and inspect.isawaitable(result):
            result = await result
        return result

    def _set_timer(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self.executor.loop.call_later(seconds, self._interrupt)

    def _interrupt(self) -> None:
        if self._task and not self.in_thread:
            self._cancels += 1
            self._task.cancel()
            self._set_timer(INSIST_AFTER)


@types.coroutine
def _within(context: Context, coroutine: Awaitable[Any]) -> Generator[Any, Any, Any]:
    """Await a coroutine in a context of its own, so that one step's variables reach no other."""
    steps = coroutine.__await__()
    resume: Callable[[Any], Any] = steps.send
    value: Any = None
    while True:
        try:
            waited_for = context.run(resume, value)
        except StopIteration as end:
            return end.value
        try:
            resume, value = steps.send, (yield waited_for)
        except BaseException as error:
            resume, value = steps.throw, error


async def _absorb_cancellation(task: "asyncio.Task[Any]") -> None:
    """Keep a cancellation that was meant for the call from hitting what the task does next."""
    while task.uncancel():
        pass
    with suppress(asyncio.CancelledError):
        await asyncio.sleep(0)
