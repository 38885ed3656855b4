"""Who holds each key, and who waits for it. Keys are spread over a fixed number of ledgers.

The ledger alone decides who gets a key. A saga's own log says only which of its bids are still
live (`bids.py`). A holder that finds a key free learns so from its own write. One that had to wait,
or that others come to wait for, is told by a record in its log, and from then on owes the key back.
So a free key costs little, and a holder that died with one is found out by the first who wants it.

Waiters go in order, except that one which is too late for its deadline goes only if all are.
One that has the key already, or can borrow it, waits in no line. But if it now asks for a smaller
limit, it waits until the other holders are few enough. So a saga can be a holder and a waiter.
"""

import math
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, takewhile
from operator import itemgetter
from typing import NamedTuple

from saga.journal import records as r
from saga.journal.ledger import PREFIX, Ledger

TELL_AFTER = 2.0
"""How many seconds the node that wrote last has to tell a holder, before others do."""
NAMED = 10
"""How many of its overlaps a holder remembers."""


def ledger_of(key: str) -> str:
    return f"{PREFIX}locks/{key[:2]}"


class Ask(NamedTuple):
    bids: tuple[int, ...]
    limit: int
    ancestors: tuple[str, ...]
    """Those that wait for it and may lend it the key, nearest first."""
    late: r.Span | None = None

    def is_late(self, now: float) -> bool:
        return self.late is not None and self.late[0] < now < self.late[1]


@lru_cache(256)
def _ask(bid: int, limit: int, ancestors: tuple[str, ...]) -> Ask:
    """Sagas that run the same code ask alike, so a waiter need cost little more than its name."""
    return Ask((bid,), limit, ancestors)


@dataclass(slots=True, eq=False)
class Holder:
    saga: str
    bids: tuple[int, ...]
    limit: int
    ancestors: tuple[str, ...]
    has_waited: bool
    lender: "Holder | None" = None
    borrower: "Holder | None" = None
    is_told: bool = False
    overlaps: tuple[str, ...] = ()
    """Some that have held the key beside it, beyond the limit, even if they have let go since."""

    @property
    def owner(self) -> "Holder":
        return self.lender.owner if self.lender else self


