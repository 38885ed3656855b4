"""More work than a node or a service can take. All of it is in virtual time, and is counted."""

import asyncio
import logging
import random
from collections import Counter
from contextlib import asynccontextmanager, suppress
from itertools import cycle

import pytest

from saga import (
    DefinitionError,
    Rate,
    Refused,
    Retry,
    Runtime,
    Timeout,
    idempotent,
    lock,
    receive,
    saga,
    sleep,
    step,
    together,
)
from saga.dsl.declare import offer, withdraw
from saga.journal.stores.memory import MemoryStore
from saga.runtime import eviction
from saga.testing.cluster import Cluster


@asynccontextmanager
async def opened(*sagas, **settings):
    cluster = Cluster(sagas, [], **settings)
    await cluster.boot()
    offer(cluster)
    try:
        yield cluster
    finally:
        withdraw(cluster)
        await cluster.close(crash=True)


def in_virtual_time(*sagas, **settings):
    """Decorates a function of the runtime, which may wait as long as it likes."""

    async def run(scene):
        async with opened(*sagas, **settings) as cluster:
            return await cluster.clock.finish(scene(cluster.runtime))

    return run


def limited_service(cap, steps, *, within=None, before=None, seconds=lambda: 0.2, deadline=3):
    """Give a saga of which 5 can commit in a second, any child of it, and what each has called.

    The service may be used `within` a child, and after a free step that takes `before` seconds.
    """
    calls = Counter()

    @idempotent(
        limit=steps if cap == "function" else None,
        rate=Rate(5 * steps, per=1) if cap == "rate" else None,
    )
    async def call(number: int) -> None:
        calls[number] += 1
        await asyncio.sleep(seconds())

    @idempotent
    async def reserve(number: int) -> None:
        calls[number] += 1
        await asyncio.sleep(before)

    @idempotent
    async def undo() -> None: ...

    async def use(number: int) -> None:
        if cap == "lock":
            await lock("service", limit=steps)
        for _ in range(steps):
            await step(call, number).undo(undo)

    @saga(limit=steps if cap == "saga" else None)
    async def child(number: int) -> None:
        await use(number)

    @idempotent
    async def await_child(number: int) -> None:
        await child(number)

    @saga(deadline=deadline, limit=steps if cap == "saga" and not within else None)
    async def order(number: int) -> None:
        if before is not None:
            await step(reserve, number).undo(undo)
        if within:
            await step(child if within == "a step" else await_child, number).undo(undo)
        else:
            await use(number)

    return (order, child), calls


async def arrive(sagas, times):
    async def commits(number, at):
        await asyncio.sleep(at)
        with suppress(Timeout):
            await sagas[0](number)
            return True
        return False

    async def scene(_):
        return await asyncio.gather(*(commits(*each) for each in enumerate(times)))

    return await in_virtual_time(*sagas)(scene)


CAPS = ["function", "saga", "rate", "lock"]


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


