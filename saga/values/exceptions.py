"""An exception as JSON text, from which `rebuilding.py` makes the same copy on every run.

classes          the names of its class and all its bases
about            by name, what it takes to find a class, or to stand in for it
message, repr    what `str` and `repr` gave
args, notes      and a group's `title` and `members`, and its `cause`
attributes       its own data, its `properties`, and its class's `constants`
given            the secrets that it quotes, which its code was given, and no display may show
lost             the attributes that were not data
"""

from collections.abc import Collection, Iterable
from contextlib import suppress
from enum import Enum
from functools import cached_property, lru_cache
from types import GetSetDescriptorType, MemberDescriptorType
from typing import Any

from saga.exits import pass_on_exit
from saga.opaque import Opaque
from saga.values.layouts import derives, layout_of
from saga.values.lineage import ancestry, identify
from saga.values.masking import ERROR, masked, spellings_of
from saga.values.snapshots import Limits, Survey
from saga.values.trees import (
    SCALARS,
    Unstorable,
    are_json,
    from_json,
    from_tree,
    leaf_trees,
    to_json,
)

Record = dict[str, Any]

ORIGIN = "_saga_origin"
"""The slot in which a stand-in has its record, and the run that it belongs to."""
QUOTED = "__saga_secrets__"
"""The attribute in which an error, and each copy of it, lists the secrets that it quotes."""
ARGS = vars(BaseException)["args"]
DATA = ("attributes", "properties", "constants")

_MAX_TEXT = 8192
_ROOM = 32768  # For all of one exception. Escapes, tags and names add to it.
_LEAST_ROOM = 1000  # So that a long message cannot crowd out a code.
_MAX_DEPTH = 12
_MAX_PARTS = 64  # Of each kind: arguments, attributes, notes, members of a group.
_LOST: Any = object()
PROTOCOLS = {f"__{name}__" for name in "getattr getitem contains iter len bool eq hash".split()}  # noqa: SIM905
_COMPUTED = (property, cached_property, GetSetDescriptorType)


def describe(
    error: BaseException,
    *,
    secrets: bool = False,
    near: Collection[type] = (),
    given: Collection[str] = (),
) -> str:
    """Give JSON text of bounded size, masked unless `secrets` may be stored. It never raises.

    `near` are the classes that the step was given or closes over. If the error is of one of them, a
    replay looks there first. `given` are the secrets that the code which raised it had.
    """
    try:
        writer = _Writer()
        record = writer.error(error)
        record["about"] = writer.about
        if names := [identify(kind)[0] for kind in ancestry(type(error)) if kind in near]:
            record["near"] = names
        # It may have copied secrets from the errors that led to it.
        related = causes_of(error, or_context=True)
        given = {*given, *(it for each in related for it in _attributes(each).get(QUOTED, ()))}
        text = to_json(record).decode() if given else ""
        if quoted := sorted(it for it in spellings_of(given) if to_json(it).decode()[1:-1] in text):
            record["given"] = _attributes(error)[QUOTED] = quoted
        return to_json(record if secrets else masked(record)).decode()
    except BaseException as raised:  # The exception's own code is at fault, and may raise anything.
        pass_on_exit(raised)
        name = ascii(type.__getattribute__(type(error), "__name__"))[1:-1][:200]
        classes = [f"?:{name}", "builtins:RuntimeError"]
        return to_json({"classes": classes, "message": f"{name} could not be read"}).decode()


def _attributes(error: BaseException) -> dict[str, Any]:
    return object.__getattribute__(error, "__dict__")  # type: ignore[no-any-return]


def causes_of(error: BaseException, *, or_context: bool = False) -> Iterable[BaseException]:
    """Give it, and what it holds or was raised `from`, and if asked what it merely followed."""
    found: dict[int, BaseException] = {}
    todo: list[BaseException | None] = [error]
    while todo:
        if (each := todo.pop()) is not None and id(each) not in found:
            found[id(each)] = each
            todo += each.__cause__, each.__context__ if or_context else None
            todo += each.exceptions if isinstance(each, BaseExceptionGroup) else ()
    return found.values()


def summary(text: str) -> str:
    """Give the class and the message for display, as in "CardDeclined: no funds"."""
    return headline(masked(from_json(text)))


def mask_quoting(error: BaseException, text: str) -> str:
    """Mask a text that quotes an error, such as its traceback."""
    record = from_json(describe(error, secrets=True)) | {"text": leaf_trees(str, [text])[0]}
    return from_tree(masked(record)["text"])  # type: ignore[no-any-return]


