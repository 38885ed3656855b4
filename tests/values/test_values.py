import asyncio
import builtins
import functools
import gc
import io
import json
import os
import subprocess
import sys
import threading
import tracemalloc
import weakref
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Awaitable, Coroutine, Iterable, Iterator
from dataclasses import dataclass, field, make_dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from decimal import Decimal
from enum import Enum, Flag, IntFlag, StrEnum
from pathlib import Path
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypedDict, TypeVar
from unittest.mock import AsyncMock, MagicMock, Mock
from uuid import UUID
from zoneinfo import ZoneInfo

import msgspec
import pydantic
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel, ConfigDict, Field, SecretStr

from saga import DefinitionError, resource
from saga.values.signatures import signature_of
from tests.values.desk import Desk

values = Desk()
T = TypeVar("T")
Colour = Enum("Colour", "RED BLUE")
Verdict = Enum("Verdict", "NO YES")
Tier = StrEnum("Tier", "GOLD")
Right = Flag("Right", "READ WRITE")


@dataclass(frozen=True)
class Line:
    sku: str
    price: Decimal = Decimal("1.50")


class Special(Line):
    pass


@dataclass(frozen=True)
class Lookalike:
    sku: str
    price: Decimal = Decimal("1.50")


class Address(TypedDict):
    line: Line


class Point(NamedTuple):
    x: int
    colour: Colour


@dataclass(slots=True)
class Box(Generic[T]):
    item: T


@dataclass
class Order:
    lines: list[Line]
    address: Address | None = None
    count: int = field(init=False)

    def __post_init__(self):
        self.count = len(self.lines)


