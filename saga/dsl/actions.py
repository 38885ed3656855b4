"""`@idempotent`: the mark that a function is safe to repeat under one key."""

import functools
import inspect
import re
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from datetime import timedelta
from itertools import islice
from types import FunctionType, MethodType
from typing import Any, Literal, TypedDict, TypeVar, Unpack, overload

import anyio

from saga.dsl import policy
from saga.dsl.body import Misuse, current_loop, in_body
from saga.dsl.context import Current, current, running
from saga.dsl.footprint import Footprint, Helper
from saga.dsl.key_shapes import Way
from saga.dsl.policy import Duration, Rate, Retry
from saga.environment import SYSTEM
from saga.errors import DefinitionError, Refused
from saga.opaque import Opaque
from saga.values.functions import code_of, names_in, nested_in, reach_of, unwrapped
from saga.values.hints import closure_of
from saga.values.signatures import Signature, name_of

F = TypeVar("F", bound=Callable[..., Any])

Refusals = type[Exception] | tuple[type[Exception], ...]
Mode = Literal["plain", "settled", "pivot"]

KEY_TTL = timedelta(hours=23)
DEFAULT_RETRY = Retry()
_BARRIER = "saga.participant.calls"
_TO_BARRIERS = (_BARRIER, "saga.participant.client")
_LIBRARIES = sys.stdlib_module_names | {"saga", "django", "sqlalchemy", "httpx", "pydantic"}
_SQL_WRITE = re.compile(r"['\"](?:\\N|\s)*(INSERT|UPDATE|DELETE)\s")
_KEY_NAME = re.compile(r"idempoten[a-z]*[-_]?(key|token)|paypal-request-id", re.I)
_RUNS_SQL = {"execute", "executemany", "begin", "commit"}
_WRITES = re.compile("|".join([*_RUNS_SQL, "a?(bulk_)?(save|create|update)"]))

wait_for_turn: ContextVar[Callable[[Rate, bool], Coroutine[Any, Any, Any]] | None] = ContextVar(
    "saga.wait_for_turn", default=None
)
"""Keeps a function to its rate where a step or an undo calls it. The flag says which of those."""
place_for: ContextVar[Callable[["Action"], Any] | None] = ContextVar("saga.place_for", default=None)
"""Likewise for its limit. Gives a context manager, for `with` and `async with`, or else None."""


class Action(Opaque):
    """How a function is to be called."""

    name: str
    identity: str
    """Tells it from other functions of the same name, for counting its calls in flight."""
    retry: Retry = DEFAULT_RETRY
    timeout: float | None = None
    refusals: tuple[type[Exception], ...] = (Refused,)
    key_ttl: float | None = None
    limit: int | None = None
    rate: Rate | None = None
    blocks: bool = False
    """It is a plain `def`, and so takes a thread."""
    counts_as: str | None = None
    """The function whose `limit` it shares, as `lambda paid: refund(paid.id)` does."""
    is_named: bool = False
    """Its name was given, and so does not change with the function's."""
    child: Literal["await", "start"] | None = None
    """It is a saga, which is to be awaited or only started."""
    wrapper: object = None
    wrapped: Any = None
    """For an `async def`: what `@idempotent` returned, and the function inside it.

    The wrapper only supplies a key outside a saga, so a runtime may call the inner one directly.
    """
    plans: tuple["Plan", ...] = ()
    """The latest few. Most functions are a step in only one place or two."""
    reaches_barrier: bool | None = None
    """What `can_reach_barrier` has found."""


class Plan(Opaque):
    """How to run every step of one shape: the same functions, with arguments passed alike."""

    shape: tuple[object, ...]
    action: Action
    signature: Signature
    mode: Mode
    undo: Action | None = None
    undo_signature: Signature | None = None
    """Without the parameter that takes the step's result."""
    undo_takes_result: bool = False
    undo_takes_unknown: bool = False
    undo_has_defaults: bool = False
    """They belong to one lambda or partial, and not to each that is like it."""
    undo_is_alike: bool = False
    """Given the step's very arguments, the undo would be captured just as the step is."""
    has_inferred_mode: bool = False
    """Its mode follows from the code inside its functions, which a deploy is free to change."""
    undo_is_bare: bool = False
    """The step's code leads to `barrier`, and the undo's writes with neither that nor a key."""
    doubt: str | None = None
    """Why it is not clear whether the undo takes the result."""
    cleared_by: object = None
    """The `Values` that have found no reason to refuse such a step."""
    function: str = ""
    undo_function: str | None = None
    """These two are the functions' full names."""
    habits: Any = None
    """What `slips/` has learnt of the step's function."""
    undo_may_idle: bool = False
    """Its undo has not been seen to act before it tests anything."""
    key_ways: int = 0
    undo_key_ways: int = 0
    foreseen: dict[object, Any] = {}  # noqa: RUF012
    """By place in a body: what `foresee` has found, or None if that depends on the data."""
    has_methods: bool = False
    carries: bool = False
    undo_carries: bool = False
    """These two say whether a function may carry data of its own, as a closure does."""


