import asyncio
import math
import os
import signal
import sys
import time
import unicodedata
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

import pytest

from saga import Runtime, publish, saga
from saga.admin.client import connect
from saga.cli import reading
from saga.journal.store import Append, Row
from tests.operations.tools import fill, process, stick

NASTY = "[bold red]a\x1b]0;title\x07\x9b2J\u202e\r\nb[/]"


async def test_list_filters_by_state_name_id_and_age(url, cli, world, abc, waits, monkeypatch):
    monkeypatch.setattr(reading, "PAGE_SAGAS", 2)
    await fill(url, 3, at=time.time() - 7200)
    async with Runtime(url, [waits]):
        await waits.options(id="w").start()

    async def ids(*filters):
        return [saga["id"] for saga in (await cli("--url", url, "list", "--json", *filters)).json]

    async with Runtime(url, [abc]):
        await stick(world, abc)
        assert await ids() == ["old-0", "old-1", "old-2", "w", "x"]
        assert await ids("--state", " Stuck") == await ids("--name", "abc") == ["x"]
        assert (
            await ids("--state", "running,stuck") == await ids("--state=unfinished") == ["w", "x"]
        )
        assert await ids("--newer-than", "1h 30m", "--newest-first") == ["x", "w"]
        assert await ids("--older-than", "1.5H", "--limit", "3") == ["old-0", "old-1", "old-2"]
        assert await ids("--prefix", "old", "--limit", "1") == ["old-0"]
        assert await ids("--unserved") == ["w"]
        assert await ids("--state", "failed") == await ids("--limit", "0") == []
        assert await ids("--unserved", "--state", "done") == []
        _, line = (await cli("list", "--url", url, "--state", "stuck")).out.splitlines()
    assert line.split()[:3] == ["x", "abc", "stuck"] and "bank down" in line


async def test_stats_tell_a_monitor_of_stuck_unserved_and_old_sagas(
    sqlite_url, cli, world, abc, waits, monkeypatch
):
    monkeypatch.setenv("SAGA_URL", sqlite_url)
    async with Runtime(sqlite_url, [waits], node="web-1"):
        await waits.start()
        await cli("stats", "--max-age", "1h")
        assert "Too old" in (await cli("stats", "--max-age", "0", code=1)).out
        [node] = (await cli("nodes", "--json")).json
        assert (node["name"], node["alive"], node["serves"][0]["name"]) == ("web-1", True, "waits")
        assert "alive" in (await cli("nodes")).out
    assert "Unserved: 1 saga of waits" in (await cli("stats", "--check", code=1)).out
    async with Runtime(sqlite_url, [abc, waits]):
        await stick(world, abc)
        await cli("stats", "--check", code=1)
        found = (await cli("stats", "--json")).json
    assert (found["states"]["stuck"], found["states"]["running"], found["unserved"]) == (1, 1, 0)


@pytest.mark.parametrize("words", ["list", "status x", "stats", "nodes", "export out", "cancel x"])
@pytest.mark.parametrize("scheme", ["", "log://"])
async def test_a_missing_journal_is_one_line_and_is_not_made(
    tmp_path, cli, words, scheme, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    ran = await cli(*words.split(), "--url", f"{scheme}typo.db", code=3)
    assert "typo.db" in ran.err and ran.err.count("\n") == 1
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("words", "code", "fix"),
    [
        ("lsit", 2, "list"),
        ("list --state stuk", 2, "stuck"),
        ("list --name=", 2, "--name is empty"),
        ("--url other.db list --url this.db", 2, "once"),
        ("status", 2, "ID"),
        ("status nope", 4, "no saga 'nope'"),
        ("purge", 2, "--older-than"),
        ("purge --older-than 30", 2, "30d"),
        ("purge --older-than 6M", 2, "30d"),
        ("purge --older-than=-1d", 2, "30d"),
        ("purge --older-than 1d --state stuck", 2, "never purged"),
        ("signal old-0 go yes", 2, "double quotes"),
        ("resolve old-0 --refused --result 1", 2, "--refused goes with neither --result nor --end"),
        ("confirm", 2, "--all"),
        ("import missing", 3, "No such file"),
        ("export no/folder", 3, "Cannot write"),
        ("serf-handler", 2, "SERF_EVENT"),
    ],
)
async def test_a_mistake_gets_one_line_with_its_fix(memory_url, cli, monkeypatch, words, code, fix):
    await fill(memory_url, 1)
    monkeypatch.setenv("SAGA_URL", memory_url)
    ran = await cli(*words.split(), code=code)
    assert fix in ran.err and ran.err.count("\n") == 1 and ran.out == ""


