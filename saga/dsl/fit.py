"""Whether a call fits its function, asked before a step has any effect.

An undo that cannot be called is otherwise found out when it is needed, which is too late. Only a
certain misfit is an error. These checks run for every step, so a fit is remembered by the code
object, which a lambda or a bound method shares with each of its fresh copies.
"""

import functools
import inspect
import typing
import weakref
from collections.abc import Callable, Mapping, Sequence
from inspect import CO_VARARGS, Parameter, Signature
from types import FunctionType, MethodType, NoneType, SimpleNamespace, UnionType
from typing import Any

from saga.dsl import actions
from saga.dsl.outcomes import Unknown
from saga.errors import DefinitionError
from saga.reflection import name_of, read_signature

_MOST_SHAPES = 64  # `**data` can bring new keywords for ever
_OWN_WRAPPERS = vars(actions)
_PLACEHOLDER = getattr(functools, "Placeholder", object())  # from Python 3.14

# By id, because a code object works out its hash anew on every use.
_answers: dict[int, dict[object, bool]] = {}


def check_arguments(
    fn: Callable[..., object], args: Sequence[object], kwargs: Mapping[str, object], role: str
) -> None:
    """Raise if the step or undo `fn` certainly cannot be called with these arguments."""
    target, count, names = _peel(fn, len(args), tuple(kwargs) if kwargs else ())
    if not names and type(target) is FunctionType:
        code = target.__code__
        if code.co_argcount == count and not code.co_kwonlyargcount:
            return
    shape = (count, names)
    if _recall(target, shape) is None:
        _bind(target, count, names, role)
        _remember(target, shape, True)


def takes_result(
    fn: Callable[..., object],
    args: Sequence[object],
    kwargs: Mapping[str, object],
    *,
    settled: bool,
) -> bool:
    """Say whether the undo `fn` is called with its step's result. Raise if it cannot be called."""
    if not callable(fn):
        raise _not_callable(fn)
    if args or kwargs:
        check_arguments(fn, args, kwargs, "undo")
        return False
    target, count, names = _peel(fn, 0, ())
    sure = True
    # A decorator's `*args` hide what is required. The function inside tells, though not for sure.
    while (inner := _hidden_by(target, count)) is not None:
        target, count, names = _peel(inner, count, names)
        sure = False
    shape = (count, names, settled, sure)
    answer = _recall(target, shape)
    if answer is None:
        answer = _wants_result(target, count, names, settled, sure)
        _remember(target, shape, answer)
    return answer


def mentions_unknown(fn: Callable[..., object]) -> bool:
    """An alias shows it only when evaluated, and a union that cannot be, only as written."""
    target = _peel(fn, 0, ())[0]
    return Unknown.__name__ in f"{_signature(target)} {_signature(target, as_written=True)}"


def _peel(fn: Any, count: int, names: tuple[str, ...]) -> tuple[Any, int, tuple[str, ...]]:
    """Follow a call to where it surely arrives, with the positions and keywords it has by then."""
    while True:
        kind = type(fn)
        if kind is FunctionType:
            if fn.__globals__ is not _OWN_WRAPPERS or not hasattr(fn, "__wrapped__"):
                return fn, count, names
            fn = fn.__wrapped__
        elif kind is MethodType:
            fn, count = fn.__func__, count + 1
        elif kind is functools.partial:
            if any(given is _PLACEHOLDER for given in fn.args):
                raise DefinitionError(
                    f"The partial of {name_of(fn)} has a Placeholder, so its call cannot"
                    " be checked. Give the partial its other arguments by keyword."
                )
            fn, count, names = fn.func, count + len(fn.args), (*fn.keywords, *names)
        else:
            call = vars(kind).get("__call__")
            if type(call) is not FunctionType or call.__code__.co_flags & CO_VARARGS:
                return fn, count, names
            fn, count = call, count + 1


def _hidden_by(fn: Any, count: int) -> object:
    if type(fn) is FunctionType:
        code = fn.__code__
        if code.co_flags & CO_VARARGS and code.co_argcount <= count:
            return getattr(fn, "__wrapped__", None)
    return None


def _recall(fn: Any, shape: object) -> bool | None:
    if type(fn) is FunctionType and (answers := _answers.get(id(fn.__code__))):
        return answers.get(shape)
    return None


def _remember(fn: Any, shape: object, answer: bool) -> None:
    # A declared signature belongs to one function, not to all that share its code.
    if type(fn) is not FunctionType or hasattr(fn, "__signature__"):
        return
    key = id(fn.__code__)
    if key not in _answers:
        weakref.finalize(fn.__code__, _answers.pop, key, None)
    answers = _answers.setdefault(key, {})
    if len(answers) < _MOST_SHAPES:
        answers[shape] = answer


