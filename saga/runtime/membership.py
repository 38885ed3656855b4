"""Who is alive: this node's lease, which covers all of its sagas, and the failure detector."""

import asyncio
import logging
import math

from saga.errors import StoreUnavailable
from saga.journal.journal import Journal
from saga.journal.store import QUEUE, Node

logger = logging.getLogger("saga")

LEAST_INTERVAL = 0.3
RECHECK_THE_DEAD = 1.0
LISTED_FOR = 86_400.0
MOST_LISTED = 500
"""Of the dead, since a process that crashes as it starts would leave thousands in a day."""


class Lease:
    def __init__(self, journal: Journal, node: Node, seconds: float) -> None:
        self.node_id = node.id
        self.seconds = seconds
        self.term = 0
        """Counts the lapses. A claim from an earlier term may have been overtaken."""
        self.regained = -math.inf
        """When, by the loop's clock, the last lapse ended."""
        self._journal = journal
        self._node = node
        self._time = journal.clock.elapsed
        self._until = -math.inf

    def holds(self, term: int) -> bool:
        return term == self.term and self._time() < self._until

    async def acquire(self) -> None:
        self._node.started = self._journal.clock.now()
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
        unbroken = await self._journal.witness.renew(self._node, self.seconds)
        self._until = asked + self.seconds
        return unbroken


class FailureDetector:
    """Finds the dead owners of sagas: their lease ran out, their lock is free, or someone said so.

    It may be wrong, and then costs a repeated step. Fencing keeps the journal right all the same.
    """

    def __init__(self, journal: Journal, lease: Lease) -> None:
        self.dead: list[str] = []
        self.queues: list[str] = []
        """The functions that stuck sagas queue for, which show among the owners."""
        self.next_look = -math.inf
        self._last_look = -math.inf
        self._store, self._clock = journal.store, journal.clock
        self._lease = lease
        self._clock_offset = math.inf
        self._stepped = -math.inf
        """When, by the loop's clock, the journal's was last seen to have leapt forward."""

    def suspect(self) -> None:
        """It costs a few queries to look, so not too often."""
        self.next_look = min(self.next_look, self._last_look + LEAST_INTERVAL)

    async def look(self) -> None:
        lease, store, now = self._lease, self._store, self._clock.now
        self._last_look, self.next_look = now(), math.inf
        try:
            # Owners first: a node registers before it claims, so none is missed for being new.
            found = await store.owners()
            self.queues = [each.removeprefix(QUEUE) for each in found if each.startswith(QUEUE)]
            owners = [x for x in found if x != lease.node_id and not x.startswith(QUEUE)]
            nodes = await store.nodes() if owners else []
        except StoreUnavailable:
            self.next_look = -math.inf
            raise
        expires = {other.id: other.expires for other in nodes if other.alive}
        self.dead = [owner for owner in owners if owner not in expires]
        looks = [expires[owner] for owner in owners if owner in expires]
        before, self._clock_offset = self._clock_offset, now() - self._clock.elapsed()
        if self._clock_offset - before > lease.seconds / 3:
            self._stepped = self._clock.elapsed()
        # What cost this node its lease may have cost the others theirs: let them renew.
        truce = max(lease.regained, self._stepped) + lease.seconds / 3 - self._clock.elapsed()
        if truce > 0:
            self.dead, looks = [], [now() + truce]
        if self.dead:
            looks.append(now() + RECHECK_THE_DEAD)
        self.next_look = min(self.next_look, max(min(looks, default=math.inf), now() + 0.02))

    async def bury(self) -> None:
        """Strike off the dead nodes that own nothing, and remove them after a day."""
        store, now = self._store, self._clock.now()
        dead = [x for x in await store.nodes() if not x.alive and x.expires < now]
        for rank, other in enumerate(sorted(dead, key=lambda node: -node.seen)):
            if other.expires:
                if other.id not in await store.owners():
                    await store.forget(other.id, listed=True)
            elif rank >= MOST_LISTED or now - other.seen > LISTED_FOR:
                await store.forget(other.id)
