"""Programs that are slightly wrong must be refused or go stuck, and never move money unseen."""

import asyncio
from urllib.parse import quote

import httpx
import pytest

from saga import Retry, State, current, idempotent, saga, step
from saga.participant import allow_skip, barrier
from saga.participant.client import check, request_key, send_key
from saga.testing import Sandbox
from tests.participant.test_skips import banks, order_of, outcome, over_http

__all__ = ["banks"]

directly = pytest.mark.parametrize("banks", ["directly"], indirect=True)


def answering(*statuses, hooks=(send_key,)):
    """A client whose service gives these in turn, and then the last. None is a lost reply."""
    sent = []

    def answer(request):
        sent.append(request)
        if (status := statuses[min(len(sent), len(statuses)) - 1]) is None:
            raise httpx.ReadTimeout("lost")
        return httpx.Response(status)

    transport = httpx.MockTransport(answer)
    hooks = {"request": list(hooks)}
    return httpx.Client(transport=transport, base_url="http://api.test", event_hooks=hooks), sent


async def nothing() -> None:
    pass


@directly
@pytest.mark.parametrize("key", [lambda: current().step_key, request_key])
async def test_an_undo_is_stuck_if_barrier_would_take_it_for_a_step(banks, key):
    cards, _ = banks

    async def pay() -> None:
        await cards.move(-100)

    status = await outcome(pay, lambda: cards.post(key(), 100))
    assert "current().key" in status.stuck_on and cards.moves == [-100]


@directly
@pytest.mark.parametrize("shape", ["{key}:ann", "{verb}-{key}"])
async def test_a_derived_key_is_refused_before_the_work(banks, shape):
    cards, _ = banks

    async def pay() -> None:
        cards.post(shape.format(key=current().key, verb="charge"), -100)
        raise ConnectionError

    async def repay() -> None:
        cards.post(shape.format(key=current().key, verb="refund"), 100)

    assert "current().key" in (await outcome(pay, repay)).stuck_on
    assert cards.moves == []


@pytest.mark.parametrize("lost", [0, 1])
async def test_a_write_with_no_key_on_a_repeat_is_named_as_an_effect_that_may_stay(lost):
    http, sent = answering(*[None] * lost, 200, hooks=())

    async def pay() -> None:
        try:
            check(http.post("/charge"))
        except httpx.ReadTimeout:
            raise ConnectionError from None  # which hides the request, as a crash would

    status = await outcome(pay, nothing)
    assert (status.state, len(sent), len(status.remains)) == (State.FAILED, 1 + lost, lost)


@pytest.mark.parametrize("how", ["lost", "hangs", "keyed", "never sent"])
async def test_a_write_with_no_key_and_no_reply_is_not_repeated(how):
    sent = []

    async def answer(request):
        sent.append(request)
        await asyncio.sleep(100 * (how == "hangs"))
        raise (httpx.ConnectError if how == "never sent" else httpx.ReadTimeout)("lost")

    http = httpx.AsyncClient(transport=httpx.MockTransport(answer))

    @idempotent(timeout=1, retry=Retry(attempts=3))
    async def pay() -> None:
        check(await http.post("http://api.test", json=request_key() if how == "keyed" else 1))

    @saga
    async def order() -> None:
        await step(pay)

    async with Sandbox(order) as box:
        await order.start()
        await box.advance(60)
    assert len(sent) == (1 if how in ("lost", "hangs") else 3)


@pytest.mark.parametrize(
    ("statuses", "looks", "state", "paths"),
    [
        ([402], False, State.FAILED, ["/charge"]),
        ([503, 200], False, State.DONE, ["/charge", "/charge"]),
        ([409], True, State.DONE, ["/charge"]),
    ],
)
async def test_a_step_that_ignores_an_answer_is_judged_by_it(statuses, looks, state, paths):
    http, sent = answering(*statuses)
    http.event_hooks["response"].append(lambda response: response.status_code)  # as a log does

    @idempotent
    async def pay() -> None:
        response = http.post("/charge")
        assert not looks or response.is_client_error

    @saga
    async def order() -> None:
        await step(pay).undo(lambda: http.post("/refund"))

    async with Sandbox(order) as box:
        await order.options(id="x").start()
        await box.advance(60)
        assert (await box.runtime.status("x")).state == state
    assert [request.url.path for request in sent] == paths


@over_http
@pytest.mark.parametrize("elsewhere", [False, True])
async def test_an_undo_must_look_where_its_unanswered_step_went(banks, elsewhere):
    cards, wallet = banks
    wallet.http.base_url = "http://wallet.test"
    lost, _ = answering(None)

    async def pay() -> None:
        if elsewhere:
            await cards.move(-100)
        lost.post("http://bank.test/moves")

    async with Sandbox(order := order_of(pay, lambda: banks[elsewhere].move(100))) as box:
        await order.options(id="x").start()
        await box.advance(5)
        await box.restart()
        await box.runtime.retry("x") if elsewhere else None
        await box.advance(600)
        assert (await box.runtime.status("x")).state == (State.STUCK if elsewhere else State.FAILED)
    assert (cards.moves, wallet.moves) == ([-100] * elsewhere, [])


