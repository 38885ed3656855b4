"""Code that is written for the shapes that values have had, to take the next ones quickly.

A survey can take any value, and decides everything anew each time. But the values of one annotation
are mostly alike. So a `Planner` notes what surveys have accepted, place by place, and writes three
functions for each object and container in it, as `dataclasses` writes an `__init__`:

- `take` tests the exact type of every part, and gives a frozen twin of the value. The twin is made
  of msgspec structs, which msgspec encodes straight to the text that the survey would write.
- `copy` makes a new value from the twin.
- `same` says whether a live value still holds the very leaves that the twin does.

A plan never refuses a value. Whatever it does not expect is left to the survey, which alone has the
rules. Print a plan's `source` to read its code. No data of a user's is ever part of that.
"""

import keyword
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from decimal import Decimal
from enum import Enum
from functools import cached_property, partial
from math import isfinite
from operator import attrgetter
from threading import Lock
from typing import Any, NamedTuple, NoReturn
from uuid import UUID

import msgspec

from saga.values.columns import WIDEST_RECORD, flatten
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
    Limits,
    Snapshot,
    Survey,
    Watch,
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
    to_json,
)

MOST_PLACES, DEEPEST = 500, 20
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


_encode = msgspec.json.Encoder(enc_hook=attrgetter("tree")).encode


class _Unexpected(Exception):
    pass


def _miss() -> NoReturn:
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
    same: str = "{x} is {t}"
    twin: type | None = None
    """The type of the twin, unless the value is its own."""
    inline: _Bodies | None = None
    """What a loop can run in place of the expressions, to save a call for each item."""

    @property
    def bodies(self) -> _Bodies:
        return self.inline or _Bodies(*([each.format(x="x", t="t")] for each in self[1:4]))


class _Module:
    """The source of a plan, as it is being written."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.globals: dict[str, Any] = {"miss": _miss, "UNSET": msgspec.UNSET}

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


class Place:
    """What has stood at one place in the values, such as a field or the items of a list."""

    def __init__(self, planner: "Planner", depth: int) -> None:
        self.shapes: dict[type, Shape] = {}
        self._planner, self._depth = planner, depth
        planner.places += 1
        planner.depth = max(planner.depth, depth)

    @property
    def size(self) -> int:
        return 1 + sum(place.size for shape in self.shapes.values() for place in shape.places)

    def learn(self, values: Iterable[Any], survey: Survey) -> None:
        # An object that stands in many places, or holds itself, is looked at once.
        distinct = {id(each): each for each in values}.values()
        for kind in dict.fromkeys(map(type, distinct)):
            group: list[Any] = [each for each in distinct if type(each) is kind]
            known = self.shapes.get(kind := SETS.get(kind, kind))
            shape = known or self._shape_of(kind, group[0], survey)
            if kind is dict and type(shape) is _Record and {*map(tuple, group)} != {shape.keys}:
                shape = _Table(dict, None, [self._inner()])
            if shape:
                self._planner.has_news |= shape is not known
                self.shapes[kind] = shape
                shape.learn(group, survey)

    def _inner(self) -> "Place":
        return Place(self._planner, self._depth + 1)

    def _shape_of(self, kind: type, first: Any, survey: Survey) -> "Shape | None":
        planner = self._planner
        if kind in LEAVES:
            return (_Leaf if kind in survey.inert else _Clock)(kind, None, [])
        if planner.places > MOST_PLACES or self._depth > DEEPEST:
            return None
        if kind is dict and (len(first) > WIDEST_RECORD or not _are_names(first)):
            return _Table(dict, None, [self._inner()])
        if kind is dict:
            return _Record(dict, None, [self._inner() for _ in first], (*first,))
        if kind in (list, tuple, set, frozenset):
            return _Group(kind, None, [self._inner()])
        name, layout = survey.names.get(kind), layout_of(kind)
        if not name or is_secret(kind) or planner.classes.setdefault(name, kind) is not kind:
            return None
        if issubclass(kind, Enum):
            return _Member(kind, name, [])
        if type(layout) is NamedTupleLayout:
            return _Group(kind, name, [self._inner()])
        if layout and _is_regular(layout):
            return _Record(kind, name, [self._inner() for _ in layout.hints], (*layout.hints,))
        return None

    def code(self, module: _Module) -> _Code:
        codes = [shape.code(module) for shape in self.shapes.values()]
        take = "".join(f"{code.take} if {code.test} else " for code in codes)
        # The type of a twin says which shape it has. The leaves that are their own twins go last.
        *others, last = sorted(codes, key=lambda code: code.twin is None) or [_Code("")]
        tests = [(c, f"if type({{t}}) is {module.refer(c.twin)} else ") for c in others if c.twin]
        copy = "".join(f"{code.copy} {test}" for code, test in tests) + last.copy
        same = "".join(f"{code.same} {test}" for code, test in tests) + last.same
        inline = None if others else last.inline
        return _Code("", f"({take}miss())", f"({copy})", f"({same})", None, inline)


def _are_names(keys: Any) -> bool:
    """Whether these keys are short, and msgspec will take them for a struct's."""
    return are_plain_keys(keys) and all(
        len(key) < SHORT and key.isprintable() and not {*key} & {'"', "\\"} for key in keys
    )


