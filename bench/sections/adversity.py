"""Sagas that fail, run out of time, or share their event loop with a task that never rests."""

import asyncio
import itertools
import time
from collections import Counter

from bench.driver import drive, spread, warm_up
from bench.errors import Failed, expect
from bench.systems import ours
from bench.work import work
from saga import Refused, Runtime, Timeout, idempotent, saga, step

DEADLINE = 0.05
PROBES_A_SECOND = 200


@idempotent
async def refuse(number: int) -> str:
    work.act()
    raise Refused(str(number))


@saga
async def doomed(number: int, payload: str) -> None:
    for _ in range(work.steps - 1):
        await step(ours.act, number).undo(ours.revert, number)
    await step(refuse, number).undo(ours.revert, number)


async def fail(number):
    try:
        await doomed(number, work.payload)
    except Refused as refusal:
        work.sagas += 1
        expect("A saga's error", str(refusal), str(number))
    else:
        raise Failed("A saga committed though its step was refused.")


def deadline(lab, report):
    """how late Timeout is raised, at half of full load"""
    options = lab.options
    found = lab.rounds(
        lambda store: lab.run_on_new(store, timing_out, callers=options.load, **options.shape),
        [(store,) for store in lab.stores(lengthy=True)],
    )
    rows = []
    for (store,), result in found.items():
        late = [result[rank] * 1000 for rank in ("p50", "p99", "worst")]
        rows.append([str(store), result["full"], result["load"], *late])
        measured = f"Timeout after its deadline, p99, {store}"
        report.target(measured, late[1], "ms", at_most=10, judged=options.usual)
    report.table(
        "Timeout after its deadline",
        f"Sagas arrive evenly at half the rate that {options.load} callers reach. Among them,"
        f" {PROBES_A_SECOND} a second have a deadline of {DEADLINE * 1000:.0f} ms and a step that"
        " outlasts it.",
        ["Store", "full sagas/s", "load sagas/s", "p50 ms", "p99 ms", "worst ms"],
        rows,
    )


class Probes:
    """Sagas whose step lasts until their caller has had its Timeout."""

    def __init__(self):
        self.lateness, self.acted, self.undone, self._over = [], set(), Counter(), {}

    @idempotent
    async def outlast(self, number: int) -> None:
        self.acted.add(number)
        await self._over[number].wait()

    async def revert(self, number: int) -> None:
        self.undone[number] += 1

    @saga(deadline=DEADLINE)
    async def hurried(self, number: int) -> None:
        await step(self.outlast, number).undo(self.revert, number)

    async def call(self, number):
        self._over[number] = asyncio.Event()
        due = time.perf_counter() + DEADLINE
        try:
            await self.hurried(number)
        except Timeout:
            self.lateness.append(time.perf_counter() - due)
            self._over[number].set()
        else:
            raise Failed("A saga committed past its deadline.")


async def arrive(call, rate, seconds):
    """An open loop: calls begin on time, whether or not earlier ones have ended."""
    start = time.perf_counter()
    async with asyncio.TaskGroup() as group:
        for number in range(max(1, round(rate * seconds))):
            if (early := start + number / rate - time.perf_counter()) > 0:
                await asyncio.sleep(early)
            group.create_task(call(number))


async def timing_out(url, callers, seconds, steps, payload):
    work.shape(steps, payload)
    probes = Probes()
    async with Runtime(url, sagas=[ours.order, probes.hurried]):
        await warm_up(ours.call, callers, seconds)
        full = (await drive(ours.call, callers, seconds=seconds / 2))["rate"]
        probing = min(PROBES_A_SECOND, full / 4)
        before, start = work.sagas, time.perf_counter()
        await asyncio.gather(
            arrive(ours.call, full / 2 - probing, 2 * seconds),
            arrive(probes.call, probing, 2 * seconds),
        )
        load = (work.sagas - before + len(probes.lateness)) / (time.perf_counter() - start)
    work.check()
    expect("Steps not undone once", {n for n in probes.acted if probes.undone[n] != 1}, set())
    return {"full": full, "load": load, **spread(probes.lateness)}


def busy(lab, report):
    """beside a task that keeps the event loop busy"""
    options, stores = lab.options, lab.stores(lengthy=True)
    neighbours = {"yields at once": 0, "yields each 1 ms": 0.001}

    def measure(store, neighbour):
        if neighbour == "none":
            return lab.rate(store)
        load = {"callers": options.load, **options.shape}
        return lab.run_on_new(store, crowded, burst=neighbours[neighbour], **load)

    found = lab.rounds(measure, itertools.product(stores, ["none", *neighbours]))
    share = {case: 100 * found[case]["rate"] / found[case[0], "none"]["rate"] for case in found}
    report.table(
        "Beside a busy task",
        f"The task never sleeps. {options.load} callers. A stall is the longest time in which no"
        " saga ended.",
        ["Store", "Busy task", "sagas/s", "% of idle", "stall ms"],
        (
            [str(case[0]), case[1], result["rate"], share[case], result["stall"] * 1000]
            for case, result in found.items()
        ),
    )
    for store in stores:
        least = min(share[store, neighbour] for neighbour in neighbours)
        stall = max(found[store, neighbour]["stall"] for neighbour in neighbours) * 1000
        where, usual = f"beside a busy task, {store}", options.usual
        report.target(f"share of the idle rate {where}", least, "%", at_least=10, judged=usual)
        report.target(f"longest stall {where}", stall, "ms", at_most=250, judged=usual)


async def crowded(url, burst, callers, seconds, steps, payload):
    async def spin():
        while True:
            until = time.perf_counter() + burst
            while time.perf_counter() < until:
                pass
            await asyncio.sleep(0)

    work.shape(steps, payload)
    async with ours.opened(url) as call:
        await warm_up(call, callers, seconds)
        spinner = asyncio.create_task(spin())
        sample = await drive(call, callers, seconds=seconds)
        spinner.cancel()
    work.check()
    return sample
