"""saga, under its default settings."""

from contextlib import asynccontextmanager

from bench.work import work
from saga import Runtime, idempotent, saga, step


@idempotent
async def act(number: int) -> str:
    return work.act()


async def revert(number: int) -> None:
    work.undos += 1


@saga
async def order(number: int, payload: str) -> int:
    for _ in range(work.steps):
        number += await step(act, number).undo(revert, number) == payload
    return number


async def call(number):
    work.finished(number, await order(number, work.payload))


@asynccontextmanager
async def opened(url):
    async with Runtime(url, sagas=[order]):
        yield call
