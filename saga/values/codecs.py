"""What one annotation allows: which values fit it, and which classes a stored value may name.

It is worked out once for each annotation. A stored value is loaded from its own tree, with none of
the user's code, and must then still fit.
"""

import collections.abc as abc
import typing
from collections import deque
from contextlib import suppress
from decimal import Decimal
from enum import Enum, Flag
from functools import cached_property, lru_cache, partial, reduce
from itertools import repeat
from operator import attrgetter, or_
from typing import Any, get_args, get_origin

from saga.values import validation
from saga.values.columns import copied, flatten, items_of, strips_of
from saga.values.hints import annotations_of, evaluate_in, is_alias, is_union, subclasses
from saga.values.layouts import Wrapper, is_marked, is_secret, layout_of, run_through
from saga.values.sets import SETS, STABLE
from saga.values.shapes import Place, Shape
from saga.values.snapshots import plain_conversion, scalar_layout
from saga.values.trees import (
    BRANCHES,
    CLASS,
    FIELDS,
    LEAVES,
    MEMBER,
    SCALARS,
    SERIALIZED,
    VALUE,
    Reader,
    Unstorable,
    from_tree,
    short,
)

Check = abc.Callable[[list[Any]], None]

_PLAIN = LEAVES | {dict, list, tuple, set, frozenset, bytearray}
_QUALIFIERS = ("Annotated", "Required", "NotRequired", "ReadOnly", "Final", "InitVar")


def _alternatives(hint: Any, marks: list[Any]) -> list[Any]:
    """Take a union apart, and strip each member down to a class or a generic of one."""
    origin, parts = get_origin(hint), get_args(hint)
    if is_union(hint):
        return [each for part in parts for each in _alternatives(part, marks)]
    if origin is typing.Annotated or getattr(origin, "_name", None) in _QUALIFIERS:
        marks += parts[1:]
        return _alternatives(parts[0], marks)
    if is_alias(origin or hint):
        return _alternatives((origin or hint).__value__, marks)
    if isinstance(hint, typing.TypeVar):
        return _alternatives(hint.__bound__ or Any, marks)
    if isinstance(hint, typing.NewType):
        return _alternatives(hint.__supertype__, marks)
    return [type(None) if hint is None else hint]


def _class_of(member: Any) -> Any:
    kind = get_origin(member) or member
    generic = getattr(kind, "__pydantic_generic_metadata__", None)
    return (generic and generic["origin"]) or kind


def _is_typed_dict(kind: Any) -> bool:
    return issubclass(kind, dict) and hasattr(kind, "__required_keys__")


def _qualified(kind: type) -> str:
    return f"{kind.__module__}:{kind.__qualname__}"


