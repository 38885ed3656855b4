"""Exceptions as JSON text, and back.

The text names a class and its bases. Rebuilding picks the first of them that is already loaded,
makes a blank instance with no constructor of the user's, and puts the plain attributes back. If
that instance would misbehave, a subclass of the same name stands in for its class.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from functools import lru_cache
from types import BuiltinFunctionType, MemberDescriptorType, ModuleType
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from saga.values.hints import subclasses
from saga.values.layouts import derives
from saga.values.snapshots import Limits, Survey
from saga.values.trees import TooLarge, Unstorable, from_json, from_tree, to_json

MAX_MESSAGE = 8192
_ROOM = 32768  # For all of one exception, as `Walk` counts. Escapes and tags add to it.
_MAX_DEPTH = 20
_MAX_PARTS = 64  # Of each kind: arguments, attributes, notes, members of a group.
_MAIN = "__main__:"
_STAND_IN = "_saga_stand_in"
_MESSAGE = "_saga_message"
_LOST: Any = object()
_ARGS = vars(BaseException)["args"]

# Several live classes can share a name. The one that was raised last is the likeliest.
_described: WeakValueDictionary[str, type] = WeakValueDictionary()


class Walk:
    """Writes plain data, for as long as there is room."""

    def __init__(self, room: int) -> None:
        self.room = room

    def to_tree(self, value: Any) -> Any:
        snapshot = Survey(Limits(self.room, _MAX_DEPTH), _none, _none).snapshot(value)
        self.room -= snapshot.size
        return snapshot.tree()


def _none(_: type) -> None:
    return None


def describe(error: BaseException) -> str:
    """JSON text of bounded size. It never raises."""
    try:
        return to_json(_describe(error, Walk(_ROOM), 0)).decode()
    except BaseException:  # The exception's own code is at fault, and may raise anything.
        name = ascii(type.__getattribute__(type(error), "__name__"))[1:-1][:200]
        classes = [f"?:{name}", "builtins:RuntimeError"]
        return to_json({"classes": classes, "message": f"{name} could not be read"}).decode()


def rebuild(text: str, prefer: tuple[type[BaseException], ...] = ()) -> Exception:
    """The exception, as its own class or a subclass, or else as its nearest base."""
    return _rebuild(from_json(text), prefer)


def summary(text: str) -> str:
    """The class and the message, as in "CardDeclined: no funds"."""
    return _summary(from_json(text))


class Named(NamedTuple):
    """A class that a stored exception names: one of its own, or that of an enum member in it."""

    name: str
    root: type

    def is_loaded(self) -> bool:
        return _find(self.name, self.root) is not None


def named_in(text: str) -> Iterator[Named]:
    records = [from_json(text)]
    for record in records:
        records += record.get("members", ())
        for name in record["classes"]:
            yield Named(name, BaseException)
        for tree in (*record.get("args", ()), *record.get("attributes", {}).values()):
            if type(tree) is dict and "$enum" in tree:
                yield Named(from_tree(tree["$enum"])[0], Enum)


def _summary(record: dict[str, Any]) -> str:
    name = record["classes"][0].rpartition(":")[2].rpartition(".")[2]
    message = from_tree(record["message"]).encode(errors="backslashreplace").decode()
    return f"{name}: {message}" if message else name


def _describe(error: BaseException, walk: Walk, depth: int) -> dict[str, Any]:
    kind: type = type(error)
    classes, names, slots = _survey(kind)
    for name, base in zip(names, classes, strict=True):
        if not _is_builtin(base) and _described.get(name) is not base:
            _described[name] = base
    walk.room -= sum(map(len, names))
    try:
        message = str.__str__(str(error))
    except BaseException:
        message = "<its message could not be read>"
    record: dict[str, Any] = {"classes": names, "message": _clipped(message, walk)}

    state = dict(object.__getattribute__(error, "__dict__"))
    notes = state.pop("__notes__", None)
    state.pop(_MESSAGE, None)
    for name, slot in slots.items():
        with suppress(AttributeError):
            # To OSError a file name of None is not the same as none at all.
            if (value := slot.__get__(error)) is not None or not _is_builtin(slot.__objclass__):
                state[name] = value
    if state:
        kept = [name for name in state if type(name) is str and name.isidentifier()]
        trees = {n: _plain(state[n], walk) for n in kept[:_MAX_PARTS] if len(n) <= 200}
        record["attributes"] = {name: tree for name, tree in trees.items() if tree is not _LOST}
        walk.room -= sum(map(len, trees))
        if len(record["attributes"]) < len(state):
            record["partial"] = True
    if isinstance(error, BaseExceptionGroup):
        record["title"] = _clipped(str.__str__(error.message), walk)
        record["members"] = [
            _describe(member, walk, depth + 1)
            for member in error.exceptions[:_MAX_PARTS]
            if walk.room > 0 and depth < _MAX_DEPTH
        ]
    else:
        record["args"] = [
            f"<{type(value).__name__:.80}>" if (tree := _plain(value, walk)) is _LOST else tree
            for value in _ARGS.__get__(error)[:_MAX_PARTS]
        ]
    if derives(kind, "pydantic_core", "ValidationError"):
        record["problems"] = _problems(error, walk)
    if type(notes) is list:
        record["notes"] = [_clipped(n, walk) for n in notes[:_MAX_PARTS] if type(n) is str]
    return record


@lru_cache(maxsize=512)
def _survey(kind: type) -> tuple[list[type], list[str], dict[str, Any]]:
    """The exception classes that `kind` is, their names, and the attributes kept in slots."""
    classes = [c for c in kind.__mro__ if issubclass(c, BaseException) and _STAND_IN not in vars(c)]
    slots = {
        name: slot
        for base in reversed(kind.__mro__)
        for name, slot in vars(base).items()
        if type(slot) is MemberDescriptorType
        and not name.startswith("__")
        and base is not BaseExceptionGroup
        and (base, name) != (AttributeError, "obj")  # A bystander, which may hold anything.
    }
    classes = [c for c in classes if c is not BaseException] or classes
    return classes, [_name(c) for c in classes], slots


def _is_builtin(kind: type) -> bool:
    return kind.__module__ == "builtins"


def _name(kind: type) -> str:
    """`module:Class`. For a class of the running script, `__main__:script:Class`."""
    module = kind.__module__
    if module in ("__main__", "__mp_main__"):
        path = getattr(sys.modules.get(module), "__file__", None) or ""
        module = _MAIN + os.path.splitext(os.path.basename(path))[0]
    return f"{module}:{kind.__qualname__}"


def _clipped(text: str, walk: Walk) -> Any:
    limit = max(80, min(MAX_MESSAGE, walk.room))
    if len(text) > limit:
        text = text[: limit - 3] + "..."
    walk.room -= len(text)
    return text if text.isascii() else Walk(8 * MAX_MESSAGE).to_tree(text)


def _plain(value: Any, walk: Walk) -> Any:
    room, kind = walk.room, type(value)
    try:
        if issubclass(kind, Enum):
            _described[name := _name(kind)] = kind
            return {"$enum": walk.to_tree([name, value.name, value.value])}
        return walk.to_tree(value)
    except (Unstorable, TooLarge):
        walk.room = room
        return _LOST


def _problems(error: Any, walk: Walk) -> Any:
    problems = [[each["type"], each["msg"], each["loc"]] for each in error.errors()[:_MAX_PARTS]]
    tree = _plain([error.title, problems], walk)
    return ["", []] if tree is _LOST else tree


def _rebuild(record: dict[str, Any], prefer: tuple[type, ...]) -> Exception:
    message = from_tree(record["message"])
    members = [_rebuild(member, prefer) for member in record.get("members", ())]
    for name in record["classes"]:
        kind = _find(name, BaseException, prefer)
        if kind is None or not issubclass(kind, Exception):
            continue
        with suppress(Exception):  # This class cannot be built. One of its bases can.
            if kind.__setattr__ is BaseException.__setattr__ and "partial" not in record:
                error = _build(kind, record, members)
                with suppress(Exception):
                    if str(error) == message:
                        return error
            error = _build(_stand_in(kind), record, members)
            vars(error)[_MESSAGE] = message
            return error
    # Raising SystemExit or CancelledError again would stop more than this saga.
    return RuntimeError(_summary(record))


def _find(name: str, root: type, prefer: tuple[type, ...] = ()) -> Any:
    for kind in prefer:
        if _name(kind) == name:
            return kind
    home, _, qualname = name.rpartition(":")
    if (known := _described.get(name)) and issubclass(known, root):
        return known
    if type(module := sys.modules.get(home)) is ModuleType:  # A lazy one would load at a touch.
        found: Any = vars(module).get(qualname)
        if issubclass(type(found), type) and issubclass(found, root):
            return found
    namesakes = [
        kind
        for kind in (*subclasses(root), *prefer)
        if kind.__qualname__ == qualname and _STAND_IN not in vars(kind)
    ]
    exact = [kind for kind in namesakes if _name(kind) == name]
    twins = [kind for kind in namesakes if _same_script(_name(kind), name)]
    return (exact or twins or [None])[-1]


def _same_script(*names: str) -> bool:
    """Whether two classes are from one file, which one process ran and the other imported."""
    files = {name.split(":")[-2].rpartition(".")[2] for name in names}
    scripts = sum(name.startswith(_MAIN) for name in names)
    return scripts == 2 or (scripts == 1 and len(files) == 1)


def _build(kind: Any, record: dict[str, Any], members: list[Exception]) -> Exception:
    given: tuple[Any, ...] = ()
    if issubclass(kind, BaseExceptionGroup):
        given = from_tree(record["title"]), members or [RuntimeError("too many to keep")]
    elif "problems" in record and hasattr(kind, "from_exception_data"):
        return _validation_error(kind, record)
    layout = kind
    while type(vars(layout).get("__new__")) is not BuiltinFunctionType:
        layout = layout.__base__
    error: Exception = layout.__new__(kind, *given)
    _ARGS.__set__(error, given or tuple(map(_revive, record.get("args", ()))))
    state, slots = vars(error), _survey(kind)[2]
    for name, tree in record.get("attributes", {}).items():
        if name in slots:
            with suppress(AttributeError, TypeError):  # Read-only.
                slots[name].__set__(error, _revive(tree))
        else:
            state[name] = _revive(tree)
    if "notes" in record:
        state["__notes__"] = from_tree(record["notes"])
    return error


def _validation_error(kind: Any, record: dict[str, Any]) -> Exception:
    """Pydantic keeps its errors out of reach of attributes. The inputs are not kept."""
    title, problems = from_tree(record["problems"])
    custom = sys.modules["pydantic_core"].PydanticCustomError
    lines = [{"type": custom(code, text), "loc": at, "input": None} for code, text, at in problems]
    native = sys.modules["pydantic_core"].ValidationError
    error: Exception = vars(native)["from_exception_data"](kind, title, lines)
    vars(error).update({"__notes__": from_tree(record["notes"])} if "notes" in record else {})
    return error


def _revive(tree: Any) -> Any:
    if type(tree) is not dict or "$enum" not in tree:
        return from_tree(tree)
    name, member, value = from_tree(tree["$enum"])
    kind = _find(name, Enum)
    return kind.__members__.get(member, value) if kind else value


@lru_cache(maxsize=512)
def _stand_in(kind: Any) -> type:
    """A subclass that knows its message, takes notes, and explains a missing attribute."""

    def message(self: Exception) -> str:
        return str(vars(self).get(_MESSAGE, ""))

    def missing(self: Exception, name: str) -> Any:
        raise AttributeError(
            f"{kind.__name__} has no attribute {name!r} here: it came from a saga's journal, which "
            "keeps only plain attributes. Read it in the step, and raise an error that holds it."
        )

    def assign(self: Exception, name: str, value: Any) -> None:
        (BaseException if name.startswith("__") else kind).__setattr__(self, name, value)

    namespace = {
        _STAND_IN: True,
        "__module__": kind.__module__,
        "__qualname__": kind.__qualname__,
        "__str__": message,
        "__repr__": lambda self: f"{kind.__name__}({message(self)!r})",
        "__getattr__": missing,
        "__setattr__": assign,
    }
    # A base that registers its subclasses, or demands options of them, is not told of this one.
    quiet = type("StandIn", (), {"__init_subclass__": lambda cls: None, "__slots__": ()})
    stand_in: type = type.__new__(type(kind), kind.__name__, (quiet, kind), namespace)
    return stand_in
