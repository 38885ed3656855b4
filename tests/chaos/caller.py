"""The caller: it starts each saga, cancels as planned, and notes all that it is told."""

import asyncio
from contextlib import suppress

from saga import NoSuchSaga, State, StoreUnavailable
from saga.admin.client import connect
from tests.chaos.shop import POLL

EARLY = ("Timeout", "Cancelled", "CompensationFailed", "Pending", "gave up")
"""After these words the saga may still be at work."""


async def cancel_while_down(store, orders, outside):
    if doomed := [order for order in orders if order.after_crash == "cancels"]:
        async with connect(store) as desk:
            for order in doomed:
                with suppress(NoSuchSaga):
                    await _cancel(desk, order, outside)


class Caller:
    def __init__(self, runtime, shop, outside, *, restarted):
        self._runtime = runtime
        self._shop = shop
        self._outside = outside
        self._restarted = restarted

    async def see_through(self, orders):
        """Return once every saga has ended."""
        async with asyncio.TaskGroup() as tasks:
            operator = tasks.create_task(self._operate())
            await asyncio.wait([tasks.create_task(self._follow(order)) for order in orders])
            operator.cancel()

    async def _follow(self, order):
        await asyncio.sleep(order.delay)
        async with asyncio.TaskGroup() as tasks:
            call = tasks.create_task(self._hear(order, lambda: self._call(order)))
            canceller = tasks.create_task(self._cancel_on_cue(order, call))
            await asyncio.wait([call])
            if call.cancelled():
                self._outside.note(order.id, "gave up")
            if call.cancelled() or call.result() in EARLY:
                await self._hear(order, self._runtime.handle(order.id).result)
            canceller.cancel()

    async def _call(self, order):
        fulfil = self._shop.fulfil.options(id=order.id, deadline=order.deadline)
        if not self._restarted or order.after_crash == "calls again":
            if not order.detached:
                return await fulfil(order.id)
            await fulfil.start(order.id)
            self._outside.note(order.id, "started")
        return await self._runtime.handle(order.id).result(timeout=order.deadline)

    async def _hear(self, order, ask):
        try:
            word, detail = "result", await _through_outages(ask)
        except Exception as error:
            word, detail = type(error).__name__, str(error)
        self._outside.note(order.id, word, detail)
        return word

    async def _cancel_on_cue(self, order, call):
        if order.cancel_at is None:
            return
        while not self._outside.count_calls(order.id, order.cancel_at):
            await asyncio.sleep(POLL)
        if order.cancel_by == "task":
            call.cancel()
        else:
            await _through_outages(lambda: _cancel(self._runtime, order, self._outside))

    async def _operate(self):
        """End the long wait of a saga whose process died three times, and touch no other."""
        while True:
            await asyncio.sleep(0.1)
            with suppress(StoreUnavailable):
                for status in await self._runtime.list(State.STUCK):
                    if "lost its node" in (status.stuck_on or ""):
                        await self._runtime.retry(status.id)


async def _cancel(desk, order, outside):
    outside.note(order.id, "cancel won" if await desk.cancel(order.id) else "cancel lost")


async def _through_outages(ask):
    while True:
        with suppress(StoreUnavailable):
            return await ask()
        await asyncio.sleep(0.05)