class Model(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")
    user_id: int = Field(alias="userId")
    blob: bytes = b"\xff"
    colour: Colour = Colour.RED
    hidden: str = Field("", exclude=True)
    _private: int = 0

    @pydantic.computed_field
    def double(self) -> int:
        return 2 * self.user_id


class Loose(BaseModel, extra="allow"):
    url: pydantic.AnyUrl
    when: datetime


class Encoded(BaseModel):
    data: pydantic.Json[list[int]]


class Login(BaseModel):
    password: SecretStr


class Keyed(BaseModel):
    _api_key: str = ""


class Masked(str):
    def __repr__(self):
        return "***"


class Page(BaseModel, Generic[T]):
    items: list[T]


class Row(msgspec.Struct, frozen=True):
    name: str
    below: "list[Row]" = []


class Money:
    """It has no fields that saga knows of, and is stored by its serializer."""

    def __init__(self, cents):
        self.cents = getattr(cents, "cents", cents)

    def __eq__(self, other):
        return type(other) is Money and self.cents == other.cents

    def __repr__(self):
        return f"Money({self.cents})"


BY_CENTS = pydantic.PlainValidator(Money), pydantic.PlainSerializer(lambda m: m.cents, int)


class Cents(BaseModel):
    amount: Annotated[Money, *BY_CENTS]


class Tagged(BaseModel):
    amount: Annotated[Money, BY_CENTS[0], pydantic.PlainSerializer(lambda m: m.cents, dict)]


class Choice(BaseModel, use_enum_values=True):
    colour: Colour
    note: str = None


class Node(BaseModel):
    next: "Node | None" = None


class Pence(int):
    def __repr__(self):
        return f"Pence({self:d})"


class Moment(datetime):
    pass


Bits = IntFlag("Bits", "LOW")


class Patch(msgspec.Struct):
    name: str | msgspec.UnsetType = msgspec.UNSET


def typed(annotation):
    def charge(amount):
        pass

    charge.__annotations__ = {"amount": annotation, "return": annotation}
    return charge


def changed(model, **attributes):
    for name, value in attributes.items():
        setattr(model, name, value)
    return model


def nested(depth, wrap=lambda inner: [inner], core=1):
    for _ in range(depth):
        core = wrap(core)
    return core


def assert_a_replay_matches(desk, fn, value):
    """A result is passed on to a step: as the first run has it, and as a replay loads it."""
    first, replay, signature = desk.recorder(), desk.recorder(), signature_of(fn)
    text, fresh = first.store_result(fn, signature, value)
    loaded = replay.load(text, signature.codec(fn, "return"), "It")
    recorded = desk.step_call(fn, (fresh,), {}, recorder=first).text
    assert desk.step_call(fn, (loaded,), {}, recorder=replay).matches(recorded)


def every_copy(annotation, value):
    fn = typed(annotation)
    text, first = values.dump_result(fn, value)
    call, step = values.saga_call(fn, (value,), {}), values.step_call(fn, (), {"amount": value})
    assert "amount" in json.loads(step.text)
    assert step.matches(step.text + " ")
    assert call.matches(call.text + " ")
    assert_a_replay_matches(values, fn, value)
    return [
        first,
        values.load_result(fn, text),
        call.fresh()[0][0],
        values.load_call(fn, call.text)[0][0],
        step.fresh()[1]["amount"],
    ]


@pytest.mark.parametrize(
    ("annotation", "value"),
    [
        (Order, Order([Line("a")], {"line": Line("b")})),
        (Address, {"line": Line("b")}),
        (Model, Model(userId=1)),
        (Loose, Loose(url="https://example.com/a", when="2020-01-01T00:00:00", more=(1, 2))),
        (Encoded, Encoded(data="[1]")),
        (pydantic.RootModel[list[Line]], pydantic.RootModel[list[Line]]([Line("a")])),
        (Box[Line], Box(Line("a"))),
        (Point, Point(1, Colour.BLUE)),
        (Right, Right.READ | Right.WRITE),
        (Literal["a", "b"], "b"),
        (tuple[int, ...], (1, 2)),
        (frozenset[Line], frozenset({Line("a")})),
        (dict[Line, bytes], {Line("a"): b"\x00\xff"}),
        (dict[int | str, int], {1: 1, "1": 2}),
        (list[dict[Tier | str, int]], [{"gold": 1}, {Tier.GOLD: 2}]),
        (dict[str, str], {"$decimal": "1"}),
        (dict[str, str], {"\ud800": "\ud83d\ude00\\u0041\x00é"}),
        (str, "\udfff"),
        (list[float], [float("inf"), float("nan"), -0.0, 1e22]),
        (int, 2**200),
        (UUID | str, str(UUID(int=1))),
        (str | UUID, UUID(int=1)),
        (Tier | str, Tier.GOLD),
        (Line | Lookalike, Lookalike("a")),
        (Decimal, Decimal("1.500")),
        (datetime, datetime(2021, 10, 31, 2, 30, fold=1, tzinfo=ZoneInfo("Europe/Berlin"))),
        (tuple[date, time, timedelta], (date.min, time(1, tzinfo=UTC), timedelta.max)),
        (Path, Path("/a/b")),
        (deque[Line], deque([Line("a")])),
        (OrderedDict[str, int], OrderedDict(b=1, a=2)),
        (Counter[str], Counter("aab")),
        (defaultdict[str, list[int]], defaultdict(list, a=[1])),
        (Annotated[int, []], 1),
        (float, 2**60 + 1),
        (list[Line], [Special("a"), Line("b")]),
        (Box[Line | Lookalike], Box(Lookalike("a"))),
        (dict[str, list[Line | Lookalike]], {"a": [Lookalike("a"), Line("b")]}),
        (Page[Line], Page[Line](items=[Special("a")])),
        (Page, Page[int](items=[1])),
        (Row, Row("a", [Row("b")])),
        (Address, {"line": Line("a"), "more": 1}),
        (Annotated[str, pydantic.AfterValidator(lambda text: text + "!")], "a"),
        (Cents, Cents(amount=Money(5))),
        (Tagged, Tagged(amount=Money({"$decimal": "1"}))),
        (Choice, Choice(colour=Colour.RED)),
        (Right, Right(0)),
        (list[Colour | Verdict], [Verdict.NO, Colour.RED]),
        (bytearray, bytearray(b"a")),
        (list[Any], [bytearray(b"a")]),
        (Pence, Pence(5)),
        (list[Moment], [Moment(2021, 10, 31, 2, fold=1, tzinfo=ZoneInfo("Europe/Berlin"))]),
        (Bits, Bits.LOW | 8),
        (BaseModel, Node()),
        (Patch, Patch()),
        (None, None),
    ],
    ids=lambda _: "",
)
def test_a_value_comes_back_equal_in_type_and_content(annotation, value):
    assert {repr(copy) for copy in every_copy(annotation, value)} == {repr(value)}


def test_an_int_too_long_to_print_comes_back():
    assert all(copy == -(10**5000) for copy in every_copy(int, -(10**5000)))


def test_an_int_is_accepted_for_a_float():
    assert every_copy(list[float], [5]) == [[5]] * 5


def test_a_model_remembers_which_fields_were_set():
    for copy in every_copy(dict[str, list[Model]], {"a": [Model(userId=1, colour=Colour.RED)]}):
        assert copy["a"][0].model_fields_set == {"user_id", "colour"}


leaves = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(st.characters(), max_size=5)
    | st.sampled_from(["$set", "$as", "$unset"])
    | st.binary()
    | st.uuids()
    | st.decimals(allow_nan=False)
    | st.datetimes(timezones=st.sampled_from([None, UTC, ZoneInfo("Europe/London")]))
    | st.timedeltas()
)
keys = st.integers() | st.text(st.characters(), max_size=3) | st.sampled_from(["$set", "$as", (1,)])


@given(
    st.recursive(
        leaves | st.frozensets(keys, max_size=1),
        lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(keys, inner),
        max_leaves=12,
    )
)
def test_any_standard_value_comes_back_equal(value):
    assert {repr(copy) for copy in every_copy(Box[Any], Box(value))} == {repr(Box(value))}
    assert repr(values.receive(values.dump(value, "it"), Any, "it")) == repr(value)


