"""What was never awaited has not happened, so it never counts as done."""

import gc

import pytest

from saga import DefinitionError, Refused, Retry, State, idempotent, saga, sleep, step, together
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


@pytest.mark.parametrize("undo", [drops, keeps, wraps, drops_in_a_thread])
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
