"""What a step or an undo can know about the call that it is in."""

from collections.abc import Callable
from contextvars import ContextVar

from msgspec import field

from saga.dsl.footprint import Footprint
from saga.errors import DefinitionError
from saga.opaque import Opaque


class Current(Opaque, weakref=True):
    """One attempt of a step or an undo. `key` is the same on every attempt and every node."""

    saga_id: str
    position: str
    caller: str | None = None
    attempt: int = 1
    undo: bool = False
    is_repeat: bool = False
    """An earlier call under this key may have had an effect.

    It can hold on attempt 1 too, since an attempt that a shutdown cut short is not counted.
    """
    _tags: dict[str, str] | None = None
    namespace: str | None = None
    """Goes into the digests of its key, since a saga of another journal may have the same id."""
    footprint: Footprint = field(default_factory=Footprint)
    """For the library's own use."""
    make_cause: Callable[[], Exception] | None = None

    @property
    def cause(self) -> Exception | None:
        """In an undo, a copy of the error for which it runs, if there is one."""
        return self.make_cause() if self.make_cause else None

    @property
    def tags(self) -> dict[str, str]:
        """A copy of the saga's tags."""
        return dict(self._tags or ())

    @property
    def step_key(self) -> str:
        """The step's key, in its undo too, which can find the step's effects by it."""
        footprint = self.footprint
        if footprint.works_for_undo:
            footprint.doubt_step_key()
        footprint.read_key = True
        footprint.loose_keys += 1
        # An undo finds its step's effects by this key, and may well do so more than once.
        if footprint.key_users is not None and not self.undo:
            footprint.note_read()
        return f"{self.saga_id}#{self.position}"

    @property
    def key(self) -> str:
        """The idempotency key. Give it to the service, so that it can recognize a repeat."""
        footprint = self.footprint
        if footprint.left_behind:
            footprint.stop_straggler()
        if footprint.works_for_undo:
            footprint.trust_step_key()
        footprint.read_key = True
        if footprint.child_errors:  # It may now have a service do the work of those children.
            footprint.child_errors = ()
        footprint.loose_keys += 1
        if footprint.key_users is not None:
            footprint.note_read()
        return self.own_key

    @property
    def part(self) -> str:
        """What follows the saga's id in its key."""
        return f"{self.position}.undo" if self.undo else self.position

    @property
    def own_key(self) -> str:
        """The key, for the library's own use: it does not count as read."""
        return f"{self.saga_id}#{self.part}"

    def __repr__(self) -> str:
        return f"Current(key={self.own_key!r}, attempt={self.attempt})"


running: ContextVar[Current | None] = ContextVar("saga.running", default=None)

finders: list[Callable[[str, str], Current | None]] = []
"""One for each open runtime. It gives the attempt in flight at a saga's id and position."""


reviewers: list[Callable[[Current, BaseException | None, bool], Exception | None]] = []
"""Each sees an attempt, what it raised and whether it has a result, and may give it an error."""


def attempt_with(key: str) -> Current | None:
    """Find an attempt from a thread that was given its key, but not its context."""
    saga_id, _, position = key.removesuffix(".undo").rpartition("#")
    ids = saga_id, f"{saga_id}#reversal"  # A reversal's undos have the original's keys.
    found = (find(each, position) for find in [*finders] for each in ids)
    return next((attempt for attempt in found if attempt and attempt.own_key == key), None)


def current() -> Current:
    """Get the key and the attempt of the step or undo that is running."""
    if attempt := running.get():
        return attempt
    raise DefinitionError(
        "current() was called outside a step or an undo. Call it in an @idempotent function."
    )
