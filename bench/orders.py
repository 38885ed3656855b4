"""The data that sagas carry in the measurements: one order in four kinds of class, and rows."""

from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any, TypedDict
from uuid import UUID, uuid4

import msgspec
from pydantic import BaseModel


class LineModel(BaseModel):
    sku: str
    quantity: int
    price: Decimal


class OrderModel(BaseModel):
    id: UUID
    placed: datetime
    customer: str
    lines: list[LineModel]


@dataclass
class LineClass:
    sku: str
    quantity: int
    price: Decimal


@dataclass
class OrderClass:
    id: UUID
    placed: datetime
    customer: str
    lines: list[LineClass]


class LineDict(TypedDict):
    sku: str
    quantity: int
    price: Decimal


class OrderDict(TypedDict):
    id: UUID
    placed: datetime
    customer: str
    lines: list[LineDict]


class LineStruct(msgspec.Struct):
    sku: str
    quantity: int
    price: Decimal


class OrderStruct(msgspec.Struct):
    id: UUID
    placed: datetime
    customer: str
    lines: list[LineStruct]


ORDERS = {
    "pydantic model": (OrderModel, LineModel),
    "dataclass": (OrderClass, LineClass),
    "TypedDict": (OrderDict, LineDict),
    "msgspec struct": (OrderStruct, LineStruct),
}
Rows = list[dict[str, Any]]


def order_of(kind, size):
    order, line = ORDERS[kind]
    lines = [
        line(sku=f"SKU-{n:05}", quantity=n % 7 + 1, price=Decimal(199 + n) / 100)
        for n in range(size)
    ]
    return order(id=uuid4(), placed=datetime.now(UTC), customer="c-1042", lines=lines)


def rows_of(size):
    return [{"id": n, "name": f"row {n}", "score": n / 7, "open": n % 2 == 0} for n in range(size)]
