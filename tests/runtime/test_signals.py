"""No signal that was accepted vanishes."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

import pytest

from saga import (
    NoSuchSaga,
    Refused,
    Runtime,
    SagaEnded,
    State,
    first,
    receive,
    saga,
    sleep,
    step,
    together,
)
from saga.admin.stats import stats_of
from saga.journal.fold import Fold
from saga.testing import Sandbox
from tests.operations.tools import cli  # noqa: F401
from tests.support import until


@dataclass
class Paid:
    cents: int


@dataclass
class Packed:
    parcel: str


@saga
async def order() -> str:
    await receive("event", Paid)
    return (await receive("event", Packed)).parcel


async def test_a_signal_that_does_not_fit_one_receive_stays_for_a_later_one():
    async with Sandbox(order) as box:
        handle = await order.start()
        await box.runtime.signal(handle.id, "event", Packed("p1"))
        await box.advance(60)
        await box.restart()
        await box.runtime.signal(handle.id, "event", Paid(5))
        assert await handle.result() == "p1"
        assert (await box.runtime.status(handle.id)).unread_signals == []


async def test_a_signal_that_was_passed_over_calls_a_person_only_once():
    async with Sandbox(order) as box:
        handle = await order.start()
        await box.runtime.signal(handle.id, "event", "a typo", key="k")
        await box.runtime.signal(handle.id, "event", Paid(5))
        await box.advance(60)
        status = await box.runtime.status(handle.id)
    assert status.state is State.RUNNING
    assert [(x.name, x.key, x.value) for x in status.unread_signals] == [("event", "k", "a typo")]


async def test_a_signal_for_one_branch_does_not_leave_the_other_stuck():
    @saga
    async def both() -> None:
        await together(receive("event", Paid), receive("event", Packed))

    async with Sandbox(both) as box:
        handle = await both.start()
        await box.runtime.signal(handle.id, "event", Packed("p1"))
        await box.advance(60)
        assert (await box.runtime.status(handle.id)).state is State.RUNNING


async def test_a_saga_that_has_turned_back_takes_no_signal_and_no_repeat_of_an_unread_one(world):
    @saga
    async def regretful() -> None:
        await step(world.do, "a").undo(world.undo, "a")
        await receive("paid", int)
        await sleep(60)
        raise LookupError

    async with Sandbox(regretful) as box:
        box.hang(world.undo)
        handle = await regretful.start()
        for key in "read", "unread", "unread":
            await box.runtime.signal(handle.id, "paid", 5, key=key)
        await box.advance(61)
        await box.runtime.signal(handle.id, "paid", 5, key="read")
        for key in "unread", "new":
            with pytest.raises(SagaEnded, match="turned back") as caught:
                await box.runtime.signal(handle.id, "paid", 5, key=key)
            assert caught.value.saga_id == handle.id
        assert [x.key for x in (await box.runtime.status(handle.id)).unread_signals] == ["unread"]
        assert (await stats_of(box.runtime.store)).unread_signals == 1


@pytest.mark.parametrize(
    ("again", "key", "alarms"), [(Paid(5), None, 0), (Paid(6), None, 1), (Paid(5), "other", 1)]
)
async def test_a_mere_repeat_of_a_signal_that_was_read_raises_no_alarm(again, key, alarms):
    async with Sandbox(order) as box:
        handle = await order.start()
        await box.runtime.signal(handle.id, "event", Paid(5))
        await box.runtime.signal(handle.id, "event", again, key=key)
        await box.runtime.signal(handle.id, "event", Packed("p1"))
        await handle.result()
        assert len((await box.runtime.status(handle.id)).unread_signals) == 1
        assert (await stats_of(box.runtime.store)).unread_signals == alarms


async def test_unread_signals_raise_an_alarm_until_a_person_resolves_them(url, cli, caplog):  # noqa: F811
    async with Runtime(url, [order]) as runtime:
        for saga_id, extra in ("clean", []), ("x", ["k1", "k2"]):
            await order.options(id=saga_id).start()
            for key in extra:
                await runtime.signal(saga_id, "tip", "private", key=key)
            assert (await stats_of(runtime.store)).unread_signals == 0
            await runtime.signal(saga_id, "event", Paid(5))
            await runtime.signal(saga_id, "event", Packed("p1"))
            await runtime.handle(saga_id).result()
        await until(lambda: caplog.messages)
        with pytest.raises(SagaEnded, match="ended as done"):
            await runtime.signal("x", "tip", "late")
    [warning] = caplog.messages
    assert "'x'" in warning and "'tip' (key 'k2')" in warning and "private" not in warning

    async def run(*args, code=0):
        return await cli("--url", url, *args, code=code)

    await run("purge", "--older-than", "0s")
    assert "Never read: 2 signals" in (await run("stats", "--check", code=1)).out
    assert (await run("stats", "--json")).json["unread_signals"] == 2
    assert [row["id"] for row in (await run("list", "--unread", "--json")).json] == ["x"]
    assert "Unread signal tip (key k2)" in (await run("status", "x")).out
    assert (await run("status", "x", "--json")).json["unread_signals"][0]["value"] == "private"

    await run("resolve", "x", "--end", "failed", code=2)
    await run("resolve", "x", "--note", "both refunded")
    await run("resolve", "x", code=2)
    assert "both refunded" in (await run("status", "x")).out
    assert (await run("stats", "--check", "--json")).json["unread_signals"] == 0
    await run("purge", "--older-than", "0s")
    async with Runtime(url) as runtime:
        with pytest.raises(SagaEnded, match="purged"):
            await runtime.signal("x", "tip", "late")
        with pytest.raises(NoSuchSaga, match=r"purged\. So it is unknown whether it read"):
            await runtime.signal("x", "tip", "private", key="k2")


@pytest.mark.parametrize("part", ["together", "nested", "in a race"])
async def test_a_signal_that_the_body_was_never_told_of_is_read_again(part):
    @saga(deadline=10)
    async def both() -> tuple[int, int]:
        return await receive("a", int), await receive("b", int)

    async def insist():
        while True:
            with suppress(TimeoutError):
                if part == "nested":
                    return await both()
                return await together(receive("a", int), receive("b", int, timeout=10))

    @saga
    async def run() -> tuple[int, int]:
        if part == "in a race":
            await first(insist(), sleep(15))
        return await insist()

    async with Sandbox(run) as box:
        handle = await run.start()
        await box.runtime.signal(handle.id, "a", 1)
        await box.advance(35)
        await box.restart()
        await box.runtime.signal(handle.id, "b", 2)
        assert await handle.result(timeout=60) == (1, 2)
        assert (await box.runtime.status(handle.id)).unread_signals == []


@pytest.mark.parametrize("why", ["it was refunded", "it said no"])
async def test_a_signal_that_an_undone_part_has_acted_on_is_not_read_again(world, why):
    @saga(deadline=10)
    async def pay() -> None:
        if why == "it was refunded":
            await step(world.do, "ask").undo(world.undo, "ask")
        await receive("answer")
        if why == "it said no":
            raise Refused
        await sleep(20)

    @saga
    async def run() -> None:
        with suppress(TimeoutError, Refused):
            await pay()
        await receive("answer", timeout=5)
        await step(world.do, "ship")

    async with Sandbox(run) as box:
        await box.runtime.signal((await run.start()).id, "answer")
        await box.advance(60)
    assert world.left == []


async def test_a_write_that_loses_does_not_have_a_long_log_folded_again(memory_url, monkeypatch):
    folded, lost, apply, without = [], [], Fold.apply, Fold.without
    monkeypatch.setattr(Fold, "apply", lambda *args: folded.append(None) or apply(*args))
    monkeypatch.setattr(Fold, "without", lambda *args: lost.append(None) or without(*args))

    @saga
    async def listener() -> list[int]:
        return [await receive("next", int) for _ in range(120)]

    async with (
        Runtime(memory_url, [listener]) as node,
        Runtime(memory_url, runs_sagas=False) as web,
    ):
        handle = await listener.options(runtime=node).start()
        for _ in range(60):
            await asyncio.gather(
                web.signal(handle.id, "next", 1), node.signal(handle.id, "next", 1)
            )
        assert await handle.result() == [1] * 120
    assert len(lost) > 30
    assert len(folded) < 360 * 8
