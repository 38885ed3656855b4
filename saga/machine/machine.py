"""One saga's machine. It decides what to write and what to call, and does neither.

The guards say what the body wants next, and the fold says what has happened. The machine stands
between the two. It has no clock, timer or task. Its driver goes round this loop:

    an input          a call has `finished`, a limiter has `admitted` one, or `wake` has come
    advance(now)      tells the body what has happened, and lets it run on
    propose(now)      gives the records of the next write
    landed(now)       that write is durable: gives the commands, whose results are inputs
    or lost(fold)     another writer came first, so the machine proposes again

A write may lose, and a body cannot be rolled back. So a record is one of two sorts:

- A fact stays true whatever others wrote: a call's result, a stop, an abort. The body is told at
  once, and the fact is kept until it lands. So one write carries an outcome and the next intent.
- A proposal is worked out afresh for each write, and takes effect only once it has landed: an
  intent, a timeout of `receive`, a person's answer, the release, the end.

There is one exception. A person's answer for a step stands, so if it lands before that step's
outcome does, the outcome is dropped. The body was told wrong, and is run again from the top.

A replay tells the body its outcomes in the journal's order, so the first run must too. It does,
since inputs wait for `advance`, one write is under way at a time, and a write's facts come before
its proposals.

The machine owns the saga while the fold names its node. No one has to tell it of a takeover: that
makes the log longer, so its next write loses, and it is given the new fold.
"""

import heapq
import json
import math
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import count
from operator import methodcaller
from typing import Any

from msgspec import field

from saga.dsl.outcomes import NOTHING
from saga.journal import records as r
from saga.journal.fold import Fold
from saga.journal.signals import has_acted
from saga.machine.commands import Acquire, AskTurn, Command, Invoke, Recall, Report, Standing, Turn
from saga.machine.locks import LockOperation
from saga.machine.operation import (
    ANSWERED,
    QUEUED,
    READY,
    STUCK,
    WAITING,
    DeadEnd,
    Draft,
    Mismatch,
    Operation,
)
from saga.machine.races import give_back
from saga.machine.replay import Run
from saga.machine.steps import StepOperation
from saga.opaque import Opaque, often_set
from saga.values.calls import Call

CRASHES = 3
"""A saga whose process has died so often in a row, with no progress, is taken to be the cause."""

AT_ONCE = -math.inf

_OUTCOMES = (r.Done, r.Failed, r.Stopped, r.Undone)
_ANSWERS = {*_OUTCOMES, r.End, r.Continued}
_QUESTIONS = (Acquire, AskTurn)
"""A ledger answers within a write or two, so one that has just asked is not idle."""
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


# Plain names, for the same reason as with `Phase`.
CLAIMING, REPLAYING, WORKING, IDLE, LEAVING, RELEASED, FENCED, ENDED = Status
OVER = (RELEASED, FENCED, ENDED)


