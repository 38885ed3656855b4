"""DBOS. Workflows are called directly, with no queue, which is its quickest way.

It does best with very few executor threads and no pool pre-ping, and SQLite in WAL mode.
"""

import sqlite3
from contextlib import asynccontextmanager, closing

import sqlalchemy
from dbos import DBOS

from bench.errors import expect
from bench.work import work


@DBOS.step()
async def act(cart) -> str:
    return work.act_on(cart)


@DBOS.workflow()
async def order(number: int, cart, payload: str) -> int:
    for _ in range(work.steps):
        number += await act(cart) == payload
    return number


async def call(number):
    work.finished(number, await order(number, work.cart(number), work.payload))


@asynccontextmanager
async def opened(url):
    on_sqlite = not url.startswith("postgres")
    if on_sqlite:
        with closing(sqlite3.connect(url)) as db:
            db.execute("PRAGMA journal_mode = WAL")
    engines = set()
    note_engine = (sqlalchemy.Engine, "engine_connect", lambda used: engines.add(used.engine))
    sqlalchemy.event.listen(*note_engine)
    DBOS(
        config={
            "name": "bench",
            "system_database_url": f"sqlite:///{url}" if on_sqlite else url,
            "max_executor_threads": 1 if on_sqlite else 2,
            "db_engine_kwargs": {"pool_pre_ping": False},
            "log_level": "WARNING",
        }
    )
    DBOS.launch()
    sqlalchemy.event.remove(*note_engine)
    yield call
    own = next(engine for engine in engines if url.endswith(engine.url.database))
    durable = (
        {"PRAGMA synchronous": 2, "PRAGMA journal_mode": "wal"}
        if on_sqlite
        else {"SHOW fsync": "on", "SHOW synchronous_commit": "on"}
    )
    table = "workflow_status" if on_sqlite else "dbos.workflow_status"
    finished = {f"SELECT count(*) FROM {table} WHERE status = 'SUCCESS'": work.sagas}
    with own.connect() as connection:
        for query, wanted in (durable | finished).items():
            expect(query, connection.exec_driver_sql(query).scalar(), wanted)
    DBOS.destroy()
