"""What is particular to the SQLite store: its files, its locks and its query plans."""

import asyncio
import os
import sqlite3
import stat
import sys
import threading
import time
from contextlib import asynccontextmanager, closing

import pytest

from saga.errors import StoreUnavailable
from saga.journal.store import FORMAT, PURGED, Append, Node, Query, Row
from saga.journal.stores import store_for
from saga.journal.stores.sqlite.locks import WriteLock
from saga.journal.stores.thread import Worker
from tests.support import until

PRELUDE = """
import asyncio, os, sys
from saga.errors import StoreUnavailable
from saga.journal.store import Append, Node, Row
from saga.journal.stores import store_for

def write(saga_id, record=b"{}", after=0):
    return Append(Row(saga_id, "a", "1", "running", after + 1, 0.0, 0.0), [record])

def say(*words):
    print(*words, flush=True)

store = store_for(sys.argv[1])

async def main():
"""


def write(saga_id, record=b"{}", after=0, state="running", wake=None, owner=None, **options):
    row = Row(saga_id, "a", "1", state, after + 1, 0.0, 0.0, owner, wake)
    return Append(row, [record], **options)


def node(node_id):
    return Node(node_id, "worker", [], 0.0)


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


@asynccontextmanager
async def opened(path, access="create"):
    store = store_for(path)
    await store.open(access)
    try:
        yield store
    finally:
        await store.close()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "my sagas?#%41.db"


@pytest.fixture
def locks(path):
    return path.with_name(f"{path.name}-locks")


@pytest.fixture
async def store(path):
    async with opened(path) as store:
        yield store


@pytest.fixture
async def spawn(path):
    """Run the body of an async function in a process of its own, with `store` not yet open."""
    children = []

    async def spawn(body):
        code = f"{PRELUDE}{body}\nasyncio.run(main())"
        pipe = asyncio.subprocess.PIPE
        children.append(
            await asyncio.create_subprocess_exec(
                sys.executable, "-c", code, path, stdin=pipe, stdout=pipe
            )
        )
        return children[-1]

    yield spawn
    for child in children:
        if child.returncode is None:
            child.kill()
        child.stdin.close()
        await child.communicate()


async def heard(child):
    return (await child.stdout.readline()).decode().strip()


async def test_commits_are_fully_synced_to_a_wal(store):
    def settings():
        names = ("journal_mode", "synchronous", "fullfsync")
        return [store._file.writer.execute(f"PRAGMA {name}").fetchone()[0] for name in names]

    assert await store._writer.call(settings) == ["wal", 2, 1]


@pytest.mark.parametrize("touched", [False, True])
async def test_every_file_is_for_its_owner_alone(path, touched):
    umask = os.umask(0)
    try:
        if touched:
            path.touch()
        async with opened(path) as store:
            await store.renew(node("../../n1"), 600)
            modes = [stat.S_IMODE(found.stat().st_mode) for found in path.parent.rglob("*")]
    finally:
        os.umask(umask)
    assert sorted(modes) == [0o600] * 6 + [0o700]


NOT_JOURNALS = {
    "text": lambda path: path.write_text("Dear diary\n" * 100),
    "one byte": lambda path: path.write_text("\n"),
    "database": lambda path: run_sql(path, "CREATE TABLE sagas (x)"),
    "wal database": lambda path: run_sql(path, "PRAGMA journal_mode = WAL; CREATE TABLE t (x)"),
    "directory": lambda path: path.mkdir(),
}


@pytest.mark.parametrize("access", ["create", "read"])
@pytest.mark.parametrize("kind", NOT_JOURNALS)
async def test_what_is_not_a_journal_is_refused_and_left_untouched(path, kind, access):
    NOT_JOURNALS[kind](path)
    before = contents(path.parent)
    with pytest.raises(StoreUnavailable, match=r"not a SQLite journal|is a directory"):
        await store_for(path).open(access)
    assert contents(path.parent) == before


async def test_a_newer_format_is_refused_and_left_untouched(path):
    async with opened(path):
        pass
    run_sql(path, f"PRAGMA user_version = {FORMAT + 1}")
    before = contents(path.parent)
    with pytest.raises(StoreUnavailable, match="Upgrade saga"):
        await store_for(path).open("create")
    assert contents(path.parent) == before


async def test_nothing_is_made_for_a_missing_folder_or_by_a_reader(tmp_path):
    with pytest.raises(StoreUnavailable, match="Create it"):
        await store_for(tmp_path / "missing" / "sagas.db").open("create")
    with pytest.raises(StoreUnavailable, match="no journal"):
        await store_for(tmp_path / "sagas.db").open("read")
    assert contents(tmp_path) == {}


