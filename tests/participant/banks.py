"""A ledger behind each kind of connection, with one async face, so that a test is written once."""

import asyncio
import inspect
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing
from contextvars import copy_context

import asyncpg
import psycopg
import sqlalchemy
from sqlalchemy.ext.asyncio import AsyncSession, create_async_engine
from sqlalchemy.orm import Session

from saga.participant import barrier

KINDS = [
    "sqlite",
    "psycopg",
    "psycopg-async",
    "asyncpg-async",
    *(
        f"alchemy-{database}-{holder}{mode}"
        for database in ("sqlite", "postgres")
        for holder in ("connection", "session")
        for mode in ("", "-async")
    ),
]


async def resolved(value):
    return await value if inspect.isawaitable(value) else value


class Asyncpg(asyncpg.Connection):
    """With the two methods that every other kind has."""

    def commit(self):
        return self.execute("COMMIT")

    def rollback(self):
        return self.execute("ROLLBACK")


class Bank:
    def __init__(self, kind, place, isolation=None, driver="psycopg"):
        self.kind, self.place, self.isolation, self.driver = kind, place, isolation, driver
        self.is_async = kind.endswith("async")
        self.on_sqlite = "sqlite" in kind
        self.engine = self._engine() if kind.startswith("alchemy") else None
        self.threads = ThreadPoolExecutor(16)

    def _engine(self):
        if self.on_sqlite:
            url = f"sqlite{'+aiosqlite' * self.is_async}:///{self.place}"
            options = {"connect_args": {"timeout": 60}}
        else:
            url = self.place.replace("postgresql:", f"postgresql+{self.driver}:")
            options = {"isolation_level": self.isolation} if self.isolation else {}
        create = create_async_engine if self.is_async else sqlalchemy.create_engine
        return create(url, pool_size=16, **options)

    @asynccontextmanager
    async def connect(self):
        if "session" in self.kind:
            db = (AsyncSession if self.is_async else Session)(self.engine)
        elif self.engine:
            db = await resolved(self.engine.connect())
        elif self.on_sqlite:
            db = sqlite3.connect(self.place, timeout=60, check_same_thread=False)
        elif self.kind == "asyncpg-async":
            level = {"default_transaction_isolation": self.isolation or "read committed"}
            db = await asyncpg.connect(self.place, server_settings=level, connection_class=Asyncpg)
        else:
            kind = psycopg.AsyncConnection if self.is_async else psycopg.Connection
            db = await resolved(kind.connect(self.place))
            if self.isolation:
                level = psycopg.IsolationLevel[self.isolation.replace(" ", "_")]
                await resolved(db.set_isolation_level(level))
        try:
            yield db
        finally:
            await resolved(db.close())

    def execute(self, db, sql):
        return db.execute(sqlalchemy.text(sql) if self.engine else sql)

    def work(self, db, *actions):
        """Each action is SQL, an exception to raise, or a function of the connection."""

        def act(action):
            if isinstance(action, BaseException):
                raise action
            return self.execute(db, action) if isinstance(action, str) else action(db)

        async def awaited():
            return [await resolved(act(action)) for action in actions][-1]

        return awaited if self.is_async else lambda: [act(action) for action in actions][-1]

    async def call(self, fn, *args, **kwargs):
        if self.is_async:
            return await fn(*args, **kwargs)
        return await asyncio.wrap_future(
            self.threads.submit(copy_context().run, fn, *args, **kwargs)
        )

    async def on(self, db, key, *actions, **options):
        return await self.call(barrier, db, key, self.work(db, *actions), **options)

    async def send(self, key, *actions, **options):
        async with self.connect() as db:
            return await self.on(db, key, *actions, **options)

    def outside(self, sql):
        """Run SQL on a connection of its own, which sees only what is committed."""
        connect = sqlite3.connect if self.on_sqlite else psycopg.connect
        with closing(connect(self.place)) as db, db:
            cursor = db.execute(sql)
            return cursor.fetchall() if cursor.description else None

    def ledger(self):
        return sorted(cents for (cents,) in self.outside("SELECT cents FROM ledger"))

    async def close(self):
        self.threads.shutdown()
        if self.engine:
            await resolved(self.engine.dispose())


def open_bank(kind, place, **options):
    bank = Bank(kind, place, **options)
    if bank.on_sqlite:
        bank.outside("PRAGMA journal_mode = WAL")
    bank.outside("CREATE TABLE ledger (cents INTEGER)")
    return bank


def post(cents):
    return f"INSERT INTO ledger VALUES ({cents})"


def reply(value):
    return lambda db: value
