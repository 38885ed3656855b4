"""Nodes that die, freeze, are cut off, or disagree about the time."""

import time
from urllib.parse import urlsplit

import pytest

from saga import Refused, State, Timeout
from tests.cluster.processes import node_named, on, outlives, settles, skewed_clocks
from tests.cluster.shop import HOUR
from tests.servers import Proxy
from tests.support import until

with_locks = on("sqlite", "postgres")


@with_locks
async def test_killed_nodes_sagas_go_on_though_its_lease_is_an_hour(cluster, shop, web):
    doomed = await cluster.worker("doomed")
    shop.tell("hold", "b", by="doomed")
    shop.tell("hold", "undo y", by="doomed")
    shop.tell("refuse", "z")
    forward, backward = await shop.order.start("abc"), await shop.order.start("xyz")
    step, undo = await shop.reached("b"), await shop.reached("undo y")
    await cluster.worker("heir")
    await doomed.kill()
    assert await forward.result() == ("doomed", "heir", "heir")
    with pytest.raises(Refused):
        await backward.result()
    assert shop.left == ["a", "b", "c"]
    assert sorted(shop.did("heir")) == ["b", "c", "undo x", "undo y"]
    assert {step.key, undo.key} < {call.key for call in shop.calls("heir")}


@with_locks
async def test_old_and_new_process_overlap_under_one_name(cluster, shop, web):
    old = await cluster.worker("old", node="box", limit=1)
    shop.tell("hold", "a", by="old")
    first = await shop.order.start("ab")
    await shop.reached("a")
    await cluster.worker("new", node="box")
    assert await shop.order("z") == ("new",)
    assert shop.did("new") == ["z"]
    await old.kill()
    assert await first.result() == ("new", "new")


@pytest.mark.slow
@on("pgbouncer")
async def test_behind_pgbouncer_a_killed_nodes_sagas_wait_for_its_lease(cluster, shop, web):
    doomed = await cluster.worker("doomed", lease=2)
    shop.tell("hold", "a", by="doomed")
    order = await shop.order.start("ab")
    await shop.reached("a")
    await cluster.worker("heir")
    await doomed.kill()
    lease = await node_named(web, "doomed")
    assert await order.result() == ("heir", "heir")
    assert (await web.journal.folds([order.id]))[order.id].slots["1"].entered.at >= lease.expires


@pytest.mark.parametrize(
    "cause, answer",
    [("declared", "refuses"), pytest.param("lease", "returns", marks=pytest.mark.slow)],
)
async def test_paused_node_that_was_replaced_wakes_and_starts_nothing(
    cluster, shop, web, cause, answer
):
    paused = await cluster.worker("paused", lease=HOUR if cause == "declared" else 1.5)
    hold = shop.tell("hold", "b", by="paused")
    if answer == "refuses":
        shop.tell("refuse", "b", by="paused")
    order = await shop.order.start("abc")
    await shop.reached("b")
    heir_hold = shop.tell("hold", "b", by="heir")
    await cluster.worker("heir", limit=1)
    paused.freeze()
    if cause == "declared":
        assert await web.declare_dead("paused")
    await shop.reached("b", by="heir")
    hold.unlink()
    paused.wake()
    await paused.logged("taken over")
    heir_hold.unlink()
    assert await order.result() == ("paused", "heir", "heir")
    assert shop.did("paused") == ["a", "b"]
    assert shop.left == ["a", "b", "c"]


@pytest.mark.slow
@with_locks
async def test_node_whose_loop_was_blocked_is_fenced_warns_and_serves_again(cluster, shop, web):
    blocked = await cluster.worker("blocked", lease=1)
    block = shop.tell("block", "a", by="blocked")
    order = await shop.order.start("ab")
    await shop.reached("a")
    heir = await cluster.worker("heir")
    assert await order.result() == ("heir", "heir")
    block.unlink()
    await blocked.logged("blocked its event loop")
    await heir.kill()
    assert await shop.order("z") == ("blocked",)
    assert shop.did("blocked") == ["a", "z"]


@pytest.mark.slow
@with_locks
async def test_lone_node_that_outslept_its_lease_goes_on_with_no_repeat(cluster, shop, web):
    alone = await cluster.worker("alone", lease=1)
    block = shop.tell("block", "a")
    order = await shop.order.start("ab")
    await shop.reached("a")

    async def lapsed():
        return not (await node_named(web, "alone")).alive

    await until(lapsed)
    block.unlink()
    assert await order.result() == ("alone", "alone")
    await alone.logged("lost its lease")
    assert shop.did() == ["a", "b"]


