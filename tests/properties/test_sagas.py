"""Random programs under random faults, judged by a model and by the effects that they leave."""

import pytest
from hypothesis import HealthCheck, given, settings

from saga import Cancelled, CompensationFailed, Timeout
from tests.properties.model import Model
from tests.properties.programs import FAULTS, Conduct, Nested, Scenario, Step, Together, scenarios
from tests.properties.simulation import play

PATIENT = settings(suppress_health_check=list(HealthCheck), report_multiple_bugs=False)


def check(scenario):
    run = play(scenario)
    service, status = run.service, run.status
    model = Model(scenario, run.answers)
    assert not service.wrongs, service.wrongs
    assert not run.unfinished, f"it is still {status.state}, and the caller got {run.told}"
    assert service.positions.items() <= model.positions.items(), "a step strayed from the program"

    [(told, not_undone_then)] = run.told
    undo_gave_out = any(service.steps[s].undo_conduct.then != "works" for s in service.undo_called)
    overdue = status.deadline is not None and status.updated >= status.deadline
    if status.state == "done":
        assert not overdue or model.pivoted, "it committed late"
        assert not run.cancel_won, "it committed though it was cancelled"
        assert not undo_gave_out, "it committed though an undo was stuck"
        if run.ended_by_hand:
            assert model.pivoted and model.errors, "it was stuck for no reason"
        else:
            assert not model.errors, "it committed though its body fails"
            assert told == model.result
        assert model.sure <= service.effects <= model.possible, "it committed with other effects"
        return run

    assert not service.not_undone, f"it ended {status.state} with effects left"
    assert not any(service.steps[s].mode == "pivot" for s in service.effects), "a pivot was passed"
    if status.state == "cancelled":
        assert run.cancel_won or overdue or "caller gives up" in run.struck
    else:
        assert status.state == "failed" and not run.cancel_won
        assert model.errors or undo_gave_out, "it failed though its body succeeds"
        assert undo_gave_out or model.sure <= service.effects <= model.possible

    if isinstance(told, Timeout):
        assert overdue
    elif isinstance(told, Cancelled):
        assert status.state == "cancelled"
    elif isinstance(told, CompensationFailed):
        assert undo_gave_out or status.resolves or run.struck.count("crash") >= 3
    else:
        assert isinstance(told, Exception), "the caller got a result, and it did not commit"
        assert not not_undone_then, "the caller got the error before everything was undone"
        error = "TimeoutError" if type(told) is TimeoutError else f"{type(told).__name__}: {told}"
        assert undo_gave_out or error in model.errors
    return run


@settings(PATIENT, max_examples=80)
@given(scenarios())
def test_a_random_saga_ends_as_the_model_says(scenario):
    check(scenario)


@pytest.mark.slow
@pytest.mark.timeout(600)
@settings(PATIENT, max_examples=1500)
@given(scenarios())
def test_many_random_sagas_end_as_the_model_says(scenario):
    check(scenario)


def quick_for_some(fault):
    quick = fault in ("crash", "failed write", "cancel", "stall")
    return pytest.param(fault, marks=() if quick else pytest.mark.slow)


@pytest.mark.parametrize("last", ["works", "fails after"])
@pytest.mark.parametrize("fault", [*map(quick_for_some, FAULTS)])
def test_one_fault_at_any_boundary_breaks_no_promise(fault, last):
    branches = ((Step("b", undo="result"),), (Nested((Step("c", "settled"),)),))
    body = (Step("a"), Together(branches), Step("d", conduct=Conduct(last)))
    boundary = 1
    while check(Scenario(body, ((boundary, fault),))).struck:
        boundary += 1
    assert boundary > 14
