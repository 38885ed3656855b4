"""Moves a finished round out of its saga's log. Each write may be repeated, by any node."""

from collections.abc import Iterator
from typing import Any

from saga.admin.locks import give_back
from saga.journal import records as r
from saga.journal.fold import Fold
from saga.journal.journal import Journal
from saga.journal.rounds import round_id

KEYS_LAST = 30 * 86_400
"""For so many seconds after a signal was sent, later rounds still know its key."""


async def turn_over(journal: Journal, saga_id: str) -> None:
    """Copy the finished round to a log of its own, and then drop it from the saga's."""
    lines = (await journal.store.read([saga_id])).get(saga_id, [])
    seen, records = journal.codec.read(saga_id, lines)
    is_moved = seen.is_between_rounds
    if is_moved:
        await _keep(journal, saga_id, seen, records)
        if seen.bids and seen.bids.dead:
            await give_back(journal, saga_id)
    is_carried = False

    def carry(fold: Fold) -> r.Carried | None:
        nonlocal is_carried
        is_carried = is_moved and fold.is_between_rounds and fold.round == seen.round
        return _carried(fold, journal.clock.now()) if is_carried else None

    def stop(fold: Fold) -> r.Record | None:
        """End a saga that is cancelled or out of time, so that none of the next round runs."""
        now, head = journal.clock.now(), fold.head
        if not is_carried or head is None:
            return None
        if fold.marker:
            return None if fold.end else r.End(now, "cancelled") if fold.abort else r.Abort(now)
        is_overdue = head.deadline is not None and now >= head.deadline
        return fold.mark(now, "deadline") if is_overdue else None

    log = journal.writer.log(saga_id)
    for decision in carry, stop, stop:  # The marker, the abort and the end take one `stop` each.
        log.note(decision)
    await log.write(stop)


async def _keep(journal: Journal, saga_id: str, fold: Fold, records: list[Any]) -> None:
    assert fold.rounds is not None
    commit = fold.rounds.latest
    finished = [*records[: records.index(commit)], r.End(commit.at, "done")]
    copy = r.Carried(commit.at, 1, finished, round_of=saga_id)
    log = journal.writer.log(round_id(saga_id, commit.round - 1), presumed_new=True)
    await log.write(lambda kept: None if kept.length else copy)


def _carried(fold: Fold, now: float) -> r.Carried:
    """Make the one record that holds all that the next round needs of the earlier ones."""
    assert fold.rounds is not None
    signals = [*(fold.arrivals or ())]
    unread = [x for x in signals if x.key in fold.inbox[x.name]]
    read = [
        (x.name, x.key, x.at) for x in signals if x.key not in fold.inbox[x.name] and not x.drawn
    ]
    return r.Carried(
        now,
        fold.length + 1,
        [fold.rounds.first, fold.rounds.latest, *unread, *_standing(fold, now)],
        fold.epoch,
        [key for key in (*fold.rounds.signal_keys, *read) if key[2] > now - KEYS_LAST],
        fold.passed_over & {(x.name, x.key) for x in unread},
    )


def _standing(fold: Fold, now: float) -> Iterator[r.AnyRecord]:
    yield from (fold.published or {}).values()
    yield from (r.Awaited(now, key, fold.awaited, wants) for key, wants in fold.watchers.items())
    yield from filter(None, (fold.marker, fold.paused))
