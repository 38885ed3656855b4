"""`Sandbox`: a runtime in memory whose time, steps and life a test controls."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any, ParamSpec, Self, TypeVar

from saga.dsl import policy
from saga.dsl.declare import Host, Saga, offer, withdraw
from saga.dsl.policy import Duration
from saga.errors import DefinitionError, Pending
from saga.runtime.invoker import Attempt, Proceed
from saga.runtime.observers import Observer
from saga.runtime.runtime import Runtime
from saga.testing.clock import NEVER
from saga.testing.cluster import Cluster, hang

P = ParamSpec("P")
R = TypeVar("R")

STALL_SECONDS = 3.0
"""How many real seconds another task gets to wake a saga that nothing else will."""

MOST_JUMPS = 10_000


class Sandbox:
    """An async context manager, inside which these sagas run in memory.

    Their time jumps ahead while the test waits for one of them, and in `advance`.
    """

    def __init__(self, *sagas: Saga[..., Any] | Sequence[Saga[..., Any]]) -> None:
        lists = (each if isinstance(each, Sequence) else [each] for each in sagas)
        self._sagas = tuple(chain.from_iterable(lists))
        self._stand_ins = _StandIns()
        self._open: Cluster | None = None
        self._jumps_before = 0
        self._stalled_at = math.inf

    async def __aenter__(self) -> Self:
        if self._open:
            raise DefinitionError("The sandbox is open already. Enter it once, and share it.")
        self._open = Cluster(self._sagas, [self._stand_ins], self._is_awaited)
        try:
            await self._open.boot()
        except BaseException:
            await self.__aexit__()
            raise
        offer(self._open)
        return self

    async def __aexit__(self, *_: object) -> None:
        cluster = self._cluster
        try:
            await cluster.close(crash=False)
        finally:
            withdraw(cluster)
            self._open = None

    @property
    def runtime(self) -> Runtime:
        """The runtime that is up now, for `status`, `signal` and the rest."""
        return self._cluster.runtime

    @property
    def host(self) -> Host:
        """For the library's own use."""
        return self._cluster

    async def advance(self, duration: Duration = 0) -> None:
        """Let this much time pass, and whatever is due by then happen."""
        clock, seconds = self._cluster.clock, policy.seconds(duration, "The duration of advance()")
        if seconds > NEVER:
            raise DefinitionError("advance() was given over 25 years. Give a shorter duration.")
        await clock.finish(asyncio.sleep(seconds))
        await clock.run(lambda: not clock.busy)

    async def crash(self) -> None:
        """Stop the runtime as the death of its process would. The journal stays."""
        await self._cluster.stop(crash=True)

    async def restart(self) -> None:
        """Start a new runtime, which recovers. One that is still up is crashed first."""
        await self.crash()
        await self._cluster.boot()

    def replace(
        self,
        fn: Callable[P, Awaitable[R]] | Callable[P, R],
        stand_in: Callable[P, Awaitable[R]] | Callable[P, R],
        *,
        times: int | None = None,
    ) -> None:
        """Call `stand_in` in place of a step or an undo: always, or for its next few attempts."""
        self._stand_ins.add(fn, stand_in, times)

    def fail(
        self,
        fn: Callable[..., object],
        error: Exception | type[Exception],
        *,
        times: int | None = None,
    ) -> None:
        """Have a step or an undo raise this, and not run."""
        if isinstance(error, type):
            with suppress(TypeError):  # It needs arguments.
                error = error()
        if not isinstance(error, Exception):
            raise DefinitionError(f"fail() was given {error!r}. Give an error, such as OSError().")

        async def failing(*_: object, **__: object) -> None:
            raise error.with_traceback(None)

        self._stand_ins.add(fn, failing, times)

    def hang(self, fn: Callable[..., object], *, times: int | None = None) -> None:
        """Have a step or an undo wait until it is cancelled, and not run."""

        async def hanging(*_: object, **__: object) -> None:
            await hang()

        self._stand_ins.add(fn, hanging, times)

    @property
    def _cluster(self) -> Cluster:
        if self._open is None:
            raise DefinitionError("The sandbox is not open. Use it inside its `async with` block.")
        return self._open

    def _is_awaited(self) -> bool:
        """Say whether the test waits for a saga, and end a wait that would be for ever."""
        clock, last = self._cluster.clock, self._cluster.nodes[-1:]
        waiters = [each for node in last for each in node.waiters if each.step is None]
        stalled = bool(waiters) and clock.next_timer == math.inf
        self._stalled_at = min(self._stalled_at, time.monotonic()) if stalled else math.inf
        too_long = time.monotonic() - self._stalled_at > STALL_SECONDS
        if too_long or clock.jumps - self._jumps_before > MOST_JUMPS:
            for waiter in waiters:
                why = (
                    f"Saga {waiter.id!r} does not end, however much time passes: it waits for a"
                    " signal, hangs or is stuck. Use .start(), and look at runtime.status()."
                )
                waiter.fail(Pending(why, waiter.id))
            waiters = []
        if not waiters:
            self._jumps_before = clock.jumps
        return bool(waiters)


@dataclass
class _StandIn:
    of: Callable[..., object]
    fn: Callable[..., object]
    left: float


class _StandIns(Observer):
    def __init__(self) -> None:
        self._newest_first: list[_StandIn] = []

    def add(self, of: Callable[..., object], fn: Callable[..., object], times: int | None) -> None:
        if isinstance(of, Saga) or not (callable(of) and callable(fn)):
            raise DefinitionError(
                f"{fn if callable(of) and not isinstance(of, Saga) else of!r} is not a step, an"
                " undo or a stand-in. Give the function itself."
            )
        left = policy.optional_count(times, "times=") or math.inf
        self._newest_first.insert(0, _StandIn(of, fn, left))

    async def around(self, attempt: Attempt, proceed: Proceed) -> Any:
        for stand_in in self._newest_first:
            if stand_in.left and (fn := _in_place_of(attempt.call.fn, stand_in)):
                stand_in.left -= 1
                attempt.call.fn = fn
                break
        return await proceed()


def _in_place_of(called: Any, stand_in: _StandIn) -> Callable[..., object] | None:
    """Give the stand-in, with the arguments that are bound to `called`, if it is for that."""
    if stand_in.of in (called, getattr(called, "__wrapped__", None)):
        return stand_in.fn
    if getattr(called, "__func__", None) is stand_in.of:
        return partial(stand_in.fn, called.__self__)
    if isinstance(called, partial) and (inner := _in_place_of(called.func, stand_in)):
        return partial(inner, *called.args, **called.keywords)
    return None
