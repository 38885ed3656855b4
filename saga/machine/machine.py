"""One saga's machine. It decides what to write and what to call, and does neither.

The guards say what the body wants next, and the fold says what has happened. The machine stands
between the two. It has no clock, timer or task. Its driver goes round this loop:

    an input          a call has `finished`, a limiter has `admitted` one, or `wake` has come
    propose(now)      gives the records of the next write
    landed(now)       that write is durable: gives the commands, whose results are inputs
    or lost(fold)     another writer came first, so the machine proposes again

A write may lose, and a body cannot be rolled back. So a record is one of two sorts:

- A fact stays true whatever others wrote: a call's result, a stop, an abort. The body is told at
  once, and the fact is kept until it lands. So one write carries an outcome and the next intent.
- A proposal is worked out afresh for each write, and takes effect only once it has landed: an
  intent, a timeout of `receive`, a person's answer, the release, the end.

A replay tells the body its outcomes in the journal's order, so the first run must too. It does,
since inputs wait for `propose`, one write is under way at a time, and a write's facts come before
its proposals.

The machine owns the saga while the fold names its node. It is never the first to learn otherwise:
a takeover makes the log longer, so its next write loses.
"""

import heapq
import math
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import count
from typing import Any

from msgspec import field

from saga.journal import records as r
from saga.journal.fold import Fold
from saga.machine.calls import CallOperation
from saga.machine.commands import Command, Invoke, Report
from saga.machine.draft import Draft
from saga.machine.endings import DeadEnd
from saga.machine.operation import Mismatch, Operation, Phase
from saga.machine.replay import replay
from saga.machine.run import Run
from saga.machine.steps import StepOperation
from saga.opaque import Opaque
from saga.values.values import Call

CRASHES = 3
"""A saga whose process has died so often in a row, with no progress, is taken to be the cause."""

_OUTCOMES = (r.Done, r.Failed, r.Undone)
_tie_breaker = count()


class Status(Enum):
    CLAIMING = auto()
    """It takes up an existing saga, and runs none of its code until the claim has landed."""
    REPLAYING = auto()
    WORKING = auto()
    IDLE = auto()
    """No call is in flight, and it has nothing to write until an input comes."""
    LEAVING = auto()
    """It starts no call, and releases the saga once those in flight have ended."""
    RELEASED = auto()
    FENCED = auto()
    """The saga is not this node's, so it writes nothing more."""
    ENDED = auto()


OVER = (Status.RELEASED, Status.FENCED, Status.ENDED)
_ACTIVE = (Status.WORKING, Status.IDLE)


