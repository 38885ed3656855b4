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
from saga.journal.bids import Bid, not_granted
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
        fold, builtin, position = draft.fold, self.effect.builtin, self.position
        if position not in fold.slots:
            self._enter(draft, self._arguments())
        if not (bids := self._bids(fold)):
            keys = (*sorted(map(digest, builtin.keys)),)
            for branch in reversed([*self.effect.scope.branches(), ""]):
                bid = draft.add(r.Bid(draft.now, position, keys, builtin.limit, branch))
            return bid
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
        bids = self._bids(draft.fold)
        holds = bids and (self._standing is Standing.HOLDS or not not_granted(bids))
        return r.Done(draft.now, self.position) if holds else None

    def _bids(self, fold: Fold) -> list[Bid]:
        return fold.bids.live.get(self.position, []) if fold.bids else []

    def _has_asked(self, bids: list[Bid]) -> bool:
        return self.phase is WAITING and self._asked_with == len(not_granted(bids))

    def _may_be_waited_for(self, fold: Fold, bid: Bid) -> bool:
        assert fold.bids is not None and fold.head is not None
        if len(bid.made.keys) > 1 or fold.head.called_by or fold.watchers:
            return True
        return any(other.made.keys != bid.made.keys for other, *_ in fold.bids.live.values())
