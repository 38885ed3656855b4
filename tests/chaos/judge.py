"""Judges a saga by its banks' records and by what its caller was told. It never sees a journal."""

from collections import defaultdict
from itertools import permutations

from tests.chaos.outside import Call, Entry, Note
from tests.chaos.plans import (
    FAILS_AFTER,
    FAILS_BEFORE,
    FAILURES,
    HANGS_AFTER,
    HANGS_BEFORE,
    REFUSES,
    Step,
    Together,
    Try,
    inside,
    steps_of,
)

CAUSES = {
    "Refused": {REFUSES},
    "ConnectionError": {FAILS_BEFORE, FAILS_AFTER},
    "TimeoutError": {HANGS_BEFORE, HANGS_AFTER},
}
"""A step's own errors, and the faults that explain them."""
NEVER_COMMITS = {*CAUSES, "Timeout", "Cancelled", "CompensationFailed", "cancel won", "NoSuchSaga"}
ENDINGS = {*CAUSES, "result", "Timeout", "Cancelled", "NoSuchSaga"}
KNOWN = NEVER_COMMITS | {"result", "Pending", "started", "cancel lost", "gave up"}


def judge(orders, history, *, one_node=True):
    """List the laws that were broken. Among several nodes, a paused one may call late."""
    broken = []
    for order in orders:
        case = Case(order, [event for event in history if event.saga == order.id])
        laws = [all_or_nothing, one_key, steps_in_order, undos_last_first, caller_was_right]
        if one_node:
            laws.append(no_call_out_of_turn)
        broken += [f"{order.id}: {law.__name__}: {why}" for law in laws for why in law(case)]
    return broken


class Case:
    """One saga's evidence, by the names of its steps."""

    def __init__(self, order, events):
        self.order = order
        self.notes = [event for event in events if isinstance(event, Note)]
        self.calls, self.undo_calls = _by_step(events, Call, False), _by_step(events, Call, True)
        self.effects, self.refunds = _by_step(events, Entry, False), _by_step(events, Entry, True)
        self.paths = dict(_paths(order.parts, ()))
        """For each step, the parts around it from the outside in, and then itself."""
        self.standing = {
            name: self.effects[name][0].receipt
            for name in self.paths
            if len(self.effects[name]) > len(self.refunds[name])
        }

    def failed(self, part, faults=FAILURES):
        return any(call.fault in faults for name in _names(part) for call in self.calls[name])

    def complete(self, part):
        """Whether just the steps of one way through this part stand, and none got an undo."""
        if isinstance(part, Step):
            return part.name in self.standing and not self.undo_calls[part.name]
        if isinstance(part, Try):
            if self.complete(part.guarded) and not any(map(self.calls.get, _names(part.fallback))):
                return True
            left_nothing = self.standing.keys().isdisjoint(_names(part.guarded))
            return self.failed(part.guarded) and left_nothing and self.complete(part.fallback)
        return all(map(self.complete, inside(part)))

    def parting(self, one, other):
        """Give the innermost part around both steps, and its two parts that hold them."""
        pairs = zip(self.paths[one], self.paths[other], strict=False)
        for depth, (mine, theirs) in enumerate(pairs):
            if mine is not theirs:
                return self.paths[one][depth - 1], mine, theirs
        raise AssertionError(f"two steps are named {one}")

    def precedes(self, one, other):
        around, mine, theirs = self.parting(one, other)
        places = [id(part) for part in inside(around)]
        return not isinstance(around, Together) and places.index(id(mine)) < places.index(
            id(theirs)
        )

    def undone_with(self, name):
        """Name the steps that can go no further once this one is being undone.

        That is all of them, unless it is in a part that failed and whose failure a body could
        catch: such a part is undone at once, while the rest of the saga goes on.
        """
        path = self.paths[name]
        for depth in range(len(path) - 1, 0, -1):
            part, around = path[depth], path[depth - 1]
            guarded = isinstance(around, Try) and part is around.guarded
            in_branch = depth > 1 and isinstance(path[depth - 2], Together)
            if (guarded or in_branch) and self.failed(part):
                return _names(part)
        return list(self.paths)


