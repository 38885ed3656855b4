"""Whether a recorded tree holds the same data as the tree of a live value.

The order of a set or a dict is no difference, though a live dict is given its recorded order. Nor
is a masked secret or password, a class that was renamed, or a field that the record lacks and that
is at its default, or the value of an enum's member that the function never uses. Anything else is.

A field that its class generated, such as by `default_factory=uuid4`, differs on every replay. The
recorded value is what the step was given, so it is put back into the live object.
"""

import sys
from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from typing import Any, Union

import msgspec

from saga.errors import DefinitionError
from saga.opaque import Opaque
from saga.values import flow
from saga.values.access import DUMPS
from saga.values.arguments import ArgumentSurvey
from saga.values.codecs import Codec, codec_for, fields_of, member_of
from saga.values.functions import code_of, is_generated, names_through, words_of
from saga.values.layouts import Wrapper, assign, layout_of
from saga.values.masking import STAMP, is_stamp_of, stamped, without_passwords
from saga.values.snapshots import Limits
from saga.values.trees import (
    BRANCHES,
    CLASS,
    HIDDEN,
    MASK,
    MEMBER,
    RESOURCE,
    UNSET,
    VALUE,
    WRITERS,
    Unstorable,
    displayed,
    short,
    unnamed,
)

ABSENT: Any = object()
Classes = Mapping[str, type]

_NUMBERS = int | float | Decimal
_LEAF_TAGS = frozenset(tag for tag, _ in WRITERS.values())
_UNORDERED = ("$set", "$frozenset", "$dict")
_in_order = msgspec.json.Encoder(order="sorted").encode


class Difference(Exception):
    def __init__(self, path: str, was: Any = None, now: Any = None, *, how: str = "") -> None:
        super().__init__(
            f"`{path}` {how or f'was {_shown(was, path)}, and is now {_shown(now, path)}'}"
        )
        self.path = path


class Stale(Difference):
    """A variable differs even though the generated values have been put back."""


def _shown(tree: Any, path: str) -> str:
    if tree is ABSENT:
        return "not there"
    name, _ = unnamed(tree)
    text = (
        f".{tree[MEMBER]}"
        if name and MEMBER in tree
        else repr(displayed(stamped(tree, path.rstrip("']"))))
    )
    return f"{short(name or '')}{text[:200]}{'...' * (len(text) > 200)}"


