"""Sagas that go on in rounds."""

import asyncio
from contextlib import asynccontextmanager
from datetime import datetime, timedelta

import pytest

from saga import (
    Cancelled,
    DefinitionError,
    IdConflict,
    NoSuchSaga,
    Refused,
    Runtime,
    StoreUnavailable,
    Timeout,
    continue_as,
    current,
    idempotent,
    lock,
    now,
    publish,
    receive,
    saga,
    sleep,
    step,
    together,
)
from saga.admin import retention
from saga.journal.cipher import new_key
from saga.journal.stores.memory import MemoryStore
from saga.testing import Sandbox, explore
from tests.operations.tools import stored
from tests.support import until
from tests.world import World, crashing

DAY = 86_400


class Shop(World):
    @saga
    async def count(self, n: int, last: int) -> str:
        await step(self.do, f"r{n}").undo(self.undo, f"r{n}")
        if n == last:
            return f"ended in {n}"
        return await continue_as(self.count, n + 1, last)

    @saga
    async def monthly(self, n: int = 1) -> None:
        async with self.tidied(n):
            await step(self.do, f"hold {n}").undo(self.undo, f"hold {n}")
            await sleep(DAY)
            await step(self.do, f"charge {n}").pivot()
            await sleep(DAY)
            return await continue_as(self.monthly, n + 1)

    @asynccontextmanager
    async def tidied(self, n):
        try:
            yield
        finally:
            await step(self.do, f"tidy {n}")


@saga
async def collect(got: list[str]) -> list[str]:
    await lock("collector")
    word = await receive("word", str)
    if word == "stop":
        return got
    await publish(word, len(got))
    return await continue_as(collect, [*got, word])


@pytest.fixture
def shop():
    return Shop()


async def purge_all(runtime):
    async for _ in retention.purge(runtime.journal, -1):
        pass


async def in_round(runtime, saga_id, number):
    async def is_waiting():
        status = await runtime.status(saga_id)
        return status.round == number and status.steps

    await until(is_waiting)


async def test_each_round_has_new_keys_and_the_caller_gets_the_last_outcome(url, shop):
    async with Runtime(url, [shop.count]) as runtime:
        call = shop.count.options(id="x", tags={"a": "b"})
        assert await call(1, 3) == await call(1, 3) == "ended in 3"
        with pytest.raises(IdConflict):
            await call(3, 3)
        [status] = await runtime.list()
        assert await runtime.list(tags={"a": "b"}) == [status]
        assert (status.round, status.args, len(status.steps)) == (3, {"n": 3, "last": 3}, 1)
        assert [each.key for each in (await runtime.status("x#round-2")).steps] == ["x#2:0"]
    assert shop.effects == {"x#0": "r1", "x#2:0": "r2", "x#3:0": "r3"}


async def test_a_failure_undoes_only_its_round_and_says_so(shop):
    shop.fail("r3", OSError(), after_effect=True)
    async with Sandbox(shop.count):
        with pytest.raises(OSError) as raised:
            await shop.count(1, 5)
    assert shop.left == ["r1", "r2"]
    assert "the rounds before round 3" in raised.value.__notes__[-1]


async def test_a_late_round_reads_and_writes_as_much_as_an_early_one():
    store, sizes = MemoryStore(), []

    @idempotent
    async def measure() -> None:
        [lines] = (await store.read([current().saga_id])).values()
        sizes.append(len(b"".join(lines)))

    @saga
    async def loop(n: int) -> None:
        await receive("go")
        await lock("key")
        await step(measure)
        await step(signal_step)
        return await continue_as(loop, n - 1) if n else None

    @idempotent
    async def signal_step() -> None:
        await runtime.signal("x", "go")

    async with Runtime(store, [loop]) as runtime:
        handle = await loop.options(id="x").start(60)
        await runtime.signal("x", "go")
        await handle.result()
    assert max(sizes[-10:]) < 1.1 * max(sizes[1:10])


async def test_signals_their_keys_and_published_values_carry_over(durable_url):
    keys = new_key()
    async with Runtime(durable_url, [collect], keys=keys, runs_sagas=False) as runtime:
        await collect.options(id="x").start([])
        for word in "secret", "b":
            await runtime.signal("x", "word", word, key=word[0])
    async with Runtime(durable_url, [collect], keys=keys) as runtime:
        await in_round(runtime, "x", 3)
        await runtime.signal("x", "word", "secret", key="s")
        await runtime.signal("x", "word", "stop")
        assert await runtime.handle("x").result() == ["secret", "b"]
        assert (await runtime.status("x")).published == {"secret": 0, "b": 1}
        assert (await runtime.status("x#round-2")).args == {"got": ["secret"]}
    for lines in (await stored(durable_url, ["x", "x#round-1", "x#round-2"])).values():
        assert b'\\"secret' not in b"".join(lines)


