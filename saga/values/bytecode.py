"""Turns a function's bytecode back into statements, which are alike on every version of Python.

Source would not do: a function may have none, and a deploy may have replaced the file on disk. So
the operations are run once, in order, on a stack that holds terms in place of values. A `Term` is
an expression, such as `order.lines[0]`. An operation that uses one up gives a `Statement`.

An `await` is a statement of its own, and leaves a "result" term. So `o.ref = await pay(o)` is two
statements, and a frame that waits stands between them. No statement leads into an `except`, since a
failed step is undone before its handler runs.
"""

import dis
from collections.abc import Iterator
from functools import cached_property, lru_cache
from types import CodeType
from typing import Any

from msgspec import Struct

ADDING = frozenset({"append", "appendleft", "add", "extend", "insert", "update", "setdefault"})
TAKING = frozenset({"pop", "popleft", "popitem"})
REMOVING = TAKING | {"remove", "discard", "clear"}
_LOGGERS = {"print", "log", "logger", "logging"}


class Term(Struct, frozen=True):
    """An expression. By `kind`:

    constant, variable, global, cell   `value` is the constant, or the name
    ".", "[", get                      `parts` are the owner, the key, and any default of a `get`
    call                               `parts` are the function and its arguments, of which the last
                                       have the keywords in `value`. That is None with a `*` or `**`
    result                             what the wait at `offset` gives
    compare, not, format, unpack       `value` is a comparison's operator
    list, dict, either, other          made of its `parts`. A dict's are keys and values in turn
    """

    kind: str
    value: Any = None
    parts: tuple["Term", ...] = ()
    offset: int = 0

    def walk(self) -> list["Term"]:
        return [self, *(each for part in self.parts for each in part.walk())]

    @property
    def is_part(self) -> bool:
        return self.kind in (".", "[", "get")

    @property
    def root(self) -> "Term":
        return self.parts[0].root if self.is_part else self

    @property
    def key(self) -> Any:
        """An attribute's name or an item's fixed key, or else `...`."""
        return self.parts[1].value if self.is_part and self.parts[1].kind == "constant" else ...

    @property
    def name(self) -> Any:
        """The last word of `name` or `owner.name`. For a call, that of its function."""
        if self.kind == "call":
            return self.parts[0].name
        return self.value if self.kind in ("variable", "global") else self.key

    @property
    def keywords(self) -> dict[str, "Term"]:
        names = self.value or () if self.kind == "call" else ()
        return dict(zip(names, self.parts[len(self.parts) - len(names) :], strict=True))

    def __str__(self) -> str:
        if self.is_part:
            return f"{self.parts[0]}" + (
                f".{self.key}" if self.kind == "." else f"[{self.parts[1]}]"
            )
        is_named = self.kind in ("variable", "global") and self.value[0] != "."
        return self.value if is_named else repr(self.value) if self.kind == "constant" else "..."


UNSEEN, _NULL = Term("other"), Term("null")
REMOVED = Term("removed")


def part_of(owner: Term, how: str, key: Any) -> Term:
    return Term(how, None, (owner, UNSEEN if key is ... else Term("constant", key)))