class Codec:
    """`flaw` says why the annotation that was written could not be used."""

    def __init__(self, annotation: Any, flaw: str = "") -> None:
        self.annotation, self.flaw = annotation, flaw
        self._marks: list[Any] = []
        members = _alternatives(annotation, self._marks)
        literals = [each for each in members if get_origin(each) is typing.Literal]
        self._literals = [value for each in literals for value in get_args(each)]
        self._members = [each for each in members if each not in literals]
        self._kinds = [*map(_class_of, self._members)]
        self.is_open = not all(map(_is_checkable, self._kinds))
        self._leaves = LEAVES if self.is_open else LEAVES.intersection(self._kinds)
        self.scalars = frozenset() if self._marks else self._leaves & SCALARS
        """The types of JSON that fit, whatever the value."""
        self._names: dict[type, str | None] = {}
        self._found: dict[str, type] = {}

    # Which values fit

    def check(self, values: list[Any]) -> None:
        if self.is_open or (kinds := set(map(type, values))) <= self._leaves:
            return
        for kind in kinds - self._leaves:
            group = values if len(kinds) == 1 else [each for each in values if type(each) is kind]
            if self._literals:
                same = [each for each in self._literals if type(each) is kind]
                group = [each for each in group if each not in same]
            fitting = self._fitting(kind)
            if len(fitting) == 1:
                fitting[0](group)
            elif not all(any(_passes(check, [each]) for check in fitting) for each in group):
                written = " | ".join(getattr(k, "__name__", "") for k in self._kinds) or "Literal"
                raise Unstorable(f"a value of type {kind.__name__} does not fit {written}")

    def admits(self, place: Place) -> bool:
        """Whether the types in a plan are enough to tell that `check` would pass all its values."""
        members = [*zip(self._members, self._kinds, strict=True)]
        return self.is_open or all(
            shape.kind in self._leaves
            or any(_is_a(shape.kind, its) and _admits(m, shape) for m, its in members)
            for shape in place.shapes.values()
        )

    @cached_property
    def _fitting(self) -> abc.Callable[[type], list[Check]]:
        """For a type, a check of its values' parts by each member that it may be."""
        members = [*zip(self._members, self._kinds, strict=True)]
        return lru_cache(64)(
            lambda kind: [_check_of(m, kind) for m, its in members if _is_a(kind, its)]
        )

    @cached_property
    def is_constrained(self) -> bool:
        """Whether, outside any class, it asks for more than a type: `Annotated[int, Gt(0)]`."""
        if self._marks:
            return not any(hasattr(mark, "func") for mark in self._marks)  # one may change a value
        if any(map(validation.is_pseudo_type, self._kinds)):
            return True
        inside = [part for member in self._members for part in get_args(member)]
        return any(codec_for(part).is_constrained for part in inside if not is_alias(part))

    # Which classes may be named

    @cached_property
    def declared(self) -> list[type]:
        """The classes that it names at any depth, in their fields too."""
        return _classes_in([self])

    def name_of(self, kind: type) -> str | None:
        """Give the name by which `find` will know this class, or None if it would not.

        A short name may be taken for a class that was renamed. A long one never is, so it goes
        to a class that could be mistaken for another.
        """
        if name := self._names.get(kind):
            return name
        if kind not in self.declared and kind not in self._reachable():
            return None
        others = [other for other in self.declared if _class_of(other) is not _class_of(kind)]
        alike = any(o.__name__ == kind.__name__ or _could_take(o, _parts_of(kind)) for o in others)
        name = kind.__name__ if kind in self.declared and not alike else _qualified(kind)
        self._names[kind], self._found[name] = name, kind
        return name

    def find(self, name: str) -> type | None:
        if name in self._found:
            return self._found[name]
        declared, known = self.declared, self._reachable()
        tests: Any = _qualified, attrgetter("__name__"), lambda kind: short(kind.__name__)
        wanted = name, name.rpartition(":")[2].rpartition("<locals>.")[2], short(name)
        for test, text in zip(tests, wanted, strict=True):
            for classes in declared, known:
                found = [kind for kind in classes if test(kind) == text]
                if len(found) == 1 or (found and test is _qualified):
                    return self._found.setdefault(name, found[-1])
        return None

    def find_renamed(self, name: str, tree: dict[str, Any]) -> type | None:
        parts = {tree[MEMBER]} if MEMBER in tree else set(tree.get(FIELDS, "").split() or tree)
        found = [kind for kind in self.declared if _could_take(kind, parts)]
        return found[0] if len(found) == 1 and ":" not in name else None

    def _reachable(self) -> list[type]:
        """The declared classes, their subclasses that are loaded, and what those declare."""
        known = dict.fromkeys(queue := [*self.declared])
        for kind in queue:
            below = () if kind is object or kind.__module__ == "collections" else subclasses(kind)
            for new in (child for child in below if child not in known):
                found = [new]
                with suppress(Exception):  # A stranger's subclass may have annotations that fail.
                    found = [k for k in _classes_in([codec_for(new)]) if k not in known]
                known |= dict.fromkeys(found)
                queue += found
        return [*known]

    # What can never be stored

    @cached_property
    def obstacles(self) -> dict[bool, str | None]:
        """By whether secrets may be stored."""
        try:
            return {secrets: self.obstacle(secrets=secrets) for secrets in (False, True)}
        except Exception as error:
            return dict.fromkeys((False, True), validation.cause_of(error))

    def obstacle(self, *, secrets: bool, seen: tuple["Codec", ...] = ()) -> str | None:
        """Say why no value that fits, other than None, could be stored."""
        if self.is_open or self._literals or self in seen:
            return None
        found = [
            _obstacle(member, kind, secrets, (*seen, self))
            for member, kind in zip(self._members, self._kinds, strict=True)
            if kind is not type(None)
        ]
        return found[0] if found and all(found) else None


