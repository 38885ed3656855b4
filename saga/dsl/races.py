"""`first`: branches run side by side, and one of them decides what the body is told.

That is the first to return, or the first that failed once only bare sleeps are left. The others are
halted. Each branch but a winner unwinds its own chain as soon as it has ended, and the race is over
when all have. So the body goes on with the winner's guards, and with nothing left of the others.

If the race itself is stopped, the chains that are left go to whoever stopped it, as in `together`.
"""

from collections.abc import Callable
from typing import TypeVar

from saga.dsl.builtins import Builtin
from saga.dsl.outcomes import STOPPED, Cause, Raised, Reply, Returned
from saga.dsl.ports import Decide
from saga.dsl.program import Fork, Strand
from saga.dsl.scope import Branches, Scope

Chain = TypeVar("Chain")


def race(
    branches: Branches,
    run: Callable[[Scope], Strand[tuple[Reply, Chain]]],
    unwind: Callable[[Chain, None, Cause], Strand[None]],
) -> Strand[tuple[Reply, list[Chain]]]:
    """Give the race's outcome, and the chains that are not undone."""
    parent, given = branches.scope, branches.request.branches
    contenders = sum(not (type(each) is Builtin and each.name == "sleep") for each in given)
    failures: list[tuple[int, Reply]] = []
    receives: dict[int, list[str]] = {}
    chains: list[Chain] = []
    decider, ending = -1, None

    def decide(index: int, reply: Reply) -> None:
        nonlocal decider, ending
        if ending is None:
            decider, ending = index, reply
            branches.halt(overdue=True)

    def runner() -> Strand[None]:
        for index, scope in branches:
            scope.keeps_guards, scope.receives = True, receives.setdefault(index, [])
            reply, chain = yield from run(scope)
            if type(reply) is not Raised:
                decide(index, reply)
            else:
                failures.append((index, reply))
                if len(failures) == contenders:
                    decide(*failures[0])
            if ending is STOPPED or (index == decider and type(ending) is Returned):
                chains.append(chain)
                if parent.program.keys:
                    parent.program.branch_ended(scope.position)
            else:
                yield from unwind(chain, None, reply if type(reply) is Raised else None)
                parent.program.undone(scope.position)

    try:
        yield Fork([runner() for _ in given])
    finally:
        branches.discard()
    assert ending is not None
    read = receives.pop(decider)
    unread = [position for each in receives.values() for position in each]
    if parent.receives is not None:  # An outer race may yet give these back.
        parent.receives += read + unread if ending is STOPPED else read
    if ending is not STOPPED:
        winner = decider if type(ending) is Returned else None
        yield Decide(parent, branches.position, winner, unread)
    return Returned((decider, ending.value)) if type(ending) is Returned else ending, chains
