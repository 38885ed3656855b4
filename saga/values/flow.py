"""What a function's bytecode shows of its variables. It needs no source, so it serves for helpers.

There are three views of the code. `Statement` has the names that one statement uses. `_Flow.after`
follows the jumps, to find what may run after a wait. `_places` follows the stack, to find the
places that are read and written, such as `order.lines[0].id`. The other functions each answer one
question from those, and an offset always means the instruction at which a frame waits.

The paths through `except` are not followed, since a failed step is undone before its handler runs.
"""

import dis
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import pairwise, takewhile
from types import CodeType, FrameType
from typing import Any, Literal

Part = tuple[str, Any]
"""An attribute as `(".", name)`, an item as `("[", key)`, or one whose key is a variable's value or
attribute, as `("[?", names)`."""
LAST = ("[", -1)
"""Stands for the end of a list or a set, which a method such as `append` or `pop` changes."""
WHOLE = ("", None)
"""The value is used as it is, so any part of it may be read."""
Path = tuple[Any, ...]
"""A variable's name, then attributes by name and keys by path. A constant is `(None, value)`."""
ANYWHERE: Path = ("",)
"""A value or a key that the code does not show."""

ADDING = frozenset({"append", "appendleft", "add", "extend", "insert", "update", "setdefault"})
TAKING = frozenset({"pop", "popleft", "popitem"})
DUMPS = {"model_dump", "model_dump_json", "asdict", "astuple", "vars", "__dict__", "to_builtins"}
_CHANGING = ADDING | TAKING | {"remove", "discard", "clear"}
_CONSTANTS = ("LOAD_CONST", "LOAD_SMALL_INT", "LOAD_COMMON_CONSTANT")
_ATTRIBUTES = ("LOAD_ATTR", "LOAD_METHOD")
_ENDS = ("RETURN_VALUE", "RETURN_CONST", "RAISE_VARARGS", "RERAISE")
_ALWAYS_JUMP = ("JUMP_FORWARD", "JUMP_BACKWARD", "JUMP_BACKWARD_NO_INTERRUPT")
_CALLS = ("PRECALL",) if "PRECALL" in dis.opmap else ("CALL", "CALL_KW")
_READS = (*_ATTRIBUTES, "LOAD_CONST", "BINARY_", "TO_BOOL", "PRECALL", "CALL")
_ACTS = (
    "CALL",
    "RAISE",
    "GET_AWAITABLE",
    "DELETE_",
    "STORE_SUBSCR",
    "STORE_ATTR",
    "STORE_GLOBAL",
    "STORE_DEREF",
)
_OPERANDS = ("LOAD_GLOBAL", "LOAD_ATTR", "LOAD_FAST", "LOAD_DEREF", "COPY", "BUILD_TUPLE")
_FIXED = (*_CONSTANTS, "LOAD_GLOBAL", "LOAD_ATTR", "BUILD_TUPLE", "BUILD_SET")
_LOGGERS = {"print", "log", "logger", "logging"}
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


def _stored(operation: dis.Instruction) -> tuple[str, ...]:
    return _variables(operation)[: operation.opname.count("STORE_")]


def _is_subscript(operation: dis.Instruction) -> bool:
    return operation.opname == "BINARY_SUBSCR" or operation.argrepr == "[]"


def _follows_a_semicolon(before: list[dis.Instruction], operation: dis.Instruction) -> bool:
    last, now = before[-1].opname, operation.positions
    if last not in ("POP_TOP", "STORE_ATTR", "STORE_SUBSCR") or not now:
        return False
    # An assignment's value stands to the right of its last operation.
    spans = (each.positions for each in (before[-1:] if last == "POP_TOP" else before))
    ends = (it.end_col_offset or 0 for it in spans if it and it.end_lineno == now.lineno)
    return 0 < max(ends, default=0) < (now.col_offset or 0)


