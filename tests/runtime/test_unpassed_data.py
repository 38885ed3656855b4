"""Data that reaches a step or an undo without being passed to it, or that a step keeps to itself.

Each case is judged by a bank's ledger.
"""

import logging
from contextvars import ContextVar
from dataclasses import asdict, dataclass, field, replace
from decimal import Decimal
from enum import Enum, IntEnum
from functools import cached_property
from operator import methodcaller

import httpx
import pytest

from saga import (
    DefinitionError,
    Refused,
    Runtime,
    State,
    current,
    idempotent,
    receive,
    resource,
    saga,
    sleep,
    step,
)
from saga.admin.troubles import troubles_of
from saga.testing import Sandbox
from saga.values.trees import MASKED
from tests.runtime.test_replayed_data import across_a_wait
from tests.support import until

KEY = "Zq9fX7w81kLmAb3d"
entries = {}


@pytest.fixture(autouse=True)
def _empty_ledger():
    entries.clear()


def ledger():
    return [*entries.values()]


@idempotent
async def post(cents) -> None:
    entries[current().key] = cents


def failing_after(helper):
    @saga(name="order")
    async def order() -> None:
        await helper()
        await sleep(60)
        raise Refused("no")

    return order


async def across_a_deploy(old, new):
    served = [old]
    async with Sandbox(order := failing_after(lambda: served[-1]())) as box:
        await order.options(id="x").start()
        await box.advance(10)
        stored = b"".join((await box.runtime.node.journal.store.read(["x"]))["x"])
        assert KEY.encode() not in stored
        served.append(new)
        await box.restart()
        await box.advance(600)
        return await box.runtime.status("x")


@dataclass(frozen=True)
class Money:
    cents: int


def with_a_default(value):
    async def refund(what: type(value) = value) -> None:
        await post(what)

    return lambda: step(post, 1).undo(refund)


@pytest.mark.parametrize(
    ("old", "new"),
    [(900, 1200), (Decimal(9), Decimal(12)), ("EUR", "USD"), (Money(9), Money(12)), (True, False)],
)
async def test_an_undo_gets_the_default_that_it_had_when_its_step_was_entered(old, new):
    status = await across_a_deploy(with_a_default(old), with_a_default(new))
    assert status.state == State.FAILED and ledger() == [1, old]


async def test_a_repeat_of_a_step_gets_the_default_of_its_first_attempt():
    def charging(price, is_down):
        @idempotent
        async def charge(cents: int = price) -> None:
            await post(cents)
            if is_down:
                raise ConnectionError

        return lambda: step(charge).settle()

    await across_a_deploy(charging(900, True), charging(1200, False))
    assert ledger() == [900]


@pytest.mark.parametrize(("passed", "state"), [(900, State.FAILED), (1200, State.STUCK)])
async def test_a_default_that_is_now_passed_must_be_what_it_was(passed, state):
    async def refund(what: int = 1200) -> None:
        await post(what)

    refund.__qualname__ = "with_a_default.<locals>.refund"
    status = await across_a_deploy(with_a_default(900), lambda: step(post, 1).undo(refund, passed))
    assert status.state == state and 1200 not in ledger()


async def test_a_default_that_is_a_credential_or_a_setting_is_the_new_codes():
    def refunding(suffix):
        cache = [suffix]

        async def refund(
            api_key=suffix, login=KEY + suffix, at=f"http://{suffix}", timeout=suffix, seen=cache
        ) -> None:
            await post([api_key, login, at, timeout, seen])

        return lambda: step(post, 1).undo(refund)

    await across_a_deploy(refunding("a"), refunding("b"))
    assert ledger() == [1, ["b", KEY + "b", "http://b", "b", ["b"]]]


async def test_a_parameter_with_a_default_may_come_or_go():
    def before():
        async def refund(cents: int = 9, verbose: bool = True) -> None: ...

        return step(post, 1).undo(refund)

    def after():
        async def refund(cents: int = 9, fee: int = 2) -> None:
            await post(cents - fee)

        refund.__qualname__ = refund.__qualname__.replace("after", "before")
        return step(post, 1).undo(refund)

    assert (await across_a_deploy(before, after)).state == State.FAILED and ledger() == [1, 7]


def undone_by(source):
    namespace = {"step": step, "post": post, "__name__": "shop"}
    exec(f"def charge(): return step(post, 1).undo(lambda: {source})", namespace)
    return namespace["charge"]


@pytest.mark.parametrize(
    ("old", "new", "refunded"),
    [
        ("post(100)", "post(250)", None),
        ("post(cents='ann')", "post(cents='bob')", None),
        ("post(max(100, 1))", "post(max(1, 250, 7))", None),
        ("post(100)", "post(cents=100)", 100),
        (r"post('\udc80')", r"post('\udc80')", "\udc80"),
        ("post(max([100, 7]))", "post(max([100]))", 100),
        ("post(int())", "post(int(250))", None),
        ("post(dict(id=100)['idd'])", "post(dict(id=100)['id'])", 100),
        (f"post('{KEY}')", f"post('{KEY}2')", f"{KEY}2"),
    ],
)
async def test_a_lambda_never_passes_another_literal(old, new, refunded):
    status = await across_a_deploy(undone_by(old), undone_by(new))
    assert ledger()[1:] == ([refunded] if refunded else [])
    assert refunded or "literal" in status.stuck_on


