"""Steps of the wall clock under the file stores. Only this process's `time.time` is changed."""

import asyncio
import time

import pytest

from saga import Runtime, idempotent, saga, sleep, step
from saga.errors import Timeout
from tests.support import until

HOUR = 3600


@pytest.fixture(params=["sqlite", "log"])
def url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def step_clock(monkeypatch):
    real = time.time
    return lambda seconds: monkeypatch.setattr(time, "time", lambda: real() + seconds)


@idempotent
async def pause() -> None:
    await asyncio.sleep(0.2)  # Past a renewal of the short leases below.


@saga(deadline=600)
async def slow() -> str:
    await step(pause)
    await step(pause)
    return "done"


@saga
async def nap() -> str:
    await sleep(0.3)
    return "done"


@saga(deadline=0.3)
async def late() -> None:
    await sleep(HOUR)


async def test_a_saga_called_after_a_step_forward_has_all_its_time(url, step_clock):
    async with Runtime(url, [slow], lease=0.5):
        step_clock(HOUR)
        assert await slow() == "done"


async def test_a_step_back_stalls_no_sleep_and_no_deadline(url, step_clock):
    async with Runtime(url, [nap, late], lease=0.5) as runtime:
        napping, overdue = await nap.start(), await late.start()
        step_clock(-HOUR)
        assert await napping.result(timeout=20) == "done"
        with pytest.raises(Timeout):
            await overdue.result(timeout=20)
        assert not await runtime.list("running")


async def test_nor_does_one_while_no_process_runs(url, step_clock):
    async with Runtime(url, [nap], grace=0):
        await nap.options(id="nap").start()
    step_clock(-HOUR)
    async with Runtime(url, [nap]), asyncio.timeout(20):
        assert await nap.options(id="nap")() == "done"


async def test_a_node_that_opens_after_a_step_back_agrees_with_the_others(sqlite_url, step_clock):
    async with Runtime(sqlite_url, [slow]):
        step_clock(-HOUR)
        async with Runtime(sqlite_url, runs_sagas=False) as web:
            assert await slow.options(runtime=web)() == "done"


async def test_a_step_forward_costs_no_node_its_sagas(sqlite_url, step_clock):
    calls, go_on = [], asyncio.Event()

    @idempotent
    async def ship() -> None:
        calls.append("ship")
        await go_on.wait()

    @saga
    async def order() -> None:
        await step(ship)

    first, second = (Runtime(sqlite_url, [order], grace=0) for _ in range(2))
    async with first, second:
        looks, nodes = [], second.store.nodes

        async def count_looks():
            looks.append(None)
            return await nodes()

        handle = await order.options(runtime=first).start()
        await until(lambda: calls)
        step_clock(HOUR)
        second.store.nodes = count_looks
        await until(lambda: len(looks) > 1 or len(calls) > 1)
        go_on.set()
        await handle.result()
    assert calls == ["ship"]


async def test_a_clock_that_was_years_ahead_is_forgotten_at_a_restart(url, step_clock):
    step_clock(100_000 * HOUR)
    async with Runtime(url):
        step_clock(0)
    async with Runtime(url, [nap], grace=0) as runtime:
        status = await runtime.status((await nap.start()).id)
    assert status.created.timestamp() < time.time() + HOUR
