"""A caller that runs nothing, and workers in other processes."""

import asyncio
import signal

import pytest

from saga import Cancelled, CompensationFailed, Refused, State, Timeout
from saga.admin.client import connect
from tests.cluster.processes import FORKS, on, outlives, settles
from tests.cluster.shop import HOUR


async def test_caller_gets_results_and_errors_as_if_the_saga_ran_there(cluster, shop, web):
    await cluster.worker("one")
    assert await shop.order("ab") == ("one", "one")
    shop.tell("refuse", "z")
    with pytest.raises(Refused, match="no z"):
        await shop.order("xyz")
    assert shop.did() == ["a", "b", "x", "y", "z", "undo y", "undo x"]


async def test_caller_gets_timeout_while_the_workers_step_still_hangs(cluster, shop, web):
    await cluster.worker("one", step_grace=HOUR)
    hold = shop.tell("hold", "b")
    with pytest.raises(Timeout):
        await shop.order.options(id="x", deadline=0.3)("abc")
    hold.unlink()
    await settles(web, "x", State.CANCELLED)
    assert shop.left == [] and "c" not in shop.did()


@on("sqlite", slow=["postgres"])
async def test_saga_that_timed_out_with_no_worker_never_starts(cluster, shop, web):
    with pytest.raises(Timeout):
        await shop.order.options(id="x", deadline=0.01)("a")
    await cluster.worker("late")
    await settles(web, "x", State.CANCELLED)
    assert shop.did() == []


async def test_only_a_node_with_the_name_and_version_picks_a_saga_up(cluster, shop, web):
    await cluster.worker("old")
    waiting = await shop.new_order.start("a")
    assert await shop.order("b") == ("old",)
    assert (await web.status(waiting.id)).owner is None
    await cluster.worker("new", serves=["new_order"])
    assert await waiting.result() == "new"
    assert await shop.order("c") == ("old",)


async def test_cancel_signal_and_resolve_reach_the_owner(cluster, shop, web):
    await cluster.worker("one", step_grace=0)
    shop.tell("hold", "busy")
    approval = await shop.approval.start()
    await shop.reached("busy")
    await web.signal(approval.id, "word", "yes")
    await shop.reached("yes")

    shop.tell("hold", "c")
    shop.tell("fail", "undo b")
    order = await shop.order.start("abc")
    await shop.reached("c")
    assert await web.cancel(order.id)
    await settles(web, order.id, State.STUCK)
    await web.resolve(order.id, note="by hand")
    with pytest.raises(Cancelled):
        await order.result()
    assert shop.did() == ["busy", "yes", "a", "b", "c", "undo c", "undo b", "undo a"]


@on("sqlite", slow=["postgres"])
async def test_caller_learns_of_a_stuck_undo_and_its_own_cancellation_travels(cluster, shop, web):
    await cluster.worker("one", step_grace=0)
    shop.tell("refuse", "b")
    shop.tell("fail", "undo a")
    with pytest.raises(CompensationFailed, match="undo a is down"):
        await shop.order("ab")

    shop.tell("hold", "y")
    request = asyncio.ensure_future(shop.order.options(id="x")("xyz"))
    await shop.reached("y")
    request.cancel()
    await settles(web, "x", State.CANCELLED)
    assert shop.did()[3:] == ["x", "y", "undo y", "undo x"]


@pytest.mark.parametrize(
    "journal, stop", [("postgres", signal.SIGTERM), ("sqlite", signal.SIGINT)], indirect=["journal"]
)
async def test_stopped_worker_finishes_what_it_has_and_takes_no_more(cluster, shop, web, stop):
    old = await cluster.worker("old", grace=HOUR)
    hold = shop.tell("hold", "a")
    running = await shop.order.start("ab")
    await shop.reached("a")
    old.send(stop)
    await old.logged("Draining")
    later = await shop.order.start("z")
    hold.unlink()
    assert await running.result() == ("old", "old")
    assert await old.exit_code() == 0
    assert (await web.status(later.id)).steps == []
    assert [node.name for node in await web.journal.store.nodes()] == ["web"]


async def test_step_that_outlasts_the_grace_is_handed_over_with_no_attempt_spent(
    cluster, shop, web
):
    old = await cluster.worker("old", grace=0.05)
    shop.tell("hold", "b", by="old")
    running = await shop.order.start("abc")
    await shop.reached("b")
    await cluster.worker("new")
    old.send(signal.SIGTERM)
    assert await running.result() == ("old", "new", "new")
    assert await old.exit_code() == 0
    assert [(call.what, call.attempt) for call in shop.calls()] == [(what, 1) for what in "abbc"]


@pytest.mark.slow
@on("sqlite", "pgbouncer")
async def test_lease_is_renewed_through_a_long_step_and_a_drain(cluster, shop, web):
    old = await cluster.worker("old", lease=1.5, grace=HOUR)
    hold = shop.tell("hold", "a")
    running = await shop.order.start("ab")
    await shop.reached("a")
    await cluster.worker("rival", lease=1.5)
    await outlives(web, "old", 3 * 1.5)
    old.send(signal.SIGTERM)
    await outlives(web, "old", 1.5)
    hold.unlink()
    assert await running.result() == ("old", "old")
    assert shop.did() == ["a", "b"]


@on("sqlite", slow=["postgres", "pgbouncer"])
async def test_sixteen_processes_open_a_new_journal_at_once(cluster, shop):
    barrier = FORKS.Barrier(16)
    for worker in [cluster.spawn(f"w{number}", barrier=barrier) for number in range(16)]:
        await worker.ready()
    async with cluster.caller() as web:
        await shop.order("ab")
        assert sum(node.alive for node in await web.journal.store.nodes()) == 17
    assert shop.did() == ["a", "b"]


@on("sqlite", slow=["pgbouncer"])
async def test_four_workers_share_the_work_while_an_operator_lists(cluster, shop, web):
    workers = [await cluster.worker(f"w{number}", limit=5) for number in range(4)]
    hold = shop.tell("hold", "a")
    orders = asyncio.gather(*(shop.order("ab") for _ in range(60)))
    async with connect(cluster.url, access="read") as operator:
        while not orders.done():
            if sum(bool(status.steps) for status in await operator.list()) == 4 * 5:
                hold.unlink(missing_ok=True)
    assert {label for result in await orders for label in result} == {w.label for w in workers}
    assert len(shop.calls()) == len(shop.left) == 120
    assert not any("WARNING" in worker.log or "Could not" in worker.log for worker in workers)
