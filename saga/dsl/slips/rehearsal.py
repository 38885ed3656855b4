"""Finds out whether an undo would do its work though certain places are empty.

It is rehearsed twice: with those places as they are, and as if they were full. If it would leave
out a call and make none in its place, or pass a blank for what is missing, it would not undo its
step. A cache is no such case, since the code that misses it fetches the value again.
"""

from inspect import getattr_static
from types import CodeType, MemberDescriptorType
from typing import Any

from saga.values.access import ANY, Values, Variables, Walk, is_a_cache, is_collection
from saga.values.bytecode import REMOVED, REMOVING, UNSEEN, Statement, Term
from saga.values.calls import Call
from saga.values.flow import recovers
from saga.values.functions import code_of
from saga.values.trees import LEAVES

_MOST_STATEMENTS = 400
"""After a restart each undo is rehearsed, and on the event loop."""
_KEPT = "what is kept"
"""Stands for the value that is missing."""
_MADE_OF_IT = Term("made of it")
"""Stands for a sum, a text or a list in which that value, or the blank in its place, has a part."""
_VIEWS = {"items", "values", "keys", "copy", "list", "tuple", "sorted", "reversed", "enumerate"}
_MEASURING = {"observe", "inc", "dec", "timing", "time", "monotonic"}
_TIDYING = _MEASURING | {"close", "aclose", "cancel", "release", "set", "record", "end", "finish"}
"""Of a connection, a timer or a lock, which is gone as well, and of a metric or a span."""

Places = dict[tuple[int, Any], Term]
"""By the holder's id and the key, as the code spells each."""


def missed_by(
    undo: Call,
    kept: Places,
    keys: dict[str, str],
    *,
    may_have_run: bool = False,
    only_tests: bool = False,
) -> Term | None:
    """Give a place without which the undo fails to act. `keys` are what `current()` has.

    With `only_tests` it may pass a blank on, as an undo does that puts an old value back.
    """
    if not kept or not (as_it_is := Rehearsal(undo, keys, kept)).missed:
        return None
    # A place that the undo fills for itself, such as a token's, is none that it counts on.
    lost = {place: term for place, term in as_it_is.missed.items() if place not in as_it_is.filled}
    if_full = Rehearsal(undo, keys, lost, is_full=True)
    if as_it_is.was_cut_short or if_full.was_cut_short:
        return None  # They may differ only in how far they got.
    if may_have_run and if_full.empties:
        return None  # An earlier attempt may have taken the entry out, with its work done.
    left_out = if_full.calls - as_it_is.calls
    left_out |= set() if only_tests else if_full.given_it & as_it_is.given_it
    if as_it_is.calls or as_it_is.changed - as_it_is.missed_in:
        left_out -= _TIDYING
    elif if_full.changed - as_it_is.missed_in:
        left_out.add("a change in memory")
    has_another_way = not as_it_is.calls <= if_full.calls - {"allow_skip"}
    return next(iter(lost.values()), None) if left_out and not has_another_way else None


