"""`step(...)`: one call that the journal remembers, and the call that undoes it."""

import sys
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from datetime import datetime
from functools import lru_cache, partial
from types import FunctionType, MethodType
from typing import Any, Generic, Literal, ParamSpec, Protocol, Self, TypeVar, overload
from uuid import UUID

from msgspec.structs import replace

from saga.dsl import fit, policy
from saga.dsl.actions import (
    Action,
    Mode,
    Plan,
    action_of,
    forgets_barrier,
    is_saga,
    key_ways,
    names_a_barrier,
    plain_action,
    steps_run_by,
)
from saga.dsl.body import Request
from saga.dsl.context import running
from saga.dsl.likeness import likeness
from saga.dsl.outcomes import Unknown
from saga.dsl.policy import Duration, Retry
from saga.dsl.slips.caches import check_not_cached
from saga.dsl.slips.habits import habits_of
from saga.dsl.slips.hand_offs import check_hand_offs
from saga.dsl.slips.memory import check_service
from saga.errors import DefinitionError
from saga.opaque import Opaque, often_set
from saga.values.deferred import Deferred
from saga.values.flow import fate_of_call
from saga.values.functions import identity_of, may_carry_data
from saga.values.signatures import name_of, signature_of

P = ParamSpec("P")
R = TypeVar("R")
U = TypeVar("U")
R_co = TypeVar("R_co", covariant=True)

KEPT_PLANS = 16


class Declared(Protocol[P, R_co]):
    """A `Saga`, as a step sees it."""

    fn: Callable[..., Any]
    definition: Any

    def __call__(self, /, *args: P.args, **kwargs: P.kwargs) -> Coroutine[Any, Any, R_co]: ...


class Invocation(Opaque):
    fn: Callable[..., Any]
    args: tuple[Any, ...]
    kwargs: dict[str, Any]


class ReadyStep(Request[R], Invocation, weakref=True):
    """A step whose undo is decided. Awaiting it runs it."""

    undo_call: Invocation | None = None
    settled: bool = False
    is_pivot: bool = False
    overrides: dict[str, Any] | None = None
    deferred: Deferred | None = None
    child: Any = None
    """The `Saga`, if the step is one. `fn` is then its body."""
    how: Literal["await", "start"] = "await"
    is_stored: bool = False
    """The body may put its result where its undo looks."""

    def options(
        self,
        *,
        id: str | int | UUID | None = None,
        deadline: Duration | None = None,
        caller: str | None = None,
        tags: Mapping[str, str] | None = None,
        at: datetime | None = None,
    ) -> Self:
        """Give the child its settings, where the step is a saga."""
        self._unwrap_saga()
        if self.child is None:
            raise DefinitionError(f"{self} has .options(), which is for a step that is a saga.")
        self.child = self.child.options(id=id, deadline=deadline, caller=caller, tags=tags, at=at)
        return self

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
        if action is None or self.child:
            action = self._child_action(settled)
        shape = (
            likeness(self.fn) if type(self.fn) is MethodType else self.fn,
            len(self.args),
            self.kwargs and tuple(self.kwargs),
            undo and (likeness(undo.fn), len(undo.args), undo.kwargs and tuple(undo.kwargs)),
            settled,
            self.is_pivot,
            legacy,
        )
        for plan in action.plans:
            if plan.shape == shape:
                if plan.undo_has_defaults and undo:  # whose values may be this run's own
                    signature = signature_of(undo.fn, skip=plan.undo_takes_result)
                    return replace(plan, undo_signature=signature)
                return plan
        plan = self._new_plan(shape, action, settled, legacy)
        action.plans = plan, *action.plans[: KEPT_PLANS - 1]
        return plan

    def _unwrap_saga(self) -> None:
        if self.child is None and is_saga(self.fn):
            self.child = self.fn
            self.fn = self.child.fn

    def _child_action(self, settled: bool) -> Action:
        self._unwrap_saga()
        if self.child is None:
            raise DefinitionError(_unmarked(self.fn))
        if self.child.settings.transaction is not None:
            raise DefinitionError(f"{self} has a transaction=. Start that saga inside a step.")
        if self.overrides and ("timeout" in self.overrides or not settled):
            raise DefinitionError(
                f"{self} is a saga, whose own steps have the timeouts and the retries. To limit its"
                " time, use .options(deadline=...)."
            )
        return _saga_action(self.child.definition, self.how)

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
        kinds = {type(self.fn), type(undo.fn) if undo else FunctionType}
        plan.has_methods = not kinds <= {FunctionType, partial}
        plan.habits = None if legacy else habits_of(self.fn, is_saga=bool(action.child))
        if not (legacy or action.child):
            check_hand_offs(self.fn, is_undo=False)
            check_hand_offs(undo and undo.fn, is_undo=True)
            for fn in self.fn, undo and undo.fn:
                check_not_cached(fn, has_effect=bool(undo or self.is_pivot))
            plan.key_ways, plan.undo_key_ways = key_ways(self.fn), key_ways(undo and undo.fn)
        if undo:
            is_known = settled or bool(action.child)
            takes_result = fit.takes_result(undo.fn, undo.args, undo.kwargs, settled=is_known)
            if not (undo.args or undo.kwargs):
                takes_result, plan.doubt = fit.behind_decorator(undo.fn, self.fn, takes_result)
            if takes_result and not (legacy or plan.doubt):
                fit.check_result_fits(self.fn, undo.fn)
            plan.undo_function, plan.undo_carries = identity_of(undo.fn), may_carry_data(undo.fn)
            plan.undo = action_of(undo.fn) or plain_action(undo.fn)
            plan.undo_signature = signature_of(undo.fn, skip=takes_result)
            plan.undo_takes_result = takes_result
            is_shared = type(undo.fn) is not MethodType and likeness(undo.fn) is not undo.fn
            plan.undo_has_defaults = is_shared and bool(plan.undo_signature.defaults)
            plan.undo_is_alike = (
                plan.signature.positional == plan.undo_signature.positional
                and len(self.args) == plan.signature.arity
                and len(undo.args) == plan.undo_signature.arity
                and not (self.kwargs or undo.kwargs or plan.carries or plan.undo_carries)
            )
            if not (legacy or takes_result):
                check_service(self.fn, undo.fn)
            plan.undo_may_idle = bool(undo.args or undo.kwargs or plan.undo_signature.defaults)
            plan.undo_takes_unknown = takes_result and fit.takes_unknown(undo.fn)
            if takes_result and not (plan.undo_takes_unknown or is_known or legacy):
                plan.mode = "settled"  # Its undo needs a result, so it must not be given up.
            if not legacy:
                self._fit_to_barrier(plan, undo, may_be_unknown=not (takes_result or is_known))
        return plan

    def _fit_to_barrier(self, plan: Plan, undo: Invocation, *, may_be_unknown: bool) -> None:
        """A barrier skips an undo whose step never ran. Where none would, settle the step.

        That is so for an undo that leaves the barrier out, and for the steps of an undo's saga.
        """
        if (steps := steps_run_by(undo.fn)) is not None:
            is_exposed: bool | None = any(map(names_a_barrier, [self.fn, *steps]))
        else:
            is_exposed = forgets_barrier(self.fn, undo.fn)
            plan.undo_is_bare = bool(is_exposed)
        if may_be_unknown and is_exposed is not None:
            plan.has_inferred_mode, plan.mode = True, "settled" if is_exposed else plan.mode

    def __repr__(self) -> str:
        return f"step({name_of(self.fn)})"


