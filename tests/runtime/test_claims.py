import asyncio
from contextlib import suppress

import pytest

from saga import (
    Cancelled,
    Refused,
    Runtime,
    State,
    StoreUnavailable,
    receive,
    saga,
    step,
    together,
)
from saga.journal import writer
from saga.journal.stores.memory import MemoryStore
from tests.support import until
from tests.world import let_go


async def test_recovery_lets_the_loop_run_while_a_due_saga_is_being_claimed(world):
    class Counting(MemoryStore):
        asked = 0

        async def due(self, *args, **kwargs):
            self.asked += 1
            if self.asked > 1000:  # or this test would freeze its loop
                await asyncio.sleep(0)
            return await super().due(*args, **kwargs)

    @saga(limit=1)
    async def waits() -> None:
        await step(world.do, "a").undo(world.undo, "a")
        await receive("go")

    store = Counting()
    async with Runtime(store, [waits]) as runtime:
        for saga_id in "xy":
            await waits.options(id=saga_id).start()
        await until(lambda: len(world.left) == 2)
        await let_go(runtime)
        await asyncio.gather(runtime.cancel("x"), runtime.signal("y", "go"))
        with pytest.raises(Cancelled):
            await runtime.handle("x").result()
    assert store.asked < 100


async def test_a_call_that_is_repeated_at_once_after_an_outage_runs_once(world, abc, monkeypatch):
    class Down(MemoryStore):
        down = True

        async def append(self, batch):
            if self.down:
                raise StoreUnavailable("down")
            return await super().append(batch)

    monkeypatch.setattr(writer, "PATIENCE", 0.0)
    store, held = Down(), world.hold("a")

    async def insist():
        with pytest.raises(StoreUnavailable):
            await abc.options(id="x")()
        store.down = False
        return await abc.options(id="x")()

    async with Runtime(store, [abc], lease=0.3) as runtime:
        caller = asyncio.create_task(insist())
        await world.reached["a"].wait()
        await runtime.node.claims._find_strays()
        await runtime.retry("x")  # one more write, by which time a second machine has called
        await runtime.retry("x")
        held.set()
        await caller
    assert world.calls == ["a", "b", "c"]


async def test_a_saga_that_waits_for_a_person_is_not_claimed_again_and_again():
    @saga
    async def waits() -> int:
        return await receive("n", int)

    store = MemoryStore()
    async with Runtime(store, [waits]) as runtime:
        await waits.options(id="x").start()
        await runtime.signal("x", "n", "no number")
        await until(lambda: runtime.list(State.STUCK))
        await let_go(runtime)
        [before] = await store.rows(["x"])
        for _ in range(5):
            await runtime.node.claims.new_code.look()  # what each sweep does
            await let_go(runtime)
        [after] = await store.rows(["x"])
    assert after.length == before.length


async def test_a_lapse_of_the_lease_does_not_turn_a_first_refusal_into_a_doubt(world):
    @saga
    async def job() -> None:
        await step(world.do, "a")
        await step(world.do, "b").undo(world.undo, "b")

    held = world.hold("a")
    world.fail("b", Refused("no"))
    async with Runtime("memory://", [job]) as runtime:
        handle = await job.start()
        await world.reached["a"].wait()
        runtime.node.lease.term += 1  # as after one failed renewal
        held.set()
        with pytest.raises(Refused):
            await handle.result()
    assert world.undone == []


async def test_a_node_that_lost_its_lease_during_a_write_does_not_make_the_call(world, abc):
    class CutOff(MemoryStore):
        """The reply to its first write is held up, and its lease is not renewed meanwhile."""

        async def append(self, batch):
            lost = await super().append(batch)
            written.set()
            await replied.wait()
            return lost

        async def renew(self, node, lease):
            if written.is_set() and not replied.is_set():
                raise StoreUnavailable("cut off")
            return await super().renew(node, lease)

    store, written, replied = CutOff(), asyncio.Event(), asyncio.Event()
    async with Runtime(store, [abc], lease=0.2) as old:
        caller = asyncio.create_task(abc.options(id="x", runtime=old)())
        await written.wait()
        async with Runtime(store.reopened(), [abc]) as new:
            await new.handle("x").result()
        replied.set()
        await caller
    assert world.calls == ["a", "b", "c"]


@pytest.mark.parametrize("ticks", range(8))
async def test_a_refusal_beside_a_new_claim_replays_as_it_ran(world, ticks):
    async def tries() -> None:
        with suppress(Refused):
            await step(world.do, "a").undo(world.undo, "a")
        await step(world.do, "instead")

    async def other() -> None:
        await step(world.do, "b")
        await step(world.do, "c")

    @saga
    async def job() -> None:
        await together(tries(), other())
        await receive("go")

    a, b = world.hold("a"), world.hold("b")
    world.fail("a", Refused("no"))
    async with Runtime("memory://", [job]) as runtime:
        await job.options(id="x").start()
        await world.reached["b"].wait()
        runtime.node.lease.term += 1  # as after one failed renewal
        b.set()
        for _ in range(ticks):
            await asyncio.sleep(0)
        a.set()
        await let_go(runtime)
        await runtime.signal("x", "go")
        with suppress(Exception):
            await runtime.handle("x").result(timeout=30)
        status = await runtime.status("x")
        assert status.state is State.DONE, status.error


async def test_one_odd_error_of_the_store_does_not_end_recovery(world):
    class Odd(MemoryStore):
        odd = False

        async def next_due(self, after):
            if self.odd:
                self.odd = False
                raise ValueError("odd")
            return await super().next_due(after)

    @saga
    async def waits() -> None:
        await receive("go")

    store = Odd()
    async with Runtime(store, [waits]) as runtime:
        store.odd = True
        handle = await waits.start()
        await let_go(runtime)
        runtime.node.claims.suspect_deaths()
        await until(lambda: not store.odd)
        await runtime.signal(handle.id, "go")
        await handle.result(timeout=30)


async def test_one_odd_error_of_the_store_before_a_late_attempt_does_not_end_the_attempts(world):
    class Odd(MemoryStore):
        async def rows(self, ids):
            if len(world.calls) == 16 and list(ids) == ["x"] and not odd:
                odd.append(None)
                raise OSError("odd")
            return await super().rows(ids)

    @saga
    async def job() -> None:
        await step(world.do, "a").settle()

    odd = []
    world.fail("a", ConnectionError(), times=16)
    async with Runtime(Odd(), [job], lease=0.2):
        handle = await job.options(id="x").start()
        await handle.result(timeout=30)
    assert odd and world.left == ["a"]
