"""What it costs to pass data, which is checked, stored and copied, in place of a number."""

import itertools
from functools import partial

from bench.driver import drive, warm_up
from bench.orders import ORDERS, Rows, order_of, rows_of
from bench.systems.ours import taking
from bench.work import DISTINCT, work
from saga import Runtime, idempotent, saga, step

CASES = [("int", 1), *itertools.product(ORDERS, (10, 200)), ("dicts", 1000)]
AT_MOST = {("pydantic model", 10): 1.6, ("pydantic model", 200): 8, ("dicts", 1000): 25}


def richer(lab, report):
    """a saga whose steps take an order or rows, against one whose steps take an int"""
    options, stores = lab.options, lab.stores(lengthy=True)

    def measure(store, kind, size):
        load = {"callers": options.load, **options.shape}
        return lab.run_on_new(store, passing, kind=kind, size=size, **load)

    cases = [(store, *case) for store in stores for case in CASES]
    rates = {case: found["rate"] for case, found in lab.rounds(measure, cases).items()}
    for store, ((kind, size), most) in itertools.product(stores, AT_MOST.items()):
        cost = rates[store, "int", 1] / rates[store, kind, size]
        measured = f"cost with {kind} of {size:,} lines, {store}"
        report.target(measured, cost, "x", at_most=most, judged=options.usual)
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

    async def call(number):
        work.finished(number, await checkout(number, work.cart(number), work.payload))

    return checkout, call


async def passing(url, kind, size, callers, seconds, steps, payload):
    work.shape(steps, payload)
    if kind != "int":
        make = rows_of if kind == "dicts" else partial(order_of, kind)
        work.carts = [make(size) for _ in range(DISTINCT)]
    annotation = ORDERS[kind][0] if kind in ORDERS else int
    checkout, call = returning(steps) if kind == "dicts" else taking(annotation)
    async with Runtime(url, sagas=[checkout]):
        await warm_up(call, callers, seconds)
        sample = await drive(call, callers, seconds=seconds)
    work.check()
    return sample
