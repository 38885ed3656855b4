"""The journal that all processes share, and the simulation's own view of what is in it."""

import asyncio
import json
import re
from collections import defaultdict

from saga.journal.cipher import Cipher
from saga.journal.codec import RecordCodec
from saga.journal.ledger import PREFIX
from saga.journal.store import PURGED, UNFINISHED, Query
from saga.journal.stores.memory import MemoryStore

EPOCH = 1_000_000_000
"""What the store's clock reads when a run begins."""
KEY = "5a" * 32
SEALED = re.compile(rb'"(![0-9a-f]{8}:[^"]*)"')
SECRET = re.compile(rb"\b(deed|word)\d")
"""A medley's data, which no encrypted journal may show."""


class Landed(dict):
    """A record, read without the product's help, and the true time at which it landed."""

    def __init__(self, line, time):
        super().__init__(json.loads(line))
        self.setdefault("is", "no record")  # as in the inquiry into a write that was lost
        self.line, self.time = line, time

    def __str__(self):
        fields = [
            f"{name}={value - EPOCH:.6f}" if type(value) is float else f"{name}={value}"
            for name, value in self.items()
            if name != "is"
        ]
        return " ".join(["+", self["is"], *fields[1:], f"({fields[0]})"])


class Log(list):
    """One saga's records."""

    def __init__(self):
        self.grown = asyncio.Event()
        self.paused = False

    def all(self, kind):
        return [record for record in self if record["is"] == kind]

    def first(self, kind):
        return next((record for record in self if record["is"] == kind), None)

    def at(self, position, *kinds):
        return [r for r in self if r["is"] in kinds and r.get("position") == position]

    def positions(self, *kinds):
        return [record["position"] for record in self if record["is"] in kinds]

    @property
    def steps(self):
        return [record for record in self.all("entered") if record.get("mode") != "builtin"]

    @property
    def ended(self):
        return self.first("end") is not None

    @property
    def lines(self):
        return [record.line for record in self]

    @property
    def unpurged(self):
        return [record.line for record in self if record["is"] != "purged"]

    def fold(self):
        return RecordCodec(None).fold("", self.unpurged)

    async def until(self, kind):
        """Wait, with no polling, until there is a record of this kind."""
        while not self.first(kind):
            await self.growth()

    async def growth(self):
        self.grown.clear()
        await self.grown.wait()


class Database:
    def __init__(self, scheduler, trace, on_record, *, encrypted):
        self.store = MemoryStore(clock=self.now)
        self.logs = defaultdict(Log)
        self.clock_error = 0.001
        """The longest that it took to read the store's clock, so the most that a node's is off."""
        self._scheduler = scheduler
        self._trace = trace
        self._on_record = on_record
        self._cipher = Cipher(KEY) if encrypted else None

    def now(self):
        return EPOCH + self._scheduler.now

    async def append(self, connection, batch):
        lost = await connection.append(batch)
        for write in batch:
            saga_id = write.row.id
            if saga_id in lost:
                self._trace.note(saga_id, f"a write for length {write.expected} loses")
                continue
            self._follow(saga_id, write.records)
        return lost

    def replace_store(self):
        """Begin an empty journal, and give the old one."""
        old, self.store = self.store, MemoryStore(clock=self.now)
        return old

    async def catch_up(self):
        """Take in what an import has written: new ledgers, and holds on the unfinished sagas."""
        rows = await self.store.find(Query(states=(*UNFINISHED, PURGED)))
        for saga_id, log in self.logs.items():
            if saga_id.startswith(PREFIX):
                log.clear()
        for saga_id, lines in (await self.store.read([row.id for row in rows])).items():
            is_ledger = saga_id.startswith(PREFIX)
            self._follow(saga_id, [x for x in lines if is_ledger or b'"is":"hold"' in x])

    def _follow(self, saga_id, lines):
        log = self.logs[saga_id]
        for line in lines:
            log.append(record := Landed(self._opened(saga_id, line), self.now()))
            log.paused = record["paused"] if record["is"] == "pause" else log.paused
            record.while_paused = log.paused
            self._trace.note(saga_id, record)
            self._on_record(saga_id, record)
        log.grown.set()

    def _opened(self, saga_id, line):
        """Decrypt it, since each encryption has a random salt that no seed could repeat."""
        if self._cipher is None:
            return line
        if SECRET.search(line) and SECRET.search(SEALED.sub(b"", line)):
            self._trace.wrong(saga_id, f"its data is not encrypted: {line}")
        unseal = self._cipher.unseal
        return SEALED.sub(lambda x: json.dumps(unseal(x[1].decode(), saga_id)).encode(), line)
