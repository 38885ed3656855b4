"""The sagas that the kept journals have from format 2 on. Add to them, and change none."""

import asyncio
import sqlite3
from collections import deque
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import wraps
from operator import setitem
from pathlib import PurePosixPath
from typing import NamedTuple
from uuid import UUID, uuid4

import httpx
from pydantic import BaseModel, PrivateAttr, SecretStr

from saga import (
    Cancelled,
    Cron,
    Rate,
    Refused,
    continue_as,
    current,
    first,
    idempotent,
    lock,
    publish,
    receive,
    saga,
    sleep,
    step,
    together,
)
from saga.participant import barrier
from saga.participant.client import check
from tests.formats.shop import ONCE, Declined, Shop


class Point(NamedTuple):
    x: int
    y: int


class Crate(BaseModel, extra="allow"):
    at: Point
    path: PurePosixPath
    recent: deque[int]
    _opened: bool = PrivateAttr(False)


CRATE = Crate(at=Point(1, 2), path=PurePosixPath("/a"), recent=deque([1]), colour="red")
CRATE._opened = True


@dataclass
class Label:
    id: UUID = field(default_factory=uuid4)


def decorated(fn):
    @wraps(fn)
    async def wrapper(*args, **kwargs):
        return await fn(*args, **kwargs)

    return wrapper


@idempotent(key_ttl=None)
async def stamp(label: Label, resources: list[object], password: SecretStr, copies=2) -> None: ...


class Depot(Shop):
    def __init__(self, *, unwell=False):
        super().__init__(unwell=unwell)
        self.gate = asyncio.Event()
        self.runtime = None

    @property
    def sagas(self):
        return [
            *super().sagas,
            *(self.lends, self.borrows),
            *(self.locks, self.crosses, self.drops_a_lock, self.adopts, self.detaches),
            *(self.takes_turns, self.watches, self.fickle, self.rounds, self.races),
            *(self.paced, self.hurried, self.packs, self.unkeyed, self.slow),
            *(self.acts, self.circles, self.confides, self.keeps_a_change),
        ]

    @idempotent(key_ttl=None, retry=ONCE)  # Since format 2, an undo's key expires too.
    async def undo(self, name: str) -> None:
        await self._call(name, "undo ")

    @saga
    async def locks(self, waits: bool) -> list[str]:
        await lock("dock")
        if waits:
            await receive("first")
        return await self.each("a")

    @saga
    async def crosses(self, one: str, other: str) -> str:
        await lock(one)
        await receive("first")
        await lock(other)
        return other

    @saga
    async def refuses_under_a_lock(self) -> None:
        await lock("ramp")
        await self.each("refuses")

    @saga
    async def drops_a_lock(self) -> str:
        with suppress(Refused):
            await self.refuses_under_a_lock()
        return await receive("first", str)

    async def take_a_turn(self, signal):
        await lock("crane")
        return await (receive(signal, str) if signal else step(self.do, "a"))

    @saga
    async def takes_turns(self) -> tuple[str, str]:
        return await together(self.take_a_turn(None), self.take_a_turn("first"))

    @saga
    async def borrows(self) -> str:
        await lock("forklift")
        return await receive("first", str)

    @saga
    async def lends(self) -> tuple[str, ...]:
        await lock("forklift")
        return await together(step(self.borrows), step(self.do, "a"))

    @saga
    async def adopts(self, names: list[str]) -> list[str]:
        return await step(self.chain, names).undo(self.undo, "child")

    @saga
    async def detaches(self) -> str:
        return (await self.chain.start(["a"])).id

    @idempotent(key_ttl=None, refusals=Cancelled)
    async def watch(self, saga_id: str) -> list[str]:
        return await self.runtime.handle(saga_id).result()

    @saga
    async def watches(self, saga_id: str) -> list[str]:
        return await step(self.watch, saga_id)

    @saga
    async def circles(self, other: str) -> list[str]:
        await receive("first")
        return await step(self.watch, other)

    @idempotent(key_ttl=None, retry=ONCE)
    async def call_a_child_only_once(self) -> str:
        if current().attempt == 1:
            await self.chain(["a"])
            raise OSError("the service is down")
        return "without it"

    @saga
    async def fickle(self) -> str:
        return await step(self.call_a_child_only_once).settle()

    @saga
    async def rounds(self, left: int) -> str:
        await publish("left", left)
        await step(self.do, await receive("first", str)).pivot()
        if left:
            return await continue_as(self.rounds, left - 1)
        return "the last round"

    async def two_signals(self):
        await self.each("a")
        return [await receive("first", str), await receive("second", str)]

    @saga
    async def races(self) -> tuple[int, str]:
        winner, _ = await first(self.two_signals(), receive("third"))
        await receive("fourth")
        return winner, await receive("first", str)

    @idempotent(key_ttl=None, rate=Rate(1, per=timedelta(days=1)))
    async def do_daily(self) -> None:
        await self._call("daily")

    @saga
    async def paced(self) -> None:
        await step(self.do_daily)
        await step(self.do_daily)

    @saga(schedule=Cron("0 0 1 7 *"))
    async def yearly(self, tick: datetime) -> None: ...

    @saga
    async def naps_too_long(self) -> None:
        await self.each("a")
        await sleep(timedelta(days=2))

    @saga
    async def hurried(self, seconds: float) -> str:
        try:
            await self.naps_too_long.options(deadline=seconds)()
        except TimeoutError:
            return "too long"
        return "in time"

    @idempotent(key_ttl=None)
    async def pack(self, crate: Crate) -> Crate:
        return crate

    @idempotent(key_ttl=None)
    async def decline_for_a_reason(self) -> None:
        refusal = Refused("no")
        refusal.reason = Declined(code=5)
        raise refusal

    @saga
    async def packs(self, crate: Crate) -> tuple[Crate, int]:
        label, name = Label(), "a"
        await step(stamp, label, [Shop], SecretStr("hush")).undo(lambda: self.undo(name * 1))
        try:
            await step(self.decline_for_a_reason)
        except Refused as refusal:
            code = refusal.reason.code
        packed = await step(self.pack, crate)
        await receive("first")
        return packed, code

    @saga(version="sealed")
    @decorated
    async def confides(self, password: SecretStr) -> str:
        await receive("first")
        return password.get_secret_value()

    @idempotent(key_ttl=None)
    async def post_with_no_key(self) -> str:
        check(httpx.Response(200, request=httpx.Request("POST", "http://shop.test/")))

    @saga
    async def unkeyed(self) -> str:
        return await step(self.post_with_no_key).settle()

    @idempotent(key_ttl=None)
    async def mark(self, parcel: dict[str, str]) -> None:
        setitem(parcel, "state", "sent")

    async def unmark(self, parcel: dict[str, str]) -> None:
        if parcel["state"] == "sent":
            await self.undo("mark")

    @saga
    async def keeps_a_change(self) -> None:
        await step(self.mark, parcel := {"state": "new"}).undo(self.unmark, parcel)

    @idempotent(key_ttl=None, retry=ONCE)
    async def answer_late(self) -> str:
        if current().attempt == 1:
            raise OSError("the service is down")
        self.hanging += 1
        if self.unwell:
            await self.gate.wait()
        return "late"

    @saga
    async def slow(self) -> str:
        return await step(self.answer_late).settle()

    @idempotent(key_ttl=None, retry=ONCE)
    async def act_and_fail(self) -> None:
        with closing(sqlite3.connect(":memory:")) as db:
            barrier(db, current().key, list)
        await self._call("fails")

    @saga
    async def acts(self) -> None:
        await step(self.act_and_fail).settle()
