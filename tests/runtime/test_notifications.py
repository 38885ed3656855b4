import asyncio

import pytest

from saga import (
    DefinitionError,
    Refused,
    Retry,
    Runtime,
    State,
    StoreUnavailable,
    receive,
    saga,
    step,
    together,
)
from saga.admin.client import connect
from saga.journal.stores.memory import MemoryStore
from saga.machine import attempts, waits
from tests.support import until
from tests.world import let_go


async def owner_of(runtime, saga_id):
    return (await runtime.status(saga_id)).owner


class Slow(MemoryStore):
    """Holds its writes on request, and hears no news."""

    def __init__(self):
        super().__init__()
        self.free, self.held = asyncio.Event(), asyncio.Event()
        self.free.set()

    async def append(self, batch):
        if not self.free.is_set():
            self.held.set()
        await self.free.wait()
        return await super().append(batch)

    async def changed(self):
        await asyncio.Future()


async def test_an_end_by_hand_from_elsewhere_reaches_the_node_that_runs_the_saga(
    world, abc, monkeypatch
):
    monkeypatch.setattr(attempts, "HUNG_AFTER", 0.01)
    world.fail("b", Refused("no"))
    world.hold("undo a")
    store = MemoryStore()
    async with Runtime(store, [abc], lease=0.3), connect(store.reopened()) as desk:
        handle = await abc.options(id="x").start()
        await until(lambda: desk.list(State.STUCK))
        result = asyncio.create_task(handle.result(timeout=30))
        await desk.resolve("x", end="failed")
        with pytest.raises(Refused):
            await result
        await until(lambda: world.in_flight == 0)


async def test_a_caller_gets_the_result_of_a_saga_that_was_taken_from_its_node(world, abc):
    class CutOff(MemoryStore):
        cut = False

        async def renew(self, node, lease):
            if self.cut:
                raise StoreUnavailable("cut off")
            return await super().renew(node, lease)

    world.hold("a")
    store = CutOff()
    async with Runtime(store, [abc], lease=0.3, grace=0):
        handle = await abc.options(id="x").start()
        await world.reached["a"].wait()
        world.mend()  # only the first call hangs
        store.cut = True
        async with Runtime(store.reopened(), [abc]) as new:
            await new.handle("x").result()
        store.cut = False
        assert await handle.result(timeout=30) == ["did a", "did b", "did c"]


async def test_a_signal_that_landed_in_time_is_received_however_late_the_news():
    class Deaf(MemoryStore):
        async def changed(self):
            await asyncio.Future()

    @saga
    async def approval() -> str:
        try:
            return await receive("answer", str, timeout=0.5)
        except TimeoutError:
            return "no answer"

    store = Deaf()
    async with Runtime(store, [approval]), connect(store.reopened()) as desk:
        handle = await approval.options(id="x").start()
        await desk.signal("x", "answer", "yes")
        assert await handle.result() == "yes"


async def test_a_signal_wakes_only_the_branches_that_wait_for_it(monkeypatch):
    looks, advance = [], waits.WaitOperation.advance
    monkeypatch.setattr(waits.WaitOperation, "advance", lambda *a: looks.append(1) or advance(*a))

    @saga
    async def fan() -> None:
        await together(*(receive(f"reply {n}") for n in range(200)))

    async with Runtime("memory://", [fan]) as runtime:
        handle = await fan.options(id="x").start()
        for n in range(200):
            await runtime.signal("x", f"reply {n}")
        await handle.result()
    assert len(looks) < 5 * 200


async def test_a_person_can_answer_each_of_two_branches_refused_after_the_pivot(world):
    @saga
    async def job() -> None:
        await step(world.do, "pivot").pivot()
        await together(step(world.do, "a"), step(world.do, "b"))

    held = [world.hold("a"), world.hold("b")]
    world.fail("a", Refused("no"))
    world.fail("b", Refused("no"))
    async with Runtime("memory://", [job]) as runtime:
        handle = await job.options(id="x").start()
        await until(lambda: world.in_flight == 2)
        for event in held:
            event.set()
        for position in ("1.1.0", "1.0.0"):
            await until(lambda: runtime.list(State.STUCK))
            await let_go(runtime)
            await runtime.resolve("x", result="by hand", position=position)
        await handle.result(timeout=30)


async def test_a_resolve_that_is_turned_down_is_not_acted_on(world):
    @saga
    async def job() -> str:
        await step(world.do, "a").undo(world.undo, "a")
        return await step(world.do, "b").settle().retry(Retry(attempts=1, first=60))

    store = Slow()
    world.fail("b", ConnectionError())
    async with Runtime(store, [job]) as runtime, connect(store.reopened()) as desk:
        handle = await job.options(id="x").start()
        await until(lambda: desk.list(State.STUCK))
        attempt = world.hold("b")
        await runtime.retry("x")
        await until(lambda: world.in_flight)
        store.free.clear()
        late = asyncio.create_task(runtime.resolve("x", result="it went through"))
        await store.held.wait()
        await desk.resolve("x", refused=True)
        attempt.set()
        await until(lambda: not world.in_flight)
        store.free.set()
        with pytest.raises(DefinitionError, match="not stuck"):
            await late
        with pytest.raises(Refused):
            await handle.result()
    assert world.left == []


async def test_signals_are_received_in_the_order_of_the_journal(world):
    @saga
    async def job() -> list[int]:
        return [await receive("n", int), await receive("n", int)]

    class Racing(Slow):
        async def append(self, batch):
            if b'"receive"' in batch[0].records[-1] and not sent:
                lost = await super().append(batch)
                await desk.signal("x", "n", 1)
                sent.append(asyncio.create_task(runtime.signal("x", "n", 2)))
                await asyncio.sleep(0)
                return lost
            return await super().append(batch)

    store, sent = Racing(), []
    async with Runtime(store, [job]) as runtime, connect(store.reopened()) as desk:
        assert await job.options(id="x")() == [1, 2]
