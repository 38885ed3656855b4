"""Drives a body's coroutine by hand, with the event loop hidden from it.

A body may await only requests, which the journal can answer again after a crash. While it runs,
asyncio's running loop is a trap, so anything else fails on the spot. The hooks that do this are
private to asyncio, and are used in this file alone.

The loop is not told of the body's async generators either. It would close one whenever that was
collected, in a task of its own, where the generator's `finally` would run outside the saga.
"""

import gc
import inspect
import sys
from asyncio import (
    AbstractEventLoop,
    CancelledError,
    _get_running_loop,
    _set_running_loop,
    current_task,
)
from collections.abc import Callable, Coroutine, Generator, Iterable, Iterator
from contextlib import AsyncExitStack
from contextvars import Context
from inspect import CO_ASYNC_GENERATOR, CO_COROUTINE
from itertools import islice
from pathlib import Path
from traceback import walk_stack, walk_tb
from types import AsyncGeneratorType, FrameType
from typing import Any, Generic, TypeVar, cast

from saga.dsl import cleanup
from saga.dsl.outcomes import Raised, Returned
from saga.errors import DefinitionError
from saga.exits import pass_on_exit
from saga.opaque import Opaque
from saga.values.deferred import excuse_held_steps, running_body

T = TypeVar("T")
R_co = TypeVar("R_co", covariant=True)

_ASYNC = CO_COROUTINE | CO_ASYNC_GENERATOR
_LOOP_LIBRARIES = ("asyncio", "anyio", "sniffio")
_FIXES = {
    "sleep": "Use `await sleep(...)` from saga",
    "gather": "Use `await together(...)` from saga",
    "create_task": "Use `await together(...)` from saga",
    "ensure_future": "Use `await together(...)` from saga",
    "timeout": "Use `step(...).timeout(...)` or the saga's deadline",
    "wait_for": "Use `step(...).timeout(...)` or the saga's deadline",
    "_contextmanagermixin": "In place of a lock or a semaphore, use saga's `lock` or `limit=`",
}


class Misuse(BaseException):
    """A mistake in a body. Not an Exception, so that the body's own handlers cannot hide it."""


class _Trap:
    def __getattr__(self, name: str) -> Any:
        raise Misuse

    def __hash__(self) -> int:
        # anyio, and so httpx, reads no attribute of the loop. It asks for the current task, which
        # asyncio finds by hashing the loop. Logging asks for the task too, and is allowed to.
        callers = islice(walk_stack(sys._getframe(1)), 2)
        if any(_package(frame) in ("anyio", "sniffio") for frame, _ in callers):
            raise Misuse
        return 0


class _TaskView(_Trap):
    """The task as a body sees it. A log filter may look at it, but nothing may act on it."""

    def __init__(self) -> None:
        self._task = current_task()

    def __getattr__(self, name: str) -> Any:
        if name in ("cancel", "uncancel") or _package(sys._getframe(1)) in _LOOP_LIBRARIES:
            raise Misuse
        return getattr(self._task, name)


TRAP: Any = _Trap()

if sys.version_info >= (3, 14):
    from asyncio.tasks import _swap_current_task  # type: ignore[attr-defined]

    def _run_in(context: Context, fn: Callable[..., T], /, *args: Any) -> T:
        """From Python 3.14 the current task is kept by thread, so it must be hidden as well."""
        task = _swap_current_task(TRAP, _TaskView())
        try:
            return context.run(fn, *args)
        finally:
            _swap_current_task(TRAP, task)

else:
    _run_in = Context.run

_run_unwatched = _run_in


def watch_bodies(watch: Callable[..., Any]) -> None:
    """From now on, run each stretch of a body as `watch(fn, *args)`. Only tests pay for this."""
    global _run_in
    _run_in = lambda context, *call: _run_unwatched(context, watch, *call)  # type: ignore[assignment]  # noqa: E731


current_loop = _get_running_loop
"""Gives the running loop, or in a body the trap. Before Python 3.12 it costs a system call."""


def in_body() -> bool:
    return _get_running_loop() is TRAP


