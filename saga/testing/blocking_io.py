"""Catches blocking I/O in a body. It needs no event loop, so the body's trap never sees it.

A profile function is told of each call before it is made, even one on a connection that was opened
earlier, which raises no audit event. That is too slow for production, so only tests have it.
"""

import io
import os
import socket
import sqlite3
import sys
import time
from collections.abc import Callable
from contextvars import ContextVar
from traceback import walk_stack
from types import FrameType
from typing import Any

from saga.dsl.body import Misuse

caught: ContextVar[list[str] | None] = ContextVar("saga.testing.caught", default=None)
"""Lists the mistakes of the sagas under test, since a run meant to fail would hide them."""

_OS = "open read write stat listdir scandir mkdir rmdir remove unlink rename replace system fork"
_FUNCTIONS = {
    *(open, time.sleep, sqlite3.connect, socket.gethostbyname),
    *(getattr(os, name) for name in _OS.split() if hasattr(os, name)),
}
_METHODS = (
    ((sqlite3.Connection, sqlite3.Cursor), ("execute", "commit", "rollback")),
    (socket.socket, ("connect", "send", "recv", "accept")),
    ((io.FileIO, io.BufferedIOBase, io.TextIOWrapper), ("read", "write")),
)
_VERBS = tuple(verb for _, verbs in _METHODS for verb in verbs)
# These do their I/O in compiled code that a profile function is not told of, or told of too late.
_PYTHON_FUNCTIONS = {
    "execute": ("psycopg",),
    "executemany": ("psycopg",),
    "connect": ("psycopg", "psycopg2"),
    "getaddrinfo": ("socket",),
    "_execute_child": ("subprocess",),
}
# Logging, importing and debugging are fine in a body. saga itself reads source and annotations.
_ALLOWED = {
    *("logging", "structlog", "loguru", "rich", "sentry_sdk", "opentelemetry", "warnings"),
    *("importlib", "_frozen_importlib", "zoneinfo", "pytz", "dateutil", "gettext", "sysconfig"),
    *("linecache", "inspect", "traceback", "pdb", "bdb", "_pytest", "coverage", "_py_warnings"),
}


def watch(resume: Callable[..., Any], *args: Any) -> Any:
    """Run a stretch of a body, in its context."""
    if caught.get() is None or sys.getprofile():  # A profiler that is at work keeps its place.
        return resume(*args)
    sys.setprofile(_look)
    try:
        return resume(*args)
    finally:
        sys.setprofile(None)


def _look(frame: FrameType, event: str, called: Any) -> None:
    if event == "c_call" and _does_io(called):
        name = called.__qualname__
    elif event == "call" and _is_known_to_block(frame):
        name = f"{_package(frame)}.{frame.f_code.co_qualname}"
    else:
        return
    lines = []
    for outer, line in walk_stack(frame):
        if outer.f_code is watch.__code__:
            break
        if _package(outer) in _ALLOWED:
            return
        if _package(outer) not in sys.stdlib_module_names:
            lines.append(f"{os.path.basename(outer.f_code.co_filename)}:{line}")
    mistake = (
        f"the body does blocking I/O ({name}), which each replay would do again."
        " Move the call into a step."
    )
    if (mistakes := caught.get()) is not None:
        mistakes.append(f"In {', then '.join(lines[:-3:-1])}, {mistake}")
    raise Misuse(mistake)


def _is_known_to_block(frame: FrameType) -> bool:
    packages = _PYTHON_FUNCTIONS.get(frame.f_code.co_name)
    return packages is not None and _package(frame) in packages


def _does_io(called: Any) -> bool:
    if not (called.__name__.startswith(_VERBS) or called in _FUNCTIONS):
        return False  # Nearly every call ends here, before the slower tests.
    owner = getattr(called, "__self__", None)
    if issubclass(type(owner), io.IOBase) and _is_harmless(owner):
        return False
    if str(type(owner).__module__).startswith("psycopg2"):
        return bool(called.__name__.startswith(("execute", "commit")))
    return called in _FUNCTIONS or any(
        issubclass(type(owner), kinds) and called.__name__.startswith(verbs)
        for kinds, verbs in _METHODS
    )


def _is_harmless(stream: Any) -> bool:
    """Whether it is the terminal, or only memory."""
    terminal = (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__)
    return stream in terminal or isinstance(getattr(stream, "buffer", stream), io.BytesIO)


def _package(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]
