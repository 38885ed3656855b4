"""`first`: one branch wins, and nothing is left of the others."""

import asyncio
from contextlib import suppress

import pytest

from saga import (
    Cancelled,
    DefinitionError,
    Refused,
    Runtime,
    State,
    current,
    first,
    idempotent,
    lock,
    pipeline,
    receive,
    saga,
    sleep,
    step,
    together,
)
from saga.testing import Sandbox, explore
from tests.support import until
from tests.world import crashing, started, state_of


async def then(*requests):
    for request in requests:
        result = await request
    return result


@pipeline
async def ship() -> None: ...


@saga
async def other() -> None:
    await lock("seat", timeout=1)


async def unread(box, handle):
    return [signal.value for signal in (await box.runtime.status(handle.id)).unread_signals]


async def test_losers_are_undone_before_the_body_goes_on_and_the_winner_keeps_its_undos(world, do):
    @saga
    async def order(fails: bool) -> tuple:
        won = await first(then(do("a1"), do("a2"), sleep(9), do("a3")), then(sleep(5), do("b")))
        await do("next")
        if fails:
            raise Refused("no")
        return won

    async with Sandbox(order) as box:
        assert await order.options(id="o")(False) == (1, "did b")
        assert world.calls == ["a1", "a2", "b", "undo a2", "undo a1", "next"]
        race = next(x for x in (await box.runtime.status("o")).steps if x.name == "first")
        assert (race.position, race.result) == ("0", 1)
        with pytest.raises(Refused):
            await order(True)
    assert world.left == ["b", "next"] and world.undone[-2:] == ["next", "b"]


@pytest.mark.parametrize("settled", [False, True])
async def test_a_losers_step_in_flight_is_cut_short_unless_it_is_settled(world, settled):
    seen = []

    @idempotent
    async def slow() -> None:
        await asyncio.sleep(100)
        seen.append("returned")

    @idempotent
    async def undo() -> None:
        seen.append(current().cause)

    @saga
    async def order() -> int:
        part = step(slow).settle() if settled else step(slow)
        return (await first(part.undo(undo), sleep(1)))[0]

    async with Sandbox(order):
        assert await order() == 1
    assert seen == ["returned"] * settled + [None]


async def test_a_failure_is_undone_at_once_and_raised_only_when_all_but_sleeps_have_failed(
    world, do
):
    world.fail("a2", Refused("a"))
    world.fail("b2", Refused("b"))

    @saga
    async def order() -> None:
        await first(then(do("b1"), sleep(5), do("b2")), then(do("a1"), do("a2")), sleep(60))

    async with started(order) as (box, handle):
        await box.advance(1)
        assert world.left == ["b1"]
        await box.advance(5)
        assert world.left == [] and await state_of(box.runtime, handle.id) == State.FAILED
        with pytest.raises(Refused, match="a"):
            await handle.result()


async def test_the_oldest_waiting_signal_wins_and_the_rest_stay_in_order():
    @saga
    async def order() -> list:
        await sleep(5)
        return [await first(receive("a"), receive("b"), sleep(0)) for _ in range(5)]

    async with started(order) as (box, handle):
        for value, name in enumerate("baab"):
            await box.runtime.signal(handle.id, name, value)
        assert await handle.result() == [(1, 0), (0, 1), (0, 2), (1, 3), (2, None)]


@pytest.mark.parametrize(("sent_after", "winner"), [(5, 2), (15, 1)])
async def test_of_waits_that_ended_during_an_outage_the_earliest_wins(sent_after, winner):
    @saga
    async def order() -> int:
        return (await first(sleep(20), sleep(10), receive("paid")))[0]

    async with started(order) as (box, handle):
        await box.advance(sent_after if sent_after < 10 else 2)
        box.runtime.node.claims._sagas = {}  # It still takes signals, but runs no saga.
        await box.advance(sent_after if sent_after > 10 else 0)
        await box.runtime.signal(handle.id, "paid", "yes")
        await box.crash()
        await box.advance(100)
        await box.restart()
        assert await handle.result() == winner
        assert await unread(box, handle) == ["yes"] * (winner == 1)


async def test_signals_that_a_loser_read_go_back_even_from_an_inner_race(do):
    @saga
    async def order() -> list:
        inner = first(receive("n"), receive("never"))
        await first(then(receive("n"), inner, receive("never")), sleep(60))
        await sleep(60)
        return [await receive("n"), await receive("n")]

    async with started(order) as (box, handle):
        for value in 1, 2:
            await box.runtime.signal(handle.id, "n", value)
        await box.advance(30)
        assert await unread(box, handle) == []
        await box.advance(40)
        assert await unread(box, handle) == [1, 2]
        assert await handle.result() == [1, 2]


