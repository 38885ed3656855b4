"""Everything that saga raises, and the one exception that steps raise to it."""


class Refused(Exception):
    """A step's clear no: no attempt under this key had an effect, and none will."""


class SagaError(Exception):
    """The base of saga's own errors. `saga_id` is None where no one saga is concerned."""

    def __init__(self, message: str = "", saga_id: str | None = None) -> None:
        super().__init__(message)
        self.saga_id = saga_id


class Timeout(SagaError, TimeoutError):
    """The deadline passed. The saga will never commit, and its undos run in the background."""


class Cancelled(SagaError):
    """The saga was cancelled. It will never commit, and its undos run in the background."""


class CompensationFailed(SagaError):
    """The saga will never commit, and an undo keeps failing. It is stuck, and still retried."""


class Pending(SagaError):
    """The wait is over and the saga is not. `runtime.handle(saga_id)` waits on."""


class StoreUnavailable(SagaError):
    """The journal could not be opened or reached, so nothing is known."""


class DefinitionError(SagaError):
    """A mistake in the program, or in what it was given."""


class SagaEnded(DefinitionError):
    """The saga has ended or turned back, so it will never read this signal or publish this."""


class IdConflict(SagaError):
    """The id belongs to another saga, or to the same saga with other arguments."""


class NoSuchSaga(SagaError):
    """The journal holds no saga with this id."""
