"""The commands that only read: list, stuck, status, stats and nodes."""

import math
import sys
from dataclasses import fields
from typing import Any

import click

from saga.admin.causes import Survey
from saga.admin.client import checked_id
from saga.admin.display import Display
from saga.admin.scan import PAGE_SAGAS, folds_of
from saga.admin.selection import Selection, pages
from saga.admin.stats import Stats, is_unserved, served_by, stats_of
from saga.admin.status import stuck_on, when
from saga.admin.text import counted
from saga.cli import arguments, story
from saga.cli.invocation import Exit, Invocation, command
from saga.cli.output import (
    JsonArray,
    Table,
    age,
    as_json,
    brief,
    in_our_terms,
    progress,
    quoted,
    say,
    shown_id,
    warn,
)
from saga.journal.fold import Fold
from saga.journal.journal import Journal
from saga.journal.standing import RETIRED, Loss
from saga.journal.store import UNFINISHED, Kind, Row
from saga.status import Cause, State


@command("list")
@arguments.filters
@click.option("--unserved", is_flag=True, help="Only unfinished sagas that no live node serves.")
@click.option("--unread", is_flag=True, help="Only sagas with signals that they will never read.")
@click.option("--newest-first", is_flag=True, help="Reverse the order.")
@click.option("--limit", type=click.IntRange(min=0), metavar="N", help="Stop after so many.")
async def list_sagas(
    call: Invocation,
    unserved: bool,
    unread: bool,
    newest_first: bool,
    limit: int | None,
    **filters: Any,
) -> None:
    """List sagas, oldest first. An age counts from the saga's start."""
    if unserved and not filters["states"]:
        filters["states"] = UNFINISHED
    selection = Selection(**filters)
    is_exact = not (unserved or unread or selection.is_by_trouble)
    size = min(limit or PAGE_SAGAS, PAGE_SAGAS) if is_exact else PAGE_SAGAS
    async with call.open("read") as client:
        store = client.journal.store
        now, served = await store.now(), served_by(await store.nodes())
        array, table = JsonArray(), Table("ID", "NAME", "STATE", "AGE", "")
        left = sys.maxsize if limit is None else limit
        async for page in pages(client.journal, selection, newest_first=newest_first, size=size):
            rows = [row for row in page if not unserved or is_unserved(row, served)]
            rows = [row for row in rows if row.unread or not unread][:left]
            why = await _why_stuck(client.journal, rows)
            if call.json:
                array.add(_as_data(row, why.get(row.id), served) for row in rows)
            else:
                table.add([_as_cells(row, why.get(row.id), served, now) for row in rows])
            if not (left := left - len(rows)):
                break
    if call.json:
        array.close()
    elif not table.started:
        click.echo("No sagas match.", err=True)


@command("stuck")
@arguments.filters
async def stuck(call: Invocation, **filters: Any) -> None:
    """Group the stuck sagas by what they are stuck on."""
    selection = Selection(**filters)
    async with call.open("read") as client:
        with progress("Reading") as show:
            causes = await Survey().causes(client.journal, selection, show)
        now = await client.journal.store.now()
    if call.json:
        array = JsonArray()
        array.add(causes)
        return array.close()
    if not causes:
        return click.echo("No stuck sagas match.", err=True)
    titles = "SAGAS", "NAME", "STUCK ON", "ERROR", "FOR", "NEXT"
    Table(*titles).add([_tell_cause(cause, now) for cause in causes])
    largest = max(causes, key=lambda cause: cause.count)
    chosen = {"--name": largest.saga, "--stuck-on": largest.function, "--error": largest.kind}
    options = " ".join(f"{option}={quoted(value)}" for option, value in chosen.items() if value)
    say()
    say("`list`, and `retry`, `cancel`, `pause` or `resume` with --all, take a group like this:")
    return say(f"    {options}", "cyan")


@command("status")
@click.argument("id")
async def status(call: Invocation, id: str) -> None:
    """Show one saga, and what to do if it is stuck."""
    saga_id = checked_id(id)
    async with call.open("read") as client:
        journal = client.journal
        fold = await journal.fold(saga_id)
        found = await client.status_from(saga_id, fold)
        unserved = is_unserved(fold.row(saga_id), served_by(await journal.store.nodes()))
        now = await journal.store.now()
    if call.json:
        data = {field.name: getattr(found, field.name) for field in fields(found)}
        data["published"] = Display(fold).published()
        more = {"unserved": unserved, "held": fold.held and not fold.end}
        click.echo(as_json(data | more | {"locked": fold.locked and in_our_terms(fold.locked)}))
    else:
        story.tell(found, fold, now)
        story.advise(found, fold, unserved=unserved, url=call.typed_url)
    if fold.locked:
        warn(f"The saga's data cannot be shown. {fold.locked}")