class Comparison(Opaque):
    _fn: Any
    """The function that is given the value."""
    _codec: Codec
    _classes: Classes
    """The live value's, by the names that its tree gives them."""
    _legacy: bool = False
    """The record is of format 1, which left some things out."""
    _owners: Mapping[int, Any] = msgspec.field(default_factory=dict)
    """The live objects that may be given their recorded values, by the identity of their trees."""
    _load: Any = None
    adopted: list[tuple[Any, Any]] = msgspec.field(default_factory=list)
    """Each generated value that was replaced, with the one that replaced it."""

    def compare(self, was: Any, now: Any, path: str) -> None:
        """Raise the first Difference."""
        if (_is_unrecorded(was) and _is_unrecorded(now)) or (self._legacy and _is_alike(was, now)):
            return None
        if type(was) is str and STAMP in was and was != now and now is not ABSENT:
            if not is_stamp_of(was, now):
                raise Difference(path, how="holds a credential, and differs")
            return None
        (was_named, old), (named, new) = unnamed(was), unnamed(now)
        kind = self._classes.get(named or "")
        if was_named and not (kind and self._is_same_class(was_named, kind)):
            raise Difference(path, was, now)
        if named and MEMBER in now and was_named and MEMBER in was:
            same = _is_member(kind, was, now[MEMBER])
            if same and kind and old != new and _uses_the_value(self._fn, path, kind):
                return self.compare(old, new, f"{path}.value")
        elif kind and (layout := layout_of(kind)) and not isinstance(layout, Wrapper):
            same = (bool(was_named) or self._legacy) and self._fields(kind, was, now, path)
        elif named or was_named or old is not was or new is not now:
            return self.compare(old, new, path)
        else:
            same = type(old) is type(new) and self._plain(old, new, path)
        if not same:
            raise Difference(path, was, now)
        return None

    def _plain(self, old: Any, new: Any, path: str) -> bool:
        if type(old) is list and len(old) == len(new):
            for index, pair in enumerate(zip(old, new, strict=True)):
                self.compare(*pair, f"{path}[{index}]")
            return True
        if type(old) is not dict:
            is_masked = type(new) is str and old == without_passwords(new)
            return type(old) is not list and (is_masked or bool(old == new))
        spelled = {without_passwords(key): key for key in new if key not in old}
        old = {spelled.get(key, key): item for key, item in old.items()}
        tag = next((key for key in (*old, *new) if key[:1] == "$"), None)
        if tag in _UNORDERED and tag in old and tag in new:
            return self._same_members(old[tag], new[tag])
        if tag:
            return old.keys() == new.keys() and self._plain(old[tag], new[tag], path)
        for key in old | new:
            self.compare(old.get(key, ABSENT), new.get(key, ABSENT), f"{path}[{key!r}]")
        if type(live := self._owners.get(id(new))) is dict and [*old] != [*new]:
            live.update({key: live.pop(key) for key in old})
            self.adopted.append((None, None))  # so that the call is captured again, in this order
        return True

    def _same_members(self, old: list[Any], new: list[Any]) -> bool:
        left = sorted(new, key=self._rank, reverse=True)
        for member in sorted(old, key=self._rank):
            for index in reversed(range(len(left))):
                with suppress(Difference):
                    self.compare(member, left[index], "")
                    del left[index]
                    break
            else:
                return False
        return not left

    def _rank(self, tree: Any) -> bytes:
        return _in_order(unnamed(tree)[1])

    def _fields(self, kind: type, was: Any, now: Any, path: str) -> bool:
        layout, old, new = layout_of(kind), unnamed(was)[1], unnamed(now)[1]
        assert layout is not None
        if VALUE in now:  # a root model
            self.compare(old, new, path)
            return True
        if type(old) is not dict:
            return False
        if "$tuple" in new:
            names = was.get("$fields", now["$fields"]).split()
            old = dict(zip(names, old.get("$tuple", ()), strict=False))
            new = dict(zip(layout.hints, new["$tuple"], strict=True))
        owner = self._owners.get(id(now))
        for name in old | new:
            if name not in old and self._may_be_new(kind, name, new[name]):
                continue
            try:
                self.compare(old.get(name, ABSENT), new.get(name, ABSENT), f"{path}.{name}")
            except Difference:
                if name not in old or owner is None or not is_generated(owner, name):
                    raise
                self._adopt(owner, name, self._load(old[name], fields_of(kind)[name]))
        for name, tree in was.get(HIDDEN, {}).items() if owner is not None else ():
            live = now.get(HIDDEN, {}).get(name, ABSENT)
            if essence(tree, {}) != essence(live, {}) and not _has_unrecorded(tree):
                with suppress(DefinitionError):  # It holds a class that the fields do not lead to.
                    self._adopt(owner, name, self._load(tree, codec_for(Union[kind, Any])))  # noqa: UP007
        return True

    def _may_be_new(self, kind: type, name: str, tree: Any) -> bool:
        """Whether a field that the record lacks may just have been added, with a default."""
        layout = layout_of(kind)
        assert layout is not None
        at_default = _default_trees(kind).get(name, ABSENT) == essence(tree, self._classes)
        return at_default or name in layout.generated or (self._legacy and _is_unrecorded(tree))

    def _adopt(self, owner: Any, name: str, value: Any) -> None:
        self.adopted.append((getattr(owner, name, None), value))
        if isinstance(owner, msgspec.Struct):
            msgspec.structs.force_setattr(owner, name, value)
        elif name in getattr(owner, "__private_attributes__", ()):
            owner.__pydantic_private__[name] = value
        else:
            assign(owner, name, value)

    def _is_same_class(self, was: str, kind: type) -> bool:
        """A class may have been renamed, unless the old name still stands for another class."""
        if short(was) == short(kind.__name__):
            return True
        codec = self._codec
        still_there = codec.find(was) or hasattr(sys.modules.get(kind.__module__), was)
        return ":" not in was and not still_there and (codec.is_open or kind in codec.declared)


