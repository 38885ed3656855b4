"""Runs a step until it returns, is refused, is given up as unknown, or is stopped."""

import json

from saga.admin.status import plain
from saga.dsl.outcomes import STOPPED, Raised, Reply, Returned
from saga.dsl.ports import Act
from saga.dsl.steps import Invocation
from saga.errors import DefinitionError, Refused
from saga.journal import records as r
from saga.journal.fold import Fold, Slot
from saga.runtime.attempts import Attempt
from saga.runtime.jobs.calls import CallJob
from saga.runtime.jobs.job import Mismatch, Quit, shown
from saga.runtime.resting import go_back_to_work
from saga.values.exceptions import describe, rebuild, summary
from saga.values.values import Call, Values


def step_job(act: Act, position: str, values: Values) -> "StepJob":
    call = act.freeze(values)
    return StepJob(act, position, values, action=act.action, fn=act.step.fn, call=call)


class StepJob(CallJob[Act], kw_only=True):
    call: Call

    @property
    def _settled(self) -> bool:
        return self.effect.plan.mode != "plain"

    def __str__(self) -> str:
        return shown(self.action.name, self.call.text)

    def match(self, slot: Slot) -> None:
        entered, plan = slot.entered, self.effect.plan
        mode = plan.mode
        undo = self.effect.frozen_undo
        same_step = entered.mode != "builtin" and entered.name == self.action.name
        if not (same_step and self.call.matches(entered.args)):
            raise Mismatch
        # Once it has returned, it no longer matters whether it was settled.
        harmless = isinstance(slot.outcome, r.Done) and "pivot" not in (mode, entered.mode)
        if mode != entered.mode and not harmless:
            raise Mismatch(f"it was entered as a {entered.mode} step, and is now a {mode} one")
        # Another function may take over an undo, which is one way to mend it; other data may not.
        if (undo is None) != (entered.undo is None) or not (
            undo is None or undo.matches(entered.undo_args)
        ):
            was = shown(entered.undo, entered.undo_args) if entered.undo else "none"
            now = shown(plan.undo.name, undo.text) if plan.undo and undo else "none"
            raise Mismatch(f"its undo was {was}, and is now {now}")

    def recall(self, outcome: r.Outcome, slot: Slot) -> Reply:
        if slot.left_effect(outcome):
            self.effect.entered = slot.rank
        if isinstance(outcome, r.Done):
            return Returned(self.values.load_result(self.fn, outcome.result))
        if isinstance(outcome, r.Failed):
            where = f"step {self.action.name} (position {self.position})"
            return Raised(rebuild(outcome.error, self.action.refusals), where)
        return STOPPED

    async def perform(self) -> Reply:
        executor = self.executor
        if executor.resumed or executor.lane != "forward":
            await self._take_up()
        while True:
            reply = None
            if self.holds_back(executor.log.fold):
                reply = await self._instead_of_attempt(executor.fold)
            elif outcome := await self.attempt():
                if type(outcome) is Returned:
                    try:
                        text, result = self.values.dump_result(
                            self.fn, outcome.value, self.effect.plan.signature
                        )
                    except DefinitionError as unstorable:
                        reply = await self._unknown(unstorable, hopeless=True)
                    else:
                        return self._done(text, result)
                elif not self.timed_out and isinstance(outcome.error, self.action.refusals):
                    reply = self._fail(outcome.error, refused=True)
                else:
                    reply = await self._unknown(outcome.error, hopeless=False)
            if reply:
                if self.orphans and not isinstance(reply, Returned):
                    for cancel in self.orphans.values():
                        cancel()
                return reply

    def holds_back(self, fold: Fold) -> bool:
        if not self.called:
            return self.effect.scope.halted or fold.unwinding
        slot = fold.slots[self.position]
        return bool(slot.resolve) or self._stops(fold) or self._expired(slot)

    def intent(self, fold: Fold) -> r.Record | None:
        now = self.executor.now()
        if marker := fold.mark_if_overdue(now):
            return marker
        if self.holds_back(fold):
            return None
        if self.position in fold.slots:
            return r.Again(now, self.position, self.attempts + 1)
        plan, undo = self.effect.plan, self.effect.frozen_undo
        return r.Entered(
            now,
            self.position,
            plan.action.name,
            self.call.text,
            plan.undo.name if plan.undo else None,
            undo.text if undo else "{}",
            plan.mode,
        )

    def invocation(self) -> Invocation:
        args, kwargs = self.call.fresh()
        return Invocation(self.fn, args, kwargs)

    def reconsider(self, attempt: Attempt, fold: Fold) -> None:
        if fold.slots[self.position].resolve or (fold.unwinding and not self._settled):
            attempt.interrupt_in(self.executor.node.step_grace(), "stop")

    async def _take_up(self) -> None:
        """Go on from the journal's count of attempts, once the saga has a place to work in."""
        executor = self.executor
        if executor.resumed and (slot := executor.fold.slots.get(self.position)):
            self.attempts, self.called = slot.attempts, True
        if executor.lane in ("urgent", "aside") and not go_back_to_work(executor, self.position):
            raise Quit
        while executor.gate and executor not in executor.gate.inside:
            if self.holds_back(executor.fold):
                break
            await self.rest()

    def _stops(self, fold: Fold) -> bool:
        return self.halted(fold) and not (self.called and self._settled)

    def _expired(self, slot: Slot) -> bool:
        ttl = self.action.key_ttl
        return ttl is not None and self.executor.now() - slot.key_since >= ttl

    async def _instead_of_attempt(self, fold: Fold) -> Reply | None:
        executor, slot = self.executor, fold.slots.get(self.position)
        if slot and slot.resolve:
            if slot.resolved_at > executor.news_at:  # not durable yet, and it may be turned down
                await executor.write(lambda _: None)
                if executor.quitting:
                    raise Quit
                return None
            return await self._resolved(slot.resolve)
        if self._stops(fold):
            executor.note(stopped := r.Stopped(executor.now(), self.position, self.called))
            return self.recall(stopped, slot) if slot else STOPPED
        assert slot is not None
        why = (
            f"the outcome of {self.action.name} has been unknown for longer than its key_ttl, so"
            " its service may have forgotten the key, and would act twice on a repeat"
        )
        if not self._settled:
            last = rebuild(slot.error, self.action.refusals) if slot.error else TimeoutError(why)
            return self._fail(last, refused=False)
        executor.stick("expired", why, self.position)
        await self.rest(None, "waiting")
        return None

    async def _resolved(self, resolve: r.Resolve) -> Reply | None:
        executor = self.executor
        if resolve.result is None:
            return self._fail(Refused(plain(resolve.note) or "refused by a person"), refused=True)
        try:
            result = self.values.load_result(self.fn, resolve.result)
        except DefinitionError as misfit:
            why = f"the result that was given by hand does not fit. {misfit}"
            await executor.write(r.Stuck(executor.now(), "step", json.dumps(why), self.position))
            return None
        return self._done(resolve.result, result)

    def _done(self, text: str, result: object) -> Returned:
        executor = self.executor
        executor.log.note(r.Done(executor.now(), self.position, text), executor)
        self.effect.entered = executor.log.fold.slots[self.position].rank
        return Returned(result)

    async def _unknown(self, error: BaseException, *, hopeless: bool) -> Reply | None:
        """Deal with an attempt that may have had an effect, but gave no result."""
        spent = hopeless or self.attempts >= self.action.retry.attempts
        if spent and not self._settled and not self.halted(self.executor.fold):
            return self._fail(error, refused=False)
        text = describe(error)
        self.note_failure(text)
        stuck = spent and self._settled
        if stuck:
            self.executor.stick("step", summary(text), self.position)
        await self.back_off(error, stuck=stuck)
        return None

    def _fail(self, error: BaseException, *, refused: bool) -> Reply:
        failed = r.Failed(self.executor.now(), self.position, describe(error), refused)
        self.executor.note(failed)
        reply = self.recall(failed, self.executor.fold.slots[self.position])
        assert isinstance(reply, Raised)
        reply.original = error
        return reply
