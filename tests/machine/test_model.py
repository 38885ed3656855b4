"""Random programs on the bare machine, under random orders of events, against the model."""

import json
import math
from random import Random

import pytest

from saga import Refused, Unknown
from saga.dsl.outcomes import Raised, Returned
from saga.journal import records as r
from saga.machine.commands import CutShort, TimedOut
from saga.machine.machine import Status
from saga.values.exceptions import summary
from tests.machine.rig import Rig
from tests.simulation.interpreter import Interpreter
from tests.simulation.model import Model
from tests.simulation.programs import Author, Receive, Step, walk


class Trial:
    """One run. It answers the calls itself, and keeps the effects that they would have had."""

    def __init__(self, seed):
        self.random = Random(seed)
        self.scenario = Author(self.random, in_company=False).scenario()
        self.steps = {item.name: item for item in walk(self.scenario.body) if type(item) is Step}
        self.unsent = [i.name for i in walk(self.scenario.body) if type(i) is Receive and i.sent]
        self.rig = Rig(Interpreter(self.scenario, None).main, 0)
        self.effects, self.answers = {}, {}

    def run(self):
        rig, chance = self.rig, self.random.random
        for _ in range(5000):
            rig.propose()
            self._meanwhile()
            if chance() < 0.03:
                rig.take_over()
                continue
            if rig.append() is None:
                continue
            fold = rig.fold
            if fold.end or ("" in fold.stuck and fold.stuck[""].cause != "crashes"):
                return fold
            self._be_a_person(fold)
            if rig.machine.status is Status.RELEASED:
                rig.take_over()
            elif rig.machine.status is Status.IDLE and rig.now < rig.machine.wake < math.inf:
                rig.now = rig.machine.wake
        raise AssertionError(f"It does not end: {rig.journal}")

    def _meanwhile(self):
        """While a write is under way, calls end, and others write."""
        rig, chance = self.rig, self.random.random
        for position in self.random.sample([*rig.calls], len(rig.calls)):
            if chance() < 0.5:
                wanted = rig.machine.may_call(position, rig.now)
                rig.finish(position, self._call(position) if wanted else CutShort.WITHHELD)
        if chance() < 0.15:
            name = self.unsent.pop() if self.unsent else "unheeded"
            key = str(len(rig.journal))
            rig.journal.append(r.Signal(rig.now, name, key, json.dumps(f"signal {name}")))

    def _call(self, position):
        command = self.rig.calls[position]
        assert position in self.rig.fold.slots, "It was called before its intent was on disk."
        [argument] = command.prepare().args
        if command.current.undo:
            step = self.steps[name_at(self.rig.fold, position)]
            assert isinstance(argument, Unknown) or argument in (step.name, f"did {step.name}")
            if step.undo_conduct.on(command.current.attempt) != "works":
                return Raised(ConnectionError(step.name))
            self.effects.pop(position, None)
            return Returned(None)
        # A crash may spend an attempt, so a step that is to work in the end does so at once.
        match self.steps[argument].conduct.then:
            case "refuses":
                return Raised(Refused(argument))
            case "fails before":
                return Raised(ConnectionError(argument))
            case "hangs" | "late":
                return TimedOut(Exception())
            case conduct:
                self.effects[position] = argument
                works = conduct == "works"
                return Returned(f"did {argument}") if works else Raised(ConnectionError(argument))

    def _be_a_person(self, fold):
        for position, stuck in fold.stuck.items():
            if stuck.cause in ("undo", "step"):
                self.effects.pop(position, None)
                answer = "undone" if stuck.cause == "undo" else "refused"
                name = name_at(fold, position)
                if stuck.cause == "step":
                    self.answers[name] = "refuses"
                self.rig.journal.append(
                    r.Resolve(self.rig.now, answer, position, None, f'"{name}"')
                )
                if position in self.rig.calls:
                    self.rig.finish(position, CutShort.INTERRUPTED)


def name_at(fold, position):
    return json.loads(fold.slots[position].entered.args).get("name")


@pytest.mark.parametrize("first_seed", range(0, 400, 100))
def test_lost_writes_and_takeovers_change_nothing_that_a_program_means(first_seed):
    for seed in range(first_seed, first_seed + 100):
        trial = Trial(seed)
        fold = trial.run()
        trial.rig.machine.close()
        model = Model(trial.scenario, trial.answers)
        left = set(trial.effects.values())
        if not fold.pivot and any(resolve.answer == "undone" for resolve in fold.resolves):
            # Before a pivot, a stuck undo fails the saga, even if its body would catch the error.
            assert fold.state == "failed" and not any(trial.steps[n].undo for n in left), seed
            continue
        assert model.sure <= left <= model.possible, seed
        assert all(model.positions[name] == at for at, name in trial.effects.items()), seed
        if model.errors is None:
            assert (fold.state, json.loads(fold.end.result)) == ("done", model.result), seed
        elif model.pivoted:
            assert fold.stuck[""].cause == "body", seed
        else:
            assert fold.state == "failed", seed
            assert summary(fold.abort.error).startswith(tuple(model.errors)), seed
