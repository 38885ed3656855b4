"""Seeded mixtures of all that a saga can do and suffer."""

import pytest

from tests.chaos.plans import Nested, Sleep, Step, Together, Try, steps_of, walk
from tests.chaos.runs import STORES, in_parallel
from tests.chaos.seeds import seeded_plan

SEEDS = range(500)


@pytest.mark.parametrize("store", STORES)
def test_a_sample_of_seeded_runs_ends_in_all_or_nothing(machine, store):
    sample = SEEDS[STORES.index(store) : 12 : len(STORES)]
    assert any(run.deaths for run in in_parallel(machine.run_seed, sample))


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_500_seeded_runs_end_in_all_or_nothing(machine):
    runs = in_parallel(machine.run_seed, SEEDS)
    assert sum(run.deaths for run in runs) > len(runs)
    assert {word for run in runs for word in run.words} >= {
        *("result", "Refused", "ConnectionError", "TimeoutError", "Timeout", "Cancelled"),
        *("CompensationFailed", "Pending", "NoSuchSaga", "cancel won", "cancel lost", "gave up"),
    }


def test_a_seed_always_gives_the_same_plan():
    assert seeded_plan(7) == seeded_plan(7) != seeded_plan(8)


def test_the_seeds_mix_every_kind_of_part():
    plans = [seeded_plan(seed) for seed in SEEDS[:50]]
    orders = [order for plan in plans for order in plan.orders]
    assert len(orders) > len(plans)
    assert {type(part) for part in walk(orders)} >= {Step, Sleep, Nested, Together, Try}
    assert {step.mode for step in steps_of(orders)} == {"plain", "settled", "pivot"}
