"""`@saga` and `@pipeline`, and what happens when one is called.

Called in another saga's body, a saga becomes part of that one. Called anywhere else, it goes to a
host that is open on the event loop.
"""

import functools
import inspect
import math
import sys
from asyncio import AbstractEventLoop, get_running_loop
from collections.abc import AsyncIterator, Callable, Coroutine, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, Self, TypeVar, overload
from uuid import UUID

from saga.dsl import policy
from saga.dsl.analyzer.rules import check_body
from saga.dsl.body import TRAP, Misuse, Request, current_loop
from saga.dsl.cron import Cron
from saga.dsl.django import this_threads
from saga.dsl.policy import Duration
from saga.dsl.ports import Handle
from saga.dsl.steps import Step
from saga.errors import DefinitionError
from saga.values.signatures import name_of, signature_of
from saga.values.values import Values

P = ParamSpec("P")
Q = ParamSpec("Q")
R = TypeVar("R")
S = TypeVar("S")


@dataclass(frozen=True, eq=False, slots=True)
class Definition:
    name: str
    version: str
    deadline: float | None
    limit: int | None
    forward_only: bool
    schedule: Cron | None = None

    @property
    def kind(self) -> tuple[str, str]:
        return self.name, self.version


@dataclass(frozen=True, slots=True)
class Options:
    id: str | None = None
    deadline: float | None = None
    caller: str | None = None
    runtime: "HasHost | None" = None
    transaction: object = None
    tags: dict[str, str] | None = None
    at: float | None = None


_NO_OPTIONS = Options()


class Saga(Generic[P, R]):
    """What `@saga` and `@pipeline` make of a function. Await a call of it, or `start` it."""

    is_saga = True
    """For the modules that this one imports, and which therefore cannot name the class."""
    lacks_self = False
    """It was declared as a method, and is not yet bound to an instance."""

    def __init__(
        self, fn: Callable[..., Any], definition: Definition, settings: Options = _NO_OPTIONS
    ) -> None:
        functools.update_wrapper(self, fn, updated=())
        self.fn = fn
        self.definition = definition
        self.settings = settings

    async def __call__(self, /, *args: P.args, **kwargs: P.kwargs) -> R:
        """Run it, and give its result once it has committed. In a body, nest it."""
        result: R
        if (loop := current_loop()) is TRAP:
            result = await Nested(self, args, kwargs)
        else:
            result = await self._host(loop).call(self, args, kwargs)
        return result

    async def start(self, /, *args: P.args, **kwargs: P.kwargs) -> Handle[R]:
        """Start it durably, and leave it to run."""
        if (loop := current_loop()) is TRAP:
            start: Step[str, str] = Step(self.fn, args, kwargs, None, True, child=self, how="start")
            return _Started(await start)
        return await self._host(loop).start(self, args, kwargs)

    def options(
        self,
        *,
        id: str | int | UUID | None = None,
        deadline: Duration | None = None,
        caller: str | None = None,
        runtime: "HasHost | None" = None,
        transaction: object = None,
        tags: Mapping[str, str] | None = None,
        at: datetime | None = None,
    ) -> "Saga[P, R]":
        """Give one call its settings. A second call with the same `id` joins the first."""
        given: dict[str, Any] = {
            "id": str(id) if isinstance(id, int | UUID) else id,
            "deadline": (
                deadline if deadline in (None, math.inf) else policy.seconds(deadline, "deadline=")
            ),
            "caller": None if caller is None else policy.text(caller, "caller=", 200),
            "runtime": runtime,
            "transaction": this_threads(transaction),
            "tags": None if tags is None else policy.tags(tags),
            "at": None if at is None else policy.start(at),
        }
        changes = {name: value for name, value in given.items() if value is not None}
        return Saga(self.fn, self.definition, replace(self.settings, **changes))

    @overload
    def __get__(self, instance: None, owner: type, /) -> Self: ...
    @overload
    def __get__(
        self: "Saga[Concatenate[S, Q], R]", instance: S, owner: type | None = None, /
    ) -> "Saga[Q, R]": ...
    @overload
    def __get__(self, instance: object, owner: type | None = None, /) -> Self: ...
    def __get__(self, instance: object, owner: type | None = None, /) -> Any:
        if instance is None or not self.lacks_self:
            return self
        return Saga(self.fn.__get__(instance, owner), self.definition, self.settings)

    def __set_name__(self, owner: type, name: str) -> None:
        # A saga that is only kept in a class, as `saga = checkout`, is not its method.
        defined_here = getattr(self.fn, "__qualname__", "").startswith(f"{owner.__qualname__}.")
        self.lacks_self = self.lacks_self or (defined_here and inspect.isfunction(self.fn))

    def __repr__(self) -> str:
        return f"<saga {self.definition.name}, version {self.definition.version}>"

    def _host(self, loop: AbstractEventLoop | None) -> "Host":
        if self.settings.runtime is not None:
            return self.settings.runtime.host
        if pinned := pinned_host.get():
            return pinned
        hosts = open_hosts.get(loop, ())
        if len(hosts) == 1:
            return hosts[0]
        if (home := home_host.get()) in hosts and home and home.accepts(self):
            return home
        name = self.definition.name
        if not hosts and "saga.django" in sys.modules:
            raise DefinitionError(
                f"{name} was called with no Runtime open on this event loop. Under Django, write"
                f" `call({name}, ...)` with saga.django's `call`, or in async code"
                f" `await sync_to_async(call)({name}, ...)`."
            )
        if not hosts:
            raise DefinitionError(
                f"{name} was called with no Runtime open on this event loop."
                f" Call it inside `async with Runtime(url, sagas=[{name}]):`."
            )
        willing = [host for host in hosts if host.accepts(self)] or hosts[-1:]
        if len({host.label for host in willing}) > 1:
            raise DefinitionError(
                f"Runtimes on several journals could run {name}. Choose with .options(runtime=...)."
            )
        return willing[-1]


