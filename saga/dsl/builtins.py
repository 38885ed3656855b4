"""What a body can await besides steps: branches, timers, signals, the clock and ids."""

import inspect
import math
import sys
from collections.abc import Awaitable, Coroutine, Generator
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, NoReturn, TypeVar, overload
from uuid import UUID

from saga.dsl import policy
from saga.dsl.body import Request
from saga.dsl.policy import Duration
from saga.errors import DefinitionError
from saga.values.deferred import note_dropped, running_body
from saga.values.flow import fate_of_call

T = TypeVar("T")
A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
E = TypeVar("E")

MOST_KEYS = 100

Branch = Request[T] | Coroutine[Any, Any, T]


@dataclass(slots=True, eq=False)
class Builtin(Request[T]):
    """A request that the runtime answers by itself."""

    name: Literal["sleep", "receive", "now", "new_id", "lock", "publish"]
    seconds: float | None = None
    signal: str = ""
    annotation: Any = None
    moment: float | None = None
    """In place of `seconds`: when the wait ends, as a timestamp."""
    keys: tuple[str, ...] = ()
    limit: int = 1
    topic: str = ""
    value: Any = None
    """These two are what it publishes."""

    def __post_init__(self) -> None:
        caller = sys._getframe(3)  # of `lock` or the like, past `__init__`
        if (run := running_body.get()) and fate_of_call(caller) == "dropped":
            note_dropped(run, repr(self))

    async def __aenter__(self) -> NoReturn:
        raise DefinitionError(f"{self!r} is not for `async with`. Write `await {self.name}(...)`.")

    async def __aexit__(self, *_: object) -> None: ...

    def ends(self, begun: float) -> float | None:
        """When the wait is over, if it began at this time."""
        if self.moment is not None:
            return min(max(self.moment, begun), begun + policy.LONGEST)
        return None if self.seconds is None else begun + self.seconds

    def __repr__(self) -> str:
        return f"{self.name}({self.signal and repr(self.signal)})"


@dataclass(slots=True, eq=False)
class Together(Request[T]):
    branches: tuple[Awaitable[Any], ...]
    limit: int | None

    def __repr__(self) -> str:
        return "together()"

    def __await__(self) -> Generator[Any, Any, T]:
        try:
            return (yield from Request.__await__(self))
        except BaseException:
            discard(self)  # The body may be stopped or dropped before any branch has begun.
            raise


class First(Together[T]):
    __slots__ = ()

    def __repr__(self) -> str:
        return "first()"


def discard(branch: Awaitable[Any]) -> None:
    """Close what will never be begun, so that Python does not warn of it."""
    if inspect.iscoroutine(branch) and inspect.getcoroutinestate(branch) == inspect.CORO_CREATED:
        branch.close()
    elif isinstance(branch, Together):
        for inner in branch.branches:
            discard(inner)


def sleep(duration: Duration | datetime, /) -> Request[None]:
    """Wait for so long, or until a moment, through any number of restarts."""
    if not isinstance(duration, datetime):
        return Builtin("sleep", policy.seconds_left(duration, "The duration of sleep()"))
    return Builtin("sleep", moment=policy.moment(duration, "sleep()"))


@overload
def receive(name: str, type: type[T], *, timeout: Duration | None = None) -> Request[T]: ...
@overload
def receive(name: str, type: Any = Any, *, timeout: Duration | None = None) -> Request[Any]: ...
def receive(name: str, type: Any = Any, *, timeout: Duration | None = None) -> Request[Any]:
    """Wait for the next signal of this name, or raise TimeoutError."""
    endless = timeout is None or timeout == math.inf
    seconds = None if endless else policy.seconds_left(timeout, "The timeout of receive()")
    return Builtin("receive", seconds, policy.text(name, "The signal's name", 200), type)


