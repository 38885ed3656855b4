"""What it costs to pass data, which is checked, stored and copied, in place of a number."""

import itertools

from bench.driver import drive, warm_up
from bench.orders import ORDERS, Rows, order_of, rows_of
from bench.work import work
from saga import Runtime, idempotent, saga, step

CASES = [("int", 1), *itertools.product(ORDERS, (10, 200)), ("dicts", 1000)]
DISTINCT = 16
"""So many values are made ahead of time, since making one is the caller's work, and not saga's."""


def richer(lab, report):
    """a saga whose steps take an order or rows, against one whose steps take an int"""
    options, stores = lab.options, lab.stores(lengthy=True)

    def measure(store, kind, size):
        load = {"callers": options.load, **options.shape}
        return lab.run_on_new(store, passing, kind=kind, size=size, **load)

    cases = [(store, *case) for store in stores for case in CASES]
    rates = {case: found["rate"] for case, found in lab.rounds(measure, cases).items()}
    report.table(
        "Data as arguments",
        f"The saga, each step and each undo take the value, {options.load} sagas at a time. Each"
        " step also returns the dicts, for the next one to take.",
        ["Store", "Value", "Lines", "sagas/s", "cost, x"],
        [
            [str(store), kind, size, rate, rates[store, "int", 1] / rate]
            for (store, kind, size), rate in rates.items()
        ],
    )


def taking(annotation, steps):
    @idempotent
    async def act(value: annotation) -> str:
        return work.act()

    async def revert(value: annotation) -> None:
        work.undos += 1

    @saga
    async def checkout(number: int, value: annotation, payload: str) -> int:
        for _ in range(steps):
            number += await step(act, value).undo(revert, value) == payload
        return number

    return checkout


def returning(steps):
    @idempotent
    async def act(rows: Rows) -> Rows:
        work.act()
        rows[0]["id"] += 1
        return rows

    async def revert(rows: Rows) -> None:
        work.undos += 1

    @saga
    async def checkout(number: int, rows: Rows, payload: str) -> int:
        for _ in range(steps):
            rows = await step(act, rows).undo(revert, rows)
        return number + rows[0]["id"]

    return checkout


def case_of(kind, size, steps):
    """Give the saga, and the values to call it with."""
    if kind == "int":
        return taking(int, steps), [*range(DISTINCT)]
    if kind == "dicts":
        return returning(steps), [rows_of(size) for _ in range(DISTINCT)]
    return taking(ORDERS[kind][0], steps), [order_of(kind, size) for _ in range(DISTINCT)]


async def passing(url, kind, size, callers, seconds, steps, payload):
    work.shape(steps, payload)
    checkout, values = case_of(kind, size, steps)

    async def call(number):
        work.finished(number, await checkout(number, values[number % DISTINCT], work.payload))

    async with Runtime(url, sagas=[checkout]):
        await warm_up(call, callers, seconds)
        sample = await drive(call, callers, seconds=seconds)
    work.check()
    return sample
