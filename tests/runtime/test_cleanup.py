"""Cleanup steps run however a saga is stopped, and never because it is only suspended."""

import asyncio
import gc
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, suppress

import pytest

from saga import (
    DefinitionError,
    Refused,
    Runtime,
    SagaEnded,
    State,
    Timeout,
    idempotent,
    new_id,
    receive,
    saga,
    sleep,
    step,
    together,
)
from saga.testing import Sandbox
from tests.world import let_go, state_of


class Forms:
    """Each method takes a lock, awaits `work()`, and gives the lock back."""

    def __init__(self, world):
        self.lock = lambda: step(world.do, "lock")
        self.unlock = lambda: step(world.do, "unlock")

    async def in_finally(self, work):
        await self.lock()
        try:
            await work()
        finally:
            await new_id()
            await self.unlock()

    async def in_a_together(self, work):
        await self.lock()
        try:
            await work()
        finally:
            await together(self._later(), sleep(1))

    async def in_except(self, work):
        await self.lock()
        try:
            await work()
        except KeyError:
            await self.lock()
        except BaseException as error:
            with suppress(Refused):
                await self.unlock()
            raise error

    async def in_bare_except(self, work):
        await self.lock()
        try:
            await work()
        except:
            await self.unlock()
            raise

    async def in_aexit(self, work):
        async with self:
            await work()

    async def in_a_generator(self, work):
        async with asynccontextmanager(self._held)():
            await work()

    async def in_a_rollback(self, work):
        async with asynccontextmanager(self._transaction)():
            await work()

    async def in_a_stack(self, work):
        async with AsyncExitStack() as stack:
            await self.lock()
            stack.push_async_callback(self._later)
            await work()

    async def in_a_loop(self, work):
        async for _ in self._held():
            await work()

    async def in_a_closed_loop(self, work):
        async with aclosing(self._held()) as rounds:
            async for _ in rounds:
                await work()

    async def __aenter__(self):
        await self.lock()

    async def __aexit__(self, *_):
        await self.unlock()

    async def _later(self):
        await sleep(5)
        await self.unlock()

    async def _held(self):
        await self.lock()
        try:
            yield
        finally:
            await self.unlock()

    async def _transaction(self):
        await self.lock()
        try:
            yield
        except Exception:
            await self.unlock()
            raise


FORMS = [name for name in vars(Forms) if name.startswith("in_")]


@pytest.fixture
def forms(world):
    return Forms(world)


@pytest.fixture
def slowly(world):
    @idempotent
    async def slowly(name: str) -> None:
        await world.do(name)
        await asyncio.sleep(20)

    return slowly


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("how", ["deadline", "nested deadline", "branch", "mistake"])
async def test_cleanup_runs_once_before_the_undos(world, forms, form, how):
    async def work():
        await sleep(5)
        await (step(print) if how == "mistake" else receive("never"))

    async def refuse():
        await sleep(10)
        raise Refused

    @saga(deadline=10 if how == "nested deadline" else None)
    async def inner() -> None:
        await getattr(forms, form)(work)

    @saga(deadline=10 if how == "deadline" else None)
    async def run() -> None:
        await step(world.do, "a").undo(world.undo, "a")
        await (together(inner(), refuse()) if how == "branch" else inner())

    world.fail("undo a", OSError(), times=1)
    async with Sandbox(run) as box:
        handle = await run.start()
        while "undo a" not in world.calls:
            await box.advance(0.0003 if "unlock" in world.calls else 0.5)
        await box.restart()
        with pytest.raises((TimeoutError, Refused, DefinitionError)):
            await handle.result()
    assert world.calls == ["a", "lock", "unlock", "undo a", "undo a"]


@pytest.mark.parametrize("how", ["cancel", "branch"])
async def test_a_lock_that_is_granted_after_the_stop_is_given_back(world, forms, slowly, how):
    forms.lock = lambda: step(slowly, "lock")

    async def refuse():
        await sleep(5 if how == "branch" else 1000)
        raise Refused

    @saga
    async def run() -> None:
        await together(forms.in_a_generator(lambda: step(world.do, "work")), refuse())

    async with Sandbox(run) as box:
        handle = await run.start()
        await box.advance(10)
        await handle.cancel()
        await box.advance(100)
    assert world.calls == ["lock", "unlock"]


