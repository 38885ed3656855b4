"""Arguments and results as JSON text.

A saga's arguments and every result must come back from the text alone, so they are loaded by
their annotations, and are checked to come back equal before they are stored. A step's arguments
are at hand again on each replay, so their text is only ever compared, and they are copied as they
are. Scalars, which most calls consist of, take a fast path that gives the same text.
"""

from collections.abc import Callable, Iterable
from functools import partial
from math import isfinite
from typing import Any

from msgspec import Struct

from saga.errors import DefinitionError
from saga.values.calls import Call, CopyingCall, LoadingCall
from saga.values.codecs import SCALARS, cause_of, codec_for, other_tree
from saga.values.shapes import (
    Unstorable,
    class_name,
    clone,
    fields_of,
    has_fields,
    hidden_in,
    is_secret,
)
from saga.values.signatures import (
    ANYTHING,
    UNANNOTATED,
    Misfit,
    Signature,
    qualified_name,
    signature_of,
)
from saga.values.trees import AS, INT_BITS, TooLarge, Walk, from_json, past_the_limit, to_json
from saga.values.walks import LooseNamingWalk, LooseWalk, NamingWalk

__all__ = ["Call", "Values"]

Function = Callable[..., Any]

_STORE_DATA = (
    "Annotate it with its exact type, or give a value of the annotated type. Keep to data such as "
    "a dataclass or a pydantic model, and pass an id in place of a client or a secret."
)
_STORE_LESS = "Keep the data elsewhere and pass a reference to it, or raise the limit."
_RESTORE = "Serve it with the code that stored it, or give what is new a default."


class Frozen(Struct):
    """A step's argument, as it was at the call."""

    tree: Any
    copy: Any
    size: int


Seen = dict[tuple[int, bool], Frozen | None]
"""By an argument's identity, and by whether its tree must name its class."""