cycle = ["hunter2"]
cycle.append(cycle)


@pytest.mark.parametrize(
    ("annotation", "value"),
    [
        (int, True),
        (int, "hunter2"),
        (list[str], ("hunter2",)),
        (list[Line], [Lookalike("hunter2")]),
        (Line, Line(["hunter2"])),
        (Annotated[int, Field(gt=0)], -1),
        (list[pydantic.FutureDate], [date(2000, 1, 1)]),
        (dict[str, int], {"hunter2": "hunter2"}),
        (Any, Line("hunter2")),
        (Address, {"more": "hunter2"}),
        (Model, Model(userId=1, hidden="hunter2")),
        (Keyed, changed(Keyed(), _api_key="hunter2")),
        (str, Masked("hunter2")),
        (Login, Login(password="hunter2")),
        (SecretStr, SecretStr("")),
        (list, cycle),
        (threading.Thread, threading.Thread()),
    ],
    ids=lambda _: "",
)
def test_what_does_not_fit_or_would_not_come_back_is_refused_and_not_quoted(annotation, value):
    del (takes := typed(annotation)).__annotations__["return"]
    with pytest.raises(DefinitionError, match=r"`amount` of charge cannot be stored") as argument:
        values.saga_call(takes, (value,), {})
    with pytest.raises(DefinitionError, match=r"result of charge cannot be stored") as result:
        values.dump_result(typed(annotation), value)
    assert "hunter2" not in f"{argument.value} {result.value}"


@dataclass
class Client:
    host: str

    def __post_init__(self):
        self.sent = []


@resource
@dataclass
class Gateway:
    url: str


class Session:
    def close(self): ...


@pytest.mark.parametrize(
    "thing",
    [Mock(), MagicMock(), len, Line, json, threading.Lock(), Gateway("a"), Session()],
    ids=lambda _: "",
)
def test_a_step_gets_a_resource_as_it_is_and_the_data_around_it_as_a_copy(thing):
    call = values.step_call(lambda a, b: None, (thing, [1]), {})
    assert call.text == '{"b":[1]}'
    assert call.fresh()[0][0] is thing
    box = Box([thing, 1])
    call = values.step_call(typed(Any), (box,), {})
    box.item[1] = 2
    assert call.fresh()[0][0].item[0] is thing and call.fresh()[0][0].item[1] == 1
    assert not values.step_call(typed(Any), (box,), {}).matches(call.text)


@pytest.mark.parametrize(
    "thing",
    [object(), Money(1), [Money(1)], Client("a"), iter([1]), io.StringIO(), map(str, "a")],
    ids=lambda _: "",
)
def test_anything_else_is_refused_as_a_steps_argument_with_the_fix(thing):
    with pytest.raises(DefinitionError, match=r"`amount` of charge.*Pass data.*`resource`"):
        values.step_call(typed(Any), (thing,), {})


def test_an_object_that_the_body_was_given_is_data_whatever_its_class_can_do():
    @dataclass(eq=False)
    class Ticket:
        number: int

        def close(self): ...

    recorder, fn = values.recorder(), typed(Ticket)
    _, given = recorder.store_result(fn, signature_of(fn), Ticket(1))
    given.number = 2
    assert '"number":2' in values.step_call(fn, (given,), {}, recorder=recorder).text


@pytest.mark.parametrize("given", [Line("a"), dict, "text"])
def test_only_a_class_of_ones_own_can_be_marked_as_a_resource(given):
    with pytest.raises(DefinitionError):
        resource(given)


def test_a_generator_is_not_consumed():
    numbers, fn = (n for n in range(3)), typed(list[Iterable[int]])
    for make in values.saga_call, values.step_call:
        with pytest.raises(DefinitionError, match="can be read only once"):
            make(fn, ([numbers],), {})
    assert list(numbers) == [0, 1, 2]


@pytest.mark.parametrize("make", [values.saga_call, values.step_call])
def test_each_copy_is_as_the_argument_was_when_the_call_was_made(make):
    order = Order([Line("a")])
    call = make(typed(Order), (order,), {})
    order.lines.clear()
    call.fresh()[0][0].lines.clear()
    assert call.fresh() == ((Order([Line("a")]),), {})


def test_spelling_makes_no_difference_and_defaults_are_kept():
    def old(a: int, b: str = "x", lock=threading.Lock(), *, c: int = 1): ...  # noqa: B008
    def new(a: int, b: str = "y", *, c: int = 2, d: int = 3): ...

    call = values.saga_call(old, (1,), {})
    spelled_out = values.saga_call(old, (), {"c": 1, "b": "x", "a": 1})
    assert call.matches(spelled_out.text) and spelled_out.matches(call.text)
    assert values.load_call(new, call.text) == ((1, "x"), {"c": 1})
    assert values.saga_call(new, (1, "x"), {"c": 1}).matches(call.text)
    assert not values.saga_call(new, (1, "x"), {"c": 1, "d": 4}).matches(call.text)


