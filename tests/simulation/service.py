"""The outside world. It keeps the three laws of a service, and notes each call that is wrong."""

import asyncio
import json
from collections import Counter
from contextlib import contextmanager

from saga import Refused, Unknown, current
from tests.simulation.programs import KEY_TTL, LIMIT, TIMEOUT, Race, Step, walk

RECORDED_ATTEMPTS = 16
"""Past so many, the journal does not note each attempt."""


class Services:
    """Hands each call to the service of the saga that makes it."""

    def __init__(self, cases):
        self._cases = cases

    def __getattr__(self, name):
        case = self._cases[current().saga_id]
        # A stale node may repeat one of the original's own undos at any time.
        is_reversed = case.reversal and not case.log.at(current().position, "undoing")
        return getattr(case.reversal if is_reversed and current().undo else case.service, name)


class Service:
    def __init__(self, world, case):
        self.effects = set()
        self.closed = set()
        """The steps that were undone or refused, and can no longer have an effect."""
        self.undone = set()
        self.positions = {}
        self.reached = set()
        """The calls that got past their children: positions, with `.undo` after an undo's."""
        self.undo_called = set()
        """The steps whose undo was called for an error before any pivot. Those can fail a saga."""
        self._world, self._case = world, case
        self._steps, self._log, self._expect = case.steps, case.log, case.expect
        self._calls = Counter()
        self._called_as_new = set()
        self._known_since = {}
        self._stamps = {}

    @property
    def not_undone(self):
        return sorted(name for name in self.effects if self._steps[name].undo)

    @property
    def pivots(self):
        """The positions of the pivots that have had their effect."""
        return {self.positions[name] for name in self.effects if self._steps[name].mode == "pivot"}

    def name_at(self, position):
        args = json.loads(self._log.at(position, "entered")[0]["args"])
        return args.get("name") or self._case.family.step_that_calls(args["body"])[0].name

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
        self.undone.add(name)
        self.closed.add(name)
        return True

    def refuse(self, name):
        self._case.note(f"{name} is refused")
        self.closed.add(name)
        return False

    async def do(self, name, stamp=None):
        step, position = self._steps[name], self._position()
        self._expect(self.positions.setdefault(name, position) == position, f"{name} changed key")
        self._expect_announced(name, "entered", "again")
        if not current().is_repeat:
            self._expect(name not in self._called_as_new, f"{name} was not told that it repeats")
            self._called_as_new.add(name)
        self._expect(self._stamps.setdefault(name, stamp) == stamp, f"{name} got another stamp")
        if step.forgetful:
            self._expect_key_known(name)
        await self._call_children(step, step.calls)
        with self._counted(step):
            await self._serve(name, step.conduct, self.apply)
        return f"did {name}"

    async def undo_result(self, result):
        name = self.name_at(position := self._position())
        if isinstance(result, Unknown):
            self._expect(result.key == current().step_key, f"{name}'s Unknown has another key")
            step = self._steps[name]
            refused = any("refused" in record for record in self._log.at(position, "failed"))
            self._expect(step.undo == "result", f"the undo of {name} cannot take an Unknown")
            self._expect(step.mode == "plain" or refused, f"{name} is settled, yet unknown")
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
            self.expect_last_first(name, position, self.not_undone)
        step, body = self._steps[name], self._case.scenario.body
        if current().cause is None:
            races = [race for race in walk(body) if isinstance(race, Race)]
            raced = any(isinstance(each, Step) and each.name == name for each in walk(races))
            self._expect(raced, f"{name} was undone for no cause")
        elif not self.pivots:
            self.undo_called.add(name)
        for child in self._case.family.of(step.calls):
            self._expect(child.state, f"{name} was undone while its child {child.id} ran")
        if step.forgetful and step.undo == "arguments":
            self._expect_key_known(f"{name}'s undo")
        await self._call_children(step, step.undo_calls)
        await self._serve(name, step.undo_conduct, self.revert)

    async def _call_children(self, step, calls):
        if calls:
            await self._case.family.call(calls, at_once=step.at_once)
            self.reached.add(current().key.removeprefix(f"{self._case.id}#"))

    def _expect_key_known(self, what):
        """A service that has forgotten the key takes a repeat for new work."""
        database = self._world.database
        age = database.now() - self._known_since.setdefault(what, database.now())
        known = age <= KEY_TTL + 2 * database.clock_error
        self._expect(
            known or self._log.first("retried"), f"{what} acts twice: its key is forgotten"
        )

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
        if how == "refuses after":
            current().footprint.had_effect = True  # as a barrier does, which needs a thread
            raise Refused(name)
        if how == "hangs":
            await asyncio.Future()
        if how != "works":
            raise ConnectionError(name)

    @contextmanager
    def _counted(self, step):
        process = self._world.running_process
        counts = step.limited and not step.calls  # One that awaits a saga lends its place.
        process.limited_calls += counts
        self._expect(process.limited_calls <= LIMIT, f"{step.name} was called over its limit")
        try:
            yield
        finally:
            process.limited_calls -= counts

    def _position(self):
        return current().step_key.removeprefix(f"{self._case.id}#")

    def _expect_announced(self, what, *intents):
        """Each call needs an intent of its own, or two nodes could act on one. A pause bars any."""
        self._case.note(f"calls {what}, attempt {current().attempt}")
        self._calls[what] += 1
        announced = sum(not r.while_paused for r in self._log.at(self._position(), *intents))
        calls = min(self._calls[what], RECORDED_ATTEMPTS)
        self._expect(calls <= announced, f"{what} ran with no intent, or while paused")

    def expect_last_first(self, name, position, others):
        order = self._log.positions("entered")
        for other in others:
            if self.positions.get(other) in order[order.index(position) + 1 :]:
                apart = _are_in_sibling_branches(self._case.scenario.body, name, other)
                self._expect(apart, f"{name} was undone before {other}, which came later")


def _are_in_sibling_branches(body, *names):
    for item in walk(body):
        branches = getattr(item, "branches", ())
        inside = [{getattr(each, "name", None) for each in walk(branch)} for branch in branches]
        if sum(not branch.isdisjoint(names) for branch in inside) == 2:
            return True
    return False
