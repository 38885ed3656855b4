"""What others are told of a saga that a person has ended."""

import pytest

from saga import Runtime, idempotent, receive, saga, step
from tests.support import until


async def reach(runtime, saga_id, state):
    async def is_there():
        return any(each.id == saga_id for each in await runtime.list(state))

    await until(is_there)


@pytest.mark.parametrize(("end", "code"), [("failed", 1), ("done", 0)])
async def test_reverse_says_that_the_reversal_was_ended_by_hand(memory_url, cli, end, code):
    @idempotent
    async def make() -> None: ...

    @idempotent
    async def remove() -> None:
        raise OSError("down")

    @saga
    async def provide() -> None:
        await step(make).undo(remove)

    async with Runtime(memory_url, [provide]) as runtime:
        await provide.options(id="p")()
        await runtime.reverse("p")
    await cli("resolve", "p#reversal", "--end", end, "--url", memory_url)
    told = await cli("reverse", "p", "--url", memory_url, code=code)
    assert f"was ended by hand as {end}" in told.out


async def test_a_parent_says_that_its_child_was_ended_by_hand_with_no_result(memory_url):
    @saga
    async def ship() -> str:
        return await receive("sent", str)

    @saga
    async def order() -> str:
        return await step(ship.options(id="child"))

    async with Runtime(memory_url, [order, ship]) as runtime:
        await order.options(id="o").start()
        await reach(runtime, "child", "running")
    async with Runtime(memory_url, runs_sagas=False) as web:
        await web.resolve("child", end="done")
    async with Runtime(memory_url, [order, ship]) as runtime:
        await reach(runtime, "o", "stuck")
        assert "'child' was ended by hand with no result" in (await runtime.status("o")).stuck_on
        await runtime.resolve("o", result="by van")
        assert await runtime.handle("o").result(20) == "by van"