def action_of(fn: object) -> Action | None:
    action = getattr(fn, "__saga_action__", None)
    if type(action) is Action:
        return action
    return action_of(fn.func) if isinstance(fn, functools.partial) else None


def is_saga(fn: object) -> bool:
    return hasattr(type(fn), "is_saga")


def plain_action(fn: object) -> Action:
    """Say how to call an undo that is not `@idempotent`."""
    name = name_of(fn)
    action = Action(name, _identity(fn, name), blocks=not is_async(fn))
    if limited := [each for each in _actions_named_by(fn) if each.limit]:
        tightest = min(limited, key=lambda each: each.limit or 0)
        action.limit, action.counts_as = tightest.limit, tightest.identity
    return action


def _actions_named_by(fn: object) -> list[Action]:
    named = (action_of(each) for each in named_by(fn) if type(each) is FunctionType)
    return [action for action in named if action]


def key_ttl_of_undo(undo: object, step: Action) -> float | None:
    """An undo that is not `@idempotent` has no key_ttl of its own, and may still send a key.

    It gets the shortest of the `@idempotent` functions that it names, as `lambda paid:
    refund(paid.id)` does. If it names none, it is taken to call the same service as its step.
    """
    if own := action_of(undo):
        return own.key_ttl
    if is_saga(undo):  # whose steps have keys of their own
        return None
    actions = _actions_named_by(undo) or [step]
    return min((each.key_ttl for each in actions if each.key_ttl is not None), default=None)


def can_reach_barrier(action: Action, fn: object) -> bool:
    if action.reaches_barrier is None:
        action.reaches_barrier = names_a_barrier(fn)
    return action.reaches_barrier


def forgets_barrier(step: object, undo: object) -> bool | None:
    """Whether the undo writes without the barrier that its step names. None if that names none.

    An undo that only deletes is harmless to repeat, and so does not count.
    """
    if _BARRIER not in sys.modules or _BARRIER not in (
        it.__module__ for it in functions_near(step, 6)
    ):
        return None
    near = [*functions_near(undo, 6)]
    codes = [code for it in (undo, *near) if (code := code_of(it))]
    names = {name for code in codes for name in names_in(code)}
    has_key = current in near and not names.isdisjoint(["key", "step_key"])
    if has_key or "barrier" in names or any(it.__module__ in _TO_BARRIERS for it in near):
        return False
    verbs = set(_SQL_WRITE.findall(repr([code.co_consts for code in codes]).upper()))
    return any(map(_WRITES.fullmatch, names - _RUNS_SQL if verbs == {"DELETE"} else names))


def names_a_barrier(fn: object, depth: int = 2) -> bool:
    """Whether a function names `barrier` or `check`, itself or through those that it names."""
    return any(each.__module__ in _TO_BARRIERS for each in functions_near(fn, depth))


def key_ways(fn: object) -> int:
    """Tell from its code where a function's requests may get their keys. 0 if it sends none."""
    if _TO_BARRIERS[1] not in sys.modules:
        return 0
    near = [*functions_near(fn, 6)]
    own = [it for it in near if str(it.__module__).partition(".")[0] not in _LIBRARIES]
    codes = [each for it in (fn, *own) if (code := code_of(it)) for each in nested_in(code)]
    named = (each for it in own for each in named_by(it))
    texts = [it for it in (*named, *(repr(it.co_consts) for it in codes)) if type(it) is str]
    names = {name for code in codes for name in code.co_names}
    ours = {it.__name__ for it in near if it.__module__ == _TO_BARRIERS[1]}
    ways = Way.NAMED * ("request_key" in ours) | Way.STEPS_KEY * (
        current in near and "key" in names
    )
    ways |= Way.OWN * bool(_KEY_NAME.search(repr(texts)))
    return int(ways | Way.HOOK) if ours or ways else 0


