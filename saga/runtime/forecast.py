"""How long each kind of saga has lately needed, so that overload does not make all of them late.

If a full service always took the saga that has waited longest, each would start just before its
deadline, use the service, and be undone. So a saga that has less time left than its kind needs is
passed over in favour of one that can still finish. One with no deadline never is. A child is
judged by the time that its parent can give it.

A saga that is passed over after its first step has that step to undo. So where all of a kind have
lately queued long at a later step, new ones begin only about as fast as the others commit.
"""

import math
from collections import defaultdict, deque
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from itertools import islice
from statistics import median

from saga.journal.fold import Fold
from saga.journal.records import Entered, Head, Span
from saga.journal.store import Kind, Row
from saga.machine.commands import AskTurn

SAMPLES = 32
STAGES = 16
"""A saga's stage is the number of steps and waits that it has entered, up to this many."""
MARGIN = 1.5
HICCUP = 0.05
"""The least share of its time that any saga is taken to need."""
UNKNOWN_TURNS = 4
"""How many turns of a rate a kind is taken to need, until one of its sagas has committed."""
SCOUTS = 4
"""Until then, so many at a time are taken to need just one, or the kind might never find out."""
QUEUEING = 0.2
"""The share of its spare time that a saga should spend in queues, once it has had an effect."""
LATEST = 3
"""The pace of first steps follows the median of so many commits."""
SLIGHT = 0.25
"""A wait of less than so much of that share holds no saga back."""
GONE_WITHIN = 10.0
"""A saga that still queues so long after its deadline is not to be stopped, and is late no more."""
CANCELLED_WITHIN = 1.0
"""How long after its parent's deadline a child is left to be cancelled, before it is taken up."""


