"""Reads sagas, and adds people's requests to their logs. It needs no saga's code."""

import asyncio
import builtins
import os
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any, Unpack, get_args
from uuid import UUID

from saga.admin.display import plain
from saga.admin.links import report
from saga.admin.locks import give_back, with_holders
from saga.admin.resolve import answer, children_in_the_way, intent_for
from saga.admin.scan import PAGE_SAGAS, row_pages
from saga.admin.selection import Filters, Selection, States, state_named
from saga.admin.stats import served_by
from saga.admin.status import absent, awaits_check, next_calls, parent_of, status_of
from saga.admin.text import stored
from saga.dsl import policy
from saga.dsl.context import running
from saga.environment import SYSTEM
from saga.errors import DefinitionError, NoSuchSaga, SagaEnded, StoreUnavailable
from saga.journal import records as r
from saga.journal.cipher import Cipher
from saga.journal.fold import Fold
from saga.journal.journal import Journal
from saga.journal.rounds import round_at
from saga.journal.saga_log import Decision, Listener
from saga.journal.signals import cleanup_awaits
from saga.journal.store import Access, Kind, Query, Store, labels_for
from saga.journal.stores import store_for
from saga.status import State, Status
from saga.values.values import Values

Url = str | os.PathLike[str] | Store
Keys = str | bytes | Sequence[str | bytes]
Id = str | int | UUID

CHECK_SECONDS = 3.0
"""How long to wait for a node to check a result, or to bring a paused saga to rest."""
NO_RESULT: Any = object()


@asynccontextmanager
async def connect(
    url: Url, *, access: Access = "write", keys: Keys | Cipher | None = None
) -> AsyncIterator["Client"]:
    """Open an existing journal, without running its sagas."""
    store = url if isinstance(url, Store) else store_for(url)
    cipher = keys if keys is None or isinstance(keys, Cipher) else Cipher(keys)
    journal = Journal(store, cipher, Listener(), SYSTEM)
    try:
        await journal.open(access)
        yield Client(journal, Values(secrets=cipher is not None))
    finally:
        await journal.close()


