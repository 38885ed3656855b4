"""The PostgreSQL store.

Batches, leases, quick reads and listings each have a connection, made at first use, so that none
queues behind another. A fifth listens and holds the node's lock. The SQL is in `queries.sql`.
"""

import struct
from collections.abc import Collection, Sequence
from time import monotonic

from msgspec import json
from msgspec.structs import asdict, astuple
from psycopg.pq import Format

from saga.errors import StoreUnavailable
from saga.journal.store import (
    WHOLE,
    Access,
    Append,
    Count,
    Kind,
    Logs,
    Moved,
    Node,
    Origin,
    Query,
    Row,
    Starts,
)
from saga.journal.stores import search
from saga.journal.stores.base import COMMON, BaseStore, leading_labels
from saga.journal.stores.postgres.address import parse
from saga.journal.stores.postgres.app_transaction import append_within
from saga.journal.stores.postgres.commits import Commits
from saga.journal.stores.postgres.connection import SILENCE, Link, Rejected, Rows
from saga.journal.stores.postgres.presence import Presence
from saga.journal.stores.postgres.schema import open_schema
from saga.journal.stores.postgres.statements import Sql, Statement
from saga.journal.stores.queries import logs_from

# How many milliseconds a batch waits for a row that another transaction has locked.
USUAL, HURRIED, PATIENT = b"100", b"1", b"9000"
LOCK_NOT_AVAILABLE = "55P03"
ANOTHER_SERVER = "SG001"
SLOWEST_RATE = 2_000_000
"""Bytes a second. The server is silent while it stores a batch, so a large one gets more time."""

JSONB_VERSION = b"\x01"  # In binary form, a jsonb is this and then its text.
TEXT_OID = 25

OLDEST_FIRST = {"direction": "ASC", "beyond": ">", "step": 1, "edge": 0}
NEWEST_FIRST = {"direction": "DESC", "beyond": "<", "step": -1, "edge": 2**63 - 1}


