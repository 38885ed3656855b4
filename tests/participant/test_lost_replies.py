"""A write whose reply was lost is neither forgotten nor made twice."""

from uuid import uuid4

import httpx
import pytest

from saga import Refused, Retry, State, idempotent, new_id, saga, step
from saga.participant import client
from saga.participant.client import check, request_key, send_key
from tests.world import started


class Till:
    """Charges once for each key. Its first answers are these: an int comes after the charge."""

    def __init__(self, *faults, hooks=(send_key,)):
        self.faults, self.charges, self.sent = [*faults], set(), 0
        self.http = httpx.Client(
            transport=httpx.MockTransport(self.answer), event_hooks={"request": [*hooks]}
        )

    def answer(self, request):
        self.sent += 1
        fault = self.faults.pop(0) if self.faults else 200
        if fault == "down":
            raise httpx.ConnectError("down")
        if type(fault) is str and fault.isdigit():
            return httpx.Response(int(fault))
        self.charges.add(request.headers["Idempotency-Key"])
        if fault == "lost":
            raise httpx.ReadTimeout("lost")
        return httpx.Response(fault)

    def charge(self, key=None):
        headers = {"Idempotency-Key": str(key)} if key else {}
        return self.http.post("http://till.test/charge", headers=headers)

    async def state_after(self, pay, mode="plain", *, attempts=4, restarts=False):
        pay = idempotent(pay, retry=Retry(attempts, first=10, cap=10))

        @saga
        async def order() -> None:
            built = step(pay, await new_id())
            built = built.settle() if mode == "settled" else built
            await (built.pivot() if mode == "pivot" else built.undo(lambda: self.charges.clear()))

        async with started(order) as (box, handle):
            await box.advance(0.01)
            if restarts:
                client._shown.clear()
                await box.restart()
            await box.advance(200)
            return (await box.runtime.status(handle.id)).state


@pytest.mark.parametrize("mode", ["plain", "settled", "pivot"])
@pytest.mark.parametrize("hooks", [(send_key,), ()])
@pytest.mark.parametrize("faults", [[503], ["lost"], ["lost", "down"], ["lost", "409"]])
async def test_a_refusal_after_an_unknown_write_is_no_refusal(mode, hooks, faults):
    till = Till(*faults, hooks=hooks)

    async def pay(_) -> None:
        try:
            check(till.charge(request_key()))
        except httpx.HTTPError:
            raise Refused("payment failed") from None

    assert (await till.state_after(pay, mode), len(till.charges)) == (State.DONE, 1)


async def test_a_step_that_calls_each_failure_a_refusal_is_undone_in_the_end():
    till = Till(*[503] * 4)

    async def pay(_) -> None:
        if till.charge().status_code != 200:
            raise Refused("payment failed")

    assert (await till.state_after(pay), till.charges) == (State.FAILED, set())


@pytest.mark.parametrize("fault", ["402", "409", "down"])
async def test_a_refusal_stands_where_no_write_is_in_doubt(fault):
    till = Till(fault)

    async def pay(_) -> None:
        try:
            till.charge().raise_for_status()
        except httpx.HTTPError as error:
            raise Refused("payment failed") from error

    assert (await till.state_after(pay, "settled"), till.sent) == (State.FAILED, 1)


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize(("mode", "ending"), [("plain", ("failed", 0)), ("settled", ("stuck", 1))])
async def test_a_key_that_is_new_on_each_attempt_is_sent_once(restarts, mode, ending):
    till = Till("lost")

    async def pay(_) -> None:
        check(till.charge(uuid4()))

    state = await till.state_after(pay, mode, restarts=restarts)
    assert (state, len(till.charges), till.sent) == (*ending, 1)


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("source", ["argument", "store"])
async def test_a_random_key_that_is_kept_is_sent_again(restarts, source):
    till, stored = Till("lost"), uuid4()

    async def pay(drawn) -> None:
        check(till.charge(f"pay-{drawn.hex}" if source == "argument" else stored))

    attempts = 2 + (restarts and source == "store")
    assert await till.state_after(pay, attempts=attempts, restarts=restarts) == State.DONE
    assert (len(till.charges), till.sent) == (1, 2)
