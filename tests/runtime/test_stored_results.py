"""An undo that reads a place which is filled later never gets a stale value."""

from dataclasses import asdict, dataclass, field, replace
from enum import Enum
from functools import partial
from uuid import uuid4

import pytest
from pydantic import BaseModel

from saga import Refused, idempotent, saga, sleep, step, together
from tests.runtime.test_replayed_data import across_a_wait

ledger = []
LATEST = {}


@pytest.fixture(autouse=True)
def _empty_ledger():
    ledger.clear()


@dataclass
class Bill:
    ref: str | None = None
    cents: int = 5
    refs: list[str] = field(default_factory=list)

    def note(self, ref):
        self.ref = ref


@idempotent
async def charge(cents) -> str:
    ledger.append(cents)
    return f"ch{cents}"


async def refund(what):
    ledger.append(("refund", what))


async def refund_bill(bill):
    await refund(bill.ref)


async def refund_by_a_helper(bill):
    await refund_bill(bill)


async def refund_dump(bill):
    await refund(asdict(bill)["ref"])


async def refund_cents(bill):
    await refund(bill.cents)


async def refund_key(bill):
    await refund(bill.get("ref"))


async def refund_all(refs):
    for each in refs:
        await refund(each)


async def failing_after(helper, *args):
    @saga
    async def order() -> None:
        await helper(*args)
        await sleep(60)
        raise Refused

    return await across_a_wait(order)


async def by_a_partial(ref):
    bill = Bill(ref)
    bill.ref = await step(charge, 1).settle().undo(partial(refund_bill, bill))


async def by_a_lambda(ref):
    bill = Bill(ref)
    bill.ref = await step(charge, 1).settle().undo(lambda: refund_bill(bill))


async def by_a_default(ref):
    bill = Bill(ref)
    bill.ref = await step(charge, 1).settle().undo(lambda bill=bill: refund(bill.ref))


async def on_the_next_line(ref):
    bill = Bill(ref)
    made = await step(charge, 1).settle().undo(partial(refund_dump, bill))
    bill.ref = made


FUNCTIONS = [by_a_partial, by_a_lambda, by_a_default, on_the_next_line]


@pytest.mark.parametrize("helper", FUNCTIONS)
async def test_a_function_sees_the_result_in_place_of_an_empty_text(helper):
    await failing_after(helper, "")
    assert ledger == [1, ("refund", "ch1")]


@pytest.mark.parametrize("helper", FUNCTIONS)
async def test_a_function_is_refused_if_the_result_replaces_a_value(helper):
    status = await failing_after(helper, "pending")
    assert ledger == [] and "lambda result" in status.error


async def test_a_loop_never_refunds_one_charge_twice():
    async def loop():
        bill = Bill()
        for cents in (1, 2):
            bill.ref = await step(charge, cents).settle().undo(partial(refund_bill, bill))

    await failing_after(loop)
    assert ledger == [1, ("refund", "ch1")]


async def an_object(ref):
    bill = Bill(ref)
    bill.ref = await step(charge, 1).undo(refund_by_a_helper, bill=bill)


async def a_field(ref):
    bill = Bill(ref)
    bill.ref = await step(charge, bill.cents).undo(refund, bill.ref)


async def a_variable(ref):
    ref = await step(charge, 1).undo(partial(refund, ref))


async def a_dict(ref):
    bills = {"a": {"ref": ref}}
    for name in bills:
        bills[name]["ref"] = await step(charge, 1).undo(refund_key, bills[name])


async def a_list(ref):
    bill = Bill(ref)
    bill.refs.append(await step(charge, 1).undo(refund_all, bill.refs))


async def in_branches(ref):
    bill = Bill(ref)
    bill.ref, _ = await together(step(charge, 1).undo(refund_bill, bill), sleep(1))


async def from_a_helper(ref):
    async def pay(bill):
        return await step(charge, 1).undo(refund_bill, bill)

    bill = Bill(ref)
    bill.ref = await pay(bill)


