"""What steps and undos share: a place at the limiter, an intent on disk, the call, the backoff.

Whether a call may be made is decided by `holds_back` alone. It is asked before the intent is
written, and again just before the function is called.
"""

from typing import Any, ClassVar, TypeVar, final

from saga.dsl.actions import Action
from saga.dsl.context import Current
from saga.dsl.outcomes import Raised, Reply, Returned
from saga.dsl.policy import LONGEST
from saga.dsl.ports import Effect
from saga.dsl.steps import Invocation
from saga.journal import records as r
from saga.journal.fold import Fold
from saga.machine.commands import Command, CutShort, Interrupt, Invoke, Report, TimedOut
from saga.machine.draft import Draft
from saga.machine.operation import (
    BACKOFF,
    FINISHED,
    QUEUED,
    READY,
    RESOLVED,
    RUNNING,
    STUCK,
    Operation,
)
from saga.opaque import Opaque
from saga.values.exceptions import describe, summary

E = TypeVar("E", bound=Effect)

RECORDED_ATTEMPTS = 16
"""Later attempts are recorded only at powers of two, so that a stuck saga's log stays small."""


@final
class Result(Opaque):
    text: str
    value: Any


@final
class Failure(Opaque):
    error: BaseException
    text: str
    refused: bool = False
    hopeless: bool = False
    """Another attempt would fail in the same way."""


class CallOperation(Operation[E], kw_only=True):
    is_undo: ClassVar[bool] = False
    action: Action
    called: bool = False
    """Its service may have seen its key."""
    _unrecorded: int = 0
    """How many more attempts it has had than the fold counts."""
    _outcome: Result | Failure | None = None

    # What a step and an undo each say for themselves

    def holds_back(self, fold: Fold, now: float) -> bool:
        """Whether something must be dealt with in place of a further attempt."""
        raise NotImplementedError

    def _instead_of_attempt(self, draft: Draft) -> Reply | None:
        raise NotImplementedError

    def _propose_instead(self, draft: Draft) -> r.Record | None:
        raise NotImplementedError

    def _intent(self, draft: Draft, attempt: int) -> r.Record:
        raise NotImplementedError

    def _invocation(self, draft: Draft) -> Invocation:
        """Make the call, with new copies of its arguments."""
        raise NotImplementedError

    def _is_unwanted(self, fold: Fold) -> bool:
        """Whether an attempt in flight should be interrupted."""
        raise NotImplementedError

    def _store(self, value: object) -> Result | Failure:
        raise NotImplementedError

    def _take(self, draft: Draft, outcome: Result | Failure) -> Reply | None:
        """Note how an attempt ended."""
        raise NotImplementedError

    # The life of an attempt

    def advance(self, draft: Draft) -> Reply | None:
        if self.phase is RUNNING:
            return None
        if outcome := self._outcome:
            self._outcome = None
            if reply := self._take(draft, outcome):
                return reply
        fold, position = draft.fold, self.position
        if self.holds_back(fold, draft.now):
            draft.places.vacate(position)
            return self._instead_of_attempt(draft)
        if self.until is not None and draft.now < self.until and position not in fold.hurried:
            self.phase = STUCK if position in fold.stuck else BACKOFF
        elif draft.places.admit(position, self.action, fold, self.is_undo):
            self.phase, self.until = READY, None
        else:
            self.phase, self.until = QUEUED, None
        return None

    def propose(self, draft: Draft) -> r.Record | None:
        if self.phase is not READY:
            return self._propose_instead(draft)
        attempt = self._attempts(draft.fold) + 1 if self.position in draft.fold.slots else 1
        recorded = attempt <= RECORDED_ATTEMPTS or attempt.bit_count() == 1
        if recorded or self.position in draft.fold.hurried:
            return draft.add(self._intent(draft, attempt))
        return None

    def landed(self, draft: Draft) -> Command | None:
        fold, position, intent = draft.fold, self.position, self.proposal
        if self.phase is READY:
            assert fold.head is not None
            self.phase = RUNNING
            self._unrecorded = 0 if intent else self._unrecorded + 1
            attempt = 1 if type(intent) is r.Entered else self._attempts(fold)
            current = Current(
                draft.saga_id, position, fold.head.caller, attempt, self.is_undo, self.called
            )
            return Invoke(current, self.action, self._invocation(draft), intent is not None)
        if self.phase is RUNNING and self._is_unwanted(fold):
            return Interrupt(position, gently=not self.is_undo)
        if self.phase is RESOLVED:  # the person's answer did not fit, so attempts go on
            self.until = draft.now
        return None

    def finish(self, report: Report) -> None:
        """Learn how the attempt ended. What it gave is stored now, before anything can alter it."""
        self.phase, self.until = FINISHED, None
        if type(report) is Returned:
            self._outcome = self._store(report.value)
        elif type(report) is Raised:
            refused = isinstance(report.error, self.action.refusals)
            self._outcome = Failure(report.error, describe(report.error), refused)
        elif type(report) is TimedOut:
            action = self.action
            late = TimeoutError(f"{action.name} took more than {action.timeout:g} seconds")
            late.__context__ = report.error
            self._outcome = Failure(late, describe(late))
        elif report is not CutShort.INTERRUPTED:
            self._unrecorded -= 1
        if self._outcome or report is not CutShort.WITHHELD:
            self.called = True

    def _attempts(self, fold: Fold) -> int:
        if (slot := fold.slots.get(self.position)) is None:
            return 0
        return (slot.undo_attempts if self.is_undo else slot.attempts) + self._unrecorded

    def _is_spent(self, fold: Fold) -> bool:
        return self._attempts(fold) >= self.action.retry.attempts

    def _back_off(self, draft: Draft, failure: Failure) -> None:
        if self.position in draft.fold.in_flight:  # which an unrecorded attempt never is
            draft.add(r.Erred(draft.now, self.position, failure.text))
        delay = self.action.retry.delay(self._attempts(draft.fold), draft.random)
        asked = getattr(failure.error, "retry_after", None)
        if isinstance(asked, int | float) and delay < asked < LONGEST:
            delay = asked
        self.until = draft.now + delay

    def _call_a_person(self, draft: Draft, failure: Failure) -> None:
        cause: r.Cause = "undo" if self.is_undo else "step"
        if stuck := draft.stuck(cause, summary(failure.text), self.position):
            draft.add(stuck)
