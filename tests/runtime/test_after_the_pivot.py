"""A nested saga or a `together` that begins after the pivot is all or nothing by itself."""

from contextlib import suppress

import pytest

from saga import (
    DefinitionError,
    Refused,
    State,
    current,
    idempotent,
    pipeline,
    saga,
    step,
    together,
)
from saga.testing import Sandbox
from tests.world import state_of


@pytest.fixture
def optional(world, abc, do):
    @saga
    async def optional() -> None:
        await do("before")
        await step(world.do, "pivot").pivot()
        await do("after")
        with suppress(Refused):
            await abc()
        await do("last")

    world.fail("c", Refused())
    return optional


async def test_a_nested_saga_is_undone_though_a_crash_comes_between_its_undos(world, optional):
    world.hold("undo a")
    async with Sandbox(optional) as box:
        handle = await optional.start()
        await world.reached["undo a"].wait()
        world.holds.clear()
        await box.restart()
        await handle.result()
    assert world.undone == ["b", "a", "a"]
    assert world.left == ["after", "before", "last", "pivot"]


async def test_a_stuck_undo_does_not_keep_the_saga_from_committing_later(world, optional):
    world.fail("undo b", OSError())
    async with Sandbox(optional) as box:
        handle = await optional.start()
        await box.advance(1)
        assert await state_of(box.runtime, handle.id) == State.STUCK
        world.mend()
        await box.restart()
        await handle.result()
    assert world.left == ["after", "before", "last", "pivot"]


async def test_branches_are_undone_and_no_result_by_hand_can_build_on_them(world, do):
    @saga
    async def run() -> None:
        await step(world.do, "pivot").pivot()
        await together(do("a"), do("b"))

    world.fail("b", Refused())
    async with Sandbox(run) as box:
        handle = await run.start()
        await box.advance(1)
        assert await state_of(box.runtime, handle.id) == State.STUCK
        with pytest.raises(DefinitionError, match="no undo or step to answer for"):
            await box.runtime.resolve(handle.id, result="by hand")
    assert world.left == ["pivot"]


@pytest.mark.parametrize(
    ("refused", "left"), [("c", ["a", "first", "second"]), ("second", ["first"])]
)
async def test_a_nested_saga_is_undone_back_to_its_own_last_pivot(world, do, refused, left):
    @saga
    async def inner() -> None:
        await step(world.do, "second").pivot()
        await do("b")

    @saga
    async def middle() -> None:
        await do("a")
        await inner()
        await do("c")

    @saga
    async def run() -> None:
        await step(world.do, "first").pivot()
        with suppress(Refused):
            await middle()

    world.fail(refused, Refused())
    async with Sandbox(run):
        await run()
    assert world.left == left


async def test_a_pipeline_undoes_the_sagas_of_a_failed_together_and_no_others(world, do):
    @saga
    async def one(name: str) -> None:
        await do(name)

    @pipeline
    async def run() -> None:
        await one("kept")
        await together(one("a"), one("b"), limit=1)

    world.fail("b", Refused())
    async with Sandbox(run):
        with pytest.raises(Refused):
            await run()
    assert world.left == ["kept"]


async def test_a_saga_in_a_pipeline_is_undone_after_an_earlier_one_has_pivoted(world, abc):
    @saga
    async def first() -> None:
        await step(world.do, "pivot").pivot()

    @pipeline
    async def run() -> None:
        await first()
        with suppress(Refused):
            await abc()

    world.fail("c", Refused())
    async with Sandbox(run):
        await run()
    assert world.left == ["pivot"]


async def test_a_step_that_is_refused_after_an_effect_is_undone(world):
    @idempotent
    async def half_done() -> None:
        await world.do("half")
        current().footprint.had_effect = True
        raise Refused

    @saga
    async def run() -> None:
        await step(world.do, "pivot").pivot()
        with suppress(Refused):
            await step(half_done).undo(world.undo, "half")

    async with Sandbox(run):
        await run()
    assert world.left == ["pivot"]
