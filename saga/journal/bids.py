"""A saga's own side of its locks. It is part of the fold.

Each `lock()` makes a bid, which is live until its scope is undone, its wait is given up or the saga
ends. It is on disk before any ledger has it, so a bid that is not live here holds nothing.

In a branch it also makes one for each branch around it, outermost first. Each of those borrows the
keys from the one before, as a child does, and is live only until its branch ends. So the ledger
keeps siblings and their children apart by the same rule that keeps sagas apart.

A child frees its keys as it ends, but its branch may yet undo it, and a sibling's undo must not
then write back what it read in between. So a child says in this log which keys it asks for, and a
sibling's `lock()` makes one more bid, for that branch and ahead of its own. No one else is held up.
"""

from collections.abc import Iterable, Iterator
from operator import attrgetter

from msgspec import Struct, field

from saga.journal import records as r


def claimant(saga_id: str, branch: str) -> str:
    """Give the name by which ledgers know a saga, or a branch of it. No id holds a NUL."""
    return f"{saga_id}\0{branch}" if branch else saga_id


def saga_and_branch(name: str) -> tuple[str, str]:
    saga_id, _, branch = name.partition("\0")
    return saga_id, branch


def around(saga_id: str, position: str) -> Iterator[str]:
    """Name all in a saga that could lend a key to what is at this position, nearest first."""
    while position:
        position = position.rpartition(".")[0]
        yield claimant(saga_id, position)


def is_within(position: str, scope: str) -> bool:
    return not scope or position == scope or position.startswith(f"{scope}.")


class Bid(Struct, gc=False):
    number: int
    """Its round, and its record's place in that. No other bid of the saga shares both."""
    made: r.Bid
    changed: float
    granted: frozenset[str] = frozenset()
    """The keys that it was told of. It owes those back."""
    cycle: tuple[str, ...] = ()
    """Those that it would wait for for ever, if it has been chosen to give way."""

    def queued(self, now: float, key: str, saga_id: str, head: r.Head) -> r.Queued:
        branch = self.made.branch
        lenders = (*around(saga_id, branch), *head.lenders)
        return r.Queued(now, key, claimant(saga_id, branch), self.number, self.made.limit, lenders)

    def left(self, now: float, saga_id: str) -> Iterator[r.Left]:
        name = claimant(saga_id, self.made.branch)
        return (r.Left(now, key, name, self.number) for key in self.made.keys)


def not_granted(bids: Iterable[Bid]) -> list[tuple[Bid, str]]:
    """Give what one `lock()` may still lack. It asks in order, so it has all up to a grant."""
    lacking: list[tuple[Bid, str]] = []
    for bid in bids:
        for key in bid.made.keys:
            lacking = [] if key in bid.granted else [*lacking, (bid, key)]
    return lacking


class Bids(Struct, gc=False):
    live: dict[str, list[Bid]] = field(default_factory=dict)
    """By the position of their `lock()`."""
    dead: dict[int, Bid] = field(default_factory=dict)
    """By number, until the ledgers are known to have dropped them."""
    lent: dict[str, dict[tuple[str, bool], None]] = field(default_factory=dict)
    """By key: each `Lent` of it, as its `scope` and `is_step`."""
    _numbered: dict[int, Bid] = field(default_factory=dict)

    @property
    def owes(self) -> bool:
        return any(map(attrgetter("granted"), self.dead.values()))

    @property
    def is_contended(self) -> bool:
        """Whether it was told that it holds a key. Any thread may ask."""
        return any(bid.granted for bid in [*self._numbered.values()])

    def numbered(self, number: int) -> Bid | None:
        """Give the bid, if it is live."""
        return self._numbered.get(number)

    def borrowers(self, keys: Iterable[str]) -> Iterator[tuple[str, str, bool]]:
        return ((key, *each) for key in keys for each in self.lent.get(key, ()))

    def of_branch(self, branch: str) -> list[Bid]:
        return [bid for bid in self._numbered.values() if bid.made.branch == branch]

    def make(self, made: r.Bid, number: int) -> None:
        bid = self._numbered[number] = Bid(number, made, made.at)
        self.live.setdefault(made.position, []).append(bid)

    def is_news(self, lent: r.Lent) -> bool:
        return any((lent.scope, lent.is_step) not in self.lent.get(key, ()) for key in lent.keys)

    def lend(self, lent: r.Lent) -> None:
        for key in lent.keys:
            self.lent.setdefault(key, {})[lent.scope, lent.is_step] = None

    def grant(self, granted: r.Granted) -> None:
        for number in granted.bids:
            bid = self._numbered[number]
            bid.granted, bid.changed = bid.granted | {granted.key}, granted.at

    def doom(self, deadlocked: r.Deadlocked) -> None:
        self._numbered[deadlocked.bid].cycle = deadlocked.cycle

    def drop(self, scope: str) -> None:
        if not scope:
            self.lent.clear()
        for position in [at for at in self.live if is_within(at, scope)]:
            for bid in self.live.pop(position):
                self.dead[bid.number] = self._numbered.pop(bid.number)

    def pass_on(self, branch: str) -> None:
        for bid in self.of_branch(branch):
            self.live[bid.made.position].remove(bid)
            self.dead[bid.number] = self._numbered.pop(bid.number)

    def forget(self, numbers: tuple[int, ...]) -> None:
        for number in numbers:
            del self.dead[number]
