"""A secret that a saga has been given is in no text that people read about it."""

from contextlib import suppress

import pytest
from pydantic import SecretStr

from saga import Refused, Runtime, SagaError, State, current, idempotent, saga, sleep, step
from saga.values.masking import MASKED
from tests.runtime.test_replayed_data import across_a_wait
from tests.runtime.test_secrets import KEY, KEYS, call


@idempotent
async def issue() -> dict[str, str]:
    return {"api_key": KEY, "plan": "gold"}


@pytest.mark.parametrize("source", ["argument", "result"])
@pytest.mark.parametrize("how", ["abort", "pivot", "mismatch"])
async def test_an_error_of_the_body_does_not_quote_its_secret(source, how):
    runs = []

    @saga
    async def order(password: str) -> None:
        runs.append(None)
        secret = password or (await step(issue))["api_key"]
        if how == "pivot":
            await step(call).pivot()
        if how != "mismatch" or len(runs) == 1:
            await sleep(60)
        raise ValueError(f"{secret!r} is not gold")

    status = await across_a_wait(order, KEY if source == "argument" else "")
    assert status.state == (State.FAILED if how == "abort" else State.STUCK)
    assert "is not gold" in status.error and KEY not in repr(status)


@pytest.mark.parametrize("keys", [None, KEYS])
async def test_an_undo_is_told_the_error_as_the_journal_has_it(tmp_path, keys):
    causes = []

    @idempotent
    async def back() -> None:
        causes.append(str(current().cause))

    @saga
    async def order(pin: SecretStr if keys else str, password: str) -> None:
        await step(call).undo(back)
        int(pin.get_secret_value() if keys else password)

    async with Runtime(str(tmp_path / "sagas.db"), [order], keys=keys) as runtime:
        with pytest.raises((ValueError, SagaError)):
            await order.options(id="x")(*((SecretStr(KEY), "") if keys else ("", KEY)))
        status = await runtime.status("x")
    assert "invalid literal" in status.error and KEY not in repr(status)
    assert (KEY in causes[0]) == bool(keys)


@pytest.mark.parametrize(
    ("secret", "is_given"),
    [("Zq81hunter\n", True), ("Zq81\\hunter's é", True), ("sk_live_Zq81abcdefgh\n", False)],
)
async def test_a_secret_that_is_quoted_twice_over_is_not_stored(tmp_path, secret, is_given):
    @idempotent(refusals=ValueError)
    async def send(word: SecretStr | None) -> None:
        raise ValueError("no") from OSError(f"Illegal header value {secret.encode()!r}", 1)

    word = SecretStr(secret) if is_given else None

    @saga
    async def order() -> None:
        await step(send, word)

    async with Runtime(f"log://{tmp_path}/sagas", [order]) as runtime:
        with pytest.raises(ValueError, match="no"):
            await order()
        assert await runtime.list()
    stored = (tmp_path / "sagas").read_bytes()
    assert b"Illegal header" in stored and b"Zq81" not in stored


@pytest.mark.parametrize("keys", [None, KEYS])
@pytest.mark.parametrize("source", ["argument", "result"])
async def test_an_error_of_a_step_does_not_quote_a_secret_that_the_body_unwrapped(source, keys):
    @idempotent
    async def run(statement: str) -> None:
        raise Refused(f"syntax error in {statement}")

    @saga
    async def order(password: str) -> None:
        with suppress(Refused):
            await step(run, "nothing")
        secret = password or (await step(issue))["api_key"]
        with suppress(Refused):
            await step(run, f"use {secret} now")

    async with Runtime("memory://", [order], keys=keys) as runtime:
        await order.options(id="x")(KEY if source == "argument" else "")
        errors = [each.error for each in (await runtime.status("x")).steps if each.error]
    assert errors[-1] == f"Refused: syntax error in use {MASKED} now"


@pytest.mark.parametrize("way", ["awaits", "starts", "calls it in a step"])
async def test_a_child_does_not_show_a_secret_that_its_parent_unwrapped(way):
    @saga
    async def child(statement: str) -> None:
        await step(idempotent(use), statement)

    async def use(text: str) -> None: ...

    @idempotent
    async def call_child(token: SecretStr) -> None:
        await child.options(id="c")(f"use {token.get_secret_value()}")

    @saga
    async def parent(token: SecretStr) -> None:
        statement = f"use {token.get_secret_value()}"
        if way == "starts":
            await child.options(id="c").start(statement)
        else:
            await (
                step(child, statement).options(id="c")
                if way == "awaits"
                else step(call_child, token)
            )

    async with Runtime("memory://", [parent, child], keys=KEYS) as runtime:
        await parent(SecretStr('Zq7"hunter2'))
        await runtime.handle("c").result()
        shown = repr(await runtime.status("c"))
    assert "statement" in shown and "hunter2" not in shown
