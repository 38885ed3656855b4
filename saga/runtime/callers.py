"""The caller's side: it starts or joins a saga, and waits. It writes nothing in its own task."""

import asyncio
import dataclasses
import math
from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from contextlib import nullcontext
from contextvars import Context
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from saga.admin.client import Client, cancel
from saga.admin.encryption import no_keys
from saga.dsl import policy
from saga.dsl.declare import Saga
from saga.dsl.policy import Duration
from saga.errors import DefinitionError, SagaError, StoreUnavailable
from saga.journal.fold import Fold
from saga.journal.journal import Journal
from saga.journal.ledger import PREFIX
from saga.journal.records import Head, How, Record
from saga.journal.rounds import ROUND_ID
from saga.journal.saga_log import nothing
from saga.journal.secrets import slices_with
from saga.journal.store import FINISHED, FORMAT, Append, Kind, Store
from saga.machine.commands import PARKED
from saga.opaque import Opaque
from saga.runtime.children import Child, derived_id
from saga.runtime.claims import Claims
from saga.runtime.driver import Driver
from saga.runtime.invoker import Attempt, calling_attempt, running_attempt
from saga.runtime.lifecycle import Lifecycle
from saga.runtime.observers import Observer
from saga.runtime.waiters import ChangeWaiter, ValueWaiter, Waiter, check_same
from saga.status import Status
from saga.values.calls import Call
from saga.values.codecs import codec_for
from saga.values.trees import from_json

R = TypeVar("R")


