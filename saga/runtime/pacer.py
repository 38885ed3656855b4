"""Gets turns for the calls of functions that have a `rate`."""

import asyncio
import math
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from saga.dsl.policy import Rate
from saga.journal.journal import Journal
from saga.journal.rates import Pace, ledger_of
from saga.journal.records import Booked, Paced
from saga.machine.commands import AskTurn, Turn

SHORTEST = 0.01
"""A turn must outlast two writes. It is made longer where they turn out to be slower than this."""


class Pacer:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.functions: defaultdict[str | None, set[str]] = defaultdict(set)
        """By a rate's key, the names of those that were seen to share it."""
        self._overflow: dict[str | None, float] = {}
        """By key, when the last of those who were passed over will ask again."""
        self._slacks: dict[str, float] = {}

    async def give_back(self, booked: Booked) -> None:
        if (now := self._journal.clock.now()) < booked.until:
            await self._journal.ledgers.change(
                booked.ledger, Pace, lambda pace: pace.give_back(now, booked)
            )

    async def wait(self, rate: Rate, undo: bool) -> Callable[[], bool]:
        """Wait inside an attempt until a call may begin. A thread can then ask if it still may."""
        now, asked = self._journal.clock.now, AskTurn("", rate, undo, None, math.inf, None)
        while True:
            turn = await self.ask(asked)
            if turn.until is not None and now() <= turn.until:
                return partial(self._is_in_time, rate, turn)
            asked.missed = None if turn.until is None else turn
            if turn.delay is not None or asked.missed:
                asked.booked = Booked(
                    0, "", "", turn.at, math.inf if turn.delay is None else turn.delay
                )
            await asyncio.sleep(turn.at - now())

    def _is_in_time(self, rate: Rate, turn: Turn) -> bool:
        assert rate.key is not None and turn.until is not None
        if not (in_time := self._journal.clock.now() <= turn.until):
            self._slacks[rate.key] = 2 * (turn.until - turn.at)
        return in_time

    async def ask(self, asked: AskTurn) -> Turn:
        rate, now = asked.rate, self._journal.clock.now
        assert rate.key is not None
        slack = max(self._slacks.get(rate.key, 0) * 0.99, SHORTEST, min(rate.per / 50, 1))
        missed, asked.missed = asked.missed, None  # A repeat must not give it back twice.
        unused = missed.until if missed else None
        if missed and unused:
            slack = max(slack, 1.5 * (unused - missed.at))
        self._slacks[rate.key] = slack
        limit = rate.count, rate.per

        def ask(pace: Pace) -> tuple[Paced | None, Turn]:
            entry, at = pace.ask(now(), limit, slack, asked.undo, asked.booked, unused)
            if entry and entry.until:
                return entry, Turn(at, entry.until)
            # One that will not be there by then leaves the place to others.
            if entry is None or at > asked.deadline:
                return None, Turn(at)
            if at > asked.latest:
                return None, Turn(self._next_chance(asked, at))
            return entry, Turn(at, delay=entry.delay)

        return await self._journal.ledgers.change(ledger_of(rate.key), Pace, ask)

    def _next_chance(self, asked: AskTurn, line_ends: float) -> float:
        """Have those who are passed over come back no faster than the rate could serve them."""
        rate = asked.rate
        at = max(line_ends, self._overflow.get(rate.key, 0) + rate.per / rate.count)
        if at >= asked.last_chance:
            return asked.deadline
        self._overflow[rate.key] = at
        return at
