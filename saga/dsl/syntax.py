"""A source file as a syntax tree, with the scope of each name."""

import ast
from collections import defaultdict

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
BLOCKS = (*FUNCTIONS, ast.ClassDef, ast.Module)


class File:
    """A parsed file, with each node's parent and each scope's names."""

    def __init__(self, text: str) -> None:
        self.tree = ast.parse(text)
        self.parent: dict[ast.AST, ast.AST] = {}
        self.scope: dict[ast.AST, ast.AST] = {}  # where each node is evaluated
        self.bindings: dict[tuple[ast.AST, str], list[ast.AST]] = defaultdict(list)
        self.shared: set[str] = set()  # declared global or nonlocal, so they may change at any time
        self.functions: dict[tuple[str, int], ast.AST] = {}
        pending: list[ast.AST] = [self.tree]
        while pending:
            node = pending.pop()
            for child in ast.iter_child_nodes(node):
                self.parent[child] = node
                self.scope[child] = self._scope_of(child, node)
                self._note(child)
                pending.append(child)

    def _scope_of(self, child: ast.AST, node: ast.AST) -> ast.AST:
        if isinstance(child, ast.arg):
            return self.parent[node]
        if isinstance(node, ast.Lambda):
            inside = child is node.body
        elif isinstance(node, BLOCKS):
            inside = isinstance(child, ast.stmt)
        else:
            inside = isinstance(node, COMPREHENSIONS)
        scope = node if inside else self.scope[node]
        if isinstance(node, ast.comprehension) and child is node.iter:
            first = isinstance(scope, COMPREHENSIONS) and node is scope.generators[0]
            return self.scope[scope] if first else scope
        if isinstance(node, ast.NamedExpr) and child is node.target:
            while isinstance(scope, COMPREHENSIONS):
                scope = self.scope[scope]
        return scope

    def _note(self, node: ast.AST) -> None:
        name: str | None = None
        match node:
            case ast.Name():
                name = None if isinstance(node.ctx, ast.Load) else node.id
            case ast.arg():
                name = node.arg
            case ast.alias():
                name = node.asname or node.name.partition(".")[0]
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                name = node.name
                self.functions[name, [*node.decorator_list, node][0].lineno] = node
            case ast.ClassDef() | ast.ExceptHandler() | ast.MatchAs() | ast.MatchStar():
                name = node.name
            case ast.MatchMapping():
                name = node.rest
            case ast.Global() | ast.Nonlocal():
                self.shared.update(node.names)
        if name:
            self.bindings[self.scope[node], name].append(node)
