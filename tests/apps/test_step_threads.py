"""Sagas that a step calls from threads of its own."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from threading import Thread

import httpx
import pytest

from saga import DefinitionError, Runtime, current, idempotent, saga, step
from saga.blocking import Portal
from saga.participant.client import check, request_key, send_key

PEOPLE = ["ada", "bob"]
charges, portals = {}, []


@idempotent
async def charge(who: str) -> None:
    charges[current().key] = who


@saga
async def bill(who: str) -> None:
    await step(charge, who)


def bill_one(who):
    portals[-1].call(bill, who)


def in_parallel(work):
    with ThreadPoolExecutor() as pool:
        return list(pool.map(work, PEOPLE))


def by_a_lambda():
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda who: portals[-1].call(bill, who), PEOPLE))


def by_submit():
    with ThreadPoolExecutor() as pool:
        for who in PEOPLE:
            pool.submit(portals[-1].call, bill, who)


def by_a_thread():
    def work():
        bill_one("ada")

    (thread := Thread(target=work)).start()
    thread.join()


def by_a_helper():
    in_parallel(bill_one)


async def by_the_loops_executor():
    await asyncio.get_running_loop().run_in_executor(None, partial(bill_one, "ada"))


class Office:
    def one(self, who):
        bill_one(who)

    def all(self):
        with ThreadPoolExecutor() as pool:
            list(pool.map(self.one, PEOPLE))


def with_its_context():
    with ThreadPoolExecutor() as pool:
        for who in PEOPLE:
            pool.submit(copy_context().run, bill_one, who).result()


def with_ids():
    in_parallel(lambda who: portals[-1].call(bill.options(id=who), who))


def beside_a_pool():
    list(map(bill_one, in_parallel(str.lower)))


async def by_to_thread():
    for who in PEOPLE:
        await asyncio.to_thread(bill_one, who)


def month_with(action):
    @saga
    async def month() -> None:
        await step(action)

    charges.clear()
    with Portal(Runtime("memory://", [month, bill])) as portal:
        portals[:] = [portal]
        portal.call(month)


@pytest.mark.parametrize(
    "work", [by_a_lambda, by_submit, by_a_thread, by_a_helper, by_the_loops_executor, Office().all]
)
def test_a_saga_that_would_be_no_child_is_refused_before_any_effect(work):
    with pytest.raises(DefinitionError, match="calls the saga bill in a thread of its own"):
        month_with(idempotent(work))
    assert charges == {}


@pytest.mark.parametrize("work", [with_its_context, with_ids, beside_a_pool, by_to_thread])
def test_threads_that_call_a_saga_only_once_are_allowed(work):
    month_with(idempotent(work))
    assert sorted(charges.values()) == PEOPLE


@idempotent
def debit(who: str) -> None:
    charges[f"{current().key}:{who}"] = who


@idempotent
def shout(who: str) -> str:
    return who.upper()


async def debit_in_the_executor():
    await asyncio.get_running_loop().run_in_executor(None, debit, "ada")


def debit_in_a_pool():
    in_parallel(debit)


@pytest.mark.parametrize("is_undo", [False, True])
@pytest.mark.parametrize("work", [debit_in_the_executor, debit_in_a_pool])
async def test_a_function_that_would_get_a_fresh_key_is_refused_before_any_effect(work, is_undo):
    @saga
    async def month() -> None:
        await (step(charge, "ada").undo(work) if is_undo else step(idempotent(work)))

    charges.clear()
    async with Runtime("memory://", [month]):
        with pytest.raises(DefinitionError, match="calls debit in a thread of its own"):
            await month()
    assert charges == {}


def test_a_function_that_uses_no_key_may_run_in_any_thread():
    @idempotent
    def work():
        charges.update(zip(in_parallel(shout), PEOPLE, strict=True))

    month_with(work)
    assert charges == {"ADA": "ada", "BOB": "bob"}


def answer(request):
    charges[request.headers.get("Idempotency-Key", request.url.path)] = request.method
    return httpx.Response(200)


hooked = httpx.Client(transport=httpx.MockTransport(answer), event_hooks={"request": [send_key]})
bare = httpx.Client(transport=httpx.MockTransport(answer))


def by_the_hook(key):
    hooked.post("http://till.test/charge", headers={"Idempotency-Key": key})


def by_check(key):
    check(bare.post("http://till.test/charge", headers={"Idempotency-Key": key}))


def writes_by_the_hook():
    with ThreadPoolExecutor() as pool:
        list(pool.map(by_the_hook, map(request_key, PEOPLE)))


async def writes_by_check():
    await asyncio.get_running_loop().run_in_executor(None, by_check, request_key())


@pytest.mark.parametrize("work", [writes_by_the_hook, writes_by_check])
def test_a_write_that_would_go_unwatched_is_refused_before_any_effect(work):
    with pytest.raises(DefinitionError, match="sends a write from a thread of its own"):
        month_with(idempotent(work))
    assert charges == {}


def test_a_pool_may_read_beside_a_steps_own_write():
    @idempotent
    def work():
        in_parallel(lambda who: check(hooked.get(f"http://till.test/{who}")))
        check(hooked.post("http://till.test/charge"))

    month_with(work)
    assert sorted(charges.values()) == ["GET", "GET", "POST"]
