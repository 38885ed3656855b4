"""Replays unfinished sagas against code that is not deployed yet. It calls and writes nothing."""

from collections.abc import AsyncIterator
from contextlib import closing
from dataclasses import dataclass
from typing import Literal

from saga.errors import StoreUnavailable
from saga.journal.fold import Fold
from saga.journal.store import UNFINISHED, Query
from saga.runtime.console import Console
from saga.runtime.jobs.ending import AbortJob
from saga.runtime.jobs.job import Mismatch
from saga.runtime.run import Run
from saga.runtime.runtime import Runtime
from saga.runtime.scan import log_pages

Problem = Literal["unserved", "key", "mismatch", "raises", "damaged"]


@dataclass(frozen=True)
class Finding:
    id: str
    name: str
    version: str
    state: str
    problem: Problem
    why: str


def reader(code: Runtime, url: str | None) -> Console:
    """Make a console that reads with this runtime's keys, from `url` or else its own journal."""
    console = Console(code._store if url is None else url, access="read")
    console._cipher = code._cipher
    return console


async def check(
    console: Console, code: Runtime, name: str | None = None
) -> AsyncIterator[Finding | None]:
    """For each unfinished saga, yield why `code` could not go on with it, or None if it could."""
    journal = console.journal
    async for logs in log_pages(journal.store, Query(states=UNFINISHED, name=name)):
        for saga_id, lines in logs.items():
            try:
                fold = journal.wire.fold(saga_id, lines)
            except StoreUnavailable as damage:
                [row] = await journal.store.rows([saga_id])
                yield Finding(saga_id, row.name, row.version, row.state, "damaged", str(damage))
                continue
            if fold.end is None:
                row, found = fold.row(saga_id), await _replay(fold, code)
                yield found and Finding(saga_id, row.name, row.version, row.state, *found)


async def _replay(fold: Fold, code: Runtime) -> tuple[Problem, str] | None:
    assert fold.head is not None
    name, version = kind = fold.head.name, fold.head.version
    if kind not in code.sagas:
        return "unserved", (
            f"The new code has no saga {name} of version {version}."
            " Keep serving the old one beside the new, until its sagas have ended."
        )
    if fold.locked:
        return "key", fold.locked
    with closing(Run(code.sagas[kind], code.values, code.settings.max_steps)) as run:
        try:
            await run.replay(fold)
        except Mismatch as mismatch:
            return "mismatch", str(mismatch)
        for job in run.waiting.values():
            if isinstance(job, AbortJob) and job.effect.scope.program.pivoted:
                return "raises", (
                    f"Its pivot has passed, so nothing can be undone, but the body asks for {job}."
                )
    return None
