import functools
import gc
import inspect
import sys
import weakref
from collections.abc import Hashable
from typing import Annotated, Any, Literal, NewType, Protocol, TypedDict, TypeVar, Union
from unittest.mock import AsyncMock, Mock, create_autospec

import pytest
from typing_extensions import TypeAliasType

from saga import DefinitionError, Unknown, idempotent
from saga.dsl import fit
from saga.dsl.fit import check_arguments, takes_result, takes_unknown


class Charge:
    pass


class HasId(Protocol):
    id: str


class Row(TypedDict):
    id: str


T = TypeVar("T")


async def release(order, *, reason=""): ...
async def refund(charge: Charge): ...
async def transfer(source, target): ...
def tagged(name="", /, **tags): ...


class Bank:
    @idempotent
    async def refund(self, charge): ...
    async def close(self): ...
    def __call__(self, charge): ...


def traced(fn):
    @functools.wraps(fn)
    def wrapper(*args, **kwargs):
        return fn(*args, **kwargs)

    return wrapper


def with_source(fn):
    @functools.wraps(fn)
    def wrapper(*args):
        return fn("source", *args)

    return wrapper


def with_target(fn):
    @functools.wraps(fn)
    def wrapper(source):
        return fn(source, "target")

    return wrapper


@pytest.mark.parametrize(
    ("fn", "args", "kwargs"),
    [
        (release, (), {}),
        (release, (1, 2), {}),
        (release, (1,), {"order": 1}),
        (release, (1,), {"why": 1}),
        (idempotent(release), (), {}),
        (Bank().refund, (1, 2), {}),
        (Bank(), (1, 2), {}),
        (functools.partial(transfer, 1), (2, 3), {}),
        (with_target(transfer), (1, 2), {}),
        ([].append, (1, 2), {}),
    ],
)
def test_arguments_that_cannot_fit_are_rejected_every_time(fn, args, kwargs):
    for _ in range(2):
        with pytest.raises(DefinitionError, match=r"The step .* cannot be called.*`step\("):
            check_arguments(fn, args, kwargs, "step")


@pytest.mark.parametrize(
    ("fn", "args", "kwargs"),
    [
        (release, (1,), {"reason": ""}),
        (release, (), {"order": 1}),
        (tagged, (), {"name": 1}),
        (Bank().refund, (1,), {}),
        (Bank.refund, (Bank(), 1), {}),
        (functools.partial(release, reason="a"), (1,), {"reason": "b"}),
        (with_source(transfer), (1,), {}),
        (with_source(idempotent(transfer)), (1,), {}),
        (idempotent(with_source(transfer)), (1,), {}),
        (with_target(transfer), (1,), {}),
        (Mock(), (1,), {"a": 2}),
        (AsyncMock(spec=release), (1,), {}),
        (dict, (), {"a": 1}),
        (max, (1, 2), {}),
    ],
)
def test_arguments_that_may_fit_are_passed_as_they_are(fn, args, kwargs):
    assert takes_result(fn, args, kwargs, settled=False) is False


def test_a_misfit_shows_the_parameters_that_python_enforces_and_the_cause():
    @functools.wraps(transfer)
    def wrapper(order, /, *items, reason, **tags): ...

    shown = r"transfer\(order, items, reason, tags\) .*: `reason` is missing"
    with pytest.raises(DefinitionError, match=shown):
        check_arguments(wrapper, (1, 2), {}, "step")


def test_one_fit_does_not_vouch_for_another_shape_or_function():
    check_arguments(idempotent(release), (1,), {}, "step")
    check_arguments(Bank.refund, (1, 2), {}, "step")
    for fn, args in [(idempotent(transfer), (1,)), (release, (1, 2)), (Bank().refund, (1, 2))]:
        with pytest.raises(DefinitionError):
            check_arguments(fn, args, {}, "step")


@pytest.mark.parametrize(
    ("fn", "expected"),
    [
        (release, True),
        (lambda charge, extra=1: None, True),
        (Bank().refund, True),
        (Bank(), True),
        (functools.partial(transfer, 1), True),
        (functools.partial(transfer, target=1), True),
        (traced(idempotent(release)), True),
        (with_target(transfer), True),
        (create_autospec(release), True),
        ([].append, True),
        (lambda: None, False),
        (lambda charge=None: None, False),
        (lambda *args: None, False),
        (Bank().close, False),
        (traced(Bank().close), False),
        (functools.partial(release, 1), False),
        (AsyncMock(), False),
    ],
)
def test_an_undo_with_one_required_parameter_takes_the_result(fn, expected):
    assert [takes_result(fn, (), {}, settled=False) for _ in range(2)] == [expected] * 2


