"""The storefront takes an order, and sees it through three services or through none."""

import logging
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated, Any, Literal

import httpx
from fastapi import FastAPI, Path
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from saga import (
    Cancelled,
    CompensationFailed,
    IdConflict,
    Refused,
    Runtime,
    SagaError,
    Timeout,
    current,
    idempotent,
    saga,
    step,
)
from saga.participant.client import check, send_key

STOCK, PAYMENTS, SHIPPING = (os.environ[name] for name in ("STOCK", "PAYMENTS", "SHIPPING"))
PRICES = {"tea": 600, "kettle": 4000, "samovar": 25000}

http = httpx.AsyncClient(event_hooks={"request": [send_key]}, trust_env=False)
# A rush of orders waits its turn here, where the wait does not count against the timeout.
remote = idempotent(timeout=2, limit=16)


class Order(BaseModel):
    customer: str = Field(max_length=100)
    sku: Literal["tea", "kettle", "samovar"]
    quantity: int = Field(1, ge=1, le=100)
    city: str = Field(max_length=100)


@saga(deadline=120)
async def checkout(order: Order) -> int:
    cents = PRICES[order.sku] * order.quantity
    await step(take, order.sku, order.quantity).undo(put_back, order.sku, order.quantity)
    await step(charge, order.customer, cents).undo(refund, order.customer, cents)
    return await step(ship, order.city).pivot()


@remote
async def take(sku: str, quantity: int) -> None:
    await post(f"{STOCK}/take", sku=sku, quantity=quantity)


@remote
async def put_back(sku: str, quantity: int) -> None:
    await post(f"{STOCK}/put-back", sku=sku, quantity=quantity)


@remote
async def charge(customer: str, cents: int) -> None:
    await post(f"{PAYMENTS}/charge", customer=customer, cents=cents)


@remote
async def refund(customer: str, cents: int) -> None:
    await post(f"{PAYMENTS}/refund", customer=customer, cents=cents)


@remote
async def ship(city: str) -> int:
    return int(await post(f"{SHIPPING}/send", order_id=current().saga_id, city=city))


async def post(url: str, **body: object) -> Any:
    return check(await http.post(url, json=body)).json()


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    async with http, Runtime("sagas.db", sagas=[checkout]):
        yield


app = FastAPI(title="Storefront", lifespan=lifespan)


@app.put("/orders/{order_id}")
async def place(order_id: Annotated[str, Path(pattern=r"^[\w-]{1,64}$")], order: Order) -> Any:
    """Place an order. Sending it again is safe, and gives the same outcome."""
    try:
        return {"outcome": "shipped", "parcel": await checkout.options(id=order_id)(order)}
    except Refused as refusal:
        return answer(409, "failed", str(refusal))
    except IdConflict:
        return answer(422, "conflict", "Another order has this id.")
    except (Timeout, Cancelled, CompensationFailed):
        return answer(504, "failed", "It will not be shipped, and any payment will be refunded.")
    except SagaError:  # Pending, for one: the order may still go either way.
        logging.exception("Order %s has no outcome yet", order_id)
        return answer(503, "unknown", "Send the same order again in a moment.")
    except (httpx.HTTPError, TimeoutError):  # A step's own error, so all is undone already.
        return answer(502, "failed", "A service is down. You have paid nothing.")


@app.get("/books")
async def books() -> dict[str, Any]:
    """What each service holds right now."""
    services = {"stock": STOCK, "accounts": PAYMENTS, "parcels": SHIPPING}
    return {name: check(await http.get(url)).json() for name, url in services.items()}


def answer(status: int, outcome: str, reason: str) -> JSONResponse:
    return JSONResponse({"outcome": outcome, "reason": reason}, status)
