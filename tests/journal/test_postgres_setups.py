"""PostgreSQL as it is found: moved, read from a replica, locked down, or gone silent."""

import asyncio
import json
import subprocess

import psycopg
import pytest

from saga import Runtime, StoreUnavailable, saga
from saga.admin.client import connect
from saga.cli.main import main
from saga.journal import writer
from saga.journal.store import PURGED, Query
from saga.journal.stores.postgres import presence
from saga.runtime import notifications
from tests.journal.test_postgres import sql, write
from tests.journal.test_sqlite import opened
from tests.servers import Postgres, Proxy, postgres_program
from tests.support import until


@saga
async def order() -> str:
    return "done"


@pytest.mark.parametrize("purged", [False, True])
@pytest.mark.parametrize("isolation", [None, "READ COMMITTED", "SERIALIZABLE"])
async def test_a_sequence_that_is_behind_gives_no_saga_anothers_log(
    postgres_url, isolation, purged
):
    async with opened(postgres_url) as store:
        await store.append([write("old")])
        last = write("old", 2, PURGED if purged else "done")
        last.purge = purged
        await store.append([last])
        before = await store.read(["old"])
        sql(postgres_url, "ALTER SEQUENCE saga.keys RESTART")  # As on a new subscriber.
        new = write("new", record=b"[]")
        if isolation is None:
            assert await store.append([new]) == []
        else:
            with psycopg.connect(postgres_url) as app:
                app.execute(f"SET TRANSACTION ISOLATION LEVEL {isolation}")
                assert await store.append_within(app, new)
        assert await store.read(["old", "new"]) == {**before, "new": [b"[]"]}


async def test_serializable_transactions_start_sagas_side_by_side(postgres_url):
    async with opened(postgres_url) as store:
        await store.append([write("old")])
        with psycopg.connect(postgres_url) as one, psycopg.connect(postgres_url) as other:
            for name, app in ("a", one), ("b", other):
                app.execute("SET TRANSACTION ISOLATION LEVEL SERIALIZABLE")
                assert await store.append_within(app, write(name))
        assert len(await store.find(Query())) == 3


@pytest.mark.slow
async def test_sagas_keep_their_logs_through_a_move_by_logical_replication():
    with Postgres(wal_level="logical") as old, Postgres() as new:
        async with Runtime(old.url, [order]):
            await order.options(id="old")()
        async with connect(old.url) as client:
            last = write("old", (await client.journal.store.rows(["old"]))[0].length + 1, PURGED)
            last.purge = True
            await client.journal.store.append([last])
        dump = subprocess.check_output([postgres_program("pg_dump"), "--schema-only", old.url])
        subprocess.check_output([postgres_program("psql"), "-X", new.url], input=dump)
        old.execute("CREATE PUBLICATION move FOR ALL TABLES")
        new.execute(f"CREATE SUBSCRIPTION move CONNECTION '{old.url}' PUBLICATION move")
        copying = "SELECT FROM pg_subscription_rel WHERE srsubstate NOT IN ('s', 'r')"
        await until(lambda: not sql(new.url, copying))
        new.execute("DROP SUBSCRIPTION move")
        async with Runtime(new.url, [order]) as runtime:
            assert await order.options(id="new")() == "done"
            assert await runtime.store.read(["old"]) == {"old": last.records}


@pytest.mark.slow
async def test_a_start_in_a_prepared_transaction_wakes_a_worker_when_that_commits(monkeypatch):
    """The server refuses to prepare a transaction that has sent a NOTIFY."""
    monkeypatch.setattr(presence, "LOOK_AROUND", 3600)
    with Postgres(max_prepared_transactions=1) as server:
        worker, web = (
            Runtime(server.url, [order], lease=3600),
            Runtime(server.url, runs_sagas=False),
        )
        async with worker, web:
            with psycopg.connect(server.url) as app:
                app.tpc_begin("sale")
                handle = await order.options(runtime=web, transaction=app).start()
                app.tpc_prepare()
                app.tpc_commit()
            assert await handle.result(timeout=20) == "done"


@pytest.mark.slow
async def test_commands_that_read_work_on_a_replica(capsys):
    with Postgres() as server:
        async with Runtime(server.url, [order]):
            await order.options(id="order-17")()
            # A server that starts with this file is a standby, here of nothing.
            (server.directory / "data" / "standby.signal").touch()
            await asyncio.to_thread(server.restart)
            assert sql(server.url, "SELECT pg_is_in_recovery()") == [(True,)]
            for command in ["list"], ["status", "order-17"], ["stats"], ["nodes"]:
                arguments = [*command, "--json", "--url", server.url]
                assert await asyncio.to_thread(main, arguments) == 0
                assert json.loads(capsys.readouterr().out)
            async with connect(server.url) as client:  # As the dashboard opens it.
                assert len(await client.journal.store.nodes()) == 1


async def test_callers_of_a_silent_server_wait_no_longer_than_is_promised(
    postgres_server, postgres_url, monkeypatch
):
    """The connections are never given up here, so only the runtime's patience can end a wait."""
    for module in writer, notifications:
        monkeypatch.setattr(module, "STALL", 0.02)
        monkeypatch.setattr(module, "PATIENCE", 0.2)
    for module in "store", "connection":
        monkeypatch.setattr(f"saga.journal.stores.postgres.{module}.SILENCE", 3600)
    with Proxy(postgres_server.port) as proxy:
        async with Runtime(proxy.through(postgres_url), runs_sagas=False) as runtime:
            handle = await order.options(id="a").start()
            joiner = asyncio.create_task(handle.result())
            await runtime.signal("a", "go")  # By now the joiner has read the log.
            proxy.stall()
            try:
                async with asyncio.timeout(20):
                    with pytest.raises(StoreUnavailable):
                        await joiner
                    for call in order(), order.start(), runtime.cancel("a"):
                        with pytest.raises(StoreUnavailable):
                            await call
            finally:
                proxy.resume()


@pytest.mark.slow
async def test_a_server_that_does_not_sync_is_warned_of(postgres_url, caplog):
    async with Runtime(postgres_url):
        assert "fsync" not in caplog.text
    with Postgres(fsync="off") as server:
        async with Runtime(server.url):
            assert "has fsync=off" in caplog.text
