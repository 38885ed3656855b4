"""A saga's records as a picture: a lane for each step, and time from left to right.

Steps run down the page and their undos climb back up it. States come from the fold; the records
add only when each attempt began and ended.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Literal

from saga.admin.status import step_state
from saga.dashboard.scale import Scale
from saga.journal import records as r
from saga.journal.fold import Fold
from saga.journal.slots import Slot
from saga.status import StepState

LANES = 100
FIRST_ATTEMPTS = 3
LAST_ATTEMPTS = 2

Result = Literal["running", "done", "failed", "refused", "stopped", "lost", "withheld"]


@dataclass
class Attempt:
    number: int
    start: float
    end: float
    result: Result = "running"
    error: str | None = None


@dataclass
class Lane:
    slot: Slot
    state: StepState
    stuck: bool
    opens_scope: bool
    forward: list[Attempt] = field(default_factory=list)
    back: list[Attempt] = field(default_factory=list)
    resolved_at: float | None = None

    @property
    def depth(self) -> int:
        return self.slot.entered.position.count(".")

    @property
    def waits(self) -> bool:
        return self.slot.entered.mode == "builtin"

    def finish(self, at: float, result: Result, error: str | None = None) -> None:
        attempt = (self.back or self.forward)[-1]
        if attempt.result == "running":
            attempt.end, attempt.result, attempt.error = max(at, attempt.start), result, error

    def begin(self, attempts: list[Attempt], number: int, at: float, now: float) -> None:
        if self.forward:
            self.finish(at, "lost")
        attempts.append(Attempt(number, at, max(at, now)))
        del attempts[FIRST_ATTEMPTS:-LAST_ATTEMPTS]


@dataclass(frozen=True)
class Timeline:
    lanes: list[Lane]
    scale: Scale
    marks: dict[str, float]
    """The moments that cut across every lane."""
    page: int
    pages: int
    current_page: int
    steps: range
    total: int


def timeline_of(
    fold: Fold, records: list[r.Record], now: float, asked_page: str, opened: Collection[str] = ()
) -> Timeline:
    """An `opened` lane stays, even once an earlier branch has pushed it off the page."""
    assert fold.head is not None
    # By path and not by time, so that each branch stays together.
    positions = sorted(fold.slots, key=lambda position: [*map(int, re.split("[:.]", position))])
    pages = max(1, -(-len(positions) // LANES))
    page = current = 1 + (positions.index(focus) // LANES if (focus := _focus(fold)) else 0)
    if asked_page.isdecimal() and len(asked_page) < 10:
        page = min(max(int(asked_page), 1), pages)
    steps = range((page - 1) * LANES, min(page * LANES, len(positions)))

    lanes: dict[str, Lane] = {}
    scope = ""
    for position in (at for n, at in enumerate(positions) if n in steps or at in opened):
        slot, before, scope = fold.slots[position], scope, position.rpartition(".")[0]
        lanes[position] = Lane(slot, step_state(slot), position in fold.stuck, scope != before)
    _fill(lanes, records, now)

    attempts = [(lane, a) for lane in lanes.values() for a in (*lane.forward, *lane.back)]
    moments = [moment for _, attempt in attempts for moment in (attempt.start, attempt.end)]
    moments += [lane.resolved_at for lane in lanes.values() if lane.resolved_at]
    if page == 1:
        moments.append(fold.head.at)
    marks = {name: at for name, at in _marks(fold, now) if at >= min(moments)}
    work = [attempt.end - attempt.start for lane, attempt in attempts if not lane.waits]
    scale = Scale([*moments, *marks.values()], work)
    return Timeline(list(lanes.values()), scale, marks, page, pages, current, steps, len(positions))


def _focus(fold: Fold) -> str | None:
    """The position that an operator came to see."""
    if fold.end and fold.end.state == "done":
        return None
    unfinished = () if fold.end else (*fold.stuck, *sorted(fold.in_flight))
    return next(filter(None, unfinished), None) or next(reversed(fold.slots), None)


def _marks(fold: Fold, now: float) -> Iterator[tuple[str, float]]:
    if fold.head and fold.head.deadline is not None:
        yield "deadline", fold.head.deadline
    if fold.marker and fold.marker.reason == "cancel":
        yield "cancel", fold.marker.at
    if not fold.end:
        yield "now", now


def _fill(lanes: dict[str, Lane], records: list[r.Record], now: float) -> None:
    for record in records:
        at = record.at
        if lane := lanes.get(getattr(record, "position", "")):
            match record:
                case r.Entered():
                    lane.begin(lane.forward, 1, at, now)
                case r.Again():
                    lane.begin(lane.forward, record.attempt, at, now)
                case r.Undoing():
                    lane.begin(lane.back, record.attempt, at, now)
                case r.Done() | r.Undone():
                    lane.finish(at, "done")
                case r.Failed(refused=True):
                    lane.finish(at, "refused", record.error)
                case r.Erred() | r.Failed():
                    lane.finish(at, "failed", record.error)
                case r.Stopped() if lane.forward:
                    lane.finish(at, "stopped")
                case r.Resolve():
                    # A paused saga's next call is entered together with the answer for it.
                    is_withheld = (lane.back or lane.forward)[-1].start == at
                    lane.finish(at, "withheld" if is_withheld else "stopped")
                    lane.resolved_at = at
                case r.Stuck():  # Stuck again, so the person's answer was dropped.
                    lane.resolved_at = None
        elif type(record) in (r.Claim, r.Release, r.End):
            for lane in lanes.values():
                if lane.forward and (not lane.waits or isinstance(record, r.End)):
                    lane.finish(at, "stopped" if lane.waits else "lost")
