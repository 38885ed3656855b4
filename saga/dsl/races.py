"""`first`: branches run side by side, and one of them decides what the body is told.

That is the first to return, or the first that failed once only bare sleeps are left. The others are
halted. Each branch but a winner unwinds its own chain as soon as it has ended, and the race is over
when all have. So the body goes on with the winner's guards, and with nothing left of the others.

A branch that is only a child with no undo may commit though it was halted. It then takes the
winner's place, since the body must not go on as if it had not happened.

If the race itself is stopped, the chains that are left go to whoever stopped it, as in `together`.
"""

from collections.abc import Callable
from typing import TypeVar

from saga.dsl.builtins import Builtin
from saga.dsl.outcomes import STOPPED, Cause, Raised, Reply, Returned
from saga.dsl.ports import Decide
from saga.dsl.program import Fork, Strand
from saga.dsl.scope import Branches, Scope
from saga.errors import DefinitionError

Chain = TypeVar("Chain")


class _Won(tuple[int, object]):
    __slots__ = ()

    def __bool__(self) -> bool:
        raise DefinitionError(
            "first() gives a pair, which would be true whichever branch had won. Write"
            " `index, result = await first(...)`, and test those."
        )


def race(
    branches: Branches,
    run: Callable[[Scope], Strand[tuple[Reply, Chain]]],
    unwind: Callable[[Chain, None, Cause], Strand[None]],
) -> Strand[tuple[Reply, list[Chain]]]:
    """Give the race's outcome, and the chains that are not undone."""
    parent, given = branches.scope, branches.request.branches
    contenders = sum(not (type(each) is Builtin and each.name == "sleep") for each in given)
    failures: list[tuple[int, Reply]] = []
    chains: list[Chain] = []
    scopes: dict[int, Scope] = {}
    decider, ending = -1, None

    def decide(index: int, reply: Reply) -> None:
        nonlocal decider, ending
        if ending is None:
            decider, ending = index, reply
            branches.halt(overdue=True)

    def overturn(index: int, reply: Returned) -> Strand[None]:
        nonlocal decider, ending
        former, decider, ending = scopes[decider], index, reply
        yield from unwind(chains.pop(), None, None)
        parent.program.undone(former.position)

    def runner() -> Strand[None]:
        for index, scope in branches:
            scope.keeps_guards = scope.in_race = True
            scope.race, scopes[index] = branches, scope
            reply, chain = yield from run(scope)
            if scope.committed and type(ending) is Returned and not scopes[decider].is_lone_child:
                yield from overturn(index, scope.committed)
            elif type(reply) is not Raised:
                decide(index, reply)
            else:
                failures.append((index, reply))
                if len(failures) == contenders:
                    decide(*failures[0])
            if ending is STOPPED or (index == decider and type(ending) is Returned):
                chains.append(chain)
                parent.program.branch_ended(scope.position)
            else:
                yield from unwind(chain, None, reply if type(reply) is Raised else None)
                parent.program.undone(scope.position)

    try:
        yield Fork([runner() for _ in given])
    finally:
        branches.discard()
    assert ending is not None
    if ending is not STOPPED:
        winner = decider if type(ending) is Returned else None
        parts = (scope.parts[-1] for index, scope in scopes.items() if index != decider)
        losers = [part for part in parts if part.receives]
        yield Decide(parent, branches.position, winner, losers)
    return Returned(_Won((decider, ending.value))) if type(ending) is Returned else ending, chains
