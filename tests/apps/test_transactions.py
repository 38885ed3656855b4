"""A saga that is started in the app's transaction runs if and only if that commits."""

import asyncio
import inspect
import sqlite3
from contextlib import ExitStack, closing

import psycopg
import pytest
import sqlalchemy
from sqlalchemy.ext.asyncio import AsyncSession, create_async_engine
from sqlalchemy.orm import Session

from saga import DefinitionError, IdConflict, NoSuchSaga, Runtime, saga, step
from saga.blocking import Portal
from saga.journal.cipher import new_key
from tests.apps.processes import script, wait_for
from tests.world import World

BLOCKING = ["psycopg", "sqlalchemy connection", "sqlalchemy session"]
KINDS = [*BLOCKING, *(f"async {kind}" for kind in BLOCKING)]


class Shop(World):
    @saga
    async def fulfil(self, name: str) -> str:
        return await step(self.do, name)


class App:
    """An app with a table of orders. Async connections live on the runtime's loop."""

    def __init__(self, url, portal, shop, stack):
        self.url, self.portal, self.shop, self._stack = url, portal, shop, stack

    def do(self, fn, *args):
        if inspect.iscoroutinefunction(fn):
            return self.portal.call(fn, *args)
        return fn(*args)

    def connect(self, kind="psycopg", url=None, **options):
        url = url or self.url
        if kind.endswith("psycopg"):
            driver = psycopg.AsyncConnection if kind.startswith("async") else psycopg.Connection
            db = self.do(driver.connect, url)
        else:
            create = create_async_engine if kind.startswith("async") else sqlalchemy.create_engine
            engine = create(url.replace("postgresql:", "postgresql+psycopg:"), **options)
            self._stack.callback(self.do, engine.dispose)
            if kind.endswith("session"):
                db = (AsyncSession if kind.startswith("async") else Session)(engine)
            else:
                db = self.do(engine.connect().start) if "async" in kind else engine.connect()
        self._stack.callback(self.do, db.close)
        return db

    def execute(self, db, sql):
        self.do(db.execute, sql if "psycopg" in type(db).__module__ else sqlalchemy.text(sql))

    def start(self, db, id, name=None):
        return self.portal.call(self.shop.fulfil.options(id=id, transaction=db).start, name or id)

    def order(self, db, id):
        self.execute(db, f"INSERT INTO orders VALUES ('{id}')")
        return self.start(db, id)

    def settled(self):
        """The orders and the sagas' effects, once every saga that exists has ended."""
        for status in self.portal.call(self.portal.runtime.list):
            self.portal.call(self.portal.runtime.handle(status.id).result, timeout=30)
        with psycopg.connect(self.url) as db:
            return [id for (id,) in db.execute("SELECT id FROM orders ORDER BY 1")], self.shop.calls


@pytest.fixture
def open_app(postgres_url):
    with psycopg.connect(postgres_url) as db:
        db.execute("CREATE TABLE orders (id text UNIQUE DEFERRABLE INITIALLY DEFERRED)")
    with ExitStack() as stack:

        def open_app(journal=postgres_url, **settings):
            shop = Shop()
            portal = stack.enter_context(Portal(Runtime(journal, [shop.fulfil], **settings)))
            return App(postgres_url, portal, shop, stack)

        yield open_app


@pytest.mark.parametrize("kind", KINDS)
def test_only_what_commits_is_started(open_app, kind):
    app = open_app()
    db = app.connect(kind)

    dropped = app.order(db, "rolled back")
    app.do(db.rollback)
    with pytest.raises(NoSuchSaga):
        app.portal.call(dropped.result)

    app.order(db, "commit fails")
    app.execute(db, "INSERT INTO orders VALUES ('commit fails')")
    with pytest.raises((psycopg.IntegrityError, sqlalchemy.exc.IntegrityError)):
        app.do(db.commit)
    app.do(db.rollback)

    app.execute(db, "SAVEPOINT attempt")
    app.order(db, "savepoint rolled back")
    app.execute(db, "ROLLBACK TO attempt")
    app.order(db, "kept")
    app.execute(db, "RELEASE attempt")
    assert app.settled() == ([], [])
    app.do(db.commit)
    wait_for(lambda: app.shop.calls)  # With nobody asking after it.
    assert app.settled() == (["kept"], ["kept"])


def test_a_start_can_be_the_first_statement_of_a_transaction(open_app):
    app = open_app()
    for kind in KINDS:
        db = app.connect(kind)
        app.start(db, kind)
        app.do(db.rollback)
    assert app.settled() == ([], [])


def test_an_async_app_starts_a_saga_in_a_transaction_block(open_app):
    app = open_app()

    async def handler():
        async with await psycopg.AsyncConnection.connect(app.url, autocommit=True) as db:
            async with db.transaction():
                handle = await app.shop.fulfil.options(transaction=db).start("tea")
            return await handle.result()

    assert app.portal.call(handler) == "did tea"


