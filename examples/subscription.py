"""Monthly billing for years, with dunning and a cancellation.

Each month is a round of its own, so the saga's log stays as short as one month's. Run this file to
see three years go by in a sandbox's time.
"""

import asyncio
from datetime import timedelta

from saga import (
    Refused,
    continue_as,
    current,
    first,
    idempotent,
    publish,
    receive,
    saga,
    sleep,
    step,
)
from saga.testing import Sandbox

MONTH = timedelta(days=30)
REMINDERS = 3
GRACE = timedelta(days=3)
PRICE = 900


class Billing:
    """Its dicts stand for services that act once for each key."""

    def __init__(self) -> None:
        self.charges: dict[str, int] = {}
        self.mails: dict[str, str] = {}
        self.accounts: dict[str, str] = {}
        self.declined: set[str] = set()

    @idempotent
    async def charge(self, cents: int) -> None:
        if current().key not in self.charges and current().tags["customer"] in self.declined:
            raise Refused("the card was declined")
        self.charges[current().key] = cents

    @idempotent
    async def mail(self, text: str) -> None:
        self.mails[current().key] = text

    @idempotent
    async def set_account(self, state: str) -> None:
        self.accounts[current().tags["customer"]] = state

    @saga
    async def subscription(self, month: int = 1) -> str:
        if not await self.collect(month):
            await step(self.set_account, "closed")
            return f"unpaid in month {month}"
        await step(self.set_account, "open")
        await publish("paid months", month)
        woken_by, _ = await first(receive("cancel"), sleep(MONTH))
        if woken_by == 0:
            await step(self.set_account, "closed")
            return f"cancelled in month {month}"
        return await continue_as(self.subscription, month + 1)

    async def collect(self, month: int) -> bool:
        """Try again after each reminder, or as soon as the customer gives a new card."""
        for reminder in range(1, REMINDERS + 2):
            try:
                await step(self.charge, PRICE).pivot()
            except Refused:
                if reminder <= REMINDERS:
                    await step(self.mail, f"reminder {reminder} for month {month}")
                    await first(receive("new card"), sleep(GRACE))
            else:
                return True
        return False


async def main() -> None:
    billing = Billing()
    async with Sandbox(billing.subscription) as box:
        subscribe = billing.subscription.options(id="ada", tags={"customer": "ada"})
        handle = await subscribe.start()
        await box.advance(23.5 * MONTH)
        print(f"after two years: {await handle.published('paid months')} months paid")

        billing.declined.add("ada")
        await box.advance(MONTH / 2 + 1.5 * GRACE)
        print("the card has expired:", ", ".join(billing.mails.values()))
        billing.declined.clear()
        await box.runtime.signal("ada", "new card")

        await box.advance(11.5 * MONTH)
        await box.runtime.signal("ada", "cancel")
        print(f"{await handle.result()}, after {len(billing.charges)} charges")


if __name__ == "__main__":
    asyncio.run(main())
