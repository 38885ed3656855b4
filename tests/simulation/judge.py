"""Holds a finished run to the promise: by the services' effects, and by what callers were told."""

import json

from saga import Cancelled, CompensationFailed, Timeout
from saga.admin.status import status_of
from saga.journal.standing import STANDING
from tests.simulation.model import Failure, Model
from tests.simulation.people import MISFIT
from tests.simulation.programs import ATTEMPTS, KEY_TTL, Finally, Nested, Step, walk

NEVER_BEGUN = ["head", "marker", "abort", "end"]
"""The log of a child that was cancelled between its link and its start."""

FIVE_MINUTES = 300
HELD_UP = ("has not returned", "it waits for the saga")


def judge(world):
    for saga_id, log in world.database.logs.items():
        is_known = saga_id.removesuffix("#reversal") in world.cases
        is_known |= world.is_of_sideshow(saga_id) or saga_id == STANDING
        if log and not is_known and [r["is"] for r in log[:4]] != NEVER_BEGUN:
            world.trace.wrong(None, f"no one called {saga_id}")
        by_hand = any(r["answer"] == "end" for r in log.all("resolve"))
        ends = [r for r in log.all("end") + log.all("continued") if r.get("state") != "cancelled"]
        if any(record.while_paused for record in ends) and not by_hand:
            world.trace.wrong(saga_id, "it ended while it was paused")
    if world.sideshow:
        world.sideshow.judge()
    an_undo_hung = any(map(_has_hung, world.cases.values()))
    for case in world.cases.values():
        if case.log.ended:
            Hearing(case, world.database.clock_error, an_undo_hung).hold()
        else:
            case.expect(False, "it never ended")


