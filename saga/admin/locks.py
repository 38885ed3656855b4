"""Passes word between a saga's bids and the ledgers of locks. Each write may be repeated."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import TypeVar, cast

from saga.admin.display import ENCRYPTED, Display, plain
from saga.journal import records as r
from saga.journal.bids import Bid, not_granted, saga_and_branch
from saga.journal.fold import Fold
from saga.journal.journal import Journal
from saga.journal.locks import Lock, Locks, ledger_of
from saga.machine.commands import Acquire, Standing
from saga.status import LockStatus, Status
from saga.values.digests import digest

T = TypeVar("T")

NEAR = 128
"""A saga with no more than this ahead of it may well get its key within a second."""


async def acquire(
    journal: Journal, saga_id: str, asked: Acquire, is_live: Callable[[], bool]
) -> Standing:
    """Take the keys in their order, which is the same for all, up to the first that is held."""

    def queue(bid: Bid, key: str, locks: Locks) -> tuple[r.Queued | None, Standing]:
        entry = bid.queued(journal.clock.now(), key, saga_id, asked.head)
        if (lock := locks.by_key.get(key)) is None:
            return entry, Standing.HOLDS
        entry.late = asked.late
        standing = Standing.NEAR if len(lock.waiters) < NEAR else Standing.FAR_BACK
        is_new = bid.number not in lock.bids_of(entry.saga)
        return entry if is_new else None, Standing.HOLDS if lock.would_grant(entry) else standing

    if asked.head.lenders:
        await _tell_lenders(journal, asked.head, asked.bids[0].made.keys)
    for bid, key in not_granted(asked.bids):
        if not is_live():
            return Standing.FAR_BACK
        name, ask = ledger_of(key), partial(queue, bid, key)
        standing = await journal.ledgers.change(name, Locks, ask)
        if standing is not Standing.HOLDS and not asked.waits:
            await tell_holders(journal, name)  # One that is gone is found out only by this.
            standing = await journal.ledgers.change(name, Locks, ask)
        if standing is not Standing.HOLDS:
            return standing
    return Standing.HOLDS


async def _tell_lenders(journal: Journal, head: r.Head, keys: tuple[str, ...]) -> None:
    """Tell each ancestor that may await it in a branch. That must land before it has a key."""
    parent, _, position = (head.called_by or "").rpartition("#")

    def lent(saga_id: str, scope: str, fold: Fold) -> r.Lent | None:
        slot = fold.slots.get(position) if saga_id == parent else None
        record = r.Lent(journal.clock.now(), scope, keys, bool(slot and slot.entered.child))
        is_news = fold.bids is None or fold.bids.is_news(record)
        return record if is_news and fold.head and not fold.end else None

    innermost = dict(map(saga_and_branch, reversed(head.lenders)))
    await _each(
        journal.writer.log(saga_id).write(partial(lent, saga_id, scope))
        for saga_id, scope in innermost.items()
        if "." in scope
    )


async def tell_holders(journal: Journal, name: str) -> list[str]:
    """Tell those who have been granted a key, or are waited for. Give those of them that wait."""
    waiting: list[str] = []
    while holders := await journal.ledgers.change(
        name, Locks, lambda x: (None, x.holders_to_tell())
    ):
        told = (_tell(journal, *holder) for holder in holders)
        for (_, holder, _), waits in zip(holders, await _each(told), strict=True):
            waiting += [saga_and_branch(holder)[0]] * waits
    return waiting


def tell_early(journal: Journal, locks: Locks) -> None:
    """Put the grants of a durable ledger into the very next write. `tell_holders` must follow."""
    now = journal.clock.now()
    for key, holder, bids in locks.holders_to_tell():
        journal.writer.log(saga_and_branch(holder)[0]).note(partial(_grant, now, key, bids))


def _live(fold: Fold, numbers: Iterable[int]) -> list[Bid]:
    return [*filter(None, map(fold.bids.numbered, numbers))] if fold.bids else []


def _grant(now: float, key: str, bids: tuple[int, ...], fold: Fold) -> r.Granted | None:
    untold = [bid.number for bid in _live(fold, bids) if key not in bid.granted]
    return r.Granted(now, key, (*untold,)) if untold else None


async def _tell(journal: Journal, key: str, holder: str, bids: tuple[int, ...]) -> bool:
    now, name, (saga_id, _) = journal.clock.now(), ledger_of(key), saga_and_branch(holder)
    live: list[int] = []
    length = place = 0

    def grant(fold: Fold) -> r.Granted | None:
        nonlocal length, place
        length, place = fold.length, fold.place
        live[:] = [bid.number for bid in _live(fold, bids)]
        return _grant(now, key, bids, fold)

    log = journal.writer.log(saga_id)
    await log.write(grant)
    if max(bids) > place:
        # The log may be a stale copy, from before that bid was made.
        for row in await journal.store.rows([saga_id]):
            if row.length > length:
                journal.writer.log(saga_id).refresh(row.length)
                return False
    entries: list[r.Entry] = [r.Left(now, key, holder, bid) for bid in bids if bid not in live]
    entries += [r.Told(now, key, holder, (*live,))] * bool(live)
    await _each(journal.ledgers.add(name, entry) for entry in entries)
    return bool(live) and waits_elsewhere(log.fold, key)


def waits_elsewhere(fold: Fold, key: str) -> bool:
    bids = pending_bids(fold)
    has_children = any(family.open for family in fold.families.values())
    return has_children or any(key not in bid.made.keys for bid in bids)


def pending_bids(fold: Fold) -> list[Bid]:
    live = fold.bids.live.items() if fold.bids else ()
    return [bid for at, bids in live if fold.slots[at].outcome is None for bid in bids]


def let_go(journal: Journal, saga_id: str, bids: Iterable[Bid]) -> None:
    """Give keys back in the very next write. If that is lost, `give_back` or a waiter does."""
    now = journal.clock.now()
    for bid in bids:
        for entry in bid.left(now, saga_id):
            journal.ledgers.note(ledger_of(entry.key), entry)


async def give_back(journal: Journal, saga_id: str, known: Iterable[Bid] = ()) -> None:
    """Have the ledgers drop a saga's dead bids, and record that they have."""
    dead = [*known]

    def look(fold: Fold) -> None:
        dead[:] = fold.bids.dead.values() if fold.bids and not fold.purged else ()

    def vacated(fold: Fold) -> r.Vacated | None:
        left = [bid.number for bid in dead if fold.bids and bid.number in fold.bids.dead]
        return r.Vacated(journal.clock.now(), (*left,)) if left and not fold.purged else None

    if not dead:
        await journal.writer.log(saga_id).write(look)
    if dead:
        now = journal.clock.now()
        left = (entry for bid in dead for entry in bid.left(now, saga_id))
        await _each(journal.ledgers.add(ledger_of(entry.key), entry) for entry in left)
        await journal.writer.log(saga_id).write(vacated)


