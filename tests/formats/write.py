"""Writes the journals of the current format: `python -m tests.formats.write`.

Run it for each new format, just before its release, and commit the new folder. Those of released
formats stay as they are, since they stand for the journals that users have. Until the release,
`--again` replaces the current format's.
"""

import asyncio
import logging
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import asynccontextmanager, closing, suppress
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import psycopg
from pydantic import SecretStr

from saga import DefinitionError, Runtime, State, saga
from saga.admin import retention, transfer
from saga.journal.store import FORMAT
from saga.journal.stores import store_for
from tests.formats.depot import CRATE, Depot
from tests.formats.shop import PARCEL, THROWAWAY_KEY, WRITTEN, Owed
from tests.servers import Postgres, postgres_program
from tests.support import until

SETBACK = time.time() - WRITTEN.timestamp()
AGE_LEASES = f"UPDATE nodes SET expires = expires - {SETBACK}, started = {WRITTEN.timestamp()}"


@asynccontextmanager
async def node(url, *sagas, dies=False, **settings):
    store = store_for(url)
    real_now = store.now

    async def now():
        return await real_now() - SETBACK

    if str(url).startswith("postgres"):  # The others read `time.time`, which `main` sets back.
        store.now = now
    async with Runtime(store, sagas, node="writer", **{"keys": False} | settings) as runtime:
        yield runtime
        if dies:
            runtime.node.crash()


async def reach(runtime, saga_id, condition):
    async def reached():
        return condition(await runtime.status(saga_id))

    try:
        await until(reached, timeout=20)
    except TimeoutError:
        sys.exit(f"It got no further than this: {await runtime.status(saga_id)}")


def in_state(*states):
    return lambda status: status.state in states


def resting_at(steps):
    return lambda status: len(status.steps) == steps and status.owner is None


ended = in_state(State.DONE, State.FAILED, State.CANCELLED)
stuck = in_state(State.STUCK)


async def start(runtime, saga_id, condition, which, *args, **options):
    await which.options(id=saga_id, **options).start(*args)
    await reach(runtime, saga_id, condition)


async def is_alerted(runtime, saga_id):
    return not (await runtime.journal.folds([saga_id]))[saga_id].unalerted


async def hang(shop, cause):
    """Await the cause, and then the call that it makes hang."""
    before = shop.hanging
    await cause
    await until(lambda: shop.hanging > before)


async def write_ended(url, shop):
    sagas = shop.chain, shop.branches, shop.waits, shop.settled, shop.brief
    async with node(url, *sagas, on_stuck=lambda status: None) as it:
        await start(it, "done", ended, shop.chain, ["a", "b"], caller="web")
        await start(it, "failed", ended, shop.chain, ["a", "refuses"])
        await start(it, "failed in a branch", ended, shop.branches, "refuses")
        await start(it, "cancelled", resting_at(2), shop.waits)
        await it.signal("cancelled", "never read")
        await it.cancel("cancelled")
        await start(it, "undone by hand", stuck, shop.chain, ["a", "undo fails", "refuses"])
        await until(lambda: is_alerted(it, "undone by hand"))
        await it.resolve("undone by hand", note="refunded by phone")
        answers = {
            "answered by hand": {"result": "found it"},
            "refused by hand": {"refused": True},
            "ended by hand": {"end": "failed"},
        }
        for saga_id, answer in answers.items():
            await start(it, saga_id, stuck, shop.settled)
            await it.resolve(saga_id, **answer)
        await start(it, "timed out", ended, shop.waits, deadline=3)
        for saga_id in ("cancelled", "undone by hand", *answers):
            await reach(it, saga_id, ended)
        await it.resolve("cancelled", note="answered by mail")
        await start(it, "purged", ended, shop.brief)
        async for _ in retention.purge(it.journal, -60, name="brief"):
            pass


async def write_mismatched(url, shop):
    @saga(name="edited")
    async def wrong() -> None:
        await shop.each("z")

    async with node(url, shop.edited) as it:
        for saga_id in ("mended", "stuck on its code"):
            await start(it, saga_id, resting_at(2), shop.edited)
    async with node(url, wrong) as it:
        await it.signal("mended", "first", "one")
        await reach(it, "mended", stuck)
    async with node(url, shop.edited) as it:
        await reach(it, "mended", ended)
    async with node(url, wrong) as it:
        await it.signal("stuck on its code", "first", "one")
        await reach(it, "stuck on its code", stuck)


async def write_crashing(url, shop):
    for _ in range(3):
        before = shop.hanging
        async with node(url, shop.deadly, dies=True):
            await shop.deadly.options(id="stuck on crashes").start()
            await until(lambda before=before: shop.hanging > before)
    async with node(url, shop.deadly) as it:
        await reach(it, "stuck on crashes", stuck)


