"""The wall clock and the randomness of a process.

A runtime takes both from here, and tells elapsed time by its event loop. So a simulation that
gives it an environment and a loop decides everything that would differ between two runs.
"""

import time
from collections.abc import Callable
from random import Random, SystemRandom


class Environment:
    # Not the module's generator: an app that seeds it would make every node retry in step.
    random: Random = SystemRandom()

    def wall_clock(self) -> float:
        return time.time()

    def stopwatch(self, loop_time: Callable[[], float]) -> Callable[[], float]:
        """Give what tells elapsed time. It must agree with the timers that the runtime sets."""
        return loop_time

    def new_id(self) -> str:
        """Make an id that sorts by time, which keeps a store's index of ids cheap to grow."""
        return (int(self.wall_clock() * 1000).to_bytes(6) + self.random.randbytes(10)).hex()


SYSTEM = Environment()
