"""The shapes that a plan has learned, and the Python that it writes for each. See `plans.py`."""

import keyword
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from functools import cached_property
from math import isfinite
from operator import attrgetter
from typing import Any, NamedTuple, NoReturn
from uuid import UUID

import msgspec

from saga.values.columns import PAIRS, WIDEST_RECORD, Form, flatten
from saga.values.layouts import (
    Layout,
    ModelLayout,
    NamedTupleLayout,
    StructLayout,
    assign,
    is_secret,
    layout_of,
)
from saga.values.sets import SETS, STABLE
from saga.values.snapshots import (
    SHORT,
    Survey,
    plain_conversion,
    with_plain_zone,
)
from saga.values.trees import (
    CLASS,
    FIELDS,
    INT_BITS,
    LEAVES,
    SCALARS,
    UNSET,
    WRITERS,
    Clocks,
    are_json,
    are_plain_keys,
    member_tree,
)

MOST_PLACES, DEEPEST, MOST_RECORDS = 500, 20, 4
"""Data with no regular shape would make a plan grow without end."""

PLACE_COST = 8
"""A small value can hold one list so many times that its twin would fill the memory. So each item
spends this much of the size limit for each place in it. A value that runs out is surveyed."""

_ENCODED_ALIKE = (Decimal, UUID, Clocks.date, bytes)
"""For these, msgspec writes the text that `trees` does."""


class _Written:
    """The twin of a leaf that msgspec would write in another way."""

    __slots__ = ("tree", "value")

    def __init__(self, value: Any, tree: Any) -> None:
        self.value, self.tree = value, tree


encode = msgspec.json.Encoder(enc_hook=attrgetter("tree")).encode


class _Unexpected(Exception):
    pass


def miss() -> NoReturn:
    raise _Unexpected


def _written(value: Any) -> _Written:
    tag, write = WRITERS[type(value)]
    return _Written(value, {tag: write(value)})


def _struct(fields: dict[str, str], constants: dict[str, str]) -> type:
    """Make the class of a twin. `fields` gives each attribute's key in JSON."""
    last = {f"constant{index}": key for index, key in enumerate(constants)}
    defaults = [(name, Any, constants[key]) for name, key in last.items()]
    # A twin is in no cycle, so the garbage collector need never look at it.
    return msgspec.defstruct("Twin", [*fields, *defaults], rename=fields | last, gc=False)


class _Bodies(NamedTuple):
    """Lines of Python about a live value `x` and its twin `t`. The last is the result."""

    take: list[str]
    copy: list[str]
    same: list[str]


class _Code(NamedTuple):
    """Python expressions, in which `{x}` is a live value and `{t}` is its twin."""

    test: str
    take: str = "{x}"
    copy: str = "{t}"
    same: str = "{x} is {t} or type({x}) is str is type({t}) and {x} == {t}"
    twin: type | None = None
    """The type of the twin, unless the value is its own."""
    inline: _Bodies | None = None
    """What a loop can run in place of the expressions, to save a call for each item."""

    @property
    def bodies(self) -> _Bodies:
        return self.inline or _Bodies(*([each.format(x="x", t="t")] for each in self[1:4]))


