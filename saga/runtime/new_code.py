"""Tries this node's code, once, on each stuck saga that only other code or a person can move.

Each try costs a replay, and most deploys fix none of them. So it goes slowly, unless it helps.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Container
from contextlib import suppress
from dataclasses import dataclass, field

from saga.errors import StoreUnavailable
from saga.journal.store import Kind, Query, Row, Store
from saga.status import State

STUCK = State.STUCK.value
PAGE = 1024
TRIES = 32
"""These two are for each saga name, and each look."""
VERDICT_SECONDS = 0.1


@dataclass
class _Pass:
    """One walk through the stuck sagas of one name."""

    after: str | None = None
    tried: set[str] = field(default_factory=set)
    tried_earlier: set[str] = field(default_factory=set)


class NewCode:
    def __init__(
        self, store: Store, served: Container[Kind], claim: Callable[[list[Row]], Awaitable[object]]
    ) -> None:
        self._store, self._served, self._claim = store, served, claim
        self._passes: defaultdict[str, _Pass] = defaultdict(_Pass)
        self._latest: list[str] = []

    def has_failed(self, name: str, saga_id: str) -> None:
        self._passes[name].tried.add(saga_id)

    async def keep_trying(self, pause: float) -> None:
        while True:
            helped = False
            with suppress(StoreUnavailable):
                if self._latest:
                    await asyncio.sleep(VERDICT_SECONDS)
                    helped = any(row.state != STUCK for row in await self._store.rows(self._latest))
            await asyncio.sleep(0 if helped else pause)
            self._latest = []
            with suppress(StoreUnavailable):
                await self.look(TRIES * 8 if helped else TRIES)

    async def look(self, tries: int = TRIES * 8) -> None:
        if not await self._store.find(Query(states=[STUCK], limit=1)):
            return self._passes.clear()
        counts = (each for each in await self._store.counts() if each.state == STUCK)
        for name in sorted({x.name for x in counts if (x.name, x.version) in self._served}):
            rows = await self._untried(name, tries)
            self._latest += (row.id for row in rows)
            await self._claim(rows)
        return None

    async def _untried(self, name: str, tries: int) -> list[Row]:
        walk, untried = self._passes[name], []
        query = Query(states=[STUCK], name=name, after=walk.after, limit=PAGE)
        for row in (rows := await self._store.find(query)):
            walk.after = row.id
            if row.owner is None and row.wake is None:
                if row.id in walk.tried or row.id in walk.tried_earlier:
                    walk.tried.add(row.id)
                else:
                    untried.append(row)
            if len(untried) == tries:
                return untried
        if len(rows) < PAGE:  # Those that it has not met this time are stuck no more.
            self._passes[name] = _Pass(tried_earlier=walk.tried)
        return untried
