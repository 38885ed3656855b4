"""Tells whether a waiting body is cleaning up, in which case a stop lets it go on.

A body is cleaning up while any of its frames waits in one of these:

- a `finally` block;
- an `__aexit__`, and so the exit of any `async with`;
- a bare `except` or an `except BaseException` that goes on to raise. One that swallows the error
  is a way forward, and a saga that is stopped must take none.

The exit of a block that has ended well may also be the way forward: it may commit a transaction, or
wait for an approval. So `level_of` grades cleanup, and a pivot or a `receive` needs a higher grade.

This is read from the bytecode, since the source may be missing or newer than the running code.
Each `except`, `finally` or `with` compiles to a handler. That begins with PUSH_EXC_INFO, and
reaches to where an error in the handler itself would go. A `finally` is compiled once more for each
way out that has no error, and all of its copies have the same positions in the source.
"""

import dis
import gc
from collections.abc import Iterator
from dis import Instruction
from enum import IntEnum
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any


class Stop(BaseException):
    """Raised in a body that may go no further. Only its cleanup can take another step."""


class StopInBlock(Stop, Exception):
    """A Stop that meets an `async with` first, whose rollback may be in `except Exception`."""


class Level(IntEnum):
    NONE = 0
    AFTER_YIELD = 1
    """In what a generator's context does only if its block has ended well."""
    EXIT = 2
    """In any other `__aexit__` whose block has ended well."""
    CERTAIN = 3
    """In a `finally`, or on the way out with an error."""


def level_of(coroutine: object) -> Level:
    level = Level.NONE
    for frame in _frames(coroutine):
        if frame.f_lasti in _read(frame.f_code).cleanup:
            return Level.CERTAIN
        if frame.f_code.co_name == "__aexit__":
            if _holds_an_error(frame):
                return Level.CERTAIN
            is_generators = frame.f_code.co_qualname.startswith("_AsyncGeneratorContextManager")
            level = Level.AFTER_YIELD if is_generators else Level.EXIT
    return level


def _holds_an_error(frame: FrameType) -> bool:
    values = (each if type(each) is tuple else [each] for each in frame.f_locals.values())
    return any(isinstance(each, BaseException) for group in values for each in group)


def stop_for(coroutine: object) -> Stop:
    """Make the error that stops this body, such that none of its own handlers swallows it early."""
    why = "the saga, or this part of it, was stopped"
    for frame in reversed([*_frames(coroutine)]):
        code = _read(frame.f_code)
        for handler in code.handlers_around(frame.f_lasti):
            if handler in code.async_withs:
                return StopInBlock(why)
            if handler in code.swallowers:
                return Stop(why)
    return Stop(why)


def _frames(waiting: Any) -> Iterator[FrameType]:
    """Yield the frames that a coroutine waits in, outermost first, through async generators too."""
    while waiting is not None:
        kind = type(waiting).__name__
        if prefix := _RUNNERS.get(kind):
            if frame := getattr(waiting, f"{prefix}_frame"):
                yield frame
            waiting = getattr(waiting, "gi_yieldfrom" if prefix == "gi" else f"{prefix}_await")
        elif kind in _WRAPPERS:  # No attribute leads to what it wraps, which is its first referent.
            waiting = gc.get_referents(waiting)[0]
        else:
            return


_RUNNERS = {"coroutine": "cr", "async_generator": "ag", "generator": "gi"}
_WRAPPERS = {
    "async_generator_asend",
    "async_generator_athrow",
    "anext_awaitable",
    "coroutine_wrapper",
}


class _Code:
    """The handlers of one function. Each is known by its offset."""

    def __init__(self, code: CodeType) -> None:
        bytecode: Any = dis.Bytecode(code)
        instructions: list[Instruction] = [each for each in bytecode if each.opname != "NOP"]
        self._handler: dict[int, int] = {
            offset: entry.target
            for entry in bytecode.exception_entries
            for offset in range(entry.start, entry.end, 2)
        }
        self.async_withs: set[int] = set()
        self.swallowers: set[int] = set()
        """The handlers that may catch any Exception."""
        self._suppresses = "suppress" in code.co_names
        places: set[object] = set()
        for start in (each.offset for each in instructions if each.opname == "PUSH_EXC_INFO"):
            block = [each for each in instructions if start < each.offset < self._handler[start]]
            cleanup = self._read_handler(start, block)
            places.update(each.positions for each in cleanup if each.opname == "YIELD_VALUE")
        self.cleanup = {each.offset for each in instructions if each.positions in places}
        """The offsets at which a frame may be waiting in its cleanup."""

    def handlers_around(self, offset: int) -> Iterator[int]:
        while offset in self._handler:
            offset = self._handler[offset]
            yield offset

    def _read_handler(self, start: int, block: list[Instruction]) -> list[Instruction]:
        """Note what kind of handler this is, and give the part of it that is cleanup."""
        if block[0].opname == "WITH_EXCEPT_START":
            if block[1].opname == "GET_AWAITABLE":
                self.async_withs.add(start)
            elif self._suppresses:
                self.swallowers.add(start)
            return []
        own = (each for each in block if self._handler.get(each.offset) == self._handler[start])
        tests = [each for each in own if each.opname in ("CHECK_EXC_MATCH", "CHECK_EG_MATCH")]
        if not tests and block[0].opname != "POP_TOP":  # with which a bare `except` begins
            return block
        cleanup = []
        for test in tests:
            at = block.index(test)
            names = {each.argval for each in block[:at] if each.opname == "LOAD_GLOBAL"}
            next_clause = next(each.argval for each in block[at:] if "POP_JUMP" in each.opname)
            if "Exception" in names:
                self.swallowers.add(start)
            if "BaseException" in names:
                cleanup += _before_raise([each for each in block if each.offset < next_clause])
            block = [each for each in block if each.offset >= next_clause]
        return cleanup + _before_raise(block)  # What is left is a bare `except`, if there is one.


def _before_raise(clause: list[Instruction]) -> list[Instruction]:
    raises = [at for at, each in enumerate(clause) if each.opname == "RAISE_VARARGS"]
    return clause[: raises[-1]] if raises else []


_read = lru_cache(maxsize=1024)(_Code)
