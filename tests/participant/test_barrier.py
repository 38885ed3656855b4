import itertools
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal

import pytest

from saga import current, idempotent
from saga.errors import DefinitionError, Refused, SagaError
from saga.participant import Key, barrier, purge
from tests.participant.banks import post, reply, resolved


@dataclass
class Charge:
    amount: Decimal
    lines: tuple[int, ...]


class OutOfStock(Refused):
    def __init__(self, sku):
        super().__init__(f"no {sku} left")
        self.sku = sku


async def outcome(call):
    try:
        return await call
    except (Refused, OSError) as error:
        return type(error)


@pytest.fixture(params=["sqlite", "psycopg"])
def plain_bank(request, make_bank):
    """For rules that do not depend on the kind of connection."""
    return make_bank(request.param)


async def check_every_order(bank, length):
    endings = {"ok": None, "no": Refused, "fails": OSError}
    events = list(itertools.product(["step", "undo"], endings))
    expected = []
    async with bank.connect() as db:
        for n, order in enumerate(itertools.product(events, repeat=length), start=1):
            results, closed = {}, False
            for turn, (who, ending) in enumerate(order):
                cents = n if who == "step" else -n
                failure = endings[ending]
                key = f"saga {n}#0" + ".undo" * (who == "undo")
                got = await outcome(
                    bank.on(db, key, post(cents), failure() if failure else reply(turn))
                )
                if who == "step" and closed:
                    want = Refused
                elif who in results:
                    want = results[who]
                elif who == "undo" and "step" not in results:
                    want, closed = None, True
                elif failure:
                    want = failure
                    closed |= (who, ending) == ("step", "no")
                else:
                    want = results[who] = turn
                    closed |= who == "undo"
                    expected.append(cents)
                assert got == want, (order, turn)
    assert bank.ledger() == sorted(expected)


async def test_every_pair_of_deliveries_keeps_the_laws_on_every_connection(bank):
    await check_every_order(bank, 2)


@pytest.mark.slow
async def test_every_four_deliveries_keep_the_laws(plain_bank):
    await check_every_order(plain_bank, 4)


async def test_a_connection_with_a_transaction_open_is_rejected_and_keeps_it(bank):
    async with bank.connect() as db:
        if bank.kind == "asyncpg-async":  # which opens none by itself
            await db.execute("BEGIN")
        await resolved(bank.execute(db, post(1)))
        with pytest.raises(DefinitionError, match="transaction open"):
            await bank.on(db, "a#0", post(2), reply(None))
        assert bank.ledger() == []
        await resolved(db.commit())
    assert bank.ledger() == [1]


async def test_work_that_ends_the_transaction_is_never_repeated_or_silently_left(bank):
    endings = ["COMMIT", "ROLLBACK", lambda db: db.commit(), lambda db: db.rollback()]
    for n, ending in enumerate(endings, start=1):
        with pytest.raises(Exception, match=r"by itself|forbidden"):
            await bank.send(f"{n}#0", post(n), ending, reply(n))
        if bank.kind.startswith("psycopg") and callable(ending):
            assert await bank.send(f"{n}#0.undo", post(-n), reply(n)) is None
            assert n not in bank.ledger()
            continue
        for key in f"{n}#0", f"{n}#0.undo":
            with pytest.raises(DefinitionError, match="by itself"):
                await bank.send(key, post(100), reply(0))
    assert bank.ledger() == ([1] if bank.kind.startswith("psycopg") else [1, 3])


@pytest.mark.parametrize("error", [Refused(), OSError()])
async def test_work_that_commits_and_then_raises_is_not_taken_for_nothing(plain_bank, error):
    with pytest.raises((DefinitionError, OSError)):
        await plain_bank.send("a#0", post(1), "COMMIT", error)
    for key in "a#0", "a#0.undo":
        with pytest.raises(DefinitionError, match="by itself"):
            await plain_bank.send(key, post(2), reply(0))
    assert plain_bank.ledger() == [1]


