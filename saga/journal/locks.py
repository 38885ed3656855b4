"""Who holds each key, and who waits for it. Keys are spread over a fixed number of ledgers.

The ledger alone decides who gets a key. A saga's own log says only which of its bids are still
live (`bids.py`). A holder that finds a key free learns so from its own write. One that had to wait,
or that others come to wait for, is told by a record in its log, and from then on owes the key back.
So a free key costs little, and a holder that died with one is found out by the first who wants it.
"""

import math
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass, field

from saga.journal import records as r
from saga.journal.ledger import PREFIX, Ledger

TELL_AFTER = 2.0
"""How many seconds the node that wrote last has to tell a holder, before others do."""


def ledger_of(key: str) -> str:
    return f"{PREFIX}locks/{key[:2]}"


@dataclass(slots=True, eq=False)
class Claimant:
    saga: str
    bids: tuple[int, ...]
    limit: int
    ancestors: tuple[str, ...]
    """Those that wait for it and may lend it the key, nearest first."""
    lender: "Claimant | None" = None
    borrower: "Claimant | None" = None
    has_waited: bool = False
    is_told: bool = False


@dataclass(slots=True, eq=False)
class Lock:
    holders: dict[str, Claimant] = field(default_factory=dict)
    waiters: OrderedDict[str, Claimant] = field(default_factory=OrderedDict)
    _heirs: dict[str, OrderedDict[str, Claimant]] = field(default_factory=dict)
    """The waiters, by each of their ancestors."""

    def would_grant(self, bid: r.Queued) -> bool:
        if bid.saga in self.holders:
            return True
        newcomer = Claimant(bid.saga, (), bid.limit, bid.ancestors)
        is_next = not self.waiters or self._lender_of(newcomer) is not None
        return is_next and not self.blockers(newcomer)[1]

    def blockers(self, waiter: Claimant) -> tuple[list[Claimant], int]:
        """Give those that keep it waiting, and how many of them must let go."""
        if lender := self._lender_of(waiter):
            return ([lender.borrower], 1) if lender.borrower else ([], 0)
        owners = [holder for holder in self.holders.values() if holder.lender is None]
        room = min(each.limit for each in (waiter, *owners))
        return owners, max(0, len(owners) - room + 1)

    def queue(self, bid: r.Queued) -> None:
        if known := self.holders.get(bid.saga) or self.waiters.get(bid.saga):
            if bid.bid not in known.bids:
                known.bids, known.is_told = (*known.bids, bid.bid), False
            return
        claimant = Claimant(bid.saga, (bid.bid,), bid.limit, bid.ancestors)
        if bid.holds or self.would_grant(bid):
            claimant.has_waited = bid.has_waited
            self._hold(claimant)
            self._grant(claimant)
        else:
            claimant.has_waited = True
            self.waiters[bid.saga] = claimant
            for ancestor in bid.ancestors:
                self._heirs.setdefault(ancestor, OrderedDict())[bid.saga] = claimant

    def leave(self, saga: str, bid: int) -> None:
        if (claimant := self.holders.get(saga) or self.waiters.get(saga)) is None:
            return
        claimant.bids = tuple(each for each in claimant.bids if each != bid)
        if claimant.bids:
            return
        if self.holders.pop(saga, None) is None:
            self._stop_waiting(claimant)
        if claimant.borrower:
            claimant.borrower.lender = claimant.lender
        if claimant.lender:
            claimant.lender.borrower = claimant.borrower
        self._grant(claimant.lender)

    def untold(self) -> list[Claimant]:
        holders = self.holders.values()
        return [x for x in holders if not x.is_told and (self.waiters or x.has_waited)]

    def _grant(self, lender: Claimant | None) -> None:
        """Serve the first heir of one that can lend the key, and then the head of the queue."""
        while True:
            heirs = self._heirs.get(lender.saga) if lender and not lender.borrower else None
            waiter = next(iter((heirs or self.waiters).values()), None)
            if waiter and not self.blockers(waiter)[1]:
                self._stop_waiting(waiter)
                self._hold(lender := waiter)
            elif heirs:
                lender = None
            else:
                return

    def _hold(self, claimant: Claimant) -> None:
        if (lender := self._lender_of(claimant)) and not lender.borrower:
            claimant.lender, lender.borrower = lender, claimant
        self.holders[claimant.saga] = claimant

    def _lender_of(self, claimant: Claimant) -> Claimant | None:
        return next(filter(None, map(self.holders.get, claimant.ancestors)), None)

    def _stop_waiting(self, waiter: Claimant) -> None:
        del self.waiters[waiter.saga]
        for ancestor in waiter.ancestors:
            del self._heirs[ancestor][waiter.saga]
            if not self._heirs[ancestor]:
                del self._heirs[ancestor]


class Locks(Ledger):
    entry_kinds = r.Queued, r.Left, r.Told

    def __init__(self) -> None:
        super().__init__()
        self.by_key: dict[str, Lock] = {}
        self.untold: dict[str, float] = {}
        """The keys that have a holder to tell, and since when."""
        self._claimants = 0

    @property
    def due(self) -> float:
        return next(iter(self.untold.values()), math.inf) + TELL_AFTER

    def __len__(self) -> int:
        return self._claimants

    def apply(self, entry: r.Queued | r.Left | r.Told) -> None:
        lock = self.by_key.get(entry.key) or self.by_key.setdefault(entry.key, Lock())
        self._claimants -= len(lock.holders) + len(lock.waiters)
        if type(entry) is r.Queued:
            lock.queue(entry)
        elif type(entry) is r.Left:
            lock.leave(entry.saga, entry.bid)
        elif isinstance(entry, r.Told) and (holder := lock.holders.get(entry.saga)):
            holder.is_told = set(holder.bids) <= set(entry.bids)
        self._claimants += len(lock.holders) + len(lock.waiters)
        if lock.untold():
            self.untold.setdefault(entry.key, entry.at)
        else:
            self.untold.pop(entry.key, None)
        if not lock.holders:
            del self.by_key[entry.key]

    def entries(self) -> list[r.Entry]:
        return [entry for key, lock in self.by_key.items() for entry in self._entries(key, lock)]

    def _entries(self, key: str, lock: Lock) -> Iterator[r.Entry]:
        at = self.untold.get(key, 0)
        for x in (*lock.holders.values(), *lock.waiters.values()):
            holds = x.saga in lock.holders
            for bid in x.bids:
                yield r.Queued(at, key, x.saga, bid, x.limit, x.ancestors, holds, x.has_waited)
            if x.is_told:
                yield r.Told(at, key, x.saga, x.bids)
