import os
import shlex
import subprocess
import sys
from contextlib import AsyncExitStack, ExitStack, contextmanager

import pytest

from saga import DefinitionError, Runtime
from saga.admin.client import connect
from saga.admin.serf import handle
from tests.cluster.processes import on
from tests.servers import HOST, free_port
from tests.support import require, until

NAMES = ["a", "a b", "b", "c"]


@pytest.mark.parametrize(
    "event, lines, dead",
    [
        ("member-failed", "a\t10.0.0.1\tweb\trole=web\nb\t10.0.0.2\t\t\n", ["a", "b"]),
        ("member-failed", "a b\t10.0.0.1\t\t\n", ["a b"]),
        ("member-failed", "db\t10.0.0.1\t\tnote=x\ra\t\u2028b\n", []),
        (" Member-Failed\n", "\r\nc  10.0.0.3\r\nc\r\n", ["c"]),
        ("member-failed", "", []),
        ("member-leave", "a\t10.0.0.1\t\t\n", []),
        ("member-join", "a\t10.0.0.1\t\t\n", []),
        ("user", "a\n", []),
    ],
)
async def test_only_failed_members_are_declared_dead(memory_url, event, lines, dead):
    async with AsyncExitStack() as stack:
        for name in NAMES:
            await stack.enter_async_context(Runtime(memory_url, node=name))
        desk = await stack.enter_async_context(connect(memory_url))
        assert await handle(desk, event, lines) == dead
        alive = [node.name for node in await desk.journal.store.nodes() if node.alive]
        assert sorted(alive + dead) == NAMES


async def test_handler_that_serf_did_not_run_says_so(memory_url):
    async with Runtime(memory_url) as runtime:
        with pytest.raises(DefinitionError, match="SERF_EVENT"):
            await handle(runtime, "", "a\n")


@contextmanager
def agent(name, folder, *options, url=""):
    """A real agent on loopback. It finds no peer unless it is told to join one."""
    address, log = f"{HOST}:{free_port()}", folder / f"{name}.serf"
    command = [require("serf", "apt-get install serf"), "agent", "-profile=local", f"-node={name}"]
    command += [f"-bind={address}", f"-advertise={address}", f"-rpc-addr={HOST}:{free_port()}"]
    environment = {**os.environ, "SAGA_URL": url}
    with (
        log.open("w") as output,
        subprocess.Popen([*command, *options], stdout=output, env=environment) as process,
    ):
        try:
            yield process, address, log
        finally:
            process.kill()
            print(log.read_text())


@pytest.mark.slow
@on("pgbouncer")
async def test_serf_frees_the_sagas_of_a_lost_machine_though_its_lease_is_an_hour(
    cluster, shop, web, tmp_path
):
    handler = f"-event-handler=member-failed={shlex.quote(sys.executable)} -m saga serf-handler"
    lost = await cluster.worker("lost")
    shop.tell("hold", "b", by="lost")
    order = await shop.order.start("abc")
    await shop.reached("b")
    await cluster.worker("heir")
    with ExitStack() as agents:
        _, address, log = agents.enter_context(agent("heir", tmp_path, handler, url=cluster.url))
        await until(lambda: "EventMemberJoin: heir" in log.read_text())
        options = f"-join={address}", "-tag=role=worker"
        doomed, _, _ = agents.enter_context(agent("lost", tmp_path, *options))
        await until(lambda: "EventMemberJoin: lost" in log.read_text())
        assert shop.did("heir") == []
        lost.freeze()
        doomed.kill()
        assert await order.result(timeout=60) == ("lost", "heir", "heir")
    nodes = await web.journal.store.nodes()
    assert {node.name: node.alive for node in nodes} == {"heir": True, "web": True, "lost": False}