def _is_checkable(kind: Any) -> bool:
    is_class = isinstance(kind, type) and kind not in (Any, object)
    return is_class and not getattr(kind, "_is_protocol", False)


def _is_a(kind: type, wanted: type) -> bool:
    if _is_typed_dict(wanted) or (kind is bool and wanted is int):
        return kind is dict
    if issubclass(kind, wanted) or validation.is_pseudo_type(wanted):
        return True
    # A subclass of a plain type comes back as that type.
    plain = issubclass(wanted, kind) and not issubclass(wanted, Enum) and wanted not in LEAVES
    return (plain and kind in LEAVES) or (kind is int and wanted in (float, Decimal))


def _passes(check: Check, values: list[Any]) -> bool:
    with suppress(Unstorable):
        check(values)
        return True
    return False


def _check_of(member: Any, kind: type) -> Check:
    wanted, parts = _class_of(member), get_args(member)
    if fields := fields_of(kind):
        return partial(_check_fields, kind, fields)
    if _is_typed_dict(wanted):
        return partial(_check_keys, wanted, fields_of(wanted))
    codecs = [codec_for(part) for part in parts if part is not ...]
    if kind is tuple and wanted is tuple and parts and parts[-1] is not ...:
        return partial(_check_places, codecs)
    if len(codecs) == 2 and issubclass(kind, abc.Mapping):
        return partial(_check_pairs, kind, codecs[0], codecs[1])
    if codecs and issubclass(kind, (list, tuple, deque, abc.Mapping, *SETS)):
        return lambda values: codecs[0].check([*flatten(values)])
    return lambda values: None


def _admits(member: Any, shape: Shape) -> bool:
    kind, wanted, parts = shape.kind, _class_of(member), get_args(member)
    if shape.form:
        return False
    if (fields := fields_of(kind)) or _is_typed_dict(wanted):
        fields = fields or fields_of(wanted)
        places = dict(zip(shape.keys, shape.places, strict=False))
        needed = getattr(wanted, "__required_keys__", fields.keys())
        has_keys = bool(places) and needed <= places.keys() <= fields.keys()
        return has_keys and all(fields[key].admits(places[key]) for key in places)
    codecs = [codec_for(part) for part in parts if part is not ...]
    if not (codecs and shape.places):
        return True
    if kind is dict:
        if len(codecs) != 2 or str not in codecs[0].scalars:
            return False
    elif kind is tuple and wanted is tuple and parts[-1] is not ...:
        return False
    return all(map(codecs[kind is dict].admits, shape.places))


def _check_fields(kind: type, fields: dict[str, Codec], values: list[Any]) -> None:
    for name, codec in fields.items():
        column = [*map(getattr, values, repeat(name), repeat(None))]
        try:
            codec.check(column)
        except Unstorable as misfit:
            if not _is_excused(kind, name, codec, column):
                where = "" if ", in " in str(misfit) else f", in {kind.__name__}.{name}"
                raise Unstorable(f"{misfit}{where}") from None


