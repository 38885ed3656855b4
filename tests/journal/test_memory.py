import asyncio
import gc
import random
import threading
import time
import weakref

import pytest

from saga.errors import StoreUnavailable
from saga.journal.store import FINISHED, UNFINISHED, Append, Node, Query, Row
from saga.journal.stores import index
from saga.journal.stores.memory import MemoryStore


def start(saga_id, **options):
    return Append(Row(saga_id, "pay", "1", "running", 1, 1.0, 1.0), [b"{}"], **options)


async def opened(store):
    await store.open("create")
    return store


async def rings(store):
    waiter = asyncio.create_task(store.changed())
    await asyncio.sleep(0)
    return not waiter.cancel()


async def test_a_named_journal_outlives_its_store_and_an_unnamed_one_is_private(memory_url):
    for name, expected in (memory_url, {"a": [b"{}"]}), ("", {}):
        first = await opened(MemoryStore(name))
        await first.append([start("a")])
        await first.close()
        assert await (await opened(MemoryStore(name))).read(["a"]) == expected
        assert await (await opened(first.reopened())).read(["a"]) == {"a": [b"{}"]}


async def test_a_private_journal_uses_no_thread_and_is_freed_when_dropped():
    threads = set(threading.enumerate())
    store = await opened(MemoryStore(""))
    await store.append([start("a")])
    assert set(threading.enumerate()) <= threads
    journal = weakref.ref(store._journal)
    del store
    gc.collect()
    assert journal() is None


async def test_a_write_that_a_close_overtakes_does_not_land():
    store = await opened(MemoryStore(""))
    write = asyncio.create_task(store.append([start("a")]))
    await asyncio.sleep(0)
    await store.close()
    with pytest.raises(StoreUnavailable):
        await write
    assert await (await opened(store.reopened())).rows(["a"]) == []


async def test_only_news_from_another_store_ends_the_wait():
    waiting = await opened(MemoryStore(""))
    other = await opened(waiting.reopened())
    await other.renew(Node("n", "n", [], 0.0), 10)
    await other.append([start("quiet")])
    await waiting.append([start("own", notify=True)])
    assert not await rings(waiting)
    for news in other.append([start("loud", notify=True)]), other.forget("n"), other.close():
        await news
        assert await rings(waiting)
        assert not await rings(waiting)


def test_the_clock_follows_the_loop_and_never_goes_back_on_the_next_one():
    class Leaping(asyncio.SelectorEventLoop):
        virtual = 0.0

        def time(self):
            return self.virtual

    async def leap_a_day(store):
        before = await (await opened(store)).now()
        asyncio.get_running_loop().virtual += 86400
        return before, await store.now()

    store, times = MemoryStore(""), []
    earliest = time.time()
    for _ in range(2):
        with asyncio.Runner(loop_factory=Leaping) as runner:
            times += runner.run(leap_a_day(store.reopened()))
    assert earliest <= times[0] <= time.time()
    assert [round(t - times[0], 3) for t in times] == [0, 86400, 86400, 2 * 86400]


async def test_the_index_agrees_with_a_plain_scan_of_the_rows(monkeypatch):
    monkeypatch.setattr(index, "STRIDE", 4)
    store, rows, pick = await opened(MemoryStore("")), {}, random.Random(1).choice
    for turn in range(1500):
        saga_id = str(pick(range(40)))
        length = rows[saga_id].length + 1 if saga_id in rows else 1
        row = Row(saga_id, pick("ab"), "1", pick(UNFINISHED + FINISHED), length, turn, turn)
        if pick([True, False]):
            row.owner, row.mail = pick([None, "x", "y"]), pick([True, False])
            row.wake, row.urgent = pick([None, 1, 2, 3]), pick([None, 2, 4])
        rows[saga_id] = row
        assert not await store.append([Append(row, [b"{}"])])
        if pick(range(5)):
            continue
        every, owner = list(rows.values()), pick([None, "x"])
        due = [r for r in every if r.owner == owner and r.wake is not None and r.wake <= 2]
        kinds = [("a", "1"), ("b", "1")]
        found = await store.due(owner, kinds, urgent=False, until=2, limit=5)
        assert found == sorted(due, key=lambda r: r.wake)[:5]
        times = [t for r in every if not r.owner for t in (r.wake, r.urgent) if t and t > 2]
        assert await store.next_due(2) == min(times, default=None)
        assert set(await store.owners()) == {r.owner for r in every} - {None}
        mail = {r.id for r in every if r.owner == "x" and r.mail}
        assert {r.id for r in await store.mail("x")} == mail
        assert sum(count.count for count in await store.counts()) == len(rows)
        backwards = pick([True, False])
        ordered = every[::-1] if backwards else every
        rest = [r for r in ordered[ordered.index(row) + 1 :] if r.state == "done"]
        assert (
            await store.find(Query(states=["done"], after=row.id, newest_first=backwards)) == rest
        )
