"""Plays a plan on the real runtime: keeps processes running, and lets people and faults loose."""

import asyncio
import gc
from itertools import count
from random import Random

from saga.journal.store import FINISHED, ROUND, Query
from tests.simulation import people
from tests.simulation.bank import Bank
from tests.simulation.case import Case
from tests.simulation.database import Database
from tests.simulation.faults import FAULTS
from tests.simulation.interpreter import Interpreter
from tests.simulation.link import LATEST
from tests.simulation.medley.stage import Stage
from tests.simulation.process import Process
from tests.simulation.programs import TIMEOUT, Scenario
from tests.simulation.reversal import Reversal
from tests.simulation.scheduler import Loop, Scheduler, Spinning
from tests.simulation.service import Services
from tests.simulation.trace import Trace

PATIENCE = 2000
"""By this time every saga must have ended, and every caller must have heard."""


class World:
    def __init__(self, plan):
        self.plan = plan
        self.random = Random(f"world {plan.seed}")
        self.scheduler = Scheduler(self.random)
        self.trace = Trace(self.scheduler)
        self.loop = Loop(self.scheduler, "world", self.trace.error)
        """Runs what is no part of any process, and so never fails."""
        self.database = Database(
            self.scheduler, self.trace, self._on_record, encrypted=plan.encrypted
        )
        self.cases = {}
        self.interpreter = Interpreter(Scenario(()), Services(self.cases))
        self.sideshow = Stage(self, plan.medley) if plan.medley else None
        """Sagas that have no model, but their own service and judge."""
        self.sideshow = Bank(self, plan.trade) if plan.trade else self.sideshow
        self.interpreter.sagas += self.sideshow.sagas if self.sideshow else []
        self.processes = []
        self.errands = []
        """What people do as the run goes on, and must have done before it ends."""
        self.struck = []
        self.rows = {}
        self._ambushes = list(plan.ambushes)
        self._over = False
        self.in_service, self.moved_at = asyncio.Event(), -1
        """The event is cleared while the journal is moved."""
        self.in_service.set()

    @property
    def now(self):
        return self.scheduler.now

    @property
    def stormy(self):
        return self.now < self.plan.storm

    @property
    def running_process(self):
        loop = asyncio.get_running_loop()
        return next(process for process in reversed(self.processes) if process.loop is loop)

    def run(self):
        with self.trace.listening():
            try:
                self.scheduler.run(self.spawn(self._play()))
            except Spinning as spinning:
                self.trace.wrong(None, str(spinning))
            gc.collect(0)  # A future whose error no one fetched says so now.

    def dismantle(self):
        """What happens from here on is no part of the run."""
        self._over = True
        with self.trace.listening():
            self.scheduler.dismantle()
        self.cases.clear()  # The library keeps the last steps that it saw, and they lead here.

    def spawn(self, work):
        def report(task):
            if not task.cancelled() and task.exception():
                self.trace.error(f"{work.__qualname__} failed", task.exception())

        task = self.loop.create_task(work)
        task.add_done_callback(report)
        return task

    def admit(self, saga_id, scenario, origin=None):
        """Take on a saga that is about to be called, or a child that has just begun."""
        case = self.cases[saga_id] = Case(self, saga_id, scenario, origin)
        self.spawn(people.be_on_call(self, case))
        for name in case.signals:
            self.spawn(people.signal(self, case, name))
        return case

    def is_of_sideshow(self, saga_id):
        return self.sideshow is not None and saga_id.startswith(self.sideshow.prefixes)

    def _on_record(self, saga_id, record):
        if self.is_of_sideshow(saga_id) and not self.plan.medley:
            return
        try:
            if self.plan.medley:
                self.sideshow.follow(saga_id, record)
            # A child that is cancelled before it has begun gets a head with no arguments.
            elif record["is"] == "head" and "called_by" in record and record["args"] != "{}":
                self.cases[record["called_by"].rpartition("#")[0]].family.bear(saga_id, record)
            elif record["is"] == "end" and saga_id in self.cases:
                self.cases[saga_id].end()
        except Exception as error:  # The runtime would take it for a failed write.
            self.trace.error(f"the world could not follow {saga_id}", error)

    async def serving(self, *, works=None, avoid=None):
        """Pick a process that takes requests: a worker, a client, or either."""
        while True:
            fit = [p for p in self.processes if p.serving and p is not avoid]
            if fit := [p for p in fit if works in (None, p.works)]:
                return self.random.choice(fit)
            await asyncio.sleep(0.2)

    async def boundary(self, saga_id, records=()):
        """The running process is about to write or have an effect for this saga, or just did."""
        case = self.cases.get(saga_id.removesuffix("#reversal"))
        case = self.sideshow.case_for(saga_id) if self.is_of_sideshow(saga_id) else case
        if case and (fault := case.next_boundary() or self._ambush(records)):
            self._strike(fault, self.running_process, case)
            await asyncio.sleep(0)  # If the process was halted or paused, it stops here.

    def _ambush(self, records):
        for kind, fault in self._ambushes:
            tag = f'"is":"{kind}"'.encode()
            if any(tag in record for record in records) and self.random.random() < 0.6:
                self._ambushes.remove((kind, fault))
                return fault
        return None

    def _strike(self, fault, process, case):
        if self._over:
            return
        self.trace.note(None, f"FAULT: {fault} ({process.name}, {case.id})")
        self.struck.append(fault)
        try:
            FAULTS[fault](self, process, case)
        except Exception as error:  # The runtime would take it for a failed write or step.
            self.trace.error(f"the fault {fault} failed", error)

    async def _play(self):
        plan = self.plan
        await self.database.store.open("create")
        for role, number in ("worker", plan.workers), ("client", plan.clients):
            for seat in "abc"[:number]:
                self.spawn(self._supervise(f"{role}-{seat}", works=role == "worker"))
        awaited = [self.spawn(self._strike_at(*strike)) for strike in plan.strikes]
        for saga_id, scenario in plan.sagas.items():
            case = self.admit(saga_id, scenario)
            callers = self.random.choices([people.call, people.start], [2, 1], k=plan.callers)
            awaited += [self.spawn(caller(self, case)) for caller in callers]
        awaited += map(self.spawn, self.sideshow.people() if self.sideshow else ())
        try:
            async with asyncio.timeout(PATIENCE):
                await asyncio.wait(awaited)
                await self._come_to_rest()
                await self._reverse()
                await self._see_words_through()
                await self._close()
        except TimeoutError:
            self.trace.wrong(None, f"the run has not come to rest after {PATIENCE} seconds")
        self.rows = {row.id: row for row in await self.database.store.rows(self.cases)}

    async def _supervise(self, seat, *, works):
        for life in count(1):
            await self.in_service.wait()
            process = Process(self, f"{seat}{life}", works=works)
            self.processes.append(process)
            await process.leaving.wait()
            await asyncio.sleep(self.random.choice([0.01, 0.3, 3]))
            if self._over:
                return

    async def _strike_at(self, time, fault):
        await asyncio.sleep(time)
        if alive := [process for process in self.processes if not process.gone.is_set()]:
            cases = self.cases or {x: self.sideshow.case_for(x) for x in self.sideshow.lives}
            self._strike(fault, self.random.choice(alive), self.random.choice([*cases.values()]))

    async def _come_to_rest(self):
        """Wait for every saga's end, and then give stale nodes and late writes time to do harm."""
        while True:
            while unfinished := self._unfinished():
                await unfinished[0].until("end")
            alive = [process for process in self.processes if not process.gone.is_set()]
            awake = max((process.loop.paused_until for process in alive), default=0)
            await asyncio.sleep(max(awake - self.now, 0) + LATEST)
            if not self._unfinished() and all(errand.done() for errand in self.errands):
                return

    async def _reverse(self):
        if cases := [self.cases[saga_id] for saga_id in self.plan.reversed]:
            for case in cases:
                case.reversal = Reversal(self, case)
            await asyncio.wait([self.spawn(case.reversal.ask_for()) for case in cases])
            await self._come_to_rest()

    async def _see_words_through(self):
        """Wait until no log has word for another, and none is left that `keep` would purge."""
        store, kept = self.database.store, (*FINISHED, ROUND) * (self.plan.keep is not None)
        while self.plan.medley and (
            any(row.urgent for row in await store.rows(self.database.logs))
            or (kept and await store.find(Query(states=kept)))
        ):
            await asyncio.sleep(2)

    def _unfinished(self):
        logs = self.database.logs.values()
        return [log for log in logs if log.first("head") and not log.ended]

    async def _close(self):
        self._over = True
        for process in self.processes:
            process.stop()
        for process in self.processes:
            await process.gone.wait()
        await asyncio.sleep(TIMEOUT + 1)  # The last requests that were held up reach the services.
