"""What a store does: it keeps logs and index rows, and knows no rules.

Its one write to a saga is `append`: add these records if the log has this length, and set its
index row. That comparison fences a stale owner, makes the cancel marker and the commit exclude
each other, and settles two starts with one id. No condition spans two sagas.

Times are seconds since the epoch, by the store's clock. Whatever keeps a store from answering is
raised as `StoreUnavailable`; after a write, that means its outcome is unknown. A store restores
its own connections, so that the next call can succeed, and no call waits for ever.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from saga.errors import DefinitionError, StoreUnavailable

FORMAT = 2
"""The version of the stored layout and of the records in it."""
FORMATS = range(1, FORMAT + 1)
"""Those that can be read."""

Kind = tuple[str, str]
"""A saga's name and version."""

Access = Literal["create", "write", "read"]
"""Only `create` makes a journal that is missing, or migrates one of an earlier format.

`read` changes nothing and blocks no writer.
"""

Logs = dict[str, list[bytes]]
Starts = Mapping[str, int]
"""By saga, the number of records that were appended before the first one that is wanted."""
WHOLE: Starts = {}

UNFINISHED = ("running", "compensating", "stuck", "paused")
FINISHED = ("done", "failed", "cancelled")
PURGED = "purged"
ROUND = "round"
"""The state of a log that keeps a finished round of some saga."""
QUEUE = "$saga/stuck/"
"""With a function's name, the owner of the sagas that wait for a turn to retry it."""


class Row(Struct, gc=False, array_like=True):
    """A saga's index row: what the fold says of it, kept so that it can be searched.

    Stores write its fields in this order, so a new one goes last, with a default for older rows.
    """

    id: str
    name: str
    version: str
    state: str
    length: int
    """How many records were ever appended."""
    created: float
    updated: float
    owner: str | None = None
    """The node that claimed it. None once it is released or finished."""
    wake: float | None = None
    """From when a node should claim it, if it has no live owner. None: only after a new write."""
    urgent: float | None = None
    """Like `wake`, for work that must not queue behind new sagas, such as undos."""
    mail: bool = False
    """Its last record is a message for its owner: a cancel, a signal or a resolve."""
    unread: int = 0
    """How many signals it has accepted, will never read, and no one has accounted for."""

    @property
    def queue(self) -> str | None:
        """The function in whose `QUEUE` it waits, if it does."""
        return self.owner.removeprefix(QUEUE) if self.owner and not self.node else None

    @property
    def node(self) -> str | None:
        """Its owner, unless that is a `QUEUE`."""
        return None if self.owner and self.owner.startswith(QUEUE) else self.owner

    @property
    def due(self) -> float:
        """The earlier of `wake` and `urgent`, or infinity if it has neither."""
        return min(math.inf if time is None else time for time in (self.wake, self.urgent))


class Append(Struct, gc=False):
    """One saga's write. It lands whole or not at all."""

    row: Row
    records: list[bytes]
    """One line of UTF-8 JSON each, with no line end. There is at least one."""
    notify: bool = False
    """Another node may be waiting for this write."""
    purge: bool = False
    """Drop the saga's earlier records, and let their space be used again."""
    labels: Sequence[str] = ()
    """What it can be found by. Only a first write or a purge has any, and a purge drops the old."""

    @property
    def expected(self) -> int:
        """The length that the log must have. 0 means that the id must be new."""
        return self.row.length - len(self.records)


class Query(Struct, kw_only=True):
    """Which rows to list. They come in the order in which the store first saw their ids."""

    states: Collection[str] = UNFINISHED + FINISHED
    name: str | None = None
    prefix: str | None = None
    """The start of the id, taken literally."""
    search: str | None = None
    """Any part of the id, or a whole label or its value, in any letter case."""
    labels: Sequence[str] = ()
    """It has all of these."""
    created_before: float | None = None
    created_after: float | None = None
    updated_before: float | None = None
    after: str | None = None
    """The last id of the page before. An id that the store never saw gives no rows."""
    newest_first: bool = False
    limit: int = 1000


def labels_for(tags: Mapping[str, str] | None, caller: str | None) -> list[str]:
    """A tag's label is `name=value`. A caller's has the empty name, which no tag can have."""
    labels = [f"{name}={value}" for name, value in tags.items()] if tags else []
    return labels if caller is None else [*labels, f"={caller}"]


class Count(Struct):
    """How many sagas of one kind are in one state."""

    name: str
    version: str
    state: str
    count: int
    oldest: float | None
    """The earliest `created` among them. None for finished states."""
    unread: int = 0
    """The sum of their rows' `unread`."""


