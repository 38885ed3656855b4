"""Whole clusters under faults, judged by a model and by the effects that their sagas leave."""

import gc
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from tests.simulation.faults import FAULTS
from tests.simulation.programs import Conduct, Nested, Scenario, Step, Together
from tests.simulation.simulation import SEEDS, check, play

SAMPLE = SEEDS[:20]  # The slow tests run these again, with all the others.
BATCH = 50

checked_once = cache(check)


def test_a_sample_of_seeds_breaks_no_promise():
    struck = {fault for seed in SAMPLE for fault in checked_once(seed).struck}
    assert struck == set(FAULTS)


@pytest.mark.slow
@pytest.mark.parametrize("first", SEEDS[::BATCH])
def test_no_seed_breaks_a_promise(first):
    for seed in SEEDS[first : first + BATCH]:
        check(seed)
    gc.collect()  # asyncio looks through the tasks of all earlier seeds, until they are freed.


@pytest.mark.parametrize("hash_seed", ["1", pytest.param("2", marks=pytest.mark.slow)])
def test_a_seed_repeats_its_journal_in_another_process(hash_seed):
    # There they run in the reverse order, so nothing can carry over from one seed to the next.
    program = (
        "from tests.simulation.simulation import check\n"
        "for seed in reversed(range(10)): print(check(seed).digest)"
    )
    there = subprocess.check_output(
        [sys.executable, "-c", program],
        cwd=Path(__file__).parents[2],
        env={**os.environ, "PYTHONHASHSEED": hash_seed},
        text=True,
    )
    assert there.split()[::-1] == [checked_once(seed).digest for seed in range(10)]


def quick_for_some(fault):
    quick = fault in ("crash", "failed write", "cancel", "stall")
    return pytest.param(fault, marks=() if quick else pytest.mark.slow)


@pytest.mark.parametrize("last", ["works", "fails after"])
@pytest.mark.parametrize("fault", [*map(quick_for_some, FAULTS)])
def test_one_fault_at_any_boundary_breaks_no_promise(fault, last):
    branches = ((Step("b", undo="result"),), (Nested((Step("c", "settled"),)),))
    body = (Step("a"), Together(branches), Step("d", conduct=Conduct(last)))
    boundary = 1
    while play(Scenario(body, ((boundary, fault),))).struck:
        boundary += 1
    assert boundary > 14
