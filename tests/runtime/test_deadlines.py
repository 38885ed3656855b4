import asyncio
import random

import pytest

from saga import Cancelled, Pending, Refused, Retry, Runtime, State, Timeout, saga, sleep, step
from saga.testing import Sandbox
from tests.support import until
from tests.world import World, crashing, state_of


async def test_timeout_comes_at_once_and_the_undos_follow_the_step_in_flight(url, world, abc):
    finish = world.hold("a")
    async with Runtime(url, [abc]) as runtime:
        with pytest.raises(Timeout) as caught:
            await abc.options(id="x", deadline=0.3)()
        assert caught.value.saga_id == "x"
        assert await state_of(runtime, "x") == State.COMPENSATING
        assert world.undone == []
        finish.set()
        with pytest.raises(Timeout):
            await runtime.handle("x").result()
        assert await state_of(runtime, "x") == State.CANCELLED
    assert (world.calls, world.left) == (["a", "undo a"], [])


async def test_a_step_that_outlasts_its_grace_is_cancelled_and_undone(world, abc):
    world.hold("b")
    async with Runtime("memory://", [abc], step_grace=0.01):
        handle = await abc.start()
        await world.reached["b"].wait()
        assert await handle.cancel()
        assert not await handle.cancel()
        with pytest.raises(Cancelled):
            await handle.result()
    assert (world.undone, world.left) == (["b", "a"], [])


async def test_a_script_that_exits_on_a_timeout_has_run_the_undos(url, world, abc):
    world.hold("a")
    async with Runtime(url, [abc], grace=2):
        with pytest.raises(Timeout):
            await abc.options(deadline=0.3)()
    assert (world.undone, world.left) == (["a"], [])


async def test_a_script_that_exits_on_a_sleeping_sagas_timeout_has_run_the_undos(url, world):
    @saga(deadline=0.3)
    async def nap() -> None:
        await step(world.do, "a").undo(world.undo, "a")
        await sleep(3600)

    async with Runtime(url, [nap]):
        with pytest.raises(Timeout):
            await nap()
    assert (world.undone, world.left) == (["a"], [])


async def test_cancelling_the_caller_twice_completes_every_undo(url, world, abc):
    third, second_undo = world.hold("c"), world.hold("undo b")
    async with Runtime(url, [abc]) as runtime:
        caller = asyncio.create_task(abc.options(id="x")())
        await world.reached["c"].wait()
        caller.cancel()
        await asyncio.wait([caller])
        third.set()
        await world.reached["undo b"].wait()
        caller.cancel()
        second_undo.set()
        with pytest.raises(Cancelled):
            await runtime.handle("x").result()
    assert (world.undone, world.left) == (["c", "b", "a"], [])


async def test_a_joiner_that_is_cancelled_or_late_only_stops_waiting(world, abc):
    finish = world.hold("b")
    async with Runtime("memory://", [abc]):
        handle = await abc.options(id="x").start()
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(abc.options(id="x")(), 0.02)
        with pytest.raises(Pending):
            await abc.options(id="x", deadline=0.01)()
        with pytest.raises(Pending):
            await handle.result(timeout=0.01)
        finish.set()
        await handle.result()
    assert world.left == ["a", "b", "c"]


async def test_marker_and_commit_exclude_each_other(url):
    worlds = [World() for _ in range(400)]
    chance = random.Random(1)

    @saga
    async def race(number: int) -> None:
        for name in "ab":
            await step(worlds[number].do, name).undo(worlds[number].undo, name)

    async def caller(numbers):
        """Closes in on the deadline at which either may win."""
        deadline, committed = 0.005, {}
        for number in numbers:
            try:
                await race.options(deadline=deadline)(number)
                committed[number] = True
            except Timeout:
                committed[number] = False
            deadline *= chance.uniform(0.5, 1) if committed[number] else chance.uniform(1, 2)
        return committed

    async with Runtime(url, [race]):
        parts = await asyncio.gather(*(caller(range(n, 400, 8)) for n in range(8)))
    committed = {number: won for part in parts for number, won in part.items()}
    assert set(committed.values()) == {True, False}
    for number, world in enumerate(worlds):
        assert world.left == (["a", "b"] if committed[number] else [])


async def test_the_next_process_enforces_the_deadline(url, world, abc):
    world.hold("b")
    async with crashing(url, [abc]):
        await abc.options(id="x", deadline=0.5).start()
        await world.reached["b"].wait()
    await asyncio.sleep(0.5)
    async with Runtime(url, [abc]) as runtime:
        with pytest.raises(Timeout):
            await runtime.handle("x").result()
    assert (world.calls, world.left) == (["a", "b", "undo b", "undo a"], [])


async def test_the_marker_ends_a_backoff_and_is_not_raised_into_the_body(world):
    world.fail("a", OSError(), after_effect=True)

    @saga(deadline=0.1)
    async def run() -> None:
        try:
            await step(world.do, "a").retry(Retry(first=3600, cap=3600)).undo(world.undo, "a")
        except Exception:
            await step(world.do, "b")

    async with Runtime("memory://", [run]):
        with pytest.raises(Timeout):
            await run()
    assert (world.calls, world.left) == (["a", "undo a"], [])


async def test_no_marker_follows_an_abort(world, abc):
    world.fail("b", Refused())
    finish = world.hold("undo a")
    async with Runtime("memory://", [abc]) as runtime:
        with pytest.raises(Timeout):
            await abc.options(id="x", deadline=0.2)()
        assert not await runtime.cancel("x")
        finish.set()
        with pytest.raises(Refused):
            await runtime.handle("x").result()
        assert await state_of(runtime, "x") == State.FAILED


