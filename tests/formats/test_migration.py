"""What becomes of a journal of format 1, and of the processes of saga 0.1 that use it."""

import asyncio
import sqlite3
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import filelock
import psycopg
import pytest

from saga import Runtime, StoreUnavailable
from saga.admin.client import connect
from saga.journal.lines import EXPORT_HEADER, HEADER
from saga.journal.store import FORMAT
from saga.journal.stores.postgres.schema import MIGRATION_FILE
from saga.journal.stores.sqlite.locks import NodeLocks
from tests.dashboard.scenes import forms, words
from tests.dashboard.test_serve import served
from tests.formats.endings import finish
from tests.formats.kept import HERE, contents, copy_of, run_sql
from tests.formats.shop import THROWAWAY_KEY, Shop
from tests.formats.write import dump
from tests.servers import postgres_program
from tests.support import until

EXPORT = HERE / "1" / "sagas.export"
CODE = Runtime("memory://", Shop().sagas, keys=THROWAWAY_KEY)
OLD_RENEWAL = (
    "INSERT INTO {} (id, name, kinds, started, expires) VALUES ('old/1', 'old', '[]', 0, {})"
    " ON CONFLICT (id) DO UPDATE SET expires = excluded.expires"
)


def only(*kinds):
    return pytest.mark.parametrize("kind", kinds)


@pytest.fixture(params=["sqlite", "log", "sql"])
def kind(request):
    return request.param


@pytest.fixture
def old(request, kind, tmp_path):
    return copy_of(HERE / "1" / f"sagas.{kind}", request, tmp_path)


def stored_bytes(url):
    if url.startswith("postgres"):
        return dump(url)
    wal = Path(f"{url}-wal")
    return Path(url.removeprefix("log://")).read_bytes(), wal.read_bytes() if wal.exists() else b""


async def migrate(url):
    async with connect(url, access="create"):
        pass


def renew_as_old(url, lease):
    table = "saga.nodes" if url.startswith("postgres") else "nodes"
    run_sql(url, OLD_RENEWAL.format(table, time.time() + lease))


@contextmanager
def old_node(url, lease=3600):
    """Show the signs of life of a 0.1 node. The block's end is its crash."""
    with ExitStack() as stack:
        if url.startswith("log://"):
            stack.enter_context(filelock.FileLock(f"{url.removeprefix('log://')}.lock"))
        elif url.startswith("postgres"):
            renew_as_old(url, lease)
            stack.enter_context(psycopg.connect(url, autocommit=True)).execute(
                "INSERT INTO saga.holders"
                " SELECT 'old/1', pg_backend_pid(), pg_postmaster_start_time() WHERE"
                " pg_try_advisory_lock('saga.holders'::regclass::oid::integer, pg_backend_pid())"
            )
        else:
            renew_as_old(url, lease)
            (folder := Path(f"{url}-locks")).mkdir(exist_ok=True)
            (locks := NodeLocks(folder)).hold("old/1")
            stack.callback(locks.release)
        yield


async def waiting_for_a_lock(url, count=1):
    query = (
        "SELECT pid FROM pg_stat_activity"
        " WHERE wait_event_type = 'Lock' AND datname = current_database()"
    )
    await until(lambda: len(run_sql(url, query)) == count)
    return run_sql(url, query)[0][0]


# The migration


@only("sqlite", "log", "sql", "export")
async def test_a_runtime_migrates_and_leaves_every_saga_as_it_was(old):
    before, sagas = await contents(old)
    async with Runtime(old):
        pass
    assert (before, await contents(old)) == (1, (FORMAT, sagas))


@only("log", "export")
async def test_one_byte_of_a_line_log_changes(old):
    before, _ = stored_bytes(old)
    await migrate(old)
    assert stored_bytes(old)[0] == before.replace(b"format 1", b"format 2", 1)


@pytest.mark.parametrize("left", [b"saga journal, format 1", b"saga journal, format 1\n"])
async def test_a_line_log_that_had_barely_begun_opens(tmp_path, left):
    (path := tmp_path / "sagas.log").write_bytes(left)
    await migrate(f"log://{path}")
    assert path.read_bytes() == HEADER


@only("sqlite")
async def test_a_migrated_file_is_laid_out_as_a_new_one(old, sqlite_url):
    await migrate(old)
    await migrate(sqlite_url)
    layout = (
        "SELECT s.name, c.* FROM sqlite_schema AS s LEFT JOIN pragma_table_info(s.name) AS c"
        " ORDER BY 1, 2"
    )
    assert run_sql(old, layout) == run_sql(sqlite_url, layout)


