"""Whether a process grows as sagas pass through it."""

from bench import machine
from bench.driver import drive
from bench.systems import ours
from bench.work import work

PARTS = 10
FLAT = 5
"""Bytes a saga. Keeping so much as one pointer for each would take 8."""


def in_a_row(lab, report):
    """memory over 100,000 sagas in a row, or 1,000,000 with --full"""
    machine.require_linux()
    options = lab.options
    part = options.scaled((1_000_000 if options.full else 100_000) // PARTS)
    shape = {"callers": options.load, "steps": options.steps, "payload": options.payload}
    rows = []
    for store in lab.stores(lengthy=True):
        sizes = lab.run_on_new(store, one_after_another, part=part, **shape)
        report.keep({str(store): [{"resident": sizes}]})
        half = PARTS // 2
        growth = (sizes[-1] - sizes[half - 1]) / (half * part)
        rows.append([str(store), *(size / 1e6 for size in sizes), growth])
        measure = f"memory growth over {PARTS * part:,} sagas in a row, {store}"
        report.target(measure, growth, "B/saga", at_most=FLAT, judged=PARTS * part >= 1_000_000)
    report.table(
        f"Memory over {PARTS * part:,} sagas in a row",
        "The resident set in MB, after each tenth. Growth is over the second half, by when caches"
        " of a fixed size have filled.",
        ["Store", *(f"{tenth}/{PARTS}" for tenth in range(1, PARTS + 1)), "growth, B/saga"],
        rows,
    )


async def one_after_another(url, part, callers, steps, payload):
    work.shape(steps, payload)
    sizes = []
    async with ours.opened(url) as call:
        for _ in range(PARTS):
            # In short runs, so that the driver's own lists of times stay small.
            for done in range(0, part, 10_000):
                await drive(call, callers, count=min(10_000, part - done))
            sizes.append(machine.resident_bytes())
    work.check()
    return sizes