@often_set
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
        if self.deferred and self.deferred.was_awaited:
            raise DefinitionError(
                f"{self} has already been awaited, so this undo would never run. Write"
                " `await step(...).undo(...)`."
            )
        self.undo_call = Invocation(fn, args, kwargs)
        if self.deferred:
            self.deferred.keep(self.undo_call, is_undo=True)
        return self


@overload
def step(fn: Declared[P, R], /, *args: P.args, **kwargs: P.kwargs) -> Step[R, R]: ...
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
    """Build a step that calls an `@idempotent` function, or runs a saga as a child.

    Await it in a saga's body: `await step(charge, order).undo(refund, order)`. Its outcome is
    recorded, so a replay of the body does not call it again.
    """
    built: Step[Any, Any] = Step(fn, args, kwargs)
    if (fate := fate_of_call(frame := sys._getframe(1))) != "awaited":
        built.is_stored = True
        if fate != "stored":
            built.deferred = Deferred.of(built, frame)
            if not built.deferred and (attempt := running.get()) and attempt.footprint.in_saga:
                attempt.footprint.spoil(
                    f"{built} was built in a step or an undo, and so never ran: a step can be"
                    " awaited only in a saga's body. Call its function itself."
                )
    return built


@lru_cache(maxsize=1024)
def _saga_action(definition: Any, how: Literal["await", "start"]) -> Action:
    return Action(definition.name, definition.name, is_named=True, child=how)


def _unmarked(fn: object) -> str:
    name = name_of(fn)
    if isinstance(fn, Coroutine):
        fn.close()
        return f"step({name}(...)) calls the function itself. Write step({name}, ...)."
    if is_saga(saga := getattr(fn, "__self__", None)):
        return f"Write `await {name_of(saga)}.{name}(...)`, which needs no step around it."
    return (
        f"{name} is not @idempotent, and a step may be repeated after a crash. Make it safe to"
        f" repeat under current().key, then decorate it, or pass idempotent({name})."
    )