class Statement:
    """A simple statement, or the head of an `if` or a loop."""

    def __init__(self, operations: list[dis.Instruction]) -> None:
        self.operations, self.start, self.end = operations, operations[0].offset, operations[-1]
        self.awaits = any(each.opname == "GET_AWAITABLE" for each in operations)
        self.branches = any(each.opname.startswith("POP_JUMP") for each in operations)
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
            self.assigned.update(_stored(each))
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

    def keys_of_a_new_dict(self) -> list[Any]:
        """Give its constants other than the keys that it reads, if it builds a dict."""
        builds = any(each.opname == "BUILD_MAP" for each in self.operations)
        found = [each.argval for each in self.operations if builds and each.opname in _CONSTANTS]
        return [each for each in found if each not in self.keys and "get" not in self.words]

    @cached_property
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
    def logs(self) -> bool:
        return bool(self.words & _LOGGERS) and not self.awaits

    @property
    def returns_a_value(self) -> bool:
        return any(
            each.opname == "RETURN_VALUE" and before.opname not in _CONSTANTS
            for before, each in pairwise(self.operations)
        )

    @property
    def keeps_a_value(self) -> bool:
        """Whether it is more than a bare call, such as one that logs."""
        names = (each.opname for each in self.operations if each.opname not in _ALWAYS_JUMP)
        ends = [*takewhile(lambda name: name not in _ENDS, names)]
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
            if closed and (line > last_line or _follows_a_semicolon(groups[-1], each)):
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

    def assignments_to(self, name: str) -> set[int]:
        return {at for at, each in enumerate(self.operations) if name in _stored(each)}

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

    def acts(self, among: set[int]) -> bool:
        """Whether any of these operations may have an effect, other than to log."""
        logs = {self.at(op.offset) for it in self.statements if it.logs for op in it.operations}
        names = (self.operations[at].opname for at in among - logs)
        return any(name.startswith(_ACTS) and "INTRINSIC" not in name for name in names)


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
    lines = _until_the_next_wait(code, offset)
    return [*flowing_from(lines[:1], lines)]


def _until_the_next_wait(code: CodeType, offset: int) -> list[Statement]:
    waiting, *later = (each for each in statements(code) if each.end.offset >= offset)
    return [waiting, *takewhile(lambda each: not each.awaits, later)]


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
    """Whether a variable, or a part of it, may be assigned after this wait.

    It does not count if the place is blank now, and is only given the awaited result, once.
    """
    flow = _flow(code)
    # Once the variable is assigned, its parts are those of another object.
    stops = flow.assignments_to(name) - flow.stores_in(name, None) if part else set()
    stores = flow.stores_in(name, part) & flow.after([flow.at(offset)], stops)
    own = keeping_the_result(code, offset) if is_blank else []
    fills = {flow.at(op.offset) for each in own for op in each.operations}
    return bool(stores - fills or stores & flow.after(stores, stops))


@lru_cache(maxsize=1024)
def attributes_changed(code: CodeType) -> set[str]:
    """Give the attributes that it assigns, and those whose list, dict or set it changes."""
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


@lru_cache(maxsize=1024)
def may_repeat(code: CodeType, offset: int) -> bool:
    """Whether a loop may bring it back to the wait at this offset, once that has returned."""
    flow = _flow(code)
    at = flow.at(offset)
    start = max((wait for wait in flow.find("GET_AWAITABLE", 0) if wait <= at), default=at)
    return start in flow.after([at])


def compared_by_identity(code: CodeType) -> Iterator[str]:
    """Yield each `X` of a `type(...) is X`. A local variable may be any class, and has no name."""
    for each in statements(code):
        for before, operation in pairwise(each.operations):
            if operation.opname == "IS_OP" and each.words & {"type", "__class__"}:
                yield "" if "_FAST" in before.opname else str(before.argval)


