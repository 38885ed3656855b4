"""Refuses a step or an undo that hands its work to a thread where it would go astray.

A thread of the step's own has none of its context variables. A saga that is called there is no
child, and an `@idempotent` function gets a fresh key. So each attempt would do their work again.
And what comes of its HTTP requests is not seen.
"""

from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any
from weakref import WeakSet

from saga.dsl.actions import action_of, functions_near, is_saga
from saga.dsl.slips.left_work import CLIENT, check_left_work, reached, uses_a_key
from saga.errors import DefinitionError
from saga.values.access import is_the_apps
from saga.values.flow import calls_in
from saga.values.functions import code_of, names_in, nested_in, unwrapped
from saga.values.signatures import name_of

_HAND_OFFS = {"submit", "map", "imap", "starmap", "apply_async", "run_in_executor", "Thread"}
_IN_THIS_THREAD = {"map", "starmap", "itertools.starmap"}
_SAFE = {"copy_context", "options"}
"""With either, the call has the step's context, or may have an id of its own."""

_HTTP_WRITES = {"post", "put", "patch", "delete"}

_cleared: dict[bool, WeakSet[CodeType]] = {False: WeakSet(), True: WeakSet()}
"""As a step, and as an undo."""


def check_hand_offs(fn: Any, *, is_undo: bool) -> None:
    if (code := code_of(fn)) and code not in _cleared[is_undo]:
        _check_threads(fn)
        check_left_work(fn, is_undo=is_undo)
        _cleared[is_undo].add(code)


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
            found = [*reached(fn, names, step)]
            if saga := next(filter(is_saga, found), None):
                raise DefinitionError(
                    f"{name_of(step)} calls the saga {name_of(saga)} in a thread of its own, where"
                    " that would be no child of the step, and would run again on each attempt. Use"
                    f" `await together(step({name_of(saga)}, ...), ...)` in the body, or"
                    " `asyncio.to_thread`, or hand the thread `contextvars.copy_context().run`."
                )
            for helper in filter(uses_a_key, filter(_is_idempotent, found)):
                raise DefinitionError(
                    f"{name_of(step)} calls {name_of(helper)} in a thread of its own, where that"
                    " would get a fresh key on each attempt. Use `asyncio.to_thread`, or hand the"
                    " thread `contextvars.copy_context().run`."
                )
            if _writes_over_http(names, found):
                raise DefinitionError(
                    f"{name_of(step)} sends a write from a thread of its own, where saga can't see"
                    " whether it has acted or failed. Use `asyncio.to_thread`, or hand the thread"
                    " `contextvars.copy_context().run`."
                )


def _writes_over_http(names: set[str], found: list[Any]) -> bool:
    """Whether work with these names, which lead to these things, relies on `check` or the hook."""
    own = [it for it in found if type(it) is FunctionType and is_the_apps(str(it.__module__))]
    if _HTTP_WRITES.isdisjoint(names.union(*(names_in(it.__code__) for it in own))):
        return False
    clients = (getattr(it, "event_hooks", {}) for it in found if type(it).__module__ == "httpx")
    users = [*found, *(hook for hooks in clients for hook in hooks.get("request", ()))]
    ours = (it for it in users if type(it) is FunctionType and it.__module__ == CLIENT)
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
