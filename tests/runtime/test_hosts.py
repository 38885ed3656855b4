"""What the program around a runtime may do: inspect its stack, or start tasks in its own way."""

import asyncio
import gc
import subprocess
import sys
import traceback
from contextvars import ContextVar

import pytest
from rich.pretty import pretty_repr

from saga import (
    DefinitionError,
    Retry,
    Runtime,
    current,
    idempotent,
    receive,
    saga,
    sleep,
    step,
    together,
)
from tests.world import let_go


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


async def test_each_attempt_and_each_body_has_a_scope_of_its_own_from_the_task_factory():
    """Tracers such as Sentry give each task a scope there, which is what keeps sagas apart."""
    scope, seen = ContextVar("scope"), []

    def factory(loop, coroutine, **options):
        async def traced():
            scope.set({})
            return await coroutine

        return asyncio.Task(traced(), loop=loop, **options)

    @idempotent(retry=Retry(first=0))
    async def serve(customer: str) -> None:
        seen.append(dict(scope.get()))
        scope.get()["user"] = customer
        if current().attempt == 1:
            raise ConnectionError

    @saga
    async def order(customer: str) -> None:
        seen.append(dict(scope.get()))
        scope.get()["order"] = customer
        await step(serve, customer)
        await receive("go")

    asyncio.get_running_loop().set_task_factory(factory)
    scope.set({})
    async with Runtime("memory://", [order]) as runtime:
        for customer in ("first", "second"):
            handle = await order.start(customer)
            await let_go(runtime)
            await runtime.signal(handle.id, "go")
            await handle.result()
    assert seen == [{}] * 8  # two attempts, a first run and a replay for each


WITH_SENTRY = """
import asyncio, sentry_sdk
from saga import Runtime, idempotent, saga, step

@idempotent
async def serve(customer: str) -> None:
    print(sentry_sdk.get_isolation_scope().apply_to_event({}, {}).get("user"))
    sentry_sdk.set_user({"id": customer})

@saga
async def order(customer: str) -> None:
    await step(serve, customer)

async def main():
    sentry_sdk.set_tag("app", "shop")
    async with Runtime("memory://", [order]):
        await order("first")
        await order("second")

asyncio.run(main())
"""


def test_a_step_has_no_other_sagas_user_where_sentry_has_set_no_task_factory():
    shown = subprocess.check_output([sys.executable, "-c", WITH_SENTRY], text=True)
    assert shown.split() == ["None", "None"]


async def test_current_leads_nowhere_into_the_engine():
    held = []

    @idempotent
    async def look() -> None:
        footprint = current().footprint
        found = gc.get_referents(current(), footprint)
        held.extend(each for each in found if not isinstance(each, type) and each is not footprint)
        held[:] = [each for each in held if each not in ((), (0, 0), frozenset())]

    @saga
    async def order() -> None:
        await step(look)

    async with Runtime("memory://", [order]):
        await order()
    assert {type(each) for each in held} == {str, int, bool, type(None)}


async def test_a_task_factory_that_fails_once_holds_up_no_saga(world, abc):
    def factory(loop, coroutine, **options):
        if not failed and "attempt" in coroutine.__qualname__:
            failed.append(None)
            raise RuntimeError("a fault in a tracer")
        return asyncio.Task(coroutine, loop=loop, **options)

    failed = []
    asyncio.get_running_loop().set_task_factory(factory)
    async with Runtime("memory://", [abc], lease=0.2):
        await asyncio.gather(*(abc() for _ in range(5)))
    assert failed and len(world.left) == 15


async def test_a_finally_that_raises_as_its_saga_is_evicted_holds_up_no_other(world, abc):
    @saga
    async def sleeper() -> None:
        try:
            await sleep(3600)
        finally:
            raise asyncio.CancelledError

    async with Runtime("memory://", [sleeper, abc]) as runtime:
        await sleeper.start()
        await let_go(runtime)
        await abc()
    assert world.left == ["a", "b", "c"]


async def test_a_body_does_not_see_the_error_that_its_caller_is_handling():
    @saga
    async def look() -> bool:
        return sys.exception() is None

    async with Runtime("memory://", [look]):
        try:
            raise KeyError
        except KeyError:
            assert await look()