class Hearing:
    """Of one saga that has ended."""

    def __init__(self, case, clock_error, an_undo_hung):
        self.case, self.log, self.service, self.expect = case, case.log, case.service, case.expect
        self.clock_error = clock_error
        self.an_undo_hung = an_undo_hung
        """In any saga. That holds up its parents, and those that wait for its place."""
        self.outlived_keys = [r for r in self.log.all("failed") if "key_ttl" in r["error"]]
        answers = dict.fromkeys(case.mended, "works") | case.answers
        answers |= {self._step_at(r).name: "outlives its key" for r in self.outlived_keys}
        children = {name: self._children_of(step) for name, step in case.steps.items()}
        expired = self.log.positions("expired")
        self.model = Model(case.scenario, answers, children, expired, case.winners)
        self.state = case.state
        self.status = status_of(case.id, case.log.fold())
        self.cleanups = [item for item in walk(case.scenario.body) if isinstance(item, Finally)]
        self.deadline = case.log[0].get("deadline")
        self.undo_gave_out = any(
            case.steps[name].undo_conduct.then != "works" for name in case.service.undo_called
        )
        self.undo_was_stuck = any(map(self._is_of_undo, self.log.all("stuck")))

    def hold(self):
        # Where a cleanup step comes depends on where its block was stopped.
        cleanups = {item.cleanup.name for item in self.cleanups}
        called = {each for each in self.service.positions.items() if each[0] not in cleanups}
        self.expect(called <= self.model.positions.items(), "a step strayed from the program")
        self.expect(not self.model.given_up_early, "a race failed while a branch could still win")
        self._committed() if self.state == "done" else self._turned_back()
        for told in self.case.told:
            self._was_true(told)
        for stuck in self.log.all("stuck"):
            self.expect(self._had_cause(stuck), f"it was stuck for no reason: {stuck['why']}")
        self._kept_time()
        self._kept_nested_deadlines()
        self._kept_signals()
        if not self.case.ended_by_hand:
            self._left_nothing_unseen()
        self._gave_up_only_what_it_may()

    def _committed(self):
        case, model, expect = self.case, self.model, self.expect
        point = self._point_of_no_return()
        by_hand = point["is"] == "entered" and point.while_paused
        at = min(record["at"] for record in (point, *self._steps_owed_to_an_undo()))
        in_time = self.deadline is None or at < self.deadline or by_hand
        expect(in_time, "it committed late")
        expect(not case.cancel_won, "it committed though it was cancelled")
        expect(not self.undo_gave_out, "it committed though an undo was stuck")
        expect(case.ended_by_hand or not model.errors, "it committed though its body fails")
        expect(self._effects_as_modelled(), "it committed with other effects")
        expect(_result_of(case) == self._result, f"it committed with {_result_of(case)}")

    def _turned_back(self):
        case, service, expect = self.case, self.service, self.expect
        expect(not service.not_undone, f"it ended with effects left: {service.not_undone}")
        pivoted = any(case.steps[name].mode == "pivot" for name in service.effects)
        expect(not pivoted, "it turned back after its pivot")
        if self.state == "cancelled":
            expect(self._was_cancelled_for_a_reason(), "no one cancelled it")
            return
        expect(not case.cancel_won, "it failed though it was cancelled")
        if not self.undo_was_stuck:
            expect(self.model.errors, "it failed though its body succeeds")
            expect(self._effects_as_modelled(), "it failed with other effects")

    def _was_true(self, told):
        outcome, expect = told.outcome, self.expect
        wrong = f"a caller got {outcome!r}"
        if not isinstance(outcome, Exception):
            expect(told.ended and self.state == "done", f"{wrong} with no commit on disk")
            expect(outcome == self._result, f"{wrong}, and the result is {self._result}")
        elif self.state == "done":
            expect(False, f"{wrong}, and it committed")
        elif isinstance(outcome, Timeout) and outcome.saga_id == self.case.id:
            expect(self._overdue(told.time), f"{wrong} before the deadline")
        elif isinstance(outcome, Cancelled) and outcome.saga_id == self.case.id:
            expect(self.state == "cancelled", f"{wrong}, and it ended as {self.state}")
        elif isinstance(outcome, CompensationFailed):
            expect(self.log.first("stuck"), f"{wrong}, and it was never stuck")
        else:
            expect(told.ended and not told.not_undone, f"{wrong} before everything was undone")
            foreseen = self.undo_was_stuck or _as_modelled(outcome) in (self.model.errors or ())
            expect(foreseen, f"{wrong}, which its body does not raise")
        if isinstance(outcome, Exception) and told.ended:
            words = getattr(outcome, "__notes__", [str(outcome)])[-1]
            if "is being undone" not in words:  # which may be heard after the end
                self._expect_named(words, f"{wrong}, and {words!r}")

    def _left_nothing_unseen(self):
        case, service = self.case, self.service
        self._expect_named(" ".join(self.status.remains), "its status")
        for child in case.family.all:
            step, by = child.origin.step, child.origin.by
            kept = self.state == "done" and self.log.at(by, "done")
            if child.state == "done" and child.origin.call in step.calls and step.undo and not kept:
                self.expect(step.name in service.undone, f"{child.id} was not undone")
        entered = {self._step_at(r).name for r in self.log.steps}
        for item in self.cleanups:
            begun = any(isinstance(s, Step) and s.name in entered for s in walk(item.body))
            name = item.cleanup.name
            self.expect(name in service.effects or not begun, f"the cleanup {name} was skipped")

    def _expect_named(self, words, where):
        unnamed = [left for left in self.case.leftovers() if left not in words]
        self.expect(not unnamed or " more." in words, f"{where} does not name {unnamed}")

    def _gave_up_only_what_it_may(self):
        origin = self.case.origin
        for record in self.log.all("failed") + self.log.all("stopped"):
            entered = self.log.at(record["position"], "entered")
            unknown = "called" in record if record["is"] == "stopped" else "refused" not in record
            if unknown and entered[0] in self.log.steps:
                step = self._step_at(record)
                settles = step.undo is None and origin and origin.cannot_give_up
                self.expect(not settles and step.undo != "bare result", f"{step.name} was given up")
        for record in self.outlived_keys:
            self.expect(self._is_past_key_ttl(record), f"a key expired too soon: {record}")

    def _was_cancelled_for_a_reason(self):
        case, marker = self.case, self.log.first("marker")
        if marker["reason"] == "cancel" and case.cancel_asked:
            return True
        began = case.scenario.pipeline and self._first_step()
        if began and self.log.index(began) < self.log.index(marker):  # Later, only a person can.
            return False
        if marker["reason"] == "deadline":
            return self._overdue(marker.time)
        return case.abandoned or (case.origin and case.origin.gave_up)

    def _had_cause(self, stuck):
        cause = stuck["cause"]
        if cause == "expired":
            return self._step_at(stuck).forgetful and self._is_past_key_ttl(stuck)
        if cause in ("misfit", "signal"):
            sent = self.log.all("resolve") + self.log.all("signal")
            return any(r.get("result", r.get("value")) == str(MISFIT) for r in sent)
        if cause == "waiting" or any(words in stuck["why"] for words in HELD_UP):
            return stuck.time - self.case.begun >= FIVE_MINUTES - 1 and self.an_undo_hung
        if cause in ("step", "undo"):
            step = self._step_at(stuck)
            conduct = step.conduct if cause == "step" else step.undo_conduct
            children = self.case.family.of(step.calls if cause == "step" else step.undo_calls)
            return (
                conduct.on(ATTEMPTS) not in ("works", "refuses", "refuses after")
                or any(child.state != "done" for child in children)
                or (
                    cause == "undo"
                    and (step.name in self.case.answers or self._lacks_result(stuck))
                )
            )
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

    def _kept_nested_deadlines(self):
        allowed = {i.deadline for i in walk(self.case.scenario.body) if isinstance(i, Nested)}
        for deadline in self.log.all("deadline"):
            position, due = deadline["position"], deadline["due"]
            inside = [
                r for r in self.log.all("entered") if r["position"].startswith(f"{position}.")
            ]
            self.expect(round(due - deadline["at"], 3) in allowed, f"{position} is due wrongly")
            if expired := self.log.at(position, "expired"):
                self.expect(expired[0].time + self.clock_error >= due, f"{position} expired early")
            elif all(record.get("mode") != "pivot" for record in inside):
                self.expect(all(r["at"] < due for r in inside), f"{position} outran its deadline")

    def _kept_signals(self):
        """Each is read once, or else the status shows it."""
        read = [
            (self.log.at(done["position"], "entered")[0]["signal"], key)
            for done in self.log.all("done")
            for key in done.get("signals", ())
            if not self.log.at(done["position"], "unread")
        ]
        for done in self.log.all("done"):
            if "signals" in done and self.case.has_lost(done["position"]):
                later = self.log[self.log.index(done) :]
                acted = any(r in self.log.steps and not r.get("undo") for r in later)
                unread = self.log.at(done["position"], "unread")
                self.expect(unread or acted, "a loser kept its signal")
        shown = [(signal.name, signal.key) for signal in self.status.unread_signals]
        accepted = [(signal["name"], signal["key"]) for signal in self.log.all("signal")]
        self.expect(sorted(read + shown) == sorted(accepted), "a signal has vanished")
        kinds = [r["is"] for r in self.log if r["is"] in ("signal", "marker", "abort")]
        self.expect("signal" not in kinds[len(accepted) :], "it took a signal after turning back")

    @property
    def _result(self):
        return ["by hand"] if self.case.ended_by_hand else self.model.result

    def _children_of(self, step):
        """Say what a step's children mean for it. Each of them has a hearing of its own."""
        needed = [self.case.family.of([call]) for call in step.calls if not call.optional]
        last = [born[-1] for born in needed if born and step.is_saga != "start"]
        if failed := [child for child in last if child.state != "done"]:
            return Failure(*map(_error_of, failed))
        return _result_of(last[0]) if last else None

    def _step_at(self, record):
        return self.case.steps[self.service.name_at(record["position"])]

    def _is_of_undo(self, record):
        undoing = self.log.at(record.get("position"), "undoing")
        return bool(undoing) and self.log.index(undoing[0]) < self.log.index(record)

    def _lacks_result(self, stuck):
        failed = self._is_of_undo(stuck) and self.log.at(stuck["position"], "failed")
        return bool(failed) and self._step_at(stuck).undo == "bare result"

    def _is_past_key_ttl(self, record):
        intent = "undoing" if self._is_of_undo(record) else "entered"
        return record["at"] >= self.log.at(record["position"], intent)[0]["at"] + KEY_TTL

    def _first_step(self):
        return next((record for record in self.log.steps if "cleanup" not in record), None)

    def _steps_owed_to_an_undo(self):
        """An undo's child goes on past its deadline once it has begun one of these."""
        origin = self.case.origin
        is_an_undos = origin and origin.by != origin.position
        return [record for record in self.log.steps if is_an_undos and not record.get("undo")]

    def _point_of_no_return(self):
        if self.case.scenario.pipeline:
            return self._first_step() or self.log.first("end")
        returned = self.log.positions("done")
        pivots = (r for r in self.log if r.get("mode") == "pivot" and r["position"] in returned)
        return next(pivots, self.log.first("end"))

    def _effects_as_modelled(self):
        return self.model.sure <= self.service.effects <= self.model.possible

    def _overdue(self, time):
        return self.deadline is not None and time + self.clock_error >= self.deadline


def _has_hung(case):
    undone = [case.steps[case.service.name_at(at)] for at in case.log.positions("undoing")]
    return any("hangs" in step.undo_conduct.first for step in undone)


def _result_of(case):
    return json.loads(case.log.first("end").get("result", "null"))


def _error_of(case):
    if marker := case.log.first("marker"):
        return "Cancelled" if marker["reason"] == "cancel" else "Timeout"
    if not case.log.first("abort"):
        return "no end"
    error = json.loads(case.log.first("abort")["error"])
    return _worded(error["classes"][0].partition(":")[2], error["message"])


def _as_modelled(error):
    return _worded(type(error).__name__, str(error))


def _worded(kind, message):
    return kind if kind in ("TimeoutError", "Timeout", "Cancelled") else f"{kind}: {message}"