@pytest.mark.parametrize(
    ("call", "parameters", "refunded"),
    [
        ("refund('a')", "who, cents=1200", None),
        ("Shop.refund('a')", "who, cents=1200", None),
        ("refund('a')", "who, cents=900, fee=1", 900),
        ("refund('a', 5)", "who, cents=1200", 5),
        ("refund('a', cents=5)", "who, cents=1200", 5),
    ],
)
async def test_a_lambda_never_relies_on_another_default(call, parameters, refunded):
    def deployed(parameters):
        charge = undone_by(call)
        refund = f"async def refund({parameters}): await post(cents)"
        exec(f"{refund}\nclass Shop:\n @staticmethod\n {refund}", charge.__globals__)
        return charge

    status = await across_a_deploy(deployed("who, cents=900"), deployed(parameters))
    assert ledger()[1:] == ([refunded] if refunded else [])
    assert refunded or "`refund.cents` was 900, and is now 1200" in status.stuck_on


async def test_nor_does_one_that_takes_the_result():
    def deployed(price):
        namespace = {"step": step, "post": post, "__name__": "shop"}
        exec(f"async def refund(result, cents={price}): await post(cents)", namespace)
        return eval("lambda: step(post, 1).undo(lambda result: refund(result))", namespace)

    status = await across_a_deploy(deployed(900), deployed(1200))
    assert ledger() == [1] and status.state == State.STUCK


async def as_a_number(cents: int) -> None:
    await post(-cents)


async def by_its_value(plan) -> None:
    await post(plan.value)


async def by_its_name(plan) -> None:
    await post(plan.name if plan in type(plan) else None)


async def by_a_comparison(plan) -> None:
    await post(plan is not Refused and plan.name)


async def in_a_field(money: Money) -> None:
    await post(-money.cents)


@pytest.mark.parametrize(
    ("base", "build", "goes_on"),
    [
        (IntEnum, lambda plan: step(post, 1).undo(as_a_number, plan), False),
        (IntEnum, lambda plan: step(post, 1).undo(lambda: as_a_number(plan)), False),
        (IntEnum, lambda plan: step(post, 1).undo(in_a_field, Money(plan)), False),
        (Enum, lambda plan: step(post, 1).undo(by_its_value, plan), False),
        (Enum, lambda plan: step(post, 1).undo(by_its_name, plan), True),
        (IntEnum, lambda plan: step(post, 1).undo(by_a_comparison, plan), True),
    ],
)
async def test_a_member_may_be_renumbered_unless_its_number_is_used(base, build, goes_on):
    def charging(price):
        return lambda: build(base("Plan", {"PRO": price}).PRO)

    status = await across_a_deploy(charging(900), charging(1200))
    assert ledger() == [1, "PRO"][: 1 + goes_on]
    assert status.state == (State.FAILED if goes_on else State.STUCK)


class Till:
    def __init__(self):
        self.cents, self.calls, self.is_open, self.token = 0, 0, True, "a"

    async def __aenter__(self):
        return self

    async def __aexit__(self, *error):
        self.close()

    def close(self):
        self.is_open = False

    def set(self, cents):
        self.cents = cents

    async def send(self, cents):
        self.calls += bool(self.is_open and self.token)
        await post(cents)

    @idempotent
    async def charge(self) -> None:
        await self.send(self.cents)

    async def refund(self) -> None:
        await self.send(-self.cents)

    async def release(self) -> None:
        self.calls = -1


async def refund_at(till):
    await till.refund()


UNDOS = [
    lambda till: (till.refund,),
    lambda till: (refund_at, till),
    lambda till: (lambda: refund_at(till),),
]


@pytest.mark.parametrize("undo", UNDOS)
async def test_an_undo_is_not_given_a_closable_object_that_the_body_has_since_changed(undo):
    async def twice():
        async with Till() as till:
            for cents in 5, 9:
                till.set(cents)
                await step(till.charge).undo(*undo(till))

    status = await across_a_wait(failing_after(twice))
    assert ledger() == [5, 9, -9] and "unclear which data is meant" in status.stuck_on


async def test_it_is_refused_if_the_code_shows_that_change():
    async def twice():
        till = Till()
        for cents in 5, 9:
            till.cents = cents
            await step(till.charge).undo(refund_at, till)

    status = await across_a_wait(failing_after(twice))
    assert ledger() == [] and "`till.cents`, which is assigned again" in status.error