async def test_a_receive_beside_the_race_gets_what_a_loser_gives_back():
    @saga
    async def order() -> tuple:
        race = first(then(receive("n"), receive("never")), sleep(0.5))
        return await together(race, then(sleep(0.2), receive("n", timeout=60)))

    async with started(order) as (box, handle):
        await box.runtime.signal(handle.id, "n", 1)
        await box.advance(2)
        assert (await box.runtime.status(handle.id)).result == ((1, None), 1)


async def test_the_branch_whose_failure_is_raised_keeps_its_signal():
    async def approval(name):
        raise Refused(await receive(name))

    @saga
    async def order() -> None:
        await first(approval("a"), approval("b"), sleep(60))

    async with started(order) as (box, handle):
        for name in "ba":
            await box.runtime.signal(handle.id, name, f"no from {name}")
        with pytest.raises(Refused, match="no from b"):
            await handle.result()
        assert await unread(box, handle) == ["no from a"]


async def test_a_losers_stuck_undo_holds_up_the_body_until_it_is_mended(world, do):
    world.fail("undo a", OSError("down"))

    @saga
    async def order() -> None:
        await first(then(do("a"), receive("never")), sleep(1))
        await do("next")

    async with started(order) as (box, handle):
        await box.advance(2)
        assert world.left == ["a"] and await state_of(box.runtime, handle.id) == State.STUCK
        world.mend()
        await handle.result()
    assert world.left == ["next"]


async def test_a_cancel_undoes_every_branch_of_a_race(world, do):
    @saga
    async def order() -> None:
        await do("before")
        await first(then(do("a"), receive("never")), then(do("b"), sleep(60)))

    async with started(order) as (box, handle):
        await box.advance(5)
        await handle.cancel()
        with pytest.raises(Cancelled):
            await handle.result()
    assert world.left == [] and world.undone[-1] == "before"


async def test_a_loser_cleans_up_frees_its_locks_and_names_what_stays(world, do):
    async def loser():
        await lock("seat")
        try:
            await then(step(world.do, "mail"), do("a"), receive("never"))
        finally:
            await step(world.do, "tidy")

    @saga
    async def order() -> None:
        await step(world.do, "paid").pivot()
        await first(loser(), sleep(5))
        await sleep(60)

    async with started(order, other) as (box, handle):
        await box.advance(10)
        await other()
        await handle.result()
        remains = (await box.runtime.status(handle.id)).remains
    assert world.left == ["mail", "paid", "tidy"]
    assert remains == ["do (position 1.0.1)", "do (position 1.0.4)"]


async def test_a_branch_that_times_out_frees_its_locks_while_the_race_goes_on():
    @saga
    async def order() -> None:
        await first(then(lock("seat"), receive("a", timeout=5)), receive("b"))

    async with started(order, other) as (box, handle):
        await box.advance(10)
        assert (await box.runtime.status(handle.id)).locks == []
        await other()


async def test_a_child_that_loses_is_cancelled_and_waited_for(world, do):
    @saga
    async def child() -> None:
        await then(do("a"), sleep(60))

    @saga
    async def order() -> None:
        await first(step(child), sleep(5))
        await do("next")

    async with Sandbox(order, child):
        await order()
    assert world.calls == ["a", "undo a", "next"]


async def test_a_crash_while_a_loser_is_undone_leaves_the_same_winner(world, do, durable_url):
    @saga
    async def order() -> tuple:
        won = await first(then(receive("n"), do("a"), receive("go")), receive("stop"))
        return won, await receive("n")

    world.hold("undo a")
    async with crashing(durable_url, [order], lease=0.2) as runtime:
        await order.options(id="o").start()
        await runtime.signal("o", "n", 1)
        await until(lambda: world.left)
        await runtime.signal("o", "stop", 2)
        await world.reached["undo a"].wait()
        await runtime.signal("o", "go")
    world.mend()
    async with Runtime(durable_url, [order], lease=0.2) as runtime:
        assert await runtime.handle("o").result() == ((1, 2), 1)
    assert world.left == []


@pytest.mark.parametrize(
    ("branches", "words"),
    [
        (lambda world: [], "no branch"),
        (lambda world: [[sleep(1)]], r"first\(\) was given a list"),
        (lambda world: [step(world.do, "a").pivot(), sleep(1)], "pivot in a branch"),
        (lambda world: [then(ship()), sleep(1)], "race could stop the pipeline ship"),
    ],
)
async def test_a_race_that_cannot_work_is_refused(world, branches, words):
    @saga
    async def order() -> None:
        await first(*branches(world))

    async with Sandbox(order):
        with pytest.raises(DefinitionError, match=words):
            await order()
    assert world.calls == []


