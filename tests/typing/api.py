"""Never run, only type-checked. Each line that ends in `# rejected` must be an error."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import assert_type
from uuid import UUID

from saga import (
    Handle,
    Retry,
    Runtime,
    State,
    Status,
    Unknown,
    continue_as,
    current,
    first,
    idempotent,
    new_id,
    now,
    pipeline,
    publish,
    receive,
    saga,
    sleep,
    step,
    together,
)


@dataclass
class Charge:
    id: str


@idempotent
async def charge(cents: int, *, note: str = "") -> Charge:
    return Charge(current().key)


@idempotent(retry=Retry(attempts=2), timeout=timedelta(seconds=1), refusals=(KeyError,))
def count(text: str) -> int:
    return len(text)


async def refund(paid: Charge) -> None: ...
async def find_and_refund(paid: Charge | Unknown) -> None: ...
def release(sku: str, units: int) -> None: ...
def tidy() -> None: ...


@saga
async def child(cents: int) -> Charge:
    return await step(charge, cents)


@pipeline(name="ship", version=2, deadline=timedelta(days=1), limit=3)
async def ship(sku: str) -> None: ...


@saga
async def for_ever(cents: int) -> Charge:
    assert_type(await continue_as(child, cents), Charge)
    return await continue_as(for_ever, cents + 1)


async def helper() -> bytes:
    return b""


async def reversing(runtime: Runtime) -> None:
    assert_type(await (await runtime.reverse(17)).result(), list[str])


async def races() -> None:
    assert_type(await first(step(charge, 1), sleep(1)), tuple[int, Charge | None])
    assert_type(
        await first(child(1), helper(), receive("a", int)), tuple[int, Charge | bytes | int]
    )
    assert_type(await first(*(child(n) for n in range(3))), tuple[int, Charge])
    assert_type(current().cause, Exception | None)
    await first([child(1)])  # rejected


async def body() -> None:
    assert_type(await step(charge, 1, note=""), Charge)
    assert_type(await step(count, "a").retry(Retry()).timeout(1).pivot(), int)
    assert_type(await step(charge, 1).undo(release, "a", units=1), Charge)
    assert_type(await step(charge, 1).undo(tidy).timeout(1), Charge)
    assert_type(await step(charge, 1).undo(find_and_refund), Charge)
    assert_type(await step(charge, 1).timeout(1).settle().undo(refund), Charge)
    assert_type(await step(charge, 1).settle().undo(lambda paid: paid.id), Charge)
    assert_type(await step(child, 1).options(id="a").undo(refund), Charge)
    assert_type((await child.start(1)).id, str)
    assert_type(await together(step(count, ""), child(1), helper()), tuple[int, Charge, bytes])
    assert_type(await together(*(child(n) for n in range(9)), limit=2), tuple[Charge, ...])
    assert_type(await receive("ok", Charge, timeout=1), Charge)
    assert_type(await now(), datetime)
    assert_type(await new_id(), UUID)
    await sleep(timedelta(days=1))
    assert_type(await publish("paid", Charge("")), None)

    await step(charge, "1")  # rejected
    await step(child, "1")  # rejected
    await continue_as(child, "1")  # rejected
    await step(count)  # rejected
    await step(charge, 1).undo(refund)  # rejected
    await step(charge, 1).undo(release, "a")  # rejected
    await step(count, "").settle().undo(refund)  # rejected
    await step(charge, 1).undo(tidy).settle()  # rejected
    await step(charge, 1).pivot().undo(tidy)  # rejected
    await together([child(1)])  # rejected
    await sleep("5")  # rejected


class Shop:
    @idempotent
    async def reserve(self, sku: str) -> bool:
        return True

    @saga(deadline=30)
    async def checkout(self, sku: str) -> bool:
        return await step(self.reserve, sku)


async def caller(shop: Shop) -> None:
    async with Runtime("sagas.db", sagas=[child, ship, shop.checkout]) as runtime:
        assert_type(await child(1), Charge)
        assert_type(await charge(1), Charge)
        assert_type(await shop.checkout.options(id="x", runtime=runtime)(sku="a"), bool)
        handle = await child.options(deadline=2).start(1)
        assert_type(handle, Handle[Charge])
        assert_type(await handle.result(timeout=1), Charge)
        assert_type(await handle.published("paid", Charge, timeout=1), Charge)
        async for status in handle.watch():
            assert_type(status, Status)
        assert_type(await runtime.list(State.STUCK), list[Status])
        assert_type(await runtime.list(tags={"a": "b"}, newest_first=True), list[Status])
        assert_type(await child.options(tags=current().tags, at=datetime.now())(1), Charge)
        assert_type(await runtime.cancel(handle.id), bool)

        await child("1")  # rejected
        await child.start()  # rejected
        child.options(tags={"a": 1})  # rejected
        child.options(at=60)  # rejected
        await ship.options(id="x")(1)  # rejected
        await shop.checkout(1)  # rejected


def not_async() -> None: ...


saga(not_async)  # rejected