class Rehearsal(Walk):
    """Goes through a call by the ways that its tests would take, and notes what it calls."""

    goes_past_acts = True

    def __init__(
        self, call: Call, keys: dict[str, str], kept: Places, *, is_full: bool = False
    ) -> None:
        super().__init__({}, everywhere=True)
        self.filled: Places = {}
        self.changed: set[int] = set()
        """The objects in which it fills or empties a place, by identity."""
        self.caches: set[int] = set()
        """Those of them that may drop an entry by themselves."""
        self.empties = False
        self.missed: Places = {}
        """Those of the `kept` places that it reads, and that are empty."""
        self.calls: set[str] = set()
        self.given_it: set[str] = set()
        """These two name the calls that it can't follow: all, and those that take a blank."""
        self._keys, self._kept, self._is_full = keys, kept, is_full
        self._latest: dict[int, Values] = {}
        """What each term has come to, by identity."""
        self._recovers = False
        """A `KeyError` may lead to a handler that does the work in another way."""
        self._copies = [each for label, each in call.given.items() if label in call.snapshots]
        self._room = _MOST_STATEMENTS
        self.call(call.fn, *call.spread())
        self.was_cut_short = self._room <= 0

    @property
    def missed_in(self) -> set[int]:
        return {holder for holder, _ in self.missed}

    def _statement(self, line: Statement, variables: Variables) -> Values:
        values = super()._statement(line, variables)
        if line.kind == "keep" and any(each.kind != "result" for each in line.value.parts):
            self.calls.add(f"item {line.offset}")  # of a comprehension
        for place, new in line.writes if not line.only_logs else ():
            if place.kind == "variable":
                continue
            self.changed.add(id(holder := self._place(place, variables)[0]))
            if is_a_cache(holder):
                self.caches.add(id(holder))
            if new is REMOVED or (new.kind == "constant" and _is_empty(new.value)):
                self.empties = True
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
        values = self._latest[id(term)] = self._work_out(term, variables)
        return values

    def _work_out(self, term: Term, variables: Variables) -> Values:
        holder, key = self._place(term, variables) if self._kept else (ANY, ANY)
        may_raise = type(holder) is dict and term.kind in ("[", "call") and not term.parts[2:]
        if holder is _KEPT or (not (may_raise and self._recovers) and self._misses(holder, key)):
            if term.kind == "compare":
                return [self._is_full == (term.value == "in")]
            return [_KEPT if self._is_full else _held(holder, key)]
        values = super()._value(term, variables)
        parts = term.parts if term.kind in ("list", "dict", "format", "other") else ()
        is_made_of_it = any(self._is_it(self._latest.get(id(each), [])) for each in parts)
        return [_MADE_OF_IT] if self.missed and is_made_of_it else values

    def _is_it(self, values: Values) -> bool:
        if len(values) != 1:
            return False
        return values[0] is _MADE_OF_IT or (
            values[0] is _KEPT if self._is_full else _is_empty(values[0])
        )

    def _follow(self, fn: Any, args: list[Values], kwargs: Variables) -> Values | None:
        outer = self._recovers
        self._recovers |= bool(type(code := code_of(fn)) is CodeType and recovers(code))
        values = super()._follow(fn, args, kwargs)
        self._recovers = outer
        return values

    def _place(self, term: Term, variables: Variables) -> tuple[Any, Any]:
        """An `in` and a `pop` look into a place too."""
        if term.kind == "compare" and term.value in ("in", "not in"):
            term = Term("[", None, term.parts[::-1])
        elif term.kind == "call" and term.name == "pop" and term.parts[0].is_part:
            term = Term("[", None, (term.parts[0].parts[0], *term.parts[1:], UNSEEN))
        return self.place_of(term, variables)

    def _misses(self, holder: Any, key: Any) -> bool:
        held = _held(holder, key)
        places = [(id(holder), key), (id(holder), ANY), (id(held), ANY)]
        if key is ANY or not _is_empty(held):
            is_bare = is_collection(holder) and not holder
            places = [each for each in self._kept if is_bare and each[0] == id(holder)]
        found = {each: self._kept[each] for each in places if each in self._kept}
        self.missed |= found
        return bool(found)

    def _invoke(
        self, name: Any, fns: Values, args: list[Values], kwargs: Variables, owners: Values
    ) -> Values:
        for viewed in (args or [owners])[0][:1] if name in _VIEWS else ():
            if viewed is _KEPT or (is_collection(viewed) and not viewed):
                return [viewed]
        return super()._invoke(name, [ANY] if name in _MEASURING else fns, args, kwargs, owners)

    def _act(self, name: Any, args: list[Values], kwargs: Variables) -> None:
        if name not in _VIEWS | REMOVING | {"current", "len"}:
            self.calls.add(name)
            if any(map(self._is_it, (*args, *kwargs.values()))):
                self.given_it.add(name)


def _held(holder: Any, key: Any) -> Any:
    """Give what a place holds, or None. It runs none of the user's code."""
    if issubclass(type(holder), dict):
        return dict.get(holder, key)
    if is_a_cache(holder):
        return holder.get(key)
    if type(holder) is set:
        return ANY if key in holder else None
    if type(holder) is list and not (holder and type(key) is int):  # which may be an index
        return ANY if any(type(each) is type(key) and each == key for each in holder) else None
    if is_collection(holder):
        return ANY
    held = getattr_static(holder, key, None) if type(key) is str else ANY
    return getattr(holder, key, None) if type(held) is MemberDescriptorType else held


def _is_empty(value: Any) -> bool:
    return (type(value) in LEAVES or is_collection(value)) and not value
