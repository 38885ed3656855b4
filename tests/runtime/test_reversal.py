"""`runtime.reverse`: the undos of a committed saga, as a saga of its own."""

import asyncio
from contextlib import suppress
from contextvars import Context

import pytest

from saga import (
    DefinitionError,
    IdConflict,
    NoSuchSaga,
    Refused,
    Runtime,
    State,
    continue_as,
    current,
    first,
    idempotent,
    lock,
    now,
    pipeline,
    receive,
    saga,
    sleep,
    step,
    together,
)
from saga.admin.retention import purge
from saga.journal.cipher import new_key
from saga.testing import Sandbox
from tests.support import until
from tests.world import crashing, started, state_of


@pytest.fixture
def charge(do):
    @saga
    async def charge() -> None:
        await do("charge")

    return charge


async def purged(runtime):
    return [swept.purged async for swept in purge(runtime.journal, -60)][-1]


async def test_the_undos_run_once_last_first_under_the_originals_keys(world, abc, url):
    async with Runtime(url, [abc], keys=new_key()) as runtime:
        result = await abc.options(id="o", tags={"tenant": "t"})()
        handles = await asyncio.gather(runtime.reverse("o"), runtime.reverse("o"))
        assert [await handle.result() for handle in handles] == [[], []]
        again = await runtime.reverse("o")
        assert await again.result() == [] and not await again.cancel()
        original, reversal = await runtime.status("o"), await runtime.status(again.id)
        assert await abc.options(id="o")() == result
        with pytest.raises(IdConflict):
            await abc.options(id=again.id)()
    assert world.left == [] and world.undone == ["c", "b", "a"]
    assert [key for key, _ in world.keys[3:]] == ["o#2.undo", "o#1.undo", "o#0.undo"]
    assert (original.state, original.reversal) == (State.DONE, again.id)
    assert reversal.tags == {"tenant": "t"}
    assert (reversal.state, reversal.reverses, reversal.error) == (State.DONE, "o", None)


async def test_only_what_the_commit_kept_is_undone_and_steps_with_no_undo_are_named(world, do):
    world.fail("failed", OSError("down"), after_effect=True)
    seen = []

    @idempotent
    async def note(*given: object) -> None:
        seen.append((*given, current().saga_id, current().cause))

    async def loser():
        await do("lost")
        await receive("n")
        await receive("never")

    @saga
    async def order() -> None:
        day = (await now()).isoformat()
        await step(world.do, "noted").undo(lambda result: note(result, day))
        with suppress(OSError):
            await do("failed")
        await first(loser(), sleep(5))
        await together(do("a"), do("b"), step(world.do, "mail"))
        seen.append(day)

    async with started(order) as (box, handle):
        await box.runtime.signal("o", "n")
        await handle.result()
        await box.advance(86_400 * 90)
        assert await (await box.runtime.reverse("o")).result() == ["do (position 4.2.0)"]
    assert world.left == ["mail", "noted"] and sorted(world.undone) == ["a", "b", "failed", "lost"]
    assert seen[-1] == ("did noted", seen[0], "o", None)


async def test_another_node_finishes_a_reversal_after_a_crash(world, abc, shared_url):
    world.hold("undo b")
    async with Runtime(shared_url, runs_sagas=False) as client:
        async with crashing(shared_url, [abc], lease=0.2):
            await abc.options(id="o")()
            handle = await client.reverse("o")
            await world.reached["undo b"].wait()
        world.mend()
        async with Runtime(shared_url, [abc], lease=0.2):
            assert await handle.result() == []
    assert world.left == [] and world.undone == ["c", "b", "b", "a"]


async def test_it_waits_for_the_locks_held_at_the_commit_and_holds_them_to_its_end(world, do):
    @saga
    async def gives_up() -> None:
        await lock("freed")
        raise Refused("no")

    @saga
    async def order() -> None:
        await lock("wallet")
        with suppress(Refused):
            await gives_up()
        await do("a")
        await lock("pool", limit=3)

    @saga
    async def holder() -> None:
        await lock("wallet", "freed", timeout=1)
        await sleep(60)

    world.fail("undo a", OSError("down"))
    async with Sandbox(order, holder) as box:
        await order.options(id="o")()
        await holder.start()
        await box.advance(1)
        handle = await box.runtime.reverse("o")
        await box.advance(30)
        await box.restart()
        assert world.undone == []
        await box.advance(40)
        status = await box.runtime.status(handle.id)
        assert status.state == State.STUCK
        assert [(x.key, x.held) for x in status.locks] == [("pool", True), ("wallet", True)]
        with pytest.raises(TimeoutError):
            await holder()
        world.mend()
        await box.runtime.handle(handle.id).result()
        await holder()
    assert world.left == []


