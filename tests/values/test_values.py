import asyncio
import builtins
import functools
import gc
import json
import os
import subprocess
import sys
import threading
import tracemalloc
import weakref
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Awaitable, Coroutine, Iterable
from dataclasses import dataclass, field, make_dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from decimal import Decimal
from enum import Enum, Flag, StrEnum
from pathlib import Path
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypedDict, TypeVar
from unittest.mock import ANY, AsyncMock, MagicMock, Mock
from uuid import UUID
from zoneinfo import ZoneInfo

import pydantic
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel, ConfigDict, Field, SecretStr

from saga.errors import DefinitionError
from saga.values.signatures import signature_of
from saga.values.values import Values

values = Values()
T = TypeVar("T")
Colour = Enum("Colour", "RED BLUE")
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


class Node(BaseModel):
    next: "Node | None" = None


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


def every_copy(annotation, value):
    fn = typed(annotation)
    text, first = values.dump_result(fn, value)
    call, step = values.saga_call(fn, (value,), {}), values.step_call(fn, (), {"amount": value})
    assert "amount" in json.loads(step.text)
    assert step.matches(step.text + " ")
    assert call.matches(call.text + " ")
    return [
        first,
        values.load_result(fn, text),
        call.fresh()[0][0],
        values.load_call(fn, call.text).fresh()[0][0],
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
    assert repr(values.load(values.dump(value, "it"), Any, "it")) == repr(value)


cycle = ["hunter2"]
cycle.append(cycle)


@pytest.mark.parametrize(
    ("annotation", "value"),
    [
        (int, True),
        (int, "hunter2"),
        (float, 2**60 + 1),
        (list[str], ("hunter2",)),
        (list[Line], [Special("hunter2")]),
        (dict[str, int], {"hunter2": "hunter2"}),
        (Any, Line("hunter2")),
        (Address, {"line": Line("a"), "more": "hunter2"}),
        (Model, Model(userId=1, hidden="hunter2")),
        (Model, changed(Model(userId=1), _private=5)),
        (Annotated[str, pydantic.AfterValidator(lambda text: text + "!")], "hunter2"),
        (Annotated[str, pydantic.AfterValidator(lambda text: {}[text])], "hunter2"),
        (Login, Login(password="hunter2")),
        (SecretStr, SecretStr("")),
        (list, cycle),
        (threading.Thread, threading.Thread()),
    ],
    ids=lambda _: "",
)
def test_what_would_not_come_back_equal_is_refused_and_not_quoted(annotation, value):
    with pytest.raises(DefinitionError, match=r"`amount` of charge cannot be stored") as argument:
        values.saga_call(typed(annotation), (value,), {})
    with pytest.raises(DefinitionError, match=r"result of charge cannot be stored") as result:
        values.dump_result(typed(annotation), value)
    assert "hunter2" not in f"{argument.value} {result.value}"


@dataclass
class Client:
    host: str

    def __post_init__(self):
        self.sent = []


@pytest.mark.parametrize(
    "thing",
    [
        *(Mock(), MagicMock(spec=Line("a")), ANY, object(), len, Line, cycle, Client("a")),
        *(SecretStr("a"), [1, threading.Lock()], Box(print)),
    ],
    ids=lambda _: "",
)
def test_a_step_gets_what_is_not_data_as_it_is(thing):
    call = values.step_call(lambda a, b: None, (thing, [1]), {})
    assert call.text == '{"b":[1]}'
    assert call.fresh()[0][0] is thing


def test_a_generator_is_not_consumed():
    numbers, fn = (n for n in range(3)), typed(list[Iterable[int]])
    values.step_call(fn, ([numbers],), {}).fresh()
    with pytest.raises(DefinitionError):
        values.saga_call(fn, ([numbers],), {})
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
    assert call.text == values.saga_call(old, (), {"c": 1, "b": "x", "a": 1}).text
    assert values.load_call(new, call.text).fresh() == ((1, "x"), {"c": 1})
    assert values.saga_call(new, (1, "x"), {"c": 1}).matches(call.text)
    assert not values.saga_call(new, (1, "x"), {"c": 1, "d": 4}).matches(call.text)


def test_variadic_arguments_come_back():
    def fn(a: int, /, *lines: Line, **prices: Decimal): ...

    arguments = (1, Line("a"), Line("b")), {"a": Decimal(1), "x]": Decimal(2)}
    assert values.load_call(fn, values.saga_call(fn, *arguments).text).fresh() == arguments
    assert values.step_call(fn, *arguments).fresh() == arguments


@pytest.mark.parametrize("make", [values.saga_call, values.step_call])
@pytest.mark.parametrize("arguments", [((), {}), ((1, 2), {}), ((1,), {"amount": 1, "b": 1})])
def test_arguments_must_fit_the_signature(make, arguments):
    with pytest.raises(DefinitionError, match="do not fit charge"):
        make(typed(int), *arguments)


@pytest.mark.parametrize("text", ["{}", '{"amount":"x"}', '{"amount":1,"gone":1}', "[", "[1]"])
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
    assert list(json.loads(values.saga_call(fn, (Line("a"),), {}).text)) == ["line"]
    assert values.dump_result(fn, Line("a"))[1] == Line("a")


@pytest.mark.parametrize("fn", [[].append, {}.pop, print, Mock(), AsyncMock(), lambda x, y=1: 0])
def test_any_callable_can_be_an_undo(fn):
    assert values.step_call(fn, ((1,),), {}).fresh() == (((1,),), {})
    assert not values.step_call(fn, (1,), {}).matches(values.step_call(fn, (2,), {}).text)
    assert values.step_call(fn, (), {}, signature_of(fn, 1)).text == "{}"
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
    assert values.load_result(fn, '[{"inner":{"n":1}}]') == [Outer(Inner(1))]
    with pytest.raises(DefinitionError, match=r"`pool`.*TYPE_CHECKING"):
        values.saga_call(fn, (Outer(Inner(1)), Inner(1)), {})


@pytest.mark.parametrize("kind", [Awaitable[Line], Coroutine[Any, Any, Line], asyncio.Task[Line]])
def test_an_awaitable_result_goes_by_what_it_gives(kind):
    assert values.dump_result(typed(kind), Line("a"))[1] == Line("a")


def test_with_no_annotation_a_result_must_be_plain_json():
    assert values.dump_result(lambda: 0, {"a": [1.5]}) == ('{"a":[1.5]}', {"a": [1.5]})
    for value in (Line("a"), (1,), Decimal(1)):
        with pytest.raises(DefinitionError, match=r"no annotation\. Annotate"):
            values.dump_result(lambda: 0, value)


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
        (1, object(), False),
        (object(), 1, False),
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
        from saga.values.signatures import signature_of
        from saga.values.values import Values
        def fn(a: int | None, b: str) -> None: ...
        Values().saga_call(fn, (1, "a"), {}), Values().dump_result(fn, None)
        assert "pydantic" not in sys.modules
        print(Values().step_call(fn, ({frozenset("abc"), *"defgh"}, 1), {}, signature_of(fn)).text)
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
    order, seen = Order([Line("a")]), {}
    do, undo = (values.step_call(typed(Order), (order,), {}, seen=seen) for _ in range(2))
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
    line, seen, either = Line("a"), {}, typed(Line | Lookalike)
    values.step_call(typed(Line), (line,), {}, seen=seen)
    undo = values.step_call(either, (line,), {}, seen=seen)
    assert not values.step_call(either, (Lookalike("a"),), {}).matches(undo.text)


def test_one_object_counts_towards_the_limit_each_time_that_it_is_passed():
    def send(*parts): ...

    with pytest.raises(DefinitionError, match=r"`parts\[2\]`.*limit of 100 bytes"):
        Values(max_bytes=100).step_call(send, (["x" * 40],) * 1000, {})


@pytest.mark.parametrize("number", [0.1, -0.0, 1e22, float("inf"), float("nan")])
def test_a_float_is_stored_alike_alone_and_beside_other_data(number):
    def pay(amount: float, tags: object) -> None: ...

    for make in values.saga_call, values.step_call:
        alone, beside = (make(pay, (number, tags), {}).text for tags in (None, []))
        assert alone == beside.replace("[]", "null")
        assert str(values.load_call(pay, alone).fresh()[0][0]) == str(number)


@pytest.mark.parametrize(
    "value",
    ["x" * 99, "é" * 50, b"x" * 99, 10**101, nested(90, lambda x: [x, x])],
    ids=lambda _: "",
)
def test_a_value_past_the_size_limit_is_refused(value):
    small, fn = Values(max_bytes=100), typed(Any)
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
    assert values.load(values.dump([Line("a")], "It"), list[Line], "It") == [Line("a")]
    assert values.load('{"sku":"a","price":"1.50"}', Line, "It") == Line("a")
    with pytest.raises(DefinitionError, match=r"The signal cannot be loaded.*missing sku"):
        values.load("{}", Line, "The signal")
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


Verdict = Enum("Verdict", "NO YES")


@pytest.mark.parametrize(
    ("annotation", "sent"),
    [
        (Line | Lookalike, Line("a")),
        (Line | Lookalike, Lookalike("a")),
        (Colour | Verdict, Verdict.NO),
        (pydantic.RootModel[list[int]], pydantic.RootModel[list[int]]([1])),
        (Box[int] | None, Box(1)),
        (dict[str, frozenset[Line]], {"a": frozenset({Line("a")})}),
    ],
    ids=lambda _: "",
)
def test_a_signal_arrives_as_the_class_that_was_sent(annotation, sent):
    assert values.load(values.dump(sent, "It"), annotation, "It") == sent


@pytest.mark.parametrize(
    ("annotation", "sent"),
    [
        (Line, Lookalike("a")),
        (Line, Special("a")),
        (Colour, Verdict.NO),
        (list[Line | Lookalike], [Lookalike("a")]),
        (dict[str, tuple[Line]], {"a": (Lookalike("a"),)}),
    ],
    ids=lambda _: "",
)
def test_a_signal_never_turns_into_another_class(annotation, sent):
    with pytest.raises(DefinitionError, match=r"would come back as (Line|Colour)"):
        values.load(values.dump(sent, "It"), annotation, "It")


def test_a_receiver_may_take_an_object_as_plain_data():
    text = values.dump([Box(1), Tier.GOLD], "It")
    assert values.load(text, Any, "It") == [{"item": 1}, "gold"]
    assert values.load(values.dump(Tier.GOLD, "It"), str, "It") == "gold"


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


class Masked(str):
    def __repr__(self):
        return "***"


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
