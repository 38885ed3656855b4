"""One call of a user's step or undo: its context, its thread and its interruption."""

import asyncio
import inspect
import math
import types
from collections.abc import Awaitable, Callable, Generator, Sequence
from contextlib import suppress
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
    from saga.runtime.jobs.calls import CallJob
    from saga.runtime.observe import Observer

Interruption = Literal["timeout", "stop", "quit"]

_GIVEN: Any = None  # stands for no default, which a field cannot lack after those of Current
_PLAIN = frozenset({type(None), bool, int, float, str, bytes, tuple, list, dict})

INSIST_AFTER = 5.0
"""A call that swallows its cancellation is cancelled again after so many seconds."""


class Attempt(Current):
    """It runs in its executor's own task, since a task for each would cost more than the rest."""

    _job: "CallJob[Any]" = _GIVEN
    call: Invocation = _GIVEN
    _gate: "Gate | None" = None
    _task: "asyncio.Task[Any]" = _GIVEN
    over: bool = False
    in_thread: bool = False
    sagas_called: int = 0
    _children: int = 0
    _lenders: "tuple[Gate, ...]" = ()
    _timer: asyncio.TimerHandle | None = None
    _due: float = math.inf
    _reason: Interruption = "timeout"
    _cancels: int = 0

    @property
    def executor(self) -> "Executor":
        return self._job.executor

    @property
    def name(self) -> str:
        return self._job.action.name

    @property
    def interrupted(self) -> Interruption | None:
        """Why it was cancelled, if it was."""
        return self._reason if self._cancels else None

    def again(self, call: Invocation) -> "Attempt":
        """Make a stray copy of it, as a network might, to be run by the current task."""
        task = asyncio.current_task() or self._task
        place = (self.saga_id, self.position, self.caller)
        return Attempt(*place, self.attempt, self.undo, True, self._job, call, None, task)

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

    @types.coroutine
    def run(self) -> Generator[Any, Any, Returned | Raised]:
        """Await the call in a context of its own, so that one step's variables reach no other."""
        node = self._job.executor.node
        context = node.context.copy()
        context.run(running.set, self)
        coroutine = self._observed(node.observers) if node.observers else self._invoke()
        resume: Callable[[Any], Any] = coroutine.send
        value: Any = None
        outcome: Returned | Raised
        try:
            while True:
                waited_for = context.run(resume, value)
                try:
                    resume, value = coroutine.send, (yield waited_for)
                except BaseException as error:
                    resume, value = coroutine.throw, error
        except StopIteration as end:
            outcome = Returned(end.value)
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
            yield from _absorb_cancellation(self._task).__await__()
        return outcome

    async def _observed(self, observers: "Sequence[Observer]") -> Any:
        proceed: Callable[[], Awaitable[Any]] = self._invoke
        for observer in observers:
            proceed = partial(observer.around, self, proceed)
        return await proceed()

    async def _invoke(self) -> Any:
        call, action = self.call, self._job.action
        if call.fn is action.wrapper:
            result = await action.wrapped(*call.args, **call.kwargs)
        elif is_async(call.fn):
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
        if places > 0:
            self._lenders = tuple(filter(None, (self._gate, self.executor.gate)))
        for gate in self._lenders:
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


async def _absorb_cancellation(task: "asyncio.Task[Any]") -> None:
    """Keep a cancellation that was meant for the call from hitting what the task does next."""
    while task.uncancel():
        pass
    with suppress(asyncio.CancelledError):
        await asyncio.sleep(0)
