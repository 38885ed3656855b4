"""A plan is only a shortcut: whatever it has learned, it takes a value as a survey would."""

import tracemalloc
from collections import defaultdict, deque
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta, tzinfo
from decimal import Decimal
from enum import Enum, Flag, StrEnum
from typing import Annotated, Any, Literal, NamedTuple, NotRequired, TypedDict
from uuid import UUID, uuid4
from zoneinfo import ZoneInfo

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import AnyUrl, BaseModel, Field, RootModel

from saga import DefinitionError, resource
from saga.values.codecs import Codec
from saga.values.plans import Planned
from saga.values.values import Values
from tests.values.desk import Desk

Colour = Enum("Colour", "RED BLUE")
Key = StrEnum("Key", "A")
Right = Flag("Right", "READ WRITE")


class Lisbon(tzinfo):
    def utcoffset(self, _):
        return timedelta(hours=1)

    def __repr__(self):
        return "Lisbon()"


@dataclass
class Plain:
    a: Any
    b: Any = None


@dataclass
class Lookalike:
    a: Any
    b: Any = None


class Special(Plain):
    pass


@dataclass(slots=True, frozen=True)
class Slotted:
    a: Any


class Model(BaseModel):
    a: Any
    b: Any = None


class Private(Model, extra="allow"):
    _note: Any = None


def private(a, note):
    model = Private(a=a, more=1)
    model._note = note
    return model


class Empty(BaseModel):
    pass


class Struct(msgspec.Struct, rename="upper"):
    a: Any


class Pair(NamedTuple):
    a: Any
    b: Any


class Sheet(TypedDict):
    a: int
    b: NotRequired[str]


@dataclass
class Fee:
    cents: int


ANYTHING = Plain | Lookalike | Slotted | Model | Struct | Pair | Colour | Right | Any
ANYTHING |= RootModel | AnyUrl | deque | defaultdict


def trained(annotation, *examples, values=None):
    """Give a codec that takes each of these values by its plan."""
    codec, values = Codec(annotation), values or Values()
    for example in examples:
        *_, last = [values.store(example, codec, "It") for _ in range(3)]
        assert type(last) is Planned
    return codec


def exactly(value):
    """All that can be told about a value."""
    if isinstance(value, BaseModel):
        parts = vars(value), value.model_extra, value.__pydantic_private__
        return type(value), exactly(parts), value.model_fields_set
    if isinstance(value, Plain | Lookalike):
        return type(value), exactly(vars(value))
    if isinstance(value, Slotted | Struct):
        return type(value), exactly(value.a)
    if type(value) in (set, frozenset):
        # Unlike those that a body is given, these have an order that varies with the hash seed.
        return type(value), sorted(map(exactly, value), key=repr)
    if isinstance(value, dict | list | tuple | deque | set | frozenset):
        return type(value), [*map(exactly, value.items() if isinstance(value, dict) else value)]
    return type(value), repr(value)


def stored(value, codec, values=None):
    try:
        snapshot = (values or Values()).store(value, codec, "It")
    except DefinitionError as refusal:
        return str(refusal)
    copies = snapshot.copy(), snapshot.take_the_copy()[0]
    return snapshot.text, snapshot.size, dict(snapshot.classes), exactly(copies)


def passed(value, *, by_plan):
    desk = Desk()
    recorder = desk.recorder()
    recorder.is_first_run = by_plan
    try:
        call = desk.step_call(exactly, (value,), {}, recorder=recorder)
    except DefinitionError as refusal:
        return str(refusal)
    return call.text, exactly(call.fresh()), recorder.generated is None


LOOKALIKES = [
    *(None, 1, True, 1.0, -0.0, float("inf"), float("nan"), 2**70, 2**3000),
    *("1", "a", Key.A, "é" * 70, "\udfff", ',"$class":"Plain"}', b"1", bytearray(b"1")),
    *(Decimal("1.0"), Decimal("1.00"), Decimal("NaN"), Decimal("1E+3"), UUID(int=1)),
    *(date(1, 2, 3), timedelta(1), datetime(2021, 10, 31), datetime(2021, 10, 31, tzinfo=UTC)),
    datetime(2021, 10, 31, 2, 30, fold=1, tzinfo=ZoneInfo("Europe/Berlin")),
    datetime(2021, 10, 31, tzinfo=Lisbon()),
    AnyUrl("https://example.com/a"),
    *(Colour.RED, Colour.BLUE, Right.READ, Right.READ | Right.WRITE, Right(0)),
]
keys = st.sampled_from(["a", "b", "c", Key.A, "$class", '"', "{x}", "\udfff", 1])
members = st.sampled_from([1, 1.0, "a", Colour.RED, (1,), Slotted(1), frozenset("ab")])
data = st.recursive(
    st.sampled_from(LOOKALIKES) | st.sets(members) | st.frozensets(members),
    lambda inner: st.one_of(
        st.lists(inner, max_size=3),
        st.tuples(inner),
        st.dictionaries(keys, inner, max_size=2),
        st.builds(Model, a=inner),
        st.builds(private, inner, inner),
        st.builds(RootModel, inner),
        st.builds(lambda each: deque([each], 5), inner),
        st.builds(lambda each: defaultdict(list, a=each), inner),
        *(st.builds(kind, a=inner) for kind in (Slotted, Struct, Special)),
        *(st.builds(kind, a=inner, b=inner) for kind in (Plain, Lookalike, Model, Pair)),
    ),
    max_leaves=5,
)


