"""The commands that need code beyond the journal: serve, check and dashboard."""

import asyncio
import logging
import sys
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager, redirect_stdout

import click

from saga.admin import check as checking
from saga.admin.client import connect
from saga.admin.text import counted
from saga.cli import arguments
from saga.cli.invocation import Exit, Invocation, command
from saga.cli.output import Table, progress, shown_id
from saga.cli.target import load, unwrap
from saga.errors import DefinitionError
from saga.journal.stores import store_for
from saga.runtime.runtime import Runtime


@command("serve")
@click.argument("target", metavar="MODULE:NAME")
def serve(call: Invocation, target: str) -> None:
    """Run sagas until SIGTERM or Ctrl-C.

    The running ones then get a grace to finish.
    NAME is a Runtime, a saga, a list of sagas, or a function or context manager that gives one.
    """

    async def run(found: object) -> None:
        async with AsyncExitStack() as stack:
            code = await unwrap(target, found, stack)
            if not isinstance(code, Runtime):
                code = Runtime(call.url, code, keys=call.keys)
            elif call.typed_url is not None and store_for(call.typed_url).label != code.store.label:
                raise DefinitionError(
                    f"{target} is a Runtime on {code.store.label}, and --url names another journal."
                    " Leave --url out, or name the list of sagas."
                )
            elif code.cipher is None and call.keys is not None and not code.settings.plain_text:
                raise DefinitionError(
                    f"Keys were given, but {target} is a Runtime with none, and would not encrypt."
                    " Pass them to it as keys=, or unset SAGA_KEYS and SAGA_KEYS_FILE."
                )
            logger = logging.getLogger("saga")
            if not logger.level and not logger.hasHandlers():
                logger.setLevel(logging.INFO)
            await code.serve()

    asyncio.run(run(load(target)))


@command("check")
@click.argument("target", metavar="MODULE:NAME")
@click.option("--name", callback=arguments.label, help="Only sagas of this name.")
def check(call: Invocation, target: str, name: str | None) -> Exit:
    """List the sagas that new code would leave stuck.

    It replays them, calls no step and writes nothing. It exits with 1 if it lists any. NAME is as
    for serve.
    """
    opened: list[Runtime] = []

    async def run(found: object) -> Exit:
        async with AsyncExitStack() as stack:
            with _opening_no_runtime(opened):
                if not opened:
                    code = await unwrap(target, found, stack)
            if opened:
                code = opened[0]
            elif not isinstance(code, Runtime):
                code = Runtime(call.url, code, keys=call.keys)
            return await _check(call, code, name)

    found = None
    with _opening_no_runtime(opened):
        found = load(target)
    return asyncio.run(run(found))


@command("dashboard")
@click.option("--host", default="127.0.0.1", show_default=True, help="Where to listen.")
@click.option("--port", default=8742, show_default=True, type=click.IntRange(0, 65_535))
@click.option(
    "--token",
    envvar="SAGA_DASHBOARD_TOKEN",
    help="Default: $SAGA_DASHBOARD_TOKEN, which ps does not show, or a random one.",
)
def dashboard(call: Invocation, host: str, port: int, token: str | None) -> None:
    """Serve the dashboard."""
    from saga.dashboard import serve

    serve(call.url, host=host, port=port, token=token, keys=call.keys)


async def _check(call: Invocation, code: Runtime, name: str | None) -> Exit:
    findings: list[checking.Finding] = []
    seen, url = 0, code.store if call.given_url is None else call.given_url
    async with connect(url, access="read", keys=code.cipher) as client:
        found = checking.check(
            client.journal, code.sagas, code.values, code.settings.max_steps, name
        )
        with progress("Checking") as show, redirect_stdout(sys.stderr):  # A body may print.
            async for finding in found:
                show(seen := seen + 1)
                if finding:
                    findings.append(finding)
    if not call.json:
        rows = [[shown_id(f.id), f.name, f.state, f.problem, f.why] for f in findings]
        Table("ID", "NAME", "STATE", "PROBLEM").add(rows)
    verdict = f"{len(findings):,} would not go on" if findings else "none would go stuck"
    checked = f"Checked {counted(seen, 'unfinished saga')} in {client.journal.store.label}"
    call.report(findings, f"{checked}: {verdict}.")
    return Exit.NO if findings else Exit.DONE


class _Opening(BaseException):
    """Unwinds the app's start-up, past its `except Exception`."""


@contextmanager
def _opening_no_runtime(opened: list[Runtime]) -> Iterator[None]:
    """Stop the app's code where it opens a runtime, which would at once run sagas on new code."""

    def stop(runtime: Runtime) -> None:
        opened.append(runtime)
        raise _Opening

    Runtime._before_opening.append(stop)
    try:
        with redirect_stdout(sys.stderr):
            yield
    except* _Opening:
        pass
    finally:
        Runtime._before_opening.remove(stop)
