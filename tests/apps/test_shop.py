import asyncio
import json
import random
import re
import resource
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import AsyncExitStack, closing, suppress
from dataclasses import dataclass

import httpx
import pytest

from saga.admin.client import connect
from tests.apps.network import BROKEN, BadNetwork, exchange
from tests.apps.processes import ROOT, Server, uvicorn
from tests.support import until

PRICES = {"tea": 600, "kettle": 4000, "samovar": 25000}
STOCK = {"tea": 2000, "kettle": 500, "samovar": 5}
ACCOUNTS = {"till": 0, "ada": 5_000_000, "ben": 5_000_000, "cy": 3000}


@dataclass
class Day:
    orders: dict
    told: dict
    books: dict
    faults: Counter

    @property
    def shipped(self):
        return {id: told["parcel"] for id, told in self.told.items() if "parcel" in told}

    def books_as_told(self):
        """What the services must hold, if every customer was told the truth."""
        stock, accounts = dict(STOCK), dict(ACCOUNTS)
        for order in map(self.orders.get, self.shipped):
            cents = PRICES[order["sku"]] * order["quantity"]
            stock[order["sku"]] -= order["quantity"]
            accounts[order["customer"]] -= cents
            accounts["till"] += cents
        parcels = sorted((parcel, id) for id, parcel in self.shipped.items())
        return {"stock": stock, "accounts": accounts, "parcels": parcels}


def make_orders(count):
    pick = random.Random(1).choices
    return {
        f"order-{number}": {
            "customer": pick(["ada", "ben", "cy"], [9, 9, 2])[0],
            "sku": pick(list(PRICES), [12, 7, 1])[0],
            "quantity": pick([1, 2, 3], [6, 3, 1])[0],
            "city": pick(["Oslo", "Turin", "Atlantis"], [9, 9, 2])[0],
        }
        for number in range(count)
    }


async def customer(port, id, order):
    """Send an order until it has an outcome. An httpx pool is too slow for a thousand at once."""
    body = json.dumps(order)
    head = f"Host: shop\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
    request = f"PUT /orders/{id} HTTP/1.1\r\n{head}\r\n\r\n{body}".encode()
    while True:
        with suppress(*BROKEN):
            told = json.loads((await exchange(port, request)).partition(b"\r\n\r\n")[2])
            if told["outcome"] != "unknown":
                return told
        await asyncio.sleep(0.2)


def read_books(folder):
    def rows(name, query):
        with closing(sqlite3.connect(folder / name)) as db:
            return db.execute(query).fetchall()

    return {
        "stock": dict(rows("stock.db", "SELECT * FROM shelf")),
        "accounts": dict(rows("payments.db", "SELECT * FROM accounts")),
        "parcels": rows("shipping.db", "SELECT number, order_id FROM parcels ORDER BY 1"),
    }


async def a_bad_day(folder, orders, *, kills, every, outrun_every, span, services_run="uvicorn"):
    """Send all orders at once, and kill each server `kills` times in its first `span` requests."""
    faults = Counter()
    async with AsyncExitStack() as stack:
        servers, networks = {}, {}
        for name in ("stock", "payments", "shipping"):
            command = services_run, "--fd={fd}", "--log-level=warning", f"examples.shop.{name}:app"
            servers[name] = stack.enter_context(Server(folder, *command))
            outrun = None if name == "shipping" else outrun_every  # The pivot has no undo.
            network = BadNetwork(servers[name].port, every=every, outrun_every=outrun)
            networks[name] = await stack.enter_async_context(network)
        env = {name.upper(): network.url for name, network in networks.items()}
        front = stack.enter_context(uvicorn(folder, "examples.shop.storefront:app", env=env))
        servers["storefront"] = front

        async def ready(server):
            await exchange(server.port, b"GET / HTTP/1.1\r\nHost: shop\r\n\r\n")

        def all_told():
            return all(order.done() for order in placed)

        async def kill_now_and_then(name, watched, offset):
            # By the requests that were made, so that each kill meets work on any machine.
            for kill in range(kills):
                mark = span * (kill + offset) / kills
                await until(lambda mark=mark: networks[watched].requests >= mark or all_told(), 300)
                servers[name].kill()
                faults[f"killed {name}"] += not all_told()
                servers[name].start()
                await ready(servers[name])

        await asyncio.gather(*map(ready, servers.values()))
        async with asyncio.TaskGroup() as group:
            placed = [group.create_task(customer(front.port, *order)) for order in orders.items()]
            group.create_task(kill_now_and_then("storefront", "payments", 0.5))
            for name in networks:
                group.create_task(kill_now_and_then(name, name, 0.9))

        async with connect(folder / "sagas.db", access="read") as journal:

            async def at_rest():
                busy = [await journal.list(state) for state in ("running", "compensating", "stuck")]
                return not any(busy) and not any(network.held for network in networks.values())

            await until(at_rest, 120)
        assert not any("Traceback" in server.log.read_text() for server in servers.values())
    told = {id: order.result() for id, order in zip(orders, placed, strict=True)}
    faults = sum((network.faults for network in networks.values()), faults)
    return Day(orders, told, read_books(folder), faults)


