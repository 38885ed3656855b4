"""How a step, a wait or a whole scope can turn out."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NoReturn, final

from msgspec import Struct

from saga.errors import DefinitionError


@final
class Returned(Struct):
    value: Any


@final
class Raised(Struct):
    error: BaseException
    """What the body is given. It is rebuilt from the journal, so a replay gives the same."""
    where: str | None = None
    original: BaseException | None = None
    """What the step itself raised, if it ran in this process."""
    text: str | None = None
    """The error as it is stored, if that is at hand."""


@final
class Stopped:
    """The saga, or this branch of it, may go no further."""


Reply = Returned | Raised | Stopped

Cause = Raised | Stopped | None
"""Why a step is undone: a failure that a body may catch, the whole saga's stop, or no error."""

NOTHING = Returned(None)
STOPPED = Stopped()


class _NotAResult(DefinitionError, AttributeError):
    """Also an AttributeError, so that `hasattr` and `isinstance` work on an Unknown."""


@dataclass(frozen=True)
class Unknown:
    """Given to an undo in place of a result: the step may have happened, so find it by its key."""

    key: str
    error: Exception
    expected: bool = field(default=True, repr=False, compare=False)
    """The undo's annotation names Unknown. Only a saga of format 1 gives one to another undo."""

    def __str__(self) -> str:
        # In any other undo, f"/charges/{result}" would ask for a charge that never existed.
        return repr(self) if self.expected else self._misused()

    def __bool__(self) -> bool:
        return True

    def _misused(self, *_: object) -> NoReturn:
        raise _NotAResult(
            "An undo used an Unknown as if it were its step's result. The step may have happened,"
            " but gave no result. Annotate it as `... | Unknown` and find the effect by"
            " its .key, or put .settle() before .undo()."
        )

    # Hidden from type checkers, which should go on rejecting these uses.
    if not TYPE_CHECKING:
        __getattr__ = __getitem__ = __iter__ = __len__ = __contains__ = _misused
        __int__ = __float__ = __index__ = __bytes__ = __fspath__ = __neg__ = _misused
        __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _misused
        __lt__ = __le__ = __gt__ = __ge__ = _misused
