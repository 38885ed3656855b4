import os
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import BackgroundTasks, FastAPI

from saga import Refused, Runtime
from tests.apps.orders import order

runtime = Runtime("sagas.db", sagas=[order])


@asynccontextmanager
async def lifespan(app):
    async with runtime:
        Path(f"{os.getpid()}.worker").touch()
        yield


app = FastAPI(lifespan=lifespan)


@app.post("/orders/{name}")
async def place(name: str):
    try:
        return await order.options(id=name)(name)
    except Refused as refusal:
        return str(refusal)


@app.post("/later/{name}")
async def place_later(name: str, tasks: BackgroundTasks):
    tasks.add_task(order.options(id=name), name)


@app.post("/started-later/{name}")
async def start_later(name: str, tasks: BackgroundTasks):
    tasks.add_task(order.options(id=name).start, name)


@app.get("/orders")
async def states():
    return {status.id: status.state for status in await runtime.list()}
