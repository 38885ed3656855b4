"""A function's syntax tree, and what the names in it stand for. None of the user's code is run."""

import ast
import builtins
import inspect
import linecache
import sys
import types
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from types import FunctionType, ModuleType
from typing import Any

from saga.dsl.syntax import BLOCKS, FUNCTIONS, File
from saga.values.functions import nested_in
from saga.values.hints import closure_of

_LAZY_IMPORT = getattr(types, "LazyImportType", None)  # from Python 3.15

# Sagas are declared file by file, so only the latest is worth its memory.
_parse = lru_cache(maxsize=1)(File)


class Source:
    """One function in its file. Whatever cannot be told for certain is None."""

    def __init__(self, fn: FunctionType, file: File, root: ast.AST) -> None:
        self.fn, self.file, self.root = fn, file, root
        self.nodes = [node for line in getattr(root, "body", ()) for node in ast.walk(line)]
        self._inner = {root, *self.nodes}

    @classmethod
    def of(cls, fn: FunctionType) -> "Source | None":
        code = fn.__code__
        linecache.checkcache(code.co_filename)
        text = "".join(linecache.getlines(code.co_filename, fn.__globals__))
        try:
            with warnings.catch_warnings(action="ignore"):  # the import has given them already
                file = _parse(text)
        except (SyntaxError, ValueError, RecursionError):
            return None
        root = file.functions.get((code.co_name, code.co_firstlineno))
        return cls(fn, file, root) if root else None

    def is_current(self) -> bool:
        """Whether this text is what the function was compiled from."""
        code = self.fn.__code__
        try:
            with warnings.catch_warnings(action="ignore"):
                flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT  # as in a notebook's cell
                module = compile(self.file.tree, code.co_filename, "exec", flags, True)
        except (SyntaxError, ValueError, RecursionError):
            return False
        return code in nested_in(module)

    def outwards(self, node: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
        """Each (child, parent) from the node out to the def or lambda that runs it."""
        block = self.block(node)
        while node is not block:
            yield node, self.file.parent[node]
            node = self.file.parent[node]

    def block(self, node: ast.AST) -> ast.AST:
        """The def, lambda or class that runs the node."""
        scope = self.file.scope[node]
        while not isinstance(scope, BLOCKS):
            scope = self.file.scope[scope]
        return scope

    def home(self, name: ast.Name) -> ast.AST:
        """The scope that the variable belongs to."""
        scope = first = self.file.scope[name]
        while scope is not self.file.tree:
            visible = scope is first or not isinstance(scope, ast.ClassDef)
            if visible and (scope, name.id) in self.file.bindings:
                break
            scope = self.file.scope[scope]
        return scope

    def is_local(self, name: ast.Name) -> bool:
        return name.id not in self.file.shared and self.home(name) in self._inner

    def uses(self, name: ast.Name) -> list[ast.Name]:
        home = self.home(name)
        return [
            node
            for node in self.nodes
            if isinstance(node, ast.Name)
            and node.id == name.id
            and isinstance(node.ctx, ast.Load)
            and self.home(node) is home
        ]

    def origin(self, node: ast.AST) -> ast.AST:
        """Follow a local that is bound just once to its expression, def or import."""
        seen = set()
        while isinstance(node, ast.Name) and self.is_local(node) and node not in seen:
            seen.add(node)
            binding, *others = self.file.bindings[self.home(node), node.id]
            if others:
                break
            match self.file.parent[binding]:
                case ast.Assign(value=value) | ast.AnnAssign(value=ast.expr() as value) if (
                    isinstance(binding, ast.Name)
                ):
                    node = value
                case _ if isinstance(binding, (ast.alias, *FUNCTIONS)):
                    node = binding
        return node

    def value(self, node: ast.AST) -> object:
        """The object that a name or a chain of attributes stands for."""
        path: list[ast.Attribute] = []
        while isinstance(node := self.origin(node), ast.Attribute) and node not in path:
            path.append(node)
            node = node.value
        found = None
        if isinstance(node, ast.alias):
            found = self._imported(node)
        elif isinstance(node, ast.Name) and not self.is_local(node):
            found = self._outer(node)
        for attribute in reversed(path):
            found = _attribute(_resolved(found), attribute.attr)
        return _resolved(found)

    def _imported(self, alias: ast.alias) -> object:
        statement = self.file.parent[alias]
        if not isinstance(statement, ast.ImportFrom):
            return sys.modules.get(alias.name if alias.asname else alias.name.partition(".")[0])
        if statement.level:
            return None
        return _attribute(sys.modules.get(statement.module or ""), alias.name)

    def _outer(self, name: ast.Name) -> object:
        code = self.fn.__code__
        bindings = self.file.bindings.get((self.home(name), name.id), ())
        bound_later = any(getattr(b, "lineno", 0) >= code.co_firstlineno for b in bindings)
        if bound_later or name.id in self.file.shared:
            return None
        if name.id not in code.co_freevars:
            return self.fn.__globals__.get(name.id, vars(builtins).get(name.id))
        return closure_of(self.fn).get(name.id)


def _resolved(found: Any) -> object:
    """Follow a `lazy import` of saga, or of a standard module that is loaded anyway."""
    if type(found) is not _LAZY_IMPORT:
        return found
    package = repr(found).split("'")[1].partition(".")[0]  # only its repr names its target
    if package in sys.modules and (package == "saga" or package in sys.stdlib_module_names):
        with suppress(ImportError):
            return found.resolve()
    return None


def _attribute(owner: object, name: str) -> object:
    # `type`, since even `isinstance` runs the `__class__` property of a lazy proxy.
    if type(owner) is ModuleType:
        return vars(owner).get(name)
    found = None if owner is None else inspect.getattr_static(owner, name, None)
    if type(found) is staticmethod or type(found) is classmethod:
        return found.__func__
    return found
