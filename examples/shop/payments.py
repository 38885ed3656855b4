"""The payment service moves money between customers' accounts and the shop's till."""

from sqlite3 import Connection

from fastapi import FastAPI
from pydantic import BaseModel, PositiveInt

from saga import Refused
from saga.participant.server import exception_handlers

from .service import Database, RequestKey

app = FastAPI(title="Payments", exception_handlers=exception_handlers)
database = Database(
    "payments.db",
    """
    CREATE TABLE IF NOT EXISTS accounts (name TEXT PRIMARY KEY, cents INTEGER);
    INSERT OR IGNORE INTO accounts
    VALUES ('till', 0), ('ada', 5000000), ('ben', 5000000), ('cy', 3000)
    """,
)


class Payment(BaseModel):
    customer: str
    cents: PositiveInt


@app.post("/charge")
def charge(payment: Payment, key: RequestKey) -> None:
    def work(db: Connection) -> None:
        if transfer(db, payment.customer, payment.cents) < 0:
            raise Refused("The payment was declined.")

    database.once(key, work)


@app.post("/refund")
def refund(payment: Payment, key: RequestKey) -> None:
    database.once(key, lambda db: transfer(db, payment.customer, -payment.cents))


@app.get("/")
def accounts() -> dict[str, int]:
    return database.read("SELECT name, cents FROM accounts")


def transfer(db: Connection, customer: str, cents: int) -> int:
    """Pay into the till, and return what the customer has left."""
    db.execute("UPDATE accounts SET cents = cents + ? WHERE name = 'till'", [cents])
    sql = "UPDATE accounts SET cents = cents - ? WHERE name = ? AND name != 'till' RETURNING cents"
    if rows := db.execute(sql, [cents, customer]).fetchall():
        return int(rows[0][0])
    raise Refused(f"{customer} has no account.")
