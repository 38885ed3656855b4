"""What the runtime does for the DSL.

The guards decide what must happen next, and describe it as an effect. A `Port` makes it happen,
and replies. A caller who starts a saga without waiting for it is given a `Handle`.
"""

from collections.abc import AsyncIterator, Iterator, Sequence
from operator import is_
from typing import Any, Protocol, TypeVar, final, overload

from msgspec.structs import replace

from saga.dsl import unawaited
from saga.dsl.actions import Action, Plan
from saga.dsl.body import Body
from saga.dsl.builtins import Builtin
from saga.dsl.cleanup import Level
from saga.dsl.outcomes import Cause, Raised, Stopped
from saga.dsl.parts import Part
from saga.dsl.policy import Duration
from saga.dsl.slips.conditions import check_arguments
from saga.dsl.slips.contexts import check_context
from saga.dsl.slips.copies import check_copies
from saga.dsl.slips.foresight import foresee
from saga.dsl.slips.memory import check_memory
from saga.dsl.steps import ReadyStep
from saga.errors import DefinitionError
from saga.opaque import Opaque, often_set
from saga.status import Status
from saga.values.calls import Call
from saga.values.closures import Place
from saga.values.recorder import Recorder

T = TypeVar("T")
R_co = TypeVar("R_co", covariant=True)


class Progress(Protocol):
    """A `Program`, as its port sees it."""

    pivots: int
    branches: dict[str, bool]

    def reconsider_waits(self) -> None: ...


class Origin(Place, Protocol):
    """The `Scope` that asks for an effect, as the program and the port see it."""

    body: Body
    halted: bool
    overdue: bool
    in_race: bool

    @property
    def program(self) -> Progress: ...

    @property
    def parent(self) -> "Origin | None": ...

    def is_stopped(self, *, unwinding: bool = False, may_clean_up: bool = True) -> bool: ...

    def branches(self) -> Iterator[str]: ...

    def reject(self, error: DefinitionError) -> Stopped: ...


class Span(Protocol):
    """When a step was at work: times, each with a place in the log that breaks ties."""

    rank: int
    """Its place in the order of entry."""

    @property
    def began(self) -> tuple[float, int]: ...
    @property
    def ended(self) -> tuple[float, int]: ...
    @property
    def locked_until(self) -> float: ...


class Effect(Opaque):
    """Something for the port to do, and to reply to."""

    scope: Origin
    position: str

    @property
    def may_clean_up(self) -> bool:
        """Whether it can still be done, as cleanup, in a saga that has turned back."""
        return True

    @property
    def cleanup_level(self) -> Level:
        scope, level = self.scope, self.scope.body.cleanup_level()
        while scope.parent:
            scope = scope.parent
            level = max(level, scope.body.cleanup_level())
        return level


