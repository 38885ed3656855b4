"""Stops a saga that hands data on through memory, which other sagas share and a restart empties.

One place, such as `self.customer` or a global, serves every saga of the process. So a body in which
one party fills such a place for another is refused before its first step. An entry under a key of
the saga's own is safe until a restart. So an undo is held back only once it would miss one.
"""

import threading
from types import CodeType, MethodType
from typing import Any

from saga.dsl.slips.habits import Habits
from saga.dsl.slips.rehearsal import Rehearsal, missed_by
from saga.dsl.slips.walks import TAKE_IT
from saga.errors import DefinitionError
from saga.opaque import Opaque
from saga.values import flow
from saga.values.access import ANY, Values, Variables, Walk
from saga.values.bytecode import ADDING, REMOVED, Statement, Term, part_of, statements
from saga.values.calls import Call
from saga.values.functions import code_of
from saga.values.masking import is_a_login
from saga.values.signatures import qualified_name

LOST_IN_A_RESTART = "lost in a restart"

_CLOCKS = ("time", "monotonic", "perf_counter", "now")
_END = -1
"""The key of a list's last item, which may be any saga's."""
_ONLY_COMPUTE = {"sleep", "min", "max", "abs", "round", "len", "int", "float", "str", "format"}


def check_memory(
    step: Call, undo: Call, step_key: str, habits: Habits, is_recalled: bool, may_have_run: bool
) -> None:
    """Raise if the undo would miss an entry. A cache may drop one with no restart."""
    keys = {"step_key": step_key}
    rehearsal = Rehearsal(step, keys | {"key": step_key}, {})
    habits.may_fill_a_cache = bool(rehearsal.caches)
    filled = rehearsal.filled
    if not is_recalled:
        filled = {place: term for place, term in filled.items() if place[0] in rehearsal.caches}
    if place := missed_by(undo, filled, keys, may_have_run=may_have_run):
        raise DefinitionError(
            f"The undo {qualified_name(undo.fn)} would miss `{place}`: what a step keeps in memory"
            f" is {LOST_IN_A_RESTART}, or dropped by a cache. Take the effect back by hand, and"
            " have the step return what its undo needs. If the undo is right without it, have it"
            " call saga.participant.allow_skip(), and retry."
        )


def check_service(step: Any, undo: Any) -> None:
    """Refuse a method that sets something in its `self` for another method, its undo, to read."""
    if not (type(step) is type(undo) is MethodType and step.__self__ is undo.__self__):
        return
    setter, reader = code_of(step), code_of(undo)
    name = flow.attribute_written(setter) if setter else None
    if not (setter and name and reader and reader.co_argcount) or is_a_login(name):
        return
    is_read = (".", name) in flow.parts_read(reader, reader.co_varnames[0])
    # The time of the latest call is meant to be any saga's.
    is_a_time = any(
        line.target.key == name and line.value.name in _CLOCKS for line in statements(setter)
    )
    if is_read and not (is_a_time or flow.is_only_logged(reader, name)):
        raise DefinitionError(
            f"{qualified_name(step)} sets `self.{name}` for its undo to read, but another step or"
            f" saga would overwrite that, and a restart lose it. Return the data. {TAKE_IT}"
        )


def shared_place_in(body: Any) -> str:
    """Explain how a body or its steps hand data on through one shared place, if they do."""
    if not (fills := _Tracer(body, {}).fills) or not (found := _Tracer(body, fills).found):
        return ""
    fill, reader = found
    names = [each.co_name if each else qualified_name(body) for each in (fill.by, reader)]
    return (
        f"{names[0]} sets `{fill.place}`, which {names[1]} reads later. But every saga in the"
        " process shares that place, so another could overwrite it in between. Keep the value in a"
        " variable of the body, have a step return it, and pass it as an argument."
    )


Party = CodeType | None
"""A step, an undo, or else the body."""


class _Fill(Opaque):
    """A party's assignment to a shared place. In a walk, it stands for what comes of that value."""

    place: Term
    by: Party


Fills = dict[tuple[int, Any], dict[Party, _Fill]]
"""By the holder's id and the key."""