class Statement:
    """`kind` is start, store, wait, test, loop, keep, drop, return or raise."""

    def __init__(self, kind: str, offset: int, value: Term, target: Term, below: list[Term]):
        self.kind, self.offset, self.value, self.target = kind, offset, value, target
        self.next: list[Statement] = []
        """After a test or a loop, first the one for a value that is true, or is not None."""
        self.tests_for_none = False
        self.terms = [each for top in (value, *target.parts) for each in top.walk()]
        self.calls = [each for each in self.terms if each.kind == "call"]
        self.loaded = {each.value for each in self.terms if each.kind in ("variable", "cell")}
        self.assigned = {target.value} if target.kind == "variable" else set()
        self._below = below

    @cached_property
    def words(self) -> set[str]:
        """Its attributes, globals and texts, with those of its lambdas and of a call around it."""
        values = [it.value for it in self.terms if it.kind in ("constant", "global")]
        values += [name for it in values if type(it) is CodeType for name in it.co_names]
        values += [each.name for each in self._below if each.kind in ("global", ".")]
        return {each for each in values if type(each) is str}

    @cached_property
    def writes(self) -> list[tuple[Term, Term]]:
        """Each place that it changes, also by a method such as `append`, with the new value."""
        found = [(self.target, self.value)] * (self.kind == "store")
        for call in self.calls:
            fn, *given = call.parts
            if call.name in ("setattr", "__setattr__") and len(given) == 3:
                found.append((Term(".", None, (given[0], given[1])), given[2]))
            elif fn.kind == "." and fn.key == "setdefault" and len(given) == 2:
                found.append((Term("[", "setdefault", (fn.parts[0], given[0])), given[1]))
            elif fn.kind == "." and fn.key in ADDING | REMOVING:
                value = Term("other", None, (*given,)) if fn.key in ADDING else REMOVED
                found.append((Term("[", fn.key, (fn.parts[0], UNSEEN)), value))
        return found

    @property
    def only_logs(self) -> bool:
        names = self.words | self.loaded
        return self.kind == "drop" and not names.isdisjoint(_LOGGERS)

    @property
    def returns_a_value(self) -> bool:
        return self.kind == "return" and self.value.kind != "constant"


_CONSTANTS = ("LOAD_CONST", "LOAD_SMALL_INT", "LOAD_COMMON_CONSTANT")
_GOES_ELSEWHERE = ("RETURN_VALUE", "RETURN_CONST", "RAISE_VARARGS", "RERAISE", "SEND")
_ALWAYS_JUMPS = ("JUMP_FORWARD", "JUMP_BACKWARD")
_COLLECTS = ("LIST_APPEND", "SET_ADD", "MAP_ADD")
_MAKES = {
    "BUILD_LIST": "list",
    "BUILD_TUPLE": "list",
    "BUILD_SET": "list",
    "BUILD_MAP": "dict",
    "UNARY_NOT": "not",
    "FORMAT_VALUE": "format",
    "FORMAT_SIMPLE": "format",
    "UNARY_NEGATIVE": "other",
    "UNARY_INVERT": "other",
}