@pytest.mark.parametrize("undo", UNDOS)
async def test_a_client_that_the_body_makes_may_count_calls_renew_its_token_and_close(undo):
    async def twice():
        till = Till()
        till.set(5)
        for token in "bc":
            await step(till.charge).undo(*undo(till))
            await step(post, 0).undo(till.release)
            till.token = token
        till.close()

    status = await across_a_wait(failing_after(twice))
    assert ledger() == [5, 0, 5, 0, -5, -5] and status.state == State.FAILED


@dataclass
class Line:
    cents: int
    paid: bool = False
    refs: list[str] = field(default_factory=list)

    def is_due(self):
        return not self.paid

    def mark(self):
        self.paid = True


@idempotent
async def pay(line: Line) -> None:
    await post(line.cents)
    line.paid = True
    line.refs.append("ref")


@idempotent
async def pay_and_return(line: Line) -> Line:
    await post(line.cents)
    line.paid = True
    return line


@idempotent
async def pay_a_dict(line: dict) -> None:
    await post(line["cents"])
    line["paid"] = True


async def until_it_is_paid(line):
    for _ in range(3):
        if not line.paid:
            await step(pay, line)


async def until_a_method_says_so(line):
    for _ in range(3):
        if line.is_due():
            await step(pay, line)


async def until_it_has_a_ref(line):
    for _ in range(3):
        if not line.refs:
            await step(pay, line)


async def until_a_key_is_set(line):
    plain = {"cents": line.cents}
    for _ in range(3):
        if not plain.get("paid"):
            await step(pay_a_dict, plain)


async def in_several_passes(line):
    lines = [line]
    for _ in range(3):
        for each in lines:
            if not each.paid:
                await step(pay, each)


async def and_then_all_are_tested(line):
    lines = [line]
    for each in lines:
        await step(pay, each)
    if not all(it.paid for it in lines):
        await step(post, "again")


async def in_a_loop_that_it_leaves(line):
    for _ in range(3):
        if line.paid: break  # noqa: E701  # fmt: skip
        await step(pay, line)


@idempotent
async def discount(line: Line) -> None:
    line.cents -= 1


async def after_a_discount(line):
    await step(discount, line)
    await step(post, line.cents)


async def in_a_helper(line):
    async def once():
        await step(pay, line)

    await once()
    await step(post, line.paid)


@pytest.mark.parametrize(
    "helper",
    [
        until_it_is_paid,
        until_a_method_says_so,
        until_it_has_a_ref,
        until_a_key_is_set,
        in_several_passes,
        and_then_all_are_tested,
        in_a_loop_that_it_leaves,
        after_a_discount,
        in_a_helper,
    ],
)
async def test_a_step_that_sets_in_its_copy_what_the_body_reads_is_refused(helper):
    status = await across_a_wait(failing_after(lambda: helper(Line(5))))
    assert ledger() == [] and "in its own copy" in status.error


async def each_once(line):
    lines = [line, Line(7, paid=True)]
    for each in lines:
        if not each.paid:
            await step(pay, each)
    for each in lines:
        assert each.cents


async def by_index(line):
    lines = [line, Line(7, paid=True)]
    for at in range(2):
        if not lines[at].paid:
            await step(pay, lines[at])


async def taking_the_result(line):
    while not line.paid:
        line = await step(pay_and_return, line)


async def comparing_with_the_result(line):
    new = await step(pay_and_return, line)
    assert new.paid != line.paid


async def setting_it_too(line):
    while not line.paid:
        await step(pay, line)
        line.paid = True


async def setting_it_by_a_method(line):
    while not line.paid:
        await step(pay, line)
        line.mark()


async def passing_it_on(line):
    async def log(refs): ...

    await step(pay, line)
    await log(line.refs)


async def only_printing_it(line):
    await step(pay, line)
    print(line.paid)


@pytest.mark.parametrize(
    "helper",
    [
        each_once,
        by_index,
        taking_the_result,
        comparing_with_the_result,
        setting_it_too,
        setting_it_by_a_method,
        passing_it_on,
        only_printing_it,
    ],
)
async def test_a_step_may_change_its_copy_if_the_body_does_not_count_on_it(helper):
    status = await across_a_wait(failing_after(lambda: helper(Line(5))))
    assert ledger() == [5] and status.error.startswith("Refused: no")


@dataclass
class Bill:
    lines: list[Line]
    due: list[Line]


@saga
async def collect(bill: Bill) -> None:
    for line in bill.due:
        await step(post, line.cents)
        line.paid = True
    for line in bill.lines:
        if not line.paid:
            await step(post, line.cents)


@saga
async def collect_what_is_due(bill: Bill) -> None:
    for line in bill.due:
        if not line.paid:
            await step(post, line.cents)
            line.paid = True


async def test_one_object_in_two_places_is_refused_if_the_body_counts_on_that():
    line = Line(5)
    async with Runtime("memory://", [collect, collect_what_is_due]):
        with pytest.raises(DefinitionError, match=r"bill\.lines.*bill\.due"):
            await collect(Bill([line], [line]))
        assert ledger() == []
        await collect(Bill([line], [Line(5)]))
        await collect_what_is_due(Bill([line], [line]))
    assert ledger() == [5, 5, 5]


