"""A saga that began in format 1 keeps the rules of 0.1 on scopes and undos, through a replay."""

from contextlib import suppress

import pytest

from saga import Refused, receive, saga, sleep, step
from saga.testing import Sandbox


@pytest.fixture(autouse=True)
def format_1(monkeypatch):
    monkeypatch.setattr("saga.runtime.callers.FORMAT", 1)


async def test_a_lambda_that_takes_the_result_does_not_settle_its_step(world):
    given = []

    @saga
    async def run() -> None:
        await sleep(100)
        await step(world.do, "a").undo(lambda result: given.append(result.key))

    world.fail("a", OSError())
    async with Sandbox(run):
        with pytest.raises(OSError):
            await run.options(id="x")()
    assert given == ["x#1"]


async def test_a_nested_saga_has_no_deadline_and_is_not_undone_after_the_pivot(world):
    @saga(deadline=10)
    async def nested() -> None:
        await step(world.do, "a").undo(world.undo, "a")
        await sleep(100)
        raise Refused

    @saga
    async def run() -> None:
        await step(world.do, "pivot").pivot()
        with suppress(Refused):
            await nested()

    async with Sandbox(run):
        await run()
    assert world.calls == ["pivot", "a"]


async def test_a_stopped_body_takes_no_further_step(world):
    async def wait():
        try:
            await receive("never")
        finally:
            await step(world.do, "cleanup")

    @saga(deadline=10)
    async def run() -> None:
        await wait()

    async with Sandbox(run) as box:
        await run.start()
        await box.advance(100)
    assert world.calls == []