def _places(code: CodeType, operations: Iterable[dis.Instruction]) -> Iterator[tuple[str, Path]]:
    """Yield each place that is read, read for an `.undo(...)`, or stored to, and each wait.

    A "call" is the places of the function and its arguments. An "alias" is a name and its place.
    """
    stack: list[Path] = []
    item = None
    for each in operations:
        name, top = each.opname, [ANYWHERE]
        *_, below, last = ANYWHERE, ANYWHERE, *stack[-2:]
        yield from (("store", (it,)) for it in _stored(each))
        if name.startswith("STORE_FAST"):
            yield "alias", (_names(each)[0], item or last)
        if name not in ("FOR_ITER", "NOT_TAKEN"):
            item = (*last, ANYWHERE) if name == "GET_ITER" else None
        if name in _CALLS and len(stack) >= (count := (each.arg or 0) + 2 + (name == "CALL_KW")):
            first, second, *arguments = stack[-count:]
            yield "call", (second if second[0] else first, *arguments)
        if name in ("COPY", "SWAP") and len(stack) >= (at := each.arg or 1):  # as in `a.b += 1`
            if name == "COPY":
                stack.append(stack[-at])
            else:
                stack[-1], stack[-at] = stack[-at], stack[-1]
            continue
        if loaded := (each.argval,) if name == "LOAD_GLOBAL" else _loaded(each):
            cells = () if "DEREF" in name else code.co_cellvars + code.co_freevars
            # To make a closure, Python loads a variable's cell, and not its value.
            top = [ANYWHERE if it in cells else (it,) for it in loaded]
        elif name in _CONSTANTS:
            top = [(None, each.argval)]
        elif name in _ATTRIBUTES:
            top = [(*last, each.argval)] * (1 + dis.stack_effect(each.opcode, each.arg))
            yield from [("add", (*last, ANYWHERE))] * (each.argval in ADDING)
        elif _is_subscript(each):
            top = [(*below, last)]
        elif name in ("STORE_ATTR", "STORE_SUBSCR"):
            yield "store", (*last, each.argval) if name == "STORE_ATTR" else (*below, last)
        elif name == "GET_AWAITABLE":
            yield "wait", (each.offset, *((*it[:-1], ANYWHERE) for it in stack if _adds(it)))
            stack.clear()
        how = "undo" if any(it[-1] == "undo" and it[0] is not None for it in stack) else "read"
        yield from ((how, it) for it in top if it[0])
        depth = max(len(stack) + dis.stack_effect(each.opcode, each.arg), len(top))
        stack = [*stack, *[ANYWHERE] * (depth - len(stack))][: depth - len(top)] + top


def _adds(path: Path) -> bool:
    return bool(path[0]) and len(path) > 1 and path[-1] in ADDING


@lru_cache(maxsize=1024)
def places_read(code: CodeType) -> set[Path]:
    return {path for how, path in _places(code, _flow(code).operations) if how == "read"}


@lru_cache(maxsize=1024)
def places_written(code: CodeType) -> list[Path]:
    """Give the parts of its arguments and free variables that it assigns or adds to."""
    found = (
        traced(code, path)
        for how, path in _all_places(code)
        if how in ("store", "add") and path[1:]
    )
    return [path for path in found if path]


def calls_in(code: CodeType) -> list[Path]:
    return [path for how, path in _all_places(code) if how == "call"]


def traced(code: CodeType, path: Path) -> Path | None:
    """Follow aliases back to an argument or a free variable, if the place is a part of one."""
    places = _all_places(code)
    own = {*code.co_varnames[: code.co_argcount + code.co_kwonlyargcount], *code.co_freevars}
    for _ in range(5):
        stores = places.count(("store", path[:1]))
        if path[0] in own:
            return None if stores else path
        sources = [it[1] for how, it in places if how == "alias" and it[0] == path[0]]
        if stores != 1 or not sources:
            break
        path = (*sources[0], *path[1:])
    return None


@lru_cache(maxsize=256)
def _all_places(code: CodeType) -> list[tuple[str, Path]]:
    return [each for line in statements(code) for each in _places(code, _without_waits(line))]


def _without_waits(line: Statement) -> Iterator[dis.Instruction]:
    """Leave out each `await`, so that the arguments before it stay on the stack."""
    waits = False
    for each in line.operations:
        waits |= each.opname == "GET_AWAITABLE"
        if not (waits or each.opname in ("END_SEND", "CLEANUP_THROW")):
            yield each
        waits &= each.opname != "JUMP_BACKWARD_NO_INTERRUPT"


class Use:
    """What the code does with the value that it waits for at an offset."""

    def __init__(self, code: CodeType, offset: int) -> None:
        flow, lines = _flow(code), keeping_the_result(code, offset)
        rounds: list[list[tuple[str, Path]]] = [[]]
        added: list[Path] = []
        for how, path in _places(code, lines[0].operations):
            if how == "wait" and path[0] > offset:
                break
            if how == "wait":
                added = [*path[1:]]
                rounds.append([])
            rounds[-1].append((how, path))
        *_, before, after = [], *rounds
        self.at_once = [*added, *(path for how, path in after if how == "store")]
        """The places to which the waiting statement itself gives the result."""
        later = (each for line in lines[1:] for each in _places(code, line.operations))
        stores = [*self.at_once, *(path for how, path in later if how in ("store", "add"))]
        self.read_by_undo = {path for how, path in before if how == "undo"}
        """The places that are read for the arguments of `.undo(...)`."""
        self.read_beside = {path for how, path in before if how == "read"}
        """The places that are read for the step's own arguments."""
        self.stores = [
            it for it in stores if it[0] and (it[1:] or it in self.read_by_undo - self.read_beside)
        ]
        """The places that get the result, and in which the undo might look for it."""
        self.replaced = [
            it for it in {*stores} & self.read_by_undo & self.read_beside if not it[1:]
        ]
        """The variables that both the step and its undo are given, and that get the result."""
        self.is_returned = any(line.returns_a_value for line in lines)
        ahead = flow.after([flow.at(offset)])
        loop = [it for it in flow.statements if flow.at(it.start) in ahead and it.start <= offset]
        self.globals_in_a_loop = [
            path
            for line in loop
            for how, path in _places(code, line.operations)
            if how == "store"
            and path[1:]
            and path[0] in code.co_names
            and path[0] not in line.variables
        ]
        """The parts of globals that a loop around the wait assigns."""


