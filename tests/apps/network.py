"""A bad network between the storefront and one service."""

import asyncio
import random
import re
from collections import Counter, defaultdict
from contextlib import closing, suppress

BROKEN = (OSError, asyncio.IncompleteReadError)


async def read_message(reader):
    head = await reader.readuntil(b"\r\n\r\n")
    length = re.search(rb"(?i)content-length: (\d+)", head)
    return head + await reader.readexactly(int(length[1]) if length else 0)


async def exchange(port, request):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    with closing(writer):
        writer.write(request)
        return await read_message(reader)


class BadNetwork:
    """An HTTP proxy. A request that it holds back always arrives in the end, as a real one may.

    One request in `every` loses its reply, and one is held until its sender has given up. For one
    step in `outrun_every`, all attempts are held until its undo has been answered.
    """

    def __init__(self, port, *, every, outrun_every=None):
        self.faults = Counter()
        self.requests = 0
        self.held = 0
        self._port = port
        self._every, self._outrun_every = every, outrun_every
        self._random = random.Random(0)
        self._steps = {}
        self._undone = defaultdict(asyncio.Event)
        self._tasks = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks)

    async def _serve(self, reader, writer):
        self._tasks.add(asyncio.current_task())
        with closing(writer), suppress(asyncio.CancelledError, *BROKEN):
            while reply := await self._relay(await read_message(reader), reader):
                writer.write(reply)

    async def _relay(self, request, sender):
        keyed = re.search(rb'(?i)saga-step: "(\w+)"(;undo)?', request)
        if not keyed:
            return await exchange(self._port, request)
        step, is_undo = keyed.groups()
        self.requests += 1
        turn = self.requests % self._every
        rank = self._steps.setdefault(step, len(self._steps) + 1)
        if self._outrun_every and rank % self._outrun_every == 0 and not is_undo:
            return await self._hold(request, self._undone[step].wait(), "arrived after its undo")
        if turn == 2:
            return await self._hold(request, self._past_timeout(sender), "arrived past its timeout")
        reply = await exchange(self._port, request)
        if is_undo:
            self._undone[step].set()
        if turn == 4:
            self.faults["lost its reply"] += 1
            return None
        return reply

    async def _past_timeout(self, sender):
        with suppress(*BROKEN):
            await sender.read()
        await asyncio.sleep(self._random.random() / 2)

    async def _hold(self, request, delay, fault):
        self.held += 1
        try:
            await delay
            await exchange(self._port, request)
            self.faults[fault] += 1
        finally:
            self.held -= 1