def test_variadic_arguments_come_back():
    def fn(a: int, /, *lines: Line, **prices: Decimal): ...

    arguments = (1, Line("a"), Line("b")), {"a": Decimal(1), "x]": Decimal(2)}
    assert values.load_call(fn, values.saga_call(fn, *arguments).text) == arguments
    assert values.step_call(fn, *arguments).fresh() == arguments


@pytest.mark.parametrize("make", [values.saga_call, values.step_call])
@pytest.mark.parametrize("arguments", [((), {}), ((1, 2), {}), ((1,), {"amount": 1, "b": 1})])
def test_arguments_must_fit_the_signature(make, arguments):
    with pytest.raises(DefinitionError, match="do not fit charge"):
        make(typed(int), *arguments)


@pytest.mark.parametrize("text", ["{}", '{"amount":"x"}', '{"amount":1,"gone":1}'])
def test_stored_arguments_that_no_longer_fit_are_an_error(text):
    with pytest.raises(DefinitionError, match="of charge"):
        values.load_call(typed(int), text)


class Shop:
    def sell(self, line: "Line") -> "Line": ...
    def __call__(self, line: "Line") -> "Line": ...
    def other(self, first, line: "Line") -> "Line": ...


@pytest.mark.parametrize(
    "fn",
    [
        Shop().sell,
        Shop(),
        functools.partial(Shop().other, 1),
        functools.wraps(Shop().sell)(lambda *args: None),
    ],
)
def test_annotations_are_found_on_any_callable(fn):
    assert "line" in json.loads(values.saga_call(fn, (Line("a"),), {}).text)
    assert values.dump_result(fn, Line("a"))[1] == Line("a")


@pytest.mark.parametrize("fn", [[].append, {}.pop, print, Mock(), AsyncMock(), lambda x, y=1: 0])
def test_any_callable_can_be_an_undo(fn):
    assert values.step_call(fn, ((1,),), {}).fresh() == (((1,),), {})
    assert not values.step_call(fn, (1,), {}).matches(values.step_call(fn, (2,), {}).text)
    assert values.step_call(fn, (), {}, signature_of(fn, 1)).fresh() == ((), {})
    assert values.dump_result(fn, None) == ("null", None)


def test_the_parameter_for_the_result_is_left_out():

    def refund(paid, why): ...

    call = values.step_call(refund, ("late",), {}, signature_of(refund, 1))
    assert (call.text, call.fresh()) == ('{"why":"late"}', (("late",), {}))


def test_a_decorator_may_supply_an_argument_of_a_step():
    assert values.step_call(functools.wraps(typed(int))(lambda: 1), (), {}).fresh() == ((), {})


def test_local_classes_resolve_and_one_bad_annotation_spoils_no_other():
    @dataclass
    class Inner:
        n: "int"

    @dataclass
    class Outer:
        inner: "Inner"

    def fn(outer: "Outer", pool: "Missing") -> "list[Outer]": ...  # noqa: F821

    assert values.saga_call(fn, (Outer(Inner(1)), 2), {}).fresh()[0] == (Outer(Inner(1)), 2)
    assert values.load_result(fn, values.dump_result(fn, [Outer(Inner(1))])[0]) == [Outer(Inner(1))]
    with pytest.raises(DefinitionError, match=r"`pool`.*TYPE_CHECKING"):
        values.saga_call(fn, (Outer(Inner(1)), Inner(1)), {})


@pytest.mark.parametrize("kind", [Awaitable[Line], Coroutine[Any, Any, Line], asyncio.Task[Line]])
def test_an_awaitable_result_goes_by_what_it_gives(kind):
    assert values.dump_result(typed(kind), Line("a"))[1] == Line("a")


def test_with_no_annotation_a_result_must_be_of_the_standard_types():
    assert values.dump_result(lambda: 0, {"a": [1.5]}) == ('{"a":[1.5]}', {"a": [1.5]})
    assert values.dump_result(lambda: 0, (Decimal(1),))[1] == (Decimal(1),)
    with pytest.raises(DefinitionError, match=r"no annotation\. Annotate"):
        values.dump_result(lambda: 0, Line("a"))


Before = make_dataclass("Item", ["a"], frozen=True)
After = make_dataclass("Item", ["a", ("b", int, 0)], frozen=True)


