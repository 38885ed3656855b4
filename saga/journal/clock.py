"""The store's time, read without asking the store."""

import asyncio

from saga.journal.store import Store


class Clock:
    """Follows the store's clock by the loop's, so this machine's wall clock decides nothing."""

    def __init__(self, wall_clock: float) -> None:
        self.loop = asyncio.get_running_loop()
        self._offset = wall_clock - self.loop.time()

    def now(self) -> float:
        return self.loop.time() + self._offset

    async def follow(self, store: Store) -> None:
        asked = self.loop.time()
        now = await store.now()
        answered = self.loop.time()
        # The store read its clock at some moment in between. Move no more than that proves.
        self._offset = min(max(self._offset, now - answered), now - asked)