def _is_member(kind: Any, tree: Any, name: str) -> bool:
    with suppress(Unstorable):
        return bool(member_of(kind, tree).name == name)
    return False


def _uses_the_value(fn: Any, path: str, kind: Any) -> bool:
    """Whether a function may use the value of the enum's member at this path, and not its name."""
    if (code := code_of(fn)) is None:
        return True
    names = names_through(kind, code.co_names)
    attributes = {name for member in kind for name in vars(member) if name[0] != "_"}
    if names & {"value", "_value_", *attributes}:
        return True
    if not issubclass(kind, _NUMBERS | str):
        return False
    last = path.rpartition(".")[2]
    if last == path and path in code.co_varnames:
        return not flow.is_only_compared(code, path)
    if last == path or not last.isidentifier() or names & DUMPS:
        return True
    if last in code.co_names:
        return not flow.is_only_compared(code, last)
    return last in words_of(fn, object)


def _is_unrecorded(tree: Any) -> bool:
    return tree == MASK or (type(tree) is dict and RESOURCE in tree)


def _has_unrecorded(tree: Any) -> bool:
    return MASK.encode() in _in_order(essence(tree, {}))


def _is_alike(was: Any, now: Any) -> bool:
    """Format 1 wrote a subclass of a time as text, and one of another plain type as a mask."""
    is_clock = type(now) is dict and ("$datetime" in now or "$time" in now)
    return type(was) is str and (is_clock or was == MASK)


def essence(tree: Any, classes: Classes) -> Any:
    """Strip a live value's tree of all that a harmless deploy could change."""
    if type(tree) not in BRANCHES:
        return tree
    if type(tree) is list:
        return [essence(each, classes) for each in tree]
    if len(tree) == 1 and _LEAF_TAGS.issuperset(tree):
        return tree
    if RESOURCE in tree:
        return MASK
    if CLASS in tree:
        if MEMBER in tree:
            return tree[MEMBER]
        fields, kind = essence(unnamed(tree)[1], classes), classes.get(tree[CLASS], object)
        if type(fields) is not dict or not (layout := layout_of(kind)):
            return fields
        defaults, made = _default_trees(kind), layout.generated & {*tree.get(UNSET, "").split()}
        if not (defaults or made):
            return fields
        return {k: v for k, v in fields.items() if defaults.get(k, ABSENT) != v and k not in made}
    stripped = tree.copy()
    for key, each in tree.items():
        if type(each) in BRANCHES:
            each = essence(each, classes)
            stripped[key] = sorted(each, key=_in_order) if key in _UNORDERED else each
    return stripped


def essence_text(tree: Any, classes: Classes) -> bytes:
    """An enum's member that is a number may be used as one, so here its value counts too."""
    name, plain = unnamed(tree)
    is_a_number = issubclass(classes.get(name or "", object), _NUMBERS)
    return _in_order([essence(tree, classes), plain] if is_a_number else essence(tree, classes))


def tree_of(value: Any, max_bytes: int = 1 << 20) -> tuple[Any, Classes]:
    """Give ABSENT for what could be no argument."""
    survey = ArgumentSurvey(Limits(max_bytes, 100), (), ABSENT, None)
    try:
        [tree] = survey.trees(survey.take(value))
    except Exception:  # A default may be any object, whose own code may raise.
        return ABSENT, {}
    return tree, {name: kind for kind, name in survey.names.items()}


def essence_of(value: Any) -> Any:
    return essence(*tree_of(value))


@lru_cache(maxsize=1024)
def _default_trees(kind: type) -> dict[str, Any]:
    layout = layout_of(kind)
    makers = layout.defaults if layout else {}
    return {n: essence_of(make()) for n, make in makers.items() if n not in layout.generated}  # type: ignore[union-attr]