@dataclass(frozen=True, repr=False)
class Client:
    """Acts on an open journal. `Runtime` documents the methods that it passes on to here."""

    journal: Journal
    values: Values = field(default_factory=Values)
    describe: Callable[[str, Fold], Status] = status_of
    precondition: Callable[[Fold], None] = lambda _: None
    """Raises to keep a retry or a resolve from landing on this fold."""

    async def status(self, id: Id) -> Status:
        saga_id = checked_id(id)
        return await self.status_from(saga_id, await self.journal.fold(saga_id))

    async def status_from(self, saga_id: str, fold: Fold) -> Status:
        """Add to a saga's status what only other logs can tell."""
        status = self.describe(saga_id, fold)
        if awaited := [id for family in fold.families.values() for id in family.open]:
            rows = await self.journal.store.rows(awaited)
            status = replace(
                status, paused_children=sorted(x.id for x in rows if x.state == "paused")
            )
        return await with_holders(self.journal, status, fold)

    async def list(
        self,
        state: States = None,
        *,
        limit: int | None = None,
        after: Id | None = None,
        caller: str | None = None,
        newest_first: bool = False,
        **filters: Unpack[Filters],
    ) -> builtins.list[Status]:
        selection = Selection.of(state, filters)
        query = selection.query(self.journal.clock.now())
        query.after = None if after is None else checked_id(after)
        query.newest_first = bool(newest_first)
        caller = None if caller is None else policy.text(caller, "caller=", 200)
        labels = [*selection.labels, *labels_for(None, caller)]
        is_indexed = caller is None or not await self._has_old_sagas()
        query.labels = labels if is_indexed else selection.labels
        if query.after is not None and not await self.journal.store.rows([query.after]):
            raise absent(query.after, Fold())
        if limit == 0:
            return []
        limit = policy.optional_count(limit, "limit=")
        every_row_matches = is_indexed and not selection.is_by_trouble
        query.limit = min(PAGE_SAGAS, limit) if limit and every_row_matches else PAGE_SAGAS
        found = []
        async for rows in row_pages(self.journal.store, query):
            folds = await self.journal.folds([row.id for row in rows])
            for row in rows:
                if selection.matches(fold := folds[row.id]) and {*labels} <= {*fold.labels}:
                    found.append(await self.status_from(row.id, fold))
                    if len(found) == limit:
                        return found
        return found

    async def _has_old_sagas(self) -> bool:
        """Whether it may keep sagas of format 1, whose callers are not indexed. They come first."""
        oldest = [row.id for row in await self.journal.store.find(Query(limit=1))]
        folds = (await self.journal.folds(oldest)).values()
        return any(fold.purged or _is_of_format_1(fold) for fold in folds)

    async def cancel(self, id: Id) -> bool:
        is_cancelled = await cancel(self.journal, checked_id(id))
        if not is_cancelled and (attempt := running.get()):
            attempt.footprint.cancelled_in_vain = True
        return is_cancelled

    async def retry(self, id: Id) -> bool:
        saga_id, now = checked_id(id), self.journal.clock.now

        def retried(fold: Fold) -> r.Retried | None:
            self.precondition(fold)
            if fold.held and not fold.end:
                raise _held(saga_id, fold)
            if fold.paused:
                message = f"Saga {saga_id!r} is paused, so it makes no attempt. Resume it first."
                raise DefinitionError(message, saga_id)
            return None if fold.end else r.Retried(now())

        return await amend(self.journal, saga_id, retried) is not None

    async def pause(self, id: Id) -> bool:
        return await self._set_paused(checked_id(id), True)

    async def resume(self, id: Id) -> bool:
        saga_id, now = checked_id(id), self.journal.clock.now
        self.journal.writer.log(saga_id).note(lambda fold: fold.kept_cancel(now()))
        return await self._set_paused(saga_id, False)

    async def _set_paused(self, saga_id: str, paused: bool) -> bool:
        def pause(fold: Fold) -> r.Pause | None:
            is_due = not fold.end and paused != bool(fold.paused)
            return r.Pause(self.journal.clock.now(), paused) if is_due else None

        return await amend(self.journal, saga_id, pause) is not None

    async def await_rest(self, saga_id: str) -> Fold:
        """Give a node a moment to end a paused saga's call, and to work out its next."""

        def rests(fold: Fold) -> bool:
            is_due = fold.wake is not None and fold.wake <= self.journal.clock.now() + 0.01
            return not fold.paused or fold.held or not (fold.owner or is_due)

        return await self._await_node(saga_id, rests)

    async def signal(self, id: Id, name: str, value: Any = None, *, key: str | None = None) -> None:
        saga_id, journal = checked_id(id), self.journal
        name = policy.text(name, "The signal's name", 200)
        # A write that failed may have landed, and is then recognised by its key. But a random key
        # is forgotten once its round is over, so the round of each try is noted.
        is_drawn, failures = key is None, journal.writer.failures
        sent_in: list[int] = []
        key = (
            journal.environment.new_id()
            if key is None
            else policy.text(key, "The signal's key", 512)
        )
        text = stored(self.values, value, f"The signal {name!r}")

        def send(fold: Fold) -> r.Signal | None:
            if fold.head is None and not fold.purged:
                raise absent(saga_id, fold)
            if fold.purged and not is_drawn:  # `SagaEnded` would have a webhook refund it.
                raise NoSuchSaga(
                    f"{absent(saga_id, fold)} So it is unknown whether it read the signal {name!r}"
                    " with this key before. Keep sagas for longer than a sender may repeat itself.",
                    saga_id,
                )
            is_repeat = (name, key) in fold.signal_keys
            if is_repeat and (key not in fold.inbox.get(name, ()) or _is_of_format_1(fold)):
                return None
            may_have_landed = is_drawn and journal.writer.failures > failures
            if may_have_landed and not is_repeat and sent_in and sent_in[0] != fold.round:
                raise StoreUnavailable(
                    f"The journal failed, and a round of saga {saga_id!r} that is now over may have"
                    f" read the signal {name!r}. Give signals a key=, so that a repeat is safe.",
                    saga_id,
                )
            sent_in.append(fold.round)
            may_read = (
                not fold.unwinding or _is_of_format_1(fold) or cleanup_awaits(fold.slots, name)
            )
            if fold.end or not may_read:
                why = f"ended as {fold.end.state}" if fold.end else "turned back"
                what = "will never read" if not fold.purged else "was purged, and cannot take"
                raise SagaEnded(
                    f"Saga {saga_id!r} has {why}, and {what} the signal {name!r}. Deal with what"
                    " the signal stands for by other means, such as a refund.",
                    saga_id,
                )
            if fold.locked and not is_repeat:
                raise DefinitionError(
                    f"Saga {saga_id!r} cannot take a signal. {fold.locked}", saga_id
                )
            earlier = fold.inbox[name][key] if is_repeat else None
            if earlier and earlier.value != text and _did_not_fit(fold, earlier):
                raise DefinitionError(
                    f"Saga {saga_id!r} has a signal {name!r} with this key already, which did not"
                    " fit. Send the new value under a new key.",
                    saga_id,
                )
            return None if is_repeat else r.Signal(journal.clock.now(), name, key, text, is_drawn)

        await journal.writer.log(saga_id).write(send)

    async def resolve(
        self,
        id: Id,
        *,
        note: str | None = None,
        result: Any = NO_RESULT,
        refused: bool = False,
        end: State | str | None = None,
        position: str | None = None,
    ) -> bool:
        saga_id, journal = checked_id(id), self.journal
        word, ended = self._word(saga_id, note, result, refused, end, position)
        served = served_by(await journal.store.nodes())

        seen = await self._fold_to_answer(saga_id, word)
        unheard = children_in_the_way(seen, word)
        children = await journal.folds(unheard) if unheard else {}
        busy = {id for id, x in children.items() if not x.end and parent_of(x) == saga_id}

        def aim(fold: Fold) -> r.Resolve:
            self.precondition(fold)
            for child in () if fold.end else children_in_the_way(fold, word):
                if child in busy or child not in unheard:
                    raise DefinitionError(
                        f"Saga {saga_id!r} waits for its child {child!r}, which could act after"
                        " your answer. Resolve or cancel that one first.",
                        saga_id,
                    )
            return answer(saga_id, fold, word, end=ended, served=_is_served(fold, served))

        aimed: r.Resolve | None = None

        def enter(fold: Fold) -> r.Record | None:
            nonlocal aimed
            aimed = None  # This runs again if the write loses, and `aim` may then refuse.
            aimed = aim(fold)
            return intent_for(fold, aimed)

        def close(fold: Fold) -> r.End | None:
            accepted = not fold.end and fold.resolves and fold.resolves[-1] is word
            return r.End(word.at, ended, word.result or "null") if ended and accepted else None

        # A refusal writes nothing, so no lost comparison would show that the cached fold is stale.
        journal.writer.log(saga_id).refresh(seen.length)
        # The call's intent, the answer and any end are queued together, and land in one write.
        resolved = amend(journal, saga_id, enter)
        journal.writer.log(saga_id).note(lambda _: aimed)
        if ended:
            journal.writer.log(saga_id).note(close)
        await resolved
        if ended:
            await report(journal, saga_id)
            await give_back(journal, saga_id)
        if aimed is None or aimed.answer != "result":
            return True
        with suppress(StoreUnavailable):  # The answer is recorded, and the status will tell.
            return await self._await_check(saga_id, aimed)
        return False

    def _word(
        self,
        saga_id: str,
        note: str | None,
        result: Any,
        refused: bool,
        end: State | str | None,
        position: str | None,
    ) -> tuple[r.Resolve, r.Ended | None]:
        """Check the arguments of `resolve`. Give their record, and the end that they ask for."""
        word = r.Resolve(self.journal.clock.now(), "undone", str(position or ""))
        if note:
            word.note = self.values.dump(policy.text(note, "note=", 10_000), "note=")
        if result is not NO_RESULT:
            word.answer, word.result = "result", stored(self.values, result, "result=")
        ended: Any = None if end is None else state_named(end).value
        if refused and (word.result or ended):
            raise DefinitionError("refused=True goes with neither result= nor end=.", saga_id)
        if ended and (ended not in get_args(r.Ended) or (word.result and ended != "done")):
            raise DefinitionError("end= is done (with any result=), failed or cancelled.", saga_id)
        if refused or ended:
            word.answer = "end" if ended else "refused"
        return word, ended

    async def _fold_to_answer(self, saga_id: str, word: r.Resolve) -> Fold:
        """Read a saga. If the answer is for a paused one's next call, wait until that is known."""
        fold = await self.journal.fold(saga_id)
        is_for_a_stuck_call = word.position in fold.stuck if word.position else bool(fold.stuck)
        if not fold.paused or is_for_a_stuck_call:
            return fold
        meant, fold = next_calls(fold), await self.await_rest(saga_id)
        if not (word.answer == "end" or word.position or meant.keys() <= next_calls(fold).keys()):
            raise DefinitionError(
                f"Saga {saga_id!r} had a call in flight, which has just ended. See its status"
                " before you answer for the next.",
                saga_id,
            )
        return fold

    async def _await_check(self, saga_id: str, given: r.Resolve) -> bool:
        """Only a node that runs the saga knows the step's type. Raise if it finds a misfit."""
        fold = await self._await_node(saga_id, lambda fold: not awaits_check(fold, given))
        is_same_round = fold.round == round_at(given.position)
        if given not in fold.resolves and is_same_round and not fold.purged:
            why = plain(fold.misfit.why) if fold.misfit else "The result does not fit."
            raise DefinitionError(f"Saga {saga_id!r} is {_still(fold)}{fold.state}. {why}", saga_id)
        return not awaits_check(fold, given)

    async def _await_node(self, saga_id: str, has_acted: Callable[[Fold], bool]) -> Fold:
        """Poll a saga for up to `CHECK_SECONDS`, or not at all if no live node serves it."""
        served, pause, waited = served_by(await self.journal.store.nodes()), 0.005, 0.0
        while True:
            fold = await self.journal.fold(saga_id)
            if has_acted(fold) or not _is_served(fold, served) or waited >= CHECK_SECONDS:
                return fold
            await asyncio.sleep(pause)
            pause, waited = min(2 * pause, 0.2), waited + pause

    async def declare_dead(self, node: str) -> bool:
        store, label = self.journal.store, policy.text(node, "The node's name", 512).strip()
        named = [x for x in await store.nodes() if x.expires and label in (x.id, x.name)]
        for found in named:
            await store.forget(found.id, listed=True)
        return bool(named)