class Module:
    """The source of a plan, as it is being written."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.globals: dict[str, Any] = {"miss": miss, "UNSET": msgspec.UNSET}

    def refer(self, thing: Any) -> str:
        self.globals[name := f"g{len(self.globals)}"] = thing
        return name

    def define(self, bodies: _Bodies, suffix: str = "") -> None:
        heads = f"take{suffix}(x, spend)", f"copy{suffix}(t)", f"same{suffix}(x, t)"
        for head, [*lines, result] in zip(heads, bodies, strict=True):
            self.lines += [f"def {head}:", *_indented([*lines, f"return {result}"])]

    def calls(self, test: str, twin: type, bodies: _Bodies) -> _Code:
        self.define(bodies, n := str(len(self.lines)))
        same = f"{test} and same{n}({{x}}, {{t}})"
        return _Code(test, f"take{n}({{x}}, spend)", f"copy{n}({{t}})", same, twin)

    def is_a(self, kind: type) -> str:
        return f"type({{x}}) is {self.refer(kind)}"


def _indented(lines: list[str]) -> list[str]:
    return [f"    {line}" for line in lines]


class Tally:
    """What is known about all the places of one plan."""

    def __init__(self) -> None:
        self.classes: dict[str, type] = {}
        self.places = self.depth = self.shapes = 0


class Place:
    """What has stood at one place in the values, such as a field or the items of a list."""

    def __init__(self, tally: Tally, depth: int = 1) -> None:
        self.shapes: dict[Any, Shape] = {}
        """By type. A dict that is taken for a record is under its keys."""
        self._tally, self._depth = tally, depth
        tally.places += 1
        tally.depth = max(tally.depth, depth)

    @property
    def size(self) -> int:
        """The most places that one value here can fill, apart from its containers' items."""
        records = [shape for shape in self.shapes.values() if shape.keys]
        return 1 + max((sum(each.size for each in r.places) for r in records), default=0)

    def learn(self, values: Iterable[Any], survey: Survey) -> None:
        # An object that stands in many places, or holds itself, is looked at once.
        groups = _grouped({id(each): each for each in values}.values(), type)
        if dicts := groups.pop(dict, None):
            groups |= self._sort_out(dicts)
        for key, group in groups.items():
            key = SETS.get(key, key)
            if key not in self.shapes and (shape := self._shape_of(key, survey)):
                self.shapes[key] = shape
                self._tally.shapes += 1
            if key in self.shapes:
                self.shapes[key].learn(group, survey)

    def _sort_out(self, dicts: list[Any]) -> dict[Any, list[Any]]:
        """Dicts are records while they have few sets of keys, then tables, and at worst pairs."""
        by_keys = _grouped(dicts, tuple)
        records = {key for key in self.shapes if type(key) is tuple} | by_keys.keys()
        if PAIRS in self.shapes or not all(map(are_plain_keys, dicts)):
            key: Any = PAIRS
        elif (
            dict in self.shapes or len(records) > MOST_RECORDS or not all(map(_are_names, records))
        ):
            key = dict
        else:
            return by_keys
        self.shapes = {k: v for k, v in self.shapes.items() if v.kind is not dict or k is key}
        return {key: dicts}

    def _shape_of(self, key: Any, survey: Survey) -> "Shape | None":
        if key in LEAVES:
            return (_Leaf if key in survey.inert else _Clock)(key, None, [])
        if self._tally.places > MOST_PLACES or self._depth > DEEPEST:
            return None
        if type(key) is tuple:
            return _Record(dict, None, self._inner(len(key)), key)
        if key is PAIRS:
            return _Opened(dict, None, self._inner(), form=PAIRS)
        if key in (dict, list, tuple, set, frozenset):
            return (_Table if key is dict else _Group)(key, None, self._inner())
        name = survey.names.get(key)
        if name and not is_secret(key) and self._tally.classes.setdefault(name, key) is key:
            return self._shape_of_class(key, name, survey)
        return None

    def _shape_of_class(self, kind: type, name: str, survey: Survey) -> "Shape | None":
        if issubclass(kind, Enum):
            return _Member(kind, name, [])
        layout = layout_of(kind)
        if type(layout) is NamedTupleLayout:
            return _Group(kind, name, self._inner())
        if layout and _is_regular(layout):
            return _Record(kind, name, self._inner(len(layout.hints)), (*layout.hints,))
        # A survey has rules of its own for an odd dataclass, and for a subclass of a plain type.
        form = layout or (None if plain_conversion(kind) else survey.serializer(kind))
        if form is None or type(form) is Layout:
            return None
        return _Opened(kind, name, self._inner(), form=form)

    def _inner(self, count: int = 1) -> list["Place"]:
        return [Place(self._tally, self._depth + 1) for _ in range(count)]

    def code(self, module: Module) -> _Code:
        codes = [shape.code(module) for shape in self.shapes.values()]
        take = "".join(f"{code.take} if {code.test} else " for code in codes)
        # The type of a twin says which shape it has. The leaves that are their own twins go last.
        *others, last = sorted(codes, key=lambda code: code.twin is None) or [_Code("")]
        tests = [(c, f"if type({{t}}) is {module.refer(c.twin)} else ") for c in others if c.twin]
        copy = "".join(f"{code.copy} {test}" for code, test in tests) + last.copy
        same = "".join(f"{code.same} {test}" for code, test in tests) + last.same
        inline = None if others else last.inline
        return _Code("", f"({take}miss())", f"({copy})", f"({same})", None, inline)


