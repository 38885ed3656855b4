"""A step sets a context variable for other code, which does not run in its context."""

from typing import Any

from saga.dsl.slips.habits import Habits, variables_using
from saga.dsl.slips.walks import inside_out, site_of, walk_of
from saga.errors import DefinitionError
from saga.values.access import Access, Walk
from saga.values.calls import Call
from saga.values.closures import Place
from saga.values.functions import code_of
from saga.values.signatures import qualified_name


def check_context(step: Call, undo: Call | None, place: Place, habits: Habits) -> None:
    """An attempt has a copy of the context too, so nothing else sees the variables it sets."""
    here = undo and code_of(undo.fn), *map(site_of, place.frames())
    if here in habits.cleared:
        return
    walks = (Walk(everywhere=True).ahead(frame) for frame in inside_out(place))
    ahead = [each for walk in walks for each in walk.accesses if each.how == "context"]
    own = variables_using([each for each in ahead if not each.is_handed_on], "set")
    readers = [[it for it in ahead if it.line is line] for line in {it.line for it in ahead}]
    missed = {each for uses in readers for each in _only_read(uses) - own}
    missed |= _only_read(walk_of(undo, everywhere=True).accesses) if undo else set()
    # What it sets to a value of its own as its very last act can't be meant for itself.
    missed |= variables_using([*filter(_is_last_act, walk_of(step).accesses)], "set")
    for variable in missed.intersection(habits.context):
        raise DefinitionError(
            f"{qualified_name(step.fn)} sets the context variable {variable.name!r}, but its undo,"
            " the body and later steps do not run in its context. Pass them the value as data."
        )
    habits.cleared.add(here)


def _only_read(uses: list[Access]) -> set[Any]:
    return variables_using(uses, "get") - variables_using(uses, "set")


def _is_last_act(use: Access) -> bool:
    if not (line := use.line) or line is not use.inner or line.kind != "drop":
        return False
    ends = all(each.kind == "return" and not each.returns_a_value for each in line.next)
    return ends and line.value.parts[-1].kind != "constant"
