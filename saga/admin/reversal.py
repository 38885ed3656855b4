"""Begins the saga that runs the undos of a committed one.

Its log starts as a copy of the original's steps, and then says that it has turned back. So a replay
rebuilds the original's guards, and they unwind as in any saga. It needs the original no further.

The original gets its link first, so no reversal runs without one. If the process dies between the
two writes, the call has not returned, and its repeat makes the second.
"""

import hashlib
import json
import math
from collections.abc import Awaitable, Callable, Container
from functools import partial

from saga.admin.stats import served_by
from saga.admin.status import absent
from saga.dsl.context import current
from saga.errors import DefinitionError, IdConflict
from saga.journal import records as r
from saga.journal.fold import Fold
from saga.journal.journal import Journal
from saga.journal.slots import Slot
from saga.journal.store import UNFINISHED, Kind

Trial = Callable[[str, Fold], Awaitable[str | None]]
"""Replays a saga, and says why the code at hand does not fit it."""

_COPIED = (
    *(r.Entered, r.Again, r.Erred, r.Acted, r.Done, r.Failed, r.Stopped, r.Late),
    *(r.Undoing, r.Undone, r.Unwound, r.Deadline, r.Expired, r.Called, r.Heard),
)


async def reverse(
    journal: Journal,
    saga_id: str,
    trial: Trial | None,
    asker: tuple[str, Fold] | None = None,
    serves: Container[Kind] = (),
) -> str:
    """Start or join the reversal of a saga, and give its id.

    `asker` is the saga of a step. `serves` is what this node does, even while its lease has lapsed.
    """
    short = saga_id if len(saga_id.encode()) < 500 else hashlib.sha256(saga_id.encode()).hexdigest()
    own_id = f"{short}#reversal"
    logs = await journal.store.read([saga_id, own_id])
    if logs.get(own_id):
        _check_is_reversal(own_id, saga_id, journal.codec.fold(own_id, logs[own_id]))
        return own_id
    original, records = journal.codec.read(saga_id, logs.get(saga_id, ()))
    why = await _obstacle(journal, saga_id, original, serves)
    why = why or await _ancestors_claim(journal, original, by_a_step=asker is not None)
    if not why:
        start = _beginning(saga_id, records, journal.clock.now())
        if asker and isinstance(start[0], r.Head):  # It borrows as a child does.
            asker[1].lend_to(start[0], asker[0], current().position)
        why = trial and await trial(own_id, Fold.of(start))
    if why:
        raise DefinitionError(f"Saga {saga_id!r} cannot be reversed. {why}", saga_id)

    def link(fold: Fold) -> r.Reversed | None:
        if fold.purged or not fold.end:
            raise absent(saga_id, fold)
        return None if fold.reversed_by else r.Reversed(journal.clock.now(), own_id)

    def add(record: r.Record, fold: Fold) -> r.Record | None:
        return record if fold.head is start[0] or not fold.length else None

    journal.writer.log(saga_id).refresh(original.length)
    await journal.writer.log(saga_id).write(link)
    for record in start:  # They all go into one write.
        journal.writer.log(own_id).note(partial(add, record))
    await journal.writer.log(own_id).write(partial(_check_is_reversal, own_id, saga_id))
    return own_id


def _check_is_reversal(own_id: str, saga_id: str, fold: Fold) -> None:
    if fold.purged:
        raise absent(own_id, fold)
    if not (fold.reversal and fold.reversal.of == saga_id):
        raise IdConflict(f"{own_id!r}, the id for this reversal, belongs to another saga.", own_id)


async def _obstacle(
    journal: Journal, saga_id: str, fold: Fold, serves: Container[Kind]
) -> str | None:
    head = fold.head
    if head is None or fold.purged:
        raise absent(saga_id, fold)
    if fold.reversal:
        return "It is a reversal itself. Run the original's saga again, under a new id."
    if fold.round_of:
        return f"It is an earlier round of {fold.round_of!r}, and only the last can be reversed."
    if fold.end is None:
        return f"It is {fold.state}, and has not committed. To undo it, cancel it."
    if fold.ended_by_hand:
        return "It was ended by hand, so its log may not say what was done."
    if fold.end.state != "done":
        return f"It ended as {fold.end.state}, so its undos have run."
    if head.forward_only:
        return "It is a pipeline, which undoes nothing."
    if fold.pivot:
        return f"It passed its pivot, at position {fold.pivot}."
    if fold.locked:
        return fold.locked
    kind = head.name, head.version
    if kind not in serves and kind not in served_by(await journal.store.nodes()):
        return f"No live node serves {head.name} version {head.version}. Start one that does."
    children = [child for family in fold.families.values() for child in family.open]
    for row in await journal.store.rows(children) if children else ():
        if row.state in UNFINISHED:
            return f"A step left the saga {row.id!r} running. Wait for its end, or cancel it."
    return None


async def _ancestors_claim(journal: Journal, fold: Fold, *, by_a_step: bool) -> str | None:
    """A child whose step has an undo is taken back by that alone, or else it would be twice."""
    while fold.head and fold.head.called_by and not fold.head.detached:
        parent_id, _, position = fold.head.called_by.rpartition("#")
        fold = await journal.fold(parent_id)
        if fold.purged and fold.purged.state != "done":
            return f"It was part of {parent_id!r}, which was undone."
        if (slot := fold.slots.get(position)) is None or not slot.entered.undo:
            continue
        undoer = fold
        if fold.reversed_by:
            undoer = (await journal.folds([fold.reversed_by])).get(fold.reversed_by) or fold
            slot = undoer.slots.get(position, slot)
        if slot.undone:
            return f"It was part of {parent_id!r}, which has undone it."
        if slot.undo_begun:  # That undo may be the one who asks, or a person in its place.
            if by_a_step or position in undoer.in_flight or undoer.is_quiet or undoer.end:
                return None
            return f"It is part of {parent_id!r}, whose undo is still tried. Pause that saga first."
        if not (fold.end and fold.pivot) and not _is_past(fold, slot):
            fix = "Reverse that" if fold.state == "done" else "Cancel that"
            return f"It is part of {parent_id!r}, which may yet undo it. {fix} instead."
    return None


def _is_past(fold: Fold, slot: Slot) -> bool:
    """Whether a pivot has returned since this step was entered."""
    pivot = fold.slots.get(fold.pivot or "")
    return pivot is not None and pivot.outcome is not None and pivot.rank > slot.rank


def _beginning(saga_id: str, records: list[r.Record], now: float) -> list[r.Record]:
    end = next(at for at, record in enumerate(records) if type(record) is r.End)
    at_commit = Fold.of(records[:end])
    was = at_commit.head
    assert was is not None
    head = r.Head(now, was.name, was.version, was.args, caller=was.caller, format=was.format)
    head.settles, head.tags, head.namespace = was.settles, was.tags, was.namespace
    head.under_lock = was.under_lock
    limits: dict[str, int] = {}
    for position in at_commit.bids.live if at_commit.bids else ():
        asked = json.loads(at_commit.slots[position].entered.args)
        limits |= {key: min(asked["limit"], limits.get(key, math.inf)) for key in asked["keys"]}
    reversal = r.Reversal(now, saga_id, json.dumps(limits), at_commit.round)
    return [head, *(record for record in records if type(record) in _COPIED), reversal]
