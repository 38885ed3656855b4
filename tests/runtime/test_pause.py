import asyncio

import pytest

from saga import (
    Cancelled,
    CompensationFailed,
    DefinitionError,
    Pending,
    Refused,
    Retry,
    Runtime,
    State,
    Timeout,
    continue_as,
    first,
    idempotent,
    lock,
    new_id,
    receive,
    saga,
    sleep,
    step,
    together,
)
from saga.admin.client import connect
from saga.journal.records import Stuck
from saga.testing import Sandbox
from tests.support import until
from tests.world import crashing, let_go


async def at_rest(runtime, saga_id="x"):
    """Wait until a paused saga has been released, and give what it would call next."""
    await runtime.client.await_rest(saga_id)
    pause = (await runtime.status(saga_id)).pause
    assert not pause.in_flight
    return [(call.position, call.name, call.undo) for call in pause.next]


async def pause_during(runtime, world, saga, call):
    hold = world.hold(call)
    handle = await saga.options(id="x").start()
    await world.reached[call].wait()
    assert await runtime.pause("x")
    assert (await runtime.status("x")).pause.in_flight
    hold.set()
    await until(lambda: is_quiet(runtime))
    return handle


async def is_quiet(runtime):
    return not (await runtime.status("x")).pause.in_flight


async def test_a_paused_saga_ends_its_call_starts_no_other_and_leaves_memory(url, world, abc):
    async with Runtime(url, [abc]) as runtime:
        handle = await pause_during(runtime, world, abc, "a")
        [status] = await runtime.list("paused")
        [call] = status.pause.next
        assert (call.name, call.key, call.args) == ("do", "x#1", {"name": "b"})
        await let_go(runtime)
        [count] = await runtime.journal.store.counts()
        assert (count.state, count.oldest) == ("paused", pytest.approx(status.created.timestamp()))
        assert world.calls == ["a"] and not await runtime.pause("x")
        with pytest.raises(Pending, match="paused"):
            await abc.options(id="x")()
        with pytest.raises(DefinitionError, match="Resume it"):
            await runtime.retry("x")
        assert await runtime.resume("x")
        assert await handle.result() == ["did a", "did b", "did c"]
        assert not await runtime.resume("x") and not await runtime.pause("x")


@pytest.mark.parametrize("keys", [None, "ab" * 32], ids=["plain", "encrypted"])
async def test_a_step_that_was_done_by_hand_is_not_called(url, world, abc, keys):
    async with Runtime(url, [abc], keys=keys) as runtime:
        handle = await pause_during(runtime, world, abc, "a")
        assert await runtime.resolve("x", result="by hand")
        with pytest.raises(DefinitionError, match="give position= as 2"):
            await runtime.resolve("x", result="by hand")
        assert await at_rest(runtime) == [("2", "do", False)]
        logs = await runtime.journal.store.read(["x"])
        assert {b"undo_args" in x for x in logs["x"] if b"withheld" in x} == {not keys}
        await runtime.resume("x")
        assert await handle.result() == ["did a", "by hand", "did c"]
    assert world.calls == ["a", "c"]


async def test_a_step_that_is_refused_before_its_first_call_has_nothing_to_undo(world, abc):
    async with Runtime("memory://", [abc]) as runtime:
        handle = await pause_during(runtime, world, abc, "a")
        await runtime.resolve("x", refused=True)
        assert await at_rest(runtime) == [("0", "undo", True)]
        await runtime.resume("x")
        with pytest.raises(Refused):
            await handle.result()
    assert world.calls == ["a", "undo a"]


async def test_a_cancel_of_a_paused_saga_undoes_only_what_was_not_undone_by_hand(url, world, abc):
    async with Runtime(url, [abc]) as runtime:
        handle = await pause_during(runtime, world, abc, "b")
        assert await runtime.cancel("x")
        await runtime.resolve("x", refused=True)
        await runtime.resolve("x", note="refunded by phone")
        assert await at_rest(runtime) == [("0", "undo", True)]
        assert world.calls == ["a", "b"]
        await runtime.resume("x")
        with pytest.raises(Cancelled):
            await handle.result()
    assert world.calls == ["a", "b", "undo a"]