def headline(record: Record) -> str:
    name = record["classes"][0].rpartition(":")[2].rpartition(".")[2]
    message = from_tree(record["message"]).encode(errors="backslashreplace").decode()
    return f"{name}: {message}" if message else name


class Shape(Opaque):
    """What all the objects of one class share."""

    classes: list[type]
    names: list[str]
    about: dict[str, Record]
    slots: dict[str, Any]
    properties: list[str]
    constants: dict[str, Any]


@lru_cache(maxsize=512)
def shape_of(kind: type) -> Shape:
    is_error = issubclass(kind, BaseException)
    classes = [each for each in ancestry(kind) if each is not BaseException] or [kind]
    shape = Shape(classes, [identify(each)[0] for each in classes], {}, {}, [], {})
    writer, seen = _Writer(), {"args", "_abc_impl"}
    for base, own_name in zip(classes, shape.names, strict=True):
        code, is_builtin = [], base.__module__ == "builtins"
        for name, part in vars(base).items() if is_error else ():
            if name in seen or (name[:2] == "__" and name not in PROTOCOLS):
                continue
            seen.add(name)
            if type(part) is MemberDescriptorType:
                # An AttributeError's `obj` is a bystander, which may hold anything.
                if base is not BaseExceptionGroup and (base, name) != (AttributeError, "obj"):
                    shape.slots[name] = part
            elif is_builtin:
                continue
            elif isinstance(part, _COMPUTED) and not _warns(part):
                shape.properties.append(name)
            elif name in PROTOCOLS or (tree := writer.tree(part)) is _LOST:
                code.append(name)
            else:
                shape.constants[name] = tree
        if facts := identify(base)[1] | ({"code": code} if code else {}):
            shape.about[own_name] = facts
    shape.about |= writer.about
    return shape


def _warns(part: Any) -> bool:
    """Whether a property is deprecated, so that to read it would print a warning."""
    code = getattr(getattr(part, "fget", None), "__code__", None)
    return code is not None and "warn" in code.co_names


