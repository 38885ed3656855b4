"""`saga serve` and `saga check`, which import the app."""

import asyncio
import runpy
import signal
import sys
from contextlib import AsyncExitStack

import pytest

from saga import Runtime
from saga.journal.cipher import new_key
from tests.operations.tools import process, stored
from tests.support import until

APP = """
from contextlib import asynccontextmanager
from saga import Runtime, current, idempotent, receive, saga, step

print("loading")

@idempotent
async def do(name: str) -> None:
    with open("effects", "a") as effects:
        print(current().saga_id, name, file=effects)

@saga(version=1)
async def order() -> None:
    await step(do, "reserve")
    await step(do, "ship").pivot()
    await receive("first", None)
    await receive("second", None)

@saga
async def quick() -> None:
    await step(do, "quick")

both = [order, quick]
runtime = Runtime("sagas.db", both)

def made():
    return both

async def awaited():
    return runtime

@asynccontextmanager
async def lifespan():
    async with runtime:
        yield runtime

async def main():
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(runtime.serve())

import asyncio
"""


@pytest.fixture
def deploy(tmp_path, monkeypatch):
    """Write the app, with some text replaced, into the current directory."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def write(old="", new=""):
        sys.modules.pop("shop", None)
        (tmp_path / "shop.py").write_text(APP.replace(old, new))

    write()
    yield write
    sys.modules.pop("shop", None)


async def leave_unfinished(keys=None):
    """Leave `x` past its pivot, and `queued` due to run as soon as any runtime opens."""
    app = runpy.run_path("shop.py")
    async with Runtime("sagas.db", app["both"], keys=keys) as runtime:
        await app["order"].options(id="x").start()
        await runtime.signal("x", "first")

        async def waits_again():
            return len((await runtime.status("x")).steps) == 4

        await until(waits_again)
    async with Runtime("sagas.db", runs_sagas=False, keys=keys):
        await app["quick"].options(id="queued").start()


@pytest.mark.parametrize("name", ["both", "runtime", "made", "awaited", "lifespan", "main", "top"])
async def test_check_passes_the_same_code_with_no_effect_and_no_write(deploy, tmp_path, cli, name):
    await leave_unfinished()
    before = await stored("sagas.db", ["x", "queued"]), (tmp_path / "effects").read_text()
    if name == "top":
        deploy("import asyncio", "import asyncio\nasyncio.run(main())")
    url = ["--url", "sagas.db"] if name in ("both", "made") else []
    ran = await cli("check", f"shop:{name}", *url)
    assert ran.out.startswith("Checked 2 unfinished sagas")
    assert (await stored("sagas.db", ["x", "queued"]), (tmp_path / "effects").read_text()) == before


@pytest.mark.parametrize(
    ("old", "new", "problem", "why"),
    [
        ('"reserve"', '"hold"', "mismatch", "reserve"),
        ("version=1", "version=2", "unserved", "order of version 1"),
        ('await receive("first", None)', 'raise KeyError("oops")', "mismatch", "oops"),
        ('await receive("second", None)', 'print("hello")', "mismatch", "second"),
    ],
)
async def test_check_lists_what_new_code_would_leave_stuck(deploy, cli, old, new, problem, why):
    await leave_unfinished()
    deploy(old, new)
    [found] = (await cli("check", "shop.py:runtime", "--json", code=1)).json
    assert (found["id"], found["problem"]) == ("x", problem) and why in found["why"]
    await cli("check", "shop:runtime", "--name", "quick")


async def test_check_lists_a_body_that_raises_past_its_pivot_until_it_is_fixed(deploy, cli):
    deploy('await receive("first", None)', 'raise KeyError("oops")')
    app = runpy.run_path("shop.py")
    async with app["runtime"]:
        await asyncio.gather(app["order"].options(id="x")(), return_exceptions=True)
    ran = await cli("check", "shop:runtime", code=1)
    assert "raises" in ran.out and "oops" in ran.out
    deploy()
    await cli("check", "shop:runtime")


async def test_check_uses_the_keys_that_the_deploy_would_have(deploy, cli, monkeypatch):
    await leave_unfinished(key := new_key())
    monkeypatch.setenv("SAGA_KEYS", key)
    await cli("check", "shop:both", "--url", "sagas.db")
    found = (await cli("check", "shop:runtime", "--json", code=1)).json
    assert [finding["problem"] for finding in found] == ["key", "key"]
    assert "would not encrypt" in (await cli("serve", "shop:runtime", code=2)).err


@pytest.mark.parametrize(
    ("words", "broken", "message"),
    [
        ("check shop", "", "MODULE:NAME"),
        ("check shpo:both", "", "no module shpo"),
        ("check shop:ordr", "", "It has order, quick, runtime"),
        ("check shop:__name__", "", "of type str"),
        ("check shop:both", "import nowhere", "at shop.py:5 with ModuleNotFoundError"),
        ("check shop:both", "raise SystemExit(0)", "SystemExit"),
        ("serve shop:both", "", "SAGA_URL"),
        ("serve shop:runtime --url other.db", "", "another journal"),
    ],
)
async def test_a_target_that_cannot_be_used_gets_one_line(deploy, cli, words, broken, message):
    deploy('print("loading")', broken)
    ran = await cli(*words.split(), code=2)
    assert message in ran.err and ran.err.count("\n") == 1


async def test_four_workers_share_one_file_while_an_operator_lists(deploy, tmp_path, cli):
    quick = runpy.run_path("shop.py")["quick"]
    ids = [f"q{number}" for number in range(200)]
    async with AsyncExitStack() as stack:
        workers = [
            await stack.enter_async_context(process("serve", f"shop:{name}", "--url", "sagas.db"))
            for name in ("quick", "both", "runtime", "lifespan")
        ]
        for worker in workers:
            assert b"serves" in await worker.stderr.readline()
        await stack.enter_async_context(Runtime("sagas.db", runs_sagas=False))

        async def call(some):
            for id in some:
                await quick.options(id=id)()

        calls = asyncio.gather(*(call(ids[start::20]) for start in range(20)))
        while True:
            finished = calls.done()
            listed = await cli("list", "--json", "--url", "sagas.db")
            assert listed.err == ""
            if finished:
                break
        await calls
        for worker, stop in zip(workers, [signal.SIGTERM, signal.SIGINT] * 2, strict=True):
            worker.send_signal(stop)
        for worker in workers:
            assert (await worker.stderr.read(), await worker.wait()) == (b"", 0)
    assert [saga["state"] for saga in listed.json] == ["done"] * 200
    effects = (tmp_path / "effects").read_text().splitlines()
    assert sorted(effects) == sorted(f"{id} quick" for id in ids)
