"""What a journal knows of itself: where it lives, what it encrypts, and whether it has lost writes.

A journal can go back in time, by a failover or a restore. A saga that it shows half way may then
have committed, so no one may act on it. Whoever has cause to suspect that opens an inquiry:

    open ──every node has testified, or its time is up──▶ nothing is lost ──▶ closed
                                                     └──▶ holding ──all are held──▶ closed

While one is open, nodes write nothing else. Each puts back what it knows, and vouches for the sagas
that it runs. If anything may be lost, the other unfinished sagas are held for a person.

The standing is stored like a ledger, under an id that no saga can have. So it changes only by
compare-and-append, no listing shows it, and no store needs to know of it.
"""

from collections.abc import Collection, Iterable

from msgspec import Struct, field, json

from saga.journal.ledger import PREFIX
from saga.journal.store import PURGED, Append, Node, Origin, Row

STANDING = f"{PREFIX}standing"

GRACE = 5.0
"""How many seconds a node has to come back and testify, once its next renewal is due."""
LONGEST_WAIT = 30.0

OLDER = "it lacks a write that it was seen to have, as after a restore or a failover"
NEW_CLUSTER = "it was copied to another cluster, database or schema"
NEW_TIMELINE = "a standby that was not synchronous took over, or a backup was restored"
REOPENED = "it was reopened after a move, and its sagas may have gone on in the new journal"

RETIRED = (
    "was moved with `saga export --move`, so it runs no sagas: they would run twice. Use the new"
    " journal's URL. If the move was given up, run `saga reopen` on this one."
)


class Testimony(Struct):
    sagas: dict[str, list[str]]
    """Those that the node runs and has written back, each with the children that it waits for."""
    disputed: list[str]
    """Those whose log has gone another way than the node knows it to have."""
    took_from: list[str]
    """The nodes whose sagas it has taken over. Those may not know how their sagas went on."""
    lapsed: bool
    """Its own lease had run out, so a node that does not testify may have taken its sagas."""


class Inquiry(Struct):
    began: float
    cause: str
    """Empty after a synchronous failover, which loses nothing unless a node shows that it has."""
    awaited: dict[str, float]
    """Until when each registered node is waited for."""
    proven: bool
    """Writes are lost, whatever the nodes say."""
    testimonies: dict[str, Testimony] = field(default_factory=dict)
    holding: bool = False
    """No more testimony counts."""

    @classmethod
    def of(cls, now: float, cause: str, nodes: Iterable[Node], *, moved: bool) -> "Inquiry":
        """If the server `moved`, connections broke, so even a node that looks dead is awaited."""
        awaited = {}
        for node in (node for node in nodes if node.expires):
            # A node renews three times in each lease, and learns of the inquiry as it does.
            wait = min(LONGEST_WAIT, GRACE + max(0, node.expires - now) / 3)
            awaited[node.id] = now + wait if moved or node.alive else now
        return cls(now, cause, awaited, proven=not moved)

    @property
    def absent(self) -> set[str]:
        return self.awaited.keys() - self.testimonies.keys()

    def waits(self, now: float) -> bool:
        return not self.holding and any(now < self.awaited[node] for node in self.absent)

    @property
    def finds_loss(self) -> bool:
        """Whether writes may be lost: a node is silent, or none is listed to vouch for them."""
        return self.proven or (bool(self.cause) and (bool(self.absent) or not self.awaited))

    @property
    def children(self) -> set[str]:
        said = self.testimonies.values()
        return {child for each in said for children in each.sagas.values() for child in children}

    def spared(self, finished: Collection[str]) -> set[str]:
        """Give the sagas that may go on. `finished` are those of the `children` that have ended."""
        said, absent = self.testimonies, self.absent
        robbed = {node for each in said.values() for node in each.took_from}
        disputed = {saga_id for each in said.values() for saga_id in each.disputed}
        sagas = {
            saga_id: children
            for node, each in said.items()
            if node not in robbed and not (each.lapsed and absent)
            for saga_id, children in each.sagas.items()
            if saga_id not in disputed
        }
        # A parent must not give up on a child that may have committed, so it is held with it.
        while bereft := [
            saga_id
            for saga_id, children in sagas.items()
            if any(child not in sagas and child not in finished for child in children)
        ]:
            for saga_id in bereft:
                del sagas[saga_id]
        return set(sagas)


class Loss(Struct):
    at: float
    """Whatever was written before this, and is missing, is accounted for."""
    cause: str


class Standing(Struct, omit_defaults=True):
    """The first three fields repeat its index row, and the next three its last known `Origin`."""

    length: int = 0
    created: float = 0.0
    updated: float = 0.0
    cluster: str = ""
    timeline: str = ""
    synchronous: bool = False
    inquiry: Inquiry | None = None
    loss: Loss | None = None
    """The last that an inquiry found."""
    retired: bool = False
    """Its sagas were moved to another journal, so nothing more may be written to this one."""
    encrypted: list[str] = []
    """The names of the sagas that were given to a runtime with keys."""

    @classmethod
    def of(cls, logs: dict[str, list[bytes]]) -> "Standing":
        return json.decode(logs[STANDING][-1], type=cls) if STANDING in logs else cls()

    def move(self, origin: Origin) -> str | None:
        """Say how a move to this server may have lost writes: empty if safe, None if no move."""
        if not self.cluster or (self.cluster, self.timeline) == (origin.cluster, origin.timeline):
            return None
        if self.cluster != origin.cluster:
            return NEW_CLUSTER
        return "" if self.synchronous else NEW_TIMELINE

    def is_at(self, origin: Origin) -> bool:
        there = origin.cluster, origin.timeline, origin.synchronous
        return (self.cluster, self.timeline, self.synchronous) == there

    def accounts_for(self, written: float) -> bool:
        return self.loss is not None and written <= self.loss.at

    def revised(self, origin: Origin, now: float) -> Append:
        """Give the write that stores it as it is now."""
        self.cluster, self.timeline = origin.cluster, origin.timeline
        self.synchronous = origin.synchronous
        self.length, self.created, self.updated = self.length + 1, self.created or now, now
        row = Row(STANDING, "", "", PURGED, self.length, self.created, now)
        return Append(row, [json.encode(self)], purge=self.length > 1)
