"""Stands between the runtime and a saga's services, as a bad network and a bad machine would."""

import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from saga.admin.client import amend
from saga.dsl.actions import action_of
from saga.journal.fold import Fold
from saga.journal.journal import Journal
from saga.journal.records import Head, Record
from saga.journal.sharing import expanded
from saga.runtime.invoker import Attempt, Proceed
from saga.runtime.observers import Observer
from saga.testing.faults import Fault, Mishap, Place, Trial
from saga.testing.pictures import masked

HOPELESS = 20
"""A stuck call that has failed so often by itself is taken to fail for ever."""

MOST_ROUNDS = 50


class Injector(Observer):
    """Brings about one trial's faults, and notes what really reached the services."""

    def __init__(self, saga_id: str, trial: Trial, born: Callable[[str], object]) -> None:
        self.places: dict[str, Place] = {}
        self.unfinished: set[str] = set()
        self.crash_due = self.hopeless = self.concurrent = False
        self.error: Exception | None = None
        """The last that a step or an undo raised by itself."""
        self._id = saga_id
        self._born = born
        self._faults = {fault.step: fault for fault in trial}
        self._by_key: dict[str, Place] = {}
        self._attempts: Counter[str] = Counter()
        self._failures: Counter[str] = Counter()
        self._held_up: Attempt | None = None
        self._late: set[Attempt] = set()

    def opened(self, journal: Journal) -> None:
        self._journal = journal

    def wrote(self, saga_id: str, fold: Fold, records: Sequence[Record]) -> None:
        if isinstance(records[0], Head):
            self.unfinished.add(saga_id)
            self._born(saga_id)
        if fold.round > MOST_ROUNDS and fold.can_mark:
            log, now = self._journal.writer.log(saga_id), self._journal.clock.now()
            log.note(lambda fold: fold.cancel(now))
        if fold.end:
            self.unfinished.discard(saga_id)

    def called_a_saga(self, step_key: str) -> None:
        if place := self._by_key.get(step_key):
            place.calls_sagas = True

    async def around(self, attempt: Attempt, proceed: Proceed) -> Any:
        if attempt in self._late:
            return await proceed()
        place = self._place(attempt)
        self._attempts[attempt.current.key] += 1
        first = self._attempts[attempt.current.key] == 1
        if (fault := self._faults.get(place.label)) is None:
            return await self._deliver(attempt, place, proceed)
        if first and not attempt.current.undo:
            await self._on_entry(attempt, fault)
        if fault.refusal and not attempt.current.undo:
            raise _instance(fault.refusal)

        mishap = _mishap(
            fault.to_undo if attempt.current.undo else fault.to_step, place, first=first
        )
        if mishap is None:
            result = await self._deliver(attempt, place, proceed)
            if attempt.current.undo and self._held_up and not self._late:
                await asyncio.wait([asyncio.ensure_future(self.land_late())])
            return result
        if mishap not in ("lost request", "crash before"):
            with suppress(Exception):
                await self._deliver(attempt, place, proceed)
        if mishap in ("crash before", "crash after"):
            self.crash_due = True
            await asyncio.Future()
        raise ConnectionError(f"explore injected a {fault}")

    async def land_late(self) -> None:
        """Deliver the step that was held up, if there is one. No one hears its reply."""
        if self._held_up:
            late = self._held_up.repeat()
            self._late.add(late)
            await late.run()

    async def _on_entry(self, attempt: Attempt, fault: Fault) -> None:
        journal = self._journal
        if fault.kind == "late step":
            self._held_up = attempt
        if fault.deadline:
            await amend(journal, self._id, lambda fold: fold.mark(journal.clock.now(), "deadline"))

    async def _deliver(self, attempt: Attempt, place: Place, proceed: Proceed) -> Any:
        fold = attempt.fold
        self.concurrent = self.concurrent or len(fold.in_flight) > 1 or len(self.unfinished) > 1
        place.arrivals += not attempt.current.undo
        place.undo_arrivals += attempt.current.undo
        try:
            result = await proceed()
        except BaseException as error:
            if isinstance(error, Exception):
                self.error = error
                place.refused |= not attempt.current.undo and isinstance(error, place.refusals)
            self._failures[attempt.current.key] += 1
            stuck = attempt.current.position in fold.stuck
            self.hopeless |= stuck and self._failures[attempt.current.key] >= HOPELESS
            raise
        place.returns += not attempt.current.undo
        place.undo_returns += attempt.current.undo
        return result

    def _place(self, attempt: Attempt) -> Place:
        if attempt.current.step_key not in self._by_key:
            fold, action = attempt.fold, action_of(attempt.call.fn)
            entered = fold.slots[attempt.current.position].entered
            where = masked(attempt.current.step_key.removeprefix(f"{self._id}#"))
            is_pipeline = fold.head and fold.head.forward_only
            undoable = attempt.current.saga_id == self._id and not is_pipeline
            texts = entered.args, entered.undo_args
            place = Place(
                label=f"{entered.name}#{where}",
                undo=entered.undo,
                settled=entered.mode != "plain" or entered.child is not None,
                may_fail=undoable and fold.pivot in (None, attempt.current.position),
                is_pivot=entered.mode == "pivot",
                refusals=action.refusals if action else (),
                given=(entered.mode, *(masked(expanded(fold, text)) for text in texts)),
            )
            self._by_key[attempt.current.step_key] = self.places.setdefault(place.label, place)
        return self._by_key[attempt.current.step_key]


def _mishap(planned: Mishap | None, place: Place, *, first: bool) -> Mishap | None:
    """Give this attempt's mishap. To leave the outcome unknown, the retries are lost as well."""
    if first:
        return planned
    lasting = planned in ("lost request", "only reply lost") and not place.settled
    return "lost request" if lasting else None


def _instance(refusal: type[Exception]) -> Exception:
    message = "explore injected this refusal"
    try:
        return refusal(message)
    except Exception:
        return refusal.__new__(refusal, message)
