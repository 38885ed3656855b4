"""One process's way to the database: a store that is slow, and fails as the protocol allows."""

import asyncio
from copy import deepcopy

from saga import StoreUnavailable
from saga.journal.store import Store

LATEST = 8
"""How long a write can be held up in the network."""


def _relayed(name):
    async def relay(self, *args, **kwargs):
        await self._travel(name)
        answer = await getattr(self.connection, name)(*args, **kwargs)
        await self._travel(name)
        return answer

    return relay


class Link(Store):
    """A request can be lost on its way there, and so can the answer on its way back."""

    label = "the simulated journal"

    def __init__(self, world, process):
        self._journal = world.database.store
        self.connection = self._journal.reopened()
        self.overlaps = world.plan.overlaps
        self.down_until = 0.0
        self.write_fails = None
        """How the write in flight, or else the next, will fail: "at once" or "late"."""
        self._world = world
        self._process = process
        self._appending = False

    open = _relayed("open")
    read = _relayed("read")
    read_durably = _relayed("read_durably")
    rows = _relayed("rows")
    find = _relayed("find")
    counts = _relayed("counts")
    due = _relayed("due")
    next_due = _relayed("next_due")
    mail = _relayed("mail")
    owners = _relayed("owners")
    renew = _relayed("renew")
    forget = _relayed("forget")
    nodes = _relayed("nodes")
    _now = _relayed("now")

    async def now(self):
        database = self._world.database
        asked = database.now()
        now = await self._now()
        database.clock_error = max(database.clock_error, database.now() - asked)
        return now

    async def close(self):
        await self.connection.close()

    async def changed(self):
        await self.connection.changed()
        await asyncio.sleep(max(self._latency(), self.down_until - self._world.now))

    async def append(self, batch):
        if self._appending or len({write.row.id for write in batch}) < len(batch):
            self._world.trace.wrong(None, "two writes overlap, which a store need not allow")
        self._appending = True
        try:
            return await self._append(batch)
        finally:
            self._appending = False

    async def _append(self, batch):
        await self._boundary(batch)
        failure, self.write_fails = self.write_fails, None
        if failure == "late":
            self._world.spawn(self._land_late(deepcopy(batch)))
        try:
            await self._travel("append", lose=failure is not None)
        except asyncio.CancelledError:  # That ends the wait, and calls back nothing that was sent.
            self._world.spawn(self._land_late(deepcopy(batch)))
            raise
        lost = await self._world.database.append(self.connection, batch)
        await self._boundary(batch)
        failure, self.write_fails = self.write_fails, None
        await self._travel("the answer to append", lose=failure is not None)
        return lost

    async def _boundary(self, batch):
        for write in batch:
            await self._world.boundary(write.row.id, write.records)

    async def _land_late(self, batch):
        world = self._world
        await asyncio.sleep(LATEST * world.random.random() ** 4)
        world.trace.note(None, f"a late write of {self._process.name} arrives")
        if self._journal is world.database.store:  # or else the cluster has moved
            await world.database.append(self._journal, batch)

    async def _travel(self, what, *, lose=False):
        world = self._world
        await asyncio.sleep(self._latency())
        unlucky = world.stormy and world.random.random() < world.plan.loss
        if lose or unlucky or world.now < self.down_until:
            world.trace.note(None, f"the link loses {what}")
            raise StoreUnavailable("The journal cannot be reached.")

    def _latency(self):
        """Mostly short, with a long tail."""
        return self._world.plan.latency * self._world.random.random() ** 3