@pytest.mark.parametrize("form", ["in_finally", "in_aexit", "in_a_generator", "in_a_loop"])
async def test_cleanup_that_is_under_way_is_not_stopped(world, forms, slowly, form):
    forms.unlock = lambda: step(slowly, "unlock")

    @saga(deadline=10)
    async def run() -> None:
        await getattr(forms, form)(lambda: sleep(0))
        await step(world.do, "after")

    async with Sandbox(run) as box:
        handle = await run.start()
        await box.advance(15)
        await box.restart()
        await box.advance(100)
        assert await state_of(box.runtime, handle.id) == State.CANCELLED
    assert world.calls == ["lock", "unlock", "unlock"]


async def test_a_stopped_saga_does_not_end_while_its_cleanup_fails(world, forms):
    @saga(deadline=10)
    async def run() -> None:
        await forms.in_finally(lambda: receive("never"))

    world.fail("unlock", OSError())
    async with Sandbox(run) as box:
        handle = await run.start()
        await box.advance(11)
        assert await state_of(box.runtime, handle.id) == State.STUCK
        world.mend()
        await box.advance(1)
        assert await state_of(box.runtime, handle.id) == State.CANCELLED
    assert world.left == ["lock", "unlock"]


async def test_a_body_that_swallows_the_stop_takes_no_step_but_its_cleanup(world, forms):
    async def stubborn():
        for _ in range(200):
            try:
                await receive("never")
            except:  # noqa: E722
                await step(world.do, "fallback")

    async def work():
        try:
            await stubborn()
        except Exception:
            await step(world.do, "caught")
        except BaseException:
            pass
        await step(world.do, "onwards")

    @saga(deadline=10)
    async def run() -> None:
        await forms.in_aexit(work)
        await step(world.do, "after")

    async with Sandbox(run) as box:
        await run.start()
        await box.advance(100)
    assert world.calls == ["lock", "unlock"]


async def test_a_body_that_swallows_every_stop_still_ends():
    @saga(deadline=10)
    async def run() -> None:
        for _ in range(10**9):
            try:
                await receive("never")
            except GeneratorExit:
                raise
            except BaseException:
                pass

    async with Sandbox(run) as box:
        handle = await run.start()
        await box.advance(100)
        assert await state_of(box.runtime, handle.id) == State.CANCELLED


@pytest.mark.parametrize("form", ["in_finally", "in_a_stack", "in_a_rollback"])
@pytest.mark.parametrize("nested", [False, True])
async def test_a_pivot_in_cleanup_is_stuck_until_the_code_is_fixed(world, forms, form, nested):
    forms.unlock = lambda: step(world.do, "unlock").pivot()

    @saga(deadline=10 if nested else None)
    async def inner() -> None:
        await getattr(forms, form)(lambda: receive("never"))

    @saga(deadline=None if nested else 10)
    async def run() -> None:
        await inner()

    async with Sandbox(run) as box:
        await run.options(id="x").start()
        await box.advance(20)
        assert "pivot" in (await box.runtime.status("x")).stuck_on and world.calls == ["lock"]
        forms.unlock = lambda: step(world.do, "unlock").settle()
        await box.runtime.retry("x")
        await box.advance(20)
        assert await state_of(box.runtime, "x") in (State.CANCELLED, State.FAILED)
    assert world.calls == ["lock", "unlock"]


@pytest.mark.parametrize("form", ["in_finally", "in_aexit", "in_a_generator", "in_a_stack"])
@pytest.mark.parametrize("work", [0, 100])
async def test_cleanup_goes_on_past_a_receive(world, forms, form, work):
    async def unlock():
        await receive("released")
        await step(world.do, "unlock")

    forms.unlock = unlock

    @saga(deadline=10)
    async def run() -> None:
        await getattr(forms, form)(lambda: sleep(work))

    async with Sandbox(run) as box:
        await run.options(id="x").start()
        await box.advance(20)
        await box.restart()
        await box.advance(400)
        assert "'released'" in (await box.runtime.status("x")).stuck_on
        with pytest.raises(SagaEnded):
            await box.runtime.signal("x", "paid")
        await box.runtime.signal("x", "released")
        await box.advance(5)
        assert await state_of(box.runtime, "x") == State.CANCELLED
    assert world.calls == ["lock", "unlock"]


async def test_a_context_that_waits_for_an_approval_after_its_block_can_be_stopped(world):
    @asynccontextmanager
    async def approved():
        try:
            yield
            await receive("approval")
            await step(world.do, "commit").pivot()
        finally:
            await step(world.do, "close")

    @saga(deadline=10)
    async def run() -> None:
        async with AsyncExitStack() as stack:
            await stack.enter_async_context(approved())

    async with Sandbox(run) as box:
        await run.options(id="x").start()
        await box.advance(20)
        assert await state_of(box.runtime, "x") == State.CANCELLED
    assert world.calls == ["close"]


