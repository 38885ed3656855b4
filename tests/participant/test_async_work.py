"""Slips in the work of a barrier on an async connection. Each is judged by the rows that stay."""

import asyncio

import asyncpg
import httpx
import psycopg
import pytest
from fastapi import FastAPI, Request
from sqlalchemy import text
from sqlalchemy.ext.asyncio import create_async_engine

from saga import DefinitionError
from saga.participant import barrier
from saga.participant.server import read_key

pytestmark = pytest.mark.filterwarnings("ignore:coroutine .* was never awaited")

ADD = "INSERT INTO entries VALUES (1)"


@pytest.fixture
async def engine(tmp_path):
    engine = create_async_engine(f"sqlite+aiosqlite:///{tmp_path}/bank.db")
    async with engine.begin() as db:
        await db.execute(text("CREATE TABLE entries (cents)"))
    yield engine
    await engine.dispose()


async def rows_in(engine):
    async with engine.connect() as db:
        return await db.scalar(text("SELECT count(*) FROM entries"))


@pytest.mark.parametrize("slip", ["no await", "a task"])
async def test_work_that_was_not_waited_for_is_not_recorded_as_done(engine, slip):
    async with engine.connect() as db:

        async def add(sql=ADD):
            await db.execute(text(sql))

        async def forgets():
            await add()
            add()

        async def spawns(sql=ADD):
            asyncio.create_task(add(sql))  # noqa: RUF006

        with pytest.raises(DefinitionError, match=r"never awaited|does not wait for"):
            await barrier(db, "a#0", forgets if slip == "no await" else spawns)
        await barrier(db, "a#0", add)
    assert await rows_in(engine) == 1


async def test_a_handler_that_does_not_await_its_barrier_gives_no_success(engine):
    app = FastAPI()

    @app.post("/")
    async def add(request: Request) -> None:
        async with engine.connect() as db:
            barrier(db, await read_key(request, client="shop"), lambda: db.execute(text(ADD)))

    async with httpx.AsyncClient(transport=httpx.ASGITransport(app)) as http:
        answer = await http.post("http://bank/", headers={"Idempotency-Key": "k"})
    assert answer.headers["Saga-Outcome"] == "unknown"


@pytest.mark.parametrize("stray", ["pool", "psycopg"])
async def test_a_write_through_another_of_a_drivers_connections_is_refused(postgres_url, stray):
    async with asyncpg.create_pool(postgres_url, min_size=2) as pool, pool.acquire() as db:
        await db.execute("CREATE TABLE entries (cents int)")

        async def strays():
            if stray == "pool":
                await pool.execute(ADD)
            else:
                with psycopg.connect(postgres_url, autocommit=True) as other:
                    other.execute(ADD)

        async def reads_elsewhere():
            await pool.fetchval("SELECT 1")
            await db.execute(ADD)

        with pytest.raises(DefinitionError, match="another connection"):
            await barrier(db, "a#0", strays)
        await barrier(db, "a#0", reads_elsewhere)
        assert await pool.fetchval("SELECT count(*) FROM entries") == 1
