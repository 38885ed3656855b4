import stat
from pathlib import Path

import pytest

from saga import IdConflict, Refused, Runtime, StoreUnavailable
from saga.admin import transfer
from saga.journal.stores.sqlite.store import SqliteStore
from tests.operations.tools import fill, process, stick, stored


@pytest.fixture
def source(tmp_path):
    return str(tmp_path / "source.db")


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "backup.saga"


async def leave_waiting(url, world, waits):
    async with Runtime(url, [waits]):
        await waits.options(id="waiting").start()
        await world.reached["before"].wait()


@pytest.mark.parametrize("direction", ["into", "out of"])
async def test_sagas_move_between_stores_and_go_on_only_once_confirmed(
    url, source, backup, direction, cli, world, abc, waits
):
    old, new = (source, url) if direction == "into" else (url, source)
    await fill(old, 1)
    await cli("purge", "--url", old, "--older-than", "1d")
    await leave_waiting(old, world, waits)
    async with Runtime(old, [abc]):
        await abc.options(id="done")()
        await stick(world, abc, "stuck")
    await cli("export", backup, "--url", old)
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert "saga confirm --all" in (await cli("import", backup, "--url", new)).out

    world.mend()
    world.calls.clear()
    async with Runtime(new, [abc, waits]) as runtime:
        await runtime.signal("waiting", "go", "after")
        assert await abc.options(id="done")() == ["did a", "did b", "did c"]
        with pytest.raises(IdConflict, match="purged"):
            await abc.options(id="old-0")()
    assert world.calls == []

    assert (await cli("confirm", "--all", "--url", new, "--json")).json == {"confirmed": 2}
    async with Runtime(new, [abc, waits]) as runtime:
        assert await runtime.handle("waiting").result() == "did after"
        with pytest.raises(Refused):
            await runtime.handle("stuck").result()
    assert world.left == ["a", "after", "b", "before", "c"]
    assert (await cli("import", backup, "--url", new, "--json")).json["already_there"] == 4


async def test_an_export_that_is_opened_as_a_journal_runs_nothing(source, backup, cli, world, abc):
    async with Runtime(source, [abc]):
        await stick(world, abc)
    await cli("export", backup, "--url", source)
    world.mend()
    with pytest.raises(StoreUnavailable, match="saga import"):
        await Runtime(f"log://{backup}", [abc]).__aenter__()
    assert world.left == ["a", "b"]


async def test_an_interrupted_import_can_be_run_again(
    source, backup, sqlite_url, cli, world, waits, monkeypatch
):
    await leave_waiting(source, world, waits)
    ids = await fill(source, 24)
    await cli("export", backup, "--url", source)
    monkeypatch.setattr(transfer, "PAGE_SAGAS", 10)
    append = SqliteStore.append

    async def reply_is_lost(self, batch):
        await append(self, batch)
        raise StoreUnavailable("gone")

    with monkeypatch.context() as faulty:
        faulty.setattr(SqliteStore, "append", reply_is_lost)
        await cli("import", backup, "--url", sqlite_url, code=3)
    assert "its import" in (await cli("status", "waiting", "--url", sqlite_url)).out
    again = (await cli("import", backup, "--url", sqlite_url, "--json")).json
    assert (again["already_there"], again["finished"], again["conflicts"]) == (10, 15, 0)
    assert await stored(sqlite_url, ids) == await stored(source, ids)


async def test_an_imported_saga_may_have_committed_so_no_cancel_is_promised(
    source, backup, sqlite_url, cli, world, waits
):
    await leave_waiting(source, world, waits)
    await cli("export", backup, "--url", source)
    await cli("import", backup, "--url", sqlite_url)
    before = await stored(sqlite_url, ["waiting"])
    assert "saga confirm" in (await cli("cancel", "waiting", "--url", sqlite_url, code=2)).err
    await cli("cancel", "--all", "--yes", "--url", sqlite_url)
    assert await stored(sqlite_url, ["waiting"]) == before


async def test_an_import_names_and_leaves_other_and_stale_sagas_of_the_same_id(
    source, backup, sqlite_url, cli, world, waits
):
    await leave_waiting(source, world, waits)
    await cli("export", backup, "--url", source)
    await cli("import", backup, "--url", sqlite_url)
    await cli("cancel", "waiting", "--url", source)
    await fill(source, 3)
    await fill(sqlite_url, 1, at=5)
    await cli("purge", "--url", sqlite_url, "--older-than", "0")
    await fill(sqlite_url, 2, at=5)
    ids = ["waiting", "old-0", "old-1"]
    before = await stored(sqlite_url, ids)
    await cli("export", backup, "--url", source, "--force")
    ran = await cli("import", backup, "--url", sqlite_url, "--json", code=1)
    assert (ran.json["conflict_ids"], ran.json["finished"]) == (ids, 1)
    assert await stored(sqlite_url, ids) == before