async def test_so_is_one_dict_in_two_places_of_a_result():
    @idempotent
    async def fetch() -> dict:
        return {"lines": [line := {"paid": False}], "due": [line]}

    async def collect():
        bill = await step(fetch)
        for line in (*bill["due"], *bill["lines"]):
            if not line["paid"]:
                await step(post, 5)
                line["paid"] = True

    status = await across_a_wait(failing_after(collect))
    assert ledger() == [] and "both in `result.lines` and in `result.due`" in status.error


tenant = ContextVar("tenant", default="nobody")


@idempotent
async def charge_the_tenant() -> None:
    await post(tenant.get())


@idempotent
async def charge_as(name: str) -> None:
    tenant.set(name)
    await post(tenant.get())


@pytest.mark.parametrize(
    ("build", "charged"),
    [
        (lambda: step(charge_the_tenant), []),
        (lambda: step(post, 1).undo(charge_the_tenant), []),
        (lambda: step(post, tenant.get()), ["acme"]),
        (lambda: step(charge_as, tenant.get()), ["acme"]),
    ],
)
async def test_a_step_that_would_miss_a_context_variable_of_the_body_is_refused(build, charged):
    async def for_acme():
        tenant.set("acme")
        await build()

    status = await across_a_wait(failing_after(for_acme))
    assert ledger() == charged and (charged or "context variable" in status.error)


@dataclass(frozen=True)
class Plan:
    cents: int
    terms: str


@pytest.mark.parametrize("name", ["tokens", "host_fee", "port_fee", "timeout_fee"])
async def test_an_amount_is_held_whatever_its_name_and_whatever_stands_beside_it(name):
    def deployed(cents, terms):
        namespace = {"step": step, "post": post, "Plan": Plan, "plan": Plan(cents, terms)}
        source = f"async def refund({name}={cents}, plan: Plan = plan): await post([{name}, plan])"
        exec(source, namespace)
        return lambda: step(post, 1).undo(namespace["refund"])

    await across_a_deploy(deployed(9, f"http://{KEY}"), deployed(12, "http://new"))
    assert ledger() == [1, [9, Plan(9, "http://new")]]


@pytest.mark.parametrize(("old", "used"), [("eur", "EUR"), ("europe", "USD")])
async def test_a_default_may_turn_from_a_text_into_an_enums_member(old, used):
    currency = Enum("Currency", {"EUR": "eur", "USD": "usd"})
    await across_a_deploy(with_a_default(old), with_a_default(currency.USD))
    assert ledger() == [1, currency[used]]


@dataclass
class Order:
    ref: str | None = None
    refs: list[str] = field(default_factory=list)
    status: str = "new"


@idempotent
async def pay_anew(order: Order) -> Order:
    await post(5)
    return replace(order, ref="r", refs=["r"])


@idempotent
async def pay_and_add(order: Order) -> Order:
    await post(5)
    return replace(order, refs=[*order.refs, "r"])


@idempotent
async def pay_and_mark(order: Order) -> Order:
    await post(5)
    order.status = "paid"
    return order


async def by_its_ref(order):
    if order.ref:
        await post(-5)


async def by_its_refs(order):
    for _ in order.refs:
        await post(-5)


async def by_a_ref(ref=None):
    if ref:
        await post(-5)


async def and_log_it(order):
    await post(-5)
    logging.getLogger("shop").info("It was %s", order.status)


@pytest.mark.parametrize(
    ("build", "left", "state"),
    [
        (lambda order: step(pay_anew, order).undo(by_its_ref, order), [], State.FAILED),
        (lambda order: step(pay_anew, order).undo(by_its_refs, order), [], State.FAILED),
        (lambda order: step(pay_anew, order).settle().undo(by_a_ref), [], State.FAILED),
        (lambda order: step(pay_and_add, order).undo(by_its_refs, order), [5], State.STUCK),
        (lambda order: step(pay_and_mark, order).undo(and_log_it, order), [5, -5], State.FAILED),
        (lambda order: step(post, 0).undo(by_a_ref, order.ref), [0], State.FAILED),
        (lambda order: step(pay_and_mark, order).undo(by_its_refs, order), [5], State.FAILED),
    ],
)
async def test_an_undo_does_not_pass_over_what_only_the_result_has(build, left, state):
    status = await across_a_wait(failing_after(lambda: build(Order())))
    assert (ledger(), status.state) == (left, state)


async def test_nor_is_it_given_the_empty_field_alone():
    async def once():
        order = Order()
        order = await step(pay_anew, order).undo(by_a_ref, order.ref)

    status = await across_a_wait(failing_after(once))
    assert ledger() == [] and "does nothing" in status.error


