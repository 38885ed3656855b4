"""What a lock costs when it is free, when it is fought over, and while sagas wait for it."""

import asyncio
import itertools
import time

from bench import machine
from bench.driver import drive, warm_up
from bench.errors import expect
from bench.work import work
from saga import Runtime, idempotent, lock, receive, saga, step

KEYS = ("none", "free", "one")


def locks(lab, report):
    """a saga with a free lock, one contended key, and 100,000 waiters"""
    machine.require_linux()
    options, stores = lab.options, lab.stores(lengthy=True)
    count, rows = options.scaled(100_000), []

    def measure(store, keys):
        return lab.run_on_new(store, locking, keys=keys, callers=options.load, **options.shape)

    found = lab.rounds(measure, list(itertools.product(stores, KEYS)))
    for store in stores:
        plain, free, one = (found[store, keys]["rate"] for keys in KEYS)
        result = lab.run_on_new(store, waiting, count=count, idle=5 * options.seconds)
        added, cpu, judged = result["bytes"] / 1e6, result["cpu"] * 100, count == 100_000
        rows.append([str(store), plain / free, one, added, cpu])
        report.target(f"cost of a free lock, {store}", plain / free, "x", at_most=2)
        report.target(f"hand-overs of one key, {store}", one, "/s", at_least=200)
        where = f"{count:,} waiters for a key, {store}"
        report.target(f"memory added by {where}", added, "MB", at_most=50, judged=judged)
        report.target(f"idle CPU with {where}", cpu, "%", at_most=1, judged=judged)
    report.table(
        "Locks",
        f"Each of {options.load} callers' sagas takes a key of its own, or all take the same one."
        f" Then {count:,} sagas wait for a key that is held.",
        ["Store", "free lock, cost x", "hand-overs/s", "waiters, MB added", "idle, % of a core"],
        rows,
    )


@idempotent
async def act() -> str:
    return work.act()


async def revert() -> None:
    work.undos += 1


@saga
async def checkout(number: int, key: str | None, payload: str) -> int:
    if key:
        await lock(key)
    for _ in range(work.steps):
        number += await step(act).undo(revert) == payload
    return number


@saga
async def hog() -> None:
    await lock("one")
    await receive("go")


async def locking(url, keys, callers, seconds, steps, payload):
    work.shape(steps, payload)

    async def call(number):
        key = {"none": None, "free": f"account:{number}", "one": "one"}[keys]
        work.finished(number, await checkout(number, key, work.payload))

    async with Runtime(url, sagas=[checkout]):
        await warm_up(call, callers, seconds)
        sample = await drive(call, callers, seconds=seconds)
    work.check()
    return sample


async def waiting(url, count, idle):
    async with Runtime(url, sagas=[checkout, hog]) as runtime:
        handle = await hog.start()
        while (await runtime.status(handle.id)).owner:
            await asyncio.sleep(0.01)
        before = machine.resident_bytes()
        await drive(lambda number: checkout.start(number, "one", ""), 64, count=count)
        while runtime.node.driver.stays:
            await asyncio.sleep(0.1)
        await asyncio.sleep(idle / 5)
        added = machine.resident_bytes() - before
        cpu, began = time.process_time(), time.perf_counter()
        await asyncio.sleep(idle)
        cpu = (time.process_time() - cpu) / (time.perf_counter() - began)
    expect("Steps run", work.acts, 0)
    return {"bytes": added, "cpu": cpu}
