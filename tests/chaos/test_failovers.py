"""PostgreSQL fails over to a real standby, under nodes that live through it or die with it."""

import asyncio
from asyncio import to_thread
from contextlib import ExitStack, suppress

import psycopg
import pytest

from saga import Pending, Runtime, State, StoreUnavailable, receive, saga
from saga.journal import standing
from saga.participant import barrier
from tests.journal.test_going_back import confirm, orders
from tests.servers import PgBouncer, Postgres, Proxy
from tests.world import crashing, state_of

pytestmark = [pytest.mark.slow, pytest.mark.timeout(120)]

WAITING = "FROM pg_stat_activity WHERE wait_event = 'SyncRep'"


class Pair:
    """A primary, its standby, and an address that follows the primary. The role is a plain one."""

    def __init__(self, stack):
        self.primary = stack.enter_context(Postgres())
        self.primary.execute("CREATE ROLE app LOGIN; GRANT CREATE ON DATABASE postgres TO app")
        self.standby = stack.enter_context(Postgres(self.primary))
        self._address = stack.enter_context(Proxy(self.primary.port))
        self.url = self._address.through(self.primary.url).replace("postgres@", "app@")
        self.primary.await_standby()

    def fall_behind(self):
        self.primary.await_standby()
        self.standby.crash()

    def fail_over(self, *, standby_is_down=False, cleanly=False):
        self.primary.stop("fast" if cleanly else "immediate")
        if standby_is_down:
            self.standby.start()
        self._address.lead_to(self.standby.port)
        self.standby.promote()


@pytest.fixture
def pair():
    with ExitStack() as stack:
        yield Pair(stack)


@saga
async def sleeper() -> None:
    await receive("wake")


async def test_nodes_write_back_what_an_asynchronous_standby_lacks(pair, world, caplog):
    order = orders(world, deadline=600)
    charging = [world.hold(f"charge {name}") for name in "abc"]
    shipping = [world.hold(f"ship {name}") for name in "abd"]
    async with Runtime(pair.url, [order]) as one, Runtime(pair.url, [order]) as two:
        assert caplog.text.count("only asynchronous standbys") == 2
        handles = {
            name: await order.options(id=name, runtime=runtime).start(name)
            for name, runtime in (("a", one), ("b", two), ("c", one))
        }
        await to_thread(pair.fall_behind)
        handles["d"] = await order.options(id="d", runtime=two).start("d")
        for event in charging:
            event.set()
        await handles["c"].result()
        for name in "abd":
            await world.reached[f"ship {name}"].wait()
        await to_thread(pair.fail_over, standby_is_down=True)
        for event in shipping:
            event.set()
        assert [await handles[name].result() for name in "abd"] == ["a", "b", "d"]
        with pytest.raises(Pending, match="not synchronous"):
            await handles["c"].result()
        assert len(world.calls) == 12
        assert await confirm(pair.url) == 1
        assert await handles["c"].result() == "c"
    assert not world.undone


async def test_the_sagas_of_a_node_that_died_with_the_primary_are_held(
    pair, world, monkeypatch, tmp_path
):
    monkeypatch.setattr(standing, "GRACE", 0.5)
    order, charging = orders(world, deadline=2), world.hold("charge a")
    async with crashing(pair.url, [order], lease=2):
        handle = await order.options(id="a").start("a")
        await to_thread(pair.fall_behind)
        charging.set()
        await handle.result()
    await to_thread(pair.fail_over, standby_is_down=True)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))  # as on another machine
    async with Runtime(pair.url, [order]) as runtime:
        assert await state_of(runtime, "a") is State.STUCK
        assert await order("b") == "b"
    assert not world.undone


