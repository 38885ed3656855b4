"""Sagas that steps call, and steps that are sagas."""

import asyncio
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from uuid import UUID, uuid4

import pytest
from pydantic import BaseModel, Field

from saga import (
    Cancelled,
    DefinitionError,
    IdConflict,
    Pending,
    Refused,
    Retry,
    Runtime,
    Timeout,
    current,
    idempotent,
    pipeline,
    receive,
    saga,
    sleep,
    step,
    together,
)
from saga.admin.retention import purge
from saga.journal.records import Called
from saga.participant import allow_skip
from saga.runtime.courier import Courier
from saga.testing import Sandbox, explore
from tests.support import until
from tests.world import QUICK, crashing, let_go, started, state_of

DAYS = timedelta(days=3)


class Shop:
    """`order` awaits `delivery` in one way or another. That waits for a signal between steps."""

    def __init__(self, world, way, *, pivots=False):
        @saga
        async def delivery() -> str:
            await world.undoable("pack")
            if pivots:
                await step(world.do, "post").pivot()
            await receive("go")
            return await world.undoable("ship")

        @idempotent(retry=QUICK)
        async def deliver() -> str:
            return await delivery()

        async def take_back() -> None:
            self.at_undo = world.left
            for key in [key for key in world.effects if "/" in key]:
                del world.effects[key]

        @saga
        async def order() -> str:
            await world.undoable("pay")
            sent = await step(delivery if way == "direct" else deliver).undo(take_back)
            await world.undoable("mail")
            return sent

        self.order, self.sagas, self.at_undo = order, [order, delivery], None


CHILD = "o#1/0"
both_ways = pytest.mark.parametrize("way", ["direct", "in a step"])


@pytest.fixture
def delivery(world):
    @saga
    async def delivery() -> None:
        await world.undoable("pack")
        await receive("go")

    return delivery


@pytest.fixture
def deliver(delivery):
    @idempotent
    async def deliver() -> None:
        await delivery()

    return deliver


@pytest.fixture
def pay(world):
    @saga
    async def pay(bank: str) -> None:
        await world.undoable(bank)

    return pay


async def has_ended(runtime, saga_id):
    return await state_of(runtime, saga_id) in ("done", "failed", "cancelled")


# Turning back


@both_ways
@pytest.mark.parametrize("stop", ["close", "crash"])
async def test_a_cancel_after_a_restart_reaches_the_child_before_the_undo(url, world, way, stop):
    shop = Shop(world, way)
    async with (Runtime if stop == "close" else crashing)(url, shop.sagas, grace=0.05):
        await shop.order.options(id="o").start()
        await world.reached["pack"].wait()
    async with Runtime(url, runs_sagas=False) as web:
        assert await web.cancel("o")
    async with Runtime(url, shop.sagas) as runtime:
        with pytest.raises(Cancelled, match="Everything is undone"):
            await runtime.handle("o").result(20)
        assert await state_of(runtime, CHILD) == "cancelled"
    assert world.left == []
    assert world.undone == ["pack", "pay"]
    assert shop.at_undo == (None if way == "direct" else ["pay"])


@both_ways
async def test_a_child_that_commits_all_the_same_is_undone_by_its_step(world, way):
    shop = Shop(world, way, pivots=True)
    async with Sandbox(shop.sagas) as box:
        await shop.order.options(id="o").start()
        await box.advance(5)
        await box.runtime.cancel("o")
        await box.advance(60)
        assert world.undone == []
        await box.restart()
        await box.advance(300)
        assert CHILD in (await box.runtime.status("o")).stuck_on
        await box.runtime.signal(CHILD, "go")
        await box.advance(60)
        assert await state_of(box.runtime, "o") == "cancelled"
    assert shop.at_undo == ["pack", "pay", "post", "ship"]
    assert world.left == []


@both_ways
async def test_a_child_that_was_never_born_cannot_be_started_late(memory_url, world, way):
    shop = Shop(world, way)
    async with crashing(memory_url, shop.sagas) as runtime:
        node, tell = runtime.node, runtime.node.changed

        def crash_at_the_link(log, written):
            tell(log, written)
            if any(isinstance(record, Called) for record in written):
                node.crash()

        node.changed = crash_at_the_link
        await shop.order.options(id="o").start()
        await until(lambda: node.lifecycle.closed)
    async with Runtime(memory_url, runs_sagas=False) as web:
        assert [status.id for status in await web.list()] == ["o"]
        await web.cancel("o")
    async with Runtime(memory_url, shop.sagas) as runtime:
        await until(lambda: has_ended(runtime, "o"))
        assert await state_of(runtime, CHILD) == "cancelled"
    assert world.calls == ["pay", "undo pay"]


