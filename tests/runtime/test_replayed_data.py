"""A replay sees the data of the first run, or calls nothing. Each is judged by a bank's ledger."""

import asyncio
import functools
import itertools
import logging
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from functools import partial
from pathlib import Path
from uuid import UUID, uuid4

import msgspec
import pytest
from freezegun import freeze_time
from pydantic import BaseModel, Field, FutureDatetime, PrivateAttr, SecretStr, field_validator

from saga import (
    DefinitionError,
    Refused,
    Runtime,
    State,
    current,
    idempotent,
    new_id,
    receive,
    resource,
    saga,
    sleep,
    step,
    together,
)
from saga.testing import Sandbox
from tests.support import until

CARD = "4242424242424242"


@resource
class Bank:
    def __init__(self):
        self.entries = {}

    @property
    def ledger(self):
        return list(self.entries.values())

    @idempotent
    async def charge(self, what) -> None:
        self.entries[current().key] = "charge", what

    async def refund(self, what) -> None:
        self.entries[current().key] = "refund", what


@pytest.fixture
def bank():
    return Bank()


async def across_a_wait(definition, *args, meanwhile=lambda: None):
    """Run a saga to its sleep, restart, and give its status once it has woken."""
    async with Sandbox(definition) as box:
        await definition.options(id="x").start(*args)
        await box.advance(10)
        meanwhile()
        await box.restart()
        await box.advance(600)
        return await box.runtime.status("x")


def refund_of(bank, cents):
    return lambda: bank.refund(cents)


def nested_def(bank, cents):
    async def give_back():
        await bank.refund(cents)

    return (give_back,)


UNDOS = {
    "argument": lambda bank, cents: (bank.refund, cents),
    "partial": lambda bank, cents: (partial(bank.refund, cents),),
    "keyword of a partial": lambda bank, cents: (partial(bank.refund, what=cents),),
    "default": lambda bank, cents: (lambda cents=cents: bank.refund(cents),),
    "helper's closure": lambda bank, cents: (refund_of(bank, cents),),
    "nested def": nested_def,
}


@pytest.mark.parametrize("form", UNDOS)
@pytest.mark.parametrize("later", [100, 250])
async def test_an_undo_refunds_what_was_charged_or_nothing(bank, form, later):
    price, undo_of = [100], UNDOS[form]

    @saga
    async def order() -> None:
        await step(bank.charge, 100).undo(*undo_of(bank, price[0]))
        await sleep(60)
        raise Refused("sold out")

    status = await across_a_wait(order, meanwhile=lambda: price.insert(0, later))
    refunds = [("refund", 100)] if later == 100 else []
    assert bank.ledger == [("charge", 100), *refunds]
    assert status.state == (State.FAILED if refunds else State.STUCK)


async def test_a_variable_that_is_closed_over_is_never_stored(bank, tmp_path):
    settings = {"key": "sk_live_hunter2"}

    @saga
    async def order() -> None:
        key = settings["key"]
        await step(bank.charge, 1).undo(lambda: bank.refund(key))
        raise Refused

    async with Runtime(f"log://{tmp_path}/sagas.log", [order]):
        with pytest.raises(Refused):
            await order()
    assert bank.ledger == [("charge", 1), ("refund", "sk_live_hunter2")]
    assert "hunter2" not in (tmp_path / "sagas.log").read_text()


async def test_a_variable_from_outside_the_body_may_change(bank):
    token = "old"

    def rotate():
        nonlocal token
        token = "new"

    @saga
    async def order() -> None:
        await step(bank.charge, 1).undo(lambda: bank.refund(token))
        await sleep(60)
        raise Refused

    await across_a_wait(order, meanwhile=rotate)
    assert bank.ledger == [("charge", 1), ("refund", "new")]


class Row:
    """As an ORM would make it."""

    id = 1