async def test_the_file_alone_holds_everything_after_a_close(path, locks):
    async with opened(path) as store:
        await store.renew(node("n1"), 600)
        await store.append([write("a")])
    assert set(contents(path.parent)) == {path, locks, locks / "gate", locks / "clock"}
    async with opened(path.rename(path.with_name("moved.db")), "read") as moved:
        assert await moved.read(["a"]) == {"a": [b"{}"]}


async def test_a_link_to_the_file_shares_its_locks(store, path):
    link = path.with_name("link.db")
    link.symlink_to(path)
    await store.renew(node("n1"), 600)
    async with opened(link) as other:
        assert [found.alive for found in await other.nodes()] == [True]


async def test_opening_it_again_does_not_drop_this_processs_locks(store, path, spawn):
    await store.append([write("a")])
    async with opened(path):
        pass
    # A process that believed itself the last would delete the WAL as it closed.
    child = await spawn("    await store.open('write'); await store.close()")
    assert await child.wait() == 0
    assert path.with_name(f"{path.name}-wal").exists()


async def test_a_node_whose_lock_file_was_removed_is_told_and_comes_back(store, locks):
    await store.renew(node("n1"), 600)
    [lock] = locks.glob("*.node")
    lock.unlink()
    assert await store.renew(node("n1"), 600) is False
    assert [found.alive for found in await store.nodes()] == [True]


async def test_a_killed_node_is_dead_though_its_fork_lives_and_its_file_goes(store, locks, spawn):
    child = await spawn("""
    await store.open("write")
    await store.renew(Node("child", "worker", [], 0.0), 600)
    store._file.lock.__enter__()
    if not os.fork():
        say("forked")
        sys.stdin.read()
        os._exit(0)
    await asyncio.sleep(100)
    """)
    assert await heard(child) == "forked"
    assert [found.alive for found in await store.nodes()] == [True]
    child.kill()
    await until(lambda: child.returncode)
    assert [found.alive for found in await store.nodes()] == [False]
    await store.forget("child")
    assert not list(locks.glob("*.node"))


async def test_a_fork_may_neither_use_nor_reopen_its_parents_journal(spawn):
    child = await spawn("""
    await store.open("create")
    if not (pid := os.fork()):
        for call in (store.append([write("a")]), store_for(sys.argv[1]).open("write")):
            try:
                asyncio.run(call)
            except StoreUnavailable as error:
                say("fork" in str(error))
        os._exit(0)
    os.waitpid(pid, 0)
    say(await store.append([write("a")]))
    """)
    assert [await heard(child) for _ in range(3)] == ["True", "True", "[]"]


async def test_a_full_disk_fails_the_whole_batch_and_the_next_write_works(spawn):
    child = await spawn("""
    import resource
    await store.open("create")
    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, resource.RLIM_INFINITY))
    for size in (150_000, 500_000):
        try:
            await store.append([write("a"), write("b", b"1" * size)])
        except StoreUnavailable as error:
            say("disk has room" in str(error), await store.read(["a", "b"]))
    say(await store.append([write("a")]))
    """)
    assert [await heard(child) for _ in range(3)] == ["True {}", "True {}", "[]"]


@pytest.mark.parametrize("processes", [4, pytest.param(16, marks=pytest.mark.slow)])
async def test_processes_create_and_write_one_file_at_once_while_another_lists(
    path, spawn, processes
):
    body = """
    say("ready")
    sys.stdin.readline()
    await store.open("create")
    say("open")
    wins = 0
    for length in range(100):
        await store.renew(Node(str(os.getpid()), "worker", [], 0.0), 600)
        lost = await store.append([write("shared", after=length), write(f"{os.getpid()}-{length}")])
        wins += not lost
    await store.close()
    say(wins)
    """
    children = [await spawn(body) for _ in range(processes)]
    assert [await heard(child) for child in children] == ["ready"] * processes
    for child in children:
        child.stdin.write(b"go\n")
    assert await heard(children[0]) == "open"
    while any(child.returncode is None for child in children):
        async with opened(path, "read") as operator:
            assert await operator.find(Query(states=["stuck"])) == []
    assert sum([int((await child.stdout.read()).split()[-1]) for child in children]) == 100
    async with opened(path, "read") as operator:
        assert [count.count for count in await operator.counts()] == [processes * 100 + 1]


async def test_a_stuck_writer_holds_up_no_read_and_others_give_up_on_it(store, path, locks):
    await store.append([write("a")])
    with closing(WriteLock(locks)) as lock, lock:
        waiting = asyncio.create_task(store.append([write("b")]))
        await asyncio.sleep(0)
        async with opened(path, "read") as operator:
            assert await operator.read(["a", "b"]) == await store.read(["a", "b"]) == {"a": [b"{}"]}
        store._file.lock.patience = 0
        with pytest.raises(StoreUnavailable, match="holds its lock"):
            await waiting
    store._file.lock.patience = 30
    assert await store.append([write("b")]) == []


