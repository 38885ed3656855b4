"""The server restarts or drops connections. Steps have one attempt, so any blame would show."""

import asyncio
import logging
import signal
import traceback

import psycopg
import pytest

from saga import Refused, Runtime, State, StoreUnavailable
from tests.cluster.processes import on, settles
from tests.servers import PgBouncer, Postgres, Proxy
from tests.support import until

slow = pytest.mark.slow


@pytest.fixture(scope="module")
def server():
    with Postgres() as server:
        yield server


@pytest.fixture
def direct_url(server):
    return server.create_database()


@pytest.fixture
def pooled_url(server, direct_url):
    with PgBouncer(server) as pooler:
        yield pooler.through(direct_url)


@pytest.fixture
def standby(server):
    with Postgres(standby_of=server):
        server.replicate_synchronously()
        yield


async def waits_for(server, event):
    def someone_does():
        with psycopg.connect(server.url) as connection:
            query = "SELECT FROM pg_stat_activity WHERE wait_event = %s AND query ~ 'CALL'"
            return connection.execute(query, [event]).rowcount

    await until(lambda: asyncio.to_thread(someone_does))


async def step_errors(web):
    steps = [step for status in await web.list() for step in status.steps]
    return {error for step in steps for error in (step.error, step.undo_error) if error}


@slow
@on("direct", "pooled")
@pytest.mark.parametrize("mode", ["fast", "immediate"])
async def test_restart_during_a_run_repeats_no_call(cluster, shop, web, server, mode):
    worker = await cluster.worker("one")
    holds = [shop.tell("hold", "b"), shop.tell("hold", "undo y")]
    shop.tell("refuse", "z")
    forward, backward = await shop.order.start("abc"), await shop.order.start("xyz")
    await shop.reached("b")
    await shop.reached("undo y")
    await cluster.worker("rival")
    await asyncio.to_thread(server.stop, mode)
    for hold in holds:
        hold.unlink()
    if (
        f":{server.port}/" in cluster.url
    ):  # A pooler makes its clients wait, and tells them nothing.
        await worker.logged("Sagas wait for their journal")
    assert not {"c", "undo x"} & set(shop.did())
    await asyncio.to_thread(server.start)
    assert await forward.result() == ("one", "one", "one")
    with pytest.raises(Refused):
        await backward.result()
    assert sorted(shop.did()) == sorted([*"abcxyz", "undo y", "undo x"])
    assert await step_errors(web) == {"Refused: no z"}


@slow
@on("direct")
@pytest.mark.parametrize("landed", [False, True], ids=["before its sync", "after its sync"])
async def test_crash_in_mid_commit_gives_the_caller_its_result(
    standby, cluster, shop, web, server, landed
):
    await cluster.worker("one")
    hold = shop.tell("hold", "b")
    order = asyncio.ensure_future(shop.order("ab"))
    await shop.reached("b")
    connection = psycopg.connect(cluster.url)
    if landed:  # A commit waits for this standby, which never comes, once it is on disk here.
        await require_standby(server, "absent")
    else:
        connection.execute("LOCK saga.writes IN EXCLUSIVE MODE")
    hold.unlink()
    await waits_for(server, "SyncRep" if landed else "relation")
    await asyncio.to_thread(server.crash)
    connection.close()
    (server.directory / "data" / "postgresql.auto.conf").write_text("")
    await asyncio.to_thread(server.start)
    assert await order == ("one", "one")
    assert shop.did() == ["a", "b"]


async def require_standby(server, name):
    server.execute(f"ALTER SYSTEM SET synchronous_standby_names = '{name}'")
    server.execute("SELECT pg_reload_conf()")
    await until(lambda: f'changed to "{name}"' in server.log.read_text())
    server.execute("CHECKPOINT")  # The checkpointer is what tells other sessions.


@slow
@on("direct")
async def test_crash_during_a_recovery_loses_no_saga(cluster, shop, web, server):
    doomed = await cluster.worker("doomed", lease=2)
    shop.tell("hold", "b", by="doomed")
    orders = [await shop.order.start("abc") for _ in range(20)]
    await until(lambda: shop.did().count("b") == 20)
    await doomed.kill()
    connection = psycopg.connect(cluster.url)
    connection.execute("LOCK saga.writes IN EXCLUSIVE MODE")
    cluster.spawn("heir")
    await waits_for(server, "relation")
    await asyncio.to_thread(server.restart, crash=True)
    connection.close()
    for order in orders:
        assert await order.result(timeout=60) == ("doomed", "heir", "heir")
    assert sorted(shop.did("heir")) == sorted("bc" * 20)
    assert await step_errors(web) == set()