async def test_the_repair_that_the_error_gives_lets_an_undo_run(plain_bank):
    await plain_bank.send("a#0", post(1), reply(0))
    with pytest.raises(DefinitionError) as caught:
        await plain_bank.send("a#0.undo", "COMMIT", reply(0))
    plain_bank.outside(re.search("DELETE .*", str(caught.value))[0])
    await plain_bank.send("a#0.undo", post(-1), reply(0))
    assert plain_bank.ledger() == [-1, 1]


async def test_a_database_error_can_be_turned_into_a_refusal(bank):
    bank.outside("CREATE UNIQUE INDEX once ON ledger (cents)")

    def blocking(db):
        try:
            bank.execute(db, post(1))
        except Exception:
            raise Refused("taken") from None

    async def awaited(db):
        try:
            await bank.execute(db, post(1))
        except Exception:
            raise Refused("taken") from None

    for actions in [post(1), awaited if bank.is_async else blocking], [post(2), reply(0)]:
        with pytest.raises(Refused, match="taken"):
            await bank.send("a#0", *actions)
    assert bank.ledger() == []


@pytest.mark.parametrize("result", [object(), [lambda: 0], Charge(Decimal(1), ())])
async def test_a_result_that_would_not_come_back_rolls_the_work_back(make_bank, result):
    bank = make_bank("sqlite")
    with pytest.raises(DefinitionError, match="returns="):
        await bank.send("a#0", post(1), reply(result))
    assert await bank.send("a#0", post(2), reply("fine")) == "fine"
    assert bank.ledger() == [2]


async def test_a_repeat_gets_the_type_that_returns_names(plain_bank):
    charge = Charge(Decimal("1.10"), (1, 2))
    for result in charge, None:
        assert await plain_bank.send("a#0", reply(result), returns=Charge) == charge


async def test_a_repeat_gets_the_first_refusal_with_its_class(plain_bank):
    for action in OutOfStock("tea\0"), reply(1):
        with pytest.raises(OutOfStock, match="no tea\0 left") as caught:
            await plain_bank.send("a#0", action)
        assert caught.value.sku == "tea\0"


async def test_any_saga_id_pairs_a_step_with_its_own_undo(plain_bank):
    ids = ["a", "a#0", "a#0.undo", "a.undo", "A", "a ", "'; --%s:x", "é" * 512, "\U0001f4b8"]
    for n, id in enumerate(ids, start=1):
        assert await plain_bank.send(f"{id}#0", post(n), reply(id)) == id
        assert await plain_bank.send(f"{id}#0.undo", post(-n), reply(n)) == n
    assert len(plain_bank.ledger()) == 2 * len(ids)


async def test_an_undo_pairs_with_every_request_of_its_step(plain_bank):
    a, b, late = (Key(name, "step", undo=False) for name in "abc")
    await plain_bank.send(a, post(1), reply(0))
    with pytest.raises(Refused):
        await plain_bank.send(b, post(2), Refused())
    for name, cents in ("x", -1), ("y", -2), ("x", -3):
        await plain_bank.send(Key(name, "step", undo=True), post(cents), reply(0))
    with pytest.raises(Refused):
        await plain_bank.send(late, post(4), reply(0))
    assert plain_bank.ledger() == [-2, -1, 1]


async def test_a_refused_step_takes_no_other_request(plain_bank):
    for name, action in ("a", Refused()), ("late", reply(0)):
        with pytest.raises(Refused):
            await plain_bank.send(Key(name, "step", undo=False), post(1), action)
    assert plain_bank.ledger() == []