@pytest.mark.parametrize(
    ("recorded", "now", "same"),
    [
        ({"a": 1, "b": {2: 0, 3: 0}}, {"b": {3: 0, 2: 0}, "a": 1}, True),
        ([{Before(1), Before(12)}], [{After(12), After(1)}], True),
        (Node(), pydantic.create_model("Node", __base__=Node, b=(int, 0))(), True),
        (Before(1), After(1, 1), False),
        (After(1), Before(1), False),
        ({"a": 1}, {"a": 1, "b": None}, False),
        ({1, 2}, {1, 3}, False),
        ([1, 2], [2, 1], False),
        ([1], (1,), False),
        ((1, 2), (1,), False),
        (1, True, False),
        ("1", Decimal(1), False),
        (1, len, False),
        (len, 1, False),
        ("Dear {name}", "Dear {name,", False),
        (Decimal("1.0"), Decimal("1.00"), False),
        (Colour.RED, Colour.BLUE, False),
        (Enum("Colour", "RED BLUE").BLUE, Enum("Colour", "RED GREEN BLUE").BLUE, True),
        (Enum("Colour", "RED BLUE").BLUE, Enum("Colour", "RED GREEN BLUE").GREEN, False),
        ([Line("a")], [Lookalike("a")], False),
    ],
)
def test_only_other_data_is_a_difference(recorded, now, same):
    fn = typed(Any)
    assert (
        values.step_call(fn, (now,), {}).matches(values.step_call(fn, (recorded,), {}).text) is same
    )


def test_the_text_is_the_same_under_any_hash_seed_and_scalars_need_no_pydantic():
    code = """if True:
        import sys
        from tests.values.desk import Desk
        def fn(a: int | None, b: str) -> None: ...
        Desk().saga_call(fn, (1, "a"), {}), Desk().dump_result(fn, None)
        assert "pydantic" not in sys.modules
        print(Desk().step_call(fn, ({frozenset("abc"), *"defgh"}, 1), {}).text)
    """
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    )
    assert first == second


@pytest.mark.parametrize(
    ("annotation", "wrap", "core"),
    [(Any, lambda x: [x], 1), (Any, lambda x: {1: x}, 1), (Node, lambda x: Node(next=x), None)],
)
def test_a_value_may_nest_to_the_limit_and_no_further(annotation, wrap, core):
    assert every_copy(annotation, nested(100, wrap, core)) == [nested(100, wrap, core)] * 5
    for make in (values.saga_call, values.step_call):
        with pytest.raises(DefinitionError, match="deeper than the limit of 100"):
            make(typed(annotation), (nested(101, wrap, core),), {})


def test_a_step_and_its_undo_that_take_one_object_get_a_copy_each():
    order, seen = Order([Line("a")]), values.recorder()
    do, undo = (values.step_call(typed(Order), (order,), {}, recorder=seen) for _ in range(2))
    do.fresh()[0][0].lines.clear()
    assert undo.fresh() == ((order,), {})
    assert order.lines


def test_a_models_own_copy_method_changes_no_field():
    class Payment(BaseModel):
        number: int

        def __copy__(self):
            return Payment(number=self.number + 1)

    call = values.step_call(typed(Payment), (Payment(number=1),), {})
    assert call.fresh() == ((Payment(number=1),), {})


def test_many_large_strings_are_refused_before_their_text_is_made():
    def upload(*chunks: str): ...

    chunks = ("x" * 1_000_000,) * 100
    tracemalloc.start()
    try:
        with pytest.raises(DefinitionError, match="limit"):
            values.step_call(upload, chunks, {})
        assert tracemalloc.get_traced_memory()[1] < values.max_bytes
    finally:
        tracemalloc.stop()


def test_an_undo_names_a_class_that_its_step_need_not():
    line, seen, either = Line("a"), values.recorder(), typed(Line | Lookalike)
    values.step_call(typed(Line), (line,), {}, recorder=seen)
    undo = values.step_call(either, (line,), {}, recorder=seen)
    assert not values.step_call(either, (Lookalike("a"),), {}).matches(undo.text)


def test_one_object_counts_towards_the_limit_each_time_that_it_is_passed():
    def send(*parts): ...

    with pytest.raises(DefinitionError, match=r"`parts\[1\]`.*limit of 100 bytes"):
        Desk(max_bytes=100).step_call(send, (["x" * 40],) * 1000, {})


@pytest.mark.parametrize("number", [0.1, -0.0, 1e22, float("inf"), float("nan")])
def test_a_float_is_stored_alike_alone_and_beside_other_data(number):
    def pay(amount: float, tags: object) -> None: ...

    for make in values.saga_call, values.step_call:
        alone, beside = (make(pay, (number, tags), {}).text for tags in (None, []))
        assert alone == beside.replace("[]", "null")
        assert str(values.load_call(pay, alone)[0][0]) == str(number)


@pytest.mark.parametrize(
    "value",
    ["x" * 99, "é" * 50, b"x" * 99, 10**101, nested(90, lambda x: [x, x])],
    ids=lambda _: "",
)
def test_a_value_past_the_size_limit_is_refused(value):
    small, fn = Desk(max_bytes=100), typed(Any)
    assert small.dump_result(fn, "x" * 98)
    for attempt in (
        lambda: small.saga_call(fn, (value,), {}),
        lambda: small.step_call(fn, (value,), {}),
        lambda: small.dump_result(fn, value),
        lambda: small.dump(value, "It"),
    ):
        with pytest.raises(DefinitionError, match="limit of 100 bytes"):
            attempt()


