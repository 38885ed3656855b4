import asyncio
import threading
from collections import Counter

import pytest

from saga import DefinitionError, Refused, Retry, Runtime, idempotent, saga, step
from tests.operations.tools import stick
from tests.runtime.test_overload import opened
from tests.support import until


@pytest.mark.parametrize("form", ["def", "async def", "lambda"])
async def test_on_stuck_is_told_once_before_the_runtime_has_closed(world, abc, form):
    told = []

    async def page(status):
        await asyncio.sleep(0.01)
        told.append(status)

    callback = {"def": told.append, "async def": page, "lambda": lambda status: page(status)}[form]
    async with Runtime("memory://", [abc], on_stuck=callback):
        await abc()
        await stick(world, abc)
    [status] = told
    assert (status.id, status.state) == ("x", "stuck")
    assert "bank down" in status.stuck_on


async def test_on_stuck_may_use_the_runtime(world, abc):
    async def give_up(status):
        await runtime.resolve(status.id, note="written off")

    async with Runtime("memory://", [abc], on_stuck=give_up) as runtime:
        await stick(world, abc)
    assert world.left == ["b"]


@pytest.mark.parametrize("fault", [RuntimeError, SystemExit, "hangs"])
async def test_a_failing_or_hanging_on_stuck_holds_up_nothing(world, abc, fault, caplog):
    called, released = threading.Event(), threading.Event()

    def page(status):
        called.set()
        if fault != "hangs":
            raise fault
        released.wait()

    try:
        async with Runtime("memory://", [abc], on_stuck=page, grace=0.05) as runtime:
            await stick(world, abc)
            await until(called.is_set)
            world.mend()
            with pytest.raises(Refused):
                await runtime.handle("x").result()
    finally:
        released.set()
    assert world.left == []
    assert "on_stuck" in caplog.text


def doomed(key_ttl):
    @idempotent(retry=Retry(1, first=1, cap=3000), key_ttl=key_ttl)
    async def charge() -> None:
        raise OSError

    @saga
    async def pay() -> None:
        await step(charge).settle()

    return pay


@pytest.mark.parametrize("key_ttl", [None, 5], ids=["retried", "awaits a person"])
async def test_an_alert_that_a_crash_cut_short_is_delivered_after_it_and_then_no_more(key_ttl):
    pay, told, pager_hangs = doomed(key_ttl), [], True

    async def page(status):
        await asyncio.sleep(50 if pager_hangs else 0)
        told.append(status.id)

    async with opened(pay, on_stuck=page) as cluster:
        ids = [(await cluster.clock.finish(pay.start())).id for _ in range(12)]
        await cluster.clock.finish(asyncio.sleep(10))
        pager_hangs = False
        for pause in 100, 1000:
            cluster.runtime.node.grace = 0
            await cluster.stop(crash=True)
            await cluster.boot()
            await cluster.clock.finish(asyncio.sleep(pause))
            assert sorted(told) == sorted(ids)


async def test_an_alert_that_fails_is_repeated_while_its_saga_is_stuck():
    pay, calls = doomed(None), Counter()

    async def page(status):
        calls[status.id] += 1
        if status.id == "resolved" or calls[status.id] < 4:
            raise ConnectionError

    async with opened(pay, on_stuck=page) as cluster:
        for name in "stuck", "resolved":
            await cluster.clock.finish(pay.options(id=name).start())
        await cluster.clock.finish(asyncio.sleep(2))
        await cluster.clock.finish(cluster.runtime.resolve("resolved", result=None))
        await cluster.clock.finish(asyncio.sleep(1000))
    assert calls == {"stuck": 4, "resolved": 2}


@pytest.mark.parametrize(
    "setting", [{"on_stuck": "page"}, {"on_stuck": lambda: None}, {"keep": "30d"}, {"keep": True}]
)
def test_a_setting_that_could_not_work_is_refused_at_once(setting):
    with pytest.raises(DefinitionError, match=f"{next(iter(setting))}="):
        Runtime("memory://", **setting)


async def test_a_runtime_warns_of_sagas_that_no_live_node_serves(url, abc, waits, caplog):
    async with Runtime(url, [waits]):
        await waits.start()
    async with Runtime(url, [waits]):
        assert caplog.messages == []
    async with Runtime(url, [abc]):
        [warning] = caplog.messages
    assert "No live node serves the saga 'waits'" in warning


async def test_it_warns_once_when_their_last_node_leaves(memory_url, abc, waits, caplog):
    def warnings():
        return [message for message in caplog.messages if "No live node" in message]

    async with Runtime(memory_url, [abc], lease=0.02):  # it looks every few leases
        async with Runtime(memory_url, [waits]):
            await waits.start()
            assert warnings() == []
        await until(warnings)
        await asyncio.sleep(0.3)
    assert len(warnings()) == 1