class _Reader:
    def __init__(self, code: CodeType) -> None:
        self.code, self.stack, self.keywords = code, list[Term](), ()
        self.operations = [*dis.get_instructions(code)]
        self.index = {each.offset: at for at, each in enumerate(self.operations)}
        self.said: dict[int, list[Statement]] = {}
        """By the offset of the operation that gave them."""

    def read(self) -> list[Statement]:
        arriving: dict[int, list[Term]] = {}
        for op in self.operations:
            self.op = op
            self.stack = _merged(self.stack, arriving.pop(op.offset, []))
            if op.opcode in dis.hasjrel:
                depth = len(self.stack) + dis.stack_effect(op.opcode, op.arg, jump=True)
                there = [*self.stack, UNSEEN][: max(depth, 0)]
                arriving[op.argval] = _merged(there, arriving.get(op.argval, []))
            self._run(op.opname, op.argval, dis.stack_effect(op.opcode, op.arg, jump=False))
            if op.opname.startswith(_GOES_ELSEWHERE + _ALWAYS_JUMPS):
                self.stack = []
        start = Statement("start", -1, UNSEEN, UNSEEN, [])
        start.next = self._from(0)
        for offset, said in self.said.items():
            op = self.operations[at := self.index[offset]]
            said[0].next = said[1:]
            said[-1].next = [] if op.opname in _GOES_ELSEWHERE else self._from(at + 1)
            if op.opcode in dis.hasjrel:
                is_first = "TRUE" in op.opname or "NOT_NONE" in op.opname
                jump, last = self._from(self.index[op.argval]), said[-1]
                last.next = jump + last.next if is_first else last.next + jump
                last.tests_for_none = "NONE" in op.opname
        return [start, *(each for said in self.said.values() for each in said)]

    def _from(self, at: int) -> list[Statement]:
        """Give the first statement that is reached from an operation."""
        for _ in self.operations:  # An empty loop has none.
            if at == len(self.operations) or (op := self.operations[at]).opname == "RERAISE":
                break
            if op.offset in self.said:
                return self.said[op.offset][:1]
            at = self.index[op.argval] if op.opcode in dis.hasjrel else at + 1
        return []

    def _pop(self, count: int) -> list[Term]:
        """In an `except`, the stack holds more than is known of it."""
        return [self.stack.pop() if self.stack else UNSEEN for _ in range(count)][::-1]

    def _say(self, kind: str, value: Term, target: Term = UNSEEN) -> None:
        statement = Statement(kind, self.op.offset, value, target, [*self.stack])
        self.said.setdefault(self.op.offset, []).append(statement)

    def _run(self, name: str, argument: Any, effect: int) -> None:
        stack, pop, offset, count = self.stack, self._pop, self.op.offset, self.op.arg or 0
        depth = len(stack) + effect
        if name.startswith(("LOAD_FAST", "STORE_FAST", "LOAD_CLOSURE")) or name.endswith("_DEREF"):
            return self._move_variables(name, argument)
        if name in _CONSTANTS:
            stack.append(Term("constant", argument))
        elif name in ("LOAD_GLOBAL", "LOAD_NAME"):
            # Before Python 3.13, `module.function()` has its null below the module.
            stack += *[_NULL] * (effect - 1), Term("global", argument)
        elif name in ("LOAD_ATTR", "LOAD_METHOD", "LOAD_SPECIAL"):
            stack.append(
                part_of(pop(1)[0], ".", argument if type(argument) is str else self.op.argrepr)
            )
        elif name == "LOAD_SUPER_ATTR":
            stack.append(part_of(Term("call", (), (pop(3)[0],), offset), ".", argument))
        elif name in ("BEFORE_WITH", "BEFORE_ASYNC_WITH"):
            stack += _NULL, Term("call", (), (part_of(pop(1)[0], ".", "__enter__"),), offset)
        elif name == "BINARY_SUBSCR" or (name == "BINARY_OP" and self.op.argrepr == "[]"):
            stack.append(Term("[", None, (*pop(2),)))
        elif name in ("STORE_ATTR", "STORE_SUBSCR", "STORE_GLOBAL", "DELETE_ATTR", "DELETE_SUBSCR"):
            if name.endswith("SUBSCR"):
                target = Term("[", None, (*pop(2),))
            else:
                target = (
                    part_of(pop(1)[0], ".", argument)
                    if "ATTR" in name
                    else Term("global", argument)
                )
            self._say("store", REMOVED if "DELETE" in name else pop(1)[0], target)
        elif name == "KW_NAMES":
            self.keywords = self.code.co_consts[count]
        elif name in ("CALL", "CALL_KW", "CALL_FUNCTION_EX", "PRECALL"):
            return self._call(name, count, effect)
        elif name in ("GET_AWAITABLE", "GET_ANEXT"):
            self._say("wait", pop(1)[0] if name == "GET_AWAITABLE" else UNSEEN)
            stack.append(Term("result", offset=offset))
        elif name == "GET_ITER":  # A variable of its own shows where a loop begins anew.
            source = pop(1)[0]
            if self.operations[self.index[offset] + 1].opname not in ("PRECALL", "CALL"):
                self._say("store", source, source := Term("variable", f".{offset}"))
            stack += [source] * (1 + effect)
        elif name == "GET_AITER":
            self._say("keep", pop(1)[0])
            stack.append(UNSEEN)
        elif name == "FOR_ITER":
            self._say("loop", source := (stack or [UNSEEN])[-1])
            stack.append(part_of(source, "[", ...))
        elif name.startswith(("POP_JUMP", "JUMP_IF")):
            self._say("test", *pop(1))
        elif name in ("RETURN_VALUE", "RETURN_CONST"):
            self._say("return", Term("constant", argument) if "CONST" in name else pop(1)[0])
        elif name == "RAISE_VARARGS":
            self._say("raise", Term("other", None, (*pop(count),)))
        elif name == "YIELD_VALUE" or (name in _COLLECTS and count > 1):
            if (value := Term("other", None, (*pop(-effect or 1),))).parts != (UNSEEN,):
                self._say("keep", value)
        elif name == "POP_TOP":
            if (value := pop(1)[0]).parts:
                self._say("drop", value)
        elif name in ("COPY", "SWAP"):
            stack[:0] = [UNSEEN] * (count - len(stack))
            if name == "COPY":
                return stack.append(stack[-count])
            stack[-1], stack[-count] = stack[-count], stack[-1]
            return None
        elif name.startswith("UNPACK_"):
            stack += [Term("unpack", None, (*pop(1),))] * (1 + effect)
        elif name in ("COMPARE_OP", "IS_OP", "CONTAINS_OP"):
            signs = {"IS_OP": ("is", "is not"), "CONTAINS_OP": ("in", "not in")}.get(name)
            stack.append(Term("compare", signs[count] if signs else argument, (*pop(2),)))
        elif name == "BUILD_CONST_KEY_MAP":
            *values, keys = pop(count + 1)
            pairs = zip((Term("constant", key) for key in keys.value), values, strict=True)
            stack.append(Term("dict", None, tuple(each for pair in pairs for each in pair)))
        elif name.startswith(("POP_", "END_", "STORE_")):
            pop(-effect)
        elif effect < 0 or name in _MAKES:
            kind, operands = _MAKES.get(name, "other"), pop(1 - effect)
            if kind == "other" and operands[0].kind == "other":
                operands[:1] = operands[0].parts  # so that a long sum makes no deep term
            stack.append(Term(kind, None, (*operands,)))
        stack += [_NULL] * (depth - len(stack))
        return None

    def _move_variables(self, name: str, argument: Any) -> None:
        """From Python 3.13 one operation may move two."""
        cells = () if "DEREF" in name else self.code.co_cellvars + self.code.co_freevars
        for at, each in enumerate(argument if type(argument) is tuple else [argument]):
            if at < name.count("STORE_"):
                self._say("store", self._pop(1)[0], Term("variable", each))
            elif "LOAD" in name:
                term = Term("cell" if each in cells else "variable", each)
                self.stack.append(UNSEEN if "CLEAR" in name else term)

    def _call(self, name: str, count: int, effect: int) -> None:
        if name == "PRECALL":
            return
        keywords: Any = self._pop(1)[0].value if name == "CALL_KW" else self.keywords
        is_starred, self.keywords = name == "CALL_FUNCTION_EX", ()
        taken = self._pop(1 - effect if is_starred else count + 2)
        fn, *given = [each for each in taken if each is not _NULL] or [UNSEEN]
        is_plain = len(given) in (1, 2) and not (keywords or is_starred)
        if is_plain and fn.kind == "." and fn.key == "get":
            self.stack.append(Term("get", None, (fn.parts[0], *given)))
            return
        if fn == Term("global", "getattr") and len(given) > 1 and not is_starred:
            self.stack.append(Term(".", None, (given[0], given[1])))
            return
        keywords = None if is_starred else keywords
        self.stack.append(Term("call", keywords, (fn, *given), self.op.offset))


def _merged(one: list[Term], other: list[Term]) -> list[Term]:
    """Give the stack where two ways meet, as they do after `a or b`."""
    if len(one) != len(other):
        return max(one, other, key=len)
    return [a if a is b else Term("either", None, (a, b)) for a, b in zip(one, other, strict=True)]


@lru_cache(maxsize=2048)
def statements(code: CodeType) -> list[Statement]:
    """In the order of the code. The first is its start."""
    return _Reader(code).read()


def statement_at(code: CodeType, offset: int) -> Statement:
    """Give the wait at which a frame with this `f_lasti` stands."""
    lines = statements(code)
    waits = (it for it in reversed(lines) if it.offset <= offset and it.kind == "wait")
    return next(waits, lines[0])


def after(starts: "list[Statement]", stops: Any = ()) -> Iterator[Statement]:
    """Yield the statements that may follow one of these, on a way through none of `stops`."""
    seen = set()
    for line in (queue := [*starts]):  # which grows
        for each in line.next:
            if each not in seen and each not in stops:
                seen.add(each)
                queue.append(each)
                yield each
