import asyncio
import io
import subprocess
import sys

import pytest

from saga import Cancelled, Pending, Refused, Runtime, receive, saga, step
from saga.admin.client import connect
from saga.journal import records as r
from tests.operations.tools import stick


async def advised(cli, url, saga_id, option):
    """Get the arguments of a command that `status` suggests, as a shell would read them."""
    told = await cli("status", "--url", url, "--", saga_id)
    [line] = [x for x in told.out.splitlines() if x.startswith("    saga ") and option in x]
    script = f"saga() {{ printf '%s\\0' \"$@\"; }}\n{line}"
    ran = await asyncio.to_thread(subprocess.check_output, ["bash", "-c", script])
    return ran.decode().split("\0")[:-1]


@pytest.mark.parametrize("saga_id", ["order-17", "-it's $HOME #1", "a\nb\u202e'!"])
async def test_what_status_says_to_type_fixes_a_stuck_undo(sqlite_url, cli, world, abc, saga_id):
    async with Runtime(sqlite_url, [abc]) as runtime:
        await stick(world, abc, saga_id)
        await cli(*await advised(cli, sqlite_url, saga_id, "resolve"))
        with pytest.raises(Refused):
            await runtime.handle(saga_id).result()
    assert world.left == ["b"]


@pytest.mark.parametrize(("option", "left"), [("--result", ["a", "by hand"]), ("--refused", [])])
async def test_a_person_answers_for_a_stuck_step(shared_url, cli, world, option, left):
    @saga
    async def pay() -> None:
        await step(world.do, "a").undo(world.undo, "a")
        await step(world.do, await step(world.do, "charge").settle())

    world.fail("charge", OSError("no reply"))
    async with Runtime(shared_url, [pay]) as runtime:
        with pytest.raises(Pending):
            await pay.options(id="x")()
        assert "--result" in (await cli("resolve", "x", "--url", shared_url, code=2)).err
        misfit = await cli("resolve", "x", "--result", "88213", "--url", shared_url, code=2)
        assert "does not fit" in misfit.err
        words = await advised(cli, shared_url, "x", option)
        words = [{"JSON": '"by hand"', "URL": shared_url}.get(word, word) for word in words]
        await cli(*words)
        await asyncio.gather(runtime.handle("x").result(), return_exceptions=True)
    assert world.left == left


async def test_reverse_undoes_a_committed_saga_and_status_links_the_two(
    sqlite_url, cli, world, abc, monkeypatch
):
    monkeypatch.setenv("SAGA_URL", sqlite_url)
    async with Runtime(sqlite_url, [abc]) as runtime:
        await abc.options(id="x")()
        own_id = (await cli("reverse", "x", "--json")).json["id"]
        await runtime.handle(own_id).result()
        assert "is a reversal itself" in (await cli("reverse", own_id, code=2)).err
    assert world.left == []
    assert own_id in (await cli("status", "x")).out
    assert "Reverses   x\n" in (await cli("status", own_id)).out


async def test_signal_and_cancel_reach_a_running_app(shared_url, cli, world, waits, monkeypatch):
    monkeypatch.setenv("SAGA_URL", shared_url)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b'\xef\xbb\xbf"after"\r\n')))
    async with Runtime(shared_url, [waits]):
        first, second = [await waits.options(id=id).start() for id in "xy"]
        await cli("signal", "x", "go", "-")
        assert await first.result() == "did after"
        assert (await cli("cancel", "y", "--json")).json["ok"]
        with pytest.raises(Cancelled):
            await second.result()
    assert world.left == ["after", "before"]
    assert "ended as done" in (await cli("cancel", "x", code=1)).out
    await cli("retry", "x", code=1)


async def test_a_line_log_is_read_while_its_app_runs_and_written_once_it_stops(log_url, cli, waits):
    async with Runtime(log_url, [waits]):
        await waits.options(id="x").start()
        assert "running" in (await cli("status", "x", "--url", log_url)).out
        assert "Stop the app" in (await cli("cancel", "x", "--url", log_url, code=3)).err
    assert "No live node serves waits" in (await cli("cancel", "x", "--url", log_url)).err