def _grouped(values: Iterable[Any], key: Callable[[Any], Any]) -> dict[Any, list[Any]]:
    groups: dict[Any, list[Any]] = {}
    for value in values:
        groups.setdefault(key(value), []).append(value)
    return groups


def _are_names(keys: tuple[str, ...]) -> bool:
    """Whether these keys are few and short, and msgspec will take them for a struct's."""
    return len(keys) <= WIDEST_RECORD and all(
        len(key) < SHORT and key.isprintable() and not {*key} & {'"', "\\"} for key in keys
    )


def _is_regular(layout: Layout) -> bool:
    """Whether an object of the class is no more than its fields, which source code can name."""
    names, kind = layout.hints, layout.kind
    are_names = all(name.isascii() and name.isidentifier() for name in names)
    if not (names and are_names) or plain_conversion(kind):
        return False
    if type(layout) is ModelLayout:
        return not (layout.is_unusual or kind.__pydantic_root_model__)
    if any(map(keyword.iskeyword, names)):
        return False
    if type(layout) is StructLayout:
        return not hasattr(kind, "__post_init__")
    return type(layout) is Layout and not (layout.has_slots and kind.__dictoffset__)


@dataclass(eq=False)
class Shape:
    """The values of one type at one place."""

    kind: Any
    name: str | None
    """What their trees call their class."""
    places: list[Place]
    keys: tuple[str, ...] = ()
    """Those of the places, if each has its own."""
    form: Form | None = None
    """What takes the values apart, unless the plan's own code does."""

    def __post_init__(self) -> None:
        self.layout = layout_of(self.kind)
        self.constants = {CLASS: self.name} if self.name else {}

    def learn(self, values: list[Any], survey: Survey) -> None:
        pass

    def code(self, module: Module) -> _Code:
        raise NotImplementedError


class _Leaf(Shape):
    def code(self, module: Module) -> _Code:
        kind, test = self.kind, module.is_a(self.kind)
        if kind is str or kind is bytes:
            test += f" and (len({{x}}) < {SHORT} or spend(len({{x}})))"
        elif kind is int:
            test += f" and {{x}}.bit_length() <= {INT_BITS}"
        elif kind is float:
            test += f" and {module.refer(isfinite)}({{x}})"
        if kind in SCALARS:
            return _Code(test)
        if kind in _ENCODED_ALIKE:
            twin = _struct({"value": WRITERS[kind][0]}, {})
            return _wrapped(test, f"{module.refer(twin)}({{x}})", twin)
        return _wrapped(test, f"{module.refer(_written)}({{x}})", _Written)


def _wrapped(test: str, take: str, twin: type) -> _Code:
    return _Code(test, take, "{t}.value", "{x} is {t}.value", twin)


class _Clock(Shape):
    """Times that are to be stored, and so lose any zone that cannot be."""

    def code(self, module: Module) -> _Code:
        take = f"{module.refer(_written)}({module.refer(with_plain_zone)}({{x}}))"
        return _wrapped(module.is_a(self.kind), take, _Written)


class _Member(Shape):
    @cached_property
    def _twins(self) -> dict[int, _Written]:
        return {}

    def learn(self, values: list[Any], survey: Survey) -> None:
        for member in (*self.kind, *values):  # A Flag has more members than it lists.
            if are_json(type(value := member.value), [value]):
                tree = member_tree(member, value, self.constants[CLASS])
                self._twins[id(member)] = _Written(member, tree)

    def code(self, module: Module) -> _Code:
        return _wrapped(module.is_a(self.kind), f"{module.refer(self._twins)}[id({{x}})]", _Written)


