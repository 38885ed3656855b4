"""What is particular to PostgreSQL. What all stores share is in test_stores.py."""

import asyncio
import logging
import random
import secrets
import subprocess
import threading
import traceback
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import psycopg
import pytest
import sqlalchemy
from psycopg.conninfo import conninfo_to_dict, timeout_from_conninfo
from sqlalchemy.ext.asyncio import AsyncSession, create_async_engine
from sqlalchemy.orm import Session

from saga import Runtime, idempotent, saga, step
from saga.errors import DefinitionError, StoreUnavailable
from saga.journal.store import Append, Node, Query, Row
from saga.journal.stores.memory import MemoryStore
from saga.journal.stores.postgres import app_transaction, presence
from saga.journal.stores.postgres.address import parse
from saga.journal.stores.postgres.schema import SCHEMA_FILE
from saga.journal.stores.postgres.store import PostgresStore
from tests.servers import PgBouncer, Postgres, Proxy, free_port, postgres_program
from tests.support import until

KIND = ("trip", "1")
OUR_SESSIONS = """SELECT FROM pg_stat_activity
                  WHERE datname = current_database() AND application_name = 'saga'"""


def write(saga_id, length=1, state="running", record=b"{}", notify=False, **fields):
    return Append(
        Row(saga_id, *KIND, state, length, 1.0, float(length), **fields), [record], notify
    )


def node(name):
    return Node(name, name, [KIND], 0.0)


