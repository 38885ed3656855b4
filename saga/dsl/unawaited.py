"""Notices a coroutine that a step, an undo or a body makes and never awaits.

As CPython frees such a coroutine, it calls `warnings._warn_unawaited_coroutine`, whatever the
filters say. That is in the context of the code that let go of it. The hook is private to Python,
and is used in this file alone. The warning is still given.
"""

import gc
import warnings
from functools import cache
from threading import get_ident
from typing import Any

from saga.dsl.context import Current, running
from saga.errors import DefinitionError
from saga.values.deferred import Deferred, running_body


@cache
def listen() -> None:
    warn = vars(warnings)["_warn_unawaited_coroutine"]
    collector = None

    def collecting(phase: str, _: object) -> None:
        nonlocal collector
        collector = get_ident() if phase == "start" else None

    def dropped(coroutine: Any) -> None:
        if collector != get_ident():  # The collector frees anyone's garbage, in anyone's context.
            if run := running_body.get():
                run.unawaited[Deferred(coroutine.__qualname__)] = None
            elif current := running.get():
                current.footprint.dropped = coroutine.__qualname__
        if coroutine.cr_origin:
            warn(coroutine)
        else:  # Python's own would name this line, and not the one at fault.
            message = f"coroutine {coroutine.__qualname__!r} was never awaited"
            warnings.warn(message, RuntimeWarning, stacklevel=2, source=coroutine)

    gc.callbacks.append(collecting)
    vars(warnings)["_warn_unawaited_coroutine"] = dropped


def never_awaited(name: str, current: Current) -> DefinitionError:
    """Fail an attempt that has returned. The rest of it ran, so this counts as no refusal."""
    current.footprint.had_effect = True
    return DefinitionError(
        f"{name} never awaited {current.footprint.dropped}, so that call was not made. Put `await`"
        " before it, or `close()` the coroutine if it is not wanted."
    )
