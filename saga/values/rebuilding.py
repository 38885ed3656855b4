"""Makes an exception from its record, with no constructor of the user's.

The first run is given such a copy too, so runs can differ only in which classes they have loaded.
A class that is not loaded gets a stand-in, which has its name, its data and its loaded bases. That
does until the body loads the class, or asks for its code. `Rebuilder` watches for both.
"""

import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from dis import opname
from enum import Enum
from functools import lru_cache, partial
from types import BuiltinFunctionType, SimpleNamespace
from typing import Any, NoReturn

from saga.errors import DefinitionError
from saga.values.codecs import Loader
from saga.values.exceptions import (
    ARGS,
    DATA,
    ORIGIN,
    PROTOCOLS,
    QUOTED,
    Record,
    describe,
    headline,
    shape_of,
)
from saga.values.functions import reach_of
from saga.values.hints import subclasses
from saga.values.layouts import is_secret
from saga.values.lineage import (
    STAND_IN,
    at_home,
    by_token,
    is_written,
    may_move,
    name_of,
    namesakes,
)
from saga.values.masking import ERROR, holds_mask
from saga.values.trees import (
    MEMBER,
    VALUE,
    from_json,
    from_tree,
    short,
    to_json,
)
from saga.values.validation import cause_of


class NotKept(DefinitionError, AttributeError):
    """The journal does not have this attribute of an error."""


def rebuild(text: str, near: Collection[type] = ()) -> Exception:
    """Give the copy for a caller. A class that can't be found for certain gets a stand-in."""
    return Rebuilder().rebuild(text, near)


def rebuild_for_undo(text: str, near: Collection[type]) -> Exception:
    """An undo cannot be refused, so its copy has no attribute that holds a mask."""
    return Rebuilder().rebuild(text, near, masks=False)


