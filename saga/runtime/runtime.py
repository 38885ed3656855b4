"""`Runtime`: opens a journal, recovers its sagas and serves new ones."""

import asyncio
import builtins
import logging
import signal
import socket
import threading
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, Literal, Self, Unpack

import anyio

from saga.admin import bulk
from saga.admin.causes import Survey
from saga.admin.check import try_replay
from saga.admin.client import NO_RESULT, Client, Id, Keys, Url, checked_id
from saga.admin.retention import keep_purging
from saga.admin.reversal import reverse
from saga.admin.selection import Filters, Selection, States
from saga.dsl import policy
from saga.dsl.declare import Host, Saga, offer, withdraw
from saga.dsl.policy import Duration
from saga.dsl.ports import Handle
from saga.environment import SYSTEM, Environment
from saga.errors import DefinitionError
from saga.journal.cipher import Cipher
from saga.journal.fold import Fold
from saga.journal.journal import Journal
from saga.journal.store import Kind, Store
from saga.journal.stores import store_for
from saga.runtime.alerts import OnStuck, StuckAlerts, UnservedWarning
from saga.runtime.callers import SagaHandle
from saga.runtime.invoker import running_attempt
from saga.runtime.lifecycle import Settings
from saga.runtime.node import Node
from saga.runtime.observers import Observer
from saga.status import Cause, State, Status, Tally
from saga.values.values import Values

logger = logging.getLogger("saga")


