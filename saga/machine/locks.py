"""Answers `lock`. Its bid is an intent: once that has landed, the ledgers are asked for the keys.

Asking again is harmless, so each stay asks once, and again whenever the log says that one more key
was granted. A wait that lasts is searched for a deadlock, before the saga may be evicted.
"""

import json
import math

from saga.dsl.builtins import Builtin
from saga.dsl.outcomes import Reply
from saga.dsl.ports import Origin, Wait
from saga.dsl.program import Strand
from saga.journal import records as r
from saga.journal.bids import Bid, around, is_within, not_granted, saga_and_branch
from saga.journal.fold import Fold
from saga.journal.slots import Slot
from saga.machine.commands import Acquire, Standing
from saga.machine.operation import ASKING, WAITING, Draft, Mismatch
from saga.machine.waits import WaitOperation
from saga.values.digests import digest
from saga.values.exceptions import describe

SEARCH_AFTER = 1.0
"""Most waits are over sooner, and a saga near the head of its queue stays in memory so long."""


def locks_of(reversal: r.Reversal, scope: Origin) -> Strand[None]:
    """Ask for the original's keys in as few bids as can be, at positions that no body has."""
    limits = json.loads(reversal.args)
    for number, limit in enumerate(sorted({*limits.values()}), 1):
        keys = sorted(key for key in limits if limits[key] == limit)
        yield Wait(scope, f"-{number}", Builtin("lock", keys=(*keys,), limit=limit))


class LockOperation(WaitOperation):
    _standing: Standing | None = None
    _asked_with: int = -1
    _searched_with: int = -1
    """These two are how many grants its bids lacked when that was last done."""

    def hear(self, standing: Standing) -> None:
        self.phase, self._standing = WAITING, standing

    def match(self, slot: Slot, fold: Fold) -> None:
        super().match(slot, fold)
        if slot.entered.args != self._arguments():
            raise Mismatch("the code asks for other keys, or another limit")

    def advance(self, draft: Draft) -> Reply | None:
        if self.halted(draft.fold):
            draft.unlock(self.position)
        return super().advance(draft)

    def propose(self, draft: Draft) -> r.Record | None:
        fold, position = draft.fold, self.position
        if position not in fold.slots:
            self._enter(draft, self._arguments())
        if not (bids := self._bids(fold)):
            return self._bid(draft)
        if self._holds(bids):
            if not self._rival(fold, bids[0].made.keys):
                return draft.add(r.Done(draft.now, position))
            if self.phase is ASKING:  # The answer would be taken for that of the new bids.
                return None
            draft.unlock(position)
            return self._bid(draft)
        wake = fold.slots[position].entered.wake
        is_late = wake is not None and draft.now >= wake and self._has_asked(bids)
        why = f"{self} did not get its keys in time"
        cycle = max(bid.cycle for bid in bids)
        if cycle:
            why = f"{self} would wait for ever: {' waits for '.join(cycle)}"
        if is_late or (cycle and fold.can_turn_back):
            draft.unlock(position)
            return draft.add(r.Failed(draft.now, position, describe(TimeoutError(why))))
        if cycle:
            draft.call_a_person("waiting", f"{why}, and none of them can turn back", position)
        return None

    def landed(self, draft: Draft) -> Acquire | None:
        fold, now = draft.fold, draft.now
        bids, wake = self._bids(fold), fold.slots[self.position].entered.wake
        assert fold.head is not None
        if self.phase is ASKING:
            return None
        if type(self.proposal) is r.Bid:
            self._standing, self._asked_with, self._searched_with = None, -1, -1
        lacks, search_at = len(not_granted(bids)), max(bid.changed for bid in bids) + SEARCH_AFTER
        may_deadlock = self._searched_with != lacks and self._may_be_waited_for(fold, bids[0])
        searches = may_deadlock and now >= search_at
        if searches or not self._has_asked(bids):
            self.phase, self.until, self._asked_with = ASKING, None, lacks
            self._searched_with = lacks if searches else self._searched_with
            waits = wake is None or now < wake
            return Acquire(self.position, [*bids], fold.head, waits, searches)
        lingers = now < search_at and (may_deadlock or self._standing is Standing.NEAR)
        self.until = min(search_at, wake or math.inf) if lingers else wake
        return None

    def heeds(self, fold: Fold) -> bool:
        bids = self._bids(fold)
        has_news = len(not_granted(bids)) != self._asked_with or any(bid.cycle for bid in bids)
        return has_news or fold.unwinding or self.position in fold.stuck

    def _arguments(self) -> str:
        builtin = self.effect.builtin
        return json.dumps({"keys": builtin.keys, "limit": builtin.limit})

    def _fact(self, draft: Draft, slot: Slot) -> r.Done | None:
        """Beside children it is a proposal, since their `Lent` may yet make the write lose."""
        if draft.fold.families and any(self.effect.scope.branches()):
            return None
        return r.Done(draft.now, self.position) if self._holds(self._bids(draft.fold)) else None

    def _holds(self, bids: list[Bid]) -> bool:
        return bool(bids) and (self._standing is Standing.HOLDS or not not_granted(bids))

    def _bid(self, draft: Draft) -> r.Bid:
        builtin = self.effect.builtin
        keys = (*sorted(map(digest, builtin.keys)),)
        turns = [(branch, keys) for branch in reversed([*self.effect.scope.branches(), ""])]
        if rival := self._rival(draft.fold, keys):
            turns.insert(sum(is_within(rival[0], branch) for branch, _ in turns), rival)
        for branch, asked in turns:
            bid = draft.add(r.Bid(draft.now, self.position, asked, builtin.limit, branch))
        return bid

    def _rival(self, fold: Fold, keys: tuple[str, ...]) -> tuple[str, tuple[str, ...]] | None:
        """Find a branch that must end first, with the keys that this one's side does not yet have.

        That is one which could undo a child that used such a key, and leave this branch be. A
        `together` undoes the steps that stand right in its branches only all in one, and in order.
        """
        own, live = [*self.effect.scope.branches()], self.effect.scope.program.branches
        if not (own and fold.bids):
            return None
        for key, scope, is_step in fold.bids.borrowers(keys):
            outwards = (saga_and_branch(name)[1] for name in around("", f"{scope}."))
            others = [each for each in outwards if each in live and each not in own]
            if not others or (is_step and scope == others[-1] and not live[scope]):
                continue
            side = [each for each in own if not is_within(scope, each)][-1]
            made = (bid.made for bid in fold.bids.of_branch(side))
            had = {x for bid in made if fold.slots[bid.position].outcome for x in bid.keys}
            if key not in had:
                return others[-1], tuple(x for x in keys if x not in had)
        return None

    def _bids(self, fold: Fold) -> list[Bid]:
        return fold.bids.live.get(self.position, []) if fold.bids else []

    def _has_asked(self, bids: list[Bid]) -> bool:
        return self.phase is WAITING and self._asked_with == len(not_granted(bids))

    def _may_be_waited_for(self, fold: Fold, bid: Bid) -> bool:
        assert fold.bids is not None and fold.head is not None
        if len(bid.made.keys) > 1 or fold.head.called_by or fold.watchers or fold.bids.lent:
            return True
        asks = {(other.made.keys, other.made.limit) for other, *_ in fold.bids.live.values()}
        return len(asks) > 1
