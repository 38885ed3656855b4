"""What becomes of a node that is given too much: callers, stuck sagas, turns, signals and kinds."""

import asyncio
import itertools
import logging
import math
import random
import statistics
import time
from contextlib import suppress

from bench.driver import drive
from bench.errors import expect
from saga import (
    Rate,
    Refused,
    Retry,
    Runtime,
    Timeout,
    idempotent,
    lock,
    receive,
    saga,
    sleep,
    step,
)
from saga.journal.records import Head, Hold
from saga.journal.store import FORMAT, Query
from saga.testing import Sandbox

CAPACITY = 50
"""How many sagas the limited service can see through in a second."""
CALL = 0.1
DEADLINE = 2
CAPS = {
    "A function's limit": {"cap": "function"},
    "A saga's limit": {"cap": "saga"},
    "A rate": {"cap": "rate"},
    "A lock": {"cap": "lock"},
    "A child's limit": {"cap": "child"},
    "The limit of a later step": {"cap": "function", "is_first": False},
}


def overload(lab, report):
    """more callers than a limit, a rate or a lock can serve, and others beside them"""
    (store, *_), rows = lab.stores(lengthy=True), []
    for (cap, how), times in itertools.product(CAPS.items(), (1.2, 10)):
        seconds = lab.options.seconds * (12 if times < 2 else 4)
        found = lab.run_on_new(store, too_many, times=times, seconds=seconds, **how)
        rows.append([cap, times, found["commits"] * 100, found["timeouts"], found["undone"]])
        what = f"commits at {times} times the capacity of {cap.lower()}"
        report.target(what, found["commits"] * 100, "%", at_least=80)
    report.table(
        "Overload",
        f"Sagas of two {CALL * 1000:g} ms calls, with a deadline of {DEADLINE} s, arrive at random"
        f" at a service that can finish {CAPACITY} a second. Commits are counted once its queue is"
        f" full. {store}.",
        ["Capped by", "callers, x capacity", "commits, % of capacity", "timeouts", "with effects"],
        rows,
    )
    found = lab.run_on_new(store, beside_a_queue, count=lab.options.scaled(5000))
    report.target("time of a saga beside a queue", found["beside"] / found["alone"], "x", at_most=3)
    report.table(
        "Beside a queue",
        f"{found['count']:,} sagas wait for one limited function, on a node with room for 1,000.",
        ["Another saga alone, ms", "beside them, ms"],
        [[found["alone"] * 1000, found["beside"] * 1000]],
    )


def outage(lab, report):
    """12,000 and 100,000 sagas that are stuck on a dead service, and 100,000 that are held"""
    (store, *_), options, rows = lab.stores(lengthy=True), lab.options, []
    for count in options.scaled(12_000), options.scaled(100_000):
        found = lab.run_on_new(store, dead_service, count=count, seconds=5 * options.seconds)
        slower, where = found["beside"] / found["alone"], f"{count:,} stuck sagas"
        cpu, figures = found["cpu"] * 100, [found[x] for x in ("calls", "lines", "open", "drain")]
        rows.append([count, slower, cpu, *figures])
        report.target(f"time of a healthy saga beside {where}", slower, "x", at_most=3)
        report.target(f"time to open with {where}", found["open"], "s", at_most=0.5)
        report.target(f"CPU with {where}", cpu, "%", at_most=1)
    report.table(
        "A dead service",
        "Each saga's undo fails, and asks to be retried every 5 s. The runtime is opened again and"
        f" watched, and then the service answers. {store}.",
        [
            "Stuck",
            "healthy saga, time x",
            "% of a core",
            "calls/s",
            "log lines",
            "open s",
            "drain s",
        ],
        rows,
    )
    count, seconds = options.scaled(100_000), 5 * options.seconds
    found = lab.run_on_new(store, all_held, count=count, seconds=seconds)
    report.target(f"time to open with {count:,} held sagas", found["open"], "s", at_most=0.5)
    report.target(f"CPU with {count:,} held sagas", found["cpu"] * 100, "%", at_most=1)
    report.table(
        "Held sagas",
        f"Each waits for a person to confirm it, as after an import. {store}.",
        ["Held", "% of a core", "open s"],
        [[count, found["cpu"] * 100, found["open"]]],
    )
    found = lab.run_on_new(store, stuck_beyond_the_limit, seconds=seconds)
    report.target("records of a stuck saga beyond the limit", found["records"], "", at_most=100)
    report.table(
        "Stuck beyond the node's limit",
        f"20 sagas ask for a retry every 5 ms, on a node with room for one. {store}.",
        ["Attempts of all", "records in the longest log"],
        [[found["calls"], found["records"]]],
    )


