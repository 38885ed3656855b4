"""An undo that a barrier skips, although its step returned, has not taken anything back."""

import asyncio
import sqlite3
from contextlib import closing
from typing import Annotated

import httpx
import pytest
from fastapi import Depends, FastAPI, HTTPException, Request
from fastapi.responses import JSONResponse

from saga import Refused, Retry, State, current, idempotent, saga, step
from saga.participant import Key, allow_skip, barrier
from saga.participant.client import check, request_key, send_key
from saga.participant.server import exception_handlers, read_key
from saga.testing import Sandbox
from tests.runtime.test_key_ttl import Later, come_back_later

DAY = 24 * 3600


async def key_of(request: Request) -> Key:
    return await read_key(request, client="shop")


class Bank:
    """A ledger behind a barrier, which is called directly or over HTTP."""

    def __init__(self, way):
        self.way, self.db = way, sqlite3.connect(":memory:", check_same_thread=False)
        self.db.execute("CREATE TABLE moves (cents)")
        self.app = FastAPI(exception_handlers=exception_handlers)
        self.http = httpx.AsyncClient(
            transport=httpx.ASGITransport(self.app, raise_app_exceptions=False),
            base_url="http://bank.test",
            event_hooks={"request": [send_key]},
        )

        @self.app.post("/moves/{cents}")
        async def moves(cents: int, key: Annotated[Key, Depends(key_of)]) -> int:
            return self.post(key, cents)

    def post(self, key, cents):
        def work():
            if cents < -100:
                raise Refused("not enough")
            return self.db.execute("INSERT INTO moves VALUES (?)", [cents]).rowcount

        return barrier(self.db, key, work)

    async def move(self, cents):
        if self.way == "over HTTP":
            check(await self.http.post(f"/moves/{cents}"))
        elif self.way == "directly":
            self.post(current().key, cents)
        else:
            await asyncio.get_running_loop().run_in_executor(None, self.post, current().key, cents)

    @property
    def moves(self):
        return [cents for (cents,) in self.db.execute("SELECT cents FROM moves")]


@pytest.fixture(params=["directly", "over HTTP", "from a bare thread"])
def banks(request):
    cards, wallet = Bank(request.param), Bank(request.param)
    with closing(cards.db), closing(wallet.db):
        yield cards, wallet


over_http = pytest.mark.parametrize("banks", ["over HTTP"], indirect=True)


def order_of(pay, repay):
    pay = idempotent(pay, retry=Retry(attempts=2))

    @saga
    async def order() -> None:
        await step(pay).undo(repay)
        raise Refused("out of stock")

    return order


async def outcome(pay, repay):
    async with Sandbox(order := order_of(pay, repay)) as box:
        await order.options(id="x").start()
        await box.advance(5)
        return await box.runtime.status("x")


async def test_an_undo_at_another_service_is_stuck_until_a_person_answers(banks):
    cards, wallet = banks

    async def pay() -> None:
        await cards.move(-100)

    async with Sandbox(order := order_of(pay, lambda: wallet.move(100))) as box:
        await order.options(id="x").start()
        for _ in range(2):  # The repeat of a skip is a skip too.
            await box.advance(5)
            status = await box.runtime.status("x")
            assert status.state == State.STUCK and "allow_skip()" in status.stuck_on
            await box.restart()
            await box.runtime.retry("x")
        await box.runtime.resolve("x", note="refunded by phone")
        await box.advance(5)
        assert (await box.runtime.status("x")).state == State.FAILED
    assert (cards.moves, wallet.moves) == ([-100], [])


async def test_a_step_that_went_round_the_barrier_leaves_its_undo_stuck(banks):
    cards, _ = banks

    async def pay() -> None:
        with cards.db:
            cards.db.execute("INSERT INTO moves VALUES (-100)")

    assert "allow_skip()" in (await outcome(pay, lambda: cards.move(100))).stuck_on


@over_http
async def test_an_undo_that_reads_only_the_status_does_not_take_a_skip_for_success(banks):
    cards, wallet = banks

    async def pay() -> None:
        await cards.move(-100)

    async def repay() -> None:
        (await wallet.http.post("/moves/100")).raise_for_status()

    assert "409" in (await outcome(pay, repay)).stuck_on


@pytest.mark.parametrize("order", [1, -1])
async def test_a_skip_is_no_alarm_where_another_barrier_of_the_undo_ran(banks, order):
    cards, wallet = banks

    async def pay() -> None:
        await cards.move(-100)

    async def repay() -> None:
        for bank, cents in [(cards, 100), (wallet, 1)][::order]:
            await bank.move(cents)

    assert (await outcome(pay, repay)).state == State.FAILED
    assert (cards.moves, wallet.moves) == ([-100, 100], [])


async def test_a_skip_is_no_alarm_where_the_step_had_no_effect_or_the_undo_expects_it(banks):
    cards, wallet = banks
    nothing = []

    async def sends_nothing() -> None:
        for cents in nothing:
            await cards.move(cents)

    async def takes_no_for_an_answer() -> None:
        with pytest.raises(Refused):
            await cards.move(-500)

    async def never_arrives() -> None:
        raise ConnectionError

    async def pay() -> None:
        await wallet.move(-1)

    async def expects_it() -> None:
        allow_skip()
        await cards.move(100)

    for fn in takes_no_for_an_answer, sends_nothing, never_arrives:
        assert (await outcome(fn, lambda: cards.move(100))).state == State.FAILED, fn
    assert (await outcome(pay, expects_it)).state == State.FAILED
    assert cards.moves == []


