"""A function's `limit` holds wherever it is called from, and no place is held in vain."""

import asyncio
import threading
from contextlib import contextmanager
from functools import wraps

import pytest

from saga import Refused, Retry, Runtime, idempotent, saga, step
from tests.runtime.test_overload import in_virtual_time
from tests.support import until


class Gauge:
    def __init__(self):
        self.now = self.peak = self.calls = 0
        self._lock = threading.Lock()

    @contextmanager
    def call(self):
        with self._lock:
            self.now, self.calls = self.now + 1, self.calls + 1
            self.peak = max(self.peak, self.now)
        try:
            yield
        finally:
            with self._lock:
                self.now -= 1

    async def work(self):
        with self.call():
            await asyncio.sleep(1)


def saga_of(fn, name="once"):
    @saga(name=name)
    async def once() -> None:
        await step(fn)

    return once


async def seconds_for(runs, *sagas, **settings):
    async def scene(runtime):
        began = runtime.journal.clock.now()
        async with asyncio.timeout(100):
            await asyncio.gather(*(run() for run in runs))
        return round(runtime.journal.clock.now() - began)

    return await in_virtual_time(*{*runs, *sagas}, **settings)(scene)


@pytest.mark.parametrize("node_limit", [2, 100])
async def test_a_function_s_steps_and_the_calls_of_other_steps_share_its_limit(node_limit):
    gauge = Gauge()

    @idempotent(limit=2)
    async def refund() -> None:
        await gauge.work()

    @idempotent
    async def wrapper() -> None:
        await refund()

    runs = [saga_of(refund, "direct"), saga_of(wrapper)] * 6
    assert await seconds_for(runs, limit=node_limit) == 6
    assert gauge.peak == 2


@pytest.mark.parametrize("by", ["a step's thread", "a thread of its own", "a loop of its own"])
async def test_the_limit_holds_for_calls_from_threads(by):
    gauge, go_on = Gauge(), threading.Event()

    def work(number: int = 0) -> None:
        with gauge.call():
            go_on.wait()

    async def work_async() -> None:
        work()

    refund = idempotent(limit=2)(work_async if by == "a loop of its own" else work)

    def plain() -> None:
        asyncio.run(refund()) if by == "a loop of its own" else refund()

    async def in_a_thread() -> None:
        await asyncio.to_thread(refund)

    once = saga_of(idempotent(in_a_thread if by == "a thread of its own" else plain))
    async with Runtime("memory://", [once]) as runtime:
        handles = [await once.start() for _ in range(4)]
        attempts = [stay.attempts for stay in runtime.node.driver.stays.values()]
        try:
            await until(lambda: gauge.now + sum(x["0"].places_awaited for x in attempts if x) == 4)
        finally:
            go_on.set()
        for handle in handles:
            await handle.result()
    assert (gauge.peak, gauge.calls) == (2, 4)


async def test_a_plain_function_that_is_called_on_the_event_loop_keeps_to_its_limit():
    gauge, go_on = Gauge(), threading.Event()

    @idempotent(limit=1)
    def refund(waits: bool = True) -> None:
        with gauge.call():
            if waits:
                go_on.wait()

    @idempotent(retry=Retry(attempts=10**6, first=0.001, cap=0.001))
    async def wrapper() -> None:
        refund(False)

    direct, wrapped = saga_of(refund, "direct"), saga_of(wrapper)
    async with Runtime("memory://", [direct, wrapped]) as runtime:
        await wrapped()
        first = await direct.start()
        try:
            await until(lambda: gauge.now)
            second = await wrapped.start()

            async def has_tried():
                status = await runtime.status(second.id)
                return status.state == "done" or any(each.error for each in status.steps)

            await until(has_tried)
            assert "async def" in str((await runtime.status(second.id)).steps[0].error)
        finally:
            go_on.set()
        await first.result()
        await second.result()
    assert (gauge.peak, gauge.calls) == (1, 3)


async def test_a_plain_wrapper_of_an_async_function_waits_for_its_place():
    gauge = Gauge()

    @wraps(gauge.work)
    def logged():
        return gauge.work()

    refund = idempotent(limit=1)(logged)

    @idempotent(retry=Retry(attempts=1))
    async def wrapper() -> None:
        await refund()

    assert await seconds_for([saga_of(wrapper)] * 3) == 3


async def test_a_function_that_calls_itself_works_in_its_own_place():
    gauge = Gauge()

    @idempotent(limit=2)
    async def walk(depth: int = 2) -> None:
        await (walk(depth - 1) if depth else gauge.work())

    assert await seconds_for([saga_of(walk)] * 6) == 3
    assert gauge.peak == 2


async def test_functions_that_call_each_other_do_not_deadlock():
    @idempotent(limit=1)
    async def ping(goes_on: bool = True) -> None:
        await asyncio.sleep(0.1)
        if goes_on:
            await pong(False)

    @idempotent(limit=1)
    async def pong(goes_on: bool = True) -> None:
        await asyncio.sleep(0.1)
        if goes_on:
            await ping(False)

    assert await seconds_for([saga_of(ping, "ping"), saga_of(pong, "pong")] * 3) < 20


@pytest.mark.parametrize("circle", [False, True])
async def test_a_child_gets_the_place_that_its_parent_s_code_holds_or_keeps_taken(circle):
    @idempotent(limit=1)
    async def book(has_child: bool = False) -> None:
        await asyncio.sleep(0.1)
        if has_child:
            await child()

    @idempotent(limit=1)
    async def pay() -> None:
        await asyncio.sleep(0.05)
        await book()

    @idempotent
    async def wrapper() -> None:
        await book(True)

    child = saga_of(pay if circle else book, "child")
    assert await seconds_for([saga_of(wrapper), saga_of(pay, "pay")], child) < 5


async def test_a_call_that_is_given_up_in_the_queue_leaves_no_place_taken():
    gauge = Gauge()

    @idempotent(limit=1)
    async def refund() -> None:
        await gauge.work()

    @idempotent(timeout=1.5, retry=Retry(10, first=1, cap=1))
    async def wrapper() -> None:
        await refund()

    assert await seconds_for([saga_of(wrapper)] * 2) < 10
    assert gauge.peak == 1


@pytest.mark.parametrize("trouble", ["stuck", "paused"])
@pytest.mark.parametrize("depth", [0, 1])
async def test_a_call_whose_child_needs_a_person_stands_aside_meanwhile(trouble, depth):
    gauge, refunded, closed = Gauge(), [], {"bad"}

    @idempotent(retry=Retry(1 if trouble == "stuck" else 1000, first=2, cap=2))
    async def pay_back(name: str) -> None:
        if name in closed:
            raise OSError

    @saga
    async def flow(name: str, depth: int) -> None:
        if depth:
            await step(flow, name, 0)
        else:
            await step(pay_back, name).settle()

    @idempotent(limit=1)
    async def refund(name: str) -> None:
        await flow(name, depth)
        await gauge.work()
        refunded.append(name)

    @idempotent
    async def charge() -> None: ...

    @saga
    async def order(name: str) -> None:
        await step(charge).undo(refund, name)
        raise Refused

    async def scene(runtime):
        await order.start("bad")
        await asyncio.sleep(5)
        if trouble == "paused":
            await runtime.pause_all(name="flow")
        for name in "abcdefghij":
            await order.start(name)
        await asyncio.sleep(5)
        assert refunded
        closed.clear()
        await runtime.resume_all()
        await asyncio.sleep(20)

    await in_virtual_time(order, flow)(scene)
    assert (len(refunded), gauge.peak) == (11, 1)
