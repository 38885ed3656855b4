"""What a function's bytecode shows of its variables. It needs no source, so it serves for helpers.

The paths through `except` are not followed. A failed step is undone before its handler runs.
"""

import dis
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import pairwise, takewhile
from types import CodeType, FrameType
from typing import Any

Part = tuple[str, Any]
"""An attribute as `(".", name)`, an item as `("[", key)`, or one whose key is a variable's value or
attribute, as `("[?", names)`."""
LAST = ("[", -1)
WHOLE = ("", None)

ADDING = frozenset({"append", "appendleft", "add", "extend", "insert", "update", "setdefault"})
TAKING = frozenset({"pop", "popleft", "popitem"})
_CHANGING = ADDING | TAKING | {"remove", "discard", "clear"}
_CONSTANTS = ("LOAD_CONST", "LOAD_SMALL_INT", "LOAD_COMMON_CONSTANT")
_ATTRIBUTES = ("LOAD_ATTR", "LOAD_METHOD")
_ENDS = ("RETURN_VALUE", "RETURN_CONST", "RAISE_VARARGS", "RERAISE")
_ALWAYS_JUMP = ("JUMP_FORWARD", "JUMP_BACKWARD", "JUMP_BACKWARD_NO_INTERRUPT")
_CLOSE_A_STATEMENT = ("STORE_", "POP_TOP", "POP_JUMP", "POP_ITER")


def _names(operation: dis.Instruction) -> tuple[Any, ...]:
    """From Python 3.13 one operation may load two variables."""
    return operation.argval if type(operation.argval) is tuple else (operation.argval,)


def _variables(operation: dis.Instruction) -> tuple[str, ...]:
    is_variable = operation.opname == "LOAD_CLOSURE" or any(
        kind in operation.opname for kind in ("_FAST", "_DEREF")
    )
    return _names(operation) if is_variable else ()


def _loaded(operation: dis.Instruction) -> tuple[str, ...]:
    return _variables(operation)[operation.opname.count("STORE_") :]


def _is_subscript(operation: dis.Instruction) -> bool:
    return operation.opname == "BINARY_SUBSCR" or operation.argrepr == "[]"


class Statement:
    """A simple statement, or the head of an `if` or a loop."""

    def __init__(self, operations: list[dis.Instruction]) -> None:
        self.operations, self.start, self.end = operations, operations[0].offset, operations[-1]
        self.awaits = any(each.opname == "GET_AWAITABLE" for each in operations)
        self.variables = {name for each in operations for name in _variables(each)}
        self.loaded = {name for each in operations for name in _loaded(each)}
        self.words: set[str] = set()
        """Its attributes, globals and texts, with those of the lambdas in it."""
        self.assigned: set[str] = set()
        self.targets: set[Any] = set()
        """The attributes and the fixed keys that it assigns, and `...` for any other key."""
        self.keys: set[Any] = set()
        """The fixed keys that it reads."""
        for before, each in pairwise([operations[0], *operations]):
            if type(each.argval) is CodeType:
                self.words.update(each.argval.co_names)
            elif type(each.argval) is str and not _variables(each):
                self.words.add(each.argval)
            if each.opname.startswith("STORE_"):
                self.assigned.update(_variables(each)[: each.opname.count("STORE_")])
            if each.opname == "STORE_ATTR":
                self.targets.add(each.argval)
            elif each.opname == "STORE_SUBSCR":
                self.targets.add(before.argval if before.opname in _CONSTANTS else ...)
            elif _is_subscript(each) and before.opname in _CONSTANTS:
                self.keys.add(before.argval)

    def paths_from(self, name: str) -> list[list[Any]]:
        """Give the attributes and keys of each chain such as `name.lines[0].id`."""
        found: list[list[Any]] = []
        path: list[Any] = []
        for each in self.operations:
            if each.opname in _ATTRIBUTES + _CONSTANTS:
                path.append(each.argval)
            elif not _is_subscript(each):
                found += [path := []] * (name in _loaded(each)[-1:])
        return found

    def receivers(self) -> set[str]:
        """Give the variables in whose object it puts the value that it awaits."""
        after = takewhile(lambda each: each.opname != "GET_AWAITABLE", reversed(self.operations))
        found = {name for each in after if self.targets for name in _loaded(each)}
        first = next((name for each in self.operations for name in _loaded(each)), "")
        return found | {first for path in self.paths_from(first) if path == ["append"]}

    def calls_with(self, name: str) -> Iterator[tuple[str, int]]:
        """Yield each global that is called with a variable, and its place among plain arguments."""
        called, arguments = None, list[Any]()
        for each in self.operations:
            arguments += _loaded(each) or [None] * (each.opname in _CONSTANTS)
            if called and name in _loaded(each):
                yield called, arguments.index(name)
            if not (_loaded(each) or each.opname in _CONSTANTS):
                called, arguments = each.argval if each.opname == "LOAD_GLOBAL" else None, []

    def read_from_items(self) -> set[str]:
        """Give the attributes that its lambdas and comprehensions read of their own variables."""
        codes = [each.argval for each in self.operations if type(each.argval) is CodeType]
        inner = [(line, name) for c in codes for line in statements(c) for name in c.co_varnames]
        inner += [(self, name) for name in self.assigned & self.loaded]
        return {path[0] for line, name in inner for path in line.paths_from(name) if path}

    @property
    def keeps_a_value(self) -> bool:
        """Whether it is more than a bare call, such as one that logs."""
        ends = [each.opname for each in self.operations if each.opname not in _ALWAYS_JUMP]
        is_bare = "POP_TOP" in ends[-3:] and not self.assigned
        return not is_bare or bool(self.words & ADDING)


