"""The stock service takes goods off the shelf, and puts them back."""

from sqlite3 import Connection

from fastapi import FastAPI
from pydantic import BaseModel, PositiveInt

from saga import Refused
from saga.participant.server import exception_handlers

from .service import Database, RequestKey

app = FastAPI(title="Stock", exception_handlers=exception_handlers)
database = Database(
    "stock.db",
    """
    CREATE TABLE IF NOT EXISTS shelf (sku TEXT PRIMARY KEY, quantity INTEGER);
    INSERT OR IGNORE INTO shelf VALUES ('tea', 2000), ('kettle', 500), ('samovar', 5)
    """,
)


class Goods(BaseModel):
    sku: str
    quantity: PositiveInt


@app.post("/take")
def take(goods: Goods, key: RequestKey) -> None:
    def work(db: Connection) -> None:
        if move(db, goods.sku, -goods.quantity) < 0:
            raise Refused(f"There is not enough {goods.sku} in stock.")

    database.once(key, work)


@app.post("/put-back")
def put_back(goods: Goods, key: RequestKey) -> None:
    database.once(key, lambda db: move(db, goods.sku, goods.quantity))


@app.get("/")
def shelf() -> dict[str, int]:
    return database.read("SELECT sku, quantity FROM shelf")


def move(db: Connection, sku: str, change: int) -> int:
    sql = "UPDATE shelf SET quantity = quantity + ? WHERE sku = ? RETURNING quantity"
    if rows := db.execute(sql, [change, sku]).fetchall():
        return int(rows[0][0])
    raise Refused(f"We do not stock {sku}.")
