"""What a function's bytecode shows of its variables. It needs no source, so it serves for helpers.

The paths through `except` are not followed. A failed step is undone before its handler runs.
"""

import dis
from bisect import bisect_right
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import pairwise
from types import CodeType
from typing import Any

Part = tuple[str, Any]
"""An attribute, as `(".", name)`, or an item, as `("[", key)`."""
LAST = ("[", -1)
WHOLE = ("", None)
KEYED = ("[?", None)
"""An item whose key is another variable."""

_CONSTANTS = ("LOAD_CONST", "LOAD_SMALL_INT", "LOAD_COMMON_CONSTANT")
_ENDS = ("RETURN_VALUE", "RETURN_CONST", "RAISE_VARARGS", "RERAISE")
_ALWAYS_JUMP = ("JUMP_FORWARD", "JUMP_BACKWARD", "JUMP_BACKWARD_NO_INTERRUPT")
_CLOSE_A_STATEMENT = ("STORE_", "POP_TOP", "POP_JUMP")


def _names(operation: dis.Instruction) -> tuple[Any, ...]:
    """From Python 3.13 one operation may load two variables."""
    return operation.argval if type(operation.argval) is tuple else (operation.argval,)


def _is_subscript(operation: dis.Instruction) -> bool:
    return operation.opname == "BINARY_SUBSCR" or operation.argrepr == "[]"


class _Flow:
    def __init__(self, code: CodeType) -> None:
        self.operations = list(dis.get_instructions(code))
        self._offsets = [each.offset for each in self.operations]

    def at(self, offset: int) -> int:
        return bisect_right(self._offsets, offset) - 1

    def find(self, operation: str, argument: object) -> set[int]:
        found = enumerate(self.operations)
        return {at for at, each in found if each.opname == operation and each.argval == argument}

    def loads(self, name: str) -> list[int]:
        found = enumerate(self.operations)
        kinds = ("LOAD_DEREF", "LOAD_FAST", "LOAD_CLOSURE")
        return [at for at, op in found if any(k in op.opname for k in kinds) and name in _names(op)]

    def pair_after(self, at: int) -> tuple[dis.Instruction, dis.Instruction]:
        following = (
            each for each in self.operations[at + 1 : at + 6] if each.opname != "EXTENDED_ARG"
        )
        first = next(following, self.operations[at])
        return first, next(following, first)

    def is_key(self, at: int) -> bool:
        """Whether an attribute is read here, to be the key of a subscript."""
        after, _ = self.pair_after(at)
        return self.operations[at].opname == "LOAD_ATTR" and _is_subscript(after)

    def stores_in(self, name: str, part: Part) -> set[int]:
        """Give the operations that assign to a part of a variable, as `+=` does too."""
        found = set()
        for at in self.loads(name):
            first, second = self.pair_after(at)
            if _names(self.operations[at])[-1] != name:
                continue
            if part == LAST:
                is_store = first.argval == "append"
            elif part[0] == ".":
                is_store = (first.opname, part[1]) in (
                    ("STORE_ATTR", first.argval),
                    ("COPY", second.argval),
                )
            else:
                is_key = first.opname in _CONSTANTS and first.argval == part[1]
                is_store = is_key and second.opname in ("STORE_SUBSCR", "COPY")
            found.update([at + 1] * is_store)
        return found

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


@lru_cache(maxsize=1024)
def parts_read(code: CodeType, name: str) -> list[Part]:
    """Give the attributes and the fixed keys of a variable that the code names, or `WHOLE`."""
    flow = _flow(code)
    found: set[Part] = set()
    for at in flow.loads(name):
        first, second = flow.pair_after(at)
        if _names(flow.operations[at])[-1] != name:
            found.add(WHOLE)
        elif first.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            is_lookup = first.argval == "get" and second.opname == "LOAD_CONST"
            found.add(("[", second.argval) if is_lookup else (".", first.argval))
        elif _is_subscript(second):
            found.add(("[", first.argval) if first.opname in _CONSTANTS else KEYED)
        elif first.opname in ("LOAD_DEREF", "LOAD_FAST", "LOAD_FAST_BORROW") and flow.is_key(
            at + 2
        ):
            found.add(KEYED)
        else:
            found.add(WHOLE)
    return sorted(found, key=repr)


@lru_cache(maxsize=4096)
def assignments_ahead(code: CodeType, offset: int, name: str, part: Part | None) -> int:
    """Say how often a variable, or a part of it, may yet be assigned: 0, 1, or 2 for more."""
    flow = _flow(code)
    stores = flow.stores_in(name, part) if part else flow.find("STORE_DEREF", name)
    # Once the variable is assigned, its parts are those of another object.
    assigned = (at for at, op in enumerate(flow.operations) if op.opname.startswith("STORE_FAST"))
    stops = {at for at in assigned if part and name in _names(flow.operations[at])}
    stores &= flow.after([flow.at(offset)], stops)
    return bool(stores) + bool(stores & flow.after(stores, stops))


@lru_cache(maxsize=4096)
def attribute_assigned_after(code: CodeType, offset: int) -> str | None:
    """Give the attribute to which the statement at this offset assigns, if any."""
    flow = _flow(code)
    ahead = flow.operations[flow.at(offset) :]
    last = next((each for each in ahead if each.opname.startswith(_CLOSE_A_STATEMENT)), None)
    return str(last.argval) if last and last.opname == "STORE_ATTR" else None


@lru_cache(maxsize=1024)
def attributes_assigned(code: CodeType) -> set[str]:
    return {each.argval for each in _flow(code).operations if each.opname == "STORE_ATTR"}


@lru_cache(maxsize=1024)
def attribute_written(code: CodeType) -> str | None:
    """Give a public attribute of `self` that a method sets and does not read."""
    operations, own = _flow(code).operations, code.co_varnames[:1]
    read = {each.argval for each in operations if each.opname in ("LOAD_ATTR", "LOAD_METHOD")}
    for before, each in pairwise(operations):
        is_write = each.opname == "STORE_ATTR" and _names(before)[-1:] == own
        if is_write and each.argval not in read and each.argval[0] != "_":
            return str(each.argval)
    return None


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
            found[-1].update(_names(each))
        last_line, closed = max(line, last_line), each.opname.startswith(_CLOSE_A_STATEMENT)
    return found
