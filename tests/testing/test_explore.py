"""Correct sagas of every shape pass, and mistakes in the set-up get a clear error."""

import asyncio
import logging
import sqlite3
import time
from contextlib import closing, suppress
from datetime import datetime, timedelta
from decimal import Decimal
from uuid import UUID, uuid4

import pytest
import uvloop

from saga import (
    DefinitionError,
    Refused,
    Retry,
    Runtime,
    current,
    idempotent,
    new_id,
    now,
    pipeline,
    receive,
    saga,
    sleep,
    step,
    together,
)
from saga.participant import barrier
from saga.testing import explore
from saga.testing.faults import KINDS
from saga.testing.pictures import Lens, picture
from tests.testing.depot import Depot


@pytest.fixture(autouse=True)
def silence(caplog, capfd):
    caplog.set_level(logging.DEBUG, "saga")
    yield
    assert [record.getMessage() for record in caplog.get_records("call")] == []
    assert capfd.readouterr() == ("", "")


@pytest.fixture
def depot():
    return Depot()


@pytest.mark.parametrize("new_loop", [asyncio.new_event_loop, uvloop.new_event_loop])
def test_a_correct_saga_meets_every_fault_at_every_step(new_loop):
    depot = Depot(delay=4)  # far more than the test's timeout, were it real
    with asyncio.Runner(loop_factory=new_loop) as runner:
        runs = runner.run(explore(depot.five, **depot.hooks))
        assert "time" not in vars(runner.get_loop())
    kinds = set(KINDS) - {"no signal", "reversal"}
    at_steps = {f"{kind} at take#{position}" for kind in kinds for position in range(5)}
    assert {run.split(" (")[0] for run in runs} == {*at_steps, "reversal"}


async def test_an_undo_that_works_only_after_a_failure_does_not_survive_a_reversal(depot):
    @idempotent
    async def look() -> None: ...

    @idempotent
    async def give_back() -> None:
        if current().cause:
            await depot.give("a")

    @saga
    async def order() -> None:
        await step(look)
        await step(depot.take, "a").undo(give_back)

    with pytest.raises(AssertionError, match=r"(?s)survive a reversal.*was reversed, so all"):
        await explore(order, only=["deadline", "reversal"], **depot.hooks)


@pytest.mark.parametrize("last", ["pivot", "cleanup", "child"])
async def test_a_saga_that_keeps_an_effect_on_purpose_is_not_reversed(depot, last):
    @saga
    async def child() -> None:
        await sleep(60)
        await depot.hold("b")

    @saga
    async def order() -> None:
        try:
            await depot.hold("a")
        finally:
            if last == "child":
                await child.start()
            else:
                await (step(depot.take, "b").pivot() if last == "pivot" else step(depot.take, "b"))

    assert await explore(order, only="reversal", **depot.hooks) == []


async def test_nested_sagas_branches_sleeps_and_signals_pass(depot):
    @saga
    async def inner(item: str) -> None:
        await depot.hold(item)
        await sleep(timedelta(days=30))

    @saga(deadline=timedelta(days=90))
    async def outer(first: str, *, last: str) -> None:
        await together(inner(first), step(depot.take, "b").settle().undo(depot.give, "b"))
        await depot.hold(await receive("item", str) + last)

    runs = await explore(outer, "a", last="z", signals={"item": "c"}, **depot.hooks)
    assert "late step at take#2" in runs


async def test_nothing_fails_for_good_after_the_pivot_or_in_a_pipeline(depot):
    @pipeline
    async def tail() -> None:
        await step(depot.take, "c").retry(Retry(attempts=1))

    @saga
    async def pivoted() -> None:
        await step(depot.take, "a").pivot()
        await tail()

    for subject, expected in [(pivoted, ["refusal at take#0"]), (tail, [])]:
        runs = await explore(subject, **depot.hooks)
        assert [run for run in runs if run.startswith(("refusal", "deadline"))] == expected
        assert any(run.startswith("lost reply") for run in runs)


