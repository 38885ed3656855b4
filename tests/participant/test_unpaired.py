"""An undo takes back only what its step did, even where the two do not use the barrier alike."""

import asyncio
import sqlite3
from contextlib import closing, nullcontext, suppress
from functools import partial
from types import SimpleNamespace
from typing import Annotated

import pytest
from fastapi import Depends

from saga import DefinitionError, Refused, State, current
from saga.participant import Key, allow_skip, barrier
from saga.participant.client import check
from tests.participant.banks import post, reply
from tests.participant.test_skips import banks, key_of, order_of, outcome, over_http
from tests.participant.test_slips import directly
from tests.world import started

__all__ = ["banks"]


async def state_after(pay, repay, *, restarts=False):
    async with started(order_of(pay, repay)) as (box, handle):
        await box.advance(5)
        if restarts:
            await box.restart()
        await box.advance(600)
        return (await box.runtime.status(handle.id)).state


@directly
@pytest.mark.parametrize(("failures", "moves"), [(3, [-100, 100]), (1000, [])])
async def test_an_undo_with_no_barrier_runs_only_after_its_step_has_acted(banks, failures, moves):
    db = banks[0].db

    async def pay() -> None:
        if current().attempt <= failures:
            raise ConnectionError
        barrier(db, current().key, lambda: db.execute("INSERT INTO moves VALUES (-100)").rowcount)

    async def repay() -> None:
        with db:
            db.execute("INSERT INTO moves VALUES (100)")

    state = await state_after(pay, repay)
    assert (state, banks[0].moves) == (State.FAILED if moves else State.STUCK, moves)


@directly
@pytest.mark.parametrize("crashes", [False, True])
async def test_an_undo_with_no_barrier_is_repeated_only_if_a_person_says_so(banks, crashes):
    db, calls = banks[0].db, []

    async def pay() -> None:
        barrier(db, current().key, lambda: db.execute("INSERT INTO moves VALUES (-100)").rowcount)

    async def repay() -> None:
        with db:
            calls.append(db.execute("INSERT INTO moves VALUES (100)").rowcount)
        if len(calls) == 1:
            await asyncio.sleep(100 * crashes)
            raise ConnectionError

    async with started(order_of(pay, repay)) as (box, handle):
        await box.advance(5)
        await box.restart()
        await box.advance(600)
        assert "barrier" in (await box.runtime.status(handle.id)).stuck_on and calls == [1]
        await box.runtime.retry(handle.id)
        await box.advance(5)
        assert ((await box.runtime.status(handle.id)).state, calls) == (State.FAILED, [1, 1])


@directly
@pytest.mark.parametrize("way", ["key", "allow_skip", "attributes", "unseen", "delete"])
async def test_an_undo_that_a_repeat_would_not_harm_is_repeated(banks, way):
    cards, calls = banks[0], []
    app = SimpleNamespace(banks={"cards": cards}, current=current)

    async def pay() -> None:
        barrier(
            cards.db,
            current().key,
            lambda: cards.db.execute("INSERT INTO moves VALUES (-100)").rowcount,
        )

    async def fail_once(_=None):
        with cards.db:
            calls.append(cards.db.execute("UPDATE moves SET cents = 0").rowcount)
        if len(calls) == 1:
            await asyncio.sleep(100 * (way != "unseen"))
            raise ConnectionError

    async def through_attributes() -> None:
        await fail_once()
        await app.banks["cards"].move(100)

    async def delete() -> None:
        with cards.db:
            calls.append(cards.db.execute("DELETE FROM moves") and 1)
        if len(calls) == 1:
            raise ConnectionError

    repay = {
        "delete": delete,
        "key": lambda: fail_once(current().step_key),
        "allow_skip": lambda: fail_once(allow_skip()),
        "attributes": through_attributes,
        "unseen": lambda: fail_once(vars(app)["current"]().step_key),
    }[way]
    assert (await state_after(pay, repay, restarts=True), calls) == (State.FAILED, [1, 1])


@pytest.mark.parametrize("banks", ["directly", "over HTTP"], indirect=True)
async def test_a_step_that_a_second_barrier_call_leaves_half_done_is_not_undone_whole(banks):
    cards, _ = banks

    def debit(key):
        for cents in -10, -20:
            cards.post(key, cents)

    @cards.app.post("/debit")
    async def handler(key: Annotated[Key, Depends(key_of)]) -> None:
        debit(key)

    async def pay() -> None:
        debit(current().key) if cards.way == "directly" else check(await cards.http.post("/debit"))

    assert (await state_after(pay, lambda: cards.move(30)), cards.moves) == (State.STUCK, [-10])