use_of_result = lru_cache(maxsize=4096)(Use)


@lru_cache(maxsize=1024)
def only_tested(code: CodeType) -> list[str]:
    """Give the variables of which it asks nothing but their truth or their text."""
    tests = ("POP_JUMP", "JUMP_IF", "TO_BOOL", "UNARY_NOT", "FORMAT_")
    uses = {name: [ops[0].opname for _, ops in _flow(code).uses(name)] for name in code.co_varnames}
    return [k for k, ops in uses.items() if ops and all(op.startswith(tests) for op in ops)]


@lru_cache(maxsize=1024)
def idle_without(code: CodeType) -> list[tuple[str, str]]:
    """Give each parameter and field without which it does nothing but log.

    It tests that field, or loops over it. For the parameter itself, the field is "".
    """
    flow, found = _flow(code), []
    for name in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]:
        for at, _ in flow.uses(name):
            test = [*takewhile(lambda op: op.opname.startswith(_READS), flow.operations[at + 1 :])]
            keys = [op.argval for op in test if type(op.argval) is str and op.argval != "get"]
            jump = flow.operations[at := at + 1 + len(test)]
            calls = any("CALL" in op.opname for op in test) and test[0].argval != "get"
            at += jump.opname == "GET_ITER"
            if keys[1:] or calls or not jump.opname.startswith(("POP_JUMP", "GET_ITER")):
                continue
            if not keys and any(op.opname != "TO_BOOL" for op in test):
                continue
            if_filled = jump.opname.endswith(("TRUE", "NOT_NONE"))
            filled = flow.at(jump.argval - 1) + 1 if if_filled else at + 1
            if not flow.acts(flow.after([0], {filled}).difference(range(at - len(test), at))):
                found.append((name, keys[0] if keys else ""))
    return found


@lru_cache(maxsize=1024)
def idle_unless_equal(code: CodeType) -> list[tuple[str, str, list[Path]]]:
    """Give each parameter and field that must have one of a few values, or it does nothing but log.

    The values are constants, or globals such as `Status.PAID`.
    """
    flow, found = _flow(code), []
    parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    for name in (each for each in parameters if not flow.assignments_to(each)):
        for start, (first, second, *_) in flow.uses(name):
            is_item = first.opname in _CONSTANTS and _is_subscript(second)
            rest = flow.operations[start + 2 + is_item :]
            operand = [*takewhile(lambda op: op.opname in _FIXED, rest)]
            if not (operand and (is_item or first.opname == "LOAD_ATTR")):
                continue
            test, jump, *_ = *rest[len(operand) :], operand[0]
            is_test = test.opname in ("IS_OP", "CONTAINS_OP") or test.argval in ("==", "!=")
            if not (is_test and jump.opname.startswith("POP_JUMP")):
                continue
            values: list[Path] = []
            for op in operand:
                if op.opname == "LOAD_GLOBAL":
                    values.append((op.argval,))
                elif op.opname == "LOAD_ATTR":
                    values = [*values[:-1], (*values[-1], op.argval)] if values else [ANYWHERE]
                elif op.opname in _CONSTANTS:
                    is_many = type(op.argval) in (tuple, frozenset)
                    values += [(None, it) for it in (op.argval if is_many else [op.argval])]
            at = flow.at(jump.offset)
            jumps_if_equal = jump.opname.endswith("TRUE") != (test.argval in ("!=", 1))
            other = at + 1 if jumps_if_equal else flow.at(jump.argval - 1) + 1
            if ANYWHERE not in values and not flow.acts({other, *flow.after([0, other], {at})}):
                found.append((name, first.argval, values))
    return found