@pytest.mark.parametrize("make", [Row, lambda: iter([1]), lambda: {"rows": [Row()]}])
async def test_what_is_neither_data_nor_a_resource_is_refused_before_its_step(bank, make):
    @saga
    async def order() -> None:
        await step(bank.charge, 1).undo(bank.refund, 1)
        await step(bank.charge, 2).undo(bank.refund, make())

    async with Sandbox(order):
        with pytest.raises(DefinitionError, match="Pass data"):
            await order()
    assert bank.ledger == [("charge", 1), ("refund", 1)]


class PaymentModel(BaseModel):
    cents: int
    id: UUID = Field(default_factory=uuid4)


@dataclass(frozen=True)
class PaymentClass:
    cents: int
    id: UUID = field(default_factory=uuid4)


class PaymentStruct(msgspec.Struct, frozen=True):
    cents: int
    id: UUID = msgspec.field(default_factory=uuid4)


@pytest.mark.parametrize("kind", [PaymentModel, PaymentClass, PaymentStruct])
async def test_later_steps_see_the_generated_id_that_was_charged(bank, kind):
    @saga
    async def order() -> None:
        payments = [kind(cents=1), kind(cents=2)]
        await step(bank.charge, payments).undo(bank.refund, payments[1].id)
        await sleep(60)
        await step(bank.charge, f"receipt {payments[0].id}")
        raise Refused

    await across_a_wait(order)
    (_, [first, second]), *later = bank.ledger
    assert later == [("charge", f"receipt {first.id}"), ("refund", second.id)]


async def test_a_generated_field_that_could_not_be_put_back_is_refused(bank):
    @saga
    async def order() -> None:
        await step(bank.charge, {PaymentClass(cents=1)})

    async with Sandbox(order):
        with pytest.raises(DefinitionError, match="generated field"):
            await order()
    assert bank.ledger == []


def reference_to(payment):
    return f"pay-{payment.id.hex[:8]}"


async def taken_before(bank, kind):
    payment = kind(cents=1)
    reference = reference_to(payment)
    await step(bank.charge, payment)
    await step(bank.charge, reference)


async def passed_alone(bank, kind):
    payment = kind(cents=1)
    await step(bank.charge, {"id": payment.id})


async def as_a_key(bank, kind):
    payment = kind(cents=1)
    return {payment.id: await step(bank.charge, payment)}


async def in_an_index(bank, kind):
    payments = [kind(cents=1)]
    by_id = {each.id: each for each in payments}
    await step(bank.charge, payments)
    return by_id


async def closed_over(bank, kind):
    payment = kind(cents=1)
    await step(bank.charge, 1).undo(lambda: bank.refund(payment))


@pytest.mark.parametrize("kind", [PaymentModel, PaymentClass, PaymentStruct])
@pytest.mark.parametrize("use", [taken_before, passed_alone, as_a_key, in_an_index, closed_over])
async def test_a_generated_id_that_leaves_its_object_too_soon_is_refused(bank, kind, use):
    @saga
    async def order() -> None:
        await use(bank, kind)

    async with Sandbox(order):
        with pytest.raises(DefinitionError, match=rf"{kind.__name__}\.id"):
            await order()
    assert bank.ledger == []


async def test_branches_and_closures_see_the_generated_id_too(bank):
    @saga
    async def order() -> None:
        payment = PaymentModel(cents=1)
        await together(
            step(bank.charge, payment).undo(refund_of(bank, payment.id)),
            step(bank.charge, payment).undo(bank.refund, payment),
        )
        await sleep(60)
        raise Refused

    await across_a_wait(order)
    ids = [getattr(what, "id", what) for _, what in bank.ledger]
    assert ids == [ids[0]] * 4


class Invoice(PaymentModel):
    def close(self): ...

    async def void(self) -> None:
        voided.append(self.id)


voided = []


async def test_a_model_that_the_body_makes_is_data_and_may_be_copied_after_its_step(bank):
    @saga
    async def order() -> None:
        invoice = Invoice(cents=1)
        await step(bank.charge, invoice).undo(invoice.void)
        await sleep(60)
        paid = invoice.model_copy(update={"cents": 0})
        await step(bank.charge, paid)
        raise Refused

    await across_a_wait(order)
    assert [each.id for _, each in bank.ledger] == [voided.pop()] * 2


