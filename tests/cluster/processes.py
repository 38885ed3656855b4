"""Workers, each a process whose main loop is `runtime.serve()`."""

import asyncio
import logging
import multiprocessing
import os
import signal
import time
from contextlib import nullcontext, suppress
from pathlib import Path

import pytest

from saga import Runtime
from saga.journal.stores.sqlite.locks import WriteLock
from tests.cluster.shop import HOUR, Shop
from tests.support import until

# Forks of a clean process that has done the imports start in milliseconds, and share no connection.
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(
    ["saga.journal.stores.postgres.store", "saga.journal.stores.sqlite.store", __name__]
)


class Cluster:
    """Leases last an hour unless a test says otherwise, so no takeover can be owed to time."""

    def __init__(self, url, folder):
        self.url = url
        self.shop = Shop(folder, "test")
        self.workers = []
        (folder / "calls").touch()

    def spawn(self, label, **settings):
        settings = {"url": self.url, "node": label, "lease": HOUR, **settings}
        self.workers.append(Worker(Shop(self.shop.folder, label), settings))
        return self.workers[-1]

    async def worker(self, label, **settings):
        return await self.spawn(label, **settings).ready()

    def caller(self, url=None):
        return Runtime(url or self.url, node="web", runs_sagas=False)

    async def close(self):
        for worker in self.workers:
            await worker.kill()
        for worker in self.workers:
            print(f"--- {worker.label}\n{worker.log}")
            assert "Traceback" not in worker.log


class Worker:
    def __init__(self, shop, settings):
        self.label = shop.label
        self._url = settings["url"]
        self._log = shop.folder / f"{shop.label}.log"
        self._log.touch()
        self._process = FORKS.Process(target=_main, args=(shop, self._log), kwargs=settings)
        self._process.start()

    @property
    def log(self):
        return self._log.read_text()

    @property
    def alive(self):
        return self._process.is_alive()

    async def logged(self, words):
        await until(lambda: not self.alive or words in self.log, 60)
        assert words in self.log

    async def ready(self):
        await self.logged("Serving")
        return self

    def send(self, number):
        if self.alive:
            with suppress(ProcessLookupError):
                os.kill(self._process.pid, number)

    async def exit_code(self):
        await until(lambda: not self.alive, 60)
        return self._process.exitcode

    async def kill(self):
        self.send(signal.SIGKILL)
        await self.exit_code()

    def freeze(self):
        """Stop it between writes: one that stops inside a SQLite write holds up every other."""
        lock = None if "://" in self._url else WriteLock(Path(f"{self._url}-locks"))
        with lock or nullcontext():
            self.send(signal.SIGSTOP)
        if lock:
            lock.close()

    def wake(self):
        self.send(signal.SIGCONT)


def _main(shop, log, *, serves=("order", "nap", "approval"), skew=0, barrier=None, **settings):
    os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND), 2)
    logging.basicConfig(level=logging.DEBUG, format="%(asctime)s %(levelname)s %(message)s")
    time.time, time.time_ns = skewed_clocks(skew)
    runtime = Runtime(sagas=[getattr(shop, name) for name in serves], **settings)
    if barrier:
        barrier.wait()
    asyncio.run(_serve(runtime))


async def _serve(runtime):
    loop = asyncio.get_running_loop()
    loop.add_reader(multiprocessing.parent_process().sentinel, os._exit, 1)
    async with runtime:
        loop.call_soon(logging.info, "Serving %r", runtime)  # Once it listens for signals.
        await runtime.serve()
        logging.info("Draining")


def skewed_clocks(seconds):
    true_time = time.time_ns
    return lambda: true_time() / 1e9 + seconds, lambda: true_time() + seconds * 10**9


async def node_named(runtime, name):
    [node] = [node for node in await runtime.journal.store.nodes() if node.name == name]
    return node


async def outlives(runtime, name, seconds):
    """Wait until a node has renewed its lease for that long."""
    first = (await node_named(runtime, name)).expires

    async def renewed():
        return (await node_named(runtime, name)).expires >= first + seconds

    await until(renewed, 60)


async def settles(runtime, saga_id, state):
    async def reached():
        return (await runtime.status(saga_id)).state == state

    await until(reached, 60)


def on(*journals, slow=()):
    """Run a test on these journals alone."""
    marked = [pytest.param(journal, marks=pytest.mark.slow) for journal in slow]
    return pytest.mark.parametrize("journal", [*journals, *marked], indirect=True)