def loops(lab, report):
    """long loops of waits, the 2,400th signal against the first, and 1,000 limited kinds"""
    (store, *_), options, rows = lab.stores(lengthy=True), lab.options, []
    for sender in "the same runtime", "another runtime":
        if sender == "another runtime" and store.kind == "log":
            continue
        count, apart = options.scaled(2400), sender != "the same runtime"
        found = lab.run_on_new(store, many_signals, count=count, apart=apart)
        rows.append([f"signal {count:,} from {sender}", found["first"], found["last"]])
    few, many = (lab.run_on_new(store, many_kinds, kinds=n)["ms"] for n in (10, 1000))
    rows.append(["a call among 1,000 limited kinds, against 10", few, many])
    for row in rows:
        row.append(row[2] / row[1])
        report.target(row[0], row[3], "x", at_most=1.5)
    report.table(
        "Growth",
        f"CPU time for each, at first and at the end. {store}.",
        ["What", "small, ms", "large, ms", "x"],
        rows,
    )
    rows = []
    for wait, turns in itertools.product(("sleep", "signal"), (100, options.scaled(1000))):
        runs = lab.run(long_loop, wait=wait, turns=turns)["runs"]
        rows.append([wait, turns, runs, runs / turns])
        what = f"runs of each turn in a loop of {turns:,} {wait}s"
        report.target(what, runs / turns, "x", at_most=math.log2(max(turns, 100)))
    report.table(
        "Loops",
        "Each wait is five minutes of virtual time, and the body has no `continue_as`. In memory.",
        ["A loop of", "turns", "turns run, with replays", "x"],
        rows,
    )


@idempotent
async def quick() -> None: ...


@saga
async def healthy() -> None:
    for _ in range(3):
        await step(quick).undo(quick)


async def healthy_time():
    times = []
    for _ in range(50):
        began = time.perf_counter()
        await healthy()
        times.append(time.perf_counter() - began)
        await asyncio.sleep(0.01)
    return statistics.mean(times)


