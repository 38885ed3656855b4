"""The session that listens for other nodes' writes, and holds the lock that shows us alive."""

import asyncio
from contextlib import suppress
from contextvars import Context
from uuid import uuid4

from saga.errors import StoreUnavailable
from saga.journal.stores.postgres.address import Address
from saga.journal.stores.postgres.connection import Link
from saga.journal.stores.postgres.statements import Sql

LOOK_AROUND = 0.4
"""Seconds between returns of `changed` while it listens, since a node's death sends no notice."""
POLL = 0.1
"""The same while it cannot listen. Also the pause between attempts to connect."""
PING = 3.0
"""Seconds between checks that the session has not gone silent."""


class Presence:
    """Behind a pooler there is no session of our own, so it only polls."""

    def __init__(self, address: Address, sql: Sql, channel: str) -> None:
        self.sender = uuid4().hex
        """The payload of this store's own notifications."""
        self._sql = sql
        self._channel = channel
        self._link = Link(address, self._noticed)
        self._nodes: set[str] = set()
        self._held: set[str] = set()
        self._listening = False
        self._idle = False
        """There is no session to keep up: the store is closed, or behind a pooler."""
        self._changed = asyncio.Event()
        self._lost = asyncio.Event()
        self._keeper: asyncio.Task[None] | None = None

    @property
    def is_direct(self) -> bool:
        """Whether it is known that no pooler stands between this node and the server."""
        return self._listening

    async def changed(self) -> None:
        self._start()
        await _wait(self._changed, LOOK_AROUND if self._listening else POLL)

    async def hold(self, node_id: str) -> None:
        """Hold a node's lock from now on. Where that fails, its lease alone shows it alive."""
        first = node_id not in self._nodes
        self._nodes.add(node_id)
        try:
            if first:
                await self._attach()
        finally:
            self._start()

    def release(self, node_id: str) -> None:
        self._nodes.discard(node_id)
        self._held.discard(node_id)

    async def close(self) -> None:
        self._idle = True
        self._link.close()
        self._changed.set()
        if self._keeper is not None:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])

    def _start(self) -> None:
        if self._keeper is None and not self._idle:
            self._keeper = asyncio.create_task(self._keep(), context=Context())

    async def _keep(self) -> None:
        while not self._idle:
            if await self._attach():
                await _wait(self._lost, PING)
            else:
                await asyncio.sleep(POLL)

    async def _attach(self) -> bool:
        """Connect, lock and listen, where that is not yet done. Say whether it all worked."""
        try:
            if await self._link.is_pooled():
                self._idle = True
                self._link.close()
                return False
            if missing := self._nodes - self._held:
                await self._link.run(self._sql.writing(self._sql["hold"], ids=list(missing)))
                self._held |= missing & self._nodes
            if not self._listening:
                await self._link.run(self._sql["listen"].format(channel=self._channel))
                self._listening = True
                self._changed.set()  # Whatever was written until now went unheard.
        except StoreUnavailable:
            return False
        return True

    def _noticed(self, payload: bytes | None) -> None:
        if payload is None:
            self._listening = False
            self._held.clear()
            self._lost.set()
        elif payload != self.sender.encode():
            self._changed.set()


async def _wait(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    event.clear()
