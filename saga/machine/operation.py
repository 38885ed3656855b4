"""An operation is an effect that the guards have asked for, and that has no answer yet.

It is a step, an undo, a wait or an ending. A replay uses `match` and `recall` on it. A machine
takes it through `advance`, `propose` and `landed`, once for each write that may concern it.

    READY ──intent lands──▶ RUNNING ──▶ FINISHED ──▶ ANSWERED
     ▲  ▲                                  │
     │  └─── QUEUED ◀─── BACKOFF, STUCK ◀──┘
     └── WAITING, RECALLING, RESOLVED
"""

import json
import math
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import partial
from itertools import islice
from random import Random
from typing import Generic, TypeVar

from msgspec import field

from saga.dsl.outcomes import Raised, Reply
from saga.dsl.ports import Effect
from saga.journal import records as r
from saga.journal.family import Link
from saga.journal.fold import Fold
from saga.journal.records import Outcome, Record
from saga.journal.secrets import Secrets, secrets_of
from saga.journal.sharing import Sharing, expanded
from saga.journal.slots import Slot
from saga.machine.commands import Command, Places
from saga.opaque import Opaque, often_set
from saga.values.recorder import Recorder

R = TypeVar("R", bound=r.Record)

HUNG_AFTER = 300.0
"""A call shows as stuck once it has held up an overdue or unwinding saga for so long."""

LAST = math.inf, math.inf


class DeadEnd(Exception):
    """The body wants to turn back, but its pivot has passed, or the other way round."""


@often_set
class Draft(Opaque):
    """All that an operation may look at or write to. Each record goes into the fold at once."""

    saga_id: str
    fold: Fold
    places: Places
    random: Random
    now: float = 0.0
    others: Sequence[r.Record] = ()
    """The write begins with these records of others, which may yet be turned down."""
    records: list[r.Record] = field(default_factory=list)
    original: BaseException | None = None
    """The very exception that failed the saga, for its first caller."""
    facts: int = 0
    """So many of the first records are facts, which must be written again if the write loses."""
    postponed: Sequence[r.Record] = ()
    """Facts for the next write."""
    sharing: Sharing | None = None
    has_races: bool = False
    """So operations must propose in the order of their `turn`."""
    _secrets: Secrets | None = None
    _bare_steps: tuple[int, dict[str | None, list[str]]] | None = None
    """How many slots it has looked at, and the positions of those with no undo, by function."""

    def is_undone_by_a_step(self, slot: Slot) -> bool:
        """Whether a later step, which has no undo, has made the call that this one's undo would.

        A call with no arguments goes by its key, and one that undoes itself is meant to recur.
        """
        entered = slot.entered
        is_its_step = (entered.function, entered.args) == (entered.undo_function, entered.undo_args)
        if entered.undo_args == "{}" or is_its_step:
            return False
        slots, known = self.fold.slots, self._bare_steps or (0, {})
        for each in islice(reversed(slots.values()), max(len(slots) - known[0], 0)):
            if each.entered.undo is None and each.entered.function:
                known[1].setdefault(each.entered.function, []).append(each.entered.position)
        self._bare_steps = len(slots), known[1]
        alike = filter(None, map(slots.get, known[1].get(entered.undo_function, ())))
        later = (it.entered for it in alike if it.rank > slot.rank and type(it.outcome) is r.Done)
        in_full = partial(expanded, self.fold)
        return any(in_full(each.args) == in_full(entered.undo_args) for each in later)

    def secrets(self) -> set[str]:
        """Give those that the body may have passed to a step, as plain text or within some."""
        self._secrets = self._secrets or Secrets(self.fold)
        return self._secrets.of(self.fold)

    def add(self, record: R) -> R:
        self.fold.apply(record)
        self.records.append(record)
        return record

    def postpone(self, fact: r.Record) -> None:
        self.postponed = (*self.postponed, fact)

    def add_postponed(self) -> None:
        facts, self.postponed = self.postponed, ()
        for fact in facts:
            if self._is_news(fact):
                self.add(fact)

    def lose(self, fold: Fold) -> None:
        facts = self.records[: self.facts]
        if any(isinstance(fact, r.Stopped | r.Abort) for fact in facts):
            # The body has obeyed such a marker, so its writer can no longer take it back.
            facts[:0] = (record for record in self.others if type(record) is r.Marker)
        self.postponed = (*facts, *self.postponed)
        self.fold, self.facts, self.sharing = fold, 0, None

    def yield_to_answers(self) -> bool:
        """Drop any outcome that a person's answer has beaten to the journal, and say so.

        The body was told of that outcome, so what it decided since goes too, as in a crash.
        """
        kept: list[r.Record] = []
        overruled = False
        for fact in self.postponed:
            if self._is_overruled(fact):
                overruled = True
                if type(fact) is r.Done:
                    kept.append(r.Late(fact.at, fact.position, fact.result))
                elif type(fact) is r.Failed and fact.after_effect:
                    kept.append(r.Acted(fact.at, fact.position))
            elif not overruled or isinstance(fact, r.Done | r.Failed | r.Undone | r.Acted):
                kept.append(fact)
        self.postponed = kept
        return overruled

    def _is_overruled(self, fact: r.Record) -> bool:
        if not isinstance(fact, r.Done | r.Failed | r.Stopped):
            return False
        slot = self.fold.slots.get(fact.position)
        return slot is not None and slot.resolve is not None

    def abort(self, cause: Raised | None, recorder: Recorder) -> None:
        """Record that the saga will never commit. Past a pivot it still must, so nothing is."""
        if self.fold.abort or self.fold.pivot:
            return
        if cause is None:
            self.add(r.Abort(self.now))
        else:
            self.original = cause.original or cause.error
            error = recorder.describe(cause.error, (type(self.original),), secrets_of(self.fold))
            self.add(r.Abort(self.now, error, cause.where))

    def unlock(self, scope: str) -> None:
        fold = self.fold
        if scope not in (fold.unwound or ()) or (fold.bids and scope in fold.bids.live):
            self.add(r.Unwound(self.now, scope))

    def pass_on(self, branch: str) -> list[str]:
        """End a branch's bids, and give the positions of the locks that made them."""
        if bids := self.fold.bids.of_branch(branch) if self.fold.bids else []:
            self.add(r.Passed(self.now, branch))
        return [bid.made.position for bid in bids]

    def call_a_person(
        self, cause: r.Cause, why: str, position: str = "", *, hangs: bool = False
    ) -> None:
        if self._is_news(stuck := r.Stuck(self.now, cause, json.dumps(why), position, hangs)):
            self.add(stuck)

    def _is_news(self, fact: r.Record) -> bool:
        """Whether it still needs writing, after what others have written."""
        fold = self.fold
        if type(fact) is r.Marker:
            return fold.can_mark
        if type(fact) is not r.Stuck:
            return True
        if fact.cause == "misfit":
            return False  # The answer may be another by now, so it is checked afresh.
        # A person is called once for each trouble, and not if the answer has just come.
        known = fold.stuck.get(fact.position)
        if known and known.cause == fact.cause and (fact.position or known.why == fact.why):
            return False
        slot = fold.slots.get(fact.position)
        return not (slot and slot.resolve)