@lru_cache(maxsize=1024)
def set_after(code: CodeType, offset: int, word: str = "") -> set[Any]:
    """Give the fields, keys and keywords to which it may assign between this wait and the next.

    With a `word`, only the statements that have it count.
    """
    waiting, *later = _until_the_next_wait(code, offset)
    return set_with(code, word, later) | (set() if word else waiting.targets)


def set_with(code: CodeType, word: str, lines: Iterable[Statement]) -> set[Any]:
    found: set[Any] = set()
    for line in (each for each in lines if not word or word in each.words):
        constants = (
            code.co_consts[op.arg or 0] for op in line.operations if op.opcode in dis.hasconst
        )
        found.update(
            line.targets, line.keys_of_a_new_dict(), *(c for c in constants if type(c) is tuple)
        )
    return found


@lru_cache(maxsize=1024)
def is_left_for_the_caller(code: CodeType, path: Path) -> bool:
    """Whether it writes to this place, makes no use of that, and returns nothing."""
    lines, key = statements(code), path[-1]
    key = key if type(key) is str else key[1] if key[0] is None else ...
    writes = [it for it in lines if key in it.targets or (key is ... and it.words & ADDING)]
    ways = {path[0], *code.co_varnames[code.co_argcount + code.co_kwonlyargcount :]}
    later = (it for line in writes for it in statements_ahead(code, line.end.offset))
    is_used = any(it.loaded & ways and (it.awaits or it not in writes) for it in later)
    # What was given the object earlier, such as a session, may yet look at it.
    is_used |= any([] in it.paths_from(path[0]) for it in lines if it not in writes)
    return bool(writes) and not (is_used or any(it.returns_a_value for it in lines))


@lru_cache(maxsize=1024)
def globals_set(code: CodeType) -> dict[str, bool]:
    """Give each global whose `set` it calls once, and not with a constant, if it resets none.

    With each goes whether that is the last thing it does, and it returns nothing.
    """
    found, lines = {}, statements(code)
    for name in code.co_names if "set" in code.co_names else ():
        values = [it[-1] for it in calls_in(code) if it[0] == (name, "set")]
        if len(values) == 1 and values[0][0] is not None and "reset" not in code.co_names:
            flow, line = _flow(code), next(it for it in lines if {name, "set"} <= it.words)
            later = (flow.operations[at] for at in flow.after([flow.at(line.end.offset)]))
            goes_on = any(op.opname.startswith(_ACTS) for op in later)
            found[name] = not (goes_on or any(it.returns_a_value for it in lines))
    return found


@lru_cache(maxsize=1024)
def steps_ahead(code: CodeType, offset: int) -> list[tuple[str, int, Path]]:
    """Give each later `step(fn, ...)` as `fn`'s name, an argument's number and its place."""
    return [
        (call[1][0], at, path)
        for line in statements_ahead(code, offset)
        for how, call in _places(code, _without_waits(line))
        if how == "call" and call[0][-1] == "step" and call[2:] and len(call[1]) == 1
        for at, path in enumerate(call[2:])
        if path[0] and line in statements_ahead(code, offset, path[0])
    ]


@lru_cache(maxsize=1024)
def literals_in(code: CodeType) -> list[Any]:
    """Give the numbers and texts that it may pass on. A key to look up, or a keyword, is none."""
    found: list[Any] = []
    for before, each, after in zip(*(_padded(code)[at:] for at in range(3)), strict=False):
        is_key = _is_subscript(after) or (before.opname in _ATTRIBUTES and before.argval == "get")
        if each.opname in _CONSTANTS and not (is_key or after.opname == "CALL_KW"):
            parts = each.argval if type(each.argval) is tuple else [each.argval]
            found += (it for it in parts if type(it) in (int, float, str, bool))
            found += literals_in(each.argval) if type(each.argval) is CodeType else ()
    # Where a dict's keys stand among its values depends on the version of Python.
    return sorted(found, key=lambda each: each if type(each) is str else "")


def _padded(code: CodeType) -> list[dis.Instruction]:
    operations = _flow(code).operations
    return [operations[0], *operations, operations[-1]]