@pytest.mark.slow
@on("postgres")
async def test_partitioned_node_is_replaced_and_its_late_write_is_refused(cluster, shop, web):
    with Proxy(urlsplit(cluster.url).port) as network:
        far = await cluster.worker("far", url=network.through(cluster.url), lease=1.5)
        hold = shop.tell("hold", "a", by="far")
        order = await shop.order.start("ab")
        await shop.reached("a")
        await cluster.worker("near")
        network.stall()
        hold.unlink()
        assert await order.result() == ("near", "near")
        network.resume()
        await far.logged("taken over")
        assert [step.result for step in (await web.status(order.id)).steps] == ["near", "near"]
        assert shop.did("far") == ["a"]


@on("sqlite", slow=["postgres"])
async def test_node_wrongly_declared_dead_changes_no_outcome(cluster, shop, web):
    well = await cluster.worker("well")
    hold = shop.tell("hold", "a", by="well")
    order = await shop.order.start("ab")
    await shop.reached("a")
    await cluster.worker("heir")
    assert not await web.declare_dead("stranger")
    assert await web.declare_dead("well")
    assert await order.result() == ("heir", "heir")
    hold.unlink()
    await well.logged("taken over")
    assert shop.did() == ["a", "a", "b"]


@pytest.mark.slow
@on("postgres")
@pytest.mark.parametrize("skew", [HOUR, -HOUR])
async def test_nodes_whose_clocks_differ_take_nothing_from_each_other(cluster, shop, web, skew):
    await cluster.worker("owner", skew=skew, lease=1.5)
    hold = shop.tell("hold", "a")
    order = await shop.order.start("ab")
    await shop.reached("a")
    await cluster.worker("rival", skew=-skew, lease=1.5)
    await outlives(web, "rival", 2)
    hold.unlink()
    assert await order.result() == ("owner", "owner")
    assert shop.did() == ["a", "b"]


@pytest.mark.slow
@on("postgres")
@pytest.mark.parametrize("skew", [HOUR, -HOUR])
async def test_deadlines_and_sleeps_keep_their_length_on_any_clock(
    cluster, shop, monkeypatch, skew
):
    first = await cluster.worker("first", skew=-skew)
    for name, clock in zip(("time", "time_ns"), skewed_clocks(skew), strict=True):
        monkeypatch.setattr(time, name, clock)
    async with cluster.caller() as web:
        assert await shop.order.options(deadline=HOUR / 2)("a") == ("first",)
        long_nap = await shop.nap.start(HOUR / 2)
        short_nap = await shop.nap.start(1.2)

        async def asleep():
            return all(len(status.steps) >= 2 for status in await web.list(name="nap"))

        await until(asleep)
        await first.kill()
        await cluster.worker("second", skew=skew, step_grace=0)
        shop.tell("hold", "z")
        began = time.monotonic()
        abandoned = await shop.order.options(deadline=0.5).start("z")
        with pytest.raises(Timeout):
            await abandoned.result()
        assert time.monotonic() - began >= 0.5
        await short_nap.result()
        doze, wake = [call.at for call in shop.calls() if call.key.startswith(short_nap.id)]
        assert wake - doze >= 1.2
        assert (await web.status(long_nap.id)).state == State.RUNNING


@pytest.mark.slow
@with_locks
async def test_step_that_kills_its_process_goes_stuck_and_the_others_finish(cluster, shop, web):
    poison = shop.tell("die", "!")
    others = [await shop.order.start("abc") for _ in range(5)]
    killer = await shop.order.start("x!")
    others += [await shop.order.start("abc") for _ in range(5)]

    async def only_the_killer_is_left():
        if not any(worker.alive for worker in cluster.workers):
            cluster.spawn(f"run{len(cluster.workers)}")  # As a supervisor would.
        return len(await web.list("done")) == 10 and await web.list("stuck")

    [stuck] = await until(only_the_killer_is_left, 90)
    assert stuck.id == killer.id and "lost its node" in stuck.stuck_on
    assert shop.left == sorted("abc" * 10 + "x!")
    poison.unlink()
    await cluster.worker("mended")
    await web.retry(killer.id)
    await settles(web, killer.id, State.DONE)
