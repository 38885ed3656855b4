"""Many stuck sagas at once: their causes, and the bulk actions."""

import asyncio
import io

import pytest

from saga import (
    DefinitionError,
    Refused,
    Retry,
    Runtime,
    current,
    idempotent,
    pipeline,
    receive,
    saga,
    step,
    together,
)
from saga.admin.causes import Survey
from saga.admin.troubles import _kind_of
from saga.journal.standing import Inquiry
from saga.runtime import membership
from saga.runtime.membership import FailureDetector
from saga.testing import Sandbox
from tests.support import until
from tests.world import crashing


class Shop:
    def __init__(self):
        self.errors = {}
        self.refunded = {}

    @idempotent
    async def charge(self) -> None: ...

    @idempotent(retry=Retry(attempts=1, first=3600, cap=3600), key_ttl=86_400)
    async def refund(self) -> None:
        if error := self.errors.get(current().saga_id):
            raise error
        self.refunded[current().saga_id] = asyncio.get_running_loop().time()

    @saga
    async def order(self) -> None:
        await step(self.charge).undo(self.refund)
        raise Refused

    async def stick(self, prefix, count, error, **tags):
        for number in range(count):
            self.errors[id := f"{prefix}-{number}"] = error(number)
            await self.order.options(id=id, tags=tags).start()


def down(number):
    return OSError(f"HTTP 503 for order {400 + number}")


async def test_causes_tell_what_retries_by_itself_from_what_needs_a_person():
    shop = Shop()
    async with Sandbox(shop.order) as box:
        await shop.stick("old", 1, down)
        await box.advance(90_000)
        await shop.stick("down", 3, down)
        await box.advance(1)
        await shop.stick("late", 1, lambda _: OSError("503 Service Unavailable"))
        await shop.stick("key", 2, lambda _: PermissionError("the bank answered 401"))
        await box.advance(1)
        causes = await box.runtime.causes()
        assert [(c.saga, c.function, c.kind, c.retries, c.count) for c in causes] == [
            ("order", "refund", "past its key_ttl", False, 1),
            ("order", "refund", "OSError 503", True, 4),
            ("order", "refund", "PermissionError 401", True, 2),
        ]
        assert (causes[1].example, causes[1].error) == (
            "late-0",
            "OSError: 503 Service Unavailable",
        )
        assert causes[0].next_attempt is None and causes[1].next_attempt > causes[1].since
        for error, count in (
            ("oserror 503", 4),
            ("OSError", 0),
            ("401", 2),
            ("OSError 401", 0),
            ("past its key_ttl", 1),
        ):
            assert len(await box.runtime.list(stuck_on="refund", error=error)) == count
        assert not await box.runtime.list(stuck_on="charge")


@pytest.mark.parametrize(
    ("error", "kind"),
    [
        ("HTTPStatusError: Server error '503 Service Unavailable' for url", "HTTPStatusError 503"),
        ("ClientResponseError: 429, message='Too Many Requests'", "ClientResponseError 429"),
        ("Refused: ORD-2026-482 Gone, 500 cents, at host:443", "Refused"),
        ("TimeoutError", "TimeoutError"),
    ],
)
def test_only_a_status_splits_the_errors_of_one_class(error, kind):
    assert _kind_of(error) == kind