async def write_encrypted(url, shop):
    async with node(url, shop.secret, shop.confides, keys=THROWAWAY_KEY) as it:
        await start(it, "encrypted", resting_at(2), shop.secret, "Ada Private")
        await start(it, "encrypted secret", resting_at(1), shop.confides, SecretStr("hush"))


async def write_held(url, shop, scratch):
    async with node("memory://", shop.chain, grace=0) as source:
        await hang(shop, shop.chain.options(id="held").start(["a", "hangs"]))
        await export(source, scratch / "held")
    async with node(url) as it:
        async for batch in transfer.read_export(scratch / "held", WRITTEN.timestamp()):
            await transfer.land(it.journal.store, batch, transfer.Tally())


async def write_locks(it, shop):
    with patch("saga.journal.ledger.SLACK", -100):  # so that each write to a ledger compacts it
        await start(it, "dropped a lock", resting_at(3), shop.drops_a_lock)
    await start(it, "passed a lock on", resting_at(4), shop.takes_turns)
    await start(it, "lends", lambda status: status.children, shop.lends)
    await until(lambda: it.list(prefix="lends#"))
    await reach(it, "lends#1.0.0/0", resting_at(2))
    await start(it, "holds a lock", resting_at(2), shop.locks, True)
    await start(it, "waits for a lock", resting_at(1), shop.locks, False)
    await start(it, "won a deadlock", resting_at(2), shop.crosses, "x", "y")
    await start(it, "lost a deadlock", resting_at(2), shop.crosses, "y", "x")
    for saga_id in "won a deadlock", "lost a deadlock":
        await it.signal(saga_id, "first")
    await reach(it, "won a deadlock", ended)


async def write_children(it, shop):
    await start(it, "child failed", ended, shop.adopts, ["refuses"])
    await start(it, "detached", ended, shop.detaches)
    await hang(shop, shop.adopts.options(id="child runs", tags={"a": "c"}).start(["hangs"]))
    await start(it, "child cancelled", lambda status: status.children, shop.adopts, ["hangs"])
    await until(lambda: shop.calls["child cancelled#0/0"])
    await it.cancel("child cancelled")
    await reach(it, "child cancelled", ended)
    await start(it, "stopped watching", lambda s: s.children, shop.watches, "holds a lock")
    await it.cancel("stopped watching")
    await reach(it, "stopped watching", ended)
    await start(it, "stuck on a child", stuck, shop.fickle)
    await it.retry("stuck on a child")
    await reach(it, "stuck on a child", lambda status: "service is down" not in status.stuck_on)
    await start(it, "in a circle", resting_at(1), shop.circles, "stuck in a circle")
    await start(it, "stuck in a circle", resting_at(1), shop.circles, "in a circle")
    for saga_id in "in a circle", "stuck in a circle":
        await it.signal(saga_id, "first")
    await reach(it, "stuck in a circle", stuck)
    await start(it, "reversed", ended, shop.chain, ["a", "undo hangs"])
    await hang(shop, it.reverse("reversed"))


async def write_waits(it, shop):
    await start(it, "in round 2", resting_at(2), shop.rounds, 2)
    await it.signal("in round 2", "first", "a", key="mail-1")
    await reach(it, "in round 2", lambda status: status.round == 2 and status.owner is None)
    await start(it, "cancelled too late", resting_at(2), shop.rounds, 2)
    await hang(shop, it.signal("cancelled too late", "first", "hangs"))
    await it.cancel("cancelled too late")
    for saga_id in "in a race", "past a race":
        await start(it, saga_id, resting_at(3), shop.races)
        await it.signal(saga_id, "first", "one")
        await reach(it, saga_id, resting_at(4))
    await it.signal("past a race", "third")
    await reach(it, "past a race", resting_at(6))
    await start(it, "waits for its rate", lambda status: status.turns, shop.paced)
    await start(it, "nested deadline passed", ended, shop.hurried, 0.5)
    await start(it, "nested deadline", resting_at(2), shop.hurried, 86400)
    await start(it, "starts later", bool, shop.chain, ["a"], at=WRITTEN + timedelta(days=1))
    await start(it, "more values", resting_at(4), shop.packs, CRATE)


async def write_answers(it, shop):
    await start(it, "paused", resting_at(2), shop.rounds, 0)
    await it.pause("paused")
    await it.signal("paused", "first", "a")
    await reach(it, "paused", lambda status: status.pause.next)
    await start(it, "stuck with no key", stuck, shop.unkeyed)
    with suppress(DefinitionError):
        await it.resolve("stuck with no key", result=["no", "text"])
    await start(it, "stuck after an effect", stuck, shop.acts)
    await start(it, "stuck on its copy", stuck, shop.keeps_a_change)
    await start(it, "disputed", stuck, shop.slow)
    await hang(shop, it.retry("disputed"))
    await it.resolve("disputed", refused=True)
    shop.gate.set()
    await reach(it, "disputed", lambda status: "returned" in str(status.stuck_on))


