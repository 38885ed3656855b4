"""A body goes on to change what it gave a step or an undo. Each is judged by a bank's ledger."""

import asyncio
import logging
import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial, wraps
from uuid import UUID, uuid4

import pytest
from pydantic import BaseModel, Field

from saga import (
    DefinitionError,
    Refused,
    Retry,
    State,
    idempotent,
    resource,
    saga,
    sleep,
    step,
    together,
)
from saga.testing import Sandbox
from tests.runtime.test_replayed_data import Bank, PaymentModel, across_a_wait, pay


@pytest.fixture
def bank():
    return Bank()


async def failing_after(helper, bank):
    @saga
    async def order() -> None:
        await helper(bank)
        await sleep(60)
        raise Refused

    return await across_a_wait(order)


async def tip_in_a_key(bank):
    bill = {"cents": 100}
    await step(pay).undo(lambda: bank.refund(bill["cents"] + bill.get("tip", 0)))
    bill["tip"] = 15


async def tip_in_a_variable(bank):
    tip = None
    await step(pay).undo(lambda: bank.refund(100 + (tip or 0)))
    await step(pay)
    tip = 15


async def tip_in_a_flag(bank):
    tipped = False
    await step(pay).undo(lambda: bank.refund(115 if tipped else 100))
    tipped = True


class Checkout:
    async def tip_in_self(self, bank):
        self.cents = 100
        await step(pay).undo(lambda: bank.refund(self.cents))
        self.cents = 115


async def tip_in_an_empty_list(bank):
    tips = []
    await step(pay).undo(lambda: bank.refund(100 + sum(tips)))
    tips.append(15)


@pytest.mark.parametrize(
    "helper",
    [tip_in_a_key, tip_in_a_variable, tip_in_a_flag, tip_in_an_empty_list, Checkout().tip_in_self],
)
async def test_an_undo_that_reads_a_blank_which_is_seen_to_be_filled_later_is_refused(bank, helper):
    status = await failing_after(helper, bank)
    assert bank.ledger == [] and "assigned again" in status.error


async def tip_by_a_method(bank):
    bill = {"cents": 100}
    await step(pay).undo(lambda: bank.refund(bill["cents"] + bill.get("tip", 0)))
    bill.update(tip=15)


async def tip_under_a_variable_key(bank):
    bill, key = {"cents": 100}, "tip"
    await step(pay).undo(lambda: bank.refund(100 + bill.get(key, 0)))
    bill[key] = 15


@idempotent
async def quote() -> int:
    return 15


async def tip_that_equals_the_result(bank):
    tips = []
    await step(quote).undo(lambda: bank.refund(100 + sum(tips)))
    tips[:] = [await step(quote)]


async def tip_by_a_helper(bank):
    def add_tip():
        nonlocal tip
        tip = 15

    tip = None
    await step(pay).undo(lambda: bank.refund(100 + (tip or 0)))
    add_tip()


class Till:
    __slots__ = ("_fees", "bank", "cents", "lines", "refunds")

    def __init__(self, bank):
        self.bank, self.cents, self.lines, self._fees, self.refunds = bank, 100, [], {}, []

    def add(self, where):
        self.cents += 15 * (where == "slot")
        self.lines += [15] * (where == "list")
        self._fees |= {"tip": 15} if where == "dict" else {}

    def total(self):
        return self.cents + sum(self.lines) + sum(self._fees.values())

    async def refund(self) -> None:
        self.refunds.append(self.total())
        await self.bank.refund(self.refunds[-1])


def tip_in_self(where):
    async def helper(bank):
        till = Till(bank)
        await step(pay).undo(till.refund)
        till.add(where)

    return helper


@pytest.mark.parametrize(
    "helper",
    [
        tip_by_a_method,
        tip_under_a_variable_key,
        tip_that_equals_the_result,
        tip_by_a_helper,
        *map(tip_in_self, ["slot", "list", "dict"]),
    ],
)
async def test_an_undo_never_refunds_what_was_added_after_its_step(bank, helper):
    status = await failing_after(helper, bank)
    assert bank.ledger == [] and "unclear which data is meant" in status.stuck_on