E = TypeVar("E", bound=Effect)


class Phase(Enum):
    READY = auto()
    QUEUED = auto()
    """It waits for a place at a limiter."""
    ASKING = auto()
    """It waits for a ledger's answer."""
    RUNNING = auto()
    FINISHED = auto()
    """An attempt has ended, and the next write will say how."""
    BACKOFF = auto()
    STUCK = auto()
    """It backs off like any other, but its attempts are spent and a person was called."""
    WAITING = auto()
    """It makes no attempts. Only a time, a signal, a child or a person can move it."""
    RECALLING = auto()
    """It has come to its end, but for children that are being cancelled."""
    RESOLVED = auto()
    """A person has answered for it, and the next write will say so."""
    ANSWERED = auto()


# In Python 3.11 `Phase.READY` takes ten times as long as a plain name, and these are used a lot.
READY, QUEUED, ASKING, RUNNING, FINISHED, BACKOFF, STUCK, WAITING, RECALLING, RESOLVED, ANSWERED = (
    Phase
)


class Mismatch(Exception):
    """The code asks for something else than the journal holds."""


class Operation(Opaque, Generic[E]):
    effect: E
    position: str
    recorder: Recorder
    phase: Phase = READY
    until: float | None = None
    """When it must be looked at again, if nothing else has come up by then."""
    timer: float | None = None
    """The time for which the machine has set it a timer."""
    proposal: Record | None = None
    """What `propose` gave for the write that is under way."""
    _recalling_since: float = math.inf

    def match(self, slot: Slot, fold: Fold) -> None:
        """Take on what the journal holds at its position, or raise Mismatch."""
        raise NotImplementedError

    def recall(self, outcome: Outcome, slot: Slot) -> Reply:
        """Give the reply that a recorded outcome stands for."""
        raise NotImplementedError

    def advance(self, draft: Draft) -> Reply | None:
        """Add its facts. If one of them is its outcome, give the reply for the guards."""
        raise NotImplementedError

    def turn(self, draft: Draft) -> tuple[float, float]:
        """Give its place among a write's proposals: when its outcome came about, if that counts."""
        return LAST

    def propose(self, draft: Draft) -> Record | None:
        """Add its proposals and give the last. It changes nothing here, as the write may lose."""
        return None

    def landed(self, draft: Draft) -> Command | None:
        """Act on its proposal that is now durable, unless that was its outcome."""
        return None

    def withhold(self, draft: Draft) -> None:
        """Say which call it would begin, as its paused saga is released."""

    def unwanted_children(self, fold: Fold, now: float) -> Iterable[Link]:
        """Give the children that must be cancelled, and have ended, before it can go on."""
        return ()

    def _sees_children_out(self, draft: Draft) -> bool:
        if not (links := [*self.unwanted_children(draft.fold, draft.now)]):
            return False
        told = [link.heard.at for link in links if link.heard and link.state == "stopping"]
        self.phase = WAITING if len(told) == len(links) else RECALLING
        self._recalling_since = min(self._recalling_since, draft.now, *told)
        self._watch_child(draft, links[0], self._recalling_since)
        return True

    def _watch_child(self, draft: Draft, link: Link, holds_up_since: float) -> None:
        due, called = holds_up_since + HUNG_AFTER, link.called
        self.until = due if draft.now < due < math.inf else None
        position = called.by.removesuffix(".undo")
        if draft.now >= due and position not in draft.fold.stuck:
            where = f" in {called.journal}" if called.journal else ""
            why = f"it waits for the end of the saga {called.id!r}{where}. See that one's status"
            draft.call_a_person("waiting", why, position)

    def halted(self, fold: Fold) -> bool:
        """Whether it must give way to a stop. Cleanup does not."""
        effect = self.effect
        if not (effect.scope.halted or fold.unwinding):
            return False
        if fold.reversal:  # It takes its locks, and no step that a deploy has added to the body.
            return not self.position.startswith("-")
        return effect.scope.is_stopped(unwinding=fold.unwinding, may_clean_up=effect.may_clean_up)

    def heeds(self, fold: Fold) -> bool:
        """Whether what others have added to this fold may concern it."""
        return True