class Rebuilder:
    """Rebuilds the errors of one run of a `body`. `legacy`: the saga began in format 1."""

    def __init__(self, body: Any = None, *, legacy: bool = False) -> None:
        self.about: dict[str, Record] = {}
        self.is_strict = body is not None and not legacy
        """A copy that may be wrong stops the run. A caller gets the best that can be had."""
        self.trouble: str | None = None
        """Why this run may differ from the first, and must not act."""
        self.secrets: set[str] = set()
        """Those that its errors quote, which the body may copy into an error of its own."""
        self.masked = ""
        """The records of those of its errors that hold a mask."""
        self._body, self._legacy = body, legacy
        self._guesses: dict[tuple[str, bool], Callable[[], bool]] = {}
        """For each class that was searched for: whether the search would still find the same."""

    def is_outdated(self) -> bool:
        """Whether a class has been loaded since it was looked for, as by a lazy import."""
        return not all(holds() for holds in self._guesses.values())

    def rebuild(self, text: str, near: Collection[type] = (), *, masks: bool = True) -> Exception:
        """Without `masks`, an attribute that holds one counts as not kept."""
        record = from_json(text)
        self.masked += text if holds_mask(text) else ""
        self._is_old = "about" not in record
        if self._is_old:
            _upgrade(record)
        self.about |= record.get("about", {})
        self._near = [k for k in near if self._is_old or name_of(k) in record.get("near", ())]
        for part in () if masks else DATA:
            for name, tree in [*record.get(part, {}).items()]:
                if holds_mask(to_json(tree).decode()):
                    record.setdefault("lost", []).append(name)
                    del record[part][name]
        error = self.error(record)
        if quoted := record.get("given"):
            vars(error)[QUOTED] = quoted
            self.secrets.update(quoted)
        return error

    def error(self, record: Record) -> Exception:
        names, reader = record["classes"], _Reader(self)
        found = self._lineage(names, (BaseException,))
        data = {part: reader.read(record[part]) for part in (*DATA, "problems") if part in record}
        if "members" in record:
            members = [*map(self.error, record["members"])] or [RuntimeError("too many to keep")]
            data["args"] = from_tree(record["title"]), members
        else:
            data["args"] = (*reader.read(record.get("args", [])),)
        while any(kind and issubclass(kind, Exception) for kind in found):
            kinds = [*filter(None, found)]
            with suppress(Exception):
                is_whole = found[0] and all(issubclass(kinds[0], base) for base in kinds)
                lacks_parts = reader.has_shells or "lost" in record or "partial" in record
                if (is_whole or self._is_old) and not lacks_parts:
                    error = self._fill(kinds[0], record, data)
                    if _behaves(error, record, data, self._is_old):
                        return error
                error = self._fill(self._stand_in(found, record, data), record, data)
                object.__setattr__(error, ORIGIN, (record, self, data.get("properties")))
                return error
            found[found.index(kinds[0])] = None  # This class cannot be built. One of its bases can.
        # Raising SystemExit or CancelledError again would stop more than this saga.
        return RuntimeError(headline(record))

    def value_class(self, name: str) -> Any:
        roots = (Enum, *subclasses(Enum)) if self._is_old else (object,)
        kind = self._lineage([name, *self.about.get(name, {}).get("bases", ())], roots)[0]
        return None if kind is None or is_secret(kind) else kind

    def lacks(self, name: str, what: object) -> NoReturn:
        why = (
            f"The body uses `{what}` of {name}, a class in a recorded error, which is not loaded."
            " Import its module when the program starts."
        )
        self.give_up(why)
        raise NotKept(why)

    def give_up(self, why: str) -> None:
        if self.is_strict:
            self.trouble = self.trouble or why

    def _lineage(self, names: list[str], roots: tuple[type, ...]) -> list[Any]:
        """Find a class and its bases, the bases first. None stands for one that is not loaded."""
        if (kind := self._certain(names[0])) and (shape := shape_of(kind)).names == names:
            return [*shape.classes]
        found: list[Any] = []
        for name in names[::-1]:
            bases = (*filter(None, found),) or roots
            found.insert(0, self._find(name, bases))
        for name, kind in zip(names, found, strict=True) if found[0] is None else ():
            if kind is None and self._was_written(name, found, roots) and not is_written(name):
                self.trouble = self.trouble or (
                    f"A recorded error needs the class {name}, which this code no longer has."
                    " Keep that name for it, in a module that is imported when the program starts."
                )
        if self.is_strict and found[0] and issubclass(found[0], BaseException):
            self._check_new_bases(found, names)
        return found

    def _check_new_bases(self, found: list[Any], names: list[str]) -> None:
        """An `except` for a base that a deploy has added would catch what it did not before."""
        recorded, named = set(map(short, names)), reach_of(self._body).classes
        for base in shape_of(found[0]).classes:
            if base in named and base not in found and base.__name__ not in recorded:
                self.give_up(
                    f"A recorded {short(names[0])} was no {base.__name__}, and now is one, so the"
                    " body might take another branch. Serve the code that it began with."
                )

    def _was_written(self, name: str, found: list[Any], roots: tuple[type, ...]) -> bool:
        """Whether the program's files defined this class when the error was recorded."""
        if self._body is None or not self._is_old:
            return self._body is not None and bool(self.about.get(name, {}).get("written"))
        # Format 1 does not say. It matters if the body names a class that this may have become.
        base = next(filter(None, found), roots[0])
        named: list[Any] = [k for k in reach_of(self._body).classes if issubclass(k, base)]
        others = [name_of(kind) for kind in named if kind not in found]
        return may_move(name) and any(map(may_move, others))

    def _certain(self, name: str) -> Any:
        """Give the class of this name, if it can be told without a search."""
        if self._near and len(near := {k for k in self._near if name_of(k) == name}) == 1:
            return near.pop()
        token = self.about.get(name, {}).get("token")
        return by_token.get(token) if token else at_home(name)

    def _find(self, name: str, bases: tuple[type, ...]) -> Any:
        if kind := self._certain(name):
            return kind
        facts = self.about.get(name, {})
        is_homeless = (
            "token" in facts
        )  # No name in a module leads to it, as when a factory made it.

        def candidates() -> list[type]:
            if not is_homeless and (kind := at_home(name)):
                return [kind]
            return namesakes(name, bases) if is_homeless or self._is_old else []

        found = candidates()
        # Any of several will do for a body that cannot tell them apart.
        matters = is_homeless and self.is_strict and reach_of(self._body).mentions(short(name))
        if matters and found and (len(found) > 1 or "twins" in facts):
            self.give_up(
                f"A recorded error is of one of several classes named {name}, and this process"
                " cannot tell which. Catch a base class of it and look at its attributes."
            )
        if matters or not found:
            self._guesses[name, is_homeless] = lambda: candidates() == found
        return found[-1] if found else None

    def _stand_in(self, found: list[Any], record: Record, data: Record) -> type:
        names, kinds = record["classes"], (*filter(None, found),)
        lost = () if self._legacy else (*record.get("lost", ()),)
        shared = kinds, lost, (*data.get("properties", ()),)
        if found[0] and self.is_strict and reach_of(self._body).tells_apart(found[0].__name__):
            self.give_up(
                f"The body asks whether a type `is` {found[0].__name__}, and the copy of this error"
                " is of a subclass, so it would take the wrong branch. Use `isinstance`."
            )
        if found[0] or self._is_old:
            return _subclass(name_of(kinds[0]), *shared)
        stand_in = _subclass.__wrapped__(names[0], *shared)
        type.__setattr__(stand_in, "__new__", _Lacking(self, names[0], "__new__"))
        for name, kind in zip(names, found, strict=True):
            for code in () if kind else self.about.get(name, {}).get("code", ()):
                type.__setattr__(stand_in, code, _Lacking(self, name, code))
        for name, value in data.get("constants", {}).items():
            type.__setattr__(stand_in, name, value)
        return stand_in

    def _fill(self, kind: Any, record: Record, data: Record) -> Exception:
        error: Exception
        if "problems" in record and hasattr(kind, "from_exception_data"):
            error = _validation_error(kind, data)
        else:
            layout = kind
            while type(vars(layout).get("__new__")) is not BuiltinFunctionType:
                layout = layout.__base__
            error = layout.__new__(kind, *(data["args"] if "members" in record else ()))
            ARGS.__set__(error, data["args"])
        state, slots = vars(error), shape_of(kind).slots
        for name, value in data.get("constants", {}).items():
            if (now := getattr(kind, name, state)) is not value and now != value:
                state[name] = value
        for name, value in data.get("attributes", {}).items():
            if name in slots:
                with suppress(AttributeError, TypeError):  # Read-only.
                    slots[name].__set__(error, value)
            else:
                state[name] = value
        if "notes" in record:
            state["__notes__"] = from_tree(record["notes"])
        if "cause" in record:
            BaseException.__setattr__(error, "__cause__", self.error(record["cause"]))
        return error