@pytest.mark.parametrize("form", ["lambda", "partial"])
async def test_an_undo_that_passes_on_an_object_sees_its_steps_result_in_it(bank, form):
    @saga
    async def order(cart: Cart) -> None:
        undo = partial(bank.refund, cart) if form == "partial" else lambda: bank.refund(cart)
        cart.receipt = await step(pay).settle().undo(undo)
        await sleep(60)
        raise Refused

    await across_a_wait(order, Cart(1))
    assert bank.ledger == [("refund", Cart(1, "receipt"))]


async def test_undos_that_would_each_refund_a_growing_sum_do_not(bank):
    @saga
    async def order() -> None:
        paid = []
        for cents in 10, 20:
            paid.append(cents)
            await step(pay).undo(lambda: bank.refund(sum(paid)))
        raise Refused

    status = await across_a_wait(order)
    assert bank.ledger == [] and "unclear which value" in status.error


async def test_an_undo_whose_self_the_body_has_switched_since_is_not_called(bank):
    class Gateway:
        def __init__(self):
            self.account = "eu"

        def use(self, account):
            self.account = account

        async def refund(self, cents) -> None:
            await bank.refund((self.account, cents))

    @saga
    async def order() -> None:
        gateway = Gateway()
        await step(pay).undo(gateway.refund, 1)
        gateway.use("us")
        await step(pay).undo(gateway.refund, 2)
        raise Refused

    status = await across_a_wait(order)
    assert bank.ledger == [("refund", ("us", 2))] and status.state == State.STUCK


@pytest.mark.parametrize("switches", [False, True])
async def test_an_undo_minds_its_selfs_private_settings_and_not_its_caches(bank, switches):
    class Gateway:
        def __init__(self):
            self._account, self._token = "eu", "stale"

        def use(self, account):
            self._account = account

        def _refresh(self):
            self._token = "fresh"

        @idempotent
        async def charge(self) -> None:
            self._refresh()

        async def refund(self) -> None:
            await bank.refund((self._account, self._token))

    @saga
    async def order() -> None:
        gateway = Gateway()
        await step(gateway.charge).undo(gateway.refund)
        gateway.use("us" if switches else "eu")
        raise Refused

    await across_a_wait(order)
    assert bank.ledger == ([] if switches else [("refund", ("eu", "fresh"))])


async def test_each_round_of_a_loop_may_fill_in_its_own_receipt(bank):
    @dataclass
    class Leg:
        name: str
        receipt: str | None = None

        async def reverse(self) -> None:
            await bank.refund(self.receipt)

    @saga
    async def order() -> None:
        receipts = {}
        for leg in Leg("a"), Leg("b"):
            leg.receipt = await step(pay).settle().undo(leg.reverse)
            receipts[leg.name] = await step(pay).undo(lambda it=leg: bank.refund(receipts[it.name]))
        await sleep(60)
        raise Refused

    await across_a_wait(order)
    assert bank.ledger == [("refund", "receipt")] * 4


async def hashed_by_its_id(bank):
    fees = {PaymentClass(cents=1): 10}
    await step(bank.charge, next(iter(fees)))


class Traced(BaseModel):
    _id: UUID = PrivateAttr(default_factory=uuid4)


async def test_a_private_attribute_is_put_back(bank):
    @saga
    async def order() -> None:
        await step(bank.charge, traced := Traced())
        await sleep(60)
        await step(bank.charge, traced)

    await across_a_wait(order)
    (_, first), (_, later) = bank.ledger
    assert first._id == later._id


class Account(BaseModel):
    password: SecretStr = Field(default_factory=lambda: SecretStr(uuid4().hex))


class Refunder:
    def __init__(self, id):
        self.id = id

    async def run(self) -> None: ...

    @idempotent
    async def charge(self) -> None:
        self.receipt = "receipt"


@dataclass
class Transfer:
    cents: int

    async def reverse(self) -> int:
        return self.cents


async def a_method_whose_object_will_change(bank):
    transfer = Transfer(100)
    await step(bank.charge, transfer.cents).undo(transfer.reverse)
    transfer.cents = 30


