"""Plays a scenario on the real runtime: nodes that come and go, a caller, and a person on call."""

import asyncio
import json
import logging
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import replace
from itertools import accumulate
from unittest import mock

from saga import DefinitionError, NoSuchSaga, Pending, Runtime, StoreUnavailable
from saga.journal.stores.memory import MemoryStore
from tests.properties import virtual_time
from tests.properties.interpreter import Interpreter
from tests.properties.programs import Receive, walk
from tests.properties.service import Service

LEASE = 30
PATIENCE = 5000

here = ContextVar("here")


def play(scenario):
    simulation = Simulation(scenario)
    errors = logging.Handler(logging.ERROR)
    errors.emit = lambda record: simulation.service.wrongs.append(errors.format(record))
    with mock.patch.object(logging.root, "handlers", [errors]):
        virtual_time.run(simulation.run())
    return simulation


class Host:
    """One process. Its journal is the shared one, reached over a link that can fail."""

    def __init__(self, simulation):
        self.simulation = simulation
        self.store = simulation.journal.reopened()
        self.ready, self.stop = asyncio.Event(), asyncio.Event()
        self.cut_off_until = 0
        self.write_fails = self.dead = False
        self._append, self.store.append = self.store.append, self.append
        for name in ("read", "rows", "renew", "due"):
            setattr(self.store, name, self._over_link(getattr(self.store, name)))

    async def serve(self, grace):
        here.set(self)
        simulation = self.simulation
        self.runtime = Runtime(
            self.store,
            [simulation.interpreter.main],
            lease=LEASE,
            grace=grace,
            step_grace=simulation.scenario.step_grace,
        )
        with suppress(StoreUnavailable):
            async with self.runtime:
                self.ready.set()
                await self.stop.wait()
        if not self.stop.is_set():  # It could not open.
            await asyncio.sleep(1)
            simulation.replace(self)

    async def append(self, batch):
        await self._write_boundary()
        lost = await self._append(batch)
        await self._write_boundary()
        return lost

    async def _write_boundary(self):
        await self.simulation.boundary(self)
        fails, self.write_fails = self.write_fails, False
        self._check_link()
        if fails:
            raise StoreUnavailable("The write failed.")

    def _over_link(self, call):
        async def linked(*args, **kwargs):
            self._check_link()
            return await call(*args, **kwargs)

        return linked

    def _check_link(self):
        if self.dead or asyncio.get_running_loop().time() < self.cut_off_until:
            raise StoreUnavailable("The journal cannot be reached.")


