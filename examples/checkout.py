"""An order across stock, payment and shipping, each a SQLite database of its own.

It shows a commit, a declined card, a deadline, and a process that is killed in mid-saga.
"""

import asyncio
import sqlite3
import sys
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from saga import Refused, Runtime, Timeout, current, idempotent, saga, step
from saga.participant import barrier

TABLES = {
    "stock": "CREATE TABLE shelf (sku, units); INSERT INTO shelf VALUES ('kettle', 10)",
    "payment": "CREATE TABLE charges (id INTEGER PRIMARY KEY, order_id, cents)",
    "shipping": "CREATE TABLE parcels (order_id)",
}


@dataclass
class Order:
    id: str
    sku: str = "kettle"
    cents: int = 4000
    card: str = "good"


@dataclass
class Receipt:
    charge_id: int


class Shop:
    def __init__(self, folder: Path, *, bank_delay: float = 0) -> None:
        self.folder = folder
        self.bank_delay = bank_delay
        """How long the bank's reply takes to arrive, after it has charged the card."""

    @saga(deadline=30)
    async def checkout(self, order: Order) -> Receipt:
        await step(self.reserve, order).undo(self.release, order)
        charge_id = await step(self.charge, order).settle().undo(self.refund)
        await step(self.ship, order).pivot()
        return Receipt(charge_id)

    @idempotent
    def reserve(self, order: Order) -> None:
        def take(db: sqlite3.Connection) -> None:
            sql = "UPDATE shelf SET units = units - 1 WHERE sku = ? AND units > 0"
            if not db.execute(sql, [order.sku]).rowcount:
                raise Refused("out of stock")

        self._once("stock", take)

    @idempotent
    def release(self, order: Order) -> None:
        sql = "UPDATE shelf SET units = units + 1 WHERE sku = ?"
        self._once("stock", lambda db: db.execute(sql, [order.sku]).rowcount)

    @idempotent
    async def charge(self, order: Order) -> int:
        def take(db: sqlite3.Connection) -> int | None:
            if order.card != "good":
                raise Refused("card declined")
            sql = "INSERT INTO charges (order_id, cents) VALUES (?, ?)"
            return db.execute(sql, [order.id, order.cents]).lastrowid

        charge_id: int = await asyncio.to_thread(self._once, "payment", take)
        await asyncio.sleep(self.bank_delay)
        return charge_id

    @idempotent
    def refund(self, charge_id: int) -> None:
        sql = "DELETE FROM charges WHERE id = ?"
        self._once("payment", lambda db: db.execute(sql, [charge_id]).rowcount)

    @idempotent
    def ship(self, order: Order) -> None:
        sql = "INSERT INTO parcels VALUES (?)"
        self._once("shipping", lambda db: db.execute(sql, [order.id]).rowcount)

    def reset(self) -> None:
        for service, tables in TABLES.items():
            (self.folder / f"{service}.db").unlink(missing_ok=True)
            with self._connect(service) as db:
                db.executescript(tables)

    def holdings(self) -> dict[str, list[Any]]:
        return {
            "stock": self._select("stock", "SELECT sku, units FROM shelf"),
            "payment": self._select("payment", "SELECT order_id, cents FROM charges"),
            "shipping": self._select("shipping", "SELECT order_id FROM parcels"),
        }

    def _once(self, service: str, work: Callable[[sqlite3.Connection], Any]) -> Any:
        """The barrier makes the work safe to repeat, and an undo harmless if its step never ran."""
        with self._connect(service) as db:
            return barrier(db, current().key, lambda: work(db))

    def _select(self, service: str, sql: str) -> list[Any]:
        with self._connect(service) as db:
            return db.execute(sql).fetchall()

    def _connect(self, service: str) -> closing[sqlite3.Connection]:
        return closing(sqlite3.connect(self.folder / f"{service}.db"))


def runtime_for(shop: Shop) -> Runtime:
    return Runtime(shop.folder / "sagas.db", sagas=[shop.checkout])


def show(shop: Shop, outcome: str) -> None:
    print(f"   {outcome}")
    for service, rows in shop.holdings().items():
        print(f"     {service:9}{', '.join(' '.join(map(str, row)) for row in rows)}")
    print()


async def demo(folder: Path) -> None:
    shop = Shop(folder)
    shop.reset()
    async with runtime_for(shop) as runtime:
        print("1. An order commits.")
        show(shop, f"Got {await shop.checkout(Order('order-1'))}.")

        print("2. The card is declined, after a kettle was reserved.")
        try:
            await shop.checkout(Order("order-2", card="expired"))
        except Refused as error:
            show(shop, f"Got Refused: {error}. The kettle is back on the shelf.")

        print("3. The bank charges the card, but answers after the deadline.")
        shop.bank_delay = 1.5
        try:
            await shop.checkout.options(id="order-3", deadline=1)(Order("order-3"))
        except Timeout:
            await asyncio.gather(runtime.handle("order-3").result(), return_exceptions=True)
            show(shop, "Got Timeout. The charge was refunded, and the kettle released.")
        shop.bank_delay = 0

    print("4. A process is killed with SIGKILL, between charging and shipping.")
    child = await asyncio.create_subprocess_exec(sys.executable, __file__, str(folder))
    while child.returncode is None and ("order-4", 4000) not in shop.holdings()["payment"]:
        await asyncio.sleep(0.02)
    child.kill()
    await child.wait()
    show(shop, "It left order-4 paid for, and not shipped.")
    async with runtime_for(shop) as runtime:
        receipt = await runtime.handle("order-4").result()
    show(shop, f"The next process finished it, with one charge. Got {receipt}.")


async def doomed_process(folder: Path) -> None:
    shop = Shop(folder, bank_delay=60)
    async with runtime_for(shop):
        await shop.checkout.options(id="order-4")(Order("order-4"))


if __name__ == "__main__":
    if len(sys.argv) > 1:
        asyncio.run(doomed_process(Path(sys.argv[1])))
    else:
        with TemporaryDirectory() as scratch:
            asyncio.run(demo(Path(scratch)))