async def test_a_step_that_was_done_by_hand_is_not_taken_for_undone_by_a_skip(banks):
    cards, _ = banks

    @idempotent
    async def pay() -> None:
        raise ConnectionError(current().key)

    @saga
    async def order() -> None:
        await step(pay).settle().undo(cards.move, 100)
        raise Refused

    async with Sandbox(order) as box:
        await order.options(id="x").start()
        await box.advance(60)
        await box.runtime.resolve("x", result=None)
        await box.advance(5)
        assert "was done by hand" in (await box.runtime.status("x")).stuck_on
        await box.runtime.resolve("x", note="refunded by hand too")
        await box.advance(5)
        assert (await box.runtime.status("x")).state == State.FAILED


@over_http
@pytest.mark.parametrize("how", ["raises", "returns", "refuses", "another database refuses"])
async def test_a_handlers_4xx_after_its_commit_is_undone(banks, how):
    cards, wallet = banks

    @cards.app.post("/pay")
    async def handler(key: Annotated[Key, Depends(key_of)]):
        cards.post(key, -100)
        if how == "returns":
            return JSONResponse({"detail": "a secret"}, 402)
        if how == "another database refuses":
            wallet.post(key, -500)
        raise HTTPException(402, "a secret") if how == "raises" else Refused()

    async def pay() -> None:
        check(await cards.http.post("/pay"), refusals=[402])

    status = await outcome(pay, lambda: cards.move(100))
    assert (status.state, cards.moves) == (State.FAILED, [-100, 100])
    assert "unknown" in status.error and "secret" not in status.error


@over_http
async def test_a_handler_undoes_in_the_database_that_comes_after_a_skip(banks):
    cards, wallet = banks

    @cards.app.post("/repay")
    async def handler(key: Annotated[Key, Depends(key_of)]) -> list[int]:
        return [wallet.post(key, 100), cards.post(key, 100)]

    async def pay() -> None:
        await cards.move(-100)

    async def repay() -> None:
        check(await cards.http.post("/repay"))

    assert (await outcome(pay, repay)).state == State.FAILED
    assert (cards.moves, wallet.moves) == ([-100, 100], [])


@pytest.mark.parametrize("also", [None, "the hook", "request_key", "current().key"])
async def test_an_undo_keeps_its_key_ttl_if_its_step_also_gave_a_key_to_no_barrier(banks, also):
    cards, _ = banks
    transport = httpx.MockTransport(lambda _: httpx.Response(200))
    other = httpx.Client(transport=transport, event_hooks={"request": [send_key]})
    refunds = []

    async def pay() -> None:
        if also == "the hook":
            check(other.post("http://other.test/charges"))
        elif also:
            assert request_key() if also == "request_key" else current().key
        await cards.move(-100)

    async def repay() -> None:
        refunds.append(1)
        if len(refunds) == 1:
            raise Later(60)

    async with Sandbox(order := order_of(pay, repay)) as box:
        await come_back_later(box, order, 2 * DAY)
        state = (await box.runtime.status("x")).state
    assert (state, len(refunds)) == ((State.STUCK, 1) if also else (State.FAILED, 2))


@pytest.mark.parametrize("through_a_child", [False, True])
async def test_sagas_of_two_names_with_one_id_in_two_journals_both_pay(banks, through_a_child):
    cards, _ = banks

    @idempotent
    async def pay() -> None:
        await cards.move(-1)

    @saga
    async def payment() -> None:
        await step(pay).pivot()

    async def body() -> None:
        await (step(payment) if through_a_child else step(pay)).pivot()

    for name in "order", "subscription":
        async with Sandbox(top := saga(name=name)(body), payment):
            await top.options(id="17")()
    assert cards.moves == [-1, -1]


async def test_an_undo_takes_back_no_step_of_a_namesake_in_another_journal(banks):
    cards, _ = banks

    @idempotent
    async def pay(arrives: bool) -> None:
        if not arrives:
            raise ConnectionError
        await cards.move(-1)

    async def body(arrives: bool) -> None:
        await step(pay, arrives).undo(cards.move, 1)

    for name in "order", "subscription":
        async with Sandbox(top := saga(name=name)(body)) as box:
            await top.options(id="17").start(name == "order")
            await box.advance(60)
    assert cards.moves == [-1]


@pytest.mark.parametrize("elsewhere", [False, True])
async def test_the_reversal_of_a_child_finds_its_step_or_is_stuck(banks, elsewhere):
    cards, wallet = banks

    @idempotent
    async def pay() -> None:
        await cards.move(-100)

    @saga
    async def payment() -> str:
        await step(pay).undo(lambda: (wallet if elsewhere else cards).move(100))
        return "paid"

    @saga
    async def order() -> None:
        await step(payment).pivot()

    async with Sandbox(order, payment) as box:
        await order.options(id="x")()
        [child] = (await box.runtime.status("x")).children
        reversal = await box.runtime.reverse(child)
        await box.advance(5)
        state = (await box.runtime.status(reversal.id)).state
    assert (state, cards.moves) == (
        (State.STUCK, [-100]) if elsewhere else (State.DONE, [-100, 100])
    )
