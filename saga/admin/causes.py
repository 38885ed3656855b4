"""Groups stuck sagas by what they are stuck on."""

import asyncio
import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from saga.admin.scan import folds_of, row_pages
from saga.admin.selection import Selection
from saga.admin.status import when
from saga.admin.troubles import Trouble, troubles_of
from saga.journal.fold import Fold
from saga.journal.journal import Journal
from saga.journal.store import Row
from saga.status import Cause

PAGE = 2000
ALL = Selection()


@dataclass(slots=True)
class _Group:
    latest: Trouble
    example: str
    count: int = 0
    since: float = math.inf
    next_attempt: float = math.inf

    def add(self, row: Row, trouble: Trouble, now: float) -> None:
        self.count += 1
        self.since = min(self.since, trouble.since)
        if trouble.latest > self.latest.latest:
            self.latest, self.example = trouble, row.id
        if trouble.retries and row.state != "paused" and row.wake is not None:
            due = trouble.retry_at if row.node else row.wake
            self.next_attempt = min(self.next_attempt, max(now, due))


class Survey:
    """Why a saga is stuck is only in its log. This caches it, and rereads logs that have grown."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[int, list[Trouble]]] = {}
        self._turn = asyncio.Lock()

    async def causes(
        self,
        journal: Journal,
        selection: Selection = ALL,
        progress: Callable[[int], None] | None = None,
    ) -> list[Cause]:
        """Those that need a person come first, and then the largest."""
        now, seen = await journal.store.now(), set[str]()
        query = replace(selection, states=selection.states or ["stuck"]).query(now)
        query.states, query.limit = {"stuck", "paused"}.intersection(query.states), PAGE
        groups: dict[tuple[str, str | None, str, bool], _Group] = {}
        async with self._turn:
            async for rows in row_pages(journal.store, query):
                await self._learn(journal, rows)
                for row in rows:
                    seen.add(row.id)
                    for trouble in filter(selection.includes, self._known[row.id][1]):
                        key = row.name, trouble.function, trouble.kind, trouble.retries
                        if key not in groups:
                            groups[key] = _Group(trouble, row.id)
                        groups[key].add(row, trouble, now)
                if progress:
                    progress(len(seen))
            if selection == ALL and len(seen) < len(self._known):
                self._known = {saga_id: self._known[saga_id] for saga_id in seen}
        causes = [
            Cause(
                *key,
                count=group.count,
                error=group.latest.error,
                example=group.example,
                since=when(group.since),
                next_attempt=when(group.next_attempt) if group.next_attempt < math.inf else None,
            )
            for key, group in groups.items()
        ]
        return sorted(causes, key=lambda cause: (cause.retries, -cause.count))

    async def _learn(self, journal: Journal, rows: list[Row]) -> None:
        known = self._known
        grown = {x.id: x for x in rows if x.id not in known or known[x.id][0] != x.length}
        async for saga_id, fold in folds_of(journal, [*grown]):
            row = grown[saga_id]
            if isinstance(fold, Fold):  # Branches that are stuck alike count as one saga.
                troubles = [*{trouble[:3]: trouble for trouble in troubles_of(fold)}.values()]
            else:
                troubles = [Trouble(None, "unreadable", False, str(fold), row.updated, row.updated)]
            known[saga_id] = row.length, troubles
