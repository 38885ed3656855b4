import asyncio

import pytest

from saga import (
    Cancelled,
    DefinitionError,
    Refused,
    Retry,
    Runtime,
    State,
    idempotent,
    pipeline,
    receive,
    saga,
    sleep,
    step,
    together,
)
from tests.support import until
from tests.world import crashing, state_of


@pytest.fixture
def chain(world):
    async def chain(*names):
        return [await step(world.do, name).undo(world.undo, name) for name in names]

    return chain


async def test_a_finished_child_is_undone_with_its_parent(world, abc, chain):
    @saga
    async def parent() -> None:
        await chain("before")
        await abc()
        await chain("after")
        raise Refused

    async with Runtime("memory://", [parent]):
        with pytest.raises(Refused):
            await parent.options(id="x")()
    assert [key for key, _ in world.keys[:5]] == ["x#0", "x#1.0", "x#1.1", "x#1.2", "x#2"]
    assert (world.undone, world.left) == (["after", "c", "b", "a", "before"], [])


async def test_a_failed_child_is_undone_before_its_parent_catches_it(url, world, abc, chain):
    @saga
    async def parent() -> None:
        await chain("before")
        try:
            await abc()
        except Refused:
            await chain("instead")

    world.fail("c", Refused())
    world.hold("undo a")
    async with crashing(url, [parent]):
        await parent.options(id="x").start()
        await world.reached["undo a"].wait()
    world.mend()
    async with Runtime(url, [parent]) as runtime:
        await runtime.handle("x").result()
    assert world.calls[3:] == ["c", "undo b", "undo a", "undo a", "instead"]
    assert world.left == ["before", "instead"]


async def test_a_failed_branch_waits_for_those_in_flight_and_all_are_undone(url, world, chain):
    @saga
    async def run() -> None:
        await chain("first")
        await together(chain("a1", "a2", "a3"), chain("b1", "b2"), sleep(3600))

    world.fail("b2", Refused("b2"))
    slow, failing = world.hold("a2"), world.hold("b2")
    async with Runtime(url, [run]) as runtime:
        tasks = len(asyncio.all_tasks())
        handle = await run.start()
        await world.reached["a2"].wait()
        failing.set()

        async def refusal_recorded():
            return "refused" in [s.state for s in (await runtime.status(handle.id)).steps]

        await until(refusal_recorded)
        assert world.undone == []
        slow.set()
        with pytest.raises(Refused, match="b2"):
            await handle.result()
        await until(lambda: len(asyncio.all_tasks()) <= tasks)
    assert (world.undone, world.left) == (["a2", "b1", "a1", "first"], [])


async def test_a_bare_step_of_unknown_outcome_is_undone_in_its_turn(world):
    @saga
    async def run() -> None:
        await together(*(step(world.do, name).undo(world.undo, name) for name in "abc"))

    world.fail("b", OSError(), after_effect=True)
    async with Runtime("memory://", [run]):
        with pytest.raises(OSError):
            await run()
    assert (world.undone, world.left) == (["c", "b", "a"], [])


async def test_a_replay_sees_branches_finish_in_the_order_in_which_they_did(url, world, chain):
    @saga
    async def run() -> tuple[str, ...]:
        finished = []

        async def branch(name):
            result = await step(world.do, name)
            finished.append(name)
            await step(world.do, f"{name} finished")
            return result

        results = await together(branch("a"), branch("b"))
        await chain("".join(finished))
        return results

    slow = world.hold("a")
    world.hold("ba")
    async with crashing(url, [run]):
        await run.options(id="x").start()
        await world.reached["b finished"].wait()
        slow.set()
        await world.reached["ba"].wait()
    world.mend()
    async with Runtime(url, [run]) as runtime:
        assert await runtime.handle("x").result() == ("did a", "did b")
    assert (world.effects["x#0.0.0"], world.effects["x#0.1.0"]) == ("a", "b")
    assert world.calls[4:] == ["ba", "ba"]


async def test_no_branch_acts_while_another_does_not_match(memory_url, world, chain):
    names = ["a", "b"]

    @saga
    async def run() -> None:
        await together(*map(chain, names))

    world.hold("a")
    async with crashing(memory_url, [run]):
        await run.options(id="x").start()
        await world.reached["b"].wait()
    names[1] = "changed"
    async with Runtime(memory_url, [run]) as runtime:
        await until(lambda: runtime.list(State.STUCK))
    assert world.calls == ["a", "b"]


async def test_ten_thousand_branches_keep_to_their_limit(sqlite_url, world):
    @saga
    async def wide() -> int:
        return len(await together(*(step(world.do, str(n)) for n in range(10_000)), limit=50))

    first = world.hold("0")
    for number in range(1, 60):
        world.holds[str(number)] = first
    async with Runtime(sqlite_url, [wide]):
        handle = await wide.start()
        await world.reached["49"].wait()
        first.set()
        assert await handle.result() == 10_000
    assert (world.peak, len(world.left)) == (50, 10_000)