@often_set
class Machine(Opaque):
    _node: str
    _run: Run
    draft: Draft
    status: Status = CLAIMING
    wake: float = AT_ONCE
    """When it must be asked to propose, if no call has finished by then. It may be too early."""
    _proposers: dict[Operation[Any], None] = field(default_factory=dict)
    """The operations that were asked for a part in the write that is under way."""
    _in_flight: int = 0
    _timers: list[tuple[float, int, Operation[Any]]] = field(default_factory=list)
    _call: Call | None = None
    """The arguments of a new saga whose body has yet to start."""
    _replay: Iterator[None] | None = None
    _release: float | None = None
    _queue: tuple[str, float | None] = ("", None)
    _backoffs: dict[str, float] | None = None
    """While it is leaving, these three are what its `Release` will say."""
    replayed: int = 0
    """How many records its log had when it was taken up."""
    _overdue: bool = False
    """It has seen the deadline pass without stopping the saga."""

    @property
    def fold(self) -> Fold:
        return self.draft.fold

    @property
    def operations(self) -> dict[str, Operation[Any]]:
        return self._run.operations

    # Inputs

    def begin(self, call: Call) -> None:
        """Start a new saga, whose head and claim go into the first write."""
        self.status, self._call = WORKING, call

    def finished(self, position: str, report: Report) -> None:
        self._in_flight -= 1
        self.draft.places.vacate(position)
        operation: Any = self._run.operations.get(position)
        if operation:
            operation.finish(report)
            self._run.ready.append(operation)

    def answered(self, operation: Any, answer: Standing | Turn) -> None:
        """Learn what a ledger has answered to an operation."""
        operation.hear(answer)
        self._run.ready.append(operation)
        self.wake = AT_ONCE  # Or it might be taken for idle, and released with nothing to wake it.

    def overran(self, position: str) -> None:
        """Learn that an attempt has gone on well past its timeout."""
        operation: Any = self._run.operations.get(position)
        if operation:
            operation.overrun()
            self._run.ready.append(operation)

    def admitted(self, position: str | None = None) -> None:
        """Have this call ask for its place again, or every call that is queued."""
        operations = self._run.operations
        for operation in operations.values() if position is None else [operations.get(position)]:
            if operation and operation.phase is QUEUED:
                self._run.ready.append(operation)
                self.wake = AT_ONCE

    def reconsider(self) -> None:
        """Have each operation that others' records may concern looked at again."""
        for operation in self._run.operations.values():
            if operation.heeds(self.draft.fold):
                self._run.ready.append(operation)

    def leave(self, wake: float | None, queue: tuple[str, float | None] = ("", None)) -> None:
        """Release the saga, to be taken up again at `wake`, or when someone writes to it."""
        if self.status is LEAVING or self.status in OVER:
            return
        if self.status is REPLAYING:
            self._run.close()  # half a replay knows nothing of what is to be done
        if self.status is REPLAYING or self.status is CLAIMING:
            self._backoffs = self.draft.fold.backoffs
        elif self.draft.fold.stuck:
            stuck = (each for each in self._run.operations.values() if each.phase is STUCK)
            self._backoffs = {each.position: each.until for each in stuck if each.until} or None
        self.status, self.wake, self._release, self._queue = LEAVING, AT_ONCE, wake, queue

    def hand_over(self, now: float) -> None:
        """Leave the saga to the next process. That may have a fix, so it retries at once."""
        self.leave(now)
        if self._release == now:
            self._backoffs = None

    def suspend(self, wake: float | None) -> None:
        """Leave a saga that only waits. That it got so far clears it of earlier crashes."""
        if self.draft.fold.deaths:
            self.draft.postpone(r.Unstuck(self.draft.now))
        self.leave(wake)

    def give_up(self, wake: float | None) -> None:
        """Leave, and trust this run of the body no further. Only the facts so far are written."""
        self.leave(wake)
        self.close()

    def fence(self) -> None:
        self.status, self._proposers = FENCED, {}

    def close(self) -> None:
        self._proposers, self._call, self._replay = {}, None, None
        self._run.close()

    # Questions

    def may_call(self, position: str, now: float) -> bool:
        """Whether an `Invoke` is still wanted, since time has passed while the driver got ready."""
        operation: Any = self._run.operations.get(position)
        fold = self.draft.fold
        ours = self.status is WORKING and fold.owner == self._node
        return ours and operation is not None and operation.may_call(fold, now)

    def secrets(self, position: str) -> set[str]:
        """Give those that the code of this call may quote."""
        operation: Any = self._run.operations.get(position)
        return self.draft.secrets() | (operation.secrets() if operation else set())

    def wants(self, position: str, undo: bool) -> bool:
        """Whether this call may still start a saga."""
        operation: Any = self._run.operations.get(position)
        fold = self.draft.fold
        is_live = operation and getattr(operation, "is_undo", None) == undo
        return bool(is_live) and fold.owner == self._node and not operation.is_given_up(fold)

    # One write

    def advance(self, now: float, others: Sequence[r.Record] = ()) -> None:
        """Begin the next write with its facts, which come after these records of others."""
        draft = self.draft
        draft.now = now
        draft.others = others
        draft.records = []
        if self.status is not WORKING or draft.fold.owner != self._node:
            if draft.fold.owner != self._node and self.status not in OVER:
                self.status = FENCED
            if self.status in OVER:
                return
            if self.status is IDLE:
                self.status = WORKING
        if others:
            self._hear_news(others)
            if self._overdue:  # A resume lets the deadline take effect.
                self.wake = AT_ONCE
        if now >= self.wake:
            self._wake_up()
        if (self._run.ready or self._run.closed_scopes) and self.status is not REPLAYING:
            self._add_facts()

    def propose(self, now: float) -> list[r.Record]:
        """Complete the write. The body may have taken a while, so the time is given afresh."""
        draft = self.draft
        draft.now = now
        if now >= self.wake and (self.status is WORKING or self.status is LEAVING):
            self._wake_up()
            self._add_facts()
        draft.facts = len(draft.records)
        if self.status is WORKING:
            if draft.has_races:
                in_turn = sorted(self._proposers, key=methodcaller("turn", draft))
                self._proposers = dict.fromkeys(in_turn)
            for operation in self._proposers:
                operation.proposal = operation.propose(draft)
        elif self.status is LEAVING:
            self._propose_last_records()
        return draft.records

    def landed(self, now: float) -> list[Command]:
        draft, proposers = self.draft, self._proposers
        draft.now = now
        draft.facts = invoked = 0
        self._proposers = {}
        commands: list[Command] = []
        for operation in proposers:
            if type(operation.proposal) in _ANSWERS:
                self._answer(operation)
            elif self.status is WORKING:
                if command := operation.landed(draft):
                    commands.append(command)
                    invoked += type(command) is Invoke
                if draft.fold.families:
                    unwanted = operation.unwanted_children(draft.fold, now)
                    commands += (Recall(x.called) for x in unwanted if x.state != "stopping")
                if operation.until is not None and operation.until != operation.timer:
                    self._set_timer(operation, operation.until)
        if invoked:
            self._in_flight += invoked
        elif self.status not in OVER and not (commands and type(commands[-1]) in _QUESTIONS):
            self._update_status()
        return commands

    def lost(self, fold: Fold) -> None:
        """Go on from this fold, in which the last write, if there was one, has no part."""
        self.draft.lose(fold)
        self._run.ready += self._proposers
        self._proposers, self.wake = {}, AT_ONCE
        self._hear_news()

    def _hear_news(self, news: Sequence[r.Record] = ()) -> None:
        fold = self.draft.fold
        if fold.resolves and (self.draft.yield_to_answers() or self._is_overruled()):
            self.give_up(fold.updated)
        if self._run.operations:
            self._pass_on(news)
        if self.status is LEAVING:  # it is too late to act, so the next machine must
            at, self._queue = fold.updated, ("", None)
            self._release = at if self._release is None else min(self._release, at)

    def _pass_on(self, news: Sequence[r.Record]) -> None:
        fold = self.draft.fold
        links = [record.by for record in news if isinstance(record, r.Called | r.Heard)]
        links += ["" for record in news if type(record) is r.Lent]
        if fold.bids and len(news) == 1 and isinstance(news[0], r.Granted):
            links = [bid.made.position for bid in map(fold.bids.numbered, news[0].bids) if bid]
        if links and len(links) >= len(news):  # which concern no other branch of a wide fork
            positions = (by.removesuffix(".undo") for by in (*links, ""))
            self._run.ready += filter(None, map(self._run.operations.get, positions))
        else:
            self.reconsider()

    def _is_overruled(self) -> bool:
        """Whether a person has given a result for a step whose refusal the body was told of."""
        if self.status not in (WORKING, IDLE):
            return False
        fold = self.draft.fold
        told = {fact.position for fact in self.draft.postponed if isinstance(fact, _OUTCOMES)}
        return any(
            fold.slots[position].resolve and position not in self._run.operations
            for position in {resolve.position for resolve in fold.resolves} - told
            if position in fold.slots
        )

    def _wake_up(self) -> None:
        draft, fold, timers = self.draft, self.draft.fold, self._timers
        if draft.postponed:
            draft.add_postponed()
        while timers and timers[0][0] <= draft.now:
            *_, operation = heapq.heappop(timers)
            operation.timer = None
            self._run.ready.append(operation)
        self.wake = timers[0][0] if timers else math.inf
        if fold.head and (deadline := fold.head.deadline) is not None:
            if draft.now < deadline:
                self.wake = min(self.wake, deadline)
            elif marker := fold.mark(draft.now, "deadline"):
                draft.add(marker)
                self._hear_news()
            elif not self._overdue:
                self._overdue = True
                self.reconsider()  # since a call in flight now holds it up
        if call := self._call:
            self._call = None
            assert fold.head is not None
            self._run.start(fold, *self._run.recorder.arguments(call, fold.head.format))

    def _add_facts(self) -> None:
        """Advance the ready operations and those that they lead to. The unanswered will propose."""
        draft, run, proposers = self.draft, self._run, self._proposers
        fold = draft.fold
        if fold.resolves and self._turn_down_misfits():
            return self.give_up(draft.now)
        pivot, unwinding = fold.pivot, fold.unwinding
        for operation in run.ready:  # which grows as the guards ask for more
            if operation.phase is ANSWERED:
                continue
            if (errors := run.recorder.errors) and errors.is_outdated():
                return self.give_up(draft.now)  # the next replay has the class
            if errors and errors.trouble:
                self._await_other_code("code", errors.trouble)
                return draft.add_postponed()
            try:
                reply = operation.advance(draft)
            except DeadEnd as why:
                self._await_other_code("body", str(why))
                return draft.add_postponed()
            if reply is None:
                proposers[operation] = None
                if fold.paused and self._awaits_resume(operation):
                    operation.phase = WAITING
                    del proposers[operation]
            else:
                proposers.pop(operation, None)
                run.answer(operation, reply)
        run.ready = []
        if run.given_back:
            for position, parts in run.given_back:
                if not has_acted(fold.slots, position):
                    give_back(draft, parts)
            run.given_back = ()
            self.reconsider()
        if run.closed_scopes:
            for position, is_undone in run.closed_scopes:
                if is_undone:
                    draft.unlock(position)
                run.ready += filter(None, map(run.operations.get, draft.pass_on(position)))
            run.closed_scopes = None
        if fold.pivot is not pivot:  # it was refused, and no longer shuts out the deadline
            self._wake_up()
        if fold.unwinding is not unwinding:
            self.reconsider()
        return self._add_facts() if run.ready else None

    def _awaits_resume(self, operation: Operation[Any]) -> bool:
        """A paused saga asks for no lock and does not end. It may still call its children back."""
        fold = self.draft.fold
        if isinstance(operation, LockOperation):
            return operation.position not in fold.slots
        return not (operation.position or operation.unwanted_children(fold, self.draft.now))

    def _turn_down_misfits(self) -> bool:
        """Check people's results before anything acts on them. Say if a refusal has come back.

        This run of the body was not told of that refusal, so it is no use any more.
        """
        fold, refused = self.draft.fold, False
        for resolve in fold.resolves:
            operation = self._run.operations.get(resolve.position)
            if isinstance(operation, StepOperation) and operation.check_answer(self.draft):
                refused = refused or isinstance(fold.slots[resolve.position].outcome, r.Failed)
        return refused

    def _propose_last_records(self) -> None:
        ending = self._run.operations.get("")
        if ending and ending.phase is not READY:  # it waits for children
            ending = None
        self._proposers = {ending: None} if ending else {}
        if ending:
            ending.proposal = ending.propose(self.draft)
        elif not self._in_flight:
            for operation in self._run.operations.values() if self.draft.fold.paused else ():
                operation.withhold(self.draft)
            self.draft.add(r.Release(self.draft.now, self._release, *self._queue, self._backoffs))

    def _answer(self, operation: Operation[Any]) -> None:
        outcome, reply = operation.proposal, None
        if isinstance(outcome, _OUTCOMES):
            reply = operation.recall(outcome, self.draft.fold.slots[operation.position])
        self._run.answer(operation, reply or NOTHING)
        self.wake = AT_ONCE

    def _set_timer(self, operation: Operation[Any], until: float) -> None:
        operation.timer = until
        heapq.heappush(self._timers, (until, next(_tie_breaker), operation))
        self.wake = min(self.wake, until) if until > self.draft.now else AT_ONCE

    def _update_status(self) -> None:
        fold = self.draft.fold
        if fold.owner is None:
            self.status = ENDED if fold.end else RELEASED
        elif self.status is CLAIMING or self.status is REPLAYING:
            self._recover()
        elif self.status is WORKING and not (self._in_flight or self._run.ready):
            self.status = WORKING if self.wake == AT_ONCE else IDLE

    # Taking up an existing saga

    def _recover(self) -> None:
        """Replay a stretch. This is done after a write, when all of the fold is durable."""
        draft, fold = self.draft, self.draft.fold
        if self._replay is None:
            if fold.deaths >= CRASHES and fold.orphaned:
                why = (
                    f"it lost its node {CRASHES} times in a row with no progress. Either a step"
                    " blocks the event loop for longer than the lease, or the process crashes."
                    " A blocked node logs that it lost its lease"
                )
                draft.postpone(r.Stuck(draft.now, "crashes", json.dumps(why)))
                # At a time of its own, so that sagas which only shared those processes get through.
                delay = draft.random.uniform(2, 6) * 2 ** min(fold.deaths - CRASHES, 7)
                return self.give_up(draft.now + delay)
            self.status, self._replay = REPLAYING, self._run.replay(fold)
            self.replayed = fold.length - fold.dropped
        try:
            next(self._replay)
            self.wake = draft.now  # Unlike AT_ONCE this takes a timer, so other work gets a turn.
        except Mismatch as mismatch:
            self._await_other_code("code", str(mismatch))
        except StopIteration:
            self.status, self.wake = WORKING, AT_ONCE
            for position, until in (fold.backoffs or {}).items():
                is_stuck = position in fold.stuck or fold.slots[position].resolve
                if is_stuck and (operation := self.operations.get(position)):
                    operation.until = until
            if (stuck := fold.stuck.get("")) and stuck.cause == "code":
                draft.postpone(r.Unstuck(draft.now))
            self._hear_news()  # which may have come between two stretches
        return None

    def _await_other_code(self, cause: r.Cause, why: str) -> None:
        self.draft.postpone(r.Stuck(self.draft.now, cause, json.dumps(why)))
        self.give_up(None)
