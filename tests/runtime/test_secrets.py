"""With no keys=, a credential that a step is given reaches its service, and not the journal."""

from dataclasses import dataclass, field
from secrets import token_hex
from subprocess import CalledProcessError

import pytest
from pydantic import SecretStr

from saga import Refused, Runtime, State, idempotent, publish, receive, saga, sleep, step
from saga.testing import Sandbox
from saga.values.exceptions import describe
from saga.values.masking import STAMP, stamped_text
from saga.values.trees import MASKED
from tests.runtime.test_replayed_data import across_a_wait

KEY = "Zq9fX7w81kLmAb3d"
KEYS = "ab" * 32
sent = []


@dataclass
class Login:
    password: str
    token: str = field(default_factory=token_hex)


@idempotent
async def call(*args, **kwargs) -> None:
    sent.append(repr((args, kwargs)))


@idempotent
async def log_in(user: str, password: str) -> None:
    sent.append(password)


@idempotent
async def log_in_at(address: str) -> None: ...


STEPS = [
    lambda key: step(call, api_key=key),
    lambda key: step(call, stripe_key=key),
    lambda key: step(call, {"Authorization": f"Bearer {key}"}),
    lambda key: step(call, [("X-Api-Key", key)]),
    lambda key: step(call, [{"name": "API_TOKEN", "value": key}]),
    lambda key: step(call, f"user=ann&token={key}".encode()),
    lambda key: step(log_in, f"https://ann:pw@shop/?page=2&api_key={key}", ""),
    lambda key: step(call).undo(lambda it=key: call(it)),
]


@pytest.mark.parametrize("build", STEPS)
@pytest.mark.parametrize("changes", [False, True])
async def test_a_credential_is_compared_but_not_shown(build, changes):
    runs = []

    @saga
    async def order() -> None:
        runs.append(None)
        await build(KEY + str(len(runs) * changes))
        await sleep(60)

    status = await across_a_wait(order)
    assert status.state == (State.STUCK if changes else State.DONE) and KEY not in repr(status)
    assert "*" not in "".join(sent)


@pytest.mark.parametrize(
    "build",
    [
        lambda secret: step(log_in, "ann", secret),
        lambda secret: step(call, {"cvc": secret}),
        lambda secret: step(call, auth=("ann", secret)),
        lambda secret: step(call, {"basic_auth": ["ann", secret]}),
        lambda secret: step(call, f"https://shop/?pwd={secret}&page=2"),
        lambda secret: step(call, {"Authorization": f"Basic {secret}"}),
    ],
)
async def test_the_journal_has_nothing_to_test_a_guess_at_a_password_against(build):
    async def recorded(secret):
        @saga
        async def order() -> None:
            await build(secret)
            await sleep(60)

        status = await across_a_wait(order)
        assert status.state == State.DONE and secret in sent[-1]
        return status.steps[0].args

    assert await recorded("123") == await recorded("456")


async def test_a_guessable_variable_that_a_step_closes_over_gets_no_digest():
    @saga
    async def order() -> None:
        user, password = "ann", "123"
        await step(call).undo(lambda: log_in(user, password))
        await sleep(60)

    async with Sandbox(order) as box:
        await order.options(id="x").start()
        await box.advance(10)
        stored = b"".join((await box.runtime.node.journal.store.read(["x"]))["x"])
        assert rb'"user\":' in stored and rb'"password\":' not in stored
        await box.restart()
        await box.advance(600)
        assert (await box.runtime.status("x")).state == State.DONE


async def test_a_credential_in_a_steps_result_is_not_shown():
    @idempotent
    async def create() -> dict[str, str]:
        return {"id": "pi_1", "client_secret": KEY}

    @saga
    async def order() -> None:
        created = await step(create)
        await sleep(60)
        await step(log_in, "ann", created["client_secret"])

    status = await across_a_wait(order)
    assert sent[-1] == KEY and KEY not in repr(status) and status.steps[0].result["id"] == "pi_1"