@directly
async def test_a_half_done_undo_does_not_pass_for_done_once_its_loop_is_fixed(banks):
    cards, _ = banks

    async def pay() -> None:
        await cards.move(-30)

    async def repay() -> None:
        for cents in [10, 20] if current().attempt == 1 else [30]:
            await cards.move(cents)

    assert (await state_after(pay, repay), cards.moves) == (State.STUCK, [-30, 10])


@pytest.mark.parametrize(
    "looks", ["SELECT * FROM ledger", "UPDATE ledger SET cents = 0 WHERE cents > 500"]
)
async def test_work_that_wrote_nothing_is_not_refunded(bank, looks):
    async with bank.connect() as db:
        await bank.on(db, "other#0", post(1), reply(None))
        assert await bank.on(db, "a#0", looks, reply(False)) is False
        for _ in range(2):
            assert await bank.on(db, "a#0.undo", post(70), reply(True)) is None
        with pytest.raises(Refused):
            await bank.on(db, "a#0", post(-70), reply(True))
    assert bank.ledger() == [1]


async def test_an_undo_takes_back_work_that_changed_no_row(bank):
    await bank.send("a#0", "CREATE TABLE tenant (id INTEGER)", reply(False))
    await bank.send("a#0.undo", "DROP TABLE tenant", post(1), reply(None))
    await bank.send("b#0", reply("sent elsewhere"))
    assert await bank.send("b#0.undo", post(2), reply("queued")) == "queued"
    await bank.send("c#0", reply(False))
    assert await bank.send("c#0.undo", reply("recalled")) == "recalled"
    assert bank.ledger() == [1, 2]


@pytest.mark.parametrize("writes", [(), (0,), (1,)])
async def test_each_request_of_an_undo_writes_if_any_of_its_step_did(make_bank, writes):
    bank = make_bank("sqlite")
    for n in range(2):
        await bank.send(Key(f"do {n}", "step", False), *[post(-1)] * (n in writes), reply(False))
    for n in range(3):
        await bank.send(Key(f"undo {n}", "step", True), *[post(1)] * (n > 0), reply(None))
    assert bank.ledger() == ([-1, 1, 1] if writes else [])


@pytest.mark.parametrize("banks", ["directly", "over HTTP"], indirect=True)
async def test_a_saga_whose_work_declined_by_returning_ends_with_no_refund(banks):
    cards, _ = banks

    @cards.app.post("/decline")
    async def handler(key: Annotated[Key, Depends(key_of)]) -> dict:
        return barrier(cards.db, key, lambda: {"error": "not enough"})

    async def pay() -> None:
        if cards.way == "directly":
            barrier(cards.db, current().key, lambda: False)
        else:
            check(await cards.http.post("/decline"))

    assert (await state_after(pay, lambda: cards.move(70)), cards.moves) == (State.FAILED, [])


@over_http
@pytest.mark.parametrize("way", ["check", "raise_for_status", "expected", "optional"])
async def test_a_refusal_that_a_handler_answers_with_200_is_still_one(banks, way):
    cards, wallet = banks

    @cards.app.post("/pay")
    async def handler(key: Annotated[Key, Depends(key_of)]) -> None:
        if way == "optional":
            cards.post(key, -70)
        with suppress(Refused):
            wallet.post(key, -500)

    async def pay() -> None:
        response = await cards.http.post("/pay")
        if way == "raise_for_status":
            response.raise_for_status()
        else:
            check(response, done=[200] * (way == "expected"))

    status = await outcome(pay, lambda: cards.move(70))
    assert (status.state, cards.moves) == (State.FAILED, [-70, 70] * (way == "optional"))
    assert ("out of stock" in status.error) == (way in ("expected", "optional"))


