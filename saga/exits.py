"""Tells a process that is told to exit from code that calls `sys.exit()` itself.

Python runs a signal handler on top of whatever the main thread is doing. So a handler's
`SystemExit` can come out of a body, a step or an undo that has done nothing wrong. The library
takes anything else that they raise for their own failure, and must let this one through.
"""

import signal
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from traceback import walk_tb
from types import CodeType, FrameType
from typing import Any


def pass_on_exit(error: BaseException) -> None:
    """Raise a signal handler's `SystemExit`, if this error is one, or a group that holds one."""
    if isinstance(error, BaseExceptionGroup):
        for member in error.exceptions:
            pass_on_exit(member)
    elif isinstance(error, SystemExit):
        frames = [frame for frame, _ in walk_tb(error.__traceback__)]
        handlers = {_code_of(signal.getsignal(number)) for number in signal.valid_signals()}
        # A handler may have uninstalled itself, or deleted its arguments, so both are looked for.
        if any(frame.f_code in handlers for frame in frames) or any(
            given is caller for caller, frame in pairwise(frames) for given in _arguments(frame)
        ):
            raise error


def _code_of(handler: Any) -> CodeType | None:
    while isinstance(handler, partial):
        handler = handler.func
    return getattr(handler, "__code__", None) or getattr(type(handler).__call__, "__code__", None)


def _arguments(frame: FrameType) -> Iterator[object]:
    """A handler is given the frame that it interrupted, by name or among its `*args`."""
    for value in frame.f_locals.values():
        yield from value if type(value) is tuple else (value,)
