"""What every store must do. Each test runs on each store that it applies to."""

import asyncio
import random
import sys
import threading

import pytest
from msgspec.structs import replace

from saga.errors import SagaError, StoreUnavailable
from saga.journal.store import PURGED, Append, Count, Node, Query, Row
from saga.journal.stores import store_for
from tests.support import until

KIND = ("checkout", "1")
NEVER = 1e12


def write(saga_id, *records, after=0, notify=False, purge=False, **fields):
    records = list(records) or [b"{}"]
    row = Row(saga_id, *KIND, "running", after + len(records), 100.0, 100.0)
    return Append(replace(row, **fields), records, notify=notify, purge=purge)


def node(node_id="n1"):
    return Node(node_id, "worker", [KIND, ("refund", "")], started=50.25)


def ids(rows):
    return [row.id for row in rows]


async def put(store, *writes):
    assert not await store.append(writes)


async def put_in_order(store, *writes):
    for one in writes:
        await put(store, one)


async def find(store, **query):
    return ids(await store.find(Query(**query)))


async def due(store, owner=None, kinds=(KIND,), urgent=False, until=NEVER, limit=100):
    return ids(await store.due(owner, kinds, urgent=urgent, until=until, limit=limit))


async def alive(store):
    return {found.id for found in await store.nodes() if found.alive}


async def until_alive(store, expected):
    async def reached():
        return await alive(store) == expected

    await until(reached)


@pytest.fixture
async def opened():
    stores = []

    async def open_store(url, access="create"):
        store = store_for(url)
        await store.open(access)
        stores.append(store)
        return store

    yield open_store
    for store in stores:
        await store.close()


@pytest.fixture
async def store(url, opened):
    return await opened(url)


async def test_a_new_journal_is_empty(store):
    assert await store.read(["a"]) == await store.read([]) == {}
    assert await store.rows(["a"]) == await store.rows([]) == []
    assert await find(store) == await due(store) == await store.counts() == []
    assert await store.mail("n1") == await store.owners() == await store.nodes() == []
    assert await store.next_due(0) is None


async def test_records_come_back_in_order_and_byte_for_byte(store):
    odd = '{"b": 1.0,  "a":"é\u2028\\n\\u0000\\\\ 🙂"}'.encode()
    await put(store, write("a", b"[1]", odd), write("b", b"[9]"))
    for length in range(2, 14):
        await put(store, write("a", b"[%d]" % length, after=length))
    assert await store.read(["b", "a", "unknown"]) == {
        "a": [b"[1]", odd, *(b"[%d]" % length for length in range(2, 14))],
        "b": [b"[9]"],
    }


async def test_each_write_sets_the_row_exactly(store):
    time = 1798713984.1234567
    first = write("a", created=time, owner="n1", wake=time + 0.1, urgent=0.0, mail=True)
    await put(store, first)
    [row] = await store.rows(["a", "unknown"])
    assert row == first.row
    assert row.mail is True
    second = write("a", after=1, created=time, updated=time + 1, state="done")
    await put(store, second)
    assert await store.rows(["a"]) == await store.find(Query()) == [second.row]


@pytest.mark.parametrize("after", [0, 1, 3])
async def test_a_write_for_another_length_loses_alone_and_leaves_nothing(store, after):
    first = write("b", b"[1]", b"[2]")
    await put(store, first)
    loser = write("b", b"[0]", after=after, state="done", purge=True)
    assert list(await store.append([write("a"), loser, write("c")])) == ["b"]
    assert await store.read(["a", "b", "c"]) == {"a": [b"{}"], "b": first.records, "c": [b"{}"]}
    assert await store.rows(["b"]) == [first.row]
    assert await store.counts() == [Count(*KIND, "running", 3, 100.0)]


async def test_a_later_write_to_an_unknown_id_loses(store):
    assert list(await store.append([write("a", after=2)])) == ["a"]
    assert await store.read(["a"]) == {}
    assert await store.rows(["a"]) == []
    await put(store, write("a"))


async def test_a_repeat_of_a_write_that_landed_loses(store):
    for one in (write("a"), write("a", after=1)):
        await put(store, one)
        assert list(await store.append([one])) == ["a"]
    assert await store.read(["a"]) == {"a": [b"{}", b"{}"]}


