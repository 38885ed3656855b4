"""What becomes of a saga none of whose jobs is at work: it stays, steps aside, or is let go.

One that is let go holds no task and no memory, and costs a replay when it wakes.
"""

from typing import TYPE_CHECKING

from saga.journal.fold import Fold
from saga.journal.records import Unstuck

if TYPE_CHECKING:
    from saga.runtime.executor import Executor

SHORT_WAIT = 1.0


def linger(fold: Fold) -> float:
    """Give long logs more time in memory, so that replays stay a small share of the work."""
    return fold.length / 1000


def decide(executor: "Executor", *, all_paused: bool) -> None:
    node, fold, now = executor.node, executor.fold, executor.now()
    if node.closing and fold.stuck and not all_paused:
        return executor.quit(wake=now)
    if not all_paused:
        return None
    jobs = executor.run.waiting.values()
    if any(job.nudged for job in jobs):
        return None
    pauses = {job.pause for job in jobs}
    wake = min((job.until for job in jobs if job.until is not None), default=None)

    if node.closing:
        if pauses == {"waiting"}:
            executor.quit(wake)
        elif "stuck" in pauses or wake is None or wake >= node.closing:
            executor.quit(wake=now)
    elif "backoff" in pauses:
        pass
    elif "stuck" in pauses:
        # To let it go between attempts would add records for each, so that is the last resort.
        if not node.step_aside(executor):
            executor.quit(wake)
    elif (
        wake is None
        or wake > now + SHORT_WAIT
        or executor.saga.definition.kind in node.lanes.crowded
    ):
        if fold.deaths:
            executor.note(Unstuck(now))
        executor.quit(wake)
    return None
