"""Values and exceptions on their way through a saga, a crash and a replay."""

import asyncio
import sys
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from decimal import Decimal
from enum import Enum
from uuid import UUID

import pytest
from pydantic import BaseModel, Field

from saga import DefinitionError, Refused, Runtime, State, idempotent, saga, step
from tests.world import crashing


@dataclass
class Cart:
    items: list[str]


class Price(BaseModel):
    amount: Decimal


class Size(Enum):
    LARGE = "large"


Values = tuple[Cart, Price, Size, tuple[int, str], set[int], bytes, UUID, Decimal, datetime]
VALUES = (
    Cart(["tea"]),
    Price(amount=Decimal("0.10")),
    Size.LARGE,
    (1, "a"),
    {1, 2},
    b"\0\xff",
    UUID(int=7),
    Decimal("9.50"),
    datetime(2024, 2, 29, 1, 2, 3, 4, tzinfo=timezone(timedelta(hours=5, minutes=30))),
)


async def test_values_are_equal_in_type_live_on_replay_and_in_the_undo(url, world):
    seen = []

    def see(where, values):
        seen.append((where, values, repr(values)))

    @idempotent
    async def echo(values: Values) -> Values:
        see("step", values)
        return values

    async def undo(values: Values) -> None:
        see("undo", values)

    @saga
    async def run(values: Values) -> None:
        see("argument", values)
        see("result", await step(echo, values).settle().undo(undo))
        await step(world.do, "a").undo(undo, values)
        await step(world.do, "last")

    world.fail("last", Refused())
    world.hold("last")
    async with crashing(url, [run]):
        await run.options(id="x").start(VALUES)
        await world.reached["last"].wait()
    world.holds.clear()
    async with Runtime(url, [run]) as runtime:
        with pytest.raises(Refused):
            await runtime.handle("x").result()
    places = ["argument", "step", "result", "argument", "result", "undo", "undo"]
    assert seen == [(where, VALUES, repr(VALUES)) for where in places]


async def test_a_replay_matches_though_a_step_changed_its_argument_before_the_crash(url, world):
    @idempotent
    async def spoil(cart: Cart, name: str) -> None:
        cart.items.append(name)
        await world.do(" ".join(cart.items))

    @saga
    async def run(cart: Cart) -> Cart:
        await step(spoil, cart, "a").undo(spoil, cart, "undone")
        await step(spoil, cart, "b")
        return cart

    world.hold("tea b")
    async with crashing(url, [run]):
        await run.options(id="x").start(Cart(["tea"]))
        await world.reached["tea b"].wait()
    world.mend()
    async with Runtime(url, [run]):
        assert await run.options(id="x")(Cart(["tea"])) == Cart(["tea"])
    assert world.calls == ["tea a", "tea b", "tea b"]


async def test_a_result_past_the_size_limit_names_its_step_and_is_undone(url, world):
    @idempotent
    async def download(name: str) -> str:
        return await world.do("b") * 1000

    @saga
    async def run(name: str) -> None:
        await step(world.do, "a").undo(world.undo, "a")
        await step(download, name).undo(world.undo, "b")

    async with Runtime(url, [run], max_value_bytes=1000) as runtime:
        with pytest.raises(DefinitionError, match="1,000 bytes"):
            await run("x" * 2000)
        assert (world.calls, await runtime.list()) == ([], [])
        with pytest.raises(DefinitionError, match=r"result of .*download.*1,000 bytes"):
            await run("x")
    assert (world.calls, world.left) == (["a", "b", "undo b", "undo a"], [])


OLD_RELEASE = """
import asyncio, contextlib, os, sys
from saga import Runtime, idempotent, saga, step

class Retired(LookupError):
    def __init__(self, *, code):
        super().__init__(f"declined: {code}")
        self.code = code

@idempotent(refusals=(Retired,))
async def do(name: str) -> str:
    if name == "a":
        raise Retired(code=51)
    os._exit(9)

@saga
async def run(catch: bool) -> str:
    try:
        return await step(do, "a")
    except LookupError as error:
        if not catch:
            raise
        return await step(do, f"{error.code} {error}")

async def main():
    async with Runtime(sys.argv[1], [run]):
        with contextlib.suppress(Retired):
            await run.options(id="failed")(False)
        await run.options(id="caught")(True)

asyncio.run(main())
"""


async def test_an_exception_whose_class_is_not_loaded_takes_the_same_branch(durable_url, world):
    @idempotent
    async def do(name: str) -> str:
        return await world.do(name)

    @saga
    async def run(catch: bool) -> str:
        try:
            return await step(do, "a")
        except LookupError as error:
            return await step(do, f"{error.code} {error}")

    old = await asyncio.create_subprocess_exec(sys.executable, "-c", OLD_RELEASE, durable_url)
    assert await old.wait() == 9
    async with Runtime(durable_url, [run]) as runtime:
        assert await run.options(id="caught")(True) == "did 51 declined: 51"
        status = await runtime.status("failed")
        assert (status.state, status.error) == (State.FAILED, "Retired: declined: 51")
        with pytest.raises(LookupError, match="declined: 51"):
            await runtime.handle("failed").result()
    assert world.calls == ["51 declined: 51"]


async def test_an_argument_that_only_its_callers_context_brings_back_is_refused(world):
    tenant = ContextVar("tenant", default="nobody")

    class Order(BaseModel):
        account: str = Field(default_factory=tenant.get, exclude=True)

    @saga
    async def checkout(order: Order) -> None:
        await step(world.do, order.account)

    async with Runtime("memory://", [checkout]):
        tenant.set("acme")
        with pytest.raises(DefinitionError, match=r"Order\.account"):
            await checkout(Order())
    assert world.left == []
