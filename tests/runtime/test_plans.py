"""A step is planned once, however its functions are made, and each run keeps its own data."""

from dataclasses import dataclass
from functools import partial

import pytest

from saga import Refused, idempotent, saga, sleep, step
from saga.dsl.actions import action_of
from saga.testing import Sandbox
from tests.runtime.test_replayed_data import across_a_wait

ledger = []


@dataclass
class Order:
    cents: int
    status: str = "new"


@idempotent
async def charge(cents: int) -> None:
    ledger.append(cents)


async def refund(cents: int) -> None:
    ledger.append(-cents)


@idempotent
async def pay(order: Order) -> Order:
    order.status = "paid"
    await charge(order.cents)
    return order


@dataclass(frozen=True)
class Debit:
    cents: int

    @idempotent
    async def run(self) -> None:
        await charge(self.cents)

    async def take_back(self) -> None:
        await refund(self.cents)


def with_a_nested_def(cents):
    async def give_back():
        await refund(cents)

    return step(charge, cents).undo(give_back)


def with_an_object(cents):
    return step((debit := Debit(cents)).run).undo(debit.take_back)


@pytest.mark.parametrize(
    "build",
    [
        lambda cents: step(charge, cents).undo(lambda: refund(cents)),
        lambda cents: step(charge, cents).undo(lambda cents=cents: refund(cents)),
        lambda cents: step(charge, cents).undo(partial(refund, cents)),
        lambda cents: step(charge, cents).undo(partial(refund, cents=cents)),
        lambda cents: step(pay, Order(cents)).undo(refund, cents),
        with_a_nested_def,
        with_an_object,
    ],
)
async def test_a_second_run_is_neither_planned_nor_walked_again(build, monkeypatch):
    @saga
    async def order(cents: int) -> None:
        await build(cents)
        raise Refused

    ledger.clear()
    async with Sandbox(order):
        for cents in 1, 2:
            with pytest.raises(Refused):
                await order(cents)
            monkeypatch.setattr("saga.dsl.steps.ReadyStep._new_plan", None)
            monkeypatch.setattr("saga.dsl.slips.copies._check_copies", None)
    assert ledger == [1, -1, 2, -2]


REFUNDS = []
for each in 1, 2:
    REFUNDS.append(lambda cents=each: refund(cents))


async def test_lambdas_of_one_line_each_keep_their_own_default_in_a_new_process():
    @saga
    async def order(which: int) -> None:
        await step(charge, which + 1).undo(REFUNDS[which])
        await sleep(60)
        raise Refused

    ledger.clear()
    await across_a_wait(order, 0)
    await across_a_wait(order, 1, meanwhile=lambda: setattr(action_of(charge), "plans", ()))
    assert ledger == [1, -1, 2, -2]
