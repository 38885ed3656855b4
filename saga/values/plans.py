"""Code that is written for the shapes that values have had, to take the next ones quickly.

A survey can take any value, and decides everything anew each time. But the values of one parameter
are mostly alike. So a `Planner` notes what surveys have accepted, place by place, and writes three
functions for each object and container in it, as `dataclasses` writes an `__init__`:

- `take` tests the exact type of every part, and gives a frozen twin of the value. The twin is made
  of msgspec structs, which msgspec encodes straight to the text that the survey would write.
- `copy` makes a new value from the twin.
- `same` says whether a live value still holds the very leaves that the twin does.

A plan never refuses a value. Whatever it does not expect is left to the survey, which alone has the
rules. Print a plan's `source` to read its code. It quotes no value and no key.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Lock
from typing import Any

from saga.values.layouts import (
    is_marked,
    layout_of,
)
from saga.values.sets import STABLE
from saga.values.shapes import Module, Place, Tally, encode, miss
from saga.values.snapshots import (
    Limits,
    Snapshot,
    Survey,
    Watch,
)
from saga.values.trees import (
    CLASS,
    to_json,
)


class Plan:
    def __init__(self, root: Place, tally: Tally, fits: bool) -> None:
        self.fits = fits
        """Every value that it takes fits the annotation."""
        module = Module()
        module.define(root.code(module).bodies)
        self.source = "\n".join(module.lines)
        plain = self._run(module.globals | {"new_set": set, "new_frozenset": frozenset})
        stable = self._run(module.globals | {f"new_{k.__name__}": STABLE[k] for k in STABLE})
        self._take, self.copy, self._same = plain["take"], plain["copy"], plain["same"]
        self.copy_for_body: Callable[[Any], Any] = stable["copy"]
        self._depth = tally.depth
        self._classes = [
            (name, kind, f'"{CLASS}":{to_json(name).decode()}}}')
            for name, kind in tally.classes.items()
        ]

    def _run(self, names: dict[str, Any]) -> dict[str, Any]:
        """Compile it for these globals alone, since Python tunes a function's code to them."""
        exec(compile(self.source, "<a plan for values>", "exec"), names)
        return names

    def snapshot(self, value: Any, limits: Limits) -> "Planned | None":
        room = limits.max_bytes

        def spend(size: int) -> bool:
            nonlocal room
            room -= size
            return room >= 0 or miss()

        try:
            data = encode(twin := self._take(value, spend))
        except Exception:  # Such as a slot with no value, or a text that is not Unicode.
            return None
        if len(data) > limits.max_bytes or self._depth > limits.max_depth:
            return None
        text, classes = data.decode(), {}
        for name, kind, ending in self._classes:
            # Other values may have held classes that this one lacks. In a user's text, a quote
            # has a backslash before it.
            if text.rfind("," + ending) >= 0 or "{" + ending in text:
                if not layout_of(kind) and is_marked(kind):  # since the plan was written
                    return None
                classes[name] = kind
        return Planned(text, len(data), classes, plan=self, twin=twin)

    def is_same(self, value: Any, twin: Any) -> bool:
        try:
            return bool(self._same(value, twin))
        except Exception:  # It has lost its shape.
            return False


class Planned(Snapshot, kw_only=True):
    plan: Plan
    twin: Any

    def copy(self) -> Any:
        return self.plan.copy(self.twin)

    def is_like(self, value: Any) -> bool:
        return self.plan.is_same(value, self.twin)

    def watch(self, value: Any) -> Watch:
        return partial(self.plan.is_same, value, self.twin)

    def _copy_for_body(self) -> tuple[Any, Watch]:
        return (value := self.plan.copy_for_body(self.twin)), self.watch(value)


_learning = Lock()


class Planner:
    """Keeps the plan for one argument or result, or for what one body passes of one type.

    `admits` says whether every value of the shapes at a place fits the annotation.
    """

    def __init__(self, admits: Callable[[Place], bool] = lambda _: True) -> None:
        self.plan: Plan | None = None
        self._admits, self._tally, self._misses = admits, Tally(), 0
        self._root = Place(self._tally)

    def snapshot(self, value: Any, limits: Limits) -> Planned | None:
        return self.plan.snapshot(value, limits) if self.plan else None

    def learn(self, value: Any, survey: Survey) -> None:
        """Widen the plan for a value that it missed, and that `survey` has just taken."""
        # A step's result must not be refused just because no plan could be written for it.
        with _learning, suppress(Exception):
            self._misses += 1
            # One value is not worth a plan, and some never fit one. So try at 2 misses, 4, 8...
            if self._misses == 1 or self._misses.bit_count() > 1:
                return
            known = self._tally.shapes
            self._root.learn([value], survey)
            if self._tally.shapes > known:
                self.plan, self._misses = Plan(self._root, self._tally, self._admits(self._root)), 1
