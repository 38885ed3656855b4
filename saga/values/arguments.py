"""The survey of a step's argument.

The body has the argument again on each replay, so its text is only ever compared. It may therefore
hold more than a stored value can: a resource, which is passed through, or a secret, as a mask.
"""

from collections.abc import Callable, Collection, Iterable
from copy import deepcopy
from enum import Enum
from functools import cached_property, lru_cache
from logging import Logger, LoggerAdapter
from pathlib import PurePath
from types import ModuleType
from typing import Any
from uuid import UUID

from saga.errors import DefinitionError
from saga.values.columns import Column
from saga.values.exceptions import describe
from saga.values.functions import drawn_fields, words_of
from saga.values.layouts import (
    Aside,
    Layout,
    Wrapper,
    defines,
    is_closable,
    is_marked,
    is_secret,
    layout_of,
)
from saga.values.masking import holds_mask
from saga.values.plans import Planner
from saga.values.sets import SETS
from saga.values.signatures import qualified_name
from saga.values.snapshots import Convert, Limits, Snapshot, Survey, Watch, plain_conversion
from saga.values.trees import HIDDEN, LEAVES, MASK, MASKED, RESOURCE, VALUE, Clocks, Unstorable
from saga.values.validation import serializer

SWAPPABLE = frozenset({str, float, UUID, Clocks.datetime})
"""The types in which a generated value may stand beside its object."""

_INERT = LEAVES | {dict, list}
_RESOURCES = (ModuleType, Logger, LoggerAdapter)
_CONTAINERS = (dict, list, tuple, set, frozenset, bytearray)


class ArgumentSurvey(Survey):
    """Tells data from resources, which depends on the body that passes the value.

    `given` are the classes that the body got from the journal, and so are data. `made` are those
    that it makes itself. `owner` is the `self` of a saga that is a method. `swap` gives the
    recorded value for a leaf that a replay has generated anew.
    """

    def __init__(
        self,
        limits: Limits,
        given: Collection[type],
        owner: object,
        swap: Convert | None,
        made: Collection[type] = (),
    ) -> None:
        super().__init__(limits, lambda kind: kind.__name__, serializer)
        self.inert = _INERT - SWAPPABLE if swap else _INERT
        self.functions: list[Any] = []
        self.generated: list[Any] = []
        """The objects that hold something which their class made up, such as an id."""
        self.has_caches = False
        """An object holds the value of a `cached_property`, which its copy will not."""
        self._given, self._owner, self._swap, self._made = given, owner, swap, made

    def snapshot_by_plan(self, value: Any, saga: str) -> tuple[Snapshot, Watch]:
        """The quick way, for a first run only: a replay needs the live objects, to put ids back."""
        planner = _planner_for(saga, type(value))
        planned = planner.snapshot(value, self._limits)
        if planned and all(map(self._is_mere_data, planned.classes.values())):
            return planned, planned.watch(value)
        snapshot = self.snapshot(value)
        if not (
            planned or self.generated or self.functions or self.has_caches
        ):  # A plan would not find those.
            planner.learn(value, self)
        return snapshot, self.watch()

    def _is_mere_data(self, kind: type) -> bool:
        """Whether a plan, which applies none of this class's rules, may take its objects."""
        if self.is_resource(kind):
            return False
        if not (layout := layout_of(kind)):  # an enum, or what only its serializer can take apart
            return True
        if layout.generated or drawn_fields(kind):
            return False
        return kind in self._given or not _has_identity(kind)

    def is_resource(self, kind: type) -> bool:
        if is_marked(kind) or kind is type(self._owner) or issubclass(kind, _RESOURCES):
            return True
        if kind.__module__.startswith(("structlog.", "loguru.")):
            return True
        if kind in self._given or issubclass(kind, (Enum, PurePath, *_CONTAINERS, *LEAVES)):
            return False
        # An `Invoice` with a `close` method is still data. So is a `lock(...)` that was not
        # awaited, so that `_below` refuses it.
        if layout_of(kind) and (kind in self._made or hasattr(kind, "__await__")):
            return False
        return is_closable(kind) or (defines(kind, "__call__") and not layout_of(kind))

    def _conversion(self, kind: type) -> Convert | None:
        return self._swap if kind in SWAPPABLE else None

    def _is_leaf(self, kind: type) -> bool:
        if issubclass(kind, _CONTAINERS):
            return is_marked(kind)
        if super()._is_leaf(kind) or kind is Aside or self.is_resource(kind) or is_secret(kind):
            return True
        return issubclass(kind, BaseException) or plain_conversion(kind) is not None

    def _below(self, kind: type, values: list[Any], depth: int) -> Column:
        layout, before = layout_of(kind), len(self.generated)
        if layout and hasattr(kind, "__await__"):
            raise Unstorable(f"{values[0]!r} was never awaited. Put `await` before it")
        if layout is None and kind not in (*_CONTAINERS, *SETS) and plain_conversion(kind):
            return self._column(_as_its_base(kind), None, values, depth)
        column = super()._below(kind, values, depth)
        for each in self.generated[before:] if kind in SETS else ():
            if type(each) not in self._given:
                raise Unstorable(
                    f"a {type(each).__name__} in a set has a generated field, which a replay could"
                    " not put back. Put it in a list, or give that field a value from"
                    " `await new_id()` or `now()`"
                )
        if layout:
            if (
                type(layout) is Layout
                and kind not in self._given
                and _is_like_a_service(kind, column)
            ):
                raise Unstorable(f"a {kind.__name__} has an identity or a state beyond its fields")
            for name in layout.generated & layout.defaults.keys():
                self.generated += [each for each in values if layout.is_generated(each, name)]
            if names := _cached_properties(kind).keys():
                self.has_caches |= any(names & getattr(it, "__dict__", ()) for it in values)
            self.generated += values if drawn_fields(kind) else ()
        return column

    def _leaf_trees(self, kind: type, values: list[Any]) -> list[Any]:
        if kind in LEAVES or issubclass(kind, Enum):
            return super()._leaf_trees(kind, values)
        if kind is Aside or is_secret(kind):
            return [MASK] * len(values)
        if issubclass(kind, BaseException) and any(map(_is_masked, values)):
            return [MASKED] * len(values)
        if self.is_resource(kind) or not (convert := plain_conversion(kind)):
            self.functions += filter(callable, values)
            return [{RESOURCE: kind.__name__} for _ in values]
        return [self._as_plain(convert, value) for value in values]

    def _as_plain(self, convert: Callable[[Any], Any], value: Any) -> Any:
        try:
            return self.trees(self.take(convert(value)))[0]
        except Unstorable:  # A string that hides its text in its repr may be a secret.
            return MASK


