"""A journal that has lost its last writes, by a restore, undoes nothing on a guess."""

import asyncio
import json
import shutil
import sqlite3
from contextlib import closing
from copy import deepcopy
from pathlib import Path

import pytest

from saga import (
    DefinitionError,
    Pending,
    Runtime,
    State,
    StoreUnavailable,
    continue_as,
    idempotent,
    lock,
    receive,
    saga,
    sleep,
    step,
)
from saga.admin import transfer
from saga.admin.client import connect
from saga.journal.stores.memory import MemoryStore
from saga.testing.clock import Clock
from tests.interpreter import python
from tests.world import World, crashing, let_go, state_of


def orders(world, deadline=None):
    @saga(deadline=deadline)
    async def order(name: str) -> str:
        await step(world.do, f"charge {name}").undo(world.undo, f"charge {name}")
        await step(world.do, f"pack {name}").undo(world.undo, f"pack {name}")
        await step(world.do, f"ship {name}").pivot()
        return name

    return order


async def confirm(url):
    async with connect(url) as client:
        return sum([count async for count in transfer.confirm_all(client.journal)])


def command(url, *words):
    return python("-m", "saga", *words, "--url", url)


class Backup:
    def __init__(self, url):
        self.path = Path(url.removeprefix("log://"))
        self.copy = self.path.with_name("backup")
        if url.startswith("log://"):
            shutil.copy(self.path, self.copy)
        else:
            with closing(sqlite3.connect(self.path)) as db:
                db.execute("VACUUM INTO ?", [str(self.copy)])

    def restore(self):
        for suffix in ("-wal", "-shm"):
            Path(f"{self.path}{suffix}").unlink(missing_ok=True)
        shutil.copy(self.copy, self.path)


@pytest.fixture(params=["sqlite", "log"])
def file_url(request):
    return request.getfixturevalue(f"{request.param}_url")


async def ship_after_a_backup(url, world, order):
    charging = world.hold("charge a")
    async with crashing(url, [order]):
        handle = await order.options(id="a").start("a")
        await world.reached["charge a"].wait()
        backup = Backup(url)
        charging.set()
        await handle.result()
    world.calls.clear()
    return backup


async def test_an_older_file_holds_its_sagas_until_they_are_confirmed(file_url, world, caplog):
    order = orders(world, deadline=600)
    backup = await ship_after_a_backup(file_url, world, order)
    for _ in range(2):  # The second restore takes away what the first one's inquiry wrote.
        backup.restore()
        async with Runtime(file_url, [order]) as runtime:
            assert await order("new") == "new"
            with pytest.raises(Pending, match="may have lost writes"):
                await order.options(id="a")("a")
            with pytest.raises(DefinitionError, match="saga confirm"):
                await runtime.cancel("a")
    assert "charge a" not in world.calls
    assert "may have lost writes" in caplog.text
    check = command(file_url, "stats", "--check")
    assert check.returncode == 1 and "may have lost writes" in check.stdout

    assert await confirm(file_url) == 1
    async with Runtime(file_url, [order]):
        assert await order.options(id="a")("a") == "a"
    check = command(file_url, "stats", "--check", "--json")
    assert check.returncode == 0 and json.loads(check.stdout)["lost_writes"]
    assert not world.undone


@pytest.mark.parametrize("home", ["writable", "not a folder"])
async def test_a_restore_is_noticed_with_no_setting(sqlite_url, world, monkeypatch, tmp_path, home):
    (tmp_path / "temporary").mkdir()
    (tmp_path / "not a folder").touch()
    monkeypatch.delenv("XDG_STATE_HOME")
    monkeypatch.setenv("HOME", str(tmp_path / home))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "temporary"))
    order = orders(world)
    (await ship_after_a_backup(sqlite_url, world, order)).restore()
    async with Runtime(sqlite_url, [order]) as runtime:
        assert await state_of(runtime, "a") is State.STUCK


async def test_a_temporary_journal_leaves_nothing_at_home(sqlite_url, monkeypatch, tmp_path):
    monkeypatch.delenv("XDG_STATE_HOME")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    async with Runtime(sqlite_url):
        assert not (tmp_path / "home").exists()


