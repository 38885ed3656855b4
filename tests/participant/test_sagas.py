"""A real saga, through the hook and a faulty network, to a service behind the barrier."""

import asyncio
import time

import httpx
import pytest

from saga import Refused, Retry, Runtime, current, idempotent, saga, step
from saga.participant.client import check, send_key
from tests.participant.service import Network

QUICKLY = Retry(attempts=2, first=0.001, cap=0.001)


class Shop:
    def __init__(self, network):
        hooks = {"request": [send_key]}
        self.http = httpx.AsyncClient(
            transport=network, base_url="http://bank.test", event_hooks=hooks
        )
        self.drift = 0
        self.started = []

    @idempotent(retry=QUICKLY)
    async def hold(self, amounts: dict[str, int]) -> None:
        self.started.append(time.monotonic())
        extra = self.drift * current().attempt
        order = sorted(amounts, reverse=current().attempt % 2 == 0)
        for name in order:
            check(await self.http.post(f"/{name}/hold", json=amounts[name] + extra))

    @idempotent(retry=QUICKLY)
    async def release(self, names: list[str]) -> None:
        for response in await asyncio.gather(*(self.http.post(f"/{n}/release") for n in names)):
            check(response)

    @saga
    async def buy(self, amounts: dict[str, int], regret: bool = False) -> None:
        await step(self.hold, amounts).undo(self.release, sorted(amounts))
        if regret:
            raise LookupError


@pytest.fixture
def network(tmp_path):
    return Network(tmp_path / "bank.db")


@pytest.fixture
async def shop(network, memory_url):
    shop = Shop(network)
    async with Runtime(memory_url, sagas=[shop.buy]):
        yield shop


async def test_a_lost_reply_and_a_reordered_attempt_give_each_effect_once(shop, network):
    network.faults = [None, "lose reply"]
    await shop.buy.options(id="заказ #1 \U0001f4b8.undo")({"ann": 1, "bob": 2})
    assert network.holds() == [("ann", 1), ("bob", 2)]


async def test_every_request_of_an_undo_runs(shop, network):
    await shop.buy({"ann": 7})
    with pytest.raises(LookupError):
        await shop.buy({"ann": 1, "bob": 2}, regret=True)
    assert network.holds() == [("ann", 7)]


@pytest.mark.parametrize("faults", [[], ["lose reply"]])
async def test_a_services_refusal_reaches_the_caller(shop, network, faults):
    network.faults = faults
    with pytest.raises(Refused, match="not enough money"):
        await shop.buy({"ann": 500})
    assert network.holds() == []


async def test_a_step_refused_in_part_is_undone(shop, network):
    with pytest.raises(Refused, match="not enough money"):
        await shop.buy({"ann": 1, "bob": 500})
    assert (network.holds(), len(shop.started)) == ([], 1)


async def test_a_request_that_lands_after_its_undo_leaves_nothing(shop, network):
    network.faults = ["lose request"] * 2
    with pytest.raises(httpx.ReadTimeout):
        await shop.buy({"ann": 1})
    late = [(await network.handle_async_request(r)).status_code for r in network.lost]
    assert (late, network.holds()) == ([403, 403], [])


async def test_a_body_that_changes_between_attempts_is_undone_not_doubled(shop, network):
    shop.drift, network.faults = 1, ["lose reply"]
    with pytest.raises(httpx.HTTPStatusError, match="422"):
        await shop.buy({"ann": 1})
    assert network.holds() == []


async def test_a_401_after_a_lost_reply_is_not_a_refusal(shop, network):
    network.faults = ["lose reply", httpx.Response(401)]
    with pytest.raises(httpx.HTTPStatusError, match="401"):
        await shop.buy({"ann": 1})
    assert network.holds() == []


async def test_the_next_attempt_waits_as_long_as_retry_after_asks(shop, network):
    network.faults = [httpx.Response(429, headers={"Retry-After": "0.3"})]
    await shop.buy({"ann": 1})
    assert shop.started[1] - shop.started[0] >= 0.29
    assert network.holds() == [("ann", 1)]


async def test_a_401_after_a_shutdown_in_mid_request_is_not_a_refusal(network, sqlite_url):
    http, sent = Shop(network).http, asyncio.Event()

    @idempotent(retry=QUICKLY)
    async def pay() -> None:
        response = await http.post("/ann/hold", json=1)
        if not sent.is_set():
            sent.set()
            await asyncio.Event().wait()
        check(response)

    @saga
    async def buy() -> None:
        await step(pay).settle()

    network.faults = [None, httpx.Response(401)]
    async with Runtime(sqlite_url, sagas=[buy], grace=0):
        await buy.options(id="a").start()
        await sent.wait()
    async with Runtime(sqlite_url, sagas=[buy]) as runtime:
        await runtime.handle("a").result(timeout=60)
    assert network.holds() == [("ann", 1)]


async def test_a_4xx_to_the_very_first_request_is_a_refusal(shop, network):
    network.faults = [httpx.Response(402)]
    with pytest.raises(Refused, match="402"):
        await shop.buy({"ann": 1})
    assert network.holds() == []
