import asyncio
from contextlib import suppress

from saga import (
    Pending,
    Refused,
    Runtime,
    State,
    idempotent,
    receive,
    saga,
    step,
)
from saga.journal.stores.memory import MemoryStore
from saga.machine import attempts
from tests.support import until


async def test_a_step_that_joins_a_saga_cannot_deadlock_on_a_cap():
    entered, queued = asyncio.Event(), asyncio.Event()

    @idempotent(limit=1)
    async def work(joins: bool) -> None:
        if joins:
            entered.set()
            await queued.wait()
            await job.options(id="other")(False)

    @saga
    async def job(joins: bool) -> None:
        await step(work, joins)

    async with Runtime("memory://", [job], grace=0):
        first = await job.start(True)
        await entered.wait()
        await job.options(id="other").start(False)
        queued.set()
        await first.result(timeout=30)


async def test_a_joiner_is_not_held_up_by_a_cap_on_its_own_node():
    go = {name: asyncio.Event() for name in ("hog", "x")}
    began = {name: asyncio.Event() for name in go}

    @idempotent(limit=1)
    async def work(name: str) -> None:
        began[name].set()
        await go[name].wait()

    @saga
    async def job(name: str) -> None:
        await step(work, name)

    store = MemoryStore()
    async with Runtime(store, [job], grace=0) as a, Runtime(store.reopened(), [job], grace=0) as b:
        await job.options(runtime=a).start("hog")
        await job.options(runtime=b, id="x").start("x")
        await began["hog"].wait()
        handle = await job.options(runtime=a, id="x").start("x")
        joiner = asyncio.create_task(handle.result(timeout=30))
        go["x"].set()
        await joiner


async def test_sagas_that_mended_code_takes_up_keep_to_their_limit(world):
    def version(first):
        @saga(name="job", limit=1)
        async def job() -> None:
            await step(world.do, first)
            await receive("go")
            await step(world.do, "b")

        return job

    store, right = MemoryStore(), version("a")
    async with Runtime(store, [right]) as runtime:
        for n in range(5):
            await right.options(id=n).start()
        await until(lambda: world.calls.count("a") == 5)
    async with Runtime(store.reopened(), [version("z")]) as runtime:
        for n in range(5):
            await runtime.signal(n, "go")

        async def all_stuck():
            return len(await runtime.list(State.STUCK)) == 5

        await until(all_stuck)
    held = world.hold("b")
    async with Runtime(store.reopened(), [right]) as runtime:
        await world.reached["b"].wait()
        await runtime.retry(0)
        held.set()
        for n in range(5):
            await runtime.handle(n).result(timeout=30)
    assert world.peak == 1


async def test_sagas_that_were_stuck_keep_to_their_limit_when_they_go_on(world):
    @saga(limit=1)
    async def job() -> None:
        await step(world.do, "a").settle()
        await step(world.do, "b")

    world.fail("a", ConnectionError())
    async with Runtime("memory://", [job]) as runtime:
        handles = [await job.start() for _ in range(5)]

        async def all_stuck():
            return len(await runtime.list(State.STUCK)) == 5

        await until(all_stuck)
        world.mend()
        held = world.hold("b")
        await until(lambda: len(world.left) >= 6 and world.left.count("a") == 5)
        await runtime.retry(handles[0].id)
        at_once = world.in_flight
        held.set()
    assert at_once == 1


async def test_an_undo_that_hangs_after_a_long_wait_at_its_cap_shows_as_stuck(world, monkeypatch):
    monkeypatch.setattr(attempts, "HUNG_AFTER", 0.05)
    first = asyncio.Event()

    @idempotent(limit=1)
    async def release(n: int) -> None:
        await (asyncio.Future() if n else first.wait())

    @saga
    async def job(n: int) -> None:
        await step(world.do, "a").undo(release, n)
        raise Refused("no")

    async with Runtime("memory://", [job], grace=0) as runtime:
        await job.options(id=0).start(0)
        await until(lambda: runtime.list(State.STUCK))
        await job.options(id=1).start(1)
        await asyncio.sleep(0.3)
        first.set()
        await until(lambda: len(runtime.node.driver.stays) == 1)
        await until(lambda: runtime.list(State.STUCK))


async def test_sagas_that_steps_call_keep_to_their_limit(world):
    @saga(limit=2)
    async def child() -> None:
        await step(world.do, "a")

    @idempotent
    async def delegate() -> None:
        await child()

    @saga
    async def parent() -> None:
        await step(delegate)

    async def all_begun():
        return len(await runtime.list(name="child")) == 6 and world.in_flight >= 2

    finish = world.hold("a")
    async with Runtime("memory://", [parent, child]) as runtime:
        calls = asyncio.gather(*(parent() for _ in range(6)))
        await until(all_begun)
        finish.set()
        await calls
    assert (world.peak, world.left) == (2, ["a"] * 6)


async def test_a_saga_that_a_step_stopped_waiting_for_does_not_block_its_kind(world):
    checked, lent = asyncio.Event(), asyncio.Event()

    @idempotent(limit=1)
    async def bank(name: str) -> None:
        if name == "parent":
            lent.set()
            await transfer("child")
        await world.do(name)

    @idempotent
    async def check() -> None:
        await checked.wait()

    @saga(limit=1)
    async def transfer(name: str) -> None:
        await step(check)
        await step(bank, name)

    @idempotent
    async def peek() -> None:
        while "queued" not in runtime.node.driver.stays:
            with suppress(Pending):
                await runtime.handle("queued").result(timeout=0.05)

    @saga
    async def watcher() -> None:
        await step(peek)

    @saga
    async def parent() -> None:
        await step(bank, "parent")

    async with Runtime("memory://", [transfer, watcher, parent], grace=0) as runtime:
        await transfer.start("first")
        await transfer.options(id="queued").start("queued")
        await watcher()
        await parent.start()
        await lent.wait()
        checked.set()
        await until(lambda: len(world.left) == 4)
    assert sorted(world.left) == ["child", "first", "parent", "queued"]