@pytest.mark.parametrize("forgets", [False, True])
async def test_explore_follows_each_winner_and_finds_what_a_loser_leaves(forgets):
    held, closed = {}, set()

    @idempotent
    async def book(name: str) -> None:
        if current().key not in closed:
            held[current().key] = name

    @idempotent
    async def cancel() -> None:
        closed.add(current().step_key)
        held.pop(current().step_key, None)

    @saga
    async def order() -> None:
        bus = step(book, "bus") if forgets else step(book, "bus").undo(cancel)
        await first(step(book, "taxi").undo(cancel), bus)
        if (await first(receive("paid"), sleep(60)))[0]:
            await step(book, "reminder").undo(cancel)

    def observe():
        return sorted(held.values())

    exploring = explore(order, reset=held.clear, observe=observe, signals={"paid": True})
    if forgets:
        with pytest.raises(AssertionError, match="bus"):
            await exploring
    else:
        assert "no signal at receive#1.0.0, then refusal at book#2" in await exploring


async def test_a_signal_that_a_losers_cleanup_read_is_not_given_back():
    async def loser():
        try:
            await receive("never")
        finally:
            await receive("released")

    @saga
    async def order() -> None:
        await first(loser(), sleep(5))

    async with started(order) as (box, handle):
        await box.advance(10)
        await box.runtime.signal(handle.id, "released", "yes")
        await handle.result()
        assert await unread(box, handle) == []


@pytest.mark.parametrize("has_undo", [False, True])
async def test_two_racing_children_never_both_keep_their_pivots(world, has_undo):
    @saga
    async def send(by: str) -> None:
        await step(world.do, by).pivot()

    async def recall(by):
        world.effects = {key: each for key, each in world.effects.items() if each != by}

    @saga
    async def order() -> None:
        sends = [step(send, by) for by in ("air", "sea")]
        await first(*(it.undo(recall, *it.args) if has_undo else it for it in sends))

    async with started(order, send) as (box, handle):
        await box.advance(10)
        status = await box.runtime.status(handle.id)
    assert len(world.left) == has_undo
    assert has_undo or "both could commit" in status.error


def slow_payment(world, pivots):
    @idempotent
    async def slowly() -> str:
        world.effects[current().key] = "card"
        await asyncio.sleep(15)
        return "did card"

    @saga
    async def pay() -> str:
        charge = step(slowly)
        return await (charge.pivot() if pivots else charge.undo(world.undo, "card"))

    return pay


@pytest.mark.parametrize("rival", ["a timer", "a signal", "steps"])
async def test_a_child_with_no_undo_that_commits_all_the_same_wins(world, rival):
    pay = slow_payment(world, pivots=True)

    @saga
    async def order() -> list:
        rivals = {
            "a timer": lambda: sleep(1),
            "a signal": lambda: receive("stop"),
            "steps": lambda: then(world.undoable("wallet"), sleep(1)),
        }
        index, result = await first(step(pay), rivals[rival]())
        await sleep(3600)  # and so is replayed
        if index:
            await step(world.do, "invoice")
        return [index, result]

    async with started(order, pay) as (box, handle):
        await box.advance(0.5)
        await box.runtime.signal("o", "stop", "now")
        assert await handle.result() == [0, "did card"]
        status = await box.runtime.status("o")
        assert len(await unread(box, handle)) == 1
    assert (world.left, [*status.remains]) == (["card"], [])


async def test_a_child_that_is_called_back_in_time_loses(world):
    pay = slow_payment(world, pivots=False)

    @saga
    async def order() -> int:
        return (await first(step(pay), sleep(1)))[0]

    async with started(order, pay) as (_, handle):
        assert (await handle.result(), world.left) == (1, [])


@pytest.mark.parametrize("where", ["a branch", "a step", "a nested saga"])
@pytest.mark.parametrize("has_undo", [False, True])
async def test_a_body_never_goes_on_beside_a_childs_pivot_that_it_was_not_told_of(
    world, where, has_undo
):
    pay = slow_payment(world, pivots=True)

    @idempotent
    async def through_a_step() -> None:
        await pay()

    async def refund():
        world.effects.clear()

    def paying():
        built = step(through_a_step if where == "a step" else pay)
        return built.undo(refund) if has_undo else built

    @saga(deadline=1)
    async def in_time() -> None:
        await paying()

    @saga
    async def order() -> None:
        if where == "a nested saga":
            with suppress(TimeoutError):
                await in_time()
        else:
            await first(paying() if where == "a step" else then(paying()), sleep(1))
        await step(world.do, "invoice")

    async with started(order, pay) as (box, _):
        await box.advance(40)
        status = await box.runtime.status("o")
    assert world.left == ["invoice"] * has_undo
    assert has_undo or "could commit unseen" in status.error


async def test_a_step_is_not_missed_where_an_earlier_branch_wins_without_a_wait(world, do):
    async def cached() -> str:
        return "cached"

    @saga
    async def order() -> str:
        return (await first(cached(), do("ask")))[1]

    async with Sandbox(order):
        assert await order() == "cached"
    assert world.calls == []
