"""The by-hand API. It needs no saga's code, and runs nothing."""

import builtins
import copy
import os
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Self, get_args
from uuid import UUID

from saga.dsl import policy
from saga.dsl.context import fresh_id
from saga.errors import DefinitionError
from saga.journal import records as r
from saga.journal.cipher import Cipher
from saga.journal.fold import Fold, State
from saga.journal.journal import Journal
from saga.journal.saga_log import Decision
from saga.journal.store import Access, Query, Store
from saga.journal.stores import store_for
from saga.journal.values import Values
from saga.journal.writer import Listener
from saga.runtime import resolving
from saga.runtime.stats import served_by
from saga.runtime.status import Status, absent, status_of

Url = str | os.PathLike[str] | Store
Keys = str | bytes | Sequence[str | bytes]
Id = str | int | UUID

PAGE = 500
_NO_RESULT: Any = object()


class Console:
    """An async context manager on an existing journal. `Runtime` is one that also runs sagas."""

    def __init__(self, url: Url, *, access: Access = "write", keys: Keys | None = None) -> None:
        self._store = url if isinstance(url, Store) else store_for(url)
        self._access = access
        self._cipher = None if keys is None else Cipher(keys)
        self._journal: Journal | None = None
        self._check: Callable[[Fold], None] = lambda _: None

    async def __aenter__(self) -> Self:
        journal = Journal(self._store, Values(), self._cipher, Listener())
        try:
            await journal.open(self._access)
        except BaseException:
            await journal.close()
            raise
        self._journal = journal
        return self

    async def __aexit__(self, *_: object) -> None:
        journal, self._journal = self.journal, None
        await journal.close()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._store.label!r})"

    @property
    def label(self) -> str:
        """The journal's name in messages. It holds no password."""
        return self._store.label

    @property
    def journal(self) -> Journal:
        if self._journal is None:
            raise DefinitionError(f"{self} is not open. Use it inside its `async with` block.")
        self._journal.check_loop()
        return self._journal

    def _only_if(self, check: Callable[[Fold], None]) -> Self:
        """Get a view whose retries and resolves land only on a fold that `check` lets pass."""
        view = copy.copy(self)
        view._check = check
        return view

    async def status(self, id: Id) -> Status:
        """Read a saga."""
        saga_id = checked_id(id)
        return self._status(saga_id, (await self.journal.folds([saga_id])).get(saga_id) or Fold())

    async def list(
        self,
        state: State | str | None = None,
        *,
        name: str | None = None,
        limit: int | None = None,
        after: Id | None = None,
    ) -> builtins.list[Status]:
        """List sagas, oldest first. `after` is the last id of the page before."""
        query = Query(name=name, after=None if after is None else checked_id(after))
        if state is not None:
            query.states = [state_named(state).value]
        wanted = None if limit == 0 else policy.optional_count(limit, "limit=")
        if query.after is not None and not await self.journal.store.rows([query.after]):
            raise absent(query.after, Fold())
        found: builtins.list[Status] = []
        while limit != len(found):
            query.limit = min(PAGE, wanted - len(found)) if wanted else PAGE
            ids = [row.id for row in await self.journal.store.find(query)]
            folds = await self.journal.folds(ids)
            for saga_id in ids:
                fold = folds[saga_id]
                if not fold.purged and fold.state in query.states:  # it may have moved on since
                    found.append(self._status(saga_id, fold))
            if len(ids) < query.limit:
                break
            query.after = ids[-1]
        return found

    async def cancel(self, id: Id) -> bool:
        """Cancel a saga, and say whether that won against its end, its pivot and other stops."""
        return await cancel(self.journal, checked_id(id))

    async def retry(self, id: Id) -> bool:
        """Have a saga try again now, even with a key past its `key_ttl`. False if it has ended."""
        saga_id, now = checked_id(id), self.journal.clock.now

        def retried(fold: Fold) -> r.Retried | None:
            self._check(fold)
            if fold.held and not fold.end:
                raise DefinitionError(
                    f"Saga {saga_id!r} is held since its import. Free it with `saga confirm`.",
                    saga_id,
                )
            return None if fold.end else r.Retried(now())

        return await amend(self.journal, saga_id, retried) is not None

    async def signal(self, id: Id, name: str, value: Any = None, *, key: str | None = None) -> None:
        """Send what `receive(name)` waits for. A repeat with the same name and key is dropped."""
        saga_id, journal = checked_id(id), self.journal
        name = policy.text(name, "The signal's name", 200)
        key = fresh_id() if key is None else policy.text(key, "The signal's key", 512)
        text = journal.values.dump(value, f"The signal {name!r}")

        def send(fold: Fold) -> r.Signal | None:
            if (name, key) in fold.signal_keys:
                return None
            if fold.end or fold.locked:
                why = f"It has ended as {fold.end.state}." if fold.end else fold.locked
                raise DefinitionError(f"Saga {saga_id!r} cannot take a signal. {why}", saga_id)
            return r.Signal(journal.clock.now(), name, key, text)

        await amend(journal, saga_id, send)

    async def resolve(
        self,
        id: Id,
        *,
        note: str | None = None,
        result: Any = _NO_RESULT,
        refused: bool = False,
        end: State | str | None = None,
        position: str | None = None,
    ) -> None:
        """Record that a person did the stuck undo.

        With `result=` or `refused=True`, answer for a stuck step. With `end=`, close a saga that no
        code can finish. `position=` chooses among several stuck branches.
        """
        saga_id, journal = checked_id(id), self.journal
        word = r.Resolve(journal.clock.now(), "undone", str(position or ""))
        if note:
            word.note = journal.values.dump(policy.text(note, "note=", 10_000), "note=")
        if result is not _NO_RESULT:
            word.answer, word.result = "result", journal.values.dump(result, "result=")
        ended: Any = None if end is None else state_named(end).value
        if refused and (word.result or ended):
            raise DefinitionError("refused=True goes with neither result= nor end=.", saga_id)
        if ended and (ended not in get_args(r.Ended) or (word.result and ended != "done")):
            raise DefinitionError("end= is done (with any result=), failed or cancelled.", saga_id)
        if refused or ended:
            word.answer = "end" if ended else "refused"
        served = served_by(await journal.store.nodes()) if ended else set()

        def resolve(fold: Fold) -> r.Resolve:
            self._check(fold)
            is_served = fold.head is not None and (fold.head.name, fold.head.version) in served
            return resolving.answer(saga_id, fold, word, end=ended, served=is_served)

        def close(fold: Fold) -> r.End | None:
            accepted = not fold.end and fold.resolves and fold.resolves[-1] is word
            return r.End(word.at, ended, word.result or "null") if accepted else None

        resolved = amend(journal, saga_id, resolve)
        if ended:
            journal.writer.log(saga_id).note(close)
        await resolved

    async def declare_dead(self, node: str) -> bool:
        """End the lease of the nodes with this name or id, and say whether there were any."""
        store, label = self.journal.store, policy.text(node, "The node's name", 512).strip()
        named = [found for found in await store.nodes() if label in (found.id, found.name)]
        for found in named:
            await store.forget(found.id)
        return bool(named)

    def _status(self, saga_id: str, fold: Fold) -> Status:
        return status_of(saga_id, fold)


def amend(journal: Journal, saga_id: str, decision: Decision) -> Awaitable[r.Record | None]:
    """Queue a decision on a saga that must exist, and give the future of its record."""

    def on_existing(fold: Fold) -> r.Record | None:
        if fold.head is None or fold.purged:
            raise absent(saga_id, fold)
        return decision(fold)

    return journal.writer.log(saga_id).write(on_existing)


async def cancel(journal: Journal, saga_id: str) -> bool:
    marker = await amend(journal, saga_id, lambda fold: fold.mark(journal.clock.now(), "cancel"))
    return marker is not None


def checked_id(id: Id) -> str:
    return policy.text(str(id) if isinstance(id, int | UUID) else id, "The saga's id", 65_536)


def state_named(state: State | str) -> State:
    try:
        return State(str(state).strip().lower())
    except ValueError:
        raise DefinitionError(f"{state!r} is no state. Use one of {', '.join(State)}.") from None
