"""Brings what other nodes wrote to the machines and the waiters of this one."""

import asyncio
import logging
from collections.abc import Callable

from saga.errors import StoreUnavailable
from saga.journal.mark import Sighting
from saga.journal.writer import PATIENCE, STALL
from saga.runtime.driver import Driver

logger = logging.getLogger("saga")

POLL = 0.1
"""A saga that stays on the node that was called tells no other of its end, so a joiner asks."""


class Notifications:
    def __init__(self, driver: Driver, on_change: Callable[[], None]) -> None:
        self._driver, self._waiters = driver, driver.waiters
        self._on_change = on_change
        self._store, self._writer = driver.journal.store, driver.journal.writer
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
        driver, loop = self._driver, self._writer.loop
        failing_since: float | None = None
        while await self._poked.wait():
            self._poked.clear()
            if self._poll:
                self._poll.cancel()
            self._poll = None
            # Counted from the question, since a silent store takes long to fail.
            since = failing_since or loop.time()
            alarm = loop.create_task(self._give_up_in(since + PATIENCE - loop.time()))
            try:
                await self._to_waiters()
                if driver.stays:
                    driver.refresh(await self._store.mail(driver.lease.node_id))
                failing_since = None
            except StoreUnavailable as error:
                logger.debug("Could not look for what other nodes wrote: %s", error)
                failing_since = since
                self._writer.failures += 1
                for waiter in self._waiters:
                    waiter.suffer(error, for_long=loop.time() - since >= PATIENCE)
                self.look_soon()
            finally:
                alarm.cancel()

    async def _give_up_in(self, seconds: float) -> None:
        await asyncio.sleep(seconds - STALL)
        await asyncio.sleep(STALL)  # Apart, since it may be the loop that was held up until now.
        error = StoreUnavailable(f"The journal {self._store.label} does not answer.")
        for waiter in self._waiters:
            waiter.suffer(error, for_long=True)

    async def _to_waiters(self) -> None:
        stays = self._driver.stays
        if ids := [saga_id for saga_id in self._waiters.by_id if saga_id not in stays]:
            seen = [(each, each.known_length) for i in ids for each in self._waiters.by_id[i]]
            rows = await self._store.rows(ids)
            lengths = {row.id: row.length for row in rows}
            for waiter, length in seen:
                if lengths.get(waiter.id, 0) < length == waiter.known_length:
                    self._driver.journal.witness.doubt(Sighting(waiter.id, length, waiter.known_at))
                    self._writer.log(waiter.id).refresh(length)
            for row in rows:
                waiters = self._waiters.by_id.get(row.id, ())
                if any(waiter.has_news(row) for waiter in waiters):
                    self._writer.log(row.id).refresh(row.length)
                if row.node:
                    self.look_soon()
