"""Which signals a saga can still use, after it or a part of it has been stopped."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from saga.journal.records import Done
from saga.journal.slots import Slot


def cleanup_awaits(slots: Mapping[str, Slot], name: str) -> bool:
    """Whether a saga that has turned back waits for this signal in its cleanup."""
    waits = (slot for slot in slots.values() if slot.entered.signal == name)
    return any(slot.outcome is None and slot.entered.cleanup for slot in waits)


def has_read(slot: Slot) -> bool:
    return type(slot.outcome) is Done and bool(slot.outcome.signals) and not slot.undone


def unused_receives(
    slots: Mapping[str, Slot], scopes: Iterable[tuple[str, Sequence[str]]]
) -> Iterator[str]:
    """Give the positions, in these parts of each scope, whose signals can be read again.

    Once a step of the scope has had an effect there are none. A signal may be the answer to that
    step, or have been refunded by its undo, and a later `receive` would take it for news.
    """
    for position, parts in scopes:
        inside = {at: slot for at, slot in slots.items() if at.startswith(f"{position}.")}
        steps = (slot for slot in inside.values() if slot.entered.mode != "builtin")
        if not any(slot.outcome is None or slot.left_effect(slot.outcome) for slot in steps):
            prefixes = tuple(f"{part}." for part in parts)
            read = (
                at for at, slot in inside.items() if has_read(slot) and not slot.entered.cleanup
            )
            yield from (at for at in read if at.startswith(prefixes))
