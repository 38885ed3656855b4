"""Reads a body when it is declared, and rejects what is certain to be wrong.

A false alarm stops a sound program from starting, so whatever is in doubt is allowed. A nested def
or lambda may run as a step or an undo, where any call is fine. So in one of those, only the rules
on how steps are written apply.
"""

import ast
import inspect
from collections.abc import Callable, Iterator
from types import FunctionType, MethodType

from saga.dsl import builtins
from saga.dsl.actions import action_of
from saga.dsl.analyzer.nondeterminism import nondeterminism_in
from saga.dsl.analyzer.source import Source
from saga.dsl.rounds import continue_as
from saga.dsl.steps import step
from saga.dsl.syntax import COMPREHENSIONS, FUNCTIONS
from saga.errors import DefinitionError

_DURABLE = (
    step,
    builtins.together,
    builtins.first,
    builtins.sleep,
    builtins.receive,
    builtins.publish,
    continue_as,
    builtins.now,
    builtins.lock,
    builtins.new_id,
)
_MODIFIERS = {"undo", "settle", "pivot", "retry", "timeout"}
_LOOPS = (ast.For, ast.AsyncFor, ast.While)


def check_body(fn: Callable[..., object], *, forward_only: bool) -> None:
    """Raise DefinitionError for the first certain mistake in `fn`, if its source can be had."""
    body = inspect.unwrap(fn)
    wrapped = body is not fn
    body = body.__func__ if isinstance(body, MethodType) else body
    if not isinstance(body, FunctionType) or (source := Source.of(body)) is None:
        return
    calls = [node for node in source.nodes if isinstance(node, ast.Call)]
    if wrapped and not any(_durable(source, call) for call in calls):
        return  # A decorated function with no steps may itself be run as a step by its decorator.
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        for mistake in _mistakes(source, call, forward_only):
            if not source.is_current():
                return
            place = f"{body.__code__.co_filename}:{call.lineno}"
            raise DefinitionError(f"{body.__name__} ({place}) {mistake}")


def _mistakes(source: Source, call: ast.Call, forward_only: bool) -> Iterator[str]:
    in_body = source.block(call) is source.root
    if start := _durable(source, call):
        # After `s = step(f)`, a bare `s.undo(g)` is fine, because `s` may be awaited later.
        if start in ast.walk(call) and _is_dropped(source, call):
            yield f"never awaits `{_brief(start)}`, so it would not run. Put `await` before it."
        if in_body and _is_awaited_in_finally(source, call):
            yield (
                f"awaits `{_brief(start)}` in `finally`, which also runs when the saga is only "
                "suspended, and can take no step then. Move it after the `try`, and clean up "
                "after a failure with `.undo` or in `except`."
            )
        awaited = source.file.parent[call]
        is_unused = isinstance(awaited, ast.Await) and _is_dropped(source, awaited)
        if is_unused and source.value(call.func) is continue_as:
            yield f"goes on after `{_brief(start)}`. Put `return` before its `await`."
        if _is_undo(call) and forward_only and in_body:
            yield "gives a step an undo, but a pipeline undoes nothing. Drop it, or use `@saga`."
        if _is_undo(call) and call.args and (name := _loop_variable(source, call)):
            yield (
                f"has an undo that closes over `{name}`, which the loop changes, so every undo "
                f"would see its last value. Pass it as an argument, `.undo(fn, {name})`, or bind "
                f"it with `lambda {name}={name}: ...`."
            )
    elif in_body:
        if found := nondeterminism_in(source, call):
            does, fix = found
            yield f"{does} with `{ast.unparse(call.func)}`, so a replay would differ. {fix}"
        called = source.value(call.func)
        if type(called) in (FunctionType, MethodType) and action_of(called):
            name = ast.unparse(call.func)
            outer = source.file.parent[call]
            undoes = isinstance(outer, ast.Call) and _is_undo(outer) and outer.args[:1] == [call]
            fix = f".undo({name}, ...)" if undoes else f"await step({name}, ...)"
            yield (
                f"calls the @idempotent function {name} itself, so the journal would not know "
                f"of its effect. Pass the function and then its arguments: `{fix}`."
            )


def _durable(source: Source, node: ast.AST) -> ast.Call | None:
    """The call of `step` or of a builtin that a chain such as `step(f).undo(g)` starts with."""
    seen = set()
    while isinstance(node, ast.Call) and node not in seen:
        seen.add(node)
        called = source.value(node.func)
        if any(called is known for known in _DURABLE):
            return node
        if not (isinstance(node.func, ast.Attribute) and node.func.attr in _MODIFIERS):
            break
        node = source.origin(node.func.value)
    return None