def all_or_nothing(case):
    for name in case.paths:
        effects, refunds = len(case.effects[name]), len(case.refunds[name])
        if not refunds <= effects <= 1:
            yield f"{name} has {effects} effects and {refunds} refunds"
    if case.standing and not case.complete(case.order):
        undone = [name for name in case.paths if case.undo_calls[name]]
        yield f"{sorted(case.standing)} stand, and {undone} got an undo"


def one_key(case):
    owners = {}
    for name in case.paths:
        keys = {call.key for call in case.calls[name]}
        keys |= {call.key.removesuffix(".undo") for call in case.undo_calls[name]}
        if len(keys) > 1 or not all(call.key.endswith(".undo") for call in case.undo_calls[name]):
            yield f"{name} and its undo came under {sorted(keys)}"
        for key in keys:
            if owners.setdefault(key, name) != name or not key.startswith(f"{case.order.id}#"):
                yield f"{name} came under {key}, which is not its own"
        receipts = [None, *(effect.receipt for effect in case.effects[name])]
        if any(call.given not in receipts for call in case.undo_calls[name]):
            yield f"the undo of {name} was handed a receipt that its step never got"


def steps_in_order(case):
    for first, second in permutations(case.paths, 2):
        optional = any(isinstance(part, Try) for part in case.paths[first])
        if case.calls[second] and not optional and case.precedes(first, second):
            effects = case.effects[first]
            if not effects or effects[0].at > case.calls[second][0].at:
                yield f"{second} was called before {first} had its effect"


def undos_last_first(case):
    for first, last in permutations(case.paths, 2):
        undone_in_turn = case.undo_calls[first] and last in case.undone_with(first)
        if undone_in_turn and case.effects[last] and case.precedes(first, last):
            refunds = case.refunds[last]
            if not refunds or refunds[0].at > case.undo_calls[first][0].at:
                yield f"the undo of {first} was called while {last} stood"


def no_call_out_of_turn(case):
    for name in case.paths:
        if not case.undo_calls[name]:
            continue
        began = case.undo_calls[name][0].at
        for other in case.undone_with(name):
            if any(call.at > began for call in case.calls[other]):
                yield f"{other} was called after the undo of {name}"
            later = other != name and case.precedes(name, other)
            if later and any(call.at > began for call in case.undo_calls[other]):
                yield f"the undo of {other} was called after that of {name}"


def caller_was_right(case):
    order, words = case.order, {note.word for note in case.notes}
    entries = [entry for each in (*case.effects.values(), *case.refunds.values()) for entry in each]
    if not ENDINGS & words:
        yield "the caller never learned how it ended"
    if "result" in words and NEVER_COMMITS & words:
        yield f"the caller was told each of {sorted(words)}"
    for at, _, word, detail in case.notes:
        if word not in KNOWN:
            yield f"the caller got {word}: {detail}"
        if word in NEVER_COMMITS and case.standing:
            yield f"the caller got {word}, and {sorted(case.standing)} stand"
        if word == "result" and not (case.complete(order) and detail == case.standing):
            yield f"the caller got {detail}, and the banks hold {case.standing}"
        if word in (*CAUSES, "result") and any(entry.at > at for entry in entries):
            yield f"money moved after the caller got {word}"
        if word in CAUSES and not case.failed(order, CAUSES[word]):
            yield f"a step was blamed for {word}: {detail}, and none failed so"
        if word == "Timeout" and order.deadline is None:
            yield "the caller got Timeout, and set no deadline"
        if word == "Cancelled" and not (order.cancel_at or order.after_crash == "cancels"):
            yield "the caller got Cancelled, and nobody cancelled"
        if word == "NoSuchSaga" and (any(case.calls.values()) or words != {word}):
            yield "the caller got NoSuchSaga, of a saga that had begun"


def _by_step(events, kind, undo):
    found = defaultdict(list)
    for event in events:
        if isinstance(event, kind) and bool(event.undo) == undo:
            found[event.step].append(event)
    return found


def _paths(part, around):
    if isinstance(part, Step):
        yield part.name, (*around, part)
    for inner in inside(part):
        yield from _paths(inner, (*around, part))


def _names(part):
    return [step.name for step in steps_of(part)]
