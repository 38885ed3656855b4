"""Fills a journal with finished sagas far faster than they could be run.

A saga that committed and one that failed are run for real. Their writes are then made again and
again, under new ids and at times that spread over the last month. Each is indexed under two
tags: a customer that ten sagas share, and one of four regions.

They must be the same writes. If a saga went in as one large write, every page of PostgreSQL's would
be left with a gap that a real, small write fits into, and the sagas that are measured would be
strewn over old pages, each of which then goes into the write-ahead log whole.
"""

import json
import os
import random
import time
from collections import defaultdict
from contextlib import suppress
from copy import deepcopy

from msgspec.structs import replace
from psycopg.errors import InsufficientPrivilege

from bench.errors import expect
from bench.sections import adversity
from bench.stores import connect, parse
from bench.systems import ours
from saga import Runtime, State
from saga.journal.store import Append
from saga.journal.stores import store_for

STARTS_IN_A_BATCH = 500
MONTH = 30 * 86_400
FAILS_ONE_IN = 50


async def fill(url, count):
    """Return the id of a committed saga in the middle."""
    done, failed = await _models()
    store, start = store_for(url), time.time() - MONTH
    await store.open("create")
    running = []
    for first in range(0, count, STARTS_IN_A_BATCH):
        at = start + MONTH * first / count
        models = _moved(done, at), _moved(failed, at)
        for number in range(first, min(first + STARTS_IN_A_BATCH, count)):
            writes = models[number % FAILS_ONE_IN == 1]
            # The runtime's own ids have this form: a time in milliseconds, then random digits.
            saga_id = f"{int(at * 1000) + number - first:012x}{os.urandom(10).hex()}"
            running.append([Append(replace(w.row, id=saga_id), w.records) for w in writes])
            running[-1][0].labels = [f"customer=c{number // 10}", f"region=r{number % 4}"]
            if number <= count // 2 and writes[-1].row.state == State.DONE:
                middle = saga_id
        running = await _advance(store, running)
    while running:
        running = await _advance(store, running)
    expect("Sagas stored", sum(found.count for found in await store.counts()), count)
    await store.close()
    if url.startswith("postgres"):
        _settle(url)
    async with Runtime(url) as runtime:
        expect("A copy's state", (await runtime.status(middle)).state, State.DONE)
    return middle


async def _advance(store, running):
    """Make the next write of each saga, and give what is left. Large and small writes are mixed."""
    random.shuffle(running)
    expect("Appends that lost", list(await store.append([w[0] for w in running])), [])
    return [writes[1:] for writes in running if len(writes) > 1]


async def _models():
    store, writes = store_for("memory://"), defaultdict(list)
    append = store.append

    async def note_and_append(batch):
        for write in batch:
            writes[write.row.id].append(deepcopy(write))
        return await append(batch)

    store.append = note_and_append
    async with Runtime(store, sagas=[ours.order, adversity.doomed]):
        await ours.call(0)
        await adversity.fail(1)
    return writes.values()


def _moved(writes, at):
    shift = at - writes[0].row.created

    def moved_row(row):
        times = {name: getattr(row, name) for name in ("created", "updated", "wake", "urgent")}
        return replace(row, **{name: then and then + shift for name, then in times.items()})

    def moved_record(line):
        record = json.loads(line)
        return json.dumps(record | {"at": record["at"] + shift}, separators=(",", ":")).encode()

    return [Append(moved_row(w.row), list(map(moved_record, w.records))) for w in writes]


def _settle(url):
    """Vacuums and checkpoints would have kept up over a month. Now they would fall in a round."""
    schema = parse(url).schema
    with connect(url) as connection:
        tables = connection.execute(
            "SELECT tablename FROM pg_tables WHERE schemaname = %s", [schema]
        )
        for (table,) in tables.fetchall():
            connection.execute(f'VACUUM ANALYZE {schema}."{table}"')
        with suppress(InsufficientPrivilege):
            connection.execute("CHECKPOINT")
