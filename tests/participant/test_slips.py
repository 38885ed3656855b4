"""Programs that are slightly wrong must be refused or go stuck, and never move money unseen."""

import httpx
import pytest

from saga import State, current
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
        check(http.post("/charge"))

    status = await outcome(pay, nothing)
    assert (status.state, len(sent), len(status.remains)) == (State.FAILED, 1 + lost, lost)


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
