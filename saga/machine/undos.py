"""An undo is attempted until it succeeds, a person answers for it, or its key expires."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Self

from saga.dsl.actions import key_ttl_of_undo
from saga.dsl.outcomes import NOTHING, Raised, Reply, Unknown
from saga.dsl.ports import Undo
from saga.dsl.slips.memory import LOST_IN_A_RESTART
from saga.dsl.steps import Invocation
from saga.errors import Cancelled, DefinitionError, Timeout
from saga.journal import records as r
from saga.journal.family import Link
from saga.journal.fold import Fold
from saga.journal.secrets import secrets_of
from saga.journal.slots import Slot
from saga.machine.attempts import AFTER_WRITES, CallOperation, Failure, Result
from saga.machine.commands import Command, Invoke, Report
from saga.machine.operation import (
    READY,
    WAITING,
    Draft,
)
from saga.machine.reviews import check_work, has_forgotten, went_elsewhere
from saga.opaque import often_set
from saga.values.calls import Call
from saga.values.rebuilding import rebuild_for_undo
from saga.values.recorder import Recorder

_SKIPPED = (
    "The barrier skipped {undo}, since it has no record of an effect of {step}. But that step"
    " returned, so it went to another service or database, or did not use the barrier, and its"
    " effect stays. Take that back by hand, or fix the undo. If a skip is expected here, call"
    " saga.participant.allow_skip() in the undo."
)
_BY_HAND = (
    "The barrier skipped {undo}, since {step} was done by hand, and it has no record of that. So"
    " that effect stays. Take it back by hand too, and resolve this undo."
)
_JOINED = (
    "{undo} awaited the saga {child!r}, which another undo had run, so that did nothing for it."
    " Give each its own id, or none, and retry. If once is enough, call"
    " saga.participant.allow_skip() in it."
)
_OF_A_CHILD = (
    "The barrier skipped {undo}, since {step} ran a saga, whose steps have keys of their own. So"
    " its effect stays. Have the undo run a saga too, or `reverse` the child."
)
_ONLY_CANCELLED = (
    "{undo} has only cancelled a saga, but {step} had committed, so its effects stay. Have the undo"
    " call `runtime.reverse(id)`."
)
_DONE_BY_A_STEP = (
    "A later step has already made the very call of the undo {undo}, so that would act twice. If"
    " once is enough, resolve the undo. The body needs no such step, since the undo runs anyway."
)
_MISSED = (
    "A barrier answered the step {step}, and none its undo {undo}. So that went to another path or"
    " service, and the step's effect may stay. Take that back by hand, or fix the undo. If it needs"
    " no barrier, call saga.participant.allow_skip() in the undo."
)
_BARE = (
    "{step} used a barrier and gave no result, so it may never have acted, or may act yet. {undo}"
    " used neither a barrier nor a key, so it may have taken back what was never done. See to that"
    " by hand, and call barrier in the undo. If it needs none, call saga.participant.allow_skip()."
)
_FORGOTTEN = (
    "{step} wrote to a service, and {undo} sent nothing, so that effect stays. What a step keeps in"
    " memory is lost in a restart. Take the effect back by hand, and have the step return what its"
    " undo needs. If there may be nothing to undo, call saga.participant.allow_skip() in the undo."
)
_NO_REPEAT = (
    "its step used a barrier and it uses none, so a repeat could take the step back twice. See"
    " whether it has acted, and call barrier in it. If a repeat is harmless, call"
    " saga.participant.allow_skip() in it"
)
_ELSEWHERE = (
    "{undo} found nothing to undo, but at another host than {step} was sent to, so that step's"
    " effect may stay. Take that back by hand, or fix the undo. If both hosts are one service, call"
    " saga.participant.allow_skip() in the undo."
)
_NO_RESULT = (
    "{undo} needs the result of {step}, which gave none: it was refused after it had had an effect."
    "{writes} Undo that by hand, or have the undo take `... | Unknown` and find the effect by its"
    " key."
)
_IF_NO_EFFECT = (
    " {note}. If such an answer is a decline, say so: `check(response, refusals=lambda r: ...)`."
    " If the request changes nothing, as with a login, send it with extensions=READ_ONLY. In those"
    " cases, resolve this undo. Otherwise the effect stays."
)


@often_set
class UndoOperation(CallOperation[Undo]):
    _ran: bool = False
    """A barrier has run the work of one of its attempts."""
    _has_asked: bool = False
    """One of its attempts has used a barrier or a key."""
    _step_was_by_hand: bool = False
    _needs_barrier: bool = False
    """Its step's keys all went to barriers."""
    _step_is_unknown: bool = False
    """Likewise, and it gave no result and was seen to have no effect."""

    @classmethod
    def of(cls, undo: Undo, position: str, recorder: Recorder) -> Self:
        assert undo.act.plan.undo is not None
        return cls(undo, position, recorder, action=undo.act.plan.undo, is_undo=True)

    @property
    def _given(self) -> Call | None:
        return self.effect.act.frozen_undo

    def __str__(self) -> str:
        return f"the undo {self.action.name}"

    def match(self, slot: Slot, fold: Fold) -> None:
        self.called = True  # its name and arguments were matched with its step
        self._is_unsent = False

    def recall(self, outcome: r.Outcome, slot: Slot) -> Reply:
        return NOTHING

    def unwanted_children(self, fold: Fold, now: float) -> Iterable[Link]:
        of_its_step = fold.families.get(self.position)
        if of_its_step and of_its_step.open:
            return of_its_step.open.values()
        return super().unwanted_children(fold, now)

    def advance(self, draft: Draft) -> Reply | None:
        reply = super().advance(draft)
        if (self.phase is READY or draft.fold.paused) and draft.fold.marker:
            # The body will never be told of the error that this undo is for, so record it now.
            self._turn_back(draft)
        return reply

    def landed(self, draft: Draft) -> Command | None:
        if type(command := super().landed(draft)) is Invoke:
            command.current.make_cause = self._cause(draft)
            if reversal := draft.fold.reversal:
                command.current.saga_id = reversal.of
            outcome = draft.fold.slots[self.position].outcome
            is_owed = type(outcome) is r.Done and not outcome.unsent
            command.current.footprint.sought_at = getattr(outcome, "sent_to", ())
            self._needs_barrier = type(outcome) is r.Done and outcome.barrier
            if isinstance(outcome, r.Failed | r.Stopped) and outcome.barrier:
                self._step_is_unknown = not draft.fold.slots[self.position].was_seen_to_act
            if type(outcome) is r.Done and outcome.unsent:
                answers = ((each.position, each.answer) for each in draft.fold.resolves)
                is_owed = self._step_was_by_hand = (self.position, "result") in answers
            command.current.footprint.must_run = is_owed and not (self._ran or self.recorder.legacy)
        return command

    def finish(self, report: Report) -> None:
        super().finish(report)
        assert self._current is not None
        self._ran |= self._current.footprint.ran
        self._has_asked |= not self._current.footprint.is_blind

    def _store(self, value: object) -> Result | Failure:
        assert self._current is not None
        footprint, act = self._current.footprint, self.effect.act
        needs_memory = act.is_recalled and footprint.sought_at and not act.plan.undo_takes_result
        is_owed = footprint.must_run and not footprint.ran
        used_http = footprint.has_sent or (footprint.requests and footprint.had_effect)
        if is_owed and footprint.skipped:
            why = _OF_A_CHILD if act.action.child else _SKIPPED
            why = _BY_HAND if self._step_was_by_hand else why
        elif footprint.cancelled_in_vain and footprint.is_blind and act.action.child == "await":
            why = _ONLY_CANCELLED
        elif went_elsewhere(footprint):
            why = _ELSEWHERE
        elif is_owed and self._needs_barrier and used_http:
            why = _MISSED
        elif (
            is_owed
            and needs_memory
            and not self._has_asked
            and has_forgotten(footprint, self._given and self._given.fn)
        ):
            why = _FORGOTTEN
        elif self._step_is_unknown and footprint.is_blind and not act.plan.undo_takes_result:
            why, footprint.unkeyed = _BARE, True  # which stops the repeats
        else:
            return super()._store(value)
        step = act.plan.action.name
        error = DefinitionError(why.format(undo=self.action.name, step=step))
        return Failure(error, self._describe(error), hopeless=True)

    def _cause(self, draft: Draft) -> Callable[[], Exception] | None:
        """A service may refuse a repeat that differs, so the saga's own error is the log's."""
        cause, fold, saga_id = self.effect.cause, draft.fold, draft.saga_id
        if type(cause) is Raised:
            cause.text = cause.text or self._describe(cause.error, secrets_of(fold))
            return partial(rebuild_for_undo, cause.text, (type(cause.error),))
        if cause and fold.marker:
            if fold.marker.reason == "cancel":
                return partial(Cancelled, f"Saga {saga_id!r} was cancelled.", saga_id)
            return partial(Timeout, f"Saga {saga_id!r} passed its deadline.", saga_id)
        if cause and fold.abort and fold.abort.error:
            return partial(rebuild_for_undo, fold.abort.error, (type(draft.original),))
        return None

    def _key_ttl(self, slot: Slot) -> float | None:
        act = self.effect.act
        assert slot.outcome is not None and act.step.undo_call is not None
        if self.recorder.legacy or slot.outcome.barrier:
            return 0 if act.plan.undo_is_bare and not self._has_asked else None
        return key_ttl_of_undo(act.step.undo_call.fn, act.action)

    def _stop(self, draft: Draft) -> None:
        self._turn_back(draft)
        if self._waits_for_a_retry(draft.fold):
            self.phase, self.until = WAITING, None
        elif self._key_ttl(draft.fold.slots[self.position]) == 0:
            self._await_a_person(draft, "unkeyed", self._why_expired(draft.fold, _NO_REPEAT))
        else:
            self._await_a_person(draft, "expired", self._why_expired(draft.fold))

    def _turn_back(self, draft: Draft) -> None:
        """A body may be waiting to catch its step's error, but cannot go on past a stuck undo."""
        if type(self.effect.cause) is Raised:
            draft.abort(self.effect.cause, self.recorder)

    def _by_hand(self, draft: Draft) -> r.Record:
        return r.Undone(draft.now, self.position)

    def _intent(self, draft: Draft, attempt: int) -> r.Record:
        ways = self.effect.act.plan.undo_key_ways
        return r.Undoing(draft.now, self.position, attempt, key_ways=ways)

    def _key_ways(self, slot: Slot) -> tuple[int, int]:
        return slot.undo_key_ways, self.effect.act.plan.undo_key_ways

    def withhold(self, draft: Draft) -> None:
        if not (
            draft.fold.slots[self.position].undo_begun
            or self.unwanted_children(draft.fold, draft.now)
        ):
            draft.add(r.Withheld(draft.now, self.position, self.action.name))

    def _invocation(self, draft: Draft) -> Invocation:
        act = self.effect.act
        assert act.frozen_undo is not None
        slot, action = draft.fold.slots[self.position], act.plan.action
        result = slot.outcome.result if isinstance(slot.outcome, r.Done) else slot.late
        fn, args, kwargs = act.frozen_undo.fresh(result or None)
        if not self.recorder.legacy and draft.is_undone_by_a_step(slot):
            raise DefinitionError(_DONE_BY_A_STEP.format(undo=self.action.name))
        if result and not self.recorder.legacy:
            saga_id = draft.fold.reversal.of if draft.fold.reversal else draft.saga_id
            may_have_run = self.called and LOST_IN_A_RESTART not in (slot.last_error or "")
            act.check_memory(f"{saga_id}#{self.position}", may_have_run=may_have_run)
        if not (act.plan.undo_takes_result or (act.undo_finds_result and not result)):
            if slot.must_answer and isinstance(slot.outcome, r.Done) and slot.outcome.unsent:
                raise DefinitionError(  # A person gave the result, so nothing shows a fix.
                    f"{self.action.name} would miss what {action.name} has changed in its own copy."
                    " Undo that step by hand."
                )
            if not self.recorder.legacy:
                act.check_undo(result)
            return Invocation(fn, args, kwargs)
        values, legacy = self.recorder.values, self.recorder.legacy
        if result:
            given = values.load_result(act.step.fn, result, legacy=legacy)
        elif not (act.plan.undo_takes_unknown or (legacy and slot.entered.mode == "plain")):
            refusal = slot.error and self.recorder.rebuild_for_undo(slot.error, action.refusals)
            notes = [it for it in getattr(refusal, "__notes__", ()) if it.startswith(AFTER_WRITES)]
            writes = _IF_NO_EFFECT.format(note=notes[-1]) if notes else ""
            why = _NO_RESULT.format(undo=self.action.name, step=action.name, writes=writes)
            raise DefinitionError(why)
        else:
            stopped = Cancelled(f"{action.name} was stopped before it gave a result", draft.saga_id)
            rebuild = self.recorder.rebuild_for_undo
            error = rebuild(slot.error, action.refusals) if slot.error else stopped
            given = Unknown(f"{draft.saga_id}#{self.position}", error, act.plan.undo_takes_unknown)
        return Invocation(fn, (given, *args), kwargs)

    def _check_children(self, fold: Fold) -> None:
        """Raise if it has done no more than to join the children of other undos."""
        assert self._current is not None
        footprint, family = self._current.footprint, self._family(fold)
        if not family or footprint.may_skip or footprint.legacy or footprint.requests:
            return
        if any(not link.heard or link.heard.own for link in family.links) or footprint.used_barrier:
            return
        child = family.links[-1].called.id
        others = (it for by, it in fold.families.items() if by.endswith(".undo"))
        if any(child in other.by_id and other.by_id[child].committed for other in others):
            raise footprint.wrote_unkeyed(_JOINED.format(undo=self.action.name, child=child))

    def _take(self, draft: Draft, outcome: Result | Failure) -> Reply | None:
        if type(outcome) is not Failure:
            assert self._current is not None
            try:
                self._check_children(draft.fold)
                work = check_work(self._current, draft.fold, self.action.name)
            except DefinitionError as error:
                return self._take(draft, Failure(error, self._describe(error), hopeless=True))
            draft.add(r.Undone(draft.now, self.position, work))
            return NOTHING
        self._back_off(draft, outcome)
        if outcome.hopeless or self._is_spent(draft.fold):
            self._turn_back(draft)
            self._report_failure(draft, "undo", outcome)
        return None
