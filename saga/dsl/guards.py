"""Steps compile into nested guards.

    enter(0) → S0 → guard(0, U0, done(0) → enter(1) → S1 → guard(1, U1, done(1) → … → commit))

Each thing that a body awaits is one link of that chain, and the rest of the body follows it. After
a step that may have had an effect, the rest runs inside a guard: a closure over the step's undo and
the guard around it. So a failure unwinds innermost first, and there is no list of compensations.

A nested saga or a branch builds a chain of its own, which its parent adopts as one guard. The
guard of a `together` unwinds its branches' chains side by side. A `first` is in `races.py`.

A pivot is a step past which nothing is undone, so it drops every guard. The scopes around the first
pivot keep none from then on. Those that begin later do, so that each is all or nothing by itself.

Nothing here acts or waits. These generators yield effects to the port (`ports.py`), and are sent
its replies (`program.py`). Links and guards each return to a loop, so the stack stays shallow.
"""

from __future__ import annotations  # or each closure would evaluate its own anew

from bisect import insort
from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import Any

from msgspec import Struct

from saga.dsl.builtins import First
from saga.dsl.outcomes import NOTHING, STOPPED, Cause, Raised, Reply, Returned
from saga.dsl.parts import Part
from saga.dsl.ports import Abort, Act, Commit, Conclude, Deadline, Span, Undo, Wait
from saga.dsl.program import Fork, Program, Strand
from saga.dsl.races import race
from saga.dsl.scope import Branches, Scope


class Guard(Struct):
    entered: Span
    """When the step that it undoes first was at work."""
    undo: Callable[[Cause], Strand[Guard | None]]
    """Undoes the step that was entered last, and gives the guard around it."""


class Wave(Struct):
    """The span of steps that are undone together."""

    rank: int
    began: tuple[float, int]
    ended: tuple[float, int]
    locked_until: float = 0


_ENDED = attrgetter("entered.ended")


def whole_saga(scope: Scope) -> Strand[None]:
    """Commit, or else undo everything."""
    reply, guard = yield from run(scope)
    if type(reply) is Returned:
        reply = yield Commit(scope, "", reply.value)
        if type(reply) is Returned:
            return
    if scope.program.fault:
        reply = Raised(scope.program.fault)
    yield Abort(scope, "", reply if type(reply) is Raised else None)
    yield from unwind(guard, None, STOPPED)
    yield Conclude(scope, "")


def never_begun(scope: Scope) -> Strand[None]:
    """End a saga that was stopped before its first step. Its body would only run its cleanup."""
    scope.close()
    yield Abort(scope, "", None)
    yield Conclude(scope, "")


def reversal(scope: Scope, locks: Strand[None]) -> Strand[None]:
    """Replay a committed saga for its guards, take its locks again, and undo everything."""
    _, guard = yield from run(scope)
    yield from locks
    yield from unwind(guard, None, None)
    yield Conclude(scope, "")


def run(scope: Scope) -> Strand[tuple[Reply, Guard | None]]:
    """Follow a scope's links to the end of its body. Give the outcome and the innermost guard.

    `outer` is the guard from before the current link, and `armed` also covers that link's effects.
    """
    reply: Reply = NOTHING
    outer: Guard | None = None
    try:
        while True:
            link, pivots = scope.resume(reply), scope.program.pivots
            if type(link) is Act:
                reply = yield link
                armed = guard(link, outer)
                if link.step.deferred and type(reply) is not Returned:
                    link.step.deferred.is_in_force = False
                if scope.in_branch and link.entered and link.entered.locked_until:
                    scope.program.children_lock = True
                if link.step.is_pivot:
                    scope.note_pivot(passed=type(reply) is Returned)
                    if type(reply) is Returned:
                        armed = outer = None
            elif type(link) is Wait:
                reply, armed = (yield link), outer
            elif type(link) is Scope:
                reply, chain = (
                    yield from in_time(link, link.deadline) if link.deadline else run(link)
                )
                outer = outer if scope.program.pivots == pivots else None
                armed = adopt([chain], outer, scope.program)
            elif type(link) is Branches:
                is_race = type(link.request) is First
                reply, chains = (
                    yield from race(link, run, unwind) if is_race else side_by_side(link)
                )
                armed = adopt(chains, outer, scope.program, link.width)
            else:
                return link, outer

            if type(reply) is Returned:
                outer = armed if scope.keeps_guards else outer
            elif type(reply) is Raised and scope.can_catch and not scope.halted:
                # The body may catch this and go on, so what failed must have left nothing behind.
                yield from unwind(armed, outer, reply)
                if type(link) in (Scope, Branches) and scope.program.pivots == pivots:
                    scope.program.undone(link.position)
            else:
                outer = armed  # The scope is ending, and whoever ran it will unwind.
    finally:
        scope.close()