async def too_many(url, cap, times, seconds, is_first=True):
    places, called = round(CAPACITY * 2 * CALL), set()
    rate = Rate(CAPACITY * 2 // 5, per=0.2) if cap == "rate" else None

    @idempotent(limit=places if cap == "function" else None, rate=rate)
    async def call(at: float) -> None:
        called.add(at)
        await asyncio.sleep(CALL)

    @idempotent
    async def reserve(at: float) -> None:
        called.add(at)

    async def use(at: float) -> None:
        if cap == "lock":
            await lock("service", limit=places)
        await step(call, at).undo(quick)
        await step(call, at).undo(quick)

    @saga(limit=places)
    async def child(at: float) -> None:
        await use(at)

    @saga(deadline=DEADLINE, limit=places if cap == "saga" else None)
    async def order(at: float) -> None:
        if not is_first:
            await step(reserve, at).undo(quick)
        await (step(child, at).undo(quick) if cap == "child" else use(at))

    async def arrive(at):
        await asyncio.sleep(at)
        with suppress(Timeout):
            await order(at)
            commits[at] = time.perf_counter() - began

    chance, commits, end = random.Random(0), {}, 2 * DEADLINE + seconds
    arrivals = [chance.uniform(0, end) for _ in range(int(end * CAPACITY * times))]
    async with Runtime(url, [order, child]):
        began = time.perf_counter()
        await asyncio.gather(*map(arrive, arrivals))
    counted = sum(end - seconds / 2 <= at < end for at in commits.values())
    return {
        "commits": counted / (CAPACITY * seconds / 2),
        "timeouts": len(arrivals) - len(commits),
        "undone": len(called - commits.keys()),
    }


async def beside_a_queue(url, count):
    @idempotent(limit=5)
    async def slow() -> None:
        await asyncio.sleep(0.5)

    @saga
    async def newsletter() -> None:
        await step(slow)

    async with Runtime(url, [healthy, newsletter], limit=1000, grace=0):
        alone = await healthy_time()
        await drive(lambda _: newsletter.start(), 64, count=count)
        return {"alone": alone, "beside": await healthy_time(), "count": count}


class Bank:
    def __init__(self):
        self.is_down, self.calls, self.refunded = True, 0, set()

    @idempotent(retry=Retry(1, first=5, cap=5))
    async def refund(self, number: int) -> None:
        self.calls += 1
        if self.is_down:
            raise ConnectionError("The bank is down")
        self.refunded.add(number)

    @saga
    async def pay(self, number: int) -> None:
        await step(quick).undo(self.refund, number)
        raise Refused


class Lines(logging.Handler):
    count = 0

    def emit(self, record):
        self.count += 1


async def dead_service(url, count, seconds):
    bank, lines = Bank(), Lines()
    logging.getLogger("saga").addHandler(lines)
    async with Runtime(url, [healthy, bank.pay]):
        alone = await healthy_time()
        await drive(bank.pay.start, 64, count=count)
        while bank.calls < count:
            await asyncio.sleep(0.1)
        await asyncio.sleep(1)
    began = time.perf_counter()
    async with Runtime(url, [healthy, bank.pay]):
        opened = time.perf_counter() - began
        beside = await healthy_time()
        calls, cpu = bank.calls, time.process_time()
        await asyncio.sleep(seconds)
        calls, cpu = (bank.calls - calls) / seconds, (time.process_time() - cpu) / seconds
        bank.is_down, began = False, time.perf_counter()
        while len(bank.refunded) < count:
            await asyncio.sleep(0.1)
        drain = time.perf_counter() - began
    figures = {"calls": calls, "cpu": cpu, "lines": lines.count, "drain": drain}
    return {"alone": alone, "beside": beside, "open": opened, **figures}


async def all_held(url, count, seconds):
    async with Runtime(url, [healthy], runs_sagas=False) as runtime:

        async def hold(number):
            now, log = runtime.journal.clock.now(), runtime.journal.writer.log(str(number))
            log.note(Head(now, *healthy.definition.kind, "{}", format=FORMAT))
            await log.write(Hold(now, held=True))

        await drive(hold, 256, count=count)
    began = time.perf_counter()
    async with Runtime(url, [healthy]) as runtime:
        opened, cpu = time.perf_counter() - began, time.process_time()
        await asyncio.sleep(seconds)
        cpu = (time.process_time() - cpu) / seconds
        expect("Held sagas", sum(x.count for x in await runtime.store.counts()), count)
    return {"open": opened, "cpu": cpu}


async def stuck_beyond_the_limit(url, seconds):
    calls = []

    @idempotent(retry=Retry(1, first=0.005, cap=0.005))
    async def refund() -> None:
        calls.append(None)
        raise ConnectionError("The bank is down")

    @saga
    async def pay() -> None:
        await step(quick).undo(refund)
        raise Refused

    logging.getLogger("saga").addHandler(logging.NullHandler())
    async with Runtime(url, [pay], limit=1, grace=0) as runtime:
        await drive(lambda _: pay.start(), 1, count=20)
        await asyncio.sleep(seconds)
        rows = await runtime.store.find(Query())
    return {"calls": len(calls), "records": max(row.length for row in rows)}


async def long_loop(wait, turns):
    runs = []

    @saga
    async def poller() -> None:
        for turn in range(turns):
            runs.append(turn)
            await (sleep(300) if wait == "sleep" else receive("next"))

    async with Sandbox(poller) as sandbox:
        handle = await poller.start()
        for _ in range(turns):
            await sandbox.advance(300)
            if wait == "signal":
                await sandbox.runtime.signal(handle.id, "next")
        await handle.result()
    return {"runs": len(runs)}


async def many_signals(url, count, apart):
    heard, costs = asyncio.Queue(), []

    @idempotent
    async def hear(number: int) -> None:
        heard.put_nowait(number)

    @saga
    async def listener() -> None:
        for _ in range(count):
            await step(hear, await receive("next", int))

    async with Runtime(url, [listener]) as runtime:
        handle = await listener.start()
        sender = await Runtime(url, runs_sagas=False).__aenter__() if apart else runtime
        for number in range(count):
            began = time.process_time()
            await sender.signal(handle.id, "next", number)
            expect("The signal", await heard.get(), number)
            costs.append((time.process_time() - began) * 1000)
        if apart:
            await sender.__aexit__()
    tenth = max(1, count // 10)
    return {"first": statistics.mean(costs[:tenth]), "last": statistics.mean(costs[-tenth:])}


async def many_kinds(url, kinds):
    def kind(number):
        @saga(name=f"kind-{number}", limit=2)
        async def job() -> None:
            await step(quick)
            await sleep(0)

        return job

    sagas = [kind(number) for number in range(kinds)]
    async with Runtime(url, sagas):
        await asyncio.gather(*(job() for job in sagas))
        began = time.process_time()
        for number in range(40):  # Six at once, so that four wait in the journal.
            await asyncio.gather(*(sagas[number % kinds]() for _ in range(6)))
        return {"ms": (time.process_time() - began) * 1000 / 240}
