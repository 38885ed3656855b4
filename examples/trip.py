"""A trip: three bookings at once, an approval that may never come, and a fee that stays."""

import asyncio
from dataclasses import dataclass
from datetime import timedelta

from saga import Refused, Runtime, current, idempotent, receive, saga, step, together

CANCELLATION_FEES = {"flight": 50, "hotel": 0, "car": 0}


@dataclass
class Approval:
    granted: bool


class Agency:
    """A booking service that keeps the three laws by remembering keys."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.bookings: dict[str, str] = {}
        self.cancelled: set[str] = set()
        self.fees = 0

    def booked(self) -> list[str]:
        return sorted(self.bookings.values())

    @idempotent
    async def book(self, what: str, city: str) -> str:
        if current().key in self.cancelled:
            raise Refused("this booking was cancelled")
        return self.bookings.setdefault(current().key, f"{what} for {city}")

    @idempotent
    async def cancel(self, what: str) -> None:
        """An undo restores consistency, not history: the booking goes, and its fee is kept."""
        self.cancelled.add(current().step_key)
        if self.bookings.pop(current().step_key, None):
            self.fees += CANCELLATION_FEES[what]

    @saga
    async def trip(self, city: str, patience: timedelta = timedelta(days=2)) -> tuple[str, ...]:
        bookings = await together(
            step(self.book, "flight", city).undo(self.cancel, "flight"),
            step(self.book, "hotel", city).undo(self.cancel, "hotel"),
            step(self.book, "car", city).undo(self.cancel, "car"),
        )
        approval = await receive("approval", Approval, timeout=patience)
        if not approval.granted:
            raise Refused("the trip was not approved")
        return bookings


async def main() -> None:
    agency = Agency()
    # The agency lives in memory, so its journal does too. A path would outlive the process.
    async with Runtime("memory://", sagas=[agency.trip]) as runtime:
        for city, answer in [("Lisbon", Approval(True)), ("Oslo", Approval(False)), ("Rome", None)]:
            handle = await agency.trip.start(city, timedelta(seconds=1))
            if answer:
                await runtime.signal(handle.id, "approval", answer)
            try:
                await handle.result()
                print(f"{city}: approved")
            except (Refused, TimeoutError) as error:
                print(f"{city}: cancelled ({error})")
            print(f"  booked: {', '.join(agency.booked())}; fees so far: {agency.fees}")


if __name__ == "__main__":
    asyncio.run(main())