@slow
@on("direct")
async def test_outage_longer_than_every_lease_moves_no_saga(cluster, shop, web, server):
    owner = await cluster.worker("owner", lease=3)
    hold = shop.tell("hold", "a")
    order = await shop.order.start("ab")
    await shop.reached("a")
    rival = await cluster.worker("rival", lease=3)
    await asyncio.to_thread(server.stop)
    await asyncio.sleep(3)
    await asyncio.to_thread(server.start)
    await owner.logged("lost its lease")
    await rival.logged("lost its lease")
    hold.unlink()
    assert await order.result() == ("owner", "owner")
    assert shop.did() == ["a", "b"]


@slow
@on("direct")
async def test_deadline_that_passes_in_an_outage_is_enforced_after_it(cluster, shop, web, server):
    await cluster.worker("one")
    hold = shop.tell("hold", "b")
    order = asyncio.ensure_future(shop.order.options(id="x", deadline=2.5)("abc"))
    await shop.reached("b")
    await asyncio.to_thread(server.stop)
    with pytest.raises(StoreUnavailable):
        await order
    await asyncio.to_thread(server.start)
    hold.unlink()
    await settles(web, "x", State.CANCELLED)
    assert shop.did() == ["a", "b", "undo b", "undo a"]


@slow
@on("direct")
async def test_worker_stopped_in_an_outage_exits_and_its_saga_goes_on(cluster, shop, web, server):
    old = await cluster.worker("old", grace=0.1, lease=2)
    shop.tell("hold", "b", by="old")
    order = await shop.order.start("abc")
    await shop.reached("b")
    await asyncio.to_thread(server.stop)
    old.send(signal.SIGTERM)
    assert await old.exit_code() == 0
    await asyncio.to_thread(server.start)
    await cluster.worker("new")
    assert await order.result() == ("old", "new", "new")


@slow
@on("postgres")
async def test_sagas_converge_though_connections_keep_dropping(cluster, shop, postgres_server):
    shop.tell("refuse", "z")
    with Proxy(postgres_server.port) as network:
        for label in "one", "two":
            await cluster.worker(label, url=network.through(cluster.url), limit=5, lease=2)
        async with cluster.caller() as web:
            calls = (shop.order(names) for names in ["abc", "xyz"] * 20)
            orders = asyncio.gather(*calls, return_exceptions=True)
            for progress in range(20, 150, 20):
                await until(lambda progress=progress: len(shop.calls()) >= progress)
                network.cut()
            assert [type(outcome) for outcome in await orders] == [tuple, Refused] * 20
            assert await step_errors(web) == {"Refused: no z"}
    assert shop.left == sorted("abc" * 20)


@on("postgres")
@pytest.mark.parametrize(
    "record", ["head", "end", *(pytest.param(r, marks=slow) for r in ("claim", "done", "abort"))]
)
async def test_write_whose_reply_is_lost_counts_once(cluster, shop, postgres_server, record):
    with Proxy(postgres_server.port) as network:
        await cluster.worker("one", url=network.through(cluster.url))
        shop.tell("refuse", "c")
        async with cluster.caller(network.through(cluster.url)) as web:
            network.lose_reply_to(f'"is":"{record}"'.encode())
            with pytest.raises(Refused):
                await shop.order("abc")
            assert network._fatal is None
            assert await step_errors(web) == {"Refused: no c"}
    assert shop.did() == ["a", "b", "c", "undo b", "undo a"]


@slow
@on("direct")
async def test_no_password_is_in_a_log_an_error_or_a_repr(cluster, shop, server, caplog):
    caplog.set_level(logging.DEBUG)
    caplog.set_level(logging.DEBUG, "psycopg")
    server.execute("CREATE ROLE app LOGIN SUPERUSER PASSWORD 'hunter2'")
    rules = server.directory / "data" / "pg_hba.conf"
    rules.write_text("host all app 127.0.0.1/32 scram-sha-256\n" + rules.read_text())
    await asyncio.to_thread(server.restart)
    url = cluster.url.replace("postgres@", "app:hunter2@")
    mistyped = url.replace("hunter2", "hunter2x")
    with pytest.raises(StoreUnavailable, match="authentication failed") as wrong:
        async with Runtime(mistyped):
            pass
    worker = await cluster.worker("one", url=url, lease=1)
    hold = shop.tell("hold", "a")
    async with cluster.caller(url) as web:
        order = await shop.order.start("a")
        await shop.reached("a")
        await asyncio.to_thread(server.stop)
        hold.unlink()
        await worker.logged("Sagas wait for their journal")
        with pytest.raises(StoreUnavailable) as down:
            await web.status(order.id)
        await asyncio.to_thread(server.start)
        await order.result()
        things = [web, web.journal.store, web.settings, order, await web.status(order.id)]
        things += [shop.order.options(runtime=web), await web.journal.store.nodes()]
    worker.send(signal.SIGTERM)
    await worker.exit_code()
    errors = [traceback.format_exception(caught.value) for caught in (wrong, down)]
    shown = f"{things} {errors} {caplog.text} {worker.log}"
    assert "app@127.0.0.1" in shown
    assert "hunter2" not in shown
