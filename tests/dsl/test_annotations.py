"""From Python 3.14 an annotation may name, unquoted, what does not exist at run time."""

import asyncio
import sys
from dataclasses import dataclass
from typing import TYPE_CHECKING

import pytest

from saga import DefinitionError, Refused, Runtime, Unknown, idempotent, saga, step
from tests.world import crashing

if TYPE_CHECKING:
    from bank import Charge, Client, Status

pytestmark = pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are not lazy yet")


@dataclass
class Receipt:
    amount: int


@pytest.mark.parametrize("last_step_fails", [False, True])
async def test_what_only_a_type_checker_knows_spoils_no_other_annotation(
    world, sqlite_url, last_step_fails
):
    bank, refunded = object(), []

    @idempotent
    async def charge(client: Client, pool: sys.Pool[int], amount: int) -> Receipt:
        return Receipt(amount)

    async def refund(receipt: Receipt | Unknown, client: Client = bank) -> None:
        refunded.append(receipt)

    async def release(client: Client) -> None:
        refunded.append(client)

    @saga
    async def pay(bill: Receipt, note: Status = None) -> Receipt:
        await step(world.do, "a").undo(release, bank)
        receipt = await step(charge, bank, bank, bill.amount).undo(refund)
        await step(world.do, "b")
        return receipt

    def on_stuck(status: Status) -> None: ...

    world.hold("b")
    async with crashing(sqlite_url, [pay], on_stuck=on_stuck):
        await pay.options(id="p").start(Receipt(5))
        await world.reached["b"].wait()
    world.mend()
    if last_step_fails:
        world.fail("b", Refused())
    async with Runtime(sqlite_url, [pay]) as runtime:
        if last_step_fails:
            with pytest.raises(Refused):
                await runtime.handle("p").result()
        else:
            assert await runtime.handle("p").result() == Receipt(5)
    assert refunded == ([Receipt(5), bank] if last_step_fails else [])


async def test_a_class_may_be_defined_after_its_use():
    @saga
    async def echo(line: Line) -> list[Line]:
        return [line]

    async with Runtime("memory://", [echo]):

        @dataclass
        class Line:
            parts: list[Line]

        assert await echo(Line([Line([])])) == [Line([Line([])])]


async def test_a_method_may_name_a_class_that_its_own_class_holds():
    class Bank:
        @dataclass
        class Slip:
            amount: int

        @idempotent
        async def charge(self, client: Client) -> Slip:
            return self.Slip(5)

    @saga
    async def pay() -> int:
        return (await step(Bank().charge, object())).amount

    async with Runtime("memory://", [pay]):
        assert await pay() == 5


async def test_a_value_that_needs_such_an_annotation_is_refused_with_the_mend():
    @saga
    async def pay(bill: Client) -> None: ...

    async with Runtime("memory://", [pay]):
        with pytest.raises(DefinitionError, match=r"`bill`.*'Client' cannot.*TYPE_CHECKING"):
            await pay(Receipt(5))


async def test_an_undo_that_cannot_take_an_unknown_is_still_refused(world):
    async def refund(result: str, client: Client = None) -> None: ...

    @saga
    async def pay() -> None:
        await step(world.do, "a").undo(refund)

    async with Runtime("memory://", [pay]):
        with pytest.raises(DefinitionError, match=r"`result: str`.*Unknown"):
            await pay()
    assert world.calls == []


async def test_an_undo_that_names_unknown_beside_such_a_name_may_print_it(world):
    printed = []

    async def refund(charge: Charge | Unknown) -> None:
        printed.append(f"{charge}")

    @saga
    async def pay() -> None:
        await step(world.do, "a").undo(refund)

    world.fail("a", OSError("no reply"))
    async with Runtime("memory://", [pay]):
        with pytest.raises(OSError):
            await asyncio.wait_for(pay(), 5)
    assert len(printed) == 1 and printed[0].startswith("Unknown(")


async def test_an_annotation_that_cannot_be_read_at_all_is_refused_before_the_step(world):
    async def refund(result: str, client: "Client" | None = None): ...  # noqa: UP037

    async def release(client: "Client" | None): ...  # noqa: UP037

    @saga
    async def pay(by_result: bool) -> None:
        do = step(world.do, "a").settle()
        await (do.undo(refund) if by_result else do.undo(release, None))

    async with Runtime("memory://", [pay]):
        for by_result in True, False:
            with pytest.raises(DefinitionError, match=r"annotation of re.*quotes"):
                await asyncio.wait_for(pay(by_result), 5)
    assert world.calls == []
