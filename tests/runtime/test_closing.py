import asyncio
import threading

import anyio.from_thread
import pytest

from saga import (
    Retry,
    Runtime,
    State,
    idempotent,
    receive,
    saga,
    step,
)
from saga.machine.machine import Status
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


@pytest.mark.parametrize("in_thread", [False, True])
async def test_closing_does_not_wait_for_steps_whose_saga_waits(url, world, in_thread):
    async def descend(depth: int) -> None:
        await level(depth - 1)

    def descend_in_a_thread(depth: int) -> None:
        anyio.from_thread.run(descend, depth)

    call = idempotent(descend_in_a_thread if in_thread else descend)

    @saga
    async def level(depth: int) -> None:
        if depth:
            await step(call, depth).undo(world.undo, "level")
        else:
            await step(world.do, "a")
            await receive("go")

    async with asyncio.timeout(20), Runtime(url, [level], grace=600):
        await level.options(id="x").start(2)
        await world.reached["a"].wait()
    async with Runtime(url, [level]) as runtime:
        await runtime.signal("x#0/0#0/0", "go")
        await runtime.handle("x").result()
    assert world.calls == ["a"]


async def test_a_close_that_is_cancelled_still_waits_for_a_thread(memory_url):
    finish, calls = threading.Event(), []

    @idempotent
    def slow() -> None:
        calls.append("begun")
        finish.wait()

    @saga
    async def run() -> None:
        await step(slow)

    async def app():
        async with runtime:
            await run.options(id="x").start()
            await until(lambda: calls)

    runtime = Runtime(memory_url, [run], grace=600)
    task = asyncio.create_task(app())
    try:
        await until(lambda: calls and runtime.node.lifecycle.closing)
        machine = runtime.node.driver.stays["x"].machine
        task.cancel()
        await until(lambda: machine.status is Status.LEAVING)
    finally:
        finish.set()
    with pytest.raises(asyncio.CancelledError):
        await task
    async with Runtime(memory_url, [run]) as runtime:
        await runtime.handle("x").result()
    assert calls == ["begun"]
