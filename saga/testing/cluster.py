"""A journal in memory and its clock, with one runtime after another on it."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from typing import Any

from saga.dsl.body import watch_bodies
from saga.dsl.declare import Host, Saga, pinned_host, withdraw
from saga.dsl.policy import LONGEST, Duration
from saga.dsl.ports import Handle
from saga.environment import Environment
from saga.errors import DefinitionError
from saga.journal.journal import Journal
from saga.journal.stores.memory import MemoryStore
from saga.runtime.invoker import Attempt, Proceed
from saga.runtime.node import Node
from saga.runtime.observers import Observer
from saga.runtime.runtime import Runtime
from saga.status import Status
from saga.testing import blocking_io
from saga.testing.clock import Clock


class Cluster(Observer):
    """It is the host of the sagas that its steps call, whatever else is open on the loop."""

    def __init__(
        self,
        sagas: Iterable[Saga[..., Any]],
        observers: Sequence[Observer],
        awaited: Callable[[], bool] = bool,
        **settings: Any,
    ) -> None:
        self.label = f"memory://sandbox-{id(self):x}"
        self.sagas = list(sagas)
        self.live: Runtime | None = None
        self.nodes: list[Node] = []
        self.clock = Clock(awaited)
        self.clock.context.run(pinned_host.set, self)
        self.blocking_calls: list[str] = []
        self.clock.context.run(blocking_io.caught.set, self.blocking_calls)
        watch_bodies(blocking_io.watch)
        self._store = MemoryStore()
        self._observers = observers
        self._settings = settings

    @property
    def runtime(self) -> Runtime:
        if self.live is None:
            raise DefinitionError("The sandbox has crashed. Await its restart() first.")
        return self.live

    @property
    def host(self) -> Host:
        return self

    async def boot(self) -> None:
        store, virtual = self._store.reopened(), _VirtualTime(self.clock)
        runtime = Runtime(store, self.sagas, lease=LONGEST, environment=virtual, **self._settings)
        runtime.observers += [self, *self._observers]

        async def enter() -> None:
            await runtime.__aenter__()
            withdraw(runtime.host)

        self.live = runtime  # recovered steps may call sagas before it has finished opening
        try:
            await self.clock.finish(enter())
        except BaseException:
            self.live = None
            raise

    async def stop(self, *, crash: bool) -> None:
        if runtime := self.live:
            if crash:
                runtime.node.crash()
            try:
                await self.clock.finish(runtime.__aexit__())
            finally:
                self.live = None

    async def close(self, *, crash: bool) -> None:
        try:
            await self.stop(crash=crash)
            await self.clock.run(lambda: not any(node.driver.stays for node in self.nodes))
        finally:
            await self.clock.close()

    # As an observer

    def opened(self, journal: Journal) -> None:
        self.nodes.append(self.runtime.node)

    async def around(self, attempt: Attempt, proceed: Proceed) -> Any:
        with self.clock.calling(lambda: attempt.sagas_awaited + attempt.places_awaited > 0):
            return await proceed()

    # As a host

    def accepts(self, saga: Saga[..., Any]) -> bool:
        return any(given.fn == saga.fn for given in self.sagas)

    async def call(
        self, saga: Saga[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> Any:
        return await self._host_for(saga).call(saga, args, kwargs)

    async def start(
        self, saga: Saga[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> Handle[Any]:
        handle = await self._host_for(saga).start(saga, args, kwargs)
        return _LastingHandle(self, handle.id)

    def _host_for(self, saga: Saga[..., Any]) -> Host:
        return self.runtime.host


class _VirtualTime(Environment):
    """Callers are outside virtual time, and must still stamp their records by it."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock

    def stopwatch(self, loop_time: Callable[[], float]) -> Callable[[], float]:
        return lambda: self._clock.now


class _LastingHandle:
    """Outlives the runtime that started its saga."""

    def __init__(self, cluster: Cluster, saga_id: str) -> None:
        self.id = saga_id
        self._cluster = cluster

    async def result(self, timeout: Duration | None = None) -> Any:
        return await self._cluster.runtime.handle(self.id).result(timeout)

    async def cancel(self) -> bool:
        return await self._cluster.runtime.handle(self.id).cancel()

    async def published(self, name: str, type: Any = Any, timeout: Duration | None = None) -> Any:
        return await self._cluster.runtime.handle(self.id).published(name, type, timeout)

    def watch(self) -> AsyncIterator[Status]:
        return self._cluster.runtime.handle(self.id).watch()

    def __repr__(self) -> str:
        return f"Handle({self.id!r})"


async def hang() -> None:
    await asyncio.sleep(LONGEST)
