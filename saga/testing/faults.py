"""The faults that can befall each step, and their names."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from saga.errors import DefinitionError, Refused

Kind = Literal[
    "deadline",
    "refusal",
    "repeated step",
    "repeated undo",
    "lost request",
    "lost reply",
    "late step",
    "crash",
    "no signal",
    "reversal",
]
KINDS: tuple[Kind, ...] = get_args(Kind)
"""In the order of trial. Each leans only on what those before it have shown to work."""

Mishap = Literal["lost request", "lost reply", "only reply lost", "crash before", "crash after"]


@dataclass
class Place:
    """A step or a `receive`, and what came of it in one run."""

    label: str
    undo: str | None
    settled: bool
    may_fail: bool
    """A failure here undoes the saga. Not so after the pivot, in a pipeline, or in a child."""
    is_pivot: bool
    refusals: tuple[type[Exception], ...]
    given: object = None
    """Tells it from other places of the same code: a step's arguments, or a receive's position."""
    signals: frozenset[str] = frozenset()
    """Of a receive: the keys of the signals that it could take."""
    times_out: bool = False
    calls_sagas: bool = False
    arrivals: int = 0
    returns: int = 0
    refused: bool = False
    """By its own service."""
    undo_arrivals: int = 0
    undo_returns: int = 0

    @property
    def code(self) -> tuple[str, str | None]:
        return self.label.partition("#")[0], self.undo


@dataclass(frozen=True)
class Fault:
    kind: Kind
    step: str
    variant: str = ""
    deadline: bool = False
    """The deadline passes while the step is in flight, which is also the way to reach its undo."""
    refusal: type[Exception] | None = None
    to_step: Mishap | None = None
    to_undo: Mishap | None = None
    withheld: frozenset[str] = frozenset()
    """The keys of the signals that are sent only once the receive has ended."""

    def __str__(self) -> str:
        where = f" at {self.step}" if self.step else ""
        return self.kind + where + (f" ({self.variant})" if self.variant else "")


REVERSAL = Fault("reversal", "")
"""Not a fault at any step: the saga commits, and is then reversed."""


Trial = tuple[Fault, ...]
"""The fault on trial comes last. Those before it lead the body onto another path."""


def name_of(trial: Trial) -> str:
    return ", then ".join(map(str, trial))


def plan(places: Iterable[Place]) -> list[Fault]:
    faults = [fault for place in places for fault in _faults_at(place)]
    return sorted(faults, key=lambda fault: KINDS.index(fault.kind))


def _faults_at(place: Place) -> Iterator[Fault]:
    at, stoppable = place.label, place.may_fail and not place.is_pivot
    if place.signals:
        if place.times_out or place.may_fail:
            yield Fault("no signal", at, deadline=not place.times_out, withheld=place.signals)
        return
    if place.may_fail:
        for refusal in dict.fromkeys(reversed(place.refusals)):
            variant = "" if refusal is Refused else refusal.__name__
            yield Fault("refusal", at, variant, refusal=refusal)
    if stoppable:
        yield Fault("deadline", at, deadline=True)
    if stoppable and place.undo:
        yield Fault("repeated undo", at, deadline=True, to_undo="lost reply")
        yield Fault("late step", at, "a second copy", deadline=True)
        yield Fault("crash", at, "after its undo", deadline=True, to_undo="crash after")
    if stoppable and place.undo and not place.settled:
        # With the deadline the body cannot catch it, so the picture to expect is known.
        yield Fault("lost request", at, "with a deadline", deadline=True, to_step="lost request")
        if not place.calls_sagas:  # An undo cannot bar the keys of a called saga's steps.
            yield Fault("late step", at, deadline=True, to_step="lost request")
    if place.refused:
        yield Fault("late step", at, "after its refusal")
        if stoppable:
            yield Fault("late step", at, "after its refusal and a deadline", deadline=True)
    if place.may_fail or place.settled:
        yield Fault("repeated step", at, to_step="lost reply")
        yield Fault("lost request", at, to_step="lost request")
        yield Fault("lost reply", at, to_step="only reply lost")
    yield Fault("crash", at, "before it", to_step="crash before")
    yield Fault("crash", at, "after it", to_step="crash after")


class Selection:
    """What `only=` and `skip=` leave. Each holds kinds of fault, or names of single runs."""

    def __init__(self, only: str | Iterable[str] | None, skip: str | Iterable[str] | None) -> None:
        self._only = _names(only, "only=")
        self._skip = _names(skip, "skip=")
        self._unmet = {**self._only, **self._skip}
        self._seen: list[str] = []

    def judges(self, trial: Trial) -> bool:
        self._seen.append(name_of(trial))
        names = {_plain(name_of(trial)), _plain(trial[-1].kind)}
        for name in names:
            self._unmet.pop(name, None)
        return not (names & self._skip.keys()) and bool(not self._only or names & self._only.keys())

    def passes_through(self, trial: Trial) -> bool:
        return any(name.startswith(_plain(f"{name_of(trial)} then")) for name in self._only)

    def check_all_met(self) -> None:
        for plain, given in self._unmet.items():
            if plain not in map(_plain, KINDS) and not (self._only and plain in self._skip):
                runs = "".join(f"\n  {name}" for name in self._seen)
                raise DefinitionError(f"This saga has no run {given!r}. Its runs are:{runs}")


def _names(given: str | Iterable[str] | None, what: str) -> dict[str, str]:
    if given is None:
        return {}
    names: Sequence[object] = [given]
    if isinstance(given, Iterable) and not isinstance(given, str):
        names = list(given)
    for name in names:
        if not isinstance(name, str) or not ("#" in name or _plain(name) in map(_plain, KINDS)):
            raise DefinitionError(
                f"{what} holds {name!r}, which is no fault. Use {', '.join(map(repr, KINDS))},"
                " or the name of one run, such as 'lost reply at charge#1'."
            )
    return {_plain(str(name)): str(name) for name in names}


def _plain(name: str) -> str:
    return re.sub(r"[\s_,()-]", "", name.casefold())
