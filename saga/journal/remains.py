"""The effects that a saga leaves, or may leave, though they are no part of a commit."""

from collections.abc import Iterator

from saga.journal.family import Link
from saga.journal.fold import Fold
from saga.journal.records import Done, Failed, Stopped
from saga.journal.slots import Slot

MOST_LISTED = 10


def remains_of(fold: Fold) -> list[str]:
    """Name the steps that may have had an effect which nothing will undo."""
    if fold.ended_by_hand or not (fold.end or fold.unwinding):
        return []
    remains = [name for slot in fold.slots.values() for name in _left_by(fold, slot)]
    if (last := fold.reversal.round if fold.reversal else fold.round) > 1 and fold.unwinding:
        remains.insert(0, f"the rounds before round {last}")
    return remains


def listed(remains: list[str]) -> str:
    more = len(remains) - MOST_LISTED
    return ", ".join(remains[:MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")


def _left_by(fold: Fold, slot: Slot) -> Iterator[str]:
    entered, outcome = slot.entered, slot.outcome
    if entered.mode == "builtin":
        return
    is_kept = type(outcome) is Done and not (fold.unwinding or _is_unwound(fold, entered.position))
    may_be_undone = not (fold.end or (fold.head and fold.head.forward_only))
    stays = not (is_kept or slot.undone or (entered.undo and may_be_undone))
    step = f"{entered.name} (position {entered.position})"
    if stays and not entered.child and (outcome is None or slot.left_effect(outcome)):
        yield step
    elif isinstance(outcome, Failed | Stopped) and outcome.repeated:
        yield f"a repeat of {step} that carried no key"
    elif slot.late and type(outcome) is Done and slot.late != outcome.result:
        yield f"an attempt of {step} that returned after a person had answered"
    for link in _links(fold, entered.position):
        name, child = link.called.name, repr(link.called.id)
        child = f"{name} ({child})" if name else child
        if stays and link.may_commit:
            yield f"the saga {child}"
        for left in link.heard.remains if link.heard else ():
            yield f"{left} in {child}"
    for link in _links(fold, f"{entered.position}.undo"):
        if link.state == "done" and link.heard:  # a reversal
            yield from (f"{name} in {link.called.id!r}" for name in link.heard.remains)
        if link.may_commit and not link.ended and (slot.undone or fold.end):
            yield f"{step}, whose undo has only started the saga {link.called.id!r}"


def _links(fold: Fold, by: str) -> list[Link]:
    return fold.families[by].links if by in fold.families else []


def _is_unwound(fold: Fold, position: str) -> bool:
    while fold.unwound and (position := position.rpartition(".")[0]):
        if position in fold.unwound:
            return True
    return False
