"""Runs under the shim. For each line of JSON that it reads, a new process serves some orders."""

import asyncio
import ctypes
import json
import logging
import os
import signal
import sys
import traceback
from contextlib import AsyncExitStack, suppress

import saga.journal.stores.log.store
import saga.journal.stores.sqlite.store  # noqa: F401  (imported once, not in every fork)
from saga import Refused, Runtime, StoreUnavailable
from saga.journal.records import Purged
from tests.power.shop import Shop
from tests.support import until

FAULTS = {"full disk": 1, "failed write": 2, "failed sync": 3}


async def once_it_works(action):
    while True:
        with suppress(StoreUnavailable):
            return await action()
        await asyncio.sleep(0.001)


async def order(shop, saga_id, remarks=""):
    checkout, ships = shop.checkout.options(id=saga_id), not saga_id.startswith("refused")
    handle = await once_it_works(lambda: checkout.start(ships, remarks))
    shop.note("told", saga_id, "started")
    try:
        await once_it_works(handle.result)
    except Refused:
        shop.note("told", saga_id, "failed")
    else:
        shop.note("told", saga_id, "done")


async def purge_a_large_saga(shop, runtime):
    """That makes a line log compact itself, beside the orders that follow."""

    def tombstone(fold):
        head = fold.head
        return Purged(fold.updated, head.name, head.version, head.at, "done", fold.length + 1)

    writer = runtime.journal.writer
    if [row.state for row in await runtime.journal.store.rows(["large"])] != ["purged"]:
        await order(shop, "large", "x" * 40_000)
        await writer.log("large").write(tombstone)


async def serve(url, shop, orders, purge, once_compacted):
    runtime = Runtime(url, [shop.checkout])
    async with AsyncExitStack() as stack:
        await once_it_works(lambda: stack.enter_async_context(runtime))
        if purge:
            await once_it_works(lambda: purge_a_large_saga(shop, runtime))
        await asyncio.gather(*(order(shop, saga_id) for saga_id in orders))
        for saga_id in once_compacted:
            await until(lambda: os.path.getsize(url.removeprefix("log://")) < 40_000)
            await order(shop, saga_id)


def live(
    url,
    folder,
    trace,
    orders,
    purge=False,
    once_compacted=(),
    fault=None,
    spare=0,
    times=0,
    dies=False,
):
    fd = os.open(trace, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    shim = ctypes.CDLL(None)
    shim.disk_watch(folder.encode(), fd)
    shim.disk_fail(FAULTS.get(fault, 0), spare, times, dies)
    shop = Shop(lambda *event: os.write(fd, f"{json.dumps(['world', *event])}\n".encode()))
    asyncio.run(serve(url, shop, orders, purge, once_compacted))


if __name__ == "__main__":
    logging.getLogger("saga").setLevel(logging.ERROR)
    for line in sys.stdin:
        if (child := os.fork()) == 0:
            signal.alarm(60)
            try:
                live(**json.loads(line))
            except BaseException:
                traceback.print_exc()
                os._exit(1)
            os._exit(0)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
