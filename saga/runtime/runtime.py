"""`Runtime`: opens a journal, recovers its sagas and serves new ones."""

import asyncio
import logging
import signal
import socket
import threading
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, ClassVar, Self

import anyio

from saga.dsl import policy
from saga.dsl.declare import Saga
from saga.dsl.policy import Duration
from saga.dsl.ports import Handle, Host, offer, withdraw
from saga.errors import DefinitionError
from saga.journal.fold import Fold, State
from saga.journal.store import Kind, Store
from saga.journal.stores import store_for
from saga.journal.values import Values
from saga.runtime import verdict
from saga.runtime.alerts import OnStuck, StuckAlerts, UnservedWarning
from saga.runtime.console import Console, Id, Keys, Url, checked_id
from saga.runtime.driver import Driver, SagaHandle
from saga.runtime.node import Node, Settings
from saga.runtime.observe import Observer
from saga.runtime.retention import keep_purging
from saga.runtime.status import Status

logger = logging.getLogger("saga")


class Runtime(Console):
    """An async context manager. Open it after whatever its steps need, since it recovers at once.

    `lease` is how long a silent node keeps its sagas, `grace` how long closing waits for running
    ones, and `step_grace` how long a step may go on once its saga is cancelled. `limit` caps the
    sagas at work on this node. With `keys`, users' data is encrypted in the journal. With `keep`,
    sagas are purged that long after they end. `on_stuck` gets the status of each that goes stuck.
    """

    _before_opening: ClassVar[list[Callable[["Runtime"], None]]] = []
    """`saga check` raises here, so that an app which opens its own runtime runs nothing."""

    def __init__(
        self,
        url: Url,
        sagas: Iterable[Saga[..., Any]] = (),
        *,
        node: str | None = None,
        runs_sagas: bool = True,
        lease: Duration = 10,
        grace: Duration = 10,
        step_grace: Duration = 30,
        limit: int = 10_000,
        keys: Keys | None = None,
        keep: Duration | None = None,
        on_stuck: OnStuck | None = None,
        max_value_bytes: int = 8 * 2**20,
        max_value_depth: int = 100,
        max_id_length: int = 512,
        max_steps: int = 100_000,
    ) -> None:
        super().__init__(url, access="create", keys=keys)
        self.sagas = _by_kind(sagas)
        self._keep = policy.optional_seconds(keep, "keep=")
        self._alerts = None if on_stuck is None else StuckAlerts(on_stuck)
        self.observers: list[Observer] = [self._alerts] if self._alerts else []
        self.settings = Settings(
            name=socket.gethostname() if node is None else policy.text(node, "node=", 200).strip(),
            runs_sagas=runs_sagas,
            lease=policy.seconds(lease, "lease="),
            grace=policy.seconds(grace, "grace="),
            step_grace=policy.seconds(step_grace, "step_grace="),
            limit=policy.count(limit, "limit="),
            max_steps=policy.count(max_steps, "max_steps="),
            max_id_length=policy.count(max_id_length, "max_id_length="),
        )
        if self.settings.lease == 0:
            raise DefinitionError("lease= is zero, so no saga could be held. Give a few seconds.")
        self.values = Values(
            policy.count(max_value_bytes, "max_value_bytes="),
            policy.count(max_value_depth, "max_value_depth="),
        )
        self._url = url
        self._open: tuple[Node, Driver, asyncio.Event] | None = None
        self._used = False

    async def __aenter__(self) -> Self:
        for hook in self._before_opening:
            hook(self)
        if self._open:
            raise DefinitionError(f"{self} is open already. Enter it once, and share it.")
        if self._used and not isinstance(self._url, Store):
            self._store = store_for(self._url)
        self._used = True
        node = Node(
            self._store, self.sagas, self.settings, self.values, self._cipher, self.observers
        )
        driver = Driver(node)
        self._open, self._journal = (node, driver, asyncio.Event()), node.journal
        offer(driver)
        try:
            await node.open()
            await self._start_upkeep()
        except BaseException:
            node.crash()
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        node, driver, closed = self._opened()
        try:
            with anyio.CancelScope(shield=True):
                await self._close(node)
        finally:
            withdraw(driver)
            self._open = self._journal = None
            closed.set()

    @property
    def host(self) -> Host:
        node, driver, _ = self._opened()
        node.journal.check_loop()
        return driver

    @property
    def node(self) -> Node:
        return self._opened()[0]

    def handle(self, id: Id) -> Handle[Any]:
        """Get a handle on a saga that may have been started anywhere."""
        return SagaHandle(self.node, checked_id(id), None)

    async def serve(self) -> None:
        """Run sagas until SIGTERM or SIGINT. Leaving `async with` then drains them.

        A runtime that is not open is opened and closed here.
        """
        if self._open is None:
            async with self:
                return await self.serve()
        closed = self._open[2]
        if threading.current_thread() is not threading.main_thread():  # the only one with signals
            await closed.wait()
            return None
        with anyio.open_signal_receiver(signal.SIGTERM, signal.SIGINT) as signals:
            served = ", ".join(f"{name} (version {version})" for name, version in self.sagas)
            logger.info("Node %s serves %s from %s", self.node.id, served, self._store.label)
            ends = [asyncio.ensure_future(end) for end in (anext(signals), closed.wait())]
            try:
                await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for end in ends:
                    end.cancel()
        return None

    async def declare_dead(self, node: str) -> bool:
        found = await super().declare_dead(node)
        self.node.recovery.suspect_deaths()
        return found

    async def _start_upkeep(self) -> None:
        journal, unserved = self.journal, UnservedWarning(self._store)
        journal.keep(unserved.keep_looking, 6 * self.settings.lease)
        if self._keep is not None:
            journal.keep(keep_purging, journal, self._keep)
        await unserved.look()

    async def _close(self, node: Node) -> None:
        if self._alerts is None:
            return await node.close()
        try:
            await self._alerts.finish()  # First, since a callback may use this runtime.
        finally:
            await node.close()
        return await self._alerts.finish()

    def _opened(self) -> tuple[Node, Driver, asyncio.Event]:
        if self._open is None:
            raise DefinitionError(f"{self} is not open. Use it inside its `async with` block.")
        return self._open

    def _status(self, saga_id: str, fold: Fold) -> Status:
        status = super()._status(saga_id, fold)
        saga = self.sagas.get((status.name, status.version))
        if saga and status.state is State.DONE and not fold.locked:
            try:
                return replace(status, result=verdict.result(fold, self.values, saga))
            except DefinitionError:
                pass  # its type has changed since, and plain JSON still tells what it was
        return status


def _by_kind(sagas: Iterable[Saga[..., Any]]) -> dict[Kind, Saga[..., Any]]:
    if not isinstance(sagas, Iterable) or isinstance(sagas, str):
        raise DefinitionError(f"sagas= is {sagas!r}. Give a list, such as sagas=[checkout].")
    found: dict[Kind, Saga[..., Any]] = {}
    for saga in sagas:
        if not isinstance(saga, Saga):
            raise DefinitionError(
                f"sagas= holds {saga!r}, which is no saga. Decorate it with @saga."
            )
        name, version = kind = saga.definition.kind
        if saga.lacks_self:
            raise DefinitionError(f"{name} is a method. Give it on an instance: Shop(...).{name}.")
        if kind in found:
            raise DefinitionError(
                f"sagas= holds two sagas named {name}, both of version {version}."
                " Give one of them another name= or version=."
            )
        found[kind] = saga
    return found
