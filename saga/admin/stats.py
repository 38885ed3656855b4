"""A whole journal at a glance."""

from dataclasses import dataclass

from saga.journal.fold import State
from saga.journal.store import UNFINISHED, Count, Kind, Node, Store


@dataclass(frozen=True)
class Stats:
    now: float
    counts: list[Count]
    nodes: list[Node]

    @property
    def by_state(self) -> dict[State, int]:
        return {state: sum(c.count for c in self.counts if c.state == state) for state in State}

    @property
    def unserved(self) -> list[Count]:
        """The unfinished sagas whose name and version no live node serves."""
        served = served_by(self.nodes)
        unfinished = (count for count in self.counts if count.state in UNFINISHED)
        return [count for count in unfinished if (count.name, count.version) not in served]

    @property
    def oldest_age(self) -> float | None:
        """How many seconds ago the oldest unfinished saga began."""
        oldest = min((c.oldest for c in self.counts if c.oldest is not None), default=None)
        return None if oldest is None else max(0.0, self.now - oldest)


async def stats_of(store: Store) -> Stats:
    return Stats(await store.now(), await store.counts(), await store.nodes())


def served_by(nodes: list[Node]) -> set[Kind]:
    return {(name, version) for node in nodes if node.alive for name, version in node.kinds}