def test_a_signal_is_stored_by_its_own_type_and_loaded_by_the_receivers():
    assert values.receive(values.dump([Line("a")], "It"), list[Line], "It") == [Line("a")]
    assert values.receive('{"sku":"a","price":"1.50"}', Line, "It") == Line("a")
    with pytest.raises(DefinitionError, match=r"The signal cannot be loaded.*missing sku"):
        values.receive("{}", Line, "The signal")
    with pytest.raises(DefinitionError, match=r"The signal cannot be stored.*Model\.hidden"):
        values.dump([Model(userId=1, hidden="a")], "The signal")


def test_no_callable_is_kept_alive():
    def make():
        shop = Shop()
        shop.undo = lambda x, shop=shop: None
        fns = [shop.sell, shop.undo, lambda x: shop]
        for fn in fns:
            values.step_call(fn, (1,), {})
            values.dump_result(fn, Line("a") if fn is fns[0] else None)
        return weakref.ref(shop)

    shop = make()
    gc.collect()
    assert shop() is None


@pytest.mark.parametrize(
    ("annotation", "sent"),
    [
        (Line | Lookalike, Line("a")),
        (Line | Lookalike, Lookalike("a")),
        (Colour | Verdict, Verdict.NO),
        (Line, Special("a")),
        (list[Line | Lookalike], [Lookalike("a")]),
        (pydantic.RootModel[list[int]], pydantic.RootModel[list[int]]([1])),
        (Box[int] | None, Box(1)),
        (dict[str, frozenset[Line]], {"a": frozenset({Line("a")})}),
    ],
    ids=lambda _: "",
)
def test_a_signal_arrives_as_the_class_that_was_sent(annotation, sent):
    assert values.receive(values.dump(sent, "It"), annotation, "It") == sent


@pytest.mark.parametrize(
    ("annotation", "sent"),
    [
        (Line, Lookalike("a")),
        (Colour, Verdict.NO),
        (dict[str, tuple[Line]], {"a": (Lookalike("a"),)}),
    ],
    ids=lambda _: "",
)
def test_a_signal_never_turns_into_another_class(annotation, sent):
    with pytest.raises(DefinitionError, match=r"would come back as (Line|Colour)"):
        values.receive(values.dump(sent, "It"), annotation, "It")


def test_a_receiver_may_take_an_object_as_plain_data():
    text = values.dump([Box(1), Tier.GOLD], "It")
    assert values.receive(text, Any, "It") == [{"item": 1}, "gold"]
    assert values.receive(values.dump(Tier.GOLD, "It"), str, "It") == "gold"


@pytest.mark.parametrize(
    ("make", "annotation", "one", "other"),
    [
        (values.saga_call, Line | Lookalike, Line("a"), Lookalike("a")),
        (values.step_call, Line | Lookalike, Line("a"), Lookalike("a")),
        (values.step_call, Line, Special("a"), type("Other", (Line,), {})("a")),
        (values.step_call, Colour | Verdict, Colour.RED, Verdict.NO),
        (values.step_call, list[Line | Lookalike], [Line("a")], [Lookalike("a")]),
    ],
    ids=lambda _: "",
)
def test_the_class_is_data_where_the_annotation_leaves_a_choice(make, annotation, one, other):
    fn = typed(annotation)
    first, second = make(fn, (one,), {}), make(fn, (other,), {})
    assert not first.matches(second.text)
    assert not second.matches(first.text)
    assert second.matches(second.text + " ")


def test_a_step_may_widen_or_narrow_its_annotation():
    narrow, wide = (values.step_call(typed(k), (Line("a"),), {}) for k in (Line, Line | Lookalike))
    assert narrow.matches(wide.text)
    assert wide.matches(narrow.text)


class Sku(str):
    pass


class Summer(tzinfo):
    """Like the zones of pytz and dateutil."""

    def utcoffset(self, when):
        return when and timedelta(hours=2)

    def dst(self, when):
        return None


@dataclass
class Payment:
    cents: int
    extra: Any


@pytest.mark.parametrize(
    "extra",
    [
        *(SecretStr("hunter2"), Login(password="hunter2"), Masked("hunter2")),
        *(Sku("a"), datetime(2020, 1, 1, tzinfo=Summer())),
    ],
    ids=lambda _: "",
)
def test_data_beside_a_secret_or_an_odd_scalar_is_copied_and_compared(extra):
    payment, fn = Payment(10, extra), typed(Payment)
    call = values.step_call(fn, (payment,), {})
    payment.cents = 20
    assert call.fresh()[0] == (Payment(10, extra),)
    assert not values.step_call(fn, (payment,), {}).matches(call.text)
    assert "hunter2" not in call.text


