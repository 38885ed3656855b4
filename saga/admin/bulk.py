"""Retries, cancels, pauses or resumes many sagas: first a plan, which only reads, then the writes.

Each saga is one append, decided afresh on its log, so an action that is cut short can be repeated.
Retries and resumes carry the time at which they are due. That spreads them out with no process
having to stay and pace them.
"""

import asyncio
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal

from saga.admin.scan import PAGE_SAGAS, folds_of, row_pages
from saga.admin.selection import Selection
from saga.admin.troubles import troubles_of
from saga.errors import DefinitionError, StoreUnavailable
from saga.journal import records as r
from saga.journal.fold import Fold
from saga.journal.journal import Journal
from saga.journal.store import UNFINISHED
from saga.status import Tally

Verb = Literal["retry", "cancel", "pause", "resume"]
Progress = Callable[[int], None]

PER_SECOND = 200.0

EXPIRED = "past key_ttl"
_MOVED_ON = "moved on meanwhile"
_UNREADABLE = "unreadable"
_STATES = {"retry": ("stuck",), "resume": ("paused", "stuck")}
"""The states to select if none is given. A saga that is both paused and held shows as stuck."""


@dataclass
class Plan:
    verb: Verb
    selection: Selection
    ids: list[str] = field(default_factory=list)
    expired: bool = False
    """Keys that are past their `key_ttl` are repeated too."""
    skipped: dict[str, int] = field(default_factory=Counter)

    def __post_init__(self) -> None:
        states = self.selection.states or _STATES.get(self.verb, UNFINISHED)
        self.selection = replace(self.selection, states=states)

    def tally(self, per_second: float = PER_SECOND) -> Tally:
        return _tally(self.verb, len(self.ids), self.skipped, per_second)

    def decide(self, fold: Fold, now: float, due: float | None = None) -> r.Record | str | None:
        """Give the record for a saga, or why it is left out, or None if it is not selected."""
        if not self.selection.matches(fold):
            return None
        if fold.end:
            return "ended"
        match self.verb:
            case "pause":
                return "paused already" if fold.paused else r.Pause(now, True)
            case "resume" if fold.paused and fold.misfit:  # It would repeat a call made by hand.
                return "given a result that did not fit"
            case "resume":
                return r.Pause(now, False, due) if fold.paused else None
            case "cancel" if fold.withholds_pivot:
                return "paused before the pivot"
            case "cancel" if fold.head and fold.head.settles:
                return "needed by its parent"
            case "cancel" if fold.must_finish:
                return "a pipeline under way"
            case "cancel":
                too_late = "past the pivot" if fold.pivot else "being undone already"
                return "held" if fold.held else fold.mark(now, "cancel") or too_late
        if fold.held or fold.paused:
            return "held" if fold.held else "paused"
        overrides: tuple[r.Cause, ...] = ("expired",) if self.expired else ()
        troubles = zip(fold.stuck.values(), troubles_of(fold), strict=True)
        meant = [stuck for stuck, trouble in troubles if self.selection.includes(trouble)]
        causes = {stuck.cause for stuck in meant}
        if causes and causes <= {*r.UNSAFE_TO_REPEAT, "signal"}.difference(overrides):
            return EXPIRED if "expired" in causes else "in need of an answer"
        positions = (*(stuck.position for stuck in meant if stuck.position),)
        return r.Retried(now, due, overrides, positions if self.selection.is_by_trouble else None)


async def plan(
    journal: Journal,
    verb: Verb,
    selection: Selection,
    *,
    expired: bool = False,
    progress: Progress | None = None,
) -> Plan:
    made, now, seen = Plan(verb, selection, expired=expired), await journal.store.now(), 0
    async for rows in row_pages(journal.store, made.selection.query(now)):
        async for saga_id, fold in folds_of(journal, [row.id for row in rows]):
            decided = made.decide(fold, now) if isinstance(fold, Fold) else _UNREADABLE
            if isinstance(decided, str):
                made.skipped[decided] += 1
            elif decided:
                made.ids.append(saga_id)
        if progress:
            progress(seen := seen + len(rows))
    return made


async def apply(
    journal: Journal,
    plan: Plan,
    *,
    per_second: float = PER_SECOND,
    ahead: int = 0,
    progress: Progress | None = None,
) -> Tally:
    """Act on a plan's sagas. `ahead` counts those of earlier batches, whose turns come first."""
    now, count, skipped = journal.clock.now, 0, Counter(plan.skipped)
    began = now()
    left_out: dict[str, str] = {}

    def decide(saga_id: str, turn: int, fold: Fold) -> r.Record | None:
        decided = plan.decide(fold, now(), began + (ahead + turn) / per_second)
        if isinstance(decided, r.Record):
            return decided
        left_out[saga_id] = decided or _MOVED_ON
        return None

    def kept_cancel(fold: Fold) -> r.Marker | None:
        return fold.kept_cancel(now()) if plan.selection.matches(fold) else None

    for start in range(0, len(plan.ids), PAGE_SAGAS):
        ids = plan.ids[start : start + PAGE_SAGAS]
        for saga_id in ids if plan.verb == "resume" else ():
            journal.writer.log(saga_id).note(kept_cancel)
        writes = [
            journal.writer.log(saga_id).write(partial(decide, saga_id, turn))
            for turn, saga_id in enumerate(ids, start)
        ]
        written = await asyncio.gather(*writes, return_exceptions=True)
        for saga_id, record in zip(ids, written, strict=True):
            if isinstance(record, BaseException):
                done = (
                    f"{record} Before that, {count:,} sagas were dealt with. It is safe to repeat."
                )
                raise StoreUnavailable(done) if isinstance(record, StoreUnavailable) else record
            if record:
                count += 1
            else:
                skipped[left_out[saga_id]] += 1
        if progress:
            progress(start + len(ids))
    return _tally(plan.verb, count, skipped, per_second)


def checked_rate(per_second: float, what: str) -> float:
    if type(per_second) not in (int, float) or not per_second >= 0.001:
        raise DefinitionError(f"{what} is {per_second!r}. Give how many sagas, such as 50.")
    return per_second


def _tally(verb: Verb, count: int, skipped: dict[str, int], per_second: float) -> Tally:
    return Tally(count, dict(skipped), count / per_second if verb in ("retry", "resume") else 0.0)
