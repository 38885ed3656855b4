"""Steps compile into nested guards.

    enter(0) → S0 → guard(0, U0, done(0) → enter(1) → S1 → guard(1, U1, done(1) → … → commit))

Each thing that a body awaits becomes one link, whose rest is the remainder of the body. A guard is
a closure over its step's undo and the guard around it, so a failure unwinds innermost first, and
there is no list of compensations. Links and guards each return to a loop, so a long saga needs no
deep stack. To yield an effect is to ask the port for it.
"""

from __future__ import annotations  # or each closure would evaluate its own anew

import heapq
from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from saga.dsl.outcomes import NOTHING, Raised, Reply, Returned
from saga.dsl.ports import Abort, Act, Commit, Conclude, Undo, Wait
from saga.dsl.program import Fork, Strand
from saga.dsl.scope import Branches, Scope


class Guard(Struct):
    entered: int
    undo: Callable[[Raised | None], Strand[Guard | None]]
    """Undoes the step that was entered last, and gives the guard around it."""


def whole_saga(scope: Scope) -> Strand[None]:
    """Commit, or else undo everything."""
    reply, guard = yield from run(scope)
    if type(reply) is Returned:
        reply = yield Commit(scope, "", reply.value)
        if type(reply) is Returned:
            return
    if scope.program.fault:
        reply = Raised(scope.program.fault)
    cause = reply if type(reply) is Raised else None
    yield Abort(scope, "", cause)
    yield from unwind(guard, None, cause)
    yield Conclude(scope, "")


def run(scope: Scope) -> Strand[tuple[Reply, Guard | None]]:
    """Follow a scope's links, one a turn, to the end of its body. It starts with no guard."""
    reply: Reply = NOTHING
    outer: Guard | None = None
    try:
        while True:
            link = scope.resume(reply)
            if type(link) is Act:
                reply = yield link
                armed = guard(link, outer)
                if link.step.is_pivot and type(reply) is Returned:
                    scope.program.pivoted = True
            elif type(link) is Wait:
                reply, armed = (yield link), outer
            elif type(link) is Scope:
                reply, chain = yield from run(link)
                armed = adopt([chain], outer)
            elif type(link) is Branches:
                reply, chains = yield from side_by_side(link)
                armed = adopt(chains, outer)
            else:
                return link, outer

            if scope.program.pivoted:
                outer = None
            elif type(reply) is Returned:
                outer = outer if scope.forward_only else armed
            elif type(reply) is Raised and scope.can_catch and not scope.halted:
                # The body may catch this and go on, so what failed must have left nothing behind.
                yield from unwind(armed, outer, reply)
            else:
                outer = armed
    finally:
        scope.close()


def guard(act: Act, outer: Guard | None) -> Guard | None:
    """Guard a step that has an undo, and may have had an effect."""
    if act.entered is None or act.plan.undo is None:
        return outer

    def undo(cause: Raised | None) -> Strand[Guard | None]:
        yield Undo(act.scope, act.position, act, cause)
        return outer

    return Guard(act.entered, undo)


def adopt(chains: Iterable[Guard | None], outer: Guard | None) -> Guard | None:
    """Make finished scopes' chains one guard of their parent, which undoes them last first."""
    innermost = sorted((-chain.entered, chain) for chain in chains if chain)

    def undo(cause: Raised | None) -> Strand[Guard | None]:
        _, last = heapq.heappop(innermost)
        if around := (yield from last.undo(cause)):
            heapq.heappush(innermost, (-around.entered, around))
        return remainder()

    def remainder() -> Guard | None:
        return Guard(innermost[0][1].entered, undo) if innermost else outer

    return remainder()


def unwind(guard: Guard | None, to: Guard | None, cause: Raised | None) -> Strand[None]:
    while guard is not None and guard is not to:
        guard = yield from guard.undo(cause)


def side_by_side(branches: Branches) -> Strand[tuple[Reply, list[Guard | None]]]:
    """Run branches to their ends. The first that fails halts the others."""
    results: list[Any] = [None] * branches.count
    chains: list[Guard | None] = []
    failure: Reply | None = None

    def lane() -> Strand[None]:
        nonlocal failure
        for index, scope in branches:
            reply, chain = yield from run(scope)
            chains.append(chain)
            if type(reply) is Returned:
                results[index] = reply.value
            elif failure is None:
                failure = reply
                branches.halt()

    try:
        yield Fork([lane() for _ in range(branches.width)])
    finally:
        branches.discard()
    return failure or Returned(tuple(results)), chains