def test_a_secret_may_be_rotated_but_an_odd_scalar_may_not_change():
    def call(value):
        return values.step_call(typed(Any), (value,), {})

    assert call(Login(password="new")).matches(call(Login(password="old")).text + " ")
    assert not call(Sku("a")).matches(call(Sku("b")).text)
    assert call(Sku("a")).matches(call("a").text + " ")


def test_a_field_that_the_class_fills_in_is_the_same_on_a_later_day():
    calendar = [date(2020, 1, 1)]

    @dataclass(frozen=True)
    class Invoice:
        issued: date = field(init=False, default_factory=lambda: calendar[-1])

    fn = typed(list[Invoice])
    text, first = values.dump_result(fn, [Invoice()])
    calendar.append(date(2020, 1, 2))
    assert values.load_result(fn, text) == first


@pytest.mark.skipif(sys.version_info < (3, 15), reason="new in Python 3.15")
def test_a_frozendict_in_a_steps_argument_is_data():
    def charge(request): ...

    def call(cents):
        request = {"cents": cents, "tags": builtins.frozendict(shops=["a"])}
        return request, values.step_call(charge, (request,), {})

    request, first = call(100)
    [copy], _ = first.fresh()
    assert copy == request and type(copy["tags"]) is builtins.frozendict
    assert copy["tags"]["shops"] is not request["tags"]["shops"]
    assert call(100)[1].matches(first.text) and not call(900)[1].matches(first.text)


class Moment(datetime):
    """As a driver or a frozen clock gives."""


@pytest.mark.parametrize(
    ("annotation", "value", "plain"),
    [
        (str, Sku("a"), "a"),
        (Sku, Sku("a"), "a"),
        (dict[str, Any], {"tier": Tier.GOLD}, {"tier": "gold"}),
        (dict[str, int], Counter("aab"), {"a": 2, "b": 1}),
        (dict[str, list[int]], defaultdict(lambda: [0], a=[1]), {"a": [1]}),
        (tuple[int, ...], NamedTuple("Pair", [("x", int)])(1), (1,)),
        (list[float], [type("Float", (float,), {})(1.5)], [1.5]),
        (datetime, Moment(2020, 1, 1), datetime(2020, 1, 1)),
        (
            Box[datetime],
            Box(datetime(2020, 1, 1, tzinfo=Summer())),
            Box(datetime(2020, 1, 1, tzinfo=timezone(timedelta(hours=2)))),
        ),
    ],
    ids=lambda _: "",
)
def test_a_subclass_of_a_plain_type_comes_back_as_that_type(annotation, value, plain):
    assert [repr(copy) for copy in every_copy(annotation, value)[:4]] == [repr(plain)] * 4


def test_no_validator_or_constructor_runs_on_a_copy_or_a_load():
    ran = []

    class Offer(BaseModel):
        cents: int
        _seen: list = pydantic.PrivateAttr(default_factory=list)

        @pydantic.field_validator("cents")
        def double(cls, cents):
            ran.append(cents)
            return 2 * cents

    @dataclass
    class Deal:
        offer: Offer

        def __post_init__(self):
            ran.append(self)
            self.label = f"for {self.offer.cents}"

    class Lot(msgspec.Struct):
        deal: Deal

        def __post_init__(self):
            ran.append(self)

    lot = Lot(Deal(Offer(cents=1)))
    lot.deal.offer._seen.append("later")
    ran.clear()
    for copy in every_copy(Lot, lot):
        assert copy == lot and copy.deal.label == "for 2" and copy.deal.offer._seen == ["later"]
    assert not ran


def item(*fields, name="Item"):
    return make_dataclass(name, fields)


def after_a_deploy(old, value, new):
    return values.load_result(typed(new), values.dump_result(typed(old), value)[0])


@pytest.mark.parametrize(
    ("before", "after", "loaded"),
    [
        (item("a"), item("a", ("b", int, 7)), "Item(a=1, b=7)"),
        (item("a", ("b", int, 7)), item("a"), "Item(a=1)"),
        (item("a"), item("a", name="Article"), "Article(a=1)"),
    ],
    ids=["a field is added", "a field is removed", "the class is renamed"],
)
def test_a_harmless_change_of_a_class_loads(before, after, loaded):
    assert repr(after_a_deploy(before, before(1), after)) == loaded


@pytest.mark.parametrize(
    ("before", "after", "words"),
    [
        (item("cents"), item(("amount", int, 0)), "cents may have been renamed to amount"),
        (item("a"), item("a", "b"), "b is missing"),
        (item(("a", int)), item(("a", Colour)), "int does not fit Colour, in Item.a"),
        (item("a"), dict[str, int], "no such class"),
    ],
)
def test_a_change_of_what_a_value_means_is_refused(before, after, words):
    with pytest.raises(DefinitionError, match=words):
        after_a_deploy(before, before(1), after)


