"""Index rows in memory, with the queries over them.

Each saga has a number: its place in the order in which ids were first seen. A finished saga is a
few entries in flat columns, and only the others are kept as rows. An unfinished saga's row is filed
only when a query needs it, so one that starts and ends between two polls is filed just once.
"""

import re
from array import array
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from heapq import merge
from itertools import islice
from math import inf

from msgspec.structs import replace
from sortedcontainers import SortedList

from saga.journal.store import PURGED, UNFINISHED, Append, Count, Kind, Query, Row
from saga.journal.stores import search
from saga.journal.stores.labels import Labels

Group = tuple[str, str, str]
"""A name, a version and a state."""

_NEW = ("", "", "")
"""The group of the sagas that were never filed."""

STRIDE = 1024
"""How many sagas `find` passes over at once when none of them is in a wanted group."""


class Index:
    """Rows are copied on the way in and out, so that callers may change theirs."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self.lengths = array("Q")
        self.labels = Labels()
        self._ids: list[str] = []
        self._codes = array("I")
        self._created = array("d")
        self._updated = array("d")
        self._groups: list[Group] = [_NEW]
        self._code_of: dict[Group, int] = {}
        self._sizes = [0]
        self._unread: dict[int, int] = {}
        """By number, for the few sagas that have any."""
        self._unread_sums: Counter[int] = Counter()
        self._active: dict[int, Row] = {}
        self._agenda = Agenda()
        self._unfiled: dict[int, Row] = {}

    def __len__(self) -> int:
        return len(self._ids)

    def put(self, write: Append) -> int:
        """Set a saga's row and labels, and return its number."""
        row = write.row
        number = self.numbers.get(row.id)
        if number is None:
            number = self.numbers[row.id] = len(self._ids)
            self._ids.append(row.id)
            for column in self.lengths, self._codes, self._created, self._updated:
                column.append(0)
            self._sizes[0] += 1
        self.lengths[number] = row.length
        if write.labels or write.purge:
            self.labels.put(number, write.labels)
        self._unfiled[number] = replace(row)
        if row.state not in UNFINISHED:
            self._file(number)
        return number

    def _file(self, number: int) -> None:
        row = self._unfiled.pop(number)
        group = (row.name, row.version, row.state)
        code = self._code_of.get(group)
        if code is None:
            code = self._code_of[group] = len(self._groups)
            self._groups.append(group)
            self._sizes.append(0)
        self._sizes[self._codes[number]] -= 1
        self._sizes[code] += 1
        if number in self._unread:
            self._unread_sums[self._codes[number]] -= self._unread.pop(number)
        if row.unread:
            self._unread[number] = row.unread
            self._unread_sums[code] += row.unread
        self._codes[number] = code
        self._created[number], self._updated[number] = row.created, row.updated
        if before := self._active.pop(number, None):
            self._agenda.remove(number, before)
        if row.state in UNFINISHED or (row.owner, row.wake, row.urgent, row.mail) != _IDLE:
            self._active[number] = row
            self._agenda.add(number, row)

    def _file_all(self) -> None:
        for number in [*self._unfiled]:
            self._file(number)
        self._unfiled.clear()  # or it would stay as large, and as slow to go through

    def row(self, number: int) -> Row:
        if row := self._unfiled.get(number) or self._active.get(number):
            return replace(row)
        group = self._groups[self._codes[number]]
        times = self._created[number], self._updated[number]
        unread = self._unread.get(number, 0)
        return Row(self._ids[number], *group, self.lengths[number], *times, unread=unread)

    def known(self, ids: Collection[str]) -> dict[str, int]:
        """Get the numbers of those ids that were ever seen."""
        return {saga_id: self.numbers[saga_id] for saga_id in ids if saga_id in self.numbers}

    def find(self, query: Query) -> list[Row]:
        self._file_all()
        before = inf if query.created_before is None else query.created_before
        after = -inf if query.created_after is None else query.created_after
        updated_before = inf if query.updated_before is None else query.updated_before
        prefix = query.prefix or ""
        ids, codes, created, updated = self._ids, self._codes, self._created, self._updated
        wanted = {
            code
            for code, (name, _, state) in enumerate(self._groups)
            if state in query.states and query.name in (None, name) and self._sizes[code]
        }
        matches = (
            number
            for stretch in self._stretches(query, wanted)
            for number in stretch
            if ids[number].startswith(prefix)
            and codes[number] in wanted
            and after < created[number] < before
            and updated[number] < updated_before
        )
        if query.search:
            text = search.pattern(query.search)
            holds, named = re.compile(text).search, self.labels.like(f"(?:[^=]*=)?(?:{text})")
            matches = (n for n in matches if n in named or holds(ids[n]))
        return [self.row(number) for number in islice(matches, query.limit)]

    def _stretches(self, query: Query, wanted: set[int]) -> Iterator[Iterable[int]]:
        numbers = range(len(self))
        if query.after is not None:
            last = self.numbers.get(query.after)
            if last is None:
                return
            numbers = numbers[:last] if query.newest_first else numbers[last + 1 :]
        if query.labels:
            yield self.labels.find(query.labels, numbers, backwards=query.newest_first)
            return
        starts = range(0, len(numbers), STRIDE)
        for start in reversed(starts) if query.newest_first else starts:
            stretch = numbers[start : start + STRIDE]
            if not wanted.isdisjoint(self._codes[stretch.start : stretch.stop]):
                yield stretch[::-1] if query.newest_first else stretch

    def counts(self) -> list[Count]:
        self._file_all()
        oldest: dict[int, float] = {}
        for number, row in self._active.items():
            code = self._codes[number]
            if row.state in UNFINISHED and row.created < oldest.get(code, inf):
                oldest[code] = row.created
        return [
            Count(
                name, version, state, self._sizes[code], oldest.get(code), self._unread_sums[code]
            )
            for code, (name, version, state) in enumerate(self._groups)
            if self._sizes[code] and state != PURGED
        ]

    def agenda(self) -> "Agenda":
        self._file_all()
        return self._agenda


