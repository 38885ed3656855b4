"""An error takes the same branch on every run, and its secrets go nowhere."""

import asyncio
import json
import logging
import textwrap
from urllib.parse import quote

import httpx
import pytest

from saga import (
    DefinitionError,
    Pending,
    Refused,
    Retry,
    Runtime,
    Unknown,
    idempotent,
    receive,
    saga,
    step,
)
from saga.testing import Sandbox
from tests.interpreter import printed_by
from tests.support import until

SHOP = """
import asyncio, os, sys
from saga import Pending, Refused, Runtime, idempotent, saga, step
{top}

@idempotent(refusals=Exception)
async def charge() -> None:
{charge}

@idempotent
async def do(what: object) -> None:
    if what == "audit" and sys.argv[1] == "crash":
        os._exit(0)
    if what not in ("audit", "hold"):
        print(what)

@idempotent
async def release() -> None:
    print("undone")

@saga
async def order() -> object:
    await step(do, "hold").undo(release)
    try:
        await step(charge)
    except Exception as caught:
        e = caught
    await step(do, "audit")
    await step(do, {asks})
    return e.detail if os.path.exists("returns") else None

async def main():
    async with Runtime("sagas.db", [order]):
        try:
            await order.options(id="one")()
        except Pending as pending:
            print("stuck", pending)

asyncio.run(main())
"""

SDK = """
import dataclasses, enum, saga

class Reason(enum.StrEnum):
    FUNDS = "funds"

@dataclasses.dataclass
class Detail:
    cents: int

class Base(saga.Refused):
    code = "base"

class Declined(Base, KeyError):
    __slots__ = ("slot",)
    code = "declined"

    def __init__(self):
        super().__init__("no")
        self.slot, self.reason, self.detail, self.client = 1, Reason.FUNDS, Detail(5), object()

    @property
    def status(self):
        return 402 if self.client else 0

    def is_final(self):
        return True
"""


class Shop:
    """A program that dies just after it has caught an error, and looks at it after the restart."""

    def __init__(self, folder):
        self.folder = folder

    def write(self, **modules):
        for name, source in modules.items():
            (self.folder / f"{name}.py").write_text(source)

    def run(self, phase, asks, top="", charge="import sdk\nraise sdk.Declined()"):
        self.write(shop=SHOP.format(top=top, charge=textwrap.indent(charge, "    "), asks=asks))
        return printed_by("-B", "shop.py", phase, cwd=self.folder).strip()

    def restarted(self, asks, **code):
        assert self.run("crash", asks, **code) == ""
        return self.run("resume", asks, **code)


@pytest.fixture
def shop(tmp_path):
    shop = Shop(tmp_path)
    shop.write(sdk=SDK)
    return shop


def test_a_class_that_only_a_step_imports_comes_back_as_a_stand_in(shop):
    asks = """[
        type(e).__name__, isinstance(e, Refused), isinstance(e, KeyError), repr(e), e.code,
        type(e).code, e.slot, e.status, e.reason == "funds", e.reason.name, e.detail.cents,
        hasattr(e, "other"), sorted(vars(e).keys() - {"slot"}),
    ]"""
    seen = ["Declined", True, True, "Declined('no')", "declined", "declined", 1, 402, True, "FUNDS"]
    assert shop.restarted(asks) == str([*seen, 5, False, ["detail", "reason"]])


@pytest.mark.parametrize(
    ("asks", "effect"),
    [
        ("e.is_final()", "True"),
        ("hasattr(e, 'is_final')", "True"),
        ("repr(type(e)())", "Declined('no')"),
        ("str(e.reason)", "funds"),
        ("e.detail", "Detail(cents=5)"),
    ],
)
def test_where_no_stand_in_will_do_it_waits_for_the_class(shop, asks, effect):
    assert shop.restarted(asks).startswith("stuck")
    assert shop.run("resume", asks, top="import sdk").splitlines()[-1] == effect


def test_a_stand_in_in_the_sagas_result_undoes_nothing(shop):
    (shop.folder / "returns").touch()
    assert shop.restarted("'shipped'").split()[:2] == ["shipped", "stuck"]


@pytest.mark.parametrize("left", [None, "other = 1"], ids=["module gone", "class gone"])
def test_a_class_that_a_deploy_removed_makes_the_saga_stuck(shop, left):
    shop.run("crash", "isinstance(e, sdk.Declined)", top="import sdk")
    shop.write(psp=SDK.replace("Declined", "No"), sdk=left or "")
    if left is None:
        (shop.folder / "sdk.py").unlink()
    said = shop.run("resume", "isinstance(e, psp.No)", top="import psp")
    assert said.startswith("stuck") and "sdk:Declined" in said
    shop.write(sdk="from psp import Base, Detail, Reason, No as Declined")
    assert shop.run("resume", "isinstance(e, psp.No)", top="import psp, sdk").endswith("True")


