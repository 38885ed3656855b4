"""What an annotation stands for at run time, where it may be a string or name a local class."""

import inspect
import typing
from contextlib import suppress
from functools import partial
from types import FunctionType, MethodType, NoneType, SimpleNamespace, UnionType
from typing import Any, get_args, get_origin

from saga.values.shapes import subclasses


def evaluate(hint: Any, module: dict[str, Any], names: dict[str, Any] | None = None) -> Any:
    """Evaluate one annotation alone, so that a bad one on another parameter does not spoil it."""
    holder = SimpleNamespace(__annotations__={"hint": hint})
    return typing.get_type_hints(holder, module, names, include_extras=True)["hint"]


def resolve(hint: Any, fn: Any) -> Any:
    """Evaluate an annotation of `fn` with all the names that were in scope where it was written."""
    source = _source(fn)
    names = {parameter.__name__: parameter for parameter in getattr(source, "__type_params__", ())}
    if cells := getattr(source, "__closure__", None):
        for name, cell in zip(source.__code__.co_freevars, cells, strict=True):
            with suppress(ValueError):  # The variable has no value yet.
                if isinstance(cell.cell_contents, type) or get_origin(cell.cell_contents):
                    names[name] = cell.cell_contents
    module = getattr(source, "__globals__", {})
    try:
        return evaluate(hint, module, names)
    except NameError:
        return evaluate(hint, module, local_classes(source) | names)


def _source(fn: Any) -> Any:
    """The function in whose scope the annotations of `fn` were written."""
    fn = inspect.unwrap(fn)
    if isinstance(fn, partial):
        return _source(fn.func)
    if isinstance(fn, MethodType):
        return _source(fn.__func__)
    if isinstance(call := type(fn).__call__, FunctionType):
        return inspect.unwrap(call)
    return fn


def local_classes(owner: Any) -> dict[str, type]:
    """The classes defined in the functions around `owner`, which no namespace leads to."""
    place = getattr(owner, "__qualname__", "")
    if "<locals>" not in place:
        return {}
    found = []
    for kind in subclasses(object):
        scope, _, name = type.__getattribute__(kind, "__qualname__").rpartition("<locals>.")
        if scope and place.startswith(f"{scope}<locals>.") and kind.__module__ == owner.__module__:
            found.append((len(scope), name, kind))
    return {name: kind for _, name, kind in sorted(found, key=lambda entry: entry[0])}


def is_union(hint: Any) -> bool:
    return get_origin(hint) in (typing.Union, UnionType)


def is_alias(hint: Any) -> bool:
    return type(hint).__name__ == "TypeAliasType"  # typing's from 3.12, or typing_extensions'


def excludes(hint: Any, kind: type) -> bool:
    """Whether it is certain that no instance of the class `kind` fits an evaluated annotation."""
    origin = get_origin(hint)
    if is_union(hint):
        return all(excludes(member, kind) for member in get_args(hint))
    if origin is typing.Annotated:
        return excludes(get_args(hint)[0], kind)
    if origin is typing.Literal or hint in (None, NoneType) or typing.is_typeddict(hint):
        return True
    hint = origin or hint
    if isinstance(hint, typing.NewType):
        return excludes(hint.__supertype__, kind)
    if is_alias(hint):
        return excludes(hint.__value__, kind)
    if hint is Any or not isinstance(hint, type) or typing.Protocol in hint.__bases__:
        return False
    return not issubclass(kind, hint)