async def test_an_undo_is_not_given_a_client_that_will_be_closed_by_then():
    async def refund(client):
        await client.get("http://shop/refund")

    async def once():
        transport = httpx.MockTransport(lambda _: httpx.Response(200))
        async with httpx.AsyncClient(transport=transport) as client:
            await step(post, 5).undo(refund, client)

    @saga
    async def order() -> None:
        await once()

    status = await across_a_wait(order)
    assert ledger() == [] and "closed" in status.error


async def test_a_masked_text_from_a_status_can_reach_a_pager():
    @saga
    async def alert(text: str) -> None:
        await step(post, text)
        await sleep(60)
        await step(post, [text])

    await across_a_wait(alert, text := f"stuck on /charges?order={MASKED}")
    assert ledger() == [text, [text]]


@pytest.mark.parametrize("undo", ["refund", "lambda: refund()"])
@pytest.mark.parametrize(
    ("fields", "default", "goes_on"),
    [
        ("host='b.test'", "Settings()", True),
        ("host='b.test', pool=3, size=1", "Settings()", True),
        ("host='b.test', pool=3", "None", True),
        ("host='b.test', size=4", "Settings()", False),
    ],
)
async def test_a_default_may_gain_or_lose_a_field_but_not_both(undo, fields, default, goes_on):
    def deployed(fields, default):
        names = {"step": step, "post": post, "dataclass": dataclass, "__name__": __name__}
        lines = fields.replace("=", ": object = ").replace(",", ";")
        exec(f"@dataclass(frozen=True)\nclass Settings: {lines}", names)
        exec(f"async def refund(it: Settings | None = {default}): await post(-1)", names)
        return eval(f"lambda: step(post, 1).undo({undo})", names)

    await across_a_deploy(
        deployed("host='a.test', pool=3", "Settings()"), deployed(fields, default)
    )
    assert ledger() == [1, -1][: 1 + goes_on]


@idempotent
async def discount_each(bill: Bill) -> None:
    for line in bill.lines:
        line.cents -= 1


@idempotent
async def add_a_coupon(bill: Bill) -> None:
    bill.lines.append(Line(-1))


@idempotent
async def drop_the_lines(bill: Bill) -> None:
    bill.lines = []


@idempotent
async def pay_the_bill(bill: Bill) -> None:
    await post(sum(line.cents for line in bill.lines))


async def summed_by_the_body(change, bill):
    await step(change, bill)
    cents = sum(line.cents for line in bill.lines)
    await step(post, cents)


async def summed_by_a_step(change, bill):
    await step(change, bill)
    await step(pay_the_bill, bill)


@pytest.mark.parametrize("helper", [summed_by_the_body, summed_by_a_step])
@pytest.mark.parametrize("change", [discount_each, add_a_coupon, drop_the_lines])
async def test_a_step_whose_change_is_plainly_for_its_caller_is_refused(helper, change):
    status = await across_a_wait(failing_after(lambda: helper(change, Bill([Line(5)], []))))
    assert ledger() == [] and "in its own copy" in status.error


@idempotent
async def send_with_a_fee(bill: Bill) -> None:
    bill.lines.append(Line(1))
    await pay_the_bill(bill)


@idempotent
async def send_each_with_a_fee(bill: Bill) -> None:
    for line in bill.lines:
        line.cents += 1
        await post(line.cents)


@idempotent
async def note_what_is_due(bill: Bill) -> None:
    await post(6)
    bill.due = bill.lines


@pytest.mark.parametrize("helper", [summed_by_the_body, summed_by_a_step])
@pytest.mark.parametrize("change", [send_with_a_fee, send_each_with_a_fee, note_what_is_due])
async def test_a_step_may_change_its_copy_to_send_it_or_where_nothing_reads(helper, change):
    await across_a_wait(failing_after(lambda: helper(change, Bill([Line(5)], []))))
    assert ledger() == [6, 5]


async def test_a_step_may_change_a_resource_that_its_data_holds():
    @resource
    class Till:
        cents = 0

    @idempotent
    async def fill(shop: dict) -> None:
        shop["till"].cents = 5

    @idempotent
    async def empty(shop: dict) -> None:
        await post(shop["till"].cents)

    async def right():
        shop = {"till": till}
        await step(fill, shop)
        await step(empty, shop)

    till = Till()
    await across_a_wait(failing_after(right))
    assert ledger() == [5]


def note(text):
    logging.getLogger("shop").debug("%s: %s", tenant.get(), text)


async def refund_and_note() -> None:
    note("refund")
    await post(1)


@idempotent
async def log_in(name: str) -> None:
    tenant.set(name)


@pytest.mark.parametrize(
    ("build", "charged"),
    [
        (lambda: step(log_in, "acme"), []),
        (lambda: step(charge_as, "acme").undo(charge_the_tenant), []),
        (lambda: step(charge_as, "acme").undo(charge_as, "acme"), ["acme", "acme"]),
        (lambda: step(charge_as, "acme").undo(refund_and_note), ["acme", 1]),
    ],
)
async def test_a_step_may_set_a_context_variable_only_for_itself(build, charged):
    status = await across_a_wait(failing_after(build))
    assert ledger() == charged and (charged or "context variable" in status.error)


