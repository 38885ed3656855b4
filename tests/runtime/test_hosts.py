"""What the program around a runtime may do: inspect its stack, or start tasks in its own way."""

import asyncio
import sys
import traceback

import pytest
from rich.pretty import pretty_repr

from saga import DefinitionError, Runtime, current, idempotent, saga, step, together


@pytest.mark.parametrize("show", [repr, pretty_repr])
async def test_what_an_error_tracker_sees_from_a_step_is_small_and_holds_no_other_data(show):
    shown = []

    @idempotent
    async def tokenize(card: str) -> str:
        return f"token for {card}"

    @idempotent
    async def ship() -> None:
        shown.append(show(current()))
        for frame, _ in traceback.walk_stack(sys._getframe()):
            if frame.f_globals["__name__"].startswith("saga."):
                shown.extend(map(show, frame.f_locals.values()))

    @saga
    async def order(card: str) -> None:
        await step(tokenize, card)
        await together(step(ship), step(ship))

    async with Runtime("memory://", [order]):
        await order("4242 4242")
    assert len(shown) > 10
    assert not [text for text in shown if "4242 4242" in text or len(text) > 2000]


async def test_a_mistake_in_a_body_can_be_shown_with_its_locals():
    @saga
    async def order() -> None:
        await asyncio.sleep(1)

    async with Runtime("memory://", [order]):
        with pytest.raises(DefinitionError) as raised:
            await order()
    shown = traceback.TracebackException.from_exception(raised.value, capture_locals=True)
    assert "self = <saga.dsl" in "".join(shown.format())


@pytest.mark.skipif(sys.version_info < (3, 12), reason="eager tasks came with Python 3.12")
async def test_branches_and_children_run_on_a_loop_that_starts_tasks_eagerly(url, world):
    @saga
    async def child() -> None:
        await together(step(world.do, "a"), step(world.do, "b"))

    @idempotent
    async def delegate() -> None:
        await child()

    @saga
    async def parent() -> None:
        await step(delegate)

    asyncio.get_running_loop().set_task_factory(asyncio.eager_task_factory)
    async with Runtime(url, [parent, child]):
        await parent()
    assert sorted(world.left) == ["a", "b"]