async def an_undo_that_takes_from_a_list(bank):
    receipts = []
    receipts.append(await step(bank.charge, 1).undo(lambda: bank.refund(receipts.pop())))


class Drawn:
    def __init__(self):
        self.id = uuid4()

    async def reverse(self) -> None: ...


async def an_object_that_draws_its_id(bank):
    await step(bank.charge, 1).undo(Drawn().reverse)


async def a_generated_secret(bank):
    await step(bank.charge, Account())


async def an_id_in_an_object(bank):
    payment = PaymentModel(cents=1)
    await step(bank.charge, payment).undo(Refunder(payment.id).run)


async def a_step_that_fills_in_its_object(bank):
    await step(Refunder(1).charge)


@pytest.mark.parametrize(
    ("helper", "cause"),
    [
        (a_method_whose_object_will_change, "reads `transfer.cents`"),
        (an_undo_that_takes_from_a_list, "takes an item out of `receipts`"),
        (an_object_that_draws_its_id, "draws an id"),
        (hashed_by_its_id, "A key of `fees`"),
        (a_generated_secret, "Account.password is generated"),
        (an_id_in_an_object, "The `self` of Refunder.run"),
        (a_step_that_fills_in_its_object, "sets `self.receipt`"),
    ],
)
async def test_what_a_replay_would_lose_is_refused(bank, helper, cause):
    @saga
    async def order() -> None:
        await helper(bank)

    async with Sandbox(order):
        with pytest.raises(DefinitionError, match=cause):
            await order()
    assert bank.ledger == []


async def test_a_frozen_clocks_times_are_stored_as_plain_ones(bank):
    @idempotent
    async def look() -> tuple[datetime, date]:
        return datetime.now(UTC), date.today()

    @saga
    async def order() -> None:
        seen = await step(look)
        await sleep(60)
        await step(bank.charge, seen)

    with freeze_time("2030-01-01", real_asyncio=True, ignore=["_pytest", "saga.testing"]):
        await across_a_wait(order)
    [(_, seen)] = bank.ledger
    assert repr(seen) == repr((datetime(2030, 1, 1, tzinfo=UTC), date(2030, 1, 1)))


async def test_a_saga_of_format_1_and_its_children_are_refused_nothing(bank, monkeypatch):
    @saga
    async def child(cents: float) -> None:
        await step(bank.charge, Row())
        await sleep(60)
        await step(bank.charge, cents)

    @idempotent
    async def call_child() -> None:
        await child(5)

    @saga
    async def order() -> None:
        await sleep(60)
        await step(bank.charge, Row())
        await step(call_child)

    async with Sandbox(order, child):
        with monkeypatch.context() as patched:
            patched.setattr("saga.runtime.callers.FORMAT", 1)
            handle = await order.start()
        await handle.result()
    assert [type(what) for _, what in bank.ledger] == [Row, Row, float]


async def test_what_is_worked_out_from_a_generated_id_is_never_used_stale(bank):
    @saga
    async def order() -> None:
        payment = PaymentModel(cents=1)
        number = hash(repr(payment))
        await step(bank.charge, payment)
        await sleep(60)
        await step(bank.charge, number)

    status = await across_a_wait(order)
    assert len(bank.ledger) == 1 and "`number` is a variable that differs" in status.stuck_on


@pytest.mark.parametrize("kind", [PaymentModel, PaymentClass])
async def test_an_id_from_the_journal_may_be_used_at_will(bank, kind):
    @saga
    async def order(given: list[kind]) -> None:
        old, drawn = given.pop(), await new_id()
        new = kind(cents=1, id=drawn)
        ids = [old.id, new.id]
        await step(bank.charge, ids)
        await step(bank.charge, [old, new])
        await sleep(60)
        await step(bank.charge, ids)

    await across_a_wait(order, [kind(cents=1)])
    ids, payments, later = (what for _, what in bank.ledger)
    assert ids == later == [each.id for each in payments]