def functions_near(fn: object, depth: int) -> Iterator[FunctionType]:
    """Yield a function and those that it names, nearest first. It enters no common library."""
    seen = {fn} if type(fn) is FunctionType else set()
    yield from seen
    latest: list[Any] = [fn]
    for _ in range(depth):
        named = (each for user in latest for each in named_by(user, hops=2))
        seen |= (found := {each for each in named if type(each) is FunctionType} - seen)
        yield from found
        latest = [it for it in found if str(it.__module__).partition(".")[0] not in _LIBRARIES]
        if len(latest) > 200:  # It has wandered into another, and would hold up the loop.
            break


def steps_run_by(undo: object) -> list[object] | None:
    """Give the steps of the sagas that an undo is or names, if there are any such sagas."""
    near: list[Any] = [undo, *named_by(undo)]
    bodies = [each.fn for each in near if is_saga(each)]
    named = (each for body in bodies for each in named_by(body) if type(each) is FunctionType)
    return [*filter(action_of, named)] if bodies else None


def runs_a_pivot(fn: Any) -> bool:
    """Whether it is a saga that has a pivot, or a function that names one and starts none."""
    if is_saga(fn):
        return reach_of(fn.fn).names("pivot")
    codes = (code_of(each) for each in unwrapped(fn))
    starts = any("start" in names_in(code) for code in codes)
    return not starts and any(runs_a_pivot(each) for each in named_by(fn) if is_saga(each))


def named_by(fn: Any, hops: int = 1) -> list[object]:
    """List the variables that a function reads, and their attributes. No property is run.

    With more `hops` it looks into collections too, and so finds `self.banks[name].refund`.
    """
    found: list[object] = []
    while type(fn) is functools.partial:
        fn = fn.func
    if type(fn) is MethodType:
        found, fn = [fn.__self__], fn.__func__
    if type(fn) is not FunctionType:
        return []
    while type(inner := vars(fn).get("__wrapped__")) is FunctionType:
        fn = inner
    names = names_in(fn.__code__)
    found += [fn.__globals__[name] for name in names if name in fn.__globals__]
    found += closure_of(fn).values()
    latest = found
    for _ in range(hops):
        if hops > 1:
            found = found + (items := [item for each in latest for item in _some_items(each)])
            latest = latest + items
        attributes = (inspect.getattr_static(it, name, None) for it in latest for name in names)
        found = found + (latest := [each for each in attributes if each is not None])
    return found


def _some_items(value: object) -> list[object]:
    items = value.values() if type(value) is dict else value if type(value) in (list, tuple) else ()
    with suppress(RuntimeError):  # Another thread has changed it.
        return [*islice(items, 8)]  # type: ignore[call-overload]
    return []


def _identity(fn: object, label: str) -> str:
    return f"{getattr(fn, '__module__', '')}:{getattr(fn, '__qualname__', '')}:{label}"


def is_async(fn: Any) -> bool:
    try:
        if fn.__code__.co_flags & inspect.CO_COROUTINE:
            return True
    except (AttributeError, TypeError):
        pass
    return inspect.iscoroutinefunction(fn) or inspect.iscoroutinefunction(type(fn).__call__)


class _Settings(TypedDict, total=False):
    name: str | None
    retry: Retry
    timeout: Duration | None
    refusals: Refusals
    key_ttl: Duration | None
    limit: int | None
    rate: Rate | None