def amend(journal: Journal, saga_id: str, decision: Decision) -> Awaitable[r.Record | None]:
    """Queue a decision on a saga that must exist. Awaiting it gives the record, once durable."""

    def on_existing(fold: Fold) -> r.Record | None:
        if fold.head is None or fold.purged:
            raise absent(saga_id, fold)
        return decision(fold)

    return journal.writer.log(saga_id).write(on_existing)


async def cancel(journal: Journal, saga_id: str) -> bool:
    def mark(fold: Fold) -> r.Record | None:
        if fold.held and fold.can_mark:  # It may have committed, so nothing can be promised.
            raise _held(saga_id, fold)
        return fold.cancel(journal.clock.now())

    return isinstance(await amend(journal, saga_id, mark), r.Marker)


def _is_served(fold: Fold, served: set[Kind]) -> bool:
    return fold.head is not None and (fold.head.name, fold.head.version) in served


def _still(fold: Fold) -> str:
    return "still " if fold.stuck or fold.paused else "now "


def _held(saga_id: str, fold: Fold) -> DefinitionError:
    since = "its journal may have lost writes" if fold.loss else "its import"
    message = f"Saga {saga_id!r} is held since {since}. Free it with `saga confirm`."
    return DefinitionError(message, saga_id)


def _did_not_fit(fold: Fold, signal: r.Signal) -> bool:
    waits = (fold.slots[at].entered for at, stuck in fold.stuck.items() if stuck.cause == "signal")
    is_stuck_on_it = any(wait.signal == signal.name for wait in waits)
    return not fold.locked and (is_stuck_on_it or (signal.name, signal.key) in fold.passed_over)


def _is_of_format_1(fold: Fold) -> bool:
    return fold.head is not None and fold.head.format == 1


def checked_id(id: Id) -> str:
    return policy.text(str(id) if isinstance(id, int | UUID) else id, "The saga's id", 65_536)
