"""The dashboard as a server of its own."""

import asyncio
import errno
import ipaddress
import os
import secrets
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import uvicorn

from saga.admin.client import Client, Keys, Url, connect
from saga.dashboard.access import checked_token
from saga.dashboard.app import Dashboard
from saga.errors import DefinitionError
from saga.journal.store import FORMAT, Store
from saga.journal.stores import store_for
from saga.journal.stores.log.store import LogStore
from saga.journal.stores.migration import only_readable

SHORTEST_PUBLIC_TOKEN = 16


class LogDashboard(Dashboard):
    """Follows a line log as a reader. Holding it open to write would keep its app from starting."""

    def __init__(self, client: Client, url: str, keys: Keys | None, **access: Any) -> None:
        super().__init__(client, **access)
        self._url, self._keys = url, keys
        self._turn = asyncio.Lock()

    @asynccontextmanager
    async def _writer(self) -> AsyncIterator[Client]:
        async with self._turn, connect(self._url, keys=self._keys) as client:
            yield client

    async def _obstacle(self) -> str | None:
        if not any(node.alive for node in await self._journal.store.nodes()):
            return None
        return (
            "This view is read-only, because a line log has one writer and that is the running"
            " app. To act on a saga, mount the dashboard in the app, or stop the app."
        )


class OldFormatDashboard(Dashboard):
    async def _obstacle(self) -> str | None:
        store = self._journal.store
        return f"{only_readable(store.label, store.format)} Then restart this dashboard."


def run(url: Url, host: str, port: int, token: str | None, keys: Keys | None) -> None:
    store = url if isinstance(url, Store) else store_for(url)
    secret = secrets.token_urlsafe(24) if token is None else checked_token(token)

    with _listen(host.strip().strip("[]"), port) as listener:
        address, port = listener.getsockname()[:2]
        ip = ipaddress.ip_address(address)
        if not ip.is_loopback and len(secret) < SHORTEST_PUBLIC_TOKEN:
            raise DefinitionError(
                f"Other machines can reach {host}, and the token is short enough to guess. Give"
                f" one of at least {SHORTEST_PUBLIC_TOKEN} characters, or none to have one made."
            )
        # On a public address we cannot know its host names, so the token alone stops DNS rebinding.
        access: dict[str, Any] = {"token": secret, "hosts": [host if ip.is_loopback else "*"]}
        shown = "localhost" if ip.is_unspecified else f"[{ip}]" if ip.version == 6 else ip
        # A browser sends a fragment to no one. A token that outlives this process is not printed.
        greeting = f"The dashboard is at http://{shown}:{port}/"
        greeting += f"#token={secret}" if token is None else "\nSign in with the token you gave."
        if not ip.is_loopback:
            greeting += "\nOther machines can reach it, over plain HTTP. Put TLS in front of it."
        with suppress(KeyboardInterrupt):
            asyncio.run(_serve(store, keys, access, listener, greeting))


async def _serve(
    store: Store, keys: Keys | None, access: dict[str, Any], listener: socket.socket, greeting: str
) -> None:
    async with _dashboard(store, keys, access) as dashboard:
        config = uvicorn.Config(
            dashboard,
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=5,
        )
        print(greeting, flush=True)
        await uvicorn.Server(config).serve([listener])


@asynccontextmanager
async def _dashboard(
    store: Store, keys: Keys | None, access: dict[str, Any]
) -> AsyncIterator[Dashboard]:
    async with connect(store, access="read", keys=keys) as client:
        if store.format < FORMAT:
            yield OldFormatDashboard(client, **access)
            return
        if isinstance(store, LogStore):
            yield LogDashboard(client, store.label, keys, **access)
            return
    async with connect(store, keys=keys) as client:
        yield Dashboard(client, **access)


def _listen(host: str, port: int) -> socket.socket:
    if not host:
        raise DefinitionError("The dashboard's host is empty. Give one, such as 127.0.0.1.")
    if not 0 <= port <= 65_535:
        raise DefinitionError(f"There is no port {port}. Give one up to 65535, or 0 for any.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        code = getattr(error, "errno", None)
        if code in (errno.EADDRINUSE, errno.EACCES):
            why = f"{os.strerror(code)}. Give another port, or 0 for any free one."
        else:
            why = "it is no address of this machine. Give a host such as 127.0.0.1."
        raise DefinitionError(f"The dashboard cannot listen on {host} port {port}: {why}") from None
