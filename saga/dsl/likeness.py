"""Tells which callables can share a plan, though each run of a body makes them anew."""

from functools import partial
from types import FunctionType, MethodType
from typing import Any

from saga.dsl.actions import action_of
from saga.values.hints import closure_of
from saga.values.trees import LEAVES

_DATA = LEAVES | {dict, list, tuple, set}


def likeness(fn: Any) -> object:
    """Give what is equal for two callables that differ only in the data that they carry."""
    if type(fn) is FunctionType:
        return fn if vars(fn) or "<" not in fn.__qualname__ else _of_a_closure(fn)
    if type(fn) is partial and not vars(fn):
        return likeness(fn.func), (*map(_kind, (*fn.args, *fn.keywords.values())), *fn.keywords)
    if type(fn) is MethodType:
        fields = getattr(owner := fn.__self__, "__dict__", None)
        if type(fields) is dict and LEAVES.issuperset(map(type, fields.values())):
            return fn.__func__, type(owner)
    return fn


def _of_a_closure(fn: FunctionType) -> object:
    try:
        hints = (*fn.__annotations__.values(),)
    except Exception:  # From Python 3.14 they are worked out only now, and may be faulty.
        return fn
    if not (fn.__closure__ or fn.__defaults__ or fn.__kwdefaults__):
        return fn.__code__, fn.__qualname__, id(fn.__globals__), hints
    held = (*closure_of(fn).values(), *(fn.__defaults__ or ()), *(fn.__kwdefaults__ or {}).values())
    return fn.__code__, fn.__qualname__, id(fn.__globals__), hints, (*map(_kind, held),)


def _kind(value: Any) -> object:
    """A function or a service that it holds may lead to another limit, or to a barrier."""
    if type(value) is FunctionType:
        return action_of(value) or value.__code__
    return None if type(value) in _DATA else type(value)
