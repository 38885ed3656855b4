"""A payment through Stripe's SDK, which a webhook confirms. See docs/providers.md."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

import stripe

from saga import Refused, Runtime, SagaEnded, current, idempotent, receive, saga, step
from saga.participant.client import request_key


class Shop:
    def __init__(self, client: stripe.StripeClient, ship: Callable[[str], None]) -> None:
        self.client = client
        self.ship = idempotent(ship, name="ship")

    @saga
    async def checkout(self, customer: str, method: str, cents: int) -> str:
        # No money moves until the second step, so the undo always knows which payment to look at.
        payment = await step(self.create, customer, method, cents).settle().undo(self.take_back)
        status = await step(self.confirm, payment)
        while status == "processing":
            # A webhook may be lost, repeated or out of order, so it only says when to look.
            with suppress(TimeoutError):
                await receive("stripe", timeout=timedelta(hours=6))
            status = await step(self.status_of, payment).settle()
        if status != "succeeded":
            raise Refused(f"The payment ended as {status}.")
        await step(self.ship, payment).pivot()
        return payment

    @idempotent(refusals=stripe.InvalidRequestError)
    def create(self, customer: str, method: str, cents: int) -> str:
        return self.client.v1.payment_intents.create(
            {
                "amount": cents,
                "currency": "usd",
                "customer": customer,
                "payment_method": method,
                "metadata": {"saga": current().saga_id},
            },
            # The SDK's own key is new on each call, so it covers only the SDK's own retries.
            {"idempotency_key": request_key()},
        ).id

    @idempotent(refusals=stripe.CardError)
    def confirm(self, payment: str) -> str:
        return self.client.v1.payment_intents.confirm(
            payment, {"off_session": True}, {"idempotency_key": request_key()}
        ).status

    @idempotent(key_ttl=None)
    def status_of(self, payment: str) -> str:
        return self.client.v1.payment_intents.retrieve(payment).status

    @idempotent(key_ttl=None)  # It looks before it acts, so it is safe once the key has expired.
    def take_back(self, payment: str) -> None:
        api = self.client.v1
        status = api.payment_intents.retrieve(payment).status
        if status == "succeeded":
            refunds = api.refunds.list({"payment_intent": payment}).data or [
                api.refunds.create({"payment_intent": payment}, {"idempotency_key": request_key()})
            ]
            if unfinished := [each.status for each in refunds if each.status != "succeeded"]:
                raise RuntimeError(f"The refund of {payment} is {unfinished[0]}.")
        elif status != "canceled":
            # Stripe then rejects a confirmation that comes late. While a payment is processing
            # this may fail, and the undo is repeated.
            api.payment_intents.cancel(payment)

    async def webhook(self, runtime: Runtime, body: bytes, signature: str, secret: str) -> None:
        """For `payment_intent.succeeded` and `.payment_failed`. Answer 200 once this returns."""
        event = self.client.construct_event(body, signature, secret)
        metadata = event.data.object["metadata"]
        if "saga" in metadata:
            with suppress(SagaEnded):  # It has seen the outcome already, or its undo will.
                await runtime.signal(metadata["saga"], "stripe", event.type, key=event.id)