async def test_a_pause_from_outside_stops_the_retries_of_a_stuck_undo(shared_url, world, abc):
    world.fail("c", Refused())
    world.fail("undo b", OSError("down"))
    async with Runtime(shared_url, [abc]) as runtime, connect(shared_url) as desk:
        with pytest.raises(CompensationFailed):
            await abc.options(id="x")()
        await until(lambda: world.calls.count("undo b") > 17)  # which are no longer announced
        await desk.pause("x")
        await until(lambda: is_quiet(runtime))
        world.mend()
        world.calls.clear()
        await desk.resolve("x", note="by hand")
        assert await at_rest(runtime) == [("0", "undo", True)] and not world.calls
        await desk.resume("x")
        with pytest.raises(Refused):
            await runtime.handle("x").result()
    assert world.calls == ["undo a"]


async def test_a_pause_that_its_node_was_not_told_of_stops_an_unannounced_attempt(world):
    @saga(deadline=None)
    async def run() -> None:
        await step(world.do, "a").retry(Retry(attempts=100, first=0.1, cap=0.1))

    async def no_mail(owner):
        return []

    world.fail("a", OSError())
    async with Sandbox(run) as box:
        box.runtime.store.mail = no_mail
        await run.options(id="x").start()
        while len(world.calls) < 20:
            await box.advance(0.1)
        async with connect(box.runtime.store.reopened()) as desk:
            await desk.pause("x")
        world.calls.clear()
        await box.advance(5)
        assert not world.calls and await is_quiet(box.runtime)


async def test_an_answer_is_judged_by_the_journal_and_not_by_a_copy_in_memory(world):
    @saga
    async def run() -> None:
        await step(world.do, "a").settle()

    async def no_mail(owner):
        return []

    world.hold("a")
    async with Sandbox(run) as box:
        box.runtime.store.mail = no_mail
        await run.options(id="x").start()
        await world.reached["a"].wait()
        async with connect(box.runtime.store.reopened()) as desk:
            await desk.journal.writer.log("x").write(Stuck(0, "step", '"it hangs"', "0"))
        await box.runtime.resolve("x", result="by hand")
        await box.runtime.handle("x").result()
    assert world.calls == ["a"]


async def test_a_pause_outlasts_a_crash_and_can_be_answered_with_no_node(durable_url, world, abc):
    world.hold("b")
    async with crashing(durable_url, [abc]):
        await abc.options(id="x").start()
        await world.reached["b"].wait()
    world.mend()
    async with connect(durable_url) as desk:
        await desk.pause("x")
        assert await desk.resolve("x", result="seen at the service") is False
        assert not (await desk.status("x")).resolves[0].checked
    async with Runtime(durable_url, [abc]) as runtime:
        await until(lambda: is_quiet(runtime))
        assert await at_rest(runtime) == [("2", "do", False)]
        assert (await runtime.status("x")).resolves[0].checked
        await runtime.resume("x")
        assert await runtime.handle("x").result() == ["did a", "seen at the service", "did c"]
    assert world.calls == ["a", "b", "c"]


async def test_a_result_that_proves_not_to_fit_takes_back_the_resume(memory_url, world, abc):
    async with Runtime(memory_url, [abc]) as runtime:
        await pause_during(runtime, world, abc, "a")
    async with connect(memory_url) as desk:
        await desk.resolve("x", result={"not": "text"})
        await desk.resume("x")
    async with Runtime(memory_url, [abc]) as runtime:
        await until(lambda: runtime.list("paused"))
        assert await at_rest(runtime) == [("1", "do", False)]
        assert "does not fit" in (await runtime.status("x")).misfit
        assert (await runtime.resume_all()).count == 0
    assert world.calls == ["a"]


