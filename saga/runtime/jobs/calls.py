"""What steps and undos share: a place at the gate, an intent on disk, the call, the backoff."""

from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

from saga.dsl.actions import Action
from saga.dsl.outcomes import Raised, Returned
from saga.dsl.policy import LONGEST
from saga.dsl.ports import Effect
from saga.dsl.steps import Invocation
from saga.errors import StoreUnavailable
from saga.journal.fold import Fold
from saga.journal.records import Erred, Marker, Record
from saga.runtime.attempts import Attempt
from saga.runtime.gates import Gate, Priority
from saga.runtime.jobs.job import Job, Quit

E = TypeVar("E", bound=Effect)

HUNG_AFTER = 300.0
THREADS = 256
"""The default cap on calls in flight of one plain `def` function."""
RECORDED_ATTEMPTS = 16
"""Later attempts are recorded only at powers of two, so that a stuck saga's log stays small."""


class CallJob(Job[E], kw_only=True):
    is_undo: ClassVar[bool] = False
    action: Action
    fn: Callable[..., Any]
    attempts: int = 0
    called: bool = False
    """Its service may have seen its key."""
    running: Attempt | None = None
    timed_out: bool = False
    orphans: dict[str, Callable[[], None]] | None = None
    """How to cancel each saga that an attempt which timed out left for the next to join."""
    _retried_at: int = 0

    def holds_back(self, fold: Fold) -> bool:
        """Whether something must be dealt with in place of a further attempt."""
        raise NotImplementedError

    def intent(self, fold: Fold) -> Record | None:
        raise NotImplementedError

    def invocation(self) -> Invocation:
        """Make the call, with new copies of its arguments."""
        raise NotImplementedError

    def reconsider(self, attempt: Attempt, fold: Fold) -> None:
        """Arrange to interrupt an attempt that is no longer wanted."""
        raise NotImplementedError

    def nudge(self) -> None:
        if self.running is None:
            super().nudge()
        elif self.executor.quitting:
            self.running.interrupt_in(0, "quit")
        else:
            self.reconsider(self.running, self.executor.fold)

    async def attempt(self) -> Returned | Raised | None:
        """Make one attempt, unless it is held back or cut short."""
        executor, action = self.executor, self.action
        log, node = executor.log, executor.node
        gate = hung = None
        if action.limit or action.blocks:
            gate = node.gates[action.identity, action.limit or THREADS]
        try:
            if gate and not await self._pass(gate):
                return None
            if executor.quitting:
                raise Quit
            number = self.attempts + 1
            if _recorded(number):
                intent = await log.write(self.intent, executor)
                if intent is None or type(intent) is Marker:
                    return None
            else:
                await executor.catch_up()
            if not node.lease.holds(executor.term):
                await self._regain_lease()
            if executor.quitting:
                raise Quit
            fold = log.fold
            if self.holds_back(fold):
                return None
            attempt = self.running = Attempt(
                log.id,
                self.position,
                executor.head.caller,
                number,
                self.is_undo,
                self.called,
                self,
                self.invocation(),
                gate,
                self.task,
            )
            self.attempts, self.called, self._retried_at = number, True, fold.retried_at
            if action.timeout is not None:
                attempt.interrupt_in(action.timeout, "timeout")
            elif attempt.undo:
                hung = executor.loop.call_later(HUNG_AFTER, self._hung)
            if fold.unwinding:
                self.reconsider(attempt, fold)
            outages = log.writer.failures
            outcome = await attempt.run()
        finally:
            self.running = None
            if hung:
                hung.cancel()
            if gate:
                gate.leave(self)
        if type(outcome) is Returned:
            return outcome
        if node.dying or attempt.interrupted == "quit":
            raise Quit
        if isinstance(outcome.error, StoreUnavailable) and log.writer.failures > outages:
            self.attempts -= 1  # it waited for a saga, and an outage is never a step's failure
            return None
        self.timed_out = attempt.interrupted == "timeout"
        if self.timed_out:
            late = TimeoutError(f"{action.name} took more than {action.timeout:g} seconds")
            late.__context__ = outcome.error
            return Raised(late)
        return None if attempt.interrupted else outcome

    def note_failure(self, error: str) -> None:
        if _recorded(self.attempts):
            self.executor.note(Erred(self.executor.now(), self.position, error))

    async def back_off(self, error: BaseException, *, stuck: bool) -> None:
        executor = self.executor
        delay = self.action.retry.delay(self.attempts, executor.node.journal.environment.random)
        asked = getattr(error, "retry_after", None)
        if isinstance(asked, int | float) and delay < asked < LONGEST:
            delay = asked
        until = executor.now() + delay
        while executor.now() < until:
            if executor.fold.retried_at > self._retried_at or self.holds_back(executor.fold):
                break
            await self.rest(until, "stuck" if stuck else "backoff")

    async def _pass(self, gate: Gate) -> bool:
        gate.join(self, self._priority())
        if self not in gate.inside:
            self.executor.note(self.executor.mark_if_overdue)  # a pivot may have put it off
        while self not in gate.inside:
            if self.holds_back(self.executor.fold):
                return False
            await self.rest()
            if self not in gate.inside:  # a step may have begun to wait for this saga
                gate.join(self, self._priority())
        return True

    async def _regain_lease(self) -> None:
        """Another node may have the saga by now, which only a new claim can rule out."""
        executor, lease = self.executor, self.executor.node.lease
        while not lease.holds(executor.term):
            if lease.holds(lease.term):
                await executor.claim_again()
            else:
                await self.rest(executor.now() + min(0.05, lease.seconds / 10))

    def _hung(self) -> None:
        why = f"it has not returned for {HUNG_AFTER:g} seconds, and has no timeout"
        self.executor.stick("undo", why, self.position)

    def _priority(self) -> Priority:
        executor = self.executor
        awaited = executor.node.waiters.awaited_by_a_step(executor.id)
        # One that has a place among the children of its kind holds them up, awaited or not.
        if awaited or executor.head.from_step or executor.gate:
            return "child"
        return "undo" if self.is_undo else "step"


def _recorded(attempt: int) -> bool:
    return attempt <= RECORDED_ATTEMPTS or attempt.bit_count() == 1