def test_a_class_that_is_gone_never_comes_back_as_one_that_looks_like_it():
    for annotation, value in (
        (Line | Lookalike, Lookalike("a")),
        (Before, type("Sub", (Before,), {})(1)),
    ):
        remaining = Line if type(value) is Lookalike else item("a")
        with pytest.raises(DefinitionError, match="no such class"):
            after_a_deploy(annotation, value, remaining)


def test_an_enum_member_comes_back_by_its_name_and_never_as_another():
    old, grown = Enum("Shipping", "SLOW FAST"), Enum("Shipping", "SLOW PICKUP FAST")
    assert after_a_deploy(old, old.FAST, grown) is grown.FAST
    with pytest.raises(DefinitionError, match="no member FAST"):
        after_a_deploy(old, old.FAST, Enum("Shipping", "SLOW PICKUP"))
    renamed = Enum("Tier", {"TOP": "gold"})
    assert after_a_deploy(Tier, Tier.GOLD, renamed) is renamed.TOP


@pytest.mark.parametrize(
    "annotation",
    [Money, list[Money], Money | None, SecretStr, Login, Gateway, Iterator[int]],
)
def test_a_result_that_could_never_be_stored_is_known_from_its_annotation(annotation):
    with pytest.raises(DefinitionError, match="result of charge could never be stored"):
        values.values.check_result(fn := typed(annotation), signature_of(fn))


def test_with_keys_a_secret_comes_back():
    desk, fn = Desk(secrets=True), typed(Login)
    desk.values.check_result(fn, signature_of(fn))
    text, first = desk.dump_result(fn, Login(password="hunter2"))
    for login in first, desk.load_result(fn, text):
        assert login.password.get_secret_value() == "hunter2"


@pytest.mark.parametrize(
    "change",
    [
        lambda cart: cart["lines"].append(1),
        lambda cart: cart["lines"].__setitem__(0, Decimal("1.00")),
        lambda cart: cart.update(last=cart.pop("tags")),
        lambda cart: cart["tags"].add("new"),
        lambda cart: setattr(cart["box"], "item", True),
    ],
)
def test_a_step_sees_every_change_since_the_last_step_that_took_the_object(change):
    recorder, fn = values.recorder(), typed(dict[str, Box | Any])
    cart = {"pad": "x" * 99, "lines": [Decimal("1.0")], "box": Box(1), "tags": {"a"}}
    for value in cart, recorder.store_result(fn, signature_of(fn), cart)[1]:
        first = values.step_call(fn, (value,), {}, recorder=recorder)
        change(value)
        second = values.step_call(fn, (value,), {}, recorder=recorder)
        assert second.text != first.text and second.fresh()[0] == (value,)


def test_a_set_that_a_body_is_given_iterates_in_order_and_so_do_those_made_from_it():
    _, given = values.dump_result(typed(set[str]), set("hgfedcba"))
    assert "".join(given) == "abcdefgh" and "".join(given - {"a"}) == "bcdefgh"
    assert "".join({"z"} | given) == "abcdefghz" and given.pop() == "a"
    assert type(values.step_call(typed(set[str]), (given,), {}).fresh()[0][0]) is set


def test_with_keys_what_may_be_a_secret_is_stored_and_a_replay_matches():
    desk = Desk(secrets=True)
    for value in Login(password="x"), Model(userId=1, hidden="x"), changed(Keyed(), _api_key="x"):
        assert_a_replay_matches(desk, fn := typed(type(value)), value)
        assert desk.load_result(fn, desk.dump_result(fn, value)[0]) == value


def test_a_call_with_another_secret_does_not_join():
    desk, fn = Desk(secrets=True), typed(SecretStr)
    first, same, other = (desk.saga_call(fn, (SecretStr(text),), {}) for text in "aab")
    assert same.matches(first.text + " ") and not other.matches(first.text)


def test_what_a_class_works_out_from_its_secret_is_not_recorded():
    @dataclass
    class Account:
        password: SecretStr

        def __post_init__(self):
            self.header = f"Basic {self.password.get_secret_value()}"

    call = values.step_call(typed(Account), (Account(SecretStr("hunter2")),), {})
    assert "hunter2" not in call.text
    assert call.fresh()[0][0].header == "Basic hunter2"


def test_an_object_in_a_signals_dict_is_not_validated_again():
    class Fee(BaseModel):
        cents: Annotated[int, pydantic.AfterValidator(lambda units: units * 100)]

    class Approval(BaseModel):
        fee: Fee
        times: int

    text = values.dump({"fee": Fee(cents=5), "times": "2"}, "It")
    assert values.receive(text, Approval, "It").model_dump() == {"fee": {"cents": 500}, "times": 2}


def test_a_member_whose_name_and_text_have_parted_is_neither():
    old, new = Enum("Plan", {"PRO": "pro"}), Enum("Plan", {"LEGACY": "pro", "PRO": "pro_2"})
    text, _ = values.dump_result(typed(old), old.PRO)
    with pytest.raises(DefinitionError, match="given its value to another member"):
        values.load_result(typed(new), text)