async def test_an_answer_is_not_passed_on_from_a_call_in_flight_to_the_next(world, abc):
    async with Runtime("memory://", [abc]) as runtime:
        hold = world.hold("a")
        await abc.options(id="x").start()
        await world.reached["a"].wait()
        await runtime.pause("x")
        asyncio.get_running_loop().call_soon(hold.set)
        with pytest.raises(DefinitionError, match="call in flight"):
            await runtime.resolve("x", result="for a")
        assert not (await runtime.status("x")).resolves


@pytest.mark.parametrize("last", [False, True])
async def test_the_deadline_runs_during_a_pause_and_takes_effect_on_resume(world, last):
    @saga(deadline=60)
    async def run() -> None:
        await step(world.do, "a").undo(world.undo, "a")
        await sleep(10)
        if not last:
            await step(world.do, "b").undo(world.undo, "b")

    async with Sandbox(run) as box:
        handle = await run.options(id="x").start()
        await box.advance(1)
        await box.runtime.pause("x")
        await box.advance(100)
        await box.restart()
        await box.runtime.signal("x", "wake up")
        await box.advance(100)
        status = await box.runtime.status("x")
        assert (status.state, status.error, world.calls) == (State.PAUSED, None, ["a"])
        await box.runtime.resume("x")
        with pytest.raises(Timeout):
            await handle.result()
    assert world.calls == ["a", "undo a"]


async def test_a_resume_lets_the_deadline_stop_a_call_that_is_still_in_flight(world):
    @idempotent(timeout=None)
    async def slow() -> None:
        await asyncio.sleep(200)

    @saga(deadline=60)
    async def run() -> None:
        await step(slow)
        await step(world.do, "b")

    async with Sandbox(run) as box:
        await run.options(id="x").start()
        await box.advance(1)
        await box.runtime.pause("x")
        await box.advance(100)
        await box.runtime.resume("x")
        await box.advance(40)
        assert (await box.runtime.status("x")).state is State.CANCELLED
    assert not world.calls


async def test_a_call_outlasts_a_nested_deadline_and_its_key_ttl_until_the_resume(world):
    @idempotent(key_ttl=100, retry=Retry(first=5, attempts=100))
    async def flaky() -> None:
        await world.do("a")

    @saga(deadline=50)
    async def inner() -> None:
        await step(flaky)

    @saga(deadline=None)
    async def run() -> None:
        await inner()

    world.fail("a", OSError())
    async with Sandbox(run) as box:
        handle = await run.options(id="x").start()
        await box.advance(1)
        await box.runtime.pause("x")
        await box.advance(1000)
        await box.runtime.signal("x", "wake up")
        await box.advance(1)
        assert [call.name for call in (await box.runtime.status("x")).pause.next] == ["flaky"]
        await box.runtime.resume("x")
        with pytest.raises(TimeoutError):
            await handle.result()
    assert world.calls == ["a"]


@pytest.mark.parametrize("stop", ["race", "sibling", "cancel", "nested deadline"])
@pytest.mark.parametrize("by_hand", [True, False])
async def test_a_call_that_was_shown_as_next_can_be_answered_whatever_stops_it(
    world, stop, by_hand
):
    async def pay():
        await sleep(2)
        await step(world.do, "a").undo(world.undo, "a")

    async def fail():
        await sleep(20)
        raise Refused

    @saga(deadline=20)
    async def inner() -> None:
        await pay()

    @saga(deadline=None)
    async def run() -> None:
        if stop == "race":
            if (await first(pay(), sleep(20)))[0]:
                raise Refused
        elif stop == "sibling":
            await together(pay(), fail())
        else:
            await (pay() if stop == "cancel" else inner())

    async with Sandbox(run) as box:
        await run.options(id="x").start()
        await box.advance(1)
        await box.runtime.pause("x")
        await box.advance(5)
        [call] = (await box.runtime.status("x")).pause.next
        if stop == "cancel":
            assert await box.runtime.cancel("x")
        await box.advance(100)
        if by_hand:
            world.effects[call.key] = "a"
            assert await box.runtime.resolve("x", result="by hand", position=call.position)
        await box.runtime.resume("x")
        await box.advance(1)
        assert (await box.runtime.status("x")).state in (State.FAILED, State.CANCELLED)
    assert (world.calls, world.left) == (["undo a"] * by_hand, [])


