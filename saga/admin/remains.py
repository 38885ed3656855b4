"""The effects that a saga leaves, or may leave, though they are no part of a commit."""

from collections.abc import Iterator

from saga.journal.fold import Fold, Slot
from saga.journal.races import has_lost
from saga.journal.records import Done

MOST_LISTED = 10


def remains_of(fold: Fold) -> list[str]:
    """Name the steps that may have had an effect which nothing will undo."""
    if fold.ended_by_hand or not (fold.end or fold.unwinding):
        return []
    return [name for slot in fold.slots.values() for name in _left_by(fold, slot)]


def listed(remains: list[str]) -> str:
    more = len(remains) - MOST_LISTED
    return ", ".join(remains[:MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")


def _left_by(fold: Fold, slot: Slot) -> Iterator[str]:
    entered, outcome = slot.entered, slot.outcome
    if entered.mode == "builtin":
        return
    is_kept = not fold.unwinding and type(outcome) is Done and not slot.undo_begun
    is_kept = is_kept and not has_lost(fold.slots, entered.position)
    stays = entered.undo is None and not is_kept
    if stays and not entered.child and (outcome is None or slot.left_effect(outcome)):
        yield f"{entered.name} (position {entered.position})"
    family = fold.families.get(entered.position)
    for link in family.links if family else ():
        child = f"{link.called.name} ({link.called.id!r})"
        if (stays and link.may_commit) or (is_kept and link.left and link.committed):
            yield f"the saga {child}"
        for name in link.heard.remains if link.heard else ():
            yield f"{name} in {child}"