def _signature(fn: Any, *, as_written: bool = False) -> Signature | None:
    try:
        return read_signature(
            fn, follow_wrapped=type(fn) is not FunctionType, as_written=as_written
        )
    except (TypeError, ValueError):
        return None


def _is_exact(fn: Any) -> bool:
    """Whether the signature is the one Python enforces, and not a wrapper's or a mock's claim."""
    if hasattr(fn, "__signature__"):
        return False
    return type(fn) is FunctionType or inspect.isbuiltin(fn)


def _bind(fn: Any, count: int, names: tuple[str, ...], role: str) -> None:
    if not _is_exact(fn) or (signature := _signature(fn)) is None:
        return
    parameters = signature.parameters.values()
    keywords = dict.fromkeys(names)
    if any(p.kind is p.VAR_KEYWORD for p in parameters):
        # Python hands these to `**kwargs`, where `bind` may refuse them.
        for parameter in parameters:
            if parameter.kind is parameter.POSITIONAL_ONLY:
                keywords.pop(parameter.name, None)
    try:
        signature.bind(*range(count), **keywords)
    except TypeError as error:
        name = name_of(fn)
        wanted = ", ".join(p.name for p in parameters)
        call = f".undo({name}, ...)" if role == "undo" else f"step({name}, ...)"
        raise DefinitionError(
            f"The {role} {name}({wanted}) cannot be called with the arguments it was given: "
            f"{error}. Pass just what it takes, after the function: `{call}`."
        ) from None


def _wants_result(fn: Any, count: int, names: tuple[str, ...], settled: bool, sure: bool) -> bool:
    signature = _signature(fn)
    if signature is None:
        return False
    parameters = signature.parameters.values()
    positions = [p for p in parameters if p.kind <= Parameter.POSITIONAL_OR_KEYWORD]
    given = {*names, *(p.name for p in positions[:count])}
    required = [
        p
        for p in parameters
        if p.default is p.empty
        and p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
        and p.name not in given
    ]
    wants = len(required) == 1 and required == positions[count : count + 1]
    if sure and _is_exact(fn):
        _bind(fn, count + wants, names, "undo")
        if wants and not settled:
            _check_accepts_unknown(fn, required[0])
    return wants


def _check_accepts_unknown(fn: Any, parameter: Parameter) -> None:
    written = parameter.annotation
    if written is parameter.empty:
        return
    # Alone, so that another parameter's unresolved annotation does not hide this one.
    holder = SimpleNamespace(__annotations__={"result": written})
    try:
        excluded = _excludes_unknown(typing.get_type_hints(holder, fn.__globals__)["result"])
    except Exception:  # an annotation is any expression, and may be meant for type checkers only
        return
    if excluded:
        name = name_of(fn)
        shown = written if isinstance(written, str) else inspect.formatannotation(written)
        shown = written.__name__ if isinstance(written, type) else shown
        raise DefinitionError(
            f"The undo {name} takes its step's result as `{parameter.name}: {shown}`, but gets an "
            f"Unknown when the step's outcome is not known. Put `.settle()` before "
            f"`.undo({name})`, or take `{shown} | Unknown` and find the effect by its key."
        )


def _excludes_unknown(hint: Any) -> bool:
    origin = typing.get_origin(hint)
    if origin is typing.Union or origin is UnionType:
        return all(map(_excludes_unknown, typing.get_args(hint)))
    if origin is typing.Annotated:
        return _excludes_unknown(typing.get_args(hint)[0])
    if origin is typing.Literal or hint in (None, NoneType) or typing.is_typeddict(hint):
        return True
    hint = origin or hint
    if isinstance(hint, typing.NewType):
        return _excludes_unknown(hint.__supertype__)
    if type(hint).__name__ == "TypeAliasType":  # typing's from 3.12, or typing_extensions'
        return _excludes_unknown(hint.__value__)
    if hint is Any or not isinstance(hint, type) or typing.Protocol in hint.__bases__:
        return False
    return not issubclass(Unknown, hint)


def _not_callable(value: object) -> DefinitionError:
    if inspect.iscoroutine(value):
        value.close()
        name = value.__name__
        return DefinitionError(
            f"`.undo({name}(...))` calls {name} now, not when the step is undone. "
            f"Pass the function and then its arguments: `.undo({name}, ...)`."
        )
    return DefinitionError(
        f"`.undo` was given a value of type {type(value).__name__}, which cannot be called. "
        "Pass the function and then its arguments: `.undo(release, order)`."
    )
