import asyncio
import threading
from contextlib import AsyncExitStack

import pytest

from saga.errors import Refused
from tests.interpreter import python
from tests.participant.banks import KINDS, post, reply
from tests.support import until

LEVELS = ["READ COMMITTED", "REPEATABLE READ", "SERIALIZABLE"]
WAITING = """SELECT 1 FROM pg_stat_activity
    WHERE datname = current_database() AND wait_event_type = 'Lock'"""


def at_each_level(kinds):
    return [(k, level) for k in kinds for level in ([None] if "sqlite" in k else LEVELS)]


async def race(bank, rounds):
    """Eight connections meet a database with no table, then race repeats of a step and its undo."""
    expected = []
    async with AsyncExitStack() as stack:
        dbs = [await stack.enter_async_context(bank.connect()) for _ in range(8)]
        for n in range(1, rounds + 1):
            is_undo = [(i + n) % 4 == 0 for i in range(8)]
            answers = await asyncio.gather(
                *(
                    bank.on(db, f"{n}#0" + ".undo" * undo, post(-n if undo else n), reply(i))
                    for i, (db, undo) in enumerate(zip(dbs, is_undo, strict=True))
                ),
                return_exceptions=True,
            )
            steps = {a for a, u in zip(answers, is_undo, strict=True) if not u}
            [undone] = {a for a, u in zip(answers, is_undo, strict=True) if u}
            results = [a for a in steps if not isinstance(a, Refused)]
            assert [type(a) for a in results] == ([] if undone is None else [int]), answers
            expected += [] if undone is None else [n, -n]
        # Keys that have nothing in common never fail each other.
        await asyncio.gather(*(bank.on(db, f"{id(db)}#0", post(0), reply(0)) for db in dbs))
    assert bank.ledger() == sorted(expected + [0] * 8)


@pytest.mark.parametrize(
    ("kind", "level"),
    [
        *at_each_level(["sqlite", "psycopg-async", "alchemy-sqlite-session"]),
        ("alchemy-postgres-session", "SERIALIZABLE"),
    ],
)
async def test_racing_steps_and_undos_leave_both_effects_or_neither(make_bank, kind, level):
    await race(make_bank(kind, isolation=level), rounds=4)


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "level"), at_each_level(KINDS))
async def test_long_races_balance_on_every_connection(make_bank, kind, level):
    await race(make_bank(kind, isolation=level), rounds=30)


@pytest.mark.parametrize("level", LEVELS)
async def test_an_undo_waits_for_its_step_in_flight_and_sees_how_it_ended(make_bank, level):
    bank = make_bank("psycopg", isolation=level)
    for n, ending in enumerate([reply(0), Refused(), OSError()], start=1):
        inside, go = threading.Event(), threading.Event()
        pause = [lambda db, e=inside: e.set(), lambda db, e=go: e.wait(60)]
        step = asyncio.create_task(bank.send(f"{n}#0", post(n), *pause, ending))
        await until(inside.is_set)
        undo = asyncio.create_task(bank.send(f"{n}#0.undo", post(-n), reply("undone")))
        await until(lambda: bank.outside(WAITING))
        go.set()
        await asyncio.gather(step, return_exceptions=True)
        assert await undo == ("undone" if n == 1 else None)
    assert bank.ledger() == [-1, 1]


VICTIM = """
import os, signal, sys
from saga.participant import barrier
db = __import__(sys.argv[1]).connect(sys.argv[2])
def work():
    db.execute("INSERT INTO ledger VALUES (99)")
    os.kill(os.getpid(), signal.SIGKILL)
barrier(db, sys.argv[3], work)
"""


@pytest.mark.parametrize(("kind", "module"), [("sqlite", "sqlite3"), ("psycopg", "psycopg")])
async def test_a_process_killed_in_mid_transaction_leaves_no_trace(make_bank, kind, module):
    bank = make_bank(kind)
    for key, cents in ("a#0", 1), ("a#0.undo", -1):
        victim = python("-c", VICTIM, module, bank.place, key)
        assert victim.returncode == -9
        assert await bank.send(key, post(cents), reply(cents)) == cents
    assert bank.ledger() == [-1, 1]


@pytest.mark.parametrize("kind", ["psycopg", "alchemy-postgres-session-async"])
async def test_a_connection_lost_after_the_work_leaves_no_trace(make_bank, kind):
    bank = make_bank(kind)
    cut = """SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity
        WHERE datname = current_database() AND state = 'idle in transaction'"""
    with pytest.raises(Exception, match="connection"):
        await bank.send("a#0", post(9), lambda db: bank.outside(cut), reply(0))
    assert await bank.send("a#0", post(1), reply(1)) == 1
    assert bank.ledger() == [1]


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind.endswith("async")])
async def test_a_cancelled_call_leaves_no_trace_and_a_usable_connection(make_bank, kind):
    bank, inside = make_bank(kind), asyncio.Event()
    async with bank.connect() as db:
        hang = [lambda db: inside.set(), lambda db: asyncio.Event().wait()]
        task = asyncio.create_task(bank.on(db, "a#0", post(9), *hang))
        await inside.wait()
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task
        assert await bank.on(db, "a#0", post(1), reply(1)) == 1
    assert bank.ledger() == [1]
