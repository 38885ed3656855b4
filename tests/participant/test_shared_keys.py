"""Two calls in one attempt never share a key for different work, unseen."""

import asyncio
import logging
import sqlite3
from contextlib import closing, suppress
from functools import partial

import httpx
import pytest
from fastapi import FastAPI, Request

from saga import CompensationFailed, DefinitionError, State, current, idempotent, saga, step
from saga.participant import barrier
from saga.participant.client import check, request_key, send_key
from saga.participant.server import read_key
from saga.testing import Sandbox

logger = logging.getLogger(__name__)
GUESTS = ["ann", "bob"]
PREFIX = "room"
rooms: dict[object, str] = {}
attempts: list[int] = []


@pytest.fixture(autouse=True)
def _empty():
    rooms.clear()
    attempts.clear()


@idempotent
async def book(guest: str) -> None:
    rooms.setdefault(current().key, guest)


async def run(work, *others, undo=lambda: rooms.clear()):
    """Run it as a step, and give the guests who are left with a room."""

    @idempotent
    async def book_all() -> None:
        attempts.append(current().attempt)
        await work()

    @saga
    async def party() -> None:
        await step(book_all).undo(undo)

    async with Sandbox(party, *others):
        await party()
    return sorted(rooms.values())


async def each(fn):
    for guest in GUESTS:
        if asyncio.iscoroutine(result := fn(guest)):
            await result


async def is_undone_at_once(work, match="key"):
    with pytest.raises(DefinitionError, match=match):
        await run(work)
    assert (rooms, attempts) == ({}, [1])


def with_the_key(guest):
    rooms.setdefault(current().key, guest)


def with_the_steps_key(guest):
    rooms.setdefault(current().step_key, guest)


def with_a_fixed_prefix(guest):
    rooms.setdefault(f"{PREFIX}-{current().key}", guest)


def with_a_fixed_name(guest):
    rooms.setdefault(request_key("room"), guest)


def in_a_sentence(guest):
    rooms.setdefault(f"PUT {current().key} {guest}".split()[1], guest)


def derived_and_bare(guest):
    key = current().key
    rooms.setdefault(f"{key}:{guest}".partition(":")[0], guest)
    rooms.setdefault(key, guest)


def logged_and_sent(guest):
    headers = {"key": current().key}
    logger.debug("booking", extra=headers)
    rooms.setdefault(headers["key"], guest)


def returning_a_coroutine(guest):
    return book.__wrapped__(guest)


@pytest.mark.parametrize(
    "helper",
    [
        with_the_key,
        with_the_steps_key,
        with_a_fixed_prefix,
        with_a_fixed_name,
        in_a_sentence,
        derived_and_bare,
        logged_and_sent,
        returning_a_coroutine,
    ],
)
async def test_a_second_call_for_other_work_ends_the_retries_and_is_undone(helper):
    await is_undone_at_once(partial(each, idempotent(helper)), f"{helper.__name__}.*step of its")


def never_keyed(guest):
    rooms[guest] = guest


def named(guest):
    rooms.setdefault(request_key(guest), guest)


def formatted(guest):
    rooms.setdefault(f"{current().key}:{guest}", guest)


def added_later(guest):
    key = current().key
    logger.debug("booking under %s", key)
    rooms.setdefault(key + "/" + guest, guest)


def joined(guest):
    rooms.setdefault("-".join([current().key, guest]), guest)


def paired(guest):
    rooms[current().key, guest] = guest


def logged(guest):
    key = current().key
    fields = {"key": key}
    logger.debug("booking %s", [key], extra=fields)
    logger.debug("booking", extra=dict(key=current().key))  # noqa: C408
    rooms[guest] = guest


@pytest.mark.parametrize(
    "helper", [never_keyed, named, formatted, added_later, joined, paired, logged]
)
async def test_calls_that_have_no_key_or_derive_their_own_both_work(helper):
    assert await run(partial(each, idempotent(helper))) == GUESTS


async def test_the_second_call_never_reaches_its_service():
    reached = []

    @idempotent
    async def send(guest):
        reached.append((current().key, guest))

    await is_undone_at_once(partial(each, send))
    assert [guest for _, guest in reached] == ["ann"]


@pytest.mark.parametrize("pause", [False, True])
async def test_a_step_that_swallows_the_error_does_not_commit(pause):
    @idempotent
    async def slowly(guest):
        key = current().key
        if pause:
            await asyncio.sleep(0)
        rooms.setdefault(key, guest)

    await is_undone_at_once(lambda: asyncio.gather(*map(slowly, GUESTS), return_exceptions=True))


async def test_two_functions_may_not_share_the_key_either():
    async def work():
        await book("ann")
        await asyncio.to_thread(idempotent(with_the_key), "ann")

    await is_undone_at_once(work)


async def test_an_argument_that_was_changed_in_place_is_other_work():
    @idempotent
    async def book_form(form):
        await book(form["guest"][0])

    async def work():
        form = {}
        for guest in "ann", "alf":
            form["guest"] = guest
            await book_form(form)

    await is_undone_at_once(work)


