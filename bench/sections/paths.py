"""What each way of calling, and each feature, costs beside the plain saga."""

import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from uuid import uuid4

import psycopg

from bench.child import hear, say
from bench.driver import WARM_UP, drive, warm_up
from bench.errors import expect
from bench.sections.adversity import doomed, fail
from bench.systems import ours
from bench.systems.ours import act, revert
from bench.work import work
from saga import (
    Rate,
    Runtime,
    continue_as,
    first,
    idempotent,
    lock,
    publish,
    receive,
    saga,
    sleep,
    step,
    together,
)
from saga.blocking import Portal
from saga.journal.cipher import new_key
from saga.journal.stores.postgres.address import parse
from saga.participant import barrier

FRONT, PORTAL = "from a node with runs_sagas=False", "through a Portal, a thread a caller"
REFUSED, ENCRYPTED, TRACED = "refused at the last step, and undone", "encrypted", "traced"
AT_MOST = {FRONT: 2, "plain def steps": 2, PORTAL: 2, TRACED: 2, REFUSED: 2, ENCRYPTED: 1.4}


def every_path(lab, report):
    """each way of calling and each feature, against the plain saga"""
    options, (main, *others) = lab.options, lab.stores()
    load = {"callers": options.load, **options.shape}
    cases = [(main, path) for path in CALLS]
    for store in others:
        cases += [(store, path) for path in CALLS if options.full or path in ("plain", FRONT)]
    # One process at a time writes a line log.
    cases = [(store, path) for store, path in cases if (store.kind, path) != ("log", FRONT)]

    def measure(store, path):
        if path != FRONT:
            return lab.run_on_new(store, calling, path=path, **load)
        shape = {"steps": options.steps, "payload": options.payload}
        with lab.journal(store) as url, lab.start(serving, url=url, **shape) as worker:
            worker.receive()
            sample = lab.run(calling, url=url, path=path, **load)
            worker.send(sample["all"])
            worker.receive()
        return sample

    found, rows = lab.rounds(measure, cases), []
    for (store, path), sample in found.items():
        cost = found[store, "plain"]["rate"] / sample["rate"]
        rows.append([str(store), path, sample["rate"], cost, sample["cpu"] * 1e6])
        if path in AT_MOST:
            measured = f"cost of a saga {path}, {store}"
            report.target(measured, cost, "x", at_most=AT_MOST[path], judged=options.usual)
    report.table(
        "Every path",
        f"{options.steps} steps that take an int, {options.load} sagas at a time. The cost is"
        " against the plain saga on the same store. The CPU time is the calling process's.",
        ["Store", "Path", "sagas/s", "cost, x", "CPU, µs a saga"],
        rows,
    )


def barriers(lab, report):
    """a transaction inside the barrier, against the same one alone"""
    # On PostgreSQL its table serves the whole database, so a user's own server is left out.
    stores = [x for x in lab.stores("sqlite", "postgres") if x.kind == "sqlite" or not x.own]
    seconds = lab.options.seconds / 2

    def measure(store, guarded):
        return lab.run_on_new(store, transacting, guarded=guarded, seconds=seconds)

    found = lab.rounds(measure, [(store, guarded) for store in stores for guarded in (False, True)])
    times = [[found[store, guarded]["p50"] for guarded in (False, True)] for store in stores]
    report.table(
        "The barrier",
        "One connection inserts a row and commits, with a real sync.",
        ["Database", "alone, ms", "in the barrier, ms", "cost, x"],
        [[str(s), a * 1000, b * 1000, b / a] for s, (a, b) in zip(stores, times, strict=True)],
    )


def act_in_a_thread(number: int) -> str:
    with _counting:
        return work.act()


_counting = threading.Lock()


def with_steps_of(name, action):
    @saga(name=name)
    async def order(number: int, payload: str) -> int:
        for _ in range(work.steps):
            number += await step(action, number).undo(revert, number) == payload
        return number

    return order


def after(name, opening):
    @saga(name=name)
    async def order(number: int, payload: str) -> int:
        await opening(number)
        for _ in range(work.steps):
            number += await step(act, number).undo(revert, number) == payload
        return number

    return order


@saga
async def with_lambdas(number: int, payload: str) -> int:
    total = number
    for _ in range(work.steps):
        total += await step(act, number).undo(lambda: revert(number)) == payload
    return total


@saga
async def with_partials(number: int, payload: str) -> int:
    for _ in range(work.steps):
        number += await step(act, number).undo(partial(revert, number)) == payload
    return number


@saga
async def forked(number: int, payload: str) -> int:
    steps = [step(act, number).undo(revert, number) for _ in range(work.steps)]
    return number + (await together(*steps)).count(payload)


@saga
async def parent(number: int, payload: str) -> int:
    return await step(ours.order, number, payload)


@saga
async def two_rounds(number: int, payload: str, last: bool = False) -> int:
    if last:
        return await ours.order(number, payload)
    return await continue_as(two_rounds, number, payload, True)


