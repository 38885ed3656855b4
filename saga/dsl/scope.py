"""A scope is one body at work: a saga's, a nested saga's or a branch's.

It gives each thing that the body awaits a position, such as "2.0.1", which names that thing in the
journal and in its key. It also rejects what is not allowed there, such as a pivot in a branch.

A scope that is stopped has a `Stop` raised in its body, so that its cleanup steps run. Whatever
else it asks for is answered with another `Stop`, and however it ends, it counts as stopped.
"""

import inspect
import math
from collections.abc import Awaitable, Iterator
from contextvars import Context
from types import FrameType
from typing import Any, final

from msgspec import field
from msgspec.structs import replace

from saga.dsl.actions import runs_a_pivot
from saga.dsl.body import Body, Request
from saga.dsl.builtins import Builtin, First, Together, discard
from saga.dsl.declare import Nested, Saga, check_next_round
from saga.dsl.outcomes import NOTHING, STOPPED, Raised, Reply, Returned, Stopped
from saga.dsl.parts import Part, PartBody, shared_with
from saga.dsl.ports import Act, Deadline, Wait
from saga.dsl.program import Program
from saga.dsl.rounds import NOT_RETURNED, NextRound
from saga.dsl.steps import Step
from saga.errors import DefinitionError
from saga.opaque import Opaque, often_set
from saga.values.deferred import excuse_held_steps

DEEPEST = 100

MOST_STOPS = 10_000
"""A body that has swallowed so many is taken to loop for ever, and is dropped."""

SPARE_STEPS = 1000
"""How far past max_steps cleanup may go, since that limit may be the very thing that stopped it."""