async def test_a_credential_in_a_paused_sagas_next_call_is_not_shown():
    @idempotent
    async def register(account: dict[str, str]) -> None: ...

    @saga
    async def order(account: dict[str, str]) -> None:
        await receive("go")
        await step(register, account)

    async with Sandbox(order) as box:
        await order.options(id="o").start({"name": "ann" * 100, "api_key": KEY})
        await box.runtime.pause("o")
        await box.runtime.signal("o", "go")
        await box.advance(60)
        status = await box.runtime.status("o")
    [call] = status.pause.next
    assert call.args["account"]["name"] == "ann" * 100 and KEY not in repr(status)


async def test_a_generated_token_is_still_put_back():
    @saga
    async def order() -> None:
        login = Login(KEY)
        await step(call, login)
        await sleep(60)
        await step(call, login)

    status = await across_a_wait(order)
    assert sent[-1] == sent[-2] and KEY in sent[-1] and KEY not in repr(status)


async def test_a_key_that_is_no_credential_stays_readable():
    plain = {"idempotency_key": KEY, "key": "order-17", "token": "USDC", "page_token": "a1b2c3"}

    @saga
    async def order() -> None:
        await step(call, plain)

    assert [*(await across_a_wait(order)).steps[0].args.values()] == [plain]


@pytest.mark.parametrize("given", [SecretStr(KEY), [{"a": SecretStr(KEY)}], {"password": KEY}])
async def test_an_error_does_not_quote_a_secret_that_its_step_was_given(given):
    @idempotent
    async def reject(what) -> None:
        raise Refused(f"{KEY} was rejected")

    @saga
    async def order() -> None:
        await step(reject, given)

    status = await across_a_wait(order)
    assert KEY not in repr(status) and "was rejected" in status.error


@pytest.mark.parametrize(
    "error",
    [
        Refused(f"bad {{'password': ['{KEY}', '{KEY}']}}"),
        Refused(f"Invalid API key: {KEY}"),
        Refused(f"Incorrect API key provided: {KEY}"),
        Refused({"stripe_key": KEY}),
        Refused(f"curl -u bob:{KEY} failed"),
        CalledProcessError(1, ["curl", "-u", f"bob:{KEY}"]),
    ],
)
def test_a_secret_in_an_errors_text_is_masked(error):
    assert KEY not in describe(error)


@pytest.mark.parametrize(
    "text",
    [
        "{'password': ['This field is required.']}",
        "Invalid API key: expired",
        f"{{'idempotency_key': '{KEY}', 'key': 'order-17'}}",
        "docker run -u 1000:1000",
    ],
)
def test_words_that_only_look_like_it_are_not(text):
    assert MASKED not in describe(Refused(text))


@pytest.mark.parametrize(
    "given",
    [
        f"host=db password={KEY} dbname=shop",
        f"Server=db;Pwd={KEY};",
        f"PGPASSWORD='{KEY}' psql shop",
        f"tool --password {KEY} shop",
        f"curl -u bob:{KEY} shop",
        f"<password>{KEY}</password>",
        f'{{"user": "ann", "password": "{KEY}"}}',
        f'{{"api_key":"{KEY}"}}',
        f"X-Api-Key: {KEY}",
        ["tool", "--password", KEY, "shop"],
        ("tool", f"--token={KEY}", "shop"),
        ["curl", "-u", f"bob:{KEY}"],
    ],
)
async def test_a_credential_within_a_text_or_a_command_is_not_stored(given):
    @idempotent
    async def reject(what) -> None:
        sent.append(what)
        raise Refused(f"{KEY} was rejected")

    @saga
    async def order() -> None:
        await step(call, given)
        if type(given) is str:
            await step(log_in_at, given)
        else:
            await step(call, *given)
        await sleep(60)
        await step(reject, what=given)

    status = await across_a_wait(order)
    assert status.state == State.FAILED and sent[-1] == given and KEY not in repr(status)


