"""The closed loop: each caller starts its next saga as soon as its last one has ended."""

import asyncio
import importlib
import itertools
import math
import time
from array import array

from bench.errors import Failed
from bench.machine import syncs_so_far
from bench.work import DISTINCT, work

WARM_UP = 0.25
"""As a share of the measured time."""

SERVERS = ("temporal", "restate")
"""Their syncs are made in a process of their own, and so are not counted."""

_numbers = itertools.count()


async def drive(call, callers, *, seconds=math.inf, count=math.inf, at_least=1):
    """Await `call(number)` for so long or so often, but `at_least` times from each caller."""
    clock, latencies, ends = time.perf_counter, array("d"), array("d")
    begun, start = 0, clock()

    async def caller():
        nonlocal begun
        calls, before = 0, clock()
        while begun < count and (before - start < seconds or calls < at_least):
            begun += 1
            calls += 1
            await call(next(_numbers))
            after = clock()
            latencies.append(after - before)
            ends.append(after)
            before = after

    await asyncio.gather(*(caller() for _ in range(callers)))
    return {
        "sagas": len(ends),
        "rate": len(ends) / (ends[-1] - start),
        "stall": max(b - a for a, b in itertools.pairwise([start, *ends])),
        **spread(latencies),
    }


async def warm_up(call, callers, seconds):
    return await drive(call, callers, seconds=seconds * WARM_UP)


def spread(values):
    ordered = sorted(values)
    ranks = {"p50": 0.5, "p99": 0.99, "worst": 1}
    return {name: ordered[math.ceil(rank * len(ordered)) - 1] for name, rank in ranks.items()}


async def throughput(system, url, callers, seconds, steps, payload, lines=0):
    """Measure one system, and check that it did all of the work."""
    work.shape(steps, payload)
    if lines:
        from bench.orders import order_of  # Other sections measure memory, with no pydantic.

        work.carts = [order_of("pydantic model", lines) for _ in range(DISTINCT)]
    module = importlib.import_module(f"bench.systems.{system}")
    began = time.perf_counter()
    async with module.opened(url) as call:
        opened = time.perf_counter()
        await warm_up(call, callers, seconds)
        syncs = syncs_so_far()
        # So that a slow system is not judged by its first and last moments alone.
        sample = await drive(call, callers, seconds=seconds, at_least=2)
        if syncs is not None and system not in SERVERS and not url.startswith("postgres"):
            syncs = syncs_so_far() - syncs
            # A saga's steps cannot share a sync, and one sync serves each caller once at most.
            if syncs * callers < sample["sagas"] * steps:
                raise Failed(f"{system} made only {syncs} syncs for {sample['sagas']} sagas.")
            sample["syncs"] = syncs / sample["sagas"]
    work.check()
    return {**sample, "open": opened - began}