async def restore(journal: Journal, entries: Iterable[r.Queued]) -> None:
    # A lender has fewer ancestors than its borrower, and must be there first.
    in_order = sorted(entries, key=lambda x: (not x.holds, x.holds and len(x.ancestors), x.at))
    await _each(journal.ledgers.add(ledger_of(entry.key), entry) for entry in in_order)


async def with_holders(journal: Journal, status: Status, fold: Fold) -> Status:
    """Add the locks to a status. Only the ledgers know who else holds them."""
    if not (fold.bids and fold.bids.live):
        return status
    found: dict[str, LockStatus] = {}
    shown = Display(fold).lock_key
    for position, (bid, *_) in fold.bids.live.items():
        slot = fold.slots[position]
        given = plain(slot.entered.args)
        names = (
            {digest(key): shown(key) for key in given["keys"]} if isinstance(given, dict) else {}
        )
        for key in [key for key in bid.made.keys if key not in found]:
            holders, overlaps = await lock_of(journal, key, partial(_holders, status.id))
            if not (slot.outcome is None or bid.made.limit > 1 or overlaps):
                holders = [status.id]
            name = names.get(key, ENCRYPTED)
            found[key] = LockStatus(name, status.id in holders, holders, overlaps)
    return replace(status, locks=sorted(found.values(), key=lambda lock: lock.key))


def _holders(saga_id: str, lock: Lock) -> tuple[list[str], list[str]]:
    """Give the sagas that hold a key, and those with which this one has overlapped."""
    ids = {name: saga_and_branch(name)[0] for name in lock.holders}
    own = (holder for name, holder in lock.holders.items() if ids[name] == saga_id)
    others = {saga_and_branch(name)[0] for holder in own for name in holder.overlaps}
    return [*dict.fromkeys(ids.values())], sorted(others - {saga_id})


async def lock_of(journal: Journal, key: str, see: Callable[[Lock], T]) -> T:
    return await journal.ledgers.look(
        ledger_of(key), Locks, lambda locks: see(locks.by_key.get(key) or Lock())
    )


async def _each(work: Iterable[Awaitable[T]]) -> list[T]:
    """Await all of it, and only then raise the first error."""
    results = await asyncio.gather(*work, return_exceptions=True)
    for result in results:
        if isinstance(result, BaseException):
            raise result
    return cast(list[T], results)
