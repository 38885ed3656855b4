import asyncio
import copy
import io
import json
import sqlite3
import subprocess
import sys
import time
from dataclasses import dataclass
from decimal import Decimal
from http import HTTPStatus
from urllib.error import HTTPError
from urllib.parse import urlsplit
from uuid import UUID

import botocore.session
import httpx
import psycopg
import pydantic
import pytest
import sqlalchemy

from saga.errors import Timeout
from saga.values.exceptions import describe, summary
from saga.values.functions import reach_of
from saga.values.masking import mask
from saga.values.rebuilding import Rebuilder, rebuild
from saga.values.trees import MASKED
from tests.interpreter import printed_by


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


@dataclass
class Line:
    sku: str
    status: HTTPStatus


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
    secrets = isinstance(error, pydantic.ValidationError)  # whose message quotes its input
    once = rebuild(describe(error, secrets=secrets))
    for back in (once, rebuild(describe(once, secrets=secrets))):
        assert isinstance(back, type(error))
        assert (type(back).__name__, str(back)) == (type(error).__name__, str(error))
        for name in attributes.split():
            assert repr(getattr(back, name)) == repr(getattr(error, name))
        back.add_note("in step 1")
        back.__cause__ = error
        assert rebuild(describe(back)).__notes__ == ["in step 1"]


def test_a_lost_attribute_says_why_it_is_missing():
    with pytest.raises(AttributeError, match="was not kept"):
        _ = rebuild(describe(Reads())).client


def test_a_class_that_is_not_loaded_gets_a_stand_in_and_nothing_is_imported():
    text = describe(Declined(1, details=2)).replace(f"{__name__}:Declined", "this:Gone")
    back = rebuild(text.replace('"builtins:', '"builtins:print","builtins:KeyError","builtins:'))
    assert isinstance(back, KeyError)
    assert (type(back).__name__, str(back), back.details) == ("Gone", "declined: 1", 2)
    assert summary(text) == "Gone: declined: 1"
    assert "this" not in sys.modules


def test_an_error_of_format_1_comes_back_as_it_did():
    def old(*classes, **parts):
        names = [*classes, "builtins:Exception"]
        return rebuild(json.dumps({"classes": names, "message": "no", "args": ["no"], **parts}))

    assert type(old("gone:Error", "builtins:ValueError")) is ValueError
    assert str(old("gone:Error", "builtins:KeyError")) == "no"
    enums = {
        "status": {"$enum": ["http:HTTPStatus", "GONE", 410]},
        "reason": {"$enum": ["gone:Reason", "FUNDS", 1]},
    }
    back = old(f"{__name__}:Reads", attributes=enums, partial=True)
    assert isinstance(back, Reads) and back.status is HTTPStatus.GONE and back.reason == 1
    assert getattr(back, "client", None) is None
    problems = ["Order", [["missing", "Field required", {"$tuple": ["id"]}]]]
    back = old("pydantic_core._pydantic_core:ValidationError", problems=problems)
    assert (back.title, back.errors()[0]["loc"], str(back)) == ("Order", ("id",), "no")
    twins = [type("Twin", (Exception,), {}) for _ in range(2)]
    assert type(old(f"{__name__}:Twin")) is twins[1]


def old_record(*classes, **more):
    return json.dumps({"classes": [*classes, "builtins:Exception"], "message": "no", **more})


class Transient(Exception):
    pass


class Busy(Transient):
    pass


def test_a_base_that_a_class_has_gained_stops_a_body_that_names_it():
    record = json.loads(describe(Busy()))
    now = json.dumps(record)
    record["classes"].remove(f"{__name__}:Transient")
    before = json.dumps(record)

    def trouble(text, body):
        rebuilder = Rebuilder(body)
        rebuilder.rebuild(text)
        return rebuilder.trouble

    assert "Transient" in (trouble(before, lambda: Transient) or "")
    assert trouble(before, lambda: Busy) is None
    assert trouble(now, lambda: Transient) is None


def test_an_error_of_format_1_is_found_among_botocores_classes():
    keys = {"aws_access_key_id": "a", "aws_secret_access_key": "b", "region_name": "eu-west-1"}
    errors = botocore.session.get_session().create_client("s3", **keys).exceptions
    text = old_record("botocore.errorfactory:NoSuchKey", "botocore.exceptions:ClientError")
    assert isinstance(rebuild(text), errors.NoSuchKey)


def test_an_error_of_format_1_that_lost_a_part_has_the_repr_that_it_had():
    text = old_record("builtins:KeyError", args=["a", "b"], partial=True, message="('a', 'b')")
    assert repr(rebuild(text)) == "KeyError(\"('a', 'b')\")"