async def test_an_undo_may_await_a_child_and_reverse_another(world, do):
    @saga
    async def part(name: str) -> None:
        await do(name)
        await sleep(5)

    @idempotent
    async def take_back() -> None:
        await (await box.runtime.reverse("room")).result()
        await part("apology")

    @saga
    async def order() -> None:
        await step(part, "room").options(id="room").undo(take_back)

    async with Sandbox(order, part) as box:
        await order.options(id="o")()
        handle = await box.runtime.reverse("o")
        assert await handle.result() == []
        assert (await box.runtime.status("o#0.undo/1")).parent == handle.id
    assert world.left == ["apology"]


async def test_what_the_reversal_of_a_child_leaves_is_named_in_its_parents(world, do):
    @saga
    async def part(number: int) -> None:
        await step(world.do, f"mail {number}")
        return await continue_as(part, 2) if number == 1 else None

    async def take_back() -> None:
        await (await box.runtime.reverse("part")).result()

    @saga
    async def order() -> None:
        await step(part, 1).options(id="part").undo(take_back)

    async with Sandbox(order, part) as box:
        await order.options(id="o")()
        handle = await box.runtime.reverse("o")
        named = ["the rounds before round 2", "do (position 2:0)"]
        assert await handle.result() == [f"{each} in 'part#reversal'" for each in named]
        assert (await box.runtime.status(handle.id)).remains == await handle.result()
    assert world.left == ["mail 1", "mail 2"]


async def test_the_original_is_kept_until_its_reversal_has_ended(world, abc, memory_url):
    hold = world.hold("undo c")
    async with Runtime(memory_url, [abc]) as runtime:
        await abc.options(id="o")()
        handle = await runtime.reverse("o")
        assert await purged(runtime) == 0
        hold.set()
        await handle.result()
        assert await purged(runtime) == 2
        with pytest.raises(NoSuchSaga, match="purged"):
            await runtime.reverse("o")
    assert world.undone == ["c", "b", "a"]


async def test_what_cannot_be_reversed_is_refused_and_left_as_it_is(world, do, memory_url):
    @saga
    async def order(way: str) -> None:
        await do(way)
        if way == "pivot":
            await step(world.do, "sent").pivot()
        elif way == "failed":
            raise Refused("no")
        elif way in ("running", "hand"):
            await receive("n", int)

    @pipeline
    async def forward() -> None: ...

    async with Runtime(memory_url, [order, forward]) as runtime:
        for way in "pivot", "failed", "running", "hand", "plain", "unserved":
            await order.options(id=way).start(way)
        await forward.options(id="pipeline")()
        await runtime.signal("hand", "n", "no number")
        await until(lambda: runtime.list(State.STUCK))
        await runtime.resolve("hand", end="done")
        for way in "pivot", "failed", "plain", "unserved":
            with suppress(Refused):
                await runtime.handle(way).result()
        await (await runtime.reverse("plain")).result()
        for id in "pivot", "failed", "running", "hand", "pipeline", "plain#reversal":
            with pytest.raises(DefinitionError, match=f"be reversed.*{id.rpartition('#')[2]}"):
                await runtime.reverse(id)
        with pytest.raises(NoSuchSaga):
            await runtime.reverse("unknown")
    async with Runtime(memory_url, [forward]) as runtime:
        with pytest.raises(DefinitionError, match="No live node serves order"):
            await runtime.reverse("unserved")
        assert (await runtime.status("unserved")).reversal is None
    assert sorted(world.undone) == ["failed", "plain"]


async def test_changed_code_is_refused_or_stuck_and_never_takes_a_step(world, do, memory_url):
    def version(names):
        async def helper():
            try:
                for name in names:
                    await do(name)
            finally:
                if len(names) > 2:
                    await do("cleanup")

        @saga(name="order")
        async def order() -> None:
            await helper()

        return order

    async with Runtime(memory_url, [old := version("ab")]):
        await old.options(id="o")()
    async with (
        Runtime(memory_url, [version("ax")]) as runtime,
        Runtime(memory_url, runs_sagas=False) as client,
    ):
        with pytest.raises(DefinitionError, match="At position 1"):
            await runtime.reverse("o")
        handle = await client.reverse("o")
        await until(lambda: runtime.list(State.STUCK))
    async with Runtime(memory_url, [version("abc")]) as runtime:
        assert await runtime.handle(handle.id).result() == []
        assert await state_of(runtime, "o") == State.DONE
    assert world.calls == ["a", "b", "undo b", "undo a"]


