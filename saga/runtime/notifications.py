"""Brings what other nodes wrote to the machines and the waiters of this one."""

import asyncio
import logging
from collections.abc import Callable

from saga.errors import StoreUnavailable
from saga.journal.writer import PATIENCE
from saga.runtime.driver import Driver

logger = logging.getLogger("saga")

POLL = 0.1
"""A saga that stays on the node that was called tells no other of its end, so a joiner asks."""


class Notifications:
    def __init__(self, driver: Driver, on_change: Callable[[], None]) -> None:
        self._driver, self._waiters = driver, driver.waiters
        self._on_change = on_change
        self._store, self._writer = driver.journal.store, driver.journal.writer
        self._now = driver.journal.clock.now
        self._poked = asyncio.Event()
        self._poll: asyncio.TimerHandle | None = None

    def look_soon(self) -> None:
        if self._poll is None:
            self._poll = self._writer.loop.call_later(POLL, self._poked.set)

    async def keep_listening(self) -> None:
        while True:
            await self._store.changed()
            self._poked.set()
            self._on_change()

    async def keep_delivering(self) -> None:
        driver, failing_since = self._driver, None
        while await self._poked.wait():
            self._poked.clear()
            if self._poll:
                self._poll.cancel()
            self._poll = None
            try:
                await self._to_waiters()
                if driver.stays:
                    driver.refresh(await self._store.mail(driver.lease.node_id))
                failing_since = None
            except StoreUnavailable as error:
                logger.debug("Could not look for what other nodes wrote: %s", error)
                failing_since = failing_since or self._now()
                self._writer.failures += 1
                for waiter in self._waiters:
                    waiter.suffer(error, for_long=self._now() - failing_since >= PATIENCE)
                self.look_soon()

    async def _to_waiters(self) -> None:
        stays = self._driver.stays
        if ids := [saga_id for saga_id in self._waiters.by_id if saga_id not in stays]:
            for row in await self._store.rows(ids):
                waiters = self._waiters.by_id.get(row.id, ())
                if any(waiter.known_length < row.length for waiter in waiters):
                    self._writer.log(row.id).refresh(row.length)
                if row.owner:
                    self.look_soon()
