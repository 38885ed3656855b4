"""One run of one program that has a `Runtime` open, from its start to its exit or its death."""

import asyncio
from random import Random

from saga import Runtime, StoreUnavailable
from saga.environment import Environment
from tests.simulation.database import KEY
from tests.simulation.link import Link
from tests.simulation.people import Gone
from tests.simulation.programs import TIMEOUT
from tests.simulation.scheduler import Loop

LONGEST_PAUSED = TIMEOUT - 2
"""In all. Any longer and a healthy step could time out, which the model does not foresee."""


class Machine(Environment):
    """Seeded randomness, and a wall clock that is off by `skew`."""

    def __init__(self, true_time, seed, skew):
        self.random = Random(seed)
        self.skew = skew
        self._true_time = true_time

    def wall_clock(self):
        return self._true_time() + self.skew


class Process:
    def __init__(self, world, name, *, works):
        random, plan = world.random, world.plan
        self.name, self.works = name, works
        self.loop = Loop(world.scheduler, name, world.trace.error, random.uniform(0, 1e5))
        self.link = Link(world, self)
        skew = random.uniform(-plan.skew, plan.skew)
        self.machine = Machine(world.database.now, random.getrandbits(64), skew)
        self.runtime = Runtime(
            self.link,
            world.interpreter.sagas if works else (),
            node=name,
            runs_sagas=works,
            lease=plan.lease,
            grace=plan.grace,
            step_grace=plan.step_grace,
            limit=plan.limit,
            keys=KEY if plan.encrypted else None,
            keep=plan.keep if works else None,
            environment=self.machine,
        )
        self.serving = False
        self.leaving = asyncio.Event()
        """It was told to stop, or it is gone."""
        self.gone = asyncio.Event()
        self.limited_calls = 0
        self._world = world
        self._stop = asyncio.Event()
        self._in_runtime = False
        self._paused = 0.0
        self._requests = {}
        """The task that works on each request, and the future on which its sender waits."""
        self._main = self.loop.create_task(self._live())

    def ask(self, request):
        """Run `request(runtime)` in this process. Give a future of its outcome."""

        async def work():
            if not self.serving:
                raise Gone
            return await request(self.runtime)

        task, answer = self.loop.create_task(work()), self._world.loop.create_future()
        self._requests[task] = answer
        task.add_done_callback(self._answer)
        return answer

    def pause(self, seconds):
        seconds = min(seconds, LONGEST_PAUSED - self._paused)
        self._paused += seconds
        self.loop.pause(seconds)

    def stop(self):
        self.serving = False
        self._stop.set()
        self.leaving.set()

    def interrupt(self):
        """Press Ctrl-C."""
        if self._in_runtime:
            self._main.cancel()

    def die(self, *, noticed=True):
        """`noticed`: its connection closes, so the database need not wait for its lease."""
        self.loop.halt()
        self.stop()
        self.gone.set()
        if noticed:
            self._world.spawn(self.link.connection.close())
        for task in list(self._requests):
            self._requests.pop(task).set_exception(Gone())

    def _answer(self, task):
        if answer := self._requests.pop(task, None):
            if task.cancelled():
                answer.set_exception(Gone())
            elif task.exception():
                answer.set_exception(task.exception())
            else:
                answer.set_result(task.result())

    async def _live(self):
        trace = self._world.trace
        try:
            await self._serve()
        except Exception as error:
            trace.error(f"{self.name} failed", error)
        await asyncio.sleep(1)
        others = asyncio.all_tasks() - {self._main}
        if left := sorted(task.get_coro().__qualname__ for task in others):
            trace.wrong(None, f"{self.name} closed its runtime, and these still wait: {left}")
        self.die()

    async def _serve(self):
        trace, opened = self._world.trace, False
        self._in_runtime = True
        try:
            async with self.runtime:
                trace.note(None, "is open")
                opened, self.serving = True, not self._stop.is_set()
                await self._stop.wait()
        except StoreUnavailable:
            if opened:
                raise
        except asyncio.CancelledError:
            asyncio.current_task().uncancel()
        trace.note(None, "is closed" if opened else "could not open")
        self._in_runtime = False
        self.stop()
