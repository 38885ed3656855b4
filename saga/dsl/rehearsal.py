"""Holds back an undo that would miss what its step kept in memory, which a restart has emptied.

A walk of the step shows which places of long-lived objects it fills. The undo is then rehearsed
twice: with those places as they are now, and as if they were full. If it would leave out a call
and make none in its place, or pass a blank for what was there, it would not undo its step. A cache
is no such case, since the code that misses it fetches the value again.
"""

from inspect import getattr_static
from typing import Any

from saga.errors import DefinitionError
from saga.values.access import ANY, SEQUENCES, Values, Variables, Walk
from saga.values.bytecode import REMOVED, REMOVING, Statement, Term
from saga.values.calls import Call
from saga.values.signatures import qualified_name
from saga.values.trees import LEAVES

LOST_IN_A_RESTART = "lost in a restart"

_KEPT = "what the step has kept"
"""Stands for the value that is gone."""
_VIEWS = {"items", "values", "keys", "copy", "list", "tuple", "sorted", "reversed", "enumerate"}
_TIDYING = {"close", "aclose", "cancel", "release", "set"}
"""Of a timer, a connection or a lock, which is gone as well."""

Places = dict[tuple[int, Any], Term]
"""By the holder's id and the key, as the code spells each."""


def check_memory(step: Call, undo: Call, step_key: str, *, may_have_run: bool) -> None:
    keys = {"step_key": step_key}
    filled = _Rehearsal(step, keys | {"key": step_key}, {}).filled
    if not filled or not (as_it_is := _Rehearsal(undo, keys, filled)).missed:
        return
    # A place that the undo fills for itself, such as a token's, is none that it counts on.
    lost = {place: term for place, term in as_it_is.missed.items() if place not in as_it_is.filled}
    as_it_was = _Rehearsal(undo, keys, lost, remembers=True)
    if may_have_run and as_it_was.empties:
        return  # An earlier attempt may have taken the entry out, with its work done.
    left_out = (as_it_was.calls - as_it_is.calls) | as_it_was.given_it
    left_out -= _TIDYING if as_it_is.calls else set()
    if lost and left_out and as_it_is.calls <= as_it_was.calls - {"allow_skip"}:
        raise DefinitionError(
            f"The undo {qualified_name(undo.fn)} would miss `{next(iter(lost.values()))}`: what a"
            f" step keeps in memory is {LOST_IN_A_RESTART}. Take the effect back by hand, and have"
            " the step return what its undo needs. If there may be nothing to undo, call"
            " saga.participant.allow_skip() in the undo."
        )


class _Rehearsal(Walk):
    """Goes through a call by the ways that its tests would take, and notes what it calls."""

    goes_past_acts = True

    def __init__(
        self, call: Call, keys: dict[str, str], kept: Places, *, remembers: bool = False
    ) -> None:
        super().__init__({}, everywhere=True)
        self.filled: Places = {}
        self.empties = False
        self.missed: Places = {}
        """Those of the `kept` places that it reads, and that are empty."""
        self.calls: set[str] = set()
        self.given_it: set[str] = set()
        """These two name the calls that it could not follow: all, and those that take `_KEPT`."""
        self._keys, self._kept, self._remembers = keys, kept, remembers
        self._copies = [each for label, each in call.given.items() if label in call.snapshots]
        self.call(call.fn, *call.spread())

    def _statement(self, line: Statement, variables: Variables) -> Values:
        values = super()._statement(line, variables)
        for place, new in line.writes if not line.only_logs else ():
            if new is REMOVED or (new.kind == "constant" and _is_empty(new.value)):
                self.empties |= place.kind != "variable"
            else:
                self._fill(place, variables)
        return values

    def _fill(self, term: Term, variables: Variables) -> None:
        holder, key = self._place(term, variables)
        if holder is ANY or holder is None:
            if term.is_part and term.parts[0].kind in ("[", "get"):  # as in `refs[id].append(ref)`
                self._fill(term.parts[0], variables)
        elif not any(each is copy for each, _ in self._way(holder, key) for copy in self._copies):
            self.filled[id(holder), key] = term.parts[0] if term.is_part and term.value else term

    def _value(self, term: Term, variables: Variables) -> Values:
        if term.kind == "." and term.parts[0].name == "current":
            return [self._keys.get(term.key, ANY)]
        holder, key = self._place(term, variables) if self._kept else (ANY, ANY)
        if holder is _KEPT or self._misses(holder, key):
            if term.kind == "compare":
                return [self._remembers == (term.value == "in")]
            return [_KEPT if self._remembers else _held(holder, key)]
        return super()._value(term, variables)

    def _place(self, term: Term, variables: Variables) -> tuple[Any, Any]:
        """Give the object that a term looks into, and the key."""
        if term.kind == "global":
            return self._globals, term.value
        if term.is_part:
            parts = term.parts[:2]
        elif term.kind == "compare" and term.value in ("in", "not in"):
            parts = term.parts[::-1]
        elif term.kind == "call" and term.name == "pop" and term.parts[0].is_part:
            parts = term.parts[0].parts[0], (*term.parts[1:], Term("other"))[0]
        else:
            return ANY, ANY
        holder, key = (self._value(each, variables)[0] for each in parts)
        is_item = term.kind != "."
        if type(holder) not in LEAVES and is_item != _is_collection(holder):
            return ANY, ANY  # such as a method of a list, or the `get` of a client
        return holder, key if type(key) in LEAVES else ANY

    def _misses(self, holder: Any, key: Any) -> bool:
        held = _held(holder, key)
        places = [(id(holder), key), (id(holder), ANY), (id(held), ANY)]
        if key is ANY or not _is_empty(held):
            is_bare = _is_collection(holder) and not holder
            places = [each for each in self._kept if is_bare and each[0] == id(holder)]
        found = {each: self._kept[each] for each in places if each in self._kept}
        self.missed |= found
        return bool(found)

    def _invoke(
        self, name: Any, fns: Values, args: list[Values], kwargs: Variables, owners: Values
    ) -> Values:
        for viewed in (args or [owners])[0][:1] if name in _VIEWS else ():
            if viewed is _KEPT or (_is_collection(viewed) and not viewed):
                return [viewed]
        return super()._invoke(name, fns, args, kwargs, owners)

    def _act(self, name: Any, args: list[Values], kwargs: Variables) -> None:
        if name not in _VIEWS | REMOVING | {"current", "len"}:
            self.calls.add(name)
            if any(it[0] is _KEPT and not it[1:] for it in (*args, *kwargs.values())):
                self.given_it.add(name)


def _held(holder: Any, key: Any) -> Any:
    """Give what a place holds, or None. It runs none of the user's code."""
    if issubclass(type(holder), dict):
        return dict.get(holder, key)
    if issubclass(type(holder), SEQUENCES):
        may_be_index = type(key) is int and isinstance(holder, list) and holder
        return ANY if may_be_index or key in holder else None
    return getattr_static(holder, key, None) if type(key) is str else ANY


def _is_collection(value: Any) -> bool:
    return issubclass(type(value), (dict, *SEQUENCES))


def _is_empty(value: Any) -> bool:
    return (type(value) in LEAVES or _is_collection(value)) and not value
