"""Finds sagas that would wait for each other for ever, and has one of them give way.

A saga waits for the holders of a key, and for its children. It can end only if each of those waits
can. A cycle closes when a saga begins to wait, or gets a key that others wait for, so that is when
the search is made. The logs are read one after another, so only a cycle that is seen twice counts.
"""

import json
from dataclasses import dataclass
from functools import partial

from saga.admin.locks import lock_of, pending_bids
from saga.journal import records as r
from saga.journal.fold import Fold
from saga.journal.journal import Journal
from saga.journal.locks import Lock

MOST_SAGAS = 2000
"""Any others are taken to be able to end. Each of those makes a search of its own."""


@dataclass(frozen=True)
class Wait:
    saga: str
    on: tuple[str, ...]
    needs: int = 1
    """How many of those must end."""
    bid: int | None = None
    position: str = ""
    """Of the step that waits, if it is for a child."""


async def break_any(journal: Journal, saga_id: str) -> None:
    cycle, folds = await _find(journal, saga_id)
    if not cycle or cycle != (await _find(journal, saga_id))[0]:
        return

    def fitness(wait: Wait) -> tuple[bool, float, str]:
        fold = folds[wait.saga]
        assert fold.head is not None
        return fold.can_turn_back, fold.head.at, wait.saga

    victim = max([wait for wait in cycle if wait.bid] or cycle, key=fitness)
    at = cycle.index(victim)
    names = tuple(wait.saga for wait in (*cycle[at:], *cycle[: at + 1]))

    def give_way(fold: Fold) -> r.Record | None:
        if victim.position:  # No lock is part of it, so there is no wait that could be given up.
            why = f"it would wait for ever: {' waits for '.join(map(repr, names))}. Cancel one"
            stuck = r.Stuck(journal.clock.now(), "waiting", json.dumps(why), victim.position)
            return None if fold.end or victim.position in fold.stuck else stuck
        bid = next((bid for bid in pending_bids(fold) if bid.number == victim.bid), None)
        if bid is None or bid.cycle:
            return None
        return r.Deadlocked(journal.clock.now(), bid.number, names)

    await journal.writer.log(victim.saga).write(give_way)


async def _find(journal: Journal, start: str) -> tuple[list[Wait], dict[str, Fold]]:
    folds: dict[str, Fold] = {}
    waits: dict[str, list[Wait]] = {}
    unread = [start]
    while unread and len(folds) < MOST_SAGAS:
        folds |= (found := await journal.folds(unread[:MOST_SAGAS]))
        waits |= {saga_id: [] for saga_id in unread}
        for saga_id, fold in found.items():
            waits[saga_id] = await _waits_of(journal, saga_id, fold)
        others = (other for each in found for wait in waits[each] for other in wait.on)
        unread = [other for other in dict.fromkeys(others) if other not in waits]

    doomed = {saga_id: each for saga_id, each in waits.items() if each}
    while True:
        endless = {
            saga_id: [w for w in each if sum(x not in doomed for x in w.on) < w.needs]
            for saga_id, each in doomed.items()
        }
        if all(endless.values()):
            break
        doomed = {saga_id: each for saga_id, each in endless.items() if each}

    path: dict[str, Wait] = {}
    saga_id = start
    while saga_id in endless and saga_id not in path:
        path[saga_id] = wait = endless[saga_id][0]
        saga_id = min(other for other in wait.on if other in endless)
    return ([*path.values()][[*path].index(saga_id) :] if path else []), folds


async def _waits_of(journal: Journal, saga_id: str, fold: Fold) -> list[Wait]:
    if fold.end:
        return []
    links = (link.called for family in fold.families.values() for link in family.open.values())
    waits = [
        Wait(saga_id, (called.id,), position=called.by.removesuffix(".undo"))
        for called in links
        if called.journal is None
    ]
    for bid in pending_bids(fold):
        for key in () if bid.cycle else bid.made.keys:
            if wait := await lock_of(journal, key, partial(_wait_at, saga_id, bid.number)):
                waits.append(wait)
    return waits


def _wait_at(saga_id: str, bid: int, lock: Lock) -> Wait | None:
    if (waiter := lock.waiters.get(saga_id)) is None:
        return None
    blockers, needs = lock.blockers(waiter)
    if not needs:  # It only waits its turn, behind one that has a smaller limit or must borrow.
        blockers, needs = lock.blockers(next(iter(lock.waiters.values())))
    return Wait(saga_id, tuple(each.saga for each in blockers), needs, bid) if needs else None