@pytest.mark.parametrize("hooks", [(), (send_key,)])
async def test_one_key_for_two_requests_of_a_plain_function_does_not_commit(hooks):
    http, _ = answering(200, hooks=hooks)

    def book(guest):
        check(http.post("/rooms", json=guest, headers={"Idempotency-Key": current().key}))

    async def pay() -> None:
        book("ann")
        book("bob")

    assert "under one key" in (await outcome(pay, nothing)).error


@directly
async def test_a_call_that_a_person_has_answered_for_starts_no_more_work(banks):
    go, tasks = asyncio.Event(), []

    async def late(key):
        await go.wait()
        banks[0].post(key or current().key, -100)

    @idempotent
    async def pay() -> None:
        tasks.extend(asyncio.create_task(late(key)) for key in (None, current().key))
        await asyncio.sleep(86_400)

    @saga(deadline=1)
    async def order() -> None:
        await step(pay).settle()

    async with Sandbox(order) as box:
        await order.options(id="x").start()
        await box.advance(400)
        await box.runtime.resolve("x", refused=True)
        await box.advance(60)
        go.set()
        await asyncio.gather(*tasks, return_exceptions=True)
    assert len(tasks) == 2 and banks[0].moves == []


@directly
@pytest.mark.parametrize("in_undo", [False, True])
async def test_work_that_ran_outside_its_barrier_waits_for_a_person(banks, in_undo):
    runs = []

    async def eager() -> None:
        barrier(banks[0].db, current().key, runs.append(1))

    order = order_of(nothing, eager) if in_undo else order_of(eager, nothing)
    async with Sandbox(order) as box:
        await order.options(id="x").start()
        await box.advance(60)
        await box.runtime.cancel("x")
        await box.restart()
        await box.advance(60)
        assert "lambda" in (await box.runtime.status("x")).stuck_on
        await box.runtime.resolve("x", **({} if in_undo else {"refused": True}))
        await box.advance(5)
        assert (await box.runtime.status("x")).state in (State.FAILED, State.CANCELLED)
    assert runs == [1]


@over_http
async def test_a_service_refuses_an_undo_that_it_cannot_pair(banks):
    cards, _ = banks
    cards.http.event_hooks = {}

    async def pay() -> None:
        raise ConnectionError

    async def repay() -> None:
        check(await cards.http.post("/moves/100", headers={"Idempotency-Key": request_key()}))

    assert "send_key" in (await outcome(pay, repay)).stuck_on
    assert cards.moves == []


@pytest.mark.parametrize(("then", "state"), [(500, State.STUCK), (200, State.FAILED)])
async def test_an_undo_that_ignores_a_failure_is_repeated(then, state):
    http, sent = answering(500, then)

    async def repay() -> None:
        http.post("/refund")

    async with Sandbox(order := order_of(nothing, repay)) as box:
        await order.options(id="x").start()
        await box.advance(600)
        assert (await box.runtime.status("x")).state == state and len(sent) > 1


@over_http
@pytest.mark.parametrize("elsewhere", [False, True])
async def test_a_skip_is_seen_without_check(banks, elsewhere):
    async def pay() -> None:
        await banks[0].move(-100)

    async def repay() -> None:
        await banks[elsewhere].http.post("/moves/100")

    assert (await outcome(pay, repay)).state == (State.STUCK if elsewhere else State.FAILED)


@over_http
@pytest.mark.parametrize("expected", [False, True])
async def test_an_undo_must_reach_a_barrier_if_its_step_did(banks, expected):
    cards, _ = banks

    async def pay() -> None:
        await cards.move(-100)

    async def repay() -> None:
        if expected:
            allow_skip()
        check(await cards.http.delete("/typo"), done=[404])

    assert (await outcome(pay, repay)).state == (State.FAILED if expected else State.STUCK)


@pytest.mark.parametrize(("host", "state"), [("api", State.FAILED), ("other", State.STUCK)])
async def test_not_found_is_no_refund_at_a_host_that_the_step_never_wrote_to(host, state):
    http, _ = answering(200, 404)

    async def pay() -> None:
        check(http.post("/charges"))

    def repay() -> None:
        check(http.delete(f"http://{host}.test/charges/1"), done=[404])

    assert (await outcome(pay, repay)).state == state


@pytest.mark.parametrize("key", [request_key, lambda: quote(current().key)])
async def test_an_undo_that_looks_for_its_steps_effect_under_its_own_key_is_stuck(key):
    http, _ = answering(200, 404)

    async def create() -> None:
        check(http.put(f"/servers/{key()}"))

    status = await outcome(create, lambda: check(http.delete(f"/servers/{key()}"), done=[404]))
    assert status.state == State.STUCK and "own key" in status.stuck_on