@overload
def idempotent(fn: F, /, **settings: Unpack[_Settings]) -> F: ...
@overload
def idempotent(**settings: Unpack[_Settings]) -> Callable[[F], F]: ...
def idempotent(
    fn: Any = None,
    /,
    *,
    name: str | None = None,
    retry: Retry = DEFAULT_RETRY,
    timeout: Duration | None = None,
    refusals: Refusals = (),
    key_ttl: Duration | None = KEY_TTL,
    limit: int | None = None,
    rate: Rate | None = None,
) -> Any:
    """Declare that a function is safe to repeat under one key, so that it can be a step.

    `refusals` are the exceptions that, like `Refused`, mean that it had no effect. `key_ttl` is how
    long its service remembers a key. `limit` caps its calls in flight on one node, and `rate` its
    attempts in a period over all nodes.
    """
    settings: dict[str, Any] = {
        "retry": policy.retry_policy(retry, "retry="),
        "timeout": policy.optional_seconds(timeout, "timeout="),
        "refusals": (*_exception_classes(refusals), Refused),
        "key_ttl": policy.optional_seconds(key_ttl, "key_ttl="),
        "limit": policy.optional_count(limit, "limit="),
    }
    policy.check_first_retry(settings["retry"], settings["key_ttl"])
    if not isinstance(rate, Rate | None):
        raise DefinitionError(f"rate= is {rate!r}. Give a rate, such as Rate(5, per=1).")

    def mark(fn: Any) -> Any:
        if isinstance(fn, staticmethod | classmethod):
            return type(fn)(mark(fn.__func__))
        if not callable(fn) or inspect.isgeneratorfunction(fn) or inspect.isasyncgenfunction(fn):
            raise DefinitionError(
                f"@idempotent was given {fn!r}. It takes a function that returns its result,"
                " with no `yield`, and settings by keyword."
            )
        label = policy.text(name_of(fn) if name is None else name, "The step's name", 200)
        action = Action(label, _identity(fn, label), **settings)
        if rate:  # by a name that does not depend on how the module was imported
            action.rate = Rate(rate.count, rate.per, rate.key or action.identity.partition(":")[2])
        marked = _keyed(fn, action)
        marked.__saga_action__ = action
        action.is_named = name is not None
        if is_async(fn):
            action.wrapper, action.wrapped = marked, fn
        else:
            action.blocks = True
        return marked

    return mark if fn is None else mark(fn)


def _exception_classes(refusals: Any) -> tuple[type[Exception], ...]:
    classes = tuple(refusals) if isinstance(refusals, tuple | list | set) else (refusals,)
    if not all(isinstance(cls, type) and issubclass(cls, Exception) for cls in classes):
        raise DefinitionError(f"refusals= is {refusals!r}. Give exception classes.")
    return classes


def _keyed(fn: Any, action: Action) -> Any:
    """Wrap a function so that it has a key outside a saga too, and shares none inside a step."""

    def scope(args: Any, kwargs: Any) -> Callable[[], AbstractContextManager[None]] | None:
        if (attempt := running.get()) is None:
            return functools.partial(_under, _fresh_key(action.name))
        footprint = attempt.footprint
        if footprint.own_action is action.identity:
            footprint.own_action = None
            return None
        return None if footprint.legacy else Helper.of(footprint, fn, args, kwargs).running

    async def call_async(*args: Any, **kwargs: Any) -> Any:
        if (inside := scope(args, kwargs)) is None:
            return await fn(*args, **kwargs)
        async with _place(action):
            if action.rate and (wait := wait_for_turn.get()) and (attempt := running.get()):
                await wait(action.rate, attempt.undo)
            with inside():
                return await fn(*args, **kwargs)

    def call(*args: Any, **kwargs: Any) -> Any:
        if (inside := scope(args, kwargs)) is None:
            return fn(*args, **kwargs)
        # A plain wrapper of an async function takes its place once it is awaited.
        with nullcontext() if action.limit and is_async(inspect.unwrap(fn)) else _place(action):
            if action.rate and (wait := wait_for_turn.get()) and (attempt := running.get()):
                if current_loop():
                    raise attempt.footprint.spoil(
                        f"{action.name} has a rate, and cannot wait for its turn on the event loop."
                        " Make it a step of its own, or an `async def`."
                    )
                while not anyio.from_thread.run(wait, action.rate, attempt.undo)():
                    pass  # The turn ran out before this thread woke.
            with inside():
                result = fn(*args, **kwargs)
        return _awaited(action, inside, result) if inspect.iscoroutine(result) else result

    return functools.wraps(fn)(call_async if is_async(fn) else call)


def _place(action: Action) -> Any:
    find = place_for.get() if action.limit else None
    return (find and find(action)) or nullcontext()


def _fresh_key(name: str) -> Current:
    if in_body():
        raise Misuse(
            f"{name} is called straight from the body, so a replay would run it again."
            f" Use `await step({name}, ...)`."
        )
    return Current(SYSTEM.new_id(), "0", footprint=Footprint(in_saga=False))


@contextmanager
def _under(key: Current) -> Iterator[None]:
    token = running.set(key)
    try:
        yield
    finally:
        running.reset(token)
    if key.footprint.mistake:
        raise DefinitionError(key.footprint.mistake)


async def _awaited(
    action: Action, inside: Callable[[], AbstractContextManager[None]], coroutine: Any
) -> Any:
    with closing(coroutine):
        async with _place(action):
            with inside():
                return await coroutine
