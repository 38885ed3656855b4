"""A saga that has ended is freed at once. Left to the collector, it would slow all the others."""

import asyncio
import gc
import weakref
from contextlib import suppress
from dataclasses import dataclass

import pytest

from saga import Refused, Runtime, current, idempotent, saga, step


@dataclass
class Order:
    is_refused: bool


@pytest.mark.parametrize("is_refused", [False, True])
async def test_nothing_of_a_saga_waits_for_the_collector(is_refused):
    seen = []

    @idempotent
    async def charge(is_refused: bool) -> None:
        seen.append(weakref.ref(current()))
        if is_refused:
            raise Refused("no")

    @saga
    async def checkout(order: Order) -> None:
        seen.append(weakref.ref(order))
        await step(charge, order.is_refused)

    async with Runtime("memory://", [checkout]):
        gc.disable()
        try:
            with suppress(Refused):
                await checkout(Order(is_refused))
            await asyncio.sleep(0)
            assert [each() for each in seen] == [None, None]
        finally:
            gc.enable()
