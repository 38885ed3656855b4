"""Refuses a step or an undo that starts work in a task or a thread, and does not wait for it.

The attempt would count as done before that work is, and its error would be lost. Work that is only
beside the point, such as a metric, may be left. It is taken for that if it has no key, and either
has none of the call's data or stands beside the real work of a step.
"""

from collections.abc import Callable, Iterator
from inspect import getattr_static
from types import CodeType, FunctionType, MethodType
from typing import Any

from saga.dsl.actions import functions_near, named_by
from saga.errors import DefinitionError
from saga.values.access import is_the_apps
from saga.values.bytecode import ADDING, Statement, Term, after, statements
from saga.values.flow import calls_in, flowing_from, terms_in
from saga.values.functions import code_of, nested_in, unwrapped
from saga.values.hints import closure_of
from saga.values.signatures import name_of

CLIENT = "saga.participant.client"
_KEY_MAKERS = ("saga.dsl.context", CLIENT)

Starters = dict[tuple[str, ...], set[str]]

_STARTERS: Starters = {
    ("asyncio", "loop"): {
        *("create_task", "ensure_future", "gather", "run_in_executor"),
        *("run_coroutine_threadsafe", "call_soon"),
    },
    ("threading",): {"Thread"},
    ("executor", "pool"): {"submit", "apply_async"},
}
"""By the words of which their owner's name has one, since a client may have a `submit` too."""
_LAZY: Starters = {("executor", "pool"): {"map"}}
"""Its work, or the errors of that, come only as it is read."""
_ONLY_KEEPS = ADDING | {"add_done_callback", "set_name", "start"}
_JOINS = {"join", "result", "shutdown", "wait", "as_completed"}


def check_left_work(fn: Any, *, is_undo: bool, may_delegate: bool = True) -> None:
    if type(inner := [*unwrapped(fn)][-1]) is not FunctionType:
        return

    def has_key(*terms: Term) -> bool:
        return any(map(uses_a_key, reached(inner, _names_in(*terms), fn)))

    work = [*_work_in(inner.__code__, has_key)]
    for line in statements(inner.__code__) if is_undo else ():
        if _leaves_some_pending(line, inner.__code__):
            raise DefinitionError(
                f"{_place(fn, line)} may go on before all of its tasks have ended, and never looks"
                " at those that are pending. Use a plain `await asyncio.gather(...)`."
            )
    if is_undo and len(work) == 1:
        if _drops_errors(work[0]):
            raise DefinitionError(
                f"{_place(fn, work[0])} drops the errors of the work that it waits for, so it would"
                " count as done when that has failed. Use a plain `await asyncio.gather(...)`."
            )
        for helper in _helpers(inner, work[0].value, fn) if may_delegate else ():
            check_left_work(helper, is_undo=True, may_delegate=False)
    for line, call in _left_by(inner, fn):
        others = [each for each in work if each is not line]
        is_beside = line in after(others) or any(has_key(each.value) for each in others)
        is_needed = _is_given_data(call) and (is_undo or not is_beside)
        if has_key(call) or is_needed or (is_undo and not others):
            raise DefinitionError(
                f"{_place(fn, line)} leaves its work to a task, a thread or a `map` that it does"
                " not wait for, so it would count as done too soon. Wait for it, or make it a step."
            )


def _work_in(code: CodeType, has_key: Callable[[Term], bool]) -> Iterator[Statement]:
    """Yield the calls that look like effects. One whose result only feeds others is a lookup."""
    lines = statements(code)
    for line in (each for each in lines if each.value.kind == "call" and not each.only_logs):
        uses = [each for each in lines if Term("result", offset=line.offset) in each.terms]
        flows = flowing_from(uses if line.kind == "wait" else [line], lines)
        is_unused = line.kind == "drop" or (line.kind == "wait" and not uses)
        if is_unused or has_key(line.value) or any(each.returns_a_value for each in flows):
            yield line


def _drops_errors(line: Statement) -> bool:
    """`wait`, and `gather` with `return_exceptions`, raise none of their tasks' errors."""
    call, result = line.value, Term("result", offset=line.offset)
    is_quiet = str(call.parts[0]) == "asyncio.wait" or (
        call.name == "gather" and "return_exceptions" in {*call.keywords, *line.words}
    )
    later = (each for each in after([line]) if not each.only_logs)
    return (
        is_quiet
        and line.kind == "wait"
        and not any(result in each.terms or each.calls for each in later)
    )


def _leaves_some_pending(line: Statement, code: CodeType) -> bool:
    """As in `done, _ = await asyncio.wait(tasks, timeout=5)`."""
    call, lines = line.value, statements(code)
    if not (line.kind == "wait" and call.keywords and str(call.parts[0]) == "asyncio.wait"):
        return False
    pending = [it for it in lines if Term("result", offset=line.offset) in it.terms][1:2]
    looks = (it.loaded & pending[0].assigned or it.words & {"done", "cancel"} for it in lines)
    return bool(pending) and not any(looks)


def _place(fn: Any, line: Statement) -> str:
    spans = code.co_lines() if (code := code_of(fn)) else ()
    number = next((number for start, end, number in spans if start <= line.offset < end), None)
    return f"{name_of(fn)}, in line {number},"