class Simulation:
    def __init__(self, scenario):
        self.scenario = scenario
        self.journal = MemoryStore()
        self.service = Service(scenario, self.journal, lambda: self.boundary(here.get()))
        self.interpreter = Interpreter(scenario, self.service)
        self.answers = {}
        """How a person said that each stuck step went."""
        self.told = []
        """Each result or error that the caller got, with what was not undone at that moment."""
        self.struck = []
        self.cancel_won = self.ended_by_hand = False
        self._hosts, self._tasks = [], []
        self._call = None
        self._boundaries = 0
        times = accumulate(gap for gap, _ in scenario.faults)
        self._faults = dict(zip(times, (fault for _, fault in scenario.faults), strict=True))

    async def run(self):
        async with Runtime(self.journal, runs_sagas=False, lease=PATIENCE) as self.desk:
            self._start_host()
            tasks = [asyncio.create_task(work) for work in (self._caller(), self._person())]
            _, self.unfinished = await asyncio.wait(tasks, timeout=PATIENCE)
            for task in tasks:
                task.cancel() if task in self.unfinished else task.result()
            self._faults.clear()
            await asyncio.sleep(100)  # Stale nodes and late requests get their chance to do harm.
            self.status = await self.desk.status("saga")
            self.lines = (await self.journal.read(["saga"]))["saga"]
            (self.row,) = await self.journal.rows(["saga"])
            for host in self._hosts:
                host.stop.set()
            await asyncio.gather(*self._tasks)

    async def boundary(self, host):
        self._boundaries += 1
        if not host.dead and (fault := self._faults.pop(self._boundaries, None)):
            self.struck.append(fault)
            await self._strike(fault, host)
        if host.dead:
            await asyncio.Future()

    def replace(self, host):
        host.stop.set()
        if host is self._hosts[-1]:
            self._start_host()

    async def _strike(self, fault, host):
        match fault:
            case "crash":
                host.dead = True
                host.runtime.node.crash()
                self.replace(host)
            case "failed write":
                host.write_fails = True
            case "outage":
                host.cut_off_until = asyncio.get_running_loop().time() + 15
            case "close" | "close at once":
                if fault == "close at once":
                    node = host.runtime.node
                    node.settings = replace(node.settings, grace=0)
                self.replace(host)
            case "takeover" | "stall":
                self._start_host()
                await self.desk.declare_dead(host.runtime.node.id)
                await asyncio.sleep(2 if fault == "stall" else 0)
            case "cancel":
                self._spawn(self._cancel())
            case "retry":
                self._spawn(self._retry())
            case "caller gives up":
                if self._call:
                    self._call.cancel()

    def _start_host(self):
        self._hosts.append(Host(self))
        self._spawn(self._hosts[-1].serve(grace=1))

    def _spawn(self, work):
        self._tasks.append(asyncio.create_task(work))

    async def _cancel(self):
        with suppress(NoSuchSaga):
            if await self.desk.cancel("saga"):
                self.cancel_won = True

    async def _retry(self):
        with suppress(NoSuchSaga):
            await self.desk.retry("saga")

    async def _caller(self):
        """Calls, and calls again under the same id until it has an answer."""
        while not self.told:
            host = self._hosts[-1]
            if self.scenario.remote_caller or (host.ready.is_set() and not host.stop.is_set()):
                runtime = self.desk if self.scenario.remote_caller else host.runtime
                self._call = asyncio.create_task(self._call_once(runtime))
                await asyncio.wait([self._call])
            await asyncio.sleep(0.5)

    async def _call_once(self, runtime):
        main = self.interpreter.main
        try:
            told = await main.options(id="saga", deadline=self.scenario.deadline, runtime=runtime)(
                0
            )
        except (Pending, StoreUnavailable):
            return
        except Exception as error:
            told = error
        self.told.append((told, self.service.not_undone))

    async def _person(self):
        """Sends the signals, and answers for what is stuck, truthfully, until the saga ends."""
        signals = [i.name for i in walk(self.scenario.body) if isinstance(i, Receive) and i.sent]
        pause = 0.4
        while not await self.service.records("end"):
            with suppress(NoSuchSaga, DefinitionError):  # Too early, or it has just moved on.
                if signals:
                    await self.desk.signal("saga", signals[-1], f"signal {signals[-1]}")
                    signals.pop()
                elif (await self.desk.status("saga")).state == "stuck":
                    await self._answer()
                    pause = 0.4
            await asyncio.sleep(pause := min(pause * 1.5, 20))

    async def _answer(self):
        service, resolve = self.service, self.desk.resolve
        fold = (await self.desk.journal.folds(["saga"]))["saga"]
        position, stuck = next(iter(fold.stuck.items()))
        if stuck.cause == "undo":
            service.revert(json.loads(fold.slots[position].entered.args)["name"])
            await resolve("saga", position=position)
        elif stuck.cause == "step":
            name = service.name_at(position)
            if name in service.effects:
                self.answers[name] = "works"
                await resolve("saga", position=position, result=f"did {name}")
            elif service.steps[name].conduct.then not in ("works", "refuses"):
                self.answers[name] = "refuses"
                service.closed.add(name)
                await resolve("saga", position=position, refused=True, note=name)
        elif stuck.cause == "body" and fold.last_refusals:
            name = service.name_at([*fold.last_refusals][-1])
            self.answers[name] = "works"
            service.effects.add(name)
            await resolve("saga", position=[*fold.last_refusals][-1], result=f"did {name}")
        elif stuck.cause == "body":
            self.ended_by_hand = True
            await resolve("saga", end="done", result=["by hand"])
        else:
            assert stuck.cause == "crashes", stuck
