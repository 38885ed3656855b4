"""The arguments of one call: their text, copies of them, and their match with a record."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from types import MethodType
from typing import Any

from saga.errors import DefinitionError
from saga.opaque import Opaque
from saga.values.codecs import Codec
from saga.values.functions import generated_fields
from saga.values.layouts import is_secret
from saga.values.masking import (
    GUESSABLE,
    has_a_password,
    may_name_a_secret,
    options_before,
    stamped,
    stamped_text,
    without_passwords,
)
from saga.values.matching import ABSENT, Comparison, Difference, Stale, essence, essence_of
from saga.values.plans import Planned
from saga.values.signatures import Signature, qualified_name
from saga.values.snapshots import Snapshot
from saga.values.trees import SERIALIZED, from_json, from_tree, to_json
from saga.values.validation import serialize
from saga.values.variables import Variable, as_meant, outline

Function = Callable[..., Any]

CLOSURE = "$closure"  # The digests of the body's variables that a function closes over.
DERIVED = "$derived"  # The digests of those that it may have worked out from a generated field.
DEFAULTS = "$defaults"  # Those of its function that it relies on.
WRITTEN = "$written"  # How many arguments were given by position, and the labels of all.

NONE: Mapping[str, Any] = {}


def joined(parts: Mapping[str, str]) -> str:
    """Make one JSON object of the texts of its members."""
    pieces = ["{"]
    for label, text in parts.items():
        pieces += _key(label), text, ","
    pieces[-1] = "}" if parts else "{}"
    return "".join(pieces)


@lru_cache(maxsize=1024)
def _key(label: str) -> str:
    return f"{to_json(label).decode()}:"


@lru_cache(maxsize=1024)
def _secret_name(label: str) -> str:
    name = label.rpartition("[")[2].rstrip("]")
    return name if may_name_a_secret(name) else ""


def _was_serialized(tree: Any, codec: Codec, snapshot: Snapshot) -> bool:
    """Format 1 kept what a serializer gave, where validators would not take the value itself."""
    with suppress(Exception):
        return bool(serialize(codec.annotation, snapshot.copy())[SERIALIZED] == from_tree(tree))
    return False


class Call(Opaque):
    """Either all its arguments are small scalars, and it has a `text`, or it has `parts`."""

    fn: Function
    signature: Signature
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    scalar_text: str | None = None
    snapshots: Mapping[str, Snapshot] = NONE
    """By label. A resource has none."""
    labels: tuple[str, ...] = ()
    """Those of all its arguments, in the order given."""
    marks: Mapping[str, Any] = NONE
    """What its text holds beside arguments."""
    bound: "Call | None" = None
    """What the function itself carries: a partial's arguments, or a lambda's defaults."""
    carried: Mapping[str, Variable] = NONE
    """By label, if these are what an undo's function carries, which the body may go on to fill."""
    functions: Sequence[Any] = ()
    """Those among its arguments."""
    variables: Sequence[Variable] = ()
    """The body's, which its functions can see."""
    is_stored: bool = True
    """It is a saga's. A step's text is only compared, so it need hold no URL's password."""

    @property
    def given(self) -> dict[str, Any]:
        """The live arguments of a step or an undo, by label."""
        labels = self.labels or self.signature.positional
        return dict(zip(labels, (*self.args, *self.kwargs.values()), strict=False))

    @property
    def all_snapshots(self) -> list[Snapshot]:
        return [*self.snapshots.values(), *(self.bound.all_snapshots if self.bound else ())]

    def spread(self, given: dict[str, Any] | None = None) -> tuple[list[Any], dict[str, Any]]:
        """Give its live arguments, or these, as it takes them. `...` stands for a step's result."""
        values, labels, count = given or self.given, [*self.given], len(self.args)
        result = [...] * (self.signature.skipped - (type(self.fn) is MethodType))
        names = dict(zip(labels[count:], self.kwargs, strict=False))
        named = {names.get(k, k): each for k, each in values.items() if k not in labels[:count]}
        return [*result, *(values[label] for label in labels[:count])], named

    @property
    def parts(self) -> dict[str, str]:
        parts = self.bound.parts if self.bound else {}
        for label, snapshot in self.snapshots.items():
            parts[label] = snapshot.text if self.is_stored else without_passwords(snapshot.text)
        for mark, tree in self.marks.items():
            parts[mark] = to_json(tree).decode()
        return parts

    def stamped_parts(self, name: str = "") -> dict[str, str]:
        """A step's parts for the journal. `name` is for values whose labels say nothing of them."""
        parts = {}
        if self.bound:  # A lambda's defaults are variables of the body, and one may be an API key.
            parts = self.bound.stamped_parts("" if type(self.fn) is partial else "key")
        options = NONE
        if self.signature.rest:  # It may run a command, as in `run("tool", "--password", secret)`.
            options = dict(zip(self.labels, options_before(self.args), strict=False))
        for label, snapshot in self.snapshots.items():
            at = _secret_name(label) or options.get(label) or name
            if at or (text := snapshot.stamped) is None:
                # A replay needs the value of a generated field, to put it back.
                keep = frozenset().union(*map(generated_fields, snapshot.classes.values()))
                text = without_passwords(stamped_text(snapshot.text, at, keep))
                snapshot.stamped = snapshot.stamped if at else text
            parts[label] = text
        for mark, tree in self.marks.items():
            if mark != WRITTEN:  # A password or a card's code could be guessed from its digest.
                tree = {key: digest for key, digest in tree.items() if not GUESSABLE.search(key)}
            parts[mark] = to_json(tree).decode()
        return parts

    def secrets(self) -> set[str]:
        """Give those that its function is given, or closes over."""
        found: set[str] = set()

        def opened(value: Any) -> None:
            if is_secret(type(value)):
                text = value.get_secret_value()
                found.add(text.decode(errors="replace") if type(text) is bytes else str(text))

        with suppress(Exception):
            given = (*self.args, *self.kwargs.values())
            for label, value in zip(self.labels, given, strict=False):
                if type(self.snapshots.get(label)) is not Planned:  # No plan takes a secret.
                    outline(value, opened, 18)
            for variable in self.variables:
                outline(variable.value, opened, 18)
            if may_name_a_secret(self.text):
                scalars = dict(zip(self.signature.positional, self.args, strict=False))
                stamped(scalars if self.scalar_text else from_json(self.text), found=found)
        return found | (self.bound.secrets() if self.bound else set())

    @property
    def text(self) -> str:
        """A JSON object of its arguments, by parameter."""
        return self.scalar_text or joined(self.parts)

    def checked_text(self, may_hold_secrets: bool) -> str:
        """A saga's arguments are stored whole, so a URL's password is a secret like any other."""
        text = self.text
        if not may_hold_secrets and has_a_password(text):
            raise DefinitionError(
                f"An argument of {qualified_name(self.fn)} holds a URL with a password, which is"
                " stored only by a Runtime that has keys=. Give it those, or pass a name by which"
                " a step can look the URL up."
            )
        return text

    def snapshot_of(self, value: Any) -> Snapshot | None:
        for index, given in enumerate((*self.args, *self.kwargs.values()) if self.labels else ()):
            if given is value:
                return self.snapshots.get(self.labels[index])
        return None

    def fresh(self, result: str | None = None) -> tuple[Function, tuple[Any, ...], dict[str, Any]]:
        """The call as it was made, with a new copy of each argument that can change.

        For an undo, `result` is the text of what its step returned.
        """
        if self.scalar_text:
            fn = as_meant([self.fn], self.variables, result)[0] if self.variables else self.fn
            return fn, self.args, self.kwargs
        fn, count, snapshots = self.fn, len(self.args), self.snapshots
        if self.bound:
            inner, args, kwargs = self.bound.fresh(result)
            fn = partial(inner, *args, **kwargs)
        values = [*self.args, *self.kwargs.values()]
        for index, label in enumerate(self.labels):
            if label in self.carried:
                values[index] = self.carried[label].as_meant(result)
            elif label in snapshots:
                values[index] = snapshots[label].copy()
        if self.variables:
            fn, *values = as_meant([fn, *values], self.variables, result)
        named = dict(zip(self.kwargs, values[count:], strict=True)) if self.kwargs else {}
        return fn, tuple(values[:count]), named

    def compare(
        self,
        recorded_text: str,
        legacy: bool,
        load: Callable[[Any, Codec], Any] | None = None,
        adopted: list[tuple[Any, Any]] | None = None,
        was_carried: Callable[[Any, str], bool] | None = None,
        was_a_lambda: bool = False,
    ) -> None:
        """Raise a Difference unless the journal holds the same data.

        With `load`, the recorded values of generated fields are put back, and added to `adopted`.
        `was_carried` says if a recorded lambda held an argument that the record does not name.
        """
        if recorded_text == self.text:
            return
        recorded, trees = from_json(recorded_text), from_json(self.text)
        if not was_a_lambda:  # whose defaults are no parameters of the function that replaces it
            recorded = self._as_now_labelled(recorded, trees)
        recorded |= {k: tree for k, tree in recorded.get(DEFAULTS, NONE).items() if k in trees}
        snapshots = {**(self.bound.snapshots if self.bound else NONE), **self.snapshots}
        for label in recorded | trees:
            was, now = recorded.get(label, ABSENT), trees.get(label, ABSENT)
            if label[0] == "$" or self._needs_no_match(label, was, now, legacy):
                continue
            if now is ABSENT and was_a_lambda:
                continue
            if was is ABSENT and was_carried and was_carried(recorded, label):
                continue
            owners: dict[int, Any] = {}
            classes: dict[str, type] = {}
            if snapshot := snapshots.get(label):
                now, classes = snapshot.tree(owners if load else None), snapshot.classes
            codec, changes = (
                self.signature.codec(self.fn, label),
                [] if adopted is None else adopted,
            )
            comparison = Comparison(self.fn, codec, classes, legacy, owners, load, changes)
            try:
                comparison.compare(was, now, label)
            except Difference:
                if not (legacy and snapshot and _was_serialized(was, codec, snapshot)):
                    raise
        # A closure may see the object into which a value has just been put back.
        mark = DERIVED if adopted else CLOSURE
        was, now = recorded.get(mark, NONE), trees.get(mark, NONE)
        for name in was.keys() & now.keys():
            if was[name] != now[name] and adopted:
                raise Stale(
                    name, how="is a variable that differs, perhaps as it comes of a generated field"
                )
            if was[name] != now[name]:
                raise Difference(name, how="differs, and a function closes over it")

    def _as_now_labelled(self, recorded: dict[str, Any], trees: dict[str, Any]) -> dict[str, Any]:
        """A parameter that is gone was renamed, if a new one is given the argument in its place."""
        passed = self.given.keys() & self.signature.names
        kept = {*trees, *self.signature.names}
        was, now = ([label for label in each if label[0] != "$"] for each in (recorded, trees))
        renamed = {
            old: new
            for old, new in zip(was, now, strict=False)
            if old.isidentifier() and old not in kept
            if new in passed and new not in recorded and new not in recorded.get(DEFAULTS, ())
        }
        return {renamed.get(label, label): tree for label, tree in recorded.items()}

    def _needs_no_match(self, label: str, was: Any, now: Any, legacy: bool) -> bool:
        """An argument that only one side has may be a default, or may not have been recorded."""
        if was is not ABSENT and now is not ABSENT:
            return False
        if label in self.signature.defaults:
            classes = self.snapshots[label].classes if label in self.snapshots else NONE
            given = essence(now if was is ABSENT else was, classes)
            if given == essence_of(self.signature.defaults[label]):
                return True
        carried = type(self.fn) is partial or self.bound is not None
        return (legacy and was is ABSENT) or (carried and label not in self.labels)