@pytest.mark.parametrize("words", [["declare-dead", "web-1"], ["serf-handler"]])
async def test_a_node_can_be_declared_dead(sqlite_url, cli, abc, words, monkeypatch):
    monkeypatch.setenv("SAGA_URL", sqlite_url)
    monkeypatch.setenv("SERF_EVENT", "member-failed")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"web-1\t127.0.0.1\t\t\n")))
    async with Runtime(sqlite_url, [abc], node="web-1", lease=3600):
        await cli("declare-dead", "web-2", code=1)
        assert "web-1" in (await cli(*words)).out
        assert [node["alive"] for node in (await cli("nodes", "--json")).json] == [False]


async def test_the_dashboard_gets_its_settings(cli, monkeypatch):
    calls = []
    monkeypatch.setattr("saga.dashboard.serve", lambda url, **rest: calls.append((url, rest)))
    monkeypatch.setenv("SAGA_DASHBOARD_TOKEN", "secret")
    await cli("dashboard", "--url", "a.db", "--port", "0")
    assert calls == [("a.db", {"host": "127.0.0.1", "port": 0, "token": "secret", "keys": None})]


@saga
async def asks() -> int:
    return await receive("how many", int)


@pytest.mark.parametrize("saga_id", ["x", "-x"])
async def test_what_status_says_to_type_fixes_a_signal_that_did_not_fit(sqlite_url, cli, saga_id):
    stuck = asyncio.Queue()
    async with Runtime(sqlite_url, [asks], on_stuck=stuck.put):
        handle = await asks.options(id=saga_id).start()
        await cli("signal", "--url", sqlite_url, "--", saga_id, "how many", '"three"')
        await stuck.get()
        assert "saga retry" not in (await cli("status", "--url", sqlite_url, "--", saga_id)).out
        words = await advised(cli, sqlite_url, saga_id, "signal")
        await cli(*("3" if word == "JSON" else word for word in words))
        assert await handle.result() == 3


async def test_a_signal_under_another_name_than_the_awaited_one_is_pointed_out(sqlite_url, cli):
    async with Runtime(sqlite_url, [asks]) as runtime:
        handle = await asks.options(id="x").start()
        while not (await runtime.status("x")).steps:
            pass
        misspelt = await cli("signal", "x", "how mny", "2", "--url", sqlite_url)
        assert "waits for 'how many'" in misspelt.err
        assert (await cli("signal", "x", "how many", "3", "--url", sqlite_url)).err == ""
        assert await handle.result() == 3


@pytest.mark.parametrize(
    ("typed", "meant"), [("restore", "import"), ("backup", "export"), ("show", "status")]
)
async def test_another_tools_word_for_a_command_is_answered_with_ours(cli, typed, meant):
    assert f"`saga {meant}`" in (await cli(typed, "x", code=2)).err


@pytest.mark.parametrize("cause", ["expired", "unkeyed"])
async def test_a_retry_that_could_act_twice_is_first_put_to_the_person(
    sqlite_url, cli, cause, monkeypatch
):
    records = [
        r.Head(1, "old", "1", "{}", format=2),
        r.Entered(1, "0", "charge", mode="settled"),
        r.Stuck(2, cause, '"why"', "0"),
    ]
    async with connect(sqlite_url, access="create") as desk:
        for record in records:
            await desk.journal.writer.log("x").write(record)
    monkeypatch.setattr(sys, "stdin", typed := io.StringIO("n\ny\n"))
    monkeypatch.setattr(typed, "isatty", lambda: True)
    assert "could act twice" in (await cli("retry", "x", "--url", sqlite_url, code=1)).err
    assert "so a repeat is safe" in (await cli("status", "x", "--url", sqlite_url)).out
    await cli("retry", "x", "--url", sqlite_url)
    assert (await cli("status", "x", "--json", "--url", sqlite_url)).json["state"] == "running"
