"""Keeps calls that only wait from holding the places which could end their wait, or others'.

A child may wait for a lock whose holder needs a place, while the child's parent has the last one.
So a saga that only awaits suspended ones gives up its place on the node, as it would if it waited
itself. A function's call is still in flight, and keeps its place at the function's limit, except:

- If it awaits a saga that is stuck or paused, it stands aside until that has ended.
- If all of a function's calls await suspended sagas, and a lock is the cause, one saga that holds
  a lock is let in beside them.
- If limited functions call each other, and all of their places wait in a circle, one call is let
  in beside them.
"""

import asyncio
import math
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from saga.errors import StoreUnavailable
from saga.journal.fold import Fold
from saga.journal.store import UNFINISHED
from saga.machine.machine import IDLE
from saga.runtime.driver import Driver, Stay
from saga.runtime.inner_calls import InnerCall, InnerCalls
from saga.runtime.limiter import Entrant, Limiter

PAGE = 256
PATIENCE = 1.0
LONG = 5.0
"""A child that wakes by itself within so many seconds is simply waited for."""
NEEDS_A_PERSON = ("stuck", "paused")

Call = tuple[str, str]
"""A saga's id, and a position."""


class Gridlock:
    def __init__(self, driver: Driver, inner_calls: InnerCalls) -> None:
        self._driver, self._inner_calls = driver, inner_calls

    async def keep_looking(self) -> None:
        driver = self._driver
        while await driver.contention.wait():
            await asyncio.sleep(PATIENCE)
            if not self._inner_calls.waiting:
                driver.contention.clear()
            for call in [*self._inner_calls.waiting]:
                call.stand_by()  # Another branch of its saga may have taken a place again.
            self._break_a_circle()
            if driver.waiters.in_steps and driver.admission.is_contended:
                with suppress(StoreUnavailable):
                    await self._make_way()

    def _break_a_circle(self) -> None:
        calls = {x: places for x in self._inner_calls.waiting if (places := x.holds_up())}
        while calls:
            blocked = {entrant for places in calls.values() for entrant in places}
            if any(x.has_children for places in calls.values() for x in places.values()):
                # The circle may pass through a call that awaits one of those children.
                steps = (waiter.step for waiter in self._driver.waiters.in_steps)
                blocked.update(entrant for step in steps if step for entrant in step.places)
            if free := {call for call in calls if not call.limiter.is_blocked(blocked)}:
                calls = {call: places for call, places in calls.items() if call not in free}
                continue
            wanted = {call.limiter for call in calls}  # Some only queue behind the circle.
            call = min(calls, key=lambda each: wanted.isdisjoint(calls[each].values()))
            return call.limiter.call_in((call, None))
        return None

    async def _make_way(self) -> None:
        stays = self._driver.stays
        calls = await self._blocked_calls()
        crowded = [x for x in calls if any(y.has_queue for y in self._places_of(x).values())]
        folds = await self._folds_from(id for call in crowded for id in calls[call])
        calls = await self._blocked_calls() if crowded else calls  # since time has passed
        places = {entrant: x for call in calls for entrant, x in self._places_of(call).items()}
        for saga_id, _ in calls:
            stay = stays[saga_id]
            if stay.ticket.pool == "forward" and all((saga_id, x) in calls for x in stay.attempts):
                stay.ticket.move("aside")
        for call, children in calls.items():
            if any(fold.state.value in NEEDS_A_PERSON for fold in _tree(children, folds)):
                for entrant, limiter in self._places_of(call).items():
                    limiter.set_aside(entrant)
        if any(map(_waits_for_a_lock, folds.values())):
            for limiter in dict.fromkeys(places.values()):
                _let_in_a_holder(limiter, {*places})

    def _places_of(self, call: Call) -> dict[Entrant, Limiter]:
        attempt = self._driver.stays[call[0]].attempts.get(call[1])
        places = attempt.places if attempt else {}
        return {entrant: x for entrant, x in places.items() if not x.is_aside(entrant)}

    async def _blocked_calls(self) -> dict[Call, set[str]]:
        """Give each call that only awaits suspended sagas, with their ids."""
        driver, stays = self._driver, self._driver.stays
        rows = await driver.journal.store.rows({x.id for x in driver.waiters.in_steps} - {*stays})
        soon = driver.journal.clock.now() + LONG
        suspended = {
            row.id
            for row in rows
            if row.state in NEEDS_A_PERSON
            or (row.state in UNFINISHED and not row.node and (row.wake or math.inf) > soon)
        }
        awaited: defaultdict[Call, set[str]] = defaultdict(set)
        for waiter in driver.waiters.in_steps:
            if (step := waiter.step) and step.parent is stays.get(step.saga_id):
                awaited[step.saga_id, step.current.position].add(waiter.id)
            child = stays.get(waiter.id)
            if child and child.ticket.pool == "aside" and child.machine.status is IDLE:
                suspended.add(waiter.id)
        while True:  # once for each generation
            blocked = {call: ids for call, ids in awaited.items() if ids <= suspended}
            parents = {saga_id for saga_id, _ in blocked} - suspended
            idle = {id for id in parents if all((id, at) in blocked for at in stays[id].attempts)}
            if not idle:
                return blocked
            suspended |= idle

    async def _folds_from(self, ids: Iterable[str]) -> dict[str, Fold]:
        """Read some of these sagas, and those that they wait for in turn."""
        folds: dict[str, Fold] = {}
        while unread := sorted({*ids} - {*folds})[:PAGE]:
            found = await self._driver.journal.folds(unread)
            folds |= found
            ids = [child for fold in found.values() for child in _children_of(fold)]
        return folds


def _children_of(fold: Fold) -> list[str]:
    return [saga_id for family in fold.families.values() for saga_id in family.open]


def _tree(ids: Iterable[str], folds: dict[str, Fold]) -> list[Fold]:
    """Give the folds of these sagas and their descendants, as far as they were read."""
    seen = [*ids]
    for saga_id in seen:  # which grows
        if saga_id in folds:
            seen += [child for child in _children_of(folds[saga_id]) if child not in seen]
    return [folds[saga_id] for saga_id in seen if saga_id in folds]


def _waits_for_a_lock(fold: Fold) -> bool:
    return fold.bids is not None and any(fold.slots[at].outcome is None for at in fold.bids.live)


def _let_in_a_holder(limiter: Limiter, blocked: set[Entrant]) -> None:
    if not limiter.is_blocked(blocked):
        return
    if holder := next((each for each in limiter.waiting if each[0].holds_a_lock()), None):
        limiter.call_in(holder)
        return
    # The holder may be in the journal, and kept there by those who queue here.
    for other, _ in limiter.waiting:
        stay = other.stay if isinstance(other, InnerCall) else other
        if isinstance(stay, Stay) and stay.ticket.pool == "waiting":
            stay.ticket.move("aside")