async def test_a_settled_step_is_seen_through_past_the_deadline(world):
    refunded = []
    world.fail("a", OSError())

    @saga(deadline=0.1)
    async def run() -> None:
        await step(world.do, "a").settle().undo(lambda result: refunded.append(result))

    async with Runtime("memory://", [run], step_grace=0):
        with pytest.raises(Timeout):
            await run()
        world.mend()
        await until(lambda: refunded)
    assert refunded == ["did a"]


@pytest.fixture
def pivoting(world):
    @saga
    async def pivoting() -> str:
        await step(world.do, "a").undo(world.undo, "a")
        await step(world.do, "pivot").pivot()
        return await step(world.do, "after")

    return pivoting


async def test_entering_the_pivot_shuts_the_marker_out(url, world, pivoting):
    finish = world.hold("pivot")
    world.fail("after", OSError(), times=5)
    async with Runtime(url, [pivoting]) as runtime:
        with pytest.raises(Pending):
            await pivoting.options(id="x", deadline=0.5)()
        assert not await runtime.cancel("x")
        finish.set()
        assert await runtime.handle("x").result() == "did after"
    assert world.left == ["a", "after", "pivot"]


async def test_a_refused_pivot_opens_the_way_back(world, pivoting):
    world.fail("pivot", Refused())
    async with Runtime("memory://", [pivoting]):
        with pytest.raises(Refused):
            await pivoting()
    assert (world.undone, world.left) == (["a"], [])


async def test_a_refusal_after_the_pivot_is_stuck_until_a_person_gives_a_result(
    url, world, pivoting
):
    world.fail("after", Refused("no"))
    async with Runtime(url, [pivoting]) as runtime:
        with pytest.raises(Pending, match="pivot"):
            await pivoting.options(id="x")()
        assert await state_of(runtime, "x") == State.STUCK
        await runtime.resolve("x", result="by hand")
        assert await runtime.handle("x").result() == "by hand"
    assert world.calls == ["a", "pivot", "after"]


async def test_the_next_process_finishes_the_undos_after_a_death_just_after_timeout(url, world):
    @saga
    async def run() -> None:
        for name in "ab":
            await step(world.do, name).undo(world.undo, name)

    world.hold("b")
    async with crashing(url, [run]):
        with pytest.raises(Timeout):
            await run.options(id="x", deadline=1)()
    assert (world.undone, world.left) == ([], ["a", "b"])
    async with Runtime(url, [run]) as runtime:
        with pytest.raises(Timeout):
            await runtime.handle("x").result()
    assert (world.calls, world.left) == (["a", "b", "undo b", "undo a"], [])


@pytest.mark.parametrize(
    ("rival", "count"),
    [
        ("cancel", 160),
        pytest.param("cancel", 3000, marks=pytest.mark.slow),
        pytest.param("deadline", 3000, marks=pytest.mark.slow),
    ],
)
async def test_a_race_with_the_commit_gives_a_result_and_no_undo_or_an_error_and_no_effect(
    url, rival, count
):
    worlds, committed = [World() for _ in range(count)], {}
    chance = random.Random(2)

    @saga
    async def race(number: int) -> None:
        for name in "ab":
            await step(worlds[number].do, name).undo(worlds[number].undo, name)

    async def commits(number, delay):
        if rival == "deadline":
            try:
                await race.options(deadline=delay)(number)
            except Timeout:
                return False
            return True
        handle = await race.start(number)
        if delay > 0.001:  # Below that, no timer is quicker than a saga in memory.
            await asyncio.sleep(delay - 0.001)
        won = await handle.cancel()
        [outcome] = await asyncio.gather(handle.result(), return_exceptions=True)
        assert isinstance(outcome, Cancelled) if won else outcome is None
        return not won

    async def caller(numbers):
        """Closes in on the delay at which either may win."""
        delay = 0.002
        for number in numbers:
            committed[number] = await commits(number, delay)
            delay *= chance.uniform(0.3, 1) if committed[number] else chance.uniform(1, 3)

    async with Runtime(url, [race], grace=60):
        await asyncio.gather(*(caller(range(n, count, 8)) for n in range(8)))
    assert set(committed.values()) == {True, False}
    for number, world in enumerate(worlds):
        if committed[number]:
            assert (world.left, world.undone) == (["a", "b"], [])
        else:
            assert world.left == []


async def test_a_finished_sagas_deadline_never_fires(url, world, abc, caplog):
    @saga
    async def outlast() -> None:
        await sleep(1.1)

    async with Runtime(url, [abc, outlast]) as runtime:
        await abc.options(id="x", deadline=1)()
        written = await runtime.journal.store.read(["x"])
        await outlast()
        assert await runtime.journal.store.read(["x"]) == written
        assert await abc.options(id="x")() == ["did a", "did b", "did c"]
    assert (world.calls, caplog.records) == (["a", "b", "c"], [])


@pytest.mark.parametrize(("deadline", "runs"), [(3, 1), (60, 2)])
async def test_a_saga_that_waits_is_not_evicted_just_before_its_deadline(deadline, runs):
    begun = []

    @saga(deadline=deadline)
    async def order() -> None:
        begun.append(True)
        await sleep(1000)

    async with Sandbox(order) as box:
        await order.start()
        await box.advance(100)
    assert len(begun) == runs
