"""What a step or an undo can know about the call that it is in."""

from contextvars import ContextVar

from msgspec import field

from saga.errors import DefinitionError
from saga.opaque import Opaque


class Footprint(Opaque, gc=False):
    """What the library has seen of one attempt's dealings with the outside."""

    had_effect: bool = False
    """Such as a barrier's commit. A refusal after that does not mean that nothing happened."""
    used_barrier: bool = False
    """It went through a barrier, which forgets no key."""
    read_key: bool = False
    """Its code has asked for its key, and so may have sent that to a service."""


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
    footprint: Footprint = field(default_factory=Footprint)
    """For the library's own use."""

    @property
    def step_key(self) -> str:
        self.footprint.read_key = True
        return f"{self.saga_id}#{self.position}"

    @property
    def key(self) -> str:
        return f"{self.step_key}.undo" if self.undo else self.step_key

    def __repr__(self) -> str:
        return f"Current(key={self.key!r}, attempt={self.attempt})"


running: ContextVar[Current | None] = ContextVar("saga.running", default=None)


def current() -> Current:
    """Get the key and the attempt of the step or undo that is running."""
    if attempt := running.get():
        return attempt
    raise DefinitionError(
        "current() was called outside a step or an undo. Call it in an @idempotent function."
    )
