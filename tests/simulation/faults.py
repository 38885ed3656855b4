"""What can befall a process, or the saga that it is working on. To add a fault, add a function."""

from itertools import accumulate, count

from tests.simulation import people

FAULTS = {}
RIVALS = ["cancel", "signal", "retry", "takeover", "pause the saga"]
"""The faults that are another party's write."""


def at_boundaries(faults):
    """Give a function to call at each boundary, for its fault. Each comes a gap after the last."""
    numbers, gaps = count(1), accumulate(gap for gap, _ in faults)
    due = dict(zip(gaps, (fault for _, fault in faults), strict=True))
    return lambda: due.get(next(numbers))


def fault(strike):
    FAULTS[strike.__name__.replace("_", " ")] = strike
    return strike


@fault
def crash(world, process, case):
    process.die()


@fault
def power_cut(world, process, case):
    process.die(noticed=False)


@fault
def pause(world, process, case):
    process.pause(world.plan.lease * world.random.choice([0.05, 0.5, 1.1, 2]))


@fault
def takeover(world, process, case):
    """It is declared dead, and runs on."""
    world.spawn(people.declare_dead(world, process))
    _maybe_let_the_rival_win(world, process)


@fault
def stall(world, process, case):
    """It is declared dead during a pause, and wakes while its lease still seems good to it."""
    world.spawn(people.declare_dead(world, process))
    process.pause(world.plan.lease / 4)


@fault
def clock_jump(world, process, case):
    process.machine.skew += world.random.uniform(-3600, 3600)


@fault
def close(world, process, case):
    process.stop()


@fault
def close_at_once(world, process, case):
    process.stop()
    process.loop.call_later(world.random.choice([0, 0.001, 0.1]), process.interrupt)


@fault
def failed_write(world, process, case):
    """Before the write has landed, it is lost. Afterwards, only the answer is."""
    process.link.write_fails = "at once"


@fault
def late_write(world, process, case):
    """The writer is told that it failed, and it arrives later all the same."""
    process.link.write_fails = "late"


@fault
def late_write_and_crash(world, process, case):
    late_write(world, process, case)
    process.loop.call_later(world.plan.latency, process.die)


@fault
def outage(world, process, case):
    process.link.down_until = world.now + world.random.choice([0.3, 3, 15])


@fault
def database_outage(world, process, case):
    until = world.now + world.random.choice([0.3, 3, 15])
    for other in world.processes:
        other.link.down_until = until


@fault
def cancel(world, process, case):
    world.spawn(people.cancel(world, case))
    _maybe_let_the_rival_win(world, process)


@fault
def signal(world, process, case):
    """The signals that were still to come are sent now."""
    case.signals_due.set()
    _maybe_let_the_rival_win(world, process)


@fault
def retry(world, process, case):
    world.spawn(people.retry(world, case))
    _maybe_let_the_rival_win(world, process)


@fault
def pause_the_saga(world, process, case):
    world.spawn(people.pause(world, case))
    _maybe_let_the_rival_win(world, process)


@fault
def caller_gives_up(world, process, case):
    for call in case.calls:
        case.abandoned |= call.cancel()


def _maybe_let_the_rival_win(world, process):
    """A rival must read before it writes, so it would lose nearly every race that it starts."""
    if world.random.random() < 0.7:
        process.pause(4 * world.plan.latency + 0.001)
