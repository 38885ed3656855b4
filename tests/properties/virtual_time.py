"""An event loop on which waiting takes no time, and a run repeats exactly."""

import asyncio
import selectors
from random import SystemRandom
from unittest import mock

TURNS = 400_000


class Loop(asyncio.SelectorEventLoop):
    def __init__(self):
        self.now, self.turns = 0.0, 0
        selector = selectors.SelectSelector()
        selector.select = self._skip
        super().__init__(selector)

    def time(self):
        return self.now

    def _skip(self, timeout):
        self.turns += 1
        assert timeout is not None, "every task waits for another"
        assert self.turns % TURNS, "the loop spins"
        self.now += max(timeout, 1e-6)
        return []


def run(main):
    with (
        mock.patch("time.time", lambda: 1e9),
        mock.patch.object(SystemRandom, "random", lambda _: 0.5),
        asyncio.Runner(loop_factory=Loop) as runner,
    ):
        return runner.run(main)
