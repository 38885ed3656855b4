"""The sagas that steps and undos call. Each is a case of its own, from when its head lands."""

import asyncio
import json
from collections import defaultdict

from saga import Pending, SagaError, StoreUnavailable


class Family:
    """One saga's children."""

    def __init__(self, world, case):
        self._world, self._case = world, case
        self._born = defaultdict(list)
        """By the number of the call's scenario: its child, and the fresh ones that followed."""

    def of(self, calls):
        return [child for call in calls for child in self._born[self._number(call)]]

    @property
    def all(self):
        return [child for children in self._born.values() for child in children]

    def step_that_calls(self, number):
        """Give the step, and the call that it or its undo makes."""
        return next(
            (step, call)
            for step in self._case.steps.values()
            for call in step.calls + step.undo_calls
            if self._number(call) == number
        )

    async def call(self, calls, *, at_once):
        """This runs in a step or an undo. Each attempt takes the calls in another order."""
        calls = self._world.random.sample(calls, len(calls))
        if at_once:
            await asyncio.gather(*(self._await(call, insists=False) for call in calls))
        else:
            for call in calls:
                await self._await(call, insists=self._world.random.random() < 0.5)

    async def _await(self, call, *, insists):
        number = self._number(call)
        saga, born = self._world.interpreter.child(call), self._born[number]
        while True:
            try:
                return self._tell(born, await saga(number))
            except (StoreUnavailable, Pending) as error:
                if not (insists and error.saga_id in [child.id for child in born]):
                    raise
                saga = saga.options(id=error.saga_id)  # Or else it would be a second saga.
            except Exception as error:
                if isinstance(error, SagaError) and error.saga_id in (None, self._case.id):
                    raise
                self._tell(born, error)
                if call.optional:
                    return None
                raise
            await asyncio.sleep(0.5)

    def _tell(self, born, outcome):
        if len(born) == 1:  # Or else a stale node may be hearing of an earlier one.
            born[0].tell(outcome)

    def bear(self, child_id, head):
        case, service = self._case, self._case.service
        number = json.loads(head["args"])["body"]
        step, call = self.step_that_calls(number)
        by = head["called_by"].removeprefix(f"{case.id}#")
        if earlier := self._born[number]:
            self._expect_may_be_replaced(earlier[-1], step, by)
        if step.is_saga != "start":
            over = case.log.ended and not case.ended_by_hand
            # Past the pivot, a person's answer for one branch takes back the stop of the others.
            *_, last = None, *case.log.at(by, "entered", "again", "undoing", "failed", "stopped")
            late = over or (last and last["is"] not in ("entered", "again"))
            case.expect(not late, f"{child_id} began after {step.name} was given up")
        origin = Origin(case, step, call, by, is_fresh=bool(earlier))
        earlier.append(self._world.admit(child_id, call.scenario, origin))
        if step.is_saga:
            service.positions[step.name] = by
        if step.is_saga == "start":
            service.effects.add(step.name)

    def _expect_may_be_replaced(self, last, step, by):
        case, log = self._case, self._case.log
        harmless = last.state in ("failed", "cancelled") and not last.leftovers()
        case.expect(harmless, f"{last.id} may have an effect, and its work was begun again")
        case.expect(last.origin.cannot_give_up, f"{step.name} is plain, and got a fresh child")
        went_on = by in case.service.reached and not log.first("retried")
        case.expect(not went_on, f"{step.name} went on without {last.id}, and then tried it again")

    def _number(self, call):
        return self._world.interpreter.number(call.scenario)


class Origin:
    """Who called a child. `by` is the step's position, with `.undo` after it for its undo."""

    def __init__(self, parent, step, call, by, *, is_fresh):
        self.parent, self.step, self.call, self.by = parent, step, call, by
        self.position = by.removesuffix(".undo")
        self.is_fresh = is_fresh

    @property
    def cannot_give_up(self):
        entered = self.parent.log.at(self.position, "entered")[0]
        return self.step.is_saga != "start" and (self.by != self.position or "mode" in entered)

    @property
    def gave_up(self):
        """Whether the caller had a reason to cancel its child."""
        log, step = self.parent.log, self.step
        if step.is_saga == "start":
            return False
        if log.at(self.position, "resolve") or self.parent.ended_by_hand:
            return True
        if self.by != self.position:
            return False
        if log.at(self.by, "stopped") or (len(step.calls) > 1 and log.at(self.by, "failed")):
            return True
        # A step that was told to stop may catch its child's cancellation, and return.
        unwound = any(self.by.startswith(f"{scope}.") for scope in log.positions("unwound"))
        is_kept = self.parent.state == "done" and not unwound
        return self.call.optional and not (is_kept or self.cannot_give_up)
