"""One run of a saga, from `reset` to `observe`, on a journal of its own."""

import asyncio
import inspect
import logging
import sys
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from anyio import to_thread

from saga.dsl.context import running
from saga.dsl.declare import Host, Saga
from saga.dsl.policy import LONGEST
from saga.environment import SYSTEM
from saga.errors import DefinitionError
from saga.journal.fold import Fold
from saga.journal.races import has_lost, is_race
from saga.journal.records import Done, Failed
from saga.journal.rounds import round_at, round_id
from saga.journal.slots import Slot
from saga.journal.store import Kind
from saga.runtime import django_connections
from saga.runtime.invoker import Attempt, Proceed
from saga.testing.clock import Clock
from saga.testing.cluster import Cluster
from saga.testing.faults import REVERSAL, Place, Trial
from saga.testing.hooks import timeline
from saga.testing.injector import Injector
from saga.testing.pictures import Picture, masked, picture
from saga.testing.signals import Sender

MOST_STEPS = 500
"""Runs grow with the steps, so the work grows with their square. It also ends an endless loop."""


@dataclass
class Subject:
    """What `explore` was given."""

    saga: Saga[..., Any]
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    reset: Callable[[], object]
    observe: Callable[[], object]
    signals: list[tuple[str, object]]
    served: dict[Kind, Saga[..., Any]] = field(default_factory=dict)
    """With the sagas that steps have been seen to call."""


@dataclass
class Run:
    before: Picture
    after: Picture
    fold: Fold
    """The saga's, or that of its reversal if it had one."""
    places: dict[str, Place]
    concurrent: bool
    error: Exception | None
    blocking_calls: list[str]
    earlier_rounds: list[Fold]
    undone: Picture
    """What undoing its last round should bring back."""

    @property
    def committed(self) -> bool:
        return self.fold.state == "done" and not self.fold.reversal

    @property
    def has_undos(self) -> bool:
        return not self.fold.pivot and any(slot.entered.undo for slot in self.fold.slots.values())

    @property
    def arrived(self) -> set[str]:
        return {label for label, place in self.places.items() if place.arrivals}

    @property
    def _slots(self) -> list[tuple[str, Slot]]:
        """How far a race's loser got must make no difference, so it is no part of a path."""
        slots = {k: v for fold in (*self.earlier_rounds, self.fold) for k, v in fold.slots.items()}
        return [(at, slot) for at, slot in slots.items() if not has_lost(slots, at)]

    @property
    def _winners(self) -> frozenset[tuple[str, str]]:
        races = (slot.outcome for _, slot in self._slots if is_race(slot))
        return frozenset((each.position, each.result) for each in races if type(each) is Done)

    @property
    def failed(self) -> frozenset[str]:
        """The steps that raised into the body."""
        slots = self._slots
        return frozenset(f"{s.entered.name}#{p}" for p, s in slots if isinstance(s.outcome, Failed))

    @property
    def path(self) -> object:
        calls = frozenset((p, s.entered.name, masked(s.entered.args)) for p, s in self._slots)
        return self.failed, self._winners, calls

    def follows(self, other: "Run", faulty: str) -> bool:
        """Whether the fault at this step gave the body no reason to go another way."""
        return (self.failed, self._winners) == (other.failed, other._winners) and (
            faulty not in self.failed or self.path == other.path
        )


async def run(subject: Subject, trial: Trial = (), *, delay: float = 0) -> Run:
    """Run a trial. If it calls a saga that the runtime was not opened with, it is run again."""
    while True:
        known = len(subject.served)
        made = await _Stage(subject, trial).play(delay)
        if len(subject.served) == known:
            return made