@both_ways
async def test_a_failed_branch_cancels_the_child_of_its_sibling(world, way, delivery, deliver):
    async def give_up():
        await sleep(10)
        raise Refused("no")

    @saga
    async def order() -> None:
        await together(step(delivery if way == "direct" else deliver), give_up())

    async with Sandbox(order, delivery):
        with pytest.raises(Refused):
            await order()
    assert world.calls == ["pack", "undo pack"]


async def test_a_step_that_is_given_up_raises_only_once_its_child_is_undone(world, delivery):
    @idempotent(timeout=5, retry=Retry(attempts=2))
    async def deliver() -> None:
        await delivery()

    @saga
    async def order() -> None:
        with suppress(TimeoutError):
            await step(deliver)
        await step(world.do, "fallback")

    async with Sandbox(order, delivery):
        await order()
    assert world.calls == ["pack", "undo pack", "fallback"]


async def test_a_child_that_a_leftover_task_awaits_is_cancelled_before_the_undo(world, delivery):
    tasks = []

    @idempotent
    async def deliver() -> None:
        tasks.append(asyncio.ensure_future(delivery()))
        await asyncio.wait(tasks, timeout=1)

    @saga
    async def order(undo: bool) -> None:
        await (step(deliver).undo(world.undo, "deliver") if undo else step(deliver))
        await world.undoable("next")
        raise Refused("no")

    async with Sandbox(order, delivery):
        for undo in True, False:
            with pytest.raises(Refused):
                await order(undo)
            assert isinstance(
                (await asyncio.gather(tasks.pop(), return_exceptions=True))[0], Cancelled
            )
    assert world.undone == ["next", "pack", "deliver", "next", "pack"]


@pytest.mark.parametrize("how", ["started", "joined", "joined directly"])
async def test_a_saga_that_was_only_started_or_joined_is_left_alone(world, how):
    @saga
    async def other() -> None:
        await receive("go")
        await step(world.do, "other")

    @idempotent
    async def reach() -> None:
        if how == "started":
            await (await other.options(id="x").start()).result()
        await other.options(id="x")()

    @saga
    async def order() -> None:
        await (step(other).options(id="x") if how == "joined directly" else step(reach))

    async with Sandbox(order, other) as box:
        if how != "started":
            await other.options(id="x").start()
        await order.options(id="o").start()
        await box.advance(5)
        await box.restart()
        await box.runtime.cancel("o")
        await box.advance(60)
        assert await state_of(box.runtime, "o") == "cancelled"
        await box.runtime.signal("x", "go")
        await box.advance(1)
    assert world.left == ["other"]


async def test_a_child_in_another_journal_is_cancelled_after_a_restart(
    tmp_path, world, delivery, deliver
):
    here, there = tmp_path / "here.db", tmp_path / "there.db"

    @saga
    async def order() -> None:
        await step(deliver).undo(world.undo, "deliver")

    async with Runtime(there, [delivery]):
        async with crashing(here, [order]):
            await order.options(id="o").start()
            await world.reached["pack"].wait()
        async with Runtime(here, runs_sagas=False) as web:
            await web.cancel("o")
        async with Runtime(here, [order]) as runtime:
            await until(lambda: has_ended(runtime, "o"))
    assert world.undone == ["pack", "deliver"]


# Waiting


@both_ways
async def test_waiting_for_a_child_spends_neither_attempts_nor_key_ttl(world, way):
    shop = Shop(world, way)
    async with Sandbox(shop.sagas) as box:
        await shop.order.options(id="o").start()
        for _ in range(2):
            await box.advance(DAYS)
            await box.restart()
        world.fail("ship", OSError(), times=1)
        await box.runtime.signal(CHILD, "go")
        await box.advance(60)
        status = await box.runtime.status("o")
    assert (status.result, status.steps[1].attempts) == ("did ship", 1)
    assert world.left == ["mail", "pack", "pay", "ship"]


async def test_a_key_that_was_used_before_the_wait_is_not_repeated_past_its_ttl(world):
    @saga
    async def delivery() -> None:
        await receive("go")

    @idempotent
    async def charge_and_deliver() -> None:
        world.calls.append(current().key)
        await delivery()

    @saga
    async def order() -> None:
        await step(charge_and_deliver).settle()

    async with started(order, delivery) as (box, _):
        await box.advance(DAYS)
        await box.restart()
        await box.advance(60)
        assert "key_ttl" in (await box.runtime.status("o")).stuck_on
    assert world.calls == ["o#0"]


