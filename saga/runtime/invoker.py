"""Calls users' steps and undos: each attempt in a task of its own, and a plain `def` in a thread.

The task comes from the loop's factory, which is where Sentry and other tracers give a task its own
scope. Its context is a copy of the one in which the runtime was opened, and never a caller's.
"""

import asyncio
import inspect
import math
import re
import sys
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from concurrent.futures import Future
from contextlib import AsyncContextDecorator, ContextDecorator
from contextvars import Context, ContextVar, copy_context
from functools import partial
from types import GeneratorType
from typing import Any, Literal, Protocol, cast

from msgspec.structs import replace

from saga.dsl import unawaited
from saga.dsl.actions import Action, is_async
from saga.dsl.context import Current, running
from saga.dsl.declare import Saga
from saga.dsl.footprint import Footprint
from saga.dsl.outcomes import Raised, Returned
from saga.dsl.steps import Invocation
from saga.errors import Cancelled, DefinitionError
from saga.exits import pass_on_exit
from saga.journal.fold import Fold
from saga.journal.journal import Journal
from saga.journal.records import Called
from saga.opaque import Opaque, often_set
from saga.runtime import django_connections
from saga.runtime.admission import Ticket, priority_of
from saga.runtime.lifecycle import Lifecycle
from saga.runtime.limiter import Entrant, Limiter, Priority
from saga.runtime.threads import Threads
from saga.values.bytecode import TAKING
from saga.values.functions import code_of, is_lambda
from saga.values.signatures import qualified_name

Interruption = Literal["timeout", "stop", "quit"]
Proceed = Callable[[], Awaitable[Any]]

INSIST_AFTER = 5.0
"""A call that swallows its cancellation is cancelled again after so many seconds."""

_NO_LOOP = re.compile("no (current|running) event loop")
_PLAIN = frozenset({type(None), bool, int, float, str, bytes, tuple, list, dict})

_attempt: "ContextVar[Attempt | None]" = ContextVar("saga.attempt", default=None)


def running_attempt() -> "Attempt | None":
    """Get the attempt that the caller is part of, unless it only outlived one."""
    attempt = _attempt.get()
    return attempt if attempt and attempt.task else None


def calling_attempt() -> "Attempt | None":
    """Get the attempt on whose behalf a saga is called."""
    if (attempt := _attempt.get()) and attempt.has_failed:
        # Such as a sibling in `asyncio.gather`. The next attempt will ask for the same work.
        raise Cancelled(
            f"A task that was begun by a failed attempt of {attempt.action.name} has called a saga."
            " That was not started, since the attempt is over."
        )
    return running_attempt()


def context_outside_steps() -> Context:
    context = copy_context()
    context.run(running.set, None)
    context.run(_attempt.set, None)
    return context


class Parent(Protocol):
    """The saga that an attempt is part of."""

    ticket: Ticket

    @property
    def journal(self) -> Journal: ...
    @property
    def fold(self) -> Fold: ...
    def wants(self, current: Current, fold: Fold) -> bool: ...
    def secrets(self, current: Current) -> set[str]: ...
    def recall(self, called: Called) -> None: ...
    def look_for_deadlock(self, *then: Callable[[], None]) -> None: ...


class Interceptor(Protocol):
    async def around(self, attempt: "Attempt", proceed: Proceed) -> Any: ...


async def _in_turn(coroutines: list[Coroutine[Any, Any, Any]]) -> None:
    try:
        for each in coroutines:
            await each
    finally:
        for each in coroutines:
            each.close()


def _gathers(fn: Any) -> bool:
    """Whether it is `lambda: asyncio.gather(...)`, which can't work in a thread."""
    code = code_of(fn)
    return bool(code and code.co_name == "<lambda>" and code.co_names[:2] == ("asyncio", "gather"))


def _is_unfinished(result: object) -> bool:
    return inspect.isawaitable(result) or isinstance(result, Future)


def _is_uncalled(result: Any, undo: Any) -> bool:
    """An undo such as `lambda: handlers.pop(name)` gives a function, and has done its work."""
    names = code.co_names if (code := code_of(undo)) else ()
    is_made = is_lambda(undo) and names[:1] == (type(result).__name__,)
    if callable(result) and (undo is type(result) or is_made):
        return True  # It has only made a command.
    is_function = inspect.isroutine(result) or isinstance(result, partial | Saga)
    return is_function and bool(code) and TAKING.isdisjoint(names)


def _is_unstarted(result: object) -> bool:
    """Whether it is an async generator, or what `contextmanager` and its async form give."""
    return inspect.isasyncgen(result) or isinstance(
        result, ContextDecorator | AsyncContextDecorator
    )


class _SentryScope:
    """Sentry sets a task factory only if asked to. Without one, all attempts would share a user."""

    async def around(self, attempt: "Attempt", proceed: Proceed) -> Any:
        with sys.modules["sentry_sdk"].isolation_scope():
            return await proceed()