def _is_undo(call: ast.Call) -> bool:
    return isinstance(call.func, ast.Attribute) and call.func.attr == "undo"


def _brief(call: ast.Call) -> str:
    first = [ast.unparse(arg) for arg in call.args[:1] if not isinstance(arg, ast.Call)]
    more = ["..."] if len(call.args) + len(call.keywords) > len(first) else []
    return f"{ast.unparse(call.func)}({', '.join(first + more)})"


def _is_dropped(source: Source, call: ast.expr) -> bool:
    match source.file.parent[call]:
        case ast.Expr():
            return True
        case ast.Assign(targets=[ast.Name() as name]) | ast.AnnAssign(target=ast.Name() as name):
            reflects = any(getattr(n, "id", "") in ("locals", "vars", "eval") for n in source.nodes)
            in_function = isinstance(source.home(name), FUNCTIONS)
            return in_function and source.is_local(name) and not (reflects or source.uses(name))
    return False


def _is_awaited_in_finally(source: Source, call: ast.Call) -> bool:
    places: list[ast.AST] = [call]
    match source.file.parent[call]:
        case ast.Assign(targets=[ast.Name() as name]) if source.origin(name) is call:
            places += source.uses(name)
    return any(
        isinstance(parent, ast.Try | ast.TryStar) and child in parent.finalbody
        for place in places
        if isinstance(source.file.parent[place], ast.Await)
        for child, parent in source.outwards(place)
    )


def _loop_variable(source: Source, call: ast.Call) -> str | None:
    """A variable that the undo reads, and that a loop binds anew once the step is done."""
    undo = source.origin(call.args[0])
    if not isinstance(undo, FUNCTIONS):
        return None
    changing: list[ast.Name] = []
    for child, parent in source.outwards(call):
        if isinstance(parent, COMPREHENSIONS) and child not in parent.generators:
            if not isinstance(parent, ast.GeneratorExp) or not _is_next(source, parent):
                changing += [name for loop in parent.generators for name in _names(loop.target)]
        elif isinstance(parent, _LOOPS) and child in parent.body:
            changing += [] if _may_leave(source, parent, call) else _changed_by(parent)
    variables = {(name.id, source.home(name)) for name in changing}
    for name in _names(undo):
        # A default, as in `lambda x=x`, is evaluated outside the undo.
        inside = source.block(name) is not source.block(undo)
        if inside and (name.id, source.home(name)) in variables:
            return name.id
    return None


def _is_next(source: Source, generator: ast.GeneratorExp) -> bool:
    """Whether only the first item is taken."""
    parent = source.file.parent[generator]
    return isinstance(parent, ast.Call) and source.value(parent.func) is next


def _may_leave(source: Source, loop: ast.AST, call: ast.Call) -> bool:
    """Whether the step may be the loop's last, as when suppliers are tried until one agrees."""
    around = [parent for _, parent in source.outwards(call)]
    for node in ast.walk(loop):
        if isinstance(node, ast.Break | ast.Return) and (node.end_lineno or 0) >= call.lineno:
            path = [parent for _, parent in source.outwards(node)]
            failed = any(isinstance(p, ast.ExceptHandler) and p not in around for p in path)
            left = next((parent for parent in path if isinstance(parent, _LOOPS)), None)
            if loop in path and not failed and (isinstance(node, ast.Return) or left is loop):
                return True
    return False


def _changed_by(loop: ast.For | ast.AsyncFor | ast.While) -> list[ast.Name]:
    """The loop's own variables, and those that each round works out from them or from a step."""
    changed = [] if isinstance(loop, ast.While) else _stored(loop.target)
    for line in loop.body:
        if isinstance(line, ast.AugAssign):
            changed += _stored(line.target)
        elif isinstance(line, ast.Assign | ast.AnnAssign) and line.value:
            derived = {name.id for name in changed} & {name.id for name in _names(line.value)}
            if derived or isinstance(line.value, ast.Await):
                changed += _stored(line)
    return changed


def _names(node: ast.AST) -> list[ast.Name]:
    return [part for part in ast.walk(node) if isinstance(part, ast.Name)]


def _stored(node: ast.AST) -> list[ast.Name]:
    return [name for name in _names(node) if isinstance(name.ctx, ast.Store)]
