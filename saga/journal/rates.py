"""The ledger of one rate: the turns that were taken lately, and the line of those to come.

A turn lets one call begin before it runs out. It counts as used at that last moment, so the rate
holds however late in its turn each call is made. A turn that runs out before its call is given
back. Whoever finds no turn free books a time to come back. A booking only keeps order: whoever
comes back must still find a turn free.
"""

import math
from collections import deque

from msgspec.structs import replace

from saga.journal.ledger import PREFIX, Ledger
from saga.journal.records import Booked, Entry, Paced
from saga.values.digests import digest


def ledger_of(key: str) -> str:
    return f"{PREFIX}rates/{digest(key)}"


class Pace(Ledger):
    entry_kinds = (Paced,)

    def __init__(self) -> None:
        super().__init__()
        self._turns: deque[float] = deque()
        """When each of the latest ran out."""
        self._last = Paced(0, 0)

    def __len__(self) -> int:
        return len(self._turns)

    def apply(self, entry: Paced) -> None:
        self._last = entry
        if entry.unused is not None and entry.unused in self._turns:
            self._turns.remove(entry.unused)
        if entry.until is not None:
            self._turns.append(max(entry.until, self._turns[-1]) if self._turns else entry.until)
        while len(self._turns) > entry.count:
            self._turns.popleft()

    def entries(self) -> list[Entry]:
        return [*(Paced(0, self._last.count, until) for until in self._turns), self._with(0, 0)]

    def ask(
        self,
        now: float,
        rate: tuple[int, float],
        slack: float,
        undo: bool,
        booked: Booked | None,
        unused: float | None,
    ) -> tuple[Paced | None, float]:
        """Take a turn that lasts for `slack`, or book one. Give any entry, and the turn's time."""
        (count, per), last = rate, self._last
        entry, gap = self._with(now, count), (per + slack) / count
        turns = self._turns
        if unused is not None and unused in turns:
            turns, entry.unused = turns.copy(), unused
            turns.remove(unused)
        free = turns[-count] + per if len(turns) >= count else -math.inf
        soonest = max(now, free, -math.inf if undo else last.undo_line)
        line = last.undo_line if undo else last.line
        if booked and (due := booked.until + (0 if undo else last.delay - booked.delay)) > now:
            return None, due
        # Those who booked may have gone, which shows in turns that no one takes.
        if soonest == now and (booked or line <= now or free + per + slack <= now):
            entry.until = now + slack
            return entry, now
        if booked and soonest - now < gap / 2:
            return None, soonest
        at = max(soonest, line)
        if undo:
            entry.undo_line, entry.line = at + gap, max(last.line, now) + gap
            entry.delay += gap
        else:
            entry.line = at + gap
        return entry, at

    def give_back(self, now: float, booked: Booked) -> tuple[Paced, None]:
        """Shorten the line by one who will not come. Later bookings then close up."""
        return replace(self._with(now, 0), line=self._last.line - booked.gap), None

    def _with(self, now: float, count: int) -> Paced:
        return replace(
            self._last, at=now, count=max(count, self._last.count), until=None, unused=None
        )