class _Flow:
    def __init__(self, code: CodeType) -> None:
        self.operations = [op for op in dis.get_instructions(code) if op.opname != "EXTENDED_ARG"]
        self._offsets = [each.offset for each in self.operations]
        groups: list[list[dis.Instruction]] = [[]]
        last_line, closed = 0, False
        for each in self.operations:
            line = (each.positions and each.positions.lineno) or 0
            if closed and line > last_line:
                groups.append([])
            groups[-1].append(each)
            last_line = max(line, last_line)
            if each.opname != "NOT_TAKEN":
                closed = each.opname.startswith(_CLOSE_A_STATEMENT + _ENDS + _ALWAYS_JUMP)
        self.statements = [*map(Statement, groups)]

    def at(self, offset: int) -> int:
        return bisect_right(self._offsets, offset) - 1

    def find(self, operation: str, argument: object) -> set[int]:
        found = enumerate(self.operations)
        return {at for at, each in found if each.opname == operation and each.argval == argument}

    def uses(self, name: str) -> Iterator[tuple[int, list[dis.Instruction]]]:
        """Yield each load of a variable, with the few operations that follow it."""
        for at, each in enumerate(self.operations):
            loaded = _loaded(each)
            following = [*self.operations[at + 1 : at + 5], *self.operations[-1:] * 4]
            if name in loaded[-1:]:
                yield at, following
            elif name in loaded:
                yield at, [each._replace(opname="LOAD_FAST", argval=loaded[-1]), *following]

    def stores_in(self, name: str, part: Part | None) -> set[int]:
        """Give the operations that assign to a variable or to a part of it, as `+=` does too."""
        if part is None:
            return self.find("STORE_DEREF", name)
        found = set()
        for at, (first, second, *_) in self.uses(name):
            if part == LAST:
                is_store = first.opname in _ATTRIBUTES and first.argval in _CHANGING
            elif part[0] == ".":
                spellings = ("STORE_ATTR", first.argval), ("COPY", second.argval)
                is_store = (first.opname, part[1]) in spellings
            else:
                is_key = first.opname in _CONSTANTS and first.argval == part[1]
                is_store = is_key and second.opname in ("STORE_SUBSCR", "COPY")
                is_store |= type(part[1]) is int and first.argval in (*TAKING, "clear")
            found.update([at + 1] * is_store)
        return found

    def after(self, starts: Iterable[int], stops: Collection[int] = ()) -> set[int]:
        """Give the operations that may follow one of these, on a path through none of `stops`."""
        reached: set[int] = set()
        for at in (queue := [*starts]):
            operation = self.operations[at]
            following = [] if operation.opname in _ENDS + _ALWAYS_JUMP else [at + 1]
            if operation.opcode in dis.hasjrel:  # perhaps to an EXTENDED_ARG, which is left out
                following.append(self.at(operation.argval - 1) + 1)
            queue += (new := [n for n in following if n not in reached and n not in stops])
            reached.update(new)
        return reached


_flow = lru_cache(maxsize=256)(_Flow)


def statements(code: CodeType) -> list[Statement]:
    return _flow(code).statements


def flowing_from(sources: Collection[Statement], among: Iterable[Statement]) -> Iterator[Statement]:
    """Yield these statements, and the later ones that use a variable which they lead to."""
    variables: set[str] = set()
    for each in among:
        if each in sources or each.variables & variables:
            variables |= each.assigned
            yield each


def leading_up_to(code: CodeType, offset: int) -> list[Statement]:
    """Give the statements before a wait, and last the expression that is awaited there."""
    *before, last = (each for each in statements(code) if each.start <= offset)
    done = [each for each in last.operations if each.offset <= offset]
    waits = [at for at, each in enumerate(done) if each.opname == "GET_AWAITABLE"]
    return [*before, Statement(done[waits[-2] if waits[1:] else 0 :])]


