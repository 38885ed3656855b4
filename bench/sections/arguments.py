"""What it costs to pass an object, which is checked, stored and copied, in place of a number."""

import itertools
from dataclasses import dataclass

from pydantic import BaseModel

from bench.driver import drive, warm_up
from bench.work import work
from saga import Runtime, idempotent, saga, step


@dataclass
class Order:
    number: int
    customer: str
    sku: str
    cents: int


class OrderModel(BaseModel):
    number: int
    customer: str
    sku: str
    cents: int


KINDS = {"dataclass": Order, "pydantic model": OrderModel}


def richer(lab, report):
    """a saga whose steps take a dataclass or a model, against one whose steps take an int"""
    options, stores = lab.options, lab.stores(lengthy=True)

    def measure(store, kind):
        if kind == "int":
            return lab.rate(store)
        return lab.run_on_new(store, passing, kind=kind, callers=options.load, **options.shape)

    cases = list(itertools.product(stores, ["int", *KINDS]))
    rates = {case: found["rate"] for case, found in lab.rounds(measure, cases).items()}
    report.table(
        "Objects as arguments",
        f"The saga, each step and each undo take one object of four fields, {options.load} at a"
        " time.",
        ["Store", "Argument", "sagas/s", "cost, x"],
        [
            [str(store), kind, rate, rates[store, "int"] / rate]
            for (store, kind), rate in rates.items()
        ],
    )


async def passing(url, kind, callers, seconds, steps, payload):
    work.shape(steps, payload)
    order_type = KINDS[kind]

    @idempotent
    async def act(order: order_type) -> str:
        return work.act()

    async def revert(order: order_type) -> None:
        work.undos += 1

    @saga
    async def checkout(order: order_type, payload: str) -> int:
        number = order.number
        for _ in range(steps):
            number += await step(act, order).undo(revert, order) == payload
        return number

    async def call(number):
        order = order_type(number=number, customer="c-1042", sku="lamp", cents=4900)
        work.finished(number, await checkout(order, work.payload))

    async with Runtime(url, sagas=[checkout]):
        await warm_up(call, callers, seconds)
        sample = await drive(call, callers, seconds=seconds)
    work.check()
    return sample