async def test_a_writer_that_never_pauses_starves_nobody(store, locks):
    stop, turns = threading.Event(), []

    def hog():
        with closing(WriteLock(locks)) as lock:
            while not stop.is_set():
                with lock:
                    turns.append(1)
                    time.sleep(0.02)  # A slow sync.

    hogging = asyncio.create_task(asyncio.to_thread(hog))
    try:
        for _ in range(5):
            turns.clear()
            await until(lambda: turns)
            await store.renew(node("n1"), 600)
            assert len(turns) < 25
    finally:
        stop.set()
        await hogging


async def test_only_another_stores_notifying_write_ends_the_silence(store, path, monkeypatch):
    monkeypatch.setattr("saga.journal.stores.sqlite.store.LONGEST_SILENCE", 1000)
    async with opened(path) as other, asyncio.timeout(30):
        await store.append([write("own", notify=True)])
        await other.append([write("quiet")])
        await other.renew(node("n2"), 600)
        assert not store._file.lock.was_notified()
        await other.append([write("news", notify=True)])
        await store.append([write("own too", notify=True)])
        await store.changed()
        assert not store._file.lock.was_notified()


async def test_a_listener_hears_of_a_death_that_sends_no_word(store, path, monkeypatch):
    monkeypatch.setattr("saga.journal.stores.sqlite.store.LONGEST_SILENCE", 1000)
    monkeypatch.setattr("saga.journal.stores.sqlite.store.ROLL_CALL", 0)
    monkeypatch.setattr("saga.journal.stores.sqlite.store.LOOK_WHEN_ALONE", 0.001)
    async with opened(path) as other, asyncio.timeout(30):
        await other.renew(node("n2"), 600)
        await store.changed()
        other._file.nodes.release()
        await store.changed()


async def test_purged_space_is_used_again(path):
    sizes = []
    for turn in range(3):
        names = [f"{turn}-{n}" for n in range(100)]
        async with opened(path) as store:
            await store.append([write(name, b"1" * 10_000) for name in names])
            await store.append([write(name, after=1, state=PURGED, purge=True) for name in names])
        sizes.append(path.stat().st_size)
    assert sizes[-1] < sizes[0] * 1.2


async def test_searches_do_no_more_work_when_the_journal_is_larger(store):
    searches = [
        lambda: store.find(Query(states=["stuck"])),
        lambda: store.find(Query(limit=10)),
        lambda: store.find(Query(name="a", newest_first=True, limit=10)),
        lambda: store.find(Query(name="b")),
        lambda: store.find(Query(prefix="done-7-")),
        lambda: store.find(Query(after="done-7-", limit=10)),
        lambda: store.rows(["done-7-"]),
        lambda: store.read(["done-7-"]),
        lambda: store.due(None, [("a", "1")], urgent=False, until=1e9, limit=10),
        lambda: store.due(None, [("b", "1")], urgent=False, until=1e9, limit=10),
        lambda: store.due("n1", [("a", "1")], urgent=True, until=1e9, limit=10),
        lambda: store.next_due(0),
        lambda: store.mail("n1"),
        store.owners,
    ]
    steps = []
    await store._reader.call(store._file.reader.set_progress_handler, lambda: steps.append(1), 1)

    async def work_with(numbers):
        await store.append([write(f"done-{n}-", state="done") for n in numbers])
        await store.append([write(f"asleep-{n}", wake=1.0 + n) for n in numbers])
        await store.append([write(f"owned-{n}", owner="n1") for n in numbers])
        work = []
        for search in searches:
            steps.clear()
            await search()
            work.append(len(steps))
        return work

    small, large = await work_with(range(30)), await work_with(range(30, 1000))
    assert [n for n in range(len(searches)) if not 0 < large[n] < small[n] * 2] == []


async def test_a_common_prefix_is_paged_like_a_rare_one(store):
    await store.append([write(f"order-{n}") for n in range(20_100)])
    await store.append([write(f"other-{n}") for n in range(5001)])
    page = await store.find(Query(prefix="order-", limit=2))
    assert [row.id for row in page] == ["order-0", "order-1"]
    page = await store.find(Query(prefix="order-", newest_first=True, limit=2))
    assert [row.id for row in page] == ["order-20099", "order-20098"]


async def test_a_workers_calls_run_in_order_though_their_callers_are_cancelled():
    worker, release, ran = Worker(), threading.Event(), []
    worker.call(release.wait).cancel()
    worker.call(ran.append, 1).cancel()
    failing = worker.call(int, "x")
    release.set()
    await worker.close(lambda: ran.append(2))
    assert ran == [1, 2]
    assert isinstance(failing.exception(), ValueError)
    with pytest.raises(StoreUnavailable):
        worker.call(print)
