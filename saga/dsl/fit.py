"""Whether a step and its undo can be called, asked before the step has any effect.

An undo that cannot be called is otherwise found out when it is needed, which is too late. Only a
certain misfit is an error, so a call is checked against the parameters that Python will enforce,
and never against those that a decorator or a mock claims to have.
"""

import dis
import functools
import inspect
import weakref
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from inspect import CO_VARARGS
from types import CodeType, FunctionType, MethodType, NoneType
from typing import Any, ForwardRef, get_args, get_origin
from uuid import UUID

from saga.dsl import actions
from saga.dsl.outcomes import Unknown
from saga.errors import DefinitionError
from saga.values.functions import nested_in
from saga.values.hints import admits_by_name, evaluate, excludes
from saga.values.signatures import Misfit, Signature, inspected, name_of, signature_of

_PLAIN = (NoneType, bool, int, float, str, bytes, Decimal, UUID, dict, list)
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
            return  # The usual call, which is quicker to see than to look up.
    _once(_check_call, target, (count, names, role))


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
    # A decorator's `*args` hide what is required. The function inside tells, though not for sure.
    wrappers, target, count, names = _behind_wrappers(fn)
    return _once(_wants_result, target, (count, names, settled, not wrappers))


def check_result_fits(step: Any, undo: Any) -> None:
    """Refuse an undo that was meant to be given its step's argument, and would get the result."""
    theirs, ours = signature_of(step), signature_of(undo)
    if not ours.positional or (name := ours.positional[0]) not in theirs.names:
        return
    result, wanted = theirs.codec(step, "return").annotation, ours.codec(undo, name).annotation
    result = NoneType if result is None else result
    kinds = [get_origin(each) or each for each in (result, wanted)]
    are_plain = all(each in _PLAIN for each in kinds)
    differ = kinds[0] is not kinds[1] and (
        are_plain or (result is NoneType and not _admits_none(wanted))
    )
    if differ and not {*kinds} <= {int, float, Decimal}:
        raise DefinitionError(
            f"The undo {name_of(undo)} is given no `{name}`, so it would get the result of"
            f" {name_of(step)}, which is of another type. Write `.undo({name_of(undo)}, {name})`."
        )


def _admits_none(hint: Any) -> bool:
    return hint in (None, NoneType, object) or NoneType in get_args(hint)


def behind_decorator(undo: Any, step: Any, wants: bool) -> tuple[bool, str | None]:
    """Say whether an undo takes the result, or why that is unclear, where a decorator hides it.

    The decorator may supply some of the parameters that the function inside it requires.
    """
    wrappers, target, count, names = _behind_wrappers(undo)
    constants = (each for code in wrappers for each in code.co_consts)
    words = {
        word for each in constants for word in (each if type(each) is tuple else [each]) if word
    }
    adds_arguments = any(map(_adds_arguments, wrappers))
    if not (words or adds_arguments):
        return wants, None
    signature = Signature(target, own=True)
    given = {*names, *signature.positional[:count]}
    needed = [name for name in signature.names if name in signature.required - given - words]
    if not needed:
        return False, None
    is_next = needed == [*signature.positional[count : count + 1]]
    hint = signature.hints.get(needed[0], ...)
    says_so = hint == signature_of(step).hints.get("return") or Unknown.__name__ in str(hint)
    if is_next and (says_so or not adds_arguments):
        return True, None
    name = name_of(undo)
    return wants, (
        f"The undo {name} requires `{'`, `'.join(needed)}`, and its decorator may supply that, so"
        f" it is unclear whether it takes its step's result. Write `.undo(lambda result:"
        f" {name}(result))` if it does, and `.undo(lambda: {name}())` if not."
    )


@functools.lru_cache(maxsize=1024)
def _adds_arguments(code: CodeType) -> bool:
    """Whether a wrapper may do more with its arguments than `fn(*args, name=..., **kwargs)`."""
    operations = [it.opname for each in nested_in(code) for it in dis.get_instructions(each)]
    merges = operations.count("DICT_MERGE") > operations.count("CALL_FUNCTION_EX")
    edits = {"LIST_EXTEND", "STORE_SUBSCR"}.intersection(operations)
    return merges or bool(edits) or not {"update", "setdefault"}.isdisjoint(code.co_names)