SMALL = {"kills": 1, "every": 10, "outrun_every": 15, "span": 12}


def check(day, kills):
    assert day.books == day.books_as_told()
    assert min(*day.books["stock"].values(), *day.books["accounts"].values()) >= 0
    assert {told["outcome"] for told in day.told.values()} == {"shipped", "failed"}
    killed = [count for fault, count in day.faults.items() if fault.startswith("killed")]
    assert killed == [kills] * 4 and len(day.faults) == 7, day.faults


@pytest.mark.slow
@pytest.mark.timeout(600)
async def test_a_thousand_orders_balance_through_kills_lost_replies_and_delays(tmp_path):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4096), hard))
    day = await a_bad_day(
        tmp_path, make_orders(1000), kills=3, every=40, outrun_every=100, span=700
    )
    print(len(day.shipped), "shipped;", dict(day.faults))
    check(day, kills=3)
    assert len(day.shipped) > 400


@pytest.mark.slow
@pytest.mark.timeout(300)
async def test_forty_orders_balance_through_the_same_faults(tmp_path):
    check(await a_bad_day(tmp_path, make_orders(40), **SMALL), kills=1)


@pytest.mark.slow
@pytest.mark.timeout(300)
async def test_without_the_barrier_no_book_balances(tmp_path):
    # A pivot whose refusal is not remembered stays stuck, and its customer would wait for ever.
    orders = {id: order | {"city": "Oslo"} for id, order in make_orders(40).items()}
    day = await a_bad_day(tmp_path, orders, **SMALL, services_run="tests.apps.no_barrier")
    expected = day.books_as_told()
    assert [name for name in expected if day.books[name] == expected[name]] == []


@pytest.mark.slow
def test_one_command_starts_the_shop_and_a_signal_stops_it(tmp_path):
    command = [sys.executable, "-m", "examples.shop", "--port=0", f"--data={tmp_path}"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as shop:
        try:
            url = re.search(r"http://\S+", shop.stdout.readline())[0]
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as http:

                def place(id, **changes):
                    order = {"customer": "ada", "sku": "kettle", "city": "Oslo"} | changes
                    return http.put(f"/orders/{id}", json=order).json()

                assert place(1) == place(1) == {"outcome": "shipped", "parcel": 1}
                assert place(1, quantity=2)["outcome"] == "conflict"
                assert place(2, customer="cy")["reason"] == "The payment was declined."
                assert place(3, city="Atlantis")["reason"] == "We do not deliver to Atlantis."
                assert http.get("/books").json() == {
                    "stock": STOCK | {"kettle": 499},
                    "accounts": ACCOUNTS | {"till": 4000, "ada": 4_996_000},
                    "parcels": {"1": "1"},
                }
        finally:
            shop.terminate()
        shop.communicate(timeout=60)  # The servers share its output, so this waits for them too.
    assert shop.returncode == 0
