import asyncio
from dataclasses import dataclass
from datetime import UTC, datetime

import pytest

from saga import (
    DefinitionError,
    NoSuchSaga,
    Runtime,
    State,
    new_id,
    now,
    receive,
    saga,
    sleep,
    step,
    together,
)
from tests.support import until
from tests.world import crashing


@dataclass
class Approval:
    by: str


async def test_the_clock_and_ids_are_the_same_on_replay(url, world):
    seen = []

    @saga
    async def run() -> None:
        seen.append((await now(), await new_id(), await new_id()))
        await step(world.do, "a")

    world.hold("a")
    async with crashing(url, [run]):
        await run.start()
        await world.reached["a"].wait()
    world.mend()
    async with Runtime(url, [run]):
        pass
    [(time, one, other), replayed] = seen
    assert replayed == (time, one, other) and one != other
    assert abs((datetime.now(UTC) - time).total_seconds()) < 60


async def test_a_long_sleep_holds_no_memory_and_lasts_through_a_restart(url):
    @saga
    async def nap() -> float:
        before = await now()
        await sleep(1.3)
        return (await now() - before).total_seconds()

    async with Runtime(url, [nap]) as runtime:
        await nap.options(id="x").start()
        await until(lambda: not runtime.node.driver.stays)
    async with Runtime(url, [nap]) as runtime:
        assert await runtime.handle("x").result() >= 1.3


async def test_signals_are_kept_and_consumed_once_in_order(url, world):
    @saga
    async def run() -> list[Approval]:
        await step(world.do, "a")
        first = await receive("ok", Approval)
        await step(world.do, "b")
        return [first, *await together(receive("ok", Approval), receive("ok", Approval))]

    early = world.hold("a")
    world.hold("b")
    async with crashing(url, [run]) as runtime:
        await run.options(id="x").start()
        await runtime.signal("x", "ok", Approval("one"), key="first")
        await runtime.signal("x", "ok", Approval("two"))
        early.set()
        await world.reached["b"].wait()
    world.mend()
    async with Runtime(url, [run]) as runtime:
        await runtime.signal("x", "ok", Approval("again"), key="first")
        await until(lambda: not runtime.node.driver.stays)
        await runtime.signal("x", "ok", {"by": "three"})
        got = await runtime.handle("x").result()
        assert got == [Approval("one"), Approval("two"), Approval("three")]
        await runtime.signal("x", "ok", Approval("one"), key="first")
        with pytest.raises(DefinitionError, match="ended"):
            await runtime.signal("x", "ok", Approval("late"))
        with pytest.raises(NoSuchSaga):
            await runtime.signal("y", "ok", Approval("lost"))


async def test_a_receive_that_times_out_raises_into_the_body():
    @saga
    async def run() -> str:
        try:
            return await receive("ok", str, timeout=0.01)
        except TimeoutError:
            return "nobody came"

    async with Runtime("memory://", [run]):
        assert await run() == "nobody came"


async def test_a_signal_that_does_not_fit_calls_for_a_person_and_undoes_nothing(world):
    @saga
    async def run() -> Approval:
        await step(world.do, "a").undo(world.undo, "a")
        return await receive("ok", Approval)

    async with Runtime("memory://", [run]) as runtime:
        handle = await run.start()
        await runtime.signal(handle.id, "ok", {"bye": "typo"})
        await until(lambda: runtime.list(State.STUCK))
        await runtime.signal(handle.id, "ok", Approval("right"))
        assert await handle.result() == Approval("right")
    assert world.left == ["a"]


async def test_no_signal_is_missed_by_a_saga_that_is_being_let_go(url):
    @saga
    async def run() -> int:
        return await receive("n", int)

    async def one(number):
        handle = await run.start()
        await asyncio.sleep(number / 20_000)
        await runtime.signal(handle.id, "n", number)
        return await handle.result()

    async with Runtime(url, [run]) as runtime:
        assert await asyncio.gather(*map(one, range(300))) == list(range(300))