def _check_keys(wanted: Any, fields: dict[str, Codec], values: list[Any]) -> None:
    for keys in map(frozenset, set(map(tuple, values))):
        renamed = keys - fields.keys() and fields.keys() - keys
        if missing := wanted.__required_keys__ - keys or renamed:
            raise Unstorable(f"{wanted.__name__}.{min(missing)} is missing, or was renamed")
    for name, codec in fields.items():
        codec.check([value[name] for value in values if name in value])


def _check_places(codecs: list[Codec], values: list[Any]) -> None:
    if set(map(len, values)) - {len(codecs)}:
        raise Unstorable(f"a tuple does not have the {len(codecs)} items of its annotation")
    for codec, items in zip(codecs, zip(*values, strict=True), strict=False):
        codec.check([*items])


def _check_pairs(kind: Any, keys: Codec, items: Codec, values: list[Any]) -> None:
    keys.check([*set().union(*values)])
    if not items.is_open:
        items.check([*flatten(map(kind.values, values))])


def _is_excused(kind: type, name: str, codec: Codec, column: list[Any]) -> bool:
    """A field may hold its own default, or what a model's `use_enum_values` has left there."""
    layout = layout_of(kind)
    assert layout is not None
    if getattr(kind, "model_config", {}).get("use_enum_values"):
        return True
    default = layout.defaults[name]() if name in layout.defaults.keys() - layout.generated else None
    if default is None and name not in layout.defaults.keys() | layout.generated:
        return False
    return _passes(codec.check, [v for v in column if type(v) is not type(default) or v != default])


@lru_cache(maxsize=4096)
def fields_of(kind: Any) -> dict[str, Codec]:
    layout = layout_of(kind)
    hints = layout.hints if layout else annotations_of(kind) if _is_typed_dict(kind) else {}
    return {name: codec_for(evaluate_in(kind, name, hint)) for name, hint in hints.items()}


def _classes_in(codecs: list[Codec]) -> list[type]:
    found: dict[type, None] = {}
    for codec in codecs:  # which grows
        found |= dict.fromkeys(type(each) for each in codec._literals)
        for member, kind in zip(codec._members, codec._kinds, strict=True):
            inside = [codec_for(part) for part in get_args(member) if part is not ...]
            if _is_checkable(kind):
                own = member if isinstance(member, type) and not get_args(member) else kind
                found |= {own: None, kind: None}
                inside += fields_of(own).values()
            codecs += [each for each in inside if each not in codecs]
    abstract = ("collections.abc", "typing", "numbers")
    return [k for k in found if k not in _PLAIN and k.__module__ not in abstract]


def _parts_of(kind: Any) -> set[str]:
    return set(kind.__members__ if issubclass(kind, Enum) else fields_of(kind)) or {""}


def _could_take(kind: Any, parts: set[str]) -> bool:
    named = {part for part in parts if part and part[0] != "$"}
    if issubclass(kind, Enum):
        return not named.isdisjoint(kind.__members__)
    if layout_of(kind) is None or isinstance(layout_of(kind), Wrapper):
        return False
    return named <= fields_of(kind).keys() if named else not fields_of(kind)


def _obstacle(member: Any, kind: Any, secrets: bool, seen: tuple[Codec, ...]) -> str | None:
    if is_secret(kind):
        return None if secrets else f"a {kind.__name__} is stored only by a Runtime that has keys="
    if issubclass(kind, abc.Iterator | abc.AsyncIterator) or is_marked(kind):
        return f"a {kind.__name__} is not data"
    if hasattr(kind, "__mapper__"):
        return f"a {kind.__name__} is an ORM object"
    layout = layout_of(kind)
    inside = [codec_for(part) for part in get_args(member) if part is not ...]
    if layout:
        optional = layout.defaults.keys() | layout.generated
        if not secrets and (excluded := set(layout.excluded) - optional):
            name = f"{kind.__name__}.{min(excluded)}"
            return f"{name} is excluded, so it is stored only by a Runtime that has keys="
        inside += [codec for name, codec in fields_of(kind).items() if name not in optional]
    elif _is_typed_dict(kind):
        inside += [fields_of(kind)[name] for name in kind.__required_keys__]
    elif not (kind in _PLAIN or issubclass(kind, Enum) or _may_stand_for_data(kind)):
        return None if validation.can_serialize(kind) else f"a {kind.__name__} is not data"
    why = next(filter(None, (each.obstacle(secrets=secrets, seen=seen) for each in inside)), None)
    by_serializer = why and layout and "keys=" not in why and validation.can_serialize(kind)
    return None if by_serializer else why