def _is_regular(layout: Layout) -> bool:
    """Whether an object of the class is no more than its fields, which source code can name."""
    names, kind = layout.hints, layout.kind
    if (
        plain_conversion(kind)
        or not names
        or not all(n.isascii() and n.isidentifier() for n in names)
    ):
        return False
    if type(layout) is ModelLayout:
        return not (layout.is_unusual or kind.__pydantic_root_model__)
    if any(map(keyword.iskeyword, names)):
        return False
    if type(layout) is StructLayout:
        return not hasattr(kind, "__post_init__")
    return type(layout) is Layout and not (layout.has_slots and kind.__dictoffset__)


class Shape:
    """The values of one type at one place. `name` is what their trees call their class."""

    def __init__(
        self, kind: Any, name: str | None, places: list[Place], keys: tuple[str, ...] = ()
    ) -> None:
        self.kind, self.layout, self.places, self.keys = kind, layout_of(kind), places, keys
        self.constants = {CLASS: name} if name else {}

    def learn(self, values: list[Any], survey: Survey) -> None:
        pass

    def code(self, module: _Module) -> _Code:
        raise NotImplementedError


class _Leaf(Shape):
    def code(self, module: _Module) -> _Code:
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

    def code(self, module: _Module) -> _Code:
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

    def code(self, module: _Module) -> _Code:
        return _wrapped(module.is_a(self.kind), f"{module.refer(self._twins)}[id({{x}})]", _Written)


class _Group(Shape):
    """Lists, tuples, named tuples or sets."""

    def learn(self, values: list[Any], survey: Survey) -> None:
        self.places[0].learn(flatten(values), survey)

    def code(self, module: _Module) -> _Code:
        kind, [place] = self.kind, self.places
        item, test = place.code(module).bodies, module.is_a(kind)
        twin: type = tuple
        twins = "t" if kind is list else "t.items"
        take = [f"spend(len(x) * {place.size * PLACE_COST})", *_each("x in x", item.take)]
        copy, made = _each(f"t in {twins}", item.copy), "made"
        same = _all_same("x", twins, item.same)
        if kind in STABLE:
            test = f"{module.refer(SETS.get)}(type({{x}})) is {module.refer(kind)}"
            take.append(f"made.sort(key={module.refer(_encode)})")
            same = ["members = {*map(id, x)}", *copy, "members == {*map(id, made)}"]
            made, twin = f"new_{kind.__name__}(made)", _struct({"items": f"${kind.__name__}"}, {})
        elif kind is not list:
            made = f"tuple.__new__({module.refer(kind)}, made)"
            fields = {FIELDS: " ".join(kind._fields)} if self.constants else {}
            twin = _struct({"items": "$tuple"}, fields | self.constants)
        take.append(f"{module.refer(twin)}(made)")
        return module.calls(test, twin, _Bodies(take, [*copy, made], same))


def _each(loop: str, body: list[str]) -> list[str]:
    return ["made = []", f"for {loop}:", *_indented([*body[:-1], f"made.append({body[-1]})"])]


def _all_same(live: str, twins: str, body: list[str]) -> list[str]:
    lines = [*body[:-1], f"if not ({body[-1]}): return False"]
    return [f"for x, t in zip({live}, {twins}, strict=True):", *_indented(lines), "True"]


class _Table(Shape):
    """Dicts whose keys are text, but not always the same."""

    def learn(self, values: list[Any], survey: Survey) -> None:
        self.places[0].learn(flatten(map(dict.values, values)), survey)

    def code(self, module: _Module) -> _Code:
        [place] = self.places
        item = place.code(module).bodies
        take = [
            f"spend(len(x) * {(place.size + 1) * PLACE_COST})",
            "made = {}",
            "for key, x in x.items():",
            "    if type(key) is not str or key[:1] == '$': miss()",
            f"    if len(key) >= {SHORT}: spend(len(key))",
            *_indented([*item.take[:-1], f"made[key] = {item.take[-1]}"]),
            "made",
        ]
        copy = ["made = t.copy()", "made"]
        if item.copy != ["(t)"]:
            lines = [*item.copy[:-1], f"made[key] = {item.copy[-1]}"]
            copy[1:1] = ["for key, t in t.items():", *_indented(lines)]
        same = ["for key, was in zip(x, t):", "    if key is not was: return False"]
        same += _all_same("x.values()", "t.values()", item.same)
        return module.calls(module.is_a(dict), dict, _Bodies(take, copy, same))


