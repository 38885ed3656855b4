"""A whole journal at a glance."""

from collections import Counter
from dataclasses import dataclass, field

from saga.journal.codec import RecordCodec
from saga.journal.records import Ticked
from saga.journal.schedules import LOG, Schedules
from saga.journal.standing import STANDING, Loss, Standing
from saga.journal.store import ROUND, UNFINISHED, Count, Kind, Node, Query, Row, Store
from saga.status import State

REMEMBERED = 7 * 86400
"""For how many seconds a loss of writes is shown, once no saga is held for it."""


@dataclass(frozen=True)
class Stats:
    now: float
    counts: list[Count]
    nodes: list[Node]
    schedules: list[Ticked] = field(default_factory=list)
    loss: Loss | None = None
    loss_is_open: bool = False
    """It is still being looked into, or a saga from before it is stuck."""
    retired: bool = False

    @property
    def by_state(self) -> dict[State, int]:
        return {state: sum(c.count for c in self.counts if c.state == state) for state in State}

    @property
    def unserved(self) -> list[Count]:
        served = served_by(self.nodes)
        return [count for count in self.counts if is_unserved(count, served)]

    @property
    def unserved_kinds(self) -> Counter[Kind]:
        kinds: Counter[Kind] = Counter()
        for count in self.unserved:
            kinds[count.name, count.version] += count.count
        return kinds

    @property
    def unread_signals(self) -> int:
        """How many were accepted by sagas that then ended or turned back without reading them."""
        return sum(count.unread for count in self.counts)

    @property
    def lost_signals(self) -> int:
        """Of those, how many belong to sagas that have ended, and so wait for a person."""
        return sum(count.unread for count in self.counts if count.state not in UNFINISHED)

    @property
    def oldest_age(self) -> float | None:
        """How many seconds ago the oldest unfinished saga began."""
        oldest = min((c.oldest for c in self.counts if c.oldest is not None), default=None)
        return None if oldest is None else max(0.0, self.now - oldest)


async def stats_of(store: Store) -> Stats:
    now, counts, nodes = await store.now(), await store.counts(), await store.nodes()
    counts = [count for count in counts if count.state != ROUND]
    schedules, standing = await schedules_of(store), Standing.of(await store.read([STANDING]))
    loss, is_open = await _loss(store, standing, now)
    return Stats(now, counts, nodes, schedules, loss, is_open, standing.retired)


async def _loss(store: Store, standing: Standing, now: float) -> tuple[Loss | None, bool]:
    if standing.inquiry and standing.inquiry.proven:
        return Loss(standing.inquiry.began, standing.inquiry.cause), True
    if (loss := standing.loss) is None:
        return None, False
    if await store.find(Query(states=[State.STUCK.value], created_before=loss.at, limit=1)):
        return loss, True
    return loss if now - loss.at < REMEMBERED else None, False


async def schedules_of(store: Store) -> list[Ticked]:
    logs = await store.read([LOG])
    ledgers = [RecordCodec(None).fold(id, lines).ledger for id, lines in logs.items()]
    found = (
        x for ledger in ledgers if isinstance(ledger, Schedules) for x in ledger.by_name.values()
    )
    return [each for each in found if each.schedule]


def served_by(nodes: list[Node]) -> set[Kind]:
    return {(name, version) for node in nodes if node.alive for name, version in node.kinds}


def is_unserved(sagas: Row | Count, served: set[Kind]) -> bool:
    return sagas.state in UNFINISHED and (sagas.name, sagas.version) not in served
