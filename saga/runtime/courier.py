"""Carries word from one log to another, until it has landed."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any, ClassVar, TypeVar

from saga.admin import deadlocks, links, locks, rounds
from saga.errors import StoreUnavailable
from saga.journal import records as r
from saga.journal.bids import Bid
from saga.journal.fold import Fold
from saga.journal.journal import Journal
from saga.journal.ledger import Ledger
from saga.journal.ledgers import name_in
from saga.journal.locks import Locks
from saga.journal.store import FORMAT
from saga.machine.commands import Acquire, AskTurn, Standing, Turn
from saga.runtime.pacer import Pacer

logger = logging.getLogger("saga")

T = TypeVar("T")

POLL = 1.0
CONFIRM_EVERY = 0.25
"""Keys change hands at once. The records that confirm it can wait, and share their writes."""


class Courier:
    open_journals: ClassVar[list[Journal]] = []
    """Those of this process, since a step may call a saga in another journal than its own."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.pacer = Pacer(journal)
        self._errands: dict[object, Callable[[], Awaitable[None]] | None] = {}
        self._after_search: dict[str, list[Callable[[], None]]] = {}

    def recall(self, parent_id: str, called: r.Called) -> None:
        """Cancel a child, if the call started it, and see that its parent hears of its end."""
        self._run((parent_id, called.by, called.id), partial(self._recall, parent_id, called))

    def pass_on(self, saga_id: str, fold: Fold | None = None) -> None:
        """Tell a saga's parents of its end, and give back the keys that it has let go."""
        if fold is None or fold.owes_reports:
            self._run(("report", saga_id), partial(links.report, self._journal, saga_id))
        if fold is None:
            self._run(("give back", saga_id), partial(locks.give_back, self._journal, saga_id))
        elif fold.bids and (dead := [*fold.bids.dead.values()]):
            locks.let_go(self._journal, saga_id, dead)
            if not fold.end or fold.bids.owes:
                self._run(("let go", saga_id), partial(self._confirm, saga_id, dead))

    async def _confirm(self, saga_id: str, dead: list[Bid]) -> None:
        await self._wait_to_confirm()
        await locks.give_back(self._journal, saga_id, dead)

    async def _wait_to_confirm(self) -> None:
        await asyncio.sleep(CONFIRM_EVERY - self._journal.clock.now() % CONFIRM_EVERY)

    def ask(
        self,
        saga_id: str,
        asked: Acquire | AskTurn,
        is_live: Callable[[], bool],
        tell: Callable[[Standing | Turn], None],
    ) -> None:
        async def ask() -> None:
            if isinstance(asked, AskTurn):
                return tell(await self.pacer.ask(asked))
            standing = await locks.acquire(self._journal, saga_id, asked, is_live)
            if asked.searches and standing is not Standing.HOLDS:
                return self.look_for_deadlock(saga_id, partial(tell, standing))
            return tell(standing)

        self._run(asked, ask)

    def turn_over(self, saga_id: str) -> None:
        """Get a saga that has committed a round ready for the next."""
        self._run(("turn over", saga_id), partial(rounds.turn_over, self._journal, saga_id))

    def is_turning_over(self, saga_id: str) -> bool:
        return ("turn over", saga_id) in self._errands

    def tend(self, ledger_id: str, length: int = 0, durable: Ledger | None = None) -> None:
        """Pass on the word that a ledger has for sagas."""
        if isinstance(durable, Locks):
            locks.tell_early(self._journal, durable)

        async def tend() -> None:
            if durable is not None:
                await self._wait_to_confirm()
            if length:
                self._journal.writer.log(ledger_id).refresh(length)
            for holder in await locks.tell_holders(self._journal, name_in(ledger_id)):
                self.look_for_deadlock(holder)

        self._run(("tend", ledger_id), tend)

    def give_back_bookings(self, fold: Fold) -> None:
        unused, fold.unused_bookings = fold.unused_bookings, ()
        for booked in unused:
            self._run(object(), partial(self.pacer.give_back, booked))

    def look_for_deadlock(self, saga_id: str, *then: Callable[[], None]) -> None:
        """One search serves all the branches that have asked for one by the time it begins."""

        async def search() -> None:
            served = len(self._after_search.get(saga_id, ()))
            await deadlocks.break_any(self._journal, saga_id)
            waiting = self._after_search.pop(saga_id, [])
            if waiting[served:]:
                self._after_search[saga_id] = waiting[served:]
            for go_on in waiting[:served]:
                go_on()

        self._after_search.setdefault(saga_id, []).extend(then)
        self._run(("search", saga_id), search)

    def _run(self, errand: object, work: Callable[[], Awaitable[None]]) -> None:
        """Do an errand once more, after any run of it that is under way."""

        async def persist() -> None:
            while work := self._errands[errand]:
                self._errands[errand] = None
                try:
                    await work()
                except Exception as error:
                    level = logging.DEBUG if isinstance(error, StoreUnavailable) else logging.ERROR
                    logger.log(level, "Could not pass word between two logs", exc_info=True)
                    self._errands[errand] = self._errands[errand] or work
                    await asyncio.sleep(POLL)
            del self._errands[errand]

        is_running = errand in self._errands
        self._errands[errand] = work
        if not is_running:
            self._journal.keep(persist)

    async def _recall(self, parent_id: str, called: r.Called) -> None:
        key = f"{parent_id}#{called.by}"
        while True:
            journal = self._journal_of(called)
            heard = await on_loop_of(journal, _stop(journal, key, called))
            # A saga in another journal can send no report, so it is asked again.
            if heard.state != "stopping" or called.journal is None:
                await links.tell(self._journal, parent_id, heard)
                return
            await asyncio.sleep(POLL)

    def _journal_of(self, called: r.Called) -> Journal:
        if called.journal is None:
            return self._journal
        for journal in self.open_journals:
            if journal.store.label == called.journal and journal is not self._journal:
                return journal
        raise StoreUnavailable(f"No runtime is open on {called.journal}.")


async def _stop(journal: Journal, key: str, called: r.Called) -> r.Heard:
    now, log = journal.clock.now(), journal.writer.log(called.id)
    found: list[r.Heard] = []

    def cancel(child: Fold) -> r.Record | None:
        return child.abandon(now) if links.is_started_by(key, called.id, child) else None

    def look(child: Fold) -> None:
        is_own = links.is_started_by(key, called.id, child)
        found.append(links.tidings(key, called.id, child, "stopping" if is_own else "left", now))

    if called.how == "await":
        # One that was never born is born cancelled, so that no late call can start it.
        head = r.Head(now, called.name, called.version, "{}", called_by=key, format=FORMAT)
        log.note(lambda child: None if child.length else head)
        for record in r.Marker(now, "cancel"), r.Abort(now), r.End(now, "cancelled"):
            log.note(partial(_after, head, record))
        log.note(cancel)
    await log.write(look)
    if found[-1].state == "stopping" and called.journal is None:
        return await links.ask_for_report(journal, key, called.id, "stopping")
    return found[-1]


def _after(head: r.Head, record: r.Record, fold: Fold) -> r.Record | None:
    return record if fold.head is head else None


async def on_loop_of(journal: Journal, work: Coroutine[Any, Any, T]) -> T:
    """A plain `def` step may call a saga through a portal, which has an event loop of its own."""
    if (loop := journal.clock.loop) is asyncio.get_running_loop():
        return await work
    return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, loop))
