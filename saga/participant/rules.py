"""The three laws, once, for every kind of connection.

A step has one row, which all of its requests and its undo's lock first, so they take turns. Each
request has a row too, for its reply. Both commit with the work, or not at all.

    the step is    a new request of the step          a new request of its undo
    (no row)       works, or is refused               is skipped: refused
    idle           works, or is refused               works, and its writes are dropped: void
    unsure         works, or is refused               works: void. It fails if it writes
    done           works, or is refused               works: undone
    refused        is refused                         is skipped
    void           is refused                         works, and its writes are dropped
    undone         is refused                         works

A step whose work has written is done. It is idle while its work has written nothing, and its result
says that it has declined. There is then nothing in this database to take back. The undo's work is
still run, because the step's may have had an effect elsewhere. A step is unsure if its work could
have written, and has not said why it did not. What its undo writes may then be a refund of nothing,
or a record that must be kept.
"""

import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from saga.dsl.context import Current, running
from saga.dsl.footprint import Footprint
from saga.errors import DefinitionError, Refused, SagaError
from saga.participant import replies, table
from saga.participant.databases import Database, TransactionEnded, lost_a_race
from saga.participant.keys import Key, as_key, digest
from saga.participant.table import Row, State
from saga.participant.works import Work
from saga.values.exceptions import describe

T = TypeVar("T")

logger = logging.getLogger("saga")

_FINAL = "refused_by_barrier"
_OPEN = (State.IDLE, State.UNSURE, State.DONE)
"""The states of a step that may have had an effect, and awaits its undo."""
_MAY_TAKE_BACK_NOTHING = (
    "This undo's work wrote, and its step's had written nothing, so that was rolled back: it may"
    " take back what was never done. Do by hand what is needed, and resolve the undo. Have the"
    " step's work raise Refused where it declines, or else have it write a row."
)
_ONE_CALL = (
    "gave barrier one key twice for one database. The second counts as a repeat, so its work did"
    " not run. Put all the work into one call of barrier, or make a step of each call."
)


class _NothingToUndo(Exception):
    """An undo's work has written, and its step's had not."""


class KeyReused(SagaError):
    """The key was first used for another request, which may have had an effect."""


class Unpaired(SagaError):
    """The request is an undo's, and does not say of which step."""


class ReplyPurged(SagaError):
    """The request was carried out, and its reply is no longer kept."""


def finality(refusal: Refused) -> bool | None:
    """Whether the whole step has no effect, and never will. None if no barrier raised this."""
    return getattr(refusal, _FINAL, None)


async def cross(
    db: Database, key: Key, work: Work, returns: object, caller: Current | None, seen: Footprint
) -> Any:
    """Give the answer to one request, and note in `seen` what became of it."""
    seen.enters_barrier()
    if caller and caller.footprint.helper:
        caller.footprint.helper.has_barrier = True

    async def decide(work: Work | None, found: tuple[State, Row]) -> tuple[State, Any]:
        step, answer = await _answer(db, key, work, returns, found)
        if step is not State.REFUSED:  # A commit that raises may yet have landed.
            seen.had_effect |= bool(key.handling) and (step in _OPEN or key.undo)
            seen.unknown_write = "a barrier's commit"
        return step, answer

    async def lock() -> tuple[State, Row]:
        # `current().key` lacks the saga's name, so a saga of another journal may have the same key.
        # The step's row names its owner, and a second owner gets rows of its own.
        nonlocal key
        step = await table.lock(db, key.step, owner)
        if owner and step.fingerprint not in ("", owner):
            key = replace(key, id=digest(owner, key.id), step=digest(owner, key.step))
            step = await table.lock(db, key.step, owner)
        return step.state, await table.lock(db, key.id, key.fingerprint)

    is_own = caller and caller.namespace and key == as_key(caller.own_key)
    owner = digest(caller.namespace) if caller and is_own else ""
    try:
        step, answer = await _transact(db, lock, partial(decide, work))
    except _NothingToUndo:
        logger.warning("An undo was rolled back, since its step, %s, wrote nothing.", key.step)
        step, answer = await _transact(db, lock, partial(decide, None))
    except TransactionEnded as error:
        seen.had_effect |= bool(key.handling)
        await _transact(db, lock, partial(_mark_broken, db, key, State.STARTED))
        raise _broken(db, key) from error.__cause__
    seen.unknown_write = None
    seen.had_effect |= step in _OPEN  # whether this call made it so, or an earlier one
    if isinstance(answer, Refused):
        setattr(answer, _FINAL, step not in _OPEN)
        raise answer
    if step is not State.REFUSED and _is_second_use(db, key, seen):
        if not seen.legacy:  # The work is half done, so neither a repeat nor the undo would fit.
            await _transact(db, lock, partial(_mark_broken, db, key, State.DONE))
        raise seen.spoil(f"{'A handler' if key.handling else 'This step or undo'} {_ONE_CALL}")
    seen.skipped |= step in (State.REFUSED, State.VOID)
    seen.ran |= step is not State.REFUSED
    return answer


