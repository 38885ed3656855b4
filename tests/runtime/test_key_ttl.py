"""No call is repeated under a key that its service may have forgotten."""

import sqlite3
from contextlib import closing
from datetime import timedelta

import httpx
import pytest

from saga import DefinitionError, Refused, Retry, State, current, idempotent, saga, sleep, step
from saga.participant import barrier
from saga.participant.client import check, request_key
from saga.testing import Sandbox
from tests.world import state_of

HOUR = 3600


class Bank:
    """Its first refund is paid, and the reply is lost with the process."""

    def __init__(self):
        self.refunds = 0

    @idempotent(key_ttl=HOUR)
    async def refund(self) -> None:
        await self.pay_back()

    async def pay_back(self) -> None:
        self.refunds += 1
        if self.refunds == 1:
            raise Later(60)


class Later(ConnectionError):
    def __init__(self, seconds):
        self.retry_after = seconds


@idempotent
async def charge() -> None: ...


@idempotent(key_ttl=HOUR)
async def charge_briefly() -> None: ...


def failing_after(fn, undo):
    @saga
    async def order() -> None:
        await step(fn).undo(undo)
        raise Refused

    return order


async def come_back_later(box, order, seconds):
    await order.options(id="x").start()
    await box.advance(1)
    await box.crash()
    await box.advance(seconds)
    await box.restart()
    await box.advance(600)


@pytest.mark.parametrize("way_out", ["resolve", "retry"])
@pytest.mark.parametrize("form", ["its own", "that of a function it names", "its step's"])
async def test_an_undo_past_its_key_ttl_waits_for_a_person(form, way_out):
    bank = Bank()
    order = {
        "its own": failing_after(charge, bank.refund),
        "that of a function it names": failing_after(charge, lambda: bank.refund()),
        "its step's": failing_after(charge_briefly, bank.pay_back),
    }[form]
    async with Sandbox(order) as box:
        await come_back_later(box, order, 2 * HOUR)
        stuck_on = (await box.runtime.status("x")).stuck_on
        assert bank.refunds == 1 and "the undo" in stuck_on and "key_ttl" in stuck_on
        await getattr(box.runtime, way_out)("x")
        await box.advance(1)
        assert await state_of(box.runtime, "x") == State.FAILED
    assert bank.refunds == (2 if way_out == "retry" else 1)


async def test_the_clock_of_an_undo_starts_at_its_own_first_call():
    bank = Bank()

    @saga
    async def order() -> None:
        await step(charge).undo(bank.refund)
        await sleep(timedelta(days=30))
        raise Refused

    async with Sandbox(order):
        with pytest.raises(Refused):
            await order()
    assert bank.refunds == 2


@pytest.mark.parametrize("where", ["local", "over HTTP"])
async def test_an_undo_has_no_key_ttl_where_its_step_went_through_a_barrier(where):
    bank = Bank()

    @idempotent
    async def take() -> None:
        if where == "local":
            with closing(sqlite3.connect(":memory:")) as db:
                barrier(db, current().key, lambda: None)
        else:
            keyed = {"Idempotency-Key": request_key()}
            request = httpx.Request("POST", "http://bank.test/take", headers=keyed)
            check(httpx.Response(200, headers={"Saga-Outcome": "done"}, request=request))

    order = failing_after(take, bank.refund)
    async with Sandbox(order) as box:
        await come_back_later(box, order, timedelta(days=30))
        assert await state_of(box.runtime, "x") == State.FAILED
    assert bank.refunds == 2


async def test_a_step_that_is_told_to_come_back_too_late_says_that_key_ttl_ended_it():
    calls = []

    @idempotent(key_ttl=HOUR)
    async def busy() -> None:
        calls.append("step")
        raise Later(100 * HOUR)

    order = failing_after(busy, lambda: calls.append("undo"))
    async with Sandbox(order) as box:
        handle = await order.start()
        await box.advance(HOUR + 1)
        assert calls == ["step", "undo"]
        with pytest.raises(TimeoutError, match=r"key_ttl.*Later"):
            await handle.result()


async def test_a_policy_whose_first_retry_would_come_too_late_is_refused(world):
    daily = Retry(first=timedelta(days=1), cap=timedelta(days=1))
    with pytest.raises(DefinitionError, match="key_ttl"):
        idempotent(retry=daily)
    idempotent(retry=daily, key_ttl=None)

    @saga
    async def order() -> None:
        await step(world.do, "a").retry(daily)

    async with Sandbox(order):
        with pytest.raises(DefinitionError, match=r"test_key_ttl.py:\d+.*key_ttl"):
            await order()
    assert world.calls == []


async def test_a_retry_past_key_ttl_makes_one_attempt_and_then_needs_a_person_again(world):
    @idempotent(key_ttl=60)
    async def charge() -> None:
        await world.do("charge")

    @saga
    async def pay() -> None:
        await step(charge).settle()

    world.fail("charge", OSError())
    async with Sandbox(pay) as box:
        handle = await pay.start()
        await box.advance(61)
        for _ in range(2):
            world.calls.clear()
            await box.runtime.retry(handle.id)
            await box.advance(600)
            assert world.calls == ["charge"]
            assert (await box.runtime.retry_all()).skipped == {"past key_ttl": 1}