@final
@often_set
class Scope(Opaque):
    program: Program
    body: Body
    forward_only: bool
    keeps_guards: bool
    """If not, whatever it has finished stays, even when it goes on to fail."""
    parent: "Scope | None" = None
    _path: str = ""
    in_branch: bool = False
    can_catch: bool = True
    """False for a branch that is just a step or a saga, with no code that could catch a failure."""
    is_a_step: bool = False
    """It is a branch that was given as a step or a wait."""
    deadline: Deadline | None = None
    has_pivoted: bool = False
    is_branch: bool = False
    halted: bool = False
    """It, or a scope around it, may go no further."""
    overdue: bool = False
    """It was halted by a nested saga's deadline or a race, which wait for no step in flight."""
    in_race: bool = False
    race: "Branches | None" = None
    """The one of which it is itself a branch."""
    is_lone_child: bool = False
    """It is a branch of a race that is only a child, with no undo."""
    committed: Returned | None = None
    """That child's result, if it came after the halt."""
    parts: tuple[Part, ...] = ()
    """Those that it is in, innermost last. That may be itself."""
    children: dict["Scope", None] = field(default_factory=dict)
    _next: int = 0
    _halted_here: bool = False
    _stops: int = 0
    _ending: Returned | Raised | None = None
    """How the body ended, if it then had generators to close."""
    _next_round: NextRound[Any] | None = None

    @property
    def position(self) -> str:
        return self._path[:-1] if self.parent else ""

    def resume(self, reply: Reply) -> "Act | Wait | Scope | Branches | Reply":
        """Tell the body how its last request went, and get its next one, or its ending."""
        while True:
            if self.halted or type(reply) is Stopped:
                reply = self._tell_halted(reply)
            if type(reply) is Stopped:
                return reply
            try:
                request = self.body.resume(reply)
            except DefinitionError as mistake:
                reply = self._fail(mistake)
                continue
            if type(request) is Returned or type(request) is Raised:
                if self.body.generators and not self._ending and self._close_generators(request):
                    reply = NOTHING
                    continue
                if self._ending and type(request) is Returned:
                    request = self._ending
                if self._next_round and type(request) is Returned and not self.halted:
                    return request if request.value is self._next_round else self._forgotten()
                return STOPPED if self.halted and self.is_stopped() else request
            if self.halted and self.is_stopped():
                reply = STOPPED
                continue
            if self._next_round and not self.body.is_cleaning_up():
                reply = self._forgotten()
                continue
            if type(request) is NextRound:
                reply = self._continue_as(request)
                continue
            position = f"{self._path}{self._next}"
            self._next += 1
            try:
                return self._place(request, position)
            except DefinitionError as error:
                reply = self.reject(error)

    def is_stopped(self, *, unwinding: bool = False, may_clean_up: bool = True) -> bool:
        """Whether what it waits for is ruled out by a halt, or by the whole saga's `unwinding`.

        Cleanup is spared by a halt of its own scope or of one around it, but not of one inside it.
        """
        may_clean_up = may_clean_up and self.program.cleans_up
        for scope in self._outwards():
            if may_clean_up and scope.body.is_cleaning_up():
                return False
            if scope._halted_here:
                return True
        return unwinding

    def _tell_halted(self, reply: Reply) -> Reply:
        """Choose what a halted body is told, or give STOPPED if it is to run no further.

        It hears of a step that has returned, since that may be the lock that its cleanup releases.
        """
        if self.is_lone_child and type(reply) is Returned:
            self.committed = reply
        if not self.program.cleans_up or self._stops >= MOST_STOPS:
            return STOPPED
        if type(reply) is not Stopped:
            has_begun = self._next or self._ending
            return reply if has_begun or not self.is_stopped() else STOPPED
        self.halted = self._halted_here = True
        self._stops += 1
        return self.body.stop()

    def _continue_as(self, next_round: NextRound[Any]) -> Reply:
        try:
            if self.parent:
                raise DefinitionError(
                    "continue_as() stands in a branch or a nested saga, which cannot end the round."
                    " Move it to the outermost body, or make that saga a child with step(...)."
                )
            check_next_round(next_round.saga)
        except DefinitionError as error:
            return self.reject(error)
        self._next_round = next_round
        return Returned(next_round)

    def _forgotten(self) -> Stopped:
        return self.reject(DefinitionError(NOT_RETURNED))

    def _close_generators(self, ending: Returned | Raised) -> bool:
        """Deal with the async generators that the body has left open. Say if it must run on."""
        if self.program.legacy:
            return False
        if self.parent and type(ending) is Returned:
            # They may be the parent's, as when a branch enters a context on the parent's stack.
            self.parent.body.adopt(*self.body.generators)
            self.body.generators = ()
            return False
        self._ending = ending
        self.body.close_generators()
        return True

    def child(
        self, name: str, coroutine: Any, context: Context, position: str, part: Part | None
    ) -> "Scope":
        given, parts = (name, coroutine, context, self.body.loop), self.parts
        parts += (part,) if part else ()
        recorder, path = self.program.port.recorder, f"{position}."
        body = PartBody(*given, parts=parts, recorder=recorder) if parts else Body(*given)
        child = Scope(self.program, body, self.forward_only, True, self, path, self.in_branch)
        child.halted, child.in_race, child.parts = self.halted, self.in_race, parts
        self.children[child] = None
        return child

    def frames(self) -> Iterator[FrameType]:
        """Yield the frame of the body, and of each helper that it is waiting in."""
        yield from self.body.frames()
        if self.parent:
            yield from self.parent.frames()

    def objects(self) -> Iterator[object]:
        """Yield what any body of the saga holds, that of another branch too."""
        for scope in (scopes := [self._root()]):
            scopes += scope.children
            yield from scope.body.objects()

    def halt(self, *, overdue: bool = False) -> None:
        """Let nothing in this scope start another step, other than to clean up."""
        self._halted_here = True
        self._spread_halt(overdue)

    def _spread_halt(self, overdue: bool) -> None:
        self.halted, self.overdue = True, self.overdue or overdue
        for child in self.children:
            child._spread_halt(overdue)
        self.program.reconsider(self)

    def note_pivot(self, *, passed: bool) -> None:
        program = self.program
        program.pivots += passed
        for scope in self._outwards():
            scope.has_pivoted |= passed
            if not passed:
                program.reconsider(scope)  # A deadline may have waited for the pivot's outcome.
            elif program.pivots == 1:
                scope.keeps_guards = False

    def reject(self, error: DefinitionError) -> Stopped:
        """Refuse what the body is awaiting, with an error that names the line."""
        return self._fail(self.body.mistake(str(error)))

    def _fail(self, mistake: DefinitionError) -> Stopped:
        """Stop the whole saga for a mistake in its code."""
        self.program.fault = self.program.fault or mistake
        self._root().halt()
        return STOPPED

    def _root(self) -> "Scope":
        return self.parent._root() if self.parent else self

    def _outwards(self) -> Iterator["Scope"]:
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.parent

    def close(self) -> None:
        self.body.close()
        if self.parent:
            del self.parent.children[self]

    def branches(self) -> Iterator[str]:
        """Yield the position of each branch that it is in, innermost first."""
        return (scope.position for scope in self._outwards() if scope.is_branch)

    def _place(self, request: Request[Any], position: str) -> "Act | Wait | Scope | Branches":
        program = self.program
        if type(request) is Step or type(request) is Builtin:
            program.steps_left -= 1
            if program.steps_left < 0 and not (self.halted and program.steps_left > -SPARE_STEPS):
                raise DefinitionError(
                    "the saga has more steps than its runtime's max_steps. Split the work among"
                    " several sagas, or raise Runtime(max_steps=...)."
                )
        if type(request) is Step:
            if self.forward_only or request.is_pivot:
                self._check_fits_here(request)
            if request.deferred and (request.undo_call or request.is_pivot) and not program.legacy:
                request.deferred.take_effect()
            settled = request.settled or self.forward_only or program.pivots > 0
            if program.settles:
                program.is_irreplaceable |= not request.undo_call
                settled = settled or program.is_irreplaceable
            plan = request.plan(settled, program.legacy)
            if self.parts and not (request.undo_call or request.is_pivot or request.how == "start"):
                self._check_may_be_stopped(request)
            action = replace(plan.action, **request.overrides) if request.overrides else plan.action
            return Act(self, position, request, plan, action)
        if isinstance(request, Builtin):
            if request.signal and type(self.body) is PartBody and not self.body.is_cleaning_up():
                self.body.note_receive(position, request.signal)
            if request.keys:
                program.note_lock(request.keys, in_branch=self.in_branch)
            return Wait(self, position, request)
        if position.count(".") >= DEEPEST:
            raise DefinitionError(f"sagas and branches nest over {DEEPEST} deep. Use a loop.")
        if isinstance(request, Together):
            return Branches(self, position, request)
        assert isinstance(request, Nested)
        return self._nested(request, position)

    def _check_fits_here(self, step: Step[Any, Any]) -> None:
        if step.undo_call and self.forward_only:
            raise DefinitionError(
                f"{step} has an undo, but a pipeline undoes nothing. Remove it, or use @saga."
            )
        if step.is_pivot and self.in_branch:
            raise DefinitionError(
                f"{step} is a pivot in a branch, whose siblings may yet fail."
                " Move it after the together() or the first()."
            )

    def _check_may_be_stopped(self, step: Step[Any, Any]) -> None:
        """A child that has begun its pivot commits even if it is stopped, and the body must know.

        It can be told only of a child that is a whole branch, by making that the winner.
        """
        self.is_lone_child = bool(self.race and step.child and self.is_a_step)
        stoppers = [
            it for it in self._outwards() if it.race or (it.deadline and not it.has_pivoted)
        ]
        if not (stoppers and runs_a_pivot(step.child or step.fn)) or self.body.is_cleaning_up():
            return
        if not (self.race and self.is_lone_child and stoppers == [self]):
            raise DefinitionError(
                f"{step} runs a saga with a pivot, and has no undo. If a first() or a nested saga's"
                " deadline stopped it, that saga could commit unseen. Give it an .undo(...), or"
                " limit the saga itself, with .options(deadline=...)."
            )
        if self.race.has_a_pivot:
            raise DefinitionError(
                f"{step} has a pivot and no undo, like a child in another branch of this"
                " first(), so both could commit. Give each an .undo(...), or race only the"
                " part before the pivot."
            )
        self.race.has_a_pivot = True

    def _nested(self, nested: Nested, position: str) -> "Scope":
        saga, definition, program = nested.saga, nested.saga.definition, self.program
        # A pipeline cannot be undone, so no deadline of its own may stop it half way.
        may_expire = not (definition.forward_only or program.legacy)
        if saga.settings.id is not None or (saga.settings.deadline is not None and not may_expire):
            shared = "id" if may_expire else "id and deadline"
            raise DefinitionError(
                f"{definition.name} is nested here, so it shares this saga's {shared}."
                " Drop its options, or make it a child with step(...)."
            )
        if saga.settings.tags or saga.settings.at:
            raise DefinitionError(
                f"{definition.name} is nested here, so it has no tags or start of its own."
                " Drop its options, or make it a child with step(...)."
            )
        if definition.forward_only and self.in_race:
            raise DefinitionError(
                f"a race could stop the pipeline {definition.name} half way. Await it after the"
                " first(), or make it a child with step(...)."
            )
        if definition.forward_only and not program.pivots and not self._in_pipelines_only():
            raise DefinitionError(
                f"the pipeline {definition.name} cannot be undone, and this saga may yet be."
                " Await it after the pivot, or make it a @saga."
            )
        if definition.forward_only and not program.legacy:
            for scope in self._outwards():
                if scope.deadline and not scope.has_pivoted:
                    raise DefinitionError(
                        f"the deadline of {scope.deadline.name} could stop the pipeline"
                        f" {definition.name} half way. Await the pipeline outside that saga."
                    )
        try:
            coroutine = saga.fn(*nested.args, **nested.kwargs)
        except TypeError as error:
            raise DefinitionError(str(error)) from None
        seconds = definition.deadline if saga.settings.deadline is None else saga.settings.deadline
        deadline = part = None
        if may_expire and seconds is not None and seconds < math.inf:
            deadline = Deadline(self, position, definition.name, seconds)
            part = Part(position, [*shared_with(coroutine)])
        child = self.child(definition.name, coroutine, self.body.context, position, part)
        child.forward_only, child.deadline = definition.forward_only, deadline
        child.keeps_guards = not definition.forward_only and not (self._is_old and program.pivots)
        return child

    @property
    def _is_old(self) -> bool:
        """Whether nothing in it is undone past a pivot, as in format 1. That had no races."""
        return self.program.legacy and not self.in_race

    def _in_pipelines_only(self) -> bool:
        return self.forward_only and (self.parent is None or self.parent._in_pipelines_only())


