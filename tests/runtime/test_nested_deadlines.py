"""A nested saga that passes its own deadline is undone, and its parent gets TimeoutError."""

import asyncio
import math

import pytest

from saga import Refused, idempotent, receive, saga, sleep, step, together
from saga.testing import Sandbox
from tests.runtime.test_overload import in_virtual_time


@pytest.fixture
def slowly(world):
    @idempotent
    async def slowly(name: str) -> None:
        try:
            await world.do(name)
        finally:
            await asyncio.sleep(150)  # before its reply comes

    return slowly


@pytest.fixture
def parent_of(do):
    def parent_of(nested):
        @saga
        async def parent() -> str:
            await do("before")
            try:
                await nested()
            except TimeoutError:
                await do("instead")
                await sleep(5000)  # so that it is replayed
                return "late"
            await sleep(5000)
            return "in time"

        return parent

    return parent_of


@pytest.fixture
def reserve(do):
    @saga(deadline=900)
    async def reserve() -> None:
        await do("hold")
        await receive("paid")

    return reserve


async def test_it_runs_from_the_start_through_a_restart_and_moves_no_key(world, parent_of, reserve):
    parent = parent_of(reserve)
    async with Sandbox(parent) as box:
        handle = await parent.options(id="x").start()
        await box.advance(600)
        await box.restart()
        await box.advance(290)
        assert world.left == ["before", "hold"]
        await box.advance(20)
        assert world.left == ["before", "instead"]
        assert await handle.result() == "late"
    assert [key for key, _ in world.keys] == ["x#0", "x#1.0", "x#1.0.undo", "x#2"]


async def test_it_means_nothing_once_the_nested_saga_has_ended(world, parent_of, reserve):
    parent = parent_of(reserve)
    async with Sandbox(parent) as box:
        handle = await parent.start()
        await box.advance(899)
        await box.runtime.signal(handle.id, "paid", True)
        assert await handle.result() == "in time"
    assert world.left == ["before", "hold"]


@pytest.mark.parametrize(("deadline", "outcome"), [(0, "late"), (5, "late"), (math.inf, "in time")])
async def test_an_option_replaces_it(parent_of, deadline, outcome):
    @saga(deadline=50 if outcome == "late" else 5)
    async def nap() -> None:
        await sleep(10)

    parent = parent_of(nap.options(deadline=deadline))
    async with Sandbox(parent):
        assert await parent() == outcome


async def test_steps_in_flight_are_given_up_in_every_branch(world, parent_of, do, slowly):
    @saga(deadline=10)
    async def both() -> None:
        await together(do("a"), step(slowly, "b").undo(world.undo, "b"))

    parent = parent_of(both)
    async with Sandbox(parent) as box:
        handle = await parent.start()
        await box.advance(45)
        assert (world.undone, world.left) == (["b", "a"], ["before", "instead"])
        assert await handle.result() == "late"


async def test_a_settled_last_step_is_waited_for_and_then_undone(world, parent_of, slowly):
    @saga(deadline=10)
    async def slow() -> None:
        await step(slowly, "a").settle().undo(world.undo, "a")

    parent = parent_of(slow)
    async with Sandbox(parent) as box:
        handle = await parent.start()
        await box.advance(100)
        await box.restart()
        await box.advance(100)
        assert world.calls == ["before", "a", "a"]
        assert await handle.result() == "late"
    assert world.left == ["before", "instead"]


@pytest.mark.parametrize("refused", [False, True])
async def test_it_gives_way_to_a_pivot_unless_that_is_refused(
    world, parent_of, do, slowly, refused
):
    @saga(deadline=10)
    async def pay() -> None:
        await do("a")
        try:
            await step(slowly, "pivot").pivot()
        except Refused:
            await do("fallback")
        await sleep(100)

    if refused:
        world.fail("pivot", Refused())
    parent = parent_of(pay)
    async with Sandbox(parent):
        assert await parent() == ("late" if refused else "in time")
    assert world.left == (["before", "instead"] if refused else ["a", "before", "pivot"])
    assert "fallback" not in world.calls


async def test_it_holds_after_the_parents_pivot(world, parent_of, reserve):
    inner = parent_of(reserve)

    @saga
    async def run() -> str:
        await step(world.do, "pivot").pivot()
        return await inner()

    async with Sandbox(run):
        assert await run() == "late"
    assert world.left == ["before", "instead", "pivot"]


async def test_in_a_branch_it_fails_the_others(world, reserve, do):
    @saga
    async def run() -> None:
        await together(reserve(), reserve.options(deadline=10**6)(), do("a"))

    async with Sandbox(run):
        with pytest.raises(TimeoutError, match="reserve passed its deadline"):
            await run()
    assert world.left == []


@pytest.mark.parametrize(("was", "now"), [(900, None), (None, 900)])
async def test_a_deploy_may_add_or_remove_one_that_has_not_passed(parent_of, was, now):
    @saga
    async def nap() -> None:
        await sleep(100)

    deadlines = [was]
    parent = parent_of(lambda: nap.options(deadline=deadlines[-1])())
    async with Sandbox(parent) as box:
        handle = await parent.start()
        await box.advance(50)
        deadlines.append(now)
        assert await handle.result() == "in time"


async def test_it_cancels_a_child_that_the_nested_saga_awaits(world, parent_of, do):
    @saga
    async def child() -> None:
        await do("a")
        await receive("never")

    @saga(deadline=100)
    async def nested() -> None:
        await step(child)

    parent = parent_of(nested)
    async with Sandbox(parent, child):
        assert await parent() == "late"
    assert world.left == ["before", "instead"]


@pytest.mark.parametrize("is_nested", [False, True])
async def test_on_a_full_node_it_cancels_a_child_that_still_waits_for_a_place(world, is_nested):
    @saga
    async def child() -> None:
        await sleep(50)
        await step(world.do, "ship").pivot()

    @saga(deadline=100)
    async def timed() -> None:
        await step(child).undo(world.undo, "ship")

    @saga
    async def parent() -> None:
        await timed()

    @idempotent(timeout=1000)
    async def work() -> None:
        await asyncio.sleep(300)

    @saga
    async def hog() -> None:
        await step(work)

    async def scene(runtime):
        handle = await (parent if is_nested else timed).start()
        await asyncio.sleep(40)
        await hog()
        with pytest.raises(TimeoutError):
            await handle.result()

    await in_virtual_time(parent, timed, child, hog, limit=1)(scene)
    assert world.calls == []
