"""`Cron`, and the sagas that it starts."""

import asyncio
from datetime import UTC, datetime, timedelta
from itertools import islice, pairwise

import pytest

from saga import Cron, DefinitionError, Runtime, idempotent, saga, step
from saga.admin import transfer
from saga.admin.client import connect
from saga.admin.stats import stats_of
from saga.journal.records import Ticked
from saga.journal.schedules import NAME
from saga.testing import Sandbox, explore
from tests.runtime.test_locks import exported, import_
from tests.support import until

HOUR = timedelta(hours=1)


def job_of(cron, ticks):
    @idempotent
    async def work(tick: datetime) -> None:
        ticks.append(tick)

    @saga(schedule=cron)
    async def job(tick: datetime) -> None:
        await step(work, tick)

    return job


async def test_each_tick_starts_once_whatever_the_number_of_nodes(shared_url):
    job, began = job_of(Cron("* * * * * *", missed="all"), ticks := []), datetime.now(UTC)
    async with Runtime(shared_url, [job]) as runtime, Runtime(shared_url, [job]):
        await until(lambda: len(ticks) > 1)
        ids = [status.id for status in await runtime.list(limit=2)]
    assert {(b - a).total_seconds() for a, b in pairwise(sorted(ticks))} == {1}
    assert min(ticks) > began
    assert ids[0] == f"job@{min(ticks):%Y-%m-%dT%H:%M:%SZ}"


@pytest.mark.parametrize(("missed", "ran", "skipped"), [("latest", 3, 599), ("all", 602, 0)])
async def test_after_an_outage_it_runs_the_latest_tick_or_all(missed, ran, skipped):
    async with Sandbox(job_of(Cron("@hourly", missed=missed), ticks := [])) as box:
        await box.advance(2 * HOUR)
        await box.crash()
        await box.advance(600 * HOUR)
        await box.restart()
        await box.advance(0.1)
        [schedule] = (await stats_of(box.runtime.store)).schedules
    assert (len(ticks), len(set(ticks)), schedule.skipped) == (ran, ran, skipped)
    assert max(ticks) - min(ticks) == 601 * HOUR


@pytest.mark.parametrize("between", [Cron("30 * * * *"), None])
async def test_no_tick_runs_from_before_the_schedule_was_changed(between):
    ticks = []
    job = job_of(Cron("0 * * * *", missed="all"), ticks)
    async with Sandbox(job) as box:
        for served in job_of(between, ticks), job:
            await box.crash()
            await box.advance(10 * HOUR)
            box.host.sagas = [served]
            await box.restart()
        await box.advance(HOUR)
    assert len(ticks) == 1


async def test_in_a_rolling_deploy_the_newer_schedule_alone_runs_while_its_node_lives(memory_url):
    old, new = [], []
    async with Runtime(memory_url, [job_of(Cron("* * * * * *"), old)]):
        async with Runtime(memory_url, [job_of(Cron("0 0 29 2 *"), new)]):
            await asyncio.sleep(0.1)
            old.clear()
            await asyncio.sleep(1.1)
            assert old == new == []
        await until(lambda: old)


@pytest.mark.parametrize(
    ("line", "day", "hours"),
    [
        ("30 2 * * *", "2027-03-27", [0, 23.5, 47]),
        ("30 2 * * *", "2027-10-30", [0, 24, 49]),
        ("5 30 2 * * *", "2027-10-30", [0, 24, 49]),
        ("0 * * * *", "2027-10-31", [0, 1, 2, 3]),
    ],
)
def test_when_clocks_change_a_fixed_time_runs_once_and_wildcards_follow_real_time(line, day, hours):
    cron, after = Cron(line, tz=" europe/paris "), datetime.fromisoformat(f"{day}T00:00+02:00")
    times = [tick.timestamp() for tick in islice(cron.ticks(after.timestamp()), len(hours))]
    assert [(time - times[0]) / 3600 for time in times] == hours
    for time, following in pairwise(times):  # as after a restart just before the next
        assert next(cron.ticks((time + 59 * following) / 60)).timestamp() == following


