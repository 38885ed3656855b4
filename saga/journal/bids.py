"""A saga's own side of its locks. It is part of the fold.

Each `lock()` makes a bid, which is live until its scope is undone, its wait is given up or the saga
ends. It is on disk before any ledger has it, so a bid that is not live here holds nothing.
"""

from msgspec import Struct, field

from saga.journal import records as r


class Bid(Struct, gc=False):
    number: int
    """Its round, and its record's place in that. No other bid of the saga shares both."""
    made: r.Bid
    changed: float
    granted: frozenset[str] = frozenset()
    """The keys that it was told of. It owes those back."""
    cycle: tuple[str, ...] = ()
    """The sagas that it would wait for for ever, if it has been chosen to give way."""


class Bids(Struct, gc=False):
    live: dict[str, Bid] = field(default_factory=dict)
    """By position."""
    dead: dict[int, Bid] = field(default_factory=dict)
    """By number, until the ledgers are known to have dropped them."""
    _numbered: dict[int, Bid] = field(default_factory=dict)

    @property
    def owes(self) -> bool:
        return any(bid.granted for bid in self.dead.values())

    def numbered(self, number: int) -> Bid | None:
        """Give the bid, if it is live."""
        return self._numbered.get(number)

    def under(self, scope: str) -> list[Bid]:
        inside = f"{scope}." if scope else ""
        return [bid for at, bid in self.live.items() if at == scope or at.startswith(inside)]

    def make(self, made: r.Bid, number: int) -> None:
        self.live[made.position] = self._numbered[number] = Bid(number, made, made.at)

    def grant(self, granted: r.Granted) -> None:
        for number in granted.bids:
            bid = self._numbered[number]
            bid.granted, bid.changed = bid.granted | {granted.key}, granted.at

    def doom(self, deadlocked: r.Deadlocked) -> None:
        self._numbered[deadlocked.bid].cycle = deadlocked.cycle

    def drop(self, scope: str) -> None:
        for bid in self.under(scope):
            del self.live[bid.made.position], self._numbered[bid.number]
            self.dead[bid.number] = bid

    def forget(self, numbers: tuple[int, ...]) -> None:
        for number in numbers:
            del self.dead[number]