@lru_cache(maxsize=1024)
def _cached_properties(kind: type) -> dict[str, Any]:
    parts = (each for base in kind.__mro__[::-1] for each in vars(base).items())
    return {name: each.func for name, each in parts if isinstance(each, cached_property)}


def check_caches(fn: Any, owners: Iterable[Any]) -> None:
    """Refuse a function that would work out anew, and otherwise, what the body has in a cache."""
    for owner in owners:
        kind: type = type(owner)
        for name, compute in _cached_properties(kind).items() if layout_of(kind) else ():
            held = getattr(owner, "__dict__", {}).get(name, owner)
            is_data = type(held) in (*LEAVES, *_CONTAINERS) or layout_of(type(held))
            if held is not owner and is_data and name in words_of(fn, kind):
                try:
                    is_stale = (compute(owner) != held) is True
                except Exception:  # It will raise in the function too.
                    continue
                if is_stale:
                    raise DefinitionError(
                        f"The body has a {kind.__name__} whose cached `{name}` is out of date."
                        f" {qualified_name(fn)} gets a copy with no cache, so the two would see"
                        " different values. Make it a plain `property`."
                    )


def _is_masked(error: BaseException) -> bool:
    return holds_mask(describe(error, secrets=True))


def _is_like_a_service(kind: Any, column: Column) -> bool:
    """Whether a dataclass has an identity or a state of its own, which a copy would not share."""
    hidden = (item for row in column.rows if HIDDEN in row for item in row[HIDDEN].values())
    mutable = any(type(item) in (list, dict, set) for item in hidden)
    return mutable or _has_identity(kind)


def _has_identity(kind: Any) -> bool:
    return kind.__eq__ is object.__eq__


_planner_for: Callable[[str, type], Planner] = lru_cache(1024)(lambda saga, kind: Planner())


@lru_cache(maxsize=1024)
def _as_its_base(kind: type) -> Layout:
    """A subclass of a container is recorded as that container, and copied as itself."""
    convert: Any = plain_conversion(kind)
    return Wrapper(
        kind,
        lambda value: {VALUE: convert(value), "$with": Aside(deepcopy(value), "")},
        lambda _, original: deepcopy(original.value),
    )
