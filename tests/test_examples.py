import sqlite3
from contextlib import ExitStack, closing
from importlib import import_module
from pathlib import Path

import httpx
import pytest

from saga.testing import Sandbox, explore
from tests.interpreter import python

EXAMPLES = Path(__file__).parents[1] / "examples"


def printed_by(example, folder):
    run = python(EXAMPLES / example, cwd=folder)
    assert (run.returncode, run.stderr, list(folder.iterdir())) == (0, "", [])
    return run.stdout


def test_register_prints_its_two_lines(tmp_path):
    assert printed_by("register.py", tmp_path) == "registered 105\nstuck sagas: 0\n"


def test_checkout_leaves_whole_orders_only(tmp_path):
    lines = [line.split(maxsplit=1) for line in printed_by("checkout.py", tmp_path).splitlines()]
    held = [line[1] for line in lines if line and line[0] in ("stock", "payment", "shipping")]
    one_order = ["kettle 9", "order-1 4000", "order-1"]
    killed = ["kettle 8", "order-1 4000, order-4 4000", "order-1"]
    recovered = ["kettle 8", "order-1 4000, order-4 4000", "order-1, order-4"]
    assert held == one_order * 3 + killed + recovered


def test_a_cancelled_trip_keeps_only_its_fee(tmp_path):
    lisbon = "  booked: car for Lisbon, flight for Lisbon, hotel for Lisbon; fees so far: "
    lines = printed_by("trip.py", tmp_path).splitlines()
    assert lines[1::2] == [f"{lisbon}{fees}" for fees in (0, 50, 100)]


def test_a_subscription_runs_for_three_years(tmp_path):
    assert printed_by("subscription.py", tmp_path).splitlines() == [
        "after two years: 24 months paid",
        "the card has expired: reminder 1 for month 25, reminder 2 for month 25",
        "cancelled in month 36, after 36 charges",
    ]


async def test_a_subscription_charges_each_month_once_through_crashes_until_it_is_unpaid():
    from examples.subscription import MONTH, PRICE, Billing

    billing = Billing()

    async def lose_the_reply(cents):
        await billing.charge(cents)
        raise ConnectionError

    async with Sandbox(billing.subscription) as box:
        handle = await billing.subscription.options(tags={"customer": "ada"}).start()
        await box.advance(MONTH / 2)
        for _ in range(24):
            box.replace(billing.charge, lose_the_reply, times=1)
            await box.restart()
            await box.advance(MONTH)
        assert billing.accounts == {"ada": "open"}
        billing.declined.add("ada")
        assert await handle.result() == "unpaid in month 26"
    assert [*billing.charges.values()] == [PRICE] * 25
    assert (len(billing.mails), billing.accounts) == (3, {"ada": "closed"})


async def test_register_ends_under_every_fault():
    from examples.register import register

    # Its step keeps nothing, so there is only the saga's end to judge.
    runs = await explore(register, 5, reset=list, observe=list)
    assert "lost reply at open_account#0" in runs


async def test_checkout_is_whole_or_undone_under_every_fault(tmp_path):
    from examples.checkout import Order, Shop

    shop = Shop(tmp_path)
    runs = await explore(shop.checkout, Order("order-1"), reset=shop.reset, observe=shop.holdings)
    assert {"late step at reserve#0", "repeated undo at charge#1"} <= set(runs)


async def test_trip_is_whole_or_undone_under_every_fault():
    from examples.trip import Agency, Approval

    agency = Agency()
    runs = await explore(
        agency.trip,
        "Lisbon",
        reset=agency.reset,
        observe=agency.booked,
        signals={"approval": Approval(True)},
    )
    assert "late step at book#0.2.0" in runs


@pytest.mark.slow
async def test_the_shop_is_whole_or_undone_under_every_fault(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = ("stock", "payments", "shipping")
    for name in names:
        monkeypatch.setenv(name.upper(), f"http://{name}")
    services = {name: import_module(f"examples.shop.{name}") for name in names}
    storefront = import_module("examples.shop.storefront")
    mounts = {f"http://{name}": httpx.ASGITransport(it.app) for name, it in services.items()}
    http = httpx.AsyncClient(
        mounts=mounts, event_hooks=storefront.http.event_hooks, trust_env=False
    )
    monkeypatch.setattr(storefront, "http", http)

    with ExitStack() as stack:
        live = [stack.enter_context(closing(it.database._db)) for it in services.values()]
        fresh = [stack.enter_context(closing(sqlite3.connect(":memory:"))) for _ in live]
        for db, copy in zip(live, fresh, strict=True):
            db.backup(copy)

        def reset():
            for db, copy in zip(live, fresh, strict=True):
                copy.backup(db)

        order = storefront.Order(customer="ada", sku="tea", city="Oslo")
        runs = await explore(storefront.checkout, order, reset=reset, observe=storefront.books)
    assert {"late step at charge#1", "lost reply at ship#2"} <= set(runs)


def test_wallet_keeps_its_total_and_is_never_overdrawn(tmp_path):
    counts, totals = printed_by("wallet.py", tmp_path).splitlines()
    made, refused = (int(word) for word in counts.split() if word.isdigit())
    assert (made > 0, made + refused) == (True, 200)
    assert totals == "total: 300, lowest balance: 0"


async def test_a_transfer_is_whole_or_undone_under_every_fault():
    from examples.wallet import Bank

    bank = Bank()
    await explore(bank.transfer, "north", "south", 60, reset=bank.reset, observe=bank.balances)
