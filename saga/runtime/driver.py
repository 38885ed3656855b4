"""The caller's side: it starts or joins a saga, and waits. It writes nothing in its own task."""

import asyncio
import hashlib
import math
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from saga.admin.client import cancel
from saga.dsl import policy
from saga.dsl.context import running
from saga.dsl.declare import Saga
from saga.dsl.policy import Duration
from saga.errors import DefinitionError, SagaError, StoreUnavailable
from saga.journal.fold import Fold
from saga.journal.records import Head, Marker
from saga.journal.store import Append, Kind, Store
from saga.runtime.attempts import Attempt
from saga.runtime.waiters import Waiter, check_same
from saga.values.values import Call

if TYPE_CHECKING:
    from saga.runtime.node import Node

R = TypeVar("R")


class Driver:
    """What `await checkout(...)` reaches."""

    def __init__(self, node: "Node") -> None:
        self.label = node.journal.store.label
        self._node = node
        self._last_start = 0.0

    def accepts(self, saga: Saga[..., Any]) -> bool:
        given = self._node.sagas.get(saga.definition.kind)
        return given.fn == saga.fn if given else not self._node.settings.runs_sagas

    async def call(
        self, saga: Saga[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> Any:
        if saga.settings.transaction is not None:
            raise DefinitionError(
                f"{saga.definition.name} cannot be awaited inside a transaction, since it begins"
                " only when that commits. Use .start(...)."
            )
        node, step = self._node, _running_step()
        saga_id, head, call = self._prepare(saga, args, kwargs, step)
        answer = node.loop.create_future()
        waiter = Waiter(node, saga_id, saga, "verdict", step, answer, head.deadline, head, call)
        with waiter:
            self._launch(saga, waiter, head, call)
            try:
                return await answer
            except asyncio.CancelledError:
                own = step is not None and saga.settings.id is None
                # A step that will be repeated joins this saga again, and needs it to go on.
                if step and step.interrupted == "timeout":
                    step.leave_to_the_next(saga_id, partial(self._cancel, waiter, own=own))
                elif not node.dying and (step is None or step.interrupted != "quit"):
                    self._cancel(waiter, own=own)
                raise

    async def start(
        self, saga: Saga[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> "SagaHandle[Any]":
        saga_id, head, call = self._prepare(saga, args, kwargs, _running_step())
        if saga.settings.transaction is not None:
            await self._start_within(saga.settings.transaction, saga_id, head, call)
        else:
            node, born = self._node, self._node.loop.create_future()
            waiter = Waiter(node, saga_id, saga, "started", None, born, head.deadline, head, call)
            with waiter:
                self._launch(saga, waiter, head, call)
                await born
        return SagaHandle(self._node, saga_id, saga)

    def _prepare(
        self, saga: Saga[..., Any], args: Any, kwargs: Any, step: Attempt | None
    ) -> tuple[str, Head, Call]:
        node, definition, options = self._node, saga.definition, saga.settings
        if node.settings.runs_sagas and not self.accepts(saga):
            raise DefinitionError(
                f"{definition.name} (version {definition.version}) was not given to the Runtime,"
                " which could not recover it after a crash. Add this very saga to sagas=[...]"
                " (for a method, of the same instance)."
            )
        saga_id = self._id_for(options.id, step)
        if options.id or step:
            _check_fits(node.journal.store, saga_id, definition.kind)
        if node.closed or (node.closing and step is None):
            raise StoreUnavailable(f"The runtime is closing, so {definition.name} was not started.")
        try:
            # The arguments must come back equal where a replay loads them, not only in the caller.
            call = node.context.copy().run(node.values.saga_call, saga.fn, args, kwargs)
        except SagaError as error:
            error.saga_id = options.id
            raise
        # Strictly rising, since sagas that wait for room go in the order of this time.
        now = node.now()
        created = self._last_start = max(now, self._last_start + 1e-6)
        deadline = definition.deadline if options.deadline is None else options.deadline
        head = Head(
            created,
            definition.name,
            definition.version,
            call.text,
            None if deadline is None or deadline == math.inf else now + deadline,
            options.caller,
            definition.forward_only,
            step is not None,
        )
        for observer in node.observers:
            head.trace = observer.trace() or head.trace
        return saga_id, head, call

    def _id_for(self, given: str | None, step: Attempt | None) -> str:
        longest = self._node.settings.max_id_length
        if given is not None:
            return policy.text(given, "The saga's id", longest)
        if step is None:
            return self._node.journal.environment.new_id()
        derived = f"{step.key}/{step.sagas_called}"
        step.sagas_called += 1
        # Not by this node's own limit, which another node may not share.
        return derived if len(derived) <= 512 else hashlib.sha256(derived.encode()).hexdigest()

    def _launch(self, saga: Saga[..., Any], waiter: Waiter, head: Head, call: Call) -> None:
        node, writer = self._node, self._node.journal.writer
        known = writer.knows(waiter.id) or waiter.id in node.executors
        runs_here = node.settings.runs_sagas and not known
        # A saga that a step awaits works in that step's place, and so takes no room.
        if runs_here and (waiter.step or node.lanes.admits(saga.definition)):
            log = writer.log(waiter.id, presumed_new=True)
            node.execute(saga, log, None if waiter.step else "forward").begin(
                head, waiter.birth, call
            )
        else:
            born = writer.log(waiter.id, presumed_new=True).write(waiter.birth)
            node.recovery.queue(born, saga.definition.kind if runs_here else None)

    async def _start_within(
        self, transaction: object, saga_id: str, head: Head, call: Call
    ) -> None:
        journal = self._node.journal
        write = Append(
            Fold.of([head]).row(saga_id), journal.codec.lines(saga_id, [head]), notify=True
        )
        if not await journal.store.append_within(transaction, write):
            fold = (await journal.folds([saga_id])).get(saga_id)
            if fold is None:
                raise DefinitionError(
                    f"Saga {saga_id!r} was started twice in one transaction. Start it once.",
                    saga_id,
                )
            check_same(saga_id, fold, head, call)

    def _cancel(self, waiter: Waiter, *, own: bool) -> None:
        """Cancel what this call made, or an earlier attempt of its step. A joiner just leaves."""

        def mark(fold: Fold) -> Marker | None:
            return fold.mark(self._node.now(), "cancel") if own or waiter.first else None

        self._node.journal.writer.log(waiter.id).note(mark)


class SagaHandle(Generic[R]):
    def __init__(self, node: "Node", saga_id: str, saga: Saga[..., R] | None) -> None:
        self.id = saga_id
        self._node = node
        self._saga = saga

    async def result(self, timeout: Duration | None = None) -> R:
        node = self._node
        seconds = policy.optional_seconds(timeout, "timeout=")
        node.journal.check_loop()
        limit, ended = None if seconds is None else node.now() + seconds, node.loop.create_future()
        with Waiter(node, self.id, self._saga, "end", _running_step(), ended, limit):
            node.journal.writer.log(self.id).note(lambda _: None)
            result: R = await ended
            return result

    async def cancel(self) -> bool:
        self._node.journal.check_loop()
        return await cancel(self._node.journal, self.id)

    def __repr__(self) -> str:
        return f"Handle({self.id!r})"


def _check_fits(store: Store, saga_id: str, kind: Kind) -> None:
    if store.longest_key and len("".join((saga_id, *kind)).encode()) > store.longest_key:
        raise DefinitionError(
            f"The saga's id and name take over {store.longest_key} bytes together, which"
            f" {store.label} cannot index. Use a shorter id, such as a hash of this one."
        )


def _running_step() -> Attempt | None:
    """Get the attempt that the caller is part of, unless it only outlived one."""
    attempt = running.get()
    return attempt if type(attempt) is Attempt and not attempt.over else None