def _may_stand_for_data(kind: type) -> bool:
    is_scalar = plain_conversion(kind) and not issubclass(kind, abc.Mapping | list | tuple | set)
    is_abstract = kind.__module__ in ("collections.abc", "typing", "numbers")
    return bool(is_scalar or is_abstract or any(map(layout_of, subclasses(kind))))


def codec_for(annotation: Any) -> Codec:
    try:
        # `A | B` equals `B | A`, but may validate as another class, so the spelling is in the key.
        return _cached(annotation, "" if type(annotation) is type else repr(annotation))
    except TypeError:  # Unhashable metadata in `Annotated`.
        return Codec(annotation)


@lru_cache(maxsize=4096)
def _cached(annotation: Any, spelling: str) -> Codec:
    return Codec(annotation)


class Loader(Reader):
    """Gives the value of a tree, with each object of the class that it names."""

    def __init__(self, codec: Codec, *, for_body: bool = False, renames: bool = True) -> None:
        self.classes: set[type] = set()
        self._codec, self._renames = codec, renames
        if for_body:
            self.groups = self.groups | {f"${base.__name__}": STABLE[base] for base in STABLE}

    def read_all(self, trees: list[Any], mapping: type) -> list[Any]:
        name = trees[0].get(CLASS) if trees and type(trees[0]) is dict else None
        if name and all(type(tree) is dict and tree.get(CLASS) == name for tree in trees):
            return self._objects(name, trees)
        return super().read_all(trees, mapping)

    def read_object(self, tree: dict[str, Any], mapping: type) -> Any:
        if CLASS not in tree:
            return validation.validate(self._codec.annotation, tree)
        return self._objects(tree[CLASS], [tree])[0]

    def _objects(self, name: str, trees: list[dict[str, Any]]) -> list[Any]:
        codec = self._codec
        kind = codec.find(name) or (codec.find_renamed(name, trees[0]) if self._renames else None)
        if kind is None:
            raise Unstorable(f"it holds a {short(name)}, and no such class is annotated and loaded")
        self.classes.add(kind)
        if issubclass(kind, Enum):
            return [member_of(kind, tree) for tree in trees]
        if any(SERIALIZED in tree for tree in trees) or not (
            layout := layout_of(kind) or scalar_layout(kind)
        ):
            return [validation.validate(kind, tree) for tree in trees]
        rows = copied(trees)
        run_through(map(dict.__delitem__, rows, repeat(CLASS)))
        for strip in strips_of(rows, items_of(rows)):
            if strip.kind in BRANCHES:
                strip.fill(rows, self.read_all(strip.values, dict))
        return layout.build([*map(layout.complete, rows)])


def member_of(kind: Any, tree: dict[str, Any]) -> Any:
    name, value, members = tree.get(MEMBER), from_tree(tree.get(VALUE)), kind.__members__
    # A member that was renamed is known by its text. A number may have gone to another member.
    by_text = next((each for each in kind if type(value) is str and each.value == value), None)
    if len(found := {members.get(name), by_text} - {None}) == 1:
        return found.pop()
    if found:
        raise Unstorable(f"{kind.__name__}.{name} has given its value to another member")
    if issubclass(kind, Flag):
        with suppress(ValueError):  # A bit may have no name.
            parts = name.split("|") if name else [str(value)]
            return reduce(or_, (members.get(part) or kind(int(part, 0)) for part in parts))
    raise Unstorable(f"{kind.__name__} has no member {name}")