async def test_ids_are_taken_literally(store):
    names = ["a", "A", "a ", "1", "01", "1.0", "NULL", "'; --", '"{,}\\', "a\tb\nc", "🙂" * 512]
    await put(store, *(write(name, b"[%d]" % n) for n, name in enumerate(names)))
    assert await store.read(names) == {name: [b"[%d]" % n] for n, name in enumerate(names)}
    assert sorted(ids(await store.rows(names))) == sorted(names)


async def test_a_batch_may_be_large(store):
    names = [f"s{n}" for n in range(3000)]
    await put(store, *map(write, names[::100]))
    assert set(await store.append([write(name) for name in names])) == set(names[::100])
    assert await store.read(names) == {name: [b"{}"] for name in names}
    assert len(await store.rows(names)) == 3000


async def test_a_batch_of_many_large_writes_has_its_winners_and_losers(store):
    names, line = [f"s{n}" for n in range(70)], b'"%s"' % (b"x" * 5000)
    await put(store, write("s69"))
    assert [*await store.append([write(name, line) for name in names])] == ["s69"]
    assert await store.read(names) == {name: [line] for name in names} | {"s69": [b"{}"]}
    assert sum(count.count for count in await store.counts()) == 70


async def test_a_record_may_be_large(store):
    large = b'"' + b"x" * 9 * 2**20 + b'"'
    await put(store, write("a"), write("b", large, b"[1]"))
    assert await store.read(["a", "b"]) == {"a": [b"{}"], "b": [large, b"[1]"]}


async def test_a_purge_leaves_only_its_own_records_and_keeps_the_id_taken(store):
    await put(store, write("a"), write("b", b"[1]", b"[2]"), write("c"))
    await put(store, write("b", after=2, state="done"))
    tombstone = write("b", b"[0]", after=3, state=PURGED, purge=True)
    await put(store, tombstone)
    assert await store.read(["a", "b", "c"]) == {"a": [b"{}"], "b": [b"[0]"], "c": [b"{}"]}
    assert await store.rows(["b"]) == await store.find(Query(states=[PURGED])) == [tombstone.row]
    assert sorted(await find(store)) == ["a", "c"]
    assert await store.counts() == [Count(*KIND, "running", 2, 100.0)]
    assert list(await store.append([write("b")])) == ["b"]


async def test_pages_follow_the_order_of_arrival(store):
    await put_in_order(
        store,
        write("m", created=9.0),
        write("z", name="refund"),
        write("a", state="done"),
        write("k", created=1.0),
        write("m", after=1, created=9.0, state="stuck"),
    )
    assert await find(store) == ["m", "z", "a", "k"]
    assert await find(store, limit=2) == ["m", "z"]
    assert await find(store, after="z", limit=1) == ["a"]
    assert await find(store, after="k") == await find(store, after="unknown") == []
    assert await find(store, newest_first=True, limit=3) == ["k", "a", "z"]
    assert await find(store, newest_first=True, after="a") == ["z", "m"]
    assert await find(store, states=["running"], after="a") == ["k"]


async def test_filters_combine(store):
    await put_in_order(
        store,
        write("a1", created=10.0, updated=40.0, state="done"),
        write("a2", created=20.0, updated=20.0, state="stuck", version="2"),
        write("b1", created=30.0, updated=30.0, state="stuck", name="refund"),
    )
    assert await find(store, states=["stuck"]) == ["a2", "b1"]
    assert await find(store, states=[]) == []
    assert await find(store, name="checkout") == ["a1", "a2"]
    assert await find(store, created_before=20.0) == ["a1"]
    assert await find(store, created_after=20.0) == ["b1"]
    assert await find(store, updated_before=30.0) == ["a2"]
    assert await find(store, prefix="a", states={"stuck"}, created_after=0.0) == ["a2"]
    assert await find(store, prefix="a", newest_first=True, after="a2") == ["a1"]
    assert await find(store, prefix="a", name="refund") == []


async def test_a_prefix_is_taken_literally(store):
    names = ["a%b", "a_b", "axb", "A%b", "a\\b", "a*", "a", "b", "é1", "a\U0010ffffz"]
    await put_in_order(store, *map(write, names))
    for prefix in ["", "a", "a%", "a_", "a\\", "a*", "A", "é", "a\U0010ffff", "c"]:
        assert await find(store, prefix=prefix) == [n for n in names if n.startswith(prefix)]