@pytest.mark.slow
@pytest.mark.parametrize("commits", [False, True])
def test_a_kill_keeps_both_the_order_and_its_saga_or_neither(open_app, tmp_path, commits):
    source = """
import sys, psycopg
from saga import Runtime, saga
from saga.blocking import Portal

@saga
async def fulfil(name: str) -> str: ...

with Portal(Runtime(sys.argv[1], runs_sagas=False)) as portal, psycopg.connect(sys.argv[1]) as db:
    db.execute("INSERT INTO orders VALUES ('tea')")
    portal.call(fulfil.options(id="tea", transaction=db).start, "tea")
    if sys.argv[2] == "True":
        db.commit()
    print("started", flush=True)
    input()
"""
    url = (first := open_app(runs_sagas=False)).url
    with script(tmp_path, source, url, str(commits)) as process:
        said = process.stdout.readline()
        process.kill()
    assert said == "started\n"
    app = open_app()
    assert app.settled() == ((["tea"], ["tea"]) if commits else ([], []))
    assert first.shop.calls == []


def test_a_repeated_id_joins_or_conflicts_and_spares_the_transaction(open_app):
    app = open_app()
    db = app.connect()
    app.order(db, "a")
    db.commit()
    again = app.start(db, "a")
    with pytest.raises(IdConflict):
        app.start(db, "a", "other arguments")
    app.order(db, "b")
    with pytest.raises(DefinitionError, match="twice in one transaction"):
        app.start(db, "b")
    assert app.portal.call(again.result) == "did a"
    db.commit()
    assert app.settled() == (["a", "b"], ["a", "b"])


@pytest.mark.parametrize("isolation", ["READ COMMITTED", "SERIALIZABLE"])
@pytest.mark.parametrize("first_ends", ["commit", "rollback"])
def test_two_transactions_that_race_for_an_id_start_one_saga(open_app, first_ends, isolation):
    app = open_app()
    first, second, watcher = app.connect(), app.connect(), app.connect()
    second.execute(f"SET TRANSACTION ISOLATION LEVEL {isolation}")
    app.start(first, "a")
    blocked = f"SELECT pg_blocking_pids({second.info.backend_pid}) != '{{}}'"

    def end_first():
        try:
            wait_for(lambda: watcher.execute(blocked).fetchone()[0])
        finally:
            getattr(first, first_ends)()

    async def race():
        start = app.shop.fulfil.options(id="a", transaction=second).start
        await asyncio.gather(start("a"), asyncio.to_thread(end_first))

    app.portal.call(race)
    second.commit()
    assert app.settled() == ([], ["a"])


def test_an_open_transaction_holds_up_no_other_saga(open_app):
    """Not even when someone starts its id the usual way, which has to wait for it."""
    app = open_app()
    db = app.connect()
    app.order(db, "a")

    async def meanwhile():
        same = asyncio.create_task(app.shop.fulfil.options(id="a")("a"))
        await asyncio.sleep(0)
        try:
            await asyncio.wait_for(app.shop.fulfil("b"), 30)
        finally:
            db.commit()
        return await same

    assert app.portal.call(meanwhile) == "did a"
    assert app.settled() == (["a"], ["b", "a"])


@pytest.mark.parametrize("encrypted", [False, True])
def test_arguments_are_encrypted_when_the_runtime_has_keys(open_app, encrypted):
    app = open_app(keys=new_key() if encrypted else None)
    db = app.connect()
    app.start(db, "a", "a secret")
    [(stored,)] = db.execute(
        "SELECT records FROM saga.writes JOIN saga.sagas ON key = saga WHERE id = 'a'"
    )
    db.commit()
    app.start(db, "a", "a secret")
    assert ("a secret" not in stored) == encrypted
    assert app.settled() == ([], ["a secret"])


def test_what_could_not_be_atomic_is_refused(open_app, postgres_server, tmp_path):
    app = open_app()
    autocommit = app.connect()
    autocommit.autocommit = True
    elsewhere = app.connect(url=postgres_server.url)
    with closing(sqlite3.connect(":memory:")) as lite:
        for db, mend in [
            (autocommit, "Open a transaction"),
            (app.connect("sqlalchemy session", isolation_level="AUTOCOMMIT"), "Open a transaction"),
            (app.connect("async sqlalchemy session", isolation_level="AUTOCOMMIT"), "Open a trans"),
            (elsewhere, "another database"),
            (app.connect("sqlalchemy session", f"sqlite:///{tmp_path}/app.db"), "another database"),
            (lite, "takes a psycopg 3 or Django connection"),
            (app.url, "takes a psycopg 3 or Django connection"),
        ]:
            with pytest.raises(DefinitionError, match=mend):
                app.start(db, "a")
    assert elsewhere.execute("SELECT 'unspoilt'").fetchone()
    with pytest.raises(DefinitionError, match=r"Use \.start"):
        app.portal.call(app.shop.fulfil.options(transaction=app.connect()), "a")
    assert app.settled() == ([], [])


def test_other_stores_say_that_it_needs_postgres(open_app, sqlite_url, log_url, memory_url):
    for journal in (sqlite_url, log_url, memory_url):
        app = open_app(journal)
        with pytest.raises(DefinitionError, match="in the app's PostgreSQL database"):
            app.start(app.connect(), "a")
        assert app.settled() == ([], [])


def test_a_saga_that_is_started_in_a_transaction_is_found_by_its_tags(open_app):
    app = open_app()
    db, call = app.connect(), app.portal.call
    call(app.shop.fulfil.options(id="a", tags={"t": "1"}, transaction=db).start, "a")
    db.commit()
    assert [status.id for status in call(app.portal.runtime.list, tags={"t": "1"})] == ["a"]