async def test_stored_text_stays_text(sqlite_url, cli, world, abc, monkeypatch):
    monkeypatch.setenv("SAGA_URL", sqlite_url)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)  # Or click would strip some codes.
    async with Runtime(sqlite_url, [abc], node=NASTY):
        await stick(world, abc, NASTY, NASTY)
        commands = [["list"], ["nodes"], ["status", NASTY], ["retry", NASTY]]
        runs = [await cli(*words, *json) for words in commands for json in ([], ["--json"])]
        runs.append(await cli("resolve", NASTY, "--refused", code=2))
    for ran in runs:
        text = ran.out + ran.err
        assert "[bold red]a" in text and "\x1b]" not in text and "\nb[/]" not in text
        assert {c for c in text if unicodedata.category(c)[0] == "C"} <= {"\n", "\x1b"}
    assert runs[1].json[0]["id"] == NASTY


async def test_any_stored_value_is_valid_json(memory_url, cli):
    @saga
    async def odd() -> Any:
        moment = datetime(2030, 1, 2, tzinfo=UTC)
        return [Decimal("9.50"), b"\xff", {2, 1}, math.nan, {(1, 2): moment}, 1 << 20_000, "\ud800"]

    async with Runtime(memory_url, [odd]):
        await odd.options(id="x")()
    assert "9.50" in (await cli("status", "x", "--url", memory_url)).out
    assert (await cli("status", "x", "--url", memory_url, "--json")).json["result"] == [
        *("9.50", "/w==", [1, 2], "nan", {"[1, 2]": "2030-01-02T00:00:00+00:00"}),
        *(hex(1 << 20_000), "\ud800"),
    ]


async def test_a_damaged_saga_hides_no_other(memory_url, cli, world, abc):
    async with Runtime(memory_url, [abc]):
        await stick(world, abc)
    await fill(memory_url, 1)
    async with connect(memory_url) as desk:
        await desk.journal.store.append(
            [Append(Row(state, "abc", "1", state, 1, 0, 0), [b"{"]) for state in ("stuck", "done")]
        )
    good, bad = (await cli("list", "--state", "stuck", "--json", "--url", memory_url)).json
    assert "bank down" in good["stuck_on"] and "damaged" in bad["stuck_on"]
    swept = await cli("purge", "--older-than", "0", "--json", "--url", memory_url, code=1)
    assert (swept.json["purged"], swept.json["damaged"]) == (1, 1)


@pytest.mark.parametrize(("how", "code"), [("closed pipe", 141), ("Ctrl-C", 130)])
async def test_being_cut_short_is_quiet(sqlite_url, how, code):
    await fill(sqlite_url, 3000, prefix="x" * 100)
    read, write = os.pipe()
    async with process("list", "--url", sqlite_url, stdout=write) as child:
        os.close(write)
        with open(read, "rb", buffering=0) as pipe:
            await asyncio.to_thread(pipe.read, 1)
            if how == "Ctrl-C":
                child.send_signal(signal.SIGINT)
                await asyncio.to_thread(pipe.read)
        assert (await child.stderr.read(), await child.wait()) == (b"", code)


async def test_help_loads_no_heavy_library():
    async with process("--help", program=("-X", "importtime", "-m", "saga")) as child:
        out, imports = await child.communicate()
    assert b"Exit codes" in out and b" click\n" in imports
    for heavy in (b"rich", b"pydantic", b"psycopg", b"starlette", b"cryptography"):
        assert b" %b\n" % heavy not in imports


async def test_status_prints_no_credential_though_a_program_can_read_them(memory_url, cli):
    login = {"user": "ann", "password": "hunter2"}

    @saga
    async def sign_up(password: str) -> dict[str, str]:
        await publish("login", login)
        return login

    async with Runtime(memory_url, [sign_up]) as runtime:
        await sign_up.options(id="x")("hunter2")
        status = await runtime.status("x")
    assert status.result == status.published["login"] == login
    told = (await cli("status", "x", "--url", memory_url)).out
    assert told.count("ann") >= 2 and "hunter2" not in told + repr(status.args)