async def test_caps_cannot_deadlock_across_nodes(shared_url):
    finished, both_in = [], asyncio.Barrier(2)
    client = Runtime(shared_url, runs_sagas=False)

    @idempotent(limit=2)
    async def work(me: str, top: bool) -> None:
        if top:
            await both_in.wait()
            other = (billing if me == "orders" else orders).options(runtime=client)
            await other(False)
            await other.options(id=f"not {me}")(False)
        finished.append(me)

    @saga(limit=1)
    async def orders(top: bool) -> None:
        await step(work, "orders", top)

    @saga(limit=1)
    async def billing(top: bool) -> None:
        await step(work, "billing", top)

    one, two = Runtime(shared_url, [orders], limit=1), Runtime(shared_url, [billing], limit=1)
    async with client, one, two:
        for top, other in (orders, "billing"), (billing, "orders"):
            await top.options(runtime=client).start(True)
            await top.options(runtime=client, id=f"not {other}").start(False)
        await until(lambda: len(finished) == 6)


# Repeats


def payroll_of(pay_all, paid, *, settled=True):
    @idempotent
    async def transfer(who: str) -> None:
        paid.setdefault(current().key, who)

    @saga
    async def payout(who: str, detail: object = None) -> None:
        await step(transfer, who)

    @idempotent
    async def run() -> None:
        await pay_all(payout, current().attempt)

    @saga
    async def payroll() -> None:
        await (step(run).pivot() if settled else step(run).undo(paid.clear))

    return payroll, payout


async def status_after(sagas):
    async with Sandbox(*sagas) as box:
        await sagas[0].options(id="p").start()
        await box.advance(3600)
        return await box.runtime.status("p")


async def test_a_repeat_joins_the_same_children_in_any_order():
    async def pay_all(payout, attempt):
        names = ["a", "b", "b", "c", "d"]
        for who in (names[attempt:] + names[:attempt])[: attempt + 1]:
            await payout(who)
        if attempt < 4:
            raise ConnectionError

    status = await status_after(payroll_of(pay_all, paid := {}))
    assert (status.state, Counter(paid.values())) == ("done", Counter("abbcd"))


async def test_a_task_that_outlives_a_failed_attempt_starts_no_saga():
    async def pay_all(payout, attempt):
        async def one(who, delay):
            await asyncio.sleep(delay)
            if who == "a" and attempt < 3:
                raise ConnectionError
            await payout(who)

        await asyncio.gather(one("a", 1), one("b", 2))

    status = await status_after(payroll_of(pay_all, paid := {}))
    assert (status.state, Counter(paid.values())) == ("done", Counter("ab"))


@pytest.mark.parametrize("reads_key", [False, True])
async def test_a_child_that_a_task_group_cancelled_is_started_afresh(world, reads_key):
    @saga
    async def slow() -> None:
        await world.undoable("a")
        await sleep(10)

    @idempotent
    async def both() -> None:
        assert not reads_key or current().key
        async with asyncio.TaskGroup() as group:
            group.create_task(slow())
            await asyncio.sleep(1)
            if current().attempt == 1:
                raise ConnectionError

    @saga
    async def order() -> None:
        await step(both)

    assert (await status_after([order, slow])).state == "done"
    assert world.calls == ["a", "undo a", "a"]


async def test_a_step_that_returns_without_an_earlier_child_is_stuck_until_a_person_answers():
    async def pay_all(payout, attempt):
        if attempt == 1:
            await payout("a")
            raise ConnectionError

    payroll, payout = payroll_of(pay_all, paid := {})
    async with Sandbox(payroll, payout) as box:
        await payroll.options(id="p").start()
        await box.advance(3600)
        await box.restart()
        await box.advance(3600)
        status = await box.runtime.status("p")
        assert "payout ('p#0/0')" in status.stuck_on
        assert status.steps[0].attempts == 2
        await box.runtime.resolve("p", result=None)
        await box.runtime.handle("p").result()
    assert [*paid.values()] == ["a"]


@pytest.mark.parametrize("draw", [uuid4, lambda: uuid4().hex, lambda: datetime.now(UTC)])
async def test_a_value_that_each_attempt_draws_afresh_pays_no_one_twice(draw):
    async def pay_all(payout, attempt):
        await payout("a", draw())
        if attempt == 1:
            raise ConnectionError

    status = await status_after(payroll_of(pay_all, paid := {}))
    assert "may be the same work" in status.stuck_on
    assert [*paid.values()] == ["a"]


class Payment(BaseModel):
    cents: int
    id: UUID = Field(default_factory=uuid4)


