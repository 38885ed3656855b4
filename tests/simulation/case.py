"""One saga in a run, and all that the outside world knows of it."""

import asyncio
import json
from dataclasses import replace
from typing import NamedTuple

from tests.simulation.family import Family
from tests.simulation.faults import at_boundaries
from tests.simulation.programs import FAILURES, Conduct, Step, walk
from tests.simulation.service import Service


class Told(NamedTuple):
    """A result or an error that a caller got, and how things stood at that moment."""

    outcome: object
    time: float
    ended: bool
    not_undone: list[str]


class Case:
    def __init__(self, world, saga_id, scenario, origin=None):
        self.id, self.scenario, self.origin = saga_id, scenario, origin
        world.interpreter.add(scenario)
        self.saga = world.interpreter.saga_for(scenario)
        self.argument = world.interpreter.number(scenario)
        self.steps = {item.name: item for item in walk(scenario.body) if isinstance(item, Step)}
        self.mended, faults = [], scenario.faults
        """The steps that work here, though they failed in the child that this one replaces."""
        if origin and origin.is_fresh:
            self.mended = [name for name, s in self.steps.items() if _may_not_answer(s)]
            self.steps |= {n: replace(self.steps[n], conduct=Conduct()) for n in self.mended}
            faults = ()
        self.family = Family(world, self)
        self.signals = [item.name for item in walk(scenario.body) if getattr(item, "sent", False)]
        self.signals_due = asyncio.Event()
        self.log = world.database.logs[saga_id]
        self.service = Service(world, self)
        self.begun = origin.parent.begun if origin else world.database.now()
        self.calls = []
        """The tasks in which callers wait for it, or did."""
        self.told = []
        self.answers = {}
        self.desk, self.may_work_by_hand = asyncio.Lock(), True
        """How a person said that each stuck step went."""
        self.cancel_asked = self.abandoned = self.cancel_won = self.ended_by_hand = False
        self._world = world
        self.reversal = None
        self.add_faults(faults)

    def add_faults(self, faults):
        """They take the place of any that have not struck yet."""
        self.next_boundary = at_boundaries([*faults])

    @property
    def state(self):
        """How it has ended, if it has."""
        return self.log.first("end")["state"] if self.log.ended else None

    @property
    def winners(self):
        races = (r["position"] for r in self.log.all("entered") if r["name"] == "first")
        return {at: json.loads(self.log.at(at, "done")[0].get("result", "null")) for at in races}

    def has_lost(self, position):
        return any(
            position.startswith(f"{race}.") and not position.startswith(f"{race}.{winner}.")
            for race, winner in self.winners.items()
            if winner is not None
        )

    def end(self):
        """Its end has just landed."""
        for child in self.family.all:
            seen_out = child.state or child.origin.step.is_saga == "start" or self.ended_by_hand
            self.expect(seen_out, f"it ended before its child {child.id}")
        if self.state == "done" and self.origin and self.origin.step.is_saga == "await":
            self.origin.parent.service.effects.add(self.origin.step.name)

    def leftovers(self):
        """Give the words that must name each effect which stays, and is no part of a commit."""
        service, left = self.service, []
        returned = self.log.positions("done") if self.state == "done" else ()
        returned = [position for position in returned if not self.has_lost(position)]
        for name, step in self.steps.items():
            stays = name not in service.undone and service.positions.get(name) not in returned
            if stays and name in service.effects and not step.is_saga:
                left.append(f"(position {service.positions[name]})")
            for child in self.family.of(step.calls):
                kept = step.is_saga == "start" or child.state == "done"
                if stays if kept else child.leftovers():
                    left.append(repr(child.id))
        return left

    def tell(self, outcome):
        self.note(f"a caller gets {outcome!r}")
        now = self._world.database.now()
        self.told.append(Told(outcome, now, self.log.ended, self.service.not_undone))

    def note(self, what):
        self._world.trace.note(self.id, what)

    def expect(self, holds, wrong):
        if not holds:
            self._world.trace.wrong(self.id, wrong)


def _may_not_answer(step):
    conduct = step.conduct
    return conduct.then in FAILURES or (step.forgetful and conduct.first)
