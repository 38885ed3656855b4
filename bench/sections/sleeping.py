"""What sagas cost while they sleep, and how punctually they wake."""

import asyncio
import itertools
import time

from bench import machine
from bench.driver import drive, spread
from bench.errors import Failed, expect
from saga import Runtime, idempotent, saga, sleep, step

WAKES_A_SECOND = 1000
DAY = 86_400


def sleepers(lab, report):
    """100,000 sleeping sagas: memory, idle CPU, lateness of waking"""
    machine.require_linux()
    options = lab.options
    count = options.scaled(100_000)
    waking = count if options.full else max(1, count // 20)
    rows, judged = [], count == 100_000
    for store in lab.stores(lengthy=True):
        idle = options.seconds * (10 if options.full else 5)
        result = lab.run_on_new(store, sleep_and_wake, count=count, waking=waking, idle=idle)
        report.keep({str(store): [result]})
        added, cpu, worst = result["bytes"] / 1e6, result["cpu"] * 100, result["worst"] * 1000
        rows.append([str(store), added, cpu, result["p50"] * 1000, result["p99"] * 1000, worst])
        where = f"{count:,} sleeping sagas, {store}"
        report.target(f"memory added by {where}", added, "MB", at_most=50, judged=judged)
        quiet = judged and result["quiet"]
        report.target(f"idle CPU with {where}", cpu, "%", at_most=1, judged=quiet)
        report.target(f"latest waking among {where}", worst, "ms", at_most=1000, judged=judged)
    report.table(
        f"{count:,} sleeping sagas",
        f"Once all are asleep, the process is watched for {idle:g} s. Then {waking:,} of them come"
        f" due, {WAKES_A_SECOND:,} a second. Lateness runs from the time that the caller asked for"
        " to the start of the next step.",
        ["Store", "MB added", "idle, % of a core", "late p50 ms", "late p99 ms", "latest ms"],
        rows,
    )


class Dormitory:
    def __init__(self, waking):
        self.waking, self.lateness, self.wakings = waking, {}, 0
        self.all_awake = asyncio.Event()

    @idempotent
    async def wake(self, number: int, due: float) -> None:
        self.lateness[number] = time.time() - due
        self.wakings += 1
        if len(self.lateness) == self.waking:
            self.all_awake.set()

    @saga
    async def nap(self, number: int, due: float, seconds: float) -> None:
        await sleep(seconds)
        await step(self.wake, number, due)

    async def put_to_bed(self, count, first_due):
        numbers = itertools.count()

        async def start(_):
            number = next(numbers)
            due = first_due + number / WAKES_A_SECOND
            await self.nap.start(number, due, max(0, due - time.time()))

        return await drive(start, 64, count=count)


async def sleep_and_wake(url, count, waking, idle):
    dormitory = Dormitory(waking)
    async with Runtime(url, sagas=[dormitory.nap]):
        await dormitory.put_to_bed(1, time.time() + DAY)  # The first saga loads modules.
        before = machine.resident_bytes()
        # Some that stay asleep go first. Their rate tells how far ahead the first waking must be.
        others = max(count - waking, count // 20, 1)
        rate = (await dormitory.put_to_bed(others, time.time() + DAY))["rate"]
        first_due = time.time() + 1.5 * waking / rate + 1.4 * idle
        await dormitory.put_to_bed(waking, first_due)
        await asyncio.sleep(idle / 5)
        added = machine.resident_bytes() - before
        cpu, began = time.process_time(), time.perf_counter()
        await asyncio.sleep(idle)
        cpu = (time.process_time() - cpu) / (time.perf_counter() - began)
        quiet = time.time() < first_due
        await dormitory.all_awake.wait()
    expect("Wakings", dormitory.wakings, waking)
    if (earliest := min(dormitory.lateness.values())) < -0.05:
        raise Failed(f"A saga woke {-earliest:.3f} s early.")
    return {"bytes": added, "cpu": cpu, "quiet": quiet, **spread(dormitory.lateness.values())}