async def test_a_value_that_only_equals_a_generated_one_is_left_alone(bank):
    numbers = (f"INV-{number:04}" for number in itertools.count(1))

    class Invoice(BaseModel):
        number: str = Field(default_factory=lambda: next(numbers))

    @saga
    async def reissue(old: str) -> None:
        await step(bank.charge, invoice := Invoice())
        await sleep(60)
        await step(bank.charge, (old, invoice.number))

    await across_a_wait(reissue, "INV-0002")
    assert bank.ledger[1] == ("charge", ("INV-0002", "INV-0001"))


async def test_a_dict_is_put_back_in_the_order_that_its_step_saw(bank):
    names = ["tea", "milk"]

    @idempotent
    async def prices(basket: dict[str, int]) -> list[int]:
        return [*map(len, basket)]

    @saga
    async def order() -> None:
        basket = dict.fromkeys(names, 1)
        found = await step(prices, basket)
        await sleep(60)
        await step(bank.charge, dict(zip(basket, found, strict=True)))

    await across_a_wait(order, meanwhile=names.reverse)
    assert bank.ledger == [("charge", {"tea": 3, "milk": 4})]


async def reassigned(bank):
    cents = 100
    await step(bank.charge, cents).undo(lambda: bank.refund(cents))
    cents = 5


async def in_a_loop(bank):
    queue = [1, 2]
    while queue:
        cents = queue.pop()
        await step(bank.charge, cents).undo(lambda: bank.refund(cents))  # noqa: B023


async def in_branches(bank):
    await together(*(step(idempotent(lambda: bank.charge(n))) for n in (1, 2)))  # noqa: B023


async def overwritten(bank):
    cart = Cart(100)
    await step(bank.charge, cart).undo(lambda: bank.refund(cart.cents))
    cart.cents += 5


async def filled_in_again(bank):
    state = {"receipt": None}
    for cents in 1, 2:
        state["receipt"] = await step(bank.charge, cents).undo(
            lambda: bank.refund(state["receipt"])
        )


async def the_latest(bank):
    receipts = []
    for cents in 1, 2:
        receipts.append(await step(bank.charge, cents).undo(lambda: bank.refund(receipts[-1])))


async def through_nonlocal(bank):
    receipt = "earlier"

    async def pay():
        nonlocal receipt
        receipt = await step(bank.charge, 1).undo(lambda: bank.refund(receipt))

    await pay()


@pytest.mark.parametrize(
    "helper",
    [
        reassigned,
        in_a_loop,
        in_branches,
        overwritten,
        filled_in_again,
        the_latest,
        through_nonlocal,
    ],
)
async def test_a_closure_whose_variable_will_be_assigned_again_is_refused(bank, helper):
    @saga
    async def order() -> None:
        await helper(bank)

    async with Sandbox(order):
        with pytest.raises(DefinitionError, match="assigned again"):
            await order()
    assert bank.ledger == []


@dataclass
class Cart:
    cents: int
    receipt: str | None = None
    note: str = ""


@idempotent
async def pay() -> str:
    return "receipt"


@idempotent
async def refund_if_due(bank, cart) -> None:
    if cart.cents:
        await bank.refund(cart)


async def test_an_undo_sees_what_was_filled_in_and_not_what_was_overwritten(bank):
    @saga
    async def order(cart: Cart) -> None:
        for supplier in "ab":
            with suppress(Refused):
                await step(pay).undo(lambda: bank.refund(supplier))  # noqa: B023
                break
        receipts, other = [], Cart(100)
        paid = await step(pay).undo(lambda: bank.refund((paid, cart.receipt, receipts, other)))
        cart.receipt = paid
        receipts.append(paid)
        leg = Cart(1)
        leg.receipt = await step(pay).undo(lambda leg=leg: bank.refund(leg.receipt))
        cart.cents, other.note = 5, "later"
        await sleep(60)
        raise Refused

    await across_a_wait(order, Cart(100))
    seen = "receipt", "receipt", ["receipt"], Cart(100, note="")
    assert bank.ledger == [("refund", what) for what in ("receipt", seen, "a")]