@dataclass(slots=True, eq=False)
class Lock:
    holders: dict[str, Holder] = field(default_factory=dict)
    waiters: dict[str, Ask] = field(default_factory=dict)
    _heirs: dict[str, OrderedDict[str, Ask]] = field(default_factory=dict)
    """The waiters, by each of their ancestors."""
    _gone: int = 0
    """How many waiters have left since their dict was made."""

    def bids_of(self, saga: str) -> tuple[int, ...]:
        holder, ask = self.holders.get(saga), self.waiters.get(saga)
        return (holder.bids if holder else ()) + (ask.bids if ask else ())

    def would_grant(self, bid: r.Queued) -> bool:
        if bid.bid in self.bids_of(bid.saga):
            return bid.saga in self.holders and bid.bid in self.holders[bid.saga].bids
        ask = _ask(bid.bid, bid.limit, bid.ancestors)
        is_next = self._source(bid.saga, ask) is not None or self.next_in_line() is None
        return is_next and not self.blockers(bid.saga, ask)[1]

    def next_in_line(self) -> str | None:
        """One that waits to borrow the key needs no place, so it keeps no other from a free one."""
        limits = [holder.limit for holder in self.holders.values()]
        is_full = bool(limits) and len(self._owners()) >= min(limits)
        for saga, ask in self.waiters.items():
            if is_full or not self._borrower_before(saga, ask):
                return saga
        return None

    def blockers(self, saga: str, ask: Ask) -> tuple[list[Holder], int]:
        """Give those that keep it waiting, and how many of them must let go."""
        if borrower := self._borrower_before(saga, ask):
            return [borrower], 1
        if (source := self._source(saga, ask)) is None:
            others = self._owners()
            room = min([ask.limit, *(each.limit for each in self.holders.values())])
        elif ask.limit < source.limit:
            others, room = [each for each in self._owners() if each is not source.owner], ask.limit
        else:
            return [], 0
        return others, max(0, len(others) - room + 1)

    def blockers_in_line(self, saga: str) -> tuple[list[Holder], int]:
        """Like `blockers`, but a waiter must also see off those ahead, whose limits may be less."""
        ask = self.waiters[saga]
        holders, needs = self.blockers(saga, ask)
        if needs == len(holders) or self._source(saga, ask):
            return holders, needs
        ahead = takewhile(lambda waiter: waiter[0] != saga, self.waiters.items())
        stricter = [x for x in ahead if x[1].limit < ask.limit and not self._borrower_before(*x)]
        strictest = min(stricter, key=lambda waiter: waiter[1].limit, default=(saga, ask))
        return max((holders, needs), self.blockers(*strictest), key=itemgetter(1))

    def queue(self, bid: r.Queued) -> None:
        saga, ask = bid.saga, _ask(bid.bid, bid.limit, bid.ancestors)
        if bid.bid in self.bids_of(saga):
            return
        if bid.holds or not self.holders or self.would_grant(bid):
            self._hold(saga, ask, bid.has_waited)
            if bid.holds:
                self.holders[saga].overlaps = self.holders[saga].overlaps or bid.overlaps
                self._note_overlaps()
            self._grant(bid.at)
        elif known := self.waiters.get(saga):
            limit = min(known.limit, ask.limit)
            self._wait(saga, known._replace(bids=(*known.bids, bid.bid), limit=limit))
        else:
            self._wait(saga, ask._replace(late=bid.late) if bid.late else ask)

    def leave(self, saga: str, bid: int, now: float) -> None:
        if (ask := self.waiters.get(saga)) and bid in ask.bids:
            if len(ask.bids) > 1:
                return self._wait(saga, ask._replace(bids=(*filter(bid.__ne__, ask.bids),)))
            self._stop_waiting(saga)
        elif holder := self.holders.get(saga):
            holder.bids = (*filter(bid.__ne__, holder.bids),)
            if holder.bids:
                return None
            del self.holders[saga]
            if holder.borrower:
                holder.borrower.lender = holder.lender
            if holder.lender:
                holder.lender.borrower = holder.borrower
        return self._grant(now)

    def untold(self) -> list[Holder]:
        holders = self.holders.values()
        return [x for x in holders if not x.is_told and (self.waiters or x.has_waited)]

    def _note_overlaps(self) -> None:
        """An import or a restore brings holders that this ledger would not have let in."""
        owners = self._owners()
        if len(owners) > min(holder.limit for holder in self.holders.values()):
            for holder in self.holders.values():
                others = (x.saga for x in owners[:NAMED] if x is not holder.owner)
                holder.overlaps = (*dict.fromkeys([*holder.overlaps, *others]),)[:NAMED]

    def _grant(self, now: float) -> None:
        while self.waiters and (saga := self._next_to_hold(now)):
            self._hold(saga, self._stop_waiting(saga), has_waited=True)

    def _next_to_hold(self, now: float) -> str | None:
        """Holders and their heirs come first, and then the head of the queue."""
        for holder in self.holders.values():
            heirs = () if holder.borrower else self._heirs.get(holder.saga, ())
            if saga := next(filter(self._can_hold, chain([holder.saga], heirs)), None):
                return saga
        if not ((first := self.next_in_line()) and self._can_hold(first)):
            return None
        # In its place goes the first waiter that is in time, or else the youngest.
        in_time = (saga for saga, ask in self.waiters.items() if not ask.is_late(now))
        chosen = next(in_time, None) or next(reversed(self.waiters))
        return chosen if self._can_hold(chosen) else first

    def _can_hold(self, saga: str) -> bool:
        return saga in self.waiters and not self.blockers(saga, self.waiters[saga])[1]

    def _hold(self, saga: str, ask: Ask, has_waited: bool) -> None:
        if holder := self.holders.get(saga):
            holder.bids, holder.limit = holder.bids + ask.bids, min(holder.limit, ask.limit)
            holder.has_waited, holder.is_told = holder.has_waited or has_waited, False
            return
        holder = Holder(saga, ask.bids, ask.limit, ask.ancestors, has_waited)
        if (lender := self._source(saga, ask)) and not lender.borrower:
            holder.lender, lender.borrower = lender, holder
        self.holders[saga] = holder

    def _owners(self) -> list[Holder]:
        return [holder for holder in self.holders.values() if holder.lender is None]

    def _source(self, saga: str, ask: Ask) -> Holder | None:
        """Give its own hold on the key, or else that of the nearest ancestor that has one."""
        return next(filter(None, map(self.holders.get, (saga, *ask.ancestors))), None)

    def _borrower_before(self, saga: str, ask: Ask) -> Holder | None:
        """Give the one that has the key which it would borrow."""
        source = self._source(saga, ask)
        return source.borrower if source and source.saga != saga else None

    def _wait(self, saga: str, ask: Ask) -> None:
        self.waiters[saga] = ask
        for ancestor in ask.ancestors:
            self._heirs.setdefault(ancestor, OrderedDict())[saga] = ask

    def _stop_waiting(self, saga: str) -> Ask:
        ask = self.waiters.pop(saga)
        for ancestor in ask.ancestors:
            del self._heirs[ancestor][saga]
            if not self._heirs[ancestor]:
                del self._heirs[ancestor]
        self._gone += 1
        if self._gone > 1000:  # A dict finds its first key by passing all that were deleted.
            self.waiters, self._gone = dict(self.waiters), 0
        return ask