async def check_overload(service, overload, seconds, *, settles_in=0):
    """At least 80% of capacity commits, and nine in ten of the rest have had no effect."""
    (sagas, calls), a_second = service, 5 * overload
    committed = await arrive(sagas, [n / a_second for n in range(int(seconds * a_second))])
    assert sum(committed[len(committed) // 2 :]) >= 0.8 * 5 * seconds / 2
    late = [n for n in range(int(settles_in * a_second), len(committed)) if not committed[n]]
    assert late
    assert sum(number in calls for number in late) <= len(late) / 10


@pytest.mark.parametrize("cap", CAPS)
@pytest.mark.parametrize(("overload", "steps"), [(1.2, 2), (2, 1), slow(3, 4), slow(10, 2)])
async def test_an_overloaded_service_commits_what_it_can_and_spares_the_rest(cap, overload, steps):
    await check_overload(limited_service(cap, steps), overload, 30 if overload < 2 else 12)


@pytest.mark.parametrize("cap", CAPS)
@pytest.mark.parametrize("within", ["a step", slow("a step's code")])
async def test_a_child_is_passed_over_when_it_is_too_late_for_its_parent(cap, within):
    await check_overload(limited_service(cap, 2, within=within), 2, 12)


@pytest.mark.parametrize(
    ("cap", "within"), [("function", None), ("rate", None), ("lock", None), ("saga", "a step")]
)
async def test_sagas_that_would_be_late_at_a_later_step_do_not_take_their_first(cap, within):
    await check_overload(limited_service(cap, 2, within=within, before=0.1), 3, 14, settles_in=4)


def slow_down(monkeypatch, method, pauses):
    real, pauses = getattr(MemoryStore, method), cycle(pauses)

    async def slowly(*args, **kwargs):
        await asyncio.sleep(next(pauses))
        return await real(*args, **kwargs)

    monkeypatch.setattr(MemoryStore, method, slowly)


async def test_a_turn_that_runs_out_during_a_slow_write_is_not_lost_to_its_rate(monkeypatch):
    @idempotent(rate=Rate(1, per=60))
    async def call() -> None: ...

    @saga(deadline=30)
    async def once() -> None:
        await step(call)

    slow_down(monkeypatch, "append", [2] * 4 + [0] * 100)
    await in_virtual_time(once)(lambda _: once())


@pytest.mark.parametrize(("cap", "within"), [("lock", None), ("saga", "a step")])
async def test_a_slow_handover_does_not_make_every_saga_late(cap, within, monkeypatch):
    for method in "append", "due", "next_due", "read_durably", "rows":
        slow_down(monkeypatch, method, [0.02 if within else 0.04])
    sagas, _ = limited_service(cap, 1, within=within)
    committed = await arrive(sagas, [n / 10 for n in range(120)])
    assert sum(committed[50:100]) >= 6  # Each handover takes longer than the saga's work.


@pytest.mark.slow
async def test_a_place_is_filled_while_late_sagas_are_still_being_put_off(monkeypatch):
    slow_down(monkeypatch, "append", [0.004, 0.001, 0.015, 0.005, 0.002])
    for method in "due", "next_due", "read_durably", "rows":
        slow_down(monkeypatch, method, [0.002])
    chance = random.Random(0)

    @idempotent
    async def call() -> None:
        await asyncio.sleep(chance.uniform(0.1, 0.3))

    @saga(deadline=1, limit=10)
    async def order(number: int) -> None:
        await step(call)

    committed = await arrive([order], [n / 300 for n in range(1800)])
    assert sum(committed[300:1500]) >= 0.83 * 50 * 4


async def test_a_hot_key_keeps_no_saga_from_beginning_that_wants_another():
    @idempotent
    async def work() -> None:
        await asyncio.sleep(0.2)

    @saga(deadline=3)
    async def order(number: int) -> None:
        await step(work).undo(work)
        await lock("hot" if number % 20 else str(number))
        await step(work).undo(work)

    assert all((await arrive([order], [n / 15 for n in range(150)]))[::20])


@pytest.mark.parametrize("cap", CAPS)
async def test_a_burst_commits_as_many_as_its_deadline_allows(cap):
    sagas, _ = limited_service(cap, 2)
    assert sum(await arrive(sagas, [0] * 100)) >= 0.7 * 5 * 3


@pytest.mark.parametrize("cap", CAPS)
@pytest.mark.parametrize("before", [None, 0.1])
async def test_no_saga_is_passed_over_while_all_can_be_served(cap, before):
    sagas, _ = limited_service(cap, 2, before=before)
    assert all(await arrive(sagas, [burst * 3 for burst in range(5) for _ in range(10)]))


@pytest.mark.parametrize("cap", CAPS)
async def test_a_saga_with_no_deadline_keeps_its_turn_among_those_that_have_one(cap):
    (order, _), calls = limited_service(cap, 2)

    async def scene(_):
        for number in range(200):
            await (order.options(deadline=float("inf")) if number == 100 else order).start(number)
            await asyncio.sleep(0.05)
        assert calls[100]

    await in_virtual_time(order)(scene)


@pytest.mark.parametrize("waits_for", ["a place", "a place, in a step", "its next attempt"])
async def test_sagas_that_only_wait_for_a_function_leave_the_node_to_others(waits_for):
    @idempotent(limit=2, retry=Retry(100, first=60))
    async def slow() -> None:
        if "a place" in waits_for:
            await asyncio.sleep(60)
        raise OSError

    @idempotent
    async def quick() -> None:
        await asyncio.sleep(0.1)

    @idempotent
    async def wrapper() -> None:
        await slow()

    @saga
    async def newsletter() -> None:
        await step(wrapper if "in a step" in waits_for else slow)

    @saga(deadline=1)
    async def checkout() -> None:
        await step(quick)

    async def scene(runtime):
        await asyncio.gather(*(newsletter.start() for _ in range(200)))
        await asyncio.gather(*(checkout() for _ in range(20)))
        assert len(runtime.node.driver.stays) <= 40

    await in_virtual_time(newsletter, checkout, limit=20)(scene)


async def test_sagas_that_come_back_from_a_queue_keep_to_the_node_s_limit():
    at_work = Counter()

    @idempotent
    async def work() -> None:
        at_work["now"] += 1
        at_work["most"] = max(at_work["most"], at_work["now"])
        await asyncio.sleep(1)
        at_work["now"] -= 1

    @idempotent(limit=1)
    async def scarce() -> None:
        await work()

    @saga
    async def queues() -> None:
        await step(scarce)
        await step(work).undo(work)

    @idempotent
    async def needs_it_later() -> None:
        await asyncio.sleep(1.5)
        await queues()

    @saga
    async def parent() -> None:
        await step(needs_it_later)

    async def scene(_):
        await asyncio.gather(*(run() for _ in range(5) for run in (queues, queues, parent)))

    await in_virtual_time(queues, parent, limit=2)(scene)
    assert at_work["most"] == 2


class Bank:
    """Its refunds fail while it is down, and always for the accounts that are closed."""

    def __init__(self):
        self.is_down, self.closed = True, set()
        self.attempts = self.in_flight = self.peak = 0
        self.refunded = set()

    @idempotent
    async def charge(self) -> None: ...

    @idempotent(retry=Retry(1, first=5, cap=5))
    async def refund(self, account: int) -> None:
        self.attempts += 1
        self.in_flight += 1
        self.peak = max(self.peak, self.in_flight)
        await asyncio.sleep(0.1)
        self.in_flight -= 1
        if self.is_down or account in self.closed:
            raise OSError
        self.refunded.add(account)

    @saga
    async def pay(self, account: int) -> None:
        await step(self.charge).undo(self.refund, account)
        raise Refused

    async def get_stuck(self, count):
        for account in range(count):
            await self.pay.options(id=str(account)).start(account)
        await asyncio.sleep(2)
        self.attempts = self.peak = 0


async def test_a_dead_service_gets_a_trickle_and_then_no_flood(caplog):
    bank = Bank()

    async def scene(runtime):
        await bank.get_stuck(400)
        await asyncio.sleep(30)
        assert 30 <= bank.attempts <= 30 * 2.5
        assert len(runtime.node.driver.stays) <= 5
        bank.is_down = False
        await asyncio.sleep(7)

    with caplog.at_level(logging.WARNING, "saga"):
        await in_virtual_time(bank.pay)(scene)
    assert len(bank.refunded) == 400
    assert bank.peak <= 64 + 8
    assert len(caplog.messages) == 11
    assert caplog.messages[-1].startswith("390 more sagas of")


async def test_sagas_that_are_stuck_for_their_own_reasons_do_not_hide_a_recovery():
    bank = Bank()
    bank.closed = {*range(20)}

    async def scene(_):
        await bank.get_stuck(100)
        bank.is_down = False
        await asyncio.sleep(30)

    await in_virtual_time(bank.pay)(scene)
    assert bank.refunded == {*range(20, 100)}


async def test_a_restart_reads_few_stuck_sagas_and_still_finishes_all():
    bank = Bank()
    async with opened(bank.pay) as cluster:
        await cluster.clock.finish(bank.get_stuck(200))
        await cluster.stop(crash=True)
        await cluster.clock.finish(asyncio.sleep(5))
        await cluster.boot()
        await cluster.clock.finish(asyncio.sleep(1))
        assert 64 <= bank.attempts <= 90
        bank.is_down = False
        await cluster.clock.finish(asyncio.sleep(7))
    assert len(bank.refunded) == 200


async def test_the_log_of_a_saga_that_is_stuck_for_long_stays_small():
    bank = Bank()

    async def scene(runtime):
        await bank.get_stuck(10)
        await asyncio.sleep(600)
        return await runtime.store.rows([str(account) for account in range(10)])

    rows = await in_virtual_time(bank.pay, limit=1)(scene)
    assert max(row.length for row in rows) < 80  # where each has had time for 150 attempts


async def test_a_person_s_answer_reaches_a_saga_that_rests_behind_others():
    @idempotent(retry=Retry(1, first=600, cap=600))
    async def book(number: int) -> None:
        raise OSError

    @saga
    async def trip(number: int) -> None:
        await step(book, number).settle()

    async def scene(runtime):
        handles = [await trip.start(number) for number in range(20)]
        await asyncio.sleep(1)
        await runtime.resolve(handles[-1].id, result=None)
        await handles[-1].result(timeout=1)

    await in_virtual_time(trip)(scene)


@pytest.mark.parametrize("wait", [lambda: sleep(300), lambda: receive("next")])
async def test_a_loop_of_waits_is_not_replayed_at_every_turn(wait):
    turns = []

    @saga
    async def poller() -> None:
        for turn in range(200):
            turns.append(turn)
            await wait()

    async def scene(runtime):
        handle = await poller.start()
        while len(set(turns)) < 200:
            await runtime.signal(handle.id, "next")
            await asyncio.sleep(300)

    await in_virtual_time(poller)(scene)
    assert len(turns) < 200 * 5


async def test_the_cache_of_loops_is_bounded_and_drops_those_that_have_gone_quiet(monkeypatch):
    monkeypatch.setattr(eviction, "CACHE_BYTES", 3 * eviction.LEAST_BYTES)

    @saga
    async def poller() -> None:
        for _ in range(10):
            await sleep(10)
        await receive("never")

    async def scene(runtime):
        stays = runtime.node.driver.stays
        first = {(await poller.start()).id for _ in range(5)}
        await asyncio.sleep(2 * 3600)
        assert len(stays) == 3
        later = await poller.start()
        await asyncio.sleep(3600)
        assert len(first & stays.keys()) == 2
        assert later.id in stays

    await in_virtual_time(poller)(scene)


async def test_a_round_of_claims_asks_as_much_with_many_limited_kinds_as_with_few():
    def kind(number):
        @saga(name=f"kind-{number}", limit=2)
        async def nap() -> None:
            await sleep(5)

        return nap

    async def questions(kinds):
        sagas, asked = [kind(number) for number in range(kinds)], []

        async def scene(runtime):
            store = runtime.node.journal.store
            store.due = lambda *a, due=store.due, **k: asked.append(a) or due(*a, **k)
            await asyncio.gather(*(sagas[0]() for _ in range(6)))

        await in_virtual_time(*sagas)(scene)
        return len(asked)

    assert 0 < await questions(100) < 1.2 * await questions(2)


async def test_signals_from_another_process_read_only_what_is_new(shared_url, world):
    @saga
    async def listener() -> None:
        for _ in range(40):
            await step(world.do, await receive("next", str))

    def count_reads(store):
        async def read(*args, read=store.read_durably):
            found = await read(*args)
            lines.append(sum(map(len, found.values())))
            return found

        store.read_durably = read

    lines, names = [], [str(number) for number in range(40)]
    async with Runtime(shared_url, [listener]) as worker:
        handle = await listener.start()
        async with Runtime(shared_url, runs_sagas=False) as sender:
            for name in names:
                if name == "30":
                    count_reads(sender.store)
                await sender.signal(handle.id, "next", name)
                await world.reached[name].wait()
        await worker.handle(handle.id).result()
    assert world.calls == names
    assert 0 < max(lines) < 20  # of some 200


@pytest.mark.parametrize(
    "cap", ["function", "saga", "runtime", "function, saga", "function, runtime"]
)
@pytest.mark.parametrize("depth", [0, 1])
async def test_steps_whose_children_wait_for_a_lock_leave_room_for_its_holder(world, cap, depth):
    @idempotent
    async def descend(name: str, depth: int) -> None:
        await adjust(name, depth)

    @saga
    async def adjust(name: str, depth: int) -> None:
        if depth:
            await step(descend, name, depth - 1)
        else:
            await lock("stock")
            await step(world.do, name)

    @idempotent(limit=1 if "function" in cap else None)
    async def book(name: str) -> None:
        await adjust(name, depth)

    @saga(limit=1 if "saga" in cap else None)
    async def order(name: str) -> None:
        if name == "holder":
            await lock("stock")
            await sleep(60)
        await step(book, name)

    async def scene(_):
        handles = [await order.start("holder")]
        await asyncio.sleep(1)
        handles += [await order.start(name) for name in "abc"]
        for handle in handles:
            await handle.result(timeout=120)

    await in_virtual_time(order, adjust, limit=1 if "runtime" in cap else 100)(scene)
    assert world.calls[0] == "holder" and world.left == ["a", "b", "c", "holder"]


async def test_undos_that_are_stuck_leave_turns_of_their_rate_to_others():
    rate = Rate(1, per=1, key="bank")

    @idempotent(rate=rate)
    async def charge() -> None: ...

    @idempotent(rate=rate, retry=Retry(1, first=2, cap=2))
    async def refund() -> None:
        raise OSError

    @saga
    async def pay(fails: bool) -> None:
        await step(charge).undo(refund)
        if fails:
            raise Refused

    async def scene(_):
        await asyncio.gather(*(pay.start(True) for _ in range(10)))
        await asyncio.sleep(60)
        await pay.options(deadline=20)(False)

    await in_virtual_time(pay)(scene)


async def test_paused_sagas_give_back_their_turns_of_a_rate():
    @idempotent(rate=Rate(1, per=10))
    async def call() -> None: ...

    @saga
    async def once() -> None:
        await step(call)

    async def scene(runtime):
        handles = [await once.start() for _ in range(20)]
        await asyncio.sleep(3)
        await runtime.pause_all()
        await asyncio.sleep(1)
        await once.options(deadline=30)()
        await runtime.resume_all()
        for handle in handles:
            await handle.result(timeout=300)

    await in_virtual_time(once)(scene)


async def test_a_place_that_was_lent_while_the_node_was_full_is_not_used_twice(world):
    @idempotent(limit=1)
    async def scarce(name: str, seconds: float) -> None:
        world.in_flight += 1
        world.peak = max(world.peak, world.in_flight)
        await asyncio.sleep(seconds)
        world.in_flight -= 1

    @saga
    async def use(name: str, seconds: float) -> None:
        await step(scarce, name, seconds)

    @idempotent
    async def work(seconds: float, has_child: bool) -> None:
        await asyncio.sleep(seconds)
        if has_child:
            await use("child", 5)

    @saga
    async def busy(seconds: float, has_child: bool) -> None:
        await step(work, seconds, has_child)

    @saga
    async def first_user() -> None:
        await step(scarce, "first", 1)
        await step(work, 2, False)

    async def scene(_):
        handles = [await first_user.start(), await use.start("second", 1)]
        handles.append(await busy.start(2, True))
        for handle in handles:
            await handle.result()

    await in_virtual_time(use, busy, first_user, limit=2)(scene)
    assert world.peak == 1


async def test_no_stuck_saga_is_retried_before_its_time_because_of_others_or_of_a_typo():
    calls = Counter()

    @idempotent(retry=Retry(1, first=600, cap=600))
    async def charge(number: int) -> int:
        calls[number] += 1
        if calls[number] == 1:
            raise OSError
        return number

    @saga
    async def pay(number: int) -> None:
        await step(charge, number).settle()

    async def scene(runtime):
        handles = [await pay.start(number) for number in range(20)]
        await asyncio.sleep(1)
        calls_before = calls.total()
        with pytest.raises(DefinitionError, match="does not fit"):
            await runtime.resolve(handles[-1].id, result="typo")
        await runtime.pause(handles[0].id)
        await runtime.retry(handles[1].id)
        await asyncio.sleep(200)
        assert calls.total() == calls_before + 1
        await asyncio.sleep(401)
        assert calls.total() == calls_before + 19

    await in_virtual_time(pay)(scene)


async def test_a_bulk_retry_of_sagas_that_are_overdue_is_spread_out():
    bank = Bank()

    async def scene(runtime):
        await bank.get_stuck(100)
        await asyncio.sleep(6)
        bank.attempts = 0
        await runtime.retry_all(per_second=5)
        await asyncio.sleep(2)

    await in_virtual_time(bank.pay)(scene)
    assert 10 <= bank.attempts <= 30


@pytest.mark.parametrize("other", ["sleeps", "is stuck too"])
async def test_a_stuck_call_keeps_its_backoff_when_another_branch_wakes_its_saga(other):
    calls = Counter()

    @idempotent(retry=Retry(1, first=600, cap=600))
    async def charge(number: int) -> None:
        calls[number] += 1
        raise OSError

    @idempotent(retry=Retry(1, first=20, cap=20))
    async def notify() -> None:
        raise OSError

    async def beside() -> None:
        await (sleep(30) if other == "sleeps" else step(notify).settle())

    @saga
    async def pay(number: int) -> None:
        await together(step(charge, number).settle(), beside())

    async def scene(_):
        for number in range(12):
            await pay.start(number)
        await asyncio.sleep(200)
        assert calls.total() == 12
        await asyncio.sleep(700)
        assert min(calls.values()) > 1

    await in_virtual_time(pay)(scene)