@command("stats")
@click.option("--check", is_flag=True, help="Exit with 1 if anything needs a person.")
@click.option(
    "--max-age",
    metavar="AGE",
    callback=arguments.duration,
    help="Like --check, and also if an unfinished saga is older than this.",
)
async def stats(call: Invocation, check: bool, max_age: float | None) -> Exit:
    """Count sagas, and point out what needs attention."""
    async with call.open("read", keyed=False) as client:
        found = await stats_of(client.journal.store)
    problems = _problems(found, math.inf if max_age is None else max_age)
    alive = sum(node.alive for node in found.nodes)
    unserved = found.unserved_kinds
    kinds: dict[Kind, dict[str, int]] = {}
    for count in sorted(found.counts, key=lambda count: (count.name, count.version)):
        by_state = kinds.setdefault((count.name, count.version), dict.fromkeys(State, 0))
        by_state[count.state] = count.count
    if call.json:
        sagas = [
            {"name": name, "version": version, "unserved": (name, version) in unserved, **counts}
            for (name, version), counts in kinds.items()
        ]
        summary = {
            "states": found.by_state,
            "unserved": sum(unserved.values()),
            "unread_signals": found.unread_signals,
            "oldest_unfinished_seconds": found.oldest_age,
            "live_nodes": alive,
            "schedules": [
                {
                    "name": x.name,
                    "cron": x.schedule,
                    "through": when(x.through),
                    "skipped": x.skipped,
                }
                for x in found.schedules
            ],
            "lost_writes": found.loss
            and {"before": when(found.loss.at), "cause": found.loss.cause},
        }
        click.echo(as_json(summary | {"sagas": sagas, "problems": problems}))
    else:
        rows = [
            [name, version, *(f"{count:,}" for count in counts.values())]
            for (name, version), counts in kinds.items()
        ]
        Table("NAME", "VERSION", *map(str.upper, State)).add(rows)
        oldest = found.oldest_age
        began = "" if oldest is None else f" The oldest unfinished saga began {age(oldest)} ago."
        if rows:
            say()
        total = sum(found.by_state.values())
        say(f"{counted(total, 'saga')}, {counted(alive, 'live node')}.{began}")
        for x in found.schedules:
            say(f"{x.name} runs at {x.schedule}, and has skipped {counted(x.skipped, 'tick')}.")
        if paused := found.by_state[State.PAUSED]:
            say(f"Paused: {counted(paused, 'saga')}. See `saga list --state paused`.", "yellow")
        if found.loss and not found.loss_is_open:
            say(f"{_loss(found.loss)} No saga is held for that now.", "yellow")
        for problem in problems:
            say(problem, "red")
    return Exit.NO if problems and (check or max_age is not None) else Exit.DONE


@command("nodes")
async def nodes(call: Invocation) -> None:
    """List the nodes, and what each serves. One that has died stays listed for a day."""
    async with call.open("read", keyed=False) as client:
        found, now = await client.journal.store.nodes(), await client.journal.store.now()
    if call.json:
        array = JsonArray()
        array.add(
            {
                "id": node.id,
                "name": node.name,
                "alive": node.alive,
                "started": when(node.started),
                "last_seen": when(node.seen or node.expires),
                "lease_expires": when(node.expires) if node.expires else None,
                "serves": [{"name": name, "version": version} for name, version in node.kinds],
            }
            for node in found
        )
        return array.close()
    if not found:
        click.echo("No node is registered.", err=True)
    return Table("ID", "STATE", "AGE", "LAST SEEN", "SERVES").add(
        [
            [
                shown_id(node.id),
                "alive" if node.alive else "dead",
                age(now - node.started),
                f"{when(node.seen or node.expires):%F %T} UTC",
                ", ".join(f"{name} v{version}" for name, version in node.kinds) or "nothing",
            ]
            for node in found
        ]
    )


async def _why_stuck(journal: Journal, rows: list[Row]) -> dict[str, str | None]:
    folds = folds_of(journal, [row.id for row in rows if row.state in ("stuck", "paused")])
    return {
        id: stuck_on(x) if isinstance(x, Fold) else f"its records: {x}" async for id, x in folds
    }


def _tell_cause(cause: Cause, now: float) -> list[str]:
    if not cause.retries:
        then = "needs a person"
    elif cause.next_attempt is None:
        then = "paused"
    else:
        wait = cause.next_attempt.timestamp() - now
        then = f"retries in {age(wait)}" if wait >= 1 else "retrying"
    return [
        *(f"{cause.count:,}", cause.saga, cause.function or "-", cause.kind),
        *(age(now - cause.since.timestamp()), then),
        f"{shown_id(cause.example)}: {brief(cause.error, 300)}",
    ]


def _as_data(row: Row, why: str | None, served: set[Kind]) -> dict[str, object]:
    return {
        "id": row.id,
        "name": row.name,
        "version": row.version,
        "state": row.state,
        "created": when(row.created),
        "updated": when(row.updated),
        "owner": row.node,
        "stuck_on": why,
        "unserved": is_unserved(row, served),
    }


def _as_cells(row: Row, why: str | None, served: set[Kind], now: float) -> list[str]:
    cells = [shown_id(row.id), row.name, row.state, age(now - row.created)]
    notes = ["unserved"] if is_unserved(row, served) else []
    reason = [f"on {brief(why, 200)}"] if why else []
    # A pipe gets one line for each saga, for grep and wc.
    if sys.stdout.isatty():
        return [*cells, "".join(notes), *reason]
    return [*cells, ", ".join(notes + reason)]


def _loss(loss: Loss) -> str:
    return f"The journal may have lost writes before {when(loss.at):%F %T} UTC: {loss.cause}."


def _problems(found: Stats, max_age: float) -> list[str]:
    problems = [f"The journal {RETIRED}"] if found.retired else []
    if found.loss and found.loss_is_open:
        problems.append(f"{_loss(found.loss)} Check each held saga, and then `saga confirm` it.")
    if stuck := found.by_state[State.STUCK]:
        problems.append(f"Stuck: {counted(stuck, 'saga')}. See `saga stuck`.")
    if found.lost_signals:
        signals = counted(found.lost_signals, "signal")
        problems.append(f"Never read: {signals}. See `saga list --unread`.")
    for (name, version), number in found.unserved_kinds.items():
        problems.append(
            f"Unserved: {counted(number, 'saga')} of {quoted(name)} v{version},"
            " which no live node serves."
        )
    if found.oldest_age is not None and found.oldest_age > max_age:
        problems.append(f"Too old: an unfinished saga began {age(found.oldest_age)} ago.")
    return problems
