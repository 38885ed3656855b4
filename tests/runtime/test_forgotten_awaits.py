"""What was never awaited has not happened, so it never counts as done."""

import asyncio
import gc
import logging
from contextlib import asynccontextmanager, suppress

import pytest

from saga import (
    DefinitionError,
    Refused,
    Retry,
    State,
    idempotent,
    lock,
    new_id,
    now,
    publish,
    receive,
    saga,
    sleep,
    step,
    together,
)
from saga.testing import Sandbox
from tests.runtime.test_replayed_data import Bank, across_a_wait, pay

pytestmark = pytest.mark.filterwarnings("ignore:coroutine .* was never awaited")


@pytest.fixture
def bank():
    return Bank()


async def drops(bank):
    bank.refund(1)


async def keeps(bank):
    _reply = bank.refund(1)


async def wraps(bank):
    return {"reply": bank.refund(1)}


def drops_in_a_thread(bank):
    bank.refund(1)


def wraps_in_a_thread(bank):
    return {"reply": bank.refund(1)}


@pytest.mark.parametrize("undo", [drops, keeps, wraps, drops_in_a_thread, wraps_in_a_thread])
async def test_an_undo_that_forgets_to_await_its_call_is_not_done(bank, undo):
    @saga
    async def order() -> None:
        await step(bank.charge, 1).undo(undo, bank)
        raise Refused

    status = await across_a_wait(order)
    assert status.state == State.STUCK and "never awaited Bank.refund" in status.stuck_on


async def test_a_step_that_forgets_to_await_its_call_fails_and_is_undone(bank):
    @idempotent(refusals=Exception, retry=Retry(attempts=1))
    async def charge_both() -> None:
        await bank.charge(1)
        bank.charge(2)

    @saga
    async def order() -> None:
        await step(charge_both).undo(bank.refund, 1)

    async with Sandbox(order):
        with pytest.raises(DefinitionError, match=r"never awaited Bank\.charge"):
            await order()
    assert bank.ledger == [("charge", 1), ("refund", 1)]


async def test_a_step_is_not_blamed_for_the_garbage_of_other_code(bank):
    garbage = [[bank.refund(1)]]
    garbage[0].append(garbage[0])

    @idempotent(retry=Retry(attempts=1))
    async def collect() -> None:
        garbage.clear()
        gc.collect()

    @saga
    async def order() -> None:
        await step(collect)

    assert (await across_a_wait(order)).state == State.DONE


async def dropped_step(bank):
    step(bank.charge, 2)


async def kept_steps(bank):
    steps = [step(bank.charge, cents) for cents in (2, 3)]
    together(*steps)


async def dropped_helper(bank):
    kept_steps(bank)


async def dropped_before_an_error(bank):
    step(bank.charge, 2)
    with pytest.raises(Refused):
        await step(decline)


@idempotent
async def decline() -> None:
    raise Refused


@pytest.mark.parametrize(
    "helper", [dropped_step, kept_steps, dropped_helper, dropped_before_an_error]
)
async def test_a_saga_that_never_awaited_a_step_does_not_commit(bank, helper):
    @saga
    async def order() -> None:
        await step(bank.charge, 1).undo(bank.refund, 1)
        await helper(bank)
        await sleep(60)

    status = await across_a_wait(order)
    assert bank.ledger == [("charge", 1), ("refund", 1)] and "never awaited" in status.error


async def test_steps_that_an_error_kept_from_starting_were_not_forgotten(bank):
    async def in_turn():
        for each in [step(pay), step(bank.charge, 2)]:
            await sleep(5)
            await each

    @saga
    async def order() -> None:
        with pytest.raises(Refused):
            await together(in_turn(), step(decline), step(bank.charge, 1), in_turn(), limit=2)

    assert (await across_a_wait(order)).state == State.DONE and bank.ledger == []


async def test_a_saga_of_format_1_may_forget_as_it_did(bank, monkeypatch):
    @saga
    async def order() -> None:
        await dropped_step(bank)
        await step(idempotent(drops), bank)

    monkeypatch.setattr("saga.runtime.callers.FORMAT", 1)
    assert (await across_a_wait(order)).state == State.DONE


@pytest.mark.parametrize(
    "use",
    [bool, str, "id-{}".format, lambda it: it == "yes", lambda it: it != 0, lambda it: it > 0],
)
@pytest.mark.parametrize(
    "ask", [lambda: receive("approved", bool), new_id, now, lambda: lock("a"), lambda: step(pay)]
)
async def test_a_request_is_no_value(bank, ask, use):
    @saga
    async def order() -> None:
        with suppress(Exception):
            use(ask())
        await step(bank.charge, 1).pivot()

    status = await across_a_wait(order)
    assert bank.ledger == [] and "is used as a value" in status.error


async def test_a_request_is_no_argument(bank):
    @saga
    async def order() -> None:
        await step(bank.charge, new_id())

    assert (await across_a_wait(order)).state == State.FAILED and bank.ledger == []


async def test_steps_may_be_logged_and_looked_up_before_they_are_awaited(bank):
    @saga
    async def order() -> None:
        steps = [step(bank.charge, 1), step(bank.charge, 2)]
        logging.getLogger("shop").warning("next is %s", steps[0])
        await steps[steps.index(steps[1])]
        await steps[0]

    assert (await across_a_wait(order)).state == State.DONE


async def is_approved():
    return False


