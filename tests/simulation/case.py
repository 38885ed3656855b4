"""One saga in a run, and all that the outside world knows of it."""

import asyncio
from itertools import accumulate
from typing import NamedTuple

from tests.simulation.programs import Step, walk
from tests.simulation.service import Service


class Told(NamedTuple):
    """A result or an error that a caller got, and how things stood at that moment."""

    outcome: object
    time: float
    ended: bool
    not_undone: list[str]


class Case:
    def __init__(self, world, saga_id, scenario, parent=None):
        self.id, self.scenario = saga_id, scenario
        self.parent = parent
        """For a saga that a step calls: that step's case, and its name."""
        self.saga, self.argument = world.interpreter.add(scenario)
        self.steps = {item.name: item for item in walk(scenario.body) if isinstance(item, Step)}
        self.signals = [item.name for item in walk(scenario.body) if getattr(item, "sent", False)]
        self.signals_due = asyncio.Event()
        self.log = world.database.logs[saga_id]
        self.service = Service(world, self)
        self.begun = world.database.now()
        self.calls = []
        """The tasks in which callers wait for it, or did."""
        self.told = []
        self.answers = {}
        """How a person said that each stuck step went."""
        self.may_be_cancelled = self.cancel_won = self.ended_by_hand = False
        self._world = world
        self._boundaries = 0
        times = accumulate(gap for gap, _ in scenario.faults)
        self._faults = dict(zip(times, (fault for _, fault in scenario.faults), strict=True))

    def next_boundary(self):
        """Give the fault that strikes there, if any."""
        self._boundaries += 1
        return self._faults.get(self._boundaries)

    def tell(self, outcome):
        self.note(f"a caller gets {outcome!r}")
        now = self._world.database.now()
        self.told.append(Told(outcome, now, self.log.ended, self.service.not_undone))

    def note(self, what):
        self._world.trace.note(self.id, what)

    def expect(self, holds, wrong):
        if not holds:
            self._world.trace.wrong(self.id, wrong)
