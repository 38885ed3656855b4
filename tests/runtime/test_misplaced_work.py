"""Work stands in the wrong place, or an undo is given the wrong thing. A ledger is the judge."""

import asyncio
from dataclasses import dataclass

import httpx
import pytest

from saga import Refused, State, current, first, idempotent, saga, sleep, step
from saga.testing import Sandbox
from tests.runtime.test_replayed_data import Bank, across_a_wait

settings = {}


@pytest.fixture
def bank():
    settings.update(bank=Bank(), cents=10, url="https://a.test")
    return settings["bank"]


class Debit:
    def __init__(self, cents, url, log):
        self.cents, self.url, self.log = cents, url, log

    @idempotent
    async def run(self) -> None:
        self.log.append(self.url)
        await settings["bank"].charge(self.cents)

    async def take_back(self) -> None:
        await settings["bank"].refund(self.cents)


@dataclass
class DebitOfFields:
    cents: int
    url: str
    log: list
    run, take_back = Debit.run, Debit.take_back


@pytest.mark.parametrize("is_a_dataclass", [False, True])
@pytest.mark.parametrize("change", [{"cents": 12}, {"url": "https://b.test"}])
async def test_what_the_body_gave_a_steps_self_is_compared(bank, is_a_dataclass, change):
    log = []

    @saga
    async def order() -> None:
        debit = (DebitOfFields if is_a_dataclass else Debit)(
            settings["cents"], settings["url"], log
        )
        await step(debit.run).undo(debit.take_back)
        await sleep(60)
        raise Refused

    status = await across_a_wait(order, meanwhile=lambda: settings.update(change))
    if "cents" in change:
        assert "`self.cents` differs" in status.stuck_on and bank.ledger == [("charge", 10)]
    else:
        assert bank.ledger == [("charge", 10), ("refund", 10)]


async def test_a_body_may_not_write_to_a_service_itself():
    sent = []
    http = httpx.Client(transport=httpx.MockTransport(sent.append))

    def notify():
        http.post("http://shop.test/")

    @saga
    async def order() -> None:
        notify()

    assert "`post` of httpx in its body" in (await across_a_wait(order)).error and sent == []


@pytest.mark.parametrize("result", [None, 7, {"id": "t"}])
async def test_an_undo_whose_argument_was_forgotten_is_refused(bank, result):
    async def create(tenant: str):
        await bank.charge(tenant)
        return result

    async def delete(tenant: str) -> None: ...

    create.__annotations__["return"] = result and type(result)

    @saga
    async def order() -> None:
        await step(idempotent(create), "t").settle().undo(delete)

    assert "`.undo(delete, tenant)`" in (await across_a_wait(order)).error and bank.ledger == []


@pytest.mark.parametrize("cents", [10, 3])
async def test_an_undo_that_a_step_has_made_already_is_not_made_again(bank, cents):
    @idempotent
    async def refund(cents: int) -> None:
        await bank.refund(cents)

    @saga
    async def order() -> None:
        await step(bank.charge, 10).undo(refund, 10)
        await step(refund, cents)
        raise Refused

    status = await across_a_wait(order)
    assert status.state == (State.STUCK if cents == 10 else State.FAILED)
    assert bank.ledger.count(("refund", 10)) == 1


@pytest.mark.parametrize("reverses", [False, True])
async def test_an_undo_that_only_cancels_a_committed_child_is_not_done(bank, reverses):
    @saga
    async def child() -> None:
        await step(bank.charge, 1).undo(bank.refund, 1)

    async def call_off() -> None:
        if not await box.runtime.cancel("c") and reverses:
            await box.runtime.reverse("c")

    @saga
    async def order() -> None:
        await step(child).options(id="c").undo(call_off)
        raise Refused

    async with Sandbox(order, child) as box:
        await order.options(id="x").start()
        await box.advance(60)
        status = await box.runtime.status("x")
    assert status.state == (State.FAILED if reverses else State.STUCK)
    assert len(bank.ledger) == 1 + reverses


async def test_the_pair_that_a_race_gives_is_no_verdict_but_is_data(bank):
    @saga
    async def order() -> None:
        won = await first(sleep(1), sleep(2))
        await step(bank.charge, won)
        await sleep(60)
        if won:
            await step(bank.charge, "anyway")

    assert "index, result" in (await across_a_wait(order)).error
    assert bank.ledger == [("charge", (0, None))]


@idempotent
def write(what) -> None:
    settings["bank"].entries[current().key] = what


async def test_a_method_is_not_taken_for_a_step_of_its_name(bank):
    class Sdk:
        def write(self, key):
            bank.entries[key] = "sent"

    sdk = Sdk()

    @idempotent
    async def send() -> None:
        await asyncio.get_running_loop().run_in_executor(None, sdk.write, current().key)

    @saga
    async def order() -> None:
        await step(send)

    assert (await across_a_wait(order)).state == State.DONE and bank.ledger == ["sent"]
