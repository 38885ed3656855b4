"""What the library sees of one attempt of a step or an undo: its effects, and who uses its key.

An attempt has one key. A *helper* is a call of an `@idempotent` function inside the attempt, and it
gets that same key. If two helpers send it for different work, a service drops the second as a
repeat. So two helpers *clash* if they make the same text of the key, unless one repeats the other
or was called by it.

A helper that hands the key to a barrier clashes with none, because the barrier knows which database
the key went to and judges that itself. Whether a helper does so is known only when it ends. So each
helper is compared with those that have ended: once as it reads the key, and again at its own end.
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from traceback import walk_stack
from types import FrameType
from typing import Any, NamedTuple

from saga.dsl.key_shapes import Shape, shapes_at
from saga.errors import Cancelled, DefinitionError
from saga.opaque import Opaque
from saga.values.exceptions import causes_of
from saga.values.signatures import inspected, name_of
from saga.values.values import Values

_values = Values()

_NO_UNDO = (
    "current().step_key was read in a saga that an undo runs, where it is not the key of the step"
    " that is undone. Pass it in, as in `.undo(lambda: refund(current().step_key))`. A step's own"
    " key is current().key."
)


class KeyedWrite(NamedTuple):
    """A write, as a service that drops repeats sees it."""

    digest: str
    """Of its place and its keys. It is empty if no other call can have those."""
    header: str
    """A digest of its host and its Idempotency-Key, which some services keep across paths."""
    has_steps_key: bool
    """One of its keys holds the step's, so only the step and its undo can share them."""
    is_steps_request: bool
    """Its Idempotency-Key is just the step's."""


