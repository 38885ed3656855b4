"""What a fold means to someone who waits for the saga."""

from contextlib import suppress
from typing import Any

from saga.admin.status import error_of, stuck_on
from saga.dsl.declare import Saga
from saga.errors import Cancelled, CompensationFailed, DefinitionError, Pending, Timeout
from saga.journal.fold import Fold
from saga.journal.remains import listed, remains_of
from saga.values.by_hand import accept
from saga.values.rebuilding import rebuild
from saga.values.signatures import signature_of
from saga.values.trees import from_json, from_tree
from saga.values.values import Values


def result(fold: Fold, values: Values, saga: Saga[..., Any] | None) -> Any:
    """Give a committed saga's result: typed where its code is at hand and fits, else plain data.

    It never raises, since a caller takes an error to mean that nothing was done.
    """
    assert fold.head is not None and fold.end is not None
    text, legacy = fold.end.result, fold.head.format == 1
    if saga and not fold.reversal:
        with suppress(DefinitionError):
            if fold.ended_by_hand:
                text = accept(values, text, signature_of(saga.fn).codec(saga.fn, "return"), "")
            return values.load_result(saga.fn, text, legacy=legacy)
    return from_tree(from_json(text))


def failure(
    saga_id: str, fold: Fold, original: BaseException | None, *, to_step: bool
) -> Exception:
    """Give the error of a saga that ended without committing.

    One that goes to a step may reach the caller of that step's saga, and must not speak for that.
    """
    aftermath = "That saga is undone." if to_step and _is_undone(fold) else _aftermath(fold)
    if fold.marker:
        return stopped(saga_id, fold, aftermath)
    if fold.abort is None or fold.abort.error is None:
        return Cancelled(f"{_named(saga_id, fold)} was ended by hand.", saga_id)
    error = rebuild(fold.abort.error, (type(original),) if original else ())
    error.__cause__ = original or error.__cause__
    where = fold.abort.where or "its body"
    error.add_note(f"{_named(saga_id, fold)} failed in {where}. {aftermath}")
    return error


def stopped(saga_id: str, fold: Fold, aftermath: str) -> Exception:
    if fold.marker and fold.marker.reason == "cancel":
        return Cancelled(f"{_named(saga_id, fold)} was cancelled. {aftermath}", saga_id)
    return Timeout(f"{_named(saga_id, fold)} passed its deadline. {aftermath}", saga_id)


def early(
    saga_id: str, fold: Fold, original: BaseException | None, *, overdue: bool
) -> Exception | None:
    """Give the error, if any, that ends a caller's wait before the saga's own end."""
    if fold.marker:
        return stopped(saga_id, fold, _aftermath(fold))
    if fold.abort and fold.stuck:
        error = CompensationFailed(
            f"{_named(saga_id, fold)} will not commit, and is stuck on an undo. {error_of(fold)}",
            saga_id,
        )
        error.__cause__ = original
        return error
    if overdue and fold.abort:
        return stopped(saga_id, fold, _aftermath(fold))
    if overdue and (fold.pivot or fold.must_finish):
        after = "a step that has no undo" if fold.must_finish else "its pivot"
        message = f"passed its deadline after {after}, and goes on."
        return Pending(f"{_named(saga_id, fold)} {message}", saga_id)
    needs_a_person = fold.stuck or fold.held or fold.paused
    if needs_a_person and fold.head and (overdue or fold.head.deadline is None):
        return pending(saga_id, fold)
    return None


def pending(saga_id: str, fold: Fold) -> Pending:
    why = stuck_on(fold)
    return Pending(f"{_named(saga_id, fold)} is {f'stuck on {why}' if why else 'paused.'}", saga_id)


def _named(saga_id: str, fold: Fold) -> str:
    assert fold.head is not None
    kind = "Pipeline" if fold.head.forward_only else "Saga"
    return f"{kind} {fold.head.name} ({saga_id!r})"


def _is_undone(fold: Fold) -> bool:
    return not (fold.ended_by_hand or remains_of(fold))


def _aftermath(fold: Fold) -> str:
    if fold.ended_by_hand:
        return "It was ended by hand."
    remains = listed(remains_of(fold))
    if fold.head and fold.head.forward_only and remains:
        return f"A pipeline undoes nothing, so these effects may stay: {remains}."
    if not fold.end:
        exception = f", but these effects may stay: {remains}" if remains else ""
        return f"It will not commit, and is being undone{exception}."
    if remains:
        return f"Its undos have run, but these effects may stay: {remains}."
    return "Everything is undone."