@final
@often_set
class Act(Effect):
    """Run a step."""

    step: ReadyStep[Any]
    plan: Plan
    action: Action
    """The plan's, with this step's own retry policy and timeout."""
    entered: Span | None = None
    """Set by the port if the step may have had an effect."""
    frozen: Call | None = None
    frozen_undo: Call | None = None
    """These two are the arguments as `freeze` found them, if the step has an undo."""
    replaced: Sequence[str] = ()
    undo_finds_result: bool = False
    """These two are `Foreseen`."""
    may_change_copies: bool = False
    is_recalled: bool = False
    """Its result is from the log, so it may have run in another process."""

    @property
    def may_clean_up(self) -> bool:
        return not self.step.is_pivot

    def freeze(self, recorder: Recorder) -> Call:
        """Capture the arguments of the step and its undo, before any code can change them.

        The port calls this when it is asked for the step, and is given the step's.
        """
        step, undo, plan = self.step, self.step.undo_call, self.plan
        if plan.cleared_by is not recorder.values and not recorder.legacy:
            recorder.values.check_result(step.fn, plan.signature)
            if plan.doubt:
                raise DefinitionError(plan.doubt)
            plan.cleared_by = recorder.values
        if step.deferred:
            step.deferred.restore(recorder, step, undo)
        place = self.scope
        carries, undo_carries = plan.carries, plan.undo_carries
        if plan.has_methods and recorder.reach.made:
            carries |= recorder.has_a_made_self(step.fn)
            undo_carries |= bool(undo and recorder.has_a_made_self(undo.fn))
        call = recorder.step_call(step.fn, plan.signature, step.args, step.kwargs, place, carries)
        if undo and (signature := plan.undo_signature):
            self.frozen = call
            is_alike = plan.undo_is_alike and not (
                call.functions or recorder.generated or carries or undo_carries
            )
            if is_alike and all(map(is_, step.args, undo.args)):
                self.frozen_undo = replace(call, fn=undo.fn, signature=signature)
            else:
                self.frozen_undo = recorder.step_call(
                    undo.fn, signature, undo.args, undo.kwargs, place, undo_carries, call
                )
        if recorder.is_watchful or plan.has_methods:
            recorder.review(call, self.frozen_undo, place)
        return call

    def admit(self, recorder: Recorder) -> Call:
        """Freeze the step as it is first asked for, and refuse it if it would go wrong."""
        step, plan, scope = self.step, self.plan, self.scope
        if (recorder.dropped or step.is_pivot) and not (recorder.legacy or scope.halted):
            unawaited.check_before_a_step(recorder, scope.body)
        call = self.freeze(recorder)
        if habits := plan.habits:
            if habits.context:
                check_context(call, self.frozen_undo, scope, habits)
            if call.scalar_text is None:
                known = habits.lets_go.get(
                    (*map(type, step.args), *map(type, step.kwargs.values()))
                )
                if known is None:
                    known = check_copies(call, self.reader, scope, recorder.is_resource, habits)
                self.may_change_copies = known
        if (undo := self.frozen_undo) is None or recorder.legacy:
            return call
        if step.is_stored or plan.undo_may_idle or undo.variables or undo.bound:
            self.replaced, finds_result = foresee(call, undo, scope, plan, step.is_stored)
            if finds_result:
                self.undo_finds_result = True
                if plan.mode == "plain" and not step.child:  # It must not be given up.
                    self.plan = replace(plan, mode="settled", has_inferred_mode=True)
        return call

    @property
    def reader(self) -> Call | None:
        """The undo, unless it takes the result, and so has all that its step gives."""
        return None if self.plan.undo_takes_result else self.frozen_undo

    def check_memory(self, step_key: str, *, may_have_run: bool) -> None:
        """Raise if the undo would miss what the step has kept in memory."""
        step, undo, habits = self.frozen, self.frozen_undo, self.plan.habits
        if step and undo and (self.is_recalled or habits.may_fill_a_cache):
            check_memory(step, undo, step_key, habits, self.is_recalled, may_have_run)

    def check_undo(self, result: str | None) -> None:
        """Raise if the undo lacks a part of this result, or other data that it may count on."""
        if result and self.frozen and (undo := self.frozen_undo) and undo.snapshots:
            may_idle = self.plan.undo_may_idle
            check_arguments(self.frozen, undo, result, self.replaced, may_idle=may_idle)


class Undo(Effect):
    act: Act
    cause: Cause


@final
class Wait(Effect):
    builtin: Builtin[Any]

    @property
    def may_clean_up(self) -> bool:
        return self.builtin.name != "receive" or self.cleanup_level >= Level.EXIT


@final
class Deadline(Effect):
    """Raise TimeoutError once the nested saga at this position has had its time."""

    name: str
    seconds: float


@final
class Decide(Effect):
    """Record how the race at this position has ended, and give back its losers' signals."""

    winner: int | None
    losers: list[Part]


class Commit(Effect):
    """End as done, unless a cancel or the deadline was recorded first."""

    result: Any


class Abort(Effect):
    """Decide for good that the saga will not commit."""

    cause: Raised | None


class Conclude(Effect):
    """End as undone."""


class Port(Protocol):
    recorder: Recorder

    def ask(self, effect: Effect) -> None:
        """Take on an effect, to be answered later by `Program.answer`."""

    def reconsider(self, effect: Effect) -> None:
        """Look at an effect again, because something has changed in its scope, such as a halt."""

    def closed(self, position: str, *, is_undone: bool) -> None:
        """Learn that a branch has ended, or that all at a position is undone. The saga goes on."""

    def give_back(self, position: str, parts: Sequence[Part]) -> None:
        """Learn that the body will never be told of the signals read in these parts of a scope."""

    def withdraw(self, effect: Effect) -> None:
        """Forget an effect that no longer needs an answer."""


class Handle(Protocol[R_co]):
    """A saga that may be running anywhere."""

    @property
    def id(self) -> str:
        """The saga's id."""
        ...

    async def result(self, timeout: Duration | None = None) -> R_co:
        """Wait for its end, stuck or not. After `timeout`, raise `Pending`."""
        ...

    async def cancel(self) -> bool:
        """Cancel it. False if it has ended, begun its pivot or already turned back."""
        ...

    @overload
    async def published(self, name: str, type: type[T], timeout: Duration | None = None) -> T: ...
    @overload
    async def published(
        self, name: str, type: Any = Any, timeout: Duration | None = None
    ) -> Any: ...
    async def published(self, name: str, type: Any = Any, timeout: Duration | None = None) -> Any:
        """Wait until it has published under this name, and give the latest value.

        If it ends without that, raise `SagaEnded`. After `timeout`, raise `Pending`.
        """

    def watch(self) -> AsyncIterator[Status]:
        """Yield its status now, and again as that changes, up to its end."""
        ...
