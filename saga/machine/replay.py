"""The one way to take up a saga: from the top, with recorded steps answered from the fold.

Nothing here has an effect or writes. So a replay that does not match has called nothing, and a
deploy can be checked by replaying.
"""

from collections.abc import Iterator
from typing import Any

from saga.dsl.outcomes import STOPPED
from saga.errors import DefinitionError
from saga.journal import records as r
from saga.journal.fold import Fold, Slot
from saga.machine.endings import ConcludeOperation
from saga.machine.operation import Mismatch, Operation, shown
from saga.machine.run import Run
from saga.machine.undos import UndoOperation
from saga.values.exceptions import named_in

STRETCH = 1000


def replay(run: Run, fold: Fold) -> Iterator[None]:
    """Bring the run to where the fold is, or raise Mismatch with both sides named.

    It yields after each `STRETCH` outcomes, so that a long log does not hold up other work.
    """
    if fold.locked:
        raise Mismatch(fold.locked)
    errors = [each.error for each in fold.history if type(each) is r.Failed]
    classes = {named for error in errors for named in named_in(error)}
    while True:
        run.missing = [named for named in classes if not named.is_loaded()]
        try:
            yield from _once(run, fold)
        except Mismatch:
            if not run.misled():
                raise
        else:
            if not run.misled():
                return
        run.close()


def _once(run: Run, fold: Fold) -> Iterator[None]:
    assert fold.head is not None
    if fold.head.forward_only != run.saga.definition.forward_only:
        raise Mismatch("It began as a saga and is now a pipeline, or the reverse.")
    matched: set[str] = set()
    try:
        run.start(run.values.load_call(run.saga.fn, fold.head.args))
        for count, outcome in enumerate(list(fold.history), 1):
            run.ready.clear()
            if _recall(run, fold, outcome):
                matched.add(outcome.position)
            if count % STRETCH == 0:
                yield
    except DefinitionError as unloadable:
        raise Mismatch(str(unloadable)) from None
    for position, slot in fold.slots.items():
        if position not in matched:
            _expect(run, fold, slot, undo=False)
        if slot.undo_begun and not slot.undone:
            _expect(run, fold, slot, undo=True)
    run.ready = [*run.operations.values()]


def _recall(run: Run, fold: Fold, outcome: r.Outcome) -> bool:
    """Give the guards a recorded outcome, and say whether its slot was matched."""
    slot = fold.slots.get(outcome.position)
    if isinstance(outcome, r.Stopped):
        operation = run.operations.get(outcome.position)
        superseded = slot is not None and slot.outcome is not outcome
        if operation is None or superseded or not operation.halted(fold):
            return False  # the code that stopped it has since been fixed
        if slot is None:
            run.answer(operation, STOPPED)
            return False
    assert slot is not None
    operation = _expect(run, fold, slot, undo=isinstance(outcome, r.Undone))
    run.answer(operation, operation.recall(outcome, slot))
    return True


def _expect(run: Run, fold: Fold, slot: Slot, *, undo: bool) -> Operation[Any]:
    entered = slot.entered
    if undo and fold.abort:
        _go_no_further(run, fold, entered.position)
    operation = run.operations.get(entered.position)
    try:
        if operation is None or isinstance(operation, UndoOperation) != undo:
            raise Mismatch
        operation.match(slot)
    except Mismatch as difference:
        held = shown(entered.name, entered.args) if not entered.signal else entered.name
        asked = operation or next(iter(run.operations.values()), "nothing")
        raise Mismatch(
            f"At position {entered.position} the journal holds {'the undo of ' * undo}{held}"
            f"{entered.signal and f'({entered.signal!r})'}, but "
            f"{str(difference) or f'the code asks for {asked}'}."
            " Serve the code that it began with, and give new code a new version=."
        ) from None
    return operation


def _go_no_further(run: Run, fold: Fold, position: str) -> None:
    """After an abort a replay only rebuilds guards, whatever the body would do now."""
    while position not in run.operations:
        unrecorded = [
            operation
            for operation in run.operations.values()
            if operation.position not in fold.slots and not isinstance(operation, ConcludeOperation)
        ]
        if not unrecorded:
            return
        for operation in unrecorded:
            run.answer(operation, STOPPED)
