"""A thread of a store's own, for the calls that block.

A busy event loop releases the GIL at each poll and takes it straight back. That also resets the
interpreter's timer for forcing a switch, so another thread can wait seconds for the GIL. While a
call is outstanding, the loop therefore pauses for a small share of its time.
"""

import asyncio
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar, TypeVarTuple

from saga.errors import StoreUnavailable

T = TypeVar("T")
Args = TypeVarTuple("Args")
_Job = tuple[asyncio.Future[Any], Callable[..., Any], tuple[Any, ...]]

HEAD_START = 0.0005
WORTH_OVERLAP = 16
"""A batch of this many sagas takes long enough to write that `Worker.overlap` pays off."""
LATE = 0.001
PAUSE_SHARE = 0.25
LONGEST_PAUSE = 0.005


class Worker:
    """Runs calls one at a time, in the order in which they were made, for one event loop."""

    def __init__(self, name: str = "saga-journal") -> None:
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._made = 0
        self._finished = 0
        self._progress = threading.Lock()  # Released by the thread to end a pause early.
        self._under_way = threading.Lock()
        self._watching = False
        self._closed = False
        # A daemon, so that a store which nobody closed cannot keep the process from exiting.
        self._thread = threading.Thread(target=self._serve, name=name, daemon=True)

    def call(self, fn: Callable[[*Args], T], *args: *Args) -> asyncio.Future[T]:
        """Queue the call at once. It runs to its end even if its caller is cancelled."""
        if self._closed:
            raise StoreUnavailable("The journal is closed. Open it again to use it.")
        loop = asyncio.get_running_loop()
        future: asyncio.Future[T] = loop.create_future()
        if self._thread.ident is None:
            self._thread.start()
        self._made += 1
        if not self._watching:
            self._watch(loop)
        self._jobs.put((future, fn, args))
        return future

    def overlap(self, fn: Callable[[*Args], T], *args: *Args) -> asyncio.Future[T]:
        """Like `call`, but block the loop briefly, until the call says that it is `under_way`.

        Otherwise the thread would not get the GIL, and so not begin, until the loop was idle.
        """
        self._under_way.acquire(blocking=False)
        future = self.call(fn, *args)
        self._under_way.acquire(timeout=HEAD_START)
        return future

    def under_way(self) -> None:
        """Say, from the thread, that what follows is long and needs no GIL."""
        if self._under_way.locked():
            self._under_way.release()

    async def close(self, last: Callable[[], object] = lambda: None) -> None:
        """Finish the queued calls, then `last`, and end the thread, even if cancelled."""
        if self._closed:
            return
        finished = self.call(last)
        self._closed = True
        self._jobs.put(None)
        await finished
        self._thread.join()

    def _watch(self, loop: asyncio.AbstractEventLoop) -> None:
        self._watching = True
        loop.call_later(LATE, self._make_way, loop, self._made, time.monotonic())

    def _make_way(self, loop: asyncio.AbstractEventLoop, made: int, since: float) -> None:
        """Pause the loop if any of the first `made` calls, queued by `since`, is unfinished."""
        self._watching = False
        self._progress.acquire(blocking=False)
        if self._finished < made:
            pause = min((time.monotonic() - since) * PAUSE_SHARE, LONGEST_PAUSE)
            self._progress.acquire(timeout=pause)
        if self._finished < self._made:
            self._watch(loop)

    def _serve(self) -> None:
        while job := self._jobs.get():
            self._run(*job)
            del job  # An idle thread would otherwise keep its last batch alive.

    def _run(self, future: asyncio.Future[T], fn: Callable[..., T], args: tuple[Any, ...]) -> None:
        result, error = None, None
        try:
            result = fn(*args)
        except BaseException as raised:
            error = raised
        with suppress(RuntimeError):  # The loop has closed, so nobody is waiting.
            future.get_loop().call_soon_threadsafe(_settle, future, result, error)
        self._finished += 1
        if self._progress.locked():
            self._progress.release()


def _settle(future: asyncio.Future[Any], result: object, error: BaseException | None) -> None:
    if future.cancelled():
        return
    if error is None:
        future.set_result(result)
    else:
        future.set_exception(error)
