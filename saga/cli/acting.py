"""The commands that record an operator's decision in the journal. A node then acts on it."""

import os
import re
import sys
from typing import Any

import click

from saga.admin import reversal, serf, transfer
from saga.admin.client import Client, checked_id
from saga.admin.stats import is_unserved, served_by
from saga.admin.status import absent
from saga.admin.text import counted
from saga.cli import story
from saga.cli.arguments import json_value
from saga.cli.invocation import Exit, Invocation, command
from saga.cli.output import progress, shown_id, warn
from saga.errors import DefinitionError
from saga.journal.fold import Fold

_KEYWORD = re.compile(r"\b(result|refused|end|position|note)=(?:True)?(?=[\s,.)]|$)")
_UNCHECKED = (
    "has your result, which awaits its check by a node that runs the saga. If it does not fit, it"
    " is dropped, and `saga status` says why."
)
_OVERLAPPED = (
    "What a saga read under such a key may be out of date, so check the work of each holder. To"
    " let one go on all the same, run `saga confirm ID --force`. To undo it with no further step,"
    " pause it before that, and then cancel and resume it. Or put it right by hand, and run"
    " `saga resolve ID --end STATE`."
)


@command("resolve")
@click.argument("id")
@click.option("--note", metavar="TEXT", help="What you did. It is kept with the saga.")
@click.option("--result", metavar="JSON", help="The stuck step took effect, with this result.")
@click.option("--refused", is_flag=True, help="The stuck step had no effect, and never will.")
@click.option("--end", metavar="STATE", help="Close the saga as done, failed or cancelled.")
@click.option("--position", metavar="AT", help="Which step, if several are or were stuck.")
async def resolve(call: Invocation, id: str, result: str | None, **answer: Any) -> None:
    """Answer for a stuck undo or step, or for the next one of a paused saga.

    With no option but --note, it says that you did the stuck undo by hand,
    or that you have dealt with the signals that an ended saga never read.
    --end runs and undoes nothing: it only records how the whole saga ended.
    """
    if result is not None:
        answer["result"] = json_value(result, "--result")
    async with call.open("write") as client:
        try:
            is_checked = await client.resolve(id, **answer)
        except DefinitionError as refusal:
            raise DefinitionError(_KEYWORD.sub(r"--\1", str(refusal))) from None
        text = "is resolved." if is_checked else _UNCHECKED
        await report(call, client, id, text, ok=True, checked=is_checked)


@command("reverse")
@click.argument("id")
async def reverse(call: Invocation, id: str) -> Exit:
    """Run the undos of a committed saga, as a saga of its own. Asking again does no more."""
    async with call.open("write") as client:
        own_id = await reversal.reverse(client.journal, checked_id(id), None)
        if (fold := await client.journal.fold(own_id)).ended_by_hand:
            text = f"was ended by hand as {fold.state}, so no more of {shown_id(id)} is undone."
            return await report(call, client, own_id, text, ok=fold.state == "done")
        return await report(call, client, own_id, f"reverses {shown_id(id)}.", ok=True)


@command("signal")
@click.argument("id")
@click.argument("name")
@click.argument("value", default="null")
@click.option("--key", help="A repeat with the same name and key is dropped.")
async def signal(call: Invocation, id: str, name: str, value: str, key: str | None) -> None:
    """Send what receive(NAME) waits for. VALUE is JSON, or - to read it from stdin."""
    data = json_value(value, "The signal's value")
    async with call.open("write") as client:
        await client.signal(id, name, data, key=key)
        await report(call, client, id, f"has the signal {name!r}.", ok=True)
        fold = await client.journal.fold(id)
    awaited = {slot.entered.signal for slot in fold.slots.values() if slot.outcome is None} - {""}
    if awaited and name not in awaited and fold.inbox.get(name):
        names = " and ".join(map(repr, sorted(awaited)))
        warn(f"It waits for {names} now, so {name!r} is kept for later. Check the spelling.")


@command("confirm")
@click.argument("ids", nargs=-1, metavar="[ID]...")
@click.option("--all", "everything", is_flag=True, help="Every saga that is held.")
@click.option("--force", is_flag=True, help="With ids: even if a lock did not keep others out.")
async def confirm(call: Invocation, ids: tuple[str, ...], everything: bool, force: bool) -> Exit:
    """Let held sagas go on. You confirm that they got no further than the journal shows."""
    if bool(ids) == everything:
        raise DefinitionError("Which sagas? Give either their ids or --all.")
    if force and everything:
        raise DefinitionError("--force goes with ids. Check each saga, and name it.")
    kept: transfer.Kept = {}
    async with call.open("write", keyed=False) as client:
        journal, freed = client.journal, 0
        if everything:
            with progress("Confirming") as show:
                async for count in transfer.confirm_all(journal, kept):
                    show(freed := freed + count)
        else:
            folds = await journal.folds([checked_id(id) for id in ids])
            for id in ids:  # All of them first, so that a typo frees none.
                if (fold := folds.get(id) or Fold()).head is None:
                    raise absent(id, fold)
            freed = await transfer.confirm(journal, ids, kept, force=force)
    data = {"confirmed": freed} | ({"still_held": [*kept]} if kept else {})
    call.report(data, f"Let {counted(freed, 'held saga')} go on.")
    for id, locks in kept.items():
        warn(f"Saga {shown_id(id)} stays held: its key {'; '.join(map(story.held_key, locks))}.")
    if kept:
        warn(_OVERLAPPED)
    return Exit.NO if kept else Exit.DONE


@command("declare-dead")
@click.argument("node")
async def declare_dead(call: Invocation, node: str) -> Exit:
    """End a node's lease, so that others take its sagas now. NODE is its name or its id."""
    async with call.open("write", keyed=False) as client:
        found = await client.declare_dead(node)
    text = f"{node} is declared dead." if found else f"There is no node {node}. See `saga nodes`."
    call.report({"node": node, "ok": found}, text)
    return Exit.DONE if found else Exit.NO


@command("serf-handler")
async def serf_handler(call: Invocation) -> None:
    """Declare dead the nodes that Serf reports as failed."""
    event = os.environ.get("SERF_EVENT", "")
    lines = sys.stdin.buffer.read().decode(errors="replace") if event else ""
    async with call.open("write", keyed=False) as client:
        dead = await serf.handle(client, event, lines)
    call.report({"dead": dead}, f"Declared dead: {', '.join(dead) or 'no node'}.")


async def report(
    call: Invocation, client: Client, id: str, text: str, *, ok: bool, **more: object
) -> Exit:
    store = client.journal.store
    [row] = await store.rows([id])
    call.report({"id": id, "state": row.state, "ok": ok, **more}, f"Saga {shown_id(id)} {text}")
    if ok and is_unserved(row, served_by(await store.nodes())):
        warn(f"No live node serves {row.name} v{row.version}, so this takes effect once one does.")
    return Exit.DONE if ok else Exit.NO