async def test_an_undo_may_keep_notes_in_its_self(bank):
    async def twice(bank):
        till = Till(bank)
        for _ in range(2):
            await step(pay).undo(till.refund)

    await failing_after(twice, bank)
    assert bank.ledger == [("refund", 100)] * 2


@dataclass
class Trip:
    flight: str | None = None
    hotel: str | None = None

    def book(self, receipt):
        self.hotel = receipt


async def cancel_flight(bank, trip):
    await bank.refund(trip.flight)


async def by_way_of_a_variable(bank):
    trip = Trip()
    receipt = await step(pay).undo(lambda: cancel_flight(bank, trip))
    trip.flight = receipt.lower()
    trip.book(await step(pay).undo(lambda: bank.refund(trip.hotel)))


async def from_branches(bank):
    trip = Trip()
    trip.flight, trip.hotel = await together(
        step(pay).undo(lambda: bank.refund(trip.flight)),
        step(pay).undo(lambda: bank.refund(trip.hotel)),
    )


async def under_each_branchs_key(bank):
    async def leg(name):
        receipts[name] = await step(pay).undo(lambda: bank.refund(receipts.get(name)))

    receipts = {}
    await together(leg("flight"), leg("hotel"))


@pytest.mark.parametrize("helper", [by_way_of_a_variable, from_branches, under_each_branchs_key])
async def test_an_undo_sees_its_own_steps_result_wherever_the_body_put_it(bank, helper):
    await failing_after(helper, bank)
    assert bank.ledger == [("refund", "receipt")] * 2


@idempotent
async def decline() -> None:
    await asyncio.sleep(1)
    raise Refused


async def in_a_field(bank):
    trip = Trip()
    trip.flight, _ = await together(
        step(pay).undo(lambda: cancel_flight(bank, trip)), step(decline)
    )


async def under_a_key(bank):
    receipts, name = {}, "flight"
    paying = step(pay).undo(lambda: bank.refund(receipts.get(name)))
    receipts[name], _ = await together(paying, step(decline))


async def in_a_list(bank):
    receipts = []
    receipts.append(await together(step(pay).undo(lambda: bank.refund(receipts)), step(decline)))


async def test_a_blank_that_only_looks_like_the_results_place_may_stay_blank(bank):
    async def book(bank):
        earlier, trip, receipts, options, key = Trip(), Trip(), {}, {}, "hotel"
        trip.flight = await step(pay).undo(lambda: cancel_flight(bank, earlier))
        receipts[key] = await step(pay).undo(lambda: bank.refund(options.get("fee")))

    await failing_after(book, bank)
    assert bank.ledger == [("refund", None)] * 2


@pytest.mark.parametrize("helper", [in_a_field, under_a_key, in_a_list])
async def test_an_undo_is_not_given_a_blank_that_the_body_had_no_turn_to_fill(bank, helper):
    status = await failing_after(helper, bank)
    assert bank.ledger == [] and "stopped before" in status.stuck_on


async def test_a_step_that_collects_in_its_self_what_its_undo_needs_is_refused(bank):
    class Booking:
        def __init__(self):
            self.receipts = []

        @idempotent
        async def book(self) -> None:
            self.receipts.append("receipt")

        async def cancel(self) -> None:
            await bank.refund(self.receipts)

    async def book(bank):
        booking = Booking()
        await step(booking.book).undo(booking.cancel)

    status = await failing_after(book, bank)
    assert bank.ledger == [] and "`self.receipts`" in status.error


async def test_a_step_that_is_awaited_later_has_the_data_that_it_was_built_with(bank):
    async def payouts(bank):
        payout, steps = {}, []
        for payee in "ab":
            payout["to"] = payee
            steps.append(step(bank.charge, payout).undo(bank.refund, what=payout))
        await together(*steps)

    await failing_after(payouts, bank)
    paid = [("charge", "a"), ("charge", "b"), ("refund", "b"), ("refund", "a")]
    assert [(kind, what["to"]) for kind, what in bank.ledger] == paid


async def by_a_closure(bank):
    payout, steps = {}, []
    for payee in "ab":
        payout["to"] = payee
        steps.append(step(idempotent(lambda: bank.charge(payout["to"]))))
    await together(*steps)


