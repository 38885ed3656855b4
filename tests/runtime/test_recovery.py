import asyncio
import gc

import pytest

from saga import (
    Pending,
    Refused,
    Retry,
    Runtime,
    State,
    StoreUnavailable,
    idempotent,
    saga,
    step,
)
from saga.journal import writer
from saga.journal.stores.memory import MemoryStore
from tests.support import until
from tests.world import crashing, state_of


async def interrupted(url, world, first, at):
    """Start a saga as "x", and crash while the world is in the call `at`."""
    world.hold(at)
    async with crashing(url, [first]):
        await first.options(id="x").start()
        await world.reached[at].wait()
    world.holds.clear()


async def test_only_the_step_in_flight_is_repeated_after_a_crash(url, world, abc):
    await interrupted(url, world, abc, "b")
    async with Runtime(url, [abc]) as runtime:
        assert await runtime.handle("x").result() == ["did a", "did b", "did c"]
    assert world.keys == [("x#0", 1), ("x#1", 1), ("x#1", 2), ("x#2", 1)]


async def test_an_intent_with_no_outcome_is_repeated_with_no_attempts_left(memory_url, world):
    @saga
    async def once() -> None:
        await step(world.do, "a").retry(Retry(attempts=1))

    await interrupted(memory_url, world, once, "a")
    async with Runtime(memory_url, [once]):
        pass
    assert world.calls == ["a", "a"]


async def test_a_refusal_of_a_repeat_after_a_crash_is_undone(memory_url, world, abc):
    await interrupted(memory_url, world, abc, "b")
    world.fail("b", Refused())
    async with Runtime(memory_url, [abc]):
        pass
    assert (world.undone, world.left) == (["b", "a"], [])


async def test_a_crash_among_the_undos_goes_on_with_them(url, world, abc):
    world.fail("c", Refused("no"))
    await interrupted(url, world, abc, "undo b")
    world.mend()
    async with Runtime(url, [abc]):
        with pytest.raises(Refused, match="no"):
            await abc.options(id="x")()
    assert world.calls == ["a", "b", "c", "undo b", "undo b", "undo a"]


async def test_after_an_abort_mended_code_only_rebuilds_guards(memory_url, world, abc):
    @saga(name="abc")
    async def buggy() -> None:
        for name in "ab":
            await step(world.do, name).undo(world.undo, name)
        raise ZeroDivisionError

    await interrupted(memory_url, world, buggy, "undo b")
    async with Runtime(memory_url, [abc]) as runtime:
        with pytest.raises(ZeroDivisionError):
            await runtime.handle("x").result()
    assert (world.calls, world.left) == (["a", "b", "undo b", "undo b", "undo a"], [])


@pytest.mark.parametrize(
    ("plan", "difference"),
    [
        ([("a", "a"), ("z", "b")], "in its arguments, `name` was 'b', and is now 'z'"),
        ([("a", "z"), ("b", "b")], "in its undo's arguments, `name` was 'a', and is now 'z'"),
        ([("a", "a")], "asks for the commit"),
        ([("a", "a"), None], "asks for an end by TypeError"),
    ],
)
async def test_code_that_does_not_match_calls_nothing_until_matching_code_is_back(
    url, world, abc, plan, difference
):
    @saga(name="abc")
    async def changed() -> None:
        for name, undo in plan:
            await step(world.do, name).undo(world.undo, undo)

    await interrupted(url, world, abc, "b")
    async with Runtime(url, [changed]) as runtime:
        with pytest.raises(Pending, match=difference):
            await changed.options(id="x")()
        assert await state_of(runtime, "x") == State.STUCK
    assert world.calls == ["a", "b"]
    async with Runtime(url, [abc]) as runtime:
        await runtime.handle("x").result()
    assert world.left == ["a", "b", "c"]


async def test_each_saga_finishes_on_the_version_that_it_began_with(url, world, abc):
    @saga(name="abc", version=2)
    async def second() -> str:
        return await step(world.do, "new")

    await interrupted(url, world, abc, "b")
    async with Runtime(url, [second]) as runtime:
        assert await second() == "did new"
        assert await state_of(runtime, "x") == State.RUNNING
    async with Runtime(url, [second, abc]) as runtime:
        assert await runtime.handle("x").result() == ["did a", "did b", "did c"]


async def test_a_method_reaches_a_client_that_is_never_stored(url, world):
    class Shop:
        def __init__(self, client):
            self.client = client

        @idempotent
        async def send(self, lock, name: str) -> str:
            async with lock:
                return await self.client.do(name)

        @saga
        async def run(self) -> str:
            return await step(self.send, asyncio.Lock(), "a")

    await interrupted(url, world, Shop(world).run, "a")
    async with Runtime(url, [Shop(world).run]) as runtime:
        assert await runtime.handle("x").result() == "did a"


class Declined(Exception):
    def __init__(self, *, code):
        super().__init__(f"declined: {code}")
        self.code = code


