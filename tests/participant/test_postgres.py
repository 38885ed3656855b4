"""Where the barrier's table is on PostgreSQL, and what each driver calls a lost race."""

import asyncio
import re
from pathlib import Path
from uuid import uuid4

import asyncpg
import psycopg
import pytest

from saga.errors import DefinitionError
from saga.participant import barrier, purge
from tests.participant.banks import post, reply
from tests.participant.test_connections import check_the_laws

PAGE = (Path(__file__).parents[2] / "docs/services.md").read_text("utf-8")
[DDL] = re.findall(r"```sql\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture
def db(postgres_url):
    with psycopg.connect(postgres_url, autocommit=True) as db:
        db.execute('CREATE SCHEMA ann; CREATE SCHEMA bob; CREATE SCHEMA "o:d%d"')
        yield db


def call(db, schema, key):
    db.execute(f'SET search_path = "{schema}"')
    return barrier(db, key, lambda: schema)


def test_an_undo_finds_its_step_under_another_search_path(db):
    assert call(db, "ann", "a#0") == call(db, "bob", "a#0") == "ann"
    db.execute("DROP SCHEMA ann CASCADE")
    assert call(db, "bob", "a#0.undo") == "bob"


def test_work_may_change_the_search_path(db):
    def work():
        db.execute("SET LOCAL search_path = ann")

    barrier(db, "a#0", work)
    assert call(db, "bob", "a#0") is None


@pytest.mark.parametrize("schema", ["ann", "o:d%d"])
def test_a_table_that_an_earlier_release_made_in_some_schema_is_the_one(db, schema):
    call(db, "public", "a#0")
    db.execute(f'ALTER TABLE saga_barrier SET SCHEMA "{schema}"')
    assert (call(db, "bob", "a#0"), call(db, "bob", "a#0.undo")) == ("public", "bob")
    assert purge(db, older_than=60) == 0


def test_of_several_tables_only_the_one_on_the_search_path_is_used(db):
    for schema in "ann", "bob":
        db.execute(DDL.partition("GRANT")[0].replace("public.", f"{schema}."))
    assert [call(db, schema, "a#0") for schema in ("ann", "bob")] == ["ann", "bob"]
    with pytest.raises(DefinitionError, match="several schemas"):
        call(db, "public", "a#0.undo")


def test_the_documented_ddl_serves_a_role_that_may_not_create_tables(db):
    role = f"app_{uuid4().hex}"
    db.execute(f"CREATE ROLE {role}; {DDL.replace('TO app', f'TO {role}')} SET ROLE {role}")
    assert call(db, "ann", "a#0") == call(db, "bob", "a#0") == "ann"
    assert purge(db, older_than=60) == 0


async def test_a_connection_from_an_asyncpg_pool_keeps_the_laws(make_bank):
    bank = make_bank("asyncpg-async")
    async with asyncpg.create_pool(bank.place, min_size=1) as pool, pool.acquire() as db:
        await check_the_laws(bank, db)
        async with db.transaction():
            with pytest.raises(DefinitionError, match="transaction open"):
                await bank.on(db, "c#0", post(9))


@pytest.mark.slow
@pytest.mark.parametrize("driver", ["psycopg2", "pg8000", "asyncpg"])
async def test_each_driver_of_sqlalchemy_waits_out_a_lost_race(make_bank, postgres_server, driver):
    kind = "alchemy-postgres-connection" + "-async" * (driver == "asyncpg")
    bank = make_bank(kind, isolation="SERIALIZABLE", driver=driver)
    await bank.send("a#0", post(1), reply(1))
    waits = "SELECT count(*) = 1 FROM pg_stat_activity WHERE wait_event = 'transactionid'"
    with psycopg.connect(bank.place) as rival:
        rival.execute("UPDATE saga_barrier SET written = written")
        repeat = asyncio.create_task(bank.send("a#0", post(2), reply(2)))
        await asyncio.to_thread(postgres_server.await_true, waits)
    assert (await repeat, bank.ledger()) == (1, [1])
    with pytest.raises(DefinitionError, match="committed or rolled back"):
        await bank.send("b#0", "COMMIT", reply(0))
