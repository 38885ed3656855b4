import asyncio
import json

import pytest

from saga import (
    Cancelled,
    CompensationFailed,
    DefinitionError,
    Pending,
    Refused,
    Retry,
    Runtime,
    State,
    current,
    idempotent,
    saga,
    step,
)
from saga.machine import attempts
from saga.testing import Sandbox
from tests.support import until
from tests.world import QUICK, crashing, state_of


async def test_a_failing_undo_is_stuck_and_resolve_lets_the_rest_go_on(url, world, abc, caplog):
    world.fail("c", Refused("sold out"))
    world.fail("undo b", OSError("bank down"))
    async with Runtime(url, [abc]) as runtime:
        with pytest.raises(CompensationFailed, match=r"sold out.*bank down"):
            await abc.options(id="x")()
        [status] = await runtime.list("Stuck")
        assert "sold out" in status.error and "bank down" in status.error
        assert "position 1" in status.stuck_on
        await until(lambda: world.calls.count("undo b") > 4)
        assert "undo a" not in world.calls
        await runtime.resolve("x", note="!refunded by phone")
        with pytest.raises(Refused):
            await runtime.handle("x").result()
        assert [r.note for r in (await runtime.status("x")).resolves] == ["!refunded by phone"]
    assert world.left == ["b"]
    assert [record.levelname for record in caplog.records] == ["WARNING"]


async def test_a_stuck_undo_goes_on_by_itself_in_the_next_process(url, world, abc):
    world.fail("c", Refused())
    world.fail("undo b", OSError())
    async with Runtime(url, [abc], grace=3600):
        with pytest.raises(CompensationFailed):
            await abc.options(id="x")()
    world.mend()
    async with Runtime(url, [abc]) as runtime:
        with pytest.raises(Refused):
            await runtime.handle("x").result()
    assert world.left == []


async def test_a_spent_undo_aborts_the_saga_whatever_the_body_would_catch(world):
    world.fail("a", OSError(), after_effect=True)
    world.fail("undo a", OSError())

    @saga
    async def fall_back() -> None:
        try:
            await step(world.do, "a").undo(world.undo, "a")
        except OSError:
            await step(world.do, "b")

    async with Runtime("memory://", [fall_back]) as runtime:
        with pytest.raises(CompensationFailed):
            await fall_back.options(id="x")()
        world.mend()
        with pytest.raises(OSError):
            await runtime.handle("x").result()
    assert world.left == []


@pytest.mark.parametrize("attempts", [1000, pytest.param(100_000, marks=pytest.mark.slow)])
async def test_the_journal_stays_small_however_often_an_undo_fails(world, attempts):
    @idempotent(retry=Retry(first=0))
    async def hopeless() -> None:
        await world.undo("a")

    @saga
    async def run() -> None:
        await step(world.do, "a").undo(hopeless)
        raise Refused

    world.fail("undo a", OSError, times=attempts)
    async with Runtime("memory://", [run]) as runtime:
        handle = await run.start()
        with pytest.raises(Refused):
            await handle.result()
        [row] = await runtime.journal.store.rows([handle.id])
    assert world.keys[-1][1] == attempts + 1
    assert row.length < 80


async def test_the_journal_stays_small_though_the_error_changes_with_each_attempt():
    @idempotent(retry=Retry(first=0))
    async def flaps() -> None:
        if (attempt := current().attempt) < 1000:
            raise OSError(f"HTTP {502 + attempt % 3}")

    @saga
    async def run() -> None:
        await step(flaps).settle()

    async with Runtime("memory://", [run]) as runtime:
        handle = await run.start()
        await handle.result()
        [row] = await runtime.journal.store.rows([handle.id])
        assert (await runtime.status(handle.id)).steps[0].attempts == 1000
    assert row.length < 220


def test_the_backoff_stays_at_its_cap():
    assert 30 <= Retry().delay(100_000) <= 60


async def test_retry_ends_the_backoff(world):
    @saga
    async def run() -> str:
        return await step(world.do, "a").settle().retry(Retry(attempts=1, first=3600, cap=3600))

    world.fail("a", OSError(), times=1)
    async with Runtime("memory://", [run]) as runtime:
        with pytest.raises(Pending):
            await run.options(id="x")()
        await runtime.retry("x")
        assert await runtime.handle("x").result() == "did a"


async def test_a_hung_undo_shows_as_stuck_while_it_goes_on(world, abc, monkeypatch):
    monkeypatch.setattr(attempts, "HUNG_AFTER", 0.05)
    world.fail("b", Refused())
    finish = world.hold("undo a")
    async with Runtime("memory://", [abc]) as runtime:
        with pytest.raises(CompensationFailed, match="has not returned"):
            await abc.options(id="x")()
        finish.set()
        with pytest.raises(Refused):
            await runtime.handle("x").result()
    assert world.undone == ["a"]


@pytest.fixture
def settled(world):
    @saga
    async def settled() -> str:
        await step(world.do, "a").undo(world.undo, "a")
        return await step(world.do, "b").settle().undo(world.undo, "b")

    world.fail("b", OSError())
    return settled


async def test_a_person_can_answer_for_a_stuck_step(world, settled):
    async with Runtime("memory://", [settled]) as runtime:
        with pytest.raises(Pending):
            await settled.options(id="x")()
        with pytest.raises(DefinitionError, match="result= or refused=True"):
            await runtime.resolve("x")
        with pytest.raises(DefinitionError, match="does not fit"):
            await runtime.resolve("x", result=["not", "a", "string"])
        assert "does not fit" in (await runtime.status("x")).stuck_on
        await runtime.resolve("x", result="found it")
        assert await runtime.handle("x").result() == "found it"
        with pytest.raises(DefinitionError, match="ended"):
            await runtime.resolve("x")


