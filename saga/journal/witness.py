"""Stands between the writer and the store, so that nothing is built on a journal that went back.

A journal loses writes from its end, so it lacks none of this process's if it has the last. That is
checked after each read and before each renewal, and a server that has been replaced refuses every
request until it is. `standing.py` has the rules of the inquiry that follows.
"""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import suppress
from typing import TypeVar

from saga.errors import StoreUnavailable
from saga.journal.clock import Clock
from saga.journal.codec import RecordCodec
from saga.journal.fold import Fold, lock_entries
from saga.journal.locks import ledger_of
from saga.journal.mark import Mark, Seen, Sighting
from saga.journal.records import Hold, Queued, Record
from saga.journal.saga_log import SagaLog, agree, follows
from saga.journal.standing import OLDER, RETIRED, STANDING, Inquiry, Loss, Standing, Testimony
from saga.journal.store import (
    FINISHED,
    PURGED,
    UNFINISHED,
    WHOLE,
    Append,
    Moved,
    Node,
    Origin,
    Query,
    Row,
    Starts,
    Store,
)

logger = logging.getLogger("saga")

T = TypeVar("T")

PAGE = 256
POLL = 0.1


class Witness:
    def __init__(
        self, store: Store, codec: RecordCodec, clock: Clock, went_back: Callable[[], None]
    ) -> None:
        self.logs: dict[str, SagaLog] = {}
        """Those that this process has in memory."""
        self.took_from: set[str] = set()
        self.origin = Origin()
        self.began = False
        self.only_reads = False
        self._store, self._codec, self._clock, self._went_back = store, codec, clock, went_back
        self._mark = Mark(None)
        self._first: tuple[str, float] | None = None
        self._writes: list[Sighting] = []
        """The last that was checked, and those since, as one after a loss would hide the loss."""
        self._others: set[Sighting] = set()
        """Writes of other nodes that were seen here, and seem to be gone."""
        self.standing = Standing()
        """As it was when the journal was last found in order."""
        self.encrypted: set[str] = set()
        """The standing's, kept up to date."""
        self._doubts, self._cleared = 1, 0
        """It is in order while these are equal."""
        self._turn = asyncio.Lock()
        self._appending = asyncio.Lock()
        self._node: str | None = None
        self._lease_ends = math.inf
        self._least_expiry = -math.inf
        """The last renewal left the node's lease in the journal no shorter than this."""

    def close(self) -> None:
        self._mark.close()

    def doubt(self, sighting: Sighting | None = None) -> None:
        """Have the journal examined before anything more is written."""
        self._doubts += 1
        if sighting:
            self._others.add(sighting)

    async def settle(self) -> None:
        """Return once the journal is in order, which may take an inquiry."""
        while not await self._examine():
            await asyncio.sleep(POLL)

    async def append(self, logs: Sequence[SagaLog]) -> Collection[str]:
        """Send what these logs have formed, and give the ids of those that must be read again."""
        if self._doubts != self._cleared:
            await self.settle()
        batch = [log.sent for log in logs if log.sent and not log.refuted]
        try:
            lost = await self._append(batch)
        except Moved:
            self.doubt()
            raise
        for write in reversed(batch):
            if write.row.id not in lost:
                self._saw(write.row)
                break
        return lost if len(batch) == len(logs) else {*lost, *(x.id for x in logs if x.refuted)}

    async def read(self, ids: Collection[str], starts: Starts = WHOLE) -> dict[str, list[bytes]]:
        if self.only_reads:
            return await self._store.read(ids)

        async def read() -> dict[str, list[bytes]]:
            while True:
                await self.settle()
                cleared = self._cleared
                found = await self._store.read_durably(ids, starts)
                await self._look()
                if self._doubts == cleared:
                    return found

        return await self._here(read)

    async def renew(self, node: Node, lease: float) -> bool:
        """Renew, but not before it has testified, since the last renewal is evidence."""

        async def renew() -> bool:
            await self._look()
            await self._examine()
            is_new = self._node is None
            self._node, asked, now = node.id, self._clock.elapsed(), self._clock.now()
            unbroken = await self._store.renew(node, lease)
            # The renewal before was a third of a lease earlier. Half of that is for clock error.
            self._lease_ends, self._least_expiry = asked + lease, now + lease * 5 / 6
            if is_new:  # A move that began just now has not seen this node.
                await self.refuse_if_retired()
            return unbroken

        return await self._here(renew)

    async def refuse_if_retired(self, standing: Standing | None = None) -> None:
        if (standing or Standing.of(await self._store.read([STANDING]))).retired:
            raise StoreUnavailable(f"The journal {self._store.label} {RETIRED}")

    async def amend(self, change: Callable[[Standing], Standing]) -> None:
        """Store what `change` makes of the standing, if that is anything new."""
        await self.settle()
        while (changed := change(self.standing)) != self.standing:
            with suppress(Moved):
                if await self._revise(changed, await self._store.now()) and changed.retired:
                    return
            self.doubt()
            await self.settle()

    async def _here(self, request: Callable[[], Awaitable[T]]) -> T:
        try:
            return await request()
        except Moved:
            self.doubt()
            return await request()

    def _saw(self, row: Row) -> None:
        first = self._first = self._first or (row.id, row.created)
        if len(self._writes) >= PAGE:
            del self._writes[1::2]
        self._writes.append(last := Sighting(row.id, row.length, row.updated))
        self._mark.write(Seen(*first, last))

    async def _look(self) -> None:
        """Check, with one query, that the last writes are there and that no inquiry was held."""
        writes, standing = [*self._writes], self.standing
        rows = await self._rows({STANDING, *(each.id for each in writes)})
        row = rows.get(STANDING)
        version = (row.length, row.updated) if row else (0, 0.0)
        if version != (standing.length, standing.updated) or any(_is_gone(x, rows) for x in writes):
            self.doubt()
        elif checked := {*writes[:-1]}:
            self._writes = [each for each in self._writes if each not in checked]

    async def _rows(self, ids: Collection[str]) -> dict[str, Row]:
        return {row.id: row for row in await self._store.rows(sorted(ids))}

    async def _recall(self) -> None:
        """Take over what earlier processes on this machine have seen of this same journal."""
        query = Query(states=(*UNFINISHED, *FINISHED, PURGED), limit=1)
        for row in await self._store.find(query):
            self._first = row.id, row.created
        mark = self._mark = Mark(self._store.place)
        if marks := mark.read():
            firsts = await self._rows({seen.first_id for seen in marks})
            there = {(row.id, row.created) for row in firsts.values()}
            seen = next((x for x in marks if (x.first_id, x.first_created) in there), None)
            if seen:
                self._writes = [seen.last]
            elif self._first is None:
                logger.warning(
                    "The journal %s is empty, though this machine has seen sagas in it. Unless you"
                    " meant to start afresh, they are lost: stop, and restore it.",
                    self._store.label,
                )
            if seen is not marks[0]:
                mark.keep(seen, [each for each in marks if each is not seen])
        self.began = True

    # The inquiry

    async def _examine(self) -> bool:
        """Do all that needs no waiting for other nodes, and say whether the journal is in order."""
        async with self._turn:
            while (doubts := self._doubts) != self._cleared:
                async with self._appending:  # A write under way is meant for the old server.
                    self.origin = await self._store.origin()
                if not self.began:
                    await self._recall()
                standing = Standing.of(await self._store.read_durably([STANDING]))
                await self.refuse_if_retired(standing)
                inquiry, now = standing.inquiry, await self._store.now()
                if (cause := standing.move(self.origin)) is not None:
                    await self._open(standing, cause, now, moved=True)
                elif inquiry is None:
                    await self._conclude(standing, now, doubts)
                elif self._node and not (inquiry.holding or self._node in inquiry.testimonies):
                    await self._testify(standing, inquiry, self._node, now)
                elif inquiry.waits(now):
                    return False
                else:
                    await self._decide(standing, inquiry, now)
        return True

    async def _open(self, standing: Standing, cause: str, now: float, *, moved: bool) -> None:
        inquiry = Inquiry.of(now, cause, await self._store.nodes(), moved=moved)
        if cut_short := standing.inquiry:
            inquiry.proven |= cut_short.finds_loss
            inquiry.cause = cause or cut_short.cause
        standing.inquiry = inquiry
        if await self._revise(standing, now):
            why = inquiry.cause or "a synchronous standby took over"
            logger.info("The journal %s is being checked: %s", self._store.label, why)

    async def _conclude(self, standing: Standing, now: float, doubts: int) -> None:
        """No inquiry is open. Open one if a write is missing that the last did not account for."""
        missing, logs = await self._missing()
        if not all(map(standing.accounts_for, missing)):
            return await self._open(standing, OLDER, now, moved=False)
        if standing.loss:  # It came too late to vouch for these.
            await self._write_back(logs, Hold(now, True, standing.loss.cause))
        if not standing.is_at(self.origin) and not await self._revise(standing, now):
            return None
        if missing:  # That is accounted for. From here on, the account must not go missing.
            self._writes.clear()
            self._saw(Row(STANDING, "", "", PURGED, standing.length, standing.created, now))
        if missing or standing.loss != self.standing.loss:
            for log in [*self.logs.values()]:
                if log.fold.ledger is not None:
                    log.refute()
            self._went_back()
        self._others.clear()
        self.encrypted.update(standing.encrypted)
        self.standing, self._cleared = standing, doubts
        return None

    async def _testify(self, standing: Standing, inquiry: Inquiry, node: str, now: float) -> None:
        lapsed = self._clock.elapsed() >= self._lease_ends
        missing, logs = await self._missing()
        missing = [at for at in missing if not standing.accounts_for(at)]
        if inquiry.cause and not inquiry.proven:
            expiries = [other.expires for other in await self._store.nodes() if other.id == node]
            missing += [now] if max(expiries, default=-math.inf) < self._least_expiry else []
        if missing and (not inquiry.proven or max(missing) > inquiry.began):
            # First, since writing back destroys the evidence. The new server's clock may be behind.
            inquiry.proven, inquiry.began = True, max(inquiry.began, *missing)
            inquiry.cause = inquiry.cause or OLDER
        else:
            await self._write_back(logs, None)
            folds = {log.id: Fold.of(log.known) for log in self.logs.values() if log.holder}
            sagas = {
                id: _awaited_children(fold) for id, fold in folds.items() if fold.owner == node
            }
            for saga_id in sagas if inquiry.proven else ():
                for entry in lock_entries(saga_id, folds[saga_id]):
                    await self._lock_again(entry)
            disputed = [log.id for log in self.logs.values() if log.refuted]
            inquiry.testimonies[node] = Testimony(sagas, disputed, sorted(self.took_from), lapsed)
        await self._revise(standing, now)

    async def _decide(self, standing: Standing, inquiry: Inquiry, now: float) -> None:
        label = self._store.label
        if not inquiry.finds_loss:
            standing.inquiry = None
            if await self._revise(standing, now):
                logger.info("The journal %s has lost nothing", label)
        elif not inquiry.holding:
            inquiry.holding = True
            await self._revise(standing, now)
        elif await self._hold_the_rest(standing, inquiry, now):
            missing, _ = await self._missing()
            standing.inquiry = None
            standing.loss = Loss(max([inquiry.began, *missing]), inquiry.cause)
            if await self._revise(standing, now):
                logger.error(
                    "The journal %s may have lost writes: %s. Unfinished sagas that no running node"
                    " could vouch for are held. Check each against its services, and then run"
                    " `saga confirm`. `saga list --state stuck` lists them.",
                    label,
                    inquiry.cause,
                )

    async def _hold_the_rest(self, standing: Standing, inquiry: Inquiry, now: float) -> bool:
        """Several may do this at once. False if it must begin again, or another has finished."""
        children = (await self._rows(inquiry.children)).values()
        spared = inquiry.spared({row.id for row in children if row.state not in UNFINISHED})
        hold, query = Hold(now, True, inquiry.cause), Query(states=UNFINISHED, limit=PAGE)
        while rows := await self._store.find(query):
            found = await self._store.read_durably([row.id for row in rows if row.id not in spared])
            if [row.length for row in await self._store.rows([STANDING])] != [standing.length]:
                return False  # These may be new sagas by now, or confirmed ones.
            batch = []
            for saga_id, lines in found.items():
                with suppress(StoreUnavailable):  # What cannot be read is not run either.
                    fold = self._codec.fold(saga_id, lines)
                    if not (fold.end or fold.held):
                        fold.apply(hold)
                        batch.append(self._append_of(saga_id, fold, [hold]))
            if not await self._append(batch):
                query.after = rows[-1].id
        return True

    async def _revise(self, standing: Standing, now: float) -> bool:
        return not await self._append([standing.revised(self.origin, now)])

    async def _append(self, batch: Sequence[Append]) -> Collection[str]:
        async with self._appending:
            return await self._store.append(batch) if batch else ()

    # What this process knows

    async def _missing(self) -> tuple[list[float], list[SagaLog]]:
        """Give the times of the writes that the journal lacks, and the logs that it cuts short."""
        sightings = [*self._others, *self._writes]
        rows = await self._rows({each.id for each in sightings}) if sightings else {}
        times = [each.at for each in sightings if _is_gone(each, rows)]
        logs, short = [log for log in self.logs.values() if log.known], []
        for start in range(0, len(logs), PAGE):
            for log, known, stored in await self._compare(logs[start : start + PAGE]):
                if not follows(stored, known):
                    times.append(known[-1].at)
                    short.append(log)
        return times, short

    async def _compare(
        self, logs: Sequence[SagaLog]
    ) -> list[tuple[SagaLog, list[Record], list[Record]]]:
        known = {log: [*log.known] for log in logs}  # Before the read, as a write may be under way.
        found, compared = await self._store.read_durably([log.id for log in logs]), []
        for log, records in known.items():
            with suppress(StoreUnavailable):  # Its own next read will report the damage.
                compared.append((log, records, self._codec.read(log.id, found.get(log.id, ()))[1]))
        return compared

    async def _write_back(self, logs: list[SagaLog], hold: Hold | None) -> None:
        while logs:
            page, logs, batch = logs[:PAGE], logs[PAGE:], []
            for log, known, stored in await self._compare(page):
                if follows(stored, known):
                    continue
                if log.fold.locked or log.fold.purged or not agree(stored, known):
                    log.refute()
                    continue
                fold, records = Fold.of(known), known[len(stored) :]
                if hold and not (fold.end or fold.held):
                    fold.apply(hold)
                    records.append(hold)
                batch.append(self._append_of(log.id, fold, records))
            lost = await self._append(batch)
            logs += [log for log in page if log.id in lost]

    async def _lock_again(self, entry: Queued) -> None:
        """The ledger may have lost it. With `has_waited`, the saga is told when it gets the key."""
        entry.has_waited, moves = True, 0
        while True:
            name = f"{ledger_of(entry.key)}/{moves}"
            fold = self._codec.fold(name, (await self._store.read_durably([name])).get(name, ()))
            if fold.moved:
                moves += 1
                continue
            fold.apply(entry)
            if not await self._append([self._append_of(name, fold, [entry])]):
                return

    def _append_of(self, saga_id: str, fold: Fold, records: list[Record]) -> Append:
        write = Append(fold.row(saga_id), self._codec.lines(saga_id, records), notify=True)
        write.labels = () if write.expected else fold.labels
        return write


def _is_gone(sighting: Sighting, rows: Mapping[str, Row]) -> bool:
    return sighting.id not in rows or rows[sighting.id].length < sighting.length


def _awaited_children(fold: Fold) -> list[str]:
    links = (link.called for family in fold.families.values() for link in family.open.values())
    return [called.id for called in links if called.journal is None]