class Machine(Opaque):
    _node: str
    _run: Run
    draft: Draft
    status: Status = Status.CLAIMING
    _proposals: Sequence[tuple[Operation[Any], r.Record | None]] = ()
    _in_flight: set[str] = field(default_factory=set)
    _timers: list[tuple[float, int, Operation[Any]]] = field(default_factory=list)
    _replay: Iterator[None] | None = None
    _release: float | None = None
    """While it is leaving: when the saga next needs a machine."""

    @property
    def fold(self) -> Fold:
        return self.draft.fold

    @property
    def operations(self) -> dict[str, Operation[Any]]:
        return self._run.operations

    @property
    def dirty(self) -> bool:
        """Whether it has more to propose without a further input."""
        if self.status is Status.LEAVING:
            return not self._in_flight
        return self.status in _ACTIVE and bool(self._run.ready or self.draft.postponed)

    @property
    def wake(self) -> float:
        """When it must be asked to propose, if no input comes first."""
        fold, timers = self.draft.fold, self._timers
        if self.status is Status.REPLAYING:
            return self.draft.now
        while timers and timers[0][2].until != timers[0][0]:
            heapq.heappop(timers)
        return min(timers[0][0] if timers else math.inf, fold.deadline)

    # Inputs

    def begin(self, call: Call) -> None:
        """Start a new saga, whose head and claim go into the first write."""
        self.status = Status.WORKING
        self._run.start(call)

    def finished(self, position: str, report: Report) -> None:
        self._in_flight.remove(position)
        self.draft.places.vacate(position)
        if isinstance(operation := self._run.operations.get(position), CallOperation):
            operation.finish(report)
            self._run.ready[operation] = None

    def admitted(self, position: str | None = None) -> None:
        """Have this call ask for its place again, or every call that is queued."""
        operations = self._run.operations
        for operation in operations.values() if position is None else [operations.get(position)]:
            if operation and operation.phase is Phase.QUEUED:
                self._run.ready[operation] = None

    def reconsider(self) -> None:
        """Have each operation that others' records may concern looked at again."""
        for operation in self._run.operations.values():
            if operation.heeds(self.draft.fold):
                self._run.ready[operation] = None

    def leave(self, wake: float | None) -> None:
        """Release the saga, to be taken up again at `wake`, or when someone writes to it."""
        if self.status is Status.REPLAYING:
            self._run.close()  # half a replay knows nothing of what is to be done
        if self.status is not Status.LEAVING and self.status not in OVER:
            self.status, self._release = Status.LEAVING, wake

    def suspend(self, wake: float | None) -> None:
        """Leave a saga that only waits. That it got so far clears it of earlier crashes."""
        if self.draft.fold.deaths:
            self.draft.postpone(r.Unstuck(self.draft.now))
        self.leave(wake)

    def give_up(self, wake: float | None) -> None:
        """Leave, and trust this run of the body no further. Only the facts so far are written."""
        self.leave(wake)
        self._run.close()
        self._proposals = ()

    def fence(self) -> None:
        self.status = Status.FENCED

    def may_call(self, position: str, now: float) -> bool:
        """Whether an `Invoke` is still wanted, since time has passed while the driver got ready."""
        operation, fold = self._run.operations.get(position), self.draft.fold
        return (
            self.status is Status.WORKING
            and fold.owner == self._node
            and isinstance(operation, CallOperation)
            and not operation.holds_back(fold, now)
        )

    def gave_up_on(self, position: str) -> bool:
        """Whether the body has been told that this step ended with no result."""
        pending = isinstance(self._run.operations.get(position), StepOperation)
        return not pending and isinstance(self.fold.slots[position].outcome, r.Failed | r.Stopped)

    # One write

    def propose(self, now: float, amended: bool = False) -> list[r.Record]:
        """Draft the next write. `amended` says that it begins with records of others."""
        draft, fold = self.draft, self.draft.fold
        draft.now, draft.amended, draft.records = now, amended, []
        if fold.owner != self._node or self.status in OVER:
            self.status = self.status if self.status in OVER else Status.FENCED
            return draft.records
        if self.status is Status.IDLE:
            self.status = Status.WORKING
        if draft.postponed:
            draft.note_postponed()
        if amended:
            self._hear_news()
        if now >= fold.deadline:
            self._expire()
        if self.status is Status.WORKING or self.status is Status.LEAVING:
            operations = self._note_facts()
            if self.status is Status.LEAVING:
                operations = [each for each in operations if not each.position]  # an ending
            self._proposals = [(each, each.propose(draft)) for each in operations]
        if self.status is Status.LEAVING and not (self._in_flight or fold.end):
            draft.note_postponed()
            draft.propose(r.Release(now, self._release))
        return draft.records

    def landed(self, now: float) -> list[Command]:
        draft, run, fold = self.draft, self._run, self.draft.fold
        draft.now = now
        draft.facts.clear()
        proposals, self._proposals = self._proposals, ()
        if self.status in OVER:
            return []
        if fold.owner is None:
            self.status = Status.ENDED if fold.end else Status.RELEASED
            return []
        if self.status is Status.CLAIMING or self.status is Status.REPLAYING:
            self._recover()
        commands = []
        for operation, proposal in proposals:
            if isinstance(proposal, _OUTCOMES):
                run.answer(operation, operation.recall(proposal, fold.slots[operation.position]))
            elif self.status is Status.WORKING:
                if command := operation.landed(draft, proposal):
                    commands.append(command)
                if operation.until is not None:
                    self._set_timer(operation, operation.until)
        for command in commands:
            if type(command) is Invoke:
                self._in_flight.add(command.position)
        if self.status is Status.WORKING and not (self._in_flight or self.dirty):
            self.status = Status.IDLE
        return commands

    def lost(self, fold: Fold) -> None:
        """Go on from this fold, in which the last write, if there was one, has no part."""
        self.draft.lose(fold)
        self._run.ready.update((operation, None) for operation, _ in self._proposals)
        self._proposals = ()
        self._hear_news()

    def close(self) -> None:
        self._run.close()
        self._replay = None

    def _note_facts(self) -> list[Operation[Any]]:
        """Advance the ready operations and those that they lead to. Give the unanswered ones."""
        draft, run, fold, timers = self.draft, self._run, self.draft.fold, self._timers
        while timers and timers[0][0] <= draft.now:
            run.ready[heapq.heappop(timers)[2]] = None
        if fold.resolves and self._is_overruled():
            self.give_up(draft.now)
        unanswered: dict[Operation[Any], None] = {}
        unwinding = fold.unwinding
        while run.ready:
            ready, run.ready = run.ready, {}
            for operation in ready:
                if operation.phase is Phase.ANSWERED:
                    continue
                if run.missing and run.misled():
                    self.give_up(draft.now)  # the next replay has the class
                    return []
                try:
                    reply = operation.advance(draft)
                except DeadEnd as why:
                    self._await_other_code("body", str(why))
                    return []
                if reply is None:
                    unanswered[operation] = None
                else:
                    unanswered.pop(operation, None)
                    run.answer(operation, reply)
            if not run.ready and draft.now >= fold.deadline:  # a refused pivot had put it off
                self._expire()
            if fold.unwinding and not unwinding:
                unwinding = True
                self.reconsider()
        return [*unanswered]

    def _expire(self) -> None:
        self.draft.note(r.Marker(self.draft.now, "deadline"))
        self._hear_news()

    def _hear_news(self) -> None:
        self.reconsider()
        if self.status is Status.LEAVING:  # it is too late to act, so the next machine must
            at = self.draft.fold.updated
            self._release = at if self._release is None else min(self._release, at)

    def _is_overruled(self) -> bool:
        """Whether a person has given a result for a step whose refusal the body was told of."""
        fold = self.draft.fold
        return self.status is Status.WORKING and any(
            fold.slots[resolve.position].resolve and resolve.position not in self._run.operations
            for resolve in fold.resolves
        )

    def _set_timer(self, operation: Operation[Any], until: float) -> None:
        if until <= self.draft.now:
            self._run.ready[operation] = None
        else:
            heapq.heappush(self._timers, (until, next(_tie_breaker), operation))

    # Taking up an existing saga

    def _recover(self) -> None:
        """Replay a stretch. This is done after a write, when all of the fold is durable."""
        draft, fold = self.draft, self.draft.fold
        if self._replay is None:
            if fold.deaths >= CRASHES and fold.orphaned:
                why = f"its process died {CRASHES} times in a row with no progress"
                draft.postpone(draft.stuck("crashes", why))
                # At a time of its own, so that sagas which only shared those processes get through.
                delay = draft.random.uniform(2, 6) * 2 ** min(fold.deaths - CRASHES, 7)
                return self.give_up(draft.now + delay)
            self.status, self._replay = Status.REPLAYING, replay(self._run, fold)
        try:
            next(self._replay)
        except Mismatch as mismatch:
            self._await_other_code("code", str(mismatch))
        except StopIteration:
            self.status = Status.WORKING
            if (stuck := fold.stuck.get("")) and stuck.cause == "code":
                draft.postpone(r.Unstuck(draft.now))
        return None

    def _await_other_code(self, cause: r.Cause, why: str) -> None:
        self.draft.postpone(self.draft.stuck(cause, why))
        self.give_up(None)
