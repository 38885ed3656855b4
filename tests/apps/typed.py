"""Checked by mypy and pyright, and never run. Each must object to the marked lines alone."""

from typing import assert_type

from saga import Handle, Runtime, Status, saga
from saga.blocking import Portal


@saga
async def buy(sku: str, *, count: int = 1) -> float:
    return len(sku) * count


def use() -> None:
    with Portal(Runtime("sagas.db", [buy])) as portal:
        assert_type(portal.call(buy, "tea", count=2), float)
        assert_type(portal.call(buy.options(id="a"), "tea"), float)
        handle = assert_type(portal.call(buy.start, "tea"), Handle[float])
        assert_type(portal.call(handle.result, timeout=1), float)
        assert_type(portal.call(portal.runtime.list, "stuck"), list[Status])
        portal.call(buy, 1)  # rejected
        portal.call(buy.start, "tea", count="2")  # rejected
        portal.call(portal.runtime.handle, "a")  # rejected