async def test_a_restore_is_noticed_after_the_app_has_begun_afresh(file_url, world, caplog):
    order = orders(world)
    backup = await ship_after_a_backup(file_url, world, order)
    for suffix in ("", "-wal", "-shm"):
        Path(f"{backup.path}{suffix}").unlink(missing_ok=True)
    for name in "bc":
        async with Runtime(file_url, [order]):
            await order(name)
    assert caplog.text.count("is empty, though this machine has seen sagas in it") == 1
    backup.restore()
    async with Runtime(file_url, [order]) as runtime:
        assert await state_of(runtime, "a") is State.STUCK


async def test_another_journal_at_the_same_path_holds_nothing(file_url, world, caplog):
    order = orders(world)
    path = (await ship_after_a_backup(file_url, world, order)).path
    world.hold("charge b")
    async with crashing(f"{file_url}2", [order]):
        await order.options(id="b").start("b")
    world.mend()
    Path(f"{path}2").replace(path)
    async with Runtime(file_url, [order]):
        assert await order.options(id="b")("b") == "b"
    assert "lost writes" not in caplog.text


async def test_a_restore_under_a_running_node_is_written_back(sqlite_url, world):
    order, charging, shipping = orders(world), world.hold("charge a"), world.hold("ship a")
    async with Runtime(sqlite_url, [order], keys="ab" * 32):
        call = asyncio.create_task(order("a"))
        await world.reached["charge a"].wait()
        backup = Backup(sqlite_url)
        charging.set()
        await world.reached["ship a"].wait()
        with (
            closing(sqlite3.connect(backup.copy)) as old,
            closing(sqlite3.connect(sqlite_url)) as db,
        ):
            old.backup(db)
        shipping.set()
        assert await call == "a"
    assert world.calls == ["charge a", "pack a", "ship a"]


# The rest is in virtual time, on a journal in memory that goes back under running nodes.


def virtual(test):
    async def run():
        async def bounded():
            await asyncio.wait_for(test(MemoryStore(), World()), 3600)

        clock = Clock(lambda: False)
        try:
            await clock.finish(bounded())
        finally:
            await clock.close()

    return run


def snapshot(store):
    """Give a function that takes the journal back to this moment."""
    journal = store._journal
    then = deepcopy((journal.index, journal.logs))

    def go_back():
        journal.index, journal.logs = then

    return go_back


@virtual
async def test_each_node_writes_back_its_own_and_the_finished_are_held(store, world):
    order = orders(world, deadline=60)
    charging = [world.hold(f"charge {name}") for name in "abc"]
    shipping = [world.hold(f"ship {name}") for name in "abd"]
    async with Runtime(store, [order]) as one, Runtime(store.reopened(), [order]) as two:
        calls = {
            name: asyncio.create_task(order.options(id=name, runtime=runtime)(name))
            for name, runtime in (("a", one), ("b", two), ("c", one))
        }
        await asyncio.sleep(1)
        go_back = snapshot(store)
        calls["d"] = asyncio.create_task(order.options(id="d", runtime=two)("d"))
        for event in charging:
            event.set()
        assert await calls.pop("c") == "c"
        await asyncio.sleep(1)
        go_back()
        for event in shipping:
            event.set()
        assert await asyncio.gather(*calls.values()) == ["a", "b", "d"]
        await asyncio.sleep(120)
        assert await state_of(one, "c") is State.STUCK
        await one.resolve("c", end="done", result="c")
    assert len(world.calls) == len(world.left) == 12


@virtual
async def test_a_new_saga_does_not_hide_that_the_journal_went_back(store, world):
    order, charging = orders(world, deadline=60), world.hold("charge a")
    async with Runtime(store, [order]) as runtime:
        handle = await order.options(id="a").start("a")
        go_back = snapshot(store)
        charging.set()
        await handle.result()
        go_back()
        assert await order("b") == "b"
        await asyncio.sleep(100)
        assert await state_of(runtime, "a") is State.STUCK


@virtual
async def test_no_caller_waits_for_a_saga_that_is_lost_or_held(store, world):
    @saga(deadline=9000)
    async def waits() -> None:
        await step(world.do, "a").undo(world.undo, "a")
        await receive("go")

    async with (
        Runtime(store, [waits]) as worker,
        Runtime(store.reopened(), runs_sagas=False) as web,
    ):
        held = asyncio.create_task(waits.options(runtime=web)())
        await asyncio.sleep(100)
        go_back = snapshot(store)
        lost = asyncio.create_task(waits.options(runtime=web)())
        await asyncio.sleep(100)
        await let_go(worker)
        go_back()
        with pytest.raises(Pending, match="lost writes"):
            await held
        with pytest.raises(StoreUnavailable, match="has lost saga"):
            await lost
    assert not world.undone


