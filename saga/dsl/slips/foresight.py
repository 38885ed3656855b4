"""Before a step, looks for a write by which the body would leave the step's undo without data.

It is slow, so each place in a body is looked at once, unless the answer may depend on the data.
"""

from collections.abc import Sequence

from saga.dsl.actions import Plan
from saga.dsl.slips.conditions import check_conditions, may_lack_a_value
from saga.dsl.slips.results import check_result, fields_read, finds_the_result
from saga.dsl.slips.walks import (
    one_walk_each,
    reads_of,
    receivers_at,
    set_by,
    site_of,
    values_named,
    walk_of,
)
from saga.values.access import ANY, Walk
from saga.values.calls import Call
from saga.values.closures import Place

Foreseen = tuple[Sequence[str], bool]
"""The labels of an undo's arguments that its step's result replaces in the body, and whether the
undo reads a place in which the body puts that result."""


def foresee(step: Call, undo: Call, place: Place, plan: Plan, is_stored: bool) -> Foreseen:
    """Refuse the first and the third mistake. Most places in a body are looked at only once."""
    given = step.args + undo.args
    if step.kwargs or undo.kwargs:
        given += *step.kwargs.values(), *undo.kwargs.values()
    here = (*map(site_of, place.frames()), *map(type, given))
    found: Foreseen | None = plan.foreseen.get(here)
    if found:
        return found
    with one_walk_each(step, undo):
        return _foresee(step, undo, place, plan, is_stored, here)


def _foresee(
    step: Call, undo: Call, place: Place, plan: Plan, is_stored: bool, here: object
) -> Foreseen:
    takes_it = plan.undo_takes_result
    replaced = check_result(step, undo, place, takes_result=takes_it) if is_stored else []
    if plan.undo_may_idle and may_lack_a_value(undo):
        check_conditions(step, undo, place, plan)
    may_see_it = bool(is_stored or undo.variables or undo.bound) and not takes_it
    found = replaced, may_see_it and finds_the_result(undo, place)
    # Another closure of the same code may call other helpers.
    is_closure = plan.undo_carries or undo.functions or undo.variables
    if here not in plan.foreseen and (not is_closure or (takes_it and not plan.undo_may_idle)):
        asks_the_step = replaced or plan.undo_may_idle
        if walk_of(undo).is_typical and (not asks_the_step or walk_of(step).is_typical):
            varies = _depends_on_data(step, undo, place, replaced, may_idle=plan.undo_may_idle)
            plan.foreseen[here] = None if varies else found
    return found


def _depends_on_data(
    step: Call, undo: Call, place: Place, replaced: list[str], *, may_idle: bool
) -> bool:
    """Whether the step or the body sets anything that the undo may read, given other values."""
    reads = [each for each in walk_of(undo).accesses if each.how == "read"]
    fields = [(undo.given[at], key) for at in replaced for key in fields_read(undo, at, None)]
    fields += [(each.holder, each.key) for each in reads if may_idle]
    for frame, use in receivers_at(place):
        passed = use.read_by_undo
        if use.globals_in_a_loop or any(
            each in passed and each not in use.read_beside for each in use.places
        ):
            return True
        for term in passed if may_idle else ():
            fields += [(each.holder, each.key) for each in Walk().place(frame, term)[0]]
        body = Walk(everywhere=True).through(frame, dict.fromkeys(use.lines + use.next_lines))
        if any(values_named(body, *each) for each in fields):
            return True
        for write in (each for each in body.accesses if each.how == "write"):
            alike = [each for each in reads if type(each.holder) is type(write.holder)]
            if reads_of(undo, write, or_whole=True) or any(
                each.key == write.key or ANY in (each.place.key, write.place.key) for each in alike
            ):
                return True
    left = [each for label, each in undo.signature.defaults.items() if label not in undo.given]
    return (may_idle and any(it is None for it in left)) or any(set_by(step, *it) for it in fields)