@pytest.mark.parametrize("examples", [20, pytest.param(200, marks=pytest.mark.slow)])
def test_what_came_before_a_value_makes_no_difference_to_how_it_is_taken(examples):
    @settings(max_examples=examples)
    @given(st.lists(data, max_size=4))
    def check(history):
        codec = Codec(ANYTHING)
        for value in [*history, history] * 3:
            assert stored(value, codec) == stored(value, Codec(ANYTHING))
            assert passed(value, by_plan=True) == passed(value, by_plan=False)

    check()


@pytest.mark.parametrize("usual", [1, 1.0, "a", b"a", Decimal(1), datetime.min, Right.READ])
def test_a_leaf_is_not_taken_for_the_one_that_usually_stands_there(usual):
    for leaf in LOOKALIKES:
        codec = trained(ANYTHING, [{"a": usual}])
        assert stored([{"a": leaf}], codec) == stored([{"a": leaf}], Codec(ANYTHING))


@pytest.mark.parametrize(
    ("annotation", "usual", "odd"),
    [
        (ANYTHING, [Plain(1)], [Special(1)]),
        (ANYTHING, [Plain(1), Lookalike(1)], [Lookalike(',"$class":"Plain"}')]),
        (list[Fee | dict], [Fee(1)], [{'a"$class': "Fee"}]),
        (ANYTHING, [Model(a=1, b=2)], [Model(a=1, b=2), Model(a=1)]),
        (ANYTHING, {"a": 1, "b": 1}, {"b": 1, "a": 1}),
        (dict[Key | str, int], {"a": 1}, {Key.A: 1}),
        (list[dict[Key | str, int]], [{'"': 1}], [{Key.A: 1}]),
        (Any, {'"': 1}, {"$decimal": 1}),
        (Any, {1: 1}, {}),
        (list[Empty | int], [1], [Empty()]),
        (dict[int, int], {1: 1}, {1: "a"}),
        (deque[int], deque([1]), deque(["a"])),
        (Literal["a"], "a", "b"),
        (list[Literal["a"]], ["a"], ["b"]),
        (list[int] | list[str], [1], [1, "a"]),
        (tuple[int, str], (1, "a"), ("a", 1)),
        (tuple[int, int], (1, 2), (1,)),
        (list[Sheet], [{"a": 1}, {"a": 1, "b": "x"}], [{"a": "x"}]),
        (Sheet, {"a": 1}, {"b": "x"}),
        (Sheet, {"a": 1}, {"a": 1, "c": "x"}),
        (list[Fee], [Fee(1)], [Fee("1")]),
        (dict[int, int], {}, {"a": 1}),
        (dict[str, int], {"a": 1}, {1: 1}),
        (dict[str, int], {"a": 1}, {"a": True}),
        (list[Annotated[int, Field(gt=0)]], [1], [0]),
    ],
    ids=lambda _: "",
)
def test_an_odd_value_is_kept_or_refused_however_often_it_comes(annotation, usual, odd):
    codec, expected = trained(annotation, usual), stored(odd, Codec(annotation))
    for _ in range(4):
        assert stored(odd, codec) == expected


def cart():
    objects = [Plain(1), Model(a=1), Struct(1), Slotted([1]), Pair([1], 2), private(1, [1])]
    rows, table = [{"a": 1, "b": 1}], [{"a": 1, "b": 1}, {"c": [1], '"': 1}]
    more = {"pairs": {1: [1]}, "url": AnyUrl("https://example.com/a"), "price": Decimal("1.0")}
    return Plain(objects, {"rows": rows, "table": table, "tags": {1}} | more)


def rename(mapping, old, new):
    mapping[new] = mapping.pop(old)


