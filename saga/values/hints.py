"""What an annotation stands for at run time, where it may be a string or name a local class."""

import inspect
import re
import sys
import typing
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from types import FunctionType, MethodType, NoneType, SimpleNamespace, UnionType
from typing import Any, get_args, get_origin


def evaluate(hint: Any, module: dict[str, Any], names: dict[str, Any] | None = None) -> Any:
    """Evaluate one annotation alone, so that a bad one on another parameter does not spoil it."""
    holder = SimpleNamespace(__annotations__={"hint": hint})
    return typing.get_type_hints(holder, module, names, include_extras=True)["hint"]


def resolve(hint: Any, fn: Any) -> Any:
    """Evaluate an annotation of `fn` with all the names that were in scope where it was written."""
    source = _source(fn)
    names = {parameter.__name__: parameter for parameter in getattr(source, "__type_params__", ())}
    names |= {k: v for k, v in closure_of(source).items() if isinstance(v, type) or get_origin(v)}
    module = getattr(source, "__globals__", {})
    try:
        return evaluate(hint, module, names)
    except NameError:
        return evaluate(hint, module, local_classes(source) | names)


def closure_of(fn: Any) -> dict[str, Any]:
    """Give the variables that a function closes over, but for those that have no value yet."""
    found = {}
    if type(fn) is FunctionType and fn.__closure__:
        for name, cell in zip(fn.__code__.co_freevars, fn.__closure__, strict=True):
            with suppress(ValueError):
                found[name] = cell.cell_contents
    return found


def annotations_of(kind: type) -> dict[str, Any]:
    """Those of a class and its bases, as written."""
    return {name: hint for base in kind.__mro__[::-1] for name, hint in _own_hints(base).items()}


def _own_hints(kind: type) -> dict[str, Any]:
    if sys.version_info >= (3, 14):
        from annotationlib import Format, get_annotations

        return get_annotations(kind, format=Format.FORWARDREF)
    return inspect.get_annotations(kind)


def evaluate_in(kind: type, name: str, hint: Any) -> Any:
    """Evaluate a field's annotation where it was written. One that cannot be allows anything."""
    if type(hint) is type:
        return hint
    home = next((base for base in kind.__mro__ if name in _own_hints(base)), kind)
    module = getattr(sys.modules.get(home.__module__), "__dict__", {})
    names = {each.__name__: each for each in (*getattr(home, "__type_params__", ()), home)}
    with suppress(Exception):
        try:
            return evaluate(hint, module, names)
        except NameError:
            return evaluate(hint, module, local_classes(home) | dict(vars(home)) | names)
    return Any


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


def admits_by_name(hint: Any, fn: Any, kind: type) -> bool:
    """Whether an annotation of `fn` names `kind` as one of the things that the value may be."""
    if isinstance(hint, str | typing.ForwardRef):
        try:
            hint = resolve(hint, fn)
        except Exception:  # Some name in it is for type checkers only, so go by its text.
            text = getattr(hint, "__forward_arg__", hint)
            return re.search(rf"\b{kind.__name__}\b", text) is not None
    origin, members = get_origin(hint), get_args(hint)
    if origin is typing.Annotated:
        members = members[:1]
    elif is_alias(alias := origin or hint):
        with suppress(NameError):  # An alias is evaluated only now.
            members += (alias.__value__,)
    elif not is_union(hint):
        return hint is kind
    return any(admits_by_name(member, fn, kind) for member in members)


def subclasses(root: type) -> Iterator[Any]:
    """Every loaded class below `root`. Of two with one base, the newer comes later."""
    queue, seen = [root], set()
    for parent in queue:
        children: list[type] = type.__subclasses__(parent)
        for child in children:
            if id(child) not in seen:
                seen.add(id(child))
                queue.append(child)
                yield child