@only("sql")
async def test_a_migrated_schema_is_laid_out_as_a_new_one(old, postgres_server):
    await migrate(old)
    with postgres_server.database() as new:
        await migrate(new)
        assert dump(old, "--schema-only").splitlines() == dump(new, "--schema-only").splitlines()


@only("sqlite", "sql")
async def test_nodes_that_open_at_once_all_stay_alive(old):
    runtimes = [Runtime(old) for _ in range(4)]
    try:
        await asyncio.gather(*(runtime.__aenter__() for runtime in runtimes))
        assert [node.alive for node in await runtimes[0].store.nodes()] == [True] * 4
    finally:
        await asyncio.gather(*(runtime.__aexit__() for runtime in runtimes))


@only("sql")
async def test_migrations_that_meet_take_turns(old):
    with psycopg.connect(old) as obstacle:
        obstacle.execute("LOCK saga.saga_journal IN SHARE MODE")
        both = asyncio.gather(migrate(old), migrate(old))
        await waiting_for_a_lock(old, 2)
    await both


@only("sql")
async def test_a_migration_that_is_killed_before_its_last_statement_changes_nothing(old):
    before = stored_bytes(old)
    with psycopg.connect(old) as obstacle:
        obstacle.execute("LOCK saga.saga_journal IN SHARE MODE")
        migration = asyncio.create_task(migrate(old))
        run_sql(old, f"SELECT pg_terminate_backend({await waiting_for_a_lock(old)})")
        with pytest.raises(StoreUnavailable):
            await migration
    assert stored_bytes(old) == before
    await finish(old)


@only("sql")
async def test_a_role_that_owns_nothing_has_the_migration_applied_by_hand(old):
    run_sql(
        old,
        "CREATE ROLE tenant LOGIN; GRANT USAGE ON SCHEMA saga TO tenant;"
        " GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA saga TO tenant;"
        " GRANT USAGE ON ALL SEQUENCES IN SCHEMA saga TO tenant;"
        " ALTER DEFAULT PRIVILEGES REVOKE EXECUTE ON ROUTINES FROM PUBLIC;"
        " REVOKE EXECUTE ON ALL ROUTINES IN SCHEMA saga FROM PUBLIC;"
        " GRANT EXECUTE ON ALL ROUTINES IN SCHEMA saga TO tenant",
    )
    url, shop = old.replace("postgres@", "tenant@"), Shop()
    with pytest.raises(StoreUnavailable, match=r"must be owner.*saga migrate.*migration\.sql"):
        await migrate(url)
    psql = [postgres_program("psql"), "-X", "-1", "-vON_ERROR_STOP=1", f"-f{MIGRATION_FILE}", old]
    for _ in range(2):
        assert not subprocess.run(psql, check=True, capture_output=True).stderr
    async with Runtime(url, [shop.brief]):
        await shop.brief()


async def test_a_migrated_journal_finds_old_and_new_sagas_by_caller_and_tag(old):
    async with connect(old, access="read") as desk:
        assert await desk.list(tags={"a": "b"}) == []
    shop = Shop()
    async with Runtime(old, [shop.brief], runs_sagas=False) as runtime:
        await shop.brief.options(id="new", caller="web", tags={"a": "b"}).start()
        assert [status.id for status in await runtime.list(caller="web")] == ["done", "new"]
        assert [status.id for status in await runtime.list(caller="web", limit=1)] == ["done"]
        assert [status.id for status in await runtime.list(tags={"a": "b"})] == ["new"]


# Processes of saga 0.1


async def test_it_is_refused_beside_a_live_old_node_and_not_after_its_crash(old):
    with old_node(old):
        before = stored_bytes(old)
        with pytest.raises(StoreUnavailable, match=r"in use by (old/1|another).*Stop every saga 0"):
            await Runtime(old).__aenter__()
        assert stored_bytes(old) == before
    if old.startswith("postgres"):  # The server frees the lock a moment after the connection ends.
        await until(lambda: not run_sql(old, "SELECT 1 FROM saga.liveness WHERE alive"))
    await migrate(old)


@only("sqlite", "sql")
async def test_a_frozen_old_node_is_in_the_way_no_longer_than_its_lease(old):
    with old_node(old, lease=-1):
        await migrate(old)


@only("sql")
async def test_it_waits_out_the_lease_of_a_node_whose_death_the_server_missed(old):
    renew_as_old(old, 1)
    await migrate(old)


@only("sql")
async def test_a_renewal_ends_that_wait(old):
    renew_as_old(old, 20)
    migration = asyncio.create_task(migrate(old))
    async with asyncio.timeout(15):
        while not migration.done():
            renew_as_old(old, 20)
            await asyncio.sleep(0.05)
    with pytest.raises(StoreUnavailable, match="in use by old/1"):
        await migration


