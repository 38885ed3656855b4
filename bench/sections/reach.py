"""How soon a start, a signal and a cancel from one node take effect on another."""

import asyncio
import random
import time
from collections import defaultdict

from bench.child import hear, say
from bench.driver import spread
from bench.errors import Failed, expect
from bench.sections.cluster import DIRECT, POOLED, routes_to
from saga import Cancelled, Retry, Runtime, idempotent, receive, saga, step

EVENTS = ["pickup", "signal", "cancel"]
MOST_MS = {DIRECT: 50, POOLED: 250}
NOT_SOON = Retry(first=3600, cap=3600)

arrivals = defaultdict(list)


def across_nodes(lab, report):
    """pickup, signal and cancel across nodes, also through PgBouncer"""
    [store] = lab.stores("postgres")
    count = lab.options.scaled(100 if lab.options.full else 10)
    rows = []
    with routes_to(lab, store) as routes:
        for route, through in routes.items():
            with lab.journal(store) as url, lab.start(worker, url=through(url)) as other:
                other.receive()
                sent = lab.run(caller, url=through(url), count=count + 1)
                other.send()
                arrived = other.receive()
            for event in EVENTS:
                expect(f"Effects of a {event}", len(arrived[event]), count + 1)
                pairs = zip(sent[event], arrived[event], strict=True)
                delays = [end - start for start, end in pairs][1:]  # The first is the warm-up.
                report.keep({f"{route}, {event}": [{"seconds": delays}]})
                found = spread(delays)
                rows.append([route, event, found["p50"] * 1000, found["worst"] * 1000])
                measure = f"slowest {event} across nodes, {route}"
                report.target(measure, found["worst"] * 1000, "ms", at_most=MOST_MS[route])
    report.table(
        "From one node to another",
        f"{count} sagas, one at a time, from a node that runs none to an idle one. Each time runs"
        " from the call to the start of the step or undo that follows from it. The signal finds its"
        " saga waiting, and the cancel finds it owned, between two attempts of a step.",
        ["Connection", "Event", "p50 ms", "worst ms"],
        rows,
    )


@idempotent
async def arrive(event: str) -> None:
    arrivals[event].append(time.time())


@idempotent(retry=NOT_SOON)
async def stumble() -> None:
    arrivals["signal"].append(time.time())
    raise ConnectionError


@saga
async def errand() -> None:
    await step(arrive, "pickup").undo(arrive, "cancel")
    await receive("go")
    await step(stumble)


async def worker(url):
    async with Runtime(url, sagas=[errand]):
        say()
        await hear()
    return arrivals


async def caller(url, count):
    sent, chance = defaultdict(list), random.Random(0)

    async def pause_before(event):
        # At random, so as not to fall in step with the other node's polling.
        await asyncio.sleep(chance.uniform(0.05, 0.2))
        sent[event].append(time.time())

    async def reached(saga_id, name):
        while name not in [entry.name for entry in (await runtime.status(saga_id)).steps]:
            await asyncio.sleep(0.02)

    async with Runtime(url, runs_sagas=False) as runtime:
        for _ in range(count):
            await pause_before("pickup")
            handle = await errand.start()
            await reached(handle.id, "receive")
            await pause_before("signal")
            await runtime.signal(handle.id, "go")
            await reached(handle.id, "stumble")
            await pause_before("cancel")
            await handle.cancel()
            try:
                await handle.result()
            except Cancelled:
                continue
            raise Failed("A cancelled saga committed.")
    return sent