_IDLE = (None, None, None, False)
"""No owner, no `wake`, no `urgent` and no mail."""

Queue = tuple[str | None, str, str, bool]
"""An owner, a name, a version, and whether the times are `urgent` ones."""


class Agenda:
    """Who owns what, and what is due when. It deals in sagas' numbers."""

    def __init__(self) -> None:
        self.owners: Counter[str] = Counter()
        self.mail: set[int] = set()
        self._queues: dict[Queue, SortedList[tuple[float, int]]] = {}

    def add(self, number: int, row: Row) -> None:
        if row.owner is not None:
            self.owners[row.owner] += 1
            if row.mail:
                self.mail.add(number)
        for queue, time in _places(row):
            if queue not in self._queues:
                self._queues[queue] = SortedList()
            self._queues[queue].add((time, number))

    def remove(self, number: int, row: Row) -> None:
        if row.owner is not None:
            self.mail.discard(number)
            self.owners[row.owner] -= 1
            if not self.owners[row.owner]:
                del self.owners[row.owner]
        for queue, time in _places(row):
            self._queues[queue].remove((time, number))
            if not self._queues[queue]:
                del self._queues[queue]

    def due(
        self, owner: str | None, kinds: Collection[Kind], urgent: bool, until: float
    ) -> Iterator[int]:
        queues = {(owner, name, version, urgent) for name, version in kinds} & self._queues.keys()
        ripe = (self._queues[queue].irange(maximum=(until, _LAST)) for queue in queues)
        return (number for _, number in merge(*ripe))

    def next_due(self, after: float) -> float | None:
        firsts = (
            time
            for (owner, *_), times in self._queues.items()
            if owner is None
            for time, _ in islice(times.irange(minimum=(after, _LAST)), 1)
        )
        return min(firsts, default=None)


_LAST = 2**63
"""Sorts after the number of any saga."""


def _places(row: Row) -> Iterator[tuple[Queue, float]]:
    for urgent, time in (False, row.wake), (True, row.urgent):
        if time is not None:
            yield (row.owner, row.name, row.version, urgent), time
