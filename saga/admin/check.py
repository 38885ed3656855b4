"""Replays unfinished sagas against code that is not deployed yet. It calls and writes nothing."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from typing import Any, Literal

from saga.admin.scan import folds_of, row_pages
from saga.dsl.declare import Saga
from saga.errors import StoreUnavailable
from saga.journal.codec import NewerRecord
from saga.journal.fold import Fold
from saga.journal.journal import Journal
from saga.journal.store import UNFINISHED, Kind, Query
from saga.machine.endings import AbortOperation
from saga.machine.operation import Mismatch
from saga.machine.replay import Run
from saga.values.recorder import Recorder
from saga.values.values import Values

Sagas = Mapping[Kind, Saga[..., Any]]
Problem = Literal["unserved", "key", "mismatch", "raises", "damaged", "newer"]


@dataclass(frozen=True)
class Finding:
    id: str
    name: str
    version: str
    state: str
    problem: Problem
    why: str


async def check(
    journal: Journal, sagas: Sagas, values: Values, max_steps: int, name: str | None = None
) -> AsyncIterator[Finding | None]:
    """For each unfinished saga, yield why this code could not go on with it, or None if it can."""
    async for page in row_pages(journal.store, Query(states=UNFINISHED, name=name)):
        rows = {row.id: row for row in page}
        async for saga_id, fold in folds_of(journal, [*rows]):
            found: tuple[Problem, str] | None
            if isinstance(fold, StoreUnavailable):
                row = rows[saga_id]
                found = "newer" if isinstance(fold, NewerRecord) else "damaged", str(fold)
            elif fold.end:  # It has ended since its row was read.
                continue
            else:
                row = fold.row(saga_id)
                found = await try_replay(saga_id, fold, sagas, values, max_steps)
            yield found and Finding(saga_id, row.name, row.version, row.state, *found)


async def try_replay(
    saga_id: str, fold: Fold, sagas: Sagas, values: Values, max_steps: int
) -> tuple[Problem, str] | None:
    assert fold.head is not None
    name, version = kind = fold.head.name, fold.head.version
    if kind not in sagas:
        return "unserved", (
            f"The new code has no saga {name} of version {version}."
            " Keep serving the old one beside the new, until its sagas have ended."
        )
    if fold.locked:
        return "key", fold.locked
    saga = sagas[kind]
    recorder = Recorder(values, saga.fn, saga_id)
    with closing(Run(saga, recorder, max_steps, asyncio.get_running_loop())) as run:
        try:
            for _ in run.replay(fold):
                await asyncio.sleep(0)
        except Mismatch as mismatch:
            return "mismatch", str(mismatch)
        if isinstance(end := run.operations.get(""), AbortOperation) and end.too_late:
            return "raises", (
                f"Its pivot has passed, so nothing can be undone, but the body asks for {end}."
            )
    return None
