"""The ways in which people set their connections up."""

import sqlite3
import sys
from contextlib import closing

import psycopg
import pytest
import sqlalchemy
from sqlalchemy.ext.asyncio import create_async_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column

from saga.errors import DefinitionError, Refused
from saga.participant import barrier
from tests.participant.banks import post, reply, resolved

has_autocommit = pytest.mark.skipif(sys.version_info < (3, 12), reason="new in Python 3.12")


class Base(DeclarativeBase):
    pass


class Seat(Base):
    __tablename__ = "seats"
    number: Mapped[int] = mapped_column(primary_key=True)


async def check_the_laws(bank, db):
    with pytest.raises(OSError):
        await bank.on(db, "a#0", post(9), OSError())
    for result in 1, 2:
        assert await bank.on(db, "a#0", post(result), reply([result])) == [1]
        assert bank.ledger() == [1]
    for ending in Refused(), reply(0):
        with pytest.raises(Refused):
            await bank.on(db, "b#0", post(9), ending)
    await bank.on(db, "a#0.undo", post(-1), reply(0))
    assert bank.ledger() == [-1, 1]


@pytest.mark.parametrize(
    "options",
    [
        {"isolation_level": None},
        {"isolation_level": "EXCLUSIVE"},
        {"detect_types": sqlite3.PARSE_DECLTYPES | sqlite3.PARSE_COLNAMES},
        pytest.param({"autocommit": True}, marks=has_autocommit),
    ],
    ids=str,
)
async def test_sqlite_modes_and_factories_keep_the_laws(make_bank, options):
    bank = make_bank("sqlite")
    with closing(sqlite3.connect(bank.place, check_same_thread=False, **options)) as db:
        db.row_factory = lambda cursor, row: {"row": row}
        db.text_factory = bytes
        await check_the_laws(bank, db)


@has_autocommit
def test_a_sqlite_connection_that_is_always_in_a_transaction_is_rejected():
    with (
        closing(sqlite3.connect(":memory:", autocommit=False)) as db,
        pytest.raises(DefinitionError, match="autocommit=True"),
    ):
        barrier(db, "a#0", list)


async def test_psycopg_modes_and_factories_keep_the_laws(make_bank):
    bank = make_bank("psycopg")
    options = {"row_factory": psycopg.rows.dict_row, "cursor_factory": psycopg.RawCursor}
    with psycopg.connect(bank.place, autocommit=True, **options) as db:
        with pytest.raises(DefinitionError, match="Rollback"):
            await bank.on(db, "a#0", post(9), psycopg.Rollback())
        await check_the_laws(bank, db)


@pytest.mark.parametrize("setup", ["event", pytest.param("autocommit", marks=has_autocommit)])
async def test_sqlalchemys_own_fixes_for_sqlite_keep_the_laws(make_bank, setup):
    bank = make_bank("alchemy-sqlite-session")
    options = {"isolation_level": None} if setup == "event" else {"autocommit": False}
    bank.engine = sqlalchemy.create_engine(f"sqlite:///{bank.place}", connect_args=options)
    if setup == "event":
        sqlalchemy.event.listen(bank.engine, "begin", lambda c: c.exec_driver_sql("BEGIN"))
    async with bank.connect() as db:
        await check_the_laws(bank, db)


@pytest.mark.parametrize(
    "kind",
    [
        "alchemy-postgres-session",
        "alchemy-postgres-connection-async",
        pytest.param("alchemy-sqlite-session", marks=has_autocommit),
        pytest.param("alchemy-sqlite-session-async", marks=has_autocommit),
    ],
)
async def test_an_engine_that_cannot_commit_is_rejected(make_bank, kind):
    bank = make_bank(kind, isolation="AUTOCOMMIT")
    if bank.on_sqlite:
        create = create_async_engine if bank.is_async else sqlalchemy.create_engine
        bank.engine = create(bank.engine.url, connect_args={"autocommit": True})
    with pytest.raises(DefinitionError, match="autocommit"):
        await bank.send("a#0", post(1), reply(0))
    assert bank.ledger() == []


def test_a_session_inside_anothers_transaction_is_rejected(make_bank):
    engine = make_bank("alchemy-sqlite-session").engine
    with engine.begin() as outer, pytest.raises(DefinitionError, match="transaction open"):
        barrier(Session(outer), "a#0", list)


@pytest.mark.parametrize("kind", ["alchemy-sqlite-session", "alchemy-postgres-session"])
def test_a_sessions_objects_are_kept_or_dropped_with_the_work(make_bank, kind):
    bank = make_bank(kind)
    Base.metadata.create_all(bank.engine)

    def book(number, flush):
        session.add(Seat(number=number))
        try:
            flush()
        except sqlalchemy.exc.IntegrityError:
            raise Refused("taken") from None

    def refuse():
        raise Refused

    with Session(bank.engine) as session:
        barrier(session, "a#0", lambda: book(1, list))
        with pytest.raises(Refused):
            barrier(session, "b#0", lambda: book(2, refuse))
        with pytest.raises(sqlalchemy.exc.IntegrityError):
            barrier(session, "c#0", lambda: book(1, list))
        for work in lambda: book(1, session.flush), list:
            with pytest.raises(Refused, match="taken"):
                barrier(session, "c#0", work)
        session.commit()
    assert bank.outside("SELECT number FROM seats") == [(1,)]


async def test_a_commit_that_fails_leaves_no_trace(bank):
    bank.outside("CREATE TABLE owners (id INTEGER PRIMARY KEY)")
    bank.outside("CREATE TABLE pets (id INTEGER REFERENCES owners DEFERRABLE INITIALLY DEFERRED)")
    async with bank.connect() as db:
        if bank.on_sqlite:
            await resolved(bank.execute(db, "PRAGMA foreign_keys = ON"))
            await resolved(db.commit())
        with pytest.raises(Exception, match=r"(?i)foreign key"):
            await bank.on(db, "a#0", post(9), "INSERT INTO pets VALUES (1)", reply(0))
        assert await bank.on(db, "a#0", post(1), reply(1)) == 1
    assert bank.ledger() == [1]


@pytest.mark.parametrize(
    "kind, weak",
    [("sqlite", ""), ("psycopg", "off"), ("psycopg", "local"), ("alchemy-sqlite-connection", "")],
)
async def test_the_commit_is_synced_on_a_connection_that_was_told_not_to(make_bank, kind, weak):
    bank = make_bank(kind)
    relax, show, durable = (
        ("PRAGMA synchronous = OFF", "PRAGMA synchronous", 3)
        if bank.on_sqlite
        else (f"SET synchronous_commit = {weak}", "SHOW synchronous_commit", "on")
    )
    async with bank.connect() as db:
        for key in "a#0", "b#0", "c#0":
            bank.execute(db, relax)
            db.commit()
            assert (
                await bank.on(db, key, lambda db: bank.execute(db, show).fetchone()[0]) == durable
            )
