"""Tells from the source what a function makes of the key that it has just read.

A key is a plain `str`, so nothing at run time shows whether `f"{current().key}:{guest}"` or the
bare key goes to a service. A shape is the fixed parts that are joined to the key: two reads of
one shape give the same text. An expression that is not recognized counts as the bare key,
since a needless error is better than work that a service drops.
"""

import ast
import linecache
import re
import warnings
from collections.abc import Iterator
from enum import IntFlag
from functools import lru_cache
from itertools import islice
from types import CodeType

from saga.dsl.syntax import FUNCTIONS, File

Shape = tuple[object, ...]

BARE: Shape = ()

_LOGGING = {"print", "debug", "info", "warning", "error", "exception", "critical"}
_LOOKUPS = {"get", "pop", "setdefault"}
# A sentence, a query or a URL holds the key beside other data, and is no key itself.
_NOT_A_KEY = re.compile(r"""[\s?'"]|://|^/\w+/""")


class Way(IntFlag):
    """Where a request's key comes from. An intent records the ways that its code has."""

    HOOK = 1
    NAMED = 2
    STEPS_KEY = 4
    OWN = 8


def is_new_way(way: Way, before: int, now: int) -> bool:
    """Whether a key that is made in this way was probably made in another before a deploy."""
    gained, lost = now & ~before, before & ~now
    if not (before and now):
        return False
    if way is Way.HOOK:
        return bool(lost & Way.OWN)
    return bool(gained & way or (way is Way.OWN and lost & Way.NAMED))


@lru_cache(maxsize=1024)
def shapes_at(code: CodeType, instruction: int) -> frozenset[Shape]:
    """Give the shapes of the key that is read here, but for those that vary with the call."""
    _, line, _, column = next(islice(code.co_positions(), instruction // 2, None))
    try:
        with warnings.catch_warnings(action="ignore"):  # the import has given them already
            file = File("".join(linecache.getlines(code.co_filename)))
    except (SyntaxError, ValueError, RecursionError):
        return frozenset({BARE})
    for node in file.parent:
        is_key = isinstance(node, ast.Attribute) and node.attr in ("key", "step_key")
        if is_key and (node.end_lineno, node.end_col_offset) == (line, column):  # type: ignore[attr-defined]
            return frozenset(shape for use in _uses(file, node) for shape in _shape(file, use))
    return frozenset({BARE})


def _uses(file: File, read: ast.AST) -> list[ast.AST]:
    """The read itself, or each use of the local variable that it is put in."""
    match file.parent[read]:
        case ast.Assign(targets=[ast.Name(name)]) | ast.AnnAssign(target=ast.Name(name)):
            scope = file.scope[read]
            if isinstance(scope, FUNCTIONS) and name not in file.shared:
                names = (node for node in ast.walk(scope) if isinstance(node, ast.Name))
                return [node for node in names if node.id == name and type(node.ctx) is ast.Load]
    return [read]


def _shape(file: File, key: ast.AST) -> Iterator[Shape]:
    whole = key
    while outer := _joined_into(file, whole):
        whole = outer
    if _is_only_logged(file, whole):
        return
    own = set(ast.walk(key))
    parts = [node for node in ast.walk(whole) if node not in own]
    texts = [str(node.value) for node in parts if isinstance(node, ast.Constant)]
    names = [node for node in parts if isinstance(node, ast.Name)]
    if any(map(_NOT_A_KEY.search, texts)):
        yield BARE
    elif not any(_varies(file, name) for name in names):
        yield (*texts, *(name.id for name in names))


def _is_only_logged(file: File, value: ast.AST, depth: int = 4) -> bool:
    """Whether a value goes nowhere but to a log, by way of any collections and local variables."""
    outer = file.parent[value]
    if isinstance(outer, ast.Dict | ast.List | ast.Tuple | ast.keyword) or _called(outer) == "dict":
        return _is_only_logged(file, outer, depth)
    if (uses := _uses(file, value)) != [value]:
        return depth > 0 and all(_is_only_logged(file, use, depth - 1) for use in uses)
    return _called(outer) in _LOGGING


def _joined_into(file: File, part: ast.AST) -> ast.AST | None:
    """The expression that makes one text, or one key of a dict, of this part and others."""
    outer = file.parent[part]
    if isinstance(outer, ast.FormattedValue | ast.JoinedStr | ast.BinOp):
        return outer
    if _called(outer) == "format":
        return outer
    if isinstance(outer, ast.Tuple | ast.List):
        user = file.parent[outer]
        if isinstance(user, ast.BinOp) or _called(user) == "join":
            return user
        looks_up = isinstance(user, ast.Call) and _called(user) in _LOOKUPS
        if isinstance(user, ast.Subscript | ast.Compare) or (looks_up and user.args[0] is outer):  # type: ignore[attr-defined]
            return outer
    return None


def _called(node: ast.AST) -> str | None:
    match node:
        case ast.Call(func=ast.Name(name) | ast.Attribute(attr=name)):
            return name
    return None


def _varies(file: File, name: ast.Name) -> bool:
    """Whether it is a parameter or a local variable, and so may differ from call to call."""
    scope = file.scope[name]
    while scope is not file.tree and (scope, name.id) not in file.bindings:
        if isinstance(scope, ast.FunctionDef | ast.AsyncFunctionDef):
            return False
        scope = file.scope[scope]
    return scope is not file.tree and name.id not in ("self", "cls")