def _upgrade(record: Record) -> None:
    """Format 1 had no `about`, and a class that is not loaded came back as its nearest base."""
    if "problems" in record:
        title, problems = record["problems"]
        record["properties"] = {"title": title}
        keys = "type", "msg", "loc"
        record["problems"] = [dict(zip(keys, each, strict=True)) for each in problems]
    for member in record.get("members", ()):
        _upgrade(member)


def _behaves(error: Exception, record: Record, data: Record, is_old: bool) -> bool:
    """Whether the class's own code gives what it gave when the error was recorded."""
    with suppress(Exception):
        return (
            type(error).__setattr__
            is BaseException.__setattr__  # A frozen one takes no `add_note`.
            and str(error) == from_tree(record["message"])
            and (is_old or repr(error) == _repr(error, record))
            and all(getattr(error, k) == value for k, value in data.get("properties", {}).items())
        )
    return False


def _repr(error: Exception, record: Record) -> str:
    if "members" in record:
        return BaseException.__repr__(error)
    return from_tree(record.get("repr")) or f"{type(error).__name__}({str(error)!r})"


def _validation_error(kind: Any, data: Record) -> Exception:
    core = sys.modules["pydantic_core"]
    lines = [
        {"input": None, **each}
        | {"type": core.PydanticCustomError(each["type"], each["msg"], each.get("ctx"))}
        for each in data["problems"]
    ]
    make = vars(core.ValidationError)["from_exception_data"]
    return make(kind, data["properties"]["title"], lines)  # type: ignore[no-any-return]


@lru_cache(maxsize=512)
def _subclass(
    name: str, kinds: tuple[Any, ...], lost: tuple[str, ...], properties: tuple[str, ...]
) -> type:
    """Make a class that answers from a record, where the code of `kinds` would not."""

    def assign(self: Any, attribute: str, value: Any) -> None:
        if attribute in lost or attribute in properties:
            vars(self)[attribute] = value
        else:
            owner: Any = BaseException if attribute[:2] == "__" else kinds[0]
            owner.__setattr__(self, attribute, value)

    def read(attribute: str, self: Any) -> Any:
        _, rebuilder, recorded = getattr(self, ORIGIN)
        if attribute in vars(self) or attribute in properties:
            return vars(self)[attribute] if attribute in vars(self) else recorded[attribute]
        # `getattr`, `hasattr` and `match` would swallow an AttributeError, and go on as if none.
        frame = sys._getframe(1)
        is_plain = opname[frame.f_code.co_code[frame.f_lasti]] in ("LOAD_ATTR", "LOAD_METHOD")
        raise (NotKept if is_plain or not rebuilder.is_strict else DefinitionError)(
            f"{short(name)}.{attribute} was not kept: the error came from a saga's journal, which"
            " keeps only 32 KB of data, and gives no step a masked secret. Read it in the step, and"
            " raise an error that holds just what you need."
        )

    def fall_back(self: Any, attribute: str) -> Any:
        if attribute in lost:
            return read(attribute, self)
        try:
            return super(stand_in, self).__getattr__(attribute)
        except LookupError:  # urllib's HTTPError asks a file, which was not kept.
            raise AttributeError(attribute) from None

    home, _, qualname = name.rpartition(":")
    namespace = {
        STAND_IN: True,
        "__slots__": (ORIGIN,),
        "__module__": home.partition(":")[0],
        "__qualname__": qualname,
        "__str__": lambda self: from_tree(getattr(self, ORIGIN)[0]["message"]),
        "__repr__": lambda self: _repr(self, getattr(self, ORIGIN)[0]),
        "__setattr__": assign,
        "__reduce__": lambda self: (rebuild, (describe(self, secrets=True),)),
        **{attribute: property(partial(read, attribute)) for attribute in (*lost, *properties)},
    }
    if not hasattr(kinds[0], "from_exception_data"):  # which makes its error by calling the class
        namespace["__new__"] = lambda _, *args, **kwargs: kinds[0](*args, **kwargs)
    if any(hasattr(kind, "__getattr__") for kind in kinds):
        namespace["__getattr__"] = fall_back
    bases = [k for k in kinds if not any(k in other.__mro__[1:] for other in kinds)]
    meta = max(map(type, bases), key=lambda each: len(each.__mro__))
    if name == name_of(kinds[0]):  # A table of handlers has the class itself as its key.
        alike = {
            "__eq__": lambda self, other: other is self or other is kinds[0],
            "__hash__": lambda _: hash(kinds[0]),
        }
        meta = type(meta.__name__, (meta,), alike)
    stand_in: Any = type.__new__(meta, qualname.rpartition(".")[2], (_Quiet, *bases), namespace)
    return stand_in  # type: ignore[no-any-return]