def _is_second_use(db: Database, key: Key, seen: Footprint) -> bool:
    """A handler or an attempt that uses one key twice means two pieces of work, and one ran."""
    # A thread that has only the key may be an earlier attempt's.
    is_attempt = running.get() and not key.fingerprint and (db.place or not seen.legacy)
    if not (key.handling or is_attempt):
        return False
    use, helper = (db.place or db.driver, key.id), seen.helper
    answered = seen.answered = seen.answered or {}
    is_second = use in answered and not (helper and helper.repeats(answered[use]))
    answered[use] = helper
    return is_second


async def purge(db: Database, age: float) -> int:
    drop = partial(table.drop_some_replies, db, time.time() - age)

    async def count(dropped: int) -> int:
        return dropped

    total = 0
    # In short transactions, so that the service goes on meanwhile.
    while dropped := await _transact(db, drop, count):
        total += dropped
    return total


async def _transact(
    db: Database, first: Callable[[], Awaitable[Any]], then: Callable[[Any], Awaitable[T]]
) -> T:
    """Run both in one transaction. Only `first` is ever run again, so work runs once a call."""
    while True:
        repeatable = True
        try:
            async with db.transaction():
                if not await table.exists(db):
                    await table.create(db)
                    continue
                found = await first()
                repeatable = False
                return await then(found)
        except Exception as error:
            # A race is lost only to a transaction that commits, so this loop ends.
            if not (repeatable and lost_a_race(error)):
                raise


async def _answer(
    db: Database, key: Key, work: Work | None, returns: object, found: tuple[State, Row]
) -> tuple[State, Any]:
    """The step's new state, and a result or a refusal. Whatever is raised leaves no trace."""
    step, request = found
    if request.fingerprint != key.fingerprint:
        raise KeyReused("This key was used for another request. A repeat must be identical.")
    if State.BROKEN in (step, request.state):
        raise _broken(db, key)

    if request.state is State.REFUSED:
        return step, replies.load_refusal(request.reply)
    if not key.undo and step not in (State.STARTED, *_OPEN):
        answer: Any = Refused("This step came after its undo, or after its refusal.")
        if request.state is State.DONE:
            return step, answer
        state, reply = State.REFUSED, describe(answer)
    elif request.state is State.DONE:
        if request.reply is None and not key.undo:
            raise ReplyPurged("This request was carried out, and its reply has been purged.")
        return step, None if request.reply is None else replies.load_result(request.reply, returns)
    elif key.undo and step in (State.STARTED, State.REFUSED):
        step, state, reply, answer = State.REFUSED, State.DONE, None, None
    elif work is None:
        step, state, reply, answer = State.VOID, State.DONE, None, None
    else:
        is_watched = step in (State.IDLE, State.UNSURE, State.VOID) or (
            step is State.STARTED and work.may_decline
        )
        before = await table.changes(db) if is_watched else None
        await db.savepoint()
        try:
            result = await work.run()
        except Refused as refusal:
            if key.undo:
                # An undo must succeed in the end, so its refusal is not stored as final.
                setattr(refusal, _FINAL, False)
                raise
            await db.leave_savepoint(keep=False)
            state, reply, answer = State.REFUSED, describe(refusal), refusal
            step = step if step in _OPEN else State.REFUSED
        else:
            await db.leave_savepoint(keep=True)
            state, (reply, answer) = State.DONE, replies.store_result(result, returns)
            if_idle = State.VOID if key.undo else work.state_without_writes(result)
            if before is not None and if_idle and await table.changes(db) == before:
                step = step if step is State.UNSURE and not key.undo else if_idle
            elif key.undo and step is State.UNSURE:
                raise DefinitionError(_MAY_TAKE_BACK_NOTHING)
            elif before is not None and key.undo:
                raise _NothingToUndo
            else:
                step = State.UNDONE if key.undo else State.DONE
    await table.write(db, key.step, step, key.id, Row(state, key.fingerprint, reply))
    return step, answer


async def _mark_broken(db: Database, key: Key, spoilt: State, found: tuple[State, Row]) -> None:
    """Mark the request, and its step too if that is in the `spoilt` state."""
    step = State.BROKEN if found[0] is spoilt else found[0]
    await table.write(db, key.step, step, key.id, Row(State.BROKEN, key.fingerprint, None))


def _broken(db: Database, key: Key) -> DefinitionError:
    return DefinitionError(
        "Work under this key committed or rolled back by itself, or called barrier twice. So the "
        "barrier cannot tell what it left, and runs neither it nor its undo. Put all the work in "
        "one call, with no commit(), rollback(), executescript() or `with connection:`. Then take "
        "back its effect by hand, and run: "
        f"DELETE FROM {db.table} WHERE state IN ('started', 'broken') "
        f"AND digest IN ('{key.step}', '{key.id}')"
    )