def test_another_modules_class_of_the_same_name_is_not_taken_for_it(shop):
    shop.write(psp=SDK)
    assert shop.restarted("isinstance(e, psp.Declined)", top="import psp") == "False"


def test_a_deploy_does_not_change_a_recorded_class_attribute(shop):
    shop.run("crash", "e.code")
    shop.write(sdk=SDK.replace('"declined"', '"other"'))
    assert shop.run("resume", "e.code", top="import sdk") == "declined"


TWINS = """
def make():
    class No(Exception): ...
    return No

First, Second = make(), make()
"""


def test_namesakes_after_a_restart_make_stuck_a_body_that_tells_them_apart(shop):
    said = shop.restarted("isinstance(e, First)", top=TWINS, charge="raise First()")
    assert said.startswith("stuck") and "several classes" in said


def test_namesakes_after_a_restart_do_not_hold_up_any_other_body(shop):
    assert shop.restarted("type(e).__name__", top=TWINS, charge="raise First()") == "No"


AWS = """
import botocore.session
def client(service):
    return botocore.session.Session().create_client(
        service, "eu-west-1", aws_access_key_id="a", aws_secret_access_key="b"
    )
tables, vault = client("dynamodb"), client("secretsmanager")
"""


def test_botocores_errors_are_known_by_their_service_after_a_restart(shop):
    asks = "[isinstance(e, c.exceptions.ResourceNotFoundException) for c in (vault, tables)]"
    charge = "raise tables.exceptions.ResourceNotFoundException({}, 'DescribeTable')"
    assert shop.restarted(asks, top=AWS, charge=charge) == "[False, True]"


async def test_a_class_that_the_body_defines_is_caught_on_a_replay():
    @saga
    async def order() -> str:
        class No(Refused): ...

        @idempotent
        async def charge() -> None:
            raise No

        try:
            await step(charge)
        except No:
            branch = "own"
        except Refused:
            branch = "base"
        await receive("go")
        return branch

    async with Sandbox(order) as box:
        handle = await order.start()
        await box.advance()
        await box.restart()
        await box.runtime.signal(handle.id, "go")
        assert await box.runtime.handle(handle.id).result() == "own"


SECRET = "made-up-s3cr3t"
URL = f"https://app:{SECRET}@maps/route?key={SECRET}"
sent = []


class Down(Exception):
    response = None

    def __init__(self):
        super().__init__(f"{URL} is down")
        self.url, self.status, self.response = URL, 503, httpx.Response(503)


@idempotent(retry=Retry(attempts=1))
async def route() -> None:
    raise Down


@idempotent
async def send(what: object) -> None:
    sent.append(what)


@pytest.fixture(autouse=True)
def nothing_sent():
    sent.clear()


def telling(read):
    @saga
    async def order() -> None:
        try:
            await step(route)
        except Down as error:
            await step(send, read(error))

    return order


@pytest.mark.parametrize(
    "read",
    [
        lambda e: e.response,
        lambda e: getattr(e, "response", None),
        lambda e: hasattr(e, "response"),
    ],
)
async def test_an_attribute_that_was_not_kept_never_reads_as_a_default(read):
    async with Sandbox(order := telling(read)):
        with pytest.raises(DefinitionError, match=r"Down\.response was not kept"):
            await order()
    assert sent == []


@pytest.mark.parametrize(
    "read",
    [
        str,
        lambda e: e,
        lambda e: {"retry": [e.url]},
        lambda e: json.dumps(e.url),
        lambda e: quote(e.url),
        lambda e: e.url.encode(),
    ],
)
async def test_no_step_is_given_a_mask(read):
    async with Sandbox(order := telling(read)):
        with pytest.raises(DefinitionError, match="masked"):
            await order()
    assert sent == []


async def test_a_step_may_be_given_the_rest_of_a_masked_error():
    async with Sandbox(order := telling(lambda e: e.status)):
        await order()
    assert sent == [503]


async def test_no_undo_reads_a_mask_from_an_unknown():
    @idempotent(retry=Retry(attempts=1))
    async def forget(unknown: Unknown | None) -> None:
        sent.extend([unknown.error.status, unknown.error.url])

    @saga
    async def order() -> None:
        await step(route).undo(forget)

    async with Sandbox(order):
        with pytest.raises(Exception, match=r"Down\.url was not kept"):
            await order()
    assert sent == []