class Footprint(Opaque):
    """In the notes below, "it" is the attempt. A service has one for each request's handler."""

    # What the engine says before the call
    legacy: bool = False
    """Its saga began in format 1, and so meets no error that version 0.1 did not raise."""
    in_saga: bool = True
    is_settled: bool = False
    """It is repeated until it has an answer: it is an undo, a settled step or a pivot."""
    has_undo: bool = False
    must_run: bool = False
    """It is the undo of a step that returned, so a barrier that skips it leaves an effect."""
    sought_at: tuple[str, ...] = ()
    """In an undo, the hosts to which its step wrote, where those are known."""
    works_for_undo: bool = False
    """It is a step with no undo, in the saga of a `keyless_undo`, and has not read `key`."""
    repeats: Any = None
    """Its arguments, if an earlier attempt may have sent a write."""
    is_resumed: bool = False
    """Earlier attempts were made by another run of the saga, perhaps in another process."""
    key_ways: tuple[int, int] = (0, 0)
    """If so, how their code could make keys, and how its own can."""
    own_action: str | None = None
    """The identity of the step or the undo, until it has been called. That call is no helper."""
    left_behind: bool = False
    """The saga has gone on without it, so a thread that still runs must start no more work."""

    # Its key and its effects
    read_key: bool = False
    loose_keys: int = 0
    """How often it has read its key, less the times that the library saw where the key went."""
    key_users: "dict[Shape, list[Helper]] | None" = None
    """The helpers that have ended, by what they made of the key. None until a helper begins."""
    had_effect: bool = False
    """Such as a barrier's commit. A refusal after that must still be followed by the undo."""
    may_hide_effect: bool = False
    """A handler has caught its barrier's refusal, and may have done the work in another way."""
    used_barrier: bool = False
    ran: bool = False
    skipped: bool = False
    """These two say what its barriers did with their work, now or for an earlier attempt."""
    answered: "dict[object, Helper | None] | None" = None
    """Each database and key for which a barrier has given a result, and to which helper."""
    barrier_error: Exception | None = None
    """What its latest barrier raised."""
    awaits_barrier: bool = False
    """A handler has called `barrier`, and has yet to await that."""
    may_skip: bool = False
    """It has called `allow_skip`."""

    # Its HTTP requests
    requests: dict[str, bool] | None = None
    """The keys of its writes, and whether a barrier answered each. None until it uses HTTP."""
    has_sent: bool = False
    """A write has gone out through `send_key`."""
    may_have_written: bool = False
    """One of those writes is not known to have been without effect."""
    sent_to: frozenset[str] = frozenset()
    """The hosts that those writes may have reached."""
    work: frozenset[KeyedWrite] = frozenset()
    """The writes that have succeeded."""
    unknown_write: str | None = None
    """A write whose outcome it never learnt. Whatever it then raises is no refusal."""
    passed: tuple[str, ...] = ()
    """The latest few writes that `check` has taken for effects."""
    hold_back: Callable[[str], None] | None = None
    """Raises if a request has failed, and the work that is named might take its place."""
    found_nothing: bool = False
    """Each write that `check` has passed was answered 404 or 410, as already done."""

    # The sagas that it calls
    calls: dict[str, int] | None = None
    """How often it has asked a saga for each piece of work."""
    left: tuple[str, ...] = ()
    """The ids of those that it cancelled without waiting for their end."""
    child_errors: tuple[tuple[str, BaseException], ...] = ()
    """What its waits for them have raised, each with the saga's id."""
    cancelled_in_vain: bool = False
    """A cancel of one has come too late, and it has reversed none since."""
    doubt: str | None = None
    """Why only a person can say whether it may go on."""

    # Its mistakes
    mistake: str | None = None
    """Why it fails, even if its code catches the error."""
    on_trial: bool = False
    """The mistake is only a suspicion, which one more attempt will confirm or clear."""
    unkeyed: bool = False
    """It has sent a write with no key, which a repeat would make again."""
    beyond_undo: bool = False
    """It ran a barrier's work outside the barrier, which will therefore skip the undo."""
    dropped: str | None = None
    """The name of a coroutine that it made and never awaited."""

    def spoil(self, mistake: str) -> DefinitionError:
        """Make an error for the attempt's code, and fail the attempt even if that is caught."""
        if not (self.legacy or self.mistake):
            self.mistake = mistake
        return DefinitionError(mistake)

    def wrote_unkeyed(self, mistake: str, *, beyond_undo: bool = False) -> DefinitionError:
        if not self.legacy:
            self.unkeyed = True
            self.beyond_undo |= beyond_undo
        return self.spoil(mistake)

    def hidden_error(self) -> Exception | None:
        """Give a barrier's error that a catch-all hid."""
        error = self.barrier_error
        if self.legacy or not (error and is_unexpected(error)):
            return None
        error.add_note(
            "The barrier's work was rolled back, so catching this does not make it done."
        )
        return error

    def has_called(self, work: str, nth: int) -> bool:
        return self.calls is not None and nth < self.calls.get(work, 0)

    def failed_by(self, error: BaseException) -> tuple[str, ...] | None:
        """Name the children whose errors caused this one. None if it never used its key."""
        if not self.read_key and self.key_users is None:
            return None
        causes = {*map(id, causes_of(error))}
        # A task group cancels its other tasks, so no code has gone on from those.
        in_group = isinstance(error, BaseExceptionGroup)
        return tuple(
            child
            for child, raised in self.child_errors
            if id(raised) in causes or (in_group and not isinstance(raised, Exception))
        )

    @property
    def is_unguarded(self) -> bool:
        """Whether it may have dealt with a service that has no barrier."""
        return bool(self.loose_keys or (self.requests and not all(self.requests.values())))

    @property
    def is_blind(self) -> bool:
        """Whether it has used nothing by which an undo could learn if its step ever ran."""
        has_asked = self.read_key or self.used_barrier or self.requests or self.calls
        return not (has_asked or self.may_skip or self.legacy)

    @property
    def undo_follows(self) -> bool:
        """Whether the step would be undone even after a refusal."""
        return self.had_effect and self.in_saga and not self.legacy

    def enters_barrier(self) -> None:
        self.used_barrier, self.loose_keys = True, max(self.loose_keys - 1, 0)
        if self.hold_back:
            self.hold_back("A barrier's work")
        self.goes_on()

    def goes_on(self) -> None:
        """Note that it begins more work, which suggests that its earlier writes succeeded."""
        if self.left_behind:
            self.stop_straggler()
        if self.may_have_written and not self.legacy:
            self.had_effect = True

    def stop_straggler(self) -> None:
        if not (self.legacy or _is_logging(sys._getframe())):
            raise Cancelled("The saga has gone on without this call, so it may do no more work.")

    @property
    def helper(self) -> "Helper | None":
        """The innermost helper that is running in this task or thread."""
        helper = _helper.get()
        return helper if helper and helper.footprint is self else None

    def doubt_step_key(self) -> None:
        """Code that reads only `step_key` was written as an undo, and here finds nothing."""
        reader = sys._getframe(2)
        if _package(reader) != "saga" and not _is_logging(reader):
            self.spoil(_NO_UNDO)

    def trust_step_key(self) -> None:
        self.works_for_undo = False
        self.mistake = None if self.mistake is _NO_UNDO else self.mistake

    def note_read(self) -> None:
        """Called by `Current`'s properties, so the code that reads the key is two frames up."""
        reader = sys._getframe(2)
        if (helper := self.helper) and _package(reader) != "saga" and not _is_logging(reader):
            place = f" ({Path(reader.f_code.co_filename).name}:{reader.f_lineno})"
            helper.uses_key(shapes_at(reader.f_code, reader.f_lasti), place)


