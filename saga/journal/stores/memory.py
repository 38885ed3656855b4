"""A journal in memory, for tests. It has no thread and no timer, so it runs in virtual time."""

import asyncio
import time
import weakref
from collections.abc import Callable, Collection, Sequence

from saga.errors import StoreUnavailable
from saga.journal.store import WHOLE, Access, Append, Logs, Node, Starts
from saga.journal.stores.index import Index
from saga.journal.stores.indexed import IndexedStore, Leases, compare


class _Clock:
    """Starts at the wall clock, and moves with the running loop's time."""

    def __init__(self) -> None:
        self._loop: weakref.ref[asyncio.AbstractEventLoop] | None = None
        self._offset = 0.0
        self._latest = 0.0

    def now(self) -> float:
        loop = asyncio.get_running_loop()
        if self._loop is None or self._loop() is not loop:
            # A loop before this one may have run days ahead of the wall clock.
            self._offset = max(self._latest, time.time()) - loop.time()
            self._loop = weakref.ref(loop)
        self._latest = max(self._latest, self._offset + loop.time())
        return self._latest


class _Journal:
    """What outlives a store, as a disk outlives a process."""

    def __init__(self, clock: Callable[[], float] | None) -> None:
        self.created = False
        self.index = Index()
        self.logs: dict[str, list[bytes]] = {}
        self.leases = Leases()
        self.holders: dict[str, asyncio.Event] = {}
        """For each node, the bell of the store that last renewed it."""
        self.bells: set[asyncio.Event] = set()
        """One for each open store. Setting it ends that store's wait in `changed`."""
        self.now = clock or _Clock().now


_named: dict[str, _Journal] = {}


class MemoryStore(IndexedStore):
    """Stores of one name share a journal for the life of the process. No name means a new one.

    A new journal's time follows the running loop. Give a `clock` if several loops will share it.
    """

    def __init__(self, name: str = "", *, clock: Callable[[], float] | None = None) -> None:
        self.label = f"memory://{name}"
        self._journal = _named.setdefault(name, _Journal(clock)) if name else _Journal(clock)
        self._bell = asyncio.Event()

    def reopened(self) -> "MemoryStore":
        """Make another store on this journal, not yet open."""
        store = MemoryStore()
        store.label, store._journal = self.label, self._journal
        return store

    async def open(self, access: Access) -> None:
        if access != "create" and not self._journal.created:
            raise StoreUnavailable(
                f"There is no journal at {self.label}. A journal in memory exists only in the"
                " process whose Runtime made it."
            )
        self._journal.created = True
        self._journal.now()
        self._bell = asyncio.Event()
        self._journal.bells.add(self._bell)
        self._access = access

    async def close(self) -> None:
        if self._access is None:
            return
        self._access = None
        journal = self._journal
        journal.bells.remove(self._bell)
        journal.leases.bury(node for node, bell in journal.holders.items() if bell is self._bell)
        self._ring()

    async def now(self) -> float:
        return self._opened().now()

    async def append(self, batch: Sequence[Append]) -> Collection[str]:
        await asyncio.sleep(0)  # Other tasks get their turn, as they do during a real write.
        journal = self._opened(to_write=True)
        won, lost = compare(journal.index, batch)
        for write in won:
            journal.index.put(write)
            if write.purge:
                journal.logs.pop(write.row.id, None)
            journal.logs.setdefault(write.row.id, []).extend(write.records)
            if write.notify:
                self._ring()
        return lost

    async def read(self, ids: Collection[str]) -> dict[str, list[bytes]]:
        logs = self._opened().logs
        return {saga_id: list(logs[saga_id]) for saga_id in ids if saga_id in logs}

    async def read_durably(self, ids: Collection[str], starts: Starts = WHOLE) -> Logs:
        logs, index = await self.read(ids), self._opened().index
        for saga_id in logs.keys() & starts.keys():
            dropped = index.lengths[index.numbers[saga_id]] - len(logs[saga_id])
            del logs[saga_id][: max(0, starts[saga_id] - dropped)]
        return logs

    async def changed(self) -> None:
        await self._bell.wait()
        self._bell.clear()

    async def renew(self, node: Node, lease: float) -> bool:
        journal = self._opened(to_write=True)
        journal.holders[node.id] = self._bell
        return journal.leases.renew(node, lease, journal.now())

    async def forget(self, node_id: str, *, listed: bool = False) -> None:
        journal = self._opened(to_write=True)
        journal.holders.pop(node_id, None)
        journal.leases.forget(node_id, listed)
        self._ring()

    async def nodes(self) -> list[Node]:
        journal = self._opened()
        return journal.leases.at(journal.now())

    async def _index(self) -> Index:
        return self._opened().index

    def _ring(self) -> None:
        for bell in self._journal.bells:
            if bell is not self._bell:
                bell.set()

    def _opened(self, *, to_write: bool = False) -> _Journal:
        self._require_open(to_write=to_write)
        return self._journal
