"""Tells parents how their children stand. Each write may be repeated, and none spans two logs.

A child knows who waits for it from its `Awaited` records. Once it has ended, it stays due until
each of them has a `Heard`, so a crash between the two logs loses nothing.
"""

import asyncio
from functools import partial

from saga.journal import records as r
from saga.journal.fold import Fold
from saga.journal.journal import Journal
from saga.journal.remains import remains_of
from saga.journal.saga_log import Receipt
from saga.journal.slots import Slot

MOST_NAMED = 20


def is_started_by(key: str, child_id: str, child: Fold) -> bool:
    """Whether the call with this key started the saga in order to await it."""
    if (head := child.head) is None:
        return False
    if head.from_step:
        return child_id.startswith(f"{key}/")
    return head.called_by == key and not head.detached


def tidings(key: str, child_id: str, child: Fold, state: r.Tidings, now: float) -> r.Heard:
    """Make the record that tells the call with this key how its child ended, or else `state`."""
    heard = r.Heard(now, key.rpartition("#")[2], child_id, state)
    heard.own = is_started_by(key, child_id, child)
    if child.end:
        heard.state, heard.by_hand = child.end.state, child.ended_by_hand
        if child.bids or any(slot.locked_until for slot in child.slots.values()):
            heard.locked_until = child.end.at
    if child.reversal and heard.state == "done":
        heard.remains = tuple(remains_of(child)[:MOST_NAMED])
    if heard.state in ("failed", "cancelled"):
        left = ["what a person has left"] if child.ended_by_hand else remains_of(child)
        heard.remains = tuple(left[:MOST_NAMED]) if heard.own else ()
        heard.outage = child.marker is None and any(map(_was_given_up, child.slots.values()))
    return heard


def _was_given_up(slot: Slot) -> bool:
    """Whether a step used up its attempts. A refusal does not count, nor a `receive`'s timeout."""
    return type(slot.outcome) is r.Failed and not slot.is_refused and slot.entered.mode != "builtin"


def tell(journal: Journal, parent_id: str, heard: r.Heard) -> Receipt:
    def if_news(parent: Fold) -> r.Heard | None:
        family = None if parent.end else parent.families.get(heard.by)
        return heard if family and family.is_news(heard) else None

    return journal.writer.log(parent_id).write(if_news)


async def ask_for_report(journal: Journal, key: str, child_id: str, state: r.Tidings) -> r.Heard:
    """Have a saga report its end to the call with this key, and say how it stands now."""
    found: list[r.Heard] = []

    def subscribe(child: Fold) -> r.Awaited | None:
        found.append(tidings(key, child_id, child, state, journal.clock.now()))
        if child.end or child.head is None or child.watchers.get(key):
            return None
        return r.Awaited(journal.clock.now(), key, wants_report=True)

    await journal.writer.log(child_id).write(subscribe)
    return found[-1]


async def report(journal: Journal, child_id: str) -> None:
    """Tell those who wait for an ended saga, if that is still to be done."""
    owed: list[tuple[str, r.Heard]] = []

    def look(child: Fold) -> None:
        keys = [key for key, wants in child.watchers.items() if wants and child.owes_reports]
        now = journal.clock.now()
        owed[:] = [(k.rpartition("#")[0], tidings(k, child_id, child, "left", now)) for k in keys]

    await journal.writer.log(child_id).write(look)
    if owed:
        await asyncio.gather(*(tell(journal, *each) for each in owed))
        await journal.writer.log(child_id).write(partial(_reported, journal.clock.now()))


def _reported(now: float, child: Fold) -> r.Reported | None:
    return r.Reported(now) if child.owes_reports else None