class _Record(Shape):
    """Objects of one class, or dicts that have always had the same keys."""

    def learn(self, values: list[Any], survey: Survey) -> None:
        rows = self.layout.rows(values) if self.layout else values
        for key, place in zip(self.keys, self.places, strict=True):
            place.learn([row[key] for row in rows if key in row], survey)

    def code(self, module: _Module) -> _Code:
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
            [*opened, " and ".join(sames) or "True"],
        )
        guard = f"if not {test.format(x='x')}: miss()"
        inline = bodies._replace(take=[guard, *bodies.take], same=[guard, *bodies.same])
        return module.calls(test, twin, bodies)._replace(inline=inline)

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

    def _build(self, module: _Module, keys: list[str], copies: list[str]) -> list[str]:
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


def _unset(module: _Module, layout: ModelLayout) -> str:
    """An expression for the fields that the model `x` filled in by itself."""
    given = "x.__pydantic_fields_set__"
    some = f"{module.refer(layout.unset)}(frozenset({given}))"
    return f"(UNSET if len({given}) == {len(layout.hints)} else {some} or UNSET)"


class Plan:
    def __init__(self, root: Place, classes: Mapping[str, type], depth: int, fits: bool) -> None:
        self.fits = fits
        """Every value that it takes fits the annotation."""
        module = _Module()
        module.define(root.code(module).bodies)
        self.source = "\n".join(module.lines)
        code = compile(self.source, "<a plan for values>", "exec")
        exec(code, plain := module.globals | {"new_set": set, "new_frozenset": frozenset})
        exec(code, stable := module.globals | {f"new_{k.__name__}": STABLE[k] for k in STABLE})
        self._take, self.copy, self._same = plain["take"], plain["copy"], plain["same"]
        self.copy_for_body: Callable[[Any], Any] = stable["copy"]
        self._depth = depth
        self._classes = [
            (name, kind, f',"{CLASS}":{to_json(name).decode()}}}') for name, kind in classes.items()
        ]

    def snapshot(self, value: Any, limits: Limits) -> "Planned | None":
        room = limits.max_bytes

        def spend(size: int) -> bool:
            nonlocal room
            room -= size
            return room >= 0 or _miss()

        try:
            data = _encode(twin := self._take(value, spend))
        except Exception:  # Such as a slot with no value, or a text that is not Unicode.
            return None
        if len(data) > limits.max_bytes or self._depth > limits.max_depth:
            return None
        text, classes = data.decode(), {}
        for name, kind, ending in self._classes:
            if text.rfind(ending) >= 0:  # Other values may have held classes that this one lacks.
                if not (layout_of(kind) or issubclass(kind, Enum)):  # `resource` has marked it.
                    return None
                classes[name] = kind
        return Planned(text, len(data), classes, plan=self, twin=twin)

    def is_same(self, value: Any, twin: Any) -> bool:
        try:
            return bool(self._same(value, twin))
        except (_Unexpected, AttributeError, ValueError):  # A field or an item is gone, or is new.
            return False


class Planned(Snapshot, kw_only=True):
    plan: Plan
    twin: Any

    def copy(self) -> Any:
        return self.plan.copy(self.twin)

    def watch(self, value: Any) -> Watch:
        return partial(self.plan.is_same, value, self.twin)

    def _copy_for_body(self) -> tuple[Any, Watch]:
        return (value := self.plan.copy_for_body(self.twin)), self.watch(value)


_learning = Lock()


class Planner:
    """Keeps the plan for the values of one annotation, or for steps' arguments of one type.

    `admits` says whether every value of the shapes at a place fits the annotation.
    """

    def __init__(self, admits: Callable[[Place], bool] = lambda _: True) -> None:
        self.plan: Plan | None = None
        self.classes: dict[str, type] = {}
        self.places = self.depth = self._misses = 0
        self.has_news = False
        self._admits, self._root = admits, Place(self, 1)

    def snapshot(self, value: Any, limits: Limits) -> Planned | None:
        return self.plan.snapshot(value, limits) if self.plan else None

    def learn(self, value: Any, survey: Survey) -> None:
        """Widen the plan for a value that it missed, and that `survey` has just taken."""
        # A step's result must not be refused just because no plan could be written for it.
        with _learning, suppress(Exception):
            self._misses += 1
            # One value is not worth a plan, and some never fit one. So try at 2 misses, 4, 8...
            if self._misses == 1 or self._misses.bit_count() > 1:
                return
            self._root.learn([value], survey)
            if self.has_news:
                self.plan = Plan(self._root, self.classes, self.depth, self._admits(self._root))
                self._misses, self.has_news = 1, False