async def test_with_keys_a_secret_is_kept_and_masked_only_for_display(tmp_path):
    order = telling(lambda e: e.url)
    async with Runtime(tmp_path / "sagas.db", [order], keys="ab" * 32) as runtime:
        await order.options(id="x")()
        shown = (await runtime.status("x")).steps[0].error
    assert sent == [URL]
    assert "@maps/route" in shown and SECRET not in shown


async def test_no_secret_reaches_the_journal_the_status_or_the_log(tmp_path, caplog):
    alerted = asyncio.Event()

    async def page(status):
        alerted.set()
        raise Down

    @saga
    async def order() -> None:
        await step(route).settle()

    with caplog.at_level(logging.DEBUG, "saga"):
        async with Runtime(tmp_path / "sagas.db", [order], on_stuck=page) as runtime:
            with pytest.raises(Pending) as pending:
                await order.options(id="x")()
            await alerted.wait()
            status = await runtime.status("x")
    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir() if path.is_file())
    assert "on_stuck failed" in caplog.text and "in page" in caplog.text
    for text in caplog.text, str(status), str(pending.value), stored.decode("latin-1"):
        assert "@maps/route" in text and SECRET not in text


@pytest.mark.parametrize(
    "picks_down", [lambda e: {Down: True}.get(type(e)), lambda e: type(e) in (Down, Refused)]
)
async def test_a_table_of_classes_finds_the_class_of_a_copy(picks_down):
    async with Sandbox(order := telling(picks_down)):
        await order()
    assert sent == [True]


async def test_a_body_that_would_tell_a_copy_from_its_class_takes_no_branch():
    async with Sandbox(order := telling(lambda e: type(e) is Down)):
        with pytest.raises(Pending, match="isinstance"):
            await order()
    assert sent == []


async def test_a_masked_error_takes_the_same_branch_once_there_are_keys(tmp_path):
    @saga
    async def order() -> None:
        try:
            await step(route)
        except Down as error:
            await step(send, is_quoted := SECRET in str(error))
        await receive("go")
        await step(send, is_quoted)

    async with Runtime(tmp_path / "sagas.db", [order]):
        await order.options(id="x").start()
        await until(lambda: sent)
    async with Runtime(tmp_path / "sagas.db", [order], keys="ab" * 32) as runtime:
        await runtime.signal("x", "go")
        await runtime.handle("x").result()
    assert sent == [False, False]


async def test_a_step_may_be_told_of_an_error_that_quoted_data():
    @idempotent
    async def insert() -> None:
        raise Refused("DETAIL:  Key (email)=(ann@shop.example) already exists.")

    @saga
    async def order() -> None:
        try:
            await step(insert)
        except Refused as error:
            await step(send, str(error))

    async with Sandbox(order):
        await order()
    assert sent == ["DETAIL:  Key (email)=(\u2039hidden\u203a) already exists."]


@pytest.mark.parametrize("wrap", [str, lambda url: {url: [f"psql {url}"]}])
async def test_a_step_gets_a_urls_password_and_the_journal_does_not(tmp_path, wrap):
    urls = [f"postgres://app:{SECRET}@db/shop", "postgres://app:rotated@db/shop"]

    @saga
    async def order() -> None:
        await step(send, wrap(urls[0])).undo(send, wrap(urls[0]))
        await receive("go")
        raise Refused

    async with Runtime(url := f"log://{tmp_path}/j", [order]):
        await order.options(id="x").start()
        await until(lambda: sent)
    urls.reverse()
    async with Runtime(url, [order]) as runtime:
        await runtime.signal("x", "go")
        with pytest.raises(Refused):
            await runtime.handle("x").result()
    assert sent == [*map(wrap, urls[::-1])]
    assert SECRET not in (stored := (tmp_path / "j").read_text()) and "@db/shop" in stored


async def test_a_saga_takes_a_url_with_a_password_only_with_keys(tmp_path):
    @saga
    async def order(url: str) -> None:
        await step(send, url)

    async with Runtime(tmp_path / "plain.db", [order]):
        with pytest.raises(DefinitionError, match="keys="):
            await order(URL)
        for url in (harmless := ["https://maps:80/ann@shop.example", "docker://shop:1@sha256:ab"]):
            await order(url)
    async with Runtime(tmp_path / "sealed.db", [order], keys="ab" * 32):
        await order(URL)
    assert sent == [*harmless, URL]