async def test_a_survey_reads_again_only_the_logs_that_have_grown(monkeypatch):
    shop, survey, read = Shop(), Survey(), []
    async with Sandbox(shop.order) as box:
        await shop.stick("a", 5, down)
        await box.advance(1)
        journal = box.runtime.journal
        await survey.causes(journal)
        shop.errors["a-0"] = OSError("HTTP 401")
        await box.runtime.retry("a-0")
        await box.advance(1)
        real = journal.store.read
        monkeypatch.setattr(journal.store, "read", lambda ids: read.extend(ids) or real(ids))
        assert [cause.count for cause in await survey.causes(journal)] == [4, 1]
        assert read == ["a-0"]


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_bulk_retry_is_spread_and_repeats_an_expired_key_only_when_told(restarts):
    shop = Shop()
    async with Sandbox(shop.order) as box:
        await shop.stick("old", 1, down)
        await box.advance(90_000)
        await shop.stick("new", 10, down)
        await box.advance(1)
        if restarts:
            await box.restart()
            await box.advance(1)
        shop.errors.clear()
        planned = await box.runtime.retry_all(dry_run=True, per_second=0.1)
        await box.advance(100)
        assert not shop.refunded
        assert await box.runtime.retry_all(per_second=0.1) == planned
        assert (planned.count, planned.skipped, planned.seconds) == (10, {"past key_ttl": 1}, 100)
        await box.advance(45)
        assert 0 < len(shop.refunded) <= 5
        await box.advance(100)
        assert len(shop.refunded) == 10 and "old-0" not in shop.refunded
        assert (await box.runtime.retry_all(expired=True)).count == 1
        await box.advance(1)
        assert "old-0" in shop.refunded


async def test_a_filter_limits_which_expired_keys_of_a_saga_are_repeated():
    shop, released = Shop(), []

    @idempotent(key_ttl=86_400, retry=Retry(attempts=1, first=3600, cap=3600))
    async def release() -> None:
        released.append(1)
        raise OSError

    @saga
    async def order() -> None:
        await together(step(shop.charge).undo(release), step(shop.charge).undo(shop.refund))
        raise Refused

    shop.errors["x"] = OSError()
    async with Sandbox(order) as box:
        await order.options(id="x").start()
        await box.advance(90_000)
        shop.errors.clear()
        released.clear()
        assert (await box.runtime.retry_all(stuck_on="release", expired=True)).count == 1
        await box.advance(1)
        assert released and not shop.refunded
        tally = await box.runtime.retry_all(stuck_on="refund")
        assert (tally.count, tally.skipped) == (0, {"past key_ttl": 1})


async def test_a_bulk_pause_and_resume_take_only_what_the_filters_match():
    shop = Shop()
    async with Sandbox(shop.order) as box:
        runtime = box.runtime
        await shop.stick("eu", 4, down, region="eu")
        await shop.stick("us", 1, down, region="us")
        await box.advance(1)
        with pytest.raises(DefinitionError, match="tag= is no filter"):
            await runtime.pause_all(tag={"region": "eu"})
        assert (await runtime.pause_all(tags={"region": "eu"})).count == 4
        shop.errors.clear()
        await box.advance(7200)
        assert [*shop.refunded] == ["us-0"]
        assert (await runtime.retry_all("paused")).skipped == {"paused": 4}
        assert (await runtime.resume_all(stuck_on="refund", per_second=0.1)).count == 4
        await box.advance(15)
        assert len(shop.refunded) in (2, 3)
        await box.advance(100)
        assert len(shop.refunded) == 5


async def test_a_bulk_cancel_gives_its_count_before_it_acts(sqlite_url, cli, world, monkeypatch):
    @saga
    async def waits(pivot: bool) -> None:
        await (step(world.do, "p").pivot() if pivot else step(world.do, "a").undo(world.undo, "a"))
        await receive("go")

    monkeypatch.setenv("SAGA_URL", sqlite_url)
    async with Runtime(sqlite_url, [waits]) as runtime:
        for number in range(4):
            await waits.options(id=f"x{number}").start(number == 3)
        await until(lambda: len(world.left) == 4)
        with pytest.raises(DefinitionError, match="3 sagas would be cancelled"):
            await runtime.cancel_all(at_most=2)
        assert (await runtime.cancel_all(prefix="x0", at_most=1)).count == 1
        await until(lambda: runtime.list("cancelled"))
        assert (await cli("cancel", "--all", "--dry-run", "--json")).json["ids"] == ["x1", "x2"]
        assert "cancel 2 sagas" in (await cli("cancel", "--all", code=2)).err
        await cli("cancel", "x1", "--name", "other", code=2)
        await cli("cancel", "--name", "waits", code=2)
        await cli("cancel", "--all", "--yes", "--prefix", "x1", "--prefix", "x2", code=2)
        terminal = io.StringIO("n\n")
        terminal.isatty = lambda: True
        monkeypatch.setattr("sys.stdin", terminal)
        await cli("cancel", "--all", code=1)
        assert len(await runtime.list("running")) == 3
        assert "Left out: 1 past the pivot" in (await cli("cancel", "--all", "--yes")).out
        await until(lambda: world.left == ["p"])