async def test_a_generated_field_does_not_make_another_child(world):
    @saga
    async def pay(payment: Payment) -> None:
        await step(world.do, str(payment.id))

    @idempotent
    async def run() -> None:
        await pay(Payment(cents=100))
        if current().attempt == 1:
            raise ConnectionError

    @saga
    async def order() -> None:
        await step(run)

    assert (await status_after([order, pay])).state == "done"
    assert len(world.left) == 1


async def test_one_id_for_two_pieces_of_work_is_a_conflict():
    async def pay_all(payout, attempt):
        await payout.options(id="x")("a")
        await payout.options(id="x")("b")

    status = await status_after(payroll_of(pay_all, paid := {}, settled=False))
    assert (status.state, paid) == ("failed", {})
    assert status.error.startswith(IdConflict.__name__)


# Undos and settled steps that call sagas


@pytest.mark.parametrize("given_id", [None, "refund-1"])
@pytest.mark.parametrize("down", ["hold", "repay"])
async def test_an_undo_that_is_a_saga_gets_through_an_outage_and_pays_once(world, down, given_id):
    @saga
    async def refund() -> None:
        await world.undoable("hold")
        await step(world.do, "repay")

    @saga
    async def order() -> None:
        await step(world.do, "charge").undo(lambda: refund.options(id=given_id)())
        raise Refused("no")

    world.fail(down, ConnectionError(), times=70, after_effect=True)
    assert (await status_after([order, refund])).state == "failed"
    assert world.left == ["charge", "hold", "repay"]


@pytest.mark.parametrize("fault", [ConnectionError(), Refused("closed")], ids=repr)
async def test_no_fresh_child_starts_after_one_that_may_have_left_an_effect(world, fault):
    @saga
    async def refund() -> None:
        await step(world.do, "repay")
        await world.undoable("book")

    @saga
    async def order() -> None:
        await step(world.do, "charge").undo(refund)
        raise Refused("no")

    world.fail("book", fault, times=3)
    status = await status_after([order, refund])
    assert world.calls.count("repay") == 1
    if isinstance(fault, Refused):
        assert "would repeat do (position 0)" in status.stuck_on
    else:
        assert (status.state, world.left) == ("failed", ["book", "charge", "repay"])


async def test_a_child_whose_error_is_raised_after_a_fallback_is_not_started_again(world):
    @saga
    async def pay() -> None:
        await world.undoable("first")

    @idempotent
    async def pay_somehow() -> None:
        try:
            await pay()
        except ConnectionError as error:
            try:
                await world.do("second")
            except ConnectionError:
                raise error from None

    @saga
    async def order() -> None:
        await step(pay_somehow).pivot()

    world.fail("first", ConnectionError(), times=3)
    world.fail("second", ConnectionError(), times=1, after_effect=True)
    assert (await status_after([order, pay])).state == "done"
    assert world.left == ["second"]


async def test_a_failed_child_that_the_step_went_on_from_is_not_started_again(world, pay):
    @idempotent
    async def pay_somehow() -> None:
        try:
            await pay("first")
        except Refused:
            await pay("second")
        if current().attempt == 1:
            raise ConnectionError

    @saga
    async def order() -> None:
        await step(pay_somehow).pivot()

    world.fail("first", Refused(), times=1)
    assert (await status_after([order, pay])).state == "done"
    assert world.left == ["second"]


async def test_a_failed_child_whose_work_went_to_a_service_is_not_started_again(world):
    @saga
    async def pay_by_card() -> None:
        await world.undoable("card")

    @idempotent
    async def pay_somehow() -> None:
        try:
            await pay_by_card()
        except Refused:
            await world.do("transfer")

    @saga
    async def order() -> None:
        await step(pay_somehow).pivot()

    world.fail("card", Refused(), times=1)
    world.fail("transfer", ConnectionError(), times=1, after_effect=True)
    assert (await status_after([order, pay_by_card])).state == "done"
    assert world.left == ["transfer"]


async def test_a_step_that_has_read_its_key_still_replaces_the_children_that_fail_it(world, pay):
    @idempotent
    async def pay_both() -> None:
        key = current().key
        try:
            await asyncio.gather(pay("a"), pay("b"))
        except ConnectionError as error:
            raise RuntimeError(key) from error

    @saga
    async def order() -> None:
        await step(pay_both).pivot()

    world.fail("a", ConnectionError(), times=3)
    world.fail("b", ConnectionError(), times=3)
    assert (await status_after([order, pay])).state == "done"
    assert world.left == ["a", "b"]


