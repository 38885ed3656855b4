"""The two ways out of the DSL, both of which the runtime implements.

Inside a saga, guards ask for effects, and a `Port` carries them out. Outside one, a call of a saga
goes to a `Host` that is open on the event loop.
"""

from asyncio import AbstractEventLoop, get_running_loop
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, final

from saga.dsl.actions import Action
from saga.dsl.builtins import Builtin
from saga.dsl.outcomes import Raised
from saga.dsl.policy import Duration
from saga.dsl.steps import Plan, ReadyStep
from saga.opaque import Opaque

if TYPE_CHECKING:
    from saga.dsl.declare import Saga
    from saga.dsl.scope import Scope

R_co = TypeVar("R_co", covariant=True)


class Effect(Opaque):
    """Something for the port to do, and to reply to."""

    scope: "Scope"
    position: str


@final
class Act(Effect):
    """Run a step."""

    step: ReadyStep[Any]
    plan: Plan
    action: Action
    """The plan's, with this step's own retry policy and timeout."""
    entered: int | None = None
    """Set by the port if the step may have had an effect: its rank in the order of entry."""
    frozen_undo: Any = None
    """The port's copy of the undo's arguments, as they were on entry."""


class Undo(Effect):
    act: Act
    cause: Raised | None


@final
class Wait(Effect):
    builtin: Builtin[Any]


class Commit(Effect):
    """End as done, unless the marker came first."""

    result: Any


class Abort(Effect):
    """Decide for good that the saga will not commit."""

    cause: Raised | None


class Conclude(Effect):
    """End as undone."""


class Port(Protocol):
    def ask(self, effect: Effect) -> None:
        """Take on an effect, to be answered later by `Program.answer`."""

    def halt(self, effect: Effect) -> None:
        """Learn that this effect's scope was halted, so that it need not be seen through."""


class Handle(Protocol[R_co]):
    """A saga that may be running anywhere."""

    @property
    def id(self) -> str: ...

    async def result(self, timeout: Duration | None = None) -> R_co:
        """Wait for its end, stuck or not. After `timeout`, raise `Pending`."""
        ...

    async def cancel(self) -> bool:
        """Cancel it, and say whether that won."""
        ...


class Host(Protocol):
    @property
    def label(self) -> str:
        """Names its journal."""
        ...

    def accepts(self, saga: "Saga[..., Any]") -> bool: ...

    async def call(
        self, saga: "Saga[..., Any]", args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> Any: ...

    async def start(
        self, saga: "Saga[..., Any]", args: tuple[Any, ...], kwargs: dict[str, Any]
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