class Payout:
    def __init__(self, bank):
        self.bank, self.payee = bank, ""

    @idempotent
    async def send(self) -> None:
        await self.bank.charge(self.payee)


async def by_a_method(bank):
    payout, steps = Payout(bank), []
    for payee in "ab":
        payout.payee = payee
        steps.append(step(payout.send))
    await together(*steps)


@pytest.mark.parametrize("helper", [by_a_closure, by_a_method])
async def test_a_step_whose_function_sees_other_data_when_it_is_awaited_is_refused(bank, helper):
    status = await failing_after(helper, bank)
    assert bank.ledger == [] and "changed since the step was built" in status.error


async def test_putting_a_generated_id_back_is_no_change_to_a_step_that_waits_its_turn(bank):
    async def twice(bank):
        payment = PaymentModel(cents=1)
        await together(
            step(bank.charge, payment).undo(partial(bank.refund, payment)),
            step(bank.charge, payment).undo(lambda: bank.refund(payment)),
        )

    await failing_after(twice, bank)
    assert [what for _, what in bank.ledger] == [bank.ledger[0][1]] * 4


@dataclass
class Drawn:
    cents: int
    id: UUID | None = None

    def __post_init__(self):
        self.id = self.id or uuid4()


@dataclass(frozen=True)
class Labelled:
    cents: int
    id: str = ""
    number: UUID = field(default_factory=uuid4)

    def __post_init__(self):
        object.__setattr__(self, "id", f"pay-{self.number}")


def next_id():
    return uuid4().hex


class DrawnModel(BaseModel):
    cents: int
    id: str = ""

    def model_post_init(self, context):
        drawn = next_id()
        self.id = drawn


@pytest.mark.parametrize("kind", [Drawn, Labelled, DrawnModel])
async def test_an_id_that_a_class_draws_after_its_init_is_put_back(bank, kind):
    async def charge(bank):
        payment = kind(cents=1)
        await step(bank.charge, payment).undo(bank.refund, payment.id)

    await failing_after(charge, bank)
    (_, charged), refund = bank.ledger
    assert refund == ("refund", charged.id)


def shard_of(payment):
    return payment.id.int % 10**9


class Sharded(BaseModel):
    id: UUID = Field(default_factory=uuid4)

    @property
    def shard(self):
        return shard_of(self)


async def in_a_variable(bank):
    payment = PaymentModel(cents=1)
    number = payment.id.int % 10**15
    await step(bank.charge, payment)
    await step(bank.charge, number)


@dataclass
class Hold:
    at: float = field(default_factory=time.time)


async def from_a_timestamp(bank):
    hold = Hold()
    expires = hold.at + 60
    await step(bank.charge, hold)
    await step(bank.charge, expires)


async def by_a_helper(bank):
    payment = PaymentModel(cents=1)
    shard = shard_of(payment)
    await step(bank.charge, shard)


async def by_a_property(bank):
    payment = Sharded()
    await step(bank.charge, [payment, payment.shard])


async def in_the_undo(bank):
    payment = PaymentModel(cents=1)
    await step(bank.charge, payment).undo(bank.refund, hash(payment.id))


async def in_an_order(bank):
    payments = [PaymentModel(cents=1), PaymentModel(cents=2)]
    payments = sorted(payments, key=lambda each: each.id)
    await step(bank.charge, payments)


async def in_a_branch(bank):
    payment = PaymentModel(cents=1)
    if payment.id.int % 2:
        payment.cents = 2
    await step(bank.charge, payment)


@pytest.mark.parametrize(
    "helper",
    [
        in_a_variable,
        from_a_timestamp,
        by_a_helper,
        by_a_property,
        in_the_undo,
        in_an_order,
        in_a_branch,
    ],
)
async def test_a_value_worked_out_from_a_generated_field_is_refused(bank, helper):
    status = await failing_after(helper, bank)
    assert bank.ledger == [] and "a replay would generate anew" in status.error


class Basket(BaseModel):
    skus: set[str]


async def in_a_loop(bank, basket):
    for sku in basket.model_dump()["skus"]:
        await step(bank.charge, sku)