@over_http
@pytest.mark.parametrize("expected", [False, True])
async def test_an_error_that_a_handler_hides_behind_a_200_is_unknown(banks, expected):
    cards, _ = banks

    @cards.app.post("/hides")
    async def hides(key: Annotated[Key, Depends(key_of)]) -> None:
        with suppress(Exception):
            barrier(cards.db, key, lambda: 1 / 0)

    @cards.app.post("/expects")
    async def expects(key: Annotated[Key, Depends(key_of)]) -> None:
        with suppress(ZeroDivisionError):
            barrier(cards.db, key, lambda: 1 / 0)

    async def pay() -> None:
        check(await cards.http.post("/expects" if expected else "/hides"))

    assert ("out of stock" in (await outcome(pay, lambda: None)).error) == expected


@directly
async def test_a_refusal_that_a_steps_catch_all_hides_is_still_one(banks):
    cards, _ = banks

    async def pay() -> None:
        with suppress(Exception):
            await cards.move(-500)

    assert "not enough" in (await outcome(pay, lambda: cards.move(500))).error


@over_http
async def test_what_a_handler_does_after_it_has_caught_a_refusal_is_undone(banks):
    (cards, _), credit = banks, set()

    @cards.app.post("/pay")
    async def handler(key: Annotated[Key, Depends(key_of)]) -> None:
        try:
            cards.post(key, -500)
        except Refused:
            credit.add(key.step)

    @cards.app.post("/repay")
    async def undo_handler(key: Annotated[Key, Depends(key_of)]) -> None:
        if cards.post(key, 500) is None:
            credit.discard(key.step)

    async def pay() -> None:
        check(await cards.http.post("/pay"))

    async def repay() -> None:
        check(await cards.http.post("/repay"))

    assert (await state_after(pay, repay), cards.moves, credit) == (State.FAILED, [], set())


@over_http
async def test_a_handler_cannot_hide_that_its_second_barrier_call_did_not_run(banks):
    cards, _ = banks

    @cards.app.post("/debit")
    async def handler(key: Annotated[Key, Depends(key_of)]) -> None:
        for cents in -10, -20:
            with suppress(Exception):
                cards.post(key, cents)

    async def pay() -> None:
        check(await cards.http.post("/debit"))

    status = await outcome(pay, lambda: cards.move(30))
    assert "out of stock" not in status.error and cards.moves == [-10]


def credit(db):
    db.execute("UPDATE account SET balance = balance + 5")


def refused_unless(is_clear):
    return nullcontext() if is_clear else pytest.raises(DefinitionError, match="written nothing")


@pytest.mark.parametrize("balance", [0, 9])
@pytest.mark.parametrize("gives_the_count", [False, True])
def test_an_update_whose_condition_fails_leaves_nothing_to_undo(balance, gives_the_count):
    def debit():
        db.execute("UPDATE account SET balance = balance - 5 WHERE 'a' = 'a' AND balance >= 5")

    def count():
        return db.execute("UPDATE account SET balance = balance - 5 WHERE balance = 9").rowcount

    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(f"CREATE TABLE account AS SELECT {balance} AS balance")
        barrier(db, "a#0", count if gives_the_count else debit)
        with refused_unless(balance or gives_the_count):
            barrier(db, "a#0.undo", partial(credit, db))
        assert db.execute("SELECT * FROM account").fetchall() == [(balance,)]


@pytest.mark.parametrize("balance", [0, 9])
def test_work_that_passes_over_its_write_leaves_nothing_to_undo(balance):
    def debit():
        if balance >= 5:
            db.execute("UPDATE account SET balance = balance - 5")

    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(f"CREATE TABLE account AS SELECT {balance} AS balance")
        barrier(db, "a#0", debit)
        with refused_unless(balance):
            barrier(db, "a#0.undo", partial(credit, db))
        assert db.execute("SELECT * FROM account").fetchall() == [(balance,)]


TAKE = "UPDATE account SET balance = balance - 5 WHERE balance != 0"


def take(db):
    db.execute(TAKE)


@pytest.mark.parametrize("has_a_wrapper", [False, True])
def test_a_helpers_update_that_matches_no_row_leaves_nothing_to_undo(has_a_wrapper):
    def transact(key, work):
        def inside():
            work(db)

        barrier(db, key, inside if has_a_wrapper else partial(work, db))

    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript("CREATE TABLE account AS SELECT 0 AS balance")
        transact("other#0", lambda _: None)
        transact("a#0", take)
        with refused_unless(False):
            transact("a#0.undo", credit)
        transact("a#0.undo", take)
        assert db.execute("SELECT * FROM account").fetchall() == [(0,)]