def act_as(name):
    tenant.set(name)


def whose():
    return tenant.get()


@idempotent
async def charge_by_a_helper(name: str) -> None:
    act_as(name)
    await post(whose())


@idempotent
async def charge_and_reset(name: str) -> None:
    token = tenant.set(name)
    try:
        await post(whose())
    finally:
        tenant.reset(token)


async def read_by_the_undo(charge):
    await step(charge, "acme").undo(charge_the_tenant)


async def read_by_the_body(charge):
    await step(charge, "acme")
    await step(post, whose())


async def read_by_a_later_step(charge):
    await step(charge, "acme")
    await step(charge_the_tenant)


@pytest.mark.parametrize("helper", [read_by_the_undo, read_by_the_body, read_by_a_later_step])
@pytest.mark.parametrize(
    ("charge", "charged"), [(charge_by_a_helper, []), (charge_and_reset, ["acme", "nobody"])]
)
async def test_a_context_variable_that_a_helper_leaves_set_is_for_no_other(helper, charge, charged):
    status = await across_a_wait(failing_after(lambda: helper(charge)))
    assert ledger() == charged and (charged or "context variable" in status.error)


async def test_each_step_may_have_a_helper_set_the_context_variable_anew():
    async def right():
        await step(charge_by_a_helper, "a").undo(charge_by_a_helper, "b")
        await step(charge_by_a_helper, "c")
        act_as("d")
        await step(post, whose())

    await across_a_wait(failing_after(right))
    assert ledger() == ["a", "c", "d", "b"]


def with_status(order, status):
    return replace(order, status=status)


def set_status(order, status):
    order.status = status


@idempotent
async def pay_by_a_helper(order: Order) -> Order:
    await post(5)
    return with_status(order, "paid")


@idempotent
async def pay_out_of_sight(order: Order) -> None:
    await post(5)
    methodcaller("__setattr__", "status", "paid")(order)


def is_paid(order):
    return order.status == "paid"


async def if_it_is_paid(order):
    if is_paid(order):
        await post(-5)


async def paid_in_the_steps_helper(order):
    order = await step(pay_by_a_helper, order).undo(if_it_is_paid, order)


async def paid_in_the_bodys_helper(order):
    await step(post, 5).undo(if_it_is_paid, order)
    set_status(order, "paid")


async def paid_in_a_new_object(order):
    await step(post, 5).undo(if_it_is_paid, order)
    order = with_status(order, "paid")


@pytest.mark.parametrize(
    "helper", [paid_in_the_steps_helper, paid_in_the_bodys_helper, paid_in_a_new_object]
)
async def test_an_undo_that_waits_for_a_status_which_a_helper_sets_is_refused(helper):
    status = await across_a_wait(failing_after(lambda: helper(Order())))
    assert ledger() == [] and "does nothing unless `status`" in status.error


async def test_a_place_in_a_body_is_judged_anew_if_other_data_may_leave_its_undo_idle():
    async def helper():
        for order in Order(status="paid"), Order():
            await paid_in_the_steps_helper(order)

    status = await across_a_wait(failing_after(helper))
    assert ledger() == [5, -5] and "does nothing unless `status`" in status.error


async def unless_it_is_void(order):
    if order.status != "void":
        await post(-5)


async def into_a_field(order):
    order.ref = await step(post, 5).undo(unless_it_is_void, order)


async def into_a_variable(order):
    order = await step(pay_anew, order).undo(unless_it_is_void, order)


async def to_the_caller(order):
    return await step(pay_anew, order).settle().undo(lambda paid: post(order.ref))


@pytest.mark.parametrize("helper", [into_a_field, into_a_variable, to_the_caller])
async def test_any_other_place_is_walked_only_once(helper, monkeypatch):
    @saga
    async def pays() -> None:
        await helper(Order())

    async with Sandbox(pays):
        await pays()
        monkeypatch.setattr("saga.values.access.Walk.__init__", None)
        await pays()
    assert ledger() == [5, 5]


async def by_way_of_a_helper(order):
    await if_it_is_paid(order)


async def by_getattr(order):
    if getattr(order, "status", "") == "paid":
        await post(-5)


@pytest.mark.parametrize("undo", [by_way_of_a_helper, by_getattr])
async def test_so_is_one_that_has_a_helper_test_the_status(undo):
    order = failing_after(lambda: step(pay_by_a_helper, it := Order()).undo(undo, it))
    assert "does nothing unless `status`" in (await across_a_wait(order)).error and ledger() == []


async def test_it_is_stuck_if_the_body_sets_that_status_later():
    async def later():
        await step(post, 5).undo(if_it_is_paid, order := Order())
        await sleep(1)
        set_status(order, "paid")

    status = await across_a_wait(failing_after(later))
    assert ledger() == [5] and "order.status" in status.stuck_on