async def test_a_step_that_calls_again_with_its_childs_id_joins_that_child():
    async def pay_all(payout, attempt):
        await payout("a")
        await payout.options(id=f"{current().key}/0")("a")

    status = await status_after(payroll_of(pay_all, paid := {}, settled=False))
    assert (status.state, [*paid.values()], len(status.children)) == ("done", ["a"], 1)


@pytest.mark.parametrize("way", ["direct", "in a step"])
async def test_a_cancel_leaves_the_child_of_a_settled_step_to_finish(world, way):
    @saga
    async def pay() -> None:
        await world.undoable("pay")
        await sleep(10)

    @idempotent
    async def call_pay() -> None:
        await pay()

    @saga
    async def order() -> None:
        await step(pay if way == "direct" else call_pay).settle().undo(world.do, "refund")

    async with started(order, pay) as (box, handle):
        await box.advance(1)
        await handle.cancel()
        with pytest.raises(Cancelled):
            await handle.result()
    assert world.calls == ["pay", "refund"]


async def test_a_child_that_its_parent_cancels_is_stopped_and_not_refused():
    @saga
    async def nap() -> None:
        await sleep(10)

    async def fail() -> None:
        await sleep(0.1)
        raise Refused("no")

    @saga
    async def order() -> None:
        await together(step(nap), fail())

    assert (await status_after([order, nap])).steps[0].state == "stopped"


async def test_a_settled_child_whose_signal_never_came_fails_its_step():
    @saga
    async def approval() -> None:
        await receive("approved", timeout=60)

    @saga
    async def order() -> None:
        await step(approval).settle()

    status = await status_after([order, approval])
    assert (status.state, len(status.children)) == ("failed", 1)


async def test_a_refusal_after_a_committed_child_runs_the_undo(world):
    @saga
    async def leg(name: str) -> None:
        await world.undoable(name)

    @idempotent
    async def both() -> None:
        await leg("out")
        await leg("back")

    @saga
    async def trip() -> None:
        await step(both).undo(lambda: world.effects.clear())

    world.fail("back", Refused())
    assert (await status_after([trip, leg])).state == "failed"
    assert (world.calls, world.left) == (["out", "back"], [])


# Steps that are sagas


async def test_a_parent_waits_in_the_journal_and_holds_no_place(shared_url, world):
    shop = Shop(world, "direct")
    async with Runtime(shared_url, shop.sagas, limit=1) as runtime:
        await shop.order.options(id="o").start()
        await world.reached["pack"].wait()
        await let_go(runtime)
        parent, child = await runtime.status("o"), await runtime.status(CHILD)
        assert (parent.children, parent.steps[1].children) == ([CHILD], [CHILD])
        assert (parent.owner, child.parent) == (None, "o")
        await runtime.signal(CHILD, "go")
        assert await runtime.handle("o").result(20) == "did ship"


@pytest.mark.usefixtures("hurried")
async def test_a_crash_between_the_end_of_a_child_and_its_report_loses_nothing(
    url, world, monkeypatch
):
    shop = Shop(world, "direct")
    async with crashing(url, shop.sagas) as runtime:
        await shop.order.options(id="o").start()
        await world.reached["pack"].wait()
        await let_go(runtime)
        with monkeypatch.context() as patch:
            patch.setattr(Courier, "pass_on", lambda *_: None)
            await runtime.signal(CHILD, "go")
            await runtime.handle(CHILD).result(20)
        assert [swept.purged async for swept in purge(runtime.journal, 0)] == [0]
    async with Runtime(url, shop.sagas) as runtime:
        assert await runtime.handle("o").result(20) == "did ship"
        await until(lambda: no_row_is_due(runtime))
        assert [swept.purged async for swept in purge(runtime.journal, 0)] == [2]


async def no_row_is_due(runtime):
    return await runtime.store.next_due(0) is None


@pytest.mark.usefixtures("hurried")
async def test_a_child_that_is_ended_by_hand_wakes_its_parent(memory_url, world):
    shop = Shop(world, "direct")
    async with Runtime(memory_url, shop.sagas) as runtime:
        await shop.order.options(id="o").start()
        await world.reached["pack"].wait()
        await let_go(runtime)
    async with Runtime(memory_url, runs_sagas=False) as web:
        await web.resolve(CHILD, end="done", result="by van")
        await let_go(web)
    async with Runtime(memory_url, shop.sagas) as runtime:
        assert await runtime.handle("o").result(20) == "by van"