@only("sql")
async def test_an_old_node_that_registers_at_the_last_moment_is_seen(old):
    with psycopg.connect(old) as node:
        node.execute(OLD_RENEWAL.format("saga.nodes", time.time() + 3600))
        migration = asyncio.create_task(migrate(old))
        await waiting_for_a_lock(old)
    with pytest.raises(StoreUnavailable, match=r"0\.1 node is alive"):
        await migration
    assert (await contents(old))[0] == 1


@only("sqlite", "sql")
async def test_an_old_node_that_comes_back_gets_no_lease(old):
    renew_as_old(old, -1)
    await migrate(old)
    with pytest.raises((sqlite3.IntegrityError, psycopg.IntegrityError)):
        renew_as_old(old, 10)


@only("sqlite")
async def test_an_old_process_that_has_the_file_open_can_write_no_more(old):
    write = "INSERT INTO writes VALUES (?, '')"
    with closing(sqlite3.connect(old, isolation_level=None)) as db:
        db.execute(write, (-1,))
        await migrate(old)
        with pytest.raises(sqlite3.OperationalError):
            db.execute(write, (-2,))


@only("sql")
@pytest.mark.parametrize(
    "write",
    [
        "CALL saga.append('[]', '{}', '0', '', '', NULL)",
        "SELECT saga.append_within('[]', '', gen_random_uuid(), '')",
    ],
)
async def test_an_old_process_that_is_connected_can_write_no_more(old, write):
    with psycopg.connect(old, autocommit=True) as db:
        db.execute(write)
        await migrate(old)
        with pytest.raises(psycopg.errors.UndefinedFunction):
            db.execute(write)


# Commands


async def test_reading_commands_work_beside_an_old_node_and_change_nothing(old, cli, tmp_path):
    with old_node(old):
        before = stored_bytes(old)
        for command, shown in [
            ("list", "in mid-step"),
            ("status failed", "sold out"),
            ("stats", "chain"),
            ("nodes", ""),
            ("purge --older-than 1d --dry-run", "Would purge"),
            (f"check {__name__}:CODE --name chain", "none would go stuck"),
        ]:
            assert shown in (await cli(*command.split(), "--url", old)).out
        await cli("export", tmp_path / "copy", "--url", old)
        assert stored_bytes(old) == before
    assert (tmp_path / "copy").read_bytes().startswith(EXPORT_HEADER)


@only("sqlite", *(pytest.param(kind, marks=pytest.mark.slow) for kind in ("log", "sql")))
async def test_the_dashboard_only_reads(old):
    before = stored_bytes(old)
    async with served(old) as client:
        page = words(await client.get("saga?id=waiting"))
        assert "did a" in page and "saga migrate" in page
        assert not await forms(client, "waiting")
    assert stored_bytes(old) == before


async def test_writing_commands_are_refused_until_the_journal_is_migrated(old, cli):
    before = stored_bytes(old)
    for command in [
        *("cancel waiting", "signal waiting second 2", "retry waiting", "confirm --all"),
        *("resolve held --end failed", "purge --older-than 1d", "declare-dead writer"),
    ]:
        refused = await cli(*command.split(), "--url", old, code=3)
        assert "has format 1" in refused.err and "saga migrate" in refused.err
    assert stored_bytes(old) == before
    assert (await cli("migrate", "--json", "--url", old)).json == {"from": 1, "to": FORMAT}
    assert "already" in (await cli("migrate", "--url", old)).out
    await cli("cancel", "waiting", "--url", old)


async def test_migrate_makes_no_journal(cli, tmp_path):
    assert "no journal" in (await cli("migrate", "--url", tmp_path / "typo.db", code=3)).err


async def test_an_old_export_is_imported(durable_url, cli, request, tmp_path):
    await cli("import", EXPORT, "--url", durable_url)
    _, sagas = await contents(copy_of(EXPORT, request, tmp_path))
    assert await contents(durable_url) == (FORMAT, sagas)


async def test_an_import_migrates_as_a_runtime_does(old, cli, tmp_path, memory_url):
    await migrate(memory_url)
    await cli("export", tmp_path / "empty", "--url", memory_url)
    with old_node(old):
        refused = await cli("import", tmp_path / "empty", "--url", old, code=3)
        assert "Stop" in refused.err
    if not old.startswith("log://"):
        renew_as_old(old, -1)
    await cli("import", tmp_path / "empty", "--url", old)
    assert (await contents(old))[0] == FORMAT


@only("sqlite")
async def test_an_old_export_can_be_replaced(old, cli, tmp_path):
    (path := tmp_path / "backup").write_bytes(EXPORT.read_bytes())
    await cli("export", path, "--force", "--url", old)
    assert path.read_bytes().startswith(EXPORT_HEADER)
