"""An orderly close: running sagas get a grace, and the rest is left to the next process."""

import asyncio
import logging
import math
from contextlib import suppress
from typing import TYPE_CHECKING

from saga.errors import StoreUnavailable

if TYPE_CHECKING:
    from saga.runtime.executor import Executor
    from saga.runtime.node import Node

logger = logging.getLogger("saga")

SIGN_OFF_SECONDS = 2.0
"""How long the journal may make no progress, once the grace is over."""


class Closing:
    def __init__(self, node: "Node") -> None:
        self.ends = node.now() + node.settings.grace
        self._node = node
        self._no_executors = asyncio.Event()
        self._left: list[str] = []

    @property
    def past_grace(self) -> bool:
        return self._node.now() >= self.ends

    def finished(self, executor: "Executor") -> None:
        if executor.owner and executor.fold.end is None:
            self._left.append(executor.id)
        if not self._node.executors:
            self._no_executors.set()

    async def run(self) -> None:
        node = self._node
        await self._drain()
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
        node, executors = self._node, self._node.executors
        for executor in list(executors.values()):
            executor.wind_down()
        await self._until_idle(node.settings.grace)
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
