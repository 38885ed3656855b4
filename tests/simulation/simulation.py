"""The way in: run a seed, a plan or one scenario, and get what came of it."""

import gc
import hashlib
from dataclasses import dataclass

# With this loaded, an intent says how its step makes keys. Other tests may have loaded it.
import saga.participant.client  # noqa: F401
from tests.simulation.judge import judge
from tests.simulation.plans import Plan, plan_for
from tests.simulation.report import report
from tests.simulation.world import World

SEEDS = range(2000)
"""What `make simulate` and `make test-slow` run."""


@dataclass(frozen=True)
class Run:
    wrongs: list
    report: str | None
    journals: dict[str, list[bytes]]
    rows: dict
    struck: list[str]

    @property
    def lines(self):
        """The journal of a run that has one saga."""
        [lines] = self.journals.values()
        return lines

    @property
    def row(self):
        [row] = self.rows.values()
        return row

    @property
    def digest(self):
        return hashlib.sha256(repr(self.journals).encode()).hexdigest()[:16]


def simulate(plan, *, tell=False):
    """The run has a report if something was wrong, or if `tell` asks for one."""
    # Finalizers run code, so the collector must not choose its own moments.
    gc.disable()
    try:
        return _run_and_judge(World(plan), tell)
    finally:
        gc.collect(1)
        gc.enable()


def play(scenario):
    """Run one saga, with the id "saga", on a calm cluster, and require that nothing is wrong."""
    run = simulate(Plan({"saga": scenario}))
    assert not run.wrongs, run.report
    return run


def check(seed):
    run = simulate(plan_for(seed))
    assert not run.wrongs, f"Seed {seed} fails: `make simulate SEED={seed}`\n{run.report}"
    return run


def _run_and_judge(world, tell):
    try:
        world.run()
        try:
            judge(world)
        except Exception as error:  # A run that went far wrong must still give its seed and trace.
            world.trace.error("the judge could not follow it", error)
        wrongs = list(world.trace.wrongs)
        journals = {saga_id: log.lines for saga_id, log in world.database.logs.items()}
        words = report(world) if wrongs or tell else None
        return Run(wrongs, words, journals, world.rows, world.struck)
    finally:
        world.dismantle()
