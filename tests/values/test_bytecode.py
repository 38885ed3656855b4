"""The statements that are read from bytecode agree with the source, on this version of Python."""

import ast
from pathlib import Path

import pytest

import saga
from saga.values.flow import calls_in
from saga.values.functions import nested_in

ROOT = Path(saga.__file__).parent
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def called_in(node):
    """The reader takes these two for a part of an object, and leaves out a default."""
    name = (
        getattr(node.func, "attr", getattr(node.func, "id", None))
        if type(node) is ast.Call
        else None
    )
    if name in ("get", "getattr"):
        return set()
    return {name} - {None} | {it for part in ast.iter_child_nodes(node) for it in called_in(part)}


@pytest.mark.parametrize("package", ["admin", "machine", "runtime"])
def test_each_call_in_the_source_is_seen(package):
    missed, checked = [], 0
    for path in (ROOT / package).glob("*.py"):
        tree = ast.parse(path.read_text())
        codes = {(it.co_name, it.co_firstlineno): it for it in nested_in(compile(tree, "", "exec"))}
        for fn in (node for node in ast.walk(tree) if isinstance(node, FUNCTIONS)):
            first = min(node.lineno for node in (fn, *fn.decorator_list))
            seen = {call.name for it in nested_in(codes[fn.name, first]) for call in calls_in(it)}
            written = {name for line in fn.body for name in called_in(line)}
            missed += [(path.name, fn.name, name) for name in written - seen]
            checked += len(written)
    assert checked > 200 and missed == []
