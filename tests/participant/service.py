"""A FastAPI bank behind the barrier, and a network to it that can lose things."""

import sqlite3
from contextlib import closing
from typing import Annotated

import httpx
from fastapi import Body, Depends, FastAPI, Form, Header, Request, UploadFile

from saga import Refused
from saga.participant import Key, barrier
from saga.participant.server import exception_handlers, read_key


async def key_of(request: Request, user: Annotated[str, Header()] = "shop"):
    return await read_key(request, client=user)


def make_app(path):
    app = FastAPI(exception_handlers=exception_handlers)
    RequestKey = Annotated[Key, Depends(key_of)]

    def connect():
        return closing(sqlite3.connect(path, timeout=60))

    with connect() as db:
        db.execute("CREATE TABLE holds (step, account, cents)")

    @app.post("/{account}/hold")
    def hold(account: str, cents: Annotated[int, Body()], key: RequestKey):
        def work():
            added = db.execute("INSERT INTO holds VALUES (?, ?, ?)", (key.step, account, cents))
            if cents > 100:
                raise Refused("not enough money")
            return {"hold": added.lastrowid}

        if account == "frozen":
            raise Refused("frozen")
        with connect() as db:
            return barrier(db, key, work)

    @app.post("/{account}/release")
    def release(account: str, key: RequestKey):
        delete = "DELETE FROM holds WHERE step = ? AND account = ?"
        with connect() as db:
            return barrier(db, key, lambda: db.execute(delete, (key.step, account)).rowcount)

    @app.post("/upload")
    def upload(note: Annotated[str, Form()], file: UploadFile, key: RequestKey):
        with connect() as db:
            return barrier(db, key, lambda: [note, file.file.read().decode()])

    return app


class Network(httpx.ASGITransport):
    """Each fault befalls one request, in turn: None, "lose request", "lose reply" or a response."""

    def __init__(self, path):
        super().__init__(make_app(path))
        self.path, self.faults, self.lost = path, [], []

    async def handle_async_request(self, request):
        fault = self.faults.pop(0) if self.faults else None
        if isinstance(fault, httpx.Response):
            return fault
        if fault == "lose request":
            self.lost.append(request)
        else:
            response = await super().handle_async_request(request)
        if fault:
            raise httpx.ReadTimeout(fault)
        return response

    def holds(self):
        with closing(sqlite3.connect(self.path)) as db:
            return sorted(db.execute("SELECT account, cents FROM holds"))
