"""An outside world for sagas to act on. Tests judge a saga by what is left here."""

import asyncio
from collections import Counter, defaultdict
from contextlib import asynccontextmanager

from saga import Retry, Runtime, current, idempotent, step
from saga.testing import Sandbox
from saga.testing.hooks import timeline
from tests.support import until


class _Quick(Retry):
    def delay(self, attempt, *random):
        """At the quick pace, a call that is stuck for a virtual minute is made 16,000 times."""
        return 0.25 if attempt > 64 and timeline.get() else super().delay(attempt, *random)


QUICK = _Quick(attempts=3, first=0.001, cap=0.005)


class World:
    """`do(name)` has an effect and `undo(name)` removes it. Faults are set by the call's name."""

    def __init__(self):
        self.effects = {}
        self.calls = []
        self.keys = []
        self.faults = {}
        self.holds = {}
        self.reached = defaultdict(asyncio.Event)
        self.in_flight = self.peak = 0
        self._failures = Counter()

    def fail(self, call, error, times=None, *, after_effect=False):
        self.faults[call] = (error, times, after_effect)

    def hold(self, call):
        """Make a call wait, after its effect, until the event is set."""
        self.holds[call] = asyncio.Event()
        return self.holds[call]

    def mend(self):
        self.faults.clear()
        self.holds.clear()

    @property
    def left(self):
        return sorted(self.effects.values())

    @property
    def undone(self):
        return [call.removeprefix("undo ") for call in self.calls if call.startswith("undo ")]

    @idempotent(retry=QUICK)
    async def do(self, name: str) -> str:
        await self._call(name, lambda: self.effects.update({current().key: name}))
        return f"did {name}"

    @idempotent(retry=QUICK)
    async def undo(self, name: str) -> None:
        await self._call(f"undo {name}", lambda: self.effects.pop(current().step_key, None))

    def undoable(self, name):
        return step(self.do, name).undo(self.undo, name)

    async def _call(self, call, effect):
        self.calls.append(call)
        self.keys.append((current().key, current().attempt))
        error, times, after_effect = self.faults.get(call, (None, 0, False))
        self._failures[call] += error is not None
        fails = error is not None and (times is None or self._failures[call] <= times)
        if not fails or after_effect:
            effect()
        self.reached[call].set()
        self.in_flight += 1
        self.peak = max(self.peak, self.in_flight)
        try:
            if call in self.holds:
                await self.holds[call].wait()
        finally:
            self.in_flight -= 1
        if fails:
            raise error


@asynccontextmanager
async def crashing(url, sagas, **settings):
    """A runtime that dies at the end of the block, writing nothing more."""
    async with Runtime(url, sagas, **settings) as runtime:
        try:
            yield runtime
        finally:
            runtime.node.crash()


@asynccontextmanager
async def started(main, *others):
    """A sandbox in which `main` has begun, with the id "o"."""
    async with Sandbox(main, *others) as box:
        yield box, await main.options(id="o").start()


async def state_of(runtime, saga_id):
    return (await runtime.status(saga_id)).state


async def let_go(runtime):
    """Wait until the runtime runs no saga."""
    await until(lambda: not runtime.node.driver.stays)