async def test_a_change_to_a_copy_that_no_code_shows_is_seen_once_the_step_returns():
    async def counting_on_it():
        await step(pay_out_of_sight, order := Order()).undo(post, -5)
        if order.status != "paid":
            await step(post, "again")

    status = await across_a_wait(failing_after(counting_on_it))
    assert ledger() == [5, -5] and "sets `order.status` in its own copy" in status.error


async def test_an_undo_that_counts_on_such_a_change_is_not_called_even_by_a_cancel():
    order = failing_after(lambda: step(pay_out_of_sight, it := Order()).undo(if_it_is_paid, it))
    async with Sandbox(order) as box:
        handle = await order.start()
        await box.advance(600)
        await handle.cancel()
        await box.restart()
        await box.advance(600)
        assert await box.runtime.retry(handle.id)  # It sent its key, so this needs no `unkeyed`.
        await box.advance(600)
        status = await box.runtime.status(handle.id)
        [trouble] = troubles_of(await box.runtime.journal.fold(handle.id))
    assert ledger() == [5] and status.state == State.STUCK and "its own copy" in status.stuck_on
    assert trouble.kind == "its undo would miss a change" and status.steps[0].attempts == 2


async def test_nor_is_it_called_once_a_person_has_given_the_steps_result():
    order = failing_after(lambda: step(pay_out_of_sight, it := Order()).undo(if_it_is_paid, it))
    async with Sandbox(order) as box:
        handle = await order.start()
        await box.advance(600)
        await box.runtime.resolve(handle.id, result=None)
        await box.advance(600)
        status = await box.runtime.status(handle.id)
    assert ledger() == [5] and status.state == State.STUCK and "would miss" in status.stuck_on


@pytest.mark.parametrize("change", [list.sort, list.pop, list.clear])
async def test_a_step_may_sort_its_copy_or_work_through_it(change):
    @idempotent
    async def send(amounts: list[int]) -> None:
        await post(sum(amounts))
        change(amounts)

    async def refund(amounts):
        await post(-sum(each for each in amounts))

    async def right():
        await step(send, amounts := [2, 1]).undo(refund, amounts)
        await step(post, amounts[0])

    await across_a_wait(failing_after(right))
    assert ledger() == [3, 2, -3]


@pytest.mark.parametrize(("assumed", "left"), [("usd", ["usd", "usd"]), ("eur", [])])
async def test_a_step_may_fill_in_a_default_that_its_undo_assumes_too(assumed, left):
    @idempotent
    async def send(request: dict) -> None:
        request.setdefault("currency", "usd")
        request.setdefault("cents", 0)
        await post(request["currency"])

    async def refund(request):
        await post(request["cents"] and request.get("currency", assumed))

    await across_a_wait(failing_after(lambda: step(send, it := {"cents": 5}).undo(refund, it)))
    assert ledger() == left


@dataclass
class Cart:
    cents: int
    coupon: int = 0

    @cached_property
    def total(self):
        return self.cents - self.coupon


@idempotent
async def pay_the_total(cart: Cart) -> None:
    await post(cart.total)


@idempotent
async def pay_the_cents(cart: Cart) -> None:
    await post(cart.cents)


@pytest.mark.parametrize(
    ("pay", "coupon", "left"),
    [(pay_the_total, 5, []), (pay_the_total, 0, [30, -30]), (pay_the_cents, 5, [30, -30])],
)
async def test_a_step_is_refused_what_the_body_has_in_a_stale_cache(pay, coupon, left):
    async def checkout():
        cart = Cart(30)
        cart.coupon = coupon if cart.total > 20 else 0
        await step(pay, cart).undo(post, -cart.total)

    status = await across_a_wait(failing_after(checkout))
    assert ledger() == left and (left or "cached `total` is out of date" in status.error)


@idempotent
async def page() -> None:
    raise Refused("no answer from https://pager.test/send?token=abc")


@pytest.mark.parametrize("given", [f"stuck on /charges?order={MASKED}", f"token={MASKED}", MASKED])
async def test_a_saga_that_is_given_a_mask_may_not_send_that_of_its_own_error(given):
    @saga
    async def alert(text: str) -> None:
        try:
            await step(page)
        except Refused as error:
            await step(post, str(error))

    status = await across_a_wait(alert, given)
    assert ledger() == [] and "masked as a secret" in status.error


async def test_it_may_still_send_what_it_was_given():
    @saga
    async def alert(text: str, args: dict) -> None:
        try:
            await step(page)
        except Refused:
            await sleep(60)
            await step(post, [f"Unpaged: {text}", args])

    await across_a_wait(alert, text := f"/charges?order={MASKED}", args := {"password": MASKED})
    assert ledger() == [[f"Unpaged: {text}", args]]


async def from_one_source_to_another(url, old, new):
    def deployed(source):
        names = {"step": step, "post": post, "idempotent": idempotent, "Money": Money}
        exec(source, names := names | {"__name__": "shop"})
        run = names["run"]

        @saga
        async def order() -> None:
            await run()
            await receive("go")
            raise Refused

        return order

    async with Runtime(url, [order := deployed(old)]):
        await order.options(id="x").start()
        await until(ledger)
    await go_on(url, deployed(new))


