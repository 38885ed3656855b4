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


def taking(annotation):
    """Give the same saga with a cart of this type, and a function that calls it."""

    @idempotent
    async def act(cart: annotation) -> str:
        return work.act_on(cart)

    async def revert(cart: annotation) -> None:
        work.undos += 1

    @saga
    async def checkout(number: int, cart: annotation, payload: str) -> int:
        for _ in range(work.steps):
            number += await step(act, cart).undo(revert, cart) == payload
        return number

    async def call(number):
        work.finished(number, await checkout(number, work.cart(number), work.payload))

    return checkout, call


@asynccontextmanager
async def opened(url):
    kind = type(work.cart(0))
    served, calling = (order, call) if kind is int else taking(kind)
    async with Runtime(url, sagas=[served]):
        yield calling
