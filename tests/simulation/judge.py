"""Holds a finished run to the promise: by the services' effects, and by what callers were told."""

from saga import Cancelled, CompensationFailed, Timeout
from tests.simulation.model import Model


def judge(world):
    for saga_id in sorted(world.database.logs.keys() - world.cases.keys()):
        world.trace.wrong(None, f"no one called {saga_id}")
    for case in world.cases.values():
        if case.log.ended:
            Hearing(case, world.database.clock_error).hold()
        elif case.log or not case.parent:  # A step may be given up before it has made its child.
            case.expect(False, "it never ended")


class Hearing:
    """Of one saga that has ended."""

    def __init__(self, case, clock_error):
        self.case, self.log, self.service, self.expect = case, case.log, case.service, case.expect
        self.clock_error = clock_error
        self.model = Model(case.scenario, case.answers)
        self.state = case.log.first("end")["state"]
        self.deadline = case.log[0].get("deadline")
        self.undo_gave_out = any(
            case.steps[name].undo_conduct.then != "works" for name in case.service.undo_called
        )

    def hold(self):
        on_course = self.service.positions.items() <= self.model.positions.items()
        self.expect(on_course, "a step strayed from the program")
        self._committed() if self.state == "done" else self._turned_back()
        for told in self.case.told:
            self._was_true(told)
        for stuck in self.log.all("stuck"):
            self.expect(self._had_cause(stuck), f"it was stuck for no reason: {stuck['why']}")
        self._kept_time()

    def _committed(self):
        case, model, expect = self.case, self.model, self.expect
        in_time = self.deadline is None or self._point_of_no_return()["at"] < self.deadline
        expect(in_time, "it committed late")
        expect(not case.cancel_won, "it committed though it was cancelled")
        expect(not self.undo_gave_out, "it committed though an undo was stuck")
        expect(case.ended_by_hand or not model.errors, "it committed though its body fails")
        expect(self._effects_as_modelled(), "it committed with other effects")

    def _turned_back(self):
        case, service, expect = self.case, self.service, self.expect
        expect(not service.not_undone, f"it ended with effects left: {service.not_undone}")
        pivoted = any(case.steps[name].mode == "pivot" for name in service.effects)
        expect(not pivoted, "it turned back after its pivot")
        if self.state == "cancelled":
            overdue = self._overdue(self.log.first("marker").time)
            expect(overdue or case.may_be_cancelled or self._orphaned(), "no one cancelled it")
            return
        expect(not case.cancel_won, "it failed though it was cancelled")
        if not self.undo_gave_out:
            expect(self.model.errors, "it failed though its body succeeds")
            expect(self._effects_as_modelled(), "it failed with other effects")

    def _was_true(self, told):
        outcome, expect = told.outcome, self.expect
        wrong = f"a caller got {outcome!r}"
        if not isinstance(outcome, Exception):
            expect(told.ended and self.state == "done", f"{wrong} with no commit on disk")
            result = ["by hand"] if self.case.ended_by_hand else self.model.result
            expect(outcome == result, f"{wrong}, and the result is {result}")
        elif self.state == "done":
            expect(False, f"{wrong}, and it committed")
        elif isinstance(outcome, Timeout):
            expect(self._overdue(told.time), f"{wrong} before the deadline")
        elif isinstance(outcome, Cancelled):
            expect(self.state == "cancelled", f"{wrong}, and it ended as {self.state}")
        elif isinstance(outcome, CompensationFailed):
            expect(self.log.first("stuck"), f"{wrong}, and it was never stuck")
        else:
            expect(told.ended and not told.not_undone, f"{wrong} before everything was undone")
            foreseen = self.undo_gave_out or _as_modelled(outcome) in (self.model.errors or ())
            expect(foreseen, f"{wrong}, which its body does not raise")

    def _had_cause(self, stuck):
        if stuck["cause"] in ("step", "undo"):
            step = self.case.steps[self.service.name_at(stuck["position"])]
            conduct = step.conduct if stuck["cause"] == "step" else step.undo_conduct
            return conduct.then not in ("works", "refuses")
        if stuck["cause"] == "body":
            return any(self.case.steps[name].mode == "pivot" for name in self.service.effects)
        return stuck["cause"] == "crashes" and len(self.log.all("claim")) > 3

    def _kept_time(self):
        """Times go by the store's clock, however wrong a node's own is."""
        error, wakes = self.clock_error, {}
        for record in self.log:
            timely = self.case.begun - error <= record["at"] <= record.time + error
            self.expect(timely, f"a record has the wrong time: {record}")
            if record["is"] == "entered" and "wake" in record and "signal" not in record:
                wakes[record["position"]] = record["wake"]
            elif record["is"] == "done" and record["position"] in wakes:
                slept = record.time + error >= wakes[record["position"]]
                self.expect(slept, f"the sleep at {record['position']} was cut short")

    def _point_of_no_return(self):
        returned = self.log.positions("done")
        pivots = (r for r in self.log if r.get("mode") == "pivot" and r["position"] in returned)
        return next(pivots, self.log[-1])

    def _effects_as_modelled(self):
        return self.model.sure <= self.service.effects <= self.model.possible

    def _overdue(self, time):
        return self.deadline is not None and time + self.clock_error >= self.deadline

    def _orphaned(self):
        """It was called by a step that was given up, or that a person answered for."""
        if not self.case.parent:
            return False
        parent, name = self.case.parent
        returned = parent.service.positions[name] in parent.log.positions("done")
        return not returned or name in parent.answers


def _as_modelled(error):
    return "TimeoutError" if type(error) is TimeoutError else f"{type(error).__name__}: {error}"