@dataclass(slots=True)
class History:
    """What one kind's latest commits have shown."""

    times: deque[list[float]] = field(default_factory=lambda: deque(maxlen=SAMPLES))
    """For each, how long it took from each stage on."""
    needs: dict[int, float] = field(default_factory=dict)
    calls: list[str] = field(default_factory=list)
    """What the last one called at each stage."""
    extra: float = 0.0
    """The share of their time that they need beyond `times`, as to be handed a lock or a place.

    Commits cannot show that, and there would be none. So it rises when one is served in vain.
    """
    raised: float = -math.inf
    committed: float = -math.inf
    """These two say when that last happened."""
    scouts: list[float] = field(default_factory=list)
    """Their deadlines."""
    has_parents: bool = False
    """Some had their time from a parent's deadline."""

    streaks: dict[object, int] = field(default_factory=dict)
    """By queue, how many in a row have passed through it."""
    queued: float = 0.0
    """How long the last one waited in the queues that all of them pass through."""
    pressures: deque[float] = field(default_factory=lambda: deque(maxlen=LATEST))
    """How long each waited there after its first step, as a multiple of how long it should."""
    commits: deque[float] = field(default_factory=lambda: deque(maxlen=4096))
    """The times of those that came while the last one was under way."""
    interval: float = 0.0
    """The mean time between those."""
    paced_need: float = 0.0
    """How long the last one would have taken, had it queued only as long as it should."""
    holds_until: float = -math.inf

    def need(self, stage: int) -> float:
        """Give what nine in ten needed from this stage on, with a margin."""
        if (stage := min(stage, STAGES)) not in self.needs:
            times = sorted(each[stage] for each in self.times if stage < len(each))
            self.needs[stage] = MARGIN * max(0, times[len(times) * 9 // 10]) if times else 0
        return self.needs[stage]

    def bounded_need(self, stage: int, allowed: float) -> float:
        """A quick saga is given time for a hiccup, and one that has only just come is in time."""
        return min(max(self.need(stage), HICCUP * allowed) + self.extra * allowed, 0.9 * allowed)


class Forecast:
    def __init__(self) -> None:
        self.capped: set[str] = set()
        """The names of the functions and sagas that were seen to have a limit or a rate."""
        self.has_queues = False
        """Some saga has queued after its first step."""
        self._kinds: defaultdict[Kind, History] = defaultdict(History)

    def learn(self, head: Head, fold: Fold) -> None:
        """Learn from a saga that had only so much time, and has ended."""
        history = self._kinds[head.name, head.version]
        history.has_parents |= head.needed_by is not None
        if fold.unwinding:
            return _learn_from_a_failure(history, head, fold)
        history.extra, history.committed = history.extra * 0.98, fold.updated
        entered = [slot.entered for slot in islice(fold.slots.values(), STAGES)]
        # A deadline has no hold on what comes after the pivot.
        safe = fold.slots[fold.pivot].entered.at if fold.pivot else fold.updated
        history.times.append([safe - each.at for each in entered])
        history.calls = [each.name for each in entered]
        history.needs.clear()
        if self.capped or fold.bids or fold.families:
            self._learn_of_queues(history, head, fold, safe)
        return None

    def lateness(self, fold: Fold) -> Span | None:
        """Say from when until when a saga that waits is too late to go on."""
        head = fold.head
        if not (head and head.is_timed and fold.can_turn_back):
            return None
        due, history = _due(head), self._kinds[head.name, head.version]
        latest = due - history.bounded_need(len(fold.slots), due - head.at)
        until = head.ends_by + GONE_WITHIN
        # One that is under way has more to lose, so it gives way only if the queue made it late.
        for slot in reversed(fold.slots.values()):
            if slot.entered.mode != "builtin":
                return max(latest, (slot.entered.at + due) / 2), until
        if max(history.pressures, default=0) > SLIGHT:  # A later queue will take its spare time.
            latest = min(latest, head.at + QUEUEING * (latest - head.at))
        return latest, until

    def is_hopeless(self, fold: Fold, now: float) -> bool:
        """Whether a saga that has yet to begin is too late, even if it queues only as it should."""
        assert fold.head is not None
        head, due = fold.head, _due(fold.head)
        need = min(self._kinds[head.name, head.version].paced_need, 0.9 * (due - head.at))
        return due - need < now < head.ends_by

    def give_time(self, child: Head, parent: Fold) -> None:
        """Say by when a child must end, if its parent is to commit."""
        if (head := parent.head) and head.is_timed and parent.can_turn_back:
            history = self._kinds[head.name, head.version]
            rest = history.need(len(parent.slots)) + history.extra * (_due(head) - head.at)
            child.needed_by = _due(head) - rest, head.ends_by + CANCELLED_WITHIN

    def has_parents(self, row: Row) -> bool:
        """Whether the saga may have less time than its row shows."""
        return self._kinds[row.name, row.version].has_parents

    def is_too_late_to_begin(self, head: Head, now: float) -> bool:
        due, history = _due(head), self._kinds[head.name, head.version]
        return head.is_timed and due - history.bounded_need(0, due - head.at) < now < head.ends_by

    def gap(self, kind: Kind, now: float, *, has_line: bool) -> float:
        """Say how many seconds should lie between the first steps of two sagas of this kind.

        A line that has formed is let in at twice the pace of the commits at most, and never all
        at once, which would only move it to the later step.
        """
        history = self._kinds[kind]
        if now > history.holds_until or len(history.pressures) < LATEST:
            return 0
        pressure = median(history.pressures)
        has_drained = now - history.committed > 4 * history.interval
        if not has_line and (has_drained or pressure <= SLIGHT):
            return 0
        return history.interval * math.sqrt(max(pressure, SLIGHT))

    def bound(self, asked: AskTurn, fold: Fold, now: float, paced: Container[str]) -> None:
        """Say by when a saga's first turn of a rate must come. `paced` are the rate's functions.

        Each of its later turns will have to wait as long again, or longer if the line grows.
        """
        head = fold.head
        assert head is not None
        if any(slot.entered.name in paced for slot in fold.slots.values()):
            return
        history, stage, due = self._kinds[head.name, head.version], len(fold.slots), _due(head)
        if history.times:
            turns = sum(name in paced for name in history.calls[stage:])
        else:
            history.scouts = [each for each in history.scouts if each > now]
            turns = 1 if len(history.scouts) < SCOUTS else UNKNOWN_TURNS
            history.scouts += [due] if turns == 1 else []
        need, later = history.bounded_need(stage, due - head.at), MARGIN * max(0, turns - 1)
        if history.pressures and first_step(fold):  # It has more to lose.
            need = min(need, history.paced_need)
            later *= not history.queued  # The pace of first steps keeps the line from growing.
        asked.last_chance = due - need
        asked.latest = now + (asked.last_chance - now) / (1 + later)

    def _learn_of_queues(self, history: History, head: Head, fold: Fold, safe: float) -> None:
        """Only a queue that all pass through counts, so that one hot key slows no other."""
        totals: dict[object, tuple[float, float]] = {}
        for queue, at, seconds in self._waits(head, fold):
            first_at, so_far = totals.get(queue, (at, 0))
            totals[queue] = first_at, so_far + seconds
        history.streaks = {queue: history.streaks.get(queue, 0) + 1 for queue in totals}
        waits = [totals[x] for x, streak in history.streaks.items() if streak >= len(history.times)]
        history.queued = sum(seconds for _, seconds in waits)
        began = first.at if (first := first_step(fold)) else safe
        queued = sum(seconds for at, seconds in waits if began < at <= safe)
        allowed, commits = _due(head) - head.at, history.commits
        self.has_queues |= queued > 0
        commits.append(fold.updated)
        while commits[0] < began:
            commits.popleft()
        since = commits[0] if len(commits) == commits.maxlen else began
        history.interval = (fold.updated - since) / max(1, len(commits) - 0.5)
        history.holds_until = fold.updated + allowed
        unqueued = safe - began - queued
        share = QUEUEING * (allowed - unqueued)
        # A line of fewer than three would often run dry, and leave the service idle.
        should = min(max(share, 3 * history.interval), 2 * share)
        history.pressures.append(queued / should if should > 0 else 0)
        history.paced_need = unqueued + min(queued, should)

    def _waits(self, head: Head, fold: Fold) -> Iterator[tuple[object, float, float]]:
        """Give each queue that it passed through, the time of that stage, and how long it took."""
        idle_since = head.at
        for slot in islice(fold.slots.values(), STAGES):
            entered = slot.entered
            ended = slot.outcome.at if slot.outcome else entered.at
            if entered.mode == "builtin" and entered.name == "lock":
                yield entered.args, entered.at, ended - entered.at
            elif entered.name in self.capped and not entered.child:
                yield entered.name, entered.at, max(0, entered.at - idle_since)
            elif idle_since == head.at and head.name in self.capped:
                yield head.name, entered.at, entered.at - head.at
            if family := fold.families.get(entered.position):
                for kind in {(x.called.name, x.called.version): None for x in family.links}:
                    yield kind, entered.at, min(self._kinds[kind].queued, ended - entered.at)
            idle_since = max(idle_since, ended)


def first_step(fold: Fold) -> Entered | None:
    return next((x.entered for x in fold.slots.values() if x.entered.mode != "builtin"), None)


def _learn_from_a_failure(history: History, head: Head, fold: Fold) -> None:
    """Give more time, if it ran out of that while it was served, or while none commit."""
    marker, allowed = fold.marker, _due(head) - head.at
    # Those that time out just after a rise were let in before it.
    if marker is None or marker.at < max(_due(head), history.raised + history.extra * allowed):
        return
    if marker.at - history.committed > allowed / 4 or _was_at_work(fold, marker.at):
        history.extra, history.raised = min(history.extra + HICCUP, 0.5), marker.at


def _was_at_work(fold: Fold, at: float) -> bool:
    """Whether a step was under way then. A child that did not commit may only have queued."""
    slot = next(reversed(fold.slots.values()), None)
    if slot is None or slot.entered.mode == "builtin" or (slot.outcome and slot.outcome.at < at):
        return False
    family = fold.families.get(slot.entered.position)
    return family is None or any(link.committed for link in family.links)


def _due(head: Head) -> float:
    """Say by when it must have committed to be of use."""
    return min(head.deadline or math.inf, head.needed_by[0] if head.needed_by else math.inf)
