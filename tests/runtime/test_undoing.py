"""Branches are undone at once, and an undo knows what it runs for."""

import asyncio

import pytest

from saga import (
    Cancelled,
    Refused,
    Retry,
    Runtime,
    Timeout,
    current,
    idempotent,
    receive,
    saga,
    step,
    together,
)
from saga.testing import Sandbox
from tests.support import until
from tests.world import crashing, started


def forking(world, limit=None):
    async def branch(name):
        for part in "12":
            await step(world.do, name + part).undo(world.undo, name + part)

    @saga
    async def fork() -> None:
        await step(world.do, "before").undo(world.undo, "before")
        await together(*map(branch, "abc"), limit=limit)
        await step(world.do, "after").undo(world.undo, "after")
        raise Refused("no")

    return fork


async def test_a_stuck_undo_holds_back_its_own_branch_and_earlier_steps_only(world):
    world.fail("undo c2", OSError("down"))
    async with Sandbox(fork := forking(world)) as box:
        handle = await fork.start()
        await box.advance(1)
        assert world.left == ["before", "c1", "c2"]
        world.mend()
        with pytest.raises(Refused):
            await handle.result()
    assert world.left == [] and (world.undone[0], world.undone[-1]) == ("after", "before")
    assert all(world.undone.index(f"{x}2") < world.undone.index(f"{x}1") for x in "abc")


@pytest.mark.parametrize(("limit", "at_once"), [(None, 3), (2, 2), (1, 1)])
async def test_branches_are_undone_under_the_limit_of_their_together(world, limit, at_once):
    holds = [world.hold(f"undo {name}2") for name in "abc"]
    async with Sandbox(fork := forking(world, limit)) as box:
        handle = await fork.start()
        await until(lambda: len(world.undone) > at_once, timeout=5)
        assert len((await box.runtime.journal.folds([handle.id]))[handle.id].in_flight) == at_once
        for hold in holds:
            hold.set()
        with pytest.raises(Refused):
            await handle.result()
    assert world.left == []


async def test_undos_that_a_crash_cut_short_in_several_branches_go_on(world, durable_url):
    fork = forking(world, limit=2)
    for name in "abc":
        world.hold(f"undo {name}1")
    async with crashing(durable_url, [fork]):
        await fork.options(id="f").start()
        await until(lambda: len(world.undone) == 5, timeout=5)
    world.mend()
    async with Runtime(durable_url, [fork], lease=0.2) as runtime:
        with pytest.raises(Refused):
            await runtime.handle("f").result()
    assert world.left == [] and world.undone[-1] == "before"
    assert [world.undone.count(f"{name}2") for name in "abc"] == [1, 1, 1]


class Witness:
    def __init__(self):
        self.causes = []

    @idempotent(retry=Retry(attempts=1))
    async def do(self, error: str = "") -> None:
        assert current().cause is None
        if error:
            raise OSError(error)

    @idempotent
    async def undo(self) -> None:
        self.causes.append(current().cause)

    @property
    def told(self):
        return [(type(cause), str(cause)) for cause in self.causes]


async def test_each_undo_is_told_the_error_that_it_runs_for():
    witness = Witness()

    @saga
    async def order() -> None:
        await step(witness.do).undo(witness.undo)
        try:
            await step(witness.do, "down").undo(witness.undo)
        except OSError as error:
            raise Refused("no stock") from error

    async with Sandbox(order):
        with pytest.raises(Refused):
            await order()
    assert witness.told == [(OSError, "down"), (Refused, "no stock")]


@pytest.mark.parametrize("error", [Cancelled, Timeout])
async def test_an_undo_is_told_of_a_cancel_or_a_deadline(error):
    witness = Witness()

    @saga(deadline=60)
    async def order() -> None:
        await step(witness.do).undo(witness.undo)
        await receive("never")

    async with Sandbox(order) as box:
        handle = await order.start()
        await box.advance(1)
        if error is Cancelled:
            await handle.cancel()
        with pytest.raises(error):
            await handle.result()
    [cause] = witness.causes
    assert type(cause) is error and cause.saga_id == handle.id


async def test_the_cause_is_the_same_after_a_crash_though_the_body_words_it_anew():
    causes, runs = [], iter(range(9))

    @idempotent
    async def undo() -> None:
        causes.append(str(current().cause))
        if len(causes) == 1:
            await asyncio.sleep(1000)

    @saga
    async def order() -> None:
        await step(Witness().do).undo(undo)
        raise ValueError(f"run {next(runs)}")

    async with Sandbox(order) as box:
        handle = await order.start()
        await box.advance(1)
        await box.restart()
        with pytest.raises(ValueError, match="run 0"):
            await handle.result()
    assert causes == ["run 0", "run 0"]


async def test_an_undo_that_returns_the_errors_of_its_calls_has_failed(world):
    world.fail("undo a", ConnectionError("down"), times=1)

    async def release() -> object:
        return await asyncio.gather(world.undo("a"), return_exceptions=True)

    @saga
    async def order() -> None:
        await step(world.do, "a").undo(release)
        raise Refused("sold out")

    async with started(order) as (box, _):
        await box.advance(60)
    assert world.left == []


async def test_a_broken_connection_is_no_refusal_however_wide_the_refusals_are(world):
    world.fail("a", ConnectionResetError(), after_effect=True)

    @idempotent(refusals=Exception)
    async def charge() -> None:
        await world.do("a")

    @saga
    async def order() -> None:
        await step(charge).undo(world.undo, "a")

    async with started(order) as (box, _):
        await box.advance(600)
    assert (world.left, world.undone) == ([], ["a"])


async def test_a_refusal_in_one_task_of_a_step_does_not_hide_what_another_did(world):
    async def hold() -> None:
        world.effects[current().key] = "a"

    async def refuse() -> None:
        raise Refused("sold out")

    @idempotent
    async def hold_both() -> None:
        async with asyncio.TaskGroup() as group:
            group.create_task(hold())
            group.create_task(refuse())

    @saga
    async def order() -> None:
        await step(hold_both).undo(world.undo, "a")

    async with started(order) as (box, _):
        await box.advance(60)
    assert (world.left, world.undone) == ([], ["a"])
