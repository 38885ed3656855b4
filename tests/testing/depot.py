"""A service that keeps the three laws, except for the flaw that it is given."""

import asyncio
from collections import Counter

from saga import Refused, current, idempotent, saga, step


class Depot:
    def __init__(self, flaw=None, at="c", delay=0):
        self.flaws = {at: flaw}
        self.delay = delay
        self.held = Counter()
        self.keys = {}  # reset leaves these, as it would a real service's

    def reset(self):
        self.held.clear()

    def observe(self):
        return self.held

    def apply(self, item, key):
        flaw, state = self.flaws.get(item), self.keys.get(key)
        if state == "undone" and flaw != "accepts late":
            raise Refused("too late")
        if state == "done" and flaw == "refuses a repeat":
            raise Refused("duplicate")
        if state != "done" or flaw == "step repeats":
            self.held[item] += 1
            self.keys[key] = "done"

    def revert(self, item, key):
        flaw, state = self.flaws.get(item), self.keys.get(key)
        if flaw == "undo raises" and state is None:
            raise KeyError(item)
        harms = {"undo repeats": "undone", "undo harms": None}.get(flaw, "done")
        if state in ("done", harms) and flaw != "undo does nothing":
            self.held[item] -= 1
        self.keys[key] = "undone"
        if flaw == "forgets the key" and state == "done":
            del self.keys[key]

    @idempotent(timeout=5)
    async def take(self, item: str) -> None:
        await asyncio.sleep(self.delay)
        self.apply(item, current().key)

    @idempotent(timeout=5)
    async def give(self, item: str) -> None:
        await asyncio.sleep(self.delay)
        self.revert(item, current().step_key)

    def hold(self, item):
        taking = step(self.take, item)
        return taking if self.flaws.get(item) == "no undo" else taking.undo(self.give, item)

    @saga
    async def five(self) -> None:
        for item in "abcde":
            await self.hold(item)

    @property
    def hooks(self):
        return {"reset": self.reset, "observe": self.observe}
