"""What the tests of the command and of operations share."""

import asyncio
import json
import os
import subprocess
import sys
from contextlib import asynccontextmanager
from dataclasses import dataclass

import pytest

from saga import CompensationFailed, Refused, receive, saga, step
from saga.admin.client import connect
from saga.cli.main import main
from saga.journal import records as r
from saga.journal.codec import RecordCodec
from saga.journal.fold import Fold
from saga.journal.store import Append


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out, parse_constant=pytest.fail)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run the command in a thread, while the test's own runtime goes on."""
    for name in ("SAGA_URL", "SAGA_KEYS", "SAGA_KEYS_FILE"):
        monkeypatch.delenv(name, raising=False)

    async def run(*args, code=0):
        capsys.readouterr()
        ran = Ran(await asyncio.to_thread(main, list(map(str, args))), *capsys.readouterr())
        assert ran.code == code, ran
        return ran

    return run


@asynccontextmanager
async def process(*args, program=("-m", "saga"), **settings):
    """Start the command in a process of its own, which does not outlive the block."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    env = {name: value for name, value in os.environ.items() if not name.startswith("SAGA_")}
    child = await asyncio.create_subprocess_exec(
        sys.executable, *program, *map(str, args), env=env, **pipes | settings
    )
    try:
        yield child
    finally:
        if child.returncode is None:
            child.kill()
        await child.communicate()


@pytest.fixture
def waits(world):
    @saga
    async def waits() -> str:
        await step(world.do, "before").undo(world.undo, "before")
        return await step(world.do, await receive("go", str))

    return waits


async def stick(world, abc, saga_id="x", error="bank down"):
    """Leave a saga stuck on the undo of b."""
    world.fail("c", Refused("sold out"))
    world.fail("undo b", OSError(error))
    with pytest.raises(CompensationFailed):
        await abc.options(id=saga_id)()


async def fill(url, count, *, at=1e9, prefix="old", result="null"):
    """Store sagas that ended long ago."""
    records = [r.Head(at, "old", "1", "{}"), r.End(at, "done", result)]
    ids = [f"{prefix}-{number}" for number in range(count)]
    async with connect(url, access="create") as desk:
        writes = [
            Append(Fold.of(records).row(id), RecordCodec(None).lines(id, records)) for id in ids
        ]
        await desk.journal.store.append(writes)
    return ids


async def stored(url, ids):
    async with connect(url, access="read") as desk:
        return await desk.journal.store.read(ids)