async def test_a_run_on_another_path_is_compared_with_that_path(depot):
    class Declined(Exception):
        def __init__(self, code, reason):
            super().__init__(code, reason)

    card = idempotent(depot.take, name="card", refusals=Declined)

    @saga
    async def pay() -> None:
        try:
            await step(card, "card").undo(depot.give, "card")
        except (Declined, ConnectionError):
            await depot.hold("invoice")

    runs = await explore(pay, **depot.hooks)
    assert "refusal at card#0 (Declined), then crash at take#1 (after it)" in runs


async def test_a_step_that_fails_in_the_clean_run_may_lead_elsewhere_under_a_fault(depot):
    @idempotent
    async def sold_out() -> None:
        raise Refused

    @saga
    async def order() -> None:
        try:
            await step(sold_out)
        except Refused:
            await depot.hold("back order")
        except ConnectionError:
            await depot.hold("ask later")

    assert "lost request at sold_out#0" in await explore(order, **depot.hooks)


async def test_keys_ids_times_and_order_of_arrival_are_no_difference(depot):
    rows = []

    @idempotent
    async def note(what: str, ticket: UUID, at: datetime) -> None:
        if current().key not in depot.keys:
            depot.keys[current().key] = "done"
            rows.append((current().key, what, ticket, at, uuid4().hex, time.strftime("%F %T")))

    async def erase():
        depot.keys[current().step_key] = "undone"
        rows[:] = [row for row in rows if row[0] != current().step_key]

    @saga
    async def noting() -> None:
        ticket, at = await new_id(), await now()
        await together(*(step(note, what, ticket, at).undo(erase) for what in "xy"))

    async def observe():
        await asyncio.sleep(60)
        return rows

    assert await explore(noting.options(id="fixed"), reset=rows.clear, observe=observe)


def test_a_picture_keeps_what_matters():
    class Account:
        def __init__(self, cents):
            self.cents = cents

    owner, due = uuid4(), datetime(2001, 1, 1)
    clean = picture([owner, due])
    lens = Lens([clean], [clean], any_order=False)
    same = [(0.1 + 0.2 - 0.2, 0.1), (Decimal("1.50"), Decimal("1.5")), (Account(1), Account(1))]
    same += [({"a": 1, "b": 2}, {"b": 2, "a": 1}), (Decimal("100.00"), 100)]
    other = [(owner, uuid4()), (due, due + timedelta(1)), ([1, 0], [0, 1]), (1, "1")]
    other += [(Account(1), Account(2)), ({uuid4(): 1}, {uuid4(): 1, uuid4(): 1})]
    assert [(a, b) for a, b in same if lens(picture(a)) != lens(picture(b))] == []
    assert [(a, b) for a, b in other if lens(picture(a)) == lens(picture(b))] == []


async def test_threads_and_the_barrier_pass(depot):
    with closing(sqlite3.connect(":memory:", check_same_thread=False)) as db:
        db.executescript("CREATE TABLE wallet (cents); INSERT INTO wallet VALUES (100)")

        @idempotent(timeout=30)
        def add(cents: int) -> None:
            time.sleep(0.002)
            sql = "UPDATE wallet SET cents = cents + ?"
            barrier(db, current().key, lambda: db.execute(sql, [cents]).rowcount)

        @saga(deadline=60)
        async def spend() -> None:
            await step(add, -30).undo(add, 30)

        assert await explore(
            spend,
            reset=lambda: db.executescript("UPDATE wallet SET cents = 100"),
            observe=lambda: db.execute("SELECT cents FROM wallet"),
        )


