"""Waits that end at a given moment, or that are over before they begin."""

from datetime import UTC, datetime, timedelta, timezone

import pytest

from saga import DefinitionError, now, receive, saga, sleep, step
from saga.testing import Sandbox


async def test_a_sleep_until_a_moment_ends_then_across_a_restart():
    @saga
    async def run() -> float:
        moment = (await now() + timedelta(days=2)).astimezone(timezone(timedelta(hours=9)))
        await sleep(moment)
        return (await now() - moment).total_seconds()

    async with Sandbox(run) as box:
        handle = await run.start()
        await box.advance(timedelta(days=1))
        await box.restart()
        assert 0 <= await handle.result() < 60


@pytest.mark.parametrize("over", [-1, timedelta(days=-1), datetime.min.replace(tzinfo=UTC)])
async def test_a_sleep_that_is_already_over_ends_at_once(world, over):
    @saga(deadline=5)
    async def run() -> None:
        await step(world.do, "a").undo(world.undo, "a")
        await sleep(over)

    async with Sandbox(run):
        await run()
    assert world.left == ["a"]


async def test_a_receive_that_is_already_over_takes_only_a_signal_that_has_come():
    @saga
    async def run() -> list[str]:
        await sleep(10)
        got = [await receive("go", str, timeout=-1)]
        try:
            await receive("go", timeout=timedelta(hours=-1))
        except TimeoutError:
            got.append("no more")
        return got

    async with Sandbox(run) as box:
        handle = await run.start()
        await box.runtime.signal(handle.id, "go", "early")
        assert await handle.result() == ["early", "no more"]


def test_a_moment_with_no_time_zone_is_refused():
    with pytest.raises(DefinitionError, match=r"no time zone.*tzinfo=UTC"):
        sleep(datetime(2030, 1, 1))