@pytest.mark.parametrize(
    ("undo_of", "change"),
    [
        (lambda bank, cart: lambda: bank.refund(cart), {"receipt": "later"}),
        (lambda bank, cart: partial(bank.refund, cart), {"receipt": "later"}),
        (lambda bank, cart: lambda: bank.refund(cart.cents), {"cents": 5}),
        (lambda bank, cart: lambda: refund_if_due(bank, cart), {"cents": 5}),
    ],
)
async def test_an_undo_that_could_mean_the_old_data_or_the_new_is_not_called(bank, undo_of, change):
    @saga
    async def order(cart: Cart) -> None:
        await step(pay).undo(undo_of(bank, cart))
        vars(cart).update(change)
        raise Refused

    status = await across_a_wait(order, Cart(100))
    assert bank.ledger == [] and "unclear which data is meant" in status.stuck_on


async def test_a_dataclass_whose_methods_are_steps_is_no_variable_of_the_body(bank):
    @dataclass
    class Supplier:
        calls: int = 0

        @idempotent
        async def book(self) -> None:
            self.calls += 1

    suppliers = [Supplier()]

    @saga
    async def order() -> None:
        [chosen] = suppliers
        await step(chosen.book).undo(lambda: bank.refund(chosen.calls))
        await sleep(60)
        raise Refused

    await across_a_wait(order)
    assert bank.ledger == [("refund", 1)]


async def test_an_undo_that_returns_several_coroutines_has_them_all_awaited():
    refunded = []

    async def refund(cents):
        refunded.append(cents)

    @saga
    async def order() -> None:
        await step(pay).undo(lambda: [refund(cents) for cents in (1, 2)])
        raise Refused

    await across_a_wait(order)
    assert refunded == [1, 2]


async def test_a_branch_sees_the_generated_id_of_a_step_that_is_still_in_flight(bank):
    @idempotent
    async def slowly(payment: PaymentModel) -> None:
        await bank.charge(payment.id)
        await asyncio.sleep(30)

    @saga
    async def order() -> None:
        async def label():
            await step(pay)
            return str(payment.id)

        payment = PaymentModel(cents=1)
        _, text = await together(step(slowly, payment), label())
        await step(bank.charge, UUID(text))

    await across_a_wait(order)
    assert bank.ledger == [bank.ledger[0]] * 2


async def test_a_step_that_fills_in_a_variable_of_the_body_fails_on_the_first_run(bank):
    @idempotent
    async def pay(on_receipt) -> None:
        await bank.charge(1)
        on_receipt("receipt")

    @saga
    async def order() -> None:
        receipts = []
        await step(pay, receipts.append).undo(bank.refund, 1)

    async with Sandbox(order):
        with pytest.raises(DefinitionError, match="changed the body's variable `receipts`"):
            await order()
    assert bank.ledger == [("charge", 1), ("refund", 1)]


async def test_a_signal_that_could_never_be_stored_is_not_waited_for():
    @saga
    async def order() -> None:
        await receive("card", SecretStr)

    async with Sandbox(order):
        with pytest.raises(DefinitionError, match="keys="):
            await order()


async def test_a_hold_that_has_expired_is_still_undone(bank):
    class Hold(BaseModel):
        expires: FutureDatetime

    @saga
    async def order(hold: Hold) -> None:
        await step(bank.charge, hold).undo(bank.refund, hold)
        await sleep(60)
        raise Refused

    hold = Hold.model_construct(expires=datetime.now(UTC) - timedelta(days=1))
    await across_a_wait(order, hold)
    assert bank.ledger == [("charge", hold), ("refund", hold)]


async def test_a_signal_is_validated_once(bank):
    class Fee(BaseModel):
        cents: int

        @field_validator("cents")
        @classmethod
        def with_tax(cls, cents):
            return cents * 2

    @saga
    async def order() -> None:
        fee = await receive("fee", Fee)
        await step(bank.charge, fee.cents)
        await sleep(60)
        await step(bank.charge, fee.cents)

    async with Sandbox(order) as box:
        await order.options(id="x").start()
        await box.runtime.signal("x", "fee", {"cents": "5"})
        await box.advance(10)
        await box.restart()
        await box.advance(600)
    assert bank.ledger == [("charge", 10)] * 2


