"""What the memory store and the line log have in common: an index in memory, and leases."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Sequence
from itertools import islice

from msgspec.structs import replace

from saga.journal.store import Append, Count, Kind, Node, Query, Row
from saga.journal.stores.base import BaseStore
from saga.journal.stores.index import Index


class IndexedStore(BaseStore):
    """A store that answers every question about rows from an `Index`."""

    @abstractmethod
    async def _index(self) -> Index:
        """Get the index as it is now, or raise `StoreUnavailable`."""

    async def rows(self, ids: Collection[str]) -> list[Row]:
        index = await self._index()
        return [index.row(number) for number in index.known(ids).values()]

    async def find(self, query: Query) -> list[Row]:
        return (await self._index()).find(query)

    async def counts(self) -> list[Count]:
        return (await self._index()).counts()

    async def due(
        self, owner: str | None, kinds: Collection[Kind], *, urgent: bool, until: float, limit: int
    ) -> list[Row]:
        index = await self._index()
        numbers = index.agenda().due(owner, kinds, urgent, until)
        return [index.row(number) for number in islice(numbers, limit)]

    async def next_due(self, after: float) -> float | None:
        return (await self._index()).agenda().next_due(after)

    async def mail(self, owner: str) -> list[Row]:
        index = await self._index()
        return [row for row in map(index.row, index.agenda().mail) if row.owner == owner]

    async def owners(self) -> list[str]:
        return list((await self._index()).agenda().owners)


def compare(index: Index, batch: Sequence[Append]) -> tuple[list[Append], list[str]]:
    """Split a batch into the writes that win the comparison and the ids that lose it."""
    won, lost = [], []
    for write in batch:
        number = index.numbers.get(write.row.id)
        if write.expected == (0 if number is None else index.lengths[number]):
            won.append(write)
        else:
            lost.append(write.row.id)
    return won, lost


class Leases:
    """The registered nodes. Here `alive` says only that the node's store is still open."""

    def __init__(self, nodes: Iterable[Node] = ()) -> None:
        self.nodes = {node.id: node for node in nodes}

    def renew(self, node: Node, lease: float, now: float) -> bool:
        before = self.nodes.get(node.id)
        self.nodes[node.id] = Node(
            node.id, node.name, [*node.kinds], node.started, now + lease, seen=now
        )
        return before is not None and before.alive and before.expires > now

    def forget(self, node_id: str, listed: bool) -> None:
        if not listed:
            self.nodes.pop(node_id, None)
        elif node_id in self.nodes:
            self.nodes[node_id] = replace(self.nodes[node_id], expires=0.0)

    def bury(self, ids: Iterable[str]) -> None:
        for node_id in self.nodes.keys() & ids:
            self.nodes[node_id] = replace(self.nodes[node_id], alive=False)

    def at(self, now: float) -> list[Node]:
        return [
            replace(node, kinds=list(node.kinds), alive=node.alive and node.expires > now)
            for node in self.nodes.values()
        ]
