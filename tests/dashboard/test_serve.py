import asyncio
import re
import signal
import socket
import sys
from contextlib import asynccontextmanager

import httpx
import pytest

from saga import Runtime, SagaError
from saga.dashboard import serve
from tests.dashboard.scenes import TOKEN, ended, forms, open_shop, stuck_order, words


@asynccontextmanager
async def served(url, token=None):
    """Run `serve` in a process, and check that Ctrl-C ends it with nothing more said."""
    code = f"from saga.dashboard import serve; serve({url!r}, port=0, token={token!r})"
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", code, stdout=pipe, stderr=asyncio.subprocess.STDOUT
    )
    try:
        line = (await process.stdout.readline()).decode()
        address, made = re.search(r"(http://127\.0\.0\.1:\d+/)(?:#token=(\S+))?", line).groups()
        assert (made is None) == (token is not None)
        headers = {"authorization": f"Bearer {token or made}"}
        async with httpx.AsyncClient(
            base_url=address, headers=headers, trust_env=False, timeout=60
        ) as client:
            yield client
    finally:
        process.send_signal(signal.SIGINT)
        rest, _ = await process.communicate()
    assert process.returncode == 0
    assert rest == (b"Sign in with the token you gave.\n" if token else b"")


async def test_it_makes_a_token_demands_it_and_fixes_a_saga_of_another_process(sqlite_url):
    async with open_shop(sqlite_url) as shop, served(sqlite_url) as client:
        await stuck_order(shop)
        assert (await client.get("/", headers={"authorization": ""})).status_code == 401
        assert (await client.get("/", headers={"host": "rebound.example"})).status_code == 403
        del shop.faults["undo stock"]
        await (await forms(client, "o"))["undone 1"]()
        await ended(shop.runtime, "o")
        assert shop.left == ["card"]


@pytest.mark.slow
async def test_it_follows_a_line_log_and_never_keeps_the_app_out(log_url):
    async with Runtime(log_url):
        pass
    one = {"ids": ["o"]}
    async with served(log_url, TOKEN) as client:
        async with open_shop(log_url) as shop:
            await stuck_order(shop)
            page = words(await client.get("saga?id=o"))
            assert "refunds are down" in page and "a line log has one writer" in page
            assert not await forms(client, "o")
            assert (await client.post("act-on-many?do=pause", json=one)).status_code == 403
        for verb in "pause", "resume":
            assert "d 1 saga." in (await client.post(f"act-on-many?do={verb}", json=one)).text
        assert (await (await forms(client, "o"))["undone 1"]()).status_code == 200
        async with open_shop(log_url) as shop:
            await ended(shop.runtime, "o")
            assert shop.undone == ["stock"]


@pytest.mark.parametrize("scheme", ["", "log://"])
def test_it_never_creates_a_journal(tmp_path, scheme, capsys):
    with pytest.raises(SagaError, match="no journal"):
        serve(f"{scheme}{tmp_path}/typo", port=0)
    assert not list(tmp_path.iterdir()) and not capsys.readouterr().out


def test_a_busy_or_impossible_port_is_explained(sqlite_url):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for port in (taken.getsockname()[1], 70_000):
            with pytest.raises(SagaError, match=rf"port {port}.* Give .* 0 for any"):
                serve(sqlite_url, port=port)


def test_a_missing_extra_is_explained(sqlite_url, monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    with pytest.raises(SagaError, match=r"needs uvicorn.*`dashboard` extra"):
        serve(sqlite_url)