@pytest.mark.parametrize("ref", [None, "pending"])
@pytest.mark.parametrize(
    "helper", [an_object, a_field, a_variable, a_dict, a_list, in_branches, from_a_helper]
)
async def test_an_argument_that_would_lack_the_result_is_refused(helper, ref):
    status = await failing_after(helper, ref)
    assert ledger == [] and "lambda result" in status.error


@idempotent
async def put(value: int) -> int:
    ledger.append(value)
    return value


async def test_an_undo_may_be_given_the_old_value_or_other_fields():
    async def correct():
        balance, bill = 10, Bill()
        balance = await step(put, balance + 1).undo(refund, balance)
        balance = await step(put, 20).undo(put, balance)
        old = balance
        balance = await step(put, 30).undo(refund, old)
        bill.ref = await step(charge, 1).undo(refund_cents, bill)
        bill.ref = await step(charge, 2).undo(lambda ref: refund_dump(Bill(ref, bill.cents)))

    await failing_after(correct)
    undone = [("refund", "ch2"), ("refund", 5), ("refund", 20), 11, ("refund", 10)]
    assert ledger == [11, 20, 30, 1, 2, *undone]


@idempotent
async def fill(bill) -> None:
    bill.ref = await charge(1)


@idempotent
async def fill_key(bill) -> None:
    bill["ref"] = await charge(1)


def note_in(bill, ref):
    bill.ref = ref


@idempotent
async def fill_by_a_helper(bill) -> None:
    note_in(bill, await charge(1))


@idempotent
async def fill_by_a_method(bill: Bill) -> None:
    bill.note(await charge(1))


@idempotent
async def fill_each(bills) -> None:
    for bill in bills:
        own = bill
        own.ref = await charge(1)


async def refund_each(bills):
    for bill in bills:
        await refund(bill.ref)


@pytest.mark.parametrize(
    "build",
    [
        lambda bill, _: step(fill_by_a_helper, bill).undo(refund_bill, bill),
        lambda bill, _: step(fill_by_a_method, bill).undo(refund_bill, bill),
        lambda bill, _: step(fill_each, bills := [bill]).undo(refund_each, bills),
        lambda bill, _: step(fill, bill).undo(refund_by_a_helper, bill),
        lambda bill, _: step(fill, bill).undo(lambda: refund(bill.ref)),
        lambda _, keys: step(fill_key, keys).undo(refund_key, keys),
        lambda _, keys: step(partial(fill_key, keys)).undo(partial(refund_key, keys)),
    ],
)
async def test_a_step_that_fills_its_copy_for_its_undo_is_refused(build):
    status = await failing_after(build, Bill(), {})
    assert ledger == [] and "its own copy" in status.error


async def test_a_step_may_change_its_copy_where_the_undo_does_not_count_on_it():
    async def void(bill):
        bill.ref = "void"
        await refund(bill.ref)

    async def correct():
        bill = Bill()
        await step(fill, bill).undo(refund_cents, bill)
        await step(fill, bill).undo(void, bill)

    await failing_after(correct)
    assert ledger == [1, 1, ("refund", "void"), ("refund", 5)]


@idempotent
async def paid(bill: Bill) -> Bill:
    return replace(bill, ref=await charge(1))


@idempotent
async def paid_key(bill: dict) -> dict:
    return {**bill, "ref": await charge(1)}


@idempotent
async def copied(bill: Bill) -> Bill:
    return Bill(ref=bill.ref, cents=0)


@idempotent
async def paid_unseen(bill: Bill) -> Bill:
    return Bill(await charge(1))


@pytest.mark.parametrize(
    ("bill", "pay", "undo", "state", "effects"),
    [
        (Bill(), paid, refund_bill, "failed", []),
        ({}, paid_key, refund_key, "failed", []),
        (Bill(), paid_unseen, refund_bill, "stuck", [1]),
        (Bill(), copied, refund_bill, "failed", [("refund", None)]),
        (Bill(), paid, refund_cents, "failed", [1, ("refund", 5)]),
        (Bill("old"), paid, refund_bill, "failed", [1, ("refund", "old")]),
    ],
)
async def test_an_undo_never_reads_a_blank_that_the_new_object_has_filled(
    bill, pay, undo, state, effects
):
    async def rebind(bill):
        bill = await step(pay, bill).undo(undo, bill)

    assert ((await failing_after(rebind, bill)).state, ledger) == (state, effects)


