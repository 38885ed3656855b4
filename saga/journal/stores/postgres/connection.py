"""One connection that reconnects by itself, and that sends one request at a time.

It drives libpq through `psycopg.pq`, not through a cursor. A cursor whose task is cancelled opens
a second connection to cancel its query and waits for both, which on a stalled network outlasts any
timeout. Here a request belongs to the link, and a caller that leaves merely stops waiting for it.
"""

import asyncio
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any
from uuid import uuid4

import psycopg
from psycopg import pq
from psycopg.adapt import Transformer
from psycopg.errors import ReadOnlySqlTransaction
from psycopg.pq.abc import PGconn, PGresult

from saga.errors import StoreUnavailable
from saga.journal.stores.postgres.address import Address
from saga.journal.stores.postgres.statements import Statement

SILENCE = 10.0
"""Seconds with no byte moved, after which a request is given up with its connection."""

# A session that waits for a standby does not notice that its client has left, and would stay until
# the standby is back. A link tags its statements, so that on reconnecting it can end the session
# that it abandoned, and any that another link abandoned over a minute ago.
_END_ABANDONED = b"""SELECT pg_terminate_backend(pid) FROM pg_stat_activity
WHERE wait_event = 'SyncRep' AND usename = session_user AND query LIKE '/* saga link %'
AND (starts_with(query, $1) OR query_start < clock_timestamp() - interval '1 minute')"""

Rows = list[tuple[Any, ...]]


class Rejected(StoreUnavailable):
    """The server answered with an error."""

    sqlstate = ""