async def test_a_replay_takes_the_same_except_branch(url, world):
    @saga
    async def run() -> str:
        try:
            return await step(world.do, "a")
        except Declined as error:
            return await step(world.do, f"{error.code} {error}")

    world.fail("a", Declined(code=51))
    await interrupted(url, world, run, "51 declined: 51")
    async with Runtime(url, [run]) as runtime:
        assert await runtime.handle("x").result() == "did 51 declined: 51"


async def test_closing_costs_no_attempt_and_undoes_nothing(url, world, abc):
    world.hold("b")
    async with Runtime(url, [abc], grace=0.01):
        caller = asyncio.create_task(abc.options(id="x")())
        await world.reached["b"].wait()
    with pytest.raises(Pending):
        await caller
    world.mend()
    async with Runtime(url, [abc]) as runtime:
        await runtime.handle("x").result()
    assert world.keys == [("x#0", 1), ("x#1", 1), ("x#1", 1), ("x#2", 1)]


async def test_a_dropped_bodys_finally_starts_nothing(memory_url, world, abc):
    async def helper():
        try:
            await step(world.do, "held")
        finally:
            await abc()

    @saga
    async def dropped() -> None:
        await helper()

    await interrupted(memory_url, world, dropped, "held")
    async with Runtime("memory://", [abc]) as runtime:
        gc.collect()
        await abc()
        assert len(await runtime.list()) == 1
    assert world.calls == ["held", "a", "b", "c"]


class Flaky(MemoryStore):
    """Fails the writes that `fails` picks, before or after they land."""

    def __init__(self, fails=lambda batch: False, *, lands=False):
        super().__init__("")
        self.fails, self.lands, self.batches = fails, lands, []

    async def append(self, batch):
        self.batches.append(batch)
        if not self.fails(batch):
            return await super().append(batch)
        if self.lands:
            await super().append(batch)
        raise StoreUnavailable("The disk is unwell.")


@pytest.mark.parametrize("lands", [False, True])
async def test_a_failed_write_is_never_a_steps_failure(world, abc, lands):
    store = Flaky(lambda _: len(store.batches) % 2, lands=lands)
    async with Runtime(store, [abc]):
        await abc.options(id="x")()
    assert world.keys == [("x#0", 1), ("x#1", 1), ("x#2", 1)]


async def test_one_bad_write_fails_alone(world, abc, monkeypatch):
    monkeypatch.setattr(writer, "PATIENCE", 2)
    store = Flaky(lambda batch: any(write.row.id == "7" for write in batch))
    async with Runtime(store, [abc]):
        calls = [abc.options(id=number)() for number in range(16)]
        outcomes = await asyncio.gather(*calls, return_exceptions=True)
    assert [n for n, got in enumerate(outcomes) if isinstance(got, Exception)] == [7]
    assert isinstance(outcomes[7], StoreUnavailable)
    assert len(world.left) == 15 * 3


async def test_a_saga_outlasts_an_outage_that_its_caller_does_not(world, abc, monkeypatch):
    monkeypatch.setattr(writer, "PATIENCE", 0.05)
    store = Flaky(lambda _: "a" in world.calls)
    async with Runtime(store, [abc]):
        with pytest.raises(StoreUnavailable):
            await abc()
        assert world.calls == ["a"]
        store.fails = lambda _: False
        await until(lambda: world.calls == ["a", "b", "c"])


@pytest.mark.parametrize(("refuses", "writes"), [(False, 4), (True, 6)])
async def test_a_saga_waits_for_one_write_a_call_and_one_more(world, abc, refuses, writes):
    if refuses:
        world.fail("c", Refused())
    async with Runtime(store := Flaky(), [abc]):
        await asyncio.gather(*(abc() for _ in range(50)), return_exceptions=True)
    assert [len(batch) for batch in store.batches] == [50] * writes


async def test_an_outage_does_not_fail_a_step_that_waits_for_a_saga(world, abc, monkeypatch):
    monkeypatch.setattr(writer, "PATIENCE", 0.05)
    left = []

    @idempotent(retry=Retry(attempts=1))
    async def delegate() -> None:
        try:
            await abc()
        finally:
            left.append(None)

    @saga
    async def parent() -> None:
        await step(delegate).undo(world.undo, "parent")

    store = Flaky(lambda _: "a" in world.calls and not left)
    async with Runtime(store, [parent, abc]):
        handle = await parent.start()
        await until(lambda: "c" in world.calls)
        await handle.result()
    assert world.calls == ["a", "b", "c"]


async def test_a_store_that_hangs_holds_no_caller_past_its_limit(world, abc, monkeypatch):
    monkeypatch.setattr(writer, "STALL", 0.01, raising=False)
    unlocked = asyncio.Event()

    class Locked(MemoryStore):
        async def append(self, batch):
            await unlocked.wait()
            return await super().append(batch)

    async with Runtime(Locked(), [abc]) as runtime:
        try:
            async with asyncio.timeout(10):
                with pytest.raises(StoreUnavailable, match="does not answer"):
                    await abc.options(id="x", deadline=0.01)()
                with pytest.raises(StoreUnavailable, match="does not answer"):
                    await runtime.handle("x").result(timeout=0.01)
        finally:
            unlocked.set()
    assert world.left == []