async def in_branches(bank, basket):
    await together(*(step(bank.charge, sku) for sku in basket.model_dump()["skus"]))


async def as_a_list(bank, basket):
    dumped = basket.model_dump()
    await step(bank.charge, list(dumped["skus"]))


async def as_a_text(bank, basket):
    await step(bank.charge, ",".join(basket.model_dump()["skus"]))


@pytest.mark.parametrize("helper", [in_a_loop, in_branches, as_a_list, as_a_text])
async def test_nothing_follows_the_order_of_a_dumped_set(bank, helper):
    skus = [f"sku{number}" for number in range(20)]

    @saga
    async def order(basket: Basket) -> None:
        await helper(bank, basket)

    async with Sandbox(order):
        with suppress(DefinitionError):
            await order(Basket(skus=set(skus)))
    sent = [what for _, what in bank.ledger]
    assert sent in ([], sorted(skus), [sorted(skus)], [",".join(sorted(skus))])


async def test_a_dumped_set_may_be_sorted_or_passed_on(bank):
    @saga
    async def order(basket: Basket) -> None:
        dumped = basket.model_dump()
        await step(bank.charge, dumped)
        await step(bank.charge, [sorted(dumped["skus"]), len(dumped["skus"])])
        await step(bank.charge, basket.model_dump(mode="json")["skus"])
        await sleep(60)

    status = await across_a_wait(order, Basket(skus={"b", "a"}))
    sent = [{"skus": {"a", "b"}}, [["a", "b"], 2], ["a", "b"]]
    assert [what for _, what in bank.ledger] == sent and status.state == State.DONE


async def test_a_generated_field_may_be_logged_before_its_step(bank):
    async def charge(bank):
        payment = PaymentModel(cents=1)
        logging.getLogger("shop").debug("%s", payment.id); await step(bank.charge, payment)  # noqa: E702 # fmt: skip

    await failing_after(charge, bank)
    assert len(bank.ledger) == 1


@dataclass
class Tour:
    ref: str | None = None

    def keep(self, ref):
        self.ref = ref


async def guarded_by_a_variable(bank, charge):
    ref = None
    ref = await step(charge).undo(lambda: bank.refund(ref) if ref else None)


async def guarded_by_a_field(bank, charge):
    trip = Tour()
    trip.ref = await step(charge).undo(lambda: bank.refund(trip.ref) if trip.ref else None)


async def guarded_by_a_default(bank, charge):
    trip = Tour()
    ref = await step(charge).undo(lambda it=trip: bank.refund(it.ref) if it.ref else None)
    trip.ref = ref


async def guarded_by_what_a_method_sets(bank, charge):
    trip = Tour()
    trip.keep(await step(charge).undo(lambda: bank.refund(trip.ref) if trip.ref else None))


async def guarded_by_what_a_caller_sets(bank, charge):
    async def book():
        return await step(charge).undo(lambda: bank.refund(refs["a"]) if refs.get("a") else None)

    refs = {}
    refs["a"] = await book()


async def guarded_by_a_list(bank, charge):
    async def back():
        for ref in done:
            await bank.refund(ref)

    done = []
    done.append(await step(charge).undo(back))


GUARDED = [
    *(guarded_by_a_variable, guarded_by_a_field, guarded_by_a_default, guarded_by_a_list),
    *(guarded_by_what_a_method_sets, guarded_by_what_a_caller_sets),
]


def losing_replies(bank, count):
    lost = [*range(count)]

    @idempotent(retry=Retry(attempts=2, first=0.1))
    async def charge() -> str:
        await bank.charge("ref")
        if lost and lost.pop() >= 0:
            raise TimeoutError
        return "ref"

    return charge


@pytest.mark.parametrize("helper", GUARDED)
async def test_a_step_is_settled_if_its_undo_reads_where_the_result_goes(bank, helper):
    status = await failing_after(partial(helper, charge=losing_replies(bank, 3)), bank)
    assert status.state == State.FAILED and bank.ledger == [("charge", "ref"), ("refund", "ref")]