@lru_cache(maxsize=4096)
def keeping_the_result(code: CodeType, offset: int) -> list[Statement]:
    """Give the statement that waits at this offset, and those that use its value straight after."""
    waiting, *later = (each for each in statements(code) if each.end.offset >= offset)
    return [*flowing_from([waiting], [waiting, *takewhile(lambda each: not each.awaits, later)])]


@lru_cache(maxsize=1024)
def parts_read(code: CodeType, name: str) -> list[Part]:
    """Give the attributes and the items of a variable that the code names, or `WHOLE`."""
    found: set[Part] = set()
    for _, following in _flow(code).uses(name):
        is_lookup = following[0].opname in _ATTRIBUTES and following[0].argval == "get"
        key, second, third = following[is_lookup:][:3]
        path = (key.argval, second.argval) if second.opname == "LOAD_ATTR" else (key.argval,)
        end = (second, third)[len(path) - 1]
        is_item = _is_subscript(end) or (is_lookup and end.opname.endswith(("CALL", *_CONSTANTS)))
        if is_item and key.opname in _CONSTANTS:
            found.add(("[", key.argval))
        elif is_item and _variables(key):
            found.add(("[?", path))
        else:
            found.add((".", following[0].argval) if following[0].opname in _ATTRIBUTES else WHOLE)
    return sorted(found, key=repr)


@lru_cache(maxsize=4096)
def is_assigned_ahead(
    code: CodeType, offset: int, name: str, part: Part | None, is_blank: bool
) -> bool:
    """Whether a variable or its part may yet be assigned, other than a blank with this result."""
    flow = _flow(code)
    # Once the variable is assigned, its parts are those of another object.
    assigned = (at for at, op in enumerate(flow.operations) if op.opname.startswith("STORE_FAST"))
    stops = {at for at in assigned if part and name in _names(flow.operations[at])}
    stores = flow.stores_in(name, part) & flow.after([flow.at(offset)], stops)
    own = keeping_the_result(code, offset) if is_blank else []
    fills = {flow.at(op.offset) for each in own for op in each.operations}
    return bool(stores - fills or stores & flow.after(stores, stops))


@lru_cache(maxsize=1024)
def attributes_changed(code: CodeType) -> set[str]:
    """Give those that it assigns, and those that hold a list, a dict or a set which it changes."""
    operations = _flow(code).operations
    found = {each.argval for each in operations if each.opname == "STORE_ATTR"}
    for at, each in enumerate(operations):
        if each.opname == "LOAD_ATTR":
            following = [op.opname for op in operations[at + 1 : at + 5]]
            is_called = following[0] in _ATTRIBUTES and operations[at + 1].argval in _CHANGING
            if is_called or {"STORE_SUBSCR", "DELETE_SUBSCR", "COPY"}.intersection(following):
                found.add(each.argval)
    return found


@lru_cache(maxsize=1024)
def attribute_written(code: CodeType) -> str | None:
    """Give a public attribute of `self` that a method sets and does not read."""
    operations, own = _flow(code).operations, code.co_varnames[:1]
    read = {each.argval for each in operations if each.opname in _ATTRIBUTES}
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


def compared_by_identity(code: CodeType) -> Iterator[str]:
    """Yield each `X` of a `type(...) is X`. A local variable may be any class, and has no name."""
    for each in statements(code):
        for before, operation in pairwise(each.operations):
            if operation.opname == "IS_OP" and each.words & {"type", "__class__"}:
                yield "" if "_FAST" in before.opname else str(before.argval)


_at_once: dict[tuple[int, int], tuple[bool, CodeType]] = {}
"""By the identity of the code, which is slow to hash, and is kept so that no other has its id."""


def is_awaited_at_once(frame: FrameType) -> bool:
    """Whether the value of the call that a frame is making is awaited, after any of its methods."""
    key = id(frame.f_code), frame.f_lasti
    if (known := _at_once.get(key)) is None:
        if len(_at_once) > 4096:
            _at_once.clear()
        known = _at_once[key] = _is_awaited(_flow(frame.f_code), frame.f_lasti), frame.f_code
    return known[0]


def _is_awaited(flow: _Flow, offset: int) -> bool:
    above = 0  # How many values are on the stack above this one.
    for each in flow.operations[flow.at(offset) + 1 :]:
        if each.opname == "GET_AWAITABLE":
            return above == 0
        if each.opcode in dis.hasjrel or (above <= 0 and each.opname not in _ATTRIBUTES):
            break
        above += dis.stack_effect(each.opcode, each.arg)
    return False