async def go_on(url, definition):
    async with Runtime(url, [definition]) as runtime:
        await runtime.signal("x", "go", None)
        async for status in runtime.handle("x").watch():
            if status.state == State.STUCK:
                break
    return status


CHARGE = """
@idempotent
async def charge({}): await post(1)
async def refund({}): await post(-1)
async def run(): await step(charge, {}).undo(refund, {})
"""


@pytest.mark.parametrize(
    ("parts", "goes_on"),
    [
        (("amount, to", "cents", "5, Money(1)", "5"), True),
        (("cents, who", "amount", "5, Money(1)", "amount=5"), True),
        (("amount, who", "cents", "6, Money(1)", "5"), False),
        (("who, cents", "cents", "5, Money(1)", "5"), False),
        (("cents, who", "cents=0, fee=0", "5, Money(1)", "fee=5"), False),
    ],
)
async def test_a_parameter_may_be_renamed(memory_url, parts, goes_on):
    old = CHARGE.format("cents, who", "cents", "5, Money(1)", "5")
    await from_one_source_to_another(memory_url, old, CHARGE.format(*parts))
    assert ledger() == [1, -1][: 1 + goes_on]


UNDO = """
from decimal import Decimal
async def refund(what, who="", fee={}): await post([what, who, fee])
async def run():
    money = Money({})
    await step(post, 1).undo({})
"""


@pytest.mark.parametrize(
    ("old", "new", "cents", "refunded"),
    [
        ("refund(money)", "refund, money", 900, [Money(900), "", 2]),
        ("refund(money.cents, 'ann')", "refund, money.cents, 'ann'", 900, [900, "ann", 2]),
        ("refund(7)", "refund, 7", 900, [7, "", 2]),
        ("refund(7)", "refund, 8", 900, None),
        ("refund(7)", "refund, 1", 900, None),
        ("refund(Decimal(7))", "refund, Decimal(7)", 900, [7, "", 2]),
        ("refund(Decimal('7.50'))", "refund, Decimal('7.50')", 900, [7.5, "", 2]),
        ("refund(Decimal(7))", "refund, Decimal('7.50')", 900, None),
        ("m=money: refund(m.cents)", "refund, money.cents", 900, [900, "", 2]),
        ("m=money: refund(m.cents)", "refund, money.cents", 1200, None),
        ("n=money.cents: refund(n, 'ann')", "refund, money.cents, 'ann'", 900, [900, "ann", 2]),
        ("n=money.cents: refund(n)", "refund, money.cents", 1200, None),
        ("m=money: refund(m.cents // m.cents)", "refund, 1", 900, [1, "", 2]),  # as its step has
        ("m=money: refund(m.cents)", "refund, money.cents", 1, None),
        ("refund(money.cents)", "refund, money.cents", 1200, None),
        ("refund(money.cents)", "refund, money.cents + 1", 900, None),
    ],
)
async def test_a_lambda_may_give_way_to_its_function_and_arguments(
    memory_url, old, new, cents, refunded
):
    old = f"lambda {old}" if ":" in old else f"lambda: {old}"
    before, after = UNDO.format(2, 900, old), UNDO.format(3, cents, new)
    await from_one_source_to_another(memory_url, before, after)
    assert ledger()[1:] == ([refunded] if refunded else [])


@pytest.mark.parametrize(("passed", "left"), [({}, [5]), ({"dry_run": True}, [])])
async def test_a_saga_may_lose_a_parameter_that_its_caller_left_out(memory_url, passed, left):
    @saga(name="pay")
    async def old(cents: int, dry_run: bool = False) -> None:
        await receive("go")

    @saga(name="pay")
    async def new(cents: int) -> None:
        await receive("go")
        await step(post, cents)

    async with Runtime(memory_url, [old]):
        await old.options(id="x").start(5, **passed)
    status = await go_on(memory_url, new)
    assert ledger() == left and status.args == {"cents": 5, "dry_run": bool(passed)}


def tie_into_a_loop(bill):
    for line in bill.lines:
        line.bill = bill


async def test_a_step_may_tie_its_copy_into_a_loop():
    @idempotent
    async def send(bill: Bill) -> None:
        await post(len([*map(tie_into_a_loop, [bill])]))

    await across_a_wait(failing_after(lambda: step(send, Bill([Line(1), Line(2)], []))))
    assert ledger() == [1]


async def test_a_step_that_only_dumps_a_field_is_no_reason_for_its_undo_to_test_it():
    @idempotent
    async def send(order: Order) -> None:
        await post(asdict(order)["status"])

    async def wrong():
        await step(send, order := Order()).undo(by_its_ref, order)
        order.ref = "later"

    status = await across_a_wait(failing_after(wrong))
    assert ledger() == [] and "does nothing unless `ref`" in status.error
