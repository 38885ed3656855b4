"""A kill before and after each journal write and each effect, and again during recovery."""

from itertools import count

import pytest
from msgspec.structs import replace

from tests.chaos.plans import (
    FAILS_AFTER,
    HOLDS,
    REFUSES,
    Faults,
    Kill,
    Nested,
    Order,
    Plan,
    Step,
    Together,
    Try,
)
from tests.chaos.runs import in_parallel

slow = pytest.mark.slow
pytestmark = pytest.mark.timeout(900)

A, B, C = Step("a"), Step("b", undo_takes_result=True), Step("c", "settled")
LOST_REPLY = Step("x", attempts=1, faults=Faults(then=FAILS_AFTER), undo_takes_result=True)
REFUSED = Step("y", faults=Faults(then=REFUSES))
HELD = Step("z", faults=Faults((HOLDS,)))

# Each with the last words that its caller may hear, wherever the kills fall.
CASES = {
    "commit": ([A, B], {}, {"result"}),
    "rollback": ([A, LOST_REPLY], {}, {"ConnectionError"}),
    "cancel while down": (
        [A, B],
        {"after_crash": "cancels"},
        {"NoSuchSaga", "Cancelled", "result"},
    ),
    "cancel in the last step": ([A, HELD], {"cancel_at": "z"}, {"Cancelled", "result"}),
    "deadline": ([A, HELD], {"deadline": 0.25}, {"Timeout", "result"}),
    "pivot": ([A, Step("p", "pivot"), B], {}, {"result"}),
    "branches": ([A, Together([[B], [Nested("n", [C, REFUSED])]])], {}, {"Refused"}),
    "caught": ([Try(Nested("n", [A, LOST_REPLY]), [B])], {}, {"result"}),
}


def plan_for(case, *boundaries):
    parts, habits, _ = CASES[case]
    return Plan([replace(Order("order", parts), **habits)], list(map(Kill, boundaries)))


def run_case(machine, case, *boundaries):
    run = machine.run(plan_for(case, *boundaries))
    endings = [word for word in run.words if not word.startswith("cancel ")]
    assert endings[-1] in CASES[case][2], str(run)
    return run


def kill_everywhere(machine, case):
    """Kill the first process at each boundary in turn, until it has fewer than that."""
    runs = []
    while not runs or runs[-1].deaths:
        boundaries = range(len(runs) + 1, len(runs) + 5)
        runs += in_parallel(lambda boundary: run_case(machine, case, boundary), boundaries)
    return [run for run in runs if run.deaths]


@pytest.mark.parametrize("case", [pytest.param(case, marks=slow) for case in CASES])
def test_a_kill_at_any_boundary_leaves_all_or_nothing(machine, case):
    runs = kill_everywhere(machine, case)
    # A deadline may pass before the first step, and then one write is all that there is.
    assert len(runs) >= (2 if case == "deadline" else 10)


@slow
@pytest.mark.parametrize("case", ["commit", "rollback", "cancel while down"])
def test_a_second_kill_at_any_boundary_of_recovery_leaves_all_or_nothing(machine, case):
    def kill_recovery_everywhere(first):
        return next(n for n in count() if run_case(machine, case, first, n + 1).deaths < 2)

    firsts = range(1, len(kill_everywhere(machine, case)) + 1)
    assert sum(in_parallel(kill_recovery_everywhere, firsts)) > 2 * len(firsts)


def test_no_effect_is_left_by_a_saga_that_is_cancelled_while_its_process_is_dead(machine):
    """Nothing repeats the step here, so only an intent that is on disk can lead to its undo."""
    runs = kill_everywhere(machine, "cancel while down")
    assert {run.words[-1] for run in runs} == {"NoSuchSaga", "Cancelled", "result"}


def test_a_cancel_that_wins_during_the_last_step_shuts_out_the_commit(machine):
    run = run_case(machine, "cancel in the last step")
    assert run.calls == ["a", "z", "undo z", "undo a"], str(run)


@slow
def test_a_saga_that_kills_its_process_again_and_again_ends_all_the_same(machine):
    run = run_case(machine, "rollback", 4, 4, 4, 4, 4)
    assert run.deaths >= 4, str(run)