async def through_a_method():
    bill = Bill()
    bill.note(await step(charge, 1).undo(refund_bill, bill))


async def after_a_wait():
    bills = [Bill()]
    ref = await step(charge, 1).undo(refund_each, bills)
    await sleep(1)
    note_in(bills[0], ref)


@pytest.mark.parametrize("helper", [through_a_method, after_a_wait])
async def test_an_undo_is_stuck_if_its_argument_got_the_result_out_of_sight(helper):
    status = await failing_after(helper)
    assert ledger == [1] and "lambda result" in status.stuck_on


async def test_an_undo_gets_the_old_list_if_the_body_adds_what_the_step_has_echoed():
    @idempotent
    async def put_all(members: list[str]) -> list[str]:
        return members

    async def correct():
        members = ["ann"]
        await step(put_all, [*members, "bob"]).undo(refund_all, members)
        members.append("bob")

    await failing_after(correct)
    assert ledger == [("refund", "ann")]


async def test_a_step_may_add_to_a_request_that_its_undo_sends_too():
    @idempotent
    async def send(request) -> None:
        request.update(attempt=1)

    async def correct():
        request = {"ref": "a"}
        await step(send, request).undo(refund, request)
        await step(send, request).undo(refund_key, request)

    await failing_after(correct)
    assert ledger == [("refund", "a"), ("refund", {"ref": "a"})]


async def amount_in_a_global():
    for cents in (1, 2):
        LATEST["cents"] = cents
        await step(charge, cents).undo(lambda: refund(LATEST["cents"]))


async def result_in_a_global():
    for cents in (1, 2):
        LATEST["ref"] = await step(charge, cents).undo(lambda: refund(LATEST["ref"]))


@pytest.mark.parametrize("helper", [amount_in_a_global, result_in_a_global])
async def test_a_global_that_each_round_overwrites_is_refused(helper):
    status = await failing_after(helper)
    assert ledger == [] and "LATEST" in status.error


async def test_a_global_may_hold_a_token_or_a_count():
    async def correct():
        LATEST["count"] = 0
        for token in ("a", "b"):
            LATEST["token"] = token
            LATEST["count"] += 1
            await step(charge, token).undo(lambda: refund((LATEST["token"], LATEST["count"])))

    await failing_after(correct)
    assert ledger == ["a", "b", *[("refund", ("b", 2))] * 2]


class Service:
    @idempotent
    async def pay(self, cents: int) -> None:
        self.ref = await charge(cents)

    async def unpay(self) -> None:
        await refund(self.ref)


service = Service()


async def test_a_step_may_not_leave_its_undo_data_in_a_shared_object():
    status = await failing_after(lambda: step(service.pay, 1).undo(service.unpay))
    assert ledger == [] and "`self.ref`" in status.error


async def test_a_mismatch_names_the_fix_for_an_id_that_a_helper_draws():
    async def draw():
        await step(charge, uuid4().hex)

    assert "new_id()" in (await failing_after(draw)).stuck_on


async def refund_if_set(bill):
    if bill.ref:
        await refund(bill.cents)


async def refund_unless_empty(bill):
    print("refunding")
    if bill.get("ref") is None:
        return
    await refund(bill["cents"])


async def in_a_copy():
    bill = Bill()
    ref = await step(charge, 1).settle().undo(refund_if_set, bill)
    bill = replace(bill, ref=ref)


async def as_a_flag():
    bill = Bill()
    await step(charge, 1).undo(refund_if_set, bill)
    bill.ref = "paid"


async def in_a_new_dict():
    bill = {"cents": 1}
    ref = await step(charge, 1).undo(refund_unless_empty, bill)
    bill = {**bill, "ref": ref}


@pytest.mark.parametrize("helper", [in_a_copy, as_a_flag, in_a_new_dict])
async def test_an_undo_that_tests_what_the_body_sets_after_the_step_is_refused(helper):
    status = await failing_after(helper)
    assert ledger == [] and "does nothing unless `ref`" in status.error