def guard(act: Act, outer: Guard | None) -> Guard | None:
    """Guard a step that has an undo, and may have had an effect."""
    if act.entered is None or act.plan.undo is None:
        return outer

    def undo(cause: Cause) -> Strand[Guard | None]:
        yield Undo(act.scope, act.position, act, cause)
        if act.step.deferred:
            act.step.deferred.is_in_force = False
        return outer

    return Guard(act.entered, undo)


def adopt(
    chains: Iterable[Guard | None], outer: Guard | None, program: Program, width: int = 1
) -> Guard | None:
    """Make one guard of the chains of finished scopes, which unwinds `width` of them at once."""
    left = sorted(filter(None, chains), key=attrgetter("entered.rank"))
    if len(left) < 2 or not program.undoes_at_once:
        return in_order(left if program.legacy else sorted(left, key=_ENDED), outer, program, width)

    def undo(cause: Cause) -> Strand[Guard | None]:
        yield from at_once((unwind(chain, None, cause) for chain in reversed(left)), width)
        return outer

    return Guard(left[-1].entered, undo)


def in_order(
    chains: list[Guard], outer: Guard | None, program: Program, width: int
) -> Guard | None:
    """Undo no step before those that began after it had ended. The latest chain stands last.

    Steps that were at work together are undone together, but for format 1, which promised not to.
    """
    if not chains:
        return outer
    wave = [chains.pop()]
    began = wave[0].entered.began
    while chains and chains[-1].entered.ended >= began and not program.legacy:
        wave.append(chains.pop())
        began = max(began, wave[-1].entered.began)

    def undo(cause: Cause) -> Strand[Guard | None]:
        def one_step(last: Guard) -> Strand[None]:
            if around := (yield from last.undo(cause)):
                insort(chains, around, key=attrgetter("entered.rank") if program.legacy else _ENDED)

        yield from at_once(map(one_step, wave), min(width, len(wave)))
        return in_order(chains, outer, program, width)

    return Guard(Wave(wave[0].entered.rank, began, wave[-1].entered.ended), undo)


def at_once(work: Iterator[Strand[None]], width: int) -> Strand[None]:
    def worker() -> Strand[None]:
        for strand in work:
            yield from strand

    if width == 1:
        yield from worker()
    else:
        yield Fork([worker() for _ in range(width)])


def unwind(guard: Guard | None, to: Guard | None, cause: Cause) -> Strand[None]:
    while guard is not None and guard is not to:
        guard = yield from guard.undo(cause)


def in_time(scope: Scope, deadline: Deadline) -> Strand[tuple[Reply, Guard | None]]:
    """Run a nested saga beside its deadline. Whichever ends first stops the other."""
    ending: tuple[Reply, Guard | None] = NOTHING, None
    late: Raised | None = None

    def watch() -> Strand[None]:
        nonlocal late
        if type(reply := (yield deadline)) is Raised:
            late = reply
            scope.halt(overdue=True)

    def work() -> Strand[None]:
        nonlocal ending
        ending = yield from run(scope)
        scope.program.withdraw(deadline)

    yield Fork([watch(), work()])
    if late:
        scope.program.port.give_back(scope.position, scope.parts[-1:])
    return late or ending[0], ending[1]


def side_by_side(branches: Branches) -> Strand[tuple[Reply, list[Guard | None]]]:
    """Run branches to their ends. The first that fails halts the others."""
    results: list[Any] = [None] * branches.count
    chains: list[Guard | None] = []
    failure: Reply | None = None
    readers: list[Part] = []

    def worker() -> Strand[None]:
        nonlocal failure
        for index, scope in branches:
            reply, chain = yield from run(scope)
            chains.append(chain)
            if scope.parts[-1].receives and (failure or type(reply) is not Raised):
                readers.append(scope.parts[-1])
            scope.program.branch_ended(scope.position)
            if type(reply) is Returned:
                results[index] = reply.value
            elif failure is None:
                failure = reply
                branches.halt()

    try:
        yield Fork([worker() for _ in range(branches.width)])
    finally:
        branches.discard()
    if type(failure) is Raised and readers:
        branches.scope.program.port.give_back(branches.position, readers)
    return failure or Returned(tuple(results)), chains
