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
from saga.journal.store import Kind, Query, Row
from saga.runtime.gates import Lane

if TYPE_CHECKING:
    from saga.runtime.node import Node

logger = logging.getLogger("saga")

PAGE = 256
RAMP, RAMP_SECONDS = 1000, 0.5
"""A backlog ramps up: so many more sagas start each time so long passes, or as others finish."""
DEATH_CHECK = 0.3


class Recovery:
    def __init__(self, node: "Node") -> None:
        self._node = node
        self._store = node.journal.store
        self._poked = asyncio.Event()
        self._next_round = math.inf
        self._next_death_check = self._last_death_check = -math.inf
        self._dead: list[str] = []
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

    def expect(self, time: float) -> None:
        """See that there is a round by then."""
        if time < self._next_round:
            self._poked.set()

    def poke(self) -> None:
        self._poked.set()

    def suspect_deaths(self) -> None:
        """Something happened elsewhere. It costs a few queries to look, so not too often."""
        self._next_death_check = min(self._next_death_check, self._last_death_check + DEATH_CHECK)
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
            self.suspect_deaths()

    async def _round(self) -> float:
        """Claim what is due, and give the time of the next round."""
        node, now = self._node, self._node.now()
        if not node.lease.holds(node.lease.term):
            return now + min(0.1, node.lease.seconds / 10)
        if now >= self._next_death_check:
            await self._find_dead()
        await self._claim_awaited()
        if node.closing:
            return min(self._next_death_check, await self._store.next_due(now) or math.inf)
        self._wants_room = False
        await self._claim_due("urgent", None, node.sagas)
        for definition, kinds in self._groups:
            await self._claim_due("forward", definition, kinds)
        ramp_opens = next(iter(self._ramp.values()), math.inf) if self._wants_room else math.inf
        return min(self._next_death_check, ramp_opens, await self._store.next_due(now) or math.inf)

    async def _claim_due(
        self, lane: Lane, definition: Definition | None, kinds: Collection[Kind]
    ) -> None:
        node = self._node
        for owner in (*self._dead, None):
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
            await self._claim(rows, lane)
            if len(rows) >= asked + len(self._damaged):
                self._poked.set()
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

    async def _claim(self, rows: Iterable[Row], lane: Lane | None) -> None:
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

    async def _claim_awaited(self) -> None:
        """A saga that a step waits for needs no room, or it could wait for that step's."""
        node = self._node
        if ids := {waiter.id for waiter in node.waiters.in_steps}.difference(node.executors):
            now, unserved = node.now(), (None, *self._dead)
            rows = await self._store.rows(ids)
            due = [
                row
                for row in rows
                if row.owner in unserved and any(t and t <= now for t in (row.wake, row.urgent))
            ]
            await self._claim(due, None)

    async def _find_dead(self) -> None:
        node, lease = self._node, self._node.lease
        self._last_death_check, self._next_death_check = node.now(), math.inf
        try:
            # Owners first: a node registers before it claims, so none is missed for being new.
            owners = [owner for owner in await self._store.owners() if owner != node.id]
            nodes = await self._store.nodes()
        except StoreUnavailable:
            self._next_death_check = -math.inf
            raise
        alive = {other.id: other.expires for other in nodes if other.alive}
        self._dead = [owner for owner in owners if owner not in alive]
        checks = [alive[owner] for owner in owners if owner in alive]
        # What cost this node its lease may have cost the others theirs: let them renew.
        truce = lease.regained + lease.seconds / 3 - node.loop.time()
        if truce > 0:
            self._dead, checks = [], [node.now() + truce]
        if self._dead:
            checks.append(node.now() + DEATH_CHECK * 3)
        soonest = max(min(checks, default=math.inf), node.now() + 0.02)
        self._next_death_check = min(self._next_death_check, soonest)
        for other in nodes:
            if not other.alive and other.id not in owners and other.expires < node.now():
                await self._store.forget(other.id)

    async def _find_strays(self) -> None:
        """A claim whose write was given up for lost may have landed all the same."""
        node = self._node
        limit = len(node.executors) + PAGE
        rows = await self._store.due(
            node.id, node.sagas, urgent=False, until=node.now(), limit=limit
        )
        await self._claim(rows, "urgent")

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

    def tried(self, saga_id: str) -> None:
        self._tried_code_on.add(saga_id)

    def _ramp_room(self) -> int:
        now = self._node.now()
        while self._ramp and next(iter(self._ramp.values())) <= now:
            self._ramp.popitem(last=False)
        return RAMP - len(self._ramp)
