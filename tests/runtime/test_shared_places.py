"""A saga hands data on through a place that all sagas share, such as `self.account`."""

import asyncio
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass
from types import SimpleNamespace

import pytest

from saga import DefinitionError, Refused, current, idempotent, saga, sleep, step
from saga.testing import Sandbox

LEDGER = []
post = LEDGER.append  # Like a real service, this can't be looked into.
LATEST = None
local = threading.local()


@idempotent
async def charge(account: str) -> None:
    post(("charge", account))


async def refund(account: str) -> None:
    LEDGER.append(("refund", account))


class Shop:
    def __init__(self):
        self.account, self.state, self.by_account = "house", SimpleNamespace(), {}
        self.paid = []
        self.sent, self.headers, self.token, self.last_call = 0, None, None, 0.0

    @contextmanager
    def acting_as(self, account):
        before, self.account = self.account, account
        yield
        self.account = before

    @idempotent
    async def pay(self) -> None:
        await charge(self.account)

    async def repay(self) -> None:
        await refund(f"{self.account}")

    @idempotent
    async def choose(self, account: str) -> None:
        self.account = account


class Mistakes(Shop):
    @saga
    async def reads_it_back_after_a_wait(self, account: str) -> None:
        self.account = account
        await sleep(1)
        await step(charge, self.account)

    @saga
    async def sets_it_for_a_step(self, account: str) -> None:
        self.account = account
        await step(self.pay)

    @saga
    async def sets_it_for_an_undo(self, account: str) -> None:
        self.account = account
        await step(charge, account).undo(self.repay)

    @saga
    async def sets_it_in_a_with(self, account: str) -> None:
        with self.acting_as("ann"):
            await step(self.pay)

    @saga
    async def has_a_step_set_it_for_another(self, account: str) -> None:
        await step(self.choose, account)
        await step(self.pay)

    @saga
    async def has_a_step_set_a_global(self, account: str) -> None:
        await step(self.pay_and_note, account).undo(lambda: refund(LATEST))

    @saga
    async def has_a_step_set_a_nested_field(self, account: str) -> None:
        await step(self.pay_and_note, account).undo(self.repay_as_noted)

    @saga
    async def has_a_step_keep_a_receipt(self, account: str) -> None:
        await step(self.pay_and_note, account).undo(lambda: refund(self.payment_token))

    @saga
    async def has_a_step_keep_what_its_key_got(self, account: str) -> None:
        await step(self.hold).undo(lambda: refund(self.token))

    @idempotent
    async def hold(self) -> None:
        self.token = await asyncio.sleep(0, current().key)

    @saga
    async def has_a_step_update_a_dict(self, account: str) -> None:
        await step(self.pay_and_note, account).undo(lambda: refund(self.by_account["latest"]))

    @saga
    async def has_an_undo_pop_a_shared_list(self, account: str) -> None:
        await step(self.pay_and_note, account).undo(lambda: refund(self.paid.pop()))

    @saga
    async def sets_a_thread_local(self, account: str) -> None:
        local.account = "ann"
        await step(self.pay_in_a_thread)

    @idempotent
    async def pay_and_note(self, account: str) -> None:
        global LATEST
        LATEST = self.state.account = self.payment_token = account
        self.paid.append(account)
        self.by_account.update(latest=account)
        await charge(account)

    async def repay_as_noted(self) -> None:
        account = self.state.account
        await refund(account)

    @idempotent
    def pay_in_a_thread(self) -> None:
        LEDGER.append(("charge", getattr(local, "account", "house")))


class Sound(Shop):
    @saga
    async def passes_it_on_at_once(self, account: str) -> None:
        self.account = account
        await step(charge, self.account).undo(refund, self.account)
        raise Refused

    @saga
    async def counts_and_notes(self, account: str) -> None:
        self.sent += 1
        self.state.latest = self.by_account[account] = account
        await step(self.send, "charge", account).undo(self.send, "refund", account)
        raise Refused

    @saga
    async def logs_in_and_throttles(self, account: str) -> None:
        await step(self.log_in_and_pay, account).undo(self.wait_and_repay, account)
        raise Refused

    @saga
    async def has_an_object_of_its_own(self, account: str) -> None:
        cart = Cart("")
        cart.account = account
        await sleep(1)
        await step(charge, cart.account).undo(refund, cart.account)
        raise Refused

    @saga
    async def drives_a_fake(self, account: str) -> None:
        await step(self.choose, account)
        await step(self.bill_in_memory).undo(refund, account)
        raise Refused

    @idempotent
    async def bill_in_memory(self) -> None:
        LEDGER.append(("charge", self.account))

    @idempotent
    async def send(self, what: str, account: str) -> None:
        if self.headers is None:
            self.headers = {"host": str(self.sent)}
        self.sent = self.sent + 1
        await asyncio.sleep(0, (self.headers, self.sent))
        LEDGER.append((what, account))

    @idempotent
    async def log_in_and_pay(self, account: str) -> None:
        self.last_call = time.monotonic()
        self.token = f"t-{self.sent}"
        await charge(account)

    async def wait_and_repay(self, account: str) -> None:
        await asyncio.sleep(max(0, self.last_call - time.monotonic()))
        await asyncio.wait_for(refund(account), len(self.token))


@dataclass
class Cart:
    account: str


def sagas_of(kind):
    return [name for name, each in vars(kind).items() if hasattr(each, "definition")]


@pytest.fixture(autouse=True)
def empty_ledger():
    LEDGER.clear()


@pytest.mark.parametrize("name", sagas_of(Mistakes))
async def test_it_is_refused_before_any_step(name):
    order = getattr(Mistakes(), name)
    async with Sandbox(order):
        with pytest.raises(DefinitionError, match="every saga in the process shares that place"):
            await order("ann")
    assert LEDGER == []


@pytest.mark.parametrize("name", sagas_of(Sound))
async def test_a_place_that_hands_no_data_on_is_allowed(name):
    order = getattr(Sound(), name)
    async with Sandbox(order):
        with pytest.raises(Refused):
            await order("ann")
    assert LEDGER == [("charge", "ann"), ("refund", "ann")]
