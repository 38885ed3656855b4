"""A saga's arguments and every result, as JSON text that brings them back exactly.

Storing takes a snapshot of the value, and checks that it fits its annotation. Loading reads the
text with none of the user's validators or constructors, and checks the fit again, since a deploy
may have changed the annotation. Only data from outside is validated.

Scalars, which most calls consist of, take a fast path that gives the same text.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from math import isfinite
from typing import Any

from saga.errors import DefinitionError
from saga.values import validation
from saga.values.aliases import check_aliases
from saga.values.calls import WRITTEN, Call, Function
from saga.values.codecs import Codec, Loader
from saga.values.layouts import Wrapper
from saga.values.plans import Planner
from saga.values.signatures import ANYTHING, Misfit, Signature, qualified_name, signature_of
from saga.values.snapshots import Limits, Scalar, Snapshot, Survey
from saga.values.trees import (
    CLASS,
    INT_BITS,
    SCALARS,
    UNSET,
    TooLarge,
    Unstorable,
    from_json,
    leaf_trees,
    to_json,
)
from saga.values.validation import cause_of

SMALL = 256
"""A longer text is worth storing only once, so such a scalar gets a snapshot like an object."""

STORE_DATA = (
    "Annotate it with its type, or give a value of the annotated type. Keep to data such as a"
    " dataclass or a pydantic model, and pass an id in place of a client or a secret."
)
STORE_LESS = "Keep the data elsewhere and pass a reference to it, or raise the limit."
RESTORE = "Serve it with the code that stored it, or give what is new a default."


class Values:
    """The limits hold for a result, or for all arguments of one call."""

    def __init__(
        self, max_bytes: int = 8 * 2**20, max_depth: int = 100, *, secrets: bool = False
    ) -> None:
        for name, limit in (("size", max_bytes), ("depth", max_depth)):
            if type(limit) is not int or limit < 1:
                raise DefinitionError(f"The {name} limit is {limit!r}. Give a positive integer.")
        self.limits = Limits(max_bytes, max_depth, secrets)

    def saga_call(self, fn: Function, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Call:
        """A saga's arguments and defaults."""
        signature = signature_of(fn)
        self.check_result(fn, signature)
        if len(args) == signature.arity and not kwargs:
            for value, scalars in zip(args, signature.scalars(fn), strict=True):
                if type(value) not in scalars:
                    break
            else:
                if text := self.scalar_text(signature.labelled(*args), args):
                    return Call(fn, signature, args, kwargs, text)
        signature, given = bind(fn, signature, args, kwargs)
        snapshots, room = {}, self.limits.max_bytes
        for label in dict.fromkeys([*signature.names, *given]):
            codec = signature.codec(fn, label)
            if label in given:
                value = given[label]
                scalar = type(value) in codec.scalars and self.scalar(value)
                snapshots[label] = scalar or self.store(value, codec, argument(fn, label))
                room = self.spend(room, fn, label, snapshots[label])
            elif label in signature.defaults:
                with suppress(DefinitionError):  # A default is at hand on a replay too.
                    snapshots[label] = self.store(signature.defaults[label], codec, "")
        check_aliases(fn, given, snapshots.values())
        # A decorator sees the call as it is spelled, and may rely on that.
        marks: dict[str, Any] = {WRITTEN: [len(args), *given]} if hasattr(fn, "__wrapped__") else {}
        if left := snapshots.keys() - given.keys():  # A deploy may drop these parameters.
            marks[UNSET] = " ".join(sorted(left))
        return Call(fn, signature, (), {}, None, snapshots, (*given,), marks)

    def store(self, value: Any, codec: Codec, what: str) -> Snapshot:
        if type(value) in codec.scalars and (scalar := self.scalar(value)):
            return scalar
        try:
            try:
                return self._store(value, codec, _planner_for(codec, what))
            except Unstorable as failure:
                if type(failure) is Unstorable and not failure.is_misfit:
                    raise
                return self._serialize(value, codec, failure)
        except Exception as error:
            raise refusal(what, error, f", and {codec.flaw}" if codec.flaw else "") from None

    def load(
        self, tree: Any, codec: Codec, *, legacy: bool = False, loader: Loader | None = None
    ) -> Any:
        """Give the value that was stored. In a saga of format 1, it may name no class."""
        if type(tree) in codec.scalars:
            return tree
        data = to_json(tree)
        if legacy and CLASS.encode() not in data:
            return validation.validate(codec.annotation, tree)
        value = (loader or Loader(codec)).read(tree) if b'"$' in data else tree
        if not (type(tree) is dict and tree.keys() == {"$serialized"}):
            codec.check([value])
        return value

    def load_result(self, fn: Function, text: str, *, legacy: bool = False) -> Any:
        try:
            return self.load(from_json(text), signature_of(fn).codec(fn, "return"), legacy=legacy)
        except Exception as error:
            raise unloadable(result(fn), error, RESTORE) from None

    def check_result(self, fn: Function, signature: Signature) -> None:
        """Refuse a function whose result could never be stored, before it has any effect."""
        if (codec := signature.codec(fn, "return")).obstacles[self.limits.secrets]:
            self.check(codec, result(fn))

    def check(self, codec: Codec, what: str) -> None:
        if why := codec.obstacles[self.limits.secrets]:
            raise DefinitionError(
                f"{what} could never be stored: {why}. Make it data, such as an id or a"
                " dataclass of the fields that you need, and annotate it as that."
            )

    def dump(self, value: Any, what: str) -> str:
        """The text of a value that is sent to a saga, whose type for it is not known here."""
        try:
            return Survey(self.limits, _own_name, validation.serializer).snapshot(value).text
        except Exception as error:
            raise refusal(what, error) from None

    def accept(self, text: str, codec: Codec, what: str) -> str:
        """Validate what was sent from outside, and give the text that stores the valid value."""
        try:
            tree, value, is_valid = from_json(text), None, False
            with suppress(Unstorable):  # An object that was sent as its class is valid already.
                if CLASS in text:
                    value = Loader(codec, renames=False).read(tree)
                    codec.check([value])
                    is_valid = not codec.is_constrained
            if not is_valid:
                value = validation.validate(codec.annotation, tree, around=value)
        except Exception as error:
            raise unloadable(what, error, "Send a value of the expected type.") from None
        try:
            return self.store(value, codec, what).text
        except DefinitionError:
            return f'{{"$serialized":{text}}}'

    def scalar(self, value: Any) -> Scalar | None:
        """Give the snapshot of a small leaf, such as a number or a UUID."""
        if (kind := type(value)) in SCALARS:
            text = self.scalar_text(value, (value,))
        else:
            text = None if kind is bytes else to_json(leaf_trees(kind, [value])[0]).decode()
        if text is None:
            return None
        stamped = None if kind is str else text
        return Scalar(text, len(text.encode()), stamped=stamped, value=value)

    def scalar_text(self, tree: Any, values: Iterable[Any]) -> str | None:
        """Give the text of a tree whose values are all small, and their own trees."""
        for value in values:
            kind = type(value)
            if kind is int:
                if value.bit_length() > INT_BITS:
                    return None
            elif kind is str:
                if len(value) > SMALL:
                    return None
            elif kind not in SCALARS or (kind is float and not isfinite(value)):
                return None
        try:
            data = to_json(tree)
        except ValueError:  # A lone surrogate.
            return None
        return data.decode() if len(data) <= self.limits.max_bytes else None

    def spend(self, room: int, fn: Function, label: str, snapshot: Snapshot) -> int:
        """Give the room that is left for a call's arguments after this one."""
        if (room := room - snapshot.size - len(label) - len('"":,')) <= 0:
            raise refusal(argument(fn, label), self.limits.too_large())
        return room

    def _survey(self, codec: Codec) -> Survey:
        return Survey(self.limits, codec.name_of, validation.serializer)

    def _store(self, value: Any, codec: Codec, planner: Planner) -> Snapshot:
        snapshot: Snapshot
        if planned := planner.snapshot(value, self.limits):
            if planned.plan.fits and not codec.is_constrained:
                return planned
            snapshot = planned
        else:
            snapshot = (survey := self._survey(codec)).snapshot(value)
            planner.learn(value, survey)
        copy = snapshot.keep_a_copy()
        try:
            codec.check([copy])
        except Unstorable as misfit:
            misfit.is_misfit = True
            raise
        if codec.is_constrained:
            validation.check_constraints(codec.annotation, copy)
        return snapshot

    def _serialize(self, value: Any, codec: Codec, failure: Unstorable) -> Snapshot:
        """The last resort is for an annotation that brings its own serializer and validator."""
        annotation = codec.annotation
        form = Wrapper(
            type(value),
            lambda each: validation.serialize(annotation, each),
            lambda data: validation.deserialize(annotation, data),
        )
        try:
            if codec.is_open:
                raise failure
            return self._survey(codec).snapshot(value, form)
        except Unstorable:
            raise failure from None


