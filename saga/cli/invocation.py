"""What all commands share: the journal, its keys, `--json`, and the exit codes."""

import asyncio
import inspect
import os
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from enum import IntEnum
from functools import wraps
from pathlib import Path
from typing import Any

import click

from saga.admin.client import Client, Keys, connect
from saga.cli.output import as_json, say
from saga.errors import DefinitionError, StoreUnavailable
from saga.journal.store import Access, HasAWriter
from saga.journal.stores import store_for

KEYS_FILE_BYTES = 1 << 16

Callback = Callable[..., Any]


class Exit(IntEnum):
    DONE = 0
    NO = 1
    MISTAKE = 2
    UNAVAILABLE = 3
    NO_SUCH_SAGA = 4
    BUG = 70
    INTERRUPTED = 130
    BROKEN_PIPE = 141


@dataclass(frozen=True)
class Invocation:
    typed_url: str | None
    keys_file: str | None
    json: bool
    app_keys: Keys | None = None

    @property
    def given_url(self) -> str | None:
        return (os.environ.get("SAGA_URL") or None) if self.typed_url is None else self.typed_url

    @property
    def url(self) -> str:
        if self.given_url is None:
            raise DefinitionError("Which journal? Give --url sagas.db, or set SAGA_URL.")
        return self.given_url

    @property
    def keys(self) -> Keys | None:
        """Get the keys. An empty variable or file is passed on, to fail rather than not encrypt."""
        path = self.keys_file if self.keys_file is not None else os.environ.get("SAGA_KEYS_FILE")
        if path is None:
            return os.environ.get("SAGA_KEYS") if self.app_keys is None else self.app_keys
        try:
            with Path(path).expanduser().open("rb") as file:
                return file.read(KEYS_FILE_BYTES).removeprefix(b"\xef\xbb\xbf")
        except OSError as error:
            # The name is left out, since it may be a key that was put in the wrong place.
            raise DefinitionError(
                f"Cannot read the file of keys: {error.strerror}."
                " Check --keys-file or SAGA_KEYS_FILE, or put the keys in SAGA_KEYS."
            ) from None

    @asynccontextmanager
    async def open(self, access: Access, *, keyed: bool = True) -> AsyncIterator[Client]:
        store, keys = store_for(self.url), self.keys if keyed else None
        async with AsyncExitStack() as stack:
            try:
                client = await stack.enter_async_context(connect(store, access=access, keys=keys))
            except HasAWriter:
                raise StoreUnavailable(
                    f"{store.label} is a line log, which has one writer, and the app has it"
                    " open. Stop the app and run this again, or have the app do it: its Runtime"
                    " has resolve, retry, cancel, pause, signal and keep=."
                ) from None
            yield client

    def report(self, data: object, text: str) -> None:
        """Print an outcome, for a script or for a person."""
        if self.json:
            click.echo(as_json(data))
        else:
            say(text)


SHARED_OPTIONS = [
    click.Option(["--url"], metavar="URL", help="The journal's path or URL. Default: $SAGA_URL."),
    click.Option(
        ["--keys-file"],
        metavar="FILE",
        help="The encryption keys. Default: $SAGA_KEYS_FILE, or the keys in $SAGA_KEYS.",
    ),
    click.Option(["--json"], is_flag=True, help="Print JSON, for scripts."),
]


def command(name: str) -> Callable[[Callback], click.Command]:
    """Make a command of a function, sync or async, whose first parameter is the Invocation."""

    def make(fn: Callback) -> click.Command:
        @wraps(fn)
        def run(url: str | None, keys_file: str | None, json: bool, **own: object) -> Any:
            before = click.get_current_context().find_root().params
            if None not in (url, before["url"]) and url != before["url"]:
                raise DefinitionError("--url names two different journals. Give it once.")
            invocation = Invocation(
                before["url"] if url is None else url,
                before["keys_file"] if keys_file is None else keys_file,
                before["json"] or json,
                click.get_current_context().obj,
            )
            outcome = fn(invocation, **own)
            return asyncio.run(outcome) if inspect.iscoroutine(outcome) else outcome

        made = click.command(name)(run)
        made.params += SHARED_OPTIONS
        return made

    return make