@pytest.mark.parametrize(
    "fn", [transfer, lambda *, charge: None, functools.partial(transfer, source=1)]
)
def test_an_undo_that_needs_more_than_a_positional_result_is_rejected(fn):
    with pytest.raises(DefinitionError, match=r"The undo .*`\.undo\("):
        takes_result(fn, (), {}, settled=True)


def test_an_undo_called_too_early_is_closed_and_rejected():
    called = release(1)
    with pytest.raises(DefinitionError, match=r"`\.undo\(release, \.\.\.\)`"):
        takes_result(called, (), {}, settled=False)
    assert inspect.getcoroutinestate(called) == inspect.CORO_CLOSED
    with pytest.raises(DefinitionError, match="NoneType, which cannot be called"):
        takes_result(None, (1,), {}, settled=False)


def annotated(hint):
    names = {**globals(), "hint": hint}
    exec("def refund(charge: hint, other: 'Missing' = None): ...", names)
    return names["refund"]


@pytest.mark.parametrize(
    "hint",
    [
        *(Charge, "Charge", Charge | None, "Charge | None", list[Unknown], Row, None),
        *(Annotated[Charge, Unknown], Literal["a"], NewType("Id", str)),
        TypeAliasType("Paid", Charge),
    ],
)
def test_an_annotation_that_excludes_unknown_needs_a_settled_step(hint):
    undo = annotated(hint)
    assert takes_result(undo, (), {}, settled=True)
    with pytest.raises(DefinitionError, match=r"`\.settle\(\)` before.* \| Unknown`"):
        takes_result(idempotent(undo), (), {}, settled=False)


@pytest.mark.parametrize(
    "hint",
    [
        *(Any, object, T, HasId, Unknown, Charge | Unknown, "Charge | Unknown", Hashable),
        *(Union[Charge, "Unknown"], Annotated[Charge | Unknown, ""], Charge | Any),
        *("Missing", "Charge | Missing", "not a type", 5),
        TypeAliasType("Paid", Charge | Unknown),
        TypeAliasType("Maybe", T | Unknown, type_params=(T,))[Charge],
    ],
)
def test_an_annotation_that_may_include_unknown_is_allowed(hint):
    assert takes_result(annotated(hint), (), {}, settled=False)


@pytest.mark.parametrize(
    "hint",
    [
        *(Unknown, Charge | Unknown, "Charge | Unknown", "Missing | Unknown"),
        *(Union[Charge, "Unknown"], Annotated[Charge | Unknown, ""]),
        TypeAliasType("Paid", Charge | Unknown),
        TypeAliasType("Maybe", T | Unknown, type_params=(T,))[Charge],
    ],
)
def test_an_annotation_names_unknown_through_aliases_and_wrappers(hint):
    undo = annotated(hint)
    forms = undo, idempotent(undo), traced(undo), functools.partial(traced(undo), other=1)
    assert all(map(takes_unknown, forms))


@pytest.mark.parametrize(
    "hint",
    [Any, object, T, Hashable, "Missing", "UnknownCard", list[Unknown], Annotated[Any, Unknown]],
)
def test_an_annotation_that_merely_allows_unknown_does_not_name_it(hint):
    assert not takes_unknown(annotated(hint))


def test_only_the_parameter_that_takes_the_result_can_name_unknown():
    def second(first, result: Charge | Unknown = None) -> Unknown: ...

    class Shop:
        def cancel(self, result: Charge | Unknown): ...

    assert not any(map(takes_unknown, [second, release, [].append, lambda result: None]))
    assert all(map(takes_unknown, [functools.partial(second, 1), Shop().cancel]))


def test_fresh_lambdas_and_methods_are_inspected_once(monkeypatch):
    class Shop:
        def cancel(self, order): ...

    monkeypatch.setattr(fit, "Signature", spy := Mock(wraps=fit.Signature))
    counts = []
    for _ in range(3):
        takes_result(lambda charge: None, (), {}, settled=False)
        check_arguments(Shop().cancel, (1,), {}, "step")
        counts.append(spy.call_count)
    assert 0 < counts[0] == counts[-1]


def test_nothing_is_kept_of_a_function_that_is_gone():
    undo = annotated(Any)
    takes_result(undo, (), {}, settled=False)
    for n in range(1000):
        check_arguments(tagged, (), {f"tag{n}": n}, "step")
    code, key = weakref.ref(undo.__code__), id(undo.__code__)
    assert key in fit._answers
    del undo
    gc.collect()
    assert code() is None
    assert key not in fit._answers
    assert len(fit._answers[id(tagged.__code__)]) < 100


@pytest.mark.skipif(sys.version_info < (3, 14), reason="new in Python 3.14")
def test_a_partial_with_a_placeholder_is_refused_with_the_mend():
    def refund(charge, client): ...

    undo = functools.partial(refund, functools.Placeholder, object())
    with pytest.raises(DefinitionError, match=r"refund.*Placeholder.*keyword"):
        takes_result(undo, (), {}, settled=True)