class _Group(Shape):
    """Lists, tuples, named tuples or sets."""

    def learn(self, values: list[Any], survey: Survey) -> None:
        self.places[0].learn(flatten(values), survey)

    def code(self, module: Module) -> _Code:
        kind, test = self.kind, module.is_a(self.kind)
        if kind is list:
            return module.calls(test, tuple, self.bodies(module))
        [*take, _], [*copy, _], same = self.bodies(module)
        if kind in STABLE:
            test = f"{module.refer(SETS.get)}(type({{x}})) is {module.refer(kind)}"
            take.append(f"made.sort(key={module.refer(encode)})")
            same = ["members = {*map(id, x)}", *copy, "members == {*map(id, made)}"]
            made, twin = f"new_{kind.__name__}(made)", _struct({"items": f"${kind.__name__}"}, {})
        else:
            made = f"tuple.__new__({module.refer(kind)}, made)"
            fields = {FIELDS: " ".join(kind._fields)} if self.name else {}
            twin = _struct({"items": "$tuple"}, fields | self.constants)
        take.append(f"{module.refer(twin)}(made)")
        items = "t = t.items"
        return module.calls(test, twin, _Bodies(take, [items, *copy, made], [items, *same]))

    def bodies(self, module: Module) -> _Bodies:
        """Those for a list. The items end up in the variable `made`."""
        [place] = self.places
        item, spend = place.code(module).bodies, f"spend(len(x) * {place.size * PLACE_COST})"
        return _Bodies(
            [spend, *_each("x in x", item.take), "tuple(made)"],
            [*_each("t in t", item.copy), "made"],
            _all_same("x", "t", item.same),
        )


def _each(loop: str, body: list[str]) -> list[str]:
    return ["made = []", f"for {loop}:", *_indented([*body[:-1], f"made.append({body[-1]})"])]


def _all_same(live: str, twins: str, body: list[str]) -> list[str]:
    return [
        f"if len({live}) != len({twins}): return False",
        f"for x, t in zip({live}, {twins}):",
        *_indented([*body[:-1], f"if not ({body[-1]}): return False"]),
        "True",
    ]


class _Table(Shape):
    """Dicts whose keys are text, but not always the same."""

    def learn(self, values: list[Any], survey: Survey) -> None:
        self.places[0].learn(flatten(map(dict.values, values)), survey)

    def code(self, module: Module) -> _Code:
        return module.calls(module.is_a(dict), dict, self.bodies(module, "key[:1] == '$'"))

    def bodies(self, module: Module, is_refused: str = "False") -> _Bodies:
        [place] = self.places
        item = place.code(module).bodies
        take = [
            f"spend(len(x) * {(place.size + 1) * PLACE_COST})",
            "made = {}",
            "for key, x in x.items():",
            f"    if type(key) is not str or {is_refused}: miss()",
            f"    if len(key) >= {SHORT}: spend(len(key))",
            *_indented([*item.take[:-1], f"made[key] = {item.take[-1]}"]),
            "made",
        ]
        copy = ["made = t.copy()", "made"]
        if item.copy != ["(t)"]:
            lines = [*item.copy[:-1], f"made[key] = {item.copy[-1]}"]
            copy[1:1] = ["for key, t in t.items():", *_indented(lines)]
        same = ["for key, was in zip(x, t):", "    if key is not was: return False"]
        return _Bodies(take, copy, same + _all_same("x.values()", "t.values()", item.same))


class _Opened(Shape):
    """Whatever else a survey takes apart: a model with private attributes, a URL, a deque.

    The form gives a row for each, as it does for a survey. That is slower than a plan's own code,
    but lets the rest of the value have that.
    """

    @cached_property
    def _row(self) -> "_Group | _Table":
        if self.form is PAIRS:
            return _Group(list, None, self.places)
        return _Table(dict, None, self.places)

    def learn(self, values: list[Any], survey: Survey) -> None:
        assert self.form is not None
        self._row.learn(self.form.rows(values), survey)

    def code(self, module: Module) -> _Code:
        form, constants = self.form, self.constants
        assert form is not None
        twin = type("Twin", (_Written,), {"__slots__": ()})

        def written(row: Any) -> Any:
            return twin(row, form.write([row.copy()])[0] | constants)

        take, copy, same = self._row.bodies(module)
        opened = f"[x] = {module.refer(form.rows)}([x])"
        bodies = _Bodies(
            [opened, *take[:-1], f"{module.refer(written)}(made)"],
            ["t = t.value", *copy[:-1], f"{module.refer(form.build)}([made])[0]"],
            [opened, "t = t.value", *same],
        )
        return module.calls(module.is_a(self.kind), twin, bodies)


