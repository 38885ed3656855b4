"""Finds sagas that would wait for each other for ever, and has one of them give way.

A saga waits for the holders of a key, and for its children. It can end only if each of those waits
can, and so can a branch with its share of them. A cycle closes when a saga begins to wait, or gets
a key that others wait for, so that is when the search is made. The logs are read one after another,
so only a cycle that is seen twice counts.
"""

import json
from dataclasses import dataclass
from functools import partial
from itertools import dropwhile

from saga.admin.locks import lock_of, pending_bids
from saga.journal import records as r
from saga.journal.bids import Bid, around, claimant, saga_and_branch
from saga.journal.fold import Fold
from saga.journal.journal import Journal
from saga.journal.locks import Lock

MOST_SAGAS = 2000
"""Any others are taken to be able to end. Each of those makes a search of its own."""


@dataclass(frozen=True)
class Wait:
    saga: str
    position: str
    on: tuple[str, ...]
    """Sagas or branches, by the names that ledgers have for them."""
    needs: int = 1
    """How many of those must end."""
    bid: int | None = None
    """None if it is for a child."""


async def break_any(journal: Journal, saga_id: str) -> None:
    """Break each cycle that the saga waits for. Its branches may wait for several."""
    while True:
        path, folds = await _find(journal, saga_id)
        if not path:
            return
        if path == (await _find(journal, saga_id))[0] and not await _break(journal, path, folds):
            return


async def _break(journal: Journal, path: dict[str, Wait], folds: dict[str, Fold]) -> bool:
    """Say whether that may have freed anyone."""
    cycle = [*path.values()]

    def fitness(wait: Wait) -> tuple[bool, bool, float, str]:
        fold = folds[wait.saga]
        assert fold.head is not None
        return fold.can_turn_back, not _is_needed(fold, folds), fold.head.at, wait.saga

    victim = max([wait for wait in cycle if wait.bid] or cycle, key=fitness)
    at = cycle.index(victim)
    names = tuple(map(_in_words, [*path][at:] + [*path][: at + 1]))

    def give_way(fold: Fold) -> r.Record | None:
        if not victim.bid:  # No lock is part of it, so there is no wait that could be given up.
            why = f"it would wait for ever: {' waits for '.join(names)}. Cancel one"
            stuck = r.Stuck(journal.clock.now(), "waiting", json.dumps(why), victim.position)
            return None if fold.end or victim.position in fold.stuck else stuck
        bid = next((bid for bid in pending_bids(fold) if bid.number == victim.bid), None)
        if bid is None or bid.cycle:
            return None
        return r.Deadlocked(journal.clock.now(), bid.number, names)

    await journal.writer.log(victim.saga).write(give_way)
    return victim.bid is not None


def _is_needed(fold: Fold, folds: dict[str, Fold]) -> bool:
    """Whether it works for an undo or for a saga that can't turn back. Its failure frees no key."""
    called_by = fold.head.called_by if fold.head and not fold.head.detached else None
    parent_id, _, part = (called_by or "").rpartition("#")
    if (parent := folds.get(parent_id)) is None:
        return False
    return part.endswith(".undo") or not parent.can_turn_back or _is_needed(parent, folds)


def _in_words(name: str) -> str:
    saga_id, branch = saga_and_branch(name)
    return f"branch {branch} of {saga_id!r}" if branch else repr(saga_id)


async def _find(journal: Journal, start: str) -> tuple[dict[str, Wait], dict[str, Fold]]:
    folds: dict[str, Fold] = {}
    waits: dict[str, list[Wait]] = {}
    unread = [start]
    while unread and len(folds) < MOST_SAGAS:
        folds |= (found := await journal.folds(unread[:MOST_SAGAS]))
        waits |= {saga_id: [] for saga_id in unread}
        for saga_id, fold in found.items():
            for wait in await _waits_of(journal, saga_id, fold):
                for name in around(saga_id, wait.position):
                    waits.setdefault(name, []).append(wait)
        others = (saga_and_branch(x)[0] for each in found for wait in waits[each] for x in wait.on)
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
    name = start
    while name in endless and name not in path:
        path[name] = wait = endless[name][0]
        name = min(other for other in wait.on if other in endless)
    return dict(dropwhile(lambda entry: entry[0] != name, path.items())), folds


async def _waits_of(journal: Journal, saga_id: str, fold: Fold) -> list[Wait]:
    if fold.end:
        return []
    links = (link.called for family in fold.families.values() for link in family.open.values())
    waits = [
        Wait(saga_id, called.by.removesuffix(".undo"), (called.id,))
        for called in links
        if called.journal is None
    ]
    pending = pending_bids(fold)
    giving_way = {bid.made.position for bid in pending if bid.cycle}
    by_key: dict[str, list[Bid]] = {}
    for bid in pending:
        for key in () if bid.made.position in giving_way else bid.made.keys:
            by_key.setdefault(key, []).append(bid)
    for key, bids in by_key.items():
        waits += await lock_of(journal, key, partial(_waits_at, saga_id, bids))
    return waits


def _waits_at(saga_id: str, bids: list[Bid], lock: Lock) -> list[Wait]:
    waits = []
    for bid in bids:
        if (waiter := claimant(saga_id, bid.made.branch)) in lock.waiters:
            blockers, needs = lock.blockers_in_line(waiter)
            on = tuple(each.saga for each in blockers)
            waits += [Wait(saga_id, bid.made.position, on, needs, bid.number)] * bool(needs)
    return waits
