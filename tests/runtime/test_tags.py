"""Tags, the searches of `runtime.list`, and starts that are put off."""

from datetime import UTC, datetime, timedelta

import pytest

from saga import (
    Cancelled,
    DefinitionError,
    Refused,
    Runtime,
    Timeout,
    current,
    idempotent,
    now,
    receive,
    saga,
    sleep,
    step,
)
from saga.admin import retention
from saga.testing import Sandbox

DAY = timedelta(days=1)


@idempotent
async def read_tags() -> dict[str, str]:
    current().tags.clear()
    return current().tags


@saga
async def tagged() -> dict[str, str]:
    return await step(read_tags)


@saga
async def began() -> datetime:
    return await now()


async def test_tags_reach_steps_undos_and_children_after_a_restart():
    seen = []

    @idempotent
    async def call_a_saga() -> None:
        seen.append(await tagged())

    @saga
    async def parent() -> None:
        await sleep(DAY)
        await step(call_a_saga).undo(lambda: seen.append(current().tags))
        seen.append(await step(tagged).options(tags={"b": "own", "c": "3"}))
        raise Refused

    async with Sandbox(parent, tagged) as box:
        handle = await parent.options(tags={"a": "1", "b": "2"}).start()
        await box.restart()
        with pytest.raises(Refused):
            await handle.result()
        assert len(await box.runtime.list(tags={"a": "1"})) == 3
    given = {"a": "1", "b": "2"}
    assert seen == [given, {"a": "1", "b": "own", "c": "3"}, given]


async def test_list_finds_by_tags_caller_and_prefix_until_a_purge(url):
    async with Runtime(url, [tagged]) as runtime:
        await tagged.options(id="a1", tags={"t": "x", "u": "y=z"}, caller="web")()
        await tagged.options(id="a2", tags={"t": "x"})()
        await tagged.options(id="b1", tags={"t": "é\t'"}, caller="web")()
        await tagged.options(id="b2")()
        assert await tagged.options(id="a2", tags={"u": "y=z"})() == {"t": "x"}

    async with Runtime(url) as runtime:

        async def ids(*state, **filters):
            return [status.id for status in await runtime.list(*state, **filters)]

        assert await ids(tags={"t": "x"}) == await ids(prefix="a") == ["a1", "a2"]
        assert await ids(tags={"t": "x", "u": "y=z"}) == await ids(tags={"u": "y=z"}) == ["a1"]
        assert await ids(tags={"t": "x"}, newest_first=True, limit=1) == ["a2"]
        assert await ids(tags={"t": "x"}, newest_first=True, after="a2") == ["a1"]
        assert await ids(tags={"t": "x"}, after="a1") == ["a2"]
        assert await ids(caller="web") == ["a1", "b1"]
        assert await ids(caller="web", prefix="b") == await ids(tags={"t": "é\t'"}) == ["b1"]
        assert await ids("failed", tags={"t": "x"}) == await ids(tags={"t": "X"}) == []
        assert (await runtime.status("a2")).tags == {"t": "x"}
        async for _ in retention.purge(runtime.journal, -1):
            pass
        assert await ids(tags={"t": "x"}) == []


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"tags": ["a"]}, "Give a dict"),
        ({"tags": {"a": 1}}, "Give a string"),
        ({"tags": {"": "a"}}, "is empty"),
        ({"tags": {"a=b": "c"}}, "no = in it"),
        ({"tags": {"a": "b" * 201}}, "at most 200"),
        ({"tags": {str(n): "a" for n in range(21)}}, "at most 20"),
        ({"at": datetime(2030, 1, 1)}, "no time zone"),
        ({"at": 60}, "aware datetime"),
        ({"at": datetime.max.replace(tzinfo=UTC)}, "2199"),
    ],
)
def test_bad_options_are_refused_where_they_are_written(options, complaint):
    with pytest.raises(DefinitionError, match=complaint):
        tagged.options(**options)


async def test_a_nested_saga_cannot_be_put_off():
    @saga
    async def parent() -> None:
        await began.options(at=await now() + DAY)()

    async with Sandbox(parent):
        with pytest.raises(DefinitionError, match="make it a child"):
            await parent()


async def test_a_saga_starts_at_its_time_whatever_happens_before(world):
    @saga(deadline=60)
    async def later() -> datetime:
        await step(world.do, "a")
        await receive("go")
        return await now()

    async with Sandbox(later, began) as box:
        at = await began() + DAY
        handle = await later.options(at=at).start()
        await box.runtime.signal(handle.id, "go")
        await box.runtime.retry(handle.id)
        await box.restart()
        await box.advance(DAY - timedelta(minutes=1))
        status = await box.runtime.status(handle.id)
        assert (world.calls, status.owner, status.starts) == ([], None, at)
        assert status.deadline == at + timedelta(seconds=60)
        assert timedelta(0) <= await handle.result() - at < timedelta(seconds=30)


async def test_a_child_can_be_put_off():
    @saga
    async def parent() -> float:
        at = await now() + DAY
        return (await step(began).options(at=at) - at).total_seconds()

    async with Sandbox(parent, began):
        assert 0 <= await parent() < 30


async def test_a_saga_that_is_cancelled_or_overdue_before_its_start_takes_no_step(world, do):
    async def visit():
        try:
            await do("open")
        finally:
            await do("close")

    @saga
    async def later() -> None:
        await visit()

    async with Sandbox(later, began):
        today = await began()
        handle = await later.options(at=today + DAY).start()
        assert await handle.cancel()
        with pytest.raises(Cancelled):
            await handle.result(timeout=60)
        with pytest.raises(Timeout):
            await later.options(at=today - DAY, deadline=60)()
    assert world.calls == []


SOUGHT = {
    "48213": ["ORD-2026-48213", "by value"],
    "ord-2026": ["ORD-2026-48213"],
    "ПЛАТЁЖ": ["Платёж 7"],
    "STRASSE": ["Straße"],
    "école": ["E\u0301COLE"],
    "\u03bf\u0394\u03bf\u03a3": ["\u03bf\u03b4\u03bf\u03c2"],
    "%_\\": ["a%_\\[*]é"],
    "[*]É": ["a%_\\[*]é"],
    "_": ["a%_\\[*]é"],
    ".": [],
    "müller AG": ["by value"],
    "CUSTOMER=Müller ag": ["by value"],
    "müller": [],
}


async def test_a_search_finds_any_part_of_an_id_or_a_tags_value_in_any_case(url):
    @saga
    async def order() -> None: ...

    async with Runtime(url, [order]) as runtime:
        for id in dict.fromkeys(id for ids in SOUGHT.values() for id in ids):
            tags = {"order": "48213", "customer": "MÜLLER Ag"} if id == "by value" else {"a": "b"}
            await order.options(id=id, tags=tags)()
        for text, ids in SOUGHT.items():
            assert [found.id for found in await runtime.list(search=text)] == ids, text
        [last] = await runtime.list(search="48213", newest_first=True, limit=1)
        [first] = await runtime.list(search="48213", newest_first=True, after=last.id)
        assert [first.id, last.id] == SOUGHT["48213"]
        assert [x.id for x in await runtime.list(search="48213", tags={"a": "b"})] == [first.id]
