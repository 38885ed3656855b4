"""The testing kit catches blocking I/O in a body, which a replay would do again."""

import logging
import socket
import sqlite3
import subprocess
import sys
import time
import warnings
from contextlib import ExitStack, closing
from zoneinfo import ZoneInfo

import psycopg
import pytest

from saga import DefinitionError, Refused, Runtime, idempotent, saga, step, together
from saga.testing import Sandbox, explore

NOTHING = {"reset": list, "observe": list}


@idempotent
async def work() -> None: ...


@pytest.fixture(
    params=["open", "write", "remove", "connect", "query", "postgres", "send", "run", "sleep"]
)
def io(request, tmp_path):
    with ExitStack() as stack:
        file = stack.enter_context(open(tmp_path / "open", "w"))
        db = stack.enter_context(closing(sqlite3.connect(":memory:")))
        ours, _ = map(stack.enter_context, socket.socketpair())
        if request.param == "postgres":
            db = stack.enter_context(psycopg.connect(request.getfixturevalue("postgres_url")))
        yield {
            "open": lambda: (tmp_path / "new").write_text("x"),
            "write": lambda: file.write("x"),
            "remove": lambda: (tmp_path / "open").unlink(),
            "connect": lambda: sqlite3.connect(tmp_path / "new").close(),
            "query": lambda: db.execute("SELECT 1"),
            "postgres": lambda: db.execute("SELECT 1"),
            "send": lambda: ours.sendall(b"x"),
            "run": lambda: subprocess.run([sys.executable, "-c", ""], check=True),
            "sleep": lambda: time.sleep(0),
        }[request.param]


async def test_a_sandbox_stops_it_before_it_happens_and_names_the_line(io, tmp_path):
    @saga
    async def careless() -> None:
        await step(work)
        try:
            io()
        except Exception:
            return

    async with Sandbox(careless):
        with pytest.raises(DefinitionError, match=r"test_blocking_io.py:\d+.*blocking I/O.*step"):
            await careless()
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("open", "")]


async def test_explore_finds_it_in_a_branch_and_on_a_path_that_only_a_fault_takes(tmp_path):
    def audit():
        (tmp_path / "audit").write_text("x")

    async def branch():
        audit()

    @saga
    async def always() -> None:
        await together(step(work), branch())

    @saga
    async def on_refusal() -> None:
        try:
            await step(work)
        except Refused:
            audit()
            raise

    with pytest.raises(DefinitionError, match="blocking I/O"):
        await explore(always, **NOTHING)
    with pytest.raises(AssertionError, match=r"(?s)refusal at work#0.*blocking I/O"):
        await explore(on_refusal, **NOTHING)


async def test_a_body_may_log_and_import_and_a_step_may_do_as_it_likes(tmp_path, monkeypatch):
    (tmp_path / "imported_late.py").write_text("")
    monkeypatch.syspath_prepend(tmp_path)
    logger = logging.Logger("a file")

    @idempotent
    async def write() -> None:
        (tmp_path / "new").write_text("x")

    @saga
    async def careful() -> None:
        import imported_late  # noqa: F401

        logger.error("begun", stack_info=True)
        print("begun", file=sys.stderr)
        sys.stdout.write("begun")
        warnings.warn("begun", stacklevel=1)
        ZoneInfo.no_cache("UTC")
        await step(write)

    with closing(handler := logging.FileHandler(tmp_path / "log")), pytest.warns(match="begun"):
        logger.addHandler(handler)
        async with Sandbox(careful):
            await careful()


async def test_another_runtime_is_left_alone(tmp_path):
    def audit():
        return (tmp_path / "audit").write_text("x")

    @saga
    async def careless() -> int:
        return audit()

    async with Sandbox(), Runtime("memory://", [careless]):
        assert await careless() == 1
