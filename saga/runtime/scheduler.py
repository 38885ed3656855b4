"""Starts a saga for each tick of its schedule.

Every node that has the schedule does so. The tick names the saga's id, so they start it once
between them. Only then does the ledger move past that tick, so a crash loses none.
"""

import asyncio
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from itertools import islice, takewhile
from typing import Any

from msgspec.structs import replace

from saga.dsl.cron import Cron
from saga.dsl.declare import Host, Saga
from saga.errors import IdConflict, StoreUnavailable
from saga.journal.journal import Journal
from saga.journal.records import Ticked
from saga.journal.schedules import NAME, Schedules

logger = logging.getLogger("saga")

BATCH = 256
LONGEST_SLEEP = 3600.0
"""The loop's clock may drift from the store's."""
AWAIT_CONFIRM = 10.0
"""Seconds between looks, while the ticks that fell during a move wait for a person."""


class Scheduler:
    def __init__(
        self, journal: Journal, host: Host, node_id: str, sagas: Iterable[Saga[..., Any]]
    ) -> None:
        self._journal, self._host, self._node_id = journal, host, node_id
        self._now = journal.clock.now
        # Of several versions of one name, the last that has a schedule runs it.
        in_order = sorted(sagas, key=lambda saga: saga.definition.schedule is not None)
        self._sagas = {saga.definition.name: saga for saga in in_order}

    async def open(self) -> None:
        """Record the schedules that are new, changed or gone, and then keep to them."""
        known = await self._journal.ledgers.look(NAME, Schedules, lambda x: dict(x.by_name))
        for name, saga in self._sagas.items():
            cron = saga.definition.schedule
            if cron or name in known:
                await self._change(name, partial(self._declared, name, cron, self._now()))
            if cron:
                self._journal.keep(self._keep_ticking, saga, cron)

    def _declared(
        self, name: str, cron: Cron | None, since: float, known: Ticked | None
    ) -> Ticked | None:
        schedule, node = (str(cron), self._node_id) if cron else ("", "")
        if known and known.schedule == schedule:
            return None if known.node == node else replace(known, node=node)
        return Ticked(self._now(), name, schedule, node, since, known.skipped if known else 0)

    async def _keep_ticking(self, saga: Saga[..., Any], cron: Cron) -> None:
        looked = self._now()
        while True:
            began = self._now()
            try:
                is_held = await self._catch_up(saga, cron, looked)
            except StoreUnavailable as error:
                logger.debug("Could not start %s on its schedule: %s", saga.definition.name, error)
                await asyncio.sleep(1)
                continue
            looked = began
            due = next(cron.ticks(after=looked)).timestamp()
            due = min(due, looked + AWAIT_CONFIRM) if is_held else due
            while (left := due - self._now()) > 0:
                await asyncio.sleep(min(left + 0.001, LONGEST_SLEEP))

    async def _catch_up(self, saga: Saga[..., Any], cron: Cron, looked: float) -> bool:
        """Start the ticks that are due, and say whether a confirm may yet bring earlier ones."""
        name, now, store = saga.definition.name, self._now(), self._journal.store
        known = await self._journal.ledgers.look(NAME, Schedules, lambda x: x.by_name.get(name))
        if known is None or known.schedule != str(cron):
            # In a rolling deploy, the node that opened last says what the schedule is.
            if known and any(node.alive and node.id == known.node for node in await store.nodes()):
                return False
            await self._change(name, partial(self._declared, name, cron, looked))
            known = self._declared(name, cron, looked, None)
        assert known is not None
        ticks = takewhile(lambda tick: tick.timestamp() <= now, cron.ticks(after=known.through))
        skipped, batch = 0, [*islice(ticks, BATCH)]
        while batch:
            later = [*islice(ticks, BATCH)]
            due = batch if cron.missed == "all" else [] if later else batch[-1:]
            due = [tick for tick in due if tick.timestamp() > known.doubted]
            if missed := [id_of(name, tick) for tick in batch[: len(batch) - len(due)]]:
                skipped += len(missed) - len(await store.rows(missed))
            if due or not later:
                await asyncio.gather(*(self._start(saga, tick) for tick in due))
                await self._move_past(known, batch[-1].timestamp(), skipped)
                skipped = 0
            batch = later
        return bool(known.moved_at)

    async def _start(self, saga: Saga[..., Any], tick: datetime) -> None:
        with suppress(IdConflict):  # It has run, and was purged.
            await self._host.start(saga.options(id=id_of(saga.definition.name, tick)), (tick,), {})

    async def _move_past(self, seen: Ticked, tick: float, skipped: int) -> None:
        def moved(known: Ticked | None) -> Ticked | None:
            if known is None or known.schedule != seen.schedule or known.through >= tick:
                return None
            if known.doubted != seen.doubted:  # It was confirmed meanwhile.
                return None
            count = known.skipped + (0 if known.moved_at else skipped)
            return replace(known, at=self._now(), through=tick, skipped=count)

        if await self._change(seen.name, moved) and skipped:
            until = ", until `saga confirm --all`" if seen.moved_at else ""
            logger.warning(
                "The schedule of %s has skipped %d missed ticks%s", seen.name, skipped, until
            )

    async def _change(self, name: str, decide: Callable[[Ticked | None], Ticked | None]) -> bool:
        def change(schedules: Schedules) -> tuple[Ticked | None, bool]:
            entry = decide(schedules.by_name.get(name))
            return entry, entry is not None

        return await self._journal.ledgers.change(NAME, Schedules, change)


def id_of(name: str, tick: datetime) -> str:
    return f"{name}@{tick.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