async def test_a_true_repeat_and_a_wrapper_that_delegates_are_one_piece_of_work():
    @idempotent
    async def wrapper(guest, nights=1):
        await book(guest)
        assert current().key in rooms

    async def work():
        assert current().key
        await wrapper("ann")
        await wrapper(guest="ann", nights=1)

    assert await run(work) == ["ann"]


async def test_helpers_may_call_sagas_and_a_log_filter_may_read_the_key():
    @saga
    async def child(guest: str) -> None:
        await step(book, guest)

    @idempotent
    async def by_a_saga(guest):
        logger.error("booking")
        await child(guest)

    def add_key(record):
        record.key = current().key

    logger.addFilter(add_key)
    try:
        assert await run(partial(each, by_a_saga), child) == GUESTS
    finally:
        logger.removeFilter(add_key)


async def test_outside_a_saga_it_is_an_error_too():
    @idempotent
    async def book_all():
        with suppress(DefinitionError):
            await each(book)

    with pytest.raises(DefinitionError, match="key"):
        await book_all()


@pytest.mark.parametrize(("uses", "state"), [("step_key", State.FAILED), ("key", State.STUCK)])
async def test_an_undos_calls_may_share_the_steps_key_but_not_its_own(uses, state):
    @idempotent
    async def cancel(guest):
        rooms.pop(getattr(current(), uses), None)

    @saga
    async def party() -> None:
        await step(book, "ann").undo(lambda: [cancel(guest) for guest in GUESTS])
        raise LookupError

    async with Sandbox(party) as box:
        handle = await party.start()
        await box.advance(60)
        assert (await box.runtime.status(handle.id)).state is state


async def test_a_settled_step_calls_for_a_person():
    @idempotent
    async def book_all() -> None:
        await asyncio.gather(*map(book, GUESTS), return_exceptions=True)

    @saga
    async def party() -> None:
        await step(book_all).pivot()

    async with Sandbox(party) as box:
        handle = await party.start()
        await box.advance(60)
        assert "step of its own" in (await box.runtime.status(handle.id)).stuck_on


@pytest.fixture
def dbs():
    with closing(sqlite3.connect(":memory:")) as one, closing(sqlite3.connect(":memory:")) as two:
        yield dict(zip(GUESTS, [one, two], strict=True))


async def test_helpers_may_give_the_key_to_barriers_in_two_databases_and_be_repeated(dbs):
    @idempotent
    async def book_in(guest):
        key = current().key
        await asyncio.sleep(0)
        barrier(dbs[guest], key, lambda: never_keyed(guest))

    async def work():
        await asyncio.gather(*map(book_in, GUESTS))
        await book_in("ann")

    assert await run(work) == GUESTS


async def test_a_second_barrier_in_one_database_cannot_be_swallowed(dbs):
    def book_in(guest):
        with suppress(DefinitionError):
            barrier(dbs["ann"], current().key, lambda: never_keyed(guest))

    with pytest.raises(CompensationFailed, match="twice"):
        await run(partial(each, book_in), undo=lambda: barrier(dbs["ann"], current().key, list))


def hotel(app=None):
    def answer(request):
        rooms.setdefault(request.headers["Idempotency-Key"], request.content.decode())
        return httpx.Response(200)

    transport = httpx.ASGITransport(app) if app else httpx.MockTransport(answer)
    hooks = {"request": [send_key]}
    return httpx.AsyncClient(transport=transport, base_url="http://hotel.test", event_hooks=hooks)


async def test_requests_whose_keys_differ_by_path_both_work_and_may_be_repeated():
    @idempotent
    async def post(guest):
        check(await hotel().post(f"/rooms/{guest}", content=guest))

    async def work():
        await each(post)
        await post("ann")

    assert await run(work) == GUESTS


async def test_a_second_request_to_one_path_cannot_be_swallowed():
    def work():
        posts = [hotel().post("/rooms", content=guest) for guest in GUESTS]
        return asyncio.gather(*posts, return_exceptions=True)

    await is_undone_at_once(work, "two different requests")


@pytest.mark.parametrize("databases", [1, 2])
async def test_a_handler_may_give_its_key_to_each_database_once(dbs, databases):
    app = FastAPI()

    @app.post("/rooms")
    async def handler(request: Request):
        for guest in GUESTS:
            key = await read_key(request, client="shop")
            barrier(dbs[guest if databases == 2 else "ann"], key, partial(never_keyed, guest))

    post = partial(hotel(app).post, "/rooms", headers={"Idempotency-Key": "one"})
    for _ in range(2):  # A repeat is a request of its own, and fares alike.
        if databases == 2:
            check(await post())
            assert sorted(rooms) == GUESTS
        else:
            with pytest.raises(DefinitionError, match="twice"):
                await post()


async def test_a_saga_of_format_1_meets_no_new_error(monkeypatch, dbs):
    monkeypatch.setattr("saga.runtime.callers.FORMAT", 1)

    async def work():
        await each(book)
        await each(lambda guest: barrier(dbs["ann"], current().key, list))
        with suppress(DefinitionError):
            await each(lambda guest: hotel().post("/rooms", content=guest))

    assert await run(work) == ["ann", "ann"]
