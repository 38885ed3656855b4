"""The steps of a saga that an undo runs have keys of their own, so no barrier skips them."""

from contextlib import closing, suppress

import pytest

from saga import Refused, Retry, State, Unknown, current, idempotent, saga, step
from saga.participant import barrier
from tests.participant.test_skips import Bank
from tests.world import QUICK, crashing, started, state_of


@pytest.fixture
def bank():
    bank = Bank("directly")
    with closing(bank.db):
        yield bank


def shop(bank, way):
    """Its debit fails inside the barrier, and so leaves nothing, until `down` is cleared."""
    down = [True]

    def work(cents):
        if cents < 0 and down:
            raise ConnectionError
        bank.db.execute("INSERT INTO moves VALUES (?)", [cents])

    @idempotent(retry=QUICK)
    async def move(cents: int) -> None:
        barrier(bank.db, current().key, lambda: work(cents))

    @saga
    async def refund(cents: int) -> None:
        await step(move, cents)

    async def give_back(cents: int) -> None:
        await refund(cents)

    hidden = {"refund": refund}

    async def look_it_up(cents: int) -> None:
        await hidden["refund"](cents)

    undo = {"is a saga": refund, "names one": give_back, "looks one up": look_it_up}[way]

    @saga
    async def order() -> None:
        await step(move, -30).undo(undo, 30)
        raise Refused("sold out")

    return order, refund, down


@pytest.mark.parametrize("way", ["is a saga", "names one"])
async def test_its_step_is_settled_so_that_nothing_is_refunded_that_was_not_charged(bank, way):
    order, refund, down = shop(bank, way)
    async with started(order, refund) as (box, _):
        await box.advance(1)
        assert bank.moves == []
        down.clear()
        await box.advance(1)
        assert await state_of(box.runtime, "o") is State.FAILED
    assert bank.moves == [-30, 30]


async def test_an_undo_that_was_not_seen_to_run_one_is_stuck_before_it_does(bank):
    order, refund, _ = shop(bank, "looks one up")
    async with started(order, refund) as (box, _):
        await box.advance(60)
        assert "may never have run" in (await box.runtime.status("o")).stuck_on
    assert bank.moves == []


async def test_an_undo_that_takes_an_unknown_decides_for_itself(bank, world):
    @idempotent(retry=QUICK)
    async def debit() -> int:
        barrier(bank.db, current().key, lambda: 1 // 0)

    @saga
    async def apologize() -> None:
        await step(world.do, "apology")

    async def undo(_: int | Unknown) -> None:
        await apologize()

    @saga
    async def order() -> None:
        await step(debit).undo(undo)

    async with started(order, apologize) as (_, handle):
        with pytest.raises(ZeroDivisionError):
            await handle.result()
    assert world.left == ["apology"]


async def test_a_deploy_that_brings_in_a_barrier_leaves_a_step_as_it_was_entered(
    bank, world, memory_url
):
    def code(post):
        @idempotent(retry=Retry(first=0.001))
        async def charge() -> None:
            await post()

        @saga
        async def refund() -> None: ...

        @saga
        async def order() -> None:
            await step(charge).undo(refund)

        return order, refund

    async def before():
        await world.do("charge")

    async def after():
        barrier(
            bank.db, current().key, lambda: bank.db.execute("INSERT INTO moves VALUES (1)") and 1
        )

    world.hold("charge")
    async with crashing(memory_url, old := code(before)):
        await old[0].options(id="o").start()
        await world.reached["charge"].wait()
    async with crashing(memory_url, code(after)) as runtime:
        await runtime.handle("o").result(timeout=10)
    assert bank.moves == [1]


async def test_a_step_of_an_undos_saga_cannot_take_its_own_key_for_that_of_the_undone_step(world):
    @idempotent
    async def void() -> None:
        world.effects.pop(current().step_key, None)

    @saga
    async def refund() -> None:
        await step(void)
        await step(world.do, "mail")

    @saga
    async def order() -> None:
        await step(world.do, "charge").undo(refund)
        raise Refused("sold out")

    async with started(order, refund) as (box, _):
        await box.advance(60)
        assert "Pass it in" in (await box.runtime.status("o#0.undo/0")).stuck_on
    assert world.left == ["charge"]


async def test_such_a_step_may_read_step_key_beside_its_key(world):
    @idempotent
    async def repay() -> None:
        logged = current().step_key
        world.effects[current().key] = logged

    @saga
    async def refund() -> None:
        await step(repay)

    @saga
    async def order() -> None:
        await step(world.do, "charge").undo(refund)
        raise Refused("sold out")

    async with started(order, refund) as (box, _):
        await box.advance(60)
        assert await state_of(box.runtime, "o") is State.FAILED
    assert world.left == ["charge", "o#0.undo/0#0"]


async def test_an_undo_can_pass_its_steps_key_to_a_saga(world):
    @idempotent
    async def void(key: str) -> None:
        del world.effects[key]

    @saga
    async def refund(key: str) -> None:
        await step(void, key)

    @saga
    async def order() -> None:
        await step(world.do, "charge").undo(lambda: refund(current().step_key))
        raise Refused("sold out")

    async with started(order, refund) as (_, handle):
        with suppress(Refused):
            await handle.result()
    assert world.calls == ["charge"] and world.left == []
