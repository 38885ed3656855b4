"""The service that a medley's steps call. It keeps the three laws, and watches the locks."""

import asyncio
from dataclasses import dataclass

from saga import Refused, current
from tests.simulation.medley.lives import Life, round_of
from tests.simulation.programs import ATTEMPTS


@dataclass(frozen=True)
class Deed:
    name: str
    life: Life
    key: str
    is_sticky: bool
    """Its undo fails for long enough to be stuck."""
    held: tuple[str, ...]
    """The keys that its body had locked, if it has an undo."""


class Shop:
    def __init__(self, world, stage):
        self.deeds = {}
        """Each effect that was ever had, by its step's key."""
        self.undone = set()
        self.turns = []
        """When each call of a function with a rate was made."""
        self._world, self._stage = world, stage

    def count_turn(self):
        world = self._world
        # No one can help a pause that falls between the check of a turn and the call.
        if world.now - world.running_process.loop.paused_until > 0.001:
            self.turns.append(world.now)

    async def do(self, name, conduct, held):
        life, key, database = self._life(), current().key, self._world.database
        began = [life.head, *life.log.all("continued")][round_of(key) - 1]
        is_due = database.now() + database.clock_error >= began.get("starts", 0)
        life.expect(is_due, f"{name} ran before its round's start")
        life.expect(current().tags == self._stage.tags_of(life), f"{name} has other tags")
        await self._travel(0.7 if conduct == "slow" else 0)
        if conduct == "refuses" or key in self.undone:
            raise Refused(name)
        if key not in self.deeds:
            life.note(f"{name} takes effect, as {key}")
            self.deeds[key] = Deed(name, life, key, conduct == "sticky", held)
            self._check_locks(self.deeds[key])
        life.expect(self.deeds[key].name == name, f"{name} has the key of another step")
        await self._travel()
        if conduct == "broken" or (conduct == "flaky" and current().attempt == 1):
            raise ConnectionError(name)

    async def undo(self):
        await self._travel()
        deed = self.deeds.get(current().step_key)
        if deed and deed.is_sticky and current().attempt <= ATTEMPTS:
            raise ConnectionError(deed.name)
        self.revert(self._life(), current().step_key)
        await self._travel()

    def revert(self, life, key):
        if key not in self.undone:
            life.note(f"{key} is undone")
            if key in self.deeds:
                self._check_locks(self.deeds[key])
        self.undone.add(key)

    async def reverse_child(self):
        for child in self._stage.children_of(current().step_key):
            if child.state == "done":
                await self._world.running_process.runtime.reverse(child.id)
                child.expect(child.reversal.state, "an undo did not wait for its reversal")

    def _check_locks(self, deed):
        """A saga needs a key for as long as it may undo what it did under that key."""
        if any(life and life.is_ended_by_hand for life in (deed.life, deed.life.reversal)):
            return  # A call that was in flight then may still arrive.
        for key in deed.held:
            users = {deed.life} | {
                each.life
                for each in self.deeds.values()
                if key in each.held and each.key not in self.undone
                if each.life.round == round_of(each.key) and not each.life.state
            }
            self.check_room(deed.life, key, users)

    def check_room(self, life, key, users):
        """One that lends its key to a descendant takes no place of its own."""
        lenders = {awaiter for user in users for awaiter in user.awaiters}
        names = sorted(user.id for user in users - lenders)
        life.expect(len(names) <= self._stage.medley.limits[key], f"{names} all use {key}")

    def _life(self):
        return self._stage.lives[current().saga_id]

    async def _travel(self, seconds=0):
        await self._world.boundary(current().saga_id)
        await asyncio.sleep(seconds + self._world.random.choice([0, 0, 0.02]))