async def test_a_purge_drops_replies_but_never_skips_an_undo_or_repeats_work(bank):
    async with bank.connect() as db:
        assert await bank.call(purge, db, older_than=0) == 0
        await bank.on(db, "stuck#0", post(1), reply("secret"))
        await outcome(bank.on(db, "refused#0", Refused("secret")))
        await bank.on(db, "early#0.undo", post(9), reply("secret"))
        assert await bank.call(purge, db, older_than=timedelta(days=1)) == 0
        for _ in range(2):
            bank.outside("UPDATE saga_barrier SET written = written - 2 * 86400000")
            assert await bank.call(purge, db, older_than=timedelta(days=1)) == 2
            assert "secret" not in str(bank.outside("SELECT * FROM saga_barrier"))
            if -1 not in bank.ledger():
                with pytest.raises(SagaError, match="purged"):
                    await bank.on(db, "stuck#0", post(9), reply(0))
                assert await bank.on(db, "stuck#0.undo", post(-1), reply("secret")) == "secret"
                await bank.on(db, "other#0", reply("secret"))
        assert await bank.on(db, "stuck#0.undo", post(9), reply(0)) is None
        for key in "refused#0", "early#0", "stuck#0":
            assert await outcome(bank.on(db, key, post(9), reply(0))) is Refused
    assert bank.ledger() == [-1, 1]


async def test_a_purge_goes_through_more_than_one_batch(plain_bank):
    await plain_bank.send("a#0", reply(0))
    rows = ",".join(f"('{n}', 'done', '', '1', 0)" for n in range(2500))
    plain_bank.outside(f"INSERT INTO saga_barrier VALUES {rows}")
    async with plain_bank.connect() as db:
        assert purge(db, older_than=3600) == 2500


async def test_mistaken_calls_are_named_and_do_nothing(make_bank):
    bank = make_bank("sqlite")

    async def async_work():
        raise AssertionError

    async with bank.connect() as db:
        for call, message in [
            (lambda: barrier(db, "", list), "key"),
            (lambda: barrier(db, None, list), "key"),
            (lambda: barrier(bank.place, "a#0", list), "cannot use a builtins.str"),
            (lambda: barrier(db, "a#0", async_work), "async work"),
            (lambda: barrier(db, "a#0", async_work()), "lambda"),
            (lambda: barrier(db, "a#0", lambda: barrier(db, "b#0", list)), "another barrier"),
            (lambda: purge(db, older_than=-1), "from zero"),
            (lambda: purge(db, older_than="1d"), "timedelta"),
        ]:
            with pytest.raises(DefinitionError, match=message):
                call()
        assert barrier(db, "a#0", lambda: 7) == 7


def test_the_barrier_needs_no_optional_library():
    program = """
import sqlite3, sys
sys.modules.update(dict.fromkeys(["psycopg", "sqlalchemy", "httpx", "starlette"]))
from saga.participant import barrier
db = sqlite3.connect(":memory:")
print(barrier(db, "a#0", lambda: 1), barrier(db, "a#0", lambda: 2))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "1 1\n"


async def test_an_undo_that_refuses_stays_owed(plain_bank):
    await plain_bank.send("a#0", post(1), reply(0))
    with pytest.raises(Refused):
        await plain_bank.send("a#0.undo", post(9), Refused())
    await plain_bank.send("a#0.undo", post(-1), reply(0))
    assert plain_bank.ledger() == [-1, 1]


async def test_a_second_piece_of_work_under_one_key_is_not_skipped_in_silence(bank):
    @idempotent
    async def transfer():
        for cents in -5, 5:
            await bank.send(current().key, post(cents), reply(None))

    with pytest.raises(DefinitionError, match="twice"):
        await transfer()


def test_a_step_may_use_its_key_in_two_databases_and_try_again_after_an_error(tmp_path):
    @idempotent
    def transfer():
        for name in tmp_path / "a.db", tmp_path / "b.db", ":memory:", ":memory:":
            with closing(sqlite3.connect(name)) as db:
                with pytest.raises(ZeroDivisionError):
                    barrier(db, current().key, lambda: 1 / 0)
                assert barrier(db, current().key, lambda: 1) == 1

    transfer()


def test_a_sqlite_that_is_too_old_is_named(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with closing(sqlite3.connect(":memory:")) as db, pytest.raises(DefinitionError, match=r"3\.35"):
        barrier(db, "a#0", lambda: None)