async def test_the_undo_of_a_child_gets_its_result_and_runs_only_after_a_commit(world):
    @saga
    async def bill(name: str) -> str:
        return await world.undoable(name)

    async def credit(receipt: str) -> None:
        world.calls.append(f"credit {receipt}")

    @saga
    async def month() -> None:
        await step(bill.options(id="bill a"), "a").undo(credit)
        await step(bill, "b").options(id="bill b").undo(credit)

    world.fail("b", ConnectionError())
    async with Sandbox(month, bill) as box:
        with pytest.raises(ConnectionError, match="Everything is undone"):
            await month.options(id="m")()
        assert (await box.runtime.status("m")).children == ["bill a", "bill b"]
    assert world.calls == ["a", "b", "b", "b", "undo b", "credit did a"]


async def test_a_child_has_its_own_deadline_and_pivot(world):
    @saga
    async def bill(name: str) -> None:
        await world.undoable(f"hold {name}")
        await sleep(100 if name == "late" else 1)
        await step(world.do, name).pivot()

    async def one(name):
        with suppress(Timeout):
            await step(bill, name).options(deadline=50)

    @saga
    async def month() -> None:
        await together(one("late"), one("soon"))

    assert (await status_after([month, bill])).state == "done"
    assert world.left == ["hold soon", "soon"]


async def test_past_the_pivot_a_child_outlasts_an_outage_and_its_refusal_is_raised(world):
    @saga
    async def bill(name: str) -> None:
        await world.undoable(name)

    @saga
    async def month() -> None:
        await step(world.do, "pivot").pivot()
        await step(bill, "a")
        with suppress(Refused):
            await step(bill, "b")

    world.fail("a", ConnectionError(), times=10, after_effect=True)
    world.fail("b", Refused())
    assert (await status_after([month, bill])).state == "done"
    assert (world.left, world.calls.count("b")) == (["a", "pivot"], 1)


async def test_a_body_starts_a_detached_saga_once(world):
    @saga
    async def bill(name: str) -> None:
        await receive("go")
        await step(world.do, name)

    @saga
    async def month() -> None:
        handle = await bill.start("a")
        await sleep(10)
        raise Refused(handle.id)

    async with Sandbox(month, bill) as box:
        await month.options(id="m").start()
        await box.advance(1)
        await box.restart()
        with pytest.raises(Refused, match=r"(?s)^m#0/0.*may stay: the saga bill \('m#0/0'\)"):
            await box.runtime.handle("m").result()
        await box.runtime.signal("m#0/0", "go")
        await box.advance(1)
        assert len(await box.runtime.list()) == 2
    assert world.left == ["a"]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ("result", "only the id of a handle"),
        ("timeout", r"\.options\(deadline"),
        ("unserved", "was not given to the Runtime"),
        ("options", "a step that is a saga"),
        ("arguments", "cannot be called with the arguments"),
    ],
)
async def test_a_mistake_with_a_child_undoes_the_parent(world, mistake, message):
    @saga
    async def bill() -> None: ...

    @saga
    async def unserved() -> None: ...

    @saga
    async def month() -> None:
        await world.undoable("a")
        match mistake:
            case "result":
                await (await bill.start()).result()
            case "timeout":
                await step(bill).timeout(5)
            case "unserved":
                await step(unserved)
            case "options":
                await step(world.do, "b").options(id="b")
            case "arguments":
                await step(bill, 1)

    async with Sandbox(month, bill):
        with pytest.raises(DefinitionError, match=message):
            await month()
    assert world.left == []


async def test_a_wide_fan_of_children_writes_in_proportion_to_its_width(world):
    @saga
    async def bill(number: int) -> int:
        await sleep(2 + number)
        return number

    @saga
    async def month() -> int:
        return sum(await together(*(step(bill, number) for number in range(60))))

    async with Sandbox(month, bill) as box:
        assert await month.options(id="m")() == sum(range(60))
        [fold] = (await box.runtime.journal.folds(["m"])).values()
    assert fold.length < 60 * 10


async def test_explore_takes_a_saga_with_children_through_its_faults():
    rooms, closed = set(), set()

    @idempotent
    async def book() -> None:
        if current().key in closed:
            raise Refused("closed")
        rooms.add(current().key)

    async def cancel() -> None:
        closed.add(current().step_key)
        rooms.discard(current().step_key)

    @idempotent
    async def pay() -> None: ...

    @saga
    async def night() -> None:
        await step(book).undo(cancel)

    def trip(undo):
        @saga
        async def trip() -> None:
            await step(night).undo(undo)
            await step(pay).pivot()

        return explore(trip, reset=rooms.clear, observe=lambda: len(rooms))

    await trip(rooms.clear)
    with pytest.raises(AssertionError):
        await trip(closed.clear)