@pytest.mark.parametrize("new_loop", [asyncio.new_event_loop, uvloop.new_event_loop])
def test_time_does_not_jump_over_a_real_socket(new_loop, depot):
    async def serve(reader, writer):
        verb, key = (await reader.readline()).decode().split()
        await asyncio.sleep(0.003)
        with suppress(Refused), closing(writer):
            getattr(depot, verb)("a", key)
            writer.write(b"ok")

    async def heartbeat():
        while True:
            await asyncio.sleep(0.001)

    @idempotent(timeout=30, retry=Retry(attempts=1))
    async def send(verb: str, port: int) -> None:
        beating = asyncio.create_task(heartbeat())
        async with asyncio.timeout(20):
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            with closing(writer):
                writer.write(f"{verb} {current().step_key}\n".encode())
                reply = await reader.read()
        beating.cancel()
        if not reply:
            raise Refused

    @saga(deadline=timedelta(days=2))
    async def remote(port: int) -> None:
        await step(send, "apply", port).undo(send, "revert", port)
        await sleep(timedelta(days=1))

    async def main():
        async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
            return await explore(remote, server.sockets[0].getsockname()[1], **depot.hooks)

    with asyncio.Runner(loop_factory=new_loop) as runner:
        assert runner.run(main())


async def test_the_rest_of_the_loop_keeps_its_time_and_its_runtime(depot, sqlite_url):
    @saga(deadline=600)
    async def bystander() -> str:
        return await receive("go", str)

    @saga
    async def child() -> None:
        await sleep(timedelta(days=1))
        await step(depot.take, "a").pivot()

    @idempotent(key_ttl=None)
    async def delegate() -> None:
        await child()
        await child.start()

    @saga
    async def parent() -> None:
        await step(delegate).pivot()

    other = Depot()
    async with Runtime(sqlite_url, sagas=[bystander, child]) as runtime, asyncio.timeout(100):
        handle = await bystander.start()
        await asyncio.gather(
            explore(parent, **depot.hooks), explore(other.five, only="crash", **other.hooks)
        )
        assert depot.held == {"a": 2}
        await runtime.signal(handle.id, "go", "on time")
        assert await handle.result() == "on time"
        assert [status.name for status in await runtime.list()] == ["bystander"]


async def test_fault_names_are_forgiving(depot):
    runs = await explore(depot.five, only=[" Lost_Reply", "DEADLINE-at-take#1"], **depot.hooks)
    assert runs == ["deadline at take#1", *(f"lost reply at take#{n}" for n in range(5))]
    depot.flaws["c"] = "accepts late"
    assert await explore(depot.five, skip="Late-Step", **depot.hooks)
    with pytest.raises(DefinitionError, match=r"'fire', which is no fault.*'lost reply'"):
        await explore(depot.five, skip=["fire"], **depot.hooks)
    with pytest.raises(DefinitionError, match=r"(?s)no run 'crash at tak#1'.*deadline at take#0"):
        await explore(depot.five, only="crash at tak#1", **depot.hooks)


async def test_a_saga_that_never_commits_gets_a_clear_error(depot):
    @idempotent
    async def broken(refuse: bool) -> None:
        raise Refused("sold out") if refuse else OSError("down")

    @saga
    async def failing(refuse: bool) -> None:
        await step(broken, refuse).settle()

    @saga
    async def waiting() -> None:
        await receive("approval")

    for subject, args, why in [
        (failing, [True], "failed.*sold out"),
        (failing, [False], "stuck.*down"),
        (waiting, [], "signals={'approval'"),
    ]:
        with pytest.raises(DefinitionError, match=f"does not commit even with no fault.*{why}"):
            await explore(subject, *args, **depot.hooks)


async def test_a_reset_that_leaves_something_gets_a_clear_error(depot):
    with pytest.raises(DefinitionError, match="reset did not bring back"):
        await explore(depot.five, reset=lambda: None, observe=depot.observe)
    with pytest.raises(DefinitionError, match="Two runs with no fault"):
        await explore(depot.five, reset=depot.reset, observe=lambda: depot.held and len(depot.keys))
    with pytest.raises(DefinitionError, match="without calling it"):
        await explore(depot.five, reset=depot.reset, observe=depot.observe())
    with pytest.raises(ZeroDivisionError):
        await explore(depot.five, reset=lambda: 1 / 0, observe=depot.observe)
    assert asyncio.all_tasks() == {asyncio.current_task()}