@pytest.mark.parametrize(
    "given",
    [
        "Your password: please reset it",
        '{"idempotency_key": "Zq9fX7w81kLmAb3d", "token": "USDC"}',
        ["pg_dump", "--no-password", "shop"],
        ["tool", "--password-file", "pw.txt", "--token", "--verbose"],
    ],
)
async def test_a_text_or_a_command_with_no_credential_stays_readable(given):
    @saga
    async def order() -> None:
        await step(call, given)

    assert [*(await across_a_wait(order)).steps[0].args.values()] == [given]


@idempotent
async def rejected(password: SecretStr) -> None:
    raise Refused(f"{password.get_secret_value()} was rejected")


@saga
async def passes_it_on() -> None:
    await step(rejected, SecretStr(KEY))


@saga
async def quotes_it() -> None:
    try:
        await step(rejected, SecretStr(KEY))
    except Refused as error:
        raise Refused(f"no login: {error}") from None


@saga
async def quotes_it_later() -> None:
    try:
        await step(rejected, SecretStr(KEY))
    except Refused as error:
        why = str(error)
    raise Refused(why)


@saga
async def as_a_child() -> None:
    await step(passes_it_on)


@idempotent
async def call_the_saga() -> None:
    await passes_it_on()


@saga
async def within_a_step() -> None:
    await step(call_the_saga)


@pytest.mark.parametrize("keys", [None, KEYS])
@pytest.mark.parametrize(
    "order", [passes_it_on, quotes_it, quotes_it_later, as_a_child, within_a_step]
)
async def test_a_secret_stays_masked_wherever_its_error_goes(order, keys):
    async with Runtime("memory://", {order, passes_it_on}, keys=keys) as runtime:
        with pytest.raises(Refused) as raised:
            await order.options(id="x")()
        status = await runtime.status("x")
        stored = b"".join((await runtime.node.journal.store.read(["x"]))["x"])
    assert "was rejected" in status.error and KEY not in repr(status) + stored.decode()
    assert (KEY in str(raised.value)) == bool(keys)


async def test_a_step_is_given_such_an_errors_text_whole_and_it_is_not_shown(tmp_path):
    @saga
    async def order() -> None:
        try:
            await step(rejected, SecretStr(KEY))
        except Refused as error:
            await step(log_in, str(error), "")
            await step(call, {"why": [str(error)]})
        await publish("sent", True)
        await receive("go")

    async with Runtime(url := str(tmp_path / "sagas.db"), [order], keys=KEYS) as runtime:
        await (await order.options(id="x").start()).published("sent")
    async with Runtime(url, [order], keys=KEYS) as runtime:
        await runtime.signal("x", "go")
        await runtime.handle("x").result()
        status = await runtime.status("x")
    assert status.state == State.DONE and KEY in sent[-1] and KEY not in repr(status)


async def test_a_credential_that_a_replay_needs_whole_is_not_shown():
    @saga
    async def order(login: Login) -> None:
        await step(call, login).undo(call, login, Login("new"))

    status = await across_a_wait(order, Login(KEY + " " * 64))
    assert KEY in sent[-1] and KEY not in repr(status)
    assert status.steps[0].undo_args["args[1]"]["token"].startswith("***")


async def test_a_short_secret_is_masked_where_it_stands_as_a_word():
    @idempotent
    async def reject(code: SecretStr) -> None:
        raise Refused(f"{code.get_secret_value()} is wrong for order 91234")

    @saga
    async def order() -> None:
        await step(reject, SecretStr("123"))

    assert (await across_a_wait(order)).error == f"Refused: {MASKED} is wrong for order 91234"


def test_a_long_secret_after_many_names_is_masked_whole():
    secret = KEY * 100
    text = stamped_text(f'"{"key:" * 3000} password={secret} end"')
    assert text.endswith(f' password={STAMP} end"')