# What stays


async def test_an_error_names_the_steps_whose_effects_may_stay(world):
    @saga
    async def bill() -> None:
        await step(world.do, "fee")
        await step(world.do, "no")

    @saga
    async def order() -> None:
        await world.undoable("hold")
        with suppress(ConnectionError):
            await step(world.do, "charge")
        await step(bill)

    world.fail("charge", ConnectionError(), after_effect=True)
    world.fail("no", Refused())
    async with Sandbox(order, bill) as box:
        with pytest.raises(Refused) as caught:
            await order.options(id="o")()
        status = await box.runtime.status("o")
    assert world.left == ["charge", "fee"]
    assert status.remains == ["do (position 1)", "do (position 0) in bill ('o#2/0')"]
    for told in status.error, caught.value.__notes__[-1]:
        assert all(name in told for name in status.remains)
    assert "Everything is undone" not in str(caught.value.__notes__)


async def test_an_error_from_a_child_that_was_undone_does_not_speak_for_its_parent(world):
    @saga
    async def bill() -> None:
        await step(world.do, "no")

    @saga
    async def order() -> None:
        await step(world.do, "charge")
        await step(bill)

    world.fail("no", Refused())
    async with Sandbox(order, bill):
        with pytest.raises(Refused) as caught:
            await order()
    assert "Everything is undone" not in str(caught.value.__notes__)


@pytest.mark.parametrize("stop", ["deadline", "caller", "parent", "cancel"])
async def test_only_a_cancel_stops_a_pipeline_that_has_entered_a_step(world, stop):
    @pipeline
    async def payout() -> None:
        await step(world.do, "debit")
        await sleep(100)
        await step(world.do, "credit")

    @saga(deadline=10)
    async def parent() -> None:
        await step(payout).options(id="p")

    async with Sandbox(payout, parent) as box:
        if stop == "deadline":
            with pytest.raises(Pending):
                await payout.options(id="p", deadline=10)()
        elif stop == "parent":
            await parent.start()
        else:
            call = asyncio.ensure_future(payout.options(id="p")())
            await world.reached["debit"].wait()
            if stop == "caller":
                call.cancel()
            else:
                assert await box.runtime.cancel("p")
                with pytest.raises(Cancelled, match=r"may stay: do \(position 0\)"):
                    await call
        await box.advance(20)
        await box.restart()
        await box.advance(200)
    assert world.left == (["debit"] if stop == "cancel" else ["credit", "debit"])


async def test_what_a_pipeline_or_a_caught_failure_leaves_is_named(world):
    @saga
    async def pay(undo: bool) -> None:
        await (world.undoable("a") if undo else step(world.do, "a"))
        if not undo:
            raise Refused("no")

    @pipeline
    async def flow() -> None:
        await pay(True)
        raise Refused("no")

    @saga
    async def order() -> None:
        with suppress(Refused):
            await pay(False)
        await step(world.do, "b")

    for top in flow, order:
        assert (await status_after([top])).remains == ["do (position 0.0)"]


async def test_an_undo_that_only_starts_a_saga_is_not_said_to_have_undone_everything(world):
    @saga
    async def refund() -> None:
        await receive("go")

    @saga
    async def order() -> None:
        await step(world.do, "a").undo(lambda: refund.start())
        raise Refused("no")

    assert "only started the saga" in (await status_after([order, refund])).error


# Ordinary mistakes


@pytest.mark.parametrize("answer", [{"note": "by phone"}, {"end": "failed"}])
async def test_a_person_is_sent_to_the_child_that_could_still_act(world, answer):
    @saga
    async def refund() -> None:
        await step(world.do, "repay").retry(Retry())

    @saga
    async def order() -> None:
        await step(world.do, "charge").undo(refund)
        raise Refused("no")

    world.fail("repay", ConnectionError())
    async with started(order, refund) as (box, _):
        await box.advance(400)
        assert "o#0.undo/0" in (await box.runtime.status("o")).stuck_on
        with pytest.raises(DefinitionError, match=r"its child 'o#0\.undo/0'"):
            await box.runtime.resolve("o", **answer)
        await box.runtime.resolve("o#0.undo/0", result="by phone")
        world.mend()
        await box.advance(400)
        assert await state_of(box.runtime, "o") == "failed"
    assert world.left == ["charge"]


