"""The shipping service sends parcels, which cannot be called back."""

from sqlite3 import Connection

from fastapi import FastAPI
from pydantic import BaseModel

from saga import Refused
from saga.participant.server import exception_handlers

from .service import Database, RequestKey

CITIES = {"lisbon", "oslo", "turin"}

app = FastAPI(title="Shipping", exception_handlers=exception_handlers)
database = Database(
    "shipping.db", "CREATE TABLE IF NOT EXISTS parcels (number INTEGER PRIMARY KEY, order_id, city)"
)


class Parcel(BaseModel):
    order_id: str
    city: str


@app.post("/send")
def send(parcel: Parcel, key: RequestKey) -> int:
    def work(db: Connection) -> int | None:
        if parcel.city.strip().lower() not in CITIES:
            raise Refused(f"We do not deliver to {parcel.city}.")
        sql = "INSERT INTO parcels (order_id, city) VALUES (?, ?)"
        return db.execute(sql, [parcel.order_id, parcel.city]).lastrowid

    return int(database.once(key, work))


@app.get("/")
def parcels() -> dict[int, str]:
    return database.read("SELECT number, order_id FROM parcels")
