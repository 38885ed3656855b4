"""What an undo's function sees of the body's data.

Python gives a closure the variable, and not its value. Its author may count on either, so where the
two differ nothing is guessed, and the undo is not called. One change is plainly meant for it: the
body puts the step's own result in a blank, as in `ref = await step(...).undo(lambda: cancel(ref))`.
So a variable is looked at three times: on entry, as the next step is asked for, and for the undo.

Each look is an outline: the value as nested dicts, in which two moments can be compared by place.
"""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from types import CellType, FunctionType, MethodType
from typing import Any

from msgspec import field

from saga.errors import DefinitionError
from saga.opaque import Opaque
from saga.values.flow import WHOLE, Part
from saga.values.functions import words_of
from saga.values.layouts import Aside, Wrapper, layout_of
from saga.values.snapshots import Scalar, Snapshot
from saga.values.trees import CLASS, LEAVES, UNSET, from_json, from_tree

EMPTY = CellType()
_NOT_THERE: Any = object()
Change = tuple[tuple[Any, ...], Any, Any]
"""The keys that lead to a place, what was there, and what is there now."""
Adopted = dict[int, tuple[Any, Any]]
"""By identity: each value that a replay generated, with the recorded one that replaced it."""


class Variable(Opaque):
    name: str
    value: Any
    parts: Sequence[Part] = (WHOLE,)
    """What the function reads of it."""
    reader: Any = None
    """The function, if it closes over the variable."""
    cell: CellType | None = None
    state: Callable[[], Any] | None = None
    """Gives what matters of an object that is not data."""
    moments: list[Snapshot] = field(default_factory=list)
    """How it was on entry, and then as the next step was asked for."""
    filled: frozenset[Any] = frozenset()
    """The variables, attributes and keys to which the body is seen to assign the step's result."""
    awaited: frozenset[Any] = frozenset()
    """Those of them that the statement which awaits the step assigns. `...` is any item."""

    @property
    def live(self) -> Any:
        if self.cell is None:
            return self.value
        return None if self.cell == EMPTY else self.cell.cell_contents

    def look(self, take: Callable[[Any], Snapshot | None]) -> None:
        snapshot = None if self.state else take(self.live)
        self.moments.append(snapshot or Scalar("", 0, value=self._now()))

    def as_meant(self, result: str | None) -> Any:
        """Give what the undo should see, or raise if that is unclear. `result` is the step's."""
        live, entry = self.live, self.moments[0].copy()
        now = self._now()
        if result not in (None, "null", "false", '""') and self._lacks_the_result(now):
            raise DefinitionError(
                f"The undo reads `{self.name}`, but the body was stopped before it could put the"
                " step's result there. Write `.undo(lambda result: ...)`, or resolve it by hand."
            )
        if type(live) in LEAVES and live is self.value:
            return entry  # The same value, or the recorded one if a replay has generated it anew.
        fixed = outline(self.moments[1].copy()) if self.moments[1:] else now
        first = changes(outline(entry), fixed, {})
        own = [each for each in first if self._is_own(each, result)]
        others = [each for each in first if each not in own] + changes(fixed, now, {})
        if not self._touch(others, now):
            return live
        if not (self._picks(now) or self._may_be_read(others, own)):
            with suppress(Exception):
                return self._with_only(own, entry)
        raise DefinitionError(
            f"The undo reads `{self.name}`, which the body has changed since the step, so it is"
            " unclear which data is meant. Deploy a body that copies what the undo needs to a new"
            " variable before the step, or resolve it by hand."
        )

    def has_changed(self, adopted: Adopted) -> bool:
        now = self._now()
        is_same = type(self.live) in LEAVES and self.live is self.value
        return not is_same and self._touch(
            changes(outline(self.moments[0].copy()), now, adopted), now
        )

    def _lacks_the_result(self, now: Any) -> bool:
        """Whether the result's place is still blank, as when another branch stopped the body."""
        if type(now) is not dict:
            return now in (None, "") and self.name in self.awaited
        if ... in self.awaited and not self._picks(now):
            return len(now) == len(self.moments[0].copy()) if isinstance(self.live, list) else False
        read = [key for _, key in self.parts if self._picks(now)] or now
        awaited = [key for key in read if self.awaited & {key, ...}]
        return bool(awaited) and all(now.get(key) in (None, "") for key in awaited)

    def _picks(self, now: Any) -> bool:
        """Whether the function reads only certain of its fields or items."""
        if isinstance(self.live, dict | list | tuple):
            return all(how == "[" for how, _ in self.parts)
        fields = now if type(now) is dict else ()
        return bool(self.state) or all(key in fields for _, key in self.parts)

    def _touch(self, found: list[Change], now: Any) -> bool:
        """Whether any of these changes is in a part that the function reads."""
        keys = [key for _, key in self.parts] if self._picks(now) else None
        return any(keys is None or not path or path[0] in keys for path, _, _ in found)

    def _now(self) -> Any:
        return self.state() if self.state else outline(self.live)

    def _is_own(self, change: Change, result: str | None) -> bool:
        """Whether a change only puts the step's own result in a blank."""
        path, was, now = change
        if result is None or not is_blank(was):
            return False
        return (path or (self.name,))[-1] in self.filled or holds_result(now, result)

    def _may_be_read(self, others: list[Change], own: list[Change]) -> bool:
        """Whether an undo that passes the object on may read a changed field, by its names."""
        words = words_of(self.reader, type(self.live)) if self.reader else set()
        # An undo that picks its own receipt from the object has no use for those of other steps.
        picks = any(path and path[-1] in words for path, _, _ in own)
        for path, was, now in others:
            is_a_field = path and type(path[-1]) is str and now is not _NOT_THERE
            is_new = is_blank(was) and type(was) is not str
            if not is_a_field or words & {path[-1], "values"} or (is_new and not picks):
                return True
        return False

    def _with_only(self, own: list[Change], entry: Any) -> Any:
        """Give the value as it was on entry, with only the step's own result added."""
        for path, _, _ in own:
            source, target = self.moments[1].copy() if self.moments[1:] else self.live, entry
            if not path:
                return source
            for key in path[:-1]:
                source, target = _item(source, key), _item(target, key)
            if isinstance(target, list):
                target.append(source[path[-1]])
            else:
                put: Any = dict.__setitem__ if isinstance(target, dict) else object.__setattr__
                put(target, path[-1], _item(source, path[-1]))
        return entry


