import asyncio

from saga import (
    Retry,
    Runtime,
    State,
    idempotent,
    receive,
    saga,
    step,
)
from tests.support import until


async def test_closing_spends_no_attempt_of_a_saga_that_a_step_waits_for(world):
    @saga
    async def child() -> None:
        await step(world.do, "a").undo(world.undo, "a").retry(Retry(attempts=5, first=60))

    @idempotent
    async def call_child() -> None:
        await child()

    @saga
    async def parent() -> None:
        await step(call_child)

    world.fail("a", ConnectionError())
    async with Runtime("memory://", [parent, child], grace=0.5):
        await parent.start()
        await world.reached["a"].wait()
    assert world.calls == ["a"]


async def test_closing_does_not_hammer_the_service_of_a_stuck_child(world):
    @saga
    async def child() -> None:
        await step(world.do, "a").settle().retry(Retry(attempts=1, first=60))

    @idempotent
    async def call_child() -> None:
        await (await child.start()).result()

    @saga
    async def parent() -> None:
        await step(call_child)

    world.fail("a", ConnectionError())
    async with Runtime("memory://", [parent, child], grace=0.5) as runtime:
        await parent.start()
        await until(lambda: runtime.list(State.STUCK))
    assert len(world.calls) == 1


async def test_closing_ends_a_wait_that_outlived_its_step():
    tasks = []

    @saga
    async def child() -> None:
        await receive("never")

    @idempotent
    async def spawn() -> None:
        tasks.append(asyncio.create_task(child()))
        await asyncio.sleep(0)

    @saga
    async def parent() -> None:
        await step(spawn)

    async with Runtime("memory://", [parent, child]):
        await parent()
    done, _ = await asyncio.wait(tasks, timeout=30)
    assert done and tasks[0].exception()
