"""The commands that take one saga or many: retry, cancel, pause and resume."""

import sys
from collections.abc import Awaitable, Callable
from typing import Any

import click

from saga.admin import bulk
from saga.admin.cancelling import cancel_and_explain
from saga.admin.client import Client, checked_id
from saga.admin.selection import Selection
from saga.admin.stats import stats_of
from saga.admin.text import counted
from saga.cli import arguments, story
from saga.cli.acting import report
from saga.cli.invocation import Callback, Exit, Invocation, command
from saga.cli.output import age, progress, shown_id, warn
from saga.errors import DefinitionError
from saga.status import Tally

One = Callable[[Client, str], Awaitable[tuple[bool, str]]]
"""Acts on one saga, and says whether it could, and what came of it."""

_DONE = {"retry": "Retrying", "cancel": "Cancelled", "pause": "Paused", "resume": "Resumed"}

_per_second = click.option(
    "--per-second",
    type=float,
    default=bulk.PER_SECOND,
    metavar="N",
    help=f"With --all, how many sagas are set going each second. Default: {bulk.PER_SECOND:g}.",
)


def _one_or_all(fn: Callback) -> Callback:
    fn = click.option("--dry-run", is_flag=True, help="Count, and change nothing.")(fn)
    everything = click.option(
        "--all", "everything", is_flag=True, help="All that the filters match."
    )
    return click.argument("id", required=False)(everything(arguments.filters(fn)))


@command("retry")
@_one_or_all
@click.option("--expired", is_flag=True, help="With --all, repeat keys past their key_ttl too.")
@_per_second
async def retry(call: Invocation, **options: Any) -> Exit:
    """Have a saga try again now. At a terminal, it asks first if a repeat could act twice.

    --all takes the stuck sagas, a few at a time, but none for which a repeat could act twice.
    """

    async def one(client: Client, id: str) -> tuple[bool, str]:
        fold = await client.journal.fold(checked_id(id))
        if (condition := story.repeat_is_safe_if(fold)) and sys.stdin.isatty():
            warn(f"A repeat could act twice. It is safe only if {condition}.")
            if not _goes_ahead():
                return False, "was not retried."
        ok = await client.retry(id)
        return ok, "will be tried again now." if ok else "has ended: there is nothing to retry."

    return await _steer(call, "retry", one, **options)


@command("cancel")
@_one_or_all
@click.option("--yes", is_flag=True, help="With --all, do not ask first.")
async def cancel(call: Invocation, **options: Any) -> Exit:
    """Cancel a saga, so that it is undone. Exits with 1 if it is too late.

    --all shows how many it would cancel, and asks.
    """

    async def one(client: Client, id: str) -> tuple[bool, str]:
        outcome, text = await cancel_and_explain(client, id)
        return outcome == "cancelled", text

    return await _steer(call, "cancel", one, **options)


@command("pause")
@_one_or_all
async def pause(call: Invocation, **options: Any) -> Exit:
    """Have a saga start no call, so that you can act by hand. Its deadline keeps running."""

    async def one(client: Client, id: str) -> tuple[bool, str]:
        await client.pause(id)
        await client.await_rest(id)
        if (status := await client.status(id)).pause is None:
            return False, f"was not paused: it is {status.state}."
        return True, f"is paused. {story.in_flight(status.pause)} See `saga status`."

    return await _steer(call, "pause", one, **options)


@command("resume")
@_one_or_all
@_per_second
async def resume(call: Invocation, **options: Any) -> Exit:
    """Let a paused saga go on. If its deadline has passed, it is undone."""

    async def one(client: Client, id: str) -> tuple[bool, str]:
        ok = await client.resume(id)
        return ok, "is resumed." if ok else "is not paused."

    return await _steer(call, "resume", one, **options)


async def _steer(
    call: Invocation,
    verb: bulk.Verb,
    one: One,
    *,
    id: str | None,
    everything: bool,
    dry_run: bool,
    expired: bool = False,
    yes: bool = False,
    per_second: float = bulk.PER_SECOND,
    **filters: Any,
) -> Exit:
    selection = Selection(**filters)
    bulk.checked_rate(per_second, "--per-second")
    if everything == (id is not None):
        raise DefinitionError("Which sagas? Give either an id, or --all with any filters.")
    if id is not None and any(value not in (None, []) for value in filters.values()):
        raise DefinitionError("Filters go with --all, and not with an id.")
    async with call.open("read" if dry_run else "write") as client:
        journal = client.journal
        if id is not None and dry_run:
            status = await client.status(id)
            text = f"Nothing was done. Saga {shown_id(id)} is {status.state}."
            call.report({"id": id, "state": status.state, "dry_run": True}, text)
            return Exit.DONE
        if id is not None:
            ok, text = await one(client, id)
            return await report(call, client, id, text, ok=ok)
        with progress("Selecting") as show:
            plan = await bulk.plan(journal, verb, selection, expired=expired, progress=show)
        tally = plan.tally(per_second)
        if plan.ids and not dry_run:
            if verb == "cancel" and not _is_confirmed(tally, yes=yes):
                return Exit.NO
            with progress("Writing", len(plan.ids)) as show:
                tally = await bulk.apply(journal, plan, per_second=per_second, progress=show)
        unserved = (await stats_of(journal.store)).unserved_kinds if tally.count else {}
    text = _told(f"Would {verb}" if dry_run else _DONE[verb], tally)
    if verb == "pause" and tally.count and not dry_run:
        text += " `saga status` says when a saga's call in flight has ended."
    call.report(vars(tally) | {"dry_run": dry_run} | ({"ids": plan.ids} if dry_run else {}), text)
    for name, version in unserved:
        if selection.name in (None, name):
            warn(f"No live node serves {name} v{version}, so its sagas wait until one does.")
    return Exit.DONE


def _is_confirmed(tally: Tally, *, yes: bool) -> bool:
    about_to = _told("This will cancel", tally)
    if not (yes or sys.stdin.isatty()):
        raise DefinitionError(f"{about_to} Nothing was done: add --yes to go ahead.")
    warn(about_to)
    return yes or _goes_ahead()


def _goes_ahead() -> bool:
    try:
        return click.confirm("Go ahead?", err=True)
    except click.Abort:
        return False


def _told(verb: str, tally: Tally) -> str:
    spread = f", spread over {age(tally.seconds)}" if tally.seconds >= 1 else ""
    skipped = ", ".join(f"{count:,} {why}" for why, count in tally.skipped.items())
    text = f"{verb} {counted(tally.count, 'saga')}{spread}." + (
        skipped and f" Left out: {skipped}."
    )
    if bulk.EXPIRED in tally.skipped:
        text += " If the service still knows their keys, add --expired."
    return text
