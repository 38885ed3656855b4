"""Steps compile into nested guards.

    enter(0) → S0 → guard(0, U0, done(0) → enter(1) → S1 → guard(1, U1, done(1) → … → commit))

Each thing that a body awaits becomes one link, whose rest is the remainder of the body. A guard is
a closure over its step's undo and the guard around it, so a failure unwinds innermost first, and
there is no list of compensations. Links and guards return the next closure to a loop, so a long
saga needs no deep stack.
"""

import heapq
from collections.abc import Awaitable, Callable, Iterable
from typing import Any

from msgspec import Struct

from saga.dsl.outcomes import NOTHING, Raised, Reply, Returned
from saga.dsl.ports import Abort, Act, Commit, Conclude, Undo, Wait
from saga.dsl.program import Fork
from saga.dsl.scope import Branches, Scope


class Guard(Struct):
    entered: int
    undo: Callable[[Raised | None], Awaitable["Guard | None"]]
    """Undoes the step that was entered last, and gives the guard around it."""


class Ending(Struct):
    reply: Reply
    guard: Guard | None


Link = Callable[[], Awaitable["Link | Ending"]]

_LINKED = (Act, Wait, Scope, Branches)


async def whole_saga(scope: Scope) -> None:
    """Commit, or else undo everything."""
    reply, guard = await run(scope)
    if isinstance(reply, Returned):
        reply = await Commit(scope, "", reply.value)
        if isinstance(reply, Returned):
            return
    if scope.program.fault:
        reply = Raised(scope.program.fault)
    cause = reply if isinstance(reply, Raised) else None
    await Abort(scope, "", cause)
    await unwind(guard, None, cause)
    await Conclude(scope, "")


async def run(scope: Scope) -> tuple[Reply, Guard | None]:
    """Follow a scope's links to the end of its body. It starts with no guard."""
    try:
        link = rest(scope, NOTHING, None)
        while not isinstance(link, Ending):
            link = await link()
        return link.reply, link.guard
    finally:
        scope.close()


def rest(scope: Scope, reply: Reply, outer: Guard | None) -> Link | Ending:
    """Compile what the body does next, inside the guards so far."""
    request = scope.resume(reply)
    if not isinstance(request, _LINKED):
        return Ending(request, outer)

    async def link() -> Link | Ending:
        if isinstance(request, Act):
            reply = await request
            armed = guard(request, outer)
            if request.step.is_pivot and isinstance(reply, Returned):
                scope.program.pivoted = True
        elif isinstance(request, Wait):
            reply, armed = await request, outer
        elif isinstance(request, Scope):
            reply, chain = await run(request)
            armed = adopt([chain], outer)
        else:
            reply, chains = await side_by_side(request)
            armed = adopt(chains, outer)

        if scope.program.pivoted:
            armed = None
        elif isinstance(reply, Returned):
            armed = outer if scope.forward_only else armed
        elif isinstance(reply, Raised) and scope.can_catch and not scope.halted:
            # The body may catch this and go on, so what failed must have left nothing behind.
            armed = await unwind(armed, outer, reply)
        return rest(scope, reply, armed)

    return link


def guard(act: Act, outer: Guard | None) -> Guard | None:
    """Guard a step that has an undo, and may have had an effect."""
    if act.entered is None or act.step.undo_call is None:
        return outer

    async def undo(cause: Raised | None) -> Guard | None:
        await Undo(act.scope, act.position, act, cause)
        return outer

    return Guard(act.entered, undo)


def adopt(chains: Iterable[Guard | None], outer: Guard | None) -> Guard | None:
    """Make finished scopes' chains one guard of their parent, which undoes them last first."""
    innermost = sorted((-chain.entered, chain) for chain in chains if chain)

    async def undo(cause: Raised | None) -> Guard | None:
        _, last = heapq.heappop(innermost)
        if around := await last.undo(cause):
            heapq.heappush(innermost, (-around.entered, around))
        return remainder()

    def remainder() -> Guard | None:
        return Guard(innermost[0][1].entered, undo) if innermost else outer

    return remainder()


async def unwind(guard: Guard | None, to: Guard | None, cause: Raised | None) -> Guard | None:
    while guard is not None and guard is not to:
        guard = await guard.undo(cause)
    return to


async def side_by_side(branches: Branches) -> tuple[Reply, list[Guard | None]]:
    """Run branches to their ends. The first that fails halts the others."""
    results: list[Any] = [None] * branches.count
    chains: list[Guard | None] = []
    failure: Reply | None = None

    async def lane() -> None:
        nonlocal failure
        for index, scope in branches:
            reply, chain = await run(scope)
            chains.append(chain)
            if isinstance(reply, Returned):
                results[index] = reply.value
            elif failure is None:
                failure = reply
                branches.halt()

    try:
        await Fork(lane() for _ in range(branches.width))
    finally:
        branches.discard()
    return failure or Returned(tuple(results)), chains
