"""Which signals a saga can still use, after it or a part of it has been stopped."""

from collections.abc import Iterable, Iterator, Mapping

from saga.journal.records import Done
from saga.journal.slots import Slot


def cleanup_awaits(slots: Mapping[str, Slot], name: str) -> bool:
    """Whether a saga that has turned back waits for this signal in its cleanup."""
    waits = (slot for slot in slots.values() if slot.entered.signal == name)
    return any(slot.outcome is None and slot.entered.cleanup for slot in waits)


def unused_receives(slots: Mapping[str, Slot], part: str, receives: Iterable[str]) -> list[str]:
    """Give those at which a dropped part read a signal, and after which it did nothing lasting."""
    read = [at for at in receives if at in slots and type(slots[at].outcome) is Done]
    lasting = (slot.rank for slot in _effects(slots, part) if not slot.undone)
    last = max(lasting, default=0) if read else 0
    return [at for at in read if slots[at].outcome_rank > last and not slots[at].undone]


def has_acted(slots: Mapping[str, Slot], scope: str) -> bool:
    """Whether a step of a failed `together` or of a late nested saga has had an effect.

    Such a scope is often tried again. A signal may be the answer to that step, or have been
    refunded by its undo, and the next try would take it for news. So none is given back.
    """
    return any(slot.entered.mode != "builtin" for slot in _effects(slots, scope))


def _effects(slots: Mapping[str, Slot], scope: str) -> Iterator[Slot]:
    prefix = f"{scope}."
    for at, slot in slots.items():
        acts = slot.entered.mode != "builtin" or slot.entered.name == "publish"
        if acts and at.startswith(prefix) and (not slot.outcome or slot.left_effect(slot.outcome)):
            yield slot