class Link:
    """`on_notice` gets each notification's payload, and None when the connection is lost."""

    def __init__(
        self, address: Address, on_notice: Callable[[bytes | None], None] = lambda _: None
    ) -> None:
        self._address = address
        self._on_notice = on_notice
        self._loop = asyncio.get_running_loop()
        self._turn = asyncio.Lock()
        self._closed = False
        self._may_have_abandoned = False
        self._outage: StoreUnavailable | None = None
        """The latest failure to reach the server. Requests that were queued by then share it."""
        self._connection: psycopg.AsyncConnection[Any] | None = None
        self._socket = -1
        self._reply: asyncio.Future[list[PGresult] | str] | None = None
        self._results: list[PGresult] = []
        self._unreplicated = False
        self._loader = Transformer()
        self._silence = SILENCE
        self._timer: asyncio.TimerHandle | None = None
        self.prepares = False
        """Have the server plan each statement once. No pooler may be in between."""
        self._prepared: dict[tuple[object, ...], bytes] = {}
        self._has_failed = False
        """A request has failed, so it is unknown which statements the session has prepared."""
        self._tag = f"/* saga link {uuid4().hex} */ ".encode()

    async def run(self, request: str | Sequence[Statement], silence: float | None = None) -> Rows:
        """Run a script or some statements in one transaction, and get the last one's rows."""
        silence = silence or SILENCE
        if self._connection is None and self._may_have_abandoned:
            await self.end_abandoned(silence)
        return await self._run(request, silence)

    async def end_abandoned(self, silence: float = SILENCE) -> None:
        with suppress(Rejected):
            await self._run([Statement(_END_ABANDONED, [self._tag])], silence)

    async def _run(self, request: str | Sequence[Statement], silence: float) -> Rows:
        await self._take_turn(silence)
        reply = self._reply = self._loop.create_future()
        self._silence = silence
        try:
            self._send(request)
        except (psycopg.Error, UnicodeError) as error:
            self._drop(str(error))
        else:
            self._flush()
        results = await reply
        if isinstance(results, str):
            raise self._unavailable(results)
        return self._rows(results)

    async def is_pooled(self) -> bool:
        """Say whether a pooler is in between: it greets its clients with a made-up process id."""
        [(pid,)] = await self.run("SELECT pg_backend_pid()")
        if self._connection is None:
            raise self._unavailable("the connection was lost")
        return bool(pid != self._connection.pgconn.backend_pid)

    def reconnect(self) -> None:
        """Use a new connection from the next request on, unless one is under way."""
        if not self._turn.locked():
            self._drop("its server was replaced")

    def close(self) -> None:
        self._closed = True
        self._drop("it was closed")

    async def _take_turn(self, patience: float) -> None:
        """Lock the link and connect it. `_answer` unlocks it, even if the caller has left."""
        outage = self._outage
        try:
            async with asyncio.timeout(patience):
                await self._turn.acquire()
        except TimeoutError:
            raise self._unavailable(f"no answer within {patience:g} s") from None
        try:
            if self._outage is not outage:
                raise StoreUnavailable(str(self._outage))
            if self._has_failed:
                self._drop("a request failed")
            if self._connection is None and not self._closed:
                await self._connect()
            if self._closed:
                self._drop("it was closed")
                raise self._unavailable("it was closed")
        except BaseException:
            self._turn.release()
            raise

    async def _connect(self) -> None:
        try:
            connection = await psycopg.AsyncConnection.connect(self._address.conninfo)
            # The loop watches a copy, as it cannot unregister a socket that libpq has closed.
            self._socket = os.dup(connection.pgconn.socket)
        except (psycopg.Error, UnicodeError, OSError) as error:
            cause = str(error)
        else:
            self._connection = connection
            connection.add_notice_handler(self._warned)
            self._loop.add_reader(self._socket, self._receive)
            return
        # Raised outside `except`, so as not to chain psycopg's error, which holds the password.
        self._outage = self._unavailable(cause)
        raise self._unavailable(cause)

    def _send(self, request: str | Sequence[Statement]) -> None:
        assert self._connection is not None
        pgconn = self._connection.pgconn
        if isinstance(request, str):
            pgconn.send_query(request.encode())
            return
        # The server shows the last statement of a request for as long as its commit waits.
        last = request[-1]._replace(sql=self._tag + request[-1].sql)
        if len(request) == 1:
            pgconn.send_query_params(*last)
        else:
            # Statements up to a pipeline's sync share one transaction and one round trip.
            pgconn.enter_pipeline_mode()
            for statement in (*request[:-1], last):
                self._queue(pgconn, statement)
            pgconn.pipeline_sync()

    def _queue(self, pgconn: PGconn, statement: Statement) -> None:
        if not self.prepares:  # It leaves nothing in a session that a pooler may give to another.
            return pgconn.send_query_params(*statement)
        key = statement.sql, *(statement.types or ())
        if key not in self._prepared:
            self._prepared[key] = b"saga_%d" % len(self._prepared)
            pgconn.send_prepare(self._prepared[key], statement.sql, statement.types)
        return pgconn.send_query_prepared(self._prepared[key], statement.values, statement.formats)

    def _flush(self) -> None:
        assert self._connection is not None
        try:
            if self._connection.pgconn.flush():
                self._loop.add_writer(self._socket, self._flush_more)
        except psycopg.Error as error:
            self._drop(str(error))
        else:
            self._restart_timer()

    def _flush_more(self) -> None:
        self._loop.remove_writer(self._socket)
        self._flush()

    def _receive(self) -> None:
        """Runs between requests too, so a dead connection is gone before anyone tries it."""
        assert self._connection is not None
        pgconn = self._connection.pgconn
        try:
            pgconn.consume_input()
            self._collect(pgconn)
            while notice := pgconn.notifies():
                self._on_notice(notice.extra)
        except psycopg.Error as error:
            self._drop(str(error))
        if self._reply is not None:
            self._restart_timer()

    def _collect(self, pgconn: PGconn) -> None:
        """Take the results that have arrived. libpq gives None after each statement's."""
        between_statements = False
        while self._reply is not None and not pgconn.is_busy():
            result = pgconn.get_result()
            if result is None and not pgconn.pipeline_status:
                self._answer(self._results)
            elif result is None and between_statements:
                raise psycopg.OperationalError("the reply broke off")  # Or this would spin.
            elif result is not None and result.status == pq.ExecStatus.PIPELINE_SYNC:
                pgconn.exit_pipeline_mode()
            elif result is not None:
                self._results.append(result)
                self._has_failed |= self.prepares and result.status == pq.ExecStatus.FATAL_ERROR
            between_statements = result is None

    def _warned(self, warning: psycopg.errors.Diagnostic) -> None:
        """A commit whose wait for the standby was cancelled succeeds, with only a warning."""
        self._unreplicated |= warning.source_function == "SyncRepWaitForLSN"

    def _restart_timer(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._timer = self._loop.call_later(self._silence, self._give_up)

    def _give_up(self) -> None:
        cause = f"no answer within {self._silence:g} s"
        self._outage = self._unavailable(cause)
        self._drop(cause)

    def _answer(self, outcome: list[PGresult] | str) -> None:
        reply, self._reply, self._results = self._reply, None, []
        if self._unreplicated:
            self._unreplicated, outcome = False, "a commit's wait for the standby was cancelled"
        if self._timer is not None:
            self._timer.cancel()
        if reply is not None:
            self._turn.release()
            if not reply.cancelled():
                reply.set_result(outcome)

    def _drop(self, cause: str) -> None:
        if self._connection is not None:
            self._loop.remove_reader(self._socket)
            self._loop.remove_writer(self._socket)
            os.close(self._socket)
            self._connection.pgconn.finish()
            self._connection, self._may_have_abandoned = None, True
            self._prepared, self._has_failed = {}, False
            self._on_notice(None)
        self._answer(cause)

    def _rows(self, results: list[PGresult]) -> Rows:
        # A failed statement is followed by those that were skipped, and a failed commit is last.
        failures = (result for result in results if result.status == pq.ExecStatus.FATAL_ERROR)
        result = next(failures, results[-1])
        if result.status == pq.ExecStatus.FATAL_ERROR:
            # Only the first line: the details quote the data.
            message = result.error_field(pq.DiagnosticField.MESSAGE_PRIMARY) or result.error_message
            cause = message.decode(errors="replace")
            error = Rejected(f"The journal {self._address.label} answered with an error: {cause}")
            error.sqlstate = (result.error_field(pq.DiagnosticField.SQLSTATE) or b"").decode()
            if error.sqlstate == ReadOnlySqlTransaction.sqlstate and self._reply is None:
                self._drop(cause)  # After a failover, a new connection may find the new primary.
            raise error
        self._loader.set_pgresult(result)
        rows = self._loader.load_rows(0, result.ntuples, tuple)
        result.clear()  # The loader would keep it until the next request, however large it is.
        return rows

    def _unavailable(self, cause: str) -> StoreUnavailable:
        cause = " ".join(cause.split())
        return StoreUnavailable(f"The journal {self._address.label} cannot be reached: {cause}")