@final
class Branches:
    """The scopes of one `together` or `first`, each made when its turn comes."""

    def __init__(self, scope: Scope, position: str, together: Together[Any]) -> None:
        self.count = len(together.branches)
        self.width = min(self.count, together.limit or self.count)
        self.scope, self.request = scope, together
        self.position = position
        self.has_a_pivot = False
        """In a race: a branch is a child with a pivot and no undo."""
        self._unstarted = enumerate(together.branches)
        scope.program.shares_keys |= bool(scope.program.keys)

    def __iter__(self) -> "Branches":
        return self

    def __next__(self) -> tuple[int, Scope]:
        index, branch = next(self._unstarted)
        parent = self.scope
        coroutine: Any = branch if inspect.iscoroutine(branch) else _only(branch)
        position = f"{self.position}.{index}"
        part = Part(position, [] if isinstance(branch, Step | Builtin) else [*shared_with(branch)])
        body = parent.body
        scope = parent.child(body.name, coroutine, body.context.copy(), position, part)
        scope.in_branch = scope.is_branch = True
        parent.program.branches[position] = type(self.request) is First
        scope.keeps_guards = parent.keeps_guards or not parent._is_old
        scope.can_catch = coroutine.cr_code not in _BARE
        scope.is_a_step = coroutine is not branch
        return index, scope

    def halt(self, *, overdue: bool = False) -> None:
        """Start no further branch, and no further step in those that run."""
        self.discard()
        for child in self.scope.children:
            child.halt(overdue=overdue)

    def discard(self) -> None:
        if unstarted := [*self._unstarted]:
            self.scope.body.context.run(excuse_held_steps)
        for _, branch in unstarted:
            discard(branch)


async def _only(branch: Awaitable[Any]) -> Any:
    return await branch


_BARE = (_only.__code__, Saga.__call__.__code__)
