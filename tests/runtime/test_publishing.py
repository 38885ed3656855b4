"""What a saga tells its callers before it ends."""

import asyncio
from dataclasses import dataclass, field
from uuid import UUID, uuid4

import pytest

from saga import (
    DefinitionError,
    NoSuchSaga,
    Pending,
    Refused,
    Runtime,
    SagaEnded,
    idempotent,
    publish,
    receive,
    saga,
    sleep,
    step,
)
from saga.journal.cipher import new_key
from saga.testing import Sandbox, explore
from tests.operations.tools import stored


@dataclass
class Link:
    url: str


@saga
async def pay() -> str:
    await receive("begin")
    await publish("link", Link("first"))
    await receive("again")
    await publish("link", Link("second"))
    return await receive("paid", str)


async def test_a_caller_on_another_node_gets_the_latest_value(shared_url):
    async with Runtime(shared_url, [pay]), Runtime(shared_url, runs_sagas=False) as other:
        handle = await pay.options(runtime=other).start()
        waiting = asyncio.ensure_future(handle.published("link", Link))
        await other.signal(handle.id, "begin")
        assert await waiting == Link("first")
        await other.signal(handle.id, "again")
        await other.signal(handle.id, "paid", "cash")
        *_, last = [status async for status in handle.watch()]
        assert (last.result, last.published) == ("cash", {"link": {"url": "second"}})
        assert await handle.published("link", Link) == Link("second")


async def test_a_published_value_is_encrypted_and_outlives_the_process(durable_url):
    keys = new_key()
    async with Runtime(durable_url, [pay], keys=keys) as runtime:
        handle = await pay.options(id="x").start()
        await runtime.signal("x", "begin")
        await handle.published("link")
    assert b"first" not in b"".join((await stored(durable_url, ["x"]))["x"])
    async with Runtime(durable_url, keys=keys) as runtime:
        assert await runtime.handle("x").published("link", Link) == Link("first")


async def test_a_wait_for_a_value_ends_with_its_timeout_or_the_saga():
    async with Sandbox(pay) as box:
        handle = await pay.start()
        with pytest.raises(Pending):
            await handle.published("link", timeout=60)
        await box.runtime.signal(handle.id, "begin")
        with pytest.raises(DefinitionError, match="cannot be loaded"):
            await handle.published("link", int)
        await box.restart()
        await handle.cancel()
        with pytest.raises(SagaEnded, match="ended as cancelled"):
            await handle.published("receipt")
        assert await handle.published("link") == {"url": "first"}
        with pytest.raises(NoSuchSaga):
            await box.runtime.handle("nobody").published("link")


async def test_a_saga_that_is_cancelled_during_a_step_publishes_nothing_after_it(world):
    @saga
    async def run() -> None:
        await step(world.do, "a").undo(world.undo, "a")
        await publish("booked", True)

    release = world.hold("a")
    async with Sandbox(run):
        handle = await run.start()
        await world.reached["a"].wait()
        await handle.cancel()
        release.set()
        with pytest.raises(SagaEnded):
            await handle.published("booked")


async def test_watching_shows_each_step_and_the_undos_without_repeats(world):
    @idempotent
    async def slow() -> None:
        await asyncio.sleep(5)

    @saga
    async def run() -> None:
        await step(slow).undo(slow)
        await step(slow)
        await sleep(86_400)
        raise Refused

    async with Sandbox(run):
        handle = await run.start()
        seen = [[s.state, *(x.state for x in s.steps)] async for s in handle.watch()]
    assert seen == [
        ["running", "running"],
        ["running", "done", "running"],
        ["running", "done", "done", "running"],
        ["compensating", "undoing", "done", "done"],
        ["failed", "undone", "done", "done"],
    ]


@dataclass
class Ticket:
    id: UUID = field(default_factory=uuid4)


@pytest.mark.parametrize("whole", [True, False])
async def test_a_generated_id_is_published_only_once_a_step_has_recorded_it(whole):
    issued = []

    @idempotent
    async def issue(ticket: Ticket) -> None:
        issued.append(str(ticket.id))

    @saga
    async def run(early: bool) -> None:
        ticket = Ticket()
        if not early:
            await step(issue, ticket)
            await sleep(60)
        await publish("ticket", ticket if whole else f"/tickets/{ticket.id}")

    async with Sandbox(run):
        with pytest.raises(DefinitionError, match="generate anew"):
            await run(True)
        assert issued == []
        handle = await run.start(False)
        assert str(await handle.published("ticket")).count(issued[0]) == 1


async def test_explore_runs_a_saga_that_publishes(world):
    @saga
    async def run() -> None:
        await publish("a", await step(world.do, "a").undo(world.undo, "a"))
        await step(world.do, "b").undo(world.undo, "b")

    assert await explore(
        run, reset=world.effects.clear, observe=lambda: world.left, skip="late step"
    )