async def test_a_signals_key_is_forgotten_after_30_days():
    async with Sandbox(collect) as box:
        handle = await collect.start([])
        for word, key, days in [("a", "1", 29), ("b", "2", 0), ("no", "1", 2), ("c", "3", 0)]:
            await box.runtime.signal(handle.id, "word", word, key=key)
            await box.advance(days * DAY + 1)
        await box.runtime.signal(handle.id, "word", "d", key="1")
        await box.runtime.signal(handle.id, "word", "stop")
        assert await handle.result() == ["a", "b", "c", "d"]


async def test_no_signal_is_lost_or_doubled_as_rounds_move_between_nodes(shared_url):
    words = [str(n) for n in range(12)]
    async with Runtime(shared_url, [collect]) as one, Runtime(shared_url, [collect]) as two:
        handle = await collect.options(id="x", runtime=one).start([])
        for word in words:
            await asyncio.gather(*(x.signal("x", "word", word, key=word) for x in (one, two)))
        await two.signal("x", "word", "stop")
        assert await handle.result() == words


@pytest.mark.parametrize("fails", ["before", "after"])
@pytest.mark.parametrize("write", range(1, 12))
async def test_a_crash_at_any_write_repeats_no_round(shop, write, fails):
    store, writes, died = MemoryStore(), iter(range(100)), asyncio.Event()
    append = store.append

    async def dying(batch):
        if next(writes) < write:
            return await append(batch)
        if fails == "after":
            await append(batch)
        died.set()
        return await asyncio.Future()

    store.append = dying
    async with crashing(store, [shop.count]):
        await shop.count.options(id="x").start(1, 4)
        await died.wait()
    async with Runtime(store.reopened(), [shop.count]) as runtime:
        assert await runtime.handle("x").result() == "ended in 4"
        for n in 1, 2, 3:
            assert (await runtime.status(f"x#round-{n}")).steps[0].args == {"name": f"r{n}"}
    assert shop.left == ["r1", "r2", "r3", "r4"]


async def test_a_signal_whose_write_may_have_landed_in_an_earlier_round_is_not_sent_again():
    store = MemoryStore()
    flaky = store.reopened()
    append = flaky.append

    async def landing_unheard(batch):
        flaky.append = append
        await append(batch)
        await in_round(runtime, "x", 2)
        raise StoreUnavailable("the reply was lost")

    async with Runtime(store, [collect]) as runtime, Runtime(flaky, runs_sagas=False) as sender:
        handle = await collect.options(id="x", runtime=runtime).start([])
        flaky.append = landing_unheard
        with pytest.raises(StoreUnavailable, match="may have read"):
            await sender.signal("x", "word", "once")
        await runtime.signal("x", "word", "stop")
        assert await handle.result() == ["once"]


@pytest.mark.parametrize(
    ("days", "won", "last"),
    [(2.5, True, ["tidy 2"]), (3.5, False, ["charge 2", "hold 2", "tidy 2"])],
)
async def test_a_cancel_undoes_its_round_or_after_the_pivot_stops_the_next(shop, days, won, last):
    async with Sandbox(shop.monthly) as box:
        handle = await shop.monthly.start()
        await box.advance(days * DAY)
        assert await handle.cancel() == won
        assert (await box.runtime.status(handle.id)).cancel_kept != won
        await box.restart()
        with pytest.raises(Cancelled):
            await handle.result()
    assert shop.left == sorted(["charge 1", "hold 1", "tidy 1", *last])


@pytest.mark.parametrize(("deadline", "done"), [(None, 5), (25, 3)])
async def test_the_declared_deadline_is_for_each_round_and_the_calls_for_all(shop, deadline, done):
    @saga(deadline=10)
    async def slow(n: int) -> None:
        await step(shop.do, str(n)).undo(shop.undo, str(n))
        await sleep(8 if n < 5 else 11)
        return await continue_as(slow, n + 1)

    async with Sandbox(slow) as box:
        with pytest.raises(Timeout):
            await slow.options(deadline=deadline)(0)
        await box.advance(60)
    assert len(shop.left) == done


async def test_a_round_can_be_a_newer_version_that_starts_later():
    @saga(name="job", version=2, deadline=60)
    async def new(at: datetime) -> float:
        return (await now() - at).total_seconds()

    @saga(name="job")
    async def old() -> float:
        at = await now() + timedelta(days=1)
        return await continue_as(new.options(at=at), at)

    async with Sandbox(old, new) as box:
        assert 0 <= await old.options(id="x")() < 30
        assert (await box.runtime.status("x")).version == "2"


async def test_a_round_frees_its_locks():
    @saga
    async def takes_it() -> None:
        await lock("key")

    @saga
    async def holder(again: bool) -> None:
        if again:
            return await receive("never")
        await lock("key")
        await sleep(DAY)
        return await continue_as(holder, True)

    async with Sandbox(holder, takes_it) as box:
        await holder.start(False)
        await box.advance(1)
        await takes_it()


