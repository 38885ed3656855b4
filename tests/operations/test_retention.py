import os
import time

import pytest

from saga import IdConflict, NoSuchSaga, Retry, Runtime, idempotent, saga, step
from tests.interpreter import python
from tests.operations.tools import fill, stick, stored
from tests.support import until
from tests.world import crashing


async def test_purge_takes_only_finished_sagas_and_their_ids_cannot_run_again(
    url, cli, world, abc, waits
):
    async with Runtime(url, [abc, waits]):
        await abc.options(id="done")()
        await waits.options(id="waiting").start()
        await stick(world, abc, "stuck")
    purge = ("purge", "--url", url, "--json", "--older-than")
    assert (await cli(*purge, "1h")).json["purged"] == 0
    assert (await cli(*purge, "0", "--state", "failed")).json["purged"] == 0
    assert (await cli(*purge, "0", "--name", "waits")).json["purged"] == 0
    assert (await cli(*purge, "0", "--dry-run")).json["purged"] == 1
    assert (await cli(*purge, "0")).json["purged"] == 1
    world.mend()
    async with Runtime(url, [abc, waits]) as runtime:
        assert [status.id for status in await runtime.list()] == ["waiting", "stuck"]
        with pytest.raises(IdConflict, match="ended as done, and was purged"):
            await abc.options(id="done")()
    assert world.calls.count("a") == 2


async def test_keep_purges_what_is_older_and_the_default_purges_nothing(url, abc):
    await fill(url, 30)
    await fill(url, 1, at=time.time() - 3000, prefix="recent")
    async with Runtime(url, [abc]) as runtime:
        await abc()
        assert len(await runtime.list()) == 32

    async with Runtime(url, keep=3600) as runtime:

        async def purged():
            return len(await runtime.list()) == 2

        await until(purged)
        assert (await runtime.status("recent-0")).state == "done"
        with pytest.raises(NoSuchSaga, match="purged"):
            await runtime.status("old-0")


@pytest.mark.parametrize("runs_sagas", [True, False])
async def test_keep_spares_the_sagas_of_an_app_that_is_shut_down(memory_url, abc, runs_sagas):
    await fill(memory_url, 1)
    async with (
        Runtime(memory_url, [abc]) as worker,
        Runtime(memory_url, [abc] * runs_sagas, runs_sagas=runs_sagas, keep=0) as runtime,
    ):
        await abc.options(id="own", runtime=runtime).start()

        async def own_is_purged():
            return "own" not in [status.id for status in await worker.list()]

        await until(own_is_purged)
        assert (await worker.status("old-0")).state == "done"


@pytest.mark.parametrize("child_id", [None, "chosen"])
async def test_a_saga_that_a_step_called_is_kept_until_its_parent_ends(
    memory_url, cli, world, abc, child_id
):
    @idempotent(retry=Retry(attempts=1))
    async def delegate() -> None:
        await abc.options(id=child_id)()
        await world.do("after")

    @saga
    async def parent() -> None:
        await step(delegate)

    world.hold("after")
    async with crashing(memory_url, [abc, parent]):
        await parent.options(id="p").start()
        await world.reached["after"].wait()
    purge = ("purge", "--url", memory_url, "--json", "--older-than", "0")
    early = (await cli(*purge)).json
    world.mend()
    async with Runtime(memory_url, [abc, parent]) as runtime:
        await runtime.handle("p").result()
    assert world.left == ["a", "after", "b", "c"]
    assert (early["purged"], early["needed"]) == (0, 1)
    assert (await cli(*purge)).json["purged"] == 2


async def test_a_child_stays_for_as_long_as_its_parent_can_be_reversed(memory_url, cli, world, abc):
    async def take_back() -> None:
        await runtime.reverse("child")

    @saga
    async def parent() -> None:
        await step(abc).options(id="child").undo(take_back)
        await step(world.do, "last").undo(world.undo, "last")

    purge = ("purge", "--url", memory_url, "--json", "--older-than", "0")
    hold = world.hold("undo last")
    async with Runtime(memory_url, [abc, parent]) as runtime:
        await parent.options(id="p")()
        assert (await cli(*purge, "--dry-run")).json["purged"] == 2
        assert (await cli(*purge, "--name", abc.definition.name)).json["purged"] == 0
        reversal = await runtime.reverse("p")
        assert (await cli(*purge)).json["purged"] == 0
        hold.set()
        await reversal.result()
    assert world.left == []
    assert (await cli(*purge)).json["purged"] == 4


@pytest.mark.parametrize("scheme", ["sqlite:///", "log://"])
async def test_purged_space_is_used_again(tmp_path, cli, scheme):
    path, sizes = tmp_path / "journal", []
    for round in range(3):
        await fill(f"{scheme}{path}", 50, prefix=str(round), result=f'"{"x" * 20_000}"')
        sizes.append(os.path.getsize(path))
        await cli("purge", "--url", f"{scheme}{path}", "--older-than", "30 Days")
    assert sizes[-1] < 1.3 * sizes[0]


DIES_AT_THIRD_BATCH = """
import asyncio, os, signal, sys
from saga.cli.main import main
from saga.journal.stores import store_for

store = type(store_for(sys.argv[1]))
append, calls = store.append, []

async def dying(self, batch):
    calls.append(None)
    if len(calls) == 3:
        asyncio.get_running_loop().call_soon(os.kill, os.getpid(), signal.SIGKILL)
    return await append(self, batch)

store.append = dying
main(["--url", *sys.argv[1:]])
"""


async def test_a_purge_that_is_killed_leaves_each_saga_whole_or_gone(durable_url, cli, world, abc):
    url = durable_url
    async with Runtime(url, [abc]):
        await stick(world, abc)
    ids = ["x", *await fill(url, 300)]  # over three batches, since the third may still land
    before = await stored(url, ids)
    assert python("-c", DIES_AT_THIRD_BATCH, url, "purge", "--older-than", "0").returncode == -9

    after = await stored(url, ids)
    gone = [id for id in ids if after[id] != before[id]]
    assert 0 < len(gone) < 300 and "x" not in gone
    assert all(len(after[id]) == 1 and b'"purged"' in after[id][0] for id in gone)
    await cli("purge", "--url", url, "--older-than", "0")
    assert all(len(lines) == 1 for lines in (await stored(url, ids[1:])).values())
    assert [saga["id"] for saga in (await cli("list", "--url", url, "--json")).json] == ["x"]
