"""Operations that span several systems, and end fully done or fully undone."""

from saga.dsl.actions import idempotent
from saga.dsl.builtins import first, lock, new_id, now, publish, receive, sleep, together
from saga.dsl.context import current
from saga.dsl.cron import Cron
from saga.dsl.declare import Saga, pipeline, saga
from saga.dsl.outcomes import Unknown
from saga.dsl.policy import Rate, Retry
from saga.dsl.ports import Handle
from saga.dsl.rounds import continue_as
from saga.dsl.steps import step
from saga.errors import (
    Cancelled,
    CompensationFailed,
    DefinitionError,
    IdConflict,
    NoSuchSaga,
    Pending,
    Refused,
    SagaEnded,
    SagaError,
    StoreUnavailable,
    Timeout,
)
from saga.runtime.runtime import Runtime
from saga.status import State, Status
from saga.values.layouts import resource

__all__ = [
    "Cancelled",
    "CompensationFailed",
    "Cron",
    "DefinitionError",
    "Handle",
    "IdConflict",
    "NoSuchSaga",
    "Pending",
    "Rate",
    "Refused",
    "Retry",
    "Runtime",
    "Saga",
    "SagaEnded",
    "SagaError",
    "State",
    "Status",
    "StoreUnavailable",
    "Timeout",
    "Unknown",
    "continue_as",
    "current",
    "first",
    "idempotent",
    "lock",
    "new_id",
    "now",
    "pipeline",
    "publish",
    "receive",
    "resource",
    "saga",
    "sleep",
    "step",
    "together",
]