async def test_counts_follow_sagas_from_state_to_state(store):
    await put(store, *(write(f"s{n}", created=float(n)) for n in range(4)), write("t", version="2"))
    await put(store, write("s0", after=1, created=0.0, state="done"))
    await put(store, write("s0", after=2, created=0.0, state="done"))
    await put(store, write("t", after=1, version="2", state="stuck"))
    assert sorted(await store.counts(), key=lambda count: count.state) == [
        Count(*KIND, "done", 1, None),
        Count(*KIND, "running", 3, 1.0),
        Count("checkout", "2", "stuck", 1, 100.0),
    ]


async def test_due_lists_one_owners_sagas_of_the_given_kinds_earliest_first(store):
    await put(
        store,
        write("late", wake=30.0),
        write("early", wake=10.0),
        write("refund", wake=20.0, name="refund", version="2"),
        write("other version", wake=1.0, version="2"),
        write("owned", wake=1.0, owner="n1"),
        write("undo", urgent=5.0),
        write("waiting"),
    )
    both = [KIND, ("refund", "2")]
    assert await due(store) == ["early", "late"]
    assert await due(store, kinds=both) == ["early", "refund", "late"]
    assert await due(store, kinds=both, limit=2) == ["early", "refund"]
    assert await due(store, until=10.0) == ["early"]
    assert await due(store, owner="n1") == ["owned"]
    assert await due(store, urgent=True) == ["undo"]
    assert await due(store, kinds=[]) == await due(store, owner="n2") == []
    await put(store, write("early", after=1, wake=10.0, owner="n1"), write("late", after=1))
    assert await due(store) == []
    assert await due(store, owner="n1") == ["owned", "early"]


async def test_next_due_is_the_next_time_among_sagas_with_no_owner(store):
    await put(
        store,
        write("a", wake=10.0, urgent=30.0),
        write("b", urgent=20.0, name="refund"),
        write("c", wake=15.0, urgent=15.0, owner="n1"),
    )
    assert [await store.next_due(after) for after in (0, 10, 20, 30)] == [10, 20, 30, None]


async def test_mail_and_owners_follow_the_last_write(store):
    await put(
        store,
        write("a", owner="n1", mail=True),
        write("b", owner="n1", wake=1.0),
        write("c", owner="n2", mail=True),
        write("d", mail=True),
    )
    assert ids(await store.mail("n1")) == ["a"]
    assert sorted(await store.owners()) == ["n1", "n2"]
    await put(store, write("a", after=1, owner="n1"), write("c", after=1, state="done"))
    assert await store.mail("n1") == await store.mail("n2") == []
    assert await store.owners() == ["n1"]


async def test_searches_agree_with_the_rows_after_random_writes(store):
    pick = random.Random(1).choice
    rows = {}
    for step in range(150):
        saga_id = f"s{pick(range(25))}"
        one = write(
            saga_id,
            after=rows[saga_id].length if saga_id in rows else 0,
            state=pick(["running", "running", "stuck"]),
            owner=pick([None, "n1"]),
            wake=pick([None, 1.0, 1.0, 2.0 + step]),
            urgent=pick([None, None, None, 2.0 + step]),
            mail=pick([False, False, False, True]),
            updated=float(step),
        )
        await put(store, one)
        rows[saga_id] = one.row
        assert await store.rows([saga_id]) == [one.row]
    kept = list(rows.values())
    assert await store.find(Query()) == kept
    assert await find(store, states=["stuck"]) == [r.id for r in kept if r.state == "stuck"]
    assert set(await due(store)) == {r.id for r in kept if r.wake and not r.owner}
    assert set(await due(store, "n1", urgent=True)) == {r.id for r in kept if r.urgent and r.owner}
    assert set(ids(await store.mail("n1"))) == {r.id for r in kept if r.mail and r.owner}
    assert {count.state: count.count for count in await store.counts()} == {
        state: sum(r.state == state for r in kept) for state in ("running", "stuck")
    }


async def test_a_node_is_alive_from_its_first_renewal_until_it_is_forgotten(store):
    before = await store.now()
    assert await store.renew(node(), 600) is False
    [found] = await store.nodes()
    assert found == replace(node(), expires=found.expires, alive=True, seen=found.seen)
    assert found.seen == pytest.approx(found.expires - 600, abs=0.1)
    assert before + 599.9 <= found.expires <= await store.now() + 600.1
    await store.forget("n1", listed=True)
    assert await store.nodes() == [replace(found, expires=0, alive=False)]
    assert await store.renew(node(), 600) is False
    assert await store.renew(node(), 600) is True
    await store.forget("n1")
    await store.forget("unknown")
    assert await store.nodes() == []
    assert await store.renew(node(), 600) is False
    assert await alive(store) == {"n1"}