def takes_unknown(undo: Callable[..., object]) -> bool:
    """Whether the parameter that takes the step's result is annotated as perhaps an Unknown.

    `Any` and `object` do not count, since they do not show that the author has thought of one.
    """
    _, target, count, _ = _behind_wrappers(undo)
    if getattr(target, "__name__", None) == "<lambda>":
        return False  # A lambda is new on each run, and reading its signature takes a while.
    signature = Signature(target, own=True)
    if count >= len(signature.positional):
        return False
    hint = signature.hints.get(name := signature.positional[count])
    if isinstance(hint, ForwardRef) and (written := inspected(target, own=True, as_written=True)):
        hint = written.parameters[name].annotation  # Half evaluated, a union has lost its names.
    return admits_by_name(hint, target, Unknown)


def _peel(fn: Any, count: int, names: tuple[str, ...]) -> tuple[Any, int, tuple[str, ...]]:
    """Give the function behind methods and partials, its count of arguments, and its keywords."""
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


def _behind_wrappers(fn: Any) -> tuple[list[CodeType], Any, int, tuple[str, ...]]:
    """Like `_peel`, and also go past each decorator that takes `*args`. Give their code first."""
    wrappers = []
    target, count, names = _peel(fn, 0, ())
    while type(target) is FunctionType and (inner := vars(target).get("__wrapped__")) is not None:
        code = target.__code__
        if not code.co_flags & CO_VARARGS or code.co_argcount > count:
            break
        wrappers.append(code)
        target, count, names = _peel(inner, count, names)
    return wrappers, target, count, names


def _once(check: Callable[..., bool], fn: Any, shape: tuple[object, ...]) -> bool:
    """Remember a check by the code object, which a lambda shares with each of its fresh copies."""
    # A declared signature belongs to one function, not to all that share its code.
    if type(fn) is not FunctionType or hasattr(fn, "__signature__"):
        return check(fn, *shape)
    if (answers := _answers.get(key := id(fn.__code__))) is None:
        answers = _answers[key] = {}
        weakref.finalize(fn.__code__, _answers.pop, key, None)
    if (answer := answers.get(shape)) is None:
        answer = check(fn, *shape)
        if len(answers) < _MOST_SHAPES:
            answers[shape] = answer
    return answer


def _check_call(fn: Any, count: int, names: tuple[str, ...], role: str) -> bool:
    """Raise if the call cannot fit. Say whether `fn` has a signature that Python enforces."""
    if hasattr(fn, "__signature__") or not (type(fn) is FunctionType or inspect.isbuiltin(fn)):
        return False
    signature = Signature(fn, own=True)
    try:
        signature.bind(range(count), dict.fromkeys(names))
    except Misfit as misfit:
        name = name_of(fn)
        call = f".undo({name}, ...)" if role == "undo" else f"step({name}, ...)"
        raise DefinitionError(
            f"The {role} {name}({signature}) cannot be called with the arguments it was given: "
            f"{misfit}. Pass just what it takes, after the function: `{call}`."
        ) from None
    return True


def _wants_result(fn: Any, count: int, names: tuple[str, ...], settled: bool, sure: bool) -> bool:
    """Whether the one argument that `fn` still needs is its next positional one."""
    signature = Signature(fn, own=True)
    needed = tuple(signature.required.difference(names, signature.positional[:count]))
    wants = bool(needed) and needed == signature.positional[count : count + 1]
    enforced = sure and _check_call(fn, count + wants, names, "undo")
    if enforced and wants and not settled and needed[0] in signature.hints:
        _check_accepts_unknown(fn, needed[0], signature.hints[needed[0]])
    return wants


def _check_accepts_unknown(fn: Any, parameter: str, written: Any) -> None:
    try:
        excluded = excludes(evaluate(written, fn.__globals__), Unknown)
    except Exception:  # an annotation is any expression, and may be meant for type checkers only
        return
    if excluded:
        name = name_of(fn)
        shown = written if isinstance(written, str) else inspect.formatannotation(written)
        shown = written.__name__ if isinstance(written, type) else shown
        raise DefinitionError(
            f"The undo {name} takes its step's result as `{parameter}: {shown}`, but gets an "
            f"Unknown when the step's outcome is not known. Put `.settle()` before "
            f"`.undo({name})`, or take `{shown} | Unknown` and find the effect by its key."
        )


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