@pytest.mark.parametrize("second", ["after its undo", "with an undo"])
async def test_a_step_cannot_count_on_a_child_that_another_step_undoes(world, second):
    @saga
    async def pay() -> None:
        await step(world.do, "pay")

    @saga
    async def order(fails: bool, undo: bool) -> None:
        paid = step(pay).options(id="payment")
        await (paid.undo(world.do, "refund") if undo else paid)
        if fails:
            raise Refused("no")
        await step(world.do, "ship")

    async with Sandbox(order, pay):
        with suppress(Refused):
            await order(second == "after its undo", True)
        before = world.left
        with pytest.raises(IdConflict, match="was run by another call"):
            await order(False, second == "with an undo")
    assert world.left == before


@pytest.mark.parametrize("refusal", ["child", "in a task group", "own"])
async def test_a_refusal_after_a_keyed_call_runs_the_undo_at_once(world, refusal):
    @saga
    async def bad() -> None:
        raise Refused("no")

    @idempotent
    async def both() -> None:
        await world.do("a")
        if refusal == "own":
            raise Refused("no")
        if refusal == "child":
            await bad()
        async with asyncio.TaskGroup() as group:
            group.create_task(bad())

    @saga
    async def order() -> None:
        await step(both).undo(world.undo, "a")

    assert (await status_after([order, bad])).error == "Refused: no"
    assert world.calls == ["a", "undo a"]


@pytest.mark.parametrize("pivots", [False, True])
async def test_a_fallback_after_wait_for_pays_once_through_a_restart(world, pivots):
    @saga
    async def pay(bank: str) -> None:
        paid = step(world.do, bank)
        await (paid.pivot() if pivots else paid.undo(world.undo, bank))
        await sleep(100)

    @idempotent
    async def pay_somehow() -> None:
        try:
            await asyncio.wait_for(pay("first"), 10)
        except TimeoutError:
            await pay("second")

    @saga
    async def order() -> None:
        await step(pay_somehow)

    async with started(order, pay) as (box, _):
        await box.advance(50)
        await box.restart()
        await box.runtime.handle("o").result()
    assert world.left == ["first" if pivots else "second"]


async def test_sagas_that_join_each_other_are_stuck_until_one_is_cancelled():
    @saga
    async def ring(other: str, own: str) -> None:
        await step(ring, own, other).options(id=other)

    async with Sandbox(ring) as box:
        await ring.options(id="a").start("b", "a")
        await box.advance(10)
        assert "'b' waits for 'a' waits for 'b'" in (await box.runtime.status("b")).stuck_on
        await box.runtime.cancel("b")
        with pytest.raises(Cancelled):
            await box.runtime.handle("a").result()


@pytest.mark.parametrize("shape", ["one call", "a loop"])
async def test_a_repeat_that_works_out_another_amount_starts_no_second_child(world, shape):
    @saga
    async def pay(payee: str, amount: float) -> None:
        await step(world.do, f"{payee} {amount}")

    @idempotent
    async def pay_out() -> None:
        if shape == "one call":
            await pay("ann", current().attempt)
        for payee in ["ann"] * (shape == "a loop"):
            await pay(payee, current().attempt * 1.5)
        if current().attempt == 1:
            raise ConnectionError

    @saga
    async def run() -> None:
        await step(pay_out)

    async with Sandbox(run, pay) as box:
        await run.options(id="x").start()
        await box.advance(60)
        assert "other arguments" in (await box.runtime.status("x")).stuck_on
    assert len(world.left) == 1


async def test_an_undos_child_outlasts_its_deadline_once_it_cannot_be_replaced(world):
    @saga(deadline=1)
    async def refund() -> None:
        await step(world.do, "repay").retry(Retry(first=5, cap=5))
        await step(world.do, "book")

    @saga
    async def order() -> None:
        await step(world.do, "charge").undo(refund)
        raise Refused("no")

    world.fail("repay", ConnectionError(), times=1)
    assert (await status_after([order, refund])).state == "failed"
    assert world.left == ["book", "charge", "repay"]


@pytest.mark.parametrize("way", ["one id", "an id each", "once is enough"])
async def test_an_undo_that_only_joins_another_undos_child_is_stuck(world, way):
    @saga
    async def refund() -> None:
        await step(world.do, "repay")

    async def undo(line: int) -> None:
        if way == "once is enough":
            allow_skip()
        await refund.options(id=f"refund-{line}" if way == "an id each" else "refund")()

    @saga
    async def order() -> None:
        for line in (1, 2):
            await step(world.do, "charge").undo(undo, line)
        raise Refused("no")

    status = await status_after([order, refund])
    assert "did nothing for it" in status.stuck_on if way == "one id" else status.state == "failed"
    assert world.left.count("repay") == 1 + (way == "an id each")
