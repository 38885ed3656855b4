"""Carries word between parents and children, until it has landed."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any, ClassVar, TypeVar

from saga.admin import links
from saga.errors import StoreUnavailable
from saga.journal import records as r
from saga.journal.fold import Fold
from saga.journal.journal import Journal
from saga.journal.store import FORMAT

logger = logging.getLogger("saga")

T = TypeVar("T")

POLL = 1.0


class Courier:
    open_journals: ClassVar[list[Journal]] = []
    """Those of this process, since a step may call a saga in another journal than its own."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._errands: set[object] = set()

    def recall(self, parent_id: str, called: r.Called) -> None:
        """Cancel a child, if the call started it, and see that its parent hears of its end."""
        self._run((parent_id, called.by, called.id), partial(self._recall, parent_id, called))

    def report(self, child_id: str) -> None:
        self._run(child_id, partial(links.report, self._journal, child_id))

    def _run(self, errand: object, work: Callable[[], Awaitable[None]]) -> None:
        async def persist() -> None:
            while True:
                try:
                    await work()
                    break
                except StoreUnavailable as error:
                    logger.debug("Could not pass word between two sagas: %s", error)
                await asyncio.sleep(POLL)
            self._errands.remove(errand)

        if errand not in self._errands:
            self._errands.add(errand)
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

    def cancel(child: Fold) -> r.Marker | None:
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