class _Quiet:
    """Keeps a base's `__init_subclass__` from running, which may register the stand-in."""

    __slots__ = ()
    _saga_stand_in = True

    def __init_subclass__(cls) -> None:
        pass


class _Lacking:
    """Stands for a method, or the like, of a class that is not loaded."""

    def __init__(self, rebuilder: Rebuilder, name: str, attribute: str) -> None:
        self._rebuilder, self._name, self._attribute = rebuilder, name, attribute

    def __get__(self, *_: object) -> Any:
        return self if self._attribute[:2] == "__" else self()

    def __call__(self, *args: object) -> NoReturn:
        is_lookup = self._attribute == "__getattr__"
        if is_lookup and args[0] in (
            "__notes__",
            "__rich_repr__",
        ):  # Logging the error asks for these.
            raise AttributeError(args[0])
        self._rebuilder.lacks(self._name, args[0] if is_lookup else self._attribute)


class _Reader(Loader):
    """Reads an error's data. An object whose class is not loaded gives only its fields."""

    has_shells = False

    def __init__(self, rebuilder: Rebuilder) -> None:
        super().__init__(self, for_body=True, renames=False)  # type: ignore[arg-type]
        self._rebuilder, self.find = rebuilder, rebuilder.value_class

    def read(self, tree: Any, mapping: type = dict) -> Any:
        if type(tree) is dict and ERROR in tree:
            return self._rebuilder.error(tree[ERROR])
        if type(tree) is dict and "$enum" in tree:  # of format 1
            name, member, value = from_tree(tree["$enum"])
            return getattr(self.find(name), "__members__", {}).get(member, value)
        return super().read(tree, mapping)

    def _objects(self, name: str, trees: list[dict[str, Any]]) -> list[Any]:
        if self.find(name):
            try:
                return super()._objects(name, trees)
            except Exception as misfit:
                self._rebuilder.give_up(f"A recorded error cannot be loaded: {cause_of(misfit)}.")
        self.has_shells = True
        return [self._shell(name, tree) for tree in trees]

    def _shell(self, name: str, tree: dict[str, Any]) -> Any:
        fields = {"name": tree[MEMBER], "value": tree[VALUE]} if MEMBER in tree else tree
        fields = {key: self.read(part) for key, part in fields.items() if key[0] != "$"}
        if not self._rebuilder.is_strict:
            return fields["value"] if MEMBER in tree else SimpleNamespace(**fields)
        lacking: Record = {code: _Lacking(self._rebuilder, name, code) for code in _OPERATORS}
        bases = self._rebuilder.about[name]["bases"]
        if MEMBER in tree and {"builtins:str", "builtins:int"}.intersection(bases):
            value = fields["value"]
            lacking |= {"__eq__": lambda _, it: value == it, "__hash__": lambda _: hash(value)}
        # Whatever stores a value asks about its class, so the class is watched as well.
        meta = type("Watched", (type,), {"__getattr__": lacking["__getattr__"]})
        shell = meta(short(name), (), lacking)()
        vars(shell).update(fields)
        return shell


_OPERATORS: tuple[str, ...] = (
    *PROTOCOLS,
    "__str__",
    "__repr__",
    "__int__",
    "__and__",
    "__lt__",
    "__gt__",
)
_OPERATORS += ("__le__", "__ge__", "__add__", "__radd__")
