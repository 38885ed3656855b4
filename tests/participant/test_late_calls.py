"""Real sagas whose step or undo reaches the barrier late."""

import asyncio

import pytest

from saga import CompensationFailed, Refused, Retry, Runtime, current, idempotent, saga, step
from saga.participant import purge
from tests.participant.banks import post, reply

ONCE = Retry(attempts=1, first=3600, cap=3600)


@pytest.fixture(params=["sqlite", pytest.param("psycopg-async", marks=pytest.mark.slow)])
def bank(request, make_bank):
    return make_bank(request.param)


async def test_a_step_held_up_past_its_timeout_lands_after_its_undo_and_leaves_nothing(url, bank):
    on_the_way = []

    @idempotent(timeout=0.01, retry=ONCE)
    async def debit() -> None:
        on_the_way.append(current().key)
        await asyncio.Event().wait()

    async def credit() -> None:
        await bank.send(current().key, post(5), reply(None))

    @saga
    async def pay() -> None:
        await step(debit).undo(credit)

    async with Runtime(url, [pay]):
        with pytest.raises(TimeoutError):
            await pay()
    [key] = on_the_way
    with pytest.raises(Refused):
        await bank.send(key, post(-5), reply(None))
    assert bank.ledger() == []


async def test_a_stuck_sagas_undo_runs_though_its_barrier_rows_were_purged(url, bank):
    reachable = False

    @idempotent
    async def debit() -> None:
        await bank.send(current().key, post(-5), reply("a receipt"))

    @idempotent(retry=ONCE)
    async def credit() -> None:
        if not reachable:
            raise ConnectionError
        await bank.send(current().key, post(5), reply(None))

    @saga
    async def pay() -> None:
        await step(debit).undo(credit)
        raise Refused

    async with Runtime(url, [pay]) as runtime:
        with pytest.raises(CompensationFailed):
            await pay.options(id="x")()
        bank.outside("UPDATE saga_barrier SET written = 0")
        async with bank.connect() as db:
            assert await bank.call(purge, db, older_than=86400) == 1
        reachable = True
        await runtime.retry("x")
        with pytest.raises(Refused):
            await runtime.handle("x").result()
    assert bank.ledger() == [-5, 5]