class _Stage(Cluster):
    def __init__(self, subject: Subject, trial: Trial) -> None:
        self._subject = subject
        self._id = SYSTEM.new_id()
        self._injector = Injector(self._id, trial, self._greet)
        self._sender = Sender(self._id, subject.signals, trial)
        self._round_starts: dict[int, asyncio.Task[Picture]] = {}
        self._reverses = REVERSAL in trial
        self._lasting: set[int] = set()
        """The rounds in which a step that has no undo was seen to have an effect."""
        self._sending: list[asyncio.Task[None]] = []
        sagas: list[Saga[..., Any]] = [
            Saga(x.fn, replace(x.definition, schedule=None)) for x in subject.served.values()
        ]
        observers = [self._injector, self._sender]
        super().__init__(sagas, observers, step_grace=LONGEST, max_steps=MOST_STEPS)

    async def play(self, delay: float) -> Run:
        subject, injector, clock = self._subject, self._injector, self.clock
        logger = logging.getLogger("saga")
        logger.addFilter(self._is_from_elsewhere)
        try:
            await self.boot()
            await clock.finish(asyncio.sleep(delay))
            await clock.finish(_call(clock, subject.reset))
            before = await self._look()
            settings = replace(subject.saga.settings, id=self._id, runtime=self)
            saga: Saga[..., Any] = Saga(subject.saga.fn, subject.saga.definition, settings)
            await saga.start(*subject.args, **subject.kwargs)
            await self._see_through()
            await clock.finish(injector.land_late())
            await asyncio.gather(*self._sending)
            fold = await self.runtime.journal.fold(self._id)
            reversal = await self._reverse(fold) if self._reverses else None
            after = await self._look()
            ids = [round_id(self._id, number) for number in range(1, fold.round)]
            earlier = [*(await self.runtime.journal.folds(ids)).values()]
            receives = self._sender.places([*earlier, fold])
            places = injector.places | {place.label: place for place in receives}
            start = self._round_starts.get(fold.round)
            return Run(
                before,
                after,
                reversal or fold,
                places,
                injector.concurrent,
                injector.error,
                self.blocking_calls,
                earlier,
                before if fold.round == 1 else start.result() if start else after,
            )
        finally:
            try:
                await self.close(crash=True)
            finally:
                logger.removeFilter(self._is_from_elsewhere)

    async def around(self, attempt: Attempt, proceed: Proceed) -> Any:
        number, starts = round_at(attempt.current.position), self._round_starts
        if number > 1 and attempt.current.saga_id == self._id:
            if number not in starts:
                starts[number] = self._look_aside()
            await asyncio.shield(starts[number])
        current = attempt.current
        is_watched = self._reverses and current.saga_id == self._id
        if not is_watched or attempt.fold.slots[current.position].entered.undo:
            return await super().around(attempt, proceed)
        before = await self._look_aside()
        try:
            return await super().around(attempt, proceed)
        finally:
            if not attempt.interrupted and await self._look_aside() != before:
                self._lasting.add(number)

    async def _reverse(self, fold: Fold) -> Fold | None:
        """A saga that leaves an effect with no undo was not written to be reversed."""
        callers = (fold.slots[by.removesuffix(".undo")] for by in fold.families)
        if fold.round in self._lasting or not all(slot.entered.undo for slot in callers):
            return None
        try:
            handle = await self.clock.finish(self.runtime.reverse(self._id))
        except DefinitionError:
            return None
        await self._see_through()
        return await self.runtime.journal.fold(handle.id)

    def _look_aside(self) -> asyncio.Task[Picture]:
        """Call `observe` during an attempt, in a task that does not inherit its context."""
        return self.clock.spawn(_call(self.clock, self._subject.observe, picture))

    def accepts(self, saga: Saga[..., Any]) -> bool:
        self._serve(saga)
        return True

    async def _see_through(self) -> None:
        """Run until the sagas end or cannot, crashing and sending signals as the trial says."""
        injector = self._injector

        def due() -> bool:
            # A service does not die with its caller, so calls in other branches get to finish.
            at_rest = all(call.waits_for_saga() for call in self.clock.calls)
            over = injector.crash_due or not injector.unfinished
            return injector.hopeless or self._sender.is_due or (over and at_rest)

        await self.clock.run(due)
        while injector.crash_due or self._sender.is_due:
            if self._sender.is_due:
                await self.clock.finish(self._sender.go_on(self.runtime))
            else:
                injector.crash_due = False
                await self.stop(crash=True)
                await self.boot()
            await self.clock.run(due)

    async def _look(self) -> Picture:
        seen: Picture = await self.clock.finish(_call(self.clock, self._subject.observe, picture))
        return seen

    def _greet(self, saga_id: str) -> None:
        if self._subject.signals:
            self._sending.append(self.clock.spawn(self._sender.send(self.runtime, saga_id)))

    def _serve(self, saga: Saga[..., Any]) -> None:
        kind = saga.definition.kind
        self._subject.served[kind] = self.runtime.sagas[kind] = saga
        self.sagas = list(self._subject.served.values())

    def _host_for(self, saga: Saga[..., Any]) -> Host:
        self._serve(saga)
        if step := running.get():
            self._injector.called_a_saga(step.step_key)
        return self.runtime.host

    def _is_from_elsewhere(self, record: logging.LogRecord) -> bool:
        """Filter out the warnings that injected faults cause, and keep the runtime's errors."""
        return timeline.get() is not self.clock or record.levelno >= logging.ERROR


async def _call(clock: Clock, fn: Callable[[], Any], then: Callable[[Any], Any] = id) -> Any:
    with clock.calling():
        result = await _where_django_allows(fn)
        result = await result if inspect.isawaitable(result) else result
        return await _where_django_allows(partial(then, result))  # which runs a lazy QuerySet


async def _where_django_allows(fn: Callable[[], Any]) -> Any:
    """The ORM refuses the event loop's thread. Other code may need it, as sqlite3 does.

    A reset or an observe that was cut short can simply be called again.
    """
    try:
        return fn()
    except Exception as error:
        if not (django_connections.is_loaded() and _is_refused_by_django(error)):
            raise
    return await to_thread.run_sync(django_connections.as_a_request, fn)


def _is_refused_by_django(error: Exception) -> bool:
    return isinstance(error, sys.modules["django.core.exceptions"].SynchronousOnlyOperation)
