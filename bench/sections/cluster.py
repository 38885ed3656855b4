"""Several nodes on one PostgreSQL: their joint rate, and taking over from one that is lost."""

import signal
import time
from contextlib import ExitStack, contextmanager

from bench import held
from bench.child import hear, say
from bench.driver import drive, warm_up
from bench.errors import Missing
from bench.lab import started
from bench.systems import ours
from bench.work import work
from tests.servers import PgBouncer

DIRECT, POOLED = "direct", "PgBouncer"
SIGNALS = {"kill": signal.SIGKILL, "freeze": signal.SIGSTOP}


def nodes(lab, report):
    """PostgreSQL with 1, 2 and 4 nodes"""
    options, [store] = lab.options, lab.stores("postgres")

    def measure(count):
        with lab.journal(store) as url, ExitStack() as stack:
            load = {"url": url, "callers": options.load, **options.shape}
            children = [stack.enter_context(lab.start(one_node, **load)) for _ in range(count)]
            for child in children:
                child.receive()
            for child in children:
                child.send()
            samples = [child.receive() for child in children]
        span = max(one["ended"] for one in samples) - min(one["began"] for one in samples)
        slowest = {rank: max(one[rank] for one in samples) for rank in ("p50", "p99")}
        return {"rate": sum(one["sagas"] for one in samples) / span, **slowest}

    found = lab.rounds(measure, [(1,), (2,), (4,)])
    report.table(
        "Nodes on one PostgreSQL",
        f"Each node is a process on this machine with {options.load} callers of its own, so more"
        " nodes help only while there are cores to spare. Latencies are the slowest node's.",
        ["Nodes", "sagas/s", "x one node", "p50 ms", "p99 ms"],
        (
            [count, r["rate"], r["rate"] / found[1,]["rate"], r["p50"] * 1000, r["p99"] * 1000]
            for (count,), r in found.items()
        ),
    )


async def one_node(url, callers, seconds, steps, payload):
    work.shape(steps, payload)
    async with ours.opened(url) as call:
        await warm_up(call, callers, seconds)
        say()
        await hear()
        began = time.time()
        sample = await drive(call, callers, seconds=seconds)
        ended = time.time()
    work.check()
    return {**sample, "began": began, "ended": ended}


def takeover(lab, report):
    """takeover after a kill and a freeze, also through PgBouncer"""
    [store] = lab.stores("postgres")
    count, lease = lab.options.scaled(100), min(10, lab.options.scaled(10))

    def measure(route, fault):
        with lab.journal(store) as url:
            shared = {"url": routes[route](url), "count": count, "lease": lease}
            with lab.start(held.hold, steps=3, **shared) as first:
                first.receive()
                with lab.start(held.take_over, **shared) as second:
                    second.receive()
                    lost = time.time()
                    first.signal(SIGNALS[fault])
                    return {"seconds": second.receive()["at"] - lost}

    with routes_to(lab, store) as routes:
        # A pooler hides a death, so through one a freeze is the same as a kill.
        cases = [(route, "kill") for route in routes] + [(DIRECT, "freeze")]
        found = lab.rounds(measure, cases, lengthy=True)
    report.table(
        "Takeover",
        f"From the signal until another node is running all {count} of the lost node's sagas. The"
        f" lease is {lease} s, and was fresh. Where takeover waits for it, the target is the lease"
        " and a second.",
        ["Connection", "Fault", "seconds"],
        ([*case, result["seconds"]] for case, result in found.items()),
    )
    for (route, fault), result in found.items():
        most = 2 if (route, fault) == (DIRECT, "kill") else lease + 1
        measured = f"takeover after a {fault}, {route}"
        report.target(measured, result["seconds"], "s", at_most=most, judged=lease == 10)


@contextmanager
def routes_to(lab, store):
    """Give the ways to reach the server, each as a function of a journal's URL."""
    with ExitStack() as stack:
        routes = {DIRECT: str}
        try:
            if store.own:
                raise Missing("none is put before your server: give its URL as --store")
            routes[POOLED] = stack.enter_context(started(PgBouncer(lab.postgres))).through
        except Missing as missing:
            lab.report.skip(POOLED, missing)
        yield routes
