"""Calls whose answer differs on every run, and whether a body's decisions can depend on one."""

import ast
import os
import random
import secrets
import time
import uuid
from datetime import date, datetime
from types import BuiltinFunctionType, MethodType
from typing import Any

from saga.dsl.analyzer.source import Source
from saga.values.bytecode import ADDING

_CLOCK = "reads the clock", "Use `await now()` from saga, or move the call into a step."
_RANDOM = (
    "draws a random value",
    "Move the call into a step, or draw from `random.Random((await new_id()).int)`.",
)
_ID = "makes a new id", "Use `await new_id()` from saga."

_SEEDING = {"seed", "setstate"}
_CLOCKS = ("time", "monotonic", "perf_counter")
_IDS = ("uuid1", "uuid4", "uuid6", "uuid7")
_DRAWS = set(random.__all__) - {"Random", "SystemRandom", "getstate", *_SEEDING}
_SECRETS = set(secrets.__all__) - {"SystemRandom", "compare_digest"}

_SOURCES = [
    *((getattr(time, name + unit), _CLOCK) for name in _CLOCKS for unit in ("", "_ns")),
    *((found, _CLOCK) for found in (vars(datetime)["now"], vars(datetime)["utcnow"])),
    (vars(date)["today"], _CLOCK),
    *((getattr(secrets, name), _RANDOM) for name in _SECRETS),
    (os.urandom, _RANDOM),
    *((getattr(uuid, name), _ID) for name in _IDS if hasattr(uuid, name)),
]
_SEEDABLE = [getattr(random, name) for name in _DRAWS]


def nondeterminism_in(source: Source, call: ast.Call) -> tuple[str, str] | None:
    """What the call does and the fix, if a replay would go differently for it."""
    fault = _fault(source, call)
    return None if fault is None or _only_reported(source, call, set()) else fault


def _fault(source: Source, call: ast.Call) -> tuple[str, str] | None:
    called: Any = source.value(call.func)
    for known, fault in _SOURCES:
        if called is known:
            return fault
    if type(called) in (BuiltinFunctionType, MethodType):  # such as `clock = datetime.now`
        owner = called.__self__
        if owner is datetime or owner is date:
            return _CLOCK if called.__name__ in ("now", "utcnow", "today") else None
    unseeded = called is random.Random and not call.args and not call.keywords
    if unseeded or any(called is known for known in _SEEDABLE):
        return None if _seeds(source) else _RANDOM
    return None


def _seeds(source: Source) -> bool:
    return any(isinstance(n, ast.Call) and _last_name(n.func) in _SEEDING for n in source.nodes)


def _only_reported(source: Source, value: ast.AST, seen: set[ast.AST]) -> bool:
    """Whether the value may go to nothing but a log, a metric or the text of an error."""
    if value in seen:
        return True
    seen.add(value)
    for _, parent in source.outwards(value):
        match parent:
            case ast.Await():
                return False
            case ast.Expr(value=whole) if whole is value:
                return False
            case ast.Expr(value=ast.Call(func=ast.Attribute(value=owner, attr=name))) if (
                name in ADDING
            ):
                return _kept_for_reports(source, owner, seen)
            case ast.Expr() | ast.If():
                return _reports(parent)
            case ast.Raise() | ast.withitem():
                return True
            case ast.Assign(targets=targets):
                return all(_kept_for_reports(source, target, seen) for target in targets)
            case ast.AnnAssign(target=target) | ast.AugAssign(target=target):
                return _kept_for_reports(source, target, seen)
            case ast.stmt():
                return False
    return True


def _kept_for_reports(source: Source, target: ast.expr, seen: set[ast.AST]) -> bool:
    holder = _holder(source, target)
    if holder is None:
        return not isinstance(target, ast.Tuple | ast.List) or any(
            _kept_for_reports(source, part, seen) for part in target.elts
        )
    uses = [use for use in source.uses(holder) if use is not holder]
    # What a nested function does with the value is not known here.
    return bool(uses) and all(
        source.block(use) is not source.root or _only_reported(source, use, seen) for use in uses
    )


def _reports(statement: ast.stmt) -> bool:
    """Whether the statement only sends something out of the body."""
    match statement:
        case ast.If():
            return all(_reports(line) for line in statement.body + statement.orelse)
        case ast.Expr(value=ast.Call(func=called)) if _last_name(called) not in ADDING:
            return not any(isinstance(node, ast.Await) for node in ast.walk(statement))
    return False


def _holder(source: Source, node: ast.expr) -> ast.Name | None:
    """The body's own variable that `node` is, or is a part of."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    if isinstance(node, ast.Name) and source.is_local(node) and node.id != "self":
        return node
    return None


def _last_name(node: ast.expr) -> str | None:
    return getattr(node, "attr", None) or getattr(node, "id", None)