async def test_a_round_that_had_to_wait_for_its_lock_goes_on(shop):
    @saga
    async def bill(n: int) -> None:
        await lock("key")
        await sleep(DAY)
        await step(shop.do, f"{n}")
        return await continue_as(bill, n + 1) if n % 10 < 3 else None

    async with asyncio.timeout(10), Sandbox(bill):
        await asyncio.gather(bill(1), bill(11))
    assert sorted(shop.left) == ["1", "11", "12", "13", "2", "3"]


async def test_a_child_may_continue_and_its_parent_knows_that_rounds_stay(shop):
    @saga
    async def parent() -> None:
        assert await step(shop.count, 1, 3) == "ended in 3"
        await step(shop.monthly)

    async with Sandbox(parent, shop.count, shop.monthly) as box:
        handle = await parent.start()
        await box.advance(3.5 * DAY)
        await handle.cancel()
        with pytest.raises(Cancelled, match="the rounds before round 3 in monthly"):
            await handle.result()
    assert shop.calls[-2:] == ["charge 2", "tidy 2"]


async def test_finished_rounds_and_their_children_are_purged_while_the_saga_goes_on(url, shop):
    @saga
    async def parent(n: int) -> None:
        await step(shop.count, n, n)
        return await (receive("never") if n == 2 else continue_as(parent, n + 1))

    async with Runtime(url, [parent, shop.count]) as runtime:
        await parent.options(id="x").start(1)

        async def waits():
            return len((await runtime.status("x")).steps) == 2

        await until(waits)
        assert (await runtime.status("x#2:0/0")).parent == "x"
        await purge_all(runtime)
        assert [status.id for status in await runtime.list()] == ["x", "x#2:0/0"]
        with pytest.raises(NoSuchSaga, match="purged"):
            await runtime.status("x#round-1")
    assert shop.left == ["r1", "r2"]


async def test_an_answer_for_a_later_round_must_name_its_position(shop):
    shop.fail("charge 2", OSError())
    async with Sandbox(shop.monthly) as box:
        handle = await shop.monthly.start()
        await box.advance(3 * DAY + 1)
        with pytest.raises(DefinitionError, match="position= as 2:2"):
            await box.runtime.resolve(handle.id, result="paid")
        await box.runtime.resolve(handle.id, result="paid", position="2:2")


@pytest.mark.parametrize(
    ("how", "complaint"),
    [
        ("branch", "branch or a nested saga"),
        ("nested", "branch or a nested saga"),
        ("unreturned", "write `return await"),
        ("goes on", "write `return await"),
        ("unserved", "not given to the Runtime"),
        ("misfit", "cannot be stored"),
        ("options", "no option but at="),
    ],
)
async def test_a_wrong_continuation_undoes_the_round(shop, how, complaint):
    @saga
    async def run() -> object:
        await step(shop.do, "a").undo(shop.undo, "a")
        match how:
            case "branch":
                return await together(continue_as(run))
            case "nested":
                return await shop.count(1, 2)
            case "unserved":
                return await continue_as(collect, [])
            case "misfit":
                return await continue_as(shop.count, "one", 2)
            case "options":
                return await continue_as(run.options(id="other"))
        kept = [await continue_as(run)]
        return await step(shop.do, "b") if how == "goes on" else len(kept)

    async with Sandbox(run, shop.count):
        with pytest.raises(DefinitionError, match=complaint):
            await run()
    assert shop.left == []


def test_a_continuation_that_is_plainly_not_returned_is_refused_as_it_is_declared():
    with pytest.raises(DefinitionError, match="Put `return` before"):

        @saga
        async def run() -> None:
            await continue_as(collect, [])


async def test_the_id_of_a_round_is_no_sagas(shop):
    async with Sandbox(shop.count):
        with pytest.raises(DefinitionError, match="saga's own"):
            await shop.count.options(id="x#round-1")(1, 1)


async def test_explore_judges_each_round_from_its_own_start(shop):
    @saga
    async def careless() -> None:
        await step(shop.do, "no undo")
        await step(shop.do, "z").undo(shop.undo, "z")

    @saga
    async def run(sound: bool) -> object:
        await step(shop.do, "a").undo(shop.undo, "a")
        if await receive("go"):
            raise Refused
        return await (continue_as(shop.count, 1, 2) if sound else continue_as(careless))

    tools = {"reset": shop.effects.clear, "observe": lambda: shop.left, "skip": "late step"}
    assert "lost reply at do#3:0" in await explore(run, True, signals={"go": None}, **tools)
    with pytest.raises(AssertionError, match=r"(?s)undo is missing: do#2:0.*start of round 2"):
        await explore(run, False, signals={"go": None}, **tools)
    with pytest.raises(DefinitionError, match="after 50 rounds"):
        await explore(shop.count, 1, 0, **tools)


async def test_a_reversal_undoes_only_the_last_round(shop):
    async with Sandbox(shop.count) as box:
        await shop.count.options(id="x")(1, 3)
        with pytest.raises(DefinitionError, match="earlier round"):
            await box.runtime.reverse("x#round-2")
        await (await box.runtime.reverse("x")).result()
    assert shop.left == ["r1", "r2"]