def _declared(**settings):
    async def act(number: int) -> str:
        return work.act()

    return idempotent(**settings)(act)


SAGAS = {
    "plain def steps": with_steps_of("threaded", idempotent(act_in_a_thread)),
    "steps with a timeout": with_steps_of("timed", _declared(timeout=60)),
    "steps with a limit of 16": with_steps_of("limited", _declared(limit=16)),
    "steps with a rate that is not reached": with_steps_of("paced", _declared(rate=Rate(100_000))),
    "lambdas as undos": with_lambdas,
    "partials as undos": with_partials,
    "steps together": forked,
    "as the child of another": parent,
    "as a second round": two_rounds,
    "after a free lock": after("locking", lock),
    "after a publish": after("publishing", lambda number: publish("number", number)),
    "after a sleep of 1 ms": after("sleeping", lambda _: sleep(0.001)),
    "after a race": after("racing", lambda _: first(sleep(0), receive("never"))),
}
signalled = after("signalled", lambda _: receive("go", int))


async def _awaiting(order, _runtime, number):
    work.finished(number, await order(number, work.payload))


async def _tagged(runtime, number):
    order = ours.order.options(id=f"order-{number}", tags={"customer": f"c{number}"})
    await _awaiting(order, runtime, number)


async def _by_handle(_runtime, number):
    work.finished(number, await (await ours.order.start(number, work.payload)).result())


async def _signalling(runtime, number):
    handle = await signalled.start(number, work.payload)
    await runtime.signal(handle.id, "go", number)
    work.finished(number, await handle.result())


_plain = partial(_awaiting, ours.order)
CALLS = {
    **dict.fromkeys(["plain", FRONT, PORTAL, TRACED, ENCRYPTED], _plain),
    REFUSED: lambda _runtime, number: fail(number),
    "with a deadline": partial(_awaiting, ours.order.options(deadline=600)),
    "with an id and a tag": _tagged,
    "by start() and result()": _by_handle,
    "after a signal": _signalling,
    **{path: partial(_awaiting, order) for path, order in SAGAS.items()},
}


async def calling(url, path, callers, seconds, steps, payload):
    work.shape(steps, payload)
    runtime = Runtime(
        url,
        sagas=[ours.order, doomed, signalled, *SAGAS.values()],
        runs_sagas=path != FRONT,
        keys=new_key() if path == ENCRYPTED else None,
    )
    if path == TRACED:
        _trace(runtime)
    call = partial(CALLS[path], runtime)
    if path == PORTAL:
        with Portal(runtime) as portal:
            _from_threads(portal, call, callers, seconds * WARM_UP)
            cpu, sample = time.process_time(), _from_threads(portal, call, callers, seconds)
    else:
        async with runtime:
            await warm_up(call, callers, seconds)
            cpu, sample = time.process_time(), await drive(call, callers, seconds=seconds)
    if path != FRONT:
        work.check(undos_each=steps - 1 if path == REFUSED else 0)
    return sample | {"cpu": (time.process_time() - cpu) / sample["sagas"], "all": work.sagas}


async def serving(url, steps, payload):
    work.shape(steps, payload)
    async with Runtime(url, sagas=[ours.order]):
        say()
        work.sagas = await hear()
    work.check()


def _trace(runtime):
    """Every span is sampled and every metric is kept, and nothing is exported."""
    from opentelemetry.sdk.metrics import MeterProvider
    from opentelemetry.sdk.metrics.export import InMemoryMetricReader
    from opentelemetry.sdk.trace import TracerProvider

    from saga.otel import instrument

    meters = MeterProvider([InMemoryMetricReader()])
    instrument(runtime, tracer_provider=TracerProvider(), meter_provider=meters)


def _from_threads(portal, call, callers, seconds):
    before, began = work.sagas, time.perf_counter()

    def caller():
        while time.perf_counter() - began < seconds:
            portal.call(call, work.sagas)

    with ThreadPoolExecutor(callers) as threads:
        for done in [threads.submit(caller) for _ in range(callers)]:
            done.result()
    sagas = work.sagas - before
    return {"sagas": sagas, "rate": sagas / (time.perf_counter() - began)}


async def transacting(url, guarded, seconds):
    if url.startswith("postgres"):
        address = parse(url)
        db = psycopg.connect(address.conninfo, options=f"-c search_path={address.schema}")
    else:
        db = sqlite3.connect(url)
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")

    def insert():
        return db.execute("INSERT INTO holds VALUES (1)").rowcount

    async def call(_):
        work.sagas += barrier(db, f"order-{uuid4()}#0", insert) if guarded else insert()
        db.commit()

    with closing(db):
        db.execute("CREATE TABLE holds (count int)")
        db.commit()
        await warm_up(call, 1, seconds)
        sample = await drive(call, 1, seconds=seconds)
        expect("Rows", db.execute("SELECT count(*) FROM holds").fetchone(), (work.sagas,))
    return sample
