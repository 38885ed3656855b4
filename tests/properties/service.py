"""The outside world. It keeps the three laws of a service, and notes each call that is wrong."""

import asyncio
import json

from saga import Refused, Unknown, current
from tests.properties.programs import Step, walk


class Service:
    def __init__(self, scenario, journal, boundary):
        self.steps = {item.name: item for item in walk(scenario.body) if isinstance(item, Step)}
        self.effects = set()
        self.closed = set()
        """The steps that were undone or refused, and can no longer have an effect."""
        self.positions = {}
        self.undo_called = set()
        self.wrongs = []
        self._journal = journal
        self._boundary = boundary

    @property
    def not_undone(self):
        return {name for name in self.effects if self.steps[name].undo}

    def name_at(self, position):
        return next(name for name, at in self.positions.items() if at == position)

    def apply(self, name):
        if name in self.closed:
            raise Refused(name)
        self.effects.add(name)

    def revert(self, name):
        self.effects.discard(name)
        self.closed.add(name)

    async def records(self, kind):
        """What is in the journal now, read without the product's help."""
        lines = (await self._journal.read(["saga"])).get("saga", [])
        return [record for record in map(json.loads, lines) if record["is"] == kind]

    async def do(self, name):
        position = current().key.removeprefix("saga#")
        self._expect(self.positions.setdefault(name, position) == position, f"{name} changed key")
        self._expect(position in await self._at("entered"), f"{name} ran before its intent")
        await self._serve(name, self.steps[name].conduct, self.apply)
        return f"did {name}"

    async def undo_result(self, result):
        position = current().step_key.removeprefix("saga#")
        entered = next(r for r in await self.records("entered") if r["position"] == position)
        name = json.loads(entered["args"])["name"]
        if isinstance(result, Unknown):
            self._expect(result.key == current().step_key, f"{name}'s Unknown has another key")
            self._expect(self.steps[name].mode == "plain", f"{name} is settled, yet unknown")
            self._expect(position not in await self._at("done"), f"{name} lost its result")
        else:
            self._expect(result == f"did {name}", f"the undo of {name} got {result!r}")
        await self.undo(name)

    async def undo(self, name):
        position = current().key.removeprefix("saga#").removesuffix(".undo")
        self._expect(self.positions.get(name, position) == position, f"{name}'s undo has a bad key")
        self._expect(position in await self._at("undoing"), f"{name}'s undo ran before its intent")
        pivots = [name for name in self.effects if self.steps[name].mode == "pivot"]
        if name not in self.closed:  # Else it is a repeat, which a stale node may send at any time.
            self._expect(not pivots, f"{name} was undone after the pivot")
            await self._expect_last_first(name, position)
        self.undo_called.add(name)
        await self._serve(name, self.steps[name].undo_conduct, self.revert)

    async def _serve(self, name, conduct, effect):
        how = conduct.on(current().attempt)
        await self._boundary()
        await asyncio.sleep(conduct.takes)
        if how == "refuses":
            self.closed.add(name)
            raise Refused(name)
        if how == "late":
            asyncio.get_running_loop().call_later(61, self._land_late, name)
        elif how != "fails before":
            effect(name)
        await self._boundary()
        if how in ("hangs", "late"):
            await asyncio.Future()
        if how != "works":
            raise ConnectionError(name)

    def _land_late(self, name):
        if name not in self.closed:
            self.effects.add(name)

    async def _expect_last_first(self, name, position):
        order, done = await self._at("entered"), await self._at("done")
        for other in self.not_undone:
            at = self.positions[other]
            if order.index(at) > order.index(position):
                # A branch clears up by itself after a failed step or scope, which it may catch.
                inside = _path_in_own_branch(position, at)
                on_its_own = inside and (position not in done or len(inside) > 1)
                self._expect(on_its_own, f"{name} was undone before {other}, which came later")

    async def _at(self, kind):
        return [record["position"] for record in await self.records(kind)]

    def _expect(self, holds, wrong):
        if not holds:
            self.wrongs.append(wrong)


def _path_in_own_branch(position, other):
    """Give what follows the first number in which two positions differ."""
    mine, theirs = position.split("."), other.split(".")
    fork = next(i for i, (a, b) in enumerate(zip(mine, theirs, strict=False)) if a != b)
    return mine[fork + 1 :]