async def test_a_node_learns_that_its_lease_ran_out(store):
    await store.renew(node(), 0.01)
    await until_alive(store, set())
    assert ids(await store.nodes()) == ["n1"]
    assert await store.renew(node(), 600) is False
    assert await alive(store) == {"n1"}


async def test_a_cancelled_append_lands_whole_or_not_at_all(store):
    task = asyncio.create_task(store.append([write("a", b"[1]", b"[2]")]))
    await asyncio.sleep(0)
    task.cancel()
    await asyncio.wait([task])
    await store.append([write("a", b"[1]", b"[2]")])
    assert await store.read(["a"]) == {"a": [b"[1]", b"[2]"]}


async def test_a_log_is_read_from_any_record_on_or_else_whole(store, url):
    lines = [b'{"n":%d}' % number for number in range(6)]
    await put_in_order(store, write("a", *lines[:3]), write("a", *lines[3:5], after=3), write("b"))
    for start in range(1, 7):
        found = await store.read_durably(["a", "b"], {"a": start})
        assert found.get("a", []) == lines[0 if url.startswith("log") else start : 5]
        assert found["b"] == [b"{}"]
    await put(store, write("a", lines[5], after=5, purge=True))
    assert await store.read_durably(["a"], {"a": 2}) == {"a": [lines[5]]}


async def test_reads_beside_writes_see_whole_writes(store):
    await put(store, write("a", b"[1]", b"[2]"))

    async def keep_writing():
        for length in range(2, 60, 2):
            await put(store, write("a", b"[1]", b"[2]", after=length))

    writer = asyncio.create_task(keep_writing())
    while not writer.done():
        for log in await asyncio.gather(*(store.read(["a"]) for _ in range(4))):
            assert log["a"] == [b"[1]", b"[2]"] * (len(log["a"]) // 2)
    await writer


async def test_close_leaves_no_thread_or_task_and_can_be_repeated(url):
    threads, tasks = set(threading.enumerate()), asyncio.all_tasks()
    store = store_for(url)
    await store.open("create")
    await store.renew(node(), 600)
    await put(store, write("a"))
    await store.close()
    await store.close()
    assert asyncio.all_tasks() <= tasks
    assert not [t for t in set(threading.enumerate()) - threads if t.name.startswith("saga")]


async def test_everything_is_there_after_reopening(durable_url, opened):
    first = await opened(durable_url)
    last = write("b", b"[2]", after=1, owner="n1", wake=5.0, mail=True)
    await put_in_order(first, write("b", b"[1]"), write("a"), last)
    await put(first, write("a", b"[0]", after=1, state=PURGED, purge=True))
    await first.close()
    second = await opened(durable_url, "write")
    assert await second.read(["a", "b"]) == {"a": [b"[0]"], "b": [b"[1]", b"[2]"]}
    assert await second.find(Query()) == await second.mail("n1") == [last.row]
    assert await due(second, "n1") == ["b"]
    assert list(await second.append([write("a"), write("b", after=2)])) == ["a"]


@pytest.mark.parametrize("access", ["read", "write"])
async def test_only_create_makes_a_journal(durable_url, opened, access):
    for _ in range(2):
        with pytest.raises(StoreUnavailable):
            await opened(durable_url, access)


async def test_a_reader_works_beside_a_writer_and_cannot_write(durable_url, opened):
    writer = await opened(durable_url)
    await put(writer, write("a"))
    reader = await opened(durable_url, "read")
    assert await find(reader) == ["a"]
    with pytest.raises(SagaError):
        await reader.append([write("b")])
    await put(writer, write("b"))


KILLED = """
import asyncio, sys
from saga.journal.store import Append, Node, Row
from saga.journal.stores import store_for

async def main():
    store = store_for(sys.argv[1])
    await store.open("create")
    await store.renew(Node("child", "worker", [], 0.0), 600)
    row = Row("a", "checkout", "1", "running", 1, 0.0, 0.0, "child")
    await store.append([Append(row, [b"[1]"])])
    print("written", flush=True)
    await asyncio.sleep(100)

asyncio.run(main())
"""


async def test_a_killed_process_loses_nothing_and_is_known_dead(durable_url, opened):
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-c", KILLED, durable_url, stdout=asyncio.subprocess.PIPE
    )
    try:
        assert await child.stdout.readline() == b"written\n"
    finally:
        child.kill()
        await child.communicate()
    store = await opened(durable_url)
    assert await store.read(["a"]) == {"a": [b"[1]"]}
    assert await store.owners() == ["child"]
    await until_alive(store, set())


