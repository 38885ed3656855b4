"""Branches of a `together` that lock the same key take turns, since the saga as a whole holds it.

A key is a branch's from its `lock()` to its end, and then passes to the branch around it, if there
is one. Like all that the guards do, this follows from the order of answers, so a replay repeats it.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Protocol

from saga.errors import DefinitionError
from saga.values.digests import digest


class Taker(Protocol):
    """A `Scope`, as turns see it."""

    awaited_keys: tuple[str, ...]

    def branches(self) -> Iterator[Any]: ...
    def has_turn(self) -> None: ...
    def reject(self, error: DefinitionError) -> object: ...


class Turns:
    def __init__(self) -> None:
        self.were_shared = False
        """Two branches have had one key, so the order of their undos matters."""
        self._owners: dict[str, object] = {}
        self._takers: dict[str, object] = {}
        self._lenders: dict[str, set[object]] = defaultdict(set)
        """These two are by digest: the branch that took a key last, and those that have lent it."""
        self._keys: dict[object, set[str]] = defaultdict(set)
        self._queues: dict[str, dict[Taker, None]] = defaultdict(dict)

    def take(self, scope: Taker) -> bool:
        """Give the scope the keys that it awaits, or else queue it."""
        branches = [*scope.branches()]
        if key := self._in_the_way(scope):
            self._queues[key][scope] = None
            if any(each in self._keys for each in branches) and self._leads_to(key, branches):
                raise DefinitionError(
                    f"two branches each hold a key that the other waits for, such as {key!r}. Have"
                    " each take all its keys in one lock()."
                )
            return False
        for key in scope.awaited_keys:
            self.were_shared |= key in self._owners and self._owners[key] is not branches[0]
            self.were_shared |= not self._lenders[digest(key)] <= {branches[0]}
            self._takers[digest(key)] = branches[0]
            self._give(key, branches[0])
        scope.awaited_keys = ()
        return True

    def note_loan(self, branch: Taker, digests: frozenset[str]) -> None:
        for each in digests:
            self.were_shared |= self._takers.get(each, branch) is not branch
            self._lenders[each].add(branch)

    def end(self, branch: Taker) -> None:
        around = next((each for each in branch.branches() if each is not branch), None)
        keys = sorted(self._keys.pop(branch, ()))
        for key in keys:
            self._give(key, around)
        for key in keys:
            queue = self._queues[key]
            while queue and self._owners[key] is around and (scope := self._next_in(queue, key)):
                del queue[scope]
                try:
                    if key in scope.awaited_keys and self.take(scope):
                        scope.has_turn()
                except DefinitionError as deadlock:
                    scope.reject(deadlock)

    def withheld_from(self, scope: Taker) -> list[str]:
        """Give the keys that other branches have now."""
        free_to = (None, *scope.branches())
        return [key for key, owner in self._owners.items() if owner not in free_to]

    def _next_in(self, queue: dict[Taker, None], key: str) -> Taker | None:
        owner = self._owners[key]
        return next((each for each in queue if owner is None or owner in each.branches()), None)

    def _give(self, key: str, branch: object) -> None:
        if (owner := self._owners.get(key)) in self._keys:
            self._keys[owner].discard(key)
        self._owners[key] = branch
        if branch is not None:
            self._keys[branch].add(key)

    def _in_the_way(self, scope: Taker) -> str | None:
        free_to = (None, *scope.branches())
        return next(
            (key for key in scope.awaited_keys if self._owners.get(key) not in free_to), None
        )

    def _leads_to(self, key: str, branches: list[object]) -> bool:
        waiting = [scope for queue in self._queues.values() for scope in queue]
        owners = [self._owners[key]]
        for owner in owners:  # which grows
            keys = (self._in_the_way(scope) for scope in waiting if owner in scope.branches())
            owners += {self._owners[key] for key in keys if key}.difference(owners)
        return any(owner in branches for owner in owners)
