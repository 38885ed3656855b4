"""A node's lease, which covers all of its sagas."""

import asyncio
import logging

from saga.errors import StoreUnavailable
from saga.journal.journal import Journal
from saga.journal.store import Node

logger = logging.getLogger("saga")


class Lease:
    def __init__(self, journal: Journal, node: Node, seconds: float) -> None:
        self.seconds = seconds
        self.term = 0
        """Counts the lapses. A claim from an earlier term may have been overtaken."""
        self.regained = float("-inf")
        """When, by the loop's clock, the last lapse ended."""
        self._journal = journal
        self._node = node
        self._time = journal.clock.loop.time
        self._until = float("-inf")

    def holds(self, term: int) -> bool:
        return term == self.term and self._time() < self._until

    async def acquire(self) -> None:
        await self._renew()

    async def keep(self) -> None:
        pause = self.seconds / 3
        while True:
            await asyncio.sleep(pause)
            try:
                if not await self._renew():
                    self.term += 1
                    self.regained = self._time()
                    logger.warning(
                        "Node %r lost its lease: it was paused, cut off or declared dead, or a"
                        " step blocked its event loop. It claims each saga again before going on.",
                        self._node.name,
                    )
                await self._journal.clock.follow(self._journal.store)
                pause = self.seconds / 3
            except StoreUnavailable as error:
                logger.debug("Could not renew the lease: %s", error)
                # The renewal may have landed, and hidden a lapse from the next one.
                self.term += 1
                pause = min(0.2, self.seconds / 10)

    async def _renew(self) -> bool:
        # Counted from before the request, so it ends here before it ends in the store.
        asked = self._time()
        unbroken = await self._journal.store.renew(self._node, self.seconds)
        self._until = asked + self.seconds
        return unbroken
