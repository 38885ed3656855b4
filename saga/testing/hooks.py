"""Gives some of a loop's tasks a time of their own, and leaves the others alone.

The loop is the test's, since its sockets and locks work on no other. It may also carry another
runtime, a server and the test's own timeouts, none of which may see a day go by. So its methods are
shadowed on the instance, and each call goes by the context that it is made in.
"""

import asyncio
from collections.abc import Callable
from contextvars import Context, ContextVar, copy_context
from typing import Any, Protocol

Callback = Callable[..., object]

_SHADOWED = ("time", "call_at", "call_later", "call_soon", "create_task")


class Timeline(Protocol):
    now: float

    def schedule(self, delay: float, callback: Callback, args: Any, context: Context) -> Any:
        """Set a timer, and give its handle."""

    def stir(self, context: Context) -> None:
        """Learn that something is about to run in this context."""


timeline: ContextVar[Timeline | None] = ContextVar("saga.testing.timeline", default=None)


class Hooks:
    """One for each loop, shared by the timelines that are open on it."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._open: set[Timeline | None] = set()
        self._real: dict[str, Any] = {name: getattr(loop, name) for name in _SHADOWED}
        self._before = {name: vars(loop)[name] for name in _SHADOWED if name in vars(loop)}
        self.real_time: Callable[[], float] = self._real["time"]

    @classmethod
    def join(cls, line: Timeline) -> "Hooks":
        loop = asyncio.get_running_loop()
        hooks = getattr(loop.time, "__self__", None)
        if not isinstance(hooks, cls):
            hooks = cls(loop)
            vars(loop).update({name: getattr(hooks, name) for name in _SHADOWED})
        hooks._open.add(line)
        return hooks

    def leave(self, line: Timeline) -> None:
        self._open.remove(line)
        if not self._open:
            for name in _SHADOWED:
                del vars(self._loop)[name]
            vars(self._loop).update(self._before)

    def real_timer(self, delay: float, callback: Callback, args: Any, context: Context) -> Any:
        # From no timeline, since the loop's own call_later asks the loop for the time.
        return Context().run(self._real["call_later"], delay, callback, *args, context=context)

    def time(self) -> float:
        line = self._line()
        return line.now if line else self.real_time()

    def call_at(
        self, when: float, callback: Callback, *args: Any, context: Context | None = None
    ) -> Any:
        if line := self._line():
            return self.call_later(when - line.now, callback, *args, context=context)
        return self._real["call_at"](when, callback, *args, context=context)

    def call_later(
        self, delay: float, callback: Callback, *args: Any, context: Context | None = None
    ) -> Any:
        if line := self._line():
            context = copy_context() if context is None else context
            return line.schedule(delay, callback, args, context)
        return self._real["call_later"](delay, callback, *args, context=context)

    def call_soon(self, callback: Callback, *args: Any, context: Context | None = None) -> Any:
        context = copy_context() if context is None else context
        if (line := context.get(timeline)) and line in self._open:
            line.stir(context)
        return self._real["call_soon"](callback, *args, context=context)

    def create_task(self, coro: Any, **options: Any) -> Any:
        # A journal starts its tasks in empty contexts, and they must keep its time.
        context = options.get("context")
        if context is not None and len(context) == 0 and (line := self._line()):
            context.run(timeline.set, line)
        return self._real["create_task"](coro, **options)

    def _line(self) -> Timeline | None:
        line = timeline.get()
        return line if line in self._open else None