async def test_an_undo_that_tests_what_was_set_out_of_sight_is_stuck():
    async def by_a_method():
        bill = Bill()
        await step(charge, 1).undo(refund_if_set, bill)
        await sleep(1)
        bill.note("paid")

    status = await failing_after(by_a_method)
    assert ledger == [1] and "bill.ref" in status.stuck_on


async def test_an_undo_may_test_an_old_value_that_it_restores_or_that_its_step_tests():
    @idempotent
    async def charge_if_set(bill) -> None:
        if bill.ref:
            ledger.append(bill.ref)

    async def restore(bill):
        if bill.ref is None:
            await refund("no ref")
        else:
            await refund(bill.ref)

    async def right():
        one, other = Bill(), Bill()
        await step(charge_if_set, one).undo(refund_if_set, one)
        one.ref = "later"
        await step(charge, 1).undo(restore, other)
        other.ref = "new"

    assert (await failing_after(right)).state == "failed"
    assert ledger == [1, ("refund", "no ref")]


class Stage(Enum):
    NEW = 1
    PAID = 2


@dataclass
class Order:
    status: str = "new"
    stage: Stage = Stage.NEW


async def refund_if_paid(order):
    if order.status == "paid":
        await refund(1)


async def refund_unless_unpaid(order):
    if order.status not in ("paid", "sent"):
        return
    await refund(1)


async def refund_at_a_stage(order):
    if order.stage is Stage.PAID:
        await refund(1)


@idempotent
async def pay_order(order: Order) -> Order:
    await charge(1)
    return replace(order, status="paid", stage=Stage.PAID)


async def paid_by_the_step(undo):
    order = Order()
    order = await step(pay_order, order).undo(undo, order)


async def paid_by_the_body(undo):
    order = Order()
    await step(charge, 1).undo(undo, order)
    order.stage = Stage.PAID
    order.status = "paid"; await sleep(1)  # noqa: E702  # fmt: skip


@pytest.mark.parametrize("helper", [paid_by_the_step, paid_by_the_body])
@pytest.mark.parametrize("undo", [refund_if_paid, refund_unless_unpaid, refund_at_a_stage])
async def test_an_undo_that_waits_for_a_status_which_it_never_sees_is_refused(helper, undo):
    status = await failing_after(helper, undo)
    assert ledger == [] and "does nothing unless `sta" in status.error


async def test_an_undo_that_waits_for_a_status_which_only_the_result_shows_is_stuck():
    @idempotent
    async def pay(order: Order) -> Order:
        await charge(1)
        return Order("PAID".lower())

    order = Order()
    status = await failing_after(lambda: step(pay, order).undo(refund_if_paid, order))
    assert ledger == [1] and "order.status" in status.stuck_on


async def test_an_undo_may_test_an_old_status():
    async def refund_either(order):
        if order.status == "paid" or order.stage is Stage.NEW:
            await refund("either")

    @idempotent
    async def toggle(order: Order) -> Order:
        return replace(order, status="new" if order.status == "paid" else "paid")

    async def right():
        new, paid = Order(), Order("paid")
        await step(pay_order, paid).undo(refund_if_paid, paid)
        await step(pay_order, new).undo(refund_either, new)
        await step(toggle, new).undo(refund_if_paid, new)
        await step(charge, 2).undo(refund_if_paid, new)
        new.status = "void"

    assert (await failing_after(right)).state == "failed"
    assert ledger == [1, 1, 2, ("refund", "either"), ("refund", 1)]


class Invoice(BaseModel):
    cents: int = 1
    payer: str = "ann"
    ref: str | None = None


async def refund_a_part(invoice):
    await refund(invoice.model_dump(include={"cents"}))


async def refund_with_the_ref(invoice):
    await refund(invoice.model_dump(include={"cents", "payer", "ref"}))


@pytest.mark.parametrize(
    ("undo", "left"), [(refund_a_part, [1, ("refund", {"cents": 1})]), (refund_with_the_ref, [])]
)
async def test_a_dump_reads_only_the_fields_that_it_includes(undo, left):
    async def helper():
        invoice = Invoice()
        invoice.ref = await step(charge, 1).undo(undo, invoice)

    await failing_after(helper)
    assert ledger == left