class Values:
    """Stores and loads values. The limits hold for a result, or for all arguments of one call."""

    def __init__(self, max_bytes: int = 8 * 2**20, max_depth: int = 100) -> None:
        for name, limit in (("size", max_bytes), ("depth", max_depth)):
            if type(limit) is not int or limit < 1:
                raise DefinitionError(f"The {name} limit is {limit!r}. Give a positive integer.")
        self.max_bytes = max_bytes
        self.max_depth = max_depth

    def saga_call(self, fn: Function, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Call:
        """A saga's arguments and defaults. Each argument must come back equal."""
        signature = signature_of(fn)
        if len(args) == signature.arity and not kwargs:
            for index, name in enumerate(signature.positional):
                if type(args[index]) not in signature.codec(fn, name).scalars:
                    break
            else:
                if text := self._scalar_text(signature.labelled(*args), args):
                    return Call(text, signature, args, kwargs)
        try:
            given = signature.bind(args, kwargs)
        except Misfit as misfit:
            raise _misfit(fn, misfit) from None
        walk, trees, copies = self._walk(), {}, {}
        everything = signature.defaults | given
        for label in dict.fromkeys([*signature.names, *given]):
            room, codec = walk.room, signature.codec(fn, label)
            try:
                trees[label], copies[label] = codec.store(everything[label], walk)
            except Exception as error:
                if label in given:
                    raise _refusal(_argument(fn, label), error) from None
                walk.room = room
        load = partial(_load_arguments, fn, signature, trees)
        return LoadingCall(self._call_text(fn, trees), signature, (), {}, load, copies)

    def step_call(
        self,
        fn: Function,
        args: tuple[Any, ...],
        kwargs: dict[str, Any],
        signature: Signature | None = None,
        seen: Seen | None = None,
    ) -> Call:
        """The arguments of a step or an undo. One that is not data is passed through untouched.

        A step and its undo often take the same object, so they share what was `seen`.
        """
        signature = signature or signature_of(fn)
        by_position = len(args) == signature.arity and not kwargs
        if by_position and (text := self._scalar_text(signature.labelled(*args), args)):
            return Call(text, signature, args, kwargs)
        try:
            bound = signature.bind(args, kwargs)
        except Misfit as misfit:
            if not hasattr(fn, "__wrapped__"):
                raise _misfit(fn, misfit) from None
            signature = ANYTHING  # A decorator may supply or take arguments of its own.
            bound = signature.bind(args, kwargs)
        if not by_position and (text := self._scalar_text(bound, bound.values())):
            return Call(text, signature, args, kwargs)
        walk, trees, data = self._walk(), {}, {}
        seen = {} if seen is None else seen
        for label, value in bound.items():
            vague = signature.codec(fn, label).leaves_open(type(value))
            try:
                if (key := (id(value), vague)) not in seen:
                    seen[key] = _freeze(value, walk, vague)
                elif known := seen[key]:
                    walk.spend(known.size)
            except (TooLarge, RecursionError) as error:
                raise _refusal(_argument(fn, label), error) from None
            if frozen := seen[key]:
                trees[label], data[label] = frozen.tree, frozen.copy
        return CopyingCall(self._call_text(fn, trees), signature, args, kwargs, data, (*bound,))

    def load_call(self, fn: Function, text: str) -> Call:
        """A saga's arguments, from the journal."""
        signature = signature_of(fn)
        try:
            load = partial(_load_arguments, fn, signature, from_json(text))
            signature.spell(loaded := load())
        except DefinitionError:
            raise
        except Exception as error:
            cause = str(error) if isinstance(error, Misfit) else cause_of(error)
            raise DefinitionError(
                f"The stored arguments of {qualified_name(fn)} no longer fit: {cause}. {_RESTORE}"
            ) from None
        return LoadingCall(text, signature, (), {}, load, loaded)

    def dump_result(
        self, fn: Function, value: Any, signature: Signature | None = None
    ) -> tuple[str, Any]:
        """The text of a result, and the copy that a replay would see."""
        codec = (signature or signature_of(fn)).codec(fn, "return")
        if type(value) in codec.scalars and (text := self._scalar_text(value, (value,))):
            return text, value
        try:
            tree, back = codec.store(value, self._walk())
            if codec is UNANNOTATED and not _is_json(value):
                raise Unstorable("it is not plain JSON, and it has no annotation")
            return self._text(tree), back
        except Exception as error:
            raise _refusal(f"The result of {qualified_name(fn)}", error) from None

    def load_result(self, fn: Function, text: str) -> Any:
        try:
            return signature_of(fn).codec(fn, "return").load(from_json(text))
        except Exception as error:
            raise _unloadable(f"The result of {qualified_name(fn)}", error, _RESTORE) from None

    def dump(self, value: Any, what: str, *, named: bool = True) -> str:
        """The text of a value whose receiver's type is not known, so its classes are named."""
        try:
            if has_fields(kind := type(value)) and (codec := codec_for(kind)).adapter:
                tree, _ = codec.store(value, self._walk())
                return self._text({AS: [class_name(kind), tree]} if named else tree)
            walk = (NamingWalk if named else Walk)(self.max_bytes, self.max_depth, other_tree)
            tree = walk.to_tree(value)
            for part in walk.objects:
                if hidden_in(part, fields_of(part)):  # Only its class can tell if that is lost.
                    codec_for(type(part)).store(part, self._walk())
            return self._text(tree)
        except Exception as error:
            raise _refusal(what, error) from None

    def load(self, text: str, annotation: Any, what: str) -> Any:
        try:
            return codec_for(annotation).load(from_json(text))
        except Exception as error:
            raise _unloadable(what, error, "Send a value of the expected type.") from None

    def _scalar_text(self, tree: Any, values: Iterable[Any]) -> str | None:
        """Give the text of a tree whose values are all their own trees, if it can be stored."""
        room = self.max_bytes
        for value in values:
            kind = type(value)
            if kind is int:
                if value.bit_length() > INT_BITS:
                    return None
            elif kind is str:
                if (room := room - len(value)) < 0:
                    return None
            elif kind not in SCALARS or (kind is float and not isfinite(value)):
                return None
        try:
            data = to_json(tree)
        except ValueError:  # A lone surrogate.
            return None
        return data.decode() if len(data) <= self.max_bytes else None

    def _walk(self) -> Walk:
        return Walk(self.max_bytes, self.max_depth, other_tree)

    def _text(self, tree: Any) -> str:
        data = to_json(tree)
        if len(data) > self.max_bytes:
            raise past_the_limit(self.max_bytes)
        return data.decode()

    def _call_text(self, fn: Function, trees: dict[str, Any]) -> str:
        try:
            return self._text(trees)
        except (TooLarge, UnicodeError) as error:
            largest = max(trees, key=lambda label: len(to_json(trees[label])))
            raise _refusal(_argument(fn, largest), error) from None


def _load_arguments(fn: Function, signature: Signature, trees: dict[str, Any]) -> dict[str, Any]:
    loaded = {}
    for label, tree in trees.items():
        try:
            loaded[label] = signature.codec(fn, label).load(tree)
        except Exception as error:
            raise _unloadable(_argument(fn, label), error, _RESTORE) from None
    return loaded


def _freeze(value: Any, walk: Walk, vague: bool) -> Frozen | None:
    """Gives None for what is not data."""
    room = walk.room
    try:
        return Frozen(_argument_tree(value, walk, vague), clone(value), room - walk.room)
    except (TooLarge, RecursionError):
        raise
    except Exception:
        walk.room = room
        return None


def _argument_tree(value: Any, walk: Walk, vague: bool) -> Any:
    """The tree of a step's argument. Most take the plain walk, which is the quickest."""
    room = walk.room
    if not vague:
        try:
            return walk.to_tree(value)
        except Unstorable:
            if is_secret(type(value)):
                raise
    loose = (LooseNamingWalk if vague else LooseWalk)(walk.max_bytes, walk.max_depth, other_tree)
    loose.room = room
    tree = loose.to_tree(value)
    walk.room = loose.room
    return tree


def _is_json(value: Any) -> bool:
    if type(value) is dict:
        return all(type(key) is str for key in value) and all(map(_is_json, value.values()))
    if type(value) is list:
        return all(map(_is_json, value))
    return type(value) in SCALARS


def _argument(fn: Function, label: str) -> str:
    return f"The argument `{label}` of {qualified_name(fn)}"


def _misfit(fn: Function, misfit: Misfit) -> DefinitionError:
    return DefinitionError(
        f"The arguments do not fit {qualified_name(fn)}: {misfit}."
        " Pass what its signature asks for. A saga's own id or deadline goes in `.options(...)`."
    )


def _refusal(what: str, error: Exception) -> DefinitionError:
    fix = _STORE_LESS if isinstance(error, TooLarge | RecursionError) else _STORE_DATA
    return DefinitionError(f"{what} cannot be stored: {cause_of(error)}. {fix}")


def _unloadable(what: str, error: Exception, fix: str) -> DefinitionError:
    return DefinitionError(f"{what} cannot be loaded: {cause_of(error)}. {fix}")
