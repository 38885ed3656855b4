import asyncio
import subprocess
import sys
from datetime import timedelta

import pytest

from saga import DefinitionError, Pending, Refused, Timeout, now, receive, saga, sleep
from saga.testing import Sandbox, sandbox
from tests.testing.depot import Depot

DAY = timedelta(days=1)


@pytest.fixture
def depot():
    return Depot()


async def test_a_one_day_deadline_survives_a_crash(saga_sandbox, depot):
    @saga(deadline=DAY)
    async def approved() -> None:
        await depot.hold("a")
        await receive("approval")

    async with saga_sandbox(approved) as box:
        handle = await approved.start()
        await box.advance(timedelta(hours=23))
        assert +depot.held == {"a": 1}
        await box.crash()
        await box.advance(timedelta(hours=2))
        assert +depot.held == {"a": 1}
        await box.restart()
        with pytest.raises(Timeout):
            await handle.result()
        assert +depot.held == {}


async def test_time_jumps_for_the_saga_and_not_for_the_test():
    @saga(deadline=2 * DAY)
    async def nap() -> timedelta:
        before = await now()
        await sleep(DAY)
        return await now() - before

    async with Sandbox(nap) as box, asyncio.timeout(100):
        await box.advance(10 * DAY)
        assert DAY <= await nap() < DAY + timedelta(minutes=1)
        handle = await nap.start()
        await asyncio.to_thread(int)
        assert (await box.runtime.status(handle.id)).state == "running"
        with pytest.raises(Pending):
            await handle.result(timeout=3600)


async def test_a_step_can_fail_or_be_replaced(depot):
    async with Sandbox(depot.five) as box:
        box.fail(depot.take, OSError("down"), times=4)
        await depot.five()
        assert depot.held.total() == 5

        def refuse_c(self, item):
            if item == "c":
                raise Refused("no c")
            self.held["stand-in"] += 1

        box.replace(Depot.take, refuse_c)
        with pytest.raises(Refused, match="no c"):
            await depot.five()
        assert depot.held["stand-in"] == 2


async def test_a_crash_in_mid_step_is_recovered(depot):
    @saga
    async def patient() -> None:
        await depot.hold("a").timeout(None)

    async with Sandbox(patient) as box:
        box.hang(depot.take, times=1)
        handle = await patient.start()
        await box.advance(3600)
        assert depot.held == {}
        await box.restart()
        await handle.result()
        assert depot.held == {"a": 1}
    assert asyncio.all_tasks() == {asyncio.current_task()}


async def test_leaving_finishes_the_undos_of_a_timeout(depot):
    depot.delay = 2
    async with Sandbox(depot.five):
        with pytest.raises(Timeout):
            await depot.five.options(deadline=3)()
        assert +depot.held == {"a": 1}
    assert +depot.held == {}


async def test_a_wait_for_ever_is_an_error(depot, monkeypatch):
    monkeypatch.setattr(sandbox, "STALL_SECONDS", 0.01)
    monkeypatch.setattr(sandbox, "MOST_JUMPS", 50)

    @saga
    async def waiting() -> None:
        await receive("approval")

    async with Sandbox(waiting, depot.five) as box:
        with pytest.raises(Pending, match="does not end"):
            await waiting()
        box.fail(depot.take, OSError())
        box.fail(depot.give, OSError())
        with pytest.raises(Pending, match="does not end"):
            await (await depot.five.start()).result()


async def test_misuse_gets_a_clear_error(depot):
    async with Sandbox(depot.five) as box:
        with pytest.raises(DefinitionError, match="not a step"):
            box.fail(depot.five, OSError())
        await box.crash()
        with pytest.raises(DefinitionError, match="restart"):
            await depot.five()
    with pytest.raises(DefinitionError, match="no saga"):
        await Sandbox(depot.take).__aenter__()
    assert "time" not in vars(asyncio.get_running_loop())


def test_the_plugin_works_with_anyio_and_no_pytest_asyncio(tmp_path):
    (tmp_path / "test_it.py").write_text("""
import sys
import pytest

def test_the_plugin_alone_imports_nothing_heavy():
    assert "pydantic" not in sys.modules

@pytest.mark.anyio
@pytest.mark.parametrize("anyio_backend", ["asyncio"])
async def test_it(saga_sandbox):
    from saga import saga, sleep

    @saga
    async def nap() -> int:
        await sleep(86400)
        return 1

    async with saga_sandbox(nap):
        assert await nap() == 1
""")
    command = [sys.executable, "-m", "pytest", "-q", "-Werror", "-p", "no:asyncio"]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "2 passed" in ran.stdout, ran.stdout + ran.stderr


async def test_sagas_can_be_listed_as_for_a_runtime_and_an_error_named_as_for_raise(depot):
    async with Sandbox([depot.five]) as box:
        box.fail(depot.take, Refused)
        with pytest.raises(Refused):
            await depot.five()
        with pytest.raises(DefinitionError, match="Give an error"):
            box.fail(depot.take, UnicodeDecodeError)
    assert +depot.held == {}
