"""Sagas whose outside world is a folder, so that processes share it and tests can judge it."""

import asyncio
import json
import os
import signal
import time
from collections import namedtuple

from saga import Refused, Retry, current, idempotent, receive, saga, sleep, step, together
from tests.support import until

HOUR = 3600
ONCE = Retry(attempts=1, first=HOUR, cap=HOUR)
"""With one attempt, any that is wrongly spent on a crash or an outage shows as a failure."""

Call = namedtuple("Call", "by what key attempt at")


class Shop:
    """Each process has one, under its own label. `at` is by a clock that they all share."""

    def __init__(self, folder, label):
        self.folder = folder
        self.label = label

    # What a test does

    def tell(self, order, what, by="anyone"):
        """Have a call `hold`, `block`, `fail`, `refuse` or `die`, until the file is removed."""
        path = self._order(order, what, by)
        path.touch()
        return path

    def calls(self, by=None):
        lines = (self.folder / "calls").read_text().split("\n")[:-1]
        return [call for line in lines if by in (None, (call := Call(*json.loads(line))).by)]

    def did(self, by=None):
        return [call.what for call in self.calls(by)]

    async def reached(self, what, by=None):
        return await until(lambda: next((c for c in self.calls(by) if c.what == what), None), 60)

    @property
    def left(self):
        """The steps that were neither refused nor undone, as services with a barrier keep them."""
        calls = {call.key: call.what for call in self.calls()}
        return sorted(
            what
            for key, what in calls.items()
            if not key.endswith(".undo")
            and f"{key}.undo" not in calls
            and not self._order("refuse", what, "anyone").exists()
        )

    # What a node runs

    @saga
    async def order(self, names: str) -> tuple[str, ...]:
        """A step for each letter. It gives the labels of the processes that finished them."""
        return tuple([await step(self.do, name).undo(self.undo, name) for name in names])

    @saga(name="order", version="2")
    async def new_order(self, names: str) -> str:
        return await step(self.do, f"new {names}")

    @saga
    async def nap(self, seconds: float) -> None:
        await step(self.do, "doze")
        await sleep(seconds)
        await step(self.do, "wake")

    @saga
    async def approval(self) -> None:
        """It stays with its owner for as long as `busy` is held."""

        async def listen():
            await step(self.do, await receive("word", str))

        await together(step(self.do, "busy"), listen())

    @idempotent(retry=ONCE)
    async def do(self, name: str) -> str:
        await self._call(name)
        return self.label

    @idempotent(retry=ONCE)
    async def undo(self, name: str) -> None:
        await self._call(f"undo {name}")

    async def _call(self, what):
        def told(order):
            return any(self._order(order, what, by).exists() for by in (self.label, "anyone"))

        call = Call(self.label, what, current().key, current().attempt, time.monotonic())
        with (self.folder / "calls").open("a") as calls:
            calls.write(json.dumps(call) + "\n")
        if told("die"):
            os.kill(os.getpid(), signal.SIGKILL)
        while told("block"):
            time.sleep(0.01)
        while told("hold"):
            await asyncio.sleep(0.01)
        if told("refuse"):
            raise Refused(f"no {what}")
        if told("fail"):
            raise OSError(f"{what} is down")

    def _order(self, order, what, by):
        return self.folder / f"{order} {what} {by}"