class Stripe(Bank):
    pass


class Adyen(Bank):
    pass


@pytest.mark.parametrize("part", ["step", "undo"])
async def test_one_function_is_not_taken_for_another_of_its_name(part):
    stripe, adyen = Stripe(), Adyen()
    chosen = {"step": stripe, "undo": stripe}

    @saga
    async def order() -> None:
        await step(chosen["step"].charge, 1).undo(chosen["undo"].refund, 1)
        await sleep(60)
        raise Refused

    status = await across_a_wait(order, meanwhile=lambda: chosen.update({part: adyen}))
    assert (stripe.ledger, adyen.ledger) == ([("charge", 1)], [])
    assert "Stripe" in status.stuck_on and "Adyen" in status.stuck_on


async def test_a_function_may_move_to_another_module(bank, memory_url):
    def order_from(module):
        async def charge() -> None:
            await bank.charge(module)

        charge.__module__ = module
        marked = idempotent(charge)

        @saga
        async def order() -> None:
            await step(marked)
            await receive("go")
            await step(marked)

        return order

    async with Runtime(memory_url, [old := order_from("shop")]):
        await old.options(id="x").start()
        await until(lambda: bank.ledger)
    async with Runtime(memory_url, [order_from("shop.payments")]) as runtime:
        await runtime.signal("x", "go", None)
        await runtime.handle("x").result(timeout=60)
    assert bank.ledger == [("charge", "shop"), ("charge", "shop.payments")]


async def test_a_decorated_body_gets_its_arguments_as_they_were_written(bank):
    def for_tenant(body):
        @functools.wraps(body)
        async def wrapper(*args, tenant):
            return await body(*args, tenant=tenant.upper())

        return wrapper

    @saga
    @for_tenant
    async def order(cents: int, tenant: str) -> None:
        await sleep(60)
        await step(bank.charge, (cents, tenant))

    async with Sandbox(order):
        await order(1, tenant="acme")
        with pytest.raises(TypeError, match="tenant"):
            await order(2, "acme")
    assert bank.ledger == [("charge", (1, "ACME"))]


@pytest.mark.parametrize(
    ("card", "told"), [("gold", "was 'gold', and is now '5555'"), (CARD, "holds a credential")]
)
async def test_a_mismatch_shows_the_difference_in_the_status_and_not_in_the_log(
    bank, caplog, card, told
):
    cards = [card]

    @saga
    async def order() -> None:
        await step(bank.charge, {"card": cards[0]})
        await sleep(60)

    with caplog.at_level(logging.DEBUG, "saga"):
        status = await across_a_wait(order, meanwhile=lambda: cards.insert(0, "5555"))
    assert f"`what['card']` {told}" in status.stuck_on and CARD not in status.stuck_on
    assert "is stuck" in caplog.text and card not in caplog.text


async def test_a_value_that_many_steps_and_undos_take_is_stored_once(bank, tmp_path):
    @idempotent
    async def fetch() -> list[str]:
        return ["fetched " * 50]

    @saga
    async def order(given: list[str]) -> None:
        values = [given, await step(fetch), ["made " * 99]]
        for value in values * 2:
            await step(bank.charge, value).undo(bank.refund, value)
        await together(*(step(bank.charge, value).undo(bank.refund, value) for value in values))
        await receive("go")
        raise Refused

    values, url = [["given " * 99], ["fetched " * 50], ["made " * 99]], f"log://{tmp_path}/j"
    async with Runtime(url, [order]):
        await order.options(id="x").start(values[0])
    async with Runtime(url, [order]) as runtime:
        await runtime.signal("x", "go", None)
        with pytest.raises(Refused):
            await runtime.handle("x").result()
        steps = (await runtime.status("x")).steps
    assert [each.args["what"] for each in steps if each.name == "charge"] == values * 3
    assert [what for kind, what in bank.ledger if kind == "refund"] == values[::-1] * 3
    assert [Path(tmp_path, "j").read_text().count(text) for [text] in values] == [1, 1, 1]