class PostgresStore(BaseStore):
    """`?schema=` in the URL names the journal's schema. The rest of the URL is libpq's."""

    overlaps = True
    longest_key = 2600  # of the 2,704 bytes that an entry of a b-tree may take

    def __init__(self, url: str) -> None:
        self._address = parse(url)
        self.label = self.place = self._address.label
        self._sql = Sql(self._address.schema)
        self._terms: dict[str, str] = {}
        self._hurry_until = 0.0
        self._server = ""
        """Identifies the server that `origin` last found. A write to any other is refused."""

    def __repr__(self) -> str:
        return f"PostgresStore({self.label!r})"

    async def open(self, access: Access) -> None:
        self._links = [Link(self._address) for _ in range(4)]
        self._batches, self._leases, self._reads, self._listings = self._links
        try:
            await self._reads.end_abandoned()  # Those of an earlier process.
            self._journal = await open_schema(self._reads, self._sql, self._address, access)
        except BaseException:
            self._reads.close()
            raise
        self.format = self._journal.format
        self._sql = Sql(self._address.schema, self.format)
        self._presence = Presence(self._address, self._sql, self._journal.channel)
        self._commits = Commits(self._listings, self._sql, self._journal.channel)
        self._access = access

    async def close(self) -> None:
        if self._access is not None:
            self._access = None
            for link in self._links:
                link.close()
            await self._presence.close()
            await self._commits.close()

    async def now(self) -> float:
        [(now,)] = await self._read(self._sql["now"])
        return float(now)

    async def origin(self) -> Origin:
        self._require_open(to_write=True)
        [(self._server, *origin)] = await self._reads.run(self._sql.writing(self._sql["origin"]))
        return Origin(*origin)

    async def append(self, batch: Sequence[Append]) -> Collection[str]:
        """A new id also loses while an open transaction holds it, though no read shows it yet."""
        self._require_open(to_write=True)
        lost = await self._try(batch, HURRIED if monotonic() < self._hurry_until else USUAL)
        if lost is not None:
            return lost
        # A row is locked. Another node's batch holds its locks for one sync, so writes to known
        # sagas wait. An app's transaction may hold a new id for hours, so starts must not wait.
        known = [write for write in batch if write.expected]
        lost = await self._commit(known, PATIENT) if known else []
        return lost + await self._start_around_held([w for w in batch if not w.expected])

    async def _start_around_held(self, starts: Sequence[Append]) -> list[str]:
        """Write the starts whose ids no transaction holds, by halving the batch to find them."""
        lost = await self._try(starts, HURRIED) if starts else []
        if lost is not None:
            return lost
        if len(starts) == 1:
            # This start will be sent again soon, and must not delay the batch that it is in.
            self._hurry_until = monotonic() + 1
            return [starts[0].row.id]
        half = len(starts) // 2
        lost = await self._start_around_held(starts[:half])
        return lost + await self._start_around_held(starts[half:])

    async def _try(self, batch: Sequence[Append], patience: bytes) -> list[str] | None:
        """Like `_commit`, but None if a lock was in the way, so that nothing was written."""
        try:
            return await self._commit(batch, patience)
        except Rejected as error:
            if error.sqlstate != LOCK_NOT_AVAILABLE:
                raise
            return None

    async def _commit(self, batch: Sequence[Append], patience: bytes) -> list[str]:
        rows, texts = self._pack(batch), _text_array([b"\n".join(w.records) for w in batch])
        channel = self._journal.channel if any(write.notify for write in batch) else ""
        sender = self._presence.sender
        values = [JSONB_VERSION + rows, texts, patience, channel.encode(), sender.encode()]
        values.append(self._server.encode())
        silence = SILENCE + len(texts) // SLOWEST_RATE
        call = Statement(
            self._sql["append"].encode(), values, formats=[Format.BINARY] * len(values)
        )
        [(lost,)] = await self._run(self._batches, [call], silence)
        return lost or []

    def _pack(self, batch: Sequence[Append]) -> bytes:
        """Lay out all but the records, as the SQL function `unpack` expects it."""
        try:
            return json.encode(
                [(*astuple(w.row), len(w.records), w.purge, w.labels) for w in batch]
            )
        except UnicodeError as error:
            raise StoreUnavailable(f"{self.label} takes only valid text: {error}") from None

    async def append_within(self, transaction: object, write: Append) -> bool:
        self._require_open(to_write=True)
        packed = self._pack([write]).decode(), b"\n".join(write.records).decode()
        won_in = await append_within(transaction, packed, self._sql, self._journal, self.label)
        if won_in:
            self._commits.watch(won_in)
        return bool(won_in)

    async def read(self, ids: Collection[str]) -> Logs:
        return _logs(await self._read(self._sql["read"], **_wanted(ids, WHOLE)), WHOLE)

    async def read_durably(self, ids: Collection[str], starts: Starts = WHOLE) -> Logs:
        covered = self._writing(
            f"{self._sql['cover']};\n{self._sql['read']}", **_wanted(ids, starts)
        )
        return _logs(await self._run(self._reads, covered), starts)

    async def rows(self, ids: Collection[str]) -> list[Row]:
        return [Row(*row) for row in await self._read(self._sql["rows"], ids=_storable(ids))]

    async def find(self, query: Query) -> list[Row]:
        self._require_open()
        texts = query.name, query.prefix, query.search, query.after, *query.labels
        if any("\0" in text for text in texts if text) or (query.labels and self.format == 1):
            return []
        parts = await search.parts(query, self._following) if self.format > 1 else [query]
        return [Row(*row) for _, *row in search.merged(query, [await self._find(x) for x in parts])]

    async def _find(self, query: Query) -> Rows:
        sql, order = self._sql, NEWEST_FIRST if query.newest_first else OLDEST_FIRST
        pattern = search.escape_like(query.prefix) + "%" if query.prefix else None
        values = asdict(query) | {"states": _storable(query.states), "pattern": pattern}
        find, filters, holders, its_id = sql["find"], [], "", ""
        if query.search:
            tests = sql["holds_ascii"], sql["holds_unicode"]
            filters.append(search.condition(query.search, *tests, values))
        if labels := [*query.labels]:
            [(rarest, count)] = await self._read(
                sql["rarest_label"], self._listings, labels=labels, common=COMMON
            )
            if leaders := leading_labels(query, rarest, count):
                find = sql["find_by_label"]
                holders = " NATURAL JOIN ".join(sql["holders"].format(n=n) for n in leaders)
                its_id = sql["id_of_holder"] if len(leaders) > 1 else f"id{leaders[0]}"
            filters += (
                sql["has_label"].format(n=n) for n in range(len(labels)) if n not in leaders
            )
            values.update((f"label{n}", label) for n, label in enumerate(labels))
        find = find.format(holders=holders, id=its_id, labelled="\n".join(filters), **order)
        return await self._read(find, self._listings, **values)

    async def _following(self, texts: list[str]) -> list[str | None]:
        found = await self._read(self._sql["following_labels"], self._listings, texts=texts)
        return [label for (label,) in found]

    async def counts(self) -> list[Count]:
        return [Count(*row) for row in await self._read(self._sql["counts"], self._listings)]

    async def due(
        self, owner: str | None, kinds: Collection[Kind], *, urgent: bool, until: float, limit: int
    ) -> list[Row]:
        query = self._sql["due_free" if owner is None else "due_owned"]
        distinct = set(kinds)
        found = await self._read(
            query.format(time="urgent" if urgent else "wake"),
            owner=owner,
            names=[name for name, _ in distinct],
            versions=[version for _, version in distinct],
            until=until,
            limit=limit,
        )
        return [Row(*row) for row in found]

    async def next_due(self, after: float) -> float | None:
        wake, urgent = (self._sql["next_due"].format(time=time) for time in ("wake", "urgent"))
        [(earliest,)] = await self._read(f"SELECT least(({wake}), ({urgent}))", after=after)
        return None if earliest is None else float(earliest)

    async def mail(self, owner: str) -> list[Row]:
        return [Row(*row) for row in await self._read(self._sql["mail"], owner=owner)]

    async def owners(self) -> list[str]:
        return [owner for (owner,) in await self._read(self._sql["owners"])]

    async def changed(self) -> None:
        await self._presence.changed()

    async def renew(self, node: Node, lease: float) -> bool:
        self._require_open(to_write=True)
        await self._presence.hold(node.id)
        self._reads.prepares = self._presence.is_direct
        values = asdict(node) | {"kinds": json.encode(node.kinds).decode(), "lease": lease}
        # A stalled connection is given up while there is still time to renew on another.
        silence = min(max(lease / 3, 3), SILENCE)
        renewal = self._writing(self._sql["renew"], **values)
        [(term,)] = await self._run(self._leases, renewal, silence)
        # The server gives a node a new term when it renews after a lapse. Comparing terms here
        # reports the lapse even if the reply to that renewal was lost.
        before, self._terms[node.id] = self._terms.get(node.id), term
        return bool(term == before)

    async def forget(self, node_id: str, *, listed: bool = False) -> None:
        self._require_open(to_write=True)
        self._presence.release(node_id)
        notice = {"channel": self._journal.channel, "sender": self._presence.sender}
        request = self._writing(self._sql["forget"], id=node_id, listed=listed, **notice)
        await self._run(self._leases, request)

    async def nodes(self) -> list[Node]:
        # Only a runtime opens with `create`, and it cannot run on a replica.
        replica = self._access != "create" and (await self._read(self._sql["is_replica"]))[0][0]
        query = self._sql["nodes_on_replica" if replica else "nodes"]
        return [
            Node(node_id, name, json.decode(kinds, type=list[Kind]), *rest)
            for node_id, name, kinds, *rest in await self._read(query)
        ]

    def _writing(self, query: str, /, **values: object) -> list[Statement]:
        """Make a request that fails with `Moved` unless it reaches the expected server."""
        self._require_open()
        fenced = f"{self._sql['require_server']};\n{query}"
        return self._sql.writing(fenced, server=self._server, **values)

    async def _run(
        self, link: Link, request: list[Statement], silence: float | None = None
    ) -> Rows:
        try:
            return await link.run(request, silence)
        except Rejected as error:
            if error.sqlstate != ANOTHER_SERVER:
                raise
            for each in self._links:  # Some may still reach the server that was replaced.
                each.reconnect()
            raise Moved(str(error)) from None

    async def _read(self, query: str, link: Link | None = None, /, **values: object) -> Rows:
        self._require_open()
        return await (link or self._reads).run(self._sql.reading(query, **values))


def _wanted(ids: Collection[str], starts: Starts) -> dict[str, object]:
    stored = _storable(ids)
    return {"ids": stored, "starts": [starts.get(saga_id, 0) for saga_id in stored]}


def _logs(writes: Rows, starts: Starts) -> Logs:
    return logs_from(((id, before, lines.encode()) for id, before, lines in writes), starts)


def _text_array(texts: list[bytes]) -> bytes:
    """Make a `text[]` in binary form, which neither side has to escape or parse."""
    dimensions, has_nulls, first_index = 1, 0, 1
    head = struct.pack("!5i", dimensions, has_nulls, TEXT_OID, len(texts), first_index)
    return head + b"".join([len(text).to_bytes(4) + text for text in texts])


def _storable(texts: Collection[str]) -> list[str]:
    """PostgreSQL's text holds no NUL, so nothing stored can match a string that does."""
    return [text for text in set(texts) if "\0" not in text]