class _Tracer(Walk):
    """Walks a body with unknown arguments, so that each object which it finds is a shared one."""

    _latest_wait: Statement

    def __init__(self, body: Any, known: Fills) -> None:
        super().__init__(everywhere=True)
        self.fills: Fills = {}
        self.found: tuple[_Fill, Party] | None = None
        self._known = known
        self._party: Party = None
        self._is_in_undo = False
        self._callees: list[Any] = []
        self._kept_up: set[tuple[Party, int, Any]] = set()
        """The places that a party has read and may so update, as it does a count or a cache."""
        self._fresh: set[tuple[int, Any]] = set()
        """Those that the body has filled since its last wait."""
        self._traces: list[_Fill] = []
        """What the terms that are being worked out have come of."""
        self.call(body, (), {})

    def _statement(self, line: Statement, variables: Variables) -> Values:
        values = super()._statement(line, variables)
        if line.kind == "wait":
            self._latest_wait = line
            if self._party is None:
                self._fresh.clear()
        self._lines.append(line)
        if line.kind == "store" and line.target.kind != "variable":
            self._store(line, line.target, line.value, variables)
        for call in (each for each in line.calls if each.name == "update"):
            for key, value in call.keywords.items() if call.parts[0].is_part else ():
                self._store(line, part_of(call.parts[0].parts[0], "[", key), value, variables)
        for place in (each for each, _ in line.writes if each.value == "append" and self._party):
            if type(holder := self.place_of(place, variables)[0]) is list:
                fill = _Fill(place.parts[0], self._party)
                self.fills.setdefault((id(holder), _END), {})[self._party] = fill
        self._lines.pop()
        self._traces.clear()
        return values

    def _store(self, line: Statement, target: Term, value: Term, variables: Variables) -> None:
        party = self._party
        if target.kind == "[" and target.key is ANY:  # as in `balances[self.account] -= cents`
            self._use_in(self._value(target.parts[1], variables), is_in_memory=True)
        elif value is not REMOVED and not self._is_a_login(line, target):
            holder, key = self.place_of(target, variables)
            # Every saga writes the same constant, but not every thread would see it.
            is_own = value.kind != "constant" or issubclass(type(holder), threading.local)
            if is_own and holder is not ANY and (party, id(holder), key) not in self._kept_up:
                self.fills.setdefault((id(holder), key), {})[party] = _Fill(target, party)
                self._fresh.add((id(holder), key))

    def _is_a_login(self, line: Statement, target: Term) -> bool:
        """What a call gives for the step's key is the saga's own, whatever it is called."""
        source = self._latest_wait if line.value.kind == "result" else line
        return is_a_login(str(target)) and source.words.isdisjoint(["current", "request_key"])

    def _value(self, term: Term, variables: Variables) -> Values:
        mark = len(self._traces)
        values = super()._value(term, variables)
        traces = self._traces[mark:] if term.kind not in ("call", "compare", "not") else []
        if term.kind == "global" or (term.is_part and term.key is not ANY):
            traces += self._look_up(term, variables)
        values = [*values, *traces[:1]]
        self._traces[mark:] = [each for each in values if type(each) is _Fill][:1]
        return values

    def _look_up(self, term: Term, variables: Variables) -> list[_Fill]:
        holder, key = self.place_of(term, variables)
        party, line, fills = self._party, self._lines[-1], self._known.get((id(holder), key), {})
        if party or line.kind == "test" or line.target == term:
            self._kept_up.add((party, id(holder), key))
        if party is None:
            is_stale = None in fills and (id(holder), key) not in self._fresh
            return [fills[None]] if is_stale else []
        if party in fills:
            return []
        if None in fills:  # Even a test of it would take another saga's way.
            self._use_in([fills[None]])
        return [*fills.values()]

    def _call(self, term: Term, variables: Variables) -> Values:
        self._callees.append(term.name)
        values = super()._call(term, variables)
        self._callees.pop()
        return values

    def _invoke(
        self, name: Any, fns: Values, args: list[Values], kwargs: Variables, owners: Values
    ) -> Values:
        if name == "pop" and not args and self._party:
            ends = (self._known.get((id(each), _END), {}) for each in owners)
            return [ANY, *(it for end in ends if self._party not in end for it in end.values())]
        if name in _ONLY_COMPUTE or str(name)[:1].isupper():
            given = (each for values in (*args, *kwargs.values()) for each in values)
            return [ANY, *(each for each in given if type(each) is _Fill)]
        return super()._invoke(name, fns, args, kwargs, owners)

    def _act(self, name: Any, args: list[Values], kwargs: Variables) -> None:
        given = [each for values in (*args, *kwargs.values()) for each in values]
        self._use_in(given, is_in_memory=name in ADDING)

    def _use_in(self, values: Values, *, is_in_memory: bool = False) -> None:
        """Steps that only move a value about in memory are those of a fake service."""
        for fill in (each for each in values if type(each) is _Fill):
            if not (is_in_memory and fill.by and self._party and not self._is_in_undo):
                self.found = self.found or (fill, self._party)

    def _follow(self, fn: Any, args: list[Values], kwargs: Variables) -> Values | None:
        is_nested_saga = getattr(type(fn), "is_saga", False) and not self._is_handed_on
        before = self._hand_to(code_of(fn))
        values = super()._follow(fn.fn if is_nested_saga else fn, args, kwargs)
        self._party = before
        return values

    def _nested(
        self, code: CodeType, args: list[Values], variables: Variables, *, is_handed_on: bool
    ) -> Values:
        before = self._hand_to(code) if is_handed_on else self._party
        values = super()._nested(code, args, variables, is_handed_on=is_handed_on)
        self._party = before
        return values

    def _hand_to(self, code: CodeType | None) -> Party:
        before = self._party
        if before is None and self._callees[-1:] in (["step"], ["undo"]):
            self._party, self._is_in_undo = code, self._callees[-1] == "undo"
        return before
