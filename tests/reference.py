"""Prints each public name that lacks a docstring, or its true signature in the reference.

It runs in a process of its own, since importing Django changes how every later step is called.
"""

import ast
import dataclasses
import inspect
import re
from datetime import timedelta
from importlib import import_module
from pathlib import Path
from typing import Any

import saga
from saga.dsl.steps import Step
from saga.status import StepStatus

ROOT = Path(__file__).parents[1]
REFERENCE = (ROOT / "docs/reference.md").read_text("utf-8")
SOURCES = {path.relative_to(ROOT): path.read_text("utf-8") for path in ROOT.glob("saga/**/*.py")}
MODULES = [
    import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__"))
    for path, text in SOURCES.items()
    if "\n__all__ = " in text
]
NAMES = [(name, getattr(module, name)) for module in MODULES for name in module.__all__]
ONLY_RECEIVED = {"Saga", "Handle", "State", "Status", "Unknown", "Key"}
"""Users are given these, and never make one."""
INTERNAL = {"plan", "ticks", "delay", "host", "node", "journal", "client"}
MEMBERS = [
    (name, member)
    for kind in [Step, *(value for _, value in NAMES if inspect.isclass(value))]
    for name, member in inspect.getmembers(kind)
    if not name.startswith("_") and name not in INTERNAL
    if inspect.isfunction(member) or isinstance(member, property)
]


def signatures_shown(name):
    """Read each `name(...)` of the reference that is a valid list of parameters."""
    for found in re.finditer(rf"\b{name}(\((?:[^()`]|\([^()]*\))*\))", REFERENCE):
        scope = {"Any": Any, "Retry": saga.Retry, "timedelta": timedelta}
        try:
            exec(f"def shown{found[1]}: ...", scope)
        except SyntaxError:
            continue
        yield list(inspect.signature(scope["shown"]).parameters.values())


def is_shown(name, value):
    real = [it for it in inspect.signature(value).parameters.values() if it.name != "self"]
    return any(
        [(it.name, it.kind) for it in shown] == [(it.name, it.kind) for it in real]
        and all(it.default in (..., true.default) for it, true in zip(shown, real, strict=True))
        for shown in signatures_shown(name)
    )


def has_docstring(name, value):
    """In the source, where an editor looks: a dataclass makes one up only when it runs."""
    if inspect.isclass(value):
        return ast.get_docstring(ast.parse(inspect.getsource(value)).body[0])
    if inspect.isfunction(value) or isinstance(value, property):
        return value.__doc__
    assignment = re.compile(rf'^{name}\b.* = .*\n(?:[ )].*\n)*"""', re.MULTILINE)
    return any(name in text and assignment.search(text) for text in SOURCES.values())


def is_called_by_users(name, value):
    is_error = inspect.isclass(value) and issubclass(value, Exception)
    return callable(value) and name not in ONLY_RECEIVED and not is_error


def faults():
    words = set(re.findall(r"\w+", " ".join(re.findall(r"`+([^`]+)`+", REFERENCE))))
    for name, value in NAMES + MEMBERS:
        if not has_docstring(name, value):
            yield f"{name} has no docstring"
        if name not in words:
            yield f"the reference lacks {name}"
        elif is_called_by_users(name, value) and not is_shown(name, value):
            yield f"the reference lacks the signature {name}{inspect.signature(value)}"
    for field in (*dataclasses.fields(saga.Status), *dataclasses.fields(StepStatus)):
        if field.name not in words:
            yield f"the reference lacks the status's {field.name}"


if __name__ == "__main__":
    for fault in faults():
        print(fault)