async def test_a_mistyped_id_confirms_none(source, backup, sqlite_url, cli, world, waits):
    await leave_waiting(source, world, waits)
    await cli("export", backup, "--url", source)
    await cli("import", backup, "--url", sqlite_url)
    await cli("confirm", "waiting", "wating", "--url", sqlite_url, code=4)
    assert (await cli("confirm", "waiting", "--url", sqlite_url, "--json")).json["confirmed"] == 1


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: b"".join(data.splitlines(keepends=True)[:-1]), "cut before its seal"),
        (lambda data: data.replace(b"old-19", b"old-91"), "damaged at line"),
        (lambda data: data.replace(b"\n", b"\r\n"), "dos2unix"),
        (lambda data: b"", "not a saga line log"),
    ],
)
async def test_a_spoiled_export_is_refused_before_anything_is_written(
    source, backup, sqlite_url, cli, spoil, message
):
    await fill(source, 20)
    await cli("export", backup, "--url", source)
    backup.write_bytes(spoil(backup.read_bytes()))
    assert message in (await cli("import", backup, "--url", sqlite_url, code=3)).err
    assert not Path(sqlite_url).exists()


async def test_a_line_log_must_be_exported_first(log_url, sqlite_url, cli, abc):
    async with Runtime(log_url, [abc]):
        await abc()
    ran = await cli("import", log_url.removeprefix("log://"), "--url", sqlite_url, code=2)
    assert f"saga export --url {log_url}" in ran.err


async def test_an_export_replaces_only_an_export_and_only_with_a_whole_one(
    source, backup, cli, monkeypatch
):
    await fill(source, 20)
    await cli("export", source, "--url", source, "--force", code=2)
    await cli("export", backup, "--url", source)
    first = backup.read_bytes()
    await fill(source, 21)
    await cli("export", backup, "--url", source, code=2)

    async def fails(*_):
        raise StoreUnavailable("gone")

    monkeypatch.setattr(SqliteStore, "read", fails)
    await cli("export", backup, "--url", source, "--force", code=3)
    assert list(backup.parent.glob("backup*")) == [backup]
    assert backup.read_bytes() == first


async def test_an_export_to_a_pipe_is_the_same_as_to_a_file(source, backup, cli):
    await fill(source, 20)
    await cli("export", backup, "--url", source)
    async with process("export", "-", "--url", source) as child:
        assert await child.communicate() == (backup.read_bytes(), b"")


async def test_a_journal_that_was_moved_runs_nothing_until_it_is_reopened_and_confirmed(
    durable_url, backup, tmp_path, cli, world, waits
):
    old = durable_url
    await leave_waiting(old, world, waits)
    await cli("signal", "waiting", "go", '"after"', "--url", old)
    await cli("export", backup, "--move", "--url", old)
    with pytest.raises(StoreUnavailable, match=r"was moved.*saga reopen"):
        async with Runtime(old, [waits]):
            pass
    assert "was moved" in (await cli("cancel", "waiting", "--url", old, code=3)).err
    assert "was moved" in (await cli("stats", "--check", "--url", old, code=1)).out
    await cli("export", backup, "--move", "--force", "--url", old)
    await cli("import", backup, "--url", tmp_path / "new.db")
    await cli("confirm", "--all", "--url", tmp_path / "new.db")
    await cli("reopen", "--url", tmp_path / "new.db", code=1)

    await cli("reopen", "--url", old)
    async with Runtime(old, [waits]) as runtime:
        assert (await runtime.status("waiting")).state == "stuck"
    assert world.calls == ["before"]
    await cli("confirm", "--all", "--url", old)
    async with Runtime(old, [waits]) as runtime:
        assert await runtime.handle("waiting").result(timeout=30) == "did after"


async def test_a_backup_and_a_refused_move_leave_the_journal_running(source, backup, cli, abc):
    async with Runtime(source, [abc], node="web-1"):
        assert "web-1" in (await cli("export", backup, "--move", "--url", source, code=2)).err
        assert not backup.exists()
        await cli("export", backup, "--url", source)
    await cli("export", backup, "--move", "--url", source, code=2)  # The file is in the way.
    async with Runtime(source, [abc]):
        assert await abc()


async def test_a_node_that_was_taken_for_dead_starts_nothing_after_a_move(source, backup, cli, abc):
    async with Runtime(source, [abc], node="frozen", lease=600) as runtime:
        await cli("declare-dead", "frozen", "--url", source)
        await cli("export", backup, "--move", "--url", source)
        with pytest.raises(StoreUnavailable, match="was moved"):
            await runtime.node.lease.acquire()


@pytest.mark.parametrize(
    ("scheme", "suffix"),
    [("", "-wal"), ("", "-shm"), ("", "-journal"), ("log://", ".lock"), ("log://", ".clock")],
)
async def test_an_export_is_not_written_to_a_side_file_of_the_journal(source, cli, scheme, suffix):
    await fill(url := scheme + source, 1)
    refusal = await cli("export", source + suffix, "--url", url, "--force", "--move", code=2)
    assert "journal's own" in refusal.err
    await cli("export", f"{source}-backup", "--url", url)
    await cli("reopen", "--url", url, code=1)