def _pass_on_exit_of_body(handled: BaseException) -> None:
    """A body that a signal handler's exit is unwinding takes no step, since a replay would not."""
    # The whole event loop may be running inside an `except` block, which is no concern of a body's.
    if handled.__traceback__ and handled.__traceback__.tb_frame.f_code.co_flags & _ASYNC:
        pass_on_exit(handled)


def _no_value(otherwise: Callable[..., Any]) -> Any:
    """Make a method of a request that only a body which forgot its `await` would call."""

    def method(self: object, *other: object) -> Any:
        is_ours = _package(sys._getframe(1)) in ("saga", "logging")
        if is_ours or not running_body.get() or any(isinstance(it, Request) for it in other):
            return otherwise(self, *other)
        raise Misuse(
            f"{self!r} is used as a value, but was never awaited. Put `await` before it. To ask"
            " whether a variable holds one, write `is not None`."
        )

    return method


class Request(Generic[R_co]):
    """Something that a body awaits."""

    __slots__ = ()
    __bool__ = _no_value(lambda _: True)
    __str__ = __format__ = _no_value(lambda self, *_: repr(self))
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _no_value(lambda *_: NotImplemented)
    __hash__ = object.__hash__

    def __await__(self) -> Generator[Any, Any, R_co]:
        if (handled := sys.exception()) is not None:
            _pass_on_exit_of_body(handled)
        try:
            reply: R_co = yield self
        except RuntimeError:
            if in_body():
                raise
            # The request was yielded to an asyncio task, which raises on anything but a future.
            raise DefinitionError(
                f"{self} was awaited outside the body of a saga. Await it in a @saga function,"
                " or in a coroutine that one awaits; a step or an undo cannot."
            ) from None
        return reply


