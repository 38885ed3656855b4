"""What the fold keeps for races: the order of all signals, and which branches have lost."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct, field

from saga.journal.records import Signal

NAME = "first"
"""Of the wait that stands for a race once it is over."""


class Arrivals(Struct, gc=False):
    """Each signal that a saga was sent, read or not, by its name and key."""

    _signals: dict[tuple[str, str], tuple[float, int, Signal]] = field(default_factory=dict)
    _latest: float = 0.0

    def add(self, signal: Signal) -> None:
        self._latest = max(self._latest, signal.at)  # The log's order holds, whatever clocks say.
        self._signals[signal.name, signal.key] = self._latest, len(self._signals), signal

    def forget(self, signal: Signal, before: "Arrivals") -> None:
        del self._signals[signal.name, signal.key]
        self._latest = before._latest

    def __iter__(self) -> Iterator[Signal]:
        return (signal for *_, signal in self._signals.values())

    def turn(self, name: str, key: str) -> tuple[float, int]:
        return self._signals[name, key][:2]

    def put_back(self, name: str, key: str, inbox: dict[str, Signal]) -> dict[str, Signal]:
        """Give the inbox of that name, with a signal back in its old place."""
        keys = sorted((*inbox, key), key=lambda each: self.turn(name, each))
        return {each: self._signals[name, each][2] for each in keys}


def is_race(slot: Any) -> bool:
    return (slot.entered.name, slot.entered.mode) == (NAME, "builtin")


def races_around(slots: Mapping[str, Any], position: str) -> Iterator[tuple[str, bool]]:
    """Yield each race that is over and holds this position, and whether another branch won."""
    while "." in position:
        position, _, branch = position.rpartition(".")
        if (slot := slots.get(position)) and is_race(slot):
            yield position, slot.outcome.result not in (branch, "null")


def has_lost(slots: Mapping[str, Any], position: str) -> bool:
    return any(lost for _, lost in races_around(slots, position))