@pytest.mark.parametrize("how", ["switchover", "synchronous", "restart"])
async def test_a_change_of_server_that_loses_nothing_holds_nothing(pair, world, caplog, how):
    order, packing = orders(world), world.hold("pack a")
    if how == "synchronous":
        pair.primary.replicate_synchronously()
    async with Runtime(pair.url, [order]) as one, Runtime(pair.url, runs_sagas=False) as web:
        await sleeper.options(id="unowned", runtime=web).start()
        handle = await order.options(runtime=one).start("a")
        await world.reached["pack a"].wait()
        if how == "restart":
            await to_thread(pair.primary.restart, crash=True)
        else:
            await to_thread(pair.fail_over, cleanly=how == "switchover")
        packing.set()
        assert await handle.result() == "a"
        assert await state_of(web, "unowned") is State.RUNNING
    assert "lost writes" not in caplog.text
    assert ("asynchronous" in caplog.text) == (how != "synchronous")


async def test_a_synchronous_failover_holds_nothing_of_a_node_that_died(pair, world, monkeypatch):
    monkeypatch.setattr(standing, "GRACE", 0.5)
    pair.primary.replicate_synchronously()
    order = orders(world)
    world.hold("pack a")
    async with crashing(pair.url, [order], lease=1):
        await order.options(id="a").start("a")
        await world.reached["pack a"].wait()
    world.mend()
    await to_thread(pair.fail_over)
    async with Runtime(pair.url, [order]):
        assert await order.options(id="a")("a") == "a"


@pytest.mark.parametrize("blow", ["cancel", "terminate", "restart"])
async def test_no_one_is_told_of_a_commit_that_the_standby_lacks(pair, world, blow):
    primary = pair.primary
    primary.execute("ALTER ROLE app SET synchronous_commit = local")
    primary.execute("ALTER ROLE app SET client_min_messages = error")
    primary.replicate_synchronously()
    order, shipping = orders(world), world.hold("ship a")
    async with Runtime(pair.url, [order]) as one, Runtime(pair.url, runs_sagas=False) as web:
        calls = [asyncio.create_task(order.options(id="a", runtime=one)("a"))]
        await world.reached["ship a"].wait()
        calls.append(asyncio.create_task(order.options(id="a", runtime=web)("a")))
        await to_thread(pair.standby.crash)
        shipping.set()
        await to_thread(primary.await_true, f"SELECT bool_or(query ~ 'append') {WAITING}")
        if blow == "restart":
            await to_thread(primary.restart, crash=True)
        else:
            primary.execute(f"SELECT pg_{blow}_backend(pid) {WAITING}")
        visible = "SELECT state = 'done' FROM saga.sagas WHERE id = 'a'"
        await to_thread(primary.await_true, visible)
        told, _ = await asyncio.wait(calls, timeout=1.5)
        assert not told
        await to_thread(pair.standby.start)
        assert await asyncio.gather(*calls) == ["a", "a"]


async def test_the_barrier_gives_no_answer_that_the_standby_lacks(pair):
    def serve():
        with psycopg.connect(pair.primary.url) as db:
            return barrier(db, "order-1#0", lambda: "paid")

    pair.primary.replicate_synchronously()
    assert serve() == "paid"
    await to_thread(pair.standby.crash)
    repeat = asyncio.create_task(to_thread(serve))
    await to_thread(pair.primary.await_true, f"SELECT count(*) = 1 {WAITING}")
    pair.primary.execute(f"SELECT pg_cancel_backend(pid) {WAITING}")
    with pytest.raises(ConnectionError, match="standby"):
        await repeat


@pytest.mark.parametrize("pooled", [False, True])
async def test_sessions_do_not_pile_up_while_the_standby_is_away(pair, monkeypatch, pooled):
    pair.primary.replicate_synchronously()
    with PgBouncer(pair.primary, pool_size=20) as pooler:
        url = pooler.through(pair.primary.url) if pooled else pair.url
        async with crashing(url, [sleeper], lease=0.6):
            await to_thread(pair.standby.crash)
            for module in "store", "connection":
                monkeypatch.setattr(f"saga.journal.stores.postgres.{module}.SILENCE", 0.2)
            with suppress(StoreUnavailable):
                await sleeper.options(deadline=3).start()
            sessions = "FROM pg_stat_activity WHERE backend_type = 'client backend'"
            [(busy,)] = pair.primary.execute(f"SELECT count(*) {sessions} AND state = 'active'")
    assert busy <= 6  # The node's five, and this one.