async def write_unfinished(url, shop):
    """Leave sagas in every unfinished state, and die."""
    sagas = [each for each in shop.sagas if each.definition.name not in ("edited", "deadly")]
    async with node(url, *sagas, shop.yearly, dies=True, step_grace=0.5) as it:
        shop.runtime = it
        for write_more in write_locks, write_children, write_waits, write_answers:
            await write_more(it, shop)
        await start(it, "sleeping", resting_at(4), shop.naps)
        await start(it, "overdue", resting_at(2), shop.waits, deadline=timedelta(days=1))
        await start(it, "waiting", resting_at(2), shop.waits, deadline=timedelta(days=36500))
        await it.signal("waiting", "first", "one", key="mail-1")
        await reach(it, "waiting", resting_at(3))
        await start(it, "stuck on a signal", resting_at(2), shop.waits)
        await it.signal("stuck on a signal", "first", ["no", "text"])
        await reach(it, "stuck on a signal", stuck)
        for saga_id in ("values to send", "values to undo"):
            await start(it, saga_id, resting_at(3), shop.posts, PARCEL)
            await it.signal(saga_id, "parcel", PARCEL)
            await reach(it, saga_id, resting_at(4))

        await start(it, "stuck on an undo", stuck, shop.chain, ["a", "undo fails", "refuses"])
        await start(it, "stuck past its pivot", stuck, shop.pivots, "refuses")
        await start(it, "stuck on a step", stuck, shop.settled)
        await it.retry("stuck on a step")
        await reach(it, "stuck on a step", lambda status: status.steps[1].attempts == 2)
        await start(it, "stuck on its key", lambda s: "key_ttl" in str(s.stuck_on), shop.forgotten)

        for saga_id, which, *args in [
            ("in mid-step", shop.chain, ["a", "hangs", "c"]),
            ("in branches", shop.branches, "hangs"),
            ("past its pivot", shop.pivots, "hangs"),
            ("compensating", shop.chain, ["a", "undo hangs", "c", "refuses"]),
            ("being cancelled", shop.chain, ["a", "hangs"]),
            ("in an except branch", shop.recovers),
            ("in a pipeline", shop.forward),
            ("one of a union", shop.pays, Owed(5)),
            ("parent", shop.parent),
        ]:
            await hang(shop, which.options(id=saga_id).start(*args))
        await reach(it, "in branches", lambda s: [x.state for x in s.steps].count("done") == 2)
        await it.cancel("being cancelled")


async def export(runtime, path):
    chunks = transfer.export(runtime.journal.store, transfer.Tally())
    path.write_bytes(b"".join([chunk async for chunk in chunks]))


async def fill(url, scratch):
    shop = Depot(unwell=True)
    await write_ended(url, shop)
    await write_mismatched(url, shop)
    await write_crashing(url, shop)
    await write_encrypted(url, shop)
    await write_held(url, shop, scratch)
    await write_unfinished(url, shop)


def dump(url, *options):
    """Plain SQL that needs no psql."""
    command = [postgres_program("pg_dump"), "--inserts", "--no-owner", "--no-privileges"]
    text = subprocess.run([*command, *options, url], check=True, capture_output=True).stdout
    return b"".join(line for line in text.splitlines(True) if not line.startswith(b"\\"))


async def write(scratch, server):
    sqlite, postgres = scratch / "sagas.sqlite", server.create_database()
    for url in (sqlite, f"log://{scratch / 'sagas.log'}", postgres):
        await fill(url, scratch)
    with closing(sqlite3.connect(sqlite)) as db:
        db.execute("VACUUM")
    with psycopg.connect(postgres, options="-c search_path=saga") as db:
        db.execute(AGE_LEASES)
    (scratch / "sagas.sql").write_bytes(dump(postgres))
    async with node(postgres, runs_sagas=False) as it:
        await export(it, scratch / "sagas.export")


def main():
    folder = Path(__file__).with_name(str(FORMAT))
    if folder.exists() and sys.argv[1:] != ["--again"]:
        sys.exit(f"{folder} exists. If this format was never released, pass --again.")
    logging.getLogger("saga").setLevel(logging.ERROR)  # The stuck sagas are meant.
    with TemporaryDirectory() as scratch, Postgres() as server:
        with patch("time.time", lambda real=time.time: real() - SETBACK):
            asyncio.run(write(Path(scratch), server))
        folder.mkdir(exist_ok=True)
        for kind in ("sqlite", "log", "sql", "export"):
            shutil.copyfile(Path(scratch, f"sagas.{kind}"), folder / f"sagas.{kind}")


if __name__ == "__main__":
    main()