def is_blank(value: Any) -> bool:
    return (
        value is None or value is False or value is _NOT_THERE or (type(value) is str and not value)
    )


def holds_result(outlined: Any, result: str) -> bool:
    """Whether a value is a step's result or a part of it, or has it inside."""
    found, given = leaves(outlined), leaves(outline(from_tree(from_json(result))))
    return bool(found and given and (found <= given or given <= found))


def _item(owner: Any, key: Any) -> Any:
    return owner[key] if isinstance(owner, dict | list | tuple) else getattr(owner, key)


def outline(value: Any, opened: Callable[[Any], Any] | None = None, room: int = 100) -> Any:
    """Give a value as nested dicts. `opened` may give the attributes of what is not data."""
    kind = type(value)
    if kind in LEAVES or not room:
        return value
    if opened and (state := opened(value)) is not None:
        items = state.items()
    elif (layout := layout_of(kind)) and not isinstance(layout, Wrapper):
        items = (layout.rows([value])[0] | {UNSET: None, CLASS: kind}).items()
    elif isinstance(value, dict):
        items = value.items()
    elif isinstance(value, set | frozenset):
        return dict(zip(value, value, strict=True))
    elif isinstance(value, list | tuple | deque):
        items = enumerate(value)
    else:
        return value.value if kind is Aside else value
    return {key: outline(item, opened, room - 1) for key, item in items}


def once_each() -> Callable[[Any], Any]:
    """Make an `opened` for a value that user's code may have tied into a loop."""
    seen: dict[int, Any] = {}

    def opened(value: Any) -> Any:
        if id(value) in seen and (layout_of(type(value)) or isinstance(value, dict | list)):
            return {}
        seen[id(value)] = value
        return None

    return opened


def changes(was: Any, now: Any, adopted: Adopted, path: tuple[Any, ...] = ()) -> list[Change]:
    """Compare two outlines. A generated value that a replay has put back is no change."""
    if type(was) is dict and type(now) is dict:
        pairs = ((key, was.get(key, _NOT_THERE), now.get(key, _NOT_THERE)) for key in was | now)
        return [each for key, a, b in pairs for each in changes(a, b, adopted, (*path, key))]
    is_put_back = id(was) in adopted and adopted[id(was)][1] is now
    return [] if was is now or is_put_back or (was == now) is True else [(path, was, now)]


def leaves(tree: Any) -> set[str]:
    """Give the texts and numbers in an outline, as text."""
    if type(tree) is dict:
        return set().union(*map(leaves, tree.values()))
    tree = getattr(tree, "_value_", tree)  # of an enum's member
    return set() if tree is None or isinstance(tree, bool | type) else {str(tree)}


def as_meant(functions: list[Any], variables: Iterable[Variable], result: str | None) -> list[Any]:
    """Give functions that see each variable as `Variable.as_meant` chooses."""
    chosen = ((each.live, each.as_meant(result)) for each in variables)
    shown = {id(live): meant for live, meant in chosen if meant is not live}
    return [_rebound(shown, each) for each in functions] if shown else functions


def _rebound(shown: dict[int, Any], value: Any) -> Any:
    """Copy a function so that it has, in place of each live value, the one to be `shown`."""
    kind, rebound = type(value), partial(_rebound, shown)
    if id(value) in shown:
        return shown[id(value)]
    if kind is MethodType:
        return MethodType(rebound(value.__func__), rebound(value.__self__))
    if kind is partial:
        keywords = {name: rebound(each) for name, each in value.keywords.items()}
        return partial(rebound(value.func), *map(rebound, value.args), **keywords)
    if kind is not FunctionType or not value.__closure__:
        return value
    shown[id(value)] = value  # It may close over itself.
    cells = [
        cell
        if cell == EMPTY or (new := rebound(cell.cell_contents)) is cell.cell_contents
        else CellType(new)
        for cell in value.__closure__
    ]
    twin = FunctionType(value.__code__, value.__globals__, None, value.__defaults__, (*cells,))
    twin.__kwdefaults__, twin.__dict__ = value.__kwdefaults__, vars(value)
    shown[id(value)] = twin
    return twin
