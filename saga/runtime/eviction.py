"""What becomes of a saga that is not at work: it stays, steps aside, or is evicted.

One that is evicted holds no task and no memory, and costs a replay when it wakes.
"""

from saga.journal.fold import Fold
from saga.machine.machine import AT_ONCE, IDLE, Machine
from saga.machine.operation import Phase
from saga.runtime.admission import Ticket
from saga.runtime.lifecycle import Lifecycle

SHORT_WAIT = 1.0


def linger(fold: Fold) -> float:
    """Give long logs more time in memory, so that replays stay a small share of the work."""
    return (fold.length - fold.dropped) / 1000


def consider(machine: Machine, ticket: Ticket, lifecycle: Lifecycle, now: float) -> None:
    operations = machine.operations.values()
    phases = {operation.phase for operation in operations}
    at_work = machine.status is not IDLE or machine.wake == AT_ONCE
    at_work = at_work or not phases.isdisjoint((Phase.QUEUED, Phase.ASKING, Phase.RECALLING))
    wake = min((each.until for each in operations if each.until is not None), default=None)

    if lifecycle.closing:
        in_time = at_work or (wake is not None and wake < lifecycle.grace_ends)
        if not at_work and phases == {Phase.WAITING}:
            machine.leave(wake)
        elif Phase.STUCK in phases or (at_work and machine.fold.stuck) or not in_time:
            lifecycle.parked.add(ticket.saga_id)
            machine.leave(now)
    elif at_work or Phase.BACKOFF in phases:
        return
    elif Phase.STUCK in phases:
        # To evict it between attempts would add records for each, so that is the last resort.
        if ticket.pool == "aside" or ticket.admission.room("aside") > 0:
            ticket.move("aside")
        else:
            machine.leave(wake)
    else:
        others_wait = ticket.definition.kind in ticket.admission.crowded
        if wake is None or wake > now + SHORT_WAIT or others_wait or machine.fold.paused:
            machine.suspend(wake)