class Callers(Opaque):
    """What `await checkout(...)` reaches."""

    label: str
    _driver: Driver
    _journal: Journal
    _claims: Claims
    _sagas: Mapping[Kind, Saga[..., Any]]
    _observers: Sequence[Observer]
    _lifecycle: Lifecycle
    names: set[str]
    """Those of its own app's sagas: the ones that it was given, and any that it has started."""
    needing_keys: Collection[str] = ()
    _last_start: float = 0.0

    def accepts(self, saga: Saga[..., Any]) -> bool:
        given = self._sagas.get(saga.definition.kind)
        return given.fn == saga.fn if given else not self._driver.settings.runs_sagas

    async def call(
        self, saga: Saga[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> Any:
        if saga.settings.transaction is not None:
            raise DefinitionError(
                f"{saga.definition.name} cannot be awaited inside a transaction, since it begins"
                " only when that commits. Use .start(...)."
            )
        step = calling_attempt()
        scope = self._journal.clock.loop.get_task_factory() and await self._scope()
        head, call = self._prepare(saga, args, kwargs, step)
        if step:
            return await self._call_child(saga, head, call, step, scope)
        saga_id, waiters = (
            saga.settings.id or self._journal.environment.new_id(),
            self._driver.waiters,
        )
        with Waiter(waiters, saga_id, saga, "verdict", None, head.deadline, head, call) as waiter:
            self._launch(saga, waiter, head, call, scope)
            try:
                return await waiter.future
            except asyncio.CancelledError:
                if not self._lifecycle.dying:
                    self._abandon(waiter)
                raise
            finally:
                del waiter  # An error leads to this frame, and the waiter's future to the error.

    async def start(
        self, saga: Saga[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> "SagaHandle[Any]":
        step, transaction = calling_attempt(), saga.settings.transaction
        scope = self._journal.clock.loop.get_task_factory() and await self._scope()
        head, call = self._prepare(saga, args, kwargs, step)
        if step:
            how: How = "start" if transaction is None else "transaction"
            await (child := Child.of(step, self._journal, how, saga, call)).attach()
            saga_id, head.detached = child.id, True
        else:
            saga_id = saga.settings.id or self._journal.environment.new_id()
        if transaction is not None:
            await self._start_within(transaction, saga_id, head, call)
        else:
            waiters = self._driver.waiters
            with Waiter(waiters, saga_id, saga, "started", None, head.deadline, head, call) as born:
                self._launch(saga, born, head, call, scope)
                await born.future
        return SagaHandle(self._driver, saga_id, saga)

    async def _call_child(
        self, saga: Saga[..., Any], head: Head, call: Call, step: Attempt, scope: Any
    ) -> Any:
        child = Child.of(step, self._journal, "await", saga, call)
        parks = step.action.child is not None and child.can_report
        head.awaited = not parks or step.fold.awaited
        if child.can_report:
            step.fold.lend_to(head, step.saga_id, step.current.position)
        head.settles = step.sees_through and not step.is_legacy
        if not step.sees_through:
            self._driver.admission.forecast.give_time(head, step.fold)
        head.keyless_undo = step.current.undo and not step.current.footprint.read_key
        limit = None if step.action.child else head.deadline
        with child.awaited():
            while True:
                await child.attach()
                was_superseded, waiters = child.link.superseded, self._driver.waiters
                waiter = Waiter(waiters, child.id, saga, "child", step, limit, head, call)
                try:
                    with waiter:
                        self._launch(saga, waiter, head, call, scope)
                        child.announce(in_its_place=head.awaited)
                        if parks and await child.park(waiter, child.id in self._driver.stays):
                            return PARKED
                        return await child.outcome(waiter)
                except Exception:
                    if not (was_superseded and child.gives_way):
                        raise
                head = replace(head)

    def _prepare(
        self, saga: Saga[..., Any], args: Any, kwargs: Any, step: Attempt | None
    ) -> tuple[Head, Call]:
        driver, definition, options = self._driver, saga.definition, saga.settings
        if driver.settings.runs_sagas and not self.accepts(saga):
            raise DefinitionError(
                f"{definition.name} (version {definition.version}) was not given to the Runtime,"
                " which could not recover it after a crash. Add this very saga to sagas=[...]"
                " (for a method, of the same instance)."
            )
        if options.id is not None:
            policy.text(options.id, "The saga's id", driver.settings.max_id_length)
            if options.id.startswith(PREFIX):
                raise DefinitionError(f"Ids that begin with {PREFIX} are saga's own. Use another.")
            if ROUND_ID.search(options.id):
                raise DefinitionError("Ids that end like #round-1 are saga's own. Use another.")
        if longest_id := options.id or (step and derived_id(step.current.own_key, 10**6)):
            _check_fits(self._journal.store, longest_id, definition.kind)
        if self._lifecycle.closed or (self._lifecycle.closing and step is None):
            raise StoreUnavailable(f"The runtime is closing, so {definition.name} was not started.")
        if definition.name in self.needing_keys:
            raise StoreUnavailable(no_keys(definition.name), options.id)
        # So that a saga of an earlier format can finish, its children follow its rules.
        format = step.fold.head.format if step and step.fold.head else FORMAT
        try:
            # The arguments must come back equal where a replay loads them, not only in the caller.
            call = driver.invoker.context.copy().run(driver.values.saga_call, saga.fn, args, kwargs)
            text = call.checked_text(driver.values.limits.secrets or format == 1)
        except SagaError as error:
            error.saga_id = options.id
            raise
        # Strictly rising, since sagas that wait for room go in the order of this time.
        now = self._journal.clock.now()
        created = self._last_start = max(now, self._last_start + 1e-6)
        tags = options.tags
        if step and (inherited := step.current.tags):
            tags = policy.tags(inherited | (tags or {}), f"With its parent's, {definition.name}")
        deadline = definition.deadline if options.deadline is None else options.deadline
        head = Head(
            created,
            definition.name,
            definition.version,
            text,
            None if deadline is None or deadline == math.inf else (options.at or now) + deadline,
            options.caller,
            definition.forward_only,
            format=format,
            called_by=step.address if step else None,
            tags=tags,
            starts=options.at,
            own_deadline=options.deadline is not None,
            namespace=step.current.namespace if step and options.id is None else None,
        )
        if step and (secrets := step.parent.secrets(step.current)):
            head.secrets_at = slices_with(secrets, text)
        for observer in self._observers:
            head.trace = observer.trace() or head.trace
        return head, call

    async def _scope(self) -> asyncio.Task[Context]:
        await (made := self._driver.invoker.context_for_a_body())
        return made

    def _launch(
        self, saga: Saga[..., Any], waiter: Waiter, head: Head, call: Call, scope: Any
    ) -> None:
        driver, writer = self._driver, self._journal.writer
        known = writer.knows(waiter.id) or waiter.id in driver.stays
        runs_here = driver.settings.runs_sagas and not known and (head.starts or 0) <= head.at
        log = writer.log(waiter.id, presumed_new=True)
        # A saga that a step awaits works in that step's place, and so takes no room.
        if runs_here and (head.awaited or driver.admission.admits(saga.definition)):
            log.note(waiter.birth)
            stay = driver.begin(saga, log, head, call, None if head.awaited else "forward")
            if scope:
                stay.take_context(scope)
        else:
            self.names.add(head.name)
            self._claims.queue(log.write(waiter.birth), saga.definition.kind if runs_here else None)

    async def _start_within(
        self, transaction: object, saga_id: str, head: Head, call: Call
    ) -> None:
        journal, new = self._journal, Fold.of([head])
        self.names.add(head.name)
        lines = journal.codec.lines(saga_id, [head])
        write = Append(new.row(saga_id), lines, notify=True, labels=new.labels)
        if not await journal.store.append_within(transaction, write):
            fold = (await journal.folds([saga_id])).get(saga_id)
            if fold is None:
                raise DefinitionError(
                    f"Saga {saga_id!r} was started twice in one transaction. Start it once.",
                    saga_id,
                )
            check_same(saga_id, fold, head, call)

    def _abandon(self, waiter: Waiter) -> None:
        """Cancel what this call made. A joiner just leaves."""

        def mark(fold: Fold) -> Record | None:
            return fold.abandon(self._journal.clock.now()) if waiter.first else None

        self._journal.writer.log(waiter.id).note(mark)


class SagaHandle(Generic[R]):
    def __init__(self, driver: Driver, saga_id: str, saga: Saga[..., R] | None) -> None:
        self.id = saga_id
        self._driver = driver
        self._saga = saga

    async def result(self, timeout: Duration | None = None) -> R:
        waiters, journal = self._driver.waiters, self._driver.journal
        limit, step = self._limit(timeout), running_attempt()
        child = step and await Child.join(step, journal, self.id)
        result: R
        waiter = Waiter(waiters, self.id, self._saga, "end", step, limit)
        with child.awaited() if child else nullcontext(), waiter:
            journal.writer.log(self.id).note(nothing)
            result = await (child.outcome(waiter) if child else waiter.future)
        return result

    async def cancel(self) -> bool:
        self._driver.journal.check_loop()
        return await cancel(self._driver.journal, self.id)

    async def published(self, name: str, type: Any = Any, timeout: Duration | None = None) -> Any:
        name, limit = policy.text(name, "The published name", 200), self._limit(timeout)
        waiters, codec = self._driver.waiters, codec_for(type)
        waiter = ValueWaiter(waiters, self.id, None, "news", running_attempt(), limit, name=name)
        text = waiters.values.accept(await self._wait(waiter), codec, f"The value {name!r}")
        return waiters.values.load(from_json(text), codec)

    async def watch(self) -> AsyncIterator[Status]:
        waiters, length = self._driver.waiters, 0
        waiters.journal.check_loop()
        client = Client(waiters.journal, waiters.values, waiters.status_of)
        last: Status | None = None
        while last is None or last.state not in FINISHED:
            waiter = ChangeWaiter(waiters, self.id, None, "news", running_attempt(), length=length)
            length = await self._wait(waiter)
            status = await client.status(self.id)
            if not last or status != dataclasses.replace(
                last, updated=status.updated, owner=status.owner
            ):
                yield (last := status)

    def __repr__(self) -> str:
        return f"Handle({self.id!r})"

    def _limit(self, timeout: Duration | None) -> float | None:
        seconds, journal = policy.optional_seconds(timeout, "timeout="), self._driver.journal
        journal.check_loop()
        return None if seconds is None else journal.clock.now() + seconds

    async def _wait(self, waiter: Waiter) -> Any:
        with waiter:
            self._driver.journal.writer.log(self.id).note(nothing)
            return await waiter.future


def _check_fits(store: Store, saga_id: str, kind: Kind) -> None:
    if store.longest_key and len("".join((saga_id, *kind)).encode()) > store.longest_key:
        raise DefinitionError(
            f"The saga's id and name take over {store.longest_key} bytes together, which"
            f" {store.label} cannot index. Use a shorter id, such as a hash of this one."
        )
