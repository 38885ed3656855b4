"""Notices a coroutine that a step, an undo or a body makes and never awaits.

As CPython frees such a coroutine, it calls `warnings._warn_unawaited_coroutine`, whatever the
filters say. That is in the context of the code that let go of it. The hook is private to Python,
and is used in this file alone. The warning is still given.
"""

import gc
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from inspect import CORO_CREATED, getcoroutinestate, iscoroutine
from sys import getrefcount
from threading import get_ident
from typing import Any

from saga.dsl.binding import bound
from saga.dsl.body import Body
from saga.dsl.context import Current, running
from saga.errors import DefinitionError
from saga.values.deferred import Run, note_dropped, running_body
from saga.values.flow import only_tested

_NOT_MADE = (
    "so that call was not made. Put `await` before it, or `close()` the coroutine if it is not"
    " wanted."
)

_in_block: ContextVar[list[str] | None] = ContextVar("saga.unawaited", default=None)


@cache
def listen() -> None:
    warn = vars(warnings)["_warn_unawaited_coroutine"]
    collector = None

    def collecting(phase: str, _: object) -> None:
        nonlocal collector
        collector = get_ident() if phase == "start" else None

    def dropped(coroutine: Any) -> None:
        if collector != get_ident():  # The collector frees anyone's garbage, in anyone's context.
            if (names := _in_block.get()) is not None:
                names.append(coroutine.__qualname__)
            elif run := running_body.get():
                note_dropped(run, coroutine.__qualname__)
            elif current := running.get():
                current.footprint.dropped = coroutine.__qualname__
        if coroutine.cr_origin:
            warn(coroutine)
        else:  # Python's own would name this line, and not the one at fault.
            message = f"coroutine {coroutine.__qualname__!r} was never awaited"
            warnings.warn(message, RuntimeWarning, stacklevel=2, source=coroutine)

    gc.callbacks.append(collecting)
    vars(warnings)["_warn_unawaited_coroutine"] = dropped


@contextmanager
def refused_in(what: str) -> Iterator[None]:
    """Raise as this block ends, while what it has done can still be rolled back."""
    listen()
    names: list[str] = []
    with bound(_in_block, names):
        yield
    if names:
        raise DefinitionError(f"{what} never awaited {names[0]}, {_NOT_MADE}")


def check_before_a_step(run: Run, body: Body) -> None:
    """Refuse to go on past what can no longer be awaited. Cleanup must still run."""
    for frame in body.frames():
        for name in only_tested(frame.f_code):  # as in `ok = check()` and `if ok:`
            held = frame.f_locals.get(name)
            # Nothing else holds it: the references are the variable, `f_locals` and two here.
            if (
                iscoroutine(held)
                and getcoroutinestate(held) == CORO_CREATED
                and getrefcount(held) <= 4
            ):
                note_dropped(run, held.__qualname__)
                held.close()
    if run.dropped and not body.is_cleaning_up():
        run.check_all_was_awaited()


def never_awaited(name: str, current: Current) -> DefinitionError:
    """Fail an attempt that has returned. The rest of it ran, so this counts as no refusal."""
    current.footprint.had_effect = True
    return DefinitionError(f"{name} never awaited {current.footprint.dropped}, {_NOT_MADE}")
