"""The commands that work through a whole journal: purge, export, import and the like."""

import os
import sys
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path

import aiofiles
import click

from saga.admin import retention, transfer
from saga.admin.locks import restore
from saga.admin.text import counted
from saga.cli import arguments
from saga.cli.invocation import Exit, Invocation, command
from saga.cli.output import progress, say, shown_id, warn
from saga.errors import DefinitionError, StoreUnavailable
from saga.journal.disk import sync_folder
from saga.journal.lines import HEADER_LIMIT, SEALED_HEADERS
from saga.journal.standing import STANDING, Standing
from saga.journal.store import FINISHED, FORMAT
from saga.journal.stores import store_for

Write = Callable[[bytes], Awaitable[object]]

_SIDE_FILES = "-wal", "-shm", "-journal", "-locks", ".lock", ".clock"
"""What a store adds to its journal's path. Such a file may be empty or absent, and yet be used."""


@command("purge")
@click.option(
    "--older-than",
    metavar="AGE",
    required=True,
    callback=arguments.duration,
    help="How long ago a saga must have ended, such as 30d.",
)
@click.option("--name", callback=arguments.label, help="Only sagas of this name.")
@click.option(
    "--state", "states", multiple=True, callback=arguments.states, help="Only this kind of end."
)
@click.option("--dry-run", is_flag=True, help="Count, and remove nothing.")
async def purge(
    call: Invocation, older_than: float, name: str | None, states: list[str], dry_run: bool
) -> Exit:
    """Remove finished sagas for good. Their ids stay taken."""
    if not set(states) <= set(FINISHED):
        raise DefinitionError("Unfinished sagas are never purged. Give done, failed or cancelled.")
    swept = retention.Swept()
    async with call.open("read" if dry_run else "write", keyed=False) as client:
        batches = retention.purge(
            client.journal,
            older_than,
            name=name,
            states=states or retention.PURGEABLE,
            dry_run=dry_run,
        )
        with progress("Purging") as show:
            async for swept in batches:
                show(swept.purged)
    text = f"{'Would purge' if dry_run else 'Purged'} {counted(swept.purged, 'saga')}."
    if swept.needed:
        text += f" Kept {swept.needed:,} that a step of an unfinished saga may call again."
    if swept.unread:
        text += f" Kept {swept.unread:,} with signals to resolve. See `saga list --unread`."
    call.report(vars(swept) | {"dry_run": dry_run}, text)
    return Exit.NO if swept.damaged or swept.newer else Exit.DONE


@command("export")
@click.argument("file")
@click.option("--force", is_flag=True, help="Replace an earlier export.")
@click.option("--move", is_flag=True, help="Have this journal run no saga from now on.")
async def export(call: Invocation, file: str, force: bool, move: bool) -> None:
    """Copy the whole journal to FILE, or to stdout if that is -.

    The app may be running, unless you give --move.
    """
    tally = transfer.Tally()
    journal = os.path.realpath(store_for(call.url).label.removeprefix("log://"))
    if os.path.realpath(os.path.expanduser(file)) in [journal + each for each in _SIDE_FILES]:
        raise DefinitionError(f"{file} is one of the journal's own files. Give another name.")
    target = _stdout() if file == "-" else _new_file(Path(file).expanduser(), force=force)
    async with target as write:
        if move:
            await _retire(call)
        async with call.open("read", keyed=False) as client:
            if move:  # Again, for a node that opened just then.
                await transfer.check_stopped(client.journal.store)
            with progress("Exporting") as show:
                async for chunk in transfer.export(client.journal.store, tally):
                    await write(chunk)
                    show(tally.seen)
    if file != "-":
        counts = {"finished": tally.finished, "held": tally.held, "tombstones": tally.tombstones}
        retired = " This journal runs no saga now. `saga reopen` would undo that." * move
        call.report(counts, f"Exported {_contents(tally)} to {file}.{retired}")


async def _retire(call: Invocation) -> None:
    async with call.open("read", keyed=False) as client:
        is_done = Standing.of(await client.journal.store.read([STANDING])).retired
    if not is_done:
        async with call.open("write", keyed=False) as client:
            await transfer.retire(client.journal)


@command("reopen")
async def reopen(call: Invocation) -> Exit:
    """Let a journal run sagas again after `export --move`. Unfinished ones are held."""
    store = store_for(call.url)
    try:
        await store.open("write")
        ok = await transfer.reopen(store)
    finally:
        await store.close()
    if ok:
        async with call.open("write", keyed=False) as client:
            await client.journal.witness.settle()
    held = "Reopened. If the new journal ran nothing, and never will, run `saga confirm --all`."
    call.report({"ok": ok}, held if ok else "The journal was not moved, so it is open already.")
    return Exit.DONE if ok else Exit.NO