class Invoker:
    """What all the attempts of a node share."""

    def __init__(self, interceptors: Sequence[Interceptor], lifecycle: Lifecycle) -> None:
        self.loop = asyncio.get_running_loop()
        self.context = context_outside_steps()
        has_sentry = hasattr(sys.modules.get("sentry_sdk"), "isolation_scope")
        self.interceptors = [*interceptors, _SentryScope()] if has_sentry else interceptors
        if django_connections.is_loaded():
            self.interceptors = [*self.interceptors, django_connections.HealthChecks()]
            self.context.run(django_connections.use_steps_thread)
        self.lifecycle = lifecycle
        self.threads = Threads()
        unawaited.listen()

    def context_for_a_body(self) -> asyncio.Task[Context]:
        """A body has no task. Under a task factory, it gets the context of a new task."""

        async def capture() -> Context:
            return copy_context()

        return self.loop.create_task(capture(), context=self.context.copy())


@often_set
class Attempt(Opaque):
    """One call of a step or an undo. Its function sees only `current`."""

    _invoker: Invoker
    current: Current
    action: Action
    _prepare: Callable[[], Invocation]
    sees_through: bool
    parent: Parent
    call: Invocation = cast(Any, None)
    task: "asyncio.Task[Any] | None" = None
    """Set while the call is under way. The event loop would not keep it alive."""
    in_thread: bool = False
    sagas_called: int = 0
    sagas_awaited: int = 0
    lookalikes: dict[str, list[Called]] | None = None
    steady_values: set[str] | None = None
    """These two are worked out once, for all the sagas that it calls."""
    has_failed: bool = False
    is_unwanted: bool = False
    """Its node has let go of it, so a thread that has yet to get its connection should stop."""
    connection_limiter: Limiter | None = None
    """Set once its thread has taken a place there, to connect to Django's database."""
    places_awaited: int = 0
    own_place: Limiter | None = None
    _inner_places: dict[Entrant, Limiter] | None = None
    """These three are for the calls that its code makes of functions with a `limit`."""
    _lenders: Sequence[Limiter] = ()
    _timer: asyncio.TimerHandle | None = None
    _due: float = math.inf
    _reason: Interruption = "timeout"
    _cancelled: bool = False

    @property
    def fold(self) -> Fold:
        return self.parent.fold

    @property
    def saga_id(self) -> str:
        """Of the log that it is written to. In a reversal, `current` has the original's id."""
        return self.parent.ticket.saga_id

    @property
    def address(self) -> str:
        """What the sagas that it calls know it by."""
        return f"{self.saga_id}#{self.current.part}"

    @property
    def priority(self) -> Priority:
        return priority_of(self.fold, self.current.undo)

    @property
    def holds_others_up(self) -> bool:
        """Whether others may wait for a lock of its saga, or of one that awaits that."""
        bids, head = self.fold.bids, self.fold.head
        return bool((bids and bids.is_contended) or (head and head.under_lock))

    @property
    def places(self) -> dict[Entrant, Limiter]:
        return self.parent.ticket.places_of(self.current.position) | (self._inner_places or {})

    @property
    def is_legacy(self) -> bool:
        return self.current.footprint.legacy

    @property
    def interrupted(self) -> Interruption | None:
        """Why it was cancelled, if it was."""
        if self._invoker.lifecycle.dying:
            return "quit"
        return self._reason if self._cancelled else None

    async def run(self) -> Returned | Raised:
        """Make the call, in the current task."""
        invoker = self._invoker
        self.task = asyncio.current_task(invoker.loop)
        running.set(self.current)
        _attempt.set(self)
        if self.action.timeout is not None:
            self.interrupt_in(self.action.timeout, "timeout")
        try:
            self.call = self._prepare()
            proceed: Proceed = self._invoke
            for interceptor in invoker.interceptors:
                proceed = partial(interceptor.around, self, proceed)
            return Returned(await proceed())
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            if asyncio.current_task(invoker.loop) is not self.task:
                raise  # the collector is closing this coroutine
            pass_on_exit(error)
            # Its own SystemExit or a stray CancelledError is no more than this attempt's failure.
            self.has_failed = True
            return Raised(error)
        finally:
            if self._timer:
                self._timer.cancel()
                self._timer = None  # Its context leads back here.
            if self.sagas_awaited:
                self._lend(-1)
            self.task = None

    def interrupt_in(self, seconds: float, reason: Interruption) -> None:
        """Cancel the call then, unless that is to happen sooner. A thread is never cancelled."""
        self.is_unwanted |= reason == "quit"
        due = self._invoker.loop.time() + seconds
        if self.task and due < self._due and not self._cancelled:
            self._due, self._reason = due, reason
            self._set_timer(seconds)

    def write_off(self) -> None:
        """Count an error that it raises from now on as the shutdown's doing, and not its own."""
        self._reason, self._cancelled, self.is_unwanted = "quit", True, True

    def abandon(self) -> None:
        """Stop waiting for it. A thread runs on, and what it returns is dropped."""
        self.write_off()
        if self.task:
            self.task.cancel()

    def waits_for_sagas(self, change: int) -> None:
        before, self.sagas_awaited = self.sagas_awaited, self.sagas_awaited + change
        if self.task and bool(before) != bool(self.sagas_awaited):
            self._lend(change)

    def hold(self, entrant: Entrant, limiter: Limiter) -> None:
        """Learn of a place that its code has taken. That too is lent while it awaits a saga."""
        self._inner_places = self._inner_places or {}
        self._inner_places[entrant] = limiter
        if self.task and self.sagas_awaited:
            self._lenders = [*self._lenders, limiter]
            limiter.lend(1)

    def let_go(self, entrant: Entrant) -> None:
        limiter = self._inner_places.pop(entrant, None) if self._inner_places else None
        if limiter and self.task and self.sagas_awaited:
            self._lenders = lenders = [*self._lenders]
            lenders.remove(limiter)
            limiter.lend(-1)

    async def regain_places(self) -> None:
        """Queue, ahead of all others, for those that it gave up while a child was stuck."""
        for entrant, limiter in self.places.items():
            while limiter.is_aside(entrant) and not limiter.enter(entrant, "undo", -math.inf):
                await asyncio.sleep(0.1)

    def repeat(self) -> "Attempt":
        """Make a stray copy of it, as a network might."""
        current = replace(self.current, is_repeat=True, footprint=Footprint())
        return Attempt(
            self._invoker, current, self.action, self._prepare, self.sees_through, self.parent
        )

    async def _invoke(self) -> Any:
        call, action = self.call, self.action
        if self._invoker.interceptors:  # They may have read it, and are no service.
            self.current.footprint.read_key, self.current.footprint.loose_keys = False, 0
        if call.fn is action.wrapper:
            result = await action.wrapped(*call.args, **call.kwargs)
        else:
            self.current.footprint.own_action = action.identity
            if is_async(call.fn):
                result = await call.fn(*call.args, **call.kwargs)
            elif _gathers(call.fn):
                result = call.fn(*call.args, **call.kwargs)
            else:
                result = await self._in_a_thread(partial(call.fn, *call.args, **call.kwargs))
        while type(result) not in _PLAIN and _is_unfinished(result):
            result = await (asyncio.wrap_future(result) if isinstance(result, Future) else result)
        if self.current.undo:
            if type(result) in (list, tuple, GeneratorType, map):  # as `[undo(x) for x in xs]`
                await _in_turn([*filter(inspect.iscoroutine, result := [*result])])
                # as from `asyncio.gather(..., return_exceptions=True)`
                errors = [each for each in result if isinstance(each, Exception)]
                if errors and not self.is_legacy:
                    raise errors[0]
            elif result is not None and _is_uncalled(result, call.fn) and not self.is_legacy:
                raise DefinitionError(
                    f"The undo {action.name} returned the function {qualified_name(result)}, and"
                    " did not call it. Add the parentheses and its arguments."
                )
            elif result is not None and _is_unstarted(result) and not self.is_legacy:
                raise DefinitionError(
                    f"The undo {action.name} has a `yield`, so none of its code has run. Make it an"
                    " ordinary `async def`."
                )
            result = None  # which lets go of any other coroutine in it
        if self.current.footprint.dropped and not self.current.footprint.legacy:
            raise unawaited.never_awaited(action.name, self.current)
        return result

    async def _in_a_thread(self, call: Callable[[], Any]) -> Any:
        if django_connections.is_loaded():
            call = partial(django_connections.as_a_request, call, self)
        self.in_thread = True
        try:
            return await self._invoker.threads.call(call)
        except RuntimeError as error:
            if self.is_legacy or not _NO_LOOP.search(str(error)):
                raise
            raise DefinitionError(
                f"{self.action.name} needs the event loop, but a plain `def` or a lambda is called"
                " in a thread. Make it an `async def`."
            ) from error
        finally:
            self.in_thread = False
            if self._timer:  # it may have gone off unheard, and an awaitable may follow
                self._set_timer(max(0, self._due - self._invoker.loop.time()))

    def _lend(self, places: int) -> None:
        if places > 0:
            self._lenders = [*self.places.values()]
            if self.connection_limiter:
                self._lenders = [*self._lenders, self.connection_limiter]
        for limiter in self._lenders:
            limiter.lend(places)

    def _set_timer(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._invoker.loop.call_later(seconds, self._interrupt)

    def _interrupt(self) -> None:
        if self.task and not self.in_thread:
            self._cancelled = True
            self.task.cancel()
            self._set_timer(INSIST_AFTER)
