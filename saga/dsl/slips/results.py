"""The body puts a step's result where its undo looks, and the undo reads a copy from before.

o.ref = await step(pay, o).undo(refund, o)
"""

from types import FrameType
from typing import Any

from saga.dsl.slips.walks import (
    TAKE_IT,
    copied_for,
    is_given,
    reads_of,
    receivers_at,
    set_by,
    value_at,
    walk_of,
)
from saga.errors import DefinitionError
from saga.values import flow
from saga.values.access import ANY, Access, Walk
from saga.values.calls import Call
from saga.values.closures import Place
from saga.values.functions import code_of
from saga.values.masking import is_a_login
from saga.values.signatures import qualified_name
from saga.values.variables import is_blank, outline

_COPY_IT = "To use the old value, copy it to a variable of its own before the step, and pass that."


def check_result(step: Call, undo: Call, place: Place, *, takes_result: bool) -> list[str]:
    """Give the labels of the undo's arguments that the result replaces."""
    replaced: list[str] = []
    for frame, use in receivers_at(place):
        _check_globals(step, undo, frame, use)
        for term in use.places if not takes_result else ():
            writes, old = Walk().place(frame, term)
            is_update = term in use.read_beside
            is_passed = term in use.read_by_undo
            if is_passed and is_update and not term.is_part and step.fn != undo.fn:
                replaced += [label for label, each in undo.given.items() if each is old]
            means_the_old = is_update or _is_reverse(step, undo, old)
            misses = is_passed and not means_the_old and (term in use.at_once or is_blank(old))
            for read in (it for each in writes for it in reads_of(undo, each, or_whole=True)):
                live = (*(it.value for it in undo.variables), *copied_for(undo.bound))
                if any(map(read.goes_through, live)):
                    misses |= is_update or not is_blank(old)
                misses |= not means_the_old and any(map(read.goes_through, copied_for(undo)))
            if misses:
                raise DefinitionError(
                    f"The undo {qualified_name(undo.fn)} reads `{term}`, which is assigned again or"
                    " changed with the step's result, so it is unclear which value is meant."
                    f" {TAKE_IT} {_COPY_IT}"
                )
    for label in replaced:
        for key in fields_read(undo, label, old := undo.given[label]):
            if set_by(step, old, key):
                raise DefinitionError(
                    f"The undo {qualified_name(undo.fn)} reads `{key}` of the old `{label}`, where"
                    f" it is empty, and only the step's result has it. {TAKE_IT} {_COPY_IT}"
                )
    return replaced


def finds_the_result(undo: Call, place: Place) -> bool:
    """Whether the undo reads a variable, or a part of a live object, that is given the result."""
    closed_over = {each.name for each in undo.variables if each.cell is not None}
    for frame, use in receivers_at(place):
        shared = closed_over.intersection(frame.f_code.co_cellvars + frame.f_code.co_freevars)
        if any(shared & line.assigned for line in use.lines):
            return True
        lines = use.lines if any(it.target.is_part or it.calls for it in use.lines) else ()
        for write in Walk(everywhere=True).through(frame, lines).accesses if lines else ():
            is_stored = write.how == "write" and not write.is_handed_on
            for read in reads_of(undo, write, or_whole=True) if is_stored else ():
                if not any(map(read.goes_through, copied_for(undo))):
                    return True
    return False


def fields_read(undo: Call, label: str, blank_in: Any) -> list[str]:
    """Name the fields that it reads of an argument, leaving out those that `blank_in` has."""
    old = undo.given[label]
    if type(old) is list or type(fields := outline(old, room=1)) is not dict:  # It may be long.
        return []
    named = (each.key for each in walk_of(undo).accesses if each.holder is old)
    keys = [*fields, *(named if isinstance(old, dict) else ())]  # Its keys may be missing, too.
    blanks = {key for key in keys if type(key) is str and is_blank(value_at(blank_in, (key,)))}
    return [key for key in sorted(blanks) if reads_of(undo, Access("write", [(old, key)], [ANY]))]


def _is_reverse(step: Call, undo: Call, old: Any) -> bool:
    """Whether the undo is the step's own call, with the old value in place of one argument."""
    pairs = zip(step.given.values(), undo.given.values(), strict=False)
    others = [ours for theirs, ours in pairs if ours is not theirs]
    return step.fn == undo.fn and len(others) <= 1 and all(each is old for each in others)


def _check_globals(step: Call, undo: Call, frame: FrameType, use: flow.Use) -> None:
    """Refuse an undo that reads a global in which each round of a loop puts its own step's data.

    Other data there, such as a token or a count, is meant to be the latest.
    """
    for term in use.globals_in_a_loop if (code := code_of(undo.fn)) else ():
        is_own = term in use.places or is_given(step, Walk().place(frame, term)[1])
        if is_own and code and term in flow.terms_in(code) and not is_a_login(str(term)):
            raise DefinitionError(
                f"The undo {qualified_name(undo.fn)} reads `{term}`, which each round of the loop"
                f" overwrites. Pass the value as an argument, as in `.undo(fn, value)`. {TAKE_IT}"
            )
