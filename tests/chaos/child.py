"""One life of one process: an application that serves the shop's sagas, calls them, or both."""

import asyncio
import logging
import os
import signal
import threading
from contextlib import AsyncExitStack, closing
from pathlib import Path

from saga import Runtime, StoreUnavailable
from saga.journal.stores import store_for
from tests.chaos.caller import Caller, cancel_while_down
from tests.chaos.outside import Outside
from tests.chaos.plans import Data, Kill, Plan
from tests.chaos.shop import Shop

logger = logging.getLogger("chaos")


class Life(Data):
    plan: Plan
    url: str
    directory: str
    role: str = "alone"
    """Or "node", "caller", or "doomed": a node whose kill counts only the boundaries of effects."""
    restarted: bool = False
    kill: Kill | None = None
    lease: float = 600
    """Longer than any run, so that a lone process's sagas go on only if its death is noticed."""


class Tripwire:
    """Counts the boundaries that this process passes, and kills it at the planned one."""

    def __init__(self, kill):
        self._kill = kill
        self._passed = 0

    def __call__(self, boundary):
        self._passed += 1
        if self._kill and self._passed == self._kill.boundary:
            logger.info("%s strikes %s", self._kill, boundary)
            if self._kill.delay:
                threading.Timer(self._kill.delay, os.kill, (os.getpid(), signal.SIGKILL)).start()
            else:
                os.kill(os.getpid(), signal.SIGKILL)

    def around_writes(self, store):
        append = store.append

        async def watched(batch):
            what = ", ".join(f"{write.row.id} up to record {write.row.length}" for write in batch)
            self(f"before the write of {what}")
            lost = await append(batch)
            self(f"after the write of {what}")
            return lost

        store.append = watched
        return store


async def live(life):
    plan, tripwire = life.plan, Tripwire(life.kill)
    with closing(Outside(Path(life.directory))) as outside:
        shop = Shop(plan, outside, tripwire)

        def new_store():
            store = store_for(life.url)
            return store if life.role == "doomed" else tripwire.around_writes(store)

        def new_runtime():
            return Runtime(
                new_store(),
                sagas=[shop.fulfil, shop.nested],
                runs_sagas=life.role != "caller",
                lease=life.lease,
                step_grace=plan.step_grace,
            )

        if life.restarted:
            await cancel_while_down(new_store(), plan.orders, outside)
        async with AsyncExitStack() as stack:
            runtime = await _open(stack, new_runtime, patient=life.role != "alone")
            if life.role in ("node", "doomed"):
                await runtime.serve()
            else:
                caller = Caller(runtime, shop, outside, restarted=life.restarted)
                await caller.see_through(plan.orders)


async def _open(stack, new_runtime, *, patient):
    """A member of a cluster may start while the server is down, and tries again."""
    while True:
        try:
            return await stack.enter_async_context(new_runtime())
        except StoreUnavailable:
            if not patient:
                raise
        await asyncio.sleep(0.05)
