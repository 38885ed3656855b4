"""Many sagas, or one long one: what they cost to run, and to resume after a SIGKILL."""

import itertools
import time

from bench import held, machine


def in_flight(lab, report):
    """10,000 sagas in flight: memory, and resuming after a crash"""
    machine.require_linux()
    count = lab.options.scaled(10_000)
    found = lab.rounds(
        lambda store: _crash_and_resume(lab, store, count, steps=3),
        [(store,) for store in lab.stores()],
        lengthy=True,
    )
    rows, judged = [], count == 10_000
    for (store,), result in found.items():
        each, resumed = result["bytes"] / count / 1000, result["resumed"]
        rows.append([str(store), each, resumed])
        where = f"{count:,} in flight, {store}"
        report.target(f"memory of each of {where}", each, "KB", at_most=20, judged=judged)
        report.target(f"resuming {where}", resumed, "s", at_most=10, judged=judged)
    report.table(
        f"{count:,} sagas in flight",
        "Each waits in its third step. Memory is the growth of the resident set. Resuming runs from"
        " the SIGKILL, through the start of a new process, until all are back in that step.",
        ["Store", "KB each", "all resumed, s"],
        rows,
    )


def long(lab, report):
    """a saga of 10,000 steps against one of 1,000, run and replayed"""
    stores, few = lab.stores(lengthy=True), lab.options.scaled(1000)
    many = 10 * few
    found = lab.rounds(
        lambda store, steps: _crash_and_resume(lab, store, 1, steps, warm=True),
        itertools.product(stores, [few, many]),
    )
    rows = []
    for store, how in itertools.product(stores, ["run", "replay"]):
        short, lengthy = found[store, few][how], found[store, many][how]
        rows.append([str(store), how, short * 1000, lengthy * 1000, lengthy / short])
        measure = f"{how} of {many:,} steps against {few:,}, {store}"
        report.target(measure, lengthy / short, "x", at_most=12, judged=few == 1000)
    report.table(
        "Long sagas",
        "The saga is killed in its last step. A replay runs from opening the runtime, in a new"
        " process that has done its imports, until it is back in that step.",
        ["Store", "Pass", f"{few:,} steps, ms", f"{many:,} steps, ms", "x"],
        rows,
    )


def _crash_and_resume(lab, store, count, steps, warm=False):
    with lab.journal(store) as url:
        with lab.start(held.hold, url=url, count=count, steps=steps) as first:
            before = first.receive()
            killed = time.time()
        with lab.start(held.take_over, url=url, count=count, warm=warm) as second:
            second.receive()
            after = second.receive()
    return before | {"replay": after["replay"], "resumed": after["at"] - killed}
