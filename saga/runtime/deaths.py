"""Which owners of sagas are dead: their lease ran out, their lock is free, or they were declared.

This may be wrong, and then costs a repeated step. Fencing keeps the journal right all the same.
"""

import math
from typing import TYPE_CHECKING

from saga.errors import StoreUnavailable

if TYPE_CHECKING:
    from saga.runtime.node import Node

LEAST_INTERVAL = 0.3
RECHECK_THE_DEAD = 1.0


class Deaths:
    def __init__(self, node: "Node") -> None:
        self.owners: list[str] = []
        self.next_look = -math.inf
        self._last_look = -math.inf
        self._node = node

    def suspect(self) -> None:
        """It costs a few queries to look, so not too often."""
        self.next_look = min(self.next_look, self._last_look + LEAST_INTERVAL)

    async def look(self) -> None:
        node, lease, store = self._node, self._node.lease, self._node.journal.store
        self._last_look, self.next_look = node.now(), math.inf
        try:
            # Owners first: a node registers before it claims, so none is missed for being new.
            owners = [owner for owner in await store.owners() if owner != node.id]
            nodes = await store.nodes() if owners else []
        except StoreUnavailable:
            self.next_look = -math.inf
            raise
        expires = {other.id: other.expires for other in nodes if other.alive}
        self.owners = [owner for owner in owners if owner not in expires]
        looks = [expires[owner] for owner in owners if owner in expires]
        # What cost this node its lease may have cost the others theirs: let them renew.
        truce = lease.regained + lease.seconds / 3 - node.loop.time()
        if truce > 0:
            self.owners, looks = [], [node.now() + truce]
        if self.owners:
            looks.append(node.now() + RECHECK_THE_DEAD)
        self.next_look = min(self.next_look, max(min(looks, default=math.inf), node.now() + 0.02))

    async def bury(self) -> None:
        """Strike off the dead nodes that own nothing."""
        node, store = self._node, self._node.journal.store
        for other in await store.nodes():
            gone = not other.alive and other.expires < node.now()
            if gone and other.id not in await store.owners():
                await store.forget(other.id)