async def test_branches_that_never_got_their_turn_are_not_started(world, chain):
    @saga
    async def run() -> None:
        await together(chain("a"), chain("b"), together(chain("c")), limit=1)

    world.fail("b", Refused())
    async with Runtime("memory://", [run]):
        with pytest.raises(Refused):
            await run()
    assert world.calls == ["a", "b", "undo a"]


async def test_a_pivot_in_a_branch_is_a_mistake_that_no_body_can_catch(world, chain):
    @saga
    async def run() -> None:
        await chain("a")
        try:
            await together(step(world.do, "b").pivot())
        except Exception:
            await chain("c")

    async with Runtime("memory://", [run]):
        with pytest.raises(DefinitionError, match=r"test_scopes\.py|pivot in a branch"):
            await run()
    assert world.calls == ["a", "undo a"]


async def test_a_result_by_hand_after_the_pivot_lets_halted_branches_go_on(world):
    async def chain(*names):
        return [await step(world.do, name) for name in names]

    @saga
    async def run() -> None:
        await step(world.do, "pivot").pivot()
        await together(chain("a"), chain("b1", "b2"))

    world.fail("a", Refused())
    async with Runtime("memory://", [run]) as runtime:
        handle = await run.start()
        await until(lambda: runtime.list(State.STUCK))
        await runtime.resolve(handle.id, result="by hand")
        await handle.result()
    assert (world.left, world.undone) == (["b1", "b2", "pivot"], [])


async def test_a_saga_called_from_a_step_is_joined_by_the_next_attempt(url, world, abc):
    @idempotent
    async def delegate() -> None:
        await abc()
        await abc()

    @saga
    async def parent() -> None:
        await step(delegate)

    world.hold("b")
    async with crashing(url, [parent, abc], limit=1):
        await parent.options(id="x").start()
        await world.reached["b"].wait()
    world.mend()
    async with Runtime(url, [parent, abc], limit=1) as runtime:
        await runtime.handle("x").result()
        assert [status.id for status in await runtime.list()] == ["x", "x#0/0", "x#0/1"]
    assert world.left == ["a", "a", "b", "b", "c", "c"]


@pytest.fixture
def forward(world):
    @pipeline
    async def forward() -> None:
        for name in "abc":
            await step(world.do, name)

    return forward


async def test_a_pipeline_repeats_until_refused_and_says_that_its_effects_stay(world, forward):
    world.fail("a", OSError(), times=5)
    world.fail("c", Refused())
    async with Runtime("memory://", [forward]) as runtime:
        handle = await forward.start()
        with pytest.raises(Refused) as caught:
            await handle.result()
        assert await state_of(runtime, handle.id) == State.FAILED
    assert "effects may stay: do (position 0), do (position 1)." in caught.value.__notes__[0]
    assert world.left == ["a", "b"]


async def test_a_marker_stops_a_pipeline_after_the_step_in_flight(world, forward):
    finish = world.hold("b")
    async with Runtime("memory://", [forward], step_grace=0):
        handle = await forward.start()
        await world.reached["b"].wait()
        await handle.cancel()
        finish.set()
        with pytest.raises(Cancelled, match="stay"):
            await handle.result()
    assert world.left == ["a", "b"]


async def test_a_pipeline_may_be_nested_only_after_the_pivot(world, forward):
    @saga
    async def run(pivot: bool) -> None:
        if pivot:
            await step(world.do, "pivot").pivot()
        await forward()

    async with Runtime("memory://", [run]):
        with pytest.raises(DefinitionError, match="after the pivot"):
            await run(False)
        assert world.calls == []
        await run(True)
    assert world.left == ["a", "b", "c", "pivot"]


async def test_a_pipeline_takes_no_undo_and_keeps_a_finished_saga(world, abc, chain):
    @pipeline
    async def run() -> None:
        await abc()
        await chain("d")

    async with Runtime("memory://", [run]):
        with pytest.raises(DefinitionError, match="pipeline undoes nothing"):
            await run()
    assert world.calls == ["a", "b", "c"]


@pytest.mark.parametrize("attempts", [1, 3])
async def test_a_step_that_times_out_for_good_cancels_the_saga_that_it_awaited(world, attempts):
    @saga
    async def child() -> None:
        await step(world.do, "a").undo(world.undo, "a")
        await receive("go")

    @idempotent(timeout=0.01, retry=Retry(attempts, first=0.001))
    async def delegate() -> None:
        await child()

    @saga
    async def parent() -> None:
        await step(delegate)

    async with Runtime("memory://", [parent, child]) as runtime:
        with pytest.raises(TimeoutError):
            await parent.options(id="x")()
        with pytest.raises(Cancelled):
            await runtime.handle("x#0/0").result(timeout=10)
    assert world.left == []
