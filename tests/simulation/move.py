"""Moves the cluster to a new journal in mid-run, as `saga export` and `saga import` would."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from saga.admin import transfer
from saga.admin.locks import restore
from saga.journal.journal import Journal
from saga.journal.saga_log import Listener
from tests.simulation.process import Machine


async def move_the_journal(world):
    world.trace.note(None, "all processes are killed, and the journal is moved")
    world.in_service.clear()
    for process in world.processes:
        if not process.gone.is_set():
            process.die()
    database = world.database
    old = database.replace_store()
    await asyncio.sleep(0.001)  # A write that the old store had begun may still land.
    journal = Journal(database.store.reopened(), None, Listener(), Machine(database.now, 0, 0))
    await database.store.open("create")
    await journal.open("create")
    tally, locks = transfer.Tally(), []
    with TemporaryDirectory() as folder:
        path = Path(folder, "export")
        path.write_bytes(b"".join([x async for x in transfer.export(old, transfer.Tally())]))
        async for batch in transfer.read_export(path, database.now()):
            locks += await transfer.land(database.store, batch, tally)
    await restore(journal, locks)
    async for _ in transfer.confirm_all(journal):
        pass
    await journal.close()
    await database.catch_up()
    world.moved_at = world.now
    world.in_service.set()