def dumps_without(code: CodeType, field: str) -> bool:
    """Whether its one dump has an `include={...}` that is spelled out, and lacks this field."""
    dumps = [it for it in statements(code) if it.words & DUMPS]
    if len(dumps) != 1 or ("include",) not in code.co_consts or repr(field) in repr(code.co_consts):
        return False
    return any(op.opname == "BUILD_SET" for op in dumps[0].operations)


def is_only_logged(code: CodeType, field: Any) -> bool:
    lines = [line for line in statements(code) if field in line.words]
    return bool(lines) and all(it.logs and not (it.branches or it.keeps_a_value) for it in lines)


def is_opened_by_with(code: CodeType, name: str) -> bool:
    """Whether the variable is the `as` of a `with`."""
    opening = {"BEFORE_WITH", "BEFORE_ASYNC_WITH", "LOAD_SPECIAL"}
    lines = (line for line in statements(code) if name in line.assigned)
    return any(each.opname in opening for line in lines for each in line.operations)


def is_only_compared(code: CodeType, name: str) -> bool:
    """Whether it uses this variable or attribute only as a key, for its `name`, or in a test."""
    operations = _flow(code).operations
    for at, each in enumerate(operations):
        if name in _loaded(each) or (each.opname in _ATTRIBUTES and each.argval == name):
            rest = operations[at + 1 :]
            use = next(it for it in rest if not it.opname.startswith(_OPERANDS))
            is_test = use.opname in ("COMPARE_OP", "IS_OP", "CONTAINS_OP")
            if not (is_test or rest[0].argval == "name" or _is_subscript(rest[0])):
                return False
    return True


@lru_cache(maxsize=4096)
def statements_ahead(code: CodeType, offset: int, name: str = "") -> list[Statement]:
    """Give the statements that may run after this offset, until `name` is assigned again."""
    flow = _flow(code)
    ahead = flow.after([flow.at(offset)], flow.assignments_to(name))
    return [each for each in flow.statements if flow.at(each.start) in ahead]


@lru_cache(maxsize=4096)
def reads_ahead(code: CodeType, offset: int) -> list[tuple[Statement, Path]]:
    """Give the places that it may read after this offset, by the variables as they are now.

    A loop or a comprehension reads every item, which the path has as an unknown key.
    """
    found: list[tuple[Statement, Path]] = []
    for line in statements_ahead(code, offset):
        for how, path in _places(code, _without_waits(line)):
            root = path[1] if how == "alias" else path
            if type(root[0]) is not str or line not in statements_ahead(code, offset, root[0]):
                continue
            if how == "read":
                items = [(*path, ANYWHERE, name) for name in line.read_from_items()]
                found += ((line, each) for each in (path, *items))
            elif how == "alias" and root[0]:
                for inner in statements_ahead(code, line.end.offset, path[0]):
                    reads = (
                        it for how, it in _places(code, _without_waits(inner)) if how == "read"
                    )
                    found += ((inner, (*root, *it[1:])) for it in reads if it[0] == path[0])
    return found


Fate = Literal["awaited", "stored", "kept", "dropped"]
_fates: dict[tuple[int, int], tuple[Fate, CodeType]] = {}
"""By offset and by the code's id, since code is slow to hash. The code is held to keep its id."""


def fate_of_call(frame: FrameType) -> Fate:
    """Say what a frame does with the `step(...)` that it is calling for, and its `.undo(...)`.

    It may await it at once, keep it for later, or drop it. "stored" is awaited at once too, and the
    result then goes where an undo might look for it.
    """
    key = id(frame.f_code), frame.f_lasti
    if (known := _fates.get(key)) is None:
        if len(_fates) > 4096:
            _fates.clear()
        known = _fates[key] = _fate(frame.f_code, frame.f_lasti), frame.f_code
    return known[0]


def _fate(code: CodeType, offset: int) -> Fate:
    flow, above = _flow(code), 0  # How many values are on the stack above this one.
    for each in flow.operations[flow.at(offset) + 1 :]:
        if each.opname == "GET_AWAITABLE" and above == 0:
            use = use_of_result(code, each.offset)
            is_stored = use.stores or use.replaced or use.is_returned or use.globals_in_a_loop
            return "stored" if is_stored else "awaited"
        if each.opname == "GET_AWAITABLE" or each.opcode in dis.hasjrel:
            break
        if above == 0 and each.opname == "POP_TOP":
            return "dropped"
        if above <= 0 and each.opname not in _ATTRIBUTES:
            break
        above += dis.stack_effect(each.opcode, each.arg)
    return "kept"
