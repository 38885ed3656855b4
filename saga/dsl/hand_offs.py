"""Refuses a step or an undo that hands its work to a thread or a task where it would go astray.

A thread of the step's own has none of its context variables. A saga that is called there is no
child, and an `@idempotent` function gets a fresh key. So each attempt would do their work again.
And what comes of its HTTP requests is not seen.

A task that nobody awaits has the context, but the attempt counts as done before its work is.
"""

from collections.abc import Iterator
from inspect import getattr_static
from types import CodeType, FunctionType, MethodType
from typing import Any
from weakref import WeakSet

from saga.dsl.actions import action_of, functions_near, is_saga, named_by
from saga.errors import DefinitionError
from saga.values.access import is_the_apps
from saga.values.bytecode import after, statements
from saga.values.flow import calls_in, flowing_from
from saga.values.functions import code_of, names_in, nested_in, unwrapped
from saga.values.hints import closure_of
from saga.values.signatures import name_of

_HAND_OFFS = {"submit", "map", "imap", "starmap", "apply_async", "run_in_executor", "Thread"}
_IN_THIS_THREAD = {"map", "starmap", "itertools.starmap"}
_SAFE = {"copy_context", "options"}
"""With either, the call has the step's context, or may have an id of its own."""

_SPAWNS = {"create_task", "ensure_future"}
_HTTP_WRITES = {"post", "put", "patch", "delete"}
_CLIENT = "saga.participant.client"
_KEY_MAKERS = ("saga.dsl.context", _CLIENT)

_cleared: WeakSet[CodeType] = WeakSet()


def check_hand_offs(fn: Any) -> None:
    if (code := code_of(fn)) and code not in _cleared:
        _check_threads(fn)
        _check_tasks(fn, code)
        _cleared.add(code)


def _check_tasks(fn: Any, code: CodeType) -> None:
    """A task that has no key, beside other work that is awaited, may be for a metric or a log."""
    lines, inner = statements(code), [*unwrapped(fn)][-1]
    is_all_its_work = not (action_of(fn) or any(line.kind == "wait" for line in lines))
    for line in lines if type(inner) is FunctionType else ():
        for call in (each for each in line.calls if each.name in _SPAWNS):
            later = [line, *after([line])]
            is_returned = any(each.returns_a_value for each in flowing_from([line], later))
            if is_returned or any(each.kind == "wait" for each in later):
                continue
            names = {each.name for each in call.walk() if type(each.name) is str}
            has_key = any(map(_uses_a_key, _reached(inner, names, fn)))
            if has_key or is_all_its_work:
                raise DefinitionError(
                    f"{name_of(fn)} leaves its work to a task that it does not await, so it would"
                    " count as done before it is. Await that task, or the call itself."
                )


def _uses_a_key(fn: object) -> bool:
    """An httpx client may get one from its hook."""
    near = [*functions_near(fn, 4)] if type(fn) in (FunctionType, MethodType) else []
    clients = (it for each in near for it in named_by(each) if type(it).__module__ == "httpx")
    return any(each.__module__ in _KEY_MAKERS for each in near) or any(True for _ in clients)


def _check_threads(step: Any) -> None:
    inner = ([*unwrapped(each)][-1] for each in (step, *functions_near(step, 2)))
    near = [fn for fn in inner if type(fn) is FunctionType and is_the_apps(str(fn.__module__))]
    words = {word for fn in near for word in names_in(fn.__code__)}
    if words.isdisjoint(_HAND_OFFS) or not words.isdisjoint(_SAFE):
        return
    hand_offs = {*_HAND_OFFS}
    for fn in reversed(near):
        code = fn.__code__
        for names in _handed_on(code, hand_offs):
            if not names.isdisjoint(code.co_varnames[: code.co_argcount]):
                hand_offs.add(fn.__name__)  # It may run whatever it is given in threads.
            reached = [*_reached(fn, names, step)]
            if saga := next(filter(is_saga, reached), None):
                raise DefinitionError(
                    f"{name_of(step)} calls the saga {name_of(saga)} in a thread of its own, where"
                    " that would be no child of the step, and would run again on each attempt. Use"
                    f" `await together(step({name_of(saga)}, ...), ...)` in the body, or"
                    " `asyncio.to_thread`, or hand the thread `contextvars.copy_context().run`."
                )
            for helper in filter(_uses_a_key, filter(_is_idempotent, reached)):
                raise DefinitionError(
                    f"{name_of(step)} calls {name_of(helper)} in a thread of its own, where that"
                    " would get a fresh key on each attempt. Use `asyncio.to_thread`, or hand the"
                    " thread `contextvars.copy_context().run`."
                )
            if _writes_over_http(names, reached):
                raise DefinitionError(
                    f"{name_of(step)} sends a write from a thread of its own, where saga can't see"
                    " whether it has acted or failed. Use `asyncio.to_thread`, or hand the thread"
                    " `contextvars.copy_context().run`."
                )


def _writes_over_http(names: set[str], reached: list[Any]) -> bool:
    """Whether work with these names, which lead to these things, relies on `check` or the hook."""
    own = [it for it in reached if type(it) is FunctionType and is_the_apps(str(it.__module__))]
    if _HTTP_WRITES.isdisjoint(names.union(*(names_in(it.__code__) for it in own))):
        return False
    clients = (getattr(it, "event_hooks", {}) for it in reached if type(it).__module__ == "httpx")
    users = [*reached, *(hook for hooks in clients for hook in hooks.get("request", ()))]
    ours = (it for it in users if type(it) is FunctionType and it.__module__ == _CLIENT)
    return any(each.__name__ in ("check", "send_key") for each in ours)


def _is_idempotent(fn: object) -> bool:
    return type(fn) is FunctionType and action_of(fn) is not None


def _handed_on(code: CodeType, hand_offs: set[str]) -> Iterator[set[str]]:
    """For each call that starts work in a thread, yield the names that this work may use."""
    inner = nested_in(code)
    for call in (each for part in inner for each in calls_in(part)):
        if call.name in hand_offs and str(call.parts[0]) not in _IN_THIS_THREAD:
            terms = [term for part in call.parts[1:] for term in part.walk()]
            names = {term.name for term in terms if type(term.name) is str}
            given = [x for x in inner[1:] if x.co_name in names or any(x is t.value for t in terms)]
            yield names.union(*((*names_in(each), *each.co_freevars) for each in given))


def _reached(fn: FunctionType, names: set[str], step: Any) -> Iterator[Any]:
    selves = (each.__self__ for each in unwrapped(step) if type(each) is MethodType)
    variables = fn.__globals__ | closure_of(fn) | {"self": next(selves, None)}
    found = [variables[name] for name in names if name in variables]
    found += [getattr_static(each, name, None) for each in found for name in names]
    yield from found
    for each in found:
        for helper in functions_near(each, 1) if type(each) is FunctionType else ():
            yield from named_by(helper)
