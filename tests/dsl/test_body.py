import asyncio
import logging

import anyio
import httpx
import pytest
import uvloop

from saga import DefinitionError, Runtime, saga, step
from tests.world import World


async def with_timeout(world):
    async with asyncio.timeout(1):
        await step(world.do, "b")


async def with_no_timeout_yet(world):
    async with asyncio.timeout(None):
        await step(world.do, "b")


async def shielded(world):
    with anyio.CancelScope(shield=True):
        await step(world.do, "b")


async def swallowing(world):
    try:
        await asyncio.sleep(1)
    except Exception:
        await step(world.do, "b")


async def over_http(world):
    try:
        await world.client.get(world.address)
    except Exception:
        await step(world.do, "b")


async def undecorated():
    pass


@pytest.mark.parametrize("new_loop", [asyncio.new_event_loop, uvloop.new_event_loop])
@pytest.mark.parametrize(
    ("misuse", "told"),
    [
        (lambda _: asyncio.sleep(1), r"asyncio\.sleep.*`await sleep\(...\)` from saga"),
        (lambda _: asyncio.sleep(0), r"asyncio\.sleep"),
        (lambda _: anyio.sleep(1), "sleep"),
        (lambda w: asyncio.gather(w.idle), r"asyncio\.gather.*together"),
        (lambda w: asyncio.create_task(w.idle), "create_task.*together"),
        (lambda w: w.future, "event loop"),
        (with_timeout, r"\.timeout\(...\)"),
        (with_no_timeout_yet, r"\.timeout\(...\)"),
        (shielded, r"anyio\.CancelScope"),
        (swallowing, r"asyncio\.sleep"),
        (over_http, "httpx.*into a step"),
        (lambda w: w.do("b"), r"straight from the body.*step\(do"),
        (lambda _: step(undecorated), "not @idempotent"),
        (lambda w: step(w.do, "b").undo(w.undo, 1, 2), "undo"),
    ],
)
def test_what_a_replay_could_not_repeat_fails_on_the_spot(new_loop, misuse, told):
    world = World()

    @saga
    async def run() -> None:
        await step(world.do, "a").undo(world.undo, "a")
        await misuse(world)

    async def main():
        world.idle, world.future = undecorated(), asyncio.Future()
        server = await asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.1")
        world.address = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        world.client = httpx.AsyncClient(trust_env=False)
        async with server, world.client, Runtime("memory://", [run]):
            with pytest.raises(DefinitionError, match=rf"run \(test_body\.py:\d+\).*{told}"):
                await run()
        world.idle.close()

    with asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(main())
    assert world.calls == ["a", "undo a"]


async def test_a_body_cannot_cancel_the_task_that_runs_it(world):
    @saga
    async def run() -> None:
        await step(world.do, "a").undo(world.undo, "a")
        asyncio.current_task().cancel()
        await step(world.do, "b")

    async with Runtime("memory://", [run]):
        with pytest.raises((AttributeError, DefinitionError)):
            await asyncio.wait_for(run(), 5)
    assert world.calls == ["a", "undo a"]


async def test_a_body_may_log_through_a_filter_that_looks_at_the_task(caplog):
    def label(record):
        if (task := asyncio.current_task()) is not None:
            record.task = getattr(task, "request_id", None), task.get_coro(), task.cancelling()
        return True

    @saga
    async def run() -> None:
        logging.getLogger("shop").warning("hello")

    caplog.handler.addFilter(label)

    async with Runtime("memory://", [run]):
        await run()
    caplog.handler.removeFilter(label)
    assert caplog.messages == ["hello"]


async def test_a_step_cannot_be_awaited_outside_a_body():
    with pytest.raises(DefinitionError, match="outside the body"):
        await step(World().do, "a")
