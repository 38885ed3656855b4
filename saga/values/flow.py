"""What a function's bytecode shows of its variables. It needs no source, so it serves for helpers.

The paths through `except` are not followed. A failed step is undone before its handler runs.
"""

import dis
from bisect import bisect_right
from collections.abc import Collection, Iterable
from functools import lru_cache
from types import CodeType

_ENDS = ("RETURN_VALUE", "RETURN_CONST", "RAISE_VARARGS", "RERAISE")
_ALWAYS_JUMP = ("JUMP_FORWARD", "JUMP_BACKWARD", "JUMP_BACKWARD_NO_INTERRUPT")
_CLOSE_A_STATEMENT = ("STORE_", "POP_TOP", "POP_JUMP")


class _Flow:
    def __init__(self, code: CodeType) -> None:
        self.operations = list(dis.get_instructions(code))
        self._offsets = [each.offset for each in self.operations]

    def at(self, offset: int) -> int:
        return bisect_right(self._offsets, offset) - 1

    def find(self, operation: str, argument: object) -> set[int]:
        found = enumerate(self.operations)
        return {at for at, each in found if each.opname == operation and each.argval == argument}

    def after(self, starts: Iterable[int], stops: Collection[int] = ()) -> set[int]:
        """Give the operations that may follow one of these, on a path through none of `stops`."""
        reached: set[int] = set()
        for at in (queue := [*starts]):
            operation = self.operations[at]
            following = [] if operation.opname in _ENDS + _ALWAYS_JUMP else [at + 1]
            following += [self.at(operation.argval)] if operation.opcode in dis.hasjrel else []
            queue += (new := [n for n in following if n not in reached and n not in stops])
            reached.update(new)
        return reached


_flow = lru_cache(maxsize=256)(_Flow)


@lru_cache(maxsize=4096)
def assignments_ahead(code: CodeType, name: str, waits: tuple[int, ...]) -> int:
    """Say how often a variable may yet be assigned after these offsets: 0, 1, or 2 for more."""
    flow = _flow(code)
    stores = flow.find("STORE_DEREF", name) & flow.after(map(flow.at, waits))
    return bool(stores) + bool(stores & flow.after(stores))


@lru_cache(maxsize=4096)
def shares_between_rounds(
    code: CodeType, name: str, made: CodeType, waits: tuple[int, ...]
) -> bool:
    """Whether a loop assigns the variable and makes the function again, with no wait between."""
    flow = _flow(code)
    making, stops = flow.find("LOAD_CONST", made), {*map(flow.at, waits)}
    stores = flow.find("STORE_DEREF", name) & flow.after(making, stops)
    return bool(making & flow.after(stores, stops))


@lru_cache(maxsize=256)
def statements(code: CodeType) -> list[set[str]]:
    """Give the variables that each statement mentions."""
    found: list[set[str]] = [set()]
    last_line, closed = 0, False
    for each in _flow(code).operations:
        line = (each.positions and each.positions.lineno) or 0
        if closed and line > last_line:
            found.append(set())
        if "_FAST" in each.opname or "_DEREF" in each.opname or each.opname == "LOAD_CLOSURE":
            found[-1].update(each.argval if type(each.argval) is tuple else [each.argval])
        last_line, closed = max(line, last_line), each.opname.startswith(_CLOSE_A_STATEMENT)
    return found
