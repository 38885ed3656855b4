"""A call that hangs shows as stuck, and a person's answer lets the saga go on without it."""

import asyncio
import threading
from contextlib import suppress

import pytest

from saga import Refused, Runtime, State, idempotent, pipeline, saga, step, together
from saga.runtime import driver
from saga.testing import Sandbox
from tests.support import until
from tests.world import state_of


@idempotent
async def hang() -> str:
    await asyncio.sleep(1e9)
    return "never"


@pytest.mark.parametrize(
    "how", ["deadline", "cancel", "past the pivot", "pipeline", "another branch failed"]
)
async def test_a_call_that_holds_up_a_saga_for_five_minutes_is_stuck(world, how):
    async def body() -> None:
        if how == "another branch failed":
            await together(step(hang).settle(), step(world.do, "b"))
        elif how == "past the pivot":
            await step(world.do, "a").pivot()
        await step(hang).settle()

    deadline = None if how in ("cancel", "another branch failed") else 30
    order = (pipeline if how == "pipeline" else saga)(deadline=deadline)(body)
    world.fail("b", Refused())
    async with Sandbox(order) as box:
        handle = await order.options(id="x").start()
        await box.advance(20)
        if how == "cancel":
            await handle.cancel()
        await box.advance(270)
        assert await state_of(box.runtime, "x") != State.STUCK
        await box.advance(60)
        assert "has not returned" in (await box.runtime.status("x")).stuck_on
        await box.runtime.resolve("x", result="by hand")
        await box.advance(1)
        assert await state_of(box.runtime, "x") in (State.DONE, State.FAILED, State.CANCELLED)


async def test_a_slow_call_that_holds_nothing_up_is_not_stuck():
    @saga(deadline=7200)
    async def order() -> None:
        await step(hang).settle()

    async with Sandbox(order) as box:
        await order.options(id="x").start()
        await box.advance(3600)
        assert await state_of(box.runtime, "x") == State.RUNNING


async def test_a_call_that_swallows_its_timeout_is_stuck_and_can_be_left_behind(world):
    over = asyncio.Event()

    @idempotent(timeout=5)
    async def stubborn() -> str:
        while not over.is_set():
            with suppress(asyncio.CancelledError):
                await asyncio.sleep(1)
        return "too late"

    @saga
    async def order() -> str:
        return await step(world.do, await step(stubborn))

    async with Sandbox(order) as box:
        try:
            handle = await order.options(id="x").start()
            await box.advance(20)
            assert "past its timeout" in (await box.runtime.status("x")).stuck_on
            await box.runtime.resolve("x", result="by hand")
            assert await handle.result() == "did by hand"
        finally:
            over.set()
        await box.advance(20)
    assert world.left == ["by hand"]


@pytest.mark.parametrize(
    ("hangs", "answer", "left"),
    [
        ("undo", {}, []),
        ("step", {"refused": True}, []),
        ("step", {"result": None}, []),
        ("undo", {"end": "failed"}, ["a"]),
    ],
)
async def test_a_thread_past_its_timeout_is_stuck_and_a_resolve_goes_on_without_it(
    world, monkeypatch, hangs, answer, left
):
    monkeypatch.setattr(driver, "LEEWAY", 0.01)
    over = threading.Event()

    @idempotent(timeout=0.01)
    def blocked() -> None:
        over.wait()

    @idempotent
    async def fine() -> None: ...

    @saga
    async def order() -> None:
        await step(world.do, "a").undo(world.undo, "a")
        await (step(blocked).undo(fine) if hangs == "step" else step(fine).undo(blocked))
        raise Refused

    try:
        async with asyncio.timeout(20), Runtime("memory://", [order]) as runtime:
            try:
                handle = await order.options(id="x").start()
                [status] = await until(lambda: runtime.list(State.STUCK))
                assert "past its timeout" in status.stuck_on
                await runtime.resolve("x", **answer)
                with pytest.raises(Refused):
                    await handle.result()
            except BaseException:
                over.set()  # or closing would wait for the thread
                raise
    finally:
        over.set()
    assert world.left == left