def test_an_error_of_format_1_stops_a_body_that_may_know_its_class_by_a_new_name():
    def catches():
        return Declined

    for body, is_stopped in (catches, True), (lambda: None, False):
        rebuilder = Rebuilder(body, legacy=True)
        rebuilder.rebuild(old_record(f"{__name__}:Rejected"))
        assert bool(rebuilder.trouble) == is_stopped


@pytest.mark.parametrize("value", [True, False, None, 0, 1.5, "", "\udc80", 2**3000])
def test_any_scalar_attribute_is_kept(value):
    error = ValueError()
    error.retryable = value
    assert repr(rebuild(describe(error)).retryable) == repr(value)


def test_an_error_that_passes_lookups_on_to_a_file_takes_a_note():
    with HTTPError("http://shop/", 404, "Not Found", {}, io.BytesIO()) as error:
        back = rebuild(describe(error))
    back.add_note("noted")
    assert isinstance(back, HTTPError) and back.code == 404


def test_a_commands_secret_option_and_a_split_url_are_not_stored():
    error = subprocess.CalledProcessError(1, ["login", "--password", SECRET, "--user", "ann"])
    error.url = urlsplit(f"https://ann:{SECRET}x@shop/")
    assert SECRET not in (text := describe(error)) and rebuild(text).cmd[-1] == "ann"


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


def test_namesakes_are_told_apart_within_a_process():
    kinds = [type("Twin", (Exception,), {}) for _ in range(3)]
    texts = [describe(kind()) for kind in kinds]
    assert [type(rebuild(text, kinds[:1])) for text in texts] == kinds


def test_data_and_errors_within_an_error_come_back():
    error = Declined(HTTPStatus.GONE, details=[Line("a", HTTPStatus.OK), KeyError("b")])
    error.__cause__, error.itself = OSError(2, "gone"), error
    back = rebuild(describe(error))
    assert back.details[0] == error.details[0] and type(back.details[1]) is KeyError
    assert type(back.__cause__) is FileNotFoundError
    assert not hasattr(back, "itself")


def test_a_stand_in_can_be_copied_and_its_class_called():
    back = rebuild(describe(httpx.ConnectError("down", request=request)))
    assert str(copy.deepcopy(back)) == "down"
    assert repr(type(back)("again")) == "ConnectError('again')"


def test_a_large_group_keeps_a_member_of_each_class():
    group = ExceptionGroup("many", [*(ValueError("x" * 999) for _ in range(500)), KeyError(1)])
    assert rebuild(describe(group)).subgroup(KeyError)


SECRET = "made-up-s3cr3t"


