"""A refusal that follows an effect in the same step ends the retries, and the undo still runs."""

import asyncio
import sqlite3
from contextlib import closing

import httpx
import pytest

from saga import Refused, Retry, current, idempotent, saga, step
from saga.participant import barrier
from saga.participant.client import check, request_key, send_key
from saga.testing import Sandbox


class Wallet:
    def __init__(self, path, cents):
        self.path = path
        with closing(sqlite3.connect(path)) as db:
            db.executescript(f"CREATE TABLE wallet (cents); INSERT INTO wallet VALUES ({cents})")

    def add(self, key, cents):
        def work():
            [(left,)] = db.execute("UPDATE wallet SET cents = cents + ? RETURNING cents", [cents])
            if left < 0:
                raise Refused("not enough")

        with closing(sqlite3.connect(self.path)) as db:
            barrier(db, key, work)

    @property
    def cents(self):
        with closing(sqlite3.connect(self.path)) as db:
            return db.execute("SELECT cents FROM wallet").fetchone()[0]


@pytest.fixture
def cash(tmp_path):
    return Wallet(tmp_path / "cash.db", 100)


@pytest.fixture
def points(tmp_path):
    return Wallet(tmp_path / "points.db", 0)


def order_of(pay, repay, *, settled=True):
    @saga
    async def order() -> None:
        await (step(pay).settle() if settled else step(pay)).undo(repay)

    return order


async def directly(fn, *args):
    fn(*args)


async def without_the_context(fn, *args):
    await asyncio.get_running_loop().run_in_executor(None, fn, *args)


@pytest.mark.parametrize("settled", [False, True])
@pytest.mark.parametrize("run", [directly, asyncio.to_thread, without_the_context])
async def test_a_barriers_commit_is_undone_when_a_second_database_refuses(
    cash, points, run, settled
):
    attempts = []

    @idempotent
    async def pay() -> None:
        attempts.append(current().attempt)
        for wallet in cash, points:
            await run(wallet.add, current().key, -30)

    def repay():
        for wallet in cash, points:
            wallet.add(current().key, 30)

    async with Sandbox(order := order_of(pay, repay, settled=settled)):
        with pytest.raises(Refused):
            await order()
    assert (cash.cents, points.cents, attempts) == (100, 0, [1])


@pytest.mark.parametrize("cut", ["a crash in the call", "a crash in the backoff", "an eviction"])
async def test_a_settled_step_is_undone_for_the_effect_of_an_earlier_attempt(cash, cut):
    @idempotent(retry=Retry(first=600, cap=600))
    async def pay() -> None:
        # The repeat gets to the barrier only where no record could have been written.
        if not current().is_repeat or cut == "a crash in the call":
            cash.add(current().key, -30)
        if current().is_repeat:
            raise Refused("the offer has ended")
        await asyncio.sleep(600 if cut == "a crash in the call" else 0)
        raise ConnectionError

    async with Sandbox(order := order_of(pay, lambda: cash.add(current().key, 30))) as box:
        handle = await order.start()
        await box.advance(10)
        assert cash.cents == 70
        if cut != "an eviction":
            await box.restart()
        with pytest.raises(Refused):
            await handle.result()
    assert cash.cents == 100


async def test_a_step_whose_only_barrier_refuses_is_not_undone(points):
    undone = []

    @idempotent
    def pay() -> None:
        points.add(current().key, -30)

    async with Sandbox(order := order_of(pay, lambda: undone.append(1))):
        with pytest.raises(Refused):
            await order()
    assert undone == []


def client(sent, hooks):
    def answer(request):
        sent.append(request.url.path)
        return httpx.Response(int(request.url.path[1:]))

    transport = httpx.MockTransport(answer)
    return httpx.Client(transport=transport, base_url="http://api.test", event_hooks=hooks)


def checks_both(http):
    check(http.post("/201"))
    check(http.post("/402"))


def refuses_by_itself(http):
    check(http.post("/201", headers={"Idempotency-Key": request_key()}))
    raise Refused("declined")


def reads_the_answers_itself(http):
    http.post("/201").raise_for_status()
    if http.post("/402").is_client_error:
        raise Refused("declined")


def goes_on_to_a_barrier(http):
    def work():
        raise Refused("declined")

    http.post("/201").raise_for_status()
    with closing(sqlite3.connect(":memory:")) as db:
        barrier(db, current().key, work)


@pytest.mark.parametrize("settled", [False, True])
@pytest.mark.parametrize(
    ("send", "hooks"),
    [
        (checks_both, [send_key]),
        (refuses_by_itself, [send_key]),
        (refuses_by_itself, []),
        (reads_the_answers_itself, [send_key]),
        (goes_on_to_a_barrier, [send_key]),
    ],
)
async def test_a_keyed_request_that_succeeded_is_undone(send, hooks, settled):
    http = client(sent := [], {"request": hooks})

    @idempotent
    def pay() -> None:
        send(http)

    async with Sandbox(order := order_of(pay, lambda: http.post("/204"), settled=settled)):
        with pytest.raises(Refused):
            await order()
    assert (sent.count("/201"), sent[-1]) == (1, "/204")


def test_outside_a_saga_nothing_would_undo_the_effect_so_it_is_no_refusal():
    with pytest.raises(httpx.HTTPStatusError):
        idempotent(checks_both)(client([], {"request": [send_key]}))
