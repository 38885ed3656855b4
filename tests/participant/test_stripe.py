"""The Stripe recipe, through the real SDK, against a fake on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl

import pytest

from saga import Refused, State
from saga.testing import Sandbox

pytestmark = pytest.mark.slow

SECRET = "whsec_dummy"


class FakeStripe(HTTPServer):
    """One account. As Stripe does, it gives a repeat of a key the first reply, even a 500."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.payments, self.refunds, self.replies = [], [], {}
        self.lose, self.fail = set(), set()

    def answer(self, method, action, form):
        if action == "payment_intents":
            metadata = {"saga": form["metadata[saga]"]}
            payment = {"id": "pi_1", "object": "payment_intent", "status": "requires_confirmation"}
            self.payments.append(payment | {"metadata": metadata, "then": form["payment_method"]})
        payment = self.payments[-1]
        if action == "refunds":
            if method == "GET":
                return 200, {"object": "list", "data": self.refunds}
            self.refunds.append({"id": "re_1", "object": "refund", "status": "succeeded"})
            return 200, self.refunds[-1]
        if action in ("confirm", "cancel"):
            if not payment["status"].startswith("requires_"):
                return 400, {"error": {"type": "invalid_request_error"}}
            payment["status"] = payment["then"] if action == "confirm" else "canceled"
            if payment["status"] == "requires_payment_method":
                return 402, {"error": {"type": "card_error", "code": "card_declined"}}
        return (500, {"error": {"type": "api_error"}}) if action in self.fail else (200, payment)

    @property
    def books(self):
        return [payment["status"] for payment in self.payments], len(self.refunds)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        fake, action = self.server, self.path.partition("?")[0].rpartition("/")[2]
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"] or 0)).decode()))
        key = self.headers["Idempotency-Key"] or object()
        if key not in fake.replies:
            status, body = fake.answer(self.command, action, form)
            fake.replies[key] = status, json.dumps(body).encode()
        if self.command == "POST" and action in fake.lose:
            fake.lose.remove(action)
            return
        self.send_response(fake.replies[key][0])
        self.end_headers()
        self.wfile.write(fake.replies[key][1])

    do_GET = do_POST

    def log_message(self, *_): ...


@pytest.fixture
def fake():
    with FakeStripe() as fake:
        threading.Thread(target=fake.serve_forever, args=[0.01], daemon=True).start()
        yield fake
        fake.shutdown()


@pytest.fixture
def shop(fake, monkeypatch):
    import stripe

    from examples.providers.stripe_checkout import Shop

    def ship(payment: str) -> None:
        if shop.is_sold_out:
            raise Refused("sold out")
        shop.shipped.append(payment)

    monkeypatch.setattr(stripe, "enable_telemetry", False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    url = f"http://127.0.0.1:{fake.server_port}"
    addresses = dict.fromkeys(["api", "connect", "files", "meter_events"], url)
    shop = Shop(
        stripe.StripeClient("sk_test_dummy", base_addresses=addresses, max_network_retries=0), ship
    )
    shop.shipped, shop.is_sold_out = [], False
    return shop


async def start(shop, box, then):
    await shop.checkout.options(id="x").start("cus_1", then, 500)
    return await state_after(box, 60)


async def state_after(box, seconds):
    await box.advance(seconds)
    return (await box.runtime.status("x")).state


async def send_webhook(shop, box, fake):
    import stripe

    data = {"object": fake.payments[0]}
    body = json.dumps({"id": "evt_1", "object": "event", "type": "payment_intent.x", "data": data})
    signature = stripe.WebhookSignature.generate_signature_header(body, SECRET)
    await shop.webhook(box.runtime, body.encode(), signature, SECRET)


@pytest.mark.parametrize("heard", [True, False])
@pytest.mark.parametrize("succeeds", [True, False])
async def test_an_order_ships_once_its_payment_is_confirmed(shop, fake, succeeds, heard):
    fake.lose = {"payment_intents", "confirm"}
    async with Sandbox(shop.checkout) as box:
        assert (await start(shop, box, "processing"), shop.shipped) == (State.RUNNING, [])
        await box.restart()
        fake.payments[0]["status"] = "succeeded" if succeeds else "requires_payment_method"
        for _ in range(2 * heard):
            await send_webhook(shop, box, fake)
        state = await state_after(box, 60 if heard else 7 * 3600)
        await send_webhook(shop, box, fake)
    assert (state, shop.shipped, fake.books) == (
        (State.DONE, ["pi_1"], (["succeeded"], 0))
        if succeeds
        else (State.FAILED, [], (["canceled"], 0))
    )


async def test_a_decline_whose_reply_was_lost_is_still_a_decline(shop, fake):
    fake.lose = {"confirm"}
    async with Sandbox(shop.checkout) as box:
        assert await start(shop, box, "requires_payment_method") == State.FAILED
        assert "CardError" in (await box.runtime.status("x")).error
    assert fake.books == (["canceled"], 0)


@pytest.mark.parametrize("why", ["sold out", "a stored 500"])
async def test_a_payment_for_nothing_is_refunded_once(shop, fake, why):
    fake.lose = {"refunds"}
    shop.is_sold_out, fake.fail = (True, set()) if why == "sold out" else (False, {"confirm"})
    async with Sandbox(shop.checkout) as box:
        assert await start(shop, box, "succeeded") == State.FAILED
    assert (shop.shipped, fake.books) == ([], (["succeeded"], 1))


async def test_a_cancelled_order_is_refunded_when_its_payment_arrives_days_later(shop, fake):
    async with Sandbox(shop.checkout) as box:
        await start(shop, box, "processing")
        await box.runtime.cancel("x")
        assert await state_after(box, 60) == State.STUCK
        await box.crash()
        await box.advance(3 * 24 * 3600)
        fake.payments[0]["status"] = "succeeded"
        await box.restart()
        assert await state_after(box, 120) == State.CANCELLED
    assert (shop.shipped, fake.books) == ([], (["succeeded"], 1))