@pytest.mark.parametrize(
    "text",
    [
        "<Password>%s</Password>",
        "mysql --password %s -h db",
        "for url 'https://app:%s@maps/route'",
        "redis://:%s@cache",
        "postgres://app:a/b%s@db/shop",
        "postgres://app:a@%s@db/shop",
        "https://%s@git.example/repo",
        "with url: /route?from=a&k=%s (Caused by",
        "https://app/#access_token=%s",
        "host=db password=%s dbname=shop",
        "UID=app;PWD={a;%s};",
        "Authorization: Bearer %s",
        "sent Bearer %s",
        "Cookie: a=b; session=%s",
        "X-Api-Key: %s",
        "Invalid leading whitespace in header value: ' %s'",
        "LINE 1: create role ann password '%s' nologn",
        "https://chat.example/bot123456789:%s" + "A" * 30 + "/sendMessage",
        "{'client_secret': 'a %s'}",
        '{\\"token\\": \\"%s\\"}',
        "[(b'x-api-key', b'%s')]",
        "password\n  Too short [type=short, input_value='%s', input_type=str]",
        "\udc80 token=%s",
        "x" * 8160 + " https://app:%s" + "x" * 99 + "@maps",
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_a_secret_in_any_text_of_an_error_is_masked(text):
    error = ValueError(text := text % SECRET)
    error.body, error.__cause__ = text[-200:].encode(errors="replace"), OSError(text)
    error.add_note(text)
    stored = describe(ExceptionGroup(text, [error]))
    [back] = rebuild(stored).exceptions
    assert SECRET not in stored and SECRET.encode() not in back.body
    assert str(rebuild(describe(back))) == str(back)
    assert SECRET not in summary(describe(error, secrets=True))


def test_a_secret_is_known_by_its_key_and_masked_wherever_it_is_quoted():
    error = Declined(f"{SECRET} is wrong", details={"headers": [("Cookie", "a=1234")], "page": 2})
    error.api_key, error.token_type, error.max_tokens = SECRET, "bearer", 5
    back = rebuild(describe(error))
    assert (str(back), back.api_key) == (f"declined: {MASKED} is wrong", MASKED)
    assert back.details == {"headers": [("Cookie", MASKED)], "page": 2}
    assert (back.token_type, back.max_tokens) == ("bearer", 5)
    error.token = "USDC"
    assert rebuild(describe(error)).token == "USDC"
    assert rebuild(describe(error, secrets=True)).api_key == SECRET


@pytest.mark.parametrize(
    "text",
    [
        "Invalid token: expired",
        "Unexpected token: '}'",
        "card authorization: declined by issuer",
        "authorization_id=ch_123",
        "password: too short",
        "api_key: required",
        "missing ['password', 'email']",
        "max_tokens=100",
        "cvc_check=fail",
        "UPDATE t SET a=?,b=?",
        "see https://shop:80/@me, or write to a@shop.example",
        "Bearer token missing",
        "('invalid_token', 'The access token has expired')",
    ],
)
def test_an_ordinary_message_is_not_masked(text):
    assert MASKED not in describe(ValueError(text))


@pytest.mark.parametrize(
    "piece",
    ["://", "://a:", "a", "?a", "?a=&", "=.", "token=", "token: ", "token='\\", "pwd={", "a\n  "],
)
@pytest.mark.parametrize("start", ["token=1 ", "token=1 x?a=", "token=1 x://a:"])
def test_masking_takes_linear_time(start, piece):
    began = time.process_time()
    mask(start + piece * (200_000 // len(piece)))
    assert time.process_time() - began < 2


def test_a_script_and_its_import_share_their_classes(tmp_path):
    (tmp_path / "shop.py").write_text(
        "from saga.values.rebuilding import describe, rebuild\n"
        "class No(Exception): pass\n"
        "if __name__ == '__main__': print(describe(No()))\n"
    )
    text = printed_by("shop.py", cwd=tmp_path)
    check = f"import shop; assert type(shop.rebuild({text!r})) is shop.No"
    printed_by("-c", check, cwd=tmp_path)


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


@pytest.mark.parametrize(
    "text",
    [
        "[SQL: INSERT INTO t VALUES (?)]\n[parameters: ('a]', '%s')]\n(Background on this error)",
        "DETAIL:  Failing row contains (1, (a), two\nlines, %s).\nCONTEXT: a trigger",
        "DETAIL:  Key (shop, lower(email))=(1, %s) already exists.",
        "(1062, \"Duplicate entry '%s' for key 'email'\")",
        "email\n  Not valid [type=value_error, input_value={'a': '%s'}, input_type=dict]",
    ],
)
def test_data_that_an_error_quotes_is_left_out(text):
    stored = describe(error := ValueError(text % "ann@shop.example"))
    assert "ann@" not in stored and "ann@" not in summary(describe(error, secrets=True))
    assert str(back := rebuild(stored)).endswith(text[-12:]) and describe(back) == stored


@pytest.mark.parametrize("card", ["4242424242424242", "5555 5555 5555 4444", "3782-822463-10005"])
def test_a_card_number_in_an_error_is_left_out(card):
    error = Declined(f"card {card} has expired", details={"number": card, "cvc": 987})
    error.charge_id, error.order = "4242424242424242", "4242424242424241"
    back = rebuild(describe(error))
    assert card not in str(back) and back.details == {"number": MASKED, "cvc": MASKED}
    assert (back.charge_id, back.order) == (error.charge_id, error.order)


def test_no_part_of_a_drivers_or_a_validators_error_holds_the_data():
    with pytest.raises(sqlalchemy.exc.OperationalError) as failed:  # noqa: SIM117
        with sqlalchemy.create_engine("sqlite://", poolclass=sqlalchemy.NullPool).connect() as db:
            db.execute(sqlalchemy.text("INSERT INTO t VALUES (:a)"), {"a": "ann@shop.example"})
    with pytest.raises(pydantic.ValidationError) as invalid:
        pydantic.TypeAdapter(int).validate_python("ann@shop.example")
    for error in failed.value, invalid.value:
        assert "ann@" not in (stored := describe(error))
        assert isinstance(rebuild(stored), type(error))


def test_a_method_that_calls_itself_does_not_make_a_body_mention_every_class():
    class Tree:
        def walk(self):
            return self.walk()

    tree = Tree()

    async def body():
        tree.walk()

    assert reach_of(body).mentions("walk") and not reach_of(body).mentions("Declined")
