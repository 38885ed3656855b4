"""The code that the kept journals were written by, and are finished by.

Old journals replay against these bodies and types, so add to them and change none.
"""

import asyncio
import math
from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from typing import Any
from uuid import UUID
from zoneinfo import ZoneInfo

import httpx
from pydantic import BaseModel

from saga import (
    Refused,
    Retry,
    current,
    idempotent,
    new_id,
    now,
    pipeline,
    receive,
    saga,
    sleep,
    step,
    together,
)
from saga.participant.client import request_key, send_key

THROWAWAY_KEY = "5a" * 32
WRITTEN = datetime(2020, 1, 1, tzinfo=UTC)
"""What the writer's clock is set to, so that every timer is long past on any machine."""

ONCE = Retry(attempts=1, first=3600, cap=3600)


class Size(Enum):
    LARGE = "large"


class Address(BaseModel):
    city: str
    floor: int = 0


@dataclass
class Prepaid:
    cents: int


@dataclass
class Owed:
    cents: int


@dataclass
class Parcel:
    size: Size
    to: Address
    contents: list[Any]


PARCEL = Parcel(
    Size.LARGE,
    Address(city="Malmö"),
    [
        *(None, True, 7, 0.1, 'tab\t, "quote", \\, \r\n and \U0001f4b8', {"plain": [1]}),
        *(2**2001, -math.inf, "\udc80", b"\0\xff", bytearray(b"ab"), Decimal("9.50"), UUID(int=1)),
        *(date(2019, 2, 3), time(4, 5, 6, 7), timedelta(days=-1, microseconds=1), WRITTEN),
        datetime(2019, 10, 27, 2, 30, fold=1, tzinfo=ZoneInfo("Europe/Oslo")),
        *((1, "a"), {1, 2}, frozenset({3}), {1: "a", "$b": 2}),
    ],
)


class Declined(Exception):
    def __init__(self, *, code):
        super().__init__(f"declined: {code}")
        self.code, self.size = code, Size.LARGE


class Shop:
    """While it is unwell, a call does what its name says: "hangs", "undo fails" and so on."""

    def __init__(self, *, unwell=False):
        self.unwell = unwell
        self.calls = defaultdict(list)
        self.http_keys = {}
        self.hanging = 0
        self.returned = []

    @property
    def sagas(self):
        return [
            *(self.chain, self.settled, self.forgotten, self.branches, self.naps, self.waits),
            *(self.pivots, self.forward, self.recovers, self.posts, self.pays, self.parent),
            *(self.edited, self.deadly, self.secret, self.brief),
        ]

    async def _call(self, name, prefix=""):
        saga_id, _, position = current().key.rpartition("#")
        self.calls[saga_id].append(f"{position} {name}")
        if not self.unwell and "hangs" in name:
            await send_key(request := httpx.Request("POST", "http://shop.test/orders"))
            sent = request.headers["Idempotency-Key"], request.headers["Saga-Step"]
            self.http_keys[current().key] = request_key(), *sent
        if self.unwell and name == f"{prefix}hangs":
            self.hanging += 1
            await asyncio.Event().wait()
        if self.unwell and name == f"{prefix}fails":
            raise OSError("the service is down")

    @idempotent(key_ttl=None, retry=ONCE)
    async def do(self, name: str) -> str:
        await self._call(name)
        if name == "refuses":
            raise Refused("sold out")
        if name == "declines":
            raise Declined(code=51)
        return f"did {name}"

    @idempotent(retry=ONCE)
    async def undo(self, name: str) -> None:
        await self._call(name, "undo ")

    @idempotent(key_ttl=0.5, retry=Retry(attempts=1, first=1, cap=1))
    async def do_with_short_memory(self, name: str) -> str:
        return await self.do(name)

    @idempotent(key_ttl=None)
    async def wrap(self, parcel: Parcel) -> Parcel:
        return parcel

    async def take_back(self, parcel: Parcel) -> None:
        self.returned.append(parcel)

    @idempotent(key_ttl=None)
    async def call_child(self) -> list[str]:
        return [*await self.chain(["a"]), await self.do("hangs")]

    async def each(self, *names):
        return [await step(self.do, name).undo(self.undo, name) for name in names]

    @saga
    async def chain(self, names: list[str]) -> list[str]:
        return await self.each(*names)

    @saga
    async def settled(self) -> str:
        await self.each("a")
        return await step(self.do, "fails").settle().undo(self.undo, "fails")

    @saga
    async def forgotten(self) -> str:
        return await step(self.do_with_short_memory, "fails").settle()

    @saga
    async def branches(self, last: str) -> tuple[Any, ...]:
        return await together(self.each("a", last), self.chain(["b"]), sleep(86400))

    @saga
    async def naps(self) -> tuple[int, str]:
        began, token = await now(), await new_id()
        await self.each(str(token))  # A replay that made another id would not match.
        await sleep(timedelta(days=1))
        return began.year, await step(self.do, "awake")

    @saga
    async def waits(self) -> list[str]:
        await self.each("a")
        return [await receive("first", str), await receive("second", str)]

    @saga
    async def pivots(self, last: str) -> str:
        await self.each("a")
        await step(self.do, "pivot").pivot()
        return await step(self.do, last)

    @pipeline
    async def forward(self) -> list[str]:
        return [await step(self.do, name) for name in ("a", "hangs")]

    @saga
    async def recovers(self) -> int:
        try:
            await step(self.do, "declines").retry(Retry(attempts=2, first=0)).undo(self.undo, "it")
        except Declined as error:
            await self.each("hangs")
            return error.code if error.size is Size.LARGE else -1
        return 0

    @saga
    async def posts(self, parcel: Parcel) -> list[Parcel]:
        wrapped = await step(self.wrap, parcel).settle().undo(self.take_back)
        await step(self.wrap, parcel).undo(self.take_back, parcel)
        signalled = await receive("parcel", Parcel)
        if not await receive("send", bool):
            raise Refused("not wanted")
        return [parcel, wrapped, signalled]

    @saga
    async def pays(self, postage: Prepaid | Owed) -> Prepaid | Owed:
        await self.each("hangs")
        return postage

    @saga
    async def parent(self) -> list[str]:
        return await step(self.call_child)

    @saga
    async def edited(self) -> list[str]:
        return [*await self.each("a"), await receive("first", str)]

    @saga
    async def deadly(self) -> list[str]:
        return await self.each("hangs")

    @saga(version="sealed")
    async def secret(self, name: str) -> list[str]:
        return [*await self.each(name), await receive("first", str)]

    @saga
    async def brief(self) -> None:
        await self.each("a")
