"""Which sagas have each label, for the index in memory. It deals in sagas' numbers."""

import re
from array import array
from bisect import bisect_left, insort
from collections.abc import Iterator, Sequence
from sys import intern


class Labels:
    def __init__(self) -> None:
        self.of: dict[int, tuple[str, ...]] = {}
        self._holders: dict[str, array[int]] = {}
        """In rising order."""

    def put(self, number: int, labels: Sequence[str]) -> None:
        for label in self.of.pop(number, ()):
            holders = self._holders[label]
            del holders[bisect_left(holders, number)]
            if not holders:
                del self._holders[label]
        if labels:
            self.of[number] = (*map(intern, labels),)
        for label in labels:
            insort(self._holders.setdefault(label, array("I")), number)

    def like(self, pattern: str) -> set[int]:
        """Give those that have a label which this regular expression matches whole."""
        labels = filter(re.compile(pattern).fullmatch, self._holders)
        return {number for label in labels for number in self._holders[label]}

    def find(self, labels: Sequence[str], among: range, *, backwards: bool) -> Iterator[int]:
        """Yield those that have all of these labels."""
        rarest = min((self._holders.get(label, array("I")) for label in labels), key=len)
        numbers = rarest[bisect_left(rarest, among.start) : bisect_left(rarest, among.stop)]
        has_all = {*labels}.issubset
        return (n for n in (reversed(numbers) if backwards else numbers) if has_all(self.of[n]))