@virtual
async def test_a_node_that_was_taken_over_in_the_lost_writes_vouches_for_nothing(store, world):
    class CutOff(MemoryStore):
        cut = False

        def _opened(self, **how):
            if self.cut:
                raise StoreUnavailable("cut off")
            return super()._opened(**how)

    (link := CutOff())._journal = store._journal
    order, charging = orders(world, deadline=25), world.hold("charge a")
    async with Runtime(link, [order]) as first, Runtime(store, [order]) as second:
        await order.options(id="a", runtime=first).start("a")
        await world.reached["charge a"].wait()
        link.cut, go_back = True, snapshot(store)
        charging.set()
        await asyncio.sleep(30)
        assert await state_of(second, "a") is State.DONE
        go_back()
        store._journal.leases.renew(first.node.lease._node, 10, await store.now())
        link.cut = False
        await asyncio.sleep(60)
        assert await state_of(second, "a") is State.STUCK
    assert not world.undone


@virtual
async def test_a_parent_is_held_with_a_child_that_may_have_got_further(store, world):
    @saga
    async def child() -> None:
        await step(world.do, "book").undo(world.undo, "book")
        await sleep(200)
        await step(world.do, "ticket").undo(world.undo, "ticket")
        await sleep(200)

    @idempotent
    async def book() -> None:
        await child()

    @saga(deadline=1000)
    async def parent() -> None:
        await step(world.do, "charge").undo(world.undo, "charge")
        await step(book).pivot()

    async with Runtime(store, [parent, child]) as runtime:
        handle = await parent.options(id="p").start()
        await asyncio.sleep(100)
        go_back = snapshot(store)
        await asyncio.sleep(200)
        go_back()
        await asyncio.sleep(30)
        assert len(await runtime.list("stuck")) == 2
        assert await confirm(store.reopened()) == 2
        await handle.result()
    assert world.left == ["book", "charge", "ticket"]


@virtual
async def test_a_saga_that_is_written_back_keeps_its_lock(store, world):
    @saga
    async def pay(name: str) -> None:
        await lock("account")
        await step(world.do, name).undo(world.undo, name)

    paying = world.hold("a")
    async with Runtime(store, [pay]):
        await pay("earlier")
        await asyncio.sleep(1)
        go_back = snapshot(store)
        first = await pay.start("a")
        await world.reached["a"].wait()
        go_back()
        await asyncio.sleep(4)
        second = await pay.start("b")
        await asyncio.sleep(4)
        assert "b" not in world.calls
        paying.set()
        await asyncio.gather(first.result(), second.result())


@virtual
async def test_a_process_that_dies_while_it_holds_sagas_leaves_the_rest_to_the_next(store, world):
    class Dying(MemoryStore):
        async def append(self, batch):
            if any(b'"hold"' in write.records[0] for write in batch):
                raise StoreUnavailable("it died")
            return await super().append(batch)

    (link := Dying())._journal = store._journal
    order, charging = orders(world, deadline=60), world.hold("charge a")
    async with crashing(link, [order]):
        handle = await order.options(id="a").start("a")
        go_back = snapshot(store)
        charging.set()
        await handle.result()
        go_back()
        await asyncio.sleep(100)
    async with Runtime(store, [order]) as runtime:
        assert await state_of(runtime, "a") is State.STUCK
    assert not world.undone


async def test_a_restore_to_an_earlier_round_holds_the_saga(file_url, world):
    @saga
    async def monthly(n: int) -> None:
        await step(world.do, f"charge {n}").undo(world.undo, f"charge {n}")
        return await continue_as(monthly, n + 1) if n < 3 else None

    charging = world.hold("charge 2")
    async with crashing(file_url, [monthly]):
        handle = await monthly.options(id="a").start(1)
        await world.reached["charge 2"].wait()
        backup = Backup(file_url)
        charging.set()
        await handle.result()
    backup.restore()
    async with Runtime(file_url, [monthly]) as runtime:
        assert await state_of(runtime, "a") == State.STUCK
    assert world.calls == ["charge 1", "charge 2", "charge 3"]
