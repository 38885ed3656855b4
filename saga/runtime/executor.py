"""Runs one saga on this node, from its claim until it ends or is let go.

There is a task for each job that the guards wait for, so one task for a saga with no branches.
The last task to finish gives the saga up.
"""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NoReturn

from msgspec import field

from saga.dsl.declare import Saga
from saga.dsl.outcomes import Raised
from saga.errors import StoreUnavailable
from saga.journal import records as r
from saga.journal.fold import Fold
from saga.journal.saga_log import Decision, Fenced, SagaLog
from saga.opaque import Opaque
from saga.runtime import resting
from saga.runtime.gates import Gate, Lane
from saga.runtime.jobs.calls import CallJob
from saga.runtime.jobs.job import Job, Mismatch, Quit
from saga.runtime.run import Run
from saga.values.exceptions import describe
from saga.values.values import Call

if TYPE_CHECKING:
    from saga.runtime.node import Node

logger = logging.getLogger("saga")

CRASHES = 3

Start = Callable[[], Awaitable[None]]
_NOT_YET: Any = None


class Executor(Opaque):
    node: "Node"
    saga: Saga[..., Any]
    log: SagaLog
    lane: Lane | None
    run: Run
    now: Callable[[], float]
    term: int
    """The term of the node's lease in which it claimed the saga."""
    head: r.Head = _NOT_YET
    owner: str | None = None
    original: BaseException | None = None
    """The very exception that failed the saga, for its first caller."""
    gate: Gate | None = None
    """Where it takes its turn, if it has a limit and a step waits for it."""
    resumed: bool = False
    quitting: bool = False
    paused: int = 0
    news_at: int = 0
    """The last news that its jobs have heard."""
    signals_taken: dict[tuple[str, str], None] = field(default_factory=dict)
    _tasks: set["asyncio.Task[None]"] = field(default_factory=set)
    _epoch: int = 0
    _aborted: bool = False
    _wake: float | None = None
    _replayed_news: int = 0
    _deadline: asyncio.TimerHandle | None = None
    _rest_check: asyncio.TimerHandle | None = None

    @property
    def id(self) -> str:
        return self.log.id

    @property
    def loop(self) -> asyncio.AbstractEventLoop:
        return self.node.loop

    @property
    def fold(self) -> Fold:
        return self.log.fold

    @property
    def in_thread(self) -> bool:
        jobs = self.run.waiting.values()
        return any(isinstance(j, CallJob) and j.running and j.running.in_thread for j in jobs)

    def begin(self, head: r.Head, birth: Decision, call: Call) -> None:
        """Start a saga that is presumed new. Its head, claim and first intent share one write."""

        async def start() -> None:
            self.log.note(birth)
            self.log.note(lambda fold: self._claim(fold, head.at, fold.head is head))
            self._take_head(head)
            self.run.start(call, self.node.loop)

        self._spawn(start)

    def resume(self, length: int) -> "asyncio.Future[r.Record | None]":
        """Take up a saga, unless its log has grown since it was found to need that."""
        self.resumed = True
        claimed = self.log.write(lambda fold: self._claim(fold, self.now(), fold.length == length))
        self.log.note(self.mark_if_overdue)

        async def start() -> None:
            if await claimed is None or self.fold.head is None:
                raise Fenced
            self._take_head(self.fold.head)
            await self._recover()

        self._spawn(start)
        return claimed

    # What jobs use

    def write(self, decision: Decision | r.Record) -> "asyncio.Future[r.Record | None]":
        return self.log.write(decision, self)

    def note(self, decision: Decision | r.Record) -> None:
        self.log.note(decision, self)

    def abort(self, cause: Raised | None, *, only_if_marked: bool = False) -> None:
        def abort(fold: Fold) -> r.Abort | None:
            if fold.abort or (only_if_marked and not fold.marker):
                return None
            if cause is None:
                return r.Abort(self.now())
            self.original = cause.original or cause.error
            return r.Abort(self.now(), describe(cause.error), cause.where)

        self.note(abort)

    def stick(self, cause: r.Cause, why: str, position: str = "") -> None:
        """Call for a person, unless one was called for this already, or has just answered."""
        why = json.dumps(why)

        def stuck(fold: Fold) -> r.Stuck | None:
            known = fold.stuck.get(position)
            if known and known.cause == cause and (position or known.why == why):
                return None
            if position and fold.slots[position].resolve:
                return None
            return r.Stuck(self.now(), cause, why, position)

        self.note(stuck)

    def await_other_code(self, cause: r.Cause, why: str) -> NoReturn:
        """Let go of a saga that this code cannot take further."""
        self.stick(cause, why)
        self.quit(wake=None)
        self.news_at = self._replayed_news  # a resolve since then calls for another replay
        raise Quit from None

    def mark_if_overdue(self, fold: Fold) -> r.Marker | None:
        return fold.mark_if_overdue(self.now())

    async def catch_up(self) -> None:
        """Do what a write would: learn of others' records, and whether this is still the owner."""
        with suppress(StoreUnavailable):
            rows = await self.node.journal.store.rows([self.id])
            if not self.log.busy and [row.length for row in rows] == [self.fold.length]:
                return
        self.log.stale = True
        await self.write(self.mark_if_overdue)

    async def claim_again(self) -> None:
        term = self.node.lease.term
        await self.write(lambda fold: self._claim(fold, self.now(), True))
        self.term = term

    def consider_resting(self) -> None:
        if self.paused == len(self._tasks) and self._rest_check is None and not self.quitting:
            delay = 0 if self.node.closing else resting.linger(self.fold)
            self._rest_check = self.loop.call_later(delay, self._rest)

    # What the node uses

    def look_again(self) -> None:
        """Act on what the durable fold now says."""
        fold = self.log.fold
        if self.quitting:
            return
        if self._epoch and (self.owner is None or fold.owner != self.owner):
            if self.owner and fold.epoch > self._epoch:
                logger.warning("Saga %r was taken over, so this node lets go of it", self.id)
            self.quit(wake=None)
        elif fold.news_at != self.news_at or (fold.abort is not None) != self._aborted:
            self.news_at, self._aborted = fold.news_at, fold.abort is not None
            for job in self.run.waiting.values():
                if job.heeds(fold):
                    job.nudge()

    def nudge(self) -> None:
        """Have every job look again at what it waits for."""
        for job in self.run.waiting.values():
            job.nudge()

    def wind_down(self) -> None:
        """The runtime is closing: go on only while there is work that can be finished."""
        if self._rest_check:
            self._rest_check.cancel()
        self._rest()
        self.nudge()

    def quit(self, wake: float | None) -> None:
        """Let the saga go, to be taken up again at `wake`, or when there is news for it."""
        if not self.quitting:
            self.quitting, self._wake = True, wake
            self.nudge()

    # Its own

    def _claim(self, fold: Fold, at: float, wanted: bool) -> r.Claim | None:
        self.owner = self.node.id if wanted and not (fold.end or fold.held) else None
        self._epoch = fold.epoch + 1
        return r.Claim(at, self.owner, self._epoch) if self.owner else None

    async def _recover(self) -> None:
        fold = self.fold
        if fold.deaths >= CRASHES and fold.orphaned:
            self.stick("crashes", f"its process died {CRASHES} times in a row with no progress")
            # At a time of its own, so that sagas which only shared those processes get through.
            jitter = self.node.journal.environment.random.uniform(2, 6)
            self.quit(wake=self.now() + jitter * 2 ** min(fold.deaths - CRASHES, 7))
            raise Quit
        self._replayed_news = self.news_at
        try:
            await self.run.replay(fold)
        except Mismatch as mismatch:
            self.await_other_code("code", str(mismatch))
        if (stuck := fold.stuck.get("")) and stuck.cause == "code":
            self.note(r.Unstuck(self.now()))

    def _spawn(self, first: Job[Any] | Start) -> None:
        node = self.node
        # Not by the loop's factory, which may start it at once, inside the task that is at work.
        self._tasks.add(asyncio.Task(self._work(first), loop=node.loop, context=node.own_context))

    async def _work(self, first: Job[Any] | Start) -> None:
        run, task = self.run, asyncio.current_task(self.node.loop)
        assert task is not None
        asked = run.asked
        try:
            if callable(first):
                await first()
            else:
                asked.append(first)
            while asked:
                if run.missing and run.misled():
                    raise Quit  # and the next replay has the class
                # This task goes on with the first new job, and each of the others gets a task.
                if len(asked) > 1:
                    for other in asked[1:]:
                        self._spawn(other)
                    del asked[1:]
                job = asked.pop()
                job.executor, job.task = self, task
                run.answer(job, await job.perform())
        except (Quit, Fenced, StoreUnavailable):
            asked.clear()
            self.quit(wake=self.now())
        except BaseException as error:
            asked.clear()
            if not self.node.dying:
                logger.exception("The executor of saga %r failed, and it will be resumed", self.id)
            self.quit(wake=self.now() + self.node.lease.seconds)
            if not isinstance(error, Exception | asyncio.CancelledError):
                self.node.crash()
                raise
        self._tasks.discard(task)
        if self._tasks:
            self.consider_resting()
        else:
            await self._finish()

    def _take_head(self, head: r.Head) -> None:
        self.head = head
        if head.deadline is not None:
            self._deadline = self.loop.call_later(head.deadline - self.now(), self._expire)

    def _expire(self) -> None:
        self.note(lambda fold: fold.mark(self.now(), "deadline"))

    def _rest(self) -> None:
        self._rest_check = None
        if not self.quitting:
            resting.decide(self, all_paused=self.paused == len(self._tasks))

    def _release(self, fold: Fold) -> r.Release:
        unheard_news = fold.news_at != self.news_at
        return r.Release(self.now(), self.now() if unheard_news else self._wake)

    async def _finish(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        if self._rest_check:
            self._rest_check.cancel()
        self.run.close()
        try:
            if self.owner and (self.log.fold.end is None or self.log.busy):
                with suppress(Fenced):
                    await self.write(self._release)
        finally:
            self.log.let_go()
            self.node.finished(self)
