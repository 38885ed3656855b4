"""Sagas that are held in their last step while their process is ended, and then taken over."""

import asyncio
import sys
import time
from collections import Counter

from bench.child import hear, say
from bench.driver import drive, warm_up
from bench.errors import expect
from bench.machine import resident_bytes
from bench.systems import ours
from bench.work import work
from saga import Runtime, idempotent, saga, step


class Gate:
    def __init__(self, count):
        self.count, self.arrivals = count, Counter()
        self.all_here, self.open = asyncio.Event(), asyncio.Event()

    @idempotent
    async def wait(self, number: int) -> None:
        self.arrivals[number] += 1
        if len(self.arrivals) == self.count:
            self.all_here.set()
        await self.open.wait()

    @saga
    async def held(self, number: int, steps: int) -> int:
        for _ in range(steps - 1):
            await step(ours.act, number).undo(ours.revert, number)
        await step(self.wait, number).undo(ours.revert, number)
        return number


async def hold(url, count, steps, lease=10):
    """Bring the sagas to the gate, say what that took, and wait to be ended."""
    gate, numbers = Gate(count), iter(range(count))

    async def start(_):
        number = next(numbers)
        await gate.held.options(id=f"held-{number}").start(number, steps)

    async with Runtime(url, sagas=[gate.held, ours.order], lease=lease, limit=max(count, 10_000)):
        await warm_up(ours.call, 1, 0.2)
        weigh = resident_bytes if sys.platform == "linux" else int
        before, acts, began = weigh(), work.acts, time.perf_counter()
        await drive(start, 64, count=count)
        await gate.all_here.wait()
        took = time.perf_counter() - began
        expect("Steps run", work.acts - acts, count * (steps - 1))
        say({"run": took, "bytes": weigh() - before})
        await hear()


async def take_over(url, count, lease=10, warm=False):
    """Say when the runtime is open, and return when all were back at the gate."""
    if warm:  # Else imports would outweigh a short replay, and flatter the ratio.
        async with ours.opened(url) as call:
            await call(0)
        work.acts = 0
    gate = Gate(count)
    runtime = Runtime(url, sagas=[gate.held], lease=lease, limit=max(count, 10_000))
    began = time.perf_counter()
    async with runtime:
        say()
        await gate.all_here.wait()
        resumed = {"at": time.time(), "replay": time.perf_counter() - began}
        gate.open.set()
        handles = (runtime.handle(f"held-{number}") for number in range(count))
        results = await asyncio.gather(*(handle.result() for handle in handles))
    expect("Results", results, list(range(count)))
    expect("Repeats of the interrupted steps", gate.arrivals.total(), count)
    expect("Other steps and undos run", (work.acts, work.undos), (0, 0))
    return resumed
