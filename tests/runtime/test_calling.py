import asyncio
import math
from datetime import timedelta

import pytest

from saga import (
    DefinitionError,
    IdConflict,
    NoSuchSaga,
    Retry,
    Runtime,
    State,
    idempotent,
    saga,
    step,
)


@pytest.fixture
def greet(world):
    @saga
    async def greet(name: str, loud: bool = False) -> str:
        return await step(world.do, name)

    return greet


async def test_calls_with_one_id_join_and_others_conflict(url, world, greet, abc):
    async with Runtime(url, [greet, abc]):
        same = greet.options(id="x")
        assert await asyncio.gather(same("a"), same(name="a"), same("a", False)) == ["did a"] * 3
        assert await same("a") == "did a"
        with pytest.raises(IdConflict, match="other arguments"):
            await same("b")
        with pytest.raises(IdConflict, match="greet"):
            await abc.options(id="x").start()
    assert world.calls == ["a"]


async def test_a_conflicting_calls_deadline_leaves_the_first_untouched(memory_url, world, greet):
    async with Runtime(memory_url, runs_sagas=False):
        await greet.options(id="x").start("a")
    finish = world.hold("a")
    async with Runtime(memory_url, [greet]) as one, Runtime(memory_url, [greet]) as other:
        with pytest.raises(IdConflict):
            await greet.options(id="x", deadline=0, runtime=other)("b")
        finish.set()
        assert await one.handle("x").result() == "did a"


async def test_two_nodes_that_start_one_id_run_it_once(shared_url, world, greet):
    async with Runtime(shared_url, [greet]) as one, Runtime(shared_url, [greet]) as other:
        calls = [
            greet.options(id=number, runtime=runtime)(str(number))
            for number in range(20)
            for runtime in (one, other)
        ]
        assert await asyncio.gather(*calls) == [f"did {n}" for n in range(20) for _ in "12"]
    assert len(world.calls) == 20


async def test_list_filters_and_pages(url, greet):
    async with Runtime(url, [greet]) as runtime:
        for saga_id in "cab":
            await greet.options(id=saga_id)("a")

        async def ids(*args, **kwargs):
            return "".join(status.id for status in await runtime.list(*args, **kwargs))

        assert (await ids(), await ids(State.DONE), await ids(State.STUCK)) == ("cab", "cab", "")
        assert (await ids(limit=2), await ids(limit=2, after="a")) == ("ca", "b")
        with pytest.raises(DefinitionError, match="no state"):
            await ids("finished")


async def test_an_unknown_id_is_named(url):
    async with Runtime(url) as runtime:
        for ask in (runtime.status, runtime.cancel, runtime.retry, runtime.resolve):
            with pytest.raises(NoSuchSaga, match="'nope'"):
                await ask("nope")
        with pytest.raises(NoSuchSaga):
            await runtime.handle("nope").result()


@pytest.mark.parametrize("saga_id", ["é" * 512, "a b\n\x1b'\"#0.undo", "100%_"])
async def test_any_text_is_an_id(url, greet, saga_id):
    async with Runtime(url, [greet]) as runtime:
        await greet.options(id=saga_id)("a")
        assert [status.id for status in await runtime.list()] == [saga_id]


@pytest.mark.parametrize("saga_id", ["", "  ", "x" * 513, "a\0", "\ud800", 1.5])
async def test_a_bad_id_is_refused_before_anything_runs(world, greet, saga_id):
    async with Runtime("memory://", [greet]):
        with pytest.raises(DefinitionError, match="id"):
            await greet.options(id=saga_id)("a")
    assert world.calls == []


@pytest.mark.parametrize("bad", [-1, math.nan, timedelta(seconds=-1), "5", True, 1e300])
def test_a_bad_duration_is_named_where_it_is_written(greet, bad):
    for write in (
        lambda: greet.options(deadline=bad),
        lambda: saga(deadline=bad),
        lambda: idempotent(timeout=bad),
        lambda: Retry(first=bad),
        lambda: Runtime("memory://", lease=bad),
        lambda: step(print).timeout(bad),
    ):
        with pytest.raises(DefinitionError, match="Give"):
            write()


async def test_a_saga_needs_an_open_runtime_that_was_given_it(greet, abc):
    with pytest.raises(DefinitionError, match="no Runtime open"):
        await greet("a")
    async with Runtime("memory://", [abc]):
        with pytest.raises(DefinitionError, match="not given"):
            await greet("a")
    with pytest.raises(DefinitionError, match="two sagas named greet"):
        Runtime("memory://", [greet, saga(name="greet")(abc.fn)])


async def test_a_call_never_guesses_between_two_journals(tmp_path, greet):
    async with Runtime(tmp_path / "one.db", [greet]), Runtime(tmp_path / "two.db", [greet]):
        with pytest.raises(DefinitionError, match="several journals"):
            await greet("a")


async def test_a_runtime_can_be_opened_and_closed_by_different_tasks(sqlite_url, greet):
    runtime = Runtime(sqlite_url, [greet])
    for _ in range(2):
        await asyncio.create_task(runtime.__aenter__())
        assert await greet("a") == "did a"
        await asyncio.create_task(runtime.__aexit__(None, None, None))
    assert asyncio.all_tasks() == {asyncio.current_task()}


def test_a_loop_can_be_torn_down_around_an_open_runtime(world, abc):
    async def forget_to_close():
        await Runtime("memory://", [abc]).__aenter__()
        world.hold("b")
        await abc.start()
        await world.reached["b"].wait()

    asyncio.run(forget_to_close())
    assert world.calls == ["a", "b"]


@pytest.mark.parametrize("ticks", range(5))
async def test_a_saga_that_is_being_joined_is_not_taken_for_missing(memory_url, greet, ticks):
    async def later(call):
        for _ in range(ticks):
            await asyncio.sleep(0)
        return await call()

    async with Runtime(memory_url, [greet]) as runtime:
        await greet.options(id="x")("a")
        _, cancelled, _ = await asyncio.gather(
            later(lambda: greet.options(id="x")("a")),
            later(lambda: runtime.cancel("x")),
            greet("wakes the writer"),
        )
    assert cancelled is False