@pytest.mark.parametrize(("by_hand", "end"), [(True, State.DONE), (False, State.CANCELLED)])
@pytest.mark.parametrize("in_bulk", [False, True])
async def test_a_cancel_before_a_withheld_pivot_is_kept_until_the_resume(
    world, by_hand, end, in_bulk
):
    @saga
    async def run() -> None:
        await step(world.do, "a").undo(world.undo, "a")
        await step(world.do, "ship").pivot()

    async with Runtime("memory://", [run]) as runtime:
        handle = await pause_during(runtime, world, run, "a")
        assert not await runtime.cancel("x")
        if by_hand:
            await runtime.resolve("x", result="shipped")
        await (runtime.resume_all() if in_bulk else runtime.resume("x"))
        await asyncio.gather(handle.result(), return_exceptions=True)
        assert (await runtime.status("x")).state is end
    assert world.left == ["a"] * by_hand and "ship" not in world.calls


async def test_a_paused_saga_takes_no_new_lock(world):
    @saga
    async def run(name: str) -> None:
        await sleep(2)
        await lock("k")
        await step(world.do, name)

    async with Sandbox(run) as box:
        await run.options(id="x").start("x")
        await box.runtime.pause("x")
        await box.advance(5)
        await run.start("other")
        await box.advance(5)
        assert world.calls == ["other"]
        await box.runtime.resume("x")
        await box.advance(1)
    assert world.calls == ["other", "x"]


async def test_waits_go_on_and_each_branch_can_be_answered(world):
    @saga
    async def run() -> tuple[str, str]:
        await receive("go")
        await new_id()
        return await together(step(world.do, "a"), step(world.do, "b"))

    async with Runtime("memory://", [run]) as runtime:
        handle = await run.options(id="x").start()
        await runtime.pause("x")
        with pytest.raises(DefinitionError, match="no step or undo to call next"):
            await runtime.resolve("x", result="?")
        await runtime.signal("x", "go")
        _, (second, *_) = await at_rest(runtime)
        await runtime.resolve("x", result="by hand", position=second)
        await runtime.resume("x")
        assert [*await handle.result()] == ["did a", "by hand"]
    assert world.calls == ["a"]


async def test_a_pause_between_two_rounds_is_carried_over(world):
    @saga
    async def run(n: int = 1) -> None:
        await step(world.do, str(n))
        return continue_as(run, n + 1) if n < 2 else None

    async with Runtime("memory://", [run]) as runtime:
        courier = runtime.node.driver.courier
        turn_over, between = courier.turn_over, asyncio.Event()
        courier.turn_over = lambda _: between.set()
        handle = await run.options(id="x").start()
        await between.wait()
        courier.turn_over = turn_over
        await runtime.pause("x")
        assert await at_rest(runtime) == [("2:0", "do", False)] and world.calls == ["1"]
        await runtime.resume("x")
        await handle.result()
    assert world.calls == ["1", "2"]


async def test_a_running_child_is_a_call_in_flight_and_no_further_child_starts(world):
    @saga
    async def child(name: str) -> str:
        await sleep(100)
        return await step(world.do, name)

    @saga(deadline=None)
    async def run() -> list[str]:
        return [await step(child, "a"), await step(child, "b")]

    async with Sandbox(run, child) as box:
        handle = await run.options(id="x").start()
        await box.advance(10)
        await box.runtime.pause("x")
        await box.advance(10)
        status = await box.runtime.status("x")
        assert status.pause.in_flight
        await box.runtime.pause(*status.children)
        assert (await box.runtime.status("x")).paused_children == status.children
        await box.runtime.resume(*status.children)
        await box.advance(1000)
        status = await box.runtime.status("x")
        assert not status.pause.in_flight and len(status.children) == 1
        assert [call.position for call in status.pause.next] == ["1"]
        await box.runtime.resume("x")
        assert await handle.result() == ["did a", "did b"]