@pytest.mark.parametrize("depth", [1, 2])
@pytest.mark.parametrize("parent_is", ["done", "undone", "reversed"])
async def test_a_child_that_an_undo_takes_back_is_reversed_by_no_one_else(
    world, charge, parent_is, depth
):
    @saga
    async def middle() -> None:
        await step(charge).options(id="child")

    @saga
    async def order() -> None:
        call = step(middle) if depth == 2 else step(charge).options(id="child")
        await call.undo(world.undo, "charge")
        if parent_is == "undone":
            raise Refused("no")

    async with Sandbox(order, middle, charge) as box:
        with suppress(Refused):
            await order.options(id="parent")()
        if parent_is == "reversed":
            await (await box.runtime.reverse("parent")).result()
        with pytest.raises(DefinitionError, match=r"cannot be reversed.*'parent'"):
            await box.runtime.reverse("child")
    assert world.calls == ["charge", *["undo charge"] * (parent_is != "done")]


async def test_a_person_reverses_a_child_in_place_of_its_undo_only_once_that_is_paused(
    world, charge
):
    world.fail("undo charge", OSError("down"), times=10**6)

    @saga
    async def order() -> None:
        await step(charge).options(id="child").undo(world.undo, "charge")
        raise Refused("no")

    async with Sandbox(order, charge) as box:
        await order.options(id="parent").start()
        await box.advance(1)
        with pytest.raises(DefinitionError, match="Pause that saga first"):
            await box.runtime.reverse("child")
        await box.runtime.pause("parent")
        await box.advance(1)
        world.mend()
        await (await box.runtime.reverse("child")).result()
    assert world.left == []


async def test_a_reversed_saga_is_not_joined_as_done(world, do, charge):
    @saga
    async def ship() -> None:
        await step(charge).options(id="paid")
        await do("ship")

    async with Sandbox(ship, charge) as box:
        await charge.options(id="paid")()
        await (await box.runtime.reverse("paid")).result()
        with pytest.raises(IdConflict, match="reversed"):
            await ship()
    assert world.calls == ["charge", "undo charge"]


async def test_a_reversal_is_kept_while_an_undo_may_ask_for_it_again(world, charge):
    async def take_back() -> None:
        await box.runtime.reverse("c")

    async def reverse_and_fail() -> None:
        await asyncio.create_task(take_back(), context=Context())  # with no link to the reversal
        if not purges:
            raise OSError("down")

    @saga
    async def order() -> None:
        await step(charge).options(id="c").undo(reverse_and_fail)
        raise Refused("sold out")

    purges = []
    async with started(order, charge) as (box, _):
        await box.advance(10)
        purges.append(await purged(box.runtime))
        await box.advance(600)
        assert await state_of(box.runtime, "o") is State.FAILED
        purges.append(await purged(box.runtime))
    assert purges == [0, 3] and world.undone == ["charge"]


async def test_a_node_that_is_taken_for_dead_may_reverse_what_it_serves(world, charge, memory_url):
    async with Runtime(memory_url, [charge], node="n") as runtime:
        await charge.options(id="c")()
        await runtime.declare_dead("n")
        handle = await runtime.reverse("c")
    async with Runtime(memory_url, [charge]) as runtime:
        await runtime.handle(handle.id).result()
    assert world.left == []


async def test_an_undo_that_asks_for_a_reversal_is_not_done_before_that_is(
    world, charge, monkeypatch
):
    async def take_back() -> None:
        await box.runtime.reverse("c")

    @saga
    async def order() -> None:
        await step(charge).options(id="c").undo(take_back)
        raise Refused("sold out")

    monkeypatch.setattr("saga.testing.clock.PATIENCE", 0.1)  # Real seconds, for the held call.
    refund = world.hold("undo charge")
    async with started(order, charge) as (box, _):
        await box.advance(10)
        assert await state_of(box.runtime, "o") is State.COMPENSATING
        refund.set()
        await box.advance(10)
        assert await state_of(box.runtime, "o") is State.FAILED


async def test_a_reversal_has_no_inbox_to_give_a_signal_back_to(world, do):
    async def listen():
        await receive("go")
        await sleep(60)

    @saga
    async def order() -> None:
        await do("charge")
        with suppress(TimeoutError):
            await together(listen(), receive("never", timeout=5))

    async with started(order) as (box, handle):
        await box.runtime.signal("o", "go")
        await handle.result()
        await (await box.runtime.reverse("o")).result(timeout=60)
    assert world.left == []
