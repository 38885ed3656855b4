"""What steps and undos share: a place at the gate, an intent on disk, the call, the backoff."""

from typing import TypeVar

from saga.dsl.actions import Action
from saga.dsl.outcomes import Raised, Returned
from saga.dsl.policy import LONGEST, Retry
from saga.dsl.ports import Effect
from saga.dsl.steps import Invocation
from saga.journal.fold import Fold
from saga.journal.records import Erred, Marker, Record
from saga.runtime.attempts import Attempt
from saga.runtime.gates import Priority
from saga.runtime.jobs.job import Job, Quit

E = TypeVar("E", bound=Effect)

RECORDED_ATTEMPTS = 16
"""Later attempts are recorded only at powers of two, so that a stuck saga's log stays small."""


class CallJob(Job[E]):
    is_undo = False
    action: Action
    attempts = 0
    called = False
    """Its service may have seen its key."""
    running: Attempt | None = None
    _retried_at = 0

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

    async def attempt(
        self, fn: object, timeout: float | None
    ) -> tuple[Returned | Raised, bool] | None:
        """Make one attempt, unless it is held back or cut short.

        Gives its outcome, and whether that is the function's own and not a timeout.
        """
        executor = self.executor
        gate = executor.node.gate_for(self.action, fn)
        priority = self._priority() if gate else "step"
        try:
            if gate:
                gate.join(self, priority)
                while self not in gate.inside:
                    if self.holds_back(executor.fold):
                        return None
                    await self.rest()
            if not await self._announce():
                return None
            self.attempts += 1
            self._retried_at = executor.fold.retried_at
            attempt = Attempt(executor, self.position, self.action.name, self.invocation())
            attempt.attempt, attempt.undo, attempt.gate = self.attempts, self.is_undo, gate
            attempt.is_repeat, self.called, self.running = self.called, True, attempt
            if timeout is not None:
                attempt.interrupt_in(timeout, "timeout")
            self.reconsider(attempt, executor.fold)
            outcome = await attempt.run()
        finally:
            self.running = None
            if gate:
                gate.leave(self, priority)
        if isinstance(outcome, Returned):
            return outcome, True
        if executor.node.dying or attempt.interrupted == "quit":
            raise Quit
        if attempt.interrupted == "timeout":
            late = TimeoutError(f"{self.action.name} took more than {timeout:g} seconds")
            late.__context__ = outcome.error
            return Raised(late), False
        return None if attempt.interrupted else (outcome, True)

    def note_failure(self, error: str) -> None:
        if _recorded(self.attempts):
            self.executor.note(Erred(self.executor.now(), self.position, error))

    async def back_off(self, retry: Retry, error: BaseException, *, stuck: bool) -> None:
        executor = self.executor
        delay = retry.delay(self.attempts)
        asked = getattr(error, "retry_after", None)
        if isinstance(asked, int | float) and delay < asked < LONGEST:
            delay = asked
        until = executor.now() + delay
        while executor.now() < until:
            if executor.fold.retried_at > self._retried_at or self.holds_back(executor.fold):
                break
            await self.rest(until, "stuck" if stuck else "backoff")

    async def _announce(self) -> bool:
        """Put the intent on disk, and see that this node may still act on it."""
        executor = self.executor
        if executor.quitting:
            raise Quit
        if _recorded(self.attempts + 1):
            intent = await executor.write(self.intent)
            if intent is None or isinstance(intent, Marker):
                return False
        else:
            await executor.catch_up()
        lease = executor.node.lease
        while not lease.holds(executor.term):
            if lease.holds(lease.term):
                await executor.claim_again()
            else:
                await self.rest(executor.now() + min(0.05, lease.seconds / 10))
        if executor.quitting:
            raise Quit
        return not self.holds_back(executor.fold)

    def _priority(self) -> Priority:
        if self.executor.head.from_step:
            return "child"
        return "undo" if self.is_undo else "step"


def _recorded(attempt: int) -> bool:
    return attempt <= RECORDED_ATTEMPTS or attempt.bit_count() == 1