async def test_such_an_undo_is_stuck_if_its_step_had_an_effect_and_no_result(bank):
    @idempotent
    async def charge() -> str:
        await charging()
        raise Refused

    @saga
    async def charging() -> None:
        await step(bank.charge, "ref")

    @saga
    async def order() -> None:
        await guarded_by_a_variable(bank, charge)

    async with Sandbox(order, charging) as box:
        handle = await order.start()
        await box.advance(60)
        status = await box.runtime.status(handle.id)
    assert status.state == State.STUCK and "needs the result" in status.stuck_on


async def test_a_step_is_still_given_up_if_its_undo_reads_another_place(bank):
    charge = losing_replies(bank, 1000)

    async def helper(bank):
        trip = {"id": "t"}
        trip["ref"] = await step(charge).undo(lambda: bank.refund(trip["id"]))

    status = await failing_after(helper, bank)
    assert status.state == State.FAILED and bank.ledger == [("charge", "ref"), ("refund", "t")]


async def test_an_undo_may_not_be_given_what_get_finds_before_the_step(bank):
    async def refund(ref: str | None) -> None:
        if ref:
            await bank.refund(ref)

    @saga
    async def order() -> None:
        refs = {}
        refs["charge"] = await step(bank.charge, 1).undo(refund, refs.get("charge"))

    async with Sandbox(order):
        with pytest.raises(DefinitionError, match="unclear which value is meant"):
            await order()
    assert bank.ledger == []


@dataclass
class Item:
    sku: str
    held: bool = False


async def frees_in_a_loop(bank, items):
    for item in items:
        if item.held:
            await bank.refund(item.sku)


async def frees_what_it_has_picked(bank, items):
    await bank.refund([item.sku for item in items if item.held])


async def frees_what_was_not_held_before(bank, items):
    for item in items:
        if not item.held:
            await bank.refund(item.sku)


@pytest.mark.parametrize(
    "undo", [frees_in_a_loop, frees_what_it_has_picked, frees_what_was_not_held_before]
)
async def test_an_undo_may_not_wait_for_a_flag_on_each_item(bank, undo):
    async def hold(bank):
        items = [Item("tea"), Item("milk")]
        await step(bank.charge, 1).undo(undo, bank, items)
        for item in items:
            item.held = True

    status = await failing_after(hold, bank)
    if undo is frees_what_was_not_held_before:
        assert [kind for kind, _ in bank.ledger] == ["charge", "refund"]
    else:
        assert "unless `item.held` is set" in status.error and bank.ledger == []


async def marks_by_enumerate(items: list[Item]) -> None:
    for _, item in enumerate(items):
        item.held = True


async def marks_in_reverse(items: list[Item]) -> None:
    for item in reversed(items):
        item.held = True


async def marks_what_it_has_picked(items: list[Item]) -> None:
    for item in [each for each in items if each.sku]:
        item.held = True


@pytest.mark.parametrize("mark", [marks_by_enumerate, marks_in_reverse, marks_what_it_has_picked])
async def test_a_change_to_a_copy_is_seen_however_the_step_goes_through_it(bank, mark):
    async def hold(bank):
        items = [Item("tea"), Item("milk")]
        await step(idempotent(mark), items).undo(frees_in_a_loop, bank, items)

    assert "in its own copy" in (await failing_after(hold, bank)).error


async def test_an_undo_may_not_read_what_the_body_changes_in_a_resource_that_it_made(bank):
    @resource
    class Debit:
        cents = 0

        async def take_back(self) -> None:
            await bank.refund(self.cents)

    async def reuse(bank):
        debit = Debit()
        for cents in 1, 2:
            debit.cents = cents
            await step(bank.charge, cents).undo(debit.take_back)

    assert "unclear which value" in (await failing_after(reuse, bank)).error and not bank.ledger


async def test_a_decorator_may_supply_an_undos_parameter_from_within_a_lambda(bank):
    def with_a_bank(fn):
        @wraps(fn)
        async def wrapper(*args):
            return await (lambda: fn(bank, *args))()

        return wrapper

    @with_a_bank
    async def give_back(bank):
        await bank.refund(1)

    async def pay(bank):
        await step(bank.charge, 1).undo(give_back)

    assert "decorator may supply" in (await failing_after(pay, bank)).error and not bank.ledger
