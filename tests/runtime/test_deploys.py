"""New code takes over a saga that old code left in mid-step."""

import pytest
from pydantic import BaseModel

from saga import Pending, Runtime, State, idempotent, saga, step
from tests.world import crashing


async def interrupt(url, world, old, *args):
    world.hold("b")
    async with crashing(url, [old]):
        await old.options(id="x").start(*args)
        await world.reached["b"].wait()
    world.mend()


async def test_a_harmless_edit_of_the_body_resumes(url, world, abc):
    async def both(first, second):
        return [await step(world.do, name=n).undo(world.undo, name=n) for n in (first, second)]

    @saga(name="abc")
    async def rewritten(loud: bool = True) -> list[str]:
        results = await both("a", "b")
        results.append(await step(world.do, "added").timeout(60))
        return [result.upper() for result in results] if loud else results

    await interrupt(url, world, abc)
    async with Runtime(url, [rewritten]) as runtime:
        assert await runtime.handle("x").result(timeout=60) == ["DID A", "DID B", "DID ADDED"]
    assert world.calls == ["a", "b", "b", "added"]


def checkout_for(model, world):
    @idempotent
    async def place(order: model, name: str) -> model:
        await world.do(name)
        return order

    @saga
    async def checkout(order: model) -> model:
        placed = await step(place, order, "a").undo(place, order, "undone")
        return await step(place, placed, "b")

    return checkout


async def test_a_new_optional_field_of_a_model_resumes(url, world):
    class Order(BaseModel):
        sku: str

    await interrupt(url, world, checkout_for(Order, world), Order(sku="tea"))

    class Order(BaseModel):
        coupon: str | None = None
        sku: str
        count: int = 1

    checkout = checkout_for(Order, world)
    async with Runtime(url, [checkout]):
        assert await checkout.options(id="x")(Order(sku="tea")) == Order(sku="tea")
    assert world.calls == ["a", "b", "b"]


async def test_reordered_steps_are_stuck_name_the_step_and_call_nothing(url, world):
    @idempotent
    async def reserve() -> None:
        await world.do("a")

    @idempotent
    async def charge() -> None:
        await world.do("b")

    def checkout_with(*actions):
        @saga
        async def checkout() -> None:
            for action in actions:
                await step(action).undo(world.undo, "it")

        return checkout

    await interrupt(url, world, checkout_with(reserve, charge))
    async with Runtime(url, [reordered := checkout_with(charge, reserve)]) as runtime:
        with pytest.raises(Pending, match=r"holds reserve.*asks for charge"):
            await reordered.options(id="x")()
        status = await runtime.status("x")
    assert status.state == State.STUCK and "reserve" in status.stuck_on
    assert world.calls == ["a", "b"]
