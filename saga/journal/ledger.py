"""A ledger is a log that is no saga. It holds what sagas share, such as the queue for a lock.

It is written like any log, by compare-and-append. Now and then a `Compacted` takes the place of
its records, so it stays about as small as its state. Its row looks like a tombstone's, so that no
list or count shows it, and is due while it has word for some saga.
"""

import math
from collections.abc import Mapping
from typing import Any, ClassVar

from saga.journal.records import Compacted, Entry

PREFIX = "$saga/"
"""Begins the id of each ledger, and of no saga."""
KIND = (PREFIX, "1")
"""The name and the version in each ledger's row."""

SLACK = 64
LONGEST = 1 << 27
"""Stores count records in 28 bits, so a ledger that gets this long moves on to a new id."""


class Ledger:
    """The state that one sort of entry folds into. No entry is ever illegal."""

    entry_kinds: ClassVar[tuple[type, ...]]

    def __init__(self) -> None:
        self.kept = 0
        """How many records and entries the store holds of it."""

    @property
    def due(self) -> float:
        """When some node must look at it, in case the one that wrote last has died."""
        return math.inf

    @property
    def is_bloated(self) -> bool:
        return self.kept >= 4 * len(self) + SLACK

    def __len__(self) -> int:
        """About how many `entries` would give."""
        raise NotImplementedError

    def apply(self, entry: Any) -> None:
        raise NotImplementedError

    def entries(self) -> list[Entry]:
        """Give the fewest entries that fold into this state."""
        raise NotImplementedError


def folded(
    ledger: Ledger | None, record: Entry | Compacted, sorts: Mapping[type, type[Ledger]]
) -> Ledger | None:
    if isinstance(record, Compacted):
        ledger = None
    for entry in record.entries if isinstance(record, Compacted) else (record,):
        if ledger is None:
            ledger = sorts[type(entry)]()
        if isinstance(entry, ledger.entry_kinds):
            ledger.apply(entry)
        ledger.kept += 1
    return ledger


def compaction(ledger: Ledger | None, length: int, now: float) -> Compacted | None:
    """Give the record that takes the place of a ledger's others, if it is time for one."""
    if ledger is None or not ledger.is_bloated:
        return None
    return Compacted(now, length + 1, ledger.entries(), moved=length >= LONGEST)
