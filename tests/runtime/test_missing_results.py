"""An undo that takes its step's result, where the step gives none."""

from typing import Any

import pytest

from saga import Refused, State, Unknown, current, idempotent, saga, step
from saga.testing import Sandbox


@pytest.mark.parametrize("form", ["lambda", "unannotated", "any"])
async def test_a_step_is_not_given_up_if_its_undo_needs_the_result(world, form):
    async def unannotated(result):
        world.calls.append(result)

    async def anything(result: Any) -> None:
        world.calls.append(result)

    undos = {"lambda": lambda got: unannotated(got), "unannotated": unannotated, "any": anything}
    undo = undos[form]

    @saga
    async def run() -> None:
        await step(world.do, "a").undo(undo)
        raise Refused

    world.fail("a", OSError("reply lost"), times=4, after_effect=True)
    async with Sandbox(run):
        with pytest.raises(Refused):
            await (await run.start()).result()
    assert world.calls == ["a"] * 5 + ["did a"]


async def test_an_undo_that_needs_the_result_of_a_refused_step_waits_for_one_that_does_not():
    given = []

    @idempotent
    async def half_done() -> str:
        current().footprint.had_effect = True
        raise Refused

    async def release(result):
        given.append(result)

    @saga
    async def run() -> None:
        await step(half_done).undo(release)

    async with Sandbox(run) as box:
        handle = await run.start()
        await box.advance(60)
        status = await box.runtime.status(handle.id)
        assert (status.state, given) == (State.STUCK, [])
        assert "release needs the result of half_done" in status.stuck_on

        await box.crash()
        release.__annotations__["result"] = str | Unknown
        half_done.__saga_action__.plans = ()  # as in a new process
        await box.restart()
        with pytest.raises(Refused):
            await handle.result()
    assert [unknown.key for unknown in given] == [f"{handle.id}#0"]