@command("import")
@click.argument("file")
async def import_(call: Invocation, file: str) -> Exit:
    """Add an export's sagas to the journal. That is made or migrated if need be.

    Unfinished sagas are held until `saga confirm`. It is safe to run an import again.
    """
    path, tally, total = Path(file).expanduser(), transfer.Tally(), 0
    if file == "-" or (path.exists() and not path.is_file()):
        raise DefinitionError(f"{file} is not a regular file. An export is read twice, so save it.")
    journal = call.open("create", keyed=False)
    with progress("Verifying") as show:
        async for batch in transfer.read_export(path, 0):
            show(total := total + len(batch))
    async with journal as client:
        store, locks = client.journal.store, []
        with progress("Importing", total) as show:
            async for batch in transfer.read_export(path, await store.now()):
                locks += await transfer.land(store, batch, tally)
                show(tally.seen)
        await restore(client.journal, locks)
    there = f" Already there: {tally.already_there:,}." if tally.already_there else ""
    call.report(tally, f"Imported {_contents(tally)}.{there}")
    if tally.conflicts:
        warn(
            f"Left out {counted(tally.conflicts, 'saga')}, because the journal has another or an"
            f" older saga under the same id: {', '.join(map(shown_id, tally.conflict_ids))}"
            f"{', ...' if tally.conflicts > len(tally.conflict_ids) else ''}."
            " Confirm none of these, and import into an empty journal."
        )
        return Exit.NO
    if tally.held and not call.json:
        say("The unfinished ones are held. If their source ran nothing after the export, and")
        say("never will, let them go on with `saga confirm --all`.")
    if tally.schedules and not call.json:
        say("If the source started no scheduled saga after the export, run `saga confirm --all`.")
        say("Unless it was exported with --move, do so before any node starts and skips the ticks.")
    return Exit.DONE


@command("migrate")
async def migrate(call: Invocation) -> None:
    """Bring the journal to this version's format, for good. A runtime does so as it opens."""
    async with call.open("read", keyed=False) as client:
        found = client.journal.store.format
    text = f"The journal has format {FORMAT} already."
    if found < FORMAT:
        async with call.open("create", keyed=False):
            text = f"Migrated the journal from format {found} to format {FORMAT}."
    call.report({"from": found, "to": FORMAT}, text)


def _contents(tally: transfer.Tally) -> str:
    sagas = f"{counted(tally.finished + tally.held, 'saga')} ({tally.held:,} unfinished)"
    return f"{sagas} and {counted(tally.tombstones, 'tombstone')}" if tally.tombstones else sagas


@asynccontextmanager
async def _stdout() -> AsyncIterator[Write]:
    if sys.stdout.isatty():
        raise DefinitionError("An export is not for the terminal. Give a file, or pipe it.")
    yield aiofiles.stdout_bytes.write


@asynccontextmanager
async def _new_file(path: Path, *, force: bool) -> AsyncIterator[Write]:
    """Write a file that only its owner can read, and that gets its name once whole and durable."""
    try:
        _check_replaceable(path, force=force)
        descriptor, draft = tempfile.mkstemp(".partial", f"{path.name}.", path.parent)
        try:
            async with aiofiles.open(descriptor, "wb") as file:
                yield file.write
                await file.flush()
                os.fsync(descriptor)
            os.replace(draft, path)
        finally:
            Path(draft).unlink(missing_ok=True)
        sync_folder(path.parent)
    except OSError as error:
        raise StoreUnavailable(f"Cannot write {path}: {error.strerror}.") from None


def _check_replaceable(path: Path, *, force: bool) -> None:
    if not os.path.lexists(path):
        return
    if path.is_symlink() or not path.is_file():
        raise DefinitionError(f"{path} is not a regular file. Give a file's name, or - for stdout.")
    if path.stat().st_size == 0:
        return
    with path.open("rb") as file:
        start = file.readline(HEADER_LIMIT)
    # A compacted line log starts like an export, but has a lock file beside it.
    if start not in SEALED_HEADERS or Path(f"{path}.lock").exists():
        raise DefinitionError(f"{path} exists, and is not an export. Give another name.")
    if not force:
        raise DefinitionError(f"{path} exists. Give another name, or --force to replace it.")
