"""Restate's server with one partition, and the service on Granian over HTTP/2, where it does best.

The server asks GitHub for its latest release whenever it starts, and no setting stops that. So it
is started only in a network namespace that has nothing but loopback. Its callers speak bare
HTTP/1.1, so that no client library is counted against it.
"""

import asyncio
import fcntl
import json
import os
import socket
import struct
import subprocess
import sys
import tomllib
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import restate
from granian.server.embed.asyncio import Server
from pydantic import BaseModel

from bench.errors import Failed, expect
from bench.orders import OrderModel
from bench.work import work

SERVER = Path(sys.prefix) / "node_modules/@restatedev/restate-server-linux-x64/bin/restate-server"
INGRESS, ADMIN, SERVICE = 8080, 9070, 9080
SETTINGS = {
    "RESTATE_DISABLE_TELEMETRY": "true",
    "RESTATE_BIND_IP": "127.0.0.1",
    "RESTATE_LISTEN_MODE": "tcp",
    "RESTATE_DEFAULT_NUM_PARTITIONS": "1",
    "RESTATE_LOG_FILTER": "error",
}
SIOCSIFFLAGS, IFF_UP = 0x8914, 1

shop = restate.Service("shop")


class Request(BaseModel):
    number: int
    cart: OrderModel | int
    payload: str


async def act(cart) -> str:
    return work.act_on(cart)


@shop.handler()
async def order(context: restate.Context, request: Request) -> int:
    number = request.number
    for _ in range(work.steps):
        number += await context.run_typed("act", act, cart=request.cart) == request.payload
    return number


async def post(connection, path, body):
    reader, writer = connection
    head = f"POST {path} HTTP/1.1\r\nhost: localhost\r\ncontent-type: application/json\r\n"
    writer.write(f"{head}content-length: {len(body)}\r\n\r\n".encode() + body)
    head = await reader.readuntil(b"\r\n\r\n")
    answer = await reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
    if not head.startswith(b"HTTP/1.1 2"):
        raise Failed(f"Restate answered {answer!r:.300}")
    return json.loads(answer)


async def once_it_is_up(attempt):
    for _ in range(600):
        with suppress(OSError, Failed):
            return await attempt()
        await asyncio.sleep(0.05)
    return await attempt()


@asynccontextmanager
async def opened(url):
    expect("Network interfaces", [name for _, name in socket.if_nameindex()], ["lo"])
    with socket.socket() as control:
        fcntl.ioctl(control, SIOCSIFFLAGS, struct.pack("16sh22x", b"lo", IFF_UP))
    place = {"cwd": Path(url).parent, "env": os.environ | SETTINGS}
    settings = tomllib.loads(subprocess.check_output([SERVER, "--dump-config"], text=True, **place))
    expect("Syncs turned off", settings["log-server"]["rocksdb-disable-wal-fsync"], False)
    app, idle = restate.app([shop], protocol="bidi"), []
    service = Server(app, port=SERVICE, interface="asginl", http="2", log_enabled=False)

    async def register():
        admin = await asyncio.open_connection("127.0.0.1", ADMIN)
        await post(admin, "/deployments", b'{"uri": "http://127.0.0.1:%d"}' % SERVICE)

    async def call(number):
        connection = idle.pop() if idle else await asyncio.open_connection("127.0.0.1", INGRESS)
        request = Request(number=number, cart=work.cart(number), payload=work.payload)
        result = await post(connection, "/shop/order", request.model_dump_json().encode())
        idle.append(connection)
        work.finished(number, result)

    serving = asyncio.create_task(service.serve())
    with subprocess.Popen([SERVER], stdout=sys.stderr, **place) as server:
        try:
            await once_it_is_up(register)
            await once_it_is_up(lambda: call(-1))
            yield call
        finally:
            server.kill()
            service.stop()
            await serving
