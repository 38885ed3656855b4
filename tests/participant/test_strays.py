"""Work that the barrier would not hold is refused, and a failure that is caught still counts."""

import asyncio
import logging
import sqlite3
from contextlib import closing, nullcontext, suppress

import pytest
import sqlalchemy
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column

from saga import DefinitionError, Refused, State, current, idempotent, saga, step
from saga.participant import allow_skip, barrier
from tests.participant.test_skips import banks, order_of, outcome
from tests.participant.test_slips import directly
from tests.world import started

__all__ = ["banks"]


class Base(DeclarativeBase):
    pass


class Wallet(Base):
    __tablename__ = "wallets"
    id: Mapped[int] = mapped_column(primary_key=True)
    cents: Mapped[int]


@pytest.fixture
def engines(tmp_path):
    engines = [sqlalchemy.create_engine(f"sqlite:///{tmp_path}/{name}.db") for name in "ab"]
    for engine in engines:
        Base.metadata.create_all(engine)
        with Session(engine) as session, session.begin():
            session.add(Wallet(id=1, cents=100))
    yield engines
    for engine in engines:
        engine.dispose()


def cents_in(engine):
    with Session(engine) as session:
        return session.get(Wallet, 1).cents


def credit(session):
    session.get(Wallet, 1).cents += 70


@pytest.mark.parametrize("caught", [(), Exception])
def test_a_write_through_another_connection_is_refused_before_it_is_made(engines, caught):
    def work():
        with suppress(caught), Session(engines[1]) as other, other.begin():
            credit(other)

    with Session(engines[0]) as db, pytest.raises(DefinitionError, match="another connection"):
        barrier(db, "a#0", work)
    assert cents_in(engines[1]) == 100


@pytest.mark.parametrize("ends", ["closed", "committed", "rolled back"])
def test_a_session_that_joins_the_barriers_connection_ends_as_in_any_transaction(engines, ends):
    def work():
        with Session(db) as session:
            credit(session)
            session.flush()
            if ends != "closed":
                session.commit() if ends == "committed" else session.rollback()

    with engines[0].connect() as db:
        barrier(db, "a#0", work)
    assert cents_in(engines[0]) == (100 if ends == "rolled back" else 170)


@pytest.mark.parametrize("change", [credit, lambda session: session.add(Wallet(id=2, cents=1))])
def test_a_change_that_another_session_drops_as_it_closes_is_not_recorded_as_done(engines, change):
    def work():
        with Session(engines[1]) as other:
            change(other)

    with Session(engines[0]) as db, pytest.raises(DefinitionError, match="would not flush"):
        barrier(db, "a#0", work)


@pytest.mark.parametrize("result", [credit, map(credit, [])])
def test_work_that_only_returns_its_work_is_told_so(engines, result):
    with Session(engines[0]) as db, pytest.raises(DefinitionError, match="has not run"):
        barrier(db, "a#0", lambda: result)


def test_the_work_may_read_log_and_cross_a_barrier_elsewhere(engines):
    class ToDatabase(logging.Handler):
        def emit(self, record):
            with Session(engines[1]) as other, other.begin():
                credit(other)

    def work():
        ToDatabase().handle(logging.makeLogRecord({}))
        with Session(engines[1]) as other:
            barrier(other, "a#0", lambda: credit(other))
        return cents_in(engines[1])

    with Session(engines[0]) as db:
        assert barrier(db, "a#0", work) == 240


@pytest.mark.parametrize("way", ["same connection", "own connection", "loaded before", "detached"])
def test_changes_that_nothing_would_flush_are_not_recorded_as_done(engines, way):
    engine = engines[0]
    with engine.connect() as db, Session(db if way == "same connection" else engine) as session:
        wallet = session.get(Wallet, 1) if way in ("loaded before", "detached") else None
        if way == "detached":
            session.close()

        def work():
            (wallet or session.get(Wallet, 1)).cents += 70

        with pytest.raises(DefinitionError, match="flush"):
            barrier(db, "a#0", work)
    with Session(engine) as session:
        barrier(session, "a#0", lambda: credit(session))
    assert cents_in(engine) == 170


def test_the_work_may_merge_an_object_that_it_has_changed(engines):
    with Session(engines[0]) as session:
        wallet = session.get(Wallet, 1)

    def work():
        wallet.cents += 70
        session.merge(wallet)

    with session:
        barrier(session, "a#0", work)
    assert cents_in(engines[0]) == 170