class Body(Opaque):
    """A saga's or a branch's coroutine, and its context variables, which no other saga sees."""

    name: str
    _coroutine: Coroutine[Any, Any, Any]
    context: Context
    loop: AbstractEventLoop
    generators: tuple["AsyncGeneratorType[Any, Any]", ...] = ()
    """The async generators that it has begun, and that may not have ended."""

    def resume(self, reply: Returned | Raised) -> Request[Any] | Returned | Raised:
        """Run to the next request, or to the end. A misuse is raised as a DefinitionError."""
        hooks = sys.get_asyncgen_hooks()
        sys.set_asyncgen_hooks(self.adopt, _run_nothing)
        _set_running_loop(TRAP)
        try:
            if type(reply) is Returned:
                request = _run_in(self.context, self._coroutine.send, reply.value)
            else:
                self.context.run(excuse_held_steps)
                request = _run_in(self.context, self._coroutine.throw, reply.error)
        except StopIteration as end:
            return Returned(end.value)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            if isinstance(reply, Raised) and error is reply.error:
                # Our frames hold the reply, so with them the run would wait for the collector.
                while (top := error.__traceback__) and not top.tb_frame.f_code.co_flags & _ASYNC:
                    error.__traceback__ = top.tb_next
                return reply
            pass_on_exit(error)
            frames = list(walk_tb(error.__traceback__))[1:]
            if isinstance(error, Misuse) or _through_loop_library(frames):
                told = str(error) if isinstance(error, Misuse) else ""
                raise self._mistake(frames, told) from None
            return Raised(error)
        finally:
            _set_running_loop(self.loop)
            sys.set_asyncgen_hooks(*hooks)
        if isinstance(request, Request):
            return request
        if getattr(request, "_asyncio_future_blocking", False):
            # Awaiting a future sets this flag, and only a task clears it. If it stayed set, the
            # future would raise in the next task that awaits it.
            request._asyncio_future_blocking = False
        raise self.mistake("")

    def adopt(self, *generators: Any) -> None:
        """One that begins inside another goes before it, so that the outer may close it."""
        known = [each for each in self.generators if each.ag_frame]
        at = next((at for at, each in enumerate(known) if each.ag_running), len(known))
        self.generators = (*known[:at], *generators, *known[at:])

    def close_generators(self) -> None:
        """Have the body, which has ended, go on to close its generators, the last first."""
        self._coroutine = _closing(self.generators)

    def is_cleaning_up(self) -> bool:
        return bool(self.cleanup_level())

    def cleanup_level(self) -> cleanup.Level:
        return cleanup.level_of(self._coroutine)

    def stop(self) -> Raised:
        return Raised(cleanup.stop_for(self._coroutine))

    def mistake(self, message: str) -> DefinitionError:
        """Make an error that names the line at which the body waits."""
        return self._mistake(((frame, frame.f_lineno) for frame in self.frames()), message)

    def frames(self) -> list[FrameType]:
        """Give the coroutine's frame, and then that of each helper that it waits in."""
        frames, coroutine = [], cast(Any, self._coroutine)
        while frame := getattr(coroutine, "cr_frame", None):
            frames.append(frame)
            coroutine = coroutine.cr_await
        return frames

    def objects(self) -> Iterator[object]:
        """Yield what it holds as it waits, such as the first half of an expression."""
        coroutine: Any = self._coroutine
        while hasattr(coroutine, "cr_await"):
            yield from gc.get_referents(coroutine)
            coroutine = coroutine.cr_await

    def close(self) -> None:
        """Drop the body now, so that the collector never runs its `finally` somewhere else."""
        if self._coroutine.cr_frame is None and not self.generators:  # type: ignore[attr-defined]
            return
        self.context.run(excuse_held_steps)
        loop, hooks = _get_running_loop(), sys.get_asyncgen_hooks()
        sys.set_asyncgen_hooks(self.adopt, _run_nothing)
        _set_running_loop(TRAP)
        try:
            self._drop(self._coroutine)
            # A generator can be freed without running, but a coroutine that it waits for cannot.
            for waited_for in [each.ag_await for each in self.generators]:
                if hasattr(waited_for, "close"):
                    self._drop(waited_for)
            self.generators = ()
        finally:
            _set_running_loop(loop)
            sys.set_asyncgen_hooks(*hooks)

    def _drop(self, coroutine: Any) -> None:
        for _ in range(100):  # A `finally` that awaits makes `close` raise, so try again.
            # Helpers go first, or the body could catch what closing one of them raises.
            if inspect.iscoroutine(helper := getattr(coroutine, "cr_await", None)):
                self._drop(helper)
            try:
                _run_in(self.context, coroutine.close)
            except (Exception, Misuse, cleanup.Stop, CancelledError, SystemExit) as error:
                pass_on_exit(error)
            else:
                return

    def _mistake(self, frames: Iterable[tuple[FrameType, int]], message: str) -> DefinitionError:
        place, called, file = "", None, None
        for frame, line in frames:
            if _package(frame) == "saga":
                continue
            file = file or frame.f_code.co_filename
            if frame.f_code.co_filename == file and _package(frame) not in _LOOP_LIBRARIES:
                place, called = f" ({Path(file).name}:{line})", None
            else:
                called = called or frame
        if message:
            return DefinitionError(f"{self.name}{place}: {message}")
        what = f"{_package(called)}.{called.f_code.co_qualname}" if called else "the event loop"
        what = what.removesuffix(".__aenter__")
        known = what.partition(".")[0] in _LOOP_LIBRARIES
        fix = _FIXES.get(what.rpartition(".")[2].lower()) if known else None
        fix = "Give the step `.retry(...)`" if what.startswith("tenacity.") else fix
        return DefinitionError(
            f"{self.name}{place} uses {what}, which the journal cannot replay. "
            + (f"{fix}, or move the call into a step." if fix else "Move the call into a step.")
        )


async def _closing(generators: Iterable[Any]) -> None:
    async with AsyncExitStack() as stack:
        for generator in generators:
            stack.push_async_callback(generator.aclose)


def _run_nothing(generator: object) -> None:
    """Let an unfinished async generator be freed as it is."""


def _package(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


def _through_loop_library(frames: list[tuple[FrameType, int]]) -> bool:
    """asyncio or anyio may find no task and raise its own error, before it touches the trap."""
    return any(_package(frame) in _LOOP_LIBRARIES for frame, _ in frames)