@dataclass(eq=False, repr=False)
class Helper:
    """One call of an `@idempotent` function, inside an attempt."""

    footprint: Footprint
    name: str
    work: tuple[object, ...]
    """The function and the arguments of each call, from the outermost helper down to this one."""
    shapes: dict[Shape, str] = field(default_factory=dict)
    """What it has made of the key, and on which line."""
    has_barrier: bool = False

    @classmethod
    def of(cls, footprint: Footprint, fn: Callable[..., Any], args: Any, kwargs: Any) -> "Helper":
        if footprint.key_users is None:
            footprint.key_users = {}
        outer = footprint.helper
        work = (*(outer.work if outer else ()), (fn, _arguments(fn, args, kwargs)))
        return cls(footprint, name_of(fn), work)

    @contextmanager
    def running(self) -> Iterator[None]:
        token = _helper.set(self)
        try:
            yield
            if self.shapes and not self.has_barrier:  # It has used the key, and has returned.
                self.footprint.had_effect = True
        finally:
            with suppress(ValueError):  # The collector closes a coroutine in another context.
                _helper.reset(token)
            clash = self._end()
        if clash:
            raise clash

    def uses_key(self, shapes: Iterable[Shape], place: str = "") -> None:
        self.shapes.update(dict.fromkeys(shapes, place))
        if clash := self._clash():
            raise clash

    def repeats(self, other: "Helper | None") -> bool:
        return other is not None and other is not self and other.work == self.work

    def _end(self) -> DefinitionError | None:
        users = self.footprint.key_users
        assert users is not None
        # Noted before it is compared, so that of two threads at least one sees the other.
        for shape in () if self.has_barrier else [*self.shapes]:
            if not any(map(self.repeats, users.setdefault(shape, []))):
                users[shape].append(self)
        return self._clash()

    def _clash(self) -> DefinitionError | None:
        users = self.footprint.key_users or {}
        for shape, place in () if self.has_barrier else [*self.shapes.items()]:
            for other in users.get(shape, ()):
                if any(ours != theirs for ours, theirs in zip(self.work, other.work, strict=False)):
                    return self.footprint.spoil(
                        f"{self.name}{place} has the same key as a call of {other.name} for other"
                        " work in the same step or undo, so a service would drop one as a repeat."
                        " Make each call a step of its own, or derive a key for each from what"
                        ' tells them apart, as in f"{current().key}:{name}".'
                    )
        return None


_helper: ContextVar[Helper | None] = ContextVar("saga.helper", default=None)


@dataclass(eq=False)
class _Itself:
    """Stands for an argument that is no data, such as a client."""

    value: object

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Itself) and other.value is self.value


def _arguments(fn: Callable[..., Any], args: Any, kwargs: Any) -> dict[object, object]:
    """Copy them as they are now, since the caller may change one in place for its next call."""
    named: dict[Any, Any] = {**dict(enumerate(args)), **kwargs}
    with suppress(TypeError, DefinitionError):
        if signature := inspected(fn):
            bound = signature.bind(*args, **kwargs)
            bound.apply_defaults()
            named = bound.arguments
    copies: dict[object, object] = {name: _Itself(value) for name, value in named.items()}
    for name in named.keys() - {"self"}:
        with suppress(DefinitionError):
            copies[name] = _values.dump(named[name], "An argument")
    return copies


def is_unexpected(caught: Exception) -> bool:
    """Whether a catch-all has taken this error. Code that names its class expects it."""
    classes = {kind.__name__ for kind in type(caught).__mro__} - {"Exception", "BaseException"}
    trace = caught.__traceback__
    return trace is not None and classes.isdisjoint(trace.tb_frame.f_code.co_names)


def _package(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


def _is_logging(reader: FrameType) -> bool:
    """A log filter may put the key on every line."""
    return any(_package(f) in ("logging", "structlog", "loguru") for f, _ in walk_stack(reader))
