"""`Portal`: sagas for code that cannot await, such as Django, Flask and plain scripts."""

import asyncio
import concurrent.futures.thread  # noqa: F401  (its exit hook must come before ours)
import inspect
import os
import sys
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any, Generic, ParamSpec, Self, TypeVar

import anyio
from anyio.from_thread import BlockingPortal, start_blocking_portal

from saga.errors import DefinitionError, StoreUnavailable
from saga.runtime.invoker import running_attempt
from saga.runtime.runtime import Runtime

__all__ = ["Portal"]

P = ParamSpec("P")
R = TypeVar("R")


class Portal:
    """Keeps a runtime open on an event loop in a thread of its own, for any thread to call.

    Use it in a `with` block, or `open` it once: it closes by itself when the main thread ends.
    """

    def __init__(self, runtime: Runtime) -> None:
        if not isinstance(runtime, Runtime):
            raise DefinitionError(
                f"Portal takes a Runtime, not a {type(runtime).__name__}."
                " Write Portal(Runtime(url, sagas=[...]))."
            )
        self.runtime = runtime
        self._loop: _Loop | None = None
        self._turn = threading.Lock()

    def open(self) -> Self:
        """Open the runtime, which starts to recover at once. In a pre-fork server, fork first."""
        self._check_caller()
        with self._turn:
            if self._loop:
                raise DefinitionError(f"{self} is open already. Open it once, and share it.")
            self._loop = _Loop()  # Set first, since a recovered step may call at once.
            try:
                self._loop.open(self.runtime)
            except BaseException:
                self._loop = None
                raise
            _open.append(self)
        return self

    def call(self, fn: Callable[P, Awaitable[R]], /, *args: P.args, **kwargs: P.kwargs) -> R:
        """Do `await fn(*args, **kwargs)`. An interrupt, such as Ctrl-C, cancels that."""
        if not callable(fn):
            if inspect.iscoroutine(fn):
                fn.close()
            raise DefinitionError(
                f"Portal.call takes a function and its arguments, not a {type(fn).__name__}."
                " Write portal.call(checkout, order)."
            )
        self._check_caller()
        if (loop := self._loop) is None:
            raise DefinitionError(
                f"{self} is not open. Use it inside its `with` block, or call its open() when"
                " this process starts. It closes when the main thread ends."
            )
        return loop.run(partial(fn, *args, **kwargs))

    def close(self) -> None:
        """Close the runtime, with its grace. It does nothing unless this process opened it."""
        if self._loop is None or self._loop.pid != os.getpid():
            return
        self._check_caller()
        if running_attempt():
            raise DefinitionError(
                f"{self} cannot be closed by a step, since closing waits for steps."
                " Close it where it was opened."
            )
        with self._turn:
            if self._loop:
                try:
                    self._loop.close()
                finally:
                    self._loop = None
                    _open.remove(self)

    def __enter__(self) -> Self:
        return self.open()

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Portal({self.runtime!r})"

    def _check_caller(self) -> None:
        loop = self._loop
        if loop and loop.pid != os.getpid():
            raise DefinitionError(
                f"{self} was opened before this process was forked, and belongs to its parent."
                " Call open() only after the fork: with gunicorn, drop --preload, or move open()"
                " to the post_fork hook. With multiprocessing, use the 'spawn' method."
            )
        if loop and loop.thread == threading.get_ident():
            raise DefinitionError(
                f"{self} was used on its own event loop, which would then wait for itself."
                " In async code, write `await checkout(order)`."
            )


class _Call(Generic[R]):
    """Exists before its task does, so that an interrupt at any moment can cancel it."""

    def __init__(self, fn: Callable[[], Awaitable[R]]) -> None:
        self.outcome: Future[R] = Future()
        self._fn = fn
        self._scope: anyio.CancelScope | None = None

    def start(self) -> None:
        self._task = asyncio.create_task(self._run())  # The loop would not keep it alive.

    async def _run(self) -> None:
        if self.outcome.done():
            return
        try:
            with anyio.CancelScope() as self._scope:
                result = self._fn()
                if not inspect.isawaitable(result):
                    raise DefinitionError(
                        "Portal.call was given a plain function, which has now run and returned"
                        f" a {type(result).__name__}. Call it without the portal."
                    )
                self.outcome.set_result(await result)
                return
            self._cut_short()
        except BaseException as error:
            # Even SystemExit is this caller's alone. Left to rise, it would end the loop.
            self.outcome.set_exception(error)

    def cancel(self) -> None:
        if self._scope:
            self._scope.cancel()
        elif not self.outcome.done():
            self._cut_short()

    def _cut_short(self) -> None:
        self.outcome.set_exception(StoreUnavailable("The portal closed before this call ended."))


class _Loop:
    """One opening of a portal: its thread, and the calls in flight there."""

    def __init__(self) -> None:
        self.pid = os.getpid()
        self.thread: int | None = None
        self._calls: set[_Call[Any]] = set()
        self._serving = False
        self._tried = threading.Event()
        self._changed = threading.Condition()

    def open(self, runtime: Runtime) -> None:
        with ExitStack() as stack:
            stack.callback(self._tried.set)
            self._portal: BlockingPortal = stack.enter_context(start_blocking_portal(name="saga"))
            self.thread = self._portal.call(threading.get_ident)
            self._event_loop = self._portal.call(asyncio.get_running_loop)
            # After the runtime has closed, since its last steps may still make calls.
            stack.callback(self._end_calls)
            stack.enter_context(self._portal.wrap_async_context_manager(runtime))
            self.close = stack.pop_all().close
        self._serving = True
        self._tried.set()

    def run(self, fn: Callable[[], Awaitable[R]]) -> R:
        self._tried.wait()
        call = _Call(fn)
        try:
            with self._changed:
                if not self._serving:
                    raise StoreUnavailable("The portal has closed, so this call was not made.")
                self._calls.add(call)
            # Unlike the portal's own ways, this does not wait for the loop to answer.
            self._event_loop.call_soon_threadsafe(call.start)
            return call.outcome.result()
        finally:
            try:
                if call in self._calls and not call.outcome.done():
                    # The caller was interrupted, and may be about to close what the call is using.
                    self._portal.call(call.cancel)
                    call.outcome.exception()
            finally:
                with self._changed:
                    self._calls.discard(call)
                    self._changed.notify()

    def _end_calls(self) -> None:
        """Leave no thread waiting for a loop that has stopped."""
        with self._changed:
            self._serving = False
            calls = list(self._calls)
        for call in calls:
            self._portal.call(call.cancel)
        with self._changed:
            # Bounded, since a signal handler may be closing on top of its own thread's call.
            self._changed.wait_for(lambda: not self._calls, timeout=2)


_open: list[Portal] = []


def _close_all() -> None:
    with ExitStack() as stack:
        for portal in list(_open):
            stack.callback(portal.close)
            if (3, 12) <= sys.version_info < (3, 12, 3):
                # These start no thread now, so a step that needs one would fail its saga.
                portal.runtime.node.grace = 0


# `atexit` is too late to drain: asyncio's thread pool, which name look-ups need, is shut by then.
# This is the hook that shuts it, and the last registered runs first.
with suppress(RuntimeError):  # Imported while the interpreter is exiting.
    threading._register_atexit(_close_all)  # type: ignore[attr-defined]
