"""An orderly close: running sagas get a grace, and the rest is left to the next process."""

import asyncio
import logging
import math
from contextlib import suppress
from typing import TYPE_CHECKING

from saga.errors import StoreUnavailable
from saga.journal.store import UNFINISHED, Row

if TYPE_CHECKING:
    from saga.runtime.executor import Executor
    from saga.runtime.node import Node

logger = logging.getLogger("saga")

SIGN_OFF_SECONDS = 2.0
"""How long the journal may make no progress, once the grace is over."""


class Closing:
    def __init__(self, node: "Node") -> None:
        self.ends = node.now() + node.settings.grace
        self.parked: set[str] = set()
        """Due at once for the next process, and not to be claimed again by this one."""
        self._node = node
        self._no_executors = asyncio.Event()
        self._left: list[str] = []

    @property
    def past_grace(self) -> bool:
        return self._node.now() >= self.ends

    def finished(self, executor: "Executor") -> None:
        if executor.owner and executor.fold.end is None:
            self._left.append(executor.id)
        self._node.recovery.poke()
        if not self._node.executors:
            self._no_executors.set()

    def park(self, executor: "Executor") -> None:
        self.parked.add(executor.id)
        executor.quit(wake=self._node.now())

    def part_from(self, row: Row) -> None:
        """Do not wait for steps that await this saga, if it sleeps through the grace."""
        node = self._node
        due = row.due < self.ends
        if (due and row.id not in self.parked) or row.owner or row.state not in UNFINISHED:
            return
        for waiter in node.waiters.by_id.get(row.id, ()):
            if (step := waiter.step) and not step.over:
                parent = step.executor
                if len(parent.run.waiting) == 1 and not parent.fold.unwinding:
                    self.park(parent)
                    waiter.free_its_thread()

    async def run(self) -> None:
        node = self._node
        try:
            await self._drain()
        except asyncio.CancelledError:
            # Ctrl-C or a timeout ends the grace, but not the wait for threads.
            self.ends = node.now()
            await self._stop()
            raise
        node.crash()
        with suppress(StoreUnavailable, TimeoutError):
            async with asyncio.timeout(SIGN_OFF_SECONDS):
                await node.journal.store.forget(node.id)
        if self._left:
            logger.log(
                logging.WARNING if self.past_grace else logging.INFO,
                "Closed with %d unfinished sagas left for the next process, such as %r",
                len(self._left),
                self._left[:10],
            )

    async def _drain(self) -> None:
        node = self._node
        for executor in list(node.executors.values()):
            executor.wind_down()
        node.recovery.poke()
        await self._until_idle(node.settings.grace)
        await self._stop()

    async def _stop(self) -> None:
        node, executors = self._node, self._node.executors
        left = math.inf
        # A thread cannot be stopped, and must not run on beside the next owner's undo.
        while len(executors) < left or any(e.in_thread for e in executors.values()):
            left = len(executors)
            node.stop_work()
            if await self._until_idle(SIGN_OFF_SECONDS):
                break

    async def _until_idle(self, seconds: float) -> bool:
        node = self._node
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not node.closed and (node.executors or not node.journal.writer.idle):
                    self._no_executors.clear()
                    await (self._no_executors.wait() if node.executors else asyncio.sleep(0.001))
                return True
        return False
