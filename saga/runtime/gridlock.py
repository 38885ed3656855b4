"""Keeps steps that await a suspended saga from holding the places which could free that saga.

A child may wait for a lock whose holder needs a place, while the child's parent has the last one.
So a saga that only awaits suspended ones gives up its place, as it would if it waited itself. A
function's call is still in flight, and keeps its place. But if all of a function's calls wait like
that, and a lock is the cause, one saga that holds a lock is let in beside them.
"""

import asyncio
import math
from collections import defaultdict
from contextlib import suppress

from saga.errors import StoreUnavailable
from saga.journal.store import UNFINISHED
from saga.machine.machine import IDLE
from saga.runtime.driver import Driver, Stay
from saga.runtime.limiter import Entrant

PAGE = 256
PATIENCE = 1.0
LONG = 5.0
"""A child that wakes by itself within so many seconds is simply waited for."""


class Gridlock:
    def __init__(self, driver: Driver) -> None:
        self._driver = driver

    async def keep_looking(self) -> None:
        contention = self._driver.contention
        while await contention.wait():
            await asyncio.sleep(PATIENCE)
            contention.clear()
            if self._driver.waiters.in_steps and self._driver.admission.is_contended:
                with suppress(StoreUnavailable):
                    for_a_lock = await self._is_for_a_lock()
                    self._make_way(await self._blocked_calls(), for_a_lock=for_a_lock)

    async def _blocked_calls(self) -> set[tuple[str, str]]:
        """Give the id and the position of each call that only awaits suspended sagas."""
        driver, stays = self._driver, self._driver.stays
        rows = await driver.journal.store.rows({x.id for x in driver.waiters.in_steps} - {*stays})
        soon = driver.journal.clock.now() + LONG
        suspended = {
            row.id
            for row in rows
            if row.state in UNFINISHED and not row.node and (row.wake or math.inf) > soon
        }
        awaited: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        for waiter in driver.waiters.in_steps:
            if (step := waiter.step) and step.parent is stays.get(step.saga_id):
                awaited[step.saga_id, step.current.position].add(waiter.id)
            child = stays.get(waiter.id)
            if child and child.ticket.pool == "aside" and child.machine.status is IDLE:
                suspended.add(waiter.id)
        while True:  # once for each generation
            blocked = {call for call, children in awaited.items() if children <= suspended}
            parents = {saga_id for saga_id, _ in blocked} - suspended
            idle = {id for id in parents if all((id, at) in blocked for at in stays[id].attempts)}
            if not idle:
                return blocked
            suspended |= idle

    async def _is_for_a_lock(self) -> bool:
        """Whether some suspended child waits for one."""
        driver = self._driver
        ids = sorted({waiter.id for waiter in driver.waiters.in_steps} - {*driver.stays})[:PAGE]
        folds = (await driver.journal.folds(ids)).values()
        return any(
            fold.slots[at].outcome is None for fold in folds if fold.bids for at in fold.bids.live
        )

    def _make_way(self, blocked: set[tuple[str, str]], *, for_a_lock: bool) -> None:
        stays = self._driver.stays
        entrants: set[Entrant] = {(stays[saga_id], position) for saga_id, position in blocked}
        limiters = {x: None for id, at in sorted(blocked) for x in stays[id].ticket.limiters_of(at)}
        for saga_id in sorted({saga_id for saga_id, _ in blocked}):
            stay = stays[saga_id]
            if stay.ticket.pool == "forward" and all((stay, x) in entrants for x in stay.attempts):
                stay.ticket.move("aside")
        for limiter in limiters if for_a_lock else ():
            if limiter.is_blocked(entrants):
                limiter.let_in_a_holder()
                # The holder may be in the journal, and kept there by those who queue here.
                for other in limiter.waiting if limiter.is_blocked(entrants) else ():
                    assert isinstance(other, Stay)
                    if other.ticket.pool == "waiting" and not other.holds_a_lock():
                        other.ticket.move("aside")