def sql(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description is not None else None


def set_default(url, setting):
    sql(url, f"ALTER DATABASE {url.rpartition('/')[2]} SET {setting}")


async def alive(store):
    return {found.id for found in await store.nodes() if found.alive}


async def locks_held(url, count):
    query = """SELECT count(*) FROM pg_locks JOIN pg_database ON oid = database
               WHERE locktype = 'advisory' AND datname = current_database()"""
    await until(lambda: sql(url, query) == [(count,)])


async def recovered(call):
    """The first call after a cut may be the one that finds it out. The next must work."""
    try:
        return await call()
    except StoreUnavailable:
        return await call()


@pytest.fixture
async def opened():
    async with AsyncExitStack() as stack:

        async def open_store(url, access="create"):
            store = PostgresStore(url)
            stack.push_async_callback(store.close)
            await store.open(access)
            return store

        yield open_store


@pytest.fixture
def proxy(postgres_server):
    with Proxy(postgres_server.port) as proxy:
        yield proxy


@pytest.fixture(scope="module")
def bouncer(postgres_server):
    with PgBouncer(postgres_server) as bouncer:
        yield bouncer


@pytest.fixture(params=["direct", "pooled"])
def route(request):
    return request.getfixturevalue("bouncer").through if request.param == "pooled" else str


@pytest.fixture(scope="module")
def own_server():
    """One that may be restarted. Unless a commit insists, it syncs nothing for ten seconds."""
    with Postgres(synchronous_commit="off", wal_writer_delay="10s") as server:
        yield server


@pytest.fixture
def only_notices_wake(monkeypatch):
    monkeypatch.setattr(presence, "LOOK_AROUND", 3600)


# The schema


async def test_sixteen_nodes_create_one_journal_together(opened, postgres_url, route):
    set_default(postgres_url, "default_transaction_isolation = serializable")
    stores = await asyncio.gather(*(opened(route(postgres_url)) for _ in range(16)))
    lost = await asyncio.gather(*(store.append([write("a")]) for store in stores))
    assert sorted(map(list, lost)) == [[]] + [["a"]] * 15


async def test_schemas_keep_journals_apart(opened, postgres_url):
    usual, other = await opened(postgres_url), await opened(f"{postgres_url}?schema=Order")
    await other.append([write("a")])
    assert await usual.rows(["a"]) == []
    assert sql(postgres_url, 'SELECT id FROM "order".sagas') == [("a",)]


async def test_foreign_schema_is_refused_untouched(opened, postgres_url):
    sql(postgres_url, "CREATE SCHEMA saga; CREATE TABLE saga.theirs ()")
    with pytest.raises(StoreUnavailable, match=r"not a saga journal.*\?schema="):
        await opened(postgres_url)
    tables = "SELECT relname FROM pg_class WHERE relnamespace = 'saga'::regnamespace"
    assert sql(postgres_url, tables) == [("theirs",)]


async def test_newer_format_is_refused_untouched(opened, postgres_url):
    await opened(postgres_url)
    sql(postgres_url, "UPDATE saga.saga_journal SET format = 99")
    with pytest.raises(StoreUnavailable, match=r"format 99.*Upgrade"):
        await opened(postgres_url)
    assert sql(postgres_url, "SELECT format FROM saga.saga_journal") == [(99,)]


async def test_role_that_may_create_nothing_uses_schema_applied_by_hand(opened, postgres_url):
    sql(postgres_url, "CREATE ROLE app LOGIN")
    sql(postgres_url, "ALTER DEFAULT PRIVILEGES REVOKE EXECUTE ON ROUTINES FROM PUBLIC")
    url = postgres_url.replace("postgres@", "app@")
    with pytest.raises(StoreUnavailable, match=r"permission denied.*postgres/schema\.sql"):
        await opened(url)

    psql = [postgres_program("psql"), "-X", "-1", "-vON_ERROR_STOP=1", f"-f{SCHEMA_FILE}"]
    subprocess.run([*psql, postgres_url], check=True, capture_output=True)
    for line in SCHEMA_FILE.read_text().splitlines():
        if line.startswith("--     GRANT"):
            sql(postgres_url, line.removeprefix("--"))

    store = await opened(url)
    assert await store.append([write("a"), write("b", state="done")]) == []
    with psycopg.connect(url) as connection:
        assert await store.append_within(connection, write("c"))
    assert [row.id for row in await store.find(Query())] == ["a", "b", "c"]
    await store.renew(node("n"), 60)
    await locks_held(postgres_url, 1)
    assert await alive(store) == {"n"}
    await store.forget("n")


# Appending


async def test_crossing_batches_give_each_write_one_winner(opened, postgres_url, route):
    set_default(postgres_url, "default_transaction_isolation = serializable")
    stores = [await opened(route(postgres_url)) for _ in range(4)]
    ids, shuffler = [f"s{number}" for number in range(40)], random.Random(1)
    logs = {saga_id: [] for saga_id in ids}

    async def race(number, store, length):
        record, state = b"[%d]" % number, "done" if length == 8 else "running"
        batch = [write(i, length, state, record) for i in shuffler.sample(ids, len(ids))]
        for saga_id in set(ids) - set(await store.append(batch)):
            logs[saga_id].append(record)
        await store.renew(node("shared"), 60)

    for length in range(1, 9):
        await asyncio.gather(*(race(*pair, length) for pair in enumerate(stores)))
    assert {len(log) for log in logs.values()} == {8}
    assert await stores[0].read(ids) == logs
    assert [(count.state, count.count) for count in await stores[0].counts()] == [("done", 40)]


@pytest.mark.parametrize(
    "default, used", [("off", "on"), ("local", "on"), ("remote_apply", "remote_apply")]
)
async def test_commit_is_synchronous_and_never_weakened(opened, postgres_url, route, default, used):
    set_default(postgres_url, f"synchronous_commit = {default}")
    store = await opened(route(postgres_url))
    sql(
        postgres_url,
        """CREATE TABLE seen (setting text);
        CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            INSERT INTO seen VALUES (current_setting('synchronous_commit')); RETURN NULL; END $$;
        CREATE CONSTRAINT TRIGGER note AFTER INSERT ON saga.writes
            INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION note();
        CREATE CONSTRAINT TRIGGER note AFTER INSERT ON saga.nodes
            INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION note()""",
    )
    await store.append([write("a")])
    await store.renew(node("n"), 60)
    with psycopg.connect(route(postgres_url)) as connection:
        await store.append_within(connection, write("b"))
    assert sql(postgres_url, "SELECT * FROM seen") == [(used,)] * 3


async def updates_in_all_and_in_place(url):
    """A session reports its counts as it ends."""
    updates = "SELECT n_tup_upd, n_tup_hot_upd FROM pg_stat_user_tables WHERE relname = 'sagas'"
    await until(lambda: sql(url, updates)[0][0])
    await until(lambda: not sql(url, OUR_SESSIONS))
    return sql(url, updates)[0]


async def test_step_in_mid_saga_adds_no_index_entry(postgres_url):
    @idempotent
    async def pay() -> None: ...

    @saga
    async def order() -> None:
        for _ in range(5):
            await step(pay)

    async with Runtime(postgres_url, [order]):
        await order.options(deadline=600)()
    assert await updates_in_all_and_in_place(postgres_url) == (5, 4)


async def test_sagas_that_step_together_all_stay_on_their_pages(opened, postgres_url):
    store = await opened(postgres_url)
    for length in (1, 2):
        await store.append([write(f"s{n}", length, owner="n", wake=1.0) for n in range(500)])
    await store.close()
    assert await updates_in_all_and_in_place(postgres_url) == (500, 500)


async def test_records_reach_their_own_sagas_past_writes_that_lose(opened, postgres_url, route):
    store, ids = await opened(route(postgres_url)), ["d", "taken", "b", "old", "unknown", "a"]
    await store.append([write("taken"), write("old")])
    batch = [write(i, 2 if i in ("old", "unknown") else 1, record=f'"{i}é"'.encode()) for i in ids]
    assert sorted(await store.append(batch)) == ["taken", "unknown"]
    new = {w.row.id: w.records for w in batch if w.row.id in ("a", "b", "d")}
    assert await store.read(ids) == new | {"taken": [b"{}"], "old": [b"{}", *batch[3].records]}


async def test_text_and_times_survive_odd_server_defaults(opened, postgres_url, route):
    for setting in (
        "standard_conforming_strings = off",
        "extra_float_digits = -3",
        "client_encoding = LATIN1",
    ):
        set_default(postgres_url, setting)
    store = await opened(route(postgres_url))
    odd = "\\'; --%s{x}\"雪"
    entry = write(odd, record='"\\u0000雪"'.encode(), owner=odd, wake=1798713983.1234567, mail=True)
    await store.append([entry])
    assert await store.read([odd, "\0"]) == {odd: entry.records}
    assert await store.mail(odd) == await store.find(Query(prefix=odd[:8])) == [entry.row]


@pytest.mark.parametrize("encoding", ["SJIS", "EUC_JP", "GBK"])
async def test_text_survives_the_encoding_of_the_apps_own_connection(
    opened, postgres_url, encoding
):
    store, ids = await opened(postgres_url), ["ぁ", "ぁ'", "€\\", '注文"1%']
    await store.append([write(saga_id, owner=saga_id, mail=True) for saga_id in ids])
    psycopg.connect(postgres_url, client_encoding=encoding).close()
    for saga_id in ids:
        assert await store.read([saga_id]) == {saga_id: [b"{}"]}
        assert [row.id for row in await store.mail(saga_id)] == [saga_id]


async def test_large_batch_goes_out_and_comes_back_whole(opened, postgres_url):
    store = await opened(postgres_url)
    batch = [write(f"s{number}", record=b'"%s"' % (b"x" * 1_000_000)) for number in range(12)]
    await store.append(batch)
    assert await store.read([w.row.id for w in batch]) == {w.row.id: w.records for w in batch}


async def test_leases_and_reads_pass_a_waiting_batch(opened, postgres_url):
    store = await opened(postgres_url)
    await store.append([write("a")])
    with psycopg.connect(postgres_url) as holder:
        holder.execute("SELECT FROM saga.sagas FOR UPDATE")
        batch = asyncio.create_task(store.append([write("a", 2)]))
        await store.renew(node("n"), 60)
        assert await store.read(["a"]) == {"a": [b"{}"]}
        waited = """SELECT FROM pg_stat_activity WHERE datname = current_database()
                    AND wait_event_type = 'Lock' AND now() - query_start > '200 ms'"""
        await until(lambda: sql(postgres_url, waited))
        assert not batch.done()
    assert await batch == []


async def test_client_that_freezes_before_its_last_packet_holds_no_lock(opened, postgres_url):
    store = await opened(postgres_url)
    await store.append([write("a")])
    frozen = psycopg.connect(postgres_url, autocommit=True)
    try:
        # All of a request but the Sync message, which is what commits an ordinary statement.
        frozen.pgconn.enter_pipeline_mode()
        values = [store._pack([write("a", 2)]), b'{"{}"}', b"100", b"", b"", b""]
        frozen.pgconn.send_query_params(store._sql["append"].encode(), values)
        frozen.pgconn.send_flush_request()
        frozen.pgconn.flush()
        await until(lambda: sql(postgres_url, "SELECT FROM saga.sagas WHERE length = 2"))
        assert await store.append([write("a", 3)]) == []
    finally:
        frozen.close()


async def test_node_that_freezes_before_its_renewal_commits_holds_up_no_other(opened, postgres_url):
    store = await opened(postgres_url)
    await store.renew(node("frozen"), 0)
    with psycopg.connect(postgres_url) as frozen:
        frozen.execute("UPDATE saga.nodes SET expires = expires")
        await store.forget("frozen")
        await store.renew(node("n"), 60)
        assert await alive(store) == {"n"}
    await store.forget("frozen")
    assert [found.id for found in await store.nodes()] == ["n"]


# Bound parameters


async def test_values_never_appear_in_the_text_of_a_query(opened, postgres_url, route):
    store, secret = await opened(route(postgres_url)), "card-4242"
    texts = "SELECT query FROM pg_stat_activity WHERE datname = current_database()"
    for call in (
        lambda: store.append([write(secret)]),
        lambda: store.read([secret]),
        lambda: store.find(Query(prefix=secret, name=secret, after=secret)),
        lambda: store.due(secret, [(secret, "1")], urgent=False, until=1, limit=1),
        lambda: store.renew(node(secret), 60),
    ):
        await call()
        seen = str(sql(postgres_url, texts))
        assert "$1" in seen and secret not in seen


@pytest.mark.parametrize("when", ["IMMEDIATE", "DEFERRED"])
async def test_failure_of_a_statement_or_of_its_commit_is_raised_and_keeps_nothing(
    opened, postgres_url, route, when
):
    store = await opened(route(postgres_url))
    await store.renew(node("n"), 60)
    sql(
        postgres_url,
        f"""INSERT INTO saga.holders VALUES ('n', 0, now()) ON CONFLICT DO NOTHING;
        CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'no way'; END $$;
        CREATE CONSTRAINT TRIGGER fail AFTER DELETE ON saga.holders
            INITIALLY {when} FOR EACH ROW EXECUTE FUNCTION fail()""",
    )
    with pytest.raises(StoreUnavailable, match="answered with an error: no way"):
        await store.forget("n")
    assert await store.renew(node("n"), 60)


async def test_settings_apply_to_each_request_and_stay_in_no_session(opened, postgres_url, route):
    set_default(postgres_url, "default_transaction_isolation = serializable")
    store = await opened(route(postgres_url))
    names = "transaction_isolation", "transaction_read_only", "statement_timeout", "enable_seqscan"
    show = "SELECT " + ", ".join(f"current_setting('{name}')" for name in names)
    for request, expected in [
        (store._sql.reading(show), ("read committed", "on", "9s", "off")),
        (store._sql.writing(show), ("read committed", "off", "9s", "on")),
        *[(show, ("serializable", "off", "0", "on"))] * 4,  # On each of the pooler's sessions.
    ]:
        assert await store._reads.run(request) == [expected]


# Hearing of other nodes


async def test_only_another_stores_marked_write_wakes(opened, postgres_url, only_notices_wake):
    store, other = await opened(postgres_url), await opened(postgres_url)
    await store.renew(node("n"), 60)
    await store.changed()
    waiting = asyncio.create_task(store.changed())
    await store.append([write("own", notify=True)])
    await other.append([write("quiet")])
    assert not (await asyncio.wait([waiting], timeout=0.2))[0]
    await other.append([write("loud", notify=True)])
    await asyncio.wait_for(waiting, 30)


async def test_behind_pgbouncer_the_lease_alone_decides(
    opened, postgres_url, bouncer, only_notices_wake
):
    store, direct = await opened(bouncer.through(postgres_url)), await opened(postgres_url)
    assert [await store.renew(node("n"), 60) for _ in range(10)] == [False] + [True] * 9
    for _ in range(3):
        await asyncio.wait_for(store.changed(), 30)
    await locks_held(postgres_url, 0)
    await direct.renew(node("d"), 60)
    assert await alive(store) == {"n", "d"}
    await store.renew(node("short"), 0)
    await store.close()
    assert await alive(direct) == {"n", "d"}


async def test_healthy_run_logs_nothing(opened, postgres_url, postgres_server, route, caplog):
    caplog.set_level(logging.INFO)
    before = postgres_server.log.stat().st_size
    store = await opened(route(postgres_url))
    await store.renew(node("n"), 60)
    await store.append([write("a", notify=True)])
    await store.changed()
    await store.counts()
    await store.forget("n")
    await store.close()
    assert caplog.records == []
    said = postgres_server.log.read_bytes()[before:]
    assert b"WARNING" not in said and b"ERROR" not in said


# Outages


@pytest.mark.parametrize("crash", [False, True])
async def test_restart_loses_no_write_and_kills_no_node(opened, own_server, crash):
    url = own_server.create_database()
    with Proxy(own_server.port) as proxy:
        store, other = await opened(proxy.through(url)), await opened(url)
        await store.renew(node("n"), 600)
        await store.append([write("a")])
        proxy.stall()  # So that it cannot take its lock again before the other has looked.
        await asyncio.to_thread(own_server.restart, crash=crash)
        assert await other.read(["a"]) == {"a": [b"{}"]}
        assert await alive(other) == {"n"}

        proxy.resume()
        await locks_held(url, 1)
        assert await recovered(lambda: store.renew(node("n"), 600))
        assert await recovered(lambda: store.append([write("a", 2)])) == []
        await store.close()
        await locks_held(url, 0)
        assert await alive(other) == set()


async def test_calls_fail_while_the_server_is_down_and_work_after(opened, own_server):
    store = await opened(own_server.create_database())
    await asyncio.to_thread(own_server.crash)
    try:
        for call in (store.now(), store.append([write("a")]), store.renew(node("n"), 60)):
            with pytest.raises(StoreUnavailable, match="cannot be reached"):
                await call
        await store.changed()
    finally:
        await asyncio.to_thread(own_server.start)
    assert await store.append([write("a")]) == []


async def test_write_whose_reply_is_lost_is_found_by_the_next_read(opened, postgres_url, proxy):
    store = await opened(proxy.through(postgres_url))
    proxy.lose_reply_to(b"CALL")
    with pytest.raises(StoreUnavailable):
        await store.append([write("a")])
    assert await store.read(["a"]) == {"a": [b"{}"]}
    assert await store.append([write("a"), write("b")]) == ["a"]


async def test_cut_in_the_middle_of_a_large_batch_is_noticed(opened, postgres_url, proxy, caplog):
    store = await opened(proxy.through(postgres_url))
    await store.append([write("a")])
    proxy.stall()
    sending = asyncio.create_task(store.append([write("b", record=b"1" * 15_000_000)]))
    await asyncio.sleep(0.3)  # Until the socket is full.
    proxy.cut()
    proxy.resume()
    with pytest.raises(StoreUnavailable) as raised:
        await sending
    assert "no answer within" not in str(raised.value)
    assert not [record for record in caplog.records if record.name == "asyncio"]
    assert await store.append([write("b")]) == []


async def test_cut_node_takes_its_lock_again_and_learns_of_the_gap(opened, postgres_url, proxy):
    store, other = await opened(proxy.through(postgres_url)), await opened(postgres_url)
    await store.renew(node("n"), 600)
    proxy.stall()
    proxy.cut()
    await locks_held(postgres_url, 0)
    assert await alive(other) == set()
    proxy.resume()
    await until(lambda: alive(other))
    assert not await recovered(lambda: store.renew(node("n"), 600))
    assert await store.renew(node("n"), 600)


async def test_lapse_is_reported_though_the_reply_that_told_it_was_lost(
    opened, postgres_url, proxy
):
    store = await opened(proxy.through(postgres_url))
    await store.renew(node("n"), 0)
    proxy.lose_reply_to(b"RETURNING term")
    with pytest.raises(StoreUnavailable):
        await store.renew(node("n"), 600)
    await until(lambda: alive(store))
    assert not await store.renew(node("n"), 600)


async def test_no_call_waits_for_ever_on_a_stalled_connection(
    opened, postgres_url, proxy, monkeypatch
):
    store = await opened(proxy.through(postgres_url))

    def calls(saga_id):
        return store.append([write(saga_id)]), store.renew(node("n"), 60), store.now()

    await asyncio.gather(*calls("a"))
    proxy.stall()
    with monkeypatch.context() as patch:
        for module in ("store", "connection"):
            patch.setattr(f"saga.journal.stores.postgres.{module}.SILENCE", 0.1)
        outcomes = await asyncio.gather(*calls("b"), return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [StoreUnavailable] * 3
    proxy.resume()
    assert (await asyncio.gather(*calls("c")))[0] == []


async def test_cancelled_call_leaves_at_once_and_its_reply_goes_to_no_other(
    opened, postgres_url, proxy
):
    store = await opened(proxy.through(postgres_url))
    await store.append([write("a"), write("b")])
    proxy.stall()
    tasks = [asyncio.create_task(c) for c in (store.append([write("a")]), store.read(["a"]))]
    await asyncio.sleep(0)
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    proxy.resume()
    assert await store.read(["b"]) == {"b": [b"{}"]}
    assert await store.append([write("b")]) == ["b"]


@pytest.mark.parametrize(
    "url, error",
    [
        ("postgresql://me:hunter2@127.0.0.1:{port}/db", StoreUnavailable),
        ("postgresql://127.0.0.1:{port}/db?password=hunter2", StoreUnavailable),
        ("postgresql://me:x@hunter2@127.0.0.1:{port}/db", DefinitionError),
        ("postgresql://me:1/hunter2@127.0.0.1:{port}/db", DefinitionError),
        ("postgresql://me:hunter2%zz@127.0.0.1:{port}/db", DefinitionError),
        ("postgresql://me:hunter2%ff@127.0.0.1:{port}/db", DefinitionError),
        ("postgresql://me:hunter2/db", DefinitionError),
        ("postgresql://me:hunter2@[::1/db", DefinitionError),
        ("postgresql://127.0.0.1:{port}?password=x@hunter2", DefinitionError),
        ("postgresql://127.0.0.1:{port}/db?password=x&hunter2", DefinitionError),
        ("postgresql://me:hunter2@127.0.0.1:{port}/db?schema=a;b", DefinitionError),
    ],
)
async def test_password_is_never_shown(url, error, caplog):
    caplog.set_level(logging.DEBUG, "psycopg")
    shown = []
    with pytest.raises(error) as caught:
        store = PostgresStore(url.format(port=free_port()))
        shown += [store.label, repr(store), repr(vars(store))]
        await store.open("create")
    assert caught.value.__context__ is None
    assert "hunter2" not in str([*shown, *traceback.format_exception(caught.value), caplog.text])
    assert error is DefinitionError or "refused" in str(caught.value)


# Inside the app's transaction


@asynccontextmanager
async def connected(kind, url, autocommit=False):
    options = {"isolation_level": "AUTOCOMMIT"} if autocommit else {}
    engine_url = url.replace("postgresql:", "postgresql+psycopg:")
    async with AsyncExitStack() as stack:
        if kind == "psycopg":
            yield stack.enter_context(psycopg.connect(url, autocommit=autocommit))
        elif kind == "async psycopg":
            connection = await psycopg.AsyncConnection.connect(
                url, autocommit=autocommit, row_factory=psycopg.rows.dict_row
            )
            yield await stack.enter_async_context(connection)
        elif kind.startswith("async"):
            engine = create_async_engine(engine_url, **options)
            stack.push_async_callback(engine.dispose)
            given = AsyncSession(engine) if "session" in kind else engine.connect()
            yield await stack.enter_async_context(given)
        else:
            engine = sqlalchemy.create_engine(engine_url, **options)
            stack.callback(engine.dispose)
            yield stack.enter_context(Session(engine) if "session" in kind else engine.connect())


async def done(result):
    if asyncio.iscoroutine(result):
        await result


@pytest.mark.parametrize("manner", ["", "async "])
@pytest.mark.parametrize("library", ["psycopg", "connection", "session"])
async def test_start_lands_only_with_the_apps_commit(
    opened, postgres_url, postgres_server, only_notices_wake, manner, library
):
    store, kind = await opened(postgres_url), manner + library
    await store.renew(node("n"), 60)
    await store.changed()
    async with connected(kind, postgres_url) as app:
        assert await store.append_within(app, write("dropped"))
        await done(app.rollback())
        assert await store.append_within(app, write("kept"))
        assert not await store.append_within(app, write("kept"))
        assert await store.find(Query()) == []
        await done(app.commit())
    await asyncio.wait_for(store.changed(), 30)
    assert await store.find(Query()) == [write("kept").row]
    assert await store.read(["kept"]) == {"kept": [b"{}"]}

    async with connected(kind, postgres_url, autocommit=True) as app:
        with pytest.raises(DefinitionError, match="autocommit"):
            await store.append_within(app, write("early"))
    async with connected(kind, postgres_server.url) as app:
        with pytest.raises(DefinitionError, match="another database"):
            await store.append_within(app, write("astray"))


async def test_cancelled_start_is_done_with_the_apps_connection_when_it_returns(
    opened, postgres_url, monkeypatch
):
    store, ask = await opened(postgres_url), app_transaction._ask_psycopg
    writing, go_on = threading.Event(), threading.Event()

    def slow_to_write(connection, query, values):
        if len(values) > 1:
            writing.set()
            go_on.wait()
        return ask(connection, query, values)

    monkeypatch.setattr(app_transaction, "_ask_psycopg", slow_to_write)
    with psycopg.connect(postgres_url) as app:
        start = asyncio.create_task(store.append_within(app, write("a")))
        await until(writing.is_set)
        start.cancel()
        await store.now()
        left_early = start.done()
        go_on.set()
        await asyncio.wait([start])
        # A write that came after this rollback would be kept by the connection's next commit.
        app.rollback()
    assert not left_early
    assert await store.find(Query()) == []


async def test_journal_of_the_same_name_on_another_server_is_told_apart(
    opened, postgres_server, own_server
):
    store = await opened(f"{own_server.url}?schema=twin")
    twin = await opened(f"{postgres_server.url}?schema=twin")
    with psycopg.connect(postgres_server.url) as app, pytest.raises(DefinitionError):
        await store.append_within(app, write("a"))
    assert await twin.find(Query()) == []


@pytest.mark.parametrize("isolation", ["REPEATABLE READ", "SERIALIZABLE"])
async def test_id_taken_after_the_apps_snapshot_neither_spoils_nor_locks(
    opened, postgres_url, isolation
):
    store = await opened(postgres_url)
    with psycopg.connect(postgres_url, autocommit=True) as app, app.transaction():
        app.execute(f"SET TRANSACTION ISOLATION LEVEL {isolation}; SELECT 1")
        await store.append([write("a")])
        assert not await store.append_within(app, write("a"))
        assert await store.append([write("a", 2)]) == []
        assert await store.append_within(app, write("b"))
    assert [row.id for row in await store.find(Query())] == ["a", "b"]


async def test_open_transaction_holds_up_only_its_own_id(opened, postgres_url):
    store = await opened(postgres_url)
    await store.append([write("old")])
    with psycopg.connect(postgres_url) as app:
        await store.append_within(app, write("held"))
        batch = [write("a"), write("held"), write("old", 2), write("z")]
        assert await store.append(batch) == ["held"]
        app.rollback()
    lengths = {row.id: row.length for row in await store.find(Query())}
    assert lengths == {"old": 2, "a": 1, "z": 1}
    assert await store.append([write("held")]) == []


# Searching


async def test_search_across_blocks_agrees_with_the_memory_store(opened, postgres_url):
    stores, chance = [await opened(postgres_url), MemoryStore()], random.Random(2)
    await stores[1].open("create")
    sql(postgres_url, "ALTER SEQUENCE saga.keys INCREMENT 256")  # Sixteen sagas to a block.
    ids = [f"{chance.choice('ab')}{number}" for number in range(150)]
    states = ["running", "stuck", "done", "failed", "purged"]
    for length in (1, 2, 3):
        batch = []
        for number, saga_id in enumerate(ids):
            times = number + chance.random() * 20, number + chance.random() * 20
            row = Row(saga_id, chance.choice("xy"), "1", chance.choice(states), length, *times)
            batch.append(Append(row, [b"{}"]))
        for store in stores:
            await store.append(batch[:70])
            await store.append(batch[70:])

    def sometimes(value):
        return value if chance.random() < 0.3 else None

    for _ in range(100):
        query = Query(
            states=chance.sample(states, chance.randint(1, 5)),
            name=sometimes("x"),
            prefix=sometimes("a"),
            created_before=sometimes(chance.uniform(0, 170)),
            created_after=sometimes(chance.uniform(0, 170)),
            updated_before=sometimes(chance.uniform(0, 170)),
            after=sometimes(chance.choice(ids)),
            newest_first=chance.random() < 0.5,
            limit=chance.choice([1, 7, 40, 1000]),
        )
        assert await stores[0].find(query) == await stores[1].find(query), query
    assert sorted(map(repr, await stores[0].counts())) == sorted(
        map(repr, await stores[1].counts())
    )


@pytest.mark.parametrize("statistics", ["none", "of an empty table", "fresh"])
async def test_polls_and_writes_do_not_read_the_sleepers(opened, postgres_url, statistics):
    store = await opened(postgres_url)
    sql(postgres_url, "ALTER TABLE saga.sagas SET (autovacuum_enabled = false)")
    if statistics == "of an empty table":
        sql(postgres_url, "VACUUM ANALYZE")
    await store.append([write("mine", owner="n", wake=1.0, mail=True), write("free", wake=1.0)])
    await store.append([write(f"s{number}", wake=100.0 + number) for number in range(3000)])
    if statistics == "fresh":
        sql(postgres_url, "ANALYZE saga.sagas")
    await store.append([write("s1", 2, state="stuck")])

    for owner, expected in [(None, "free"), ("n", "mine")]:
        [row] = await store.due(owner, [KIND], urgent=False, until=50, limit=100)
        assert row.id == expected
        assert await store.due(owner, [KIND], urgent=True, until=50, limit=100) == []
    assert await store.next_due(50) == 100
    assert await store.owners() == ["n"]
    assert len(await store.mail("n")) == len(await store.rows(["s2"])) == 1
    assert len(await store.read(["s2"])) == len(await store.find(Query(states=["stuck"]))) == 1
    assert len(await store.find(Query(after="s2000", limit=5))) == 5

    await store.close()  # A session reports its counts as it ends.
    await until(lambda: not sql(postgres_url, OUR_SESSIONS))
    touched = """SELECT (SELECT sum(seq_tup_read) FROM pg_stat_user_tables)
                      + (SELECT sum(idx_tup_read) FROM pg_stat_user_indexes)"""
    # Before PostgreSQL 15 they go through a collector, and show up a little later.
    assert await until(lambda: sql(postgres_url, touched)[0][0]) < 300


def test_connect_timeout_comes_from_the_url_then_the_environment_then_the_default(monkeypatch):
    def timeout(url):
        return timeout_from_conninfo(conninfo_to_dict(parse(url).conninfo))

    monkeypatch.delenv("PGCONNECT_TIMEOUT", raising=False)
    assert timeout("postgresql:///shop") == 5
    monkeypatch.setenv("PGCONNECT_TIMEOUT", "30")
    assert timeout("postgresql:///shop") == 30
    assert timeout("postgresql:///shop?connect_timeout=9") == 9


async def test_an_id_that_the_server_could_not_index_is_refused_at_once(postgres_url):
    @saga
    async def anything() -> None: ...

    async with Runtime(postgres_url, [anything], max_id_length=5000):
        await anything.options(id=secrets.token_hex(1290))()
        with pytest.raises(DefinitionError, match="shorter id"):
            await anything.options(id=secrets.token_hex(1340))()


@pytest.mark.slow
async def test_a_statement_timeout_never_passes_for_a_standbys_word():
    calls = []

    @idempotent
    async def pay() -> None:
        calls.append("paid")

    @saga
    async def order() -> None:
        await step(pay)

    with (
        Postgres(statement_timeout="1s") as server,
        Postgres(standby_of=server, wal_receiver_status_interval="1s"),
    ):
        server.replicate_synchronously()
        admin = psycopg.connect(server.url, autocommit=True)

        def require_standby(name):
            admin.execute(f"ALTER SYSTEM SET synchronous_standby_names = '{name}'")
            admin.execute("SELECT pg_reload_conf()")

        def waited_past_the_timeout():
            sql = """SELECT FROM pg_stat_activity WHERE wait_event = 'SyncRep'
                     AND query ~ 'CALL' AND query_start < now() - interval '2 s'"""
            return admin.execute(sql).fetchall()

        with admin:
            async with Runtime(server.url, [order], lease=600):
                require_standby("absent")
                await asyncio.sleep(2)  # no event tells when every process has read the setting
                caller = asyncio.create_task(order())
                await until(lambda: calls or waited_past_the_timeout())
                early = list(calls)
                require_standby("*")
                await caller
    assert (early, calls) == ([], ["paid"])


async def test_a_node_prepares_its_reads_again_if_its_session_has_lost_them(postgres_url):
    async with Runtime(postgres_url, runs_sagas=False) as runtime:
        store = runtime.store
        assert await store.rows(["x"]) == []
        assert await store._reads.run("SELECT name FROM pg_prepared_statements")
        await store._reads.run("DEALLOCATE ALL")
        with suppress(StoreUnavailable):
            await store.rows(["x"])
        assert await store.rows(["x"]) == []
