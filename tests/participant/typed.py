"""Checked by mypy and pyright, never run. An ignore that is not needed is an error."""

# pyright: strict, reportUnnecessaryTypeIgnoreComment=error

import sqlite3
from decimal import Decimal
from typing import assert_type

import httpx
import psycopg
import sqlalchemy
from fastapi import FastAPI, Request
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncSession
from sqlalchemy.orm import Session
from starlette.applications import Starlette

from saga.participant import Key, barrier, purge
from saga.participant.client import READ_ONLY, check, request_key, send_key
from saga.participant.server import exception_handlers, read_key


async def count() -> int:
    return 1


def blocking(db: sqlite3.Connection | psycopg.Connection | sqlalchemy.Connection | Session) -> None:
    assert_type(barrier(db, "key", lambda: len("a")), int)
    assert_type(barrier(db, "key", lambda: Decimal(1), returns=Decimal | None), Decimal)
    assert_type(purge(db, older_than=1), int)


async def awaited(db: psycopg.AsyncConnection | AsyncConnection | AsyncSession, key: Key) -> None:
    assert_type(await barrier(db, key, count), int)
    assert_type(await barrier(db, key, lambda: count()), int)
    assert_type(await purge(db, older_than=1), int)


def mistaken(engine: sqlalchemy.Engine, db: sqlite3.Connection) -> None:
    barrier(engine, "key", int)  # type: ignore[call-overload]
    barrier(db, "key", 1)  # type: ignore[call-overload]


async def over_http(request: Request) -> None:
    FastAPI(exception_handlers=exception_handlers)
    Starlette(exception_handlers=exception_handlers)
    assert_type(await read_key(request, client="shop"), Key)
    await read_key(request)  # type: ignore[call-arg]
    http = httpx.AsyncClient(event_hooks={"request": [send_key]})
    response = await http.post("/", headers={"Idempotency-Key": request_key("a", 1)})
    assert_type(check(response, refusals=[402]), httpx.Response)
    response = await http.post("/", extensions=READ_ONLY)
    check(response, refusals=lambda answer: answer.json()["declined"], done={404})