class Locks(Ledger):
    entry_kinds = r.Queued, r.Left, r.Told

    def __init__(self) -> None:
        super().__init__()
        self.by_key: dict[str, Lock] = {}
        self.untold: dict[str, float] = {}
        """The keys that have a holder to tell, and since when."""
        self._bids = 0

    @property
    def due(self) -> float:
        return next(iter(self.untold.values()), math.inf) + TELL_AFTER

    def __len__(self) -> int:
        return self._bids

    def apply(self, entry: r.Queued | r.Left | r.Told) -> None:
        lock = self.by_key.get(entry.key) or self.by_key.setdefault(entry.key, Lock())
        self._bids -= len(lock.bids_of(entry.saga))
        if type(entry) is r.Queued:
            lock.queue(entry)
        elif type(entry) is r.Left:
            lock.leave(entry.saga, entry.bid, entry.at)
        elif isinstance(entry, r.Told) and (holder := lock.holders.get(entry.saga)):
            holder.is_told = set(holder.bids) <= set(entry.bids)
        self._bids += len(lock.bids_of(entry.saga))
        if lock.untold():
            self.untold.setdefault(entry.key, entry.at)
        else:
            self.untold.pop(entry.key, None)
        if not lock.holders:
            del self.by_key[entry.key]

    def holders_to_tell(self) -> list[tuple[str, str, tuple[int, ...]]]:
        """Give each with its key and its bids."""
        return [(key, x.saga, x.bids) for key in self.untold for x in self.by_key[key].untold()]

    def entries(self) -> list[r.Entry]:
        return [entry for key, lock in self.by_key.items() for entry in self._entries(key, lock)]

    def _entries(self, key: str, lock: Lock) -> Iterator[r.Entry]:
        at = self.untold.get(key, 0)
        for x in lock.holders.values():
            for bid in x.bids:
                yield r.Queued(
                    at, key, x.saga, bid, x.limit, x.ancestors, True, x.has_waited, None, x.overlaps
                )
            if x.is_told:
                yield r.Told(at, key, x.saga, x.bids)
        for saga, ask in lock.waiters.items():
            for bid in ask.bids:
                yield r.Queued(at, key, saga, bid, ask.limit, ask.ancestors, False, True, ask.late)