async def test_the_command_sees_an_outage_through(shared_url, cli, monkeypatch):
    monkeypatch.setenv("SAGA_URL", shared_url)
    shop = Shop()
    async with Runtime(shared_url, [shop.order]) as runtime:
        await shop.stick("o", 3, down)

        async def count(state, number):
            return len(await runtime.list(state)) == number

        await until(lambda: count("stuck", 3))
        [cause] = (await cli("stuck", "--json")).json
        assert (cause["count"], cause["kind"]) == (3, "OSError 503")
        assert "--stuck-on=refund --error='OSError 503'" in (await cli("stuck")).out
        assert "No call is in flight" in (await cli("pause", "o-0")).out
        told = (await cli("status", "o-0")).out
        assert "saga resume o-0" in told and "Next at position 0: the undo refund" in told
        await cli("resolve", "o-0", "--note", "by phone")
        shop.errors.clear()
        await cli("retry", "--all", "--stuck-on=refund", "--error=OSError 503")
        assert (await cli("resume", "--all", "--json")).json["count"] == 1
        await until(lambda: count("failed", 3))
        await cli("resume", "o-0", code=1)
    assert sorted(shop.refunded) == ["o-1", "o-2"]


async def test_a_dead_node_stays_listed_for_a_day(memory_url, cli, monkeypatch):
    async with crashing(memory_url, [], node="lost", lease=0.001):
        pass
    async with Runtime(memory_url, node="heir") as runtime:
        detector, store = FailureDetector(runtime.journal, runtime.node.lease), runtime.store
        expired = (await store.nodes())[0].expires
        await until(lambda: runtime.journal.clock.now() > expired)
        for _ in range(2):
            await detector.bury()
        lost, heir = (await cli("nodes", "--json", "--url", memory_url)).json
        assert (lost["alive"], lost["lease_expires"]) == (False, None)
        assert lost["started"] <= lost["last_seen"] < heir["last_seen"]
        assert not await runtime.declare_dead("lost")
        assert not Inquiry.of(0, "", await store.nodes(), moved=True).absent - {heir["id"]}
        monkeypatch.setattr(membership, "LISTED_FOR", 0)
        await detector.bury()
        assert [node.name for node in await store.nodes()] == ["heir"]


@pytest.mark.parametrize("caller", ["past the pivot", "an undo", "a pipeline"])
async def test_a_bulk_cancel_spares_the_work_that_must_be_seen_through(world, caller):
    @saga
    async def bill() -> None:
        await step(world.do, "charge").undo(world.undo, "charge")
        await receive("go")

    async def undo() -> None:
        await bill()

    @saga
    async def order() -> None:
        if caller == "an undo":
            await step(world.do, "ship").undo(undo)
            raise Refused
        await step(world.do, "ship").pivot()
        await step(bill)

    @pipeline
    async def flow() -> None:
        await step(world.do, "ship")
        await step(bill)

    async with Sandbox(order, flow, bill) as box:
        await (flow if caller == "a pipeline" else order).start()
        await box.advance(5)
        assert (await box.runtime.cancel_all(at_most=10)).count == 0
        await box.advance(5)
    assert world.left == ["charge", "ship"]