@pytest.mark.parametrize(
    "change",
    [
        lambda cart: cart.a.pop(),
        lambda cart: cart.a.append(Plain(1)),
        lambda cart: cart.a.reverse(),
        lambda cart: setattr(cart.a[0], "a", True),
        lambda cart: setattr(cart.a[0], "note", 1),
        lambda cart: setattr(cart.a[0], "__class__", Lookalike),
        lambda cart: delattr(cart.a[0], "b"),
        lambda cart: setattr(cart.a[1], "b", None),  # which only adds it to the fields set
        lambda cart: setattr(cart.a[2], "a", 1.0),
        lambda cart: cart.a[3].a.clear(),
        lambda cart: object.__delattr__(cart.a[3], "a"),
        lambda cart: cart.a[4].a.append(1),
        lambda cart: cart.a[5]._note.append(1),
        lambda cart: setattr(cart.a[5], "more", 2),
        lambda cart: cart.b["pairs"][1].append(1),
        lambda cart: rename(cart.b["pairs"], 1, True),
        lambda cart: cart.b.update(url=AnyUrl("https://example.com/b")),
        lambda cart: cart.b.update(price=Decimal("1.00")),
        lambda cart: cart.b.update(tags={True}),
        lambda cart: cart.b["tags"].add(2),
        lambda cart: cart.b.update(rows=(*cart.b["rows"],)),
        lambda cart: cart.b["rows"].append(None),
        lambda cart: cart.b["rows"].__setitem__(0, Sheet(a=1, b=True)),
        lambda cart: rename(cart.b["rows"][0], "a", "a"),
        lambda cart: rename(cart.b["rows"][0], "b", "c"),
        lambda cart: rename(cart.b["table"][0], "a", "a"),
        lambda cart: cart.b["table"][0].update(c=1),
        lambda cart: cart.b["table"][1]["c"].append(1),
    ],
)
def test_a_change_to_one_copy_is_seen_and_reaches_no_other(change):
    original = cart()
    snapshot = Values().store(original, trained(ANYTHING, cart()), "It")
    for_the_body, is_unchanged = snapshot.take_the_copy()
    change(original)
    change(snapshot.copy())
    assert is_unchanged()
    change(for_the_body)
    assert not is_unchanged()
    assert exactly(snapshot.copy()) == exactly(cart())


def test_a_plan_runs_no_code_of_the_class():
    ran = []

    class Watched(BaseModel):
        def __setattr__(self, *_):
            ran.append("setattr")

        def __new__(cls, **_):
            ran.append("new")
            return super().__new__(cls)

        a: int

    class Checked(msgspec.Struct):
        a: int

        def __post_init__(self):
            ran.append("post_init")

    watched, checked = Watched(a=1), Checked(1)
    ran.clear()
    codec = trained(Watched | Checked, watched)
    for value in [watched, checked] * 4:
        assert Values().store(value, codec, "It").copy() == value
    assert ran == []


def test_a_plan_keeps_to_the_limits_of_each_runtime():
    codec = trained(Any, [[["text"]]])
    assert "deeper than the limit" in stored([[["text"]]], codec, Values(max_depth=2))
    assert "more than the limit" in stored([[["\0" * 60]]], codec, Values(max_bytes=200))


@pytest.mark.parametrize(
    "huge", [[["x" * 10**5]] * 1000, [["x"] * 3000] * 3000, [[{"x" * 10**5: 1}]] * 1000], ids=len
)
def test_a_value_that_repeats_its_parts_is_refused_before_it_fills_the_memory(huge):
    codec = trained(Any, [["x", {'"': 1}]])
    tracemalloc.start()
    try:
        refusal, peak = stored(huge, codec, Values(10**6)), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert "more than the limit" in refusal and peak < 10**7


def test_a_class_that_is_marked_as_a_resource_later_is_no_longer_data():
    @dataclass
    class Gateway:
        url: str

    codec = trained(Gateway, gateway := Gateway("a"))
    for _ in range(3):
        passed([gateway], by_plan=True)
    resource(Gateway)
    assert stored(gateway, codec) == stored(gateway, Codec(Gateway))
    assert passed([gateway], by_plan=True) == passed([gateway], by_plan=False)


@dataclass
class Ticket:
    id: UUID = field(default_factory=uuid4)


@dataclass(eq=False)
class Service:
    url: str


@dataclass
class Invoice:
    cents: int

    def close(self):
        pass


@pytest.mark.parametrize("value", [Ticket(), Service("a"), Invoice(1)], ids=type)
def test_a_class_that_is_data_for_one_body_is_not_so_for_the_next(value):
    desk, held = Desk(), Slotted(value)
    for _ in range(4):
        recorder = desk.recorder()
        recorder.is_first_run = True
        recorder.hand_out(desk.values.store(value, Codec(type(value)), "It"))
        desk.step_call(exactly, (held,), {}, recorder=recorder)
    assert passed(held, by_plan=True) == passed(held, by_plan=False)


def test_a_generated_field_is_noticed_though_earlier_bodies_gave_it_a_value():
    class Charge(BaseModel):
        id: UUID = Field(default_factory=uuid4)

    for _ in range(4):
        passed(Charge(id=UUID(int=1)), by_plan=True)
    assert passed(charge := Charge(), by_plan=True) == passed(charge, by_plan=False)
