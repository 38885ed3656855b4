"""A secret in a signal, an answer, a published value or a lock's key is shown nowhere."""

import asyncio
import re

import pytest
from pydantic import BaseModel, Field, SecretStr

from saga import Retry, Runtime, continue_as, idempotent, lock, publish, receive, saga, step
from tests.dashboard.scenes import operator_of, page_of
from tests.runtime.test_secrets import KEY, KEYS


class Grant(BaseModel):
    user: str
    codes: list[SecretStr]
    pin: SecretStr = Field(validation_alias="PIN")


@pytest.fixture
def url(tmp_path):
    return str(tmp_path / "sagas.db")


@pytest.fixture
def everything_shown(url, cli, monkeypatch):
    monkeypatch.setenv("SAGA_KEYS", KEYS)

    async def read(runtime):
        async with operator_of(runtime) as client:
            page = (await client.get(page_of("x"))).text
        told = [await cli("--url", url, "status", "x", *more) for more in ((), ("--json",))]
        return page, *(each.out for each in told)

    return read


async def test_a_signal_is_a_secret_once_the_saga_has_taken_it_for_one(url, everything_shown):
    @saga
    async def order() -> None:
        await receive("word", SecretStr)
        await receive("grant", Grant)
        await publish("ready", True)
        await receive("go")

    async with Runtime(url, [order], keys=KEYS) as runtime:
        handle = await order.options(id="x").start()
        for _ in range(2):  # The second stays unread.
            await runtime.signal("x", "word", KEY)
        await runtime.signal("x", "grant", {"user": "annika", "codes": [KEY], "PIN": KEY})
        await handle.published("ready")
        await runtime.signal("x", "grant", {"user": "bertil", "codes": ["1", KEY], "PIN": KEY})
        await runtime.signal("x", "grant", Grant(user="carl", codes=[KEY], PIN=KEY))
        await runtime.signal("x", "grant", {1: KEY})
        for text in (*await everything_shown(runtime), repr(await runtime.list())):
            assert KEY not in text and "annika" in text and "bertil" in text


async def test_a_result_given_by_hand_is_a_secret_if_the_step_returns_one(url, everything_shown):
    @idempotent(retry=Retry(attempts=1))
    async def issue() -> SecretStr:
        raise OSError("down")

    @saga
    async def order() -> None:
        await step(issue).settle()
        await publish("ready", True)
        await receive("go")

    stuck = asyncio.Event()

    async def on_stuck(status):
        stuck.set()

    async with Runtime(url, [order], keys=KEYS, on_stuck=on_stuck) as runtime:
        handle = await order.options(id="x").start()
        await stuck.wait()
        await runtime.resolve("x", result=KEY, note=f"logged in with password={KEY}")
        await handle.published("ready")
        for text in (*await everything_shown(runtime), repr(await runtime.list())):
            assert KEY not in text and "issue" in text


async def test_a_value_under_a_secrets_name_is_masked_for_people_only(url, everything_shown):
    @saga
    async def order() -> None:
        await publish("password", await receive("password", str))
        await receive("go")

    async with Runtime(url, [order], keys=KEYS) as runtime:
        handle = await order.options(id="x").start()
        await runtime.signal("x", "api_key", KEY)
        await runtime.signal("x", "colour", "magenta")
        await runtime.signal("x", "password", KEY)
        assert await handle.published("password") == KEY
        assert (await runtime.status("x")).published == {"password": KEY}
        for text in await everything_shown(runtime):
            assert KEY not in text and "magenta" in text


async def test_later_rounds_do_not_show_a_secret_of_the_first(url, everything_shown):
    @saga
    async def later(statement: str, left: int) -> None:
        return await continue_as(later, statement, left - 1) if left else None

    @saga
    async def order(api_key: SecretStr, pin: SecretStr) -> None:
        await publish("remark", f"it is {pin.get_secret_value()}")
        return await continue_as(later, f"use {api_key.get_secret_value()}", 1)

    async with Runtime(url, [order, later], keys=KEYS) as runtime:
        await order.options(id="x")(SecretStr("Zq7-hunter2"), SecretStr("Yw4-hunter2"))
        for text in await everything_shown(runtime):
            assert "remark" in text and "statement" in text and "hunter2" not in text


async def test_a_credential_in_a_locks_key_is_masked(url, everything_shown):
    @saga
    async def order(api_key: str) -> None:
        await lock(f"tenant/{api_key}", "key:sk_live_Rq77abcdefgh", "stripe/sk_test_Rq77abcdefgh")
        await lock("account:acct_1Nv0FGQ9RKHgCVdK")
        await publish("ready", True)
        await receive("go")

    async with Runtime(url, [order], keys=KEYS) as runtime:
        await (await order.options(id="x").start(KEY)).published("ready")
        for text in (*await everything_shown(runtime), repr(await runtime.status("x"))):
            assert KEY not in text and "Rq77" not in text and "acct_1Nv0FGQ9RKHgCVdK" in text


@pytest.mark.parametrize("how", ["token", "password", "argument"])
async def test_a_value_is_a_secret_wherever_it_stands_once_a_step_takes_it_for_one(
    url, everything_shown, how
):
    word = "Vm9pZDEyMzQ1Njc4"

    @idempotent
    async def log_in() -> dict[str, str]:
        return {"value": word, "user": "annika"}

    @idempotent
    async def make_password() -> str:
        return word

    @idempotent
    async def use(user: str, access_token: str = "", password: str = "") -> None: ...

    @saga
    async def order(given: str) -> None:
        if how == "password":
            await step(use, "annika", password=await step(make_password))
        else:
            await step(use, "annika", access_token=given or (await step(log_in))["value"])
        await publish("ready", True)
        await receive("go")

    async with Runtime(url, [order], keys=KEYS) as runtime:
        handle = await order.options(id="x").start(word if how == "argument" else "")
        await handle.published("ready")
        for text in (*await everything_shown(runtime), repr(await runtime.list())):
            assert word not in text and "annika" in text


@pytest.mark.parametrize(
    "value",
    [
        {"number": "4242424242424242"},
        {"pan": "4242 4242 4242 4242"},
        {"with": "sk_live_4242abcdefgh"},
        {"as": "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.4242abcdefgh"},
        {"to": "https://hooks.example.com/services/T0001/B0001/4242xY7kLm9QpZ2aBc4DeF6g"},
    ],
)
async def test_a_secret_of_a_known_shape_needs_no_name(url, everything_shown, value):
    @idempotent
    async def use(given: dict[str, str]) -> dict[str, str]:
        return given

    @saga
    async def order(given: dict[str, str]) -> None:
        await step(use, given)
        await publish("ready", True)
        await receive("go")

    ids = {"id": "5555555555554444", "number": "5555555555554445"}
    async with Runtime(url, [order], keys=KEYS) as runtime:
        await (await order.options(id="x").start(ids | value)).published("ready")
        for text in (*await everything_shown(runtime), repr(await runtime.list())):
            assert not re.search(r"4242 ?(4242|abcd|xY7k)", text) and "5555555555554444" in text