class _Writer:
    """Writes data and the errors within it, for as long as there is room."""

    def __init__(self) -> None:
        self.about: dict[str, Record] = {}
        self._left = _ROOM
        self._open: list[int] = []

    def error(self, error: BaseException) -> Record:
        self._open.append(id(error))
        try:
            return self._record(error)
        finally:
            self._open.pop()

    def tree(self, value: Any) -> Any:
        room = max(self._left, _LEAST_ROOM)
        try:
            if type(value) in SCALARS:  # as most are
                is_json = are_json(type(value), [value])
                [tree] = [value] if is_json else leaf_trees(type(value), [value])
                size = len(to_json(tree))
            else:
                snapshot = _Survey(self, room).snapshot(value)
                tree, size = snapshot.tree(), snapshot.size
        except Exception:
            return _LOST
        self._left -= size if size <= room else 0
        return tree if size <= room else _LOST

    def _record(self, error: Any) -> Record:
        state = dict(_attributes(error))
        state.pop(QUOTED, None)
        notes = state.pop("__notes__", None)
        kind: type = type(error)
        record: Record
        if ORIGIN in vars(kind):  # A stand-in knows no more than its record.
            record, rebuilder, _ = getattr(error, ORIGIN)
            anew = ("about", "near", "given", "cause")
            record = {key: part for key, part in record.items() if key not in anew}
            self.about |= rebuilder.about
            known = {name for part in DATA for name in record.get(part, ())}
            state = {name: state[name] for name in state if name not in known}
        else:
            record = self._fresh(error, shape_of(kind), state)
        self._keep(record, "attributes", state)
        if type(notes) is list:
            record["notes"] = [self._text(n) for n in notes[:_MAX_PARTS] if type(n) is str]
        if self.has_room_for(cause := BaseException.__cause__.__get__(error)):  # type: ignore[union-attr]
            record["cause"] = self.error(cause)
        return record

    def _fresh(self, error: Any, shape: Shape, state: Record) -> Record:
        self.about |= shape.about
        self._left -= sum(map(len, shape.names))
        message = _read(str, error, "<its message could not be read>")
        record: Record = {"classes": shape.names, "message": self._text(message)}
        if isinstance(error, BaseExceptionGroup):
            record["title"] = self._text(str.__str__(error.message))
            record["members"] = self._members(error.exceptions)
        else:
            plain = f"{type(error).__name__}({message!r})"
            if (shown := _read(repr, error, plain)) != plain:
                record["repr"] = self._text(shown)
            args = ARGS.__get__(error)[:_MAX_PARTS]
            trees = [self._text(arg) if type(arg) is str else self.tree(arg) for arg in args]
            record["args"] = [
                f"<{type(arg).__name__:.80}>" if tree is _LOST else tree
                for arg, tree in zip(args, trees, strict=True)
            ]
        if derives(type(error), "pydantic_core", "ValidationError"):
            record["problems"] = [*map(self._problem, error.errors()[:_MAX_PARTS])]
        for name, slot in shape.slots.items():
            with suppress(AttributeError):
                value = slot.__get__(error)
                # To OSError a file name of None is not the same as none at all.
                if value is not None or slot.__objclass__.__module__ != "builtins":
                    state[name] = value
        if constants := {k: tree for k, tree in shape.constants.items() if k not in state}:
            record["constants"] = constants
            self._left -= len(to_json(constants))
        properties = {}
        for name in shape.properties:
            state.pop(name, None)
            try:
                properties[name] = getattr(error, name)
            except AttributeError:
                continue
            except Exception:
                properties[name] = _LOST
        self._keep(record, "properties", properties)
        return record

    def has_room_for(self, error: Any) -> bool:
        is_new = error is not None and id(error) not in self._open
        return is_new and self._left > 0 and len(self._open) < _MAX_DEPTH

    def _members(self, members: tuple[BaseException, ...]) -> list[Record]:
        """Keep one member of each class even if there is no room, since `except*` goes by class."""
        firsts = [*{type(each): each for each in members[::-1]}.values()][:_MAX_PARTS]
        wanted = set(map(id, firsts)) if len(self._open) < _MAX_DEPTH else set()
        records = []
        for each in members:
            if self.has_room_for(each) or (id(each) in wanted and self._left > -_ROOM):
                wanted.discard(id(each))
                records.append(self.error(each))
        return records

    def _keep(self, record: Record, part: str, values: Record) -> None:
        names = [name for name in values if type(name) is str and name.isidentifier()]
        kept, lost = dict(record.get(part, ())), [*record.get("lost", ())]
        for name in names[: 4 * _MAX_PARTS]:
            fits = len(kept) < _MAX_PARTS and self._left > -_ROOM
            if fits and (tree := self.tree(values[name])) is not _LOST:
                kept[name] = tree
            else:
                lost.append(name)
            self._left -= len(name)
        record |= {key: found for key, found in ((part, kept), ("lost", lost)) if found}

    def _problem(self, problem: Record) -> Record:
        """Record one entry of a ValidationError's `errors()`, which no attribute holds."""
        trees = {key: self.tree(problem[key]) for key in problem.keys() & {"input", "ctx", "loc"}}
        kept = {key: tree for key, tree in sorted(trees.items()) if tree is not _LOST}
        return {"type": problem["type"], "msg": self._text(problem["msg"]), **kept}

    def _text(self, text: str) -> Any:
        limit = max(_LEAST_ROOM if self._left > -_ROOM else 20, min(_MAX_TEXT, self._left))
        if len(text) > limit:  # A URL that is cut in two would escape masking, so drop it.
            head, _, word = text[: limit - 3].rpartition(" ")
            text = f"{head} {word.partition('://')[0]}".lstrip() + "..."
        self._left -= len(text)
        return leaf_trees(str, [text])[0]


class _Survey(Survey):
    def __init__(self, writer: _Writer, room: int) -> None:
        super().__init__(Limits(room, 20), self._name, lambda _: None)
        self._writer = writer

    def _name(self, kind: type) -> str | None:
        if kind.__module__ == "urllib.parse":  # A parsed URL's password would escape masking.
            raise Unstorable
        return identify(kind)[0] if layout_of(kind) or issubclass(kind, Enum) else None

    def _named(self, kind: type) -> str | None:
        if name := super()._named(kind):
            shape = shape_of(kind)
            self._writer.about[name] = shape.about.get(name, {}) | {"bases": shape.names[1:]}
        return name

    def _is_leaf(self, kind: type) -> bool:
        return issubclass(kind, BaseException) or super()._is_leaf(kind)

    def _leaf_trees(self, kind: type, values: list[Any]) -> list[Any]:
        if not issubclass(kind, BaseException):
            return super()._leaf_trees(kind, values)
        trees = [{ERROR: self._writer.error(v)} for v in values if self._writer.has_room_for(v)]
        if len(trees) < len(values):
            raise self._limits.too_large()
        return trees


def _read(how: Any, error: BaseException, default: str) -> str:
    try:
        return str.__str__(how(error))
    except BaseException as raised:
        pass_on_exit(raised)
        return default