async def test_of_racing_writers_exactly_one_wins_each_saga(shared_url, opened):
    stores = await asyncio.gather(*(opened(shared_url) for _ in range(3)))
    names = [f"s{n}" for n in range(20)]
    for length in range(5):
        batches = [
            [write(name, b"[%d]" % n, after=length) for name in names[:: (-1) ** n]]
            for n in range(3)
        ]
        lost = await asyncio.gather(*(s.append(b) for s, b in zip(stores, batches, strict=True)))
        logs = await stores[0].read(names)
        for name in names:
            [winner] = [n for n in range(3) if name not in lost[n]]
            assert logs[name][length:] == [b"[%d]" % winner]


async def test_a_node_that_closed_is_dead_before_its_lease_ends(shared_url, opened):
    first, second = await opened(shared_url), await opened(shared_url)
    await first.renew(node("n1"), 600)
    await second.renew(node("n2"), 600)
    for seen in await asyncio.gather(*(alive(store) for store in [first, second] * 10)):
        assert seen == {"n1", "n2"}
    await first.close()
    await until_alive(second, {"n2"})
    assert await second.renew(node("n2"), 600) is True


async def test_a_node_learns_that_another_forgot_it(shared_url, opened):
    first, second = await opened(shared_url), await opened(shared_url)
    await first.renew(node(), 600)
    await second.forget("n1")
    assert await first.renew(node(), 600) is False
    assert await alive(second) == {"n1"}


async def test_a_notifying_write_is_heard_whether_or_not_anyone_was_waiting(shared_url, opened):
    writer, listener = await opened(shared_url), await opened(shared_url)
    async with asyncio.timeout(30):
        await put(writer, write("a", notify=True))
        await listener.changed()
        waiting = asyncio.create_task(listener.changed())
        await asyncio.sleep(0)
        await put(writer, write("b", notify=True))
        await waiting
    assert await find(listener) == ["a", "b"]


async def test_unread_signals_are_summed_as_rows_move(store):
    async def sums():
        return {count.state: count.unread for count in await store.counts()}

    await put(store, write("a", state="done", unread=2), write("b"), write("c", state="done"))
    await put(store, write("b", after=1, unread=3))
    assert await sums() == {"done": 2, "running": 3}
    await put(store, write("b", after=2, state="done", unread=4))
    assert await sums() == {"done": 6}
    assert {row.id: row.unread for row in await store.rows("abc")} == {"a": 2, "b": 4, "c": 0}
    await put(store, write("a", after=1, state=PURGED, purge=True))
    assert await sums() == {"done": 4}


@pytest.mark.parametrize("common", [1, 100])
async def test_labels_come_with_a_first_write_and_are_replaced_by_a_purge(
    url, opened, monkeypatch, common
):
    for module in "base", "sqlite.calls", "postgres.store":
        monkeypatch.setattr(f"saga.journal.stores.{module}.COMMON", common)
    store = await opened(url)

    def labelled(*args, labels, **fields):
        return replace(write(*args, **fields), labels=labels)

    await put_in_order(store, *(labelled(id, labels=["all", id]) for id in "abc"), write("d"))
    assert set(await store.append([labelled("a", labels=["lost"])])) == {"a"}
    await put(store, write("a", after=1), write("c", after=1, purge=True))
    await put(store, labelled("b", after=1, purge=True, labels=["all", "new"]))
    await put(store, labelled("e", labels=["x"], state="failed"), write("f", state="failed"))
    assert await find(store, states=["failed"], labels=["x"]) == ["e"]
    for states in ["running"], ["running", "done"]:
        assert await find(store, states=states, labels=["all"]) == ["a", "b"]
        assert await find(store, states=states, labels=["all", "new"]) == ["b"]
        for gone in "lost", "b", "c":
            assert await find(store, states=states, labels=[gone]) == []
