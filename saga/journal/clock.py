"""The store's time, read without asking the store."""

import asyncio

from saga.environment import Environment
from saga.journal.store import Store


class Clock:
    """Follows the store's clock by the loop's, unless the store can tell its time with no wait."""

    def __init__(self, environment: Environment, store: Store) -> None:
        self.loop = asyncio.get_running_loop()
        self.elapsed = environment.stopwatch(self.loop.time)
        self._offset = environment.wall_clock() - self.elapsed()
        self.now = store.local_time or self._followed

    def _followed(self) -> float:
        return self.elapsed() + self._offset

    async def follow(self, store: Store) -> None:
        asked = self.elapsed()
        now = await store.now()
        answered = self.elapsed()
        # The store read its clock at some moment in between. Move no more than that proves.
        self._offset = min(max(self._offset, now - answered), now - asked)
