"""Each step and each undo under each fault. With no kill, the very calls can be foretold."""

from itertools import product

import pytest

from tests.chaos.plans import (
    FAILS_AFTER,
    FAILS_BEFORE,
    FAILURES,
    HANGS_AFTER,
    HANGS_BEFORE,
    REFUSES,
    Faults,
    Order,
    Plan,
    Step,
)
from tests.chaos.runs import in_parallel

ERRORS = {
    REFUSES: "Refused",
    FAILS_BEFORE: "ConnectionError",
    FAILS_AFTER: "ConnectionError",
    HANGS_BEFORE: "TimeoutError",
    HANGS_AFTER: "TimeoutError",
}
NAMES = "abc"


@pytest.fixture(params=["middle", pytest.param("first last", marks=pytest.mark.slow)])
def cells(request):
    """Pairs of a step's place and a fault."""
    places = [["first", "middle", "last"].index(word) for word in request.param.split()]
    return list(product(places, FAILURES))


def three_steps():
    return [Step(name, attempts=2, undo_takes_result=name != "a") for name in NAMES]


def back(names):
    return [f"undo {name}" for name in reversed(names)]


def test_a_step_that_always_fails_leaves_nothing_behind(machine, cells):
    def check(cell):
        place, fault = cell
        steps = three_steps()
        steps[place].faults = Faults(then=fault)
        run = machine.run(Plan([Order("order", steps)]))
        name, before = NAMES[place], NAMES[:place]
        own_calls = [name] if fault == REFUSES else [name, name, f"undo {name}"]
        assert run.calls == [*before, *own_calls, *back(before)], str(run)
        assert run.words == [ERRORS[fault]], str(run)

    in_parallel(check, cells)


def test_a_step_that_fails_once_is_repeated_and_commits(machine, cells):
    def check(cell):
        place, fault = cell
        steps = three_steps()
        steps[place].faults = Faults((fault,))
        run = machine.run(Plan([Order("order", steps)]))
        assert run.calls == sorted([*NAMES, NAMES[place]]), str(run)
        assert run.words == ["result"], str(run)

    in_parallel(check, [cell for cell in cells if cell[1] != REFUSES])


@pytest.mark.parametrize(
    ("times", "words"),
    [(1, ["Refused"]), pytest.param(3, ["CompensationFailed", "Refused"], marks=pytest.mark.slow)],
)
def test_an_undo_that_fails_is_repeated_before_the_next_undo(machine, cells, times, words):
    def check(cell):
        place, fault = cell
        steps = [*three_steps(), Step("d", faults=Faults(then=REFUSES))]
        steps[place].undo_faults = Faults((fault,) * times)
        run = machine.run(Plan([Order("order", steps)]))
        assert run.calls == [*NAMES, "d", *back(sorted(NAMES + NAMES[place] * times))], str(run)
        assert run.words == words, str(run)

    in_parallel(check, cells)
