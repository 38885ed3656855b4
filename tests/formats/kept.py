"""Copies of the kept journals, and what tests ask of them."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg

from saga.admin.client import connect
from saga.journal.standing import STANDING
from saga.journal.store import FINISHED, PURGED, UNFINISHED, Query

HERE = Path(__file__).parent


def copy_of(kept, request, tmp_path):
    """Give the URL of a copy of a kept journal."""
    if kept.suffix == ".sql":
        url = request.getfixturevalue("postgres_url")
        run_sql(url, kept.read_text("utf-8"))
        return url
    path = shutil.copyfile(kept, tmp_path / kept.name)
    return str(path) if kept.suffix == ".sqlite" else f"log://{path}"


def run_sql(url, query):
    is_postgres = url.startswith("postgres")
    with closing(psycopg.connect(url) if is_postgres else sqlite3.connect(url)) as db:
        cursor = db.execute(query)
        found = cursor.fetchall() if cursor.description else None
        db.commit()
        return found


async def all_rows(desk, *more_states):
    query = Query(states=[*UNFINISHED, *FINISHED, PURGED, *more_states], limit=1000)
    return await desk.journal.store.find(query)


async def contents(url):
    """Give a journal's format, and its rows and records."""
    async with connect(url, access="read") as desk:
        store, rows = desk.journal.store, await all_rows(desk)
        rows = [row for row in rows if row.id != STANDING]
        return store.format, (rows, await store.read([row.id for row in rows]))