class Node(Struct):
    """One run of one process."""

    id: str
    name: str
    kinds: list[Kind]
    """What it serves."""
    started: float
    expires: float = 0.0
    """When its lease ends. Zero once it is declared dead: it stays listed, but is not awaited."""
    alive: bool = True
    """Its lease has not run out, and the lock that it holds while it lives is not seen free."""
    seen: float = 0.0
    """When it last renewed its lease."""


class Origin(Struct):
    """Which copy of a journal answers. A store that cannot fail over has only one."""

    cluster: str = ""
    timeline: str = ""
    """It changes when a standby takes over."""
    synchronous: bool = False
    """A write waits for a standby."""
    standbys: int = 0


class Moved(StoreUnavailable):
    """The server is not as it was at the last call of `origin`, and did nothing."""


class HasAWriter(StoreUnavailable):
    """The store allows one writer, and another has it open."""


class Store(ABC):
    """A journal's storage. It is used from one event loop, by any number of tasks."""

    label: str
    """Names the journal in messages. It holds no password."""
    place: str | None = None
    """Where it is, as any process of this machine would put it. None if it is not durable."""

    format = FORMAT
    """The journal's format when it was opened, after any migration."""
    longest_key: int | None = None
    """How many bytes a saga's id, name and version may take together."""
    overlaps = False
    """Its writes go on while the event loop does other work."""
    local_time: Callable[[], float] | None = None
    """Reads the store's clock with no wait, where that clock is this machine's."""

    @abstractmethod
    async def open(self, access: Access) -> None:
        """Get ready, or raise an error that names the fix and leave what was found untouched."""

    @abstractmethod
    async def close(self) -> None:
        """Let go of every connection, thread and lock, as the death of the process would."""

    @abstractmethod
    async def now(self) -> float:
        """Read the store's clock."""

    async def origin(self) -> Origin:
        """From now on, writes and `read_durably` raise `Moved` if the answer may have changed."""
        return Origin()

    @abstractmethod
    async def append(self, batch: Sequence[Append]) -> Collection[str]:
        """Write with one sync, and return the ids that lost the comparison.

        Ids in a batch are distinct, and one call runs at a time. What `read_durably` shows
        after a failed call is durable. A new id that an open transaction holds loses too.
        """

    async def append_within(self, transaction: object, write: Append) -> bool:
        """Write inside the application's own transaction, and say whether the comparison held."""
        raise DefinitionError(
            f"transaction= needs the journal in the app's PostgreSQL database, not in {self.label}."
            " Start the saga after the commit, or move the journal."
        )

    @abstractmethod
    async def read(self, ids: Collection[str]) -> dict[str, list[bytes]]:
        """Get the records that are kept of each saga, in order. Unknown ids are left out."""

    async def read_durably(self, ids: Collection[str], starts: Starts = WHOLE) -> Logs:
        """Like `read`, but return only once all of that is as safe as a write that has landed.

        A log that is named in `starts` comes either whole, or from that record on.
        """
        return await self.read(ids)

    @abstractmethod
    async def rows(self, ids: Collection[str]) -> list[Row]:
        """Get these sagas' rows, in any order. Unknown ids are left out."""

    @abstractmethod
    async def find(self, query: Query) -> list[Row]:
        """List rows."""

    @abstractmethod
    async def counts(self) -> list[Count]:
        """Count sagas by kind and state, purged ones aside."""

    @abstractmethod
    async def due(
        self, owner: str | None, kinds: Collection[Kind], *, urgent: bool, until: float, limit: int
    ) -> list[Row]:
        """List rows of this owner and these kinds whose `wake` (or `urgent`) is at most `until`.

        The earliest come first.
        """

    @abstractmethod
    async def next_due(self, after: float) -> float | None:
        """Get the earliest `wake` or `urgent` later than `after`, among rows with no owner."""

    @abstractmethod
    async def mail(self, owner: str) -> list[Row]:
        """List this owner's rows that have `mail` set."""

    @abstractmethod
    async def owners(self) -> list[str]:
        """List the distinct owners of rows, whether or not `nodes` knows them."""

    @abstractmethod
    async def changed(self) -> None:
        """Wait until another node may have written with `notify`, or died, since the last return.

        It is a hint, so it may return for no reason. It returns within half a second of a death,
        and within two in any case, where there can be other nodes. It never raises, and one task
        at a time waits on it.
        """

    @abstractmethod
    async def renew(self, node: Node, lease: float) -> bool:
        """Register the node, durably, with a lease from now, and hold its lock until `close`.

        Says whether it was alive until now, so that no other node had cause to claim its sagas.
        """

    @abstractmethod
    async def forget(self, node_id: str, *, listed: bool = False) -> None:
        """End a node's lease, and remove it unless it is `listed`. It comes back if it renews."""

    @abstractmethod
    async def nodes(self) -> list[Node]:
        """List the registered nodes."""
