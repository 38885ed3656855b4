"""`step(...)`: one call that the journal remembers, and the call that undoes it."""

from collections.abc import Awaitable, Callable, Coroutine
from types import MethodType
from typing import Any, Generic, ParamSpec, Self, TypeVar, overload

from saga.dsl import fit, policy
from saga.dsl.actions import Action, Mode, Plan, action_of, plain_action
from saga.dsl.body import Request
from saga.dsl.outcomes import Unknown
from saga.dsl.policy import Duration, Retry
from saga.errors import DefinitionError
from saga.opaque import Opaque
from saga.values.functions import identity_of, may_carry_data
from saga.values.signatures import name_of, signature_of

P = ParamSpec("P")
R = TypeVar("R")
U = TypeVar("U")


class Invocation(Opaque):
    fn: Callable[..., Any]
    args: tuple[Any, ...]
    kwargs: dict[str, Any]


class ReadyStep(Invocation, Request[R]):
    """A step whose undo is decided. Awaiting it runs it."""

    undo_call: Invocation | None = None
    settled: bool = False
    is_pivot: bool = False
    overrides: dict[str, Any] | None = None

    def retry(self, retry: Retry, /) -> Self:
        """Override the function's retry policy. The undo keeps its own."""
        return self._override(retry=policy.retry_policy(retry, f"The retry policy of {self}"))

    def timeout(self, timeout: Duration | None, /) -> Self:
        """Override how long one attempt may take."""
        return self._override(timeout=policy.optional_seconds(timeout, f"The timeout of {self}"))

    def pivot(self) -> "ReadyStep[R]":
        """Make it the point of no return: it is settled, and once it returns nothing is undone."""
        self.settled = self.is_pivot = True
        return self

    def plan(self, settled: bool, legacy: bool) -> Plan:
        """Reject what cannot work, and say how to run the rest."""
        action, undo = action_of(self.fn), self.undo_call
        if action is None:
            raise DefinitionError(_unmarked(self.fn))
        shape = (
            self.fn,
            len(self.args),
            self.kwargs and tuple(self.kwargs),
            undo and (undo.fn, len(undo.args), undo.kwargs and tuple(undo.kwargs)),
            settled,
            self.is_pivot,
            legacy,
        )
        plan = action.last_plan
        if plan is None or plan.shape != shape:
            plan = action.last_plan = self._new_plan(shape, action, settled, legacy)
        return plan

    def _override(self, **settings: Any) -> Self:
        self.overrides = (self.overrides or {}) | settings
        return self

    def _new_plan(
        self, shape: tuple[object, ...], action: Action, settled: bool, legacy: bool
    ) -> Plan:
        undo = self.undo_call
        fit.check_arguments(self.fn, self.args, self.kwargs, "step")
        mode: Mode = "pivot" if self.is_pivot else "settled" if settled else "plain"
        plan = Plan(shape, action, signature_of(self.fn), mode)
        plan.function, plan.carries = identity_of(self.fn), may_carry_data(self.fn)
        plan.has_methods = MethodType in (type(self.fn), undo and type(undo.fn))
        if undo:
            takes_result = fit.takes_result(undo.fn, undo.args, undo.kwargs, settled=settled)
            if not (undo.args or undo.kwargs):
                takes_result, plan.doubt = fit.behind_decorator(undo.fn, self.fn, takes_result)
            plan.undo_function, plan.undo_carries = identity_of(undo.fn), may_carry_data(undo.fn)
            plan.undo = action_of(undo.fn) or plain_action(undo.fn)
            plan.undo_signature = signature_of(undo.fn, skip=takes_result)
            plan.undo_takes_result = takes_result
            plan.undo_takes_unknown = takes_result and fit.takes_unknown(undo.fn)
            if takes_result and not (plan.undo_takes_unknown or settled or legacy):
                plan.mode = "settled"  # Its undo needs a result, so it must not be given up.
        return plan

    def __repr__(self) -> str:
        return f"step({name_of(self.fn)})"


class Step(ReadyStep[R], Generic[R, U]):
    """A step that gives an R. An undo that takes its result is given a U."""

    def settle(self) -> "Step[R, R]":
        """Repeat it until it returns or is refused, so that its outcome is never unknown."""
        if self.undo_call:
            raise DefinitionError(f"{self} has .settle() after .undo(). Put .settle() first.")
        self.settled = True
        return self  # type: ignore[return-value]

    @overload
    def undo(self, fn: Callable[[U], object], /) -> ReadyStep[R]: ...
    @overload
    def undo(
        self, fn: Callable[P, object], /, *args: P.args, **kwargs: P.kwargs
    ) -> ReadyStep[R]: ...
    def undo(self, fn: Callable[..., object], /, *args: Any, **kwargs: Any) -> ReadyStep[R]:
        """Undo it by `fn(*args, **kwargs)`, or by `fn(result)` if fn needs just that."""
        if self.undo_call:
            raise DefinitionError(f"{self} has two undos. Give it one function that does both.")
        self.undo_call = Invocation(fn, args, kwargs)
        return self


@overload
def step(
    fn: Callable[P, Coroutine[Any, Any, R]], /, *args: P.args, **kwargs: P.kwargs
) -> Step[R, R | Unknown]: ...
@overload
def step(
    fn: Callable[P, Awaitable[R]], /, *args: P.args, **kwargs: P.kwargs
) -> Step[R, R | Unknown]: ...
@overload
def step(fn: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> Step[R, R | Unknown]: ...
def step(fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Step[Any, Any]:
    """Build a step that calls an `@idempotent` function. With no `.undo`, it needs none."""
    return Step(fn, args, kwargs)


def _unmarked(fn: object) -> str:
    name = name_of(fn)
    if isinstance(fn, Coroutine):
        fn.close()
        return f"step({name}(...)) calls the function itself. Write step({name}, ...)."
    if hasattr(fn, "definition"):
        return f"{name} is a saga, not a step. Write `await {name}(...)`."
    return (
        f"{name} is not @idempotent, and a step may be repeated after a crash. Make it safe to"
        f" repeat under current().key, then decorate it, or pass idempotent({name})."
    )
