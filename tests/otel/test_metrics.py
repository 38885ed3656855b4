import asyncio

import pytest

from saga import Cancelled, CompensationFailed, Refused, Runtime, StoreUnavailable, saga
from saga.journal.stores import store_for
from tests.support import until


@saga
async def renamed() -> None:
    pass


def by(points, *names, field):
    return {tuple(p.attributes[name] for name in names): getattr(p, field) for p in points}


async def test_each_end_and_attempt_is_counted_once(telemetry, world, ab, memory_url):
    world.fail("b2", Refused("no"))
    release = world.hold("a3")
    async with telemetry.runtime(memory_url, [ab]):
        for _ in range(2):
            await ab.options(id="joined")("1")
        with pytest.raises(Refused):
            await ab("2")
        handle = await ab.start("3")
        await world.reached["a3"].wait()
        await handle.cancel()
        await asyncio.sleep(0.05)
        release.set()
        with pytest.raises(Cancelled):
            await handle.result()
    ends = {("ab", "done"): 1, ("ab", "failed"): 1, ("ab", "cancelled"): 1}
    assert by(telemetry.points("saga.ended"), "saga.name", "saga.outcome", field="value") == ends
    durations = telemetry.points("saga.duration")
    assert by(durations, "saga.name", "saga.outcome", field="count") == ends
    assert by(durations, "saga.outcome", field="sum")["cancelled",] >= 0.05
    attempts = telemetry.points("saga.attempt.duration")
    assert by(attempts, "saga.call", "saga.outcome", field="count") == {
        ("step", "done"): 4,
        ("step", "refused"): 1,
        ("undo", "done"): 2,
    }


async def test_gauges_follow_the_whole_journal(telemetry, world, ab, shared_url):
    def counts():
        return [telemetry.values(f"saga.{name}") for name in ("unfinished", "stuck", "unserved")]

    world.fail("b", Refused("no"))
    world.fail("undo a", OSError("down"))
    async with (
        Runtime(shared_url, [ab]) as worker,
        telemetry.runtime(shared_url, runs_sagas=False) as web,
    ):
        await until(lambda: counts() == [[0], [0], [0]])
        assert telemetry.values("saga.oldest.age") == [0]
        with pytest.raises(CompensationFailed):
            await ab.options(id="x", runtime=worker)()
        await renamed.options(runtime=web).start()
        await until(lambda: counts() == [[2], [1], [1]])
        [age] = telemetry.values("saga.oldest.age")
        await until(lambda: telemetry.values("saga.oldest.age")[0] > age > 0)
        await web.resolve("x")
        await until(lambda: counts() == [[1], [0], [1]])
    assert counts() == [[], [], []]


async def test_two_journals_in_one_process_each_have_gauges(telemetry, sqlite_url, memory_url):
    async with telemetry.runtime(sqlite_url), telemetry.runtime(memory_url):
        await until(lambda: len(telemetry.points("saga.stuck")) == 2)
        assert (sqlite_url,) in by(telemetry.points("saga.stuck"), "saga.journal", field="value")


async def test_store_that_hangs_holds_up_neither_sagas_nor_the_exporter(telemetry, ab, memory_url):
    store, hanging = store_for(memory_url), asyncio.Event()

    async def hang():
        hanging.set()
        await asyncio.Future()

    async with telemetry.runtime(store, [ab]):
        await until(lambda: telemetry.values("saga.stuck"))
        store.counts = hang
        await hanging.wait()
        assert await asyncio.to_thread(telemetry.values, "saga.stuck") == [0]
        assert await ab() == ["did a", "did b"]


async def test_gauges_are_absent_in_an_outage_and_come_back(telemetry, memory_url):
    store = store_for(memory_url)

    async def fail():
        raise StoreUnavailable("down")

    async with telemetry.runtime(store):
        await until(lambda: telemetry.values("saga.stuck"))
        store.counts = fail
        await until(lambda: not telemetry.values("saga.stuck"))
        del store.counts
        await until(lambda: telemetry.values("saga.stuck"))