def lock(*keys: str | int | UUID, limit: int = 1, timeout: Duration | None = None) -> Request[None]:
    """Wait until this saga holds all the keys, or raise TimeoutError.

    It keeps them until it ends, or until the scope that took them is undone. `limit` lets so many
    sagas hold a key at once.
    """
    texts = (str(key) if isinstance(key, int | UUID) else key for key in keys)
    names = sorted({policy.text(text, "A key of lock()", 512) for text in texts})
    if not 0 < len(names) <= MOST_KEYS:
        raise DefinitionError(f"lock() was given {len(names)} keys. Give from 1 to {MOST_KEYS}.")
    endless = timeout is None or timeout == math.inf
    seconds = None if endless else policy.seconds_left(timeout, "The timeout of lock()")
    return Builtin(
        "lock", seconds, keys=(*names,), limit=policy.count(limit, "The limit of lock()")
    )


def publish(name: str, value: Any) -> Request[None]:
    """Tell callers something before the saga ends. `handle.published(name)` waits for it."""
    return Builtin("publish", topic=policy.text(name, "The name in publish()", 200), value=value)


def now() -> Request[datetime]:
    """Read the journal's clock, in UTC. A replay gets the same time."""
    return Builtin("now")


def new_id() -> Request[UUID]:
    """Make a random UUID. A replay gets the same one."""
    return Builtin("new_id")


@overload
def together(a: Branch[A], /, *, limit: int | None = None) -> Request[tuple[A]]: ...
@overload
def together(
    a: Branch[A], b: Branch[B], /, *, limit: int | None = None
) -> Request[tuple[A, B]]: ...
@overload
def together(
    a: Branch[A], b: Branch[B], c: Branch[C], /, *, limit: int | None = None
) -> Request[tuple[A, B, C]]: ...
@overload
def together(
    a: Branch[A], b: Branch[B], c: Branch[C], d: Branch[D], /, *, limit: int | None = None
) -> Request[tuple[A, B, C, D]]: ...
@overload
def together(
    a: Branch[A],
    b: Branch[B],
    c: Branch[C],
    d: Branch[D],
    e: Branch[E],
    /,
    *,
    limit: int | None = None,
) -> Request[tuple[A, B, C, D, E]]: ...
@overload
def together(*branches: Branch[T], limit: int | None = None) -> Request[tuple[T, ...]]: ...
def together(*branches: Any, limit: int | None = None) -> Request[tuple[Any, ...]]:
    """Run steps, nested sagas or helper coroutines at once, at most `limit` at a time.

    If one fails, the others start no further step, all are undone, and its error is raised.
    """
    _check_branches("together", branches)
    return Together(branches, policy.optional_count(limit, "The limit of together()"))


@overload
def first(a: Branch[A], /) -> Request[tuple[int, A]]: ...
@overload
def first(a: Branch[A], b: Branch[B], /) -> Request[tuple[int, A | B]]: ...
@overload
def first(a: Branch[A], b: Branch[B], c: Branch[C], /) -> Request[tuple[int, A | B | C]]: ...
@overload
def first(
    a: Branch[A], b: Branch[B], c: Branch[C], d: Branch[D], /
) -> Request[tuple[int, A | B | C | D]]: ...
@overload
def first(
    a: Branch[A], b: Branch[B], c: Branch[C], d: Branch[D], e: Branch[E], /
) -> Request[tuple[int, A | B | C | D | E]]: ...
@overload
def first(*branches: Branch[T]) -> Request[tuple[int, T]]: ...
def first(*branches: Any) -> Request[tuple[int, Any]]:
    """Race branches, and give the index and the result of the first to return.

    The others are stopped and undone first. Once all but bare sleeps have failed, the first failure
    is raised.
    """
    if not branches:
        raise DefinitionError("first() was given no branch, so none could win. Give one or more.")
    _check_branches("first", branches)
    return First(branches, None)


def _check_branches(name: str, branches: tuple[object, ...]) -> None:
    for branch in branches:
        if not isinstance(branch, Awaitable):
            raise DefinitionError(
                f"{name}() was given a {type(branch).__name__}. Give it steps, saga calls or"
                " coroutines, not yet awaited, and spread a list with *."
            )
