"""An orderly close: running sagas get a grace, and the rest is left to the next process."""

import asyncio
import logging
import math
from contextlib import suppress

from saga.machine.machine import Status
from saga.runtime.claims import Claims
from saga.runtime.driver import Driver, Stay
from saga.runtime.lifecycle import Lifecycle

logger = logging.getLogger("saga")

SIGN_OFF_SECONDS = 2.0
"""How long the journal may make no progress, once the grace is over."""


class Closing:
    def __init__(self, driver: Driver, claims: Claims, lifecycle: Lifecycle) -> None:
        self._driver = driver
        self._claims = claims
        self._lifecycle = lifecycle
        self._now = driver.journal.clock.now
        self._no_stays = asyncio.Event()
        self._left: list[str] = []

    def left(self, stay: Stay) -> None:
        """Learn that a saga no longer runs here, while the node is closing."""
        if stay.machine.status is Status.RELEASED:
            self._left.append(stay.log.id)
        self._claims.poke()
        if not self._driver.stays:
            self._no_stays.set()

    async def drain(self, grace: float) -> None:
        lifecycle = self._lifecycle
        lifecycle.grace_ends = self._now() + grace
        try:
            for stay in [*self._driver.stays.values()]:
                stay.wind_down()
            self._claims.poke()
            in_time = await self._until_idle(grace)
            await self._stop()
        except asyncio.CancelledError:
            # Ctrl-C or a timeout ends the grace, but not the wait for threads.
            await self._stop()
            raise
        if self._left:
            logger.log(
                logging.INFO if in_time else logging.WARNING,
                "Closed with %d unfinished sagas left for the next process, such as %r",
                len(self._left),
                self._left[:10],
            )

    def stop_work(self) -> None:
        for stay in [*self._driver.stays.values()]:
            stay.stop()
        for waiter in self._driver.waiters.in_steps:
            waiter.free_its_thread()

    async def _stop(self) -> None:
        lifecycle, stays = self._lifecycle, self._driver.stays
        lifecycle.grace_ends = min(lifecycle.grace_ends, self._now())
        left = math.inf
        # A thread cannot be stopped, and must not run on beside the next owner's undo.
        while len(stays) < left or any(stay.in_thread for stay in stays.values()):
            left = len(stays)
            self.stop_work()
            if await self._until_idle(SIGN_OFF_SECONDS):
                break

    async def _until_idle(self, seconds: float) -> bool:
        stays, writer = self._driver.stays, self._driver.journal.writer
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not self._lifecycle.closed and (stays or not writer.idle):
                    self._no_stays.clear()
                    await (self._no_stays.wait() if stays else asyncio.sleep(0.001))
                return True
        return False
