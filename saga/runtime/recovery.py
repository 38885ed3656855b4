"""Finds the sagas that need an executor, and claims as many as this node has room for.

Those are the ones with no owner whose time has come, those of nodes that are dead, and those that
this node owns and is not running. It sleeps until one of them is due, or something changes.
"""

import asyncio
import logging
import math
from collections import OrderedDict
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from saga.dsl.declare import Definition
from saga.errors import StoreUnavailable
from saga.journal.fold import State
from saga.journal.saga_log import SagaLog
from saga.journal.store import Kind, Query, Row
from saga.runtime.deaths import Deaths
from saga.runtime.executor import Executor
from saga.runtime.gates import Lane

if TYPE_CHECKING:
    from saga.runtime.node import Node

logger = logging.getLogger("saga")

PAGE = 256
RAMP, RAMP_SECONDS = 1000, 0.5
"""A backlog ramps up: so many more sagas start each time so long passes, or as others finish."""


class Recovery:
    def __init__(self, node: "Node") -> None:
        self._node = node
        self._store = node.journal.store
        self._poked = asyncio.Event()
        self._next_round = math.inf
        self._deaths = Deaths(node)
        self._ramp: OrderedDict[str, float] = OrderedDict()
        self._wants_room = False
        self._queueing = 0
        self._damaged: set[str] = set()
        self._tried_code_on: set[str] = set()
        # Kinds that have a limit of their own are asked for one by one, the others at once.
        kinds = {kind: saga.definition for kind, saga in node.sagas.items()}
        self._groups: list[tuple[Definition | None, list[Kind]]] = [
            (definition, [kind]) for kind, definition in kinds.items() if definition.limit
        ]
        if unlimited := [kind for kind, definition in kinds.items() if not definition.limit]:
            self._groups.append((None, unlimited))

    def consider(self, log: SagaLog, *, fresh_news: bool) -> None:
        """Learn of an unfinished saga that has no executor here."""
        node, row = self._node, log.fold.row(log.id)
        saga = node.sagas.get((row.name, row.version)) if node.settings.runs_sagas else None
        due = row.due
        if saga is None:
            return
        # Straight away, so that a program which exits on a Timeout has started the undos.
        undo_now = fresh_news and row.owner is None and log.fold.unwinding and due <= node.now()
        too_late = node.closing is not None and node.closing.past_grace
        if undo_now and not too_late and node.lanes.room("urgent") > 0:
            node.resume(saga, row, "urgent")
        elif due < self._next_round and (row.owner is None or node.waiters.in_steps):
            self._poked.set()

    def left_unfinished(self, executor: Executor) -> None:
        fold = executor.fold
        if "" in fold.stuck or (fold.stuck and fold.wake is None):
            self._tried_code_on.add(executor.id)
        if executor.owner is None:  # its claim lost, so the saga is not as it was listed
            self._poked.set()
        if fold.head:
            unheard = executor.owner is None or fold.news_at != executor.news_at
            self.consider(executor.log, fresh_news=unheard)

    def poke(self) -> None:
        self._poked.set()

    def suspect_deaths(self) -> None:
        self._deaths.suspect()
        self._poked.set()

    def queue(self, born: "asyncio.Future[Any]", crowded: Kind | None) -> None:
        """Learn of a new saga that is left in the journal, to wait for its turn."""

        def landed(_: object) -> None:
            self._queueing -= 1
            born.exception()  # its caller is told by its waiter

        self._queueing += 1
        born.add_done_callback(landed)
        if crowded:
            self._node.lanes.crowded.add(crowded)

    def freed(self, saga_id: str) -> None:
        self._ramp.pop(saga_id, None)
        if self._wants_room:
            self._poked.set()

    def skip(self, saga_id: str) -> None:
        self._damaged.add(saga_id)

    async def first_round(self) -> None:
        """Claim before the runtime counts as open, so that even closing at once finishes sagas."""
        await self._round()
        await self._try_this_code()

    async def keep_claiming(self) -> None:
        node = self._node
        while True:
            self._poked.clear()
            self._next_round = math.inf
            try:
                self._next_round = await self._round()
            except StoreUnavailable as error:
                logger.debug("Could not look for sagas to resume: %s", error)
                self._next_round = node.now() + 0.25
            wait = self._next_round - node.now()
            timer = node.loop.call_later(wait, self._poked.set) if wait < math.inf else None
            try:
                await self._poked.wait()
            finally:
                if timer:
                    timer.cancel()

    async def keep_sweeping(self) -> None:
        """Now and then, look for what no write announces."""
        while True:
            await asyncio.sleep(self._node.lease.seconds)
            with suppress(StoreUnavailable):
                await self._find_strays()
                await self._try_this_code()
                await self._deaths.bury()
            self.suspect_deaths()

    async def _round(self) -> float:
        """Claim what is due, and give the time of the next round."""
        node, now = self._node, self._node.now()
        if not node.lease.holds(node.lease.term):
            return now + min(0.1, node.lease.seconds / 10)
        if now >= self._deaths.next_look:
            await self._deaths.look()
        await self._claim_awaited()
        if node.closing:
            return min(self._deaths.next_look, await self._store.next_due(now) or math.inf)
        self._wants_room = False
        if not (self._deaths.owners or node.lanes.crowded):
            first = await self._store.next_due(0) or math.inf
            if first > node.now():  # as it mostly is, so an idle node asks no more than this
                return min(self._deaths.next_look, first)
        await self._claim_due("urgent", None, node.sagas)
        for definition, kinds in self._groups:
            await self._claim_due("forward", definition, kinds)
        ramp_opens = next(iter(self._ramp.values()), math.inf) if self._wants_room else math.inf
        return min(self._deaths.next_look, ramp_opens, await self._store.next_due(now) or math.inf)

    async def _claim_due(
        self, lane: Lane, definition: Definition | None, kinds: Collection[Kind]
    ) -> None:
        node = self._node
        for owner in (*self._deaths.owners, None):
            asked = min(PAGE, self._ramp_room(), node.lanes.room(lane, definition))
            if asked <= 0:
                break
            rows = await self._store.due(
                owner,
                kinds,
                urgent=lane == "urgent",
                until=node.now(),
                limit=asked + len(self._damaged),
            )
            claimed = await self._claim(rows, lane)
            if len(rows) >= asked + len(self._damaged):
                # A page of sagas that are being claimed already stays the same until that lands.
                node.loop.call_later(0 if claimed else 0.02, self._poked.set)
                break
        else:
            # Nothing more is due. Those still being written cannot be overtaken if all fit.
            if lane == "forward" and node.lanes.room(lane, definition) > self._queueing:
                node.lanes.crowded.difference_update(kinds)
                return
            if lane == "urgent":
                return
        self._wants_room = True
        if lane == "forward" and node.lanes.room(lane, definition) <= 0:
            node.lanes.crowded.update(kinds)

    async def _claim(self, rows: Iterable[Row], lane: Lane | None) -> bool:
        node, claims = self._node, []
        for row in rows:
            saga = node.sagas.get((row.name, row.version))
            if saga is None or row.id in node.executors or row.id in self._damaged:
                continue
            if lane and (node.closing or node.lanes.room(lane, saga.definition) <= 0):
                self._poked.set()
                break
            self._ramp[row.id] = node.now() + RAMP_SECONDS
            claims.append(node.resume(saga, row, lane))
        if claims:
            await asyncio.wait(claims)
        return bool(claims)

    async def _claim_awaited(self) -> None:
        """A saga that a step waits for needs no room, or it could wait for that step's."""
        node = self._node
        if ids := sorted(
            {waiter.id for waiter in node.waiters.in_steps}.difference(node.executors)
        ):
            now, unserved = node.now(), (None, *self._deaths.owners)
            rows = await self._store.rows(ids)
            due = [row for row in rows if row.owner in unserved and row.due <= now]
            if node.closing:
                for row in rows:
                    node.closing.part_from(row)
                due = [row for row in due if row.id not in node.closing.parked]
            await self._claim(due, None)

    async def _find_strays(self) -> None:
        """A claim whose write was given up for lost may have landed all the same."""
        node = self._node
        limit = len(node.executors) + PAGE
        rows = await self._store.due(
            node.id, node.sagas, urgent=False, until=node.now(), limit=limit
        )
        await self._claim(rows, "urgent")
        # The reverse: a takeover, or an end by hand, leaves no mail for the last owner.
        unlisted = node.executors.keys() - {row.id for row in rows}
        node.news.to_executors(await self._store.rows(sorted(unlisted)))

    async def _try_this_code(self) -> None:
        """Try once, on each saga that is stuck on its code, the code that this node has."""
        query = Query(states=[State.STUCK.value], limit=PAGE)
        seen: set[str] = set()
        while rows := await self._store.find(query):
            waiting = [row for row in rows if row.owner is None and row.wake is None]
            seen.update(row.id for row in waiting)
            untried = [row for row in waiting if row.id not in self._tried_code_on]
            await self._claim(untried[: max(0, self._ramp_room())], "urgent")
            query.after = rows[-1].id
        self._tried_code_on &= seen

    def _ramp_room(self) -> int:
        now = self._node.now()
        while self._ramp and next(iter(self._ramp.values())) <= now:
            self._ramp.popitem(last=False)
        return RAMP - len(self._ramp)
