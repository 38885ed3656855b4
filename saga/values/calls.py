"""The arguments of one call: their text, copies of them, and their match with a record."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from saga.values.matching import agrees
from saga.values.shapes import Unstorable, clone, difference
from saga.values.signatures import Signature
from saga.values.trees import from_json, rank, unnamed

Arguments = tuple[tuple[Any, ...], dict[str, Any]]


class Call(Struct, gc=False):
    """The arguments of one call. `text` is a JSON object of the stored ones, by parameter."""

    text: str
    _signature: Signature
    _args: tuple[Any, ...]
    _kwargs: dict[str, Any]

    def fresh(self) -> Arguments:
        """The arguments as they were at the call, with a new copy of each that can change."""
        return self._args, self._kwargs

    def _stored(self) -> dict[str, Any]:
        return self._signature.bind(self._args, self._kwargs)

    def matches(self, recorded_text: str) -> bool:
        """Whether the journal holds the same data. Order and new defaults are no difference."""
        if recorded_text == self.text:
            return True
        recorded, trees, stored = from_json(recorded_text), from_json(self.text), self._stored()
        defaults = self._signature.defaults
        for label in recorded | stored:
            if label not in recorded:
                same = label in defaults and not difference(defaults[label], stored[label])
            elif label in stored and rank(recorded[label]) == rank(trees[label]):
                same = True
            elif label in stored or label in defaults:
                try:
                    same = agrees(recorded[label], (defaults | stored)[label])
                except Unstorable:
                    same = False
            else:
                same = False
            if not same:
                return False
        return True


class CopyingCall(Call, gc=True):
    """A step's arguments, which are not all scalars."""

    _data: dict[str, Any]
    """The stored ones by label, as they were at the call."""
    _labels: tuple[str, ...]
    """The labels of all, in the order given."""

    def fresh(self) -> Arguments:
        data, count = self._data, len(self._args)
        given = zip(self._labels, (*self._args, *self._kwargs.values()), strict=True)
        values = [clone(data[label]) if label in data else value for label, value in given]
        if not self._kwargs:
            return tuple(values), {}
        return tuple(values[:count]), dict(zip(self._kwargs, values[count:], strict=True))

    def _stored(self) -> dict[str, Any]:
        return {label: clone(value) for label, value in self._data.items()}


class LoadingCall(Call, gc=True):
    """A saga's arguments. Their text names a class only where it would load as another."""

    _load: Callable[[], dict[str, Any]]
    _unused: dict[str, Any] | None = None
    """The copies that were loaded to check them, until a body takes them."""

    def fresh(self) -> Arguments:
        loaded, self._unused = self._unused or self._load(), None
        return self._signature.spell(loaded)

    def _stored(self) -> dict[str, Any]:
        return self._load()

    def matches(self, recorded_text: str) -> bool:
        if recorded_text == self.text:
            return True
        recorded = from_json(recorded_text)
        return super().matches(recorded_text) and not any(
            unnamed(tree)[0] and label in recorded and not unnamed(recorded[label])[0]
            for label, tree in from_json(self.text).items()
        )