@dataclass(frozen=True)
class _Started:
    """The handle that a body gets."""

    id: str

    async def result(self, timeout: Duration | None = None) -> Any:
        raise Misuse("a body can read only the id of a handle. Use `await step(the_saga, ...)`.")

    async def cancel(self) -> bool:
        raise Misuse("a body can read only the id of a handle. Give that to a step to cancel.")

    async def published(self, name: str, type: Any = Any, timeout: Duration | None = None) -> Any:
        raise Misuse("a body can read only the id of a handle. Give that to a step to wait on.")

    def watch(self) -> AsyncIterator[Any]:
        raise Misuse("a body can read only the id of a handle. Give that to a step to watch.")


@dataclass(slots=True)
class Nested(Request[Any]):
    """A saga that another's body awaits."""

    saga: Saga[..., Any]
    args: tuple[Any, ...]
    kwargs: dict[str, Any]


class Host(Protocol):
    """Takes the calls of sagas that are made outside any body. An open `Runtime` has one."""

    @property
    def label(self) -> str:
        """Names its journal."""
        ...

    def accepts(self, saga: Saga[..., Any]) -> bool: ...

    async def call(
        self, saga: Saga[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> Any: ...

    async def start(
        self, saga: Saga[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> Handle[Any]: ...


class HasHost(Protocol):
    """A `Runtime`, as the DSL sees it."""

    @property
    def host(self) -> Host: ...


# Per loop, not per context: a web app's lifespan does not share its context with handlers.
open_hosts: dict[AbstractEventLoop | None, list[Host]] = {}


def offer(host: Host) -> None:
    """Let calls on the running loop find this host."""
    open_hosts.setdefault(get_running_loop(), []).append(host)


def withdraw(host: Host) -> None:
    loop = get_running_loop()
    if others := [other for other in open_hosts.pop(loop, ()) if other is not host]:
        open_hosts[loop] = others


pinned_host: ContextVar[Host | None] = ContextVar("saga.pinned_host", default=None)
"""Takes the calls made in this context, whatever else is open on the loop."""

home_host: ContextVar[Host | None] = ContextVar("saga.home_host", default=None)
"""In a step, the host that runs it. That is the first choice for the sagas that the step calls."""


def _check_takes_a_tick(fn: Any, name: str) -> None:
    signature, tick = signature_of(fn), datetime.fromtimestamp(0, UTC)
    is_method = signature.positional[:1] in (("self",), ("cls",))
    try:
        Values().saga_call(fn.__get__(object()) if is_method else fn, (tick,), {})
    except DefinitionError as misfit:
        if "keys=" not in str(misfit):
            raise DefinitionError(
                f"{name} has a schedule, so it is called with one datetime, the tick. {misfit}"
            ) from None


def check_next_round(saga: object) -> None:
    if not isinstance(saga, Saga):
        raise DefinitionError(
            f"continue_as() was given a {type(saga).__name__}. Give the saga itself, and then its"
            " arguments."
        )
    if saga.settings != Options(at=saga.settings.at):
        raise DefinitionError(
            "the next round keeps this saga's id, tags and caller. Give it no option but at=."
        )
    if (host := pinned_host.get() or home_host.get()) and not host.accepts(saga):
        name, version = saga.definition.kind
        raise DefinitionError(
            f"{name} (version {version}) was not given to the Runtime, so it cannot run the next"
            " round. Add this very saga to sagas=[...]."
        )


class _Declare:
    """A decorator that makes a `Saga` of an `async def`."""

    def __init__(self, *, forward_only: bool) -> None:
        self._forward_only = forward_only

    @overload
    def __call__(self, fn: Callable[P, Coroutine[Any, Any, R]], /) -> Saga[P, R]: ...
    @overload
    def __call__(
        self,
        /,
        *,
        name: str | None = None,
        version: int | str = 1,
        deadline: Duration | None = None,
        limit: int | None = None,
        schedule: Cron | None = None,
    ) -> Callable[[Callable[P, Coroutine[Any, Any, R]]], Saga[P, R]]: ...
    def __call__(
        self,
        fn: Any = None,
        /,
        *,
        name: str | None = None,
        version: int | str = 1,
        deadline: Duration | None = None,
        limit: int | None = None,
        schedule: Cron | None = None,
    ) -> Any:
        """`name` and `version` tell the journal which code a saga needs.

        It is cancelled if it has not committed or begun its pivot within `deadline`. `limit` caps
        how many are at work on one node. With a `schedule`, it is started for each tick.
        """
        if not isinstance(schedule, Cron | None):
            raise DefinitionError(
                f"schedule= is {schedule!r}. Give one, such as Cron('0 2 * * *')."
            )
        settings = (
            policy.text(str(version), "version=", 100),
            policy.optional_seconds(deadline, "deadline="),
            policy.optional_count(limit, "limit="),
        )

        def declare(fn: Any) -> Saga[..., Any]:
            if not inspect.iscoroutinefunction(fn):
                raise DefinitionError(
                    f"A saga is an `async def` function, and {fn!r} is not one."
                    " Settings such as name= go by keyword."
                )
            label = policy.text(name_of(fn) if name is None else name, "The saga's name", 200)
            check_body(fn, forward_only=self._forward_only)
            if schedule:
                _check_takes_a_tick(fn, label)
            return Saga(fn, Definition(label, *settings, self._forward_only, schedule))

        return declare if fn is None else declare(fn)


saga = _Declare(forward_only=False)
"""Declare a saga: an `async def` that ends fully done or fully undone.

It runs again from the top after a crash, so all of its I/O must be in steps.
"""

pipeline = _Declare(forward_only=True)
"""Declare a saga that only goes forward: its steps have no undos, and are never given up."""
