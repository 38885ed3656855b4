import asyncio
import json
import sqlite3
import subprocess
import sys
from dataclasses import dataclass
from decimal import Decimal
from http import HTTPStatus
from uuid import UUID

import httpx
import psycopg
import pydantic
import pytest

from saga.errors import Timeout
from saga.values.exceptions import describe, summary
from saga.values.rebuilding import rebuild


class Declined(Exception):
    def __init__(self, code, *, details):
        super().__init__(f"declined: {code}")
        self.code, self.details = code, details


class Reads(Exception):
    def __init__(self):
        self.client, self.code = sys, 7

    def __str__(self):
        return self.client.__name__


class Slotted(Exception):
    __slots__ = ("code",)

    def __new__(cls, code):
        return super().__new__(cls)

    def __init__(self, code):
        self.code = code


@dataclass(frozen=True)
class Frozen(Exception):
    code: int


@dataclass(frozen=True, slots=True)
class FrozenSlots(Exception):
    code: int


class Mixed(KeyError, OSError):
    pass


def caught(action):
    try:
        action()
    except Exception as error:
        return error
    raise AssertionError("nothing was raised")


def bad_query():
    db = sqlite3.connect(":memory:")
    try:
        db.execute("nonsense")
    finally:
        db.close()


request = httpx.Request("GET", "https://example.com")


@pytest.mark.parametrize(
    ("error", "attributes"),
    [
        (Declined(HTTPStatus.GONE, details=(Decimal("1.0"), {UUID(int=1)})), "code details args"),
        (Reads(), "code"),
        (Slotted(1), "code"),
        (Frozen(1), "code"),
        (FrozenSlots(1), "code"),
        (Mixed("a"), "args"),
        (Timeout("late", "id"), "saga_id"),
        (OSError(2, "gone", "a\udc80", None, "b"), "errno strerror filename filename2 args"),
        (ConnectionError("reset"), "errno args"),
        (KeyError("a"), "args"),
        (KeyError(object()), ""),
        (ValueError("\ud800\x00"), "args"),
        (caught(b"\xff".decode), "object start end reason encoding"),
        (caught(lambda: json.loads("{")), "pos msg"),
        (caught(lambda: compile("(", "a", "exec")), "lineno msg"),
        (caught(bad_query), "sqlite_errorname"),
        (caught(lambda: pydantic.TypeAdapter(int).validate_python("a")), "title"),
        (caught(httpx.Response(500, request=request).raise_for_status), "args"),
        (httpx.ConnectError("down", request=request), "args"),
        (psycopg.errors.UniqueViolation("twice"), "sqlstate"),
        (ExceptionGroup("both", [KeyError(1), ExceptionGroup("a", [OSError()])]), "exceptions"),
    ],
    ids=lambda each: type(each).__name__,
)
def test_an_exception_comes_back_with_its_class_message_and_attributes(error, attributes):
    for back in (rebuild(describe(error)), rebuild(describe(rebuild(describe(error))))):
        assert isinstance(back, type(error))
        assert (type(back).__name__, str(back)) == (type(error).__name__, str(error))
        for name in attributes.split():
            assert repr(getattr(back, name)) == repr(getattr(error, name))
        back.add_note("in step 1")
        back.__cause__ = error
        assert rebuild(describe(back)).__notes__ == ["in step 1"]


def test_a_lost_attribute_says_why_it_is_missing():
    with pytest.raises(AttributeError, match="only plain attributes"):
        _ = rebuild(describe(Reads())).client


def test_a_class_that_is_gone_gives_its_nearest_base_and_nothing_is_imported():
    text = describe(Declined(1, details=2)).replace(f"{__name__}:Declined", "this:Gone")
    back = rebuild(text.replace('"builtins:', '"builtins:print","builtins:KeyError","builtins:'))
    assert isinstance(back, KeyError)
    assert (str(back), back.details) == ("declined: 1", 2)
    assert summary(text) == "Gone: declined: 1"
    assert "this" not in sys.modules


def test_a_class_that_has_moved_is_found_where_its_old_name_still_leads():
    text = describe(Timeout("late")).replace("saga.errors:Timeout", f"{__name__}:Timeout")
    assert __name__ in text and isinstance(rebuild(text), Timeout)


def test_no_constructor_or_subclass_hook_runs():
    calls = []

    class Base(Exception):
        def __init_subclass__(cls):
            calls.append("subclass")

        def __init__(self):
            calls.append("init")
            self.client = sys

    assert isinstance(rebuild(describe(Base())), Base)
    assert calls == ["init"]


def test_of_namesakes_the_preferred_wins_and_then_the_last_described():
    kinds = [type("Twin", (Exception,), {}) for _ in range(3)]
    for kind in kinds[::-1]:
        text = describe(kind())
        assert type(rebuild(text)) is kind
        assert type(rebuild(text, (KeyError, kinds[1]))) is kinds[1]


def test_a_script_and_its_import_share_their_classes(tmp_path):
    (tmp_path / "shop.py").write_text(
        "from saga.values.exceptions import *\n"
        "class No(Exception): pass\n"
        "if __name__ == '__main__': print(describe(No()))\n"
    )
    text = subprocess.check_output([sys.executable, "shop.py"], cwd=tmp_path, text=True)
    check = f"import shop; assert type(shop.rebuild({text!r})) is shop.No"
    subprocess.run([sys.executable, "-c", check], cwd=tmp_path, check=True)


@pytest.mark.parametrize(
    "error",
    [
        SystemExit(3),
        asyncio.CancelledError(),
        BaseException(),
        BaseExceptionGroup("a", [SystemExit()]),
    ],
)
def test_what_is_not_an_exception_comes_back_as_a_runtime_error(error):
    back = rebuild(describe(error))
    assert type(back) is RuntimeError
    assert type(error).__name__ in str(back)


def test_a_hostile_exception_is_still_described():
    class Hostile(LookupError):
        def __str__(self):
            raise SystemExit

        def __getattribute__(self, name):
            raise SystemExit

    assert summary(describe(Hostile())).startswith("Hostile")


def test_the_text_is_bounded():
    error = ValueError("x" * 10**6, *range(10**4))
    vars(error).update({f"a{n}": "y" * 1000 for n in range(1000)})
    error.__notes__ = ["z" * 10**5] * 1000
    for _ in range(50):
        error = ExceptionGroup("many", [error] * 100)
        assert len(describe(error)) < 100_000
    assert isinstance(rebuild(describe(error)), ExceptionGroup)
