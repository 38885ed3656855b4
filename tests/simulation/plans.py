"""A seed's plan: the cluster, its sagas, and the storm that it goes through."""

from dataclasses import dataclass
from random import Random

from tests.simulation.bank import Trade
from tests.simulation.faults import FAULTS, RIVALS
from tests.simulation.medley.scripts import Composer, Medley
from tests.simulation.programs import Author, Scenario


@dataclass(frozen=True)
class Plan:
    sagas: dict[str, Scenario]
    seed: int = 0
    """Decides all that the plan leaves open, such as each delay and which process runs next."""
    workers: int = 2
    clients: int = 1
    """Processes that only start sagas and wait for them."""
    callers: int = 1
    """How many call each saga, under one id."""

    lease: float = 4
    grace: float = 1
    step_grace: float = 30
    limit: int = 10_000
    keep: float | None = None
    encrypted: bool = False

    latency: float = 0.002
    """The longest way to the database, or back."""
    overlaps: bool = False
    skew: float = 0
    """The most by which a wall clock is off at first."""
    spread: float = 0
    """Callers begin within this time."""

    storm: float = 0
    """Until this time, the share `loss` of all messages to and from the database is lost."""
    loss: float = 0
    strikes: tuple[tuple[float, str], ...] = ()
    """Faults at set times. Unlike a scenario's, they also find processes and sagas at rest."""
    ambushes: tuple[tuple[str, str], ...] = ()
    """Faults that each lie in wait for a write with some kind of record, and strike once."""
    reversed: tuple[str, ...] = ()
    """The sagas that a person asks to reverse, once all have ended."""
    trade: Trade | None = None
    """More sagas, which share locks, a rate and a schedule."""
    medley: Medley | None = None
    """In place of all the others, sagas that mix every feature."""


TURNING_POINTS = (
    *("end", "release") * 3,
    *("head", "claim", "marker", "abort", "failed", "stopped", "stuck", "resolve", "signal"),
)
"""The records at which a race matters most. They are few, so blind faults seldom meet them."""
HAND_OVERS = (
    "bid",
    "queued",
    "granted",
    "told",
    "passed",
    "left",
    "vacated",
    "deadlocked",
    "lent",
) * 2
CROSSINGS = ("continued", "carried", "called", "heard", "reversed", "reversal", "purged") * 2


def plan_for(seed):
    random = Random(seed)
    choice = random.choice
    storm = choice([1, 5, 20])
    trade = Trade.drawn(random) if seed % 4 == 3 else None
    medley = Composer(Random(f"medley {seed}")).medley() if seed % 4 == 1 else None
    points = TURNING_POINTS + HAND_OVERS * bool(trade or medley) + CROSSINGS * bool(medley)
    return Plan(
        {
            f"saga-{n}": Author(random).scenario()
            for n in range(0 if medley else 1 if trade else choice([1, 2, 3, 5]))
        },
        seed,
        workers=choice([1, 2, 2, 3]),
        clients=choice([1, 1, 2]),
        callers=choice([1, 1, 2]),
        lease=choice([2, 4, 8]),
        grace=choice([0, 1, 10]),
        step_grace=choice([0.05, 5, 30]),
        limit=choice([1, 2, 10_000, 10_000]),
        latency=choice([0, 0.002, 0.002, 0.05]),
        overlaps=choice([False, True]),
        skew=choice([0, 0.5, 3600]),
        spread=choice([0, 0, 2]),
        storm=storm,
        loss=choice([0, 0, 0.02, 0.15]),
        strikes=tuple(
            (round(random.uniform(0, storm), 3), choice([*FAULTS]))
            for _ in range(choice([0, 1, 2, 5]))
        ),
        ambushes=tuple(
            (choice(points), choice(choice([RIVALS, [*FAULTS]]))) for _ in range(choice([0, 2, 4]))
        ),
        reversed=() if medley else choice([(), ("saga-0",)]),
        trade=trade,
        medley=medley,
        keep=choice([None, None, 1, 5]) if medley else None,
        encrypted=choice([False, False, True]),
    )