def _helpers(fn: FunctionType, call: Term, step: Any) -> list[FunctionType]:
    found = reached(fn, _names_in(*call.parts[:1]), step)
    return [each for each in found if _is_own(each) and each.__name__ == call.name]


def _left_by(fn: FunctionType, step: Any) -> Iterator[tuple[Statement, Term]]:
    """Yield each call that starts work which nothing then waits for, and its statement."""
    for line in statements(fn.__code__):
        for call in line.calls:
            helpers = _helpers(fn, call, step)
            is_start = _starts(call, fn.__code__) or any(map(_starts_for_its_caller, helpers))
            is_dropped = line.kind == "drop" and line.value is call
            is_start |= is_dropped and _starts(call, fn.__code__, _LAZY)
            if is_start and not _is_waited_for(line, call):
                yield line, call
        # Before Python 3.12, a comprehension has code of its own.
        for code in (it.value for it in line.terms if type(it.value) is CodeType):
            is_start = any(_starts(each, fn.__code__) for each in calls_in(code))
            if is_start and code.co_name == "<listcomp>" and _is_last(line):
                yield line, line.calls[0]


def _starts(call: Term, code: CodeType, starters: Starters = _STARTERS) -> bool:
    fn = call.parts[0]
    owner = str(fn.parts[0].name).lower() if fn.kind == "." else ""
    if fn.root.kind == "variable" and "ThreadPoolExecutor" in code.co_names:
        owner += " pool"
    return any(
        call.name in names and (fn.kind == "global" or any(each in owner for each in owners))
        for owners, names in starters.items()
    ) and bool(call.parts[1:])


def _starts_for_its_caller(helper: FunctionType) -> bool:
    """Whether it only starts what it is given, as in `in_background(refund(order))`."""
    code = helper.__code__
    parameters = [Term("variable", name) for name in code.co_varnames[: code.co_argcount]]
    starts = (it for part in nested_in(code) for it in calls_in(part) if _starts(it, code))
    takes_it = any(part in parameters for call in starts for part in call.parts[1:])
    may_wait = any(line.kind == "wait" or line.words & _JOINS for line in statements(code))
    return takes_it and not may_wait


def _is_given_data(start: Term) -> bool:
    """A variable whose method is called, as `self` is, holds a service."""
    terms = start.walk()
    services = {id(each.parts[0].root) for each in terms if each.kind == "call"}
    return any(it.kind in ("variable", "cell") and id(it) not in services for it in terms)


def _is_waited_for(line: Statement, start: Term) -> bool:
    """Whether what it gives is awaited, returned or passed on, under any name that holds it."""
    if line.kind == "keep":  # by a comprehension, where it is lost sight of
        return not _is_last(line)
    if any(it.name in ("join", "wait") and not it.parts[1:] for it in _calls_after(line)):
        return True  # by a queue or an event
    if any(it.kind == "wait" and it.value.kind == "variable" for it in after([line])):
        return True  # perhaps by a future
    holders: set[str] = set()
    for each in [line, *after([line])] * 2:  # A loop may name it before it is stored.
        if each is line or holders & _names_in(*each.terms):
            outer = (it for it in each.calls if each is not line or start in it.walk()[1:])
            if each.kind in ("wait", "return") or (
                not each.only_logs and any(it.name not in _ONLY_KEEPS for it in outer)
            ):
                return True
            holders |= {place.root.value for place, _ in each.writes}
    return False


def _calls_after(line: Statement) -> Iterator[Term]:
    return (call for each in after([line]) for call in each.calls)


def _is_last(line: Statement) -> bool:
    """Whether nothing follows that could wait for the items of its comprehension."""
    later = (each for each in after([line]) if each is not line and not each.only_logs)
    is_used = line.kind in ("wait", "return")
    return not (is_used or any(it.kind == "wait" or it.calls or it.returns_a_value for it in later))


def _names_in(*terms: Term) -> set[str]:
    return {it.name for each in terms for it in each.walk() if type(it.name) is str}


def _is_own(fn: object) -> bool:
    return type(fn) is FunctionType and is_the_apps(str(fn.__module__))


def uses_a_key(fn: object) -> bool:
    """An httpx client may get one from its hook."""
    near = [*functions_near(fn, 4)] if type(fn) in (FunctionType, MethodType) else []
    clients = (it for each in near for it in named_by(each) if type(it).__module__ == "httpx")
    return any(each.__module__ in _KEY_MAKERS for each in near) or any(True for _ in clients)


def reached(fn: FunctionType, names: set[str], step: Any) -> Iterator[Any]:
    """Yield what these names may mean in a function of a step, and what those functions name."""
    selves = (each.__self__ for each in unwrapped(step) if type(each) is MethodType)
    variables = fn.__globals__ | closure_of(fn) | {"self": next(selves, None)}
    terms = (each for code in nested_in(fn.__code__) for each in terms_in(code))
    loaded = {each.value for each in terms if each.kind in ("global", "variable", "cell")}
    found = [variables[name] for name in names & loaded if name in variables]
    for _ in range(2):  # as in `self.bus.emit`
        inner = (getattr_static(each, name, None) for each in found for name in names)
        found = [*{id(each): each for each in (*found, *inner)}.values()]
    yield from found
    for each in found:
        for helper in functions_near(each, 1) if type(each) is FunctionType else ():
            yield from named_by(helper)
