"""An open journal: a store, its clock, and the tasks that write to it."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Collection
from contextvars import Context

from saga.environment import Environment
from saga.errors import DefinitionError, StoreUnavailable
from saga.journal.cipher import Cipher
from saga.journal.clock import Clock
from saga.journal.codec import RecordCodec
from saga.journal.fold import Fold
from saga.journal.ledgers import Ledgers
from saga.journal.saga_log import Listener
from saga.journal.store import Access, Store
from saga.journal.witness import Witness
from saga.journal.writer import Writer

logger = logging.getLogger("saga")


class Journal:
    def __init__(
        self, store: Store, cipher: Cipher | None, listener: Listener, environment: Environment
    ) -> None:
        self.store = store
        self.environment = environment
        self.clock = Clock(environment, store)
        self.codec = RecordCodec(cipher)
        self.halted = False
        self.witness = Witness(store, self.codec, self.clock, self._went_back)
        self.writer = Writer(store, self.witness, self.codec, listener, environment.random)
        self.ledgers = Ledgers(store, self.writer, self.clock)
        self._tasks: dict[asyncio.Task[None], None] = {}

    async def open(self, access: Access) -> None:
        await self.store.open(access)
        await self.clock.follow(self.store)
        self.witness.only_reads = access == "read"
        if access == "create":  # Others may only read, so they wait until their first write.
            await self.witness.settle()
        elif access == "write":
            await self.witness.refuse_if_retired()
        writer = self.writer
        for work in (writer.keep_writing, writer.keep_reading, writer.keep_repeating):
            self.keep(work)

    def _went_back(self) -> None:
        self.writer.drop_unused(-math.inf)
        self.writer.listener.went_back()

    def check_loop(self) -> None:
        if asyncio.get_running_loop() is not self.clock.loop:
            raise DefinitionError(
                "A runtime was used from another event loop than the one that opened it, or from"
                " a saga's body. Open one on this loop, or make the call in a step."
            )

    def keep(self, work: Callable[..., Awaitable[None]], *args: object) -> "asyncio.Task[None]":
        """Run a task until it returns or the journal closes. If it fails, it is started again."""

        async def persist() -> None:
            while not self.halted:
                try:
                    return await work(*args)
                except Exception:
                    logger.exception("A task of the runtime failed, and is started again")
                await asyncio.sleep(0.5)
            return None

        task = self.clock.loop.create_task(persist(), context=Context())
        self._tasks[task] = None
        task.add_done_callback(self._tasks.pop)
        return task

    def halt(self) -> None:
        """Write nothing from this moment on."""
        self.halted = True
        for task in self._tasks:
            task.cancel()
        self.writer.close(StoreUnavailable(f"The journal {self.store.label} was closed."))

    async def close(self) -> None:
        self.halt()
        try:
            if self._tasks:
                await asyncio.wait(self._tasks)
        finally:
            self.witness.close()
            await self.store.close()

    async def fold(self, saga_id: str) -> Fold:
        """An id that the journal does not hold gives an empty fold."""
        return (await self.folds([saga_id])).get(saga_id) or Fold()

    async def folds(self, ids: Collection[str]) -> dict[str, Fold]:
        found = await (self.witness if self.witness.began else self.store).read(ids)
        return {saga_id: self.codec.fold(saga_id, lines) for saga_id, lines in found.items()}