class _Record(Shape):
    """Objects of one class, or dicts that have always had the same keys."""

    def learn(self, values: list[Any], survey: Survey) -> None:
        rows = self.layout.rows(values) if self.layout else values
        for key, place in zip(self.keys, self.places, strict=True):
            place.learn([row[key] for row in rows if key in row], survey)

    def code(self, module: Module) -> _Code:
        layout, codes = self.layout, [place.code(module) for place in self.places]
        names = [f"f{index}" for index in range(len(codes))]
        keys = [module.refer(sys.intern(key)) for key in self.keys]
        fields = dict(zip(names, self.keys, strict=True))
        parts = [*zip(codes, names, strict=True)]
        takes = [code.take.format(x=name) for code, name in parts]
        sames = [code.same.format(x=name, t=f"t.{name}") for code, name in parts]
        copies = [code.copy.format(t=f"t.{name}") for code, name in parts]
        if type(layout) is ModelLayout:
            fields["unset"] = UNSET
            takes.append(unset := _unset(module, layout))
            sames.append(f"{unset} == t.unset")
        twin = _struct(fields, self.constants)
        test, opened = module.is_a(self.kind), self._open(names, keys)
        bodies = _Bodies(
            [*opened, f"{module.refer(twin)}({', '.join(takes)})"],
            self._build(module, keys, copies),
            [*self._reopen(names, keys), " and ".join(sames) or "True"],
        )
        guard = f"if not {test.format(x='x')}: miss()"
        inline = bodies._replace(take=[guard, *bodies.take], same=[guard, *bodies.same])
        code = module.calls(test, twin, bodies)._replace(inline=inline)
        has_these_keys = f"{test} and (*{{x}},) == {module.refer(self.keys)}"
        return code if layout else code._replace(test=has_these_keys)

    def _open(self, names: list[str], keys: list[str]) -> list[str]:
        """Give the lines that put each field of `x` into a variable."""
        if (layout := self.layout) and not _has_a_dict(layout):
            return [f"{name} = x.{key}" for name, key in zip(names, self.keys, strict=True)]
        # A key may be equal to ours and yet of another type, such as a StrEnum's member.
        tests = [
            f"({name} is {key} or type({name}) is str and {name} == {key})"
            for name, key in zip(names, keys, strict=True)
        ]
        return [
            f"row = {'x.__dict__' if layout else 'x'}",
            f"[{', '.join(names)}] = row",
            f"if not ({' and '.join(tests) or True}): miss()",
            f"[{', '.join(names)}] = row.values()",
        ]

    def _reopen(self, names: list[str], keys: list[str]) -> list[str]:
        """Like `_open`, for a recheck. Unlike a dict's keys, attributes may change their order."""
        if not (self.layout and _has_a_dict(self.layout)):
            return self._open(names, keys)
        reads = [f"{name} = row[{key}]" for name, key in zip(names, keys, strict=True)]
        return ["row = x.__dict__", f"if len(row) != {len(keys)}: miss()", *reads]

    def _build(self, module: Module, keys: list[str], copies: list[str]) -> list[str]:
        """Give the lines that do for one object what its layout's `build` does for many."""
        row = f"{{{', '.join(map('{}: {}'.format, keys, copies))}}}"
        if (layout := self.layout) is None:
            return [row]
        kind = module.refer(self.kind)
        if type(layout) is StructLayout:
            return [f"{kind}({', '.join(map('{}={}'.format, self.keys, copies))})"]
        if _has_a_dict(layout):
            slot = next(vars(b)["__dict__"] for b in self.kind.__mro__ if "__dict__" in vars(b))
            lines = [f"{module.refer(slot.__set__)}(x, {row})"]
        else:
            put = module.refer(assign)
            lines = [f"{put}(x, {key}, {copy})" for key, copy in zip(keys, copies, strict=True)]
        if type(layout) is ModelLayout:
            set_fields, set_extra, set_private = map(module.refer, layout.setters)
            every, some = module.refer(layout.were_set("")), module.refer(layout.were_set)
            were_set = f"({every} if t.unset is UNSET else {some}(t.unset)).copy()"
            lines += [f"{set_fields}(x, {were_set})", f"{set_extra}(x, None)"]
            lines += [f"{set_private}(x, None)"]
        return [f"x = {module.refer(object.__new__)}({kind})", *lines, "x"]


def _has_a_dict(layout: Layout) -> bool:
    return type(layout) is ModelLayout or (type(layout) is Layout and not layout.has_slots)


def _unset(module: Module, layout: ModelLayout) -> str:
    """An expression for the fields that the model `x` filled in by itself."""
    given = "x.__pydantic_fields_set__"
    some = f"{module.refer(layout.unset)}(frozenset({given}))"
    return f"(UNSET if len({given}) == {len(layout.hints)} else {some} or UNSET)"
