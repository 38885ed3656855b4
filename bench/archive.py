"""Fills a journal with finished sagas far faster than they could be run.

A saga that committed and one that failed are run for real. Their records are then appended again
and again, in one write each, under new ids and at times that spread over the last month.
"""

import json
import os
import time

from msgspec.structs import replace

from bench.errors import expect
from bench.sections import adversity
from bench.stores import connect, parse
from bench.systems import ours
from saga import Runtime, State
from saga.journal.store import Append, Query
from saga.journal.stores import store_for

BATCH = 2000
MONTH = 30 * 86_400
FAILS_ONE_IN = 50


async def fill(url, count):
    """Return the id of a committed saga in the middle."""
    done, failed = await _models()
    store, start = store_for(url), time.time() - MONTH
    await store.open("create")
    for first in range(0, count, BATCH):
        at = start + MONTH * first / count
        models = _moved(done, at), _moved(failed, at)
        batch = []
        for number in range(first, min(first + BATCH, count)):
            row, records = models[number % FAILS_ONE_IN == 1]
            # The runtime's own ids have this form: a time in milliseconds, then random digits.
            saga_id = f"{int(at * 1000) + number - first:012x}{os.urandom(10).hex()}"
            batch.append(Append(replace(row, id=saga_id), records))
            if number <= count // 2 and row.state == State.DONE:
                middle = saga_id
        expect("Appends that lost", list(await store.append(batch)), [])
    expect("Sagas stored", sum(found.count for found in await store.counts()), count)
    await store.close()
    if url.startswith("postgres"):
        _vacuum(url)
    async with Runtime(url) as runtime:
        expect("A copy's state", (await runtime.status(middle)).state, State.DONE)
    return middle


async def _models():
    store = store_for("memory://")
    async with Runtime(store, sagas=[ours.order, adversity.doomed]):
        await ours.call(0)
        await adversity.fail(1)
        rows = await store.find(Query())
        records = await store.read([row.id for row in rows])
    return [(row, records[row.id]) for row in rows]


def _moved(model, at):
    row, lines = model
    shift = at - row.created
    records = [record | {"at": record["at"] + shift} for record in map(json.loads, lines)]
    return (
        replace(row, created=records[0]["at"], updated=records[-1]["at"]),
        [json.dumps(record, separators=(",", ":")).encode() for record in records],
    )


def _vacuum(url):
    """Autovacuum would have kept up over a month. Now it would start during the measurements."""
    schema = parse(url).schema
    with connect(url) as connection:
        tables = connection.execute(
            "SELECT tablename FROM pg_tables WHERE schemaname = %s", [schema]
        )
        for (table,) in tables.fetchall():
            connection.execute(f'VACUUM ANALYZE {schema}."{table}"')
