"""A person's accepted answer stands, and one that does not fit changes nothing."""

import asyncio
from contextlib import suppress

import pytest

from saga import (
    DefinitionError,
    Refused,
    Retry,
    Runtime,
    State,
    current,
    idempotent,
    saga,
    step,
    together,
)
from saga.admin.client import connect
from saga.journal.stores.memory import MemoryStore
from saga.testing import Sandbox
from tests.support import until
from tests.world import state_of

SELDOM = Retry(attempts=1, first=3600, cap=3600)


class Deaf(MemoryStore):
    """Its node learns of others' records only when one of its own writes loses."""

    async def changed(self):
        await asyncio.Future()


class Till:
    """The first attempt to charge fails. The second waits for `reply`, and then gives that."""

    def __init__(self):
        self.charges, self.reached, self.reply = [], asyncio.Event(), asyncio.Future()

    @idempotent(retry=SELDOM)
    async def charge(self) -> str:
        if current().attempt == 1:
            raise ConnectionError
        self.reached.set()
        with suppress(asyncio.CancelledError):  # The request is out, whatever its sender wants.
            await asyncio.shield(self.reply)
        self.charges = [await self.reply]
        return self.charges[0]

    async def refund(self, charge: str) -> None:
        self.charges.remove(charge)

    async def get_stuck_in_flight(self, runtime, order):
        handle = await order.options(id="x").start()
        await until(lambda: runtime.list(State.STUCK))
        await runtime.retry("x")
        await self.reached.wait()
        return handle


@pytest.fixture(params=["on its node", "elsewhere, unheard"])
async def race(request):
    """Give a store, and a function that resolves without waiting for the saga's node."""
    store = Deaf()
    async with connect(store.reopened(), access="create") as desk:

        async def resolve(runtime, **answer):
            client = runtime if request.param == "on its node" else desk
            sent = asyncio.create_task(client.resolve("x", **answer))

            async def landed():
                return (await desk.status("x")).resolves

            await until(landed)
            return sent

        yield store, resolve


@pytest.mark.parametrize("reply", [Refused("paid already"), "by card"])
async def test_an_attempt_in_flight_does_not_overrule_a_result(race, world, reply):
    (store, resolve), till = race, Till()

    @saga
    async def order() -> str:
        await step(world.do, "stock").undo(world.undo, "stock")
        return await step(till.charge).pivot()

    async with Runtime(store, [order]) as runtime:
        handle = await till.get_stuck_in_flight(runtime, order)
        sent = await resolve(runtime, result="by phone")
        (till.reply.set_result if isinstance(reply, str) else till.reply.set_exception)(reply)
        assert await handle.result(timeout=30) == "by phone"
        await sent
    assert world.left == ["stock"]


async def test_an_effect_that_comes_after_a_refusal_by_hand_is_undone(race, world):
    (store, resolve), till = race, Till()

    @saga
    async def order() -> None:
        await step(till.charge).settle().undo(till.refund)
        await step(world.do, "ship")

    async with Runtime(store, [order]) as runtime:
        handle = await till.get_stuck_in_flight(runtime, order)
        await (await resolve(runtime, refused=True))
        till.reply.set_result("by card")
        with pytest.raises(Refused):
            await handle.result(timeout=30)
    assert (till.charges, world.calls) == ([], [])


@pytest.mark.parametrize("way_out", ["retry", "refuse again"])
async def test_such_an_effect_with_no_undo_goes_back_to_the_person(race, world, way_out):
    (store, resolve), till = race, Till()

    @saga
    async def order() -> None:
        await step(world.do, "stock").undo(world.undo, "stock")
        await step(till.charge).pivot()

    async with Runtime(store, [order]) as runtime:
        handle = await till.get_stuck_in_flight(runtime, order)
        await (await resolve(runtime, refused=True))
        till.reply.set_result("by card")
        [status] = await until(lambda: runtime.list(State.STUCK))
        assert "then returned" in status.stuck_on and world.left == ["stock"]
        with pytest.raises(DefinitionError, match="already"):
            await runtime.resolve("x", refused=True)
        if way_out == "retry":
            await runtime.retry("x")
        else:
            await runtime.resolve("x", refused=True, note="paid back by hand")
        with suppress(Refused):
            await handle.result(timeout=30)
    assert world.left == (["stock"] if way_out == "retry" else [])


@pytest.mark.parametrize("first", ["is resolved", "gets through by itself"])
async def test_an_answer_for_one_undo_is_not_taken_for_the_next(world, abc, first):
    world.fail("c", Refused())
    world.fail("undo a", OSError())
    world.fail("undo b", OSError(), times=None if first == "is resolved" else 5)
    async with Sandbox(abc) as box:
        await abc.options(id="x").start()
        await box.advance(1)
        if first == "is resolved":
            await box.runtime.resolve("x", note="refunded by phone")
        await box.restart()
        await box.advance(1)
        with pytest.raises(DefinitionError, match="position= as 0"):
            await box.runtime.resolve("x", note="refunded at the desk")
        assert await state_of(box.runtime, "x") == State.STUCK
        await box.runtime.resolve("x", position="0")
        await box.advance(1)
        assert await state_of(box.runtime, "x") == State.FAILED


@pytest.mark.parametrize("is_served", [True, False])
async def test_a_misfit_for_a_refused_step_calls_nothing_in_any_branch(
    memory_url, world, is_served
):
    async def slowly() -> None:
        await step(world.do, "label")
        await step(world.do, "mail")

    @saga
    async def order() -> str:
        await step(world.do, "pay").pivot()
        return (await together(step(world.do, "ship"), slowly()))[0]

    world.fail("ship", Refused("no courier"))
    async with Runtime(memory_url, [order]) as runtime:
        await order.options(id="x").start()
        [before] = await until(lambda: runtime.list(State.STUCK))
        calls, position = [*world.calls], before.steps[1].position
        world.mend()
        if is_served:
            with pytest.raises(DefinitionError, match="does not fit"):
                await runtime.resolve("x", result=88213)
    if not is_served:
        async with connect(memory_url) as desk:
            await desk.resolve("x", result=88213)
    async with Runtime(memory_url, [order]) as runtime:
        [after] = await until(lambda: runtime.list(State.STUCK))
        assert (after.steps, after.resolves, world.calls) == (before.steps, [], calls)
        assert "does not fit" in after.stuck_on and "no courier" in after.stuck_on
        await runtime.resolve("x", result="88213", position=position)
        assert await runtime.handle("x").result(timeout=30) == "88213"
    assert world.calls.count("ship") == 1


async def test_a_misfit_neither_hurries_a_stuck_step_nor_cuts_its_attempt_short(world):
    @saga
    async def order() -> str:
        return await step(world.do, "a").settle().retry(SELDOM)

    world.fail("a", OSError(), times=1)
    finish = world.hold("a")
    finish.set()
    async with Sandbox(order) as box:
        handle = await order.options(id="x").start()
        await box.advance(1)
        with pytest.raises(DefinitionError, match="does not fit"):
            await box.runtime.resolve("x", result=1)
        await box.advance(60)
        assert world.calls == ["a"]
        finish.clear()
        await box.runtime.retry("x")
        await until(lambda: world.in_flight)
        with pytest.raises(DefinitionError, match="does not fit"):
            await box.runtime.resolve("x", result=1)
        finish.set()
        assert await handle.result() == "did a"
    assert world.calls == ["a", "a"]
