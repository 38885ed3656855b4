"""Tells the nodes when an app's transaction that started a saga has ended.

A NOTIFY inside that transaction would take a lock on the whole cluster for its commit, so that the
app's commits could share no sync, and would rule out two-phase commit. So this process watches the
transaction, and notifies from a connection of its own. If it dies first, the nodes' polls find the
saga.
"""

import asyncio
from contextlib import suppress
from contextvars import Context

from saga.errors import StoreUnavailable
from saga.journal.stores.postgres.connection import Link
from saga.journal.stores.postgres.statements import Sql

LOOK_EVERY = 0.02


class Commits:
    def __init__(self, link: Link, sql: Sql, channel: str) -> None:
        self._link, self._sql, self._channel = link, sql, channel
        self._open: set[str] = set()
        self._watcher: asyncio.Task[None] | None = None

    def watch(self, transaction_id: str) -> None:
        self._open.add(transaction_id)
        if self._watcher is None or self._watcher.done():
            self._watcher = asyncio.create_task(self._keep_watching(), context=Context())

    async def close(self) -> None:
        if self._watcher is not None:
            self._watcher.cancel()
            await asyncio.wait([self._watcher])

    async def _keep_watching(self) -> None:
        while self._open:
            await asyncio.sleep(LOOK_EVERY)
            ended = list(self._open)
            # If the server cannot be asked, stop watching: after a failover the ids mean nothing.
            with suppress(StoreUnavailable):
                ask = self._sql.reading(self._sql["announce"], ids=ended, channel=self._channel)
                ended = [found for found, _ in await self._link.run(ask)]
            self._open.difference_update(ended)