async def if_a_helper(bank):
    if is_approved():
        await step(bank.charge, 1).pivot()


async def if_a_variable(bank):
    approved = is_approved()
    if approved:
        await step(bank.charge, 1).pivot()


async def drops_a_step(bank):
    step(pay)
    await step(bank.charge, 1).pivot()


@pytest.mark.parametrize("helper", [if_a_helper, if_a_variable, drops_a_step])
async def test_what_was_dropped_stops_the_next_step_but_no_cleanup(bank, helper):
    async def tidily():
        try:
            await helper(bank)
        finally:
            await step(bank.charge, "cleanup")

    @saga
    async def order() -> None:
        await tidily()

    status = await across_a_wait(order)
    assert bank.ledger == [("charge", "cleanup")] and "never awaited" in status.error


async def test_a_helper_may_be_held_until_after_the_pivot(bank):
    @saga
    async def order() -> None:
        later = is_approved()
        await step(bank.charge, 1).pivot()
        if later:
            await later

    assert (await across_a_wait(order)).state == State.DONE


async def test_an_undo_that_only_names_its_function_is_not_done(bank):
    @saga
    async def order() -> None:
        await step(bank.charge, 1).undo(lambda: bank.refund)
        raise Refused

    status = await across_a_wait(order)
    assert status.state == State.STUCK and "Bank.refund, and did not call it" in status.stuck_on


async def test_an_undo_may_gather_its_calls(bank):
    async def release(seat):
        bank.entries[seat] = "release", seat

    @saga
    async def order() -> None:
        await step(pay).undo(lambda: asyncio.gather(release(1), release(2)))
        raise Refused

    await across_a_wait(order)
    assert bank.ledger == [("release", 1), ("release", 2)]


async def test_a_plain_function_that_needs_the_loop_is_told_the_fix(bank):
    def refund():
        return asyncio.ensure_future(bank.refund(1))

    @saga
    async def order() -> None:
        await step(pay).undo(refund)
        raise Refused

    assert "`async def`" in (await across_a_wait(order)).stuck_on
    gc.collect()  # Its coroutines are held by tracebacks, and would warn in a later test.


async def locks():
    lock("account")


async def sleeps():
    sleep(5)


async def receives():
    receive("approval")


async def publishes():
    publish("link", "text")


@pytest.mark.parametrize("helper", [locks, sleeps, receives, publishes])
async def test_a_wait_that_a_helper_forgets_stops_the_saga_before_its_next_step(world, helper):
    @saga
    async def run() -> None:
        await helper()
        await step(world.do, "pay")

    async with Sandbox(run):
        with pytest.raises(DefinitionError, match=f"never awaited {helper.__name__[:4]}"):
            await run()
    assert world.calls == []


@pytest.mark.parametrize("way", ["in turn", "after a together", "at once", "past a wait"])
async def test_a_step_that_is_awaited_again_does_not_act_twice(world, way):
    @saga
    async def order() -> None:
        charge = step(world.do, "charge").undo(world.undo, "charge")
        await (
            together(charge, charge)
            if way == "at once"
            else together(charge)
            if "together" in way
            else charge
        )
        if way == "past a wait":
            await sleep(3600)
        await charge

    async with Sandbox(order) as box:
        handle = await order.start()
        await box.restart()
        await box.advance(7200)
        with pytest.raises(DefinitionError, match="awaited again"):
            await handle.result()
    assert world.left == [] and world.calls.count("charge") <= 1


@pytest.mark.parametrize("way", ["was refused", "was undone", "has no undo"])
async def test_a_step_may_be_awaited_again_if_it_left_nothing_to_undo(world, way):
    @saga
    async def order() -> None:
        charge = step(world.do, "charge")
        charge = charge if way == "has no undo" else charge.undo(world.undo, "charge")
        for part in "ab":
            with suppress(Refused):
                await (
                    together(charge, step(world.do, part), limit=1)
                    if way == "was undone"
                    else charge
                )

    if way != "has no undo":
        world.fail("charge" if way == "was refused" else "a", Refused("no"))
    async with Sandbox(order):
        await order()
    assert world.calls.count("charge") == 2


async def yields(bank):
    await bank.refund(1)
    yield


@pytest.mark.parametrize("undo", [yields, asynccontextmanager(yields)])
async def test_an_undo_that_yields_is_not_done(bank, undo):
    @saga
    async def order() -> None:
        await step(bank.charge, 1).undo(undo, bank)
        raise Refused

    status = await across_a_wait(order)
    assert status.state == State.STUCK and "`yield`" in status.stuck_on


@pytest.mark.parametrize("is_undo", [False, True])
async def test_a_step_that_is_built_inside_a_step_or_an_undo_is_no_success(bank, is_undo):
    async def builds() -> None:
        step(bank.charge, 2)

    @saga
    async def order() -> None:
        await (step(bank.charge, 1).undo(builds) if is_undo else step(idempotent(builds)))
        if is_undo:
            raise Refused

    status = await across_a_wait(order)
    assert status.state == (State.STUCK if is_undo else State.FAILED)
    assert "only in a saga's body" in status.error


async def test_an_undo_cannot_be_added_to_a_step_that_has_run(bank):
    @saga
    async def order() -> None:
        charge = step(bank.charge, 1)
        await charge
        charge.undo(bank.refund, 1)

    assert "already been awaited" in (await across_a_wait(order)).error
