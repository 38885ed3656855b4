"""The outside world. It keeps the three laws of a service, and notes each call that is wrong."""

import asyncio
import json
from collections import Counter
from contextlib import contextmanager

from saga import Refused, Unknown, current
from tests.simulation import people
from tests.simulation.programs import LIMIT, TIMEOUT, walk

RECORDED_ATTEMPTS = 16
"""Past so many, the journal does not note each attempt."""


class Services:
    """Hands each call to the service of the saga that makes it."""

    def __init__(self, cases):
        self._cases = cases

    def __getattr__(self, name):
        return getattr(self._cases[current().saga_id].service, name)


class Service:
    def __init__(self, world, case):
        self.effects = set()
        self.closed = set()
        """The steps that were undone or refused, and can no longer have an effect."""
        self.positions = {}
        self.undo_called = set()
        """The steps whose undo was called before any pivot. Only such a one can fail the saga."""
        self._world, self._case = world, case
        self._steps, self._log, self._expect = case.steps, case.log, case.expect
        self._calls = Counter()
        self._called_as_new = set()

    @property
    def not_undone(self):
        return sorted(name for name in self.effects if self._steps[name].undo)

    @property
    def pivots(self):
        """The positions of the pivots that have had their effect."""
        return {self.positions[name] for name in self.effects if self._steps[name].mode == "pivot"}

    def name_at(self, position):
        entered = next(r for r in self._log.all("entered") if r["position"] == position)
        return json.loads(entered["args"])["name"]

    def apply(self, name):
        """Say whether the step has its effect, which it cannot once it is closed."""
        if name in self.closed:
            return False
        self._case.note(f"{name} takes effect")
        self.effects.add(name)
        return True

    def revert(self, name):
        self._case.note(f"{name} is undone")
        self.effects.discard(name)
        self.closed.add(name)
        return True

    def refuse(self, name):
        self._case.note(f"{name} is refused")
        self.closed.add(name)
        return False

    async def do(self, name):
        step, position = self._steps[name], self._position()
        self._expect(self.positions.setdefault(name, position) == position, f"{name} changed key")
        self._expect_announced(name, "entered", "again")
        if not current().is_repeat:
            self._expect(name not in self._called_as_new, f"{name} was not told that it repeats")
            self._called_as_new.add(name)
        if step.child:
            await people.call_child(self._world, self._case, step)
        with self._counted(step):
            await self._serve(name, step.conduct, self.apply)
        return f"did {name}"

    async def undo_result(self, result):
        name = self.name_at(position := self._position())
        if isinstance(result, Unknown):
            self._expect(result.key == current().step_key, f"{name}'s Unknown has another key")
            self._expect(self._steps[name].mode == "plain", f"{name} is settled, yet unknown")
            self._expect(position not in self._log.positions("done"), f"{name} lost its result")
        else:
            self._expect(result == f"did {name}", f"the undo of {name} got {result!r}")
        await self.undo(name)

    async def undo(self, name):
        position = self._position()
        key = f"{self._case.id}#{self.positions.get(name, position)}.undo"
        self._expect(current().key == key, f"{name}'s undo has a bad key")
        self._expect_announced(f"{name}'s undo", "undoing")
        if name not in self.closed:  # Else it is a repeat, which a stale node may send at any time.
            order = self._log.positions("entered")
            later = {*order[order.index(position) :]}
            self._expect(not later & self.pivots, f"{name} was undone after the pivot")
            self._expect_last_first(name, position)
        if not self.pivots:
            self.undo_called.add(name)
        await self._serve(name, self._steps[name].undo_conduct, self.revert)

    async def _serve(self, name, conduct, effect):
        world, how = self._world, conduct.on(current().attempt)
        answer = asyncio.get_running_loop().create_future()

        def arrive():
            accepted = how == "fails before" or (self.refuse if how == "refuses" else effect)(name)
            if not answer.done():
                answer.set_result(accepted)

        await world.boundary(self._case.id)
        # Once it is sent, the request arrives whatever becomes of its sender.
        world.loop.call_later(TIMEOUT + 1 if how == "late" else conduct.takes, arrive)
        if how == "late":
            await asyncio.Future()
        accepted = await answer
        await world.boundary(self._case.id)
        if not accepted:
            raise Refused(name)
        if how == "hangs":
            await asyncio.Future()
        if how != "works":
            raise ConnectionError(name)

    @contextmanager
    def _counted(self, step):
        process = self._world.running_process
        process.limited_calls += step.limited
        self._expect(process.limited_calls <= LIMIT, f"{step.name} was called over its limit")
        try:
            yield
        finally:
            process.limited_calls -= step.limited

    def _position(self):
        return current().step_key.removeprefix(f"{self._case.id}#")

    def _expect_announced(self, what, *intents):
        """Each call needs an intent of its own, or two nodes could act on one."""
        self._case.note(f"calls {what}, attempt {current().attempt}")
        self._calls[what] += 1
        announced = self._log.positions(*intents).count(self._position())
        calls = min(self._calls[what], RECORDED_ATTEMPTS)
        self._expect(calls <= announced, f"{what} ran before its intent")

    def _expect_last_first(self, name, position):
        order = self._log.positions("entered")
        for other in self.not_undone:
            if self.positions[other] in order[order.index(position) + 1 :]:
                apart = _are_in_sibling_branches(self._case.scenario.body, name, other)
                self._expect(apart, f"{name} was undone before {other}, which came later")


def _are_in_sibling_branches(body, *names):
    for item in walk(body):
        branches = getattr(item, "branches", ())
        inside = [{getattr(each, "name", None) for each in walk(branch)} for branch in branches]
        if sum(not branch.isdisjoint(names) for branch in inside) == 2:
            return True
    return False
