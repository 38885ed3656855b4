"""What people do with sqlite3 when they first meet the barrier."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from saga import DefinitionError
from saga.participant import barrier

INSERT = "INSERT INTO holds VALUES (?)"


@pytest.fixture
def db():
    with closing(sqlite3.connect(":memory:", check_same_thread=False)) as db:
        db.execute("CREATE TABLE holds (n)")
        yield db


def test_threads_can_share_a_connection_under_a_lock(db):
    lock = threading.Lock()

    def hold(n):
        with lock:
            barrier(db, f"order-{n}#0", lambda: db.execute(INSERT, [n]).rowcount)

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(hold, [*range(20)] * 3))
    assert sorted(db.execute("SELECT n FROM holds")) == [(n,) for n in range(20)]


def test_work_that_returns_its_cursor_is_told_what_to_return(db):
    with pytest.raises(DefinitionError, match=r"\.rowcount"):
        barrier(db, "order#0", lambda: db.execute(INSERT, [1]))
    assert db.execute("SELECT n FROM holds").fetchall() == []