class Runtime:
    """Runs sagas, and keeps their journal at `url`. Use it with `async with`.

    Opening it resumes unfinished sagas at once, so open it after whatever their steps need.
    `lease` is how long a silent node keeps its sagas, `grace` how long closing waits for running
    ones, and `step_grace` how long a step may go on once its saga is cancelled. `limit` caps the
    sagas at work on this node. With `keys`, users' data is encrypted in the journal. With `keep`,
    its sagas are purged that long after they end. `on_stuck` gets the status of each stuck one.
    """

    _before_opening: ClassVar[builtins.list[Callable[["Runtime"], None]]] = []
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
        keys: Keys | Literal[False] | None = None,
        keep: Duration | None = None,
        on_stuck: OnStuck | None = None,
        max_value_bytes: int = 8 * 2**20,
        max_value_depth: int = 100,
        max_id_length: int = 512,
        max_steps: int = 100_000,
        environment: Environment = SYSTEM,
    ) -> None:
        self.store = url if isinstance(url, Store) else store_for(url)
        self.cipher = None if keys is None or keys is False else Cipher(keys)
        self._environment = environment
        self.sagas = _by_kind(sagas)
        self._keep = policy.optional_seconds(keep, "keep=")
        self._alerts = None if on_stuck is None else StuckAlerts(on_stuck)
        self.observers: builtins.list[Observer] = [self._alerts] if self._alerts else []
        self.settings = Settings(
            name=socket.gethostname() if node is None else policy.text(node, "node=", 200).strip(),
            runs_sagas=runs_sagas,
            lease=policy.seconds(lease, "lease="),
            grace=policy.seconds(grace, "grace="),
            step_grace=policy.seconds(step_grace, "step_grace="),
            limit=policy.count(limit, "limit="),
            max_steps=policy.count(max_steps, "max_steps="),
            max_id_length=policy.count(max_id_length, "max_id_length="),
            plain_text=keys is False,
        )
        if self.settings.lease == 0:
            raise DefinitionError("lease= is zero, so no saga could be held. Give a few seconds.")
        self.values = Values(
            policy.count(max_value_bytes, "max_value_bytes="),
            policy.count(max_value_depth, "max_value_depth="),
            secrets=self.cipher is not None,
        )
        self._url = url
        self._open: tuple[Node, asyncio.Event] | None = None
        self._used = False

    async def __aenter__(self) -> Self:
        for hook in self._before_opening:
            hook(self)
        if self._open:
            raise DefinitionError(f"{self} is open already. Enter it once, and share it.")
        if self._used and not isinstance(self._url, Store):
            self.store = store_for(self._url)
        self._used = True
        node = Node(
            self.store,
            self.sagas,
            self.settings,
            self.values,
            self.cipher,
            self.observers,
            self._environment,
        )
        self._open = node, asyncio.Event()
        offer(node.callers)
        try:
            await node.open()
            await self._start_upkeep()
        except BaseException:
            node.crash()
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        node, closed = self._opened()
        try:
            with anyio.CancelScope(shield=True):
                await self._close(node)
        finally:
            withdraw(node.callers)
            self._open = None
            closed.set()

    @property
    def host(self) -> Host:
        """For the library's own use."""
        node = self._opened()[0]
        node.journal.check_loop()
        return node.callers

    @property
    def node(self) -> Node:
        """For the library's own use."""
        return self._opened()[0]

    @property
    def journal(self) -> Journal:
        """For the library's own use."""
        journal = self.node.journal
        journal.check_loop()
        return journal

    @property
    def client(self) -> Client:
        """For the library's own use."""
        return Client(self.journal, self.values, self.node.waiters.status_of)

    def __repr__(self) -> str:
        return f"Runtime({self.store.label!r})"

    async def status(self, id: Id) -> Status:
        """Read how far a saga has got, or raise `NoSuchSaga`."""
        return await self.client.status(id)

    async def list(
        self,
        state: States = None,
        *,
        limit: int | None = None,
        after: Id | None = None,
        caller: str | None = None,
        newest_first: bool = False,
        **filters: Unpack[Filters],
    ) -> builtins.list[Status]:
        """List the sagas that match all that is given. `after` is the last id of the page before.

        `prefix` is the start of the id, and `search` any part of the id or a tag's value, in any
        letter case. `stuck_on` and `error` are the function and the kind of one of the `causes`.
        The oldest come first, unless `newest_first`.
        """
        return await self.client.list(
            state, limit=limit, after=after, caller=caller, newest_first=newest_first, **filters
        )

    async def causes(
        self, state: States = None, **filters: Unpack[Filters]
    ) -> builtins.list[Cause]:
        """Group the stuck sagas by what they are stuck on. Those that need a person come first."""
        return await Survey().causes(self.journal, Selection.of(state, filters))

    async def retry_all(
        self,
        state: States = None,
        *,
        expired: bool = False,
        per_second: float = bulk.PER_SECOND,
        dry_run: bool = False,
        **filters: Unpack[Filters],
    ) -> Tally:
        """Retry the stuck sagas that match, a few at a time. The filters are those of `list`.

        A key that is past its `key_ttl` is repeated only with `expired`.
        """
        plan = await bulk.plan(self.journal, "retry", Selection.of(state, filters), expired=expired)
        return await self._carry_out(plan, dry_run, per_second)

    async def cancel_all(
        self,
        state: States = None,
        *,
        at_most: int = 0,
        dry_run: bool = False,
        **filters: Unpack[Filters],
    ) -> Tally:
        """Cancel the sagas that match. If they are more than `at_most`, raise and cancel none."""
        plan = await bulk.plan(self.journal, "cancel", Selection.of(state, filters))
        if (count := len(plan.ids)) > at_most and not dry_run:
            raise DefinitionError(
                f"{count:,} sagas would be cancelled, so none was. If that is what you mean, give"
                f" at_most={count}."
            )
        return await self._carry_out(plan, dry_run)

    async def pause_all(
        self, state: States = None, *, dry_run: bool = False, **filters: Unpack[Filters]
    ) -> Tally:
        """Pause the unfinished sagas that match."""
        plan = await bulk.plan(self.journal, "pause", Selection.of(state, filters))
        return await self._carry_out(plan, dry_run)

    async def resume_all(
        self,
        state: States = None,
        *,
        per_second: float = bulk.PER_SECOND,
        dry_run: bool = False,
        **filters: Unpack[Filters],
    ) -> Tally:
        """Resume the paused sagas that match, a few at a time."""
        plan = await bulk.plan(self.journal, "resume", Selection.of(state, filters))
        return await self._carry_out(plan, dry_run, per_second)

    async def cancel(self, id: Id) -> bool:
        """Cancel a saga, and say whether that won against its end, its pivot and other stops."""
        return await self.client.cancel(id)

    async def retry(self, id: Id) -> bool:
        """Have a saga try again now, even with a key past its `key_ttl`. False if it has ended."""
        return await self.client.retry(id)

    async def pause(self, id: Id) -> bool:
        """Have a saga start no call until `resume`. False if it has ended, or is paused already.

        A call in flight goes on. `Status.pause` says when that has ended, and what would be next.
        """
        return await self.client.pause(id)

    async def resume(self, id: Id) -> bool:
        """Let a paused saga go on, and its deadline take effect. False if it was not paused."""
        return await self.client.resume(id)

    async def signal(self, id: Id, name: str, value: Any = None, *, key: str | None = None) -> None:
        """Send what `receive(name)` waits for. A repeat with the same name and key is dropped."""
        await self.client.signal(id, name, value, key=key)

    async def resolve(
        self,
        id: Id,
        *,
        note: str | None = None,
        result: Any = NO_RESULT,
        refused: bool = False,
        end: State | str | None = None,
        position: str | None = None,
    ) -> bool:
        """Record that a person did the stuck undo, or the next undo of a paused saga.

        With `result=` or `refused=True`, answer for such a step. With `end=`, close a saga that no
        code can finish. `position=` says which call is meant, and is needed once the saga has been
        stuck on more than one. False means that no node has yet checked the result's type.
        """
        return await self.client.resolve(
            id, note=note, result=result, refused=refused, end=end, position=position
        )

    async def reverse(self, id: Id) -> Handle[builtins.list[str]]:
        """Run the undos of a committed saga, as a saga of its own. Asking again joins that.

        Its result names the steps that had no undo. In an undo, the call waits for its end.
        """
        asker = (step.saga_id, step.fold) if (step := running_attempt()) else None
        serves = self.sagas if self.settings.runs_sagas else ()
        own_id = await reverse(self.journal, checked_id(id), self._misfit, asker, serves)
        handle = self.handle(own_id)
        if step and step.current.undo:  # or its saga would end as undone while the effects stay
            await handle.result()
            step.current.footprint.cancelled_in_vain = False
        return handle

    def handle(self, id: Id) -> Handle[Any]:
        """Get a handle on a saga that may have been started anywhere."""
        return SagaHandle(self.node.driver, checked_id(id), None)

    async def serve(self) -> None:
        """Run sagas until SIGTERM or SIGINT. Leaving `async with` then drains them.

        A runtime that is not open is opened and closed here.
        """
        if self._open is None:
            async with self:
                return await self.serve()
        closed = self._open[1]
        if threading.current_thread() is not threading.main_thread():  # Only it can get signals.
            await closed.wait()
            return None
        with anyio.open_signal_receiver(signal.SIGTERM, signal.SIGINT) as signals:
            served = ", ".join(f"{name} (version {version})" for name, version in self.sagas)
            logger.info("Node %s serves %s from %s", self.node.id, served, self.store.label)
            ends = [asyncio.ensure_future(end) for end in (anext(signals), closed.wait())]
            try:
                await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for end in ends:
                    end.cancel()
        return None

    async def declare_dead(self, node: str) -> bool:
        """End the lease of the nodes with this name or id, and say whether there were any."""
        claims = self.node.claims  # first, since the runtime may close during the wait
        found = await self.client.declare_dead(node)
        claims.suspect_deaths()
        return found

    async def _carry_out(
        self, plan: bulk.Plan, dry_run: bool, per_second: float = bulk.PER_SECOND
    ) -> Tally:
        per_second = bulk.checked_rate(per_second, "per_second=")
        if dry_run:
            return plan.tally(per_second)
        return await bulk.apply(self.journal, plan, per_second=per_second)

    async def _start_upkeep(self) -> None:
        journal, unserved = self.journal, UnservedWarning(self.store)
        journal.keep(unserved.keep_looking, 6 * self.settings.lease)
        if self._keep is not None:
            # With no saga to run or to call, it can only have been opened for the whole journal.
            is_for_all = self.settings.runs_sagas and not self.sagas
            names = [None] if is_for_all else self.node.callers.names
            journal.keep(keep_purging, journal, self._keep, names)
        await unserved.look()

    async def _close(self, node: Node) -> None:
        if self._alerts is None:
            return await node.close()
        try:
            await self._alerts.finish(node.grace)  # First, since a callback may use this runtime.
        finally:
            await node.close()
        return await self._alerts.finish(node.grace)

    def _opened(self) -> tuple[Node, asyncio.Event]:
        if self._open is None:
            raise DefinitionError(f"{self} is not open. Use it inside its `async with` block.")
        return self._open

    async def _misfit(self, saga_id: str, fold: Fold) -> str | None:
        """Say why this node's code cannot replay a reversal. `saga check` skips ended sagas."""
        trial = try_replay(saga_id, fold, self.sagas, self.values, self.settings.max_steps)
        found = await asyncio.create_task(trial, context=self.node.driver.invoker.context.copy())
        return found[1] if found and self.settings.runs_sagas and found[0] != "unserved" else None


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
