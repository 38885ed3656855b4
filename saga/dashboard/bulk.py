"""A bulk action: a page with its dry run, and the batches in which that page sends its ids back.

The server keeps nothing between the two, so any process may answer either, and nothing is done to a
saga that the page did not count.
"""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, cast, get_args

import msgspec

from saga.admin import bulk
from saga.admin.client import checked_id
from saga.admin.text import counted
from saga.dashboard.listing import Search
from saga.dashboard.text import duration
from saga.errors import DefinitionError
from saga.journal.journal import Journal

MOST_SAGAS = 100_000
"""How many ids one page carries."""

_PAST = {"retry": "Retried", "cancel": "Cancelled", "pause": "Paused", "resume": "Resumed"}

Count = Annotated[int, msgspec.Meta(ge=0, le=MOST_SAGAS)]


class SoFar(msgspec.Struct):
    """What the earlier batches came to."""

    count: Count = 0
    seconds: Annotated[float, msgspec.Meta(ge=0, le=86_400)] = 0
    skipped: dict[str, Count] = {}


class Batch(msgspec.Struct, forbid_unknown_fields=True):
    ids: Annotated[list[str], msgspec.Meta(max_length=1000)]
    so_far: SoFar = msgspec.field(default_factory=SoFar)


def _asked(params: Mapping[str, str]) -> tuple[bulk.Verb, Search, bool]:
    if (verb := params.get("do", "")) not in get_args(bulk.Verb):
        raise DefinitionError(f"{verb!r} is no bulk action. Use one of {', '.join(_PAST)}.")
    expired = verb == "retry" and params.get("expired") == "yes"
    return cast(bulk.Verb, verb), Search.of(params), expired


async def dry_run(journal: Journal, params: Mapping[str, str]) -> dict[str, object]:
    verb, search, expired = _asked(params)
    plan = await bulk.plan(journal, verb, search.selection, expired=expired)
    if plan.ids[MOST_SAGAS:]:
        plan.skipped["too many for one page, so repeat this"] = len(plan.ids) - MOST_SAGAS
        del plan.ids[MOST_SAGAS:]
    return {"plan": plan, "search": search, "EXPIRED": bulk.EXPIRED}


async def perform(journal: Journal, params: Mapping[str, str], batch: Batch) -> dict[str, object]:
    verb, search, expired = _asked(params)
    ids, before = [*dict.fromkeys(map(checked_id, batch.ids))], batch.so_far
    plan = bulk.Plan(verb, search.selection, ids, expired, Counter(before.skipped))
    tally = await bulk.apply(journal, plan, ahead=before.count + sum(before.skipped.values()))
    so_far = SoFar(before.count + tally.count, before.seconds + tally.seconds, tally.skipped)
    lines = [f"{_PAST[verb]} {counted(so_far.count, 'saga')}."]
    if so_far.seconds >= 1:
        lines[0] += f" Their attempts are spread over {duration(so_far.seconds)}."
    lines += [f"{count:,} left out: {reason}." for reason, count in so_far.skipped.items()]
    return {"message": "\n".join(lines), "so_far": msgspec.to_builtins(so_far)}