async def test_a_mistake_after_the_pivot_cleans_up_only_once_it_is_fixed(world, forms):
    functions = [print]

    @saga
    async def run() -> None:
        await step(world.do, "pivot").pivot()
        await forms.in_finally(lambda: step(functions[-1], "work"))

    async with Sandbox(run) as box:
        handle = await run.start()
        await box.advance(10)
        functions.append(world.do)
        await box.runtime.retry(handle.id)
        await handle.result()
    assert world.calls == ["pivot", "lock", "work", "unlock"]


async def test_a_context_that_a_halted_branch_entered_stays_its_parents(world, forms, slowly):
    forms.lock = lambda: step(slowly, "lock")
    held = asynccontextmanager(forms._held)

    @saga
    async def run() -> None:
        async with AsyncExitStack() as stack:
            await together(stack.enter_async_context(held()), step(world.do, "b"))

    world.fail("b", Refused())
    async with Sandbox(run):
        with pytest.raises(Refused):
            await run()
    assert world.left == ["lock", "unlock"]


async def test_a_generator_that_is_left_by_break_is_closed_before_the_commit(world, forms):
    async def first():
        async for _ in forms._held():
            break

    @saga
    async def run() -> str:
        await together(first())
        await sleep(100)
        return "result"

    async with Sandbox(run):
        assert await run() == "result"
    assert world.calls == ["lock", "unlock"]


async def test_a_helper_that_the_body_defines_may_clean_up(world):
    @saga
    async def run() -> None:
        async def guarded():
            try:
                await receive("never")
            finally:
                await step(world.do, "unlock")

        await guarded()

    async with Sandbox(run):
        with pytest.raises(Timeout):
            await run.options(deadline=5)()
    assert world.calls == ["unlock"]


async def test_a_generator_that_is_left_open_closes_the_contexts_that_it_entered(world):
    @asynccontextmanager
    async def session():
        try:
            yield
        finally:
            await step(world.do, "close")

    async def hosts():
        async with session():
            yield

    @saga
    async def run() -> str:
        async for _ in hosts():
            await step(world.do, "create").undo(world.undo, "create")
            break
        return "result"

    async with Sandbox(run):
        assert await run() == "result"
    assert world.calls == ["create", "close"]


@pytest.mark.parametrize("inside", [False, True])
async def test_a_suspended_body_leaves_nothing_for_the_collector_to_run(world, abc, inside):
    async def wait():
        try:
            await receive("go")
        finally:
            await abc()

    async def rounds():
        cycle = [(yield)]
        cycle.append(cycle)
        try:
            yield await wait() if inside else None
        finally:
            await abc()

    @saga
    async def run() -> None:
        generator = rounds()
        await generator.asend(None)
        await generator.asend(generator)
        await receive("go")

    async with Runtime("memory://", [run, abc]) as runtime:
        await run.options(id="x").start()
        await let_go(runtime)
        gc.collect()
        await abc.options(id="y")()  # Any saga that the collector has started comes before it.
        assert [status.id for status in await runtime.list()] == ["x", "y"]


@pytest.mark.parametrize("how", ["child", "from a step", "nested"])
async def test_cleanup_may_be_a_saga(world, forms, how):
    @saga
    async def unlock() -> None:
        await sleep(100)
        await step(world.do, "unlock")

    @idempotent
    async def delegate() -> None:
        await unlock()

    ways = {"child": lambda: step(unlock), "from a step": lambda: step(delegate), "nested": unlock}
    forms.unlock = ways[how]

    @saga(deadline=10)
    async def run() -> None:
        await forms.in_aexit(lambda: receive("never"))

    async with Sandbox(run, unlock) as box:
        handle = await run.start()
        await box.advance(50)
        await box.restart()
        await box.advance(100)
        assert await state_of(box.runtime, handle.id) == State.CANCELLED
    assert world.calls == ["lock", "unlock"]


async def test_a_helpers_cleanup_sets_off_no_handler_in_a_body_that_is_evicted(world):
    caught = []

    async def wait_in_the_room() -> None:
        try:
            await sleep(3600)
        finally:
            await step(world.do, "leave")

    @saga
    async def visit() -> None:
        try:
            await wait_in_the_room()
        except Exception as error:
            caught.append(error)

    async with Sandbox(visit):
        await visit()
    assert (caught, world.calls) == ([], ["leave"])