@lru_cache(maxsize=1024)
def _planner_for(codec: Codec, what: str) -> Planner:
    """Each function has its own, since the many that take a `dict` are given unlike dicts."""
    return Planner(codec.admits)


def _own_name(kind: type) -> str | None:
    return None if kind.__module__ == "collections" else kind.__name__


def bind(
    fn: Function, signature: Signature, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> tuple[Signature, dict[str, Any]]:
    """Label arguments. A decorator may supply some of its function's, or take some of its own."""
    decorated = hasattr(fn, "__wrapped__")
    try:
        return signature, signature.bind(args, kwargs, partly=decorated)
    except Misfit as misfit:
        if decorated:
            return ANYTHING, ANYTHING.bind(args, kwargs)
        raise DefinitionError(
            f"The arguments do not fit {qualified_name(fn)}: {misfit}. Pass what its signature"
            " asks for. A saga's own id or deadline goes in `.options(...)`."
        ) from None


def argument(fn: Function, label: str) -> str:
    return f"The argument `{label}` of {qualified_name(fn)}"


def result(fn: Function) -> str:
    return f"The result of {qualified_name(fn)}"


def refusal(what: str, error: Exception, more: str = "", fix: str = STORE_DATA) -> DefinitionError:
    fix = STORE_LESS if isinstance(error, TooLarge | RecursionError) else fix
    fix = "Give it those, or leave this out." if "keys=" in (cause := cause_of(error)) else fix
    return DefinitionError(f"{what} cannot be stored: {cause}{more}. {fix}")


def unloadable(what: str, error: Exception, fix: str) -> DefinitionError:
    return DefinitionError(f"{what} cannot be loaded: {cause_of(error)}. {fix}")