@pytest.mark.parametrize(("own", "used"), [("0", "1min"), ("5s", "5s")])
async def test_a_wait_for_a_lock_has_an_end_on_postgresql(make_bank, own, used):
    bank = make_bank("psycopg")
    async with bank.connect() as db:
        db.execute(f"SET lock_timeout = '{own}'")
        db.commit()
        shown = await bank.on(db, "a#0", lambda db: db.execute("SHOW lock_timeout").fetchone()[0])
    assert shown == used


@directly
@pytest.mark.parametrize(("caught", "moves"), [(Exception, [-100, 100]), (LookupError, [])])
async def test_a_step_that_hides_its_barriers_failure_is_repeated(banks, caught, moves):
    cards, _ = banks

    def work():
        if current().attempt == 1:
            raise KeyError
        cards.db.execute("INSERT INTO moves VALUES (-100)")

    async def pay_anyhow() -> None:
        with suppress(Exception):
            barrier(cards.db, current().key, work)

    async def pay_if_known() -> None:
        with suppress(LookupError):
            barrier(cards.db, current().key, work)

    pay = pay_anyhow if caught is Exception else pay_if_known
    status = await outcome(pay, lambda: cards.move(100))
    assert (status.state, cards.moves) == (State.FAILED, moves)


@directly
async def test_an_undo_that_hides_its_barriers_failure_is_stuck(banks):
    cards, _ = banks

    async def pay() -> None:
        await cards.move(-100)

    async def repay() -> None:
        with suppress(Exception):
            barrier(cards.db, current().key, lambda: 1 / 0)

    async with started(order_of(pay, repay)) as (box, handle):
        await box.advance(600)
        assert (await box.runtime.status(handle.id)).state == State.STUCK


@directly
@pytest.mark.parametrize(("declares", "state"), [(False, State.STUCK), (True, State.FAILED)])
async def test_an_undo_with_no_barrier_is_stuck_after_a_step_that_may_not_have_run(
    banks, declares, state
):
    (cards, _), calls = banks, []

    async def pay() -> None:
        barrier(cards.db, current().key, lambda: 1 / 0)

    async def repay() -> None:
        calls.append(declares and allow_skip())

    async with started(order_of(pay, repay)) as (box, handle):
        await box.advance(600)
        assert ((await box.runtime.status(handle.id)).state, len(calls)) == (state, 1)


@directly
async def test_a_check_far_above_the_barrier_cannot_refuse_after_a_crash(banks):
    (cards, _), committed = banks, asyncio.Event()

    def write():
        barrier(cards.db, current().key, lambda: cards.db.execute(post_move).rowcount)

    def ship():
        write()

    post_move = "INSERT INTO moves VALUES (1)"

    @idempotent
    async def ship_once() -> None:
        if cards.moves:
            raise Refused("already shipped")
        ship()
        committed.set()
        await asyncio.Event().wait()

    @saga
    async def order() -> None:
        await step(ship_once).pivot()

    async with started(order) as (box, handle):
        await committed.wait()
        await box.restart()
        await box.advance(600)
        assert (await box.runtime.status(handle.id)).state == State.STUCK


async def test_a_check_above_the_barrier_cannot_refuse_after_a_commit_whose_reply_was_lost():
    class Flaky(sqlite3.Cursor):
        def execute(self, sql, *values):
            super().execute(sql, *values)
            if sql == "COMMIT" and db.execute("PRAGMA user_version").fetchone()[0]:
                raise ConnectionError
            return self

    class Connection(sqlite3.Connection):
        def cursor(self):
            return super().cursor(Flaky)

    @idempotent
    async def ship() -> None:
        if db.execute("PRAGMA user_version").fetchone()[0]:
            raise Refused("already shipped")
        barrier(db, current().key, lambda: db.execute("PRAGMA user_version = 1").rowcount)

    @saga
    async def order() -> None:
        await step(ship).pivot()

    with closing(sqlite3.connect(":memory:", factory=Connection)) as db:
        async with started(order) as (box, handle):
            await box.advance(600)
            assert (await box.runtime.status(handle.id)).state == State.STUCK


@pytest.mark.parametrize("table", ["audit", '"shop_auditlog"', "event_log", "auditorium", "logins"])
def test_the_work_may_add_to_a_log_in_another_database(engines, table):
    def work():
        with engines[1].begin() as other:
            other.exec_driver_sql(f"CREATE TABLE {table} (line)")
            other.exec_driver_sql(f"INSERT INTO {table} (line) VALUES ('a log')")

    is_log = table not in ("auditorium", "logins")
    with Session(engines[0]) as db, nullcontext() if is_log else pytest.raises(DefinitionError):
        assert barrier(db, "a#0", work) is None