async def test_explore_starts_no_tick_of_its_own():
    tick = datetime(2020, 1, 1, tzinfo=UTC)
    await explore(job_of(Cron("* * * * * *"), ticks := []), tick, reset=dict, observe=dict)
    assert set(ticks) == {tick}


async def no_tick() -> None: ...


async def wrong_tick(day: int) -> None: ...


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Cron("61 * * * *"), "bad minute"),
        (lambda: Cron("* * *"), "number of fields"),
        (lambda: Cron("0 0 30 2 *"), "day-of-month"),
        (lambda: Cron("0 0 * * *", tz="Mars/Olympus"), "no time zone"),
        (lambda: Cron("0 0 * * *", missed="none"), "latest"),
        (lambda: saga(schedule="0 0 * * *"), "such as Cron"),
        (lambda: saga(schedule=Cron("@daily"))(no_tick), "one datetime"),
        (lambda: saga(schedule=Cron("@daily"))(wrong_tick), "one datetime"),
    ],
)
def test_a_wrong_schedule_is_refused_where_it_is_written(call, message):
    with pytest.raises(DefinitionError, match=message):
        call()


async def test_a_method_can_have_a_schedule():
    class Jobs:
        @saga(schedule=Cron("@daily"))
        async def nightly(self, tick: datetime) -> None: ...

    async with Sandbox(Jobs().nightly) as box:
        await box.advance(48 * HOUR)
        assert len(await box.runtime.list("done")) == 2


@pytest.mark.parametrize("confirmed", [True, False])
async def test_ticks_missed_in_a_move_run_once_it_is_known_that_the_source_ran_none(
    tmp_path, confirmed
):
    job = job_of(cron := Cron("@hourly", missed="all"), ticks := [])
    stopped = (began := datetime.now(UTC)) - 3 * HOUR
    async with Runtime(tmp_path / "old.db", []) as runtime:
        await runtime.journal.ledgers.add(
            NAME, Ticked(0, "job", str(cron), "", stopped.timestamp())
        )
        file = await exported(runtime, tmp_path)
    async with Runtime(tmp_path / "new.db", []) as runtime:
        await import_(runtime, file)
        await import_(runtime, file)
        if confirmed:
            assert [count async for count in transfer.confirm_all(runtime.journal)] == []

    async def has_caught_up():
        [schedule] = (await stats_of(runtime.store)).schedules
        return schedule.skipped + len(ticks) >= 3

    async with Runtime(tmp_path / "new.db", [job]) as runtime:
        await until(has_caught_up)
    assert len([tick for tick in ticks if tick < began]) == (3 if confirmed else 0)


@pytest.mark.parametrize("moved", [True, False])
async def test_a_move_loses_no_tick_if_a_node_starts_before_the_confirm(
    tmp_path, monkeypatch, moved
):
    monkeypatch.setattr("saga.runtime.scheduler.AWAIT_CONFIRM", 0.01)
    job = job_of(cron := Cron("@hourly", missed="all"), ticks := [])
    stopped = ((began := datetime.now(UTC)) - 3 * HOUR).timestamp()
    async with connect(tmp_path / "old.db", access="create") as old:
        await old.journal.ledgers.add(NAME, Ticked(0, "job", str(cron), "", stopped))
        if moved:
            await transfer.retire(old.journal)
        file = await exported(old.journal, tmp_path)
    async with Runtime(tmp_path / "new.db", []) as runtime:
        await import_(runtime, file)

    async def has_caught_up():
        [schedule] = (await stats_of(runtime.store)).schedules
        return schedule.through > stopped

    async with Runtime(tmp_path / "new.db", [job]) as runtime:
        await until(has_caught_up)
        assert [tick for tick in ticks if tick < began] == []
        assert [count async for count in transfer.confirm_all(runtime.journal)] == []
        await until(has_caught_up)
    assert len([tick for tick in ticks if tick < began]) == (3 if moved else 0)