async def test_a_person_can_refuse_for_a_stuck_step(world, settled):
    async with Runtime("memory://", [settled]) as runtime:
        with pytest.raises(Pending):
            await settled.options(id="x")()
        await runtime.resolve("x", refused=True, note="never charged")
        with pytest.raises(Refused, match="never charged"):
            await runtime.handle("x").result()
    assert world.undone == ["a"]


async def test_a_person_can_end_a_saga_and_nothing_more_is_called(world, settled):
    async with Runtime("memory://", [settled]) as runtime:
        with pytest.raises(Pending):
            await settled.options(id="x")()
        await runtime.resolve("x", end="failed", note="written off")
        with pytest.raises(Cancelled, match="by hand"):
            await runtime.handle("x").result()
        await until(lambda: not runtime.node.driver.stays)
        assert await state_of(runtime, "x") == State.FAILED
    assert world.undone == []


async def test_a_healthy_saga_cannot_be_resolved(world, abc):
    finish = world.hold("a")
    async with Runtime("memory://", [abc]) as runtime:
        handle = await abc.start()
        for how in ({}, {"end": State.DONE}):
            with pytest.raises(DefinitionError, match="not stuck"):
                await runtime.resolve(handle.id, **how)
        finish.set()
        await handle.result()


@pytest.mark.parametrize("is_settled", [False, True])
async def test_a_step_is_not_repeated_once_its_key_may_be_forgotten(memory_url, world, is_settled):
    @idempotent(key_ttl=0.2, retry=QUICK)
    async def charge() -> None:
        await world.do("a")

    @saga
    async def run() -> None:
        await (step(charge).settle() if is_settled else step(charge)).undo(world.undo, "a")

    world.hold("a")
    async with crashing(memory_url, [run]):
        await run.options(id="x").start()
        await world.reached["a"].wait()
    world.mend()
    await asyncio.sleep(0.2)
    async with Runtime(memory_url, [run]) as runtime:
        with pytest.raises(Pending if is_settled else TimeoutError, match="key_ttl"):
            await run.options(id="x")()
        assert world.calls == (["a"] if is_settled else ["a", "undo a"])
        if is_settled:
            await runtime.retry("x")
            await runtime.handle("x").result()
            assert world.calls == ["a", "a"]


async def test_a_saga_whose_process_keeps_dying_is_stuck_and_retried_later(memory_url, world, abc):
    world.hold("a")
    for deaths in range(1, 4):
        async with crashing(memory_url, [abc]):
            await abc.options(id="x").start()
            await until(lambda deaths=deaths: len(world.calls) == deaths)
    world.mend()
    async with Runtime(memory_url, [abc]) as runtime:
        [status] = await until(lambda: runtime.list(State.STUCK))
        assert "3 times" in status.stuck_on and "blocks the event loop" in status.stuck_on
        assert world.calls == ["a"] * 3
        await runtime.retry("x")
        await runtime.handle("x").result()
    assert world.left == ["a", "b", "c"]


async def test_the_status_and_the_stored_bytes_stay_small_while_an_undo_keeps_failing(url):
    countdown, reached, finish = iter(range(300)), asyncio.Event(), asyncio.Event()

    @idempotent
    async def act() -> None: ...

    @idempotent(retry=Retry(first=0))
    async def hopeless() -> None:
        if next(countdown, None) is not None:
            raise OSError("still down")
        reached.set()
        await finish.wait()

    @saga
    async def run() -> None:
        await step(act).undo(hopeless)
        raise Refused

    async with Runtime(url, [run]) as runtime:
        await run.options(id="x").start()
        await reached.wait()
        status, stored = await runtime.status("x"), await runtime.journal.store.read(["x"])
        finish.set()
    assert status.state == State.STUCK and "still down" in status.stuck_on
    assert len(repr(status)) < 2000
    assert sum(map(len, stored["x"])) < 20_000


async def test_a_new_error_a_retry_and_the_success_are_recorded_past_the_sixteenth(world):
    @idempotent(retry=Retry(attempts=1, first=10, cap=10))
    async def refund() -> None:
        if status := answers[-1]:
            raise OSError(f"HTTP {status} for request r{current().attempt}")

    @saga
    async def run() -> None:
        await step(world.do, "a").undo(refund)
        raise Refused

    async def log():
        lines = (await box.runtime.journal.store.read(["x"]))["x"]
        return [x for x in map(json.loads, lines) if x["is"] in ("undoing", "retried", "undone")]

    answers = [503]
    async with Sandbox(run) as box:
        await run.options(id="x").start()
        await box.advance(300)
        assert len(await log()) < 20
        answers.append(401)
        await box.advance(11)
        assert "HTTP 401" in (await box.runtime.status("x")).stuck_on
        await box.runtime.retry("x")
        await box.advance(30)
        assert [x["is"] for x in (await log())[-2:]] == ["retried", "undoing"]
        asked_for = (await log())[-1]["attempt"]
        answers.append(None)
        await box.advance(11)
        [undone] = (await box.runtime.status("x")).steps
        assert undone.state == "undone" and undone.undo_attempts > asked_for + 2
