"""Brings what other nodes wrote to the executors and the waiters of this one."""

import asyncio
import logging
from collections.abc import Iterable
from typing import TYPE_CHECKING

from saga.errors import StoreUnavailable
from saga.journal.store import Row
from saga.journal.writer import PATIENCE

if TYPE_CHECKING:
    from saga.runtime.node import Node

logger = logging.getLogger("saga")

POLL = 0.1
"""A saga that stays on the node that was called tells no other of its end, so a joiner asks."""


class News:
    def __init__(self, node: "Node") -> None:
        self._node = node
        self._store = node.journal.store
        self._poked = asyncio.Event()
        self._poll: asyncio.TimerHandle | None = None

    def look_soon(self) -> None:
        if self._poll is None:
            self._poll = self._node.loop.call_later(POLL, self._poked.set)

    async def keep_listening(self) -> None:
        while True:
            await self._store.changed()
            self._poked.set()
            self._node.recovery.suspect_deaths()

    async def keep_delivering(self) -> None:
        node, failing_since = self._node, None
        while await self._poked.wait():
            self._poked.clear()
            if self._poll:
                self._poll.cancel()
            self._poll = None
            try:
                await self._to_waiters()
                if node.executors:
                    self.to_executors(await self._store.mail(node.id))
                failing_since = None
            except StoreUnavailable as error:
                logger.debug("Could not look for news: %s", error)
                failing_since = failing_since or node.now()
                node.journal.writer.failures += 1
                for waiter in node.waiters:
                    waiter.suffer(error, for_long=node.now() - failing_since >= PATIENCE)
                self.look_soon()

    def to_executors(self, rows: Iterable[Row]) -> None:
        """Have each saga that runs here read its log, if its row shows that this has grown."""
        for row in rows:
            executor = self._node.executors.get(row.id)
            if executor and row.length > executor.fold.length:
                executor.log.refresh(row.length)

    async def _to_waiters(self) -> None:
        node = self._node
        if ids := [saga_id for saga_id in node.waiters.by_id if saga_id not in node.executors]:
            for row in await self._store.rows(ids):
                waiters = node.waiters.by_id.get(row.id, ())
                if any(waiter.known_length < row.length for waiter in waiters):
                    node.journal.writer.log(row.id).refresh(row.length)
                if row.owner:
                    self.look_soon()
