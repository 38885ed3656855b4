import asyncio

import pytest

from saga import Cancelled, Refused, Runtime, Timeout, idempotent, receive, saga, step
from saga.testing import Sandbox
from tests.support import until


@pytest.mark.parametrize("capped", ["saga", "function", "runtime"])
async def test_the_rest_wait_in_order(url, world, capped):
    @idempotent(limit=2 if capped == "function" else None)
    async def work(number: int) -> None:
        await world.do(str(number))

    @saga(limit=2 if capped == "saga" else None)
    async def run(number: int) -> None:
        await step(work, number)

    finish = world.hold("0")
    world.holds.update({str(number): finish for number in range(20)})
    async with Runtime(url, [run], limit=2 if capped == "runtime" else 100):
        handles = [await run.start(number) for number in range(20)]
        await world.reached["1"].wait()
        with pytest.raises(Timeout):
            await run.options(deadline=0.02)(99)
        assert world.calls == ["0", "1"]
        finish.set()
        for handle in handles:
            await handle.result()
    assert world.calls == [str(number) for number in range(20)]
    assert world.peak == 2


async def test_a_waiting_saga_takes_no_room_and_its_undos_need_none(url, world):
    @saga(limit=1)
    async def run(name: str) -> None:
        await step(world.do, name).undo(world.undo, name)
        await receive("never")

    world.hold("busy")
    async with Runtime(url, [run], limit=1, grace=0):
        waiting = await run.start("waiting")
        await run.start("busy")
        await world.reached["busy"].wait()
        await waiting.cancel()
        with pytest.raises(Cancelled):
            await waiting.result()
    assert world.left == ["busy"]


async def test_an_undo_goes_before_steps_that_wait_for_the_same_function(world):
    @idempotent(limit=1)
    async def bank(name: str) -> None:
        await world.do(name)

    @saga
    async def pay(name: str) -> None:
        await step(bank, name)

    @saga
    async def fails() -> None:
        await step(world.do, "a").undo(bank, "refund")
        raise Refused

    finish = world.hold("first")
    async with Runtime("memory://", [pay, fails]) as runtime:
        for name in ("first", "second"):
            await pay.start(name)
        await fails.start()
        await until(lambda: runtime.list("compensating"))
        finish.set()
    assert world.calls == ["first", "a", "refund", "second"]


async def test_a_stuck_saga_gives_its_place_to_others(world, abc):
    @saga
    async def stuck() -> None:
        await step(world.do, "never").settle()

    world.fail("never", OSError())
    async with Runtime("memory://", [stuck, abc], limit=1):
        for _ in range(3):
            await stuck.start()
        await abc()
    assert world.left == ["a", "b", "c"]


@pytest.mark.parametrize("detached", [False, True])
async def test_a_saga_called_from_a_step_cannot_deadlock_on_a_cap(url, world, detached):
    @idempotent(limit=1)
    async def descend(depth: int) -> None:
        if depth == 0:
            await world.do("bottom")
        elif detached:
            await (await recurse.start(depth - 1)).result()
        else:
            await recurse(depth - 1)

    @saga(limit=1)
    async def recurse(depth: int) -> None:
        await step(descend, depth)

    async with Runtime(url, [recurse], limit=1):
        await asyncio.gather(*(recurse(3) for _ in range(3)))
    assert world.left == ["bottom"] * 3


async def test_a_restart_takes_up_a_backlog_within_the_cap(url, world, abc):
    async with Runtime(url, runs_sagas=False):
        await asyncio.gather(*(abc.start() for _ in range(600)))
    finish = world.hold("a")
    async with Runtime(url, [abc], limit=300) as runtime:
        await until(lambda: world.in_flight == 300)
        assert len(runtime.node.driver.stays) == 300
        finish.set()
        await until(lambda: len(world.left) == 1800)
    assert world.peak == 300


async def test_a_plain_undo_keeps_to_the_limit_of_the_function_that_it_names(world):
    @idempotent(limit=1)
    async def refund(name: str) -> None:
        await world.do(name)
        await asyncio.sleep(10)

    @idempotent
    async def charge() -> None: ...

    async def waive(name: str) -> None: ...

    @saga
    async def fails(name: str) -> None:
        async def charge_with(undo) -> None:
            await step(charge).undo(lambda: undo(name))

        await charge_with(waive)
        await charge_with(refund)  # The same lambda now names another function.
        raise Refused

    async with Sandbox(fails) as box:
        for name in "abc":
            await fails.start(name)
        await box.advance(1)
        assert len(world.calls) == 1
        await box.advance(30)
    assert world.left == ["a", "b", "c"]
