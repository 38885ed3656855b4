"""What befalls a journal's file: it is deleted, replaced, linked, mounted or made read-only."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from saga import Runtime, StoreUnavailable
from saga.journal.store import Query
from tests.journal.test_sqlite import opened, run_sql, write


@pytest.fixture(params=["", "log://"], ids=["sqlite", "log"])
def scheme(request):
    return request.param


@pytest.fixture
def path(tmp_path):
    (tmp_path / "my data").mkdir()
    return tmp_path / "my data" / "sagas"


def with_mounts(script, *arguments):
    """Run a script with mounts of its own, which no other process sees."""
    command = ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*command, "true"]).returncode:
        pytest.skip("this machine gives a process no mounts of its own")
    saga = Path(sys.executable).with_name("saga")
    return subprocess.run([*command, "sh", "-ec", script, saga, *arguments], capture_output=True)


def checkpoint(path):
    run_sql(path, "PRAGMA wal_checkpoint(TRUNCATE)")


def copy(source, target):
    """In another process, since closing the file here would drop SQLite's locks."""
    subprocess.run(["cp", source, target], check=True)


MISHAPS = {
    "deleted": lambda path, old: path.unlink(),
    "renamed": lambda path, old: path.rename(path.with_name("elsewhere")),
    "replaced": lambda path, old: old.replace(path),
    "overwritten": lambda path, old: copy(old, path),
    "emptied": lambda path, old: os.truncate(path, 0),
    "folder deleted": lambda path, old: shutil.rmtree(path.parent),
}


@pytest.mark.parametrize("mishap", MISHAPS)
async def test_a_file_that_no_restart_would_find_confirms_nothing(scheme, path, tmp_path, mishap):
    async with opened(f"{scheme}{path}") as store:
        copy(path, old := tmp_path / "old")
        await store.append([write("a")])
        if not scheme:
            checkpoint(path)
        MISHAPS[mishap](path, old)
        for _ in range(2):
            with pytest.raises(StoreUnavailable):
                await store.append([write("b")])


@pytest.mark.parametrize("suffix", ["-wal", "-shm"])
async def test_nor_does_one_whose_side_file_was_deleted(path, suffix):
    async with opened(path) as store:
        Path(f"{path}{suffix}").unlink()
        for call in store.append([write("a")]), store.read(["a"]):
            with pytest.raises(StoreUnavailable, match="deleted or replaced"):
                await call


async def test_nor_one_that_was_overwritten_with_a_compacted_copy(path, tmp_path):
    async with opened(path) as store:
        await store.append([write("a")])
        run_sql(path, f"VACUUM INTO '{tmp_path}/copy'")
        copy(tmp_path / "copy", path)
        with pytest.raises(StoreUnavailable, match="deleted or replaced"):
            await store.append([write("b")])


async def test_nor_one_whose_link_now_leads_elsewhere(scheme, path):
    link = path.with_name("link")
    link.symlink_to(path)
    async with opened(f"{scheme}{link}") as store, opened(f"{scheme}{path}2"):
        link.unlink()
        link.symlink_to(f"{path}2")
        with pytest.raises(StoreUnavailable):
            await store.append([write("a")])


async def test_closing_a_deleted_journal_spares_the_one_that_took_its_name(path):
    async with opened(path) as first:
        await first.append([write("a")])
        for suffix in "", "-wal", "-shm":
            Path(f"{path}{suffix}").unlink()
        async with opened(path) as second:
            await second.append([write("b")])
            await first.close()
            await second.append([write("c")])
    async with opened(path) as store:
        assert [row.id for row in await store.find(Query())] == ["b", "c"]


@pytest.mark.parametrize("upkeep", ["", "VACUUM", "ANALYZE", "CREATE TABLE _litestream_seq (id)"])
async def test_other_programs_may_checkpoint_and_tend_the_file(path, upkeep):
    async with opened(path) as store:
        assert await store.append([write("a")]) == []
        run_sql(path, upkeep)
        assert await store.append([write("b")]) == []
        checkpoint(path)
        assert await store.append([write("c")]) == []


async def test_a_file_with_a_second_hard_link_is_refused(scheme, path):
    async with opened(f"{scheme}{path}"):
        path.with_name("twin").hardlink_to(path)
        with pytest.raises(StoreUnavailable, match="hard link"):
            async with opened(f"{scheme}{path.with_name('twin')}"):
                pass


@pytest.mark.slow
async def test_a_file_that_is_a_mount_point_is_refused_and_its_folder_is_not(scheme, path):
    async with opened(f"{scheme}{path}"):
        pass
    script = 'mount --bind "$1" "$1"; "$0" purge --older-than 1d --url "$2"'
    assert with_mounts(script, path.parent, f"{scheme}{path}").returncode == 0
    assert b"Mount its folder" in with_mounts(script, path, f"{scheme}{path}").stderr


@pytest.mark.slow
@pytest.mark.parametrize("kept", [[], ["-wal"], ["-wal", "-shm"]])
async def test_export_works_on_a_read_only_file_system(path, tmp_path, abc, kept):
    (disk := tmp_path / "disk").mkdir()
    async with Runtime(path, [abc]):
        await abc.options(id="order-17")()
        if not kept:
            checkpoint(path)
        for suffix in "", *kept:
            copy(f"{path}{suffix}", disk)
    script = 'mount --bind "$1" "$1"; mount -o remount,bind,ro "$1"; "$0" export - --url "$1/sagas"'
    done = with_mounts(script, disk)
    assert (done.returncode, b"order-17" in done.stdout) == (0, True), done.stderr


async def test_a_reader_that_could_take_no_lock_stops_when_a_writer_comes(path, monkeypatch):
    async with opened(path):
        pass
    monkeypatch.setattr(os, "access", lambda *_: False)
    async with opened(path, "read") as reader:
        assert await reader.read(["a"]) == {}
        async with opened(path) as store:
            await store.append([write("a")])
            with pytest.raises(StoreUnavailable):
                await reader.read(["a"])


async def test_no_other_program_can_commit_while_the_wal_is_rewritten(path, monkeypatch):
    pread, commits = os.pread, []

    def read_then_commit(*arguments):
        block = pread(*arguments)
        with closing(sqlite3.connect(path, timeout=0)) as other:
            try:
                other.execute("PRAGMA user_version = 2")
                commits.append("landed")
            except sqlite3.OperationalError:
                commits.append("kept out")
        monkeypatch.undo()
        return block

    async with opened(path) as store:
        await store.append([write("a")])
        monkeypatch.setattr(os, "pread", read_then_commit)
        async with opened(path):
            assert commits == ["kept out"]


async def test_checkpoints_that_a_reader_holds_up_are_not_taken_for_a_replaced_file(path):
    async with opened(path) as store:
        for turn in range(30):
            await store.append([write(f"{turn}-{n}") for n in range(40)])
            with closing(sqlite3.connect(path, isolation_level=None)) as reader:
                reader.execute("BEGIN")
                reader.execute("SELECT count(*) FROM sagas").fetchall()
                await store.append([write(f"{turn}-late-{n}") for n in range(40)])
                run_sql(path, "PRAGMA wal_checkpoint(PASSIVE)")
                await store.append([write(f"{turn}-last")])
            if turn % 3 == 0:
                checkpoint(path)
        assert len(await store.find(Query(limit=5000))) == 30 * 81
