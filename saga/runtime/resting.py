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
    jobs = executor.run.waiting.values()
    at_work = not all_paused or any(job.nudged for job in jobs)
    pauses = set() if at_work else {job.pause for job in jobs}
    wake = min((job.until for job in jobs if job.until is not None), default=None)

    if closing := node.closing:
        in_time = wake is not None and wake < closing.ends
        if pauses == {"waiting"}:
            executor.quit(wake)
        elif (fold.stuck and not all_paused) or "stuck" in pauses or not (at_work or in_time):
            closing.park(executor)
    elif at_work or "backoff" in pauses:
        return
    elif "stuck" in pauses:
        # To let it go between attempts would add records for each, so that is the last resort.
        if executor.lane == "aside" or node.lanes.room("aside") > 0:
            node.move(executor, "aside")
        else:
            executor.quit(wake)
    else:
        others_wait = executor.saga.definition.kind in node.lanes.crowded
        if wake is None or wake > now + SHORT_WAIT or others_wait:
            if fold.deaths:
                executor.note(Unstuck(now))
            executor.quit(wake)


def go_back_to_work(executor: "Executor", position: str) -> bool:
    """Before a step, find room among the sagas at work for one that came in by another lane."""
    node, fold = executor.node, executor.fold
    if fold.unwinding or fold.undoing or position in fold.stuck:
        return True
    if not node.lanes.admits(executor.saga.definition):
        executor.quit(wake=executor.now())
        return False
    node.move(executor, "forward")
    return True
