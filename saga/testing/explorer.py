"""`explore`: run a saga under each fault at each step, and judge it by what the services hold."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from saga.dsl import policy
from saga.dsl.declare import Saga
from saga.errors import DefinitionError
from saga.testing import laws
from saga.testing.faults import REVERSAL, Fault, Place, Selection, Trial, name_of, plan
from saga.testing.injector import MOST_ROUNDS
from saga.testing.pictures import Lens, contrast
from saga.testing.runs import MOST_STEPS, Run, Subject, run
from saga.values.values import Values

MOST_VARIANTS = 10
"""On how many paths a function is explored again only because its arguments differ.

It bounds the search, since a loop can make up new arguments for ever, and n fallbacks 2**n of them.
"""

Signals = Mapping[str, object] | Iterable[tuple[str, object]]


async def explore(
    saga: Saga[..., Any],
    /,
    *args: Any,
    reset: Callable[[], object],
    observe: Callable[[], object],
    only: str | Iterable[str] | None = None,
    skip: str | Iterable[str] | None = None,
    signals: Signals = (),
    **kwargs: Any,
) -> list[str]:
    """Check that `saga(*args, **kwargs)` ends fully done or fully undone, whatever goes wrong.

    `reset` puts the services back to the start, and `observe` returns what must stay consistent.
    Either may be async. `signals` are sent as each run starts. Gives the names of the runs that it
    made, or raises an AssertionError for the first that went wrong.
    """
    __tracebackhide__ = True
    if not isinstance(saga, Saga):
        raise DefinitionError(
            f"explore was given {saga!r}. Give the saga itself, and then its arguments:"
            " explore(checkout, order, ...)."
        )
    for name, fn in (("reset", reset), ("observe", observe)):
        if not callable(fn):
            raise DefinitionError(f"{name}= is {fn!r}. Give a function, without calling it.")
    subject = Subject(saga, args, kwargs, reset, observe, _checked(signals))
    subject.served[saga.definition.kind] = saga
    selection = Selection(only, skip)
    # The second clean run starts a minute later, so that any time in the picture differs.
    explorer = _Explorer(subject, await _clean(subject, 0), await _clean(subject, 61), selection)
    if failure := await explorer.search():
        raise failure
    selection.check_all_met()
    return explorer.judged


class _Explorer:
    def __init__(self, subject: Subject, clean: Run, again: Run, selection: Selection) -> None:
        self.judged: list[str] = []
        self._subject = subject
        self._selection = selection
        self._lens = lens = Lens(
            [clean.before, again.before], [clean.after, again.after], any_order=clean.concurrent
        )
        self._undone = lens(clean.before)
        self._runs: dict[Trial, Run] = {(): clean}
        self._other_paths: dict[object, Trial] = {}
        self._plans: dict[Trial, list[Trial]] = {}
        self._variants: Counter[object] = Counter()
        self._check_reset(again)
        if lens(again.after) != lens(clean.after):
            raise DefinitionError(
                "Two runs with no fault ended in different pictures. Have reset restore all that"
                " the services count or remember, or leave what is random out of observe.\n"
                + contrast(lens(clean.after), lens(again.after))
            )

    async def search(self, lead: Trial = ()) -> AssertionError | None:
        """Try each fault at each step that is new on this path, and then the paths found so."""
        turns = []
        for trial in self._trials(lead):
            if self._selection.judges(trial) and await self._applies(trial):
                self.judged.append(name_of(trial))
                if symptom := await self._symptom(trial):
                    return await self._failure(trial, symptom)
                if trial in self._other_paths.values():
                    turns.append(trial)
            if self._selection.passes_through(trial) and trial not in turns:
                await self._symptom(trial)
                turns.append(trial)
        for turn in turns:
            if failure := await self.search(turn):
                return failure
        return None

    def _trials(self, lead: Trial) -> list[Trial]:
        if lead not in self._plans:
            faults = plan(self._new_places(lead)) + [REVERSAL] * self._runs[lead].has_undos
            self._plans[lead] = [(*lead, fault) for fault in faults]
        return self._plans[lead]

    def _new_places(self, lead: Trial) -> list[Place]:
        earlier = [p for n in range(len(lead)) for p in self._runs[lead[:n]].places.values()]
        known = {(place.code, place.given) for place in earlier}
        places = [p for p in self._runs[lead].places.values() if (p.code, p.given) not in known]
        if len(lead) <= 1:
            return places
        again = {place.code for place in places} & {place.code for place in earlier}
        self._variants.update(again)
        return [p for p in places if p.code not in again or self._variants[p.code] <= MOST_VARIANTS]

    async def _run(self, trial: Trial) -> Run:
        if trial not in self._runs:
            self._runs[trial] = await run(self._subject, trial)
            self._check_reset(self._runs[trial])
        return self._runs[trial]

    async def _applies(self, trial: Trial) -> bool:
        return trial[-1] is not REVERSAL or (await self._run(trial)).fold.reversal is not None

    async def _symptom(self, trial: Trial) -> str | None:
        """Say how the end of a run differs from what it claims."""
        made = await self._run(trial)
        if made.blocking_calls:
            return made.blocking_calls[0]
        if made.fold.end is None or made.fold.round > MOST_ROUNDS:
            return laws.why_not_done(made.fold)
        if not made.committed:
            which = f" of round {len(made.earlier_rounds) + 1}" if made.earlier_rounds else ""
            how = "reversed" if made.fold.reversal else "undone"
            claim = f"was {how}, so all should be as at the start{which}"
            expected = self._lens(made.undone)
        elif made.follows(spared := self._runs[trial[:-1]], trial[-1].step):
            claim = "committed, so all should be as without that fault"
            expected = self._lens(spared.after)
        else:
            first = await self._first_on_path(trial)
            claim = f"committed by the same path as after a {name_of(first)}"
            expected = self._lens(self._runs[first].after)
        if (found := self._lens(made.after)) != expected:
            return f"The saga {claim}.\n{contrast(expected, found)}"
        place = made.places.get(trial[-1].step)
        if place and place.returns and place.arrivals > 1 and place.label in made.failed:
            return f"It worked once, and its repeat raised {made.error!r}."
        return None

    async def _first_on_path(self, trial: Trial) -> Trial:
        """Find the run to compare with. If `only=` left it out, it is made now."""
        path = self._runs[trial].path
        if path not in self._other_paths:
            for earlier in self._trials(trial[:-1]):
                fault = earlier[-1]
                if fault.step != trial[-1].step or fault.kind not in ("refusal", "lost request"):
                    continue
                if (other := await self._run(earlier)).committed and other.path == path:
                    return self._other_paths.setdefault(path, earlier)
        return self._other_paths.setdefault(path, trial)

    async def _failure(self, trial: Trial, symptom: str) -> AssertionError:
        name = name_of(trial)
        fault = f"a run with {name}" if trial[0].kind == "no signal" else f"a {name}"
        failure = AssertionError(
            f"{self._subject.saga.definition.name} does not survive {fault}.\n"
            f"{await self._blame(trial)}\n{symptom}\nRepeat this run with only={name!r}."
        )
        failure.__cause__ = self._runs[trial].error
        return failure

    async def _blame(self, trial: Trial) -> str:
        """Look for a simpler run that goes wrong too, since that one shows the true cause."""
        made, lead, fault = self._runs[trial], trial[:-1], trial[-1]
        if made.blocking_calls:
            return "A body does no I/O of its own, on any path."
        if fault is REVERSAL:
            return laws.NOT_REVERSED
        if not made.committed or fault.step in made.failed:
            cleared: set[str] = set()
            guilty: list[Run] = []
            leads = (lead[:length] for length in range(len(trial)))
            for control in (each for start in leads for each in self._trials(start)):
                if control[-1].kind in ("deadline", "refusal"):
                    symptom, other = await self._symptom(control), self._runs[control]
                    if not symptom and not other.committed:
                        cleared |= other.arrived
                    elif symptom and other.fold.unwinding and other.arrived <= made.arrived:
                        guilty.append(other)
            if guilty:
                least = min(guilty, key=lambda other: len(other.arrived))
                labels = (least.arrived - cleared) or least.arrived
                # A saga that a step calls is undone by that step's undo.
                places = [p for p in least.places.values() if p.label in labels and p.may_fail]
                if places:
                    return laws.not_undone(places)
        if fault.kind == "late step" and fault.to_step:
            lost = Fault("lost request", fault.step, "with a deadline", True, None, fault.to_step)
            if await self._symptom((*lead, lost)):
                return laws.broken_by(lost, self._runs[(*lead, lost)])
        return laws.broken_by(fault, made)

    def _check_reset(self, made: Run) -> None:
        if (found := self._lens(made.before)) != self._undone:
            raise DefinitionError(
                "reset did not bring back the first picture. Have it restore all that observe"
                f" returns.\n{contrast(self._undone, found)}"
            )


async def _clean(subject: Subject, delay: float) -> Run:
    made = await run(subject, delay=delay)
    if made.committed and not made.blocking_calls:
        return made
    why = laws.why_not_done(made.fold)
    if made.committed:
        why = made.blocking_calls[0]
    elif len(made.fold.slots) >= MOST_STEPS:
        why = f"It had not ended after {MOST_STEPS} steps. Give it less to do, or signals=."
    elif any(slot.entered.signal and slot.error for slot in made.fold.slots.values()):
        why += "\nSend what receive() waits for, in the type that it names, with signals=."
    elif delay:
        why += "\nThe run before it did commit, so see that reset restores everything."
    raise DefinitionError(
        f"{subject.saga.definition.name} does not commit even with no fault, and explore needs"
        f" arguments and services with which it does. {why}"
    ) from made.error


def _checked(signals: Signals) -> list[tuple[str, object]]:
    pairs = list(signals.items() if isinstance(signals, Mapping) else signals)
    for pair in pairs:
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise DefinitionError(f"signals= is {signals!r}. Give {{name: value}}, or pairs.")
        Values().dump(pair[1], f"The signal {policy.text(pair[0], 'A name in signals=', 200)!r}")
    return pairs
